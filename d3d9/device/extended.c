/* The small methods of IDirect3DDevice9Ex. Priority and latency are hints, which are checked and read back. */
#include "d3d9/device/methods.h"

enum { HIGHEST_PRIORITY = 7, DEFAULT_LATENCY = 3, MAX_LATENCY = 30, MAX_RESIDENCY_COUNT = 65535 };

/* These two work only on one-bit surfaces, which cards need not offer, and this one does not. */

HRESULT WINAPI device_set_convolution_mono_kernel(IDirect3DDevice9Ex *iface, UINT width, UINT height, float *rows,
                                                  float *columns)
{
    Device *device = device_from(iface);
    ENTER(device, "SetConvolutionMonoKernel");
    return FAIL(device, D3DERR_INVALIDCALL, "the caps lack D3DPTFILTERCAPS_CONVOLUTIONMONO");
}

HRESULT WINAPI device_compose_rects(IDirect3DDevice9Ex *iface, IDirect3DSurface9 *source, IDirect3DSurface9 *target,
                                    IDirect3DVertexBuffer9 *source_rects, UINT rect_count,
                                    IDirect3DVertexBuffer9 *target_rects, D3DCOMPOSERECTSOP operation, INT offset_x,
                                    INT offset_y)
{
    Device *device = device_from(iface);
    ENTER(device, "ComposeRects");
    return FAIL(device, D3DERR_INVALIDCALL, "pSrc and pDst must be D3DFMT_A1, which the device does not offer");
}

HRESULT WINAPI device_get_gpu_thread_priority(IDirect3DDevice9Ex *iface, INT *priority)
{
    Device *device = device_from(iface);
    ENTER(device, "GetGPUThreadPriority");
    INVALID_IF(device, !priority, "pPriority is NULL");
    *priority = device->thread_priority;
    return D3D_OK;
}

HRESULT WINAPI device_set_gpu_thread_priority(IDirect3DDevice9Ex *iface, INT priority)
{
    Device *device = device_from(iface);
    ENTER(device, "SetGPUThreadPriority");
    INVALID_IF(device, priority < -HIGHEST_PRIORITY || priority > HIGHEST_PRIORITY,
               "Priority is %d, but must be from -%d to %d", priority, HIGHEST_PRIORITY, HIGHEST_PRIORITY);
    device->thread_priority = priority;
    return D3D_OK;
}

/* Nothing is ever paged out. */
HRESULT WINAPI device_check_resource_residency(IDirect3DDevice9Ex *iface, IDirect3DResource9 **resources, UINT32 count)
{
    Device *device = device_from(iface);
    ENTER(device, "CheckResourceResidency");
    INVALID_IF(device, !resources && count, "pResourceArray is NULL");
    INVALID_IF(device, count > MAX_RESIDENCY_COUNT, "NumResources is %u, but the most is %u", count,
               MAX_RESIDENCY_COUNT);
    return D3D_OK;
}

HRESULT WINAPI device_set_maximum_frame_latency(IDirect3DDevice9Ex *iface, UINT frames)
{
    Device *device = device_from(iface);
    ENTER(device, "SetMaximumFrameLatency");
    INVALID_IF(device, frames > MAX_LATENCY, "MaxLatency is %u, but the most is %u", frames, MAX_LATENCY);
    device->frame_latency = frames;
    return D3D_OK;
}

HRESULT WINAPI device_get_maximum_frame_latency(IDirect3DDevice9Ex *iface, UINT *frames)
{
    Device *device = device_from(iface);
    ENTER(device, "GetMaximumFrameLatency");
    INVALID_IF(device, !frames, "pMaxLatency is NULL");
    *frames = device->frame_latency ? device->frame_latency : DEFAULT_LATENCY;
    return D3D_OK;
}
