/* Present: the first back buffer becomes the front buffer, and the front buffer is shown if there is a window.
 *
 * Several back buffers, or a flip, exchange the pixels behind the surfaces, so the application's pointers keep their
 * places in the chain. Otherwise the back buffer keeps its frame, as it does in a window on Windows, and the frame is
 * copied once: into the window, if that takes all of it unchanged and so can stand in for the front buffer, and else
 * into the front buffer.
 *
 * Without a window nothing needs the pixels yet: Present waits only for the frame before, and the program records the
 * next while this one is drawn. */
#include <stdlib.h>
#include <string.h>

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

static bool flips(const D3DPRESENT_PARAMETERS *parameters)
{
    return parameters->SwapEffect == D3DSWAPEFFECT_FLIP || parameters->SwapEffect == D3DSWAPEFFECT_FLIPEX ||
           parameters->BackBufferCount > 1;
}

static HRESULT advance_buffers(SwapChain *chain)
{
    const ChainBuffers *buffers = &chain->buffers;
    const RasterBox whole = surface_box(buffers->front);
    if (flips(&chain->parameters) && surface_samples(buffers->back[0]) == 1)
        exchange_pixels(buffers->front, buffers->back[0]);
    else
        TRY(surface_stretch(buffers->front, whole, buffers->back[0], whole, false));
    chain->front_window = nullptr;

    for (UINT i = 1; i < chain->parameters.BackBufferCount; i++)
        exchange_pixels(buffers->back[i - 1], buffers->back[i]);
    if (flips(&chain->parameters))
        chain->child.device->state.dirty |= DIRTY_TARGETS;
    return D3D_OK;
}

/* Brings the frame back from a window that stands in for the front buffer. A window that has been resized or closed
 * has lost it, and the back buffer is then the nearest thing. */
static void recall_front(SwapChain *chain)
{
    if (!chain->front_window)
        return;
    const PixelMap front = surface_map(chain->buffers.front, RASTER_WRITE);
    PixelMap kept;
    if (!window_keeps_frame(chain->front_window, front.width, front.height, &kept))
        kept = surface_map(chain->buffers.back[0], RASTER_READ);
    format_convert(&front, 0, 0, &kept, (PixelRect){0, 0, front.width, front.height});
    chain->front_window = nullptr;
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

/* The arguments of Present, ready for use. */
typedef struct Showing {
    HWND window; /* NULL if nothing is to be shown */
    PixelRect from, to;
    bool fills_window; /* `to` then means nothing */
    bool has_curves;
    Curves curves;
} Showing;

static Showing plan_showing(const SwapChain *chain, const RECT *source_rect, const RECT *target_rect, HWND window,
                            DWORD flags)
{
    const RasterBox from = visible_part(source_rect, surface_box(chain->buffers.front));
    Showing showing = {
        .window = window ? window : chain->parameters.hDeviceWindow,
        .from = box_area(from),
        .to = box_area(box_from_rect(target_rect, from)),
        .fills_window = !target_rect,
    };
    if (box_is_empty(from) || showing.to.width <= 0 || showing.to.height <= 0)
        showing.window = nullptr;
    showing.has_curves = showing.window && make_curves(chain, flags, &showing.curves);
    return showing;
}

static bool window_can_be_front(const SwapChain *chain, const Showing *showing)
{
    const Surface *back = chain->buffers.back[0];
    const PixelRect whole = box_area(surface_box(back));
    const bool unchanged = !showing->has_curves && !memcmp(&showing->from, &whole, sizeof whole) &&
                           (showing->fills_window || !memcmp(&showing->to, &whole, sizeof whole));
    return unchanged && !flips(&chain->parameters) && surface_samples(back) == 1 &&
           window_keeps_frame(showing->window, whole.width, whole.height, &(PixelMap){});
}

static HRESULT show(SwapChain *chain, Surface *surface, const Showing *showing, DWORD flags)
{
    PixelMap frame = surface_map(surface, RASTER_READ);
    uint32_t *corrected = nullptr;
    if (showing->has_curves) {
        corrected = apply_curves(&frame, &showing->curves);
        FAIL_IF(chain->child.device, !corrected, E_OUTOFMEMORY, "no memory to apply the gamma ramp");
    }
    const bool seen =
        window_show(showing->window, &frame, showing->from, showing->fills_window ? nullptr : &showing->to);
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
    FP_MODE_SCOPE();
    const Showing showing = plan_showing(chain, source_rect, target_rect, window, flags);
    if (flags & D3DPRESENT_DONOTFLIP)
        recall_front(chain);
    else if (window_can_be_front(chain, &showing))
        chain->front_window = showing.window;
    else
        TRY(advance_buffers(chain));
    const RasterFence previous_frame = chain->last_frame;
    chain->last_frame = raster_fence(device->raster);
    if (chain->present_count++ > 0)
        raster_wait(device->raster, previous_frame);

    Surface *presented = chain->front_window ? chain->buffers.back[0] : chain->buffers.front;
    if (showing.window)
        TRY(show(chain, presented, &showing, flags));
    if (capture_is_on()) {
        const PixelMap frame = surface_map(presented, RASTER_READ);
        capture_frame(&frame);
    }
    if (chain == device->swap_chain && chain->present_count == env_get()->lost_frame)
        device_lose(device, LOST_CALLS);
    return device_check_queue(device);
}

static void make_opaque(const PixelMap *picture)
{
    for (int y = 0; y < picture->height; y++) {
        uint8_t *row = format_address(picture, 0, y);
        for (int x = 0; x < picture->width; x++)
            row[4 * x + 3] = UINT8_MAX;
    }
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
    recall_front(chain);
    const PixelMap from = surface_map(chain->buffers.front, RASTER_READ);
    const PixelMap to = surface_map(target, RASTER_WRITE);
    const RasterBox box = box_intersect(surface_box(chain->buffers.front), surface_box(target));
    if (!box_contains(box, surface_box(target)))
        format_fill(&to, box_area(surface_box(target)), D3DCOLOR_XRGB(0, 0, 0));
    format_convert(&to, 0, 0, &from, box_area(box));
    make_opaque(&to);
    surface_mark_dirty(target, surface_box(target));
    return device_check_queue(device);
}
