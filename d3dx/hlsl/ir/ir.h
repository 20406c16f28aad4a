/* The compiler's middle form: a graph of scalar operations without side effects.
 *
 * Nodes are numbered in the order in which they were made, so operands come first; only the next value of a loop's
 * variable refers forwards. Equal nodes are made once. Those made for the components of one vector operation share a
 * `group`, which is how the emitter finds the vector again.
 *
 * There is one way to choose, IR_CMP, and truth is 0 or 1. An `if` is nothing but the choices that merge its arms:
 * whether it becomes flow control is decided last. */
#pragma once

#include "d3dx/hlsl/ir/uniform.h"
#include "d3dx/hlsl/target.h"

/* Twice a node's number, and one more for its negation. */
typedef uint32_t Value;

enum : Value {
    VALUE_ANY = 0,   /* never read: a choice takes its other arm */
    VALUE_UNSET = 2, /* zero, but an output may be left unwritten */
    VALUE_ZERO = 4,
    VALUE_ONE = 6,
};

enum { IR_MAX_NODES = 1 << 19, IR_MAX_OPERANDS = 12, IR_MAX_REPEATS = 255 };

/* Where an operation takes several, one of a single lane is repeated. */
typedef struct Vec {
    uint32_t count;
    Value lanes[4];
} Vec;

typedef enum IrOp : uint8_t {
    IR_NUMBER,
    IR_INPUT,
    IR_UNIFORM,
    IR_FETCH, /* a uniform, so many registers further on */
    /* One instruction does these for four lanes. */
    IR_ADD,
    IR_MUL,
    IR_MIN,
    IR_MAX,
    IR_CMP,  /* a >= 0 ? b : c */
    IR_LERP, /* c + a * (b - c) */
    IR_ABS,
    IR_SATURATE,
    IR_FRACTION,
    IR_DDX,
    IR_DDY,
    IR_MAD, /* this and the next come from the emitter alone */
    IR_MOVE,
    /* An instruction each. */
    IR_RCP,
    IR_RSQ,
    IR_EXP2,
    IR_LOG2,
    IR_POW,
    IR_DOT, /* the first half of the operands with the second */
    /* Only on the CPU. */
    IR_ASIN,
    IR_ATAN2,
    IR_NOISE,
    /* One `component` of an instruction's result. */
    IR_SINCOS, /* cosine, then sine */
    IR_SAMPLE, /* a sampler, coordinates, and perhaps two gradients */
    /* Loops. */
    IR_CARRIED, /* a variable as an iteration starts: its first value, and its next */
    IR_EXIT,    /* an IR_CARRIED after its loop */
} IrOp;

typedef enum SampleForm : uint8_t {
    SAMPLE_PLAIN,
    SAMPLE_PROJECT,
    SAMPLE_BIAS,
    SAMPLE_LEVEL,
    SAMPLE_GRADIENT
} SampleForm;

/* A condition as the machine tests it: it holds when `value` is at least 0, or else when it is less. */
typedef struct IrTest {
    Value value;
    bool when_negative;
} IrTest;

typedef struct IrBranch {
    HlslHint hint;
    struct Step *step;
} IrBranch;

typedef struct IrLoop {
    struct IrLoop *outer;
    uint32_t depth;
    Value count;            /* of iterations at most: a number, or a uniform integer */
    IrTest stop;            /* made before each iteration */
    uint32_t stop_position; /* the first node after those of the test */
    struct Step *step;
} IrLoop;

/* A register that a shader reads or writes. */
typedef struct IrPort {
    const char *semantic; /* as written, or NULL */
    const HlslVariable *variable;
    BcUsage usage;
    uint32_t usage_index;
    bool is_valid, centroid;
    BcRegister reg;
    unsigned mask; /* the components in use */
    Vec value;     /* of an output */
} IrPort;

typedef struct IrNode {
    IrOp op;
    uint8_t operand_count;
    SampleForm form;
    uint32_t component; /* of an input, a uniform or a result */
    union {
        double number; /* never negative */
        IrPort *input;
        Uniform *uniform;
    };

    uint32_t id, group, hash;
    uint8_t lane; /* where it would best lie in a register */
    bool whole;
    bool varies; /* from one vertex or pixel to the next */
    double low, high;
    IrLoop *loop;     /* the innermost whose iterations change it */
    IrBranch *branch; /* the `if` that an IR_CMP merges */
    struct IrNode *next_in_bucket;

    /* For the emitter. */
    uint32_t uses;
    bool hoisted; /* the preshader leaves it in `word` of its registers */
    uint32_t word;
    struct Step *step;
    struct Temp *home; /* holds it in `lane` */

    Value operands[];
} IrNode;

typedef LIST(IrPort *) IrPorts;

/* Why the last error might not recur in another attempt. */
typedef enum Misfit { MISFIT_NONE, MISFIT_SIZE, MISFIT_LOOP } Misfit;

typedef struct Ir {
    Translation *translation;
    const Target *target;
    SourceLocation where; /* of what is being built, for messages */
    Misfit misfit;

    LIST(IrNode *) nodes;
    IrNode **buckets;
    uint32_t bucket_count, group;
    IrBranch *branch; /* for new choices */

    IrPorts inputs, outputs;
    LIST(Vec) kills; /* a negative lane discards the pixel */
    Uniforms uniforms;
} Ir;

#define IR_FAIL(ir, ...) translation_fail((ir)->translation, (ir)->where, __VA_ARGS__)
#define IR_MISFIT(ir, ...) ((ir)->misfit = MISFIT_SIZE, IR_FAIL(ir, __VA_ARGS__))

void ir_begin(Ir *ir, Translation *translation, const Target *target, SourceLocation where);

static inline IrNode *ir_node(const Ir *ir, Value value)
{
    return ir->nodes.items[value >> 1];
}

static inline Value ir_value(const IrNode *node)
{
    return node->id << 1;
}

static inline bool ir_is_negated(Value value)
{
    return value & 1;
}

static inline Value ir_negate(Value value)
{
    return value <= VALUE_ZERO ? value : value ^ 1;
}

static inline bool ir_is_number(const Ir *ir, Value value)
{
    return ir_node(ir, value)->op == IR_NUMBER;
}

static inline double ir_number_of(const Ir *ir, Value value)
{
    return ir_is_negated(value) ? -ir_node(ir, value)->number : ir_node(ir, value)->number;
}

static inline bool ir_equals(const Ir *ir, Value value, double number)
{
    return ir_is_number(ir, value) && ir_number_of(ir, value) == number;
}

static inline double ir_low(const Ir *ir, Value value)
{
    return ir_is_negated(value) ? -ir_node(ir, value)->high : ir_node(ir, value)->low;
}

static inline double ir_high(const Ir *ir, Value value)
{
    return -ir_low(ir, value ^ 1);
}

static inline bool ir_is_truth(const Ir *ir, Value value)
{
    return ir_node(ir, value)->whole && ir_low(ir, value) >= 0 && ir_high(ir, value) <= 1;
}

static inline bool ir_is_lanewise(IrOp op)
{
    return op >= IR_ADD && op <= IR_MOVE;
}

/* The equal of `pattern` with these operands, which is made if there is none. Nothing is simplified. */
Value ir_intern(Ir *ir, const IrNode *pattern, const Value *operands);
/* A node that is the equal of no other. */
IrNode *ir_fresh(Ir *ir, const IrNode *pattern, const Value *operands);

Value ir_number(Ir *ir, double number);
Value ir_read_input(Ir *ir, IrPort *input, uint32_t component, HlslBase base);
/* `address` counts registers, and is VALUE_ZERO for the component itself. */
Value ir_read_uniform(Ir *ir, Uniform *uniform, uint32_t component, Value address);

/* ---- simplify.c ---- */

/* Folds and simplifies each lane. Operands that the operation lacks are empty. */
Vec ir_apply(Ir *ir, IrOp op, Vec a, Vec b, Vec c);
IrTest ir_test(const Ir *ir, Value truth);
