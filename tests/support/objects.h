/* Short forms for tests of devices and resources, on top of the canvas. What these make is kept until the test ends. */
#pragma once

#include <soft9.h>

#include "raster/base/macros.h"
#include "tests/support/canvas.h"

/* Any method of any object. TRY_CALL has its result as its value, and CALL expects success. */
#define TRY_CALL(object, method, ...) (object)->lpVtbl->method(object __VA_OPT__(, ) __VA_ARGS__)
#define CALL(...) assert_ok(TRY_CALL(__VA_ARGS__))

ULONG references_of(void *object);
ULONG release(void *object);

/* ---- The log ---- */

/* Starts afresh to collect the log, up to a level. */
void listen_to_log(Soft9LogLevel level);
const char *heard(void);
void assert_heard(const char *words);

/* The call fails with this result, and logs one line that has these words. */
#define assert_rejected(call, result, words) \
    (listen_to_log(SOFT9_LOG_WARN), check_rejection((HRESULT)(call), result, words, __FILE__, __LINE__))
#define assert_refused(call, words) assert_rejected(call, D3DERR_INVALIDCALL, words)
void check_rejection(HRESULT actual, HRESULT expected, const char *words, const char *file, int line);

/* ---- Devices ---- */

/* Headless, A8R8G8B8, D3DSWAPEFFECT_DISCARD, with no depth buffer. */
D3DPRESENT_PARAMETERS windowed(UINT width, UINT height);

/* The caller releases this device. */
HRESULT try_device(IDirect3D9 *direct3d, DWORD behavior, D3DPRESENT_PARAMETERS *parameters, IDirect3DDevice9 **device);

/* Replaces the canvas with a device of this Direct3D object, and releases that. */
void open_canvas(void *direct3d, D3DPRESENT_PARAMETERS parameters);

/* ---- Resources of the canvas ---- */

IDirect3DTexture9 *make_texture(UINT width, UINT height, UINT levels, DWORD usage, D3DFORMAT format, D3DPOOL pool);
IDirect3DSurface9 *make_plain(UINT width, UINT height, D3DFORMAT format, D3DPOOL pool);
IDirect3DSurface9 *level_of(IDirect3DTexture9 *texture, UINT level);
IDirect3DSurface9 *back_buffer(UINT index);
D3DSURFACE_DESC desc_of(IDirect3DSurface9 *surface);

/* Locks a rectangle of a 32-bit surface with these flags, or all of it for NULL, and fills it. */
void paint(IDirect3DSurface9 *surface, const RECT *rect, DWORD flags, D3DCOLOR colour);

/* Reads a pixel of a 32-bit surface in any pool that is not multisampled. */
D3DCOLOR pixel_of(IDirect3DSurface9 *surface, int x, int y);

/* Draws a texture over the whole canvas. */
void draw_texture(void *texture);
