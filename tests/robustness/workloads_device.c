/* Workloads for the device itself. */
#include <string.h>

#include "raster/base/hash.h"
#include "tests/robustness/workloads.h"

static HRESULT fixed_function(Run *run)
{
    static const D3DLIGHT9 light = {
        D3DLIGHT_POINT, {1, 0.9F, 0.7F, 1}, .Position = {0.3F, 0.2F, -1}, .Range = 9, .Attenuation1 = 0.7F};
    OUTPUT(IDirect3DTexture9, texture);
    ON_DEVICE(CreateTexture, 32, 32, 0, D3DUSAGE_AUTOGENMIPMAP, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, texture, nullptr);
    STEP(run_paint(run, *texture, 0, 1));
    ON_DEVICE(SetTexture, 0, (IDirect3DBaseTexture9 *)*texture);
    ON_DEVICE(SetSamplerState, 0, D3DSAMP_MINFILTER, D3DTEXF_LINEAR);
    ON_DEVICE(SetSamplerState, 0, D3DSAMP_MIPFILTER, D3DTEXF_LINEAR);
    ON_DEVICE(SetSamplerState, 0, D3DSAMP_MAXMIPLEVEL, 1);
    ON_DEVICE(SetLight, 40, &light);
    ON_DEVICE(LightEnable, 40, TRUE);
    ON_DEVICE(SetRenderState, D3DRS_LIGHTING, TRUE);
    ON_DEVICE(SetRenderState, D3DRS_FOGENABLE, TRUE);
    ON_DEVICE(SetRenderState, D3DRS_FOGTABLEMODE, D3DFOG_EXP);
    STEP(run_draw_quad(run, 0));
    ON_DEVICE(SetRenderState, D3DRS_ALPHABLENDENABLE, TRUE);
    ON_DEVICE(SetRenderState, D3DRS_DESTBLEND, D3DBLEND_INVSRCALPHA);
    ON_DEVICE(SetRenderState, D3DRS_FILLMODE, D3DFILL_WIREFRAME);
    return run_draw_quad(run, 1);
}

/* Each draw is still queued when what it reads is rewritten, and the last when it is released. */
static HRESULT changing_resources(Run *run)
{
    static const uint16_t corners[] = {0, 1, 2};
    OUTPUT(IDirect3DTexture9, texture);
    OUTPUT(IDirect3DVertexBuffer9, vertices);
    OUTPUT(IDirect3DIndexBuffer9, indices);
    void *memory = nullptr;
    ON_DEVICE(CreateTexture, 16, 16, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, texture, nullptr);
    ON_DEVICE(CreateVertexBuffer, 72, D3DUSAGE_DYNAMIC, 0, D3DPOOL_DEFAULT, vertices, nullptr);
    ON_DEVICE(CreateIndexBuffer, sizeof corners, 0, D3DFMT_INDEX16, D3DPOOL_MANAGED, indices, nullptr);
    METHOD(*indices, Lock, 0, 0, &memory, 0);
    memcpy(memory, corners, sizeof corners);
    METHOD(*indices, Unlock);
    ON_DEVICE(SetTexture, 0, (IDirect3DBaseTexture9 *)*texture);
    ON_DEVICE(SetFVF, D3DFVF_XYZRHW | D3DFVF_TEX1);
    ON_DEVICE(SetStreamSource, 0, *vertices, 0, 24);
    ON_DEVICE(SetIndices, *indices);

    for (uint32_t i = 0; i < 4; i++) {
        const float x = (float)i * 16;
        const float triangle[] = {x, 0, 0, 1, 0, 0, x + 40, 8, 0, 1, 1, 0, x, 90, 0, 1, 0, 1};
        if (i % 2 == 0)
            STEP(run_paint(run, *texture, 0, i));
        METHOD(*vertices, Lock, 0, 0, &memory, i == 2 ? 0 : D3DLOCK_DISCARD);
        memcpy(memory, triangle, sizeof triangle);
        METHOD(*vertices, Unlock);
        ON_DEVICE(DrawIndexedPrimitive, D3DPT_TRIANGLELIST, 0, 0, 3, 0, 1);
    }
    ON_DEVICE(SetTexture, 0, nullptr);
    IDirect3DTexture9_Release(*texture);
    *texture = nullptr;
    return D3D_OK;
}

static HRESULT targets_and_copies(Run *run)
{
    OUTPUT(IDirect3DTexture9, source);
    OUTPUT(IDirect3DTexture9, texture);
    OUTPUT(IDirect3DSurface9, level);
    OUTPUT(IDirect3DSurface9, samples);
    OUTPUT(IDirect3DSurface9, back);
    ON_DEVICE(CreateTexture, 32, 32, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM, source, nullptr);
    ON_DEVICE(CreateTexture, 32, 32, 1, D3DUSAGE_RENDERTARGET, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT, texture, nullptr);
    ON_DEVICE(CreateRenderTarget, 50, 70, D3DFMT_A16B16G16R16F, D3DMULTISAMPLE_4_SAMPLES, 0, FALSE, samples, nullptr);
    ON_DEVICE(GetRenderTarget, 0, back);
    METHOD(*texture, GetSurfaceLevel, 0, level);
    STEP(run_paint(run, *source, 0, 2));
    ON_DEVICE(UpdateTexture, (IDirect3DBaseTexture9 *)*source, (IDirect3DBaseTexture9 *)*texture);
    ON_DEVICE(ColorFill, *samples, nullptr, 0xff335577);
    ON_DEVICE(SetDepthStencilSurface, nullptr);
    ON_DEVICE(SetRenderTarget, 0, *samples);
    ON_DEVICE(SetTexture, 0, (IDirect3DBaseTexture9 *)*texture);
    STEP(run_draw_quad(run, 0));
    ON_DEVICE(StretchRect, *samples, nullptr, *back, nullptr, D3DTEXF_LINEAR);

    /* This draw samples its own target. */
    ON_DEVICE(SetRenderTarget, 0, *level);
    STEP(run_draw_quad(run, 1));
    ON_DEVICE(SetRenderTarget, 0, *back);
    return run_draw_quad(run, 5);
}

static HRESULT other_textures(Run *run)
{
    static const PALETTEENTRY palette[256] = {{200, 100, 50, 255}};
    OUTPUT(IDirect3DCubeTexture9, cube);
    OUTPUT(IDirect3DVolumeTexture9, volume);
    OUTPUT(IDirect3DTexture9, blocks);
    D3DLOCKED_RECT locked;
    ON_DEVICE(CreateCubeTexture, 8, 0, 0, D3DFMT_P8, D3DPOOL_MANAGED, cube, nullptr);
    ON_DEVICE(CreateVolumeTexture, 8, 8, 4, 0, 0, D3DFMT_DXT1, D3DPOOL_MANAGED, volume, nullptr);
    ON_DEVICE(CreateTexture, 8, 8, 0, 0, MAKEFOURCC('A', 'T', 'I', '2'), D3DPOOL_MANAGED, blocks, nullptr);
    METHOD(*blocks, LockRect, 0, &locked, nullptr, 0);
    memset(locked.pBits, 0x91, 64);
    METHOD(*blocks, UnlockRect, 0);
    METHOD(*blocks, SetPrivateData, &IID_IUnknown, palette, sizeof palette, 0);
    ON_DEVICE(SetPaletteEntries, 3, palette);
    ON_DEVICE(SetCurrentTexturePalette, 3);

    void *textures[] = {*cube, *volume, *blocks};
    for (int i = 0; i < 3; i++) {
        ON_DEVICE(SetTexture, 0, textures[i]);
        STEP(run_draw_quad(run, 3 * i));
    }
    return D3D_OK;
}

static HRESULT blocks_queries_and_chains(Run *run)
{
    D3DPRESENT_PARAMETERS parameters = {16, 16, 0, 2, .SwapEffect = D3DSWAPEFFECT_FLIP, .Windowed = TRUE};
    OUTPUT(IDirect3DStateBlock9, captured);
    OUTPUT(IDirect3DStateBlock9, recorded);
    OUTPUT(IDirect3DQuery9, query);
    OUTPUT(IDirect3DSwapChain9, chain);
    DWORD pixels = 0;
    ON_DEVICE(CreateStateBlock, D3DSBT_ALL, captured);
    ON_DEVICE(BeginStateBlock);
    ON_DEVICE(SetRenderState, D3DRS_SHADEMODE, D3DSHADE_FLAT);
    ON_DEVICE(LightEnable, 9, TRUE);
    ON_DEVICE(EndStateBlock, recorded);
    METHOD(*recorded, Apply);
    ON_DEVICE(CreateQuery, D3DQUERYTYPE_OCCLUSION, query);
    METHOD(*query, Issue, D3DISSUE_BEGIN);
    STEP(run_draw_quad(run, 0));
    METHOD(*query, Issue, D3DISSUE_END);
    METHOD(*query, GetData, &pixels, sizeof pixels, D3DGETDATA_FLUSH);
    run_digest(run, &pixels, sizeof pixels);
    METHOD(*recorded, Capture);
    METHOD(*captured, Apply);
    ON_DEVICE(CreateAdditionalSwapChain, &parameters, chain);
    METHOD(*chain, Present, nullptr, nullptr, nullptr, nullptr, 0);
    return run_draw_quad(run, 4);
}

static HRESULT processed_vertices(Run *run)
{
    static const D3DMATRIX world = {{{0.7F, 0.1F, 0, 0, -0.1F, 0.7F, 0, 0, 0, 0, 0.3F, 0.1F, 0.1F, 0.2F, 0.3F, 1}}};
    OUTPUT(IDirect3DVertexBuffer9, source);
    OUTPUT(IDirect3DVertexBuffer9, target);
    void *memory = nullptr;
    ON_DEVICE(CreateVertexBuffer, 48, 0, D3DFVF_XYZ, D3DPOOL_SYSTEMMEM, source, nullptr);
    ON_DEVICE(CreateVertexBuffer, 64, 0, D3DFVF_XYZRHW, D3DPOOL_SYSTEMMEM, target, nullptr);
    METHOD(*source, Lock, 0, 0, &memory, 0);
    memcpy(memory, &world, 48);
    METHOD(*source, Unlock);
    ON_DEVICE(SetSoftwareVertexProcessing, TRUE);
    ON_DEVICE(SetTransform, D3DTS_WORLD, &world);
    ON_DEVICE(MultiplyTransform, D3DTS_WORLD, &world);
    ON_DEVICE(SetFVF, D3DFVF_XYZ);
    ON_DEVICE(SetStreamSource, 0, *source, 0, 12);
    ON_DEVICE(ProcessVertices, 0, 0, 4, *target, nullptr, 0);
    METHOD(*target, Lock, 0, 0, &memory, D3DLOCK_READONLY);
    run_digest(run, memory, 64);
    return D3D_OK;
}

/* Enough for several chunks, which the workers take while the caller records and rewrites. Many cross the near plane.
 */
static HRESULT many_triangles(Run *run)
{
    enum { TRIANGLES = 2000, FLOATS = 9 * TRIANGLES };
    OUTPUT(IDirect3DVertexBuffer9, vertices);
    ON_DEVICE(CreateVertexBuffer, FLOATS * sizeof(float), D3DUSAGE_DYNAMIC, 0, D3DPOOL_DEFAULT, vertices, nullptr);
    ON_DEVICE(SetFVF, D3DFVF_XYZ);
    ON_DEVICE(SetStreamSource, 0, *vertices, 0, 3 * sizeof(float));
    ON_DEVICE(SetTextureStageState, 0, D3DTSS_COLORARG1, D3DTA_TFACTOR);
    for (int round = 0; round < 3; round++) {
        float *values = nullptr;
        METHOD(*vertices, Lock, 0, 0, (void **)&values, round % 2 ? D3DLOCK_DISCARD : 0);
        for (int i = 0; i < FLOATS; i++) {
            const int place = (int)(hash_u64((uint64_t)(i / 9 * 3 + i % 3 + round)) % 256) - 128;
            values[i] = (float)(place + (int)(hash_u64((uint64_t)i) % 16)) / 128;
        }
        METHOD(*vertices, Unlock);
        ON_DEVICE(SetRenderState, D3DRS_TEXTUREFACTOR, 0xffU << 8 * round);
        ON_DEVICE(DrawPrimitive, D3DPT_TRIANGLELIST, 0, TRIANGLES);
    }
    return D3D_OK;
}

static HRESULT shared_surface(Run *run)
{
    D3DPRESENT_PARAMETERS parameters = {8, 8, .SwapEffect = D3DSWAPEFFECT_FLIPEX, .Windowed = TRUE};
    OUTPUT(IDirect3D9Ex, direct3d);
    HANDLE handle = nullptr;
    STEP(Direct3DCreate9Ex(D3D_SDK_VERSION, direct3d));
    for (int i = 0; i < 2; i++) {
        OUTPUT(IDirect3DDevice9Ex, device);
        OUTPUT(IDirect3DSurface9, surface);
        D3DLOCKED_RECT locked;
        METHOD(*direct3d, CreateDeviceEx, 0, D3DDEVTYPE_HAL, nullptr,
               D3DCREATE_HARDWARE_VERTEXPROCESSING | D3DCREATE_MULTITHREADED, &parameters, nullptr, device);
        METHOD(*device, CreateRenderTarget, 8, 8, D3DFMT_A8R8G8B8, D3DMULTISAMPLE_NONE, 0, TRUE, surface, &handle);
        METHOD(*device, SetRenderTarget, 0, *surface);
        METHOD(*device, Clear, 1, &(D3DRECT){i, 0, i + 1, 1}, D3DCLEAR_TARGET, 0xff102030, 1, 0);
        METHOD(*surface, LockRect, &locked, nullptr, D3DLOCK_READONLY);
        run_digest(run, locked.pBits, (size_t)locked.Pitch);
        METHOD(*surface, UnlockRect);
    }
    return D3D_OK;
}

const Workload device_workloads[] = {
    {"fixed function", fixed_function},
    {"changing resources", changing_resources},
    {"targets and copies", targets_and_copies},
    {"other textures", other_textures},
    {"blocks, queries and chains", blocks_queries_and_chains},
    {"processed vertices", processed_vertices},
    {"many triangles", many_triangles},
    {"a shared surface", shared_surface},
    {},
};
