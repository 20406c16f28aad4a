/* What a compiled shader shows from outside: its registers, semantics, length and profile; and the calls' arguments. */
#include "tests/api/hlsl/harness.h"

#include <stdio.h>
#include <string.h>

static D3DXCONSTANT_DESC describe(Compiled compiled, const char *name)
{
    D3DXCONSTANT_DESC desc;
    UINT count = 1;
    assert_ok(compiled.constants->lpVtbl->GetConstantDesc(compiled.constants, name, &desc, &count));
    return desc;
}

static void assert_registers(Compiled compiled, const char *name, D3DXREGISTER_SET set, UINT first, UINT count)
{
    const D3DXCONSTANT_DESC desc = describe(compiled, name);
    assert_int_equal(desc.RegisterSet, set);
    assert_int_equal(desc.RegisterIndex, first);
    assert_int_equal(desc.RegisterCount, count);
}

static void uniforms_are_placed_largest_first(void **state)
{
    const Compiled compiled =
        must_compile("float a, unused; float4x3 m; row_major float4x3 r; float4 bound : register(c1), part[9];\n"
                     "float4 other : register(ps, c2) : register(vs_2_0, c40) : register(c41);\n"
                     "float4 main(float4 p : POSITION, uniform float u) : POSITION\n"
                     "{ return (mul(p, m) + mul(p, r)).xyzz * a + bound + part[1] + other * u; }",
                     "vs_2_0", 0);
    assert_registers(compiled, "bound", D3DXRS_FLOAT4, 1, 1);
    assert_registers(compiled, "other", D3DXRS_FLOAT4, 40, 1);
    assert_registers(compiled, "r", D3DXRS_FLOAT4, 2, 4);
    assert_registers(compiled, "m", D3DXRS_FLOAT4, 6, 3);
    assert_registers(compiled, "part", D3DXRS_FLOAT4, 9, 2);
    assert_registers(compiled, "a", D3DXRS_FLOAT4, 0, 1);
    assert_registers(compiled, "$u", D3DXRS_FLOAT4, 11, 1);
    assert_null(compiled.constants->lpVtbl->GetConstantByName(compiled.constants, nullptr, "unused"));
    assert_int_equal(describe(compiled, "r").Class, D3DXPC_MATRIX_ROWS);
}

static void flow_uses_its_own_registers(void **state)
{
    const Compiled compiled = must_compile("bool b : register(b5); int n; float4 step;\n"
                                           "float4 main(float4 p : POSITION) : POSITION\n"
                                           "{ if (b) for (int i = 0; i < n; i++) p += step; return p; }",
                                           "vs_2_0", 0);
    assert_registers(compiled, "b", D3DXRS_BOOL, 5, 1);
    assert_registers(compiled, "n", D3DXRS_INT4, 0, 1);
    assert_int_equal(count_in_listing("rep i0"), 1);
}

static void samplers_keep_clear_of_bound_ones(void **state)
{
    const Compiled compiled =
        must_compile("sampler idle : register(s0), a, b : register(s1), c[3];\n"
                     "float4 main(float2 t : TEXCOORD0) : COLOR { return tex2D(a, t) + tex2D(b, t) + tex2D(c[1], t); }",
                     "ps_2_0", 0);
    assert_registers(compiled, "b", D3DXRS_SAMPLER, 1, 1);
    assert_registers(compiled, "c", D3DXRS_SAMPLER, 2, 2);
    assert_registers(compiled, "a", D3DXRS_SAMPLER, 4, 1);
}

static void semantics_choose_registers(void **state)
{
    static const char vertex[] =
        "struct Out { float3 p : Position; float2 t[2] : TEXCOORD3; float f : FOG; float s : PSIZE; float4 c : "
        "specular, idle : COLOR0; };\n"
        "Out main(float3 p : SV_Position, row_major float2x2 m : TEXCOORD5, float4 idle : NORMAL)\n"
        "{ Out o; o.p = p; o.t[0] = m[0]; o.t[1] = m[1]; o.f = p.y; o.s = 2; o.c = 1; return o; }";
    must_compile(vertex, "vs_1_1", 0);
    for (const char *const *text =
             (const char *[]){"dcl_texcoord6", "oT3.xy", "oT4.xy", "oFog", "oPts", "oD1", "oPos.w", nullptr};
         *text; text++)
        assert_int_equal(count_in_listing(*text), 1);
    assert_int_equal(count_in_listing("oD0") + count_in_listing("dcl_normal"), 0);
    must_compile(vertex, "vs_3_0", 0);
    assert_int_equal(count_in_listing("dcl_texcoord4 o2.xy") + count_in_listing("dcl_fog o3.x") +
                         count_in_listing("dcl_color1 o5"),
                     3);

    must_compile("void main(float4 idle : POSITION, float2 at : VPOS, float face : VFACE, float3 n : NORMAL_centroid,\n"
                 "out float4 c[2] : COLOR, out float z : DEPTH) { c[0] = at.xyxy; c[1] = face; z = n.z; }",
                 "ps_3_0", 0);
    assert_int_equal(count_in_listing("dcl vPos.xy") + count_in_listing("dcl vFace") +
                         count_in_listing("dcl_normal_centroid v0.xyz"),
                     3);
    assert_int_equal(count_in_listing("oC1") + count_in_listing("oDepth"), 2);
}

static void code_is_as_short_as_by_hand(void **state)
{
    must_compile("float4x4 m; float4 main(float4 p : POSITION) : POSITION { return mul(p, m); }", "vs_1_1", 0);
    assert_int_equal(count_in_listing("dp4 oPos"), 4);
    assert_int_equal(count_in_listing("mov "), 0);

    must_compile("sampler s; float4 main(float2 t : TEXCOORD0, float3 l : TEXCOORD1) : COLOR\n"
                 "{ float4 unused = sin(t.x); return saturate(dot((tex2D(s, t).xyz - 0.5) * 2, l)); }",
                 "ps_2_0", 0);
    assert_int_equal(count_in_listing("mad ") + count_in_listing("dp3_sat ") + count_in_listing("mov "), 3);
    assert_int_equal(count_in_listing("add ") + count_in_listing("mul ") + count_in_listing("sincos"), 0);
}

static void hints_decide_flow(void **state)
{
    static const struct {
        const char *hint;
        DWORD flags;
        int branches;
    } cases[] = {{"", 0, 0},
                 {"[branch]", 0, 1},
                 {"", D3DXSHADER_PREFER_FLOW_CONTROL, 1},
                 {"[flatten]", D3DXSHADER_PREFER_FLOW_CONTROL, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char source[200];
        (void)snprintf(source, sizeof source, "float4 f(float4 x) { %s if (x.x > 0) x *= x; return x; }",
                       cases[i].hint);
        assert_ok(try_compile_function(source, "ps_3_0", cases[i].flags).result);
        assert_int_equal(count_in_listing("endif"), cases[i].branches);
    }
}

static Compiled compile_chain(int length, const char *profile, DWORD flags)
{
    char source[200];
    (void)snprintf(source, sizeof source,
                   "float4 f(float4 x) { for (int i = 0; i < %d; i++) x = x * x + 0.1; return x; }", length);
    return try_compile_function(source, profile, flags);
}

static void profiles_are_kept_or_raised_aloud(void **state)
{
    assert_int_equal(compile_chain(2, "ps_1_1", 0).code[0], D3DPS_VERSION(2, 0));
    assert_int_equal(compile_chain(63, "ps_2_0", 0).code[0], D3DPS_VERSION(2, 0));
    const Compiled raised = compile_chain(70, "ps_2_0", 0);
    assert_int_equal(raised.code[0], D3DPS_VERSION(2, 1));
    assert_non_null(strstr(raised.messages, "warning X4717"));
    assert_non_null(strstr(compile_chain(200, "ps_2_0", 0).messages, "error X5608"));
    assert_int_equal(compile_chain(200, "ps_2_0", D3DXSHADER_SKIPVALIDATION).code[0], D3DPS_VERSION(2, 0));
    assert_int_equal(compile_chain(200, "ps_2_0", D3DXSHADER_FORCE_PS_SOFTWARE_NOOPT).code[0], D3DPS_VERSION(2, 255));
}

/* The uniform's chain is far too long for the profile, unless the CPU works it out. */
static void effects_move_work_to_a_preshader(void **state)
{
    static const char source[] =
        "float4 u = {0, 1, 2, 3}; float4 table[3] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1};\n"
        "float4 ps(float4 c : COLOR, uniform int n) : COLOR\n"
        "{ float4 x = u; for (int i = 0; i < n; i++) x = abs(x - 1); return c * x * table[u.z]; }\n"
        "technique { pass { PixelShader = compile ps_2_0 ps(100); } }";
    ID3DXEffect *effect;
    UINT passes;
    assert_hr(D3DXCreateEffect(canvas, source, sizeof source - 1, nullptr, nullptr, D3DXSHADER_NO_PRESHADER, nullptr,
                               &effect, nullptr),
              E_FAIL);
    assert_ok(D3DXCreateEffect(canvas, source, sizeof source - 1, nullptr, nullptr, 0, nullptr, &effect, nullptr));
    canvas_keep(effect);
    assert_ok(effect->lpVtbl->Begin(effect, &passes, 0));
    assert_ok(effect->lpVtbl->BeginPass(effect, 0));
    canvas_fill(0, WHITE);
    assert_ok(effect->lpVtbl->EndPass(effect));
    assert_ok(effect->lpVtbl->End(effect));
    assert_pixel(5, 5, GREEN);
}

static void direct3d_10_parts_are_skipped(void **state)
{
    static const char source[] = "BlendState add { BlendEnable[0] = TRUE; };\n"
                                 "SamplerState s { Filter = MIN_MAG_MIP_LINEAR; AddressU = Wrap; };\n"
                                 "technique10 later { pass { SetBlendState(add, 0, 1); } } technique now { pass {} }";
    ID3DXEffect *effect;
    D3DXEFFECT_DESC desc;
    assert_ok(D3DXCreateEffect(canvas, source, sizeof source - 1, nullptr, nullptr, 0, nullptr, &effect, nullptr));
    canvas_keep(effect);
    assert_ok(effect->lpVtbl->GetDesc(effect, &desc));
    assert_int_equal(desc.Parameters, 1);
    assert_int_equal(desc.Techniques, 1);
}

static void texture_shaders_run_on_the_cpu(void **state)
{
    const Compiled compiled =
        must_compile("float k[2] = {2, 3}; float4 main(float2 p : POSITION, float2 size : PSIZE) : COLOR\n"
                     "{ return float4(lerp(-p.x, k[p.x * 2], size.x), pow(saturate(0.5 - p.x), p.y) + abs(-p.y), "
                     "sin(p.x) + acos(p.y), noise(p * 4)); }",
                     "tx_1_0", 0);
    ID3DXTextureShader *shader;
    IDirect3DTexture9 *texture;
    D3DLOCKED_RECT locked;
    assert_ok(D3DXCreateTextureShader(compiled.code, &shader));
    canvas_keep(shader);
    DEVICE(CreateTexture, 2, 1, 1, 0, D3DFMT_A32B32G32R32F, D3DPOOL_SYSTEMMEM, &texture, nullptr);
    canvas_keep(texture);
    assert_ok(shader->lpVtbl->SetDefaults(shader));
    assert_ok(D3DXFillTextureTX(texture, shader));
    assert_ok(texture->lpVtbl->LockRect(texture, 0, &locked, nullptr, D3DLOCK_READONLY));
    static const float expected[] = {0.875f, 1, 1.2946015f, 0, 1.125f, 0.5f, 1.7288363f, 0};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++)
        assert_float_equal(((const float *)locked.pBits)[i], expected[i], 1e-6f);
    assert_ok(texture->lpVtbl->UnlockRect(texture, 0));
}

static void source_as_saved_changes_nothing(void **state)
{
    DWORD plain[256];
    const Compiled first =
        must_compile("#define K \\\n 2\nfloat4 main(float4 c : COLOR) : COLOR\n{ return c * K; }\n", "ps_2_0", 0);
    const UINT size = D3DXGetShaderSize(first.code);
    assert_true(size <= sizeof plain);
    memcpy(plain, first.code, size);
    const Compiled second = must_compile("\xef\xbb\xbf#define K \\\r\n 2\r\nfloat4 main(float4 c : color) : Color // "
                                         "caf\xe9\r\n{ return c * K; /* \x83\x5c */ }",
                                         "PS_2_0", 0);
    assert_memory_equal(second.code, plain, size);
}

static void arguments_are_checked(void **state)
{
    static const char source[] = "float4 main() : COLOR { return VALUE; }";
    static const D3DXMACRO defines[] = {{"VALUE", "1"}, {}};
    ID3DXBuffer *shader = (void *)1;
    assert_ok(
        D3DXCompileShader(source, sizeof source, defines, nullptr, "main", "ps_2_0", 0, nullptr, nullptr, nullptr));
    assert_hr(
        D3DXCompileShader(source, sizeof source, defines, nullptr, nullptr, "ps_2_0", 0, &shader, nullptr, nullptr),
        D3DERR_INVALIDCALL);
    assert_null(shader);
    assert_hr(D3DXCompileShader(source, sizeof source, defines, nullptr, "main", nullptr, 0, &shader, nullptr, nullptr),
              D3DERR_INVALIDCALL);
    assert_hr(D3DXCompileShaderFromFileA("no such file.hlsl", nullptr, nullptr, "main", "ps_2_0", 0, &shader, nullptr,
                                         nullptr),
              D3DXERR_INVALIDDATA);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HLSL_TEST(uniforms_are_placed_largest_first), HLSL_TEST(flow_uses_its_own_registers),
        HLSL_TEST(samplers_keep_clear_of_bound_ones), HLSL_TEST(semantics_choose_registers),
        HLSL_TEST(code_is_as_short_as_by_hand),       HLSL_TEST(hints_decide_flow),
        HLSL_TEST(profiles_are_kept_or_raised_aloud), HLSL_TEST(effects_move_work_to_a_preshader),
        HLSL_TEST(source_as_saved_changes_nothing),   HLSL_TEST(arguments_are_checked),
        HLSL_TEST(direct3d_10_parts_are_skipped),     HLSL_TEST(texture_shaders_run_on_the_cpu),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
