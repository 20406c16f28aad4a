/* The depth, stencil and depth bounds tests, a strip at a time and with no branch on any one strip. */
#include "raster/tile/workspace.h"

/* Everything that the tests read, in a local variable where no store to a plane can change it. */
typedef struct {
    Merge merge;
    Field depth, stencil;
    int32_t bounds[2];
    bool writes, claims;
    const VecF *given; /* depths from the pixel stage */
} Tests;

/* The constants that one test loop is built for. */
typedef struct {
    bool multisampled;
    bool plain; /* a 24-bit depth test against the triangle's own depth, and no other */
} Variant;

SIMD_INLINE VecI apply_stencil(uint8_t op, VecI value, int32_t reference, int32_t largest)
{
    switch (op) {
    case RASTER_STENCIL_ZERO:
        return (VecI){};
    case RASTER_STENCIL_REPLACE:
        return vec_splat_i(reference);
    case RASTER_STENCIL_INCREMENT_CLAMP:
        return vec_min_i(value + 1, vec_splat_i(largest));
    case RASTER_STENCIL_DECREMENT_CLAMP:
        return vec_max_i(value - 1, (VecI){});
    case RASTER_STENCIL_INVERT:
        return ~value;
    case RASTER_STENCIL_INCREMENT:
        return value + 1;
    case RASTER_STENCIL_DECREMENT:
        return value - 1;
    default:
        return value;
    }
}

/* Updates the stencil bits of `word`, and returns the lanes that pass. */
SIMD_INLINE Mask test_stencil(const Tests *tests, int side, Mask covered, Mask depth_passed, VecI *word)
{
    const RasterMerge *state = &tests->merge.state;
    RasterStencilFace face = state->stencil_faces[side];
    int32_t largest = (int32_t)tests->stencil.mask, reference = state->stencil_reference & largest;
    VecI value = *word & largest, changed = value;
    Mask passed = comparison_holds(tests->merge.stencil[side], vec_splat_i(reference & state->stencil_mask),
                                   value & state->stencil_mask);
    const uint8_t ops[3] = {face.fail, face.depth_fail, face.pass};
    const Mask outcomes[3] = {mask_not(passed), passed & mask_not(depth_passed), passed & depth_passed};
    UNROLLED (i, 0, 3) {
        if (ops[i] != RASTER_STENCIL_KEEP)
            changed = vec_select_i(covered & outcomes[i], apply_stencil(ops[i], value, reference, largest), changed);
    }
    *word ^= (changed ^ value) & (state->stencil_write_mask & largest);
    return passed;
}

SIMD_INLINE Mask test_vector(const Tests *tests, VecI *stored, VecF z, Mask covered, int side, Variant variant)
{
    const RasterMerge *state = &tests->merge.state;
    const Field field = variant.plain ? field_make((FormatField){24, 8}, false) : tests->depth;
    VecI word = *stored, depth = depth_from_float(&field, z), old = (VecI)((VecU)word >> field.shift & field.mask);
    Mask passed = comparison_holds(tests->merge.depth, depth, old);
    if (!variant.plain && state->depth_bounds)
        covered &=
            mask_not(mask_less_i(old, vec_splat_i(tests->bounds[0])) | mask_less_i(vec_splat_i(tests->bounds[1]), old));
    if (!variant.plain && state->stencil)
        passed &= test_stencil(tests, side, covered, passed, &word);
    passed &= covered;
    if (state->depth_write)
        word = vec_select_i(passed, (VecI)(((VecU)word & ~(field.mask << field.shift)) | (VecU)depth << field.shift),
                            word);
    if (tests->writes)
        *stored = word;
    return passed;
}

/* Returns the pixels whose sample passes. */
SIMD_INLINE unsigned test_sample(const Tests *tests, const Tile *tile, const Triangle *triangle,
                                 const VecF z[STRIP_VECTORS], size_t pixel, unsigned covered, int32_t serial,
                                 Variant variant)
{
    unsigned passed = 0;
    UNROLLED (v, 0, STRIP_VECTORS) {
        Mask lanes = mask_from_bits(covered >> v * LANES);
        if (variant.plain || tests->merge.tests)
            lanes = test_vector(tests, (VecI *)(tile->planes[DEPTH_TARGET] + pixel) + v, z[v], lanes,
                                triangle->tag & TRIANGLE_COUNTER_CLOCKWISE, variant);
        VecI *owner = (VecI *)(tile->owners + pixel) + v;
        if (tests->claims)
            *owner = vec_select_i(lanes, vec_splat_i(serial), *owner);
        passed |= mask_bits(lanes) << v * LANES;
    }
    return passed;
}

SIMD_INLINE unsigned test_all(const Tests *tests, Tile *tile, const Run *run, unsigned first, unsigned end,
                              TestTime time, Variant variant)
{
    Strips *strips = &tile->strips;
    const Triangle *triangles = run->chunk->triangles.items;
    int samples = variant.multisampled ? tile->samples : 1;
    VecF lane_x = vec_to_float(column_of(vec_lanes()) + tile->x), lane_y = vec_to_float(row_of(vec_lanes()) + tile->y);
    unsigned kept = first, count = 0;
    for (unsigned i = first; i < end; i++) {
        uint32_t cover = strips->covers[i], number = strips->triangles[i], strip = cover >> 16, any = 0;
        const Triangle *triangle = &triangles[number];
        VecF x = lane_x + (float)(int)(strip % STRIP_COLUMNS * STRIP_WIDTH),
             y = lane_y + (float)(int)(strip / STRIP_COLUMNS * 2);
        VecF on_row = triangle->z + triangle->z_dy * (y - triangle->y), centre[STRIP_VECTORS];
        UNROLLED (v, 0, STRIP_VECTORS)
            centre[v] = on_row + triangle->z_dx * (x + (float)(v * LANES / 2) - triangle->x);

        for (int sample = 0; sample < samples; sample++) {
            const int8_t *offset = sample_offset(tile, run, sample);
            VecF z[STRIP_VECTORS];
            UNROLLED (v, 0, STRIP_VECTORS) {
                z[v] = centre[v];
                if (variant.multisampled)
                    z[v] += (triangle->z_dx * offset[0] + triangle->z_dy * offset[1]) * (1.0F / 16);
                if (!variant.plain && tests->given)
                    z[v] = tests->given[(i - first) * STRIP_VECTORS + v];
            }
            unsigned passed =
                test_sample(tests, tile, triangle, z, (size_t)sample * PLANE_WORDS + (size_t)strip * STRIP_PIXELS,
                            variant.multisampled ? strips->samples[sample][i] : cover,
                            (int32_t)(tile->first_serial + kept), variant);
            if (variant.multisampled)
                strips->samples[sample][kept] = passed;
            count += (unsigned)__builtin_popcount(passed);
            any |= passed;
        }
        strips->covers[kept] = strip << 16 | any;
        strips->triangles[kept] = number;
        kept += any || time == TEST_LATE;
    }
    if (tests->merge.passed && time != TEST_PREVIEW)
        atomic_fetch_add_explicit(tests->merge.passed, count, memory_order_relaxed);
    return kept;
}

unsigned test_strips(Tile *tile, const Run *run, unsigned first, unsigned end, TestTime time)
{
    const Merge *merge = run->merge;
    Tests tests = {*merge, .writes = merge->written >> DEPTH_TARGET && time != TEST_PREVIEW, .claims = merge->opaque};
    if (merge->tests) {
        const FormatInfo *format = tile->framebuffer->targets[DEPTH_TARGET].format;
        tests.depth = depth_field(format);
        tests.stencil = field_make(format->stencil, false);
        tests.bounds[0] = depth_from_float(&tests.depth, vec_splat(merge->state.depth_min))[0];
        tests.bounds[1] = depth_from_float(&tests.depth, vec_splat(merge->state.depth_max))[0];
    }
    if (time == TEST_LATE && run->piece->draw->program->pixel.outputs[IR_DEPTH][0] != OPERAND_NONE)
        tests.given = tile->depths;

    bool plain = tests.depth.bits == 24 && !merge->state.stencil && !merge->state.depth_bounds && !tests.given;
    if (tile->samples > 1 && plain)
        return test_all(&tests, tile, run, first, end, time, (Variant){true, true});
    if (tile->samples > 1)
        return test_all(&tests, tile, run, first, end, time, (Variant){true, false});
    if (plain)
        return test_all(&tests, tile, run, first, end, time, (Variant){false, true});
    return test_all(&tests, tile, run, first, end, time, (Variant){false, false});
}

SIMD_INLINE unsigned not_hidden(const uint32_t *owners, uint32_t serial)
{
    unsigned hidden = 0;
    UNROLLED (v, 0, STRIP_VECTORS)
        hidden |= mask_bits(mask_less_i(vec_splat_i((int32_t)serial), ((const VecI *)owners)[v])) << v * LANES;
    return ~hidden & STRIP_MASK;
}

SIMD_INLINE unsigned drop_hidden_in_run(Tile *tile, const Run *run, int samples)
{
    Strips *strips = &tile->strips;
    unsigned shown = 0;
    for (unsigned i = run->first, end = run->end; i < end; i++) {
        uint32_t cover = strips->covers[i], any = 0;
        for (int sample = 0; sample < samples; sample++) {
            const uint32_t *owners = tile->owners + (size_t)sample * PLANE_WORDS + (size_t)(cover >> 16) * STRIP_PIXELS;
            unsigned pixels = not_hidden(owners, tile->first_serial + i);
            pixels = samples > 1 ? strips->samples[sample][i] &= pixels : pixels & cover;
            shown += (unsigned)__builtin_popcount(pixels);
            any |= pixels;
        }
        strips->covers[i] = (cover & ~STRIP_MASK) | any;
    }
    return run->merge->opaque ? shown : 0;
}

unsigned drop_hidden(Tile *tile)
{
    unsigned opaque = 0;
    for (const Run *run = tile->runs; run < tile->runs + tile->run_count; run++)
        opaque += tile->samples == 1 ? drop_hidden_in_run(tile, run, 1) : drop_hidden_in_run(tile, run, tile->samples);
    return opaque;
}
