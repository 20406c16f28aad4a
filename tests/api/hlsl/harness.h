/* Compiling HLSL, and running a function `float4 f(float4 x)` as a vertex or pixel shader to see its exact results. */
#pragma once

#include <d3dx9.h>

#include "tests/support/canvas.h"

enum { HARNESS_MAX_POINTS = 16 };

typedef struct Float4 {
    float lanes[4];
} Float4;

/* What the last compilation left. The objects live until the next one, or until harness_teardown. */
typedef struct Compiled {
    HRESULT result;
    const DWORD *code;
    const char *messages; /* never NULL */
    ID3DXConstantTable *constants;
} Compiled;

/* The entry point is `main`. */
Compiled try_compile(const char *source, const char *profile, DWORD flags);
Compiled must_compile(const char *source, const char *profile, DWORD flags);
/* How often `text` stands in the disassembly of the last shader. */
int count_in_listing(const char *text);

/* Wraps `f` in an entry point for the profile, and compiles that. */
Compiled try_compile_function(const char *source, const char *profile, DWORD flags);
/* Runs the shader last compiled, with its uniforms at their defaults, once for each input. */
void run_points(const Float4 *inputs, Float4 *results, int count);

typedef struct Example {
    const char *source;
    Float4 expected;
} Example;

/* Every example, given `input`, must give its result in each of the profiles, which end with NULL, with the optimiser
 * on and off. */
void assert_examples(const Example *examples, size_t count, const char *const *profiles, Float4 input, float tolerance);

extern const char *const all_profiles[];

int harness_teardown(void **state);
#define HLSL_TEST(function) cmocka_unit_test_setup_teardown(function, canvas_setup, harness_teardown)
