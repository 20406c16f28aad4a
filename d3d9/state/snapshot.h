/* A saved part of the device state: the contents of a state block.
 *
 * It lists runs of neighbouring slots with their values, so its size and the time to apply it follow what it holds.
 * No slot appears twice. It holds the objects that it names. All zero is an empty snapshot. */
#pragma once

#include "d3d9/state/slot.h"

typedef struct SlotRun {
    SlotKind kind;
    uint32_t first, count;
    size_t offset; /* into Snapshot.values */
} SlotRun;

typedef struct Snapshot {
    ARRAY(SlotRun) runs;
    ARRAY(unsigned char) values;
} Snapshot;

/* Adds slots, or replaces their values. This and the next two return false when memory runs out. */
bool snapshot_record(Snapshot *snapshot, SlotKind kind, uint32_t first, uint32_t count, const void *values);

/* Fills an empty snapshot with the present values of the slots that belong to `type`. */
bool snapshot_take(Snapshot *snapshot, const DeviceState *state, D3DSTATEBLOCKTYPE type);

bool snapshot_apply(const Snapshot *snapshot, DeviceState *state);

/* Reads the listed slots again. */
void snapshot_capture(Snapshot *snapshot, const DeviceState *state, bool keep_stream_offsets);

void snapshot_finish(Snapshot *snapshot);
