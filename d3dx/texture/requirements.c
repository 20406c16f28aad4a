/* D3DXCheckTextureRequirements and D3DXCreateTexture, for all three kinds: a shape is corrected to the device's caps.
 */
#include "d3d9/com/services.h"
#include "d3dx/common/scope.h"
#include "d3dx/image/image.h"
#include "d3dx/texture/nearest_format.h"

enum { DEFAULT_SIDE = 256 };

static constexpr DWORD BUFFER_USAGE =
    D3DUSAGE_WRITEONLY | D3DUSAGE_DONOTCLIP | D3DUSAGE_POINTS | D3DUSAGE_RTPATCHES | D3DUSAGE_NPATCHES;

/* What the caps say of one kind of texture. */
typedef struct Rules {
    UINT largest[AXIS_COUNT], aspect; /* an aspect of 0 is any */
    bool exists, has_levels, powers_of_two, excuses_one_level;
} Rules;

static Rules rules_of(const D3DCAPS9 *caps, const TextureShape *shape)
{
    DWORD can = caps->TextureCaps;
    UINT width = caps->MaxTextureWidth, height = caps->MaxTextureHeight, extent = caps->MaxVolumeExtent;
    if (shape->pool == D3DPOOL_SCRATCH) {
        can = ~(DWORD)(D3DPTEXTURECAPS_POW2 | D3DPTEXTURECAPS_CUBEMAP_POW2 | D3DPTEXTURECAPS_VOLUMEMAP_POW2 |
                       D3DPTEXTURECAPS_SQUAREONLY);
        width = height = extent = IMAGE_MAX_SIDE;
    }
    if (shape->type == D3DRTYPE_VOLUMETEXTURE)
        return (Rules){{extent, extent, extent},
                       0,
                       can & D3DPTEXTURECAPS_VOLUMEMAP,
                       can & D3DPTEXTURECAPS_MIPVOLUMEMAP,
                       can & D3DPTEXTURECAPS_VOLUMEMAP_POW2};
    if (shape->type == D3DRTYPE_CUBETEXTURE)
        return (Rules){{width, height, 1},
                       1,
                       can & D3DPTEXTURECAPS_CUBEMAP,
                       can & D3DPTEXTURECAPS_MIPCUBEMAP,
                       can & D3DPTEXTURECAPS_CUBEMAP_POW2};
    UINT aspect = can & D3DPTEXTURECAPS_SQUAREONLY ? 1
                  : shape->pool == D3DPOOL_SCRATCH ? 0
                                                   : caps->MaxTextureAspectRatio;
    return (Rules){{width, height, 1},
                   aspect,
                   true,
                   can & D3DPTEXTURECAPS_MIPMAP,
                   can & D3DPTEXTURECAPS_POW2,
                   can & D3DPTEXTURECAPS_NONPOW2CONDITIONAL};
}

static void fill_in_defaults(UINT size[AXIS_COUNT])
{
    if (size[AXIS_X] == D3DX_DEFAULT)
        size[AXIS_X] = size[AXIS_Y] == D3DX_DEFAULT ? DEFAULT_SIDE : size[AXIS_Y];
    if (size[AXIS_Y] == D3DX_DEFAULT)
        size[AXIS_Y] = size[AXIS_X];
    if (size[AXIS_Z] == D3DX_DEFAULT)
        size[AXIS_Z] = 1;
}

static void correct_size(TextureShape *shape, const Rules *rules)
{
    const FormatInfo *info = format_info((PixelFormat)shape->format);
    UINT *size = shape->size, block[AXIS_COUNT] = {info ? info->block_width : 1, info ? info->block_height : 1, 1};
    bool excused = rules->excuses_one_level && shape->levels == 1 && block[AXIS_Y] == 1;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        UINT largest = rules->aspect == 1 && axis != AXIS_Z ? MIN(rules->largest[AXIS_X], rules->largest[AXIS_Y])
                                                            : rules->largest[axis];
        size[axis] = ALIGN_UP(CLAMP(size[axis], 1, largest), block[axis]);
        if (rules->powers_of_two && !excused)
            size[axis] = next_power_of_two(size[axis]);
    }
    /* The shorter side grows, so that no detail is lost. */
    UINT least = rules->aspect ? DIVIDE_UP(MAX(size[AXIS_X], size[AXIS_Y]), rules->aspect) : 1;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        size[axis] = ALIGN_UP(MAX(size[axis], least), block[axis]);
}

static void correct_levels(TextureShape *shape, const Rules *rules)
{
    UINT whole_chain = 32 - __builtin_clz(shape->size[AXIS_X] | shape->size[AXIS_Y] | shape->size[AXIS_Z]);
    if (!rules->has_levels)
        shape->levels = 1;
    else if (shape->usage & D3DUSAGE_AUTOGENMIPMAP)
        shape->levels = shape->levels == 1;
    else if (!shape->levels || shape->levels > whole_chain)
        shape->levels = whole_chain;
}

HRESULT shape_correct(TextureShape *shape, IDirect3DDevice9 *device, bool needs_alpha, const char *call)
{
    REJECT_IF_IN(call, !device, D3DERR_INVALIDCALL, "the device is NULL");
    services_adopt(device);
    shape->usage = shape->usage == D3DX_DEFAULT ? 0 : shape->usage;
    REJECT_IF_IN(call, shape->usage & BUFFER_USAGE, D3DERR_INVALIDCALL, "Usage has %#x, which belongs to buffers",
                 (unsigned)(shape->usage & BUFFER_USAGE));
    REJECT_IF_IN(call, (unsigned)shape->pool > D3DPOOL_SCRATCH, D3DERR_INVALIDCALL, "Pool is %d, which is no D3DPOOL",
                 shape->pool);

    D3DCAPS9 caps;
    TRY(IDirect3DDevice9_GetDeviceCaps(device, &caps));
    Rules rules = rules_of(&caps, shape);
    REJECT_IF_IN(call, !rules.exists, D3DERR_NOTAVAILABLE, "the device has no textures of this kind");
    shape->format = nearest_format(device, shape, needs_alpha);
    REJECT_IF_IN(call, shape->format == D3DFMT_UNKNOWN, D3DERR_NOTAVAILABLE,
                 "the device has no format like this one for Usage %#x", (unsigned)shape->usage);

    fill_in_defaults(shape->size);
    correct_size(shape, &rules);
    correct_levels(shape, &rules);
    return D3D_OK;
}

/* ---- Checking ---- */

/* Each of `numbers` is a side or, last, the levels. Those that are NULL count as D3DX_DEFAULT. */
static HRESULT check(IDirect3DDevice9 *device, D3DRESOURCETYPE type, UINT *const numbers[AXIS_COUNT + 1], DWORD usage,
                     D3DFORMAT *format, D3DPOOL pool, const char *call)
{
    TextureShape shape = {.type = type, .usage = usage, .format = format ? *format : D3DFMT_UNKNOWN, .pool = pool};
    UINT *const fields[] = {&shape.size[AXIS_X], &shape.size[AXIS_Y], &shape.size[AXIS_Z], &shape.levels};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        *fields[i] = numbers[i] ? *numbers[i] : D3DX_DEFAULT;
    TRY(shape_correct(&shape, device, false, call));
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (numbers[i])
            *numbers[i] = *fields[i];
    }
    if (format)
        *format = shape.format;
    return D3D_OK;
}

HRESULT WINAPI D3DXCheckTextureRequirements(IDirect3DDevice9 *device, UINT *width, UINT *height, UINT *levels,
                                            DWORD usage, D3DFORMAT *format, D3DPOOL pool)
{
    return check(device, D3DRTYPE_TEXTURE, (UINT *[]){width, height, nullptr, levels}, usage, format, pool, __func__);
}

HRESULT WINAPI D3DXCheckCubeTextureRequirements(IDirect3DDevice9 *device, UINT *size, UINT *levels, DWORD usage,
                                                D3DFORMAT *format, D3DPOOL pool)
{
    return check(device, D3DRTYPE_CUBETEXTURE, (UINT *[]){size, size, nullptr, levels}, usage, format, pool, __func__);
}

HRESULT WINAPI D3DXCheckVolumeTextureRequirements(IDirect3DDevice9 *device, UINT *width, UINT *height, UINT *depth,
                                                  UINT *levels, DWORD usage, D3DFORMAT *format, D3DPOOL pool)
{
    return check(device, D3DRTYPE_VOLUMETEXTURE, (UINT *[]){width, height, depth, levels}, usage, format, pool,
                 __func__);
}

/* ---- Creating ---- */

static HRESULT create(IDirect3DDevice9 *device, TextureShape shape, void *texture, const char *call)
{
    services_adopt(device);
    REJECT_IF_IN(call, !texture, D3DERR_INVALIDCALL, "the pointer to receive the texture is NULL");
    TRY(shape_correct(&shape, device, false, call));
    return shape_create(&shape, device, texture);
}

HRESULT WINAPI D3DXCreateTexture(IDirect3DDevice9 *device, UINT width, UINT height, UINT levels, DWORD usage,
                                 D3DFORMAT format, D3DPOOL pool, IDirect3DTexture9 **texture)
{
    return create(device, (TextureShape){D3DRTYPE_TEXTURE, {width, height, 1}, levels, usage, format, pool}, texture,
                  __func__);
}

HRESULT WINAPI D3DXCreateCubeTexture(IDirect3DDevice9 *device, UINT size, UINT levels, DWORD usage, D3DFORMAT format,
                                     D3DPOOL pool, IDirect3DCubeTexture9 **texture)
{
    return create(device, (TextureShape){D3DRTYPE_CUBETEXTURE, {size, size, 1}, levels, usage, format, pool}, texture,
                  __func__);
}

HRESULT WINAPI D3DXCreateVolumeTexture(IDirect3DDevice9 *device, UINT width, UINT height, UINT depth, UINT levels,
                                       DWORD usage, D3DFORMAT format, D3DPOOL pool, IDirect3DVolumeTexture9 **texture)
{
    return create(device, (TextureShape){D3DRTYPE_VOLUMETEXTURE, {width, height, depth}, levels, usage, format, pool},
                  texture, __func__);
}
