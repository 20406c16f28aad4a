/* The little Unicode that file names need, with no help from the locale. */
#pragma once

#include <stdbool.h>
#include <wchar.h>

/* New UTF-8 text, or NULL when out of memory. Surrogate pairs are joined whatever the size of wchar_t. */
char *unicode_from_wide(const wchar_t *wide);

/* Compares UTF-8, ignoring the case of Latin, Greek and Cyrillic letters. A byte that is not valid UTF-8 counts as
 * Latin-1, as older programs wrote it. */
bool unicode_equal_ignoring_case(const char *a, const char *b);
