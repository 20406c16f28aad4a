/* Small image files of the kinds that D3DX reads but does not write, built byte by byte. */
#pragma once

#include <d3dx9.h>

typedef struct Built {
    uint8_t data[1 << 15];
    UINT size;
} Built;

void put(Built *file, const void *bytes, size_t size);
#define PUT(file, Type, ...) put(file, (const Type[]){__VA_ARGS__}, sizeof((const Type[]){__VA_ARGS__}))
#define PUT_TEXT(file, text) put(file, text, sizeof(text) - 1)

/* Overwrites four bytes. */
void patch(Built *file, size_t at, uint32_t value);

/* Where fields lie in a DDS. */
enum { DDS_SIZE = 4, DDS_FLAGS = 8, DDS_HEIGHT = 12, DDS_WIDTH = 16, DDS_PITCH = 20, DDS_LEVELS = 28 };
enum {
    DDS_FORMAT_SIZE = 76,
    DDS_FORMAT_FLAGS = 80,
    DDS_FOUR_CC = 84,
    DDS_BITS = 88,
    DDS_MASKS = 92,
    DDS_CAPS = 108,
    DDS_PIXELS = 128
};

/* These are headers, to be followed by palettes and pixels. The DDS is A8R8G8B8, and the BMP's pixels follow `extra`
 * bytes of masks or palette. */
Built dds_header(uint32_t width, uint32_t height, uint32_t levels);
Built bmp_header(int32_t width, int32_t height, int bits, uint32_t compression, uint32_t extra);
Built tga_header(int type, int width, int height, int bits, int descriptor, int map_count, int map_bits);
Built png_header(uint32_t width, uint32_t height, int bits, int type, bool interlaced);

void png_chunk(Built *file, const char *type, const void *contents, size_t size);

/* Ends a PNG with these filtered rows, stored without compression in chunks of at most `chunk_size`. */
void png_finish(Built *file, const uint8_t *rows, size_t size, size_t chunk_size);

/* A progressive JPEG of 8 by 8 pixels, up to its first scan. Its codes are 0 and 10, for the sizes 0 and 1 of a block's
 * mean and for these two symbols of its other coefficients. */
Built jpeg_header(int components, uint8_t first_symbol, uint8_t second_symbol);
/* The header of a scan of the first components, over a range of coefficients. `bits` is its last byte. */
void jpeg_scan(Built *file, int components, uint8_t first, uint8_t last, uint8_t bits);
