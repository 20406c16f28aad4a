/* IDirect3DTexture9, IDirect3DCubeTexture9 and IDirect3DVolumeTexture9. Most methods find a level and pass it on. */
#include "d3d9/device/device.h"
#include "d3d9/resource/interfaces.h"
#include "d3d9/resource/lock.h"
#include "d3d9/resource/share.h"

static Device *device_of(void *texture)
{
    return ((Texture *)texture)->resource.child.device;
}

static HRESULT check_level(void *iface, UINT face, UINT level)
{
    const Texture *texture = iface;
    INVALID_IF(device_of(iface), face >= texture->faces, "FaceType %u is no D3DCUBEMAP_FACES", face);
    INVALID_IF(device_of(iface), level >= texture->levels, "Level is %u, but the texture has %u", level,
               texture->levels);
    return D3D_OK;
}

static Surface *level_of(void *texture, UINT face, UINT level)
{
    return texture_surface(texture, face, level);
}

static HRESULT export_level(void *texture, UINT face, UINT level, void **out)
{
    INVALID_IF(device_of(texture), !out, "the output pointer is NULL");
    *out = nullptr;
    TRY(check_level(texture, face, level));
    *out = object_export(level_of(texture, face, level));
    return D3D_OK;
}

static RasterBox top_box(void *texture)
{
    return surface_box(level_of(texture, 0, 0));
}

static HRESULT add_dirty_box(void *texture, UINT face, RasterBox box)
{
    TRY(check_level(texture, face, 0));
    INVALID_IF(device_of(texture), !box_fits(box, top_box(texture)),
               "the region " BOX_FORMAT " is empty or leaves the top level", BOX_VALUES(box));

    /* The change may have come through the pointer of an old lock, unknown to the renderer. */
    if (((Texture *)texture)->resource.pool == D3DPOOL_MANAGED)
        surface_map(level_of(texture, face, 0), RASTER_WRITE);
    texture_mark_dirty(texture, face, box);
    return D3D_OK;
}

/* ---- IDirect3DBaseTexture9 ---- */

static DWORD set_lod(Texture *texture, DWORD lod)
{
    ENTER(device_of(texture), "IDirect3DBaseTexture9::SetLOD");
    const DWORD previous = texture->lod;
    if (texture->resource.pool == D3DPOOL_MANAGED) {
        texture->lod = MIN(lod, texture->levels - 1);
        texture_touch_samplers(texture);
    }
    return previous;
}

static void generate_levels(Texture *texture)
{
    if (raster_texture_desc(texture->raster)->levels > texture->levels)
        texture_mark_dirty(texture, 0, top_box(texture));
}

static HRESULT set_autogen_filter(Texture *texture, D3DTEXTUREFILTERTYPE filter)
{
    ENTER(device_of(texture), "IDirect3DBaseTexture9::SetAutoGenFilterType");
    INVALID_IF(device_of(texture), filter < D3DTEXF_POINT || filter > D3DTEXF_ANISOTROPIC,
               "FilterType is %u, but must be point, linear or anisotropic", (unsigned)filter);
    if (filter != texture->autogen_filter)
        generate_levels(texture);
    texture->autogen_filter = filter;
    return D3D_OK;
}

static void generate_mip_sub_levels(Texture *texture)
{
    ENTER(device_of(texture), "IDirect3DBaseTexture9::GenerateMipSubLevels");
    generate_levels(texture);
    SHARING_SCOPE(device_of(texture));
    texture_for_sampling(texture);
}

#define DEFINE_TEXTURE_METHODS(Interface)                                                               \
    DEFINE_RESOURCE_METHODS(Interface)                                                                  \
    static DWORD WINAPI Interface##_set_lod(Interface *iface, DWORD lod)                                \
    {                                                                                                   \
        return set_lod((Texture *)iface, lod);                                                          \
    }                                                                                                   \
    static DWORD WINAPI Interface##_get_lod(Interface *iface)                                           \
    {                                                                                                   \
        ENTER(device_of(iface), "IDirect3DBaseTexture9::GetLOD");                                       \
        return ((Texture *)iface)->lod;                                                                 \
    }                                                                                                   \
    static DWORD WINAPI Interface##_get_level_count(Interface *iface)                                   \
    {                                                                                                   \
        return ((Texture *)iface)->levels;                                                              \
    }                                                                                                   \
    static HRESULT WINAPI Interface##_set_autogen_filter(Interface *iface, D3DTEXTUREFILTERTYPE filter) \
    {                                                                                                   \
        return set_autogen_filter((Texture *)iface, filter);                                            \
    }                                                                                                   \
    static D3DTEXTUREFILTERTYPE WINAPI Interface##_get_autogen_filter(Interface *iface)                 \
    {                                                                                                   \
        ENTER(device_of(iface), "IDirect3DBaseTexture9::GetAutoGenFilterType");                         \
        return ((Texture *)iface)->autogen_filter;                                                      \
    }                                                                                                   \
    static void WINAPI Interface##_generate_mip_sub_levels(Interface *iface)                            \
    {                                                                                                   \
        generate_mip_sub_levels((Texture *)iface);                                                      \
    }

#define TEXTURE_METHODS(Interface)                                                                            \
    RESOURCE_METHODS(Interface), .SetLOD = Interface##_set_lod, .GetLOD = Interface##_get_lod,                \
        .GetLevelCount = Interface##_get_level_count, .SetAutoGenFilterType = Interface##_set_autogen_filter, \
        .GetAutoGenFilterType = Interface##_get_autogen_filter,                                               \
        .GenerateMipSubLevels = Interface##_generate_mip_sub_levels

/* ---- 2D ---- */

static HRESULT WINAPI flat_get_level_desc(IDirect3DTexture9 *iface, UINT level, D3DSURFACE_DESC *desc)
{
    ENTER(device_of(iface), "IDirect3DTexture9::GetLevelDesc");
    TRY(check_level(iface, 0, level));
    return surface_describe(level_of(iface, 0, level), desc);
}

static HRESULT WINAPI flat_get_surface_level(IDirect3DTexture9 *iface, UINT level, IDirect3DSurface9 **out)
{
    ENTER(device_of(iface), "IDirect3DTexture9::GetSurfaceLevel");
    return export_level(iface, 0, level, (void **)out);
}

static HRESULT WINAPI flat_lock_rect(IDirect3DTexture9 *iface, UINT level, D3DLOCKED_RECT *locked, const RECT *rect,
                                     DWORD flags)
{
    ENTER(device_of(iface), "IDirect3DTexture9::LockRect");
    TRY(check_level(iface, 0, level));
    return lock_rect(level_of(iface, 0, level), locked, rect, flags);
}

static HRESULT WINAPI flat_unlock_rect(IDirect3DTexture9 *iface, UINT level)
{
    ENTER(device_of(iface), "IDirect3DTexture9::UnlockRect");
    TRY(check_level(iface, 0, level));
    return lock_end(level_of(iface, 0, level), true);
}

static HRESULT WINAPI flat_add_dirty_rect(IDirect3DTexture9 *iface, const RECT *rect)
{
    ENTER(device_of(iface), "IDirect3DTexture9::AddDirtyRect");
    return add_dirty_box(iface, 0, box_from_rect(rect, top_box(iface)));
}

DEFINE_TEXTURE_METHODS(IDirect3DTexture9)

static const IDirect3DTexture9Vtbl flat_vtable = {
    TEXTURE_METHODS(IDirect3DTexture9), .GetLevelDesc = flat_get_level_desc, .GetSurfaceLevel = flat_get_surface_level,
    .LockRect = flat_lock_rect,         .UnlockRect = flat_unlock_rect,      .AddDirtyRect = flat_add_dirty_rect,
};

const ObjectClass texture_2d_class = {
    .name = "IDirect3DTexture9",
    .vtable = &flat_vtable,
    .interfaces = {&IID_IDirect3DTexture9, &IID_IDirect3DBaseTexture9, &IID_IDirect3DResource9},
    .destroy = texture_destroy,
};

/* ---- Cube ---- */

static HRESULT WINAPI cube_get_level_desc(IDirect3DCubeTexture9 *iface, UINT level, D3DSURFACE_DESC *desc)
{
    ENTER(device_of(iface), "IDirect3DCubeTexture9::GetLevelDesc");
    TRY(check_level(iface, 0, level));
    return surface_describe(level_of(iface, 0, level), desc);
}

static HRESULT WINAPI cube_get_surface(IDirect3DCubeTexture9 *iface, D3DCUBEMAP_FACES face, UINT level,
                                       IDirect3DSurface9 **out)
{
    ENTER(device_of(iface), "IDirect3DCubeTexture9::GetCubeMapSurface");
    return export_level(iface, face, level, (void **)out);
}

static HRESULT WINAPI cube_lock_rect(IDirect3DCubeTexture9 *iface, D3DCUBEMAP_FACES face, UINT level,
                                     D3DLOCKED_RECT *locked, const RECT *rect, DWORD flags)
{
    ENTER(device_of(iface), "IDirect3DCubeTexture9::LockRect");
    TRY(check_level(iface, face, level));
    return lock_rect(level_of(iface, face, level), locked, rect, flags);
}

static HRESULT WINAPI cube_unlock_rect(IDirect3DCubeTexture9 *iface, D3DCUBEMAP_FACES face, UINT level)
{
    ENTER(device_of(iface), "IDirect3DCubeTexture9::UnlockRect");
    TRY(check_level(iface, face, level));
    return lock_end(level_of(iface, face, level), true);
}

static HRESULT WINAPI cube_add_dirty_rect(IDirect3DCubeTexture9 *iface, D3DCUBEMAP_FACES face, const RECT *rect)
{
    ENTER(device_of(iface), "IDirect3DCubeTexture9::AddDirtyRect");
    return add_dirty_box(iface, face, box_from_rect(rect, top_box(iface)));
}

DEFINE_TEXTURE_METHODS(IDirect3DCubeTexture9)

static const IDirect3DCubeTexture9Vtbl cube_vtable = {
    TEXTURE_METHODS(IDirect3DCubeTexture9), .GetLevelDesc = cube_get_level_desc,
    .GetCubeMapSurface = cube_get_surface,  .LockRect = cube_lock_rect,
    .UnlockRect = cube_unlock_rect,         .AddDirtyRect = cube_add_dirty_rect,
};

const ObjectClass texture_cube_class = {
    .name = "IDirect3DCubeTexture9",
    .vtable = &cube_vtable,
    .interfaces = {&IID_IDirect3DCubeTexture9, &IID_IDirect3DBaseTexture9, &IID_IDirect3DResource9},
    .destroy = texture_destroy,
};

/* ---- Volume ---- */

static HRESULT WINAPI volume_get_level_desc(IDirect3DVolumeTexture9 *iface, UINT level, D3DVOLUME_DESC *desc)
{
    ENTER(device_of(iface), "IDirect3DVolumeTexture9::GetLevelDesc");
    TRY(check_level(iface, 0, level));
    return volume_describe(level_of(iface, 0, level), desc);
}

static HRESULT WINAPI volume_get_level(IDirect3DVolumeTexture9 *iface, UINT level, IDirect3DVolume9 **out)
{
    ENTER(device_of(iface), "IDirect3DVolumeTexture9::GetVolumeLevel");
    return export_level(iface, 0, level, (void **)out);
}

static HRESULT WINAPI volume_lock_box(IDirect3DVolumeTexture9 *iface, UINT level, D3DLOCKED_BOX *locked,
                                      const D3DBOX *box, DWORD flags)
{
    ENTER(device_of(iface), "IDirect3DVolumeTexture9::LockBox");
    TRY(check_level(iface, 0, level));
    return lock_box(level_of(iface, 0, level), locked, box, flags);
}

static HRESULT WINAPI volume_unlock_box(IDirect3DVolumeTexture9 *iface, UINT level)
{
    ENTER(device_of(iface), "IDirect3DVolumeTexture9::UnlockBox");
    TRY(check_level(iface, 0, level));
    return lock_end(level_of(iface, 0, level), false);
}

static HRESULT WINAPI volume_add_dirty_box(IDirect3DVolumeTexture9 *iface, const D3DBOX *box)
{
    ENTER(device_of(iface), "IDirect3DVolumeTexture9::AddDirtyBox");
    return add_dirty_box(iface, 0, box_from_d3d(box, top_box(iface)));
}

DEFINE_TEXTURE_METHODS(IDirect3DVolumeTexture9)

static const IDirect3DVolumeTexture9Vtbl volume_vtable = {
    TEXTURE_METHODS(IDirect3DVolumeTexture9), .GetLevelDesc = volume_get_level_desc,
    .GetVolumeLevel = volume_get_level,       .LockBox = volume_lock_box,
    .UnlockBox = volume_unlock_box,           .AddDirtyBox = volume_add_dirty_box,
};

const ObjectClass texture_volume_class = {
    .name = "IDirect3DVolumeTexture9",
    .vtable = &volume_vtable,
    .interfaces = {&IID_IDirect3DVolumeTexture9, &IID_IDirect3DBaseTexture9, &IID_IDirect3DResource9},
    .destroy = texture_destroy,
};
