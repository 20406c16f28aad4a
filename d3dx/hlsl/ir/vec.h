/* HLSL's operators and mathematical functions on vectors, in terms of the IR's few operations.
 *
 * C leaves the order of a call's arguments open, and the order of nodes decides the code. So that every compiler
 * builds the same shader, no call has two arguments that make nodes other than numbers. */
#pragma once

#include "d3dx/hlsl/ir/ir.h"

static inline Vec vec_of(Value value)
{
    return (Vec){1, {value}};
}

static inline Vec vec_lane(Vec vector, unsigned lane)
{
    return vec_of(vector.lanes[lane]);
}

Vec vec_number(Ir *ir, double number);
Vec vec_from(const Value *values, uint32_t count, uint32_t stride);
bool vec_is_constant(const Ir *ir, Vec vector);
/* Whether the lanes are likely to be found in one register. */
bool vec_is_together(const Ir *ir, Vec vector);

typedef Vec VecUnary(Ir *ir, Vec x);
typedef Vec VecBinary(Ir *ir, Vec a, Vec b);
typedef Vec VecTernary(Ir *ir, Vec a, Vec b, Vec c);

/* ---- Operators: vec.c ---- */

VecUnary vec_negate, vec_abs, vec_saturate, vec_fraction, vec_reciprocal, vec_floor, vec_truncate, vec_not, vec_truth;
VecBinary vec_add, vec_subtract, vec_multiply, vec_divide, vec_remainder, vec_divide_whole, vec_remainder_whole;
VecBinary vec_min, vec_max, vec_less, vec_greater, vec_less_equal, vec_greater_equal, vec_equal, vec_not_equal;
VecBinary vec_and, vec_or, vec_dot;
VecTernary vec_select; /* a ? b : c, where a is 0 or 1 */
VecTernary vec_choose; /* a >= 0 ? b : c */
VecTernary vec_mad;

Vec vec_scale(Ir *ir, Vec x, double factor);
Vec vec_offset(Ir *ir, Vec x, double term);

/* ---- Functions: vec_functions.c ---- */

VecUnary vec_ceil, vec_round, vec_sign, vec_sqrt, vec_rsqrt, vec_degrees, vec_radians;
VecUnary vec_exp, vec_exp2, vec_log, vec_log2, vec_log10, vec_sinh, vec_cosh, vec_tanh;
VecUnary vec_sin, vec_cos, vec_tan, vec_asin, vec_acos, vec_atan;
VecUnary vec_is_finite, vec_is_infinite, vec_is_nan, vec_ddx, vec_ddy, vec_fwidth;
VecUnary vec_length, vec_normalize, vec_noise, vec_colour_to_bytes, vec_exponent, vec_mantissa, vec_signed_fraction;
VecBinary vec_pow, vec_ldexp, vec_atan2, vec_step, vec_distance, vec_cross, vec_reflect, vec_dst;
VecTernary vec_clamp, vec_lerp, vec_smoothstep, vec_refract, vec_face_forward, vec_lit;
