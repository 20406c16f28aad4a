/* Rectangles, and quick ways through their rows. The inspector looks at every pixel of every draw. */
#pragma once

#include "raster/base/macros.h"
#include "raster/include/state.h"

#include <string.h>

static inline bool rect_is_empty(RasterRect rect)
{
    return rect.left >= rect.right || rect.top >= rect.bottom;
}

static inline RasterRect rect_join(RasterRect a, RasterRect b)
{
    if (rect_is_empty(a) || rect_is_empty(b))
        return rect_is_empty(a) ? b : a;
    return (RasterRect){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right), MAX(a.bottom, b.bottom)};
}

static inline size_t rect_width(RasterRect rect)
{
    return (size_t)(rect.right - rect.left);
}

static inline size_t rect_area(RasterRect rect)
{
    return rect_is_empty(rect) ? 0 : rect_width(rect) * (size_t)(rect.bottom - rect.top);
}

/* How many of `count` pixels, at least 1, equal the first. Flat areas are common, so it strides over them. */
static inline size_t count_alike(const uint8_t *pixels, size_t count, size_t size)
{
    enum { STRIDE = 32 };
    const size_t compared = (count - 1) * size;
    size_t same = 0;
    while (same + STRIDE <= compared && !memcmp(pixels + same, pixels + same + size, STRIDE))
        same += STRIDE;
    while (same < compared && pixels[same] == pixels[same + size])
        same++;
    return 1 + same / size;
}

typedef void RowTask(void *context, int y);

/* Runs the task for each row, on the renderer's threads if the rectangle is large. */
void rows_in_parallel(RasterRect rect, RowTask *task, void *context);
