/* Pixels, as the page stores them. A patch is [x, y, width, height, offset, size]: a rectangle and its blob. It is
 * small, so that the history of one pixel unpacks little. The blob holds
 *
 *     a 32-bit count of runs
 *     the runs, in reading order: three 16-bit counts, of pixels to skip, of literal pixels, and of repeats of the last
 *     the literal pixels, one plane for each of their bytes, each byte as its difference from the one before */
#include "d3d9/inspect/report.h"

#include <string.h>
#include <zlib.h>

enum {
    SHORTEST_REPEAT = 12,
    BEST_RATIO = 24, /* no blob is charged less than this part of its contents, so that the budget bounds time too */
};

typedef struct Run {
    uint16_t skipped, literal, repeated;
} Run;

static Grid grid_at(Grid grid, size_t x, size_t y)
{
    grid.pixels += y * grid.pitch + x * grid.pixel_size;
    grid.mask = grid.mask ? grid.mask + y * grid.mask_pitch + x : nullptr;
    return grid;
}

/* The smallest rectangle around the marked pixels, counted from the grid's corner. */
static RasterRect find_marked(Grid grid, int width, int height)
{
    RasterRect marked = {};
    for (int y = 0; y < height; y++) {
        const uint8_t *row = grid_at(grid, 0, (size_t)y).mask;
        int left = 0, right = width;
        if (row && !row[0])
            left = (int)count_alike(row, (size_t)width, 1);
        while (row && left < right && !row[right - 1])
            right--;
        marked = rect_join(marked, (RasterRect){left, y, right, y + 1});
    }
    return marked;
}

static void end_run(Report *report, Run *run)
{
    report_check(report, array_append(&report->runs, &run->skipped, 3));
    *run = (Run){};
}

typedef struct RunFinder {
    Report *report;
    Run run;
    uint8_t *out;   /* for the next literal */
    unsigned alike; /* how many of the last literals repeat the one before */
} RunFinder;

[[gnu::always_inline]] static inline void take_pixels(RunFinder *finder, const uint8_t *pixels, size_t count,
                                                      size_t size)
{
    Run *run = &finder->run;
    for (size_t taken; count; count -= taken, pixels += taken * size) {
        const bool same = run->literal && !memcmp(pixels, finder->out - size, size);
        if (run->repeated && same) {
            taken = count_alike(pixels, count, size);
            run->repeated += taken;
            continue;
        }
        if (run->repeated)
            end_run(finder->report, run);
        taken = 1;
        memcpy(finder->out, pixels, size);
        finder->out += size;
        run->literal++;
        finder->alike = same ? finder->alike + 1 : 0;
        if (finder->alike == SHORTEST_REPEAT) {
            finder->out -= SHORTEST_REPEAT * size;
            run->literal -= SHORTEST_REPEAT;
            run->repeated = SHORTEST_REPEAT;
        }
    }
}

/* Inlined for the common sizes of a pixel. */
[[gnu::always_inline]] static inline void find_runs(Report *report, Grid grid, size_t width, size_t height, size_t size)
{
    RunFinder finder = {report, .out = report->literals.items};
    for (size_t y = 0; y < height; y++) {
        const Grid row = grid_at(grid, 0, y);
        for (size_t x = 0, count; x < width; x += count) {
            count = row.mask ? count_alike(row.mask + x, width - x, 1) : width;
            if (!row.mask || row.mask[x]) {
                take_pixels(&finder, row.pixels + x * size, count, size);
                continue;
            }
            if (finder.run.literal)
                end_run(report, &finder.run);
            finder.run.skipped += count;
        }
    }
    end_run(report, &finder.run);
    report->literals.count = (size_t)(finder.out - report->literals.items);
}

static bool pack(Report *report, Grid grid, size_t width, size_t height)
{
    const size_t size = grid.pixel_size;
    report->runs.count = report->literals.count = report->packed.count = 0;
    if (!array_reserve(&report->literals, width * height * size))
        return false;
    if (size == 4)
        find_runs(report, grid, width, height, 4);
    else if (size == 2)
        find_runs(report, grid, width, height, 2);
    else
        find_runs(report, grid, width, height, size);

    const uint32_t run_count = (uint32_t)report->runs.count / 3;
    if (!array_append(&report->packed, &run_count, sizeof run_count) ||
        !array_append(&report->packed, report->runs.items, run_count * sizeof(Run)) ||
        !array_reserve(&report->packed, report->literals.count))
        return false;
    const uint8_t *literals = report->literals.items, *end = literals + report->literals.count;
    uint8_t *out = report->packed.items + report->packed.count;
    for (size_t plane = 0; plane < size; plane++) {
        uint8_t before = 0;
        for (const uint8_t *pixel = literals; pixel < end; pixel += size) {
            *out++ = pixel[plane] - before;
            before = pixel[plane];
        }
    }
    report->packed.count += report->literals.count;
    return true;
}

/* Differences have little to match but runs, and looking only for those is several times as fast. */
static bool deflate_packed(Report *report, Text *blobs)
{
    z_stream *stream = report->deflater;
    if (!stream && (!(stream = report->deflater = calloc(1, sizeof *stream)) ||
                    deflateInit2(stream, 1, Z_DEFLATED, MAX_WBITS, 7, Z_RLE) != Z_OK))
        return false;
    const size_t room = deflateBound(stream, report->packed.count);
    if (deflateReset(stream) != Z_OK || !array_reserve(&blobs->characters, room))
        return false;
    stream->next_in = report->packed.items;
    stream->avail_in = (uInt)report->packed.count;
    stream->next_out = (Bytef *)blobs->characters.items + blobs->characters.count;
    stream->avail_out = (uInt)room;
    const bool ended = deflate(stream, Z_FINISH) == Z_STREAM_END;
    blobs->characters.count += stream->total_out;
    return ended;
}

void report_patches(Report *report, Text *json, Grid grid, RasterRect rect)
{
    Text *blobs = &report->sections[SECTION_BLOBS];
    const int width = rect.right - rect.left, band = PATCH_MAX_PIXELS / MAX(width, 1);
    text_printf(json, "[");
    for (int top = rect.top; width > 0 && top < rect.bottom; top += band) {
        const Grid rows = grid_at(grid, 0, (size_t)(top - rect.top));
        const RasterRect part = find_marked(rows, width, MIN(band, rect.bottom - top));
        const size_t offset = text_length(blobs), height = (size_t)(part.bottom - part.top);
        if (rect_is_empty(part))
            continue;
        if (!report_check(report,
                          pack(report, grid_at(rows, (size_t)part.left, (size_t)part.top), rect_width(part), height) &&
                              deflate_packed(report, blobs)))
            break;
        const size_t size = text_length(blobs) - offset;
        text_append(blobs, "\0\0", ALIGN_UP(size, 3) - size);
        report->spent += MAX(size, report->packed.count / BEST_RATIO);
        json_separate(json);
        text_printf(json, "[%d,%d,%zu,%zu,%zu,%zu]", rect.left + part.left, top + part.top, rect_width(part), height,
                    offset, size);
    }
    text_printf(json, "]");
}

static void append_field(Text *json, FormatField field, bool floating)
{
    json_separate(json);
    text_printf(json, "[%u,%u,\"%s\"]", field.bits, field.shift,
                floating          ? "float"
                : field.is_signed ? "signed"
                                  : "unsigned");
}

void report_format(Text *json, const FormatInfo *format)
{
    const bool is_depth = format->kind == FORMAT_KIND_DEPTH;
    text_printf(json, "{\"name\":\"%s\",\"size\":%u,\"depth\":%s,\"grey\":%s,\"fields\":[", format->name,
                format->block_bytes, is_depth ? "true" : "false",
                format->flags & FORMAT_REPLICATES_RED ? "true" : "false");
    if (is_depth) {
        append_field(json, format->depth, format->flags & FORMAT_FLOAT_DEPTH);
        append_field(json, format->stencil, false);
    }
    for (int i = 0; i < CHANNEL_COUNT && !is_depth; i++)
        append_field(json, format->channel[i], format->kind == FORMAT_KIND_HALF || format->kind == FORMAT_KIND_FLOAT);
    text_printf(json, "]}");
}
