/* Each kind of format has a set of uses, and a few formats depart from their kind where Direct3D 9 hardware did. */
#include "d3d9/adapter/formats.h"

#include "raster/base/macros.h"

enum {
    AS_PLAIN = 1 << 0, /* an offscreen plain surface */
    AS_2D = 1 << 1,
    AS_CUBE = 1 << 2,
    AS_VOLUME = 1 << 3,
    AS_TARGET = 1 << 4,
    AS_DEPTH = 1 << 5,
    AS_BUMP_MAP = 1 << 6,
    AS_TEXTURE = AS_2D | AS_CUBE | AS_VOLUME,
    AS_IMAGE = AS_PLAIN | AS_TEXTURE,
};

static const uint8_t uses_of_kind[] = {
    [FORMAT_KIND_UNORM] = AS_IMAGE | AS_TARGET,
    [FORMAT_KIND_LUMINANCE] = AS_IMAGE,
    [FORMAT_KIND_SIGNED] = AS_IMAGE | AS_BUMP_MAP,
    [FORMAT_KIND_MIXED] = AS_IMAGE | AS_BUMP_MAP,
    [FORMAT_KIND_HALF] = AS_IMAGE | AS_TARGET,
    [FORMAT_KIND_FLOAT] = AS_IMAGE | AS_TARGET,
    [FORMAT_KIND_PALETTE] = AS_IMAGE,
    [FORMAT_KIND_DXT] = AS_IMAGE,
    [FORMAT_KIND_ATI] = AS_TEXTURE,
    [FORMAT_KIND_YUV] = AS_PLAIN | AS_2D,
    [FORMAT_KIND_PAIR] = AS_PLAIN | AS_2D,
    [FORMAT_KIND_DEPTH] = AS_2D | AS_DEPTH,
    [FORMAT_KIND_NULL] = AS_2D | AS_TARGET,
};

static const struct {
    PixelFormat format;
    uint8_t uses;
} exceptions[] = {
    {FORMAT_R8G8B8, AS_PLAIN},
    {FORMAT_R3G3B2, AS_IMAGE},
    {FORMAT_A8R3G3B2, AS_IMAGE},
    {FORMAT_L8, AS_IMAGE | AS_TARGET},
    {FORMAT_YV12, AS_PLAIN},
    {FORMAT_NV12, AS_PLAIN},
    {FORMAT_D16_LOCKABLE, AS_PLAIN | AS_2D | AS_DEPTH},
    {FORMAT_D32F_LOCKABLE, AS_PLAIN | AS_2D | AS_DEPTH},
    {FORMAT_CxV8U8, 0},
    {FORMAT_D32, 0},
    {FORMAT_D32_LOCKABLE, 0},
    {FORMAT_S8_LOCKABLE, 0},
};

static unsigned uses_of(D3DFORMAT format)
{
    const FormatInfo *info = d3d_format_info(format);
    if (!info)
        return 0;
    for (size_t i = 0; i < COUNT_OF(exceptions); i++) {
        if (exceptions[i].format == info->format)
            return exceptions[i].uses;
    }
    return uses_of_kind[info->kind];
}

static bool has_srgb_form(const FormatInfo *info)
{
    const bool is_colour =
        info->kind == FORMAT_KIND_UNORM || info->kind == FORMAT_KIND_LUMINANCE || info->kind == FORMAT_KIND_DXT;
    return is_colour && (info->flags & FORMAT_FITS_ARGB8) && info->channel[CHANNEL_RED].bits;
}

/* The uses that a request needs; all bits if nothing could satisfy it. */
static unsigned uses_needed(D3DRESOURCETYPE type, DWORD usage)
{
    const DWORD drawn_to = usage & (D3DUSAGE_RENDERTARGET | D3DUSAGE_DEPTHSTENCIL);
    const DWORD of_textures = D3DUSAGE_DYNAMIC | D3DUSAGE_AUTOGENMIPMAP | D3DUSAGE_QUERY_SRGBREAD |
                              D3DUSAGE_QUERY_VERTEXTEXTURE | D3DUSAGE_QUERY_WRAPANDMIP | D3DUSAGE_QUERY_LEGACYBUMPMAP;
    unsigned needed = 0;
    if (usage & (D3DUSAGE_RENDERTARGET | D3DUSAGE_QUERY_POSTPIXELSHADER_BLENDING | D3DUSAGE_QUERY_SRGBWRITE))
        needed |= AS_TARGET;
    if (usage & D3DUSAGE_DEPTHSTENCIL)
        needed |= AS_DEPTH;
    if (usage & D3DUSAGE_QUERY_LEGACYBUMPMAP)
        needed |= AS_BUMP_MAP;
    if ((usage & D3DUSAGE_DMAP) || (drawn_to && (usage & D3DUSAGE_DYNAMIC)))
        return ~0U;

    switch (type) {
    case D3DRTYPE_SURFACE:
        if ((usage & of_textures) || (!drawn_to && (usage & D3DUSAGE_QUERY_SRGBWRITE)))
            return ~0U;
        return drawn_to ? needed : needed | AS_PLAIN;
    case D3DRTYPE_TEXTURE:
        return needed | AS_2D;
    case D3DRTYPE_CUBETEXTURE:
        return needed | AS_CUBE;
    case D3DRTYPE_VOLUME:
    case D3DRTYPE_VOLUMETEXTURE:
        return needed & (AS_TARGET | AS_DEPTH) ? ~0U : needed | AS_VOLUME;
    default:
        return ~0U;
    }
}

bool formats_offer(D3DFORMAT format, D3DRESOURCETYPE type, DWORD usage)
{
    if (uses_needed(type, usage) & ~uses_of(format))
        return false;

    const FormatInfo *info = d3d_format_info(format);
    if (info->kind == FORMAT_KIND_NULL && !(usage & D3DUSAGE_RENDERTARGET))
        return false;
    return !(usage & (D3DUSAGE_QUERY_SRGBREAD | D3DUSAGE_QUERY_SRGBWRITE)) || has_srgb_form(info);
}

/* Averaging makes no sense of a one-bit alpha. */
bool formats_can_generate_levels(D3DFORMAT format)
{
    const unsigned needed = AS_TARGET | AS_TEXTURE;
    return (uses_of(format) & needed) == needed && d3d_format_info(format)->channel[CHANNEL_ALPHA].bits != 1;
}

static bool is_colour_target(D3DFORMAT format)
{
    return (uses_of(format) & AS_TARGET) && d3d_format_info(format)->channel[CHANNEL_BLUE].bits;
}

bool formats_can_convert(D3DFORMAT source, D3DFORMAT target)
{
    const FormatInfo *info = d3d_format_info(source);
    const bool is_image = info && (info->kind == FORMAT_KIND_YUV || info->kind == FORMAT_KIND_UNORM);
    return source == target || ((is_image || (uses_of(source) & AS_TARGET)) && (uses_of(target) & AS_TARGET));
}

bool formats_advertise_conversion(D3DFORMAT source, D3DFORMAT target)
{
    return source == target || (formats_can_convert(source, target) && is_colour_target(target));
}

bool formats_is_display(D3DFORMAT format)
{
    return format == D3DFMT_X8R8G8B8 || format == D3DFMT_R5G6B5 || format == D3DFMT_X1R5G5B5 ||
           format == D3DFMT_A2R10G10B10;
}

bool formats_can_be_back_buffer(D3DFORMAT format, D3DFORMAT display_format, bool windowed)
{
    if (windowed)
        return formats_is_display(display_format) && display_format != D3DFMT_A2R10G10B10 && is_colour_target(format);
    if (display_format == D3DFMT_X8R8G8B8)
        return format == D3DFMT_X8R8G8B8 || format == D3DFMT_A8R8G8B8;
    return display_format == D3DFMT_R5G6B5 && format == D3DFMT_R5G6B5;
}

bool formats_is_feature(D3DFORMAT format)
{
    switch ((DWORD)format) {
    case FORMAT_FOURCC('R', 'E', 'S', 'Z'):
    case FORMAT_FOURCC('N', 'V', 'D', 'B'):
    case FORMAT_FOURCC('A', 'T', 'O', 'C'):
        return true;
    default:
        return false;
    }
}

/* The quality levels of D3DMULTISAMPLE_NONMASKABLE are 2, 4 and 8 samples. */
enum { NONMASKABLE_LEVELS = 3 };

DWORD formats_quality_levels(D3DFORMAT format, D3DMULTISAMPLE_TYPE type)
{
    const unsigned uses = uses_of(format);
    const bool is_lockable_depth = (uses & AS_DEPTH) && (uses & AS_PLAIN);
    if (type == D3DMULTISAMPLE_NONE)
        return 1;
    if (!(uses & (AS_TARGET | AS_DEPTH)) || is_lockable_depth)
        return 0;
    if (type == D3DMULTISAMPLE_NONMASKABLE)
        return NONMASKABLE_LEVELS;
    return type == D3DMULTISAMPLE_2_SAMPLES || type == D3DMULTISAMPLE_4_SAMPLES || type == D3DMULTISAMPLE_8_SAMPLES;
}

unsigned formats_sample_count(D3DMULTISAMPLE_TYPE type, DWORD quality)
{
    if (type == D3DMULTISAMPLE_NONMASKABLE)
        return 2U << quality;
    return type == D3DMULTISAMPLE_NONE ? 1 : (unsigned)type;
}
