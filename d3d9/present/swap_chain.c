/* IDirect3DSwapChain9 and IDirect3DSwapChain9Ex: the buffers and the display. What happens to a frame is in frame.c. */
#include "d3d9/present/swap_chain.h"

#include <stdlib.h>

#include "d3d9/adapter/modes.h"
#include "d3d9/device/device.h"
#include "d3d9/present/parameters.h"
#include "d3d9/present/window.h"
#include "raster/base/platform.h"

enum { NANOSECONDS = 1000000000, BLANK_LINES = 20 };

static Device *device_of(void *chain)
{
    return ((SwapChain *)chain)->child.device;
}

/* ---- Buffers ---- */

static void drop_buffers(Device *device, ChainBuffers *buffers)
{
    for (size_t i = 0; i < COUNT_OF(buffers->back) && buffers->back[i]; i++) {
        buffers->back[i]->texture->container = &device->object;
        child_drop(buffers->back[i]);
    }
    child_drop(buffers->front);
}

static HRESULT make_buffers(SwapChain *chain, const D3DPRESENT_PARAMETERS *parameters, ChainBuffers *buffers)
{
    TextureDesc desc =
        target_desc(parameters->BackBufferWidth, parameters->BackBufferHeight, parameters->BackBufferFormat,
                    D3DUSAGE_RENDERTARGET, parameters->MultiSampleType, parameters->MultiSampleQuality,
                    parameters->Flags & D3DPRESENTFLAG_LOCKABLE_BACKBUFFER);
    for (UINT i = 0; i < parameters->BackBufferCount; i++) {
        TRY(surface_create(device_of(chain), &desc, nullptr, &buffers->back[i]));
        buffers->back[i]->texture->container = &chain->child.object;
    }
    desc.multisample = D3DMULTISAMPLE_NONE;
    return surface_create(device_of(chain), &desc, nullptr, &buffers->front);
}

void swap_chain_leave_screen(SwapChain *chain)
{
    if (chain->fills_screen)
        window_leave_fullscreen(chain->parameters.hDeviceWindow);
    chain->fills_screen = false;
}

HRESULT swap_chain_configure(SwapChain *chain, const D3DPRESENT_PARAMETERS *parameters)
{
    Device *device = device_of(chain);
    ChainBuffers buffers = {};
    const HRESULT result = make_buffers(chain, parameters, &buffers);
    drop_buffers(device, FAILED(result) ? &buffers : &chain->buffers);
    TRY(result);

    HWND window = parameters->hDeviceWindow ? parameters->hDeviceWindow : device->creation.hFocusWindow;
    if (parameters->Windowed || window != chain->parameters.hDeviceWindow)
        swap_chain_leave_screen(chain);
    chain->buffers = buffers;
    chain->front_window = nullptr;
    chain->parameters = *parameters;
    chain->parameters.hDeviceWindow = window;
    chain->fills_screen = !parameters->Windowed;
    if (chain->fills_screen)
        window_enter_fullscreen(window,
                                (WindowMode){(int)parameters->BackBufferWidth, (int)parameters->BackBufferHeight,
                                             (int)parameters->FullScreen_RefreshRateInHz});
    return D3D_OK;
}

HRESULT swap_chain_get_back_buffer(SwapChain *chain, UINT index, IDirect3DSurface9 **out)
{
    INVALID_IF(device_of(chain), !out, "ppBackBuffer is NULL");
    INVALID_IF(device_of(chain), index >= chain->parameters.BackBufferCount,
               "iBackBuffer is %u, but the swap chain has %u", index, chain->parameters.BackBufferCount);
    *out = object_export(chain->buffers.back[index]);
    return D3D_OK;
}

/* ---- The display ---- */

D3DDISPLAYMODE swap_chain_display_mode(const SwapChain *chain)
{
    const D3DPRESENT_PARAMETERS *parameters = &chain->parameters;
    const D3DDISPLAYMODE desktop = modes_desktop();
    if (parameters->Windowed)
        return desktop;
    const UINT rate = parameters->FullScreen_RefreshRateInHz;
    return (D3DDISPLAYMODE){parameters->BackBufferWidth, parameters->BackBufferHeight,
                            rate ? rate : desktop.RefreshRate, parameters_display_format(parameters)};
}

HRESULT swap_chain_get_display_mode(SwapChain *chain, D3DDISPLAYMODE *mode)
{
    INVALID_IF(device_of(chain), !mode, "pMode is NULL");
    *mode = swap_chain_display_mode(chain);
    return D3D_OK;
}

HRESULT swap_chain_get_display_mode_ex(SwapChain *chain, D3DDISPLAYMODEEX *mode, D3DDISPLAYROTATION *rotation)
{
    INVALID_IF(device_of(chain), mode && mode->Size != sizeof *mode, "pMode->Size must be sizeof(D3DDISPLAYMODEEX)");
    modes_extend(swap_chain_display_mode(chain), mode, rotation);
    return D3D_OK;
}

/* No window system tells where the beam is, so the clock moves one, for programs that wait for it. */
HRESULT swap_chain_get_raster_status(SwapChain *chain, D3DRASTER_STATUS *status)
{
    INVALID_IF(device_of(chain), !status, "pRasterStatus is NULL");
    const D3DDISPLAYMODE mode = swap_chain_display_mode(chain);
    const uint64_t period = NANOSECONDS / mode.RefreshRate;
    const UINT line = (UINT)(time_now_ns() % period * (mode.Height + BLANK_LINES) / period);
    *status = (D3DRASTER_STATUS){.InVBlank = line >= mode.Height, .ScanLine = line < mode.Height ? line : 0};
    return D3D_OK;
}

/* ---- The interface ---- */

static HRESULT WINAPI present(IDirect3DSwapChain9Ex *iface, const RECT *source_rect, const RECT *target_rect,
                              HWND window, const RGNDATA *dirty_region, DWORD flags)
{
    ENTER(device_of(iface), "IDirect3DSwapChain9::Present");
    return swap_chain_present((SwapChain *)iface, source_rect, target_rect, window, flags);
}

static HRESULT WINAPI get_front_buffer_data(IDirect3DSwapChain9Ex *iface, IDirect3DSurface9 *target)
{
    ENTER(device_of(iface), "IDirect3DSwapChain9::GetFrontBufferData");
    return swap_chain_get_front_buffer_data((SwapChain *)iface, surface_from(target));
}

static HRESULT WINAPI get_back_buffer(IDirect3DSwapChain9Ex *iface, UINT index, D3DBACKBUFFER_TYPE type,
                                      IDirect3DSurface9 **out)
{
    ENTER(device_of(iface), "IDirect3DSwapChain9::GetBackBuffer");
    return swap_chain_get_back_buffer((SwapChain *)iface, index, out);
}

static HRESULT WINAPI get_raster_status(IDirect3DSwapChain9Ex *iface, D3DRASTER_STATUS *status)
{
    ENTER(device_of(iface), "IDirect3DSwapChain9::GetRasterStatus");
    return swap_chain_get_raster_status((SwapChain *)iface, status);
}

static HRESULT WINAPI get_display_mode(IDirect3DSwapChain9Ex *iface, D3DDISPLAYMODE *mode)
{
    ENTER(device_of(iface), "IDirect3DSwapChain9::GetDisplayMode");
    return swap_chain_get_display_mode((SwapChain *)iface, mode);
}

static HRESULT WINAPI get_display_mode_ex(IDirect3DSwapChain9Ex *iface, D3DDISPLAYMODEEX *mode,
                                          D3DDISPLAYROTATION *rotation)
{
    ENTER(device_of(iface), "IDirect3DSwapChain9Ex::GetDisplayModeEx");
    return swap_chain_get_display_mode_ex((SwapChain *)iface, mode, rotation);
}

static HRESULT WINAPI get_present_parameters(IDirect3DSwapChain9Ex *iface, D3DPRESENT_PARAMETERS *parameters)
{
    ENTER(device_of(iface), "IDirect3DSwapChain9::GetPresentParameters");
    INVALID_IF(device_of(iface), !parameters, "pPresentationParameters is NULL");
    *parameters = ((SwapChain *)iface)->parameters;
    return D3D_OK;
}

static HRESULT WINAPI get_last_present_count(IDirect3DSwapChain9Ex *iface, UINT *count)
{
    ENTER(device_of(iface), "IDirect3DSwapChain9Ex::GetLastPresentCount");
    INVALID_IF(device_of(iface), !count, "pLastPresentCount is NULL");
    *count = ((SwapChain *)iface)->present_count;
    return D3D_OK;
}

/* No frame is ever dropped or held back, so each counts as one refresh. */
static HRESULT WINAPI get_present_stats(IDirect3DSwapChain9Ex *iface, D3DPRESENTSTATS *stats)
{
    ENTER(device_of(iface), "IDirect3DSwapChain9Ex::GetPresentStats");
    INVALID_IF(device_of(iface), !stats, "pPresentationStatistics is NULL");
    const UINT count = ((SwapChain *)iface)->present_count;
    *stats = (D3DPRESENTSTATS){.PresentCount = count, .PresentRefreshCount = count, .SyncRefreshCount = count};
    return D3D_OK;
}

DEFINE_CHILD_METHODS(IDirect3DSwapChain9Ex)

static const IDirect3DSwapChain9ExVtbl vtable = {
    CHILD_METHODS(IDirect3DSwapChain9Ex),           .Present = present,
    .GetFrontBufferData = get_front_buffer_data,    .GetBackBuffer = get_back_buffer,
    .GetRasterStatus = get_raster_status,           .GetDisplayMode = get_display_mode,
    .GetPresentParameters = get_present_parameters, .GetLastPresentCount = get_last_present_count,
    .GetPresentStats = get_present_stats,           .GetDisplayModeEx = get_display_mode_ex,
};

static void destroy(void *object)
{
    SwapChain *chain = object;
    swap_chain_leave_screen(chain);
    drop_buffers(device_of(chain), &chain->buffers);
    free(chain);
}

static const ObjectClass plain_class = {"IDirect3DSwapChain9", &vtable, {&IID_IDirect3DSwapChain9}, destroy};
static const ObjectClass extended_class = {
    "IDirect3DSwapChain9Ex", &vtable, {&IID_IDirect3DSwapChain9, &IID_IDirect3DSwapChain9Ex}, destroy};

HRESULT swap_chain_create(Device *device, SwapChain **out)
{
    SwapChain *chain = calloc(1, sizeof *chain);
    FAIL_IF(device, !chain, E_OUTOFMEMORY, "no memory for the swap chain");
    child_init(&chain->child, device->extended ? &extended_class : &plain_class, device);
    for (size_t i = 0; i < COUNT_OF(chain->gamma.red); i++)
        chain->gamma.red[i] = chain->gamma.green[i] = chain->gamma.blue[i] = (WORD)(i * 0x101);
    *out = chain;
    return D3D_OK;
}
