/* Lesson 7: the stencil buffer.
 *
 * The stencil holds a small number for each pixel, which a draw can test and change. The mirror marks its pixels with
 * 1, and the upside-down teapot is drawn only there. The flattened teapot that makes the shadow covers a pixel many
 * times, so it raises the mark as it goes, and darkens each pixel once. */
#include "common/sample.h"

static ID3DXMesh *teapot, *mirror;

static void setup(void)
{
    CHECK(D3DXCreateTeapot(device, &teapot, nullptr));
    CHECK(D3DXCreatePolygon(device, 2.2f, 8, &mirror, nullptr));
    release_at_end(teapot);
    release_at_end(mirror);
    set_daylight();
    IDirect3DDevice9_SetRenderState(device, D3DRS_STENCILREF, 1);
    IDirect3DDevice9_SetRenderState(device, D3DRS_SRCBLEND, D3DBLEND_SRCALPHA);
    IDirect3DDevice9_SetRenderState(device, D3DRS_DESTBLEND, D3DBLEND_INVSRCALPHA);
    /* A reflection turns triangles inside out. */
    IDirect3DDevice9_SetRenderState(device, D3DRS_CULLMODE, D3DCULL_NONE);
}

static void set_stencil(D3DCMPFUNC test, D3DSTENCILOP on_pass)
{
    IDirect3DDevice9_SetRenderState(device, D3DRS_STENCILENABLE, TRUE);
    IDirect3DDevice9_SetRenderState(device, D3DRS_STENCILFUNC, test);
    IDirect3DDevice9_SetRenderState(device, D3DRS_STENCILPASS, on_pass);
}

static void draw_teapot(float turn, const D3DXMATRIX *afterwards)
{
    D3DXMATRIX world = place(0, 1, 0.4f, turn);
    if (afterwards)
        IDirect3DDevice9_SetTransform(device, D3DTS_WORLD, D3DXMatrixMultiply(&world, &world, afterwards));
    CHECK(ID3DXMesh_DrawSubset(teapot, 0));
}

static void draw_mirror(void)
{
    D3DXMATRIX flat;
    IDirect3DDevice9_SetTransform(device, D3DTS_WORLD, D3DXMatrixRotationX(&flat, -D3DX_PI / 2));
    CHECK(ID3DXMesh_DrawSubset(mirror, 0));
}

/* A flat, see-through colour that ignores depth; or, with no opacity, back to solid drawing. */
static void set_glaze(float red, float green, float blue, float opacity)
{
    IDirect3DDevice9_SetMaterial(device, (&(D3DMATERIAL9){.Diffuse.a = opacity, .Emissive = {red, green, blue}}));
    IDirect3DDevice9_SetRenderState(device, D3DRS_ALPHABLENDENABLE, opacity > 0);
    IDirect3DDevice9_SetRenderState(device, D3DRS_ZENABLE, opacity == 0);
}

static void set_solid(void)
{
    set_glaze(0, 0, 0, 0);
    set_material(1, 0.62f, 0.15f);
}

static void draw(float seconds)
{
    const D3DXPLANE ground = {0, 1, 0, 0};
    const D3DXVECTOR4 towards_sun = {-1, 2, -0.2f, 0};
    const float turn = 0.3f + seconds;
    D3DXMATRIX reflection, shadow;
    clear(0xff181c28);
    look_at((D3DXVECTOR3){0, 2.9f, -6.6f}, (D3DXVECTOR3){0, 0.25f, 0});

    set_stencil(D3DCMP_ALWAYS, D3DSTENCILOP_REPLACE);
    set_glaze(0.2f, 0.35f, 0.5f, 1);
    draw_mirror();

    set_stencil(D3DCMP_EQUAL, D3DSTENCILOP_KEEP);
    set_solid();
    draw_teapot(turn, D3DXMatrixReflect(&reflection, &ground));
    set_glaze(0.5f, 0.7f, 0.85f, 0.4f);
    draw_mirror();

    set_stencil(D3DCMP_EQUAL, D3DSTENCILOP_INCR);
    set_glaze(0, 0, 0.05f, 0.4f);
    draw_teapot(turn, D3DXMatrixShadow(&shadow, &towards_sun, &ground));

    IDirect3DDevice9_SetRenderState(device, D3DRS_STENCILENABLE, FALSE);
    set_solid();
    draw_teapot(turn, nullptr);
}

const Sample sample = {"07_stencil", .setup = setup, .draw = draw};
