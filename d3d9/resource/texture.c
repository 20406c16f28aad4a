/* Making and destroying textures, and keeping track of what has changed in them. The pixels are the raster's. */
#include "d3d9/resource/texture.h"

#include <stdlib.h>

#include "d3d9/adapter/formats.h"
#include "d3d9/device/device.h"
#include "d3d9/resource/interfaces.h"
#include "d3d9/resource/lock.h"
#include "d3d9/resource/rules.h"
#include "d3d9/resource/share.h"
#include "raster/base/log.h"

/* The texture behind a surface that stands alone. It is named for what the application holds. */
static const ObjectClass hidden_class = {"IDirect3DSurface9", nullptr, {&IID_IDirect3DResource9}, texture_destroy};

static const struct {
    const ObjectClass *class;
    RasterTextureKind kind;
} types[] = {
    [D3DRTYPE_SURFACE] = {&hidden_class, RASTER_2D},
    [D3DRTYPE_TEXTURE] = {&texture_2d_class, RASTER_2D},
    [D3DRTYPE_CUBETEXTURE] = {&texture_cube_class, RASTER_CUBE},
    [D3DRTYPE_VOLUMETEXTURE] = {&texture_volume_class, RASTER_VOLUME},
};

static unsigned visible_levels(const TextureDesc *desc)
{
    if (desc->usage & D3DUSAGE_AUTOGENMIPMAP)
        return 1;
    return desc->levels ? desc->levels : rules_full_chain(desc);
}

static RasterTextureDesc describe_pixels(const TextureDesc *desc, const HANDLE *shared)
{
    const bool generates = (desc->usage & D3DUSAGE_AUTOGENMIPMAP) && formats_can_generate_levels(desc->format);
    return (RasterTextureDesc){
        .kind = types[desc->type].kind,
        .format = (PixelFormat)desc->format,
        .width = desc->width,
        .height = desc->height,
        .depth = desc->depth,
        .levels = generates ? rules_full_chain(desc) : visible_levels(desc),
        .samples = formats_sample_count(desc->multisample, desc->quality),
        .user_memory = shared && desc->pool == D3DPOOL_SYSTEMMEM ? *shared : nullptr,
        .two_copies = desc->pool == D3DPOOL_MANAGED && !generates,
        .shared = shared && desc->pool == D3DPOOL_DEFAULT,
    };
}

static bool is_lockable(const TextureDesc *desc)
{
    if (desc->format == D3DFMT_D16_LOCKABLE || desc->format == D3DFMT_D32F_LOCKABLE)
        return true;
    if (desc->usage & (D3DUSAGE_RENDERTARGET | D3DUSAGE_DEPTHSTENCIL))
        return desc->lockable;

    /* The Windows runtime does not know the ATI formats, and lets them be locked wherever they are. */
    return desc->pool != D3DPOOL_DEFAULT || desc->type == D3DRTYPE_SURFACE || (desc->usage & D3DUSAGE_DYNAMIC) ||
           d3d_format_info(desc->format)->kind == FORMAT_KIND_ATI;
}

static void init_surface(Texture *texture, const TextureDesc *desc, unsigned face, unsigned level)
{
    const bool is_volume = desc->type == D3DRTYPE_VOLUMETEXTURE;
    Surface *surface = texture_surface(texture, face, level);
    child_init_part(&surface->resource.child, is_volume ? &volume_class : &surface_class, &texture->resource.child);
    surface->resource.type = is_volume ? D3DRTYPE_VOLUME : D3DRTYPE_SURFACE;
    surface->resource.pool = desc->pool;
    surface->resource.usage = desc->usage;
    surface->texture = texture;
    surface->format = texture->format;
    surface->face = face;
    surface->level = level;
    surface->width = MAX(desc->width >> level, 1);
    surface->height = MAX(desc->height >> level, 1);
    surface->depth = MAX(desc->depth >> level, 1);
}

/* The object, as yet without pixels. */
static Texture *allocate(Device *device, const TextureDesc *desc)
{
    const unsigned faces = desc->type == D3DRTYPE_CUBETEXTURE ? TEXTURE_CUBE_FACES : 1;
    const unsigned levels = visible_levels(desc);
    Texture *texture = calloc(1, sizeof *texture + sizeof(Surface) * faces * levels);
    if (!texture)
        return nullptr;

    child_init(&texture->resource.child, types[desc->type].class, device);
    texture->resource.type = desc->type;
    texture->resource.pool = desc->pool;
    texture->resource.usage = desc->usage;
    texture->format = d3d_format_info(desc->format);
    texture->faces = faces;
    texture->levels = levels;
    texture->multisample = desc->multisample;
    texture->quality = desc->quality;
    texture->lockable = is_lockable(desc);
    texture->autogen_filter = D3DTEXF_LINEAR;
    texture->container = desc->type == D3DRTYPE_SURFACE ? &device->object : &texture->resource.child.object;
    for (unsigned face = 0; face < faces; face++) {
        for (unsigned level = 0; level < levels; level++)
            init_surface(texture, desc, face, level);
    }
    return texture;
}

static HRESULT attach_pixels(Texture *texture, const RasterTextureDesc *pixels, HANDLE *shared)
{
    Device *device = texture->resource.child.device;
    if (pixels->shared && *shared)
        return share_open(device, *shared, pixels, &texture->share, &texture->raster);

    texture->raster = raster_texture_create(pixels);
    FAIL_IF(device, !texture->raster, E_OUTOFMEMORY, "no memory for %llu bytes of pixels",
            (unsigned long long)raster_texture_bytes(pixels));

    if (pixels->shared) {
        texture->share = share_publish(device, texture->raster, shared);
        FAIL_IF(device, !texture->share, E_OUTOFMEMORY, "no memory for the shared handle");
    }
    if (texture->resource.pool == D3DPOOL_SYSTEMMEM && texture->resource.type != D3DRTYPE_SURFACE) {
        texture->dirty = calloc(texture->faces, sizeof *texture->dirty);
        FAIL_IF(device, !texture->dirty, E_OUTOFMEMORY, "no memory for the dirty regions");
        for (unsigned face = 0; face < texture->faces; face++)
            dirty_add(&texture->dirty[face], surface_box(texture->surfaces));
    }
    return D3D_OK;
}

HRESULT texture_create(Device *device, const TextureDesc *desc, HANDLE *shared, Texture **out)
{
    TRY(rules_check_texture(device, desc, shared));
    const RasterTextureDesc pixels = describe_pixels(desc, shared);
    const uint64_t bytes = (PixelFormat)desc->format == FORMAT_NULL ? 0 : raster_texture_bytes(&pixels);
    TRY(resource_check_budget(device, desc->pool, bytes));

    Texture *texture = allocate(device, desc);
    FAIL_IF(device, !texture, E_OUTOFMEMORY, "no memory for the texture");
    const HRESULT result = attach_pixels(texture, &pixels, shared);
    if (FAILED(result)) {
        child_drop(texture);
        return result;
    }
    resource_charge(&texture->resource, bytes);
    *out = texture;
    return D3D_OK;
}

HRESULT surface_create(Device *device, const TextureDesc *desc, HANDLE *shared, Surface **out)
{
    Texture *texture = nullptr;
    TRY(texture_create(device, desc, shared, &texture));
    *out = texture->surfaces;
    return D3D_OK;
}

void texture_destroy(void *object)
{
    Texture *texture = object;
    for (unsigned i = 0; i < texture->faces * texture->levels; i++) {
        lock_abandon(&texture->surfaces[i]);
        resource_finish(&texture->surfaces[i].resource);
    }
    resource_finish(&texture->resource);
    share_close(texture->resource.child.device, texture->share);
    if (texture->raster)
        raster_texture_release(texture->raster);
    free(texture->dirty);
    free(texture->disguise);
    free(texture);
}

RasterTexture *texture_for_sampling(Texture *texture)
{
    if (texture->hidden_levels_stale) {
        Raster *raster = texture->resource.child.device->raster;
        if (raster_generate_mips(raster, texture->raster, texture->autogen_filter != D3DTEXF_POINT))
            texture->hidden_levels_stale = false;
        else
            log_error("no memory to make a texture's levels; the draw samples the old ones");
    }
    return texture->raster;
}

void texture_touch_samplers(Texture *texture)
{
    DeviceState *state = &texture->resource.child.device->state;
    for (unsigned i = 0; i < STATE_SAMPLERS; i++)
        state->dirty_samplers |= (uint32_t)(state->textures[i] == texture) << i;
}

void texture_mark_dirty(Texture *texture, unsigned face, RasterBox box)
{
    const RasterTextureDesc *pixels = raster_texture_desc(texture->raster);
    if (texture->dirty)
        dirty_add(&texture->dirty[face], box);
    if (pixels->two_copies)
        raster_texture_dirty(texture->raster, face, &box);
    texture->hidden_levels_stale = pixels->levels > texture->levels;
    texture_touch_samplers(texture);
}

void surface_mark_dirty(Surface *surface, RasterBox box)
{
    const RasterBox top = surface_box(surface->texture->surfaces);
    texture_mark_dirty(surface->texture, surface->face,
                       dirty_box_at_top(box, surface->level, surface_box(surface), top));
}

PixelMap surface_map(Surface *surface, RasterAccess access)
{
    const Device *device = surface->resource.child.device;
    SHARING_SCOPE(device);
    const RasterLevel level = raster_texture_map(device->raster, surface_raster(surface), access);
    return (PixelMap){
        .format = surface->format->format,
        .pixels = level.data,
        .pitch = (ptrdiff_t)level.pitch,
        .slice_pitch = (ptrdiff_t)level.slice_pitch,
        .width = (int)surface->width,
        .height = (int)surface->height,
        .depth = (int)surface->depth,
    };
}

HRESULT surface_stretch(Surface *target, RasterBox to, Surface *source, RasterBox from, bool linear)
{
    Device *device = target->resource.child.device;
    if (!surface_stores_pixels(target) || !surface_stores_pixels(source))
        return D3D_OK;

    SHARING_SCOPE(device);
    const bool is_plain_copy = target->format == source->format && box_same_size(to, from) &&
                               surface_samples(target) == 1 && surface_samples(source) == 1;
    const RasterSurface into = surface_raster(target), out_of = surface_raster(source);
    const bool queued = is_plain_copy
                            ? raster_copy(device->raster, into, (unsigned[]){to.left, to.top, to.front}, out_of, from)
                            : raster_stretch(device->raster, into, box_rect(to), out_of, box_rect(from), linear);
    FAIL_IF(device, !queued, E_OUTOFMEMORY, "no memory to queue the copy");
    surface_mark_dirty(target, to);
    return D3D_OK;
}
