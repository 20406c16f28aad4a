/* The operations of the format table: known values, round trips, and agreement between the CPU levels. */
#include "raster/base/macros.h"
#include "raster/format/blocks.h"
#include "raster/format/kernels.h"
#include "tests/support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 301, HEIGHT = 11 };

static uint32_t next_random(void)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 32);
}

static size_t map_size(const PixelMap *map)
{
    return (size_t)map->pitch * format_row_count(format_info(map->format), map->height);
}

/* Allocated to the byte, so that a sanitizer sees any overrun. */
static PixelMap random_map(PixelFormat format, int width, int height)
{
    PixelMap map = {.format = format, .width = width, .height = height};
    map.pitch = (ptrdiff_t)format_row_bytes(format_info(format), width);
    uint8_t *bytes = map.pixels = malloc(map_size(&map));
    assert_non_null(bytes);
    for (size_t i = 0; i < map_size(&map); i++)
        bytes[i] = (uint8_t)next_random();
    return map;
}

static PixelRect whole(const PixelMap *map)
{
    return (PixelRect){0, 0, map->width, map->height};
}

static PixelMap converted(const PixelMap *source, PixelFormat format)
{
    PixelMap map = random_map(format, source->width, source->height);
    format_convert(&map, 0, 0, source, whole(source));
    return map;
}

static uint32_t colour_at(const PixelMap *map, int x, int y)
{
    uint32_t colour;
    format_decode_argb8(map, (PixelRect){x, y, 1, 1}, &colour, 0);
    return colour;
}

static int colours_apart(uint32_t a, uint32_t b)
{
    int worst = 0;
    for (int shift = 0; shift < 32; shift += 8)
        worst = MAX(worst, abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)));
    return worst;
}

static bool holds_colour(const FormatInfo *info)
{
    return info->kind != FORMAT_KIND_DEPTH && info->kind != FORMAT_KIND_NULL && info->kind != FORMAT_KIND_PALETTE;
}

static void known_pixels_decode(void **state)
{
    static const struct {
        PixelFormat format;
        uint32_t words[4], colour;
    } cases[] = {
        {FORMAT_R8G8B8, {0x123456}, 0xff123456},
        {FORMAT_A8B8G8R8, {0x12345678}, 0x12785634},
        {FORMAT_R5G6B5, {3 << 11 | 32 << 5 | 31}, 0xff1982ff},
        {FORMAT_A4L4, {0x3c}, 0x33cccccc},
        {FORMAT_A8, {0x40}, 0x40000000},
        {FORMAT_G16R16, {0x8080ffff}, 0xffff80ff},
        {FORMAT_A2R10G10B10, {0x7ff00000}, 0x55ff0000},
        {FORMAT_V8U8, {0x817f}, 0xffff00ff},
        {FORMAT_G16R16F, {0x38003c00}, 0xffff80ff},
        {FORMAT_INTZ, {0x80000012}, 0x80808080},
        {FORMAT_UYVY, {0xeb80eb80}, 0xffffffff},
        {FORMAT_YUY2, {0xff4c544c}, 0xffff0000},
        {FORMAT_DXT1, {0x001ff800, 2}, 0xffaa0055},
        {FORMAT_DXT1, {0xf800001f, 2}, 0xff800080},
        {FORMAT_DXT1, {0xf800001f, 3}, 0},
        {FORMAT_DXT3, {7, 0, 0xf800001f, 3}, 0x77aa0055},
        {FORMAT_DXT5, {0x00020070, 0, 0xffff, 0}, 0x60ffffff},
        {FORMAT_DXT5, {0x00077000, 0, 0, 0}, 0xff000000},
        {FORMAT_ATI2, {0x1010, 0, 0x2020, 0}, 0xff2010ff},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        PixelMap map = {cases[i].format, (void *)cases[i].words, .width = 1, .height = 1};
        assert_int_equal(colour_at(&map, 0, 0), cases[i].colour);
    }
}

static void floats_lose_nothing(void **state)
{
    for (const FormatInfo *info = NULL; (info = format_next(info));) {
        if (!holds_colour(info) || format_shares_data(info))
            continue;
        PixelMap maps[5] = {random_map(info->format, WIDTH, HEIGHT)};
        for (int i = 1; i < 5; i++)
            maps[i] = converted(&maps[i - 1], i % 2 ? FORMAT_A32B32G32R32F : info->format);
        assert_memory_equal(maps[2].pixels, maps[4].pixels, map_size(&maps[2]));
        for (int x = 0; x < WIDTH; x++)
            assert_int_equal(colour_at(&maps[0], x, 3), colour_at(&maps[1], x, 3));
        for (int i = 0; i < 5; i++)
            free(maps[i].pixels);
    }
}

static void any_rectangle_decodes_like_the_whole(void **state)
{
    for (const FormatInfo *info = NULL; (info = format_next(info));) {
        PixelMap map = random_map(info->format, WIDTH, HEIGHT), plain = converted(&map, FORMAT_A8R8G8B8);
        static uint32_t part[HEIGHT][WIDTH];
        PixelRect area = {1 + (int)(next_random() % 9), (int)(next_random() % 4), WIDTH - 10, HEIGHT - 3};
        format_decode_argb8(&map, area, part[0], sizeof part[0]);
        for (int y = 0; y < area.height; y++)
            assert_memory_equal(part[y], format_address(&plain, area.x, area.y + y), area.width * sizeof(uint32_t));
        free(map.pixels);
        free(plain.pixels);
    }
}

static void a_fill_keeps_to_its_rectangle(void **state)
{
    for (const FormatInfo *info = NULL; (info = format_next(info));) {
        if (!holds_colour(info))
            continue;
        PixelMap map = random_map(info->format, WIDTH + 1, HEIGHT);
        format_fill(&map, whole(&map), 0xffffffff);
        uint32_t outside = colour_at(&map, 0, 0);
        PixelRect area = {3, 2, WIDTH - 5, 7};
        format_fill(&map, area, 0xff000000);
        uint32_t inside = colour_at(&map, 9, 5);
        assert_true(inside != outside || info->format == FORMAT_A8);
        for (int i = 0; i < WIDTH * HEIGHT && info->kind != FORMAT_KIND_PAIR; i++) {
            int x = i % WIDTH, y = i / WIDTH;
            bool within = x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
            assert_int_equal(colour_at(&map, x, y), within ? inside : outside);
        }
        free(map.pixels);
    }
}

static void a_flat_block_keeps_its_colour(void **state)
{
    for (int i = 0; i < 2000; i++) {
        uint32_t colour = next_random(), block[4];
        PixelMap map = {FORMAT_DXT5, block, .width = 4, .height = 4};
        assert_int_equal(format_pack_argb8(FORMAT_DXT5, colour, block), 16);
        assert_in_range(colours_apart(colour_at(&map, 2, 1), colour), 0, 2);
        assert_int_equal(colour_at(&map, 2, 1) >> 24, colour >> 24);
    }
}

static void dxt1_keeps_clear_texels_clear(void **state)
{
    PixelMap plain = random_map(FORMAT_A8R8G8B8, WIDTH, HEIGHT), packed = converted(&plain, FORMAT_DXT1);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        assert_int_equal(colour_at(&packed, i % WIDTH, i / WIDTH) >> 24, ((uint32_t *)plain.pixels)[i] >> 31 ? 255 : 0);
    free(plain.pixels);
    free(packed.pixels);
}

static void every_cpu_level_gives_the_same_bytes(void **state)
{
    PixelMap in = random_map(FORMAT_A32B32G32R32F, WIDTH, 4);
    static uint8_t out[CPU_LEVEL_COUNT][4][WIDTH * 16 * 4];
    for (const FormatInfo *info = NULL; (info = format_next(info));) {
        memset(out, 0, sizeof out);
        for (CpuLevel level = 0; level <= cpu_level() && holds_colour(info) && !(info->flags & FORMAT_PLANAR);
             level++) {
            PixelMap packed = {.format = info->format};
            const PixelKernels *pixels = CPU_PICK_AT(pixel_kernels, level);
            if (format_shares_data(info)) {
                CPU_PICK_AT(block_kernels, level)
                    ->encode(info, &(PixelRows){in.pixels, out[level][0], in.pitch, 0, WIDTH, 1});
                CPU_PICK_AT(block_kernels, level)->decode(info, in.pixels, out[level][1], in.pitch, WIDTH);
            } else {
                pixels->encode_float(&packed, &(PixelRows){in.pixels, out[level][0], 0, 0, WIDTH, 1});
                pixels->decode_float(&packed, &(PixelRows){out[level][0], out[level][1], 0, 0, WIDTH, 1});
                if (info->flags & FORMAT_FITS_ARGB8) {
                    pixels->encode_argb8(&packed, &(PixelRows){in.pixels, out[level][2], 0, 0, WIDTH, 1});
                    pixels->decode_argb8(&packed, &(PixelRows){in.pixels, out[level][3], 0, 0, WIDTH, 1});
                }
            }
            assert_memory_equal(out[level], out[0], sizeof out[0]);
        }
    }
    free(in.pixels);
}

static void stretching_blends_neighbours(void **state)
{
    uint32_t ends[2] = {0xff000000, 0xff0080ff};
    PixelMap source = {FORMAT_A8R8G8B8, ends, .width = 2, .height = 1};
    static const PixelFormat formats[] = {FORMAT_A8R8G8B8, FORMAT_X8B8G8R8, FORMAT_A16B16G16R16};
    static const uint32_t expected[2][4] = {{0xff000000, 0xff000000, 0xff0080ff, 0xff0080ff},
                                            {0xff000000, 0xff002040, 0xff0060bf, 0xff0080ff}};
    for (size_t i = 0; i < 2 * COUNT_OF(formats); i++) {
        PixelMap target = random_map(formats[i / 2], 4, 3);
        format_stretch(&target, whole(&target), &source, whole(&source), i % 2, (RowRange){0, 3});
        for (int x = 0; x < 4; x++)
            assert_int_equal(colour_at(&target, x, 2), expected[i % 2][x]);
        free(target.pixels);
    }
}

static void halving_averages_squares(void **state)
{
    PixelMap source = random_map(FORMAT_A8R8G8B8, 2 * WIDTH, 2 * HEIGHT);
    PixelMap same = random_map(FORMAT_A8R8G8B8, WIDTH, HEIGHT), wide = random_map(FORMAT_A32B32G32R32F, WIDTH, HEIGHT);
    format_halve(&same, &source, FORMAT_FILTER_LINEAR, false, 0, (RowRange){0, HEIGHT});
    format_halve(&wide, &source, FORMAT_FILTER_LINEAR, false, 0, (RowRange){0, HEIGHT});
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        assert_in_range(colours_apart(colour_at(&same, i % WIDTH, i / WIDTH), colour_at(&wide, i % WIDTH, i / WIDTH)),
                        0, 1);
    free(source.pixels);
    free(same.pixels);
    free(wide.pixels);

    uint32_t slices[2] = {0, 0xfeffffff}, mean;
    PixelMap volume = {FORMAT_A8R8G8B8, slices, 4, 4, 1, 1, 2}, below = {FORMAT_A8R8G8B8, &mean, 4, 4, 1, 1, 1};
    format_halve(&below, &volume, FORMAT_FILTER_LINEAR, true, 0, (RowRange){0, 1});
    assert_int_equal(mean, 0x7fbcbcbc);
}

static void single_values_round_trip(void **state)
{
    for (int code = 0; code < 256; code++)
        assert_int_equal(format_linear_to_srgb(format_srgb_to_linear[code]), code);
    assert_int_equal(format_linear_to_srgb(NAN), 0);
    for (int half = 0; half <= 0x7c00; half++)
        assert_int_equal(format_float_to_half(-format_half_to_float((uint16_t)half)), half | 0x8000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_pixels_decode),
        cmocka_unit_test(floats_lose_nothing),
        cmocka_unit_test(any_rectangle_decodes_like_the_whole),
        cmocka_unit_test(a_fill_keeps_to_its_rectangle),
        cmocka_unit_test(a_flat_block_keeps_its_colour),
        cmocka_unit_test(dxt1_keeps_clear_texels_clear),
        cmocka_unit_test(every_cpu_level_gives_the_same_bytes),
        cmocka_unit_test(stretching_blends_neighbours),
        cmocka_unit_test(halving_averages_squares),
        cmocka_unit_test(single_values_round_trip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
