/* Lesson 1: a triangle.
 *
 * The vertex format (FVF) says what each vertex holds. XYZRHW positions are already in pixels, so they skip the
 * transforms and the lights. Triangles are drawn if their corners run clockwise on the screen. */
#include "common/sample.h"

typedef struct Vertex {
    float x, y, z, rhw;
    D3DCOLOR colour;
} Vertex;

static void draw(float seconds)
{
    static const D3DCOLOR colours[3] = {0xffff3040, 0xff30e070, 0xff3070ff};
    Vertex corners[3];
    for (int i = 0; i < 3; i++) {
        D3DXVECTOR2 direction = on_circle(seconds + (float)i * 2 * D3DX_PI / 3);
        corners[i] = (Vertex){320 + 170 * direction.y, 205 - 170 * direction.x, 0.5f, 1, colours[i]};
    }

    clear(0xff14161e);
    IDirect3DDevice9_SetFVF(device, D3DFVF_XYZRHW | D3DFVF_DIFFUSE);
    CHECK(IDirect3DDevice9_DrawPrimitiveUP(device, D3DPT_TRIANGLELIST, 1, corners, sizeof(Vertex)));
}

const Sample sample = {"01_triangle", .draw = draw};
