/* Makes triangles, with vertices of their own, out of points, lines and clipped polygons. */
#include "raster/base/macros.h"
#include "raster/geometry/stages.h"

#include <stdlib.h>

/* Makes room for a fan of `count` new vertices, and gives the number of the first. */
static bool start_fan(Assembly *assembly, size_t count, uint32_t *first)
{
    GeometryScratch *scratch = assembly->scratch;
    bool ok = array_reserve(&scratch->points, count) &&
              array_reserve(&assembly->chunk->varyings, count * assembly->width + LANES);
    for (int i = 0; i < 3; i++)
        ok = ok && array_reserve(&scratch->survivors[i], count);
    assembly->failed |= !ok;
    *first = (uint32_t)scratch->points.count;
    return ok;
}

/* Returns the new vertex's varyings. */
static float *add_vertex(Assembly *assembly, ScreenPoint point, const float *varyings)
{
    GeometryScratch *scratch = assembly->scratch;
    float *copy = vertex_varyings(assembly, (uint32_t)scratch->points.count);
    point.x = CLAMP(point.x, GUARD_LOW * SUBPIXELS, GUARD_HIGH * SUBPIXELS);
    point.y = CLAMP(point.y, GUARD_LOW * SUBPIXELS, GUARD_HIGH * SUBPIXELS);
    scratch->points.items[scratch->points.count++] = point;
    assembly->chunk->varyings.count += assembly->width;
    copy_varyings(assembly, copy, varyings);
    return copy;
}

static void add_triangle(Assembly *assembly, uint32_t a, uint32_t b, uint32_t c)
{
    const uint32_t corners[3] = {a, b, c};
    for (int i = 0; i < 3; i++)
        assembly->scratch->survivors[i].items[assembly->scratch->survivors[i].count++] = corners[i];
}

/* A shape faces the way that its corners run. */
static void add_quadrilateral(Assembly *assembly, uint32_t first, bool reversed)
{
    add_triangle(assembly, first, first + (reversed ? 2 : 1), first + (reversed ? 1 : 2));
    add_triangle(assembly, first, first + (reversed ? 3 : 2), first + (reversed ? 2 : 3));
}

void shape_polygon(Assembly *assembly, const Vertex *const *vertices, int count)
{
    uint32_t first;
    if (!start_fan(assembly, (size_t)count, &first))
        return;
    for (uint32_t i = 0; i < (uint32_t)count; i++) {
        add_vertex(assembly, vertices[i]->point, vertices[i]->varyings);
        if (i >= 2 && !is_culled(assembly->geometry,
                                 area_between(vertices[0]->point, vertices[i - 1]->point, vertices[i]->point)))
            add_triangle(assembly, first, first + i - 1, first + i);
    }
}

void shape_point(Assembly *assembly, const Vertex *vertex, bool clockwise)
{
    const RasterGeometry *geometry = assembly->geometry;
    VecF size = vec_clamp(vec_splat(vertex->extras.point_size), geometry->point_size_min, geometry->point_size_max);
    int32_t side = vec_round(vec_clamp(size, 0, -GUARD_LOW) * (float)SUBPIXELS)[0];
    uint32_t first;
    if (!start_fan(assembly, 4, &first))
        return;
    for (int corner = 0; corner < 4; corner++) {
        int right = corner == 1 || corner == 2, below = corner >= 2;
        const float sprite[4] = {(float)right, (float)below, 0, 1};
        ScreenPoint point = vertex->point;
        point.x += right * side - side / 2;
        point.y += below * side - side / 2;
        float *varyings = add_vertex(assembly, point, vertex->varyings);
        for (unsigned i = 0; geometry->sprite_slots && i < assembly->program->varying_count; i++) {
            if (geometry->sprite_slots >> assembly->program->varyings[i] / 4 & 1)
                varyings[i] = sprite[assembly->program->varyings[i] % 4];
        }
    }
    add_quadrilateral(assembly, first, !clockwise);
}

/* ---- Lines ----
 *
 * A line lights one pixel in each column that it crosses, or in each row if it is steep. That is a parallelogram one
 * pixel thick. It starts with the first pixel whose diamond the line leaves, and stops before the last one's. */

/* A line's end, measured along the line's main direction and across it. */
typedef struct {
    int32_t along, across;
} End;

/* The first column whose diamond a line leaves at or after this point. */
static int32_t first_column(End end)
{
    int32_t column = (end.along + SUBPIXELS / 2) >> SUBPIXEL_BITS, past = end.along - column * SUBPIXELS;
    int32_t aside = abs(((end.across + SUBPIXELS / 2) & (SUBPIXELS - 1)) - SUBPIXELS / 2);
    return column + (past > 0 && past + aside >= SUBPIXELS / 2);
}

/* The line's depth, 1/w and varyings at `part` of its length on the screen, which may be a little beyond an end. */
static void extend_line(const Assembly *assembly, const Vertex *from, const Vertex *to, float part, Vertex *out)
{
    float rhw = from->point.rhw + (to->point.rhw - from->point.rhw) * part;
    if (!(rhw >= MIN(from->point.rhw, to->point.rhw) / 2 && rhw <= 2 / LEAST_W)) {
        part = part < 0.5F ? 0 : 1;
        rhw = part ? to->point.rhw : from->point.rhw;
    }
    float weight = part * to->point.rhw / rhw;
    out->point = (ScreenPoint){.z = from->point.z + (to->point.z - from->point.z) * part, .rhw = rhw};
    for (uint32_t i = 0; i < assembly->width; i++)
        out->varyings[i] = from->varyings[i] + (to->varyings[i] - from->varyings[i]) * weight;
    note_mixed_varyings(assembly, out->varyings);
}

void shape_line(Assembly *assembly, const Vertex *from, const Vertex *to, bool clockwise)
{
    ScreenPoint a = from->point, b = to->point;
    bool steep = abs(b.y - a.y) > abs(b.x - a.x);
    int32_t sign = (steep ? b.y < a.y : b.x < a.x) ? -1 : 1;
    End start = {sign * (steep ? a.y : a.x), steep ? a.x : a.y}, end = {sign * (steep ? b.y : b.x), steep ? b.x : b.y};
    int32_t columns[2] = {first_column(start), first_column(end)}, length = MAX(end.along - start.along, 1);
    if (assembly->geometry->last_pixel)
        columns[1] = ((end.along + SUBPIXELS / 2) >> SUBPIXEL_BITS) + 1;
    uint32_t first;
    if (columns[0] >= columns[1] || !start_fan(assembly, 4, &first))
        return;

    for (int i = 0; i < 2; i++) {
        int32_t along = columns[i] * SUBPIXELS - SUBPIXELS / 2;
        int32_t across =
            start.across + (int32_t)((int64_t)(end.across - start.across) * (along - start.along) / length);
        Vertex vertex;
        extend_line(assembly, from, to, (float)(along - start.along) / (float)length, &vertex);
        for (int side = 0; side < 2; side++) {
            int32_t edge = across + (side == i ? SUBPIXELS / 2 : -SUBPIXELS / 2);
            vertex.point.x = steep ? edge : sign * along;
            vertex.point.y = steep ? sign * along : edge;
            add_vertex(assembly, vertex.point, vertex.varyings);
        }
    }
    bool runs_clockwise = (sign > 0) != steep;
    add_quadrilateral(assembly, first, runs_clockwise != clockwise);
}
