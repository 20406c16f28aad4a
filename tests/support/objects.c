#include "tests/support/objects.h"

#include <stdio.h>
#include <string.h>

ULONG references_of(void *object)
{
    TRY_CALL((IUnknown *)object, AddRef);
    return release(object);
}

ULONG release(void *object)
{
    return TRY_CALL((IUnknown *)object, Release);
}

/* ---- The log ---- */

static char log_text[1 << 16];

static void hear(void *context, Soft9LogLevel level, const char *line)
{
    const size_t length = strlen(log_text);
    (void)snprintf(log_text + length, sizeof log_text - length, "%s\n", line);
}

void listen_to_log(Soft9LogLevel level)
{
    log_text[0] = '\0';
    soft9_set_log_callback(hear, nullptr, level);
}

const char *heard(void)
{
    return log_text;
}

void assert_heard(const char *words)
{
    if (!strstr(log_text, words))
        fail_msg("the log lacks \"%s\":\n%s", words, log_text);
}

void check_rejection(HRESULT actual, HRESULT expected, const char *words, const char *file, int line)
{
    if (actual != expected || !strstr(log_text, words) || strchr(log_text, '\n') != strrchr(log_text, '\n'))
        fail_msg("%s:%d: wanted 0x%08x and one line with \"%s\", but got 0x%08x and:\n%s", file, line,
                 (unsigned)expected, words, (unsigned)actual, log_text);
}

/* ---- Devices ---- */

D3DPRESENT_PARAMETERS windowed(UINT width, UINT height)
{
    return (D3DPRESENT_PARAMETERS){width, height, D3DFMT_A8R8G8B8, .SwapEffect = D3DSWAPEFFECT_DISCARD,
                                   .Windowed = TRUE};
}

HRESULT try_device(IDirect3D9 *direct3d, DWORD behavior, D3DPRESENT_PARAMETERS *parameters, IDirect3DDevice9 **device)
{
    return TRY_CALL(direct3d, CreateDevice, 0, D3DDEVTYPE_HAL, nullptr, behavior | D3DCREATE_HARDWARE_VERTEXPROCESSING,
                    parameters, device);
}

void open_canvas(void *direct3d, D3DPRESENT_PARAMETERS parameters)
{
    assert_int_equal(canvas_teardown(nullptr), 0);
    assert_ok(try_device(direct3d, 0, &parameters, &canvas));
    release(direct3d);
}

/* ---- Resources of the canvas ---- */

IDirect3DTexture9 *make_texture(UINT width, UINT height, UINT levels, DWORD usage, D3DFORMAT format, D3DPOOL pool)
{
    IDirect3DTexture9 *texture = nullptr;
    DEVICE(CreateTexture, width, height, levels, usage, format, pool, &texture, nullptr);
    return canvas_keep(texture);
}

IDirect3DSurface9 *make_plain(UINT width, UINT height, D3DFORMAT format, D3DPOOL pool)
{
    IDirect3DSurface9 *surface = nullptr;
    DEVICE(CreateOffscreenPlainSurface, width, height, format, pool, &surface, nullptr);
    return canvas_keep(surface);
}

IDirect3DSurface9 *level_of(IDirect3DTexture9 *texture, UINT level)
{
    IDirect3DSurface9 *surface = nullptr;
    CALL(texture, GetSurfaceLevel, level, &surface);
    return canvas_keep(surface);
}

IDirect3DSurface9 *back_buffer(UINT index)
{
    IDirect3DSurface9 *surface = nullptr;
    DEVICE(GetBackBuffer, 0, index, D3DBACKBUFFER_TYPE_MONO, &surface);
    return canvas_keep(surface);
}

D3DSURFACE_DESC desc_of(IDirect3DSurface9 *surface)
{
    D3DSURFACE_DESC desc = {};
    CALL(surface, GetDesc, &desc);
    return desc;
}

void paint(IDirect3DSurface9 *surface, const RECT *rect, DWORD flags, D3DCOLOR colour)
{
    const D3DSURFACE_DESC desc = desc_of(surface);
    const RECT area = rect ? *rect : (RECT){0, 0, (LONG)desc.Width, (LONG)desc.Height};
    D3DLOCKED_RECT locked = {};
    CALL(surface, LockRect, &locked, rect, flags);
    for (ptrdiff_t y = 0; y < area.bottom - area.top; y++) {
        for (int x = 0; x < area.right - area.left; x++)
            ((D3DCOLOR *)((char *)locked.pBits + y * locked.Pitch))[x] = colour;
    }
    CALL(surface, UnlockRect);
}

D3DCOLOR pixel_of(IDirect3DSurface9 *surface, int x, int y)
{
    const D3DSURFACE_DESC desc = desc_of(surface);
    IDirect3DSurface9 *readable = surface;
    if (desc.Pool == D3DPOOL_DEFAULT) {
        IDirect3DDevice9 *device = nullptr;
        CALL(surface, GetDevice, &device);
        CALL(device, CreateOffscreenPlainSurface, desc.Width, desc.Height, desc.Format, D3DPOOL_SYSTEMMEM, &readable,
             nullptr);
        CALL(device, GetRenderTargetData, surface, readable);
        release(device);
    }

    D3DLOCKED_RECT locked = {};
    CALL(readable, LockRect, &locked, &(RECT){x, y, x + 1, y + 1}, D3DLOCK_READONLY);
    const D3DCOLOR colour = *(D3DCOLOR *)locked.pBits;
    CALL(readable, UnlockRect);
    if (readable != surface)
        release(readable);
    return colour;
}

void draw_texture(void *texture)
{
    DEVICE(SetTexture, 0, texture);
    canvas_fill(0, WHITE);
}
