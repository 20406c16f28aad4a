/* Short forms for the tests of D3DX's texture calls. What these make is kept until the test ends. */
#pragma once

#include "tests/api/texture/files.h"
#include "tests/support/objects.h"

#define COLOURS(...) ((const D3DCOLOR[]){__VA_ARGS__})
#define BASE(texture) ((IDirect3DBaseTexture9 *)(texture))

/* The same numbers on every run. */
uint32_t next_random(void);

/* A scratch surface with these packed pixels, or with random bytes for NULL. */
IDirect3DSurface9 *surface_with(UINT width, UINT height, D3DFORMAT format, const void *pixels);

/* A scratch surface loaded from another. */
IDirect3DSurface9 *filtered(IDirect3DSurface9 *source, UINT width, UINT height, D3DFORMAT format, DWORD filter);

/* A lockable surface's rows, packed. They last until the call after next. */
Built *bytes_of(IDirect3DSurface9 *surface);

/* As A8R8G8B8, from any surface. */
D3DCOLOR colour_at(IDirect3DSurface9 *surface, int x, int y);

/* Every pixel of the surface, along its rows. */
#define assert_colours(surface, ...)                                                            \
    assert_memory_equal(colours_of(surface, sizeof COLOURS(__VA_ARGS__)), COLOURS(__VA_ARGS__), \
                        sizeof COLOURS(__VA_ARGS__))
const void *colours_of(IDirect3DSurface9 *surface, size_t expected_size);

/* Also releases the buffer. */
Built take_buffer(ID3DXBuffer *buffer);
Built saved(IDirect3DSurface9 *surface, D3DXIMAGE_FILEFORMAT file_format);
Built saved_texture(void *texture);
D3DXIMAGE_INFO info_of(const Built *file);

/* The arguments of D3DXCreateTextureFromFileInMemoryEx. Filters of 0 stand for D3DX_DEFAULT. */
typedef struct Options {
    UINT width, height, levels;
    DWORD usage;
    D3DFORMAT format;
    D3DPOOL pool;
    DWORD filter, mip_filter;
    D3DCOLOR key;
    D3DXIMAGE_INFO *info;
    PALETTEENTRY *palette;
} Options;

HRESULT try_load(const Built *file, Options options, IDirect3DTexture9 **texture);
IDirect3DTexture9 *load_with(const Built *file, Options options);
#define LOAD(file, ...) load_with(file, (Options){__VA_ARGS__})
#define TRY_LOAD(file, ...) try_load(file, (Options){__VA_ARGS__}, &(IDirect3DTexture9 *){})

/* The top level, at the file's own size, as A8R8G8B8. */
IDirect3DSurface9 *decoded(const Built *file);

/* Replaces the canvas with a device that has an older card's caps. */
void use_card(Soft9Card card);

void assert_size(IDirect3DSurface9 *surface, UINT width, UINT height);
