/* Random HLSL programs, each with an interpreter's answer. They work on small whole numbers, so the answer is exact
 * however the compiler arranges the arithmetic. */
#pragma once

#include "tests/api/hlsl/harness.h"

typedef struct RandomOptions {
    int statements;
    bool open_loops; /* whose counts are not constant */
} RandomOptions;

/* The text of a new program, which defines `f`. It lives until the next call. */
const char *random_program(uint64_t seed, RandomOptions options);
/* What the last program gives for an input of whole numbers from -8 to 8. */
Float4 random_program_run(Float4 input);
