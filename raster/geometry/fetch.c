/* Reads one attribute of a batch of vertices. Every element is loaded as 16 bytes, and a transpose gives its words. */
#include "raster/base/macros.h"
#include "raster/geometry/stages.h"

typedef enum { FLOATS, HALVES, INTEGERS } Encoding;

static const struct Type {
    uint8_t encoding, bytes, components, bits;
    bool is_signed, normalised;
} types[] = {
    [RASTER_FLOAT1] = {FLOATS, 4, 1},
    [RASTER_FLOAT2] = {FLOATS, 8, 2},
    [RASTER_FLOAT3] = {FLOATS, 12, 3},
    [RASTER_FLOAT4] = {FLOATS, 16, 4},
    [RASTER_BGRA8] = {INTEGERS, 4, 4, 8, .normalised = true},
    [RASTER_UBYTE4] = {INTEGERS, 4, 4, 8},
    [RASTER_SHORT2] = {INTEGERS, 4, 2, 16, .is_signed = true},
    [RASTER_SHORT4] = {INTEGERS, 8, 4, 16, .is_signed = true},
    [RASTER_UBYTE4N] = {INTEGERS, 4, 4, 8, .normalised = true},
    [RASTER_SHORT2N] = {INTEGERS, 4, 2, 16, .is_signed = true, .normalised = true},
    [RASTER_SHORT4N] = {INTEGERS, 8, 4, 16, .is_signed = true, .normalised = true},
    [RASTER_USHORT2N] = {INTEGERS, 4, 2, 16, .normalised = true},
    [RASTER_USHORT4N] = {INTEGERS, 8, 4, 16, .normalised = true},
    [RASTER_UDEC3] = {INTEGERS, 4, 3, 10},
    [RASTER_DEC3N] = {INTEGERS, 4, 3, 10, .is_signed = true, .normalised = true},
    [RASTER_HALF2] = {HALVES, 4, 2},
    [RASTER_HALF4] = {HALVES, 8, 4},
    [RASTER_UNUSED] = {FLOATS, 0, 4},
};

SIMD_INLINE VecF read_integer(struct Type type, const VecF words[4], int field)
{
    int start = field * type.bits;
    VecU top = (VecU)(start < 32 ? words[0] : words[1]) << (32 - type.bits - start % 32);
    VecF value = vec_to_float(type.is_signed ? (VecI)top >> (32 - type.bits) : (VecI)(top >> (32 - type.bits)));
    if (!type.normalised)
        return value;
    return vec_max(value / (float)((1 << (type.bits - type.is_signed)) - 1), vec_splat(-1));
}

SIMD_INLINE void decode(struct Type type, bool blue_first, VecF values[4])
{
    const VecF words[4] = {values[0], values[1], values[2], values[3]};
    if (type.encoding == HALVES) {
        vec_from_halves((VecI)words[0], &values[0], &values[1]);
        vec_from_halves((VecI)words[1], &values[2], &values[3]);
    } else if (type.encoding == INTEGERS) {
        UNROLLED (i, 0, 4) {
            if (i < type.components)
                values[i] = read_integer(type, words, blue_first && i % 2 == 0 ? 2 - i : i);
        }
    }
}

/* Elements that are not wholly inside the buffer read as zero bytes. */
bool fetch_attribute(const Attribute *attribute, const uint32_t *numbers, const Stage *stage, const Batch *batch)
{
    static const uint8_t nothing[VERTEX_PADDING];
    const struct Type type = types[MIN(attribute->type, RASTER_UNUSED)];
    bool present = type.bytes && attribute->bytes >= type.bytes, blue_first = attribute->type == RASTER_BGRA8;
    const uint8_t *data = present ? attribute->data : nothing;
    size_t stride = present ? attribute->stride : 0;
    uint32_t last = stride ? (attribute->bytes - type.bytes) / attribute->stride : UINT32_MAX;

    VecF *registers[4];
    UNROLLED (i, 0, 4) {
        Operand input = stage->inputs[attribute->slot][i];
        registers[i] = input == OPERAND_NONE ? nullptr : batch_register(batch, input);
    }
    Mask nan = {};
    for (int v = 0, vectors = batch->vectors; v < vectors; v++, numbers += LANES) {
        VecI wanted = vec_load_i(numbers);
        Mask beyond = mask_less_i(vec_splat_i((int32_t)last ^ INT32_MIN), wanted ^ INT32_MIN);
        VecF values[4];
        if (LIKELY(!mask_any(beyond))) {
            vec_gather4(data, numbers, stride, values);
        } else {
            wanted = vec_select_i(beyond, (VecI){}, wanted);
            vec_gather4(data, vec_in_memory(&wanted), stride, values);
            UNROLLED (i, 0, 4)
                values[i] = vec_select(beyond, (VecF){}, values[i]);
        }
        decode(type, blue_first, values);
        UNROLLED (i, 0, 4) {
            if (registers[i]) {
                registers[i][v] = i < type.components ? values[i] : vec_splat(i == 3 ? 1 : 0);
                nan |= mask_is_nan(registers[i][v]);
            }
        }
    }
    return mask_any(nan);
}
