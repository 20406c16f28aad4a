/* D3DXCreateTexture and the requirement checks: arguments are corrected to what the device can do. */
#include "tests/api/texture/pixels.h"

static IDirect3DTexture9 *created(UINT width, UINT height, UINT levels, DWORD usage, D3DFORMAT format)
{
    IDirect3DTexture9 *texture;
    assert_ok(D3DXCreateTexture(canvas, width, height, levels, usage, format, D3DPOOL_DEFAULT, &texture));
    return canvas_keep(texture);
}

static IDirect3DSurface9 *top_of(UINT width, UINT height, D3DFORMAT format)
{
    return level_of(created(width, height, 0, 0, format), 0);
}

static D3DFORMAT stand_in_for(D3DFORMAT format, DWORD usage)
{
    assert_ok(D3DXCheckTextureRequirements(canvas, nullptr, nullptr, nullptr, usage, &format, D3DPOOL_DEFAULT));
    return format;
}

static void it_succeeds_where_create_texture_fails(void **state)
{
    static const struct {
        UINT width, height, levels;
        D3DFORMAT format;
    } cases[] = {{0, 4, 1, D3DFMT_A8R8G8B8},
                 {4, 4, 1, D3DFMT_UNKNOWN},
                 {4, 4, 1, D3DFMT_R8G8B8},
                 {5, 2, 1, D3DFMT_DXT1},
                 {100000, 1, 1, D3DFMT_L8}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        IDirect3DTexture9 *texture;
        assert_invalid(CreateTexture, cases[i].width, cases[i].height, cases[i].levels, 0, cases[i].format,
                       D3DPOOL_DEFAULT, &texture, nullptr);
        created(cases[i].width, cases[i].height, cases[i].levels, 0, cases[i].format);
    }
}

static void sides_have_defaults(void **state)
{
    assert_size(top_of(0, 0, D3DFMT_UNKNOWN), 1, 1);
    assert_size(top_of(0, 7, D3DFMT_UNKNOWN), 1, 7);
    assert_size(top_of(D3DX_DEFAULT, D3DX_DEFAULT, D3DFMT_UNKNOWN), 256, 256);
    assert_size(top_of(D3DX_DEFAULT, 21, D3DFMT_UNKNOWN), 21, 21);
    assert_size(top_of(10, D3DX_DEFAULT, D3DFMT_UNKNOWN), 10, 10);
}

static void sides_fit_the_device_and_the_blocks(void **state)
{
    assert_size(top_of(100000, 3, D3DFMT_L8), 16384, 3);
    assert_size(top_of(13, 1, D3DFMT_DXT5), 16, 4);
    assert_size(top_of(5, 3, D3DFMT_YUY2), 6, 3);
}

static void levels_default_to_the_whole_chain(void **state)
{
    static const UINT asked[][2] = {{0, 6}, {D3DX_DEFAULT, 6}, {40, 6}, {6, 6}, {2, 2}};
    for (size_t i = 0; i < COUNT_OF(asked); i++)
        assert_int_equal(TRY_CALL(created(50, 9, asked[i][0], 0, D3DFMT_UNKNOWN), GetLevelCount), asked[i][1]);

    UINT levels = 5;
    assert_ok(D3DXCheckTextureRequirements(canvas, nullptr, nullptr, &levels, D3DUSAGE_AUTOGENMIPMAP, nullptr,
                                           D3DPOOL_DEFAULT));
    assert_int_equal(levels, 0);
    assert_int_equal(TRY_CALL(created(8, 8, 3, D3DUSAGE_AUTOGENMIPMAP, D3DFMT_DXT1), GetLevelCount), 1);
}

static void a_missing_format_becomes_the_nearest(void **state)
{
    assert_int_equal(stand_in_for(D3DFMT_UNKNOWN, 0), D3DFMT_A8R8G8B8);
    assert_int_equal(stand_in_for((D3DFORMAT)D3DX_DEFAULT, 0), D3DFMT_A8R8G8B8);
    assert_int_equal(stand_in_for((D3DFORMAT)MAKEFOURCC('N', 'O', 'P', 'E'), 0), D3DFMT_A8R8G8B8);
    assert_int_equal(stand_in_for(D3DFMT_R8G8B8, 0), D3DFMT_X8R8G8B8);
    assert_int_equal(stand_in_for(D3DFMT_CxV8U8, 0), D3DFMT_X8L8V8U8);
    assert_int_equal(stand_in_for(D3DFMT_A4L4, 0), D3DFMT_A4L4);
    assert_int_equal(stand_in_for(D3DFMT_DXT3, D3DUSAGE_RENDERTARGET), D3DFMT_A8R8G8B8);
    assert_int_equal(stand_in_for(D3DFMT_L16, D3DUSAGE_RENDERTARGET), D3DFMT_A16B16G16R16);
    assert_int_equal(stand_in_for(D3DFMT_R3G3B2, D3DUSAGE_RENDERTARGET), D3DFMT_X4R4G4B4);
    assert_int_equal(stand_in_for(D3DFMT_UNKNOWN, D3DUSAGE_DEPTHSTENCIL), D3DFMT_D24S8);
    assert_int_equal(stand_in_for(D3DFMT_D32, D3DUSAGE_DEPTHSTENCIL), D3DFMT_D24X8);
}

static void the_scratch_pool_takes_any_format(void **state)
{
    use_card(SOFT9_CARD_FIXED_FUNCTION);
    IDirect3DTexture9 *texture;
    assert_ok(D3DXCreateTexture(canvas, 5, 3, 1, 0, D3DFMT_R8G8B8, D3DPOOL_SCRATCH, &texture));
    assert_size(level_of(canvas_keep(texture), 0), 5, 3);
    assert_int_equal(desc_of(level_of(texture, 0)).Format, D3DFMT_R8G8B8);
}

static void an_older_card_gets_what_it_can_take(void **state)
{
    use_card(SOFT9_CARD_FIXED_FUNCTION);
    assert_size(top_of(100, 3, D3DFMT_UNKNOWN), 128, 4);
    assert_size(top_of(5000, 1, D3DFMT_UNKNOWN), 2048, 1);
    assert_int_equal(stand_in_for(D3DFMT_A32B32G32R32F, 0), stand_in_for(D3DFMT_A16B16G16R16, 0));
}

/* A device whose caps and formats are narrower than any of soft9's cards. */
static IDirect3DDevice9Vtbl real_device;

static HRESULT WINAPI square_caps(IDirect3DDevice9 *device, D3DCAPS9 *caps)
{
    HRESULT hr = real_device.GetDeviceCaps(device, caps);
    caps->TextureCaps = D3DPTEXTURECAPS_POW2 | D3DPTEXTURECAPS_SQUAREONLY;
    caps->MaxTextureWidth = caps->MaxTextureHeight = 64;
    return hr;
}

static HRESULT WINAPI two_formats(IDirect3D9 *direct3d, UINT adapter, D3DDEVTYPE type, D3DFORMAT display, DWORD usage,
                                  D3DRESOURCETYPE resource, D3DFORMAT format)
{
    return format == D3DFMT_R5G6B5 || format == D3DFMT_A4R4G4B4 ? D3D_OK : D3DERR_NOTAVAILABLE;
}

static void a_file_loads_on_a_square_device_with_two_formats(void **state)
{
    IDirect3D9 *direct3d;
    DEVICE(GetDirect3D, &direct3d);
    const IDirect3DDevice9Vtbl *device_table = canvas->lpVtbl;
    const IDirect3D9Vtbl *direct3d_table = ((IDirect3D9 *)canvas_keep(direct3d))->lpVtbl;
    static IDirect3DDevice9Vtbl narrow_device;
    static IDirect3D9Vtbl narrow_direct3d;
    narrow_device = real_device = *device_table;
    narrow_direct3d = *direct3d_table;
    narrow_device.GetDeviceCaps = square_caps;
    narrow_direct3d.CheckDeviceFormat = two_formats;
    canvas->lpVtbl = &narrow_device;
    direct3d->lpVtbl = &narrow_direct3d;

    Built file =
        saved(filtered(surface_with(1, 1, D3DFMT_X8R8G8B8, COLOURS(GREEN)), 100, 3, D3DFMT_X8R8G8B8, D3DX_FILTER_POINT),
              D3DXIFF_PNG);
    IDirect3DTexture9 *texture = LOAD(&file, .pool = D3DPOOL_MANAGED);
    assert_size(level_of(texture, 0), 64, 64);
    assert_int_equal(TRY_CALL(texture, GetLevelCount), 1);
    assert_int_equal(desc_of(level_of(texture, 0)).Format, D3DFMT_R5G6B5);
    assert_int_equal(colour_at(level_of(texture, 0), 63, 63), GREEN);
    assert_int_equal(desc_of(level_of(LOAD(&file, .key = BLACK), 0)).Format, D3DFMT_A4R4G4B4);
    assert_rejected(D3DXCheckCubeTextureRequirements(canvas, nullptr, nullptr, 0, nullptr, D3DPOOL_MANAGED),
                    D3DERR_NOTAVAILABLE, "no textures of this kind");
    canvas->lpVtbl = device_table;
    direct3d->lpVtbl = direct3d_table;
}

static void cubes_and_volumes_are_corrected_too(void **state)
{
    IDirect3DCubeTexture9 *cube;
    D3DSURFACE_DESC face;
    assert_ok(D3DXCreateCubeTexture(canvas, 6, 0, 0, D3DFMT_DXT1, D3DPOOL_MANAGED, &cube));
    canvas_keep(cube);
    CALL(cube, GetLevelDesc, 0, &face);
    assert_int_equal(face.Width, 8);
    assert_int_equal(TRY_CALL(cube, GetLevelCount), 4);

    IDirect3DVolumeTexture9 *volume;
    D3DVOLUME_DESC desc;
    assert_ok(D3DXCreateVolumeTexture(canvas, 0, D3DX_DEFAULT, 20, 0, 0, D3DFMT_R8G8B8, D3DPOOL_MANAGED, &volume));
    canvas_keep(volume);
    CALL(volume, GetLevelDesc, 0, &desc);
    assert_true(desc.Width == 1 && desc.Height == 1 && desc.Depth == 20 && desc.Format == D3DFMT_X8R8G8B8);
    assert_int_equal(TRY_CALL(volume, GetLevelCount), 5);

    UINT depth = D3DX_DEFAULT;
    assert_ok(
        D3DXCheckVolumeTextureRequirements(canvas, nullptr, nullptr, &depth, nullptr, 0, nullptr, D3DPOOL_DEFAULT));
    assert_int_equal(depth, 1);
    assert_rejected(
        D3DXCreateVolumeTexture(canvas, 4, 4, 4, 1, D3DUSAGE_RENDERTARGET, D3DFMT_UNKNOWN, D3DPOOL_DEFAULT, &volume),
        D3DERR_NOTAVAILABLE, "no format");
}

static void what_cannot_be_corrected_is_refused(void **state)
{
    IDirect3DTexture9 *texture;
    assert_refused(D3DXCreateTexture(canvas, 4, 4, 1, D3DUSAGE_WRITEONLY, D3DFMT_UNKNOWN, D3DPOOL_DEFAULT, &texture),
                   "belongs to buffers");
    assert_refused(D3DXCreateTexture(canvas, 4, 4, 1, 0, D3DFMT_UNKNOWN, (D3DPOOL)9, &texture), "Pool is 9");
    assert_refused(D3DXCreateTexture(canvas, 4, 4, 1, 0, D3DFMT_UNKNOWN, D3DPOOL_DEFAULT, nullptr),
                   "D3DXCreateTexture");
    assert_refused(D3DXCreateTexture(nullptr, 4, 4, 1, 0, D3DFMT_UNKNOWN, D3DPOOL_DEFAULT, &texture), "device is NULL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(it_succeeds_where_create_texture_fails),
        CANVAS_TEST(sides_have_defaults),
        CANVAS_TEST(sides_fit_the_device_and_the_blocks),
        CANVAS_TEST(levels_default_to_the_whole_chain),
        CANVAS_TEST(a_missing_format_becomes_the_nearest),
        CANVAS_TEST(the_scratch_pool_takes_any_format),
        CANVAS_TEST(an_older_card_gets_what_it_can_take),
        CANVAS_TEST(a_file_loads_on_a_square_device_with_two_formats),
        CANVAS_TEST(cubes_and_volumes_are_corrected_too),
        CANVAS_TEST(what_cannot_be_corrected_is_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
