/* Seeded random programs must render what an interpreter gives, in every profile, with the optimiser on and off.
 * An argument multiplies how many are tried. */
#include "tests/api/hlsl/random_program.h"

#include <stdlib.h>
#include <string.h>

static int program_count = 60;

static void check_rendering(const char *source, const char *profile, DWORD flags, uint64_t seed)
{
    Float4 inputs[HARNESS_MAX_POINTS], results[HARNESS_MAX_POINTS];
    for (int i = 0; i < 4 * HARNESS_MAX_POINTS; i++)
        inputs[i / 4].lanes[i % 4] = (float)((seed * 31 + (uint64_t)(i * i * i + 5 * i)) % 101 % 13) - 6;
    run_points(inputs, results, HARNESS_MAX_POINTS);
    for (int i = 0; i < HARNESS_MAX_POINTS; i++) {
        const Float4 expected = random_program_run(inputs[i]);
        for (int lane = 0; lane < 4; lane++)
            if (results[i].lanes[lane] != expected.lanes[lane])
                fail_msg("%s, flags %#x, seed %d, point %d, lane %d: %g, not %g\n%s", profile, (unsigned)flags,
                         (int)seed, i, lane, results[i].lanes[lane], expected.lanes[lane], source);
    }
}

/* A program may be too large for a profile, but not most of them; and none may come out invalid. */
static void check_profile(const char *profile, RandomOptions options)
{
    static const DWORD flags[] = {0, D3DXSHADER_SKIPOPTIMIZATION,
                                  D3DXSHADER_PREFER_FLOW_CONTROL | D3DXSHADER_PACKMATRIX_ROWMAJOR};
    int tried = 0, rendered = 0;
    for (uint64_t seed = 1; seed <= (uint64_t)program_count; seed++) {
        const char *source = random_program(seed, options);
        for (size_t i = 0; i < sizeof flags / sizeof *flags; i++, tried++) {
            const Compiled compiled = try_compile_function(source, profile, flags[i]);
            if (FAILED(compiled.result) && !strstr(compiled.messages, "X5608") && !strstr(compiled.messages, "X4505") &&
                !strstr(compiled.messages, "X3511"))
                fail_msg("%s, flags %#x, seed %d: %s\n%s", profile, (unsigned)flags[i], (int)seed, compiled.messages,
                         source);
            if (SUCCEEDED(compiled.result)) {
                check_rendering(source, profile, flags[i], seed);
                rendered++;
            }
        }
    }
    assert_in_range(rendered, tried * 2 / 3, tried);
}

static void vs_1_1(void **state)
{
    check_profile("vs_1_1", (RandomOptions){3});
}

static void vs_2_0(void **state)
{
    check_profile("vs_2_0", (RandomOptions){3, .open_loops = true});
}

static void vs_2_a(void **state)
{
    check_profile("vs_2_a", (RandomOptions){3, .open_loops = true});
}

static void vs_3_0(void **state)
{
    check_profile("vs_3_0", (RandomOptions){5, .open_loops = true});
}

static void ps_2_0(void **state)
{
    check_profile("ps_2_0", (RandomOptions){3});
}

static void ps_2_b(void **state)
{
    check_profile("ps_2_b", (RandomOptions){4});
}

static void ps_3_0(void **state)
{
    check_profile("ps_3_0", (RandomOptions){5, .open_loops = true});
}

int main(int count, char **arguments)
{
    program_count *= count > 1 ? (int)strtol(arguments[1], nullptr, 10) : 1;
    const struct CMUnitTest tests[] = {
        HLSL_TEST(vs_1_1), HLSL_TEST(vs_2_0), HLSL_TEST(vs_2_a), HLSL_TEST(vs_3_0),
        HLSL_TEST(ps_2_0), HLSL_TEST(ps_2_b), HLSL_TEST(ps_3_0),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
