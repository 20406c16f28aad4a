/* Scenes of what happens after shading: target formats, blending, depth, stencil, samples and copies. */
#include "tests/golden/studio.h"

static void draw_still_life(void)
{
    use_pattern(0);
    draw_floor();
    DEVICE(SetTexture, 0, nullptr);
    draw_ring();
}

static void blend(DWORD source, DWORD target)
{
    RENDER(ALPHABLENDENABLE, TRUE);
    RENDER(SRCBLEND, source);
    RENDER(DESTBLEND, target);
}

/* Every format, then the first six again as sRGB. */
static void target_formats(int cell)
{
    IDirect3DSurface9 *target = studio_offscreen(colour_formats[cell % TARGET_FORMATS], D3DFMT_D24S8, 0);
    RENDER(SRGBWRITEENABLE, cell >= TARGET_FORMATS);
    draw_still_life();
    blend(D3DBLEND_SRCALPHA, D3DBLEND_INVSRCALPHA);
    place(0.3f, 0.3f, -0.9f, 0.6f, -0.6f);
    draw_bound_ring();
    studio_show(target);
}

/* Every factor on both sides, the other operations, separate alpha, write masks and the alpha test. */
static void blending(int cell)
{
    use_pattern(0);
    draw_floor();
    RENDER(CULLMODE, D3DCULL_NONE);
    RENDER(ZWRITEENABLE, FALSE);
    RENDER(BLENDFACTOR, 0x60c08040);
    if (cell < D3DBLEND_INVBLENDFACTOR)
        blend(D3DBLEND_ZERO + cell, D3DBLEND_INVBLENDFACTOR - cell);
    else
        blend(D3DBLEND_SRCALPHA, cell < 20 ? D3DBLEND_ONE : D3DBLEND_INVSRCALPHA);
    RENDER(BLENDOP, cell >= 15 && cell < 20 ? cell - 14 : D3DBLENDOP_ADD);
    RENDER(SEPARATEALPHABLENDENABLE, cell % 4 == 0);
    RENDER(DESTBLENDALPHA, D3DBLEND_DESTALPHA);
    RENDER(COLORWRITEENABLE, cell == 21 ? 5 : 15);
    RENDER(ALPHATESTENABLE, cell >= 22);
    RENDER(ALPHAFUNC, cell == 22 ? D3DCMP_LESS : D3DCMP_GREATEREQUAL);
    RENDER(ALPHAREF, 200);
    draw_ring();
}

/* Every format, every comparison, then depth bounds and a narrow range. */
static void depth(int cell)
{
    IDirect3DSurface9 *target = studio_offscreen(D3DFMT_A8R8G8B8, depth_formats[cell % DEPTH_FORMATS], 0);
    if (cell == 17)
        DEVICE(SetViewport, &(D3DVIEWPORT9){0, 0, CELL_WIDTH, CELL_HEIGHT, 0.5f, 0.5002f});
    draw_still_life();
    RENDER(ZFUNC, cell >= 8 && cell < 16 ? cell - 7 : D3DCMP_LESSEQUAL);
    RENDER(ADAPTIVETESS_X, cell == 16 ? FOURCC("NVDB") : 0);
    RENDER_FLOAT(ADAPTIVETESS_Z, 0.7f);
    RENDER_FLOAT(ADAPTIVETESS_W, 0.9f);
    RENDER(LIGHTING, TRUE);
    place(0, 0, 0, 1, -0.5f);
    draw_bound_ring();
    studio_show(target);
}

/* A ring is drawn into the stencil alone with each operation, one-sided and two-sided; then cards show the values. */
static void stencil(int cell)
{
    draw_still_life();
    DEVICE(Clear, 0, nullptr, D3DCLEAR_STENCIL, 0, 0, 1);
    RENDER(STENCILENABLE, TRUE);
    RENDER(STENCILREF, 3);
    RENDER(STENCILPASS, D3DSTENCILOP_KEEP + cell % 8);
    RENDER(STENCILZFAIL, D3DSTENCILOP_DECR - cell % 8);
    RENDER(TWOSIDEDSTENCILMODE, cell >= 8);
    RENDER(CCW_STENCILZFAIL, D3DSTENCILOP_INCR);
    RENDER(CULLMODE, D3DCULL_NONE);
    RENDER(ZWRITEENABLE, FALSE);
    RENDER(COLORWRITEENABLE, 0);
    place(0.2f, 0, 0, 1, -0.7f);
    draw_bound_ring();

    studio_reset();
    RENDER(STENCILENABLE, TRUE);
    RENDER(STENCILFUNC, D3DCMP_EQUAL);
    RENDER(STENCILMASK, 3);
    blend(D3DBLEND_BLENDFACTOR, D3DBLEND_INVBLENDFACTOR);
    for (DWORD value = 2; value < 5; value++) {
        RENDER(STENCILREF, value);
        RENDER(BLENDFACTOR, 0xe0u << 8 * (value - 2));
        draw_card(0, 1);
    }
}

/* A depth texture is drawn, or resolved by RESZ, and then compared with or read. */
static void depth_textures(int cell)
{
    const D3DFORMAT kinds[] = {D3DFMT_D24S8,   D3DFMT_D16,     FOURCC("INTZ"),
                               FOURCC("DF16"), FOURCC("DF24"), FOURCC("INTZ")};
    IDirect3DTexture9 *texture = make_drawn_texture(kinds[cell], D3DUSAGE_DEPTHSTENCIL);
    studio_offscreen(cell < 5 ? FOURCC("NULL") : D3DFMT_A8R8G8B8, D3DFMT_D24S8,
                     cell < 5 ? 0 : D3DMULTISAMPLE_4_SAMPLES);
    if (cell < 5)
        DEVICE(SetDepthStencilSurface, top_level(texture));
    DEVICE(Clear, 0, nullptr, D3DCLEAR_ZBUFFER, 0, 1, 0);
    draw_still_life();
    DEVICE(SetTexture, 0, (IDirect3DBaseTexture9 *)texture);
    if (cell == 5)
        RENDER(POINTSIZE, 0x7fa05000);

    studio_reset();
    DEVICE(SetTexture, 0, (IDirect3DBaseTexture9 *)texture);
    SAMPLER(0, MAGFILTER, cell == 0 || cell == 4 ? D3DTEXF_POINT : D3DTEXF_LINEAR);
    SAMPLER(0, MIPMAPLODBIAS, cell == 4 ? FOURCC("GET4") : 0);
    use_shader(
        "ps_2_0\n def c0, 0, 0, 0.72, 1\n dcl t0.xy\n dcl_2d s0\n mov r0, c0\n mov r0.xy, t0\n texld r0, r0, s0\n"
        "mul r0, r0, r0\n mov oC0, r0");
    draw_card(0.1f, 0.9f);
}

/* Rows: 2, 4 and 8 samples. Columns: plain, blended in floats, lines, alpha to coverage, a mask, and centroids. */
static void multisampling(int cell)
{
    const int column = cell % SHEET_COLUMNS;
    IDirect3DSurface9 *target =
        studio_offscreen(column == 1 ? D3DFMT_A16B16G16R16F : D3DFMT_A8R8G8B8, D3DFMT_D24S8, 2 << cell / SHEET_COLUMNS);
    use_pattern(0);
    draw_floor();
    if (column == 1)
        blend(D3DBLEND_SRCALPHA, D3DBLEND_INVSRCALPHA);
    RENDER(FILLMODE, column == 2 ? D3DFILL_WIREFRAME : D3DFILL_SOLID);
    RENDER(ALPHATESTENABLE, column == 3);
    RENDER(ADAPTIVETESS_Y, FOURCC("ATOC"));
    RENDER(MULTISAMPLEMASK, column == 4 ? 0x65 : 0xff);
    if (column == 5)
        use_shader("ps_2_0\n dcl_centroid t0.xy\n dcl_2d s0\n texld r0, t0, s0\n mov oC0, r0");
    draw_ring();
    studio_show(target);
}

/* Each cell shows one of four targets that were drawn together. */
static void four_targets(int cell)
{
    static const D3DFORMAT kinds[] = {D3DFMT_A8R8G8B8, D3DFMT_A16B16G16R16F, D3DFMT_R5G6B5, D3DFMT_G32R32F};
    IDirect3DSurface9 *targets[4];
    for (int i = 3; i >= 0; i--)
        targets[i] = studio_offscreen(kinds[i], D3DFMT_D24S8, 0);
    for (DWORD i = 1; i < 4; i++)
        DEVICE(SetRenderTarget, i, targets[i]);
    use_pattern(0);
    use_shader("ps_2_0\n dcl v0\n dcl t0.xy\n dcl t1.xyz\n dcl_2d s0\n texld r0, t0, s0\n mov oC0, v0\n mov oC1, r0\n"
               "mov r0.xyz, t1\n mov oC2, r0\n mul r0, r0, v0\n mov oC3, r0");
    blend(D3DBLEND_SRCALPHA, D3DBLEND_INVSRCALPHA);
    RENDER(COLORWRITEENABLE1, 0xb);
    draw_ring();
    studio_show(targets[cell]);
}

/* StretchRect from several formats with both filters, after a ColorFill. */
static void copies(int cell)
{
    static const D3DFORMAT kinds[] = {D3DFMT_A8R8G8B8,    D3DFMT_R5G6B5, D3DFMT_A16B16G16R16F,
                                      D3DFMT_A2R10G10B10, D3DFMT_UYVY,   D3DFMT_YUY2};
    const int column = cell % SHEET_COLUMNS;
    IDirect3DSurface9 *source = nullptr;
    IDirect3DSurface9 *target = studio_offscreen(D3DFMT_X8R8G8B8, D3DFMT_D16, 0);
    DEVICE(CreateOffscreenPlainSurface, 40, 40, kinds[column], D3DPOOL_DEFAULT, &source, nullptr);
    paint_surface(studio_keep(source), column);
    DEVICE(ColorFill, source, &(RECT){22, 4, 36, 9}, 0xff30c030);
    DEVICE(StretchRect, source, &(RECT){2, 1, 38, 29}, target, &(RECT){3, 3, 97, 70},
           D3DTEXF_POINT + cell / SHEET_COLUMNS);
    DEVICE(StretchRect, source, nullptr, target, &(RECT){70, 50, 93, 67}, D3DTEXF_POINT + cell / SHEET_COLUMNS);
    studio_show(target);
}

const Scene target_scenes[] = {
    {"target-formats", TARGET_FORMATS + 6, target_formats},
    {"blending", 24, blending},
    {"depth", 18, depth},
    {"stencil", 16, stencil},
    {"depth-textures", 6, depth_textures},
    {"multisampling", 18, multisampling},
    {"four-targets", 4, four_targets},
    {"copies", 12, copies},
    {},
};
