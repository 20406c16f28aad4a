/* soft9 texture: describes image files, or converts one with the calls that a program would make. */
#include "raster/format/format.h"
#include "tools/cli.h"

#include <stdio.h>

typedef struct Conversion {
    const char *output, *format, *size, *filter, *mip_filter, *colour_key;
    unsigned levels;
    bool srgb, dither;
} Conversion;

/* ---- Describing ---- */

static const char *size_text(const D3DXIMAGE_INFO *info, unsigned level)
{
    const char *text = cli_format("%u x %u", MAX(info->Width >> level, 1), MAX(info->Height >> level, 1));
    if (info->ResourceType == D3DRTYPE_VOLUMETEXTURE)
        return cli_format("%s x %u", text, MAX(info->Depth >> level, 1));
    return text;
}

static bool describe(const char *path)
{
    D3DXIMAGE_INFO info;
    if (FAILED(D3DXGetImageInfoFromFileA(path, &info))) {
        fflush(stdout);
        fprintf(stderr, "soft9 texture: %s\n", cli_last_reason());
        return false;
    }
    bool is_cube = info.ResourceType == D3DRTYPE_CUBETEXTURE, is_volume = info.ResourceType == D3DRTYPE_VOLUMETEXTURE;
    const FormatInfo *format = format_info((PixelFormat)info.Format);
    printf("%s: %s, %s, %s, %s, %u level%s\n", path, cli_image_type_name(info.ImageFileFormat),
           is_cube     ? "cube texture"
           : is_volume ? "volume texture"
                       : "2D texture",
           size_text(&info, 0), format_name((PixelFormat)info.Format), info.MipLevels, info.MipLevels == 1 ? "" : "s");
    for (unsigned level = 0; format && info.MipLevels > 1 && level < MIN(info.MipLevels, 32); level++) {
        size_t bytes = format_row_bytes(format, MAX(info.Width >> level, 1)) *
                       format_row_count(format, MAX(info.Height >> level, 1)) *
                       (is_cube ? 6 : MAX(info.Depth >> level, 1));
        printf("  level %-2u %-20s %zu bytes\n", level, size_text(&info, level), bytes);
    }
    return true;
}

/* ---- Converting ---- */

static D3DFORMAT parse_format(const char *name)
{
    if (!name)
        return D3DFMT_UNKNOWN;
    const char *known = "", *bare = strncmp(name, "D3DFMT_", 7) != 0 ? name : name + 7;
    for (const FormatInfo *info = nullptr; (info = format_next(info));) {
        if (info->kind == FORMAT_KIND_DEPTH || info->kind == FORMAT_KIND_NULL || info->flags & FORMAT_PLANAR)
            continue;
        if (text_equal_ignoring_case(bare, info->name))
            return (D3DFORMAT)info->format;
        known = cli_format("%s %s", known, info->name);
    }
    cli_misuse("there is no format '%s'. These are known:%s", name, known);
}

static DWORD parse_filter(const char *name, DWORD usual, const Conversion *conversion)
{
    static const char *const names[] = {[D3DX_FILTER_NONE] = "none",
                                        [D3DX_FILTER_POINT] = "point",
                                        [D3DX_FILTER_LINEAR] = "linear",
                                        [D3DX_FILTER_TRIANGLE] = "triangle",
                                        [D3DX_FILTER_BOX] = "box"};
    DWORD flags = (conversion->srgb ? D3DX_FILTER_SRGB : 0) | (conversion->dither ? D3DX_FILTER_DITHER : 0);
    if (!name)
        return usual | flags;
    for (DWORD filter = D3DX_FILTER_NONE; filter < COUNT_OF(names); filter++)
        if (text_equal_ignoring_case(name, names[filter]))
            return filter | flags;
    cli_misuse("there is no filter '%s': choose none, point, linear, triangle or box", name);
}

static void parse_size(const char *text, UINT sides[3])
{
    if (!text || !strcmp(text, "pow2")) {
        sides[0] = sides[1] = sides[2] = text ? D3DX_DEFAULT : D3DX_DEFAULT_NONPOW2;
        return;
    }
    sides[2] = D3DX_DEFAULT_NONPOW2;
    int length = 0;
    sscanf(text, "%5ux%5u%nx%5u%n", &sides[0], &sides[1], &length, &sides[2], &length);
    if (!length || text[length] || text[strspn(text, "0123456789x")] || !sides[0] || !sides[1] || !sides[2])
        cli_misuse("--size is '%s'; it must be like 256x128 or 32x32x8, or pow2", text);
}

static D3DCOLOR parse_colour(const char *text)
{
    if (!text)
        return 0;
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] || (digits != 6 && digits != 8))
        cli_misuse("--color-key is '%s'; it must be RRGGBB or AARRGGBB, in hexadecimal", text);
    return (D3DCOLOR)strtoul(text, nullptr, 16) | (digits == 6 ? 0xff000000 : 0);
}

/* The scratch pool takes every format, so nothing is swapped for one that a device would prefer. */
static IDirect3DBaseTexture9 *load(const char *path, const D3DXIMAGE_INFO *info, UINT levels, const Conversion *how)
{
    UINT sides[3];
    parse_size(how->size, sides);
    D3DFORMAT format = parse_format(how->format);
    /* A palette could not be saved with the texture. */
    if (!format && (info->Format == D3DFMT_P8 || info->Format == D3DFMT_A8P8))
        format = D3DFMT_A8R8G8B8;
    DWORD filter = parse_filter(how->filter, D3DX_FILTER_TRIANGLE | D3DX_FILTER_DITHER, how);
    DWORD mip_filter = parse_filter(how->mip_filter, D3DX_FILTER_BOX, how);
    D3DCOLOR key = parse_colour(how->colour_key);

    union {
        IDirect3DBaseTexture9 *any;
        IDirect3DTexture9 *flat;
        IDirect3DCubeTexture9 *cube;
        IDirect3DVolumeTexture9 *volume;
    } texture;
    if (info->ResourceType == D3DRTYPE_CUBETEXTURE) {
        if (sides[0] != sides[1])
            cli_misuse("%s is a cube texture, so its size must be square", path);
        cli_check(D3DXCreateCubeTextureFromFileExA(cli_device(), path, sides[0], levels, 0, format, D3DPOOL_SCRATCH,
                                                   filter, mip_filter, key, nullptr, nullptr, &texture.cube));
    } else if (info->ResourceType == D3DRTYPE_VOLUMETEXTURE) {
        cli_check(D3DXCreateVolumeTextureFromFileExA(cli_device(), path, sides[0], sides[1], sides[2], levels, 0,
                                                     format, D3DPOOL_SCRATCH, filter, mip_filter, key, nullptr, nullptr,
                                                     &texture.volume));
    } else {
        cli_check(D3DXCreateTextureFromFileExA(cli_device(), path, sides[0], sides[1], levels, 0, format,
                                               D3DPOOL_SCRATCH, filter, mip_filter, key, nullptr, nullptr,
                                               &texture.flat));
    }
    return texture.any;
}

static void convert(const char *path, const Conversion *how)
{
    int type = cli_image_type(how->output);
    if (type < 0)
        cli_misuse("%s must end in .bmp, .dds, .dib, .hdr, .jpg, .pfm, .png, .ppm or .tga", how->output);
    if (type != D3DXIFF_DDS && how->levels > 1)
        cli_misuse("only a .dds file can hold %u levels", how->levels);
    D3DXIMAGE_INFO info;
    cli_check(D3DXGetImageInfoFromFileA(path, &info));
    if (type != D3DXIFF_DDS && info.ResourceType != D3DRTYPE_TEXTURE)
        fprintf(stderr, "soft9 texture: only a .dds file can hold all of %s; saving its first image\n", path);

    IDirect3DBaseTexture9 *texture = load(path, &info, type == D3DXIFF_DDS ? how->levels : 1, how);
    ID3DXBuffer *file;
    cli_check(D3DXSaveTextureToFileInMemory(&file, (D3DXIMAGE_FILEFORMAT)type, texture, nullptr));
    cli_write_file(how->output, ID3DXBuffer_GetBufferPointer(file), ID3DXBuffer_GetBufferSize(file));
    ID3DXBuffer_Release(file);
    IDirect3DBaseTexture9_Release(texture);
}

static int texture(int count, char **arguments)
{
    Conversion how = {};
    const Option options[] = {
        {"out", 'o', .text = &how.output},
        {"format", .text = &how.format},
        {"size", .text = &how.size},
        {"levels", .number = &how.levels},
        {"filter", .text = &how.filter},
        {"mip-filter", .text = &how.mip_filter},
        {"color-key", .text = &how.colour_key},
        {"srgb", .flag = &how.srgb},
        {"dither", .flag = &how.dither},
        {},
    };
    char **paths = cli_parse(&texture_command, &count, arguments, options, false);
    if (!count || (how.output && count > 1))
        cli_misuse(count ? "--out converts one file at a time" : "name an image file");
    if (!how.output && (how.format || how.size || how.levels || how.filter || how.mip_filter || how.colour_key ||
                        how.srgb || how.dither))
        cli_misuse("to convert, name the new file with --out");

    cli_device();
    if (how.output) {
        convert(paths[0], &how);
        return describe(how.output) ? STATUS_OK : STATUS_TROUBLE;
    }
    int status = STATUS_OK;
    for (int i = 0; i < count; i++)
        if (!describe(paths[i]))
            status = STATUS_TROUBLE;
    return status;
}

const Command texture_command = {
    "texture",
    "show an image file's format and levels, or convert it as D3DX would",
    "FILE...\n"
    "       soft9 texture FILE --out NEW [OPTION...]\n"
    "\n"
    "Shows what D3DX finds in each file, or loads one as a texture and saves that.\n"
    "\n"
    "  -o, --out NEW       the new file: .bmp, .dds, .dib, .hdr, .jpg, .pfm, .png, .ppm or .tga\n"
    "  --format NAME       such as A8R8G8B8 or DXT5; by default the file's\n"
    "  --size WxH          or WxHxD for a volume, or pow2 to round up; by default the file's\n"
    "  --levels N          how many a .dds file gets; by default all, down to 1 x 1\n"
    "  --filter NAME       for resizing: none, point, linear, triangle or box; by default triangle, dithered\n"
    "  --mip-filter NAME   for making levels; by default box\n"
    "  --color-key RRGGBB  this colour becomes transparent black\n"
    "  --srgb              filter in linear light\n"
    "  --dither            dither with every filter\n"
    "\n"
    "Exit status: 0, or 2 for trouble.\n",
    texture,
};
