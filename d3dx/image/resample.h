/* The general route of a transfer, in floats. */
#pragma once

#include "d3dx/image/recipe.h"
#include "d3dx/image/taps.h"
#include "d3dx/image/transfer.h"

enum { BLOCK_ROWS = 4 };

typedef struct Resampler {
    const Region *target, *source;
    Recipe recipe;
    Taps taps[AXIS_COUNT];
    bool tap_by_tap; /* and not one axis after the other */
} Resampler;

/* Writes some rows of one slice. Diffusion needs them all in one call. False when out of memory. */
bool resample_rows(const Resampler *resampler, int z, RowRange rows);
