/* The instructions of each step. What a profile lacks, such as cmp in a vertex shader, is spelt out here. */
#include "d3dx/hlsl/emit/emitter.h"

#include <string.h>

/* New values, at these lanes of a register of their own. */
static Lanes new_scratch(Emitter *emitter, unsigned mask, BcDestination *destination)
{
    Temp *temp = plan_new_temp(&emitter->plan);
    Lanes lanes = {mask};
    FOR_LANES(lane, mask)
    lanes.values[lane] =
        ir_value(ir_fresh(emitter->ir, &(IrNode){IR_MOVE, .lane = (uint8_t)lane, .home = temp}, nullptr));
    *destination = emit_destination(temp, mask);
    return lanes;
}

static Lanes emit_scratch(Emitter *emitter, BcOpcode opcode, const Lanes *sources)
{
    BcDestination destination;
    const Lanes result = new_scratch(emitter, sources[0].mask, &destination);
    emit_lanewise(emitter, opcode, destination, sources, nullptr);
    return result;
}

static Lanes negated(Lanes lanes)
{
    FOR_LANES(lane, lanes.mask)
    lanes.values[lane] = ir_negate(lanes.values[lane]);
    return lanes;
}

static bool all_are(const Lanes *lanes, Value value)
{
    FOR_LANES(lane, lanes->mask)
    if (lanes->values[lane] != value && !(value == VALUE_ZERO && lanes->values[lane] < VALUE_ZERO))
        return false;
    return true;
}

/* A test of a + b against 0 is one of a against -b, and then the sum may not be needed. */
static void split_test(const Ir *ir, Lanes test, Lanes sides[2])
{
    sides[0] = test;
    sides[1] = lanes_repeat(VALUE_ZERO, test.mask);
    FOR_LANES(lane, test.mask)
    {
        const IrNode *node = ir_node(ir, test.values[lane]);
        if (node->op != IR_ADD || !node->step || node->step->op != IR_ADD)
            return;
    }
    FOR_LANES(lane, test.mask)
    {
        const Value *terms = ir_node(ir, test.values[lane])->operands;
        const bool flips = ir_is_negated(test.values[lane]);
        sides[0].values[lane] = flips ? ir_negate(terms[1]) : terms[0];
        sides[1].values[lane] = flips ? terms[0] : ir_negate(terms[1]);
    }
}

/* ---- What vertex shaders lack ---- */

static void emit_comparison(Emitter *emitter, BcDestination destination, Lanes test, bool when_negative)
{
    Lanes sides[2];
    split_test(emitter->ir, test, sides);
    emit_lanewise(emitter, when_negative ? BC_SLT : BC_SGE, destination, sides, nullptr);
}

static Lanes compare(Emitter *emitter, Lanes test, bool when_negative)
{
    BcDestination destination;
    const Value first = test.values[__builtin_ctz(test.mask)];
    if (!all_are(&test, first)) {
        const Lanes outcome = new_scratch(emitter, test.mask, &destination);
        emit_comparison(emitter, destination, test, when_negative);
        return outcome;
    }
    if (emitter->compared != first)
        emitter->outcomes[0] = emitter->outcomes[1] = VALUE_ANY;
    emitter->compared = first;
    if (emitter->outcomes[when_negative] == VALUE_ANY) {
        emitter->outcomes[when_negative] = new_scratch(emitter, 1, &destination).values[0];
        emit_comparison(emitter, destination, lanes_repeat(first, 1), when_negative);
    }
    return lanes_repeat(emitter->outcomes[when_negative], test.mask);
}

/* Each arm times its truth: unlike a lerp this is exact, since zero times anything is zero. */
static void emit_vertex_choice(Emitter *emitter, BcDestination destination, const Lanes *sources)
{
    for (unsigned arm = 0; arm < 2; arm++) {
        if (!all_are(&sources[2 - arm], VALUE_ZERO))
            continue;
        if (all_are(&sources[1 + arm], VALUE_ONE))
            emit_comparison(emitter, destination, sources[0], arm);
        else
            emit_lanewise(emitter, BC_MUL, destination, (Lanes[]){compare(emitter, sources[0], arm), sources[1 + arm]},
                          nullptr);
        return;
    }
    const Lanes otherwise = emit_scratch(emitter, BC_MUL, (Lanes[]){compare(emitter, sources[0], true), sources[2]});
    emit_lanewise(emitter, BC_MAD, destination, (Lanes[]){compare(emitter, sources[0], false), sources[1], otherwise},
                  nullptr);
}

/* The frc of vs_1_1 writes only x and y, but the y of expp is the same thing. */
static void emit_early_fraction(Emitter *emitter, BcDestination destination, Lanes source)
{
    Lanes fractions = source;
    FOR_LANES(lane, source.mask)
    {
        BcDestination y;
        fractions.values[lane] = new_scratch(emitter, 0x2, &y).values[1];
        emit_reading(emitter, (BcInstruction){BC_EXPP, .destination = y},
                     (Lanes[]){lanes_repeat(source.values[lane], 1)}, nullptr);
    }
    emit_move(emitter, destination, fractions);
}

static void emit_early_power(Emitter *emitter, BcDestination destination, Value base, Value power)
{
    Lanes factors = lanes_repeat(base, 0xb);
    if (ir_low(emitter->ir, base) < 0)
        factors = emit_scratch(emitter, BC_MAX, (Lanes[]){factors, negated(factors)});
    factors.values[3] = power;
    BcDestination z;
    const Value result = new_scratch(emitter, 0x4, &z).values[2];
    emit_reading(emitter, (BcInstruction){BC_LIT, .destination = z}, &factors, nullptr);
    emit_move(emitter, destination, lanes_repeat(result, destination.mask));
}

/* False if the profile has the operation. */
static bool emit_substitute(Emitter *emitter, IrOp op, BcDestination destination, const Lanes *sources)
{
    const Target *target = emitter->ir->target;
    const unsigned mask = destination.mask;
    if (op == IR_CMP && !target->pixel) {
        emit_vertex_choice(emitter, destination, sources);
    } else if (op == IR_SATURATE && !target->saturates) {
        const Lanes positive = emit_scratch(emitter, BC_MAX, (Lanes[]){sources[0], lanes_repeat(VALUE_ZERO, mask)});
        emit_lanewise(emitter, BC_MIN, destination, (Lanes[]){positive, lanes_repeat(VALUE_ONE, mask)}, nullptr);
    } else if (op == IR_ABS && !target_has_model(target, 2)) {
        emit_lanewise(emitter, BC_MAX, destination, (Lanes[]){sources[0], negated(sources[0])}, nullptr);
    } else if (op == IR_FRACTION && !target_has_model(target, 2)) {
        emit_early_fraction(emitter, destination, sources[0]);
    } else {
        return false;
    }
    return true;
}

/* ---- Arithmetic and sampling ---- */

/* Shader model 2 wants the terms of two series, whatever the device does with them. */
static void emit_sincos(Emitter *emitter, const Step *step, BcDestination destination, Lanes angle)
{
    static const float series[2][4] = {{-1.5500992e-6f, -2.1701389e-5f, 0.0026041667f, 0.00026041668f},
                                       {-0.020833334f, -0.125f, 1.0f, 0.5f}};
    Operand operands[3] = {emit_operand(emitter, angle, DEMAND_PLAIN, nullptr)};
    if (!emitter->sincos_constants) {
        emitter->sincos_constants = emit_definition(emitter, 2);
        memcpy(emitter->sincos_constants->literals, series, sizeof series);
    }
    if (operands[0].source.reg.file == BC_FILE_TEMP && operands[0].source.reg.index == destination.reg.index)
        operands[0] = emit_operand(emitter, emit_scratch(emitter, BC_MOV, &angle), DEMAND_PLAIN, nullptr);
    for (uint32_t i = 0; i < 2; i++)
        operands[1 + i] = (Operand){{{BC_FILE_FLOAT, i}, BC_SWIZZLE_NONE}, emitter->sincos_constants};
    emit_raw(emitter, (BcInstruction){BC_SINCOS, .destination = destination}, operands)->clobbers =
        (uint8_t)step_clobbers(emitter->ir, step);
}

static void emit_sample(Emitter *emitter, const Step *step, BcDestination destination, const Lanes *sources)
{
    static const BcInstruction forms[] = {
        [SAMPLE_PLAIN] = {BC_TEX},
        [SAMPLE_PROJECT] = {BC_TEX, BC_TEXLD_PROJECT},
        [SAMPLE_BIAS] = {BC_TEX, BC_TEXLD_BIAS},
        [SAMPLE_LEVEL] = {BC_TEXLDL},
        [SAMPLE_GRADIENT] = {BC_TEXLDD},
    };
    const Ir *ir = emitter->ir;
    const IrNode *node = ir_node(ir, step->results.lanes[0]), *sampler = ir_node(ir, node->operands[0]);
    Operand operands[BC_MAX_SOURCES] = {
        [1] = {{{BC_FILE_SAMPLER, sampler->component}, BC_SWIZZLE_NONE}, sampler->uniform}};
    for (unsigned i = 0; i < 3 && sources[i].mask; i++)
        operands[i ? i + 1 : 0] = emit_operand(
            emitter, sources[i], step_is_strict(ir, step) ? DEMAND_STRICT : DEMAND_PLAIN, step->meeting[i]);
    BcInstruction code = forms[node->form];
    code.destination = destination;
    code.destination.mask |= step_clobbers(ir, step);
    emit_raw(emitter, code, operands);
}

/* A lone result also goes straight to the lanes of its register that were kept for copies of it. */
static BcDestination result_destination(Emitter *emitter, const Step *step)
{
    Temp *temp = ir_node(emitter->ir, step->results.lanes[0])->home;
    BcDestination destination = emit_destination(temp, 0);
    for (unsigned i = 0; i < step->results.count; i++)
        destination.mask |= 1U << ir_node(emitter->ir, step->results.lanes[i])->lane;
    if (step->kind != STEP_COMPUTE || step->results.count > 1 || step->op >= IR_SINCOS)
        return destination;
    FOR_LANES(lane, temp->taken)
    {
        if (temp->held[lane] == step->results.lanes[0]) {
            destination.mask |= 1U << lane;
            temp->filled_in[lane] = emitter->block;
        }
    }
    return destination;
}

static void emit_compute(Emitter *emitter, const Step *step, Lanes *sources)
{
    static const BcOpcode opcodes[] = {
        [IR_ADD] = BC_ADD,  [IR_MUL] = BC_MUL,  [IR_MIN] = BC_MIN,      [IR_MAX] = BC_MAX,      [IR_CMP] = BC_CMP,
        [IR_LERP] = BC_LRP, [IR_ABS] = BC_ABS,  [IR_SATURATE] = BC_MOV, [IR_FRACTION] = BC_FRC, [IR_DDX] = BC_DSX,
        [IR_DDY] = BC_DSY,  [IR_MAD] = BC_MAD,  [IR_MOVE] = BC_MOV,     [IR_RCP] = BC_RCP,      [IR_RSQ] = BC_RSQ,
        [IR_EXP2] = BC_EXP, [IR_LOG2] = BC_LOG, [IR_POW] = BC_POW,      [IR_DOT] = BC_DP3,
    };
    BcDestination destination = result_destination(emitter, step);
    if (emitter->ir->target->saturates && (step->saturates || step->op == IR_SATURATE))
        destination.modifiers = BC_SATURATE;
    if (step->op == IR_SAMPLE) {
        emit_sample(emitter, step, destination, sources);
    } else if (step->op == IR_SINCOS) {
        emit_sincos(emitter, step, destination, sources[0]);
    } else if (step->op == IR_POW && emitter->profile->major == 1) {
        emit_early_power(emitter, destination, sources[0].values[0], sources[1].values[0]);
    } else if (!ir_is_lanewise(step->op)) {
        const BcOpcode opcode = sources[0].mask == BC_MASK_ALL ? BC_DP4 : opcodes[step->op];
        emit_reading(emitter, (BcInstruction){opcode, .destination = destination}, sources, step->meeting);
    } else {
        for (unsigned i = 0; i < 3 && step->results.count == 1; i++)
            sources[i] = lanes_repeat(step->sources[i].lanes[0], destination.mask);
        if (!emit_substitute(emitter, step->op, destination, sources))
            emit_lanewise(emitter, opcodes[step->op], destination, sources, step->meeting);
    }
}

static void emit_output(Emitter *emitter, const Step *step, Lanes lanes)
{
    const BcDestination destination = {step->output->reg, (uint8_t)lanes.mask};
    const bool is_strict = step_is_strict(emitter->ir, step);
    if (!is_strict && !all_are(&lanes, lanes.values[0])) {
        emit_move(emitter, destination, lanes);
        return;
    }
    const Operand operand = emit_operand(emitter, lanes, is_strict ? DEMAND_STRICT : DEMAND_NOTHING, step->meeting[0]);
    emit_raw(emitter, (BcInstruction){BC_MOV, .destination = destination}, &operand);
}

/* ---- Flow ---- */

static void emit_test(Emitter *emitter, const Step *step, BcOpcode opcode)
{
    const Ir *ir = emitter->ir;
    Value test = step->sources[0].lanes[0];
    const IrNode *flag = opcode == BC_IFC ? plan_static_test(ir, test) : nullptr;
    if (flag) {
        const Operand operand = {{{BC_FILE_BOOL, flag->component}, BC_SWIZZLE_NONE}, flag->uniform};
        emit_raw(emitter, (BcInstruction){BC_IF}, &operand);
        return;
    }
    BcComparison comparison = step->when_negative ? BC_LT : BC_GE;
    if (ir_is_negated(test) && plan_is_modifier(ir, ir_node(ir, test))) {
        test = ir_node(ir, test)->operands[0];
        comparison = step->when_negative ? BC_NE : BC_EQ;
    }
    Lanes sides[2];
    split_test(ir, lanes_repeat(test, 1), sides);
    emit_reading(emitter, (BcInstruction){opcode, (uint8_t)comparison}, sides, nullptr);
}

static void emit_repeat(Emitter *emitter, Value count)
{
    const IrNode *node = ir_node(emitter->ir, count);
    Operand operand = {{{BC_FILE_INT}, BC_SWIZZLE_NONE}};
    if (node->op == IR_UNIFORM) {
        operand.uniform = node->uniform;
        operand.source.reg.index = node->uniform->words[node->component] / 4;
    } else {
        Uniform **known = &emitter->counts[(uint32_t)node->number];
        operand.uniform = *known = *known ? *known : emit_definition(emitter, 1);
        operand.uniform->literals[0][0] = (float)node->number;
    }
    emit_raw(emitter, (BcInstruction){BC_REP}, &operand);
}

/* What was copied, compared or put in a0 within a block cannot be relied on outside it. */
static void change_block(Emitter *emitter, bool closes, bool opens)
{
    if (closes) {
        const uint32_t closed = emitter->block;
        emitter->block = emitter->parents.items[closed];
        emitter->parents.items[closed] = 0;
    }
    if (opens) {
        LIST_PUSH(emitter->ir->translation, emitter->parents, emitter->block);
        emitter->block = emitter->parents.count - 1;
    }
    memset(emitter->addresses, 0, sizeof emitter->addresses);
    emitter->compared = VALUE_ANY;
}

static void emit_step(Emitter *emitter, const Step *step)
{
    Lanes sources[3];
    for (unsigned i = 0; i < 3; i++)
        sources[i] = step_source(emitter->ir, step, i);
    switch (step->kind) {
    case STEP_COMPUTE:
        emit_compute(emitter, step, sources);
        return;
    case STEP_OUTPUT:
        emit_output(emitter, step, sources[0]);
        return;
    case STEP_KILL: {
        const Operand operand = emit_operand(emitter, sources[0], DEMAND_STRICT, step->meeting[0]);
        emit_raw(emitter, (BcInstruction){BC_TEXKILL, .destination = {operand.source.reg, BC_MASK_ALL}}, nullptr);
        return;
    }
    case STEP_COPY:
        emit_move(emitter, result_destination(emitter, step), sources[0]);
        return;
    case STEP_BREAK:
        emit_test(emitter, step, BC_BREAKC);
        return;
    case STEP_IF:
        emit_test(emitter, step, BC_IFC);
        break;
    case STEP_LOOP:
        emit_repeat(emitter, step->repeats->count);
        break;
    default:
        emit_raw(emitter,
                 (BcInstruction){step->kind == STEP_ELSE     ? BC_ELSE
                                 : step->kind == STEP_END_IF ? BC_ENDIF
                                                             : BC_ENDREP},
                 nullptr);
    }
    change_block(emitter, step->kind >= STEP_ELSE, step->kind <= STEP_ELSE);
}

void emit_instructions(Emitter *emitter)
{
    /* Instructions are large, and growing their list would touch twice the memory. */
    emitter->code.capacity = emitter->plan.steps.count + emitter->plan.steps.count / 4;
    emitter->code.items = TRANSLATION_NEW(emitter->ir->translation, Instruction, emitter->code.capacity);
    /* Block 0 is nowhere, and block 1 is the whole shader. */
    change_block(emitter, false, true);
    emitter->block = 1;
    change_block(emitter, false, true);
    for (uint32_t i = 0; i < emitter->plan.steps.count; i++)
        emit_step(emitter, emitter->plan.steps.items[i]);
}
