/* Pixel work: texture stages, each generation of pixel shader, the alpha test, and techniques of several passes. */

/* Leaves the normal in the world in r0. */
#define VS_WORLD_NORMAL "m3x3 r0.xyz, v1, c4\n dp3 r0.w, r0, r0\n rsq r0.w, r0.w\n mul r0.xyz, r0, r0.w\n"

static void setup_shaded_field(const char *vertex, const char *pixel)
{
    make_field(16);
    use_trilinear(0, 512, D3DFMT_DXT1);
    use_trilinear(1, 256, D3DFMT_A8R8G8B8);
    placing_for_shaders = vertex != NULL;
    new_pipeline(vertex, pixel);
}

static void setup_stages(void)
{
    static const D3DTEXTUREOP operations[] = {D3DTOP_MODULATE2X, D3DTOP_BLENDTEXTUREALPHA, D3DTOP_ADDSIGNED};
    setup_shaded_field(NULL, NULL);
    sunshine();
    use_trilinear(2, 256, D3DFMT_DXT5);
    use_trilinear(3, 128, D3DFMT_L8);
    for (DWORD stage = 1; stage < 4; stage++) {
        STAGE(stage, COLOROP, operations[stage - 1]);
        STAGE(stage, TEXCOORDINDEX, 0);
    }
    RENDER(SPECULARENABLE, TRUE);
    RENDER(FOGENABLE, TRUE);
    RENDER(FOGCOLOR, 0x8090a0);
    RENDER(FOGTABLEMODE, D3DFOG_EXP2);
    RENDER(FOGDENSITY, as_state(0.015F));
}

static void setup_ps_1_1(void)
{
    setup_shaded_field(
        "vs_1_1\n def c8, 0.5, 0.5, 0.5, 1\n" VS_INPUTS "m4x4 oPos, v0, c0\n" VS_WORLD_NORMAL
        "mad oD0.xyz, r0.xzy, c8, c8\n mov oD0.w, c8.w\n mov oT0.xy, v2\n mov oT1.xy, v2\n",
        "ps_1_1\n def c0, 0.4, 0.4, 0.5, 1\n tex t0\n tex t1\n dp3_sat r1, t1_bx2, v0_bx2\n"
        "add r0.rgb, r1, c0\n + mul r0.a, r1.a, r1.a\n mul r0.rgb, r0, t0\n mad r0.rgb, r0.a, t1.a, r0\n");
}

static void setup_ps_1_4(void)
{
    setup_shaded_field("vs_1_1\n" VS_INPUTS "m4x4 oPos, v0, c0\n mov oT0.xyz, v2.xyy\n mov oT1.xy, v2.yx\n",
                       "ps_1_4\n def c0, 0.05, 0.05, 0, 0\n texld r1, t1\n texcrd r2.xyz, t0\n"
                       "mad r2.xyz, r1_bx2, c0, r2\n phase\n texld r0, r2\n lrp r0.xyz, r1.x, r0, r1\n"
                       "+ mov r0.w, c0.x\n");
}

/* Relief mapping: a search through a height map that ends when it hits, then light where it falls. */
static void setup_ps_3_0(void)
{
    setup_shaded_field(
        "vs_3_0\n" VS_INPUTS
        "dcl_position o0\n dcl_texcoord0 o1.xy\n dcl_texcoord1 o2.xyz\n m4x4 o0, v0, c0\n" VS_WORLD_NORMAL
        "mov o1.xy, v2\n mov o2.xyz, r0\n",
        "ps_3_0\n def c0, 0.004, 0.003, 0.0625, 1\n def c1, -0.41, 0.82, -0.41, 0\n def c2, 0.25, 12, 0, 0\n"
        "defi i0, 16, 0, 0, 0\n dcl_texcoord0 v0.xy\n dcl_texcoord1 v1.xyz\n dcl_2d s0\n dcl_2d s1\n"
        "mov r0.xy, v0\n mov r0.zw, c1.w\n mov r3.x, c1.w\n"
        "rep i0\n texldl r1, r0, s1\n break_ge r3.x, r1.x\n add r0.xy, r0, c0\n add r3.x, r3.x, c0.z\n endrep\n"
        "dsx r4, v0.xyxy\n dsy r5, v0.xyxy\n texldd r2, r0, s0, r4, r5\n nrm r1.xyz, v1\n dp3 r1.w, r1, c1\n"
        "mul r0, r2, c2.x\n if_gt r1.w, c1.w\n pow r1.x, r1.w, c2.y\n mad r0, r2, r1.w, r0\n"
        "mad r0, r1.x, c2.x, r0\n endif\n mov oC0, r0\n");
}

static Shape card;

static void setup_foliage(void)
{
    card = new_shape(card_point, 1, 1);
    use_trilinear(0, 256, D3DFMT_DXT5);
    RENDER(CULLMODE, D3DCULL_NONE);
    RENDER(ALPHATESTENABLE, TRUE);
    RENDER(ALPHAFUNC, D3DCMP_GREATER);
    RENDER(ALPHAREF, 140);
}

static void draw_foliage(int frame)
{
    wipe();
    overlook(frame);
    for (int i = 0; i < 600; i++) {
        scatter(i, 1.6F, frame);
        draw_shape(&card);
    }
}

/* ---- Several targets ---- */

static Target targets[3];
static Pipeline passes[2];

static void setup_deferred(void)
{
    static const D3DFORMAT formats[] = {D3DFMT_A8R8G8B8, D3DFMT_A8R8G8B8, D3DFMT_R32F};
    for (int i = 0; i < 3; i++)
        targets[i] = new_target(width, height, formats[i], D3DUSAGE_RENDERTARGET);
    setup_shaded_field(NULL, NULL);
    placing_for_shaders = true;
    passes[0] = new_pipeline("vs_2_0\n" VS_INPUTS "m4x4 r1, v0, c0\n mov oPos, r1\n" VS_WORLD_NORMAL
                             "mov oT0.xy, v2\n mov r0.w, r1.w\n mov oT1, r0\n",
                             "ps_2_0\n def c0, 0.5, 0.01, 0, 0\n dcl t0.xy\n dcl t1\n dcl_2d s0\n texld r0, t0, s0\n"
                             "mov oC0, r0\n mad r1, t1, c0.x, c0.x\n mov oC1, r1\n mul r2, t1.w, c0.y\n mov oC2, r2\n");
    passes[1] = new_pipeline(NULL, "ps_2_0\n def c0, 2, -1, 0.3, 1\n def c1, -0.41, 0.82, -0.41, 0\n dcl t0.xy\n"
                                   "dcl_2d s2\n dcl_2d s3\n dcl_2d s4\n texld r0, t0, s2\n texld r1, t0, s3\n"
                                   "texld r2, t0, s4\n mad r1, r1, c0.x, c0.y\n dp3_sat r1.w, r1, c1\n"
                                   "add r1.w, r1.w, c0.z\n mul r0, r0, r1.w\n lrp r3, r2.x, c0.z, r0\n mov oC0, r3\n");
}

static void draw_deferred(int frame)
{
    for (DWORD i = 0; i < 3; i++) {
        use_texture(2 + i, NULL);
        DEVICE(SetRenderTarget, i, targets[i].surface);
    }
    use_pipeline(passes[0]);
    draw_field(frame);
    for (DWORD i = 0; i < 3; i++) {
        DEVICE(SetRenderTarget, i, i ? NULL : screen());
        use_texture(2 + i, targets[i].texture);
    }
    use_pipeline(passes[1]);
    composite();
}

/* ---- Blending into other formats ---- */

static IDirect3DTexture9 *glow;

static void setup_glows(D3DFORMAT format)
{
    targets[0] = new_target(width, height, format, D3DUSAGE_RENDERTARGET);
    glow = new_texture(128, D3DFMT_A8R8G8B8, 3);
    filter(0, D3DTEXF_LINEAR, D3DTEXF_NONE);
}

static void draw_glows(int frame)
{
    use_texture(0, glow);
    DEVICE(SetRenderTarget, 0, targets[0].surface);
    wipe();
    blend(D3DBLEND_SRCALPHA, D3DBLEND_INVSRCALPHA);
    for (int i = 0; i < 150; i++)
        draw_rectangle(somewhere(i, 0, frame) - 60, somewhere(i, 1, frame) - 60, 160, 160, tint(i, 255));
    DEVICE(SetRenderTarget, 0, screen());
    use_texture(0, targets[0].texture);
    composite();
}

/* ---- Shadow maps ---- */

enum { SHADOW_SIDE = 1024 };

static void setup_shadows(void)
{
    targets[0] = new_target(SHADOW_SIDE, SHADOW_SIDE, D3DFMT_X8R8G8B8, D3DUSAGE_RENDERTARGET);
    targets[1] = new_target(SHADOW_SIDE, SHADOW_SIDE, D3DFMT_D24X8, D3DUSAGE_DEPTHSTENCIL);
    DEVICE(GetDepthStencilSurface, &targets[2].surface);
    setup_shaded_field(NULL, NULL);
    placing_for_shaders = true;
    filter(1, D3DTEXF_LINEAR, D3DTEXF_NONE);
    address(1, D3DTADDRESS_CLAMP);
    passes[0] = new_pipeline("vs_2_0\n dcl_position v0\n m4x4 oPos, v0, c0\n", NULL);
    passes[1] = new_pipeline(
        "vs_2_0\n def c12, -0.41, 0.82, -0.41, 1\n" VS_INPUTS "m4x4 oPos, v0, c0\n" VS_WORLD_NORMAL
        "dp3 oD0, r0, c12\n m4x3 r1.xyz, v0, c4\n mov r1.w, c12.w\n m4x4 oT1, r1, c8\n mov oT0.xy, v2\n",
        "ps_2_0\n def c0, 0.03, 0.03, 0, 0\n def c1, 0.03, -0.03, 0, 0\n def c2, 0.25, 0.3, 0, 0\n dcl v0\n dcl t0.xy\n"
        "dcl t1\n dcl_2d s0\n dcl_2d s1\n add r1, t1, c0\n add r2, t1, -c0\n add r3, t1, c1\n add r4, t1, -c1\n"
        "texld r0, t0, s0\n texldp r1, r1, s1\n texldp r2, r2, s1\n texldp r3, r3, s1\n texldp r4, r4, s1\n"
        "add r1.x, r1.x, r2.x\n add r1.x, r1.x, r3.x\n add r1.x, r1.x, r4.x\n mul r1.x, r1.x, v0.x\n"
        "mad r1.x, r1.x, c2.x, c2.y\n mul r0, r0, r1.x\n mov oC0, r0\n");
}

static void draw_shadows(int frame)
{
    static const D3DXMATRIX clip_to_map = {
        .m = {{0.5F, 0, 0, 0}, {0, -0.5F, 0, 0}, {0, 0, 1, 0}, {0.5F, 0.5F, -0.0002F, 1}}};
    D3DXMATRIX world_to_map;
    use_texture(1, NULL);
    DEVICE(SetRenderTarget, 0, targets[0].surface);
    DEVICE(SetDepthStencilSurface, targets[1].surface);
    DEVICE(Clear, 0, NULL, D3DCLEAR_ZBUFFER, 0, 1, 0);
    RENDER(COLORWRITEENABLE, 0);
    use_pipeline(passes[0]);
    look(-22, 44, -22, 1);
    set_columns(8, D3DXMatrixMultiply(&world_to_map, &world_to_clip, &clip_to_map), 4);
    draw_rings(40, 2.5F, frame);

    DEVICE(SetRenderTarget, 0, screen());
    DEVICE(SetDepthStencilSurface, targets[2].surface);
    RENDER(COLORWRITEENABLE, 0xf);
    use_texture(1, targets[1].texture);
    use_pipeline(passes[1]);
    draw_field(frame);
}
