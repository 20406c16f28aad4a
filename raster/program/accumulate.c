/* The accumulator machine. The accumulator is as many vectors as the CPU's registers hold with room to spare, so one
 * dispatch pays for 64 to 256 lanes. A batch wider than that takes several runs through the same instructions. */
#include "raster/program/execute.h"

#include "raster/program/operations.h"

enum { WIDEST = LANES == 16 ? 16 : 8 };

/* A register or a scalar, for the instructions that are too rare to have a form for each. */
typedef struct {
    const VecF *vectors;
    size_t step;
} Either;

SIMD_INLINE Either either(Operand operand, const char *registers, const float *scalars, VecF *room)
{
    if (!(operand & OPERAND_SCALAR))
        return (Either){(const VecF *)(registers + operand), 1};
    *room = vec_splat(scalars[operand & ~OPERAND_SCALAR]);
    return (Either){room, 0};
}

#define REGISTER(operand) ((VecF *)(registers + code->operand))
#define SCALAR(operand) vec_splat(scalars[code->operand - OPERAND_SCALAR])

/* One instruction: `value` is lane group i of the new accumulator, and may use what `setup` declares. */
#define CASE(opcode, setup, value) \
    case opcode: {                 \
        setup;                     \
        UNROLLED (i, 0, width)     \
            sum[i] = (value);      \
        break;                     \
    }
#define WITH_REGISTER const VecF *a = REGISTER(a)
#define WITH_SCALAR const VecF k = SCALAR(a)
#define WITH_REGISTERS const VecF *a = REGISTER(a), *b = REGISTER(b)
#define WITH_REGISTER_AND_SCALAR const VecF *a = REGISTER(a), k = SCALAR(b)
#define WITH_EITHER \
    const Either a = either(code->a, registers, scalars, room), b = either(code->b, registers, scalars, room + 1)

#define UNARY(operation) CASE(operation, (void)0, operation_apply(operation, sum[i], sum[i], careful))
#define COMMUTING(operation)                                                          \
    CASE(operation, WITH_REGISTER, operation_apply(operation, sum[i], a[i], careful)) \
    CASE((operation) + FORM_SCALAR, WITH_SCALAR, operation_apply(operation, sum[i], k, careful))
#define ORDERED(operation)                                                                              \
    COMMUTING(operation)                                                                                \
    CASE((operation) + FORM_REVERSED, WITH_REGISTER, operation_apply(operation, a[i], sum[i], careful)) \
    CASE((operation) + FORM_REVERSED + FORM_SCALAR, WITH_SCALAR, operation_apply(operation, k, sum[i], careful))

// NOLINTNEXTLINE(readability-function-size,readability-function-cognitive-complexity): one switch, a line a case
SIMD_INLINE const Instruction *run(const Instruction *code, char *registers, const float *scalars, int width,
                                   bool careful)
{
    VecF sum[WIDEST], room[2];
    UNROLLED (i, 0, width)
        sum[i] = (VecF){};
    for (;; code++) {
        switch (code->opcode) {
            UNARY(IR_NEG)
            UNARY(IR_ABS)
            UNARY(IR_SATURATE)
            UNARY(IR_FLOOR)
            UNARY(IR_RCP)
            UNARY(IR_SQRT)
            UNARY(IR_RSQ)
            UNARY(IR_DDX)
            UNARY(IR_DDY)
            COMMUTING(IR_ADD)
            COMMUTING(IR_MUL)
            COMMUTING(IR_EQUAL)
            COMMUTING(IR_NOT_EQUAL)
            ORDERED(IR_SUB)
            ORDERED(IR_DIV)
            ORDERED(IR_MIN)
            ORDERED(IR_MAX)
            ORDERED(IR_LESS)
            ORDERED(IR_GREATER_EQUAL)
            CASE(OP_LOAD, WITH_REGISTER, a[i])
            CASE(OP_LOAD_SCALAR, WITH_SCALAR, k)
            CASE(OP_STORE, VecF *a = REGISTER(a), a[i] = sum[i])
            CASE(OP_SQUARE, (void)0, sum[i] * sum[i])
            CASE(OP_PRODUCT, WITH_REGISTERS, operation_multiply(a[i], b[i], careful))
            CASE(OP_PRODUCT_SCALAR, WITH_REGISTER_AND_SCALAR, operation_multiply(a[i], k, careful))
            CASE(OP_PRODUCT_SQUARE, WITH_REGISTER, a[i] * a[i])
            CASE(OP_ADD_PRODUCT, WITH_REGISTERS, sum[i] + operation_multiply(a[i], b[i], careful))
            CASE(OP_ADD_PRODUCT_SCALAR, WITH_REGISTER_AND_SCALAR, sum[i] + operation_multiply(a[i], k, careful))
            CASE(OP_ADD_PRODUCT_SQUARE, WITH_REGISTER, sum[i] + a[i] * a[i])
            CASE(OP_SELECT, WITH_EITHER,
                 vec_select(operation_is_true(sum[i]), a.vectors[i * a.step], b.vectors[i * b.step]))
            CASE(OP_KEEP_IF, WITH_EITHER,
                 vec_select(operation_is_true(a.vectors[i * a.step]), sum[i], b.vectors[i * b.step]))
            CASE(OP_KEEP_UNLESS, WITH_EITHER,
                 vec_select(operation_is_true(a.vectors[i * a.step]), b.vectors[i * b.step], sum[i]))
        case OP_FIRST_OUTSIDE_ACCUMULATOR ... OP_END:
            return code;
        default:
            __builtin_unreachable();
        }
    }
}

typedef const Instruction *Runner(const Instruction *code, char *registers, const float *scalars);

#define DEFINE_RUNNER(name, width, careful)                                                        \
    static const Instruction *name(const Instruction *code, char *registers, const float *scalars) \
    {                                                                                              \
        return run(code, registers, scalars, width, careful);                                      \
    }
DEFINE_RUNNER(run_1, 1, false)
DEFINE_RUNNER(run_2, 2, false)
DEFINE_RUNNER(run_4, 4, false)
DEFINE_RUNNER(run_8, 8, false)
#if LANES == 16
DEFINE_RUNNER(run_16, 16, false)
#endif
DEFINE_RUNNER(run_carefully_1, 1, true)
DEFINE_RUNNER(run_carefully_8, 8, true)

const Instruction *stage_accumulate(const Instruction *code, const Batch *batch)
{
    static const struct Width {
        int vectors;
        Runner *run;
    } plain[] =
        {
#if LANES == 16
            {16, run_16},
#endif
            {8, run_8},
            {4, run_4},
            {2, run_2},
            {1, run_1}},
      careful[] = {{8, run_carefully_8}, {1, run_carefully_1}};

    const struct Width *width = batch->careful ? careful : plain;
    const Instruction *end = code;
    for (int done = 0; done < batch->vectors; done += width->vectors) {
        while (width->vectors > batch->vectors - done)
            width++;
        end = width->run(code, batch->registers + (size_t)done * VECTOR_BYTES, batch->scalars);
    }
    return end;
}
