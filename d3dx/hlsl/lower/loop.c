/* Loops. Each is first unrolled, which also counts its iterations. If the profile has real loops and one would be
 * better, that work is undone and the body is lowered once, over variables that are carried from one iteration to
 * the next. Which those are is found by lowering it until it changes no others. */
#include "d3dx/hlsl/lower/intrinsics.h"

enum { MAX_UNROLLED_NODES = 3000, UNKNOWN_COUNT = UINT32_MAX };

static Value flag(const Lowering *lowering, unsigned which)
{
    return slot_read(lowering, lowering->frame->flags + which);
}

static Value lower_test(Lowering *lowering, const HlslStatement *loop)
{
    return loop->expression ? lower_expression(lowering, loop->expression)[0] : VALUE_ONE;
}

/* Leaves guards open. False if the loop has certainly ended. */
static bool lower_body_and_step(Lowering *lowering, const HlslStatement *loop)
{
    lower_descend(lowering, loop->where);
    lower_statements(lowering, loop->body);
    lower_ascend(lowering);
    slot_assign(lowering, lowering->frame->flags + FLAG_SKIP, VALUE_ZERO);
    if (!guard_flag(lowering, FLAG_LEAVE))
        return false;
    if (loop->step)
        lower_expression(lowering, loop->step);
    return true;
}

/* ---- Unrolling ---- */

typedef struct Unrolled {
    bool ended;
    bool is_counted; /* every test was constant */
    bool may_leave_early;
    uint32_t iterations;
} Unrolled;

static Unrolled unroll(Lowering *lowering, const HlslStatement *loop, bool may_give_up)
{
    const uint32_t scopes = lowering->scopes.count;
    const bool is_endless = !loop->expression || loop->expression->kind == HLSL_NUMBER;
    Unrolled result = {.is_counted = true};
    while (result.iterations <= (result.may_leave_early ? LOWER_MAX_GUARDED : LOWER_MAX_UNROLL)) {
        const Value test = loop->tests_last && result.iterations == 0 ? VALUE_ONE : lower_test(lowering, loop);
        result.is_counted &= ir_is_number(&lowering->ir, test);
        if (may_give_up && (!result.is_counted || (is_endless && result.may_leave_early && test == VALUE_ONE)))
            break;
        result.ended = (loop->unroll_limit && result.iterations == loop->unroll_limit) || !guard_open(lowering, test);
        if (result.ended)
            break;
        result.iterations++;
        const uint32_t strays = lowering->strays;
        result.ended = !lower_body_and_step(lowering, loop) ||
                       (lowering->ir.target->bounds_by_arrays && !result.is_counted && lowering->strays != strays);
        result.may_leave_early = lowering->scopes.count > scopes;
        if (result.ended)
            break;
        guards_join(lowering, scopes);
    }
    guards_close(lowering, scopes);
    return result;
}

/* ---- Real loops ---- */

static bool has_effects(const HlslExpression *expression)
{
    const HlslExpressionKind kind = expression->kind;
    for (uint32_t i = 0; i < expression->operands.count; i++)
        if (has_effects(expression->operands.items[i]))
            return true;
    return kind == HLSL_ASSIGN || kind == HLSL_POSTFIX || kind == HLSL_CALL ||
           (kind == HLSL_INTRINSIC && hlsl_intrinsic_has_effects(expression->intrinsic));
}

static bool test_has_effects(const HlslStatement *loop)
{
    return loop->expression && has_effects(loop->expression);
}

typedef struct Rolling {
    const HlslStatement *statement;
    IrLoop *loop;
    bool is_guarded;  /* the profile cannot break, so an iteration after the last must change nothing */
    Changes carried;  /* by slot */
    Value left, test; /* at the start of an iteration */
    Value either;     /* left || !test */
} Rolling;

static void leave_unless(Lowering *lowering, Value test)
{
    slot_assign(lowering, lowering->frame->flags + FLAG_LEAVE, vec_not(&lowering->ir, vec_of(test)).lanes[0]);
}

static void lower_iteration(Lowering *lowering, Rolling *rolling)
{
    Ir *ir = &lowering->ir;
    const HlslStatement *loop = rolling->statement;
    const uint32_t scopes = lowering->scopes.count;
    const bool tests_at_head = !loop->tests_last && !test_has_effects(loop);
    rolling->left = flag(lowering, FLAG_LEAVE);
    rolling->test = tests_at_head ? lower_test(lowering, loop) : VALUE_ONE;
    rolling->either = vec_or(ir, vec_of(rolling->left), vec_not(ir, vec_of(rolling->test))).lanes[0];
    rolling->loop->stop_position = ir->nodes.count;

    if (rolling->is_guarded)
        guard_open(lowering, vec_not(ir, vec_of(rolling->either)).lanes[0]);
    for (unsigned which = FLAG_LEAVE; which < FLAG_COUNT; which++)
        slot_assign(lowering, lowering->frame->flags + which, VALUE_ZERO);
    if (!tests_at_head && !loop->tests_last)
        leave_unless(lowering, lower_test(lowering, loop));
    if (guard_flag(lowering, FLAG_LEAVE) && lower_body_and_step(lowering, loop) && loop->tests_last)
        leave_unless(lowering, lower_test(lowering, loop));
    guards_close(lowering, scopes);
}

/* Gives each carried slot a new node of that operation, in groups by vector. */
static void renew_carried(Lowering *lowering, Rolling *rolling, IrOp op)
{
    Ir *ir = &lowering->ir;
    for (uint32_t i = 0, vector = UINT32_MAX; i < rolling->carried.count; i++) {
        Change *carried = &rolling->carried.items[i];
        const Slot slot = lowering->slots.items[carried->slot];
        ir->group += carried->slot - slot.lane != vector;
        vector = carried->slot - slot.lane;
        const bool enters = op == IR_CARRIED;
        const IrNode pattern = {op, enters ? 2 : 1, .lane = slot.lane,
                                .loop = enters ? rolling->loop : rolling->loop->outer};
        carried->value = ir_value(ir_fresh(ir, &pattern, (Value[]){enters ? slot.value : carried->value, VALUE_ZERO}));
        slot_assign(lowering, carried->slot, carried->value);
    }
}

/* Links the carried slots to their next values. False if other slots changed too: those are now carried as well. */
static bool link_carried(Lowering *lowering, Rolling *rolling, Changes changes)
{
    Ir *ir = &lowering->ir;
    const Changes known = rolling->carried;
    Changes all = {};
    for (uint32_t k = 0, c = 0; k < known.count || c < changes.count;) {
        const uint32_t next_known = k < known.count ? known.items[k].slot : UINT32_MAX;
        const uint32_t slot = MIN(next_known, c < changes.count ? changes.items[c].slot : UINT32_MAX);
        const Value next =
            c < changes.count && changes.items[c].slot == slot ? changes.items[c++].value : slot_read(lowering, slot);
        const Change entry = slot == next_known ? known.items[k++] : (Change){slot};
        if (slot == next_known)
            ir_node(ir, entry.value)->operands[1] = next;
        LIST_PUSH(ir->translation, all, entry);
    }
    rolling->carried = all;
    return all.count == known.count;
}

static void settle(Lowering *lowering, Rolling *rolling)
{
    do {
        scope_open(lowering, VALUE_ONE);
        renew_carried(lowering, rolling, IR_CARRIED);
        lower_iteration(lowering, rolling);
    } while (!link_carried(lowering, rolling, scope_close(lowering)));
}

/* For the test of `for (i = 0; i < n; i++)` over a uniform integer, gives n. Otherwise VALUE_ANY. */
static Value find_uniform_count(const Ir *ir, const Rolling *rolling)
{
    const IrTest test = ir_test(ir, rolling->test);
    const IrNode *difference = ir_node(ir, test.value);
    if (!test.when_negative || ir_is_negated(test.value) || difference->op != IR_ADD)
        return VALUE_ANY;
    const Value i = difference->operands[0], n = ir_negate(difference->operands[1]);
    const IrNode *counter = ir_node(ir, i), *limit = ir_node(ir, n);
    if (ir_is_negated(i) || counter->op != IR_CARRIED || counter->loop != rolling->loop || ir_is_negated(n) ||
        limit->op != IR_UNIFORM || limit->lane != 0 || !uniform_suits_flow(limit->uniform, 'i', ir->target->name))
        return VALUE_ANY;
    const IrNode *next = ir_node(ir, counter->operands[1]);
    const bool counts_up = ir_equals(ir, counter->operands[0], 0) && !ir_is_negated(counter->operands[1]) &&
                           next->op == IR_ADD && next->operands[0] == i && next->operands[1] == VALUE_ONE;
    return counts_up ? n : VALUE_ANY;
}

static void roll(Lowering *lowering, const HlslStatement *statement, uint32_t count)
{
    Ir *ir = &lowering->ir;
    IrLoop *loop = TRANSLATION_NEW(ir->translation, IrLoop, 1);
    *loop = (IrLoop){lowering->loop, lowering->loop ? lowering->loop->depth + 1 : 1};
    Rolling rolling = {statement, loop};
    lowering->loop = loop;
    settle(lowering, &rolling);

    loop->count = count == UNKNOWN_COUNT ? find_uniform_count(ir, &rolling) : ir_number(ir, count);
    Value stop = loop->count == VALUE_ANY ? rolling.either : rolling.left;
    if (loop->count == VALUE_ANY)
        loop->count = ir_number(ir, IR_MAX_REPEATS);
    if (stop != VALUE_ZERO && !ir->target->dynamic_flow) {
        rolling.is_guarded = true;
        settle(lowering, &rolling);
        stop = VALUE_ZERO;
    }
    loop->stop = ir_test(ir, stop);
    lowering->loop = loop->outer;
    renew_carried(lowering, &rolling, IR_EXIT);
}

static bool is_better_rolled(const Lowering *lowering, const HlslStatement *loop, Unrolled unrolled, uint32_t nodes,
                             bool wishes)
{
    const Target *target = lowering->ir.target;
    if (!unrolled.ended)
        return true;
    if (unrolled.iterations < 2 || unrolled.iterations > IR_MAX_REPEATS || target->avoids_flow)
        return false;
    if (loop->hint == HLSL_HINT_FLOW)
        return true;
    return !wishes &&
           (target->prefers_flow || nodes > MAX_UNROLLED_NODES || (unrolled.may_leave_early && target->dynamic_flow));
}

/* False if the loop neither ends nor can be kept as one. */
static bool unroll_or_roll(Lowering *lowering, const HlslStatement *loop)
{
    Ir *ir = &lowering->ir;
    const bool can_roll = (lowering->loop ? lowering->loop->depth : 0) < ir->target->loop_depth;
    if (!can_roll || loop->hint == HLSL_HINT_STRAIGHT)
        return unroll(lowering, loop, false).ended;

    const uint32_t nodes = ir->nodes.count, wishes = lowering->unroll_wishes;
    scope_open(lowering, VALUE_ONE);
    const Unrolled unrolled = unroll(lowering, loop, true);
    const Changes changes = scope_close(lowering);
    if (!unrolled.ended && unrolled.is_counted && unrolled.iterations > IR_MAX_REPEATS)
        return false;
    if (is_better_rolled(lowering, loop, unrolled, ir->nodes.count - nodes, lowering->unroll_wishes != wishes))
        roll(lowering, loop, unrolled.ended && !test_has_effects(loop) ? unrolled.iterations : UNKNOWN_COUNT);
    else
        scope_merge(lowering, VALUE_ONE, changes, (Changes){}, HLSL_HINT_STRAIGHT);
    return true;
}

void lower_loop(Lowering *lowering, const HlslStatement *loop)
{
    if (!unroll_or_roll(lowering, loop)) {
        lowering->ir.misfit = MISFIT_LOOP;
        LOWER_FAIL(lowering, loop->where, 3511,
                   "the loop cannot be unrolled for %s: it is not seen to end within %d iterations, or %d if it may "
                   "end at any; [unroll(n)] sets a bound",
                   lowering->ir.target->name, LOWER_MAX_UNROLL, LOWER_MAX_GUARDED);
    }
    for (unsigned which = FLAG_SKIP; which < FLAG_RETURNED; which++)
        slot_assign(lowering, lowering->frame->flags + which, flag(lowering, FLAG_RETURNED));
}
