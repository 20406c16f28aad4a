/* Where each step runs. Steps have no side effects, so each goes to the innermost region that holds all its uses,
 * and then out of the loops that do not change it. An `if` becomes flow control when enough has sunk into its arms. */
#include "d3dx/hlsl/emit/plan.h"

enum {
    MAX_REGION_DEPTH = 20, /* shader model 3 allows 24, and up to four loops may follow */
    MAX_STATIC_FLOW = 16,  /* if, else and rep instructions in shader model 2 */
    WORTH_A_BRANCH = 8,    /* steps in the arms */
};

typedef struct Region {
    struct Region *parent;
    uint32_t depth;
    const IrLoop *loop;
    bool diverges; /* the pixels of a quad may differ on entering it */
    Step *first;
} Region;

typedef struct Scheduler {
    Plan *plan;
    Steps sequence;
    uint32_t flow_count;
} Scheduler;

static Region *new_region(const Ir *ir, Region *parent, const IrLoop *loop, bool diverges)
{
    Region *region = TRANSLATION_NEW(ir->translation, Region, 1);
    *region = (Region){parent, parent ? parent->depth + 1 : 0, loop, diverges};
    return region;
}

static Region *common_region(Region *a, Region *b)
{
    while (a && a != b) {
        if (a->depth > b->depth)
            a = a->parent;
        else
            b = b->parent;
    }
    return b;
}

/* The step that must run for a value to be read, or NULL. */
static Step *find_producer(const Ir *ir, Value value)
{
    const IrNode *node = plan_read_node(ir, value);
    if (!node->step || node->op == IR_CARRIED)
        return nullptr;
    return node->step->whole ? node->step->whole : node->step;
}

static void use(const Ir *ir, Vec values, Region *region)
{
    for (unsigned i = 0; i < values.count; i++) {
        Step *producer = find_producer(ir, values.lanes[i]);
        if (producer)
            producer->region = common_region(producer->region, region);
    }
}

/* Gradients need a quad's four pixels, unless they are those of an input as it stands. */
static bool needs_whole_quad(const Ir *ir, const Step *step)
{
    if (step->kind != STEP_COMPUTE || step->op != IR_SAMPLE)
        return step->op == IR_DDX || step->op == IR_DDY;
    const Vec at = step->sources[0];
    bool is_input = vec_is_together(ir, at);
    for (unsigned i = 0; i < at.count; i++)
        is_input &= ir_node(ir, at.lanes[i])->op == IR_INPUT && !ir_is_negated(at.lanes[i]);
    return !is_input && ir_node(ir, step->results.lanes[0])->form <= SAMPLE_BIAS;
}

static Region *settle_region(const Ir *ir, const Step *step)
{
    Region *region = step->region;
    while (region->loop != step->loop)
        region = region->parent;
    const bool needs_quad = needs_whole_quad(ir, step);
    for (const Region *outer = region; needs_quad && outer && outer->loop == step->loop; outer = outer->parent)
        region = outer->diverges ? outer->parent : region;
    return region;
}

static void place(const Ir *ir, Step *step)
{
    Region *region = step->region = settle_region(ir, step);
    step->next = region->first;
    region->first = step;
    for (unsigned i = 0; i < COUNT_OF(step->sources); i++)
        use(ir, step->sources[i], region);

    if (step->kind == STEP_IF) {
        const bool diverges = !plan_static_test(ir, step->sources[0].lanes[0]);
        for (unsigned arm = 0; arm < 2; arm++)
            step->arms[arm] =
                region->depth < MAX_REGION_DEPTH ? new_region(ir, region, region->loop, diverges) : region;
    } else if (step->kind == STEP_LOOP) {
        step->arms[0] = region;
        step->arms[1] = new_region(ir, region, step->repeats, false);
        use(ir, vec_of(step->repeats->stop.value), step->arms[1]);
    }
    for (uint32_t i = 0; i < step->parts.count; i++)
        for (unsigned arm = 0; arm < 2; arm++)
            use(ir, step->parts.items[i]->sources[arm + (step->kind == STEP_IF)], step->arms[arm]);
}

/* ---- From regions to a sequence ---- */

static void append(Scheduler *scheduler, Step *step)
{
    step->sequence = scheduler->sequence.count + 1;
    LIST_PUSH(scheduler->plan->ir->translation, scheduler->sequence, step);
}

static void append_new(Scheduler *scheduler, Step step)
{
    append(scheduler, plan_new_step(scheduler->plan, step));
}

static void append_copy(Scheduler *scheduler, Step *target, Vec values)
{
    append_new(scheduler, (Step){STEP_COPY, .results = target->results, .sources = {values}, .target = target});
    if (target->sequence == 0)
        target->sequence = scheduler->sequence.count;
}

static uint32_t weigh(const Region *region)
{
    uint32_t weight = 0;
    for (const Step *step = region->first; step && weight < WORTH_A_BRANCH; step = step->next) {
        weight += step->kind == STEP_LOOP ? WORTH_A_BRANCH : step->op >= IR_POW ? 2 : 1;
        if (step->kind == STEP_IF && step->arms[0] != region)
            weight += weigh(step->arms[0]) + weigh(step->arms[1]);
    }
    return weight;
}

static bool keeps_branch(const Scheduler *scheduler, const Step *branch)
{
    const Ir *ir = scheduler->plan->ir;
    const Target *target = ir->target;
    const IrNode *flag = plan_static_test(ir, branch->sources[0].lanes[0]);
    if (flag && flag->uniform->only_for_flow)
        return true;
    if (flag)
        return !target->avoids_flow && (target_has_model(target, 3) || scheduler->flow_count + 4 <= MAX_STATIC_FLOW);
    if (branch->hint == HLSL_HINT_FLOW)
        return true;
    const uint32_t weight = weigh(branch->arms[0]) + weigh(branch->arms[1]);
    return !target->avoids_flow && weight >= (target->prefers_flow ? 1 : WORTH_A_BRANCH);
}

static void append_region(Scheduler *scheduler, const Region *region);

static bool comes_from(const Ir *ir, Vec values, const Region *arm)
{
    for (unsigned i = 0; i < values.count; i++) {
        const Step *producer = find_producer(ir, values.lanes[i]);
        if (producer && producer->region == arm)
            return true;
    }
    return false;
}

/* What the second arm merely passes on is copied before the test, so that arm is often empty. */
static void append_branch(Scheduler *scheduler, const Step *branch)
{
    const Ir *ir = scheduler->plan->ir;
    /* `if b#` runs the arm for a negative test, and nothing negates a b#. */
    const unsigned first = !branch->arms[0]->first || plan_static_test(ir, branch->sources[0].lanes[0]),
                   second = 1 - first;
    bool has_else = branch->arms[second]->first;
    for (uint32_t i = 0; i < branch->parts.count; i++) {
        Step *part = branch->parts.items[i];
        if (!comes_from(ir, part->sources[1 + second], branch->arms[second]))
            append_copy(scheduler, part, part->sources[1 + second]);
    }
    scheduler->flow_count += 1 + has_else;
    append_new(scheduler, (Step){STEP_IF, .when_negative = first, .sources = {branch->sources[0]}});
    append_region(scheduler, branch->arms[first]);
    for (uint32_t i = 0; i < branch->parts.count; i++)
        append_copy(scheduler, branch->parts.items[i], branch->parts.items[i]->sources[1 + first]);
    if (has_else)
        append_new(scheduler, (Step){STEP_ELSE});
    append_region(scheduler, branch->arms[second]);
    for (uint32_t i = 0; i < branch->parts.count; i++) {
        Step *part = branch->parts.items[i];
        if (comes_from(ir, part->sources[1 + second], branch->arms[second]))
            append_copy(scheduler, part, part->sources[1 + second]);
    }
    append_new(scheduler, (Step){STEP_END_IF});
}

static void append_if(Scheduler *scheduler, const Step *branch)
{
    const bool has_arms = branch->arms[0] != branch->region;
    if (has_arms && keeps_branch(scheduler, branch)) {
        append_branch(scheduler, branch);
        return;
    }
    for (unsigned arm = 0; arm < 2 && has_arms; arm++)
        append_region(scheduler, branch->arms[arm]);
    for (uint32_t i = 0; i < branch->parts.count; i++)
        append(scheduler, branch->parts.items[i]);
}

/* The copies at the end of an iteration run one by one, so a next value that is itself carried is first set aside. */
static void set_aside(Scheduler *scheduler, Step *carried)
{
    Ir *ir = scheduler->plan->ir;
    Vec *next = &carried->sources[1];
    bool needed = false;
    for (unsigned i = 0; i < next->count; i++)
        needed |= plan_read_node(ir, next->lanes[i])->op == IR_CARRIED;
    if (!needed)
        return;
    Step *move = plan_new_step(scheduler->plan, (Step){STEP_COMPUTE, IR_MOVE, .sources = {*next}});
    for (unsigned i = 0; i < next->count; i++) {
        const IrNode pattern = {IR_MOVE, .lane = ir_node(ir, carried->results.lanes[i])->lane, .step = move};
        next->lanes[i] = ir_value(ir_fresh(ir, &pattern, nullptr));
    }
    move->results = *next;
    append(scheduler, move);
}

static void append_step(Scheduler *scheduler, Step *step);

static void append_loop(Scheduler *scheduler, const Step *loop)
{
    const IrTest stop = loop->repeats->stop;
    const Steps parts = loop->parts;
    for (uint32_t i = 0; i < parts.count; i++)
        append_copy(scheduler, parts.items[i], parts.items[i]->sources[0]);
    scheduler->flow_count++;
    append_new(scheduler, (Step){STEP_LOOP, .repeats = loop->repeats});

    Step *step = loop->arms[1]->first;
    for (; step && step->position < loop->repeats->stop_position; step = step->next)
        append_step(scheduler, step);
    if (stop.value != VALUE_ZERO)
        append_new(scheduler, (Step){STEP_BREAK, .when_negative = stop.when_negative, .sources = {vec_of(stop.value)}});
    for (; step; step = step->next)
        append_step(scheduler, step);

    for (uint32_t i = 0; i < parts.count; i++)
        set_aside(scheduler, parts.items[i]);
    for (uint32_t i = 0; i < parts.count; i++)
        append_copy(scheduler, parts.items[i], parts.items[i]->sources[1]);
    append_new(scheduler, (Step){STEP_END_LOOP});
}

static void append_step(Scheduler *scheduler, Step *step)
{
    if (step->kind == STEP_IF)
        append_if(scheduler, step);
    else if (step->kind == STEP_LOOP)
        append_loop(scheduler, step);
    else
        append(scheduler, step);
}

static void append_region(Scheduler *scheduler, const Region *region)
{
    for (Step *step = region->first; step; step = step->next)
        append_step(scheduler, step);
}

void plan_schedule(Plan *plan)
{
    Region *root = new_region(plan->ir, nullptr, nullptr, false);
    for (uint32_t i = plan->steps.count; i-- > 0;) {
        Step *step = plan->steps.items[i];
        if (step->kind == STEP_OUTPUT || step->kind == STEP_KILL)
            step->region = root;
        if (step->region)
            place(plan->ir, step);
    }
    Scheduler scheduler = {plan};
    append_region(&scheduler, root);
    plan->steps = scheduler.sequence;
}
