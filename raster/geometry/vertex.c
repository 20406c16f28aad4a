/* Runs the vertex stage a batch at a time, and stores its results a vertex at a time, as primitives will want them. */
#include "raster/base/macros.h"
#include "raster/geometry/stages.h"

static bool prepare(const Draw *draw, GeometryScratch *scratch, Batch *batch)
{
    const Stage *stage = &draw->program->vertex;
    if (!registers_reserve(&scratch->registers, stage->registers) ||
        !array_reserve(&scratch->scalars, stage_scalar_count(stage)))
        return false;
    *batch = (Batch){scratch->registers.memory, scratch->scalars.items, draw->uniforms, draw->samplers};
    batch->careful = stage_run_prologue(stage, draw->uniforms, scratch->scalars.items);
    return true;
}

static void run_batch(const Draw *draw, const GeometryScratch *scratch, uint32_t first, uint32_t count, Batch *batch)
{
    const Stage *stage = &draw->program->vertex;
    batch->vectors = (int)DIVIDE_UP(MIN(count - first, BATCH), LANES);
    for (int i = 0; i < __builtin_popcount(draw->program->attributes); i++) {
        const Attribute *attribute = &draw->attributes[i];
        uint32_t elements[BATCH];
        for (int lane = 0; attribute->divisor && lane < batch->vectors * LANES; lane++)
            elements[lane] = scratch->instance_numbers.items[first + lane] / attribute->divisor;
        const uint32_t *numbers = attribute->divisor ? elements : scratch->vertex_numbers.items + first;
        batch->careful |= fetch_attribute(attribute, numbers, stage, batch);
    }
    stage_execute(stage, batch);
}

/* Stores four outputs of each vertex side by side, with 0 for -0 and `absent` for one that is not written. Returns
 * whether any is NaN. */
static bool store_outputs(const Batch *batch, const Operand outputs[4], float absent, void *to, size_t stride)
{
    Mask nan = {};
    for (int v = 0, vectors = batch->vectors; v < vectors; v++) {
        VecF values[4];
        UNROLLED (i, 0, 4)
            values[i] = outputs[i] == OPERAND_NONE ? vec_splat(absent) : batch_register(batch, outputs[i])[v] + 0.0F;
        nan |= mask_is_nan((values[0] + values[1]) + (values[2] + values[3]));
        vec_scatter4((char *)to + (size_t)v * LANES * stride, stride, values[0], values[1], values[2], values[3]);
    }
    return mask_any(nan);
}

SIMD_INLINE VecI flag_if_outside(VecI flags, VecF distance, int plane)
{
    return vec_select_i(mask_less_equal((VecF){}, distance), flags, flags | 1 << plane);
}

SIMD_INLINE VecI planes_outside(const Assembly *assembly, const Batch *batch, int v, const VecF clip[4])
{
    VecI outside = {};
    UNROLLED (plane, 0, PLANE_USER)
        outside = flag_if_outside(outside, plane_distance(assembly, plane, clip), plane);
    if (!assembly->geometry->clip_depth)
        outside &= ~(1 << PLANE_NEAR | 1 << PLANE_FAR);
    for (unsigned planes = assembly->program->clip_planes; planes; planes &= planes - 1) {
        int plane = __builtin_ctz(planes);
        Operand distance = assembly->program->vertex.outputs[IR_CLIP_DISTANCES + plane / 4][plane % 4];
        outside = flag_if_outside(outside, batch_register(batch, distance)[v], PLANE_USER + plane);
    }
    return outside;
}

static void store_positions(const Assembly *shared, const Batch *batch, uint32_t first)
{
    const Assembly assembly = *shared;
    ScreenPoint *points = assembly.scratch->points.items + first;
    float *positions = assembly.scratch->positions.items + (size_t)4 * first;
    for (size_t v = 0; v < (size_t)batch->vectors; v++) {
        VecF clip[4], screen[4], point[4];
        UNROLLED (i, 0, 4)
            clip[i] = screen[i] = batch_register(batch, assembly.program->vertex.outputs[IR_POSITION][i])[v];
        if (assembly.geometry->pretransformed) {
            screen[3] = vec_select(mask_less(vec_splat(LEAST_W), vec_abs(screen[3])), vec_abs(screen[3]), vec_splat(1));
            clip[3] = vec_max(1 / screen[3], vec_splat(LEAST_W));
            UNROLLED (i, 0, 3)
                clip[i] *= clip[3];
        } else {
            project(&assembly, clip, screen);
        }
        snap_to_screen(screen[0], screen[1], screen[2], screen[3], point);

        VecI outside = planes_outside(&assembly, batch, (int)v, clip);
        point[0] = vec_select(mask_nonzero(outside), (VecF)vec_splat_i(UNPROJECTED), point[0]);
        point[1] = vec_select(mask_nonzero(outside), (VecF)outside, point[1]);
        vec_scatter4(points + v * LANES, sizeof *points, point[0], point[1], point[2], point[3]);
        vec_scatter4(positions + 4 * v * LANES, 4 * sizeof *positions, clip[0], clip[1], clip[2], clip[3]);
    }
}

static void store_extras(const Assembly *assembly, const Batch *batch, VertexExtras *extras)
{
    const Stage *stage = &assembly->program->vertex;
    store_outputs(batch, stage->outputs[IR_CLIP_DISTANCES], 0, extras->distances, sizeof *extras);
    store_outputs(batch, stage->outputs[IR_CLIP_DISTANCES + 1], 0, extras->distances + 4, sizeof *extras);
    store_outputs(batch, stage->outputs[IR_POINT_SIZE], assembly->geometry->point_size, &extras->point_size,
                  sizeof *extras);
}

static void store_varyings(const Assembly *assembly, const Batch *batch, float *to)
{
    const RasterProgram *program = assembly->program;
    for (unsigned first = 0; first < program->varying_count; first += 4) {
        Operand outputs[4];
        for (unsigned i = 0; i < 4; i++) {
            unsigned varying = program->varyings[MIN(first + i, program->varying_count - 1)];
            outputs[i] = program->vertex.outputs[varying / 4][varying % 4];
        }
        assembly->piece->careful |= store_outputs(batch, outputs, 0, to + first, assembly->width * sizeof *to);
    }
}

bool shade_vertices(Assembly *assembly, uint32_t count)
{
    GeometryScratch *scratch = assembly->scratch;
    size_t room = (size_t)count + LANES;
    Batch batch;
    scratch->points.count = 0;
    if (!prepare(assembly->piece->draw, scratch, &batch) || !array_reserve(&scratch->points, room) ||
        !array_reserve(&scratch->positions, 4 * room) ||
        !array_reserve(&scratch->extras, room * assembly->has_extras) ||
        !array_reserve(&assembly->chunk->varyings, room * assembly->width + LANES))
        return false;
    for (uint32_t first = 0; first < count; first += BATCH) {
        run_batch(assembly->piece->draw, scratch, first, count, &batch);
        store_positions(assembly, &batch, first);
        store_varyings(assembly, &batch, vertex_varyings(assembly, first));
        if (assembly->has_extras)
            store_extras(assembly, &batch, scratch->extras.items + first);
    }
    scratch->points.count = count;
    assembly->chunk->varyings.count += (size_t)count * assembly->width;
    return true;
}

bool shade_vertices_only(const Draw *draw, uint32_t count, RasterVertex *out, GeometryScratch *scratch)
{
    Batch batch;
    if (!prepare(draw, scratch, &batch))
        return false;
    for (uint32_t first = 0; first < count; first += BATCH) {
        run_batch(draw, scratch, first, count, &batch);
        for (unsigned i = 0; i < 4 * COUNT_OF(out->slots); i++) {
            Operand output = draw->program->vertex.outputs[i / 4][i % 4];
            const float *values = output == OPERAND_NONE ? nullptr : (const float *)batch_register(&batch, output);
            for (uint32_t lane = 0; lane < MIN(count - first, BATCH); lane++)
                out[first + lane].slots[i / 4][i % 4] = values ? values[lane] : 0;
        }
    }
    return true;
}
