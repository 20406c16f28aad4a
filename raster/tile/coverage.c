/* Finds the pixels of a tile that a triangle covers, exactly, as strips.
 *
 * A small triangle brings its coverage along, and only needs moving into place. For any other, each edge is solved for
 * the column where it crosses each row, a row a lane, and the strips are cut from the spans between. */
#include "raster/tile/workspace.h"

SIMD_INLINE unsigned add_strips(Strips *strips, unsigned count, VecI covers, Mask wanted, uint32_t triangle)
{
    vec_compress(strips->covers + count, covers, wanted);
    vec_store_i(strips->triangles + count, vec_splat_i((int32_t)triangle));
    return count + (unsigned)mask_count(wanted);
}

/* Each of the window's four rows of quads falls on two strips. */
SIMD_INLINE unsigned cover_small(Tile *tile, unsigned count, const Triangle *triangle, uint32_t number)
{
    int x = (triangle->left & ~1) - tile->x, y = (triangle->top & ~1) - tile->y;
    int32_t corner = (y >> 1) * 0x10000 + (x >> 3), first = ((y >> 1) * STRIP_COLUMNS + (x >> 3)) * 0x10000;
    UNROLLED (part, 0, DIVIDE_UP(8, LANES)) {
        VecI lane = vec_lanes() + part * LANES, row = lane >> 1, column = lane & 1;
        VecU rows = (VecU)vec_spread_quads(triangle->coverage + part);
        VecI pixels = (VecI)vec_pick_bits(vec_pick_bits(rows, row & 1, 16) << 2 * (x & 6), column, 16);
        VecI outside = (corner + (row << 16 | column)) & ~((QUAD_ROWS - 1) << 16 | (STRIP_COLUMNS - 1));
        Mask wanted = mask_less_i((VecI){}, pixels) & mask_equal_i(outside | (lane & 8), (VecI){});
        count = add_strips(&tile->strips, count, pixels | (first + ((row * STRIP_COLUMNS + column) << 16)), wanted,
                           number);
    }
    return count;
}

/* An edge as a bound on x: in row y, pixel x is inside while value + down * y + across * x is not negative. */
typedef struct {
    int32_t value, down, steepness; /* the last is the size of `across` */
    int32_t on_left;                /* all ones if `across` is positive */
    float reciprocal;
} Bound;

SIMD_INLINE Bound bound_of(Edge edge, const Tile *tile, const int8_t offset[2])
{
    enum { FAR = 1 << 30, SIXTEENTH = SUBPIXELS / 16 };
    int64_t x = tile->x * SUBPIXELS + offset[0] * SIXTEENTH, y = tile->y * SUBPIXELS + offset[1] * SIXTEENTH;
    int64_t value = (edge.a * x + edge.b * y + edge.c) >> SUBPIXEL_BITS;
    int32_t steepness = abs(edge.a);

    /* A level edge allows all of a row or none, as a bound on the right that is very far to one side. */
    return (Bound){(int32_t)CLAMP(value, -FAR, FAR), edge.b, steepness, edge.a > 0 ? -1 : 0,
                   steepness ? 1 / (float)steepness : 2 * TILE_SIZE};
}

/* The float quotient is the right one or the next, and the integers decide. */
SIMD_INLINE void apply_bound(Bound bound, VecI y, VecI *left, VecI *right)
{
    VecI value = bound.value + bound.down * y;
    VecI quotient = vec_round(
        vec_clamp((vec_to_float(value) + 0.5F * !bound.steepness) * bound.reciprocal, -TILE_SIZE - 1, TILE_SIZE + 1));
    quotient += (value - quotient * bound.steepness) >> 31;
    *left = vec_max_i(*left, -quotient & bound.on_left);
    *right = vec_min_i(*right, ((quotient + 1) & ~bound.on_left) | (TILE_SIZE & bound.on_left));
}

/* For each row of quads, where its pixels start and where they end. A word holds the upper row's column in two bytes,
 * then the lower row's, and serves four strips. So it is stored twice if the triangle is wider than that. */
typedef struct {
    uint32_t starts[2 * (QUAD_ROWS + LANES) + 4], ends[2 * (QUAD_ROWS + LANES) + 4];
} Spans;

SIMD_INLINE void store_columns(uint32_t *to, int done, VecI columns, bool wide)
{
    columns |= columns << 8;
    vec_store_i(to + (wide ? 2 * done : done), wide ? __builtin_shufflevector(columns, columns, LANE_ZIP(0)) : columns);
    if (wide)
        vec_store_i(to + 2 * done + LANES, __builtin_shufflevector(columns, columns, LANE_ZIP(LANES / 2)));
}

SIMD_INLINE void find_spans(const Bound bounds[3], RasterRect box, bool wide, Spans *spans)
{
    for (int row = box.top / 2, done = 0; 2 * row < box.bottom; row += LANES, done += LANES) {
        VecI starts = {}, ends = {};
        UNROLLED (lower, 0, 2) {
            VecI y = vec_min_i(2 * (row + vec_lanes()) + lower, vec_splat_i(TILE_SIZE));
            VecI beyond = ((y - box.top) | (box.bottom - 1 - y)) >> 31;
            VecI left = vec_splat_i(box.left), right = box.right & ~beyond;
            UNROLLED (i, 0, 3)
                apply_bound(bounds[i], y, &left, &right);
            starts |= left << 16 * lower;
            ends |= vec_max_i(right, (VecI){}) << 16 * lower;
        }
        store_columns(spans->starts, done, starts, wide);
        store_columns(spans->ends, done, ends, wide);
    }
}

/* The pixels of each strip that lie before a column. A byte stands for four pixels of one row. */
SIMD_INLINE VecI pixels_before(const uint32_t *column, VecI strip_columns)
{
    static const uint8_t prefixes[16] = {0, 0x1, 0x3, 0x13, 0x33};
    VecI first = strip_columns * (STRIP_WIDTH * 0x01010101) + 0x04000400;
    VecU8 count = vec_sub_clamped((VecU8)vec_spread_quads(column), (VecU8)first);
    return (VecI)vec_lookup_bytes(prefixes, 5, count - vec_sub_clamped(count, (VecU8){} + 4));
}

SIMD_INLINE VecI cut_strips(const Spans *spans, int word, VecI strip_columns)
{
    VecI rows = pixels_before(spans->ends + word, strip_columns) & ~pixels_before(spans->starts + word, strip_columns);
    return (rows | rows >> 14) & STRIP_MASK;
}

/* A plane that a triangle's depth does not get below anywhere in a strip, on the side of the draw's horizon. */
typedef struct {
    float first, across, down; /* the tile's first strip, and from strip to strip */
} StripFloor;

SIMD_INLINE StripFloor strip_floor(const Tile *tile, const Triangle *triangle, HorizonSide side)
{
    float x = (float)tile->x + 3.5F - triangle->x, y = (float)tile->y + 0.5F - triangle->y;
    float across = fabsf(triangle->z_dx), down = fabsf(triangle->z_dy), sign = side == HORIZON_NEAR ? -1 : 1;
    float rounding =
        0x1p-20F * (1 + fabsf(triangle->z) + across * (fabsf(x) + TILE_SIZE) + down * (fabsf(y) + TILE_SIZE));
    return (StripFloor){sign * (triangle->z + triangle->z_dx * x + triangle->z_dy * y) - (4 * across + down + rounding),
                        sign * STRIP_WIDTH * triangle->z_dx, sign * 2 * triangle->z_dy};
}

SIMD_INLINE float lowest_in(StripFloor floor, RasterRect box)
{
    int column = (floor.across > 0 ? box.left : box.right - 1) / STRIP_WIDTH;
    int row = (floor.down > 0 ? box.top : box.bottom - 1) / 2;
    return floor.first + floor.across * (float)column + floor.down * (float)row;
}

SIMD_INLINE Mask beyond_horizon(const Horizon *horizon, StripFloor floor, VecI strips, int first, int stride)
{
    const void *rows[VECTOR_QUADS];
    UNROLLED (quad, 0, VECTOR_QUADS)
        rows[quad] = horizon->strips + first + quad * stride;
    VecF column = vec_to_float(strips & (STRIP_COLUMNS - 1)), row = vec_to_float((VecI)((VecU)strips / STRIP_COLUMNS));
    return mask_less(vec_load_quads(rows), floor.first + floor.across * column + floor.down * row);
}

SIMD_INLINE unsigned cover_large(Tile *tile, unsigned count, const Run *run, uint32_t number, int samples)
{
    const Triangle *triangle = &run->chunk->triangles.items[number];
    RasterRect box = {MAX(triangle->left - tile->x, 0), MAX(triangle->top - tile->y, 0),
                      MIN(triangle->right - tile->x, TILE_SIZE), MIN(triangle->bottom - tile->y, TILE_SIZE)};
    int area = (box.right - box.left) * (box.bottom - box.top);
    const Horizon *horizon = run->merge->horizon == HORIZON_NONE || area < TILE_PIXELS / 16
                                 ? nullptr
                                 : horizon_for(tile, run->merge, area >= TILE_PIXELS / 4);
    StripFloor floor = horizon ? strip_floor(tile, triangle, run->merge->horizon) : (StripFloor){};
    if (horizon && horizon->overall < lowest_in(floor, box))
        return count;

    int first_column = MIN(box.left / STRIP_WIDTH, STRIP_COLUMNS - 4);
    bool wide = box.right > (first_column + 4) * STRIP_WIDTH;
    Edge edges[3];
    Spans spans[RASTER_MAX_SAMPLES];
    triangle_edges(triangle, edges);
    for (int sample = 0; sample < samples; sample++) {
        Bound bounds[3];
        UNROLLED (i, 0, 3)
            bounds[i] = bound_of(edges[i], tile, sample_offset(tile, run, sample));
        find_spans(bounds, box, wide, &spans[sample]);
    }

    VecI lanes = vec_lanes(), in_narrow_rows = (lanes >> 2) * STRIP_COLUMNS + first_column + (lanes & 3);
    VecI strips = box.top / 2 * STRIP_COLUMNS + (wide ? lanes : in_narrow_rows), columns = strips & (STRIP_COLUMNS - 1);
    int words = (DIVIDE_UP(box.bottom, 2) - box.top / 2) << wide, step = wide ? LANES : 2 * LANES;
    for (int word = 0, first = strips[0]; word < words; word += VECTOR_QUADS, strips += step, first += step) {
        VecI pixels[RASTER_MAX_SAMPLES], any = {};
        for (int sample = 0; sample < samples; sample++) {
            pixels[sample] =
                cut_strips(&spans[sample], word, LANES < STRIP_COLUMNS ? strips & (STRIP_COLUMNS - 1) : columns);
            if (samples > 1)
                pixels[sample] &= -(run->merge->state.sample_mask >> sample & 1);
            any |= pixels[sample];
        }
        Mask wanted = mask_less_i((VecI){}, any);
        if (horizon)
            wanted &= mask_not(beyond_horizon(horizon, floor, strips, first, wide ? 4 : STRIP_COLUMNS));
        for (int sample = 0; samples > 1 && sample < samples; sample++)
            vec_compress(tile->strips.samples[sample] + count, pixels[sample], wanted);
        count = add_strips(&tile->strips, count, any | strips << 16, wanted, number);
    }
    return count;
}

const uint32_t *cover_triangles(Tile *tile, const Run *run, const uint32_t *entry, const uint32_t *end)
{
    const Triangle *triangles = run->chunk->triangles.items;
    const float *varyings = run->chunk->varyings.items;
    uint32_t piece = triangles[*entry].tag >> TRIANGLE_PIECE_SHIFT;
    unsigned count = tile->strips.count, enough = count + TILE_STRIPS;
    for (; entry != end && count < enough; entry++) {
        const Triangle *triangle = &triangles[*entry];
        if (triangle->tag >> TRIANGLE_PIECE_SHIFT != piece)
            break;
        prefetch_triangle(&triangles[*MIN(entry + 12, end - 1)]);
        __builtin_prefetch(varyings + triangle->varyings[0]);
        __builtin_prefetch(varyings + triangle->varyings[2]);
        if (triangle->tag & TRIANGLE_SMALL)
            count = cover_small(tile, count, triangle, *entry);
        else if (tile->samples == 1)
            count = cover_large(tile, count, run, *entry, 1);
        else
            count = cover_large(tile, count, run, *entry, tile->samples);
    }
    tile->strips.count = count;
    return entry;
}
