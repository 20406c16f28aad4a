/* Rectangles and boxes of pixels. Inside d3d9 each is a RasterBox, and a rectangle has a depth of one. */
#pragma once

#include <d3d9.h>

#include "raster/base/macros.h"
#include "raster/include/raster.h"

/* For a log line: printf(BOX_FORMAT, BOX_VALUES(box)). */
#define BOX_FORMAT "(%d, %d)-(%d, %d)"
#define BOX_VALUES(box) (int)(box).left, (int)(box).top, (int)(box).right, (int)(box).bottom

/* NULL stands for `whole`. A negative coordinate becomes a huge one, which box_fits refuses. */
static inline RasterBox box_from_rect(const RECT *rect, RasterBox whole)
{
    if (!rect)
        return whole;
    return (RasterBox){(unsigned)rect->left, (unsigned)rect->top, (unsigned)rect->right, (unsigned)rect->bottom, 0, 1};
}

static inline RasterBox box_from_d3d(const D3DBOX *box, RasterBox whole)
{
    return box ? (RasterBox){box->Left, box->Top, box->Right, box->Bottom, box->Front, box->Back} : whole;
}

static inline RasterRect box_rect(RasterBox box)
{
    return (RasterRect){(int)box.left, (int)box.top, (int)box.right, (int)box.bottom};
}

static inline PixelRect box_area(RasterBox box)
{
    return (PixelRect){(int)box.left, (int)box.top, (int)(box.right - box.left), (int)(box.bottom - box.top)};
}

static inline bool box_is_empty(RasterBox box)
{
    return box.left >= box.right || box.top >= box.bottom || box.front >= box.back;
}

static inline bool box_contains(RasterBox outer, RasterBox inner)
{
    return inner.left >= outer.left && inner.top >= outer.top && inner.front >= outer.front &&
           inner.right <= outer.right && inner.bottom <= outer.bottom && inner.back <= outer.back;
}

/* Whether the box holds some pixels, and all of them lie in `whole`. */
static inline bool box_fits(RasterBox box, RasterBox whole)
{
    return !box_is_empty(box) && box_contains(whole, box);
}

static inline bool box_same_size(RasterBox a, RasterBox b)
{
    return a.right - a.left == b.right - b.left && a.bottom - a.top == b.bottom - b.top;
}

static inline RasterBox box_intersect(RasterBox a, RasterBox b)
{
    return (RasterBox){MAX(a.left, b.left),     MAX(a.top, b.top),     MIN(a.right, b.right),
                       MIN(a.bottom, b.bottom), MAX(a.front, b.front), MIN(a.back, b.back)};
}

static inline RasterBox box_unite(RasterBox a, RasterBox b)
{
    return (RasterBox){MIN(a.left, b.left),     MIN(a.top, b.top),     MAX(a.right, b.right),
                       MAX(a.bottom, b.bottom), MIN(a.front, b.front), MAX(a.back, b.back)};
}

/* Whether the box cuts through none of the format's blocks. It may end with the image, inside the last block. */
static inline bool box_is_aligned(RasterBox box, RasterBox whole, const FormatInfo *format)
{
    const unsigned width = format->block_width, height = format->block_height;
    return box.left % width == 0 && box.top % height == 0 && (box.right % width == 0 || box.right == whole.right) &&
           (box.bottom % height == 0 || box.bottom == whole.bottom);
}
