/* For shaders without flow control that do not fit their profile as they are written. One pass joins steps that the
 * source wrote a component at a time, after sorting them by height so that independent ones meet. The other works
 * each value out just before its first use, which saves registers. */
#include "d3dx/hlsl/emit/plan.h"

#include <stdlib.h>

enum { JOIN_WINDOW = 24, MAX_PRODUCERS = 12 };

static Step *producer_of(const Ir *ir, const Step *step, unsigned index)
{
    const Vec *source = &step->sources[index / 4];
    return index % 4 < source->count ? plan_read_node(ir, source->lanes[index % 4])->step : nullptr;
}

static void renumber(Plan *plan)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < plan->steps.count; i++) {
        Step *step = plan->steps.items[i];
        if (step->kind == STEP_COMPUTE && step->results.count == 0)
            continue;
        plan->steps.items[kept++] = step;
        step->sequence = kept;
    }
    plan->steps.count = kept;
}

/* Sets each step's `position` to the length of the longest chain that ends in it. */
static void measure_heights(Plan *plan)
{
    for (uint32_t i = 0; i < plan->steps.count; i++) {
        Step *step = plan->steps.items[i];
        step->position = 1;
        for (unsigned k = 0; k < MAX_PRODUCERS; k++)
            if (producer_of(plan->ir, step, k))
                step->position = MAX(step->position, producer_of(plan->ir, step, k)->position + 1);
    }
}

/* ---- Joining ---- */

static int by_height(const void *a, const void *b)
{
    const Step *first = *(Step *const *)a, *second = *(Step *const *)b;
    return first->position != second->position ? (int)(first->position - second->position)
                                               : (int)(first->sequence - second->sequence);
}

/* Whether each value is the lone result of a step, used nowhere else, and so can be put in any lane. */
static bool are_loose(const Ir *ir, Vec values)
{
    for (unsigned i = 0; i < values.count; i++) {
        const IrNode *node = ir_node(ir, values.lanes[i]);
        if (!node->step || node->step->results.count > 1 || node->op >= IR_SINCOS || node->uses > 1 ||
            ir_is_negated(values.lanes[i]))
            return false;
    }
    return true;
}

/* Whether two sources could be read as one, without a move. */
static bool lie_together(const Ir *ir, Vec a, Vec b)
{
    Vec both = a;
    for (unsigned i = 0; i < b.count; i++)
        both.lanes[both.count++] = b.lanes[i];
    if (vec_is_constant(ir, both) || are_loose(ir, both))
        return true;
    const IrNode *first = ir_node(ir, both.lanes[0]);
    for (unsigned i = 1; i < both.count; i++) {
        const IrNode *node = ir_node(ir, both.lanes[i]);
        if (ir_is_negated(both.lanes[i]) != ir_is_negated(both.lanes[0]) || node->step != first->step || node->hoisted)
            return false;
    }
    return first->step || (first->op <= IR_UNIFORM && vec_is_together(ir, both));
}

/* The lanes that a step's results would have, to match the first source that is more than one value. */
static bool find_lanes(const Ir *ir, const Step *step, uint8_t lanes[4])
{
    bool found = false;
    unsigned mask = 0;
    for (unsigned k = 0; k < COUNT_OF(step->sources); k++) {
        const Vec source = step->sources[k];
        bool repeats = true;
        for (unsigned i = 1; i < source.count; i++)
            repeats &= source.lanes[i] == source.lanes[0];
        if (repeats || vec_is_constant(ir, source) || are_loose(ir, source))
            continue;
        for (unsigned i = 0; i < source.count; i++) {
            const uint8_t lane = ir_node(ir, source.lanes[i])->lane;
            if (found ? lanes[i] != lane : mask >> lane & 1)
                return false;
            lanes[i] = lane;
            mask |= 1U << lane;
        }
        found = true;
    }
    return true;
}

static void extend(Vec *vector, Vec more)
{
    for (unsigned i = 0; i < more.count; i++)
        vector->lanes[vector->count++] = more.lanes[i];
}

/* Moves `late` up into `early`, if one instruction can do both. */
static bool join(Ir *ir, Step *early, Step *late)
{
    if (early->kind != STEP_COMPUTE || early->op != late->op || early->saturates != late->saturates ||
        early->results.count == 0 || early->results.count + late->results.count > 4)
        return false;
    Step both = *early;
    for (unsigned k = 0; k < COUNT_OF(both.sources); k++) {
        if (!lie_together(ir, early->sources[k], late->sources[k]))
            return false;
        extend(&both.sources[k], late->sources[k]);
    }
    extend(&both.results, late->results);
    uint8_t lanes[4] = {0, 1, 2, 3};
    if (!find_lanes(ir, &both, lanes))
        return false;
    *early = both;
    for (unsigned i = 0; i < both.results.count; i++) {
        IrNode *node = ir_node(ir, both.results.lanes[i]);
        node->step = early;
        node->lane = lanes[i];
    }
    late->results.count = 0;
    return true;
}

static void join_steps(Plan *plan)
{
    measure_heights(plan);
    qsort(plan->steps.items, plan->steps.count, sizeof(Step *), by_height);
    renumber(plan);
    for (uint32_t i = 0; i < plan->steps.count; i++) {
        Step *late = plan->steps.items[i];
        if (late->kind != STEP_COMPUTE || !ir_is_lanewise(late->op) || late->results.count > 2)
            continue;
        uint32_t earliest = i > JOIN_WINDOW ? i - JOIN_WINDOW : 0;
        for (unsigned k = 0; k < MAX_PRODUCERS; k++) {
            const Step *producer = producer_of(plan->ir, late, k);
            earliest = producer ? MAX(earliest, producer->sequence) : earliest;
        }
        for (uint32_t j = i; j-- > earliest && !join(plan->ir, plan->steps.items[j], late);)
            continue;
    }
    renumber(plan);
}

/* ---- Ordering ---- */

/* A walk from the outputs that takes the longest chain first. `position` holds a step's height, then 0 once placed. */
static void order_by_demand(Plan *plan)
{
    Ir *ir = plan->ir;
    Steps order = {}, path = {};
    measure_heights(plan);
    for (uint32_t i = plan->steps.count; i-- > 0;)
        if (plan->steps.items[i]->kind != STEP_COMPUTE)
            LIST_PUSH(ir->translation, path, plan->steps.items[i]);
    while (path.count > 0) {
        Step *step = path.items[path.count - 1], *tallest = nullptr;
        for (unsigned k = 0; k < MAX_PRODUCERS; k++) {
            Step *producer = producer_of(ir, step, k);
            if (producer && producer->position > (tallest ? tallest->position : 0))
                tallest = producer;
        }
        if (tallest) {
            LIST_PUSH(ir->translation, path, tallest);
            continue;
        }
        step->position = 0;
        path.count--;
        LIST_PUSH(ir->translation, order, step);
    }
    plan->steps = order;
    renumber(plan);
}

void plan_compact(Plan *plan)
{
    for (uint32_t i = 0; i < plan->steps.count; i++)
        if (plan->steps.items[i]->kind > STEP_KILL)
            return;
    if (plan->ir->target->saves_slots)
        join_steps(plan);
    if (plan->ir->target->saves_slots || plan->ir->target->saves_registers)
        order_by_demand(plan);
}
