/* Fits rectangles to blocks. A strip is a run of whole blocks, at most a tile wide. One that the rectangle covers goes
 * straight to the kernel; any other passes through a buffer. Planar formats are repacked as YUY2, a row at a time. */
#include "raster/format/blocks.h"

#include "raster/base/macros.h"
#include "raster/format/kernels.h"

#include <string.h>

enum { PIXEL_BYTES = 4, STRIP_PITCH = TILE_COLUMNS * PIXEL_BYTES, NO_CHROMA = 128 };

static const FormatInfo *block_layout(const PixelMap *map)
{
    const FormatInfo *info = format_info(map->format);
    return info->flags & FORMAT_PLANAR ? format_info(FORMAT_YUY2) : info;
}

/* The samples of one row of a planar format. */
typedef struct PlanarRow {
    uint8_t *luma, *u, *v;
    ptrdiff_t chroma_step, chroma_count;
} PlanarRow;

static PlanarRow planar_row(const PixelMap *map, int y)
{
    uint8_t *chroma = (uint8_t *)map->pixels + map->height * map->pitch;
    PlanarRow row = {.luma = (uint8_t *)map->pixels + y * map->pitch, .chroma_count = map->pitch / 2};
    if (map->format == FORMAT_NV12) {
        row.u = chroma + y / 2 * map->pitch;
        row.v = row.u + 1;
        row.chroma_step = 2;
    } else {
        row.v = chroma + y / 2 * row.chroma_count;
        row.u = row.v + (map->height + 1) / 2 * row.chroma_count;
        row.chroma_step = 1;
    }
    return row;
}

static void read_planes(const PixelMap *map, PixelRect strip, uint8_t *pairs)
{
    PlanarRow row = planar_row(map, strip.y);
    for (int x = strip.x; x < strip.x + strip.width; x += 2, pairs += 4) {
        bool has_chroma = x / 2 < row.chroma_count;
        pairs[0] = row.luma[x];
        pairs[1] = has_chroma ? row.u[x / 2 * row.chroma_step] : NO_CHROMA;
        pairs[2] = row.luma[MIN(x + 1, map->width - 1)];
        pairs[3] = has_chroma ? row.v[x / 2 * row.chroma_step] : NO_CHROMA;
    }
}

/* Chroma comes from the upper of the two rows that share it. */
static void write_planes(const PixelMap *map, PixelRect strip, const uint8_t *pairs)
{
    PlanarRow row = planar_row(map, strip.y);
    for (int x = strip.x; x < strip.x + strip.width; x += 2, pairs += 4) {
        row.luma[MIN(x + 1, map->width - 1)] = pairs[2];
        row.luma[x] = pairs[0];
        if (strip.y % 2 == 0 && x / 2 < row.chroma_count) {
            row.u[x / 2 * row.chroma_step] = pairs[1];
            row.v[x / 2 * row.chroma_step] = pairs[3];
        }
    }
}

static void decode_strip(const PixelMap *map, PixelRect strip, uint8_t *out, ptrdiff_t pitch)
{
    const FormatInfo *layout = block_layout(map);
    uint8_t pairs[2 * TILE_COLUMNS];
    const uint8_t *blocks = pairs;
    if (layout->format == map->format)
        blocks = format_address(map, strip.x, strip.y);
    else
        read_planes(map, strip, pairs);
    CPU_PICK(block_kernels)->decode(layout, blocks, out, pitch, strip.width / layout->block_width);
}

static void encode_strip(const PixelMap *map, PixelRect strip, const uint8_t *in, ptrdiff_t pitch)
{
    const FormatInfo *layout = block_layout(map);
    uint8_t pairs[2 * TILE_COLUMNS];
    uint8_t *blocks = layout->format == map->format ? format_address(map, strip.x, strip.y) : pairs;
    PixelRows rows = {
        in, blocks, pitch, map->pitch, strip.width / layout->block_width, strip.height / layout->block_height};
    CPU_PICK(block_kernels)->encode(layout, &rows);
    if (blocks == pairs)
        write_planes(map, strip, pairs);
}

/* Walks the strips that a rectangle touches. */
typedef struct StripWalk {
    PixelRect area, blocks; /* the rectangle, and the same grown to whole blocks */
    PixelRect strip, part;  /* the current strip, and its share of the rectangle */
} StripWalk;

static StripWalk walk_start(const PixelMap *map, PixelRect area)
{
    const FormatInfo *layout = block_layout(map);
    int left = area.x - area.x % layout->block_width, top = area.y - area.y % layout->block_height;
    PixelRect blocks = {left, top, ALIGN_UP(area.x + area.width, layout->block_width) - left,
                        area.y + area.height - top};
    return (StripWalk){area, blocks, .strip = {left, top, 0, layout->block_height}};
}

static bool walk_next(StripWalk *walk)
{
    PixelRect *strip = &walk->strip, *part = &walk->part, area = walk->area;
    int right = walk->blocks.x + walk->blocks.width;
    strip->x += strip->width;
    if (strip->x == right) {
        strip->x = walk->blocks.x;
        strip->y += strip->height;
    }
    strip->width = MIN(TILE_COLUMNS, right - strip->x);
    part->x = MAX(strip->x, area.x);
    part->y = MAX(strip->y, area.y);
    part->width = MIN(strip->x + strip->width, area.x + area.width) - part->x;
    part->height = MIN(strip->y + strip->height, area.y + area.height) - part->y;
    return part->width > 0 && part->height > 0;
}

static ptrdiff_t offset_within(PixelRect outer, PixelRect inner, ptrdiff_t pitch)
{
    return (inner.y - outer.y) * pitch + (ptrdiff_t)(inner.x - outer.x) * PIXEL_BYTES;
}

static void copy_part(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch, PixelRect part)
{
    for (int y = 0; y < part.height; y++)
        memcpy(to + y * to_pitch, from + y * from_pitch, (size_t)part.width * PIXEL_BYTES);
}

void blocks_decode(const PixelMap *source, PixelRect area, uint8_t *out, ptrdiff_t out_pitch)
{
    uint8_t buffer[TILE_ROWS * STRIP_PITCH];
    for (StripWalk walk = walk_start(source, area); walk_next(&walk);) {
        uint8_t *to = out + offset_within(area, walk.part, out_pitch);
        if (walk.part.width == walk.strip.width && walk.part.height == walk.strip.height) {
            decode_strip(source, walk.strip, to, out_pitch);
            continue;
        }
        decode_strip(source, walk.strip, buffer, STRIP_PITCH);
        copy_part(to, out_pitch, buffer + offset_within(walk.strip, walk.part, STRIP_PITCH), STRIP_PITCH, walk.part);
    }
}

/* Texels beyond the image repeat those within, so that they pull a block's colours nowhere new. */
static void repeat_edges(uint32_t texels[TILE_ROWS][TILE_COLUMNS], PixelRect strip, int columns, int rows)
{
    int last_block = (columns - 1) / 4 * 4;
    for (int y = 0; y < rows; y++) {
        for (int x = columns; x < strip.width; x++)
            texels[y][x] =
                texels[y][strip.height == 1 ? x - 1 : last_block + (x - last_block) % (columns - last_block)];
    }
    for (int y = rows; y < strip.height; y++)
        memcpy(texels[y], texels[y - rows], (size_t)strip.width * PIXEL_BYTES);
}

void blocks_encode(const PixelMap *target, PixelRect area, const uint8_t *in, ptrdiff_t in_pitch)
{
    if (format_is_compressed(format_info(target->format)) &&
        (area.x | area.y | area.width | area.height) % TILE_ROWS == 0) {
        encode_strip(target, area, in, in_pitch);
        return;
    }
    uint32_t texels[TILE_ROWS][TILE_COLUMNS];
    uint8_t *buffer = (uint8_t *)texels;
    for (StripWalk walk = walk_start(target, area); walk_next(&walk);) {
        const uint8_t *from = in + offset_within(area, walk.part, in_pitch);
        PixelRect strip = walk.strip, part = walk.part;
        if (part.width == strip.width && part.height == strip.height) {
            encode_strip(target, strip, from, in_pitch);
            continue;
        }
        int columns = MIN(strip.width, target->width - strip.x), rows = MIN(strip.height, target->height - strip.y);
        if (part.width < columns || part.height < rows)
            decode_strip(target, strip, buffer, STRIP_PITCH);
        copy_part(buffer + offset_within(strip, part, STRIP_PITCH), STRIP_PITCH, from, in_pitch, part);
        repeat_edges(texels, strip, columns, rows);
        encode_strip(target, strip, buffer, STRIP_PITCH);
    }
}

void blocks_exact_colour(const PixelMap *source, int x, int y, float rgb[3])
{
    static const float share_of_last[4] = {0, 1, 1.0F / 3, 2.0F / 3};
    uint32_t part[2];
    memcpy(part, format_address(source, x, y) + sizeof part, sizeof part);
    float share = share_of_last[part[1] >> 2 * (y % 4 * 4 + x % 4) & 3];
    for (int c = 0; c < 3; c++) {
        FormatField field = format_info(FORMAT_R5G6B5)->channel[c];
        uint32_t largest = (1U << field.bits) - 1, ends = part[0] >> field.shift;
        float first = (float)(ends & largest), last = (float)(ends >> 16 & largest);
        rgb[c] = (first + (last - first) * share) / (float)largest;
    }
}
