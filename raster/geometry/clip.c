/* One primitive at a time: flat shading, wrapped coordinates, clipping and the fill mode.
 *
 * A crossing is always measured from the inside vertex, so two triangles that share an edge get the same point on it.
 */
#include "raster/base/macros.h"
#include "raster/geometry/stages.h"

#include <math.h>

/* A plane adds one corner to a convex polygon, and makes two new vertices. Rounding may make a polygon concave. */
enum { MAX_CORNERS = 3 + PLANE_COUNT, MAX_VERTICES = 3 + 2 * PLANE_COUNT };

typedef struct {
    const Vertex *corners[MAX_CORNERS];
    bool drawn[MAX_CORNERS]; /* the edge from this corner to the next is part of one of the triangle's own */
    int count;
} Polygon;

typedef struct {
    const Assembly *assembly;
    Vertex vertices[MAX_VERTICES];
    int count;
} Clipper;

static void load_vertex(const Assembly *assembly, uint32_t number, Vertex *vertex)
{
    const GeometryScratch *scratch = assembly->scratch;
    vertex->point = scratch->points.items[number];
    memcpy(vertex->position, scratch->positions.items + (size_t)4 * number, sizeof vertex->position);
    vertex->extras = assembly->has_extras ? scratch->extras.items[number] : (VertexExtras){};
    copy_varyings(assembly, vertex->varyings, vertex_varyings(assembly, number));
}

static void adjust_varyings(const Assembly *assembly, Vertex *vertices, int count)
{
    const RasterGeometry *geometry = assembly->geometry;
    for (unsigned i = 0; i < assembly->program->varying_count; i++) {
        unsigned varying = assembly->program->varyings[i];
        float first = vertices[0].varyings[i];
        for (int corner = 1; corner < count; corner++) {
            float *value = &vertices[corner].varyings[i];
            if (geometry->flat_slots >> varying / 4 & 1)
                *value = first;
            else if (geometry->wrap_components >> varying & 1 && fabsf(*value - first) > 0.5F)
                *value += *value < first ? 1 : -1;
        }
    }
}

static void splat_position(const Vertex *vertex, VecF clip[4])
{
    for (int i = 0; i < 4; i++)
        clip[i] = vec_splat(vertex->position[i]);
}

static float distance_to(const Assembly *assembly, const Vertex *vertex, int plane)
{
    VecF clip[4];
    splat_position(vertex, clip);
    return plane < PLANE_USER ? plane_distance(assembly, plane, clip)[0] : vertex->extras.distances[plane - PLANE_USER];
}

static void mix(float *out, const float *from, const float *to, unsigned count, double part)
{
    for (unsigned i = 0; i < count; i++)
        out[i] = (float)(from[i] + ((double)to[i] - from[i]) * part);
}

static const Vertex *add_crossing(Clipper *clipper, const Vertex *inside, const Vertex *outside, int plane)
{
    const Assembly *assembly = clipper->assembly;
    double near = distance_to(assembly, inside, plane), part = near / (near - distance_to(assembly, outside, plane));
    Vertex *vertex = &clipper->vertices[clipper->count++];
    vertex->point.x = UNPROJECTED;
    vertex->extras = inside->extras;
    mix(vertex->position, inside->position, outside->position, 4, part);
    mix(vertex->extras.distances, inside->extras.distances, outside->extras.distances, IR_CLIP_PLANES, part);
    mix(vertex->varyings, inside->varyings, outside->varyings, assembly->width, part);
    note_mixed_varyings(assembly, vertex->varyings);
    vertex->position[3] = MAX(vertex->position[3], LEAST_W);
    return vertex;
}

static void add_corner(Polygon *polygon, const Vertex *vertex, bool drawn)
{
    polygon->corners[polygon->count] = vertex;
    polygon->drawn[polygon->count++] = drawn;
}

/* Keeps one run of corners that are inside. A line is a polygon whose second edge does not count. */
static Polygon cut(Clipper *clipper, const Polygon *polygon, int plane)
{
    int count = polygon->count, entry = -1, insiders = 0;
    bool inside[MAX_CORNERS];
    for (int i = 0; i < count; i++)
        insiders += inside[i] = distance_to(clipper->assembly, polygon->corners[i], plane) >= 0;
    for (int i = 0; i < count; i++)
        entry = !inside[i] && inside[(i + 1) % count] ? i : entry;
    if (entry < 0)
        return insiders ? *polygon : (Polygon){};

    Polygon kept = {};
    const Vertex *const *corners = polygon->corners;
    if (count == 2) {
        kept = *polygon;
        kept.corners[entry] = add_crossing(clipper, corners[!entry], corners[entry], plane);
        return kept;
    }
    int at = (entry + 1) % count;
    add_corner(&kept, add_crossing(clipper, corners[at], corners[entry], plane), polygon->drawn[entry]);
    for (; inside[at]; at = (at + 1) % count)
        add_corner(&kept, corners[at], polygon->drawn[at]);
    add_corner(&kept, add_crossing(clipper, kept.corners[kept.count - 1], corners[at], plane), false);
    return kept;
}

static void project_vertex(const Assembly *assembly, Vertex *vertex)
{
    VecF clip[4], screen[4], point[4];
    splat_position(vertex, clip);
    project(assembly, clip, screen);
    snap_to_screen(screen[0], screen[1], screen[2], screen[3], point);
    vertex->point = (ScreenPoint){((VecI)point[0])[0], ((VecI)point[1])[0], point[2][0], point[3][0]};
}

/* Leaves nothing of a primitive that has a position that is not finite. */
static void clip_polygon(Clipper *clipper, Polygon *polygon)
{
    unsigned crossed = 0;
    float probe = 0;
    for (int i = 0; i < clipper->count; i++) {
        const Vertex *vertex = &clipper->vertices[i];
        crossed |= vertex->point.x == UNPROJECTED ? (unsigned)vertex->point.y : 0;
        for (int k = 0; k < 4; k++)
            probe += 0 * vertex->position[k] + 0 * vertex->extras.distances[k] + 0 * vertex->extras.distances[4 + k];
    }
    if (crossed && probe != 0)
        polygon->count = 0;

    /* What is left of an edge that passes the eye may leave the guard band on any side. */
    if (crossed & 1 << PLANE_EYE)
        crossed |= 1 << PLANE_LEFT | 1 << PLANE_RIGHT | 1 << PLANE_TOP | 1 << PLANE_BOTTOM;
    if (crossed & 1 << PLANE_NEAR)
        *polygon = cut(clipper, polygon, PLANE_NEAR);
    for (crossed &= ~(1U << PLANE_NEAR); crossed && polygon->count; crossed &= crossed - 1)
        *polygon = cut(clipper, polygon, __builtin_ctz(crossed));
    for (int i = 0; i < polygon->count; i++) {
        if (polygon->corners[i]->point.x == UNPROJECTED)
            project_vertex(clipper->assembly, &clipper->vertices[polygon->corners[i] - clipper->vertices]);
    }
}

static void fill_polygon(Assembly *assembly, const Clipper *clipper, const Polygon *polygon)
{
    int64_t area = 0;
    for (int i = 2; i < polygon->count; i++)
        area += area_between(polygon->corners[0]->point, polygon->corners[i - 1]->point, polygon->corners[i]->point);
    RasterFill fill = assembly->geometry->fill;
    if (is_culled(assembly->geometry, area))
        return;
    if (fill != RASTER_FILL_POINT && fill != RASTER_FILL_WIREFRAME) {
        shape_polygon(assembly, polygon->corners, polygon->count);
        return;
    }
    for (int i = 0; i < polygon->count; i++) {
        const Vertex *corner = polygon->corners[i];
        if (fill == RASTER_FILL_WIREFRAME && polygon->drawn[i])
            shape_line(assembly, corner, polygon->corners[(i + 1) % polygon->count], area >= 0);
        else if (fill == RASTER_FILL_POINT && corner < clipper->vertices + 3)
            shape_point(assembly, corner, area >= 0);
    }
}

void clip_primitive(Assembly *assembly, const uint32_t *corners, int count)
{
    Clipper clipper;
    Polygon polygon;
    clipper.assembly = assembly;
    clipper.count = count;
    polygon.count = 0;
    bool whole = true;
    for (int i = 0; i < count; i++) {
        load_vertex(assembly, corners[i], &clipper.vertices[i]);
        add_corner(&polygon, &clipper.vertices[i], true);
        whole &= clipper.vertices[i].point.x != UNPROJECTED;
    }
    if (assembly->geometry->flat_slots || assembly->geometry->wrap_components)
        adjust_varyings(assembly, clipper.vertices, count);
    if (!whole)
        clip_polygon(&clipper, &polygon);

    if (polygon.count == 1)
        shape_point(assembly, polygon.corners[0], true);
    else if (polygon.count == 2)
        shape_line(assembly, polygon.corners[0], polygon.corners[1], true);
    else if (polygon.count)
        fill_polygon(assembly, &clipper, &polygon);
}
