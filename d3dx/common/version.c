/* The calls that describe the library and the driver under it. */
#include <stdatomic.h>

#include <d3dx9.h>

enum { OLDEST_D3DX_VERSION = 24, DRIVER_LEVEL_7 = 700, DRIVER_LEVEL_8 = 800, DRIVER_LEVEL_9 = 900 };

BOOL WINAPI D3DXCheckVersion(UINT d3d_sdk_version, UINT d3dx_sdk_version)
{
    const UINT debug_build = 0x80000000u;
    return (d3d_sdk_version & ~debug_build) == D3D_SDK_VERSION && d3dx_sdk_version >= OLDEST_D3DX_VERSION &&
           d3dx_sdk_version <= D3DX_SDK_VERSION;
}

BOOL WINAPI D3DXDebugMute(BOOL mute)
{
    static atomic_int muted;
    return atomic_exchange(&muted, mute != FALSE);
}

UINT WINAPI D3DXGetDriverLevel(IDirect3DDevice9 *device)
{
    D3DCAPS9 caps;
    if (!device || FAILED(device->lpVtbl->GetDeviceCaps(device, &caps)))
        return 0;
    if (caps.DevCaps2 & D3DDEVCAPS2_STREAMOFFSET)
        return DRIVER_LEVEL_9;
    return caps.MaxStreams ? DRIVER_LEVEL_8 : DRIVER_LEVEL_7;
}
