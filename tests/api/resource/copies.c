/* Copies within the default pool: StretchRect and ColorFill. */
#include "tests/support/objects.h"

static IDirect3DSurface9 *target_of(UINT side, D3DFORMAT format)
{
    return canvas_target(side, format, D3DMULTISAMPLE_NONE);
}

static HRESULT stretch(IDirect3DSurface9 *source, IDirect3DSurface9 *target)
{
    return TRY_DEVICE(StretchRect, source, nullptr, target, nullptr, D3DTEXF_NONE);
}

static void stretch_rect_joins_only_some_kinds_of_surface(void **state)
{
    enum { KINDS = 5 };
    /* Rows are sources and columns destinations: plain, texture, target texture, target, system memory. */
    static const char allowed[KINDS][KINDS + 1] = {"y-yy-", "--yy-", "--yy-", "--yy-", "-----"};
    IDirect3DSurface9 *surfaces[2][KINDS];
    for (int i = 0; i < 2; i++) {
        surfaces[i][0] = make_plain(8, 8, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT);
        surfaces[i][1] = level_of(make_texture(8, 8, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT), 0);
        surfaces[i][2] = level_of(make_texture(8, 8, 1, D3DUSAGE_RENDERTARGET, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT), 0);
        surfaces[i][3] = target_of(8, D3DFMT_A8R8G8B8);
        surfaces[i][4] = make_plain(8, 8, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM);
    }
    for (int from = 0; from < KINDS; from++) {
        for (int to = 0; to < KINDS; to++)
            assert_hr(stretch(surfaces[0][from], surfaces[1][to]),
                      allowed[from][to] == 'y' ? D3D_OK : D3DERR_INVALIDCALL);
    }
}

static void stretch_rect_checks_rectangles_filters_and_formats(void **state)
{
    IDirect3DSurface9 *plain = make_plain(8, 8, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT), *back = back_buffer(0);
    assert_refused(TRY_DEVICE(StretchRect, plain, &(RECT){0, 8, 8, 0}, back, nullptr, D3DTEXF_POINT), "pSourceRect");
    assert_refused(TRY_DEVICE(StretchRect, plain, nullptr, back, &(RECT){0, 0, 65, 8}, D3DTEXF_POINT), "pDestRect");
    assert_refused(TRY_DEVICE(StretchRect, plain, nullptr, back, nullptr, D3DTEXF_ANISOTROPIC), "Filter");
    assert_refused(stretch(back, back), "same surface");
    assert_refused(stretch(plain, make_plain(4, 4, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT)), "scaled");
    assert_refused(stretch(make_plain(8, 8, D3DFMT_DXT1, D3DPOOL_DEFAULT), back), "DXT1 cannot be converted");
}

static void stretch_rect_scales_with_either_filter(void **state)
{
    IDirect3DSurface9 *source = make_plain(2, 1, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT);
    paint(source, nullptr, 0, BLACK);
    paint(source, &(RECT){1, 0, 2, 1}, 0, WHITE);
    DEVICE(StretchRect, source, nullptr, back_buffer(0), &(RECT){0, 0, 4, 2}, D3DTEXF_POINT);
    DEVICE(StretchRect, source, nullptr, back_buffer(0), &(RECT){0, 2, 4, 4}, D3DTEXF_LINEAR);
    assert_pixel(1, 1, BLACK);
    assert_pixel(2, 1, WHITE);
    assert_pixel_near(1, 3, 0xff404040, 1);
    assert_pixel_near(2, 3, 0xffbfbfbf, 1);
    assert_pixel(4, 3, BLACK);
}

static void stretch_rect_converts(void **state)
{
    static const D3DFORMAT formats[] = {D3DFMT_R5G6B5, D3DFMT_A2R10G10B10, D3DFMT_A16B16G16R16F, D3DFMT_A32B32G32R32F};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        IDirect3DSurface9 *between = target_of(CANVAS_SIDE, formats[i]);
        canvas_fill(0, 0xff8441ff);
        assert_ok(stretch(back_buffer(0), between));
        canvas_clear();
        assert_ok(stretch(between, back_buffer(0)));
        assert_pixel(63, 63, 0xff8441ff);
    }
}

static void stretch_rect_turns_video_into_colours(void **state)
{
    IDirect3DSurface9 *video = make_plain(2, 2, D3DFMT_YUY2, D3DPOOL_DEFAULT);
    D3DLOCKED_RECT locked;
    CALL(video, LockRect, &locked, nullptr, 0);
    ((uint32_t *)locked.pBits)[0] = ((uint32_t *)locked.pBits)[1] = 0x80eb80eb;
    CALL(video, UnlockRect);
    assert_ok(stretch(video, back_buffer(0)));
    assert_pixel_near(30, 30, WHITE, 1);
}

static void stretch_rect_resolves_and_fills_samples(void **state)
{
    IDirect3DSurface9 *multisampled = canvas_target(CANVAS_SIDE, D3DFMT_A8R8G8B8, D3DMULTISAMPLE_4_SAMPLES);
    canvas_fill(0, RED);
    assert_ok(stretch(back_buffer(0), multisampled));
    DEVICE(SetRenderTarget, 0, multisampled);
    DEVICE(SetDepthStencilSurface, nullptr);
    SET_RENDER(MULTISAMPLEMASK, 3);
    canvas_fill(0, BLUE);
    assert_ok(stretch(multisampled, back_buffer(0)));
    assert_true(colours_match(pixel_of(back_buffer(0), 30, 30), 0xff800080, 1));
}

static void depth_is_copied_whole_and_outside_a_scene(void **state)
{
    IDirect3DSurface9 *first = nullptr, *second = canvas_depth(CANVAS_SIDE, D3DFMT_D24S8, D3DMULTISAMPLE_NONE);
    const RECT part = {0, 0, 8, 8};
    DEVICE(GetDepthStencilSurface, &first);
    canvas_keep(first);
    assert_refused(TRY_DEVICE(StretchRect, first, &part, second, &part, D3DTEXF_POINT), "whole surfaces");
    assert_refused(stretch(first, canvas_depth(32, D3DFMT_D24S8, D3DMULTISAMPLE_NONE)), "one size");
    assert_refused(stretch(first, back_buffer(0)), "never converted");
    DEVICE(BeginScene);
    assert_refused(stretch(first, second), "BeginScene");
    DEVICE(EndScene);

    canvas_rect(0, 0, 8, 8, 0.25F, RED);
    assert_ok(stretch(first, second));
    DEVICE(SetDepthStencilSurface, second);
    canvas_fill(0.5F, GREEN);
    assert_int_equal(canvas_count(RED), 64);
    assert_pixel(20, 20, GREEN);
}

static void color_fill_ignores_state_and_keeps_its_place_among_draws(void **state)
{
    SET_RENDER(SCISSORTESTENABLE, TRUE);
    DEVICE(SetScissorRect, &(RECT){0, 0, 4, 4});
    canvas_fill(0, RED);
    DEVICE(ColorFill, back_buffer(0), &(RECT){2, 2, 12, 12}, 0x12345678);
    canvas_rect(3, 3, 4, 4, 0, GREEN);
    assert_int_equal(canvas_count(0x12345678), 99);
    assert_int_equal(canvas_count(RED), 12);
}

static void color_fill_encodes_the_colour(void **state)
{
    static const struct {
        D3DFORMAT format;
        uint32_t bits;
    } rows[] = {{D3DFMT_R5G6B5, 0xf81ff81f}, {D3DFMT_G16R16, 0x0000ffff}, {D3DFMT_R32F, 0x3f800000},
                {D3DFMT_R16F, 0x3c003c00},   {D3DFMT_A8, 0x40404040},     {D3DFMT_A8B8G8R8, 0x40ff00ff}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        IDirect3DSurface9 *surface = make_plain(8, 8, rows[i].format, D3DPOOL_DEFAULT);
        DEVICE(ColorFill, surface, nullptr, 0x40ff00ff);
        assert_int_equal(pixel_of(surface, 4, 7), rows[i].bits);
    }
}

static void color_fill_takes_targets_and_plain_surfaces(void **state)
{
    IDirect3DSurface9 *blocks = make_plain(8, 8, D3DFMT_DXT1, D3DPOOL_DEFAULT);
    IDirect3DSurface9 *level = level_of(make_texture(8, 8, 1, D3DUSAGE_DYNAMIC, D3DFMT_L8, D3DPOOL_DEFAULT), 0);
    DEVICE(ColorFill, blocks, &(RECT){4, 4, 8, 8}, RED);
    assert_refused(TRY_DEVICE(ColorFill, blocks, &(RECT){5, 5, 7, 7}, RED), "blocks");
    assert_refused(TRY_DEVICE(ColorFill, nullptr, nullptr, RED), "NULL");
    assert_refused(TRY_DEVICE(ColorFill, level, nullptr, RED), "neither");
    assert_refused(TRY_DEVICE(ColorFill, canvas_depth(8, D3DFMT_D16, D3DMULTISAMPLE_NONE), nullptr, RED), "neither");
    assert_refused(TRY_DEVICE(ColorFill, make_plain(8, 8, D3DFMT_L8, D3DPOOL_SYSTEMMEM), nullptr, RED),
                   "D3DPOOL_DEFAULT");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(stretch_rect_joins_only_some_kinds_of_surface),
        CANVAS_TEST(stretch_rect_checks_rectangles_filters_and_formats),
        CANVAS_TEST(stretch_rect_scales_with_either_filter),
        CANVAS_TEST(stretch_rect_converts),
        CANVAS_TEST(stretch_rect_turns_video_into_colours),
        CANVAS_TEST(stretch_rect_resolves_and_fills_samples),
        CANVAS_TEST(depth_is_copied_whole_and_outside_a_scene),
        CANVAS_TEST(color_fill_ignores_state_and_keeps_its_place_among_draws),
        CANVAS_TEST(color_fill_encodes_the_colour),
        CANVAS_TEST(color_fill_takes_targets_and_plain_surfaces),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
