/* Planes: the points with a x + b y + c z + d = 0. */
#include "d3dx/common/fp_scope.h"
#include "d3dx/math/float4.h"

D3DXPLANE *WINAPI D3DXPlaneNormalize(D3DXPLANE *out, const D3DXPLANE *plane)
{
    D3DX_FP_SCOPE;
    Float4 normal = float4_load(plane, 3);
    float length = sqrtf(float4_dot(normal, normal));
    return float4_store(out, length != 0.0f ? float4_load(plane, 4) / length : (Float4){}, 4);
}

static D3DXPLANE *plane_through(D3DXPLANE *out, Float4 point, Float4 normal)
{
    normal[3] = -float4_dot(point, normal);
    return float4_store(out, normal, 4);
}

D3DXPLANE *WINAPI D3DXPlaneFromPointNormal(D3DXPLANE *out, const D3DXVECTOR3 *point, const D3DXVECTOR3 *normal)
{
    D3DX_FP_SCOPE;
    /* The normal is written first, as on Windows, which shows when the output is also the point. */
    const Float4 direction = float4_load(normal, 3);
    float4_store(out, direction, 3);
    return plane_through(out, float4_load(point, 3), direction);
}

D3DXPLANE *WINAPI D3DXPlaneFromPoints(D3DXPLANE *out, const D3DXVECTOR3 *v1, const D3DXVECTOR3 *v2,
                                      const D3DXVECTOR3 *v3)
{
    D3DX_FP_SCOPE;
    Float4 corner = float4_load(v1, 3);
    Float4 normal = float4_cross(float4_load(v2, 3) - corner, float4_load(v3, 3) - corner);
    return plane_through(out, corner, float4_normalize(normal));
}

D3DXVECTOR3 *WINAPI D3DXPlaneIntersectLine(D3DXVECTOR3 *out, const D3DXPLANE *plane, const D3DXVECTOR3 *v1,
                                           const D3DXVECTOR3 *v2)
{
    D3DX_FP_SCOPE;
    Float4 normal = float4_load(plane, 3), start = float4_load(v1, 3);
    Float4 direction = float4_load(v2, 3) - start;
    float slope = float4_dot(normal, direction);
    if (slope == 0.0f)
        return nullptr;
    return float4_store(out, start - (plane->d + float4_dot(normal, start)) / slope * direction, 3);
}
