/* Saving, replacing and restoring the device's targets. */
#include "d3dx/draw/detour.h"

/* Releases `*kept` unless it has the size and the samples that are wanted. */
static void keep_if_alike(IDirect3DSurface9 **kept, const D3DSURFACE_DESC *wanted)
{
    D3DSURFACE_DESC desc;
    if (*kept &&
        (FAILED(IDirect3DSurface9_GetDesc(*kept, &desc)) || desc.Format != wanted->Format ||
         desc.Width != wanted->Width || desc.Height != wanted->Height ||
         desc.MultiSampleType != wanted->MultiSampleType || desc.MultiSampleQuality != wanted->MultiSampleQuality))
        DROP(*kept);
}

static HRESULT prepare_stand_in(Detour *detour, IDirect3DDevice9 *device, D3DSURFACE_DESC desc)
{
    TRY(D3DXCheckTextureRequirements(device, nullptr, nullptr, nullptr, D3DUSAGE_RENDERTARGET, &desc.Format,
                                     D3DPOOL_DEFAULT));
    keep_if_alike(&detour->stand_in, &desc);
    return detour->stand_in
               ? D3D_OK
               : IDirect3DDevice9_CreateRenderTarget(device, desc.Width, desc.Height, desc.Format, D3DMULTISAMPLE_NONE,
                                                     0, TRUE, &detour->stand_in, nullptr);
}

static HRESULT prepare_depth(Detour *detour, IDirect3DDevice9 *device, D3DSURFACE_DESC desc, D3DFORMAT format)
{
    desc.Format = format;
    keep_if_alike(&detour->depth, &desc);
    return detour->depth ? D3D_OK
                         : IDirect3DDevice9_CreateDepthStencilSurface(device, desc.Width, desc.Height, format,
                                                                      desc.MultiSampleType, desc.MultiSampleQuality,
                                                                      FALSE, &detour->depth, nullptr);
}

static void save_targets(Detour *detour, IDirect3DDevice9 *device)
{
    D3DCAPS9 caps = {};
    IDirect3DDevice9_GetDeviceCaps(device, &caps);
    for (DWORD i = 0; i < CLAMP(caps.NumSimultaneousRTs, 1, DETOUR_MAX_TARGETS); i++)
        if (SUCCEEDED(IDirect3DDevice9_GetRenderTarget(device, i, &detour->saved_targets[i])) && i > 0)
            IDirect3DDevice9_SetRenderTarget(device, i, nullptr);
    IDirect3DDevice9_GetDepthStencilSurface(device, &detour->saved_depth);
    IDirect3DDevice9_GetViewport(device, &detour->saved_viewport);
    IDirect3DDevice9_GetScissorRect(device, &detour->saved_scissor);
}

static void forget_scene(Detour *detour)
{
    for (DWORD i = 0; i < DETOUR_MAX_TARGETS; i++)
        DROP(detour->saved_targets[i]);
    DROP(detour->saved_depth);
    DROP(detour->surface);
}

static void restore_targets(Detour *detour, IDirect3DDevice9 *device)
{
    for (DWORD i = 0; i < DETOUR_MAX_TARGETS; i++)
        if (detour->saved_targets[i])
            IDirect3DDevice9_SetRenderTarget(device, i, detour->saved_targets[i]);
    IDirect3DDevice9_SetDepthStencilSurface(device, detour->saved_depth);
    IDirect3DDevice9_SetViewport(device, &detour->saved_viewport);
    IDirect3DDevice9_SetScissorRect(device, &detour->saved_scissor);
    forget_scene(detour);
}

HRESULT detour_begin(Detour *detour, IDirect3DDevice9 *device, IDirect3DSurface9 *surface,
                     const D3DFORMAT *depth_format)
{
    D3DSURFACE_DESC desc;
    TRY(IDirect3DSurface9_GetDesc(surface, &desc));
    detour->uses_stand_in = !(desc.Usage & D3DUSAGE_RENDERTARGET);
    if (detour->uses_stand_in)
        TRY(prepare_stand_in(detour, device, desc));
    if (depth_format)
        TRY(prepare_depth(detour, device, desc, *depth_format));

    save_targets(detour, device);
    HRESULT result = IDirect3DDevice9_SetRenderTarget(device, 0, detour->uses_stand_in ? detour->stand_in : surface);
    if (SUCCEEDED(result))
        result = IDirect3DDevice9_SetDepthStencilSurface(device, depth_format ? detour->depth : nullptr);
    if (FAILED(result)) {
        restore_targets(detour, device);
        return result;
    }
    /* Programs do start this inside a scene of their own, which is then theirs to end. */
    detour->began_scene = SUCCEEDED(IDirect3DDevice9_BeginScene(device));
    detour->surface = d3dx_retain(surface);
    return D3D_OK;
}

HRESULT detour_end(Detour *detour, IDirect3DDevice9 *device)
{
    SCOPED IDirect3DSurface9 *surface = d3dx_retain(detour->surface);
    if (detour->began_scene)
        IDirect3DDevice9_EndScene(device);
    restore_targets(detour, device);
    return detour->uses_stand_in ? D3DXLoadSurfaceFromSurface(surface, nullptr, nullptr, detour->stand_in, nullptr,
                                                              nullptr, D3DX_FILTER_NONE, 0)
                                 : D3D_OK;
}

void detour_forget(Detour *detour)
{
    forget_scene(detour);
    DROP(detour->stand_in);
    DROP(detour->depth);
}

HRESULT detour_filter_levels(void *texture, DWORD filter)
{
    IDirect3DBaseTexture9 *base = texture;
    bool wanted = (filter & 0xffff) > D3DX_FILTER_NONE && IDirect3DBaseTexture9_GetLevelCount(base) > 1;
    return wanted ? D3DXFilterTexture(base, nullptr, 0, filter) : D3D_OK;
}
