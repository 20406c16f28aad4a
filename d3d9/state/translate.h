/* Turns groups of device state into the renderer's terms. These functions depend on their arguments alone. */
#pragma once

#include "d3d9/state/state.h"
#include "raster/format/format.h"
#include "raster/include/state.h"

/* `depth` is the format of the depth buffer that a draw uses, or NULL. */
void translate_depth_stencil(const DeviceState *state, const FormatInfo *depth, RasterMerge *merge);
void translate_blend(const DeviceState *state, bool multisampled, RasterMerge *merge);

/* All of the geometry but what names varyings, which is the program's. The state must have a layout. */
void translate_geometry(const DeviceState *state, bool depth_tested, RasterGeometry *geometry);

/* The pixels that a draw or a clear may touch: the viewport, cut by the scissor rectangle when that is on. */
RasterRect translate_scissor(const DeviceState *state);

/* The part of `rect` inside `bounds`. A reversed rectangle gives an empty one. */
RasterRect translate_intersect(RasterRect bounds, RasterRect rect);

/* All of a sampler but what its texture decides. `first_level` ignores the texture's own level of detail. */
void translate_sampler(const DeviceState *state, unsigned index, RasterSampler *sampler);
