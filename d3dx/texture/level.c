/* Locks part of a surface or volume, or of a stand-in for it.
 *
 * A lock is grown to multiples of four. That keeps blocks whole, and the pattern of a dither fixed to the surface.
 */
#include "d3dx/texture/level.h"

#include "d3d9/com/services.h"

#include <inttypes.h>

enum { LOCK_GRAIN = 4 };

HRESULT region_select(Region *region, Box box, const char *call)
{
    for (int axis = 0; box.given && axis < AXIS_COUNT; axis++) {
        REJECT_IF_IN(call, box.low[axis] < 0 || box.low[axis] > box.high[axis] || box.high[axis] > region->size[axis],
                     D3DERR_INVALIDCALL,
                     "a rectangle or box runs from %" PRId64 " to %" PRId64
                     " in %c; it must run upwards within 0 to %d",
                     box.low[axis], box.high[axis], "xyz"[axis], region->size[axis]);
        region->at[axis] = (int)box.low[axis];
        region->size[axis] = (int)(box.high[axis] - box.low[axis]);
    }
    return D3D_OK;
}

/* ---- Describing ---- */

HRESULT level_of_surface(Level *level, IDirect3DSurface9 *surface)
{
    REJECT_IF_IN(level->call, !surface, D3DERR_INVALIDCALL, "a surface is NULL");
    D3DSURFACE_DESC desc;
    TRY(IDirect3DSurface9_GetDesc(surface, &desc));
    *level = (Level){
        .call = level->call,
        .in_place = level->in_place,
        .surface = d3dx_retain(surface),
        .size = {(int)desc.Width, (int)desc.Height, 1},
        .format = desc.Format,
        .usage = desc.Usage,
        .pool = desc.Pool,
        .multisampled = desc.MultiSampleType != D3DMULTISAMPLE_NONE,
    };
    TRY(IDirect3DSurface9_GetDevice(surface, &level->device));
    services_adopt(level->device);
    return D3D_OK;
}

HRESULT level_of_volume(Level *level, IDirect3DVolume9 *volume)
{
    REJECT_IF_IN(level->call, !volume, D3DERR_INVALIDCALL, "a volume is NULL");
    D3DVOLUME_DESC desc;
    TRY(IDirect3DVolume9_GetDesc(volume, &desc));
    *level = (Level){
        .call = level->call,
        .in_place = level->in_place,
        .volume = d3dx_retain(volume),
        .size = {(int)desc.Width, (int)desc.Height, (int)desc.Depth},
        .format = desc.Format,
        .usage = desc.Usage,
        .pool = desc.Pool,
    };
    TRY(IDirect3DVolume9_GetDevice(volume, &level->device));
    services_adopt(level->device);
    return D3D_OK;
}

HRESULT level_of_texture(Level *level, IDirect3DBaseTexture9 *texture, unsigned face, unsigned index)
{
    REJECT_IF_IN(level->call, !texture, D3DERR_INVALIDCALL, "a texture is NULL");
    D3DRESOURCETYPE type = IDirect3DBaseTexture9_GetType(texture);
    if (type == D3DRTYPE_VOLUMETEXTURE) {
        SCOPED IDirect3DVolume9 *volume = nullptr;
        TRY(IDirect3DVolumeTexture9_GetVolumeLevel((IDirect3DVolumeTexture9 *)texture, index, &volume));
        return level_of_volume(level, volume);
    }
    SCOPED IDirect3DSurface9 *surface = nullptr;
    if (type == D3DRTYPE_CUBETEXTURE)
        TRY(IDirect3DCubeTexture9_GetCubeMapSurface((IDirect3DCubeTexture9 *)texture, (D3DCUBEMAP_FACES)face, index,
                                                    &surface));
    else
        TRY(IDirect3DTexture9_GetSurfaceLevel((IDirect3DTexture9 *)texture, index, &surface));
    return level_of_surface(level, surface);
}

IDirect3DBaseTexture9 *level_texture(const Level *level)
{
    SCOPED IUnknown *container = nullptr;
    if (level->volume)
        IDirect3DVolume9_GetContainer(level->volume, &IID_IUnknown, (void **)&container);
    else
        IDirect3DSurface9_GetContainer(level->surface, &IID_IUnknown, (void **)&container);
    void *texture = nullptr;
    if (container)
        container->lpVtbl->QueryInterface(container, &IID_IDirect3DBaseTexture9, &texture);
    return texture;
}

/* A description does not say whether a render target can be locked, and a lock that fails would be logged. */
static bool can_lock(const Level *level)
{
    if (level->in_place || level->pool != D3DPOOL_DEFAULT ||
        (level->usage & (D3DUSAGE_DYNAMIC | D3DUSAGE_DEPTHSTENCIL)))
        return true;
    SCOPED IDirect3DBaseTexture9 *texture = level_texture(level);
    return !texture && !(level->usage & D3DUSAGE_RENDERTARGET);
}

/* ---- Stand-ins ---- */

static HRESULT make_plain_stand_in(Level *level, const int size[AXIS_COUNT])
{
    return IDirect3DDevice9_CreateOffscreenPlainSurface(level->device, size[AXIS_X], size[AXIS_Y], level->format,
                                                        D3DPOOL_SYSTEMMEM, &level->stand_in, nullptr);
}

static HRESULT make_target_stand_in(Level *level, const int size[AXIS_COUNT], D3DFORMAT format)
{
    return IDirect3DDevice9_CreateRenderTarget(level->device, size[AXIS_X], size[AXIS_Y], format, D3DMULTISAMPLE_NONE,
                                               0, TRUE, &level->stand_in, nullptr);
}

/* Only a lower level can have compressed sides that are no multiple of 4, so the stand-in may need levels above it. */
static HRESULT make_compressed_stand_in(Level *level)
{
    int sides = level->size[AXIS_X] | level->size[AXIS_Y], above = sides % 2 ? 2 : sides % 4 ? 1 : 0;
    SCOPED IDirect3DTexture9 *texture = nullptr;
    TRY(IDirect3DDevice9_CreateTexture(level->device, level->size[AXIS_X] << above, level->size[AXIS_Y] << above,
                                       above + 1, 0, level->format, D3DPOOL_SYSTEMMEM, &texture, nullptr));
    return IDirect3DTexture9_GetSurfaceLevel(texture, above, &level->stand_in);
}

static HRESULT stand_in_for_reading(Level *level)
{
    if ((level->usage & D3DUSAGE_RENDERTARGET) && !level->multisampled) {
        TRY(make_plain_stand_in(level, level->size));
        return IDirect3DDevice9_GetRenderTargetData(level->device, level->surface, level->stand_in);
    }
    REJECT_IF_IN(level->call, format_is_compressed(format_info(level->region.map.format)), D3DERR_INVALIDCALL,
                 "a compressed texture in D3DPOOL_DEFAULT can be read only if it is dynamic");
    if (FAILED(make_target_stand_in(level, level->size, level->format))) {
        level->region.map.format = FORMAT_A8R8G8B8;
        TRY(make_target_stand_in(level, level->size, D3DFMT_A8R8G8B8));
    }
    return IDirect3DDevice9_StretchRect(level->device, level->surface, nullptr, level->stand_in, nullptr, D3DTEXF_NONE);
}

static HRESULT stand_in_for_writing(Level *level)
{
    Region *region = &level->region;
    const FormatInfo *info = format_info(region->map.format);
    PixelRect rect = region_rect(region);
    REJECT_IF_IN(level->call, !format_lies_on_blocks(&region->map, rect), D3DERR_INVALIDCALL,
                 "the rectangle cuts through blocks of %s, and the rest of them cannot be read from D3DPOOL_DEFAULT",
                 info->name);
    if (format_is_compressed(info))
        return make_compressed_stand_in(level);

    level->corner = (POINT){rect.x - rect.x % LOCK_GRAIN, rect.y - rect.y % LOCK_GRAIN};
    region->map.width = (region->at[AXIS_X] %= LOCK_GRAIN) + rect.width;
    region->map.height = (region->at[AXIS_Y] %= LOCK_GRAIN) + rect.height;
    int size[AXIS_COUNT] = {region->map.width, region->map.height};
    return level->multisampled ? make_target_stand_in(level, size, level->format) : make_plain_stand_in(level, size);
}

static HRESULT upload_stand_in(const Level *level)
{
    PixelRect part = region_rect(&level->region);
    RECT from = {part.x, part.y, part.x + part.width, part.y + part.height};
    POINT at = level->corner;
    RECT to = {at.x + from.left, at.y + from.top, at.x + from.right, at.y + from.bottom};
    if (level->multisampled)
        return IDirect3DDevice9_StretchRect(level->device, level->stand_in, &from, level->surface, &to, D3DTEXF_NONE);
    at = (POINT){to.left, to.top};
    return IDirect3DDevice9_UpdateSurface(level->device, level->stand_in, &from, level->surface, &at);
}

/* ---- Locking ---- */

/* Afterwards the region's map is the part that was locked. */
static HRESULT lock_region(Level *level)
{
    Region *region = &level->region;
    int *sides[AXIS_COUNT] = {&region->map.width, &region->map.height, &region->map.depth};
    int low[AXIS_COUNT], high[AXIS_COUNT];
    bool whole = true;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        low[axis] = level->stand_in ? 0 : region->at[axis] - region->at[axis] % LOCK_GRAIN;
        high[axis] = level->stand_in ? *sides[axis]
                                     : MIN(ALIGN_UP(region->at[axis] + region->size[axis], LOCK_GRAIN), *sides[axis]);
        whole &= high[axis] - low[axis] == *sides[axis];
        region->at[axis] -= low[axis];
        *sides[axis] = high[axis] - low[axis];
    }

    DWORD flags = level->access == LEVEL_READ ? D3DLOCK_READONLY : level->in_place ? LOCK_ANY_POOL : 0;
    D3DLOCKED_BOX memory = {};
    if (level->volume) {
        D3DBOX box = {low[AXIS_X], low[AXIS_Y], high[AXIS_X], high[AXIS_Y], low[AXIS_Z], high[AXIS_Z]};
        TRY(IDirect3DVolume9_LockBox(level->volume, &memory, whole ? nullptr : &box, flags));
    } else {
        RECT rect = {low[AXIS_X], low[AXIS_Y], high[AXIS_X], high[AXIS_Y]};
        D3DLOCKED_RECT rows;
        TRY(IDirect3DSurface9_LockRect(level->stand_in ? level->stand_in : level->surface, &rows,
                                       whole ? nullptr : &rect, flags));
        memory = (D3DLOCKED_BOX){rows.Pitch, 0, rows.pBits};
    }
    level->locked = true;
    region->map.pixels = memory.pBits;
    region->map.pitch = memory.RowPitch;
    region->map.slice_pitch = memory.SlicePitch;
    return D3D_OK;
}

static void unlock(Level *level)
{
    if (level->locked && level->volume)
        IDirect3DVolume9_UnlockBox(level->volume);
    else if (level->locked)
        IDirect3DSurface9_UnlockRect(level->stand_in ? level->stand_in : level->surface);
    level->locked = false;
}

HRESULT level_open(Level *level, Box box, const PALETTEENTRY *palette, LevelAccess access)
{
    const FormatInfo *info = transfer_format(level->format);
    REJECT_IF_IN(level->call, !info, D3DERR_INVALIDCALL, "D3DX cannot read or write the format %s",
                 format_name((PixelFormat)level->format));
    level->access = access;
    level->region = region_whole((PixelMap){.format = info->format,
                                            .width = level->size[AXIS_X],
                                            .height = level->size[AXIS_Y],
                                            .depth = level->size[AXIS_Z]});
    map_use_palette(&level->region.map, level->palette, palette);
    TRY(region_select(&level->region, box, level->call));
    if (region_is_empty(&level->region))
        return D3D_OK;

    if (!can_lock(level)) {
        REJECT_IF_IN(level->call, level->volume, D3DERR_INVALIDCALL,
                     "a volume in D3DPOOL_DEFAULT can be reached only if it is dynamic");
        TRY(access == LEVEL_READ ? stand_in_for_reading(level) : stand_in_for_writing(level));
    }
    return lock_region(level);
}

HRESULT level_close(Level *level)
{
    bool uploads = level->locked && level->stand_in && level->access == LEVEL_WRITE;
    unlock(level);
    return uploads ? upload_stand_in(level) : D3D_OK;
}

void level_release(Level *level)
{
    unlock(level);
    d3dx_release(level->stand_in);
    d3dx_release(level->surface);
    d3dx_release(level->volume);
    d3dx_release(level->device);
    level->stand_in = level->surface = nullptr;
    level->volume = nullptr;
    level->device = nullptr;
}
