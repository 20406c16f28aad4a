/* An image file, read into pixels that the format table describes. Nothing here knows of devices. */
#pragma once

#include "d3dx/common/file.h"
#include "d3dx/image/transfer.h"

enum { IMAGE_MAX_SIDE = 16384, IMAGE_MAX_DECODED_BYTES = 1 << 30, PALETTE_SIZE = 256 };

typedef struct Image {
    D3DXIMAGE_INFO info;
    PixelMap top; /* the first face's first level, in whatever format was cheapest; it may point into the file */
    uint32_t palette[PALETTE_SIZE];
    size_t face_bytes; /* of a DDS */
    void *decoded;
    File file;
} Image;

typedef enum ImageDepth { IMAGE_HEADER_ONLY, IMAGE_WITH_PIXELS } ImageDepth;

/* On failure it logs the file and the cause under the name of `call`, and leaves nothing to close. */
HRESULT image_open(Image *image, FileSource source, ImageDepth depth, const char *call);

/* Frees the pixels and the file, but leaves the info. Safe on a zeroed or closed Image. */
void image_close(Image *image);

#define SCOPED_IMAGE(name) Image name [[gnu::cleanup(image_close)]] = {}

/* Forgets the largest levels, but never the last. */
void image_skip_levels(Image *image, unsigned count);

Region image_region(const Image *image, unsigned face, unsigned level);

/* Palettes are A8R8G8B8 inside D3DX. */
void palette_from_entries(uint32_t palette[PALETTE_SIZE], const void *entries);
void palette_to_entries(void *entries, const uint32_t palette[PALETTE_SIZE]);

/* The colour of each value of a format of one byte. */
void palette_of_values(uint32_t palette[PALETTE_SIZE], PixelFormat format);

/* Gives a map of indices the caller's entries, if there are any, converted into `palette`. */
void map_use_palette(PixelMap *map, uint32_t palette[PALETTE_SIZE], const PALETTEENTRY *entries);
