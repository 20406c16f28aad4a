/* Runs a stage: control flow, samples and long functions here, and the arithmetic between them in accumulate.c.
 *
 * Direct3D wants zero times infinity or NaN to be zero. A batch first runs with plain multiplies, which are right
 * unless a NaN turns up; one can only come from memory, which whoever reads it checks, or with the invalid-operation
 * flag. In either case the batch runs again, carefully. */
#include "raster/program/execute.h"

#include "raster/base/fp_mode.h"
#include "raster/program/operations.h"

static float scalar_at(const Batch *batch, Operand operand)
{
    return batch->scalars[operand - OPERAND_SCALAR];
}

static bool true_somewhere(const Batch *batch, Operand operand)
{
    if (operand & OPERAND_SCALAR)
        return operand == OPERAND_NONE || scalar_at(batch, operand) != 0;
    const VecF *condition = batch_register(batch, operand);
    for (int v = 0; v < batch->vectors; v++) {
        if (mask_any(operation_is_true(condition[v])))
            return true;
    }
    return false;
}

SIMD_INLINE void map(IrOperation operation, VecF *out, const VecF *in, int vectors)
{
    for (int v = 0; v < vectors; v++)
        out[v] = operation_apply(operation, in[v], in[v], false);
}

static void run_function(const Instruction *instruction, const Batch *batch)
{
    VecF *out = batch_register(batch, instruction->a);
    const VecF *in = batch_register(batch, instruction->b);
    if (instruction->detail == IR_LOG2)
        map(IR_LOG2, out, in, batch->vectors);
    else if (instruction->detail == IR_EXP2)
        map(IR_EXP2, out, in, batch->vectors);
    else if (instruction->detail == IR_SIN)
        map(IR_SIN, out, in, batch->vectors);
    else
        map(IR_COS, out, in, batch->vectors);
}

/* Like the next, returns whether a result may be NaN. */
static bool run_sample(const Call *call, const Batch *batch)
{
    SampleRequest request;
    request.mode = call->mode;
    request.vectors = batch->vectors;
    request.lod = batch_optional_register(batch, call->arguments[CALL_LOD]);
    UNROLLED (i, 0, 3)
        request.coordinates[i] = batch_optional_register(batch, call->arguments[CALL_COORDINATES + i]);
    for (int i = 0; call->mode == IR_LOD_GRADIENT && i < 3; i++) {
        request.ddx[i] = batch_optional_register(batch, call->arguments[CALL_DDX + i]);
        request.ddy[i] = batch_optional_register(batch, call->arguments[CALL_DDY + i]);
    }
    UNROLLED (i, 0, 4)
        request.results[i] = batch_optional_register(batch, call->results[i]);
    return sampler_run(&batch->samplers[call->source], &request);
}

static bool run_row(const Call *call, const Batch *batch)
{
    const UniformCopy *block = batch->uniforms[call->source];
    const float *table = block->values + (call->first - block->span.first);
    const VecF *rows = batch_register(batch, call->arguments[0]);
    VecF zero = {}, probe = {};
    for (int v = 0; v < batch->vectors; v++) {
        Mask inside = mask_less_equal(zero, rows[v]) & mask_less(rows[v], vec_splat((float)call->rows));
        VecI index = vec_truncate(vec_select(inside, rows[v], zero));
        VecF row[4];
        vec_gather4(table, vec_in_memory(&index), 4 * sizeof(float), row);
        UNROLLED (i, 0, 4) {
            if (call->results[i] != OPERAND_NONE)
                batch_register(batch, call->results[i])[v] = vec_select(inside, row[i], zero);
        }
        probe += (row[0] + row[1]) + (row[2] + row[3]);
    }
    return mask_any(mask_is_nan(probe));
}

static const Instruction *run_arithmetic(const Stage *stage, const Instruction *first, const Batch *batch)
{
    if (!stage->native || batch->careful)
        return stage_accumulate(first, batch);
    NativeFunction *function = (NativeFunction *)(stage->native + stage->native_entries[first - stage->code.items]);
    return stage->code.items + function(batch->registers, batch->scalars, batch->vectors, native_constants);
}

/* Returns whether a NaN may have come in. */
static bool run(const Stage *stage, const Batch *batch)
{
    const Instruction *code = stage->code.items, *next = code;
    unsigned rounds[IR_MAX_NESTING];
    bool nan = false;
    for (;;) {
        if (next->opcode < OP_FIRST_OUTSIDE_ACCUMULATOR || next->opcode == OP_SKIP)
            next = run_arithmetic(stage, next, batch);
        const Instruction *instruction = next++;
        bool jump = false;
        switch (instruction->opcode) {
        case OP_FUNCTION:
            run_function(instruction, batch);
            break;
        case OP_SAMPLE:
            nan |= run_sample(&stage->calls.items[instruction->a], batch);
            break;
        case OP_ROW:
            nan |= run_row(&stage->calls.items[instruction->a], batch);
            break;
        case OP_SKIP:
            jump = !true_somewhere(batch, instruction->a);
            break;
        case OP_LOOP:
            rounds[instruction->detail] = loop_rounds(scalar_at(batch, instruction->a));
            jump = !rounds[instruction->detail];
            break;
        case OP_REPEAT:
            jump = --rounds[instruction->detail] && true_somewhere(batch, instruction->a);
            break;
        default:
            return nan;
        }
        if (jump)
            next = code + instruction->b;
    }
}

void stage_execute(const Stage *stage, Batch *batch)
{
    if (stage->multiplies && !batch->careful) {
        bool nan_came_in = run(stage, batch);
        batch->careful = fp_take_invalid_flag() || nan_came_in;
        if (!batch->careful)
            return;
    }
    run(stage, batch);
}
