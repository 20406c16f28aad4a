/* Patches and N-patches are not offered, and the caps say so. These methods refuse them. */
#include "d3d9/device/state_methods.h"

HRESULT WINAPI device_draw_rect_patch(IDirect3DDevice9Ex *iface, UINT handle, const float *segments,
                                      const D3DRECTPATCH_INFO *info)
{
    Device *device = device_from(iface);
    ENTER(device, "DrawRectPatch");
    return FAIL(device, D3DERR_INVALIDCALL, "patch %u is not drawn: the device lacks D3DDEVCAPS_RTPATCHES", handle);
}

HRESULT WINAPI device_draw_tri_patch(IDirect3DDevice9Ex *iface, UINT handle, const float *segments,
                                     const D3DTRIPATCH_INFO *info)
{
    Device *device = device_from(iface);
    ENTER(device, "DrawTriPatch");
    return FAIL(device, D3DERR_INVALIDCALL, "patch %u is not drawn: the device lacks D3DDEVCAPS_RTPATCHES", handle);
}

HRESULT WINAPI device_delete_patch(IDirect3DDevice9Ex *iface, UINT handle)
{
    Device *device = device_from(iface);
    ENTER(device, "DeletePatch");
    return FAIL(device, D3DERR_INVALIDCALL, "Handle %u names no patch: the device lacks D3DDEVCAPS_RTPATCHES", handle);
}

HRESULT WINAPI device_set_npatch_mode(IDirect3DDevice9Ex *iface, float segments)
{
    Device *device = device_from(iface);
    ENTER(device, "SetNPatchMode");
    INVALID_IF(device, segments > 1, "nSegments is above 1, but the device lacks D3DDEVCAPS_NPATCHES");
    return D3D_OK;
}

float WINAPI device_get_npatch_mode(IDirect3DDevice9Ex *iface)
{
    Device *device = device_from(iface);
    ENTER(device, "GetNPatchMode");
    return 0;
}
