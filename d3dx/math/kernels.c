/* The array forms of D3DX math, built for each CPU level. */
#include "d3dx/math/transform.h"

typedef uint16_t VecHalf __attribute__((vector_size(2 * LANES)));

SIMD_INLINE void transform_array(TransformKind kind, const TransformJob *request)
{
    const TransformJob job = *request;
    const Transform transform = transform_prepare(kind, job.matrix, job.screen);
    size_t done = 0;
    /* A quad's load runs past a short element, which is safe while another element follows. */
    if (job.stride >= 2 * sizeof(float)) {
        for (; done + VECTOR_QUADS < job.count; done += VECTOR_QUADS) {
            const void *from[VECTOR_QUADS];
            UNROLLED (quad, 0, VECTOR_QUADS)
                from[quad] = job.in + (done + (size_t)quad) * job.stride;
            VecF result = transform_apply(kind, vec_load_quads(from), &transform);
            UNROLLED (quad, 0, VECTOR_QUADS)
                transform_store(kind, job.out + (done + (size_t)quad) * job.out_stride, result, quad);
        }
    }
    for (; done < job.count; done++)
        transform_element(kind, job.out + done * job.out_stride, job.in + done * job.stride, &transform);
}

/* The unrolled loop makes one copy of the array loop for each kind. */
static void transform(TransformKind kind, const TransformJob *job)
{
    UNROLLED (each, 0, TRANSFORM_UNPROJECT + 1)
        if (kind == (TransformKind)each)
            transform_array((TransformKind)each, job);
}

enum { HALF_REBIAS = (127 - 15) << 23, HALF_DROPPED_BITS = 13, HALF_MAGNITUDE = 0x7fff, HALF_SMALLEST_NORMAL = 0x400 };

/* As on Windows, a denormal is cut to 13 spare bits before it is rounded, and what is too large becomes 0x7fff. */
SIMD_INLINE VecHalf to_half(VecF value)
{
    VecF magnitude = vec_min(vec_abs(value), vec_splat(0x1p17f));
    VecI denormal = vec_truncate(vec_min(magnitude, vec_splat(0x1p-14f)) * 0x1p37f);
    VecI wide = vec_select_i(mask_less(magnitude, vec_splat(0x1p-14f)), denormal, (VecI)magnitude - HALF_REBIAS);
    VecI rounded = (wide + 0xfff + (wide >> HALF_DROPPED_BITS & 1)) >> HALF_DROPPED_BITS;
    VecI half = vec_min_i(rounded, vec_splat_i(HALF_MAGNITUDE)) | ((VecI)value >> 16 & 0x8000);
    return __builtin_convertvector(half, VecHalf);
}

SIMD_INLINE VecF from_half(VecHalf narrow)
{
    VecI half = __builtin_convertvector(narrow, VecI);
    VecI magnitude = half & HALF_MAGNITUDE;
    VecI bits =
        vec_select_i(mask_less_i(magnitude, vec_splat_i(HALF_SMALLEST_NORMAL)),
                     (VecI)(vec_to_float(magnitude) * 0x1p-24f), (magnitude << HALF_DROPPED_BITS) + HALF_REBIAS);
    return (VecF)((VecU)bits | (VecU)(half & 0x8000) << 16);
}

SIMD_INLINE void some_to_halves(D3DXFLOAT16 *out, const float *in, size_t count)
{
    VecF values = {};
    memcpy(&values, in, count * sizeof *in);
    VecHalf halves = to_half(values);
    memcpy(out, &halves, count * sizeof *out);
}

SIMD_INLINE void some_from_halves(float *out, const D3DXFLOAT16 *in, size_t count)
{
    VecHalf halves = {};
    memcpy(&halves, in, count * sizeof *in);
    VecF values = from_half(halves);
    memcpy(out, &values, count * sizeof *out);
}

static void to_halves(D3DXFLOAT16 *out, const float *in, size_t count)
{
    for (; count >= LANES; count -= LANES, in += LANES, out += LANES)
        some_to_halves(out, in, LANES);
    for (size_t i = 0; i < count; i++)
        some_to_halves(out + i, in + i, 1);
}

static void from_halves(float *out, const D3DXFLOAT16 *in, size_t count)
{
    for (; count >= LANES; count -= LANES, in += LANES, out += LANES)
        some_from_halves(out, in, LANES);
    for (size_t i = 0; i < count; i++)
        some_from_halves(out + i, in + i, 1);
}

const MathKernels CPU_TABLE(math_kernels) = {transform, to_halves, from_halves};
