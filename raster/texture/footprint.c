/* The sampler's second stage: from coordinates to the texels that a sample reads, and their weights.
 *
 * A border is never read. Its texels are taken from the edge instead, the tap's weight shrinks to the part that lies
 * inside, and the border's colour makes up the rest at the end. */
#include "raster/texture/taps.h"

/* The two texels that a position lies between. */
typedef struct {
    VecI first, next, weight;
    VecI inside; /* with a border */
} Axis;

/* Where a tap lies, with its coordinates folded. */
typedef struct {
    VecF u, v, w;
    VecI smooth, face;
} Spot;

typedef struct {
    VecI offset, pitch, width, height;
} Level;

/* The weights of one sample's taps. */
typedef struct {
    VecF all, inside;
} Total;

/* A copy of the plan in a local variable, where no store to the list can change it. */
typedef struct {
    SamplePlan plan;
    Taps *list;
    int count;
} Builder;

SIMD_INLINE bool wraps(RasterAddress mode)
{
    return mode < RASTER_MIRROR || mode > RASTER_MIRROR_ONCE;
}

/* Brings a coordinate into 0..1, or near it for a border. NaN and infinity end up there too. */
SIMD_INLINE VecF fold(VecF u, RasterAddress mode)
{
    if (wraps(mode))
        return vec_max(u - vec_floor(u), (VecF){0});
    if (mode == RASTER_CLAMP)
        return vec_saturate(u);
    if (mode == RASTER_MIRROR)
        return vec_saturate(vec_abs(u - 2 * vec_floor(u * 0.5F + 0.5F)));
    return mode == RASTER_BORDER ? vec_clamp(u, -1, 2) : vec_saturate(vec_abs(u));
}

SIMD_INLINE Axis locate(VecF folded, VecI size, VecI smooth, RasterAddress mode)
{
    VecI span = size << FRACTION_BITS, zero = {0};
    VecI x = vec_round(folded * vec_to_float(span)) - (smooth & WHOLE / 2);
    Axis axis = {.inside = vec_splat_i(WHOLE)};
    if (wraps(mode)) {
        x = vec_select_i(mask_less_i(x, zero), x + span, vec_select_i(mask_equal_i(x, span), zero, x));
        axis.first = x >> FRACTION_BITS;
        axis.next = vec_select_i(mask_equal_i(axis.first + 1, size), zero, axis.first + 1);
    } else {
        if (mode == RASTER_BORDER) {
            x &= smooth | -WHOLE;
            axis.inside = vec_clamp_i(vec_min_i(x + WHOLE, span - x), zero, axis.inside);
        }
        x = vec_clamp_i(x, zero, span - WHOLE);
        axis.first = x >> FRACTION_BITS;
        axis.next = axis.first + 1;
    }
    axis.weight = x & smooth;
    return axis;
}

/* Without weight, the next row or slice need not exist. */
SIMD_INLINE VecI next_if_weighted(Axis axis)
{
    return vec_select_i(mask_nonzero(axis.weight), axis.next, axis.first);
}

SIMD_INLINE VecI advance(VecI texel, VecI count, VecI pitch)
{
    return (VecI)((VecU)texel + (VecU)count * (VecU)pitch);
}

SIMD_INLINE Level level_of_lanes(const TexelView *view, VecI number)
{
    VecI size = vec_lookup(view->sizes, number);
    return (Level){vec_lookup(view->offsets, number), vec_lookup(view->pitches, number), size & 0xffff, size >> 16};
}

SIMD_INLINE Level level_of_all(const TexelView *view, int number)
{
    return (Level){vec_splat_i(view->offsets[number]), vec_splat_i(view->pitches[number]),
                   vec_splat_i(view->sizes[number] & 0xffff), vec_splat_i(view->sizes[number] >> 16)};
}

SIMD_INLINE Tap *add_tap(Builder *b, Level level, const Spot *spot, VecF *inside)
{
    Axis x = locate(spot->u, level.width, spot->smooth, b->plan.address[0]);
    Axis y = locate(spot->v, level.height, spot->smooth, b->plan.address[1]);
    VecI column = (VecI)((VecU)level.offset + (VecU)spot->face + (VecU)x.first);
    Mask wide = mask_nonzero(x.weight);
    unsigned flags = (mask_any(wide) ? TAP_WIDE : 0) | (mask_any(mask_nonzero(y.weight)) ? TAP_TALL : 0);
    if (wraps(b->plan.address[0]))
        flags |= mask_any(wide & mask_equal_i(x.next, (VecI){0})) ? TAP_SPLIT : 0;

    Tap *tap = &b->list->taps[b->count];
    b->list->flags[b->count++] = b->plan.exhaustive ? TAP_WIDE | TAP_TALL | TAP_SPLIT : flags;
    tap->upper = advance(column, y.first, level.pitch);
    tap->lower = advance(column, next_if_weighted(y), level.pitch);
    tap->step = x.next - x.first;
    tap->across = x.weight;
    tap->down = y.weight;
    *inside = vec_to_float(x.inside * y.inside) * (1.0F / (WHOLE * WHOLE));
    return tap;
}

SIMD_INLINE void add_weighted_tap(Builder *b, Level level, const Spot *spot, VecF weight, VecF depth_inside,
                                  Total *total)
{
    VecF inside;
    Tap *tap = add_tap(b, level, spot, &inside);
    total->all += weight;
    if (b->plan.inside)
        weight *= inside * depth_inside;
    total->inside += weight;
    tap->share = weight / vec_max(total->inside, vec_splat(0x1p-100F));
}

SIMD_INLINE void add_slices(Builder *b, VecI number, const Spot *spot, VecF weight, Total *total)
{
    const TexelView *view = b->plan.view;
    Level level = level_of_lanes(view, number);
    Axis z = locate(spot->w, vec_lookup(view->depths, number), spot->smooth, b->plan.address[2]);
    VecI first = level.offset, pitch = vec_lookup(view->slice_pitches, number);
    VecF deep = vec_to_float(z.weight) * (1.0F / WHOLE), inside = vec_to_float(z.inside) * (1.0F / WHOLE);
    level.offset = advance(first, z.first, pitch);
    add_weighted_tap(b, level, spot, weight * (1 - deep), inside, total);
    if (mask_any(mask_nonzero(z.weight)) || b->plan.exhaustive) {
        level.offset = advance(first, next_if_weighted(z), pitch);
        add_weighted_tap(b, level, spot, weight * deep, inside, total);
    }
}

SIMD_INLINE void add_probes(Builder *b, VecI number, Spot spot, int v, VecF weight, Total *total)
{
    const SamplePlan *plan = &b->plan;
    Level level = level_of_lanes(plan->view, number);
    VecI probes = vec_select_i(mask_equal(weight, (VecF){0}), vec_splat_i(1), plan->probes[v]);
    VecF place = 0.5F - 0.5F * vec_to_float(probes), zero = {0};
    for (int i = 0, count = vec_greatest(probes); i < count; i++) {
        /* A lane that has had all its probes reads its last one again, which is in the cache. */
        Mask wanted = mask_less_i(vec_splat_i(i), probes);
        spot.u =
            vec_select(wanted, fold(plan->coordinates[0][v] + place * plan->stride[0][v], plan->address[0]), spot.u);
        spot.v =
            vec_select(wanted, fold(plan->coordinates[1][v] + place * plan->stride[1][v], plan->address[1]), spot.v);
        add_weighted_tap(b, level, &spot, vec_select(wanted, weight, zero), vec_splat(1), total);
        place += 1;
    }
}

SIMD_INLINE bool needs_next_level(const Builder *b, VecI fraction)
{
    return mask_any(mask_nonzero(fraction)) || b->plan.exhaustive;
}

SIMD_INLINE VecI next_level(VecI levels)
{
    return (levels + (WHOLE - 1)) >> FRACTION_BITS;
}

/* Any sample at all. */
SIMD_INLINE void add_any_taps(Builder *b, Spot *spot, int v)
{
    const SamplePlan *plan = &b->plan;
    VecI levels = plan->levels ? plan->levels[v] : vec_splat_i(plan->level * WHOLE), fraction = levels & (WHOLE - 1);
    bool volume = plan->view->kind == RASTER_VOLUME;
    Total total = {0};
    if (volume)
        spot->w = fold(plan->coordinates[2][v], plan->address[2]);
    for (int second = 0, count = 1 + needs_next_level(b, fraction); second < count; second++) {
        VecI number = second ? next_level(levels) : levels >> FRACTION_BITS;
        VecF weight = vec_to_float(second ? fraction : WHOLE - fraction);
        if (volume)
            add_slices(b, number, spot, weight, &total);
        else if (plan->probes)
            add_probes(b, number, *spot, v, weight, &total);
        else
            add_weighted_tap(b, level_of_lanes(plan->view, number), spot, weight, vec_splat(1), &total);
    }
    if (plan->inside)
        plan->inside[v] = total.inside / total.all;
}

SIMD_INLINE void add_mip_taps(Builder *b, const Spot *spot, VecI levels)
{
    VecF inside;
    VecI fraction = levels & (WHOLE - 1);
    add_tap(b, level_of_lanes(b->plan.view, levels >> FRACTION_BITS), spot, &inside);
    if (needs_next_level(b, fraction)) {
        Tap *tap = add_tap(b, level_of_lanes(b->plan.view, next_level(levels)), spot, &inside);
        tap->share = vec_to_float(fraction) * (1.0F / WHOLE);
    }
}

typedef enum { ONE_LEVEL, MIP_LEVELS, ANYTHING } Needs;

/* `address` is the mode of both axes, or 0 to leave it to the plan. */
SIMD_INLINE bool run(const SamplePlan *plan, Needs needs, RasterAddress address)
{
    Taps list;
    Builder b = {*plan, &list};
    if (address)
        b.plan.address[0] = b.plan.address[1] = address;
    Level only = level_of_all(plan->view, plan->level);
    bool nan = false;
    list.first_vector = 0;
    for (int v = 0, vectors = plan->request->vectors; v < vectors;) {
        for (b.count = 0; v < vectors && b.count < TAPS_AT_A_TIME; v++) {
            Spot spot = {
                .u = fold(b.plan.coordinates[0][v], b.plan.address[0]),
                .v = fold(b.plan.coordinates[1][v], b.plan.address[1]),
                .smooth = b.plan.smooth ? b.plan.smooth[v] : vec_splat_i(b.plan.linear ? WHOLE - 1 : 0),
                .face = b.plan.faces ? b.plan.faces[v] : (VecI){0},
            };
            int first = b.count;
            VecF inside;
            if (needs == ONE_LEVEL)
                add_tap(&b, only, &spot, &inside);
            else if (needs == MIP_LEVELS)
                add_mip_taps(&b, &spot, b.plan.levels[v]);
            else
                add_any_taps(&b, &spot, v);
            list.flags[first] |= TAP_FIRST;
            list.flags[b.count - 1] |= TAP_LAST;
        }
        list.count = b.count;
        nan |= filter_taps(plan, &list);
        list.first_vector = v;
    }
    return nan;
}

SIMD_INLINE bool run_addressed(const SamplePlan *plan, Needs needs)
{
    if (plan->address[0] == RASTER_WRAP && plan->address[1] == RASTER_WRAP)
        return run(plan, needs, RASTER_WRAP);
    if (plan->address[0] == RASTER_CLAMP && plan->address[1] == RASTER_CLAMP && needs != ANYTHING)
        return run(plan, needs, RASTER_CLAMP);
    return run(plan, needs, 0);
}

bool footprint_run(const SamplePlan *plan)
{
    if (plan->inside || plan->probes || plan->view->kind == RASTER_VOLUME)
        return run_addressed(plan, ANYTHING);
    return plan->levels ? run_addressed(plan, MIP_LEVELS) : run_addressed(plan, ONE_LEVEL);
}
