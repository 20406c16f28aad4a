/* Moves a box of pixels into another, as every D3DX load does: scaling, converting, keying and dithering on the way.
 *
 * The result is the same bytes at every CPU level and thread count. It follows D3DX where that differs from the device:
 * signed and unsigned ranges map onto each other, DXT2 and DXT4 are premultiplied, and unused bits become zeros.
 */
#pragma once

#include "raster/format/format.h"

#include <d3dx9.h>

enum { AXIS_X, AXIS_Y, AXIS_Z, AXIS_COUNT };

enum { FILTER_KIND_MASK = 0xffff, FILTER_VALID_BITS = 0x7fffff };

/* A box within some pixels. */
typedef struct Region {
    PixelMap map;
    int at[AXIS_COUNT], size[AXIS_COUNT];
} Region;

static inline Region region_whole(PixelMap map)
{
    map.depth += !map.depth;
    return (Region){.map = map, .size = {map.width, map.height, map.depth}};
}

static inline bool region_is_empty(const Region *region)
{
    return !region->size[AXIS_X] || !region->size[AXIS_Y] || !region->size[AXIS_Z];
}

static inline PixelRect region_rect(const Region *region)
{
    return (PixelRect){region->at[AXIS_X], region->at[AXIS_Y], region->size[AXIS_X], region->size[AXIS_Y]};
}

/* Zeroed pixels for the caller to free; they are NULL when out of memory. */
Region region_allocate(PixelFormat format, const int size[AXIS_COUNT], const uint32_t *palette);

/* Whole rows with no padding. */
static inline PixelMap map_packed(PixelFormat format, const void *pixels, int width, int height, int depth)
{
    const FormatInfo *info = format_info(format);
    size_t pitch = format_row_bytes(info, width);
    size_t slice_pitch = pitch * format_row_count(info, height);
    return (PixelMap){format, (void *)pixels, (ptrdiff_t)pitch, (ptrdiff_t)slice_pitch, width, height, depth};
}

/* The layout under which D3DX reads and writes a format, or NULL if it does not. */
const FormatInfo *transfer_format(D3DFORMAT format);

/* `filter` is valid and is not D3DX_DEFAULT, the regions do not overlap, and only D3DX_FILTER_NONE takes an empty one.
 * False when out of memory. */
bool transfer(const Region *target, const Region *source, DWORD filter, D3DCOLOR colour_key);
