/* The state of a Raster, and what its parts ask of each other.
 *
 *   record.c    copies a draw's state into the open pass
 *   pass.c      cuts draws into chunks, which start at once; a closed pass renders its tiles when its turn comes
 *   transfer.c  copies, fills, scaling and mip levels
 *   access.c    makes the caller wait for just the commands that use a texture
 *   buffer.c    likewise for vertex and index buffers
 *   counter.c   occlusion counters */
#pragma once

#include "raster/base/arena.h"
#include "raster/frame/queue.h"
#include "raster/tile/tile.h"

typedef struct Pass Pass;
typedef struct ChunkJob ChunkJob;
typedef struct Mark Mark;

/* The memory of a buffer. A chunk holds a reference until it has read its vertices. */
typedef struct Storage {
    atomic_uint references;
    uint64_t last_chunk;
    struct Storage *newer; /* among a buffer's discarded ones */
    size_t size;
    uint8_t *bytes;
} Storage;

struct RasterBuffer {
    Storage *storage;
    Storage *oldest_spare, *newest_spare;
    size_t spares;
};

/* Draws often go back and forth between a few states. */
enum { RECENT_MERGES = 8 };
typedef struct {
    const RasterProgram *program;
    RasterMerge state;
    const Merge *merge;
} RecentMerge;

/* Consecutive draws and clears to the same targets. */
struct Pass {
    Command command;
    Raster *raster;
    uint64_t serial; /* unique in the process */
    RasterTargets targets;
    Scene scene;
    TileBox tiles;

    Arena arena; /* the draws, and all that they point to */
    size_t bytes;
    ARRAY(RasterTexture *) textures;
    ARRAY(Decoded *) decoded;
    ARRAY(RasterProgram *) programs;
    RecentMerge recent_merges[RECENT_MERGES];
    size_t merge_count;
    ChunkJob *open_chunk;
    Pass *next_free;
};

typedef struct {
    GeometryScratch geometry;
    TileScratch tile;
} ThreadScratch;

struct Raster {
    Queue queue;
    Pass *pass;                 /* the open one */
    RasterFence pass_fences[2]; /* of the last two that were closed */
    Pass *free_passes;
    ChunkJob *free_chunks;
    atomic_bool failed;
    bool fast_paths;

    /* The last draw's copies of the state, which the next one shares unless they are stale. */
    Draw last_draw;
    uint32_t stale;
    RasterTexture *last_sampled[IR_SAMPLERS];
    Storage *storages[IR_ATTRIBUTES + 1];
    unsigned storage_count;

    Mark *oldest_mark, *newest_mark, *first_open_mark;
    unsigned running_counters;
    uint64_t settled_samples;

    ThreadScratch *scratch; /* for each of the pool's threads */
};

static inline RasterTexture *nth_target(const RasterTargets *targets, int n)
{
    return n == DEPTH_TARGET ? targets->depth.texture : targets->color[n].texture;
}

static inline bool same_surface(RasterSurface a, RasterSurface b)
{
    return a.texture == b.texture && a.face == b.face && a.level == b.level;
}

static inline bool targets_include(const RasterTargets *targets, const RasterTexture *texture)
{
    bool found = false;
    for (int i = 0; i < TARGET_COUNT; i++)
        found |= nth_target(targets, i) == texture;
    return found;
}

/* ---- pass.c ---- */

/* Gives the open pass, having closed one that is full or has other targets. A new pass makes all state stale. */
Pass *pass_for(Raster *raster, const RasterTargets *targets);
void pass_close(Raster *raster);
void *pass_alloc(Pass *pass, size_t size);
bool pass_hold_program(Pass *pass, RasterProgram *program);
bool pass_hold_texture(Pass *pass, RasterTexture *texture);
bool pass_is_full(const Pass *pass);
bool pass_add_piece(Pass *pass, Piece piece, Storage *const *storages, unsigned count);
/* Starts the geometry that has been recorded. */
void pass_seal_chunk(Pass *pass);
void pass_free_spares(Raster *raster);

/* ---- access.c ---- */

/* Whether a queued command, or the open pass, has to come before this use of the texture. */
bool texture_is_busy(Raster *raster, const RasterTexture *texture, RasterAccess access);
/* Puts the open pass in the queue if it has to come first. */
void texture_flush(Raster *raster, const RasterTexture *texture, RasterAccess access);
void texture_wait(Raster *raster, const RasterTexture *texture, RasterAccess access);
void texture_note_use(RasterTexture *texture, RasterAccess access, RasterFence fence);
/* The texture that a draw to these targets reads in this one's place: itself or its copy, brought up to date. NULL
 * without memory. */
RasterTexture *texture_to_sample(Raster *raster, RasterTexture *texture, const RasterTargets *targets);

/* ---- buffer.c and counter.c ---- */

void storage_release(Storage *storage);
/* Where draws add the samples that pass; NULL while no counter runs. */
atomic_ullong *counter_tally(Raster *raster);
void counter_close_pass(Raster *raster, RasterFence fence);
/* Adds up the tallies whose draws have finished. With `all`, nothing is drawn any more. */
void counter_settle(Raster *raster, bool all);
