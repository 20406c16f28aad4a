/* The states are listed once. Recording them into a state block gives the block that saves and restores them. */
#include "d3dx/draw/painter.h"

#include "raster/base/platform.h"

constexpr DWORD QUAD_FVF = D3DFVF_XYZ | D3DFVF_DIFFUSE | D3DFVF_TEX1;
constexpr size_t QUADS_A_DRAW = 4096;

static const DWORD render_states[][2] = {
    {D3DRS_ALPHAFUNC, D3DCMP_GREATER},
    {D3DRS_ALPHAREF, 0},
    {D3DRS_BLENDOP, D3DBLENDOP_ADD},
    {D3DRS_CLIPPING, TRUE},
    {D3DRS_CLIPPLANEENABLE, 0},
    {D3DRS_COLORWRITEENABLE, 0xf},
    {D3DRS_CULLMODE, D3DCULL_NONE},
    {D3DRS_DESTBLEND, D3DBLEND_INVSRCALPHA},
    {D3DRS_DIFFUSEMATERIALSOURCE, D3DMCS_COLOR1},
    {D3DRS_ENABLEADAPTIVETESSELLATION, FALSE},
    {D3DRS_FILLMODE, D3DFILL_SOLID},
    {D3DRS_FOGENABLE, FALSE},
    {D3DRS_INDEXEDVERTEXBLENDENABLE, FALSE},
    {D3DRS_LIGHTING, FALSE},
    {D3DRS_RANGEFOGENABLE, FALSE},
    {D3DRS_SEPARATEALPHABLENDENABLE, FALSE},
    {D3DRS_SHADEMODE, D3DSHADE_GOURAUD},
    {D3DRS_SPECULARENABLE, FALSE},
    {D3DRS_SRCBLEND, D3DBLEND_SRCALPHA},
    {D3DRS_SRGBWRITEENABLE, FALSE},
    {D3DRS_STENCILENABLE, FALSE},
    {D3DRS_VERTEXBLEND, D3DVBF_DISABLE},
    {D3DRS_WRAP0, 0},
};

static const DWORD stage_states[][3] = {
    {0, D3DTSS_COLOROP, D3DTOP_MODULATE}, {0, D3DTSS_ALPHAOP, D3DTOP_MODULATE},
    {0, D3DTSS_COLORARG1, D3DTA_TEXTURE}, {0, D3DTSS_ALPHAARG1, D3DTA_TEXTURE},
    {0, D3DTSS_COLORARG2, D3DTA_DIFFUSE}, {0, D3DTSS_ALPHAARG2, D3DTA_DIFFUSE},
    {0, D3DTSS_TEXCOORDINDEX, 0},         {0, D3DTSS_TEXTURETRANSFORMFLAGS, D3DTTFF_DISABLE},
    {0, D3DTSS_RESULTARG, D3DTA_CURRENT}, {1, D3DTSS_COLOROP, D3DTOP_DISABLE},
    {1, D3DTSS_ALPHAOP, D3DTOP_DISABLE},
};

static void set_sampler_states(IDirect3DDevice9 *device)
{
    D3DCAPS9 caps = {};
    IDirect3DDevice9_GetDeviceCaps(device, &caps);
    DWORD filters = caps.TextureFilterCaps;
    const DWORD states[][2] = {
        {D3DSAMP_ADDRESSU, D3DTADDRESS_CLAMP},
        {D3DSAMP_ADDRESSV, D3DTADDRESS_CLAMP},
        {D3DSAMP_MAGFILTER, filters & D3DPTFILTERCAPS_MAGFANISOTROPIC ? D3DTEXF_ANISOTROPIC : D3DTEXF_LINEAR},
        {D3DSAMP_MINFILTER, filters & D3DPTFILTERCAPS_MINFANISOTROPIC ? D3DTEXF_ANISOTROPIC : D3DTEXF_LINEAR},
        {D3DSAMP_MIPFILTER, filters & D3DPTFILTERCAPS_MIPFLINEAR ? D3DTEXF_LINEAR : D3DTEXF_POINT},
        {D3DSAMP_MAXANISOTROPY, MAX(caps.MaxAnisotropy, 1)},
        {D3DSAMP_MAXMIPLEVEL, 0},
        {D3DSAMP_MIPMAPLODBIAS, 0},
        {D3DSAMP_SRGBTEXTURE, FALSE},
    };
    for (size_t i = 0; i < COUNT_OF(states); i++)
        IDirect3DDevice9_SetSamplerState(device, 0, states[i][0], states[i][1]);
}

void painter_set_states(IDirect3DDevice9 *device, bool blend)
{
    IDirect3DDevice9_SetVertexShader(device, nullptr);
    IDirect3DDevice9_SetPixelShader(device, nullptr);
    IDirect3DDevice9_SetStreamSourceFreq(device, 0, 1);
    IDirect3DDevice9_SetRenderState(device, D3DRS_ALPHABLENDENABLE, blend);
    IDirect3DDevice9_SetRenderState(device, D3DRS_ALPHATESTENABLE, blend);
    for (size_t i = 0; i < COUNT_OF(render_states); i++)
        IDirect3DDevice9_SetRenderState(device, render_states[i][0], render_states[i][1]);
    for (size_t i = 0; i < COUNT_OF(stage_states); i++)
        IDirect3DDevice9_SetTextureStageState(device, stage_states[i][0], stage_states[i][1], stage_states[i][2]);
    set_sampler_states(device);
}

void painter_set_screen_space(IDirect3DDevice9 *device, float centre, bool z_in_viewport_range)
{
    D3DVIEWPORT9 view = {};
    D3DXMATRIX matrix;
    IDirect3DDevice9_GetViewport(device, &view);
    IDirect3DDevice9_SetTransform(device, D3DTS_WORLD, D3DXMatrixIdentity(&matrix));
    IDirect3DDevice9_SetTransform(device, D3DTS_VIEW, &matrix);
    bool ranged = z_in_viewport_range && view.MinZ != view.MaxZ;
    float left = (float)view.X + centre, top = (float)view.Y + centre;
    D3DXMatrixOrthoOffCenterLH(&matrix, left, left + (float)view.Width, top + (float)view.Height, top,
                               ranged ? view.MinZ : 0, ranged ? view.MaxZ : 1);
    IDirect3DDevice9_SetTransform(device, D3DTS_PROJECTION, &matrix);
}

HRESULT painter_save(Painter *painter, IDirect3DDevice9 *device)
{
    if (!painter->saved) {
        TRY(IDirect3DDevice9_BeginStateBlock(device));
        painter_set_states(device, true);
        painter_set_screen_space(device, 0, false);
        IDirect3DDevice9_SetFVF(device, QUAD_FVF);
        IDirect3DDevice9_SetTexture(device, 0, nullptr);
        IDirect3DDevice9_SetStreamSource(device, 0, nullptr, 0, 0);
        IDirect3DDevice9_SetIndices(device, nullptr);
        TRY(IDirect3DDevice9_EndStateBlock(device, &painter->saved));
    }
    return IDirect3DStateBlock9_Capture(painter->saved);
}

HRESULT painter_restore(const Painter *painter)
{
    return IDirect3DStateBlock9_Apply(painter->saved);
}

void painter_forget(Painter *painter)
{
    DROP(painter->saved);
}

static WORD quad_indices[QUADS_A_DRAW][6];

static void fill_quad_indices(void)
{
    static const WORD corners[] = {0, 1, 2, 0, 2, 3};
    for (size_t quad = 0; quad < QUADS_A_DRAW; quad++)
        for (size_t i = 0; i < COUNT_OF(corners); i++)
            quad_indices[quad][i] = (WORD)(4 * quad + corners[i]);
}

HRESULT painter_draw(IDirect3DDevice9 *device, IDirect3DTexture9 *texture, const Quad *quads, size_t count)
{
    static Once filled = ONCE_INIT;
    once_run(&filled, fill_quad_indices);
    TRY(IDirect3DDevice9_SetFVF(device, QUAD_FVF));
    TRY(IDirect3DDevice9_SetTexture(device, 0, (IDirect3DBaseTexture9 *)texture));
    for (size_t done = 0; done < count; done += QUADS_A_DRAW) {
        UINT part = (UINT)MIN(count - done, QUADS_A_DRAW);
        TRY(IDirect3DDevice9_DrawIndexedPrimitiveUP(device, D3DPT_TRIANGLELIST, 0, 4 * part, 2 * part, quad_indices,
                                                    D3DFMT_INDEX16, quads + done, sizeof(QuadVertex)));
    }
    return D3D_OK;
}
