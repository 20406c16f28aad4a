/* Sets up a vector of triangles at a time. A small one gets its coverage here too, where every lane is busy, and is
 * dropped if it covers nothing. */
#include "raster/base/macros.h"
#include "raster/geometry/stages.h"

/* A corner of each triangle: its ScreenPoint, and where its varyings are. */
enum { X, Y, Z, RHW, VARYINGS, FIELDS };
typedef struct {
    VecI field[FIELDS];
} Corner;

typedef struct {
    VecI left, top, right, bottom;
} Bounds;

enum { ROWS = sizeof(Triangle) / 16 };

SIMD_INLINE Corner load_corner(const Assembly *assembly, const uint32_t *vertices)
{
    Corner corner;
    vec_gather4(assembly->scratch->points.items, vertices, sizeof(ScreenPoint), (VecF *)corner.field);
    corner.field[VARYINGS] = (VecI)((VecU)vec_load_i(vertices) * assembly->width + assembly->first_varying);
    return corner;
}

SIMD_INLINE Corner choose(Mask mask, Corner a, Corner b)
{
    UNROLLED (i, 0, FIELDS)
        a.field[i] = vec_select_i(mask, a.field[i], b.field[i]);
    return a;
}

/* With the farthest corner first, 1/w only grows from there, and its plane loses nothing to cancellation. */
SIMD_INLINE void order_corners(Corner c[3], Mask counter_clockwise)
{
    Corner first = c[0], second = choose(counter_clockwise, c[2], c[1]), third = choose(counter_clockwise, c[1], c[2]);
    Mask from_second = mask_less_i(second.field[RHW], first.field[RHW]);
    Mask from_third = mask_less_i(third.field[RHW], vec_min_i(first.field[RHW], second.field[RHW]));
    c[0] = choose(from_third, third, choose(from_second, second, first));
    c[1] = choose(from_third, first, choose(from_second, third, second));
    c[2] = choose(from_third, second, choose(from_second, first, third));
}

/* The first three rows of a Triangle. */
SIMD_INLINE void make_planes(const RasterGeometry *geometry, const Corner c[3], VecF area, VecF rows[ROWS][4])
{
    VecF scale = SUBPIXELS / vec_max(vec_abs(area), vec_splat(1));
    VecF z = (VecF)c[0].field[Z], rhw = (VecF)c[0].field[RHW], nearness[2];
    UNROLLED (i, 0, 2)
        nearness[i] = vec_min((VecF)c[1 + i].field[RHW] / rhw, vec_splat(0x1p40F));
    UNROLLED (axis, 0, 2) {
        int other = axis == X ? Y : X;
        VecF slope = axis == X ? scale : -scale;
        VecF second = vec_to_float(c[2].field[other] - c[0].field[other]) * slope;
        VecF third = vec_to_float(c[0].field[other] - c[1].field[other]) * slope;
        rows[0][axis] = vec_to_float(c[0].field[axis]) * (1.0F / SUBPIXELS);
        rows[1][axis] = second * ((VecF)c[1].field[Z] - z) + third * ((VecF)c[2].field[Z] - z);
        second *= axis == X ? X_UNIT : Y_UNIT;
        third *= axis == X ? X_UNIT : Y_UNIT;
        rows[1][2 + axis] = second * (nearness[0] - 1) + third * (nearness[1] - 1);
        rows[2][axis] = second * nearness[0];
        rows[2][2 + axis] = third * nearness[1];
    }
    VecF bias = geometry->depth_bias + geometry->slope_bias * vec_max(vec_abs(rows[1][X]), vec_abs(rows[1][Y]));
    rows[0][Z] = z + vec_clamp(bias, -0x1p40F, 0x1p40F);
    rows[0][RHW] = rhw;
}

/* Tests the pixels of the window at `window`, as far as any lane needs. The edge functions are those of triangle_edges;
 * they wrap round in the lanes that are not small. */
SIMD_INLINE void cover_window(const Corner c[3], Bounds window, Mask small, VecU coverage[2])
{
    VecU row[3], right[3], down[3];
    UNROLLED (to, 0, 3) {
        const Corner *from = &c[(to + 2) % 3];
        VecI a = from->field[Y] - c[to].field[Y], b = c[to].field[X] - from->field[X];
        row[to] = (VecU)a * (VecU)(window.left * SUBPIXELS - from->field[X]) +
                  (VecU)b * (VecU)(window.top * SUBPIXELS - from->field[Y]) + (VecU)((a - 1 - (-b >> 31)) >> 31);
        right[to] = (VecU)a * SUBPIXELS;
        down[to] = (VecU)b * SUBPIXELS;
    }
    int columns = DIVIDE_UP(vec_greatest(vec_select_i(small, window.right - window.left, (VecI){})), 2);
    int rows = DIVIDE_UP(vec_greatest(vec_select_i(small, window.bottom - window.top, (VecI){})), 2);
    UNROLLED (y, 0, SMALL_SIZE / 2) {
        if (y >= rows)
            break;
        VecU edges[3] = {row[0], row[1], row[2]};
        for (int x = 0; x < columns; x++) {
            VecU missed = {};
            UNROLLED (pixel, 0, 2) {
                VecU upper = edges[0] | edges[1] | edges[2];
                VecU lower = (edges[0] + down[0]) | (edges[1] + down[1]) | (edges[2] + down[2]);
                missed |= (upper >> (31 - pixel) & 1U << pixel) | (lower >> (29 - pixel) & 4U << pixel);
                UNROLLED (i, 0, 3)
                    edges[i] += right[i];
            }
            coverage[y / 2] |= (missed ^ 15) << (y % 2 * 16 + 4 * x);
        }
        UNROLLED (i, 0, 3)
            row[i] += down[i] + down[i];
    }
}

/* The fifth row. Returns the lanes that may cover something, and widens `all` to take them in. */
SIMD_INLINE Mask make_bounds(const Assembly *assembly, const Corner c[3], Mask *small, VecF row[4], Bounds *all)
{
    const VecI x[3] = {c[0].field[X], c[1].field[X], c[2].field[X]},
               y[3] = {c[0].field[Y], c[1].field[Y], c[2].field[Y]};
    RasterRect scissor = assembly->geometry->scissor;
    Bounds whole;
    pixel_bounds(x, assembly->sample_reach, &whole.left, &whole.right);
    pixel_bounds(y, assembly->sample_reach, &whole.top, &whole.bottom);
    Bounds cut = {vec_max_i(whole.left, vec_splat_i(scissor.left)), vec_max_i(whole.top, vec_splat_i(scissor.top)),
                  vec_min_i(whole.right, vec_splat_i(scissor.right)),
                  vec_min_i(whole.bottom, vec_splat_i(scissor.bottom))};
    Bounds window = {whole.left & ~1, whole.top & ~1, whole.right, whole.bottom};
    VecI lost =
        (cut.left ^ whole.left) | (cut.top ^ whole.top) | (cut.right ^ whole.right) | (cut.bottom ^ whole.bottom);
    *small &=
        mask_equal_i(lost, (VecI){}) &
        mask_less_i(vec_max_i(window.right - window.left, window.bottom - window.top), vec_splat_i(SMALL_SIZE + 1));

    *all = (Bounds){vec_min_i(all->left, cut.left), vec_min_i(all->top, cut.top), vec_max_i(all->right, cut.right),
                    vec_max_i(all->bottom, cut.bottom)};

    VecU coverage[2] = {};
    if (mask_any(*small))
        cover_window(c, window, *small, coverage);
    row[0] = (VecF)((VecU)cut.left | (VecU)cut.top << 16);
    row[1] = (VecF)((VecU)cut.right | (VecU)cut.bottom << 16);
    row[2] = (VecF)coverage[0];
    row[3] = (VecF)coverage[1];
    return mask_less_i(cut.left, cut.right) & mask_less_i(cut.top, cut.bottom) &
           (mask_not(*small) | mask_nonzero((VecI)(coverage[0] | coverage[1])));
}

/* Stores the wanted lanes side by side. The others are overwritten. */
SIMD_INLINE Triangle *store_triangles(Triangle *out, VecF rows[ROWS][4], unsigned wanted)
{
    UNROLLED (row, 0, ROWS)
        vec_transpose_quads(rows[row]);
    UNROLLED (lane, 0, LANES) {
        UNROLLED (row, 0, ROWS)
            vec_store_quad((float *)out + 4 * row, rows[row][lane % 4], lane / 4);
        out += wanted >> lane & 1;
    }
    return out;
}

bool set_up_triangles(const Assembly *assembly)
{
    GeometryScratch *scratch = assembly->scratch;
    Chunk *chunk = assembly->chunk;
    size_t count = scratch->survivors[0].count;
    if (!array_reserve(&chunk->triangles, count + LANES))
        return false;
    for (int i = 0; count && i < 3; i++) {
        if (!array_reserve(&scratch->survivors[i], LANES))
            return false;
        vec_store_i(scratch->survivors[i].items + count, vec_splat_i((int32_t)scratch->survivors[0].items[0]));
    }

    Triangle *out = chunk->triangles.items + chunk->triangles.count;
    VecI piece = vec_splat_i((int32_t)(assembly->piece - chunk->pieces.items) << TRIANGLE_PIECE_SHIFT);
    Bounds all = {vec_splat_i(INT32_MAX), vec_splat_i(INT32_MAX)};
    for (size_t first = 0; first < count; first += LANES) {
        Corner c[3];
        VecI x[3], y[3];
        UNROLLED (i, 0, 3) {
            c[i] = load_corner(assembly, scratch->survivors[i].items + first);
            x[i] = c[i].field[X];
            y[i] = c[i].field[Y];
        }
        VecF area = signed_area(x, y), rows[ROWS][4];
        Mask counter_clockwise = mask_less(area, (VecF){});
        Mask small = mask_from_bits(assembly->piece->draw->covers_small ? ALL_LANES : 0);
        order_corners(c, counter_clockwise);
        Mask wanted = make_bounds(assembly, c, &small, rows[4], &all) & mask_not(mask_equal(area, (VecF){}));
        make_planes(assembly->geometry, c, area, rows);

        VecI tag = vec_select_i(counter_clockwise, piece | TRIANGLE_COUNTER_CLOCKWISE, piece);
        UNROLLED (i, 0, 4) {
            rows[3][i] = (VecF)(i < 3 ? c[i % 3].field[VARYINGS] : vec_select_i(small, tag | TRIANGLE_SMALL, tag));
            rows[5][i] = (VecF)c[1 + i / 2].field[i % 2];
        }
        out = store_triangles(out, rows, mask_bits(wanted));
    }
    if (out != chunk->triangles.items + chunk->triangles.count) {
        RasterRect rect = {~vec_greatest(~all.left), ~vec_greatest(~all.top), vec_greatest(all.right),
                           vec_greatest(all.bottom)};
        chunk->tiles = tile_box_union(chunk->tiles, tile_box_over(rect));
    }
    chunk->triangles.count = (size_t)(out - chunk->triangles.items);
    return true;
}
