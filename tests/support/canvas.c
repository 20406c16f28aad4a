#include "tests/support/canvas.h"

#include <d3dx9.h>
#include <stdlib.h>
#include <string.h>

IDirect3DDevice9 *canvas;

static IUnknown *kept[256];
static size_t kept_count;

void *canvas_keep(void *object)
{
    assert_non_null(object);
    assert_true(kept_count < sizeof kept / sizeof(void *));
    kept[kept_count++] = object;
    return object;
}

/* Returns the references to the device that are left. */
static ULONG canvas_close(void)
{
    while (kept_count) {
        IUnknown *object = kept[--kept_count];
        object->lpVtbl->Release(object);
    }
    ULONG references = canvas ? IDirect3DDevice9_Release(canvas) : 0;
    canvas = NULL;
    return references;
}

void canvas_open(DWORD behavior)
{
    D3DPRESENT_PARAMETERS parameters = {
        .BackBufferWidth = CANVAS_SIDE,
        .BackBufferHeight = CANVAS_SIDE,
        .BackBufferFormat = D3DFMT_A8R8G8B8,
        .SwapEffect = D3DSWAPEFFECT_COPY,
        .Windowed = TRUE,
        .EnableAutoDepthStencil = TRUE,
        .AutoDepthStencilFormat = D3DFMT_D24S8,
    };
    assert_int_equal(canvas_close(), 0);
    IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    assert_ok(IDirect3D9_CreateDevice(direct3d, 0, D3DDEVTYPE_HAL, NULL, behavior, &parameters, &canvas));
    IDirect3D9_Release(direct3d);
    canvas_clear();
}

void canvas_clear(void)
{
    DEVICE(Clear, 0, NULL, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER | D3DCLEAR_STENCIL, BLACK, 1, 0);
}

int canvas_setup(void **state)
{
    canvas_open(D3DCREATE_HARDWARE_VERTEXPROCESSING);
    return 0;
}

int canvas_teardown(void **state)
{
    return (int)canvas_close();
}

DWORD canvas_render_state(DWORD type)
{
    DWORD value = 0xbad;
    DEVICE(GetRenderState, type, &value);
    return value;
}

DWORD canvas_stage_state(DWORD stage, DWORD type)
{
    DWORD value = 0xbad;
    DEVICE(GetTextureStageState, stage, type, &value);
    return value;
}

DWORD canvas_sampler_state(DWORD sampler, DWORD type)
{
    DWORD value = 0xbad;
    DEVICE(GetSamplerState, sampler, type, &value);
    return value;
}

DWORD float_bits(float value)
{
    DWORD bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

void canvas_rect(int left, int top, int right, int bottom, float z, D3DCOLOR colour)
{
    const ScreenVertex corners[] = {
        {(float)left - 0.5f, (float)top - 0.5f, z, 1, colour, 0, 0},
        {(float)right - 0.5f, (float)top - 0.5f, z, 1, colour, 1, 0},
        {(float)left - 0.5f, (float)bottom - 0.5f, z, 1, colour, 0, 1},
        {(float)right - 0.5f, (float)bottom - 0.5f, z, 1, colour, 1, 1},
    };
    DEVICE(SetFVF, SCREEN_FVF);
    DEVICE(DrawPrimitiveUP, D3DPT_TRIANGLESTRIP, 2, corners, sizeof *corners);
}

void canvas_fill(float z, D3DCOLOR colour)
{
    canvas_rect(0, 0, CANVAS_SIDE, CANVAS_SIDE, z, colour);
}

IDirect3DBaseTexture9 *canvas_texture(UINT width, UINT height, const D3DCOLOR *texels)
{
    IDirect3DTexture9 *texture = NULL;
    D3DLOCKED_RECT locked;
    DEVICE(CreateTexture, width, height, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &texture, NULL);
    assert_ok(IDirect3DTexture9_LockRect(texture, 0, &locked, NULL, 0));
    memcpy(locked.pBits, texels, sizeof *texels * width * height);
    assert_ok(IDirect3DTexture9_UnlockRect(texture, 0));
    return canvas_keep(texture);
}

IDirect3DVertexBuffer9 *canvas_vertices(const void *data, UINT size)
{
    IDirect3DVertexBuffer9 *buffer = NULL;
    void *memory = NULL;
    DEVICE(CreateVertexBuffer, size, 0, 0, D3DPOOL_MANAGED, &buffer, NULL);
    assert_ok(IDirect3DVertexBuffer9_Lock(buffer, 0, 0, &memory, 0));
    memcpy(memory, data, size);
    assert_ok(IDirect3DVertexBuffer9_Unlock(buffer));
    return canvas_keep(buffer);
}

IDirect3DIndexBuffer9 *canvas_indices(const void *data, UINT size, D3DFORMAT format)
{
    IDirect3DIndexBuffer9 *buffer = NULL;
    void *memory = NULL;
    DEVICE(CreateIndexBuffer, size, 0, format, D3DPOOL_MANAGED, &buffer, NULL);
    assert_ok(IDirect3DIndexBuffer9_Lock(buffer, 0, 0, &memory, 0));
    memcpy(memory, data, size);
    assert_ok(IDirect3DIndexBuffer9_Unlock(buffer));
    return canvas_keep(buffer);
}

IDirect3DVertexDeclaration9 *canvas_declaration(const D3DVERTEXELEMENT9 *elements)
{
    IDirect3DVertexDeclaration9 *declaration = NULL;
    DEVICE(CreateVertexDeclaration, elements, &declaration);
    return canvas_keep(declaration);
}

IDirect3DSurface9 *canvas_target(UINT side, D3DFORMAT format, D3DMULTISAMPLE_TYPE samples)
{
    IDirect3DSurface9 *surface = NULL;
    DEVICE(CreateRenderTarget, side, side, format, samples, 0, FALSE, &surface, NULL);
    return canvas_keep(surface);
}

IDirect3DSurface9 *canvas_depth(UINT side, D3DFORMAT format, D3DMULTISAMPLE_TYPE samples)
{
    IDirect3DSurface9 *surface = NULL;
    DEVICE(CreateDepthStencilSurface, side, side, format, samples, 0, FALSE, &surface, NULL);
    return canvas_keep(surface);
}

void canvas_use_samples(D3DMULTISAMPLE_TYPE samples)
{
    DEVICE(SetRenderTarget, 0, canvas_target(CANVAS_SIDE, D3DFMT_A8R8G8B8, samples));
    DEVICE(SetDepthStencilSurface, canvas_depth(CANVAS_SIDE, D3DFMT_D24S8, samples));
    canvas_clear();
}

static const DWORD *assemble(const char *source)
{
    ID3DXBuffer *code = NULL;
    ID3DXBuffer *errors = NULL;
    D3DXAssembleShader(source, (UINT)strlen(source), NULL, NULL, 0, &code, &errors);
    if (errors)
        print_error("%s\n", (const char *)errors->lpVtbl->GetBufferPointer(canvas_keep(errors)));
    canvas_keep(code);
    return code->lpVtbl->GetBufferPointer(code);
}

void canvas_vertex_shader(const char *source)
{
    IDirect3DVertexShader9 *shader = NULL;
    DEVICE(CreateVertexShader, assemble(source), &shader);
    DEVICE(SetVertexShader, canvas_keep(shader));
}

void canvas_pixel_shader(const char *source)
{
    IDirect3DPixelShader9 *shader = NULL;
    DEVICE(CreatePixelShader, assemble(source), &shader);
    DEVICE(SetPixelShader, canvas_keep(shader));
}

static const D3DCOLOR *read_back(void)
{
    static D3DCOLOR pixels[CANVAS_SIDE * CANVAS_SIDE];
    IDirect3DSurface9 *target = NULL;
    IDirect3DSurface9 *copy = NULL;
    D3DLOCKED_RECT locked;
    DEVICE(GetRenderTarget, 0, &target);
    DEVICE(CreateRenderTarget, CANVAS_SIDE, CANVAS_SIDE, D3DFMT_A8R8G8B8, D3DMULTISAMPLE_NONE, 0, TRUE, &copy, NULL);
    DEVICE(StretchRect, target, NULL, copy, NULL, D3DTEXF_POINT);
    assert_ok(IDirect3DSurface9_LockRect(copy, &locked, NULL, D3DLOCK_READONLY));
    memcpy(pixels, locked.pBits, sizeof pixels);
    assert_ok(IDirect3DSurface9_UnlockRect(copy));
    IDirect3DSurface9_Release(copy);
    IDirect3DSurface9_Release(target);
    return pixels;
}

D3DCOLOR canvas_pixel(int x, int y)
{
    return read_back()[y * CANVAS_SIDE + x];
}

int canvas_count(D3DCOLOR colour)
{
    const D3DCOLOR *pixels = read_back();
    int count = 0;
    for (int i = 0; i < CANVAS_SIDE * CANVAS_SIDE; i++)
        count += pixels[i] == colour;
    return count;
}

bool colours_match(D3DCOLOR actual, D3DCOLOR expected, int tolerance)
{
    for (int shift = 0; shift < 32; shift += 8) {
        if (abs((int)(actual >> shift & 0xff) - (int)(expected >> shift & 0xff)) > tolerance) {
            print_error("got the colour %08x, not %08x\n", (unsigned)actual, (unsigned)expected);
            return false;
        }
    }
    return true;
}
