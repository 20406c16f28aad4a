/* The two calls that D3DX makes into stb. */
#pragma once

#include <stdint.h>

/* Packed rows of `channels` bytes a pixel, from malloc; or NULL. Only for files that jpeg.c has checked. */
void *stb_decode_jpeg(const uint8_t *file, int size, int channels, bool *out_of_memory);

/* From packed rows of red, green, blue and a byte that is ignored. */
void stb_encode_jpeg(void (*append)(void *context, void *data, int size), void *context, const void *pixels, int width,
                     int height, int quality);
