/* The mathematical intrinsics. Constants, and code for the CPU, get exact operations; shaders get what their
 * profile has, or a polynomial. */
#include "d3dx/hlsl/ir/vec.h"
#include "raster/base/maths.h"

#include <float.h>
#include <math.h>

#define LN_2 0.69314718055994530942
#define LOG10_2 0.30102999566398119521

static const Vec none, zero = {1, {VALUE_ZERO}}, one = {1, {VALUE_ONE}};

/* Highest power first. */
static Vec polynomial(Ir *ir, Vec x, const double *coefficients, size_t count)
{
    Vec sum = vec_number(ir, coefficients[0]);
    for (size_t i = 1; i < count; i++)
        sum = vec_mad(ir, x, sum, vec_number(ir, coefficients[i]));
    return sum;
}

static bool is_exact(const Ir *ir, Vec x)
{
    return !ir->target->profile || vec_is_constant(ir, x);
}

/* ---- Rounding and ranges ---- */

Vec vec_ceil(Ir *ir, Vec x)
{
    return vec_negate(ir, vec_floor(ir, vec_negate(ir, x)));
}

Vec vec_round(Ir *ir, Vec x)
{
    return vec_floor(ir, vec_offset(ir, x, 0.5));
}

Vec vec_signed_fraction(Ir *ir, Vec x)
{
    return vec_subtract(ir, x, vec_truncate(ir, x));
}

Vec vec_sign(Ir *ir, Vec x)
{
    const Vec positive = vec_select(ir, x, one, zero);
    return vec_choose(ir, x, positive, vec_number(ir, -1));
}

Vec vec_step(Ir *ir, Vec a, Vec b)
{
    return vec_greater_equal(ir, b, a);
}

Vec vec_clamp(Ir *ir, Vec a, Vec b, Vec c)
{
    return vec_min(ir, vec_max(ir, a, b), c);
}

Vec vec_lerp(Ir *ir, Vec a, Vec b, Vec c)
{
    if (ir->target->pixel && !(vec_is_constant(ir, a) && vec_is_constant(ir, b)))
        return ir_apply(ir, IR_LERP, c, b, a);
    return vec_mad(ir, vec_subtract(ir, b, a), c, a);
}

Vec vec_smoothstep(Ir *ir, Vec a, Vec b, Vec c)
{
    const Vec width = vec_subtract(ir, b, a);
    const Vec t = vec_saturate(ir, vec_divide(ir, vec_subtract(ir, c, a), width));
    const Vec square = vec_multiply(ir, t, t);
    return vec_multiply(ir, square, vec_offset(ir, vec_scale(ir, t, -2), 3));
}

Vec vec_is_finite(Ir *ir, Vec x)
{
    return vec_less_equal(ir, vec_abs(ir, x), vec_number(ir, FLT_MAX));
}

Vec vec_is_infinite(Ir *ir, Vec x)
{
    return vec_choose(ir, vec_offset(ir, vec_scale(ir, vec_abs(ir, x), 0.5), -0x1p127), one, zero);
}

/* Only a NaN is neither at least 0 nor at most 0. */
Vec vec_is_nan(Ir *ir, Vec x)
{
    return vec_choose(ir, x, zero, vec_choose(ir, vec_negate(ir, x), zero, one));
}

/* The factor is a little over 255, so that no byte is rounded down to the one before. */
Vec vec_colour_to_bytes(Ir *ir, Vec x)
{
    const Vec swapped = {4, {x.lanes[2], x.lanes[1], x.lanes[0], x.lanes[3]}};
    return vec_floor(ir, vec_scale(ir, swapped, 255 + 0x1p-9));
}

/* ---- Powers ---- */

Vec vec_rsqrt(Ir *ir, Vec x)
{
    return ir_apply(ir, IR_RSQ, x, none, none);
}

Vec vec_sqrt(Ir *ir, Vec x)
{
    if (!vec_is_constant(ir, x))
        return vec_reciprocal(ir, vec_rsqrt(ir, x));
    for (unsigned i = 0; i < x.count; i++)
        x.lanes[i] = ir_number(ir, sqrt(ir_node(ir, x.lanes[i])->number));
    return x;
}

Vec vec_exp2(Ir *ir, Vec x)
{
    return ir_apply(ir, IR_EXP2, x, none, none);
}

Vec vec_log2(Ir *ir, Vec x)
{
    return ir_apply(ir, IR_LOG2, x, none, none);
}

Vec vec_exp(Ir *ir, Vec x)
{
    return vec_exp2(ir, vec_scale(ir, x, 1 / LN_2));
}

Vec vec_log(Ir *ir, Vec x)
{
    return vec_scale(ir, vec_log2(ir, x), LN_2);
}

Vec vec_log10(Ir *ir, Vec x)
{
    return vec_scale(ir, vec_log2(ir, x), LOG10_2);
}

static Vec whole_power(Ir *ir, Vec x, unsigned power)
{
    Vec result = {x.count, {VALUE_ONE, VALUE_ONE, VALUE_ONE, VALUE_ONE}};
    for (; power > 0; power /= 2, x = vec_multiply(ir, x, x))
        if (power % 2)
            result = vec_multiply(ir, result, x);
    return result;
}

/* Small whole powers are products, as with Microsoft's compiler, and so keep the sign that pow loses. */
Vec vec_pow(Ir *ir, Vec a, Vec b)
{
    bool is_one_number = ir_is_number(ir, b.lanes[0]);
    for (unsigned i = 1; i < b.count; i++)
        is_one_number &= b.lanes[i] == b.lanes[0];
    const double power = is_one_number ? ir_number_of(ir, b.lanes[0]) : -1;
    if (power >= 0 && power <= 8 && power == floor(power))
        return whole_power(ir, a, (unsigned)power);
    if (power == 0.5)
        return vec_sqrt(ir, a);
    /* vs_1_1 spends 21 slots on exp and log, and 2 on lit, which takes powers up to 128. */
    const bool fits_lit = ir->target->saves_slots && power > 0 && power < 128;
    if ((target_has_model(ir->target, 2) ? a.count == 1 : fits_lit) ||
        (vec_is_constant(ir, a) && vec_is_constant(ir, b)))
        return ir_apply(ir, IR_POW, a, b, none);
    return vec_exp2(ir, vec_multiply(ir, vec_log2(ir, a), b));
}

Vec vec_ldexp(Ir *ir, Vec a, Vec b)
{
    return vec_multiply(ir, a, vec_exp2(ir, b));
}

Vec vec_exponent(Ir *ir, Vec x)
{
    const Vec exponent = vec_offset(ir, vec_floor(ir, vec_log2(ir, x)), 1);
    return vec_select(ir, vec_abs(ir, x), exponent, zero);
}

Vec vec_mantissa(Ir *ir, Vec x)
{
    return vec_ldexp(ir, x, vec_negate(ir, vec_exponent(ir, x)));
}

Vec vec_sinh(Ir *ir, Vec x)
{
    const Vec rising = vec_exp(ir, x);
    return vec_scale(ir, vec_subtract(ir, rising, vec_reciprocal(ir, rising)), 0.5);
}

Vec vec_cosh(Ir *ir, Vec x)
{
    const Vec rising = vec_exp(ir, x);
    return vec_scale(ir, vec_add(ir, rising, vec_reciprocal(ir, rising)), 0.5);
}

/* 1 - 2 / (e^2x + 1), which stays finite. */
Vec vec_tanh(Ir *ir, Vec x)
{
    const Vec divisor = vec_offset(ir, vec_exp2(ir, vec_scale(ir, x, 2 / LN_2)), 1);
    return vec_offset(ir, vec_scale(ir, vec_reciprocal(ir, divisor), -2), 1);
}

/* ---- Angles ---- */

Vec vec_degrees(Ir *ir, Vec x)
{
    return vec_scale(ir, x, 180 / MATHS_PI);
}

Vec vec_radians(Ir *ir, Vec x)
{
    return vec_scale(ir, x, MATHS_PI / 180);
}

/* The angle in turns, plus `phase`, brought between -1/2 and 1/2. */
static Vec turns(Ir *ir, Vec x, double phase)
{
    return vec_offset(ir, vec_fraction(ir, vec_offset(ir, vec_scale(ir, x, 0.5 / MATHS_PI), 0.5 + phase)), -0.5);
}

/* sincos costs eight slots for one lane, and the polynomial seven for four. */
static Vec sine_or_cosine(Ir *ir, Vec x, bool sine)
{
    static const double cosine_of_turns[] = {
        6.528658162, -25.97327547, 60.17118231, -85.45091744, 64.93918704, -19.73920668, 1};
    const bool exact = is_exact(ir, x);
    if (!exact && !target_has_model(ir->target, x.count == 1 ? 2 : 3)) {
        const Vec t = turns(ir, x, sine ? -0.25 : 0);
        return polynomial(ir, vec_multiply(ir, t, t), cosine_of_turns, COUNT_OF(cosine_of_turns));
    }
    if (!exact) {
        x = vec_fraction(ir, vec_offset(ir, vec_scale(ir, x, 0.5 / MATHS_PI), 0.5));
        x = vec_offset(ir, vec_scale(ir, x, 2 * MATHS_PI), -MATHS_PI);
    }
    for (unsigned i = 0; i < x.count; i++) {
        if (ir_is_number(ir, x.lanes[i])) {
            x.lanes[i] = ir_number(ir, (sine ? maths_sin : maths_cos)(ir_number_of(ir, x.lanes[i])));
            continue;
        }
        Value both[2];
        ir->group++;
        for (uint8_t k = 0; k < 2; k++)
            both[k] = ir_intern(ir, &(IrNode){IR_SINCOS, 1, .component = k, .lane = k}, &x.lanes[i]);
        x.lanes[i] = both[sine];
    }
    return x;
}

Vec vec_sin(Ir *ir, Vec x)
{
    return sine_or_cosine(ir, x, true);
}

Vec vec_cos(Ir *ir, Vec x)
{
    return sine_or_cosine(ir, x, false);
}

Vec vec_tan(Ir *ir, Vec x)
{
    const Vec sine = vec_sin(ir, x);
    return vec_divide(ir, sine, vec_cos(ir, x));
}

/* Abramowitz and Stegun, 4.4.45: good to 7e-5. */
Vec vec_acos(Ir *ir, Vec x)
{
    static const double coefficients[] = {-0.0187293, 0.0742610, -0.2121144, 1.5707288};
    if (is_exact(ir, x))
        return vec_offset(ir, vec_negate(ir, vec_asin(ir, x)), MATHS_PI / 2);
    const Vec size = vec_abs(ir, x), root = vec_sqrt(ir, vec_subtract(ir, one, size));
    const Vec angle = vec_multiply(ir, polynomial(ir, size, coefficients, COUNT_OF(coefficients)), root);
    return vec_choose(ir, x, angle, vec_offset(ir, vec_negate(ir, angle), MATHS_PI));
}

Vec vec_asin(Ir *ir, Vec x)
{
    if (is_exact(ir, x))
        return ir_apply(ir, IR_ASIN, x, none, none);
    return vec_offset(ir, vec_negate(ir, vec_acos(ir, x)), MATHS_PI / 2);
}

/* Abramowitz and Stegun, 4.4.47, over the first octant: good to 1e-5. */
Vec vec_atan2(Ir *ir, Vec a, Vec b)
{
    static const double coefficients[] = {0.0208351, -0.0851330, 0.1801410, -0.3302995, 0.9998660};
    if (is_exact(ir, a) && is_exact(ir, b))
        return ir_apply(ir, IR_ATAN2, a, b, none);
    const Vec y = vec_abs(ir, a), x = vec_abs(ir, b), smaller = vec_min(ir, x, y);
    const Vec t = vec_divide(ir, smaller, vec_max(ir, x, y));
    Vec angle = vec_multiply(ir, polynomial(ir, vec_multiply(ir, t, t), coefficients, COUNT_OF(coefficients)), t);
    const Vec steep = vec_offset(ir, vec_negate(ir, angle), MATHS_PI / 2);
    angle = vec_choose(ir, vec_subtract(ir, x, y), angle, steep);
    angle = vec_choose(ir, b, angle, vec_offset(ir, vec_negate(ir, angle), MATHS_PI));
    return vec_choose(ir, a, angle, vec_negate(ir, angle));
}

Vec vec_atan(Ir *ir, Vec x)
{
    return vec_atan2(ir, x, one);
}

/* ---- Geometry ---- */

Vec vec_length(Ir *ir, Vec x)
{
    return x.count == 1 ? vec_abs(ir, x) : vec_sqrt(ir, vec_dot(ir, x, x));
}

Vec vec_distance(Ir *ir, Vec a, Vec b)
{
    return vec_length(ir, vec_subtract(ir, a, b));
}

Vec vec_normalize(Ir *ir, Vec x)
{
    return vec_multiply(ir, x, vec_rsqrt(ir, vec_dot(ir, x, x)));
}

static Vec rotate(Vec x, unsigned by)
{
    return (Vec){3, {x.lanes[by % 3], x.lanes[(by + 1) % 3], x.lanes[(by + 2) % 3]}};
}

Vec vec_cross(Ir *ir, Vec a, Vec b)
{
    const Vec taken = vec_multiply(ir, rotate(a, 2), rotate(b, 1));
    return vec_mad(ir, rotate(a, 1), rotate(b, 2), vec_negate(ir, taken));
}

Vec vec_reflect(Ir *ir, Vec a, Vec b)
{
    return vec_mad(ir, b, vec_scale(ir, vec_dot(ir, a, b), -2), a);
}

Vec vec_refract(Ir *ir, Vec a, Vec b, Vec c)
{
    const Vec cosine = vec_dot(ir, a, b), sine_squared = vec_mad(ir, vec_negate(ir, cosine), cosine, one);
    const Vec k = vec_mad(ir, vec_negate(ir, vec_multiply(ir, c, c)), sine_squared, one);
    const Vec across = vec_multiply(ir, b, vec_mad(ir, c, cosine, vec_sqrt(ir, k)));
    return vec_choose(ir, k, vec_mad(ir, a, c, vec_negate(ir, across)), zero);
}

Vec vec_face_forward(Ir *ir, Vec a, Vec b, Vec c)
{
    return vec_choose(ir, vec_dot(ir, b, c), vec_negate(ir, a), a);
}

Vec vec_dst(Ir *ir, Vec a, Vec b)
{
    return (Vec){4, {VALUE_ONE, vec_multiply(ir, vec_lane(a, 1), vec_lane(b, 1)).lanes[0], a.lanes[2], b.lanes[3]}};
}

Vec vec_lit(Ir *ir, Vec a, Vec b, Vec c)
{
    const Vec diffuse = vec_max(ir, a, zero);
    const Vec specular = vec_select(ir, a, vec_select(ir, b, vec_pow(ir, b, c), zero), zero);
    return (Vec){4, {VALUE_ONE, diffuse.lanes[0], specular.lanes[0], VALUE_ONE}};
}

Vec vec_noise(Ir *ir, Vec x)
{
    ir->group++;
    return vec_of(ir_intern(ir, &(IrNode){IR_NOISE, (uint8_t)x.count}, x.lanes));
}

/* ---- Gradients ---- */

static Vec gradient(Ir *ir, IrOp op, Vec x)
{
    if (!ir->target->gradients && !vec_is_constant(ir, x))
        IR_FAIL(ir, 4532, "%s has no gradient instructions", ir->target->name);
    return ir_apply(ir, op, x, none, none);
}

Vec vec_ddx(Ir *ir, Vec x)
{
    return gradient(ir, IR_DDX, x);
}

Vec vec_ddy(Ir *ir, Vec x)
{
    return gradient(ir, IR_DDY, x);
}

Vec vec_fwidth(Ir *ir, Vec x)
{
    const Vec across = vec_abs(ir, vec_ddx(ir, x));
    return vec_add(ir, across, vec_abs(ir, vec_ddy(ir, x)));
}
