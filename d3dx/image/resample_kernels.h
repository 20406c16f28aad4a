/* The vector kernels of resample.c. A colour is four floats, and a group is four colours.
 *
 * Float buffers are padded to whole groups, and may be read or written that far. Packed pixels are not.
 * `narrow` may read NARROW_SLACK colours more.
 */
#pragma once

#include "d3dx/image/recipe.h"
#include "raster/base/cpu.h"

enum { GROUP_PIXELS = 4, GROUP_FLOATS = GROUP_PIXELS * CHANNEL_COUNT, ROWS_AT_ONCE = 4 };
enum { COLOUR_BYTES = CHANNEL_COUNT * sizeof(float), NARROW_SLACK = 16 };

typedef struct ByteOrder {
    bool red_first, has_alpha;
} ByteOrder;

/* Rows that `weigh` has made, and what each counts for. */
typedef struct WeighedRows {
    const float *row[ROWS_AT_ONCE];
    float weight[ROWS_AT_ONCE];
    int count;
    float slice_weight;
    bool continues; /* a sum that earlier rows began */
} WeighedRows;

/* `bias` is what each float of a group adds to a code before its fraction is dropped. */
typedef struct ResampleKernels {
    void (*widen)(float *out, const uint8_t *in, int count, ByteOrder order);
    /* Sums the rows on the way. */
    void (*narrow)(uint8_t *out, const WeighedRows *rows, int count, ByteOrder order, const float bias[GROUP_FLOATS]);
    void (*apply_reading)(float *colours, int count, const Reading *reading);
    void (*apply_writing)(float *colours, int count, const Writing *writing);
    void (*round_to_codes)(float *colours, int count, const Writing *writing, const float bias[GROUP_FLOATS]);
    /* out[i] = the colour `offsets[i]` bytes into the row, times weights[i]. */
    void (*weigh)(float *out, const float *row, const uint32_t *offsets, const float *weights, int count);
    /* out[i] = the sum of `taps` neighbouring colours from `offsets[i]` on, each times its weight. */
    void (*blend)(float *out, const float *row, const uint32_t *offsets, const float *weights, int groups, int taps);
    /* A weighed row holds, for each group of the sum, `taps` groups to add to it. */
    void (*accumulate)(float *sum, const WeighedRows *rows, int groups, int taps);
} ResampleKernels;
CPU_DECLARE_TABLES(ResampleKernels, resample_kernels);
