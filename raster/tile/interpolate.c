/* Fills in the inputs of a batch: each pixel's place in its triangle, and from that the varyings, with perspective.
 *
 * When all quads of a few vectors belong to one triangle, its numbers are broadcast. Otherwise each quad loads its own, four
 * at a time, and spreads them over its lanes. The arithmetic is the same. */
#include "raster/tile/workspace.h"

/* So many vectors of one triangle are worth broadcasting its numbers for. */
enum { GROUP = LANES == 16 ? 2 : 4 };

typedef struct {
    const Triangle *triangles;
    const float *varyings;
    VecF *registers;
    unsigned count;     /* of varyings */
    uint64_t centroids; /* a bit for each that is held inside the triangle */
    VecF *position[4], *face;
    bool has_extras;
    VecI lane_x, lane_y;
} Inputs;

/* The first three rows of a Triangle. */
typedef struct {
    VecF x, y, z, rhw, z_dx, z_dy, rhw_dx, rhw_dy, second_dx, second_dy, third_dx, third_dy;
} Planes;

typedef struct {
    VecF second, third;
} Weights;

SIMD_INLINE Planes load_planes(const Triangle *const triangles[VECTOR_QUADS], bool alike)
{
    VecF f[12];
    UNROLLED (row, 0, 3) {
        const void *from[VECTOR_QUADS];
        UNROLLED (quad, 0, VECTOR_QUADS)
            from[quad] = (const float *)triangles[quad] + 4 * row;
        UNROLLED (i, 0, 4)
            f[4 * row + i] = alike ? vec_splat(((const float *)from[0])[i]) : vec_nth_of_quads(vec_load_quads(from), i);
    }
    return (Planes){f[0], f[1], f[2], f[3], f[4], f[5], f[6], f[7], f[8], f[9], f[10], f[11]};
}

SIMD_INLINE Weights weigh(const Inputs *inputs, const Triangle *const triangles[VECTOR_QUADS], bool alike, VecF x,
                          VecF y, size_t v)
{
    Planes p = load_planes(triangles, alike);
    VecF dx = x - p.x, dy = y - p.y, rhw = p.rhw + p.rhw_dy * dy + p.rhw_dx * dx, w = 1 / rhw;
    if (inputs->has_extras) {
        const VecF position[4] = {x, y, p.z + p.z_dy * dy + p.z_dx * dx, rhw};
        UNROLLED (i, 0, 4) {
            if (inputs->position[i])
                inputs->position[i][v] = position[i];
        }
        for (int lane = 0; inputs->face && lane < LANES; lane++)
            inputs->face[v][lane] = triangles[lane / 4]->tag & TRIANGLE_COUNTER_CLOCKWISE ? -1 : 1;
    }
    return (Weights){(p.second_dx * dx + p.second_dy * dy) * w, (p.third_dx * dx + p.third_dy * dy) * w};
}

/* A pixel whose centre lies outside its triangle takes a place on the edge nearby. */
SIMD_INLINE Weights hold_inside(Weights weights)
{
    VecF second = vec_clamp(weights.second, 0, 0x1p40F), third = vec_clamp(weights.third, 0, 0x1p40F);
    VecF scale = 1 / vec_max(second + third, vec_splat(1));
    return (Weights){second * scale, third * scale};
}

SIMD_INLINE void store_varying(const Inputs *inputs, size_t n, size_t v, const Weights weights[2], bool centroids,
                               VecF first, VecF second, VecF third)
{
    Weights by = centroids && inputs->centroids >> n & 1 ? weights[1] : weights[0];
    inputs->registers[n * BATCH_VECTORS + v] = first + by.second * second + by.third * third;
}

SIMD_INLINE void interpolate_mixed(const Inputs *inputs, const Triangle *const triangles[VECTOR_QUADS], size_t v,
                                   const Weights weights[2], bool centroids)
{
    for (unsigned n = 0; n < inputs->count; n += 4) {
        VecF corners[3];
        UNROLLED (corner, 0, 3) {
            const void *from[VECTOR_QUADS];
            UNROLLED (quad, 0, VECTOR_QUADS)
                from[quad] = inputs->varyings + triangles[quad]->varyings[corner] + n;
            corners[corner] = vec_load_quads(from);
        }
        UNROLLED (i, 0, 4) {
            if (n + i < inputs->count)
                store_varying(inputs, n + i, v, weights, centroids, vec_nth_of_quads(corners[0], i),
                              vec_nth_of_quads(corners[1] - corners[0], i), vec_nth_of_quads(corners[2] - corners[0], i));
        }
    }
}

SIMD_INLINE void find_weights(const Tile *tile, const Inputs *inputs, const Triangle *const triangles[VECTOR_QUADS], bool alike,
                              size_t v, bool centroids, Weights weights[2])
{
    VecI places = vec_spread_quads(tile->quads.places + v * VECTOR_QUADS);
    VecF x = vec_to_float(inputs->lane_x + (places << 1 & (TILE_SIZE - 2)));
    VecF y = vec_to_float(inputs->lane_y + (places >> 4 & (TILE_SIZE - 2)));
    weights[0] = weigh(inputs, triangles, alike, x, y, v);
    weights[1] = centroids ? hold_inside(weights[0]) : weights[0];
}

SIMD_INLINE void interpolate_group(const Tile *tile, const Inputs *inputs, size_t v, bool centroids)
{
    const Triangle triangle = inputs->triangles[tile->quads.triangles[v * VECTOR_QUADS]], *triangles[VECTOR_QUADS];
    Weights weights[GROUP][2];
    UNROLLED (quad, 0, VECTOR_QUADS)
        triangles[quad] = &triangle;
    UNROLLED (i, 0, GROUP)
        find_weights(tile, inputs, triangles, true, v + i, centroids, weights[i]);
    const float *varyings = inputs->varyings;
    for (size_t n = 0; n < inputs->count; n++, varyings++) {
        VecF first = vec_splat(varyings[triangle.varyings[0]]);
        VecF second = varyings[triangle.varyings[1]] - first, third = varyings[triangle.varyings[2]] - first;
        UNROLLED (i, 0, GROUP)
            store_varying(inputs, n, v + i, weights[i], centroids, first, second, third);
    }
}

SIMD_INLINE void interpolate(const Tile *tile, Inputs inputs, size_t vectors, bool general)
{
    const uint32_t *numbers = tile->quads.triangles;
    inputs.has_extras &= general;
    for (size_t v = 0; v < vectors;) {
        if (v + GROUP <= vectors && numbers[v * VECTOR_QUADS] == numbers[(v + GROUP) * VECTOR_QUADS - 1]) {
            interpolate_group(tile, &inputs, v, general);
            v += GROUP;
            continue;
        }
        const Triangle *triangles[VECTOR_QUADS];
        Weights weights[2];
        UNROLLED (quad, 0, VECTOR_QUADS)
            triangles[quad] = inputs.triangles + numbers[v * VECTOR_QUADS + quad];
        find_weights(tile, &inputs, triangles, false, v, general, weights);
        interpolate_mixed(&inputs, triangles, v++, weights, general);
    }
}

void interpolate_inputs(const Tile *tile, const Run *run, const Batch *batch)
{
    const Draw *draw = run->piece->draw;
    const RasterProgram *program = draw->program;
    Inputs inputs = {run->chunk->triangles.items, run->chunk->varyings.items, batch_register(batch, 0),
                     program->varying_count};
    inputs.face = batch_optional_register(batch, program->pixel.inputs[IR_FACE][0]);
    inputs.has_extras = inputs.face;
    for (int i = 0; i < 4; i++) {
        inputs.position[i] = batch_optional_register(batch, program->pixel.inputs[IR_POSITION][i]);
        inputs.has_extras |= inputs.position[i] != nullptr;
    }
    for (unsigned n = 0; draw->geometry->multisample && n < inputs.count; n++)
        inputs.centroids |= (uint64_t)(draw->geometry->centroid_slots >> program->varyings[n] / 4 & 1) << n;

    inputs.lane_x = tile->x + (vec_lanes() & 1);
    inputs.lane_y = tile->y + (vec_lanes() >> 1 & 1);
    if (inputs.centroids || inputs.has_extras)
        interpolate(tile, inputs, (size_t)batch->vectors, true);
    else if (inputs.count)
        interpolate(tile, inputs, (size_t)batch->vectors, false);
}
