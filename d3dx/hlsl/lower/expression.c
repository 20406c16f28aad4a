/* Expressions become rows of values. As with Microsoft's compilers, `&&`, `||` and `?:` work out all their operands. */
#include "d3dx/hlsl/lower/intrinsics.h"
#include "d3dx/shader/word.h"

#include <math.h>
#include <string.h>

Vec kernel_run(Ir *ir, Kernel kernel, const Vec *operands)
{
    if (kernel.unary)
        return kernel.unary(ir, operands[0]);
    return kernel.binary ? kernel.binary(ir, operands[0], operands[1])
                         : kernel.ternary(ir, operands[0], operands[1], operands[2]);
}

/* A matrix that lies in registers by columns is worked on by columns. */
static bool lies_by_columns(const Ir *ir, const HlslType *leaf, const Value *const *operands, unsigned count,
                            uint32_t start)
{
    for (unsigned i = 0; i < count && leaf->rows > 1; i++)
        if (!vec_is_together(ir, vec_from(operands[i] + start, leaf->columns, 1)) &&
            vec_is_together(ir, vec_from(operands[i] + start, leaf->rows, leaf->columns)))
            return true;
    return false;
}

Value *lower_map(Lowering *lowering, const HlslType *type, Kernel kernel, const Value *const *operands)
{
    Ir *ir = &lowering->ir;
    const unsigned count = kernel.unary ? 1 : kernel.binary ? 2 : 3;
    Value *result = lower_values(lowering, type->components, VALUE_ZERO);
    for (uint32_t start = 0; start < type->components;) {
        uint32_t within = start;
        const HlslType *leaf = hlsl_type_leaf(type, &within);
        const bool by_columns = lies_by_columns(ir, leaf, operands, count, start);
        const uint32_t width = by_columns ? leaf->rows : leaf->columns, stride = by_columns ? leaf->columns : 1;
        for (uint32_t line = 0; line < leaf->components / width; line++) {
            const uint32_t first = start + line * (by_columns ? 1 : width);
            Vec vectors[3];
            for (unsigned i = 0; i < count; i++)
                vectors[i] = vec_from(operands[i] + first, width, stride);
            const Vec vector = kernel_run(ir, kernel, vectors);
            for (uint32_t i = 0; i < width; i++)
                result[first + i * stride] = vector.lanes[i];
        }
        start += leaf->components;
    }
    return result;
}

const Value *lower_select(Lowering *lowering, const HlslType *type, Value condition, const Value *yes, const Value *no)
{
    const Value *conditions = lower_values(lowering, type->components, condition);
    return lower_map(lowering, type, (Kernel){.ternary = vec_select}, (const Value *[]){conditions, yes, no});
}

/* ---- Conversions ---- */

uint32_t cast_source(const HlslType *from, const HlslType *to, uint32_t component)
{
    if (from->components == 1)
        return 0;
    if (from->kind == HLSL_MATRIX && to->kind == HLSL_MATRIX)
        return component / to->columns * from->columns + component % to->columns;
    return component;
}

static HlslBase base_at(const HlslType *type, uint32_t component)
{
    const HlslType *leaf = hlsl_type_leaf(type, &component);
    return hlsl_is_numeric(leaf) ? leaf->base : HLSL_FLOAT;
}

static Vec convert_lanes(Ir *ir, Vec lanes, HlslBase from, HlslBase to)
{
    if (from == to || !hlsl_is_whole(to))
        return lanes;
    if (to == HLSL_BOOL)
        return vec_truth(ir, lanes);
    return hlsl_is_whole(from) ? lanes : vec_truncate(ir, lanes);
}

/* Converts `count` components into `result` at `start`, a run of like ones at a time. */
static void convert_into(Ir *ir, Value *result, const HlslType *to, uint32_t start, uint32_t count, const Value *values,
                         const HlslType *from, bool reshapes)
{
    for (uint32_t done = 0; done < count;) {
        const HlslBase source = base_at(from, reshapes ? cast_source(from, to, done) : done),
                       base = base_at(to, start + done);
        Vec run = {};
        for (uint32_t at = done; run.count < 4 && at < count; at++) {
            const uint32_t component = reshapes ? cast_source(from, to, at) : at;
            if (base_at(from, component) != source || base_at(to, start + at) != base)
                break;
            run.lanes[run.count++] = values[component];
        }
        run = convert_lanes(ir, run, source, base);
        memcpy(result + start + done, run.lanes, run.count * sizeof(Value));
        done += run.count;
    }
}

const Value *lower_convert(Lowering *lowering, const Value *values, const HlslType *from, const HlslType *to)
{
    if (from == to)
        return values;
    Value *result = lower_values(lowering, to->components, VALUE_ZERO);
    convert_into(&lowering->ir, result, to, 0, to->components, values, from, true);
    return result;
}

static const Value *lower_compose(Lowering *lowering, const HlslExpression *whole)
{
    Value *result = lower_values(lowering, whole->type->components, VALUE_ZERO);
    uint32_t start = 0;
    for (uint32_t i = 0; i < whole->operands.count; i++) {
        const HlslExpression *part = whole->operands.items[i];
        convert_into(&lowering->ir, result, whole->type, start, part->type->components,
                     lower_expression(lowering, part), part->type, false);
        start += part->type->components;
    }
    return result;
}

/* ---- Operators ---- */

static uint32_t operate_on_bits(HlslOperation operation, uint32_t a, uint32_t b, bool is_signed)
{
    /* clang-format off */
    switch (operation) {
    case HLSL_COMPLEMENT: return ~a;
    case HLSL_BIT_AND: return a & b;
    case HLSL_BIT_OR: return a | b;
    case HLSL_BIT_XOR: return a ^ b;
    case HLSL_SHIFT_LEFT: return a << b % 32;
    default: return is_signed ? (uint32_t)((int32_t)a >> b % 32) : a >> b % 32;
    }
    /* clang-format on */
}

static const Value *lower_bits(Lowering *lowering, const HlslExpression *expression, const Value *a, const Value *b)
{
    Ir *ir = &lowering->ir;
    const bool is_signed = expression->type->base != HLSL_UINT;
    Value *result = lower_values(lowering, expression->type->components, VALUE_ZERO);
    for (uint32_t i = 0; i < expression->type->components; i++) {
        if (!ir_is_number(ir, a[i]) || !ir_is_number(ir, b[i]))
            IR_FAIL(ir, 3535, "%s has bit operations only on constants", ir->target->name);
        const uint32_t bits = operate_on_bits(expression->operation, number_truncate(ir_number_of(ir, a[i])),
                                              number_truncate(ir_number_of(ir, b[i])), is_signed);
        result[i] = ir_number(ir, is_signed ? (double)(int32_t)bits : bits);
    }
    return result;
}

static const Value *lower_operator(Lowering *lowering, const HlslExpression *expression)
{
    static const Kernel kernels[] = {
        [HLSL_NEGATE] = {vec_negate},
        [HLSL_NOT] = {vec_not},
        [HLSL_ADD] = {.binary = vec_add},
        [HLSL_SUBTRACT] = {.binary = vec_subtract},
        [HLSL_MULTIPLY] = {.binary = vec_multiply},
        [HLSL_DIVIDE] = {.binary = vec_divide},
        [HLSL_REMAINDER] = {.binary = vec_remainder},
        [HLSL_LESS] = {.binary = vec_less},
        [HLSL_GREATER] = {.binary = vec_greater},
        [HLSL_LESS_EQUAL] = {.binary = vec_less_equal},
        [HLSL_GREATER_EQUAL] = {.binary = vec_greater_equal},
        [HLSL_EQUAL] = {.binary = vec_equal},
        [HLSL_NOT_EQUAL] = {.binary = vec_not_equal},
        [HLSL_AND] = {.binary = vec_and},
        [HLSL_OR] = {.binary = vec_or},
    };
    const HlslOperation operation = expression->operation;
    const Value *a = lower_expression(lowering, expression->operands.items[0]);
    const Value *b = expression->kind == HLSL_BINARY ? lower_expression(lowering, expression->operands.items[1]) : a;
    lowering->ir.where = expression->where;
    if (operation == HLSL_COMPLEMENT || operation >= HLSL_BIT_AND)
        return lower_bits(lowering, expression, a, b);
    Kernel kernel = kernels[operation];
    if (hlsl_is_whole(expression->type->base) && (operation == HLSL_DIVIDE || operation == HLSL_REMAINDER))
        kernel.binary = operation == HLSL_DIVIDE ? vec_divide_whole : vec_remainder_whole;
    return lower_map(lowering, expression->type, kernel, (const Value *[]){a, b});
}

static const Value *lower_conditional(Lowering *lowering, const HlslExpression *expression)
{
    const Value *operands[3];
    for (unsigned i = 0; i < 3; i++)
        operands[i] = lower_expression(lowering, expression->operands.items[i]);
    if (expression->operands.items[0]->type->components > 1)
        return lower_map(lowering, expression->type, (Kernel){.ternary = vec_select}, operands);
    lowering->ir.branch = lower_branch(lowering, HLSL_NO_HINT);
    const Value *result = lower_select(lowering, expression->type, operands[0][0], operands[1], operands[2]);
    lowering->ir.branch = nullptr;
    return result;
}

/* ---- Assignments and calls ---- */

static bool reads_old_value(const HlslExpression *value)
{
    while (value->kind == HLSL_CAST || value->kind == HLSL_BINARY)
        value = value->operands.items[0];
    return value->kind == HLSL_OLD_VALUE;
}

void lower_store_into(Lowering *lowering, const HlslExpression *target, const Value *values, const HlslType *type)
{
    if (target->kind != HLSL_COMPOSE) {
        const Place place = lower_place(lowering, target);
        place_write(lowering, &place, lower_convert(lowering, values, type, target->type));
        return;
    }
    values = lower_convert(lowering, values, type, target->type);
    for (uint32_t i = 0; i < target->operands.count; i++) {
        const HlslType *part = target->operands.items[i]->type;
        const HlslType *given =
            hlsl_is_numeric(part) ? hlsl_type_with_base(lowering->ir.translation, part, target->type->base) : part;
        lower_store_into(lowering, target->operands.items[i], values, given);
        values += part->components;
    }
}

static const Value *lower_assignment(Lowering *lowering, const HlslExpression *expression)
{
    const HlslExpression *target = expression->operands.items[0];
    const Place place = lower_place(lowering, target);
    const Value *old = reads_old_value(expression->operands.items[1]) ? place_read(lowering, &place) : nullptr;
    lowering->old_value = old;
    const Value *values = lower_expression(lowering, expression->operands.items[1]);
    if (target->kind == HLSL_COMPOSE)
        lower_store_into(lowering, target, values, target->type);
    else
        place_write(lowering, &place, values);
    return expression->kind == HLSL_POSTFIX ? old : values;
}

static const Value *lower_call(Lowering *lowering, const HlslExpression *call)
{
    const HlslVariables parameters = call->function->parameters;
    Place *places = TRANSLATION_NEW(lowering->ir.translation, Place, parameters.count);
    const Value **values = TRANSLATION_NEW(lowering->ir.translation, const Value *, parameters.count);
    for (uint32_t i = 0; i < parameters.count; i++) {
        places[i] = lower_place(lowering, call->operands.items[i]);
        if (parameters.items[i]->modifiers & HLSL_IN)
            values[i] =
                lower_convert(lowering, place_read(lowering, &places[i]), places[i].type, parameters.items[i]->type);
    }
    for (uint32_t i = 0; i < parameters.count; i++)
        lower_declare(lowering, parameters.items[i], values[i]);
    const Value *result = lower_function(lowering, call->function, call->where);
    for (uint32_t i = 0; i < parameters.count; i++) {
        HlslVariable *parameter = parameters.items[i];
        if (!(parameter->modifiers & HLSL_OUT))
            continue;
        const Value *left = place_read(lowering, &(Place){parameter->type, parameter});
        place_write(lowering, &places[i], lower_convert(lowering, left, parameter->type, places[i].type));
    }
    return result;
}

static const Value *lower_part(Lowering *lowering, const HlslExpression *expression)
{
    const Place place = lower_place(lowering, expression);
    return place_read(lowering, &place);
}

static const Value *lower_by_kind(Lowering *lowering, const HlslExpression *expression)
{
    HlslExpression *const *operands = expression->operands.items;
    switch (expression->kind) {
    case HLSL_NUMBER:
        return lower_values(lowering, 1, ir_number(&lowering->ir, expression->number));
    case HLSL_VARIABLE:
    case HLSL_FIELD:
    case HLSL_SWIZZLE:
    case HLSL_INDEX:
        return lower_part(lowering, expression);
    case HLSL_CAST:
        return lower_convert(lowering, lower_expression(lowering, operands[0]), operands[0]->type, expression->type);
    case HLSL_COMPOSE:
        return lower_compose(lowering, expression);
    case HLSL_UNARY:
    case HLSL_BINARY:
        return lower_operator(lowering, expression);
    case HLSL_CONDITIONAL:
        return lower_conditional(lowering, expression);
    case HLSL_ASSIGN:
    case HLSL_POSTFIX:
        return lower_assignment(lowering, expression);
    case HLSL_OLD_VALUE:
        return lowering->old_value;
    case HLSL_COMMA:
        lower_expression(lowering, operands[0]);
        return lower_expression(lowering, operands[1]);
    case HLSL_CALL:
        return lower_call(lowering, expression);
    case HLSL_INTRINSIC:
        return lower_intrinsic(lowering, expression);
    default:
        return lower_values(lowering, expression->type->components, VALUE_ZERO);
    }
}

/* Constants are folded in double precision. Rounding each float on the way gives what the device would have. */
static const Value *round_numbers(Lowering *lowering, const HlslType *type, const Value *values)
{
    Ir *ir = &lowering->ir;
    Value *rounded = nullptr;
    for (uint32_t i = 0; i < type->components; i++) {
        const double number = ir_is_number(ir, values[i]) ? ir_number_of(ir, values[i]) : 0;
        if (!islessgreater((float)number, number))
            continue;
        if (!rounded)
            rounded =
                memcpy(lower_values(lowering, type->components, VALUE_ZERO), values, type->components * sizeof(Value));
        rounded[i] = ir_number(ir, (float)number);
    }
    return rounded ? rounded : values;
}

const Value *lower_expression(Lowering *lowering, const HlslExpression *expression)
{
    lower_descend(lowering, expression->where);
    const Value *values = lower_by_kind(lowering, expression);
    lower_ascend(lowering);
    const HlslType *type = expression->type;
    const bool is_float = hlsl_is_numeric(type) && (type->base == HLSL_FLOAT || type->base == HLSL_HALF);
    return is_float ? round_numbers(lowering, type, values) : values;
}
