/* The Create methods of resources. Each describes what it wants; the rules and the making are in resource/. */
#include "d3d9/device/methods.h"
#include "d3d9/resource/buffer.h"
#include "d3d9/resource/texture.h"

static HRESULT clear_output(Device *device, void **out)
{
    INVALID_IF(device, !out, "the output pointer is NULL");
    *out = nullptr;
    return D3D_OK;
}

static HRESULT create_texture(Device *device, TextureDesc desc, HANDLE *shared, void **out)
{
    Texture *texture = nullptr;
    TRY(clear_output(device, out));
    TRY(texture_create(device, &desc, shared, &texture));
    *out = object_hand_over(desc.type == D3DRTYPE_SURFACE ? (void *)texture->surfaces : texture);
    return D3D_OK;
}

static HRESULT create_buffer(Device *device, BufferDesc desc, const HANDLE *shared, void **out)
{
    Buffer *buffer = nullptr;
    TRY(clear_output(device, out));
    TRY(buffer_create(device, &desc, shared, &buffer));
    *out = object_hand_over(buffer);
    return D3D_OK;
}

/* ---- Textures ---- */

HRESULT WINAPI device_create_texture(IDirect3DDevice9Ex *iface, UINT width, UINT height, UINT levels, DWORD usage,
                                     D3DFORMAT format, D3DPOOL pool, IDirect3DTexture9 **out, HANDLE *shared)
{
    Device *device = device_from(iface);
    ENTER(device, "CreateTexture");
    const TextureDesc desc = {D3DRTYPE_TEXTURE, width, height, 1, levels, usage, format, pool};
    return create_texture(device, desc, shared, (void **)out);
}

HRESULT WINAPI device_create_volume_texture(IDirect3DDevice9Ex *iface, UINT width, UINT height, UINT depth, UINT levels,
                                            DWORD usage, D3DFORMAT format, D3DPOOL pool, IDirect3DVolumeTexture9 **out,
                                            HANDLE *shared)
{
    Device *device = device_from(iface);
    ENTER(device, "CreateVolumeTexture");
    const TextureDesc desc = {D3DRTYPE_VOLUMETEXTURE, width, height, depth, levels, usage, format, pool};
    return create_texture(device, desc, shared, (void **)out);
}

HRESULT WINAPI device_create_cube_texture(IDirect3DDevice9Ex *iface, UINT edge, UINT levels, DWORD usage,
                                          D3DFORMAT format, D3DPOOL pool, IDirect3DCubeTexture9 **out, HANDLE *shared)
{
    Device *device = device_from(iface);
    ENTER(device, "CreateCubeTexture");
    const TextureDesc desc = {D3DRTYPE_CUBETEXTURE, edge, edge, 1, levels, usage, format, pool};
    return create_texture(device, desc, shared, (void **)out);
}

/* ---- Buffers ---- */

HRESULT WINAPI device_create_vertex_buffer(IDirect3DDevice9Ex *iface, UINT size, DWORD usage, DWORD fvf, D3DPOOL pool,
                                           IDirect3DVertexBuffer9 **out, HANDLE *shared)
{
    Device *device = device_from(iface);
    ENTER(device, "CreateVertexBuffer");
    const BufferDesc desc = {D3DRTYPE_VERTEXBUFFER, size, usage, D3DFMT_VERTEXDATA, fvf, pool};
    return create_buffer(device, desc, shared, (void **)out);
}

HRESULT WINAPI device_create_index_buffer(IDirect3DDevice9Ex *iface, UINT size, DWORD usage, D3DFORMAT format,
                                          D3DPOOL pool, IDirect3DIndexBuffer9 **out, HANDLE *shared)
{
    Device *device = device_from(iface);
    ENTER(device, "CreateIndexBuffer");
    return create_buffer(device, (BufferDesc){D3DRTYPE_INDEXBUFFER, size, usage, format, 0, pool}, shared,
                         (void **)out);
}

/* ---- Surfaces. An Ex method is the plain one with a Usage. ---- */

/* Windows leaves the output alone when it refuses a Usage that the method itself implies. */
static HRESULT create_surface(Device *device, TextureDesc desc, DWORD usage, HANDLE *shared, IDirect3DSurface9 **out)
{
    const DWORD foreign = usage & ~(DWORD)(RESOURCE_RESTRICTIONS | D3DUSAGE_NONSECURE);
    if (!(usage & desc.usage))
        TRY(clear_output(device, (void **)out));
    INVALID_IF(device, foreign, "Usage has the flags 0x%x, but may only restrict the content", (unsigned)foreign);
    desc.usage |= usage;
    return create_texture(device, desc, shared, (void **)out);
}

HRESULT WINAPI device_create_render_target(IDirect3DDevice9Ex *iface, UINT width, UINT height, D3DFORMAT format,
                                           D3DMULTISAMPLE_TYPE multisample, DWORD quality, BOOL lockable,
                                           IDirect3DSurface9 **out, HANDLE *shared)
{
    Device *device = device_from(iface);
    ENTER(device, "CreateRenderTarget");
    const TextureDesc desc = target_desc(width, height, format, D3DUSAGE_RENDERTARGET, multisample, quality, lockable);
    return create_surface(device, desc, 0, shared, out);
}

HRESULT WINAPI device_create_render_target_ex(IDirect3DDevice9Ex *iface, UINT width, UINT height, D3DFORMAT format,
                                              D3DMULTISAMPLE_TYPE multisample, DWORD quality, BOOL lockable,
                                              IDirect3DSurface9 **out, HANDLE *shared, DWORD usage)
{
    Device *device = device_from(iface);
    ENTER(device, "CreateRenderTargetEx");
    const TextureDesc desc = target_desc(width, height, format, D3DUSAGE_RENDERTARGET, multisample, quality, lockable);
    return create_surface(device, desc, usage, shared, out);
}

/* Discard allows the contents to be lost, and does not demand it. */
HRESULT WINAPI device_create_depth_stencil_surface(IDirect3DDevice9Ex *iface, UINT width, UINT height, D3DFORMAT format,
                                                   D3DMULTISAMPLE_TYPE multisample, DWORD quality, BOOL discard,
                                                   IDirect3DSurface9 **out, HANDLE *shared)
{
    Device *device = device_from(iface);
    ENTER(device, "CreateDepthStencilSurface");
    const TextureDesc desc = target_desc(width, height, format, D3DUSAGE_DEPTHSTENCIL, multisample, quality, false);
    return create_surface(device, desc, 0, shared, out);
}

HRESULT WINAPI device_create_depth_stencil_surface_ex(IDirect3DDevice9Ex *iface, UINT width, UINT height,
                                                      D3DFORMAT format, D3DMULTISAMPLE_TYPE multisample, DWORD quality,
                                                      BOOL discard, IDirect3DSurface9 **out, HANDLE *shared,
                                                      DWORD usage)
{
    Device *device = device_from(iface);
    ENTER(device, "CreateDepthStencilSurfaceEx");
    const TextureDesc desc = target_desc(width, height, format, D3DUSAGE_DEPTHSTENCIL, multisample, quality, false);
    return create_surface(device, desc, usage, shared, out);
}

HRESULT WINAPI device_create_offscreen_plain_surface(IDirect3DDevice9Ex *iface, UINT width, UINT height,
                                                     D3DFORMAT format, D3DPOOL pool, IDirect3DSurface9 **out,
                                                     HANDLE *shared)
{
    Device *device = device_from(iface);
    ENTER(device, "CreateOffscreenPlainSurface");
    const TextureDesc desc = {D3DRTYPE_SURFACE, width, height, 1, 1, 0, format, pool};
    return create_surface(device, desc, 0, shared, out);
}

HRESULT WINAPI device_create_offscreen_plain_surface_ex(IDirect3DDevice9Ex *iface, UINT width, UINT height,
                                                        D3DFORMAT format, D3DPOOL pool, IDirect3DSurface9 **out,
                                                        HANDLE *shared, DWORD usage)
{
    Device *device = device_from(iface);
    ENTER(device, "CreateOffscreenPlainSurfaceEx");
    const TextureDesc desc = {D3DRTYPE_SURFACE, width, height, 1, 1, 0, format, pool};
    return create_surface(device, desc, usage, shared, out);
}
