/* The part of one face of a system-memory texture that UpdateTexture has yet to copy, in pixels of the top level. */
#pragma once

#include "d3d9/resource/box.h"

/* Windows keeps this many boxes apart. One more, and they become the one box that holds them all. */
enum { DIRTY_MAX_BOXES = 6 };

typedef struct DirtyRegion {
    unsigned count;
    RasterBox boxes[DIRTY_MAX_BOXES];
} DirtyRegion;

void dirty_add(DirtyRegion *region, RasterBox box);

/* The part of the top level, whose extent is `whole`, that lies over a box of a level. */
RasterBox dirty_box_at_top(RasterBox box, unsigned level, RasterBox level_whole, RasterBox whole);
