/* CreateTexture and its kin: levels, the rules of usage, format and pool, hidden levels, and user memory. */
#include "tests/support/objects.h"

static HRESULT try_texture(UINT width, UINT height, UINT levels, DWORD usage, D3DFORMAT format, D3DPOOL pool,
                           HANDLE *shared)
{
    IDirect3DTexture9 *texture = (void *)&texture;
    const HRESULT result = TRY_DEVICE(CreateTexture, width, height, levels, usage, format, pool, &texture, shared);
    if (FAILED(result))
        assert_null(texture);
    else
        assert_int_equal(release(texture), 0);
    return result;
}

static HRESULT check_format(DWORD usage, D3DRESOURCETYPE type, D3DFORMAT format)
{
    IDirect3D9 *direct3d = nullptr;
    DEVICE(GetDirect3D, &direct3d);
    const HRESULT result =
        TRY_CALL(direct3d, CheckDeviceFormat, 0, D3DDEVTYPE_HAL, D3DFMT_X8R8G8B8, usage, type, format);
    release(direct3d);
    return result;
}

static void each_level_halves_each_side_down_to_one(void **state)
{
    static const UINT sizes[][2] = {{100, 7}, {50, 3}, {25, 1}, {12, 1}, {6, 1}, {3, 1}, {1, 1}};
    IDirect3DTexture9 *texture = make_texture(100, 7, 0, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED);
    assert_int_equal(TRY_CALL(texture, GetLevelCount), COUNT_OF(sizes));
    for (UINT level = 0; level < COUNT_OF(sizes); level++) {
        const D3DSURFACE_DESC desc = desc_of(level_of(texture, level));
        assert_int_equal(desc.Width, sizes[level][0]);
        assert_int_equal(desc.Height, sizes[level][1]);
        assert_int_equal(desc.Pool, D3DPOOL_MANAGED);
    }
    D3DSURFACE_DESC desc;
    assert_refused(TRY_CALL(texture, GetLevelDesc, COUNT_OF(sizes), &desc), "Level is 7");
}

static void levels_are_as_many_as_asked_for(void **state)
{
    assert_int_equal(TRY_CALL(make_texture(256, 256, 3, 0, D3DFMT_L8, D3DPOOL_DEFAULT), GetLevelCount), 3);
    assert_int_equal(TRY_CALL(make_texture(1, 1, 0, 0, D3DFMT_L8, D3DPOOL_DEFAULT), GetLevelCount), 1);
    assert_int_equal(TRY_CALL(make_texture(1, 16384, 0, 0, D3DFMT_L8, D3DPOOL_DEFAULT), GetLevelCount), 15);
    assert_refused(try_texture(4, 4, 4, 0, D3DFMT_L8, D3DPOOL_DEFAULT, nullptr), "CreateTexture: Levels is 4");
}

static void cubes_and_volumes_have_chains_too(void **state)
{
    IDirect3DCubeTexture9 *cube = nullptr;
    IDirect3DVolumeTexture9 *volume = nullptr;
    D3DVOLUME_DESC desc;
    DEVICE(CreateCubeTexture, 12, 0, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &cube, nullptr);
    DEVICE(CreateVolumeTexture, 4, 2, 32, 0, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &volume, nullptr);
    assert_int_equal(TRY_CALL(cube, GetLevelCount), 4);
    assert_int_equal(TRY_CALL(volume, GetLevelCount), 6);
    CALL(volume, GetLevelDesc, 2, &desc);
    assert_true(desc.Width == 1 && desc.Height == 1 && desc.Depth == 8 && desc.Type == D3DRTYPE_VOLUME);
    release(cube);
    release(volume);
}

static void sizes_are_never_rounded(void **state)
{
    assert_refused(try_texture(0, 4, 1, 0, D3DFMT_L8, D3DPOOL_MANAGED, nullptr), "Width is 0");
    assert_refused(try_texture(4, 0, 1, 0, D3DFMT_L8, D3DPOOL_MANAGED, nullptr), "Height is 0");
    assert_refused(try_texture(16385, 4, 1, 0, D3DFMT_L8, D3DPOOL_MANAGED, nullptr), "the most is 16384");
    assert_refused(try_texture(6, 8, 1, 0, D3DFMT_DXT1, D3DPOOL_MANAGED, nullptr), "multiples of 4");
    assert_ok(try_texture(12, 20, 0, 0, D3DFMT_DXT1, D3DPOOL_MANAGED, nullptr));
}

static void usage_and_pool_must_agree(void **state)
{
    static const struct {
        DWORD usage;
        D3DFORMAT format;
        const char *pools; /* default, managed, system and scratch: whether each takes it */
    } rows[] = {
        {0, D3DFMT_A8R8G8B8, "yyyy"},
        {D3DUSAGE_DYNAMIC, D3DFMT_A8R8G8B8, "y-y-"},
        {D3DUSAGE_RENDERTARGET, D3DFMT_A8R8G8B8, "y---"},
        {D3DUSAGE_DEPTHSTENCIL, D3DFMT_D24S8, "y---"},
        {D3DUSAGE_AUTOGENMIPMAP, D3DFMT_A8R8G8B8, "yy-y"},
        {D3DUSAGE_WRITEONLY, D3DFMT_A8R8G8B8, "----"},
        {D3DUSAGE_RENDERTARGET | D3DUSAGE_DYNAMIC, D3DFMT_A8R8G8B8, "----"},
        {D3DUSAGE_RENDERTARGET, D3DFMT_DXT1, "----"},
        {D3DUSAGE_DEPTHSTENCIL, D3DFMT_A8R8G8B8, "----"},
        {0, D3DFMT_R8G8B8, "---y"},
        {0, D3DFMT_UNKNOWN, "----"},
        {0, D3DFMT_INDEX16, "----"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        for (D3DPOOL pool = D3DPOOL_DEFAULT; pool <= D3DPOOL_SCRATCH; pool++) {
            if (rows[i].pools[pool] == 'y')
                assert_ok(try_texture(8, 8, 1, rows[i].usage, rows[i].format, pool, nullptr));
            else
                assert_refused(try_texture(8, 8, 1, rows[i].usage, rows[i].format, pool, nullptr), "CreateTexture: ");
        }
    }
    assert_refused(try_texture(8, 8, 1, 0, D3DFMT_L8, 4, nullptr), "Pool 4");
    assert_refused(TRY_DEVICE(CreateTexture, 8, 8, 1, 0, D3DFMT_L8, D3DPOOL_MANAGED, nullptr, nullptr), "is NULL");
}

static void the_device_makes_exactly_what_the_adapter_offers(void **state)
{
    static const DWORD usages[] = {0, D3DUSAGE_DYNAMIC, D3DUSAGE_RENDERTARGET, D3DUSAGE_DEPTHSTENCIL};
    for (D3DFORMAT format = 1; format < 128; format++) {
        for (size_t i = 0; i < COUNT_OF(usages); i++)
            assert_int_equal(SUCCEEDED(try_texture(8, 8, 1, usages[i], format, D3DPOOL_DEFAULT, nullptr)),
                             SUCCEEDED(check_format(usages[i], D3DRTYPE_TEXTURE, format)));
    }
}

static void a_scratch_texture_can_be_bound_but_is_not_read(void **state)
{
    IDirect3DTexture9 *texture = make_texture(4, 4, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_SCRATCH);
    IDirect3DBaseTexture9 *bound = nullptr;
    paint(level_of(texture, 0), nullptr, 0, RED);
    assert_rejected(TRY_DEVICE(SetTexture, 0, (IDirect3DBaseTexture9 *)texture), D3D_OK, "D3DPOOL_SCRATCH");
    DEVICE(GetTexture, 0, &bound);
    assert_ptr_equal(canvas_keep(bound), texture);
    canvas_fill(0, GREEN);
    assert_pixel(9, 9, GREEN);
}

static void a_new_texture_is_zero(void **state)
{
    IDirect3DTexture9 *texture = make_texture(8, 8, 0, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED);
    assert_int_equal(pixel_of(level_of(texture, 0), 7, 7), 0);
    assert_int_equal(pixel_of(level_of(texture, 3), 0, 0), 0);
}

/* ---- D3DUSAGE_AUTOGENMIPMAP ---- */

/* Its left half is white and its right half black, so that its last level is grey. */
static void paint_halves(IDirect3DSurface9 *surface)
{
    paint(surface, &(RECT){0, 0, 8, 16}, 0, WHITE);
    paint(surface, &(RECT){8, 0, 16, 16}, 0, BLACK);
}

static D3DCOLOR sample_last_level(IDirect3DTexture9 *texture)
{
    SET_SAMPLER(0, MIPFILTER, D3DTEXF_POINT);
    SET_SAMPLER(0, MIPMAPLODBIAS, float_bits(16));
    draw_texture(texture);
    return canvas_pixel(2, 2);
}

static void hidden_levels_are_made_and_sampled(void **state)
{
    assert_ok(check_format(D3DUSAGE_AUTOGENMIPMAP, D3DRTYPE_TEXTURE, D3DFMT_A8R8G8B8));
    IDirect3DTexture9 *texture = make_texture(16, 16, 0, D3DUSAGE_AUTOGENMIPMAP, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED);
    IDirect3DSurface9 *hidden = nullptr;
    assert_int_equal(TRY_CALL(texture, GetLevelCount), 1);
    assert_refused(TRY_CALL(texture, GetSurfaceLevel, 1, &hidden), "Level is 1");

    paint_halves(level_of(texture, 0));
    assert_true(colours_match(sample_last_level(texture), 0xff808080, 1));
    paint(level_of(texture, 0), nullptr, 0, GREEN);
    assert_int_equal(sample_last_level(texture), GREEN);
}

static void hidden_levels_follow_updates_and_drawing(void **state)
{
    IDirect3DTexture9 *texture =
        make_texture(16, 16, 1, D3DUSAGE_AUTOGENMIPMAP | D3DUSAGE_RENDERTARGET, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT);
    IDirect3DTexture9 *source = make_texture(16, 16, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM);
    paint_halves(level_of(source, 0));
    DEVICE(UpdateTexture, (void *)source, (void *)texture);
    assert_true(colours_match(sample_last_level(texture), 0xff808080, 1));

    DEVICE(SetRenderTarget, 0, level_of(texture, 0));
    DEVICE(Clear, 0, nullptr, D3DCLEAR_TARGET, BLUE, 1, 0);
    DEVICE(SetRenderTarget, 0, back_buffer(0));
    assert_int_equal(sample_last_level(texture), BLUE);
    DEVICE(ColorFill, level_of(texture, 0), nullptr, RED);
    assert_int_equal(sample_last_level(texture), RED);
}

static void the_filter_of_hidden_levels_can_be_chosen(void **state)
{
    IDirect3DTexture9 *texture = make_texture(16, 16, 0, D3DUSAGE_AUTOGENMIPMAP, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED);
    paint_halves(level_of(texture, 0));
    assert_int_equal(TRY_CALL(texture, GetAutoGenFilterType), D3DTEXF_LINEAR);
    assert_refused(TRY_CALL(texture, SetAutoGenFilterType, D3DTEXF_NONE), "FilterType");
    CALL(texture, SetAutoGenFilterType, D3DTEXF_POINT);
    TRY_CALL(texture, GenerateMipSubLevels);
    const D3DCOLOR colour = sample_last_level(texture);
    assert_true(colour == WHITE || colour == BLACK);
}

static void a_format_without_autogen_gets_one_level(void **state)
{
    assert_hr(check_format(D3DUSAGE_AUTOGENMIPMAP, D3DRTYPE_TEXTURE, D3DFMT_DXT1), D3DOK_NOAUTOGEN);
    IDirect3DTexture9 *texture = make_texture(16, 16, 0, D3DUSAGE_AUTOGENMIPMAP, D3DFMT_DXT1, D3DPOOL_MANAGED);
    assert_int_equal(TRY_CALL(texture, GetLevelCount), 1);
    assert_refused(try_texture(16, 16, 2, D3DUSAGE_AUTOGENMIPMAP, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT, nullptr), "0 or 1");
}

/* ---- User memory ---- */

static void user_memory_is_wrapped_with_no_copy_and_no_padding(void **state)
{
    uint8_t texels[3][5] = {{}};
    HANDLE memory = texels;
    IDirect3DTexture9 *texture = nullptr;
    D3DLOCKED_RECT locked;
    DEVICE(CreateTexture, 5, 3, 1, 0, D3DFMT_L8, D3DPOOL_SYSTEMMEM, &texture, &memory);
    CALL(texture, LockRect, 0, &locked, nullptr, 0);
    assert_ptr_equal(locked.pBits, texels);
    assert_int_equal(locked.Pitch, 5);
    CALL(texture, UnlockRect, 0);

    /* The memory is read before UpdateTexture returns, so the caller may reuse it at once. */
    IDirect3DTexture9 *target = make_texture(5, 3, 1, 0, D3DFMT_L8, D3DPOOL_DEFAULT);
    texels[2][4] = 0x77;
    DEVICE(UpdateTexture, (void *)texture, (void *)target);
    texels[2][4] = 0;
    release(texture);
    draw_texture(target);
    assert_pixel(62, 62, 0xff777777);
    assert_pixel(62, 2, BLACK);
}

static void a_frame_can_be_read_straight_into_user_memory(void **state)
{
    static D3DCOLOR pixels[CANVAS_SIDE][CANVAS_SIDE];
    HANDLE memory = pixels;
    IDirect3DTexture9 *texture = nullptr;
    DEVICE(CreateTexture, CANVAS_SIDE, CANVAS_SIDE, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM, &texture, &memory);
    canvas_fill(0, GREEN);
    DEVICE(GetRenderTargetData, back_buffer(0), level_of(canvas_keep(texture), 0));
    assert_int_equal(pixels[CANVAS_SIDE - 1][CANVAS_SIDE - 1], GREEN);
}

static void user_memory_needs_the_system_pool_and_one_level(void **state)
{
    uint32_t texels[16];
    HANDLE memory = texels, nothing = nullptr;
    assert_refused(try_texture(4, 4, 0, 0, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM, &memory), "Levels is 0");
    assert_refused(try_texture(4, 4, 2, 0, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM, &memory), "Levels is 2");
    assert_refused(try_texture(4, 4, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM, &nothing), "is NULL");
    assert_rejected(try_texture(4, 4, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT, &nothing), E_NOTIMPL, "pSharedHandle");
}

/* ---- Surfaces ---- */

static void targets_and_depth_buffers_take_only_their_own_formats(void **state)
{
    IDirect3DSurface9 *surface = (void *)&surface;
    assert_refused(TRY_DEVICE(CreateRenderTarget, 4, 4, D3DFMT_D16, 0, 0, FALSE, &surface, nullptr), "D16");
    assert_null(surface);
    assert_refused(TRY_DEVICE(CreateDepthStencilSurface, 4, 4, D3DFMT_A8R8G8B8, 0, 0, FALSE, &surface, nullptr),
                   "A8R8G8B8");
    assert_refused(TRY_DEVICE(CreateOffscreenPlainSurface, 4, 4, D3DFMT_L8, D3DPOOL_MANAGED, &surface, nullptr),
                   "MANAGED");
    assert_refused(TRY_DEVICE(CreateRenderTarget, 4, 4, D3DFMT_A8R8G8B8, 3, 0, FALSE, &surface, nullptr), "Type 3");
    assert_refused(TRY_DEVICE(CreateRenderTarget, 4, 4, D3DFMT_A8R8G8B8, 4, 1, FALSE, &surface, nullptr), "Quality");
    assert_refused(TRY_DEVICE(CreateRenderTarget, 4, 4, D3DFMT_A8R8G8B8, 4, 0, TRUE, &surface, nullptr), "lockable");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(each_level_halves_each_side_down_to_one),
        CANVAS_TEST(levels_are_as_many_as_asked_for),
        CANVAS_TEST(cubes_and_volumes_have_chains_too),
        CANVAS_TEST(sizes_are_never_rounded),
        CANVAS_TEST(usage_and_pool_must_agree),
        CANVAS_TEST(the_device_makes_exactly_what_the_adapter_offers),
        CANVAS_TEST(a_scratch_texture_can_be_bound_but_is_not_read),
        CANVAS_TEST(a_new_texture_is_zero),
        CANVAS_TEST(hidden_levels_are_made_and_sampled),
        CANVAS_TEST(hidden_levels_follow_updates_and_drawing),
        CANVAS_TEST(the_filter_of_hidden_levels_can_be_chosen),
        CANVAS_TEST(a_format_without_autogen_gets_one_level),
        CANVAS_TEST(user_memory_is_wrapped_with_no_copy_and_no_padding),
        CANVAS_TEST(a_frame_can_be_read_straight_into_user_memory),
        CANVAS_TEST(user_memory_needs_the_system_pool_and_one_level),
        CANVAS_TEST(targets_and_depth_buffers_take_only_their_own_formats),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
