/* The start of every drawing helper's life. */
#include "d3dx/draw/helper.h"

#include "d3d9/com/services.h"

HRESULT helper_create(const char *method, const D3dxClass *kind, IDirect3DDevice9 *device, const void *out,
                      void **helper)
{
    services_adopt(device);
    REJECT_IF_IN(method, !device || !out, D3DERR_INVALIDCALL, "the device or the output is NULL");
    Helper *made = *helper = d3dx_object_create(kind);
    if (!made)
        return E_OUTOFMEMORY;
    made->device = d3dx_retain(device);
    return D3D_OK;
}

HRESULT helper_give_device(const char *method, const void *helper, IDirect3DDevice9 **device)
{
    REJECT_IF_IN(method, !device, D3DERR_INVALIDCALL, "the output is NULL");
    *device = d3dx_retain(((const Helper *)helper)->device);
    return D3D_OK;
}

HRESULT helper_create_texture(IDirect3DDevice9 *device, UINT width, UINT height, UINT levels,
                              IDirect3DTexture9 **texture)
{
    SCOPED IDirect3DDevice9Ex *extended = nullptr;
    IDirect3DDevice9_QueryInterface(device, &IID_IDirect3DDevice9Ex, (void **)&extended);
    return IDirect3DDevice9_CreateTexture(device, width, height, levels, extended ? D3DUSAGE_DYNAMIC : 0,
                                          D3DFMT_A8R8G8B8, extended ? D3DPOOL_DEFAULT : D3DPOOL_MANAGED, texture,
                                          nullptr);
}
