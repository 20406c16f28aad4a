/* Faults on demand, and the report of objects still alive. */
#include "tests/support/objects.h"

static HRESULT present(void)
{
    return TRY_DEVICE(Present, nullptr, nullptr, nullptr, nullptr);
}

static D3DCAPS9 open_card(Soft9Card card)
{
    IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    D3DCAPS9 caps;
    assert_ok(soft9_set_card(direct3d, card));
    CALL(direct3d, GetDeviceCaps, 0, D3DDEVTYPE_HAL, &caps);
    open_canvas(direct3d, windowed(CANVAS_SIDE, CANVAS_SIDE));
    return caps;
}

/* Tries the shader "mov oC0, c0", or its like in ps_1_1. */
static HRESULT try_pixel_shader(DWORD major, DWORD minor)
{
    const DWORD code[] = {D3DPS_VERSION(major, minor), major > 1 ? 0x02000001 : 1, major > 1 ? 0x800f0800 : 0x800f0000,
                          0xa0e40000, D3DSIO_END};
    IDirect3DPixelShader9 *shader = nullptr;
    const HRESULT result = TRY_DEVICE(CreatePixelShader, code, &shader);
    if (shader)
        release(shader);
    return result;
}

/* Tries the shader "mov oPos, c0". */
static HRESULT try_vertex_shader(void)
{
    const DWORD code[] = {D3DVS_VERSION(1, 1), 1, 0xc00f0000, 0xa0e40000, D3DSIO_END};
    IDirect3DVertexShader9 *shader = nullptr;
    const HRESULT result = TRY_DEVICE(CreateVertexShader, code, &shader);
    if (shader)
        release(shader);
    return result;
}

static void a_lost_device_goes_through_every_step_of_recovery(void **state)
{
    D3DPRESENT_PARAMETERS parameters = windowed(CANVAS_SIDE, CANVAS_SIDE);
    IDirect3DSurface9 *picture = make_plain(CANVAS_SIDE, CANVAS_SIDE, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM);
    assert_ok(soft9_lose_device(canvas, 3));
    canvas_fill(0, RED);
    assert_rejected(present(), D3DERR_DEVICELOST, "Reset");
    assert_hr(TRY_DEVICE(GetFrontBufferData, 0, picture), D3DERR_DEVICELOST);
    assert_hr(TRY_DEVICE(TestCooperativeLevel), D3DERR_DEVICELOST);
    assert_hr(TRY_DEVICE(Reset, &parameters), D3DERR_DEVICELOST);
    assert_hr(TRY_DEVICE(TestCooperativeLevel), D3DERR_DEVICENOTRESET);
    assert_hr(present(), D3DERR_DEVICELOST);
    DEVICE(Reset, &parameters);
    DEVICE(TestCooperativeLevel);
    assert_ok(present());
}

static void an_ex_device_is_only_occluded(void **state)
{
    IDirect3D9Ex *direct3d = nullptr;
    assert_ok(Direct3DCreate9Ex(D3D_SDK_VERSION, &direct3d));
    open_canvas(direct3d, windowed(8, 8));
    assert_ok(soft9_lose_device(canvas, 3));
    assert_hr(present(), S_PRESENT_OCCLUDED);
    DEVICE(TestCooperativeLevel);
    assert_hr(TRY_CALL((IDirect3DDevice9Ex *)canvas, CheckDeviceState, nullptr), S_PRESENT_OCCLUDED);
    assert_ok(present());
    assert_rejected(soft9_set_video_memory(canvas, 1), D3DERR_NOTAVAILABLE, "virtual");
}

static void video_memory_can_shrink_below_what_is_in_use(void **state)
{
    IDirect3DTexture9 *kept = make_texture(1024, 1024, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT), *refused = nullptr;
    assert_ok(soft9_set_video_memory(canvas, 2));
    assert_int_equal(TRY_DEVICE(GetAvailableTextureMem), 0);
    assert_hr(TRY_DEVICE(CreateTexture, 4, 4, 1, 0, D3DFMT_L8, D3DPOOL_DEFAULT, &refused, nullptr),
              D3DERR_OUTOFVIDEOMEMORY);
    make_texture(4, 4, 1, 0, D3DFMT_L8, D3DPOOL_MANAGED);
    draw_texture(kept);
    assert_ok(soft9_set_video_memory(canvas, 16));
    assert_int_equal(TRY_DEVICE(GetAvailableTextureMem), 11 << 20);
}

static void the_shader_2_card_enforces_its_caps(void **state)
{
    const D3DCAPS9 caps = open_card(SOFT9_CARD_SHADER_2);
    IDirect3DTexture9 *texture = nullptr;
    assert_int_equal(caps.PixelShaderVersion, D3DPS_VERSION(2, 0));
    assert_true(caps.TextureCaps & D3DPTEXTURECAPS_POW2);
    assert_ok(try_pixel_shader(2, 0));
    assert_hr(try_pixel_shader(2, 1), D3DERR_INVALIDCALL);
    assert_hr(try_pixel_shader(3, 0), D3DERR_INVALIDCALL);
    assert_refused(TRY_DEVICE(CreateTexture, 100, 64, 1, 0, D3DFMT_L8, D3DPOOL_MANAGED, &texture, nullptr),
                   "powers of two");
    assert_refused(TRY_DEVICE(CreateTexture, 4096, 64, 1, 0, D3DFMT_L8, D3DPOOL_MANAGED, &texture, nullptr), "2048");
    make_texture(100, 64, 1, 0, D3DFMT_L8, D3DPOOL_SCRATCH);

    DWORD passes;
    draw_texture(make_texture(2048, 64, 1, 0, D3DFMT_R32F, D3DPOOL_MANAGED));
    DEVICE(ValidateDevice, &passes);
    SET_SAMPLER(0, MAGFILTER, D3DTEXF_LINEAR);
    assert_rejected(TRY_DEVICE(ValidateDevice, &passes), E_FAIL, "filters R32F");
}

static void the_fixed_function_card_enforces_its_caps(void **state)
{
    const D3DCAPS9 caps = open_card(SOFT9_CARD_FIXED_FUNCTION);
    IDirect3DTexture9 *texture = nullptr;
    IDirect3DIndexBuffer9 *indices = nullptr;
    DWORD passes;
    assert_int_equal(caps.PixelShaderVersion, D3DPS_VERSION(0, 0));
    assert_hr(try_pixel_shader(1, 1), D3DERR_INVALIDCALL);
    assert_hr(try_vertex_shader(), D3DERR_INVALIDCALL);
    assert_refused(TRY_DEVICE(CreateTexture, 4, 4, 1, 0, D3DFMT_R32F, D3DPOOL_MANAGED, &texture, nullptr), "R32F");
    assert_refused(TRY_DEVICE(CreateIndexBuffer, 4, 0, D3DFMT_INDEX32, D3DPOOL_MANAGED, &indices, nullptr), "16-bit");
    assert_refused(TRY_DEVICE(SetRenderTarget, 1, nullptr), "below 1");
    for (DWORD stage = 0; stage < 3; stage++) {
        DEVICE(ValidateDevice, &passes);
        DEVICE(SetTexture, stage, canvas_texture(1, 1, (D3DCOLOR[]){GREEN}));
        SET_STAGE(stage, COLOROP, D3DTOP_MODULATE);
    }
    assert_rejected(TRY_DEVICE(ValidateDevice, &passes), D3DERR_TOOMANYOPERATIONS, "MaxSimultaneousTextures");
}

static void software_processing_runs_vertex_shaders_on_any_card(void **state)
{
    IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    D3DPRESENT_PARAMETERS parameters = windowed(8, 8);
    assert_refused(soft9_set_card(direct3d, 3), "Soft9Card");
    assert_ok(soft9_set_card(direct3d, SOFT9_CARD_FIXED_FUNCTION));
    release(canvas);
    CALL(direct3d, CreateDevice, 0, D3DDEVTYPE_HAL, nullptr, D3DCREATE_SOFTWARE_VERTEXPROCESSING, &parameters, &canvas);
    release(direct3d);
    assert_ok(try_vertex_shader());
}

static void the_report_names_what_the_program_still_has(void **state)
{
    make_texture(32, 16, 0, 0, D3DFMT_DXT1, D3DPOOL_MANAGED);
    canvas_vertices("abc", 4);
    back_buffer(0);
    back_buffer(0);
    listen_to_log(SOFT9_LOG_ERROR);
    assert_int_equal(soft9_report_live_objects(), 5);
    assert_heard("alive with 1 reference: 32 x 16 DXT1 in D3DPOOL_MANAGED\n");
    assert_heard("alive with 1 reference: 4 bytes in D3DPOOL_MANAGED\n");
    assert_heard("alive with 2 references: 64 x 64 A8R8G8B8 in D3DPOOL_DEFAULT\n");
    assert_heard("IDirect3DDevice9#");
    assert_int_equal(canvas_teardown(nullptr), 0);
    assert_int_equal(soft9_report_live_objects(), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(a_lost_device_goes_through_every_step_of_recovery),
        CANVAS_TEST(an_ex_device_is_only_occluded),
        CANVAS_TEST(video_memory_can_shrink_below_what_is_in_use),
        CANVAS_TEST(the_shader_2_card_enforces_its_caps),
        CANVAS_TEST(the_fixed_function_card_enforces_its_caps),
        CANVAS_TEST(software_processing_runs_vertex_shaders_on_any_card),
        CANVAS_TEST(the_report_names_what_the_program_still_has),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
