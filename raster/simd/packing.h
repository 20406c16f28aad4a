/* Moves between packed memory and one value a lane. Every load and store touches exactly the bytes of LANES values. */
#pragma once

#include "raster/simd/simd.h"

/* The lane numbers first, first + step and so on; and those that alternate between two vectors. */
#define LANE_RUN4(first, step) (first), (first) + (step), (first) + 2 * (step), (first) + 3 * (step)
#define LANE_RUN8(first, step) LANE_RUN4(first, step), LANE_RUN4((first) + 4 * (step), step)
#define LANE_ZIP4(first) (first), LANES + (first), (first) + 1, LANES + (first) + 1
#define LANE_ZIP8(first) LANE_ZIP4(first), LANE_ZIP4((first) + 2)
#if LANES == 16
#define LANE_RUN(first, step) LANE_RUN8(first, step), LANE_RUN8((first) + 8 * (step), step)
#define LANE_ZIP(first) LANE_ZIP8(first), LANE_ZIP8((first) + 4)
#elif LANES == 8
#define LANE_RUN LANE_RUN8
#define LANE_ZIP LANE_ZIP8
#else
#define LANE_RUN LANE_RUN4
#define LANE_ZIP LANE_ZIP4
#endif

/* Reads LANES records of 1, 2 or 4 words, so that words[n] holds word n of each. */
SIMD_INLINE void vec_load_records(const void *from, int count, VecU *words)
{
    UNROLLED (i, 0, count)
        words[i] = (VecU)vec_load_i((const char *)from + (size_t)i * VECTOR_BYTES);
    UNROLLED (round, 0, count / 2) {
        VecU sorted[4];
        UNROLLED (i, 0, count / 2) {
            sorted[i] = __builtin_shufflevector(words[2 * i], words[2 * i + 1], LANE_RUN(0, 2));
            sorted[count / 2 + i] = __builtin_shufflevector(words[2 * i], words[2 * i + 1], LANE_RUN(1, 2));
        }
        UNROLLED (i, 0, count)
            words[i] = sorted[i];
    }
}

/* The reverse. It overwrites `words`. */
SIMD_INLINE void vec_store_records(void *to, int count, VecU *words)
{
    UNROLLED (round, 0, count / 2) {
        VecU mixed[4];
        UNROLLED (i, 0, count / 2) {
            mixed[2 * i] = __builtin_shufflevector(words[i], words[count / 2 + i], LANE_ZIP(0));
            mixed[2 * i + 1] = __builtin_shufflevector(words[i], words[count / 2 + i], LANE_ZIP(LANES / 2));
        }
        UNROLLED (i, 0, count)
            words[i] = mixed[i];
    }
    UNROLLED (i, 0, count)
        vec_store_i((char *)to + (size_t)i * VECTOR_BYTES, (VecI)words[i]);
}

/* vec_load_u8, u16 and u24 widen with zeros. The stores take values that fit. */
#if LANES > 4
#define TRIPLES_SPREAD 0, 1, 2, 0x80, 3, 4, 5, 0x80, 6, 7, 8, 0x80, 9, 10, 11, 0x80
#define TRIPLES_PACK 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0x80, 0x80, 0x80, 0x80
#endif

#if LANES == 16

SIMD_INLINE VecU vec_load_u8(const void *from)
{
    return (VecU)_mm512_cvtepu8_epi32(_mm_loadu_si128(from));
}

SIMD_INLINE VecU vec_load_u16(const void *from)
{
    return (VecU)_mm512_cvtepu16_epi32(_mm256_loadu_si256(from));
}

SIMD_INLINE VecU vec_load_u24(const void *from)
{
    VecU words = (VecU)_mm512_maskz_loadu_epi32(0xfff, from);
    words = __builtin_shufflevector(words, words, 0, 1, 2, 2, 3, 4, 5, 5, 6, 7, 8, 8, 9, 10, 11, 11);
    VecU8 order = {TRIPLES_SPREAD, TRIPLES_SPREAD, TRIPLES_SPREAD, TRIPLES_SPREAD};
    return (VecU)_mm512_shuffle_epi8((__m512i)words, (__m512i)order);
}

SIMD_INLINE void vec_store_u8(void *to, VecU v)
{
    _mm_storeu_si128(to, _mm512_cvtepi32_epi8((__m512i)v));
}

SIMD_INLINE void vec_store_u16(void *to, VecU v)
{
    _mm256_storeu_si256(to, _mm512_cvtepi32_epi16((__m512i)v));
}

SIMD_INLINE void vec_store_u24(void *to, VecU v)
{
    VecU8 order = {TRIPLES_PACK, TRIPLES_PACK, TRIPLES_PACK, TRIPLES_PACK};
    v = (VecU)_mm512_shuffle_epi8((__m512i)v, (__m512i)order);
    v = __builtin_shufflevector(v, v, 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 3, 3, 3, 3);
    memcpy(to, &v, (size_t)3 * LANES);
}

#elif LANES == 8

SIMD_INLINE VecU vec_load_u8(const void *from)
{
    return (VecU)_mm256_cvtepu8_epi32(_mm_loadu_si64(from));
}

SIMD_INLINE VecU vec_load_u16(const void *from)
{
    return (VecU)_mm256_cvtepu16_epi32(_mm_loadu_si128(from));
}

SIMD_INLINE VecU vec_load_u24(const void *from)
{
    __m128i high = _mm_srli_si128(_mm_loadu_si128((const void *)((const char *)from + 8)), 4);
    VecU8 order = {TRIPLES_SPREAD, TRIPLES_SPREAD};
    return (VecU)_mm256_shuffle_epi8(_mm256_set_m128i(high, _mm_loadu_si128(from)), (__m256i)order);
}

SIMD_INLINE __m128i narrow_to_u16(VecU v)
{
    return _mm_packus_epi32(_mm256_castsi256_si128((__m256i)v), _mm256_extracti128_si256((__m256i)v, 1));
}

SIMD_INLINE void vec_store_u8(void *to, VecU v)
{
    _mm_storeu_si64(to, _mm_packus_epi16(narrow_to_u16(v), _mm_setzero_si128()));
}

SIMD_INLINE void vec_store_u16(void *to, VecU v)
{
    _mm_storeu_si128(to, narrow_to_u16(v));
}

SIMD_INLINE void vec_store_u24(void *to, VecU v)
{
    VecU8 order = {TRIPLES_PACK, TRIPLES_PACK};
    v = (VecU)_mm256_shuffle_epi8((__m256i)v, (__m256i)order);
    v = __builtin_shufflevector(v, v, 0, 1, 2, 4, 5, 6, 3, 3);
    memcpy(to, &v, (size_t)3 * LANES);
}

#else

/* The compiler turns these shuffles into SSE2's unpacks or NEON's zips. */
SIMD_INLINE VecU widen_low_u16(VecU16 v)
{
    return (VecU)__builtin_shufflevector(v, (VecU16){}, 0, 8, 1, 9, 2, 10, 3, 11);
}

SIMD_INLINE VecU vec_load_u8(const void *from)
{
    uint32_t word;
    memcpy(&word, from, sizeof word);
    VecU8 bytes = (VecU8)(VecU){word};
    return widen_low_u16(
        (VecU16)__builtin_shufflevector(bytes, (VecU8){}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
}

SIMD_INLINE VecU vec_load_u16(const void *from)
{
    return widen_low_u16((VecU16)vec_load_pairs((const void *[]){from, from}));
}

SIMD_INLINE VecU vec_load_u24(const void *from)
{
    uint32_t w[3];
    memcpy(w, from, sizeof w);
    return (VecU){w[0], w[0] >> 24 | w[1] << 8, w[1] >> 16 | w[2] << 16, w[2] >> 8} & 0xffffff;
}

SIMD_INLINE void vec_store_u8(void *to, VecU v)
{
    typedef uint8_t Narrow __attribute__((vector_size(LANES)));
    Narrow narrow = __builtin_convertvector(v, Narrow);
    memcpy(to, &narrow, sizeof narrow);
}

SIMD_INLINE void vec_store_u16(void *to, VecU v)
{
    typedef uint16_t Narrow __attribute__((vector_size(2 * LANES)));
    Narrow narrow = __builtin_convertvector(v, Narrow);
    memcpy(to, &narrow, sizeof narrow);
}

SIMD_INLINE void vec_store_u24(void *to, VecU v)
{
    uint32_t w[3] = {v[0] | v[1] << 24, v[1] >> 8 | v[2] << 16, v[2] >> 16 | v[3] << 8};
    memcpy(to, w, sizeof w);
}

#endif
