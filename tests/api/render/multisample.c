/* Targets of 2, 4 and 8 samples: edges, masks and alpha to coverage. */
#include "tests/support/canvas.h"

#define GREY 0xff808080u

/* White up to the centres of the pixels of column 10. */
static void draw_half_column(void)
{
    const ScreenVertex strip[] = {
        {-1, -1, 0, 1, WHITE}, {10, -1, 0, 1, WHITE}, {-1, 65, 0, 1, WHITE}, {10, 65, 0, 1, WHITE}};
    DEVICE(SetFVF, SCREEN_FVF);
    DEVICE(DrawPrimitiveUP, D3DPT_TRIANGLESTRIP, 2, strip, sizeof *strip);
}

static void an_edge_covers_its_share_of_the_samples(void **state)
{
    for (DWORD samples = 2; samples <= 8; samples *= 2) {
        canvas_use_samples(samples);
        draw_half_column();
        assert_int_equal(canvas_count(WHITE), 10 * CANVAS_SIDE);
        assert_pixel_near(10, 30, GREY, 1);
    }
}

static void each_sample_has_its_own_depth(void **state)
{
    canvas_use_samples(D3DMULTISAMPLE_4_SAMPLES);
    draw_half_column();
    canvas_fill(0.5f, RED);
    assert_pixel_near(10, 30, 0xffff8080, 1);
}

static void antialiasing_can_be_switched_off(void **state)
{
    canvas_use_samples(D3DMULTISAMPLE_4_SAMPLES);
    SET_RENDER(MULTISAMPLEANTIALIAS, FALSE);
    draw_half_column();
    assert_pixel(9, 30, WHITE);
    assert_pixel(10, 30, BLACK);
}

static void the_mask_acts_on_multisampled_targets_alone(void **state)
{
    SET_RENDER(MULTISAMPLEMASK, 0xa);
    canvas_fill(0, WHITE);
    assert_pixel(9, 9, WHITE);
    canvas_use_samples(D3DMULTISAMPLE_4_SAMPLES);
    canvas_fill(0, WHITE);
    assert_pixel_near(9, 9, GREY, 1);
}

static void check_half_alpha_covers(D3DCOLOR expected)
{
    canvas_clear();
    SET_RENDER(COLORWRITEENABLE, 7);
    canvas_fill(0, 0x80ffffff);
    assert_pixel_near(9, 9, expected, 1);
}

static void atoc_turns_the_alpha_test_into_coverage(void **state)
{
    canvas_use_samples(D3DMULTISAMPLE_4_SAMPLES);
    SET_RENDER(ADAPTIVETESS_Y, MAKEFOURCC('A', 'T', 'O', 'C'));
    check_half_alpha_covers(WHITE);
    SET_RENDER(ALPHATESTENABLE, TRUE);
    check_half_alpha_covers(GREY);
}

static void a2m_switches_coverage_and_leaves_the_point_size(void **state)
{
    canvas_use_samples(D3DMULTISAMPLE_4_SAMPLES);
    SET_RENDER(POINTSIZE, float_bits(3));
    SET_RENDER(POINTSIZE, MAKEFOURCC('A', '2', 'M', '1'));
    check_half_alpha_covers(GREY);
    SET_RENDER(POINTSIZE, MAKEFOURCC('A', '2', 'M', '0'));
    check_half_alpha_covers(WHITE);
    DEVICE(DrawPrimitiveUP, D3DPT_POINTLIST, 1, &(ScreenVertex){9, 9, 0, 1, RED}, sizeof(ScreenVertex));
    assert_int_equal(canvas_count(RED), 9);
}

static void a_depth_buffer_of_other_samples_is_cleared_but_not_used(void **state)
{
    IDirect3DSurface9 *first = nullptr;
    DEVICE(GetRenderTarget, 0, &first);
    DEVICE(SetRenderTarget, 0, canvas_target(CANVAS_SIDE, D3DFMT_A8R8G8B8, D3DMULTISAMPLE_2_SAMPLES));
    DEVICE(Clear, 0, nullptr, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, RED, 0.25f, 0);
    canvas_fill(0.5f, GREEN);
    assert_pixel(9, 9, GREEN);
    DEVICE(SetRenderTarget, 0, canvas_keep(first));
    canvas_fill(0.5f, GREEN);
    assert_pixel(9, 9, BLACK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(an_edge_covers_its_share_of_the_samples),
        CANVAS_TEST(each_sample_has_its_own_depth),
        CANVAS_TEST(antialiasing_can_be_switched_off),
        CANVAS_TEST(the_mask_acts_on_multisampled_targets_alone),
        CANVAS_TEST(atoc_turns_the_alpha_test_into_coverage),
        CANVAS_TEST(a2m_switches_coverage_and_leaves_the_point_size),
        CANVAS_TEST(a_depth_buffer_of_other_samples_is_cleared_but_not_used),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
