/* The device's own scaling: StretchRect, presenting and automatic mip levels. D3DX has wider filters of its own.
 *
 * The target is made a tile at a time. For each of its rows, the one or two source rows under it are decoded and
 * blended, and then each pixel blends two neighbours. Weights have 8 bits, like a sampler's.
 */
#include "raster/base/macros.h"
#include "raster/format/blocks.h"
#include "raster/format/kernels.h"

#include <string.h>

/* The most source pixels under one run of a row, and the slack that whole vectors need after a buffer. */
enum { SOURCE_SPAN = 2 * TILE_COLUMNS, SLACK = 16, HALF_WEIGHT = 128 };

/* Maps target pixels to source positions in 32.32 fixed point. */
typedef struct Axis {
    int64_t start, step, last;
    bool linear;
} Axis;

static Axis axis_make(int to_size, int from_size, FormatFilter filter)
{
    /* Rounding the step up keeps a centre that falls exactly between two pixels from slipping to the first. */
    int64_t half_step = DIVIDE_UP((int64_t)from_size << 31, to_size);
    bool linear = filter == FORMAT_FILTER_LINEAR;
    return (Axis){half_step - (linear ? (1LL << 31) - (1 << 23) : 0), 2 * half_step, (int64_t)(from_size - 1) << 32,
                  linear};
}

static int axis_locate(const Axis *axis, int pixel, uint32_t *weight)
{
    int64_t position = CLAMP(axis->start + pixel * axis->step, 0, axis->last);
    *weight = axis->linear ? (uint32_t)position >> 24 : 0;
    return (int)(position >> 32);
}

typedef struct Stretch {
    const PixelMap *target, *source;
    const PixelMap *behind; /* a second slice to average with the source, or NULL */
    PixelRect to, from;
    Axis across, down;
    bool srgb, floats;
    const ScaleKernels *kernels;
} Stretch;

typedef struct SourceRow {
    alignas(64) float words[(SOURCE_SPAN + SLACK) * CHANNEL_COUNT];
} SourceRow;

static void read_row(const Stretch *stretch, const PixelMap *map, PixelRect span, SourceRow *row)
{
    if (!stretch->floats) {
        format_decode_argb8(map, span, (uint32_t *)row->words, 0);
        return;
    }
    format_decode_float(map, span, row->words, 0);
    if (stretch->srgb)
        stretch->kernels->srgb_to_light(row->words, span.width);
}

static void blend_in(const Stretch *stretch, SourceRow *row, const SourceRow *other, unsigned weight, int count)
{
    (stretch->floats ? stretch->kernels->blend_float : stretch->kernels->blend_argb8)(row, other, weight, count);
}

/* rows[0] becomes the source between the row of `span` and the next. rows[1] is scratch. */
static void read_between(const Stretch *stretch, const PixelMap *map, PixelRect span, unsigned weight, SourceRow *rows)
{
    read_row(stretch, map, span, &rows[0]);
    if (!weight)
        return;
    span.y++;
    read_row(stretch, map, span, &rows[1]);
    blend_in(stretch, &rows[0], &rows[1], weight, span.width);
}

/* Maps as many target columns from `x` on as one source span serves, up to `limit`. */
static int map_columns(const Stretch *stretch, int x, int limit, StretchColumns *columns, PixelRect *span)
{
    int first = axis_locate(&stretch->across, x, &columns->weight[0]);
    int count = (int)MIN(limit, ((int64_t)(SOURCE_SPAN - 3) << 32) / stretch->across.step + 1);
    for (int i = 0; i < count; i++)
        columns->index[i] = axis_locate(&stretch->across, x + i, &columns->weight[i]) - first;
    for (int i = count; i % SLACK; i++)
        columns->index[i] = columns->weight[i] = 0;
    int width = MIN((int)columns->index[count - 1] + 2, stretch->from.width - first);
    *span = (PixelRect){stretch->from.x + first, 0, width, 1};
    return count;
}

/* `part` is measured from the corner of the target rectangle. */
static void stretch_tile(const Stretch *stretch, PixelRect part)
{
    alignas(64) float tile[TILE_ROWS][(TILE_COLUMNS + SLACK) * CHANNEL_COUNT];
    SourceRow rows[3];
    StretchColumns columns;
    const ScaleKernels *kernels = stretch->kernels;
    for (int x = 0, count; x < part.width; x += count) {
        PixelRect span;
        count = map_columns(stretch, part.x + x, part.width - x, &columns, &span);
        for (int y = 0; y < part.height; y++) {
            uint32_t weight;
            span.y = stretch->from.y + axis_locate(&stretch->down, part.y + y, &weight);
            read_between(stretch, stretch->source, span, weight, rows);
            if (stretch->behind) {
                read_between(stretch, stretch->behind, span, weight, rows + 1);
                blend_in(stretch, &rows[0], &rows[1], HALF_WEIGHT, span.width);
            }
            if (stretch->floats)
                kernels->stretch_float(tile[y] + (ptrdiff_t)x * CHANNEL_COUNT, rows, &columns, count);
            else
                kernels->stretch_argb8(tile[y] + x, rows, &columns, count);
        }
    }

    part.x += stretch->to.x;
    part.y += stretch->to.y;
    for (int y = 0; stretch->srgb && y < part.height; y++)
        kernels->light_to_srgb(tile[y], part.width);
    if (stretch->floats)
        format_encode_float(stretch->target, part, tile[0], sizeof tile[0]);
    else
        format_encode_argb8(stretch->target, part, (const uint32_t *)tile, sizeof tile[0]);
}

static inline void pick_pixels(uint8_t *to, const uint8_t *from, const Axis *axis, int count, size_t size)
{
    int64_t position = axis->start;
    for (int x = 0; x < count; x++, position += axis->step)
        memcpy(to + x * size, from + (position >> 32) * size, size);
}

/* Point sampling within one format moves bytes, and a row that repeats is copied from the one above. */
static void pick_rows(const Stretch *stretch, RowRange rows, size_t size)
{
    int previous = -1;
    for (int y = rows.first; y < rows.first + rows.count; y++) {
        uint32_t weight;
        int row = axis_locate(&stretch->down, y, &weight);
        const uint8_t *from = format_address(stretch->source, stretch->from.x, stretch->from.y + row);
        uint8_t *to = format_address(stretch->target, stretch->to.x, stretch->to.y + y);
        if (row == previous)
            memcpy(to, to - stretch->target->pitch, stretch->to.width * size);
        else if (size == 4)
            pick_pixels(to, from, &stretch->across, stretch->to.width, 4);
        else if (size == 2)
            pick_pixels(to, from, &stretch->across, stretch->to.width, 2);
        else
            pick_pixels(to, from, &stretch->across, stretch->to.width, size);
        previous = row;
    }
}

static void halve_rows(const Stretch *stretch, RowRange rows)
{
    for (int y = rows.first; y < rows.first + rows.count; y++) {
        const uint8_t *upper = format_address(stretch->source, stretch->from.x, stretch->from.y + 2 * y);
        uint8_t *to = format_address(stretch->target, stretch->to.x, stretch->to.y + y);
        stretch->kernels->halve_argb8(to, upper, upper + stretch->source->pitch, stretch->to.width);
    }
}

static void stretch_rows(Stretch stretch, FormatFilter filter, RowRange rows)
{
    const FormatInfo *to = format_info(stretch.target->format), *from = format_info(stretch.source->format);
    if (to->kind == FORMAT_KIND_DEPTH)
        filter = FORMAT_FILTER_POINT;
    stretch.across = axis_make(stretch.to.width, stretch.from.width, filter);
    stretch.down = axis_make(stretch.to.height, stretch.from.height, filter);
    stretch.floats = stretch.srgb || !(from->flags & to->flags & FORMAT_FITS_ARGB8);
    stretch.kernels = CPU_PICK(scale_kernels);

    if (to == from && filter == FORMAT_FILTER_POINT && !format_shares_data(to)) {
        pick_rows(&stretch, rows, to->block_bytes);
        return;
    }
    if (to == from && to->kind == FORMAT_KIND_UNORM && to->block_bytes == 4 && !stretch.floats && !stretch.behind &&
        stretch.from.width == 2 * stretch.to.width && stretch.from.height == 2 * stretch.to.height) {
        halve_rows(&stretch, rows);
        return;
    }
    PixelRect part;
    for (part.y = rows.first; part.y < rows.first + rows.count; part.y += part.height) {
        part.height = MIN(rows.first + rows.count - part.y, TILE_ROWS - (stretch.to.y + part.y) % TILE_ROWS);
        for (part.x = 0; part.x < stretch.to.width; part.x += part.width) {
            part.width = MIN(stretch.to.width - part.x, TILE_COLUMNS - (stretch.to.x + part.x) % to->block_width);
            stretch_tile(&stretch, part);
        }
    }
}

void format_stretch(const PixelMap *target, PixelRect to, const PixelMap *source, PixelRect from, FormatFilter filter,
                    RowRange rows)
{
    if (to.width <= 0 || to.height <= 0 || from.width <= 0 || from.height <= 0)
        return;
    if (to.width == from.width && to.height == from.height)
        format_convert(target, to.x, to.y + rows.first, source,
                       (PixelRect){from.x, from.y + rows.first, to.width, rows.count});
    else
        stretch_rows((Stretch){.target = target, .source = source, .to = to, .from = from}, filter, rows);
}

void format_halve(const PixelMap *target, const PixelMap *source, FormatFilter filter, bool srgb, int z, RowRange rows)
{
    bool linear = filter == FORMAT_FILTER_LINEAR, deep = source->depth > 1;
    PixelMap slice = format_slice(target, z), front = format_slice(source, deep ? 2 * z : 0);
    PixelMap behind = format_slice(source, deep ? 2 * z + 1 : 0);
    Stretch stretch = {
        .target = &slice,
        .source = &front,
        .behind = deep && linear ? &behind : nullptr,
        .to = {0, 0, target->width, target->height},
        .from = {0, 0, source->width, source->height},
        .srgb = srgb && linear,
    };
    stretch_rows(stretch, filter, rows);
}
