/* Present: the first back buffer becomes the front buffer, and the front buffer is shown if there is a window.
 *
 * A flip exchanges the pixels behind the surfaces, so the application's pointers keep their places in the chain. Every
 * other swap effect copies, so that a single back buffer keeps its frame, as it does in a window on Windows.
 *
 * Without a window nothing needs the pixels yet: Present waits only for the frame before, and the program records the
 * next while this one is drawn. */
#include <stdlib.h>

#include "d3d9/device/device.h"
#include "d3d9/inspect/inspect.h"
#include "d3d9/present/capture.h"
#include "d3d9/present/parameters.h"
#include "d3d9/present/swap_chain.h"
#include "d3d9/present/window.h"
#include "raster/base/env.h"
#include "raster/base/fp_mode.h"

enum { LEVELS = 256 };

/* SOFT9_LOSE_DEVICE keeps the device lost long enough for a program to see every step of the recovery. */
enum { LOST_CALLS = 3 };

typedef struct Curves {
    uint8_t red[LEVELS], green[LEVELS], blue[LEVELS];
} Curves;

static void exchange_pixels(Surface *a, Surface *b)
{
    RasterTexture *pixels = a->texture->raster;
    a->texture->raster = b->texture->raster;
    b->texture->raster = pixels;
}

static HRESULT advance_buffers(SwapChain *chain)
{
    Device *device = chain->child.device;
    const ChainBuffers *buffers = &chain->buffers;
    const D3DSWAPEFFECT effect = chain->parameters.SwapEffect;
    const bool flips = effect == D3DSWAPEFFECT_FLIP || effect == D3DSWAPEFFECT_FLIPEX;
    if (flips)
        exchange_pixels(buffers->front, buffers->back[0]);
    else
        TRY(surface_stretch(buffers->front, surface_box(buffers->front), buffers->back[0], surface_box(buffers->front),
                            false));

    for (UINT i = 1; i < chain->parameters.BackBufferCount; i++)
        exchange_pixels(buffers->back[i - 1], buffers->back[i]);
    if (flips || chain->parameters.BackBufferCount > 1)
        device->state.dirty |= DIRTY_TARGETS;
    return D3D_OK;
}

/* What the display does to each channel; false if nothing. The gamma ramp counts only on a full screen. */
static bool make_curves(const SwapChain *chain, DWORD flags, Curves *curves)
{
    const bool has_ramp = !chain->parameters.Windowed;
    bool changes = false;
    for (int i = 0; i < LEVELS; i++) {
        const uint8_t level = flags & D3DPRESENT_LINEAR_CONTENT ? format_linear_to_srgb((float)i / 255) : (uint8_t)i;
        curves->red[i] = has_ramp ? chain->gamma.red[level] >> 8 : level;
        curves->green[i] = has_ramp ? chain->gamma.green[level] >> 8 : level;
        curves->blue[i] = has_ramp ? chain->gamma.blue[level] >> 8 : level;
        changes |= curves->red[i] != i || curves->green[i] != i || curves->blue[i] != i;
    }
    return changes;
}

/* Replaces `frame` with a corrected copy, which the caller frees. */
static uint32_t *apply_curves(PixelMap *frame, const Curves *curves)
{
    const size_t count = (size_t)frame->width * (size_t)frame->height;
    const ptrdiff_t pitch = (ptrdiff_t)frame->width * 4;
    uint32_t *pixels = malloc(count * sizeof *pixels);
    if (!pixels)
        return nullptr;

    format_decode_argb8(frame, (PixelRect){0, 0, frame->width, frame->height}, pixels, pitch);
    for (size_t i = 0; i < count; i++)
        pixels[i] = D3DCOLOR_XRGB(curves->red[pixels[i] >> 16 & 0xff], curves->green[pixels[i] >> 8 & 0xff],
                                  curves->blue[pixels[i] & 0xff]);
    *frame = (PixelMap){FORMAT_X8R8G8B8, pixels, pitch, .width = frame->width, .height = frame->height};
    return pixels;
}

/* The part of a rectangle that lies in the frame; all of the frame for NULL. */
static RasterBox visible_part(const RECT *rect, RasterBox whole)
{
    if (!rect)
        return whole;
    const RECT clipped = {MAX(rect->left, 0), MAX(rect->top, 0), MAX(rect->right, 0), MAX(rect->bottom, 0)};
    return box_intersect(box_from_rect(&clipped, whole), whole);
}

static HRESULT show(SwapChain *chain, HWND window, const RECT *source_rect, const RECT *target_rect, DWORD flags)
{
    const RasterBox from = visible_part(source_rect, surface_box(chain->buffers.front));
    const PixelRect to = target_rect ? box_area(box_from_rect(target_rect, from)) : (PixelRect){};
    if (box_is_empty(from) || (target_rect && (to.width <= 0 || to.height <= 0)))
        return D3D_OK;

    FP_MODE_SCOPE();
    PixelMap frame = surface_map(chain->buffers.front, RASTER_READ);
    uint32_t *corrected = nullptr;
    Curves curves;
    if (make_curves(chain, flags, &curves)) {
        corrected = apply_curves(&frame, &curves);
        FAIL_IF(chain->child.device, !corrected, E_OUTOFMEMORY, "no memory to apply the gamma ramp");
    }
    const bool seen = window_show(window, &frame, box_area(from), target_rect ? &to : nullptr);
    free(corrected);
    if (seen && !(flags & (D3DPRESENT_FORCEIMMEDIATE | D3DPRESENT_DONOTWAIT)))
        window_pace(&chain->last_shown, parameters_interval(&chain->parameters));
    return D3D_OK;
}

HRESULT swap_chain_present(SwapChain *chain, const RECT *source_rect, const RECT *target_rect, HWND window, DWORD flags)
{
    Device *device = chain->child.device;
    device_watch_focus(device);
    if (device->extended && device->status != DEVICE_OPERATIONAL)
        return S_PRESENT_OCCLUDED;
    TRY(device_check_not_lost(device));
    for (UINT i = 0; i < chain->parameters.BackBufferCount; i++)
        INVALID_IF(device, chain->buffers.back[i]->locked, "back buffer %u is locked", i);

    if (inspect_is_on())
        inspect_present(device, chain->buffers.back[0]);
    if (!(flags & D3DPRESENT_DONOTFLIP))
        TRY(advance_buffers(chain));
    const RasterFence previous_frame = chain->last_frame;
    chain->last_frame = raster_fence(device->raster);
    if (chain->present_count++ > 0)
        raster_wait(device->raster, previous_frame);

    window = window ? window : chain->parameters.hDeviceWindow;
    if (window)
        TRY(show(chain, window, source_rect, target_rect, flags));
    if (capture_is_on()) {
        const PixelMap frame = surface_map(chain->buffers.front, RASTER_READ);
        capture_frame(&frame);
    }
    if (chain == device->swap_chain && chain->present_count == env_get()->lost_frame)
        device_lose(device, LOST_CALLS);
    return device_check_queue(device);
}

/* Windows takes a picture of the whole desktop. Here the frame is all that there is on it. */
HRESULT swap_chain_get_front_buffer_data(SwapChain *chain, Surface *target)
{
    Device *device = chain->child.device;
    TRY(device_check_surface(device, target, "pDestSurface"));
    INVALID_IF(device, target->resource.pool != D3DPOOL_SYSTEMMEM && target->resource.pool != D3DPOOL_SCRATCH,
               "pDestSurface is in %s, but must be in D3DPOOL_SYSTEMMEM", resource_pool_name(target->resource.pool));
    INVALID_IF(device, target->format->format != FORMAT_A8R8G8B8, "pDestSurface is %s, but must be A8R8G8B8",
               target->format->name);
    TRY(device_check_not_lost(device));

    FP_MODE_SCOPE();
    const PixelMap from = surface_map(chain->buffers.front, RASTER_READ);
    const PixelMap to = surface_map(target, RASTER_WRITE);
    const RasterBox box = box_intersect(surface_box(chain->buffers.front), surface_box(target));
    if (!box_contains(box, surface_box(target)))
        format_fill(&to, box_area(surface_box(target)), D3DCOLOR_XRGB(0, 0, 0));
    format_convert(&to, 0, 0, &from, box_area(box));
    surface_mark_dirty(target, surface_box(target));
    return device_check_queue(device);
}
