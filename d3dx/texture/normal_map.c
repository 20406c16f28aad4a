/* D3DXComputeNormalMap. A normal comes from central differences, averaged over the three rows or columns around its
 * texel. Occlusion comes from how far the eight neighbours rise above it. Lower levels are filtered from the top.
 *
 * The heights are read whole before anything is written, so the two textures may be one.
 */
#include "d3dx/texture/bands.h"
#include "d3dx/texture/filter.h"
#include "raster/base/fp_mode.h"
#include "raster/format/colour.h"

static constexpr DWORD KNOWN_FLAGS =
    D3DX_NORMALMAP_MIRROR | D3DX_NORMALMAP_INVERTSIGN | D3DX_NORMALMAP_COMPUTE_OCCLUSION;

/* The heights have a border of one texel, and slack for a vector at the end of each row. */
typedef struct Terrain {
    float *heights;
    ptrdiff_t pitch;
    int width, height;
    DWORD flags, channel;
    float amplitude, scale, offset; /* the last two take a normal to the target's range */
} Terrain;

static float *terrain_row(const Terrain *terrain, int y)
{
    return terrain->heights + (y + 1) * terrain->pitch + 1;
}

static bool read_heights(void *context, D3DXVECTOR4 *colours, int y, int z)
{
    const Terrain *terrain = context;
    DWORD channel = terrain->channel;
    float *row = terrain_row(terrain, y);
    for (int x = 0; x < terrain->width; x++) {
        D3DXVECTOR4 colour = colours[x];
        if (channel == D3DX_CHANNEL_LUMINANCE)
            row[x] = vec_luminance(vec_splat(colour.x), vec_splat(colour.y), vec_splat(colour.z))[0];
        else
            row[x] = channel == D3DX_CHANNEL_RED     ? colour.x
                     : channel == D3DX_CHANNEL_GREEN ? colour.y
                     : channel == D3DX_CHANNEL_BLUE  ? colour.z
                                                     : colour.w;
    }
    bool mirror = terrain->flags & D3DX_NORMALMAP_MIRROR_U;
    row[-1] = row[mirror ? 0 : terrain->width - 1];
    row[terrain->width] = row[mirror ? terrain->width - 1 : 0];
    return true;
}

static void fill_top_and_bottom(const Terrain *terrain)
{
    bool mirror = terrain->flags & D3DX_NORMALMAP_MIRROR_V;
    size_t size = terrain->pitch * sizeof(float);
    int last = terrain->height - 1;
    memcpy(terrain_row(terrain, -1) - 1, terrain_row(terrain, mirror ? 0 : last) - 1, size);
    memcpy(terrain_row(terrain, last + 1) - 1, terrain_row(terrain, mirror ? last : 0) - 1, size);
}

static bool write_normals(void *context, D3DXVECTOR4 *colours, int y, int z)
{
    const Terrain *terrain = context;
    for (int x = 0; x < terrain->width; x += LANES) {
        const float *centre = terrain_row(terrain, y) + x;
        VecF across = {}, down = {}, rise = {};
        UNROLLED (i, 0, 9) {
            int dx = i % 3 - 1, dy = i / 3 - 1;
            VecF height = vec_load(centre + dy * terrain->pitch + dx) - vec_load(centre);
            across -= height * (float)dx;
            down -= height * (float)dy;
            rise += vec_max(height, vec_splat(0));
        }
        across *= terrain->amplitude / 6;
        down *= terrain->amplitude / 6;
        rise = vec_max(rise * (terrain->flags & D3DX_NORMALMAP_COMPUTE_OCCLUSION ? terrain->amplitude / 8 : 0),
                       vec_splat(0));
        VecF scale = terrain->scale / vec_sqrt(across * across + down * down + 1);
        D3DXVECTOR4 made[LANES];
        vec_scatter4(made, sizeof *made, across * scale + terrain->offset, down * scale + terrain->offset,
                     scale + terrain->offset, 1 - rise / vec_sqrt(rise * rise + 1));
        memcpy(colours + x, made, MIN(LANES, terrain->width - x) * sizeof *made);
    }
    return true;
}

HRESULT WINAPI D3DXComputeNormalMap(IDirect3DTexture9 *target, IDirect3DTexture9 *source,
                                    const PALETTEENTRY *source_palette, DWORD flags, DWORD channel, FLOAT amplitude)
{
    FP_MODE_SCOPE();
    SCOPED_LEVEL(from, __func__);
    SCOPED_LEVEL(to, __func__);
    TRY(level_of_texture(&from, (IDirect3DBaseTexture9 *)source, 0, 0));
    TRY(level_of_texture(&to, (IDirect3DBaseTexture9 *)target, 0, 0));
    REJECT_IF(flags & ~KNOWN_FLAGS, D3DERR_INVALIDCALL, "Flags has %#x, which is no D3DX_NORMALMAP flag",
              (unsigned)(flags & ~KNOWN_FLAGS));
    REJECT_IF(channel > D3DX_CHANNEL_LUMINANCE || __builtin_popcount(channel) != 1, D3DERR_INVALIDCALL,
              "Channel is %#x; it must be one D3DX_CHANNEL", (unsigned)channel);
    REJECT_IF(memcmp(from.size, to.size, sizeof to.size) != 0, D3DERR_INVALIDCALL, "the two textures differ in size");

    SCOPED_ARENA(arena);
    Terrain terrain = {nullptr,  to.size[AXIS_X] + 2 + LANES, to.size[AXIS_X], to.size[AXIS_Y], flags, channel,
                       amplitude};
    terrain.heights = ARENA_NEW_ARRAY(&arena, float, (size_t)terrain.pitch *(terrain.height + 2));
    REJECT_IF(!terrain.heights, E_OUTOFMEMORY, "no memory for the heights");
    TRY(level_open(&from, WHOLE_BOX, source_palette, LEVEL_READ));
    TRY(level_visit_rows(&from, ROWS_IN_PARALLEL, read_heights, &terrain));
    TRY(level_close(&from));
    fill_top_and_bottom(&terrain);

    TRY(level_open(&to, WHOLE_BOX, nullptr, LEVEL_WRITE));
    const FormatInfo *info = format_info(to.region.map.format);
    REJECT_IF(info->kind == FORMAT_KIND_PALETTE, D3DERR_INVALIDCALL,
              "the target needs a palette, which this call does not take");
    terrain.offset = format_is_float(info) || format_is_bump(info) ? 0 : 0.5F;
    terrain.scale = (1 - terrain.offset) * (flags & D3DX_NORMALMAP_INVERTSIGN ? -1.0F : 1.0F);
    TRY(level_visit_rows(&to, ROWS_IN_PARALLEL, write_normals, &terrain));
    return filter_levels_below(&to, (IDirect3DBaseTexture9 *)target, 0, 0, nullptr,
                               D3DX_FILTER_BOX | (flags & D3DX_NORMALMAP_MIRROR));
}
