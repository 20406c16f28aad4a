/* Quaternions. Most formulas assume unit length; for other input they give what Windows gives. */
#include "d3dx/common/fp_scope.h"
#include "d3dx/math/float4.h"
#include "raster/base/maths.h"

/* Below this value of 1 - cos(angle), an arc is a straight line to float precision. */
#define SLERP_STRAIGHT 1e-5f

static Float4 load(const D3DXQUATERNION *q)
{
    return float4_load(q, 4);
}

static Float4 with_w(Float4 q, float w)
{
    q[3] = w;
    return q;
}

static Float4 multiply(Float4 a, Float4 b)
{
    return b[3] * a + b[0] * (Float4){a[3], -a[2], a[1], -a[0]} + b[1] * (Float4){a[2], a[3], -a[0], -a[1]} +
           b[2] * (Float4){-a[1], a[0], a[3], -a[2]};
}

static Float4 inverse(Float4 q)
{
    return with_w(-q, q[3]) / float4_dot(q, q);
}

static Float4 logarithm(Float4 q)
{
    double w = q[3];
    double scale = w > -1.0 && w < 1.0 ? maths_acos(w) / sqrt(1.0 - w * w) : 1.0;
    return with_w((float)scale * q, 0.0f);
}

static Float4 exponential(Float4 q)
{
    Float4 axis = with_w(q, 0.0f);
    float angle = sqrtf(float4_dot(axis, axis));
    if (angle == 0.0f)
        return with_w(axis, 1.0f);
    return with_w((float)(maths_sin(angle) / angle) * axis, (float)maths_cos(angle));
}

/* `q` or its negative, whichever is nearer to `other`. Both are the same rotation. */
static Float4 nearer_to(Float4 other, Float4 q)
{
    return float4_dot(other, q) < 0.0f ? -q : q;
}

static Float4 slerp(Float4 a, Float4 b, float t)
{
    b = nearer_to(a, b);
    float cosine = float4_dot(a, b);
    if (1.0f - cosine <= SLERP_STRAIGHT)
        return (1.0f - t) * a + t * b;
    double angle = maths_acos(cosine), sine = sqrt(1.0 - (double)cosine * cosine);
    return (float)(maths_sin(angle * (1.0 - t)) / sine) * a + (float)(maths_sin(angle * t) / sine) * b;
}

D3DXQUATERNION *WINAPI D3DXQuaternionMultiply(D3DXQUATERNION *out, const D3DXQUATERNION *a, const D3DXQUATERNION *b)
{
    D3DX_FP_SCOPE;
    return float4_store(out, multiply(load(a), load(b)), 4);
}

D3DXQUATERNION *WINAPI D3DXQuaternionNormalize(D3DXQUATERNION *out, const D3DXQUATERNION *q)
{
    D3DX_FP_SCOPE;
    return float4_store(out, float4_normalize(load(q)), 4);
}

D3DXQUATERNION *WINAPI D3DXQuaternionInverse(D3DXQUATERNION *out, const D3DXQUATERNION *q)
{
    D3DX_FP_SCOPE;
    return float4_store(out, inverse(load(q)), 4);
}

D3DXQUATERNION *WINAPI D3DXQuaternionLn(D3DXQUATERNION *out, const D3DXQUATERNION *q)
{
    D3DX_FP_SCOPE;
    return float4_store(out, logarithm(load(q)), 4);
}

D3DXQUATERNION *WINAPI D3DXQuaternionExp(D3DXQUATERNION *out, const D3DXQUATERNION *q)
{
    D3DX_FP_SCOPE;
    return float4_store(out, exponential(load(q)), 4);
}

static Float4 about_axis(Float4 unit_axis, float angle)
{
    return with_w((float)maths_sin(angle / 2.0) * unit_axis, (float)maths_cos(angle / 2.0));
}

D3DXQUATERNION *WINAPI D3DXQuaternionRotationAxis(D3DXQUATERNION *out, const D3DXVECTOR3 *axis, FLOAT angle)
{
    D3DX_FP_SCOPE;
    return float4_store(out, about_axis(float4_normalize(float4_load(axis, 3)), angle), 4);
}

D3DXQUATERNION *WINAPI D3DXQuaternionRotationYawPitchRoll(D3DXQUATERNION *out, FLOAT yaw, FLOAT pitch, FLOAT roll)
{
    D3DX_FP_SCOPE;
    Float4 tilt = multiply(about_axis((Float4){0, 0, 1, 0}, roll), about_axis((Float4){1, 0, 0, 0}, pitch));
    return float4_store(out, multiply(tilt, about_axis((Float4){0, 1, 0, 0}, yaw)), 4);
}

/* Finds the largest component first, from the diagonal, and divides the others by it. */
D3DXQUATERNION *WINAPI D3DXQuaternionRotationMatrix(D3DXQUATERNION *out, const D3DXMATRIX *m)
{
    D3DX_FP_SCOPE;
    float trace = m->_11 + m->_22 + m->_33;
    if (trace > 0.0f) {
        float four_w = 2.0f * sqrtf(trace + 1.0f);
        Float4 skew = {m->_23 - m->_32, m->_31 - m->_13, m->_12 - m->_21, 0.0f};
        return float4_store(out, with_w(skew / four_w, 0.25f * four_w), 4);
    }

    int i = m->_22 > m->_11 ? 1 : 0;
    if (m->_33 > m->m[i][i])
        i = 2;
    int j = (i + 1) % 3, k = (i + 2) % 3;
    float four_largest = 2.0f * sqrtf(1.0f + m->m[i][i] - m->m[j][j] - m->m[k][k]);
    float q[4];
    q[i] = 0.25f * four_largest;
    q[j] = (m->m[i][j] + m->m[j][i]) / four_largest;
    q[k] = (m->m[i][k] + m->m[k][i]) / four_largest;
    q[3] = (m->m[j][k] - m->m[k][j]) / four_largest;
    return memcpy(out, q, sizeof q);
}

void WINAPI D3DXQuaternionToAxisAngle(const D3DXQUATERNION *q, D3DXVECTOR3 *axis, FLOAT *angle)
{
    D3DX_FP_SCOPE;
    Float4 value = load(q);
    if (axis)
        float4_store(axis, value, 3);
    if (angle) {
        /* Rounding often leaves w of a unit quaternion just past 1. */
        float w = value[3] > 1.0f ? 1.0f : value[3];
        *angle = (float)(2.0 * maths_acos(w < -1.0f ? -1.0f : w));
    }
}

D3DXQUATERNION *WINAPI D3DXQuaternionSlerp(D3DXQUATERNION *out, const D3DXQUATERNION *a, const D3DXQUATERNION *b,
                                           FLOAT t)
{
    D3DX_FP_SCOPE;
    return float4_store(out, slerp(load(a), load(b), t), 4);
}

D3DXQUATERNION *WINAPI D3DXQuaternionBaryCentric(D3DXQUATERNION *out, const D3DXQUATERNION *q1,
                                                 const D3DXQUATERNION *q2, const D3DXQUATERNION *q3, FLOAT f, FLOAT g)
{
    D3DX_FP_SCOPE;
    float sum = f + g;
    if (sum == 0.0f)
        return float4_store(out, load(q1), 4);
    return float4_store(out, slerp(slerp(load(q1), load(q2), sum), slerp(load(q1), load(q3), sum), g / sum), 4);
}

D3DXQUATERNION *WINAPI D3DXQuaternionSquad(D3DXQUATERNION *out, const D3DXQUATERNION *q1, const D3DXQUATERNION *a,
                                           const D3DXQUATERNION *b, const D3DXQUATERNION *c, FLOAT t)
{
    D3DX_FP_SCOPE;
    return float4_store(out, slerp(slerp(load(q1), load(c), t), slerp(load(a), load(b), t), 2.0f * t * (1.0f - t)), 4);
}

/* The inner control point that makes a spline smooth at `key`. */
static Float4 control_point(Float4 before, Float4 key, Float4 after)
{
    Float4 back = inverse(key);
    Float4 tangent = logarithm(multiply(back, before)) + logarithm(multiply(back, after));
    return multiply(key, exponential(-0.25f * tangent));
}

void WINAPI D3DXQuaternionSquadSetup(D3DXQUATERNION *a, D3DXQUATERNION *b, D3DXQUATERNION *c, const D3DXQUATERNION *q0,
                                     const D3DXQUATERNION *q1, const D3DXQUATERNION *q2, const D3DXQUATERNION *q3)
{
    D3DX_FP_SCOPE;
    Float4 start = load(q1);
    Float4 before = nearer_to(start, load(q0));
    Float4 end = nearer_to(start, load(q2));
    Float4 after = nearer_to(end, load(q3));
    float4_store(a, control_point(before, start, end), 4);
    float4_store(b, control_point(start, end, after), 4);
    float4_store(c, end, 4);
}
