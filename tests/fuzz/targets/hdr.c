/* The reader of Radiance pictures. */
#include "tests/fuzz/images.h"

void fuzz_make_seeds(void)
{
    fuzz_add_saved_images(D3DXIFF_HDR);
    Built runs = {};
    PUT_TEXT(&runs, "#?RGBE\r\n\r\n+Y 2 +X 8\r\n");
    PUT(&runs, uint8_t, 2, 2, 0, 8, 134, 128, 2, 0, 0, 136, 0, 135, 0, 1, 128, 136, 129, 9, 9, 9, 128, 1, 1, 1, 7);
    fuzz_add_built(runs);
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    return fuzz_load_image(D3DXIFF_HDR, data, size);
}
