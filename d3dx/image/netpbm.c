/* Portable pixmaps (PPM, and the grey PGM), as text or bytes; and portable float maps (PFM). */
#include "d3dx/image/codec.h"
#include "d3dx/image/words.h"
#include "d3dx/image/writers.h"
#include "raster/base/macros.h"

#include <stdio.h>

static const char bad_header[] = "its header is not a type, a width, a height and a range";

/* The letter or digit after the P, or 0. */
static uint8_t read_type(Reader *file)
{
    *file = words_without_byte_order_mark(*file);
    bool marked = reader_u8(file) == 'P';
    uint8_t type = reader_u8(file);
    return marked && (words_is_space(words_peek(file)) || words_peek(file) == '#') ? type : 0;
}

static const char *read_sides(Image *image, Reader *file, D3DFORMAT format, ImageDepth depth)
{
    uint32_t width = words_number(file), height = words_number(file);
    return file->failed ? bad_header : image_describe(image, width, height, format, depth);
}

/* One space ends the header, or CR LF where the file has a byte to spare for it. */
static const uint8_t *take_samples(Reader *file, uint64_t size)
{
    if (reader_u8(file) == '\r' && words_peek(file) == '\n' && reader_left(file) > size)
        file->position++;
    return reader_take(file, size);
}

static void write_header(Bytes *out, const char *type, const PixelMap *pixels, const char *range)
{
    char text[64];
    bytes_append(out, text, snprintf(text, sizeof text, "%s\n%d %d\n%s\n", type, pixels->width, pixels->height, range));
}

/* Appends the first three of each pixel's four channels. */
static inline void write_colours(Bytes *out, const PixelMap *pixels, int y, size_t channel_size)
{
    uint8_t *to = bytes_extend(out, 3 * channel_size * pixels->width);
    const uint8_t *from = format_address(pixels, 0, y);
    for (size_t x = 0; to && x < (size_t)pixels->width; x++)
        memcpy(to + 3 * x * channel_size, from + 4 * x * channel_size, 3 * channel_size);
}

/* ---- PPM ---- */

bool ppm_recognise(Reader file)
{
    uint8_t type = read_type(&file);
    return type == '2' || type == '3' || type == '5' || type == '6';
}

const char *ppm_read(Image *image, Reader file, ImageDepth depth)
{
    uint8_t type = read_type(&file);
    bool is_text = type <= '3', is_grey = type == '2' || type == '5';
    READ(read_sides(image, &file, is_grey ? D3DFMT_L8 : D3DFMT_X8R8G8B8, depth));
    uint32_t largest = words_number(&file);
    if (!largest || largest > UINT16_MAX)
        return "its largest value is not from 1 to 65535";
    if (depth == IMAGE_HEADER_ONLY)
        return nullptr;

    size_t count = (size_t)image->info.Width * image->info.Height * (is_grey ? 1 : 3);
    const uint8_t *in = is_text ? nullptr : take_samples(&file, (uint64_t)count * (largest > 255 ? 2 : 1));
    if (is_text ? 2 * (uint64_t)count > reader_left(&file) : !in)
        return image_cut_short;
    PixelFormat format = is_grey ? FORMAT_L8 : FORMAT_B8G8R8;
    if (in && largest == 255) {
        image->top = map_packed(format, in, (int)image->info.Width, (int)image->info.Height, 1);
        return nullptr;
    }
    READ(image_allocate(image, format));
    uint8_t *out = image->decoded;
    for (size_t i = 0; i < count; i++) {
        uint32_t value = is_text ? words_number(&file) : largest > 255 ? in[2 * i] * 256U + in[2 * i + 1] : in[i];
        out[i] = (uint8_t)((MIN(value, largest) * 255 + largest / 2) / largest);
    }
    return file.failed ? "it holds too few numbers, or something that is no number" : nullptr;
}

void ppm_write(Bytes *out, const PixelMap *pixels)
{
    write_header(out, "P6", pixels, "255");
    for (int y = 0; y < pixels->height; y++)
        write_colours(out, pixels, y, 1);
}

/* ---- PFM ---- */

bool pfm_recognise(Reader file)
{
    uint8_t type = read_type(&file);
    return type == 'F' || type == 'f';
}

/* Only the sign of the scale counts: it gives the byte order. Rows run from the bottom up. */
const char *pfm_read(Image *image, Reader file, ImageDepth depth)
{
    size_t channels = read_type(&file) == 'F' ? 3 : 1;
    READ(read_sides(image, &file, D3DFMT_A32B32G32R32F, depth));
    words_skip_space(&file);
    bool big_endian = words_peek(&file) != '-';
    while (reader_left(&file) && !words_is_space(words_peek(&file)))
        file.position++;
    if (!reader_left(&file))
        return bad_header;
    if (depth == IMAGE_HEADER_ONLY)
        return nullptr;

    size_t count = (size_t)image->info.Width * image->info.Height;
    const uint8_t *in = take_samples(&file, (uint64_t)count * channels * sizeof(float));
    if (!in)
        return image_cut_short;
    READ(image_allocate(image, FORMAT_A32B32G32R32F));
    float *out = image->decoded;
    for (size_t i = 0; i < count; i++, in += channels * sizeof(float), out += CHANNEL_COUNT) {
        for (size_t c = 0; c < CHANNEL_ALPHA; c++) {
            uint32_t bits;
            memcpy(&bits, in + (channels == 1 ? 0 : c) * sizeof bits, sizeof bits);
            bits = big_endian ? __builtin_bswap32(bits) : bits;
            memcpy(&out[c], &bits, sizeof bits);
        }
        out[CHANNEL_ALPHA] = 1;
    }
    image_flip(image);
    return nullptr;
}

void pfm_write(Bytes *out, const PixelMap *pixels)
{
    write_header(out, "PF", pixels, "-1.0");
    for (int y = pixels->height - 1; y >= 0; y--)
        write_colours(out, pixels, y, sizeof(float));
}
