/* Sampling a texture for a batch of pixels or vertices.
 *
 * sampler.c picks each lane's level of detail. footprint.c turns that into taps: bilinear reads of one level, of which
 * trilinear, anisotropic and volume filtering need several. filter.c reads a tap's texels and mixes them in. */
#pragma once

#include "raster/base/cpu.h"
#include "raster/include/explain.h"
#include "raster/texture/texture.h"

typedef struct {
    const RasterSampleQuery *query;
    RasterFootprint *footprint;
} Witness;

typedef struct {
    const TexelView *view; /* NULL when nothing is bound */
    Decoded *decoded;      /* if the view is of a decoded copy */
    RasterSampler state;
    bool exhaustive;        /* fast paths are off */
    const Witness *witness; /* NULL, but for raster_explain_sample */
} Sampler;

typedef struct {
    void (*take_sample)(const Sampler *sampler);
} WitnessKernels;
CPU_DECLARE_TABLES(WitnessKernels, witness_kernels);

#ifdef SIMD_LEVEL
#include "raster/simd/simd.h"

/* A NULL argument is zero, and a NULL result is not wanted. Only IR_LOD_GRADIENT reads `ddx` and `ddy`. */
typedef struct {
    IrLodMode mode;
    int vectors;
    const VecF *coordinates[3], *lod, *ddx[3], *ddy[3];
    VecF *results[4];
} SampleRequest;

/* Returns whether a result may be NaN. */
#define sampler_run CPU_TABLE(sampler_run)
bool sampler_run(const Sampler *sampler, const SampleRequest *request);
#endif
