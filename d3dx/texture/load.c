/* D3DXLoadSurfaceFrom... and D3DXLoadVolumeFrom...: a file, memory, or another surface or volume becomes a region,
 * which is filtered into the target. Also D3DXGetImageInfoFrom.... */
#include "d3dx/texture/filter.h"
#include "d3dx/texture/forms.h"
#include "d3dx/texture/shape.h"

enum { WIDEST_IN_MEMORY = 1 << 16 };

typedef struct Load {
    Level target;
    const PALETTEENTRY *palette;
    Box box;
    DWORD filter;
    D3DCOLOR colour_key;
} Load;

static void load_release(Load *load)
{
    level_release(&load->target);
}

/* Starts an entry point, from its parameters. */
#define BEGIN_LOAD(name, kind, target_box)                                                                           \
    Load name [[gnu::cleanup(load_release)]] = {{.call = __func__}, target_palette, target_box, filter, colour_key}; \
    TRY(level_of_##kind(&(name).target, target));                                                                    \
    TRY(filter_check(&(name).filter, __func__))

static void mark_lower_level_dirty(const Level *level)
{
    if (level->pool != D3DPOOL_MANAGED && level->pool != D3DPOOL_SYSTEMMEM)
        return;
    SCOPED IDirect3DBaseTexture9 *texture = level_texture(level);
    TextureShape shape;
    if (texture && SUCCEEDED(shape_of(&shape, texture, level->call)) &&
        memcmp(shape.size, level->size, sizeof shape.size) != 0)
        texture_add_dirty(texture);
}

static HRESULT load_region(Load *load, const Region *source)
{
    Level *target = &load->target;
    TRY(level_open(target, load->box, load->palette, LEVEL_WRITE));
    REJECT_IF_IN(target->call, target->volume && region_is_empty(&target->region), D3DERR_INVALIDCALL,
                 "the target box is empty");
    TRY(filter_into(target, source, load->filter, load->colour_key));
    TRY(level_close(target));
    mark_lower_level_dirty(target);
    return D3D_OK;
}

static HRESULT load_pixels(Load *load, const Region *source)
{
    if (!load->target.multisampled)
        return load_region(load, source);
    log_warn("%s: as on Windows, only D3DXLoadSurfaceFromSurface changes a multisampled surface", load->target.call);
    return D3D_OK;
}

/* ---- Files ---- */

static HRESULT describe_file(FileSource source, D3DXIMAGE_INFO *info, const char *call)
{
    SCOPED_IMAGE(image);
    if (!info)
        return file_open(&image.file, source, call);
    TRY(image_open(&image, source, IMAGE_HEADER_ONLY, call));
    *info = image.info;
    return D3D_OK;
}

static HRESULT load_file(Load *load, FileSource file, Box box, D3DXIMAGE_INFO *info)
{
    SCOPED_IMAGE(image);
    TRY(image_open(&image, file, IMAGE_WITH_PIXELS, load->target.call));
    Region source = image_region(&image, 0, 0);
    source.size[AXIS_Z] = load->target.volume ? source.size[AXIS_Z] : 1;
    TRY(region_select(&source, box, load->target.call));
    TRY(load_pixels(load, &source));
    if (info)
        *info = image.info;
    return D3D_OK;
}

// clang-format off
#define DEFINE_LOAD(from, text, file, ...)                                                                      \
    HRESULT WINAPI D3DXGetImageInfo##from##text(__VA_ARGS__, D3DXIMAGE_INFO *info)                              \
    {                                                                                                           \
        return describe_file(file, info, __func__);                                                             \
    }                                                                                                           \
    HRESULT WINAPI D3DXLoadSurface##from##text(IDirect3DSurface9 *target, const PALETTEENTRY *target_palette,   \
                                               const RECT *target_rect, __VA_ARGS__, const RECT *source_rect,   \
                                               DWORD filter, D3DCOLOR colour_key, D3DXIMAGE_INFO *info)         \
    {                                                                                                           \
        BEGIN_LOAD(load, surface, box_of_rect(target_rect));                                                    \
        return load_file(&load, file, box_of_rect(source_rect), info);                                          \
    }                                                                                                           \
    HRESULT WINAPI D3DXLoadVolume##from##text(IDirect3DVolume9 *target, const PALETTEENTRY *target_palette,     \
                                              const D3DBOX *target_box, __VA_ARGS__, const D3DBOX *source_box,  \
                                              DWORD filter, D3DCOLOR colour_key, D3DXIMAGE_INFO *info)          \
    {                                                                                                           \
        BEGIN_LOAD(load, volume, box_of_d3dbox(target_box));                                                    \
        return load_file(&load, file, box_of_d3dbox(source_box), info);                                         \
    }
// clang-format on

EACH_FILE_FORM(DEFINE_LOAD)

/* ---- Memory ---- */

/* The box may start before the pointer, so the map is moved to the block that holds the box's corner. */
static HRESULT load_memory(Load *load, PixelMap map, const PALETTEENTRY *entries, Box box)
{
    const char *call = load->target.call;
    REJECT_IF_IN(call, !map.pixels || !box.given, D3DERR_INVALIDCALL, "the source %s is NULL",
                 box.given ? "memory" : "rectangle or box");
    const FormatInfo *info = transfer_format((D3DFORMAT)map.format);
    REJECT_IF_IN(call, !info, E_FAIL, "D3DX cannot read the source format %s", format_name(map.format));

    const int block[AXIS_COUNT] = {info->block_width, info->block_height, 1};
    const ptrdiff_t stride[AXIS_COUNT] = {info->block_bytes, map.pitch, map.slice_pitch};
    Region source = {map};
    int64_t offset = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        int64_t size = box.high[axis] - box.low[axis];
        REJECT_IF_IN(call, size < 0 || size > WIDEST_IN_MEMORY, D3DERR_INVALIDCALL,
                     "the source rectangle or box runs backwards in %c, or passes the limit of %d pixels", "xyz"[axis],
                     WIDEST_IN_MEMORY);
        source.at[axis] = (int)(box.low[axis] & (block[axis] - 1));
        source.size[axis] = (int)size;
        offset += (box.low[axis] - source.at[axis]) / block[axis] * stride[axis];
    }
    source.map.format = info->format;
    source.map.pixels = (uint8_t *)map.pixels + offset;
    source.map.width = source.at[AXIS_X] + source.size[AXIS_X];
    source.map.height = source.at[AXIS_Y] + source.size[AXIS_Y];
    source.map.depth = source.size[AXIS_Z];
    uint32_t palette[PALETTE_SIZE];
    map_use_palette(&source.map, palette, entries);
    return load_pixels(load, &source);
}

HRESULT WINAPI D3DXLoadSurfaceFromMemory(IDirect3DSurface9 *target, const PALETTEENTRY *target_palette,
                                         const RECT *target_rect, const void *pixels, D3DFORMAT format, UINT pitch,
                                         const PALETTEENTRY *source_palette, const RECT *source_rect, DWORD filter,
                                         D3DCOLOR colour_key)
{
    BEGIN_LOAD(load, surface, box_of_rect(target_rect));
    return load_memory(&load, (PixelMap){(PixelFormat)format, (void *)pixels, (INT)pitch}, source_palette,
                       box_of_rect(source_rect));
}

HRESULT WINAPI D3DXLoadVolumeFromMemory(IDirect3DVolume9 *target, const PALETTEENTRY *target_palette,
                                        const D3DBOX *target_box, const void *pixels, D3DFORMAT format, UINT row_pitch,
                                        UINT slice_pitch, const PALETTEENTRY *source_palette, const D3DBOX *source_box,
                                        DWORD filter, D3DCOLOR colour_key)
{
    BEGIN_LOAD(load, volume, box_of_d3dbox(target_box));
    return load_memory(&load, (PixelMap){(PixelFormat)format, (void *)pixels, (INT)row_pitch, (INT)slice_pitch},
                       source_palette, box_of_d3dbox(source_box));
}

/* ---- Surfaces and volumes ---- */

static HRESULT load_level(Load *load, Level *source, const PALETTEENTRY *palette, Box box)
{
    TRY(level_open(source, box, palette, LEVEL_READ));
    Region region = source->region;
    if (!source->locked || source->surface != load->target.surface || source->volume != load->target.volume)
        return load_region(load, &region);

    /* A level cannot be locked twice, and the two boxes may overlap. */
    Region locked = region_whole(region.map);
    Region copy = region_allocate(region.map.format, locked.size, region.map.palette);
    HRESULT hr = copy.map.pixels && transfer(&copy, &locked, D3DX_FILTER_NONE, 0)
                     ? level_close(source)
                     : REJECT_IN(source->call, E_OUTOFMEMORY, "no memory for a copy of the source");
    region.map = copy.map;
    if (SUCCEEDED(hr))
        hr = load_region(load, &region);
    free(copy.map.pixels);
    return hr;
}

HRESULT WINAPI D3DXLoadSurfaceFromSurface(IDirect3DSurface9 *target, const PALETTEENTRY *target_palette,
                                          const RECT *target_rect, IDirect3DSurface9 *source,
                                          const PALETTEENTRY *source_palette, const RECT *source_rect, DWORD filter,
                                          D3DCOLOR colour_key)
{
    BEGIN_LOAD(load, surface, box_of_rect(target_rect));
    SCOPED_LEVEL(level, __func__);
    TRY(level_of_surface(&level, source));
    return load_level(&load, &level, source_palette, box_of_rect(source_rect));
}

HRESULT WINAPI D3DXLoadVolumeFromVolume(IDirect3DVolume9 *target, const PALETTEENTRY *target_palette,
                                        const D3DBOX *target_box, IDirect3DVolume9 *source,
                                        const PALETTEENTRY *source_palette, const D3DBOX *source_box, DWORD filter,
                                        D3DCOLOR colour_key)
{
    BEGIN_LOAD(load, volume, box_of_d3dbox(target_box));
    SCOPED_LEVEL(level, __func__);
    TRY(level_of_volume(&level, source));
    return load_level(&load, &level, source_palette, box_of_d3dbox(source_box));
}
