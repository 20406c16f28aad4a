/* The life of a device, and the methods that describe it. */
#include <stdlib.h>

#include "d3d9/adapter/adapter.h"
#include "d3d9/adapter/caps.h"
#include "d3d9/com/services.h"
#include "d3d9/device/methods.h"
#include "d3d9/device/recorder.h"
#include "d3d9/present/swap_chain.h"
#include "raster/base/env.h"

/* Nothing is left but what the device itself holds, since every child that the application has keeps it alive. */
static void destroy(void *object)
{
    Device *device = object;
    census_remove(&device->census);
    recorder_destroy(device);
    for (unsigned i = 0; i < DEVICE_MAX_TARGETS; i++)
        child_drop(device->targets[i]);
    child_drop(device->depth_stencil);
    child_drop(device->auto_depth_stencil);
    child_drop(device->swap_chain);
    if (device->raster)
        raster_destroy(device->raster);

    for (UINT i = 0; i < device->palette_count; i++)
        free(device->palettes[i]);
    free(device->palettes);
    gate_finish(&device->gate);
    free(device);
}

static const ObjectClass plain_class = {"IDirect3DDevice9", &device_vtable, {&IID_IDirect3DDevice9}, destroy};
static const ObjectClass extended_class = {
    "IDirect3DDevice9Ex", &device_vtable, {&IID_IDirect3DDevice9, &IID_IDirect3DDevice9Ex}, destroy};

static HRESULT start(Device *device, D3DPRESENT_PARAMETERS *parameters)
{
    Direct3D *direct3d = device->direct3d;
    const bool has_gate = gate_init(&device->gate, device->creation.BehaviorFlags & D3DCREATE_MULTITHREADED);
    device->gate.method = direct3d->gate.method;
    device->raster = raster_create();
    FAIL_IF(device, !has_gate || !device->raster || !recorder_create(device), E_OUTOFMEMORY,
            "no memory for the renderer");
    TRY(swap_chain_create(device, &device->swap_chain));
    return device_configure(device, parameters);
}

HRESULT device_create(Direct3D *direct3d, const D3DDEVICE_CREATION_PARAMETERS *creation,
                      D3DPRESENT_PARAMETERS *parameters, Device **out)
{
    Device *device = calloc(1, sizeof *device);
    FAIL_IF(direct3d, !device, E_OUTOFMEMORY, "no memory for the device");
    object_init(&device->object, direct3d->extended ? &extended_class : &plain_class, &direct3d->object,
                &direct3d->gate);
    device->direct3d = direct3d;
    device->creation = *creation;
    device->extended = direct3d->extended;
    device->caps = caps_of_adapter(direct3d, creation->DeviceType);
    device->video_memory = env_get()->video_memory;
    census_add(&device->census, &device->object, &device->children);

    const HRESULT result = start(device, parameters);
    if (FAILED(result)) {
        destroy(device);
        return result;
    }
    *out = object_hand_over(device);
    return D3D_OK;
}

HRESULT device_check_surface(Device *device, const Surface *surface, const char *name)
{
    INVALID_IF(device, !surface, "%s is NULL", name);
    INVALID_IF(device, surface->resource.child.device != device, "%s belongs to another device", name);
    return D3D_OK;
}

HRESULT device_check_queue(Device *device)
{
    FAIL_IF(device, raster_take_failure(device->raster), E_OUTOFMEMORY,
            "memory ran out while drawing, so the frame lacks some primitives");
    return D3D_OK;
}

HRESULT WINAPI device_query_interface(IDirect3DDevice9Ex *iface, REFIID iid, void **out)
{
    return services_answer(iid, out) ? S_OK : object_query_interface((Object *)iface, iid, out);
}

ULONG WINAPI device_add_ref(IDirect3DDevice9Ex *iface)
{
    return object_add_ref((Object *)iface);
}

ULONG WINAPI device_release(IDirect3DDevice9Ex *iface)
{
    return object_release((Object *)iface);
}

/* In whole MiB, as on Windows. */
UINT WINAPI device_get_available_texture_mem(IDirect3DDevice9Ex *iface)
{
    Device *device = device_from(iface);
    ENTER(device, "GetAvailableTextureMem");
    return (UINT)(MIN(device_video_memory_left(device), UINT32_MAX) >> 20 << 20);
}

/* The copy that draws sample is made again, so changes that were never marked dirty appear. */
HRESULT WINAPI device_evict_managed_resources(IDirect3DDevice9Ex *iface)
{
    Device *device = device_from(iface);
    ENTER(device, "EvictManagedResources");
    for (Child *child = device->children; child; child = child->next) {
        Texture *texture = (Texture *)child;
        if (!object_implements(&child->object, &IID_IDirect3DBaseTexture9) || texture->resource.pool != D3DPOOL_MANAGED)
            continue;
        for (unsigned face = 0; face < texture->faces; face++)
            texture_mark_dirty(texture, face, surface_box(texture->surfaces));
    }
    return D3D_OK;
}

HRESULT WINAPI device_get_direct3d(IDirect3DDevice9Ex *iface, IDirect3D9 **direct3d)
{
    Device *device = device_from(iface);
    ENTER(device, "GetDirect3D");
    INVALID_IF(device, !direct3d, "ppD3D9 is NULL");
    *direct3d = object_export(device->direct3d);
    return D3D_OK;
}

HRESULT WINAPI device_get_device_caps(IDirect3DDevice9Ex *iface, D3DCAPS9 *caps)
{
    Device *device = device_from(iface);
    ENTER(device, "GetDeviceCaps");
    INVALID_IF(device, !caps, "pCaps is NULL");
    *caps = device->caps;
    if (device->state.software_vertex_processing)
        caps_add_software_processing(caps);
    return D3D_OK;
}

HRESULT WINAPI device_get_creation_parameters(IDirect3DDevice9Ex *iface, D3DDEVICE_CREATION_PARAMETERS *parameters)
{
    Device *device = device_from(iface);
    ENTER(device, "GetCreationParameters");
    INVALID_IF(device, !parameters, "pParameters is NULL");
    *parameters = device->creation;
    return D3D_OK;
}
