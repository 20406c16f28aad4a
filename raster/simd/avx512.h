/* The primitives of simd.h on AVX-512 F, BW, DQ and VL. */
#pragma once

#include <immintrin.h>

typedef __mmask16 Mask;

SIMD_INLINE Mask mask_less(VecF a, VecF b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}

SIMD_INLINE Mask mask_less_equal(VecF a, VecF b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
}

SIMD_INLINE Mask mask_equal(VecF a, VecF b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ);
}

SIMD_INLINE Mask mask_less_i(VecI a, VecI b)
{
    return _mm512_cmplt_epi32_mask((__m512i)a, (__m512i)b);
}

SIMD_INLINE Mask mask_equal_i(VecI a, VecI b)
{
    return _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b);
}

SIMD_INLINE Mask mask_not(Mask mask)
{
    return (Mask)~mask;
}

SIMD_INLINE unsigned mask_bits(Mask mask)
{
    return mask;
}

SIMD_INLINE Mask mask_from_bits_at(unsigned bits, int first)
{
    return (Mask)(bits >> first);
}

SIMD_INLINE VecI vec_select_i(Mask mask, VecI a, VecI b)
{
    return (VecI)_mm512_mask_blend_epi32(mask, (__m512i)b, (__m512i)a);
}

SIMD_INLINE VecF vec_min(VecF a, VecF b)
{
    return _mm512_min_ps(a, b);
}

SIMD_INLINE VecF vec_max(VecF a, VecF b)
{
    return _mm512_max_ps(a, b);
}

SIMD_INLINE VecI vec_min_i(VecI a, VecI b)
{
    return (VecI)_mm512_min_epi32((__m512i)a, (__m512i)b);
}

SIMD_INLINE VecI vec_max_i(VecI a, VecI b)
{
    return (VecI)_mm512_max_epi32((__m512i)a, (__m512i)b);
}

SIMD_INLINE VecI vec_round(VecF v)
{
    return (VecI)_mm512_cvtps_epi32(v);
}

SIMD_INLINE VecF vec_floor(VecF v)
{
    return _mm512_floor_ps(v);
}

SIMD_INLINE VecF vec_sqrt(VecF v)
{
    return _mm512_sqrt_ps(v);
}

SIMD_INLINE VecU16 vec_multiply_high(VecU16 a, VecU16 b)
{
    return (VecU16)_mm512_mulhi_epu16((__m512i)a, (__m512i)b);
}

SIMD_INLINE VecU8 vec_add_clamped(VecU8 a, VecU8 b)
{
    return (VecU8)_mm512_adds_epu8((__m512i)a, (__m512i)b);
}

SIMD_INLINE VecU8 vec_sub_clamped(VecU8 a, VecU8 b)
{
    return (VecU8)_mm512_subs_epu8((__m512i)a, (__m512i)b);
}

SIMD_INLINE void vec_from_halves(VecI v, VecF *low, VecF *high)
{
    static const VecU16 order = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30,
                                 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31};
    __m512i sorted = _mm512_permutexvar_epi16((__m512i)order, (__m512i)v);
    *low = _mm512_cvtph_ps(_mm512_castsi512_si256(sorted));
    *high = _mm512_cvtph_ps(_mm512_extracti64x4_epi64(sorted, 1));
}

SIMD_INLINE VecI vec_to_half(VecF v)
{
    VecI half = (VecI)_mm512_cvtepu16_epi32(_mm512_maskz_cvtps_ph(0xffff, v, _MM_FROUND_TO_NEAREST_INT));
    return vec_select_i(mask_equal(v, v), half, vec_splat_i(0x7e00));
}

SIMD_INLINE VecF vec_load_quads(const void *const from[4])
{
    __m512 v = _mm512_broadcast_f32x4(_mm_loadu_ps(from[0]));
    UNROLLED (i, 1, 4)
        v = _mm512_mask_broadcast_f32x4(v, (Mask)(0xf << 4 * i), _mm_loadu_ps(from[i]));
    return v;
}

SIMD_INLINE void vec_store_quad(void *to, VecF v, int quad)
{
    _mm_storeu_ps(to, quad == 0   ? _mm512_castps512_ps128(v)
                      : quad == 1 ? _mm512_extractf32x4_ps(v, 1)
                      : quad == 2 ? _mm512_extractf32x4_ps(v, 2)
                                  : _mm512_extractf32x4_ps(v, 3));
}

SIMD_INLINE VecI vec_load_pairs(const void *const from[8])
{
    long long pair;
    memcpy(&pair, from[0], sizeof pair);
    __m512i v = _mm512_set1_epi64(pair);
    UNROLLED (i, 1, 8) {
        memcpy(&pair, from[i], sizeof pair);
        v = _mm512_mask_set1_epi64(v, (__mmask8)(1 << i), pair);
    }
    return (VecI)v;
}

SIMD_INLINE VecI vec_rotate_quads(VecI v)
{
    return (VecI)_mm512_alignr_epi32((__m512i)v, (__m512i)v, 4);
}

SIMD_INLINE VecU16 vec_add_clamped_16(VecU16 a, VecU16 b)
{
    return (VecU16)_mm512_adds_epu16((__m512i)a, (__m512i)b);
}

SIMD_INLINE VecI vec_spread_quads(const uint32_t from[4])
{
    __m512i words = _mm512_castsi128_si512(_mm_loadu_si128((const __m128i *)from));
    return (VecI)_mm512_permutexvar_epi32((__m512i)(vec_lanes() >> 2), words);
}

SIMD_INLINE void vec_compress(uint32_t *to, VecI v, Mask mask)
{
    vec_store_i(to, (VecI)_mm512_mask_compress_epi32((__m512i)v, mask, (__m512i)v));
}

SIMD_INLINE Mask mask_either_nan(VecF a, VecF b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_UNORD_Q);
}

SIMD_INLINE VecU8 vec_shuffle_bytes(VecU8 v, VecU8 picks)
{
    return (VecU8)_mm512_shuffle_epi8((__m512i)v, (__m512i)picks);
}

SIMD_INLINE VecU8 vec_lookup_bytes(const uint8_t table[16], int entries, VecU8 index)
{
    (void)entries;
    return (VecU8)_mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)table)), (__m512i)index);
}

SIMD_INLINE VecU vec_pack_bytes(VecI a, VecI b, VecI c, VecI d)
{
    static const uint8_t order[16] = {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
    __m512i bytes =
        _mm512_packus_epi16(_mm512_packs_epi32((__m512i)a, (__m512i)b), _mm512_packs_epi32((__m512i)c, (__m512i)d));
    return (VecU)_mm512_shuffle_epi8(bytes, _mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)order)));
}

SIMD_INLINE void vec_stream(void *to, VecU v)
{
    _mm512_stream_si512(to, (__m512i)v);
}
