/* Fills in the inputs of a batch: each pixel's place in its triangle, and from that the varyings, with perspective.
 *
 * When all quads of a few vectors belong to one triangle, its numbers are broadcast. Otherwise each quad loads its own,
 * four at a time, and spreads them over its lanes. The results are the same. */
#include "raster/tile/workspace.h"

/* So many vectors of one triangle are worth broadcasting its numbers for. */
enum { GROUP = LANES == 16 ? 2 : 4 };

/* How far each pixel lies towards the second and the third vertex. */
typedef struct {
    VecF second[BATCH_VECTORS], third[BATCH_VECTORS];
} Weights;

/* Consecutive vectors: of one triangle, a whole number of groups; or of any. */
typedef struct {
    const Triangle *triangle;
    size_t first, end;
} Stretch;

typedef struct {
    const Triangle *triangles;
    const uint32_t *numbers; /* of each quad's triangle */
    const float *varyings;
    size_t count;       /* of varyings */
    uint64_t centroids; /* a bit for each that is held inside the triangle */
    const uint32_t *places;
    VecF *registers, *rhw;
    VecF lane_x, lane_y; /* of the tile's first quad */
    Weights *weights;    /* at the pixels' centres, and then inside the triangle */
} Inputs;

/* The first three rows of a Triangle. */
typedef struct {
    VecF x, y, z, rhw, z_dx, z_dy, nearness_dx, nearness_dy, second_dx, second_dy, third_dx, third_dy;
} Planes;

SIMD_INLINE const Triangle *triangle_of(const Inputs *inputs, size_t v, int quad)
{
    return &inputs->triangles[inputs->numbers[v * VECTOR_QUADS + quad]];
}

/* Of the given triangle, or else of each quad's own. */
SIMD_INLINE Planes load_planes(const Inputs *inputs, const Triangle *triangle, size_t v)
{
    VecF f[12];
    UNROLLED (row, 0, 3) {
        const void *from[VECTOR_QUADS];
        UNROLLED (quad, 0, VECTOR_QUADS)
            from[quad] = (const float *)(triangle ? triangle : triangle_of(inputs, v, quad)) + (ptrdiff_t)4 * row;
        UNROLLED (i, 0, 4)
            f[4 * row + i] =
                triangle ? vec_splat(((const float *)from[0])[i]) : vec_nth_of_quads(vec_load_quads(from), i);
    }
    return (Planes){f[0], f[1], f[2], f[3], f[4], f[5], f[6], f[7], f[8], f[9], f[10], f[11]};
}

/* How far each pixel is from a point, exactly, in X_UNIT and Y_UNIT. */
typedef struct {
    VecF x, y;
} Distance;

SIMD_INLINE Distance distance_from(const Inputs *inputs, VecF x, VecF y, size_t v)
{
    VecI quads = vec_spread_quads(inputs->places + v * VECTOR_QUADS);
    return (Distance){vec_to_float(quads & (QUAD_ROWS - 1) * 16) + (inputs->lane_x - x) * (1 / X_UNIT),
                      vec_to_float(quads & (QUAD_ROWS - 1) * QUAD_ROWS * 16) + (inputs->lane_y - y) * (1 / Y_UNIT)};
}

SIMD_INLINE VecF change_over(Distance distance, VecF across, VecF down)
{
    return across * distance.x + down * distance.y;
}

SIMD_INLINE bool is_affine(const Triangle *triangle)
{
    return triangle->nearness_dx == 0 && triangle->nearness_dy == 0;
}

SIMD_INLINE void weigh(const Inputs *inputs, const Planes *p, size_t v, bool affine)
{
    Distance distance = distance_from(inputs, p->x, p->y, v);
    VecF second = change_over(distance, p->second_dx, p->second_dy),
         third = change_over(distance, p->third_dx, p->third_dy);
    VecF nearness = affine ? vec_splat(1) : 1 + change_over(distance, p->nearness_dx, p->nearness_dy);
    VecF farness = 1 / nearness;
    if (inputs->rhw)
        inputs->rhw[v] = p->rhw * nearness;
    inputs->weights->second[v] = affine ? second : second * farness;
    inputs->weights->third[v] = affine ? third : third * farness;
}

/* A pixel whose centre lies outside its triangle takes a place on the edge nearby. */
static void hold_inside(Weights weights[2], Stretch stretch)
{
    for (size_t v = stretch.first; v < stretch.end; v++) {
        VecF second = vec_clamp(weights[0].second[v], 0, 0x1p40F), third = vec_clamp(weights[0].third[v], 0, 0x1p40F);
        VecF scale = 1 / vec_max(second + third, vec_splat(1));
        weights[1].second[v] = second * scale;
        weights[1].third[v] = third * scale;
    }
}

/* Up to a vector's worth of varyings, from their values at the corners. */
SIMD_INLINE void interpolate_from(const Inputs *inputs, Stretch stretch, size_t first, const VecF corners[3],
                                  bool affine)
{
    /* What lies past the last varying is anything at all, and must raise no flag. */
    size_t count = MIN(inputs->count - first, LANES);
    Mask real = mask_less_i(vec_lanes(), vec_splat_i((int32_t)count));
    VecF terms[3];
    UNROLLED (i, 0, 3)
        terms[i] = i ? vec_select(real, corners[i], (VecF){}) - terms[0] : vec_select(real, corners[0], (VecF){});

    /* Weights without perspective are finite, and no varying is -0, so adding nothing changes nothing. */
    unsigned all = (1U << count) - 1;
    unsigned constants = affine ? all & mask_bits(mask_equal(terms[1], (VecF){}) & mask_equal(terms[2], (VecF){})) : 0;
    const float (*values)[LANES] = (const float (*)[LANES])terms;
    VecF *registers = inputs->registers + first * BATCH_VECTORS;
    for (unsigned rest = constants; rest; rest &= rest - 1) {
        size_t n = (size_t)__builtin_ctz(rest);
        VecF *out = registers + n * BATCH_VECTORS, value = vec_splat(values[0][n]);
        for (size_t v = stretch.first; v < stretch.end; v += GROUP) {
            UNROLLED (i, 0, GROUP)
                out[v + i] = value;
        }
    }
    for (unsigned rest = all & ~constants; rest; rest &= rest - 1) {
        size_t n = (size_t)__builtin_ctz(rest);
        const Weights *weights = &inputs->weights[inputs->centroids >> (first + n) & 1];
        VecF *out = registers + n * BATCH_VECTORS;
        float base = values[0][n], second = values[1][n], third = values[2][n];
        for (size_t v = stretch.first; v < stretch.end; v += GROUP) {
            UNROLLED (i, 0, GROUP)
                out[v + i] = base + weights->second[v + i] * second + weights->third[v + i] * third;
        }
    }
}

SIMD_INLINE void interpolate_alike(const Inputs *inputs, Stretch stretch)
{
    const Planes planes = load_planes(inputs, stretch.triangle, 0);
    bool affine = is_affine(stretch.triangle);
    for (size_t v = stretch.first; affine && v < stretch.end; v++)
        weigh(inputs, &planes, v, true);
    for (size_t v = stretch.first; !affine && v < stretch.end; v++)
        weigh(inputs, &planes, v, false);
    if (inputs->centroids)
        hold_inside(inputs->weights, stretch);

    for (size_t first = 0; first < inputs->count; first += LANES) {
        VecF corners[3];
        UNROLLED (i, 0, 3)
            corners[i] = vec_load(inputs->varyings + stretch.triangle->varyings[i] + first);
        interpolate_from(inputs, stretch, first, corners, affine);
    }
}

/* Varyings n to n + 3, or as many of them as are wanted. */
SIMD_INLINE void interpolate_four(const Inputs *inputs, Stretch stretch, size_t n, int wanted)
{
    const Weights *weights[4];
    UNROLLED (i, 0, 4)
        weights[i] = &inputs->weights[inputs->centroids >> (n + i) & 1];
    for (size_t v = stretch.first; v < stretch.end; v++) {
        VecF corners[3];
        UNROLLED (corner, 0, 3) {
            const void *from[VECTOR_QUADS];
            UNROLLED (quad, 0, VECTOR_QUADS)
                from[quad] = inputs->varyings + n + triangle_of(inputs, v, quad)->varyings[corner];
            corners[corner] = vec_load_quads(from);
        }
        UNROLLED (i, 0, 4) {
            if (i < wanted)
                inputs->registers[(n + i) * BATCH_VECTORS + v] =
                    vec_nth_of_quads(corners[0], i) +
                    weights[i]->second[v] * vec_nth_of_quads(corners[1] - corners[0], i) +
                    weights[i]->third[v] * vec_nth_of_quads(corners[2] - corners[0], i);
        }
    }
}

SIMD_INLINE void interpolate_mixed(const Inputs *inputs, Stretch stretch)
{
    for (size_t v = stretch.first; v < stretch.end; v++) {
        const Planes planes = load_planes(inputs, nullptr, v);
        weigh(inputs, &planes, v, false);
    }
    if (inputs->centroids)
        hold_inside(inputs->weights, stretch);
    for (size_t n = 0; n < inputs->count; n += 4)
        interpolate_four(inputs, stretch, n, (int)(inputs->count - n));
}

/* A bit for each group of the batch that lies in one triangle. */
SIMD_INLINE uint32_t find_alike_groups(const Inputs *inputs, size_t vectors)
{
    uint32_t alike = 0;
    for (size_t group = 0; group < vectors / GROUP; group++) {
        const uint32_t *numbers = inputs->numbers + group * GROUP * VECTOR_QUADS;
        alike |= (uint32_t)(numbers[0] == numbers[GROUP * VECTOR_QUADS - 1]) << group;
    }
    return alike;
}

SIMD_INLINE void interpolate_varyings(const Inputs *inputs, size_t vectors, bool shortcuts)
{
    if (shortcuts && vectors % GROUP == 0 && inputs->numbers[0] == inputs->numbers[vectors * VECTOR_QUADS - 1]) {
        interpolate_alike(inputs, (Stretch){triangle_of(inputs, 0, 0), 0, vectors});
        return;
    }
    uint32_t alike = shortcuts ? find_alike_groups(inputs, vectors) : 0;
    /* A lone group among mixed ones is not worth the change of course. */
    alike &= alike << 1 | alike >> 1;
    for (Stretch stretch = {}; stretch.end < vectors;) {
        uint32_t ahead = alike >> stretch.end / GROUP;
        stretch.first = stretch.end;
        if (!(ahead & 1)) {
            stretch.end = ahead ? stretch.first + (size_t)__builtin_ctz(ahead) * GROUP : vectors;
            interpolate_mixed(inputs, stretch);
            continue;
        }
        stretch.triangle = triangle_of(inputs, stretch.first, 0);
        do
            stretch.end += GROUP;
        while ((ahead >>= 1) & 1 && triangle_of(inputs, stretch.end, 0) == stretch.triangle);
        interpolate_alike(inputs, stretch);
    }
}

SIMD_INLINE void fill_positions(const Inputs *inputs, VecF *const position[3], size_t vectors)
{
    for (size_t v = 0; v < vectors; v++) {
        const Planes p = load_planes(inputs, nullptr, v);
        Distance place = distance_from(inputs, (VecF){}, (VecF){}, v), distance = distance_from(inputs, p.x, p.y, v);
        if (position[0])
            position[0][v] = place.x * X_UNIT;
        if (position[1])
            position[1][v] = place.y * Y_UNIT;
        if (position[2])
            position[2][v] = p.z + change_over(distance, p.z_dx * X_UNIT, p.z_dy * Y_UNIT);
    }
}

void interpolate_inputs(const Tile *tile, const Run *run, const Batch *batch)
{
    const Draw *draw = run->piece->draw;
    const RasterProgram *program = draw->program;
    size_t vectors = (size_t)batch->vectors;
    VecF *position[4];
    Weights weights[2];
    UNROLLED (i, 0, 4)
        position[i] = batch_optional_register(batch, program->pixel.inputs[IR_POSITION][i]);
    Inputs inputs = {run->chunk->triangles.items,
                     tile->quads.triangles,
                     run->chunk->varyings.items,
                     program->varying_count,
                     .registers = batch_register(batch, 0),
                     .rhw = position[3],
                     .places = tile->quads.places,
                     .weights = weights,
                     .lane_x = vec_to_float(tile->x + (vec_lanes() & 1)),
                     .lane_y = vec_to_float(tile->y + (vec_lanes() >> 1 & 1))};
    for (unsigned n = 0; draw->geometry->multisample && n < inputs.count; n++)
        inputs.centroids |= (uint64_t)(draw->geometry->centroid_slots >> program->varyings[n] / 4 & 1) << n;

    if (inputs.count || inputs.rhw)
        interpolate_varyings(&inputs, vectors, draw->fast_paths);
    if (position[0] || position[1] || position[2])
        fill_positions(&inputs, position, vectors);
    float *faces = (float *)batch_optional_register(batch, program->pixel.inputs[IR_FACE][0]);
    for (size_t lane = 0; faces && lane < vectors * LANES; lane++)
        faces[lane] = inputs.triangles[inputs.numbers[lane / 4]].tag & TRIANGLE_COUNTER_CLOCKWISE ? -1 : 1;
}
