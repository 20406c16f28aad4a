/* Locks on textures and surfaces: what may be locked, the layout of memory, and order with draws. */
#include "tests/support/objects.h"

static D3DLOCKED_RECT peek(IDirect3DSurface9 *surface, const RECT *rect)
{
    D3DLOCKED_RECT locked = {};
    CALL(surface, LockRect, &locked, rect, 0);
    CALL(surface, UnlockRect);
    return locked;
}

static ptrdiff_t distance(D3DLOCKED_RECT from, D3DLOCKED_RECT to)
{
    return (char *)to.pBits - (char *)from.pBits;
}

static void the_default_pool_locks_only_what_asked_for_it(void **state)
{
    IDirect3DSurface9 *lockable = nullptr;
    DEVICE(CreateRenderTarget, 8, 8, D3DFMT_A8R8G8B8, D3DMULTISAMPLE_NONE, 0, TRUE, &lockable, nullptr);
    peek(canvas_keep(lockable), nullptr);
    peek(make_plain(8, 8, D3DFMT_L8, D3DPOOL_DEFAULT), nullptr);
    peek(level_of(make_texture(8, 8, 1, D3DUSAGE_DYNAMIC, D3DFMT_L8, D3DPOOL_DEFAULT), 0), nullptr);
    peek(canvas_depth(8, D3DFMT_D16_LOCKABLE, D3DMULTISAMPLE_NONE), nullptr);

    IDirect3DSurface9 *refused[] = {back_buffer(0), canvas_depth(8, D3DFMT_D16, D3DMULTISAMPLE_NONE),
                                    level_of(make_texture(8, 8, 1, 0, D3DFMT_L8, D3DPOOL_DEFAULT), 0)};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        D3DLOCKED_RECT locked;
        assert_refused(TRY_CALL(refused[i], LockRect, &locked, nullptr, 0), "D3DPOOL_DEFAULT");
        assert_refused(TRY_CALL(refused[i], UnlockRect), "not locked");
    }
}

static void pitch_is_the_row_rounded_up_to_four_bytes(void **state)
{
    assert_int_equal(peek(make_plain(5, 5, D3DFMT_R5G6B5, D3DPOOL_SYSTEMMEM), nullptr).Pitch, 12);
    assert_int_equal(peek(make_plain(3, 5, D3DFMT_R8G8B8, D3DPOOL_SCRATCH), nullptr).Pitch, 12);
    assert_int_equal(peek(make_plain(1, 5, D3DFMT_L8, D3DPOOL_DEFAULT), nullptr).Pitch, 4);

    IDirect3DTexture9 *blocks = make_texture(16, 16, 0, 0, D3DFMT_DXT5, D3DPOOL_MANAGED);
    assert_int_equal(peek(level_of(blocks, 0), nullptr).Pitch, 64);
    assert_int_equal(peek(level_of(blocks, 4), nullptr).Pitch, 16);
    IDirect3DTexture9 *disguised = make_texture(16, 16, 1, 0, MAKEFOURCC('A', 'T', 'I', '2'), D3DPOOL_MANAGED);
    assert_int_equal(peek(level_of(disguised, 0), nullptr).Pitch, 16);
}

static void levels_lie_back_to_back_and_faces_start_on_16_bytes(void **state)
{
    IDirect3DTexture9 *texture = make_texture(6, 6, 0, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED);
    const D3DLOCKED_RECT top = peek(level_of(texture, 0), nullptr);
    assert_int_equal(distance(top, peek(level_of(texture, 1), nullptr)), 144);
    assert_int_equal(distance(top, peek(level_of(texture, 2), nullptr)), 180);

    IDirect3DCubeTexture9 *cube = nullptr;
    D3DLOCKED_RECT first, second;
    DEVICE(CreateCubeTexture, 2, 0, 0, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM, &cube, nullptr);
    CALL(cube, LockRect, D3DCUBEMAP_FACE_POSITIVE_X, 0, &first, nullptr, 0);
    CALL(cube, LockRect, D3DCUBEMAP_FACE_NEGATIVE_X, 0, &second, nullptr, 0);
    assert_int_equal(distance(first, second), 32);
    assert_refused(TRY_CALL(cube, LockRect, 6, 0, &second, nullptr, 0), "FaceType");
    CALL(cube, UnlockRect, D3DCUBEMAP_FACE_POSITIVE_X, 0);
    release(cube);
}

static void a_rectangle_gives_the_address_of_its_corner(void **state)
{
    IDirect3DSurface9 *plain = make_plain(16, 16, D3DFMT_R5G6B5, D3DPOOL_DEFAULT);
    IDirect3DSurface9 *blocks = make_plain(16, 16, D3DFMT_DXT1, D3DPOOL_DEFAULT);
    assert_int_equal(distance(peek(plain, nullptr), peek(plain, &(RECT){3, 2, 5, 5})), 70);
    assert_int_equal(distance(peek(blocks, nullptr), peek(blocks, &(RECT){4, 8, 8, 12})), 72);
}

static void bad_rectangles_fail_only_in_the_default_pool(void **state)
{
    static const RECT bad[] = {{4, 4, 4, 8}, {8, 4, 4, 8}, {-4, 0, 4, 4}, {0, 0, 20, 4}, {1, 0, 4, 4}};
    IDirect3DSurface9 *strict = make_plain(16, 16, D3DFMT_DXT1, D3DPOOL_DEFAULT);
    IDirect3DSurface9 *lenient = make_plain(16, 16, D3DFMT_DXT1, D3DPOOL_SYSTEMMEM);
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        D3DLOCKED_RECT locked;
        assert_refused(TRY_CALL(strict, LockRect, &locked, &bad[i], 0), "the region");
        peek(lenient, &bad[i]);
    }
}

static void a_box_is_always_checked(void **state)
{
    IDirect3DVolumeTexture9 *texture = nullptr;
    D3DLOCKED_BOX whole, part;
    DEVICE(CreateVolumeTexture, 4, 4, 4, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM, &texture, nullptr);
    CALL(texture, LockBox, 0, &whole, nullptr, 0);
    CALL(texture, UnlockBox, 0);
    CALL(texture, LockBox, 0, &part, &(D3DBOX){1, 2, 3, 4, 3, 4}, 0);
    CALL(texture, UnlockBox, 0);
    assert_true(part.RowPitch == 16 && part.SlicePitch == 64);
    assert_int_equal((char *)part.pBits - (char *)whole.pBits, 228);
    assert_refused(TRY_CALL(texture, LockBox, 0, &part, &(D3DBOX){0, 0, 4, 4, 0, 5}, 0), "the region");
    assert_null(part.pBits);
    assert_refused(TRY_CALL(texture, UnlockBox, 0), "not locked");
    release(texture);
}

static void a_second_lock_fails_and_a_spare_unlock_depends_on_the_kind(void **state)
{
    IDirect3DTexture9 *texture = make_texture(8, 8, 0, 0, D3DFMT_L8, D3DPOOL_MANAGED);
    D3DLOCKED_RECT first, second = {123, &second};
    CALL(texture, LockRect, 0, &first, nullptr, 0);
    assert_refused(TRY_CALL(texture, LockRect, 0, &second, nullptr, 0), "already locked");
    assert_true(second.Pitch == 123 && second.pBits == &second);
    CALL(texture, LockRect, 1, &second, nullptr, 0);
    CALL(texture, UnlockRect, 0);
    CALL(texture, UnlockRect, 0);

    IDirect3DSurface9 *plain = make_plain(8, 8, D3DFMT_L8, D3DPOOL_SYSTEMMEM);
    assert_refused(TRY_CALL(plain, UnlockRect), "not locked");
}

static void a_lock_does_not_change_what_earlier_draws_sample(void **state)
{
    static const struct {
        DWORD usage, flags;
        D3DPOOL pool;
    } kinds[] = {{0, 0, D3DPOOL_MANAGED},
                 {D3DUSAGE_DYNAMIC, 0, D3DPOOL_DEFAULT},
                 {D3DUSAGE_DYNAMIC, D3DLOCK_DISCARD, D3DPOOL_DEFAULT}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        IDirect3DTexture9 *texture = make_texture(4, 4, 1, kinds[i].usage, D3DFMT_A8R8G8B8, kinds[i].pool);
        paint(level_of(texture, 0), nullptr, kinds[i].flags, RED);
        draw_texture(texture);
        paint(level_of(texture, 0), nullptr, kinds[i].flags, GREEN);
        canvas_rect(0, 0, 8, 8, 0, WHITE);
        assert_pixel(2, 2, GREEN);
        assert_pixel(20, 20, RED);
    }
}

static void a_managed_texture_is_refreshed_only_where_it_is_dirty(void **state)
{
    IDirect3DTexture9 *texture = make_texture(64, 64, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED);
    paint(level_of(texture, 0), nullptr, 0, RED);
    draw_texture(texture);
    paint(level_of(texture, 0), nullptr, D3DLOCK_NO_DIRTY_UPDATE, GREEN);
    draw_texture(texture);
    assert_pixel(40, 40, RED);

    CALL(texture, AddDirtyRect, &(RECT){32, 32, 48, 48});
    draw_texture(texture);
    assert_pixel(40, 40, GREEN);
    assert_pixel(2, 2, RED);
    DEVICE(EvictManagedResources);
    draw_texture(texture);
    assert_pixel(2, 2, GREEN);
    assert_refused(TRY_CALL(texture, AddDirtyRect, &(RECT){0, 0, 65, 1}), "the region");
}

/* A block of DXT1 whose texels all have its first colour, which is R5G6B5. */
static void write_block(void *block, uint16_t colour)
{
    memcpy(block, (uint16_t[4]){colour}, sizeof(uint16_t[4]));
}

/* Draws sample a decoded copy of such a texture, which must not outlive the change. */
static void a_write_between_a_draw_and_its_declaration_is_seen(void **state)
{
    for (D3DPOOL pool = D3DPOOL_DEFAULT; pool <= D3DPOOL_MANAGED; pool++) {
        IDirect3DTexture9 *texture =
            make_texture(4, 4, 1, pool == D3DPOOL_DEFAULT ? D3DUSAGE_DYNAMIC : 0, D3DFMT_DXT1, pool);
        D3DLOCKED_RECT locked;
        CALL(texture, LockRect, 0, &locked, nullptr, 0);
        write_block(locked.pBits, 0xf800);
        draw_texture(texture);
        assert_pixel(2, 2, RED);
        write_block(locked.pBits, 0x07e0);
        CALL(texture, UnlockRect, 0);
        draw_texture(texture);
        assert_pixel(2, 2, GREEN);
    }

    IDirect3DTexture9 *texture = make_texture(4, 4, 1, 0, D3DFMT_DXT1, D3DPOOL_MANAGED);
    void *block = peek(level_of(texture, 0), nullptr).pBits;
    draw_texture(texture);
    assert_pixel(2, 2, BLACK);
    write_block(block, 0x001f);
    CALL(texture, AddDirtyRect, nullptr);
    draw_texture(texture);
    assert_pixel(2, 2, BLUE);
}

static void a_lockable_target_shows_draws_and_takes_writes(void **state)
{
    D3DPRESENT_PARAMETERS parameters = windowed(CANVAS_SIDE, CANVAS_SIDE);
    parameters.Flags = D3DPRESENTFLAG_LOCKABLE_BACKBUFFER;
    DEVICE(Reset, &parameters);
    IDirect3DSurface9 *back = back_buffer(0);
    D3DLOCKED_RECT locked;
    canvas_fill(0, GREEN);
    CALL(back, LockRect, &locked, nullptr, 0);
    assert_int_equal(*(D3DCOLOR *)locked.pBits, GREEN);
    assert_refused(TRY_DEVICE(Present, nullptr, nullptr, nullptr, nullptr), "locked");
    CALL(back, UnlockRect);

    paint(back, nullptr, 0, BLUE);
    canvas_rect(0, 0, 8, 8, 0, RED);
    assert_pixel(2, 2, RED);
    assert_pixel(20, 20, BLUE);
}

static void a_device_context_needs_a_format_that_gdi_has(void **state)
{
    IDirect3DSurface9 *surface = make_plain(8, 8, D3DFMT_DXT1, D3DPOOL_SYSTEMMEM);
    HDC dc = nullptr;
    assert_refused(TRY_CALL(surface, GetDC, &dc), "GDI");
    assert_refused(TRY_CALL(surface, ReleaseDC, dc), "hdc");
    peek(surface, nullptr);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(the_default_pool_locks_only_what_asked_for_it),
        CANVAS_TEST(pitch_is_the_row_rounded_up_to_four_bytes),
        CANVAS_TEST(levels_lie_back_to_back_and_faces_start_on_16_bytes),
        CANVAS_TEST(a_rectangle_gives_the_address_of_its_corner),
        CANVAS_TEST(bad_rectangles_fail_only_in_the_default_pool),
        CANVAS_TEST(a_box_is_always_checked),
        CANVAS_TEST(a_second_lock_fails_and_a_spare_unlock_depends_on_the_kind),
        CANVAS_TEST(a_lock_does_not_change_what_earlier_draws_sample),
        CANVAS_TEST(a_managed_texture_is_refreshed_only_where_it_is_dirty),
        CANVAS_TEST(a_write_between_a_draw_and_its_declaration_is_seen),
        CANVAS_TEST(a_lockable_target_shows_draws_and_takes_writes),
        CANVAS_TEST(a_device_context_needs_a_format_that_gdi_has),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
