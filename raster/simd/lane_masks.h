/* Masks for the levels that keep them in vectors: a lane is all ones or all zeros. */
#pragma once

typedef VecI Mask;

SIMD_INLINE Mask mask_less(VecF a, VecF b)
{
    return a < b;
}

SIMD_INLINE Mask mask_less_equal(VecF a, VecF b)
{
    return a <= b;
}

SIMD_INLINE Mask mask_equal(VecF a, VecF b)
{
    return a == b;
}

SIMD_INLINE Mask mask_less_i(VecI a, VecI b)
{
    return a < b;
}

SIMD_INLINE Mask mask_equal_i(VecI a, VecI b)
{
    return a == b;
}

SIMD_INLINE Mask mask_not(Mask mask)
{
    return ~mask;
}

SIMD_INLINE Mask mask_from_bits_at(unsigned bits, int first)
{
    VecI lane_bits = 1 << (vec_lanes() + first);
    return (lane_bits & (int32_t)bits) == lane_bits;
}
