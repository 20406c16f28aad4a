/* The sampler's first stage: which face, which level, which filter and how many probes each lane needs. */
#include "raster/base/macros.h"
#include "raster/texture/decoded.h"
#include "raster/texture/taps.h"

static const VecF zeros[SAMPLE_VECTORS];

/* The arrays that a plan may point to. */
typedef struct {
    VecF face_coordinates[2][SAMPLE_VECTORS], on_cube[3][SAMPLE_VECTORS], shrink[SAMPLE_VECTORS];
    VecI faces[SAMPLE_VECTORS];
    VecI levels[SAMPLE_VECTORS], smooth[SAMPLE_VECTORS], probes[SAMPLE_VECTORS];
    VecF stride[2][SAMPLE_VECTORS], inside[SAMPLE_VECTORS];
} Room;

static const VecF *or_zeros(const VecF *argument)
{
    return argument ? argument : zeros;
}

static float width_of(const TexelView *view, int level)
{
    return view->levels[level].width / WHOLE;
}

static float height_of(const TexelView *view, int level)
{
    return view->levels[level].height / WHOLE;
}

/* The longest component of the direction picks the face, and the other two are the place on it. */
static void project_on_cube(SamplePlan *plan, Room *room)
{
    for (int v = 0; v < plan->request->vectors; v++) {
        VecF x = plan->coordinates[0][v], y = plan->coordinates[1][v], z = plan->coordinates[2][v];
        Mask on_z = mask_less_equal(vec_max(vec_abs(x), vec_abs(y)), vec_abs(z));
        Mask on_y = mask_not(on_z) & mask_less_equal(vec_abs(x), vec_abs(y));
        VecF major = vec_select(on_z, z, vec_select(on_y, y, x));
        Mask negative = mask_less(major, (VecF){});
        VecF shrink = 0.5F / vec_abs(major);

        VecF across = vec_select(on_z, x, -z), down = -y;
        across = vec_select(on_y, x, vec_select(negative, -across, across));
        down = vec_select(on_y, vec_select(negative, -z, z), down);
        VecI face = vec_select_i(on_z, vec_splat_i(4), vec_select_i(on_y, vec_splat_i(2), (VecI){}));
        room->faces[v] = (VecI)((VecU)vec_select_i(negative, face + 1, face) * plan->view->face_texels);
        room->face_coordinates[0][v] = across * shrink + 0.5F;
        room->face_coordinates[1][v] = down * shrink + 0.5F;
        room->shrink[v] = shrink;
        room->on_cube[0][v] = x * shrink;
        room->on_cube[1][v] = y * shrink;
        room->on_cube[2][v] = z * shrink;
    }
    plan->faces = room->faces;
    plan->coordinates[0] = room->face_coordinates[0];
    plan->coordinates[1] = room->face_coordinates[1];
    plan->address[0] = plan->address[1] = RASTER_CLAMP;
}

/* ---- The level of detail ---- */

/* A squared length that is NaN counts as the longest. */
SIMD_INLINE VecF held(VecF squared)
{
    return vec_min(squared, vec_splat(0x1p100F));
}

/* The logarithm of a length, from its square. A float's bits are its logarithm, exact at every power of two and
 * straight in between. */
SIMD_INLINE VecI lod_of(VecF squared)
{
    return ((VecI)squared - (127 << 23)) >> (24 - FRACTION_BITS);
}

SIMD_INLINE VecI fixed_lod(VecF lod)
{
    return vec_round(vec_clamp(lod, -64, 64) * (float)WHOLE);
}

/* The common case. Each quad of four vectors takes one lane, and the result is kept in that form. Returns the highest
 * level of detail. */
static int32_t measure_quads(const SamplePlan *plan, VecI *lods)
{
    const float sizes[2] = {width_of(plan->view, 0), height_of(plan->view, 0)};
    const VecF *const coordinates[2] = {plan->coordinates[0], plan->coordinates[1]};
    VecI most = vec_splat_i(INT32_MIN);
    for (size_t v = 0, last = (size_t)plan->request->vectors - 1; v <= last; v += 4) {
        VecF squares[2][2];
        UNROLLED (axis, 0, 2) {
            VecF pixels[4];
            UNROLLED (i, 0, 4)
                pixels[i] = coordinates[axis][i ? MIN(v + i, last) : v];
            vec_transpose_quads(pixels);
            UNROLLED (way, 0, 2) {
                VecF change = (pixels[1 + way] - pixels[0]) * sizes[axis];
                squares[way][axis] = change * change;
            }
        }
        lods[v] = lod_of(vec_max(held(squares[0][0] + squares[0][1]), held(squares[1][0] + squares[1][1])));
        most = vec_max_i(most, lods[v]);
    }
    return vec_greatest(most);
}

/* How a coordinate changes from one pixel to the next. On a cube that is measured along its surface, so that it does
 * not jump at an edge. */
SIMD_INLINE void differentiate(const SamplePlan *plan, const Room *room, int axis, int v, VecF *ddx, VecF *ddy)
{
    if (plan->request->mode == IR_LOD_GRADIENT) {
        VecF scale = plan->faces ? room->shrink[v] : vec_splat(1);
        *ddx = or_zeros(plan->request->ddx[axis])[v] * scale;
        *ddy = or_zeros(plan->request->ddy[axis])[v] * scale;
        return;
    }
    VecF value = plan->faces ? room->on_cube[axis][v] : plan->coordinates[axis][v];
    *ddx = QUAD_SPLAT(value, 1) - QUAD_SPLAT(value, 0);
    *ddy = QUAD_SPLAT(value, 2) - QUAD_SPLAT(value, 0);
}

/* An anisotropic sample is a row of probes along the longer side of the pixel, each as wide as its shorter side. */
SIMD_INLINE void measure(const SamplePlan *plan, Room *room, int axes, float anisotropy)
{
    const TexelView *view = plan->view;
    const float sizes[3] = {width_of(view, 0), height_of(view, 0),
                            plan->faces ? width_of(view, 0) : view->levels[0].depth / WHOLE};
    for (int v = 0; v < plan->request->vectors; v++) {
        VecF ddx[3], ddy[3], across = {}, down = {};
        UNROLLED (axis, 0, axes) {
            differentiate(plan, room, axis, v, &ddx[axis], &ddy[axis]);
            across += (ddx[axis] * sizes[axis]) * (ddx[axis] * sizes[axis]);
            down += (ddy[axis] * sizes[axis]) * (ddy[axis] * sizes[axis]);
        }
        across = held(across);
        down = held(down);
        VecF longer = vec_max(across, down), probe = longer;
        if (anisotropy > 1) {
            probe = vec_max(vec_min(across, down), longer * (1 / (anisotropy * anisotropy)));
            VecF ratio = vec_sqrt(longer / vec_max(probe, vec_splat(1)));
            room->probes[v] = vec_truncate(vec_clamp(ratio + 0.75F, 1, anisotropy));
            VecF part = 1 / vec_to_float(room->probes[v]);
            UNROLLED (axis, 0, 2)
                room->stride[axis][v] = vec_select(mask_less(down, across), ddx[axis], ddy[axis]) * part;
        }
        room->levels[v] = lod_of(probe);
    }
}

static bool is_anisotropic(const RasterSampler *state)
{
    return state->min_filter == RASTER_ANISOTROPIC && state->max_anisotropy > 1;
}

static void measure_lods(SamplePlan *plan, Room *room, const RasterSampler *state)
{
    if (plan->request->mode == IR_LOD_EXPLICIT) {
        memset(room->levels, 0, (size_t)plan->request->vectors * sizeof(VecI));
    } else if (plan->view->kind != RASTER_2D) {
        measure(plan, room, 3, 1);
    } else if (is_anisotropic(state)) {
        measure(plan, room, 2, MIN(state->max_anisotropy, MAX_PROBES));
        plan->probes = room->probes;
        plan->stride[0] = room->stride[0];
        plan->stride[1] = room->stride[1];
    } else {
        measure(plan, room, 2, 1);
    }
}

/* Turns levels of detail into levels and filters. If `plain`, they come from measure_quads, and need no more than a
 * level. */
SIMD_INLINE void choose_levels(SamplePlan *plan, Room *room, const RasterSampler *state, int last, bool plain)
{
    const VecF *lods = plain ? nullptr : plan->request->lod;
    VecI bias = fixed_lod(vec_splat(state->lod_bias));
    VecI minified = vec_splat_i(state->min_filter >= RASTER_LINEAR ? WHOLE - 1 : 0);
    VecI magnified = vec_splat_i(state->mag_filter >= RASTER_LINEAR ? WHOLE - 1 : 0);
    int32_t rounding = state->mip_filter == RASTER_POINT ? WHOLE / 2 : 0, kept = rounding ? -WHOLE : -1;
    VecI lowest = vec_splat_i(plan->level * WHOLE), highest = vec_splat_i(last * WHOLE);
    VecI least = highest, most = lowest, all = {}, uneven = {};
    bool mixed = !plain && minified[0] != magnified[0];
    for (int v = 0, vectors = plan->request->vectors; v < vectors; v += plain ? 4 : 1) {
        VecI lod = room->levels[v] + bias;
        if (lods)
            lod += fixed_lod(lods[v]);
        if (mixed)
            room->smooth[v] = vec_select_i(mask_less_i((VecI){}, lod), minified, magnified);
        VecI level = vec_clamp_i((lod + rounding) & kept, lowest, highest);
        UNROLLED (i, 0, plain ? 4 : 1)
            room->levels[v + i] = plain ? (VecI)vec_nth_of_quads((VecF)level, i) : level;
        least = vec_min_i(least, level);
        most = vec_max_i(most, level);
        all |= level;
        if (!plain)
            uneven |= level ^ QUAD_SPLAT(level, 0);
    }
    plan->smooth = mixed ? room->smooth : nullptr;
    plan->levels = room->levels;
    int32_t sharpest = -vec_greatest(-least), softest = vec_greatest(most);
    plan->level = sharpest >> FRACTION_BITS;
    plan->one_level = softest >> FRACTION_BITS == plan->level;
    plan->mostly_two_levels = sharpest > lowest[0] && softest < highest[0];
    plan->two_levels = mask_any(mask_nonzero(all & (WHOLE - 1)));
    plan->by_lane = mask_any(mask_nonzero(uneven));
}

/* ---- The whole ---- */

static void mix_in_border(const SamplePlan *plan, uint32_t border)
{
    static const int shifts[4] = {16, 8, 0, 24};
    const SampleRequest *request = plan->request;
    if (plan->witness)
        plan->witness->footprint->border = 1 - plan->inside[0][plan->witness->query->lane];
    for (int channel = 0; channel < 4; channel++) {
        VecF *result = request->results[channel];
        VecF color = vec_splat((float)(border >> shifts[plan->compare ? 0 : channel] & 0xff) / 255), zero = {};
        for (int v = 0; result && v < request->vectors; v++) {
            VecF outside = color, inside = plan->inside[v];
            if (plan->compare)
                outside = vec_select(mask_less_equal(plan->coordinates[2][v], color), vec_splat(1), zero);
            result[v] = vec_select(mask_equal(inside, zero), outside, result[v] * inside + outside * (1 - inside));
        }
    }
}

static bool sample(const Sampler *sampler, const RasterSampler *state, const SampleRequest *request)
{
    const TexelView *view = sampler->view;
    Room room;
    SamplePlan plan = {
        .view = view,
        .request = request,
        .coordinates = {or_zeros(request->coordinates[0]), or_zeros(request->coordinates[1]),
                        or_zeros(request->coordinates[2])},
        .address = {state->address[0], state->address[1], view->kind == RASTER_VOLUME ? state->address[2] : 0},
        .compare = state->compare && view->format->kind == FORMAT_KIND_DEPTH,
        .exhaustive = sampler->exhaustive,
        .witness = sampler->witness,
        .level = MIN(state->first_level, view->level_count - 1),
        .one_level = true,
        .linear = state->mag_filter >= RASTER_LINEAR,
    };
    if (view->kind == RASTER_CUBE)
        project_on_cube(&plan, &room);
    if (plan.address[0] == RASTER_BORDER || plan.address[1] == RASTER_BORDER || plan.address[2] == RASTER_BORDER)
        plan.inside = room.inside;

    int last = state->mip_filter == RASTER_FILTER_NONE ? plan.level : view->level_count - 1;
    bool mixed = plan.linear != (state->min_filter >= RASTER_LINEAR);
    if (last > plan.level || mixed || state->min_filter == RASTER_ANISOTROPIC) {
        if (mixed || request->lod || request->mode != IR_LOD_BIAS || view->kind != RASTER_2D || is_anisotropic(state) ||
            plan.exhaustive) {
            measure_lods(&plan, &room, state);
            choose_levels(&plan, &room, state, last, false);
        } else if (measure_quads(&plan, room.levels) + fixed_lod(vec_splat(state->lod_bias))[0] > 0) {
            choose_levels(&plan, &room, state, last, true);
        }
    }
    if (sampler->decoded)
        decoded_require(sampler->decoded, plan.level);

    bool nan = footprint_run(&plan);
    if (plan.inside)
        mix_in_border(&plan, state->border);
    return nan;
}

/* Four point samples of one channel: the nearest texel gives alpha, and those right of and below it the colours. */
static bool fetch_four(const Sampler *sampler, const SampleRequest *request)
{
    static const float offsets[4][2] = {{1, 0}, {0, 1}, {1, 1}, {0, 0}};
    const TexelView *view = sampler->view;
    const FormatInfo *format = sampler->decoded ? sampler->decoded->source->format : view->format;
    int source = format_has_alpha(format) && !format->channel[CHANNEL_RED].bits ? CHANNEL_ALPHA : CHANNEL_RED;
    RasterSampler state = sampler->state;
    state.min_filter = state.mag_filter = RASTER_POINT;
    state.mip_filter = RASTER_FILTER_NONE;
    int level = MIN(state.first_level, view->level_count - 1);

    bool nan = false;
    for (int corner = 0; corner < 4; corner++) {
        VecF moved[2][SAMPLE_VECTORS];
        for (int v = 0; v < request->vectors; v++) {
            moved[0][v] = or_zeros(request->coordinates[0])[v] + offsets[corner][0] / width_of(view, level);
            moved[1][v] = or_zeros(request->coordinates[1])[v] + offsets[corner][1] / height_of(view, level);
        }
        SampleRequest one = {IR_LOD_EXPLICIT, request->vectors, {moved[0], moved[1], request->coordinates[2]}};
        one.results[source] = request->results[corner];
        nan |= sample(sampler, &state, &one);
    }
    return nan;
}

bool sampler_run(const Sampler *sampler, const SampleRequest *request)
{
    if (sampler->view && sampler->state.fetch4 && sampler->view->kind == RASTER_2D)
        return fetch_four(sampler, request);
    if (sampler->view)
        return sample(sampler, &sampler->state, request);

    for (int channel = 0; channel < 4; channel++) {
        for (int v = 0; request->results[channel] && v < request->vectors; v++)
            request->results[channel][v] = vec_splat(channel == CHANNEL_ALPHA ? 1 : 0);
    }
    return false;
}
