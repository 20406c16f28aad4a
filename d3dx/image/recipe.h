/* What happens to each colour of a transfer, before and after it is filtered. */
#pragma once

#include "raster/format/format.h"

/* In the order in which a source colour meets them. A target colour meets theirs in the reverse order. */
typedef enum ColourStep {
    STEP_LUMA_IS_ALPHA = 1 << 0, /* D3DX keeps a bump map's luminance in alpha, and the device in blue */
    STEP_PREMULTIPLIED = 1 << 1,
    STEP_KEY = 1 << 2,
    STEP_GAMMA = 1 << 3,
    STEP_RANGE = 1 << 4,
} ColourStep;

typedef struct Reading {
    unsigned steps;
    float key[CHANNEL_COUNT], key_reach[CHANNEL_COUNT]; /* a colour is keyed if every channel is this near */
    float scale[CHANNEL_COUNT], offset[CHANNEL_COUNT];  /* from the source's range to the target's */
} Reading;

typedef struct Writing {
    unsigned steps;
    bool clamps, grey; /* all but float formats clamp */
    float least[CHANNEL_COUNT], largest_code[CHANNEL_COUNT];
    float lift[CHANNEL_COUNT]; /* makes codes positive while they are rounded */
} Writing;

typedef enum Dither { DITHER_NONE, DITHER_ORDERED, DITHER_DIFFUSION } Dither;

typedef struct Recipe {
    Reading reading;
    Writing writing;
    Dither dither;
    bool converts_plainly; /* apart from the steps, format_convert would give the same */
} Recipe;

void recipe_make(Recipe *recipe, const FormatInfo *target, const FormatInfo *source, uint32_t filter,
                 uint32_t colour_key, bool scaled);

/* A8R8G8B8 and its three kin. */
static inline bool format_is_four_bytes(const FormatInfo *info)
{
    return info->kind == FORMAT_KIND_UNORM && info->block_bytes == 4 && (info->flags & FORMAT_FITS_ARGB8);
}
