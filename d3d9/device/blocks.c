/* State blocks: the object, and the device's methods that make one. The contents are a Snapshot. */
#include "d3d9/device/state_methods.h"
#include "d3d9/device/store.h"

DEFINE_CHILD_METHODS(IDirect3DStateBlock9)

static HRESULT WINAPI block_capture(IDirect3DStateBlock9 *iface)
{
    StateBlock *block = (StateBlock *)iface;
    Device *device = block->child.device;
    ENTER(device, "IDirect3DStateBlock9::Capture");
    INVALID_IF(device, device->recording, "a state block is being recorded");

    /* On Windows a block from CreateStateBlock keeps the stream offsets that it was created with. */
    snapshot_capture(&block->snapshot, &device->state, !block->recorded);
    return D3D_OK;
}

static HRESULT WINAPI block_apply(IDirect3DStateBlock9 *iface)
{
    StateBlock *block = (StateBlock *)iface;
    Device *device = block->child.device;
    ENTER(device, "IDirect3DStateBlock9::Apply");
    INVALID_IF(device, device->recording, "a state block is being recorded");
    FAIL_IF(device, !snapshot_apply(&block->snapshot, &device->state), E_OUTOFMEMORY, "there is no memory for a light");
    return D3D_OK;
}

static void block_destroy(void *object)
{
    StateBlock *block = object;
    snapshot_finish(&block->snapshot);
    free(block);
}

static const IDirect3DStateBlock9Vtbl vtable = {
    CHILD_METHODS(IDirect3DStateBlock9),
    .Capture = block_capture,
    .Apply = block_apply,
};

static const ObjectClass class = {"IDirect3DStateBlock9", &vtable, {&IID_IDirect3DStateBlock9}, block_destroy};

static HRESULT create_block(Device *device, StateBlock **out)
{
    INVALID_IF(device, device->recording, "a state block is being recorded; EndStateBlock must come first");
    *out = calloc(1, sizeof **out);
    FAIL_IF(device, !*out, E_OUTOFMEMORY, "there is no memory for the state block");
    child_init(&(*out)->child, &class, device);
    return D3D_OK;
}

HRESULT WINAPI device_create_state_block(IDirect3DDevice9Ex *iface, D3DSTATEBLOCKTYPE type, IDirect3DStateBlock9 **out)
{
    Device *device = device_from(iface);
    ENTER(device, "CreateStateBlock");
    INVALID_IF(device, !out, "ppSB is NULL");
    INVALID_IF(device, type < D3DSBT_ALL || type > D3DSBT_VERTEXSTATE, "Type %d is no D3DSTATEBLOCKTYPE", type);

    StateBlock *block = nullptr;
    TRY(create_block(device, &block));
    if (!snapshot_take(&block->snapshot, &device->state, type)) {
        child_drop(block);
        return FAIL(device, E_OUTOFMEMORY, "there is no memory for the saved state");
    }
    *out = object_hand_over(block);
    return D3D_OK;
}

HRESULT WINAPI device_begin_state_block(IDirect3DDevice9Ex *iface)
{
    Device *device = device_from(iface);
    ENTER(device, "BeginStateBlock");
    return create_block(device, &device->recording);
}

HRESULT WINAPI device_end_state_block(IDirect3DDevice9Ex *iface, IDirect3DStateBlock9 **out)
{
    Device *device = device_from(iface);
    ENTER(device, "EndStateBlock");
    INVALID_IF(device, !out, "ppSB is NULL");
    INVALID_IF(device, !device->recording, "BeginStateBlock was not called");

    /* Few programs check each Set call, and a block that lacked a value would quietly fail to restore it. */
    if (device->recording->incomplete) {
        CHILD_REBIND(device->recording, nullptr);
        return FAIL(device, E_OUTOFMEMORY, "memory ran out while the block was recorded, so it is dropped");
    }
    device->recording->recorded = true;
    *out = object_hand_over(device->recording);
    device->recording = nullptr;
    return D3D_OK;
}
