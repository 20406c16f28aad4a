/* Every instruction and modifier, against results worked out from its definition. */
#include <stdio.h>

#include "tests/api/shader/probe.h"

typedef struct Case {
    const char *code; /* leaves its result in r0 */
    Float4 expected;
} Case;

/* The first four sets of coordinates, and c0 to c3. */
static const Float4 operands[4] = {
    {1, -2, 3, 4}, {0.5F, 0.25F, -0.75F, 2}, {0, 0, 0, 0}, {0.125F, 0.75F, 0.375F, 0.5F}};

static void set_operands(void)
{
    for (int i = 0; i < 4; i++)
        vertex.coordinates[i] = operands[i];
    DEVICE(SetVertexShaderConstantF, 0, &operands->x, 4);
    DEVICE(SetPixelShaderConstantF, 0, &operands->x, 4);
}

static void run_cases(const char *head, const char *tail, const Case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char source[1024];
        snprintf(source, sizeof source, "%s\n%s\n%s", head, cases[i].code, tail);
        if (head[0] == 'v')
            use_shaders(source, "ps_2_0\n dcl t0\n mov oC0, t0");
        else
            use_shaders(nullptr, source);
        draw_quad();
        if (!nearly(pixel_at(8, 8), cases[i].expected))
            fail_msg("%s", source);
    }
}
#define RUN(head, tail, cases) run_cases(head, tail, cases, COUNT_OF(cases))

#define OPERAND_INPUTS "dcl_texcoord0 v0\n dcl_texcoord1 v1\n dcl_texcoord2 v2\n dcl_texcoord3 v3\n"
#define VS_3 "vs_3_0\n" OPERAND_INPUTS "dcl_position v4\n dcl_position o0\n dcl_texcoord o1\n mov o0, v4\n mov r0, c2"
#define PS_3 "ps_3_0\n" OPERAND_INPUTS "mov r0, c2"
#define VS_1 "vs_1_1\n" OPERAND_INPUTS "dcl_position v4\n mov oPos, v4\n mov r0, c2"

static void arithmetic_of_both_stages(void **state)
{
    static const Case cases[] = {
        {"mov r0, v0.wzyx", {4, 3, -2, 1}},
        {"mov r0.yw, -v0", {0, 2, 0, -4}},
        {"mov r0, -v0_abs", {-1, -2, -3, -4}},
        {"mov_sat r0, v1", {0.5F, 0.25F, 0, 1}},
        {"mov r0, v0\n mov r0.xy, r0.yx", {-2, 1, 3, 4}},
        {"add r0, v0, c1", {1.5F, -1.75F, 2.25F, 6}},
        {"sub r0, v0, c1", {0.5F, -2.25F, 3.75F, 2}},
        {"mul r0, v0, c1", {0.5F, -0.5F, -2.25F, 8}},
        {"mad r0, v0, c1, v0", {1.5F, -2.5F, 0.75F, 12}},
        {"dp3 r0.x, v0, c1\n dp4 r0.y, v0, c1", {-2.25F, 5.75F}},
        {"min r0.xy, v0, c1\n max r0.zw, v0, c1", {0.5F, -2, 3, 4}},
        {"abs r0, v0", {1, 2, 3, 4}},
        {"frc r0, v1", {0.5F, 0.25F, 0.25F, 0}},
        {"lrp r0, c3, v0, v1", {0.5625F, -1.4375F, 0.65625F, 3}},
        {"rcp r0.x, v0.w\n rsq r0.y, -v0.w\n exp r0.z, v0.y\n log r0.w, v0.y", {0.25F, 0.5F, 0.25F, 1}},
        {"pow r0.x, v0.y, c0.z\n pow r0.y, v0.w, c1.x\n pow r0.z, v2.x, c2.x\n pow r0.w, v2.x, c1.x", {8, 2, 1, 0}},
        {"crs r0.xyz, v0, c1", {0.75F, 2.25F, 1.25F}},
        {"nrm r0, v0.zwxx\n mul r0, r0, r0", {9.F / 26, 16.F / 26, 1.F / 26, 1.F / 26}},
        {"nrm r0, v2", {0, 0, 0, 0}},
        {"sincos r0.xy, v0.x", {0.540302F, 0.841471F}},
        {"m4x4 r0, v0, c0", {30, 5.75F, 0, 1.75F}},
        {"m4x3 r0.xyz, v0, c1", {5.75F, 0, 1.75F}},
        {"m3x4 r0, v0, c0", {14, -2.25F, 0, -0.25F}},
        {"m3x3 r0.xyz, v0, c1", {-2.25F, 0, -0.25F}},
        {"m3x2 r0.xy, v0, c0", {14, -2.25F}},
        {"rcp r1, v2.x\n mul r0.x, r1, c2\n mad r0.y, v2, r1, c0\n dp3 r0.z, r1, v2\n min r0.w, r1, c0", {0, -2, 0, 4}},
        {"setp_lt p0, v0, c1.w\n (p0) mov r0, c0\n (!p0.x) mov r0, c1\n (!p0) mov r0.w, c3", {1, -2, 0, 0.5F}},
    };
    set_operands();
    RUN(VS_3, "mov o1, r0", cases);
    RUN(PS_3, "mov oC0, r0", cases);
}

static void flow_control_of_both_stages(void **state)
{
    static const Case cases[] = {
        {"if b0\n mov r0, c0\n else\n mov r0, c1\n endif", {1, -2, 3, 4}},
        {"if b1\n mov r0, c0\n else\n mov r0, c1\n endif", {0.5F, 0.25F, -0.75F, 2}},
        {"if !b1\n mov r0.x, c0\n endif", {1}},
        {"if_gt v0.x, c0.x\n mov r0.x, c0.x\n endif\n if_ge v0.x, c0.x\n mov r0.y, c0.x\n endif\n"
         "if_lt v0.y, c0.x\n mov r0.z, c0.x\n endif\n if_le v0.z, c0.x\n mov r0.w, c0.x\n endif",
         {0, 1, 1, 0}},
        {"if_eq v0.x, c0.x\n mov r0.x, c0.x\n endif\n if_ne v0.x, c0.x\n mov r0.y, c0.x\n endif", {1, 0}},
        {"rep i0\n rep i0\n add r0, r0, v0\n endrep\n endrep", {9, -18, 27, 36}},
        {"rep i2\n add r0, r0, v0\n endrep", {0}},
        {"rep i3\n add r0.x, r0, v0\n endrep", {255}},
        {"rep i3\n add r0.x, r0, v0\n break_ge r0.x, v0.w\n add r0.y, r0.y, v0.x\n endrep", {4, 3}},
        {"rep i0\n add r0.x, r0, v0\n break\n endrep", {1}},
        {"rep i3\n add r0.x, r0, v0\n setp_eq p0.y, r0.x, v0.z\n breakp p0.y\n endrep", {3}},
        {"loop aL, i1\n add r0, r0, v0[aL]\n endloop", {0.625F, 1, -0.375F, 2.5F}},
    };
    static const BOOL booleans[] = {7, FALSE};
    static const int integers[4][4] = {{3, 0, 1}, {2, 3, -2}, {-1}, {1000}};
    set_operands();
    DEVICE(SetVertexShaderConstantB, 0, booleans, 2);
    DEVICE(SetPixelShaderConstantB, 0, booleans, 2);
    DEVICE(SetVertexShaderConstantI, 0, integers[0], 4);
    DEVICE(SetPixelShaderConstantI, 0, integers[0], 4);
    RUN(VS_3, "mov o1, r0", cases);
    RUN(PS_3, "mov oC0, r0", cases);

    static const Case calls[] = {
        {"call l0", {2, -4, 6, 8}},
        {"callnz l1, b0\n callnz l0, b1", {1, -2, 3, 4}},
        {"setp_gt p0, v0, c2\n callnz l0, p0.y\n callnz l1, !p0.y", {1, -2, 3, 4}},
        {"loop aL, i1\n call l2\n endloop", {0.625F, 1, -0.375F, 2.5F}},
    };
#define SUBROUTINES                                                                   \
    "\n ret\n label l0\n call l1\n call l1\n ret\n label l1\n add r0, r0, v0\n ret\n" \
    "label l2\n add r0, r0, v0[aL]\n ret"
    RUN(VS_3, "mov o1, r0" SUBROUTINES, calls);
    RUN(PS_3, "mov oC0, r0" SUBROUTINES, calls);
}

static void vertex_instructions(void **state)
{
    static const Case early[] = {
        {"slt r0.xy, v0, c1\n sge r0.zw, v0, c0", {0, 1, 1, 1}},
        {"dst r0, v0, c1", {1, -0.5F, 3, 2}},
        {"lit r0, v1", {1, 0.5F, 0.0625F, 1}},
        {"lit r0, v1.zyxw", {1, 0, 0, 1}},
        {"lit r0, v1.xzyw", {1, 0.5F, 0, 1}},
        {"expp r0, v1.z", {0.5F, 0.25F, 0.594604F, 1}},
        {"logp r0, v0.w", {2, 2, 2, 2}},
        {"rcp r0, v0", {0.25F, 0.25F, 0.25F, 0.25F}},
        {"mov a0.x, v1.z\n mov r0, c[a0.x + 1]", {1, -2, 3, 4}},
    };
    static const Case late[] = {
        {"sgn r0, v0.xyxx, r1, r2\n sgn r0.w, v2, r1, r2", {1, -1, 1, 0}},
        {"expp r0, v0.z", {8, 8, 8, 8}},
        {"mova a0, v3\n mov r0.x, c0[a0.x]\n mov r0.y, c0[a0.y]\n mov r0.z, c2[a0.y]", {1, 0.25F, 0.375F}},
        {"mova a0.x, v0.y\n add r0, c1[a0.x], v0", {1, -2, 3, 4}},
        {"mova a0.x, v0.w\n mov r0, c252[a0.x]", {0}},
        {"def c200, 5, 6, 7, 8\n mova a0.x, v0.x\n mov r0, c199[a0.x]\n add r0, r0, c201", {5, 6, 7, 8}},
        {"defi i0, 2, 0, 3, 0\n loop aL, i0\n add r0, r0, c[aL]\n endloop", {1.125F, -1.25F, 3.375F, 4.5F}},
    };
    static const Case indexed_output[] = {
        {"defi i0, 1, 1, 0, 0\n loop aL, i0\n mov o[aL], v0\n endloop", {1, -2, 3, 4}},
    };
    set_operands();
    RUN(VS_1, "mov oT0, r0", early);
    RUN(VS_3, "mov o1, r0", late);
    RUN(VS_3, "", indexed_output);
}

static void pixel_instructions(void **state)
{
    static const Case cases[] = {
        {"cmp r0, v0, c1, v3\n cmp r0.w, -v2, c1, v3", {0.5F, 0.75F, -0.75F, 2}},
        {"dp2add r0, v0, c1, v1.w", {2, 2, 2, 2}},
        {"dcl vPos.xy\n dcl vFace\n mov r0.xy, vPos\n cmp r0.z, vFace, c0.z, c0.y", {8, 8, 3}},
        {"dcl vPos.xy\n mul r1, vPos.xyxy, c0\n dsx r0.xy, r1\n dsy r0.zw, r1", {1, 0, 0, 4}},
        {"mov r0, c0\n mov r1, v0\n texkill r1", {0}},
        {"mov r0, c0\n mov r1, v0.xxxy\n texkill r1", {0}},
        {"mov r0, c0\n mov r1, v0\n texkill r1.xzw", {1, -2, 3, 4}},
        {"mov r0, c0\n mov r1, v0\n if_lt v0.x, c2.x\n texkill r1\n endif", {1, -2, 3, 4}},
        {"def c4, 0.15, 0.8, 0, 0\n dcl_2d s0\n texld r0, c4, s0", {2.5F / 16, 12.5F / 16, 0, 1}},
        {"def c4, 0.15, 0.8, 0, 0\n dcl_2d s0\n texld r0, c4, s0.wzyx", {1, 0, 12.5F / 16, 2.5F / 16}},
        {"dcl_2d s0\n texldp r0, v0.xwxz, s0", {5.5F / 16, 15.5F / 16, 0, 1}},
        {"dcl_cube s1\n texld r0, v0, s1", {D3DCUBEMAP_FACE_POSITIVE_Z, 0, 0, 1}},
        {"dcl_2d s1\n texld r0, v0, s1", {D3DCUBEMAP_FACE_POSITIVE_Z, 0, 0, 1}},
        {"dcl_2d s9\n texld r0, v0, s9", {0, 0, 0, 1}},
    };
    set_operands();
    bind_coordinate_texture(0);
    bind_face_texture(1);
    RUN(PS_3, "mov oC0, r0", cases);
}

static void choice_of_level(void **state)
{
    static const Case cases[] = {
        {"texld r0, v0, s0", {0, 1, 1, 1}},
        {"texldl r0, v0.xxxz, s0", {3, 1, 1, 1}},
        {"dcl vPos.xy\n mul r1, vPos.xyxy, c3.x\n mov r1.w, c0.x\n texldb r0, r1, s0", {2, 1, 1, 1}},
        {"mov r1, c1.y\n mul r1.y, r1, c2\n texldd r0, v0, s0, r1.xyyy, r1.yxyy", {2, 1, 1, 1}},
    };
    static const Case in_vertices[] = {{"texldl r0, v1, s0", {2, 1, 1, 1}}};
    IDirect3DTexture9 *texture;
    DEVICE(CreateTexture, 16, 16, 0, 0, D3DFMT_R32F, D3DPOOL_MANAGED, &texture, nullptr);
    for (UINT level = 0; level < 5; level++) {
        D3DLOCKED_RECT locked;
        assert_ok(IDirect3DTexture9_LockRect(texture, level, &locked, nullptr, 0));
        for (int i = 0; i < 256 >> 2 * level; i++)
            ((float *)locked.pBits)[i] = (float)level;
        assert_ok(IDirect3DTexture9_UnlockRect(texture, level));
    }
    set_operands();
    DEVICE(SetTexture, 0, canvas_keep(texture));
    DEVICE(SetTexture, D3DVERTEXTEXTURESAMPLER0, (IDirect3DBaseTexture9 *)texture);
    SET_SAMPLER(0, MIPFILTER, D3DTEXF_POINT);
    SET_SAMPLER(D3DVERTEXTEXTURESAMPLER0, MIPFILTER, D3DTEXF_POINT);
    RUN(PS_3 "\n dcl_2d s0", "mov oC0, r0", cases);
    RUN(VS_3 "\n dcl_2d s0", "mov o1, r0", in_vertices);
}

static void ps_1_arithmetic(void **state)
{
    static const Case cases[] = {
        {"mov r0, c0", {1, -1, 1, 1}},
        {"def c4, 2, -3, 0.5, 0\n mov r0, c4", {1, -1, 0.5F, 0}},
        {"mov r0, v0_bias", {-0.375F, 0.25F, -0.125F, 0}},
        {"mov r0, -v0_bias", {0.375F, -0.25F, 0.125F, 0}},
        {"mov r0, v0_bx2", {-0.75F, 0.5F, -0.25F, 0}},
        {"mov r0, -v0_bx2", {0.75F, -0.5F, 0.25F, 0}},
        {"mov r0, 1 - v0", {0.875F, 0.25F, 0.625F, 0.5F}},
        {"mov r0, -v0_x2", {-0.25F, -1.5F, -0.75F, -1}},
        {"mov_x4 r0.rgb, v0\n mov_d8 r0.a, v0", {0.5F, 3, 1.5F, 0.0625F}},
        {"mov_x2_sat r0, v0", {0.25F, 1, 0.75F, 1}},
        {"cnd r0, v0, c0, c1", {0.5F, -1, -0.75F, 1}},
        {"mov r0, v0\n mov r0.rgb, r0.a\n + mov r0.a, r0.b", {0.5F, 0.5F, 0.5F, 0.375F}},
        {"mov r0.a, c2\n + cnd r0.rgb, v0.a, c0, c1", {0.5F, 0.25F, -0.75F, 0}},
    };
    static const Case paired_choice[] = {
        {"mov r0, v0\n mov r0.a, c2\n + cnd r0.rgb, r0.a, c0, c1", {1, -1, 1, 0}},
        {"mov r0, v0\n mov r0.rgb, c2\n + cnd r0.a, r0.a, c2, c3", {0, 0, 0, 0.5F}},
    };
    set_operands();
    vertex.colors[0] = operands[3];
    RUN("ps_1_4", "", cases);
    RUN("ps_1_1", "", paired_choice);
}

#define TEXEL(x, y) {((x) + 0.5F) / 16, ((y) + 0.5F) / 16, 0, 1}

static void ps_1_addressing(void **state)
{
    static const Case early[] = {
        {"texcoord t1\n mov r0, t1", {1, 0.1F, 0, 1}},
        {"texreg2ar t1, t0\n mov r0, t1", TEXEL(14, 3)},
        {"texreg2gb t1, t0\n mov r0, t1", TEXEL(6, 9)},
        {"texreg2rgb t3, t0\n mov r0, t3", {D3DCUBEMAP_FACE_POSITIVE_Z, 0, 0, 1}},
        {"texdp3 t1, t0\n mov r0, t1", {0.16F, 0.16F, 0.16F, 0.16F}},
        {"texdp3tex t1, t0\n mov r0, t1", TEXEL(2, 0)},
        {"texbem t2, t0\n mov r0, t2", TEXEL(11, 4)},
        {"texbeml t2, t0\n mov r0, t2", {0.4F * 11.5F / 16, 0.4F * 4.5F / 16, 0, 0.4F}},
        {"texm3x2pad t1, t0\n texm3x2tex t2, t0\n mov r0, t2", TEXEL(2, 7)},
        {"texm3x3pad t1, t0\n texm3x3pad t2, t0\n texm3x3 t3, t0\n mov r0, t3", {0.16F, 0.44F, -0.6F, 1}},
        {"texm3x3pad t1, t0\n texm3x3pad t2, t0\n texm3x3tex t3, t0\n mov r0, t3",
         {D3DCUBEMAP_FACE_NEGATIVE_Z, 0, 0, 1}},
        {"def c4, 1, 0, 0, 0\n texm3x3pad t1, t0\n texm3x3pad t2, t0\n texm3x3spec t3, t0, c4\n mov r0, t3",
         {D3DCUBEMAP_FACE_NEGATIVE_X, 0, 0, 1}},
        {"texm3x3pad t1, t0\n texm3x3pad t2, t0\n texm3x3vspec t3, t0\n mov r0, t3",
         {D3DCUBEMAP_FACE_POSITIVE_X, 0, 0, 1}},
        {"texkill t1\n mov r0, t0", {0}},
        {"texkill t2\n mov r0, t0", {0.2F, 0.4F, 0.6F, 0.9F}},
    };
    static const Case late[] = {
        {"texcrd r0.rgb, t1\n mov r0.a, c2", {1.5F, 0.1F, -0.3F}},
        {"texcrd r0.rg, t1_dw.xyw\n mov r0.ba, c2", {-0.75F, -0.05F}},
        {"texld r1, t2\n mov r0, r1", TEXEL(4, 3)},
        {"texcrd r0.rgb, t2\n phase\n texld r2, r0_dz\n mov r0, r2", TEXEL(9, 6)},
        {"texld r0, t0\n texcrd r1.rgb, t2\n bem r2.rg, r1, r0\n mov r0.rg, r2", {0.7F, 0.3F, 0.6F, 0.9F}},
    };
    vertex.coordinates[1] = (Float4){1.5F, 0.1F, -0.3F, -2};
    vertex.coordinates[2] = (Float4){0.3F, 0.2F, 0.5F, -0.01F};
    vertex.coordinates[3] = (Float4){0, 0, -1, 0};
    bind_texels(0, 1, 1, &(Float4){0.2F, 0.4F, 0.6F, 0.9F});
    bind_coordinate_texture(1);
    bind_coordinate_texture(2);
    bind_face_texture(3);
    SET_STAGE(2, BUMPENVMAT01, float_bits(0.5F));
    SET_STAGE(2, BUMPENVMAT10, float_bits(1));
    SET_STAGE(2, BUMPENVLSCALE, float_bits(0.5F));
    SET_STAGE(2, BUMPENVLOFFSET, float_bits(0.1F));
    RUN("ps_1_3\n tex t0", "", early);
    RUN("ps_1_4", "", late);
}

static void depth_output(void **state)
{
    static const char *const sources[] = {
        "ps_1_3\n tex t0\n texm3x2pad t1, t0\n texm3x2depth t2, t0\n mov r0, c0",
        "ps_1_4\n mov r5, c1.g\n mov r5.g, c0.r\n phase\n texdepth r5\n mov r0, c0.r",
        "ps_2_0\n mov oDepth, c1.y\n mov oC0, c0",
    };
    set_operands();
    vertex.coordinates[1] = (Float4){0.5F};
    vertex.coordinates[2] = (Float4){2};
    bind_texels(0, 1, 1, &(Float4){1, 1, 1, 1});
    SET_RENDER(ZENABLE, TRUE);
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        use_shaders(nullptr, sources[i]);
        for (int passes = 0; passes < 2; passes++) {
            DEVICE(Clear, 0, nullptr, D3DCLEAR_ZBUFFER, 0, passes ? 0.26F : 0.24F, 0);
            draw_quad();
            assert_true(pixel_at(8, 8).x == (float)passes);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROBE_TEST(arithmetic_of_both_stages), PROBE_TEST(flow_control_of_both_stages),
        PROBE_TEST(vertex_instructions),       PROBE_TEST(pixel_instructions),
        PROBE_TEST(choice_of_level),           PROBE_TEST(ps_1_arithmetic),
        PROBE_TEST(ps_1_addressing),           PROBE_TEST(depth_output),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
