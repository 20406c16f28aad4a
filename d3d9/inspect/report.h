/* A recording while it is being made. Running out of memory is remembered, and reported when it is to be written. */
#pragma once

#include "d3d9/inspect/recording.h"
#include "d3d9/inspect/rows.h"
#include "raster/format/format.h"

/* As the page fills up, these are left out in this order. */
typedef enum Budget { BUDGET_PIXELS, BUDGET_TEXTURES, BUDGET_VERTICES, BUDGET_VERDICTS, BUDGET_COUNT } Budget;

typedef ARRAY(uint8_t) Bytes;

typedef struct Report {
    RecordingHeader header;
    Text sections[SECTION_COUNT];
    uint64_t spent;
    bool thinned; /* something of the current draw was left out */
    bool failed;

    struct Known *known; /* a hash table */
    size_t known_count, known_capacity;

    struct z_stream_s *deflater;
    ARRAY(uint16_t) runs;
    Bytes literals, packed;
} Report;

/* Writes the file, or logs why not, and frees the report. */
void report_finish(Report *report, const char *path);

/* Adds a line, given the members that follow its type, each with a comma before it. Frees `members`. */
void report_line(Report *report, const char *type, Text *members);

/* Appends `,"name":"text"`. */
void report_string(Text *members, const char *name, const char *text);

/* What is described once and then referred to. Gives the number of the thing with this hash, and whether it is new. */
bool report_is_new(Report *report, uint64_t hash, unsigned *id);

/* Whether there is room for about so many more bytes. If not, the draw counts as thinned. */
bool report_affords(Report *report, Budget budget, uint64_t bytes);

/* Passes on whether memory was found, and remembers if not. */
static inline bool report_check(Report *report, bool allocated)
{
    report->failed |= !allocated;
    return allocated;
}

/* Starts the next item of the JSON list that `json` ends in. */
static inline void json_separate(Text *json)
{
    if (text_string(json)[text_length(json) - 1] != '[')
        text_append(json, ",", 1);
}

/* ---- patches.c ---- */

/* Pixels of any size. Both pointers are to the corner of the rectangle that is written. */
typedef struct Grid {
    const uint8_t *pixels;
    size_t pitch, pixel_size;
    const uint8_t *mask; /* a byte for each pixel, which is 0 to leave it out; or NULL */
    size_t mask_pitch;
} Grid;

enum { PATCH_MAX_PIXELS = 32768 };

/* Appends a list of the patches that hold the pixels. A row has at most PATCH_MAX_PIXELS. */
void report_patches(Report *report, Text *json, Grid grid, RasterRect rect);

/* Appends how the page is to read pixels of a plain format. */
void report_format(Text *json, const FormatInfo *format);
