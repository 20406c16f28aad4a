/* Seeded inputs and comparisons for the math tests. */
#pragma once

#include <d3dx9.h>
#include <string.h>

#include "raster/base/macros.h"
#include "tests/support/test.h"

enum { TRIALS = 200 };

/* From -1 to 1, the same on every run. */
static inline float random_float(void)
{
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return (float)(state >> 8) * 0x1p-23f - 1;
}

static inline void random_floats(void *out, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ((float *)out)[i] = random_float();
}

static inline D3DXVECTOR3 random_vector(void)
{
    D3DXVECTOR3 v;
    random_floats(&v, 3);
    return v;
}

static inline D3DXVECTOR3 random_direction(void)
{
    D3DXVECTOR3 v = random_vector();
    return *D3DXVec3Normalize(&v, &v);
}

static inline D3DXQUATERNION random_rotation(void)
{
    D3DXQUATERNION q;
    random_floats(&q, 4);
    return *D3DXQuaternionNormalize(&q, &q);
}

#define assert_near(actual, expected) assert_true(fabs((double)(actual) - (expected)) < 1e-4)

#define assert_all_near(actual, expected, count) \
    for (size_t nth = 0; nth < (count); nth++)   \
    assert_near(((const float *)(actual))[nth], ((const float *)(expected))[nth])

/* Compares a vector, plane, colour or matrix with a list of its components. */
#define assert_is(actual, ...)                             \
    do {                                                   \
        const float wanted[] = {__VA_ARGS__};              \
        assert_all_near(actual, wanted, COUNT_OF(wanted)); \
    } while (0)
