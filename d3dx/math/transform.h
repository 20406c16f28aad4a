/* The formula that takes a vector through a matrix, and the kernels that apply it to arrays.
 *
 * Each quad of a SIMD vector holds one element, so the formula serves a single call and every CPU level alike. */
#pragma once

#include <d3dx9.h>

#include "raster/base/cpu.h"
#include "raster/simd/simd.h"

typedef enum TransformKind {
    TRANSFORM_POINT2,  /* (x, y, 0, 1) to four components */
    TRANSFORM_COORD2,  /* the same, divided by w, to two */
    TRANSFORM_NORMAL2, /* (x, y, 0, 0) to two */
    TRANSFORM_POINT3,
    TRANSFORM_COORD3,
    TRANSFORM_NORMAL3,
    TRANSFORM_VECTOR4,
    TRANSFORM_PROJECT,   /* TRANSFORM_COORD3, then onto the screen */
    TRANSFORM_UNPROJECT, /* off the screen, then TRANSFORM_COORD3 */
} TransformKind;

/* The viewport, as screen = origin + (clip * direction + corner) * size. */
typedef struct Screen {
    float origin[4], size[4], direction[4], corner[4];
} Screen;

typedef struct TransformJob {
    char *out;
    const char *in;
    size_t out_stride, stride, count;
    const D3DXMATRIX *matrix;
    const Screen *screen; /* only for the kinds that use it */
} TransformJob;

typedef struct MathKernels {
    void (*transform)(TransformKind kind, const TransformJob *job);
    void (*to_halves)(D3DXFLOAT16 *out, const float *in, size_t count);
    void (*from_halves)(float *out, const D3DXFLOAT16 *in, size_t count);
} MathKernels;
CPU_DECLARE_TABLES(MathKernels, math_kernels);

/* The matrix and the screen, repeated in every quad. */
typedef struct Transform {
    VecF row[4];
    VecF origin, size, direction, corner;
} Transform;

SIMD_INLINE int transform_input_size(TransformKind kind)
{
    return kind <= TRANSFORM_NORMAL2 ? 2 : kind == TRANSFORM_VECTOR4 ? 4 : 3;
}

SIMD_INLINE int transform_output_size(TransformKind kind)
{
    return kind == TRANSFORM_POINT2 || kind == TRANSFORM_POINT3 ? 4 : transform_input_size(kind);
}

SIMD_INLINE VecF repeat_quad(const float *quad)
{
    const void *from[VECTOR_QUADS];
    UNROLLED (i, 0, VECTOR_QUADS)
        from[i] = quad;
    return vec_load_quads(from);
}

SIMD_INLINE Transform transform_prepare(TransformKind kind, const D3DXMATRIX *matrix, const Screen *screen)
{
    Transform transform = {};
    UNROLLED (i, 0, 4)
        transform.row[i] = repeat_quad(matrix->m[i]);
    if (kind == TRANSFORM_PROJECT || kind == TRANSFORM_UNPROJECT) {
        transform.origin = repeat_quad(screen->origin);
        transform.size = repeat_quad(screen->size);
        transform.direction = repeat_quad(screen->direction);
        transform.corner = repeat_quad(screen->corner);
    }
    return transform;
}

/* Lanes beyond the input's size may hold anything. */
SIMD_INLINE VecF transform_apply(TransformKind kind, VecF v, const Transform *t)
{
    if (kind == TRANSFORM_UNPROJECT)
        v = ((v - t->origin) / t->size - t->corner) * t->direction;
    VecF sum = QUAD_SPLAT(v, 0) * t->row[0] + QUAD_SPLAT(v, 1) * t->row[1];
    if (transform_input_size(kind) > 2)
        sum += QUAD_SPLAT(v, 2) * t->row[2];
    if (kind == TRANSFORM_NORMAL2 || kind == TRANSFORM_NORMAL3)
        return sum;
    if (kind == TRANSFORM_VECTOR4)
        return sum + QUAD_SPLAT(v, 3) * t->row[3];
    sum += t->row[3];
    if (kind == TRANSFORM_POINT2 || kind == TRANSFORM_POINT3)
        return sum;
    sum /= QUAD_SPLAT(sum, 3);
    if (kind == TRANSFORM_PROJECT)
        return t->origin + (sum * t->direction + t->corner) * t->size;
    return sum;
}

SIMD_INLINE void transform_store(TransformKind kind, void *out, VecF result, int quad)
{
    float values[4];
    vec_store_quad(values, result, quad);
    memcpy(out, values, sizeof(float) * (size_t)transform_output_size(kind));
}

/* Touches no byte outside the element. */
SIMD_INLINE void transform_element(TransformKind kind, void *out, const void *in, const Transform *transform)
{
    VecF v = {};
    UNROLLED (i, 0, transform_input_size(kind)) {
        float lane;
        memcpy(&lane, (const char *)in + sizeof lane * (size_t)i, sizeof lane);
        v[i] = lane;
    }
    transform_store(kind, out, transform_apply(kind, v, transform), 0);
}
