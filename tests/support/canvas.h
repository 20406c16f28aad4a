/* A small headless device to draw on, with short forms of the calls that drawing tests make all the time.
 * Every helper fails the running test when a call fails. */
#pragma once

#include <d3d9.h>

#include "tests/support/test.h"

enum { CANVAS_SIDE = 64 };

#define BLACK 0xff000000u
#define WHITE 0xffffffffu
#define RED 0xffff0000u
#define GREEN 0xff00ff00u
#define BLUE 0xff0000ffu

/* A8R8G8B8 with D24S8, cleared to black, a depth of 1 and a stencil of 0. Every state has its default. */
extern IDirect3DDevice9 *canvas;

/* Opens `canvas` with these D3DCREATE_ flags, closing the one before. */
void canvas_open(DWORD behavior);

/* cmocka fixtures. The teardown fails when the test leaked a reference; it releases the objects given to canvas_keep.
 */
int canvas_setup(void **state);
int canvas_teardown(void **state);
#define CANVAS_TEST(function) cmocka_unit_test_setup_teardown(function, canvas_setup, canvas_teardown)

/* Takes over one reference to a COM object until the test ends, and returns the object. */
void *canvas_keep(void *object);

/* TRY_DEVICE has the call's HRESULT as its value. DEVICE expects success. */
#define TRY_DEVICE(method, ...) canvas->lpVtbl->method(canvas, ##__VA_ARGS__)
#define DEVICE(...) assert_ok(TRY_DEVICE(__VA_ARGS__))
#define assert_invalid(...) assert_hr(TRY_DEVICE(__VA_ARGS__), D3DERR_INVALIDCALL)

#define SET_RENDER(name, value) DEVICE(SetRenderState, D3DRS_##name, value)
#define SET_STAGE(stage, name, value) DEVICE(SetTextureStageState, stage, D3DTSS_##name, value)
#define SET_SAMPLER(sampler, name, value) DEVICE(SetSamplerState, sampler, D3DSAMP_##name, value)

DWORD canvas_render_state(DWORD type);
DWORD canvas_stage_state(DWORD stage, DWORD type);
DWORD canvas_sampler_state(DWORD sampler, DWORD type);

DWORD float_bits(float value);

#define ELEMENT(stream, offset, type, usage, index) {stream, offset, D3DDECLTYPE_##type, 0, D3DDECLUSAGE_##usage, index}

typedef struct ScreenVertex {
    float x, y, z, rhw;
    D3DCOLOR colour;
    float u, v;
} ScreenVertex;
#define SCREEN_FVF (D3DFVF_XYZRHW | D3DFVF_DIFFUSE | D3DFVF_TEX1)

/* Draws exactly these pixels, clockwise, with texture coordinates from 0 to 1. Sets the FVF. */
void canvas_rect(int left, int top, int right, int bottom, float z, D3DCOLOR colour);
void canvas_fill(float z, D3DCOLOR colour);

/* These objects are kept. The textures are managed and A8R8G8B8, of one level; the buffers are managed. */
IDirect3DBaseTexture9 *canvas_texture(UINT width, UINT height, const D3DCOLOR *texels);
IDirect3DVertexBuffer9 *canvas_vertices(const void *data, UINT size);
IDirect3DIndexBuffer9 *canvas_indices(const void *data, UINT size, D3DFORMAT format);
IDirect3DVertexDeclaration9 *canvas_declaration(const D3DVERTEXELEMENT9 *elements);
IDirect3DSurface9 *canvas_target(UINT side, D3DFORMAT format, D3DMULTISAMPLE_TYPE samples);
IDirect3DSurface9 *canvas_depth(UINT side, D3DFORMAT format, D3DMULTISAMPLE_TYPE samples);

/* Binds a new target and depth buffer like the first ones, but with these samples, and clears them. */
void canvas_use_samples(D3DMULTISAMPLE_TYPE samples);

/* These assemble a shader and bind it. */
void canvas_vertex_shader(const char *source);
void canvas_pixel_shader(const char *source);

/* Clears the colour to black, the depth to 1 and the stencil to 0. */
void canvas_clear(void);

/* Reads the first render target, which is stretched over the canvas's size if it has another. */
D3DCOLOR canvas_pixel(int x, int y);
int canvas_count(D3DCOLOR colour);

bool colours_match(D3DCOLOR actual, D3DCOLOR expected, int tolerance);
#define assert_pixel(x, y, expected) assert_int_equal(canvas_pixel(x, y), (D3DCOLOR)(expected))
#define assert_pixel_near(x, y, expected, tolerance) assert_true(colours_match(canvas_pixel(x, y), expected, tolerance))
