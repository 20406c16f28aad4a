/* Vectors and colours: normalising and interpolating. Each formula is written once, over four lanes. */
#include "d3dx/common/fp_scope.h"
#include "d3dx/math/float4.h"

static inline void *normalize(void *out, const void *v, size_t size)
{
    D3DX_FP_SCOPE;
    return float4_store(out, float4_normalize(float4_load(v, size)), size);
}

static inline void *hermite(void *out, const void *v1, const void *tangent1, const void *v2, const void *tangent2,
                            float s, size_t size)
{
    D3DX_FP_SCOPE;
    float square = s * s, cube = square * s;
    Float4 sum = (2.0f * cube - 3.0f * square + 1.0f) * float4_load(v1, size);
    sum += (cube - 2.0f * square + s) * float4_load(tangent1, size);
    sum += (3.0f * square - 2.0f * cube) * float4_load(v2, size);
    sum += (cube - square) * float4_load(tangent2, size);
    return float4_store(out, sum, size);
}

static inline void *catmull_rom(void *out, const void *v0, const void *v1, const void *v2, const void *v3, float s,
                                size_t size)
{
    D3DX_FP_SCOPE;
    Float4 p0 = float4_load(v0, size), p1 = float4_load(v1, size);
    Float4 p2 = float4_load(v2, size), p3 = float4_load(v3, size);
    Float4 linear = p2 - p0;
    Float4 quadratic = 2.0f * p0 - 5.0f * p1 + 4.0f * p2 - p3;
    Float4 cubic = p3 - 3.0f * p2 + 3.0f * p1 - p0;
    return float4_store(out, 0.5f * (2.0f * p1 + linear * s + quadratic * s * s + cubic * s * s * s), size);
}

static inline void *barycentric(void *out, const void *v1, const void *v2, const void *v3, float f, float g,
                                size_t size)
{
    D3DX_FP_SCOPE;
    Float4 sum = (1.0f - f - g) * float4_load(v1, size) + f * float4_load(v2, size) + g * float4_load(v3, size);
    return float4_store(out, sum, size);
}

D3DXVECTOR2 *WINAPI D3DXVec2Normalize(D3DXVECTOR2 *out, const D3DXVECTOR2 *v)
{
    return normalize(out, v, 2);
}

D3DXVECTOR2 *WINAPI D3DXVec2Hermite(D3DXVECTOR2 *out, const D3DXVECTOR2 *v1, const D3DXVECTOR2 *tangent1,
                                    const D3DXVECTOR2 *v2, const D3DXVECTOR2 *tangent2, FLOAT s)
{
    return hermite(out, v1, tangent1, v2, tangent2, s, 2);
}

D3DXVECTOR2 *WINAPI D3DXVec2CatmullRom(D3DXVECTOR2 *out, const D3DXVECTOR2 *v0, const D3DXVECTOR2 *v1,
                                       const D3DXVECTOR2 *v2, const D3DXVECTOR2 *v3, FLOAT s)
{
    return catmull_rom(out, v0, v1, v2, v3, s, 2);
}

D3DXVECTOR2 *WINAPI D3DXVec2BaryCentric(D3DXVECTOR2 *out, const D3DXVECTOR2 *v1, const D3DXVECTOR2 *v2,
                                        const D3DXVECTOR2 *v3, FLOAT f, FLOAT g)
{
    return barycentric(out, v1, v2, v3, f, g, 2);
}

D3DXVECTOR3 *WINAPI D3DXVec3Normalize(D3DXVECTOR3 *out, const D3DXVECTOR3 *v)
{
    return normalize(out, v, 3);
}

D3DXVECTOR3 *WINAPI D3DXVec3Hermite(D3DXVECTOR3 *out, const D3DXVECTOR3 *v1, const D3DXVECTOR3 *tangent1,
                                    const D3DXVECTOR3 *v2, const D3DXVECTOR3 *tangent2, FLOAT s)
{
    return hermite(out, v1, tangent1, v2, tangent2, s, 3);
}

D3DXVECTOR3 *WINAPI D3DXVec3CatmullRom(D3DXVECTOR3 *out, const D3DXVECTOR3 *v0, const D3DXVECTOR3 *v1,
                                       const D3DXVECTOR3 *v2, const D3DXVECTOR3 *v3, FLOAT s)
{
    return catmull_rom(out, v0, v1, v2, v3, s, 3);
}

D3DXVECTOR3 *WINAPI D3DXVec3BaryCentric(D3DXVECTOR3 *out, const D3DXVECTOR3 *v1, const D3DXVECTOR3 *v2,
                                        const D3DXVECTOR3 *v3, FLOAT f, FLOAT g)
{
    return barycentric(out, v1, v2, v3, f, g, 3);
}

D3DXVECTOR4 *WINAPI D3DXVec4Normalize(D3DXVECTOR4 *out, const D3DXVECTOR4 *v)
{
    return normalize(out, v, 4);
}

D3DXVECTOR4 *WINAPI D3DXVec4Hermite(D3DXVECTOR4 *out, const D3DXVECTOR4 *v1, const D3DXVECTOR4 *tangent1,
                                    const D3DXVECTOR4 *v2, const D3DXVECTOR4 *tangent2, FLOAT s)
{
    return hermite(out, v1, tangent1, v2, tangent2, s, 4);
}

D3DXVECTOR4 *WINAPI D3DXVec4CatmullRom(D3DXVECTOR4 *out, const D3DXVECTOR4 *v0, const D3DXVECTOR4 *v1,
                                       const D3DXVECTOR4 *v2, const D3DXVECTOR4 *v3, FLOAT s)
{
    return catmull_rom(out, v0, v1, v2, v3, s, 4);
}

D3DXVECTOR4 *WINAPI D3DXVec4BaryCentric(D3DXVECTOR4 *out, const D3DXVECTOR4 *v1, const D3DXVECTOR4 *v2,
                                        const D3DXVECTOR4 *v3, FLOAT f, FLOAT g)
{
    return barycentric(out, v1, v2, v3, f, g, 4);
}

/* Moves red, green and blue away from a grey, or towards it. */
static D3DXCOLOR *spread_from_grey(D3DXCOLOR *out, const D3DXCOLOR *color, float grey, float amount)
{
    Float4 result = grey + amount * (float4_load(color, 4) - grey);
    result[3] = color->a;
    return float4_store(out, result, 4);
}

D3DXCOLOR *WINAPI D3DXColorAdjustSaturation(D3DXCOLOR *out, const D3DXCOLOR *color, FLOAT saturation)
{
    D3DX_FP_SCOPE;
    return spread_from_grey(out, color, color->r * 0.2125f + color->g * 0.7154f + color->b * 0.0721f, saturation);
}

D3DXCOLOR *WINAPI D3DXColorAdjustContrast(D3DXCOLOR *out, const D3DXCOLOR *color, FLOAT contrast)
{
    D3DX_FP_SCOPE;
    return spread_from_grey(out, color, 0.5f, contrast);
}

FLOAT WINAPI D3DXFresnelTerm(FLOAT cos_theta, FLOAT refraction_index)
{
    D3DX_FP_SCOPE;
    double c = cos_theta, n = refraction_index;
    double g = sqrt(n * n + c * c - 1.0);
    double perpendicular = (g - c) / (g + c);
    double ratio = (c * (g + c) - 1.0) / (c * (g - c) + 1.0);
    return (float)(0.5 * perpendicular * perpendicular * (1.0 + ratio * ratio));
}
