/* Seeded random shaders with nested branches, loops, breaks, calls and predicates, against an interpreter that runs one
 * pixel or vertex at a time. The results must be equal to the last bit. */
#include <math.h>
#include <stdio.h>

#include "tests/api/shader/probe.h"

enum { SHADERS = 250, REGISTERS = 4, SOURCES = REGISTERS + 2, MOST_STEPS = 60, MOST_DEPTH = 4, LOOP_CONSTANTS = 3 };

typedef enum { ADD, MUL, MAD, MIN_OF, MAX_OF, FRC, DP3, SETP, IF, REP, CALL, BREAK, KINDS } Kind;

typedef struct Operand {
    int index, swizzle; /* r0 to r3, then the input in r4, and c0 */
    bool negated;
} Operand;

typedef struct Step {
    Kind kind;
    int target, mask, predicate; /* 0: none; 1: p0; 2: !p0 */
    Operand sources[3];
    int loop, middle, end; /* a block holds the steps up to `end`; an else starts at `middle` */
} Step;

typedef struct Machine {
    float values[SOURCES][4];
    bool predicate[4];
} Machine;

static const float constant[4] = {0.5F, -1.25F, 0.3F, 2};
static const int counts[LOOP_CONSTANTS][4] = {{0}, {2}, {5}};
static Step steps[MOST_STEPS];
static int step_count;
static uint32_t seed;

static int below(int limit)
{
    seed = seed * 1103515245 + 12345;
    return (int)(seed >> 16) % limit;
}

static void generate(int depth, bool in_loop)
{
    for (int left = depth ? 1 + below(4) : 12; left && step_count < MOST_STEPS; left--) {
        Step *step = &steps[step_count++];
        *step = (Step){.kind = below(depth == MOST_DEPTH ? IF : in_loop ? KINDS : BREAK)};
        step->target = below(REGISTERS);
        step->mask = 1 + below(15);
        step->predicate = below(4) || step->kind >= SETP ? 0 : 1 + below(2);
        step->loop = below(LOOP_CONSTANTS);
        for (int i = 0; i < 3; i++) {
            step->sources[i].index = below(SOURCES);
            step->sources[i].swizzle = step->kind >= IF ? 0x55 * below(4) : below(256);
            step->sources[i].negated = below(2);
        }
        if (step->kind >= IF && step->kind != BREAK)
            generate(depth + 1, step->kind == REP || (in_loop && step->kind == IF));
        step->middle = step_count;
        if (step->kind == IF && below(2))
            generate(depth + 1, in_loop);
        step->end = step_count;
    }
}

/* ---- As text ---- */

static char source[16384];
static size_t length;
#define PRINT(...) (length += (size_t)snprintf(source + length, sizeof source - length, __VA_ARGS__))

static void print_sources(const Step *step, int count)
{
    static const char *const names[SOURCES] = {"r0", "r1", "r2", "r3", "r4", "c0"};
    for (int i = 0; i < count; i++) {
        const Operand *operand = &step->sources[i];
        PRINT("%s%s%s.", i ? ", " : "", operand->negated ? "-" : "", names[operand->index]);
        for (int place = 0; place < 4; place++)
            PRINT("%c", "xyzw"[operand->swizzle >> 2 * place & 3]);
    }
    PRINT("\n");
}

/* Products are clamped, which keeps every value finite. */
static void print_arithmetic(const Step *step)
{
    static const char *const names[] = {"add", "mul_sat", "mad_sat", "min", "max", "frc", "dp3_sat", "setp_lt"};
    static const char *const predicates[] = {"", "(p0) ", "(!p0) "};
    PRINT("%s%s %s%d.", predicates[step->predicate], names[step->kind], step->kind == SETP ? "p" : "r",
          step->kind == SETP ? 0 : step->target);
    for (int i = 0; i < 4; i++)
        if (step->mask >> i & 1)
            PRINT("%c", "xyzw"[i]);
    PRINT(", ");
    print_sources(step, step->kind == MAD ? 3 : step->kind == FRC ? 1 : 2);
}

static void print_block(int first, int end)
{
    for (int at = first; at < end; at = steps[at].end) {
        const Step *step = &steps[at];
        if (step->kind == IF || step->kind == BREAK) {
            PRINT(step->kind == IF ? "if_lt " : "break_lt ");
            print_sources(step, 2);
        }
        if (step->kind == IF) {
            print_block(at + 1, step->middle);
            PRINT("%s", step->middle < step->end ? "else\n" : "");
            print_block(step->middle, step->end);
            PRINT("endif\n");
        } else if (step->kind == REP) {
            PRINT("rep i%d\n", step->loop);
            print_block(at + 1, step->end);
            PRINT("endrep\n");
        } else if (step->kind == CALL) {
            PRINT("callnz l%d, p0.%c\n", at, "xyzw"[step->target]);
        } else if (step->kind != BREAK) {
            print_arithmetic(step);
        }
    }
}

static void print_shader(const char *head, const char *result)
{
    length = 0;
    PRINT("%s\n mov r0, r4\n mov r1, r4.yzwx\n mov r2, c0\n mov r3, r4.wzyx\n setp_lt p0, r4, c0\n", head);
    print_block(0, step_count);
    PRINT("add r0, r0, r1\n add r0, r0, r2\n add %s, r0, r3\n ret\n", result);
    for (int at = 0; at < step_count; at++) {
        if (steps[at].kind == CALL) {
            PRINT("label l%d\n", at);
            print_block(at + 1, steps[at].end);
            PRINT("ret\n");
        }
    }
}

/* ---- Run directly ---- */

static float fetch(const Machine *machine, const Step *step, int which, int place)
{
    const Operand *operand = &step->sources[which];
    float value = machine->values[operand->index][operand->swizzle >> 2 * place & 3];
    return operand->negated ? -value : value;
}

static float compute(const Machine *machine, const Step *step, int place)
{
    float a = fetch(machine, step, 0, place), b = fetch(machine, step, 1, place), sum = 0;
    switch (step->kind) {
    case ADD:
        return a + b;
    case MIN_OF:
        return a < b ? a : b;
    case MAX_OF:
        return a > b ? a : b;
    case FRC:
        return a - floorf(a);
    case MUL:
    case MAD:
        sum = a * b + (step->kind == MAD ? fetch(machine, step, 2, place) : 0);
        break;
    case DP3:
        for (int i = 0; i < 3; i++)
            sum += fetch(machine, step, 0, i) * fetch(machine, step, 1, i);
        break;
    default:
        return a < b;
    }
    return isnormal(sum) ? fminf(fmaxf(sum, 0), 1) : 0;
}

static void assign(Machine *machine, const Step *step)
{
    const Machine before = *machine;
    for (int i = 0; i < 4; i++) {
        if (!(step->mask >> i & 1) || (step->predicate && before.predicate[i] != (step->predicate == 1)))
            continue;
        if (step->kind == SETP)
            machine->predicate[i] = compute(&before, step, i) != 0;
        else
            machine->values[step->target][i] = compute(&before, step, i);
    }
}

/* False after a break. */
static bool run_block(Machine *machine, int first, int end)
{
    for (int at = first; at < end; at = steps[at].end) {
        const Step *step = &steps[at];
        bool less = step->kind >= IF && compute(machine, step, 0) != 0;
        if (step->kind < IF)
            assign(machine, step);
        if (step->kind == BREAK && less)
            return false;
        if (step->kind == IF && !run_block(machine, less ? at + 1 : step->middle, less ? step->middle : step->end))
            return false;
        if (step->kind == CALL && machine->predicate[step->target])
            run_block(machine, at + 1, step->end);
        for (int left = step->kind == REP ? counts[step->loop][0] : 0; left && run_block(machine, at + 1, step->end);)
            left--;
    }
    return true;
}

static Float4 input_at(int x, int y)
{
    return (Float4){(float)x * 0.125F - 1, (float)y * 0.125F - 1, (float)x * -0.25F + 2, (float)y * 0.0625F};
}

static void check(int x, int y, Float4 actual)
{
    Float4 in = input_at(x, y);
    Machine machine = {{{in.x, in.y, in.z, in.w},
                        {in.y, in.z, in.w, in.x},
                        {constant[0], constant[1], constant[2], constant[3]},
                        {in.w, in.z, in.y, in.x},
                        {in.x, in.y, in.z, in.w},
                        {constant[0], constant[1], constant[2], constant[3]}},
                       {in.x < constant[0], in.y < constant[1], in.z < constant[2], in.w < constant[3]}};
    run_block(&machine, 0, step_count);
    const float results[4] = {actual.x, actual.y, actual.z, actual.w};
    for (int i = 0; i < 4; i++) {
        float expected = machine.values[0][i] + machine.values[1][i] + machine.values[2][i] + machine.values[3][i];
        if (results[i] != expected)
            fail_msg("%s\ncomponent %d at (%d, %d) is %.9g, not %.9g", source, i, x, y, results[i], expected);
    }
}

static void next_shader(uint32_t number)
{
    seed = number * 2654435761U;
    step_count = 0;
    generate(0, false);
}

static void pixel_shaders(void **state)
{
    DEVICE(SetPixelShaderConstantF, 0, constant, 1);
    DEVICE(SetPixelShaderConstantI, 0, counts[0], LOOP_CONSTANTS);
    for (uint32_t number = 0; number < SHADERS; number++) {
        Float4 pixels[PROBE_SIDE][PROBE_SIDE];
        next_shader(number);
        print_shader("ps_3_0\n def c1, 0.125, 0.125, -0.25, 0.0625\n def c2, -1, -1, 2, 0\n dcl vPos.xy\n"
                     "mul r4, vPos.xyxy, c1\n add r4, r4, c2",
                     "oC0");
        use_shaders(nullptr, source);
        draw_quad();
        read_target(pixels);
        for (int i = 0; i < PROBE_SIDE * PROBE_SIDE; i++)
            check(i % PROBE_SIDE, i / PROBE_SIDE, pixels[i / PROBE_SIDE][i % PROBE_SIDE]);
    }
}

static void vertex_shaders(void **state)
{
    enum { COUNT = 101 };
    static const D3DVERTEXELEMENT9 elements[] = {{0, 0, D3DDECLTYPE_FLOAT4, 0, D3DDECLUSAGE_TEXCOORD, 0},
                                                 D3DDECL_END()};
    Float4 inputs[COUNT], *results;
    for (int i = 0; i < COUNT; i++)
        inputs[i] = input_at(i % 13, i / 7);
    IDirect3DVertexDeclaration9 *declaration = canvas_declaration(elements);
    IDirect3DVertexBuffer9 *target = canvas_vertices(inputs, sizeof inputs);
    DEVICE(SetVertexDeclaration, declaration);
    DEVICE(SetStreamSource, 0, canvas_vertices(inputs, sizeof inputs), 0, sizeof *inputs);
    DEVICE(SetVertexShaderConstantF, 0, constant, 1);
    DEVICE(SetVertexShaderConstantI, 0, counts[0], LOOP_CONSTANTS);
    for (uint32_t number = 0; number < SHADERS; number++) {
        next_shader(SHADERS + number);
        print_shader("vs_3_0\n dcl_texcoord v0\n dcl_position o0\n dcl_texcoord o1\n mov r4, v0\n mov o0, v0", "o1");
        use_shaders(source, nullptr);
        DEVICE(ProcessVertices, 0, 0, COUNT, target, declaration, 0);
        assert_ok(IDirect3DVertexBuffer9_Lock(target, 0, 0, (void **)&results, D3DLOCK_READONLY));
        for (int i = 0; i < COUNT; i++)
            check(i % 13, i / 7, results[i]);
        assert_ok(IDirect3DVertexBuffer9_Unlock(target));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {PROBE_TEST(pixel_shaders), PROBE_TEST(vertex_shaders)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
