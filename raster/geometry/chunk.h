/* A chunk is the unit of geometry work: a few thousand primitives, from part of a large draw or from many small ones.
 * One thread turns it into triangles that are ready to rasterize, sorted by the tiles that they touch. Points and lines
 * become triangles too. */
#pragma once

#include "raster/base/cpu.h"
#include "raster/base/macros.h"
#include "raster/geometry/draw.h"

enum {
    TILE_SIZE = 64,
    SUBPIXEL_BITS = 8,
    SUBPIXELS = 1 << SUBPIXEL_BITS,
    SMALL_SIZE = 8, /* the side of the window that a small triangle fits */
    MAX_PIECE_PRIMITIVES = 4096,
};

/* Some primitives of one instance of a draw, or all those of several instances. */
typedef struct {
    const Draw *draw;
    uint32_t first, primitives, first_instance, instances;
    uint32_t scalars; /* where the pixel stage's are, in the chunk's */
    bool careful;     /* a scalar or a varying is NaN */
} Piece;

/* Nearness and weights change by their slopes over so many pixels. In these units the bits of a quad's place in its
 * tile are its distances as they stand. */
constexpr float X_UNIT = 2.0F / 16;
constexpr float Y_UNIT = 4.0F / 16 / TILE_SIZE;

enum { TRIANGLE_COUNTER_CLOCKWISE = 1, TRIANGLE_SMALL = 2, TRIANGLE_PIECE_SHIFT = 2 };

/* Its vertices run clockwise, whichever way they came, and the farthest is first. The rows are 16 bytes each.
 *
 * Depth, nearness and the two weights are planes over the screen, measured from the first vertex. Nearness is 1/w as a
 * multiple of that vertex's. A weight divided by it
 * says how far a pixel lies towards the second or third vertex. */
typedef struct {
    float x, y, z, rhw;
    float z_dx, z_dy, nearness_dx, nearness_dy;
    float second_dx, second_dy, third_dx, third_dy;
    uint32_t varyings[3]; /* where each vertex has them, in the chunk's */
    uint32_t tag;
    uint16_t left, top, right, bottom;
    uint32_t coverage[2];  /* if small: 16 bits for each row of quads, from the quad that holds (left, top) */
    int32_t corners[2][2]; /* the second and third vertex, in subpixels */
} Triangle;

typedef struct {
    uint16_t left, top, right, bottom;
} TileBox;

static inline TileBox tile_box_over(RasterRect pixels)
{
    return (TileBox){(uint16_t)(pixels.left / TILE_SIZE), (uint16_t)(pixels.top / TILE_SIZE),
                     (uint16_t)DIVIDE_UP(pixels.right, TILE_SIZE), (uint16_t)DIVIDE_UP(pixels.bottom, TILE_SIZE)};
}

static inline size_t tile_box_area(TileBox box)
{
    return (size_t)(box.right - box.left) * (size_t)(box.bottom - box.top);
}

/* A zeroed box is empty. */
static inline TileBox tile_box_union(TileBox a, TileBox b)
{
    if (!a.right || !b.right)
        return a.right ? a : b;
    return (TileBox){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right), MAX(a.bottom, b.bottom)};
}

typedef struct {
    ARRAY(Piece) pieces;
    ARRAY(float) scalars, varyings;
    ARRAY(Triangle) triangles;

    /* The triangles of the nth tile of the box are entries[bins[n]] up to entries[bins[n + 1]]. */
    TileBox tiles;
    ARRAY(uint32_t) bins, entries;
} Chunk;

/* An edge function. A point is inside if a * x + b * y + c is not negative, with x and y in subpixels. */
typedef struct {
    int32_t a, b;
    int64_t c;
} Edge;

/* A point exactly on an edge belongs to the triangle whose top or left edge it is. */
static inline void triangle_edges(const Triangle *triangle, Edge edges[3])
{
    const int32_t x[3] = {(int32_t)(triangle->x * SUBPIXELS), triangle->corners[0][0], triangle->corners[1][0]};
    const int32_t y[3] = {(int32_t)(triangle->y * SUBPIXELS), triangle->corners[0][1], triangle->corners[1][1]};
    for (int from = 2, to = 0; to < 3; from = to++) {
        int32_t a = y[from] - y[to], b = x[to] - x[from];
        bool top_left = a + (b > 0) > 0;
        edges[to] = (Edge){a, b, -((int64_t)a * x[from] + (int64_t)b * y[from]) - !top_left};
    }
}

/* Room for the registers of a stage. */
typedef struct {
    char *memory;
    unsigned count;
} Registers;

bool registers_reserve(Registers *registers, unsigned count);

/* Where a vertex is on the screen, in subpixels. One that has to be clipped has UNPROJECTED for x, and for y a bit for
 * each plane that it is outside of. */
typedef struct {
    int32_t x, y;
    float z, rhw;
} ScreenPoint;
#define UNPROJECTED INT32_MIN

/* What else clipping and points need of a vertex. */
typedef struct {
    float distances[IR_CLIP_PLANES], point_size, unused[3];
} VertexExtras;

typedef struct {
    uint32_t triangle, bin;
} TileVisit;

enum { VERTEX_CACHE = 8192 };

/* One thread's working memory. A zeroed one is ready. */
typedef struct {
    Registers registers;
    ARRAY(float) scalars;
    ARRAY(uint32_t) indices, vertex_numbers, instance_numbers, corners[3], survivors[3];
    ARRAY(ScreenPoint) points;
    ARRAY(float) positions;
    ARRAY(VertexExtras) extras;
    ARRAY(TileVisit) visits;
    uint16_t cache[VERTEX_CACHE];
} GeometryScratch;

typedef struct {
    bool (*run_piece)(Chunk *chunk, Piece *piece, GeometryScratch *scratch);
    bool (*process_vertices)(const Draw *draw, uint32_t count, RasterVertex *out, GeometryScratch *scratch);
} GeometryKernels;
CPU_DECLARE_TABLES(GeometryKernels, geometry_kernels);

/* False if primitives were lost for want of memory. What is left can still be drawn. */
bool chunk_run(Chunk *chunk, GeometryScratch *scratch);
bool chunk_bin(Chunk *chunk, GeometryScratch *scratch);
/* Empties it, and keeps its memory. */
void chunk_reset(Chunk *chunk);
void chunk_free(Chunk *chunk);
void geometry_scratch_free(GeometryScratch *scratch);
