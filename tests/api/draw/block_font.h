/* A TrueType font of plain shapes, made by the test, so that text can be checked to the pixel.
 *
 * At a height of 10 there are 8 rows above the baseline, an average character is 4 wide, and the glyphs are:
 *
 *     ' '  advance 3
 *     'a'  advance 5, a block 4 wide and 5 tall; also é, א and 中
 *     'i'  advance 2, a bar 1 wide and 8 tall; also ב and U+1F600
 *     'o'  advance 9, a square of 8 with two holes of 2
 *     'c'  advance 9, four conic arcs within a square of 8
 *     'W'  advance 1, a block 300 wide and 1 tall
 */
#pragma once

#include <d3dx9.h>

/* Registers the font under this name. */
void block_font_register(const char *face_name);

/* The canvas keeps it. */
ID3DXFont *font_named(const char *face_name, INT height, UINT weight, BOOL italic, DWORD quality);
