/* The device, the sheet and its hash. */
#include "tests/golden/studio.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "raster/base/array.h"
#include "raster/base/hash.h"

IDirect3DDevice9 *device;

static IDirect3DStateBlock9 *start_state;
static IDirect3DSurface9 *sheet, *sheet_depth;
static ARRAY(IUnknown *) kept;
static RECT cell_rect;
static uint64_t hash;

void studio_check(HRESULT result, const char *call, const char *file, int line)
{
    if (FAILED(result)) {
        fprintf(stderr, "%s:%d: %s gave 0x%08x\n", file, line, call, (unsigned)result);
        exit(2);
    }
}

DWORD bits_of(float value)
{
    DWORD bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static void set_start_state(void)
{
    D3DXMATRIX matrix;
    D3DXMatrixLookAtLH(&matrix, &(D3DXVECTOR3){0, 1.3f, -3}, &(D3DXVECTOR3){0, 0, 0}, &(D3DXVECTOR3){0, 1, 0});
    DEVICE(SetTransform, D3DTS_VIEW, &matrix);
    DEVICE(SetTransform, D3DTS_PROJECTION, D3DXMatrixPerspectiveFovLH(&matrix, 0.95f, 4.0f / 3, 1, 60));
    place(0, 0, 0, 1, 0.4f);

    const D3DCOLORVALUE warm = {1, 0.9f, 0.7f, 1}, dim = {0.2f, 0.2f, 0.3f, 1};
    DEVICE(SetMaterial, &(D3DMATERIAL9){.Diffuse = warm, .Ambient = warm, .Specular = warm, .Power = 12});
    DEVICE(SetLight, 0, &(D3DLIGHT9){D3DLIGHT_DIRECTIONAL, warm, warm, dim, .Direction = {1, -2, 2}});
    DEVICE(LightEnable, 0, TRUE);
    for (DWORD light = 1; light < 8; light++)
        DEVICE(LightEnable, light, FALSE);
    RENDER(LIGHTING, FALSE);
    RENDER(ZENABLE, TRUE);
    for (DWORD sampler = 0; sampler < 16; sampler++)
        for (DWORD filter = D3DSAMP_MAGFILTER; filter <= D3DSAMP_MIPFILTER; filter++)
            DEVICE(SetSamplerState, sampler, filter, D3DTEXF_LINEAR);
    DEVICE(SetFVF, VERTEX_FVF);
}

void studio_open(void)
{
    D3DPRESENT_PARAMETERS parameters = {
        .BackBufferWidth = 1,
        .BackBufferHeight = 1,
        .BackBufferFormat = D3DFMT_A8R8G8B8,
        .SwapEffect = D3DSWAPEFFECT_COPY,
        .Windowed = TRUE,
    };
    IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    CHECK(direct3d ? S_OK : E_OUTOFMEMORY);
    CALL(direct3d, CreateDevice, 0, D3DDEVTYPE_HAL, nullptr, D3DCREATE_HARDWARE_VERTEXPROCESSING, &parameters, &device);
    CALL(direct3d, Release);
    use_palette();
    set_start_state();
    DEVICE(CreateStateBlock, D3DSBT_ALL, &start_state);
}

void studio_close(void)
{
    CALL(start_state, Release);
    CHECK(IDirect3DDevice9_Release(device) == 0 ? S_OK : E_FAIL);
    array_free(&kept);
}

void *studio_keep(void *object)
{
    CHECK(array_push(&kept, object) ? S_OK : E_OUTOFMEMORY);
    return object;
}

static void release_kept(void)
{
    for (; kept.count; kept.count--)
        CALL(kept.items[kept.count - 1], Release);
}

void studio_note(const void *bytes, size_t size)
{
    hash = hash_bytes(bytes, size, hash);
}

void studio_note_surface(IDirect3DSurface9 *surface)
{
    D3DSURFACE_DESC desc;
    D3DLOCKED_RECT locked;
    IDirect3DSurface9 *copy = nullptr;
    CALL(surface, GetDesc, &desc);
    DEVICE(CreateRenderTarget, desc.Width, desc.Height, desc.Format, D3DMULTISAMPLE_NONE, 0, TRUE, &copy, nullptr);
    DEVICE(StretchRect, surface, nullptr, copy, nullptr, D3DTEXF_NONE);
    CALL(copy, LockRect, &locked, nullptr, D3DLOCK_READONLY);
    studio_note(locked.pBits, (size_t)locked.Pitch * desc.Height);
    CALL(copy, UnlockRect);
    CALL(copy, Release);
}

RECT studio_cell(void)
{
    return cell_rect;
}

void studio_reset(void)
{
    for (DWORD i = 1; i < 4; i++)
        DEVICE(SetRenderTarget, i, nullptr);
    DEVICE(SetRenderTarget, 0, sheet);
    DEVICE(SetDepthStencilSurface, sheet_depth);

    /* These two switches outlast the values that carry them. */
    RENDER(POINTSIZE, FOURCC("A2M0"));
    for (DWORD sampler = 0; sampler < 4; sampler++)
        SAMPLER(sampler, MIPMAPLODBIAS, FOURCC("GET1"));
    CALL(start_state, Apply);
    DEVICE(SetViewport, &(D3DVIEWPORT9){cell_rect.left, cell_rect.top, CELL_WIDTH, CELL_HEIGHT, 0, 1});
}

static void clear(D3DFORMAT depth_format)
{
    bool stencil = depth_format == D3DFMT_D24S8 || depth_format == D3DFMT_D24FS8 || depth_format == D3DFMT_D15S1 ||
                   depth_format == D3DFMT_D24X4S4;
    DEVICE(Clear, 0, nullptr, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER | (stencil ? D3DCLEAR_STENCIL : 0), 0xff283850, 1, 0);
}

IDirect3DSurface9 *studio_offscreen(D3DFORMAT format, D3DFORMAT depth_format, D3DMULTISAMPLE_TYPE samples)
{
    IDirect3DSurface9 *target = nullptr, *depth = nullptr;
    DEVICE(CreateRenderTarget, CELL_WIDTH, CELL_HEIGHT, format, samples, 0, FALSE, &target, nullptr);
    DEVICE(CreateDepthStencilSurface, CELL_WIDTH, CELL_HEIGHT, depth_format, samples, 0, FALSE, &depth, nullptr);
    DEVICE(SetRenderTarget, 0, studio_keep(target));
    DEVICE(SetDepthStencilSurface, studio_keep(depth));
    clear(depth_format);
    return target;
}

void studio_show(IDirect3DSurface9 *target)
{
    D3DSURFACE_DESC desc;
    CALL(target, GetDesc, &desc);
    studio_reset();
    studio_note_surface(target);
    IDirect3DTexture9 *texture = make_drawn_texture(desc.Format, D3DUSAGE_RENDERTARGET);
    DEVICE(StretchRect, target, nullptr, top_level(texture), nullptr, D3DTEXF_NONE);
    DEVICE(SetTexture, 0, (IDirect3DBaseTexture9 *)texture);
    SAMPLER(0, MINFILTER, D3DTEXF_POINT);
    SAMPLER(0, MAGFILTER, D3DTEXF_POINT);
    draw_card(0, 1);
}

/* Without its alpha, which viewers would show as holes. */
static void save_sheet(UINT width, UINT height, const char *path)
{
    IDirect3DSurface9 *opaque = nullptr;
    DEVICE(CreateRenderTarget, width, height, D3DFMT_X8R8G8B8, D3DMULTISAMPLE_NONE, 0, TRUE, &opaque, nullptr);
    DEVICE(StretchRect, sheet, nullptr, opaque, nullptr, D3DTEXF_NONE);
    CHECK(D3DXSaveSurfaceToFileA(path, D3DXIFF_PNG, opaque, nullptr, nullptr));
    CALL(opaque, Release);
}

uint64_t studio_shoot(void (*draw)(int cell), int first, int cells, const char *path)
{
    const UINT width = CELL_WIDTH * MIN(cells, SHEET_COLUMNS), height = CELL_HEIGHT * DIVIDE_UP(cells, SHEET_COLUMNS);
    DEVICE(CreateRenderTarget, width, height, D3DFMT_A8R8G8B8, D3DMULTISAMPLE_NONE, 0, FALSE, &sheet, nullptr);
    DEVICE(CreateDepthStencilSurface, width, height, D3DFMT_D24S8, D3DMULTISAMPLE_NONE, 0, FALSE, &sheet_depth,
           nullptr);
    hash = 0;

    DEVICE(BeginScene);
    for (int i = 0; i < cells; i++) {
        const int left = i % SHEET_COLUMNS * CELL_WIDTH, top = i / SHEET_COLUMNS * CELL_HEIGHT;
        cell_rect = (RECT){left, top, left + CELL_WIDTH, top + CELL_HEIGHT};
        studio_reset();
        clear(D3DFMT_D24S8);
        draw(first + i);
        release_kept();
    }
    DEVICE(EndScene);

    studio_note_surface(sheet);
    if (path)
        save_sheet(width, height, path);
    CALL(sheet, Release);
    CALL(sheet_depth, Release);
    return hash;
}
