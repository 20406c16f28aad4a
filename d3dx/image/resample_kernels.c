/* The arithmetic of a transfer, a colour to a quad of lanes. */
#include "d3dx/image/resample_kernels.h"

#include "raster/format/colour.h"
#include "raster/simd/clamped_bytes.h"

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

SIMD_INLINE VecF widen_codes(VecU codes, bool red_first, VecU opaque)
{
    VecF colour = vec_to_float((VecI)(codes | opaque)) * (1.0F / 255);
    return red_first ? colour : (VecF)QUAD_SHUFFLE(colour, 2, 1, 0, 3);
}

SIMD_INLINE void widen_group(float *out, const uint8_t *in, bool red_first, VecU opaque)
{
    UNROLLED (i, 0, GROUP_VECTORS)
        vec_store(out + i * LANES, widen_codes(vec_load_u8(in + i * LANES), red_first, opaque));
}

SIMD_INLINE void widen_ordered(float *out, const uint8_t *in, size_t size, bool red_first, VecU opaque)
{
    size_t at = 0;
    for (; at + GROUP_FLOATS <= size; at += GROUP_FLOATS)
        widen_group(out + at, in + at, red_first, opaque);
    for (; at < size; at += CHANNEL_COUNT) {
        uint32_t pixel;
        memcpy(&pixel, in + at, sizeof pixel);
        VecU alone = vec_splat_u(pixel);
        vec_store_quad(out + at, widen_codes(vec_load_u8(&alone), red_first, opaque), 0);
    }
}

static void widen(float *out, const uint8_t *in, int count, ByteOrder order)
{
    VecU opaque = (VecU)vec_keep_alpha((VecF){}, (VecF)vec_splat_u(order.has_alpha ? 0 : 255));
    if (order.red_first)
        widen_ordered(out, in, (size_t)count * CHANNEL_COUNT, true, opaque);
    else
        widen_ordered(out, in, (size_t)count * CHANNEL_COUNT, false, opaque);
}

SIMD_INLINE VecI narrow_part(const WeighedRows *rows, int row_count, size_t at, VecF scale, VecF bias)
{
    VecF sum = ((const VecF *)rows->row[0])[at] * rows->weight[0];
    UNROLLED (row, 1, row_count)
        sum += ((const VecF *)rows->row[row])[at] * rows->weight[row];
    /* In D3DX NaN clamps to the top. */
    return vec_truncate(vec_min(sum, vec_splat(1)) * scale + bias);
}

SIMD_INLINE void narrow_rows(uint8_t *out, WeighedRows rows, int row_count, int count, ByteOrder order,
                             const float *bias)
{
    VecF scale = vec_keep_alpha(vec_splat(255), vec_splat(order.has_alpha ? 255 : 0)), spread[GROUP_VECTORS];
    memcpy(spread, bias, sizeof spread);
    for (size_t at = 0; count > 0; count -= LANES, at += CHANNEL_COUNT, out += VECTOR_BYTES) {
        VecI codes[CHANNEL_COUNT];
        UNROLLED (i, 0, CHANNEL_COUNT)
            codes[i] = narrow_part(&rows, row_count, at + i, scale, spread[i % GROUP_VECTORS]);
        if (!order.red_first) {
            UNROLLED (i, 0, CHANNEL_COUNT)
                codes[i] = QUAD_SHUFFLE(codes[i], 2, 1, 0, 3);
        }
        if (count < LANES) {
            uint8_t rest[VECTOR_BYTES];
            vec_store_clamped_bytes(rest, codes);
            memcpy(out, rest, (size_t)count * CHANNEL_COUNT);
            return;
        }
        vec_store_clamped_bytes(out, codes);
    }
}

static void narrow(uint8_t *out, const WeighedRows *rows, int count, ByteOrder order, const float bias[GROUP_FLOATS])
{
    UNROLLED (row_count, 1, ROWS_AT_ONCE + 1) {
        if (rows->count == row_count)
            narrow_rows(out, *rows, row_count, count, order, bias);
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
            colour = vec_max(vec_min(colour, vec_splat(1)), least);
        if (steps & STEP_PREMULTIPLIED)
            colour = vec_keep_alpha(colour * QUAD_SPLAT(colour, CHANNEL_ALPHA), colour);
        if (writing->grey)
            colour = vec_keep_alpha(vec_luminance(QUAD_SPLAT(colour, 0), QUAD_SPLAT(colour, 1), QUAD_SPLAT(colour, 2)),
                                    colour);
        /* One NaN, whichever the CPU made. */
        *v = vec_select(mask_is_nan(colour), (VecF)vec_splat_i(0x7fc00000), colour);
    }
}

static void round_to_codes(float *colours, int count, const Writing *writing, const float bias[GROUP_FLOATS])
{
    VecF largest = each_quad(writing->largest_code), step = 1 / largest, lift = each_quad(writing->lift);
    VecF spread[GROUP_VECTORS];
    memcpy(spread, bias, sizeof spread);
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

SIMD_INLINE void blend_taps(VecF *out, const char *row, const uint32_t *offsets, const VecF *weights, size_t groups,
                            size_t taps)
{
    for (size_t group = 0; group < groups; group++, offsets += GROUP_PIXELS, weights += taps * GROUP_VECTORS) {
        UNROLLED (i, 0, GROUP_VECTORS) {
            VecF total = {};
#pragma GCC unroll 4
            for (size_t tap = 0; tap < taps; tap++) {
                const void *from[VECTOR_QUADS];
                UNROLLED (quad, 0, VECTOR_QUADS)
                    from[quad] = row + offsets[i * VECTOR_QUADS + quad] + tap * COLOUR_BYTES;
                VecF term = vec_load_quads(from) * weights[tap * GROUP_VECTORS + i];
                total = tap ? (VecF)(total + term) : term;
            }
            *out++ = total;
        }
    }
}

static void blend(float *out, const float *row, const uint32_t *offsets, const float *weights, int groups, int taps)
{
    UNROLLED (known, 1, 5) {
        if (taps == known) {
            blend_taps((VecF *)out, (const char *)row, offsets, (const VecF *)weights, groups, known);
            return;
        }
    }
    blend_taps((VecF *)out, (const char *)row, offsets, (const VecF *)weights, groups, taps);
}

SIMD_INLINE void add_rows(VecF *sum, WeighedRows rows, int row_count, size_t groups, size_t taps, bool deep)
{
    for (size_t group = 0; group < groups; group++, sum += GROUP_VECTORS) {
        VecF total[GROUP_VECTORS];
        UNROLLED (i, 0, GROUP_VECTORS)
            total[i] = rows.continues ? sum[i] : vec_splat(0);
        UNROLLED (row, 0, row_count) {
            const VecF *terms = (const VecF *)rows.row[row] + group * taps * GROUP_VECTORS;
            for (size_t tap = 0; tap < taps; tap++) {
                UNROLLED (i, 0, GROUP_VECTORS) {
                    VecF term = terms[tap * GROUP_VECTORS + i] * rows.weight[row];
                    total[i] += deep ? (VecF)(term * rows.slice_weight) : term;
                }
            }
        }
        UNROLLED (i, 0, GROUP_VECTORS)
            sum[i] = total[i];
    }
}

static void accumulate(float *sum, const WeighedRows *rows, int groups, int taps)
{
    UNROLLED (row_count, 1, ROWS_AT_ONCE + 1) {
        if (rows->count != row_count)
            continue;
        if (rows->slice_weight != 1)
            add_rows((VecF *)sum, *rows, row_count, groups, taps, true);
        else if (taps == 1)
            add_rows((VecF *)sum, *rows, row_count, groups, 1, false);
        else
            add_rows((VecF *)sum, *rows, row_count, groups, taps, false);
    }
}

const ResampleKernels CPU_TABLE(resample_kernels) = {
    widen, narrow, apply_reading, apply_writing, round_to_codes, weigh, blend, accumulate,
};
