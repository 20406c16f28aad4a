/* The vector vocabulary. A kernel is written once over these names and built for each CPU level, where a vector has 4,
 * 8 or 16 lanes. Every operation gives the same bits in a lane at every level.
 *
 * C's own operators work on the vector types, and a cast between them keeps the bits. Comparisons go through the mask_
 * functions, since a mask is not a vector on every CPU. Four neighbouring lanes, starting at a multiple of four, are a
 * quad. Intrinsics appear only in this folder. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(SIMD_LEVEL_AVX512)
#define LANES 16
#elif defined(SIMD_LEVEL_AVX2)
#define LANES 8
#else
#define LANES 4
#endif

enum { VECTOR_BYTES = 4 * LANES, VECTOR_QUADS = LANES / 4, ALL_LANES = (1 << LANES) - 1 };

#define SIMD_INLINE static inline __attribute__((always_inline))
#if defined(__clang__)
#define UNROLL _Pragma("unroll")
#else
#define UNROLL _Pragma("GCC unroll 16")
#endif
/* A loop of at most 16 rounds, unrolled so that the arrays that it indexes can live in registers. */
#define UNROLLED(i, from, to) UNROLL for (int i = (from); i < (to); i++) // NOLINT(bugprone-macro-parentheses)

/* Two direct calls. One through a pointer stalls on the hosts that do not predict indirect branches. */
#define CALL_EITHER(condition, first, second, ...) ((condition) ? first(__VA_ARGS__) : second(__VA_ARGS__))

/* The build allows aliasing, so an aligned array of scalars can be read as vectors. */
typedef float VecF __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t VecI __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t VecU __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t VecU16 __attribute__((vector_size(VECTOR_BYTES)));
typedef int16_t VecI16 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint8_t VecU8 __attribute__((vector_size(VECTOR_BYTES)));

/* The lane numbers that apply a pattern to every quad. In a pattern, LANES + n is lane n of the second vector. */
#define QUAD_AT(q, a, b, c, d) (q) + (a), (q) + (b), (q) + (c), (q) + (d)
#if LANES == 16
#define EACH_QUAD(...) \
    QUAD_AT(0, __VA_ARGS__), QUAD_AT(4, __VA_ARGS__), QUAD_AT(8, __VA_ARGS__), QUAD_AT(12, __VA_ARGS__)
#elif LANES == 8
#define EACH_QUAD(...) QUAD_AT(0, __VA_ARGS__), QUAD_AT(4, __VA_ARGS__)
#else
#define EACH_QUAD(...) QUAD_AT(0, __VA_ARGS__)
#endif
#define QUAD_MIX(x, y, a, b, c, d) __builtin_shufflevector(x, y, EACH_QUAD(a, b, c, d))
#define QUAD_SHUFFLE(x, a, b, c, d) QUAD_MIX(x, x, a, b, c, d)
#define QUAD_SPLAT(x, lane) QUAD_SHUFFLE(x, lane, lane, lane, lane)

SIMD_INLINE VecI vec_lanes(void)
{
    return (VecI){EACH_QUAD(0, 1, 2, 3)};
}

SIMD_INLINE VecI vec_splat_i(int32_t value)
{
    return value + (VecI){};
}

SIMD_INLINE VecF vec_splat(float value)
{
    return value - (VecF){};
}

/* Loads and stores at any alignment. */
SIMD_INLINE VecI vec_load_i(const void *from)
{
    VecI v;
    memcpy(&v, from, sizeof v);
    return v;
}

SIMD_INLINE VecF vec_load(const void *from)
{
    return (VecF)vec_load_i(from);
}

SIMD_INLINE void vec_store_i(void *to, VecI v)
{
    memcpy(to, &v, sizeof v);
}

SIMD_INLINE void vec_store(void *to, VecF v)
{
    memcpy(to, &v, sizeof v);
}

SIMD_INLINE VecF vec_to_float(VecI v)
{
    return __builtin_convertvector(v, VecF);
}

/* Towards zero. Like vec_round, only for values that fit: CPUs disagree on the others. */
SIMD_INLINE VecI vec_truncate(VecF v)
{
    return __builtin_convertvector(v, VecI);
}

SIMD_INLINE VecF vec_abs(VecF v)
{
    return (VecF)((VecI)v & 0x7fffffff);
}

// clang-format off
/* Each level's header defines the following.
 *
 *   Mask; mask_less, mask_less_equal, mask_equal (floats; false for NaN); mask_less_i, mask_equal_i (signed)
 *   mask_either_nan(a, b)
 *   mask_bits, mask_from_bits_at     lane n is bit n, or n + first; masks combine with & | ^, and mask_not
 *   vec_select_i(mask, a, b)         a where the mask is set
 *   vec_min, vec_max                 a < b ? a : b and a > b ? a : b, so NaN gives b; vec_min_i, vec_max_i
 *   vec_round                        to the nearest integer, ties to even; vec_floor; vec_sqrt
 *   vec_multiply_high                the upper halves of unsigned 16-bit products
 *   vec_add_clamped, vec_sub_clamped unsigned bytes; vec_add_clamped_16
 *   vec_from_halves, vec_to_half     IEEE halves: both of each lane, and into the low 16 bits
 *   vec_lookup_bytes                 each byte picks one of up to 16 entries
 *   vec_pack_bytes(a, b, c, d)       four values up to 255 in a word, lowest first; a negative one gives 0
 *   vec_load_quads(from)             16 bytes from each of VECTOR_QUADS addresses; vec_store_quad(to, v, quad)
 *   vec_stream(to, v)                an aligned store that may pass the caches by; vec_stream_fence must follow
 *   vec_load_pairs(from)             8 bytes from each of LANES / 2 addresses
 *   vec_spread_quads(from)           word n fills quad n
 *   vec_compress(to, v, mask)        the lanes in a mask, side by side; it may write a whole vector
 *   vec_rotate_quads(v)              each quad takes the next one's place */
// clang-format on
#if LANES == 16
#include "raster/simd/avx512.h"
#elif LANES == 8
#include "raster/simd/avx2.h"
#else
#include "raster/simd/baseline.h"
#endif

SIMD_INLINE Mask mask_from_bits(unsigned bits)
{
    return mask_from_bits_at(bits, 0);
}

SIMD_INLINE void vec_stream_fence(void)
{
#if LANES > 4
    _mm_sfence();
#endif
}

SIMD_INLINE bool mask_any(Mask mask)
{
    return mask_bits(mask) != 0;
}

SIMD_INLINE bool mask_all(Mask mask)
{
    return mask_bits(mask) == ALL_LANES;
}

SIMD_INLINE Mask mask_is_nan(VecF v)
{
    return mask_either_nan(v, v);
}

SIMD_INLINE VecF vec_select(Mask mask, VecF a, VecF b)
{
    return (VecF)vec_select_i(mask, (VecI)a, (VecI)b);
}

/* NaN gives `low`. */
SIMD_INLINE VecF vec_clamp(VecF v, float low, float high)
{
    return vec_min(vec_max(v, vec_splat(low)), vec_splat(high));
}

SIMD_INLINE VecF vec_saturate(VecF v)
{
    return vec_clamp(v, 0, 1);
}

SIMD_INLINE VecI vec_clamp_i(VecI v, VecI low, VecI high)
{
    return vec_min_i(vec_max_i(v, low), high);
}

SIMD_INLINE int mask_count(Mask mask)
{
    return __builtin_popcount(mask_bits(mask));
}

SIMD_INLINE Mask mask_nonzero(VecI v)
{
    return mask_not(mask_equal_i(v, (VecI){}));
}

/* The lower or the upper half of each lane, in both its halves. */
SIMD_INLINE VecU16 vec_half_twice(VecI v, bool upper)
{
#define HALVES_AT(q) (q), (q), (q) + 2, (q) + 2, (q) + 4, (q) + 4, (q) + 6, (q) + 6
#if LANES == 16
#define HALVES(first) HALVES_AT(first), HALVES_AT((first) + 8), HALVES_AT((first) + 16), HALVES_AT((first) + 24)
#elif LANES == 8
#define HALVES(first) HALVES_AT(first), HALVES_AT((first) + 8)
#else
#define HALVES HALVES_AT
#endif
    VecU16 halves = (VecU16)v;
    return upper ? __builtin_shufflevector(halves, halves, HALVES(1))
                 : __builtin_shufflevector(halves, halves, HALVES(0));
}

/* One byte of each lane, as the lower or the upper byte of both its halves. The other bytes are 0. */
SIMD_INLINE VecU16 vec_byte_twice(VecI v, int byte, bool upper)
{
#if LANES > 4
    VecU picks = ((VecU)vec_lanes() % 4 * 4 + (unsigned)byte) * 0x10001;
    return (VecU16)vec_shuffle_bytes((VecU8)v, (VecU8)(upper ? picks << 8 | 0x800080 : picks | 0x80008000));
#else
    VecU16 halves = vec_half_twice(v, byte / 2);
    return byte % 2 ? (upper ? halves & 0xff00 : halves >> 8) : (upper ? halves << 8 : halves & 0xff);
#endif
}

/* Each lane's nth field of so many bits, for n up to 3. SSE2 cannot shift each lane by its own count. */
SIMD_INLINE VecU vec_pick_bits(VecU v, VecI n, int bits)
{
    if (LANES > 4)
        return v >> (VecU)(n * bits) & ((1U << bits) - 1);
    if (bits < 16)
        v = (VecU)vec_select_i(mask_nonzero(n & 2), (VecI)(v >> 2 * bits), (VecI)v);
    return (VecU)vec_select_i(mask_nonzero(n & 1), (VecI)(v >> bits), (VecI)v) & ((1U << bits) - 1);
}

/* The greatest lane. */
SIMD_INLINE int32_t vec_greatest(VecI v)
{
    v = vec_max_i(v, QUAD_SHUFFLE(v, 1, 0, 3, 2));
    v = vec_max_i(v, QUAD_SHUFFLE(v, 2, 3, 0, 1));
    UNROLLED (quad, 1, VECTOR_QUADS)
        v = vec_max_i(v, vec_rotate_quads(v));
    return v[0];
}

/* The lanes as an array, read back by plain loads. Left to itself the compiler would extract each from the register. */
SIMD_INLINE const uint32_t *vec_in_memory(VecI *v)
{
    __asm__("" : "+m"(*v));
    return (const uint32_t *)v;
}

/* Transposes the 4x4 matrix that each quad of four vectors forms. */
SIMD_INLINE void vec_transpose_quads(VecF v[4])
{
    VecF low01 = QUAD_MIX(v[0], v[1], 0, LANES, 1, LANES + 1),
         high01 = QUAD_MIX(v[0], v[1], 2, LANES + 2, 3, LANES + 3);
    VecF low23 = QUAD_MIX(v[2], v[3], 0, LANES, 1, LANES + 1),
         high23 = QUAD_MIX(v[2], v[3], 2, LANES + 2, 3, LANES + 3);
    v[0] = QUAD_MIX(low01, low23, 0, 1, LANES, LANES + 1);
    v[1] = QUAD_MIX(low01, low23, 2, 3, LANES + 2, LANES + 3);
    v[2] = QUAD_MIX(high01, high23, 0, 1, LANES, LANES + 1);
    v[3] = QUAD_MIX(high01, high23, 2, 3, LANES + 2, LANES + 3);
}

/* The gathers read, for lane n, consecutive words at base + scale * index[n]; each quad may have a base of its own.
 * They use plain loads, which beat the gather instructions, and so take their indices from memory. */
typedef struct {
    const char *of_quad[VECTOR_QUADS];
} Bases;

SIMD_INLINE Bases same_base(const void *base)
{
    Bases bases;
    UNROLLED (quad, 0, VECTOR_QUADS)
        bases.of_quad[quad] = base;
    return bases;
}

SIMD_INLINE void vec_gather2_from(Bases bases, const uint32_t *index, size_t scale, VecI words[2])
{
    VecF halves[2];
    UNROLLED (half, 0, 2) {
        const void *from[LANES / 2];
        UNROLLED (i, 0, LANES / 2)
            from[i] = bases.of_quad[i / 2] + scale * index[i / 2 * 4 + 2 * half + i % 2];
        halves[half] = (VecF)vec_load_pairs(from);
    }
    words[0] = (VecI)QUAD_MIX(halves[0], halves[1], 0, 2, LANES, LANES + 2);
    words[1] = (VecI)QUAD_MIX(halves[0], halves[1], 1, 3, LANES + 1, LANES + 3);
}

SIMD_INLINE void vec_gather4_from(Bases bases, const uint32_t *index, size_t scale, VecF words[4])
{
    UNROLLED (lane, 0, 4) {
        const void *from[VECTOR_QUADS];
        UNROLLED (quad, 0, VECTOR_QUADS)
            from[quad] = bases.of_quad[quad] + scale * index[4 * quad + lane];
        words[lane] = vec_load_quads(from);
    }
    vec_transpose_quads(words);
}

SIMD_INLINE void vec_gather2(const void *base, const uint32_t *index, size_t scale, VecI words[2])
{
    vec_gather2_from(same_base(base), index, scale, words);
}

SIMD_INLINE void vec_gather4(const void *base, const uint32_t *index, size_t scale, VecF words[4])
{
    vec_gather4_from(same_base(base), index, scale, words);
}

/* Lane n of each quad, in all its lanes. */
SIMD_INLINE VecF vec_nth_of_quads(VecF v, int n)
{
    return n == 0 ? QUAD_SPLAT(v, 0) : n == 1 ? QUAD_SPLAT(v, 1) : n == 2 ? QUAD_SPLAT(v, 2) : QUAD_SPLAT(v, 3);
}

/* Writes lane n of four vectors as 16 bytes at base + n * stride. */
SIMD_INLINE void vec_scatter4(void *base, size_t stride, VecF x, VecF y, VecF z, VecF w)
{
    VecF rows[4] = {x, y, z, w};
    vec_transpose_quads(rows);
    UNROLLED (lane, 0, LANES)
        vec_store_quad((char *)base + (size_t)lane * stride, rows[lane % 4], lane / 4);
}
