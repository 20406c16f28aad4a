/* The little Unicode that file names need, with no help from the locale. */
#pragma once

#include <stdint.h>
#include <wchar.h>

/* New UTF-8 text, or NULL when out of memory. Surrogate pairs are joined whatever the size of wchar_t. */
char *unicode_from_wide(const wchar_t *wide);

/* Steps over one character of UTF-8. A byte that is not valid counts as Latin-1, as older programs wrote it. */
uint32_t unicode_take_character(const char **text);

/* Compares UTF-8, ignoring the case of Latin, Greek and Cyrillic letters. */
bool unicode_equal_ignoring_case(const char *a, const char *b);
