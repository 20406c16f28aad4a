/* The table of intrinsics, and those that are more than a function of vectors. */
#include "d3dx/hlsl/lower/intrinsics.h"

#include <string.h>

static const HlslType *argument_type(const HlslExpression *call, unsigned index)
{
    return call->operands.items[index]->type;
}

static const Value *map_first(Lowering *lowering, const HlslExpression *call, VecUnary *function,
                              const Value *const *arguments)
{
    return lower_map(lowering, argument_type(call, 0), (Kernel){function}, arguments);
}

static void store_output(Lowering *lowering, const HlslExpression *call, unsigned index, VecUnary *function,
                         const Value *const *arguments)
{
    lower_store_into(lowering, call->operands.items[index], map_first(lowering, call, function, arguments),
                     argument_type(call, 0));
}

static const Value *lower_sincos(Lowering *lowering, const HlslExpression *call, const Value *const *arguments)
{
    store_output(lowering, call, 1, vec_sin, arguments);
    store_output(lowering, call, 2, vec_cos, arguments);
    return arguments[0];
}

static const Value *lower_modf(Lowering *lowering, const HlslExpression *call, const Value *const *arguments)
{
    store_output(lowering, call, 1, vec_truncate, arguments);
    return map_first(lowering, call, vec_signed_fraction, arguments);
}

static const Value *lower_frexp(Lowering *lowering, const HlslExpression *call, const Value *const *arguments)
{
    store_output(lowering, call, 1, vec_exponent, arguments);
    return map_first(lowering, call, vec_mantissa, arguments);
}

static const Value *lower_clip(Lowering *lowering, const HlslExpression *call, const Value *const *arguments)
{
    const HlslType *type = argument_type(call, 0);
    for (size_t row = 0; row < type->rows; row++)
        lower_kill(lowering, vec_from(arguments[0] + row * type->columns, type->columns, 1));
    return arguments[0];
}

/* How many components are not zero. */
static Vec count_true(Lowering *lowering, const HlslExpression *call, const Value *const *arguments)
{
    Ir *ir = &lowering->ir;
    const HlslType *type = argument_type(call, 0);
    const Value *truths = map_first(lowering, call, vec_truth, arguments);
    const Vec ones = {type->columns, {VALUE_ONE, VALUE_ONE, VALUE_ONE, VALUE_ONE}};
    Vec count = vec_of(VALUE_ZERO);
    for (size_t row = 0; row < type->rows; row++)
        count = vec_add(ir, vec_dot(ir, vec_from(truths + row * type->columns, type->columns, 1), ones), count);
    return count;
}

static const Value *lower_any(Lowering *lowering, const HlslExpression *call, const Value *const *arguments)
{
    const Vec count = count_true(lowering, call, arguments);
    return lower_values(lowering, 1, vec_greater(&lowering->ir, count, vec_of(VALUE_ZERO)).lanes[0]);
}

static const Value *lower_all(Lowering *lowering, const HlslExpression *call, const Value *const *arguments)
{
    Ir *ir = &lowering->ir;
    const Vec count = count_true(lowering, call, arguments);
    return lower_values(lowering, 1,
                        vec_greater_equal(ir, count, vec_number(ir, argument_type(call, 0)->components)).lanes[0]);
}

#define SAMPLE(name, parameters, kind, size) \
    {name, "4:" parameters, .special = lower_sample, .form = SAMPLE_##kind, .dimensions = size}
#define SAMPLES(suffix, letter, size)                                                                              \
    SAMPLE("tex" suffix, "S" letter, PLAIN, size), SAMPLE("tex" suffix, "S" letter letter letter, GRADIENT, size), \
        SAMPLE("tex" suffix "grad", "S" letter letter letter, GRADIENT, size),                                     \
        SAMPLE("tex" suffix "proj", "S4", PROJECT, size), SAMPLE("tex" suffix "bias", "S4", BIAS, size),           \
        SAMPLE("tex" suffix "lod", "S4", LEVEL, size)
#define METHODS(prefix, letter, size)                                                                              \
    SAMPLE(prefix ".Sample", "TS" letter, PLAIN, size), SAMPLE(prefix ".SampleBias", "TS" letter "1", BIAS, size), \
        SAMPLE(prefix ".SampleLevel", "TS" letter "1", LEVEL, size),                                               \
        SAMPLE(prefix ".SampleGrad", "TS" letter letter letter, GRADIENT, size)

/* The forms of one name stand together. */
static const HlslIntrinsic intrinsics[] = {
    {"mul", "n:**", .special = lower_product},
    {"abs", "n:n", {vec_abs}},
    {"acos", "x:x", {vec_acos}},
    {"all", "B:n", .special = lower_all},
    {"any", "B:n", .special = lower_any},
    {"asin", "x:x", {vec_asin}},
    {"atan", "x:x", {vec_atan}},
    {"atan2", "x:xx", {.binary = vec_atan2}},
    {"ceil", "x:x", {vec_ceil}},
    {"clamp", "n:nnn", {.ternary = vec_clamp}},
    {"clip", "-:x", .special = lower_clip},
    {"cos", "x:x", {vec_cos}},
    {"cosh", "x:x", {vec_cosh}},
    {"cross", "3:33", {.binary = vec_cross}},
    {"D3DCOLORtoUBYTE4", "I:4", {vec_colour_to_bytes}},
    {"ddx", "x:x", {vec_ddx}},
    {"ddy", "x:x", {vec_ddy}},
    {"degrees", "x:x", {vec_degrees}},
    {"determinant", "s:x", .special = lower_determinant},
    {"distance", "s:vv", {.binary = vec_distance}},
    {"dot", "s:vv", {.binary = vec_dot}},
    {"dst", "4:44", {.binary = vec_dst}},
    {"exp", "x:x", {vec_exp}},
    {"exp2", "x:x", {vec_exp2}},
    {"faceforward", "v:vvv", {.ternary = vec_face_forward}},
    {"floor", "x:x", {vec_floor}},
    {"fmod", "x:xx", {.binary = vec_remainder}},
    {"frac", "x:x", {vec_fraction}},
    {"frexp", "x:xo", .special = lower_frexp},
    {"fwidth", "x:x", {vec_fwidth}},
    {"isfinite", "b:x", {vec_is_finite}},
    {"isinf", "b:x", {vec_is_infinite}},
    {"isnan", "b:x", {vec_is_nan}},
    {"ldexp", "x:xx", {.binary = vec_ldexp}},
    {"length", "s:v", {vec_length}},
    {"lerp", "x:xxx", {.ternary = vec_lerp}},
    {"lit", "4:111", {.ternary = vec_lit}},
    {"log", "x:x", {vec_log}},
    {"log10", "x:x", {vec_log10}},
    {"log2", "x:x", {vec_log2}},
    {"mad", "n:nnn", {.ternary = vec_mad}},
    {"max", "n:nn", {.binary = vec_max}},
    {"min", "n:nn", {.binary = vec_min}},
    {"modf", "x:xo", .special = lower_modf},
    {"noise", "1:v", {vec_noise}},
    {"normalize", "v:v", {vec_normalize}},
    {"pow", "x:xx", {.binary = vec_pow}},
    {"radians", "x:x", {vec_radians}},
    {"rcp", "x:x", {vec_reciprocal}},
    {"reflect", "v:vv", {.binary = vec_reflect}},
    {"refract", "v:vv1", {.ternary = vec_refract}},
    {"round", "x:x", {vec_round}},
    {"rsqrt", "x:x", {vec_rsqrt}},
    {"saturate", "x:x", {vec_saturate}},
    {"sign", "i:n", {vec_sign}},
    {"sin", "x:x", {vec_sin}},
    {"sincos", "-:xoo", .special = lower_sincos},
    {"sinh", "x:x", {vec_sinh}},
    {"smoothstep", "x:xxx", {.ternary = vec_smoothstep}},
    {"sqrt", "x:x", {vec_sqrt}},
    {"step", "x:xx", {.binary = vec_step}},
    {"tan", "x:x", {vec_tan}},
    {"tanh", "x:x", {vec_tanh}},
    {"transpose", "t:n", .special = lower_transpose},
    {"trunc", "x:x", {vec_truncate}},
    SAMPLES("2D", "2", 2),
    SAMPLES("CUBE", "3", 4),
    SAMPLES("3D", "3", 3),
    SAMPLES("1D", "1", 1),
    METHODS("2D", "2", 2),
    METHODS("CUBE", "3", 4),
    METHODS("3D", "3", 3),
};

const HlslIntrinsic *hlsl_find_intrinsic(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(intrinsics); i++)
        if (intrinsics[i].name[0] == name[0] && strcmp(intrinsics[i].name, name) == 0)
            return &intrinsics[i];
    return nullptr;
}

const HlslIntrinsic *hlsl_next_intrinsic_form(const HlslIntrinsic *form)
{
    return form + 1 < intrinsics + COUNT_OF(intrinsics) && strcmp(form[1].name, form->name) == 0 ? form + 1 : nullptr;
}

bool hlsl_intrinsic_has_effects(const HlslIntrinsic *intrinsic)
{
    return strpbrk(intrinsic->signature, "-o");
}

const Value *lower_intrinsic(Lowering *lowering, const HlslExpression *call)
{
    const HlslIntrinsic *intrinsic = call->intrinsic;
    const char *letters = intrinsic->signature + 2;
    const Value *arguments[5] = {};
    for (uint32_t i = 0; i < call->operands.count; i++)
        if (letters[i] != 'o')
            arguments[i] = lower_expression(lowering, call->operands.items[i]);
    lowering->ir.where = call->where;
    if (intrinsic->special)
        return intrinsic->special(lowering, call, arguments);
    if (letters[0] == 'x' || letters[0] == 'n')
        return lower_map(lowering, call->type, intrinsic->kernel, arguments);

    Vec vectors[3];
    for (uint32_t i = 0; i < call->operands.count; i++)
        vectors[i] = vec_from(arguments[i], argument_type(call, i)->components, 1);
    const Vec result = kernel_run(&lowering->ir, intrinsic->kernel, vectors);
    return memcpy(lower_values(lowering, result.count, VALUE_ZERO), result.lanes, result.count * sizeof(Value));
}
