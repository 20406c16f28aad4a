/* The generator writes a program's text and its tree together; the interpreter walks the tree. */
#include "tests/api/hlsl/random_program.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Variables 0 to 2 can be written; the first is the input. */
enum { WRITABLE = 3, UNIFORM = 3, VARIABLE_COUNT = 4, MAX_LOOPS = 2, MAX_NODES = 8192, BOUND = 8 };

typedef enum Kind {
    VARIABLE,
    NUMBER,
    COUNTER,
    ELEMENT,
    TABLE,
    MATRIX, /* leaves */
    SWIZZLE,
    NEGATE,
    ABS,
    SATURATE,
    HALVE,
    SIGN,
    ROW,
    COLUMN,
    QUOTIENT,
    REMAINDER,
    ADD,
    SUBTRACT,
    MULTIPLY,
    MINIMUM,
    MAXIMUM,
    LESS,
    EQUAL,
    STEP,
    AND,
    JOIN,
    DOT3,
    DOT4,
    SELECT,
    LERP,
    EXPRESSION_KINDS,
    ASSIGN,
    STORE,
    CALL,
    IF,
    FOR,
    BREAK,
    CONTINUE,
    RETURN,
} Kind;

typedef struct Node {
    Kind kind;
    int index, count, lanes[4];
    struct Node *parts[3], *next;
} Node;

/* $ is an operand. */
static const char *const patterns[EXPRESSION_KINDS] = {
    [NEGATE] = "(-$)",
    [ABS] = "abs($)",
    [SATURATE] = "saturate($)",
    [HALVE] = "floor($ * 0.5)",
    [SIGN] = "(float4)sign($)",
    [ROW] = "mul($, m)",
    [COLUMN] = "mul(m, $)",
    [QUOTIENT] = "(float4)((int4)$ / 3)",
    [REMAINDER] = "(float4)((int4)$ % 3)",
    [ADD] = "($ + $)",
    [SUBTRACT] = "($ - $)",
    [MULTIPLY] = "($ * $)",
    [MINIMUM] = "min($, $)",
    [MAXIMUM] = "max($, $)",
    [LESS] = "(float4)($ < $)",
    [EQUAL] = "(float4)($ == $)",
    [STEP] = "step($, $)",
    [AND] = "(float4)($ && $)",
    [JOIN] = "float4($.z, $.wxy)",
    [DOT3] = "dot($.xyz, $.xyz).xxxx",
    [DOT4] = "dot($, $).xxxx",
    [SELECT] = "($.y > 0 ? $ : $)",
    [LERP] = "lerp($, $, saturate($))",
};

static const char preamble[] =
    "float4 v3 = {2, -1, 0, 3}; int n = 3; bool yes = true; bool no = false;\n"
    "float4x4 m = {1, 0, -1, 2, 0, 1, 1, -1, 2, 0, 0, 1, -1, 1, 0, 0};\n"
    "float4 table[3] = {1, 2, 3, 4, -4, 0, 2, 1, 5, -5, 1, 0};\n"
    "void swap(inout float4 p, inout float4 q) { float4 t = p; p = q; if (t.x > q.x) return; q = t; }\n"
    "float4 f(float4 v0) {\nfloat4 v1 = v0.wzyx, v2 = v3, a[3] = {v0, v1, v3};\n";
static const Float4 matrix[4] = {{{1, 0, -1, 2}}, {{0, 1, 1, -1}}, {{2, 0, 0, 1}}, {{-1, 1, 0, 0}}};
static const Float4 table[3] = {{{1, 2, 3, 4}}, {{-4, 0, 2, 1}}, {{5, -5, 1, 0}}};

static struct {
    uint64_t state;
    RandomOptions options;
    Node nodes[MAX_NODES], *body;
    int node_count, loops;
    char text[1 << 16];
    size_t length;
} program;

/* ---- Writing ---- */

static int below(int limit)
{
    program.state = program.state * 6364136223846793005U + 1442695040888963407U;
    return (int)((program.state >> 33) % (unsigned)limit);
}

[[gnu::format(printf, 1, 2)]] static void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    program.length +=
        (size_t)vsnprintf(program.text + program.length, sizeof program.text - program.length, format, arguments);
    va_end(arguments);
    assert_true(program.length < sizeof program.text);
}

static Node *new_node(Kind kind)
{
    assert_true(program.node_count < MAX_NODES);
    Node *node = &program.nodes[program.node_count++];
    *node = (Node){kind, below(WRITABLE)};
    for (int i = 0; i < 4; i++)
        node->lanes[i] = below(4);
    return node;
}

static void say_index(const Node *node)
{
    say("[clamp(v%d.%c, 0, 2)]", node->index, "xyzw"[node->lanes[0]]);
}

static Node *write_leaf(void)
{
    const int choice = below(16);
    Node *node = new_node(choice < 9 ? VARIABLE : choice < 12 ? NUMBER : (Kind)(choice - 10));
    if (node->kind == COUNTER && program.loops == 0)
        node->kind = NUMBER;
    if (node->kind == VARIABLE) {
        say("v%d", node->index = below(VARIABLE_COUNT));
    } else if (node->kind == NUMBER) {
        for (int i = 1; i < 4 && node->index == 0; i++)
            node->lanes[i] = node->lanes[0];
        say("float4(%d, %d, %d, %d)", node->lanes[0] - 1, node->lanes[1] - 1, node->lanes[2] - 1, node->lanes[3] - 1);
    } else if (node->kind == COUNTER) {
        say("((float4)i%d)", node->index = below(program.loops));
    } else {
        say("%s", node->kind == ELEMENT ? "a" : node->kind == TABLE ? "table" : "m");
        say_index(node);
    }
    return node;
}

static Node *write_expression(int depth)
{
    if (depth == 0 || below(5) == 0)
        return write_leaf();
    const int choice = below(EXPRESSION_KINDS - SWIZZLE + 9);
    Node *node = new_node(choice < 3 ? SWIZZLE : choice < 9 ? (Kind)(ADD + choice % 3) : (Kind)(SWIZZLE + choice - 9));
    int count = 0;
    for (const char *at = node->kind == SWIZZLE ? "$" : patterns[node->kind]; *at; at++) {
        if (*at != '$') {
            say("%c", *at);
            continue;
        }
        say("(");
        node->parts[count++] = write_expression(depth - 1);
        say(")");
    }
    for (int i = 0; i < 4 && node->kind == SWIZZLE; i++)
        say("%s%c", i ? "" : ".", "xyzw"[node->lanes[i]]);
    return node;
}

static Node *write_block(int budget);

static void write_assignment(Node *node)
{
    if (node->kind == STORE) {
        say("a");
        say_index(node);
    } else {
        node->count = 1 + below(4);
        const int first = below(4), stride = below(2) ? 1 : 3;
        say("v%d.", node->index);
        for (int i = 0; i < node->count; i++)
            say("%c", "xyzw"[node->lanes[i] = (first + i * stride) % 4]);
    }
    /* Copies are left bare, since swapping variables is hard on a loop. */
    const bool is_bare = below(4) == 0;
    say(is_bare ? " = (" : " = clamp(");
    node->parts[0] = write_expression(is_bare ? 0 : 2);
    say(is_bare ? ").%.*s;\n" : ", -8, 8).%.*s;\n", node->kind == STORE ? 4 : node->count, "xyzw");
}

static void write_if(Node *node, int budget)
{
    static const char *const hints[] = {"", "", "[branch] ", "[flatten] "};
    say("%sif (", hints[below(4)]);
    node->count = below(8);
    if (node->count < 2) {
        say("%s", node->count ? "yes" : "no");
    } else {
        say("(");
        node->parts[2] = write_expression(1);
        say(").x %s v%d.y", node->count == 2 ? "==" : ">", node->index);
    }
    say(") ");
    node->parts[0] = write_block(budget / 2);
    if (below(2)) {
        say("else ");
        node->parts[1] = write_block(budget / 2);
    }
}

/* `count` is a constant, 0 for the uniform n, or -1 for a variable as the loop starts. */
static void write_for(Node *node, int budget)
{
    const int level = program.loops++;
    node->count = program.options.open_loops ? below(5) - 1 : 1 + below(3);
    say("%sfor (int i%d = 0, e%d = v%d.x; i%d < ", below(2) ? "[loop] " : "", level, level, node->index, level);
    if (node->count > 0)
        say("%d", node->count);
    else if (node->count == 0)
        say("n");
    else
        say("e%d", level);
    say("; i%d++) ", level);
    node->parts[0] = write_block(budget / 2);
    program.loops--;
}

static Node *write_statement(int budget, bool may_jump)
{
    static const Kind kinds[] = {ASSIGN, ASSIGN, ASSIGN, ASSIGN, ASSIGN, STORE, CALL, IF, IF, IF, FOR, FOR};
    Node *node = new_node(kinds[below(budget > 1 ? 12 : 7)]);
    if (may_jump && below(4) == 0)
        node->kind = program.loops ? (Kind)(BREAK + below(3)) : RETURN;
    if (node->kind == FOR && program.loops == MAX_LOOPS)
        node->kind = IF;

    if (node->kind == ASSIGN || node->kind == STORE)
        write_assignment(node);
    else if (node->kind == CALL)
        say("swap(v%d, v%d);\n", node->index, (node->index + 1) % WRITABLE);
    else if (node->kind == IF)
        write_if(node, budget);
    else if (node->kind == FOR)
        write_for(node, budget);
    else if (node->kind == RETURN)
        say("return v%d;\n", node->index);
    else
        say("%s;\n", node->kind == BREAK ? "break" : "continue");
    return node;
}

static Node *write_block(int budget)
{
    const bool is_inner = budget < program.options.statements;
    Node *first = nullptr, **link = &first;
    say("{\n");
    for (int left = is_inner ? 1 + below(budget + 1) : budget; left > 0; left--) {
        *link = write_statement(budget, is_inner && left == 1);
        link = &(*link)->next;
    }
    say("}\n");
    return first;
}

const char *random_program(uint64_t seed, RandomOptions options)
{
    program.state = seed * 0x9e3779b97f4a7c15U;
    program.options = options;
    program.node_count = 0;
    program.length = 0;
    say("%s", preamble);
    program.body = write_block(options.statements);
    say("return v0 + v1 * 32 + v2 * 1024 + a[1] * 32768;\n}\n");
    return program.text;
}

/* ---- Running ---- */

typedef struct Machine {
    Float4 variables[VARIABLE_COUNT], array[3], result;
    int counters[MAX_LOOPS], loops;
} Machine;

static float bound(float value, float low, float high)
{
    return fminf(fmaxf(value, low), high);
}

static int index_of(const Machine *machine, const Node *node)
{
    return (int)bound(machine->variables[node->index].lanes[node->lanes[0]], 0, 2);
}

static float dot(const float *a, const float *b, int count, size_t stride)
{
    float sum = 0;
    for (int i = 0; i < count; i++)
        sum += a[i] * b[(size_t)i * stride];
    return sum;
}

static float evaluate_lane(const Machine *machine, const Node *node, const Float4 *x, int lane)
{
    const float a = x[0].lanes[lane], b = x[1].lanes[lane], c = x[2].lanes[lane];
    /* clang-format off */
    switch (node->kind) {
    case VARIABLE: return machine->variables[node->index].lanes[lane];
    case NUMBER: return (float)node->lanes[lane] - 1;
    case COUNTER: return (float)machine->counters[node->index];
    case ELEMENT: return machine->array[index_of(machine, node)].lanes[lane];
    case TABLE: return table[index_of(machine, node)].lanes[lane];
    case MATRIX: return matrix[index_of(machine, node)].lanes[lane];
    case SWIZZLE: return x[0].lanes[node->lanes[lane]];
    case NEGATE: return -a;
    case ABS: return fabsf(a);
    case SATURATE: return bound(a, 0, 1);
    case HALVE: return floorf(a / 2);
    case SIGN: return bound(a, -1, 1);
    case ROW: return dot(x[0].lanes, (const float *)matrix + lane, 4, 4);
    case COLUMN: return dot(x[0].lanes, matrix[lane].lanes, 4, 1);
    case QUOTIENT: return truncf(a / 3);
    case REMAINDER: return fmodf(a, 3);
    case ADD: return a + b;
    case SUBTRACT: return a - b;
    case MULTIPLY: return a * b;
    case MINIMUM: return fminf(a, b);
    case MAXIMUM: return fmaxf(a, b);
    case LESS: return a < b;
    case EQUAL: return a == b;
    case STEP: return b >= a;
    case AND: return a != 0 && b != 0;
    case JOIN: return lane == 0 ? x[0].lanes[2] : x[1].lanes[(lane + 2) % 4];
    case DOT3: return dot(x[0].lanes, x[1].lanes, 3, 1);
    case DOT4: return dot(x[0].lanes, x[1].lanes, 4, 1);
    case SELECT: return x[0].lanes[1] > 0 ? b : c;
    default: return c > 0 ? b : a;
    }
    /* clang-format on */
}

static Float4 evaluate(const Machine *machine, const Node *node)
{
    Float4 operands[3] = {}, result;
    for (int i = 0; i < 3 && node->parts[i]; i++)
        operands[i] = evaluate(machine, node->parts[i]);
    for (int lane = 0; lane < 4; lane++)
        result.lanes[lane] = evaluate_lane(machine, node, operands, lane);
    return result;
}

static void run_assignment(Machine *machine, const Node *node)
{
    const Float4 value = evaluate(machine, node->parts[0]);
    Float4 *target = node->kind == STORE ? &machine->array[index_of(machine, node)] : &machine->variables[node->index];
    for (int i = 0; i < (node->kind == STORE ? 4 : node->count); i++)
        target->lanes[node->kind == STORE ? i : node->lanes[i]] = bound(value.lanes[i], -BOUND, BOUND);
}

static bool holds(const Machine *machine, const Node *node)
{
    if (node->count < 2)
        return node->count;
    const float a = evaluate(machine, node->parts[2]).lanes[0], b = machine->variables[node->index].lanes[1];
    return node->count == 2 ? a == b : a > b;
}

/* Each gives the jump that ended it, or ASSIGN. */
static Kind run_block(Machine *machine, const Node *first);

static Kind run_for(Machine *machine, const Node *node)
{
    const int count = node->count > 0    ? node->count
                      : node->count == 0 ? 3
                                         : (int)machine->variables[node->index].lanes[0];
    int *counter = &machine->counters[machine->loops++];
    Kind jump = ASSIGN;
    for (*counter = 0; *counter < count && jump != BREAK && jump != RETURN; ++*counter)
        jump = run_block(machine, node->parts[0]);
    machine->loops--;
    return jump == RETURN ? RETURN : ASSIGN;
}

static Kind run_block(Machine *machine, const Node *first)
{
    Kind jump = ASSIGN;
    for (const Node *node = first; node && jump == ASSIGN; node = node->next) {
        Float4 *p = &machine->variables[node->index], *q = &machine->variables[(node->index + 1) % WRITABLE];
        const Float4 old = *p;
        if (node->kind == ASSIGN || node->kind == STORE) {
            run_assignment(machine, node);
        } else if (node->kind == CALL) {
            *p = *q;
            *q = old.lanes[0] > q->lanes[0] ? *q : old;
        } else if (node->kind == IF) {
            jump = run_block(machine, node->parts[!holds(machine, node)]);
        } else if (node->kind == FOR) {
            jump = run_for(machine, node);
        } else {
            machine->result = old;
            jump = node->kind;
        }
    }
    return jump;
}

Float4 random_program_run(Float4 input)
{
    const float *x = input.lanes;
    const Float4 reversed = {{x[3], x[2], x[1], x[0]}}, uniform = {{2, -1, 0, 3}};
    Machine machine = {{input, reversed, uniform, [UNIFORM] = uniform}, {input, reversed, uniform}};
    if (run_block(&machine, program.body) == RETURN)
        return machine.result;
    for (int i = 0; i < 4; i++)
        machine.result.lanes[i] = machine.variables[0].lanes[i] + machine.variables[1].lanes[i] * 32 +
                                  machine.variables[2].lanes[i] * 1024 + machine.array[1].lanes[i] * 32768;
    return machine.result;
}
