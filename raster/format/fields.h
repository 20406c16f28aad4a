/* Between the words of a pixel and the values of its fields, a pixel a lane. Conversions, the sampler and the targets
 * all come here. */
#pragma once

#include "raster/format/colour.h"

/* A field of the table, made ready for use. */
typedef struct Field {
    int word, shift, bits;
    uint32_t mask;
    float largest, step; /* the code that means 1, and what a code of 1 means */
    bool is_signed;
} Field;

static inline Field field_make(FormatField from, bool is_float)
{
    int dropped = !is_float && from.bits > 24 ? from.bits - 24 : 0; /* a float holds no more */
    int bits = from.bits - dropped;
    uint32_t mask = (uint32_t)((1ULL << bits) - 1);
    float largest = (float)(mask >> from.is_signed);
    return (Field){from.shift / 32, from.shift % 32 + dropped, bits,          mask,
                   largest,         bits ? 1 / largest : 0,    from.is_signed};
}

SIMD_INLINE void load_pixels(const uint8_t *in, int bytes, VecU words[4])
{
    if (bytes >= 4)
        vec_load_records(in, bytes / 4, words);
    else
        words[0] = bytes == 1 ? vec_load_u8(in) : bytes == 2 ? vec_load_u16(in) : vec_load_u24(in);
}

SIMD_INLINE void store_pixels(uint8_t *out, int bytes, VecU words[4])
{
    if (bytes >= 4)
        vec_store_records(out, bytes / 4, words);
    else if (bytes == 3)
        vec_store_u24(out, words[0]);
    else if (bytes == 2)
        vec_store_u16(out, words[0]);
    else
        vec_store_u8(out, words[0]);
}

SIMD_INLINE VecF decode_field(FormatKind kind, const Field *field, VecU word)
{
    if (kind == FORMAT_KIND_FLOAT)
        return (VecF)word;
    if (kind == FORMAT_KIND_HALF) {
        VecF low, high;
        vec_from_halves((VecI)word, &low, &high);
        return field->shift ? high : low;
    }
    if (!field->is_signed)
        return vec_to_float((VecI)(word >> field->shift & field->mask)) * field->step;
    VecI value = (VecI)(word << (32 - field->shift - field->bits)) >> (32 - field->bits);
    return vec_max(vec_to_float(value) * field->step, vec_splat(-1));
}

SIMD_INLINE VecU encode_field(FormatKind kind, const Field *field, VecF value)
{
    if (kind == FORMAT_KIND_FLOAT)
        return (VecU)value;
    if (kind == FORMAT_KIND_HALF)
        return (VecU)vec_to_half(value);
    if (!field->is_signed)
        return vec_round_up(vec_saturate(value) * field->largest);
    value = vec_select(mask_is_nan(value), vec_splat(0), value);
    return (VecU)vec_round(vec_clamp(value, -1, 1) * field->largest) & field->mask;
}

/* An integer field as a whole number, from -largest or 0 to largest. */
SIMD_INLINE VecI field_read(const Field *field, VecI word)
{
    if (!field->is_signed)
        return (VecI)((VecU)word >> field->shift & field->mask);
    VecI value = (VecI)((VecU)word << (32 - field->shift - field->bits)) >> (32 - field->bits);
    return vec_max_i(value, vec_splat_i(-(int32_t)(field->mask >> 1)));
}

/* Depths are compared as whole numbers of up to 31 bits. A float depth is never negative, so its bits will do. */
static inline Field depth_field(const FormatInfo *format)
{
    if (format->flags & FORMAT_FLOAT_DEPTH)
        return (Field){.bits = 31, .mask = INT32_MAX};
    return field_make(format->depth, false);
}

SIMD_INLINE VecI depth_from_float(const Field *field, VecF depth)
{
    return field->bits == 31 ? (VecI)vec_saturate(depth) : (VecI)vec_round(vec_saturate(depth) * field->largest);
}

SIMD_INLINE VecF depth_to_float(const Field *field, VecI depth)
{
    return field->bits == 31 ? (VecF)depth : vec_to_float(depth) / field->largest;
}
