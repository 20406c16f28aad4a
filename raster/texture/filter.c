/* The sampler's last stage: reads each tap's texels and mixes them. Neighbours in a row come in one load.
 *
 * Formats of 8 bits a channel are filtered two channels at a time in 16-bit lanes, and all others as floats. Either
 * way a texel without weight has no effect, so it makes no difference whether it was read. */
#include "raster/format/fields.h"
#include "raster/simd/functions.h"
#include "raster/texture/taps.h"

/* The left and right texel of one row, each as up to four words. */
typedef struct {
    VecI left[4], right[4];
} Pair;

SIMD_INLINE void read_texels(const uint8_t *texels, const uint32_t *index, int bytes, int words, VecI out[4])
{
    if (words == 4)
        vec_gather4(texels, index, (size_t)bytes, (VecF *)out);
    else
        vec_gather2(texels, index, (size_t)bytes, out);
}

SIMD_INLINE Pair read_pair(const uint8_t *texels, const VecI *row, const Tap *tap, unsigned flags, int bytes)
{
    int words = bytes < 4 ? 1 : bytes / 4;
    Pair pair;
    if (flags & TAP_SPLIT || (bytes == 16 && flags & TAP_WIDE)) {
        VecI right = (VecI)((VecU)*row + (VecU)tap->step);
        read_texels(texels, (const uint32_t *)row, bytes, words, pair.left);
        read_texels(texels, vec_in_memory(&right), bytes, words, pair.right);
    } else if (bytes <= 4 || flags & TAP_WIDE) {
        VecI both[4];
        read_texels(texels, (const uint32_t *)row, bytes, 2 * words, both);
        UNROLLED (i, 0, words) {
            pair.left[i] = both[i];
            pair.right[i] = bytes == 2 ? both[0] >> 16 : both[(words + i) % 4];
        }
    } else {
        read_texels(texels, (const uint32_t *)row, bytes, words, pair.left);
        UNROLLED (i, 0, words)
            pair.right[i] = pair.left[i];
    }
    return pair;
}

/* ---- Eight bits a channel ---- */

/* Bytes 0 and 2 of each texel, and bytes 1 and 3, with 8 bits of fraction. */
typedef struct {
    VecU16 even, odd;
} Narrow;

SIMD_INLINE VecU16 in_both_halves(VecI weight)
{
    return (VecU16)((VecU)weight | (VecU)weight << 16);
}

SIMD_INLINE Narrow filter_narrow_row(const uint8_t *texels, const VecI *row, const Tap *tap, unsigned flags)
{
    Pair pair = read_pair(texels, row, tap, flags, 4);
    VecU16 left = (VecU16)pair.left[0], right = (VecU16)pair.right[0];
    if (!(flags & (TAP_WIDE | TAP_TALL)))
        return (Narrow){left << 8, left & 0xff00};
    VecU16 across = in_both_halves(tap->across), rest = WHOLE - across;
    return (Narrow){(left & 0xff) * rest + (right & 0xff) * across, (left >> 8) * rest + (right >> 8) * across};
}

/* The weight has 16 bits. Equal values stay as they are. */
SIMD_INLINE Narrow mix_narrow(Narrow a, Narrow b, VecU16 weight)
{
    return (Narrow){a.even - vec_multiply_high(a.even, weight) + vec_multiply_high(b.even, weight),
                    a.odd - vec_multiply_high(a.odd, weight) + vec_multiply_high(b.odd, weight)};
}

static void filter_narrow(const SamplePlan *plan, const Taps *list)
{
    const uint8_t *texels = plan->view->texels;
    const FormatInfo *format = plan->view->format;
    VecF *const *results = plan->request->results;
    bool red_first = format->channel[CHANNEL_RED].shift == 0;
    VecF *const bytes[4] = {results[red_first ? CHANNEL_RED : CHANNEL_BLUE], results[CHANNEL_GREEN],
                            results[red_first ? CHANNEL_BLUE : CHANNEL_RED], results[CHANNEL_ALPHA]};
    bool opaque = !format_has_alpha(format);
    Narrow sum = {0};
    for (int i = 0, v = list->first_vector, count = list->count; i < count; i++) {
        const Tap *tap = &list->taps[i];
        unsigned flags = list->flags[i];
        Narrow color = filter_narrow_row(texels, &tap->upper, tap, flags);
        if (flags & TAP_TALL)
            color =
                mix_narrow(color, filter_narrow_row(texels, &tap->lower, tap, flags), in_both_halves(tap->down) << 8);
        if (flags & TAP_FIRST)
            sum = color;
        else
            sum = mix_narrow(sum, color, in_both_halves(vec_truncate(vec_min(tap->share * 65536, vec_splat(65535)))));
        if (!(flags & TAP_LAST))
            continue;

        VecU channels[4] = {(VecU)sum.even & 0xffff, (VecU)sum.odd & 0xffff, (VecU)sum.even >> 16, (VecU)sum.odd >> 16};
        UNROLLED (byte, 0, 4) {
            if (bytes[byte])
                bytes[byte][v] =
                    byte == 3 && opaque ? vec_splat(1) : vec_to_float((VecI)channels[byte]) * (1.0F / 0xff00);
        }
        v++;
    }
}

/* ---- Everything else ---- */

typedef enum { AS_INTEGERS, AS_SRGB, AS_HALVES, AS_FLOATS, AS_DEPTH, AS_COMPARISON } Reading;

/* The constants that one filter function is built for. */
typedef struct {
    Reading reading;
    int bytes, channels;
} Shape;

typedef struct {
    VecF channel[4];
} Wide;

typedef struct {
    const uint8_t *texels;
    const FormatInfo *format;
    Field fields[4]; /* a depth format's depth is the first */
} Source;

/* Integer fields stay whole numbers until the end. */
SIMD_INLINE Wide widen(const VecI words[4], const Field fields[4], VecI reference, Shape shape)
{
    Wide color = {0};
    if (shape.reading == AS_HALVES) {
        UNROLLED (i, 0, (shape.channels + 1) / 2)
            vec_from_halves(words[i], &color.channel[2 * i], &color.channel[2 * i + 1]);
    } else if (shape.reading == AS_COMPARISON) {
        Mask shadowed = mask_less_i(field_read(fields, words[0]), reference);
        color.channel[0] = vec_select(shadowed, (VecF){0}, vec_splat(1));
    } else if (shape.reading == AS_DEPTH) {
        color.channel[0] = depth_to_float(fields, field_read(fields, words[0]));
    } else {
        UNROLLED (i, 0, shape.channels) {
            if (shape.reading == AS_FLOATS)
                color.channel[i] = (VecF)words[i];
            else
                color.channel[i] = vec_to_float(field_read(&fields[i], words[shape.bytes == 8 ? i / 2 : 0]));
            if (shape.reading == AS_SRGB && i != CHANNEL_ALPHA)
                color.channel[i] = vec_srgb_to_linear(color.channel[i] * (1.0F / 255));
        }
    }
    return color;
}

SIMD_INLINE Wide mix_wide(Wide a, Wide b, VecF weight, Shape shape)
{
    Mask none = mask_equal(weight, (VecF){0});
    bool floating = shape.reading == AS_HALVES || shape.reading == AS_FLOATS || shape.reading == AS_DEPTH;
    UNROLLED (i, 0, shape.channels) {
        /* The first form keeps infinities, and the second keeps equal values exact. */
        if (floating)
            a.channel[i] = vec_select(none, a.channel[i], a.channel[i] * (1 - weight) + b.channel[i] * weight);
        else
            a.channel[i] += (b.channel[i] - a.channel[i]) * weight;
    }
    return a;
}

SIMD_INLINE Wide filter_wide_row(const Source *source, const VecI *row, const Tap *tap, unsigned flags, VecI reference,
                                 Shape shape)
{
    Pair pair = read_pair(source->texels, row, tap, flags, shape.bytes);
    Wide color = widen(pair.left, source->fields, reference, shape);
    if (!(flags & TAP_WIDE))
        return color;
    Wide right = widen(pair.right, source->fields, reference, shape);
    return mix_wide(color, right, vec_to_float(tap->across) * (1.0F / WHOLE), shape);
}

SIMD_INLINE void write_wide(VecF *const results[4], int v, Wide color, const Source *source, Shape shape)
{
    const FormatInfo *format = source->format;
    UNROLLED (i, 0, 4) {
        if (!results[i])
            continue;
        bool grey = format->flags & FORMAT_REPLICATES_RED && (i != CHANNEL_ALPHA || shape.reading == AS_DEPTH);
        Field field = grey ? source->fields[0] : source->fields[i];
        VecF value = grey || shape.reading == AS_COMPARISON ? color.channel[0] : color.channel[i];
        if (shape.reading != AS_COMPARISON && !field.bits)
            value = vec_splat(format->missing[i]);
        else if (shape.reading == AS_INTEGERS || (shape.reading == AS_SRGB && i == CHANNEL_ALPHA))
            value /= field.largest;
        results[i][v] = value;
    }
}

SIMD_INLINE bool filter_wide(const SamplePlan *plan, const Taps *list, Shape shape)
{
    Source source = {plan->view->texels, plan->view->format};
    UNROLLED (i, 0, 4)
        source.fields[i] = field_make(source.format->channel[i], shape.reading == AS_FLOATS);
    if (shape.reading == AS_DEPTH || shape.reading == AS_COMPARISON)
        source.fields[0] = depth_field(source.format);
    Wide sum = {0};
    Mask nan = {0};
    for (int i = 0, v = list->first_vector, count = list->count; i < count; i++) {
        const Tap *tap = &list->taps[i];
        unsigned flags = list->flags[i];
        VecI reference = {0};
        if (shape.reading == AS_COMPARISON)
            reference = depth_from_float(source.fields, plan->coordinates[2][v]);
        Wide color = filter_wide_row(&source, &tap->upper, tap, flags, reference, shape);
        if (flags & TAP_TALL) {
            Wide lower = filter_wide_row(&source, &tap->lower, tap, flags, reference, shape);
            color = mix_wide(color, lower, vec_to_float(tap->down) * (1.0F / WHOLE), shape);
        }
        sum = flags & TAP_FIRST ? color : mix_wide(sum, color, tap->share, shape);
        if (!(flags & TAP_LAST))
            continue;
        if (shape.reading == AS_HALVES || shape.reading == AS_FLOATS || shape.reading == AS_DEPTH)
            nan |= mask_is_nan((sum.channel[0] + sum.channel[1]) + (sum.channel[2] + sum.channel[3]));
        write_wide(plan->request->results, v++, sum, &source, shape);
    }
    return mask_any(nan);
}

#define DEFINE_FILTER(name, ...)                                                         \
    __attribute__((noinline)) static bool name(const SamplePlan *plan, const Taps *list) \
    {                                                                                    \
        return filter_wide(plan, list, (Shape){__VA_ARGS__});                            \
    }
DEFINE_FILTER(filter_1_half, AS_HALVES, 2, 1)
DEFINE_FILTER(filter_2_halves, AS_HALVES, 4, 2)
DEFINE_FILTER(filter_4_halves, AS_HALVES, 8, 4)
DEFINE_FILTER(filter_1_float, AS_FLOATS, 4, 1)
DEFINE_FILTER(filter_2_floats, AS_FLOATS, 8, 2)
DEFINE_FILTER(filter_4_floats, AS_FLOATS, 16, 4)
DEFINE_FILTER(filter_16_bits, AS_INTEGERS, 2, 3)
DEFINE_FILTER(filter_32_bits, AS_INTEGERS, 4, 4)
DEFINE_FILTER(filter_64_bits, AS_INTEGERS, 8, 4)
DEFINE_FILTER(filter_srgb, AS_SRGB, 4, 4)
DEFINE_FILTER(filter_depth_16, AS_DEPTH, 2, 1)
DEFINE_FILTER(filter_depth_32, AS_DEPTH, 4, 1)
DEFINE_FILTER(filter_shadow_16, AS_COMPARISON, 2, 1)
DEFINE_FILTER(filter_shadow_32, AS_COMPARISON, 4, 1)

bool filter_taps(const SamplePlan *plan, const Taps *taps)
{
    const FormatInfo *format = plan->view->format;
    int bytes = format->block_bytes;
    if (format->flags & FORMAT_FITS_ARGB8) {
        if (plan->srgb)
            return filter_srgb(plan, taps);
        filter_narrow(plan, taps);
        return false;
    }
    switch (format->kind) {
    case FORMAT_KIND_HALF:
        return (bytes == 2 ? filter_1_half : bytes == 4 ? filter_2_halves : filter_4_halves)(plan, taps);
    case FORMAT_KIND_FLOAT:
        return (bytes == 4 ? filter_1_float : bytes == 8 ? filter_2_floats : filter_4_floats)(plan, taps);
    case FORMAT_KIND_DEPTH:
        if (plan->compare)
            return (bytes == 2 ? filter_shadow_16 : filter_shadow_32)(plan, taps);
        return (bytes == 2 ? filter_depth_16 : filter_depth_32)(plan, taps);
    default:
        return (bytes == 2 ? filter_16_bits : bytes == 4 ? filter_32_bits : filter_64_bits)(plan, taps);
    }
}
