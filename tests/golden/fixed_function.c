/* Scenes of fixed function: lights, fog, texture stages, generated coordinates and vertex blending. */
#include "tests/golden/studio.h"

static void add_light(DWORD index, D3DLIGHTTYPE type, float bright)
{
    const float x = (float)(index % 4) - 1.5f, y = index < 4 ? 1.5f : -0.5f;
    const float dim = 0.3f * bright;
    const D3DCOLORVALUE colour = {index & 1 ? bright : dim, index & 2 ? bright : dim, index & 4 ? bright : dim, 1};
    const D3DLIGHT9 light = {
        .Type = type,
        .Diffuse = colour,
        .Specular = colour,
        .Position = {x, y, -2},
        .Direction = {-x / 2, -y / 2, 2},
        .Range = 3.4f,
        .Falloff = 1.5f,
        .Attenuation0 = 0.3f,
        .Attenuation1 = 0.2f,
        .Attenuation2 = 0.1f,
        .Theta = 0.5f,
        .Phi = 1.4f,
    };
    DEVICE(SetLight, index, &light);
    DEVICE(LightEnable, index, TRUE);
}

/* Columns: a point, a spot, a directional light, then two, four and eight of mixed types. Rows: material sources. */
static void lighting(int cell)
{
    const int column = cell % SHEET_COLUMNS, row = cell / SHEET_COLUMNS;
    DEVICE(LightEnable, 0, FALSE);
    const int lights = column < 3 ? 1 : 1 << (column - 2);
    for (int i = 0; i < lights; i++)
        add_light((DWORD)(3 + i) % 8, D3DLIGHT_POINT + (column + i) % 3, 2 / (float)(1 + lights));
    RENDER(LIGHTING, TRUE);
    RENDER(AMBIENT, 0x202020);
    RENDER(COLORVERTEX, row > 1);
    RENDER(SPECULARENABLE, row > 0);
    RENDER(LOCALVIEWER, row != 2);
    RENDER(NORMALIZENORMALS, row != 3);
    RENDER(SPECULARMATERIALSOURCE, row == 3 ? D3DMCS_COLOR1 : D3DMCS_MATERIAL);
    RENDER(AMBIENTMATERIALSOURCE, row == 3 ? D3DMCS_COLOR1 : D3DMCS_MATERIAL);
    RENDER(EMISSIVEMATERIALSOURCE, row == 3 ? D3DMCS_COLOR2 : D3DMCS_MATERIAL);
    place(0, 0, 0, 0.9f, 0.4f);
    draw_ring();
}

/* The three formulas by pixel, by vertex and by range; then specular alpha, a shader's fog, and fog by depth. */
static void fog(int cell)
{
    const DWORD formula = D3DFOG_EXP + cell % 3;
    use_pattern(0);
    RENDER(FOGENABLE, TRUE);
    RENDER(FOGCOLOR, 0xc0c8d0);
    RENDER_FLOAT(FOGSTART, cell == 11 ? 0.2f : 2);
    RENDER_FLOAT(FOGEND, cell == 11 ? 0.7f : 6);
    RENDER_FLOAT(FOGDENSITY, 0.25f);
    RENDER(FOGTABLEMODE, cell < 3 || cell == 11 ? formula : D3DFOG_NONE);
    RENDER(FOGVERTEXMODE, cell < 9 ? formula : D3DFOG_NONE);
    RENDER(RANGEFOGENABLE, cell >= 6);
    if (cell == 10)
        use_shader("vs_1_1\n dcl_position v0\n dcl_color v1\n dcl_texcoord v2\n m4x4 oPos, v0, c0\n mov oD0, v1\n"
                   "mov oT0, v2\n mov oFog, v0.y");
    if (cell == 11) {
        D3DXMATRIX flat;
        DEVICE(SetTransform, D3DTS_PROJECTION, D3DXMatrixOrthoLH(&flat, 4, 3, 1, 6));
    }
    draw_floor();
    draw_ring();
}

static void eight_stages(int seed)
{
    static const DWORD arguments[] = {D3DTA_TEXTURE,
                                      D3DTA_TEMP,
                                      D3DTA_CONSTANT,
                                      D3DTA_TEXTURE | D3DTA_COMPLEMENT,
                                      D3DTA_SPECULAR,
                                      D3DTA_TFACTOR,
                                      D3DTA_TEXTURE | D3DTA_ALPHAREPLICATE};
    static const DWORD operations[] = {D3DTOP_MODULATE2X, D3DTOP_ADDSIGNED, D3DTOP_BLENDTEXTUREALPHA, D3DTOP_ADDSMOOTH};
    for (DWORD stage = 0; stage < 8; stage++) {
        use_pattern(stage);
        STAGE(stage, TEXCOORDINDEX, stage % 2);
        STAGE(stage, CONSTANT, 0x80604020 + stage * 0x101010);
        STAGE(stage, COLOROP, operations[(stage + seed) % COUNT_OF(operations)]);
        STAGE(stage, COLORARG1, arguments[(stage * 3 + seed) % COUNT_OF(arguments)]);
        STAGE(stage, ALPHAOP, operations[stage % 2]);
        STAGE(stage, RESULTARG, stage % 3 == 0 ? D3DTA_TEMP : D3DTA_CURRENT);
    }
}

/* Every operation in turn, then cascades of eight. */
static void stages(int cell)
{
    const DWORD operation = D3DTOP_DISABLE + cell;
    const bool bumps = operation == D3DTOP_BUMPENVMAP || operation == D3DTOP_BUMPENVMAPLUMINANCE;
    RENDER(TEXTUREFACTOR, 0x9040a060);
    if (operation > D3DTOP_LERP) {
        eight_stages(cell);
    } else {
        DEVICE(SetTexture, 0, make_texture(bumps ? D3DFMT_X8L8V8U8 : D3DFMT_A8R8G8B8, 32, 32));
        set_bump_matrix(0);
        STAGE(0, COLORARG0, D3DTA_TFACTOR);
        STAGE(0, COLOROP, operation);
        STAGE(0, ALPHAOP, operation <= D3DTOP_BLENDCURRENTALPHA ? operation : D3DTOP_MODULATE);
    }
    if (bumps || operation == D3DTOP_PREMODULATE) {
        use_pattern(1);
        STAGE(1, TEXCOORDINDEX, 0);
        STAGE(1, COLOROP, bumps ? D3DTOP_SELECTARG1 : D3DTOP_SELECTARG2);
    }
    draw_ring();
}

/* Columns: the sources of coordinates, and cylindrical wrapping. Rows: plain, transformed, projected, a cube. */
static void coordinates(int cell)
{
    static const DWORD flags[] = {D3DTTFF_DISABLE, D3DTTFF_COUNT2, D3DTTFF_COUNT3 | D3DTTFF_PROJECTED, D3DTTFF_COUNT3};
    static const D3DMATRIX shear = {
        {{0.8f, 0.3f, 0.1f, 0, -0.3f, 0.8f, 0.2f, 0, 0.1f, 0, 0.6f, 0, 0.2f, 0.1f, 0.9f, 1}}};
    const int column = cell % SHEET_COLUMNS, row = cell / SHEET_COLUMNS;
    DEVICE(SetTexture, 0, row == 3 ? make_cube(D3DFMT_A8R8G8B8, 16) : make_texture(D3DFMT_A8R8G8B8, 32, 32));
    STAGE(0, COLOROP, D3DTOP_SELECTARG1);
    STAGE(0, TEXCOORDINDEX, column < 5 ? column * D3DTSS_TCI_CAMERASPACENORMAL : 1);
    STAGE(0, TEXTURETRANSFORMFLAGS, flags[row]);
    DEVICE(SetTransform, D3DTS_TEXTURE0, &shear);
    RENDER(WRAP0, column == 5 ? D3DWRAP_U | D3DWRAP_V : 0);
    draw_ring();
}

static void process_ring(void)
{
    enum { FVF = D3DFVF_XYZRHW | D3DFVF_DIFFUSE, STRIDE = 20 };
    IDirect3DVertexBuffer9 *processed = nullptr;
    DEVICE(CreateVertexBuffer, RING_VERTICES * STRIDE, 0, FVF, D3DPOOL_SYSTEMMEM, &processed, nullptr);
    DEVICE(ProcessVertices, 0, 0, RING_VERTICES, studio_keep(processed), nullptr, 0);
    DEVICE(SetStreamSource, 0, processed, 0, STRIDE);
    DEVICE(SetFVF, FVF);
}

/* One to three weights and tweening; the same with indices; ProcessVertices. */
static void vertex_blending(int cell)
{
    static const DWORD modes[] = {D3DVBF_1WEIGHTS, D3DVBF_2WEIGHTS, D3DVBF_3WEIGHTS,
                                  D3DVBF_TWEENING, D3DVBF_0WEIGHTS, D3DVBF_2WEIGHTS};
    static const D3DVERTEXELEMENT9 elements[] = {
        ELEMENT(0, 0, FLOAT3, POSITION, 0),      ELEMENT(0, 12, FLOAT3, NORMAL, 0),
        ELEMENT(0, 24, D3DCOLOR, COLOR, 0),      ELEMENT(0, 40, FLOAT3, POSITION, 1),
        ELEMENT(0, 40, FLOAT3, NORMAL, 1),       ELEMENT(1, 0, FLOAT3, BLENDWEIGHT, 0),
        ELEMENT(1, 12, UBYTE4, BLENDINDICES, 0), D3DDECL_END(),
    };
    struct {
        float weights[3];
        DWORD indices;
    } skin[RING_VERTICES];
    for (int i = 0; i < RING_VERTICES; i++) {
        const D3DXVECTOR3 at = ring_vertices()[i].position;
        skin[i].weights[0] = 0.4f + at.y / 4;
        skin[i].weights[1] = skin[i].weights[2] = 0.2f + at.x / 8;
        skin[i].indices = at.x > 0 ? 0x00ff0203 : 0x0301ff00;
    }
    for (int i = 1; i < 5; i++) {
        D3DXMATRIX bone;
        D3DXMatrixRotationYawPitchRoll(&bone, -0.4f * (float)i, 0.2f * (float)i, 0.1f);
        DEVICE(SetTransform, D3DTS_WORLDMATRIX(i < 4 ? i : 255), &bone);
    }
    bind_ring();
    use_declaration(elements);
    DEVICE(SetStreamSource, 1, make_vertices(skin, sizeof skin), 0, sizeof *skin);
    RENDER(LIGHTING, TRUE);
    RENDER(VERTEXBLEND, modes[cell % 6]);
    RENDER(INDEXEDVERTEXBLENDENABLE, cell % 6 >= 4);
    RENDER_FLOAT(TWEENFACTOR, 0.4f);
    if (cell >= 6)
        process_ring();
    draw_bound_ring();
}

const Scene fixed_function_scenes[] = {
    {"lighting", 24, lighting},
    {"fog", 12, fog},
    {"stages", 30, stages},
    {"coordinates", 24, coordinates},
    {"vertex-blending", 12, vertex_blending},
    {},
};
