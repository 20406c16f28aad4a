/* The device's methods that concern the screen. Most pass on to its one implicit swap chain. */
#include "d3d9/device/methods.h"
#include "d3d9/present/parameters.h"
#include "d3d9/present/swap_chain.h"
#include "d3d9/present/window.h"

static HRESULT check_swap_chain(Device *device, UINT swap_chain)
{
    INVALID_IF(device, swap_chain != 0, "iSwapChain is %u, but the device has only swap chain 0", swap_chain);
    return D3D_OK;
}

/* ---- Swap chains ---- */

HRESULT WINAPI device_create_additional_swap_chain(IDirect3DDevice9Ex *iface, D3DPRESENT_PARAMETERS *parameters,
                                                   IDirect3DSwapChain9 **out)
{
    Device *device = device_from(iface);
    ENTER(device, "CreateAdditionalSwapChain");
    INVALID_IF(device, !out, "pSwapChain is NULL");
    *out = nullptr;
    INVALID_IF(device, !device->swap_chain->parameters.Windowed, "a full-screen device can have no other swap chain");
    INVALID_IF(device, parameters && !parameters->Windowed,
               "Windowed is not set, which an additional swap chain needs");
    TRY(parameters_complete(device, parameters));

    SwapChain *chain = nullptr;
    TRY(swap_chain_create(device, &chain));
    const HRESULT result = swap_chain_configure(chain, parameters);
    if (SUCCEEDED(result))
        *out = object_export(chain);
    child_drop(chain);
    return result;
}

HRESULT WINAPI device_get_swap_chain(IDirect3DDevice9Ex *iface, UINT swap_chain, IDirect3DSwapChain9 **out)
{
    Device *device = device_from(iface);
    ENTER(device, "GetSwapChain");
    INVALID_IF(device, !out, "pSwapChain is NULL");
    *out = nullptr;
    TRY(check_swap_chain(device, swap_chain));
    *out = object_export(device->swap_chain);
    return D3D_OK;
}

UINT WINAPI device_get_number_of_swap_chains(IDirect3DDevice9Ex *iface)
{
    ENTER(device_from(iface), "GetNumberOfSwapChains");
    return 1;
}

HRESULT WINAPI device_present(IDirect3DDevice9Ex *iface, const RECT *source_rect, const RECT *target_rect, HWND window,
                              const RGNDATA *dirty_region)
{
    Device *device = device_from(iface);
    ENTER(device, "Present");
    return swap_chain_present(device->swap_chain, source_rect, target_rect, window, 0);
}

HRESULT WINAPI device_present_ex(IDirect3DDevice9Ex *iface, const RECT *source_rect, const RECT *target_rect,
                                 HWND window, const RGNDATA *dirty_region, DWORD flags)
{
    Device *device = device_from(iface);
    ENTER(device, "PresentEx");
    return swap_chain_present(device->swap_chain, source_rect, target_rect, window, flags);
}

HRESULT WINAPI device_get_back_buffer(IDirect3DDevice9Ex *iface, UINT swap_chain, UINT index, D3DBACKBUFFER_TYPE type,
                                      IDirect3DSurface9 **out)
{
    Device *device = device_from(iface);
    ENTER(device, "GetBackBuffer");
    if (out)
        *out = nullptr;
    TRY(check_swap_chain(device, swap_chain));
    return swap_chain_get_back_buffer(device->swap_chain, index, out);
}

HRESULT WINAPI device_get_front_buffer_data(IDirect3DDevice9Ex *iface, UINT swap_chain, IDirect3DSurface9 *target)
{
    Device *device = device_from(iface);
    ENTER(device, "GetFrontBufferData");
    TRY(check_swap_chain(device, swap_chain));
    return swap_chain_get_front_buffer_data(device->swap_chain, surface_from(target));
}

/* ---- The display ---- */

HRESULT WINAPI device_get_display_mode(IDirect3DDevice9Ex *iface, UINT swap_chain, D3DDISPLAYMODE *mode)
{
    Device *device = device_from(iface);
    ENTER(device, "GetDisplayMode");
    TRY(check_swap_chain(device, swap_chain));
    return swap_chain_get_display_mode(device->swap_chain, mode);
}

HRESULT WINAPI device_get_display_mode_ex(IDirect3DDevice9Ex *iface, UINT swap_chain, D3DDISPLAYMODEEX *mode,
                                          D3DDISPLAYROTATION *rotation)
{
    Device *device = device_from(iface);
    ENTER(device, "GetDisplayModeEx");
    TRY(check_swap_chain(device, swap_chain));
    return swap_chain_get_display_mode_ex(device->swap_chain, mode, rotation);
}

HRESULT WINAPI device_get_raster_status(IDirect3DDevice9Ex *iface, UINT swap_chain, D3DRASTER_STATUS *status)
{
    Device *device = device_from(iface);
    ENTER(device, "GetRasterStatus");
    TRY(check_swap_chain(device, swap_chain));
    return swap_chain_get_raster_status(device->swap_chain, status);
}

HRESULT WINAPI device_wait_for_vblank(IDirect3DDevice9Ex *iface, UINT swap_chain)
{
    Device *device = device_from(iface);
    ENTER(device, "WaitForVBlank");
    TRY(check_swap_chain(device, swap_chain));
    if (device->swap_chain->parameters.hDeviceWindow)
        window_pace(&device->swap_chain->last_shown, 1);
    return D3D_OK;
}

/* Frames go through the window system, so dialog boxes show over them in any case. */
HRESULT WINAPI device_set_dialog_box_mode(IDirect3DDevice9Ex *iface, BOOL enable)
{
    Device *device = device_from(iface);
    ENTER(device, "SetDialogBoxMode");
    INVALID_IF(device, device->in_scene, "it cannot be called between BeginScene and EndScene");
    return D3D_OK;
}

void WINAPI device_set_gamma_ramp(IDirect3DDevice9Ex *iface, UINT swap_chain, DWORD flags, const D3DGAMMARAMP *ramp)
{
    Device *device = device_from(iface);
    ENTER(device, "SetGammaRamp");
    if (SUCCEEDED(check_swap_chain(device, swap_chain)) && ramp)
        device->swap_chain->gamma = *ramp;
}

void WINAPI device_get_gamma_ramp(IDirect3DDevice9Ex *iface, UINT swap_chain, D3DGAMMARAMP *ramp)
{
    Device *device = device_from(iface);
    ENTER(device, "GetGammaRamp");
    if (SUCCEEDED(check_swap_chain(device, swap_chain)) && ramp)
        *ramp = device->swap_chain->gamma;
}

/* ---- The cursor, which is the window system's and never part of a frame ---- */

HRESULT WINAPI device_set_cursor_properties(IDirect3DDevice9Ex *iface, UINT hot_x, UINT hot_y,
                                            IDirect3DSurface9 *image_iface)
{
    Device *device = device_from(iface);
    Surface *image = surface_from(image_iface);
    ENTER(device, "SetCursorProperties");
    TRY(device_check_surface(device, image, "pCursorBitmap"));
    const D3DDISPLAYMODE mode = swap_chain_display_mode(device->swap_chain);
    INVALID_IF(device, image->format->format != FORMAT_A8R8G8B8, "pCursorBitmap is %s, but must be A8R8G8B8",
               image->format->name);
    INVALID_IF(device, __builtin_popcount(image->width) != 1 || __builtin_popcount(image->height) != 1,
               "pCursorBitmap is %u x %u, but its sides must be powers of two", image->width, image->height);
    INVALID_IF(device, image->width > mode.Width || image->height > mode.Height,
               "pCursorBitmap is %u x %u, which is larger than the display", image->width, image->height);

    const PixelMap pixels = surface_map(image, RASTER_READ);
    window_set_cursor(device->swap_chain->parameters.hDeviceWindow, &pixels, (int)MIN(hot_x, image->width - 1),
                      (int)MIN(hot_y, image->height - 1));
    device->cursor.has_image = true;
    return D3D_OK;
}

void WINAPI device_set_cursor_position(IDirect3DDevice9Ex *iface, int x, int y, DWORD flags)
{
    Device *device = device_from(iface);
    ENTER(device, "SetCursorPosition");
    if (device->cursor.has_image)
        window_move_cursor(device->swap_chain->parameters.hDeviceWindow, x, y);
}

BOOL WINAPI device_show_cursor(IDirect3DDevice9Ex *iface, BOOL show)
{
    Device *device = device_from(iface);
    ENTER(device, "ShowCursor");
    const BOOL was_visible = device->cursor.visible;
    if (device->cursor.has_image) {
        device->cursor.visible = show;
        window_show_cursor(device->swap_chain->parameters.hDeviceWindow, show);
    }
    return was_visible;
}
