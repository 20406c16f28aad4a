/* Drawing textured quads through the fixed pipeline, and leaving the application's states as they were.
 *
 * Quads are drawn from user memory, so a painter owns nothing but one state block. */
#pragma once

#include "d3dx/draw/helper.h"

typedef struct {
    D3DXVECTOR3 position;
    D3DCOLOR colour;
    float u, v;
} QuadVertex;

/* The corners go round it. */
typedef struct {
    QuadVertex corners[4];
} Quad;

/* A zeroed one is ready. */
typedef struct {
    IDirect3DStateBlock9 *saved;
} Painter;

/* Remembers every state that the functions below change. */
HRESULT painter_save(Painter *painter, IDirect3DDevice9 *device);
HRESULT painter_restore(const Painter *painter);
/* Lets go of the device's objects, as Reset requires. */
void painter_forget(Painter *painter);

/* The states that ID3DXSprite::Begin documents. Depth and scissor states stay the application's. */
void painter_set_states(IDirect3DDevice9 *device, bool blend);
/* Makes x and y the target's pixels. Pixel (0, 0) has its centre at (`centre`, `centre`). */
void painter_set_screen_space(IDirect3DDevice9 *device, float centre, bool z_in_viewport_range);

/* The texture may be null. */
HRESULT painter_draw(IDirect3DDevice9 *device, IDirect3DTexture9 *texture, const Quad *quads, size_t count);
