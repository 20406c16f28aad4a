/* Computes a stage's scalars, once a draw. */
#include "raster/program/operations.h"
#include "raster/program/program.h"

SIMD_INLINE float evaluate(IrOperation operation, float a, float b)
{
    return operation_apply(operation, vec_splat(a), vec_splat(b), true)[0];
}

float program_evaluate(IrOperation operation, float a, float b)
{
    return evaluate(operation, a, b);
}

static float read_uniform(const UniformCopy *block, uint32_t index)
{
    return block->values[index - block->span.first];
}

SIMD_INLINE float take_step(const Step *step, const UniformCopy *const uniforms[], const float *scalars)
{
    float a = scalars[step->a];
    /* Matrix products are most of any prologue. */
    if (step->operation == IR_ADD)
        return a + scalars[step->b];
    if (step->operation == IR_MUL && !isnan(a * scalars[step->b]))
        return a * scalars[step->b];
    if (step->operation == STEP_SELECT)
        return scalars[a != 0 ? step->b : step->c];
    if (step->operation == STEP_ROW)
        return a >= 0 && a < (float)step->c ? read_uniform(uniforms[step->detail], step->b + 4 * (uint32_t)a) : 0;
    return evaluate(step->operation, a, scalars[step->b]);
}

bool stage_run_prologue(const Stage *stage, const UniformCopy *const uniforms[IR_UNIFORM_BLOCKS], float *scalars)
{
    memcpy(scalars, stage->constants.items, stage->constants.count * sizeof *scalars);
    float *next = scalars + stage->constants.count;
    for (const UniformSource *source = stage->uniforms.items, *end = source + stage->uniforms.count; source != end;
         source++)
        *next++ = read_uniform(uniforms[source->block], source->index);
    for (const Step *step = stage->steps.items, *end = step + stage->steps.count; step != end; step++)
        *next++ = take_step(step, uniforms, scalars);

    Mask nan = {};
    for (; next - scalars >= LANES; scalars += LANES)
        nan |= mask_is_nan(vec_load(scalars));
    for (; scalars != next; scalars++)
        nan |= mask_is_nan(vec_splat(*scalars));
    return mask_any(nan);
}
