/* Seeded random programs, fed zeros, infinities and NaNs, against an interpreter that takes the builder's statements
 * one lane at a time. Whatever the compiler does to a program, only the sign of a zero may differ. */
#include "raster/base/fp_mode.h"
#include "raster/base/macros.h"
#include "raster/program/program.h"
#include "raster/program/statement.h"
#include "tests/unit/program_runner.h"

#include <math.h>
#include <string.h>

enum { PROGRAMS = 400, VARIABLES = 6, MOST_NESTING = 3, MOST_LANES = 90, ROWS = 4 };

static uint64_t seed;

static unsigned below(unsigned limit)
{
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(seed >> 33) % limit;
}

/* One in `rarity` is not finite. */
static float number(unsigned rarity)
{
    static const float plain[] = {0, 1, -1, 2, 3, 0.5F}, odd[] = {INFINITY, -INFINITY, NAN};
    if (!below(rarity))
        return odd[below(COUNT_OF(odd))];
    return below(2) ? plain[below(COUNT_OF(plain))] : (float)below(1000) / 171 - 2;
}

/* ---- Writing a program ---- */

static IrVariable variables[VARIABLES];

static IrValue leaf(IrBuilder *ir)
{
    switch (below(6)) {
    case 0:
        return ir_constant(ir, number(200));
    case 1:
        return ir_uniform(ir, 0, below(4 * ROWS));
    case 2:
        return run_input(ir, below(4));
    default:
        return ir_load(ir, variables[below(VARIABLES)]);
    }
}

static IrValue expression(IrBuilder *ir, int depth)
{
    /* With no IR_LOG2 there is no whole power, which the compiler computes more exactly than it is written. */
    static const IrOperation unary[] = {IR_NEG, IR_NEG, IR_ABS, IR_SATURATE, IR_FLOOR, IR_RCP, IR_RSQ, IR_EXP2, IR_COS};
    if (!depth || !below(5))
        return leaf(ir);
    IrValue a = expression(ir, depth - 1), b = below(8) ? expression(ir, depth - 1) : a;
    switch (below(10)) {
    case 0:
    case 1:
        return ir_unary(ir, unary[below(COUNT_OF(unary))], a);
    case 2:
        return ir_select(ir, a, b, expression(ir, depth - 1));
    case 3:
        return ir_uniform_row(ir, 0, below(4), ir_unary(ir, IR_FLOOR, a), ROWS);
    case 4:
    case 5:
        return ir_mad(ir, leaf(ir), b, a);
    default:
        IrOperation operation = IR_ADD + below(IR_OPERATIONS - IR_ADD);
        return ir_binary(ir, operation, a, operation == IR_DIV ? ir_unary(ir, IR_ABS, b) : b);
    }
}

static IrValue condition(IrBuilder *ir)
{
    IrValue value = expression(ir, 1);
    return below(4) ? ir_binary(ir, IR_LESS, value, leaf(ir)) : value;
}

static void write_block(IrBuilder *ir, int depth, bool in_loop)
{
    for (unsigned left = depth ? 1 + below(4) : 6; left; left--) {
        unsigned choice = below(8);
        if (choice == 0 && depth < MOST_NESTING) {
            ir_if(ir, condition(ir));
            write_block(ir, depth + 1, in_loop);
            if (below(2)) {
                ir_else(ir);
                write_block(ir, depth + 1, in_loop);
            }
            ir_end_if(ir);
        } else if (choice == 1 && depth < MOST_NESTING) {
            ir_loop(ir, below(2) ? ir_constant(ir, (float)below(4)) : ir_uniform(ir, 0, 4 * ROWS + below(4)));
            write_block(ir, depth + 1, true);
            ir_end_loop(ir);
        } else if (choice == 2 && in_loop) {
            ir_break_if(ir, condition(ir));
        } else {
            IrValue value = expression(ir, 3);
            ir_store(ir, variables[below(VARIABLES)], value);
        }
    }
}

static IrBuilder *write_program(void)
{
    IrBuilder *ir = ir_create();
    for (unsigned i = 0; i < VARIABLES; i++) {
        variables[i] = ir_variable(ir);
        if (i < 4)
            ir_store(ir, variables[i], run_input(ir, i));
    }
    write_block(ir, 0, false);
    for (unsigned i = 0; i < 4; i++)
        run_output(ir, i, ir_load(ir, variables[i + 1]));
    return ir;
}

/* ---- Running it directly ---- */

typedef struct {
    const Statement *statements;
    float *values;
    Lane input;
    float variables[2 * OUTPUT_VARIABLES];
} Machine;

static float operate(IrOperation operation, float a, float b)
{
    if (operation == IR_MUL)
        return a == 0 || b == 0 ? 0 : a * b;
    return program_evaluate(operation, a, b);
}

static float value_of(const Machine *m, const Statement *s)
{
    float a = m->values[s->a], constant;
    switch (s->kind) {
    case STATEMENT_CONSTANT:
        memcpy(&constant, &s->detail, sizeof constant);
        return constant;
    case STATEMENT_UNIFORM:
        return run_uniforms[s->detail];
    case STATEMENT_UNIFORM_ROW:
        return a >= 0 && a < ROWS ? run_uniforms[s->detail + 4 * (unsigned)a] : 0;
    case STATEMENT_INPUT:
        return m->input.v[s->detail];
    case STATEMENT_OPERATION:
        return operate(s->code, a, m->values[s->b]);
    case STATEMENT_SELECT:
        return m->values[a != 0 ? s->b : s->c];
    default:
        return m->variables[s->detail];
    }
}

/* False after a break. */
static bool interpret(Machine *m, uint32_t first, uint32_t end)
{
    for (uint32_t at = first; at < end; at++) {
        const Statement *s = &m->statements[at];
        float a = m->values[s->a];
        if (s->kind == STATEMENT_IF) {
            if (!(a != 0 ? interpret(m, at + 1, s->b) : interpret(m, s->b + 1, s->c)))
                return false;
            at = s->c;
        } else if (s->kind == STATEMENT_LOOP) {
            for (int left = (int)a; left && interpret(m, at + 1, s->c);)
                left--;
            at = s->c;
        } else if (s->kind == STATEMENT_BREAK) {
            if (a != 0)
                return false;
        } else if (s->kind == STATEMENT_STORE) {
            m->variables[s->detail] = a;
        } else {
            m->values[at] = value_of(m, s);
        }
    }
    return true;
}

static void evaluate(const IrBuilder *ir, const Lane *inputs, Lane *outputs, unsigned count)
{
    FP_MODE_SCOPE();
    float *values = test_calloc(ir->statements.count, sizeof *values);
    for (unsigned i = 0; i < count; i++) {
        Machine machine = {ir->statements.items, values, inputs[i]};
        interpret(&machine, 0, (uint32_t)ir->statements.count);
        memcpy(&outputs[i], machine.variables, sizeof *outputs);
    }
    test_free(values);
}

static void compiled_programs_compute_what_was_written(void **state)
{
    for (unsigned program = 0; program < PROGRAMS; program++) {
        Lane inputs[MOST_LANES], expected[MOST_LANES], actual[MOST_LANES];
        seed = program;
        unsigned lanes = 1 + below(below(2) ? MOST_LANES : 3), rarity = below(2) ? 30 : UINT32_MAX;
        for (unsigned i = 0; i < RUN_UNIFORMS; i++)
            run_uniforms[i] = i < 4 * ROWS ? number(rarity) : (float)(i % 4);
        for (unsigned i = 0; i < 4 * lanes; i++)
            inputs[i / 4].v[i % 4] = number(rarity);

        IrBuilder *ir = write_program();
        evaluate(ir, inputs, expected, lanes);
        run_program(run_link(ir), inputs, actual, lanes);
        for (unsigned i = 0; i < 4 * lanes; i++) {
            float got = actual[i / 4].v[i % 4], wanted = expected[i / 4].v[i % 4];
            if (got != wanted && !(isnan(got) && isnan(wanted)))
                fail_msg("program %u, lane %u: output %u is %.9g, not %.9g", program, i / 4, i % 4, got, wanted);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(compiled_programs_compute_what_was_written)};
    return run_at_every_level(tests, COUNT_OF(tests));
}
