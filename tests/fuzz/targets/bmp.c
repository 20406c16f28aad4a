/* The reader of BMP files, and of DIBs, which lack their first bytes. */
#include "tests/fuzz/images.h"

void fuzz_make_seeds(void)
{
    fuzz_add_saved_images(D3DXIFF_BMP);
    for (int bits = 4; bits <= 8; bits += 4) {
        Built runs = bmp_header(4, 2, bits, 8 / bits, 8);
        PUT(&runs, uint32_t, 0xff, 0xff00);
        PUT(&runs, uint8_t, 0, 4, 1, 0, 0, 0, 0, 0, 0, 2, 2, 0, 2, 1, 0, 1);
        fuzz_add_built(runs);
    }
    Built masked = bmp_header(1, 1, 32, 3, 12);
    PUT(&masked, uint32_t, 0xffe00000, 0x1ffc00, 0x3ff, 0x12345678);
    fuzz_add_built(masked);
    fuzz_add_seed(masked.data + 14, masked.size - 14);
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    return fuzz_load_image(D3DXIFF_BMP, data, size) || fuzz_load_image(D3DXIFF_DIB, data, size);
}
