/* The private QueryInterface through which D3DX shares a soft9 device's log and thread pool.
 *
 * The answer is a `const Services *`, not a COM object, and holds no reference. The GUID stands for the layout of
 * Services, and changes with it. Both libraries include this file, and neither links to the other. */
#pragma once

#include "raster/base/services.h"

#include <d3d9.h>

SOFT9_DEFINE_GUID(IID_Soft9Services, 0x50f79d3d, 0x41c7, 0x4b1e, 0x9a, 0x52, 0x6e, 0x0d, 0x37, 0xc4, 0x88, 0x01);

/* A device that answers also takes this flag, which locks a texture that is otherwise not lockable. With it, D3DX
 * builds a new texture in place and not in a copy. */
enum { LOCK_ANY_POOL = 1 << 30 };

/* For the device's QueryInterface: true if this was the private question, now answered. */
static inline bool services_answer(REFIID iid, void **out)
{
    if (!iid || !out || !IsEqualGUID(iid, &IID_Soft9Services))
        return false;
    *out = (void *)services_export();
    return true;
}

/* NULL for another implementation's device. */
static inline const Services *services_of(IDirect3DDevice9 *device)
{
    void *services = nullptr;
    return SUCCEEDED(IDirect3DDevice9_QueryInterface(device, &IID_Soft9Services, &services)) ? services : nullptr;
}

/* For D3DX, wherever it is given a device, which may be NULL. */
static inline void services_adopt(IDirect3DDevice9 *device)
{
    const Services *services = device && !services_are_shared() ? services_of(device) : nullptr;
    if (services)
        services_use(services);
}
