/* Truevision Targa files. There is no signature, so a file is taken for one if its first bytes make sense.
 *
 * Like Windows, the reader ignores the count of alpha bits and the footer. Unlike Windows, it lets a run go on into the
 * next row, as several exporters write them.
 */
#include "d3dx/image/codec.h"
#include "d3dx/image/writers.h"
#include "raster/base/macros.h"

typedef struct TgaHeader {
    uint8_t comment_size, has_map, type;
    uint16_t map_start, map_count;
    uint8_t map_bits;
    uint16_t origin[2], width, height;
    uint8_t bits, descriptor;
} __attribute__((packed)) TgaHeader;

enum { TYPE_INDEXED = 1, TYPE_COLOUR, TYPE_GREY, TYPE_WITH_RUNS = 8 };
enum { RIGHT_TO_LEFT = 0x10, TOP_DOWN = 0x20 };
enum { PACKET_REPEATS = 0x80, LONGEST_PACKET = 128 };

static PixelFormat colour_format(int bits)
{
    return bits == 15   ? FORMAT_X1R5G5B5
           : bits == 16 ? FORMAT_A1R5G5B5
           : bits == 24 ? FORMAT_R8G8B8
           : bits == 32 ? FORMAT_A8R8G8B8
                        : FORMAT_UNKNOWN;
}

static const char *read_map(Image *image, const TgaHeader *header, Reader *file)
{
    const uint8_t *entries = reader_take(file, (uint64_t)header->map_count * DIVIDE_UP(header->map_bits, 8));
    if (!entries)
        return image_cut_short;
    if (!header->has_map)
        return (header->type & ~TYPE_WITH_RUNS) == TYPE_INDEXED ? "it has indices but no colour map" : nullptr;
    if (!header->map_count || !colour_format(header->map_bits))
        return "its colour map is empty, or not of 15, 16, 24 or 32 bits";
    if (header->map_start < PALETTE_SIZE) {
        int count = MIN(header->map_count, PALETTE_SIZE - header->map_start);
        PixelMap map = map_packed(colour_format(header->map_bits), entries, count, 1, 1);
        format_decode_argb8(&map, (PixelRect){0, 0, count, 1}, image->palette + header->map_start, 0);
        /* Here alone, Windows widens five bits by repeating the top three. */
        for (uint32_t *entry = image->palette + header->map_start; header->map_bits <= 16 && count--; entry++)
            *entry = (*entry & 0xfff8f8f8) | (*entry >> 5 & 0x070707);
    }
    return nullptr;
}

static inline const char *expand_packets(uint8_t *out, size_t left, Reader file, size_t size)
{
    while (left) {
        uint8_t packet = reader_u8(&file);
        size_t count = MIN((size_t)packet % LONGEST_PACKET + 1, left);
        const uint8_t *in = reader_take(&file, packet & PACKET_REPEATS ? size : count * size);
        if (!in)
            return image_cut_short;
        if (packet & PACKET_REPEATS) {
            for (size_t i = 0; i < count; i++)
                memcpy(out + i * size, in, size);
        } else {
            memcpy(out, in, count * size);
        }
        out += count * size;
        left -= count;
    }
    return nullptr;
}

static const char *decode_runs(Image *image, PixelFormat format, Reader file)
{
    size_t size = format_info(format)->block_bytes, count = (size_t)image->info.Width * image->info.Height;
    if (DIVIDE_UP(count, LONGEST_PACKET) * (size + 1) > reader_left(&file))
        return image_cut_short;
    READ(image_allocate(image, format));
    /* A constant size makes each copy one move. */
    if (size == 4 || size == 3)
        return size == 4 ? expand_packets(image->decoded, count, file, 4)
                         : expand_packets(image->decoded, count, file, 3);
    return expand_packets(image->decoded, count, file, size);
}

static const char *reverse_rows(Image *image)
{
    PixelMap rows = image->top;
    if (!image->decoded)
        READ(image_allocate(image, rows.format));
    size_t size = format_info(rows.format)->block_bytes;
    for (int y = 0; y < rows.height; y++) {
        const uint8_t *in = format_address(&rows, 0, y);
        uint8_t *out = image_row(image, y), held[4];
        for (ptrdiff_t left = 0, right = rows.width - 1; left <= right; left++, right--) {
            memcpy(held, in + left * size, size);
            memmove(out + left * size, in + right * size, size);
            memcpy(out + right * size, held, size);
        }
    }
    return nullptr;
}

bool tga_recognise(Reader file)
{
    TgaHeader header;
    bool whole = reader_copy(&file, &header, sizeof header);
    int type = header.type & ~TYPE_WITH_RUNS;
    return whole && header.has_map <= 1 && type >= TYPE_INDEXED && type <= TYPE_GREY;
}

const char *tga_read(Image *image, Reader file, ImageDepth depth)
{
    TgaHeader header;
    reader_copy(&file, &header, sizeof header);
    reader_skip(&file, header.comment_size);
    int type = header.type & ~TYPE_WITH_RUNS;
    PixelFormat format = type == TYPE_COLOUR ? colour_format(header.bits)
                         : header.bits != 8  ? FORMAT_UNKNOWN
                         : type == TYPE_GREY ? FORMAT_L8
                                             : FORMAT_P8;
    if (!format)
        return "its pixels are not 8-bit indices, 8-bit grey, or colours of 15, 16, 24 or 32 bits";
    READ(image_describe(image, header.width, header.height, (D3DFORMAT)format, depth));
    READ(read_map(image, &header, &file));
    if (depth == IMAGE_HEADER_ONLY)
        return nullptr;

    if (header.type & TYPE_WITH_RUNS)
        READ(decode_runs(image, format, file));
    else
        READ(image_borrow(image, format, &file, format_row_bytes(format_info(format), header.width)));
    if (header.descriptor & RIGHT_TO_LEFT)
        READ(reverse_rows(image));
    if (!(header.descriptor & TOP_DOWN))
        image_flip(image);
    return nullptr;
}

void tga_write(Bytes *out, const PixelMap *pixels)
{
    const FormatInfo *info = format_info(pixels->format);
    TgaHeader header = {
        .type = TYPE_COLOUR,
        .width = (uint16_t)pixels->width,
        .height = (uint16_t)pixels->height,
        .bits = 8 * info->block_bytes,
        .descriptor = TOP_DOWN | info->channel[CHANNEL_ALPHA].bits,
    };
    bytes_append(out, &header, sizeof header);
    for (int y = 0; y < pixels->height; y++)
        bytes_append(out, format_address(pixels, 0, y), format_row_bytes(info, pixels->width));
}
