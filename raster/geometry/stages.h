/* The steps that a piece goes through. For kernels only.
 *
 *   piece.c    lists the vertices that its primitives use, each once, and culls the triangles
 *   fetch.c    reads attributes into registers
 *   vertex.c   runs the vertex stage and projects to the screen
 *   clip.c     the few primitives that cross a plane, or whose varyings need adjusting
 *   shapes.c   makes triangles of points and lines
 *   setup.c    turns three vertices into planes and bounds */
#pragma once

#include "raster/geometry/chunk.h"
#include "raster/program/execute.h"
#include "raster/simd/packing.h"

/* Vertices within the guard band need no clipping at the sides. It is as wide as 32-bit edge functions allow. */
enum { GUARD_LOW = -8000, GUARD_HIGH = 24000 };
#define LEAST_W 0x1p-60F

typedef enum {
    PLANE_EYE,
    PLANE_NEAR,
    PLANE_FAR,
    PLANE_LEFT,
    PLANE_RIGHT,
    PLANE_TOP,
    PLANE_BOTTOM,
    PLANE_USER,
    PLANE_COUNT = PLANE_USER + IR_CLIP_PLANES,
} Plane;

/* A piece in the making. Its vertices are numbered from 0, in the scratch arrays and in the chunk's varyings. */
typedef struct {
    Chunk *chunk;
    Piece *piece;
    GeometryScratch *scratch;
    const RasterProgram *program;
    const RasterGeometry *geometry;
    float scale[3], offset[3];     /* from clip space, divided by w, to the screen */
    uint32_t first_varying, width; /* the varyings of a vertex are padded to a multiple of 4 */
    int32_t sample_reach;          /* how far a sample may lie from its pixel's centre, in subpixels */
    bool has_extras, failed;
} Assembly;

static inline float *vertex_varyings(const Assembly *assembly, uint32_t vertex)
{
    return assembly->chunk->varyings.items + assembly->first_varying + (size_t)vertex * assembly->width;
}

/* Holds any values, NaN too, to what set-up can work with. */
SIMD_INLINE void snap_to_screen(VecF x, VecF y, VecF z, VecF rhw, VecF point[4])
{
    point[0] = (VecF)vec_round(vec_clamp(x, GUARD_LOW, GUARD_HIGH) * (float)SUBPIXELS);
    point[1] = (VecF)vec_round(vec_clamp(y, GUARD_LOW, GUARD_HIGH) * (float)SUBPIXELS);
    point[2] = vec_clamp(z, -0x1p40F, 0x1p40F);
    point[3] = vec_clamp(rhw, LEAST_W, 1 / LEAST_W);
}

SIMD_INLINE void project(const Assembly *assembly, const VecF clip[4], VecF screen[4])
{
    screen[3] = 1 / clip[3];
    UNROLLED (i, 0, 3)
        screen[i] = clip[i] * screen[3] * assembly->scale[i] + assembly->offset[i];
}

/* How far inside one of the fixed planes a position is. */
SIMD_INLINE VecF plane_distance(const Assembly *assembly, Plane plane, const VecF clip[4])
{
    if (plane <= PLANE_FAR)
        return plane == PLANE_EYE ? clip[3] - LEAST_W : plane == PLANE_NEAR ? clip[2] : clip[3] - clip[2];
    int axis = plane >= PLANE_TOP;
    VecF along = clip[axis] * assembly->scale[axis];
    if (plane == PLANE_LEFT || plane == PLANE_TOP)
        return along + clip[3] * (assembly->offset[axis] - GUARD_LOW);
    return clip[3] * (GUARD_HIGH - assembly->offset[axis]) - along;
}

/* Twice the area, exactly but for its last rounding. It is positive for a clockwise triangle. */
SIMD_INLINE VecF signed_area(const VecI x[3], const VecI y[3])
{
    typedef double VecD __attribute__((vector_size(2 * VECTOR_BYTES)));
    VecD forward = __builtin_convertvector(x[1] - x[0], VecD) * __builtin_convertvector(y[2] - y[0], VecD);
    VecD backward = __builtin_convertvector(x[2] - x[0], VecD) * __builtin_convertvector(y[1] - y[0], VecD);
    return __builtin_convertvector(forward - backward, VecF);
}

/* The pixels, along one axis, that a triangle may touch: `low` to `high` - 1. */
SIMD_INLINE void pixel_bounds(const VecI at[3], int32_t reach, VecI *low, VecI *high)
{
    *low = (vec_min_i(at[0], vec_min_i(at[1], at[2])) + (SUBPIXELS - 1 - reach)) >> SUBPIXEL_BITS;
    *high = (vec_max_i(at[0], vec_max_i(at[1], at[2])) + (SUBPIXELS + reach)) >> SUBPIXEL_BITS;
}

/* A vertex with everything that belongs to it, for the steps that take one primitive at a time. */
typedef struct {
    ScreenPoint point;
    float position[4];
    VertexExtras extras;
    float varyings[4 * IR_VARYINGS];
} Vertex;

/* Like every store of varyings, it turns -0 into 0. */
static inline void copy_varyings(const Assembly *assembly, float *to, const float *from)
{
    typedef float Four __attribute__((vector_size(16), aligned(4)));
    for (uint32_t i = 0; i < assembly->width; i += 4)
        *(Four *)(to + i) = *(const Four *)(from + i) + 0.0F;
}

/* Mixing infinite varyings gives NaN, which the pixel stage must be told of, since reading one raises no flag. */
static inline void note_mixed_varyings(const Assembly *assembly, const float *varyings)
{
    bool nan = false;
    for (uint32_t i = 0; i < assembly->width; i++)
        nan |= __builtin_isnan(varyings[i]);
    assembly->piece->careful |= nan;
}

static inline int64_t area_between(ScreenPoint a, ScreenPoint b, ScreenPoint c)
{
    return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(c.x - a.x) * (b.y - a.y);
}

static inline bool is_culled(const RasterGeometry *geometry, int64_t area)
{
    return area && geometry->cull == (area > 0 ? RASTER_CULL_CW : RASTER_CULL_CCW);
}

/* Fills the attribute's registers from elements of the given numbers. Returns whether a value may be NaN. */
#define fetch_attribute CPU_TABLE(fetch_attribute)
bool fetch_attribute(const Attribute *attribute, const uint32_t *numbers, const Stage *stage, const Batch *batch);

/* Both take the vertices from the scratch's numbers, which are padded to whole vectors. */
#define shade_vertices CPU_TABLE(shade_vertices)
bool shade_vertices(Assembly *assembly, uint32_t count);
#define shade_vertices_only CPU_TABLE(shade_vertices_only)
bool shade_vertices_only(const Draw *draw, uint32_t count, RasterVertex *out, GeometryScratch *scratch);

/* These add to the scratch's survivors. A primitive has one, two or three corners. */
#define clip_primitive CPU_TABLE(clip_primitive)
void clip_primitive(Assembly *assembly, const uint32_t *corners, int count);
#define shape_point CPU_TABLE(shape_point)
void shape_point(Assembly *assembly, const Vertex *vertex, bool clockwise);
#define shape_line CPU_TABLE(shape_line)
void shape_line(Assembly *assembly, const Vertex *from, const Vertex *to, bool clockwise);
#define shape_polygon CPU_TABLE(shape_polygon)
void shape_polygon(Assembly *assembly, const Vertex *const *vertices, int count);

/* Adds the survivors to the chunk's triangles. */
#define set_up_triangles CPU_TABLE(set_up_triangles)
bool set_up_triangles(const Assembly *assembly);
