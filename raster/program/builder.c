/* Writes a program down. Nothing is optimised here: see graph.c and flow.c. */
#include "raster/program/program.h"
#include "raster/program/statement.h"

#include <string.h>

static IrValue add(IrBuilder *ir, Statement statement)
{
    if (!ir->failed && array_push(&ir->statements, statement))
        return (IrValue)ir->statements.count - 1;
    ir->failed = true;
    return IR_ZERO;
}

IrBuilder *ir_create(void)
{
    IrBuilder *ir = calloc(1, sizeof *ir);
    if (ir) {
        ir->variables = RESERVED_VARIABLES;
        ir_constant(ir, 0);
        ir_constant(ir, 1);
    }
    return ir;
}

void ir_destroy(IrBuilder *ir)
{
    if (!ir)
        return;
    array_free(&ir->statements);
    array_free(&ir->samples);
    free(ir);
}

IrValue ir_constant(IrBuilder *ir, float value)
{
    Statement constant = {STATEMENT_CONSTANT};
    memcpy(&constant.detail, &value, sizeof value);
    return add(ir, constant);
}

IrValue ir_uniform(IrBuilder *ir, unsigned block, unsigned index)
{
    return add(ir, (Statement){STATEMENT_UNIFORM, block, index});
}

IrValue ir_uniform_row(IrBuilder *ir, unsigned block, unsigned first, IrValue row, unsigned rows)
{
    return add(ir, (Statement){STATEMENT_UNIFORM_ROW, block, first, row, rows});
}

IrValue ir_input(IrBuilder *ir, unsigned slot, unsigned component)
{
    return add(ir, (Statement){STATEMENT_INPUT, .detail = 4 * slot + component});
}

void ir_output(IrBuilder *ir, unsigned slot, unsigned component, IrValue value)
{
    ir_store(ir, 4 * slot + component, value);
}

IrValue ir_unary(IrBuilder *ir, IrOperation operation, IrValue a)
{
    return ir_binary(ir, operation, a, IR_ZERO);
}

IrValue ir_binary(IrBuilder *ir, IrOperation operation, IrValue a, IrValue b)
{
    return add(ir, (Statement){STATEMENT_OPERATION, operation, .a = a, .b = b});
}

IrValue ir_select(IrBuilder *ir, IrValue condition, IrValue if_true, IrValue if_false)
{
    return add(ir, (Statement){STATEMENT_SELECT, .a = condition, .b = if_true, .c = if_false});
}

void ir_sample(IrBuilder *ir, const IrSample *sample, IrValue rgba[4])
{
    IrValue texel = add(ir, (Statement){STATEMENT_SAMPLE, .detail = (uint32_t)ir->samples.count});
    ir->failed |= !array_push(&ir->samples, *sample);
    for (unsigned i = 0; i < 4; i++)
        rgba[i] = add(ir, (Statement){STATEMENT_PART, i, .a = texel});
}

void ir_kill_if(IrBuilder *ir, IrValue condition)
{
    ir_store(ir, VARIABLE_KILLED, ir_select(ir, ir_load(ir, VARIABLE_KILLED), IR_ONE, condition));
}

IrVariable ir_variable(IrBuilder *ir)
{
    return ir->variables++;
}

IrValue ir_load(IrBuilder *ir, IrVariable variable)
{
    return add(ir, (Statement){STATEMENT_LOAD, .detail = variable});
}

void ir_store(IrBuilder *ir, IrVariable variable, IrValue value)
{
    if (variable < OUTPUT_VARIABLES)
        ir->written[variable] = true;
    add(ir, (Statement){STATEMENT_STORE, .detail = variable, .a = value});
}

static void open_block(IrBuilder *ir, StatementKind kind, IrValue value)
{
    ir->failed |= ir->depth == IR_MAX_NESTING;
    uint32_t statement = add(ir, (Statement){kind, .a = value});
    if (!ir->failed)
        ir->open[ir->depth++] = statement;
}

/* The statement that opened the innermost block. A block of another kind fails the program. */
static Statement *innermost(IrBuilder *ir, StatementKind kind)
{
    ir->failed |= !ir->depth || ir->statements.items[ir->open[ir->depth - 1]].kind != kind;
    return ir->failed ? nullptr : &ir->statements.items[ir->open[ir->depth - 1]];
}

static void close_block(IrBuilder *ir, StatementKind kind)
{
    uint32_t end = add(ir, (Statement){STATEMENT_END});
    Statement *opening = innermost(ir, kind);
    if (!opening)
        return;
    opening->c = end;
    if (kind == STATEMENT_IF && !opening->b)
        opening->b = end;
    ir->depth--;
}

void ir_if(IrBuilder *ir, IrValue condition)
{
    open_block(ir, STATEMENT_IF, condition);
}

void ir_else(IrBuilder *ir)
{
    uint32_t statement = add(ir, (Statement){STATEMENT_ELSE});
    Statement *branch = innermost(ir, STATEMENT_IF);
    if (branch)
        branch->b = statement;
}

void ir_end_if(IrBuilder *ir)
{
    close_block(ir, STATEMENT_IF);
}

/* Whether what is written next may run more than IR_MAX_DEEP_ROUNDS times. */
static bool is_deep(const IrBuilder *ir)
{
    uint64_t rounds = 1;
    for (uint32_t depth = 0; depth < ir->depth && rounds <= IR_MAX_DEEP_ROUNDS; depth++) {
        const Statement *block = &ir->statements.items[ir->open[depth]], *count = &ir->statements.items[block->a];
        float most = IR_MAX_ITERATIONS;
        if (count->kind == STATEMENT_CONSTANT)
            memcpy(&most, &count->detail, sizeof most);
        if (block->kind == STATEMENT_LOOP)
            rounds *= loop_rounds(most);
    }
    return rounds > IR_MAX_DEEP_ROUNDS;
}

void ir_loop(IrBuilder *ir, IrValue count)
{
    open_block(ir, STATEMENT_LOOP, count);
    if (!is_deep(ir))
        return;
    /* The program keeps the count itself. One kept by the executor would make a lane depend on its batch. */
    IrValue spent = ir_load(ir, VARIABLE_DEEP_ROUNDS);
    ir_break_if(ir, ir_binary(ir, IR_GREATER_EQUAL, spent, ir_constant(ir, IR_MAX_DEEP_ROUNDS)));
    ir_store(ir, VARIABLE_DEEP_ROUNDS, ir_add(ir, spent, IR_ONE));
}

void ir_break_if(IrBuilder *ir, IrValue condition)
{
    for (uint32_t depth = ir->depth; depth--;) {
        Statement *block = &ir->statements.items[ir->open[depth]];
        if (block->kind == STATEMENT_LOOP) {
            block->b = true;
            add(ir, (Statement){STATEMENT_BREAK, .a = condition});
            return;
        }
    }
    ir->failed = true;
}

void ir_end_loop(IrBuilder *ir)
{
    close_block(ir, STATEMENT_LOOP);
}
