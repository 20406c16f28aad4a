/* Questions for a tool that explains a frame. Drawing needs none of them. */
#pragma once

#include "raster/base/text.h"
#include "raster/include/raster.h"

/* Changes whenever the texture may have been written. */
uint64_t raster_texture_version(const RasterTexture *texture);

/* What a draw would read now: the texture, or the second of its two copies. NULL without memory. */
RasterTexture *raster_texture_as_sampled(Raster *raster, RasterTexture *texture);

/* raster_draw, unseen by occlusion counters. */
bool raster_draw_uncounted(Raster *raster, RasterState *state, const RasterDraw *draw);

/* ---- One sample ---- */

/* As an IrSample, for the four pixels of a quad in reading order. The answer is about pixel number `lane`. */
typedef struct {
    IrLodMode mode;
    unsigned lane;
    float coordinates[3][4], lod, ddx[3], ddy[3];
} RasterSampleQuery;

typedef struct {
    unsigned face, level, x, y, z;
    float weight;
    float rgba[4]; /* as it is stored */
} RasterTexel;

enum { RASTER_MAX_FOOTPRINT = 128 };

typedef struct {
    RasterTexel texels[RASTER_MAX_FOOTPRINT]; /* those that have weight */
    unsigned count;
    float border; /* the weight of the border colour */
} RasterFootprint;

/* Runs the sampler, and tells what it read. */
bool raster_explain_sample(Raster *raster, const RasterSampler *state, const RasterSampleQuery *query,
                           RasterFootprint *footprint);

/* ---- A program as text ---- */

/* `place` and `index` are a block and a float's number for a uniform, and otherwise a slot and a component. */
typedef enum { RASTER_NAME_UNIFORM, RASTER_NAME_ATTRIBUTE, RASTER_NAME_INPUT, RASTER_NAME_OUTPUT } RasterNameKind;
typedef void RasterNamer(void *context, Text *text, RasterNameKind kind, unsigned place, unsigned index);

/* Lists what is left of two stages without loops once they are simplified and joined. Either text may be NULL. Call it
 * in the renderer's floating-point mode. */
bool raster_program_list(const IrBuilder *vertex, const IrBuilder *pixel, RasterNamer *namer, void *context,
                         Text *vertex_text, Text *pixel_text);
