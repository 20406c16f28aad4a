/* IDirect3DSurface9 and IDirect3DVolume9: two faces of the same struct. Their texture destroys them. */
#include "d3d9/device/device.h"
#include "d3d9/resource/interfaces.h"
#include "d3d9/resource/lock.h"

static Device *device_of(void *level)
{
    return ((Surface *)level)->resource.child.device;
}

static HRESULT get_container(Surface *level, REFIID iid, void **container)
{
    INVALID_IF(device_of(level), !container, "ppContainer is NULL");
    return object_query_interface(level->texture->container, iid, container);
}

/* ---- Surfaces ---- */

HRESULT surface_describe(Surface *surface, D3DSURFACE_DESC *desc)
{
    INVALID_IF(device_of(surface), !desc, "pDesc is NULL");
    *desc = (D3DSURFACE_DESC){
        .Format = (D3DFORMAT)surface->format->format,
        .Type = D3DRTYPE_SURFACE,
        .Usage = surface->resource.usage,
        .Pool = surface->resource.pool,
        .MultiSampleType = surface->texture->multisample,
        .MultiSampleQuality = surface->texture->quality,
        .Width = surface->width,
        .Height = surface->height,
    };
    return D3D_OK;
}

static HRESULT WINAPI surface_get_container(IDirect3DSurface9 *iface, REFIID iid, void **container)
{
    ENTER(device_of(iface), "IDirect3DSurface9::GetContainer");
    return get_container(surface_from(iface), iid, container);
}

static HRESULT WINAPI surface_get_desc(IDirect3DSurface9 *iface, D3DSURFACE_DESC *desc)
{
    ENTER(device_of(iface), "IDirect3DSurface9::GetDesc");
    return surface_describe(surface_from(iface), desc);
}

static HRESULT WINAPI surface_lock_rect(IDirect3DSurface9 *iface, D3DLOCKED_RECT *locked, const RECT *rect, DWORD flags)
{
    ENTER(device_of(iface), "IDirect3DSurface9::LockRect");
    return lock_rect(surface_from(iface), locked, rect, flags);
}

static HRESULT WINAPI surface_unlock_rect(IDirect3DSurface9 *iface)
{
    Surface *surface = surface_from(iface);
    ENTER(device_of(iface), "IDirect3DSurface9::UnlockRect");
    return lock_end(surface, surface->texture->resource.type == D3DRTYPE_TEXTURE);
}

static HRESULT WINAPI surface_get_dc(IDirect3DSurface9 *iface, HDC *dc)
{
    ENTER(device_of(iface), "IDirect3DSurface9::GetDC");
    return lock_get_dc(surface_from(iface), dc);
}

static HRESULT WINAPI surface_release_dc(IDirect3DSurface9 *iface, HDC dc)
{
    ENTER(device_of(iface), "IDirect3DSurface9::ReleaseDC");
    return lock_release_dc(surface_from(iface), dc);
}

DEFINE_RESOURCE_METHODS(IDirect3DSurface9)

static const IDirect3DSurface9Vtbl surface_vtable = {
    RESOURCE_METHODS(IDirect3DSurface9), .GetContainer = surface_get_container, .GetDesc = surface_get_desc,
    .LockRect = surface_lock_rect,       .UnlockRect = surface_unlock_rect,     .GetDC = surface_get_dc,
    .ReleaseDC = surface_release_dc,
};

const ObjectClass surface_class = {
    "IDirect3DSurface9", &surface_vtable, {&IID_IDirect3DSurface9, &IID_IDirect3DResource9}};

/* ---- Volumes ---- */

HRESULT volume_describe(Surface *volume, D3DVOLUME_DESC *desc)
{
    INVALID_IF(device_of(volume), !desc, "pDesc is NULL");
    *desc = (D3DVOLUME_DESC){
        .Format = (D3DFORMAT)volume->format->format,
        .Type = D3DRTYPE_VOLUME,
        .Usage = volume->resource.usage,
        .Pool = volume->resource.pool,
        .Width = volume->width,
        .Height = volume->height,
        .Depth = volume->depth,
    };
    return D3D_OK;
}

static HRESULT WINAPI volume_get_container(IDirect3DVolume9 *iface, REFIID iid, void **container)
{
    ENTER(device_of(iface), "IDirect3DVolume9::GetContainer");
    return get_container((Surface *)iface, iid, container);
}

static HRESULT WINAPI volume_get_desc(IDirect3DVolume9 *iface, D3DVOLUME_DESC *desc)
{
    ENTER(device_of(iface), "IDirect3DVolume9::GetDesc");
    return volume_describe((Surface *)iface, desc);
}

static HRESULT WINAPI volume_lock_box(IDirect3DVolume9 *iface, D3DLOCKED_BOX *locked, const D3DBOX *box, DWORD flags)
{
    ENTER(device_of(iface), "IDirect3DVolume9::LockBox");
    return lock_box((Surface *)iface, locked, box, flags);
}

static HRESULT WINAPI volume_unlock_box(IDirect3DVolume9 *iface)
{
    ENTER(device_of(iface), "IDirect3DVolume9::UnlockBox");
    return lock_end((Surface *)iface, false);
}

DEFINE_PRIVATE_DATA_METHODS(IDirect3DVolume9)

static const IDirect3DVolume9Vtbl volume_vtable = {
    PRIVATE_DATA_METHODS(IDirect3DVolume9),
    .GetContainer = volume_get_container,
    .GetDesc = volume_get_desc,
    .LockBox = volume_lock_box,
    .UnlockBox = volume_unlock_box,
};

const ObjectClass volume_class = {"IDirect3DVolume9", &volume_vtable, {&IID_IDirect3DVolume9}};
