/* The narrowing that SSE2 and AVX2 do four vectors at a time. */
#pragma once

#include "raster/simd/packing.h"

/* Writes the lanes of four vectors in turn as bytes, clamped to 0..255. */
SIMD_INLINE void vec_store_clamped_bytes(void *to, const VecI v[4])
{
#if LANES == 8
    __m256i low = _mm256_packs_epi32((__m256i)v[0], (__m256i)v[1]),
            high = _mm256_packs_epi32((__m256i)v[2], (__m256i)v[3]);
    VecI bytes = (VecI)_mm256_packus_epi16(low, high);
    vec_store_i(to, __builtin_shufflevector(bytes, bytes, 0, 4, 1, 5, 2, 6, 3, 7));
#elif LANES == 4 && defined(__SSE2__)
    __m128i low = _mm_packs_epi32((__m128i)v[0], (__m128i)v[1]), high = _mm_packs_epi32((__m128i)v[2], (__m128i)v[3]);
    vec_store_i(to, (VecI)_mm_packus_epi16(low, high));
#else
    UNROLLED (i, 0, 4)
        vec_store_u8((char *)to + (size_t)i * LANES, (VecU)vec_clamp_i(v[i], vec_splat_i(0), vec_splat_i(255)));
#endif
}
