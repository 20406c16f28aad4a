/* The sampler reads compressed, paletted and narrow formats from a copy in A8R8G8B8. The copy's levels are framed, which
 * makes wrapping free, so a texture that wraps and does not change gets one too.
 *
 * A level is decoded when a sample first needs it. Since the copy can be eight times the size of the texture, the
 * process keeps the most recently used ones within a budget. */
#pragma once

#include "raster/base/platform.h"
#include "raster/texture/texture.h"

enum { PALETTE_COLORS = 256 };

struct Decoded {
    atomic_uint references; /* the source's, and one for each pass that samples it */
    atomic_int first_ready; /* this level and all smaller ones are decoded */
    RasterTexture *source;
    TexelView view;
    size_t bytes;
    uint64_t version; /* of the source */
    Mutex lock;
    size_t charged; /* to the budget */
    Decoded *older, *newer;
    uint32_t palette[];
};

static inline bool format_needs_decoding(const FormatInfo *format)
{
    bool plain = format->kind == FORMAT_KIND_UNORM && format->block_bytes == 4;
    return format->flags & FORMAT_FITS_ARGB8 && !plain;
}

/* A reference to the copy of the texture as it will be after the writes recorded so far. NULL without memory. */
Decoded *decoded_acquire(RasterTexture *texture, const uint32_t *palette);
void decoded_release(Decoded *decoded);
bool decoded_has_palette(const Decoded *decoded, const uint32_t *palette);
/* Drops the texture's own reference. */
void decoded_forget(RasterTexture *texture);

/* Makes this level and all smaller ones ready. Any thread may call it. */
void decoded_require(Decoded *decoded, int level);
