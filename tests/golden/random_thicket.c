/* Many large triangles at a few close depths, with the states under which a tile leaves out strips unseen: plain depth
 * tests, and shadow volumes that count either outcome. */
#include "tests/golden/random.h"

enum { MOST_TRIANGLES = 30 };

static void choose_tests(void)
{
    static const DWORD comparisons[] = {D3DCMP_LESS, D3DCMP_LESSEQUAL, D3DCMP_LESSEQUAL, D3DCMP_EQUAL, D3DCMP_GREATER};
    const bool volume = one_in(3), counts_failures = one_in(2);
    RENDER(ZFUNC, PICK(comparisons));
    RENDER(ZWRITEENABLE, !volume && !one_in(3));
    RENDER(COLORWRITEENABLE, volume ? 0 : 15);
    RENDER(STENCILENABLE, volume || one_in(4));
    RENDER(TWOSIDEDSTENCILMODE, volume);
    RENDER(STENCILFUNC, volume ? D3DCMP_ALWAYS : D3DCMP_NEVER + roll(8));
    RENDER(STENCILZFAIL, volume && counts_failures ? D3DSTENCILOP_INCR : D3DSTENCILOP_KEEP);
    RENDER(STENCILPASS, volume && !counts_failures ? D3DSTENCILOP_INCR : D3DSTENCILOP_KEEP);
    RENDER(CCW_STENCILZFAIL, volume && counts_failures ? D3DSTENCILOP_DECR : D3DSTENCILOP_KEEP);
    RENDER(CCW_STENCILPASS, volume && !counts_failures ? D3DSTENCILOP_DECR : D3DSTENCILOP_KEEP);
}

static void draw_triangles(void)
{
    static const float depths[] = {-0.1f, 0, 0.25f, 0.5f, 0.5000001f, 0.75f, 0.999999f, 1, 1.1f};
    struct {
        float x, y, z, rhw;
        D3DCOLOR color;
    } corners[3 * MOST_TRIANGLES];
    const UINT triangles = 1 + roll(MOST_TRIANGLES);
    const bool level = one_in(2);
    for (size_t i = 0; i < (size_t)3 * triangles; i++) {
        corners[i].x = between(-CELL_WIDTH, 2 * CELL_WIDTH);
        corners[i].y = between(-CELL_HEIGHT, 2 * CELL_HEIGHT);
        corners[i].z = level && i % 3 ? corners[i - 1].z : PICK(depths);
        corners[i].rhw = 1;
        corners[i].color = any_word();
    }
    DEVICE(SetFVF, D3DFVF_XYZRHW | D3DFVF_DIFFUSE);
    DEVICE(DrawPrimitiveUP, D3DPT_TRIANGLELIST, triangles, corners, sizeof *corners);
}

/* Each bit of the stencil inverts its own part of the colour. */
static void show_stencil(void)
{
    RENDER(ZENABLE, FALSE);
    RENDER(COLORWRITEENABLE, 15);
    RENDER(STENCILENABLE, TRUE);
    RENDER(TWOSIDEDSTENCILMODE, FALSE);
    RENDER(STENCILFUNC, D3DCMP_NOTEQUAL);
    RENDER(STENCILPASS, D3DSTENCILOP_KEEP);
    RENDER(ALPHABLENDENABLE, TRUE);
    RENDER(SRCBLEND, D3DBLEND_INVDESTCOLOR);
    for (int bit = 0; bit < 3; bit++) {
        RENDER(STENCILMASK, 1 << bit);
        RENDER(COLORWRITEENABLE, 1 << bit);
        draw_card(0, 1);
    }
}

void draw_thicket(void)
{
    IDirect3DSurface9 *target = studio_offscreen(D3DFMT_A8R8G8B8, D3DFMT_D24S8, one_in(4) ? 2u << roll(3) : 0);
    RENDER(CULLMODE, D3DCULL_NONE);
    RENDER(CLIPPING, one_in(2));
    for (uint32_t draws = 4 + roll(8); draws > 0; draws--) {
        if (one_in(12))
            DEVICE(Clear, 0, nullptr, D3DCLEAR_ZBUFFER, 0, between(0, 1), 0);
        choose_tests();
        draw_triangles();
    }
    show_stencil();
    studio_show(target);
}
