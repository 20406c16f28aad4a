/* Losing a device, and Reset.
 *
 *     operational --(focus goes)--> lost --(focus returns)--> needs reset --(Reset)--> operational
 *
 * A plain device that fails to reset needs another Reset, but keeps its state and its old buffers, so that every call
 * stays safe. An Ex device is only ever occluded, recovers by itself, and keeps its state and resources through Reset.
 */
#include "d3d9/device/methods.h"
#include "d3d9/device/recorder.h"
#include "d3d9/present/parameters.h"
#include "d3d9/present/swap_chain.h"
#include "d3d9/present/window.h"
#include "d3d9/state/slot.h"

static bool has_focus(const Device *device)
{
    return window_is_foreground(device->swap_chain->parameters.hDeviceWindow) ||
           (device->creation.hFocusWindow && window_is_foreground(device->creation.hFocusWindow));
}

/* A window that never had the focus, as on a virtual display with no window manager, has none to lose. */
void device_watch_focus(Device *device)
{
    const bool is_full_screen = !device->swap_chain->parameters.Windowed;
    const bool focused = is_full_screen && has_focus(device);
    device->had_focus |= focused;
    if (device->lost_calls > 0) {
        device->lost_calls--;
    } else if (is_full_screen && device->had_focus && !focused) {
        device->status = DEVICE_LOST;
        if (!device->extended)
            swap_chain_leave_screen(device->swap_chain);
    } else if (device->status == DEVICE_LOST) {
        device->status = device->extended ? DEVICE_OPERATIONAL : DEVICE_NEEDS_RESET;
    }
}

HRESULT device_check_not_lost(Device *device)
{
    FAIL_IF(device, device->status != DEVICE_OPERATIONAL && !device->extended, D3DERR_DEVICELOST,
            "the device is lost; call Reset once TestCooperativeLevel gives D3DERR_DEVICENOTRESET");
    return D3D_OK;
}

/* These two answer a question, so they log no rejection. */

HRESULT WINAPI device_test_cooperative_level(IDirect3DDevice9Ex *iface)
{
    Device *device = device_from(iface);
    ENTER(device, "TestCooperativeLevel");
    device_watch_focus(device);
    if (device->extended || device->status == DEVICE_OPERATIONAL)
        return D3D_OK;
    return device->status == DEVICE_LOST ? D3DERR_DEVICELOST : D3DERR_DEVICENOTRESET;
}

/* A full screen hides every window but its own, and is itself hidden when it has lost the focus. */
HRESULT WINAPI device_check_device_state(IDirect3DDevice9Ex *iface, HWND window)
{
    Device *device = device_from(iface);
    ENTER(device, "CheckDeviceState");
    device_watch_focus(device);
    const D3DPRESENT_PARAMETERS *parameters = &device->swap_chain->parameters;
    const bool is_own = parameters->Windowed || window == parameters->hDeviceWindow;
    return is_own == (device->status == DEVICE_OPERATIONAL) ? D3D_OK : S_PRESENT_OCCLUDED;
}

/* ---- Reset ---- */

static HRESULT make_depth_buffer(Device *device, const D3DPRESENT_PARAMETERS *parameters, Surface **out)
{
    if (!parameters->EnableAutoDepthStencil)
        return D3D_OK;
    const TextureDesc desc =
        target_desc(parameters->BackBufferWidth, parameters->BackBufferHeight, parameters->AutoDepthStencilFormat,
                    D3DUSAGE_DEPTHSTENCIL, parameters->MultiSampleType, parameters->MultiSampleQuality, false);
    return surface_create(device, &desc, nullptr, out);
}

/* The old buffers go only once the new ones exist, so the room that they will free is lent to the budget meanwhile. */
static HRESULT replace_buffers(Device *device, const D3DPRESENT_PARAMETERS *parameters)
{
    const uint64_t budget = device->video_memory;
    Surface *depth = nullptr;
    device->video_memory += device->video_memory_used;
    HRESULT result = make_depth_buffer(device, parameters, &depth);
    if (SUCCEEDED(result))
        result = swap_chain_configure(device->swap_chain, parameters);
    device->video_memory = budget;

    if (SUCCEEDED(result))
        CHILD_REBIND(device->auto_depth_stencil, depth);
    child_drop(depth);
    return result;
}

HRESULT device_configure(Device *device, D3DPRESENT_PARAMETERS *parameters)
{
    const bool keeps_state = device->extended && device->targets[0];
    TRY(parameters_complete(device, parameters));
    TRY(replace_buffers(device, parameters));
    if (!keeps_state) {
        /* Whatever the old frame lacked has gone with it. */
        raster_finish(device->raster);
        raster_take_failure(device->raster);
        recorder_reset(device, parameters->EnableAutoDepthStencil);
    }

    D3DVIEWPORT9 viewport = device->state.viewport;
    for (unsigned i = 0; i < DEVICE_MAX_TARGETS; i++)
        device_bind_target(device, i, i == 0 ? device->swap_chain->buffers.back[0] : nullptr);
    device_bind_depth(device, device->auto_depth_stencil);
    if (keeps_state) {
        viewport = (D3DVIEWPORT9){
            0, 0, parameters->BackBufferWidth, parameters->BackBufferHeight, viewport.MinZ, viewport.MaxZ};
        slot_write(&device->state, SLOT_VIEWPORT, 0, 1, &viewport);
    }

    device->status = DEVICE_OPERATIONAL;
    device->had_focus = !parameters->Windowed && has_focus(device);
    return D3D_OK;
}

static bool must_be_released(Child *child)
{
    const Resource *resource = resource_from_child(child);
    if (resource)
        return resource->pool == D3DPOOL_DEFAULT;
    return object_implements(&child->object, &IID_IDirect3DStateBlock9) ||
           (object_implements(&child->object, &IID_IDirect3DSwapChain9) && child != &child->device->swap_chain->child);
}

/* What is merely bound does not count, since Reset unbinds it. */
static HRESULT check_released(Device *device)
{
    for (Child *child = device->children; child; child = child->next) {
        INVALID_IF(device, atomic_load(&child->object.references) > 0 && must_be_released(child),
                   "an %s is still alive; release every resource of D3DPOOL_DEFAULT, back buffer, state block and "
                   "additional swap chain first",
                   child->object.class->name);
    }
    return D3D_OK;
}

static HRESULT reset(Device *device, D3DPRESENT_PARAMETERS *parameters)
{
    if (device->extended)
        return device_configure(device, parameters);

    device_watch_focus(device);
    FAIL_IF(device, device->status == DEVICE_LOST, D3DERR_DEVICELOST,
            "the device cannot be reset until TestCooperativeLevel gives D3DERR_DEVICENOTRESET");
    device->status = DEVICE_NEEDS_RESET;
    TRY(check_released(device));
    return device_configure(device, parameters);
}

HRESULT WINAPI device_reset(IDirect3DDevice9Ex *iface, D3DPRESENT_PARAMETERS *parameters)
{
    Device *device = device_from(iface);
    ENTER(device, "Reset");
    return reset(device, parameters);
}

HRESULT WINAPI device_reset_ex(IDirect3DDevice9Ex *iface, D3DPRESENT_PARAMETERS *parameters, D3DDISPLAYMODEEX *mode)
{
    Device *device = device_from(iface);
    ENTER(device, "ResetEx");
    TRY(parameters_check_mode(&device->gate, parameters, mode));
    return reset(device, parameters);
}
