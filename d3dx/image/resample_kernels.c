/* The arithmetic of a transfer, a colour to a quad of lanes. */
#include "d3dx/image/resample_kernels.h"

#include "raster/format/colour.h"

enum { GROUP_VECTORS = GROUP_FLOATS / LANES };

/* What D3DX means by sRGB. */
static const float GAMMA = 2.2F;

SIMD_INLINE VecF each_quad(const float channels[CHANNEL_COUNT])
{
    const void *from[VECTOR_QUADS];
    UNROLLED (quad, 0, VECTOR_QUADS)
        from[quad] = channels;
    return vec_load_quads(from);
}

SIMD_INLINE void spread_bias(VecF spread[GROUP_VECTORS], const float bias[GROUP_PIXELS])
{
    VecF four = each_quad(bias);
    UNROLLED (i, 0, GROUP_VECTORS) {
        VecI column = (vec_lanes() >> 2) + i * VECTOR_QUADS;
        spread[i] = QUAD_SPLAT(four, 0);
        spread[i] = vec_select(mask_equal_i(column, vec_splat_i(1)), QUAD_SPLAT(four, 1), spread[i]);
        spread[i] = vec_select(mask_equal_i(column, vec_splat_i(2)), QUAD_SPLAT(four, 2), spread[i]);
        spread[i] = vec_select(mask_equal_i(column, vec_splat_i(3)), QUAD_SPLAT(four, 3), spread[i]);
    }
}

/* In D3DX NaN clamps to the top. */
SIMD_INLINE VecF clamp_colour(VecF colour, VecF least)
{
    return vec_max(vec_min(colour, vec_splat(1)), least);
}

SIMD_INLINE void widen_group(float *out, const uint8_t *in, bool red_first, VecU opaque)
{
    UNROLLED (i, 0, GROUP_VECTORS) {
        VecF colour = vec_to_float((VecI)(vec_load_u8(in + i * LANES) | opaque)) * (1.0F / 255);
        vec_store(out + i * LANES, red_first ? colour : (VecF)QUAD_SHUFFLE(colour, 2, 1, 0, 3));
    }
}

static void widen(float *out, const uint8_t *in, int count, ByteOrder order)
{
    VecU opaque = (VecU)vec_keep_alpha((VecF){0}, (VecF)vec_splat_u(order.has_alpha ? 0 : 255));
    size_t size = (size_t)count * CHANNEL_COUNT, at = 0;
    for (; at + GROUP_FLOATS <= size; at += GROUP_FLOATS)
        widen_group(out + at, in + at, order.red_first, opaque);
    for (; at < size; at += CHANNEL_COUNT) {
        uint32_t pixel;
        memcpy(&pixel, in + at, sizeof pixel);
        float group[GROUP_FLOATS];
        widen_group(group, (const uint8_t *)(const uint32_t[GROUP_PIXELS]){pixel}, order.red_first, opaque);
        memcpy(out + at, group, CHANNEL_COUNT * sizeof(float));
    }
}

SIMD_INLINE void narrow_group(uint8_t *out, const float *in, bool red_first, VecF scale, const VecF *bias)
{
    UNROLLED (i, 0, GROUP_VECTORS) {
        VecI code = vec_truncate(clamp_colour(vec_load(in + i * LANES), vec_splat(0)) * scale + bias[i]);
        vec_store_u8(out + i * LANES, (VecU)(red_first ? code : (VecI)QUAD_SHUFFLE(code, 2, 1, 0, 3)));
    }
}

static void narrow(uint8_t *out, const float *in, int count, ByteOrder order, const float bias[GROUP_PIXELS])
{
    VecF scale = vec_keep_alpha(vec_splat(255), vec_splat(order.has_alpha ? 255 : 0)), spread[GROUP_VECTORS];
    spread_bias(spread, bias);
    size_t size = (size_t)count * CHANNEL_COUNT, at = 0;
    for (; at + GROUP_FLOATS <= size; at += GROUP_FLOATS)
        narrow_group(out + at, in + at, order.red_first, scale, spread);
    if (at < size) {
        uint8_t rest[GROUP_FLOATS];
        narrow_group(rest, in + at, order.red_first, scale, spread);
        memcpy(out + at, rest, size - at);
    }
}

SIMD_INLINE VecF undo_premultiplying(VecF colour)
{
    VecF alpha = QUAD_SPLAT(colour, CHANNEL_ALPHA), plain = vec_min(colour / alpha, vec_splat(1));
    return vec_keep_alpha(vec_select(mask_less(vec_splat(0), alpha), plain, vec_splat(0)), colour);
}

SIMD_INLINE VecF apply_key(VecF colour, VecF key, VecF reach)
{
    VecI differs = vec_select_i(mask_less_equal(vec_abs(colour - key), reach), vec_splat_i(0), vec_splat_i(-1));
    differs |= QUAD_SHUFFLE(differs, 1, 0, 3, 2);
    return (VecF)((VecI)colour & (differs | QUAD_SHUFFLE(differs, 2, 3, 0, 1)));
}

SIMD_INLINE VecF apply_gamma(VecF colour, float power)
{
    return vec_keep_alpha(vec_select(mask_less(vec_splat(0), colour), vec_power(colour, power), vec_splat(0)), colour);
}

static void apply_reading(float *colours, int count, const Reading *reading)
{
    VecF key = each_quad(reading->key), reach = each_quad(reading->key_reach);
    VecF scale = each_quad(reading->scale), offset = each_quad(reading->offset);
    unsigned steps = reading->steps;
    for (VecF *v = (VecF *)colours; count > 0; count -= VECTOR_QUADS, v++) {
        VecF colour = steps & STEP_LUMA_IS_ALPHA ? (VecF)QUAD_SHUFFLE(*v, 0, 1, 3, 2) : *v;
        if (steps & STEP_PREMULTIPLIED)
            colour = undo_premultiplying(colour);
        if (steps & STEP_KEY)
            colour = apply_key(colour, key, reach);
        if (steps & STEP_GAMMA)
            colour = apply_gamma(colour, GAMMA);
        *v = steps & STEP_RANGE ? (VecF)(colour * scale + offset) : colour;
    }
}

static void apply_writing(float *colours, int count, const Writing *writing)
{
    VecF least = each_quad(writing->least);
    unsigned steps = writing->steps;
    for (VecF *v = (VecF *)colours; count > 0; count -= VECTOR_QUADS, v++) {
        VecF colour = steps & STEP_GAMMA ? apply_gamma(*v, 1 / GAMMA) : *v;
        if (writing->clamps)
            colour = clamp_colour(colour, least);
        if (steps & STEP_PREMULTIPLIED)
            colour = vec_keep_alpha(colour * QUAD_SPLAT(colour, CHANNEL_ALPHA), colour);
        if (writing->grey)
            colour = vec_keep_alpha(vec_luminance(QUAD_SPLAT(colour, 0), QUAD_SPLAT(colour, 1), QUAD_SPLAT(colour, 2)),
                                    colour);
        /* One NaN, whichever the CPU made. */
        *v = vec_select(mask_is_nan(colour), (VecF)vec_splat_i(0x7fc00000), colour);
    }
}

static void round_to_codes(float *colours, int count, const Writing *writing, const float bias[GROUP_PIXELS])
{
    VecF largest = each_quad(writing->largest_code), step = 1 / largest, lift = each_quad(writing->lift);
    VecF spread[GROUP_VECTORS];
    spread_bias(spread, bias);
    for (int i = 0; i * VECTOR_QUADS < count; i++) {
        VecF *v = (VecF *)colours + i;
        VecF colour = (vec_to_float(vec_truncate(*v * largest + lift + spread[i % GROUP_VECTORS])) - lift) * step;
        *v = writing->steps & STEP_LUMA_IS_ALPHA ? (VecF)QUAD_SHUFFLE(colour, 0, 1, 3, 2) : colour;
    }
}

static void weigh(float *out, const float *row, const uint32_t *offsets, const float *weights, int count)
{
    for (size_t i = 0; i < (size_t)count / VECTOR_QUADS; i++) {
        const void *from[VECTOR_QUADS];
        UNROLLED (quad, 0, VECTOR_QUADS)
            from[quad] = (const char *)row + offsets[i * VECTOR_QUADS + quad];
        ((VecF *)out)[i] = vec_load_quads(from) * ((const VecF *)weights)[i];
    }
}

SIMD_INLINE void add_rows(VecF *sum, bool starts, WeighedRows rows, int row_count, size_t groups, size_t taps)
{
    for (size_t group = 0; group < groups; group++, sum += GROUP_VECTORS) {
        VecF total[GROUP_VECTORS];
        UNROLLED (i, 0, GROUP_VECTORS)
            total[i] = starts ? vec_splat(0) : sum[i];
        UNROLLED (row, 0, row_count) {
            const VecF *terms = (const VecF *)rows.row[row] + group * taps * GROUP_VECTORS;
            for (size_t tap = 0; tap < taps; tap++) {
                UNROLLED (i, 0, GROUP_VECTORS)
                    total[i] += terms[tap * GROUP_VECTORS + i] * rows.weight[row];
            }
        }
        UNROLLED (i, 0, GROUP_VECTORS)
            sum[i] = total[i];
    }
}

/* The shapes that enlarging and halving give are compiled on their own. */
static void accumulate(float *sum, bool starts, const WeighedRows *rows, int groups, int taps)
{
    UNROLLED (row_count, 1, ROWS_AT_ONCE + 1) {
        if (rows->count != row_count)
            continue;
        if (taps == 2)
            add_rows((VecF *)sum, starts, *rows, row_count, groups, 2);
        else if (taps == 3)
            add_rows((VecF *)sum, starts, *rows, row_count, groups, 3);
        else
            add_rows((VecF *)sum, starts, *rows, row_count, groups, taps);
    }
}

const ResampleKernels CPU_TABLE(resample_kernels) = {
    widen, narrow, apply_reading, apply_writing, round_to_codes, weigh, accumulate,
};
