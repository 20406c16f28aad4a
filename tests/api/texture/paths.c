/* Where files come from and go: paths as games type them, the W forms, and resources. */
#define UNICODE
#include "tests/api/texture/pixels.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static IDirect3DSurface9 *dot(D3DCOLOR colour)
{
    return surface_with(1, 1, D3DFMT_A8R8G8B8, &colour);
}

static void save_dot(const char *path, D3DCOLOR colour)
{
    assert_ok(D3DXSaveSurfaceToFileA(path, D3DXIFF_PNG, dot(colour), nullptr, nullptr));
}

static D3DCOLOR colour_of(const char *path)
{
    IDirect3DTexture9 *texture;
    assert_ok(D3DXCreateTextureFromFileA(canvas, path, &texture));
    return colour_at(level_of(canvas_keep(texture), 0), 0, 0);
}

static void separators_and_case_do_not_matter(void **state)
{
    assert_int_equal(mkdir("Art", 0777) | mkdir("Art/Walls", 0777), 0);
    save_dot("ART\\walls\\Brick.PNG", RED);
    assert_int_equal(access("Art/Walls/Brick.PNG", R_OK), 0);
    assert_int_equal(colour_of("art\\WALLS\\brick.png"), RED);
    assert_int_equal(colour_of(".\\art//walls\\..\\Walls/BRICK.png"), RED);
    save_dot("art/walls/brick.png", GREEN);
    assert_int_equal(colour_of("Art/Walls/Brick.PNG"), GREEN);
    assert_int_equal(remove("Art/Walls/Brick.PNG") | remove("Art/Walls") | remove("Art"), 0);
}

static void an_exact_match_wins(void **state)
{
    save_dot("one", RED);
    save_dot("other", GREEN);
    assert_int_equal(rename("one", "A.png") | rename("other", "a.png"), 0);
    assert_int_equal(colour_of("a.png"), GREEN);
    assert_int_equal(colour_of(".\\A.png"), RED);
    assert_int_equal(remove("A.png") | remove("a.png"), 0);
}

static void unicode_selects_the_wide_forms(void **state)
{
    assert_ok(D3DXSaveSurfaceToFile(L"Été 石.dat", D3DXIFF_TGA, dot(BLUE), nullptr, nullptr));
    assert_int_equal(colour_of("éTÉ 石.dat"), BLUE);

    D3DXIMAGE_INFO info;
    IDirect3DTexture9 *texture;
    assert_ok(D3DXCreateTextureFromFileEx(canvas, L"ÉTÉ 石.DAT", 2, 2, 1, 0, D3DFMT_UNKNOWN, D3DPOOL_MANAGED,
                                          D3DX_DEFAULT, D3DX_DEFAULT, 0, &info, nullptr, &texture));
    assert_colours(level_of(canvas_keep(texture), 0), BLUE, BLUE, BLUE, BLUE);
    assert_int_equal(info.ImageFileFormat, D3DXIFF_TGA);
    assert_ok(D3DXCreateTextureFromFile(canvas, L"Été 石.dat", &texture));
    assert_colours(level_of(canvas_keep(texture), 0), BLUE);
    assert_int_equal(remove("Été 石.dat"), 0);
}

static void a_bad_file_is_named(void **state)
{
    save_dot("cut.png", RED);
    assert_int_equal(truncate("cut.png", 40), 0);
    assert_rejected(D3DXLoadSurfaceFromFileA(dot(0), nullptr, nullptr, "CUT.png", nullptr, D3DX_DEFAULT, 0, nullptr),
                    D3DXERR_INVALIDDATA, "\"cut.png\" as PNG: it is cut short");
    assert_int_equal(truncate("cut.png", 0), 0);
    assert_rejected(D3DXGetImageInfoFromFileA("cut.png", &(D3DXIMAGE_INFO){}), D3DXERR_INVALIDDATA, "cut.png");
    assert_rejected(D3DXGetImageInfoFromFileA(".", nullptr), D3DXERR_INVALIDDATA, "not a regular file");
    assert_int_equal(remove("cut.png"), 0);
}

static void a_failed_save_leaves_the_old_file(void **state)
{
    save_dot("kept.png", GREEN);
    assert_refused(
        D3DXSaveSurfaceToFileA("kept.png", D3DXIFF_PNG, surface_with(2, 2, D3DFMT_V8U8, nullptr), nullptr, nullptr),
        "signed format");

    /* A limit on the size of files stands for a full disk. */
    IDirect3DSurface9 *large = surface_with(64, 64, D3DFMT_A8R8G8B8, nullptr);
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max}), 0);
    HRESULT hr = D3DXSaveSurfaceToFileA("kept.png", D3DXIFF_BMP, large, nullptr, nullptr);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_hr(hr, D3DERR_INVALIDCALL);
    assert_int_equal(colour_of("kept.png"), GREEN);
    assert_int_equal(remove("kept.png"), 0);
    assert_refused(D3DXSaveSurfaceToFileA("missing/new.png", D3DXIFF_PNG, large, nullptr, nullptr), "missing/new.png");
}

static void resources_are_registered_blobs(void **state)
{
    Built file = saved(dot(RED), D3DXIFF_BMP);
    assert_ok(soft9_register_resource("Logo", file.data, file.size));
    assert_ok(soft9_register_resource((const char *)7, file.data, file.size));
    IDirect3DTexture9 *texture;
    assert_ok(D3DXCreateTextureFromResource(canvas, nullptr, L"LOGO", &texture));
    assert_colours(level_of(canvas_keep(texture), 0), RED);
    assert_ok(D3DXGetImageInfoFromResourceA(nullptr, "#7", &(D3DXIMAGE_INFO){}));

    assert_ok(soft9_register_resource("logo", nullptr, 0));
    assert_ok(soft9_register_resource("#7", nullptr, 0));
    assert_rejected(D3DXCreateTextureFromResourceA(canvas, nullptr, "Logo", &texture), D3DXERR_INVALIDDATA,
                    "soft9_register_resource");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(separators_and_case_do_not_matter), CANVAS_TEST(an_exact_match_wins),
        CANVAS_TEST(unicode_selects_the_wide_forms),    CANVAS_TEST(a_bad_file_is_named),
        CANVAS_TEST(a_failed_save_leaves_the_old_file), CANVAS_TEST(resources_are_registered_blobs),
    };
    /* The folder must end empty, so no save leaves a temporary file. */
    char folder[] = "paths-XXXXXX";
    return !mkdtemp(folder) || chdir(folder) || cmocka_run_group_tests(tests, nullptr, nullptr) || chdir("..") ||
           rmdir(folder);
}
