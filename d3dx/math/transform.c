/* Vectors and planes through a matrix. A single vector and an array share one formula, so they give the same bits. */
#include "d3dx/math/transform.h"

#include "d3dx/common/fp_scope.h"
#include "d3dx/math/float4.h"

SIMD_INLINE void *transform_one(TransformKind kind, void *out, const void *in, const D3DXMATRIX *matrix)
{
    D3DX_FP_SCOPE;
    Transform transform = transform_prepare(kind, matrix, nullptr);
    transform_element(kind, out, in, &transform);
    return out;
}

static void *transform_many(TransformKind kind, void *out, UINT out_stride, const void *in, UINT stride,
                            const D3DXMATRIX *matrix, UINT count)
{
    D3DX_FP_SCOPE;
    CPU_PICK(math_kernels)->transform(kind, &(TransformJob){out, in, out_stride, stride, count, matrix, nullptr});
    return out;
}

D3DXVECTOR4 *WINAPI D3DXVec2Transform(D3DXVECTOR4 *out, const D3DXVECTOR2 *v, const D3DXMATRIX *m)
{
    return transform_one(TRANSFORM_POINT2, out, v, m);
}

D3DXVECTOR4 *WINAPI D3DXVec2TransformArray(D3DXVECTOR4 *out, UINT out_stride, const D3DXVECTOR2 *v, UINT stride,
                                           const D3DXMATRIX *m, UINT count)
{
    return transform_many(TRANSFORM_POINT2, out, out_stride, v, stride, m, count);
}

D3DXVECTOR2 *WINAPI D3DXVec2TransformCoord(D3DXVECTOR2 *out, const D3DXVECTOR2 *v, const D3DXMATRIX *m)
{
    return transform_one(TRANSFORM_COORD2, out, v, m);
}

D3DXVECTOR2 *WINAPI D3DXVec2TransformCoordArray(D3DXVECTOR2 *out, UINT out_stride, const D3DXVECTOR2 *v, UINT stride,
                                                const D3DXMATRIX *m, UINT count)
{
    return transform_many(TRANSFORM_COORD2, out, out_stride, v, stride, m, count);
}

D3DXVECTOR2 *WINAPI D3DXVec2TransformNormal(D3DXVECTOR2 *out, const D3DXVECTOR2 *v, const D3DXMATRIX *m)
{
    return transform_one(TRANSFORM_NORMAL2, out, v, m);
}

D3DXVECTOR2 *WINAPI D3DXVec2TransformNormalArray(D3DXVECTOR2 *out, UINT out_stride, const D3DXVECTOR2 *v, UINT stride,
                                                 const D3DXMATRIX *m, UINT count)
{
    return transform_many(TRANSFORM_NORMAL2, out, out_stride, v, stride, m, count);
}

D3DXVECTOR4 *WINAPI D3DXVec3Transform(D3DXVECTOR4 *out, const D3DXVECTOR3 *v, const D3DXMATRIX *m)
{
    return transform_one(TRANSFORM_POINT3, out, v, m);
}

D3DXVECTOR4 *WINAPI D3DXVec3TransformArray(D3DXVECTOR4 *out, UINT out_stride, const D3DXVECTOR3 *v, UINT stride,
                                           const D3DXMATRIX *m, UINT count)
{
    return transform_many(TRANSFORM_POINT3, out, out_stride, v, stride, m, count);
}

D3DXVECTOR3 *WINAPI D3DXVec3TransformCoord(D3DXVECTOR3 *out, const D3DXVECTOR3 *v, const D3DXMATRIX *m)
{
    return transform_one(TRANSFORM_COORD3, out, v, m);
}

D3DXVECTOR3 *WINAPI D3DXVec3TransformCoordArray(D3DXVECTOR3 *out, UINT out_stride, const D3DXVECTOR3 *v, UINT stride,
                                                const D3DXMATRIX *m, UINT count)
{
    return transform_many(TRANSFORM_COORD3, out, out_stride, v, stride, m, count);
}

D3DXVECTOR3 *WINAPI D3DXVec3TransformNormal(D3DXVECTOR3 *out, const D3DXVECTOR3 *v, const D3DXMATRIX *m)
{
    return transform_one(TRANSFORM_NORMAL3, out, v, m);
}

D3DXVECTOR3 *WINAPI D3DXVec3TransformNormalArray(D3DXVECTOR3 *out, UINT out_stride, const D3DXVECTOR3 *v, UINT stride,
                                                 const D3DXMATRIX *m, UINT count)
{
    return transform_many(TRANSFORM_NORMAL3, out, out_stride, v, stride, m, count);
}

D3DXVECTOR4 *WINAPI D3DXVec4Transform(D3DXVECTOR4 *out, const D3DXVECTOR4 *v, const D3DXMATRIX *m)
{
    return transform_one(TRANSFORM_VECTOR4, out, v, m);
}

D3DXVECTOR4 *WINAPI D3DXVec4TransformArray(D3DXVECTOR4 *out, UINT out_stride, const D3DXVECTOR4 *v, UINT stride,
                                           const D3DXMATRIX *m, UINT count)
{
    return transform_many(TRANSFORM_VECTOR4, out, out_stride, v, stride, m, count);
}

D3DXPLANE *WINAPI D3DXPlaneTransform(D3DXPLANE *out, const D3DXPLANE *plane, const D3DXMATRIX *m)
{
    return transform_one(TRANSFORM_VECTOR4, out, plane, m);
}

D3DXPLANE *WINAPI D3DXPlaneTransformArray(D3DXPLANE *out, UINT out_stride, const D3DXPLANE *planes, UINT stride,
                                          const D3DXMATRIX *m, UINT count)
{
    return transform_many(TRANSFORM_VECTOR4, out, out_stride, planes, stride, m, count);
}

static Rows world_to_clip(const D3DXMATRIX *projection, const D3DXMATRIX *view, const D3DXMATRIX *world)
{
    Rows result = world ? rows_load(world) : rows_identity();
    if (view)
        result = rows_multiply(result, rows_load(view));
    if (projection)
        result = rows_multiply(result, rows_load(projection));
    return result;
}

static Screen screen_of(const D3DVIEWPORT9 *viewport)
{
    if (!viewport)
        return (Screen){.size = {1, 1, 1, 1}, .direction = {1, 1, 1, 1}};
    return (Screen){
        .origin = {(float)viewport->X, (float)viewport->Y, viewport->MinZ},
        .size = {(float)viewport->Width / 2, (float)viewport->Height / 2, viewport->MaxZ - viewport->MinZ, 1},
        .direction = {1, -1, 1, 1},
        .corner = {1, 1, 0, 0},
    };
}

static void *project_many(TransformKind kind, TransformJob job, const D3DVIEWPORT9 *viewport,
                          const D3DXMATRIX *projection, const D3DXMATRIX *view, const D3DXMATRIX *world)
{
    D3DX_FP_SCOPE;
    D3DXMATRIX matrix;
    rows_store(&matrix, world_to_clip(projection, view, world));
    if (kind == TRANSFORM_UNPROJECT)
        D3DXMatrixInverse(&matrix, nullptr, &matrix);
    const Screen screen = screen_of(viewport);
    job.matrix = &matrix;
    job.screen = &screen;
    CPU_PICK(math_kernels)->transform(kind, &job);
    return job.out;
}

D3DXVECTOR3 *WINAPI D3DXVec3ProjectArray(D3DXVECTOR3 *out, UINT out_stride, const D3DXVECTOR3 *v, UINT stride,
                                         const D3DVIEWPORT9 *viewport, const D3DXMATRIX *projection,
                                         const D3DXMATRIX *view, const D3DXMATRIX *world, UINT count)
{
    const TransformJob job = {(char *)out, (const char *)v, out_stride, stride, count};
    return project_many(TRANSFORM_PROJECT, job, viewport, projection, view, world);
}

D3DXVECTOR3 *WINAPI D3DXVec3UnprojectArray(D3DXVECTOR3 *out, UINT out_stride, const D3DXVECTOR3 *v, UINT stride,
                                           const D3DVIEWPORT9 *viewport, const D3DXMATRIX *projection,
                                           const D3DXMATRIX *view, const D3DXMATRIX *world, UINT count)
{
    const TransformJob job = {(char *)out, (const char *)v, out_stride, stride, count};
    return project_many(TRANSFORM_UNPROJECT, job, viewport, projection, view, world);
}

D3DXVECTOR3 *WINAPI D3DXVec3Project(D3DXVECTOR3 *out, const D3DXVECTOR3 *v, const D3DVIEWPORT9 *viewport,
                                    const D3DXMATRIX *projection, const D3DXMATRIX *view, const D3DXMATRIX *world)
{
    return D3DXVec3ProjectArray(out, 0, v, 0, viewport, projection, view, world, 1);
}

D3DXVECTOR3 *WINAPI D3DXVec3Unproject(D3DXVECTOR3 *out, const D3DXVECTOR3 *v, const D3DVIEWPORT9 *viewport,
                                      const D3DXMATRIX *projection, const D3DXMATRIX *view, const D3DXMATRIX *world)
{
    return D3DXVec3UnprojectArray(out, 0, v, 0, viewport, projection, view, world, 1);
}

D3DXFLOAT16 *WINAPI D3DXFloat32To16Array(D3DXFLOAT16 *out, const FLOAT *in, UINT count)
{
    D3DX_FP_SCOPE;
    CPU_PICK(math_kernels)->to_halves(out, in, count);
    return out;
}

FLOAT *WINAPI D3DXFloat16To32Array(FLOAT *out, const D3DXFLOAT16 *in, UINT count)
{
    CPU_PICK(math_kernels)->from_halves(out, in, count);
    return out;
}
