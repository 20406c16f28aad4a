/* Lesson 2: textures and filters.
 *
 * D3DX loads an image file and makes its mip levels. The same floor is then drawn four times. Top: point sampling
 * sparkles, and bilinear filtering only helps close by. Bottom: mip levels calm the distance but blur it, and
 * anisotropic filtering keeps it sharp. */
#include "common/sample.h"

typedef struct Vertex {
    float x, y, z, u, v;
} Vertex;

static IDirect3DTexture9 *tiles;

static void WINAPI paint_tile(D3DXVECTOR4 *colour, const D3DXVECTOR2 *at, const D3DXVECTOR2 *texel, void *unused)
{
    const float x = fabsf(at->x - 0.5f), y = fabsf(at->y - 0.5f);
    if (x > 0.47f || y > 0.47f)
        *colour = (D3DXVECTOR4){0.08f, 0.1f, 0.2f, 1};
    else if (x + y < 0.16f)
        *colour = (D3DXVECTOR4){0.95f, 0.55f, 0.15f, 1};
    else
        *colour = x + y < 0.42f ? (D3DXVECTOR4){0.1f, 0.4f, 0.65f, 1} : (D3DXVECTOR4){0.95f, 0.93f, 0.85f, 1};
}

static void setup(void)
{
    /* The samples bring no art, so first make a file to load. */
    IDirect3DTexture9 *art;
    CHECK(D3DXCreateTexture(device, 64, 64, 1, 0, D3DFMT_X8R8G8B8, D3DPOOL_SCRATCH, &art));
    release_at_end(art);
    CHECK(D3DXFillTexture(art, paint_tile, nullptr));
    CHECK(D3DXSaveTextureToFileA(build_path("tile.png"), D3DXIFF_PNG, (IDirect3DBaseTexture9 *)art, nullptr));

    CHECK(D3DXCreateTextureFromFileA(device, build_path("tile.png"), &tiles));
    release_at_end(tiles);
}

static void draw(float seconds)
{
    static const struct {
        D3DTEXTUREFILTERTYPE texels, levels;
    } filters[4] = {
        {D3DTEXF_POINT, D3DTEXF_NONE},
        {D3DTEXF_LINEAR, D3DTEXF_NONE},
        {D3DTEXF_LINEAR, D3DTEXF_LINEAR},
        {D3DTEXF_ANISOTROPIC, D3DTEXF_LINEAR},
    };
    /* Coordinates beyond 1 repeat the texture. */
    static const Vertex floor[4] = {
        {-80, 0, 80, 0, 0}, {80, 0, 80, 160, 0}, {-80, 0, -80, 0, 160}, {80, 0, -80, 160, 160}};

    IDirect3DDevice9_SetViewport(device, (&(D3DVIEWPORT9){0, 0, 640, 360, 0, 1}));
    clear(0xff14161e);
    IDirect3DDevice9_SetRenderState(device, D3DRS_LIGHTING, FALSE);
    IDirect3DDevice9_SetFVF(device, D3DFVF_XYZ | D3DFVF_TEX1);
    IDirect3DDevice9_SetTexture(device, 0, (IDirect3DBaseTexture9 *)tiles);
    IDirect3DDevice9_SetSamplerState(device, 0, D3DSAMP_MAXANISOTROPY, 16);
    place(0, 0, 0, 0.35f + seconds / 20);

    for (DWORD i = 0; i < 4; i++) {
        IDirect3DDevice9_SetViewport(device, (&(D3DVIEWPORT9){i % 2 * 322, i / 2 * 182, 318, 178, 0, 1}));
        clear(0xffb8d0e8);
        look_at((D3DXVECTOR3){0, 1.3f, -5}, (D3DXVECTOR3){0, 0, 0});
        IDirect3DDevice9_SetSamplerState(device, 0, D3DSAMP_MAGFILTER, i ? D3DTEXF_LINEAR : D3DTEXF_POINT);
        IDirect3DDevice9_SetSamplerState(device, 0, D3DSAMP_MINFILTER, filters[i].texels);
        IDirect3DDevice9_SetSamplerState(device, 0, D3DSAMP_MIPFILTER, filters[i].levels);
        CHECK(IDirect3DDevice9_DrawPrimitiveUP(device, D3DPT_TRIANGLESTRIP, 2, floor, sizeof(Vertex)));
    }
}

const Sample sample = {"02_textures", .setup = setup, .draw = draw};
