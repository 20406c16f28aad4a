/* Scalar nodes become vector steps: the live nodes of a group that share an operation make one instruction. */
#include "d3dx/hlsl/emit/plan.h"

typedef LIST(IrNode *) Nodes;

static void count_use(Ir *ir, Nodes *pending, Value value)
{
    IrNode *node = ir_node(ir, value);
    if (node->uses++ == 0 && !node->hoisted)
        LIST_PUSH(ir->translation, *pending, node);
}

void plan_count_uses(Ir *ir)
{
    Nodes pending = {};
    for (uint32_t i = 0; i < ir->nodes.count; i++)
        ir->nodes.items[i]->uses = 0;
    for (uint32_t i = 0; i < ir->outputs.count + ir->kills.count; i++) {
        const Vec root = i < ir->outputs.count ? ir->outputs.items[i]->value : ir->kills.items[i - ir->outputs.count];
        for (unsigned lane = 0; lane < root.count; lane++)
            count_use(ir, &pending, root.lanes[lane]);
    }
    while (pending.count > 0) {
        const IrNode *node = pending.items[--pending.count];
        for (unsigned i = 0; i < node->operand_count; i++)
            count_use(ir, &pending, node->operands[i]);
        if (node->op == IR_CARRIED)
            count_use(ir, &pending, node->loop->stop.value);
    }
}

IrNode *plan_read_node(const Ir *ir, Value value)
{
    IrNode *node = ir_node(ir, value);
    while ((node->op == IR_FETCH && !node->hoisted) || plan_is_modifier(ir, node))
        node = ir_node(ir, node->operands[0]);
    return node;
}

const IrNode *plan_static_test(const Ir *ir, Value test)
{
    const IrNode *node = ir_node(ir, test);
    const bool suits = ir->target->static_flow && ir_is_negated(test) && node->op == IR_UNIFORM &&
                       uniform_suits_flow(node->uniform, 'b', ir->target->name);
    return suits ? node : nullptr;
}

Step *plan_new_step(Plan *plan, Step step)
{
    Step *copy = TRANSLATION_NEW(plan->ir->translation, Step, 1);
    *copy = step;
    return copy;
}

static Step *append_step(Plan *plan, Step step)
{
    Step *added = plan_new_step(plan, step);
    LIST_PUSH(plan->ir->translation, plan->steps, added);
    return added;
}

/* The if or loop that a node is part of, or NULL. */
static Step *find_whole(Plan *plan, IrNode *node)
{
    if (node->op == IR_CARRIED) {
        IrLoop *loop = node->loop;
        if (!loop->step)
            loop->step = plan_new_step(plan, (Step){STEP_LOOP, .loop = loop->outer, .repeats = loop});
        return loop->step;
    }
    if (node->op != IR_CMP)
        return nullptr;
    const IrNode *flag = plan_static_test(plan->ir, node->operands[0]);
    if (!node->branch && flag && flag->uniform->only_for_flow)
        node->branch = TRANSLATION_NEW(plan->ir->translation, IrBranch, 1);
    IrBranch *branch = node->branch;
    if (!branch || !(flag || plan->ir->target->dynamic_flow))
        return nullptr;
    if (!branch->step || branch->step->loop != node->loop)
        branch->step = append_step(plan, (Step){STEP_IF, .sources = {vec_of(node->operands[0])}, .position = node->id,
                                                .loop = node->loop, .hint = branch->hint});
    return branch->step;
}

static void take_operands(Step *step, const IrNode *node)
{
    const Value *operands = node->operands;
    if (node->op == IR_DOT) {
        for (size_t i = 0, size = node->operand_count / 2U; i < 2; i++)
            step->sources[i] = vec_from(operands + i * size, (uint32_t)size, 1);
    } else if (node->op == IR_SAMPLE) {
        const size_t count = node->form == SAMPLE_GRADIENT ? 3 : 1, size = (node->operand_count - 1U) / count;
        for (size_t i = 0; i < count; i++)
            step->sources[i] = vec_from(operands + 1 + i * size, (uint32_t)size, 1);
    } else {
        for (unsigned i = 0; i < node->operand_count; i++)
            step->sources[i].lanes[step->sources[i].count++] = operands[i];
    }
}

static bool shares_instruction(IrOp op)
{
    return ir_is_lanewise(op) || op == IR_SINCOS || op == IR_SAMPLE || op == IR_CARRIED;
}

/* `open` holds the steps of the node's group. */
static void bundle_node(Plan *plan, IrNode *node, Steps *open)
{
    Ir *ir = plan->ir;
    Step *whole = find_whole(plan, node), *step = nullptr;
    for (uint32_t i = 0; i < open->count && shares_instruction(node->op); i++)
        if (open->items[i]->op == node->op && open->items[i]->loop == node->loop && open->items[i]->whole == whole)
            step = open->items[i];
    if (!step) {
        step = plan_new_step(plan,
                             (Step){STEP_COMPUTE, node->op, .position = node->id, .loop = node->loop, .whole = whole});
        LIST_PUSH(ir->translation, *open, step);
        LIST_PUSH(ir->translation, *(whole ? &whole->parts : &plan->steps), step);
    }
    if (step->results.count == 0 || (node->op != IR_SINCOS && node->op != IR_SAMPLE))
        take_operands(step, node);
    step->results.lanes[step->results.count++] = ir_value(node);
    node->step = step;
}

/* A loop takes its place in the order where its first result does. */
static void bundle_exit(Plan *plan, IrNode *node)
{
    node->step = ir_node(plan->ir, node->operands[0])->step;
    Step *loop = node->step->whole;
    if (loop->position == 0) {
        loop->position = node->id;
        LIST_PUSH(plan->ir->translation, plan->steps, loop);
    }
}

static void remove_lane(Vec *vector, unsigned index)
{
    if (vector->count == 0)
        return;
    for (vector->count--; index < vector->count; index++)
        vector->lanes[index] = vector->lanes[index + 1];
}

/* A step with no results left is dropped when it is scheduled. */
static void remove_result(Step *step, Value result)
{
    unsigned index = 0;
    while (step->results.lanes[index] != result)
        index++;
    remove_lane(&step->results, index);
    for (unsigned i = 0; i < COUNT_OF(step->sources); i++)
        remove_lane(&step->sources[i], index);
}

static bool fuse_product(Ir *ir, Step *sum, unsigned side)
{
    const Vec products = sum->sources[side];
    Step *product = ir_node(ir, products.lanes[0])->step;
    for (unsigned i = 0; i < products.count; i++) {
        const IrNode *node = ir_node(ir, products.lanes[i]);
        if (node->op != IR_MUL || node->uses != 1 || !product || node->step != product)
            return false;
    }
    sum->op = IR_MAD;
    sum->sources[2] = sum->sources[1 - side];
    for (unsigned i = 0; i < products.count; i++) {
        const IrNode *node = ir_node(ir, products.lanes[i]);
        sum->sources[0].lanes[i] = ir_is_negated(products.lanes[i]) ? ir_negate(node->operands[0]) : node->operands[0];
        sum->sources[1].lanes[i] = node->operands[1];
        remove_result(product, ir_value(node));
    }
    return true;
}

static unsigned find_lane(Vec vector, Value value)
{
    unsigned lane = 0;
    while (lane < vector.count && vector.lanes[lane] != value)
        lane++;
    return lane;
}

/* Moves the clamp onto a step whose results are used for nothing else. */
static bool fuse_saturate(Ir *ir, Step *clamp, Step *producer)
{
    if (!producer || producer->whole || producer->op >= IR_SINCOS || producer->saturates)
        return false;
    for (unsigned i = 0; i < producer->results.count; i++)
        if (ir_node(ir, producer->results.lanes[i])->uses != 1 ||
            find_lane(clamp->sources[0], producer->results.lanes[i]) == clamp->sources[0].count)
            return false;
    producer->saturates = true;
    for (unsigned i = 0; i < producer->results.count; i++) {
        const Value clamped = clamp->results.lanes[find_lane(clamp->sources[0], producer->results.lanes[i])];
        producer->results.lanes[i] = clamped;
        ir_node(ir, clamped)->step = producer;
        remove_result(clamp, clamped);
    }
    return true;
}

static void fuse(Ir *ir, Step *step)
{
    if (step->kind != STEP_COMPUTE)
        return;
    if (step->op == IR_ADD && !fuse_product(ir, step, 0))
        fuse_product(ir, step, 1);
    for (unsigned i = 0; step->op == IR_SATURATE && ir->target->saturates && i < step->results.count;)
        i = fuse_saturate(ir, step, ir_node(ir, step->sources[0].lanes[i])->step) ? 0 : i + 1;
}

void plan_bundle(Plan *plan)
{
    Ir *ir = plan->ir;
    Steps open = {};
    for (uint32_t i = 0, group = 0; i < ir->nodes.count; i++) {
        IrNode *node = ir->nodes.items[i];
        if (node->uses == 0 || node->op <= IR_FETCH || node->hoisted || plan_is_modifier(ir, node))
            continue;
        if (node->op == IR_NOISE)
            IR_MISFIT(ir, 4532, "%s has no noise instruction; only tx_1_0 and preshaders do", ir->target->name);
        open.count = node->group == group ? open.count : 0;
        group = node->group;
        if (node->op == IR_EXIT)
            bundle_exit(plan, node);
        else
            bundle_node(plan, node, &open);
    }
    for (uint32_t i = 0; i < plan->steps.count && ir->target->optimises; i++)
        fuse(ir, plan->steps.items[i]);

    for (uint32_t i = 0; i < ir->kills.count; i++) {
        Vec all = ir->kills.items[i];
        for (; all.count < 4; all.count++)
            all.lanes[all.count] = all.lanes[0];
        append_step(plan, (Step){STEP_KILL, .sources = {all}});
    }
    for (uint32_t i = 0; i < ir->outputs.count; i++)
        append_step(plan,
                    (Step){STEP_OUTPUT, .sources = {ir->outputs.items[i]->value}, .output = ir->outputs.items[i]});
}
