/* Running a stage over a batch. For kernels only. */
#pragma once

#include "raster/base/cpu.h"
#include "raster/program/program.h"
#include "raster/simd/simd.h"
#include "raster/texture/sampler.h"

enum { BATCH_VECTORS = BATCH / LANES };

typedef struct {
    char *registers; /* the stage's count of them, with the inputs filled in */
    const float *scalars;
    const UniformCopy *const *uniforms;
    const Sampler *samplers;
    int vectors;  /* how much of each register is in use; lanes beyond the batch should repeat real ones */
    bool careful; /* multiply carefully at once. Must be set if a scalar or an input may be NaN. */
} Batch;

SIMD_INLINE VecF *batch_register(const Batch *batch, Operand operand)
{
    return (VecF *)(batch->registers + operand);
}

SIMD_INLINE VecF *batch_optional_register(const Batch *batch, Operand operand)
{
    return operand == OPERAND_NONE ? nullptr : batch_register(batch, operand);
}

/* Sets `careful` when the batch needed it, as the next batch of the draw probably will. */
#define stage_execute CPU_TABLE(stage_execute)
void stage_execute(const Stage *stage, Batch *batch);

/* Runs accumulator instructions, and returns the first one that is not. */
#define stage_accumulate CPU_TABLE(stage_accumulate)
const Instruction *stage_accumulate(const Instruction *code, const Batch *batch);
