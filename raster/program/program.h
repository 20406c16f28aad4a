/* A linked program, as the executor runs it.
 *
 * A stage runs in two parts. Its prologue computes, once a draw, the scalars: everything that is the same for all
 * vertices or pixels. Its instructions then run over a batch, and a register holds one float for each member of the
 * batch. Most instructions work on an accumulator, which stays in the CPU's registers from one to the next, so a chain
 * of operations stores only its result. */
#pragma once

#include "raster/base/array.h"
#include "raster/include/ir.h"

#include <stdatomic.h>

enum {
    BATCH = 256, /* vertices or pixels */
    REGISTER_BYTES = BATCH * sizeof(float),
    MAX_INPUT_SLOTS = IR_ATTRIBUTES,
};

/* A register's byte offset, or OPERAND_SCALAR with a scalar's number, or OPERAND_NONE. */
typedef uint32_t Operand;
#define OPERAND_SCALAR 0x80000000U
#define OPERAND_ZERO OPERAND_SCALAR
#define OPERAND_NONE 0xffffffffU

/* The binary operations come in four forms, each IR_OPERATIONS opcodes wide: the other operand is a register or a
 * scalar, and the accumulator stands on the left or the right. The unary ones have the first form only. */
enum { FORM_SCALAR = IR_OPERATIONS, FORM_REVERSED = 2 * IR_OPERATIONS };

typedef enum {
    OP_LOAD = 4 * IR_OPERATIONS, /* accumulator = a */
    OP_LOAD_SCALAR,
    OP_STORE,              /* a = accumulator */
    OP_SQUARE,             /* accumulator *= accumulator */
    OP_PRODUCT,            /* accumulator = a * b */
    OP_PRODUCT_SCALAR,     /* the same with a scalar b */
    OP_PRODUCT_SQUARE,     /* accumulator = a * a */
    OP_ADD_PRODUCT,        /* accumulator += a * b */
    OP_ADD_PRODUCT_SCALAR, /* the same with a scalar b */
    OP_ADD_PRODUCT_SQUARE, /* accumulator += a * a */
    OP_SELECT,             /* accumulator = accumulator ? a : b */
    OP_KEEP_IF,            /* accumulator = a ? accumulator : b */
    OP_KEEP_UNLESS,        /* accumulator = a ? b : accumulator */

    /* These neither use nor preserve the accumulator. */
    OP_FUNCTION, /* a = detail(b), for the operations too long to unroll */
    OP_SAMPLE,   /* call a */
    OP_ROW,      /* call a */
    OP_SKIP,     /* go to b if a is given and true nowhere */
    OP_LOOP,     /* start a rounds at nesting level detail, or go to b */
    OP_REPEAT,   /* go to b while rounds remain and a is true somewhere */
    OP_END,
    OP_FIRST_OUTSIDE_ACCUMULATOR = OP_FUNCTION,
} Opcode;

/* The detail of an accumulator instruction: what machine code may take for granted. */
enum {
    LAST_READ_OF_A = 1,
    LAST_READ_OF_B = 2,
    ALREADY_POSITIVE = 4, /* the operand of a root or a reciprocal */
    ONLY_TESTED = 8,      /* this comparison, or this select's condition, so it may be kept as a mask */
};

typedef struct {
    uint8_t opcode, detail;
    Operand a, b;
} Instruction;

enum { CALL_COORDINATES = 0, CALL_LOD = 3, CALL_DDX = 4, CALL_DDY = 7, CALL_ARGUMENTS = 10 };

/* A texture sample, or a row of uniforms that the first argument picks. Arguments and results are registers or none. */
typedef struct {
    unsigned source; /* the sampler, by its place in RasterProgram.samplers; or the uniform block */
    IrLodMode mode;
    unsigned first, rows;
    Operand arguments[CALL_ARGUMENTS], results[4];
} Call;

enum { STEP_SELECT = IR_OPERATIONS, STEP_ROW };

/* One step of the prologue gives the next scalar from earlier ones. A row is of block `detail`, from b, c rows long. */
typedef struct {
    uint8_t operation, detail;
    uint32_t a, b, c;
} Step;

typedef struct {
    uint32_t block, index;
} UniformSource;

/* Runs accumulator instructions and skips, and returns the number of the first instruction that is neither. */
#if defined(__x86_64__)
#define HAS_NATIVE_CODE true
#define NATIVE_CONVENTION __attribute__((sysv_abi))
#else
#define HAS_NATIVE_CODE false
#define NATIVE_CONVENTION
#endif
typedef NATIVE_CONVENTION uint32_t NativeFunction(char *registers, const float *scalars, int64_t vectors,
                                                  const void *constants);
extern const uint32_t native_constants[4][16];

typedef struct {
    /* The scalars are the constants, then the uniforms, then the steps' results. */
    ARRAY(float) constants;
    ARRAY(UniformSource) uniforms;
    ARRAY(Step) steps;

    ARRAY(Instruction) code;
    ARRAY(Call) calls;
    unsigned registers;
    bool multiplies;

    uint8_t *native;
    size_t native_bytes;
    uint32_t *native_entries; /* by instruction, for those that start a run; NULL without machine code */

    /* The inputs take the first registers, in this order, and are never overwritten. */
    Operand inputs[MAX_INPUT_SLOTS][4];
    Operand outputs[IR_SLOTS][4], killed;
} Stage;

/* The floats first to end - 1 of a uniform block. */
typedef struct {
    uint32_t first, end;
} UniformSpan;

typedef struct {
    UniformSpan span;
    float values[];
} UniformCopy;

struct RasterProgram {
    atomic_uint references;
    uint64_t last_pass; /* the last pass that took a reference */
    Stage vertex, pixel;

    /* The components that pass between the stages, as 4 * slot + component. Number n is pixel register n. */
    uint8_t varyings[4 * IR_VARYINGS];
    unsigned varying_count;

    uint32_t attributes, uniform_blocks, sampler_mask, vertex_sampler_mask; /* a bit for each in use */
    uint8_t clip_planes, color_targets;                                     /* likewise */
    UniformSpan uniform_spans[IR_UNIFORM_BLOCKS];
    uint8_t samplers[IR_SAMPLERS];
    unsigned sampler_count;
};

static inline unsigned loop_rounds(float count)
{
    return count >= IR_MAX_ITERATIONS ? IR_MAX_ITERATIONS : count >= 1 ? (unsigned)count : 0;
}

static inline size_t stage_scalar_count(const Stage *stage)
{
    return stage->constants.count + stage->uniforms.count + stage->steps.count;
}

/* Fills in the scalars, and says whether any is NaN. */
bool stage_run_prologue(const Stage *stage, const UniformCopy *const uniforms[IR_UNIFORM_BLOCKS], float *scalars);

/* Leaves the stage to the accumulator machine on other CPUs, or if the system gives no memory for code. */
void stage_make_native(Stage *stage);

/* One operation on plain floats, in the caller's floating-point mode. */
float program_evaluate(IrOperation operation, float a, float b);
