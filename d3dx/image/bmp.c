/* Windows and OS/2 bitmaps. A DIB is a BMP without its first 14 bytes.
 *
 * Every version of the header starts with the same fields, so one struct takes them all. Rows whose masks match a
 * format of the table are used where they lie.
 */
#include "d3dx/image/codec.h"
#include "d3dx/image/writers.h"
#include "raster/base/macros.h"

typedef struct BmpHeader {
    uint32_t size;
    int32_t width, height;
    uint16_t planes, bits;
    uint32_t compression, pixel_bytes, resolution[2], colours, important_colours;
    uint32_t masks[CHANNEL_COUNT];
} BmpHeader;

enum {
    FILE_HEADER_SIZE = 14,
    CORE_HEADER_SIZE = 12,
    INFO_HEADER_SIZE = 40,
    V4_HEADER_SIZE = 108,
    V5_HEADER_SIZE = 124
};
enum { PLAIN, RUNS_OF_BYTES, RUNS_OF_NIBBLES, MASKED, MASKED_WITH_ALPHA = 6 };
enum { END_OF_ROW, END_OF_IMAGE, JUMP };

/* Jumps let a few bytes stand for any number of pixels. This many are believed. */
enum { MOST_SKIPPED_PIXELS = 1 << 22 };

static const uint32_t OPAQUE_ALPHA = 0xff000000;

static uint64_t row_pitch(uint32_t width, int bits)
{
    return ((uint64_t)width * bits + 31) / 32 * 4;
}

/* Grey has the same mask three times. */
static void masks_of(const FormatInfo *info, uint32_t masks[CHANNEL_COUNT])
{
    for (int c = 0; c < CHANNEL_COUNT; c++)
        masks[c] = field_mask(info->channel[info->kind == FORMAT_KIND_LUMINANCE && c != CHANNEL_ALPHA ? 0 : c]);
}

static bool has_masks(const FormatInfo *info)
{
    return (info->kind == FORMAT_KIND_UNORM || info->kind == FORMAT_KIND_LUMINANCE) && info->block_bytes >= 2 &&
           info->block_bytes <= 4;
}

/* ---- Reading ---- */

static const char *read_header(BmpHeader *header, Reader *file)
{
    *header = (BmpHeader){.size = reader_u32(file)};
    if (header->size == CORE_HEADER_SIZE) {
        header->width = reader_u16(file);
        header->height = reader_u16(file);
        header->planes = reader_u16(file);
        header->bits = reader_u16(file);
    } else if (header->size >= 16 && header->size <= V5_HEADER_SIZE) {
        size_t known = MIN(header->size, sizeof *header);
        reader_copy(file, &header->width, known - sizeof header->size);
        reader_skip(file, header->size - known);
    } else if (!file->failed) {
        return "its header has an unknown size";
    }
    bool masked = header->compression == MASKED || header->compression == MASKED_WITH_ALPHA;
    if (masked && header->size == INFO_HEADER_SIZE)
        reader_copy(file, header->masks, (header->compression == MASKED ? 3 : 4) * sizeof(uint32_t));
    if (file->failed)
        return image_cut_short;

    int bits = header->bits;
    if (header->width < 0 || header->height == INT32_MIN)
        return "its width is negative, or its height is out of range";
    if (bits != 1 && bits != 4 && bits != 8 && bits != 16 && bits != 24 && bits != 32)
        return "its pixels are not of 1, 4, 8, 16, 24 or 32 bits";
    if (masked ? bits < 16
               : header->compression != PLAIN && header->compression != (bits == 8   ? RUNS_OF_BYTES
                                                                         : bits == 4 ? RUNS_OF_NIBBLES
                                                                                     : PLAIN))
        return "its compression is not one that D3DX 9 reads";
    if (!masked || !(header->masks[0] | header->masks[1] | header->masks[2]))
        masks_of(format_info(bits == 16 ? FORMAT_X1R5G5B5 : FORMAT_X8R8G8B8), header->masks);
    return nullptr;
}

/* Leaves the reader at the pixels. A palette ends where they start, whatever its count says. */
static void read_palette(Image *image, const BmpHeader *header, Reader *file, uint32_t pixels_at)
{
    size_t entry_size = header->size == CORE_HEADER_SIZE ? 3 : 4;
    uint64_t count = header->colours || header->bits > 8 ? header->colours : 1U << header->bits;
    uint64_t end = pixels_at >= file->position ? pixels_at : file->position + count * entry_size;
    for (size_t i = 0; i < PALETTE_SIZE && header->bits <= 8; i++) {
        uint32_t colour = 0;
        if (i < count && file->position + entry_size <= end)
            reader_copy(file, &colour, entry_size);
        image->palette[i] = colour | OPAQUE_ALPHA;
    }
    reader_seek(file, end);
}

/* Pixels that fall outside the image are dropped. */
static const char *decode_runs(Image *image, Reader *file, int bits)
{
    uint64_t width = image->info.Width, x = 0, y = 0;
    if (width * image->info.Height > MOST_SKIPPED_PIXELS + (uint64_t)reader_left(file) * 128)
        return image_cut_short;
    READ(image_allocate(image, FORMAT_P8));
    memset(image->decoded, 0, image->top.slice_pitch);
    while (y < image->info.Height && (reader_left(file) || y + 1 < image->info.Height || x < width)) {
        uint8_t count = reader_u8(file), value = reader_u8(file), run[256];
        if (count) {
            memset(run, value, count);
        } else if (value > JUMP) {
            count = value;
            reader_copy(file, run, (count * bits + 15) / 16 * 2);
        } else if (value == END_OF_IMAGE) {
            break;
        } else {
            x = value == JUMP ? x + reader_u8(file) : 0;
            y += value == JUMP ? reader_u8(file) : 1;
        }
        if (file->failed)
            return image_cut_short;
        if (count && x < width)
            unpack_bits(image_row(image, (int)y) + x, run, (size_t)MIN(count, width - x), bits);
        x += count;
    }
    return nullptr;
}

static const char *decode_indices(Image *image, int bits)
{
    PixelMap rows = image->top;
    READ(image_allocate(image, FORMAT_P8));
    for (int y = 0; y < rows.height; y++)
        unpack_bits(image_row(image, y), (const uint8_t *)rows.pixels + y * rows.pitch, rows.width, bits);
    return nullptr;
}

static const char *decode_masked(Image *image, const BmpHeader *header)
{
    PixelMap rows = image->top;
    READ(image_allocate(image, FORMAT_A8B8G8R8));
    for (int y = 0; y < rows.height; y++)
        unpack_masked(image_row(image, y), (const uint8_t *)rows.pixels + y * rows.pitch, rows.width, header->bits / 8,
                      header->masks);
    return nullptr;
}

static bool has_any_alpha(const uint8_t *pixels, size_t count)
{
    enum { STRETCH = 1024 };
    uint32_t seen = 0;
    for (size_t i = 0; i < count && !(seen & OPAQUE_ALPHA);) {
        for (size_t end = MIN(i + STRETCH, count); i < end; i++) {
            uint32_t pixel;
            memcpy(&pixel, pixels + i * sizeof pixel, sizeof pixel);
            seen |= pixel;
        }
    }
    return seen & OPAQUE_ALPHA;
}

/* FORMAT_UNKNOWN for masks that no format has. Plain 32-bit pixels have alpha unless it is zero throughout. */
static PixelFormat find_format(const BmpHeader *header, const uint8_t *pixels, size_t size)
{
    if (header->bits <= 8)
        return FORMAT_P8;
    if (header->bits == 32 && header->compression == PLAIN && has_any_alpha(pixels, size / 4))
        return FORMAT_A8R8G8B8;
    for (const FormatInfo *info = nullptr; (info = format_next(info));) {
        uint32_t masks[CHANNEL_COUNT];
        if (!has_masks(info) || 8 * info->block_bytes != header->bits)
            continue;
        masks_of(info, masks);
        if (!memcmp(masks, header->masks, sizeof masks))
            return info->format;
    }
    return FORMAT_UNKNOWN;
}

static const char *read_bitmap(Image *image, Reader file, uint32_t pixels_at, ImageDepth depth)
{
    BmpHeader header;
    READ(read_header(&header, &file));
    READ(image_describe(image, header.width, abs(header.height), D3DFMT_P8, depth));
    read_palette(image, &header, &file, pixels_at);

    bool has_runs = header.compression == RUNS_OF_BYTES || header.compression == RUNS_OF_NIBBLES;
    uint64_t pitch = has_runs ? 0 : row_pitch(header.width, header.bits);
    if (file.failed || pitch > reader_left(&file) / image->info.Height)
        return image_cut_short;
    PixelFormat format = find_format(&header, file.bytes + file.position, (size_t)pitch * image->info.Height);
    image->info.Format = format ? (D3DFORMAT)format : header.masks[CHANNEL_ALPHA] ? D3DFMT_A8R8G8B8 : D3DFMT_X8R8G8B8;
    if (depth == IMAGE_HEADER_ONLY)
        return nullptr;

    READ(has_runs ? decode_runs(image, &file, header.bits) : image_borrow(image, format, &file, (size_t)pitch));
    if (!has_runs && header.bits < 8)
        READ(decode_indices(image, header.bits));
    if (!format)
        READ(decode_masked(image, &header));
    if (header.height > 0)
        image_flip(image);
    return nullptr;
}

bool bmp_recognise(Reader file)
{
    return reader_starts_with(file, "BM");
}

const char *bmp_read(Image *image, Reader file, ImageDepth depth)
{
    reader_skip(&file, FILE_HEADER_SIZE - sizeof(uint32_t));
    uint32_t pixels_at = reader_u32(&file);
    return read_bitmap(image, file, pixels_at, depth);
}

bool dib_recognise(Reader file)
{
    uint32_t size = reader_u32(&file);
    return size >= CORE_HEADER_SIZE && size <= V5_HEADER_SIZE && size % 4 == 0;
}

const char *dib_read(Image *image, Reader file, ImageDepth depth)
{
    return read_bitmap(image, file, 0, depth);
}

/* ---- Writing ---- */

PixelFormat bmp_stored_format(const PixelMap *source)
{
    const FormatInfo *info = format_info(source->format);
    if (info->kind == FORMAT_KIND_PALETTE)
        return source->palette ? FORMAT_P8 : FORMAT_A8R8G8B8;
    if (info->block_bytes == 1)
        return info->format == FORMAT_A8     ? FORMAT_A8R3G3B2
               : info->format == FORMAT_A4L4 ? FORMAT_A4R4G4B4
                                             : info->format;
    if (has_masks(info))
        return info->format;
    return format_has_alpha(info) ? FORMAT_A8R8G8B8 : info->channel[CHANNEL_BLUE].bits ? FORMAT_R8G8B8 : FORMAT_G16R16;
}

/* Any format of one byte is saved as indices, with the colour of each of its values. */
static void write_palette(Bytes *out, const PixelMap *pixels)
{
    uint32_t palette[PALETTE_SIZE];
    palette_of_values(palette, pixels->format);
    for (int i = 0; i < PALETTE_SIZE; i++)
        palette[i] = (pixels->format == FORMAT_P8 ? pixels->palette[i] : palette[i]) & ~OPAQUE_ALPHA;
    bytes_append(out, palette, sizeof palette);
}

void bmp_write(Bytes *out, const PixelMap *pixels)
{
    const FormatInfo *info = format_info(pixels->format);
    PixelFormat format = pixels->format;
    bool indexed = info->block_bytes == 1;
    bool plain = indexed || format == FORMAT_R8G8B8 || format == FORMAT_X1R5G5B5 || format == FORMAT_X8R8G8B8 ||
                 format == FORMAT_A8R8G8B8;
    size_t pitch = (size_t)row_pitch(pixels->width, 8 * info->block_bytes);
    struct {
        BmpHeader fields;
        uint8_t colour_space[V4_HEADER_SIZE - sizeof(BmpHeader)];
    } header = {
        {plain ? INFO_HEADER_SIZE : V4_HEADER_SIZE, pixels->width, pixels->height, 1, 8 * info->block_bytes,
         plain ? PLAIN : MASKED, (uint32_t)(pitch * pixels->height)},
        "BGRs",
    };
    if (!plain)
        masks_of(info, header.fields.masks);

    uint32_t pixels_at = FILE_HEADER_SIZE + header.fields.size + (indexed ? PALETTE_SIZE * sizeof(uint32_t) : 0);
    uint32_t file_header[] = {pixels_at + header.fields.pixel_bytes, 0, pixels_at};
    bytes_append(out, "BM", 2);
    bytes_append(out, file_header, sizeof file_header);
    bytes_append(out, &header, header.fields.size);
    if (indexed)
        write_palette(out, pixels);

    uint8_t *row = bytes_extend(out, header.fields.pixel_bytes);
    for (int y = pixels->height - 1; row && pitch && y >= 0; y--, row += pitch) {
        memset(row + pitch - 4, 0, 4);
        memcpy(row, format_address(pixels, 0, y), format_row_bytes(info, pixels->width));
        /* A reader would take anything in the unused byte for alpha. */
        for (size_t at = 3; format == FORMAT_X8R8G8B8 && at < pitch; at += 4)
            row[at] = 0;
    }
}
