/* The font files that the program has named with soft9_register_font. */
#pragma once

#include <d3dx9.h>

/* A new reference to the bytes of the file for a face name in UTF-8, or null if there is none. */
ID3DXBuffer *font_file_for(const char *face_name);
