/* JPEG files, through stb_image and stb_image_write.
 *
 * stb_image 2.27 trusts some of what a file says: the size of a Huffman table, that a table which a scan names exists,
 * and that sampling factors divide one another. So every segment is walked and checked here first, by the same rules by
 * which stb_image will find them, and it is given only a file that passed.
 */
#include "d3dx/image/codec.h"
#include "d3dx/image/stb.h"
#include "d3dx/image/writers.h"
#include "raster/base/macros.h"

enum {
    BASELINE_FRAME = 0xc0,
    PROGRESSIVE_FRAME = 0xc2,
    HUFFMAN_TABLES = 0xc4,
    LAST_FRAME = 0xcf,
    FIRST_RESTART = 0xd0,
    LAST_RESTART = 0xd7,
    END_OF_IMAGE = 0xd9,
    SCAN = 0xda,
    QUANTISATION_TABLES = 0xdb,
};

enum { TABLE_SLOTS = 4, MOST_SYMBOLS = 256, MOST_SCANS = 128, QUALITY = 95 };

static const char bad_frame[] = "its frame header is damaged", bad_table[] = "one of its tables is damaged";

typedef struct Jpeg {
    uint32_t width, height, components, scans;
    uint64_t blocks, coded_bytes;
    bool progressive, has_table[2][TABLE_SLOTS];
} Jpeg;

static const char *check_frame(Jpeg *jpeg, Reader segment, int marker)
{
    if (jpeg->components)
        return "it has two frames";
    if (marker > PROGRESSIVE_FRAME || reader_u8(&segment) != 8)
        return "it is lossless, arithmetic-coded or not of 8 bits";
    jpeg->progressive = marker == PROGRESSIVE_FRAME;
    jpeg->height = reader_u16_big(&segment);
    jpeg->width = reader_u16_big(&segment);
    jpeg->components = reader_u8(&segment);
    const uint8_t *list = reader_take(&segment, 3 * (uint64_t)jpeg->components);
    if (!list || reader_left(&segment) || !jpeg->components || jpeg->components == 2 || jpeg->components > 4)
        return bad_frame;

    uint32_t most_across = 1, most_down = 1;
    for (uint32_t i = 0; i < jpeg->components; i++) {
        most_across = MAX(most_across, list[3 * i + 1] / 16U);
        most_down = MAX(most_down, list[3 * i + 1] % 16U);
    }
    for (uint32_t i = 0; i < jpeg->components; i++) {
        uint32_t across = list[3 * i + 1] / 16, down = list[3 * i + 1] % 16;
        if (!across || !down || most_across % across || most_down % down)
            return "its sampling factors do not divide one another";
        jpeg->blocks += (uint64_t)(jpeg->width * across / most_across / 8) * (jpeg->height * down / most_down / 8);
    }
    return nullptr;
}

static const char *check_huffman_tables(Jpeg *jpeg, Reader segment)
{
    while (reader_left(&segment)) {
        unsigned name = reader_u8(&segment), symbols = 0;
        for (int length = 1; length <= 16; length++)
            symbols += reader_u8(&segment);
        if (name / 16 > 1 || name % 16 >= TABLE_SLOTS || symbols > MOST_SYMBOLS || !reader_skip(&segment, symbols))
            return bad_table;
        jpeg->has_table[name / 16][name % 16] = true;
    }
    return nullptr;
}

static const char *check_quantisation_tables(Reader segment)
{
    while (reader_left(&segment))
        reader_skip(&segment, reader_u8(&segment) / 16 ? 128 : 64);
    return segment.failed ? bad_table : nullptr;
}

static const char *check_scan(Jpeg *jpeg, Reader segment)
{
    size_t count = reader_u8(&segment);
    const uint8_t *list = reader_take(&segment, 2 * count + 3);
    if (!list || reader_left(&segment) || !count || count > jpeg->components)
        return "a scan header is damaged";
    if (++jpeg->scans > MOST_SCANS)
        return "it has more scans than the limit of 128";

    bool has_ac = !jpeg->progressive || list[2 * count], refines = list[2 * count + 2] / 16;
    bool has_dc = !jpeg->progressive || (!has_ac && !refines);
    for (size_t i = 0; i < count; i++) {
        unsigned dc = list[2 * i + 1] / 16, ac = list[2 * i + 1] % 16;
        if (dc >= TABLE_SLOTS || ac >= TABLE_SLOTS || (has_dc && !jpeg->has_table[0][dc]) ||
            (has_ac && !jpeg->has_table[1][ac]))
            return "a scan uses a Huffman table that it does not define";
    }
    return nullptr;
}

/* Passes over coded data, in which FF is followed by 0 or a restart, and over padding. 0 at the end of the file. */
static int next_marker(Reader *file)
{
    while (reader_left(file)) {
        const uint8_t *mark = memchr(file->bytes + file->position, 0xff, reader_left(file));
        reader_seek(file, mark ? (size_t)(mark - file->bytes) : file->size);
        int marker;
        do
            marker = reader_u8(file);
        while (marker == 0xff);
        if (marker && (marker < FIRST_RESTART || marker > LAST_RESTART))
            return marker;
    }
    return 0;
}

static const char *check_segments(Jpeg *jpeg, Reader file, ImageDepth depth)
{
    reader_skip(&file, 2);
    while (depth == IMAGE_WITH_PIXELS || !jpeg->components) {
        size_t start = file.position;
        int marker = next_marker(&file);
        jpeg->coded_bytes += file.position - start;
        if (marker == END_OF_IMAGE)
            return jpeg->scans ? nullptr : "it has no picture";
        size_t size = reader_u16_big(&file);
        const uint8_t *contents = size < 2 ? nullptr : reader_take(&file, size - 2);
        if (!contents)
            return image_cut_short;
        Reader segment = reader_make(contents, size - 2);
        if (marker == HUFFMAN_TABLES)
            READ(check_huffman_tables(jpeg, segment));
        else if (marker >= BASELINE_FRAME && marker <= LAST_FRAME)
            READ(check_frame(jpeg, segment, marker));
        else if (marker == QUANTISATION_TABLES)
            READ(check_quantisation_tables(segment));
        else if (marker == SCAN)
            READ(check_scan(jpeg, segment));
    }
    return nullptr;
}

bool jpeg_recognise(Reader file)
{
    return reader_starts_with(file, "\xff\xd8\xff");
}

const char *jpeg_read(Image *image, Reader file, ImageDepth depth)
{
    Jpeg jpeg = {};
    READ(check_segments(&jpeg, file, depth));
    bool grey = jpeg.components == 1;
    READ(image_describe(image, jpeg.width, jpeg.height, grey ? D3DFMT_L8 : D3DFMT_X8R8G8B8, depth));
    if (depth == IMAGE_HEADER_ONLY)
        return nullptr;
    /* No block takes less than a bit. */
    if (jpeg.blocks > 8 * jpeg.coded_bytes)
        return image_cut_short;

    bool out_of_memory;
    image->decoded = stb_decode_jpeg(file.bytes, (int)MIN(file.size, INT32_MAX), grey ? 1 : 4, &out_of_memory);
    image->top = map_packed(grey ? FORMAT_L8 : FORMAT_X8B8G8R8, image->decoded, (int)jpeg.width, (int)jpeg.height, 1);
    return image->decoded ? nullptr : out_of_memory ? image_out_of_memory : "its coded data is damaged";
}

static void append_output(void *out, void *data, int size)
{
    bytes_append(out, data, size);
}

void jpeg_write(Bytes *out, const PixelMap *pixels)
{
    stb_encode_jpeg(append_output, out, pixels->pixels, pixels->width, pixels->height, QUALITY);
}
