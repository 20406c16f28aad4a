/* A scene drawn into some surface, after which the device's targets are the application's again.
 *
 * A surface that is no render target is drawn through a stand-in, and copied at the end. */
#pragma once

#include "d3dx/draw/helper.h"

enum { DETOUR_MAX_TARGETS = 4 };

/* A zeroed one is ready. */
typedef struct {
    IDirect3DSurface9 *surface; /* Null unless a scene is under way. */
    bool uses_stand_in, began_scene;
    IDirect3DSurface9 *stand_in, *depth; /* Kept for the next scene. */
    IDirect3DSurface9 *saved_targets[DETOUR_MAX_TARGETS], *saved_depth;
    D3DVIEWPORT9 saved_viewport;
    RECT saved_scissor;
} Detour;

/* `depth_format` is null for no depth buffer. After a failure the device is as it was. */
HRESULT detour_begin(Detour *detour, IDirect3DDevice9 *device, IDirect3DSurface9 *surface,
                     const D3DFORMAT *depth_format);
HRESULT detour_end(Detour *detour, IDirect3DDevice9 *device);
/* Lets go of everything, and restores nothing. */
void detour_forget(Detour *detour);

/* Makes the levels below the first, unless the filter is D3DX_FILTER_NONE or the device makes them itself. */
HRESULT detour_filter_levels(void *texture, DWORD filter);
