/* DirectDraw Surface files: a header, perhaps a palette, and then the packed levels of each face.
 *
 * Exporters get most of the header wrong, so the reader trusts only the sides, the level count, the depth flag, the
 * cube flags and as little of the pixel format as names one. Pixels are used where they lie.
 */
#include "d3dx/image/codec.h"
#include "d3dx/image/writers.h"
#include "raster/base/macros.h"

typedef struct DdsPixelFormat {
    uint32_t size, flags, four_cc, bits, masks[CHANNEL_COUNT];
} DdsPixelFormat;

typedef struct DdsHeader {
    uint32_t magic, size, flags, height, width, pitch, depth, levels, reserved[11];
    DdsPixelFormat pixel;
    uint32_t caps, caps2, unused[3];
} DdsHeader;

enum { HAS_ESSENTIALS = 0x1007, HAS_LEVELS = 0x20000, HAS_DEPTH = 0x800000 };
enum { CAPS_ALPHA = 2, CAPS_COMPLEX = 8, CAPS_PALETTE = 0x100, CAPS_TEXTURE = 0x1000, CAPS_MIPMAP = 0x400000 };
enum { CAPS2_CUBE = 0x200, CAPS2_ALL_FACES = 0xfc00, CAPS2_VOLUME = 0x200000 };
enum {
    PIXEL_WITH_ALPHA = 1,
    PIXEL_ONLY_ALPHA = 2,
    PIXEL_FOUR_CC = 4,
    PIXEL_INDEXED = 0x20,
    PIXEL_RGB = 0x40,
    PIXEL_LUMINANCE = 0x20000,
    PIXEL_BUMP_LUMINANCE = 0x40000,
    PIXEL_BUMP = 0x80000,
};

static uint32_t pixel_class(const FormatInfo *info)
{
    if (info->block_bytes > 4 || info->format == FORMAT_CxV8U8)
        return PIXEL_FOUR_CC;
    switch (info->kind) {
    case FORMAT_KIND_UNORM:
        return info->format == FORMAT_A8 ? PIXEL_ONLY_ALPHA : PIXEL_RGB;
    case FORMAT_KIND_LUMINANCE:
        return PIXEL_LUMINANCE;
    case FORMAT_KIND_PALETTE:
        return PIXEL_INDEXED;
    case FORMAT_KIND_SIGNED:
    case FORMAT_KIND_MIXED:
        return info->kind == FORMAT_KIND_SIGNED || format_has_alpha(info) ? PIXEL_BUMP : PIXEL_BUMP_LUMINANCE;
    default:
        return PIXEL_FOUR_CC;
    }
}

/* How D3DX writes a format. It swaps the outer masks of the 10-bit ones. */
static DdsPixelFormat describe_format(const FormatInfo *info)
{
    DdsPixelFormat pixel = {sizeof pixel, pixel_class(info)};
    if (pixel.flags == PIXEL_FOUR_CC) {
        pixel.four_cc = info->format;
        return pixel;
    }
    pixel.bits = 8 * info->block_bytes;
    bool swapped = info->channel[CHANNEL_RED].bits == 10;
    for (int c = pixel.flags == PIXEL_INDEXED ? CHANNEL_ALPHA : 0; c < CHANNEL_COUNT; c++)
        pixel.masks[c] = field_mask(info->channel[swapped && c != CHANNEL_ALPHA ? CHANNEL_BLUE - c : c]);
    if (format_has_alpha(info) && info->kind != FORMAT_KIND_SIGNED && info->format != FORMAT_A8)
        pixel.flags |= PIXEL_WITH_ALPHA;
    return pixel;
}

/* ---- Reading ---- */

/* Clears what the flags say is unused, and mends the descriptions that exporters commonly give for grey and alpha. */
static DdsPixelFormat tidy_format(DdsPixelFormat pixel)
{
    static const uint32_t classes[] = {PIXEL_INDEXED, PIXEL_RGB, PIXEL_LUMINANCE, PIXEL_BUMP_LUMINANCE, PIXEL_BUMP};
    uint32_t class = pixel.flags & (PIXEL_WITH_ALPHA | PIXEL_ONLY_ALPHA) ? PIXEL_ONLY_ALPHA : PIXEL_RGB;
    for (size_t i = COUNT_OF(classes); i--;)
        class = pixel.flags & classes[i] ? classes[i] : class;

    uint32_t *masks = pixel.masks;
    if (class == PIXEL_RGB && masks[1] == masks[2] && (!masks[1] || masks[1] == masks[0]))
        class = masks[0] ? PIXEL_LUMINANCE : PIXEL_ONLY_ALPHA;
    if (class == PIXEL_INDEXED || class == PIXEL_ONLY_ALPHA)
        masks[0] = 0;
    if (class == PIXEL_INDEXED || class == PIXEL_ONLY_ALPHA || class == PIXEL_LUMINANCE)
        masks[1] = masks[2] = 0;
    if (!(pixel.flags & (PIXEL_WITH_ALPHA | PIXEL_ONLY_ALPHA | PIXEL_BUMP)))
        masks[CHANNEL_ALPHA] = 0;
    if (pixel.bits == 15 || (pixel.bits == 8 && masks[CHANNEL_ALPHA] > 0xff))
        pixel.bits = 16;
    pixel.flags = class;
    return pixel;
}

static const FormatInfo *format_of_masks(DdsPixelFormat given)
{
    given = tidy_format(given);
    for (const FormatInfo *info = nullptr; (info = format_next(info));) {
        DdsPixelFormat known = describe_format(info);
        if ((known.flags & ~PIXEL_WITH_ALPHA) == given.flags && known.bits == given.bits &&
            !memcmp(known.masks, given.masks, sizeof known.masks))
            return info;
    }
    return nullptr;
}

/* Newer tools add a Direct3D 10 header even to files that Direct3D 9 can use. */
static const FormatInfo *format_of_extension(DdsHeader *header, Reader *file)
{
    static const PixelFormat by_dxgi_number[] = {
        [2] = FORMAT_A32B32G32R32F, [10] = FORMAT_A16B16G16R16F,
        [11] = FORMAT_A16B16G16R16, [13] = FORMAT_Q16W16V16U16,
        [16] = FORMAT_G32R32F,      [24] = FORMAT_A2B10G10R10,
        [28] = FORMAT_A8B8G8R8,     [29] = FORMAT_A8B8G8R8,
        [31] = FORMAT_Q8W8V8U8,     [34] = FORMAT_G16R16F,
        [35] = FORMAT_G16R16,       [37] = FORMAT_V16U16,
        [41] = FORMAT_R32F,         [51] = FORMAT_V8U8,
        [54] = FORMAT_R16F,         [56] = FORMAT_L16,
        [61] = FORMAT_L8,           [65] = FORMAT_A8,
        [71] = FORMAT_DXT1,         [72] = FORMAT_DXT1,
        [74] = FORMAT_DXT3,         [75] = FORMAT_DXT3,
        [77] = FORMAT_DXT5,         [78] = FORMAT_DXT5,
        [85] = FORMAT_R5G6B5,       [86] = FORMAT_A1R5G5B5,
        [87] = FORMAT_A8R8G8B8,     [88] = FORMAT_X8R8G8B8,
        [91] = FORMAT_A8R8G8B8,     [93] = FORMAT_X8R8G8B8,
        [115] = FORMAT_A4R4G4B4,
    };
    enum { IS_CUBE = 4 };
    struct {
        uint32_t format, dimension, flags, layers, flags2;
    } extension;
    reader_copy(file, &extension, sizeof extension);
    header->caps2 |= extension.flags & IS_CUBE ? CAPS2_CUBE | CAPS2_ALL_FACES : 0;
    return extension.format < COUNT_OF(by_dxgi_number) ? format_info(by_dxgi_number[extension.format]) : nullptr;
}

static const FormatInfo *find_format(DdsHeader *header, Reader *file)
{
    const FormatInfo *info = header->pixel.flags & PIXEL_FOUR_CC ? nullptr : format_of_masks(header->pixel);
    if (info)
        return info;
    if (header->pixel.four_cc == FORMAT_FOURCC('D', 'X', '1', '0'))
        return format_of_extension(header, file);
    return header->pixel.four_cc ? transfer_format(header->pixel.four_cc) : format_of_masks(header->pixel);
}

/* Colours in an order that Direct3D lacks are reported as the format of the same size, and widened on loading. */
static const FormatInfo *format_of_odd_masks(DdsPixelFormat pixel)
{
    static const PixelFormat by_size[][2] = {
        {FORMAT_R5G6B5, FORMAT_A4R4G4B4}, {FORMAT_R8G8B8}, {FORMAT_X8R8G8B8, FORMAT_A8R8G8B8}};
    bool usable =
        pixel.flags == PIXEL_RGB && !pixel.four_cc && (pixel.bits == 16 || pixel.bits == 24 || pixel.bits == 32);
    return usable ? format_info(by_size[pixel.bits / 8 - 2][pixel.masks[CHANNEL_ALPHA] != 0]) : nullptr;
}

static const char *widen_odd_masks(Image *image, DdsPixelFormat pixel, uint64_t file_bytes)
{
    size_t size = pixel.bits / 8, count = (size_t)file_bytes / size;
    READ(image_check_decoded_size((uint64_t)count * CHANNEL_COUNT));
    if (!(image->decoded = malloc(count * CHANNEL_COUNT)))
        return image_out_of_memory;
    unpack_masked(image->decoded, image->top.pixels, count, size, pixel.masks);
    image->top = map_packed(FORMAT_A8B8G8R8, image->decoded, image->top.width, image->top.height, image->top.depth);
    image->face_bytes = image->face_bytes / size * CHANNEL_COUNT;
    return nullptr;
}

/* A file may go on repeating its last level. */
static uint64_t chain_bytes(const FormatInfo *format, const D3DXIMAGE_INFO *info)
{
    uint64_t total = 0;
    uint32_t width = info->Width, height = info->Height, depth = info->Depth;
    for (uint32_t left = info->MipLevels; left; left--) {
        uint64_t size = (uint64_t)format_row_bytes(format, width) * format_row_count(format, height) * depth;
        if ((width | height | depth) == 1)
            return total + left * size;
        total += size;
        width = MAX(width / 2, 1);
        height = MAX(height / 2, 1);
        depth = MAX(depth / 2, 1);
    }
    return total;
}

bool dds_recognise(Reader file)
{
    return reader_starts_with(file, "DDS ");
}

const char *dds_read(Image *image, Reader file, ImageDepth depth)
{
    DdsHeader header;
    if (!reader_copy(&file, &header, sizeof header))
        return image_cut_short;
    const FormatInfo *format = find_format(&header, &file);
    bool odd_masks = !format;
    if (odd_masks && !(format = format_of_odd_masks(tidy_format(header.pixel))))
        return "its pixel format is not one that D3DX 9 reads";
    READ(image_describe(image, header.width, header.height, (D3DFORMAT)format->format, depth));

    D3DXIMAGE_INFO *info = &image->info;
    info->MipLevels = MAX(header.levels, 1);
    if (header.flags & HAS_DEPTH) {
        info->ResourceType = D3DRTYPE_VOLUMETEXTURE;
        info->Depth = MAX(header.depth, 1);
    } else if (header.caps2 & CAPS2_CUBE) {
        if ((header.caps2 & CAPS2_ALL_FACES) != CAPS2_ALL_FACES)
            return "it is a cube map that lacks some faces";
        info->ResourceType = D3DRTYPE_CUBETEXTURE;
    }
    bool loadable = MAX(MAX(info->Width, info->Height), info->Depth) <= IMAGE_MAX_SIDE;
    if (!loadable && depth == IMAGE_WITH_PIXELS)
        return image_too_wide;

    const uint8_t *entries = format->kind == FORMAT_KIND_PALETTE ? reader_take(&file, sizeof image->palette) : nullptr;
    if (entries)
        palette_from_entries(image->palette, entries);
    /* An image too large to load is still described if its size fits the file in 32-bit arithmetic, as on Windows. */
    uint64_t face_bytes = chain_bytes(format, info),
             size = face_bytes * (info->ResourceType == D3DRTYPE_CUBETEXTURE ? 6 : 1);
    const uint8_t *pixels = reader_take(&file, loadable ? size : (uint32_t)size);
    if (!pixels)
        return image_cut_short;
    if (loadable)
        image->top = map_packed(format->format, pixels, (int)info->Width, (int)info->Height, (int)info->Depth);
    image->face_bytes = (size_t)face_bytes;
    return odd_masks && depth == IMAGE_WITH_PIXELS ? widen_odd_masks(image, tidy_format(header.pixel), size) : nullptr;
}

/* ---- Writing ---- */

PixelFormat dds_stored_format(const PixelMap *source)
{
    return format_info(source->format)->kind == FORMAT_KIND_PALETTE && !source->palette ? FORMAT_A8R8G8B8
                                                                                        : source->format;
}

void dds_write_header(Bytes *out, const D3DXIMAGE_INFO *info, const uint32_t *palette)
{
    DdsHeader header = {
        .magic = FORMAT_FOURCC('D', 'D', 'S', ' '),
        .size = sizeof header - sizeof header.magic,
        .flags = HAS_ESSENTIALS,
        .height = info->Height,
        .width = info->Width,
        .pixel = describe_format(format_info((PixelFormat)info->Format)),
        .caps = CAPS_TEXTURE,
    };
    header.caps |= header.pixel.flags & (PIXEL_WITH_ALPHA | PIXEL_ONLY_ALPHA) ? CAPS_ALPHA : 0;
    header.caps |= header.pixel.flags & PIXEL_INDEXED ? CAPS_PALETTE : 0;
    if (info->MipLevels > 1) {
        header.flags |= HAS_LEVELS;
        header.levels = info->MipLevels;
        header.caps |= CAPS_MIPMAP | CAPS_COMPLEX;
    }
    if (info->Depth > 1) {
        header.flags |= HAS_DEPTH;
        header.depth = info->Depth;
        header.caps2 = CAPS2_VOLUME;
    } else if (info->ResourceType == D3DRTYPE_CUBETEXTURE) {
        header.caps |= CAPS_COMPLEX;
        header.caps2 = CAPS2_CUBE | CAPS2_ALL_FACES;
    }
    bytes_append(out, &header, sizeof header);
    uint8_t *entries = header.caps & CAPS_PALETTE ? bytes_extend(out, PALETTE_SIZE * sizeof(PALETTEENTRY)) : nullptr;
    if (entries)
        palette_to_entries(entries, palette);
}

void dds_write_level(Bytes *out, PixelFormat format, const Region *source)
{
    const int *size = source->size;
    if (region_is_empty(source))
        return;
    Region target = region_whole(map_packed(format, nullptr, size[AXIS_X], size[AXIS_Y], size[AXIS_Z]));
    uint64_t bytes = (uint64_t)target.map.pitch * format_row_count(format_info(format), size[AXIS_Y]) * size[AXIS_Z];
    target.map.palette = source->map.palette;
    target.map.pixels = bytes_extend(out, (size_t)MIN(bytes, SIZE_MAX));
    out->failed = out->failed || !transfer(&target, source, D3DX_FILTER_NONE, 0);
}
