/* The glyphs that a font has met, and the textures that hold their images. A glyph is measured when it is first
 * looked up and drawn into a texture when it is first shown, so measuring text touches no device. */
#pragma once

#include "d3dx/draw/font/typeface.h"
#include "raster/base/array.h"

typedef struct {
    uint32_t number;
    int advance;
    bool is_placed;
    IDirect3DTexture9 *texture; /* Null for a blank glyph. */
    RECT box;                   /* In the texture, with a clear border of one texel. */
    POINT offset;               /* From the pen at the top of the line to the box. */
} Glyph;

typedef struct {
    uint32_t key;
    Glyph *glyph;
} GlyphSlot;

typedef struct {
    IDirect3DDevice9 *device; /* Neither this nor the typeface is owned. */
    Typeface *face;
    int ascent;
    UINT page_size, levels;

    Arena arena;
    Glyph *latin[256], blank;
    GlyphSlot *slots; /* A hash table of glyph numbers and of characters. */
    size_t slot_count, used_slots;

    ARRAY(IDirect3DTexture9 *) pages;
    IDirect3DTexture9 *open_page; /* Glyphs fill it shelf by shelf. */
    POINT pen;
    LONG shelf_bottom;
} Glyphs;

/* `levels` is 0 for as many as the font's size allows. */
void glyphs_init(Glyphs *glyphs, IDirect3DDevice9 *device, Typeface *face, const TEXTMETRICW *metrics, UINT levels);
/* Accepts a zeroed one. */
void glyphs_free(Glyphs *glyphs);

/* All three give null when memory is short. */
Glyph *glyphs_by_number(Glyphs *glyphs, uint32_t number);
Glyph *glyphs_look_up(Glyphs *glyphs, uint32_t character);

static inline Glyph *glyphs_by_character(Glyphs *glyphs, uint32_t character)
{
    return character < 256 && glyphs->latin[character] ? glyphs->latin[character] : glyphs_look_up(glyphs, character);
}

/* Sets the glyph's texture, box and offset. A null glyph is E_OUTOFMEMORY. */
HRESULT glyphs_place(Glyphs *glyphs, Glyph *glyph);
