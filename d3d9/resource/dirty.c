/* Dirty boxes, and how they carry from one mip level to another. Scaling always rounds outwards. */
#include "d3d9/resource/dirty.h"

void dirty_add(DirtyRegion *region, RasterBox box)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < region->count; i++) {
        if (box_contains(region->boxes[i], box))
            return;
    }
    for (unsigned i = 0; i < region->count; i++) {
        if (!box_contains(box, region->boxes[i]))
            region->boxes[kept++] = region->boxes[i];
    }
    if (kept == DIRTY_MAX_BOXES) {
        while (kept > 0)
            box = box_unite(box, region->boxes[--kept]);
    }
    region->boxes[kept] = box;
    region->count = kept + 1;
}

/* Halving truncates, so the last pixels of an odd level lie under the last pixel of the next. */
static void shrink_span(unsigned *first, unsigned *end, unsigned level, unsigned size, unsigned block)
{
    *first = MIN(*first >> level, size - 1) / block * block;
    *end = MIN(ALIGN_UP(DIVIDE_UP(*end, 1U << level), block), size);
}

RasterBox dirty_box_at_level(RasterBox box, unsigned level, RasterBox whole, const FormatInfo *format)
{
    shrink_span(&box.left, &box.right, level, whole.right, format->block_width);
    shrink_span(&box.top, &box.bottom, level, whole.bottom, format->block_height);
    shrink_span(&box.front, &box.back, level, whole.back, 1);
    return box;
}

RasterBox dirty_box_at_top(RasterBox box, unsigned level, RasterBox level_whole, RasterBox whole)
{
    return (RasterBox){
        .left = box.left << level,
        .top = box.top << level,
        .front = box.front << level,
        .right = box.right == level_whole.right ? whole.right : box.right << level,
        .bottom = box.bottom == level_whole.bottom ? whole.bottom : box.bottom << level,
        .back = box.back == level_whole.back ? whole.back : box.back << level,
    };
}
