#include "tests/robustness/workloads.h"

#include <stdio.h>
#include <stdlib.h>

#include "raster/base/hash.h"
#include "raster/base/macros.h"

static D3DPRESENT_PARAMETERS present_parameters(void)
{
    return (D3DPRESENT_PARAMETERS){RUN_SIDE,
                                   RUN_SIDE,
                                   D3DFMT_A8R8G8B8,
                                   .SwapEffect = D3DSWAPEFFECT_DISCARD,
                                   .Windowed = TRUE,
                                   .EnableAutoDepthStencil = TRUE,
                                   .AutoDepthStencilFormat = D3DFMT_D24S8};
}

const Workload *workload_at(size_t index)
{
    static const Workload *const lists[] = {device_workloads, d3dx_workloads, mesh_workloads};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const Workload *workload = lists[i]; workload->name; workload++) {
            if (index-- == 0)
                return workload;
        }
    }
    return nullptr;
}

HRESULT workload_open_device(DWORD behavior, IDirect3DDevice9 **device)
{
    D3DPRESENT_PARAMETERS parameters = present_parameters();
    IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    if (!direct3d)
        return E_OUTOFMEMORY;
    const HRESULT result = IDirect3D9_CreateDevice(direct3d, 0, D3DDEVTYPE_HAL, nullptr,
                                                   behavior | D3DCREATE_MIXED_VERTEXPROCESSING, &parameters, device);
    IDirect3D9_Release(direct3d);
    return result;
}

static HRESULT run_between_frames(Run *run, const Workload *workload)
{
    D3DPRESENT_PARAMETERS parameters = present_parameters();
    D3DLOCKED_RECT locked;
    OUTPUT(IDirect3DSurface9, picture);
    ON_DEVICE(Reset, &parameters);
    ON_DEVICE(Clear, 0, nullptr, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER | D3DCLEAR_STENCIL, 0xff203040, 1, 0);
    ON_DEVICE(SetRenderState, D3DRS_LIGHTING, FALSE);
    STEP(workload->function(run));

    ON_DEVICE(Present, nullptr, nullptr, nullptr, nullptr);
    ON_DEVICE(CreateOffscreenPlainSurface, RUN_SIDE, RUN_SIDE, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM, picture, nullptr);
    ON_DEVICE(GetFrontBufferData, 0, *picture);
    METHOD(*picture, LockRect, &locked, nullptr, D3DLOCK_READONLY);
    run_digest(run, locked.pBits, (size_t)locked.Pitch * RUN_SIDE);
    return D3D_OK;
}

uint64_t workload_digest(const Workload *workload)
{
    IDirect3DDevice9 *device = nullptr;
    Run run;
    if (FAILED(workload_open_device(0, &device)))
        return 0;
    const HRESULT result = workload_run(workload, device, &run);
    if (FAILED(result))
        (void)fprintf(stderr, "%s: 0x%08x from %s\n", workload->name, (unsigned)result, run.failed_call);
    return IDirect3DDevice9_Release(device) == 0 && SUCCEEDED(result) ? run.digest : 0;
}

HRESULT workload_run(const Workload *workload, IDirect3DDevice9 *device, Run *run)
{
    *run = (Run){.device = device};
    const HRESULT result = run_between_frames(run, workload);
    run_release(run);
    return result;
}

void run_release(Run *run)
{
    while (run->object_count > 0) {
        IUnknown *object = run->objects[--run->object_count];
        if (object)
            object->lpVtbl->Release(object);
    }
}

void *run_output(Run *run)
{
    if (run->object_count == RUN_MAX_OBJECTS)
        abort();
    return &run->objects[run->object_count++];
}

HRESULT run_fail(Run *run, HRESULT result, const char *call)
{
    if (!run->failed_call)
        run->failed_call = call;
    return result;
}

void run_digest(Run *run, const void *bytes, size_t size)
{
    run->digest = hash_bytes(bytes, size, run->digest);
}

void run_digest_buffer(Run *run, ID3DXBuffer *buffer)
{
    run_digest(run, bytes_of(buffer), size_of(buffer));
}

HRESULT run_paint(Run *run, IDirect3DTexture9 *texture, DWORD flags, uint32_t seed)
{
    D3DSURFACE_DESC desc;
    D3DLOCKED_RECT locked;
    METHOD(texture, GetLevelDesc, 0, &desc);
    METHOD(texture, LockRect, 0, &locked, nullptr, flags);
    for (uint32_t i = 0; i < desc.Width * desc.Height; i++)
        ((uint32_t *)locked.pBits)[i] = (uint32_t)hash_u64((uint64_t)seed << 32 | i);
    METHOD(texture, UnlockRect, 0);
    return D3D_OK;
}

HRESULT run_draw_quad(Run *run, int shift)
{
    /* Eighths add up exactly, so the vertices are the same in every floating-point mode. */
    const float x = (float)shift / 8;
    const struct {
        float position[3], normal[3];
        D3DCOLOR colour;
        float u, v;
    } vertices[] = {
        {{x - 0.875F, 0.7F, 0.3F}, {0, 0.6F, -0.8F}, 0xc0ff8040, 0, 0},
        {{x + 0.625F, 0.9F, 0.6F}, {0.6F, 0, -0.8F}, 0xff40ff80, 1.3F, 0},
        {{x - 0.75F, -0.8F, 0.1F}, {0, 0, -1}, 0x808040ff, 0, 1.7F},
        {{x + 1.25F, -0.6F, 0.9F}, {0, -0.6F, -0.8F}, 0xffffffff, 1.1F, 1.9F},
    };
    ON_DEVICE(SetFVF, D3DFVF_XYZ | D3DFVF_NORMAL | D3DFVF_DIFFUSE | D3DFVF_TEX1);
    ON_DEVICE(DrawPrimitiveUP, D3DPT_TRIANGLESTRIP, 2, vertices, sizeof *vertices);
    return D3D_OK;
}
