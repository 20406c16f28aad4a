/* The one program form. Fixed function and every shader model, vertex and pixel, are written down through this
 * builder and linked into a RasterProgram.
 *
 * A value is one float for one vertex or pixel. Truth is 1 or 0, and anything but 0 counts as true. Write plainly:
 * linking folds constants, shares equal expressions, removes what no output needs, computes what is uniform over a draw
 * once, and unrolls short loops whose count is a constant.
 *
 * A value may be used only inside the branch or loop that made it; variables carry results out. A builder that runs out
 * of memory keeps accepting calls, and linking then fails. */
#pragma once

#include <stdint.h>

typedef struct IrBuilder IrBuilder;
typedef struct RasterProgram RasterProgram;
typedef uint32_t IrValue;
typedef uint32_t IrVariable;

enum {
    IR_ZERO = 0, /* the values 0.0 and 1.0, in every builder */
    IR_ONE = 1,

    IR_UNIFORM_BLOCKS = 8, /* shared by the two stages; a draw copies only the blocks that changed */
    IR_SAMPLERS = 21,      /* shared by the two stages */
    IR_ATTRIBUTES = 24,    /* vertex input slots, of four components each */
    IR_VARYINGS = 16,      /* slots from the vertex to the pixel stage, of four components each */
    IR_CLIP_PLANES = 8,
    IR_COLOR_TARGETS = 4,
    IR_MAX_NESTING = 128,
    IR_MAX_ITERATIONS = 255,
    IR_MAX_DEEP_ROUNDS = 1 << 16, /* see ir_loop */
};

/* Slots beyond the varyings, which are 0 to IR_VARYINGS - 1. */
typedef enum {
    /* Vertex output: clip-space x, y, z, w, or screen x, y, z, 1/w in a pretransformed draw.
     * Pixel input: whole-numbered x and y, depth, and 1/w. */
    IR_POSITION = IR_VARYINGS,
    IR_POINT_SIZE,                          /* vertex output, x; RasterGeometry.point_size when never written */
    IR_CLIP_DISTANCES,                      /* vertex output, two slots; each one written clips where negative */
    IR_FACE = IR_CLIP_DISTANCES + 2,        /* pixel input, x: 1 for clockwise, -1 for counter-clockwise */
    IR_COLOR,                               /* pixel output, one slot a target */
    IR_DEPTH = IR_COLOR + IR_COLOR_TARGETS, /* pixel output, x */
    IR_SLOTS,
} IrSlot;

typedef enum {
    /* One operand. */
    IR_NEG,
    IR_ABS,
    IR_SATURATE, /* NaN gives 0 */
    IR_FLOOR,
    IR_RCP,
    IR_SQRT, /* of the absolute value, like the next two */
    IR_RSQ,
    IR_LOG2,
    IR_EXP2,
    IR_SIN,
    IR_COS,
    IR_DDX,
    IR_DDY,
    /* Two operands. */
    IR_ADD,
    IR_SUB,
    IR_MUL, /* zero times anything is zero */
    IR_DIV,
    IR_MIN, /* a < b ? a : b */
    IR_MAX, /* a > b ? a : b */
    IR_LESS,
    IR_GREATER_EQUAL,
    IR_EQUAL,
    IR_NOT_EQUAL, /* the only comparison that is true of NaN */
    IR_OPERATIONS,
} IrOperation;

typedef enum {
    IR_LOD_BIAS,     /* from the quad's derivatives, plus `lod` */
    IR_LOD_EXPLICIT, /* `lod` itself; the only mode of the vertex stage */
    IR_LOD_GRADIENT, /* from `ddx` and `ddy` */
} IrLodMode;

/* Zeroed fields mean an ordinary sample. The bound texture decides how many coordinates count: the third is for cubes,
 * volumes and depth comparison, and leaving it IR_ZERO otherwise saves its interpolation. */
typedef struct {
    unsigned sampler;
    IrLodMode mode;
    IrValue coordinates[3], lod, ddx[3], ddy[3];
} IrSample;

IrBuilder *ir_create(void); /* NULL without memory */
void ir_destroy(IrBuilder *ir);

IrValue ir_constant(IrBuilder *ir, float value);
/* Float number `index` of a block in RasterState.uniforms. */
IrValue ir_uniform(IrBuilder *ir, unsigned block, unsigned index);
/* Float number `first + 4 * row`, where `row` is a whole number; 0 unless 0 <= row < rows. */
IrValue ir_uniform_row(IrBuilder *ir, unsigned block, unsigned first, IrValue row, unsigned rows);
/* An attribute in the vertex stage; a varying, IR_POSITION or IR_FACE in the pixel stage. */
IrValue ir_input(IrBuilder *ir, unsigned slot, unsigned component);
/* Outputs behave as variables: the last write counts, and one that is never written is 0. */
void ir_output(IrBuilder *ir, unsigned slot, unsigned component, IrValue value);

IrValue ir_unary(IrBuilder *ir, IrOperation operation, IrValue a);
IrValue ir_binary(IrBuilder *ir, IrOperation operation, IrValue a, IrValue b);
IrValue ir_select(IrBuilder *ir, IrValue condition, IrValue if_true, IrValue if_false);
void ir_sample(IrBuilder *ir, const IrSample *sample, IrValue rgba[4]);
void ir_kill_if(IrBuilder *ir, IrValue condition);

IrVariable ir_variable(IrBuilder *ir); /* starts as 0 */
IrValue ir_load(IrBuilder *ir, IrVariable variable);
void ir_store(IrBuilder *ir, IrVariable variable, IrValue value);

void ir_if(IrBuilder *ir, IrValue condition);
void ir_else(IrBuilder *ir);
void ir_end_if(IrBuilder *ir);
/* `count` must be made of constants and uniforms alone; it is held to 0..IR_MAX_ITERATIONS.
 * A loop is deep when its count times those of the loops around it may pass IR_MAX_DEEP_ROUNDS. Each vertex or pixel
 * has that many rounds for all deep loops together, and then breaks out of them, so that no program runs for hours. */
void ir_loop(IrBuilder *ir, IrValue count);
void ir_break_if(IrBuilder *ir, IrValue condition);
void ir_end_loop(IrBuilder *ir);

/* Compiles both stages, keeping only the varyings that the pixel stage reads. Without a pixel stage every varying is
 * kept, for raster_process_vertices. The builders stay the caller's. NULL without memory. */
RasterProgram *raster_program_link(const IrBuilder *vertex, const IrBuilder *pixel);
/* Queued draws hold their own reference, so this may be called at any time. */
void raster_program_release(RasterProgram *program);

static inline IrValue ir_add(IrBuilder *ir, IrValue a, IrValue b)
{
    return ir_binary(ir, IR_ADD, a, b);
}

static inline IrValue ir_sub(IrBuilder *ir, IrValue a, IrValue b)
{
    return ir_binary(ir, IR_SUB, a, b);
}

static inline IrValue ir_mul(IrBuilder *ir, IrValue a, IrValue b)
{
    return ir_binary(ir, IR_MUL, a, b);
}

static inline IrValue ir_mad(IrBuilder *ir, IrValue a, IrValue b, IrValue c)
{
    return ir_add(ir, ir_mul(ir, a, b), c);
}

/* |base| to the power of exponent. */
static inline IrValue ir_pow(IrBuilder *ir, IrValue base, IrValue exponent)
{
    return ir_unary(ir, IR_EXP2, ir_mul(ir, ir_unary(ir, IR_LOG2, base), exponent));
}
