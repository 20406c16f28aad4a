/* The optimiser's algebra, applied to each operation as it is built.
 *
 * A rule may give back an older value or change the operation, but makes no node other than a number: the lanes of a
 * group must not depend on each other. Constants and choices are folded even with the optimiser off, since loops are
 * unrolled by that. */
#include "d3dx/hlsl/ir/ir.h"
#include "raster/base/maths.h"

#include <math.h>

typedef struct Operation {
    IrOp op;
    uint8_t count;
    Value x[3];
} Operation;

/* An operation that has become one of its operands. */
static Operation just(Value value)
{
    return (Operation){IR_MOVE, 1, {value}};
}

static double evaluate(IrOp op, double a, double b, double c)
{
    /* clang-format off */
    switch (op) {
    case IR_ADD: return a + b;
    case IR_MUL: return a == 0 || b == 0 ? 0 : a * b;
    case IR_MIN: return a < b ? a : b;
    case IR_MAX: return a > b ? a : b;
    case IR_CMP: return a >= 0 ? b : c;
    case IR_LERP: return c + a * (b - c);
    case IR_ABS: return fabs(a);
    case IR_SATURATE: return a > 1 ? 1 : a > 0 ? a : 0;
    case IR_FRACTION: return isinf(a) ? 0 : a - floor(a);
    case IR_RCP: return 1 / a;
    case IR_RSQ: return 1 / sqrt(fabs(a));
    case IR_EXP2: return maths_exp2(a);
    case IR_LOG2: return maths_log2(fabs(a));
    case IR_POW: return maths_pow(fabs(a), b);
    case IR_ASIN: return maths_asin(a);
    case IR_ATAN2: return maths_atan2(a, b);
    default: return 0; /* the gradients */
    }
    /* clang-format on */
}

static Value negate_as(Value value, Value sign)
{
    return ir_is_negated(sign) ? ir_negate(value) : value;
}

static bool chooses_numbers(const Ir *ir, const IrNode *node)
{
    return node->op == IR_CMP && ir_is_number(ir, node->operands[1]) && ir_is_number(ir, node->operands[2]);
}

static Operation simplify_choice(const Ir *ir, Value test, Value yes, Value no)
{
    for (const IrNode *inner; chooses_numbers(ir, inner = ir_node(ir, test));) {
        const Value first = ir_number_of(ir, negate_as(inner->operands[1], test)) >= 0 ? yes : no;
        no = ir_number_of(ir, negate_as(inner->operands[2], test)) >= 0 ? yes : no;
        yes = first;
        test = inner->operands[0];
    }
    const IrNode *first = ir_node(ir, yes), *second = ir_node(ir, no), *tested = ir_node(ir, test);
    if (first->op == IR_CMP && first->operands[0] == test)
        yes = negate_as(first->operands[1], yes);
    if (second->op == IR_CMP && second->operands[0] == test)
        no = negate_as(second->operands[2], no);

    if (ir_low(ir, test) >= 0 || no == VALUE_ANY || yes == no)
        return just(yes);
    if (ir_high(ir, test) < 0 || yes == VALUE_ANY)
        return just(no);
    const bool needs_branch = tested->op == IR_UNIFORM && tested->uniform->only_for_flow;
    if (yes == VALUE_ZERO && no == VALUE_ONE && ir_is_truth(ir, ir_negate(test)) && !needs_branch)
        return just(ir_negate(test));
    return (Operation){IR_CMP, 3, {test, yes, no}};
}

/* If `value` is this operation on something and a number, gives both. */
static bool has_number(const Ir *ir, Value value, IrOp op, Value *other, double *number)
{
    const IrNode *node = ir_node(ir, value);
    if (node->op != op || !(ir_is_number(ir, node->operands[0]) || ir_is_number(ir, node->operands[1])))
        return false;
    const unsigned side = ir_is_number(ir, node->operands[1]);
    *other = node->operands[1 - side];
    *number = ir_number_of(ir, node->operands[side]);
    return true;
}

/* `identities` allows x + 0 and x * 1 to go. */
static Operation simplify_with_number(Ir *ir, Operation operation, bool identities)
{
    const unsigned side = ir_is_number(ir, operation.x[1]);
    const Value value = operation.x[1 - side], constant = operation.x[side];
    const double number = ir_number_of(ir, constant), sign = ir_is_negated(value) ? -1 : 1;
    Value inner;
    double factor;
    if (operation.op == IR_ADD) {
        if (number == 0 && identities)
            return just(value);
        /* Sums of fractions are left alone: rounding on purpose is written so. */
        if (has_number(ir, value, IR_ADD, &inner, &factor) && ir_node(ir, value)->whole && ir_node(ir, constant)->whole)
            return (Operation){IR_ADD, 2, {negate_as(inner, value), ir_number(ir, sign * factor + number)}};
        return operation;
    }
    if (number == 0)
        return just(VALUE_ZERO);
    if (fabs(number) == 1 && identities)
        return just(negate_as(value, constant));
    if (has_number(ir, value, IR_MUL, &inner, &factor) && isnormal((float)(factor * number)))
        return (Operation){IR_MUL, 2, {inner, ir_number(ir, sign * factor * number)}};
    return operation;
}

/* length(v) * length(v) needs no root. */
static Operation simplify_square(const Ir *ir, Operation operation)
{
    const IrNode *root = ir_node(ir, operation.x[0]);
    const IrNode *inverse = root->op == IR_RCP ? ir_node(ir, root->operands[0]) : root;
    const bool is_root = root->op == IR_RCP && inverse->op == IR_RSQ && ir_low(ir, inverse->operands[0]) >= 0;
    return is_root ? just(inverse->operands[0]) : operation;
}

static Operation simplify_bound(const Ir *ir, Operation operation)
{
    const bool is_min = operation.op == IR_MIN;
    for (unsigned side = 0; side < 2; side++) {
        const Value a = operation.x[side], b = operation.x[1 - side];
        Value inner;
        double bound;
        if (a == b || ir_high(ir, a) <= ir_low(ir, b))
            return just(is_min ? a : b);
        if (ir_equals(ir, b, is_min) && !ir_is_negated(a) &&
            has_number(ir, a, is_min ? IR_MAX : IR_MIN, &inner, &bound) && bound == !is_min)
            return (Operation){IR_SATURATE, 1, {inner}};
    }
    return operation;
}

static Operation simplify(Ir *ir, Operation operation, bool identities)
{
    const Value a = operation.x[0];
    const IrNode *first = ir_node(ir, a);
    if (operation.op == IR_CMP)
        return simplify_choice(ir, a, operation.x[1], operation.x[2]);
    if (operation.op == IR_ABS)
        return first->low >= 0 ? just(ir_value(first)) : (Operation){IR_ABS, 1, {ir_value(first)}};
    if (!ir->target->optimises)
        return operation;
    switch (operation.op) {
    case IR_ADD:
    case IR_MUL:
        if (ir_is_number(ir, a) || ir_is_number(ir, operation.x[1]))
            return simplify_with_number(ir, operation, identities);
        return operation.op == IR_MUL && a == operation.x[1] ? simplify_square(ir, operation) : operation;
    case IR_MIN:
    case IR_MAX:
        return simplify_bound(ir, operation);
    case IR_LERP:
        if (operation.x[1] == operation.x[2] || ir_equals(ir, a, 0))
            return just(operation.x[2]);
        if (ir_equals(ir, a, 1))
            return just(operation.x[1]);
        return ir_equals(ir, operation.x[2], 0) ? (Operation){IR_MUL, 2, {a, operation.x[1]}} : operation;
    case IR_SATURATE:
        return ir_low(ir, a) >= 0 && ir_high(ir, a) <= 1 ? just(a) : operation;
    case IR_FRACTION:
        return first->whole ? just(VALUE_ZERO) : operation;
    case IR_RCP:
        return first->op == IR_RCP ? just(negate_as(first->operands[0], a)) : operation;
    case IR_RSQ:
    case IR_LOG2:
    case IR_POW:
        operation.x[0] = first->op == IR_ABS ? first->operands[0] : a;
        return operation;
    default:
        return operation;
    }
}

static Value build(Ir *ir, Operation operation, unsigned lane, uint32_t mixture)
{
    bool constant = operation.op != IR_CMP;
    double numbers[3] = {};
    for (unsigned i = 0; i < operation.count && constant; i++)
        if ((constant = ir_is_number(ir, operation.x[i])))
            numbers[i] = ir_number_of(ir, operation.x[i]);
    if (constant)
        return ir_number(ir, evaluate(operation.op, numbers[0], numbers[1], numbers[2]));
    if (operation.op == IR_CMP && ir_is_number(ir, operation.x[0]))
        return operation.x[ir_number_of(ir, operation.x[0]) >= 0 ? 1 : 2];

    operation = simplify(ir, operation, mixture == 0);
    if (operation.op == IR_MOVE)
        return operation.x[0];
    return ir_intern(ir, &(IrNode){operation.op, operation.count, .component = mixture, .lane = (uint8_t)lane},
                     operation.x);
}

/* A vector of numbers such as (1, -1) costs one instruction as it stands, and more if its lanes go separate ways. So
 * they are neither dropped nor shared with other vectors' lanes: this gives a key that tells them apart, or 0. */
static uint32_t mixture_of(const Ir *ir, Vec vector)
{
    bool mixed = false;
    uint32_t key = 0;
    for (unsigned i = 0; i < vector.count; i++) {
        if (!ir_is_number(ir, vector.lanes[i]))
            return 0;
        mixed |= vector.lanes[i] != vector.lanes[0];
        key = key * 251 + vector.lanes[i];
    }
    return mixed ? key : 0;
}

Vec ir_apply(Ir *ir, IrOp op, Vec a, Vec b, Vec c)
{
    const Vec operands[] = {a, b, c};
    const uint32_t mixture = op == IR_ADD || op == IR_MUL ? mixture_of(ir, a) | mixture_of(ir, b) : 0;
    Vec result = {MAX(a.count, MAX(b.count, c.count))};
    ir->group++;
    for (unsigned lane = 0; lane < result.count; lane++) {
        Operation operation = {op, c.count ? 3 : b.count ? 2 : 1};
        for (unsigned i = 0; i < operation.count; i++)
            operation.x[i] = operands[i].lanes[operands[i].count == 1 ? 0 : lane];
        result.lanes[lane] = build(ir, operation, lane, mixture);
    }
    return result;
}

IrTest ir_test(const Ir *ir, Value truth)
{
    const IrNode *node = ir_node(ir, truth);
    if (chooses_numbers(ir, node))
        return (IrTest){node->operands[0], ir_equals(ir, node->operands[1], 0)};
    return (IrTest){ir_negate(truth), true};
}
