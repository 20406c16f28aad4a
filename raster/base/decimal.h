/* Floating-point numbers to and from text, whatever the program's locale. Call these in soft9's floating-point mode. */
#pragma once

#include "raster/base/text.h"

/* Reads a number such as 1, -2.5, .5 or 3e-4 from the start of the text that stops at `end`. Returns the first
 * character after it, or `text` if there is no number. The first 19 significant digits are rounded correctly. */
const char *decimal_parse(const char *text, const char *end, double *value);

/* Append a finite number, always with a point, so that decimal_parse gives the same value back. */
void decimal_append_float(Text *text, float value);
void decimal_append_double(Text *text, double value);
