/* What Clear touches. */
#include "tests/support/canvas.h"

enum { ALL = CANVAS_SIDE * CANVAS_SIDE };

static void rectangles_are_cut_to_the_target(void **state)
{
    const D3DRECT rects[] = {{-5, -5, 3, 2}, {60, 60, 1000, 1000}, {30, 30, 20, 20}};
    DEVICE(Clear, 3, rects, D3DCLEAR_TARGET, RED, 0, 0);
    assert_int_equal(canvas_count(RED), 6 + 16);
}

static void the_array_decides_over_the_count(void **state)
{
    DEVICE(Clear, 0, &(D3DRECT){0, 0, 8, 8}, D3DCLEAR_TARGET, RED, 0, 0);
    assert_int_equal(canvas_count(RED), 0);
    DEVICE(Clear, 1, nullptr, D3DCLEAR_TARGET, RED, 0, 0);
    assert_int_equal(canvas_count(RED), ALL);
}

static void the_viewport_and_scissor_limit_it(void **state)
{
    DEVICE(SetViewport, &(D3DVIEWPORT9){10, 10, 20, 20, 0, 1});
    DEVICE(SetScissorRect, &(RECT){25, 0, 64, 12});
    DEVICE(Clear, 0, nullptr, D3DCLEAR_TARGET, RED, 0, 0);
    assert_int_equal(canvas_count(RED), 400);
    SET_RENDER(SCISSORTESTENABLE, TRUE);
    DEVICE(Clear, 0, nullptr, D3DCLEAR_TARGET, GREEN, 0, 0);
    assert_int_equal(canvas_count(GREEN), 10);
}

static void write_masks_do_not_limit_it(void **state)
{
    SET_RENDER(COLORWRITEENABLE, 0);
    SET_RENDER(ZWRITEENABLE, FALSE);
    DEVICE(Clear, 0, nullptr, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, RED, 0.25f, 0);
    SET_RENDER(COLORWRITEENABLE, 0xf);
    canvas_fill(0.5f, GREEN);
    assert_int_equal(canvas_count(RED), ALL);
}

static void it_encodes_srgb(void **state)
{
    SET_RENDER(SRGBWRITEENABLE, TRUE);
    DEVICE(Clear, 0, nullptr, D3DCLEAR_TARGET, 0x7f7f7f7f, 0, 0);
    assert_pixel_near(0, 0, 0x7fbbbbbb, 1);
}

static void every_bound_target_is_cleared(void **state)
{
    IDirect3DSurface9 *second = canvas_target(CANVAS_SIDE, D3DFMT_A16B16G16R16F, 0);
    DEVICE(SetRenderTarget, 2, second);
    DEVICE(Clear, 0, nullptr, D3DCLEAR_TARGET, BLUE, 0, 0);
    DEVICE(SetRenderTarget, 2, nullptr);
    DEVICE(SetRenderTarget, 0, second);
    assert_int_equal(canvas_count(BLUE), ALL);
}

static void depth_and_stencil_are_cleared_apart(void **state)
{
    DEVICE(Clear, 0, nullptr, D3DCLEAR_ZBUFFER | D3DCLEAR_STENCIL, 0, 0.25f, 7);
    DEVICE(Clear, 1, &(D3DRECT){0, 0, 32, 64}, D3DCLEAR_ZBUFFER, 0, 1, 1);
    DEVICE(Clear, 1, &(D3DRECT){0, 0, 64, 60}, D3DCLEAR_STENCIL, 0, 0, 2);
    SET_RENDER(STENCILENABLE, TRUE);
    SET_RENDER(STENCILFUNC, D3DCMP_EQUAL);
    SET_RENDER(STENCILREF, 7);
    canvas_fill(0.5f, GREEN);
    assert_int_equal(canvas_count(GREEN), 32 * 4);
}

static void it_comes_after_earlier_draws(void **state)
{
    canvas_fill(0.5f, RED);
    DEVICE(Clear, 1, &(D3DRECT){1, 1, 4, 4}, D3DCLEAR_TARGET, GREEN, 0, 0);
    canvas_rect(3, 3, 5, 5, 0.5f, BLUE);
    assert_int_equal(canvas_count(GREEN), 8);
    assert_int_equal(canvas_count(RED), ALL - 12);
}

static void missing_buffers_are_refused(void **state)
{
    DEVICE(SetDepthStencilSurface, nullptr);
    assert_invalid(Clear, 0, nullptr, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, RED, 0, 0);
    assert_invalid(Clear, 0, nullptr, D3DCLEAR_TARGET | D3DCLEAR_STENCIL, RED, 0, 0);
    assert_int_equal(canvas_count(RED), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(rectangles_are_cut_to_the_target),
        CANVAS_TEST(the_array_decides_over_the_count),
        CANVAS_TEST(the_viewport_and_scissor_limit_it),
        CANVAS_TEST(write_masks_do_not_limit_it),
        CANVAS_TEST(it_encodes_srgb),
        CANVAS_TEST(every_bound_target_is_cleared),
        CANVAS_TEST(depth_and_stencil_are_cleared_apart),
        CANVAS_TEST(it_comes_after_earlier_draws),
        CANVAS_TEST(missing_buffers_are_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
