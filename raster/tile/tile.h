/* Rendering one tile of a pass, from start to end, on one thread and in its cache. */
#pragma once

#include "raster/base/platform.h"
#include "raster/geometry/chunk.h"
#include "raster/tile/merge.h"

/* With copies of some of its members, so that a tile need not visit a chunk that has nothing for it. */
typedef struct {
    const Chunk *chunk;
    TileBox tiles;
    const uint32_t *bins, *entries;
} BinnedChunk;

typedef struct {
    Framebuffer framebuffer;
    ARRAY(BinnedChunk) chunks;
    unsigned registers; /* the most that any pixel stage needs */
} Scene;

typedef struct Tile Tile;

/* One thread's working memory. A zeroed one is ready. */
typedef struct {
    Tile *tile;
    size_t bytes;
    Registers registers;
} TileScratch;

static inline void tile_scratch_free(TileScratch *scratch)
{
    memory_free_zeroed(scratch->tile, scratch->bytes);
    memory_free_aligned(scratch->registers.memory);
}

typedef struct {
    /* x and y count tiles. False without memory. */
    bool (*render)(const Scene *scene, int x, int y, TileScratch *scratch);
    /* Writes the mean of the samples in `area` of the source at (x, y) of the target, which has the same format. */
    void (*resolve)(const PixelMap *target, int x, int y, const PixelMap *source, PixelRect area);
} TileKernels;
CPU_DECLARE_TABLES(TileKernels, tile_kernels);
