/* The sampler's second stage: from coordinates to the texels that a sample reads, and their weights.
 *
 * A border is never read. Its texels are taken from the edge instead, the tap's weight shrinks to the part that lies
 * inside, and the border's colour makes up the rest at the end. */
#include "raster/texture/taps.h"

/* Where a tap goes. */
typedef struct {
    const VecF *u, *v;
    bool next_level;
    const VecI *slices; /* a volume's or a cube's: the first texel of each lane's slice or face */
    VecF *inside;       /* with a border: gets the part of the tap that is not border */
} Aim;

/* The constants that one loop is built for. */
typedef struct {
    RasterAddress address; /* of both axes, or 0 for whatever the plan says; then nothing else is taken for granted */
    bool one_level;
    bool regular;
    bool all_vectors;
} Variant;

/* A position along one axis. */
typedef struct {
    VecI fixed;  /* in texels, with a fraction. If it wraps it may lie up to one texel outside. */
    VecF inside; /* with a border */
} Place;

SIMD_INLINE bool wraps(RasterAddress mode)
{
    return mode < RASTER_MIRROR || mode > RASTER_MIRROR_ONCE;
}

/* NaN and infinity end up somewhere on the texture too. `smooth` is WHOLE - 1 or 0. */
SIMD_INLINE Place locate(VecF u, VecF size, VecI smooth, RasterAddress mode)
{
    VecI half = smooth & WHOLE / 2;
    Place place = {.inside = vec_splat(1)};
    if (wraps(mode)) {
        place.fixed = vec_round(vec_max(u - vec_floor(u), (VecF){}) * size) - half;
        return place;
    }
    if (mode == RASTER_MIRROR)
        u -= 2 * vec_floor(u * 0.5F + 0.5F);
    if (mode == RASTER_MIRROR || mode == RASTER_MIRROR_ONCE)
        u = vec_abs(u);
    if (mode == RASTER_BORDER) {
        VecF x = vec_to_float((vec_round(vec_clamp(u, -1, 2) * size) - half) & (smooth | -WHOLE));
        place.inside = vec_saturate(vec_min(x + (float)WHOLE, size - x) * (1.0F / WHOLE));
    }
    VecF least = vec_to_float(half);
    place.fixed = vec_round(vec_min(vec_max(u * size, least), size - (float)WHOLE + least)) - half;
    return place;
}

/* The texel at a place, and the one after it. */
SIMD_INLINE void wrap_texels(Place place, VecF size, RasterAddress mode, VecI texels[2])
{
    VecI count = vec_truncate(size) >> FRACTION_BITS, first = place.fixed >> FRACTION_BITS;
    first = vec_select_i(mask_equal_i(first, count), (VecI){}, first + (count & (first >> 31)));
    texels[0] = first;
    texels[1] = vec_select_i(mask_equal_i(first + 1, count), wraps(mode) ? (VecI){} : first, first + 1);
}

SIMD_INLINE VecI advance(VecI texel, VecI count, VecI pitch)
{
    return (VecI)((VecU)texel + (VecU)count * (VecU)pitch);
}

/* With one level, even the lanes that give the next no weight go there, so that a slice and its level agree. */
SIMD_INLINE VecI level_numbers(const SamplePlan *plan, size_t v, bool next)
{
    if (plan->one_level)
        return vec_splat_i(plan->level + next);
    return (plan->levels[v] + (next ? WHOLE - 1 : 0)) >> FRACTION_BITS;
}

/* The first four words of each lane's TexelLevel. */
SIMD_INLINE void load_levels(const SamplePlan *plan, size_t v, bool next, Variant variant, VecF level[4],
                             uint32_t *pitches)
{
    const TexelLevel *table = plan->view->levels;
    if (!variant.regular) {
        VecI numbers = level_numbers(plan, v, next);
        vec_gather4(table, vec_in_memory(&numbers), sizeof *table, level);
        return;
    }
    const void *rows[VECTOR_QUADS];
    UNROLLED (quad, 0, VECTOR_QUADS) {
        uint32_t chosen = ((const uint32_t *)(plan->levels + v))[4 * quad] + (next ? WHOLE - 1 : 0);
        rows[quad] = &table[chosen >> FRACTION_BITS];
        pitches[quad] = (uint32_t)table[chosen >> FRACTION_BITS].pitch;
    }
    UNROLLED (i, 0, 4)
        level[i] = vec_nth_of_quads(vec_load_quads(rows), i);
}

/* The first vector nearly always decides, unless the texture is drawn a texel a pixel. */
SIMD_INLINE bool has_weight(const Tap *tap, const VecI *weights)
{
    VecI all = tap->count ? weights[tap->vectors[0]] : (VecI){};
    if (mask_any(mask_nonzero(all & (WHOLE - 1))))
        return true;
    for (int i = 1; i < tap->count; i++)
        all |= weights[tap->vectors[i]];
    return mask_any(mask_nonzero(all & (WHOLE - 1)));
}

/* Returns false if the tap was taken to be regular but is not, since it wraps round a level that has no frame. */
SIMD_INLINE bool aim_tap(const SamplePlan plan, const Aim aim, Tap *tap, Variant variant)
{
    RasterAddress modes[2] = {variant.address ? variant.address : plan.address[0],
                              variant.address ? variant.address : plan.address[1]};
    const TexelLevel only = plan.view->levels[variant.one_level ? plan.level + aim.next_level : 0];
    VecF level[4] = {vec_splat(only.width), vec_splat(only.height), (VecF)vec_splat_i(only.pitch),
                     (VecF)vec_splat_i(only.offset)};
    tap->pitch = variant.one_level ? (uint32_t)only.pitch : 0;
    VecI outside = {};
    bool checked = variant.regular && !variant.address && !plan.view->framed && (wraps(modes[0]) || wraps(modes[1]));
    for (size_t i = 0, count = (size_t)tap->count; i < count; i++) {
        size_t v = variant.all_vectors ? i : tap->vectors[i];
        if (!variant.one_level)
            load_levels(&plan, v, aim.next_level, variant, level, tap->pitches[v]);
        VecI smooth = !variant.address && plan.smooth ? plan.smooth[v] : vec_splat_i(plan.linear ? WHOLE - 1 : 0);
        Place x = locate(aim.u[v], level[0], smooth, modes[0]), y = locate(aim.v[v], level[1], smooth, modes[1]);
        tap->across[v] = variant.address ? x.fixed : x.fixed & smooth;
        tap->down[v] = variant.address ? y.fixed : y.fixed & smooth;

        VecI start = (VecI)level[3], pitch = (VecI)level[2];
        if (!variant.address && aim.slices)
            start = (VecI)((VecU)start + (VecU)aim.slices[v]);
        if (!variant.address && aim.inside)
            aim.inside[v] = x.inside * y.inside;
        if (checked) {
            VecI slack = (~smooth & (WHOLE - 1)) - WHOLE;
            outside |= x.fixed | y.fixed | (vec_truncate(level[0]) + slack - x.fixed) |
                       (vec_truncate(level[1]) + slack - y.fixed);
        }
        if (variant.regular) {
            tap->upper[v] =
                advance((VecI)((VecU)start + (VecU)(x.fixed >> FRACTION_BITS)), y.fixed >> FRACTION_BITS, pitch);
            continue;
        }
        VecI columns[2], rows[2];
        wrap_texels(x, level[0], modes[0], columns);
        wrap_texels(y, level[1], modes[1], rows);
        tap->upper[v] = advance((VecI)((VecU)start + (VecU)columns[0]), rows[0], pitch);
        tap->lower[v] = advance((VecI)((VecU)start + (VecU)columns[0]), rows[1], pitch);
        tap->step[v] = columns[1] - columns[0];
    }
    bool filtered = !variant.address || plan.linear;
    tap->wide = !variant.regular || (filtered && has_weight(tap, tap->across));
    tap->tall = !variant.regular || (filtered && has_weight(tap, tap->down));
    tap->regular = variant.regular;
    return !mask_any(mask_less_i(outside, (VecI){}));
}

#define DEFINE_AIM(name, ...)                                                            \
    [[gnu::noinline]] static bool name(const SamplePlan *plan, const Aim *aim, Tap *tap) \
    {                                                                                    \
        Variant variant = {__VA_ARGS__};                                                 \
        if (!variant.address || tap->count < plan->request->vectors)                     \
            return aim_tap(*plan, *aim, tap, variant);                                   \
        variant.all_vectors = true;                                                      \
        return aim_tap(*plan, *aim, tap, variant);                                       \
    }
DEFINE_AIM(aim_wrapped_level, RASTER_WRAP, true, true)
DEFINE_AIM(aim_wrapped_levels, RASTER_WRAP, false, true)
DEFINE_AIM(aim_clamped_level, RASTER_CLAMP, true, true)
DEFINE_AIM(aim_clamped_levels, RASTER_CLAMP, false, true)
DEFINE_AIM(aim_mirrored_level, RASTER_MIRROR, true, true)
DEFINE_AIM(aim_mirrored_levels, RASTER_MIRROR, false, true)
DEFINE_AIM(aim_any_level, 0, true, true)
DEFINE_AIM(aim_any_levels, 0, false, true)
DEFINE_AIM(aim_irregular, 0, false, false)

static void place_tap(const SamplePlan *plan, const Aim *aim, Tap *tap)
{
    bool one = plan->one_level, simple = !plan->smooth && !aim->slices && plan->address[0] == plan->address[1], placed;
    if (plan->exhaustive || plan->by_lane)
        placed = false;
    else if (simple && plan->address[0] == RASTER_WRAP && plan->view->framed)
        placed = one ? aim_wrapped_level(plan, aim, tap) : aim_wrapped_levels(plan, aim, tap);
    else if (simple && plan->address[0] == RASTER_CLAMP)
        placed = one ? aim_clamped_level(plan, aim, tap) : aim_clamped_levels(plan, aim, tap);
    else if (simple && plan->address[0] == RASTER_MIRROR)
        placed = one ? aim_mirrored_level(plan, aim, tap) : aim_mirrored_levels(plan, aim, tap);
    else
        placed = one ? aim_any_level(plan, aim, tap) : aim_any_levels(plan, aim, tap);
    if (!placed)
        aim_irregular(plan, aim, tap);
}

/* ---- Several taps ---- */

/* A batch on its way through its taps. */
typedef struct {
    const SamplePlan *plan;
    Tap tap;
    Sums sums;
    VecF weights[SAMPLE_VECTORS];                      /* of the next tap */
    VecF total[SAMPLE_VECTORS], taken[SAMPLE_VECTORS]; /* of the taps so far, with their border and without */
    VecF inside[SAMPLE_VECTORS];
} Walk;

static void list_all_vectors(Tap *tap, int vectors)
{
    for (int v = 0; v < SAMPLE_VECTORS; v += 4)
        memcpy(tap->vectors + v, &(uint32_t){0x03020100 + 0x01010101 * (uint32_t)v}, sizeof(uint32_t));
    tap->count = vectors;
}

/* Keeps a vector in the list that is being rewritten, without a branch. */
SIMD_INLINE void list_if(Tap *tap, int *count, size_t v, bool wanted)
{
    tap->vectors[*count] = (uint8_t)v;
    *count += wanted;
}

static void add_trilinear_tap(Walk *walk)
{
    const SamplePlan *plan = walk->plan;
    Tap *tap = &walk->tap;
    size_t vectors = (size_t)plan->request->vectors;
    const VecI *levels = plan->levels;
    for (size_t v = 0; v < vectors; v++)
        tap->share[v] = vec_to_float(levels[v] & (WHOLE - 1)) * (1.0F / WHOLE);
    if (!plan->mostly_two_levels && !plan->exhaustive) {
        int count = 0;
        for (size_t v = 0; v < vectors; v++)
            list_if(tap, &count, v, mask_any(mask_less((VecF){}, tap->share[v])));
        tap->count = count;
    }
    tap->first = false;
    place_tap(plan, &(Aim){plan->coordinates[0], plan->coordinates[1], true, plan->faces}, tap);
    filter_tap(plan, tap, &walk->sums);
}

/* `deep` is the part of the tap that is not border along the third axis. */
static void add_weighted_tap(Walk *walk, Aim aim, const VecF *deep)
{
    const SamplePlan *plan = walk->plan;
    Tap *tap = &walk->tap;
    aim.inside = plan->inside ? walk->inside : nullptr;
    place_tap(plan, &aim, tap);
    size_t count = (size_t)tap->count;
    for (size_t i = 0; aim.inside && i < count; i++) {
        size_t v = tap->vectors[i];
        walk->total[v] = tap->first ? walk->weights[v] : walk->total[v] + walk->weights[v];
        walk->weights[v] *= deep ? aim.inside[v] * deep[v] : aim.inside[v];
    }
    if (tap->first)
        memcpy(walk->taken, walk->weights, count * sizeof *walk->taken);
    for (size_t i = tap->first ? count : 0; i < count; i++) {
        size_t v = tap->vectors[i];
        walk->taken[v] += walk->weights[v];
        tap->share[v] = walk->weights[v] / vec_max(walk->taken[v], vec_splat(0x1p-100F));
    }
    filter_tap(plan, tap, &walk->sums);
    tap->first = false;
}

SIMD_INLINE VecF level_weight(const SamplePlan *plan, size_t v, bool next)
{
    VecI fraction = plan->levels ? plan->levels[v] & (WHOLE - 1) : (VecI){};
    return vec_to_float(next ? fraction : WHOLE - fraction);
}

/* Each probe goes to the vectors that still have a lane which needs it. */
static void add_probes(Walk *walk, bool next_level)
{
    const SamplePlan plan = *walk->plan;
    Tap *tap = &walk->tap;
    VecF moved[2][SAMPLE_VECTORS];
    VecF middle[SAMPLE_VECTORS], weights[SAMPLE_VECTORS];
    VecI probes[SAMPLE_VECTORS];
    for (size_t v = 0; v < (size_t)tap->count; v++) {
        weights[v] = level_weight(&plan, v, next_level);
        probes[v] = vec_select_i(mask_less((VecF){}, weights[v]), plan.probes[v], (VecI){});
        middle[v] = 0.5F * vec_to_float(plan.probes[v]) - 0.5F;
    }
    for (VecI probe = {}; tap->count; probe += 1) {
        int count = 0;
        for (size_t i = 0, candidates = (size_t)tap->count; i < candidates; i++) {
            size_t v = tap->vectors[i];
            Mask wanted = mask_less_i(probe, probes[v]);
            VecF place = vec_select(wanted, vec_to_float(probe) - middle[v], (VecF){});
            UNROLLED (axis, 0, 2)
                moved[axis][v] = plan.coordinates[axis][v] + place * plan.stride[axis][v];
            walk->weights[v] = vec_select(wanted, weights[v], (VecF){});
            list_if(tap, &count, v, mask_any(wanted));
        }
        if ((tap->count = count))
            add_weighted_tap(walk, (Aim){moved[0], moved[1], next_level}, nullptr);
    }
}

static void add_slices(Walk *walk, bool next_level)
{
    const SamplePlan *plan = walk->plan;
    VecI slices[2][SAMPLE_VECTORS], any = {};
    VecF deep[SAMPLE_VECTORS], behind[SAMPLE_VECTORS];
    for (size_t v = 0; v < (size_t)plan->request->vectors; v++) {
        VecI numbers = level_numbers(plan, v, next_level), shape[2], at[2];
        vec_gather2(&plan->view->levels->depth, vec_in_memory(&numbers), sizeof(TexelLevel), shape);
        VecI smooth = plan->smooth ? plan->smooth[v] : vec_splat_i(plan->linear ? WHOLE - 1 : 0);
        Place z = locate(plan->coordinates[2][v], (VecF)shape[0], smooth, plan->address[2]);
        wrap_texels(z, (VecF)shape[0], plan->address[2], at);
        UNROLLED (i, 0, 2)
            slices[i][v] = advance((VecI){}, at[i], shape[1]);
        any |= z.fixed & smooth;
        deep[v] = z.inside;
        behind[v] = level_weight(plan, v, next_level) * vec_to_float(z.fixed & smooth) * (1.0F / WHOLE);
        walk->weights[v] = level_weight(plan, v, next_level) - behind[v];
    }
    add_weighted_tap(walk, (Aim){plan->coordinates[0], plan->coordinates[1], next_level, slices[0]}, deep);
    if (mask_any(mask_nonzero(any)) || plan->exhaustive) {
        memcpy(walk->weights, behind, (size_t)plan->request->vectors * sizeof *behind);
        add_weighted_tap(walk, (Aim){plan->coordinates[0], plan->coordinates[1], next_level, slices[1]}, deep);
    }
}

static void add_weighted_taps(Walk *walk)
{
    const SamplePlan *plan = walk->plan;
    int vectors = plan->request->vectors;
    for (int next = 0; next <= plan->two_levels; next++) {
        list_all_vectors(&walk->tap, vectors);
        if (plan->view->kind == RASTER_VOLUME) {
            add_slices(walk, next);
        } else if (plan->probes) {
            add_probes(walk, next);
        } else {
            for (int v = 0; v < vectors; v++)
                walk->weights[v] = level_weight(plan, (size_t)v, next);
            add_weighted_tap(walk, (Aim){plan->coordinates[0], plan->coordinates[1], next}, nullptr);
        }
    }
    for (int v = 0; plan->inside && v < vectors; v++)
        plan->inside[v] = walk->taken[v] / walk->total[v];
}

bool footprint_run(const SamplePlan *plan)
{
    Walk walk;
    walk.plan = plan;
    walk.tap.first = true;
    bool weighted = plan->inside || plan->probes || plan->view->kind == RASTER_VOLUME;
    if (weighted) {
        add_weighted_taps(&walk);
    } else {
        list_all_vectors(&walk.tap, plan->request->vectors);
        place_tap(plan, &(Aim){plan->coordinates[0], plan->coordinates[1], false, plan->faces}, &walk.tap);
        filter_tap(plan, &walk.tap, &walk.sums);
        if (plan->two_levels)
            add_trilinear_tap(&walk);
    }
    return filter_finish(plan, &walk.sums);
}
