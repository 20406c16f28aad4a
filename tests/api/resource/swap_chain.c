/* Present parameters, swap chains, the front buffer, the display and the cursor, with no window. */
#include "tests/support/objects.h"

static HRESULT present(void)
{
    return TRY_DEVICE(Present, nullptr, nullptr, nullptr, nullptr);
}

static D3DCOLOR front_pixel(int x, int y)
{
    IDirect3DSurface9 *picture = make_plain(128, 128, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM);
    paint(picture, nullptr, 0, 0x12345678);
    DEVICE(GetFrontBufferData, 0, picture);
    return pixel_of(picture, x, y);
}

static void reset_to(D3DSWAPEFFECT effect, UINT count, D3DMULTISAMPLE_TYPE samples)
{
    D3DPRESENT_PARAMETERS parameters = windowed(CANVAS_SIDE, CANVAS_SIDE);
    parameters.SwapEffect = effect;
    parameters.BackBufferCount = count;
    parameters.MultiSampleType = samples;
    DEVICE(Reset, &parameters);
}

static void what_is_left_open_is_filled_in(void **state)
{
    D3DPRESENT_PARAMETERS parameters = windowed(20, 10), found;
    IDirect3DSwapChain9 *chain = nullptr;
    parameters.BackBufferFormat = D3DFMT_UNKNOWN;
    DEVICE(Reset, &parameters);
    assert_int_equal(parameters.BackBufferFormat, D3DFMT_X8R8G8B8);
    assert_int_equal(parameters.BackBufferCount, 1);
    DEVICE(GetSwapChain, 0, &chain);
    CALL(chain, GetPresentParameters, &found);
    assert_true(found.BackBufferWidth == 20 && found.BackBufferCount == 1 && found.Windowed);
    release(chain);
    assert_int_equal(desc_of(back_buffer(0)).Usage, D3DUSAGE_RENDERTARGET);
}

static void bad_parameters_make_no_device(void **state)
{
    static const struct {
        D3DPRESENT_PARAMETERS parameters;
        const char *reason;
    } rows[] = {
        {{8, 8, .Windowed = TRUE}, "SwapEffect is 0"},
        {{8, 8, .SwapEffect = D3DSWAPEFFECT_FLIPEX, .Windowed = TRUE}, "SwapEffect is 5"},
        {{8, 8, 0, 4, .SwapEffect = D3DSWAPEFFECT_FLIP, .Windowed = TRUE}, "the most is 3"},
        {{8, 8, 0, 2, .SwapEffect = D3DSWAPEFFECT_COPY, .Windowed = TRUE}, "only one"},
        {{8, 8, 0, 1, 4, .SwapEffect = D3DSWAPEFFECT_COPY, .Windowed = TRUE}, "DISCARD"},
        {{8, 8, 0, 1, 4, .SwapEffect = 1, .Windowed = TRUE, .Flags = D3DPRESENTFLAG_LOCKABLE_BACKBUFFER}, "lockable"},
        {{8, 8, .SwapEffect = 1, .Windowed = TRUE, .PresentationInterval = 3}, "PresentationInterval"},
        {{8, 8, D3DFMT_DXT1, .SwapEffect = 1, .Windowed = TRUE}, "DXT1"},
        {{8, 8, .SwapEffect = 1, .Windowed = TRUE, .EnableAutoDepthStencil = TRUE}, "D3DFMT_UNKNOWN"},
        {{0, 0, .SwapEffect = 1, .Windowed = TRUE}, "no window"},
        {{801, 600, D3DFMT_X8R8G8B8, .SwapEffect = 1}, "no display mode"},
        {{800, 600, D3DFMT_UNKNOWN, .SwapEffect = 1}, "cannot fill the screen"},
        {{800, 600, D3DFMT_X8R8G8B8, .SwapEffect = 1, .FullScreen_RefreshRateInHz = 7}, "RefreshRate"},
    };
    IDirect3D9 *direct3d = canvas_keep(Direct3DCreate9(D3D_SDK_VERSION));
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        D3DPRESENT_PARAMETERS parameters = rows[i].parameters;
        IDirect3DDevice9 *device = canvas;
        assert_refused(try_device(direct3d, 0, &parameters, &device), rows[i].reason);
        assert_heard("IDirect3D9::CreateDevice: ");
        assert_null(device);
    }
    assert_int_equal(references_of(direct3d), 1);
}

static void the_front_buffer_holds_the_last_frame_presented(void **state)
{
    canvas_fill(0, GREEN & 0x80ffffff);
    assert_ok(present());
    assert_pixel(5, 5, GREEN & 0x80ffffff);
    canvas_fill(0, RED);
    assert_int_equal(front_pixel(63, 63), GREEN);
    assert_int_equal(front_pixel(64, 64), BLACK);
    assert_refused(TRY_DEVICE(GetFrontBufferData, 0, back_buffer(0)), "D3DPOOL_SYSTEMMEM");
    assert_refused(TRY_DEVICE(GetFrontBufferData, 0, make_plain(64, 64, D3DFMT_L8, D3DPOOL_SYSTEMMEM)), "A8R8G8B8");
}

static void a_multisampled_frame_is_resolved(void **state)
{
    reset_to(D3DSWAPEFFECT_DISCARD, 1, D3DMULTISAMPLE_4_SAMPLES);
    DEVICE(Clear, 0, nullptr, D3DCLEAR_TARGET, BLACK, 1, 0);
    SET_RENDER(MULTISAMPLEMASK, 1);
    canvas_fill(0, WHITE);
    assert_ok(present());
    assert_true(colours_match(front_pixel(5, 5), 0xff404040, 1));
}

static void a_flip_moves_the_pixels_and_not_the_surfaces(void **state)
{
    reset_to(D3DSWAPEFFECT_FLIP, 2, D3DMULTISAMPLE_NONE);
    IDirect3DSurface9 *first = back_buffer(0), *second = back_buffer(1);
    canvas_fill(0, RED);
    DEVICE(ColorFill, second, nullptr, GREEN);
    assert_ok(present());
    assert_ptr_equal(back_buffer(0), first);
    assert_int_equal(front_pixel(0, 0), RED);
    assert_int_equal(pixel_of(first, 0, 0), GREEN);

    canvas_rect(0, 0, 8, 8, 0, BLUE);
    assert_ok(present());
    assert_int_equal(front_pixel(0, 0), BLUE);
    assert_int_equal(front_pixel(9, 9), GREEN);
    assert_int_equal(pixel_of(second, 0, 0), RED);
}

static void several_discarded_buffers_take_turns(void **state)
{
    reset_to(D3DSWAPEFFECT_DISCARD, 3, D3DMULTISAMPLE_NONE);
    for (UINT i = 0; i < 3; i++)
        DEVICE(ColorFill, back_buffer(i), nullptr, BLACK + i);
    assert_ok(present());
    assert_int_equal(pixel_of(back_buffer(0), 0, 0), BLACK + 1);
    assert_int_equal(pixel_of(back_buffer(1), 0, 0), BLACK + 2);
}

static void only_swap_chain_0_and_its_own_buffers_can_be_had(void **state)
{
    IDirect3DSwapChain9 *chain = (void *)&chain;
    IDirect3DSurface9 *surface = (void *)&surface;
    assert_int_equal(TRY_DEVICE(GetNumberOfSwapChains), 1);
    assert_refused(TRY_DEVICE(GetSwapChain, 1, &chain), "iSwapChain");
    assert_null(chain);
    DEVICE(GetSwapChain, 0, &chain);
    assert_refused(TRY_CALL(chain, GetBackBuffer, 1, D3DBACKBUFFER_TYPE_MONO, &surface), "iBackBuffer");
    assert_ptr_equal(surface, &surface);
    assert_refused(TRY_DEVICE(GetBackBuffer, 0, 1, D3DBACKBUFFER_TYPE_MONO, &surface), "iBackBuffer");
    assert_null(surface);
    release(chain);
}

static void an_additional_swap_chain_has_its_own_frames(void **state)
{
    D3DPRESENT_PARAMETERS parameters = windowed(16, 16);
    IDirect3DSurface9 *back = nullptr, *picture = make_plain(16, 16, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM);
    IDirect3DSwapChain9 *chain = nullptr;
    void *container = nullptr;
    DEVICE(CreateAdditionalSwapChain, &parameters, &chain);
    CALL(chain, GetBackBuffer, 0, D3DBACKBUFFER_TYPE_LEFT, &back);
    DEVICE(ColorFill, back, nullptr, GREEN);
    CALL(chain, Present, nullptr, nullptr, nullptr, nullptr, 0);
    CALL(chain, GetFrontBufferData, picture);
    assert_int_equal(pixel_of(picture, 15, 15), GREEN);
    assert_int_not_equal(front_pixel(0, 0), GREEN);

    assert_int_equal(release(chain), 0);
    assert_hr(TRY_CALL(back, GetContainer, &IID_IDirect3DSwapChain9, &container), E_NOINTERFACE);
    assert_int_equal(pixel_of(back, 0, 0), GREEN);
    release(back);
    parameters.Windowed = FALSE;
    assert_refused(TRY_DEVICE(CreateAdditionalSwapChain, &parameters, &chain), "Windowed");
}

static void a_full_screen_device_has_the_mode_of_its_back_buffer(void **state)
{
    D3DPRESENT_PARAMETERS parameters = windowed(800, 600), other = windowed(8, 8);
    IDirect3DSwapChain9 *chain = nullptr;
    D3DDISPLAYMODE mode;
    D3DRASTER_STATUS status;
    parameters.Windowed = FALSE;
    DEVICE(Reset, &parameters);
    DEVICE(GetDisplayMode, 0, &mode);
    assert_true(mode.Width == 800 && mode.Height == 600 && mode.Format == D3DFMT_X8R8G8B8 && mode.RefreshRate > 0);
    DEVICE(GetRasterStatus, 0, &status);
    assert_true(status.ScanLine < 600);
    assert_ok(present());
    assert_refused(TRY_DEVICE(CreateAdditionalSwapChain, &other, &chain), "full-screen");
}

static void the_gamma_ramp_starts_straight_and_leaves_the_buffers_alone(void **state)
{
    D3DGAMMARAMP ramp, dark = {};
    TRY_DEVICE(GetGammaRamp, 0, &ramp);
    assert_true(ramp.red[0] == 0 && ramp.green[128] == 0x8080 && ramp.blue[255] == 0xffff);
    TRY_DEVICE(SetGammaRamp, 0, D3DSGR_NO_CALIBRATION, &dark);
    TRY_DEVICE(GetGammaRamp, 0, &ramp);
    assert_memory_equal(&ramp, &dark, sizeof ramp);
    canvas_fill(0, GREEN);
    assert_ok(present());
    assert_int_equal(front_pixel(0, 0), GREEN);
}

static void the_cursor_shows_only_once_it_has_an_image(void **state)
{
    assert_false(TRY_DEVICE(ShowCursor, TRUE));
    assert_false(TRY_DEVICE(ShowCursor, TRUE));
    assert_refused(TRY_DEVICE(SetCursorProperties, 0, 0, nullptr), "NULL");
    assert_refused(TRY_DEVICE(SetCursorProperties, 0, 0, make_plain(6, 8, D3DFMT_A8R8G8B8, 0)), "powers of two");
    assert_refused(TRY_DEVICE(SetCursorProperties, 0, 0, make_plain(8, 8, D3DFMT_X8R8G8B8, 0)), "A8R8G8B8");
    assert_refused(TRY_DEVICE(SetCursorProperties, 0, 0, make_plain(16384, 1, D3DFMT_A8R8G8B8, 0)), "display");
    DEVICE(SetCursorProperties, 1, 1, make_plain(32, 32, D3DFMT_A8R8G8B8, D3DPOOL_SCRATCH));
    TRY_DEVICE(SetCursorPosition, 5, 5, D3DCURSOR_IMMEDIATE_UPDATE);
    assert_false(TRY_DEVICE(ShowCursor, TRUE));
    assert_true(TRY_DEVICE(ShowCursor, FALSE));
    DEVICE(SetDialogBoxMode, FALSE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(what_is_left_open_is_filled_in),
        CANVAS_TEST(bad_parameters_make_no_device),
        CANVAS_TEST(the_front_buffer_holds_the_last_frame_presented),
        CANVAS_TEST(a_multisampled_frame_is_resolved),
        CANVAS_TEST(a_flip_moves_the_pixels_and_not_the_surfaces),
        CANVAS_TEST(several_discarded_buffers_take_turns),
        CANVAS_TEST(only_swap_chain_0_and_its_own_buffers_can_be_had),
        CANVAS_TEST(an_additional_swap_chain_has_its_own_frames),
        CANVAS_TEST(a_full_screen_device_has_the_mode_of_its_back_buffer),
        CANVAS_TEST(the_gamma_ramp_starts_straight_and_leaves_the_buffers_alone),
        CANVAS_TEST(the_cursor_shows_only_once_it_has_an_image),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
