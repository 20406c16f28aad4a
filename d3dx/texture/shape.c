/* Makes and describes a texture of any kind. */
#include "d3dx/texture/shape.h"

#include "d3dx/texture/level.h"

HRESULT shape_create(const TextureShape *shape, IDirect3DDevice9 *device, IDirect3DBaseTexture9 **texture)
{
    const UINT *size = shape->size;
    switch (shape->type) {
    case D3DRTYPE_CUBETEXTURE:
        return IDirect3DDevice9_CreateCubeTexture(device, size[AXIS_X], shape->levels, shape->usage, shape->format,
                                                  shape->pool, (IDirect3DCubeTexture9 **)texture, nullptr);
    case D3DRTYPE_VOLUMETEXTURE:
        return IDirect3DDevice9_CreateVolumeTexture(device, size[AXIS_X], size[AXIS_Y], size[AXIS_Z], shape->levels,
                                                    shape->usage, shape->format, shape->pool,
                                                    (IDirect3DVolumeTexture9 **)texture, nullptr);
    default:
        return IDirect3DDevice9_CreateTexture(device, size[AXIS_X], size[AXIS_Y], shape->levels, shape->usage,
                                              shape->format, shape->pool, (IDirect3DTexture9 **)texture, nullptr);
    }
}

HRESULT shape_of(TextureShape *shape, IDirect3DBaseTexture9 *texture, const char *call)
{
    SCOPED_LEVEL(top, call);
    TRY(level_of_texture(&top, texture, 0, 0));
    *shape = (TextureShape){
        .type = IDirect3DBaseTexture9_GetType(texture),
        .size = {top.size[AXIS_X], top.size[AXIS_Y], top.size[AXIS_Z]},
        .levels = IDirect3DBaseTexture9_GetLevelCount(texture),
        .usage = top.usage,
        .format = top.format,
        .pool = top.pool,
    };
    return D3D_OK;
}

void texture_add_dirty(IDirect3DBaseTexture9 *texture)
{
    D3DRESOURCETYPE type = IDirect3DBaseTexture9_GetType(texture);
    if (type == D3DRTYPE_TEXTURE)
        IDirect3DTexture9_AddDirtyRect((IDirect3DTexture9 *)texture, nullptr);
    else if (type == D3DRTYPE_VOLUMETEXTURE)
        IDirect3DVolumeTexture9_AddDirtyBox((IDirect3DVolumeTexture9 *)texture, nullptr);
    for (int face = 0; type == D3DRTYPE_CUBETEXTURE && face < 6; face++)
        IDirect3DCubeTexture9_AddDirtyRect((IDirect3DCubeTexture9 *)texture, (D3DCUBEMAP_FACES)face, nullptr);
}
