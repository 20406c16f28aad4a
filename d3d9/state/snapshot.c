/* Records, captures and applies runs of slots. */
#include "d3d9/state/snapshot.h"

#include "d3d9/com/object.h"
#include "d3d9/state/table.h"
#include "raster/base/macros.h"

/* The kinds whose slots all belong to the same blocks. */
static const uint8_t memberships[SLOT_KINDS] = {
    [SLOT_TRANSFORM] = IN_FULL_BLOCKS_ONLY,   [SLOT_TEXTURE] = IN_FULL_BLOCKS_ONLY,
    [SLOT_STREAM] = IN_FULL_BLOCKS_ONLY,      [SLOT_INDICES] = IN_FULL_BLOCKS_ONLY,
    [SLOT_VIEWPORT] = IN_FULL_BLOCKS_ONLY,    [SLOT_SCISSOR] = IN_FULL_BLOCKS_ONLY,
    [SLOT_MATERIAL] = IN_FULL_BLOCKS_ONLY,    [SLOT_CLIP_PLANE] = IN_FULL_BLOCKS_ONLY,
    [SLOT_PALETTE] = IN_FULL_BLOCKS_ONLY,     [SLOT_STREAM_FREQUENCY] = IN_VERTEX_BLOCKS,
    [SLOT_DECLARATION] = IN_VERTEX_BLOCKS,    [SLOT_VERTEX_SHADER] = IN_VERTEX_BLOCKS,
    [SLOT_VERTEX_FLOAT] = IN_VERTEX_BLOCKS,   [SLOT_VERTEX_INTEGER] = IN_VERTEX_BLOCKS,
    [SLOT_VERTEX_BOOLEAN] = IN_VERTEX_BLOCKS, [SLOT_PIXEL_SHADER] = IN_PIXEL_BLOCKS,
    [SLOT_PIXEL_FLOAT] = IN_PIXEL_BLOCKS,     [SLOT_PIXEL_INTEGER] = IN_PIXEL_BLOCKS,
    [SLOT_PIXEL_BOOLEAN] = IN_PIXEL_BLOCKS,
};

static unsigned char *value_in_run(const Snapshot *snapshot, const SlotRun *run, uint32_t place)
{
    return snapshot->values.items + run->offset + place * slot_size(run->kind);
}

/* Adds slots that the snapshot lacks, with values of zero. */
static bool add_slots(Snapshot *snapshot, SlotKind kind, uint32_t first, uint32_t count)
{
    SlotRun *last = snapshot->runs.count ? &snapshot->runs.items[snapshot->runs.count - 1] : nullptr;
    bool continues = last && last->kind == kind && (uint64_t)last->first + last->count == first;
    size_t offset = continues ? snapshot->values.count : ALIGN_UP(snapshot->values.count, sizeof(void *));
    if (!continues && !array_reserve(&snapshot->runs, 1))
        return false;
    if (!array_append(&snapshot->values, nullptr, offset - snapshot->values.count + count * slot_size(kind)))
        return false;

    if (continues)
        last->count += count;
    else
        snapshot->runs.items[snapshot->runs.count++] = (SlotRun){kind, first, count, offset};
    return true;
}

static unsigned char *find_value(const Snapshot *snapshot, SlotKind kind, uint32_t index)
{
    for (size_t i = snapshot->runs.count; i-- > 0;) {
        const SlotRun *run = &snapshot->runs.items[i];
        if (run->kind == kind && index - run->first < run->count)
            return value_in_run(snapshot, run, index - run->first);
    }
    return nullptr;
}

static void replace_value(SlotKind kind, void *stored, const void *value)
{
    child_hold(slot_object(kind, value));
    child_drop(slot_object(kind, stored));
    memcpy(stored, value, slot_size(kind));
}

bool snapshot_record(Snapshot *snapshot, SlotKind kind, uint32_t first, uint32_t count, const void *values)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!find_value(snapshot, kind, first + i) && !add_slots(snapshot, kind, first + i, 1))
            return false;
        replace_value(kind, find_value(snapshot, kind, first + i), (const char *)values + i * slot_size(kind));
    }
    return true;
}

/* Adds the wanted states of a table, for each of the stages or samplers that it describes. */
static bool add_table(Snapshot *snapshot, const DeviceState *state, SlotKind kind, const StateInfo *table,
                      uint32_t rows, unsigned wanted)
{
    uint32_t count = slot_count(state, kind);
    for (uint32_t first = 0; first < count; first += rows)
        for (uint32_t row = 0; row < rows; row++)
            if ((table[row].blocks & wanted) && !add_slots(snapshot, kind, first + row, 1))
                return false;
    return true;
}

static bool add_lights(Snapshot *snapshot, const DeviceState *state, SlotKind kind)
{
    for (uint32_t i = 0; i < state->lights.count; i++)
        if (!add_slots(snapshot, kind, state->lights.items[i].index, 1))
            return false;
    return true;
}

bool snapshot_take(Snapshot *snapshot, const DeviceState *state, D3DSTATEBLOCKTYPE type)
{
    static const uint8_t wanted_by_type[] = {
        [D3DSBT_ALL] = IN_BOTH_BLOCKS | IN_FULL_BLOCKS_ONLY,
        [D3DSBT_PIXELSTATE] = IN_PIXEL_BLOCKS,
        [D3DSBT_VERTEXSTATE] = IN_VERTEX_BLOCKS,
    };
    unsigned wanted = wanted_by_type[type];

    bool added = add_table(snapshot, state, SLOT_RENDER, render_state_table, STATE_RENDER_STATES, wanted) &&
                 add_table(snapshot, state, SLOT_STAGE, stage_state_table, STATE_STAGE_STATES, wanted) &&
                 add_table(snapshot, state, SLOT_SAMPLER, sampler_state_table, STATE_SAMPLER_STATES, wanted);
    for (SlotKind kind = 0; added && kind < SLOT_KINDS; kind++)
        if (memberships[kind] & wanted)
            added = add_slots(snapshot, kind, 0, slot_count(state, kind));
    if (added && (wanted & IN_VERTEX_BLOCKS))
        added = add_lights(snapshot, state, SLOT_LIGHT) && add_lights(snapshot, state, SLOT_LIGHT_ENABLE);

    if (added)
        snapshot_capture(snapshot, state, false);
    return added;
}

static void capture_objects(Snapshot *snapshot, const SlotRun *run, const DeviceState *state, bool keep_stream_offsets)
{
    for (uint32_t i = 0; i < run->count; i++) {
        void *stored = value_in_run(snapshot, run, i);
        Stream value; /* the largest value that holds an object */
        slot_read(state, run->kind, run->first + i, 1, &value);
        if (run->kind == SLOT_STREAM && keep_stream_offsets)
            value.offset = ((const Stream *)stored)->offset;
        replace_value(run->kind, stored, &value);
    }
}

void snapshot_capture(Snapshot *snapshot, const DeviceState *state, bool keep_stream_offsets)
{
    for (size_t i = 0; i < snapshot->runs.count; i++) {
        const SlotRun *run = &snapshot->runs.items[i];
        if (slot_holds_object(run->kind))
            capture_objects(snapshot, run, state, keep_stream_offsets);
        else
            slot_read(state, run->kind, run->first, run->count, value_in_run(snapshot, run, 0));
    }
}

bool snapshot_apply(const Snapshot *snapshot, DeviceState *state)
{
    bool applied = true;
    for (size_t i = 0; i < snapshot->runs.count; i++) {
        const SlotRun *run = &snapshot->runs.items[i];
        const void *values = value_in_run(snapshot, run, 0);

        /* As on Windows, a block that saved no declaration leaves the present one. */
        if (run->kind != SLOT_DECLARATION || slot_object(run->kind, values))
            applied &= slot_write(state, run->kind, run->first, run->count, values);
    }
    return applied;
}

void snapshot_finish(Snapshot *snapshot)
{
    for (size_t i = 0; i < snapshot->runs.count; i++) {
        const SlotRun *run = &snapshot->runs.items[i];
        for (uint32_t place = 0; slot_holds_object(run->kind) && place < run->count; place++)
            child_drop(slot_object(run->kind, value_in_run(snapshot, run, place)));
    }
    array_free(&snapshot->runs);
    array_free(&snapshot->values);
}
