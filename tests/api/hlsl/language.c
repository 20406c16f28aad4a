/* What the constructs of the language mean. Every example is given x = (1, 2, 3, 4). */
#include "tests/api/hlsl/harness.h"

#define F(body) "float4 f(float4 x) { " body " }"
#define CHECK(examples, profiles) \
    assert_examples(examples, sizeof examples / sizeof *examples, profiles, (Float4){{1, 2, 3, 4}}, 1e-6f)

static void operators(void **state)
{
    static const Example examples[] = {
        {F("return x * 2 - x.wzyx / 4 + -x.x;"), {{0, 2.25f, 4.5f, 6.75f}}},
        {F("return float4(x.x < 1, x.y <= 2, x.z != 3, !(x.w > 4));"), {{0, 1, 0, 1}}},
        {F("return x > 2 ? x : -x;"), {{-1, -2, 3, 4}}},
        {F("return (x > 1 && x < 4) + 2 * (x == 1 || x == 2);"), {{2, 3, 1, 0}}},
        {F("int4 i = x * -3.5; return i;"), {{-3, -7, -10, -14}}},
        {F("int4 i = x * 7; return float4(i.x / 7, i.y / -4, -i.z % 4, i.w % 7);"), {{1, -3, -1, 0}}},
        {F("return float4(7 / 2, 7 / 2.0, -5.5 % x.y, true + true);"), {{3, 3.5f, -1.5f, 2}}},
        {F("return float4(6 & 3, 1 << 4 | 1, ~0 ^ 2, -8 >> 1);"), {{2, 17, -3, -4}}},
        {F("float a = x.x, b = a++, c = --x.w; a *= 3; x.y /= 4; return float4(a, b, c, x.y);"), {{6, 1, 3, 0.5f}}},
        {F("float a = 0; bool b = x.x > 5 && (a = 1); return (b, a);"), {{1, 1, 1, 1}}},
        {F("return float4(0x10, 010, 1e1f, .5h);"), {{16, 8, 10, 0.5f}}},
    };
    CHECK(examples, all_profiles);
}

static void vectors_and_matrices(void **state)
{
    static const Example examples[] = {
        {F("x.wx = x.gb; x.zyw.y = 9; return x;"), {{3, 9, 3, 2}}},
        {F("float2 a = x; float b = x.zw; return float4(a, b.xx);"), {{1, 2, 3, 3}}},
        {F("float2 a, b; float4(a, b.yx) = x; return float4(b, a);"), {{4, 3, 1, 2}}},
        {F("float2x2 m = x; return float4(m._m01, m._21, m[1].y, m[0][0]);"), {{2, 3, 4, 1}}},
        {F("float2x2 m = x; m._11_22 = m._12_21; return (float4)transpose(m);"), {{2, 3, 2, 3}}},
        {F("float2x2 m = x; return float4(mul(x.xy, m), mul(m, x.xy));"), {{7, 10, 5, 11}}},
        {F("float2x2 m = x; return (float4)(mul(m, m) - m * m);"), {{6, 6, 6, 6}}},
        {F("float3x3 m = 0; (float2x2)m = x; return float4(m[1], m._12);"), {{3, 4, 0, 2}}},
        {F("vector<float, 2> v = x.xy; matrix<float, 1, 2> m = {v}; return m[0].xyxy;"), {{1, 2, 1, 2}}},
        {"row_major float2x3 r = {1, 2, 3, 4, 5, 6}; column_major float2x3 c = {1, 2, 3, 4, 5, 6};" F(
             "return float4(mul(x.xy, r).xz, mul(c, x.xyz));"),
         {{9, 15, 14, 32}}},
        {"float4x3 m = {1, 0, 0, 0, 1, 0, 0, 0, 1, 5, 6, 7};" F("return mul(x.xyz, m).xyzz + mul(x, m).x;"),
         {{22, 23, 24, 24}}},
    };
    CHECK(examples, all_profiles);
}

static void arrays_and_structs(void **state)
{
    static const Example examples[] = {
        {F("float a[] = {x, 5}; return float4(a[x.z], a[x.w], a[0], a.Length);"), {{4, 5, 1, 5}}},
        {F("float a[2][2] = {x}; a[x.x][0] = 9; return float4(a[0], a[1]);"), {{1, 2, 9, 4}}},
        {F("x[x.y] = 7; return x.wzyx[x.x] + x;"), {{8, 9, 14, 11}}},
        {"static const float2 t[3] = {1, 2, 3, 4, 5, 6};" F("return float4(t[x.y], t[x.x - 0.5]);"), {{5, 6, 1, 2}}},
        {"struct L { float a; float2x2 m; float2 b[2]; }; L l[2] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 12, 13, 14, 15, 16, "
         "17, 18, 19};" F("return float4(l[x.x].a, l[x.x].m[x.x].x, l[x.x - 1].b[x.x]);"),
         {{11, 14, 8, 9}}},
        {"struct S { float2 a; int b; bool c; };" F(
             "S s = (S)2.5, t = {x * 1.5}; return float4(s.a.y, s.b, t.b, t.c);"),
         {{2.5f, 2, 4, 1}}},
        {"typedef struct { float4 v; } A; typedef float Pair[2];" F(
             "A a = {x}, b = (A)0; Pair p = {1, 2}; return (x.x > 0 ? a : b).v * p[1];"),
         {{2, 4, 6, 8}}},
    };
    CHECK(examples, all_profiles);
}

static void functions(void **state)
{
    static const Example examples[] = {
        {"float g(float a) { return 1; } float g(int a) { return 2; } float g(float2 a) { return 3; } float g(half a) "
         "{ return 4; }" F("return float4(g(x.x), g(1), g(x.xy), g((half)x.x));"),
         {{1, 2, 3, 4}}},
        {"float g(float a, float b = 10);" F(
             "return float4(g(x.x), g(x.x, x.y), g(g(x.z)), 0);") "float g(float a, float b) { return a + b; }",
         {{11, 3, 23, 0}}},
        {"void g(in float a, out float2 b, inout int c) { a += 1; b = a; c *= 2; }" F("g(x.x, x.zy, x.w); return x;"),
         {{1, 2, 2, 8}}},
        {"static float total = 5; float g() { static float calls; total += 1; return ++calls; }" F(
             "g(); return float4(g(), total, x.xy);"),
         {{2, 7, 1, 2}}},
        {"float g(float a) { static float b = a * 2; return b; }" F("return float4(g(x.x), g(x.y), 0, 0);"),
         {{2, 4, 0, 0}}},
        {"cbuffer Lamp : register(b0) { float u = 3; float v : packoffset(c1) = 5; };" F("return x * u + v;"),
         {{8, 11, 14, 17}}},
        {"float u = 3; static float twice = u * 2;" F("u += x.x; return float4(u, twice, 0, 0);"), {{4, 6, 0, 0}}},
        {"float lerp(float a) { return -a; }" F("return float4(lerp(x.x), lerp(x.x, x.z, 0.5), 0, 0);"),
         {{-1, 2, 0, 0}}},
        {F("float texture = x.x, sampler = 2, Vector = 3, linear = 4; return float4(texture, sampler, Vector, "
           "linear);"),
         {{1, 2, 3, 4}}},
    };
    CHECK(examples, all_profiles);
}

static void flow(void **state)
{
    static const Example examples[] = {
        {F("if (x.x > 1) return 1; else if (x.y > 1) { x.z = 0; if (x.w < 0) return 2; } return x;"), {{1, 2, 0, 4}}},
        {F("for (int i = 0; i < 3; i++) x.x += i; for (int i = 4; i > 0; i -= 3) x.y += i; x.z = i; return x;"),
         {{4, 7, -2, 4}}},
        {F("for (int i = 0; i < 4; i++) { if (i == x.x) continue; if (i == x.z) break; x.w += 10; } return x;"),
         {{1, 2, 3, 24}}},
        {F("int i = 0; do { x *= 2; } while (++i < 2); while (i--) x.x++; return x;"), {{6, 8, 12, 16}}},
        {F("[unroll(3)] for (int i = 0; i < x.w; i++) x.x += 1; return x;"), {{4, 2, 3, 4}}},
        {F("for (int i = 0; i < min(x.y, 3); i++) x.x += 1; return x;"), {{3, 2, 3, 4}}},
        {F("switch (x.y) { case 1: x.x = 5; break; default: x.x = 6; case 2: x.z = 7; case 3: x.w = 8; break; case 4: "
           "x = 0; } return x;"),
         {{1, 2, 7, 8}}},
        {"const int count = 2;" F("for (int i = 0; i < count; i++) x += 1; return x;"), {{3, 4, 5, 6}}},
        {"int n = 2; float t[3] = {10, 20, 30};" F("for (int i = 0; i < n; i++) x += t[i]; return x;"),
         {{31, 32, 33, 34}}},
        {F("for (float t = 0; t < 1; t += 0.1) x.x++; return x;"), {{11, 2, 3, 4}}},
        {"bool on = true, off = false;" F("if (on) x.x = 5; if (off == true) x.y = 6; else x.z = 7; return x + on;"),
         {{6, 3, 8, 5}}},
    };
    CHECK(examples, all_profiles);
}

/* With exp and log, these eight would not fit its 128 slots. */
static void vs_1_1_has_pow_without_the_instruction(void **state)
{
    static const Example examples[] = {
        {F("return pow(x * x, 1.5) + pow(-x - 1, 2.5) / sqrt(x + 1);"), {{5, 17, 43, 89}}}};
    assert_examples(examples, 1, (const char *[]){"vs_1_1", nullptr}, (Float4){{1, 2, 3, 4}}, 1e-3f);
    assert_int_equal(count_in_listing("lit "), 8);
}

static void real_loops(void **state)
{
    static const char *const profiles[] = {"vs_2_0", "vs_2_a", "vs_3_0", "ps_3_0", nullptr};
    static const Example examples[] = {
        {"int n = 3; float4 t[4] = {1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 4};" F(
             "for (int i = 0; i < n; i++) x += t[i]; return x;"),
         {{2, 4, 6, 4}}},
        {F("while (x.x < 100) x.xy = float2(x.y, x.x + x.y); return x;"), {{144, 233, 3, 4}}},
        {F("for (;;) { x.x *= 2; if (x.x > 20) return x; }"), {{32, 2, 3, 4}}},
        {F("do x.w--; while (x.w > x.x); while (x.z-- > 0) x.y++; return x;"), {{1, 5, -1, 1}}},
        {F("[loop] for (int i = 0; i < 200; i++) x = x.yzwx + 1; return x;"), {{201, 202, 203, 204}}},
        {"bool b : register(b3) = true;" F("return b ? x * b : 0;"), {{1, 2, 3, 4}}},
    };
    CHECK(examples, profiles);
}

/* Ray marching is written so. What each exit leaves must not wait in a register for the last iteration. */
static void long_unrolled_loops_that_may_end_early(void **state)
{
    static const char *const profiles[] = {"ps_2_a", "vs_3_0", "ps_3_0", nullptr};
    static const Example examples[] = {
        {F("[unroll] for (int i = 0; i < 48; i++) { if (x.x > 40) break; x += i > 9 ? 2 : 1; } return x;"),
         {{41, 42, 43, 44}}},
        {F("[unroll] for (int i = 0; i < 48; i++) { x += x.z > 0; if (x.x > 40) return x + i; } return 0;"),
         {{80, 81, 82, 83}}},
        {F("[unroll(48)] while (x.x < 99) x = x.yzwx + 1; return x;"), {{49, 50, 51, 52}}},
    };
    CHECK(examples, profiles);
}

static void discards(void **state)
{
    static const char *const profiles[] = {"ps_2_0", "ps_3_0", nullptr};
    static const Example examples[] = {
        {F("clip(x - 1); return x;"), {{1, 2, 3, 4}}},
        {F("clip(3.5 - x); return x;"), {}},
        {F("if (x.x > 1) discard; return x;"), {{1, 2, 3, 4}}},
        {F("for (int i = 0; i < 3; i++) if (x[i] > 2) clip(-x.x); return x;"), {}},
        {F("if (x.x > 0) return x; discard; return 1;"), {{1, 2, 3, 4}}},
    };
    CHECK(examples, profiles);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HLSL_TEST(operators),
        HLSL_TEST(vectors_and_matrices),
        HLSL_TEST(arrays_and_structs),
        HLSL_TEST(functions),
        HLSL_TEST(flow),
        HLSL_TEST(real_loops),
        HLSL_TEST(discards),
        HLSL_TEST(vs_1_1_has_pow_without_the_instruction),
        HLSL_TEST(long_unrolled_loops_that_may_end_early),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
