/* The file that the library hands to `soft9 inspect`: a header, then the three sections that it measures.
 *
 *     shaders  bytecode, back to back, which the command disassembles
 *     lines    one JSON object a line, in the order of events. tools/inspector/recording.js describes them.
 *     blobs    zlib streams that the lines point into. Each starts at a multiple of 3, so that it starts a group of
 *              base64 digits in the page. patches.c describes their contents. */
#pragma once

#include "raster/base/text.h"

#include <stdint.h>

constexpr uint32_t RECORDING_SIGNATURE = 0x31523953; /* "S9R1" */

enum { SECTION_SHADERS, SECTION_LINES, SECTION_BLOBS, SECTION_COUNT };

typedef struct RecordingHeader {
    uint32_t signature;
    uint32_t width, height;
    uint32_t draws, idle_draws; /* the second are those that changed no pixel */
    uint32_t thinned_draws;     /* those of which something was left out to keep within the limit */
    uint32_t sizes[SECTION_COUNT];
} RecordingHeader;

static inline void json_append_string(Text *json, const char *text)
{
    text_append(json, "\"", 1);
    for (const char *end = text; *text; text = end) {
        while ((unsigned char)*end >= ' ' && *end != '"' && *end != '\\')
            end++;
        text_append(json, text, (size_t)(end - text));
        if (*end)
            text_printf(json, "\\u%04x", *end++);
    }
    text_append(json, "\"", 1);
}
