/* Any rectangle of a format in which neighbours share data, to and from A8R8G8B8. */
#pragma once

#include "raster/format/format.h"

static inline bool format_shares_data(const FormatInfo *info)
{
    return info->block_width > 1 || (info->flags & FORMAT_PLANAR);
}

void blocks_decode(const PixelMap *source, PixelRect area, uint8_t *out, ptrdiff_t out_pitch);
void blocks_encode(const PixelMap *target, PixelRect area, const uint8_t *in, ptrdiff_t in_pitch);

/* Red, green and blue of a texel of DXT2 to DXT5, not rounded to bytes. */
void blocks_exact_colour(const PixelMap *source, int x, int y, float rgb[3]);
