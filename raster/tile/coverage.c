/* Finds the pixels of a tile that a triangle covers, exactly, as strips.
 *
 * A small triangle brings its coverage along, and only needs moving into place. For any other, each edge that crosses
 * the tile is solved for the column where it meets each row, a row a lane, and the strips are cut from the spans
 * between. */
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
        VecU rows = (VecU)vec_spread_quads((const uint32_t *)triangle + offsetof(Triangle, coverage) / 4 + part);
        VecI pixels = (VecI)vec_pick_bits(vec_pick_bits(rows, row & 1, 16) << 2 * (x & 6), column, 16);
        VecI outside = (corner + (row << 16 | column)) & ~((QUAD_ROWS - 1) << 16 | (STRIP_COLUMNS - 1));
        Mask wanted = mask_less_i((VecI){}, pixels) & mask_equal_i(outside | (lane & 8), (VecI){});
        count =
            add_strips(&tile->strips, count, pixels | (first + ((row * STRIP_COLUMNS + column) << 16)), wanted, number);
    }
    return count;
}

typedef int32_t Int4 __attribute__((vector_size(16)));
typedef float Float4 __attribute__((vector_size(16)));
typedef int64_t Long4 __attribute__((vector_size(32)));
typedef double Double4 __attribute__((vector_size(32)));
#define CONVERT(Type, v) __builtin_convertvector(v, Type)

/* A triangle's edges, a lane each, as bounds on x: in row y of the tile, pixel x is inside while
 * value + down * y + across * x is not negative. */
typedef struct {
    Int4 value, down, across;
    Int4 steepness; /* the size of `across` */
    Float4 reciprocal, nudge;
    unsigned crossing; /* a bit for each edge that cuts the box */
} Bounds;

/* Rounds down. What lies so far off that no pixel of a tile could change its sign is held there. */
SIMD_INLINE Int4 in_whole_pixels(Double4 subpixels)
{
    enum { FAR = 1 << 30 };
    Double4 in_low_bits = (subpixels - (SUBPIXELS - 1) / 2.0) * (1.0 / SUBPIXELS) + 0x1.8p52;
    Float4 rough = CONVERT(Float4, subpixels) * (1.0F / SUBPIXELS);
    Int4 above = rough > (float)FAR, below = rough < (float)-FAR;
    return (CONVERT(Int4, (Long4)in_low_bits) & ~(above | below)) | (above & FAR) | (below & -FAR);
}

/* The functions of triangle_edges, at a sample of the tile's first pixel. Doubles hold their products exactly. */
SIMD_INLINE void find_edges(const Triangle *triangle, const Tile *tile, const int8_t offset[2], Bounds *bounds)
{
    Int4 first = CONVERT(Int4, ((Float4){triangle->x, triangle->y} * (float)SUBPIXELS)), others;
    memcpy(&others, triangle->corners, sizeof others);
    Int4 x = __builtin_shufflevector(first, others, 0, 4, 6, 0), y = __builtin_shufflevector(first, others, 1, 5, 7, 1);
    Int4 a = y - __builtin_shufflevector(y, y, 1, 2, 0, 1), b = __builtin_shufflevector(x, x, 1, 2, 0, 1) - x;
    Int4 to_x = tile->x * SUBPIXELS + offset[0] * (SUBPIXELS / 16) - x;
    Int4 to_y = tile->y * SUBPIXELS + offset[1] * (SUBPIXELS / 16) - y;
    Int4 unless_top_left = a - (b > 0) <= 0;
    bounds->value = in_whole_pixels(CONVERT(Double4, a) * CONVERT(Double4, to_x) +
                                    CONVERT(Double4, b) * CONVERT(Double4, to_y) + CONVERT(Double4, unless_top_left));
    bounds->across = a;
    bounds->down = b;
}

SIMD_INLINE void prepare_solving(Bounds *bounds, RasterRect box)
{
    Int4 a = bounds->across, b = bounds->down, level = a == 0;
    Int4 at_worst_corner = bounds->value + a * (box.left + ((box.right - 1 - box.left) & (a < 0))) +
                           b * (box.top + ((box.bottom - 1 - box.top) & (b < 0)));
    bounds->crossing = 0;
    UNROLLED (edge, 0, 3)
        bounds->crossing |= (unsigned)(at_worst_corner[edge] < 0) << edge;

    /* A level edge allows all of a row or none, as a bound on the right that is very far to one side. */
    bounds->steepness = (a ^ a >> 31) - (a >> 31);
    bounds->nudge = CONVERT(Float4, level) * -0.5F;
    bounds->reciprocal = 1 / (CONVERT(Float4, bounds->steepness) + bounds->nudge * (1.0F / TILE_SIZE));
}

/* The float quotient is the right one or the next, and the integers decide. */
SIMD_INLINE VecI solve(const Bounds *bounds, int edge, VecI value)
{
    VecF rough = (vec_to_float(value) + bounds->nudge[edge]) * bounds->reciprocal[edge];
    VecI quotient = vec_round(vec_clamp(rough, -TILE_SIZE - 1, TILE_SIZE + 1));
    return quotient + ((value - quotient * bounds->steepness[edge]) >> 31);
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

SIMD_INLINE void find_spans(const Bounds *bounds, RasterRect box, bool wide, Spans *spans)
{
    for (int row = box.top / 2, done = 0; 2 * row < box.bottom; row += LANES, done += LANES) {
        VecI y = vec_min_i(2 * (row + vec_lanes()), vec_splat_i(TILE_SIZE)), left[2], right[2];
        UNROLLED (lower, 0, 2) {
            left[lower] = vec_splat_i(box.left);
            right[lower] = box.right & ~(((y + lower - box.top) | (box.bottom - 1 - lower - y)) >> 31);
        }
        for (unsigned edges = bounds->crossing; edges; edges &= edges - 1) {
            int edge = __builtin_ctz(edges);
            VecI value = bounds->value[edge] + bounds->down[edge] * y,
                 on_right = (vec_splat_i(bounds->across[edge]) - 1) >> 31;
            UNROLLED (lower, 0, 2) {
                VecI column = solve(bounds, edge, lower ? value + bounds->down[edge] : value);
                left[lower] = vec_max_i(left[lower], -column & ~on_right);
                right[lower] = vec_min_i(right[lower], ((column + 1) & on_right) | (TILE_SIZE & ~on_right));
            }
        }
        store_columns(spans->starts, done, left[0] | left[1] << 16, wide);
        store_columns(spans->ends, done, vec_max_i(right[0], (VecI){}) | vec_max_i(right[1], (VecI){}) << 16, wide);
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
    Spans spans[RASTER_MAX_SAMPLES];
    for (int sample = 0; sample < samples; sample++) {
        Bounds bounds;
        find_edges(triangle, tile, samples > 1 ? sample_offset(tile, run, sample) : (const int8_t[2]){}, &bounds);
        prepare_solving(&bounds, box);
        find_spans(&bounds, box, wide, &spans[sample]);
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
