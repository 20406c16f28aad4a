/* ID3DXSprite: where its pixels land, in what order, and what it leaves on the device. */
#include <d3dx9.h>

#include "tests/support/objects.h"

#define AT(...) (&(D3DXVECTOR3){__VA_ARGS__})

static ID3DXSprite *sprite;
static IDirect3DTexture9 *white, *quarters;

static IDirect3DTexture9 *plain_texture(D3DCOLOR colour)
{
    return (IDirect3DTexture9 *)canvas_texture(2, 2, (D3DCOLOR[]){colour, colour, colour, colour});
}

static int setup(void **state)
{
    canvas_setup(state);
    assert_ok(D3DXCreateSprite(canvas, &sprite));
    canvas_keep(sprite);
    white = plain_texture(WHITE);
    quarters = (IDirect3DTexture9 *)canvas_texture(2, 2, (D3DCOLOR[]){RED, GREEN, BLUE, WHITE});
    SET_RENDER(ZENABLE, FALSE);
    DEVICE(BeginScene);
    return 0;
}

static void texels_land_on_pixels(void **state)
{
    CALL(sprite, Begin, 0);
    CALL(sprite, Draw, quarters, nullptr, nullptr, nullptr, WHITE);
    CALL(sprite, Draw, quarters, &(RECT){1, 0, 2, 2}, AT(3, 4), AT(13, 24), WHITE);
    CALL(sprite, End);
    assert_pixel(0, 0, RED);
    assert_pixel(1, 0, GREEN);
    assert_pixel(0, 1, BLUE);
    assert_pixel(1, 1, WHITE);
    assert_pixel(10, 20, GREEN);
    assert_pixel(10, 21, WHITE);
    assert_int_equal(canvas_count(BLACK), CANVAS_SIDE * CANVAS_SIDE - 6);
}

static void positions_are_the_targets_whatever_the_viewport(void **state)
{
    DEVICE(SetViewport, &(D3DVIEWPORT9){16, 8, 32, 32, 0.5f, 0.5f});
    CALL(sprite, Begin, 0);
    CALL(sprite, Draw, white, nullptr, nullptr, AT(15, 20), RED);
    CALL(sprite, End);
    assert_pixel(16, 21, RED);
    assert_int_equal(canvas_count(RED), 2);
}

static void each_draw_takes_the_transform_of_its_moment(void **state)
{
    D3DXMATRIX matrix, read;
    CALL(sprite, Begin, 0);
    CALL(sprite, SetTransform, D3DXMatrixScaling(&matrix, 4, 2, 1));
    CALL(sprite, Draw, white, nullptr, nullptr, AT(1, 1), RED);
    D3DXMatrixTranslation(&matrix, 80, 80, 0)->_44 = 2;
    CALL(sprite, SetTransform, &matrix);
    CALL(sprite, Draw, white, nullptr, nullptr, nullptr, GREEN);
    CALL(sprite, End);
    CALL(sprite, GetTransform, &read);
    assert_memory_equal(&read, &matrix, sizeof matrix);
    assert_pixel(4, 2, RED);
    assert_int_equal(canvas_count(RED), 8 * 4);
    assert_pixel(40, 40, GREEN);
    assert_int_equal(canvas_count(GREEN), 1);
}

static void the_filter_is_anisotropic_unless_the_program_sets_another(void **state)
{
    D3DCOLOR stripe[8] = {BLACK, BLACK, WHITE, BLACK, BLACK, BLACK, BLACK, BLACK};
    IDirect3DTexture9 *texture = (IDirect3DTexture9 *)canvas_texture(8, 1, stripe);
    D3DXMATRIX squeeze;
    CALL(sprite, Begin, 0);
    CALL(sprite, Draw, texture, nullptr, nullptr, AT(0, 9), WHITE);
    CALL(sprite, Flush);
    CALL(sprite, SetTransform, D3DXMatrixScaling(&squeeze, 0.125f, 1, 1));
    CALL(sprite, Draw, texture, nullptr, nullptr, nullptr, WHITE);
    CALL(sprite, Flush);
    SET_SAMPLER(0, MINFILTER, D3DTEXF_LINEAR);
    CALL(sprite, Draw, texture, nullptr, nullptr, AT(0, 1), WHITE);
    CALL(sprite, End);
    assert_pixel_near(0, 0, 0xff202020, 4);
    assert_pixel(0, 1, BLACK);
}

static void alpha_counts_only_with_its_flag(void **state)
{
    for (int blend = 0; blend < 2; blend++) {
        CALL(sprite, Begin, blend ? D3DXSPRITE_ALPHABLEND : 0);
        CALL(sprite, Draw, white, nullptr, nullptr, AT(blend * 8.0f), 0x80ff0000);
        CALL(sprite, End);
    }
    assert_pixel(0, 0, 0x80ff0000);
    assert_pixel_near(8, 0, 0xbf800000, 1);
}

static D3DCOLOR on_top(DWORD flags, const float depths[3])
{
    IDirect3DTexture9 *green = plain_texture(GREEN);
    CALL(sprite, Begin, flags);
    CALL(sprite, Draw, white, nullptr, nullptr, AT(0, 0, depths[0]), RED);
    CALL(sprite, Draw, green, nullptr, nullptr, AT(0, 0, depths[1]), WHITE);
    CALL(sprite, Draw, white, nullptr, nullptr, AT(0, 0, depths[2]), BLUE);
    CALL(sprite, End);
    return canvas_pixel(0, 0);
}

static void sorting_is_stable_and_goes_by_depth_then_texture(void **state)
{
    const float level[] = {0.5f, 0.5f, 0.5f}, stepped[] = {0.1f, 0.9f, 0.5f};
    const DWORD farthest_first = D3DXSPRITE_SORT_DEPTH_BACKTOFRONT;
    assert_int_equal(on_top(0, stepped), BLUE);
    assert_int_equal(on_top(farthest_first, level), BLUE);
    assert_int_equal(on_top(farthest_first, stepped), RED);
    assert_int_equal(on_top(D3DXSPRITE_SORT_DEPTH_FRONTTOBACK, stepped), GREEN);
    assert_int_equal(on_top(D3DXSPRITE_SORT_TEXTURE, level), GREEN);
    assert_int_equal(on_top(D3DXSPRITE_SORT_TEXTURE | farthest_first, stepped), RED);
    CALL(sprite, SetWorldViewRH, nullptr, nullptr);
    assert_int_equal(on_top(farthest_first, stepped), GREEN);
}

static void a_billboard_faces_a_viewer_at_its_side(void **state)
{
    D3DXMATRIX view, projection;
    D3DXMatrixLookAtLH(&view, AT(10, 0, 0), AT(0, 0, 0), AT(0, 1, 0));
    DEVICE(SetTransform, D3DTS_VIEW, &view);
    DEVICE(SetTransform, D3DTS_PROJECTION, D3DXMatrixOrthoLH(&projection, 16, 16, 1, 20));
    CALL(sprite, SetWorldViewLH, nullptr, &view);
    for (int billboard = 0; billboard < 2; billboard++) {
        CALL(sprite, Begin, D3DXSPRITE_OBJECTSPACE | (billboard ? D3DXSPRITE_BILLBOARD : 0));
        CALL(sprite, Draw, white, nullptr, AT(1, 1), AT(0, 0, 4), RED);
        CALL(sprite, End);
        assert_int_equal(canvas_count(RED), billboard * 8 * 8);
    }
    assert_pixel(48, 32, RED);
}

static void a_large_batch_is_drawn_whole(void **state)
{
    CALL(sprite, Begin, D3DXSPRITE_DO_NOT_ADDREF_TEXTURE);
    for (int i = 0; i < 3 * CANVAS_SIDE * CANVAS_SIDE; i++)
        CALL(sprite, Draw, white, &(RECT){0, 0, 1, 1}, nullptr, AT(i / 3 % CANVAS_SIDE, i / 3 / CANVAS_SIDE),
             i % 3 == 2 ? GREEN : RED);
    assert_int_equal(references_of(white), 1);
    CALL(sprite, End);
    assert_int_equal(canvas_count(GREEN), CANVAS_SIDE * CANVAS_SIDE);
}

static void the_applications_states_come_back(void **state)
{
    IDirect3DVertexBuffer9 *buffer = canvas_vertices((float[8]){}, 32), *bound;
    IDirect3DPixelShader9 *shader;
    DWORD fvf;
    canvas_pixel_shader("ps_1_1\n def c0, 0, 0, 1, 1\n mov r0, c0");
    DEVICE(SetStreamSource, 0, buffer, 0, 16);
    DEVICE(SetFVF, D3DFVF_XYZRHW);
    SET_RENDER(FILLMODE, D3DFILL_POINT);
    CALL(sprite, Begin, D3DXSPRITE_ALPHABLEND);
    CALL(sprite, Draw, white, nullptr, nullptr, nullptr, RED);
    CALL(sprite, End);
    assert_int_equal(canvas_count(RED), 4);
    assert_int_equal(canvas_render_state(D3DRS_FILLMODE), D3DFILL_POINT);
    assert_int_equal(canvas_render_state(D3DRS_ALPHABLENDENABLE), FALSE);
    assert_int_equal(canvas_sampler_state(0, D3DSAMP_ADDRESSU), D3DTADDRESS_WRAP);
    DEVICE(GetStreamSource, 0, &bound, &(UINT){}, &(UINT){});
    assert_ptr_equal(canvas_keep(bound), buffer);
    DEVICE(GetPixelShader, &shader);
    canvas_keep(shader);
    DEVICE(GetFVF, &fvf);
    assert_int_equal(fvf, D3DFVF_XYZRHW);
}

static void flags_leave_the_states_to_the_application(void **state)
{
    canvas_pixel_shader("ps_1_1\n def c0, 0, 0, 1, 1\n mov r0, c0");
    CALL(sprite, Begin, D3DXSPRITE_DONOTMODIFY_RENDERSTATE);
    CALL(sprite, Draw, white, nullptr, nullptr, nullptr, RED);
    CALL(sprite, End);
    assert_int_equal(canvas_count(BLUE), 4);
    CALL(sprite, Begin, D3DXSPRITE_DONOTSAVESTATE);
    CALL(sprite, End);
    assert_int_equal(canvas_render_state(D3DRS_CULLMODE), D3DCULL_NONE);
}

static void a_batch_holds_its_textures_until_it_is_drawn_or_lost(void **state)
{
    CALL(sprite, Begin, 0);
    CALL(sprite, Draw, white, nullptr, nullptr, nullptr, RED);
    assert_int_equal(references_of(white), 2);
    CALL(sprite, Flush);
    assert_int_equal(references_of(white), 1);
    CALL(sprite, Draw, white, nullptr, nullptr, nullptr, GREEN);
    CALL(sprite, OnLostDevice);
    assert_int_equal(references_of(white), 1);
    assert_refused(TRY_CALL(sprite, End), "Begin has not been called");
    assert_pixel(0, 0, RED);

    D3DPRESENT_PARAMETERS parameters = windowed(CANVAS_SIDE, CANVAS_SIDE);
    DEVICE(Reset, &parameters);
    CALL(sprite, OnResetDevice);
    DEVICE(BeginScene);
    assert_int_equal(on_top(0, (float[3]){}), BLUE);
}

static void misuse_is_refused(void **state)
{
    IDirect3DDevice9 *device;
    CALL(sprite, GetDevice, &device);
    assert_ptr_equal(canvas_keep(device), canvas);
    assert_refused(TRY_CALL(sprite, GetDevice, nullptr), "sprite::GetDevice");
    assert_refused(D3DXCreateSprite(nullptr, &sprite), "the device or the output is NULL");
    assert_refused(TRY_CALL(sprite, Draw, white, nullptr, nullptr, nullptr, RED), "Begin has not been called");
    assert_refused(TRY_CALL(sprite, Flush), "Begin has not been called");
    assert_refused(TRY_CALL(sprite, Begin, 0x1000), "no D3DXSPRITE flag");
    CALL(sprite, Begin, 0);
    assert_refused(TRY_CALL(sprite, Begin, 0), "has had no End");
    assert_refused(TRY_CALL(sprite, Draw, nullptr, nullptr, nullptr, nullptr, RED), "the texture is NULL");
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, setup, canvas_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(texels_land_on_pixels),
        TEST(positions_are_the_targets_whatever_the_viewport),
        TEST(each_draw_takes_the_transform_of_its_moment),
        TEST(the_filter_is_anisotropic_unless_the_program_sets_another),
        TEST(alpha_counts_only_with_its_flag),
        TEST(sorting_is_stable_and_goes_by_depth_then_texture),
        TEST(a_billboard_faces_a_viewer_at_its_side),
        TEST(a_large_batch_is_drawn_whole),
        TEST(the_applications_states_come_back),
        TEST(flags_leave_the_states_to_the_application),
        TEST(a_batch_holds_its_textures_until_it_is_drawn_or_lost),
        TEST(misuse_is_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
