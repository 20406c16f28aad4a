/* Walks a tile's triangles in the order that they were drawn.
 *
 * Depth and stencil are settled at once, but shading waits in a list of strips for as long as it can. By then most of
 * what opaque draws hide is known, and is never shaded. A draw whose tests depend on its shading ends the wait. */
#include "raster/base/platform.h"
#include "raster/tile/workspace.h"

enum { BINS_AT_A_TIME = 48, ENTRIES_AHEAD = 16 };

static unsigned tile_samples(const Tile *tile, int target)
{
    const RasterLevel *level = &tile->framebuffer->targets[target].level;
    return (unsigned)(MIN(MAX((int)level->width - tile->x, 0), TILE_SIZE) *
                      MIN(MAX((int)level->height - tile->y, 0), TILE_SIZE) * tile->samples);
}

static void shade_waiting_runs(Tile *tile)
{
    unsigned opaque = tile->any_opaque ? drop_hidden(tile) : 0;
    for (int target = 0; opaque && target < IR_COLOR_TARGETS; target++) {
        /* What will be replaced whole need not be loaded. */
        if (opaque == tile_samples(tile, target))
            tile->loaded |= 1 << target;
    }
    for (unsigned i = 0; i < tile->run_count; i++) {
        planes_load(tile, tile->runs[i].merge->written);
        tile->changed |= tile->runs[i].merge->written;
        shade_run(tile, &tile->runs[i]);
    }
    tile->strips.count = tile->run_count = 0;
    tile->any_opaque = false;
    if (tile->next_serial > INT32_MAX / 2) {
        memset(tile->owners, 0, sizeof *tile->owners * RASTER_MAX_SAMPLES * PLANE_WORDS);
        tile->next_serial = 0;
    }
}

static void add_run(Tile *tile, Run run)
{
    Run *last = &tile->runs[MAX(tile->run_count, 1) - 1];
    if (tile->run_count && last->piece == run.piece)
        last->end = run.end;
    else
        tile->runs[tile->run_count++] = run;
    tile->any_opaque |= run.merge->opaque;
}

/* Takes some triangles of one piece, and returns the first entry that it did not take. */
static const uint32_t *draw_some(Tile *tile, Run run, const uint32_t *entry, const uint32_t *end)
{
    const Merge *merge = run.merge;
    run.first = tile->strips.count;
    entry = cover_triangles(tile, &run, entry, end);
    run.end = tile->strips.count;
    if (run.end == run.first)
        return entry;

    if (merge->test != TEST_NONE) {
        planes_load(tile, 1 << DEPTH_TARGET);
        tile->changed |= merge->written & 1 << DEPTH_TARGET;
    }
    if (merge->state.depth_write) {
        tile->horizons[HORIZON_NEAR].known = false;
        tile->horizons[HORIZON_FAR].known &= lets_nothing_farther_pass(&merge->state);
        tile->horizons[HORIZON_FAR].strips_written += run.end - run.first;
    }
    if (merge->late ? merge->rejects_early : merge->test != TEST_NONE || merge->opaque || merge->passed)
        test_strips(tile, &run, run.first, run.end, merge->late ? TEST_PREVIEW : TEST_EARLY);
    tile->strips.count = run.end = merge->shades ? keep_strips(tile, run.first, run.end) : run.first;
    if (run.end == run.first && tile->next_serial <= INT32_MAX / 2)
        return entry;

    add_run(tile, run);
    if (merge->late || tile->strips.count > MAX_STRIPS - 2 * TILE_STRIPS || tile->run_count == MAX_RUNS ||
        tile->next_serial > INT32_MAX / 2)
        shade_waiting_runs(tile);
    return entry;
}

/* A tile's share of one chunk. */
typedef struct {
    const Chunk *chunk;
    const uint32_t *entry, *end;
} Bin;

static const Piece *piece_of(const Chunk *chunk, uint32_t triangle)
{
    return &chunk->pieces.items[chunk->triangles.items[triangle].tag >> TRIANGLE_PIECE_SHIFT];
}

static void draw_bin(Tile *tile, Bin bin)
{
    while (bin.entry != bin.end) {
        const Piece *piece = piece_of(bin.chunk, *bin.entry);
        const Draw *draw = piece->draw;
        if (draw->clear) {
            shade_waiting_runs(tile);
            planes_clear(tile, draw->clear, draw->geometry->scissor);
            forget_horizons(tile);
            bin.entry++;
        } else {
            bin.entry = draw_some(tile, (Run){bin.chunk, piece, draw->merge}, bin.entry, bin.end);
        }
    }
}

/* Other threads made the chunks, so every pointer on the way from an entry to its draw leads out of the cache. Each
 * step is taken for several bins at once, so that the waits overlap. */
static void fetch_ahead(const Bin *bins, int count)
{
    for (const Bin *bin = bins; bin < bins + count; bin++) {
        for (const uint32_t *entry = bin->entry; entry < MIN(bin->end, bin->entry + ENTRIES_AHEAD); entry++)
            prefetch_triangle(&bin->chunk->triangles.items[*entry]);
    }
    const Piece *pieces[BINS_AT_A_TIME * ENTRIES_AHEAD + 1];
    int found = 0;
    pieces[0] = nullptr;
    for (const Bin *bin = bins; bin < bins + count; bin++) {
        for (const uint32_t *entry = bin->entry; entry < MIN(bin->end, bin->entry + ENTRIES_AHEAD); entry++) {
            pieces[found + 1] = piece_of(bin->chunk, *entry);
            __builtin_prefetch(pieces[found + 1]);
            found += pieces[found + 1] != pieces[found];
        }
    }
    for (int i = 1; i <= found; i++) {
        __builtin_prefetch(pieces[i]->draw);
        __builtin_prefetch(&pieces[i]->draw->fast_paths);
    }
    for (int i = 1; i <= found; i++) {
        if (pieces[i]->draw->merge)
            __builtin_prefetch(&pieces[i]->draw->merge->written);
        __builtin_prefetch(pieces[i]->draw->samplers);
    }
}

/* Lists those of the tile's next few bins that are not empty, from the nth chunk on. */
static int find_bins(const Scene *scene, int x, int y, size_t *n, Bin bins[BINS_AT_A_TIME])
{
    const BinnedChunk *found[BINS_AT_A_TIME];
    const uint32_t *ranges[BINS_AT_A_TIME];
    int count = 0, candidates = 0;
    for (; *n < scene->chunks.count && candidates < BINS_AT_A_TIME; ++*n) {
        const BinnedChunk *binned = &scene->chunks.items[*n];
        TileBox box = binned->tiles;
        if (x < box.left || x >= box.right || y < box.top || y >= box.bottom)
            continue;
        const uint32_t *range = binned->bins + (ptrdiff_t)(y - box.top) * (box.right - box.left) + (x - box.left);
        __builtin_prefetch(range);
        found[candidates] = binned;
        ranges[candidates++] = range;
    }
    for (int i = 0; i < candidates; i++) {
        bins[count] = (Bin){found[i]->chunk, found[i]->entries + ranges[i][0], found[i]->entries + ranges[i][1]};
        __builtin_prefetch(bins[count].entry);
        __builtin_prefetch(found[i]->chunk);
        count += ranges[i][0] != ranges[i][1];
    }
    return count;
}

/* There is room for the largest framebuffer, but only what is used is ever touched. */
static Tile *start_tile(const Scene *scene, TileScratch *scratch)
{
    enum { PLANES = RASTER_MAX_SAMPLES * (1 + IR_COLOR_TARGETS * MAX_PIXEL_WORDS + 1) };
    scratch->bytes = sizeof(Tile) + sizeof(uint32_t) * PLANES * PLANE_WORDS;
    if (!scratch->tile)
        scratch->tile = memory_alloc_zeroed(scratch->bytes);
    Tile *tile = scratch->tile;
    if (!tile || !registers_reserve(&scratch->registers, scene->registers))
        return nullptr;

    tile->framebuffer = &scene->framebuffer;
    tile->samples = (int)scene->framebuffer.samples;
    tile->registers = scratch->registers.memory;
    tile->loaded = tile->changed = 0;
    forget_horizons(tile);
    tile->owners = (uint32_t *)tile->memory;
    uint32_t *next = tile->owners + (size_t)RASTER_MAX_SAMPLES * PLANE_WORDS;
    for (int target = 0; target < TARGET_COUNT; target++) {
        tile->planes[target] = next;
        next = tile_plane(tile, target, tile->samples);
    }
    return tile;
}

static bool render(const Scene *scene, int x, int y, TileScratch *scratch)
{
    Tile *tile = start_tile(scene, scratch);
    if (!tile)
        return false;
    tile->x = x * TILE_SIZE;
    tile->y = y * TILE_SIZE;
    for (size_t next = 0; next < scene->chunks.count;) {
        Bin bins[BINS_AT_A_TIME];
        int count = find_bins(scene, x, y, &next, bins);
        fetch_ahead(bins, count);
        for (int i = 0; i < count; i++)
            draw_bin(tile, bins[i]);
    }
    shade_waiting_runs(tile);
    planes_store(tile);
    return true;
}

const TileKernels CPU_TABLE(tile_kernels) = {render, resolve_samples};
