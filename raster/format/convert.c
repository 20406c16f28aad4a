/* Routes pixels from any format to any other.
 *
 * There are two working forms, A8R8G8B8 and four floats. A format is one kernel away from at least one of them, and a
 * pair of formats with no kernel between them meets in a working form, a tile at a time.
 */
#include "raster/base/macros.h"
#include "raster/format/blocks.h"
#include "raster/format/kernels.h"

#include <string.h>

#define FORMAT_FLOATS FORMAT_A32B32G32R32F

static bool has_colour_field(const FormatInfo *info)
{
    return info->kind != FORMAT_KIND_DEPTH && info->kind != FORMAT_KIND_NULL;
}

/* Whether a kernel, or a copy, joins this format to floats. */
static bool reaches_floats(const FormatInfo *info)
{
    return !format_shares_data(info) && info->kind != FORMAT_KIND_PALETTE;
}

bool format_is_bytes(const FormatInfo *info)
{
    bool whole = info->flags & FORMAT_FITS_ARGB8;
    for (int c = 0; c < CHANNEL_COUNT; c++)
        whole &= info->channel[c].bits % 8 == 0;
    return whole || format_shares_data(info);
}

/* Whether pixels can pass from one format to the other as A8R8G8B8 without being rounded twice. */
static bool meets_in_argb8(const FormatInfo *from, const FormatInfo *to)
{
    bool mixes = to->kind == FORMAT_KIND_LUMINANCE && from->kind != FORMAT_KIND_LUMINANCE;
    return (from->flags & to->flags & FORMAT_FITS_ARGB8) && (format_is_bytes(from) || (format_is_bytes(to) && !mixes));
}

/* A rectangle on the move. */
typedef struct Move {
    const PixelMap *target, *source;
    const FormatInfo *to_info, *from_info;
    PixelRect to, from;
} Move;

bool format_lies_on_blocks(const PixelMap *map, PixelRect area)
{
    const FormatInfo *info = format_info(map->format);
    return area.x % info->block_width == 0 && area.y % info->block_height == 0 &&
           (area.width % info->block_width == 0 || area.x + area.width == map->width) &&
           (area.height % info->block_height == 0 || area.y + area.height == map->height);
}

static bool is_whole(const PixelMap *map, PixelRect area)
{
    return area.width == map->width && area.height == map->height;
}

static bool copy_bytes(const Move *move)
{
    const FormatInfo *info = move->to_info;
    if (info != move->from_info || move->from.x % info->block_width || move->from.y % info->block_height ||
        !format_lies_on_blocks(move->target, move->to))
        return false;

    size_t size = format_row_bytes(info, move->to.width);
    ptrdiff_t to_pitch = move->target->pitch, from_pitch = move->source->pitch;
    if (info->flags & FORMAT_PLANAR) {
        if (to_pitch != from_pitch || !is_whole(move->target, move->to) || !is_whole(move->source, move->from))
            return false;
        size = to_pitch;
    }
    uint8_t *to = format_address(move->target, move->to.x, move->to.y);
    const uint8_t *from = format_address(move->source, move->from.x, move->from.y);
    ptrdiff_t rows = format_row_count(info, move->to.height);
    if (to_pitch == (ptrdiff_t)size && from_pitch == to_pitch) {
        size *= rows;
        rows = 1;
    }
    for (ptrdiff_t y = 0; y < rows; y++)
        memcpy(to + y * to_pitch, from + y * from_pitch, size);
    return true;
}

static void run_rows(const Move *move, PixelRun *run, const PixelMap *packed)
{
    PixelRows rows = {
        .in = format_address(move->source, move->from.x, move->from.y),
        .out = format_address(move->target, move->to.x, move->to.y),
        .in_pitch = move->source->pitch,
        .out_pitch = move->target->pitch,
        .width = move->to.width,
        .height = move->to.height,
    };
    run(packed, &rows);
}

static bool run_kernel(const Move *move)
{
    const PixelKernels *kernels = CPU_PICK(pixel_kernels);
    const FormatInfo *to = move->to_info, *from = move->from_info;
    const PixelMap *target = move->target, *source = move->source;
    if (to->format == FORMAT_A8R8G8B8 && format_shares_data(from))
        blocks_decode(source, move->from, format_address(target, move->to.x, move->to.y), target->pitch);
    else if (from->format == FORMAT_A8R8G8B8 && format_shares_data(to))
        blocks_encode(target, move->to, format_address(source, move->from.x, move->from.y), source->pitch);
    else if (to->format == FORMAT_A8R8G8B8 && (from->flags & FORMAT_FITS_ARGB8))
        run_rows(move, kernels->decode_argb8, source);
    else if (from->format == FORMAT_A8R8G8B8 && (to->flags & FORMAT_FITS_ARGB8))
        run_rows(move, kernels->encode_argb8, target);
    else if (to->format == FORMAT_FLOATS && reaches_floats(from))
        run_rows(move, kernels->decode_float, source);
    else if (from->format == FORMAT_FLOATS && reaches_floats(to))
        run_rows(move, kernels->encode_float, target);
    else
        return false;
    return true;
}

static PixelFormat meeting_form(const FormatInfo *from, const FormatInfo *to)
{
    bool has_floats = from->format == FORMAT_FLOATS || to->format == FORMAT_FLOATS;
    return has_floats || meets_in_argb8(from, to) ? FORMAT_A8R8G8B8 : FORMAT_FLOATS;
}

/* Tiles lie on the target's blocks, so that no block is encoded twice. */
static void pass_through_tiles(const Move *move) // NOLINT(misc-no-recursion): each half has a shorter route
{
    FormatTile buffer;
    PixelMap tile = {.format = meeting_form(move->from_info, move->to_info), .pixels = &buffer};
    tile.pitch = (ptrdiff_t)format_row_bytes(format_info(tile.format), MIN(move->to.width, TILE_COLUMNS));
    int rows = (int)(sizeof buffer / tile.pitch) / TILE_ROWS * TILE_ROWS;
    for (int y = 0; y < move->to.height; y += tile.height) {
        tile.height = MIN(move->to.height - y, rows - (move->to.y + y) % TILE_ROWS);
        for (int x = 0; x < move->to.width; x += tile.width) {
            tile.width = MIN(move->to.width - x, TILE_COLUMNS - (move->to.x + x) % move->to_info->block_width);
            format_convert(&tile, 0, 0, move->source,
                           (PixelRect){move->from.x + x, move->from.y + y, tile.width, tile.height});
            format_convert(move->target, move->to.x + x, move->to.y + y, &tile,
                           (PixelRect){0, 0, tile.width, tile.height});
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion)
void format_convert(const PixelMap *target, int x, int y, const PixelMap *source, PixelRect area)
{
    Move move = {
        target, source, format_info(target->format), format_info(source->format), {x, y, area.width, area.height},
        area};
    if (area.width <= 0 || area.height <= 0 || copy_bytes(&move) || !has_colour_field(move.to_info))
        return;
    if (!run_kernel(&move))
        pass_through_tiles(&move);
}

static PixelMap plain_map(PixelFormat form, const void *pixels, ptrdiff_t pitch, PixelRect area)
{
    return (PixelMap){
        .format = form, .pixels = (void *)pixels, .pitch = pitch, .width = area.width, .height = area.height};
}

static void encode(const PixelMap *target, PixelRect area, PixelMap plain)
{
    format_convert(target, area.x, area.y, &plain, (PixelRect){0, 0, area.width, area.height});
}

void format_decode_argb8(const PixelMap *source, PixelRect area, uint32_t *out, ptrdiff_t out_pitch)
{
    PixelMap plain = plain_map(FORMAT_A8R8G8B8, out, out_pitch, area);
    format_convert(&plain, 0, 0, source, area);
}

void format_decode_float(const PixelMap *source, PixelRect area, float *out, ptrdiff_t out_pitch)
{
    PixelMap plain = plain_map(FORMAT_FLOATS, out, out_pitch, area);
    format_convert(&plain, 0, 0, source, area);
}

void format_encode_argb8(const PixelMap *target, PixelRect area, const uint32_t *in, ptrdiff_t in_pitch)
{
    encode(target, area, plain_map(FORMAT_A8R8G8B8, in, in_pitch, area));
}

void format_encode_float(const PixelMap *target, PixelRect area, const float *in, ptrdiff_t in_pitch)
{
    encode(target, area, plain_map(FORMAT_FLOATS, in, in_pitch, area));
}

/* ---- Single colours ---- */

/* A block of one colour is the encoding of an image of one pixel. */
static size_t pack(PixelFormat format, PixelFormat form, const void *colour, void *block)
{
    uint8_t bytes[FORMAT_MAX_BLOCK_BYTES] = {};
    PixelRect pixel = {0, 0, 1, 1};
    PixelMap target = plain_map(format, bytes, 2, pixel);
    encode(&target, pixel, plain_map(form, colour, 0, pixel));
    size_t size = format_info(format)->block_bytes;
    memcpy(block, bytes, size);
    return size;
}

size_t format_pack_colour(PixelFormat format, const float rgba[4], void *block)
{
    return pack(format, FORMAT_FLOATS, rgba, block);
}

size_t format_pack_argb8(PixelFormat format, uint32_t colour, void *block)
{
    return pack(format, FORMAT_A8R8G8B8, &colour, block);
}

void format_fill(const PixelMap *target, PixelRect area, uint32_t colour)
{
    const FormatInfo *info = format_info(target->format);
    uint32_t row[TILE_COLUMNS];
    for (int x = 0; x < TILE_COLUMNS; x++)
        row[x] = colour;

    /* Where blocks stand alone, only the first row of them is encoded, and the rest are copies. */
    bool repeats = !(info->flags & FORMAT_PLANAR) && has_colour_field(info) && format_lies_on_blocks(target, area);
    PixelRect part = {area.x, area.y, 0, repeats ? MIN(area.height, info->block_height) : area.height};
    for (; part.x < area.x + area.width; part.x += part.width) {
        part.width = MIN(area.x + area.width - part.x, TILE_COLUMNS - part.x % info->block_width);
        format_encode_argb8(target, part, row, 0);
    }
    uint8_t *first = format_address(target, area.x, area.y);
    for (ptrdiff_t y = 1; repeats && y < (ptrdiff_t)format_row_count(info, area.height); y++)
        memcpy(first + y * target->pitch, first, format_row_bytes(info, area.width));
}
