/* A pass collects chunks. A chunk's geometry starts as soon as it is full, while the caller records the next; the tiles
 * start when the pass has been closed, all its chunks are done and the commands before it have finished.
 *
 * A pass is limited in size, and the caller waits rather than get more than two ahead, so the queue's memory is
 * bounded. Passes and chunks are reused with the memory that they have grown. */
#include "raster/base/macros.h"
#include "raster/frame/frame.h"
#include "raster/texture/decoded.h"

#include <string.h>

enum {
    PIECE_WEIGHT = 24, /* what starting a piece costs, in primitives */
    CHUNK_WEIGHT = 1536,
    BYTES_A_PRIMITIVE = 64, /* a guess at what a chunk will hold, given that most are culled */
    PASS_BYTES = 32 << 20,
};

struct ChunkJob {
    PoolJob job;
    Chunk chunk;
    Pass *pass;
    uint64_t serial;
    size_t weight;
    ARRAY(Storage *) storages;
    ChunkJob *next_free;
};

static uint64_t new_serial(void)
{
    static atomic_ullong last;
    return atomic_fetch_add_explicit(&last, 1, memory_order_relaxed) + 1;
}

/* ---- Chunks ---- */

static void run_chunk(PoolJob *pool_job, unsigned item, unsigned thread)
{
    ChunkJob *job = CONTAINER_OF(pool_job, ChunkJob, job);
    Raster *raster = job->pass->raster;
    if (!chunk_run(&job->chunk, &raster->scratch[thread].geometry))
        atomic_store(&raster->failed, true);
}

static void finish_chunk(PoolJob *pool_job)
{
    ChunkJob *job = CONTAINER_OF(pool_job, ChunkJob, job);
    while (job->storages.count)
        storage_release(job->storages.items[--job->storages.count]);
    queue_unblock(&job->pass->command);
}

static ChunkJob *open_chunk(Pass *pass)
{
    Raster *raster = pass->raster;
    if (pass->open_chunk || !array_reserve(&pass->scene.chunks, 1))
        return pass->open_chunk;
    ChunkJob *job = raster->free_chunks ? raster->free_chunks : calloc(1, sizeof *job);
    if (!job)
        return nullptr;
    raster->free_chunks = job->next_free;
    job->job = (PoolJob){run_chunk, finish_chunk, &raster->queue, .items = 1};
    job->pass = pass;
    job->serial = new_serial();
    job->weight = 0;
    pass->scene.chunks.items[pass->scene.chunks.count++].chunk = &job->chunk;
    return pass->open_chunk = job;
}

void pass_seal_chunk(Pass *pass)
{
    if (!pass || !pass->open_chunk)
        return;
    queue_block(&pass->command);
    pool_submit(pass->raster->queue.pool, &pass->open_chunk->job, false);
    pass->open_chunk = nullptr;
}

bool pass_add_piece(Pass *pass, Piece piece, Storage *const *storages, unsigned count)
{
    ChunkJob *job = open_chunk(pass);
    if (!job || !array_reserve(&job->storages, count) || !array_push(&job->chunk.pieces, piece))
        return false;
    for (unsigned i = 0; i < count; i++) {
        if (storages[i]->last_chunk != job->serial) {
            storages[i]->last_chunk = job->serial;
            atomic_fetch_add_explicit(&storages[i]->references, 1, memory_order_relaxed);
            job->storages.items[job->storages.count++] = storages[i];
        }
    }
    size_t weight = PIECE_WEIGHT + (size_t)piece.primitives * piece.instances;
    pass->bytes += weight * BYTES_A_PRIMITIVE;
    job->weight += weight;
    if (job->weight >= CHUNK_WEIGHT)
        pass_seal_chunk(pass);
    return true;
}

/* ---- Tiles ---- */

static void start_tiles(Command *command)
{
    Pass *pass = CONTAINER_OF(command, Pass, command);
    pass->tiles = (TileBox){};
    for (size_t i = 0; i < pass->scene.chunks.count; i++) {
        BinnedChunk *binned = &pass->scene.chunks.items[i];
        const Chunk *chunk = binned->chunk;
        *binned = (BinnedChunk){chunk, chunk->tiles, chunk->bins.items, chunk->entries.items};
        pass->tiles = tile_box_union(pass->tiles, binned->tiles);
    }
    command->job.items = (unsigned)MAX(tile_box_area(pass->tiles), 1);
}

static void run_tile(PoolJob *job, unsigned item, unsigned thread)
{
    Pass *pass = CONTAINER_OF(job, Pass, command.job);
    int width = pass->tiles.right - pass->tiles.left;
    if (width && !CPU_PICK(tile_kernels)
                      ->render(&pass->scene, pass->tiles.left + (int)item % width, pass->tiles.top + (int)item / width,
                               &pass->raster->scratch[thread].tile))
        atomic_store(&pass->raster->failed, true);
}

/* ---- Passes ---- */

static void retire(Command *command)
{
    Pass *pass = CONTAINER_OF(command, Pass, command);
    Raster *raster = pass->raster;
    while (pass->scene.chunks.count) {
        ChunkJob *job = CONTAINER_OF(pass->scene.chunks.items[--pass->scene.chunks.count].chunk, ChunkJob, chunk);
        chunk_reset(&job->chunk);
        job->next_free = raster->free_chunks;
        raster->free_chunks = job;
    }
    while (pass->decoded.count)
        decoded_release(pass->decoded.items[--pass->decoded.count]);
    while (pass->textures.count)
        raster_texture_release(pass->textures.items[--pass->textures.count]);
    while (pass->programs.count)
        raster_program_release(pass->programs.items[--pass->programs.count]);
    for (int i = 0; i < TARGET_COUNT; i++)
        raster_texture_release(nth_target(&pass->targets, i));
    arena_reset(&pass->arena);
    pass->next_free = raster->free_passes;
    raster->free_passes = pass;
}

static Pass *open_pass(Raster *raster, const RasterTargets *targets)
{
    queue_wait(&raster->queue, raster->pass_fences[1]);
    Pass *pass = raster->free_passes ? raster->free_passes : calloc(1, sizeof *pass);
    if (!pass)
        return nullptr;
    raster->free_passes = pass->next_free;
    pass->command = (Command){{run_tile}, start_tiles, retire, &raster->queue};
    pass->raster = raster;
    pass->serial = new_serial();
    pass->targets = *targets;
    pass->scene.framebuffer = framebuffer_make(targets);
    pass->scene.registers = 0;
    pass->bytes = pass->merge_count = 0;
    for (int i = 0; i < TARGET_COUNT; i++) {
        if (nth_target(targets, i))
            raster_texture_retain(nth_target(targets, i));
    }
    raster->stale = UINT32_MAX;
    return raster->pass = pass;
}

bool pass_is_full(const Pass *pass)
{
    return pass->bytes >= PASS_BYTES;
}

static bool same_targets(const RasterTargets *a, const RasterTargets *b)
{
    bool same = same_surface(a->depth, b->depth);
    for (int i = 0; i < IR_COLOR_TARGETS; i++)
        same &= same_surface(a->color[i], b->color[i]);
    return same;
}

Pass *pass_for(Raster *raster, const RasterTargets *targets)
{
    if (raster->pass && !pass_is_full(raster->pass) && same_targets(&raster->pass->targets, targets))
        return raster->pass;
    pass_close(raster);
    return open_pass(raster, targets);
}

void pass_close(Raster *raster)
{
    Pass *pass = raster->pass;
    if (!pass)
        return;
    pass_seal_chunk(pass);
    raster->pass = nullptr;
    RasterFence fence = queue_append(&pass->command);
    raster->pass_fences[1] = raster->pass_fences[0];
    raster->pass_fences[0] = fence;
    counter_close_pass(raster, fence);
    for (size_t i = 0; i < pass->textures.count; i++)
        texture_note_use(pass->textures.items[i], RASTER_READ, fence);
    for (int i = 0; i < TARGET_COUNT; i++) {
        if (nth_target(&pass->targets, i))
            texture_note_use(nth_target(&pass->targets, i), RASTER_WRITE, fence);
    }
}

void *pass_alloc(Pass *pass, size_t size)
{
    pass->bytes += size;
    return arena_alloc_raw(&pass->arena, size, alignof(uint64_t));
}

bool pass_hold_program(Pass *pass, RasterProgram *program)
{
    if (program->last_pass == pass->serial)
        return true;
    if (!array_push(&pass->programs, program))
        return false;
    atomic_fetch_add_explicit(&program->references, 1, memory_order_relaxed);
    program->last_pass = pass->serial;
    pass->scene.registers = MAX(pass->scene.registers, program->pixel.registers);
    return true;
}

bool pass_hold_texture(Pass *pass, RasterTexture *texture)
{
    if (texture->last_pass == pass->serial)
        return true;
    if (!array_push(&pass->textures, texture))
        return false;
    raster_texture_retain(texture);
    texture->last_pass = pass->serial;
    texture->pass_decoded = nullptr;
    texture->quiet_passes = texture->sampled_version == texture->version ? texture->quiet_passes + 1 : 1;
    texture->sampled_version = texture->version;
    return true;
}

void pass_free_spares(Raster *raster)
{
    for (ChunkJob *job; (job = raster->free_chunks); free(job)) {
        raster->free_chunks = job->next_free;
        chunk_free(&job->chunk);
        array_free(&job->storages);
    }
    for (Pass *pass; (pass = raster->free_passes); free(pass)) {
        raster->free_passes = pass->next_free;
        arena_free(&pass->arena);
        array_free(&pass->scene.chunks);
        array_free(&pass->textures);
        array_free(&pass->decoded);
        array_free(&pass->programs);
    }
}
