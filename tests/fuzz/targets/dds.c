/* The reader of DDS files. */
#include "tests/fuzz/images.h"

void fuzz_make_seeds(void)
{
    fuzz_add_saved_images(D3DXIFF_DDS);
    Built newer = dds_header(1, 1, 1);
    patch(&newer, DDS_FORMAT_FLAGS, 4);
    patch(&newer, DDS_FOUR_CC, MAKEFOURCC('D', 'X', '1', '0'));
    PUT(&newer, uint32_t, 28, 3, 0, 1, 0, 0x12345678);
    fuzz_add_built(newer);
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    return fuzz_load_image(D3DXIFF_DDS, data, size);
}
