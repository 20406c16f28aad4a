/* The last step of every Set method: the value goes to the state block being recorded, or else to the state. */
#pragma once

#include "d3d9/device/device.h"
#include "d3d9/state/snapshot.h"

typedef struct StateBlock {
    Child child;
    Snapshot snapshot;
    bool recorded;   /* by BeginStateBlock, not made by CreateStateBlock */
    bool incomplete; /* memory ran out during the recording */
} StateBlock;

static inline HRESULT device_store_range(Device *device, SlotKind kind, uint32_t first, uint32_t count,
                                         const void *values)
{
    bool stored = device->recording ? snapshot_record(&device->recording->snapshot, kind, first, count, values)
                                    : slot_write(&device->state, kind, first, count, values);
    if (stored)
        return D3D_OK;
    if (device->recording)
        device->recording->incomplete = true;
    return FAIL(device, E_OUTOFMEMORY, "there is no memory to store the value");
}

static inline HRESULT device_store(Device *device, SlotKind kind, uint32_t index, const void *value)
{
    return device_store_range(device, kind, index, 1, value);
}

/* The same for a slot that holds an object, which may be NULL. `value` begins with the pointer to it. */
static inline HRESULT device_bind(Device *device, SlotKind kind, uint32_t index, const void *value)
{
    const Child *object = slot_object(kind, value);
    INVALID_IF(device, object && object->device != device, "the %s belongs to another device",
               object->object.class->name);
    return device_store(device, kind, index, value);
}

/* The body of a Get method that copies one slot. */
static inline HRESULT device_fetch(Device *device, SlotKind kind, uint32_t index, void *out)
{
    INVALID_IF(device, !out, "the output pointer is NULL");
    slot_read(&device->state, kind, index, 1, out);
    object_export(slot_object(kind, out));
    return D3D_OK;
}
