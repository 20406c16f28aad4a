/* A lock hands out the level's own memory, once the commands that use it have run. Its box is marked dirty when it
 * ends.
 *
 * ATI1 and ATI2 are the exception. The Windows runtime takes them for one byte a pixel and lays out their levels to
 * match, while programs write real blocks from the start of each level. So their locks go through a disguise: a second
 * allocation with that layout, which the blocks are copied into and out of. */
#include "d3d9/resource/lock.h"

#include <stdlib.h>
#include <string.h>

#include "d3d9/com/services.h"
#include "d3d9/device/device.h"
#include "d3d9/present/window.h"

enum { ROW_ALIGNMENT = 4, FACE_ALIGNMENT = 16 };

static size_t disguised_pitch(const Surface *surface)
{
    return ALIGN_UP((size_t)surface->width, ROW_ALIGNMENT);
}

/* Where a level starts in the disguise. The one past the last gives the size of them all. */
static size_t disguised_offset(const Texture *texture, const Surface *surface)
{
    size_t offset = 0;
    for (const Surface *before = texture->surfaces; before < surface; before++) {
        offset += disguised_pitch(before) * before->height * before->depth;
        if (before->level + 1 == texture->levels)
            offset = ALIGN_UP(offset, FACE_ALIGNMENT);
    }
    return offset;
}

static size_t real_bytes(const Surface *surface)
{
    return format_row_bytes(surface->format, surface->width) * format_row_count(surface->format, surface->height) *
           surface->depth;
}

static bool is_disguised(const Surface *surface)
{
    return surface->format->kind == FORMAT_KIND_ATI && !raster_texture_desc(surface->texture->raster)->user_memory;
}

/* Copies the level's blocks into the disguise, and returns where they start there; NULL when memory runs out. */
static uint8_t *put_on_disguise(Surface *surface, const void *blocks)
{
    Texture *texture = surface->texture;
    if (!texture->disguise) {
        const Surface *end = texture->surfaces + (size_t)texture->faces * texture->levels;
        size_t size = disguised_offset(texture, end);
        for (const Surface *level = texture->surfaces; level < end; level++)
            size = MAX(size, disguised_offset(texture, level) + real_bytes(level));
        texture->disguise = calloc(1, size + FACE_ALIGNMENT);
    }
    if (!texture->disguise)
        return nullptr;
    return memcpy(texture->disguise + disguised_offset(texture, surface), blocks, real_bytes(surface));
}

static HRESULT check_lock(Surface *surface, RasterBox box, DWORD flags)
{
    Device *device = surface->resource.child.device;
    INVALID_IF(device, !surface->texture->lockable && !(flags & LOCK_ANY_POOL),
               "the resource is in D3DPOOL_DEFAULT, and is neither dynamic nor lockable");
    INVALID_IF(device, surface->locked, "the level is already locked");

    /* Windows XP takes any rectangle on a surface outside the default pool, and shipped games rely on that. */
    if (surface->resource.type == D3DRTYPE_SURFACE && surface->resource.pool != D3DPOOL_DEFAULT)
        return D3D_OK;
    INVALID_IF(device, !box_fits(box, surface_box(surface)),
               "the region " BOX_FORMAT " is empty or leaves the %u x %u x %u level", BOX_VALUES(box), surface->width,
               surface->height, surface->depth);
    INVALID_IF(device, !box_is_aligned(box, surface_box(surface), surface->format),
               "the region " BOX_FORMAT " cuts through blocks of %s", BOX_VALUES(box), surface->format->name);
    return D3D_OK;
}

static HRESULT begin(Surface *surface, RasterBox box, DWORD flags, D3DLOCKED_BOX *locked)
{
    TRY(check_lock(surface, box, flags));

    /* What is written through a read-only lock of a managed texture must stay out of the copy that draws sample. */
    const bool only_reads = (flags & D3DLOCK_READONLY) && surface->resource.pool != D3DPOOL_MANAGED;
    PixelMap map = surface_map(surface, only_reads ? RASTER_READ : RASTER_WRITE);
    if (surface->resource.usage & (D3DUSAGE_RENDERTARGET | D3DUSAGE_DEPTHSTENCIL))
        TRY(device_check_queue(surface->resource.child.device));
    const FormatInfo *unit = surface->format;
    if (is_disguised(surface)) {
        map.pixels = put_on_disguise(surface, map.pixels);
        FAIL_IF(surface->resource.child.device, !map.pixels, E_OUTOFMEMORY, "no memory for the locked blocks");
        map.pitch = (ptrdiff_t)disguised_pitch(surface);
        map.slice_pitch = map.pitch * map.height;
        unit = format_info(FORMAT_L8);
    }

    /* The corner may lie outside the level, so the address is worked out as a number. */
    const int64_t offset = (int64_t)box.front * map.slice_pitch +
                           (int64_t)((int)box.top / unit->block_height) * map.pitch +
                           (int64_t)((int)box.left / unit->block_width) * unit->block_bytes;
    locked->pBits = (void *)((uintptr_t)map.pixels + (uintptr_t)offset);
    locked->RowPitch = (INT)map.pitch;
    locked->SlicePitch = (INT)map.slice_pitch;

    surface->locked = true;
    surface->lock_flags = flags;
    surface->lock_box = box_fits(box, surface_box(surface)) ? box : surface_box(surface);
    return D3D_OK;
}

HRESULT lock_rect(Surface *surface, D3DLOCKED_RECT *locked, const RECT *rect, DWORD flags)
{
    INVALID_IF(surface->resource.child.device, !locked, "pLockedRect is NULL");
    D3DLOCKED_BOX memory = {};
    TRY(begin(surface, box_from_rect(rect, surface_box(surface)), flags, &memory));
    *locked = (D3DLOCKED_RECT){memory.RowPitch, memory.pBits};
    return D3D_OK;
}

HRESULT lock_box(Surface *volume, D3DLOCKED_BOX *locked, const D3DBOX *box, DWORD flags)
{
    INVALID_IF(volume->resource.child.device, !locked, "pLockedVolume is NULL");
    if (!volume->locked)
        locked->pBits = nullptr;
    return begin(volume, box_from_d3d(box, surface_box(volume)), flags, locked);
}

HRESULT lock_end(Surface *surface, bool forgiving)
{
    Texture *texture = surface->texture;
    Device *device = surface->resource.child.device;
    if (!surface->locked && forgiving && texture->lockable)
        return D3D_OK;
    INVALID_IF(device, !surface->locked, "the level is not locked");
    INVALID_IF(device, surface->dc, "the level is locked by GetDC, so it needs ReleaseDC");
    surface->locked = false;

    const bool wrote = !(surface->lock_flags & D3DLOCK_READONLY);
    if (wrote) {
        /* A draw since the lock began may have decoded the level as it was then. Mapping it again outdates that. */
        void *pixels = surface_map(surface, RASTER_WRITE).pixels;
        if (is_disguised(surface))
            memcpy(pixels, texture->disguise + disguised_offset(texture, surface), real_bytes(surface));
    }

    /* The default pool has one copy, so it has no use for leaving a change unrecorded. */
    if (wrote && (!(surface->lock_flags & D3DLOCK_NO_DIRTY_UPDATE) || surface->resource.pool == D3DPOOL_DEFAULT))
        surface_mark_dirty(surface, surface->lock_box);
    else
        texture_touch_samplers(texture);
    return D3D_OK;
}

HRESULT lock_get_dc(Surface *surface, HDC *dc)
{
    Device *device = surface->resource.child.device;
    INVALID_IF(device, !dc, "phdc is NULL");
    TRY(check_lock(surface, surface_box(surface), 0));

    const PixelMap map = surface_map(surface, RASTER_WRITE);
    surface->dc = window_open_dc(&map);
    INVALID_IF(device, !surface->dc, "there is no GDI here that can draw on %s", surface->format->name);
    surface->locked = true;
    *dc = surface->dc;
    return D3D_OK;
}

HRESULT lock_release_dc(Surface *surface, HDC dc)
{
    INVALID_IF(surface->resource.child.device, !dc || dc != surface->dc, "hdc is not the one that GetDC gave");
    lock_abandon(surface);
    surface_mark_dirty(surface, surface_box(surface));
    return D3D_OK;
}

void lock_abandon(Surface *surface)
{
    if (surface->dc) {
        const PixelMap map = surface_map(surface, RASTER_WRITE);
        window_close_dc(surface->dc, &map);
    }
    surface->dc = nullptr;
    surface->locked = false;
}
