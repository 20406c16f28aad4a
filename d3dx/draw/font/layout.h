/* From the caller's text to lines of characters with their places. */
#pragma once

#include "d3dx/draw/font/glyphs.h"

/* As the caller gave it. A negative count reads up to the terminator. */
typedef struct {
    const void *characters;
    INT count;
    bool is_wide;
} CallersText;

typedef struct {
    uint32_t *items;
    size_t count;
} Characters;

/* A terminator within the count ends the text too. False when memory is short. */
bool characters_decode(CallersText text, Arena *arena, Characters *characters);

typedef struct {
    Characters text; /* In the order that it is shown. */
    int64_t left, top, width;
} TextLine;

typedef struct {
    Glyphs *glyphs;
    DWORD format;
    RECT rect;
    LONG line_height, tab_width;

    /* Set by layout_text. The caller frees the lines. */
    ARRAY(TextLine) lines;
    RECT bounds;
} Layout;

/* Lines that clipping hides below the rectangle are left out. The lines point into `text`, which is changed. */
bool layout_text(Layout *layout, Characters text, Arena *arena);

/* How far a character at `x` within its line moves the pen. Its glyph has been looked up by layout_text. */
static inline int64_t layout_advance(const Layout *layout, uint32_t character, const Glyph *glyph, int64_t x)
{
    return character == '\t' ? layout->tab_width - x % layout->tab_width : glyph->advance;
}
