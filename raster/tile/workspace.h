/* What a thread holds while it renders a tile. For kernels only.
 *
 *   tile.c         walks the tile's triangles in order
 *   coverage.c     turns a triangle into strips
 *   horizon.c      tells it which of them need no depth test
 *   depth.c        tests strips against depth and stencil, and notes which one is on top
 *   visibility.c   drops the strips that fail or are hidden
 *   shade.c        later, packs the quads that still show into batches, and runs the pixel stage
 *   interpolate.c  fills in a batch's inputs
 *   blend.c        merges its outputs into the colour planes
 *   planes.c       loads, clears and stores the planes
 *
 * A plane holds one word of one sample of each pixel. It is ordered by quads: 2x2 pixels lie together, and a row of
 * quads runs across the tile. A strip is four quads of such a row, 8x2 pixels, with a bit for each. */
#pragma once

#include "raster/base/macros.h"
#include "raster/format/fields.h"
#include "raster/program/execute.h"
#include "raster/tile/tile.h"

#include <math.h>

enum {
    TILE_PIXELS = TILE_SIZE * TILE_SIZE,
    QUAD_ROWS = TILE_SIZE / 2,
    STRIP_PIXELS = 16,
    STRIP_WIDTH = 8,
    STRIP_VECTORS = STRIP_PIXELS / LANES,
    STRIP_MASK = 0xffff,
    STRIP_COLUMNS = TILE_SIZE / STRIP_WIDTH,
    TILE_STRIPS = TILE_PIXELS / STRIP_PIXELS,
    PLANE_WORDS = TILE_PIXELS + 5 * 16, /* so that the planes do not compete for the same cache sets */

    MAX_STRIPS = 4096, /* waiting to be shaded */
    MAX_RUNS = 512,
    BATCH_QUADS = BATCH / 4,
    SPARE_STRIPS = MAX_STRIPS + 16, /* where the strips of a batch that is tested late begin */
    STRIP_ROOM = SPARE_STRIPS + BATCH_QUADS,
    QUAD_ROOM = BATCH_QUADS + 2 * 16,

    /* The lower half of a quad's place says where it is in a plane and, without multisampling, what it covers. */
    PLACE_BYTES = 4 * TILE_PIXELS - 16,
    PLACE_PIXELS = 15,
};

typedef struct {
    uint32_t covers[STRIP_ROOM]; /* which strip it is, in the upper half; without multisampling, its pixels below */
    uint32_t triangles[STRIP_ROOM];
    uint32_t serials[STRIP_ROOM];                     /* they only grow, from tile to tile too */
    uint32_t samples[RASTER_MAX_SAMPLES][STRIP_ROOM]; /* with multisampling: its pixels, for each sample */
    unsigned count;
} Strips;

/* Consecutive strips from one piece. */
typedef struct {
    const Chunk *chunk;
    const Piece *piece;
    const Merge *merge;
    unsigned first, end;
} Run;

/* The quads of a batch, and a few of the next. */
typedef struct {
    uint32_t places[QUAD_ROOM];    /* see PLACE_BYTES; in the upper half, which strip it came from */
    uint32_t coverages[QUAD_ROOM]; /* with multisampling: four bits for each sample */
    uint32_t triangles[QUAD_ROOM];
    unsigned count;
} Quads;

typedef struct {
    bool known;
    unsigned strips_written; /* since it was measured. They can only have brought the far one nearer. */
    float overall;
    float strips[TILE_STRIPS + 4 * STRIP_COLUMNS]; /* the rows past the tile are read, to no effect */
} Horizon;

struct Tile {
    const Framebuffer *framebuffer;
    int x, y, samples;
    char *registers;
    uint32_t *planes[TARGET_COUNT]; /* the words of sample 0, then those of sample 1 and so on */
    uint8_t loaded, changed;        /* a bit a target */

    uint32_t *owners; /* planes that hold the serial number of the last opaque strip to reach each sample */
    uint32_t next_serial;
    bool any_opaque;
    Horizon horizons[HORIZON_NONE];

    Run runs[MAX_RUNS];
    unsigned run_count;
    Strips strips;
    Quads quads;
    VecF depths[BATCH_QUADS * STRIP_VECTORS]; /* from the pixel stage, for the spare strips */
    VecI memory[];
};

/* Where a sample lies, in sixteenths of a pixel from the centre. These are the standard patterns. */
static inline const int8_t *sample_offset(const Tile *tile, const Run *run, int sample)
{
    static const int8_t offsets[][2] = {{0, 0},  {4, 4}, {-4, -4}, {-2, -6}, {6, -2},  {-6, 2}, {2, 6}, {1, -3},
                                        {-1, 3}, {5, 1}, {-3, -5}, {-5, 5},  {-7, -1}, {3, 7},  {7, -7}};
    return offsets[run->piece->draw->geometry->multisample ? tile->samples - 1 + sample : 0];
}

SIMD_INLINE uint32_t *tile_plane(const Tile *tile, int target, int sample)
{
    return tile->planes[target] + (size_t)sample * tile->framebuffer->targets[target].words * PLANE_WORDS;
}

SIMD_INLINE uint32_t *strip_masks(const Tile *tile, int sample)
{
    return (uint32_t *)(tile->samples > 1 ? tile->strips.samples[sample] : tile->strips.covers);
}

SIMD_INLINE uint32_t *quad_coverages(const Tile *tile, int samples)
{
    return (uint32_t *)(samples > 1 ? tile->quads.coverages : tile->quads.places);
}

/* The bits of those words that are not coverage. */
SIMD_INLINE uint32_t beside_coverage(int samples)
{
    return samples > 1 ? 0 : ~(uint32_t)PLACE_PIXELS;
}

SIMD_INLINE void prefetch_triangle(const Triangle *triangle)
{
    __builtin_prefetch(triangle);
    __builtin_prefetch(&triangle->left);
}

/* Where each of these pixels of a plane is in the tile. */
SIMD_INLINE VecI column_of(VecI pixel)
{
    return (pixel >> 1 & (TILE_SIZE - 2)) | (pixel & 1);
}

SIMD_INLINE VecI row_of(VecI pixel)
{
    return (pixel >> 6 & (TILE_SIZE - 2)) | (pixel >> 1 & 1);
}

SIMD_INLINE Mask comparison_holds(Comparison comparison, VecI a, VecI b)
{
    return mask_less_i((VecI)((VecU)a - (VecU)b + comparison.offset), vec_splat_i(comparison.limit));
}

#define planes_load CPU_TABLE(planes_load)
void planes_load(Tile *tile, unsigned targets);
#define planes_clear CPU_TABLE(planes_clear)
void planes_clear(Tile *tile, const Clear *clear, RasterRect rect);
#define planes_store CPU_TABLE(planes_store)
void planes_store(const Tile *tile);

/* Adds the strips of the run's triangles, in order, until it has added a tile's worth or meets a triangle of another
 * piece. Returns the first entry that it did not take. There must be room for two tiles' worth. */
#define cover_triangles CPU_TABLE(cover_triangles)
const uint32_t *cover_triangles(Tile *tile, const Run *run, const uint32_t *entry, const uint32_t *end);

/* The draw's side of it, or NULL if that is not known. */
#define horizon_for CPU_TABLE(horizon_for)
const Horizon *horizon_for(Tile *tile, const Merge *merge, bool worth_measuring);

SIMD_INLINE void forget_horizons(Tile *tile)
{
    for (int side = 0; side < HORIZON_NONE; side++) {
        tile->horizons[side].known = false;
        tile->horizons[side].strips_written = 0;
    }
}

typedef enum {
    TEST_EARLY,
    TEST_PREVIEW, /* changes no plane and counts nothing */
    TEST_LATE,
} TestTime;

/* Takes what fails from strips `first` to `end` - 1. */
#define test_strips CPU_TABLE(test_strips)
void test_strips(Tile *tile, const Run *run, unsigned first, unsigned end, TestTime time);
/* Numbers the newest strips, drops the empty ones, and returns their new end. */
#define keep_strips CPU_TABLE(keep_strips)
unsigned keep_strips(Tile *tile, unsigned first, unsigned end);
/* Takes from all strips what a later opaque one hides. Returns how many samples the opaque ones are left with. */
#define drop_hidden CPU_TABLE(drop_hidden)
unsigned drop_hidden(Tile *tile);

#define shade_run CPU_TABLE(shade_run)
void shade_run(Tile *tile, const Run *run);
#define interpolate_inputs CPU_TABLE(interpolate_inputs)
void interpolate_inputs(const Tile *tile, const Run *run, const Batch *batch);
#define blend_target CPU_TABLE(blend_target)
void blend_target(const Tile *tile, const Run *run, const Batch *batch, int target);

#define resolve_samples CPU_TABLE(resolve_samples)
void resolve_samples(const PixelMap *target, int x, int y, const PixelMap *source, PixelRect area);
