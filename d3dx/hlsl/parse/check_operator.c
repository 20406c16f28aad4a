/* The types of operators, members, subscripts and assignments. */
#include "d3dx/hlsl/parse/check.h"

#include <string.h>

void check_numeric(HlslProgram *program, const HlslExpression *value)
{
    if (!hlsl_is_numeric(value->type))
        CHECK_FAIL(program, value->where, 3022, "a scalar, vector or matrix is needed, not '%s'",
                   hlsl_type_name(program->translation, value->type));
}

const HlslType *check_common_type(HlslProgram *program, SourceLocation where, const HlslType *a, const HlslType *b)
{
    Translation *translation = program->translation;
    const HlslBase base = MAX(a->base, b->base);
    if (a->components == 1 || b->components == 1)
        return hlsl_type_with_base(translation, b->components == 1 ? a : b, base);
    if (a->kind == b->kind)
        return hlsl_numeric_type(translation, a->kind, base, MIN(a->rows, b->rows), MIN(a->columns, b->columns));

    const HlslType *smaller = a->components <= b->components ? a : b;
    if (check_conversion_cost(smaller == a ? b : a, smaller) >= CONVERSION_IMPOSSIBLE)
        CHECK_FAIL(program, where, 3020, "type mismatch between '%s' and '%s'", hlsl_type_name(translation, a),
                   hlsl_type_name(translation, b));
    return hlsl_type_with_base(translation, smaller, base);
}

/* The type that an operation works in. */
static const HlslType *operand_type(HlslProgram *program, SourceLocation where, HlslOperation operation,
                                    const HlslType *type)
{
    const bool logical = operation == HLSL_NOT || operation == HLSL_AND || operation == HLSL_OR;
    if ((operation == HLSL_COMPLEMENT || operation >= HLSL_BIT_AND) && !hlsl_is_whole(type->base))
        CHECK_FAIL(program, where, 3082, "bit operations need int or uint");
    return hlsl_type_with_base(program->translation, type, logical ? HLSL_BOOL : MAX(type->base, HLSL_INT));
}

HlslExpression *check_unary(HlslProgram *program, SourceLocation where, HlslOperation operation, HlslExpression *value)
{
    check_numeric(program, value);
    if (operation == HLSL_NEGATE && value->kind == HLSL_NUMBER && value->type->base != HLSL_BOOL)
        return check_number(program, where, value->type->base, 0 - value->number);
    HlslExpression *result =
        check_new(program, HLSL_UNARY, where, operand_type(program, where, operation, value->type));
    result->operation = operation;
    return check_attach(program, result, check_convert(program, value, result->type));
}

HlslExpression *check_binary(HlslProgram *program, SourceLocation where, HlslOperation operation, HlslExpression *left,
                             HlslExpression *right)
{
    check_numeric(program, left);
    check_numeric(program, right);
    const HlslType *type =
        operand_type(program, where, operation, check_common_type(program, where, left->type, right->type));
    const bool compares = operation >= HLSL_LESS && operation <= HLSL_NOT_EQUAL;
    HlslExpression *result = check_new(program, HLSL_BINARY, where,
                                       compares ? hlsl_type_with_base(program->translation, type, HLSL_BOOL) : type);
    result->operation = operation;
    check_attach(program, result, check_convert(program, left, type));
    return check_attach(program, result, check_convert(program, right, type));
}

HlslExpression *check_conditional(HlslProgram *program, SourceLocation where, HlslExpression *condition,
                                  HlslExpression *yes, HlslExpression *no)
{
    check_numeric(program, condition);
    const HlslType *type = yes->kind == HLSL_NULL ? no->type : yes->type;
    const HlslType *condition_type = hlsl_scalar_type(HLSL_BOOL);
    if (hlsl_is_numeric(yes->type) && hlsl_is_numeric(no->type)) {
        type = check_common_type(program, where, yes->type, no->type);
        if (condition->type->components > 1) {
            condition_type = hlsl_type_with_base(program->translation, condition->type, HLSL_BOOL);
            type = check_common_type(program, where, type, condition_type);
            condition_type = hlsl_type_with_base(program->translation, type, HLSL_BOOL);
        }
    }
    HlslExpression *result = check_new(program, HLSL_CONDITIONAL, where, type);
    check_attach(program, result, check_convert(program, condition, condition_type));
    check_attach(program, result, check_convert(program, yes, type));
    return check_attach(program, result, check_convert(program, no, type));
}

/* Each gives the number of components, or 0 if the name is no swizzle of the type. */
static unsigned read_vector_swizzle(const HlslType *type, const char *name, uint8_t swizzle[4])
{
    const char *letters = strchr("xyzw", name[0]) ? "xyzw" : "rgba";
    unsigned count = 0;
    for (; name[count]; count++) {
        const char *letter = strchr(letters, name[count]);
        if (count == 4 || !letter || letter - letters >= type->columns)
            return 0;
        swizzle[count] = (uint8_t)(letter - letters);
    }
    return count;
}

static unsigned read_matrix_swizzle(const HlslType *type, const char *name, uint8_t swizzle[4])
{
    unsigned count = 0;
    for (; *name; name += 2) {
        if (count == 4 || *name++ != '_')
            return 0;
        const char first = *name == 'm' ? '0' : '1';
        name += *name == 'm';
        const unsigned row = (unsigned)(name[0] - first);
        if (row >= type->rows || (unsigned)(name[1] - first) >= type->columns)
            return 0;
        swizzle[count++] = (uint8_t)(row * type->columns + (unsigned)(name[1] - first));
    }
    return count;
}

HlslExpression *check_member(HlslProgram *program, SourceLocation where, HlslExpression *value, const char *name)
{
    const HlslType *type = value->type;
    HlslExpression *result = check_attach(program, check_new(program, HLSL_FIELD, where, nullptr), value);
    for (uint32_t i = 0; i < type->fields.count; i++) {
        if (type->fields.items[i]->name == name) {
            result->variable = type->fields.items[i];
            result->type = result->variable->type;
            return result;
        }
    }
    if (type->kind == HLSL_ARRAY && strcmp(name, "Length") == 0)
        return check_number(program, where, HLSL_UINT, type->length);

    unsigned count = 0;
    if (hlsl_is_numeric(type))
        count = (type->kind == HLSL_MATRIX ? read_matrix_swizzle : read_vector_swizzle)(type, name, result->swizzle);
    if (count == 0)
        CHECK_FAIL(program, where, 3018, "invalid subscript '%s' of '%s'", name,
                   hlsl_type_name(program->translation, type));
    result->kind = HLSL_SWIZZLE;
    result->type = hlsl_vector_type(type->base, count);
    return result;
}

HlslExpression *check_index(HlslProgram *program, SourceLocation where, HlslExpression *value, HlslExpression *index)
{
    const HlslType *type = value->type, *element = type->element;
    if (type->kind != HLSL_ARRAY && !hlsl_is_numeric(type))
        CHECK_FAIL(program, where, 3121, "an array, matrix or vector is needed for an index, not '%s'",
                   hlsl_type_name(program->translation, type));
    if (type->kind != HLSL_ARRAY)
        element = hlsl_vector_type(type->base, type->kind == HLSL_MATRIX ? type->columns : 1);
    check_numeric(program, index);
    HlslExpression *result = check_attach(program, check_new(program, HLSL_INDEX, where, element), value);
    return check_attach(program, result, check_convert(program, index, hlsl_scalar_type(HLSL_INT)));
}

static bool repeats_a_component(const HlslExpression *swizzle)
{
    unsigned seen = 0;
    for (unsigned i = 0; i < swizzle->type->components; i++)
        seen |= 1U << swizzle->swizzle[i];
    return (uint32_t)__builtin_popcount(seen) != swizzle->type->components;
}

/* A cast is written through when it changes only the shape, as in `(float3x3)matrix = x`. */
static bool only_reshapes(const HlslExpression *cast)
{
    const HlslType *from = cast->operands.items[0]->type;
    return hlsl_is_numeric(from) && hlsl_is_numeric(cast->type) && from->components >= cast->type->components &&
           hlsl_is_whole(from->base) == hlsl_is_whole(cast->type->base);
}

void check_target(HlslProgram *program, const HlslExpression *target)
{
    const SourceLocation where = target->where;
    /* The older compilers let `float4(a, b) = x` write both parts. */
    if (target->kind == HLSL_COMPOSE) {
        for (uint32_t i = 0; i < target->operands.count; i++)
            check_target(program, target->operands.items[i]);
        return;
    }
    for (; target->kind != HLSL_VARIABLE; target = target->operands.items[0]) {
        if (target->kind == HLSL_SWIZZLE && repeats_a_component(target))
            CHECK_FAIL(program, where, 3025, "an l-value cannot name a component twice");
        if (target->kind != HLSL_SWIZZLE && target->kind != HLSL_FIELD && target->kind != HLSL_INDEX &&
            !(target->kind == HLSL_CAST && only_reshapes(target)))
            CHECK_FAIL(program, where, 3025, "an l-value is needed");
    }
    HlslVariable *variable = target->variable;
    if (variable->modifiers & HLSL_CONST)
        CHECK_FAIL(program, where, 3025, "l-value specifies const object '%s'", variable->name);
    program->writes_globals |= (variable->modifiers & HLSL_GLOBAL) != 0;
    variable->is_written = true;
}

HlslExpression *check_assign(HlslProgram *program, SourceLocation where, HlslExpression *target, HlslExpression *value)
{
    check_target(program, target);
    HlslExpression *result = check_attach(program, check_new(program, HLSL_ASSIGN, where, target->type), target);
    return check_attach(program, result, check_convert(program, value, target->type));
}

HlslExpression *check_update(HlslProgram *program, SourceLocation where, HlslOperation operation,
                             HlslExpression *target, HlslExpression *value)
{
    HlslExpression *old = check_new(program, HLSL_OLD_VALUE, target->where, target->type);
    return check_assign(program, where, target, check_binary(program, where, operation, old, value));
}
