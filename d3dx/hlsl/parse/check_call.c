/* Calls: the choice among overloads, default arguments, and the signatures of intrinsics. */
#include "d3dx/hlsl/lower/intrinsics.h"
#include "d3dx/hlsl/parse/check.h"

#include <string.h>

/* A `compile` gives arguments only for the uniform parameters. */
static bool takes_argument(const HlslVariable *parameter, bool uniforms_only)
{
    return !uniforms_only || (parameter->modifiers & HLSL_UNIFORM) ||
           hlsl_type_element(parameter->type)->kind == HLSL_OBJECT;
}

static unsigned call_cost(const HlslFunction *function, HlslExpressions arguments, bool uniforms_only)
{
    unsigned total = 0;
    uint32_t used = 0;
    for (uint32_t i = 0; i < function->parameters.count && total < CONVERSION_IMPOSSIBLE; i++) {
        const HlslVariable *parameter = function->parameters.items[i];
        if (!takes_argument(parameter, uniforms_only))
            continue;
        if (used == arguments.count) {
            total += parameter->initializer ? 0 : CONVERSION_IMPOSSIBLE;
            continue;
        }
        const HlslType *given = arguments.items[used++]->type;
        if (parameter->modifiers & HLSL_IN)
            total += check_conversion_cost(given, parameter->type);
        if (parameter->modifiers & HLSL_OUT)
            total += check_conversion_cost(parameter->type, given);
    }
    return used < arguments.count ? CONVERSION_IMPOSSIBLE : total;
}

/* Of overloads that fit equally, the newest wins. */
static HlslFunction *best_overload(HlslFunction *overloads, HlslExpressions arguments, bool uniforms_only,
                                   unsigned cost_limit)
{
    HlslFunction *best = nullptr;
    for (HlslFunction *function = overloads; function; function = function->next_overload) {
        const unsigned cost = call_cost(function, arguments, uniforms_only);
        if (cost < cost_limit) {
            best = function;
            cost_limit = cost;
        }
    }
    return best;
}

static HlslExpression *bind_arguments(HlslProgram *program, HlslExpression *call, HlslFunction *function,
                                      HlslExpressions arguments)
{
    uint32_t used = 0;
    call->function = function;
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const HlslVariable *parameter = function->parameters.items[i];
        if (!takes_argument(parameter, call->kind == HLSL_COMPILE))
            continue;
        HlslExpression *argument = used < arguments.count ? arguments.items[used++] : parameter->initializer;
        if (parameter->modifiers & HLSL_OUT)
            check_target(program, argument);
        else
            argument = check_convert(program, argument, parameter->type);
        check_attach(program, call, argument);
    }
    return call;
}

[[noreturn]] static void fail_to_match(HlslProgram *program, SourceLocation where, const char *name, bool exists,
                                       HlslExpressions arguments)
{
    enum { MAX_SHOWN = 16 };
    if (!exists)
        CHECK_FAIL(program, where, 3004, "undeclared identifier '%s'", name);
    const char *types = "";
    for (uint32_t i = 0; i < MIN(arguments.count, MAX_SHOWN); i++)
        types = translation_format(program->translation, "%s%s%s", types, i ? ", " : "",
                                   hlsl_type_name(program->translation, arguments.items[i]->type));
    CHECK_FAIL(program, where, 3013, "'%s': no function of this name takes (%s)", name, types);
}

/* mul() treats a vector as a row on the left and a column on the right, and trims the inner sizes to agree. */
static HlslExpression *check_product(HlslProgram *program, HlslExpression *call, HlslExpression *left,
                                     HlslExpression *right)
{
    Translation *translation = program->translation;
    const HlslType *a = left->type, *b = right->type;
    if (a->kind == HLSL_SCALAR || b->kind == HLSL_SCALAR)
        return check_binary(program, call->where, HLSL_MULTIPLY, left, right);

    const HlslBase base = MAX(MAX(a->base, b->base), HLSL_INT);
    const bool is_column = b->kind == HLSL_VECTOR;
    const unsigned inner = MIN(a->columns, is_column ? b->columns : b->rows), columns = is_column ? 1 : b->columns;
    if (a->kind == HLSL_MATRIX && !is_column)
        call->type = hlsl_numeric_type(translation, HLSL_MATRIX, base, a->rows, columns);
    else
        call->type = hlsl_vector_type(base, a->rows * columns);
    a = hlsl_numeric_type(translation, a->kind, base, a->rows, inner);
    b = hlsl_numeric_type(translation, b->kind, base, inner, is_column ? inner : columns);
    check_attach(program, call, check_convert(program, left, a));
    return check_attach(program, call, check_convert(program, right, b));
}

/* The type that the letters x, n and v of a signature stand for, or NULL if the arguments do not suit it. */
static const HlslType *shared_type(HlslProgram *program, SourceLocation where, const char *letters,
                                   HlslExpressions arguments)
{
    const HlslType *shared = hlsl_scalar_type(HLSL_INT);
    for (uint32_t i = 0; i < arguments.count; i++) {
        const HlslType *type = arguments.items[i]->type;
        const char letter = letters[i];
        if (!(letter == 'S' ? hlsl_is_sampler(type) : letter == 'T' ? hlsl_is_texture(type) : hlsl_is_numeric(type)))
            return nullptr;
        if (letter == 'v' && type->kind == HLSL_MATRIX)
            type = hlsl_vector_type(type->base, MIN(type->components, 4));
        if (strchr("xnv", letter))
            shared = check_common_type(program, where, type, shared);
        if (strchr("xv", letter) && hlsl_is_whole(shared->base))
            shared = hlsl_type_with_base(program->translation, shared, HLSL_FLOAT);
    }
    return shared;
}

static const HlslType *type_of_letter(HlslProgram *program, char letter, const HlslType *shared)
{
    Translation *translation = program->translation;
    switch (letter) {
    case '-':
        return &hlsl_void_type;
    case 'b':
    case 'i':
        return hlsl_type_with_base(translation, shared, letter == 'b' ? HLSL_BOOL : HLSL_INT);
    case 'B':
        return hlsl_scalar_type(HLSL_BOOL);
    case 'I':
        return hlsl_vector_type(HLSL_INT, 4);
    case 's':
        return hlsl_scalar_type(shared->base);
    case 't':
        return shared->kind != HLSL_MATRIX
                   ? shared
                   : hlsl_numeric_type(translation, HLSL_MATRIX, shared->base, shared->columns, shared->rows);
    default:
        return letter >= '1' && letter <= '4' ? hlsl_vector_type(HLSL_FLOAT, (unsigned)(letter - '0')) : shared;
    }
}

/* NULL if the arguments do not suit the intrinsic. */
static HlslExpression *check_intrinsic(HlslProgram *program, SourceLocation where, const HlslIntrinsic *intrinsic,
                                       HlslExpressions arguments)
{
    const char *letters = intrinsic->signature + 2;
    const HlslType *shared =
        strlen(letters) == arguments.count ? shared_type(program, where, letters, arguments) : nullptr;
    if (!shared)
        return nullptr;
    HlslExpression *call =
        check_new(program, HLSL_INTRINSIC, where, type_of_letter(program, intrinsic->signature[0], shared));
    call->intrinsic = intrinsic;
    if (letters[0] == '*')
        return check_product(program, call, arguments.items[0], arguments.items[1]);

    for (uint32_t i = 0; i < arguments.count; i++) {
        HlslExpression *argument = arguments.items[i];
        if (letters[i] == 'o') {
            if (check_conversion_cost(shared, argument->type) >= CONVERSION_IMPOSSIBLE)
                return nullptr;
            check_target(program, argument);
        } else if (hlsl_is_numeric(argument->type)) {
            argument = check_convert(program, argument, type_of_letter(program, letters[i], shared));
        }
        check_attach(program, call, argument);
    }
    return call;
}

static HlslExpression *call_intrinsic(HlslProgram *program, SourceLocation where, const HlslIntrinsic *first,
                                      HlslExpressions arguments)
{
    HlslExpression *call = nullptr;
    for (const HlslIntrinsic *form = first; form && !call; form = hlsl_next_intrinsic_form(form))
        call = check_intrinsic(program, where, form, arguments);
    return call;
}

HlslExpression *check_call(HlslProgram *program, SourceLocation where, const char *name, HlslFunction *overloads,
                           HlslExpressions arguments)
{
    const HlslIntrinsic *intrinsic = hlsl_find_intrinsic(name);
    /* A function named as an intrinsic wins over it, unless it would lose components. */
    HlslFunction *function = best_overload(overloads, arguments, false, CONVERSION_TRUNCATES);
    HlslExpression *call = function ? nullptr : call_intrinsic(program, where, intrinsic, arguments);
    if (call)
        return call;
    function = function ? function : best_overload(overloads, arguments, false, CONVERSION_IMPOSSIBLE);
    if (!function)
        fail_to_match(program, where, name, overloads || intrinsic, arguments);
    return bind_arguments(program, check_new(program, HLSL_CALL, where, function->result), function, arguments);
}

HlslExpression *check_method(HlslProgram *program, SourceLocation where, HlslExpression *object, const char *name,
                             HlslExpressions arguments)
{
    Translation *translation = program->translation;
    const D3DXPARAMETER_TYPE kind = object->type->object;
    const char *dimension = kind == D3DXPT_TEXTURECUBE ? "CUBE" : kind == D3DXPT_TEXTURE3D ? "3D" : "2D";
    const HlslIntrinsic *intrinsic = hlsl_find_intrinsic(translation_format(translation, "%s.%s", dimension, name));
    HlslExpressions all = {};
    LIST_PUSH(translation, all, object);
    for (uint32_t i = 0; i < arguments.count; i++)
        LIST_PUSH(translation, all, arguments.items[i]);
    HlslExpression *call = call_intrinsic(program, where, intrinsic, all);
    if (!call)
        fail_to_match(program, where, name, intrinsic, arguments);
    return call;
}

HlslExpression *check_compile(HlslProgram *program, SourceLocation where, const char *profile, const char *name,
                              HlslFunction *overloads, HlslExpressions arguments)
{
    HlslFunction *function = best_overload(overloads, arguments, true, CONVERSION_IMPOSSIBLE);
    if (!function)
        fail_to_match(program, where, name, overloads, arguments);
    const D3DXPARAMETER_TYPE kind = text_lower(profile[0]) == 'v' ? D3DXPT_VERTEXSHADER : D3DXPT_PIXELSHADER;
    HlslExpression *call = check_new(program, HLSL_COMPILE, where, hlsl_object_type(program->translation, kind));
    call->text = profile;
    return bind_arguments(program, call, function, arguments);
}
