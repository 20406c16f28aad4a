/* D3DXSave...: a file is made whole in memory, and only then handed out or put in the old file's place. */
#include "d3dx/common/buffer.h"
#include "d3dx/image/writers.h"
#include "d3dx/texture/level.h"
#include "d3dx/texture/shape.h"

typedef struct Destination {
    FileSource path;
    ID3DXBuffer **buffer; /* used when the path is from memory */
} Destination;

static void bytes_free(Bytes *bytes)
{
    array_free(&bytes->data);
}

#define SCOPED_BYTES(name) Bytes name [[gnu::cleanup(bytes_free)]] = {}

static HRESULT deliver(Bytes *file, Destination to, const char *call)
{
    REJECT_IF_IN(call, file->failed, E_OUTOFMEMORY, "no memory for the file");
    if (to.path.origin == FILE_FROM_PATH)
        return file_save(to.path, file->data.items, file->data.count, call);
    REJECT_IF_IN(call, !to.buffer, D3DERR_INVALIDCALL, "the pointer to receive the buffer is NULL");
    Bytes whole = *file;
    *file = (Bytes){};
    return d3dx_buffer_adopt(whole.data.items, whole.data.count, to.buffer);
}

static HRESULT save_level(Destination to, D3DXIMAGE_FILEFORMAT file_format, Level *level, const PALETTEENTRY *palette,
                          Box box)
{
    SCOPED_BYTES(file);
    TRY(level_open(level, box, palette, LEVEL_READ));
    TRY(image_write(&file, file_format, &level->region, level->call));
    return deliver(&file, to, level->call);
}

static HRESULT save_surface(Destination to, D3DXIMAGE_FILEFORMAT file_format, IDirect3DSurface9 *surface,
                            const PALETTEENTRY *palette, const RECT *rect, const char *call)
{
    SCOPED_LEVEL(level, call);
    TRY(level_of_surface(&level, surface));
    return save_level(to, file_format, &level, palette, box_of_rect(rect));
}

static HRESULT save_volume(Destination to, D3DXIMAGE_FILEFORMAT file_format, IDirect3DVolume9 *volume,
                           const PALETTEENTRY *palette, const D3DBOX *box, const char *call)
{
    SCOPED_LEVEL(level, call);
    TRY(level_of_volume(&level, volume));
    return save_level(to, file_format, &level, palette, box_of_d3dbox(box));
}

/* Only a DDS holds more than the first face's top level. */
static HRESULT save_texture(Destination to, D3DXIMAGE_FILEFORMAT file_format, IDirect3DBaseTexture9 *texture,
                            const PALETTEENTRY *palette, const char *call)
{
    SCOPED_LEVEL(level, call);
    if (file_format != D3DXIFF_DDS) {
        TRY(level_of_texture(&level, texture, 0, 0));
        return save_level(to, file_format, &level, palette, WHOLE_BOX);
    }

    TextureShape shape;
    TRY(shape_of(&shape, texture, call));
    SCOPED_BYTES(file);
    for (unsigned i = 0; i < shape_faces(&shape) * shape.levels; i++) {
        TRY(level_of_texture(&level, texture, i / shape.levels, i % shape.levels));
        TRY(level_open(&level, WHOLE_BOX, palette, LEVEL_READ));
        PixelFormat stored = dds_stored_format(&level.region.map);
        D3DXIMAGE_INFO info = {shape.size[AXIS_X], shape.size[AXIS_Y], shape.size[AXIS_Z],
                               shape.levels,       (D3DFORMAT)stored,  shape.type};
        if (!i)
            dds_write_header(&file, &info, level.region.map.palette);
        dds_write_level(&file, stored, &level.region);
        level_release(&level);
    }
    return deliver(&file, to, call);
}

// clang-format off
#define DEFINE_SAVE(form, parameter, ...)                                                                              \
    HRESULT WINAPI D3DXSaveSurfaceToFile##form(parameter, D3DXIMAGE_FILEFORMAT file_format,                            \
                                               IDirect3DSurface9 *surface, const PALETTEENTRY *palette,                \
                                               const RECT *rect)                                                       \
    {                                                                                                                  \
        return save_surface((Destination){__VA_ARGS__}, file_format, surface, palette, rect, __func__);                \
    }                                                                                                                  \
    HRESULT WINAPI D3DXSaveVolumeToFile##form(parameter, D3DXIMAGE_FILEFORMAT file_format, IDirect3DVolume9 *volume,   \
                                              const PALETTEENTRY *palette, const D3DBOX *box)                          \
    {                                                                                                                  \
        return save_volume((Destination){__VA_ARGS__}, file_format, volume, palette, box, __func__);                   \
    }                                                                                                                  \
    HRESULT WINAPI D3DXSaveTextureToFile##form(parameter, D3DXIMAGE_FILEFORMAT file_format,                            \
                                               IDirect3DBaseTexture9 *texture, const PALETTEENTRY *palette)            \
    {                                                                                                                  \
        return save_texture((Destination){__VA_ARGS__}, file_format, texture, palette, __func__);                      \
    }

DEFINE_SAVE(A, const char *path, PATH_A(path))
DEFINE_SAVE(W, const WCHAR *path, PATH_W(path))
DEFINE_SAVE(InMemory, ID3DXBuffer **buffer, IN_MEMORY(nullptr, 0), buffer)
// clang-format on
