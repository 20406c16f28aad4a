/* Dirty boxes, and how they carry to the top level. */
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
