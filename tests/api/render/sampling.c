/* Sampler states: addressing, filters, level selection, sRGB, palettes and Fetch4. */
#include <string.h>

#include "raster/base/macros.h"
#include "tests/support/canvas.h"

/* Covers the canvas with coordinates that start at (u, v) on the first pixel and grow by these steps. */
static void draw_mapped(float u, float v, float u_step, float v_step)
{
    const float u_end = u + CANVAS_SIDE * u_step, v_end = v + CANVAS_SIDE * v_step;
    const ScreenVertex strip[] = {
        {0, 0, 0, 1, WHITE, u, v},
        {CANVAS_SIDE, 0, 0, 1, WHITE, u_end, v},
        {0, CANVAS_SIDE, 0, 1, WHITE, u, v_end},
        {CANVAS_SIDE, CANVAS_SIDE, 0, 1, WHITE, u_end, v_end},
    };
    DEVICE(SetFVF, SCREEN_FVF);
    DEVICE(DrawPrimitiveUP, D3DPT_TRIANGLESTRIP, 2, strip, sizeof *strip);
}

static D3DCOLOR sample_at(float u, float v)
{
    draw_mapped(u, v, 0, 0);
    return canvas_pixel(9, 9);
}

static IDirect3DTexture9 *bind_texture(UINT side, UINT levels, D3DFORMAT format, const void *top, size_t size)
{
    IDirect3DTexture9 *texture = nullptr;
    D3DLOCKED_RECT locked;
    DEVICE(CreateTexture, side, side, levels, 0, format, D3DPOOL_MANAGED, &texture, nullptr);
    assert_ok(IDirect3DTexture9_LockRect(texture, 0, &locked, nullptr, 0));
    memcpy(locked.pBits, top, size);
    assert_ok(IDirect3DTexture9_UnlockRect(texture, 0));
    DEVICE(SetTexture, 0, canvas_keep(texture));
    return texture;
}

/* The texture is 64 wide, and each level is grey with 32 times its number. */
static IDirect3DTexture9 *bind_numbered_levels(void)
{
    IDirect3DTexture9 *texture = bind_texture(64, 0, D3DFMT_L8, "", 1);
    for (UINT level = 0; level < 7; level++) {
        D3DLOCKED_RECT locked;
        assert_ok(IDirect3DTexture9_LockRect(texture, level, &locked, nullptr, 0));
        memset(locked.pBits, 32 * (int)level, (size_t)locked.Pitch * (64 >> level));
        assert_ok(IDirect3DTexture9_UnlockRect(texture, level));
    }
    return texture;
}

/* The level that is sampled when a pixel spans this many texels, in 32nds. */
static int level_for(float across, float down)
{
    draw_mapped(0, 0, across / 64, down / 64);
    return (int)(canvas_pixel(9, 9) & 0xff);
}

static void every_address_mode(void **state)
{
    const D3DCOLOR border = 0x12345678;
    const struct {
        DWORD mode;
        D3DCOLOR before, after;
    } cases[] = {
        {D3DTADDRESS_WRAP, BLUE, RED},        {D3DTADDRESS_MIRROR, RED, BLUE},     {D3DTADDRESS_CLAMP, RED, BLUE},
        {D3DTADDRESS_BORDER, border, border}, {D3DTADDRESS_MIRRORONCE, RED, BLUE},
    };
    DEVICE(SetTexture, 0, canvas_texture(3, 1, (D3DCOLOR[]){RED, GREEN, BLUE}));
    SET_SAMPLER(0, BORDERCOLOR, border);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SET_SAMPLER(0, ADDRESSU, cases[i].mode);
        assert_int_equal(sample_at(-0.1f, 7.5f), cases[i].before);
        assert_int_equal(sample_at(1.1f, 7.5f), cases[i].after);
    }
    assert_int_equal(sample_at(-0.5f, 0), GREEN);
    assert_int_equal(sample_at(-1.9f, 0), BLUE);
}

static void the_linear_filter_weighs_texel_centres(void **state)
{
    DEVICE(SetTexture, 0, canvas_texture(2, 2, (D3DCOLOR[]){RED, GREEN, BLUE, BLACK}));
    SET_SAMPLER(0, MAGFILTER, D3DTEXF_LINEAR);
    assert_int_equal(sample_at(0.25f, 0.25f), RED);
    assert_true(colours_match(sample_at(0.375f, 0.5f), 0xff602060, 1));
    assert_true(colours_match(sample_at(0, 0.25f), 0xff808000, 1));
    SET_SAMPLER(0, ADDRESSU, D3DTADDRESS_BORDER);
    assert_true(colours_match(sample_at(0, 0.25f), 0x80800000, 1));
}

static void the_longer_side_of_a_pixel_picks_the_level(void **state)
{
    bind_numbered_levels();
    assert_int_equal(level_for(8, 8), 0);
    SET_SAMPLER(0, MIPFILTER, D3DTEXF_POINT);
    assert_int_equal(level_for(1, 1), 0);
    assert_int_equal(level_for(1, 8), 3 * 32);
    assert_int_equal(level_for(3.5f, 1), 2 * 32);
    assert_int_equal(level_for(1000, 1), 6 * 32);
    SET_SAMPLER(0, MIPFILTER, D3DTEXF_LINEAR);
    assert_in_range(level_for(2.828f, 1), 45, 51);
}

static void bias_and_limits_move_the_level(void **state)
{
    IDirect3DTexture9 *texture = bind_numbered_levels();
    SET_SAMPLER(0, MIPFILTER, D3DTEXF_POINT);
    SET_SAMPLER(0, MIPMAPLODBIAS, float_bits(-2));
    assert_int_equal(level_for(8, 8), 32);
    SET_SAMPLER(0, MAXMIPLEVEL, 2);
    assert_int_equal(level_for(8, 8), 2 * 32);
    IDirect3DTexture9_SetLOD(texture, 4);
    assert_int_equal(level_for(8, 8), 4 * 32);
    SET_SAMPLER(0, MAXMIPLEVEL, 1000);
    assert_int_equal(level_for(8, 8), 6 * 32);
    SET_SAMPLER(0, MIPFILTER, D3DTEXF_NONE);
    assert_int_equal(level_for(8, 8), 4 * 32);
}

static void anisotropy_keeps_a_larger_level(void **state)
{
    bind_numbered_levels();
    SET_SAMPLER(0, MIPFILTER, D3DTEXF_POINT);
    SET_SAMPLER(0, MINFILTER, D3DTEXF_ANISOTROPIC);
    SET_SAMPLER(0, MAXANISOTROPY, 4);
    assert_in_range(level_for(1, 16), 63, 65);
    SET_SAMPLER(0, MAXANISOTROPY, 16);
    assert_int_equal(level_for(1, 16), 0);
}

static void missing_channels_read_as_one_but_not_in_a8(void **state)
{
    const struct {
        D3DFORMAT format;
        DWORD texel;
        D3DCOLOR expected;
    } cases[] = {
        {D3DFMT_A8, 0x40, 0x40000000},           {D3DFMT_L8, 0x40, 0xff404040},
        {D3DFMT_A4L4, 0x24, 0x22444444},         {D3DFMT_X8R8G8B8, 0x102030, 0xff102030},
        {D3DFMT_G16R16, 0x20201010, 0xff1020ff}, {D3DFMT_R16F, 0x3400, 0xff40ffff},
        {D3DFMT_R32F, 0x3e800000, 0xff40ffff},   {D3DFMT_V8U8, 0x817f, 0xffff00ff},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bind_texture(1, 1, cases[i].format, &cases[i].texel, sizeof(DWORD));
        assert_true(colours_match(sample_at(0.5f, 0.5f), cases[i].expected, 1));
    }
}

static void srgb_texels_become_light_before_the_filter(void **state)
{
    DEVICE(SetTexture, 0, canvas_texture(2, 1, (D3DCOLOR[]){0x7f7f0000, 0x7f7fff00}));
    SET_SAMPLER(0, MAGFILTER, D3DTEXF_LINEAR);
    SET_SAMPLER(0, SRGBTEXTURE, TRUE);
    assert_true(colours_match(sample_at(0.5f, 0.5f), 0x7f368000, 1));
    SET_SAMPLER(0, SRGBTEXTURE, 0x100);
    assert_true(colours_match(sample_at(0.5f, 0.5f), 0x7f7f8000, 1));
}

static void each_draw_uses_the_palette_of_its_time(void **state)
{
    PALETTEENTRY entries[256] = {[5] = {255, 0, 0, 255}};
    bind_texture(1, 1, D3DFMT_P8, "\5", 1);
    assert_invalid(SetCurrentTexturePalette, 3);
    DEVICE(SetPaletteEntries, 3, entries);
    DEVICE(SetCurrentTexturePalette, 3);
    canvas_fill(0, WHITE);
    entries[5] = (PALETTEENTRY){0, 255, 0, 255};
    DEVICE(SetPaletteEntries, 3, entries);
    canvas_rect(0, 0, 2, 2, 0, WHITE);
    assert_pixel(1, 1, GREEN);
    assert_pixel(9, 9, RED);
}

static void fetch4_gathers_four_texels(void **state)
{
    bind_texture(2, 1, D3DFMT_L8, (BYTE[]){0x10, 0x20, 0, 0, 0x30, 0x40}, 6);
    SET_SAMPLER(0, MIPMAPLODBIAS, MAKEFOURCC('G', 'E', 'T', '4'));
    assert_int_equal(sample_at(0.3f, 0.3f), 0x10203040);
    SET_SAMPLER(0, MIPMAPLODBIAS, MAKEFOURCC('G', 'E', 'T', '1'));
    assert_int_equal(sample_at(0.3f, 0.3f), 0xff101010);
}

static void fetch4_leaves_other_formats_alone(void **state)
{
    SET_SAMPLER(0, MIPMAPLODBIAS, MAKEFOURCC('G', 'E', 'T', '4'));
    DEVICE(SetTexture, 0, canvas_texture(2, 1, (D3DCOLOR[]){0x80102030, WHITE}));
    assert_int_equal(sample_at(0.3f, 0.3f), 0x80102030);
    bind_texture(4, 1, MAKEFOURCC('A', 'T', 'I', '1'), (BYTE[8]){0x50, 0x20, 0x08}, 8);
    assert_int_equal(sample_at(0.1f, 0.1f), 0x50505050);
}

static void wrapping_takes_the_short_way_round(void **state)
{
    DEVICE(SetTexture, 0, canvas_texture(4, 1, (D3DCOLOR[]){RED, GREEN, GREEN, BLUE}));
    SET_RENDER(WRAP0, D3DWRAP_U);
    draw_mapped(0.1f, 0, 0.8f / CANVAS_SIDE, 0);
    assert_int_equal(canvas_count(GREEN), 0);
    assert_pixel(5, 9, RED);
    assert_pixel(60, 9, BLUE);
}

static void a_bound_target_is_sampled_as_it_was_before_the_draw(void **state)
{
    IDirect3DTexture9 *texture = nullptr;
    IDirect3DSurface9 *surface = nullptr;
    DEVICE(CreateTexture, 64, 64, 1, D3DUSAGE_RENDERTARGET, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT, &texture, nullptr);
    assert_ok(IDirect3DTexture9_GetSurfaceLevel(texture, 0, &surface));
    DEVICE(SetRenderTarget, 0, canvas_keep(surface));
    canvas_rect(0, 0, 1, 64, 0, RED);
    DEVICE(SetTexture, 0, canvas_keep(texture));
    for (int shift = 0; shift < 3; shift++)
        draw_mapped(-0.5f / 64, 0, 1.0f / 64, 0);
    assert_int_equal(canvas_count(RED), 64);
    assert_pixel(3, 9, RED);
}

/* Along each row the level of detail passes 0, so neighbouring quads differ in whether they need a second level. */
static void a_partly_magnified_volume_is_read_within_its_levels(void **state)
{
    enum { SIDE = 256 };
    IDirect3DVolumeTexture9 *volume = nullptr;
    DEVICE(CreateVolumeTexture, SIDE, SIDE, SIDE / 2, 2, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &volume, nullptr);
    for (UINT level = 0; level < 2; level++) {
        D3DLOCKED_BOX locked;
        assert_ok(IDirect3DVolumeTexture9_LockBox(volume, level, &locked, nullptr, 0));
        memset((char *)locked.pBits + (ptrdiff_t)locked.SlicePitch * ((SIDE / 2 >> level) - 2), 0xff,
               (size_t)locked.SlicePitch * 2);
        assert_ok(IDirect3DVolumeTexture9_UnlockBox(volume, level));
    }
    DEVICE(SetTexture, 0, canvas_keep(volume));
    for (DWORD filter = D3DSAMP_MAGFILTER; filter <= D3DSAMP_MIPFILTER; filter++)
        DEVICE(SetSamplerState, 0, filter, D3DTEXF_LINEAR);
    canvas_pixel_shader("ps_2_0\n def c0, 0.2, 0, 0.99, 0\n dcl t0.xy\n dcl_volume s0\n mov r0, c0\n"
                        "mul r1.x, t0.x, t0.x\n mul r0.x, r1.x, c0.x\n texld r0, r0, s0\n mov oC0, r0");
    canvas_fill(0, BLACK);
    assert_int_equal(canvas_count(WHITE), CANVAS_SIDE * CANVAS_SIDE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(every_address_mode),
        CANVAS_TEST(the_linear_filter_weighs_texel_centres),
        CANVAS_TEST(the_longer_side_of_a_pixel_picks_the_level),
        CANVAS_TEST(bias_and_limits_move_the_level),
        CANVAS_TEST(a_partly_magnified_volume_is_read_within_its_levels),
        CANVAS_TEST(anisotropy_keeps_a_larger_level),
        CANVAS_TEST(missing_channels_read_as_one_but_not_in_a8),
        CANVAS_TEST(srgb_texels_become_light_before_the_filter),
        CANVAS_TEST(each_draw_uses_the_palette_of_its_time),
        CANVAS_TEST(fetch4_gathers_four_texels),
        CANVAS_TEST(fetch4_leaves_other_formats_alone),
        CANVAS_TEST(wrapping_takes_the_short_way_round),
        CANVAS_TEST(a_bound_target_is_sampled_as_it_was_before_the_draw),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
