/* A font at one size, as the system draws it: through GDI on Windows, and through FreeType elsewhere. */
#pragma once

#include "d3dx/common/scope.h"
#include "d3dx/draw/font/outline.h"

#include <stdint.h>

typedef struct Typeface Typeface;

/* Numbers up to this one are the font file's own. Those above name glyphs borrowed from other fonts. */
enum { LAST_OWN_GLYPH = 0xffff, MAX_FONT_SIZE = 4096 };

/* Close `*face` after a failure too. */
HRESULT typeface_open(const char *method, const D3DXFONT_DESCW *desc, Typeface **face);
/* Accepts null. */
void typeface_close(Typeface *face);

/* A face name as the A functions spell it, into zeroed memory. False when memory is short. */
bool typeface_narrow_name(const WCHAR *wide, char narrow[LF_FACESIZE]);

HDC typeface_dc(Typeface *face);
void typeface_metrics(const Typeface *face, TEXTMETRICW *wide, TEXTMETRICA *narrow);

/* 0, which is usually a box, when no font has the character. */
uint32_t typeface_glyph(Typeface *face, uint32_t character);
/* In pixels. */
int typeface_advance(Typeface *face, uint32_t glyph);

typedef struct {
    int left, top; /* From the pen to the first pixel, with y up. */
    int width, height;
    uint8_t *coverage; /* From 0 to 255, without padding. */
} GlyphImage;

/* A glyph that is blank, missing or damaged has no pixels. False when memory is short. */
bool typeface_render(Typeface *face, uint32_t glyph, Arena *arena, GlyphImage *image);

/* Puts a line that has right-to-left text into the order, and the joined forms, in which it is shown. */
bool typeface_reorder(Typeface *face, uint32_t *characters, size_t count, bool right_to_left, Arena *arena);

/* Draws a character of the font of `dc` into `outline`. The metrics are in ems too. */
HRESULT typeface_trace(const char *method, HDC dc, uint32_t character, Outline *outline, GLYPHMETRICSFLOAT *metrics);
