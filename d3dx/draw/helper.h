/* What sprites, fonts, lines and the render-to helpers have in common: each holds its device for life. */
#pragma once

#include "d3dx/common/scope.h"
#include "raster/base/log.h"

typedef struct {
    D3dxObject object;
    IDirect3DDevice9 *device;
} Helper;

/* `kind` is a struct that starts with a Helper, and its destroy function releases the device. `out` is the caller's
 * output, which is only checked. */
HRESULT helper_create(const char *method, const D3dxClass *kind, IDirect3DDevice9 *device, const void *out,
                      void **helper);
HRESULT helper_give_device(const char *method, const void *helper, IDirect3DDevice9 **device);
/* A lockable A8R8G8B8 texture: managed, or dynamic on an Ex device, which has no managed pool and is never lost. */
HRESULT helper_create_texture(IDirect3DDevice9 *device, UINT width, UINT height, UINT levels,
                              IDirect3DTexture9 **texture);

/* Defines IUnknown and `prefix`_GetDevice. */
#define DEFINE_HELPER_METHODS(prefix, Interface)                                         \
    D3DX_DEFINE_IUNKNOWN(Interface)                                                      \
    static HRESULT WINAPI prefix##_GetDevice(Interface *self, IDirect3DDevice9 **device) \
    {                                                                                    \
        return helper_give_device(__func__, self, device);                               \
    }

#define HELPER_ENTRIES(prefix, Interface) D3DX_IUNKNOWN_ENTRIES(Interface), .GetDevice = prefix##_GetDevice

/* Releases an interface pointer, which may be null, and clears it. */
#define DROP(pointer) (d3dx_release(pointer), (void)((pointer) = nullptr))
