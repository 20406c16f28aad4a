/* Loading surfaces and volumes: filters, conversion, rectangles, and targets that cannot be locked. */
#include "tests/api/texture/pixels.h"

#include <math.h>

static IDirect3DSurface9 *greys(UINT width, UINT height, const char *values)
{
    return surface_with(width, height, D3DFMT_L8, values);
}

#define assert_row(source, filter, ...)                                                                           \
    assert_memory_equal(bytes_of(filtered(source, sizeof((uint8_t[]){__VA_ARGS__}), 1, D3DFMT_L8, filter))->data, \
                        ((uint8_t[]){__VA_ARGS__}), sizeof((uint8_t[]){__VA_ARGS__}))

static HRESULT copy_rect(IDirect3DSurface9 *target, const RECT *to, IDirect3DSurface9 *source, const RECT *from,
                         DWORD filter)
{
    return D3DXLoadSurfaceFromSurface(target, nullptr, to, source, nullptr, from, filter, 0);
}

static IDirect3DSurface9 *flat(UINT side, D3DFORMAT format, D3DCOLOR colour)
{
    return filtered(surface_with(1, 1, D3DFMT_A8R8G8B8, &colour), side, side, format, D3DX_FILTER_POINT);
}

static void each_filter_has_its_weights(void **state)
{
    IDirect3DSurface9 *two = greys(2, 1, "\x00\xa0"), *four = greys(4, 1, "\x00\x10\x20\xa0");
    assert_row(two, D3DX_FILTER_NONE, 0, 160, 0, 0);
    assert_row(two, D3DX_FILTER_POINT, 0, 0, 160, 160);
    assert_row(two, D3DX_FILTER_LINEAR, 40, 40, 120, 120);
    assert_row(two, D3DX_FILTER_LINEAR | D3DX_FILTER_MIRROR_U, 0, 40, 120, 160);
    assert_row(two, D3DX_FILTER_LINEAR | D3DX_FILTER_MIRROR_V, 40, 40, 120, 120);
    assert_row(four, D3DX_FILTER_NONE, 0, 16);
    assert_row(four, D3DX_FILTER_POINT, 0, 32);
    assert_row(four, D3DX_FILTER_BOX, 8, 96);
    /* Halving, the triangle's weights are 1, 7, 7 and 1 sixteenths. */
    assert_row(four, D3DX_FILTER_TRIANGLE, 19, 85);
    assert_row(four, D3DX_FILTER_TRIANGLE | D3DX_FILTER_MIRROR, 9, 95);
    assert_row(four, D3DX_FILTER_BOX, 52);
}

static void a_flat_colour_survives_any_resize(void **state)
{
    for (int round = 0; round < 40; round++) {
        D3DCOLOR colour = next_random();
        UINT side = next_random() % 70 + 1;
        DWORD filter = (D3DX_FILTER_POINT + round % 4) |
                       (next_random() & (D3DX_FILTER_MIRROR | D3DX_FILTER_DITHER | D3DX_FILTER_DITHER_DIFFUSION));
        const Built *bytes = bytes_of(
            filtered(flat(next_random() % 300 + 1, D3DFMT_A8R8G8B8, colour), side, side, D3DFMT_A8R8G8B8, filter));
        for (size_t at = 0; at < bytes->size; at += sizeof colour)
            assert_memory_equal(bytes->data + at, &colour, sizeof colour);
    }
}

/* The short routes for bytes must agree with the general one, which a float target takes. */
static void every_route_gives_the_filters_result(void **state)
{
    static const D3DFORMAT formats[] = {D3DFMT_A8R8G8B8, D3DFMT_X8R8G8B8, D3DFMT_A8B8G8R8,
                                        D3DFMT_L8,       D3DFMT_A8L8,     D3DFMT_R8G8B8};
    for (size_t round = 0; round < 96; round++) {
        D3DFORMAT format = formats[round % COUNT_OF(formats)];
        UINT width = next_random() % 300 + 1, height = next_random() % 24 + 1;
        bool halves = round / 24 % 2;
        DWORD filter = (D3DX_FILTER_POINT + round / 6 % 4) | (next_random() & D3DX_FILTER_MIRROR);
        IDirect3DSurface9 *source = surface_with(halves ? 2 * width : next_random() % 600 + 1,
                                                 halves ? 2 * height : next_random() % 40 + 1, format, nullptr);
        const Built *direct = bytes_of(filtered(source, width, height, format, filter));
        const Built *general = bytes_of(filtered(filtered(source, width, height, D3DFMT_A32B32G32R32F, filter), width,
                                                 height, format, D3DX_FILTER_NONE));
        for (size_t i = 0; i < direct->size; i++) {
            if (format != D3DFMT_X8R8G8B8 || i % 4 != 3)
                assert_in_range(direct->data[i] - general->data[i] + 1, 0, 2);
        }
        canvas_open(D3DCREATE_HARDWARE_VERTEXPROCESSING);
    }
}

static void srgb_blends_light(void **state)
{
    IDirect3DSurface9 *pair = greys(2, 1, "\x00\xff"), *middle = greys(1, 1, "\x80");
    assert_row(pair, D3DX_FILTER_BOX, 128);
    assert_row(pair, D3DX_FILTER_BOX | D3DX_FILTER_SRGB, 186);
    assert_row(middle, D3DX_FILTER_NONE | D3DX_FILTER_SRGB_IN, 56);
    assert_row(middle, D3DX_FILTER_NONE | D3DX_FILTER_SRGB_OUT, 186);
}

static void dithering_keeps_the_mean(void **state)
{
    static const DWORD dithers[] = {0, D3DX_FILTER_DITHER, D3DX_FILTER_DITHER_DIFFUSION};
    for (size_t i = 0; i < COUNT_OF(dithers); i++) {
        const Built *bytes = bytes_of(
            filtered(flat(32, D3DFMT_A8R8G8B8, 0xff000026), 32, 32, D3DFMT_A4R4G4B4, D3DX_FILTER_NONE | dithers[i]));
        int sum = 0;
        for (size_t at = 0; at < bytes->size; at += 2)
            sum += bytes->data[at] % 16 * 17;
        assert_int_equal((sum + 512) / 1024, dithers[i] ? 0x26 : 0x22);
    }
}

static void conversion_follows_d3dx(void **state)
{
    assert_colours(surface_with(1, 1, D3DFMT_G16R16, (uint16_t[]){0x8080, 0}), 0xff8000ff);
    assert_colours(surface_with(2, 1, D3DFMT_V8U8, (int8_t[]){-127, 127, 0, -128}), 0xff00ffff, 0xff8000ff);
    assert_colours(surface_with(1, 1, D3DFMT_A32B32G32R32F, (float[]){-1, 9, NAN, 0.5F}), 0x8000ffff);
    assert_row(flat(1, D3DFMT_A8R8G8B8, GREEN), D3DX_FILTER_NONE, 182);

    /* Read as DXT3, a DXT2 block shows what it stores. */
    IDirect3DSurface9 *premultiplied = flat(4, D3DFMT_DXT2, 0x88ff0000);
    assert_true(
        colours_match(colour_at(surface_with(4, 4, D3DFMT_DXT3, bytes_of(premultiplied)->data), 0, 0), 0x88880000, 2));
    assert_true(colours_match(colour_at(premultiplied, 0, 0), 0x88ff0000, 3));
}

static void palettes_serve_both_sides(void **state)
{
    PALETTEENTRY from[256] = {{255, 0, 0, 255}, {0, 255, 0, 128}},
                 to[256] = {[5] = {250, 0, 0, 255}, [9] = {0, 250, 0, 120}};
    IDirect3DSurface9 *source = surface_with(2, 1, D3DFMT_P8, "\1\0"),
                      *indices = surface_with(2, 1, D3DFMT_P8, nullptr);
    IDirect3DSurface9 *colours = surface_with(2, 1, D3DFMT_A8R8G8B8, nullptr);
    assert_ok(D3DXLoadSurfaceFromSurface(colours, nullptr, nullptr, source, from, nullptr, D3DX_DEFAULT, RED));
    assert_colours(colours, 0x8000ff00, 0);
    assert_ok(D3DXLoadSurfaceFromSurface(indices, to, nullptr, source, from, nullptr, D3DX_DEFAULT, 0));
    assert_memory_equal(bytes_of(indices)->data, "\x09\x05", 2);
    assert_memory_equal(bytes_of(filtered(source, 4, 1, D3DFMT_P8, D3DX_DEFAULT))->data, "\1\1\0\0", 4);
    assert_refused(copy_rect(indices, nullptr, colours, nullptr, D3DX_DEFAULT), "palette is NULL");
}

static void a_rectangle_leaves_the_rest_alone(void **state)
{
    IDirect3DSurface9 *targets[] = {
        make_plain(12, 12, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT),
        make_plain(12, 12, D3DFMT_DXT1, D3DPOOL_SCRATCH),
        level_of(make_texture(12, 12, 1, 0, D3DFMT_R5G6B5, D3DPOOL_MANAGED), 0),
        level_of(make_texture(24, 24, 2, 0, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT), 1),
        canvas_target(12, D3DFMT_X8R8G8B8, D3DMULTISAMPLE_NONE),
        canvas_target(12, D3DFMT_A8R8G8B8, D3DMULTISAMPLE_4_SAMPLES),
    };
    IDirect3DSurface9 *source = surface_with(2, 1, D3DFMT_A8R8G8B8, COLOURS(RED, BLUE));
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        assert_ok(copy_rect(targets[i], nullptr, source, &(RECT){0, 0, 1, 1}, D3DX_FILTER_LINEAR));
        assert_ok(copy_rect(targets[i], &(RECT){5, 3, 10, 6}, source, &(RECT){1, 0, 2, 1}, D3DX_DEFAULT));
        for (int at = 0; at < 12 * 12; at++) {
            int x = at % 12, y = at / 12;
            assert_int_equal(colour_at(targets[i], x, y), x >= 5 && x < 10 && y >= 3 && y < 6 ? BLUE : RED);
        }
    }
}

static void a_surface_can_be_its_own_source(void **state)
{
    IDirect3DSurface9 *surface = greys(4, 1, "abcd");
    assert_ok(copy_rect(surface, &(RECT){1, 0, 4, 1}, surface, &(RECT){0, 0, 3, 1}, D3DX_DEFAULT));
    assert_memory_equal(bytes_of(surface)->data, "aabc", 4);
}

static void memory_may_run_upwards(void **state)
{
    IDirect3DSurface9 *target = greys(1, 2, "..");
    assert_ok(D3DXLoadSurfaceFromMemory(target, nullptr, nullptr, &"abcd"[2], D3DFMT_L8, -2U, nullptr,
                                        &(RECT){1, 0, 2, 2}, D3DX_DEFAULT, 0));
    assert_memory_equal(bytes_of(target)->data, "db", 2);
}

static void a_lower_level_reaches_the_sampler(void **state)
{
    static const D3DPOOL pools[] = {D3DPOOL_MANAGED, D3DPOOL_DEFAULT};
    for (size_t i = 0; i < COUNT_OF(pools); i++) {
        IDirect3DTexture9 *texture = make_texture(8, 8, 0, 0, D3DFMT_DXT1, pools[i]);
        SET_SAMPLER(0, MIPFILTER, D3DTEXF_POINT);
        SET_SAMPLER(0, MAXMIPLEVEL, 2);
        draw_texture(texture);
        assert_pixel(5, 5, BLACK);
        assert_ok(copy_rect(level_of(texture, 2), nullptr, flat(1, D3DFMT_A8R8G8B8, GREEN), nullptr, D3DX_DEFAULT));
        draw_texture(texture);
        assert_pixel(5, 5, GREEN);
    }
}

static void filter_texture_makes_the_levels_below(void **state)
{
    static const D3DPOOL pools[] = {D3DPOOL_MANAGED, D3DPOOL_DEFAULT};
    for (size_t i = 0; i < COUNT_OF(pools); i++) {
        IDirect3DTexture9 *texture = make_texture(8, 2, 0, 0, D3DFMT_A8R8G8B8, pools[i]);
        assert_ok(copy_rect(level_of(texture, 1), nullptr, greys(4, 1, "\x00\x10\x20\xa0"), nullptr, D3DX_FILTER_NONE));
        assert_ok(D3DXFilterTexture(BASE(texture), nullptr, 1, D3DX_DEFAULT));
        assert_int_equal(colour_at(level_of(texture, 0), 7, 0), 0);
        assert_colours(level_of(texture, 2), 0xff080808, 0xff606060);
        assert_colours(level_of(texture, 3), 0xff343434);
        assert_refused(D3DXFilterTexture(BASE(texture), nullptr, 4, D3DX_DEFAULT), "SrcLevel is 4");
    }
}

static IDirect3DVolume9 *volume_of(IDirect3DVolumeTexture9 *texture, UINT level)
{
    IDirect3DVolume9 *volume;
    CALL(texture, GetVolumeLevel, level, &volume);
    return canvas_keep(volume);
}

static void volumes_are_filtered_in_depth(void **state)
{
    IDirect3DVolumeTexture9 *texture;
    assert_ok(D3DXCreateVolumeTexture(canvas, 1, 1, 8, 0, 0, D3DFMT_L8, D3DPOOL_MANAGED, &texture));
    IDirect3DVolume9 *top = volume_of(canvas_keep(texture), 0);
    assert_ok(D3DXLoadVolumeFromMemory(top, nullptr, &(D3DBOX){0, 0, 1, 1, 4, 8}, "..\x00\xa0", D3DFMT_L8, 1, 1,
                                       nullptr, &(D3DBOX){0, 0, 1, 1, 2, 4}, D3DX_FILTER_LINEAR | D3DX_FILTER_MIRROR_W,
                                       0));
    assert_ok(D3DXLoadVolumeFromVolume(top, nullptr, &(D3DBOX){0, 0, 1, 1, 0, 2}, top, nullptr,
                                       &(D3DBOX){0, 0, 1, 1, 7, 8}, D3DX_DEFAULT, 0));
    assert_ok(D3DXFilterTexture(BASE(texture), nullptr, 0, D3DX_DEFAULT));
    static const uint8_t chain[] = {160, 160, 0, 0, 0, 40, 120, 160, 160, 0, 20, 140, 80, 80, 80};
    Built file = saved_texture(texture);
    assert_memory_equal(file.data + DDS_PIXELS, chain, sizeof chain);

    ID3DXBuffer *slices;
    assert_ok(D3DXLoadVolumeFromFileInMemory(volume_of(texture, 2), nullptr, nullptr, file.data, file.size,
                                             &(D3DBOX){0, 0, 1, 1, 5, 7}, D3DX_DEFAULT, 0, nullptr));
    assert_ok(D3DXSaveVolumeToFileInMemory(&slices, D3DXIFF_DDS, volume_of(texture, 2), nullptr, nullptr));
    assert_memory_equal(take_buffer(slices).data + DDS_PIXELS, chain + 5, 2);
}

static void bad_arguments_are_named(void **state)
{
    IDirect3DSurface9 *surface = flat(4, D3DFMT_A8R8G8B8, RED), *other = flat(4, D3DFMT_A8R8G8B8, BLUE);
    IDirect3DSurface9 *hidden = level_of(make_texture(8, 8, 1, 0, D3DFMT_DXT1, D3DPOOL_DEFAULT), 0);
    assert_refused(copy_rect(nullptr, nullptr, other, nullptr, D3DX_DEFAULT), "surface is NULL");
    assert_refused(copy_rect(surface, &(RECT){0, 0, 5, 4}, other, nullptr, D3DX_DEFAULT), "from 0 to 5 in x");
    assert_refused(copy_rect(surface, nullptr, other, &(RECT){0, 3, 4, 2}, D3DX_DEFAULT), "from 3 to 2 in y");
    assert_refused(copy_rect(surface, nullptr, other, nullptr, 0), "Filter is 0");
    assert_rejected(copy_rect(surface, nullptr, other, &(RECT){}, D3DX_DEFAULT), E_FAIL, "empty");
    assert_refused(copy_rect(surface, nullptr, hidden, nullptr, D3DX_DEFAULT), "only if it is dynamic");
    assert_refused(copy_rect(hidden, &(RECT){1, 1, 4, 4}, other, nullptr, D3DX_DEFAULT), "cuts through blocks");
    assert_refused(
        D3DXLoadSurfaceFromMemory(surface, nullptr, nullptr, "", D3DFMT_L8, 1, nullptr, nullptr, D3DX_DEFAULT, 0),
        "rectangle or box is NULL");
    assert_rejected(D3DXLoadSurfaceFromMemory(surface, nullptr, nullptr, "", D3DFMT_UNKNOWN, 1, nullptr,
                                              &(RECT){0, 0, 1, 1}, D3DX_DEFAULT, 0),
                    E_FAIL, "source format");
    assert_int_equal(colour_at(surface, 3, 3), RED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(each_filter_has_its_weights),
        CANVAS_TEST(a_flat_colour_survives_any_resize),
        CANVAS_TEST(every_route_gives_the_filters_result),
        CANVAS_TEST(srgb_blends_light),
        CANVAS_TEST(dithering_keeps_the_mean),
        CANVAS_TEST(conversion_follows_d3dx),
        CANVAS_TEST(palettes_serve_both_sides),
        CANVAS_TEST(a_rectangle_leaves_the_rest_alone),
        CANVAS_TEST(a_surface_can_be_its_own_source),
        CANVAS_TEST(memory_may_run_upwards),
        CANVAS_TEST(a_lower_level_reaches_the_sampler),
        CANVAS_TEST(filter_texture_makes_the_levels_below),
        CANVAS_TEST(volumes_are_filtered_in_depth),
        CANVAS_TEST(bad_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
