/* Breaking and aligning lines as D3DX does, which is not quite as GDI does: there is no & prefix, vertical alignment
 * works on many lines, a word that is too long is cut, and runs of spaces wrap like any other characters. */
#include "d3dx/draw/font/layout.h"

#include "d3dx/common/file.h"
#include "raster/base/macros.h"
#include "raster/base/unicode.h"

bool characters_decode(CallersText text, Arena *arena, Characters *characters)
{
    size_t limit = text.count < 0 ? INT_MAX : (size_t)text.count, unit = text.is_wide ? sizeof(WCHAR) : 1;
    size_t length = text.is_wide ? wcsnlen(text.characters, limit) : strnlen(text.characters, limit);
    char *terminated = arena_alloc_array(arena, length + 1, unit);
    *characters = (Characters){ARENA_NEW_ARRAY(arena, uint32_t, length)};
    if (!terminated || !characters->items)
        return false;
    memcpy(terminated, text.characters, length * unit);
    char *utf8 = file_name_utf8(text.is_wide ? PATH_W(terminated) : PATH_A(terminated));
    if (!utf8)
        return false;
    for (const char *at = utf8; *at && characters->count < length;)
        characters->items[characters->count++] = unicode_take_character(&at);
    free(utf8);
    return true;
}

static size_t drop_ignored(Characters text, DWORD format)
{
    size_t kept = 0;
    for (size_t i = 0; i < text.count; i++) {
        uint32_t character = text.items[kept] = text.items[i];
        kept += !(character == '\r' || (character == '\n' && format & DT_SINGLELINE) ||
                  (character == '\t' && !(format & DT_EXPANDTABS)));
    }
    return kept;
}

/* Chinese and Japanese have no spaces, and break anywhere but before closing punctuation. */
static bool may_break_between(uint32_t before, uint32_t after)
{
    bool is_ideograph = (after >= 0x3041 && after <= 0x9fff) || (after >= 0x20000 && after <= 0x3ffff);
    return before == ' ' || before == '\t' || before == 0x200b || before == 0x3000 || is_ideograph;
}

typedef struct {
    size_t length, next; /* Of the line, and where the one after it starts. */
    bool is_wrapped;
} Break;

static bool find_break(const Layout *layout, Characters text, Break *found)
{
    int64_t room = (int64_t)layout->rect.right - layout->rect.left, x = 0;
    bool wraps = (layout->format & (DT_WORDBREAK | DT_SINGLELINE)) == DT_WORDBREAK && room > 0;
    size_t i = 0, word_start = 0;
    for (; i < text.count && text.items[i] != '\n'; i++) {
        if (!wraps)
            continue;
        uint32_t character = text.items[i];
        const Glyph *glyph = glyphs_by_character(layout->glyphs, character);
        if (!glyph)
            return false;
        int64_t advance = layout_advance(layout, character, glyph, x);
        if (x && (character == ' ' || character == '\t' || may_break_between(text.items[i - 1], character)))
            word_start = i;
        if (x && advance && x + advance > room) {
            /* The space at a break is on neither line, and a line end right after it makes no empty line. */
            size_t end = word_start ? word_start : i, next = end + (text.items[end] == ' ');
            *found = (Break){end, next + (next < text.count && text.items[next] == '\n'), true};
            return true;
        }
        x += advance;
    }
    *found = (Break){i, MIN(i + 1, text.count)};
    return true;
}

static bool has_right_to_left(Characters text)
{
    for (size_t i = 0; i < text.count; i++) {
        uint32_t character = text.items[i];
        if (character >= 0x590 && (character <= 0x8ff || character == 0x200f || character == 0x202b ||
                                   character == 0x202e || (character >= 0xfb1d && character <= 0xfefc)))
            return true;
    }
    return false;
}

/* Where something of this size starts between two edges. */
static int64_t align(int64_t low, int64_t high, int64_t size, bool centred, bool at_end)
{
    return centred ? (low + high - size) / 2 : at_end ? high - size : low;
}

/* As on Windows, spaces at the end of a line take no room. */
static bool add_line(Layout *layout, Characters text, Arena *arena)
{
    while (text.count && text.items[text.count - 1] == ' ')
        text.count--;
    bool right_to_left = layout->format & DT_RTLREADING;
    if (has_right_to_left(text) &&
        !typeface_reorder(layout->glyphs->face, text.items, text.count, right_to_left, arena))
        return false;
    TextLine line = {text};
    for (size_t i = 0; i < text.count; i++) {
        const Glyph *glyph = glyphs_by_character(layout->glyphs, text.items[i]);
        if (!glyph)
            return false;
        line.width += layout_advance(layout, text.items[i], glyph, line.width);
    }
    line.left =
        align(layout->rect.left, layout->rect.right, line.width, layout->format & DT_CENTER, layout->format & DT_RIGHT);
    return array_push(&layout->lines, line);
}

static LONG saturate(int64_t value)
{
    return (LONG)CLAMP(value, INT32_MIN, INT32_MAX);
}

static void stack_lines(Layout *layout)
{
    int64_t height = (int64_t)layout->lines.count * layout->line_height, left = INT64_MAX, right = INT64_MIN;
    int64_t top =
        align(layout->rect.top, layout->rect.bottom, height, layout->format & DT_VCENTER, layout->format & DT_BOTTOM);
    for (size_t i = 0; i < layout->lines.count; i++) {
        TextLine *line = &layout->lines.items[i];
        line->top = top + (int64_t)i * layout->line_height;
        left = MIN(left, line->left);
        right = MAX(right, line->left + line->width);
    }
    layout->bounds = (RECT){saturate(left), saturate(top), saturate(right), saturate(top + height)};
}

bool layout_text(Layout *layout, Characters text, Arena *arena)
{
    bool stops = !(layout->format & (DT_NOCLIP | DT_CALCRECT | DT_VCENTER | DT_BOTTOM));
    text.count = drop_ignored(text, layout->format);
    for (int64_t top = layout->rect.top; text.count; top += layout->line_height) {
        Break end;
        if (!find_break(layout, text, &end) || !add_line(layout, (Characters){text.items, end.length}, arena))
            return false;
        text = (Characters){text.items + end.next, text.count - end.next};
        /* Windows notices the bottom one line later after a wrap, which shows in the height that it returns. */
        if (stops && top + (end.is_wrapped ? 0 : layout->line_height) >= layout->rect.bottom)
            break;
    }
    stack_lines(layout);
    return true;
}
