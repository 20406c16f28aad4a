/* Hashing surfaces, and comparing them with each other and with golden files. */
#include "tests/support/canvas.h"

#include <d3dx9.h>
#include <math.h>
#include <soft9.h>
#include <unistd.h>

static IDirect3DSurface9 *back_buffer(void)
{
    IDirect3DSurface9 *surface;
    DEVICE(GetBackBuffer, 0, 0, D3DBACKBUFFER_TYPE_MONO, &surface);
    return canvas_keep(surface);
}

/* Of one row, if `pixels` is given. */
static IDirect3DSurface9 *plain(UINT width, UINT height, D3DFORMAT format, const void *pixels, size_t size)
{
    IDirect3DSurface9 *surface;
    D3DLOCKED_RECT lock;
    DEVICE(CreateOffscreenPlainSurface, width, height, format, D3DPOOL_SCRATCH, &surface, nullptr);
    assert_ok(IDirect3DSurface9_LockRect(surface, &lock, nullptr, 0));
    if (pixels)
        memcpy(lock.pBits, pixels, size);
    assert_ok(IDirect3DSurface9_UnlockRect(surface));
    return canvas_keep(surface);
}

#define ROW(width, format, Type, ...) \
    plain(width, 1, D3DFMT_##format, (Type[]){__VA_ARGS__}, sizeof((Type[]){__VA_ARGS__}))

static UINT64 hash_of(IDirect3DSurface9 *surface)
{
    UINT64 hash;
    assert_ok(soft9_hash_surface(surface, &hash));
    return hash;
}

static void a_hash_covers_colours_and_size_but_not_unused_bits(void **)
{
    const UINT64 hash = hash_of(ROW(2, A8R8G8B8, DWORD, RED, BLUE));
    assert_int_equal(hash_of(ROW(2, X8R8G8B8, DWORD, 0x12ff0000, 0x340000ff)), hash);
    assert_int_equal(hash_of(ROW(2, R5G6B5, WORD, 0xf800, 0x001f)), hash);
    assert_int_not_equal(hash_of(ROW(2, A8R8G8B8, DWORD, RED, BLUE - 1)), hash);
    assert_int_not_equal(hash_of(ROW(2, A8R8G8B8, DWORD, BLUE, RED)), hash);
    assert_int_not_equal(hash_of(plain(2, 3, D3DFMT_A8, nullptr, 0)), hash_of(plain(3, 2, D3DFMT_A8, nullptr, 0)));
    assert_int_not_equal(hash_of(ROW(1, R32F, float, 2)), hash_of(ROW(1, R32F, float, 2.0001f)));
}

static void a_multisampled_target_is_hashed_resolved(void **)
{
    IDirect3DSurface9 *target = canvas_target(CANVAS_SIDE, D3DFMT_A8R8G8B8, D3DMULTISAMPLE_4_SAMPLES);
    DEVICE(ColorFill, target, nullptr, BLACK);
    assert_int_equal(hash_of(target), hash_of(back_buffer()));
}

static void a_difference_is_counted_bounded_and_painted(void **)
{
    IDirect3DSurface9 *expected = ROW(4, A8R8G8B8, DWORD, WHITE, WHITE, WHITE, WHITE);
    IDirect3DSurface9 *actual = ROW(4, A8R8G8B8, DWORD, WHITE, WHITE - 1, WHITE - 9, 0xfaffffff);
    Soft9CompareOptions options = {.tolerance = 1, .picture = plain(4, 1, D3DFMT_A8R8G8B8, nullptr, 0)};
    Soft9Difference found;
    assert_hr(soft9_compare_surfaces(actual, expected, &options, &found), SOFT9_ERR_DIFFERENT);
    assert_int_equal(found.pixels, 2);
    assert_true(found.largest == 9);
    assert_memory_equal(&found.bounds, (&(RECT){2, 0, 4, 1}), sizeof(RECT));
    assert_int_equal(hash_of(options.picture),
                     hash_of(ROW(4, A8R8G8B8, DWORD, WHITE, 0xffffc800, 0xffe00000, 0xffe00000)));

    options.max_pixels = 1;
    assert_hr(soft9_compare_surfaces(actual, expected, &options, nullptr), SOFT9_ERR_DIFFERENT);
    options.ignore_alpha = TRUE;
    assert_ok(soft9_compare_surfaces(actual, expected, &options, nullptr));

    assert_hr(soft9_compare_surfaces(back_buffer(), expected, nullptr, &found), SOFT9_ERR_DIFFERENT);
    assert_true(found.sizes_differ);
}

static void a_nan_equals_only_a_nan(void **)
{
    const Soft9CompareOptions lenient = {.tolerance = 1e9f};
    assert_ok(soft9_compare_surfaces(ROW(1, R32F, float, NAN), ROW(1, R32F, float, NAN), nullptr, nullptr));
    assert_hr(soft9_compare_surfaces(ROW(1, R32F, float, NAN), ROW(1, R32F, float, 0), &lenient, nullptr),
              SOFT9_ERR_DIFFERENT);
}

static void a_golden_file_is_read_and_never_written(void **)
{
    static const char path[] = "testing_images_golden.png";
    IDirect3DSurface9 *frame = back_buffer();
    unlink(path);
    assert_hr(soft9_compare_with_file(frame, path, nullptr, nullptr), D3DXERR_INVALIDDATA);
    assert_int_equal(access(path, F_OK), -1);

    canvas_rect(3, 4, 20, 30, 0, GREEN);
    assert_ok(D3DXSaveSurfaceToFileA(path, D3DXIFF_PNG, frame, nullptr, nullptr));
    assert_ok(soft9_compare_with_file(frame, path, nullptr, nullptr));

    Soft9Difference found;
    canvas_rect(5, 6, 7, 9, 0, RED);
    assert_hr(soft9_compare_with_file(frame, path, nullptr, &found), SOFT9_ERR_DIFFERENT);
    assert_int_equal(found.pixels, 6);
    unlink(path);
}

static void bad_arguments_are_refused(void **)
{
    IDirect3DSurface9 *frame = back_buffer();
    const Soft9CompareOptions negative = {.tolerance = -1};
    assert_hr(soft9_hash_surface(frame, nullptr), D3DERR_INVALIDCALL);
    assert_hr(soft9_compare_surfaces(frame, nullptr, nullptr, nullptr), D3DERR_INVALIDCALL);
    assert_hr(soft9_compare_surfaces(frame, frame, &negative, nullptr), D3DERR_INVALIDCALL);
    assert_hr(soft9_compare_with_file(frame, nullptr, nullptr, nullptr), D3DERR_INVALIDCALL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(a_hash_covers_colours_and_size_but_not_unused_bits),
        CANVAS_TEST(a_multisampled_target_is_hashed_resolved),
        CANVAS_TEST(a_difference_is_counted_bounded_and_painted),
        CANVAS_TEST(a_nan_equals_only_a_nan),
        CANVAS_TEST(a_golden_file_is_read_and_never_written),
        CANVAS_TEST(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
