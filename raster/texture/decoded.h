/* The sampler filters four bytes, four 16-bit fields, floats and depths. It reads any other format, and sRGB, from a
 * copy in one of the first two. The copy's levels are framed, which makes wrapping free, so a texture that wraps and
 * does not change gets one in any case.
 *
 * A level is decoded when a sample first needs it. Since the copy can be many times the size of the texture, the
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
    Condition level_done;
    unsigned bands_taken, bands_done; /* of the level that is being decoded */
    size_t charged;                   /* to the budget */
    Decoded *older, *newer;
    uint32_t palette[];
};

/* The format that the sampler needs the texture in. */
static inline PixelFormat filtered_format(const FormatInfo *format, bool srgb)
{
    if (format->flags & FORMAT_FITS_ARGB8) {
        bool plain = format->kind == FORMAT_KIND_UNORM && format->block_bytes == 4;
        return srgb ? FORMAT_A16B16G16R16 : plain ? format->format : FORMAT_A8R8G8B8;
    }
    if (format->kind == FORMAT_KIND_SIGNED || format->kind == FORMAT_KIND_MIXED)
        return FORMAT_Q16W16V16U16;
    return format->kind == FORMAT_KIND_UNORM || format->kind == FORMAT_KIND_LUMINANCE ? FORMAT_A16B16G16R16
                                                                                      : format->format;
}

static inline bool needs_decoding(const RasterTexture *texture, const RasterSampler *state)
{
    return filtered_format(texture->format, state->srgb) != texture->format->format;
}

/* A reference to the copy of the texture as it will be after the writes recorded so far. NULL without memory. */
Decoded *decoded_acquire(RasterTexture *texture, const RasterSampler *state);
void decoded_release(Decoded *decoded);
/* Whether it has the format and the palette that the state needs. */
bool decoded_serves(const Decoded *decoded, const RasterSampler *state);
/* Drops the texture's own reference. */
void decoded_forget(RasterTexture *texture);

/* Makes this level and all smaller ones ready. Any thread may call it. */
void decoded_require(Decoded *decoded, int level);
