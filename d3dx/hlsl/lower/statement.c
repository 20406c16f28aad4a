/* Function bodies: blocks, ifs, jumps and discards. */
#include "d3dx/hlsl/lower/lower.h"

/* Sets the flags up to and including `last`. */
static void set_flags(Lowering *lowering, unsigned last, Value value)
{
    for (unsigned flag = 0; flag <= last; flag++)
        slot_assign(lowering, lowering->frame->flags + flag, value);
}

bool guard_flag(Lowering *lowering, unsigned flag)
{
    const Value set = slot_read(lowering, lowering->frame->flags + flag);
    if (set == VALUE_ZERO)
        return true;
    if (!guard_open(lowering, vec_not(&lowering->ir, vec_of(set)).lanes[0]))
        return false;
    set_flags(lowering, FLAG_RETURNED, VALUE_ZERO);
    return true;
}

void lower_kill(Lowering *lowering, Vec values)
{
    Ir *ir = &lowering->ir;
    if (!ir->target->pixel)
        IR_FAIL(ir, 4532, "only a pixel shader can discard or clip");
    if (lowering->scopes.count == 0) {
        LIST_PUSH(ir->translation, ir->kills, values);
        return;
    }
    Vec killed = vec_of(slot_read(lowering, lowering->killed));
    for (unsigned i = 0; i < values.count; i++)
        killed = vec_choose(ir, vec_lane(values, i), killed, vec_of(VALUE_ONE));
    slot_assign(lowering, lowering->killed, killed.lanes[0]);
}

static Changes lower_arm(Lowering *lowering, const HlslStatement *first)
{
    scope_open(lowering, VALUE_ONE);
    lower_statements(lowering, first);
    return scope_close(lowering);
}

static void lower_if(Lowering *lowering, const HlslStatement *statement)
{
    const Value condition = lower_expression(lowering, statement->expression)[0];
    if (ir_is_number(&lowering->ir, condition)) {
        lower_statements(lowering, ir_equals(&lowering->ir, condition, 0) ? statement->otherwise : statement->body);
        return;
    }
    const Changes yes = lower_arm(lowering, statement->body), no = lower_arm(lowering, statement->otherwise);
    scope_merge(lowering, condition, yes, no, statement->hint);
}

static void lower_statement(Lowering *lowering, const HlslStatement *statement)
{
    const HlslExpression *expression =
        statement->kind == HLSL_DECLARE ? statement->variable->initializer : statement->expression;
    const bool is_flow = statement->kind == HLSL_IF || statement->kind == HLSL_LOOP;
    const Value *values = expression && !is_flow ? lower_expression(lowering, expression) : nullptr;
    switch (statement->kind) {
    case HLSL_BLOCK:
        lower_statements(lowering, statement->body);
        break;
    case HLSL_DECLARE:
        lower_declare(lowering, statement->variable, values);
        break;
    case HLSL_EVALUATE:
        break;
    case HLSL_IF:
        lower_if(lowering, statement);
        break;
    case HLSL_LOOP:
        lower_loop(lowering, statement);
        break;
    case HLSL_RETURN:
        for (uint32_t i = 0; values && i < expression->type->components; i++)
            slot_assign(lowering, lowering->frame->result + i, values[i]);
        set_flags(lowering, FLAG_RETURNED, VALUE_ONE);
        break;
    case HLSL_BREAK:
    case HLSL_CONTINUE:
        set_flags(lowering, statement->kind == HLSL_BREAK ? FLAG_LEAVE : FLAG_SKIP, VALUE_ONE);
        break;
    case HLSL_DISCARD:
        lower_kill(lowering, vec_number(&lowering->ir, -1));
        break;
    }
}

void lower_statements(Lowering *lowering, const HlslStatement *first)
{
    const uint32_t scopes = lowering->scopes.count;
    for (const HlslStatement *statement = first; statement && guard_flag(lowering, FLAG_SKIP);
         statement = statement->next) {
        lower_descend(lowering, statement->where);
        lower_statement(lowering, statement);
        lower_ascend(lowering);
        guards_join(lowering, scopes);
    }
    guards_close(lowering, scopes);
}

const Value *lower_function(Lowering *lowering, const HlslFunction *function, SourceLocation where)
{
    if (!function->body)
        LOWER_FAIL(lowering, where, 3501, "the function '%s' has no body", function->name);
    for (const Frame *frame = lowering->frame; frame; frame = frame->caller)
        if (frame->function == function)
            LOWER_FAIL(lowering, where, 3500, "'%s': a function cannot call itself", function->name);

    Frame frame = {lowering->frame, function, lowering->slots.count};
    for (unsigned flag = 0; flag < FLAG_COUNT; flag++)
        slots_new(lowering, hlsl_scalar_type(HLSL_BOOL), VALUE_ZERO);
    frame.result = slots_new(lowering, function->result, VALUE_ANY);
    lowering->frame = &frame;
    lower_statements(lowering, function->body);
    lowering->frame = frame.caller;

    Value *result = lower_values(lowering, function->result->components, VALUE_UNSET);
    for (uint32_t i = 0; i < function->result->components; i++)
        if (slot_read(lowering, frame.result + i) != VALUE_ANY)
            result[i] = slot_read(lowering, frame.result + i);
    return result;
}
