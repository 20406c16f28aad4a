/* Colours in vectors: A8R8G8B8 with a pixel to a lane, and floats. */
#pragma once

#include "raster/format/format.h"
#include "raster/simd/functions.h"
#include "raster/simd/packing.h"

#include <float.h>

SIMD_INLINE int argb8_shift(int channel)
{
    return channel == CHANNEL_ALPHA ? 24 : 16 - 8 * channel;
}

SIMD_INLINE VecU argb8_byte(VecU colour, int channel)
{
    return colour >> argb8_shift(channel) & 0xff;
}

/* 0 to 255. */
SIMD_INLINE VecF argb8_level(VecU colour, int channel)
{
    return vec_to_float((VecI)argb8_byte(colour, channel));
}

SIMD_INLINE VecU vec_splat_u(uint32_t value)
{
    return value + (VecU){};
}

SIMD_INLINE VecU vec_select_u(Mask mask, VecU a, VecU b)
{
    return (VecU)vec_select_i(mask, (VecI)a, (VecI)b);
}

/* Halves round up, as they do in D3DX. For values that are not negative. */
SIMD_INLINE VecU vec_round_up(VecF v)
{
    return (VecU)vec_truncate(v + 0.5F);
}

/* The brightness of a colour, by BT.709. */
SIMD_INLINE VecF vec_luminance(VecF red, VecF green, VecF blue)
{
    return red * 0.2125F + green * 0.7154F + blue * 0.0721F;
}

/* A base below the least normal float counts as that. */
SIMD_INLINE VecF vec_power(VecF base, float power)
{
    return vec_exp2(vec_log2_positive(vec_max(base, vec_splat(FLT_MIN))) * power);
}

/* For a colour to a quad: red, green and blue from one, and alpha from the other. */
SIMD_INLINE VecF vec_keep_alpha(VecF colour, VecF alpha)
{
    return QUAD_MIX(colour, alpha, 0, 1, 2, LANES + 3);
}
