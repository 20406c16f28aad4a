/* One line for each rule. Sizes, depth formats and multisampling are checked as any surface's are, when it is made. */
#include "d3d9/present/parameters.h"

#include "d3d9/adapter/formats.h"
#include "d3d9/adapter/modes.h"
#include "d3d9/device/device.h"
#include "d3d9/present/window.h"

unsigned parameters_interval(const D3DPRESENT_PARAMETERS *parameters)
{
    const UINT interval = parameters->PresentationInterval;
    return interval == D3DPRESENT_INTERVAL_IMMEDIATE ? 0 : (unsigned)MAX(__builtin_ffs((int)interval), 1);
}

static HRESULT check_swapping(Device *device, const D3DPRESENT_PARAMETERS *parameters)
{
    const D3DSWAPEFFECT effect = parameters->SwapEffect;
    const UINT interval = parameters->PresentationInterval;
    const UINT most = device->extended ? D3DPRESENT_BACK_BUFFERS_MAX_EX : D3DPRESENT_BACK_BUFFERS_MAX;
    const bool is_classic = effect >= D3DSWAPEFFECT_DISCARD && effect <= D3DSWAPEFFECT_COPY;

    INVALID_IF(device, !is_classic && !(device->extended && effect == D3DSWAPEFFECT_FLIPEX),
               "SwapEffect is %u, but must be discard, flip or copy, or on an Ex device FLIPEX", (unsigned)effect);
    INVALID_IF(device, parameters->BackBufferCount > most, "BackBufferCount is %u, but the most is %u",
               parameters->BackBufferCount, most);
    INVALID_IF(device, parameters->BackBufferCount > 1 && effect == D3DSWAPEFFECT_COPY,
               "BackBufferCount is %u, but D3DSWAPEFFECT_COPY has only one", parameters->BackBufferCount);
    INVALID_IF(device, parameters->MultiSampleType != D3DMULTISAMPLE_NONE && effect != D3DSWAPEFFECT_DISCARD,
               "MultiSampleType needs D3DSWAPEFFECT_DISCARD");
    INVALID_IF(device, (interval & ~device->caps.PresentationIntervals) || __builtin_popcount(interval) > 1,
               "PresentationInterval 0x%x is no D3DPRESENT_INTERVAL", interval);
    return D3D_OK;
}

static HRESULT check_full_screen(Device *device, const D3DPRESENT_PARAMETERS *parameters)
{
    const UINT width = parameters->BackBufferWidth, height = parameters->BackBufferHeight;
    INVALID_IF(device, !modes_accept(width, height, 0),
               "the back buffer is %u x %u, which is no display mode; EnumAdapterModes lists them", width, height);
    INVALID_IF(device, !modes_accept(width, height, parameters->FullScreen_RefreshRateInHz),
               "FullScreen_RefreshRateInHz is %u, which this size does not have",
               parameters->FullScreen_RefreshRateInHz);
    INVALID_IF(device,
               !formats_can_be_back_buffer(parameters->BackBufferFormat, parameters_display_format(parameters), false),
               "BackBufferFormat %s cannot fill the screen", d3d_format_name(parameters->BackBufferFormat));
    return D3D_OK;
}

static HRESULT complete_windowed(Device *device, D3DPRESENT_PARAMETERS *parameters)
{
    const D3DFORMAT display_format = modes_desktop().Format;
    if (parameters->BackBufferFormat == D3DFMT_UNKNOWN)
        parameters->BackBufferFormat = display_format;
    INVALID_IF(device, !formats_can_be_back_buffer(parameters->BackBufferFormat, display_format, true),
               "BackBufferFormat %s cannot be shown in a window", d3d_format_name(parameters->BackBufferFormat));
    if (parameters->BackBufferWidth && parameters->BackBufferHeight)
        return D3D_OK;

    HWND window = parameters->hDeviceWindow ? parameters->hDeviceWindow : device->creation.hFocusWindow;
    int width, height;
    INVALID_IF(device, !window_client_size(window, &width, &height),
               "BackBufferWidth or BackBufferHeight is 0, and there is no window to take the size from");

    /* A minimised window has no area. */
    if (!parameters->BackBufferWidth)
        parameters->BackBufferWidth = (UINT)MAX(width, 1);
    if (!parameters->BackBufferHeight)
        parameters->BackBufferHeight = (UINT)MAX(height, 1);
    return D3D_OK;
}

HRESULT parameters_complete(Device *device, D3DPRESENT_PARAMETERS *parameters)
{
    INVALID_IF(device, !parameters, "pPresentationParameters is NULL");
    TRY(check_swapping(device, parameters));
    TRY(parameters->Windowed ? complete_windowed(device, parameters) : check_full_screen(device, parameters));
    parameters->BackBufferCount = MAX(parameters->BackBufferCount, 1);
    return D3D_OK;
}

HRESULT parameters_check_mode(const Gate *gate, const D3DPRESENT_PARAMETERS *parameters, const D3DDISPLAYMODEEX *mode)
{
    if (!parameters || (parameters->Windowed && !mode))
        return D3D_OK;
    if (parameters->Windowed || !mode)
        return gate_reject(gate, D3DERR_INVALIDCALL,
                           "pFullscreenDisplayMode must be NULL exactly when Windowed is set");
    if (mode->Width != parameters->BackBufferWidth || mode->Height != parameters->BackBufferHeight)
        return gate_reject(gate, D3DERR_INVALIDCALL,
                           "pFullscreenDisplayMode is %u x %u, but the back buffer is %u x %u", mode->Width,
                           mode->Height, parameters->BackBufferWidth, parameters->BackBufferHeight);
    return D3D_OK;
}
