/* Draws on a float target, so that a test sees exactly what a program computed. */
#pragma once

#include <d3dx9.h>

#include "raster/base/macros.h"
#include "tests/support/canvas.h"

enum { PROBE_SIDE = 16 };

typedef struct Float4 {
    float x, y, z, w;
} Float4;

/* What every corner of a drawn quad has, apart from x and y. It is zeroed before each test, with z at 0.5. */
typedef struct ProbeVertex {
    Float4 position, normal, colors[2], coordinates[4], weights, indices, second_position, size;
} ProbeVertex;
extern ProbeVertex vertex;

/* The parts of the vertex that the declaration names. */
enum {
    HAS_NORMAL = 1,
    HAS_DIFFUSE = 2,
    HAS_SPECULAR = 4,
    HAS_COORDINATES = 8,
    HAS_WEIGHTS = 16,
    HAS_INDICES = 32,
    HAS_SECOND_POSITION = 64,
    HAS_SIZE = 128,
    TRANSFORMED = 256,
    HAS_USUAL = HAS_NORMAL | HAS_DIFFUSE | HAS_SPECULAR | HAS_COORDINATES,
};
void declare(unsigned parts, unsigned coordinate_components);

/* A canvas with the float target, HAS_USUAL, and no lighting, culling or depth test. */
void probe_open(DWORD behavior);
int probe_setup(void **state);
#define PROBE_TEST(function) cmocka_unit_test_setup_teardown(function, probe_setup, canvas_teardown)

/* The caller releases it. */
ID3DXBuffer *assemble(const char *source);
const DWORD *tokens_of(ID3DXBuffer *buffer);

/* Assembles and sets both shaders. NULL means fixed function. */
void use_shaders(const char *vertex_source, const char *pixel_source);

/* A texture of floats, on a sampler that clamps. It is kept. */
IDirect3DTexture9 *bind_texels(DWORD sampler, UINT width, UINT height, const Float4 *texels);

/* 16x16, with each texel holding its own centre: (u, v, 0, 1). */
void bind_coordinate_texture(DWORD sampler);

/* Each face is one colour: (its D3DCUBEMAP_FACES, 0, 0, 1). */
void bind_face_texture(DWORD sampler);

void set_matrix(D3DTRANSFORMSTATETYPE type, const float rows[4][4]);
void set_translation(D3DTRANSFORMSTATETYPE type, float x, float y, float z);

/* Clears to (0, 0, 0, 0) and draws the square of -1..1, or the whole target if it is TRANSFORMED. */
void draw_quad(void);
void draw_vertices(D3DPRIMITIVETYPE type, UINT primitives, const ProbeVertex *vertices);

void read_target(Float4 pixels[PROBE_SIDE][PROBE_SIDE]);
Float4 pixel_at(int x, int y);

/* Equal within 1 in 10,000. It prints both when they are not. */
bool nearly(Float4 actual, Float4 expected);
#define assert_at(x, y, ...) assert_true(nearly(pixel_at(x, y), (Float4){__VA_ARGS__}))

/* Draws the quad, and checks its middle. */
#define assert_draws(...) (draw_quad(), assert_at(PROBE_SIDE / 2, PROBE_SIDE / 2, __VA_ARGS__))
