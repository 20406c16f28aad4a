/* Compiles stb's JPEG decoder and encoder, with every name private to this file. */
#include "d3dx/image/stb.h"

#include <stdlib.h>

static thread_local bool allocation_failed;

/* Cleared, so that a file which leaves out a scan or a table shows nothing of the heap. */
static void *allocate(size_t size)
{
    void *memory = calloc(1, size);
    allocation_failed |= !memory;
    return memory;
}

#pragma GCC diagnostic ignored "-Wunused-function"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_THREAD_LOCALS
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MALLOC allocate
#define STBI_REALLOC realloc
#define STBI_FREE free
#include <stb_image.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

void *stb_decode_jpeg(const uint8_t *file, int size, int channels, bool *out_of_memory)
{
    int width, height;
    allocation_failed = false;
    void *pixels = stbi_load_from_memory(file, size, &width, &height, nullptr, channels);
    *out_of_memory = allocation_failed;
    return pixels;
}

void stb_encode_jpeg(void (*append)(void *context, void *data, int size), void *context, const void *pixels, int width,
                     int height, int quality)
{
    stbi_write_jpg_to_func(append, context, width, height, 4, pixels, quality);
}
