/* ID3DXRenderToSurface and ID3DXRenderToEnvMap. */
#include <d3dx9.h>

#include "tests/support/objects.h"

enum { SIDE = 32 };

static const D3DCOLOR face_colours[] = {RED, 0xff00ffff, GREEN, 0xffff00ff, BLUE, 0xffffff00};

static ID3DXRenderToSurface *to_surface(D3DFORMAT format, D3DFORMAT depth)
{
    ID3DXRenderToSurface *helper;
    assert_ok(D3DXCreateRenderToSurface(canvas, SIDE, SIDE, format, depth != D3DFMT_UNKNOWN, depth, &helper));
    return canvas_keep(helper);
}

static ID3DXRenderToEnvMap *to_map(void)
{
    ID3DXRenderToEnvMap *helper;
    assert_ok(D3DXCreateRenderToEnvMap(canvas, SIDE, 0, D3DFMT_A8R8G8B8, TRUE, D3DFMT_D16, &helper));
    return canvas_keep(helper);
}

static void clear_to(D3DCOLOR colour)
{
    DEVICE(Clear, 0, nullptr, D3DCLEAR_TARGET, colour, 1, 0);
}

static void a_target_is_drawn_in_place_and_the_device_comes_back(void **state)
{
    ID3DXRenderToSurface *helper = to_surface(D3DFMT_A8R8G8B8, D3DFMT_D16);
    IDirect3DSurface9 *target = canvas_target(SIDE, D3DFMT_A8R8G8B8, 0), *bound;
    IDirect3DSurface9 *second = canvas_target(CANVAS_SIDE, D3DFMT_A8R8G8B8, 0);
    D3DVIEWPORT9 before = {1, 2, 30, 40, 0, 1}, after;
    DEVICE(SetRenderTarget, 1, second);
    DEVICE(SetViewport, &before);
    CALL(helper, BeginScene, target, &(D3DVIEWPORT9){8, 0, 8, SIDE, 0, 1});
    DEVICE(Clear, 0, nullptr, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, RED, 0.5f, 0);
    canvas_fill(0.75f, GREEN);
    CALL(helper, EndScene, D3DX_FILTER_NONE);
    assert_int_equal(pixel_of(target, 8, 5), RED);
    assert_int_equal(pixel_of(target, 16, 5), 0);
    assert_int_equal(pixel_of(second, 8, 5), 0);
    DEVICE(GetViewport, &after);
    assert_memory_equal(&before, &after, sizeof after);
    DEVICE(GetRenderTarget, 1, &bound);
    assert_ptr_equal(canvas_keep(bound), second);
    DEVICE(GetDepthStencilSurface, &bound);
    assert_int_equal(desc_of(canvas_keep(bound)).Format, D3DFMT_D24S8);
    DEVICE(BeginScene);
}

static void any_texture_receives_the_scene_and_its_levels(void **state)
{
    const D3DFORMAT formats[] = {D3DFMT_A8R8G8B8, D3DFMT_R5G6B5, D3DFMT_DXT1};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        ID3DXRenderToSurface *helper = to_surface(formats[i], D3DFMT_UNKNOWN);
        IDirect3DTexture9 *texture = make_texture(SIDE, SIDE, 0, 0, formats[i], D3DPOOL_MANAGED);
        for (int filtered = 1; filtered >= 0; filtered--) {
            CALL(helper, BeginScene, level_of(texture, 0), nullptr);
            clear_to(filtered ? RED : BLUE);
            CALL(helper, EndScene, filtered ? D3DX_FILTER_LINEAR : D3DX_FILTER_NONE);
        }
        SET_SAMPLER(0, MIPFILTER, D3DTEXF_POINT);
        for (DWORD level = 0; level < 2; level++) {
            SET_SAMPLER(0, MAXMIPLEVEL, level);
            draw_texture(texture);
            assert_pixel(9, 9, level ? RED : BLUE);
        }
    }
}

static void one_helper_serves_targets_with_and_without_samples(void **state)
{
    ID3DXRenderToSurface *helper = to_surface(D3DFMT_A8R8G8B8, D3DFMT_D24S8);
    DEVICE(BeginScene);
    for (D3DMULTISAMPLE_TYPE samples = 0; samples <= 4; samples += 4) {
        CALL(helper, BeginScene, canvas_target(SIDE, D3DFMT_A8R8G8B8, samples), nullptr);
        DEVICE(Clear, 0, nullptr, D3DCLEAR_ZBUFFER, 0, 1, 0);
        canvas_fill(0.5f, GREEN);
        assert_pixel(9, 9, GREEN);
        CALL(helper, EndScene, D3DX_FILTER_NONE);
    }
    DEVICE(EndScene);
}

static void a_scene_that_does_not_fit_is_refused(void **state)
{
    ID3DXRenderToSurface *helper = to_surface(D3DFMT_A8R8G8B8, D3DFMT_UNKNOWN);
    IDirect3DSurface9 *plain = make_plain(SIDE, SIDE, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM);
    D3DXRTS_DESC desc;
    CALL(helper, GetDesc, &desc);
    assert_int_equal(desc.Width, SIDE);
    assert_refused(TRY_CALL(helper, EndScene, 0), "BeginScene has not been called");
    assert_refused(TRY_CALL(helper, BeginScene, back_buffer(0), nullptr), "created for 32x32");
    assert_refused(TRY_CALL(helper, BeginScene, plain, &(D3DVIEWPORT9){1, 0, SIDE, SIDE}), "outside the surface");
    assert_refused(TRY_CALL(helper, BeginScene, plain, &(D3DVIEWPORT9){0, 0, 8, SIDE}), "must cover");
    CALL(helper, BeginScene, plain, nullptr);
    assert_refused(TRY_CALL(helper, BeginScene, plain, nullptr), "has had no EndScene");
    CALL(helper, EndScene, 0);
}

static void draw_faces(ID3DXRenderToEnvMap *helper)
{
    for (D3DCUBEMAP_FACES face = 0; face < 6; face++) {
        CALL(helper, Face, face, D3DX_FILTER_LINEAR);
        clear_to(face_colours[face]);
    }
    CALL(helper, End, D3DX_FILTER_LINEAR);
}

static void each_face_of_a_cube_gets_its_scene(void **state)
{
    ID3DXRenderToEnvMap *helper = to_map();
    for (int target = 0; target < 2; target++) {
        IDirect3DCubeTexture9 *cube;
        DEVICE(CreateCubeTexture, SIDE, 0, target ? D3DUSAGE_RENDERTARGET : 0, D3DFMT_A8R8G8B8,
               target ? D3DPOOL_DEFAULT : D3DPOOL_MANAGED, &cube, nullptr);
        CALL(helper, BeginCube, canvas_keep(cube));
        assert_refused(TRY_CALL(helper, BeginCube, cube), "has had no End");
        draw_faces(helper);
        for (D3DCUBEMAP_FACES face = 0; face < 6; face++) {
            IDirect3DSurface9 *surface;
            CALL(cube, GetCubeMapSurface, face, face % 3, &surface);
            assert_int_equal(pixel_of(canvas_keep(surface), 1, 1), face_colours[face]);
        }
    }
    assert_int_equal(canvas_count(BLACK), CANVAS_SIDE * CANVAS_SIDE);
}

/* `side` is a column to the right of the centre at which +x shows. */
static void assert_map(IDirect3DTexture9 *map, D3DCUBEMAP_FACES centre, int side)
{
    IDirect3DSurface9 *top = level_of(map, 0);
    assert_int_equal(pixel_of(top, 16, 16), face_colours[centre]);
    assert_int_equal(pixel_of(top, side, 16), face_colours[D3DCUBEMAP_FACE_POSITIVE_X]);
    assert_int_equal(pixel_of(top, 16, SIDE - 1 - side), face_colours[D3DCUBEMAP_FACE_POSITIVE_Y]);
    assert_int_equal(pixel_of(level_of(map, 1), 8, 8), face_colours[centre]);
}

static void flat_maps_are_projections_of_the_cube(void **state)
{
    ID3DXRenderToEnvMap *helper = to_map();
    IDirect3DTexture9 *ahead = make_texture(SIDE, SIDE, 0, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED);
    IDirect3DTexture9 *behind = make_texture(SIDE, SIDE, 0, D3DUSAGE_RENDERTARGET, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT);
    CALL(helper, BeginSphere, ahead);
    draw_faces(helper);
    assert_map(ahead, D3DCUBEMAP_FACE_NEGATIVE_Z, 27);
    assert_int_equal(pixel_of(level_of(ahead, 0), 31, 16), face_colours[D3DCUBEMAP_FACE_POSITIVE_Z]);

    CALL(helper, BeginParabolic, ahead, behind);
    draw_faces(helper);
    assert_map(ahead, D3DCUBEMAP_FACE_POSITIVE_Z, 24);
    assert_map(behind, D3DCUBEMAP_FACE_NEGATIVE_Z, 24);

    CALL(helper, BeginHemisphere, nullptr, behind);
    draw_faces(helper);
    assert_map(behind, D3DCUBEMAP_FACE_NEGATIVE_Z, 29);
    assert_int_equal(pixel_of(level_of(behind, 0), 24, 16), face_colours[D3DCUBEMAP_FACE_NEGATIVE_Z]);
    assert_int_equal(canvas_render_state(D3DRS_LIGHTING), TRUE);
}

static void helpers_let_go_for_a_reset(void **state)
{
    ID3DXRenderToEnvMap *map = to_map();
    ID3DXRenderToSurface *helper = to_surface(D3DFMT_A8R8G8B8, D3DFMT_D16);
    IDirect3DTexture9 *texture = make_texture(SIDE, SIDE, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED);
    D3DPRESENT_PARAMETERS parameters = windowed(CANVAS_SIDE, CANVAS_SIDE);
    D3DXRTE_DESC desc;
    CALL(map, GetDesc, &desc);
    assert_int_equal(desc.MipLevels, 6);
    for (int round = 0; round < 2; round++) {
        assert_refused(TRY_CALL(map, Face, 0, 0), "no Begin method");
        CALL(map, BeginSphere, texture);
        draw_faces(map);
        CALL(helper, BeginScene, level_of(texture, 0), nullptr);
        CALL(helper, EndScene, 0);
        CALL(map, OnLostDevice);
        CALL(helper, OnLostDevice);
        DEVICE(Reset, &parameters);
        CALL(map, OnResetDevice);
        CALL(helper, OnResetDevice);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(a_target_is_drawn_in_place_and_the_device_comes_back),
        CANVAS_TEST(any_texture_receives_the_scene_and_its_levels),
        CANVAS_TEST(one_helper_serves_targets_with_and_without_samples),
        CANVAS_TEST(a_scene_that_does_not_fit_is_refused),
        CANVAS_TEST(each_face_of_a_cube_gets_its_scene),
        CANVAS_TEST(flat_maps_are_projections_of_the_cube),
        CANVAS_TEST(helpers_let_go_for_a_reset),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
