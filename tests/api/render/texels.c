/* What the bytes of a texture mean to a draw: signed, float and compressed formats, cubes and volumes. */
#include "tests/support/objects.h"

#define ATI2 MAKEFOURCC('A', 'T', 'I', '2')

static D3DCOLOR sample_at(float u, float v, float w)
{
    const float point[] = {0, 0, 0, 1, u, v, w};
    DEVICE(SetFVF, D3DFVF_XYZRHW | D3DFVF_TEX1 | D3DFVF_TEXCOORDSIZE3(0));
    DEVICE(DrawPrimitiveUP, D3DPT_POINTLIST, 1, point, sizeof point);
    return canvas_pixel(0, 0);
}

static D3DCOLOR first_texel(D3DFORMAT format, const uint32_t words[4])
{
    IDirect3DTexture9 *texture = make_texture(4, 4, 1, 0, format, D3DPOOL_MANAGED);
    D3DLOCKED_RECT locked;
    CALL(texture, LockRect, 0, &locked, nullptr, 0);
    memcpy(locked.pBits, words, 4 * sizeof *words);
    CALL(texture, UnlockRect, 0);
    DEVICE(SetTexture, 0, (IDirect3DBaseTexture9 *)texture);
    return sample_at(0.1f, 0.1f, 0);
}

typedef struct Case {
    D3DFORMAT format;
    uint32_t words[4];
    D3DCOLOR expected;
} Case;

static void check(const Case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++)
        assert_true(colours_match(first_texel(cases[i].format, cases[i].words), cases[i].expected, 1));
}

/* The shader maps -1..1 onto 0..1. */
static void signed_fields_reach_minus_one_twice_and_luminance_is_unsigned(void **state)
{
    static const Case cases[] = {
        {D3DFMT_V8U8, {0x8180}, 0xff0000ff},
        {D3DFMT_V8U8, {0x007f}, 0xffff80ff},
        {D3DFMT_V16U16, {0x4000c000}, 0xff40bfff},
        {D3DFMT_Q8W8V8U8, {0xc07f4080}, 0x3f00c0ff},
        {D3DFMT_Q16W16V16U16, {0x7fff8000, 0xc0004000}, 0x4000ffbf},
        {D3DFMT_X8L8V8U8, {0x0080807f}, 0xffff00c0},
        {D3DFMT_L6V5U5, {0x3f << 10 | 0x10 << 5 | 0x0f}, 0xffff00ff},
        {D3DFMT_A2W10V10U10, {0x200 << 20 | 0x1ff}, 0x80ff8000},
    };
    canvas_pixel_shader("ps_2_0\n def c0, 0.5, 0, 0, 0\n dcl t0.xy\n dcl_2d s0\n texld r0, t0, s0\n"
                        "mad r0, r0, c0.x, c0.x\n mov oC0, r0");
    check(cases, COUNT_OF(cases));
}

/* The shader takes a quarter. */
static void float_texels_are_not_clamped(void **state)
{
    static const Case cases[] = {
        {D3DFMT_R16F, {0x4000}, 0x40804040},
        {D3DFMT_G16R16F, {0x42004000}, 0x4080bf40},
        {D3DFMT_A16B16G16R16F, {0x42004000, 0x4400bc00}, 0xff80bf00},
        {D3DFMT_R32F, {0x40000000}, 0x40804040},
        {D3DFMT_G32R32F, {0x40000000, 0x40400000}, 0x4080bf40},
    };
    canvas_pixel_shader("ps_2_0\n def c0, 0.25, 0, 0, 0\n dcl t0.xy\n dcl_2d s0\n texld r0, t0, s0\n"
                        "mul r0, r0, c0.x\n mov oC0, r0");
    check(cases, COUNT_OF(cases));
}

/* The colour blocks run from blue to red, which in DXT1 asks for the transparent mode. */
static void blocks_are_decoded_and_only_dxt1_has_a_transparent_mode(void **state)
{
    static const Case cases[] = {
        {D3DFMT_DXT1, {0xf800001f, 2}, 0xff800080},
        {D3DFMT_DXT1, {0xf800001f, 3}, 0x00000000},
        {D3DFMT_DXT2, {0x7, 0, 0xf800001f, 3}, 0x77aa0055},
        {D3DFMT_DXT3, {0x7, 0, 0xf800001f, 3}, 0x77aa0055},
        {D3DFMT_DXT5, {0x0200e0, 0, 0xf800001f, 2}, 0xc05500aa},
        {D3DFMT_DXT5, {0x07e000, 0, 0xf800001f, 1}, 0xffff0000},
        {ATI2, {0x30, 0, 0x90, 0}, 0xff9030ff},
    };
    check(cases, COUNT_OF(cases));
}

/* Each face is 2x2. Red is its number, green the column and blue the row. */
static void bind_cube(void)
{
    IDirect3DCubeTexture9 *cube = nullptr;
    DEVICE(CreateCubeTexture, 2, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &cube, nullptr);
    for (uint32_t face = 0; face < 6; face++) {
        D3DLOCKED_RECT locked;
        CALL(cube, LockRect, face, 0, &locked, nullptr, 0);
        for (uint32_t i = 0; i < 4; i++)
            ((D3DCOLOR *)locked.pBits)[i] = D3DCOLOR_XRGB(face, i % 2, i / 2);
        CALL(cube, UnlockRect, face, 0);
    }
    DEVICE(SetTexture, 0, canvas_keep(cube));
}

static void each_cube_face_is_seen_from_inside(void **state)
{
    static const float top_right[6][3] = {{2, 1, -1}, {-2, 1, 1}, {1, 2, -1}, {1, -2, 1}, {1, 1, 2}, {-1, 1, -2}};
    bind_cube();
    for (uint32_t face = 0; face < 6; face++)
        assert_int_equal(sample_at(top_right[face][0], top_right[face][1], top_right[face][2]),
                         D3DCOLOR_XRGB(face, 1, 0));
}

static void a_cube_face_is_clamped_in_every_address_mode(void **state)
{
    bind_cube();
    SET_SAMPLER(0, MINFILTER, D3DTEXF_LINEAR);
    SET_SAMPLER(0, MAGFILTER, D3DTEXF_LINEAR);
    SET_SAMPLER(0, BORDERCOLOR, WHITE);
    for (DWORD mode = D3DTADDRESS_WRAP; mode <= D3DTADDRESS_MIRRORONCE; mode++) {
        SET_SAMPLER(0, ADDRESSU, mode);
        SET_SAMPLER(0, ADDRESSV, mode);
        assert_int_equal(sample_at(0.99f, -0.99f, 1), D3DCOLOR_XRGB(D3DCUBEMAP_FACE_POSITIVE_Z, 1, 1));
    }
}

static void each_slice_of_a_volume_has_its_own_blocks_and_may_be_srgb(void **state)
{
    const uint32_t blocks[2][2] = {{0x07e0, 0}, {0x8000, 0}};
    IDirect3DVolumeTexture9 *volume = nullptr;
    D3DLOCKED_BOX locked;
    DEVICE(CreateVolumeTexture, 4, 4, 2, 1, 0, D3DFMT_DXT1, D3DPOOL_MANAGED, &volume, nullptr);
    CALL(volume, LockBox, 0, &locked, nullptr, 0);
    memcpy(locked.pBits, blocks, sizeof blocks);
    CALL(volume, UnlockBox, 0);
    DEVICE(SetTexture, 0, canvas_keep(volume));
    assert_int_equal(sample_at(0.5f, 0.5f, 0.25f), GREEN);
    assert_int_equal(sample_at(0.5f, 0.5f, 0.75f), 0xff840000);
    SET_SAMPLER(0, SRGBTEXTURE, TRUE);
    assert_true(colours_match(sample_at(0.5f, 0.5f, 0.75f), 0xff3b0000, 1));
}

static void a_draw_uploads_a_bound_managed_texture_that_it_does_not_read(void **state)
{
    IDirect3DTexture9 *texture = make_texture(4, 4, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED);
    paint(level_of(texture, 0), nullptr, 0, RED);
    SET_RENDER(COLORWRITEENABLE, 0);
    draw_texture(texture);
    paint(level_of(texture, 0), nullptr, D3DLOCK_NO_DIRTY_UPDATE, GREEN);
    SET_RENDER(COLORWRITEENABLE, 0xf);
    draw_texture(texture);
    assert_pixel(9, 9, RED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(signed_fields_reach_minus_one_twice_and_luminance_is_unsigned),
        CANVAS_TEST(float_texels_are_not_clamped),
        CANVAS_TEST(blocks_are_decoded_and_only_dxt1_has_a_transparent_mode),
        CANVAS_TEST(each_cube_face_is_seen_from_inside),
        CANVAS_TEST(a_cube_face_is_clamped_in_every_address_mode),
        CANVAS_TEST(each_slice_of_a_volume_has_its_own_blocks_and_may_be_srgb),
        CANVAS_TEST(a_draw_uploads_a_bound_managed_texture_that_it_does_not_read),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
