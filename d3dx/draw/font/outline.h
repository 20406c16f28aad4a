/* A glyph's outline as closed polygons, and the triangles that fill it. */
#pragma once

#include "raster/base/arena.h"
#include "raster/base/array.h"

#include <d3dx9.h>

typedef struct {
    size_t first, count;
} Contour;

/* Zeroed but for the deviation. Running out of memory is remembered in `failed`. */
typedef struct {
    float deviation;    /* How far a polygon may stray from its curve, in ems. 0 is one unit of the font. */
    float units_per_em; /* Of the points that are given; set before the first. */
    ARRAY(D3DXVECTOR2) points;
    ARRAY(Contour) contours;
    bool failed;
} Outline;

void outline_move(Outline *outline, D3DXVECTOR2 to);
void outline_line(Outline *outline, D3DXVECTOR2 to);
void outline_conic(Outline *outline, D3DXVECTOR2 control, D3DXVECTOR2 to);
void outline_cubic(Outline *outline, D3DXVECTOR2 first, D3DXVECTOR2 second, D3DXVECTOR2 to);

/* Drops the points and contours that enclose nothing, and turns the rest so that the inside lies to the right. */
void outline_tidy(Outline *outline);
void outline_free(Outline *outline);

/* Twice the area; positive if the contour runs clockwise, with y up. */
double outline_area(const Outline *outline, Contour contour);

/* Positive if the path a, b, c turns right. */
static inline double outline_turn(D3DXVECTOR2 a, D3DXVECTOR2 b, D3DXVECTOR2 c)
{
    return ((double)b.y - a.y) * ((double)c.x - b.x) - ((double)b.x - a.x) * ((double)c.y - b.y);
}

/* Clockwise triangles over a tidy outline, as numbers of its points. Null when memory is short. */
DWORD *outline_fill(const Outline *outline, Arena *arena, size_t *triangle_count);
