/* A string that grows, and ASCII comparisons that ignore the locale.
 *
 * A zeroed Text is empty and ready. Running out of memory is remembered in `failed`, to be checked once at the end.
 */
#pragma once

#include "raster/base/array.h"
#include "raster/base/macros.h"

#include <stdarg.h>

typedef struct {
    ARRAY(char) characters; /* a NUL follows them */
    bool failed;
} Text;

void text_append(Text *text, const char *characters, size_t length);
/* %f, %e and %g follow the program's locale: do not use them. */
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
void text_free(Text *text);

static inline const char *text_string(const Text *text)
{
    return text->characters.items ? text->characters.items : "";
}

static inline size_t text_length(const Text *text)
{
    return text->characters.count;
}

static inline char text_lower(char character)
{
    return (char)(character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character);
}

bool text_equal_ignoring_case(const char *a, const char *b);
