/* The rules of CreateTexture and its kin, one line each.
 *
 * Nothing is rounded or corrected here: that is D3DX's job. The scratch pool is never read by the device, so it is
 * free of the caps and takes any format of colour. */
#include "d3d9/resource/rules.h"

#include "d3d9/adapter/caps.h"
#include "d3d9/adapter/formats.h"
#include "d3d9/device/device.h"

#define DRAWN_TO (D3DUSAGE_RENDERTARGET | D3DUSAGE_DEPTHSTENCIL)

#define TEXTURE_USAGES                                                                                    \
    (DRAWN_TO | D3DUSAGE_DYNAMIC | D3DUSAGE_AUTOGENMIPMAP | D3DUSAGE_SOFTWAREPROCESSING | D3DUSAGE_DMAP | \
     D3DUSAGE_NONSECURE | RESOURCE_RESTRICTIONS)

unsigned rules_full_chain(const TextureDesc *desc)
{
    return 32 - (unsigned)__builtin_clz(desc->width | desc->height | desc->depth | 1);
}

HRESULT rules_check_can_share(Device *device, const HANDLE *shared)
{
    FAIL_IF(device, shared && !device->extended, E_NOTIMPL,
            "pSharedHandle must be NULL, except on an Ex device or to wrap memory in a system-memory texture");
    return D3D_OK;
}

static HRESULT check_sharing(Device *device, const TextureDesc *desc, const HANDLE *shared)
{
    const bool wraps_memory = desc->pool == D3DPOOL_SYSTEMMEM;
    if (!shared)
        return D3D_OK;
    if (!wraps_memory || desc->type != D3DRTYPE_TEXTURE)
        TRY(rules_check_can_share(device, shared));
    if (!wraps_memory) {
        INVALID_IF(device, desc->pool != D3DPOOL_DEFAULT,
                   "pSharedHandle needs D3DPOOL_DEFAULT to share, or D3DPOOL_SYSTEMMEM to wrap memory");
        return D3D_OK;
    }
    INVALID_IF(device, desc->type != D3DRTYPE_TEXTURE && desc->type != D3DRTYPE_SURFACE,
               "pSharedHandle can wrap memory only in a 2D texture or a plain surface");
    INVALID_IF(device, desc->levels != 1, "Levels is %u, but must be 1 to wrap memory", desc->levels);
    INVALID_IF(device, !*shared, "*pSharedHandle is NULL, but must point at the memory to wrap");
    return D3D_OK;
}

static HRESULT check_usage(Device *device, const TextureDesc *desc)
{
    const DWORD usage = desc->usage;
    const char *pool = resource_pool_name(desc->pool);
    INVALID_IF(device, usage & D3DUSAGE_WRITEONLY, "Usage has D3DUSAGE_WRITEONLY, which is for buffers");
    INVALID_IF(device, usage & ~TEXTURE_USAGES, "Usage has the flags 0x%x, which are not for textures",
               (unsigned)(usage & ~TEXTURE_USAGES));
    INVALID_IF(device, (usage & DRAWN_TO) && desc->pool != D3DPOOL_DEFAULT,
               "Pool is %s, but a render target or depth buffer needs D3DPOOL_DEFAULT", pool);
    INVALID_IF(device, (usage & DRAWN_TO) && (usage & D3DUSAGE_DYNAMIC),
               "Usage has D3DUSAGE_DYNAMIC, which a render target or depth buffer cannot have");
    INVALID_IF(device, (usage & D3DUSAGE_DYNAMIC) && (desc->pool == D3DPOOL_MANAGED || desc->pool == D3DPOOL_SCRATCH),
               "Usage has D3DUSAGE_DYNAMIC, which %s does not allow", pool);
    INVALID_IF(device, desc->type == D3DRTYPE_SURFACE && desc->pool == D3DPOOL_MANAGED,
               "Pool is D3DPOOL_MANAGED, which is not for plain surfaces");

    if (usage & D3DUSAGE_AUTOGENMIPMAP) {
        INVALID_IF(device, desc->type == D3DRTYPE_VOLUMETEXTURE,
                   "Usage has D3DUSAGE_AUTOGENMIPMAP, which a volume texture cannot have");
        INVALID_IF(device, desc->pool == D3DPOOL_SYSTEMMEM, "Usage has D3DUSAGE_AUTOGENMIPMAP, which %s does not allow",
                   pool);
        INVALID_IF(device, desc->levels > 1, "Levels is %u, but must be 0 or 1 with D3DUSAGE_AUTOGENMIPMAP",
                   desc->levels);
    }
    return D3D_OK;
}

static HRESULT check_format(Device *device, const TextureDesc *desc)
{
    const FormatInfo *format = d3d_format_info(desc->format);
    INVALID_IF(device, desc->format == D3DFMT_UNKNOWN, "Format is D3DFMT_UNKNOWN");
    INVALID_IF(device, !format, "Format 0x%x is no pixel format", (unsigned)desc->format);

    const bool is_depth = format->kind == FORMAT_KIND_DEPTH;
    INVALID_IF(device, is_depth && desc->type != D3DRTYPE_SURFACE && desc->pool != D3DPOOL_DEFAULT,
               "Pool is %s, but a texture of Format %s needs D3DPOOL_DEFAULT", resource_pool_name(desc->pool),
               format->name);
    if (desc->pool == D3DPOOL_SCRATCH && !is_depth)
        return D3D_OK;
    INVALID_IF(device,
               !formats_offer(desc->format, desc->type, desc->usage) ||
                   !caps_allow_format(&device->caps, desc->format, desc->usage),
               "Format %s is not offered for this kind of resource with Usage 0x%x; CheckDeviceFormat tells which are",
               format->name, (unsigned)desc->usage);
    return D3D_OK;
}

static bool is_power_of_two(unsigned value)
{
    return (value & (value - 1)) == 0;
}

static HRESULT check_size(Device *device, const TextureDesc *desc)
{
    const FormatInfo *format = d3d_format_info(desc->format);
    const bool is_volume = desc->type == D3DRTYPE_VOLUMETEXTURE;
    const bool obeys_caps = desc->pool != D3DPOOL_SCRATCH && desc->type != D3DRTYPE_SURFACE;
    const unsigned longest = MAX(MAX(desc->width, desc->height), desc->depth);
    unsigned limit = is_volume ? CAPS_MAX_VOLUME_SIDE : RASTER_MAX_SIDE;
    if (obeys_caps)
        limit = is_volume ? device->caps.MaxVolumeExtent : device->caps.MaxTextureWidth;

    INVALID_IF(device, !desc->width, "Width is 0");
    INVALID_IF(device, !desc->height, "Height is 0");
    INVALID_IF(device, !desc->depth, "Depth is 0");
    INVALID_IF(device, longest > limit, "a side is %u, but the most is %u", longest, limit);
    INVALID_IF(device, format->kind == FORMAT_KIND_DXT && (desc->width % 4 || desc->height % 4),
               "Width and Height are %u x %u, but must be multiples of 4 in Format %s", desc->width, desc->height,
               format->name);
    INVALID_IF(device, desc->levels > rules_full_chain(desc), "Levels is %u, but this size has only %u", desc->levels,
               rules_full_chain(desc));

    const bool is_regular =
        is_power_of_two(desc->width) && is_power_of_two(desc->height) && is_power_of_two(desc->depth);
    INVALID_IF(device, obeys_caps && (device->caps.TextureCaps & D3DPTEXTURECAPS_POW2) && !is_regular,
               "the size is %u x %u x %u, but this card needs powers of two", desc->width, desc->height, desc->depth);
    return D3D_OK;
}

HRESULT rules_check_multisampling(Device *device, D3DFORMAT format, D3DMULTISAMPLE_TYPE type, DWORD quality)
{
    /* Windows ignores the quality of a surface that is not multisampled. */
    if (type == D3DMULTISAMPLE_NONE)
        return D3D_OK;
    const unsigned levels = formats_quality_levels(format, type);
    INVALID_IF(device, levels == 0, "MultiSampleType %u is not offered for %s", (unsigned)type,
               d3d_format_name(format));
    INVALID_IF(device, quality >= levels, "MultiSampleQuality is %u, but must be below %u", (unsigned)quality, levels);
    return D3D_OK;
}

HRESULT rules_check_texture(Device *device, const TextureDesc *desc, const HANDLE *shared)
{
    TRY(resource_check_pool(device, desc->pool));
    TRY(check_sharing(device, desc, shared));
    TRY(check_usage(device, desc));
    TRY(check_format(device, desc));
    TRY(check_size(device, desc));
    INVALID_IF(device, desc->lockable && desc->multisample != D3DMULTISAMPLE_NONE,
               "a multisampled surface cannot be lockable");
    return rules_check_multisampling(device, desc->format, desc->multisample, desc->quality);
}
