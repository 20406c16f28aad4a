/* The table of pixel formats.
 *
 * A numbered format sits at its number. A FourCC sits after those, at its remainder by a modulus under which no two
 * collide; the compiler reports an overridden initialiser if a new one does.
 */
#include "raster/format/format.h"

enum { NUMBERED_SLOTS = 128, FOURCC_SLOTS = 55, SLOT_COUNT = NUMBERED_SLOTS + FOURCC_SLOTS };

#define SLOT(code) \
    ((uint32_t)(code) < NUMBERED_SLOTS ? (uint32_t)(code) : NUMBERED_SLOTS + (uint32_t)(code) % FOURCC_SLOTS)

// clang-format off
#define ENTRY(id, of_kind, width, height, bytes, ...)                                                       \
    [SLOT(FORMAT_##id)] = {.name = #id, .format = FORMAT_##id, .kind = FORMAT_KIND_##of_kind,               \
                           .block_width = (width), .block_height = (height), .block_bytes = (bytes), __VA_ARGS__}

/* Fields are written as U(bits, shift), S(bits, shift) or NONE, in the order red, green, blue, alpha. */
#define U(bits, shift) {bits, shift, false}
#define S(bits, shift) {bits, shift, true}
#define NONE {0, 0, false}

#define BLOCK(id, kind, width, height, bytes, with, r, g, b, a) \
    ENTRY(id, kind, width, height, bytes, .flags = (with), .channel = {r, g, b, a}, .missing = {1, 1, 1, 1})
#define PIXEL(id, kind, bytes, with, r, g, b, a) \
    ENTRY(id, kind, 1, 1, bytes, .flags = (with), .channel = {r, g, b, a}, .missing = {1, 1, 1, 1})
#define DEPTH(id, bytes, with, z, s) \
    ENTRY(id, DEPTH, 1, 1, bytes, .flags = (with), .depth = z, .stencil = s, .missing = {0, 0, 0, 1})

enum { NARROW = FORMAT_FITS_ARGB8, GREY = FORMAT_REPLICATES_RED };

static const FormatInfo formats[SLOT_COUNT] = {
    PIXEL(R8G8B8,        UNORM, 3, NARROW, U(8, 16),  U(8, 8),   U(8, 0),   NONE),
    PIXEL(B8G8R8,        UNORM, 3, NARROW, U(8, 0),   U(8, 8),   U(8, 16),  NONE),
    PIXEL(A8R8G8B8,      UNORM, 4, NARROW, U(8, 16),  U(8, 8),   U(8, 0),   U(8, 24)),
    PIXEL(X8R8G8B8,      UNORM, 4, NARROW, U(8, 16),  U(8, 8),   U(8, 0),   NONE),
    PIXEL(A8B8G8R8,      UNORM, 4, NARROW, U(8, 0),   U(8, 8),   U(8, 16),  U(8, 24)),
    PIXEL(X8B8G8R8,      UNORM, 4, NARROW, U(8, 0),   U(8, 8),   U(8, 16),  NONE),
    PIXEL(R5G6B5,        UNORM, 2, NARROW, U(5, 11),  U(6, 5),   U(5, 0),   NONE),
    PIXEL(X1R5G5B5,      UNORM, 2, NARROW, U(5, 10),  U(5, 5),   U(5, 0),   NONE),
    PIXEL(A1R5G5B5,      UNORM, 2, NARROW, U(5, 10),  U(5, 5),   U(5, 0),   U(1, 15)),
    PIXEL(A4R4G4B4,      UNORM, 2, NARROW, U(4, 8),   U(4, 4),   U(4, 0),   U(4, 12)),
    PIXEL(X4R4G4B4,      UNORM, 2, NARROW, U(4, 8),   U(4, 4),   U(4, 0),   NONE),
    PIXEL(R3G3B2,        UNORM, 1, NARROW, U(3, 5),   U(3, 2),   U(2, 0),   NONE),
    PIXEL(A8R3G3B2,      UNORM, 2, NARROW, U(3, 5),   U(3, 2),   U(2, 0),   U(8, 8)),
    PIXEL(A2B10G10R10,   UNORM, 4, 0,      U(10, 0),  U(10, 10), U(10, 20), U(2, 30)),
    PIXEL(A2R10G10B10,   UNORM, 4, 0,      U(10, 20), U(10, 10), U(10, 0),  U(2, 30)),
    PIXEL(G16R16,        UNORM, 4, 0,      U(16, 0),  U(16, 16), NONE,      NONE),
    PIXEL(A16B16G16R16,  UNORM, 8, 0,      U(16, 0),  U(16, 16), U(16, 32), U(16, 48)),
    ENTRY(A8,            UNORM, 1, 1, 1, .flags = NARROW, .channel = {NONE, NONE, NONE, U(8, 0)}),

    PIXEL(P8,            PALETTE, 1, NARROW, U(8, 0), NONE, NONE, NONE),
    PIXEL(A8P8,          PALETTE, 2, NARROW, U(8, 0), NONE, NONE, U(8, 8)),

    PIXEL(L8,            LUMINANCE, 1, GREY | NARROW, U(8, 0),  NONE, NONE, NONE),
    PIXEL(A8L8,          LUMINANCE, 2, GREY | NARROW, U(8, 0),  NONE, NONE, U(8, 8)),
    PIXEL(A4L4,          LUMINANCE, 1, GREY | NARROW, U(4, 0),  NONE, NONE, U(4, 4)),
    PIXEL(L16,           LUMINANCE, 2, GREY,          U(16, 0), NONE, NONE, NONE),

    PIXEL(V8U8,          SIGNED, 2, 0, S(8, 0),  S(8, 8),   NONE,      NONE),
    PIXEL(CxV8U8,        SIGNED, 2, 0, S(8, 0),  S(8, 8),   NONE,      NONE),
    PIXEL(Q8W8V8U8,      SIGNED, 4, 0, S(8, 0),  S(8, 8),   S(8, 16),  S(8, 24)),
    PIXEL(V16U16,        SIGNED, 4, 0, S(16, 0), S(16, 16), NONE,      NONE),
    PIXEL(Q16W16V16U16,  SIGNED, 8, 0, S(16, 0), S(16, 16), S(16, 32), S(16, 48)),
    PIXEL(L6V5U5,        MIXED,  2, 0, S(5, 0),  S(5, 5),   U(6, 10),  NONE),
    PIXEL(X8L8V8U8,      MIXED,  4, 0, S(8, 0),  S(8, 8),   U(8, 16),  NONE),
    PIXEL(A2W10V10U10,   MIXED,  4, 0, S(10, 0), S(10, 10), S(10, 20), U(2, 30)),

    PIXEL(R16F,          HALF,  2,  0, U(16, 0), NONE,      NONE,      NONE),
    PIXEL(G16R16F,       HALF,  4,  0, U(16, 0), U(16, 16), NONE,      NONE),
    PIXEL(A16B16G16R16F, HALF,  8,  0, U(16, 0), U(16, 16), U(16, 32), U(16, 48)),
    PIXEL(R32F,          FLOAT, 4,  0, U(32, 0), NONE,      NONE,      NONE),
    PIXEL(G32R32F,       FLOAT, 8,  0, U(32, 0), U(32, 32), NONE,      NONE),
    PIXEL(A32B32G32R32F, FLOAT, 16, 0, U(32, 0), U(32, 32), U(32, 64), U(32, 96)),

    BLOCK(DXT1,      DXT,  4, 4, 8,  NARROW,                        U(5, 0), U(6, 0), U(5, 0), U(1, 0)),
    BLOCK(DXT2,      DXT,  4, 4, 16, NARROW | FORMAT_PREMULTIPLIED, U(5, 0), U(6, 0), U(5, 0), U(4, 0)),
    BLOCK(DXT3,      DXT,  4, 4, 16, NARROW,                        U(5, 0), U(6, 0), U(5, 0), U(4, 0)),
    BLOCK(DXT4,      DXT,  4, 4, 16, NARROW | FORMAT_PREMULTIPLIED, U(5, 0), U(6, 0), U(5, 0), U(8, 0)),
    BLOCK(DXT5,      DXT,  4, 4, 16, NARROW,                        U(5, 0), U(6, 0), U(5, 0), U(8, 0)),
    BLOCK(ATI1,      ATI,  4, 4, 8,  NARROW | GREY,                 U(8, 0), NONE,    NONE,    NONE),
    BLOCK(ATI2,      ATI,  4, 4, 16, NARROW,                        U(8, 0), U(8, 0), NONE,    NONE),

    BLOCK(UYVY,      YUV,  2, 1, 4,  NARROW,                        U(8, 0), U(8, 0), U(8, 0), NONE),
    BLOCK(YUY2,      YUV,  2, 1, 4,  NARROW,                        U(8, 0), U(8, 0), U(8, 0), NONE),
    BLOCK(YV12,      YUV,  1, 1, 1,  NARROW | FORMAT_PLANAR,        U(8, 0), U(8, 0), U(8, 0), NONE),
    BLOCK(NV12,      YUV,  1, 1, 1,  NARROW | FORMAT_PLANAR,        U(8, 0), U(8, 0), U(8, 0), NONE),
    BLOCK(R8G8_B8G8, PAIR, 2, 1, 4,  NARROW,                        U(8, 0), U(8, 0), U(8, 0), NONE),
    BLOCK(G8R8_G8B8, PAIR, 2, 1, 4,  NARROW,                        U(8, 0), U(8, 0), U(8, 0), NONE),

    DEPTH(D16,           2, 0,                       U(16, 0), NONE),
    DEPTH(D16_LOCKABLE,  2, 0,                       U(16, 0), NONE),
    DEPTH(D15S1,         2, 0,                       U(15, 1), U(1, 0)),
    DEPTH(D24X8,         4, 0,                       U(24, 8), NONE),
    DEPTH(D24S8,         4, 0,                       U(24, 8), U(8, 0)),
    DEPTH(D24FS8,        4, 0,                       U(24, 8), U(8, 0)),
    DEPTH(D24X4S4,       4, 0,                       U(24, 8), U(4, 0)),
    DEPTH(D32,           4, 0,                       U(32, 0), NONE),
    DEPTH(D32_LOCKABLE,  4, 0,                       U(32, 0), NONE),
    DEPTH(D32F_LOCKABLE, 4, FORMAT_FLOAT_DEPTH,      U(32, 0), NONE),
    DEPTH(S8_LOCKABLE,   1, 0,                       NONE,     U(8, 0)),
    DEPTH(INTZ,          4, FORMAT_RAW_DEPTH | GREY, U(24, 8), U(8, 0)),
    DEPTH(DF16,          2, FORMAT_RAW_DEPTH,        U(16, 0), NONE),
    DEPTH(DF24,          4, FORMAT_RAW_DEPTH,        U(24, 8), NONE),

    /* Nothing is drawn into it, but it can be locked, at four bytes a pixel. */
    [SLOT(FORMAT_NULL)] = {"NULL", FORMAT_NULL, FORMAT_KIND_NULL, 1, 1, 4, .missing = {0, 0, 0, 1}},
};
// clang-format on

const FormatInfo *format_info(PixelFormat format)
{
    const FormatInfo *info = &formats[SLOT(format)];
    return info->name && info->format == format ? info : nullptr;
}

const FormatInfo *format_next(const FormatInfo *previous)
{
    for (const FormatInfo *info = previous ? previous + 1 : formats; info < formats + SLOT_COUNT; info++) {
        if (info->name && format_public_info(info->format))
            return info;
    }
    return nullptr;
}

const char *format_name(PixelFormat format)
{
    const FormatInfo *info = format_info(format);
    return info ? info->name : "unknown";
}
