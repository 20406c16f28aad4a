/* Each row is stored as its difference from the row above or from the pixels to its left, whichever is smaller, and
 * goes straight into zlib. */
#include "raster/format/png_write.h"

#include <zlib.h>

enum { COLOUR = 2, COLOUR_AND_ALPHA = 6, FROM_LEFT = 1, FROM_ABOVE = 2, CHUNK_SIZE = 1 << 16, EFFORT = 3 };

typedef struct Encoder {
    const PixelMap *pixels;
    PixelFormat working;
    size_t pixel_bytes, row_bytes;
    uint8_t *row, *above; /* each after a pixel of zeros */
    uint8_t *filtered[2], *chunk;
    z_stream stream;
} Encoder;

static void append_big(Bytes *out, uint32_t value)
{
    value = __builtin_bswap32(value);
    bytes_append(out, &value, sizeof value);
}

static void append_chunk(Bytes *out, const char type[4], const void *data, size_t size)
{
    append_big(out, (uint32_t)size);
    bytes_append(out, type, 4);
    bytes_append(out, data, size);
    append_big(out, (uint32_t)crc32(crc32(0, (const Bytef *)type, 4), data, (uInt)size));
}

/* Red first, and the high byte first. */
static void fetch_row(const Encoder *encoder, int y)
{
    uint8_t *row = encoder->row;
    size_t width = encoder->pixels->width;
    PixelMap target = {encoder->working, row, .width = (int)width, .height = 1};
    format_convert(&target, 0, 0, encoder->pixels, (PixelRect){0, y, (int)width, 1});
    for (size_t x = 0; encoder->pixel_bytes == 3 && x < width; x++)
        memmove(row + 3 * x, row + 4 * x, 4);
    for (size_t i = 0; encoder->pixel_bytes == 8 && i < 4 * width; i++)
        ((uint16_t *)row)[i] = __builtin_bswap16(((uint16_t *)row)[i]);
}

/* Returns how large the differences are. */
static uint32_t subtract(uint8_t *restrict out, const uint8_t *row, const uint8_t *prediction, size_t size)
{
    uint32_t total = 0;
    for (size_t i = 0; i < size; i++) {
        out[i] = (uint8_t)(row[i] - prediction[i]);
        total += abs((int8_t)out[i]);
    }
    return total;
}

static void compress_row(Bytes *out, Encoder *encoder, uint8_t *row, bool last)
{
    z_stream *stream = &encoder->stream;
    stream->next_in = row;
    stream->avail_in = (uInt)encoder->row_bytes + 1;
    for (bool more = true; more;) {
        bool ended = deflate(stream, last ? Z_FINISH : Z_NO_FLUSH) == Z_STREAM_END;
        more = last ? !ended : stream->avail_in != 0;
        if (ended || !stream->avail_out) {
            append_chunk(out, "IDAT", encoder->chunk, CHUNK_SIZE - stream->avail_out);
            stream->next_out = encoder->chunk;
            stream->avail_out = CHUNK_SIZE;
        }
    }
}

static void write_rows(Bytes *out, Encoder *encoder)
{
    encoder->filtered[0][0] = FROM_LEFT;
    encoder->filtered[1][0] = FROM_ABOVE;
    encoder->stream.next_out = encoder->chunk;
    encoder->stream.avail_out = CHUNK_SIZE;
    for (int y = 0; y < encoder->pixels->height; y++) {
        fetch_row(encoder, y);
        uint8_t *row = encoder->row;
        uint32_t from_left = subtract(encoder->filtered[0] + 1, row, row - encoder->pixel_bytes, encoder->row_bytes);
        uint32_t from_above = subtract(encoder->filtered[1] + 1, row, encoder->above, encoder->row_bytes);
        compress_row(out, encoder, encoder->filtered[from_above < from_left], y + 1 == encoder->pixels->height);
        encoder->row = encoder->above;
        encoder->above = row;
    }
}

void png_write(Bytes *out, const PixelMap *pixels)
{
    const FormatInfo *info = format_info(pixels->format);
    bool deep = !(info->flags & FORMAT_FITS_ARGB8), alpha = deep || format_may_be_clear(info);
    Encoder encoder = {pixels, deep ? FORMAT_A16B16G16R16 : FORMAT_A8B8G8R8, deep ? 8 : alpha ? 4 : 3};
    encoder.row_bytes = encoder.pixel_bytes * pixels->width;

    size_t room = 8 * ((size_t)pixels->width + 1);
    uint8_t *memory = calloc(4 * room + CHUNK_SIZE, 1);
    out->failed = out->failed || !memory || deflateInit(&encoder.stream, EFFORT) != Z_OK;
    if (!out->failed) {
        encoder.row = memory + 8;
        encoder.above = encoder.row + room;
        encoder.filtered[0] = memory + 2 * room;
        encoder.filtered[1] = memory + 3 * room;
        encoder.chunk = memory + 4 * room;

        uint32_t sides[2] = {__builtin_bswap32(pixels->width), __builtin_bswap32(pixels->height)};
        uint8_t header[13] = {[8] = deep ? 16 : 8, alpha ? COLOUR_AND_ALPHA : COLOUR};
        bytes_append(out, "\x89PNG\r\n\x1a\n", 8);
        append_chunk(out, "IHDR", memcpy(header, sides, sizeof sides), sizeof header);
        write_rows(out, &encoder);
        append_chunk(out, "IEND", "", 0);
    }
    deflateEnd(&encoder.stream);
    free(memory);
}
