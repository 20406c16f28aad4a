/* Every image reader. The content picks the reader, so there are seeds of each type in several formats. */
#include "tests/fuzz/fuzz.h"

/* Images may be far larger, but a fuzzer that fills gigabytes tries few of them. */
enum { MOST_PIXELS = 1 << 18 };

static void WINAPI paint(D3DXVECTOR4 *colour, const D3DXVECTOR2 *at, const D3DXVECTOR2 *texel, void *unused)
{
    *colour = (D3DXVECTOR4){at->x < 0.5f, at->y, 0.25f, at->x < 0.5f ? 1 : at->x};
}

static void add_saved(void *texture, D3DXIMAGE_FILEFORMAT type)
{
    static const PALETTEENTRY palette[256] = {{255, 0, 0, 255}, {0, 255, 0, 128}};
    ID3DXBuffer *file;
    if (SUCCEEDED(D3DXSaveTextureToFileInMemory(&file, type, texture, palette)))
        fuzz_add_buffer_seed(file);
}

void fuzz_make_seeds(void)
{
    static const D3DFORMAT formats[] = {D3DFMT_A8R8G8B8, D3DFMT_R8G8B8, D3DFMT_A1R5G5B5,     D3DFMT_L8,
                                        D3DFMT_P8,       D3DFMT_DXT5,   D3DFMT_A16B16G16R16, D3DFMT_A32B32G32R32F};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        SCOPED IDirect3DTexture9 *texture = NULL;
        MUST(IDirect3DDevice9_CreateTexture(fuzz_device, 12, 8, 0, 0, formats[i], D3DPOOL_SCRATCH, &texture, NULL));
        D3DXFillTexture(texture, paint, NULL);
        for (D3DXIMAGE_FILEFORMAT type = D3DXIFF_BMP; type <= D3DXIFF_PFM; type++)
            add_saved(texture, type);
    }
    SCOPED IDirect3DCubeTexture9 *cube = NULL;
    SCOPED IDirect3DVolumeTexture9 *volume = NULL;
    MUST(D3DXCreateCubeTexture(fuzz_device, 4, 0, 0, D3DFMT_DXT1, D3DPOOL_SCRATCH, &cube));
    MUST(D3DXCreateVolumeTexture(fuzz_device, 4, 2, 4, 0, 0, D3DFMT_R5G6B5, D3DPOOL_SCRATCH, &volume));
    add_saved(cube, D3DXIFF_DDS);
    add_saved(volume, D3DXIFF_DDS);
    fuzz_add_text_seeds((const char *[]){"P3\n# as text\n2 2 1023\n0 1 2  3 4 5\n6 7 8  9 10 1023\n"}, 1);
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    D3DXIMAGE_INFO info;
    if (FAILED(D3DXGetImageInfoFromFileInMemory(data, (UINT)size, &info)) ||
        (double)info.Width * info.Height * info.Depth > MOST_PIXELS)
        return false;

    SCOPED IDirect3DTexture9 *texture = NULL;
    SCOPED IDirect3DCubeTexture9 *cube = NULL;
    SCOPED IDirect3DVolumeTexture9 *volume = NULL;
    if (info.ResourceType == D3DRTYPE_CUBETEXTURE)
        D3DXCreateCubeTextureFromFileInMemory(fuzz_device, data, (UINT)size, &cube);
    if (info.ResourceType == D3DRTYPE_VOLUMETEXTURE)
        D3DXCreateVolumeTextureFromFileInMemory(fuzz_device, data, (UINT)size, &volume);
    return SUCCEEDED(D3DXCreateTextureFromFileInMemory(fuzz_device, data, (UINT)size, &texture));
}
