/* Binding render targets and the depth buffer. No state block holds them, so these take effect even while one records.
 */
#include "d3d9/device/methods.h"
#include "d3d9/resource/texture.h"

/* A target counts as changed when it is unbound, which is when its hidden levels fall due. */
static void bind_surface(Device *device, Surface **slot, Surface *surface)
{
    if (*slot == surface)
        return;
    if (*slot)
        surface_mark_dirty(*slot, surface_box(*slot));
    CHILD_REBIND(*slot, surface);
    device->state.dirty |= DIRTY_TARGETS;
}

void device_bind_target(Device *device, unsigned index, Surface *surface)
{
    bind_surface(device, &device->targets[index], surface);
    if (index == 0)
        state_cover_target(&device->state, surface->width, surface->height);
}

void device_bind_depth(Device *device, Surface *surface)
{
    bind_surface(device, &device->depth_stencil, surface);
}

static HRESULT check_index(Device *device, DWORD index)
{
    INVALID_IF(device, index >= device->caps.NumSimultaneousRTs, "RenderTargetIndex is %u, but must be below %u",
               (unsigned)index, (unsigned)device->caps.NumSimultaneousRTs);
    return D3D_OK;
}

HRESULT WINAPI device_set_render_target(IDirect3DDevice9Ex *iface, DWORD index, IDirect3DSurface9 *surface_iface)
{
    Device *device = device_from(iface);
    Surface *surface = surface_from(surface_iface);
    ENTER(device, "SetRenderTarget");
    TRY(check_index(device, index));
    INVALID_IF(device, !surface && index == 0, "pRenderTarget is NULL, which target 0 cannot be");
    if (surface) {
        TRY(device_check_surface(device, surface, "pRenderTarget"));
        INVALID_IF(device, !(surface->resource.usage & D3DUSAGE_RENDERTARGET),
                   "pRenderTarget was not made with D3DUSAGE_RENDERTARGET");
    }
    device_bind_target(device, index, surface);
    return D3D_OK;
}

HRESULT WINAPI device_get_render_target(IDirect3DDevice9Ex *iface, DWORD index, IDirect3DSurface9 **out)
{
    Device *device = device_from(iface);
    ENTER(device, "GetRenderTarget");
    INVALID_IF(device, !out, "ppRenderTarget is NULL");
    TRY(check_index(device, index));
    *out = object_export(device->targets[index]);
    return *out ? D3D_OK : D3DERR_NOTFOUND;
}

HRESULT WINAPI device_set_depth_stencil_surface(IDirect3DDevice9Ex *iface, IDirect3DSurface9 *surface_iface)
{
    Device *device = device_from(iface);
    Surface *surface = surface_from(surface_iface);
    ENTER(device, "SetDepthStencilSurface");
    if (surface) {
        TRY(device_check_surface(device, surface, "pNewZStencil"));
        INVALID_IF(device, !(surface->resource.usage & D3DUSAGE_DEPTHSTENCIL),
                   "pNewZStencil was not made with D3DUSAGE_DEPTHSTENCIL");
    }
    device_bind_depth(device, surface);
    return D3D_OK;
}

HRESULT WINAPI device_get_depth_stencil_surface(IDirect3DDevice9Ex *iface, IDirect3DSurface9 **out)
{
    Device *device = device_from(iface);
    ENTER(device, "GetDepthStencilSurface");
    INVALID_IF(device, !out, "ppZStencilSurface is NULL");
    *out = object_export(device->depth_stencil);
    return *out ? D3D_OK : D3DERR_NOTFOUND;
}
