/* The arithmetic of the device's stretches and mip levels. 8-bit colours are blended in 16-bit lanes, two channels of a
 * pixel at a time. */
#include "raster/format/colour.h"
#include "raster/format/kernels.h"

SIMD_INLINE VecU16 even_bytes(VecU pixels)
{
    return (VecU16)pixels & 0xff;
}

SIMD_INLINE VecU16 odd_bytes(VecU pixels)
{
    return (VecU16)pixels >> 8;
}

SIMD_INLINE VecU mix_argb8(VecU from, VecU to, VecU weight)
{
    VecU16 of_to = (VecU16)(weight | weight << 16), of_from = 256 - of_to;
    VecU16 even = even_bytes(from) * of_from + even_bytes(to) * of_to + 128;
    VecU16 odd = odd_bytes(from) * of_from + odd_bytes(to) * of_to + 128;
    return (VecU)(even >> 8 | (odd & 0xff00));
}

/* A weight of zero keeps `from`, even beside an infinity. */
SIMD_INLINE VecF mix_float(VecF from, VecF to, VecU weight)
{
    VecF share = vec_to_float((VecI)weight) * (1.0F / 256);
    return vec_select(mask_equal_i((VecI)weight, vec_splat_i(0)), from, from * (1 - share) + to * share);
}

static void blend_argb8(void *row, const void *other, unsigned weight, int count)
{
    for (int i = 0; i * LANES < count; i++)
        ((VecU *)row)[i] = mix_argb8(((VecU *)row)[i], ((const VecU *)other)[i], vec_splat_u(weight));
}

static void blend_float(void *row, const void *other, unsigned weight, int count)
{
    for (int i = 0; i * VECTOR_QUADS < count; i++)
        ((VecF *)row)[i] = mix_float(((VecF *)row)[i], ((const VecF *)other)[i], vec_splat_u(weight));
}

static void stretch_argb8(void *out, const void *row, const StretchColumns *columns, int count)
{
    for (int x = 0; x < count; x += LANES) {
        VecI pair[2];
        vec_gather2(row, columns->index + x, sizeof(uint32_t), pair);
        VecU mixed = mix_argb8((VecU)pair[0], (VecU)pair[1], (VecU)vec_load_i(columns->weight + x));
        vec_store_i((uint32_t *)out + x, (VecI)mixed);
    }
}

static void stretch_float(void *out, const void *row, const StretchColumns *columns, int count)
{
    enum { PIXEL = CHANNEL_COUNT * sizeof(float) };
    for (int x = 0; x < count; x += LANES) {
        VecF left[CHANNEL_COUNT], right[CHANNEL_COUNT];
        VecU mixed[CHANNEL_COUNT];
        vec_gather4(row, columns->index + x, PIXEL, left);
        vec_gather4((const char *)row + PIXEL, columns->index + x, PIXEL, right);
        UNROLLED (c, 0, CHANNEL_COUNT)
            mixed[c] = (VecU)mix_float(left[c], right[c], (VecU)vec_load_i(columns->weight + x));
        vec_store_records((char *)out + (size_t)x * PIXEL, CHANNEL_COUNT, mixed);
    }
}

static void srgb_to_light(float *rgba, int count)
{
    for (VecF *v = (VecF *)rgba; count > 0; count -= VECTOR_QUADS, v++) {
        VecF code = vec_saturate(*v), curve = vec_power((code + 0.055F) * (1 / 1.055F), 2.4F);
        *v = vec_keep_alpha(vec_select(mask_less(code, vec_splat(0.04045F)), code * (1 / 12.92F), curve), *v);
    }
}

static void light_to_srgb(float *rgba, int count)
{
    for (VecF *v = (VecF *)rgba; count > 0; count -= VECTOR_QUADS, v++) {
        VecF light = vec_saturate(*v), curve = vec_power(light, 1 / 2.4F) * 1.055F - 0.055F;
        *v = vec_keep_alpha(vec_select(mask_less(light, vec_splat(0.0031308F)), light * 12.92F, curve), *v);
    }
}

SIMD_INLINE VecI average_squares(const uint8_t *upper, const uint8_t *lower)
{
    VecU corners[4];
    vec_load_records(upper, 2, corners);
    vec_load_records(lower, 2, corners + 2);
    VecU16 even = 2 + (VecU16){}, odd = even;
    UNROLLED (i, 0, 4) {
        even += even_bytes(corners[i]);
        odd += odd_bytes(corners[i]);
    }
    return (VecI)(even >> 2 | odd >> 2 << 8);
}

static void halve_argb8(uint8_t *out, const uint8_t *upper, const uint8_t *lower, int count)
{
    size_t size = (size_t)count * sizeof(uint32_t), at = 0;
    for (; at + VECTOR_BYTES <= size; at += VECTOR_BYTES)
        vec_store_i(out + at, average_squares(upper + 2 * at, lower + 2 * at));
    if (at == size)
        return;
    uint8_t rest[2][2 * VECTOR_BYTES] = {};
    memcpy(rest[0], upper + 2 * at, 2 * (size - at));
    memcpy(rest[1], lower + 2 * at, 2 * (size - at));
    VecI last = average_squares(rest[0], rest[1]);
    memcpy(out + at, &last, size - at);
}

const ScaleKernels CPU_TABLE(scale_kernels) = {
    blend_argb8, blend_float, stretch_argb8, stretch_float, srgb_to_light, light_to_srgb, halve_argb8,
};
