/* The weights of D3DX's filters.
 *
 * The linear filter reads, at a target pixel's centre, the line through its two nearest source pixels. The triangle
 * filter averages the same lines over the whole width of the target pixel. Both are worked out in single precision and
 * summed from the lowest source index up, which decides exact halves the way that Windows does.
 */
#include "d3dx/image/taps.h"

#include "raster/base/macros.h"

#include <d3dx9.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float NEGLIGIBLE_WEIGHT = 1e-5F, TOLERATED_DRIFT = 2e-6F;

typedef struct Scale {
    int target_size, source_size;
    float ratio, half_inverse; /* target pixels to a source pixel; and half of its inverse */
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

/* How much of a source pixel's tent lies over a target pixel. */
static float tent_area(const Scale *scale, int source, int target)
{
    float area = 0;
    for (int side = 0; side < 2; side++) {
        float start = (float)(source + side) - 0.5F, low = start * scale->ratio, high = low + scale->ratio;
        float from = MAX((float)target, low), to = MIN((float)target + 1, high);
        float along = (from + to) * scale->half_inverse - start;
        area += MAX(to - from, 0) * (side ? 1 - along : along);
    }
    return area;
}

static int triangle_taps(Tap *taps, const Scale *scale, int pixel)
{
    double reach = 1.0 * scale->source_size / scale->target_size;
    int first = (int)(pixel * reach + 0.5) - 1, last = MIN((int)((pixel + 1) * reach + 0.5), scale->source_size);
    int count = 0;
    float sum = 0;
    for (int index = first; index <= last; index++) {
        int turns = index < 0 ? 1 : index == scale->source_size ? -1 : 0;
        float weight = tent_area(scale, index + turns * scale->source_size, pixel + turns * scale->target_size);
        if (weight > NEGLIGIBLE_WEIGHT) {
            taps[count++] = (Tap){index, weight};
            sum += weight;
        }
    }
    /* Far along a wide image, positions lose enough bits to change a flat colour. */
    if (fabsf(sum - 1) > TOLERATED_DRIFT) {
        for (int i = 0; i < count; i++)
            taps[i].weight /= sum;
    }
    return count;
}

static void settle_edges(Tap *taps, int count, int source_size, bool mirror)
{
    Tap first = taps[0], last = taps[count - 1];
    if (mirror) {
        taps[0].index = MAX(first.index, 0);
        taps[count - 1].index = MIN(taps[count - 1].index, source_size - 1);
    } else if (first.index < 0) {
        memmove(taps, taps + 1, (count - 1) * sizeof *taps);
        taps[count - 1] = first;
    } else if (last.index == source_size) {
        memmove(taps + 1, taps, (count - 1) * sizeof *taps);
        taps[0] = last;
    }
}

bool taps_make(Taps *taps, int target_size, int source_size, unsigned kind, bool mirror)
{
    bool picks = kind == D3DX_FILTER_POINT || target_size == source_size;
    *taps = (Taps){.count = 1, .stride = picks ? 1 : kind == D3DX_FILTER_LINEAR ? 2 : source_size / target_size + 4};
    taps->list = calloc((size_t)target_size * taps->stride, sizeof(Tap));
    if (!taps->list)
        return false;

    int64_t step = ((int64_t)source_size << 16) / target_size;
    float ratio = (float)target_size / (float)source_size;
    Scale scale = {target_size, source_size, ratio, 0.5F / ratio};
    for (int pixel = 0; pixel < target_size; pixel++) {
        Tap *own = taps->list + (size_t)pixel * taps->stride;
        if (picks) {
            *own = (Tap){(int)(pixel * step >> 16), 1};
            continue;
        }
        int count = kind == D3DX_FILTER_LINEAR ? linear_taps(own, &scale, pixel) : triangle_taps(own, &scale, pixel);
        settle_edges(own, count, source_size, mirror);
        taps->count = MAX(taps->count, count);
    }
    return true;
}

void taps_free(Taps *taps)
{
    free(taps->list);
}
