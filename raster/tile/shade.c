/* Shades a run. The quads that have anything to show are packed side by side, whichever triangle they come from, so
 * that the pixel stage always works on full vectors. */
#include "raster/tile/workspace.h"

/* The bits of lane n of a quad, in each sample's four. */
SIMD_INLINE VecI own_bits(void)
{
    return (VecI)(0x11111111U << (VecU)(vec_lanes() & 3));
}

/* Lane n of each quad gets the nth four bits of a strip's mask. */
SIMD_INLINE VecU quad_bits(VecI mask)
{
    return vec_pick_bits((VecU)mask, vec_lanes() & 3, 4);
}

/* Adds quads until there is a batch of them. Returns the first strip that it did not take. */
SIMD_INLINE unsigned gather_quads(Tile *tile, size_t next, size_t end, int samples)
{
    const Strips *strips = &tile->strips;
    Quads *quads = &tile->quads;
    size_t count = quads->count;
    VecI own = ((int32_t)next + (vec_lanes() >> 2)) << 16 | (vec_lanes() & 3) << 4;
    for (; next < end && count < BATCH_QUADS; next += VECTOR_QUADS, own += VECTOR_QUADS << 16) {
        VecI covers = vec_spread_quads(strips->covers + next), places = own | covers >> 16 << 6;
        VecU coverage = samples > 1 ? (VecU){} : quad_bits(covers);
        for (int sample = 0; samples > 1 && sample < samples; sample++)
            coverage |= quad_bits(vec_spread_quads(strips->samples[sample] + next)) << 4 * sample;
        Mask wanted = (samples > 1 ? mask_nonzero((VecI)coverage) : mask_less_i((VecI){}, (VecI)coverage)) &
                      mask_less_i(own, vec_splat_i((int32_t)end << 16));
        vec_compress(quads->places + count, samples > 1 ? places : places | (VecI)coverage, wanted);
        if (samples > 1)
            vec_compress(quads->coverages + count, (VecI)coverage, wanted);
        vec_compress(quads->triangles + count, vec_spread_quads(strips->triangles + next), wanted);
        count += (unsigned)mask_count(wanted);
    }
    quads->count = (unsigned)count;
    return (unsigned)next;
}

/* The last vector is filled with copies of the last quad that cover nothing. */
static void pad_quads(Quads *quads)
{
    for (unsigned i = quads->count, last = i - 1; i < last + VECTOR_QUADS; i++) {
        quads->places[i] = quads->places[last] & beside_coverage(1);
        quads->triangles[i] = quads->triangles[last];
        quads->coverages[i] = 0;
    }
}

static void drop_batch(Quads *quads)
{
    quads->count -= MIN(quads->count, BATCH_QUADS);
    vec_store_i(quads->places, vec_load_i(quads->places + BATCH_QUADS));
    vec_store_i(quads->coverages, vec_load_i(quads->coverages + BATCH_QUADS));
    vec_store_i(quads->triangles, vec_load_i(quads->triangles + BATCH_QUADS));
}

/* Kills, the alpha test and alpha to coverage. */
static void discard(Tile *tile, const Run *run, const Batch *batch)
{
    const Stage *stage = &run->piece->draw->program->pixel;
    const Merge *merge = run->merge;
    uint32_t *coverages = quad_coverages(tile, tile->samples), beside = beside_coverage(tile->samples);
    const VecF *alphas = batch_register(batch, stage->outputs[IR_COLOR][CHANNEL_ALPHA]);
    for (int v = 0; v < batch->vectors; v++) {
        VecF alpha = vec_saturate(alphas[v]);
        Mask alive = comparison_holds(merge->alpha, vec_round(alpha * 255), vec_splat_i(merge->state.alpha_reference));
        if (stage->killed != OPERAND_NONE)
            alive &= mask_equal(batch_register(batch, stage->killed)[v], (VecF){});
        VecI before = vec_spread_quads(coverages), covered = vec_select_i(alive, before & own_bits(), (VecI){});
        for (int sample = 0; merge->state.alpha_to_coverage && sample < tile->samples; sample++) {
            Mask thin = mask_less(alpha * (float)tile->samples, vec_splat((float)sample + 0.5F));
            covered = vec_select_i(thin, covered & (int32_t)~(15U << 4 * sample), covered);
        }
        covered |= QUAD_SHUFFLE(covered, 1, 0, 3, 2);
        covered |= QUAD_SHUFFLE(covered, 2, 3, 0, 1) | (before & (int32_t)beside);
        UNROLLED (quad, 0, VECTOR_QUADS)
            *coverages++ = (uint32_t)covered[4 * quad];
    }
}

/* Puts what is left of the batch back into strips, and returns their end. `homes` gets each quad's. */
static unsigned rebuild_strips(Tile *tile, const float *depths, unsigned count, uint16_t *homes)
{
    Strips *strips = &tile->strips;
    const Quads *quads = &tile->quads;
    unsigned end = SPARE_STRIPS;
    for (size_t i = 0; i < count; i++) {
        uint32_t place = quads->places[i], coverage = quad_coverages(tile, tile->samples)[i];
        bool same = i && place >> 16 == quads->places[i - 1] >> 16;
        end += !same;
        homes[i] = (uint16_t)(end - 1);
        uint32_t kept = same ? STRIP_MASK : 0, shift = 4 * (place >> 4 & 3);
        strips->covers[end - 1] =
            (strips->covers[end - 1] & kept) | (coverage & 15) << shift | (place & PLACE_BYTES) >> 6 << 16;
        strips->triangles[end - 1] = quads->triangles[i];
        for (int sample = 0; tile->samples > 1 && sample < tile->samples; sample++)
            strips->samples[sample][end - 1] = (strips->samples[sample][end - 1] & kept) | (coverage >> 4 * sample & 15)
                                                                                               << shift;
        if (depths)
            memcpy((float *)tile->depths + (size_t)(end - 1 - SPARE_STRIPS) * STRIP_PIXELS + shift, depths + 4 * i,
                   4 * sizeof *depths);
    }
    return end;
}

static void test_late(Tile *tile, const Run *run, const Batch *batch, unsigned count)
{
    Operand depth = run->piece->draw->program->pixel.outputs[IR_DEPTH][0];
    uint16_t homes[BATCH_QUADS];
    unsigned end = rebuild_strips(tile, depth == OPERAND_NONE ? nullptr : (const float *)batch_register(batch, depth),
                                  count, homes);
    test_strips(tile, run, SPARE_STRIPS, end, TEST_LATE);
    for (unsigned i = 0; i < count; i++) {
        uint32_t place = tile->quads.places[i], coverage = place & beside_coverage(tile->samples);
        for (int sample = 0; sample < tile->samples; sample++) {
            uint32_t pixels = strip_masks(tile, sample)[homes[i]];
            coverage |= (pixels >> 4 * (place >> 4 & 3) & 15) << 4 * sample;
        }
        quad_coverages(tile, tile->samples)[i] = coverage;
    }
}

static void shade_batch(Tile *tile, const Run *run, Batch *batch)
{
    const Merge *merge = run->merge;
    unsigned count = MIN(tile->quads.count, BATCH_QUADS);
    batch->vectors = (int)DIVIDE_UP(count, VECTOR_QUADS);
    if (count < BATCH_QUADS)
        pad_quads(&tile->quads);
    interpolate_inputs(tile, run, batch);
    stage_execute(&run->piece->draw->program->pixel, batch);
    if (merge->discards)
        discard(tile, run, batch);
    if (merge->late)
        test_late(tile, run, batch, count);
    for (int target = 0; target < IR_COLOR_TARGETS; target++) {
        if (merge->written >> target & 1)
            blend_target(tile, run, batch, target);
    }
    drop_batch(&tile->quads);
}

void shade_run(Tile *tile, const Run *run)
{
    const Draw *draw = run->piece->draw;
    Batch batch = {tile->registers, run->chunk->scalars.items + run->piece->scalars, draw->uniforms, draw->samplers,
                   .careful = run->piece->careful};
    for (unsigned next = run->first;;) {
        next = tile->samples == 1 ? gather_quads(tile, next, run->end, 1)
                                  : gather_quads(tile, next, run->end, tile->samples);
        if (!tile->quads.count)
            return;
        shade_batch(tile, run, &batch);
    }
}
