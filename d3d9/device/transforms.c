/* Transforms, the viewport, clipping, the material and the lights. */
#include "d3d9/device/state_methods.h"
#include "d3d9/device/store.h"
#include "d3d9/state/lights.h"
#include "d3d9/state/matrix.h"
#include "raster/base/fp_mode.h"
#include "raster/base/macros.h"

static HRESULT find_transform(Device *device, DWORD type, uint32_t *index)
{
    if (type - D3DTS_WORLD < STATE_WORLD_MATRICES)
        *index = TRANSFORM_WORLD + type - D3DTS_WORLD;
    else if (type - D3DTS_TEXTURE0 < STATE_STAGES)
        *index = TRANSFORM_TEXTURE + type - D3DTS_TEXTURE0;
    else if (type == D3DTS_VIEW || type == D3DTS_PROJECTION)
        *index = type == D3DTS_VIEW ? TRANSFORM_VIEW : TRANSFORM_PROJECTION;
    else
        return FAIL(device, D3DERR_INVALIDCALL, "State %u names no matrix", (unsigned)type);
    return D3D_OK;
}

HRESULT WINAPI device_set_transform(IDirect3DDevice9Ex *iface, D3DTRANSFORMSTATETYPE type, const D3DMATRIX *matrix)
{
    Device *device = device_from(iface);
    ENTER(device, "SetTransform");
    INVALID_IF(device, !matrix, "pMatrix is NULL");
    uint32_t index = 0;
    TRY(find_transform(device, type, &index));
    return device_store(device, SLOT_TRANSFORM, index, matrix);
}

HRESULT WINAPI device_get_transform(IDirect3DDevice9Ex *iface, D3DTRANSFORMSTATETYPE type, D3DMATRIX *matrix)
{
    Device *device = device_from(iface);
    ENTER(device, "GetTransform");
    uint32_t index = 0;
    TRY(find_transform(device, type, &index));
    return device_fetch(device, SLOT_TRANSFORM, index, matrix);
}

/* As on Windows, this changes the device even while a state block is being recorded. */
HRESULT WINAPI device_multiply_transform(IDirect3DDevice9Ex *iface, D3DTRANSFORMSTATETYPE type, const D3DMATRIX *matrix)
{
    Device *device = device_from(iface);
    ENTER(device, "MultiplyTransform");
    INVALID_IF(device, !matrix, "pMatrix is NULL");
    uint32_t index = 0;
    TRY(find_transform(device, type, &index));

    FP_MODE_SCOPE();
    D3DMATRIX product = matrix_multiply(matrix, &device->state.transforms[index]);
    slot_write(&device->state, SLOT_TRANSFORM, index, 1, &product);
    return D3D_OK;
}

HRESULT WINAPI device_set_viewport(IDirect3DDevice9Ex *iface, const D3DVIEWPORT9 *viewport)
{
    Device *device = device_from(iface);
    ENTER(device, "SetViewport");
    INVALID_IF(device, !viewport, "pViewport is NULL");
    return device_store(device, SLOT_VIEWPORT, 0, viewport);
}

HRESULT WINAPI device_get_viewport(IDirect3DDevice9Ex *iface, D3DVIEWPORT9 *viewport)
{
    Device *device = device_from(iface);
    ENTER(device, "GetViewport");
    return device_fetch(device, SLOT_VIEWPORT, 0, viewport);
}

HRESULT WINAPI device_set_scissor_rect(IDirect3DDevice9Ex *iface, const RECT *rect)
{
    Device *device = device_from(iface);
    ENTER(device, "SetScissorRect");
    INVALID_IF(device, !rect, "pRect is NULL");
    return device_store(device, SLOT_SCISSOR, 0, rect);
}

HRESULT WINAPI device_get_scissor_rect(IDirect3DDevice9Ex *iface, RECT *rect)
{
    Device *device = device_from(iface);
    ENTER(device, "GetScissorRect");
    return device_fetch(device, SLOT_SCISSOR, 0, rect);
}

/* As on Windows, an index past the last plane means the last plane. */
HRESULT WINAPI device_set_clip_plane(IDirect3DDevice9Ex *iface, DWORD index, const float *plane)
{
    Device *device = device_from(iface);
    ENTER(device, "SetClipPlane");
    INVALID_IF(device, !plane, "pPlane is NULL");
    return device_store(device, SLOT_CLIP_PLANE, MIN(index, STATE_CLIP_PLANES - 1), plane);
}

HRESULT WINAPI device_get_clip_plane(IDirect3DDevice9Ex *iface, DWORD index, float *plane)
{
    Device *device = device_from(iface);
    ENTER(device, "GetClipPlane");
    return device_fetch(device, SLOT_CLIP_PLANE, MIN(index, STATE_CLIP_PLANES - 1), plane);
}

HRESULT WINAPI device_set_clip_status(IDirect3DDevice9Ex *iface, const D3DCLIPSTATUS9 *status)
{
    Device *device = device_from(iface);
    ENTER(device, "SetClipStatus");
    INVALID_IF(device, !status, "pClipStatus is NULL");
    device->state.clip_status = *status;
    return D3D_OK;
}

HRESULT WINAPI device_get_clip_status(IDirect3DDevice9Ex *iface, D3DCLIPSTATUS9 *status)
{
    Device *device = device_from(iface);
    ENTER(device, "GetClipStatus");
    INVALID_IF(device, !status, "pClipStatus is NULL");
    *status = device->state.clip_status;
    return D3D_OK;
}

HRESULT WINAPI device_set_material(IDirect3DDevice9Ex *iface, const D3DMATERIAL9 *material)
{
    Device *device = device_from(iface);
    ENTER(device, "SetMaterial");
    INVALID_IF(device, !material, "pMaterial is NULL");
    return device_store(device, SLOT_MATERIAL, 0, material);
}

HRESULT WINAPI device_get_material(IDirect3DDevice9Ex *iface, D3DMATERIAL9 *material)
{
    Device *device = device_from(iface);
    ENTER(device, "GetMaterial");
    return device_fetch(device, SLOT_MATERIAL, 0, material);
}

HRESULT WINAPI device_set_light(IDirect3DDevice9Ex *iface, DWORD index, const D3DLIGHT9 *light)
{
    Device *device = device_from(iface);
    ENTER(device, "SetLight");
    INVALID_IF(device, !light, "pLight is NULL");
    INVALID_IF(device, light->Type < D3DLIGHT_POINT || light->Type > D3DLIGHT_DIRECTIONAL, "Type %d is no D3DLIGHTTYPE",
               light->Type);
    bool amplifies = light->Attenuation0 < 0 || light->Attenuation1 < 0 || light->Attenuation2 < 0;
    INVALID_IF(device, light->Type != D3DLIGHT_DIRECTIONAL && amplifies, "an Attenuation is negative");
    return device_store(device, SLOT_LIGHT, index, light);
}

HRESULT WINAPI device_get_light(IDirect3DDevice9Ex *iface, DWORD index, D3DLIGHT9 *light)
{
    Device *device = device_from(iface);
    ENTER(device, "GetLight");
    INVALID_IF(device, !lights_find(&device->state, index), "no light has Index %u", (unsigned)index);
    return device_fetch(device, SLOT_LIGHT, index, light);
}

HRESULT WINAPI device_light_enable(IDirect3DDevice9Ex *iface, DWORD index, BOOL enable)
{
    Device *device = device_from(iface);
    ENTER(device, "LightEnable");
    return device_store(device, SLOT_LIGHT_ENABLE, index, &enable);
}

HRESULT WINAPI device_get_light_enable(IDirect3DDevice9Ex *iface, DWORD index, BOOL *enabled)
{
    Device *device = device_from(iface);
    ENTER(device, "GetLightEnable");
    INVALID_IF(device, !lights_find(&device->state, index), "no light has Index %u", (unsigned)index);
    TRY(device_fetch(device, SLOT_LIGHT_ENABLE, index, enabled));
    *enabled *= 128; /* the true that Windows returns */
    return D3D_OK;
}
