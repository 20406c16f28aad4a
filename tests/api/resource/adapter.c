/* IDirect3D9: the adapter, its modes, its formats and its caps. */
#include "tests/support/objects.h"

static IDirect3D9 *adapter(void)
{
    return canvas_keep(Direct3DCreate9(D3D_SDK_VERSION));
}

static void there_is_one_adapter(void **state)
{
    IDirect3D9 *direct3d = adapter();
    D3DADAPTER_IDENTIFIER9 identifier;
    D3DCAPS9 caps;
    assert_int_equal(TRY_CALL(direct3d, GetAdapterCount), 1);
    CALL(direct3d, GetAdapterIdentifier, 0, 0, &identifier);
    assert_string_equal(identifier.Driver, "soft9");
    assert_non_null(TRY_CALL(direct3d, GetAdapterMonitor, 0));
    assert_null(TRY_CALL(direct3d, GetAdapterMonitor, 1));
    assert_refused(TRY_CALL(direct3d, GetAdapterIdentifier, 1, 0, &identifier), "Adapter is 1");
    assert_refused(TRY_CALL(direct3d, GetDeviceCaps, 0, 0, &caps), "DeviceType");
    assert_refused(TRY_CALL(direct3d, RegisterSoftwareDevice, nullptr), "NULL");
}

static void a_device_needs_one_kind_of_vertex_processing(void **state)
{
    D3DPRESENT_PARAMETERS parameters = windowed(8, 8);
    IDirect3DDevice9 *device = nullptr;
    assert_refused(try_device(adapter(), D3DCREATE_SOFTWARE_VERTEXPROCESSING, &parameters, &device), "exactly one");
    assert_refused(try_device(adapter(), 0, nullptr, &device), "pPresentationParameters");
    assert_refused(try_device(adapter(), 0, &parameters, nullptr), "ppReturnedDeviceInterface");
}

static void modes_rise_and_include_the_desktop(void **state)
{
    IDirect3D9 *direct3d = adapter();
    D3DDISPLAYMODE desktop, mode = {};
    bool has_desktop = false;
    const UINT count = TRY_CALL(direct3d, GetAdapterModeCount, 0, D3DFMT_X8R8G8B8);
    CALL(direct3d, GetAdapterDisplayMode, 0, &desktop);
    for (UINT i = 0; i < count; i++) {
        const UINT last_width = mode.Width;
        CALL(direct3d, EnumAdapterModes, 0, D3DFMT_X8R8G8B8, i, &mode);
        assert_true(mode.Width >= last_width && mode.RefreshRate > 0);
        has_desktop |= mode.Width == desktop.Width && mode.Height == desktop.Height;
    }
    assert_true(has_desktop);
    assert_int_equal(TRY_CALL(direct3d, GetAdapterModeCount, 0, D3DFMT_R5G6B5), count);
    assert_int_equal(TRY_CALL(direct3d, GetAdapterModeCount, 0, D3DFMT_A8R8G8B8), 0);
    assert_refused(TRY_CALL(direct3d, EnumAdapterModes, 0, D3DFMT_X8R8G8B8, count, &mode), "Mode is");
}

static void the_ex_methods_give_the_same_modes(void **state)
{
    IDirect3D9Ex *direct3d = nullptr;
    D3DDISPLAYMODEFILTER filter = {sizeof filter, D3DFMT_X8R8G8B8, D3DSCANLINEORDERING_PROGRESSIVE};
    D3DDISPLAYMODEEX extended = {sizeof extended};
    D3DDISPLAYMODE plain;
    LUID luid = {};
    assert_ok(Direct3DCreate9Ex(D3D_SDK_VERSION, &direct3d));
    assert_int_equal(TRY_CALL(direct3d, GetAdapterModeCountEx, 0, &filter),
                     TRY_CALL(direct3d, GetAdapterModeCount, 0, D3DFMT_X8R8G8B8));
    CALL(direct3d, EnumAdapterModesEx, 0, &filter, 0, &extended);
    CALL(direct3d, EnumAdapterModes, 0, D3DFMT_X8R8G8B8, 0, &plain);
    assert_int_equal(extended.Width, plain.Width);
    CALL(direct3d, GetAdapterDisplayModeEx, 0, &extended, nullptr);
    CALL(direct3d, GetAdapterDisplayMode, 0, &plain);
    assert_int_equal(extended.Height, plain.Height);
    CALL(direct3d, GetAdapterLUID, 0, &luid);
    assert_int_not_equal(luid.LowPart, 0);
    filter.ScanLineOrdering = D3DSCANLINEORDERING_INTERLACED;
    assert_int_equal(TRY_CALL(direct3d, GetAdapterModeCountEx, 0, &filter), 0);
    release(direct3d);
}

static void formats_have_the_uses_that_cards_gave_them(void **state)
{
    static const struct {
        D3DFORMAT format;
        D3DRESOURCETYPE type;
        DWORD usage;
        HRESULT answer;
    } rows[] = {
        {D3DFMT_R8G8B8, D3DRTYPE_TEXTURE, 0, D3DERR_NOTAVAILABLE},
        {D3DFMT_DXT5, D3DRTYPE_VOLUMETEXTURE, D3DUSAGE_QUERY_SRGBREAD, D3D_OK},
        {D3DFMT_R32F, D3DRTYPE_TEXTURE, D3DUSAGE_QUERY_VERTEXTEXTURE | D3DUSAGE_QUERY_FILTER, D3D_OK},
        {D3DFMT_R32F, D3DRTYPE_TEXTURE, D3DUSAGE_QUERY_SRGBREAD, D3DERR_NOTAVAILABLE},
        {D3DFMT_V8U8, D3DRTYPE_TEXTURE, D3DUSAGE_QUERY_LEGACYBUMPMAP, D3D_OK},
        {D3DFMT_A8R8G8B8, D3DRTYPE_VOLUMETEXTURE, D3DUSAGE_RENDERTARGET, D3DERR_NOTAVAILABLE},
        {D3DFMT_A8R8G8B8, D3DRTYPE_VOLUMETEXTURE, D3DUSAGE_AUTOGENMIPMAP, D3DERR_NOTAVAILABLE},
        {D3DFMT_A8R8G8B8, D3DRTYPE_VERTEXBUFFER, 0, D3DERR_INVALIDCALL},
        {D3DFMT_D32, D3DRTYPE_SURFACE, D3DUSAGE_DEPTHSTENCIL, D3DERR_NOTAVAILABLE},
        {MAKEFOURCC('I', 'N', 'T', 'Z'), D3DRTYPE_TEXTURE, D3DUSAGE_DEPTHSTENCIL, D3D_OK},
        {MAKEFOURCC('N', 'U', 'L', 'L'), D3DRTYPE_SURFACE, D3DUSAGE_RENDERTARGET, D3D_OK},
        {MAKEFOURCC('R', 'E', 'S', 'Z'), D3DRTYPE_SURFACE, D3DUSAGE_RENDERTARGET, D3D_OK},
    };
    IDirect3D9 *direct3d = adapter();
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_hr(TRY_CALL(direct3d, CheckDeviceFormat, 0, D3DDEVTYPE_HAL, D3DFMT_X8R8G8B8, rows[i].usage, rows[i].type,
                           rows[i].format),
                  rows[i].answer);
    assert_hr(TRY_CALL(direct3d, CheckDeviceFormat, 0, D3DDEVTYPE_HAL, D3DFMT_A8R8G8B8, 0, D3DRTYPE_TEXTURE, D3DFMT_L8),
              D3DERR_NOTAVAILABLE);
}

static void only_a_window_converts_the_back_buffer(void **state)
{
    IDirect3D9 *direct3d = adapter();
    CALL(direct3d, CheckDeviceType, 0, D3DDEVTYPE_HAL, D3DFMT_X8R8G8B8, D3DFMT_R5G6B5, TRUE);
    CALL(direct3d, CheckDeviceType, 0, D3DDEVTYPE_HAL, D3DFMT_X8R8G8B8, D3DFMT_UNKNOWN, TRUE);
    CALL(direct3d, CheckDeviceType, 0, D3DDEVTYPE_HAL, D3DFMT_X8R8G8B8, D3DFMT_A8R8G8B8, FALSE);
    assert_hr(TRY_CALL(direct3d, CheckDeviceType, 0, D3DDEVTYPE_HAL, D3DFMT_X8R8G8B8, D3DFMT_R5G6B5, FALSE),
              D3DERR_NOTAVAILABLE);
    CALL(direct3d, CheckDeviceFormatConversion, 0, D3DDEVTYPE_HAL, D3DFMT_UYVY, D3DFMT_X8R8G8B8);
    assert_hr(TRY_CALL(direct3d, CheckDeviceFormatConversion, 0, D3DDEVTYPE_HAL, D3DFMT_R32F, D3DFMT_R16F),
              D3DERR_NOTAVAILABLE);
    CALL(direct3d, CheckDepthStencilMatch, 0, D3DDEVTYPE_HAL, D3DFMT_X8R8G8B8, D3DFMT_R5G6B5, D3DFMT_D24S8);
}

static void two_four_and_eight_samples_are_offered(void **state)
{
    IDirect3D9 *direct3d = adapter();
    for (DWORD type = 0; type <= D3DMULTISAMPLE_16_SAMPLES; type++) {
        DWORD levels = 0;
        const HRESULT answer =
            TRY_CALL(direct3d, CheckDeviceMultiSampleType, 0, D3DDEVTYPE_HAL, D3DFMT_A8R8G8B8, TRUE, type, &levels);
        assert_hr(answer, type <= 2 || type == 4 || type == 8 ? D3D_OK : D3DERR_NOTAVAILABLE);
        assert_int_equal(levels, type == D3DMULTISAMPLE_NONMASKABLE ? 3 : 1);
    }
}

static void the_device_has_the_caps_of_its_adapter(void **state)
{
    IDirect3D9 *direct3d = adapter();
    D3DCAPS9 offered, own;
    CALL(direct3d, GetDeviceCaps, 0, D3DDEVTYPE_HAL, &offered);
    DEVICE(GetDeviceCaps, &own);
    assert_memory_equal(&own, &offered, sizeof own);
    assert_int_equal(own.PixelShaderVersion, D3DPS_VERSION(3, 0));
    assert_false(own.DevCaps & (D3DDEVCAPS_NPATCHES | D3DDEVCAPS_RTPATCHES));

    canvas_open(D3DCREATE_SOFTWARE_VERTEXPROCESSING);
    DEVICE(GetDeviceCaps, &own);
    assert_int_equal(own.MaxVertexShaderConst, 8192);
}

static void perf_groups_nest(void **state)
{
    assert_int_equal(D3DPERF_BeginEvent(RED, L"frame"), 0);
    assert_int_equal(D3DPERF_BeginEvent(RED, L"shadows"), 1);
    assert_int_equal(D3DPERF_EndEvent(), 1);
    assert_int_equal(D3DPERF_EndEvent(), 0);
    assert_true(D3DPERF_EndEvent() < 0);
    assert_int_equal(D3DPERF_GetStatus(), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(there_is_one_adapter),
        CANVAS_TEST(a_device_needs_one_kind_of_vertex_processing),
        CANVAS_TEST(modes_rise_and_include_the_desktop),
        CANVAS_TEST(the_ex_methods_give_the_same_modes),
        CANVAS_TEST(formats_have_the_uses_that_cards_gave_them),
        CANVAS_TEST(only_a_window_converts_the_back_buffer),
        CANVAS_TEST(two_four_and_eight_samples_are_offered),
        CANVAS_TEST(the_device_has_the_caps_of_its_adapter),
        CANVAS_TEST(perf_groups_nest),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
