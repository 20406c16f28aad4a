/* The depth, stencil and depth bounds tests, with no branch on any one strip. The work is split into short loops, since
 * a CPU overlaps more rounds of those. */
#include "raster/tile/workspace.h"

enum { STRIPS_AT_A_TIME = 16 };

/* Everything that the tests read. */
typedef struct {
    const Merge *merge;
    Field depth, stencil;
    int32_t bounds[2];
    bool writes, claims;
    const Triangle *triangles;
} Tests;

/* Some strips. What belongs to a sample is that of the first. */
typedef struct {
    uint32_t *masks; /* in their lower halves */
    const uint32_t *covers, *triangles;
    unsigned count;
    const VecF *depths;  /* at the pixels' centres; NULL if all strips are of one triangle, whose plane gives them */
    VecF lane_x, lane_y; /* of the tile's first vector */
    size_t samples;
    const float (*offsets)[2];
    uint32_t *stored, *owners;
    int32_t serial;
} Trial;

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

SIMD_INLINE Mask stencil_passes(const Tests *tests, int side, VecI word)
{
    int32_t compared = (int32_t)tests->stencil.mask & tests->merge->state.stencil_mask;
    return comparison_holds(tests->merge->stencil[side], vec_splat_i(tests->merge->state.stencil_reference & compared),
                            word & compared);
}

/* Updates the stencil bits of `word`, and returns the lanes that pass. */
SIMD_INLINE Mask test_stencil(const Tests *tests, int side, Mask covered, Mask depth_passed, VecI *word)
{
    const RasterMerge *state = &tests->merge->state;
    RasterStencilFace face = state->stencil_faces[side];
    int32_t largest = (int32_t)tests->stencil.mask, reference = state->stencil_reference & largest;
    VecI value = *word & largest, changed = value;
    Mask passed = stencil_passes(tests, side, *word);
    const uint8_t ops[3] = {face.fail, face.depth_fail, face.pass};
    const Mask outcomes[3] = {mask_not(passed), passed & mask_not(depth_passed), passed & depth_passed};
    UNROLLED (i, 0, 3) {
        if (ops[i] != RASTER_STENCIL_KEEP)
            changed = vec_select_i(covered & outcomes[i], apply_stencil(ops[i], value, reference, largest), changed);
    }
    *word ^= (changed ^ value) & (state->stencil_write_mask & largest);
    return passed;
}

SIMD_INLINE Mask test_vector(const Tests *tests, VecI *stored, VecF z, Mask covered, int side, TestMethod method)
{
    const RasterMerge *state = &tests->merge->state;
    const Field field = method == TEST_ANY ? tests->depth : field_make((FormatField){24, 8}, false);
    VecI word = *stored, depth = depth_from_float(&field, z), old = (VecI)((VecU)word >> field.shift & field.mask);
    Mask passed = comparison_holds(tests->merge->depth, depth, old);
    if (method == TEST_DEPTH_COUNTING) {
        const uint32_t *steps = tests->merge->stencil_steps[side];
        VecI step = vec_select_i(passed, vec_splat_i((int32_t)steps[1]), vec_splat_i((int32_t)steps[0]));
        *stored = (VecI)((VecU8)word + (VecU8)vec_select_i(covered, step, (VecI){}));
        return passed & covered;
    }
    if (method == TEST_ANY && state->depth_bounds)
        covered &=
            mask_not(mask_less_i(old, vec_splat_i(tests->bounds[0])) | mask_less_i(vec_splat_i(tests->bounds[1]), old));
    if (method == TEST_ANY && state->stencil)
        passed &= test_stencil(tests, side, covered, passed, &word);
    if (method == TEST_DEPTH_MASKED)
        passed &= stencil_passes(tests, side, word);
    passed &= covered;
    if (state->depth_write)
        word = (VecI)((VecU)word + (vec_select_u(passed, (VecU)depth - (VecU)old, (VecU){}) << field.shift));
    if (tests->writes)
        *stored = word;
    return passed;
}

/* A triangle's depth over the tile. Distances on the screen are exact, so they may be summed in any order. */
typedef struct {
    VecF z, z_dx, z_dy, dx[STRIP_VECTORS], dy;
} DepthPlane;

SIMD_INLINE DepthPlane depth_plane(const Triangle *triangle, VecF lane_x, VecF lane_y)
{
    DepthPlane plane = {vec_splat(triangle->z), vec_splat(triangle->z_dx), vec_splat(triangle->z_dy),
                        .dy = lane_y - triangle->y};
    UNROLLED (v, 0, STRIP_VECTORS)
        plane.dx[v] = lane_x + (float)v * (LANES / 2.0F) - vec_splat(triangle->x);
    return plane;
}

SIMD_INLINE void strip_depths(const DepthPlane *plane, size_t strip, VecF depths[STRIP_VECTORS])
{
    static const float doubled[QUAD_ROWS] = {0,  2,  4,  6,  8,  10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30,
                                             32, 34, 36, 38, 40, 42, 44, 46, 48, 50, 52, 54, 56, 58, 60, 62};
    VecF on_row = plane->z + plane->z_dy * (plane->dy + doubled[strip / STRIP_COLUMNS]);
    UNROLLED (v, 0, STRIP_VECTORS)
        depths[v] = on_row + plane->z_dx * (plane->dx[v] + doubled[strip % STRIP_COLUMNS * (STRIP_WIDTH / 2)]);
}

static void find_depths(const Triangle *triangles, const Trial *shared, VecF *depths)
{
    const Trial trial = *shared;
    for (size_t i = 0; i < trial.count; i++) {
        DepthPlane plane = depth_plane(&triangles[trial.triangles[i]], trial.lane_x, trial.lane_y);
        strip_depths(&plane, trial.covers[i] >> 16, depths + i * STRIP_VECTORS);
    }
}

/* The constants that one loop is built for. */
typedef struct {
    TestMethod method;
    bool multisampled;
    bool alike; /* all strips are of one triangle */
} Variant;

SIMD_INLINE float sample_shift(const Triangle *triangle, const float offset[2])
{
    return triangle->z_dx * offset[0] + triangle->z_dy * offset[1];
}

/* One sample of a strip, which starts at `word` of the planes. */
SIMD_INLINE void try_strip(const Tests *tests, const Trial *trial, uint32_t *mask, size_t word, const VecF *depths,
                           float shift, VecI serial, int side, Variant variant)
{
    unsigned covered = *mask, passed = 0;
    UNROLLED (v, 0, STRIP_VECTORS) {
        Mask lanes = mask_from_bits_at(covered, v * LANES);
        if (variant.method != TEST_NONE)
            lanes = test_vector(tests, (VecI *)(trial->stored + word) + v,
                                variant.multisampled ? depths[v] + shift : depths[v], lanes, side, variant.method);
        VecI *owner = (VecI *)(trial->owners + word) + v;
        if (variant.method != TEST_DEPTH_COUNTING && tests->claims)
            *owner = vec_select_i(lanes, serial, *owner);
        passed |= mask_bits(lanes) << v * LANES;
    }
    if (variant.method != TEST_DEPTH_COUNTING && variant.method != TEST_NONE)
        memcpy(mask, &(uint16_t){(uint16_t)passed}, sizeof(uint16_t));
}

SIMD_INLINE void run_trial(const Tests *shared, const Trial trial, Variant variant)
{
    /* In local variables, no store to a plane can change them. */
    Tests tests = *shared;
    Merge merge = *shared->merge;
    tests.merge = &merge;
    if (variant.method == TEST_DEPTH_CLAIMING)
        tests.writes = tests.claims = merge.state.depth_write = true;
    const Triangle first = tests.triangles[trial.triangles[0]];
    const DepthPlane plane = depth_plane(&first, trial.lane_x, trial.lane_y);
    size_t samples = variant.multisampled ? trial.samples : 1;
    float shifts[RASTER_MAX_SAMPLES];
    for (size_t sample = 0; variant.multisampled && sample < samples; sample++)
        shifts[sample] = sample_shift(&first, trial.offsets[sample]);

    VecI serial = vec_splat_i(trial.serial);
    for (size_t i = 0; i < trial.count; i++, serial += 1) {
        const Triangle *triangle = variant.alike ? &first : &tests.triangles[trial.triangles[i]];
        size_t strip = trial.covers[i] >> 16;
        VecF depths[STRIP_VECTORS];
        strip_depths(&plane, strip, depths);
        for (size_t sample = 0; sample < samples; sample++) {
            float shift = !variant.multisampled ? 0
                          : variant.alike       ? shifts[sample]
                                                : sample_shift(triangle, trial.offsets[sample]);
            try_strip(&tests, &trial, trial.masks + sample * STRIP_ROOM + i,
                      sample * PLANE_WORDS + strip * STRIP_PIXELS,
                      variant.alike ? depths : trial.depths + i * STRIP_VECTORS, shift, serial,
                      triangle->tag & TRIANGLE_COUNTER_CLOCKWISE, variant);
        }
    }
}

#define DEFINE_TRIAL(name, method)                                                   \
    [[gnu::noinline]] static void name(const Tests *tests, const Trial *trial)       \
    {                                                                                \
        UNROLLED (choice, 0, 4) {                                                    \
            if (choice == (trial->samples > 1) + 2 * !trial->depths)                 \
                run_trial(tests, *trial, (Variant){method, choice & 1, choice & 2}); \
        }                                                                            \
    }
DEFINE_TRIAL(claim_untested, TEST_NONE)
DEFINE_TRIAL(try_depth, TEST_DEPTH)
DEFINE_TRIAL(try_depth_claiming, TEST_DEPTH_CLAIMING)
DEFINE_TRIAL(try_depth_counting, TEST_DEPTH_COUNTING)
DEFINE_TRIAL(try_depth_masked, TEST_DEPTH_MASKED)
DEFINE_TRIAL(try_anything, TEST_ANY)

static void try_strips(const Tests *tests, const Trial *trial)
{
    if (tests->merge->test == TEST_DEPTH && tests->writes && tests->claims)
        try_depth_claiming(tests, trial);
    else if (tests->merge->test == TEST_DEPTH)
        try_depth(tests, trial);
    else if (tests->merge->test == TEST_DEPTH_COUNTING)
        try_depth_counting(tests, trial);
    else if (tests->merge->test == TEST_DEPTH_MASKED)
        try_depth_masked(tests, trial);
    else if (tests->merge->test == TEST_ANY)
        try_anything(tests, trial);
    else
        claim_untested(tests, trial);
}

static Tests prepare_tests(const Tile *tile, const Run *run, TestTime time)
{
    const Merge *merge = run->merge;
    Tests tests = {merge, .writes = merge->written >> DEPTH_TARGET && time != TEST_PREVIEW, .claims = merge->opaque,
                   .triangles = run->chunk->triangles.items};
    if (merge->test >= TEST_DEPTH_MASKED) {
        const FormatInfo *format = tile->framebuffer->targets[DEPTH_TARGET].format;
        tests.depth = depth_field(format);
        tests.stencil = field_make(format->stencil, false);
        tests.bounds[0] = depth_from_float(&tests.depth, vec_splat(merge->state.depth_min))[0];
        tests.bounds[1] = depth_from_float(&tests.depth, vec_splat(merge->state.depth_max))[0];
    }
    return tests;
}

static void count_passed(const Tile *tile, atomic_ullong *tally, unsigned first, unsigned end)
{
    unsigned count = 0;
    for (int sample = 0; sample < tile->samples; sample++) {
        for (unsigned i = first; i < end; i++)
            count += (unsigned)__builtin_popcount(strip_masks(tile, sample)[i] & STRIP_MASK);
    }
    atomic_fetch_add_explicit(tally, count, memory_order_relaxed);
}

void test_strips(Tile *tile, const Run *run, unsigned first, unsigned end, TestTime time)
{
    const Tests tests = prepare_tests(tile, run, time);
    bool given = time == TEST_LATE && run->piece->draw->program->pixel.outputs[IR_DEPTH][0] != OPERAND_NONE;
    VecF depths[STRIPS_AT_A_TIME * STRIP_VECTORS];
    float offsets[RASTER_MAX_SAMPLES][2];
    for (int i = 0; tile->samples > 1 && i < 2 * tile->samples; i++)
        offsets[i / 2][i % 2] = given ? 0 : (float)sample_offset(tile, run, i / 2)[i % 2] / 16;
    Trial trial = {.lane_x = vec_to_float(column_of(vec_lanes()) + tile->x),
                   .lane_y = vec_to_float(row_of(vec_lanes()) + tile->y),
                   .samples = (size_t)tile->samples,
                   .offsets = offsets,
                   .stored = tile->planes[DEPTH_TARGET],
                   .owners = tile->owners};
    for (unsigned next = first; next < end; next += trial.count) {
        const uint32_t *triangles = trial.triangles = tile->strips.triangles + next;
        trial.covers = tile->strips.covers + next;
        trial.serial = (int32_t)(tile->next_serial + next - first);
        trial.depths = given ? tile->depths + (size_t)(next - first) * STRIP_VECTORS : nullptr;
        trial.count = MIN(end - next, STRIPS_AT_A_TIME);
        if (triangles[0] == triangles[trial.count - 1]) {
            for (unsigned step = TILE_STRIPS / 2; step; step /= 2)
                trial.count +=
                    next + trial.count + step <= end && triangles[trial.count + step - 1] == triangles[0] ? step : 0;
        } else if (tests.merge->test != TEST_NONE && !given) {
            find_depths(tests.triangles, &trial, depths);
            trial.depths = depths;
        }
        trial.masks = strip_masks(tile, 0) + next;
        try_strips(&tests, &trial);
    }
    if (tests.merge->passed && time != TEST_PREVIEW)
        count_passed(tile, tests.merge->passed, first, end);
}
