/* The lines of a recording, the numbers of what they describe, and the budget that keeps the page small. */
#include "d3d9/inspect/report.h"

#include "raster/base/disk.h"
#include "raster/base/env.h"
#include "raster/base/platform.h"

#include <string.h>
#include <zlib.h>

/* A part of the room comes draw by draw, so that late draws are not left bare. */
enum { DRAWS_PLANNED = 2000, LATE_PERCENTAGE = 18 };

typedef struct Known {
    uint64_t hash;
    unsigned id; /* from 1; 0 in a free slot */
} Known;

void report_line(Report *report, const char *type, Text *members)
{
    Text *lines = &report->sections[SECTION_LINES];
    text_printf(lines, "{\"type\":\"%s\",\"thread\":\"%zx\"", type, (size_t)thread_id());
    text_append(lines, text_string(members), text_length(members));
    text_append(lines, "}\n", 2);
    report->failed |= members->failed;
    text_free(members);
}

void report_string(Text *members, const char *name, const char *text)
{
    text_printf(members, ",\"%s\":", name);
    json_append_string(members, text);
}

static Known *find_slot(Known *table, size_t capacity, uint64_t hash)
{
    size_t place = hash % capacity;
    while (table[place].id && table[place].hash != hash)
        place = (place + 1) % capacity;
    return &table[place];
}

static bool grow_table(Report *report)
{
    const size_t capacity = MAX(2 * report->known_capacity, 1024);
    Known *table = calloc(capacity, sizeof *table);
    if (!table)
        return false;
    for (size_t i = 0; i < report->known_capacity; i++)
        if (report->known[i].id)
            *find_slot(table, capacity, report->known[i].hash) = report->known[i];
    free(report->known);
    report->known = table;
    report->known_capacity = capacity;
    return true;
}

bool report_is_new(Report *report, uint64_t hash, unsigned *id)
{
    *id = 0;
    if (2 * report->known_count >= report->known_capacity && !report_check(report, grow_table(report)))
        return false;
    Known *slot = find_slot(report->known, report->known_capacity, hash);
    const bool is_new = !slot->id;
    if (is_new)
        *slot = (Known){hash, (unsigned)++report->known_count};
    *id = slot->id;
    return is_new;
}

bool report_affords(Report *report, Budget budget, uint64_t bytes)
{
    /* Base64 adds a third to these, and the lines and the last picture take the rest. */
    static const unsigned percentages[BUDGET_COUNT] = {44, 46, 47, 50};
    const uint64_t percent = env_get()->inspect_limit / 100;
    const uint64_t late = percent * LATE_PERCENTAGE * MIN(report->header.draws, DRAWS_PLANNED) / DRAWS_PLANNED;
    const bool affords = report->spent + bytes < percent * percentages[budget] + late;
    report->thinned |= !affords;
    return affords;
}

void report_finish(Report *report, const char *path)
{
    Text file = {};
    report->header.signature = RECORDING_SIGNATURE;
    for (int i = 0; i < SECTION_COUNT; i++)
        report->header.sizes[i] = (uint32_t)text_length(&report->sections[i]);
    text_append(&file, (const char *)&report->header, sizeof report->header);
    for (int i = 0; i < SECTION_COUNT; i++) {
        text_append(&file, text_string(&report->sections[i]), text_length(&report->sections[i]));
        report->failed |= report->sections[i].failed;
        text_free(&report->sections[i]);
    }
    const char *fault =
        report->failed || file.failed ? disk_out_of_memory : disk_replace(path, text_string(&file), text_length(&file));
    if (fault)
        log_error("SOFT9_INSPECT: %s cannot be written: %s", path, fault);

    text_free(&file);
    if (report->deflater)
        deflateEnd(report->deflater);
    free(report->deflater);
    free(report->known);
    array_free(&report->runs);
    array_free(&report->literals);
    array_free(&report->packed);
}
