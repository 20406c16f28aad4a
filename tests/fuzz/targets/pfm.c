/* The reader of portable float maps. */
#include "tests/fuzz/images.h"

void fuzz_make_seeds(void)
{
    fuzz_add_saved_images(D3DXIFF_PFM);
    fuzz_add_text_seeds((const char *[]){"Pf\r\n2 2\r\n1.0\r\nfour floats, big"}, 1);
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    return fuzz_load_image(D3DXIFF_PFM, data, size);
}
