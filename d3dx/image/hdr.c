/* Radiance pictures. A pixel is three 8-bit fractions and the exponent that they share. A row is flat, or holds the
 * runs of each of the four bytes in turn. */
#include "d3dx/image/codec.h"
#include "d3dx/image/words.h"
#include "d3dx/image/writers.h"
#include "raster/base/macros.h"

#include <math.h>
#include <stdio.h>

enum { PIXEL_BYTES = 4, EXPONENT = 3, EXPONENT_BIAS = 128 + 8, REPEATS = 128, NARROWEST_WITH_RUNS = 8 };

static const char bad_run[] = "a run goes past the end of its row";

static void skip_line_end(Reader *file)
{
    if (reader_u8(file) == '\r' && words_peek(file) == '\n')
        file->position++;
}

/* Lines of settings, an empty line, and then the sides, such as "-Y 480 +X 640". */
static const char *read_header(Image *image, Reader *file, bool *bottom_up, ImageDepth depth)
{
    for (size_t length = 1; length && !file->failed; skip_line_end(file)) {
        if (reader_starts_with(*file, "FORMAT=32-bit_rle_xyze"))
            return "its colours are XYZ, not RGB";
        size_t start = file->position;
        words_skip_line(file);
        length = file->position - start;
    }
    words_skip_space(file);
    *bottom_up = reader_starts_with(*file, "+Y");
    bool known = *bottom_up || reader_starts_with(*file, "-Y");
    reader_skip(file, 2);
    uint32_t height = words_number(file);
    words_skip_space(file);
    known &= reader_starts_with(*file, "+X");
    reader_skip(file, 2);
    uint32_t width = words_number(file);
    words_skip_line(file);
    skip_line_end(file);
    if (file->failed || !known)
        return "its header does not end in a line like \"-Y 480 +X 640\"";
    return image_describe(image, width, height, D3DFMT_A32B32G32R32F, depth);
}

static const char *read_runs(uint8_t *row, size_t width, Reader *file)
{
    for (int c = 0; c < PIXEL_BYTES; c++) {
        for (size_t x = 0, count; x < width; x += count) {
            uint8_t code = reader_u8(file);
            count = code > REPEATS ? code - REPEATS : code;
            const uint8_t *in = reader_take(file, code > REPEATS ? 1 : count);
            if (!in || count > width - x)
                return in ? bad_run : image_cut_short;
            for (size_t i = 0; i < count; i++)
                row[(x + i) * PIXEL_BYTES + c] = in[code > REPEATS ? 0 : i];
        }
    }
    return nullptr;
}

/* In the oldest files, the pixel (1, 1, 1, n) repeats the one before it; several in a row are the digits of a count. */
static const char *read_flat(uint8_t *row, size_t width, Reader *file)
{
    int shift = 0;
    for (size_t x = 0; x < width;) {
        const uint8_t *in = reader_take(file, PIXEL_BYTES);
        if (!in)
            return image_cut_short;
        bool repeats = x && in[0] == 1 && in[1] == 1 && in[2] == 1;
        size_t count = repeats ? (size_t)in[EXPONENT] << shift : 1;
        if (count > width - x)
            return bad_run;
        for (; count; count--, x++)
            memcpy(row + x * PIXEL_BYTES, repeats ? row + (x - 1) * PIXEL_BYTES : in, PIXEL_BYTES);
        shift = repeats ? MIN(shift + 8, 16) : 0;
    }
    return nullptr;
}

static const char *read_row(float *colours, size_t width, Reader *file)
{
    uint8_t *row = (uint8_t *)colours;
    Reader runs = *file;
    bool has_runs = width >= NARROWEST_WITH_RUNS && reader_u32_big(&runs) == (0x0202U << 16 | width);
    if (has_runs)
        *file = runs;
    READ(has_runs ? read_runs(row, width, file) : read_flat(row, width, file));

    /* Widened in place, from the far end. */
    for (size_t x = width; x--;) {
        uint8_t pixel[PIXEL_BYTES];
        memcpy(pixel, row + x * PIXEL_BYTES, PIXEL_BYTES);
        uint32_t bits = (uint32_t)MAX(pixel[EXPONENT] - EXPONENT_BIAS + 127, 0) << 23;
        float scale;
        memcpy(&scale, &bits, sizeof scale);
        for (int c = 0; c < CHANNEL_COUNT; c++)
            colours[x * CHANNEL_COUNT + c] = c == CHANNEL_ALPHA ? 1 : (float)pixel[c] * scale;
    }
    return nullptr;
}

bool hdr_recognise(Reader file)
{
    return reader_starts_with(words_without_byte_order_mark(file), "#?");
}

const char *hdr_read(Image *image, Reader file, ImageDepth depth)
{
    bool bottom_up;
    READ(read_header(image, &file, &bottom_up, depth));
    if (depth == IMAGE_HEADER_ONLY)
        return nullptr;
    if ((uint64_t)DIVIDE_UP(image->info.Width, 256) * PIXEL_BYTES * image->info.Height > reader_left(&file))
        return image_cut_short;
    READ(image_allocate(image, FORMAT_A32B32G32R32F));
    for (int y = 0; y < image->top.height; y++)
        READ(read_row((float *)image_row(image, y), image->info.Width, &file));
    if (bottom_up)
        image_flip(image);
    return nullptr;
}

/* The brightest channel's fraction is at least 128, so no pixel looks like the mark of a run. */
static void encode_pixel(uint8_t pixel[PIXEL_BYTES], const float *colour)
{
    static const float DARKEST = 0x1p-110F, BRIGHTEST = 0x1.fep126F;
    float held[3], peak = 0;
    for (int c = 0; c < 3; c++) {
        held[c] = colour[c] > DARKEST ? MIN(colour[c], BRIGHTEST) : 0;
        peak = MAX(peak, held[c]);
    }
    int exponent;
    if (frexpf(peak, &exponent) * 256 >= 255.5F)
        exponent++;
    float halves = ldexpf(512, -exponent);
    for (int c = 0; c < 3; c++)
        pixel[c] = (uint8_t)(((int)(held[c] * halves) + 1) / 2);
    pixel[EXPONENT] = peak ? (uint8_t)(exponent + 128) : 0;
}

void hdr_write(Bytes *out, const PixelMap *pixels)
{
    char text[96];
    bytes_append(out, text,
                 snprintf(text, sizeof text, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n", pixels->height,
                          pixels->width));
    for (int y = 0; y < pixels->height; y++) {
        uint8_t *row = bytes_extend(out, (size_t)pixels->width * PIXEL_BYTES);
        const float *colours = (const float *)format_address(pixels, 0, y);
        for (int x = 0; row && x < pixels->width; x++)
            encode_pixel(row + x * PIXEL_BYTES, colours + x * CHANNEL_COUNT);
    }
}
