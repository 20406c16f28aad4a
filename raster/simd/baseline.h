/* The primitives of simd.h on 128-bit vectors: SSE2 or NEON. */
#pragma once

#include "raster/simd/lane_masks.h"

SIMD_INLINE VecI vec_select_i(Mask mask, VecI a, VecI b)
{
    return (mask & a) | (~mask & b);
}

#if defined(__SSE2__)
#include <emmintrin.h>

SIMD_INLINE unsigned mask_bits(Mask mask)
{
    return (unsigned)_mm_movemask_ps((__m128)mask);
}

SIMD_INLINE VecF vec_min(VecF a, VecF b)
{
    return _mm_min_ps(a, b);
}

SIMD_INLINE VecF vec_max(VecF a, VecF b)
{
    return _mm_max_ps(a, b);
}

SIMD_INLINE VecI vec_min_i(VecI a, VecI b)
{
    return vec_select_i(a < b, a, b);
}

SIMD_INLINE VecI vec_max_i(VecI a, VecI b)
{
    return vec_select_i(a > b, a, b);
}

SIMD_INLINE VecI vec_round(VecF v)
{
    return (VecI)_mm_cvtps_epi32(v);
}

SIMD_INLINE VecF vec_floor(VecF v)
{
    /* From 2^23 up every float is whole. */
    Mask small = vec_abs(v) < 0x1p23F;
    VecF whole = vec_to_float(vec_truncate((VecF)((VecI)v & small)));
    whole -= (VecF)((whole > v) & (VecI)vec_splat(1));
    return (VecF)vec_select_i(small, (VecI)whole | ((VecI)v & INT32_MIN), (VecI)v);
}

SIMD_INLINE VecF vec_sqrt(VecF v)
{
    return _mm_sqrt_ps(v);
}

SIMD_INLINE VecU16 vec_multiply_high(VecU16 a, VecU16 b)
{
    return (VecU16)_mm_mulhi_epu16((__m128i)a, (__m128i)b);
}

SIMD_INLINE VecU8 vec_add_clamped(VecU8 a, VecU8 b)
{
    return (VecU8)_mm_adds_epu8((__m128i)a, (__m128i)b);
}

SIMD_INLINE VecU8 vec_sub_clamped(VecU8 a, VecU8 b)
{
    return (VecU8)_mm_subs_epu8((__m128i)a, (__m128i)b);
}

SIMD_INLINE VecU16 vec_add_clamped_16(VecU16 a, VecU16 b)
{
    return (VecU16)_mm_adds_epu16((__m128i)a, (__m128i)b);
}

#else
#include <arm_neon.h>

SIMD_INLINE VecU16 vec_add_clamped_16(VecU16 a, VecU16 b)
{
    return vqaddq_u16(a, b);
}

SIMD_INLINE unsigned mask_bits(Mask mask)
{
    return vaddvq_u32((uint32x4_t)(mask & (1 << vec_lanes())));
}

SIMD_INLINE VecF vec_min(VecF a, VecF b)
{
    return (VecF)vec_select_i(a < b, (VecI)a, (VecI)b);
}

SIMD_INLINE VecF vec_max(VecF a, VecF b)
{
    return (VecF)vec_select_i(a > b, (VecI)a, (VecI)b);
}

SIMD_INLINE VecI vec_min_i(VecI a, VecI b)
{
    return vminq_s32(a, b);
}

SIMD_INLINE VecI vec_max_i(VecI a, VecI b)
{
    return vmaxq_s32(a, b);
}

SIMD_INLINE VecI vec_round(VecF v)
{
    return vcvtnq_s32_f32(v);
}

SIMD_INLINE VecF vec_floor(VecF v)
{
    return vrndmq_f32(v);
}

SIMD_INLINE VecF vec_sqrt(VecF v)
{
    return vsqrtq_f32(v);
}

SIMD_INLINE VecU16 vec_multiply_high(VecU16 a, VecU16 b)
{
    uint32x4_t low = vmull_u16(vget_low_u16(a), vget_low_u16(b));
    return vuzp2q_u16((uint16x8_t)low, (uint16x8_t)vmull_high_u16(a, b));
}

SIMD_INLINE VecU8 vec_add_clamped(VecU8 a, VecU8 b)
{
    return vqaddq_u8(a, b);
}

SIMD_INLINE VecU8 vec_sub_clamped(VecU8 a, VecU8 b)
{
    return vqsubq_u8(a, b);
}

#endif

SIMD_INLINE VecF half_widen(VecU half)
{
    VecI magnitude = (VecI)(half & 0x7fff);
    VecI normal = (magnitude << 13) + (112 << 23) + ((magnitude >= 0x7c00) & (112 << 23));
    normal |= (magnitude > 0x7c00) & (1 << 22); /* a NaN becomes quiet, as F16C makes it */
    VecI denormal = (VecI)(vec_to_float(magnitude) * 0x1p-24F);
    return (VecF)(vec_select_i(magnitude < 0x400, denormal, normal) | (VecI)((half & 0x8000) << 16));
}

SIMD_INLINE void vec_from_halves(VecI v, VecF *low, VecF *high)
{
    *low = half_widen((VecU)v);
    *high = half_widen((VecU)v >> 16);
}

SIMD_INLINE VecI vec_to_half(VecF v)
{
    VecF magnitude = vec_min(vec_abs(v), vec_splat(65536));
    VecI bits = (VecI)magnitude;
    VecI normal = (bits - (112 << 23) + 0xfff + ((bits >> 13) & 1)) >> 13;
    VecI denormal = (VecI)(magnitude + 0.5F) - (VecI)vec_splat(0.5F);
    VecI half = vec_select_i(magnitude < 0x1p-14F, denormal, normal) | (((VecI)v >> 16) & 0x8000);
    return vec_select_i(mask_equal(v, v), half, vec_splat_i(0x7e00));
}

SIMD_INLINE VecF vec_load_quads(const void *const from[1])
{
    return vec_load(from[0]);
}

SIMD_INLINE void vec_store_quad(void *to, VecF v, int quad)
{
    (void)quad;
    vec_store(to, v);
}

SIMD_INLINE VecI vec_load_pairs(const void *const from[2])
{
    typedef uint64_t Pairs __attribute__((vector_size(16)));
    uint64_t low, high;
    memcpy(&low, from[0], sizeof low);
    memcpy(&high, from[1], sizeof high);
    return (VecI)(Pairs){low, high};
}

SIMD_INLINE VecI vec_rotate_quads(VecI v)
{
    return v;
}

SIMD_INLINE VecI vec_spread_quads(const uint32_t from[1])
{
    return vec_splat_i((int32_t)from[0]);
}

SIMD_INLINE void vec_compress(uint32_t *to, VecI v, Mask mask)
{
    UNROLLED (lane, 0, LANES) {
        *to = (uint32_t)v[lane];
        to -= mask[lane];
    }
}

SIMD_INLINE Mask mask_either_nan(VecF a, VecF b)
{
    return ~(mask_equal(a, a) & mask_equal(b, b));
}

SIMD_INLINE VecU8 vec_lookup_bytes(const uint8_t table[16], int entries, VecU8 index)
{
    VecU8 found = {};
    UNROLLED (i, 0, entries)
        found |= (VecU8)(index == (uint8_t)i) & table[i];
    return found;
}

SIMD_INLINE VecU vec_pack_bytes(VecI a, VecI b, VecI c, VecI d)
{
    return (VecU)(a & ~(a >> 31)) | (VecU)(b & ~(b >> 31)) << 8 | (VecU)(c & ~(c >> 31)) << 16 |
           (VecU)(d & ~(d >> 31)) << 24;
}

SIMD_INLINE void vec_stream(void *to, VecU v)
{
    *(VecU *)to = v;
}
