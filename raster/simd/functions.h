/* Logarithm, exponential and sine on vectors, from our own polynomials. All are good to about 22 bits,
 * and raise the invalid-operation flag only when given NaN or infinity. */
#pragma once

#include "raster/simd/simd.h"

#include <math.h>

/* Coefficients run from the highest power down. */
SIMD_INLINE VecF vec_polynomial(VecF x, const float *coefficients, int count)
{
    VecF sum = vec_splat(coefficients[0]);
    UNROLLED (i, 1, count)
        sum = sum * x + coefficients[i];
    return sum;
}

/* For finite values above zero. */
SIMD_INLINE VecF vec_log2_positive(VecF v)
{
    /* With m in [sqrt(1/2), sqrt(2)) and t = (m - 1) / (m + 1), log2 m is an odd series in t. */
    static const float series[] = {0.4342559F, 0.5765845F, 0.9618008F, 2.8853901F};
    VecI exponent = ((VecI)v - 0x3f3504f3) >> 23;
    VecF m = (VecF)((VecU)v - ((VecU)exponent << 23));
    VecF t = (m - 1) / (m + 1);
    return vec_to_float(exponent) + t * vec_polynomial(t * t, series, 4);
}

/* Of the absolute value. */
SIMD_INLINE VecF vec_log2(VecF v)
{
    v = vec_abs(v);
    VecF result = vec_select(mask_less_i((VecI)v, vec_splat_i(0x7f800000)), vec_log2_positive(v), v);
    return vec_select(mask_less_i((VecI)v, vec_splat_i(0x00800000)), vec_splat(-INFINITY), result);
}

SIMD_INLINE VecF vec_exp2(VecF v)
{
    static const float series[] = {
        1.5353362e-4F, 1.3398874e-3F, 9.6184374e-3F, 5.5503325e-2F, 0.24022648F, 0.69314718F, 1};
    VecF held = vec_clamp(v, -127, 128);
    VecI whole = vec_round(held);
    VecF fraction = vec_polynomial(held - vec_to_float(whole), series, 7);
    /* The whole part goes into the exponent's bits, and adding zero flushes a denormal. */
    VecF result = (VecF)((VecU)fraction + ((VecU)whole << 23)) + 0.0F;
    return vec_select(mask_equal(v, v), result, v);
}

/* The sine of an angle given in turns. */
SIMD_INLINE VecF vec_sin_turns(VecF turns)
{
    static const float series[] = {-14.337179F, 42.000008F, -76.703644F, 81.605209F, -41.341702F, 6.2831853F};
    VecF x = turns - vec_floor(turns + 0.5F);
    x = vec_max(vec_min(x, 0.5F - x), -0.5F - x);
    return x * vec_polynomial(x * x, series, 6);
}

SIMD_INLINE VecF vec_sin(VecF v)
{
    return vec_sin_turns(v * 0.15915494F);
}

SIMD_INLINE VecF vec_cos(VecF v)
{
    return vec_sin_turns(0.25F - vec_abs(v) * 0.15915494F);
}

/* The sRGB curve and its inverse, for values in 0..1. Both are within a fiftieth of an 8-bit step, and keep 0 and 1. */
SIMD_INLINE VecF vec_srgb_to_linear(VecF v)
{
    static const float series[] = {0.07802907F, -0.20937083F, 0.4430696F, 0.96679376F, 0.99906879F};
    VecF curve = 1 + (v - 1) * vec_polynomial(v, series, 5);
    return vec_select(mask_less(v, vec_splat(0.04045F)), v * (1 / 12.92F), curve);
}

SIMD_INLINE VecF vec_linear_to_srgb(VecF v)
{
    static const float series[] = {0.076517211F, -0.24751747F, 0.86554931F, 1.0650055F};
    VecF root = vec_sqrt(vec_sqrt(v));
    VecF curve = 1 + (root - 1) * vec_polynomial(root, series, 4);
    return vec_select(mask_less(v, vec_splat(0.0031308F)), v * 12.92F, curve);
}
