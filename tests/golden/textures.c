/* Scenes of sampling: formats, filters, addressing, cubes, volumes, and textures that change. */
#include <stdio.h>
#include <string.h>

#include "tests/golden/studio.h"

static void set_filters(DWORD filter, DWORD mip_filter)
{
    SAMPLER(0, MINFILTER, filter);
    SAMPLER(0, MAGFILTER, filter);
    SAMPLER(0, MIPFILTER, mip_filter);
}

/* Filtered behind, and point sampled by a shader in front. */
static void formats(int cell)
{
    DEVICE(SetTexture, 0, make_texture(colour_formats[cell], 32, 32));
    STAGE(0, COLOROP, D3DTOP_SELECTARG1);
    draw_floor();
    set_filters(D3DTEXF_POINT, D3DTEXF_NONE);
    use_shader("ps_2_0\n dcl t0.xy\n dcl_2d s0\n texld r0, t0, s0\n abs r0, r0\n mov oC0, r0");
    draw_ring();
}

/* Columns: point, linear, and anisotropy of 2 to 16. Rows: the mip filters, then bias with a first level, and sRGB. */
static void filters(int cell)
{
    const int column = cell % SHEET_COLUMNS, row = cell / SHEET_COLUMNS;
    DEVICE(SetTexture, 0, make_texture(D3DFMT_A8R8G8B8, 64, 64));
    set_filters(MIN(D3DTEXF_POINT + column, D3DTEXF_ANISOTROPIC), MIN(row, D3DTEXF_LINEAR));
    SAMPLER(0, MAXANISOTROPY, MAX(1, 1 << column >> 1));
    SAMPLER(0, MIPMAPLODBIAS, bits_of(row == 3 ? -1.3f : 0));
    SAMPLER(0, MAXMIPLEVEL, row == 3);
    SAMPLER(0, SRGBTEXTURE, row == 4);
    draw_floor();
}

/* Columns: the five modes, and a mix. Rows: point and linear, on a power of two and on an odd size. */
static void addressing(int cell)
{
    const int column = cell % SHEET_COLUMNS, row = cell / SHEET_COLUMNS;
    DEVICE(SetTexture, 0, make_texture(D3DFMT_A8R8G8B8, row < 2 ? 16 : 13, row < 2 ? 8 : 7));
    set_filters(D3DTEXF_POINT + row % 2, D3DTEXF_NONE);
    SAMPLER(0, ADDRESSU, column < 5 ? D3DTADDRESS_WRAP + column : D3DTADDRESS_MIRROR);
    SAMPLER(0, ADDRESSV, column < 5 ? D3DTADDRESS_WRAP + column : D3DTADDRESS_BORDER);
    SAMPLER(0, BORDERCOLOR, 0xff20a040);
    draw_card(-1.4f, 2.1f);
}

/* The five modes again, where the level changes from pixel to pixel. Rows: point and linear, for texels and levels. */
static void distant_addressing(int cell)
{
    const DWORD mode = D3DTADDRESS_WRAP + cell % SHEET_COLUMNS % 5, filter = D3DTEXF_POINT + cell / SHEET_COLUMNS;
    DEVICE(SetTexture, 0, make_texture(cell % SHEET_COLUMNS < 5 ? D3DFMT_A8R8G8B8 : D3DFMT_G32R32F, 64, 64));
    set_filters(filter, filter);
    SAMPLER(0, ADDRESSU, mode);
    SAMPLER(0, ADDRESSV, mode);
    SAMPLER(0, BORDERCOLOR, 0xff20a040);
    draw_floor();
    draw_ring();
}

/* Every other column, or row, has a coordinate that is NaN, and takes its neighbours to the smallest level. */
static void senseless_coordinates(int cell)
{
    char source[400];
    snprintf(source, sizeof source,
             "ps_3_0\n def c0, 0.5, 0, 0, 0\n dcl_texcoord v0.xy\n dcl vPos.xy\n dcl_2d s0\n"
             "mul r0.x, vPos.%c, c0.x\n frc r0.x, r0.x\n sub r0.x, r0.x, c0.x\n rcp r0.x, r0.x\n"
             "sub r0.x, r0.x, r0.x\n add r0.xy, v0, r0.x\n texld oC0, r0, s0",
             cell % 2 ? 'y' : 'x');
    DEVICE(SetTexture, 0, make_texture(D3DFMT_A8R8G8B8, 64, 64));
    set_filters(cell < 2 ? D3DTEXF_LINEAR : D3DTEXF_ANISOTROPIC, D3DTEXF_LINEAR);
    SAMPLER(0, MAXANISOTROPY, 4);
    use_shader(source);
    draw_card(0, 1);
}

/* A row of cubes and a row of volumes. */
static void solids(int cell)
{
    static const D3DFORMAT kinds[] = {D3DFMT_A8R8G8B8,      D3DFMT_R5G6B5, D3DFMT_DXT5,
                                      D3DFMT_A16B16G16R16F, D3DFMT_L8,     D3DFMT_DXT1};
    const int column = cell % SHEET_COLUMNS;
    DEVICE(SetTexture, 0, cell < SHEET_COLUMNS ? make_cube(kinds[column], 16) : make_volume(kinds[column], 16));
    set_filters(column == 1 ? D3DTEXF_POINT : D3DTEXF_LINEAR, column % 3);
    SAMPLER(0, ADDRESSW, D3DTADDRESS_WRAP + column % 5);
    STAGE(0, COLOROP, D3DTOP_SELECTARG1);
    STAGE(0, TEXCOORDINDEX, 1);
    draw_floor();
    draw_ring();
}

static void whiten(IDirect3DTexture9 *texture, RECT rect, DWORD flags)
{
    D3DLOCKED_RECT locked;
    CALL(texture, LockRect, 0, &locked, &rect, flags);
    for (LONG y = 0; y < rect.bottom - rect.top; y++)
        memset((char *)locked.pBits + y * locked.Pitch, 0xff, (size_t)(rect.right - rect.left) * sizeof(D3DCOLOR));
    CALL(texture, UnlockRect, 0);
}

/* The floor is drawn before each change, and the ring after it. */
static void changes(int cell)
{
    static const struct {
        DWORD usage;
        D3DPOOL pool;
    } kinds[] = {
        {0, D3DPOOL_MANAGED}, {D3DUSAGE_DYNAMIC, D3DPOOL_DEFAULT},       {D3DUSAGE_AUTOGENMIPMAP, D3DPOOL_MANAGED},
        {0, D3DPOOL_DEFAULT}, {D3DUSAGE_AUTOGENMIPMAP, D3DPOOL_DEFAULT},
    };
    IDirect3DTexture9 *sampled = nullptr, *edited = nullptr;
    DEVICE(CreateTexture, 32, 32, 1, kinds[cell].usage, D3DFMT_A8R8G8B8, kinds[cell].pool, &sampled, nullptr);
    DEVICE(SetTexture, 0, studio_keep(sampled));
    if (cell >= 3)
        DEVICE(CreateTexture, 32, 32, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM, &edited, nullptr);
    edited = edited ? studio_keep(edited) : sampled;

    paint_surface(top_level(edited), cell);
    for (int pass = 0; pass < 2; pass++) {
        if (edited != sampled)
            DEVICE(UpdateTexture, (IDirect3DBaseTexture9 *)edited, (IDirect3DBaseTexture9 *)sampled);
        if (pass)
            draw_ring();
        else
            draw_floor();
        whiten(edited, (RECT){8, 16, 16, 32}, 0);
        whiten(edited, (RECT){20, 16, 28, 32}, D3DLOCK_NO_DIRTY_UPDATE);
    }
}

const Scene texture_scenes[] = {
    {"formats", TEXTURE_FORMATS, formats},
    {"filters", 30, filters},
    {"addressing", 24, addressing},
    {"distant-addressing", 12, distant_addressing},
    {"senseless-coordinates", 4, senseless_coordinates},
    {"cubes-and-volumes", 12, solids},
    {"changing-textures", 5, changes},
    {},
};
