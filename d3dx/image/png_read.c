/* PNG files. The pixels are inflated into one buffer and unfiltered where they lie. In the common layouts that buffer
 * is the image; interlaced, bit-packed, 16-bit and colour-keyed ones are then spread into a second.
 *
 * Gamma and colour profiles are ignored. The stream's own checksum is verified, and the chunks' are not.
 */
#include "d3dx/image/codec.h"
#include "d3dx/image/deflate.h"
#include "d3dx/image/png_unfilter.h"
#include "raster/base/macros.h"

enum { USES_PALETTE = 1, USES_COLOUR = 2, USES_ALPHA = 4, INDEXED = USES_PALETTE | USES_COLOUR, PASS_COUNT = 7 };

typedef struct Png {
    uint32_t width, height;
    int bits, type, channels; /* bits to a channel */
    bool interlaced, has_palette, has_key;
    uint16_t key[3];
    Reader data; /* at the first IDAT chunk */
    size_t data_size;
} Png;

typedef struct Chunk {
    uint32_t type;
    Reader contents;
} Chunk;

/* The pixels of one pass: every `dx`th from `x`, in every `dy`th row from `y`. */
typedef struct Pass {
    uint32_t x, y, dx, dy, width, height;
    size_t row_bytes;
} Pass;

static bool next_chunk(Reader *file, Chunk *chunk)
{
    uint32_t size = reader_u32_big(file);
    chunk->type = reader_u32(file);
    chunk->contents = reader_make(reader_take(file, size), size);
    return reader_skip(file, sizeof(uint32_t)) && chunk->type != FORMAT_FOURCC('I', 'E', 'N', 'D');
}

static bool is_data(const Chunk *chunk)
{
    return chunk->type == FORMAT_FOURCC('I', 'D', 'A', 'T');
}

static const char *read_header(Png *png, Reader *file)
{
    Chunk chunk;
    reader_skip(file, 8);
    if (!next_chunk(file, &chunk))
        return image_cut_short;
    if (chunk.type != FORMAT_FOURCC('I', 'H', 'D', 'R'))
        return "it does not start with a header chunk";
    png->width = reader_u32_big(&chunk.contents);
    png->height = reader_u32_big(&chunk.contents);
    int bits = png->bits = reader_u8(&chunk.contents), type = png->type = reader_u8(&chunk.contents);
    int methods = reader_u16(&chunk.contents), interlacing = reader_u8(&chunk.contents);
    png->interlaced = interlacing;
    png->channels = type == INDEXED ? 1 : (type & USES_COLOUR ? 3 : 1) + (type & USES_ALPHA ? 1 : 0);
    bool known_type = type == INDEXED ? bits <= 8 : !(type & ~(USES_COLOUR | USES_ALPHA));
    bool known_bits = bits == 8 || bits == 16 || (png->channels == 1 && (bits == 1 || bits == 2 || bits == 4));
    return known_type && known_bits && !methods && interlacing <= 1 && !chunk.contents.failed ? nullptr
                                                                                              : "its header is damaged";
}

static void read_transparency(Image *image, Png *png, Reader contents)
{
    for (int i = 0; png->type == INDEXED && i < PALETTE_SIZE && reader_left(&contents); i++)
        image->palette[i] = (image->palette[i] & 0xffffff) | (uint32_t)reader_u8(&contents) << 24;
    if (png->type & (USES_PALETTE | USES_ALPHA))
        return;
    for (int c = 0; c < png->channels; c++)
        png->key[c] = reader_u16_big(&contents);
    png->has_key = !contents.failed;
}

static void read_chunks(Image *image, Png *png, Reader file)
{
    Chunk chunk;
    for (Reader before = file; next_chunk(&file, &chunk); before = file) {
        if (is_data(&chunk)) {
            png->data = png->data_size ? png->data : before;
            png->data_size += chunk.contents.size;
        } else if (chunk.type == FORMAT_FOURCC('t', 'R', 'N', 'S')) {
            read_transparency(image, png, chunk.contents);
        } else if (chunk.type == FORMAT_FOURCC('P', 'L', 'T', 'E') && png->type == INDEXED) {
            png->has_palette = true;
            for (int i = 0; i < PALETTE_SIZE; i++) {
                uint32_t red_green = reader_u16_big(&chunk.contents);
                image->palette[i] = (image->palette[i] & 0xff000000) | red_green << 8 | reader_u8(&chunk.contents);
            }
        }
    }
}

static D3DFORMAT reported_format(const Png *png)
{
    bool has_alpha = png->has_key || (png->type & USES_ALPHA), grey = !has_alpha && !(png->type & USES_COLOUR);
    if (png->bits == 16)
        return grey ? D3DFMT_L16 : D3DFMT_A16B16G16R16;
    return png->type == INDEXED ? D3DFMT_P8 : grey ? D3DFMT_L8 : has_alpha ? D3DFMT_A8R8G8B8 : D3DFMT_X8R8G8B8;
}

/* ---- Pixels ---- */

static Pass pass_of(const Png *png, int index)
{
    static const Pass adam7[PASS_COUNT] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                           {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    Pass pass = png->interlaced ? adam7[index] : (Pass){0, 0, 1, 1};
    pass.width = (png->width + pass.dx - 1 - pass.x) / pass.dx;
    pass.height = pass.width && (png->interlaced || !index) ? (png->height + pass.dy - 1 - pass.y) / pass.dy : 0;
    pass.row_bytes = DIVIDE_UP((size_t)pass.width * png->channels * png->bits, 8);
    return pass;
}

static size_t pass_bytes(Pass pass)
{
    return (pass.row_bytes + 1) * pass.height;
}

/* The stream is used where it lies if one chunk holds it. */
static const char *inflate_data(const Png *png, uint8_t *out, size_t size)
{
    Reader file = png->data;
    Chunk chunk;
    next_chunk(&file, &chunk);
    uint8_t *joined = nullptr;
    const uint8_t *stream = chunk.contents.bytes;
    if (chunk.contents.size != png->data_size) {
        if (!(stream = joined = malloc(png->data_size)))
            return image_out_of_memory;
        for (size_t at = 0; at < png->data_size; next_chunk(&file, &chunk)) {
            size_t part = is_data(&chunk) ? chunk.contents.size : 0;
            reader_copy(&chunk.contents, joined + at, part);
            at += part;
        }
    }
    static const char *const faults[] = {
        [INFLATE_SHORT] = image_cut_short,
        [INFLATE_DAMAGED] = "its compressed data is damaged",
        [INFLATE_NO_MEMORY] = image_out_of_memory,
    };
    InflateResult result = inflate_whole(out, size, stream, png->data_size);
    free(joined);
    return faults[result];
}

static const char *unfilter_passes(const Png *png, uint8_t *rows, const uint8_t *zeros)
{
    for (int index = 0; index < PASS_COUNT; index++) {
        Pass pass = pass_of(png, index);
        for (size_t y = 0; y < pass.height; y++) {
            if (rows[y * (pass.row_bytes + 1)] >= PNG_FILTER_COUNT)
                return "a row has an unknown filter";
        }
        size_t step = DIVIDE_UP(png->channels * png->bits, 8);
        CPU_PICK(png_kernels)->unfilter(&(PngRows){rows, pass.row_bytes, step, pass.height, zeros});
        rows += pass_bytes(pass);
    }
    return nullptr;
}

static inline unsigned read_sample(const uint8_t *row, size_t index, int bits)
{
    if (bits >= 8)
        return bits == 8 ? row[index] : (unsigned)row[2 * index] << 8 | row[2 * index + 1];
    return row[index * bits / 8] >> (8 - bits - index * bits % 8) & ((1 << bits) - 1);
}

/* Writes one channel a pixel, or all four. */
static inline void spread_row(const Png *png, uint8_t *out, const uint8_t *row, Pass pass, int bits, bool four)
{
    unsigned largest = (1U << bits) - 1, gain = png->type == INDEXED || bits >= 8 ? 1 : 255 / largest;
    size_t channels = png->channels, colours = png->type == INDEXED || !(png->type & USES_COLOUR) ? 1 : 3;
    for (size_t x = 0; x < pass.width; x++) {
        unsigned values[CHANNEL_COUNT];
        bool keyed = png->has_key;
        for (size_t c = 0; c < (four ? 3U : 1U); c++) {
            values[c] = c < colours ? read_sample(row, x * channels + c, bits) : values[0];
            keyed &= c >= colours || values[c] == png->key[c];
        }
        if (four)
            values[CHANNEL_ALPHA] = channels > colours ? read_sample(row, x * channels + colours, bits)
                                    : keyed            ? 0
                                                       : largest;
        size_t count = four ? CHANNEL_COUNT : 1, at = (pass.x + x * pass.dx) * count;
        for (size_t c = 0; c < count; c++) {
            if (bits == 16)
                ((uint16_t *)out)[at + c] = (uint16_t)values[c];
            else
                out[at + c] = (uint8_t)(values[c] * gain);
        }
    }
}

static const char *spread_passes(Image *image, const Png *png, const uint8_t *rows, PixelFormat format)
{
    READ(image_allocate(image, format));
    bool four = format_info(format)->block_bytes >= 4;
    for (int index = 0; index < PASS_COUNT; index++) {
        Pass pass = pass_of(png, index);
        for (uint32_t y = 0; y < pass.height; y++, rows += pass.row_bytes + 1) {
            uint8_t *out = image_row(image, (int)(pass.y + y * pass.dy));
            if (four && png->bits == 8)
                spread_row(png, out, rows + 1, pass, 8, true);
            else if (four && png->bits == 16)
                spread_row(png, out, rows + 1, pass, 16, true);
            else
                spread_row(png, out, rows + 1, pass, png->bits, four);
        }
    }
    return nullptr;
}

/* The format of rows that need no spreading, or FORMAT_UNKNOWN. */
static PixelFormat format_in_place(const Png *png)
{
    static const PixelFormat by_channels[] = {FORMAT_UNKNOWN, FORMAT_L8, FORMAT_A8L8, FORMAT_B8G8R8, FORMAT_A8B8G8R8};
    if (png->bits != 8 || png->interlaced || png->has_key)
        return FORMAT_UNKNOWN;
    return png->type == INDEXED ? FORMAT_P8 : by_channels[png->channels];
}

static const char *decode_pixels(Image *image, const Png *png)
{
    PixelFormat spread = (PixelFormat)image->info.Format;
    spread = spread == FORMAT_A8R8G8B8 || spread == FORMAT_X8R8G8B8 ? FORMAT_A8B8G8R8 : spread;
    READ(image_check_decoded_size((uint64_t)png->width * png->height * format_info(spread)->block_bytes));
    size_t size = 0, widest = (size_t)png->width * 8;
    for (int index = 0; index < PASS_COUNT; index++)
        size += pass_bytes(pass_of(png, index));
    if (size / DEFLATE_MOST_EXPANSION >= png->data_size)
        return image_cut_short;

    /* A row of zeros, and then the rows, with slack around both. */
    size_t before = widest + 2 * PNG_SLACK;
    uint8_t *memory = image->decoded = malloc(before + size + PNG_SLACK);
    if (!memory)
        return image_out_of_memory;
    uint8_t *rows = (uint8_t *)memset(memory, 0, before) + before;
    memset(rows + size, 0, PNG_SLACK);
    READ(inflate_data(png, rows, size));
    READ(unfilter_passes(png, rows, memory + PNG_SLACK));

    PixelFormat format = format_in_place(png);
    if (format) {
        image->top = (PixelMap){
            format, rows + 1, (ptrdiff_t)pass_of(png, 0).row_bytes + 1, 0, (int)png->width, (int)png->height, 1};
        return nullptr;
    }
    image->decoded = nullptr;
    const char *fault = spread_passes(image, png, rows, spread);
    free(memory);
    return fault;
}

bool png_recognise(Reader file)
{
    return reader_starts_with(file, "\x89PNG");
}

const char *png_read(Image *image, Reader file, ImageDepth depth)
{
    if (!reader_starts_with(file, "\x89PNG\r\n\x1a\n"))
        return "its signature is damaged, perhaps by a change of line ends";
    Png png = {};
    READ(read_header(&png, &file));
    read_chunks(image, &png, file);
    READ(image_describe(image, png.width, png.height, reported_format(&png), depth));
    if (depth == IMAGE_HEADER_ONLY)
        return nullptr;
    return png.type == INDEXED && !png.has_palette ? "it has indices but no palette" : decode_pixels(image, &png);
}
