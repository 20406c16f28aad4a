/* The intrinsic functions, against the C library and against values worked out on paper. */
#include "tests/api/hlsl/harness.h"

#include <math.h>
#include <stdio.h>

#define F(result) "float4 f(float4 x) { return " result "; }"

static float inverse_root(float x)
{
    return 1 / sqrtf(x);
}

static float round_up_at_half(float x)
{
    return floorf(x + 0.5f);
}

static float fraction(float x)
{
    return x - floorf(x);
}

/* Each function is given a vector, scalars, and constants, which all take different paths. */
static void match_the_c_library(void **state)
{
    static const Float4 wide = {{-7.3f, -0.5f, 0.2f, 3.9f}}, unit = {{-0.95f, -0.3f, 0, 0.7f}},
                        positive = {{0.01f, 0.8f, 2, 77}};
    static const struct {
        const char *name;
        float (*function)(float);
        const Float4 *input;
    } functions[] = {
        {"abs", fabsf, &wide},
        {"acos", acosf, &unit},
        {"asin", asinf, &unit},
        {"atan", atanf, &wide},
        {"ceil", ceilf, &wide},
        {"cos", cosf, &wide},
        {"cosh", coshf, &wide},
        {"exp", expf, &wide},
        {"exp2", exp2f, &wide},
        {"floor", floorf, &wide},
        {"frac", fraction, &wide},
        {"log", logf, &positive},
        {"log10", log10f, &positive},
        {"log2", log2f, &positive},
        {"round", round_up_at_half, &wide},
        {"rsqrt", inverse_root, &positive},
        {"sin", sinf, &wide},
        {"sinh", sinhf, &wide},
        {"sqrt", sqrtf, &positive},
        {"tan", tanf, &wide},
        {"tanh", tanhf, &wide},
        {"trunc", truncf, &wide},
    };
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        const char *name = functions[i].name;
        const float *x = functions[i].input->lanes;
        char sources[2][128];
        (void)snprintf(sources[0], sizeof sources[0], F("%s(x)"), name);
        (void)snprintf(sources[1], sizeof sources[1], F("float4(%s(x.x), %s(x.y), %s(float2(%d, %d) / 100))"), name,
                       name, name, (int)lroundf(x[2] * 100), (int)lroundf(x[3] * 100));
        Example examples[2] = {{sources[0]}, {sources[1]}};
        for (int lane = 0; lane < 4; lane++)
            examples[0].expected.lanes[lane] = examples[1].expected.lanes[lane] = functions[i].function(x[lane]);
        assert_examples(examples, 2, all_profiles, *functions[i].input, 1e-4f);
    }
}

/* x is (3, -4, 0.5, 0). */
static void match_worked_values(void **state)
{
    static const Example examples[] = {
        {F("float4(all(x.xyz), all(x), any(x.zw), any(x.ww))"), {{1, 0, 1, 0}}},
        {F("atan2(x.xyyw, x.yxyx)"), {{2.4980915f, -0.9272952f, -2.3561945f, 0}}},
        {F("clamp(x, -1, 2) + saturate(x) * 10"), {{12, -1, 5.5f, 0}}},
        {F("cross(x.xyz, x.zwx).xyzz"), {{-12, -8.75f, 2, 2}}},
        {F("D3DCOLORtoUBYTE4(float4(x.z, 1, 51 / 255.0, x.w))"), {{51, 255, 127, 0}}},
        {F("float4(degrees(x.z), radians(x.x), rcp(x.y), mad(x.x, x.y, x.z))"),
         {{28.647890f, 0.05235988f, -0.25f, -11.5f}}},
        {F("float4(determinant((float2x2)x), determinant(float3x3(x, x.yzwx, 1)), determinant(float4x4(x, x.yzwx, "
           "x.zwxy, x.wxyz)), 0)"),
         {{2, -16.5f, 83.4375f, 0}}},
        {F("float4(length(x.xy), distance(x.xy, x.zw), dot(x, x), length(x.y))"), {{5, 4.7169906f, 25.25f, 4}}},
        {F("dst(x, x.wzyx)"), {{1, -2, 0.5f, 3}}},
        {F("float4(faceforward(x.xy, x.zw, x.xy), faceforward(x.xy, x.zw, x.yx))"), {{-3, 4, 3, -4}}},
        {F("fmod(x * 2.5, 2)"), {{1.5f, 0, 1.25f, 0}}},
        {"float4 f(float4 x) { float2 e; float2 m = frexp(x.xw, e); return float4(m, e); }", {{0.75f, 0, 2, 0}}},
        {"float4 f(float4 x) { int2 i; float2 m = modf(x.xy * 0.4, i); return float4(m, i); }", {{0.2f, -0.6f, 1, -1}}},
        {"float4 f(float4 x) { sincos(x.z, x.x, x.y); return x; }", {{0.47942554f, 0.87758256f, 0.5f, 0}}},
        {F("float4(isinf(x.x / x.w), isinf(x.x), isfinite(x.x), isnan(x.x))"), {{1, 0, 1, 0}}},
        {F("ldexp(x, x.yxww)"), {{0.1875f, -32, 0.5f, 0}}},
        {F("lerp(x, x.wzyx, float4(0, 0.5, 2, x.z))"), {{3, -1.75f, -8.5f, 1.5f}}},
        {F("lit(x.z, x.z, x.x) + lit(x.y, x.z, x.x)"), {{2, 0.5f, 0.125f, 2}}},
        {F("max(x, 1) - min(x, x.wzyx)"), {{3, 5, 5, 1}}},
        {F("float4(normalize(x.xy), normalize(x.yww).xy)"), {{0.6f, -0.8f, -1, 0}}},
        {F("float4(pow(x.y, 3), pow(x.x, x.z), pow(x.zw, 12))"), {{-64, 1.7320508f, 0.00024414f, 0}}},
        {F("float4(reflect(x.xy, float2(0, 1)), refract(x.xy / 5, float2(0, 1), x.z))"), {{3, 4, 0.3f, -0.9539392f}}},
        {F("refract(x.xy / 5, float2(0, 1), x.x).xyxy"), {}},
        {F("sign(x) + 10 * step(0.5, x)"), {{11, -1, 11, 0}}},
        {F("smoothstep(0, 2, x)"), {{1, 0, 0.15625f, 0}}},
    };
    assert_examples(examples, sizeof examples / sizeof *examples, all_profiles, (Float4){{3, -4, 0.5f, 0}}, 1e-4f);
}

static void sample_textures(void **state)
{
    static const char *const pixel[] = {"ps_1_1", "ps_1_4", "ps_2_0", "ps_2_a", "ps_3_0", nullptr};
    static const char *const gradients[] = {"ps_2_a", "ps_3_0", nullptr}, *const levels[] = {"ps_3_0", "vs_3_0",
                                                                                             nullptr};
    static const Example plain[] = {
        {"sampler s;" F("tex2D(s, x.xy)"), {{0, 1, 0, 1}}},
        {"sampler s;" F("float4(tex2D(s, x.yx).zyx, tex2D(s, 0.1).r / 2)"), {{1, 0, 0, 0.5f}}},
        {"sampler s;" F("tex1D(s, x.x)"), {{1, 1, 1, 1}}},
        {"sampler s;" F("tex2Dproj(s, x * 4)"), {{0, 1, 0, 1}}},
        {"sampler s;" F("tex2Dbias(s, x)"), {{0, 1, 0, 1}}},
        {"sampler2D s[2]; float4 g(sampler2D t, float2 at) { return tex2D(t, at); }" F(
             "g(s[0], g(s[0], x.xy).xy * 0.7)"),
         {{0, 0, 1, 1}}},
        {"Texture2D t; SamplerState s;" F("t.Sample(s, x.xy)"), {{0, 1, 0, 1}}},
    };
    static const Example with_gradients[] = {
        {"sampler s;" F("tex2Dgrad(s, x.xy, 0, x.zz) + tex2D(s, x.yx, 0, 0) + fwidth(x.x)"), {{0, 1, 1, 2}}}};
    static const Example with_level[] = {{"sampler s;" F("tex2Dlod(s, x)"), {{0, 1, 0, 1}}}};
    const Float4 input = {{0.75f, 0.25f, 0, 1}};
    IDirect3DBaseTexture9 *texture = canvas_texture(2, 2, (const D3DCOLOR[]){RED, GREEN, BLUE, WHITE});
    DEVICE(SetTexture, 0, texture);
    DEVICE(SetTexture, D3DVERTEXTEXTURESAMPLER0, texture);
    assert_examples(plain, sizeof plain / sizeof *plain, pixel, input, 0);
    assert_examples(with_gradients, 1, gradients, input, 0);
    assert_examples(with_level, 1, levels, input, 0);
}

static void declare_samplers_by_their_use(void **state)
{
    must_compile(
        "sampler a, b; float4 main(float4 x : TEXCOORD0) : COLOR { return texCUBE(a, x.xyz) + tex3Dproj(b, x); }",
        "ps_2_0", 0);
    assert_int_equal(count_in_listing("dcl_cube s0"), 1);
    assert_int_equal(count_in_listing("dcl_volume s1"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HLSL_TEST(match_the_c_library),
        HLSL_TEST(match_worked_values),
        HLSL_TEST(sample_textures),
        HLSL_TEST(declare_samplers_by_their_use),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
