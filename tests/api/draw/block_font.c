/* Writes the few tables that FreeType needs. The em is 1000 units, and all shapes lie on a grid of 100. */
#include "tests/api/draw/block_font.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/objects.h"

enum { GRID = 100 };

typedef struct {
    int advance, box_count;
    RECT boxes[3]; /* With y up. The first is ink, and the others are holes. */
    bool is_round;
} BlockGlyph;

static const BlockGlyph glyphs[] = {
    {4, 1, {{0, 1, 3, 0}}},
    {3},
    {5, 1, {{0, 5, 4, 0}}},
    {2, 1, {{0, 8, 1, 0}}},
    {9, 3, {{0, 8, 8, 0}, {1, 3, 3, 1}, {5, 7, 7, 5}}},
    {9, 1, {{0, 8, 8, 0}}, true},
    {1, 1, {{0, 1, 300, 0}}},
};

static const int characters[][2] = {{' ', 1},  {'W', 6},   {'a', 2},   {'c', 5},    {'i', 3},    {'o', 4},
                                    {0xe9, 2}, {0x5d0, 2}, {0x5d1, 3}, {0x4e2d, 2}, {0x1f600, 3}};

static uint8_t file[2048];
static size_t size, table_count;

static void store(size_t place, int bytes, size_t value)
{
    while (bytes--)
        file[place++] = (uint8_t)(value >> 8 * bytes);
}

static void put(int bytes, const int *values, size_t count)
{
    for (size_t i = 0; i < count; i++, size += bytes)
        store(size, bytes, (size_t)values[i]);
}

#define PUT(bytes, ...) put(bytes, (const int[]){__VA_ARGS__}, sizeof((int[]){__VA_ARGS__}) / sizeof(int))

/* Lists the bytes from `start` on as a table, and returns where the next one starts. */
static size_t end_table(const char *tag, size_t start)
{
    size_t entry = 12 + 16 * table_count++;
    memcpy(file + entry, tag, 4);
    store(entry + 8, 4, start);
    store(entry + 12, 4, size - start);
    store(4, 2, table_count);
    return size = ALIGN_UP(size, 4);
}

static void put_glyph(const BlockGlyph *glyph)
{
    const RECT *ink = glyph->boxes;
    PUT(2, glyph->box_count, 0, 0, ink->right * GRID, ink->top * GRID);
    for (int box = 0; box < glyph->box_count; box++)
        PUT(2, 4 * box + 3);
    PUT(2, 0);
    for (int point = 0; point < 4 * glyph->box_count; point++)
        PUT(1, !glyph->is_round);
    for (int axis = 0; axis < 2; axis++) {
        for (int point = 0, last = 0; point < 4 * glyph->box_count; point++) {
            const RECT *box = &glyph->boxes[point / 4];
            int corner = point < 4 ? point : 3 - point % 4;
            int value = axis         ? (corner == 1 || corner == 2 ? box->top : box->bottom)
                        : corner < 2 ? box->left
                                     : box->right;
            PUT(2, (value - last) * GRID);
            last = value;
        }
    }
}

static void write_font(void)
{
    int count = COUNT_OF(glyphs), offsets[COUNT_OF(glyphs) + 1] = {};
    size_t start = size = 12 + 16 * 8;
    table_count = 0;
    store(0, 4, 0x10000);
    for (int i = 0; i < count; i++) {
        if (glyphs[i].box_count)
            put_glyph(&glyphs[i]);
        offsets[i + 1] = (int)(size - start);
    }
    start = end_table("glyf", start);
    put(4, offsets, COUNT_OF(offsets));
    start = end_table("loca", start);
    PUT(2, 1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 800, 800, 0, 8, 2, 1, 0);
    start = end_table("head", start);
    PUT(2, 1, 0, 800, -200, 0, 900, 0, 0, 900, 1, 0, 0, 0, 0, 0, 0, 0, count);
    start = end_table("hhea", start);
    /* A font that claims instructions is spared FreeType's automatic hinting. */
    PUT(2, 1, 0, count, 12, 3, 0, 0, 2, 0, 0, 0, 0, 0, 1, 0, 0);
    start = end_table("maxp", start);
    for (int i = 0; i < count; i++)
        PUT(2, glyphs[i].advance * GRID, 0);
    start = end_table("hmtx", start);
    PUT(2, 0, 1, 3, 10, 0, 12, 12, 0);
    PUT(4, 16 + 12 * COUNT_OF(characters), 0, COUNT_OF(characters));
    for (size_t i = 0; i < COUNT_OF(characters); i++)
        PUT(4, characters[i][0], characters[i][0], characters[i][1]);
    start = end_table("cmap", start);
    PUT(2, 0, 4 * GRID, FW_NORMAL, [33] = 0xffff, [37] = 800, 200);
    end_table("OS/2", start);
}

void block_font_register(const char *face_name)
{
    char path[] = "font-XXXXXX";
    int descriptor = mkstemp(path);
    write_font();
    assert_int_equal(write(descriptor, file, size), size);
    close(descriptor);
    assert_ok(soft9_register_font(face_name, path));
    remove(path);
}

ID3DXFont *font_named(const char *face_name, INT height, UINT weight, BOOL italic, DWORD quality)
{
    ID3DXFont *font;
    assert_ok(D3DXCreateFontA(canvas, height, 0, weight, 0, italic, DEFAULT_CHARSET, OUT_DEFAULT_PRECIS, quality,
                              DEFAULT_PITCH, face_name, &font));
    return canvas_keep(font);
}
