/* Reference counts, containers, private data and the budget of the default pool. */
#include "tests/support/objects.h"

static const GUID key = {1}, other_key = {2};

static void a_device_holds_its_direct3d_object(void **state)
{
    for (D3DDEVTYPE type = D3DDEVTYPE_HAL; type <= D3DDEVTYPE_SW; type++) {
        IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION), *parent = nullptr;
        D3DPRESENT_PARAMETERS parameters = windowed(8, 8);
        D3DDEVICE_CREATION_PARAMETERS creation;
        IDirect3DDevice9 *device = nullptr;
        CALL(direct3d, CreateDevice, 0, type, nullptr, D3DCREATE_MIXED_VERTEXPROCESSING, &parameters, &device);
        assert_int_equal(references_of(device), 1);
        assert_int_equal(release(direct3d), 1);
        CALL(device, GetDirect3D, &parent);
        CALL(device, GetCreationParameters, &creation);
        assert_ptr_equal(parent, direct3d);
        assert_int_equal(creation.DeviceType, type);
        assert_int_equal(release(device), 0);
        assert_int_equal(release(parent), 0);
    }
}

static void only_the_first_reference_to_a_child_holds_the_device(void **state)
{
    IDirect3DTexture9 *texture = nullptr;
    IDirect3DSurface9 *level = nullptr;
    DEVICE(CreateTexture, 8, 8, 0, 0, D3DFMT_L8, D3DPOOL_DEFAULT, &texture, nullptr);
    CALL(texture, GetSurfaceLevel, 2, &level);
    assert_int_equal(references_of(canvas), 2);
    assert_int_equal(references_of(level), 2);
    assert_int_equal(release(texture), 1);
    assert_int_equal(desc_of(level).Width, 2);
    assert_int_equal(release(level), 0);
    assert_int_equal(references_of(canvas), 1);
}

static void a_binding_keeps_an_object_but_is_no_reference(void **state)
{
    IDirect3DSurface9 *target = nullptr, *found = nullptr;
    DEVICE(CreateRenderTarget, 8, 8, D3DFMT_A8R8G8B8, D3DMULTISAMPLE_NONE, 0, FALSE, &target, nullptr);
    DEVICE(SetRenderTarget, 1, target);
    assert_int_equal(release(target), 0);
    assert_int_equal(references_of(canvas), 1);
    DEVICE(GetRenderTarget, 1, &found);
    assert_ptr_equal(found, target);
    assert_int_equal(release(found), 0);
}

static void implicit_objects_start_at_zero_and_survive_a_spare_release(void **state)
{
    IDirect3DSwapChain9 *chain = nullptr;
    IDirect3DSurface9 *back = nullptr, *depth = nullptr;
    DEVICE(GetSwapChain, 0, &chain);
    DEVICE(GetRenderTarget, 0, &back);
    DEVICE(GetDepthStencilSurface, &depth);
    assert_int_equal(references_of(canvas), 4);
    void *objects[] = {chain, back, depth};
    for (size_t i = 0; i < COUNT_OF(objects); i++) {
        assert_int_equal(release(objects[i]), 0);
        assert_int_equal(release(objects[i]), 0);
    }
    assert_int_equal(references_of(canvas), 1);
    assert_ptr_equal(back_buffer(0), back);
}

static void *container_of(IDirect3DSurface9 *surface, REFIID iid)
{
    void *container = &container;
    if (SUCCEEDED(TRY_CALL(surface, GetContainer, iid, &container)))
        release(container);
    return container;
}

static void each_surface_knows_its_container(void **state)
{
    IDirect3DTexture9 *texture = make_texture(8, 8, 0, 0, D3DFMT_L8, D3DPOOL_MANAGED);
    IDirect3DSwapChain9 *chain = nullptr;
    DEVICE(GetSwapChain, 0, &chain);
    assert_ptr_equal(container_of(level_of(texture, 1), &IID_IDirect3DBaseTexture9), texture);
    assert_ptr_equal(container_of(back_buffer(0), &IID_IDirect3DSwapChain9), canvas_keep(chain));
    assert_ptr_equal(container_of(make_plain(4, 4, D3DFMT_L8, D3DPOOL_SCRATCH), &IID_IDirect3DDevice9), canvas);
    assert_null(container_of(level_of(texture, 0), &IID_IDirect3DDevice9));
    assert_null(container_of(back_buffer(0), &IID_IDirect3DTexture9));
}

static void a_volume_is_no_resource(void **state)
{
    IDirect3DVolumeTexture9 *texture = nullptr;
    IDirect3DVolume9 *volume = nullptr;
    void *found = nullptr;
    DEVICE(CreateVolumeTexture, 4, 4, 4, 1, 0, D3DFMT_L8, D3DPOOL_MANAGED, &texture, nullptr);
    CALL(texture, GetVolumeLevel, 0, &volume);
    assert_hr(TRY_CALL(volume, QueryInterface, &IID_IDirect3DResource9, &found), E_NOINTERFACE);
    CALL(volume, GetContainer, &IID_IDirect3DResource9, &found);
    assert_ptr_equal(found, texture);
    assert_int_equal(TRY_CALL(texture, GetType), D3DRTYPE_VOLUMETEXTURE);
    assert_int_equal(release(found), 2);
    release(volume);
    release(texture);
}

static void private_data_is_copied_and_belongs_to_one_object(void **state)
{
    IDirect3DTexture9 *texture = make_texture(8, 8, 0, 0, D3DFMT_L8, D3DPOOL_MANAGED);
    char text[8] = "";
    DWORD size = 2;
    CALL(texture, SetPrivateData, &key, "first", 6, 0);
    CALL(texture, SetPrivateData, &key, "name", 5, 0);
    assert_hr(TRY_CALL(texture, GetPrivateData, &key, text, &size), D3DERR_MOREDATA);
    assert_int_equal(size, 5);
    CALL(texture, GetPrivateData, &key, text, &size);
    assert_string_equal(text, "name");

    IDirect3DSurface9 *level = level_of(texture, 0);
    assert_hr(TRY_CALL(level, GetPrivateData, &key, text, &size), D3DERR_NOTFOUND);
    assert_hr(TRY_CALL(texture, FreePrivateData, &other_key), D3DERR_NOTFOUND);
    CALL(texture, FreePrivateData, &key);
    assert_hr(TRY_CALL(texture, GetPrivateData, &key, text, &size), D3DERR_NOTFOUND);
}

static void private_data_can_hold_an_object(void **state)
{
    IDirect3DSurface9 *held = make_plain(4, 4, D3DFMT_L8, D3DPOOL_SCRATCH), *holder = nullptr, *found = nullptr;
    DWORD size = sizeof(void *);
    DEVICE(CreateOffscreenPlainSurface, 4, 4, D3DFMT_L8, D3DPOOL_SCRATCH, &holder, nullptr);
    assert_refused(TRY_CALL(holder, SetPrivateData, &key, held, 1, D3DSPD_IUNKNOWN), "size");
    CALL(holder, SetPrivateData, &key, held, size, D3DSPD_IUNKNOWN);
    CALL(holder, GetPrivateData, &key, &found, &size);
    assert_int_equal(release(found), 2);
    release(holder);
    assert_int_equal(references_of(held), 1);
}

static void only_managed_textures_have_a_priority_and_a_lod(void **state)
{
    for (D3DPOOL pool = D3DPOOL_DEFAULT; pool <= D3DPOOL_SCRATCH; pool++) {
        IDirect3DTexture9 *texture = make_texture(8, 8, 0, 0, D3DFMT_L8, pool);
        assert_int_equal(TRY_CALL(texture, SetPriority, 5), 0);
        assert_int_equal(TRY_CALL(texture, SetLOD, 9), 0);
        TRY_CALL(texture, PreLoad);
        assert_int_equal(TRY_CALL(texture, GetPriority), pool == D3DPOOL_MANAGED ? 5 : 0);
        assert_int_equal(TRY_CALL(texture, GetLOD), pool == D3DPOOL_MANAGED ? 3 : 0);
    }
}

static void the_default_pool_alone_has_a_budget(void **state)
{
    const UINT start = TRY_DEVICE(GetAvailableTextureMem);
    assert_int_equal(start, 2047U << 20);
    make_texture(1024, 1024, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED);
    make_texture(1024, 1024, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM);
    assert_int_equal(TRY_DEVICE(GetAvailableTextureMem), start);

    IDirect3DTexture9 *large = nullptr, *refused = nullptr;
    DEVICE(CreateTexture, 16384, 16384, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT, &large, nullptr);
    assert_int_equal(TRY_DEVICE(GetAvailableTextureMem), start - (1U << 30));
    assert_rejected(TRY_DEVICE(CreateTexture, 16384, 16384, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT, &refused, nullptr),
                    D3DERR_OUTOFVIDEOMEMORY, "left");
    release(large);
    assert_int_equal(TRY_DEVICE(GetAvailableTextureMem), start);
}

static void targets_are_checked_and_a_refusal_changes_nothing(void **state)
{
    IDirect3DSurface9 *found = (void *)&found, *plain = make_plain(8, 8, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT);
    assert_refused(TRY_DEVICE(SetRenderTarget, 0, nullptr), "target 0");
    assert_refused(TRY_DEVICE(SetRenderTarget, 4, back_buffer(0)), "below 4");
    assert_refused(TRY_DEVICE(SetRenderTarget, 0, plain), "D3DUSAGE_RENDERTARGET");
    assert_refused(TRY_DEVICE(SetDepthStencilSurface, back_buffer(0)), "D3DUSAGE_DEPTHSTENCIL");
    assert_hr(TRY_DEVICE(GetRenderTarget, 3, &found), D3DERR_NOTFOUND);
    assert_null(found);

    IDirect3D9 *direct3d = canvas_keep(Direct3DCreate9(D3D_SDK_VERSION));
    D3DPRESENT_PARAMETERS parameters = windowed(8, 8);
    IDirect3DDevice9 *other = nullptr;
    assert_ok(try_device(direct3d, 0, &parameters, &other));
    assert_refused(TRY_CALL(other, SetRenderTarget, 0, back_buffer(0)), "another device");
    release(other);
    DEVICE(GetRenderTarget, 0, &found);
    assert_ptr_equal(canvas_keep(found), back_buffer(0));
}

static void the_first_target_resets_the_viewport_and_the_scissor(void **state)
{
    IDirect3DSurface9 *target = canvas_target(16, D3DFMT_A8R8G8B8, D3DMULTISAMPLE_NONE);
    D3DVIEWPORT9 viewport = {1, 2, 3, 4, 0.25F, 0.5F};
    RECT scissor;
    DEVICE(SetViewport, &viewport);
    DEVICE(SetRenderTarget, 1, target);
    DEVICE(GetViewport, &viewport);
    assert_int_equal(viewport.Width, 3);
    DEVICE(SetRenderTarget, 0, target);
    DEVICE(GetViewport, &viewport);
    DEVICE(GetScissorRect, &scissor);
    assert_true(viewport.X == 0 && viewport.Width == 16 && viewport.MinZ == 0 && viewport.MaxZ == 1);
    assert_true(scissor.right == 16 && scissor.bottom == 16);
}

static void palettes_are_stored_by_number_and_sampled(void **state)
{
    PALETTEENTRY entries[256] = {{0x11, 0x22, 0x33, 0xff}}, found[256];
    assert_refused(TRY_DEVICE(GetPaletteEntries, 7, found), "never");
    assert_refused(TRY_DEVICE(SetPaletteEntries, 65536, entries), "below 65536");
    DEVICE(SetPaletteEntries, 7, entries);
    DEVICE(GetPaletteEntries, 7, found);
    assert_memory_equal(found, entries, sizeof entries);

    DEVICE(SetCurrentTexturePalette, 7);
    draw_texture(make_texture(4, 4, 1, 0, D3DFMT_P8, D3DPOOL_MANAGED));
    entries[0].peRed = 0x99;
    DEVICE(SetPaletteEntries, 7, entries);
    canvas_rect(0, 0, 8, 8, 0, WHITE);
    assert_pixel(20, 20, 0xff112233);
    assert_pixel(2, 2, 0xff992233);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(a_device_holds_its_direct3d_object),
        CANVAS_TEST(only_the_first_reference_to_a_child_holds_the_device),
        CANVAS_TEST(a_binding_keeps_an_object_but_is_no_reference),
        CANVAS_TEST(implicit_objects_start_at_zero_and_survive_a_spare_release),
        CANVAS_TEST(each_surface_knows_its_container),
        CANVAS_TEST(a_volume_is_no_resource),
        CANVAS_TEST(private_data_is_copied_and_belongs_to_one_object),
        CANVAS_TEST(private_data_can_hold_an_object),
        CANVAS_TEST(only_managed_textures_have_a_priority_and_a_lod),
        CANVAS_TEST(the_default_pool_alone_has_a_budget),
        CANVAS_TEST(targets_are_checked_and_a_refusal_changes_nothing),
        CANVAS_TEST(the_first_target_resets_the_viewport_and_the_scissor),
        CANVAS_TEST(palettes_are_stored_by_number_and_sampled),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
