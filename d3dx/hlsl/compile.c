/* One function to one shader. The plain way is tried first; while the result breaks a limit of the profile, further
 * attempts trade something else for it. Each attempt works in memory of its own. */
#include "d3dx/hlsl/emit/emitter.h"
#include "d3dx/hlsl/lower/lower.h"
#include "d3dx/shader/preshader_code.h"

#include <stdlib.h>
#include <string.h>

/* A shader that is no more than this much too long might have fitted with another compiler, so it is raised. */
static constexpr double TOLERATED_EXCESS = 1.5;

/* One that is this much too long is not tried in ways that only trim it. */
static constexpr double HOPELESS_EXCESS = 4;

typedef enum Way {
    OPTIMISED = 1 << 0,
    JOINED = 1 << 1,
    PRESHADER = 1 << 2,
    LOOPS = 1 << 3,
    LATE = 1 << 4,
    RAISED = 1 << 5,
    BOUNDS = 1 << 6,
    CONSTS = 1 << 7,
    GUARDS = 1 << 8,
} Way;

static const unsigned ways[] = {
    0,
    OPTIMISED,
    OPTIMISED | JOINED,
    OPTIMISED | PRESHADER,
    OPTIMISED | JOINED | PRESHADER,
    OPTIMISED | LATE,
    OPTIMISED | LATE | PRESHADER,
    OPTIMISED | LOOPS,
    OPTIMISED | GUARDS,

    OPTIMISED | RAISED,
    OPTIMISED | RAISED | LATE | PRESHADER,
};

/* What may be assumed, with a warning, about a loop that could not otherwise be compiled. */
static const struct {
    Way way;
    const char *warning;
} assumptions[] = {
    {},
    {CONSTS, "const globals are compiled as their initial values"},
    {BOUNDS, "it is taken to end with the array that it indexes"},
};

typedef struct Attempt {
    HlslProgram *program;
    const HlslRequest *request;
    const HlslExpression *expression; /* instead of a request */
    Target target;
    Lowering lowering;
    double excess;
    uint32_t *tokens; /* from malloc, since the attempt's own memory goes */
    uint32_t count;
    HlslCode *code;
} Attempt;

static const Target cpu_target = {"an expression", .relative = true, .optimises = true};

static const BcProfile *profile_named(const char *name)
{
    return bc_profile_from_name(name, strlen(name));
}

static Target target_for(const BcProfile *profile, DWORD flags, unsigned way)
{
    const bool is_2_b = profile == profile_named("ps_2_b"), is_2_x = profile == profile_named("ps_2_x");
    const bool static_flow = profile->registers[BC_FILE_BOOL] > 0 && !is_2_x;
    const bool rich_pixels = profile->bit >= BC_PS_2_X && !is_2_b;
    return (Target){
        .name = profile->name,
        .profile = profile,
        .pixel = profile->pixel,
        .any_swizzle = !profile->pixel || rich_pixels,
        .saturates = profile->pixel || profile->major == 3,
        .gradients = rich_pixels,
        .relative = !profile->pixel,
        .static_flow = static_flow,
        .dynamic_flow = static_flow && profile->bit != BC_VS_2_0,
        .loop_depth = !static_flow                ? 0
                      : profile->bit == BC_VS_2_0 ? 1
                                                  : 4,
        .optimises = way & OPTIMISED,
        .avoids_flow = (flags & D3DXSHADER_AVOID_FLOW_CONTROL) && !(way & LOOPS),
        .prefers_flow = (flags & D3DXSHADER_PREFER_FLOW_CONTROL) || (way & LOOPS),
        .uses_preshader = way & PRESHADER,
        .bounds_by_arrays = way & BOUNDS,
        .folds_const_uniforms = way & CONSTS,
        .saves_slots = way & JOINED,
        .saves_registers = way & LATE,
        .joins_guards = way & GUARDS,
    };
}

static void keep(Attempt *attempt, Words words)
{
    attempt->tokens = malloc(words.count * sizeof(uint32_t));
    if (!attempt->tokens)
        translation_abandon(attempt->program->translation, E_OUTOFMEMORY);
    memcpy(attempt->tokens, words.items, words.count * sizeof(uint32_t));
    attempt->count = words.count;
}

static void compile_function(void *context)
{
    Attempt *attempt = context;
    const HlslRequest *request = attempt->request;
    Ir *ir = &attempt->lowering.ir;
    lower_begin(&attempt->lowering, attempt->program, &attempt->target, request->where);
    lower_entry(&attempt->lowering, request->function, request->arguments);
    if (attempt->target.profile) {
        keep(attempt, emit_shader(ir, attempt->program, request->flags, &attempt->excess));
        return;
    }
    emit_assign_outputs(ir);
    plan_count_uses(ir);
    emit_assign_inputs(ir);
    keep(attempt, emit_preshader(ir, attempt->program, TEXTURE_SHADER_VERSION, nullptr));
}

static void compile_expression(void *context)
{
    Attempt *attempt = context;
    Ir *ir = &attempt->lowering.ir;
    lower_begin(&attempt->lowering, attempt->program, &cpu_target, attempt->expression->where);
    const Value *values = lower_expression(&attempt->lowering, attempt->expression);
    for (uint32_t i = 0, count = attempt->expression->type->components; i < count; i += 4) {
        IrPort *port = TRANSLATION_NEW(ir->translation, IrPort, 1);
        port->value = vec_from(values + i, MIN(count - i, 4U), 1);
        LIST_PUSH(ir->translation, ir->outputs, port);
    }
    keep(attempt, emit_preshader(ir, attempt->program, EXPRESSION_VERSION, nullptr));
}

static void hand_out(void *context)
{
    const Attempt *attempt = context;
    DWORD *tokens = TRANSLATION_NEW(attempt->program->translation, DWORD, attempt->count);
    *attempt->code = (HlslCode){memcpy(tokens, attempt->tokens, attempt->count * sizeof *tokens), attempt->count};
}

static HRESULT run_attempt(Attempt *attempt, void (*work)(void *context))
{
    Translation *translation = attempt->program->translation;
    HRESULT result = translation_run_scratch(translation, work, attempt);
    if (result == S_FALSE) {
        translation_report(translation, attempt->lowering.ir.where, 3011, "an initialiser here must be constant");
        result = E_FAIL;
    }
    if (result == S_OK)
        result = translation_run(translation, hand_out, attempt);
    free(attempt->tokens);
    return result;
}

/* The profile that code is made for, or NULL if there is no such target. */
static const BcProfile *choose_profile(const char *name, DWORD flags)
{
    const BcProfile *profile = profile_named(name);
    if (!profile)
        return nullptr;
    if (flags & (profile->pixel ? D3DXSHADER_FORCE_PS_SOFTWARE_NOOPT : D3DXSHADER_FORCE_VS_SOFTWARE_NOOPT))
        return profile_named(profile->pixel        ? (profile->major == 3 ? "ps_3_sw" : "ps_2_sw")
                             : profile->major == 3 ? "vs_3_sw"
                                                   : "vs_2_sw");
    if (profile->major == 1)
        return profile_named(profile->pixel ? "ps_2_0" : "vs_1_1");
    return profile;
}

/* The next roomier one that pairs with the same shaders, or NULL. */
static const BcProfile *raise_profile(const BcProfile *profile)
{
    if (profile->major == 3 || profile->slots == UINT32_MAX)
        return nullptr;
    return profile_named(profile->pixel ? "ps_2_x" : profile->major == 1 ? "vs_2_0" : "vs_2_x");
}

/* Whether a way differs from those before it. */
static bool is_worth_trying(const HlslRequest *request, const BcProfile *profile, unsigned way, double excess)
{
    if (!(way & OPTIMISED))
        return request->flags &
               (D3DXSHADER_SKIPOPTIMIZATION | D3DXSHADER_FORCE_PS_SOFTWARE_NOOPT | D3DXSHADER_FORCE_VS_SOFTWARE_NOOPT);
    if ((way & PRESHADER) && (!request->arguments || (request->flags & D3DXSHADER_NO_PRESHADER)))
        return false;
    if (way & RAISED)
        return excess <= TOLERATED_EXCESS && raise_profile(profile);
    if (way & (JOINED | LATE | GUARDS))
        return excess <= HOPELESS_EXCESS;
    return !(way & LOOPS) || profile->registers[BC_FILE_INT] > 0;
}

/* After a failure, the error that is left is that of the plain, optimised way. */
static HRESULT try_ways(HlslProgram *program, const HlslRequest *request, const BcProfile *profile, Way assumed,
                        HlslCode *code, Misfit *misfit)
{
    Translation *translation = program->translation;
    const size_t before = text_length(&translation->messages);
    size_t kept = before;
    double excess = UINT32_MAX;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        if (!is_worth_trying(request, profile, ways[i], excess))
            continue;
        const BcProfile *used = ways[i] & RAISED ? raise_profile(profile) : profile;
        Attempt attempt = {program, request, .target = target_for(used, request->flags, ways[i] | assumed),
                           .code = code};
        const HRESULT result = run_attempt(&attempt, compile_function);
        if (result == S_OK)
            translation_truncate_messages(translation, before);
        if (result == S_OK && used != profile)
            translation_warn(translation, request->where, 4717, "'%s' does not quite fit %s, and is compiled as %s",
                             request->function->name, profile->name, used->name);
        if (ways[i] == OPTIMISED) {
            *misfit = attempt.lowering.ir.misfit;
            kept = text_length(&translation->messages);
        }
        if (result != E_FAIL || (ways[i] == OPTIMISED && *misfit != MISFIT_SIZE))
            return result;
        translation_truncate_messages(translation, kept);
        if (ways[i] == OPTIMISED || (ways[i] && attempt.excess > 0))
            excess = MIN(excess, attempt.excess);
    }
    return E_FAIL;
}

static HRESULT compile_shader(HlslProgram *program, const HlslRequest *request, const BcProfile *profile,
                              HlslCode *code)
{
    Translation *translation = program->translation;
    const size_t before = text_length(&translation->messages);
    HRESULT result = E_FAIL;
    Misfit misfit = MISFIT_LOOP;
    for (size_t i = 0; i < COUNT_OF(assumptions) && result == E_FAIL && misfit == MISFIT_LOOP; i++) {
        translation_truncate_messages(translation, before);
        result = try_ways(program, request, profile, assumptions[i].way, code, &misfit);
        if (result == S_OK && assumptions[i].warning)
            translation_warn(translation, request->where, 3557, "'%s' has a loop that %s must unroll, so %s",
                             request->function->name, profile->name, assumptions[i].warning);
    }
    return result;
}

HRESULT hlsl_compile(HlslProgram *program, const HlslRequest *request, HlslCode *code)
{
    if (text_equal_ignoring_case(request->profile, "tx_1_0")) {
        Attempt attempt = {program, request, .target = cpu_target, .code = code};
        attempt.target.name = "tx_1_0";
        return run_attempt(&attempt, compile_function);
    }
    const BcProfile *profile = choose_profile(request->profile, request->flags);
    if (profile)
        return compile_shader(program, request, profile, code);
    translation_report(program->translation, request->where, 3506, "unrecognized compiler target '%s'",
                       request->profile);
    return E_FAIL;
}

HRESULT hlsl_compile_expression(HlslProgram *program, const HlslExpression *expression, HlslCode *code)
{
    return run_attempt(&(Attempt){program, .expression = expression, .code = code}, compile_expression);
}

/* ---- Constants ---- */

typedef struct Evaluation {
    HlslProgram *program;
    const HlslExpression *expression;
    HlslUniforms uniforms;
    double *numbers;
} Evaluation;

static void evaluate(void *context)
{
    const Evaluation *evaluation = context;
    const HlslExpression *expression = evaluation->expression;
    Lowering lowering;
    lower_begin(&lowering, evaluation->program, &cpu_target, expression->where);
    lowering.uses_defaults = evaluation->uniforms == HLSL_UNIFORMS_DEFAULTS;
    const Value *values = lower_expression(&lowering, expression);
    for (uint32_t i = 0; i < expression->type->components; i++) {
        const IrNode *node = ir_node(&lowering.ir, values[i]);
        const bool is_object = node->op == IR_UNIFORM && node->uniform->texture_types;
        if (node->op != IR_NUMBER && !is_object)
            translation_abandon(lowering.ir.translation, S_FALSE);
        evaluation->numbers[i] = is_object ? 0 : ir_number_of(&lowering.ir, values[i]);
    }
}

HRESULT hlsl_evaluate(HlslProgram *program, const HlslExpression *expression, HlslUniforms uniforms, double *values)
{
    if (expression->kind == HLSL_NUMBER) {
        values[0] = expression->number;
        return S_OK;
    }
    return translation_run_scratch(program->translation, evaluate,
                                   &(Evaluation){program, expression, uniforms, values});
}
