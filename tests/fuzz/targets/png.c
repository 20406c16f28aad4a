/* The reader of PNG files. */
#include "tests/fuzz/images.h"

void fuzz_make_seeds(void)
{
    fuzz_add_saved_images(D3DXIFF_PNG);
    static const int layouts[][2] = {{1, 0}, {16, 0}, {2, 3}, {8, 3}, {8, 2}, {16, 2}, {8, 4}, {8, 6}};
    uint8_t rows[1600];
    for (size_t i = 0; i < sizeof rows; i++)
        rows[i] = (uint8_t)(i * i / 7 % 5);
    for (size_t i = 0; i < 2 * COUNT_OF(layouts); i++) {
        Built file = png_header(17, 9, layouts[i / 2][0], layouts[i / 2][1], i % 2);
        png_chunk(&file, "PLTE", rows, 12);
        png_chunk(&file, i % 3 ? "teXt" : "tRNS", rows, 6);
        png_finish(&file, rows, sizeof rows, 1000);
        fuzz_add_built(file);
    }
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    return fuzz_load_image(D3DXIFF_PNG, data, size);
}
