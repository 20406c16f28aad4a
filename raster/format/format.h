/* The one description of every pixel format, and the operations that move pixels between formats.
 *
 * The sampler, the targets, the device's blits and D3DX all read this table. A PixelFormat has the value of the
 * D3DFORMAT or FourCC of the same name, so a cast converts between the two.
 *
 * No function here allocates, fails or keeps state: any thread may call any of them, and calls that write different
 * rows (of blocks) may run together. Rectangles must lie inside their maps; the caller validates. Results are the same
 * bytes at every CPU level when the thread rounds to nearest.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define FORMAT_FOURCC(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (d) << 24)

typedef enum PixelFormat {
    FORMAT_UNKNOWN = 0,

    FORMAT_R8G8B8 = 20,
    FORMAT_A8R8G8B8 = 21,
    FORMAT_X8R8G8B8 = 22,
    FORMAT_R5G6B5 = 23,
    FORMAT_X1R5G5B5 = 24,
    FORMAT_A1R5G5B5 = 25,
    FORMAT_A4R4G4B4 = 26,
    FORMAT_R3G3B2 = 27,
    FORMAT_A8 = 28,
    FORMAT_A8R3G3B2 = 29,
    FORMAT_X4R4G4B4 = 30,
    FORMAT_A2B10G10R10 = 31,
    FORMAT_A8B8G8R8 = 32,
    FORMAT_X8B8G8R8 = 33,
    FORMAT_G16R16 = 34,
    FORMAT_A2R10G10B10 = 35,
    FORMAT_A16B16G16R16 = 36,

    FORMAT_A8P8 = 40,
    FORMAT_P8 = 41,

    FORMAT_L8 = 50,
    FORMAT_A8L8 = 51,
    FORMAT_A4L4 = 52,
    FORMAT_L16 = 81,

    FORMAT_V8U8 = 60,
    FORMAT_L6V5U5 = 61,
    FORMAT_X8L8V8U8 = 62,
    FORMAT_Q8W8V8U8 = 63,
    FORMAT_V16U16 = 64,
    FORMAT_A2W10V10U10 = 67,
    FORMAT_Q16W16V16U16 = 110,
    FORMAT_CxV8U8 = 117,

    FORMAT_R16F = 111,
    FORMAT_G16R16F = 112,
    FORMAT_A16B16G16R16F = 113,
    FORMAT_R32F = 114,
    FORMAT_G32R32F = 115,
    FORMAT_A32B32G32R32F = 116,

    FORMAT_DXT1 = FORMAT_FOURCC('D', 'X', 'T', '1'),
    FORMAT_DXT2 = FORMAT_FOURCC('D', 'X', 'T', '2'),
    FORMAT_DXT3 = FORMAT_FOURCC('D', 'X', 'T', '3'),
    FORMAT_DXT4 = FORMAT_FOURCC('D', 'X', 'T', '4'),
    FORMAT_DXT5 = FORMAT_FOURCC('D', 'X', 'T', '5'),
    FORMAT_ATI1 = FORMAT_FOURCC('A', 'T', 'I', '1'),
    FORMAT_ATI2 = FORMAT_FOURCC('A', 'T', 'I', '2'),

    FORMAT_UYVY = FORMAT_FOURCC('U', 'Y', 'V', 'Y'),
    FORMAT_YUY2 = FORMAT_FOURCC('Y', 'U', 'Y', '2'),
    FORMAT_YV12 = FORMAT_FOURCC('Y', 'V', '1', '2'),
    FORMAT_NV12 = FORMAT_FOURCC('N', 'V', '1', '2'),
    FORMAT_R8G8_B8G8 = FORMAT_FOURCC('R', 'G', 'B', 'G'),
    FORMAT_G8R8_G8B8 = FORMAT_FOURCC('G', 'R', 'G', 'B'),

    FORMAT_D16_LOCKABLE = 70,
    FORMAT_D32 = 71,
    FORMAT_D15S1 = 73,
    FORMAT_D24S8 = 75,
    FORMAT_D24X8 = 77,
    FORMAT_D24X4S4 = 79,
    FORMAT_D16 = 80,
    FORMAT_D32F_LOCKABLE = 82,
    FORMAT_D24FS8 = 83,
    FORMAT_D32_LOCKABLE = 84,
    FORMAT_S8_LOCKABLE = 85,
    FORMAT_INTZ = FORMAT_FOURCC('I', 'N', 'T', 'Z'),
    FORMAT_DF16 = FORMAT_FOURCC('D', 'F', '1', '6'),
    FORMAT_DF24 = FORMAT_FOURCC('D', 'F', '2', '4'),

    FORMAT_NULL = FORMAT_FOURCC('N', 'U', 'L', 'L'),

    FORMAT_B8G8R8 = 127, /* the rows of PNG and PPM files; Direct3D has no such format */
} PixelFormat;

typedef enum FormatKind {
    FORMAT_KIND_UNORM,     /* unsigned fields, 0 to 1 */
    FORMAT_KIND_LUMINANCE, /* one unsigned field read as red, green and blue, and perhaps alpha */
    FORMAT_KIND_SIGNED,    /* two's complement fields, -1 to 1 */
    FORMAT_KIND_MIXED,     /* signed and unsigned fields together */
    FORMAT_KIND_HALF,
    FORMAT_KIND_FLOAT,
    FORMAT_KIND_PALETTE, /* the red field is an index */
    FORMAT_KIND_DXT,
    FORMAT_KIND_ATI,
    FORMAT_KIND_YUV,   /* BT.601, chroma shared by neighbours */
    FORMAT_KIND_PAIR,  /* two pixels share red and blue, and each has its own green */
    FORMAT_KIND_DEPTH, /* depth, stencil or both */
    FORMAT_KIND_NULL,  /* a target that stores nothing */
} FormatKind;

typedef enum FormatFlag {
    FORMAT_FITS_ARGB8 = 1 << 0,     /* decoding to A8R8G8B8 loses nothing */
    FORMAT_PREMULTIPLIED = 1 << 1,  /* by convention only: the device samples DXT2 as DXT3, and DXT4 as DXT5 */
    FORMAT_PLANAR = 1 << 2,         /* half-size chroma planes follow the last row */
    FORMAT_FLOAT_DEPTH = 1 << 3,    /* the depth field is an IEEE float */
    FORMAT_RAW_DEPTH = 1 << 4,      /* sampling gives the depth itself, with no comparison */
    FORMAT_REPLICATES_RED = 1 << 5, /* green and blue read as red, and so does an ATI1's or INTZ's alpha */
} FormatFlag;

enum { CHANNEL_RED, CHANNEL_GREEN, CHANNEL_BLUE, CHANNEL_ALPHA, CHANNEL_COUNT };

/* A field of a little-endian pixel. No bits: absent. In block formats the bits are only the nominal precision. */
typedef struct FormatField {
    uint8_t bits;
    uint8_t shift;
    bool is_signed;
} FormatField;

typedef struct FormatInfo {
    const char *name;
    PixelFormat format;
    FormatKind kind;
    uint8_t block_width, block_height; /* 1 x 1 for plain pixels */
    uint8_t block_bytes;
    uint8_t flags;                      /* FormatFlag */
    FormatField channel[CHANNEL_COUNT]; /* U, V, W (or L) and Q take these places too; luminance is red */
    uint8_t missing[CHANNEL_COUNT];     /* what an absent channel samples as: 0 or 1 */
    FormatField depth, stencil;
} FormatInfo;

enum { FORMAT_MAX_BLOCK_BYTES = 16 };

/* NULL for a number that is no pixel format, FORMAT_UNKNOWN included. Constant time. */
const FormatInfo *format_info(PixelFormat format);

/* The same for a D3DFORMAT that a caller or a file gave. */
static inline const FormatInfo *format_public_info(uint32_t format)
{
    return format == FORMAT_B8G8R8 ? nullptr : format_info((PixelFormat)format);
}

/* Walks Direct3D's formats: NULL gives the first, and the last gives NULL. */
const FormatInfo *format_next(const FormatInfo *previous);

/* "A8R8G8B8", or "unknown". */
const char *format_name(PixelFormat format);

static inline bool format_is_compressed(const FormatInfo *info)
{
    return info->block_height > 1;
}

static inline bool format_has_alpha(const FormatInfo *info)
{
    return info->channel[CHANNEL_ALPHA].bits != 0;
}

/* A palette's entries have alpha of their own. */
static inline bool format_may_be_clear(const FormatInfo *info)
{
    return format_has_alpha(info) || info->kind == FORMAT_KIND_PALETTE;
}

static inline bool format_is_float(const FormatInfo *info)
{
    return info->kind == FORMAT_KIND_HALF || info->kind == FORMAT_KIND_FLOAT;
}

static inline bool format_is_bump(const FormatInfo *info)
{
    return info->kind == FORMAT_KIND_SIGNED || info->kind == FORMAT_KIND_MIXED;
}

/* Whether A8R8G8B8 holds exactly the values that this format means. */
bool format_is_bytes(const FormatInfo *info);

/* The bytes of one row of blocks, with no padding. */
static inline size_t format_row_bytes(const FormatInfo *info, uint32_t width)
{
    return (((size_t)width + info->block_width - 1) / info->block_width) * info->block_bytes;
}

/* How many rows, one pitch each, hold an image of this height. Chroma planes are counted. */
static inline uint32_t format_row_count(const FormatInfo *info, uint32_t height)
{
    if (info->flags & FORMAT_PLANAR)
        return height + (height + 1) / 2;
    return height / info->block_height + (height % info->block_height != 0);
}

/* ---- Pixels in memory ---- */

typedef struct PixelMap {
    PixelFormat format;
    void *pixels;
    ptrdiff_t pitch;       /* from one row of blocks to the next; may be negative */
    ptrdiff_t slice_pitch; /* volumes only */
    int width, height;
    int depth;               /* volumes only; 0 means 1 */
    const uint32_t *palette; /* 256 A8R8G8B8 colours for palette formats; without one all is opaque white */
    bool clears_unused;      /* encoding writes X bits as zeros, as D3DX does, and not as ones */
} PixelMap;

typedef struct PixelRect {
    int x, y, width, height;
} PixelRect;

/* A band of destination rows, counted from the top of the rectangle or level being written. In a block format it
 * starts on a block. */
typedef struct RowRange {
    int first, count;
} RowRange;

/* The block that holds pixel (x, y). */
static inline uint8_t *format_address(const PixelMap *map, int x, int y)
{
    const FormatInfo *info = format_info(map->format);
    return (uint8_t *)map->pixels + y / info->block_height * map->pitch +
           (ptrdiff_t)(x / info->block_width) * info->block_bytes;
}

/* A rectangle of whole blocks, but for those that the edge of the image cuts. */
bool format_lies_on_blocks(const PixelMap *map, PixelRect area);

/* One slice of a volume as a map of its own. */
static inline PixelMap format_slice(const PixelMap *volume, int z)
{
    PixelMap slice = *volume;
    slice.pixels = (uint8_t *)volume->pixels + z * volume->slice_pitch;
    slice.depth = 1;
    return slice;
}

/* ---- Decoding and encoding ----
 *
 * `area` is any rectangle of the map, with no need of block alignment. The plain side starts at the rectangle's corner
 * and has its pitch in bytes. Floats are red, green, blue, alpha. Decoding gives what the device samples: signed
 * fields are -1 to 1 (clamped at 0 in A8R8G8B8), and a depth format gives its depth as red. Encoding clamps and rounds
 * to nearest; it leaves alone the pixels outside `area`, as far as a block format allows. Depth and NULL formats are
 * not encoded. */

void format_decode_argb8(const PixelMap *source, PixelRect area, uint32_t *out, ptrdiff_t out_pitch);
void format_decode_float(const PixelMap *source, PixelRect area, float *out, ptrdiff_t out_pitch);
void format_encode_argb8(const PixelMap *target, PixelRect area, const uint32_t *in, ptrdiff_t in_pitch);
void format_encode_float(const PixelMap *target, PixelRect area, const float *in, ptrdiff_t in_pitch);

/* Copies `area` of the source to (x, y) of the target, converting if the formats differ. Equal formats, depth ones
 * too, are copied byte for byte when the blocks line up. The two must not overlap. */
void format_convert(const PixelMap *target, int x, int y, const PixelMap *source, PixelRect area);

/* Writes one block of a single colour, and returns its size in bytes. */
size_t format_pack_colour(PixelFormat format, const float rgba[4], void *block);
size_t format_pack_argb8(PixelFormat format, uint32_t colour, void *block);

/* Fills a rectangle with an A8R8G8B8 colour. */
void format_fill(const PixelMap *target, PixelRect area, uint32_t colour);

/* ---- Scaling ---- */

typedef enum FormatFilter { FORMAT_FILTER_POINT, FORMAT_FILTER_LINEAR } FormatFilter;

/* Writes `rows` of rectangle `to` with rectangle `from` stretched over it, converting formats on the way. The linear
 * filter clamps at the edges of `from`. Depth formats must be equal, and are point sampled. */
void format_stretch(const PixelMap *target, PixelRect to, const PixelMap *source, PixelRect from, FormatFilter filter,
                    RowRange rows);

/* Writes `rows` of slice `z` (0 in 2D) of a mip level from the level above it. With `srgb`, colours are averaged as
 * light rather than as stored. */
void format_halve(const PixelMap *target, const PixelMap *source, FormatFilter filter, bool srgb, int z, RowRange rows);

/* ---- Single values ---- */

/* The sRGB curve: the light of each 8-bit code, and the nearest code for an amount of light (NaN gives 0). */
extern const float format_srgb_to_linear[256];
uint8_t format_linear_to_srgb(float light);

/* IEEE half precision, rounding to nearest even. */
float format_half_to_float(uint16_t half);
uint16_t format_float_to_half(float value);
