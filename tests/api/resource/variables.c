/* The environment variables that bring faults and the trace to a program that knows nothing of them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tests/support/objects.h"

/* What soft9 has written to stderr. */
static FILE *errors;

static void the_card_is_the_one_named(void **state)
{
    D3DCAPS9 caps;
    DEVICE(GetDeviceCaps, &caps);
    assert_int_equal(caps.PixelShaderVersion, D3DPS_VERSION(2, 0));
}

static void video_memory_has_the_size_named(void **state)
{
    IDirect3DTexture9 *texture = nullptr;
    assert_int_equal(TRY_DEVICE(GetAvailableTextureMem), 3 << 20);
    assert_hr(TRY_DEVICE(CreateTexture, 1024, 1024, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT, &texture, nullptr),
              D3DERR_OUTOFVIDEOMEMORY);
}

static void the_device_is_lost_once_after_the_frame_named(void **state)
{
    D3DPRESENT_PARAMETERS parameters = windowed(8, 8);
    for (int frame = 1; frame <= 2; frame++)
        DEVICE(Present, nullptr, nullptr, nullptr, nullptr);
    assert_hr(TRY_DEVICE(Present, nullptr, nullptr, nullptr, nullptr), D3DERR_DEVICELOST);
    assert_hr(TRY_DEVICE(TestCooperativeLevel), D3DERR_DEVICELOST);
    assert_hr(TRY_DEVICE(Reset, &parameters), D3DERR_DEVICELOST);
    assert_hr(TRY_DEVICE(TestCooperativeLevel), D3DERR_DEVICENOTRESET);
    DEVICE(Reset, &parameters);
    for (int frame = 3; frame <= 6; frame++)
        DEVICE(Present, nullptr, nullptr, nullptr, nullptr);
}

static void the_trace_goes_to_stderr(void **state)
{
    char text[256] = "";
    const off_t start = lseek(STDERR_FILENO, 0, SEEK_CUR);
    SET_RENDER(CULLMODE, D3DCULL_CW);
    assert_true(pread(fileno(errors), text, sizeof text - 1, start) > 0);
    assert_ptr_equal(strstr(text, "soft9: trace: IDirect3DDevice9#"), text);
    assert_non_null(strstr(text, "::SetRenderState(state=D3DRS_CULLMODE, value=D3DCULL_CW) = D3D_OK\n"));
}

static int divert_stderr(void **state)
{
    static int original;
    original = dup(STDERR_FILENO);
    errors = tmpfile();
    return !errors || dup2(fileno(errors), STDERR_FILENO) < 0 || canvas_setup(state) || !(*state = &original);
}

static int restore_stderr(void **state)
{
    return canvas_teardown(state) || dup2(*(int *)*state, STDERR_FILENO) < 0 || fclose(errors);
}

int main(void)
{
    if (setenv("SOFT9_CARD", "shader2", 1) || setenv("SOFT9_VIDEO_MEMORY", "4", 1) ||
        setenv("SOFT9_LOSE_DEVICE", "2", 1) || setenv("SOFT9_LOG", "trace", 1))
        return EXIT_FAILURE;
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(the_card_is_the_one_named),
        CANVAS_TEST(video_memory_has_the_size_named),
        CANVAS_TEST(the_device_is_lost_once_after_the_frame_named),
        cmocka_unit_test_setup_teardown(the_trace_goes_to_stderr, divert_stderr, restore_stderr),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
