/* The alpha test, blending, write masks, sRGB writes and several targets at once. */
#include "raster/base/macros.h"
#include "tests/support/canvas.h"

static const D3DCOLOR source = 0x60c04020, target = 0x903070e0, constant = 0x20408060;

static double channel(D3DCOLOR colour, int shift)
{
    return (colour >> shift & 0xff) / 255.0;
}

static double factor(DWORD blend, int shift)
{
    const double saturated = shift == 24 ? 1 : MIN(channel(source, 24), 1 - channel(target, 24));
    const double factors[] = {
        [D3DBLEND_ONE] = 1,
        [D3DBLEND_SRCCOLOR] = channel(source, shift),
        [D3DBLEND_INVSRCCOLOR] = 1 - channel(source, shift),
        [D3DBLEND_SRCALPHA] = channel(source, 24),
        [D3DBLEND_INVSRCALPHA] = 1 - channel(source, 24),
        [D3DBLEND_DESTALPHA] = channel(target, 24),
        [D3DBLEND_INVDESTALPHA] = 1 - channel(target, 24),
        [D3DBLEND_DESTCOLOR] = channel(target, shift),
        [D3DBLEND_INVDESTCOLOR] = 1 - channel(target, shift),
        [D3DBLEND_SRCALPHASAT] = saturated,
        [D3DBLEND_BLENDFACTOR] = channel(constant, shift),
        [D3DBLEND_INVBLENDFACTOR] = 1 - channel(constant, shift),
    };
    return factors[blend];
}

static D3DCOLOR blended(DWORD source_blend, DWORD target_blend, DWORD operation)
{
    D3DCOLOR colour = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        double a = channel(source, shift), b = channel(target, shift);
        double scaled_a = a * factor(source_blend, shift), scaled_b = b * factor(target_blend, shift);
        const double results[] = {0,        scaled_a + scaled_b, scaled_a - scaled_b, scaled_b - scaled_a, MIN(a, b),
                                  MAX(a, b)};
        colour |= (D3DCOLOR)(CLAMP(results[operation], 0, 1) * 255.49) << shift;
    }
    return colour;
}

static void blend(DWORD source_blend, DWORD target_blend, DWORD operation)
{
    DEVICE(Clear, 0, nullptr, D3DCLEAR_TARGET, target, 0, 0);
    SET_RENDER(ALPHABLENDENABLE, TRUE);
    SET_RENDER(BLENDFACTOR, constant);
    SET_RENDER(SRCBLEND, source_blend);
    SET_RENDER(DESTBLEND, target_blend);
    SET_RENDER(BLENDOP, operation);
    canvas_rect(0, 0, 4, 4, 0, source);
}

static bool is_plain_factor(DWORD value)
{
    return value != D3DBLEND_BOTHSRCALPHA && value != D3DBLEND_BOTHINVSRCALPHA;
}

static void every_equation_in_every_precision(void **state)
{
    const D3DFORMAT formats[] = {D3DFMT_A8R8G8B8, D3DFMT_A16B16G16R16, D3DFMT_A16B16G16R16F, D3DFMT_A32B32G32R32F};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        DEVICE(SetRenderTarget, 0, canvas_target(4, formats[i], 0));
        for (DWORD a = D3DBLEND_ZERO; a <= D3DBLEND_INVBLENDFACTOR; a++) {
            for (DWORD b = D3DBLEND_ZERO; b <= D3DBLEND_INVBLENDFACTOR; b++) {
                DWORD operation = D3DBLENDOP_ADD + (a + 2 * b + i) % 5;
                if (is_plain_factor(a) && is_plain_factor(b)) {
                    blend(a, b, operation);
                    assert_pixel_near(9, 9, blended(a, b, operation), 2);
                }
            }
        }
    }
}

static void the_both_factors_set_the_target_factor(void **state)
{
    blend(D3DBLEND_BOTHSRCALPHA, D3DBLEND_ONE, D3DBLENDOP_ADD);
    assert_pixel_near(1, 1, blended(D3DBLEND_SRCALPHA, D3DBLEND_INVSRCALPHA, D3DBLENDOP_ADD), 1);
    blend(D3DBLEND_BOTHINVSRCALPHA, D3DBLEND_ONE, D3DBLENDOP_ADD);
    assert_pixel_near(1, 1, blended(D3DBLEND_INVSRCALPHA, D3DBLEND_SRCALPHA, D3DBLENDOP_ADD), 1);
}

static void alpha_may_blend_apart(void **state)
{
    SET_RENDER(SEPARATEALPHABLENDENABLE, TRUE);
    SET_RENDER(DESTBLENDALPHA, D3DBLEND_ONE);
    SET_RENDER(BLENDOPALPHA, D3DBLENDOP_REVSUBTRACT);
    blend(D3DBLEND_ONE, D3DBLEND_ZERO, D3DBLENDOP_ADD);
    assert_pixel(1, 1, 0x30c04020);
}

static void a_target_without_alpha_reads_as_opaque(void **state)
{
    DEVICE(SetRenderTarget, 0, canvas_target(4, D3DFMT_X8R8G8B8, 0));
    blend(D3DBLEND_DESTALPHA, D3DBLEND_INVDESTALPHA, D3DBLENDOP_ADD);
    assert_pixel(1, 1, source | BLACK);
}

static void each_blend_is_rounded_to_the_target(void **state)
{
    DEVICE(SetRenderTarget, 0, canvas_target(4, D3DFMT_R5G6B5, 0));
    SET_RENDER(ALPHABLENDENABLE, TRUE);
    SET_RENDER(DESTBLEND, D3DBLEND_ONE);
    for (int i = 0; i < 100; i++)
        canvas_fill(0, 0x00030103);
    assert_pixel(1, 1, BLACK);
}

static void float_targets_hold_more_than_one(void **state)
{
    DEVICE(SetRenderTarget, 0, canvas_target(4, D3DFMT_A16B16G16R16F, 0));
    SET_RENDER(ALPHABLENDENABLE, TRUE);
    SET_RENDER(DESTBLEND, D3DBLEND_ONE);
    for (int i = 0; i < 3; i++)
        canvas_fill(0, WHITE);
    SET_RENDER(SRCBLEND, D3DBLEND_ZERO);
    SET_RENDER(DESTBLEND, D3DBLEND_SRCCOLOR);
    canvas_fill(0, 0x10203040);
    assert_pixel_near(1, 1, 0x306090c0, 1);
}

static void every_write_mask(void **state)
{
    for (DWORD mask = 0; mask < 16; mask++) {
        D3DCOLOR bits =
            (mask & 1 ? 0xff0000 : 0) | (mask & 2 ? 0xff00 : 0) | (mask & 4 ? 0xff : 0) | (mask & 8 ? BLACK : 0);
        SET_RENDER(COLORWRITEENABLE, mask);
        blend(D3DBLEND_ONE, D3DBLEND_ZERO, D3DBLENDOP_ADD);
        assert_pixel(1, 1, (source & bits) | (target & ~bits));
    }
}

static void every_alpha_comparison(void **state)
{
    SET_RENDER(ALPHATESTENABLE, TRUE);
    SET_RENDER(ALPHAREF, 0x180);
    for (DWORD comparison = D3DCMP_NEVER; comparison <= D3DCMP_ALWAYS; comparison++) {
        SET_RENDER(ALPHAFUNC, comparison);
        for (DWORD outcome = 0; outcome < 3; outcome++) {
            D3DCOLOR colour = (0x7f + outcome) << 24;
            canvas_clear();
            canvas_fill(0, colour);
            assert_pixel(9, 9, (comparison - 1) >> outcome & 1 ? colour : BLACK);
        }
    }
}

static void srgb_targets_blend_light(void **state)
{
    SET_RENDER(SRGBWRITEENABLE, TRUE);
    canvas_fill(0, 0x40404040);
    assert_pixel_near(9, 9, 0x40898989, 1);
    SET_RENDER(ALPHABLENDENABLE, TRUE);
    SET_RENDER(DESTBLEND, D3DBLEND_ONE);
    canvas_fill(0, 0x40404040);
    assert_pixel_near(9, 9, 0x80bcbcbc, 1);

    DEVICE(SetRenderTarget, 0, canvas_target(4, D3DFMT_A16B16G16R16F, 0));
    canvas_fill(0, 0x40404040);
    assert_pixel(9, 9, 0x40404040);
}

/* Such a target is not read first, so its tile still holds what the last one left. */
static void a_narrow_target_that_is_covered_whole_shows_only_the_draw(void **state)
{
    const D3DFORMAT formats[] = {D3DFMT_R5G6B5, D3DFMT_X1R5G5B5, D3DFMT_A4R4G4B4};
    DEVICE(SetDepthStencilSurface, nullptr);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        DEVICE(SetRenderTarget, 0, canvas_target(4 * CANVAS_SIDE, D3DFMT_A8R8G8B8, 0));
        canvas_rect(0, 0, 4 * CANVAS_SIDE, 4 * CANVAS_SIDE, 0, 0x12345678);
        DEVICE(SetRenderTarget, 0, canvas_target(4 * CANVAS_SIDE, formats[i], 0));
        canvas_rect(0, 0, 4 * CANVAS_SIDE, 4 * CANVAS_SIDE, 0, GREEN);
        assert_int_equal(canvas_count(GREEN), CANVAS_SIDE * CANVAS_SIDE);
    }
}

static void a_luminance_target_takes_red(void **state)
{
    IDirect3DSurface9 *surface = nullptr;
    D3DLOCKED_RECT locked;
    DEVICE(CreateRenderTarget, 4, 4, D3DFMT_L8, D3DMULTISAMPLE_NONE, 0, TRUE, &surface, nullptr);
    DEVICE(SetRenderTarget, 0, canvas_keep(surface));
    DEVICE(Clear, 0, nullptr, D3DCLEAR_TARGET, 0xff30ff00, 0, 0);
    SET_RENDER(ALPHABLENDENABLE, TRUE);
    SET_RENDER(DESTBLEND, D3DBLEND_ONE);
    canvas_rect(1, 0, 2, 1, 0, 0xff1100ff);
    assert_ok(IDirect3DSurface9_LockRect(surface, &locked, nullptr, D3DLOCK_READONLY));
    assert_memory_equal(locked.pBits, "\x30\x41\x30", 3);
    assert_ok(IDirect3DSurface9_UnlockRect(surface));
}

static void four_targets_have_their_own_formats_and_masks(void **state)
{
    const D3DFORMAT formats[] = {D3DFMT_A8R8G8B8, D3DFMT_R5G6B5, D3DFMT_A32B32G32R32F, D3DFMT_A2R10G10B10};
    const D3DCOLOR expected[] = {RED, GREEN, 0x000000ff, 0};
    IDirect3DSurface9 *surfaces[4];
    for (DWORD i = 0; i < 4; i++) {
        surfaces[i] = canvas_target(CANVAS_SIDE, formats[i], 0);
        DEVICE(SetRenderTarget, i, surfaces[i]);
    }
    SET_RENDER(COLORWRITEENABLE2, D3DCOLORWRITEENABLE_BLUE);
    canvas_pixel_shader("ps_2_0\n def c0, 1, 0, 0, 1\n def c1, 0, 1, 0, 1\n mov oC0, c0\n mov oC1, c1\n mov oC2, c0.x");
    canvas_fill(0, WHITE);

    for (DWORD i = 1; i < 4; i++)
        DEVICE(SetRenderTarget, i, nullptr);
    for (DWORD i = 0; i < 4; i++) {
        DEVICE(SetRenderTarget, 0, surfaces[i]);
        assert_pixel(9, 9, expected[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(every_equation_in_every_precision),
        CANVAS_TEST(the_both_factors_set_the_target_factor),
        CANVAS_TEST(alpha_may_blend_apart),
        CANVAS_TEST(a_target_without_alpha_reads_as_opaque),
        CANVAS_TEST(each_blend_is_rounded_to_the_target),
        CANVAS_TEST(float_targets_hold_more_than_one),
        CANVAS_TEST(every_write_mask),
        CANVAS_TEST(every_alpha_comparison),
        CANVAS_TEST(srgb_targets_blend_light),
        CANVAS_TEST(a_narrow_target_that_is_covered_whole_shows_only_the_draw),
        CANVAS_TEST(a_luminance_target_takes_red),
        CANVAS_TEST(four_targets_have_their_own_formats_and_masks),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
