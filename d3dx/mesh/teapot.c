/* Martin Newell's teapot, as four tubes of bicubic Bézier patches: body, lid, handle and spout.
 *
 * A tube is a chain of cross-sections, three to a patch and one more. The body's and the lid's are circles of four
 * arcs about the axis; the handle's and the spout's are loops of two arcs through an inner and an outer point.
 */
#include "d3dx/common/scope.h"
#include "d3dx/mesh/shape.h"
#include "raster/base/fp_mode.h"
#include "raster/base/macros.h"

enum { STEPS = 6 }; /* Along each side of a patch. */

typedef struct {
    float x, height; /* Of a circle, x is the radius. */
    float outer_x, outer_height, half_width;
} Section;

static const Section body[] = {
    {1.4f, 2.4f}, {1.3375f, 2.53125f}, {1.4375f, 2.53125f}, {1.5f, 2.4f},   {1.75f, 1.875f}, {2, 1.35f}, {2, 0.9f},
    {2, 0.45f},   {1.5f, 0.225f},      {1.5f, 0.15f},       {1.5f, 0.075f}, {1.425f, 0},     {0, 0},
};
static const Section lid[] = {
    {0, 3.15f}, {0.8f, 3.15f}, {0, 2.85f}, {0.2f, 2.7f}, {0.4f, 2.55f}, {1.3f, 2.55f}, {1.3f, 2.4f},
};
static const Section handle[] = {
    {-1.6f, 2.025f, -1.5f, 2.25f, 0.3f}, {-2.3f, 2.025f, -2.5f, 2.25f, 0.3f}, {-2.7f, 2.025f, -3, 2.25f, 0.3f},
    {-2.7f, 1.8f, -3, 1.8f, 0.3f},       {-2.7f, 1.575f, -3, 1.35f, 0.3f},    {-2.5f, 1.125f, -2.65f, 0.9375f, 0.3f},
    {-2, 0.9f, -1.9f, 0.6f, 0.3f},
};
static const Section spout[] = {
    {1.7f, 1.425f, 1.7f, 0.6f, 0.66f}, {2.6f, 1.425f, 3.1f, 0.825f, 0.66f},     {2.3f, 2.1f, 2.4f, 2.025f, 0.25f},
    {2.7f, 2.4f, 3.3f, 2.4f, 0.25f},   {2.8f, 2.475f, 3.525f, 2.49375f, 0.25f}, {2.9f, 2.475f, 3.45f, 2.5125f, 0.15f},
    {2.8f, 2.4f, 3.2f, 2.4f, 0.15f},
};

static DWORD arcs_of(const Section *section)
{
    return section->half_width > 0 ? 2 : 4;
}

static Vector control_point(const Section *section, DWORD arc, DWORD index)
{
    if (arcs_of(section) == 2) {
        bool outer = (index >= 2) != (arc == 1);
        float side = index % 3 == 0 ? 0 : arc == 0 ? section->half_width : -section->half_width;
        return outer ? (Vector){section->outer_x, section->outer_height, side}
                     : (Vector){section->x, section->height, side};
    }
    static const float quarter[4][2] = {{1, 0}, {1, 0.56f}, {0.56f, 1}, {0, 1}};
    Vector point = {section->x * quarter[index][0], section->height, section->x * quarter[index][1]};
    for (DWORD turn = 0; turn < arc; turn++)
        point = (Vector){-point.z, point.y, point.x};
    return point;
}

/* The point of a cubic curve, and the direction it runs in there. */
static Vector curve_at(const Vector *controls, float t, Vector *direction)
{
    Vector middle = vector_mix(controls[1], controls[2], t);
    Vector from = vector_mix(vector_mix(controls[0], controls[1], t), middle, t);
    Vector to = vector_mix(middle, vector_mix(controls[2], controls[3], t), t);
    *direction = vector_subtract(to, from);
    return vector_mix(from, to, t);
}

/* Windows' teapot is half of Newell's size, and stands 0.75 below the origin. */
static Vector placed(Vector point)
{
    return vector_add(vector_scale(point, 0.5f), (Vector){0, -0.75f, 0});
}

static void add_surface_vertex(Shape *shape, const Section *patch, float along, DWORD around)
{
    Vector points[4], sideways[4], forward, across, unused;
    for (int row = 0; row < 4; row++) {
        Vector controls[4];
        for (DWORD i = 0; i < 4; i++)
            controls[i] = control_point(&patch[row], around / STEPS, i);
        points[row] = curve_at(controls, (float)(around % STEPS) / STEPS, &sideways[row]);
    }
    Vector point = curve_at(points, along, &forward);
    across = curve_at(sideways, along, &unused);
    shape_vertex(shape, placed(point), vector_unit(vector_cross(across, forward)));
}

/* A ring of the tube; one that has shrunk to the axis is a single vertex. */
typedef struct {
    DWORD first, count;
} Ring;

static Ring add_tube_ring(Shape *shape, const Section *sections, DWORD patches, DWORD step)
{
    const Section *end = step == 0 ? sections : step == patches * STEPS ? sections + 3 * (size_t)patches : nullptr;
    if (end && end->x == 0)
        return (Ring){shape_vertex(shape, placed((Vector){0, end->height, 0}), (Vector){0, step ? -1 : 1, 0}), 1};
    Ring ring = {(DWORD)shape->vertices.count, arcs_of(sections) * STEPS};
    DWORD patch = MIN(step / STEPS, patches - 1);
    for (DWORD around = 0; around < ring.count; around++)
        add_surface_vertex(shape, sections + 3 * (size_t)patch, (float)(step - patch * STEPS) / STEPS, around);
    return ring;
}

static void add_tube(Shape *shape, const Section *sections, size_t section_count)
{
    DWORD patches = (DWORD)section_count / 3;
    Ring before = add_tube_ring(shape, sections, patches, 0);
    for (DWORD step = 1; step <= patches * STEPS; step++) {
        Ring ring = add_tube_ring(shape, sections, patches, step);
        for (DWORD i = 0; i < arcs_of(sections) * STEPS; i++) {
            DWORD before_next = before.first + (i + 1) % before.count, here = ring.first + i % ring.count;
            if (before.count > 1)
                shape_face(shape, before.first + i, before_next, here);
            if (ring.count > 1)
                shape_face(shape, before_next, ring.first + (i + 1) % ring.count, here);
        }
        before = ring;
    }
}

HRESULT WINAPI D3DXCreateTeapot(IDirect3DDevice9 *device, ID3DXMesh **mesh, ID3DXBuffer **adjacency)
{
    FP_MODE_SCOPE();
    TRY(shape_check(__func__, device, mesh, 0));
    Shape shape = {};
    add_tube(&shape, body, COUNT_OF(body));
    add_tube(&shape, lid, COUNT_OF(lid));
    add_tube(&shape, handle, COUNT_OF(handle));
    add_tube(&shape, spout, COUNT_OF(spout));
    return shape_finish(__func__, &shape, device, mesh, adjacency);
}
