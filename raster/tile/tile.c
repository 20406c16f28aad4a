/* Walks a tile's triangles in the order that they were drawn.
 *
 * Depth and stencil are settled at once, but shading waits in a list of strips for as long as it can. By then most of
 * what opaque draws hide is known, and is never shaded. A draw whose tests depend on its shading ends the wait. */
#include "raster/base/platform.h"
#include "raster/tile/workspace.h"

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
    if (merge->late ? merge->rejects_early : merge->test != TEST_NONE || merge->opaque || merge->passed)
        test_strips(tile, &run, run.first, run.end, merge->late ? TEST_PREVIEW : TEST_EARLY);
    tile->strips.count = run.end = merge->shades ? keep_strips(tile, run.first, run.end) : run.first;
    if (run.end == run.first && tile->next_serial <= INT32_MAX / 2)
        return entry;

    add_run(tile, run);
    if (merge->late || tile->strips.count > MAX_STRIPS - 2 * TILE_STRIPS || tile->run_count == MAX_RUNS || tile->next_serial > INT32_MAX / 2)
        shade_waiting_runs(tile);
    return entry;
}

static void draw_bin(Tile *tile, const Chunk *chunk, size_t bin)
{
    const uint32_t *entry = chunk->entries.items + chunk->bins.items[bin];
    const uint32_t *end = chunk->entries.items + chunk->bins.items[bin + 1];
    while (entry != end) {
        const Piece *piece = &chunk->pieces.items[chunk->triangles.items[*entry].tag >> TRIANGLE_PIECE_SHIFT];
        const Draw *draw = piece->draw;
        if (draw->clear) {
            shade_waiting_runs(tile);
            planes_clear(tile, draw->clear, draw->geometry->scissor);
            entry++;
        } else {
            entry = draw_some(tile, (Run){chunk, piece, draw->merge}, entry, end);
        }
    }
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
    for (size_t i = 0; i < scene->chunks.count; i++) {
        TileBox box = scene->chunks.items[i].tiles;
        if (x >= box.left && x < box.right && y >= box.top && y < box.bottom)
            draw_bin(tile, scene->chunks.items[i].chunk,
                     (size_t)((y - box.top) * (box.right - box.left) + x - box.left));
    }
    shade_waiting_runs(tile);
    planes_store(tile);
    return true;
}

const TileKernels CPU_TABLE(tile_kernels) = {render, resolve_samples};
