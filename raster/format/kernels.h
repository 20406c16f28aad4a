/* The vector kernels behind format.h. Each works on a run of pixels or blocks, and touches no byte outside it. */
#pragma once

#include "raster/base/cpu.h"
#include "raster/format/format.h"

/* Work that passes through a buffer on the stack is cut into tiles of this size. */
enum { TILE_COLUMNS = 256, TILE_ROWS = 4 };

/* Room for a tile in either working form. */
typedef union FormatTile {
    alignas(64) uint32_t argb8[TILE_ROWS * TILE_COLUMNS];
    float rgba[TILE_ROWS * TILE_COLUMNS * CHANNEL_COUNT];
} FormatTile;

typedef struct PixelRows {
    const uint8_t *in;
    uint8_t *out;
    ptrdiff_t in_pitch, out_pitch;
    int width, height;
} PixelRows;

/* Formats in which each pixel stands alone. `packed` describes the side that is not a working form. */
typedef void PixelRun(const PixelMap *packed, const PixelRows *rows);
typedef struct PixelKernels {
    PixelRun *decode_argb8, *encode_argb8; /* for FORMAT_FITS_ARGB8 */
    PixelRun *decode_float, *encode_float; /* for all but palettes */
} PixelKernels;
CPU_DECLARE_TABLES(PixelKernels, pixel_kernels);

/* Formats in which neighbours share data. `count` blocks side by side are A8R8G8B8 rows `pitch` bytes apart. */
typedef struct BlockKernels {
    void (*decode)(const FormatInfo *info, const uint8_t *blocks, uint8_t *pixels, ptrdiff_t pitch, int count);
    /* The rows' width and height count blocks. */
    void (*encode)(const FormatInfo *info, const PixelRows *rows);
} BlockKernels;
CPU_DECLARE_TABLES(BlockKernels, block_kernels);

/* Where each pixel of a stretched row comes from: between pixels `index` and `index` + 1, `weight` 256ths along. */
typedef struct StretchColumns {
    alignas(64) uint32_t index[TILE_COLUMNS];
    uint32_t weight[TILE_COLUMNS];
} StretchColumns;

/* Counts are in pixels. All but halve_argb8 work on padded buffers, and round the count up to whole vectors. */
typedef struct ScaleKernels {
    void (*blend_argb8)(void *row, const void *other, unsigned weight, int count);
    void (*blend_float)(void *row, const void *other, unsigned weight, int count);
    void (*stretch_argb8)(void *out, const void *row, const StretchColumns *columns, int count);
    void (*stretch_float)(void *out, const void *row, const StretchColumns *columns, int count);
    void (*srgb_to_light)(float *rgba, int count);
    void (*light_to_srgb)(float *rgba, int count);
    /* Averages the 2x2 squares of two rows into `count` pixels of four bytes. */
    void (*halve_argb8)(uint8_t *out, const uint8_t *upper, const uint8_t *lower, int count);
} ScaleKernels;
CPU_DECLARE_TABLES(ScaleKernels, scale_kernels);
