/* The calls of soft9.h that make a device misbehave on purpose. */
#include <soft9.h>

#include "d3d9/adapter/adapter.h"
#include "d3d9/device/device.h"
#include "raster/base/log.h"

enum { MAX_MEGABYTES = 1 << 20 };

HRESULT soft9_set_card(IDirect3D9 *iface, Soft9Card card)
{
    REJECT_IF(!iface, D3DERR_INVALIDCALL, "the Direct3D object is NULL");
    REJECT_IF((unsigned)card > SOFT9_CARD_FIXED_FUNCTION, D3DERR_INVALIDCALL, "%u is no Soft9Card", (unsigned)card);
    Direct3D *direct3d = (Direct3D *)iface;
    ENTER(direct3d, __func__);
    direct3d->card = card;
    return D3D_OK;
}

HRESULT soft9_lose_device(IDirect3DDevice9 *iface, unsigned calls)
{
    REJECT_IF(!iface, D3DERR_INVALIDCALL, "the device is NULL");
    Device *device = (Device *)iface;
    ENTER(device, __func__);
    device_lose(device, calls);
    return D3D_OK;
}

HRESULT soft9_set_video_memory(IDirect3DDevice9 *iface, size_t megabytes)
{
    REJECT_IF(!iface, D3DERR_INVALIDCALL, "the device is NULL");
    Device *device = (Device *)iface;
    REJECT_IF(device->extended, D3DERR_NOTAVAILABLE, "an Ex device's memory is virtual, and has no size");
    REJECT_IF(megabytes > MAX_MEGABYTES, D3DERR_INVALIDCALL, "the size is in MiB, and the most is %u", MAX_MEGABYTES);
    ENTER(device, __func__);
    device->video_memory = (uint64_t)megabytes << 20;
    return D3D_OK;
}
