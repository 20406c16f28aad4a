/* Scenes of shaders. Between them they use every instruction of every model. */
#include "tests/golden/studio.h"

#define INPUTS "dcl_position v0\n dcl_normal v1\n dcl_color v2\n dcl_texcoord v3\n"
#define OUTPUTS_3 "dcl_position o0\n dcl_color o1\n dcl_texcoord0 o2\n dcl_texcoord1 o3\n"
#define PIXEL_INPUTS_3 "dcl_color v0\n dcl_texcoord0 v1\n dcl_texcoord1 v2\n dcl_2d s0\n"

/* The coordinates 1 to 3 are the rows of a matrix, with the eye's direction in w. */
#define VERTEX_1                                                                                                   \
    "vs_1_1\n" INPUTS "m4x4 oPos, v0, c0\n mov oD0, v2\n mov oD1, v1\n mov oT0, v3\n mov oT1, v1.xyzx\n mov oT2, " \
    "v0.yzxy\n mov oT3, v1.zxyz"
#define VERTEX_3 "vs_3_0\n" INPUTS OUTPUTS_3 "m4x4 o0, v0, c0\n mov o1, v2\n mov o2, v3\n mov o3, v1"
#define PIXEL_3 "ps_3_0\n dcl_color v0\n mov oC0, v0"

static const char *const vertex_programs[][2] = {
    {"vs_1_1\n" INPUTS "m4x4 oPos, v0, c0\n dp3 r0.x, v1, -c5\n dp3 r0.y, v1, -c6\n mov r0.zw, c7.w\n lit r1, r0\n"
     "mad oD0, v2, r1.y, r1.z"},
    {"vs_1_1\n" INPUTS "m4x4 oPos, v0, c0\n mad r0.x, v3.x, c7.y, c7.y\n mov a0.x, r0.x\n mov r1, c[a0.x + 2]\n"
     "max r1, r1, -r1\n min oD0, r1, v2"},
    {"vs_1_1\n" INPUTS "m4x4 oPos, v0, c0\n expp r0, v0.x\n logp r1, v2.y\n exp r0.z, v1.y\n log r1.x, v2.x\n"
     "frc r0.xy, v0\n rcp r2, v2.z\n rsq r2.y, v2.x\n dst r3, r0, r2\n sge r4, v1, c4\n slt r5, v1, c5\n"
     "mad r3, r4, r1, r3\n sub r3, r3, r5\n mul oD0, r3, c4"},
    {"vs_2_0\n" INPUTS "m4x4 oPos, v0, c0\n sincos r0.xy, v0.x, c5, c6\n mov r0.zw, v2\n crs r1.xyz, v1, c5\n"
     "nrm r2.xyz, r1\n pow r2.w, v2.x, c7.y\n sgn r3, v1, r4, r5\n lrp r6, v2, r0, r2\n mad r6, r3, c4, r6\n abs oD0, "
     "r6"},
    {"vs_2_0\n" INPUTS
     "m4x4 oPos, v0, c0\n mov r0, c4\n mova a0.y, v1.x\n loop aL, i0\n mad r0, v1, c[aL + 4], r0\n endloop\n"
     "rep i0\n call l0\n endrep\n callnz l0, b1\n if b0\n add r0, r0, c[a0.y + 5]\n else\n mov r0, v2\n endif\n"
     "abs oD0, r0\n ret\n label l0\n mul r0, r0, v2\n ret"},
    {"vs_2_0\n" INPUTS
     "m4x4 oPos, v0, c0\n m3x3 r0.xyz, v1, c4\n m3x2 r1.xy, v0, c5\n m4x3 r2.xyz, v2, c4\n m3x4 r3, v1, c4\n"
     "dp4 r3.x, r3, c4\n add r3.xyz, r3, r0\n mad r3.xy, r1, r2, r3\n abs oD0, r3"},
    {"vs_3_0\n" INPUTS OUTPUTS_3
     "m4x4 o0, v0, c0\n mov r0, v2\n rep i1\n mul r0, r0, v2\n break_lt r0.x, c4.x\n setp_lt p0, r0, c4\n"
     "breakp p0.y\n (p0) mov r0, c7.x\n endrep\n if_gt v0.x, c4.x\n mov r0, r0.zxyw\n endif\n mov o1, r0\n mov o2, "
     "v3\n mov o3, v1",
     PIXEL_3},
    {"vs_3_0\n" INPUTS OUTPUTS_3
     "dcl_2d s0\n mov r0, v3\n mov r0.w, c4.x\n texldl r0, r0, s0\n mul r1, r0.x, c4.x\n mov r2, v0\n"
     "mad r2.xyz, v1, r1, r2\n m4x4 o0, r2, c0\n mov o1, r0\n mov o2, v3\n mov o3, v1",
     PIXEL_3},
};

static const char *const pixel_programs[] = {
    "ps_1_1\n tex t0\n texcoord t1\n dp3_sat r1, t0_bx2, t1_bx2\n mad_x2 r0.rgb, t0, v0, r1\n +sub r0.a, 1-t0, v0_bias",
    "ps_1_1\n tex t0\n texbem t1, t0\n lrp r0, v0, t1, c0",
    "ps_1_1\n tex t0\n texbeml t1, t0\n mov r0, t0\n cnd r0, r0.a, t1, v0",
    "ps_1_1\n tex t0\n texreg2ar t1, t0\n texreg2gb t2, t0\n texkill t3\n add_d2 r0, t1, t2",
    "ps_1_1\n tex t0\n texm3x2pad t1, t0_bx2\n texm3x2tex t2, t0_bx2\n mov r0, t2",
    "ps_1_1\n tex t0\n texm3x3pad t1, t0_bx2\n texm3x3pad t2, t0_bx2\n texm3x3tex t3, t0_bx2\n mov r0, t3",
    "ps_1_1\n tex t0\n texm3x3pad t1, t0_bx2\n texm3x3pad t2, t0_bx2\n texm3x3spec t3, t0_bx2, c1\n mov r0, t3",
    "ps_1_1\n tex t0\n texm3x3pad t1, t0_bx2\n texm3x3pad t2, t0_bx2\n texm3x3vspec t3, t0_bx2\n mov r0, t3",
    "ps_1_2\n tex t0\n texdp3 t1, t0\n texdp3tex t2, t0\n texreg2rgb t3, t0\n dp4 r1, t2, c0\n cmp r0, t1, t3, r1",
    "ps_1_2\n tex t0\n texm3x3pad t1, t0\n texm3x3pad t2, t0\n texm3x3 t3, t0\n add_x4 r0, -t3, c0",
    "ps_1_3\n tex t0\n texm3x2pad t1, t0\n texm3x2depth t2, t0\n mul r0, t0, v0",
    "ps_1_4\n texld r0, t0\n texcrd r1.xyz, t1\n bem r1.xy, r1, r0\n phase\n texld r2, r1\n texld r1, t2_dw.xyw\n"
    "mad_d2 r0, r2_x2, v0, r1.g",
    "ps_1_4\n texld r0, t0\n mov r5, r0.g\n mov r5.g, c0.a\n phase\n texld r1, r0_dz\n texdepth r5\n cnd r0, r1, v0, "
    "c0",
    "ps_2_0\n dcl v0\n dcl t0\n dcl t1\n dcl_2d s0\n dcl_cube s3\n texldp r0, t0, s0\n texldb r1, t1, s3\n"
    "dp2add r2, r0, c0, r1.x\n cmp r0, t1, r0, r1\n mad r0, r0, v0, r2\n mov oC0, r0",
    "ps_2_0\n dcl t1.xyz\n nrm r0.xyz, t1\n dp3_sat r1.w, r0, -c1\n pow r2.w, r1.w, c3.w\n mad r0, r1.w, c0, r2.w\n"
    "exp r1.x, t1.x\n log r1.y, r1.x\n rsq r1.z, r1.x\n rcp r1.w, r1.x\n frc r1, r1\n mad r0, r1, c0.x, r0\n mov oC0, "
    "r0",
    "ps_2_x\n dcl t0\n dcl t1\n dcl_2d s0\n dsx r0, t0\n dsy r1, t0\n mul r0, r0, c3.y\n texldd r0, t0, s0, r0, r1\n"
    "setp_gt p0, t1, c0\n (p0) mov r0, r0.wzyx\n mov oC0, r0",
    "ps_3_0\n" PIXEL_INPUTS_3
    "dcl vPos.xy\n dcl vFace\n mul r0.xy, vPos, c0.x\n frc r0, r0.xyxy\n cmp r0, vFace, v0, r0\n"
    "texld r1, v1, s0\n sub r1, r1.xxxx, c0.x\n texkill r1\n mov oC0, r0",
    "ps_3_0\n" PIXEL_INPUTS_3
    "mov r0, v2\n mov r2, c0.x\n rep i1\n mul r1.xy, r0, r0\n mul r0.y, r0.x, r0.y\n mad r0.y, r0.y, c3.x, v2.y\n"
    "sub r0.x, r1.x, r1.y\n add r0.x, r0.x, v2.x\n break_gt r1.x, c3.y\n mad r2, c0, c0.x, r2\n endrep\n mov oC0, r2",
    "ps_3_0\n" PIXEL_INPUTS_3
    "mov r0, v1\n if_lt v2.x, c0.x\n mov r0.w, v2_abs.y\n texldl r0, r0, s0\n else\n sincos r0.xy, v2.y\n"
    "callnz l1, b0\n endif\n mov oC0, r0\n mad oDepth, v2.y, c0.x, c0.w\n ret\n label l1\n mul_sat r0, r0, v0\n ret",
};

static void set_constants(void)
{
    static const float floats[] = {0.25f, 0.4f,  0.3f,  0.6f, 0.4f, -0.6f, 0.7f, 0,
                                   0.2f,  -0.5f, 0.84f, 0.5f, 2,    3,     0.5f, 12};
    static const int integers[] = {3, 0, 1, 0, 12, 0, 0, 0};
    static const BOOL booleans[] = {TRUE, FALSE};
    DEVICE(SetVertexShaderConstantF, 4, floats, 4);
    DEVICE(SetVertexShaderConstantI, 0, integers, 2);
    DEVICE(SetVertexShaderConstantB, 0, booleans, 2);
    DEVICE(SetPixelShaderConstantF, 0, floats, 4);
    DEVICE(SetPixelShaderConstantI, 0, integers, 2);
    DEVICE(SetPixelShaderConstantB, 0, booleans, 2);
}

static void vertex_shaders(int cell)
{
    set_constants();
    DEVICE(SetTexture, D3DVERTEXTEXTURESAMPLER0, make_texture(D3DFMT_A32B32G32R32F, 16, 16));
    use_shader(vertex_programs[cell][0]);
    if (vertex_programs[cell][1])
        use_shader(vertex_programs[cell][1]);
    draw_ring();
}

static void pixel_shaders(int cell)
{
    const char *program = pixel_programs[cell];
    draw_floor();
    set_constants();
    for (DWORD sampler = 0; sampler < 3; sampler++)
        use_pattern(sampler);
    DEVICE(SetTexture, 3, make_cube(D3DFMT_A8R8G8B8, 16));
    set_bump_matrix(1);
    RENDER(CULLMODE, D3DCULL_NONE);
    use_shader(program[sizeof "ps"] == '3' ? VERTEX_3 : VERTEX_1);
    use_shader(program);
    draw_ring();
}

const Scene shader_scenes[] = {
    {"vertex-shaders", COUNT_OF(vertex_programs), vertex_shaders},
    {"pixel-shaders", COUNT_OF(pixel_programs), pixel_shaders},
    {},
};
