/* The same work done with stb_image, stb_image_resize and stb_dxt. Pixels are packed, with four bytes and red first. */
#pragma once

#include <stdint.h>

typedef struct Picture {
    uint8_t *pixels;
    int width, height;
} Picture;

/* Exits when memory is short. */
Picture picture_allocate(int width, int height);

/* Something like a photograph: smooth shading, hard edges and a little grain. Its alpha is opaque unless asked for. */
Picture picture_paint(int width, int height, bool with_alpha);

typedef enum FileKind { FILE_PNG, FILE_JPEG, FILE_TGA, FILE_KIND_COUNT } FileKind;

void peer_save(const char *path, FileKind kind, const Picture *picture);
Picture peer_load(const char *path);

/* With the triangle filter, wrapping at the edges. */
void peer_resize(const Picture *target, const Picture *source);

/* Makes every level below `top` with the box filter, one after another in `levels`, which is as large as `top`. */
void peer_make_levels(uint8_t *levels, Picture top);

/* Sides are multiples of 4. */
void peer_compress(uint8_t *blocks, const Picture *picture, bool dxt5);
