/* IDirect3D9Ex and IDirect3DDevice9Ex: how they differ from the plain interfaces, and shared resources. */
#include "tests/support/objects.h"

static IDirect3DDevice9Ex *open_extended(void)
{
    IDirect3D9Ex *direct3d = nullptr;
    assert_ok(Direct3DCreate9Ex(D3D_SDK_VERSION, &direct3d));
    open_canvas(direct3d, windowed(CANVAS_SIDE, CANVAS_SIDE));
    return (IDirect3DDevice9Ex *)canvas;
}

static bool has_interface(void *object, REFIID iid)
{
    void *found = &found;
    if (FAILED(TRY_CALL((IUnknown *)object, QueryInterface, iid, &found))) {
        assert_null(found);
        return false;
    }
    assert_ptr_equal(found, object);
    release(found);
    return true;
}

static void assert_extended(bool expected)
{
    IDirect3D9 *direct3d = nullptr;
    IDirect3DSwapChain9 *chain = nullptr;
    DEVICE(GetDirect3D, &direct3d);
    DEVICE(GetSwapChain, 0, &chain);
    assert_int_equal(has_interface(canvas_keep(direct3d), &IID_IDirect3D9Ex), expected);
    assert_int_equal(has_interface(canvas_keep(chain), &IID_IDirect3DSwapChain9Ex), expected);
    assert_int_equal(has_interface(canvas, &IID_IDirect3DDevice9Ex), expected);
    assert_true(has_interface(canvas, &IID_IDirect3DDevice9) && has_interface(canvas, &IID_IUnknown));
}

static void only_direct3d_create_9_ex_leads_to_the_ex_interfaces(void **state)
{
    assert_extended(false);
    open_extended();
    assert_extended(true);
}

static void there_is_no_managed_pool_and_no_budget(void **state)
{
    IDirect3DTexture9 *texture = nullptr;
    open_extended();
    const UINT memory = TRY_DEVICE(GetAvailableTextureMem);
    assert_refused(TRY_DEVICE(CreateTexture, 8, 8, 1, 0, D3DFMT_L8, D3DPOOL_MANAGED, &texture, nullptr), "Ex device");
    make_texture(2048, 2048, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT);
    assert_int_equal(TRY_DEVICE(GetAvailableTextureMem), memory);
}

static void reset_keeps_state_and_resources(void **state)
{
    D3DPRESENT_PARAMETERS parameters = windowed(32, 16);
    D3DVIEWPORT9 viewport = {1, 1, 4, 4, 0.25F, 0.5F};
    void *container = nullptr;
    open_extended();
    IDirect3DSurface9 *old = back_buffer(0);
    canvas_fill(0, GREEN);
    SET_RENDER(LIGHTING, FALSE);
    DEVICE(SetViewport, &viewport);
    DEVICE(BeginScene);
    DEVICE(Reset, &parameters);
    DEVICE(EndScene);

    DEVICE(GetViewport, &viewport);
    assert_true(viewport.X == 0 && viewport.Width == 32 && viewport.MinZ == 0.25F && viewport.MaxZ == 0.5F);
    assert_false(canvas_render_state(D3DRS_LIGHTING));
    assert_ptr_not_equal(back_buffer(0), old);
    assert_int_equal(pixel_of(old, 63, 63), GREEN);
    CALL(old, GetContainer, &IID_IDirect3DDevice9, &container);
    release(container);

    parameters.SwapEffect = 0;
    assert_invalid(Reset, &parameters);
    DEVICE(TestCooperativeLevel);
}

static void a_mode_goes_with_a_full_screen_and_nothing_else(void **state)
{
    IDirect3DDevice9Ex *device = open_extended();
    D3DPRESENT_PARAMETERS parameters = windowed(800, 600);
    D3DDISPLAYMODEEX mode = {sizeof mode, 640, 480, 0, D3DFMT_X8R8G8B8}, found = {};
    D3DDISPLAYROTATION rotation;
    assert_refused(TRY_CALL(device, ResetEx, &parameters, &mode), "Windowed");
    parameters.Windowed = FALSE;
    assert_refused(TRY_CALL(device, ResetEx, &parameters, nullptr), "Windowed");
    assert_refused(TRY_CALL(device, ResetEx, &parameters, &mode), "640 x 480");
    mode.Width = 800;
    mode.Height = 600;
    CALL(device, ResetEx, &parameters, &mode);

    assert_refused(TRY_CALL(device, GetDisplayModeEx, 0, &found, nullptr), "Size");
    found.Size = sizeof found;
    CALL(device, GetDisplayModeEx, 0, &found, &rotation);
    assert_true(found.Width == 800 && rotation == D3DDISPLAYROTATION_IDENTITY);
    CALL(device, CheckDeviceState, nullptr);
}

static void presents_are_counted(void **state)
{
    IDirect3DDevice9Ex *device = open_extended();
    D3DPRESENT_PARAMETERS parameters = windowed(8, 8);
    IDirect3DSwapChain9Ex *chain = nullptr;
    D3DPRESENTSTATS stats;
    UINT count = 0;
    parameters.SwapEffect = D3DSWAPEFFECT_FLIPEX;
    parameters.BackBufferCount = 30;
    CALL(device, ResetEx, &parameters, nullptr);
    CALL(device, GetSwapChain, 0, (IDirect3DSwapChain9 **)&chain);
    CALL(device, PresentEx, nullptr, nullptr, nullptr, nullptr, 0);
    CALL(device, PresentEx, nullptr, nullptr, nullptr, nullptr, D3DPRESENT_DONOTFLIP);
    CALL(device, WaitForVBlank, 0);
    CALL(chain, GetLastPresentCount, &count);
    CALL(chain, GetPresentStats, &stats);
    assert_true(count == 2 && stats.PresentCount == 2);
    release(chain);
}

static void hints_are_checked_and_read_back(void **state)
{
    IDirect3DDevice9Ex *device = open_extended();
    UINT latency = 0;
    INT priority = 0;
    CALL(device, GetMaximumFrameLatency, &latency);
    assert_int_equal(latency, 3);
    CALL(device, SetMaximumFrameLatency, 30);
    CALL(device, SetGPUThreadPriority, -7);
    assert_refused(TRY_CALL(device, SetMaximumFrameLatency, 31), "the most is 30");
    assert_refused(TRY_CALL(device, SetGPUThreadPriority, 8), "Priority");
    CALL(device, GetMaximumFrameLatency, &latency);
    CALL(device, GetGPUThreadPriority, &priority);
    assert_true(latency == 30 && priority == -7);
    CALL(device, CheckResourceResidency, (IDirect3DResource9 *[]){(void *)back_buffer(0)}, 1);
    assert_refused(TRY_CALL(device, SetConvolutionMonoKernel, 1, 1, nullptr, nullptr), "caps");
    assert_refused(TRY_CALL(device, ComposeRects, nullptr, nullptr, nullptr, 0, nullptr, D3DCOMPOSERECTS_OR, 0, 0),
                   "D3DFMT_A1");
}

static void a_surface_can_only_add_restrictions_to_its_usage(void **state)
{
    IDirect3DDevice9Ex *device = open_extended();
    IDirect3DSurface9 *surface = nullptr;
    CALL(device, CreateDepthStencilSurfaceEx, 8, 8, D3DFMT_D16, 0, 0, FALSE, &surface, nullptr,
         D3DUSAGE_RESTRICTED_CONTENT);
    assert_int_equal(desc_of(canvas_keep(surface)).Usage, D3DUSAGE_DEPTHSTENCIL | D3DUSAGE_RESTRICTED_CONTENT);
    assert_refused(
        TRY_CALL(device, CreateRenderTargetEx, 8, 8, D3DFMT_R32F, 0, 0, 0, &surface, nullptr, D3DUSAGE_RENDERTARGET),
        "Usage");
    assert_non_null(surface);
}

static void a_plain_surface_can_wrap_memory(void **state)
{
    IDirect3DDevice9Ex *device = open_extended();
    D3DCOLOR pixels[4] = {0, 0, 0, GREEN};
    HANDLE memory = pixels;
    IDirect3DSurface9 *surface = nullptr;
    IDirect3DVertexBuffer9 *buffer = nullptr;
    CALL(device, CreateOffscreenPlainSurfaceEx, 2, 2, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM, &surface, &memory, 0);
    assert_int_equal(pixel_of(surface, 1, 1), GREEN);
    release(surface);
    assert_refused(TRY_DEVICE(CreateOffscreenPlainSurface, 2, 2, D3DFMT_L8, D3DPOOL_SCRATCH, &surface, &memory),
                   "pShared");
    assert_rejected(TRY_DEVICE(CreateVertexBuffer, 4, 0, 0, D3DPOOL_SYSTEMMEM, &buffer, &memory), D3DERR_NOTAVAILABLE,
                    "pSharedHandle");
}

static HRESULT share(IDirect3DDevice9 *device, UINT side, IDirect3DTexture9 **texture, HANDLE *handle)
{
    return TRY_CALL(device, CreateTexture, side, side, 1, D3DUSAGE_RENDERTARGET, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT,
                    texture, handle);
}

static void two_devices_share_a_texture(void **state)
{
    D3DPRESENT_PARAMETERS parameters = windowed(8, 8);
    IDirect3D9Ex *direct3d = nullptr;
    IDirect3DDevice9Ex *painter = nullptr;
    IDirect3DTexture9 *painted = nullptr, *sampled = nullptr;
    IDirect3DSurface9 *surface = nullptr;
    HANDLE handle = nullptr;
    open_extended();
    DEVICE(GetDirect3D, (IDirect3D9 **)&direct3d);
    CALL(direct3d, CreateDeviceEx, 0, D3DDEVTYPE_HAL, nullptr, D3DCREATE_HARDWARE_VERTEXPROCESSING, &parameters,
         nullptr, &painter);
    release(direct3d);
    assert_ok(share((IDirect3DDevice9 *)painter, 8, &painted, &handle));
    assert_refused(share(canvas, 16, &sampled, &handle), "another size");
    assert_ok(share(canvas, 8, &sampled, &handle));

    CALL(painted, GetSurfaceLevel, 0, &surface);
    CALL(painter, SetRenderTarget, 0, surface);
    for (D3DCOLOR colour = BLACK + 1; colour < BLACK + 4; colour++) {
        CALL(painter, Clear, 0, nullptr, D3DCLEAR_TARGET, colour, 1, 0);
        draw_texture(sampled);
        assert_pixel(5, 5, colour);
    }

    release(surface);
    release(painted);
    assert_int_equal(release(painter), 0);
    draw_texture(sampled);
    assert_pixel(5, 5, BLACK + 3);
    DEVICE(SetTexture, 0, nullptr);
    release(sampled);
    assert_refused(share(canvas, 8, &sampled, &handle), "no live shared resource");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(only_direct3d_create_9_ex_leads_to_the_ex_interfaces),
        CANVAS_TEST(there_is_no_managed_pool_and_no_budget),
        CANVAS_TEST(reset_keeps_state_and_resources),
        CANVAS_TEST(a_mode_goes_with_a_full_screen_and_nothing_else),
        CANVAS_TEST(presents_are_counted),
        CANVAS_TEST(hints_are_checked_and_read_back),
        CANVAS_TEST(a_surface_can_only_add_restrictions_to_its_usage),
        CANVAS_TEST(a_plain_surface_can_wrap_memory),
        CANVAS_TEST(two_devices_share_a_texture),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
