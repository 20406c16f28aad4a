/* New nodes, and the rules for turning one type into another. */
#include "d3dx/hlsl/parse/check.h"

HlslExpression *check_new(HlslProgram *program, HlslExpressionKind kind, SourceLocation where, const HlslType *type)
{
    HlslExpression *expression = TRANSLATION_NEW(program->translation, HlslExpression, 1);
    expression->kind = kind;
    expression->where = where;
    expression->type = type;
    return expression;
}

HlslExpression *check_attach(HlslProgram *program, HlslExpression *expression, HlslExpression *operand)
{
    LIST_PUSH(program->translation, expression->operands, operand);
    expression->depth = MAX(expression->depth, operand->depth + 1);
    if (expression->depth > HLSL_MAX_EXPRESSION_DEPTH)
        CHECK_FAIL(program, expression->where, 3079, "the expression is more than %d operations deep",
                   HLSL_MAX_EXPRESSION_DEPTH);
    return expression;
}

HlslExpression *check_number(HlslProgram *program, SourceLocation where, HlslBase base, double number)
{
    HlslExpression *expression = check_new(program, HLSL_NUMBER, where, hlsl_scalar_type(base));
    expression->number = number;
    return expression;
}

HlslExpression *check_variable(HlslProgram *program, SourceLocation where, HlslVariable *variable)
{
    HlslExpression *expression = check_new(program, HLSL_VARIABLE, where, variable->type);
    expression->variable = variable;
    return expression;
}

static unsigned base_cost(HlslBase from, HlslBase to)
{
    if (from == to || (from == HLSL_LITERAL && to == HLSL_FLOAT))
        return 0;
    const bool same_family = hlsl_is_whole(from) == hlsl_is_whole(to) && from != HLSL_BOOL && to != HLSL_BOOL;
    return (same_family ? 1 : 4) + (to < from ? 8 : 0) + (to != HLSL_FLOAT && to != HLSL_INT);
}

static bool is_line(const HlslType *type)
{
    return type->rows == 1 || type->columns == 1;
}

static unsigned shape_cost(const HlslType *from, const HlslType *to)
{
    if (from->components == 1)
        return to->components == 1 ? from->kind != to->kind : CONVERSION_SPREADS;
    if (to->components == 1)
        return CONVERSION_TRUNCATES;
    if (from->kind == to->kind) {
        if (from->rows < to->rows || from->columns < to->columns)
            return CONVERSION_IMPOSSIBLE;
        return from->components == to->components ? 0 : CONVERSION_TRUNCATES;
    }
    if (from->components == to->components)
        return 16;
    return is_line(from) && is_line(to) && from->components > to->components ? CONVERSION_TRUNCATES
                                                                             : CONVERSION_IMPOSSIBLE;
}

static bool objects_match(const HlslType *from, const HlslType *to)
{
    return from->kind == HLSL_OBJECT && to->kind == HLSL_OBJECT &&
           (from->object == to->object || from->object == D3DXPT_VOID ||
            (hlsl_is_sampler(from) && hlsl_is_sampler(to)) || (hlsl_is_texture(from) && hlsl_is_texture(to)));
}

/* Whether the first components of `from` are numbers where those of `to` are, and like objects elsewhere. */
static bool components_match(const HlslType *from, const HlslType *to)
{
    if (!hlsl_type_holds_objects(from) && !hlsl_type_holds_objects(to))
        return true;
    for (uint32_t i = 0; i < to->components; i++) {
        uint32_t in_from = from->components == 1 ? 0 : i, in_to = i;
        const HlslType *a = hlsl_type_leaf(from, &in_from), *b = hlsl_type_leaf(to, &in_to);
        if (!(hlsl_is_numeric(a) && hlsl_is_numeric(b)) && !objects_match(a, b))
            return false;
    }
    return true;
}

unsigned check_conversion_cost(const HlslType *from, const HlslType *to)
{
    if (hlsl_is_numeric(from) && hlsl_is_numeric(to))
        return shape_cost(from, to) + base_cost(from->base, to->base);
    if (from->kind == HLSL_VOID || to->kind == HLSL_VOID)
        return CONVERSION_IMPOSSIBLE;
    if (hlsl_types_equal(from, to))
        return 0;
    /* The older compilers let any two aggregates of one size stand for each other, and spread a scalar over one. */
    if (from->components == to->components && components_match(from, to))
        return from->kind == HLSL_OBJECT ? 1 : 32;
    return from->kind == HLSL_SCALAR && components_match(from, to) ? 2 * CONVERSION_SPREADS : CONVERSION_IMPOSSIBLE;
}

static HlslExpression *make_cast(HlslProgram *program, SourceLocation where, HlslExpression *value,
                                 const HlslType *type)
{
    if (value->kind == HLSL_NULL)
        return check_new(program, HLSL_NULL, where, type);
    const bool only_renames = type->kind == HLSL_OBJECT && value->type->kind == HLSL_OBJECT;
    if (only_renames || hlsl_types_equal(value->type, type))
        return value;
    return check_attach(program, check_new(program, HLSL_CAST, where, type), value);
}

HlslExpression *check_convert(HlslProgram *program, HlslExpression *value, const HlslType *type)
{
    Translation *translation = program->translation;
    if (value->kind == HLSL_NULL && hlsl_is_numeric(type))
        value = check_number(program, value->where, HLSL_INT, 0);
    const unsigned cost = check_conversion_cost(value->type, type);
    if (cost >= CONVERSION_IMPOSSIBLE)
        CHECK_FAIL(program, value->where, 3017, "cannot implicitly convert from '%s' to '%s'",
                   hlsl_type_name(translation, value->type), hlsl_type_name(translation, type));
    if (cost >= CONVERSION_TRUNCATES)
        translation_warn(translation, value->where, 3206, "implicit truncation of vector type");
    return make_cast(program, value->where, value, type);
}

HlslExpression *check_cast(HlslProgram *program, SourceLocation where, HlslExpression *value, const HlslType *type)
{
    const HlslType *from = value->type;
    bool possible = check_conversion_cost(from, type) < CONVERSION_IMPOSSIBLE;
    if (!possible && !(hlsl_is_numeric(from) && hlsl_is_numeric(type)) && from->kind != HLSL_VOID)
        possible = (from->components >= type->components || from->components == 1) && components_match(from, type);
    if (!possible)
        CHECK_FAIL(program, where, 3017, "cannot convert from '%s' to '%s'", hlsl_type_name(program->translation, from),
                   hlsl_type_name(program->translation, type));
    return make_cast(program, where, value, type);
}

HlslExpression *check_condition(HlslProgram *program, HlslExpression *value)
{
    if (!hlsl_is_numeric(value->type) || value->type->components != 1)
        CHECK_FAIL(program, value->where, 3019, "a condition must be a scalar, not '%s'",
                   hlsl_type_name(program->translation, value->type));
    return check_convert(program, value, hlsl_scalar_type(HLSL_BOOL));
}

/* Where the target has an object, the part must be one; an array of objects is taken apart. */
static void attach_among_objects(HlslProgram *program, HlslExpression *whole, HlslExpression *part, uint32_t offset)
{
    if (part->type->kind == HLSL_ARRAY) {
        for (uint32_t i = 0; i < part->type->length; i++)
            attach_among_objects(
                program, whole,
                check_index(program, part->where, part, check_number(program, part->where, HLSL_INT, i)),
                offset + i * part->type->element->components);
        return;
    }
    if (part->type->components == 0)
        return;
    const HlslType *leaf = hlsl_type_leaf(whole->type, &offset);
    const bool is_object = leaf->kind == HLSL_OBJECT || part->type->kind == HLSL_OBJECT;
    check_attach(program, whole, is_object ? check_convert(program, part, leaf) : part);
}

HlslExpression *check_compose(HlslProgram *program, SourceLocation where, const HlslType *type, HlslExpressions parts)
{
    uint64_t given = 0;
    for (uint32_t i = 0; i < parts.count; i++)
        given += parts.items[i]->type->components;
    if (given != type->components)
        CHECK_FAIL(program, where, 3014, "'%s' needs %u components, not %u", hlsl_type_name(program->translation, type),
                   (unsigned)type->components, (unsigned)MIN(given, UINT32_MAX));

    HlslExpression *whole = check_new(program, HLSL_COMPOSE, where, type);
    const bool has_objects = hlsl_type_holds_objects(type);
    uint32_t offset = 0;
    for (uint32_t i = 0; i < parts.count; i++) {
        HlslExpression *part = parts.items[i];
        if (has_objects || hlsl_type_holds_objects(part->type))
            attach_among_objects(program, whole, part, offset);
        else
            check_attach(program, whole, part);
        offset += part->type->components;
    }
    return type->kind == HLSL_OBJECT ? whole->operands.items[0] : whole;
}
