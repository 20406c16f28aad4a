/* What the adapter can do with each format. The Check methods and the Create methods ask the same functions, so the
 * adapter never offers what the device then refuses. */
#pragma once

#include <d3d9.h>

#include "raster/format/format.h"

static inline const FormatInfo *d3d_format_info(D3DFORMAT format)
{
    return format_public_info(format);
}

static inline const char *d3d_format_name(D3DFORMAT format)
{
    return format_name((PixelFormat)format);
}

/* Whether a surface or a kind of texture can have the format, with these D3DUSAGE_ and D3DUSAGE_QUERY_ flags.
 * D3DUSAGE_AUTOGENMIPMAP is not looked at: a texture that cannot make its levels is still created. */
bool formats_offer(D3DFORMAT format, D3DRESOURCETYPE type, DWORD usage);

bool formats_can_generate_levels(D3DFORMAT format);
bool formats_can_convert(D3DFORMAT source, D3DFORMAT target);
/* Windows reports conversions only to targets that have all three colours, though StretchRect makes others. */
bool formats_advertise_conversion(D3DFORMAT source, D3DFORMAT target);
bool formats_can_be_back_buffer(D3DFORMAT format, D3DFORMAT display_format, bool windowed);
bool formats_is_display(D3DFORMAT format);

/* Whether the FourCC names a vendor's extra feature that the device has, rather than a kind of pixel. */
bool formats_is_feature(D3DFORMAT format);

/* The number of quality levels of a kind of multisampling; 0 if the format cannot have it. */
DWORD formats_quality_levels(D3DFORMAT format, D3DMULTISAMPLE_TYPE type);

/* Samples a pixel, for a type and quality that are offered. */
unsigned formats_sample_count(D3DMULTISAMPLE_TYPE type, DWORD quality);
