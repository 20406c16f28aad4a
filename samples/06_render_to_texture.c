/* Lesson 6: rendering to a texture.
 *
 * A texture made with D3DUSAGE_RENDERTARGET has a surface that can stand in for the back buffer. A teapot is drawn
 * into one, which then covers the faces of a cube. D3DUSAGE_AUTOGENMIPMAP keeps its mip levels up to date. */
#include "common/sample.h"

enum { SIDE = 256 };

typedef struct Target {
    IDirect3DSurface9 *colour, *depth;
} Target;

static IDirect3DTexture9 *picture;
static Target picture_target, screen;
static ID3DXMesh *teapot;

static void setup(void)
{
    CHECK(IDirect3DDevice9_CreateTexture(device, SIDE, SIDE, 0, D3DUSAGE_RENDERTARGET | D3DUSAGE_AUTOGENMIPMAP,
                                         D3DFMT_X8R8G8B8, D3DPOOL_DEFAULT, &picture, nullptr));
    CHECK(IDirect3DTexture9_GetSurfaceLevel(picture, 0, &picture_target.colour));
    /* The screen's depth buffer is multisampled and a texture never is, so the texture needs its own. */
    CHECK(IDirect3DDevice9_CreateDepthStencilSurface(device, SIDE, SIDE, D3DFMT_D24S8, D3DMULTISAMPLE_NONE, 0, TRUE,
                                                     &picture_target.depth, nullptr));
    CHECK(IDirect3DDevice9_GetRenderTarget(device, 0, &screen.colour));
    CHECK(IDirect3DDevice9_GetDepthStencilSurface(device, &screen.depth));
    CHECK(D3DXCreateTeapot(device, &teapot, nullptr));
    void *const objects[] = {picture, picture_target.colour, picture_target.depth, screen.colour, screen.depth, teapot};
    for (size_t i = 0; i < ARRAYSIZE(objects); i++)
        release_at_end(objects[i]);

    set_daylight();
    IDirect3DDevice9_SetSamplerState(device, 0, D3DSAMP_MAGFILTER, D3DTEXF_LINEAR);
    IDirect3DDevice9_SetSamplerState(device, 0, D3DSAMP_MINFILTER, D3DTEXF_LINEAR);
    IDirect3DDevice9_SetSamplerState(device, 0, D3DSAMP_MIPFILTER, D3DTEXF_LINEAR);
}

/* Setting a target also sets the viewport to the whole of it. */
static void draw_into(Target target, D3DCOLOR background)
{
    CHECK(IDirect3DDevice9_SetRenderTarget(device, 0, target.colour));
    CHECK(IDirect3DDevice9_SetDepthStencilSurface(device, target.depth));
    clear(background);
}

static void draw_cube(float x, float z, float turn)
{
    /* A position, a normal and texture coordinates. */
    static const float face[4][8] = {{-1, 1, -1, 0, 0, -1, 0, 0},
                                     {1, 1, -1, 0, 0, -1, 1, 0},
                                     {-1, -1, -1, 0, 0, -1, 0, 1},
                                     {1, -1, -1, 0, 0, -1, 1, 1}};
    IDirect3DDevice9_SetFVF(device, D3DFVF_XYZ | D3DFVF_NORMAL | D3DFVF_TEX1);
    for (int side = 0; side < 5; side++) {
        D3DXMATRIX tilt;
        place(x, 0, z, turn + (float)side * D3DX_PI / 2);
        IDirect3DDevice9_MultiplyTransform(device, D3DTS_WORLD, D3DXMatrixRotationX(&tilt, side < 4 ? 0 : D3DX_PI / 2));
        CHECK(IDirect3DDevice9_DrawPrimitiveUP(device, D3DPT_TRIANGLESTRIP, 2, face, sizeof face[0]));
    }
}

static void draw(float seconds)
{
    draw_into(picture_target, 0xfff0e8d8);
    IDirect3DDevice9_SetTexture(device, 0, nullptr);
    look_at((D3DXVECTOR3){0, 2, -5}, (D3DXVECTOR3){0, 0, 0});
    place(0, 0, 0, 0.4f + 2 * seconds);
    set_material(0.9f, 0.25f, 0.12f);
    CHECK(ID3DXMesh_DrawSubset(teapot, 0));

    draw_into(screen, 0xff1c2a40);
    IDirect3DDevice9_SetTexture(device, 0, (IDirect3DBaseTexture9 *)picture);
    look_at((D3DXVECTOR3){0, 2.8f, -5.6f}, (D3DXVECTOR3){0, 0.1f, 0});
    set_material(1.3f, 1.3f, 1.3f);
    draw_cube(0, 0, 0.55f + seconds / 2);
    draw_cube(-4, 3.5f, -0.3f - seconds / 3);
    draw_cube(4, 3.5f, 1.2f - seconds / 3);
}

const Sample sample = {"06_render_to_texture", .setup = setup, .draw = draw};
