/* The sampler's last stage: reads a tap's texels and mixes them in. Neighbours in a row come in one load.
 *
 * Integer formats are filtered two channels at a time in 16-bit lanes, and all others as floats. Either
 * way a texel without weight has no effect, so it makes no difference whether it was read. */
#include "raster/format/fields.h"
#include "raster/texture/taps.h"

/* Which of a tap's texels one loop reads. */
typedef struct {
    bool regular, wide, tall;
    size_t pitch; /* the tap's, in a variable of its own */
} Reach;

/* The left and right texel of one row, each as up to four words. */
typedef struct {
    VecI left[4], right[4];
} Pair;

SIMD_INLINE void read_texels(Bases bases, const uint32_t *index, int bytes, int words, VecI out[4])
{
    if (words == 4)
        vec_gather4_from(bases, index, (size_t)bytes, (VecF *)out);
    else
        vec_gather2_from(bases, index, (size_t)bytes, out);
}

SIMD_INLINE Pair read_row(const uint8_t *texels, const Tap *tap, size_t v, bool lower, Reach reach, int bytes)
{
    int words = bytes < 4 ? 1 : bytes / 4;
    const VecI *row = lower && !reach.regular ? &tap->lower[v] : &tap->upper[v];
    /* Sixteen indices do not fit in registers, and reading them again beats spilling them. */
    if (LANES == 16 && lower)
        __asm__("" : "+r"(row));
    Bases bases = same_base(texels);
    UNROLLED (quad, 0, lower && reach.regular ? VECTOR_QUADS : 0)
        bases.of_quad[quad] += (reach.pitch ? reach.pitch : tap->pitches[v][quad]) * (size_t)bytes;

    Pair pair = {};
    if (reach.wide && (!reach.regular || bytes == 16)) {
        VecI right = (VecI)((VecU)*row + (VecU)(reach.regular ? vec_splat_i(1) : tap->step[v]));
        read_texels(bases, (const uint32_t *)row, bytes, words, pair.left);
        read_texels(bases, vec_in_memory(&right), bytes, words, pair.right);
        return pair;
    }
    VecI both[4] = {};
    read_texels(bases, (const uint32_t *)row, bytes, reach.wide ? 2 * words : words, both);
    UNROLLED (i, 0, words) {
        pair.left[i] = both[i];
        pair.right[i] = bytes == 2 ? both[0] >> 16 : both[(words + i) % 4];
    }
    return pair;
}

/* ---- Eight bits a channel ---- */

/* Four channels of 16 bits. Here: bytes 0 and 2 of each texel, and bytes 1 and 3, with 8 bits of fraction. */
typedef struct {
    VecU16 even, odd;
} Narrow;

SIMD_INLINE Narrow filter_narrow_row(const uint8_t *texels, const Tap *tap, size_t v, bool lower, Reach reach)
{
    Pair pair = read_row(texels, tap, v, lower, reach, 4);
    VecU16 left = (VecU16)pair.left[0], right = (VecU16)pair.right[0];
    if (!reach.wide)
        return (Narrow){left << 8, left & 0xff00};
    VecU16 across = vec_byte_twice(tap->across[v], 0, false), rest = WHOLE - across;
    return (Narrow){(left & 0xff) * rest + (right & 0xff) * across, (left >> 8) * rest + (right >> 8) * across};
}

/* The weight has 16 bits. Equal values stay as they are. */
SIMD_INLINE Narrow mix_narrow(Narrow a, Narrow b, VecU16 weight)
{
    return (Narrow){a.even - vec_multiply_high(a.even, weight) + vec_multiply_high(b.even, weight),
                    a.odd - vec_multiply_high(a.odd, weight) + vec_multiply_high(b.odd, weight)};
}

SIMD_INLINE Narrow narrow_sum(const Sums *sums, size_t v)
{
    return (Narrow){(VecU16)sums->channels[0][v], (VecU16)sums->channels[1][v]};
}

SIMD_INLINE Narrow add_to_narrow(const Sums *sums, const Tap *tap, size_t v, Narrow color)
{
    VecI share = vec_truncate(vec_min(tap->share[v] * 65536, vec_splat(65535)));
    return mix_narrow(narrow_sum(sums, v), color, vec_half_twice(share, false));
}

SIMD_INLINE void keep_narrow(Sums *sums, size_t v, Narrow color)
{
    sums->channels[0][v] = (VecF)color.even;
    sums->channels[1][v] = (VecF)color.odd;
}

SIMD_INLINE void filter_narrow_reach(const SamplePlan *plan, const Tap *tap, Sums *sums, bool first, Reach reach)
{
    const uint8_t *texels = plan->view->texels;
    for (size_t i = 0, count = (size_t)tap->count; i < count; i++) {
        size_t v = first ? i : tap->vectors[i];
        Narrow color = filter_narrow_row(texels, tap, v, false, reach);
        if (reach.tall)
            color = mix_narrow(color, filter_narrow_row(texels, tap, v, true, reach),
                               vec_byte_twice(tap->down[v], 0, true));
        keep_narrow(sums, v, first ? color : add_to_narrow(sums, tap, v, color));
    }
}

/* A filter loop has too much else to do to keep many cache misses in flight. */
static void fetch_ahead(const TexelView *view, const Tap *tap)
{
    const uint32_t *texels = (const uint32_t *)view->texels, *below = texels + tap->pitch;
    for (size_t i = 0, count = (size_t)tap->count; i < count; i += 16 / LANES) {
        const uint32_t *upper = (const uint32_t *)&tap->upper[tap->vectors[i]];
        __builtin_prefetch(texels + upper[0]);
        __builtin_prefetch(below + upper[LANES - 1]);
    }
}

static void filter_narrow(const SamplePlan *plan, const Tap *tap, Sums *sums)
{
    if (tap->regular && plan->view->levels[plan->level].slice_pitch > 8192)
        fetch_ahead(plan->view, tap);
    if (!tap->regular)
        filter_narrow_reach(plan, tap, sums, tap->first, (Reach){false, true, true});
    else if (!tap->wide && !tap->tall)
        filter_narrow_reach(plan, tap, sums, tap->first, (Reach){true, false, false});
    else if (!tap->pitch)
        filter_narrow_reach(plan, tap, sums, tap->first, (Reach){true, true, true});
    else if (tap->first)
        filter_narrow_reach(plan, tap, sums, true, (Reach){true, true, true, tap->pitch});
    else
        filter_narrow_reach(plan, tap, sums, false, (Reach){true, true, true, tap->pitch});
}

static void finish_narrow(const SamplePlan *plan, const Sums *sums)
{
    const FormatInfo *format = plan->view->format;
    size_t vectors = (size_t)plan->request->vectors;
    UNROLLED (byte, 0, 4) {
        VecF *result = plan->request->results[format->channel[CHANNEL_RED].shift == 0 || byte % 2 ? byte : 2 - byte];
        bool absent = byte == CHANNEL_ALPHA && !format_has_alpha(format);
        for (size_t v = 0; result && absent && v < vectors; v++)
            result[v] = vec_splat(1);
        if (!result || absent)
            continue;
#pragma GCC unroll 4
        for (size_t v = 0; v < vectors; v++) {
            VecU sum = (VecU)sums->channels[byte % 2][v];
            result[v] = vec_to_float((VecI)(byte < 2 ? sum & 0xffff : sum >> 16)) * (1.0F / 0xff00);
        }
    }
}

/* ---- Sixteen bits a channel. Signed ones are moved into the unsigned range. ---- */

SIMD_INLINE Narrow filter_short_row(const uint8_t *texels, const Tap *tap, size_t v, bool lower, Reach reach,
                                    VecU16 sign)
{
    Pair pair = read_row(texels, tap, v, lower, reach, 8);
    Narrow left = {(VecU16)pair.left[0] ^ sign, (VecU16)pair.left[1] ^ sign};
    Narrow right = {(VecU16)pair.right[0] ^ sign, (VecU16)pair.right[1] ^ sign};
    return reach.wide ? mix_narrow(left, right, vec_byte_twice(tap->across[v], 0, true)) : left;
}

SIMD_INLINE void filter_shorts_reach(const SamplePlan *plan, const Tap *tap, Sums *sums, Reach reach)
{
    const uint8_t *texels = plan->view->texels;
    VecU16 sign = (VecU16)vec_splat_u(plan->view->format->kind == FORMAT_KIND_SIGNED ? 0x80008000 : 0);
    for (int i = 0, count = tap->count; i < count; i++) {
        size_t v = tap->vectors[i];
        Narrow color = filter_short_row(texels, tap, v, false, reach, sign);
        if (reach.tall)
            color = mix_narrow(color, filter_short_row(texels, tap, v, true, reach, sign),
                               vec_byte_twice(tap->down[v], 0, true));
        keep_narrow(sums, v, tap->first ? color : add_to_narrow(sums, tap, v, color));
    }
}

static void filter_shorts(const SamplePlan *plan, const Tap *tap, Sums *sums)
{
    if (!tap->regular)
        filter_shorts_reach(plan, tap, sums, (Reach){false, true, true});
    else if (tap->wide || tap->tall)
        filter_shorts_reach(plan, tap, sums, (Reach){true, true, true, tap->pitch});
    else
        filter_shorts_reach(plan, tap, sums, (Reach){true, false, false});
}

static void finish_shorts(const SamplePlan *plan, const Sums *sums)
{
    bool is_signed = plan->view->format->kind == FORMAT_KIND_SIGNED;
    int32_t middle = is_signed ? 0x8000 : 0;
    float step = is_signed ? 1.0F / INT16_MAX : 1.0F / UINT16_MAX;
    UNROLLED (c, 0, 4) {
        VecF *result = plan->request->results[c];
        for (int v = 0, vectors = result ? plan->request->vectors : 0; v < vectors; v++) {
            VecI field = (VecI)((VecU)sums->channels[c / 2][v] >> c % 2 * 16 & 0xffff) - middle;
            result[v] = vec_max(vec_to_float(field) * step, vec_splat(-1));
        }
    }
}

/* ---- Floats and depths ---- */

typedef enum { AS_NARROW, AS_SHORTS, AS_HALVES, AS_FLOATS, AS_DEPTH, AS_COMPARISON } Reading;

/* The constants that one filter function is built for. */
typedef struct {
    Reading reading;
    int bytes, channels;
} Shape;

typedef struct {
    VecF channel[4];
} Wide;

SIMD_INLINE Wide widen(const VecI words[4], const Field *depth, VecI reference, Shape shape)
{
    Wide color = {};
    if (shape.reading == AS_HALVES) {
        UNROLLED (i, 0, (shape.channels + 1) / 2)
            vec_from_halves(words[i], &color.channel[(ptrdiff_t)2 * i], &color.channel[2 * i + 1]);
    } else if (shape.reading == AS_COMPARISON) {
        color.channel[0] = vec_select(mask_less_i(field_read(depth, words[0]), reference), (VecF){}, vec_splat(1));
    } else if (shape.reading == AS_DEPTH) {
        color.channel[0] = depth_to_float(depth, field_read(depth, words[0]));
    } else {
        UNROLLED (i, 0, shape.channels)
            color.channel[i] = (VecF)words[i];
    }
    return color;
}

/* This form keeps infinities. */
SIMD_INLINE Wide mix_wide(Wide a, Wide b, VecF weight, Shape shape)
{
    Mask none = mask_equal(weight, (VecF){});
    UNROLLED (i, 0, shape.channels)
        a.channel[i] = vec_select(none, a.channel[i], a.channel[i] * (1 - weight) + b.channel[i] * weight);
    return a;
}

SIMD_INLINE Wide filter_wide_row(const uint8_t *texels, const Field *depth, const Tap *tap, size_t v, bool lower,
                                 VecI reference, Reach reach, Shape shape)
{
    Pair pair = read_row(texels, tap, v, lower, reach, shape.bytes);
    Wide left = widen(pair.left, depth, reference, shape);
    return reach.wide ? mix_wide(left, widen(pair.right, depth, reference, shape),
                                 vec_to_float(tap->across[v] & 0xff) * (1.0F / WHOLE), shape)
                      : left;
}

/* A floating-point format is summed in the results themselves. */
SIMD_INLINE VecF *wide_sum(const SamplePlan *plan, const Sums *sums, Reading reading, int channel)
{
    VecF *result = plan->request->results[channel];
    return result && (reading == AS_HALVES || reading == AS_FLOATS) ? result : (VecF *)sums->channels[channel];
}

SIMD_INLINE void filter_wide_reach(const SamplePlan *plan, const Tap *tap, Sums *sums, bool first, Reach reach,
                                   Shape shape)
{
    const uint8_t *texels = plan->view->texels;
    const Field field = shape.reading >= AS_DEPTH ? depth_field(plan->view->format) : (Field){}, *depth = &field;
    VecF *sum[4];
    UNROLLED (c, 0, 4)
        sum[c] = wide_sum(plan, sums, shape.reading, c);
    Mask nan = {};
    for (size_t i = 0, count = (size_t)tap->count; i < count; i++) {
        size_t v = first ? i : tap->vectors[i];
        VecI reference = shape.reading == AS_COMPARISON ? depth_from_float(depth, plan->coordinates[2][v]) : (VecI){};
        Wide color = filter_wide_row(texels, depth, tap, v, false, reference, reach, shape), before = {};
        if (reach.tall)
            color = mix_wide(color, filter_wide_row(texels, depth, tap, v, true, reference, reach, shape),
                             vec_to_float(tap->down[v] & 0xff) * (1.0F / WHOLE), shape);
        if (!first) {
            UNROLLED (c, 0, shape.channels)
                before.channel[c] = sum[c][v];
            color = mix_wide(before, color, tap->share[v], shape);
        }
        UNROLLED (c, 0, shape.channels)
            sum[c][v] = color.channel[c];
        UNROLLED (c, 0, shape.reading != AS_COMPARISON ? (shape.channels + 1) / 2 : 0)
            nan |= mask_either_nan(color.channel[c], color.channel[shape.channels - 1 - c]);
    }
    sums->nan = (!first && sums->nan) || mask_any(nan);
}

SIMD_INLINE void filter_wide(const SamplePlan *plan, const Tap *tap, Sums *sums, Shape shape)
{
    if (!tap->regular) {
        filter_wide_reach(plan, tap, sums, tap->first, (Reach){false, true, true}, shape);
    } else if (!tap->first || !tap->pitch) {
        bool filtered = tap->wide || tap->tall;
        filter_wide_reach(plan, tap, sums, tap->first, (Reach){true, filtered, filtered, tap->pitch}, shape);
    } else {
        UNROLLED (choice, 0, 4) {
            if (choice == tap->wide + 2 * tap->tall)
                filter_wide_reach(plan, tap, sums, true, (Reach){true, choice & 1, choice & 2, tap->pitch}, shape);
        }
    }
}

#define DEFINE_FILTER(name, ...)                                                           \
    [[gnu::noinline]] static void name(const SamplePlan *plan, const Tap *tap, Sums *sums) \
    {                                                                                      \
        filter_wide(plan, tap, sums, (Shape){__VA_ARGS__});                                \
    }
DEFINE_FILTER(filter_1_half, AS_HALVES, 2, 1)
DEFINE_FILTER(filter_2_halves, AS_HALVES, 4, 2)
DEFINE_FILTER(filter_4_halves, AS_HALVES, 8, 4)
DEFINE_FILTER(filter_1_float, AS_FLOATS, 4, 1)
DEFINE_FILTER(filter_2_floats, AS_FLOATS, 8, 2)
DEFINE_FILTER(filter_4_floats, AS_FLOATS, 16, 4)
DEFINE_FILTER(filter_depth_16, AS_DEPTH, 2, 1)
DEFINE_FILTER(filter_depth_32, AS_DEPTH, 4, 1)
DEFINE_FILTER(filter_shadow_16, AS_COMPARISON, 2, 1)
DEFINE_FILTER(filter_shadow_32, AS_COMPARISON, 4, 1)

static Reading reading_of(const SamplePlan *plan)
{
    const FormatInfo *format = plan->view->format;
    if (format->flags & FORMAT_FITS_ARGB8)
        return AS_NARROW;
    if (format->kind == FORMAT_KIND_DEPTH)
        return plan->compare ? AS_COMPARISON : AS_DEPTH;
    return format->kind == FORMAT_KIND_HALF ? AS_HALVES : format->kind == FORMAT_KIND_FLOAT ? AS_FLOATS : AS_SHORTS;
}

void filter_tap(const SamplePlan *plan, const Tap *tap, Sums *sums)
{
    int bytes = plan->view->format->block_bytes;
    if (plan->witness)
        witness_tap(plan, tap);
    switch (reading_of(plan)) {
    case AS_NARROW:
        filter_narrow(plan, tap, sums);
        break;
    case AS_SHORTS:
        filter_shorts(plan, tap, sums);
        break;
    case AS_HALVES:
        if (bytes == 8)
            filter_4_halves(plan, tap, sums);
        else
            CALL_EITHER(bytes == 2, filter_1_half, filter_2_halves, plan, tap, sums);
        break;
    case AS_FLOATS:
        if (bytes == 16)
            filter_4_floats(plan, tap, sums);
        else
            CALL_EITHER(bytes == 4, filter_1_float, filter_2_floats, plan, tap, sums);
        break;
    case AS_DEPTH:
        CALL_EITHER(bytes == 2, filter_depth_16, filter_depth_32, plan, tap, sums);
        break;
    case AS_COMPARISON:
        CALL_EITHER(bytes == 2, filter_shadow_16, filter_shadow_32, plan, tap, sums);
        break;
    }
}

static void finish_wide(const SamplePlan *plan, const Sums *sums, Reading reading)
{
    const FormatInfo *format = plan->view->format;
    for (int c = 0; c < 4; c++) {
        bool grey = reading == AS_COMPARISON ||
                    (format->flags & FORMAT_REPLICATES_RED && (c != CHANNEL_ALPHA || reading == AS_DEPTH));
        int source = grey ? 0 : c, vectors = plan->request->vectors;
        FormatField field = format->channel[source];
        bool present = reading >= AS_DEPTH ? !source : field.bits;
        VecF *result = plan->request->results[c];
        const VecF *sum = wide_sum(plan, sums, reading, source);
        if (!result || (present && result == sum))
            continue;
        for (int v = 0; v < vectors; v++)
            result[v] = present ? sum[v] : vec_splat(format->missing[c]);
    }
}

bool filter_finish(const SamplePlan *plan, Sums *sums)
{
    Reading reading = reading_of(plan);
    if (reading == AS_SHORTS) {
        finish_shorts(plan, sums);
        return false;
    }
    if (reading != AS_NARROW) {
        finish_wide(plan, sums, reading);
        return sums->nan;
    }
    finish_narrow(plan, sums);
    return false;
}
