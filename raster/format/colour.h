/* A8R8G8B8 colours in vectors, a pixel a lane. */
#pragma once

#include "raster/format/format.h"
#include "raster/simd/packing.h"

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
    return value + (VecU){0};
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
