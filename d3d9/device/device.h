/* The device: what all of its methods share.
 *
 * The methods are split by topic over the files of this folder, and gathered into one vtable, that of
 * IDirect3DDevice9Ex. A plain device uses the same vtable, but does not admit to the Ex interface.
 *
 * Every pointer here to a child is a hold, not a reference (see com/object.h). */
#pragma once

#include "d3d9/com/census.h"
#include "d3d9/state/state.h"

enum { DEVICE_MAX_TARGETS = 4, DEVICE_PALETTE_SIZE = 256 };

typedef enum DeviceStatus {
    DEVICE_OPERATIONAL,
    DEVICE_LOST,        /* Reset would fail too */
    DEVICE_NEEDS_RESET, /* after a loss, or after a failed Reset */
} DeviceStatus;

struct Device {
    Object object;
    Gate gate;
    struct Direct3D *direct3d;
    D3DDEVICE_CREATION_PARAMETERS creation;
    D3DCAPS9 caps;
    bool extended; /* made through Direct3DCreate9Ex */
    DeviceStatus status;
    bool had_focus;      /* since it went full screen */
    unsigned lost_calls; /* how many more calls find it lost because that was asked for */

    struct Raster *raster;
    Child *children;
    CensusEntry census;
    unsigned open_shares;                     /* see resource/share.h */
    uint64_t video_memory, video_memory_used; /* the default pool's budget, in bytes */

    /* The first target is never NULL. */
    struct Surface *targets[DEVICE_MAX_TARGETS];
    struct Surface *depth_stencil;

    struct SwapChain *swap_chain;
    struct Surface *auto_depth_stencil;

    /* By number, as A8R8G8B8. One that was never set is NULL. */
    uint32_t **palettes;
    UINT palette_count;

    struct {
        bool has_image, visible;
    } cursor;
    UINT frame_latency;
    INT thread_priority;

    bool in_scene;
    struct StateBlock *recording;
    struct Recorder *recorder;
    ARRAY(struct Declaration *) fvf_declarations;
    DeviceState state;
};

extern const IDirect3DDevice9ExVtbl device_vtable;

static inline Device *device_from(IDirect3DDevice9Ex *iface)
{
    return (Device *)iface;
}

static inline uint64_t device_video_memory_left(const Device *device)
{
    return device->video_memory - MIN(device->video_memory_used, device->video_memory);
}

/* The colours of a palette, or NULL if it was never set. */
static inline const uint32_t *device_palette(const Device *device, UINT number)
{
    return number < device->palette_count ? device->palettes[number] : nullptr;
}

/* Rejects a surface argument that is NULL or another device's. */
HRESULT device_check_surface(Device *device, const struct Surface *surface, const char *name);

/* Reports, once, that queued draws were lost for want of memory. */
HRESULT device_check_queue(Device *device);

/* Brings `status` up to date: a full-screen device is lost while its window is in the background. */
void device_watch_focus(Device *device);

static inline void device_lose(Device *device, unsigned calls)
{
    device->status = DEVICE_LOST;
    device->lost_calls = calls;
}

/* Rejects a call that shows or reads the frame of a lost device. An Ex device is never lost, only occluded. */
HRESULT device_check_not_lost(Device *device);

/* Makes the swap chain's buffers and the depth buffer and binds them, as CreateDevice and Reset do. */
HRESULT device_configure(Device *device, D3DPRESENT_PARAMETERS *parameters);

/* Changes a binding, with no checks. */
void device_bind_target(Device *device, unsigned index, struct Surface *surface);
void device_bind_depth(Device *device, struct Surface *surface);

/* The body of CreateDevice and CreateDeviceEx, which have checked `creation`. */
HRESULT device_create(struct Direct3D *direct3d, const D3DDEVICE_CREATION_PARAMETERS *creation,
                      D3DPRESENT_PARAMETERS *parameters, Device **out);
