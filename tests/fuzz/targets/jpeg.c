/* The checks of a JPEG file, and stb_image behind them. */
#include "tests/fuzz/images.h"

void fuzz_make_seeds(void)
{
    fuzz_add_saved_images(D3DXIFF_JPG);

    /* Progressive: one grey block, each of whose coefficients comes in two scans. */
    Built file = {};
    PUT(&file, uint8_t, 0xff, 0xd8, 0xff, 0xdb, 0, 67, 0);
    put(&file, memset((uint8_t[64]){}, 1, 64), 64);
    PUT(&file, uint8_t, 0xff, 0xc2, 0, 11, 8, 0, 8, 0, 8, 1, 1, 0x11, 0, 0xff, 0xdd, 0, 4, 0, 9);
    for (int table = 0; table < 2; table++)
        PUT(&file, uint8_t, 0xff, 0xc4, 0, 21, 16 * table, 1, 1, [21] = 0, 1);
    PUT(&file, uint8_t, 0xff, 0xda, 0, 8, 1, 1, 0, 0, 0, 0x01, 0xbf);
    PUT(&file, uint8_t, 0xff, 0xda, 0, 8, 1, 1, 0, 0, 0, 0x10, 0x7f);
    PUT(&file, uint8_t, 0xff, 0xda, 0, 8, 1, 1, 0, 1, 63, 0x01, 0xaf);
    PUT(&file, uint8_t, 0xff, 0xda, 0, 8, 1, 1, 0, 1, 63, 0x10, 0x7f, 0xff, 0xd9);
    fuzz_add_built(file);
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    return fuzz_load_image(D3DXIFF_JPG, data, size);
}
