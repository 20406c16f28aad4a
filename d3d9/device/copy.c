/* Copies and fills. Each method joins two pools, and has its own rules:
 *
 *     UpdateSurface, UpdateTexture   system memory to the default pool
 *     StretchRect, ColorFill         within the default pool
 *     GetRenderTargetData            the default pool to system memory
 *
 * They are queued in order with the draws, and only GetRenderTargetData waits. */
#include "d3d9/adapter/formats.h"
#include "d3d9/device/methods.h"
#include "d3d9/resource/share.h"
#include "raster/base/fp_mode.h"
#include "raster/base/log.h"

static HRESULT check_pool(Device *device, const Resource *resource, D3DPOOL pool, const char *name)
{
    INVALID_IF(device, !resource, "%s is NULL", name);
    INVALID_IF(device, resource->child.device != device, "%s belongs to another device", name);
    INVALID_IF(device, resource->pool != pool, "%s is in %s, but must be in %s", name,
               resource_pool_name(resource->pool), resource_pool_name(pool));
    return D3D_OK;
}

static HRESULT check_box(Device *device, const Surface *surface, RasterBox box, const char *name)
{
    INVALID_IF(device, !box_fits(box, surface_box(surface)), "%s " BOX_FORMAT " is empty or leaves the %u x %u surface",
               name, BOX_VALUES(box), surface->width, surface->height);
    INVALID_IF(device, !box_is_aligned(box, surface_box(surface), surface->format),
               "%s " BOX_FORMAT " cuts through blocks of %s", name, BOX_VALUES(box), surface->format->name);
    return D3D_OK;
}

/* The rules that the two copies between pools share. */
static HRESULT check_transfer(Device *device, const Surface *source, const Surface *target)
{
    INVALID_IF(device, source->format != target->format, "the source is %s and the destination %s, but they must match",
               source->format->name, target->format->name);
    INVALID_IF(device, surface_samples(source) > 1 || surface_samples(target) > 1,
               "a multisampled surface can be copied only by StretchRect");
    return D3D_OK;
}

/* ---- From system memory ---- */

HRESULT WINAPI device_update_surface(IDirect3DDevice9Ex *iface, IDirect3DSurface9 *source_iface,
                                     const RECT *source_rect, IDirect3DSurface9 *target_iface,
                                     const POINT *target_point)
{
    Device *device = device_from(iface);
    Surface *source = surface_from(source_iface), *target = surface_from(target_iface);
    ENTER(device, "UpdateSurface");
    TRY(check_pool(device, (Resource *)source, D3DPOOL_SYSTEMMEM, "pSourceSurface"));
    TRY(check_pool(device, (Resource *)target, D3DPOOL_DEFAULT, "pDestinationSurface"));
    TRY(check_transfer(device, source, target));
    INVALID_IF(device, source->locked || target->locked, "the %s is locked", source->locked ? "source" : "destination");

    const RasterBox from = box_from_rect(source_rect, surface_box(source));
    const unsigned left = target_point ? (unsigned)target_point->x : 0;
    const unsigned top = target_point ? (unsigned)target_point->y : 0;
    const RasterBox to = {left, top, left + from.right - from.left, top + from.bottom - from.top, 0, 1};
    TRY(check_box(device, source, from, "pSourceRect"));
    TRY(check_box(device, target, to, "the rectangle at pDestPoint"));
    return surface_stretch(target, to, source, from, false);
}

/* Windows takes formats that differ, and some drivers convert them. Few programs ask for it, so it is not queued. */
static void convert_box(Surface *target, Surface *source, RasterBox box)
{
    FP_MODE_SCOPE();
    const PixelMap from = surface_map(source, RASTER_READ), to = surface_map(target, RASTER_WRITE);
    for (unsigned z = box.front; z < box.back; z++) {
        const PixelMap from_slice = format_slice(&from, (int)z), to_slice = format_slice(&to, (int)z);
        format_convert(&to_slice, (int)box.left, (int)box.top, &from_slice, box_area(box));
    }
    surface_mark_dirty(target, box);
}

static HRESULT update_level(Surface *target, Surface *source, const DirtyRegion *region)
{
    for (unsigned i = 0; i < region->count; i++) {
        const RasterBox dirty = raster_texture_box_at_level(source->texture->raster, region->boxes[i], source->level);
        const RasterBox box = box_intersect(dirty, surface_box(target));
        if (box_is_empty(box))
            continue;
        if (source->format == target->format)
            TRY(surface_stretch(target, box, source, box, false));
        else
            convert_box(target, source, box);
    }
    return D3D_OK;
}

/* The source may have larger levels than the destination, which are passed over. Windows checks no more than that, so
 * where the two still differ in size or in levels, what they have in common is copied. */
HRESULT WINAPI device_update_texture(IDirect3DDevice9Ex *iface, IDirect3DBaseTexture9 *source_iface,
                                     IDirect3DBaseTexture9 *target_iface)
{
    Device *device = device_from(iface);
    Texture *source = (Texture *)source_iface, *target = (Texture *)target_iface;
    ENTER(device, "UpdateTexture");
    TRY(check_pool(device, (Resource *)source, D3DPOOL_SYSTEMMEM, "pSourceTexture"));
    TRY(check_pool(device, (Resource *)target, D3DPOOL_DEFAULT, "pDestinationTexture"));
    INVALID_IF(device, source->resource.type != target->resource.type, "the source is an %s, but the destination an %s",
               source->resource.child.object.class->name, target->resource.child.object.class->name);
    INVALID_IF(device, target->format->kind == FORMAT_KIND_DEPTH || target->format->kind == FORMAT_KIND_NULL,
               "pDestinationTexture is %s, which holds no colours", target->format->name);

    unsigned first = 0;
    while (first + 1 < source->levels &&
           !box_contains(surface_box(target->surfaces), surface_box(texture_surface(source, 0, first))))
        first++;
    for (unsigned face = 0; face < source->faces; face++) {
        for (unsigned level = 0; level < MIN(target->levels, source->levels - first); level++)
            TRY(update_level(texture_surface(target, face, level), texture_surface(source, face, first + level),
                             &source->dirty[face]));
        source->dirty[face].count = 0;
    }
    return D3D_OK;
}

/* ---- To system memory ---- */

HRESULT WINAPI device_get_render_target_data(IDirect3DDevice9Ex *iface, IDirect3DSurface9 *source_iface,
                                             IDirect3DSurface9 *target_iface)
{
    Device *device = device_from(iface);
    Surface *source = surface_from(source_iface), *target = surface_from(target_iface);
    ENTER(device, "GetRenderTargetData");
    TRY(check_pool(device, (Resource *)source, D3DPOOL_DEFAULT, "pRenderTarget"));
    TRY(check_pool(device, (Resource *)target, D3DPOOL_SYSTEMMEM, "pDestSurface"));
    TRY(check_transfer(device, source, target));
    INVALID_IF(device, !box_same_size(surface_box(source), surface_box(target)),
               "pRenderTarget is %u x %u and pDestSurface %u x %u, but they must match", source->width, source->height,
               target->width, target->height);
    TRY(device_check_not_lost(device));

    TRY(surface_stretch(target, surface_box(target), source, surface_box(source), false));
    surface_map(target, RASTER_READ);
    return device_check_queue(device);
}

/* ---- Within the default pool ---- */

static HRESULT check_depth_stretch(Device *device, const Surface *target, RasterBox to, const Surface *source,
                                   RasterBox from)
{
    INVALID_IF(device, source->format != target->format,
               "the source is %s and the destination %s, but depth is never converted", source->format->name,
               target->format->name);
    INVALID_IF(device, device->in_scene, "depth cannot be copied between BeginScene and EndScene");
    INVALID_IF(device,
               !box_contains(from, surface_box(source)) || !box_contains(to, surface_box(target)) ||
                   !box_same_size(from, to),
               "depth is copied only between whole surfaces of one size");
    return D3D_OK;
}

static HRESULT check_colour_stretch(Device *device, const Surface *target, RasterBox to, const Surface *source,
                                    RasterBox from)
{
    if (!(target->resource.usage & D3DUSAGE_RENDERTARGET)) {
        INVALID_IF(device, !surface_is_plain(target), "pDestSurface is neither a render target nor a plain surface");
        INVALID_IF(device, !surface_is_plain(source), "only a plain surface can be copied to a plain surface");
        INVALID_IF(device, !box_same_size(from, to), "a copy to a plain surface cannot be scaled");
    }
    INVALID_IF(device, !formats_can_convert((D3DFORMAT)source->format->format, (D3DFORMAT)target->format->format),
               "%s cannot be converted to %s", source->format->name, target->format->name);
    return D3D_OK;
}

HRESULT WINAPI device_stretch_rect(IDirect3DDevice9Ex *iface, IDirect3DSurface9 *source_iface, const RECT *source_rect,
                                   IDirect3DSurface9 *target_iface, const RECT *target_rect,
                                   D3DTEXTUREFILTERTYPE filter)
{
    Device *device = device_from(iface);
    Surface *source = surface_from(source_iface), *target = surface_from(target_iface);
    ENTER(device, "StretchRect");
    TRY(check_pool(device, (Resource *)source, D3DPOOL_DEFAULT, "pSourceSurface"));
    TRY(check_pool(device, (Resource *)target, D3DPOOL_DEFAULT, "pDestSurface"));
    INVALID_IF(device, source == target, "pSourceSurface and pDestSurface are the same surface");
    INVALID_IF(device, (DWORD)filter > D3DTEXF_LINEAR, "Filter is %u, but must be none, point or linear",
               (unsigned)filter);

    const RasterBox from = box_from_rect(source_rect, surface_box(source));
    const RasterBox to = box_from_rect(target_rect, surface_box(target));
    TRY(check_box(device, source, from, "pSourceRect"));
    TRY(check_box(device, target, to, "pDestRect"));
    if (source->format->kind == FORMAT_KIND_DEPTH || target->format->kind == FORMAT_KIND_DEPTH)
        TRY(check_depth_stretch(device, target, to, source, from));
    else
        TRY(check_colour_stretch(device, target, to, source, from));
    return surface_stretch(target, to, source, from, filter == D3DTEXF_LINEAR);
}

HRESULT WINAPI device_color_fill(IDirect3DDevice9Ex *iface, IDirect3DSurface9 *surface_iface, const RECT *rect,
                                 D3DCOLOR colour)
{
    Device *device = device_from(iface);
    Surface *surface = surface_from(surface_iface);
    ENTER(device, "ColorFill");
    TRY(check_pool(device, (Resource *)surface, D3DPOOL_DEFAULT, "pSurface"));
    INVALID_IF(device, !(surface->resource.usage & D3DUSAGE_RENDERTARGET) && !surface_is_plain(surface),
               "pSurface is neither a render target nor a plain surface");
    INVALID_IF(device, surface->format->kind == FORMAT_KIND_DEPTH, "pSurface is %s, which holds no colours",
               surface->format->name);
    const RasterBox box = box_from_rect(rect, surface_box(surface));
    TRY(check_box(device, surface, box, "pRect"));
    if (!surface_stores_pixels(surface))
        return D3D_OK;

    SHARING_SCOPE(device);
    FAIL_IF(device, !raster_fill(device->raster, surface_raster(surface), box_rect(box), colour), E_OUTOFMEMORY,
            "no memory to queue the fill");
    surface_mark_dirty(surface, box);
    return D3D_OK;
}

void device_resolve_depth(Device *device, Texture *texture)
{
    Surface *source = device->depth_stencil, *target = texture ? texture->surfaces : nullptr;
    if (!source || !target || target->format->kind != FORMAT_KIND_DEPTH)
        log_warn("RESZ does nothing without a depth buffer, and a depth texture on sampler 0");
    else if (!box_same_size(surface_box(source), surface_box(target)) ||
             source->format->block_bytes != target->format->block_bytes)
        log_warn("RESZ does nothing, since the depth buffer and the texture differ in size or in precision");
    else if (source != target)
        surface_stretch(target, surface_box(target), source, surface_box(source), false);
}
