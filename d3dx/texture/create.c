/* D3DXCreateTextureFromFile in all its forms, and the same for cubes and volumes.
 *
 * The file completes the shape that was asked for, and the device corrects it. Levels that the file has are loaded, and
 * the rest are filtered from them. On another implementation's device, a texture that cannot be locked is built in
 * system memory and then copied.
 */
#include "d3d9/com/services.h"
#include "d3dx/texture/filter.h"
#include "d3dx/texture/forms.h"
#include "d3dx/texture/shape.h"

typedef struct Request {
    TextureShape shape;
    DWORD filter, mip_filter;
    D3DCOLOR colour_key;
    D3DXIMAGE_INFO *info;
    PALETTEENTRY *palette;
    bool in_place;
} Request;

static bool is_paletted(D3DFORMAT format)
{
    return format == D3DFMT_P8 || format == D3DFMT_A8P8;
}

/* ---- The shape ---- */

static TextureShape shape_of_file(const D3DXIMAGE_INFO *info, D3DRESOURCETYPE type)
{
    TextureShape file = {type,
                         {info->Width, info->Height, type == D3DRTYPE_VOLUMETEXTURE ? info->Depth : 1},
                         info->MipLevels,
                         .format = info->Format};
    if (type == D3DRTYPE_CUBETEXTURE)
        file.size[AXIS_X] = file.size[AXIS_Y] = MAX(info->Width, info->Height);
    return file;
}

static HRESULT choose_shape(TextureShape *shape, IDirect3DDevice9 *device, const Request *request,
                            const D3DXIMAGE_INFO *info, const char *call)
{
    const TextureShape *asked = &request->shape, file = shape_of_file(info, asked->type);
    *shape = *asked;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (!asked->size[axis] || asked->size[axis] == D3DX_DEFAULT)
            shape->size[axis] = next_power_of_two(file.size[axis]);
        else if (asked->size[axis] == D3DX_DEFAULT_NONPOW2 || asked->size[axis] == D3DX_FROM_FILE)
            shape->size[axis] = file.size[axis];
    }
    if (asked->levels == D3DX_FROM_FILE)
        shape->levels = file.levels;

    /* Indices are of no use to a caller who is not given the palette. */
    bool any_format = asked->format == D3DFMT_UNKNOWN || (UINT)asked->format == D3DX_DEFAULT;
    if (any_format || asked->format == D3DFMT_FROM_FILE)
        shape->format = any_format && is_paletted(file.format) && !request->palette ? D3DFMT_A8R8G8B8 : file.format;
    TRY(shape_correct(shape, device, any_format && request->colour_key, call));

    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        REJECT_IF_IN(call, asked->size[axis] == D3DX_FROM_FILE && shape->size[axis] != file.size[axis],
                     D3DERR_NOTAVAILABLE, "D3DX_FROM_FILE asks for a side of %u, but the device needs %u",
                     file.size[axis], shape->size[axis]);
    }
    REJECT_IF_IN(call, asked->levels == D3DX_FROM_FILE && shape->levels && shape->levels != file.levels,
                 D3DERR_NOTAVAILABLE, "D3DX_FROM_FILE asks for %u levels, but the texture can have %u", file.levels,
                 shape->levels);
    REJECT_IF_IN(call, asked->format == D3DFMT_FROM_FILE && shape->format != file.format, D3DERR_NOTAVAILABLE,
                 "D3DFMT_FROM_FILE asks for %s, which the device does not offer",
                 format_name((PixelFormat)file.format));
    return D3D_OK;
}

/* ---- The pixels ---- */

/* Indices keep their palette, in which the key becomes transparent. Colours that must become indices get an even one.
 */
static void choose_palette(PALETTEENTRY entries[PALETTE_SIZE], Image *image, Request *request, D3DFORMAT format)
{
    if (is_paletted(format) && !is_paletted(image->info.Format))
        palette_of_values(image->palette, FORMAT_R3G3B2);
    if (is_paletted(format) && request->colour_key) {
        if (is_paletted(image->info.Format)) {
            for (int i = 0; i < PALETTE_SIZE; i++)
                image->palette[i] = image->palette[i] == request->colour_key ? 0 : image->palette[i];
            request->colour_key = 0;
        } else {
            image->palette[1] = 0;
        }
    }
    palette_to_entries(entries, image->palette);
}

static HRESULT load_face(IDirect3DBaseTexture9 *texture, unsigned face, const Image *image, const Request *request,
                         const PALETTEENTRY *palette, const char *call)
{
    unsigned in_file = MIN(image->info.MipLevels, IDirect3DBaseTexture9_GetLevelCount(texture));
    for (unsigned index = 0; index < in_file; index++) {
        SCOPED_LEVEL(level, call);
        level.in_place = request->in_place;
        TRY(level_of_texture(&level, texture, face, index));
        TRY(level_open(&level, WHOLE_BOX, palette, LEVEL_WRITE));
        Region source = image_region(image, face, index);
        source.size[AXIS_Z] = level.volume ? source.size[AXIS_Z] : 1;
        TRY(filter_into(&level, &source, request->filter, request->colour_key));
        if (index + 1 == in_file)
            TRY(filter_levels_below(&level, texture, face, index, palette, request->mip_filter));
        else
            TRY(level_close(&level));
    }
    return D3D_OK;
}

/* MipFilter never fails: what is no filter means the box. Returns how many of the file's levels it skips. */
static unsigned split_mip_filter(DWORD *mip_filter)
{
    unsigned skipped = *mip_filter >= D3DX_FROM_FILE
                           ? 0
                           : *mip_filter >> D3DX_SKIP_DDS_MIP_LEVELS_SHIFT & D3DX_SKIP_DDS_MIP_LEVELS_MASK;
    *mip_filter &= FILTER_VALID_BITS;
    *mip_filter = filter_is_valid(*mip_filter) ? *mip_filter : D3DX_FILTER_BOX;
    return skipped;
}

static HRESULT create_from_file(IDirect3DDevice9 *device, FileSource file, Request request, void *out, const char *call)
{
    services_adopt(device);
    REJECT_IF_IN(call, !device || !out, D3DERR_INVALIDCALL, "%s is NULL",
                 device ? "the pointer to receive the texture" : "the device");
    TRY(filter_check(&request.filter, call));
    SCOPED_IMAGE(image);
    TRY(image_open(&image, file, IMAGE_WITH_PIXELS, call));
    image_skip_levels(&image, split_mip_filter(&request.mip_filter));
    REJECT_IF_IN(call, request.shape.type == D3DRTYPE_CUBETEXTURE && image.info.ResourceType != D3DRTYPE_CUBETEXTURE,
                 E_FAIL, "\"%s\" is not a cube map", file_label(&image.file));

    TextureShape shape;
    TRY(choose_shape(&shape, device, &request, &image.info, call));
    SCOPED IDirect3DBaseTexture9 *texture = nullptr;
    TRY(shape_create(&shape, device, &texture));
    SCOPED IDirect3DBaseTexture9 *staging = nullptr;
    bool lockable = shape.pool != D3DPOOL_DEFAULT || (shape.usage & D3DUSAGE_DYNAMIC);
    request.in_place = !lockable && services_of(device);
    if (!lockable && !request.in_place) {
        shape.levels = IDirect3DBaseTexture9_GetLevelCount(texture);
        shape.usage = 0;
        shape.pool = D3DPOOL_SYSTEMMEM;
        TRY(shape_create(&shape, device, &staging));
    }

    PALETTEENTRY palette[PALETTE_SIZE];
    choose_palette(palette, &image, &request, shape.format);
    for (unsigned face = 0; face < shape_faces(&shape); face++)
        TRY(load_face(staging ? staging : texture, face, &image, &request, palette, call));
    image_close(&image);
    if (staging)
        TRY(IDirect3DDevice9_UpdateTexture(device, staging, texture));

    if (request.info)
        *request.info = image.info;
    if (request.palette)
        memcpy(request.palette, palette, sizeof palette);
    HAND_OUT((IDirect3DBaseTexture9 **)out, texture);
    return D3D_OK;
}

/* ---- The forms ---- */

static Request plain_request(D3DRESOURCETYPE type)
{
    return (Request){{type, .pool = D3DPOOL_MANAGED}, D3DX_DEFAULT, D3DX_DEFAULT};
}

#define OPTIONS                                                                                                    \
    UINT levels, DWORD usage, D3DFORMAT format, D3DPOOL pool, DWORD filter, DWORD mip_filter, D3DCOLOR colour_key, \
        D3DXIMAGE_INFO *info, PALETTEENTRY *palette
#define REQUEST(type, ...)                                                                                \
    (Request)                                                                                             \
    {                                                                                                     \
        {type, {__VA_ARGS__}, levels, usage, format, pool}, filter, mip_filter, colour_key, info, palette \
    }

// clang-format off
#define DEFINE_CREATE(from, text, file, ...)                                                                           \
    HRESULT WINAPI D3DXCreateTexture##from##text(IDirect3DDevice9 *device, __VA_ARGS__, IDirect3DTexture9 **texture)   \
    {                                                                                                                  \
        return create_from_file(device, file, plain_request(D3DRTYPE_TEXTURE), texture, __func__);                     \
    }                                                                                                                  \
    HRESULT WINAPI D3DXCreateTexture##from##Ex##text(IDirect3DDevice9 *device, __VA_ARGS__, UINT width, UINT height,   \
                                                     OPTIONS, IDirect3DTexture9 **texture)                             \
    {                                                                                                                  \
        return create_from_file(device, file, REQUEST(D3DRTYPE_TEXTURE, width, height, 1), texture, __func__);         \
    }                                                                                                                  \
    HRESULT WINAPI D3DXCreateCubeTexture##from##text(IDirect3DDevice9 *device, __VA_ARGS__,                            \
                                                     IDirect3DCubeTexture9 **texture)                                  \
    {                                                                                                                  \
        return create_from_file(device, file, plain_request(D3DRTYPE_CUBETEXTURE), texture, __func__);                 \
    }                                                                                                                  \
    HRESULT WINAPI D3DXCreateCubeTexture##from##Ex##text(IDirect3DDevice9 *device, __VA_ARGS__, UINT size, OPTIONS,    \
                                                         IDirect3DCubeTexture9 **texture)                              \
    {                                                                                                                  \
        return create_from_file(device, file, REQUEST(D3DRTYPE_CUBETEXTURE, size, size, 1), texture, __func__);        \
    }                                                                                                                  \
    HRESULT WINAPI D3DXCreateVolumeTexture##from##text(IDirect3DDevice9 *device, __VA_ARGS__,                          \
                                                       IDirect3DVolumeTexture9 **texture)                              \
    {                                                                                                                  \
        return create_from_file(device, file, plain_request(D3DRTYPE_VOLUMETEXTURE), texture, __func__);               \
    }                                                                                                                  \
    HRESULT WINAPI D3DXCreateVolumeTexture##from##Ex##text(IDirect3DDevice9 *device, __VA_ARGS__, UINT width,          \
                                                           UINT height, UINT depth, OPTIONS,                           \
                                                           IDirect3DVolumeTexture9 **texture)                          \
    {                                                                                                                  \
        Request request = REQUEST(D3DRTYPE_VOLUMETEXTURE, width, height, depth);                                       \
        return create_from_file(device, file, request, texture, __func__);                                             \
    }
// clang-format on

EACH_FILE_FORM(DEFINE_CREATE)
