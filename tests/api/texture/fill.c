/* The Fill calls and D3DXComputeNormalMap. */
#include "tests/api/texture/pixels.h"

#include <fenv.h>

static void WINAPI paint_position(D3DXVECTOR4 *colour, const D3DXVECTOR2 *at, const D3DXVECTOR2 *texel, void *calls)
{
    *colour = (D3DXVECTOR4){at->x, at->y, texel->x, texel->y};
    ++*(int *)calls;
}

static void WINAPI paint_direction(D3DXVECTOR4 *colour, const D3DXVECTOR3 *at, const D3DXVECTOR3 *texel, void *user)
{
    *colour = (D3DXVECTOR4){at->x, at->y, at->z, texel->x + 2 * texel->y + 4 * texel->z};
}

static void WINAPI paint_rounding(D3DXVECTOR4 *colour, const D3DXVECTOR2 *at, const D3DXVECTOR2 *texel, void *user)
{
    volatile float tiny = 1e-20F;
    colour->x = 1 + tiny;
}

static void every_texel_of_every_level_is_filled(void **state)
{
    int calls = 0;
    IDirect3DTexture9 *texture = make_texture(2, 1, 0, D3DUSAGE_RENDERTARGET, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT);
    assert_ok(D3DXFillTexture(texture, paint_position, &calls));
    assert_colours(level_of(texture, 0), 0xff408080, 0xffbf8080);
    assert_colours(level_of(texture, 1), 0xff8080ff);
    assert_int_equal(calls, 3);

    texture = make_texture(512, 256, 1, 0, D3DFMT_DXT5, D3DPOOL_MANAGED);
    assert_ok(D3DXFillTexture(texture, paint_position, &calls));
    assert_true(colours_match(colour_at(level_of(texture, 0), 128, 192), 0x0140c000, 4));
    assert_refused(D3DXFillTexture(texture, nullptr, nullptr), "function is NULL");
    assert_refused(D3DXFillTextureTX(texture, nullptr), "shader");
}

static void the_function_runs_in_the_callers_mode(void **state)
{
    IDirect3DTexture9 *texture = make_texture(1, 1, 1, 0, D3DFMT_R32F, D3DPOOL_MANAGED);
    fesetround(FE_UPWARD);
    HRESULT hr = D3DXFillTexture(texture, paint_rounding, nullptr);
    fesetround(FE_TONEAREST);
    assert_ok(hr);
    assert_memory_equal(bytes_of(level_of(texture, 0))->data, (float[]){1 + 0x1p-23F}, sizeof(float));
}

static void cubes_get_directions_and_volumes_positions(void **state)
{
    static const D3DXVECTOR4 top_left[6] = {{1, 0.5F, 0.5F, 6},   {-1, 0.5F, -0.5F, 6}, {-0.5F, 1, -0.5F, 5},
                                            {-0.5F, -1, 0.5F, 5}, {-0.5F, 0.5F, 1, 3},  {0.5F, 0.5F, -1, 3}};
    IDirect3DCubeTexture9 *cube;
    assert_ok(D3DXCreateCubeTexture(canvas, 2, 1, 0, D3DFMT_A32B32G32R32F, D3DPOOL_MANAGED, &cube));
    assert_ok(D3DXFillCubeTexture(canvas_keep(cube), paint_direction, nullptr));
    Built file = saved_texture(cube);
    for (size_t face = 0; face < 6; face++)
        assert_memory_equal(file.data + DDS_PIXELS + 4 * face * sizeof *top_left, &top_left[face], sizeof *top_left);

    static const D3DXVECTOR4 slices[] = {{0.5F, 0.5F, 0.25F, 5}, {0.5F, 0.5F, 0.75F, 5}, {0.5F, 0.5F, 0.5F, 7}};
    IDirect3DVolumeTexture9 *volume;
    assert_ok(D3DXCreateVolumeTexture(canvas, 1, 1, 2, 0, 0, D3DFMT_A32B32G32R32F, D3DPOOL_MANAGED, &volume));
    assert_ok(D3DXFillVolumeTexture(canvas_keep(volume), paint_direction, nullptr));
    assert_memory_equal(saved_texture(volume).data + DDS_PIXELS, slices, sizeof slices);
}

/* Red rises by a quarter a texel to the right, and green downwards. */
static IDirect3DTexture9 *slopes(void)
{
    IDirect3DTexture9 *texture = make_texture(4, 4, 0, 0, D3DFMT_A32B32G32R32F, D3DPOOL_MANAGED);
    assert_ok(D3DXFillTexture(texture, paint_position, &(int){}));
    return texture;
}

static D3DCOLOR normal_at(int x, int y, UINT level, DWORD flags, DWORD channel)
{
    IDirect3DTexture9 *normals = make_texture(4, 4, 0, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED);
    assert_ok(D3DXComputeNormalMap(normals, slopes(), nullptr, flags, channel, 3));
    return colour_at(level_of(normals, level), x, y);
}

/* With an amplitude of 3 the slope is 3 in 4, so the normal is (-0.6, 0, 0.8). */
static void normals_lean_away_from_a_slope(void **state)
{
    assert_true(colours_match(normal_at(1, 1, 0, 0, D3DX_CHANNEL_RED), 0xff3380e6, 1));
    assert_true(colours_match(normal_at(1, 1, 0, 0, D3DX_CHANNEL_GREEN), 0xff8033e6, 1));
    assert_true(colours_match(normal_at(1, 1, 0, D3DX_NORMALMAP_INVERTSIGN, D3DX_CHANNEL_RED), 0xffcc801a, 1));
    assert_true(colours_match(normal_at(0, 1, 0, 0, D3DX_CHANNEL_RED), 0xffcc80e6, 1));
    assert_true(colours_match(normal_at(0, 1, 0, D3DX_NORMALMAP_MIRROR_U, D3DX_CHANNEL_RED), 0xff5380f7, 1));
    assert_true(colours_match(normal_at(1, 1, 0, D3DX_NORMALMAP_COMPUTE_OCCLUSION, D3DX_CHANNEL_RED), 0xba3380e6, 1));
    assert_true(colours_match(normal_at(1, 1, 0, 0, D3DX_CHANNEL_LUMINANCE), 0xff6e44ee, 1));
    assert_int_equal(normal_at(0, 0, 2, 0, D3DX_CHANNEL_ALPHA), 0xff8080ff);
}

static void a_normal_map_can_replace_its_heights(void **state)
{
    IDirect3DTexture9 *texture = slopes();
    assert_ok(D3DXComputeNormalMap(texture, texture, nullptr, 0, D3DX_CHANNEL_RED, 3));
    D3DXVECTOR4 normal;
    memcpy(&normal, bytes_of(level_of(texture, 0))->data + sizeof normal, sizeof normal);
    assert_float_equal(normal.x, -0.6F, 1e-6F);
    assert_float_equal(normal.z, 0.8F, 1e-6F);

    assert_refused(D3DXComputeNormalMap(texture, texture, nullptr, 0, D3DX_CHANNEL_RED | D3DX_CHANNEL_BLUE, 1),
                   "Channel");
    assert_refused(D3DXComputeNormalMap(texture, texture, nullptr, 1, D3DX_CHANNEL_RED, 1), "Flags");
    assert_refused(D3DXComputeNormalMap(make_texture(2, 2, 1, 0, D3DFMT_V8U8, D3DPOOL_MANAGED), texture, nullptr, 0,
                                        D3DX_CHANNEL_RED, 1),
                   "differ in size");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(every_texel_of_every_level_is_filled),       CANVAS_TEST(the_function_runs_in_the_callers_mode),
        CANVAS_TEST(cubes_get_directions_and_volumes_positions), CANVAS_TEST(normals_lean_away_from_a_slope),
        CANVAS_TEST(a_normal_map_can_replace_its_heights),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
