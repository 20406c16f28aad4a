/* Pools, the video memory budget, and the small methods of IDirect3DResource9. */
#include "d3d9/resource/resource.h"

#include "d3d9/device/device.h"

Resource *resource_from_child(Child *child)
{
    return object_implements(&child->object, &IID_IDirect3DResource9) ? (Resource *)child : nullptr;
}

const char *resource_pool_name(D3DPOOL pool)
{
    static const char *const names[] = {"D3DPOOL_DEFAULT", "D3DPOOL_MANAGED", "D3DPOOL_SYSTEMMEM", "D3DPOOL_SCRATCH"};
    return names[pool];
}

HRESULT resource_check_pool(Device *device, D3DPOOL pool)
{
    INVALID_IF(device, (DWORD)pool > D3DPOOL_SCRATCH, "Pool %u is no D3DPOOL", (unsigned)pool);
    INVALID_IF(device, pool == D3DPOOL_MANAGED && device->extended,
               "Pool is D3DPOOL_MANAGED, which an Ex device does not have");
    return D3D_OK;
}

static bool has_budget(const Device *device, D3DPOOL pool)
{
    return pool == D3DPOOL_DEFAULT && !device->extended;
}

HRESULT resource_check_budget(Device *device, D3DPOOL pool, uint64_t bytes)
{
    const uint64_t left = device_video_memory_left(device);
    FAIL_IF(device, has_budget(device, pool) && bytes > left, D3DERR_OUTOFVIDEOMEMORY,
            "the resource needs %llu bytes of D3DPOOL_DEFAULT, which has %llu left", (unsigned long long)bytes,
            (unsigned long long)left);
    return D3D_OK;
}

void resource_charge(Resource *resource, uint64_t bytes)
{
    resource->video_bytes = has_budget(resource->child.device, resource->pool) ? bytes : 0;
    resource->child.device->video_memory_used += resource->video_bytes;
}

void resource_finish(Resource *resource)
{
    resource->child.device->video_memory_used -= resource->video_bytes;
    private_data_clear(&resource->private_data);
}

/* A priority orders eviction, so only whole managed resources have one, and an Ex device's default pool. */
DWORD resource_set_priority(Resource *resource, DWORD priority)
{
    Device *device = resource->child.device;
    ENTER(device, "IDirect3DResource9::SetPriority");
    const bool can_be_evicted = resource->pool == (device->extended ? D3DPOOL_DEFAULT : D3DPOOL_MANAGED);
    const DWORD previous = resource->priority;
    if (can_be_evicted && resource->type != D3DRTYPE_SURFACE)
        resource->priority = priority;
    return previous;
}

DWORD resource_get_priority(Resource *resource)
{
    ENTER(resource->child.device, "IDirect3DResource9::GetPriority");
    return resource->priority;
}

/* There is no bus to cross ahead of time: a resource is used where it lies. */
void resource_preload(Resource *resource)
{
    ENTER(resource->child.device, "IDirect3DResource9::PreLoad");
}
