/* Saving and then loading gives the same pixels, for every pair of a format and a file that can hold it. */
#include "tests/api/texture/all_formats.h"
#include "tests/api/texture/pixels.h"

#include <math.h>

static void assert_round_trip(D3DFORMAT format, D3DXIMAGE_FILEFORMAT type)
{
    UINT width = 4 * (next_random() % 8 + 1), height = 4 * (next_random() % 5 + 1);
    if (format <= D3DFMT_CxV8U8) {
        width -= next_random() % 4;
        height -= next_random() % 4;
    }
    /* Converted pixels have no NaN, and zeros in their unused bits. */
    IDirect3DSurface9 *noise =
        surface_with(width, height, format == D3DFMT_A16B16G16R16 ? D3DFMT_Q16W16V16U16 : D3DFMT_A16B16G16R16, nullptr);
    IDirect3DSurface9 *before = filtered(noise, width, height, format, D3DX_FILTER_NONE),
                      *after = surface_with(width, height, format, nullptr);
    Built file = saved(before, type);
    assert_ok(D3DXLoadSurfaceFromFileInMemory(after, nullptr, nullptr, file.data, file.size, nullptr, D3DX_FILTER_NONE,
                                              0, nullptr));
    const Built *wanted = bytes_of(before);
    if (memcmp(wanted->data, bytes_of(after)->data, wanted->size) != 0)
        fail_msg("format %d changes in file type %d", format, type);
}

static void lossless_pairs_lose_nothing(void **state)
{
    for (size_t i = 0; i < COUNT_OF(all_formats); i++) {
        for (D3DXIMAGE_FILEFORMAT type = D3DXIFF_BMP; type <= D3DXIFF_PFM; type++) {
            for (int round = 0; round < 3 && (all_formats[i].lossless >> type & 1); round++)
                assert_round_trip(all_formats[i].format, type);
        }
        canvas_open(D3DCREATE_HARDWARE_VERTEXPROCESSING);
    }
}

static void palettes_are_saved_with_their_indices(void **state)
{
    PALETTEENTRY before[256], after[256];
    for (int i = 0; i < 256; i++)
        before[i] = (PALETTEENTRY){i, next_random(), next_random(), 255};
    IDirect3DSurface9 *indices = surface_with(8, 4, D3DFMT_P8, nullptr);
    for (int dds = 0; dds < 2; dds++) {
        ID3DXBuffer *buffer;
        assert_ok(D3DXSaveSurfaceToFileInMemory(&buffer, dds ? D3DXIFF_DDS : D3DXIFF_BMP, indices, before, nullptr));
        Built file = take_buffer(buffer);
        IDirect3DTexture9 *texture = LOAD(&file, .pool = D3DPOOL_MANAGED, .palette = after);
        assert_memory_equal(after, before, sizeof before);
        const Built *wanted = bytes_of(indices);
        assert_memory_equal(bytes_of(level_of(texture, 0))->data, wanted->data, wanted->size);
    }
}

static void hdr_keeps_bright_colours(void **state)
{
    static const float colours[] = {1000, 500, 0, 1, 0.25F, 0.125F, 0.0625F, 1};
    Built file = saved(surface_with(2, 1, D3DFMT_A32B32G32R32F, colours), D3DXIFF_HDR);
    assert_memory_equal(bytes_of(level_of(LOAD(&file, .pool = D3DPOOL_MANAGED), 0))->data, colours, sizeof colours);
}

static double signal_to_noise(IDirect3DSurface9 *original, IDirect3DSurface9 *copy)
{
    const Built *wanted = bytes_of(original),
                *got = bytes_of(filtered(copy, 64, 64, desc_of(original).Format, D3DX_FILTER_NONE));
    double squares = 0;
    for (size_t i = 0; i < wanted->size; i++)
        squares += (wanted->data[i] - got->data[i]) * (wanted->data[i] - got->data[i]);
    return 10 * log10(255.0 * 255 * wanted->size / squares);
}

static void lossy_pairs_lose_little(void **state)
{
    IDirect3DSurface9 *clouds =
        filtered(surface_with(4, 4, D3DFMT_A8R8G8B8, nullptr), 64, 64, D3DFMT_A8R8G8B8, D3DX_FILTER_LINEAR);
    IDirect3DSurface9 *opaque = filtered(clouds, 64, 64, D3DFMT_R8G8B8, D3DX_FILTER_NONE);
    Built jpeg = saved(opaque, D3DXIFF_JPG);
    assert_true(signal_to_noise(opaque, decoded(&jpeg)) > 42);
    assert_true(signal_to_noise(opaque, filtered(opaque, 64, 64, D3DFMT_DXT1, D3DX_FILTER_NONE)) > 32);
    assert_true(signal_to_noise(clouds, filtered(clouds, 64, 64, D3DFMT_DXT3, D3DX_FILTER_NONE)) > 32);
    assert_true(signal_to_noise(clouds, filtered(clouds, 64, 64, D3DFMT_DXT5, D3DX_FILTER_NONE)) > 33);
}

static void a_rectangle_of_the_back_buffer_is_saved(void **state)
{
    canvas_rect(10, 10, 11, 11, 0, GREEN);
    ID3DXBuffer *buffer;
    assert_ok(D3DXSaveSurfaceToFileInMemory(&buffer, D3DXIFF_PNG, back_buffer(0), nullptr, &(RECT){9, 10, 11, 11}));
    Built file = take_buffer(buffer);
    assert_int_equal(colour_at(decoded(&file), 0, 0), BLACK);
    assert_int_equal(colour_at(decoded(&file), 1, 0), canvas_pixel(10, 10));
    assert_refused(D3DXSaveSurfaceToFileInMemory(&buffer, D3DXIFF_PFM + 1, back_buffer(0), nullptr, nullptr),
                   "no D3DXIMAGE_FILEFORMAT");
    assert_refused(D3DXSaveSurfaceToFileInMemory(nullptr, D3DXIFF_PNG, back_buffer(0), nullptr, nullptr),
                   "receive the buffer");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(lossless_pairs_lose_nothing),
        CANVAS_TEST(palettes_are_saved_with_their_indices),
        CANVAS_TEST(hdr_keeps_bright_colours),
        CANVAS_TEST(lossy_pairs_lose_little),
        CANVAS_TEST(a_rectangle_of_the_back_buffer_is_saved),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
