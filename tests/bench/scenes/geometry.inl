/* Vertex work, and the primitives that are not solid triangles. */

#define VS_SUNLIT "dp3 r0.w, r0, c12\n max r0.w, r0.w, c13.x\n add oD0, r0.w, c13.y\n mov oT0.xy, v2\n"
#define VS_SUN "def c12, -0.41, 0.82, -0.41, 1\n def c13, 0, 0.25, 3, 0\n"

static void setup_rings(int detail)
{
    make_field(detail);
    use_trilinear(0, 256, D3DFMT_DXT1);
    sunshine();
}

static void draw_many_rings(int frame)
{
    wipe();
    overlook(frame);
    draw_rings(100 * scene_load, 1.2F / sqrtf((float)scene_load), frame);
}

static void setup_lamps(void)
{
    setup_rings(24);
    RENDER(SPECULARENABLE, TRUE);
    for (int i = 1; i < 8; i++) {
        D3DLIGHT9 lamp = {i % 2 ? D3DLIGHT_POINT : D3DLIGHT_SPOT,
                          .Diffuse = {chance(i, 0), chance(i, 1), chance(i, 2)},
                          .Specular = {1, 1, 1},
                          .Position = {5 * (float)i - 20, 8, 20 * chance(i, 3) - 5},
                          .Direction = {0, -1, 0},
                          .Range = 40,
                          .Falloff = 1,
                          .Attenuation1 = 0.3F,
                          .Theta = 1,
                          .Phi = 2};
        DEVICE(SetLight, (DWORD)i, &lamp);
        DEVICE(LightEnable, (DWORD)i, TRUE);
    }
}

static void setup_wireframe(void)
{
    setup_rings(12);
    RENDER(FILLMODE, D3DFILL_WIREFRAME);
}

static void setup_skinning(void)
{
    setup_rings(24);
    placing_for_shaders = true;
    new_pipeline("vs_2_0\n" VS_SUN VS_INPUTS "dcl_blendweight v3\n dcl_blendindices v4\n"
                 "mul r3, v4, c13.z\n mova a0.xy, r3\n m4x3 r1.xyz, v0, c16[a0.x]\n m4x3 r2.xyz, v0, c16[a0.y]\n"
                 "lrp r4.xyz, v3.x, r1, r2\n mov r4.w, c12.w\n m4x4 oPos, r4, c0\n m3x3 r1.xyz, v1, c16[a0.x]\n"
                 "m3x3 r2.xyz, v1, c16[a0.y]\n lrp r0.xyz, v3.x, r1, r2\n" VS_SUNLIT,
                 NULL);
}

static void draw_skinning(int frame)
{
    wipe();
    overlook(frame);
    for (int i = 0; i < 100; i++) {
        float bones[BONES][3][4] = {0};
        for (int bone = 0; bone < BONES; bone++) {
            bones[bone][0][0] = bones[bone][1][1] = bones[bone][2][2] = 1;
            bones[bone][1][3] = 0.2F * chance(i + frame, bone % (BONES - 2));
        }
        DEVICE(SetVertexShaderConstantF, 16, bones[0][0], 3 * BONES);
        scatter(i, 1.2F, frame);
        draw_shape(&ring);
    }
}

static void setup_vertex_blending(void)
{
    setup_rings(24);
    RENDER(VERTEXBLEND, D3DVBF_1WEIGHTS);
}

static void draw_vertex_blending(int frame)
{
    wipe();
    overlook(frame);
    for (int i = 0; i < 100; i++) {
        D3DXMATRIX lifted;
        scatter(i, 1.2F, frame);
        DEVICE(GetTransform, D3DTS_WORLD, &lifted);
        lifted._42 += 0.2F;
        DEVICE(SetTransform, D3DTS_WORLD1, &lifted);
        draw_shape(&ring);
    }
}

enum { INSTANCES = 4000 };

static void setup_instancing(void)
{
    static const D3DVERTEXELEMENT9 elements[] = {POINT_ELEMENTS, ELEMENT(1, 0, FLOAT4, TEXCOORD, 1), D3DDECL_END()};
    setup_rings(4);
    placing_for_shaders = true;
    DEVICE(CreateVertexDeclaration, elements, &ring.declaration);
    new_pipeline("vs_3_0\n" VS_SUN VS_INPUTS "dcl_texcoord1 v3\n dcl_position o0\n dcl_color o1\n mov r2, v3\n"
                 "mad r1.xyz, v0, r2.w, r2\n mov r1.w, c12.w\n m4x4 o0, r1, c0\n dp3_sat r0.w, v1, c12\n"
                 "add o1, r0.w, c13.y\n",
                 "ps_3_0\n dcl_color v0\n mov oC0, v0\n");

    D3DXVECTOR4 *places;
    IDirect3DVertexBuffer9 *buffer = new_vertices(INSTANCES * sizeof *places, 0);
    CALL(buffer, Lock, 0, 0, (void **)&places, 0);
    for (int i = 0; i < INSTANCES; i++)
        places[i] = (D3DXVECTOR4){36 * chance(i, 0) - 18, 4 * chance(i, 1), 30 * chance(i, 2) - 10, 0.25F};
    CALL(buffer, Unlock);
    DEVICE(SetStreamSource, 1, buffer, 0, sizeof *places);
    DEVICE(SetStreamSourceFreq, 0, D3DSTREAMSOURCE_INDEXEDDATA | INSTANCES);
    DEVICE(SetStreamSourceFreq, 1, D3DSTREAMSOURCE_INSTANCEDATA | 1);
}

static void draw_instancing(int frame)
{
    wipe();
    overlook(frame);
    put(0, 0, 0, 1, 0);
    draw_shape(&ring);
}

static void setup_height_map(void)
{
    ground = new_shape(ground_point, 250, 250);
    placing_for_shaders = true;
    use_trilinear(0, 512, D3DFMT_DXT1);
    use_texture(D3DVERTEXTEXTURESAMPLER0, new_texture(256, D3DFMT_R32F, 5));
    filter(D3DVERTEXTEXTURESAMPLER0, D3DTEXF_LINEAR, D3DTEXF_NONE);
    new_pipeline("vs_3_0\n def c8, 0.25, 0.25, 0, 0.04\n" VS_INPUTS
                 "dcl_2d s0\n dcl_position o0\n dcl_texcoord o1.xyz\n"
                 "mul r0, v2.xyxx, c8.xyzz\n texldl r0, r0, s0\n mov r1, v0\n mul r1.y, r0.x, c8.w\n m4x4 o0, r1, c0\n"
                 "mov o1.xy, v2\n mov o1.z, r0.x\n",
                 "ps_3_0\n dcl_texcoord v0.xyz\n dcl_2d s0\n texld r0, v0, s0\n mad oC0, r0, v0.z, r0\n");
}

static void draw_height_map(int frame)
{
    wipe();
    overlook(frame);
    draw_ground(0);
}

/* ---- Lines and points ---- */

typedef struct Speck {
    float x, y, z;
    D3DCOLOR color;
} Speck;

static D3DPRIMITIVETYPE speck_type;
static UINT speck_primitives;

static void setup_specks(D3DPRIMITIVETYPE type, int primitives)
{
    int each = type == D3DPT_LINELIST ? 2 : 1;
    Speck *specks;
    IDirect3DVertexBuffer9 *buffer = new_vertices((UINT)(each * primitives) * sizeof *specks, 0);
    CALL(buffer, Lock, 0, 0, (void **)&specks, 0);
    for (int i = 0; i < each * primitives; i++) {
        int object = i / each;
        specks[i] = (Speck){36 * chance(object, 0) - 18 + 2 * chance(i, 4), 4 * chance(object, 1) + chance(i, 5),
                            30 * chance(object, 2) - 10 + 2 * chance(i, 6), tint(object, 255)};
    }
    CALL(buffer, Unlock);
    DEVICE(SetStreamSource, 0, buffer, 0, sizeof *specks);
    DEVICE(SetFVF, D3DFVF_XYZ | D3DFVF_DIFFUSE);
    RENDER(LASTPIXEL, FALSE); /* Wine never draws it, and the pictures should be alike */
    speck_type = type;
    speck_primitives = (UINT)primitives;
}

static void setup_point_sprites(void)
{
    setup_specks(D3DPT_POINTLIST, 10000);
    use_texture(0, new_texture(32, D3DFMT_A8R8G8B8, 4));
    filter(0, D3DTEXF_LINEAR, D3DTEXF_NONE);
    blend(D3DBLEND_SRCALPHA, D3DBLEND_INVSRCALPHA);
    RENDER(ZWRITEENABLE, FALSE);
    RENDER(POINTSPRITEENABLE, TRUE);
    RENDER(POINTSCALEENABLE, TRUE);
    RENDER(POINTSIZE, as_state(0.5F));
    RENDER(POINTSCALE_A, as_state(0));
    RENDER(POINTSCALE_C, as_state(1));
}

static void draw_specks(int frame)
{
    wipe();
    overlook(frame);
    DEVICE(DrawPrimitive, speck_type, 0, speck_primitives);
}
