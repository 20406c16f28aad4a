/* What the fuzz targets share. */
#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>

IDirect3DDevice9 *fuzz_device;

const char *const fuzz_assembly_sources[] = {
    "vs_1_1\n dcl_position v0\n dcl_texcoord v1\n def c9, 1, 0.5, 0, 2\n mov a0.x, c9.x\n m4x4 r0, v0, c[a0.x + 1]\n"
    " add oPos, r0, v0\n lit oD0, v1\n expp oT0, v1.x\n mov oFog, c9.y\n mov oPts, c9.w\n",
    "vs_3_0\n dcl_position v0\n dcl_normal v1\n dcl_position o0\n dcl_texcoord o1\n dcl_2d s0\n defi i0, 3, 0, 1, 0\n"
    " defb b0, true\n mov r0, v0\n loop aL, i0\n add r0, r0, c[aL]\n break_gt r0.x, v1.y\n endloop\n callnz l0, b0\n"
    " texldl o1, r0, s0\n mov o0, v0\n ret\n label l0\n nrm r0.xyz, v1\n ret\n",
    "ps_1_1\n def c0, 1, 0, 0.5, 1\n tex t0\n texm3x2pad t1, t0_bx2\n texm3x2tex t2, t0_bx2\n"
    " mul_x2 r0.rgb, t2, v0\n +mov r0.a, 1-t0.a\n cnd r0, r0.a, c0, t0\n",
    "ps_1_4\n texld r0, t0\n texcrd r1.xyz, t1\n bem r2.xy, r1, r0\n mov r2.z, r0.z\n phase\n texld r3, r2\n"
    " lrp_sat r0, v0, r3, c1\n",
    "#define TINT c1\nps_2_0\n dcl t0\n dcl v0\n dcl_cube s1\n texldb r0, t0, s1\n texkill t0\n pow r1.x, r0.x, v0.y\n"
    " cmp r0, -r1.x, TINT, r0.wzyx\n mov oC0, r0\n mov oDepth, r0.x\n",
    "ps_3_0\n dcl_texcoord v0\n dcl vPos.xy\n dcl vFace\n dcl_2d s0\n defi i0, 2, 0, 0, 0\n dsx r1, v0\n dsy r2, v0\n"
    " texldd r0, v0, s0, r1, r2\n setp_lt p0, r0, vPos.x\n (p0) mul r0, r0, vFace\n rep i0\n if_ne r0.x, c0.y\n"
    " sincos r1.xy, r0.z\n else\n frc r0, r1_abs\n endif\n endrep\n mov oC0, r0\n",
};

void fuzz_require(bool condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "failed: %s\n", what);
        abort();
    }
}

void fuzz_open_device(void)
{
    SCOPED IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    D3DPRESENT_PARAMETERS parameters = {FUZZ_SIDE,
                                        FUZZ_SIDE,
                                        D3DFMT_A8R8G8B8,
                                        .SwapEffect = D3DSWAPEFFECT_DISCARD,
                                        .Windowed = TRUE,
                                        .EnableAutoDepthStencil = TRUE,
                                        .AutoDepthStencilFormat = D3DFMT_D24S8,
                                        .Flags = D3DPRESENTFLAG_LOCKABLE_BACKBUFFER};
    MUST(IDirect3D9_CreateDevice(direct3d, D3DADAPTER_DEFAULT, D3DDEVTYPE_HAL, nullptr,
                                 D3DCREATE_HARDWARE_VERTEXPROCESSING, &parameters, &fuzz_device));
}

void fuzz_add_text_seeds(const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        fuzz_add_seed(texts[i], strlen(texts[i]));
}

void fuzz_add_buffer_seed(ID3DXBuffer *buffer)
{
    fuzz_add_seed(ID3DXBuffer_GetBufferPointer(buffer), ID3DXBuffer_GetBufferSize(buffer));
    ID3DXBuffer_Release(buffer);
}

void fuzz_draw(void)
{
    static const float corners[3][9] = {
        {-1, 1, 0.2f, 0, 0, -1, 0.5f, 0, 0}, {2, 1, 0.5f, 0, 1, 0, 0.7f, 3, 0}, {-1, -1, 0.9f, 1, 0, 0, 0.3f, 0, 1}};
    IDirect3DDevice9_SetFVF(fuzz_device, D3DFVF_XYZ | D3DFVF_NORMAL | D3DFVF_DIFFUSE | D3DFVF_TEX1);
    IDirect3DDevice9_BeginScene(fuzz_device);
    IDirect3DDevice9_DrawPrimitiveUP(fuzz_device, D3DPT_TRIANGLELIST, 1, corners, sizeof corners[0]);
    IDirect3DDevice9_EndScene(fuzz_device);

    SCOPED IDirect3DSurface9 *frame = nullptr;
    D3DLOCKED_RECT lock;
    MUST(IDirect3DDevice9_GetBackBuffer(fuzz_device, 0, 0, D3DBACKBUFFER_TYPE_MONO, &frame));
    MUST(IDirect3DSurface9_LockRect(frame, &lock, nullptr, D3DLOCK_READONLY));
    MUST(IDirect3DSurface9_UnlockRect(frame));
}

bool fuzz_draw_with(const DWORD *shader)
{
    SCOPED IDirect3DVertexShader9 *vertex = nullptr;
    SCOPED IDirect3DPixelShader9 *pixel = nullptr;
    if (FAILED(shader[0] >> 16 == 0xffff ? IDirect3DDevice9_CreatePixelShader(fuzz_device, shader, &pixel)
                                         : IDirect3DDevice9_CreateVertexShader(fuzz_device, shader, &vertex)))
        return false;
    MUST(IDirect3DDevice9_SetVertexShader(fuzz_device, vertex));
    MUST(IDirect3DDevice9_SetPixelShader(fuzz_device, pixel));
    fuzz_draw();
    return true;
}

static HRESULT WINAPI refuse_include(ID3DXInclude *self, D3DXINCLUDE_TYPE type, const char *name, const void *parent,
                                     const void **data, UINT *size)
{
    return E_FAIL;
}

ID3DXInclude fuzz_no_includes = {&(ID3DXIncludeVtbl){.Open = refuse_include}};

/* SCOPED calls this, and the libraries keep their own to themselves. */
void d3dx_release(void *unknown)
{
    if (unknown)
        IUnknown_Release((IUnknown *)unknown);
}
