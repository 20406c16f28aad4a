#include "tests/api/texture/pixels.h"

uint32_t next_random(void)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 32);
}

/* A DDS holds a surface's rows packed, so its size gives theirs. */
static void measure_rows(IDirect3DSurface9 *surface, size_t *size, size_t *count)
{
    static const PALETTEENTRY palette[256];
    D3DSURFACE_DESC desc = desc_of(surface);
    ID3DXBuffer *file;
    assert_ok(D3DXSaveSurfaceToFileInMemory(&file, D3DXIFF_DDS, surface, palette, &(RECT){0, 0, (LONG)desc.Width, 1}));
    *size = TRY_CALL(file, GetBufferSize) - DDS_PIXELS -
            (desc.Format == D3DFMT_P8 || desc.Format == D3DFMT_A8P8 ? sizeof palette : 0);
    *count = (desc.Format & 0xffffff) == (D3DFMT_DXT1 & 0xffffff) ? DIVIDE_UP(desc.Height, 4) : desc.Height;
    release(file);
}

IDirect3DSurface9 *surface_with(UINT width, UINT height, D3DFORMAT format, const void *pixels)
{
    IDirect3DSurface9 *surface = make_plain(width, height, format, D3DPOOL_SCRATCH);
    size_t size, count;
    measure_rows(surface, &size, &count);
    D3DLOCKED_RECT lock;
    CALL(surface, LockRect, &lock, nullptr, 0);
    for (size_t i = 0; i < size * count; i++)
        ((uint8_t *)lock.pBits)[i / size * lock.Pitch + i % size] =
            pixels ? ((const uint8_t *)pixels)[i] : (uint8_t)next_random();
    CALL(surface, UnlockRect);
    return surface;
}

IDirect3DSurface9 *filtered(IDirect3DSurface9 *source, UINT width, UINT height, D3DFORMAT format, DWORD filter)
{
    IDirect3DSurface9 *target = make_plain(width, height, format, D3DPOOL_SCRATCH);
    assert_ok(D3DXLoadSurfaceFromSurface(target, nullptr, nullptr, source, nullptr, nullptr, filter, 0));
    return target;
}

Built *bytes_of(IDirect3DSurface9 *surface)
{
    static Built turns[2];
    static int turn;
    Built *bytes = &turns[turn ^= 1];
    bytes->size = 0;
    size_t size, count;
    measure_rows(surface, &size, &count);
    D3DLOCKED_RECT lock;
    CALL(surface, LockRect, &lock, nullptr, D3DLOCK_READONLY);
    for (size_t y = 0; y < count; y++)
        put(bytes, (const uint8_t *)lock.pBits + y * lock.Pitch, size);
    CALL(surface, UnlockRect);
    return bytes;
}

D3DCOLOR colour_at(IDirect3DSurface9 *surface, int x, int y)
{
    IDirect3DSurface9 *one;
    DEVICE(CreateOffscreenPlainSurface, 1, 1, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM, &one, nullptr);
    assert_ok(D3DXLoadSurfaceFromSurface(one, nullptr, nullptr, surface, nullptr, &(RECT){x, y, x + 1, y + 1},
                                         D3DX_FILTER_NONE, 0));
    D3DCOLOR colour = pixel_of(one, 0, 0);
    release(one);
    return colour;
}

const void *colours_of(IDirect3DSurface9 *surface, size_t expected_size)
{
    D3DSURFACE_DESC desc = desc_of(surface);
    const Built *bytes = bytes_of(filtered(surface, desc.Width, desc.Height, D3DFMT_A8R8G8B8, D3DX_FILTER_NONE));
    assert_int_equal(bytes->size, expected_size);
    return bytes->data;
}

Built take_buffer(ID3DXBuffer *buffer)
{
    Built file = {};
    put(&file, TRY_CALL(buffer, GetBufferPointer), TRY_CALL(buffer, GetBufferSize));
    release(buffer);
    return file;
}

Built saved(IDirect3DSurface9 *surface, D3DXIMAGE_FILEFORMAT file_format)
{
    ID3DXBuffer *buffer;
    assert_ok(D3DXSaveSurfaceToFileInMemory(&buffer, file_format, surface, nullptr, nullptr));
    return take_buffer(buffer);
}

Built saved_texture(void *texture)
{
    ID3DXBuffer *buffer;
    assert_ok(D3DXSaveTextureToFileInMemory(&buffer, D3DXIFF_DDS, texture, nullptr));
    return take_buffer(buffer);
}

D3DXIMAGE_INFO info_of(const Built *file)
{
    D3DXIMAGE_INFO info;
    assert_ok(D3DXGetImageInfoFromFileInMemory(file->data, file->size, &info));
    return info;
}

HRESULT try_load(const Built *file, Options options, IDirect3DTexture9 **texture)
{
    return D3DXCreateTextureFromFileInMemoryEx(
        canvas, file->data, file->size, options.width, options.height, options.levels, options.usage, options.format,
        options.pool, options.filter ? options.filter : D3DX_DEFAULT,
        options.mip_filter ? options.mip_filter : D3DX_DEFAULT, options.key, options.info, options.palette, texture);
}

IDirect3DTexture9 *load_with(const Built *file, Options options)
{
    IDirect3DTexture9 *texture;
    assert_ok(try_load(file, options, &texture));
    return canvas_keep(texture);
}

IDirect3DSurface9 *decoded(const Built *file)
{
    return level_of(
        LOAD(file, D3DX_FROM_FILE, D3DX_FROM_FILE, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_SCRATCH, D3DX_FILTER_NONE), 0);
}

void use_card(Soft9Card card)
{
    IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    assert_ok(soft9_set_card(direct3d, card));
    open_canvas(direct3d, windowed(CANVAS_SIDE, CANVAS_SIDE));
}

void assert_size(IDirect3DSurface9 *surface, UINT width, UINT height)
{
    assert_int_equal(desc_of(surface).Width, width);
    assert_int_equal(desc_of(surface).Height, height);
}
