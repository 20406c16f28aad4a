/* The writers of the file formats. Each appends a whole file, from pixels in a format that it names. */
#pragma once

#include "d3dx/image/transfer.h"
#include "raster/base/bytes.h"
#include "raster/format/png_write.h"

/* Writes the first slice of a region as a file of one image, or all of it as a DDS. Logs a refusal under `call`. */
HRESULT image_write(Bytes *out, D3DXIMAGE_FILEFORMAT file_format, const Region *source, const char *call);

/* A DDS of several faces or levels is its header, and then each of them in turn. */
void dds_write_header(Bytes *out, const D3DXIMAGE_INFO *info, const uint32_t *palette);
void dds_write_level(Bytes *out, PixelFormat format, const Region *source);

/* The format in which pixels are saved. */
PixelFormat dds_stored_format(const PixelMap *source);
PixelFormat bmp_stored_format(const PixelMap *source);

void bmp_write(Bytes *out, const PixelMap *pixels);
void tga_write(Bytes *out, const PixelMap *pixels);  /* R8G8B8 or A8R8G8B8 */
void jpeg_write(Bytes *out, const PixelMap *pixels); /* X8B8G8R8, packed */
void ppm_write(Bytes *out, const PixelMap *pixels);  /* X8B8G8R8 */
void pfm_write(Bytes *out, const PixelMap *pixels);  /* A32B32G32R32F */
void hdr_write(Bytes *out, const PixelMap *pixels);  /* A32B32G32R32F */
