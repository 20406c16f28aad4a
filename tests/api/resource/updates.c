/* Copies between pools: UpdateSurface, UpdateTexture and GetRenderTargetData. */
#include <string.h>

#include "tests/support/objects.h"

static IDirect3DTexture9 *make(UINT side, UINT levels, D3DPOOL pool)
{
    return make_texture(side, side, levels, 0, D3DFMT_A8R8G8B8, pool);
}

static HRESULT update(void *source, void *target)
{
    return TRY_DEVICE(UpdateTexture, source, target);
}

static void update_surface_copies_a_rectangle_to_a_point(void **state)
{
    IDirect3DSurface9 *source = make_plain(8, 8, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM);
    paint(source, nullptr, 0, RED);
    paint(source, &(RECT){2, 3, 3, 4}, 0, GREEN);
    DEVICE(UpdateSurface, source, &(RECT){2, 3, 6, 5}, back_buffer(0), &(POINT){10, 20});
    paint(source, nullptr, 0, BLUE);
    assert_pixel(10, 20, GREEN);
    assert_int_equal(canvas_count(RED), 7);
}

static void update_surface_has_rules(void **state)
{
    IDirect3DSurface9 *source = make_plain(8, 8, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM), *back = back_buffer(0);
    IDirect3DSurface9 *other_format = make_plain(8, 8, D3DFMT_X8R8G8B8, D3DPOOL_SYSTEMMEM);
    IDirect3DSurface9 *multisampled = canvas_target(8, D3DFMT_A8R8G8B8, D3DMULTISAMPLE_2_SAMPLES);
    D3DLOCKED_RECT locked;
    assert_refused(TRY_DEVICE(UpdateSurface, nullptr, nullptr, back, nullptr), "pSourceSurface is NULL");
    assert_refused(TRY_DEVICE(UpdateSurface, back, nullptr, back, nullptr), "must be in D3DPOOL_SYSTEMMEM");
    assert_refused(TRY_DEVICE(UpdateSurface, source, nullptr, source, nullptr), "must be in D3DPOOL_DEFAULT");
    assert_refused(TRY_DEVICE(UpdateSurface, other_format, nullptr, back, nullptr), "X8R8G8B8");
    assert_refused(TRY_DEVICE(UpdateSurface, source, nullptr, multisampled, nullptr), "multisampled");
    assert_refused(TRY_DEVICE(UpdateSurface, source, &(RECT){0, 0, 9, 8}, back, nullptr), "pSourceRect");
    assert_refused(TRY_DEVICE(UpdateSurface, source, nullptr, back, &(POINT){57, 0}), "pDestPoint");
    assert_refused(TRY_DEVICE(UpdateSurface, source, nullptr, back, &(POINT){-1, 0}), "pDestPoint");
    CALL(source, LockRect, &locked, nullptr, 0);
    assert_refused(TRY_DEVICE(UpdateSurface, source, nullptr, back, nullptr), "locked");
}

static void update_surface_copies_whole_blocks(void **state)
{
    IDirect3DTexture9 *source = make_texture(8, 8, 0, 0, D3DFMT_DXT1, D3DPOOL_SYSTEMMEM);
    IDirect3DTexture9 *target = make_texture(8, 8, 0, 0, D3DFMT_DXT1, D3DPOOL_DEFAULT);
    DEVICE(UpdateSurface, level_of(source, 1), nullptr, level_of(target, 0), &(POINT){4, 4});
    DEVICE(UpdateSurface, level_of(source, 2), nullptr, level_of(target, 2), nullptr);
    assert_refused(TRY_DEVICE(UpdateSurface, level_of(source, 2), nullptr, level_of(target, 1), nullptr), "blocks");
    assert_refused(TRY_DEVICE(UpdateSurface, level_of(source, 1), nullptr, level_of(target, 0), &(POINT){2, 0}),
                   "blocks");
}

static void planar_surfaces_are_copied_with_their_chroma(void **state)
{
    enum { SIDE = 8, BYTES = SIDE * SIDE * 3 / 2 };
    static const D3DFORMAT formats[] = {MAKEFOURCC('Y', 'V', '1', '2'), MAKEFOURCC('N', 'V', '1', '2')};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        IDirect3DSurface9 *source = make_plain(SIDE, SIDE, formats[i], D3DPOOL_SYSTEMMEM);
        IDirect3DSurface9 *target = make_plain(SIDE, SIDE, formats[i], D3DPOOL_DEFAULT);
        D3DLOCKED_RECT from, to;
        CALL(source, LockRect, &from, nullptr, 0);
        for (int at = 0; at < BYTES; at++)
            ((uint8_t *)from.pBits)[at] = (uint8_t)(at + 60);
        CALL(source, UnlockRect);
        DEVICE(UpdateSurface, source, nullptr, target, nullptr);
        CALL(target, LockRect, &to, nullptr, D3DLOCK_READONLY);
        assert_memory_equal(to.pBits, from.pBits, BYTES);
    }
}

static void update_texture_goes_from_system_memory_to_the_default_pool(void **state)
{
    for (D3DPOOL from = D3DPOOL_DEFAULT; from <= D3DPOOL_SCRATCH; from++) {
        for (D3DPOOL to = D3DPOOL_DEFAULT; to <= D3DPOOL_SCRATCH; to++)
            assert_hr(update(make(4, 1, from), make(4, 1, to)),
                      from == D3DPOOL_SYSTEMMEM && to == D3DPOOL_DEFAULT ? D3D_OK : D3DERR_INVALIDCALL);
    }
    IDirect3DCubeTexture9 *cube = nullptr;
    DEVICE(CreateCubeTexture, 4, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT, &cube, nullptr);
    assert_refused(update(make(4, 1, D3DPOOL_SYSTEMMEM), canvas_keep(cube)), "IDirect3DCubeTexture9");
}

static void update_texture_copies_only_what_is_dirty(void **state)
{
    IDirect3DTexture9 *source = make(16, 2, D3DPOOL_SYSTEMMEM), *target = make(16, 2, D3DPOOL_DEFAULT);
    IDirect3DSurface9 *top = level_of(target, 0), *below = level_of(target, 1);
    paint(level_of(source, 0), nullptr, D3DLOCK_NO_DIRTY_UPDATE, RED);
    assert_ok(update(source, target));
    assert_int_equal(pixel_of(top, 15, 15), RED);

    paint(level_of(source, 0), nullptr, D3DLOCK_NO_DIRTY_UPDATE, GREEN);
    paint(level_of(source, 1), nullptr, D3DLOCK_READONLY, BLUE);
    assert_ok(update(source, target));
    assert_int_equal(pixel_of(top, 0, 0), RED);

    CALL(source, AddDirtyRect, &(RECT){0, 0, 2, 2});
    paint(level_of(source, 0), &(RECT){12, 12, 16, 16}, 0, WHITE);
    assert_ok(update(source, target));
    assert_int_equal(pixel_of(top, 1, 1), GREEN);
    assert_int_equal(pixel_of(top, 8, 8), RED);
    assert_int_equal(pixel_of(top, 12, 12), WHITE);
    assert_int_equal(pixel_of(below, 6, 6), BLUE);
    assert_int_equal(pixel_of(below, 4, 4), 0);
}

static void many_dirty_rectangles_are_all_copied(void **state)
{
    IDirect3DTexture9 *source = make(16, 1, D3DPOOL_SYSTEMMEM), *target = make(16, 1, D3DPOOL_DEFAULT);
    assert_ok(update(source, target));
    for (int i = 0; i < 16; i++)
        paint(level_of(source, 0), &(RECT){i, i, i + 1, i + 1}, 0, GREEN);
    assert_ok(update(source, target));
    for (int i = 0; i < 16; i++)
        assert_int_equal(pixel_of(level_of(target, 0), i, i), GREEN);
}

static void update_texture_passes_over_larger_levels(void **state)
{
    IDirect3DTexture9 *source = make(16, 0, D3DPOOL_SYSTEMMEM), *target = make(4, 2, D3DPOOL_DEFAULT);
    for (UINT level = 0; level < 5; level++)
        paint(level_of(source, level), nullptr, 0, BLACK + level);
    assert_ok(update(source, target));
    assert_int_equal(pixel_of(level_of(target, 0), 3, 3), BLACK + 2);
    assert_int_equal(pixel_of(level_of(target, 1), 1, 1), BLACK + 3);
}

static void update_texture_forgives_a_mismatch(void **state)
{
    IDirect3DTexture9 *source = make(4, 1, D3DPOOL_SYSTEMMEM), *larger = make(8, 0, D3DPOOL_DEFAULT);
    IDirect3DTexture9 *other_format = make_texture(2, 2, 1, 0, D3DFMT_R5G6B5, D3DPOOL_DEFAULT);
    paint(level_of(source, 0), nullptr, 0, GREEN);
    assert_ok(update(source, larger));
    assert_int_equal(pixel_of(level_of(larger, 0), 3, 3), GREEN);
    assert_int_equal(pixel_of(level_of(larger, 0), 4, 4), 0);
    CALL(source, AddDirtyRect, nullptr);
    assert_ok(update(source, other_format));
    draw_texture(other_format);
    assert_pixel(60, 60, GREEN);
}

static void update_texture_copies_every_face_and_slice(void **state)
{
    IDirect3DCubeTexture9 *cubes[2];
    IDirect3DVolumeTexture9 *volumes[2];
    for (int i = 0; i < 2; i++) {
        const D3DPOOL pool = i ? D3DPOOL_DEFAULT : D3DPOOL_SYSTEMMEM;
        DEVICE(CreateCubeTexture, 4, 0, D3DUSAGE_DYNAMIC, D3DFMT_L8, pool, &cubes[i], nullptr);
        DEVICE(CreateVolumeTexture, 4, 4, 4, 0, D3DUSAGE_DYNAMIC, D3DFMT_L8, pool, &volumes[i], nullptr);
        canvas_keep(cubes[i]);
        canvas_keep(volumes[i]);
    }
    D3DLOCKED_RECT face[2];
    D3DLOCKED_BOX box[2];
    CALL(cubes[0], LockRect, D3DCUBEMAP_FACE_NEGATIVE_Z, 0, &face[0], nullptr, 0);
    CALL(volumes[0], LockBox, 0, &box[0], nullptr, 0);
    memset(face[0].pBits, 7, 16);
    memset(box[0].pBits, 9, 64);
    CALL(cubes[0], UnlockRect, D3DCUBEMAP_FACE_NEGATIVE_Z, 0);
    CALL(volumes[0], UnlockBox, 0);

    assert_ok(update(cubes[0], cubes[1]));
    assert_ok(update(volumes[0], volumes[1]));
    CALL(cubes[1], LockRect, D3DCUBEMAP_FACE_NEGATIVE_Z, 0, &face[1], nullptr, D3DLOCK_READONLY);
    CALL(volumes[1], LockBox, 0, &box[1], nullptr, D3DLOCK_READONLY);
    assert_memory_equal(face[1].pBits, face[0].pBits, 16);
    assert_memory_equal(box[1].pBits, box[0].pBits, 64);
}

static void get_render_target_data_needs_a_matching_surface(void **state)
{
    IDirect3DSurface9 *target = canvas_target(8, D3DFMT_A8R8G8B8, D3DMULTISAMPLE_NONE);
    IDirect3DSurface9 *multisampled = canvas_target(8, D3DFMT_A8R8G8B8, D3DMULTISAMPLE_4_SAMPLES);
    IDirect3DSurface9 *copy = make_plain(8, 8, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM);
    IDirect3DSurface9 *other_format = make_plain(8, 8, D3DFMT_X8R8G8B8, D3DPOOL_SYSTEMMEM);
    DEVICE(GetRenderTargetData, target, copy);
    assert_refused(TRY_DEVICE(GetRenderTargetData, target, nullptr), "pDestSurface is NULL");
    assert_refused(TRY_DEVICE(GetRenderTargetData, target, target), "D3DPOOL_SYSTEMMEM");
    assert_refused(TRY_DEVICE(GetRenderTargetData, target, other_format), "X8R8G8B8");
    assert_refused(TRY_DEVICE(GetRenderTargetData, back_buffer(0), copy), "64 x 64");
    assert_refused(TRY_DEVICE(GetRenderTargetData, multisampled, copy), "multisampled");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(update_surface_copies_a_rectangle_to_a_point),
        CANVAS_TEST(update_surface_has_rules),
        CANVAS_TEST(update_surface_copies_whole_blocks),
        CANVAS_TEST(planar_surfaces_are_copied_with_their_chroma),
        CANVAS_TEST(update_texture_goes_from_system_memory_to_the_default_pool),
        CANVAS_TEST(update_texture_copies_only_what_is_dirty),
        CANVAS_TEST(many_dirty_rectangles_are_all_copied),
        CANVAS_TEST(update_texture_passes_over_larger_levels),
        CANVAS_TEST(update_texture_forgives_a_mismatch),
        CANVAS_TEST(update_texture_copies_every_face_and_slice),
        CANVAS_TEST(get_render_target_data_needs_a_matching_surface),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
