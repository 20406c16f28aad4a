/* stb is built as a program would build it, with the same compiler and optimisation as soft9. */
#include "tests/bench/textures/peer.h"

#include "raster/base/macros.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_DXT_IMPLEMENTATION
#define STBIR_ASSERT(condition) ((void)0)
#include <stb/stb_dxt.h>
#include <stb/stb_image.h>
#include <stb/stb_image_resize.h>
#include <stb/stb_image_write.h>

enum { JPEG_QUALITY = 90 };

Picture picture_allocate(int width, int height)
{
    Picture picture = {malloc((size_t)width * height * 4), width, height};
    if (!picture.pixels)
        err(1, "a picture of %d x %d", width, height);
    return picture;
}

static int lattice(int x, int y, int seed)
{
    uint32_t mixed = (x * 0x9e3779b1U) ^ (y * 0x85ebca6bU) ^ (seed * 0xc2b2ae35U);
    return (int)((mixed ^ mixed >> 15) * 0x2c1b3c6dU >> 24);
}

/* Random values every 2^scale pixels, blended between. */
static int noise(int x, int y, int scale, int seed)
{
    int side = 1 << scale, across = x % side, down = y % side, sum = 0;
    for (int corner = 0; corner < 4; corner++)
        sum += lattice(x / side + corner % 2, y / side + corner / 2, seed) * (corner % 2 ? across : side - across) *
               (corner / 2 ? down : side - down);
    return sum >> 2 * scale;
}

Picture picture_paint(int width, int height, bool with_alpha)
{
    Picture picture = picture_allocate(width, height);
    uint8_t *pixel = picture.pixels;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++, pixel += 4) {
            int patch = noise(x, y, 6, 1) / 48,
                light = noise(x, y, 5, 2) / 3 + noise(x, y, 2, 3) / 8 + lattice(x, y, 4) / 64;
            for (int c = 0; c < 3; c++)
                pixel[c] = (uint8_t)(lattice(patch, c, 5) * 3 / 8 + light + noise(x, y, 4, 6 + c) / 8);
            pixel[3] = with_alpha ? (uint8_t)CLAMP(3 * noise(x, y, 4, 9) - 256, 0, 255) : 255;
        }
    }
    return picture;
}

void peer_save(const char *path, FileKind kind, const Picture *picture)
{
    int width = picture->width, height = picture->height;
    bool saved = kind == FILE_PNG    ? stbi_write_png(path, width, height, 4, picture->pixels, 0)
                 : kind == FILE_JPEG ? stbi_write_jpg(path, width, height, 4, picture->pixels, JPEG_QUALITY)
                                     : stbi_write_tga(path, width, height, 4, picture->pixels);
    if (!saved)
        err(1, "%s", path);
}

Picture peer_load(const char *path)
{
    Picture picture;
    picture.pixels = stbi_load(path, &picture.width, &picture.height, nullptr, 4);
    if (!picture.pixels)
        errx(1, "%s: %s", path, stbi_failure_reason());
    return picture;
}

static void resize(const Picture *target, const Picture *source, stbir_filter filter)
{
    stbir_resize_uint8_generic(source->pixels, source->width, source->height, 0, target->pixels, target->width,
                               target->height, 0, 4, STBIR_ALPHA_CHANNEL_NONE, 0, STBIR_EDGE_WRAP, filter,
                               STBIR_COLORSPACE_LINEAR, nullptr);
}

void peer_resize(const Picture *target, const Picture *source)
{
    resize(target, source, STBIR_FILTER_TRIANGLE);
}

void peer_make_levels(uint8_t *levels, Picture top)
{
    while (top.width > 1 || top.height > 1) {
        Picture below = {levels, MAX(top.width / 2, 1), MAX(top.height / 2, 1)};
        resize(&below, &top, STBIR_FILTER_BOX);
        levels += (size_t)below.width * below.height * 4;
        top = below;
    }
}

void peer_compress(uint8_t *blocks, const Picture *picture, bool dxt5)
{
    for (size_t y = 0; y < (size_t)picture->height; y += 4) {
        for (size_t x = 0; x < (size_t)picture->width; x += 4, blocks += dxt5 ? 16 : 8) {
            uint8_t texels[4][16];
            for (size_t row = 0; row < 4; row++)
                memcpy(texels[row], picture->pixels + ((y + row) * picture->width + x) * 4, sizeof texels[row]);
            stb_compress_dxt_block(blocks, (const uint8_t *)texels, dxt5, STB_DXT_NORMAL);
        }
    }
}
