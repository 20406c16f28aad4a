/* The depth, depth bounds and stencil tests, and depth buffers read as textures. */
#include "raster/base/macros.h"
#include "tests/support/canvas.h"

enum { ALL = CANVAS_SIDE * CANVAS_SIDE };

#define INTZ MAKEFOURCC('I', 'N', 'T', 'Z')

static void clear_depth(float z, DWORD stencil)
{
    DEVICE(Clear, 0, nullptr, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER | D3DCLEAR_STENCIL, BLACK, z, stencil);
}

/* Depth runs from `left` at x = -0.5 to `right` at x = 63.5. */
static void draw_ramp(float left, float right, D3DCOLOR colour)
{
    const ScreenVertex strip[] = {{-0.5f, -1, left, 1, colour},
                                  {63.5f, -1, right, 1, colour},
                                  {-0.5f, 64, left, 1, colour},
                                  {63.5f, 64, right, 1, colour}};
    DEVICE(SetFVF, SCREEN_FVF);
    DEVICE(DrawPrimitiveUP, D3DPT_TRIANGLESTRIP, 2, strip, sizeof *strip);
}

/* A comparison is one more than a mask of the outcomes that pass: less, equal and greater. */
static bool passes(DWORD comparison, int outcome)
{
    return (comparison - 1) >> outcome & 1;
}

static void every_depth_comparison_in_every_format(void **state)
{
    const D3DFORMAT formats[] = {D3DFMT_D16, D3DFMT_D15S1, D3DFMT_D24X8, D3DFMT_D24S8, D3DFMT_D32F_LOCKABLE};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        DEVICE(SetDepthStencilSurface, canvas_depth(CANVAS_SIDE, formats[i], 0));
        for (DWORD comparison = D3DCMP_NEVER; comparison <= D3DCMP_ALWAYS; comparison++) {
            DEVICE(Clear, 0, nullptr, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, BLACK, 0.5f, 0);
            SET_RENDER(ZFUNC, comparison);
            for (int outcome = 0; outcome < 3; outcome++) {
                canvas_rect(outcome, 0, outcome + 1, 1, 0.25f * (float)(outcome + 1), RED);
                assert_pixel(outcome, 0, passes(comparison, outcome) ? RED : BLACK);
            }
        }
    }
}

static void a_tie_goes_to_the_later_draw_unless_the_test_is_strict(void **state)
{
    draw_ramp(0.1f, 0.9f, RED);
    draw_ramp(0.1f, 0.9f, GREEN);
    SET_RENDER(ZFUNC, D3DCMP_LESS);
    draw_ramp(0.1f, 0.9f, BLUE);
    assert_int_equal(canvas_count(GREEN), ALL);
}

static void depth_is_written_only_when_tested_and_unmasked(void **state)
{
    SET_RENDER(ZENABLE, FALSE);
    canvas_fill(0.1f, RED);
    SET_RENDER(ZENABLE, TRUE);
    SET_RENDER(ZWRITEENABLE, FALSE);
    canvas_fill(0.2f, RED);
    canvas_fill(0.9f, GREEN);
    assert_int_equal(canvas_count(GREEN), ALL);
}

static void screen_vertices_are_clipped_in_depth_only_when_it_is_tested(void **state)
{
    draw_ramp(-0.5f, 1.5f, RED);
    assert_int_equal(canvas_count(RED), ALL / 2);
    SET_RENDER(ZENABLE, FALSE);
    draw_ramp(-0.5f, 1.5f, GREEN);
    assert_int_equal(canvas_count(GREEN), ALL);
}

static void bias_is_in_depth_units_and_slopes(void **state)
{
    clear_depth(0.5f, 0);
    SET_RENDER(ZWRITEENABLE, FALSE);
    SET_RENDER(DEPTHBIAS, float_bits(0.25f));
    draw_ramp(0, 1, RED);
    assert_int_equal(canvas_count(RED), 16 * CANVAS_SIDE);
    SET_RENDER(SLOPESCALEDEPTHBIAS, float_bits(3));
    draw_ramp(0, 1, GREEN);
    assert_int_equal(canvas_count(GREEN), 13 * CANVAS_SIDE);
}

static void a_larger_depth_buffer_is_shared_by_smaller_targets(void **state)
{
    IDirect3DSurface9 *first = nullptr;
    DEVICE(GetRenderTarget, 0, &first);
    DEVICE(SetRenderTarget, 0, canvas_target(10, D3DFMT_A8R8G8B8, 0));
    canvas_fill(0.1f, RED);
    DEVICE(SetRenderTarget, 0, canvas_keep(first));
    canvas_fill(0.5f, GREEN);
    assert_int_equal(canvas_count(BLACK), 100);
}

static void a_small_idle_depth_buffer_cuts_nothing(void **state)
{
    DEVICE(SetDepthStencilSurface, canvas_depth(8, D3DFMT_D24S8, 0));
    SET_RENDER(ZENABLE, FALSE);
    canvas_fill(0.5f, GREEN);
    assert_int_equal(canvas_count(GREEN), ALL);
}

static void a_null_target_lets_depth_be_drawn_alone(void **state)
{
    IDirect3DSurface9 *first = nullptr;
    DEVICE(GetRenderTarget, 0, &first);
    DEVICE(SetRenderTarget, 0, canvas_target(CANVAS_SIDE, MAKEFOURCC('N', 'U', 'L', 'L'), 0));
    canvas_rect(0, 0, 5, 5, 0.1f, RED);
    DEVICE(SetRenderTarget, 0, canvas_keep(first));
    canvas_fill(0.5f, GREEN);
    assert_int_equal(canvas_count(BLACK), 25);
}

static void depth_bounds_look_at_the_stored_depth(void **state)
{
    draw_ramp(0, 1, RED);
    SET_RENDER(ADAPTIVETESS_X, MAKEFOURCC('N', 'V', 'D', 'B'));
    SET_RENDER(ADAPTIVETESS_Z, float_bits(0.25f));
    SET_RENDER(ADAPTIVETESS_W, float_bits(0.5f));
    canvas_fill(0, GREEN);
    assert_int_equal(canvas_count(GREEN), 16 * CANVAS_SIDE);
    assert_pixel(16, 0, GREEN);
}

static int count_stencil(DWORD value)
{
    SET_RENDER(TWOSIDEDSTENCILMODE, FALSE);
    SET_RENDER(STENCILFUNC, D3DCMP_EQUAL);
    SET_RENDER(STENCILREF, value);
    SET_RENDER(STENCILWRITEMASK, 0);
    DEVICE(Clear, 0, nullptr, D3DCLEAR_TARGET, BLACK, 0, 0);
    canvas_fill(0, GREEN);
    SET_RENDER(STENCILWRITEMASK, 0xff);
    return canvas_count(GREEN);
}

static void every_stencil_operation_at_every_outcome(void **state)
{
    const DWORD cases[][3] = {
        {D3DSTENCILOP_KEEP, 9, 9},        {D3DSTENCILOP_ZERO, 9, 0},     {D3DSTENCILOP_REPLACE, 9, 0x55},
        {D3DSTENCILOP_INCRSAT, 255, 255}, {D3DSTENCILOP_INCRSAT, 1, 2},  {D3DSTENCILOP_DECRSAT, 0, 0},
        {D3DSTENCILOP_DECRSAT, 2, 1},     {D3DSTENCILOP_INVERT, 1, 254}, {D3DSTENCILOP_INCR, 255, 0},
        {D3DSTENCILOP_DECR, 0, 255},
    };
    SET_RENDER(STENCILENABLE, TRUE);
    for (DWORD outcome = D3DRS_STENCILFAIL; outcome <= D3DRS_STENCILPASS; outcome++) {
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            clear_depth(0.5f, cases[i][1]);
            SET_RENDER(STENCILREF, 0x155);
            SET_RENDER(STENCILFUNC, outcome == D3DRS_STENCILFAIL ? D3DCMP_NEVER : D3DCMP_ALWAYS);
            DEVICE(SetRenderState, outcome, cases[i][0]);
            canvas_fill(outcome == D3DRS_STENCILZFAIL ? 0.75f : 0.25f, RED);
            assert_int_equal(count_stencil(cases[i][2]), ALL);
        }
        DEVICE(SetRenderState, outcome, D3DSTENCILOP_KEEP);
    }
}

static void the_masked_reference_is_compared_with_the_masked_stencil(void **state)
{
    SET_RENDER(STENCILENABLE, TRUE);
    SET_RENDER(STENCILMASK, 0x0f);
    for (DWORD comparison = D3DCMP_NEVER; comparison <= D3DCMP_ALWAYS; comparison++) {
        clear_depth(1, 0x15);
        SET_RENDER(STENCILFUNC, comparison);
        for (int outcome = 0; outcome < 3; outcome++) {
            SET_RENDER(STENCILREF, 0xf4 + outcome);
            canvas_rect(outcome, 0, outcome + 1, 1, 0.5f, RED);
            assert_pixel(outcome, 0, passes(comparison, outcome) ? RED : BLACK);
        }
    }
}

static void the_stencil_write_mask_keeps_bits(void **state)
{
    clear_depth(1, 0x33);
    SET_RENDER(STENCILENABLE, TRUE);
    SET_RENDER(STENCILPASS, D3DSTENCILOP_INVERT);
    SET_RENDER(STENCILWRITEMASK, 0x0f);
    canvas_fill(0.5f, RED);
    assert_int_equal(count_stencil(0x3c), ALL);
}

static void each_winding_has_its_own_stencil_operations(void **state)
{
    SET_RENDER(CULLMODE, D3DCULL_NONE);
    SET_RENDER(STENCILENABLE, TRUE);
    SET_RENDER(TWOSIDEDSTENCILMODE, TRUE);
    SET_RENDER(STENCILPASS, D3DSTENCILOP_INCR);
    SET_RENDER(CCW_STENCILPASS, D3DSTENCILOP_DECR);
    canvas_rect(0, 0, 10, 1, 0.5f, RED);
    canvas_rect(13, 0, 8, 1, 0.5f, RED);
    assert_int_equal(count_stencil(1), 8);
    assert_int_equal(count_stencil(255), 3);
}

static void pixels_that_fail_the_alpha_test_leave_depth_and_stencil(void **state)
{
    SET_RENDER(STENCILENABLE, TRUE);
    SET_RENDER(STENCILPASS, D3DSTENCILOP_INCR);
    SET_RENDER(STENCILZFAIL, D3DSTENCILOP_INCR);
    SET_RENDER(ALPHATESTENABLE, TRUE);
    SET_RENDER(ALPHAFUNC, D3DCMP_GREATER);
    clear_depth(0.5f, 0);
    draw_ramp(0, 1, 0x00ffffff);
    SET_RENDER(ALPHATESTENABLE, FALSE);
    SET_RENDER(STENCILFUNC, D3DCMP_EQUAL);
    canvas_fill(0.5f, GREEN);
    assert_int_equal(canvas_count(GREEN), ALL);
}

static IDirect3DTexture9 *depth_texture(D3DFORMAT format)
{
    IDirect3DTexture9 *texture = nullptr;
    DEVICE(CreateTexture, CANVAS_SIDE, CANVAS_SIDE, 1, D3DUSAGE_DEPTHSTENCIL, format, D3DPOOL_DEFAULT, &texture,
           nullptr);
    return canvas_keep(texture);
}

static void sample_a_ramp(D3DFORMAT format)
{
    IDirect3DTexture9 *texture = depth_texture(format);
    IDirect3DSurface9 *surface = nullptr;
    assert_ok(IDirect3DTexture9_GetSurfaceLevel(texture, 0, &surface));
    DEVICE(SetDepthStencilSurface, canvas_keep(surface));
    SET_RENDER(ZFUNC, D3DCMP_ALWAYS);
    draw_ramp(0, 1, RED);
    DEVICE(SetDepthStencilSurface, nullptr);
    DEVICE(SetTexture, 0, (IDirect3DBaseTexture9 *)texture);
}

static void intz_gives_the_depth_itself(void **state)
{
    sample_a_ramp(INTZ);
    canvas_fill(0, WHITE);
    assert_pixel_near(16, 5, 0x42424242, 1);
}

static void other_depth_textures_compare(void **state)
{
    sample_a_ramp(D3DFMT_D24S8);
    canvas_pixel_shader("ps_2_0\n def c0, 0, 0, 0.25, 1\n dcl t0.xy\n dcl_2d s0\n mov r0, c0\n mov r0.xy, t0\n"
                        "texld r0, r0, s0\n mov oC0, r0.x");
    canvas_fill(0, WHITE);
    assert_int_equal(canvas_count(WHITE), 48 * CANVAS_SIDE);

    /* Fetch4 has no effect on a comparison. */
    SET_SAMPLER(0, MIPMAPLODBIAS, MAKEFOURCC('G', 'E', 'T', '4'));
    canvas_fill(0, WHITE);
    assert_int_equal(canvas_count(WHITE), 48 * CANVAS_SIDE);

    SET_SAMPLER(0, MINFILTER, D3DTEXF_LINEAR);
    SET_SAMPLER(0, MAGFILTER, D3DTEXF_LINEAR);
    canvas_rect(0, 0, 128, 128, 0, WHITE);
    assert_pixel_near(31, 9, 0x40404040, 1);
}

static void resz_copies_the_depth_buffer_to_a_texture(void **state)
{
    canvas_use_samples(D3DMULTISAMPLE_2_SAMPLES);
    canvas_fill(0.25f, RED);
    DEVICE(SetTexture, 0, (IDirect3DBaseTexture9 *)depth_texture(INTZ));
    SET_RENDER(POINTSIZE, 0x7fa05000);
    canvas_fill(0, WHITE);
    assert_pixel_near(16, 5, 0x40404040, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(every_depth_comparison_in_every_format),
        CANVAS_TEST(a_tie_goes_to_the_later_draw_unless_the_test_is_strict),
        CANVAS_TEST(depth_is_written_only_when_tested_and_unmasked),
        CANVAS_TEST(screen_vertices_are_clipped_in_depth_only_when_it_is_tested),
        CANVAS_TEST(bias_is_in_depth_units_and_slopes),
        CANVAS_TEST(a_larger_depth_buffer_is_shared_by_smaller_targets),
        CANVAS_TEST(a_small_idle_depth_buffer_cuts_nothing),
        CANVAS_TEST(a_null_target_lets_depth_be_drawn_alone),
        CANVAS_TEST(depth_bounds_look_at_the_stored_depth),
        CANVAS_TEST(every_stencil_operation_at_every_outcome),
        CANVAS_TEST(the_masked_reference_is_compared_with_the_masked_stencil),
        CANVAS_TEST(the_stencil_write_mask_keeps_bits),
        CANVAS_TEST(each_winding_has_its_own_stencil_operations),
        CANVAS_TEST(pixels_that_fail_the_alpha_test_leave_depth_and_stencil),
        CANVAS_TEST(intz_gives_the_depth_itself),
        CANVAS_TEST(other_depth_textures_compare),
        CANVAS_TEST(resz_copies_the_depth_buffer_to_a_texture),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
