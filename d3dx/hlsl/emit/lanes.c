/* Gives every result a home: a lane of a virtual register.
 *
 * Steps are visited last first. Each asks for the values of a source to lie in one register, at the lanes where it
 * reads them, and gets its way with those that have no home yet. Whatever is still apart is moved when the code is
 * written, so this pass decides only how good the code is. */
#include "d3dx/hlsl/emit/plan.h"

const uint8_t limited_swizzles[LIMITED_SWIZZLE_COUNT] = {BC_SWIZZLE_NONE, BC_SWIZZLE(1, 2, 0, 3),
                                                         BC_SWIZZLE(2, 0, 1, 3), BC_SWIZZLE(3, 2, 1, 0)};

static bool swizzle_reads(unsigned swizzle, unsigned mask, const uint8_t from[4])
{
    FOR_LANES(lane, mask)
    if (bc_swizzle_component(swizzle, lane) != from[lane])
        return false;
    return true;
}

int find_swizzle(const Target *target, unsigned mask, const uint8_t from[4])
{
    const unsigned repeated = BC_REPLICATE(from[__builtin_ctz(mask)]);
    if (swizzle_reads(repeated, mask, from))
        return (int)repeated;
    for (unsigned i = 0; i < (target->any_swizzle ? 1 : LIMITED_SWIZZLE_COUNT); i++)
        if (swizzle_reads(limited_swizzles[i], mask, from))
            return limited_swizzles[i];
    if (!target->any_swizzle)
        return -1;
    unsigned swizzle = 0, component = repeated & 3;
    for (unsigned lane = 0; lane < 4; lane++) {
        component = mask >> lane & 1 ? from[lane] : component;
        swizzle |= component << 2 * lane;
    }
    return (int)swizzle;
}

static bool follows_results(const Step *step)
{
    return step->kind == STEP_COPY || (step->kind == STEP_COMPUTE && ir_is_lanewise(step->op));
}

Lanes step_source(const Ir *ir, const Step *step, unsigned index)
{
    const Vec source = step->sources[index];
    Lanes lanes = {};
    for (unsigned i = 0; i < source.count; i++) {
        const unsigned lane = follows_results(step) ? ir_node(ir, step->results.lanes[i])->lane : i;
        if (step->kind != STEP_OUTPUT || (step->output->mask >> lane & 1))
            lanes.mask |= 1U << lane;
        lanes.values[lane] = source.lanes[i];
    }
    return lanes;
}

bool step_is_strict(const Ir *ir, const Step *step)
{
    if (step->kind == STEP_KILL)
        return true;
    const bool writes_colour = step->kind == STEP_OUTPUT && step->output->reg.file == BC_FILE_COLOR_OUT;
    return (writes_colour || step->op == IR_SAMPLE) && !target_has_model(ir->target, 3);
}

unsigned step_clobbers(const Ir *ir, const Step *step)
{
    if (target_has_model(ir->target, 3))
        return 0;
    return step->op == IR_SAMPLE ? BC_MASK_ALL : step->op == IR_SINCOS ? 0x7 : 0;
}

Temp *plan_new_temp(Plan *plan)
{
    Temp *temp = TRANSLATION_NEW(plan->ir->translation, Temp, 1);
    *temp = (Temp){plan->temp_count++, .first_write = UINT32_MAX};
    return temp;
}

/* The node that owns a value's register: what a loop leaves is where the loop kept it. */
static IrNode *owner_of(const Ir *ir, Value value)
{
    IrNode *node = ir_node(ir, value);
    return node->op == IR_EXIT ? ir_node(ir, node->operands[0]) : node;
}

static bool has_fixed_lanes(const Step *step)
{
    return step->op == IR_SAMPLE || step->op == IR_SINCOS;
}

/* The lane of `wanted` that asks for a node, or 4. */
static unsigned lane_asked(const Ir *ir, const Lanes *wanted, const IrNode *node)
{
    FOR_LANES(lane, wanted->mask)
    if (!ir_is_negated(wanted->values[lane]) && owner_of(ir, wanted->values[lane]) == node)
        return lane;
    return 4;
}

/* Settles a step's results in a register, those that are wanted at their lanes and the rest beside them. */
static bool try_home(const Ir *ir, const Step *step, Temp *temp, const Lanes *wanted)
{
    const bool clobbers = step_clobbers(ir, step), comes_first = step->sequence < temp->first_write;
    if (comes_first ? temp->is_clobbered : clobbers)
        return false;
    unsigned lanes[4], taken = temp->taken | wanted->mask;
    for (unsigned i = 0; i < step->results.count; i++) {
        const IrNode *node = ir_node(ir, step->results.lanes[i]);
        lanes[i] = lane_asked(ir, wanted, node);
        if (lanes[i] < 4 && (temp->taken >> lanes[i] & 1))
            return false;
        if (lanes[i] == 4)
            lanes[i] = taken >> node->lane & 1 ? (unsigned)__builtin_ctz(~taken) : node->lane;
        if (lanes[i] == 4 || (has_fixed_lanes(step) && lanes[i] != node->component))
            return false;
        taken |= 1U << lanes[i];
    }
    for (unsigned i = 0; i < step->results.count; i++) {
        IrNode *node = ir_node(ir, step->results.lanes[i]);
        node->home = temp;
        node->lane = (uint8_t)lanes[i];
        temp->held[lanes[i]] = ir_value(node);
        temp->taken |= 1U << lanes[i];
    }
    temp->first_write = MIN(temp->first_write, step->sequence);
    temp->is_clobbered |= clobbers;
    return true;
}

static bool holds(const Ir *ir, const Temp *temp, unsigned lane, Value value)
{
    return temp->held[lane] == value || (!ir_is_negated(value) && temp->held[lane] == ir_value(owner_of(ir, value)));
}

/* A register that is already home to some of the values, and has room for the rest. */
static Temp *find_meeting(const Ir *ir, const Lanes *wanted)
{
    FOR_LANES(lane, wanted->mask)
    {
        Temp *temp = owner_of(ir, wanted->values[lane])->home;
        bool suits = temp && (temp->taken >> lane & 1) && holds(ir, temp, lane, wanted->values[lane]);
        for (unsigned other = 0; other < 4 && suits; other++)
            suits = !((temp->taken & wanted->mask) >> other & 1) || holds(ir, temp, other, wanted->values[other]);
        if (suits)
            return temp;
    }
    return nullptr;
}

/* Whether a swizzle will do: the values come from one step or register, in an order that the profile has. */
static bool needs_no_help(const Ir *ir, const Lanes *wanted)
{
    const Value sample = wanted->values[__builtin_ctz(wanted->mask)];
    const IrNode *first = owner_of(ir, sample);
    uint8_t from[4] = {};
    FOR_LANES(lane, wanted->mask)
    {
        const IrNode *node = owner_of(ir, wanted->values[lane]);
        if (ir_is_negated(wanted->values[lane]) != ir_is_negated(sample) ||
            (first->home ? node->home != first->home : node->step != first->step))
            return false;
        from[lane] = node->lane;
    }
    return find_swizzle(ir->target, wanted->mask, from) >= 0;
}

static Temp *ask(Plan *plan, const Step *step, Lanes wanted)
{
    const Ir *ir = plan->ir;
    const bool is_strict = step_is_strict(ir, step), is_move = step->kind == STEP_COPY || step->kind == STEP_OUTPUT;
    if (!is_strict && !is_move && needs_no_help(ir, &wanted))
        return nullptr;
    bool is_negated = !is_strict && step->op != IR_SAMPLE;
    FOR_LANES(lane, wanted.mask)
    is_negated &= ir_is_negated(wanted.values[lane]);
    FOR_LANES(lane, is_negated ? wanted.mask : 0)
    wanted.values[lane] = ir_negate(wanted.values[lane]);
    Temp *temp = find_meeting(ir, &wanted);
    Temp *offered = temp ? temp : plan_new_temp(plan);
    FOR_LANES(lane, wanted.mask)
    {
        const IrNode *node = owner_of(ir, wanted.values[lane]);
        if (node->step && !node->home && !ir_is_negated(wanted.values[lane]) &&
            try_home(ir, node->step, offered, &wanted))
            temp = offered;
    }
    if (!temp || is_negated || (is_move && !is_strict))
        return nullptr;
    FOR_LANES(lane, wanted.mask & ~temp->taken)
    temp->held[lane] = wanted.values[lane];
    temp->taken |= wanted.mask;
    return temp;
}

/* With few swizzles, `a.zw * 2` is one instruction only if its result is in z and w too. */
static void follow_source(const Ir *ir, const Step *step)
{
    for (unsigned k = 0; k < COUNT_OF(step->sources) && step->sources[k].count > 1; k++) {
        const Vec source = step->sources[k];
        const Lanes wanted = step_source(ir, step, k);
        unsigned mask = 0;
        for (unsigned i = 0; i < source.count; i++)
            mask |= 1U << ir_node(ir, source.lanes[i])->lane;
        if ((uint32_t)__builtin_popcount(mask) < source.count || vec_is_constant(ir, source) ||
            !vec_is_together(ir, source))
            continue;
        for (unsigned i = 0; i < source.count && !needs_no_help(ir, &wanted); i++)
            ir_node(ir, step->results.lanes[i])->lane = ir_node(ir, source.lanes[i])->lane;
        return;
    }
}

void plan_lanes(Plan *plan)
{
    const Ir *ir = plan->ir;
    for (uint32_t i = 0; i < plan->steps.count && !ir->target->any_swizzle; i++)
        if (follows_results(plan->steps.items[i]))
            follow_source(ir, plan->steps.items[i]);

    for (uint32_t i = plan->steps.count; i-- > 0;) {
        Step *step = plan->steps.items[i];
        if (step->results.count > 0 && !ir_node(ir, step->results.lanes[0])->home)
            try_home(ir, step->target ? step->target : step, plan_new_temp(plan), &(Lanes){});
        for (unsigned k = 0; k < COUNT_OF(step->sources) && step->sources[k].count > 0; k++)
            step->meeting[k] = ask(plan, step, step_source(ir, step, k));
    }
}
