/* The arithmetic instructions. One that takes a single number reads the last component of its swizzle. */
#include "d3d9/shader/lower.h"

static const float largest_lit_power = 127.9961F;

IrValue lower_comparison(IrBuilder *ir, BcComparison comparison, IrValue a, IrValue b)
{
    static const struct {
        IrOperation operation;
        bool swapped;
    } forms[] = {
        [BC_GT] = {IR_LESS, true}, [BC_EQ] = {IR_EQUAL},     [BC_GE] = {IR_GREATER_EQUAL},
        [BC_LT] = {IR_LESS},       [BC_NE] = {IR_NOT_EQUAL}, [BC_LE] = {IR_GREATER_EQUAL, true},
    };
    bool swapped = forms[comparison].swapped;
    return ir_binary(ir, forms[comparison].operation, swapped ? b : a, swapped ? a : b);
}

static Vector compare(IrBuilder *ir, BcComparison comparison, Vector a, Vector b)
{
    for (int i = 0; i < 4; i++)
        a.v[i] = lower_comparison(ir, comparison, a.v[i], b.v[i]);
    return a;
}

static Vector multiply_matrix(Lowering *lowering, const BcInstruction *instruction, Vector vector)
{
    BcSource row = instruction->sources[1];
    Vector result = {};
    for (unsigned i = 0; i < instruction->info->rows; i++, row.reg.index++)
        result.v[i] =
            vector_dot(lowering->ir, vector, lower_source(lowering, &row), instruction->info->sources[0] - '0');
    return result;
}

static Vector cross(IrBuilder *ir, Vector a, Vector b)
{
    Vector result = {};
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3, last = (i + 2) % 3;
        IrValue forwards = ir_mul(ir, a.v[next], b.v[last]);
        result.v[i] = ir_sub(ir, forwards, ir_mul(ir, a.v[last], b.v[next]));
    }
    return result;
}

static Vector lit(IrBuilder *ir, Vector a)
{
    IrValue power = ir_binary(ir, IR_MIN, a.v[3], ir_constant(ir, largest_lit_power));
    IrValue shine = ir_pow(ir, a.v[1], ir_binary(ir, IR_MAX, power, ir_constant(ir, -largest_lit_power)));
    IrValue facing = ir_binary(ir, IR_MAX, a.v[0], IR_ZERO);
    shine = ir_select(ir, value_is_positive(ir, a.v[1]), shine, IR_ZERO);
    return (Vector){{IR_ONE, facing, ir_select(ir, facing, shine, IR_ZERO), IR_ONE}};
}

/* vs_1_1's expp: the whole and the fractional part of the exponent, beside the power. */
static Vector split_power(IrBuilder *ir, IrValue exponent)
{
    Vector result = vector_splat(IR_ONE);
    IrValue whole = ir_unary(ir, IR_FLOOR, exponent);
    result.v[0] = ir_unary(ir, IR_EXP2, whole);
    result.v[1] = ir_sub(ir, exponent, whole);
    result.v[2] = ir_unary(ir, IR_EXP2, exponent);
    return result;
}

static Vector sine_and_cosine(IrBuilder *ir, IrValue angle)
{
    Vector result = {};
    result.v[0] = ir_unary(ir, IR_COS, angle);
    result.v[1] = ir_unary(ir, IR_SIN, angle);
    return result;
}

static Vector sign(IrBuilder *ir, Vector a)
{
    Vector positive = compare(ir, BC_GT, a, vector_splat(IR_ZERO));
    return vector_sub(ir, positive, compare(ir, BC_LT, a, vector_splat(IR_ZERO)));
}

/* Up to ps_1_3, a cnd that is the colour half of a pair always takes its second source. */
static Vector choose(Lowering *lowering, const BcInstruction *instruction, const Vector sources[])
{
    IrBuilder *ir = lowering->ir;
    if (instruction->coissue && lowering->profile->bit < BC_PS_1_4 && instruction->destination.mask != 0x8)
        return sources[1];
    return vector_select(ir, compare(ir, BC_GT, sources[0], vector_constant(ir, 0.5F)), sources[1], sources[2]);
}

static Vector lower_compound(Lowering *lowering, const BcInstruction *instruction, const Vector sources[])
{
    IrBuilder *ir = lowering->ir;
    Vector a = sources[0], b = sources[1], c = sources[2];
    switch (instruction->opcode) {
    case BC_MOV:
        return instruction->destination.reg.file == BC_FILE_ADDRESS && !lowering->profile->pixel
                   ? vector_unary(ir, IR_FLOOR, a)
                   : a;
    case BC_MOVA:
        return vector_unary(ir, IR_FLOOR, vector_add(ir, a, vector_constant(ir, 0.5F)));
    case BC_MAD:
        return vector_mad(ir, a, b, c);
    case BC_DP3:
    case BC_DP4:
        return vector_splat(vector_dot(ir, a, b, instruction->opcode == BC_DP3 ? 3 : 4));
    case BC_DP2ADD:
        return vector_splat(ir_add(ir, vector_dot(ir, a, b, 2), c.v[3]));
    case BC_LRP:
        return vector_lerp(ir, c, b, a);
    case BC_FRC:
        return vector_sub(ir, a, vector_unary(ir, IR_FLOOR, a));
    case BC_POW:
        return vector_splat(ir_pow(ir, a.v[3], b.v[3]));
    case BC_EXPP:
        return lowering->profile->major == 1 ? split_power(ir, a.v[3]) : vector_splat(ir_unary(ir, IR_EXP2, a.v[3]));
    case BC_SINCOS:
        return sine_and_cosine(ir, a.v[3]);
    case BC_LIT:
        return lit(ir, a);
    case BC_DST:
        return (Vector){{IR_ONE, ir_mul(ir, a.v[1], b.v[1]), a.v[2], b.v[3]}};
    case BC_CRS:
        return cross(ir, a, b);
    case BC_SGN:
        return sign(ir, a);
    case BC_NRM:
        return vector_normalize(ir, a);
    case BC_CND:
        return choose(lowering, instruction, sources);
    case BC_CMP:
        return vector_select(ir, compare(ir, BC_GE, a, vector_splat(IR_ZERO)), b, c);
    case BC_SETP:
        return compare(ir, instruction->control, a, b);
    case BC_BEM:
        return link_bump(lowering->link, instruction->destination.reg.index, a, b);
    default:
        return multiply_matrix(lowering, instruction, a);
    }
}

Vector lower_arithmetic(Lowering *lowering, const BcInstruction *instruction)
{
    /* The instructions that are one IR operation. No instruction is IR_NEG, which is 0. */
    static const uint8_t operations[BC_BREAKP] = {
        [BC_ADD] = IR_ADD,  [BC_SUB] = IR_SUB,           [BC_MUL] = IR_MUL,   [BC_MIN] = IR_MIN, [BC_MAX] = IR_MAX,
        [BC_SLT] = IR_LESS, [BC_SGE] = IR_GREATER_EQUAL, [BC_ABS] = IR_ABS,   [BC_RCP] = IR_RCP, [BC_RSQ] = IR_RSQ,
        [BC_EXP] = IR_EXP2, [BC_LOG] = IR_LOG2,          [BC_LOGP] = IR_LOG2, [BC_DSX] = IR_DDX, [BC_DSY] = IR_DDY,
    };
    const char *letters = instruction->info->sources;
    Vector sources[BC_MAX_SOURCES] = {};
    for (size_t i = 0; letters[i] && letters[i] != 'u'; i++)
        sources[i] = lower_source(lowering, &instruction->sources[i]);

    IrOperation operation = operations[instruction->opcode];
    if (!operation)
        return lower_compound(lowering, instruction, sources);
    if (letters[0] == '1')
        return vector_splat(ir_unary(lowering->ir, operation, sources[0].v[3]));
    return letters[1] ? vector_binary(lowering->ir, operation, sources[0], sources[1])
                      : vector_unary(lowering->ir, operation, sources[0]);
}
