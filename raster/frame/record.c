/* Records draws and clears. This is the only stage that one thread does alone, so it copies just the state that has
 * changed and leaves all else, even the programs' prologues, to the chunks. */
#include "raster/base/fp_mode.h"
#include "raster/frame/frame.h"
#include "raster/texture/decoded.h"

#include <string.h>

enum { STALE_SAMPLERS = 1 << 7 };

static void *pass_copy(Pass *pass, const void *bytes, size_t size, size_t padding)
{
    uint8_t *copy = pass_alloc(pass, size + padding);
    if (copy && padding)
        memset(copy + size, 0, padding);
    return copy ? memcpy(copy, bytes, size) : nullptr;
}

static RasterRect hold_rect(RasterRect rect, int width, int height)
{
    return (RasterRect){MAX(rect.left, 0), MAX(rect.top, 0), MIN(rect.right, width), MIN(rect.bottom, height)};
}

static bool is_empty(RasterRect rect)
{
    return rect.left >= rect.right || rect.top >= rect.bottom;
}

/* ---- The groups of state ---- */

/* This may queue copies and close the pass, so it comes before anything is put into one. */
static bool prepare_textures(Raster *raster, const RasterState *state)
{
    const RasterProgram *program = state->program;
    for (unsigned i = 0; i < program->sampler_count; i++) {
        RasterTexture *bound = state->samplers[program->samplers[i]].texture, *sampled = nullptr;
        if (bound && !(sampled = texture_to_sample(raster, bound, &state->targets)))
            return false;
        if (sampled != raster->last_sampled[i] || (sampled && sampled->format->kind == FORMAT_KIND_PALETTE))
            raster->stale |= STALE_SAMPLERS;
        raster->last_sampled[i] = sampled;

        /* Geometry does not wait its turn in the queue. */
        if (sampled && program->vertex_sampler_mask >> program->samplers[i] & 1)
            texture_wait(raster, sampled, RASTER_READ);
    }
    return true;
}

static bool is_worth_framing(const RasterTexture *texture, const RasterSampler *state)
{
    bool wraps =
        texture->desc.kind != RASTER_CUBE && (state->address[0] == RASTER_WRAP || state->address[1] == RASTER_WRAP);
    return wraps && texture->format->kind != FORMAT_KIND_DEPTH &&
           (texture->desc.two_copies || texture->quiet_passes > 2);
}

static bool bind_texture(Pass *pass, Sampler *sampler, RasterTexture *texture)
{
    if (!texture_has_texels(texture))
        return true;
    if (!pass_hold_texture(pass, texture))
        return false;
    sampler->view = &texture->view;
    if (!needs_decoding(texture, &sampler->state) &&
        !(pass->raster->fast_paths && is_worth_framing(texture, &sampler->state)))
        return true;
    if (!texture->pass_decoded || !decoded_serves(texture->pass_decoded, &sampler->state)) {
        /* Each change of palette or of sRGB makes a copy that lives as long as the pass. */
        bool again = texture->pass_decoded;
        if (!array_reserve(&pass->decoded, 1) || !(texture->pass_decoded = decoded_acquire(texture, &sampler->state)))
            return false;
        pass->decoded.items[pass->decoded.count++] = texture->pass_decoded;
        pass->bytes += again ? texture->pass_decoded->bytes : 0;
    }
    sampler->decoded = texture->pass_decoded;
    sampler->view = &sampler->decoded->view;
    return true;
}

static bool copy_samplers(Pass *pass, const RasterState *state, Draw *draw)
{
    const RasterProgram *program = state->program;
    Sampler *samplers = pass_alloc(pass, program->sampler_count * sizeof *samplers);
    draw->samplers = samplers;
    for (unsigned i = 0; samplers && i < program->sampler_count; i++) {
        samplers[i] =
            (Sampler){.state = state->samplers[program->samplers[i]], .exhaustive = !pass->raster->fast_paths};
        if (!bind_texture(pass, &samplers[i], pass->raster->last_sampled[i]))
            return false;
    }
    return samplers;
}

/* A copy serves any later program that reads no more of the block. */
static bool copy_uniforms(Pass *pass, const RasterState *state, uint32_t stale, Draw *draw)
{
    for (unsigned changed = stale / RASTER_DIRTY_UNIFORMS & ((1 << IR_UNIFORM_BLOCKS) - 1); changed;
         changed &= changed - 1)
        draw->uniforms[__builtin_ctz(changed)] = nullptr;
    for (uint32_t blocks = state->program->uniform_blocks; blocks; blocks &= blocks - 1) {
        int block = __builtin_ctz(blocks);
        UniformSpan span = state->program->uniform_spans[block];
        const UniformCopy *old = draw->uniforms[block];
        if (old && old->span.first <= span.first && old->span.end >= span.end)
            continue;
        size_t size = (span.end - span.first) * sizeof(float);
        UniformCopy *copy = pass_alloc(pass, sizeof *copy + size);
        if (!copy)
            return false;
        copy->span = span;
        memcpy(copy->values, state->uniforms[block] + span.first, size);
        draw->uniforms[block] = copy;
    }
    return true;
}

static bool copy_attributes(Pass *pass, const RasterState *state, const RasterDraw *request, Draw *draw)
{
    Raster *raster = pass->raster;
    uint32_t slots = state->program->attributes;
    Attribute *attribute = pass_alloc(pass, (size_t)__builtin_popcount(slots) * sizeof *attribute);
    const uint8_t *user = request->user_vertices;
    if (!attribute || (user && !(user = pass_copy(pass, user, request->user_vertex_bytes, VERTEX_PADDING))))
        return false;
    draw->attributes = attribute;
    raster->storage_count = 0;
    for (; slots; slots &= slots - 1, attribute++) {
        int slot = __builtin_ctz(slots);
        RasterAttribute element = state->attributes[slot];
        const RasterStream *stream = &state->streams[element.stream % RASTER_STREAMS];
        Storage *storage = stream->buffer && element.type < RASTER_UNUSED ? stream->buffer->storage : nullptr;
        bool from_user = user && !element.stream;
        uint64_t offset = (uint64_t)element.offset + (from_user ? 0 : stream->offset);
        uint64_t size = from_user ? request->user_vertex_bytes : storage ? storage->size : 0;
        *attribute = (Attribute){
            .stride = stream->stride, .divisor = stream->divisor, .type = element.type, .slot = (uint8_t)slot};
        if (offset >= size)
            continue;
        attribute->data = (from_user ? user : storage->bytes) + offset;
        attribute->bytes = (uint32_t)MIN(size - offset, UINT32_MAX);
        if (!from_user && !(raster->storage_count && raster->storages[raster->storage_count - 1] == storage))
            raster->storages[raster->storage_count++] = storage;
    }
    return true;
}

static bool copy_geometry(Pass *pass, const RasterState *state, Draw *draw)
{
    const Framebuffer *framebuffer = &pass->scene.framebuffer;
    RasterGeometry *geometry = pass_copy(pass, &state->geometry, sizeof *geometry, 0);
    if (!geometry)
        return false;
    geometry->scissor = hold_rect(geometry->scissor, framebuffer->width, framebuffer->height);
    geometry->multisample &= framebuffer->samples > 1;
    draw->geometry = geometry;
    draw->fast_paths = pass->raster->fast_paths;
    draw->covers_small = framebuffer->samples == 1 && pass->raster->fast_paths;
    return true;
}

static bool copy_merge(Pass *pass, const RasterState *state, Draw *draw)
{
    atomic_ullong *tally = counter_tally(pass->raster);
    for (size_t i = 0; i < MIN(pass->merge_count, RECENT_MERGES); i++) {
        const RecentMerge *recent = &pass->recent_merges[i];
        if (recent->program == state->program && recent->merge->passed == tally &&
            !memcmp((const void *)&recent->state, &state->merge, sizeof state->merge))
            return (draw->merge = recent->merge);
    }
    Merge *merge = pass_alloc(pass, sizeof *merge);
    if (merge) {
        merge_prepare(merge, &state->merge, state->program, &pass->scene.framebuffer, tally);
        pass->recent_merges[pass->merge_count++ % RECENT_MERGES] = (RecentMerge){state->program, state->merge, merge};
    }
    return (draw->merge = merge);
}

/* Brings raster->last_draw up to date, in a pass that has room. */
static Pass *copy_state(Raster *raster, RasterState *state, const RasterDraw *request)
{
    Pass *pass = pass_for(raster, &state->targets);
    if (!pass)
        return nullptr;
    Draw *draw = &raster->last_draw;
    uint32_t stale = raster->stale | state->dirty | (state->dirty_samplers ? STALE_SAMPLERS : 0);
    if (request->user_vertices)
        stale |= RASTER_DIRTY_INPUT;
    if (stale & RASTER_DIRTY_PROGRAM)
        stale |= RASTER_DIRTY_INPUT | RASTER_DIRTY_MERGE | STALE_SAMPLERS;
    draw->program = state->program;
    state->dirty = state->dirty_samplers = 0;

    bool ok = pass_hold_program(pass, state->program) && copy_uniforms(pass, state, stale, draw) &&
              (!(stale & STALE_SAMPLERS) || copy_samplers(pass, state, draw)) &&
              (!(stale & RASTER_DIRTY_INPUT) || copy_attributes(pass, state, request, draw)) &&
              (!(stale & RASTER_DIRTY_GEOMETRY) || copy_geometry(pass, state, draw)) &&
              (!(stale & RASTER_DIRTY_MERGE) || copy_merge(pass, state, draw));
    raster->stale = !ok ? UINT32_MAX : request->user_vertices ? RASTER_DIRTY_INPUT : 0;
    return ok ? pass : nullptr;
}

/* ---- Draws ---- */

static Draw *add_draw(Pass *pass, const RasterDraw *request)
{
    Draw *draw = pass_copy(pass, &pass->raster->last_draw, sizeof *draw, 0);
    if (!draw)
        return nullptr;
    draw->topology = request->topology;
    draw->index_size = (uint8_t)request->index_size;
    draw->first_vertex = request->index_size ? (uint32_t)request->base_vertex : request->first;
    if (request->user_indices) {
        size_t count = (size_t)topology_indices(request->topology, request->primitives);
        const char *first = (const char *)request->user_indices + (size_t)request->first * request->index_size;
        draw->index_count = (uint32_t)count;
        draw->indices = pass_copy(pass, first, count * request->index_size, 0);
        return draw->indices ? draw : nullptr;
    }
    const Storage *storage = request->index_size && request->index_buffer ? request->index_buffer->storage : nullptr;
    if (storage && request->first < storage->size / request->index_size) {
        draw->index_count = (uint32_t)(storage->size / request->index_size - request->first);
        draw->indices = storage->bytes + (size_t)request->first * request->index_size;
    }
    return draw;
}

/* Adds pieces of about equal size, from `next` on, until the draw ends or the pass is full. */
static bool add_pieces(Pass *pass, const RasterDraw *request, Piece *next)
{
    Raster *raster = pass->raster;
    unsigned storages = raster->storage_count;
    if (next->draw->indices && !request->user_indices)
        raster->storages[storages++] = request->index_buffer->storage;
    uint32_t primitives = request->primitives, instances = 1;
    if (primitives > MAX_PIECE_PRIMITIVES)
        primitives = (primitives - 1) / ((primitives - 1) / MAX_PIECE_PRIMITIVES + 1) + 1;
    else if (request->instances > 1)
        instances = MAX(MAX_PIECE_PRIMITIVES / 2 / (primitives + 8), 1);
    do {
        next->primitives = MIN(primitives, request->primitives - next->first);
        next->instances = MIN(instances, request->instances - next->first_instance);
        if (!pass_add_piece(pass, *next, raster->storages, storages))
            return false;
        next->first += next->primitives;
        if (next->first == request->primitives) {
            next->first = 0;
            next->first_instance += next->instances;
        }
    } while (next->first_instance < request->instances && !pass_is_full(pass));
    return true;
}

/* Returns whether one of them is shared. */
static bool note_writes(const RasterTargets *targets, unsigned written)
{
    bool shared = false;
    for (int i = 0; i < TARGET_COUNT; i++) {
        RasterTexture *texture = nth_target(targets, i);
        if (texture) {
            texture->version += written >> i & 1;
            shared |= texture->desc.shared;
        }
    }
    return shared;
}

bool raster_draw(Raster *raster, RasterState *state, const RasterDraw *request)
{
    if (!request->primitives)
        return true;
    if (!prepare_textures(raster, state))
        return false;
    bool ok = true;
    unsigned written = 0;
    for (Piece next = {}; ok && next.first_instance < request->instances;) {
        Pass *pass = copy_state(raster, state, request);
        const Draw *last = &raster->last_draw;
        if (pass && (is_empty(last->geometry->scissor) || !(last->merge->written || last->merge->passed)))
            break;
        ok = pass && (next.draw = add_draw(pass, request)) && add_pieces(pass, request, &next);
        written |= pass ? last->merge->written : 0;
    }
    bool shared = note_writes(&state->targets, written);
    for (unsigned i = 0; i < state->program->sampler_count; i++)
        shared |= raster->last_sampled[i] && raster->last_sampled[i]->desc.shared;
    if (shared)
        raster_finish(raster);
    return ok;
}

bool raster_process_vertices(Raster *raster, RasterState *state, unsigned first, unsigned count, RasterVertex *out)
{
    FP_MODE_SCOPE();
    if (!prepare_textures(raster, state) || !copy_state(raster, state, &(RasterDraw){}))
        return false;
    Draw draw = raster->last_draw;
    draw.first_vertex = first;
    return CPU_PICK(geometry_kernels)->process_vertices(&draw, count, out, &raster->scratch[0].geometry);
}

bool raster_clear(Raster *raster, const RasterTargets *targets, const RasterClear *request)
{
    FP_MODE_SCOPE();
    Pass *pass = pass_for(raster, targets);
    struct {
        Draw draw;
        RasterGeometry geometry;
        Clear clear;
    } *record = pass ? pass_alloc(pass, sizeof *record) : nullptr;
    if (!record)
        return false;
    record->clear = clear_prepare(request, &pass->scene.framebuffer);
    record->draw = (Draw){.geometry = &record->geometry, .clear = &record->clear};

    int width = 0, height = 0;
    unsigned written = 0;
    for (int i = 0; i < TARGET_COUNT; i++) {
        if (record->clear.bits[i]) {
            width = MAX(width, (int)pass->scene.framebuffer.targets[i].level.width);
            height = MAX(height, (int)pass->scene.framebuffer.targets[i].level.height);
            written |= 1U << i;
        }
    }
    record->geometry = (RasterGeometry){.scissor = hold_rect(request->rect, width, height)};
    bool ok = is_empty(record->geometry.scissor) || pass_add_piece(pass, (Piece){&record->draw}, nullptr, 0);
    if (note_writes(targets, written))
        raster_finish(raster);
    return ok;
}
