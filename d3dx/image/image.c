/* Finds the reader for a file by its contents, and holds what the readers share: the limits, and the top level. */
#include "d3dx/image/codec.h"
#include "raster/base/fp_mode.h"
#include "raster/base/log.h"

const char image_out_of_memory[] = "no memory for its pixels";
const char image_cut_short[] = "it is cut short, or claims more pixels than it holds";
const char image_too_wide[] = "a side is above the limit of 16384 pixels";

static const struct {
    D3DXIMAGE_FILEFORMAT id;
    const char *name;
    ImageRecogniser *recognise;
    ImageReader *read;
} readers[] = {
    {D3DXIFF_DDS, "DDS", dds_recognise, dds_read},
    {D3DXIFF_PNG, "PNG", png_recognise, png_read},
    {D3DXIFF_JPG, "JPEG", jpeg_recognise, jpeg_read},
    {D3DXIFF_BMP, "BMP", bmp_recognise, bmp_read},
    {D3DXIFF_HDR, "HDR", hdr_recognise, hdr_read},
    {D3DXIFF_PPM, "PPM", ppm_recognise, ppm_read},
    {D3DXIFF_PFM, "PFM", pfm_recognise, pfm_read},
    /* These two have no signature. */
    {D3DXIFF_DIB, "DIB", dib_recognise, dib_read},
    {D3DXIFF_TGA, "TGA", tga_recognise, tga_read},
};

static HRESULT read_image(Image *image, ImageDepth depth, const char *call)
{
    FP_MODE_SCOPE();
    Reader file = reader_make(image->file.data, image->file.size);
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        if (!readers[i].recognise(file))
            continue;
        image->info.ImageFileFormat = readers[i].id;
        const char *fault = readers[i].read(image, file, depth);
        HRESULT failure = fault == image_out_of_memory ? E_OUTOFMEMORY : D3DXERR_INVALIDDATA;
        REJECT_IF_IN(call, fault, failure, "cannot read \"%s\" as %s: %s", file_label(&image->file), readers[i].name,
                     fault);
        return D3D_OK;
    }
    return REJECT_IN(call, D3DXERR_INVALIDDATA,
                     "cannot read \"%s\": it is no BMP, DDS, DIB, HDR, JPEG, PFM, PNG, PPM or TGA file",
                     file_label(&image->file));
}

HRESULT image_open(Image *image, FileSource source, ImageDepth depth, const char *call)
{
    *image = (Image){};
    memset(image->palette, 0xff, sizeof image->palette);
    HRESULT hr = file_open(&image->file, source, call);
    if (SUCCEEDED(hr))
        hr = read_image(image, depth, call);
    if (FAILED(hr))
        image_close(image);
    return hr;
}

void image_close(Image *image)
{
    free(image->decoded);
    image->decoded = nullptr;
    file_close(&image->file);
}

static PixelMap level_below(const PixelMap *map)
{
    return map_packed(map->format, (uint8_t *)map->pixels + map->depth * map->slice_pitch, MAX(map->width / 2, 1),
                      MAX(map->height / 2, 1), MAX(map->depth / 2, 1));
}

void image_skip_levels(Image *image, unsigned count)
{
    for (; count && image->info.MipLevels > 1; count--, image->info.MipLevels--) {
        image->top = level_below(&image->top);
        image->info.Width = image->top.width;
        image->info.Height = image->top.height;
        image->info.Depth = image->top.depth;
    }
}

Region image_region(const Image *image, unsigned face, unsigned level)
{
    PixelMap map = image->top;
    map.pixels = (uint8_t *)map.pixels + face * image->face_bytes;
    while (level--)
        map = level_below(&map);
    map.palette = image->palette;
    return region_whole(map);
}

/* ---- For the readers ---- */

const char *image_describe(Image *image, uint32_t width, uint32_t height, D3DFORMAT format, ImageDepth depth)
{
    image->info = (D3DXIMAGE_INFO){width, height, 1, 1, format, D3DRTYPE_TEXTURE, image->info.ImageFileFormat};
    if (!width || !height)
        return "its width or height is 0";
    return depth == IMAGE_WITH_PIXELS && MAX(width, height) > IMAGE_MAX_SIDE ? image_too_wide : nullptr;
}

const char *image_check_decoded_size(uint64_t bytes)
{
    return bytes > IMAGE_MAX_DECODED_BYTES ? "its decoded pixels would pass the limit of 1 GiB" : nullptr;
}

const char *image_allocate(Image *image, PixelFormat format)
{
    READ(image_check_decoded_size((uint64_t)image->info.Width * image->info.Height * format_info(format)->block_bytes));
    image->top = map_packed(format, nullptr, (int)image->info.Width, (int)image->info.Height, 1);
    image->top.pixels = image->decoded = malloc(image->top.slice_pitch);
    return image->decoded ? nullptr : image_out_of_memory;
}

const char *image_borrow(Image *image, PixelFormat format, Reader *file, size_t pitch)
{
    const uint8_t *rows = reader_take(file, (uint64_t)pitch * image->info.Height);
    image->top =
        (PixelMap){format, (void *)rows, (ptrdiff_t)pitch, 0, (int)image->info.Width, (int)image->info.Height, 1};
    return rows ? nullptr : image_cut_short;
}

void image_flip(Image *image)
{
    image->top.pixels = image_row(image, image->top.height - 1);
    image->top.pitch = -image->top.pitch;
}

void unpack_bits(uint8_t *out, const uint8_t *in, size_t count, int bits)
{
    for (size_t x = count; x--;)
        out[x] = in[x * bits / 8] >> (8 - bits - x * bits % 8) & ((1 << bits) - 1);
}

void unpack_masked(uint8_t *out, const uint8_t *in, size_t count, size_t size, const uint32_t masks[CHANNEL_COUNT])
{
    for (int c = 0; c < CHANNEL_COUNT; c++) {
        double scale = masks[c] ? 255.0 / masks[c] : 0, offset = masks[c] || c != CHANNEL_ALPHA ? 0.5 : 255;
        for (size_t i = 0; i < count; i++) {
            uint32_t pixel = 0;
            for (size_t byte = 0; byte < size; byte++)
                pixel |= (uint32_t)in[i * size + byte] << 8 * byte;
            out[i * CHANNEL_COUNT + c] = (uint8_t)((pixel & masks[c]) * scale + offset);
        }
    }
}

static void convert_palette(PixelFormat to, void *out, PixelFormat from, const void *in)
{
    FP_MODE_SCOPE();
    PixelMap target = map_packed(to, out, PALETTE_SIZE, 1, 1), source = map_packed(from, in, PALETTE_SIZE, 1, 1);
    format_convert(&target, 0, 0, &source, (PixelRect){0, 0, PALETTE_SIZE, 1});
}

void palette_from_entries(uint32_t palette[PALETTE_SIZE], const void *entries)
{
    convert_palette(FORMAT_A8R8G8B8, palette, FORMAT_A8B8G8R8, entries);
}

void palette_to_entries(void *entries, const uint32_t palette[PALETTE_SIZE])
{
    convert_palette(FORMAT_A8B8G8R8, entries, FORMAT_A8R8G8B8, palette);
}

void palette_of_values(uint32_t palette[PALETTE_SIZE], PixelFormat format)
{
    uint8_t values[PALETTE_SIZE];
    for (int i = 0; i < PALETTE_SIZE; i++)
        values[i] = (uint8_t)i;
    convert_palette(FORMAT_A8R8G8B8, palette, format, values);
}

void map_use_palette(PixelMap *map, uint32_t palette[PALETTE_SIZE], const PALETTEENTRY *entries)
{
    if (entries && format_info(map->format)->kind == FORMAT_KIND_PALETTE) {
        palette_from_entries(palette, entries);
        map->palette = palette;
    }
}
