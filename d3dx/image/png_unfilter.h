/* Undoes the row filters of a PNG. */
#pragma once

#include "raster/base/cpu.h"

#include <stddef.h>
#include <stdint.h>

enum { PNG_NONE, PNG_SUB, PNG_UP, PNG_AVERAGE, PNG_PAETH, PNG_FILTER_COUNT };

/* The kernel may read, and write back unchanged, this many bytes on either side of the rows. */
enum { PNG_SLACK = 256 };

/* Each row is a valid filter's byte and then `size` bytes, in pixels of `step` bytes. */
typedef struct PngRows {
    uint8_t *first;
    size_t size, step, count;
    const uint8_t *zeros; /* stands for the row above the first, with the same slack */
} PngRows;

typedef struct PngKernels {
    void (*unfilter)(const PngRows *rows);
} PngKernels;
CPU_DECLARE_TABLES(PngKernels, png_kernels);
