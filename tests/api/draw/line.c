/* ID3DXLine: widths, patterns, smooth edges and lines in space. */
#include <d3dx9.h>

#include "tests/support/objects.h"

static ID3DXLine *line;

static int setup(void **state)
{
    canvas_setup(state);
    assert_ok(D3DXCreateLine(canvas, &line));
    canvas_keep(line);
    DEVICE(BeginScene);
    return 0;
}

static void draw(float x0, float y0, float x1, float y1, D3DCOLOR colour)
{
    CALL(line, Draw, (D3DXVECTOR2[]){{x0, y0}, {x1, y1}}, 2, colour);
}

static int red_at(int x, int y)
{
    return canvas_pixel(x, y) >> 16 & 0xff;
}

static void a_thin_line_covers_its_start_but_not_its_end(void **state)
{
    draw(10, 10, 50, 10, RED);
    draw(5, 20, 5, 30, GREEN);
    assert_pixel(10, 10, RED);
    assert_pixel(5, 20, GREEN);
    assert_int_equal(canvas_count(RED), 40);
    assert_int_equal(canvas_count(GREEN), 10);
    assert_int_equal(canvas_render_state(D3DRS_LIGHTING), TRUE);
}

static void width_is_across_the_line_or_along_an_axis(void **state)
{
    CALL(line, SetWidth, 5);
    CALL(line, Begin);
    draw(10, 5, 50, 5, RED);
    draw(10, 20, 40, 50, GREEN);
    assert_int_equal(canvas_count(RED), 40 * 5);
    assert_in_range(canvas_count(GREEN), 205, 220);
    CALL(line, SetGLLines, TRUE);
    draw(10, 20, 40, 50, BLUE);
    draw(55, 20, 60, 50, WHITE);
    CALL(line, End);
    assert_int_equal(canvas_count(BLUE), 30 * 5);
    assert_int_equal(canvas_count(WHITE), 30 * 5);
}

static void a_pattern_starts_at_its_low_bit_and_runs_on_round_corners(void **state)
{
    CALL(line, SetPattern, 0x0000000f);
    CALL(line, Draw, (D3DXVECTOR2[]){{0, 2}, {30, 2}, {30, 2}, {30, 20}}, 4, RED);
    assert_int_equal(canvas_count(RED), 8);
    assert_pixel(3, 2, RED);
    assert_pixel(30, 4, RED);
    CALL(line, SetPattern, 0x55555555);
    CALL(line, SetPatternScale, 4);
    draw(0, 40, 64, 40, GREEN);
    for (int x = 0; x < CANVAS_SIDE; x++)
        assert_pixel(x, 40, x / 4 % 2 ? BLACK : GREEN);
}

static void smooth_edges_keep_the_amount_of_ink(void **state)
{
    const float widths[] = {0.5f, 1, 2, 3.5f};
    CALL(line, SetAntialias, TRUE);
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        canvas_clear();
        CALL(line, SetWidth, widths[i]);
        draw(0, 10.25f, 60, 10.25f, RED);
        int ink = 0;
        for (int y = 5; y < 15; y++)
            ink += red_at(30, y);
        assert_float_equal(ink / 255.0f, widths[i], 0.02);
        assert_true(red_at(30, 11) > red_at(30, 9) || widths[i] > 3);
    }
}

static void a_line_in_space_is_cut_at_the_near_plane_and_tested_for_depth(void **state)
{
    D3DXMATRIX projection;
    D3DXMatrixPerspectiveLH(&projection, 2, 2, 1, 100);
    canvas_rect(40, 0, 44, 64, 0, BLUE);
    const D3DXVECTOR3 points[] = {{0.5f, 0, 4}, {0.5f, 0, -4}, {0, 0, -9}};
    CALL(line, DrawTransform, points, 3, &projection, RED);
    assert_pixel(36, 32, RED);
    assert_pixel(47, 32, RED);
    assert_int_equal(canvas_count(RED), 12 - 4);
}

static void settings_are_checked_and_outlast_a_reset(void **state)
{
    assert_refused(TRY_CALL(line, SetWidth, 0), "above 0");
    assert_refused(TRY_CALL(line, SetPatternScale, NAN), "above 0");
    assert_refused(TRY_CALL(line, Draw, &(D3DXVECTOR2){}, 1, RED), "2 points");
    assert_refused(TRY_CALL(line, DrawTransform, (D3DXVECTOR3[2]){}, 2, nullptr, RED), "the matrix is NULL");
    assert_refused(TRY_CALL(line, End), "Begin has not been called");
    CALL(line, SetPattern, 3);
    CALL(line, Begin);
    assert_refused(TRY_CALL(line, Begin), "has had no End");
    draw(0, 0, INFINITY, 1, RED);

    D3DPRESENT_PARAMETERS parameters = windowed(CANVAS_SIDE, CANVAS_SIDE);
    CALL(line, OnLostDevice);
    DEVICE(Reset, &parameters);
    CALL(line, OnResetDevice);
    DEVICE(BeginScene);
    draw(0, 5, 20, 5, RED);
    assert_int_equal(canvas_count(RED), 2);
    assert_int_equal(TRY_CALL(line, GetPattern), 3);
    assert_true(TRY_CALL(line, GetWidth) == 1 && TRY_CALL(line, GetPatternScale) == 1);
    assert_false(TRY_CALL(line, GetAntialias) || TRY_CALL(line, GetGLLines));
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, setup, canvas_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_thin_line_covers_its_start_but_not_its_end),
        TEST(width_is_across_the_line_or_along_an_axis),
        TEST(a_pattern_starts_at_its_low_bit_and_runs_on_round_corners),
        TEST(smooth_edges_keep_the_amount_of_ink),
        TEST(a_line_in_space_is_cut_at_the_near_plane_and_tested_for_depth),
        TEST(settings_are_checked_and_outlast_a_reset),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
