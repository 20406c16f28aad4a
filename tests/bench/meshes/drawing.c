/* Whole frames of sprites, text and lines at 1280 by 720, each waited for. Sprites stand beside the same quads written
 * by hand into a dynamic buffer and drawn in one call, with a bilinear filter and no other state to set. */
#include "tests/bench/meshes/rows.h"

enum { WIDTH = 1280, HEIGHT = 720, MOST_SPRITES = 10000, TEXELS = 32 };

static int count, side;
static DWORD sprite_flags;
static IDirect3DTexture9 *texture;
static IDirect3DVertexBuffer9 *vertices;
static IDirect3DSurface9 *frame;
static ID3DXSprite *sprite, *text_sprite;
static ID3DXFont *font;
static ID3DXLine *line;

static D3DXVECTOR3 place_of(int i)
{
    return (D3DXVECTOR3){(float)(i * 7919 % (WIDTH - TEXELS)), (float)(i * 104729 % (HEIGHT - TEXELS)),
                         (float)(i * 31 % 1000) / 1000};
}

static void finish_frame(void)
{
    D3DLOCKED_RECT locked;
    CALL(frame, LockRect, &locked, &(RECT){0, 0, 1, 1}, D3DLOCK_READONLY);
    CALL(frame, UnlockRect);
    DEVICE(Clear, 0, nullptr, D3DCLEAR_TARGET, BLACK, 1, 0);
}

static void draw_by_hand(void)
{
    ScreenVertex *corner;
    CALL(vertices, Lock, 0, 0, (void **)&corner, D3DLOCK_DISCARD);
    for (int i = 0; i < count; i++) {
        D3DXVECTOR3 at = place_of(i);
        for (int k = 0; k < 4; k++) {
            float x = (float)(k % 2 * side), y = (float)(k / 2 * side);
            *corner++ = (ScreenVertex){at.x + x - 0.5f, at.y + y - 0.5f, at.z, 1, 0xc0ffc080, x / TEXELS, y / TEXELS};
        }
    }
    CALL(vertices, Unlock);
    DEVICE(DrawIndexedPrimitive, D3DPT_TRIANGLELIST, 0, 0, 4 * count, 0, 2 * count);
    finish_frame();
}

static void draw_sprites(void)
{
    CALL(sprite, Begin, D3DXSPRITE_ALPHABLEND | sprite_flags);
    for (int i = 0; i < count; i++) {
        D3DXVECTOR3 at = place_of(i);
        ID3DXSprite_Draw(sprite, texture, (&(RECT){0, 0, side, side}), nullptr, &at, 0xc0ffc080);
    }
    CALL(sprite, End);
    finish_frame();
}

static void draw_text(void)
{
    if (text_sprite)
        CALL(text_sprite, Begin, D3DXSPRITE_ALPHABLEND);
    for (int i = 0; i < count; i++) {
        RECT rect = {i / 50 * 320, i % 50 * 14, WIDTH, HEIGHT};
        assert_true(TRY_CALL(font, DrawTextA, text_sprite, "Pack my box with five dozen liquor jugs, 0123456789", 50,
                             &rect, 0, WHITE));
    }
    if (text_sprite)
        CALL(text_sprite, End);
    finish_frame();
}

static void draw_lines(void)
{
    CALL(line, Begin);
    for (int i = 0; i < count; i++) {
        D3DXVECTOR3 at = place_of(i);
        CALL(line, Draw, (D3DXVECTOR2[]){{at.x, at.y}, {at.x + 30, at.y + 10}}, 2, GREEN);
    }
    CALL(line, End);
    finish_frame();
}

static void set_up(void)
{
    static WORD indices[MOST_SPRITES][6];
    D3DCOLOR texels[TEXELS * TEXELS];
    D3DPRESENT_PARAMETERS parameters = windowed(WIDTH, HEIGHT);
    parameters.Flags = D3DPRESENTFLAG_LOCKABLE_BACKBUFFER;
    open_canvas(Direct3DCreate9(D3D_SDK_VERSION), parameters);
    for (int i = 0; i < MOST_SPRITES * 6; i++)
        indices[i / 6][i % 6] = (WORD)(i / 6 * 4 + (int[]){0, 1, 3, 0, 3, 2}[i % 6]);
    for (unsigned i = 0; i < COUNT_OF(texels); i++)
        texels[i] = i * 0x9e3779b9;
    texture = (IDirect3DTexture9 *)canvas_texture(TEXELS, TEXELS, texels);
    DEVICE(CreateVertexBuffer, 4 * sizeof(ScreenVertex) * MOST_SPRITES, D3DUSAGE_DYNAMIC | D3DUSAGE_WRITEONLY, 0,
           D3DPOOL_DEFAULT, &vertices, nullptr);
    frame = back_buffer(0);
    DEVICE(SetStreamSource, 0, vertices, 0, sizeof(ScreenVertex));
    DEVICE(SetIndices, canvas_indices(indices, sizeof indices, D3DFMT_INDEX16));
    DEVICE(SetFVF, SCREEN_FVF);
    DEVICE(SetTexture, 0, (IDirect3DBaseTexture9 *)texture);
    SET_RENDER(ALPHABLENDENABLE, TRUE);
    SET_RENDER(SRCBLEND, D3DBLEND_SRCALPHA);
    SET_RENDER(DESTBLEND, D3DBLEND_INVSRCALPHA);
    SET_STAGE(0, ALPHAOP, D3DTOP_MODULATE);
    SET_SAMPLER(0, MINFILTER, D3DTEXF_LINEAR);
    SET_SAMPLER(0, MAGFILTER, D3DTEXF_LINEAR);
    DEVICE(BeginScene);
    assert_ok(D3DXCreateSprite(canvas, &sprite));
    assert_ok(D3DXCreateLine(canvas, &line));
    assert_ok(D3DXCreateFontA(canvas, 14, 0, FW_NORMAL, 1, FALSE, DEFAULT_CHARSET, 0, 0, 0, "Arial", &font));
}

int main(void)
{
    set_up();
    puts("sprites    size   ID3DXSprite      by hand   ratio    sorted by depth");
    for (count = 100; count <= MOST_SPRITES; count *= 100) {
        for (side = 8; side <= TEXELS; side *= 4) {
            sprite_flags = 0;
            /* In turns, so that a slow spell of the machine falls on both. */
            double batched = INFINITY, by_hand = INFINITY;
            for (int turn = 0; turn < 3; turn++) {
                batched = fmin(batched, best_ms(draw_sprites));
                by_hand = fmin(by_hand, best_ms(draw_by_hand));
            }
            sprite_flags = D3DXSPRITE_SORT_DEPTH_BACKTOFRONT | D3DXSPRITE_SORT_TEXTURE;
            printf("%7d %4dx%-2d %10.3f ms %9.3f ms %7.2f %15.3f ms\n", count, side, side, batched, by_hand,
                   batched / by_hand, best_ms(draw_sprites));
        }
    }
    puts("\ntext, characters   without a sprite   through one sprite");
    for (count = 1; count <= 200; count *= 200) {
        text_sprite = nullptr;
        double alone = best_ms(draw_text);
        text_sprite = sprite;
        printf("%16d %15.3f ms %17.3f ms\n", 50 * count, alone, best_ms(draw_text));
    }
    puts("\n  lines");
    for (count = 100; count <= 10000; count *= 100)
        printf("%7d %10.3f ms\n", count, best_ms(draw_lines));
}
