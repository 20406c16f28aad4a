/* The vector kernels of resample.c. A colour is four floats, and a group is four colours.
 *
 * Float buffers are padded to whole groups, and may be read or written that far. Packed pixels are not.
 */
#pragma once

#include "d3dx/image/recipe.h"
#include "raster/base/cpu.h"

enum { GROUP_PIXELS = 4, GROUP_FLOATS = GROUP_PIXELS * CHANNEL_COUNT, ROWS_AT_ONCE = 4 };

typedef struct ByteOrder {
    bool red_first, has_alpha;
} ByteOrder;

/* Rows that `weigh` has made, and what each counts for. */
typedef struct WeighedRows {
    const float *row[ROWS_AT_ONCE];
    float weight[ROWS_AT_ONCE];
    int count;
} WeighedRows;

/* `bias` is what the columns of a group add to a code before its fraction is dropped. */
typedef struct ResampleKernels {
    void (*widen)(float *out, const uint8_t *in, int count, ByteOrder order);
    void (*narrow)(uint8_t *out, const float *in, int count, ByteOrder order, const float bias[GROUP_PIXELS]);
    void (*apply_reading)(float *colours, int count, const Reading *reading);
    void (*apply_writing)(float *colours, int count, const Writing *writing);
    void (*round_to_codes)(float *colours, int count, const Writing *writing, const float bias[GROUP_PIXELS]);
    /* out[i] = the colour `offsets[i]` bytes into the row, times weights[i]. */
    void (*weigh)(float *out, const float *row, const uint32_t *offsets, const float *weights, int count);
    /* A weighed row holds, for each group of the sum, `taps` groups to add to it. */
    void (*accumulate)(float *sum, bool starts, const WeighedRows *rows, int groups, int taps);
} ResampleKernels;
CPU_DECLARE_TABLES(ResampleKernels, resample_kernels);
