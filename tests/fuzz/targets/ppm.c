/* The reader of portable pixmaps. */
#include "tests/fuzz/images.h"

void fuzz_make_seeds(void)
{
    fuzz_add_saved_images(D3DXIFF_PPM);
    fuzz_add_text_seeds(
        (const char *[]){"P3\n# as text\n2 2 1023\n0 1 2  3 4 5\n6 7 8  9 10 1023\n", "P5 3 2 65535\ntwelve bytes"}, 2);
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    return fuzz_load_image(D3DXIFF_PPM, data, size);
}
