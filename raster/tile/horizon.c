/* Hierarchical depth. For each strip, a tile may know the farthest and the nearest depth that it holds. A large
 * triangle then leaves out the strips, or the whole tile, where the outcome of its depth test is certain and does
 * nothing: where it is hidden or, for a shadow volume that counts failures, where it is in front.
 *
 * Measuring costs about as much as testing forty strips, so it waits until a draw is likely to gain. */
#include "raster/tile/workspace.h"

enum { LARGEST_DEPTH = 0xffffff, STRIPS_BETWEEN_MEASURES = 3 * TILE_STRIPS };

/* The nearest depths are negated, so that on either side a triangle beyond the horizon has greater values. */
static void measure(const Tile *tile, Horizon *horizon, HorizonSide side)
{
    int32_t flip = side == HORIZON_NEAR ? -1 : 0, extreme = flip ? -1 : LARGEST_DEPTH;
    VecF overall = vec_splat(-1);
    for (size_t first = 0; first < TILE_STRIPS; first += 4) {
        VecI strips[4];
        UNROLLED (i, 0, 4)
            strips[i] = vec_splat_i(INT32_MIN);
        for (int sample = 0; sample < tile->samples; sample++) {
            const VecU *words = (const VecU *)tile_plane(tile, DEPTH_TARGET, sample) + first * STRIP_VECTORS;
            UNROLLED (v, 0, 4 * STRIP_VECTORS)
                strips[v / STRIP_VECTORS] = vec_max_i(strips[v / STRIP_VECTORS], (VecI)(words[v] >> 8) ^ flip);
        }
        vec_transpose_quads((VecF *)strips);
        VecI most = vec_max_i(vec_max_i(strips[0], strips[1]), vec_max_i(strips[2], strips[3]));
        UNROLLED (quad, 1, VECTOR_QUADS)
            most = vec_max_i(most, vec_rotate_quads(most));

        /* Depths are clamped, so none lies beyond the ends of the range. */
        VecF depths = vec_select(mask_equal_i(most, vec_splat_i(extreme)), vec_splat(INFINITY),
                                 vec_to_float(most) * (1.0F / LARGEST_DEPTH));
        vec_store_quad(horizon->strips + first, depths, 0);
        overall = vec_max(overall, depths);
    }
    horizon->overall = MAX(MAX(overall[0], overall[1]), MAX(overall[2], overall[3]));
    horizon->known = true;
    horizon->strips_written = 0;
}

const Horizon *horizon_for(Tile *tile, const Merge *merge, bool worth_measuring)
{
    Horizon *horizon = &tile->horizons[merge->horizon];
    bool outdated = merge->state.depth_write ? horizon->strips_written > STRIPS_BETWEEN_MEASURES
                                             : horizon->strips_written || !horizon->known;
    if (outdated && worth_measuring) {
        planes_load(tile, 1 << DEPTH_TARGET);
        measure(tile, horizon, merge->horizon);
    }
    return horizon->known ? horizon : nullptr;
}
