/* Making nodes: each is entered in a hash table, and learns from its operands what values it can take. */
#include "d3dx/hlsl/ir/ir.h"

#include "raster/base/hash.h"

#include <math.h>
#include <string.h>

typedef struct Range {
    double low, high;
} Range;

static const Range unbounded = {-INFINITY, INFINITY};

static Range range_of(const Ir *ir, Value value)
{
    return (Range){ir_low(ir, value), ir_high(ir, value)};
}

static double product(double a, double b)
{
    return a == 0 || b == 0 ? 0 : a * b;
}

static Range product_range(Range a, Range b)
{
    const double p = product(a.low, b.low), q = product(a.low, b.high);
    const double r = product(a.high, b.low), s = product(a.high, b.high);
    return (Range){MIN(MIN(p, q), MIN(r, s)), MAX(MAX(p, q), MAX(r, s))};
}

/* x - frac(x) */
static bool is_floor(const Ir *ir, const IrNode *node)
{
    const IrNode *second = ir_node(ir, node->operands[1]);
    return second->op == IR_FRACTION && ir_is_negated(node->operands[1]) && second->operands[0] == node->operands[0];
}

static Range find_range(const Ir *ir, const IrNode *node)
{
    Range x[3] = {};
    for (unsigned i = 0; i < MIN(node->operand_count, 3U); i++)
        x[i] = range_of(ir, node->operands[i]);
    switch (node->op) {
    case IR_NUMBER:
        return (Range){node->number, node->number};
    case IR_ADD:
        if (is_floor(ir, node))
            return (Range){floor(x[0].low), floor(x[0].high)};
        return (Range){x[0].low + x[1].low, x[0].high + x[1].high};
    case IR_MUL: {
        const Range range = product_range(x[0], x[1]);
        return node->operands[0] == node->operands[1] ? (Range){MAX(range.low, 0), range.high} : range;
    }
    case IR_MIN:
        return (Range){MIN(x[0].low, x[1].low), MIN(x[0].high, x[1].high)};
    case IR_MAX:
        return (Range){MAX(x[0].low, x[1].low), MAX(x[0].high, x[1].high)};
    case IR_CMP:
        return (Range){MIN(x[1].low, x[2].low), MAX(x[1].high, x[2].high)};
    case IR_ABS:
        return (Range){0, MAX(-x[0].low, x[0].high)};
    case IR_SATURATE:
    case IR_FRACTION:
        return (Range){0, 1};
    case IR_DOT: {
        const size_t size = node->operand_count / 2U;
        return memcmp(node->operands, node->operands + size, size * sizeof(Value)) == 0 ? (Range){0, INFINITY}
                                                                                        : unbounded;
    }
    case IR_RCP:
        return x[0].low >= 0 ? (Range){0, INFINITY} : unbounded;
    case IR_RSQ:
    case IR_EXP2:
    case IR_POW:
        return (Range){0, INFINITY};
    default:
        return unbounded;
    }
}

static bool is_whole(const Ir *ir, const IrNode *node)
{
    if (node->op == IR_NUMBER)
        return node->number == floor(node->number);
    if (node->op == IR_ADD && is_floor(ir, node))
        return true;
    for (unsigned i = node->op == IR_CMP; i < node->operand_count; i++)
        if (!ir_node(ir, node->operands[i])->whole)
            return false;
    return node->op >= IR_ADD && node->op <= IR_SATURATE;
}

IrNode *ir_fresh(Ir *ir, const IrNode *pattern, const Value *operands)
{
    if (ir->nodes.count == IR_MAX_NODES)
        IR_FAIL(ir, 3079, "the shader needs more than %d operations", IR_MAX_NODES);
    IrNode *node = translation_allocate(ir->translation, 1, sizeof *node + pattern->operand_count * sizeof(Value));
    *node = *pattern;
    node->id = ir->nodes.count;
    node->group = ir->group;
    node->branch = node->op == IR_CMP ? ir->branch : nullptr;
    node->varies = node->op == IR_INPUT || node->op == IR_DDX || node->op == IR_DDY || node->op >= IR_SAMPLE;
    for (unsigned i = 0; i < node->operand_count; i++) {
        const IrNode *operand = ir_node(ir, node->operands[i] = operands[i]);
        node->varies |= operand->varies;
        if (node->op < IR_CARRIED && operand->loop && (!node->loop || operand->loop->depth > node->loop->depth))
            node->loop = operand->loop;
    }
    Range range = find_range(ir, node);
    range = range.low <= range.high ? range : unbounded;
    node->low = range.low;
    node->high = range.high;
    node->whole = is_whole(ir, node);
    LIST_PUSH(ir->translation, ir->nodes, node);
    return node;
}

static bool commutes(IrOp op)
{
    return op >= IR_ADD && op <= IR_MAX;
}

/* Pointers are left out, so that the table behaves alike on every run. */
static uint32_t hash_of(const IrNode *pattern, const Value *operands)
{
    uint64_t hash = pattern->op + ((uint64_t)pattern->component << 8);
    if (pattern->op == IR_NUMBER)
        memcpy(&hash, &pattern->number, sizeof hash);
    else if (pattern->op == IR_UNIFORM || pattern->op == IR_FETCH)
        hash += (uint64_t)pattern->uniform->order << 32;
    else if (pattern->op == IR_INPUT)
        hash += (uint64_t)pattern->input->usage_index << 32;
    for (unsigned i = 0; i < pattern->operand_count; i++)
        hash = commutes(pattern->op) ? hash + hash_u64(operands[i]) : hash_u64(hash) + operands[i];
    return (uint32_t)hash_u64(hash);
}

static bool matches(const IrNode *node, const IrNode *pattern, const Value *operands)
{
    if (node->op != pattern->op || node->component != pattern->component || node->form != pattern->form ||
        node->operand_count != pattern->operand_count)
        return false;
    if (node->op == IR_NUMBER)
        return node->number == pattern->number;
    if (node->op == IR_INPUT ? node->input != pattern->input : node->uniform != pattern->uniform)
        return false;
    if (commutes(node->op) && node->operands[0] == operands[1] && node->operands[1] == operands[0])
        return true;
    return node->operand_count == 0 || memcmp(node->operands, operands, node->operand_count * sizeof(Value)) == 0;
}

static void enter(Ir *ir, IrNode *node)
{
    IrNode **bucket = &ir->buckets[node->hash & (ir->bucket_count - 1)];
    node->next_in_bucket = *bucket;
    *bucket = node;
}

static void grow_table(Ir *ir)
{
    IrNode **old = ir->buckets;
    const uint32_t old_count = ir->bucket_count;
    ir->bucket_count = MAX(4 * old_count, 64);
    ir->buckets = TRANSLATION_NEW(ir->translation, IrNode *, ir->bucket_count);
    for (uint32_t i = 0; i < old_count; i++) {
        for (IrNode *node = old[i], *next; node; node = next) {
            next = node->next_in_bucket;
            enter(ir, node);
        }
    }
}

Value ir_intern(Ir *ir, const IrNode *pattern, const Value *operands)
{
    if (ir->nodes.count >= ir->bucket_count)
        grow_table(ir);
    const uint32_t hash = hash_of(pattern, operands);
    IrNode *node = ir->buckets[hash & (ir->bucket_count - 1)];
    while (node && !(node->hash == hash && matches(node, pattern, operands)))
        node = node->next_in_bucket;
    if (!node) {
        node = ir_fresh(ir, pattern, operands);
        node->hash = hash;
        enter(ir, node);
    }
    return ir_value(node);
}

Value ir_number(Ir *ir, double number)
{
    const IrNode pattern = {IR_NUMBER, .number = fabs(number)};
    if (isnan(number))
        return ir_value(ir_fresh(ir, &pattern, nullptr));
    return ir_intern(ir, &pattern, nullptr) + (number < 0);
}

static Value know_base(Ir *ir, Value value, HlslBase base)
{
    IrNode *node = ir_node(ir, value);
    node->whole = hlsl_is_whole(base);
    if (base == HLSL_BOOL || base == HLSL_UINT)
        node->low = 0;
    if (base == HLSL_BOOL)
        node->high = 1;
    return value;
}

Value ir_read_input(Ir *ir, IrPort *input, uint32_t component, HlslBase base)
{
    const IrNode pattern = {IR_INPUT, .component = component, .input = input, .lane = (uint8_t)component};
    const uint32_t known = ir->nodes.count;
    const Value value = ir_intern(ir, &pattern, nullptr);
    return ir->nodes.count > known ? know_base(ir, value, base) : value;
}

Value ir_read_uniform(Ir *ir, Uniform *uniform, uint32_t component, Value address)
{
    const bool is_fetch = address != VALUE_ZERO;
    const IrNode pattern = {is_fetch ? IR_FETCH : IR_UNIFORM, .operand_count = is_fetch, .component = component,
                            .uniform = uniform, .lane = uniform->words[component] % 4};
    const HlslType *leaf = hlsl_type_leaf(uniform->type, &component);
    return know_base(ir, ir_intern(ir, &pattern, &address), hlsl_is_numeric(leaf) ? leaf->base : HLSL_FLOAT);
}

void ir_begin(Ir *ir, Translation *translation, const Target *target, SourceLocation where)
{
    *ir = (Ir){translation, target, where};
    for (Value value = VALUE_ANY; value < VALUE_ZERO; value += 2)
        ir_fresh(ir, &(IrNode){IR_NUMBER}, nullptr);
    ir_number(ir, 0);
    ir_number(ir, 1);
}
