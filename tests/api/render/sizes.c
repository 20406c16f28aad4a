/* The largest targets and textures, and more work than the queue holds at once. */
#include "tests/support/objects.h"

enum { LONGEST = 16384 };

static IDirect3DSurface9 *bind_lockable_target(UINT width, UINT height)
{
    IDirect3DSurface9 *target = nullptr;
    DEVICE(CreateRenderTarget, width, height, D3DFMT_A8R8G8B8, D3DMULTISAMPLE_NONE, 0, TRUE, &target, nullptr);
    DEVICE(SetRenderTarget, 0, canvas_keep(target));
    DEVICE(SetDepthStencilSurface, nullptr);
    return target;
}

static void assert_pixels(IDirect3DSurface9 *target, const D3DCOLOR *expected, size_t period)
{
    const D3DSURFACE_DESC desc = desc_of(target);
    D3DLOCKED_RECT locked;
    CALL(target, LockRect, &locked, nullptr, D3DLOCK_READONLY);
    for (size_t i = 0; i < (size_t)desc.Width * desc.Height; i += period)
        assert_true(memcmp((D3DCOLOR *)locked.pBits + i, expected, period * sizeof *expected) == 0);
    CALL(target, UnlockRect);
}

static void the_longest_textures_are_copied_texel_for_texel(void **state)
{
    static D3DCOLOR texels[3 * LONGEST];
    for (uint32_t i = 0; i < COUNT_OF(texels); i++)
        texels[i] = BLACK | i * 0x9e3779u;
    for (int upright = 0; upright < 2; upright++) {
        const int width = upright ? 3 : LONGEST, height = upright ? LONGEST : 3;
        IDirect3DSurface9 *target = bind_lockable_target(width, height);
        DEVICE(SetTexture, 0, canvas_texture(width, height, texels));
        canvas_rect(0, 0, width, height, 0, WHITE);
        assert_pixels(target, texels, COUNT_OF(texels));
    }
}

static void clipped_triangles_fill_the_longest_target_once(void **state)
{
    const float corners[4][3] = {{-50, 9, 0}, {70, 9, 0}, {-50, -9, 0}, {70, -9, 0}};
    SET_RENDER(LIGHTING, FALSE);
    SET_RENDER(ALPHABLENDENABLE, TRUE);
    SET_RENDER(SRCBLEND, D3DBLEND_BLENDFACTOR);
    SET_RENDER(DESTBLEND, D3DBLEND_ONE);
    SET_RENDER(BLENDFACTOR, 0x01020304);
    DEVICE(SetFVF, D3DFVF_XYZ);
    for (int upright = 0; upright < 2; upright++) {
        IDirect3DSurface9 *target = bind_lockable_target(upright ? 5 : LONGEST, upright ? LONGEST : 5);
        DEVICE(DrawPrimitiveUP, D3DPT_TRIANGLESTRIP, 2, corners, sizeof *corners);
        assert_pixels(target, &(D3DCOLOR){0x01020304}, 1);
    }
}

/* Targets of this size are written past the cache. */
static void a_large_target_keeps_colour_and_depth_between_passes(void **state)
{
    enum { WIDTH = 1360, HEIGHT = 1201 };
    IDirect3DSurface9 *target = bind_lockable_target(WIDTH, HEIGHT);
    DEVICE(SetDepthStencilSurface, canvas_depth(WIDTH, D3DFMT_D24S8, D3DMULTISAMPLE_NONE));
    canvas_clear();
    canvas_rect(0, 0, WIDTH, HEIGHT, 0.5f, RED);
    assert_pixels(target, &(D3DCOLOR){RED}, 1);

    SET_RENDER(ALPHABLENDENABLE, TRUE);
    SET_RENDER(DESTBLEND, D3DBLEND_ONE);
    canvas_rect(0, 0, WIDTH, HEIGHT, 0.6f, GREEN);
    canvas_rect(0, 0, WIDTH, HEIGHT, 0.4f, BLUE);
    assert_pixels(target, &(D3DCOLOR){RED | BLUE}, 1);
}

/* Point n has the colour n, and the points go round the pixels of one row. */
static void a_draw_that_fills_several_passes_is_whole_and_in_order(void **state)
{
    enum { POINTS = 10000 * CANVAS_SIDE };
    ScreenVertex *points = test_malloc(POINTS * sizeof *points);
    IDirect3DQuery9 *query = nullptr;
    DWORD count = 0;
    for (uint32_t i = 0; i < POINTS; i++)
        points[i] = (ScreenVertex){(float)(i % CANVAS_SIDE), 0, 0, 1, i};
    DEVICE(SetFVF, SCREEN_FVF);
    DEVICE(SetStreamSource, 0, canvas_vertices(points, POINTS * sizeof *points), 0, sizeof *points);
    test_free(points);

    DEVICE(CreateQuery, D3DQUERYTYPE_OCCLUSION, &query);
    canvas_keep(query);
    CALL(query, Issue, D3DISSUE_BEGIN);
    DEVICE(DrawPrimitive, D3DPT_POINTLIST, 0, POINTS);
    CALL(query, Issue, D3DISSUE_END);
    CALL(query, GetData, &count, sizeof count, D3DGETDATA_FLUSH);
    assert_int_equal(count, POINTS);
    for (int x = 0; x < CANVAS_SIDE; x++)
        assert_pixel(x, 0, POINTS - CANVAS_SIDE + x);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(the_longest_textures_are_copied_texel_for_texel),
        CANVAS_TEST(clipped_triangles_fill_the_longest_target_once),
        CANVAS_TEST(a_large_target_keeps_colour_and_depth_between_passes),
        CANVAS_TEST(a_draw_that_fills_several_passes_is_whole_and_in_order),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
