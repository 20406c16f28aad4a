/* Files as exporters write them, and files that must be refused. */
#include "tests/api/texture/pixels.h"

#include <stdlib.h>

#define assert_unreadable(file, words) assert_rejected(TRY_LOAD(file, 1, 1), D3DXERR_INVALIDDATA, words)

static Built text_file(const char *text)
{
    Built file = {};
    put(&file, text, strlen(text));
    return file;
}

/* ---- DDS ---- */

static void a_dds_header_may_be_careless(void **state)
{
    static const uint32_t faults[][2] = {
        {DDS_SIZE, 0},
        {DDS_SIZE, 128},
        {DDS_FLAGS, 0},
        {DDS_FLAGS, 0x400a100f},
        {DDS_PITCH, 1},
        {DDS_FORMAT_SIZE, 24},
        {DDS_FORMAT_SIZE, 0},
        {DDS_FORMAT_FLAGS, 0x80000041},
        {DDS_FORMAT_FLAGS, 0x45},
        {DDS_FOUR_CC, 0x12345678},
        {DDS_CAPS, 0},
        {DDS_LEVELS, 0},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        Built file = dds_header(2, 1, 1);
        PUT(&file, D3DCOLOR, RED, 0x80010203, 0xdeadbeef);
        patch(&file, faults[i][0], faults[i][1]);
        assert_colours(decoded(&file), RED, 0x80010203);
    }
}

static void dds_masks_name_the_format(void **state)
{
    static const struct {
        uint32_t fields[7], pixel;
        D3DFORMAT format;
        D3DCOLOR colour;
    } cases[] = {
        {{0x40, 0, 8, 0xff, 0xff, 0xff, 0}, 0x40, D3DFMT_L8, 0xff404040},
        {{0x41, 0, 16, 0xff, 0, 0, 0xff00}, 0x8040, D3DFMT_A8L8, 0x80404040},
        {{0x40, 0, 15, 0x7c00, 0x3e0, 0x1f, 0x8000}, 0x7c00, D3DFMT_X1R5G5B5, RED},
        {{0x40, 0, 24, 0xff, 0xff00, 0xff0000, 0}, 0x030201, D3DFMT_R8G8B8, 0xff010203},
        {{0x41, 0, 32, 0xff000000, 0xff0000, 0xff00, 0xff}, 0x01020380, D3DFMT_A8R8G8B8, 0x80010203},
        {{0x41, 0, 32, 0x3ff, 0xffc00, 0x3ff00000, 0xc0000000}, 0xc00003ff, D3DFMT_A2R10G10B10, BLUE},
        {{4, D3DFMT_R32F}, 0x3f800000, D3DFMT_R32F, WHITE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Built file = dds_header(1, 1, 1);
        memcpy(file.data + DDS_FORMAT_FLAGS, cases[i].fields, sizeof cases[i].fields);
        PUT(&file, uint32_t, cases[i].pixel);
        assert_int_equal(info_of(&file).Format, cases[i].format);
        assert_colours(decoded(&file), cases[i].colour);
    }
}

static void a_dds_may_have_the_newer_header(void **state)
{
    Built file = dds_header(1, 1, 1);
    patch(&file, DDS_FORMAT_FLAGS, 4);
    patch(&file, DDS_FOUR_CC, MAKEFOURCC('D', 'X', '1', '0'));
    PUT(&file, uint32_t, 28, 3, 0, 1, 0, 0x80030201);
    assert_colours(decoded(&file), 0x80010203);
    patch(&file, DDS_PIXELS, 98);
    assert_unreadable(&file, "pixel format");
}

/* ---- BMP ---- */

static void bmp_palettes_are_opaque(void **state)
{
    for (int bits = 1; bits <= 8; bits = bits == 1 ? 4 : 2 * bits) {
        Built file = bmp_header(2, 2, bits, 0, 8);
        PUT(&file, uint32_t, 0x12ff0000, 0x000000ff);
        PUT(&file, uint32_t, 1 << (8 - bits), bits == 8 ? 0x100 : 1 << (8 - 2 * bits));
        assert_int_equal(info_of(&file).Format, D3DFMT_P8);
        assert_colours(decoded(&file), RED, BLUE, BLUE, RED);
    }
}

static void bmp_runs_may_jump(void **state)
{
    Built bytes = bmp_header(4, 2, 8, 1, 12), nibbles = bmp_header(4, 2, 4, 2, 12);
    PUT(&bytes, D3DCOLOR, BLACK, RED, GREEN);
    PUT(&nibbles, D3DCOLOR, BLACK, RED, GREEN);
    PUT(&bytes, uint8_t, 0, 3, 1, 2, 1, 0, 1, 2, 0, 0, 0, 2, 2, 0, 9, 1, 0, 1);
    PUT(&nibbles, uint8_t, 4, 0x12, 0, 0, 0, 2, 2, 0, 0, 3, 0x11, 0x10, 0, 1);
    assert_colours(decoded(&bytes), BLACK, BLACK, RED, RED, RED, GREEN, RED, GREEN);
    assert_colours(decoded(&nibbles), BLACK, BLACK, RED, RED, RED, GREEN, RED, GREEN);
}

static void bmp_colours_follow_their_masks(void **state)
{
    Built file = bmp_header(1, -2, 32, 0, 0);
    PUT(&file, D3DCOLOR, 0x00ff0000, 0x0000ff00);
    assert_colours(decoded(&file), RED, GREEN);
    patch(&file, file.size - 4, 0x0100ff00);
    assert_colours(decoded(&file), 0x00ff0000, 0x0100ff00);

    file = bmp_header(1, 1, 32, 3, 12);
    PUT(&file, uint32_t, 0xffe00000, 0x1ffc00, 0x3ff, 0xffe003ff);
    assert_colours(decoded(&file), 0xffff00ff);

    file = text_file("BM");
    PUT(&file, uint32_t, 0, 0, 26, 12, 0x10001, 0x180001, 0x010203);
    assert_colours(decoded(&file), 0xff010203);
}

/* ---- TGA ---- */

static void a_tga_starts_at_any_corner(void **state)
{
    static const D3DCOLOR colours[] = {RED, GREEN, BLUE, WHITE};
    for (int corner = 0; corner < 4; corner++) {
        Built file = tga_header(2, 2, 2, 32, corner << 4, 0, 0);
        for (int i = 0; i < 4; i++)
            PUT(&file, D3DCOLOR, colours[i ^ corner ^ 2]);
        assert_colours(decoded(&file), RED, GREEN, BLUE, WHITE);
    }
}

static void tga_runs_may_cross_rows(void **state)
{
    Built file = tga_header(10, 2, 2, 24, 0x20, 0, 0);
    PUT(&file, uint8_t, 0x82, 0, 0, 255, 0, 255, 0, 0);
    assert_colours(decoded(&file), RED, RED, RED, BLUE);
    file.size--;
    assert_unreadable(&file, "cut short");
}

static void a_tga_palette_may_be_narrow(void **state)
{
    Built file = tga_header(9, 2, 1, 8, 0, 2, 16);
    PUT(&file, uint16_t, 0xfc00, 0x83e0);
    PUT(&file, uint8_t, 1, 1, 0);
    assert_colours(decoded(&file), GREEN, RED);
}

/* ---- PPM, PFM and HDR ---- */

static void ppm_text_may_be_edited(void **state)
{
    static const char *const texts[] = {
        "P3 2 1 255 255 0 0 0 0 255",
        "P3\r\n# a comment\r\n2 1\r\n15\r\n15 0 0\r\n0 0 15\r\n",
        "\xef\xbb\xbfP3\r2#\r1\r65535\r65535 0 0\t0 0 65535",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Built file = text_file(texts[i]);
        assert_colours(decoded(&file), RED, BLUE);
    }
    Built file = text_file("P6\r\n1 1\r\n255\r\n\n\x20\x30");
    assert_colours(decoded(&file), 0xff0a2030);
    file = text_file("P5 1 1 65535\n\x80\x80");
    assert_colours(decoded(&file), 0xff808080);
}

static void pfm_has_both_byte_orders(void **state)
{
    Built file = text_file("PF\n1 2\n-1.0\n");
    PUT(&file, float, 1, 0, 0, 0, 0, 1);
    assert_colours(decoded(&file), BLUE, RED);
    file = text_file("Pf\r\n1 1\r\n1.0\r\n");
    PUT(&file, uint8_t, 0x3f, 0x80, 0, 0);
    assert_colours(decoded(&file), WHITE);
}

static void hdr_rows_may_have_runs(void **state)
{
    Built file = text_file("#?RGBE\r\nEXPOSURE=1\r\n\r\n-Y 1 +X 8\r\n");
    PUT(&file, uint8_t, 2, 2, 0, 8, 128 + 6, 128, 2, 0, 0, 128 + 8, 0, 128 + 7, 0, 1, 128, 128 + 8, 129);
    assert_colours(decoded(&file), RED, RED, RED, RED, RED, RED, BLACK, BLUE);
    file.data[file.size - 2]++;
    assert_unreadable(&file, "past the end of its row");

    file = text_file("#?RADIANCE\n\n+Y 2 +X 2\n");
    PUT(&file, uint8_t, 0, 128, 0, 129, 1, 1, 1, 1, 0, 0, 0, 0, 128, 0, 0, 129);
    assert_colours(decoded(&file), BLACK, RED, GREEN, GREEN);
}

/* ---- PNG ---- */

static int predict(int filter, int left, int above, int corner)
{
    int guess = left + above - corner, nearest = left;
    nearest = abs(guess - above) < abs(guess - nearest) ? above : nearest;
    nearest = abs(guess - corner) < abs(guess - nearest) ? corner : nearest;
    return (int[]){0, left, above, (left + above) / 2, nearest}[filter];
}

/* Appends some rows and columns of an image, each row with a random filter. */
static void put_pass(Built *rows, const uint8_t *image, int width, int height, int step, const int pass[4])
{
    for (int y = pass[1]; y < height && pass[0] < width; y += pass[3]) {
        int filter = (int)(next_random() % 5), back = pass[2] * step, up = pass[3] * width * step;
        PUT(rows, uint8_t, filter);
        for (int x = pass[0]; x < width; x += pass[2]) {
            bool has_left = x > pass[0], has_above = y > pass[1];
            for (const uint8_t *at = image + (y * width + x) * step, *end = at + step; at < end; at++)
                PUT(rows, uint8_t,
                    *at - predict(filter, has_left ? at[-back] : 0, has_above ? at[-up] : 0,
                                  has_left && has_above ? at[-back - up] : 0));
        }
    }
}

static void png_undoes_every_filter_and_layout(void **state)
{
    static const int passes[][4] = {{0, 0, 1, 1}, {0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8},
                                    {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    for (int round = 0; round < 64; round++) {
        int channels = round % 4 + 1, depth = round / 4 % 2 + 1, step = channels * depth;
        int width = (int)(next_random() % 60) + 1, height = (int)(next_random() % 40) + 1;
        bool interlaced = round % 3 == 0;
        Built image = {}, rows = {};
        for (int i = 0; i < width * height * channels; i++)
            put(&image, memset((uint8_t[2]){}, (int)(next_random() & (round < 32 ? 255 : 0x83)), 2), depth);
        for (int pass = interlaced; pass < (interlaced ? 8 : 1); pass++)
            put_pass(&rows, image.data, width, height, step, passes[pass]);
        Built file = png_header(width, height, 8 * depth, (int[]){0, 4, 2, 6}[channels - 1], interlaced);
        png_finish(&file, rows.data, rows.size, round % 5 ? 1 << 14 : 100);

        const uint8_t *got = bytes_of(decoded(&file))->data;
        for (int i = 0; i < 4 * width * height; i++) {
            const uint8_t *pixel = image.data + i / 4 * step;
            int alpha = channels % 2 ? 255 : pixel[step - 1];
            assert_int_equal(got[i], i % 4 == 3 ? alpha : pixel[channels < 3 ? 0 : (2 - i % 4) * depth]);
        }
    }
}

static void png_transparency_may_be_a_chunk(void **state)
{
    Built file = png_header(3, 1, 2, 3, false);
    png_chunk(&file, "PLTE", "\xff\0\0\0\xff\0\0\0\xff", 9);
    png_chunk(&file, "tRNS", "\xff\x80", 2);
    png_finish(&file, (uint8_t[]){0, 0x18}, 2, 100);
    assert_int_equal(info_of(&file).Format, D3DFMT_P8);
    assert_colours(decoded(&file), RED, 0x8000ff00, BLUE);

    file = png_header(2, 1, 4, 0, false);
    png_chunk(&file, "tRNS", "\0\3", 2);
    png_finish(&file, (uint8_t[]){0, 0x3f}, 2, 100);
    assert_colours(decoded(&file), 0x00333333, WHITE);

    file.data[file.size - 22] ^= 1;
    assert_unreadable(&file, "damaged");
    file = text_file("\x89PNG\n\x1a\n");
    assert_unreadable(&file, "line ends");
}

/* ---- Refusals ---- */

static uint8_t *find_marker(Built *file, uint8_t marker)
{
    uint8_t *at = file->data;
    while (at[0] != 0xff || at[1] != marker)
        at++;
    return at;
}

static void a_jpeg_is_checked_before_it_is_decoded(void **state)
{
    static const struct {
        uint8_t marker, offset, value;
        const char *words;
    } faults[] = {
        {0xc4, 20, 255, "tables is damaged"}, {0xc4, 4, 0x25, "tables is damaged"}, {0xda, 6, 0x22, "does not define"},
        {0xda, 4, 4, "scan header"},          {0xc0, 14, 0x00, "sampling factors"}, {0xc0, 9, 2, "frame header"},
        {0xc0, 1, 0xc9, "arithmetic"},        {0xc0, 5, 0x3f, "cut short"},         {0xc0, 5, 0x7f, "16384"},
    };
    Built whole =
        saved(filtered(surface_with(1, 1, D3DFMT_X8R8G8B8, COLOURS(RED)), 16, 16, D3DFMT_X8R8G8B8, D3DX_FILTER_POINT),
              D3DXIFF_JPG);
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        Built file = whole;
        find_marker(&file, faults[i].marker)[faults[i].offset] = faults[i].value;
        assert_unreadable(&file, faults[i].words);
    }
}

/* Whatever the size of the coefficient that the first code stands for, the missing bits read as zeros. */
static void a_jpeg_scan_may_end_before_its_blocks_do(void **state)
{
    for (uint8_t size = 1; size <= 7; size++) {
        Built file = jpeg_header(1, size, 0);
        jpeg_scan(&file, 1, 0, 0, 0);
        PUT(&file, uint8_t, 0x7f);
        jpeg_scan(&file, 1, 1, 63, 0);
        PUT(&file, uint8_t, 0xff, 0xd9);
        assert_size(decoded(&file), 8, 8);
    }
}

static void a_small_file_cannot_claim_a_huge_image(void **state)
{
    for (int side = 16384; side <= 16385; side++) {
        static Built files[8];
        files[0] = dds_header(side, side, 1);
        files[1] = bmp_header(side, side, 8, 1, 0);
        files[2] = tga_header(2, side, side, 24, 0, 0, 0);
        files[3] = tga_header(10, side, side, 24, 0, 0, 0);
        files[4] = png_header(side, side, 8, 2, false);
        png_finish(&files[4], (uint8_t[100]){}, 100, 100);
        files[5] = text_file(side == 16384 ? "P3 16384 16384 255 " : "P3 16385 1 255 ");
        files[6] = text_file(side == 16384 ? "PF 16384 16384 -1 " : "PF 1 16385 -1 ");
        files[7] = text_file(side == 16384 ? "#?\n\n-Y 16384 +X 16384\n" : "#?\n\n-Y 1 +X 16385\n");
        for (size_t i = 0; i < COUNT_OF(files); i++) {
            put(&files[i], (uint8_t[64]){}, 64);
            assert_unreadable(&files[i], side == 16384 ? "claims more pixels" : "limit of 16384");
        }
    }
    Built deep = png_header(16384, 16384, 16, 6, false);
    assert_unreadable(&deep, "limit of 1 GiB");
}

/* Each copy is allocated to the byte, so that a sanitizer sees any read past its end. */
static HRESULT load_exactly(IDirect3DSurface9 *target, const Built *file, size_t size)
{
    void *copy = memcpy(malloc(size), file->data, size);
    HRESULT hr = D3DXLoadSurfaceFromFileInMemory(target, nullptr, nullptr, copy, (UINT)size, nullptr, D3DX_FILTER_POINT,
                                                 0, nullptr);
    free(copy);
    return hr;
}

static void damage_gives_an_error_or_a_picture(void **state)
{
    IDirect3DSurface9 *source = surface_with(9, 5, D3DFMT_A8R8G8B8, nullptr),
                      *target = surface_with(4, 4, D3DFMT_A8R8G8B8, nullptr);
    for (D3DXIMAGE_FILEFORMAT type = D3DXIFF_BMP; type <= D3DXIFF_PFM; type++) {
        Built file = saved(source, type);
        /* A PNG's last chunk holds no pixels. */
        for (size_t size = 1; size < file.size - (type == D3DXIFF_PNG ? 12 : 0); size++)
            assert_hr(load_exactly(target, &file, size), D3DXERR_INVALIDDATA);
        for (int round = 0; round < 500; round++) {
            uint8_t *byte = &file.data[next_random() % file.size], old = *byte;
            *byte = (uint8_t)next_random();
            HRESULT hr = load_exactly(target, &file, file.size);
            assert_true(hr == D3D_OK || hr == D3DXERR_INVALIDDATA);
            *byte = old;
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(a_dds_header_may_be_careless),
        CANVAS_TEST(dds_masks_name_the_format),
        CANVAS_TEST(a_dds_may_have_the_newer_header),
        CANVAS_TEST(bmp_palettes_are_opaque),
        CANVAS_TEST(bmp_runs_may_jump),
        CANVAS_TEST(bmp_colours_follow_their_masks),
        CANVAS_TEST(a_tga_starts_at_any_corner),
        CANVAS_TEST(tga_runs_may_cross_rows),
        CANVAS_TEST(a_tga_palette_may_be_narrow),
        CANVAS_TEST(ppm_text_may_be_edited),
        CANVAS_TEST(pfm_has_both_byte_orders),
        CANVAS_TEST(hdr_rows_may_have_runs),
        CANVAS_TEST(png_undoes_every_filter_and_layout),
        CANVAS_TEST(png_transparency_may_be_a_chunk),
        CANVAS_TEST(a_jpeg_is_checked_before_it_is_decoded),
        CANVAS_TEST(a_jpeg_scan_may_end_before_its_blocks_do),
        CANVAS_TEST(a_small_file_cannot_claim_a_huge_image),
        CANVAS_TEST(damage_gives_an_error_or_a_picture),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
