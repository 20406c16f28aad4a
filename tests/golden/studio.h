/* What the golden scenes draw with: one headless device, a few shapes and textures, and a running hash.
 *
 * A scene is a sheet of cells. Each cell starts from the same state, and what it creates is released when it ends.
 * Scenes compute only with exactly rounded arithmetic, so that their inputs are the same bits on every machine.
 * A call that fails ends the program. */
#pragma once

#include <d3dx9.h>
#include <stdint.h>

#include "raster/base/macros.h"

/* No multiple of a tile, so that cells meet the tiles' edges in many ways. */
enum { CELL_WIDTH = 100, CELL_HEIGHT = 75, SHEET_COLUMNS = 6 };

typedef struct Scene {
    const char *name;
    int cells;
    void (*draw)(int cell);
} Scene;

/* Each list ends with an empty scene. */
extern const Scene fixed_function_scenes[], geometry_scenes[], texture_scenes[], target_scenes[], shader_scenes[];

/* Draws one cell of random state and geometry. */
void random_scene(int seed);

extern IDirect3DDevice9 *device;

void studio_check(HRESULT result, const char *call, const char *file, int line);
#define CHECK(call) studio_check(call, #call, __FILE__, __LINE__)
#define CALL(object, method, ...) CHECK((object)->lpVtbl->method(object, ##__VA_ARGS__))
#define DEVICE(...) CALL(device, __VA_ARGS__)
#define RENDER(name, value) DEVICE(SetRenderState, D3DRS_##name, value)
#define RENDER_FLOAT(name, value) RENDER(name, bits_of(value))
#define STAGE(stage, name, value) DEVICE(SetTextureStageState, stage, D3DTSS_##name, value)
#define SAMPLER(sampler, name, value) DEVICE(SetSamplerState, sampler, D3DSAMP_##name, value)
#define ELEMENT(stream, offset, type, usage, index) {stream, offset, D3DDECLTYPE_##type, 0, D3DDECLUSAGE_##usage, index}
#define FOURCC(text) MAKEFOURCC((text)[0], (text)[1], (text)[2], (text)[3])

DWORD bits_of(float value);

void studio_open(void);
void studio_close(void);

/* Draws `cells` cells numbered from `first`, saves the sheet unless `path` is null, and returns its hash. */
uint64_t studio_shoot(void (*draw)(int cell), int first, int cells, const char *path);

/* Takes over a reference until the cell ends, and returns the object. */
void *studio_keep(void *object);

/* These add results that the picture does not show in full to the hash. */
void studio_note(const void *bytes, size_t size);
void studio_note_surface(IDirect3DSurface9 *surface);

/* Returns to the state that every cell starts with: its part of the sheet as the target, the camera, one light, no
 * lighting, linear filters, and the camera's matrix in the vertex constants 0 to 3. */
void studio_reset(void);

/* Binds a cleared target of a cell's size, and returns it. */
IDirect3DSurface9 *studio_offscreen(D3DFORMAT format, D3DFORMAT depth_format, D3DMULTISAMPLE_TYPE samples);

/* Adds a target's own bytes to the hash, and shows it in the cell. Resets the state. */
void studio_show(IDirect3DSurface9 *target);

/* The cell's place on the sheet. */
RECT studio_cell(void);

/* ---- props.c ---- */

typedef struct Vertex {
    D3DXVECTOR3 position, normal;
    D3DCOLOR diffuse, specular;
    float u, v;
    D3DXVECTOR3 direction;
} Vertex;
#define VERTEX_FVF \
    (D3DFVF_XYZ | D3DFVF_NORMAL | D3DFVF_DIFFUSE | D3DFVF_SPECULAR | D3DFVF_TEX2 | D3DFVF_TEXCOORDSIZE3(1))

enum { RING_SIDE = 17, RING_VERTICES = RING_SIDE * RING_SIDE, RING_TRIANGLES = 2 * (RING_SIDE - 1) * (RING_SIDE - 1) };

/* A torus about the origin, coloured and half transparent. bind_ring sets its format, stream and indices. */
const Vertex *ring_vertices(void);
void bind_ring(void);
void draw_bound_ring(void);
void draw_ring(void);

/* A plane from behind the camera to the horizon, cutting through the ring. */
void draw_floor(void);

/* Fills the viewport, with coordinates from `low` to `high`. */
void draw_card(float low, float high);

/* Sets the world matrix, and the whole transform as the vertex constants 0 to 3. */
void place(float x, float y, float z, float scale, float turn);

/* These objects are kept. */
IDirect3DVertexBuffer9 *make_vertices(const void *data, UINT size);
IDirect3DIndexBuffer9 *make_indices(const void *data, UINT size, D3DFORMAT format);
IDirect3DBaseTexture9 *make_texture(D3DFORMAT format, UINT width, UINT height);
IDirect3DBaseTexture9 *make_cube(D3DFORMAT format, UINT side);
IDirect3DBaseTexture9 *make_volume(D3DFORMAT format, UINT side);
IDirect3DTexture9 *make_drawn_texture(D3DFORMAT format, DWORD usage);
IDirect3DSurface9 *top_level(IDirect3DTexture9 *texture);

/* Loads the test pattern; each `variant` has other colours. */
void paint_surface(IDirect3DSurface9 *surface, int variant);

void set_bump_matrix(DWORD stage);
void use_pattern(DWORD sampler);
void use_palette(void);
void use_declaration(const D3DVERTEXELEMENT9 *elements);
void use_shader(const char *assembly);

/* Every format that can be sampled, and every one that can be drawn to. */
enum { TEXTURE_FORMATS = 46, TARGET_FORMATS = 21, DEPTH_FORMATS = 8 };
extern const D3DFORMAT colour_formats[TEXTURE_FORMATS]; /* the targets come first */
extern const D3DFORMAT depth_formats[DEPTH_FORMATS];
