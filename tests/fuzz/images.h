/* What the targets of the image readers share. Each takes only its own type of file, so that no effort strays. */
#pragma once

#include "tests/api/texture/files.h"
#include "tests/fuzz/fuzz.h"

/* Adds what D3DX saves of textures in several formats. */
void fuzz_add_saved_images(D3DXIMAGE_FILEFORMAT type);

/* Adds a file of a kind that D3DX does not write. */
void fuzz_add_built(Built file);

bool fuzz_load_image(D3DXIMAGE_FILEFORMAT type, const uint8_t *data, size_t size);
