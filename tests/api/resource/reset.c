/* Reset on a plain device: what must be released first, what is reset, and what survives. */
#include "tests/support/objects.h"

static HRESULT reset(void)
{
    D3DPRESENT_PARAMETERS parameters = windowed(CANVAS_SIDE, CANVAS_SIDE);
    return TRY_DEVICE(Reset, &parameters);
}

static void assert_stops_reset(void *object, const char *name)
{
    assert_refused(reset(), name);
    assert_hr(TRY_DEVICE(TestCooperativeLevel), D3DERR_DEVICENOTRESET);
    assert_hr(TRY_DEVICE(Present, nullptr, nullptr, nullptr, nullptr), D3DERR_DEVICELOST);
    release(object);
    assert_ok(reset());
    DEVICE(TestCooperativeLevel);
}

static void some_objects_must_be_released_first(void **state)
{
    D3DPRESENT_PARAMETERS parameters = windowed(8, 8);
    void *object = nullptr;
    DEVICE(CreateTexture, 8, 8, 1, 0, D3DFMT_L8, D3DPOOL_DEFAULT, (void *)&object, nullptr);
    assert_stops_reset(object, "IDirect3DTexture9");
    DEVICE(CreateVertexBuffer, 8, 0, 0, D3DPOOL_DEFAULT, (void *)&object, nullptr);
    assert_stops_reset(object, "IDirect3DVertexBuffer9");
    DEVICE(GetRenderTarget, 0, (void *)&object);
    assert_stops_reset(object, "IDirect3DSurface9");
    DEVICE(CreateAdditionalSwapChain, &parameters, (void *)&object);
    assert_stops_reset(object, "IDirect3DSwapChain9");
    DEVICE(CreateStateBlock, D3DSBT_ALL, (void *)&object);
    assert_stops_reset(object, "IDirect3DStateBlock9");
}

static void other_pools_survive_with_their_contents(void **state)
{
    IDirect3DBaseTexture9 *managed = canvas_texture(1, 1, (D3DCOLOR[]){GREEN});
    IDirect3DSurface9 *system = make_plain(4, 4, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM);
    IDirect3DSwapChain9 *chain = nullptr, *same = nullptr;
    D3DLOCKED_RECT locked;
    DEVICE(GetSwapChain, 0, &chain);
    CALL(system, LockRect, &locked, nullptr, 0);
    draw_texture(managed);
    assert_ok(reset());
    CALL(system, UnlockRect);
    draw_texture(managed);
    assert_pixel(5, 5, GREEN);
    DEVICE(GetSwapChain, 0, &same);
    assert_ptr_equal(canvas_keep(same), canvas_keep(chain));
}

static void what_is_only_bound_is_let_go(void **state)
{
    const UINT memory = TRY_DEVICE(GetAvailableTextureMem);
    IDirect3DSurface9 *target = nullptr;
    IDirect3DTexture9 *texture = nullptr;
    DEVICE(CreateRenderTarget, 1024, 1024, D3DFMT_A8R8G8B8, D3DMULTISAMPLE_NONE, 0, FALSE, &target, nullptr);
    DEVICE(CreateTexture, 1024, 1024, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT, &texture, nullptr);
    DEVICE(SetRenderTarget, 2, target);
    DEVICE(SetTexture, 3, (IDirect3DBaseTexture9 *)texture);
    release(target);
    release(texture);
    assert_ok(reset());
    assert_hr(TRY_DEVICE(GetRenderTarget, 2, &target), D3DERR_NOTFOUND);
    assert_int_equal(TRY_DEVICE(GetAvailableTextureMem), memory);
}

static void state_returns_to_its_defaults(void **state)
{
    D3DPRESENT_PARAMETERS parameters = windowed(40, 30);
    IDirect3DSurface9 *depth = nullptr;
    D3DVIEWPORT9 viewport;
    SET_RENDER(LIGHTING, FALSE);
    DEVICE(BeginScene);
    DEVICE(Reset, &parameters);
    DEVICE(GetViewport, &viewport);
    assert_true(viewport.Width == 40 && viewport.Height == 30 && viewport.MaxZ == 1);
    assert_true(canvas_render_state(D3DRS_LIGHTING));
    assert_false(canvas_render_state(D3DRS_ZENABLE));
    assert_hr(TRY_DEVICE(GetDepthStencilSurface, &depth), D3DERR_NOTFOUND);
    assert_invalid(EndScene);

    parameters.EnableAutoDepthStencil = TRUE;
    parameters.AutoDepthStencilFormat = D3DFMT_D16;
    parameters.MultiSampleType = D3DMULTISAMPLE_2_SAMPLES;
    DEVICE(Reset, &parameters);
    DEVICE(GetDepthStencilSurface, &depth);
    const D3DSURFACE_DESC desc = desc_of(canvas_keep(depth));
    assert_true(desc.Width == 40 && desc.Format == D3DFMT_D16 && desc.MultiSampleType == D3DMULTISAMPLE_2_SAMPLES);
    assert_true(canvas_render_state(D3DRS_ZENABLE));
}

static void a_failed_reset_needs_another_and_drawing_stays_safe(void **state)
{
    D3DPRESENT_PARAMETERS parameters = windowed(20000, 8);
    SET_RENDER(LIGHTING, FALSE);
    assert_refused(TRY_DEVICE(Reset, &parameters), "20000");
    assert_refused(TRY_DEVICE(Reset, nullptr), "NULL");
    assert_hr(TRY_DEVICE(TestCooperativeLevel), D3DERR_DEVICENOTRESET);
    assert_false(canvas_render_state(D3DRS_LIGHTING));
    canvas_fill(0, RED);
    assert_ok(reset());
    canvas_fill(0, GREEN);
    assert_pixel(5, 5, GREEN);
}

static void new_buffers_may_use_the_room_of_the_old(void **state)
{
    D3DPRESENT_PARAMETERS fits = windowed(1024, 1024), too_large = windowed(2048, 1024);
    assert_ok(soft9_set_video_memory(canvas, 9));
    DEVICE(Reset, &fits);
    DEVICE(Reset, &fits);
    assert_rejected(TRY_DEVICE(Reset, &too_large), D3DERR_OUTOFVIDEOMEMORY, "D3DPOOL_DEFAULT");
    DEVICE(Reset, &fits);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(some_objects_must_be_released_first),
        CANVAS_TEST(other_pools_survive_with_their_contents),
        CANVAS_TEST(what_is_only_bound_is_let_go),
        CANVAS_TEST(state_returns_to_its_defaults),
        CANVAS_TEST(a_failed_reset_needs_another_and_drawing_stays_safe),
        CANVAS_TEST(new_buffers_may_use_the_room_of_the_old),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
