/* Clear. It obeys the viewport, the scissor and sRGB writing, but no mask, and each surface's own size. */
#include "d3d9/device/state_methods.h"
#include "d3d9/resource/share.h"
#include "d3d9/state/translate.h"
#include "raster/base/fp_mode.h"
#include "raster/base/macros.h"

static HRESULT check_flags(Device *device, DWORD flags)
{
    INVALID_IF(device, flags & ~(DWORD)(D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER | D3DCLEAR_STENCIL),
               "Flags 0x%x has bits that are no D3DCLEAR_ flag", (unsigned)flags);
    INVALID_IF(device, (flags & (D3DCLEAR_ZBUFFER | D3DCLEAR_STENCIL)) && !device->depth_stencil,
               "Flags names the depth or the stencil, but no depth buffer is set");
    if (flags & D3DCLEAR_STENCIL) {
        const FormatInfo *format = device->depth_stencil->format;
        INVALID_IF(device, !format->stencil.bits, "Flags has D3DCLEAR_STENCIL, but %s has no stencil", format->name);
    }
    return D3D_OK;
}

/* Surfaces that could not be drawn to together are cleared apart. */
static bool clear_surfaces(Device *device, const RasterClear *clear)
{
    SHARING_SCOPE(device);
    RasterTargets targets = {};
    const Surface *colour = nullptr;
    for (int i = 0; i < DEVICE_MAX_TARGETS; i++) {
        if (surface_stores_pixels(device->targets[i])) {
            colour = device->targets[i];
            targets.color[i] = surface_raster(colour);
        }
    }
    const Surface *depth = device->depth_stencil;
    if (depth && colour && surface_samples(depth) != surface_samples(colour))
        return raster_clear(device->raster, &targets, clear) &&
               raster_clear(device->raster, &(RasterTargets){.depth = surface_raster(depth)}, clear);

    targets.depth = surface_raster(depth);
    return raster_clear(device->raster, &targets, clear);
}

HRESULT WINAPI device_clear(IDirect3DDevice9Ex *iface, DWORD count, const D3DRECT *rects, DWORD flags, D3DCOLOR colour,
                            float z, DWORD stencil)
{
    Device *device = device_from(iface);
    ENTER(device, "Clear");
    TRY(check_flags(device, flags));

    FP_MODE_SCOPE();
    FP_MODE_PIN(colour);
    FP_MODE_PIN(z);
    RasterClear clear = {
        .color = flags & D3DCLEAR_TARGET,
        .depth = flags & D3DCLEAR_ZBUFFER,
        .stencil = flags & D3DCLEAR_STENCIL,
        .srgb = device->state.render[D3DRS_SRGBWRITEENABLE],
        .z = z > 0 ? MIN(z, 1) : 0,
        .stencil_value = (uint8_t)stencil,
    };
    static const int shifts[] = {16, 8, 0, 24};
    for (int channel = 0; channel < 4; channel++)
        clear.rgba[channel] = (float)(colour >> shifts[channel] & 0xff) / 255;

    /* As on Windows, no array means everything whatever the count, and an array with a count of 0 means nothing. */
    const RasterRect bounds = translate_scissor(&device->state);
    for (DWORD i = 0; i < (rects ? count : 1); i++) {
        clear.rect = rects
                         ? translate_intersect(bounds, (RasterRect){rects[i].x1, rects[i].y1, rects[i].x2, rects[i].y2})
                         : bounds;
        if (clear.rect.left < clear.rect.right && clear.rect.top < clear.rect.bottom)
            FAIL_IF(device, !clear_surfaces(device, &clear), E_OUTOFMEMORY, "there is no memory to queue the clear");
    }
    return D3D_OK;
}
