/* Second frames for the inspector to look at. `frames` presents one whose every draw has a known fate, and prints the
 * colours that its pixels really have. `frames samples` takes every kind of sample. `frames N SIDE` presents N
 * textured, blended squares of that side at 1280 by 720. With a side of 0, each changes the whole screen. */
#include <d3dx9.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/canvas.h"

static void rect(const WCHAR *name, int place, float z, D3DCOLOR colour)
{
    D3DPERF_BeginEvent(colour, name);
    canvas_rect(8 * (place % 8), 8 * (place / 8), 8 * (place % 8) + 8, 8 * (place / 8) + 8, z, colour);
    D3DPERF_EndEvent();
}

/* The draw is made with one render state changed. */
static void rect_with(D3DRENDERSTATETYPE state, DWORD value, const WCHAR *name, int place, D3DCOLOR colour)
{
    const DWORD before = canvas_render_state(state);
    DEVICE(SetRenderState, state, value);
    rect(name, place, 0.25f, colour);
    DEVICE(SetRenderState, state, before);
}

static void triangle(const WCHAR *name, float x, float z)
{
    const float corners[] = {x, -0.9f, z, x, -0.5f, z, x + 0.4f, -0.9f, z};
    D3DPERF_BeginEvent(WHITE, name);
    DEVICE(SetFVF, D3DFVF_XYZ);
    DEVICE(DrawPrimitiveUP, D3DPT_TRIANGLELIST, 1, corners, 3 * sizeof(float));
    D3DPERF_EndEvent();
}

static IDirect3DBaseTexture9 *noise_texture(UINT side)
{
    IDirect3DTexture9 *texture;
    D3DLOCKED_RECT locked;
    DEVICE(CreateTexture, side, side, 0, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &texture, nullptr);
    assert_ok(IDirect3DTexture9_LockRect(texture, 0, &locked, nullptr, 0));
    uint32_t random = 1;
    for (UINT i = 0; i < side * side; i++)
        ((D3DCOLOR *)locked.pBits)[i] = (random = random * 1664525 + 1013904223) >> 8 | BLACK;
    assert_ok(IDirect3DTexture9_UnlockRect(texture, 0));
    assert_ok(D3DXFilterTexture((IDirect3DBaseTexture9 *)texture, nullptr, 0, D3DX_DEFAULT));
    SET_SAMPLER(0, MINFILTER, D3DTEXF_LINEAR);
    SET_SAMPLER(0, MAGFILTER, D3DTEXF_LINEAR);
    SET_SAMPLER(0, MIPFILTER, D3DTEXF_LINEAR);
    return canvas_keep(texture);
}

static void draw_rejections(void)
{
    rect(L"<img src=x onerror=\"document.title='broken'\"></script>", 0, 0.5f, 0xff336699);
    rect(L"behind", 0, 0.75f, RED);
    rect_with(D3DRS_CULLMODE, D3DCULL_CW, L"culled", 0, RED);
    SET_RENDER(ALPHAFUNC, D3DCMP_NEVER);
    rect_with(D3DRS_ALPHATESTENABLE, TRUE, L"alpha", 0, RED);
    SET_RENDER(STENCILFUNC, D3DCMP_NEVER);
    rect_with(D3DRS_STENCILENABLE, TRUE, L"stencil", 0, RED);
    DEVICE(SetScissorRect, &(RECT){32, 32, 64, 64});
    rect_with(D3DRS_SCISSORTESTENABLE, TRUE, L"scissor", 0, RED);
    canvas_pixel_shader("ps_2_0\n def c0, -1, -1, -1, -1\n mov r0, c0\n texkill r0\n mov oC0, r0");
    rect(L"discard", 0, 0.25f, RED);
    DEVICE(SetPixelShader, nullptr);
    SET_RENDER(ZWRITEENABLE, FALSE);
    rect_with(D3DRS_COLORWRITEENABLE, 0, L"masked", 1, RED);
    SET_RENDER(ZWRITEENABLE, TRUE);

    triangle(L"left", -3, 0.5f);
    triangle(L"far", -0.9f, 2);
    triangle(L"unlit", -0.9f, 0.5f);
    assert_invalid(DrawPrimitiveUP, D3DPT_TRIANGLELIST, 1, nullptr, 12);
}

/* A texture of 16 texels over 6 pixels, then three rounds of a loop. */
static void draw_shaded(void)
{
    DEVICE(SetTexture, 0, noise_texture(16));
    canvas_pixel_shader("ps_3_0\n defi i0, 3, 0, 0, 0\n def c0, 0.125, 0, 0, 0\n dcl_texcoord v0\n dcl_2d s0\n"
                        "texld r0, v0, s0\n mov r0.y, c0.y\n rep i0\n add r0.y, r0.y, c0.x\n endrep\n mov oC0, r0");
    D3DPERF_SetMarker(GREEN, L"shaded \u00e9");
    canvas_rect(32, 32, 38, 38, 0.5f, WHITE);
}

static void draw_known_frame(void)
{
    IDirect3DQuery9 *query;
    DWORD samples;
    DEVICE(CreateQuery, D3DQUERYTYPE_OCCLUSION, &query);
    canvas_keep(query);
    assert_ok(IDirect3DQuery9_Issue(query, D3DISSUE_BEGIN));
    DEVICE(Clear, 0, nullptr, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, 0xff202020, 1, 0);
    draw_rejections();
    draw_shaded();
    assert_ok(IDirect3DQuery9_Issue(query, D3DISSUE_END));
    while (IDirect3DQuery9_GetData(query, &samples, sizeof samples, D3DGETDATA_FLUSH) == S_FALSE)
        continue;
    printf("{\"samples\": %u, \"corner\": \"0x%08x\", \"shaded\": \"0x%08x\"}\n", (unsigned)samples,
           (unsigned)canvas_pixel(4, 4), (unsigned)canvas_pixel(35, 34));
}

static void WINAPI paint(D3DXVECTOR4 *colour, const D3DXVECTOR3 *at, const D3DXVECTOR3 *size, void *user)
{
    *colour = (D3DXVECTOR4){at->x * at->x, at->y * at->y, at->z * at->z, size->x};
}

/* An indexed, slanted triangle over the middle, with three texture coordinates. */
static void draw_with_texture(void *texture)
{
    static const float corners[] = {-1,   -1,   0.5f, -2.1f, 0.3f, 0.2f, -1,   3,  0.5f,
                                    2.7f, 2.9f, 1.3f, 3,     -1,   0.5f, 1.1f, -3, 0};
    DEVICE(SetTexture, 0, texture);
    DEVICE(SetFVF, D3DFVF_XYZ | D3DFVF_TEX1 | D3DFVF_TEXCOORDSIZE3(0));
    DEVICE(SetStreamSource, 0, canvas_vertices(corners, sizeof corners), 0, sizeof corners / 3);
    DEVICE(SetIndices, canvas_indices((WORD[]){0, 1, 2}, 3 * sizeof(WORD), D3DFMT_INDEX16));
    DEVICE(DrawIndexedPrimitive, D3DPT_TRIANGLELIST, 0, 0, 3, 0, 1);
}

static void draw_every_kind_of_sample(void)
{
    IDirect3DCubeTexture9 *cube;
    IDirect3DVolumeTexture9 *volume;
    DEVICE(CreateCubeTexture, 64, 0, 0, D3DFMT_DXT5, D3DPOOL_MANAGED, &cube, nullptr);
    DEVICE(CreateVolumeTexture, 64, 32, 8, 0, 0, D3DFMT_A16B16G16R16F, D3DPOOL_MANAGED, &volume, nullptr);
    assert_ok(D3DXFillCubeTexture(canvas_keep(cube), paint, nullptr));
    assert_ok(D3DXFillVolumeTexture(canvas_keep(volume), paint, nullptr));
    IDirect3DBaseTexture9 *flat = noise_texture(128);
    canvas_use_samples(D3DMULTISAMPLE_4_SAMPLES);
    SET_RENDER(LIGHTING, FALSE);
    draw_with_texture(cube);
    draw_with_texture(volume);
    SET_SAMPLER(0, MAXANISOTROPY, 8);
    for (DWORD address = D3DTADDRESS_WRAP; address <= D3DTADDRESS_MIRRORONCE; address++) {
        SET_SAMPLER(0, ADDRESSU, address);
        SET_SAMPLER(0, MINFILTER, D3DTEXF_POINT + address % 3);
        draw_with_texture(flat);
    }
}

static void draw_many(int count, int side)
{
    enum { WIDTH = 1280, HEIGHT = 720 };
    DEVICE(Reset, &(D3DPRESENT_PARAMETERS){WIDTH, HEIGHT, D3DFMT_X8R8G8B8, .SwapEffect = D3DSWAPEFFECT_DISCARD,
                                           .Windowed = TRUE, .EnableAutoDepthStencil = TRUE,
                                           .AutoDepthStencilFormat = D3DFMT_D24S8});
    DEVICE(SetTexture, 0, noise_texture(64));
    SET_STAGE(0, ALPHAOP, D3DTOP_MODULATE);
    SET_RENDER(ALPHABLENDENABLE, TRUE);
    SET_RENDER(SRCBLEND, D3DBLEND_SRCALPHA);
    SET_RENDER(DESTBLEND, D3DBLEND_INVSRCALPHA);
    DEVICE(Clear, 0, nullptr, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, BLACK, 1, 0);
    for (int i = 0; i < count; i++) {
        const int x = i * 397 % WIDTH - side / 2, y = i * 211 % HEIGHT - side / 2;
        const float z = 0.9f - 0.8f * (float)i / (float)count;
        const D3DCOLOR colour = 0xc0000000 | (D3DCOLOR)i * 0x3b5d17u;
        if (side)
            canvas_rect(x, y, x + side, y + side, z + 0.01f * (float)(i % 7), colour);
        else
            canvas_rect(0, 0, WIDTH, HEIGHT, z, colour);
    }
}

int main(int count, char **arguments)
{
    canvas_setup(nullptr);
    canvas_fill(0.5f, BLUE);
    DEVICE(Present, nullptr, nullptr, nullptr, nullptr);
    if (count == 3)
        draw_many(atoi(arguments[1]), atoi(arguments[2]));
    else if (count == 2)
        draw_every_kind_of_sample();
    else
        draw_known_frame();
    DEVICE(Present, nullptr, nullptr, nullptr, nullptr);
    return canvas_teardown(nullptr);
}
