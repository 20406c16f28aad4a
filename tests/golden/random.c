/* Seeded random scenes: any formats, states, textures and shaders, over geometry that may be tiny, huge, degenerate or
 * not finite. They mean nothing; they only have to come out the same everywhere. */
#include "tests/golden/random.h"

#include <math.h>

#include "raster/base/hash.h"

enum { MAX_VERTICES = 60, TEXTURES = 4 };

static uint64_t throws;
static bool wild; /* this scene has numbers that no sane program would use */

uint32_t roll(uint32_t count)
{
    return (uint32_t)(hash_u64(++throws) % count);
}

static DWORD any_word(void)
{
    return roll(UINT32_MAX);
}

static float between(float low, float high)
{
    static const float specials[] = {0, -0.0f, 1, -1, 1e-40f, 1e-20f, 65536, -3e9f, 1e30f, INFINITY, -INFINITY, NAN};
    if (wild && one_in(40))
        return PICK(specials);
    return low + (high - low) * (float)roll(1 << 16) / (1 << 16);
}

static void fill_floats(float *values, size_t count, float low, float high)
{
    for (size_t i = 0; i < count; i++)
        values[i] = between(low, high);
}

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
    {D3DTSS_TEXCOORDINDEX, 2, 0, 1},
    {D3DTSS_CONSTANT, 2},
    {D3DTSS_BUMPENVMAT00, 2, -1, 1, true},
    {D3DTSS_BUMPENVMAT11, 2, -1, 1, true},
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
    else if (choice->high > choice->low && !(wild && one_in(100)))
        *value = (DWORD)choice->low + roll((uint32_t)(choice->high - choice->low) + 1);
    else
        *value = any_word();
    return true;
}

static void change_states(void)
{
    DWORD value = 0;
    for (size_t i = 0; i < COUNT_OF(render_choices); i++)
        if (choose(&render_choices[i], &value))
            DEVICE(SetRenderState, render_choices[i].state, value);
    for (DWORD stage = 0; stage < TEXTURES; stage++) {
        for (size_t i = 0; i < COUNT_OF(stage_choices); i++)
            if (choose(&stage_choices[i], &value))
                DEVICE(SetTextureStageState, stage, stage_choices[i].state, value);
        for (size_t i = 0; i < COUNT_OF(sampler_choices); i++)
            if (choose(&sampler_choices[i], &value))
                DEVICE(SetSamplerState, stage, sampler_choices[i].state, value);
    }
    RENDER(ADAPTIVETESS_X, one_in(20) ? FOURCC("NVDB") : 0);
    RENDER(POINTSIZE, one_in(10) ? FOURCC("A2M1") : FOURCC("A2M0"));
}

static void change_values(void)
{
    float values[8][4];
    fill_floats(values[0], sizeof values / sizeof(float), -1, 1);
    DEVICE(SetVertexShaderConstantF, 4, values[0], 8);
    DEVICE(SetPixelShaderConstantF, 0, values[0], 8);
    for (DWORD plane = 0; plane < 3; plane++)
        DEVICE(SetClipPlane, plane, (float[4]){values[plane][0], values[plane][1], values[plane][2], 1});
    const int loop[4] = {(int)roll(5), 0, 1};
    DEVICE(SetVertexShaderConstantI, 0, loop, 1);
    DEVICE(SetPixelShaderConstantI, 0, loop, 1);
    place(values[3][0], values[3][1], values[3][2], 1 + values[4][0] / 2, values[4][1]);
}

/* The first sampler has a 2D texture. The others may have a cube or a volume, or nothing. */
static void bind_textures(void)
{
    enum { SOLID_FORMATS = TEXTURE_FORMATS - 4 }; /* the last four pair up pixels */
    for (DWORD sampler = 0; sampler < TEXTURES; sampler++) {
        const uint32_t kind = sampler ? roll(5) : 4;
        const uint32_t place = one_in(3) ? 0 : roll(kind < 2 ? SOLID_FORMATS : TEXTURE_FORMATS);
        const UINT block = colour_formats[place] > 0xff ? 4 : 1;
        const UINT width = one_in(2) ? 4u << roll(4) : block * (1 + roll(9));
        const UINT height = one_in(2) ? width : block * (1 + roll(9));
        if (kind == 0)
            DEVICE(SetTexture, sampler, make_cube(colour_formats[place], width));
        else if (kind == 1)
            DEVICE(SetTexture, sampler, make_volume(colour_formats[place], MIN(width, 8)));
        else if (kind > 2)
            DEVICE(SetTexture, sampler, make_texture(colour_formats[place], width, height));
    }
}

static void draw_soup(void)
{
    static const float sizes[] = {0.05f, 0.5f, 2, 2, 2, 300};
    static const uint8_t vertices_each[] = {1, 2, 1, 3, 1, 1};
    const float size = PICK(sizes);
    Vertex vertices[MAX_VERTICES];
    WORD indices[MAX_VERTICES];
    for (int i = 0; i < MAX_VERTICES; i++) {
        fill_floats((float *)&vertices[i], sizeof(Vertex) / sizeof(float), -2, 2);
        fill_floats((float *)&vertices[i].position, 3, -size, size);
        vertices[i].diffuse = any_word();
        vertices[i].specular = any_word();
        indices[i] = (WORD)(one_in(8) ? roll(MAX_VERTICES + 2) : (uint32_t)i);
    }
    const uint32_t shape = one_in(2) ? 3 : roll(6);
    const UINT count = 1 + roll((MAX_VERTICES - 2) / vertices_each[shape]);
    DEVICE(SetFVF, VERTEX_FVF);
    DEVICE(DrawIndexedPrimitiveUP, D3DPT_POINTLIST + shape, 0, MAX_VERTICES, count, indices, D3DFMT_INDEX16, vertices,
           sizeof *vertices);
}

static void draw_something(void)
{
    const uint32_t kind = roll(8);
    if (kind < 4)
        draw_soup();
    else if (kind < 6)
        draw_ring();
    else if (kind < 7)
        draw_floor();
    else
        draw_card(0, between(0, 3));
}

static void change_shaders(void)
{
    const uint32_t kind = roll(4);
    DEVICE(SetVertexShader, nullptr);
    DEVICE(SetPixelShader, nullptr);
    if (kind == 0)
        use_random_shaders();
    if (kind == 1)
        use_random_old_shader();
}

static RECT any_rect(void)
{
    const LONG left = (LONG)roll(CELL_WIDTH / 2);
    const LONG top = (LONG)roll(CELL_HEIGHT / 2);
    const LONG right = left + (LONG)roll(CELL_WIDTH);
    return (RECT){left, top, right, top + (LONG)roll(CELL_HEIGHT)};
}

void random_scene(int seed)
{
    enum { LOCKABLE_DEPTH_FORMATS = 2 }; /* the last ones, which take no samples */
    throws = (uint64_t)seed << 32;
    wild = one_in(3);
    const DWORD samples = one_in(4) ? 2u << roll(3) : 0;
    const D3DFORMAT depth_format =
        depth_formats[one_in(2) ? 0 : roll(DEPTH_FORMATS - (samples ? LOCKABLE_DEPTH_FORMATS : 0))];
    IDirect3DSurface9 *second =
        one_in(6) ? studio_offscreen(colour_formats[roll(TARGET_FORMATS)], depth_format, samples) : nullptr;
    IDirect3DSurface9 *first =
        studio_offscreen(colour_formats[one_in(2) ? 0 : roll(TARGET_FORMATS)], depth_format, samples);
    DEVICE(SetRenderTarget, 1, second);
    bind_textures();

    IDirect3DQuery9 *query = nullptr;
    DWORD count = 0;
    DEVICE(CreateQuery, D3DQUERYTYPE_OCCLUSION, &query);
    studio_keep(query);
    if (one_in(3))
        CALL(query, Issue, D3DISSUE_BEGIN);
    RENDER(CULLMODE, D3DCULL_NONE);
    for (uint32_t draws = 3 + roll(8); draws > 0; draws--) {
        const RECT rect = any_rect();
        DEVICE(SetScissorRect, &rect);
        if (one_in(12))
            DEVICE(Clear, 1, (const D3DRECT *)&rect, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, any_word(), 0.8f, 0);
        if (one_in(2))
            change_states();
        if (one_in(2))
            change_shaders();
        change_values();
        draw_something();
    }
    CALL(query, Issue, D3DISSUE_END);
    CALL(query, GetData, &count, sizeof count, D3DGETDATA_FLUSH);
    studio_note(&count, sizeof count);
    if (second)
        studio_note_surface(second);
    studio_show(first);
}
