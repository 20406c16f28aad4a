/* A texture's memory, and the view of it that the sampler reads. */
#pragma once

#include "raster/include/raster.h"

#include <stdatomic.h>

enum { CUBE_FACES = 6 };

/* Positions between texels have 8 bits of fraction, as on a GPU. */
enum { FRACTION_BITS = 8, WHOLE = 1 << FRACTION_BITS };

/* Where a level lies, counted in texels. A sampler loads four of these words at once. */
typedef struct {
    float width, height; /* times WHOLE */
    int32_t pitch, offset;
    float depth; /* likewise */
    int32_t slice_pitch, unused[2];
} TexelLevel;

typedef struct {
    const uint8_t *texels;
    const FormatInfo *format;
    RasterTextureKind kind;
    int level_count;
    uint32_t face_texels;
    bool framed; /* each slice has a frame, one texel wide, of what lies there when it wraps */
    TexelLevel levels[RASTER_MAX_LEVELS];
} TexelView;

typedef struct Decoded Decoded;

struct RasterTexture {
    atomic_uint references;
    RasterTextureDesc desc;
    const FormatInfo *format;
    uint8_t *memory;
    size_t bytes, face_bytes, level_offsets[RASTER_MAX_LEVELS];
    TexelView view; /* meaningful only for formats that the sampler reads as they are */

    uint64_t version; /* counts the writes that have been recorded */
    Decoded *decoded;
    uint64_t sampled_version;
    unsigned quiet_passes; /* how many have sampled that version */

    /* What draws read in its place, when it is their target or wraps user memory. One with two copies needs its second
     * only once it is written after having been sampled. */
    RasterTexture *sampled_copy;
    uint64_t copied_version;
    bool was_sampled;
    uint8_t dirty_faces;
    RasterBox dirty[CUBE_FACES];

    /* Kept by the queue. */
    RasterFence last_use, last_write;
    uint64_t last_pass;    /* the last pass that sampled it */
    Decoded *pass_decoded; /* and what that pass holds */
};

static inline unsigned texture_faces(const RasterTextureDesc *desc)
{
    return desc->kind == RASTER_CUBE ? CUBE_FACES : 1;
}

/* One that has none samples as if nothing were bound. */
static inline bool texture_has_texels(const RasterTexture *texture)
{
    return texture && texture->format->kind != FORMAT_KIND_NULL && texture->format->format != FORMAT_S8_LOCKABLE;
}

/* Does not wait for the queue. */
RasterLevel texture_level(RasterSurface surface);
PixelMap texture_pixels(RasterSurface surface);
/* A plain texture of the same shape and format, zeroed. */
RasterTexture *texture_create_like(const RasterTexture *texture);
