/* ID3DXRenderToSurface. As on Windows, any description is accepted, and judged when a scene begins. */
#include "d3dx/draw/detour.h"

typedef struct {
    Helper helper;
    D3DXRTS_DESC desc;
    Detour detour;
} ToSurface;

static ToSurface *tosurface_of(ID3DXRenderToSurface *self)
{
    return (ToSurface *)self;
}

static HRESULT WINAPI tosurface_GetDesc(ID3DXRenderToSurface *self, D3DXRTS_DESC *desc)
{
    REJECT_IF(!desc, D3DERR_INVALIDCALL, "the output is NULL");
    *desc = tosurface_of(self)->desc;
    return D3D_OK;
}

static HRESULT check_viewport(const char *method, const D3DVIEWPORT9 *view, const D3DSURFACE_DESC *desc)
{
    REJECT_IF_IN(method,
                 (uint64_t)view->X + view->Width > desc->Width || (uint64_t)view->Y + view->Height > desc->Height,
                 D3DERR_INVALIDCALL, "the viewport reaches outside the surface");
    REJECT_IF_IN(method,
                 !(desc->Usage & D3DUSAGE_RENDERTARGET) && (view->Width < desc->Width || view->Height < desc->Height),
                 D3DERR_INVALIDCALL, "the viewport must cover a surface that is no render target");
    return D3D_OK;
}

static HRESULT WINAPI tosurface_BeginScene(ID3DXRenderToSurface *self, IDirect3DSurface9 *surface,
                                           const D3DVIEWPORT9 *viewport)
{
    ToSurface *to = tosurface_of(self);
    const D3DXRTS_DESC *own = &to->desc;
    D3DSURFACE_DESC desc;
    REJECT_IF(!surface, D3DERR_INVALIDCALL, "the surface is NULL");
    REJECT_IF(to->detour.surface, D3DERR_INVALIDCALL, "the last BeginScene has had no EndScene");
    TRY(IDirect3DSurface9_GetDesc(surface, &desc));
    REJECT_IF(desc.Width != own->Width || desc.Height != own->Height || desc.Format != own->Format, D3DERR_INVALIDCALL,
              "the surface is %ux%u of format %u, but this was created for %ux%u of format %u", desc.Width, desc.Height,
              (unsigned)desc.Format, own->Width, own->Height, (unsigned)own->Format);
    if (viewport)
        TRY(check_viewport(__func__, viewport, &desc));
    TRY(detour_begin(&to->detour, to->helper.device, surface, own->DepthStencil ? &own->DepthStencilFormat : nullptr));
    return viewport ? IDirect3DDevice9_SetViewport(to->helper.device, viewport) : D3D_OK;
}

/* The texture of which a surface is the first level, or null. */
static IDirect3DBaseTexture9 *texture_topped_by(IDirect3DSurface9 *surface, UINT width, UINT height)
{
    SCOPED IDirect3DBaseTexture9 *texture = nullptr;
    D3DSURFACE_DESC top;
    if (FAILED(IDirect3DSurface9_GetContainer(surface, &IID_IDirect3DBaseTexture9, (void **)&texture)))
        return nullptr;
    HRESULT result = IDirect3DBaseTexture9_GetType(texture) == D3DRTYPE_CUBETEXTURE
                         ? IDirect3DCubeTexture9_GetLevelDesc((IDirect3DCubeTexture9 *)texture, 0, &top)
                         : IDirect3DTexture9_GetLevelDesc((IDirect3DTexture9 *)texture, 0, &top);
    return SUCCEEDED(result) && top.Width == width && top.Height == height ? d3dx_retain(texture) : nullptr;
}

static HRESULT WINAPI tosurface_EndScene(ID3DXRenderToSurface *self, DWORD mip_filter)
{
    ToSurface *to = tosurface_of(self);
    REJECT_IF(!to->detour.surface, D3DERR_INVALIDCALL, "BeginScene has not been called");
    SCOPED IDirect3DBaseTexture9 *texture = texture_topped_by(to->detour.surface, to->desc.Width, to->desc.Height);
    TRY(detour_end(&to->detour, to->helper.device));
    return texture ? detour_filter_levels(texture, mip_filter) : D3D_OK;
}

/* Serves for both OnLostDevice and OnResetDevice. */
static HRESULT WINAPI tosurface_forget_device(ID3DXRenderToSurface *self)
{
    detour_forget(&tosurface_of(self)->detour);
    return D3D_OK;
}

static void tosurface_destroy(void *object)
{
    tosurface_forget_device(object);
    d3dx_release(tosurface_of(object)->helper.device);
}

DEFINE_HELPER_METHODS(tosurface, ID3DXRenderToSurface)

static const ID3DXRenderToSurfaceVtbl tosurface_vtable = {
    HELPER_ENTRIES(tosurface, ID3DXRenderToSurface),
    .GetDesc = tosurface_GetDesc,
    .BeginScene = tosurface_BeginScene,
    .EndScene = tosurface_EndScene,
    .OnLostDevice = tosurface_forget_device,
    .OnResetDevice = tosurface_forget_device,
};

static const D3dxClass tosurface_class = {
    &tosurface_vtable, sizeof(ToSurface), {&IID_ID3DXRenderToSurface}, tosurface_destroy};

HRESULT WINAPI D3DXCreateRenderToSurface(IDirect3DDevice9 *device, UINT width, UINT height, D3DFORMAT format,
                                         BOOL depth_stencil, D3DFORMAT depth_stencil_format, ID3DXRenderToSurface **out)
{
    ToSurface *to;
    TRY(helper_create(__func__, &tosurface_class, device, out, (void **)&to));
    to->desc = (D3DXRTS_DESC){width, height, format, depth_stencil, depth_stencil_format};
    *out = (ID3DXRenderToSurface *)to;
    return D3D_OK;
}
