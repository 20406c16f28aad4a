/* Chooses the pixel format in which D3DX saves each kind of file, converts to it, and calls the writer. */
#include "d3dx/image/image.h"
#include "d3dx/image/writers.h"
#include "raster/base/fp_mode.h"
#include "raster/base/log.h"

static PixelFormat stored_format(D3DXIMAGE_FILEFORMAT file_format, const PixelMap *source)
{
    const FormatInfo *info = format_info(source->format);
    switch (file_format) {
    case D3DXIFF_BMP:
    case D3DXIFF_DIB:
        return bmp_stored_format(source);
    case D3DXIFF_TGA:
        return format_may_be_clear(info) ? FORMAT_A8R8G8B8 : FORMAT_R8G8B8;
    case D3DXIFF_PNG:
        if (!(info->flags & FORMAT_FITS_ARGB8))
            return FORMAT_A16B16G16R16;
        return format_may_be_clear(info) ? FORMAT_A8B8G8R8 : FORMAT_X8B8G8R8;
    case D3DXIFF_HDR:
    case D3DXIFF_PFM:
        return FORMAT_A32B32G32R32F;
    default:
        return FORMAT_X8B8G8R8;
    }
}

static void write_dds(Bytes *out, const Region *source)
{
    PixelFormat format = dds_stored_format(&source->map);
    D3DXIMAGE_INFO info = {source->size[AXIS_X], source->size[AXIS_Y], source->size[AXIS_Z], 1, (D3DFORMAT)format};
    dds_write_header(out, &info, source->map.palette);
    dds_write_level(out, format, source);
}

static void write_converted(Bytes *out, D3DXIMAGE_FILEFORMAT file_format, Region source)
{
    /* Windows writes a DIB with a BMP's file header. */
    static void (*const writers[])(Bytes *, const PixelMap *) = {
        [D3DXIFF_BMP] = bmp_write, [D3DXIFF_DIB] = bmp_write, [D3DXIFF_JPG] = jpeg_write, [D3DXIFF_TGA] = tga_write,
        [D3DXIFF_PNG] = png_write, [D3DXIFF_PPM] = ppm_write, [D3DXIFF_HDR] = hdr_write,  [D3DXIFF_PFM] = pfm_write,
    };
    source.size[AXIS_Z] = 1;
    Region stored = region_allocate(stored_format(file_format, &source.map), source.size, source.map.palette);
    out->failed |= !stored.map.pixels || !transfer(&stored, &source, D3DX_FILTER_NONE, 0);
    if (!out->failed)
        writers[file_format](out, &stored.map);
    free(stored.map.pixels);
}

HRESULT image_write(Bytes *out, D3DXIMAGE_FILEFORMAT file_format, const Region *source, const char *call)
{
    FP_MODE_SCOPE();
    const FormatInfo *info = format_info(source->map.format);
    bool has_only_colour = file_format == D3DXIFF_JPG || file_format == D3DXIFF_PPM;
    REJECT_IF_IN(call, (unsigned)file_format > D3DXIFF_PFM, D3DERR_INVALIDCALL, "%d is no D3DXIMAGE_FILEFORMAT",
                 file_format);
    REJECT_IF_IN(call, format_is_bump(info) && file_format != D3DXIFF_DDS, D3DERR_INVALIDCALL,
                 "only a DDS file can hold the signed format %s", info->name);
    REJECT_IF_IN(call, info->format == FORMAT_A8 && has_only_colour, D3DERR_INVALIDCALL,
                 "a JPEG or PPM file cannot hold A8, which has no colour");
    REJECT_IF_IN(call, region_is_empty(source) && (file_format == D3DXIFF_JPG || file_format == D3DXIFF_PNG),
                 D3DERR_INVALIDCALL, "the rectangle is empty; a JPEG or PNG file needs a pixel");
    REJECT_IF_IN(call, MAX(source->size[AXIS_X], source->size[AXIS_Y]) > IMAGE_MAX_SIDE, D3DERR_INVALIDCALL,
                 "a side is above the limit of %d pixels", IMAGE_MAX_SIDE);

    if (file_format == D3DXIFF_DDS)
        write_dds(out, source);
    else
        write_converted(out, file_format, *source);
    REJECT_IF_IN(call, out->failed, E_OUTOFMEMORY, "no memory for the file");
    return D3D_OK;
}
