/* Arithmetic, comparisons and logic. Integers are floats that hold whole numbers. */
#include "d3dx/hlsl/ir/vec.h"

#include <math.h>

static const Vec none, zero = {1, {VALUE_ZERO}}, one = {1, {VALUE_ONE}};

Vec vec_number(Ir *ir, double number)
{
    return vec_of(ir_number(ir, number));
}

Vec vec_from(const Value *values, uint32_t count, uint32_t stride)
{
    Vec vector = {count};
    for (size_t i = 0; i < count; i++)
        vector.lanes[i] = values[i * stride];
    return vector;
}

bool vec_is_constant(const Ir *ir, Vec vector)
{
    for (unsigned i = 0; i < vector.count; i++)
        if (!ir_is_number(ir, vector.lanes[i]))
            return false;
    return true;
}

static bool share_register(const IrNode *a, const IrNode *b)
{
    if (a->op != b->op)
        return false;
    if (a->op == IR_UNIFORM || a->op == IR_FETCH)
        return a->uniform == b->uniform && a->uniform->words[a->component] / 4 == b->uniform->words[b->component] / 4;
    return a->op == IR_INPUT ? a->input == b->input : a->op == IR_NUMBER || a->group == b->group;
}

bool vec_is_together(const Ir *ir, Vec vector)
{
    for (unsigned i = 1; i < vector.count; i++)
        if (!share_register(ir_node(ir, vector.lanes[0]), ir_node(ir, vector.lanes[i])))
            return false;
    return true;
}

Vec vec_negate(Ir *ir, Vec x)
{
    for (unsigned i = 0; i < x.count; i++)
        x.lanes[i] = ir_negate(x.lanes[i]);
    return x;
}

Vec vec_abs(Ir *ir, Vec x)
{
    return ir_apply(ir, IR_ABS, x, none, none);
}

Vec vec_saturate(Ir *ir, Vec x)
{
    return ir_apply(ir, IR_SATURATE, x, none, none);
}

Vec vec_fraction(Ir *ir, Vec x)
{
    return ir_apply(ir, IR_FRACTION, x, none, none);
}

Vec vec_reciprocal(Ir *ir, Vec x)
{
    return ir_apply(ir, IR_RCP, x, none, none);
}

Vec vec_min(Ir *ir, Vec a, Vec b)
{
    return ir_apply(ir, IR_MIN, a, b, none);
}

Vec vec_max(Ir *ir, Vec a, Vec b)
{
    return ir_apply(ir, IR_MAX, a, b, none);
}

Vec vec_add(Ir *ir, Vec a, Vec b)
{
    return ir_apply(ir, IR_ADD, a, b, none);
}

Vec vec_subtract(Ir *ir, Vec a, Vec b)
{
    return vec_add(ir, a, vec_negate(ir, b));
}

/* (x + c) * k is exactly x * k + c * k when k is a power of two, and that is one instruction. */
static bool distribute(Ir *ir, Vec sum, Vec factor, Vec *result)
{
    Vec terms = sum, constants = sum;
    int exponent;
    for (unsigned i = 0; i < factor.count; i++)
        if (!ir_is_number(ir, factor.lanes[i]) || frexp(ir_node(ir, factor.lanes[i])->number, &exponent) != 0.5)
            return false;
    for (unsigned i = 0; i < sum.count; i++) {
        const IrNode *node = ir_node(ir, sum.lanes[i]);
        if (node->op != IR_ADD || ir_is_negated(sum.lanes[i]) || !ir_is_number(ir, node->operands[1]))
            return false;
        terms.lanes[i] = node->operands[0];
        constants.lanes[i] = node->operands[1];
    }
    constants = ir_apply(ir, IR_MUL, constants, factor, none);
    *result = vec_add(ir, ir_apply(ir, IR_MUL, terms, factor, none), constants);
    return true;
}

Vec vec_multiply(Ir *ir, Vec a, Vec b)
{
    Vec result;
    if (ir->target->optimises && (distribute(ir, a, b, &result) || distribute(ir, b, a, &result)))
        return result;
    return ir_apply(ir, IR_MUL, a, b, none);
}

Vec vec_mad(Ir *ir, Vec a, Vec b, Vec c)
{
    return vec_add(ir, vec_multiply(ir, a, b), c);
}

Vec vec_scale(Ir *ir, Vec x, double factor)
{
    return vec_multiply(ir, x, vec_number(ir, factor));
}

Vec vec_offset(Ir *ir, Vec x, double term)
{
    return vec_add(ir, x, vec_number(ir, term));
}

/* Works out each lane at once, and exactly, if both operands are constant. */
static bool fold(Ir *ir, Vec a, Vec b, double (*operation)(double, double), Vec *result)
{
    if (!vec_is_constant(ir, a) || !vec_is_constant(ir, b))
        return false;
    *result = (Vec){MAX(a.count, b.count)};
    for (unsigned i = 0; i < result->count; i++)
        result->lanes[i] =
            ir_number(ir, operation(ir_number_of(ir, a.lanes[i % a.count]), ir_number_of(ir, b.lanes[i % b.count])));
    return true;
}

static double quotient(double a, double b)
{
    return a == 0 ? 0 : a / b;
}

Vec vec_divide(Ir *ir, Vec a, Vec b)
{
    Vec result;
    return fold(ir, a, b, quotient, &result) ? result : vec_multiply(ir, a, vec_reciprocal(ir, b));
}

Vec vec_choose(Ir *ir, Vec a, Vec b, Vec c)
{
    return ir_apply(ir, IR_CMP, a, b, c);
}

Vec vec_select(Ir *ir, Vec a, Vec b, Vec c)
{
    return vec_choose(ir, vec_negate(ir, a), c, b);
}

Vec vec_floor(Ir *ir, Vec x)
{
    return vec_subtract(ir, x, vec_fraction(ir, x));
}

static Vec with_sign(Ir *ir, Vec magnitude, Vec sign)
{
    return vec_choose(ir, sign, magnitude, vec_negate(ir, magnitude));
}

Vec vec_truncate(Ir *ir, Vec x)
{
    bool whole = true;
    for (unsigned i = 0; i < x.count; i++)
        whole &= ir_node(ir, x.lanes[i])->whole;
    return whole ? x : with_sign(ir, vec_floor(ir, vec_abs(ir, x)), x);
}

/* How often |b| goes into |a|. For integers, a margin of a half keeps the reciprocal's rounding from mattering. */
static Vec times_within(Ir *ir, Vec a, Vec b, double margin)
{
    const Vec dividend = vec_offset(ir, vec_abs(ir, a), margin);
    return vec_floor(ir, vec_divide(ir, dividend, vec_abs(ir, b)));
}

static Vec remainder_with(Ir *ir, Vec a, Vec b, double margin)
{
    Vec result;
    if (fold(ir, a, b, fmod, &result))
        return result;
    const Vec times = times_within(ir, a, b, margin), taken = vec_multiply(ir, times, vec_abs(ir, b));
    return with_sign(ir, vec_subtract(ir, vec_abs(ir, a), taken), a);
}

Vec vec_remainder(Ir *ir, Vec a, Vec b)
{
    return remainder_with(ir, a, b, 0);
}

Vec vec_remainder_whole(Ir *ir, Vec a, Vec b)
{
    return remainder_with(ir, a, b, 0.5);
}

Vec vec_divide_whole(Ir *ir, Vec a, Vec b)
{
    return with_sign(ir, with_sign(ir, times_within(ir, a, b, 0.5), a), b);
}

Vec vec_not(Ir *ir, Vec x)
{
    return vec_select(ir, x, zero, one);
}

Vec vec_truth(Ir *ir, Vec x)
{
    return vec_select(ir, vec_abs(ir, x), one, zero);
}

Vec vec_and(Ir *ir, Vec a, Vec b)
{
    return vec_select(ir, a, b, zero);
}

Vec vec_or(Ir *ir, Vec a, Vec b)
{
    return vec_select(ir, a, one, b);
}

Vec vec_less(Ir *ir, Vec a, Vec b)
{
    return vec_choose(ir, vec_subtract(ir, a, b), zero, one);
}

Vec vec_greater(Ir *ir, Vec a, Vec b)
{
    return vec_less(ir, b, a);
}

Vec vec_greater_equal(Ir *ir, Vec a, Vec b)
{
    return vec_choose(ir, vec_subtract(ir, a, b), one, zero);
}

Vec vec_less_equal(Ir *ir, Vec a, Vec b)
{
    return vec_greater_equal(ir, b, a);
}

Vec vec_not_equal(Ir *ir, Vec a, Vec b)
{
    /* `flag == true` stays a test of the flag, which may be a boolean register. */
    if (a.count == 1 && b.count == 1 && ir_is_truth(ir, a.lanes[0]) && ir_is_number(ir, b.lanes[0]) &&
        ir_is_truth(ir, b.lanes[0]))
        return b.lanes[0] == VALUE_ONE ? vec_not(ir, a) : a;
    return vec_truth(ir, vec_subtract(ir, a, b));
}

Vec vec_equal(Ir *ir, Vec a, Vec b)
{
    return vec_not(ir, vec_not_equal(ir, a, b));
}

Vec vec_dot(Ir *ir, Vec a, Vec b)
{
    while (a.count > 1 && (ir_equals(ir, a.lanes[a.count - 1], 0) || ir_equals(ir, b.lanes[a.count - 1], 0)))
        b.count = --a.count;
    unsigned terms = 0;
    for (unsigned i = 0; i < a.count; i++)
        terms += !ir_equals(ir, a.lanes[i], 0) && !ir_equals(ir, b.lanes[i], 0) &&
                 !(ir_is_number(ir, a.lanes[i]) && ir_is_number(ir, b.lanes[i]));
    if (terms <= 1 || a.count <= 2) {
        Vec sum = vec_multiply(ir, vec_lane(a, 0), vec_lane(b, 0));
        for (unsigned i = 1; i < a.count; i++)
            sum = vec_mad(ir, vec_lane(a, i), vec_lane(b, i), sum);
        return sum;
    }
    Value operands[8];
    for (unsigned i = 0; i < a.count; i++) {
        operands[i] = a.lanes[i];
        operands[a.count + i] = b.lanes[i];
    }
    ir->group++;
    return vec_of(ir_intern(ir, &(IrNode){IR_DOT, (uint8_t)(2 * a.count)}, operands));
}
