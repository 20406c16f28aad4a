/* The parts that DXT and ATI blocks are made of, a block a lane. Texels are numbered along rows.
 *
 * A colour part is two words: two R5G6B5 ends, then a 2-bit code a texel. A ramp is two words too: two 8-bit ends, then
 * a 3-bit code a texel. In both, the order of the ends chooses between two meanings of the codes.
 */
#pragma once

#include "raster/format/colour.h"

enum { BLOCK_TEXELS = 16 };

/* Widens 5 or 6 bits to 8 by repeating the top ones. */
SIMD_INLINE VecU dxt_widen(VecU value, int bits)
{
    return value << (8 - bits) | value >> (2 * bits - 8);
}

SIMD_INLINE int dxt_bits(int channel)
{
    return channel == CHANNEL_GREEN ? 6 : 5;
}

SIMD_INLINE int dxt_shift(int channel)
{
    return channel == CHANNEL_RED ? 11 : channel == CHANNEL_GREEN ? 5 : 0;
}

/* Rounded to nearest. For values up to 7 * 255, and a divisor from 2 to 7. */
SIMD_INLINE VecU dxt_divide(VecU value, int divisor)
{
    return (VecU)vec_multiply_high((VecU16)(value + divisor / 2), (VecU16)vec_splat_i(65535 / divisor + 1));
}

SIMD_INLINE Mask dxt_bit(VecU word, int bit)
{
    return mask_less_i((VecI)(word << (31 - bit)), vec_splat_i(0));
}

SIMD_INLINE void dxt_decode_colours(const VecU part[2], bool may_be_clear, VecU texels[BLOCK_TEXELS])
{
    VecU opaque = vec_splat_u(may_be_clear ? 0xff000000 : 0);
    VecU colours[4] = {opaque, opaque, opaque, opaque}, middle = opaque;
    UNROLLED (c, 0, 3) {
        VecU ends[2];
        UNROLLED (end, 0, 2)
            ends[end] = dxt_widen(part[0] >> (16 * end + dxt_shift(c)) & ((1 << dxt_bits(c)) - 1), dxt_bits(c));
        UNROLLED (end, 0, 2) {
            colours[end] |= ends[end] << argb8_shift(c);
            colours[2 + end] |= dxt_divide(ends[0] + ends[1] + ends[end], 3) << argb8_shift(c);
        }
        middle |= (ends[0] + ends[1] + 1) >> 1 << argb8_shift(c);
    }
    if (may_be_clear) {
        Mask four = mask_less_i((VecI)(part[0] >> 16), (VecI)(part[0] & 0xffff));
        colours[2] = vec_select_u(four, colours[2], middle);
        colours[3] = vec_select_u(four, colours[3], vec_splat_u(0));
    }
    UNROLLED (i, 0, BLOCK_TEXELS) {
        Mask odd = dxt_bit(part[1], 2 * i);
        texels[i] = vec_select_u(dxt_bit(part[1], 2 * i + 1), vec_select_u(odd, colours[3], colours[2]),
                                 vec_select_u(odd, colours[1], colours[0]));
    }
}

/* Adds each texel's value, times `place`, to `texels`. */
SIMD_INLINE void dxt_decode_ramp(const VecU part[2], uint32_t place, VecU texels[BLOCK_TEXELS])
{
    VecU first = part[0] & 0xff, last = part[0] >> 8 & 0xff;
    Mask eight = mask_less_i((VecI)last, (VecI)first);
    VecU values[8] = {first * place, last * place};
    UNROLLED (step, 1, 7) {
        VecU of_six = step < 5 ? dxt_divide(first * (5 - step) + last * step, 5) : vec_splat_u(step == 5 ? 0 : 255);
        values[step + 1] = vec_select_u(eight, dxt_divide(first * (7 - step) + last * step, 7), of_six) * place;
    }
    VecU codes[2] = {part[0] >> 16 | part[1] << 16, part[1] >> 8};
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        VecU code = codes[i / 8] >> 3 * (i % 8), pairs[4];
        UNROLLED (pair, 0, 4)
            pairs[pair] = vec_select_u(dxt_bit(code, 0), values[2 * pair + 1], values[2 * pair]);
        texels[i] |= vec_select_u(dxt_bit(code, 2), vec_select_u(dxt_bit(code, 1), pairs[3], pairs[2]),
                                  vec_select_u(dxt_bit(code, 1), pairs[1], pairs[0]));
    }
}
