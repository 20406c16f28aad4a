#include "tests/api/texture/files.h"

#include "raster/base/macros.h"

#include <assert.h>

void put(Built *file, const void *bytes, size_t size)
{
    assert(size <= sizeof file->data - file->size);
    memcpy(file->data + file->size, bytes, size);
    file->size += (UINT)size;
}

void patch(Built *file, size_t at, uint32_t value)
{
    memcpy(file->data + at, &value, sizeof value);
}

Built dds_header(uint32_t width, uint32_t height, uint32_t levels)
{
    Built file = {};
    PUT_TEXT(&file, "DDS ");
    PUT(&file, uint32_t, 124, 0x1007, height, width, 0, 0, levels);
    file.size = DDS_FORMAT_SIZE;
    PUT(&file, uint32_t, 32, 0x41, 0, 32, 0xff0000, 0xff00, 0xff, 0xff000000, 0x1000, 0, 0, 0, 0);
    return file;
}

Built bmp_header(int32_t width, int32_t height, int bits, uint32_t compression, uint32_t extra)
{
    Built file = {};
    PUT_TEXT(&file, "BM");
    PUT(&file, uint32_t, 0, 0, 54 + extra, 40, width, height, 1 | bits << 16, compression, 0, 0, 0, 0, 0);
    return file;
}

Built tga_header(int type, int width, int height, int bits, int descriptor, int map_count, int map_bits)
{
    Built file = {};
    PUT(&file, uint8_t, 0, map_count > 0, type, 0, 0, map_count, map_count >> 8, map_bits);
    PUT(&file, uint16_t, 0, 0, width, height, bits | descriptor << 8);
    return file;
}

Built png_header(uint32_t width, uint32_t height, int bits, int type, bool interlaced)
{
    Built file = {}, fields = {};
    PUT_TEXT(&file, "\x89PNG\r\n\x1a\n");
    PUT(&fields, uint32_t, __builtin_bswap32(width), __builtin_bswap32(height));
    PUT(&fields, uint8_t, bits, type, 0, 0, interlaced);
    png_chunk(&file, "IHDR", fields.data, fields.size);
    return file;
}

void png_chunk(Built *file, const char *type, const void *contents, size_t size)
{
    PUT(file, uint32_t, __builtin_bswap32((uint32_t)size));
    size_t start = file->size;
    put(file, type, 4);
    put(file, contents, size);
    uint32_t crc = UINT32_MAX;
    for (size_t bit = 8 * start; bit < 8 * (size_t)file->size; bit++)
        crc = crc >> 1 ^ ((crc ^ file->data[bit / 8] >> bit % 8) & 1 ? 0xedb88320 : 0);
    PUT(file, uint32_t, __builtin_bswap32(~crc));
}

void png_finish(Built *file, const uint8_t *rows, size_t size, size_t chunk_size)
{
    enum { ADLER_MODULUS = 65521 };
    uint32_t sum = 1, sum_of_sums = 0;
    for (size_t i = 0; i < size; i++) {
        sum = (sum + rows[i]) % ADLER_MODULUS;
        sum_of_sums = (sum_of_sums + sum) % ADLER_MODULUS;
    }
    Built stream = {};
    PUT(&stream, uint8_t, 0x78, 0x01, 1);
    PUT(&stream, uint16_t, size, ~size);
    put(&stream, rows, size);
    PUT(&stream, uint32_t, __builtin_bswap32(sum_of_sums << 16 | sum));
    for (size_t at = 0; at < stream.size; at += chunk_size)
        png_chunk(file, "IDAT", stream.data + at, MIN(chunk_size, stream.size - at));
    png_chunk(file, "IEND", "", 0);
}

Built jpeg_header(int components, uint8_t first_symbol, uint8_t second_symbol)
{
    Built file = {};
    PUT(&file, uint8_t, 0xff, 0xd8, 0xff, 0xdb, 0, 67, 0);
    put(&file, memset((uint8_t[64]){}, 1, 64), 64);
    PUT(&file, uint8_t, 0xff, 0xc2, 0, 8 + 3 * components, 8, 0, 8, 0, 8, components);
    for (int i = 1; i <= components; i++)
        PUT(&file, uint8_t, i, 0x11, 0);
    PUT(&file, uint8_t, 0xff, 0xc4, 0, 21, 0x00, 1, 1, [21] = 0, 1);
    PUT(&file, uint8_t, 0xff, 0xc4, 0, 21, 0x10, 1, 1, [21] = first_symbol, second_symbol);
    return file;
}

void jpeg_scan(Built *file, int components, uint8_t first, uint8_t last, uint8_t bits)
{
    PUT(file, uint8_t, 0xff, 0xda, 0, 6 + 2 * components, components);
    for (int i = 1; i <= components; i++)
        PUT(file, uint8_t, i, 0);
    PUT(file, uint8_t, first, last, bits);
}
