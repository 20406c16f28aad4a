/* D3DXCreateTextureFromFileEx: how each argument shapes the texture and its pixels. */
#include "tests/api/texture/pixels.h"

static Built flat_file(UINT width, UINT height, D3DFORMAT format, D3DCOLOR colour, D3DXIMAGE_FILEFORMAT file_format)
{
    return saved(filtered(surface_with(1, 1, D3DFMT_A8R8G8B8, &colour), width, height, format, D3DX_FILTER_POINT),
                 file_format);
}

/* 4 x 4 red, 2 x 2 green, and then blue if there are three levels. */
static Built striped_levels(UINT levels)
{
    Built file = dds_header(4, 4, levels);
    for (int i = 0; i < 21; i++)
        PUT(&file, D3DCOLOR, i < 16 ? RED : i < 20 ? GREEN : BLUE);
    return file;
}

static void all_nine_types_are_read(void **state)
{
    for (D3DXIMAGE_FILEFORMAT type = D3DXIFF_BMP; type <= D3DXIFF_PFM; type++) {
        Built file = flat_file(3, 2, D3DFMT_X8R8G8B8, 0xff4080c0, type);
        if (type == D3DXIFF_DIB)
            memmove(file.data, file.data + 14, file.size -= 14);
        D3DXIMAGE_INFO info;
        IDirect3DTexture9 *texture = LOAD(&file, .pool = D3DPOOL_MANAGED, .info = &info);
        assert_true(info.Width == 3 && info.Height == 2 && info.Depth == 1 && info.MipLevels == 1);
        assert_int_equal(info.ImageFileFormat, type);
        assert_int_equal(info.ResourceType, D3DRTYPE_TEXTURE);
        assert_true(colours_match(colour_at(level_of(texture, 0), 3, 1), 0xff4080c0,
                                  type == D3DXIFF_JPG || type == D3DXIFF_HDR));
    }
}

static void the_plain_form_is_managed_with_every_level(void **state)
{
    Built file = flat_file(5, 3, D3DFMT_A8R8G8B8, GREEN, D3DXIFF_PNG);
    IDirect3DTexture9 *texture;
    assert_ok(D3DXCreateTextureFromFileInMemory(canvas, file.data, file.size, &texture));
    assert_size(level_of(canvas_keep(texture), 0), 8, 4);
    assert_int_equal(desc_of(level_of(texture, 0)).Pool, D3DPOOL_MANAGED);
    assert_int_equal(TRY_CALL(texture, GetLevelCount), 4);
    for (UINT level = 0; level < 4; level++)
        assert_int_equal(colour_at(level_of(texture, level), 0, 0), GREEN);
    draw_texture(texture);
    assert_pixel(30, 30, GREEN);
}

static void sizes_come_from_the_file(void **state)
{
    Built file = flat_file(5, 9, D3DFMT_A8R8G8B8, RED, D3DXIFF_TGA);
    assert_size(level_of(LOAD(&file, 0, 0), 0), 8, 16);
    assert_size(level_of(LOAD(&file, D3DX_DEFAULT, D3DX_DEFAULT), 0), 8, 16);
    assert_size(level_of(LOAD(&file, D3DX_DEFAULT_NONPOW2, D3DX_DEFAULT_NONPOW2), 0), 5, 9);
    assert_size(level_of(LOAD(&file, D3DX_FROM_FILE, 0), 0), 5, 16);
    assert_size(level_of(LOAD(&file, 3, D3DX_DEFAULT_NONPOW2), 0), 3, 9);
}

static void from_file_is_exact_or_fails(void **state)
{
    Built levels = striped_levels(2), odd = flat_file(5, 9, D3DFMT_R8G8B8, RED, D3DXIFF_BMP);
    assert_int_equal(TRY_CALL(LOAD(&levels, .levels = D3DX_FROM_FILE), GetLevelCount), 2);
    assert_int_equal(desc_of(level_of(LOAD(&levels, .format = D3DFMT_FROM_FILE), 0)).Format, D3DFMT_A8R8G8B8);
    assert_rejected(TRY_LOAD(&levels, 1, 1, D3DX_FROM_FILE), D3DERR_NOTAVAILABLE, "2 levels");
    assert_rejected(TRY_LOAD(&odd, .format = D3DFMT_FROM_FILE), D3DERR_NOTAVAILABLE, "R8G8B8");
    assert_rejected(TRY_LOAD(&odd, D3DX_FROM_FILE, .format = D3DFMT_DXT1), D3DERR_NOTAVAILABLE, "side of 5");

    use_card(SOFT9_CARD_SHADER_2);
    assert_rejected(TRY_LOAD(&odd, 0, D3DX_FROM_FILE), D3DERR_NOTAVAILABLE, "side of 9");
    assert_size(level_of(LOAD(&odd, D3DX_DEFAULT_NONPOW2, D3DX_DEFAULT_NONPOW2), 0), 8, 16);
}

static void an_unknown_format_is_the_files_or_the_nearest(void **state)
{
    static const D3DFORMAT cases[][3] = {
        /* in the file; loaded; loaded with a key */
        {D3DFMT_R5G6B5, D3DFMT_R5G6B5, D3DFMT_A8R8G8B8},   {D3DFMT_X1R5G5B5, D3DFMT_X1R5G5B5, D3DFMT_A1R5G5B5},
        {D3DFMT_R8G8B8, D3DFMT_X8R8G8B8, D3DFMT_A8R8G8B8}, {D3DFMT_L8, D3DFMT_L8, D3DFMT_A8L8},
        {D3DFMT_DXT1, D3DFMT_DXT1, D3DFMT_DXT1},           {D3DFMT_R16F, D3DFMT_R16F, D3DFMT_A16B16G16R16F},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Built file = flat_file(4, 4, cases[i][0], RED, D3DXIFF_DDS);
        assert_int_equal(desc_of(level_of(LOAD(&file), 0)).Format, cases[i][1]);
        assert_int_equal(desc_of(level_of(LOAD(&file, .key = BLUE), 0)).Format, cases[i][2]);
    }
}

static void assert_same_bytes(IDirect3DSurface9 *one, IDirect3DSurface9 *other)
{
    const Built *first = bytes_of(one);
    assert_memory_equal(first->data, bytes_of(other)->data, first->size);
}

static void filters_apply_and_have_defaults(void **state)
{
    IDirect3DSurface9 *source = surface_with(7, 5, D3DFMT_A8R8G8B8, nullptr);
    Built file = saved(source, D3DXIFF_PNG);
    IDirect3DTexture9 *texture = LOAD(&file, .pool = D3DPOOL_MANAGED);
    assert_same_bytes(level_of(texture, 0),
                      filtered(source, 8, 8, D3DFMT_A8R8G8B8, D3DX_FILTER_TRIANGLE | D3DX_FILTER_DITHER));
    assert_same_bytes(level_of(texture, 1), filtered(level_of(texture, 0), 4, 4, D3DFMT_A8R8G8B8, D3DX_FILTER_BOX));

    static const DWORD flags[] = {0, D3DX_FILTER_MIRROR, D3DX_FILTER_DITHER, D3DX_FILTER_DITHER_DIFFUSION,
                                  D3DX_FILTER_SRGB};
    for (size_t i = 0; i < 5 * COUNT_OF(flags); i++) {
        DWORD filter = (D3DX_FILTER_NONE + i % 5) | flags[i / 5];
        texture = LOAD(&file, .pool = D3DPOOL_MANAGED, .filter = filter, .mip_filter = filter);
        assert_same_bytes(level_of(texture, 0), filtered(source, 8, 8, D3DFMT_A8R8G8B8, filter));
        assert_same_bytes(level_of(texture, 2), filtered(level_of(texture, 1), 2, 2, D3DFMT_A8R8G8B8, filter));
    }
}

static void levels_are_loaded_then_made(void **state)
{
    Built three = striped_levels(3), two = striped_levels(2);
    assert_colours(level_of(LOAD(&three), 2), BLUE);
    assert_colours(level_of(LOAD(&two), 2), GREEN);

    Built blocks = saved(surface_with(8, 8, D3DFMT_DXT5, nullptr), D3DXIFF_DDS),
          red = flat_file(8, 8, D3DFMT_DXT1, RED, D3DXIFF_DDS);
    assert_memory_equal(bytes_of(level_of(LOAD(&blocks, .pool = D3DPOOL_MANAGED), 0))->data, blocks.data + DDS_PIXELS,
                        64);
    assert_colours(level_of(LOAD(&red, .pool = D3DPOOL_MANAGED), 3), RED);
}

static void levels_of_a_dds_can_be_skipped(void **state)
{
    Built file = striped_levels(3);
    D3DXIMAGE_INFO info;
    IDirect3DTexture9 *texture = LOAD(&file, .mip_filter = D3DX_SKIP_DDS_MIP_LEVELS(1, D3DX_DEFAULT), .info = &info);
    assert_true(info.Width == 2 && info.Height == 2 && info.MipLevels == 2);
    assert_colours(level_of(texture, 0), GREEN, GREEN, GREEN, GREEN);
    assert_colours(level_of(texture, 1), BLUE);
    assert_colours(level_of(LOAD(&file, .mip_filter = D3DX_SKIP_DDS_MIP_LEVELS(9, D3DX_FILTER_POINT)), 0), BLUE);
    assert_size(level_of(LOAD(&file, .mip_filter = 0xffff), 0), 4, 4);
}

static void the_key_becomes_transparent_black(void **state)
{
    Built file = saved(surface_with(2, 2, D3DFMT_X8R8G8B8, COLOURS(0xff00ff, 0xfe00ff, GREEN, 0xff00ff)), D3DXIFF_BMP);
    assert_colours(level_of(LOAD(&file, .key = 0xffff00ff), 0), 0, 0xfffe00ff, GREEN, 0);
    file = saved(surface_with(2, 1, D3DFMT_A8R8G8B8, COLOURS(0xffff00ff, 0x80ff00ff)), D3DXIFF_PNG);
    assert_colours(level_of(LOAD(&file, .key = 0xffff00ff), 0), 0, 0x80ff00ff);
    file = saved(surface_with(2, 1, D3DFMT_R5G6B5, (uint16_t[]){0x8000, 0x8800}), D3DXIFF_DDS);
    assert_colours(level_of(LOAD(&file, .key = 0xff820000), 0), 0, 0xff8c0000);
}

static void the_palette_is_handed_back(void **state)
{
    Built file = tga_header(1, 2, 1, 8, 0, 2, 32);
    PUT(&file, D3DCOLOR, 0x80102030, GREEN);
    PUT(&file, uint8_t, 1, 0);
    PALETTEENTRY palette[256];
    IDirect3DSurface9 *indices = level_of(LOAD(&file, .pool = D3DPOOL_MANAGED, .palette = palette), 0);
    assert_int_equal(desc_of(indices).Format, D3DFMT_P8);
    assert_memory_equal(bytes_of(indices)->data, "\1\0", 2);
    assert_memory_equal(palette, "\x10\x20\x30\x80\x00\xff\x00\xff", 8);
    LOAD(&file, .key = GREEN, .palette = palette);
    assert_memory_equal(palette, "\x10\x20\x30\x80\0\0\0\0", 8);
    assert_colours(level_of(LOAD(&file), 0), GREEN, 0x80102030);

    file = saved(surface_with(2, 1, D3DFMT_A8R8G8B8, COLOURS(RED, BLUE)), D3DXIFF_PNG);
    const uint8_t *index =
        bytes_of(
            level_of(LOAD(&file, .format = D3DFMT_P8, .pool = D3DPOOL_MANAGED, .key = BLUE, .palette = palette), 0))
            ->data;
    assert_memory_equal(&palette[index[0]], "\xff\0\0\xff", 4);
    assert_memory_equal(&palette[index[1]], "\0\0\0\0", 4);
}

static void load_every_pool_and_usage(void)
{
    static const Options cases[] = {
        {.usage = D3DUSAGE_RENDERTARGET},  {.usage = D3DUSAGE_DYNAMIC},
        {.usage = D3DUSAGE_AUTOGENMIPMAP}, {.format = D3DFMT_DXT1},
        {.pool = D3DPOOL_MANAGED},         {.usage = D3DUSAGE_AUTOGENMIPMAP, .pool = D3DPOOL_MANAGED},
    };
    Built file = striped_levels(3);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        IDirect3DTexture9 *texture = load_with(&file, cases[i]);
        D3DSURFACE_DESC desc = desc_of(level_of(texture, 0));
        assert_true(desc.Usage == cases[i].usage && desc.Pool == cases[i].pool);
        canvas_clear();
        draw_texture(texture);
        assert_pixel(9, 9, RED);
    }
    assert_colours(level_of(LOAD(&file, .usage = D3DUSAGE_RENDERTARGET), 2), BLUE);
    assert_colours(level_of(LOAD(&file, .pool = D3DPOOL_SYSTEMMEM), 2), BLUE);
}

static void every_pool_and_usage_loads(void **state)
{
    load_every_pool_and_usage();
}

static HRESULT WINAPI answer_nothing(IDirect3DDevice9 *device, REFIID iid, void **out)
{
    *out = nullptr;
    return E_NOINTERFACE;
}

static void they_load_on_a_device_that_is_not_known_as_soft9s(void **state)
{
    static IDirect3DDevice9Vtbl foreign;
    foreign = *canvas->lpVtbl;
    foreign.QueryInterface = answer_nothing;
    canvas->lpVtbl = &foreign;
    load_every_pool_and_usage();
}

static void WINAPI paint_position(D3DXVECTOR4 *colour, const D3DXVECTOR3 *at, const D3DXVECTOR3 *texel, void *user)
{
    *colour = (D3DXVECTOR4){at->x, at->y, at->z, texel->x};
}

static void cubes_and_volumes_load_whole_or_in_part(void **state)
{
    IDirect3DCubeTexture9 *cube;
    IDirect3DVolumeTexture9 *volume;
    assert_ok(D3DXCreateCubeTexture(canvas, 4, 0, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &cube));
    assert_ok(D3DXCreateVolumeTexture(canvas, 4, 2, 4, 0, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &volume));
    assert_ok(D3DXFillCubeTexture(canvas_keep(cube), paint_position, nullptr));
    assert_ok(D3DXFillVolumeTexture(canvas_keep(volume), paint_position, nullptr));
    Built faces = saved_texture(cube), slices = saved_texture(volume);

    assert_ok(D3DXCreateCubeTextureFromFileInMemoryEx(canvas, faces.data, faces.size, 0, 0, 0, D3DFMT_UNKNOWN,
                                                      D3DPOOL_DEFAULT, D3DX_DEFAULT, D3DX_DEFAULT, 0, nullptr, nullptr,
                                                      &cube));
    assert_ok(D3DXCreateVolumeTextureFromFileInMemory(canvas, slices.data, slices.size, &volume));
    assert_memory_equal(saved_texture(canvas_keep(cube)).data, faces.data, faces.size);
    assert_memory_equal(saved_texture(canvas_keep(volume)).data, slices.data, slices.size);

    assert_memory_equal(bytes_of(decoded(&faces))->data, faces.data + DDS_PIXELS, 4 * 4 * sizeof(D3DCOLOR));
    assert_memory_equal(bytes_of(decoded(&slices))->data, slices.data + DDS_PIXELS, 4 * 2 * sizeof(D3DCOLOR));
    assert_rejected(D3DXCreateCubeTextureFromFileInMemory(canvas, slices.data, slices.size, &cube), E_FAIL,
                    "not a cube map");
}

/* The canvas's teardown finds any object that a failure leaks. */
static void failures_have_their_errors(void **state)
{
    Built file = striped_levels(3), noise = {"certainly no picture", 20}, cut = file;
    cut.size--;
    IDirect3DTexture9 *texture = nullptr;
    assert_refused(D3DXCreateTextureFromFileInMemory(nullptr, file.data, file.size, &texture), "device is NULL");
    assert_refused(D3DXCreateTextureFromFileInMemory(canvas, nullptr, file.size, &texture), "data is NULL");
    assert_refused(D3DXCreateTextureFromFileInMemory(canvas, file.data, 0, &texture), "size is 0");
    assert_refused(D3DXCreateTextureFromFileInMemory(canvas, file.data, file.size, nullptr), "receive the texture");
    assert_refused(D3DXCreateTextureFromFileA(canvas, nullptr, &texture), "path is NULL");
    assert_refused(TRY_LOAD(&file, .filter = D3DX_FILTER_BOX + 1), "Filter is 0x6");
    assert_rejected(D3DXCreateTextureFromFileA(canvas, "no such.png", &texture), D3DXERR_INVALIDDATA, "no such.png");
    assert_rejected(TRY_LOAD(&noise), D3DXERR_INVALIDDATA, "no BMP");
    assert_rejected(TRY_LOAD(&cut), D3DXERR_INVALIDDATA, "cut short");
    assert_refused(TRY_LOAD(&file, .format = D3DFMT_D16), "D16");
    assert_null(texture);

    assert_ok(soft9_set_video_memory(canvas, 1));
    assert_hr(TRY_LOAD(&file, 1024, 1024), D3DERR_OUTOFVIDEOMEMORY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(all_nine_types_are_read),
        CANVAS_TEST(the_plain_form_is_managed_with_every_level),
        CANVAS_TEST(sizes_come_from_the_file),
        CANVAS_TEST(from_file_is_exact_or_fails),
        CANVAS_TEST(an_unknown_format_is_the_files_or_the_nearest),
        CANVAS_TEST(filters_apply_and_have_defaults),
        CANVAS_TEST(levels_are_loaded_then_made),
        CANVAS_TEST(levels_of_a_dds_can_be_skipped),
        CANVAS_TEST(the_key_becomes_transparent_black),
        CANVAS_TEST(the_palette_is_handed_back),
        CANVAS_TEST(every_pool_and_usage_loads),
        CANVAS_TEST(they_load_on_a_device_that_is_not_known_as_soft9s),
        CANVAS_TEST(cubes_and_volumes_load_whole_or_in_part),
        CANVAS_TEST(failures_have_their_errors),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
