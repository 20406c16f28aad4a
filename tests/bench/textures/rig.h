/* What both texture benchmarks need: a device, a file to work on, and a way to stop at the first failure. */
#pragma once

#include <d3dx9.h>
#include <err.h>

#define MUST(call) (FAILED(call) ? errx(1, "%s failed", #call) : (void)0)

/* In the current folder. */
#define RIG_FILE "bench_texture.tmp"

static inline IDirect3DDevice9 *rig_device(void)
{
    D3DPRESENT_PARAMETERS parameters = {
        .BackBufferWidth = 16, .BackBufferHeight = 16, .SwapEffect = D3DSWAPEFFECT_DISCARD, .Windowed = TRUE};
    IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    IDirect3DDevice9 *device;
    MUST(IDirect3D9_CreateDevice(direct3d, 0, D3DDEVTYPE_HAL, nullptr, D3DCREATE_HARDWARE_VERTEXPROCESSING, &parameters,
                                 &device));
    IDirect3D9_Release(direct3d);
    return device;
}
