/* Scenes of primitives, clipping, vertex input, and many small draws. */
#include "tests/golden/studio.h"

/* Columns: the six topologies. Rows: smooth, flat, wireframe, and as points. */
static void primitives(int cell)
{
    static const UINT counts[] = {RING_VERTICES,     RING_VERTICES / 2, RING_VERTICES - 1,
                                  RING_VERTICES / 3, RING_VERTICES - 2, 150};
    const int column = cell % SHEET_COLUMNS, row = cell / SHEET_COLUMNS;
    RENDER(CULLMODE, row == 1 ? D3DCULL_CW : D3DCULL_NONE);
    RENDER(SHADEMODE, row == 1 ? D3DSHADE_FLAT : D3DSHADE_GOURAUD);
    RENDER(FILLMODE, row < 2 ? D3DFILL_SOLID : row == 2 ? D3DFILL_WIREFRAME : D3DFILL_POINT);
    RENDER(LASTPIXEL, row % 2);
    RENDER_FLOAT(POINTSIZE, 1 + (float)row * 0.6f);
    bind_ring();
    DEVICE(DrawPrimitive, D3DPT_POINTLIST + column, 0, counts[column]);
}

static void points(int cell)
{
    static const D3DVERTEXELEMENT9 sized[] = {ELEMENT(0, 0, FLOAT3, POSITION, 0), ELEMENT(0, 24, D3DCOLOR, COLOR, 0),
                                              ELEMENT(0, 32, FLOAT1, PSIZE, 0), D3DDECL_END()};
    use_pattern(0);
    RENDER(POINTSPRITEENABLE, cell > 0);
    RENDER(POINTSCALEENABLE, cell == 2 || cell == 3);
    RENDER_FLOAT(POINTSIZE, cell == 2 ? 0.4f : cell == 5 ? 70 : 9.5f);
    RENDER_FLOAT(POINTSIZE_MIN, 3);
    RENDER_FLOAT(POINTSCALE_A, 0);
    RENDER_FLOAT(POINTSCALE_C, cell == 2 ? 1 : 9);
    DEVICE(SetStreamSource, 0, make_vertices(ring_vertices(), RING_VERTICES * sizeof(Vertex)), 0, 5 * sizeof(Vertex));
    if (cell == 3)
        use_declaration(sized);
    if (cell == 4)
        use_shader("vs_2_0\n def c4, 6, 8, 1, 1\n dcl_position v0\n m4x4 oPos, v0, c0\n mad oPts, v0.x, c4.x, c4.y\n"
                   "mov oD0, c4.z");
    DEVICE(DrawPrimitive, D3DPT_POINTLIST, 0, RING_VERTICES / 5);
}

/* Columns: the near plane, the far plane, user planes, user planes with a shader, the scissor and depth bias.
 * Rows: solid and wireframe. */
static void clipping(int cell)
{
    const int column = cell % SHEET_COLUMNS;
    const RECT rect = studio_cell();
    use_pattern(0);
    RENDER(CULLMODE, D3DCULL_NONE);
    RENDER(FILLMODE, cell < SHEET_COLUMNS ? D3DFILL_SOLID : D3DFILL_WIREFRAME);
    draw_floor();
    if (column == 0)
        place(0.3f, 0.6f, -1.4f, 1, 1);
    if (column == 1)
        place(0, -22, 52, 25, 0.8f);
    for (int i = 0; i < 6; i++)
        DEVICE(SetClipPlane, i, (float[4]){(float)(i % 3 - 1), i < 3 ? 0.7f : -0.7f, 0.1f, column == 2 ? 1 : 0.5f});
    RENDER(CLIPPLANEENABLE, column == 2 || column == 3 ? 0x3f : 0);
    if (column == 3)
        use_shader("vs_1_1\n dcl_position v0\n dcl_color v1\n dcl_texcoord v2\n m4x4 oPos, v0, c0\n mov oD0, v1\n mov "
                   "oT0, v2");
    DEVICE(SetScissorRect, &(RECT){rect.left + 31, rect.top + 9, rect.right - 22, rect.bottom - 27});
    RENDER(SCISSORTESTENABLE, column == 4);
    draw_ring();
    if (column == 5) {
        RENDER_FLOAT(DEPTHBIAS, 0.004f);
        RENDER_FLOAT(SLOPESCALEDEPTHBIAS, -1);
        DEVICE(SetTexture, 0, nullptr);
        draw_bound_ring();
    }
}

/* Each type reads the ring's own bytes. */
static void element_types(int type)
{
    const float scale = type == D3DDECLTYPE_SHORT2 || type == D3DDECLTYPE_SHORT4  ? 1.0f / 32768
                        : type == D3DDECLTYPE_UBYTE4 || type == D3DDECLTYPE_UDEC3 ? 1.0f / 512
                                                                                  : 1;
    const D3DVERTEXELEMENT9 elements[] = {ELEMENT(0, 0, FLOAT3, POSITION, 0),
                                          {0, type <= D3DDECLTYPE_FLOAT4 ? 32 : 24, type, 0, D3DDECLUSAGE_COLOR, 0},
                                          D3DDECL_END()};
    bind_ring();
    use_declaration(elements);
    use_shader("vs_2_0\n dcl_position v0\n dcl_color v1\n m4x4 oPos, v0, c0\n mul r0, v1, c4.x\n abs oD0, r0");
    DEVICE(SetVertexShaderConstantF, 4, (float[4]){scale}, 1);
    draw_bound_ring();
}

/* Instances over sixteen streams with their own divisors. The last cell has 32-bit indices. */
static void instances(int cell)
{
    D3DVERTEXELEMENT9 elements[17] = {ELEMENT(0, 0, FLOAT3, POSITION, 0), [16] = D3DDECL_END()};
    bind_ring();
    IDirect3DVertexBuffer9 *data = make_vertices(ring_vertices(), RING_VERTICES * sizeof(Vertex));
    for (int stream = 1; stream < 16; stream++) {
        elements[stream] = (D3DVERTEXELEMENT9)ELEMENT(stream, stream == 1 ? 0 : 12, FLOAT3, TEXCOORD, stream);
        DEVICE(SetStreamSource, stream, data, stream * sizeof(Vertex), 7 * sizeof(Vertex));
        DEVICE(SetStreamSourceFreq, stream, D3DSTREAMSOURCE_INSTANCEDATA | (1 + (stream - 1) * cell % 5));
    }
    DEVICE(SetStreamSourceFreq, 0, D3DSTREAMSOURCE_INDEXEDDATA | (5 + 16 * cell));
    use_declaration(elements);
    use_shader("vs_3_0\n def c4, 0.2, 0.5, 0, 1\n dcl_position v0\n dcl_texcoord1 v1\n dcl_texcoord8 v2\n"
               "dcl_texcoord15 v3\n dcl_position o0\n dcl_color o1\n mov r0, v1\n mad r0.xyz, v0, c4.x, r0\n"
               "m4x4 o0, r0, c0\n mov r1, v2\n add r1, r1, v3\n add r1, r1, v0\n mad o1, r1, c4.x, c4.y");
    use_shader("ps_3_0\n dcl_color v0\n mov oC0, v0");
    if (cell < 2) {
        draw_bound_ring();
        return;
    }
    DWORD indices[2 * RING_SIDE];
    for (int i = 0; i < 2 * RING_SIDE; i++)
        indices[i] = 100000 + i / 2 * RING_SIDE + (i % 2 ? 10 : 16);
    RENDER(CULLMODE, D3DCULL_NONE);
    DEVICE(SetIndices, make_indices(indices, sizeof indices, D3DFMT_INDEX32));
    DEVICE(DrawIndexedPrimitive, D3DPT_TRIANGLESTRIP, -100000, 100000, RING_VERTICES, 0, 2 * RING_SIDE - 2);
}

/* Hundreds of draws over the whole sheet, opaque and blended by turns, whose order must hold on any thread. */
static void crowd(int cell)
{
    if (cell < 23)
        return;
    IDirect3DQuery9 *query = nullptr;
    DWORD samples = 0;
    IDirect3DBaseTexture9 *textures[] = {nullptr, make_texture(D3DFMT_DXT1, 64, 64),
                                         make_texture(D3DFMT_R5G6B5, 24, 40)};
    DEVICE(SetViewport, &(D3DVIEWPORT9){0, 0, studio_cell().right, studio_cell().bottom, 0, 1});
    DEVICE(CreateQuery, D3DQUERYTYPE_OCCLUSION, &query);
    studio_keep(query);
    RENDER(LIGHTING, TRUE);
    RENDER(NORMALIZENORMALS, TRUE);
    RENDER(SRCBLEND, D3DBLEND_SRCALPHA);
    RENDER(DESTBLEND, D3DBLEND_INVSRCALPHA);
    RENDER(ALPHAREF, 140);
    RENDER(ALPHAFUNC, D3DCMP_GREATER);
    bind_ring();
    for (int i = 0; i < 300; i++) {
        if (i == 100 || i == 200)
            CALL(query, Issue, i == 100 ? D3DISSUE_BEGIN : D3DISSUE_END);
        place((float)(i * 37 % 61) / 10 - 3, (float)(i * 11 % 31) / 10 - 2, (float)(i % 17) / 5,
              i % 50 ? 0.02f * (float)(1 + i % 13) : 0.9f, (float)i);
        DEVICE(SetTexture, 0, textures[i % 3]);
        RENDER(ALPHABLENDENABLE, i / 20 % 4 == 3);
        RENDER(ALPHATESTENABLE, i % 23 == 0);
        draw_bound_ring();
    }
    CALL(query, GetData, &samples, sizeof samples, D3DGETDATA_FLUSH);
    studio_note(&samples, sizeof samples);
}

const Scene geometry_scenes[] = {
    {"primitives", 24, primitives},
    {"points", 6, points},
    {"clipping", 12, clipping},
    {"element-types", D3DDECLTYPE_UNUSED, element_types},
    {"instances", 3, instances},
    {"crowd", 24, crowd},
    {},
};
