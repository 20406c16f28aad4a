/* Lesson 5: several textures at once.
 *
 * Each texture stage combines its texture with the result of the stage before. The wall multiplies fine, repeating
 * bricks by one coarse light map, through two sets of coordinates. The ring has no coordinates at all: the device
 * makes them from each reflected ray, and the stage adds what the ray meets in a cube map to the lit colour. */
#include "common/sample.h"

static IDirect3DTexture9 *bricks, *light_map;
static IDirect3DCubeTexture9 *surroundings;
static ID3DXMesh *ring;

static void WINAPI paint_bricks(D3DXVECTOR4 *colour, const D3DXVECTOR2 *at, const D3DXVECTOR2 *texel, void *unused)
{
    const float y = at->y * 8, x = at->x * 4 + floorf(y) / 2;
    const float shade = 0.75f + (float)(((int)x % 4 * 5 + (int)y * 3) % 7) / 24;
    if (x - floorf(x) < 0.05f || y - floorf(y) < 0.1f)
        *colour = (D3DXVECTOR4){0.3f, 0.28f, 0.26f, 1};
    else
        *colour = (D3DXVECTOR4){0.72f * shade, 0.5f * shade, 0.42f * shade, 1};
}

static float glow(const D3DXVECTOR2 *at, float x, float y)
{
    return 1 / (1 + 70 * ((at->x - x) * (at->x - x) + 0.4f * (at->y - y) * (at->y - y)));
}

static void WINAPI paint_light(D3DXVECTOR4 *colour, const D3DXVECTOR2 *at, const D3DXVECTOR2 *texel, void *unused)
{
    const float warm = glow(at, 0.25f, 0.35f), cool = glow(at, 0.77f, 0.62f);
    *colour = (D3DXVECTOR4){0.9f * warm + 0.05f * cool, 0.7f * warm + 0.5f * cool, 0.35f * warm + 0.95f * cool, 1};
}

/* A dark room with a bright band of windows. */
static void WINAPI paint_room(D3DXVECTOR4 *colour, const D3DXVECTOR3 *at, const D3DXVECTOR3 *texel, void *unused)
{
    D3DXVECTOR3 ray;
    D3DXVec3Normalize(&ray, at);
    const float light = ray.y > 0.2f && ray.y < 0.6f && fabsf(ray.x) > 0.12f ? 0.75f : 0.1f + 0.1f * ray.y;
    *colour = (D3DXVECTOR4){light * (0.9f - 0.3f * ray.x), light * 0.85f, light * (0.8f + 0.4f * ray.x), 1};
}

static void setup(void)
{
    CHECK(D3DXCreateTexture(device, 256, 256, 0, 0, D3DFMT_X8R8G8B8, D3DPOOL_MANAGED, &bricks));
    CHECK(D3DXCreateTexture(device, 32, 32, 1, 0, D3DFMT_X8R8G8B8, D3DPOOL_MANAGED, &light_map));
    CHECK(D3DXCreateCubeTexture(device, 128, 0, 0, D3DFMT_X8R8G8B8, D3DPOOL_MANAGED, &surroundings));
    CHECK(D3DXFillTexture(bricks, paint_bricks, nullptr));
    CHECK(D3DXFilterTexture((IDirect3DBaseTexture9 *)bricks, nullptr, 0, D3DX_DEFAULT));
    CHECK(D3DXFillTexture(light_map, paint_light, nullptr));
    CHECK(D3DXFillCubeTexture(surroundings, paint_room, nullptr));
    CHECK(D3DXCreateTorus(device, 0.45f, 1.1f, 48, 96, &ring, nullptr));
    release_at_end(bricks);
    release_at_end(light_map);
    release_at_end(surroundings);
    release_at_end(ring);

    set_daylight();
    for (DWORD stage = 0; stage < 2; stage++) {
        IDirect3DDevice9_SetSamplerState(device, stage, D3DSAMP_MAGFILTER, D3DTEXF_LINEAR);
        IDirect3DDevice9_SetSamplerState(device, stage, D3DSAMP_MINFILTER, D3DTEXF_LINEAR);
        IDirect3DDevice9_SetSamplerState(device, stage, D3DSAMP_MIPFILTER, D3DTEXF_LINEAR);
    }
}

static void set_stage(DWORD stage, void *texture, D3DTEXTUREOP operation, DWORD coordinates)
{
    IDirect3DDevice9_SetTexture(device, stage, texture);
    IDirect3DDevice9_SetTextureStageState(device, stage, D3DTSS_COLOROP, operation);
    IDirect3DDevice9_SetTextureStageState(device, stage, D3DTSS_COLORARG1, D3DTA_TEXTURE);
    IDirect3DDevice9_SetTextureStageState(device, stage, D3DTSS_COLORARG2, D3DTA_CURRENT);
    IDirect3DDevice9_SetTextureStageState(device, stage, D3DTSS_TEXCOORDINDEX, coordinates);
}

static void draw(float seconds)
{
    static const float wall[4][7] = {{-6, 3.5f, 0, 0, 0, 0, 0},
                                     {6, 3.5f, 0, 4, 0, 1, 0},
                                     {-6, -3.5f, 0, 0, 2.5f, 0, 1},
                                     {6, -3.5f, 0, 4, 2.5f, 1, 1}};
    clear(0);
    look_at((D3DXVECTOR3){0, 0, -6}, (D3DXVECTOR3){0, 0, 0});

    set_stage(0, bricks, D3DTOP_SELECTARG1, 0);
    set_stage(1, light_map, D3DTOP_MODULATE2X, 1);
    place(0, 0, 2, 0);
    IDirect3DDevice9_SetFVF(device, D3DFVF_XYZ | D3DFVF_TEX2);
    CHECK(IDirect3DDevice9_DrawPrimitiveUP(device, D3DPT_TRIANGLESTRIP, 2, wall, sizeof wall[0]));

    set_stage(0, surroundings, D3DTOP_ADD, D3DTSS_TCI_CAMERASPACEREFLECTIONVECTOR);
    set_stage(1, nullptr, D3DTOP_DISABLE, 1);
    set_material(0.6f, 0.36f, 0.06f);
    place(0, 0, 0, 0.7f + seconds);
    CHECK(ID3DXMesh_DrawSubset(ring, 0));
}

const Sample sample = {"05_multitexture", .setup = setup, .draw = draw};
