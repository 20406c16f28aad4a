/* Where variables keep their values while a function is lowered, and the scopes that undo and merge writes to them. */
#include "d3dx/hlsl/lower/lower.h"

#include <stdlib.h>

void lower_begin(Lowering *lowering, HlslProgram *program, const Target *target, SourceLocation where)
{
    *lowering = (Lowering){.program = program, .run = ++program->run_count};
    ir_begin(&lowering->ir, program->translation, target, where);
    lowering->killed = slots_new(lowering, hlsl_scalar_type(HLSL_BOOL), VALUE_ZERO);
}

static void charge(Lowering *lowering, uint32_t work)
{
    if ((lowering->work += work) > LOWER_MAX_WORK)
        IR_FAIL(&lowering->ir, 3079,
                "with its calls inlined and its loops unrolled, the shader has more than %d components",
                LOWER_MAX_WORK);
}

void lower_descend(Lowering *lowering, SourceLocation where)
{
    lowering->ir.where = where;
    charge(lowering, 1);
    if (++lowering->depth > LOWER_MAX_DEPTH)
        LOWER_FAIL(lowering, where, 3079, "calls, statements and expressions nest more than %d deep", LOWER_MAX_DEPTH);
}

void lower_ascend(Lowering *lowering)
{
    lowering->depth--;
}

Value *lower_values(Lowering *lowering, uint32_t count, Value fill)
{
    charge(lowering, count);
    Value *values = TRANSLATION_NEW(lowering->ir.translation, Value, count);
    for (uint32_t i = 0; i < count; i++)
        values[i] = fill;
    return values;
}

static uint32_t present_scope(const Lowering *lowering)
{
    return lowering->scopes.count ? lowering->scopes.items[lowering->scopes.count - 1].serial : 0;
}

uint32_t slots_new(Lowering *lowering, const HlslType *type, Value fill)
{
    const uint32_t first = lowering->slots.count;
    charge(lowering, type->components);
    for (uint32_t i = 0; i < type->components; i++) {
        uint32_t within = i;
        const HlslType *leaf = hlsl_type_leaf(type, &within);
        LIST_PUSH(lowering->ir.translation, lowering->slots,
                  (Slot){fill, present_scope(lowering), (uint8_t)(within % leaf->columns)});
    }
    return first;
}

void slot_assign(Lowering *lowering, uint32_t slot, Value value)
{
    Slot *at = &lowering->slots.items[slot];
    if (at->value != value && at->scope != present_scope(lowering)) {
        LIST_PUSH(lowering->ir.translation, lowering->undo, (Change){slot, at->value, at->scope});
        at->scope = present_scope(lowering);
    }
    at->value = value;
}

static Storage *find_storage(Lowering *lowering, HlslVariable *variable)
{
    if (variable->run != lowering->run) {
        variable->storage = TRANSLATION_NEW(lowering->ir.translation, Storage, 1);
        variable->run = lowering->run;
    }
    return variable->storage;
}

static Storage *fill_slots(Lowering *lowering, HlslVariable *variable, const Value *values, uint32_t scope)
{
    Storage *storage = find_storage(lowering, variable);
    if (!storage->has_slots)
        storage->first_slot = slots_new(lowering, variable->type, VALUE_UNSET);
    storage->has_slots = true;
    storage->uniform = nullptr;
    charge(lowering, variable->type->components);
    for (uint32_t i = 0; i < variable->type->components; i++) {
        Slot *slot = &lowering->slots.items[storage->first_slot + i];
        slot->value = values ? values[i] : VALUE_UNSET;
        slot->scope = scope;
    }
    return storage;
}

void lower_declare(Lowering *lowering, HlslVariable *variable, const Value *values)
{
    fill_slots(lowering, variable, values, present_scope(lowering));
}

Storage *lower_uniform(Lowering *lowering, HlslVariable *variable, const char *name)
{
    Ir *ir = &lowering->ir;
    charge(lowering, variable->type->components);
    Uniform *uniform = uniform_new(ir->translation, &ir->uniforms, name, variable, variable->type);
    uniform->only_for_flow = ir->target->static_flow && uniform_binding(variable, 'b', ir->target->name) &&
                             !uniform_binding(variable, 'c', ir->target->name) &&
                             uniform_suits_flow(uniform, 'b', ir->target->name);
    Storage *storage = find_storage(lowering, variable);
    storage->uniform = uniform;
    if (!variable->is_written)
        return storage;
    /* The older compilers let a shader change its own copy of a uniform. */
    const Value *values = place_read(lowering, &(Place){variable->type, variable});
    return fill_slots(lowering, variable, values, 0);
}

static bool stands_for_initializer(const Lowering *lowering, const HlslVariable *variable)
{
    if (!(variable->modifiers & HLSL_UNIFORM))
        return true;
    if (hlsl_type_holds_objects(variable->type))
        return false;
    return lowering->uses_defaults ||
           (lowering->ir.target->folds_const_uniforms && (variable->modifiers & HLSL_CONST) && variable->initializer);
}

Storage *lower_storage(Lowering *lowering, HlslVariable *variable)
{
    if (variable->run == lowering->run)
        return variable->storage;
    const bool is_constant = (variable->modifiers & HLSL_CONST) && variable->initializer;
    /* Only a lone expression can name a local that was never declared. */
    if (!(variable->modifiers & HLSL_GLOBAL) && (!is_constant || (variable->modifiers & HLSL_IN)))
        translation_abandon(lowering->ir.translation, S_FALSE);

    if (variable->literal_value) {
        Value *values = lower_values(lowering, variable->type->components, VALUE_ZERO);
        for (uint32_t i = 0; i < variable->type->components; i++)
            values[i] = ir_number(&lowering->ir, variable->literal_value[i]);
        return fill_slots(lowering, variable, values, 0);
    }
    const bool is_sampler = hlsl_is_sampler(hlsl_type_element(variable->type));
    const bool has_states = is_sampler && (!variable->initializer || variable->initializer->kind == HLSL_SAMPLER_STATE);
    if (has_states || !stands_for_initializer(lowering, variable))
        return lower_uniform(lowering, variable, variable->name);
    const Value *values = variable->initializer ? lower_expression(lowering, variable->initializer)
                                                : lower_values(lowering, variable->type->components, VALUE_ZERO);
    return fill_slots(lowering, variable, values, 0);
}

/* ---- Scopes ---- */

void scope_open(Lowering *lowering, Value condition)
{
    LIST_PUSH(lowering->ir.translation, lowering->scopes,
              (Scope){++lowering->scope_count, lowering->undo.count, condition});
}

static int by_slot(const void *a, const void *b)
{
    return (int)((const Change *)a)->slot - (int)((const Change *)b)->slot;
}

Changes scope_close(Lowering *lowering)
{
    const Scope scope = lowering->scopes.items[--lowering->scopes.count];
    const uint32_t count = lowering->undo.count - scope.first_change;
    Changes changes = {TRANSLATION_NEW(lowering->ir.translation, Change, count), 0, count};
    charge(lowering, count);
    while (lowering->undo.count > scope.first_change) {
        const Change old = lowering->undo.items[--lowering->undo.count];
        Slot *slot = &lowering->slots.items[old.slot];
        if (slot->value != old.value)
            changes.items[changes.count++] = (Change){old.slot, slot->value};
        slot->value = old.value;
        slot->scope = old.scope;
    }
    qsort(changes.items, changes.count, sizeof(Change), by_slot);
    return changes;
}

IrBranch *lower_branch(Lowering *lowering, HlslHint hint)
{
    if (hint == HLSL_HINT_STRAIGHT || !lowering->ir.target->static_flow)
        return nullptr;
    IrBranch *branch = TRANSLATION_NEW(lowering->ir.translation, IrBranch, 1);
    branch->hint = hint;
    return branch;
}

/* The first slot of the vector that the next change is in. */
static uint32_t next_vector(const Lowering *lowering, Changes changes)
{
    return changes.count ? changes.items->slot - lowering->slots.items[changes.items->slot].lane : UINT32_MAX;
}

/* The vector at `first` as one arm left it. Takes that arm's changes to it off the list. */
static Vec take_vector(const Lowering *lowering, Changes *changes, uint32_t first)
{
    Vec vector = {};
    for (; first + vector.count < lowering->slots.count &&
           lowering->slots.items[first + vector.count].lane == vector.count;
         vector.count++)
        vector.lanes[vector.count] = slot_read(lowering, first + vector.count);
    for (; next_vector(lowering, *changes) == first; changes->items++, changes->count--)
        vector.lanes[changes->items->slot - first] = changes->items->value;
    return vector;
}

void scope_merge(Lowering *lowering, Value condition, Changes yes, Changes no, HlslHint hint)
{
    Ir *ir = &lowering->ir;
    ir->branch = lower_branch(lowering, hint);
    while (yes.count || no.count) {
        const uint32_t first = MIN(next_vector(lowering, yes), next_vector(lowering, no));
        const Vec merged =
            vec_select(ir, vec_of(condition), take_vector(lowering, &yes, first), take_vector(lowering, &no, first));
        for (uint32_t i = 0; i < merged.count; i++)
            slot_assign(lowering, first + i, merged.lanes[i]);
    }
    ir->branch = nullptr;
}

bool guard_open(Lowering *lowering, Value condition)
{
    if (ir_is_number(&lowering->ir, condition))
        return !ir_equals(&lowering->ir, condition, 0);
    scope_open(lowering, condition);
    return true;
}

static Value present_condition(const Lowering *lowering)
{
    return lowering->scopes.items[lowering->scopes.count - 1].condition;
}

static void redo(Lowering *lowering, Changes changes)
{
    for (uint32_t i = 0; i < changes.count; i++)
        slot_assign(lowering, changes.items[i].slot, changes.items[i].value);
}

/* `a ? (b ? z : y) : x` needs a register for each value until the last is known. `a && b ? z : (a ? y : x)` does not.
 */
void guards_join(Lowering *lowering, uint32_t scope_count)
{
    while (lowering->ir.target->joins_guards && lowering->scopes.count > scope_count + 1) {
        const Value b = present_condition(lowering);
        const Changes z = scope_close(lowering);
        const Value a = present_condition(lowering);
        const Changes y = scope_close(lowering);
        scope_merge(lowering, a, y, (Changes){}, HLSL_HINT_STRAIGHT);
        scope_open(lowering, vec_and(&lowering->ir, vec_of(a), vec_of(b)).lanes[0]);
        redo(lowering, y);
        redo(lowering, z);
    }
}

void guards_close(Lowering *lowering, uint32_t scope_count)
{
    /* A branch would draw the choices of joined guards into its arm, after all that they choose among. */
    const HlslHint hint = lowering->ir.target->joins_guards ? HLSL_HINT_STRAIGHT : HLSL_NO_HINT;
    while (lowering->scopes.count > scope_count) {
        const Value condition = present_condition(lowering);
        scope_merge(lowering, condition, scope_close(lowering), (Changes){}, hint);
    }
}
