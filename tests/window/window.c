/* Presents to real SDL windows on a virtual X display, and checks screenshots that the X server takes. */
#include "tests/support/test.h"

#include <SDL.h>
#include <SDL_syswm.h>
#include <X11/Xutil.h>
#include <d3d9.h>

enum { SCREEN_WIDTH = 1024, SCREEN_HEIGHT = 768 };
enum : D3DCOLOR { LEFT_COLOUR = 0xff8000, RIGHT_COLOUR = 0x0040ff, MARK_COLOUR = 0x123456, OPAQUE = 0xff000000 };

static SDL_Window *window;
static IDirect3D9 *direct3d;
static IDirect3DDevice9 *device;
static D3DPRESENT_PARAMETERS parameters;

static SDL_SysWMinfo system_window(void)
{
    SDL_SysWMinfo info = {.version = {SDL_MAJOR_VERSION, SDL_MINOR_VERSION, SDL_PATCHLEVEL}};
    assert_true(SDL_GetWindowWMInfo(window, &info));
    return info;
}

static void let_the_server_catch_up(void)
{
    XSync(system_window().info.x11.display, False);
    SDL_PumpEvents();
}

static void open_device(Uint32 window_flags, D3DFORMAT format)
{
    window = SDL_CreateWindow("soft9", 0, 0, 200, 100, window_flags | SDL_WINDOW_RESIZABLE);
    if (!window)
        fail_msg("%s", SDL_GetError());
    let_the_server_catch_up();
    parameters =
        (D3DPRESENT_PARAMETERS){.BackBufferFormat = format, .SwapEffect = D3DSWAPEFFECT_DISCARD, .Windowed = TRUE};
    assert_ok(IDirect3D9_CreateDevice(direct3d, D3DADAPTER_DEFAULT, D3DDEVTYPE_HAL, window,
                                      D3DCREATE_HARDWARE_VERTEXPROCESSING, &parameters, &device));
}

static int close_device(void **state)
{
    ULONG left = device ? IDirect3DDevice9_Release(device) : 0;
    device = nullptr;
    SDL_DestroyWindow(window);
    return (int)left;
}

static void clear(const D3DRECT *area, D3DCOLOR colour)
{
    assert_ok(IDirect3DDevice9_Clear(device, area != nullptr, area, D3DCLEAR_TARGET, colour, 1, 0));
}

static void present_halves(const RECT *from, const RECT *to)
{
    clear(nullptr, RIGHT_COLOUR);
    clear(&(D3DRECT){0, 0, (LONG)parameters.BackBufferWidth / 2, (LONG)parameters.BackBufferHeight}, LEFT_COLOUR);
    assert_ok(IDirect3DDevice9_Present(device, from, to, nullptr, nullptr));
}

static unsigned long screen_pixel(int x, int y)
{
    const SDL_SysWMinfo info = system_window();
    XImage *shot = XGetImage(info.info.x11.display, info.info.x11.window, x, y, 1, 1, AllPlanes, ZPixmap);
    assert_non_null(shot);
    unsigned long colour = XGetPixel(shot, 0, 0) & 0xffffff;
    XDestroyImage(shot);
    return colour;
}

/* Stretching blends the pixels within `blur` of the middle. */
static void assert_halves(int width, int height, int blur)
{
    assert_int_equal(screen_pixel(0, 0), LEFT_COLOUR);
    assert_int_equal(screen_pixel(width / 2 - 1 - blur, height - 1), LEFT_COLOUR);
    assert_int_equal(screen_pixel(width / 2 + blur, 0), RIGHT_COLOUR);
    assert_int_equal(screen_pixel(width - 1, height - 1), RIGHT_COLOUR);
}

static void a_size_of_zero_is_the_windows(void **state)
{
    open_device(0, D3DFMT_UNKNOWN);
    assert_int_equal(parameters.BackBufferWidth, 200);
    assert_int_equal(parameters.BackBufferHeight, 100);
    present_halves(nullptr, nullptr);
    assert_halves(200, 100, 0);
}

static void a_resized_window_is_filled_by_stretching_until_reset(void **state)
{
    open_device(0, D3DFMT_X8R8G8B8);
    present_halves(nullptr, nullptr);
    SDL_SetWindowSize(window, 400, 300);
    let_the_server_catch_up();
    present_halves(nullptr, nullptr);
    assert_halves(400, 300, 1);
    assert_int_not_equal(screen_pixel(199, 0), LEFT_COLOUR);

    parameters.BackBufferWidth = parameters.BackBufferHeight = 0;
    assert_ok(IDirect3DDevice9_Reset(device, &parameters));
    assert_int_equal(parameters.BackBufferWidth, 400);
    assert_int_equal(parameters.BackBufferHeight, 300);
    present_halves(nullptr, nullptr);
    assert_halves(400, 300, 0);
}

static void rectangles_choose_what_goes_where(void **state)
{
    open_device(0, D3DFMT_X8R8G8B8);
    parameters.SwapEffect = D3DSWAPEFFECT_COPY;
    assert_ok(IDirect3DDevice9_Reset(device, &parameters));
    present_halves(nullptr, nullptr);
    present_halves(&(RECT){100, 0, 200, 100}, &(RECT){10, 20, 30, 40});
    assert_int_equal(screen_pixel(10, 20), RIGHT_COLOUR);
    assert_int_equal(screen_pixel(29, 39), RIGHT_COLOUR);
    assert_int_equal(screen_pixel(9, 20), LEFT_COLOUR);
    assert_int_equal(screen_pixel(30, 39), LEFT_COLOUR);

    present_halves(nullptr, &(RECT){-200, -50, 200, 150});
    assert_int_equal(screen_pixel(50, 50), RIGHT_COLOUR);
}

static D3DCOLOR front_pixel(int x, int y)
{
    IDirect3DSurface9 *picture;
    D3DLOCKED_RECT locked;
    assert_ok(IDirect3DDevice9_CreateOffscreenPlainSurface(device, SCREEN_WIDTH, SCREEN_HEIGHT, D3DFMT_A8R8G8B8,
                                                           D3DPOOL_SYSTEMMEM, &picture, nullptr));
    assert_ok(IDirect3DDevice9_GetFrontBufferData(device, 0, picture));
    const RECT pixel = {x, y, x + 1, y + 1};
    assert_ok(IDirect3DSurface9_LockRect(picture, &locked, &pixel, D3DLOCK_READONLY));
    const D3DCOLOR colour = *(D3DCOLOR *)locked.pBits;
    IDirect3DSurface9_Release(picture);
    return colour;
}

static void the_back_buffer_keeps_its_frame_and_the_front_buffer_its_own(void **state)
{
    open_device(0, D3DFMT_A8R8G8B8);
    present_halves(nullptr, nullptr);
    clear(&(D3DRECT){0, 0, 10, 10}, MARK_COLOUR);
    assert_halves(200, 100, 0);
    assert_int_equal(front_pixel(0, 0), OPAQUE | LEFT_COLOUR);
    assert_int_equal(front_pixel(199, 99), OPAQUE | RIGHT_COLOUR);

    assert_ok(IDirect3DDevice9_Present(device, nullptr, nullptr, nullptr, nullptr));
    assert_int_equal(screen_pixel(9, 9), MARK_COLOUR);
    assert_int_equal(screen_pixel(10, 10), LEFT_COLOUR);
    assert_int_equal(front_pixel(9, 9), OPAQUE | MARK_COLOUR);
}

/* Only a frame that went to the window alone can show this. */
static void a_frame_that_fits_is_copied_nowhere_but_to_the_window(void **state)
{
    open_device(0, D3DFMT_X8R8G8B8);
    present_halves(nullptr, nullptr);
    *(Uint32 *)SDL_GetWindowSurface(window)->pixels = MARK_COLOUR;
    assert_int_equal(front_pixel(0, 0), OPAQUE | MARK_COLOUR);
}

static void the_front_buffer_has_the_whole_frame_whatever_the_window_shows(void **state)
{
    open_device(0, D3DFMT_X8R8G8B8);
    clear(nullptr, MARK_COLOUR);
    assert_ok(IDirect3DDevice9_Present(device, nullptr, nullptr, nullptr, nullptr));
    present_halves(&(RECT){100, 0, 200, 100}, nullptr);
    assert_int_equal(front_pixel(0, 0), OPAQUE | LEFT_COLOUR);

    clear(nullptr, MARK_COLOUR);
    assert_ok(IDirect3DDevice9_Present(device, nullptr, nullptr, nullptr, nullptr));
    SDL_SetWindowSize(window, 400, 300);
    let_the_server_catch_up();
    assert_int_equal(front_pixel(0, 0), OPAQUE | MARK_COLOUR);

    present_halves(nullptr, nullptr);
    clear(nullptr, MARK_COLOUR);
    assert_int_equal(front_pixel(100, 0), OPAQUE | RIGHT_COLOUR);
}

static void a_present_without_a_flip_shows_the_last_frame_again(void **state)
{
    IDirect3DSwapChain9 *chain;
    open_device(0, D3DFMT_X8R8G8B8);
    present_halves(nullptr, nullptr);
    clear(nullptr, MARK_COLOUR);
    assert_ok(IDirect3DDevice9_GetSwapChain(device, 0, &chain));
    assert_ok(IDirect3DSwapChain9_Present(chain, nullptr, nullptr, nullptr, nullptr, D3DPRESENT_DONOTFLIP));
    IDirect3DSwapChain9_Release(chain);
    assert_halves(200, 100, 0);
}

static void linear_content_is_encoded_for_the_window_alone(void **state)
{
    IDirect3DSwapChain9 *chain;
    open_device(0, D3DFMT_X8R8G8B8);
    clear(nullptr, 0x0080ff);
    assert_ok(IDirect3DDevice9_GetSwapChain(device, 0, &chain));
    assert_ok(IDirect3DSwapChain9_Present(chain, nullptr, nullptr, nullptr, nullptr, D3DPRESENT_LINEAR_CONTENT));
    IDirect3DSwapChain9_Release(chain);
    assert_int_equal(screen_pixel(5, 5), 0x00bcff);
    assert_int_equal(front_pixel(5, 5), OPAQUE | 0x0080ff);
}

static void a_sixteen_bit_frame_is_converted(void **state)
{
    open_device(0, D3DFMT_R5G6B5);
    clear(nullptr, 0xff00ff);
    assert_ok(IDirect3DDevice9_Present(device, nullptr, nullptr, nullptr, nullptr));
    assert_int_equal(screen_pixel(100, 50), 0xff00ff);
}

static void a_window_made_for_opengl_works(void **state)
{
    open_device(SDL_WINDOW_OPENGL, D3DFMT_X8R8G8B8);
    present_halves(nullptr, nullptr);
    assert_halves(200, 100, 0);
}

static void a_window_made_for_vulkan_works(void **state)
{
    open_device(SDL_WINDOW_VULKAN, D3DFMT_X8R8G8B8);
    present_halves(nullptr, nullptr);
    assert_halves(200, 100, 0);
    assert_true(SDL_GetWindowFlags(window) & SDL_WINDOW_VULKAN);
}

static void the_display_modes_are_the_screens(void **state)
{
    D3DDISPLAYMODE mode;
    open_device(0, D3DFMT_X8R8G8B8);
    assert_ok(IDirect3D9_GetAdapterDisplayMode(direct3d, 0, &mode));
    assert_int_equal(mode.Width, SCREEN_WIDTH);
    assert_int_equal(mode.Height, SCREEN_HEIGHT);
    UINT count = IDirect3D9_GetAdapterModeCount(direct3d, 0, D3DFMT_X8R8G8B8);
    assert_ok(IDirect3D9_EnumAdapterModes(direct3d, 0, D3DFMT_X8R8G8B8, count - 1, &mode));
    assert_int_equal(mode.Width, SCREEN_WIDTH);
}

/* The display has no window manager to act on a request for the full screen. */
static void resize_as_a_window_manager(unsigned width, unsigned height)
{
    const SDL_SysWMinfo info = system_window();
    XMoveResizeWindow(info.info.x11.display, info.info.x11.window, 0, 0, width, height);
    let_the_server_catch_up();
}

static void full_screen_comes_and_goes(void **state)
{
    open_device(0, D3DFMT_X8R8G8B8);
    parameters = (D3DPRESENT_PARAMETERS){640, 480, D3DFMT_X8R8G8B8, .SwapEffect = D3DSWAPEFFECT_DISCARD};
    assert_ok(IDirect3DDevice9_Reset(device, &parameters));
    assert_true(SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN);
    resize_as_a_window_manager(SCREEN_WIDTH, SCREEN_HEIGHT);
    present_halves(nullptr, nullptr);
    assert_halves(SCREEN_WIDTH, SCREEN_HEIGHT, 1);

    parameters = (D3DPRESENT_PARAMETERS){200, 100, .SwapEffect = D3DSWAPEFFECT_DISCARD, .Windowed = TRUE};
    assert_ok(IDirect3DDevice9_Reset(device, &parameters));
    assert_false(SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN);
    resize_as_a_window_manager(200, 100);
    present_halves(nullptr, nullptr);
    assert_halves(200, 100, 0);
}

static void give_focus(SDL_Window *to)
{
    SDL_SysWMinfo info = {.version = {SDL_MAJOR_VERSION, SDL_MINOR_VERSION, SDL_PATCHLEVEL}};
    assert_true(SDL_GetWindowWMInfo(to, &info));
    XSetInputFocus(info.info.x11.display, info.info.x11.window, RevertToParent, CurrentTime);
    for (int tries = 0; tries < 1000 && SDL_GetKeyboardFocus() != to; tries++) {
        SDL_Delay(10);
        let_the_server_catch_up();
    }
    assert_ptr_equal(SDL_GetKeyboardFocus(), to);
}

static void a_full_screen_device_is_lost_while_another_window_has_the_focus(void **state)
{
    open_device(0, D3DFMT_X8R8G8B8);
    SDL_Window *other = SDL_CreateWindow("other", 0, 0, 50, 50, 0);
    give_focus(window);
    parameters = (D3DPRESENT_PARAMETERS){640, 480, D3DFMT_X8R8G8B8, .SwapEffect = D3DSWAPEFFECT_DISCARD};
    assert_ok(IDirect3DDevice9_Reset(device, &parameters));
    give_focus(window);
    assert_ok(IDirect3DDevice9_TestCooperativeLevel(device));

    give_focus(other);
    assert_hr(IDirect3DDevice9_Present(device, nullptr, nullptr, nullptr, nullptr), D3DERR_DEVICELOST);
    assert_false(SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN);
    give_focus(window);
    assert_hr(IDirect3DDevice9_TestCooperativeLevel(device), D3DERR_DEVICENOTRESET);
    assert_ok(IDirect3DDevice9_Reset(device, &parameters));
    assert_true(SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN);
    SDL_DestroyWindow(other);
}

static void the_cursor_is_set_shown_and_moved(void **state)
{
    open_device(0, D3DFMT_X8R8G8B8);
    IDirect3DSurface9 *image;
    assert_ok(IDirect3DDevice9_CreateOffscreenPlainSurface(device, 32, 32, D3DFMT_A8R8G8B8, D3DPOOL_SCRATCH, &image,
                                                           nullptr));
    assert_ok(IDirect3DDevice9_SetCursorProperties(device, 1, 2, image));
    IDirect3DSurface9_Release(image);
    assert_ptr_not_equal(SDL_GetCursor(), SDL_GetDefaultCursor());

    IDirect3DDevice9_ShowCursor(device, FALSE);
    assert_int_equal(SDL_ShowCursor(SDL_QUERY), SDL_DISABLE);
    IDirect3DDevice9_ShowCursor(device, TRUE);
    assert_int_equal(SDL_ShowCursor(SDL_QUERY), SDL_ENABLE);

    int x, y;
    IDirect3DDevice9_SetCursorPosition(device, 30, 40, 0);
    let_the_server_catch_up();
    SDL_GetGlobalMouseState(&x, &y);
    assert_int_equal(x, 30);
    assert_int_equal(y, 40);
}

int main(void)
{
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11");
    if (SDL_Init(SDL_INIT_VIDEO)) {
        print_error("%s\n", SDL_GetError());
        return 1;
    }
    direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_size_of_zero_is_the_windows, close_device),
        cmocka_unit_test_teardown(a_resized_window_is_filled_by_stretching_until_reset, close_device),
        cmocka_unit_test_teardown(rectangles_choose_what_goes_where, close_device),
        cmocka_unit_test_teardown(the_back_buffer_keeps_its_frame_and_the_front_buffer_its_own, close_device),
        cmocka_unit_test_teardown(a_frame_that_fits_is_copied_nowhere_but_to_the_window, close_device),
        cmocka_unit_test_teardown(the_front_buffer_has_the_whole_frame_whatever_the_window_shows, close_device),
        cmocka_unit_test_teardown(a_present_without_a_flip_shows_the_last_frame_again, close_device),
        cmocka_unit_test_teardown(linear_content_is_encoded_for_the_window_alone, close_device),
        cmocka_unit_test_teardown(a_sixteen_bit_frame_is_converted, close_device),
        cmocka_unit_test_teardown(a_window_made_for_opengl_works, close_device),
        cmocka_unit_test_teardown(a_window_made_for_vulkan_works, close_device),
        cmocka_unit_test_teardown(the_display_modes_are_the_screens, close_device),
        cmocka_unit_test_teardown(full_screen_comes_and_goes, close_device),
        cmocka_unit_test_teardown(a_full_screen_device_is_lost_while_another_window_has_the_focus, close_device),
        cmocka_unit_test_teardown(the_cursor_is_set_shown_and_moved, close_device),
    };
    int failures = cmocka_run_group_tests(tests, nullptr, nullptr);
    IDirect3D9_Release(direct3d);
    SDL_Quit();
    return failures;
}
