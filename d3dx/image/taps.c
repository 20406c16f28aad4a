/* The weights of D3DX's filters.
 *
 * The linear filter reads, at a target pixel's centre, the line through its two nearest source pixels. The triangle
 * filter averages the same lines over the whole width of the target pixel. Both are worked out in single precision and
 * summed from the lowest source index up, which decides exact halves the way that Windows does.
 */
#include "d3dx/image/taps.h"

#include "raster/base/macros.h"
#include "raster/simd/simd.h"

#include <d3dx9.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float NEGLIGIBLE_WEIGHT = 1e-5F, TOLERATED_DRIFT = 2e-6F;

typedef struct Scale {
    int target_size, source_size;
    float ratio, half_inverse; /* target pixels to a source pixel; and half of its inverse */
    double reach;              /* source pixels to a target pixel */
} Scale;

static int linear_taps(Tap *taps, const Scale *scale, int pixel)
{
    int64_t twice_target = 2 * (int64_t)scale->target_size;
    int64_t position = (2 * (int64_t)pixel + 1) * scale->source_size + scale->target_size;
    int right = (int)(position / twice_target);
    float share = (float)(position % twice_target) / (float)twice_target;
    taps[0] = (Tap){right - 1, 1 - share};
    taps[1] = (Tap){right, share};
    return share ? 2 : 1;
}

/* How much of the tents of LANES source pixels, from `first` on, lies over a target pixel. A tent beyond an edge is
 * measured at the opposite one. */
static VecF tent_areas(const Scale *scale, int first, int pixel)
{
    VecI index = first + vec_lanes();
    VecI turns =
        vec_select_i(mask_equal_i(index, vec_splat_i(scale->source_size)), vec_splat_i(-1), (VecI)((VecU)index >> 31));
    VecF source = vec_to_float(index) + vec_to_float(turns) * (float)scale->source_size;
    VecF target = (float)pixel + vec_to_float(turns) * (float)scale->target_size, area = {};
    UNROLLED (side, 0, 2) {
        VecF start = source + ((float)side - 0.5F), low = start * scale->ratio, high = low + scale->ratio;
        VecF from = vec_max(target, low), to = vec_min(target + 1, high);
        VecF along = (from + to) * scale->half_inverse - start;
        area += vec_max(to - from, vec_splat(0)) * (side ? (VecF)(1 - along) : along);
    }
    return area;
}

static int triangle_taps(Tap *taps, const Scale *scale, int pixel)
{
    int first = (int)(pixel * scale->reach + 0.5) - 1,
        last = MIN((int)((pixel + 1) * scale->reach + 0.5), scale->source_size);
    int count = 0;
    float sum = 0;
    for (; first <= last; first += LANES) {
        VecF weights = tent_areas(scale, first, pixel);
        for (int i = 0; i < LANES && first + i <= last; i++) {
            if (weights[i] > NEGLIGIBLE_WEIGHT) {
                taps[count++] = (Tap){first + i, weights[i]};
                sum += weights[i];
            }
        }
    }
    /* Far along a wide image, positions lose enough bits to change a flat colour. */
    if (fabsf(sum - 1) > TOLERATED_DRIFT) {
        for (int i = 0; i < count; i++)
            taps[i].weight /= sum;
    }
    return count;
}

/* A tap beyond a mirrored edge joins its neighbour. Returns how many are left. */
static int mirror_edges(Tap *taps, int count, int source_size)
{
    if (taps[0].index < 0) {
        taps[1].weight += taps[0].weight;
        memmove(taps, taps + 1, --count * sizeof *taps);
        taps[count] = (Tap){};
    }
    if (taps[count - 1].index == source_size) {
        taps[count - 2].weight += taps[count - 1].weight;
        taps[--count] = (Tap){};
    }
    return count;
}

/* A tap that wraps takes its turn by the index that it wraps to. */
static void sort_edges(Tap *taps, int count, int source_size)
{
    Tap first = taps[0], last = taps[count - 1];
    if (first.index < 0) {
        memmove(taps, taps + 1, (count - 1) * sizeof *taps);
        taps[count - 1] = first;
    } else if (last.index == source_size) {
        memmove(taps + 1, taps, (count - 1) * sizeof *taps);
        taps[0] = last;
    }
}

bool taps_make(Taps *taps, int target_size, int source_size, unsigned kind, TapEdges edges)
{
    bool picks = kind == D3DX_FILTER_POINT || target_size == source_size;
    *taps = (Taps){.count = 1, .stride = picks ? 1 : kind == D3DX_FILTER_LINEAR ? 2 : source_size / target_size + 4};
    taps->list = calloc((size_t)target_size * taps->stride, sizeof(Tap));
    if (!taps->list)
        return false;

    int64_t step = ((int64_t)source_size << 16) / target_size;
    float ratio = (float)target_size / (float)source_size;
    Scale scale = {target_size, source_size, ratio, 0.5F / ratio, 1.0 * source_size / target_size};
    for (int pixel = 0; pixel < target_size; pixel++) {
        Tap *own = taps->list + (size_t)pixel * taps->stride;
        if (picks) {
            *own = (Tap){(int)(pixel * step >> 16), 1};
            continue;
        }
        int count = kind == D3DX_FILTER_LINEAR ? linear_taps(own, &scale, pixel) : triangle_taps(own, &scale, pixel);
        if (edges == TAPS_MIRROR)
            count = mirror_edges(own, count, source_size);
        else if (edges == TAPS_WRAP_SORTED)
            sort_edges(own, count, source_size);
        taps->count = MAX(taps->count, count);
    }
    return true;
}

void taps_free(Taps *taps)
{
    free(taps->list);
}
