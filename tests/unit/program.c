/* The program compiler and its executor: what is folded away, flow control, zero times infinity, and accuracy. */
#include "raster/program/program.h"

#include "raster/base/macros.h"
#include "tests/unit/program_runner.h"

#include <math.h>

/* ---- Folding ---- */

static size_t code_length(IrBuilder *ir)
{
    RasterProgram *program = run_link(ir);
    size_t length = program->vertex.code.count;
    raster_program_release(program);
    return length;
}

static void assert_costs_no_more_than_a_constant(IrBuilder *ir)
{
    IrBuilder *plain = ir_create();
    run_output(plain, 0, ir_constant(plain, 7));
    assert_int_equal(code_length(ir), code_length(plain));
}

static void constants_fold_through_branches_and_loops(void **state)
{
    IrBuilder *ir = ir_create();
    IrVariable sum = ir_variable(ir);
    ir_loop(ir, ir_constant(ir, 5));
    ir_if(ir, ir_binary(ir, IR_LESS, ir_load(ir, sum), ir_constant(ir, 100)));
    ir_store(ir, sum, ir_mad(ir, ir_load(ir, sum), ir_constant(ir, 2), IR_ONE));
    ir_else(ir);
    ir_store(ir, sum, run_input(ir, 0));
    ir_end_if(ir);
    ir_end_loop(ir);
    run_output(ir, 0, ir_load(ir, sum));

    RasterProgram *program = run_link(ir);
    assert_int_equal(program->attributes, 0);
    assert_int_equal(program->vertex.steps.count, 0);
    Lane lane = {};
    run_program(program, &lane, &lane, 1);
    assert_true(lane.v[0] == 31);
}

static void uniform_work_is_done_once_a_draw(void **state)
{
    IrBuilder *ir = ir_create();
    IrValue product = ir_mul(ir, ir_uniform(ir, 0, 0), ir_uniform(ir, 0, 1));
    run_output(ir, 0, ir_unary(ir, IR_SIN, product));
    assert_costs_no_more_than_a_constant(ir);
}

static void what_no_output_needs_is_removed(void **state)
{
    IrBuilder *ir = ir_create();
    IrValue sine = ir_unary(ir, IR_SIN, run_input(ir, 0));
    run_output(ir, 0, sine);
    run_output(ir, 0, ir_mad(ir, sine, IR_ZERO, ir_constant(ir, 3)));
    assert_costs_no_more_than_a_constant(ir);
}

static void equal_expressions_are_shared(void **state)
{
    size_t lengths[2];
    for (int again = 0; again < 2; again++) {
        IrBuilder *ir = ir_create();
        IrValue x = run_input(ir, 0), y = run_input(ir, 1), sum = ir_add(ir, x, y);
        IrValue disguised = ir_mul(ir, IR_ONE, ir_sub(ir, y, ir_unary(ir, IR_NEG, x)));
        run_output(ir, 0, sum);
        run_output(ir, 1, again ? disguised : sum);
        lengths[again] = code_length(ir);
    }
    assert_int_equal(lengths[0], lengths[1]);
}

static void whole_powers_are_exact(void **state)
{
    IrBuilder *ir = ir_create();
    run_output(ir, 0, ir_pow(ir, run_input(ir, 0), ir_constant(ir, 13)));
    Lane lane = {{-3}};
    run_program(run_link(ir), &lane, &lane, 1);
    assert_true(lane.v[0] == 1594323);
}

/* ---- Flow control ---- */

enum { MANY = 2 * BATCH + 37 };

static void number_lanes(Lane lanes[MANY])
{
    for (int i = 0; i < MANY; i++)
        lanes[i] = (Lane){{(float)i}};
}

static void count_up(IrBuilder *ir, IrVariable variable)
{
    ir_store(ir, variable, ir_add(ir, ir_load(ir, variable), IR_ONE));
}

/* No lane of the last batch takes the first arm, and none of the first batch takes the second. */
static void each_lane_takes_its_own_arm(void **state)
{
    IrBuilder *ir = ir_create();
    IrValue x = run_input(ir, 0);
    ir_if(ir, ir_binary(ir, IR_LESS, x, ir_constant(ir, BATCH + 9)));
    run_output(ir, 0, ir_unary(ir, IR_EXP2, ir_unary(ir, IR_NEG, ir_binary(ir, IR_MIN, x, IR_ONE))));
    ir_else(ir);
    run_output(ir, 1, ir_unary(ir, IR_EXP2, ir_binary(ir, IR_MIN, x, IR_ONE)));
    ir_end_if(ir);

    Lane lanes[MANY];
    number_lanes(lanes);
    run_program(run_link(ir), lanes, lanes, MANY);
    for (int i = 1; i < MANY; i++) {
        assert_true(lanes[i].v[0] == (i < BATCH + 9 ? 0.5F : 0));
        assert_true(lanes[i].v[1] == (i < BATCH + 9 ? 0 : 2));
    }
}

static void each_lane_breaks_in_its_own_round(void **state)
{
    IrBuilder *ir = ir_create();
    IrVariable before = ir_variable(ir), after = ir_variable(ir);
    ir_loop(ir, ir_constant(ir, 200));
    count_up(ir, before);
    ir_break_if(ir, ir_binary(ir, IR_LESS, run_input(ir, 0), ir_load(ir, before)));
    count_up(ir, after);
    ir_end_loop(ir);
    run_output(ir, 0, ir_load(ir, before));
    run_output(ir, 1, ir_load(ir, after));

    Lane lanes[MANY];
    number_lanes(lanes);
    run_program(run_link(ir), lanes, lanes, MANY);
    for (int i = 0; i < MANY; i++) {
        assert_int_equal((int)lanes[i].v[0], MIN(i + 1, 200));
        assert_int_equal((int)lanes[i].v[1], MIN(i, 200));
    }
}

static void a_loop_swaps_its_variables_a_uniform_number_of_times(void **state)
{
    static const float counts[][2] = {{0, 0}, {-3, 0}, {NAN, 0}, {1, 1}, {6.9F, 6}, {1e9F, IR_MAX_ITERATIONS}};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        IrBuilder *ir = ir_create();
        IrVariable rounds = ir_variable(ir), first = ir_variable(ir), second = ir_variable(ir);
        ir_store(ir, second, IR_ONE);
        ir_loop(ir, ir_uniform(ir, 0, 0));
        IrValue held = ir_load(ir, first);
        ir_store(ir, first, ir_load(ir, second));
        ir_store(ir, second, held);
        count_up(ir, rounds);
        ir_end_loop(ir);
        run_output(ir, 0, ir_load(ir, rounds));
        run_output(ir, 1, ir_load(ir, first));

        Lane lane = {};
        run_uniforms[0] = counts[i][0];
        run_program(run_link(ir), &lane, &lane, 1);
        assert_true(lane.v[0] == counts[i][1] && lane.v[1] == fmodf(counts[i][1], 2));
    }
}

/* Loops of full length inside each other, the innermost of which counts its rounds. A lane enters the inner ones
 * only in the rounds of the outermost from x up to y. */
static RasterProgram *nested_loops(int depth)
{
    IrBuilder *ir = ir_create();
    IrVariable round = ir_variable(ir), total = ir_variable(ir);
    IrValue full = ir_constant(ir, IR_MAX_ITERATIONS);
    ir_loop(ir, full);
    ir_if(ir, ir_mul(ir, ir_binary(ir, IR_GREATER_EQUAL, ir_load(ir, round), run_input(ir, 0)),
                     ir_binary(ir, IR_LESS, ir_load(ir, round), run_input(ir, 1))));
    for (int level = 1; level < depth; level++)
        ir_loop(ir, full);
    count_up(ir, total);
    for (int level = 1; level < depth; level++)
        ir_end_loop(ir);
    ir_end_if(ir);
    count_up(ir, round);
    ir_end_loop(ir);
    run_output(ir, 0, ir_load(ir, total));
    return run_link(ir);
}

static void each_lane_has_its_own_budget_of_rounds(void **state)
{
    Lane lanes[] = {{{0, 1}}, {{1, 2}}, {{2, 3}}, {{0, 9}}, {{0, 0}}};
    run_program(nested_loops(3), lanes, lanes, COUNT_OF(lanes));
    for (int i = 0; i < 3; i++)
        assert_int_equal((int)lanes[i].v[0], IR_MAX_ITERATIONS * IR_MAX_ITERATIONS);
    assert_int_equal((int)lanes[3].v[0], IR_MAX_DEEP_ROUNDS);
    assert_int_equal((int)lanes[4].v[0], 0);
}

static void four_billion_rounds_are_cut_short(void **state)
{
    Lane lane = {{0, IR_MAX_ITERATIONS}};
    run_program(nested_loops(4), &lane, &lane, 1);
    assert_in_range((int)lane.v[0], IR_MAX_DEEP_ROUNDS / 2, IR_MAX_DEEP_ROUNDS);
}

static void unbalanced_blocks_do_not_link(void **state)
{
    void (*const strays[])(IrBuilder *) = {ir_else, ir_end_if, ir_end_loop};
    for (size_t i = 0; i <= COUNT_OF(strays); i++) {
        IrBuilder *ir = ir_create();
        if (i < COUNT_OF(strays))
            strays[i](ir);
        else
            ir_if(ir, IR_ONE);
        assert_null(raster_program_link(ir, nullptr));
        ir_destroy(ir);
    }
}

/* ---- Zero times anything ---- */

static void zero_times_anything_is_zero_wherever_it_comes_from(void **state)
{
    static const float others[] = {INFINITY, -INFINITY, NAN};
    enum { CONSTANT, UNIFORM, INPUT, ROW, COMPUTED, SOURCES };
    for (size_t i = 0; i < SOURCES * COUNT_OF(others); i++) {
        float other = run_uniforms[4] = others[i / SOURCES];
        IrBuilder *ir = ir_create();
        IrValue zero = run_input(ir, 0), infinity = ir_unary(ir, IR_RCP, zero);
        const IrValue sources[SOURCES] = {
            [CONSTANT] = ir_constant(ir, other),
            [UNIFORM] = ir_uniform(ir, 0, 4),
            [INPUT] = run_input(ir, 1),
            [ROW] = ir_uniform_row(ir, 0, 4, zero, 2),
            [COMPUTED] = isnan(other) ? ir_sub(ir, infinity, infinity) : infinity,
        };
        run_output(ir, 0, ir_mad(ir, zero, sources[i % SOURCES], run_input(ir, 2)));

        Lane lanes[MANY];
        for (int lane = 0; lane < MANY; lane++)
            lanes[lane] = (Lane){{0, lane == BATCH + 3 && i % SOURCES == INPUT ? other : 1, 5}};
        run_program(run_link(ir), lanes, lanes, MANY);
        for (int lane = 0; lane < MANY; lane++)
            assert_true(lanes[lane].v[0] == 5);
    }
}

/* ---- Accuracy ---- */

/* The error is relative where the result is larger than `scale`, and relative to `scale` elsewhere. */
static void assert_accurate(IrOperation operation, double (*exact)(double), float low, float high, double scale,
                            int bits)
{
    enum { POINTS = 8191 };
    static Lane inputs[POINTS], outputs[POINTS];
    for (int i = 0; i < POINTS; i++)
        inputs[i].v[0] = low + (high - low) * (float)i / (POINTS - 1);
    IrBuilder *ir = ir_create();
    run_output(ir, 0, ir_unary(ir, operation, run_input(ir, 0)));
    run_program(run_link(ir), inputs, outputs, POINTS);
    for (int i = 0; i < POINTS; i++) {
        float x = inputs[i].v[0], result = outputs[i].v[0];
        if (!(fabs(result - exact(x)) <= ldexp(fmax(fabs(exact(x)), scale), -bits)))
            fail_msg("operation %d gives %.9g for %.9g, not %.9g", operation, result, x, exact(x));
        assert_true(result == program_evaluate(operation, x, 0));
    }
}

static void the_polynomials_are_accurate(void **state)
{
    assert_accurate(IR_EXP2, exp2, -2, 2, 0, 22);
    assert_accurate(IR_EXP2, exp2, -126, 127.99F, 0, 22);
    assert_accurate(IR_LOG2, log2, 0.25F, 4, 0, 21);
    assert_accurate(IR_LOG2, log2, 1e-37F, 1e-33F, 0, 22);
    assert_accurate(IR_LOG2, log2, 4, 3e34F, 0, 22);
    assert_accurate(IR_SIN, sin, -3.1416F, 3.1416F, 1, 21);
    assert_accurate(IR_COS, cos, -3.1416F, 3.1416F, 1, 21);
    assert_accurate(IR_SIN, sin, -100, 100, 1, 16);
}

static void special_values(void **state)
{
    static const struct {
        IrOperation operation;
        float input, result;
    } cases[] = {
        {IR_RCP, -0.0F, INFINITY},
        {IR_RCP, INFINITY, 0},
        {IR_RSQ, 0, INFINITY},
        {IR_RSQ, -4, 0.5F},
        {IR_LOG2, 0, -INFINITY},
        {IR_LOG2, -8, 3},
        {IR_LOG2, 1, 0},
        {IR_LOG2, INFINITY, INFINITY},
        {IR_EXP2, -INFINITY, 0},
        {IR_EXP2, 128, INFINITY},
        {IR_EXP2, 0, 1},
        {IR_EXP2, -10, 0x1p-10F},
        {IR_SATURATE, NAN, 0},
        {IR_FLOOR, -0.25F, -1},
        {IR_SIN, 0, 0},
        {IR_FLOOR, -3e9F, -3e9F},
        {IR_COS, 0, 1},
        {IR_EXP2, -126.25F, 0},
        {IR_EXP2, -126.75F, 0},
        {IR_EXP2, 1e9F, INFINITY},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        IrBuilder *ir = ir_create();
        run_output(ir, 0, ir_unary(ir, cases[i].operation, run_input(ir, 0)));
        run_output(ir, 1, ir_unary(ir, cases[i].operation, ir_uniform(ir, 0, 0)));
        run_output(ir, 2, ir_unary(ir, cases[i].operation, ir_constant(ir, cases[i].input)));
        Lane lane = {{run_uniforms[0] = cases[i].input}};
        run_program(run_link(ir), &lane, &lane, 1);
        for (int way = 0; way < 3; way++)
            if (lane.v[way] != cases[i].result)
                fail_msg("case %zu gives %.9g in output %d", i, lane.v[way], way);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constants_fold_through_branches_and_loops),
        cmocka_unit_test(uniform_work_is_done_once_a_draw),
        cmocka_unit_test(what_no_output_needs_is_removed),
        cmocka_unit_test(equal_expressions_are_shared),
        cmocka_unit_test(whole_powers_are_exact),
        cmocka_unit_test(each_lane_takes_its_own_arm),
        cmocka_unit_test(each_lane_breaks_in_its_own_round),
        cmocka_unit_test(a_loop_swaps_its_variables_a_uniform_number_of_times),
        cmocka_unit_test(each_lane_has_its_own_budget_of_rounds),
        cmocka_unit_test(four_billion_rounds_are_cut_short),
        cmocka_unit_test(unbalanced_blocks_do_not_link),
        cmocka_unit_test(zero_times_anything_is_zero_wherever_it_comes_from),
        cmocka_unit_test(the_polynomials_are_accurate),
        cmocka_unit_test(special_values),
    };
    return run_at_every_level(tests, COUNT_OF(tests));
}
