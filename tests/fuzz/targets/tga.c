/* The reader of Targa files. */
#include "tests/fuzz/images.h"

void fuzz_make_seeds(void)
{
    fuzz_add_saved_images(D3DXIFF_TGA);
    for (int bits = 8; bits <= 32; bits += 8) {
        Built runs = tga_header(bits == 8 ? 9 : 10, 3, 2, bits, 0x10, 2, 16);
        PUT(&runs, uint8_t, 0, 0xfc, 0xe0, 0x83, 0x83, 1, 1, 1, 1, 1, 1, 0);
        fuzz_add_built(runs);
    }
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    return fuzz_load_image(D3DXIFF_TGA, data, size);
}
