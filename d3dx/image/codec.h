/* What the readers and writers of the file formats share.
 *
 * A reader is two functions. The first recognises the format. The second fills in the image's info and, when asked, its
 * pixels; it returns NULL or a few words that say what is wrong. It allocates only
 * once it knows that the file is long enough to fill what it claims.
 */
#pragma once

#include "d3dx/image/image.h"
#include "raster/base/bytes.h"
#include "raster/base/reader.h"

typedef bool ImageRecogniser(Reader file);
typedef const char *ImageReader(Image *image, Reader file, ImageDepth depth);

ImageRecogniser bmp_recognise, dib_recognise, dds_recognise, hdr_recognise, jpeg_recognise, pfm_recognise,
    png_recognise, ppm_recognise, tga_recognise;
ImageReader bmp_read, dib_read, dds_read, hdr_read, jpeg_read, pfm_read, png_read, ppm_read, tga_read;

/* Compare the pointers. */
extern const char image_out_of_memory[], image_cut_short[], image_too_wide[];

/* Returns from a reader if the step gives a fault. */
#define READ(step)                   \
    do {                             \
        const char *fault_ = (step); \
        if (fault_)                  \
            return fault_;           \
    } while (0)

static inline bool reader_starts_with(Reader file, const char *magic)
{
    const uint8_t *start = reader_take(&file, strlen(magic));
    return start && !memcmp(start, magic, strlen(magic));
}

/* Sets the info of a plain 2D image. Refuses a side of zero, and with pixels one past the limit. */
const char *image_describe(Image *image, uint32_t width, uint32_t height, D3DFORMAT format, ImageDepth depth);

const char *image_check_decoded_size(uint64_t bytes);

/* Gives the top level memory of its own, which is not cleared. */
const char *image_allocate(Image *image, PixelFormat format);

/* Points the top level at the next rows of the file. */
const char *image_borrow(Image *image, PixelFormat format, Reader *file, size_t pitch);

static inline uint8_t *image_row(const Image *image, int y)
{
    return (uint8_t *)image->top.pixels + y * image->top.pitch;
}

/* For rows that were stored from the bottom up. */
void image_flip(Image *image);

/* Widens pixels of 1, 2, 4 or 8 bits, the first in the highest bits, to bytes. `out` may be `in`. */
void unpack_bits(uint8_t *out, const uint8_t *in, size_t count, int bits);

/* Widens pixels of up to 4 bytes, whose masks no format has, to A8B8G8R8. */
void unpack_masked(uint8_t *out, const uint8_t *in, size_t count, size_t size, const uint32_t masks[CHANNEL_COUNT]);

/* The bits of a pixel that hold a field. */
static inline uint32_t field_mask(FormatField field)
{
    return (uint32_t)(((1ULL << field.bits) - 1) << field.shift);
}
