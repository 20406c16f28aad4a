/* Puts outside text and bytes into HTML and XML. */
#pragma once

#include "raster/base/text.h"

/* Safe between tags and in a quoted attribute. A character that XML cannot hold becomes U+FFFD. */
void markup_append_escaped(Text *page, const char *text);

void markup_append_base64(Text *page, const void *data, size_t size);

/* A data: URL. */
void markup_append_png(Text *page, const void *file, size_t size);
