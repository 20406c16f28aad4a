/* Applies a filter to a level, and down a chain of levels: D3DXFilterTexture. */
#include "d3dx/texture/filter.h"

#include "d3dx/texture/shape.h"

HRESULT filter_check(DWORD *filter, const char *call)
{
    if (*filter == D3DX_DEFAULT)
        *filter = DEFAULT_FILTER;
    REJECT_IF_IN(call, !filter_is_valid(*filter), D3DERR_INVALIDCALL,
                 "Filter is %#x; it must be one of the five filters, with any of their flags", (unsigned)*filter);
    return D3D_OK;
}

static bool has_indices(const Region *region)
{
    return format_info(region->map.format)->kind == FORMAT_KIND_PALETTE;
}

HRESULT filter_into(const Level *target, const Region *source, DWORD filter, D3DCOLOR colour_key)
{
    Region to = target->region;
    bool scales = (filter & FILTER_KIND_MASK) != D3DX_FILTER_NONE;
    REJECT_IF_IN(target->call, scales && (region_is_empty(&to) || region_is_empty(source)), E_FAIL,
                 "a rectangle or box is empty, which only D3DX_FILTER_NONE allows");
    if (has_indices(&to) && !to.map.palette) {
        REJECT_IF_IN(target->call, !has_indices(source), D3DERR_INVALIDCALL,
                     "the target is %s, but its palette is NULL", format_name(to.map.format));
        to.map.palette = source->map.palette;
        /* Indices whose colours are unknown can be moved, but not blended. */
        filter = scales && !to.map.palette ? D3DX_FILTER_POINT : filter;
    }
    REJECT_IF_IN(target->call, !transfer(&to, source, filter, colour_key), E_OUTOFMEMORY, "no memory to filter in");
    return D3D_OK;
}

/* A level stays open until the next is made, so none is read back from the device. */
HRESULT filter_levels_below(Level *level, IDirect3DBaseTexture9 *texture, unsigned face, unsigned index,
                            const PALETTEENTRY *palette, DWORD filter)
{
    SCOPED_LEVEL(spare, level->call);
    spare.in_place = level->in_place;
    Level *above = level, *below = &spare;
    for (DWORD count = IDirect3DBaseTexture9_GetLevelCount(texture); ++index < count;) {
        TRY(level_of_texture(below, texture, face, index));
        TRY(level_open(below, WHOLE_BOX, palette, LEVEL_WRITE));
        TRY(filter_into(below, &above->region, filter, 0));
        TRY(level_close(above));
        level_release(above);
        Level *done = above;
        above = below;
        below = done;
    }
    return level_close(above);
}

HRESULT WINAPI D3DXFilterTexture(IDirect3DBaseTexture9 *texture, const PALETTEENTRY *palette, UINT source_level,
                                 DWORD filter)
{
    TextureShape shape;
    TRY(shape_of(&shape, texture, __func__));
    bool halves_evenly = true;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        halves_evenly &= shape.size[axis] == next_power_of_two(shape.size[axis]);
    if (filter == D3DX_DEFAULT && halves_evenly)
        filter = D3DX_FILTER_BOX;
    TRY(filter_check(&filter, __func__));
    source_level = source_level == D3DX_DEFAULT ? 0 : source_level;
    REJECT_IF(source_level >= shape.levels, D3DERR_INVALIDCALL, "SrcLevel is %u, but the texture has %u levels",
              source_level, shape.levels);

    for (unsigned face = 0; face < shape_faces(&shape) && source_level + 1 < shape.levels; face++) {
        SCOPED_LEVEL(source, __func__);
        TRY(level_of_texture(&source, texture, face, source_level));
        TRY(level_open(&source, WHOLE_BOX, palette, LEVEL_READ));
        TRY(filter_levels_below(&source, texture, face, source_level, palette, filter));
    }
    if (shape.pool != D3DPOOL_DEFAULT)
        texture_add_dirty(texture);
    return D3D_OK;
}
