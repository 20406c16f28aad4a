/* Random render, stage and sampler states, and the numbers that go with them. */
#include <math.h>

#include "tests/golden/random.h"

/* A state, how rarely it changes, and its range of whole numbers or of floats. An empty range means any word. */
typedef struct Choice {
    DWORD state, rarity;
    float low, high;
    bool is_float;
} Choice;

static const Choice render_choices[] = {
    {D3DRS_ZENABLE, 4, 0, 1},
    {D3DRS_ZWRITEENABLE, 4, 0, 1},
    {D3DRS_ZFUNC, 4, 2, 8},
    {D3DRS_STENCILENABLE, 4, 0, 1},
    {D3DRS_STENCILFAIL, 2, 1, 8},
    {D3DRS_STENCILZFAIL, 2, 1, 8},
    {D3DRS_STENCILPASS, 2, 1, 8},
    {D3DRS_STENCILFUNC, 2, 1, 8},
    {D3DRS_STENCILREF, 2, 0, 3},
    {D3DRS_STENCILMASK, 4},
    {D3DRS_STENCILWRITEMASK, 4},
    {D3DRS_TWOSIDEDSTENCILMODE, 2, 0, 1},
    {D3DRS_CCW_STENCILZFAIL, 2, 1, 8},
    {D3DRS_CCW_STENCILPASS, 2, 1, 8},
    {D3DRS_CCW_STENCILFUNC, 4, 1, 8},
    {D3DRS_ALPHATESTENABLE, 4, 0, 1},
    {D3DRS_ALPHAFUNC, 2, 1, 8},
    {D3DRS_ALPHAREF, 2, 0, 255},
    {D3DRS_ALPHABLENDENABLE, 2, 0, 1},
    {D3DRS_SRCBLEND, 2, 1, 15},
    {D3DRS_DESTBLEND, 2, 1, 15},
    {D3DRS_BLENDOP, 6, 1, 5},
    {D3DRS_SEPARATEALPHABLENDENABLE, 4, 0, 1},
    {D3DRS_SRCBLENDALPHA, 2, 1, 15},
    {D3DRS_DESTBLENDALPHA, 2, 1, 15},
    {D3DRS_BLENDOPALPHA, 4, 1, 5},
    {D3DRS_BLENDFACTOR, 2},
    {D3DRS_COLORWRITEENABLE, 12, 0, 15},
    {D3DRS_COLORWRITEENABLE1, 12, 0, 15},
    {D3DRS_SRGBWRITEENABLE, 8, 0, 1},
    {D3DRS_FILLMODE, 12, 1, 3},
    {D3DRS_SHADEMODE, 8, 1, 2},
    {D3DRS_CULLMODE, 4, 1, 3},
    {D3DRS_LASTPIXEL, 2, 0, 1},
    {D3DRS_DEPTHBIAS, 10, -0.1f, 0.1f, true},
    {D3DRS_SLOPESCALEDEPTHBIAS, 10, -3, 3, true},
    {D3DRS_MULTISAMPLEANTIALIAS, 8, 0, 1},
    {D3DRS_MULTISAMPLEMASK, 10},
    {D3DRS_CLIPPLANEENABLE, 12, 0, 7},
    {D3DRS_SCISSORTESTENABLE, 8, 0, 1},
    {D3DRS_WRAP0, 10, 0, 15},
    {D3DRS_POINTSIZE, 2, 0, 20, true},
    {D3DRS_POINTSPRITEENABLE, 2, 0, 1},
    {D3DRS_POINTSCALEENABLE, 8, 0, 1},
    {D3DRS_POINTSCALE_B, 4, 0, 30, true},
    {D3DRS_POINTSIZE_MIN, 8, 0, 4, true},
    {D3DRS_POINTSIZE_MAX, 8, 0, 40, true},
    {D3DRS_VERTEXBLEND, 12, 0, 3},
    {D3DRS_INDEXEDVERTEXBLENDENABLE, 12, 0, 1},
    {D3DRS_LOCALVIEWER, 3, 0, 1},
    {D3DRS_COLORVERTEX, 3, 0, 1},
    {D3DRS_EMISSIVEMATERIALSOURCE, 6, 0, 2},
    {D3DRS_FOGENABLE, 4, 0, 1},
    {D3DRS_FOGTABLEMODE, 3, 0, 3},
    {D3DRS_FOGVERTEXMODE, 3, 0, 3},
    {D3DRS_RANGEFOGENABLE, 2, 0, 1},
    {D3DRS_FOGCOLOR, 2},
    {D3DRS_FOGEND, 1, 0, 8, true},
    {D3DRS_FOGDENSITY, 1, 0, 0.5f, true},
    {D3DRS_LIGHTING, 3, 0, 1},
    {D3DRS_SPECULARENABLE, 3, 0, 1},
    {D3DRS_NORMALIZENORMALS, 2, 0, 1},
    {D3DRS_AMBIENT, 3},
    {D3DRS_TEXTUREFACTOR, 2},
    {D3DRS_ADAPTIVETESS_Z, 1, 0, 0.7f, true},
    {D3DRS_ADAPTIVETESS_W, 1, 0.6f, 1.2f, true},
};

static const Choice stage_choices[] = {
    {D3DTSS_COLOROP, 3, 1, 26},
    {D3DTSS_ALPHAOP, 3, 1, 26},
    {D3DTSS_COLORARG0, 4, 0, 6},
    {D3DTSS_COLORARG1, 8, 0, 6},
    {D3DTSS_COLORARG2, 6, 16, 22},
    {D3DTSS_ALPHAARG2, 6, 0, 6},
    {D3DTSS_RESULTARG, 20, D3DTA_CURRENT, D3DTA_TEMP},
    {D3DTSS_TEXCOORDINDEX, 2, 0, 1},
    {D3DTSS_CONSTANT, 2},
    {D3DTSS_BUMPENVMAT00, 2, -1, 1, true},
    {D3DTSS_BUMPENVMAT11, 2, -1, 1, true},
    {D3DTSS_TEXTURETRANSFORMFLAGS, 6, D3DTTFF_DISABLE, D3DTTFF_COUNT4},
    {D3DTSS_TEXTURETRANSFORMFLAGS, 12, D3DTTFF_PROJECTED, D3DTTFF_PROJECTED + 4},
};

static const Choice sampler_choices[] = {
    {D3DSAMP_ADDRESSU, 3, 1, 5},     {D3DSAMP_ADDRESSV, 3, 1, 5},
    {D3DSAMP_ADDRESSW, 3, 1, 5},     {D3DSAMP_BORDERCOLOR, 2},
    {D3DSAMP_MAGFILTER, 3, 1, 3},    {D3DSAMP_MINFILTER, 3, 1, 3},
    {D3DSAMP_MIPFILTER, 2, 0, 2},    {D3DSAMP_MIPMAPLODBIAS, 6, -3, 3, true},
    {D3DSAMP_MAXMIPLEVEL, 10, 0, 4}, {D3DSAMP_MAXANISOTROPY, 2, 1, 16},
    {D3DSAMP_SRGBTEXTURE, 8, 0, 1},
};

static bool choose(const Choice *choice, DWORD *value)
{
    if (!one_in(choice->rarity))
        return false;
    if (choice->is_float)
        *value = bits_of(between(choice->low, choice->high));
    else if (choice->high > choice->low && !wildly(100))
        *value = (DWORD)choice->low + roll((uint32_t)(choice->high - choice->low) + 1);
    else
        *value = any_word();
    return true;
}

void change_states(void)
{
    DWORD value = 0;
    for (size_t i = 0; i < COUNT_OF(render_choices); i++)
        if (choose(&render_choices[i], &value))
            DEVICE(SetRenderState, render_choices[i].state, value);
    for (DWORD stage = 0; stage < RANDOM_TEXTURES; stage++) {
        for (size_t i = 0; i < COUNT_OF(stage_choices); i++)
            if (choose(&stage_choices[i], &value))
                DEVICE(SetTextureStageState, stage, stage_choices[i].state, value);
        for (size_t i = 0; i < COUNT_OF(sampler_choices); i++)
            if (choose(&sampler_choices[i], &value))
                DEVICE(SetSamplerState, stage, sampler_choices[i].state, value);
        if (one_in(8))
            STAGE(stage, TEXCOORDINDEX, roll(5) * D3DTSS_TCI_CAMERASPACENORMAL);
        if (one_in(8))
            SAMPLER(stage, MIPMAPLODBIAS, one_in(2) ? FOURCC("GET4") : FOURCC("GET1"));
    }
    for (size_t i = 0; i < COUNT_OF(sampler_choices); i++)
        if (choose(&sampler_choices[i], &value))
            DEVICE(SetSamplerState, D3DVERTEXTEXTURESAMPLER0, sampler_choices[i].state, value);
    RENDER(ADAPTIVETESS_X, one_in(20) ? FOURCC("NVDB") : 0);
    RENDER(ADAPTIVETESS_Y, one_in(4) ? FOURCC("ATOC") : 0);
    RENDER(POINTSIZE, one_in(10) ? FOURCC("A2M1") : FOURCC("A2M0"));
}

static void change_light(const float values[16])
{
    const D3DCOLORVALUE colour = {values[0], values[1], values[2], values[3]};
    const D3DLIGHT9 light = {
        .Type = D3DLIGHT_POINT + roll(3),
        .Diffuse = colour,
        .Specular = {values[3], values[2], values[1], values[0]},
        .Position = {4 * values[4] - 2, 4 * values[5] - 2, -2 * values[6]},
        .Direction = {values[7] - 0.5f, values[8] - 0.5f, values[9]},
        .Range = 8 * values[10],
        .Falloff = 3 * values[11],
        .Attenuation0 = fabsf(values[12]),
        .Attenuation2 = fabsf(values[13]),
        .Theta = values[14],
        .Phi = 3 * values[15],
    };
    const DWORD index = roll(4);
    DEVICE(SetLight, index, &light);
    DEVICE(LightEnable, index, !one_in(4));
    DEVICE(SetMaterial, &(D3DMATERIAL9){.Diffuse = colour, .Specular = light.Specular, .Power = 40 * values[4]});
}

/* It may reach past the target, and its depth range may be reversed. */
static void change_viewport(const float range[2])
{
    const RECT rect = any_rect();
    DEVICE(SetViewport, &(D3DVIEWPORT9){rect.left, rect.top, rect.right, rect.bottom, range[0], range[1]});
}

void change_values(void)
{
    float values[8][4];
    D3DXMATRIX matrix;
    fill_floats((float *)values, sizeof values / sizeof(float), -1, 1);
    DEVICE(SetVertexShaderConstantF, 4, (const float *)values, 8);
    DEVICE(SetPixelShaderConstantF, 0, (const float *)values, 8);
    for (DWORD plane = 0; plane < 3; plane++)
        DEVICE(SetClipPlane, plane, (float[4]){values[plane][0], values[plane][1], values[plane][2], 1});
    place(values[3][0], values[3][1], values[3][2], 1 + values[4][0] / 2, values[4][1]);

    const int loop[4] = {(int)roll(5), 0, 1};
    const BOOL flag = one_in(2);
    DEVICE(SetVertexShaderConstantI, 0, loop, 1);
    DEVICE(SetPixelShaderConstantI, 0, loop, 1);
    DEVICE(SetVertexShaderConstantB, 0, &flag, 1);
    DEVICE(SetPixelShaderConstantB, 0, &flag, 1);

    fill_floats((float *)&matrix, sizeof matrix / sizeof(float), 0, 1);
    DEVICE(SetTransform, one_in(4) ? D3DTS_WORLD1 : D3DTS_TEXTURE0 + roll(RANDOM_TEXTURES), &matrix);
    change_light((const float *)&matrix);
    if (one_in(20))
        change_viewport((const float *)&matrix);
}
