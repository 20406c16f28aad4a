/* Once a Text has failed it takes nothing more, so what it holds is always a prefix of what was meant. */
#include "raster/base/text.h"

#include <stdio.h>
#include <string.h>

/* Lengthens the text and returns the new characters, to be filled; or NULL. */
static char *extend(Text *text, size_t length)
{
    text->failed = text->failed || !array_reserve(&text->characters, length + 1);
    if (text->failed)
        return nullptr;
    char *added = text->characters.items + text->characters.count;
    text->characters.count += length;
    added[length] = '\0';
    return added;
}

void text_append(Text *text, const char *characters, size_t length)
{
    char *added = extend(text, length);
    if (added && length)
        memcpy(added, characters, length);
}

void text_vprintf(Text *text, const char *format, va_list arguments)
{
    char line[256];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(line, sizeof line, format, arguments);
    if (length < 0) {
        text->failed = true;
    } else if ((size_t)length < sizeof line) {
        text_append(text, line, (size_t)length);
    } else {
        char *added = extend(text, (size_t)length);
        if (added)
            vsnprintf(added, (size_t)length + 1, format, again);
    }
    va_end(again);
}

void text_printf(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

void text_free(Text *text)
{
    array_free(&text->characters);
    text->failed = false;
}

bool text_equal_ignoring_case(const char *a, const char *b)
{
    while (*a && text_lower(*a) == text_lower(*b)) {
        a++;
        b++;
    }
    return text_lower(*a) == text_lower(*b);
}
