/* The checks of a JPEG file, and stb_image behind them. */
#include "tests/fuzz/images.h"

/* Each coefficient of the first component comes in two scans. */
static void add_progressive(int components)
{
    Built file = jpeg_header(components, 0, 1);
    PUT(&file, uint8_t, 0xff, 0xdd, 0, 4, 0, 9);
    PUT(&file, uint8_t, 0xff, 0xee, 0, 14, 'A', 'd', 'o', 'b', 'e', 0, 100, 0, 0, 0, 0, 2);
    static const uint8_t scans[][4] = {
        {0, 0, 0x01, 0xa0}, {0, 0, 0x10, 0x7f}, {1, 63, 0x01, 0xaf}, {1, 63, 0x10, 0x7f}};
    for (size_t i = 0; i < COUNT_OF(scans); i++) {
        jpeg_scan(&file, scans[i][0] ? 1 : components, scans[i][0], scans[i][1], scans[i][2]);
        put(&file, &scans[i][3], 1);
    }
    PUT(&file, uint8_t, 0xff, 0xd9);
    fuzz_add_built(file);
}

void fuzz_make_seeds(void)
{
    fuzz_add_saved_images(D3DXIFF_JPG);
    add_progressive(1);
    add_progressive(3);
    add_progressive(4);
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    return fuzz_load_image(D3DXIFF_JPG, data, size);
}
