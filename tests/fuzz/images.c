#include "tests/fuzz/images.h"

/* A larger image is only sampled, since a fuzzer that fills gigabytes tries few inputs. */
enum { MOST_TEXELS = 1 << 12, PADDING = 16 };

static void WINAPI paint(D3DXVECTOR4 *colour, const D3DXVECTOR2 *at, const D3DXVECTOR2 *texel, void *unused)
{
    *colour = (D3DXVECTOR4){at->x < 0.5F, at->y, 0.25F, at->x < 0.5F ? 1 : at->x};
}

static void add_saved(void *texture, D3DXIMAGE_FILEFORMAT type)
{
    static const PALETTEENTRY palette[256] = {{255, 0, 0, 255}, {0, 255, 0, 128}};
    ID3DXBuffer *file;
    MUST(D3DXSaveTextureToFileInMemory(&file, type, texture, palette));
    fuzz_add_buffer_seed(file);
}

void fuzz_add_saved_images(D3DXIMAGE_FILEFORMAT type)
{
    static const D3DFORMAT formats[] = {D3DFMT_A8R8G8B8, D3DFMT_R8G8B8,       D3DFMT_A1R5G5B5,
                                        D3DFMT_L8,       D3DFMT_P8,           D3DFMT_DXT4,
                                        D3DFMT_YUY2,     D3DFMT_A16B16G16R16, D3DFMT_A32B32G32R32F};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        SCOPED IDirect3DTexture9 *texture = nullptr;
        MUST(D3DXCreateTexture(fuzz_device, i ? 12 : 20, i ? 4 : 16, 0, 0, formats[i], D3DPOOL_SCRATCH, &texture));
        MUST(formats[i] == D3DFMT_P8 ? D3D_OK : D3DXFillTexture(texture, paint, nullptr));
        add_saved(texture, type);
    }
    SCOPED IDirect3DCubeTexture9 *cube = nullptr;
    SCOPED IDirect3DVolumeTexture9 *volume = nullptr;
    MUST(D3DXCreateCubeTexture(fuzz_device, 4, 0, 0, D3DFMT_DXT1, D3DPOOL_SCRATCH, &cube));
    MUST(D3DXCreateVolumeTexture(fuzz_device, 4, 2, 4, 0, 0, D3DFMT_R5G6B5, D3DPOOL_SCRATCH, &volume));
    add_saved(cube, type);
    add_saved(volume, type);
}

void fuzz_add_built(Built file)
{
    fuzz_add_seed(file.data, file.size + PADDING);
}

/* The last bytes, which most readers ignore, choose a size, a format, a filter and a colour key. */
static void convert(const uint8_t *data, size_t size)
{
    uint8_t n[6] = {};
    memcpy(n, data + size - MIN(size, sizeof n), MIN(size, sizeof n));
    const D3DFORMAT format = n[2] < 224 ? n[2] % 120 : MAKEFOURCC('D', 'X', 'T', '1' + n[2] % 5);
    const DWORD filter = (D3DX_FILTER_NONE + n[3] % 5) | (DWORD)n[4] % 128 * D3DX_FILTER_MIRROR_U;
    PALETTEENTRY palette[256];
    SCOPED IDirect3DTexture9 *texture = nullptr;
    D3DXCreateTextureFromFileInMemoryEx(fuzz_device, data, (UINT)size, n[0] % 40, n[1] % 40, 2, 0, format,
                                        D3DPOOL_SCRATCH, filter, filter, n[5] * 0x01010101U, nullptr, palette,
                                        &texture);
}

bool fuzz_load_image(D3DXIMAGE_FILEFORMAT type, const uint8_t *data, size_t size)
{
    D3DXIMAGE_INFO info;
    if (FAILED(D3DXGetImageInfoFromFileInMemory(data, (UINT)size, &info)) || info.ImageFileFormat != type)
        return false;
    if ((double)info.Width * info.Height * info.Depth > MOST_TEXELS) {
        SCOPED IDirect3DSurface9 *surface = nullptr;
        MUST(IDirect3DDevice9_CreateOffscreenPlainSurface(fuzz_device, 3, 3, D3DFMT_A8R8G8B8, D3DPOOL_SCRATCH, &surface,
                                                          nullptr));
        return SUCCEEDED(D3DXLoadSurfaceFromFileInMemory(surface, nullptr, nullptr, data, (UINT)size, nullptr,
                                                         D3DX_FILTER_POINT, 0, nullptr));
    }

    SCOPED IDirect3DTexture9 *texture = nullptr;
    SCOPED IDirect3DCubeTexture9 *cube = nullptr;
    SCOPED IDirect3DVolumeTexture9 *volume = nullptr;
    convert(data, size);
    if (info.ResourceType == D3DRTYPE_CUBETEXTURE)
        D3DXCreateCubeTextureFromFileInMemory(fuzz_device, data, (UINT)size, &cube);
    if (info.ResourceType == D3DRTYPE_VOLUMETEXTURE)
        D3DXCreateVolumeTextureFromFileInMemory(fuzz_device, data, (UINT)size, &volume);
    return SUCCEEDED(D3DXCreateTextureFromFileInMemory(fuzz_device, data, (UINT)size, &texture));
}
