/* A swap chain: its back buffers, and a front buffer that holds the last frame presented, with or without a window.
 *
 * The functions that return an HRESULT are the bodies of methods that the device and the swap chain both have. Their
 * caller has entered the gate. */
#pragma once

#include "d3d9/resource/texture.h"

typedef struct ChainBuffers {
    Surface *back[D3DPRESENT_BACK_BUFFERS_MAX_EX]; /* NULL past the last */
    Surface *front;                                /* never multisampled */
} ChainBuffers;

typedef struct SwapChain {
    Child child;
    D3DPRESENT_PARAMETERS parameters; /* complete; hDeviceWindow is the focus window if none was named */
    ChainBuffers buffers;
    HWND front_window; /* the window that holds the last frame in the front buffer's place, or NULL */
    bool fills_screen; /* the window does so now; a lost device gives the screen back */
    D3DGAMMARAMP gamma;

    UINT present_count;
    RasterFence last_frame;
    uint64_t last_shown; /* for window_pace */
} SwapChain;

/* Makes a swap chain as yet without buffers, with one hold. */
HRESULT swap_chain_create(Device *device, SwapChain **out);

/* Replaces the buffers with new ones for these complete parameters, or fails and changes nothing.
 * An old buffer that the application still has lives on as a plain render target. */
HRESULT swap_chain_configure(SwapChain *chain, const D3DPRESENT_PARAMETERS *parameters);

/* Gives the screen back, if the swap chain has it. */
void swap_chain_leave_screen(SwapChain *chain);

D3DDISPLAYMODE swap_chain_display_mode(const SwapChain *chain);

HRESULT swap_chain_get_back_buffer(SwapChain *chain, UINT index, IDirect3DSurface9 **out);
HRESULT swap_chain_get_display_mode(SwapChain *chain, D3DDISPLAYMODE *mode);
HRESULT swap_chain_get_display_mode_ex(SwapChain *chain, D3DDISPLAYMODEEX *mode, D3DDISPLAYROTATION *rotation);
HRESULT swap_chain_get_raster_status(SwapChain *chain, D3DRASTER_STATUS *status);

/* In frame.c. */
HRESULT swap_chain_present(SwapChain *chain, const RECT *source_rect, const RECT *target_rect, HWND window,
                           DWORD flags);
HRESULT swap_chain_get_front_buffer_data(SwapChain *chain, Surface *target);
