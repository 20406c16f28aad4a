/* The formats in which two pixels share a word: each has a byte of its own, and two bytes are common. A pair a lane.
 *
 * In YUV these are luma and chroma, by BT.601 with luma from 16 to 235. Otherwise they are green, and red and blue.
 */
#pragma once

#include "raster/format/colour.h"

/* Where the first pixel's own byte lies. The common bytes take the other place in each half of the word. */
SIMD_INLINE int pair_own_shift(const FormatInfo *info)
{
    return info->format == FORMAT_UYVY || info->format == FORMAT_G8R8_G8B8 ? 8 : 0;
}

SIMD_INLINE VecU pair_byte(VecF level)
{
    return vec_round_up(vec_clamp(level, 0, 255));
}

SIMD_INLINE void pair_decode(const FormatInfo *info, VecU word, VecU pixels[2])
{
    int shift = pair_own_shift(info);
    VecU first = word >> (8 - shift) & 0xff, second = word >> (24 - shift) & 0xff;
    UNROLLED (i, 0, 2) {
        VecU red = first, green = word >> (shift + 16 * i) & 0xff, blue = second;
        if (info->kind == FORMAT_KIND_YUV) {
            VecF y = (vec_to_float((VecI)green) - 16) * 1.164383F;
            VecF u = vec_to_float((VecI)first) - 128, v = vec_to_float((VecI)second) - 128;
            red = pair_byte(y + v * 1.596027F);
            green = pair_byte(y - u * 0.391762F - v * 0.812968F);
            blue = pair_byte(y + u * 2.017232F);
        }
        pixels[i] = 0xff000000 | red << 16 | green << 8 | blue;
    }
}

SIMD_INLINE VecU pair_encode(const FormatInfo *info, const VecU pixels[2])
{
    VecF level[2][3], mean[3];
    UNROLLED (c, 0, 3) {
        level[0][c] = argb8_level(pixels[0], c);
        level[1][c] = argb8_level(pixels[1], c);
        mean[c] = (level[0][c] + level[1][c]) * 0.5F;
    }
    VecF own[2] = {level[0][1], level[1][1]}, common[2] = {mean[0], mean[2]};
    if (info->kind == FORMAT_KIND_YUV) {
        UNROLLED (i, 0, 2)
            own[i] = 16 + level[i][0] * 0.256788F + level[i][1] * 0.504129F + level[i][2] * 0.097906F;
        common[0] = 128 - mean[0] * 0.148223F - mean[1] * 0.290993F + mean[2] * 0.439216F;
        common[1] = 128 + mean[0] * 0.439216F - mean[1] * 0.367788F - mean[2] * 0.071427F;
    }
    int shift = pair_own_shift(info);
    return (pair_byte(own[0]) | pair_byte(own[1]) << 16) << shift | (pair_byte(common[0]) | pair_byte(common[1]) << 16)
                                                                        << (8 - shift);
}
