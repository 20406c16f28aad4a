/* The primitives of simd.h on AVX2 with F16C. */
#pragma once

#include "raster/simd/lane_masks.h"

#include <immintrin.h>

SIMD_INLINE unsigned mask_bits(Mask mask)
{
    return (unsigned)_mm256_movemask_ps((__m256)mask);
}

SIMD_INLINE VecI vec_select_i(Mask mask, VecI a, VecI b)
{
    return (VecI)_mm256_blendv_ps((__m256)b, (__m256)a, (__m256)mask);
}

SIMD_INLINE VecF vec_min(VecF a, VecF b)
{
    return _mm256_min_ps(a, b);
}

SIMD_INLINE VecF vec_max(VecF a, VecF b)
{
    return _mm256_max_ps(a, b);
}

SIMD_INLINE VecI vec_min_i(VecI a, VecI b)
{
    return (VecI)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

SIMD_INLINE VecI vec_max_i(VecI a, VecI b)
{
    return (VecI)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

SIMD_INLINE VecI vec_round(VecF v)
{
    return (VecI)_mm256_cvtps_epi32(v);
}

SIMD_INLINE VecF vec_floor(VecF v)
{
    return _mm256_floor_ps(v);
}

SIMD_INLINE VecF vec_sqrt(VecF v)
{
    return _mm256_sqrt_ps(v);
}

SIMD_INLINE VecU16 vec_multiply_high(VecU16 a, VecU16 b)
{
    return (VecU16)_mm256_mulhi_epu16((__m256i)a, (__m256i)b);
}

SIMD_INLINE VecU8 vec_add_clamped(VecU8 a, VecU8 b)
{
    return (VecU8)_mm256_adds_epu8((__m256i)a, (__m256i)b);
}

SIMD_INLINE VecU8 vec_sub_clamped(VecU8 a, VecU8 b)
{
    return (VecU8)_mm256_subs_epu8((__m256i)a, (__m256i)b);
}

SIMD_INLINE void vec_from_halves(VecI v, VecF *low, VecF *high)
{
    static const VecU8 order = {0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15,
                                0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15};
    __m256i sorted = _mm256_permute4x64_epi64(_mm256_shuffle_epi8((__m256i)v, (__m256i)order), 0xd8);
    *low = _mm256_cvtph_ps(_mm256_castsi256_si128(sorted));
    *high = _mm256_cvtph_ps(_mm256_extracti128_si256(sorted, 1));
}

SIMD_INLINE VecI vec_to_half(VecF v)
{
    VecI half = (VecI)_mm256_cvtepu16_epi32(_mm256_cvtps_ph(v, _MM_FROUND_TO_NEAREST_INT));
    return vec_select_i(mask_equal(v, v), half, vec_splat_i(0x7e00));
}

SIMD_INLINE VecF vec_load_quads(const void *const from[2])
{
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(from[0])), _mm_loadu_ps(from[1]), 1);
}

SIMD_INLINE void vec_store_quad(void *to, VecF v, int quad)
{
    _mm_storeu_ps(to, quad == 0 ? _mm256_castps256_ps128(v) : _mm256_extractf128_ps(v, 1));
}

SIMD_INLINE VecI vec_load_pairs(const void *const from[4])
{
    __m128 low = _mm_loadh_pi((__m128)_mm_loadu_si64(from[0]), from[1]);
    __m128 high = _mm_loadh_pi((__m128)_mm_loadu_si64(from[2]), from[3]);
    return (VecI)_mm256_set_m128(high, low);
}

SIMD_INLINE VecI vec_rotate_quads(VecI v)
{
    return __builtin_shufflevector(v, v, 4, 5, 6, 7, 0, 1, 2, 3);
}

SIMD_INLINE VecU16 vec_add_clamped_16(VecU16 a, VecU16 b)
{
    return (VecU16)_mm256_adds_epu16((__m256i)a, (__m256i)b);
}

SIMD_INLINE VecI vec_spread_quads(const uint32_t from[2])
{
    long long both;
    memcpy(&both, from, sizeof both);
    return (VecI)_mm256_shuffle_epi8(_mm256_set1_epi64x(both), (__m256i)(0x03020100 + (vec_lanes() & 4) * 0x01010101));
}

/* For each mask, four bits for each lane in it. */
[[gnu::visibility("hidden")]] extern const uint32_t compress_orders[256];

SIMD_INLINE void vec_compress(uint32_t *to, VecI v, Mask mask)
{
    VecI order = vec_splat_i((int32_t)compress_orders[mask_bits(mask)]) >> 4 * vec_lanes();
    vec_store_i(to, (VecI)_mm256_permutevar8x32_epi32((__m256i)v, (__m256i)order));
}

SIMD_INLINE Mask mask_either_nan(VecF a, VecF b)
{
    return (Mask)_mm256_cmp_ps(a, b, _CMP_UNORD_Q);
}

SIMD_INLINE VecU8 vec_shuffle_bytes(VecU8 v, VecU8 picks)
{
    return (VecU8)_mm256_shuffle_epi8((__m256i)v, (__m256i)picks);
}

SIMD_INLINE VecU8 vec_lookup_bytes(const uint8_t table[16], int entries, VecU8 index)
{
    (void)entries;
    return (VecU8)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table)),
                                      (__m256i)index);
}

SIMD_INLINE VecU vec_pack_bytes(VecI a, VecI b, VecI c, VecI d)
{
    static const VecU8 order = {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15,
                                0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
    __m256i bytes =
        _mm256_packus_epi16(_mm256_packs_epi32((__m256i)a, (__m256i)b), _mm256_packs_epi32((__m256i)c, (__m256i)d));
    return (VecU)_mm256_shuffle_epi8(bytes, (__m256i)order);
}

SIMD_INLINE void vec_stream(void *to, VecU v)
{
    _mm256_stream_si256(to, (__m256i)v);
}
