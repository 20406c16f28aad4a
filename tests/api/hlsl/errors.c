/* A bad source gets a message that says where and why, and one past a limit gets it quickly. */
#include "tests/api/hlsl/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAIN(body) "float4 main(float4 x : TEXCOORD0) : COLOR {\n" body "\nreturn x; }"

static void assert_refused(const char *source, const char *profile, const char *message)
{
    const Compiled compiled = try_compile(source, profile, 0);
    if (compiled.result != E_FAIL || compiled.code || compiled.constants || !strstr(compiled.messages, message))
        fail_msg("expected '%s', got '%s' for:\n%.300s", message, compiled.messages, source);
}

static void mistakes_are_located(void **state)
{
    static const struct {
        const char *source, *message;
    } cases[] = {
        {MAIN("x = y;"), "memory(2,5): error X3004: undeclared identifier 'y'"},
        {MAIN("x = (x;"), "memory(2,7): error X3000"},
        {MAIN("x = x.xy;"), "error X3017: cannot implicitly convert from 'float2' to 'float4'"},
        {MAIN("x.q = 1;"), "memory(2,3): error X3018"},
        {MAIN("x.xx = 1;"), "error X3025"},
        {MAIN("const float c = 1; c = 2;"), "error X3025"},
        {MAIN("float a, a;"), "error X3003"},
        {MAIN("x = float4(1, 2);"), "error X3014"},
        {MAIN("x = dot(x);"), "error X3013"},
        {MAIN("if (x) x = 1;"), "error X3019"},
        {MAIN("break;"), "error X3518"},
        {MAIN("float a[2]; x = a[2];"), "error X3504"},
        {MAIN("float a[x.x];"), "error X3058"},
        {MAIN("x = (int)x.x & 1;"), "error X3535"},
        {MAIN("x = ddx(x);"), "error X4532"},
        {MAIN("x = noise(x);"), "error X4532"},
        {MAIN("while (x.x < 9) x *= 2;"), "memory(2,1): error X3511"},
        {"sampler s[2];" MAIN("x = tex2D(s[x.x], x.xy);"), "error X3512"},
        {"sampler s;" MAIN("x = tex2Dlod(s, x);"), "error X4532"},
        {"sampler s;" MAIN("x = tex2D(s, x.xy) + texCUBE(s, x.xyz);"), "error X4539"},
        {"float g(float a) { return g(a); }" MAIN("x = g(1);"), "error X3500"},
        {"float g();" MAIN("x = g();"), "error X3501"},
        {"float4 u[40];" MAIN("x = u[39];"), "error X4507"},
        {"float4 u : register(c32);" MAIN("x = u;"), "error X4507"},
        {"float4 main(float4 x) : COLOR { return x; }", "error X3502"},
        {"float4 main() { return 1; }", "error X3503"},
        {"float4 main(float4 x : NORMAL) : COLOR { return x; }", "error X4502"},
        {"float4 main(out float4 c : COLOR0) : COLOR { c = 1; return 1; }", "error X4504"},
        {"float4 main() : COLOR1 { return 1; }", "error X4530"},
        {"float4 other() : COLOR { return 1; }", "error X3501: 'main': entrypoint not found"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused(cases[i].source, "ps_2_0", cases[i].message);
    assert_refused(MAIN(""), "ps_4_0", "error X3506");
    assert_refused(MAIN(""), "vs_2_0", "error X4541");
    assert_refused(MAIN("discard;"), "vs_2_0", "error X4532");
}

static void warnings_do_not_fail(void **state)
{
    assert_non_null(strstr(must_compile(MAIN("x.xy = x;"), "ps_2_0", 0).messages, "memory(2,8): warning X3206"));
}

/* `line` is a format that is given the numbers from 1 to `count`, each with the one before it twice. */
static void assert_repetition_refused(const char *head, const char *line, int count, const char *tail,
                                      const char *message)
{
    const size_t size = strlen(head) + (size_t)count * (strlen(line) + 20) + strlen(tail) + 1;
    char *source = malloc(size);
    assert_non_null(source);
    size_t length = (size_t)snprintf(source, size, "%s", head);
    for (int i = 1; i <= count; i++)
        length += (size_t)snprintf(source + length, size - length, line, i, i - 1, i - 1);
    (void)snprintf(source + length, size - length, "%s", tail);
    assert_refused(source, "ps_3_0", message);
    free(source);
}

static void limits_hold(void **state)
{
    assert_repetition_refused("float u = ", "(", 1000, "", "nests more than");
    assert_repetition_refused("void g() ", "{", 1000, "", "nests more than");
    assert_repetition_refused("float u = 1", " + 1", 1000, ";", "operations deep");
    assert_repetition_refused("struct S0 { float a; };", "struct S%d { S%d a; };", 100, "", "nest more than");
    assert_repetition_refused("struct S0 { float a; };", "struct S%d { S%d a, b; };", 30, "", "components");
    assert_repetition_refused("float g0() { return 1; }", "float g%d() { return g%d(); }", 2000, MAIN("x = g2000();"),
                              "nest more than");
    assert_repetition_refused("float g0() { return 1; }", "float g%d() { return g%d() + g%d(); }", 60,
                              MAIN("x = g60();"), "more than 8388608 components");
    assert_repetition_refused("struct S0 {};", "struct S%d { S%d a, b, c; };", 30, "", "1048576 components");
    assert_repetition_refused("#if ", "(", 300, "", "nests more than 256");
    assert_repetition_refused("#define M(a", ", a%d", 256, ")", "more than 256 parameters");
    assert_refused(MAIN("for (;;) x += 1;"), "ps_3_0", "within 4096 iterations");
    assert_refused(MAIN("float a[65537];"), "ps_3_0", "error X3059");
}

/* Cutting a source anywhere gives an error or a shader. */
static void every_prefix_is_answered(void **state)
{
    static const char whole[] =
        "struct S { float2 a[2]; }; sampler s = sampler_state { MinFilter = Linear; }; float u <string n = \"u\";> = "
        "1;\n" MAIN("S v = (S)u; [unroll(2)] for (int i = 0; i < x.x; i++) { switch (i) { case 1: x.yz += tex2D(s, "
                    "v.a[i]).xy; } }");
    char source[sizeof whole];
    for (size_t length = 1; length < sizeof whole; length++) {
        (void)snprintf(source, length + 1, "%s", whole);
        const Compiled compiled = try_compile(source, "ps_2_0", 0);
        assert_hr(compiled.result, length + 1 == sizeof whole ? S_OK : E_FAIL);
        assert_true(SUCCEEDED(compiled.result) || strstr(compiled.messages, "): error X"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HLSL_TEST(mistakes_are_located),
        HLSL_TEST(warnings_do_not_fail),
        HLSL_TEST(limits_hold),
        HLSL_TEST(every_prefix_is_answered),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
