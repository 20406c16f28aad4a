/* Matrices: products, the inverse, and those that scale, rotate, move, mirror and cast shadows. */
#include "d3dx/common/fp_scope.h"
#include "d3dx/math/float4.h"
#include "raster/base/log.h"
#include "raster/base/maths.h"

D3DXMATRIX *WINAPI D3DXMatrixMultiply(D3DXMATRIX *out, const D3DXMATRIX *a, const D3DXMATRIX *b)
{
    D3DX_FP_SCOPE;
    return rows_store(out, rows_multiply(rows_load(a), rows_load(b)));
}

D3DXMATRIX *WINAPI D3DXMatrixMultiplyTranspose(D3DXMATRIX *out, const D3DXMATRIX *a, const D3DXMATRIX *b)
{
    D3DX_FP_SCOPE;
    return rows_store(out, rows_transpose(rows_multiply(rows_load(a), rows_load(b))));
}

D3DXMATRIX *WINAPI D3DXMatrixTranspose(D3DXMATRIX *out, const D3DXMATRIX *m)
{
    return rows_store(out, rows_transpose(rows_load(m)));
}

/* The vector at right angles to three others: the cofactors of a fourth row put before them. Lane i works on the three
 * columns other than i. */
static inline Float4 cofactors(Float4 a, Float4 b, Float4 c)
{
    Float4 a1 = {a[1], a[0], a[0], a[0]}, a2 = {a[2], a[2], a[1], a[1]}, a3 = {a[3], a[3], a[3], a[2]};
    Float4 b1 = {b[1], b[0], b[0], b[0]}, b2 = {b[2], b[2], b[1], b[1]}, b3 = {b[3], b[3], b[3], b[2]};
    Float4 c1 = {c[1], c[0], c[0], c[0]}, c2 = {c[2], c[2], c[1], c[1]}, c3 = {c[3], c[3], c[3], c[2]};
    Float4 minors = a1 * (b2 * c3 - b3 * c2) - a2 * (b1 * c3 - b3 * c1) + a3 * (b1 * c2 - b2 * c1);
    return minors * (Float4){1, -1, 1, -1};
}

D3DXVECTOR4 *WINAPI D3DXVec4Cross(D3DXVECTOR4 *out, const D3DXVECTOR4 *a, const D3DXVECTOR4 *b, const D3DXVECTOR4 *c)
{
    D3DX_FP_SCOPE;
    return float4_store(out, cofactors(float4_load(a, 4), float4_load(b, 4), float4_load(c, 4)), 4);
}

FLOAT WINAPI D3DXMatrixDeterminant(const D3DXMATRIX *m)
{
    D3DX_FP_SCOPE;
    Rows columns = rows_transpose(rows_load(m));
    return float4_dot(columns.row[0], cofactors(columns.row[1], columns.row[2], columns.row[3]));
}

D3DXMATRIX *WINAPI D3DXMatrixInverse(D3DXMATRIX *out, FLOAT *determinant, const D3DXMATRIX *m)
{
    D3DX_FP_SCOPE;
    Rows columns = rows_transpose(rows_load(m));
    Float4 a = columns.row[0], b = columns.row[1], c = columns.row[2], d = columns.row[3];
    Rows adjugate = {{cofactors(b, c, d), -cofactors(a, c, d), cofactors(d, a, b), -cofactors(c, a, b)}};
    float volume = float4_dot(a, adjugate.row[0]);
    if (volume == 0.0f)
        return nullptr;
    if (determinant)
        *determinant = volume;
    for (int i = 0; i < 4; i++)
        adjugate.row[i] /= volume;
    return rows_store(out, adjugate);
}

HRESULT WINAPI D3DXMatrixDecompose(D3DXVECTOR3 *scale, D3DXQUATERNION *rotation, D3DXVECTOR3 *translation,
                                   const D3DXMATRIX *m)
{
    REJECT_IF(!scale || !rotation || !translation || !m, D3DERR_INVALIDCALL, "an argument is NULL");
    D3DX_FP_SCOPE;
    Rows axes = rows_identity();
    Float4 lengths = {};
    for (int i = 0; i < 3; i++) {
        axes.row[i] = float4_load(m->m[i], 3);
        lengths[i] = sqrtf(float4_dot(axes.row[i], axes.row[i]));
    }
    float4_store(translation, float4_load(m->m[3], 3), 3);
    float4_store(scale, lengths, 3);
    REJECT_IF(scale->x == 0.0f || scale->y == 0.0f || scale->z == 0.0f, D3DERR_INVALIDCALL, "an axis has no length");

    for (int i = 0; i < 3; i++)
        axes.row[i] /= lengths[i];
    D3DXMATRIX unscaled;
    D3DXQuaternionRotationMatrix(rotation, rows_store(&unscaled, axes));
    return D3D_OK;
}

static Rows scaling_rows(float x, float y, float z)
{
    return (Rows){{{x, 0, 0, 0}, {0, y, 0, 0}, {0, 0, z, 0}, {0, 0, 0, 1}}};
}

D3DXMATRIX *WINAPI D3DXMatrixScaling(D3DXMATRIX *out, FLOAT x, FLOAT y, FLOAT z)
{
    return rows_store(out, scaling_rows(x, y, z));
}

D3DXMATRIX *WINAPI D3DXMatrixTranslation(D3DXMATRIX *out, FLOAT x, FLOAT y, FLOAT z)
{
    Rows rows = rows_identity();
    rows.row[3] = (Float4){x, y, z, 1};
    return rows_store(out, rows);
}

/* Turns axis `from` towards axis `to`. */
static D3DXMATRIX *plane_rotation(D3DXMATRIX *out, int from, int to, float angle)
{
    D3DX_FP_SCOPE;
    rows_store(out, rows_identity());
    out->m[from][from] = out->m[to][to] = (float)maths_cos(angle);
    out->m[from][to] = (float)maths_sin(angle);
    out->m[to][from] = -out->m[from][to];
    return out;
}

D3DXMATRIX *WINAPI D3DXMatrixRotationX(D3DXMATRIX *out, FLOAT angle)
{
    return plane_rotation(out, 1, 2, angle);
}

D3DXMATRIX *WINAPI D3DXMatrixRotationY(D3DXMATRIX *out, FLOAT angle)
{
    return plane_rotation(out, 2, 0, angle);
}

D3DXMATRIX *WINAPI D3DXMatrixRotationZ(D3DXMATRIX *out, FLOAT angle)
{
    return plane_rotation(out, 0, 1, angle);
}

D3DXMATRIX *WINAPI D3DXMatrixRotationAxis(D3DXMATRIX *out, const D3DXVECTOR3 *axis, FLOAT angle)
{
    D3DX_FP_SCOPE;
    Float4 unit = float4_normalize(float4_load(axis, 3));
    float cosine = (float)maths_cos(angle);
    Float4 along = (1.0f - cosine) * unit, across = (float)maths_sin(angle) * unit;
    Rows rows = {{
        along * unit[0] + (Float4){cosine, across[2], -across[1], 0},
        along * unit[1] + (Float4){-across[2], cosine, across[0], 0},
        along * unit[2] + (Float4){across[1], -across[0], cosine, 0},
        {0, 0, 0, 1},
    }};
    return rows_store(out, rows);
}

static Rows quaternion_rows(const D3DXQUATERNION *q)
{
    float x = q->x, y = q->y, z = q->z, w = q->w;
    return (Rows){{
        {1.0f - 2.0f * (y * y + z * z), 2.0f * (x * y + z * w), 2.0f * (x * z - y * w), 0},
        {2.0f * (x * y - z * w), 1.0f - 2.0f * (x * x + z * z), 2.0f * (y * z + x * w), 0},
        {2.0f * (x * z + y * w), 2.0f * (y * z - x * w), 1.0f - 2.0f * (x * x + y * y), 0},
        {0, 0, 0, 1},
    }};
}

D3DXMATRIX *WINAPI D3DXMatrixRotationQuaternion(D3DXMATRIX *out, const D3DXQUATERNION *q)
{
    D3DX_FP_SCOPE;
    return rows_store(out, quaternion_rows(q));
}

D3DXMATRIX *WINAPI D3DXMatrixRotationYawPitchRoll(D3DXMATRIX *out, FLOAT yaw, FLOAT pitch, FLOAT roll)
{
    D3DXMATRIX about_x, about_y, about_z;
    D3DXMatrixMultiply(out, D3DXMatrixRotationZ(&about_z, roll), D3DXMatrixRotationX(&about_x, pitch));
    return D3DXMatrixMultiply(out, out, D3DXMatrixRotationY(&about_y, yaw));
}

static Float4 offset_or_zero(const D3DXVECTOR3 *offset)
{
    return offset ? float4_load(offset, 3) : (Float4){};
}

D3DXMATRIX *WINAPI D3DXMatrixTransformation(D3DXMATRIX *out, const D3DXVECTOR3 *scaling_center,
                                            const D3DXQUATERNION *scaling_rotation, const D3DXVECTOR3 *scaling,
                                            const D3DXVECTOR3 *rotation_center, const D3DXQUATERNION *rotation,
                                            const D3DXVECTOR3 *translation)
{
    D3DX_FP_SCOPE;
    Rows result = rows_identity();
    if (scaling) {
        result = scaling_rows(scaling->x, scaling->y, scaling->z);
        if (scaling_rotation) {
            Rows frame = quaternion_rows(scaling_rotation);
            result = rows_multiply(rows_multiply(rows_transpose(frame), result), frame);
        }
        Float4 center = offset_or_zero(scaling_center);
        result.row[3] += center - rows_apply(center, &result);
    }
    if (rotation) {
        result.row[3] -= offset_or_zero(rotation_center);
        result = rows_multiply(result, quaternion_rows(rotation));
        result.row[3] += offset_or_zero(rotation_center);
    }
    result.row[3] += offset_or_zero(translation);
    return rows_store(out, result);
}

D3DXMATRIX *WINAPI D3DXMatrixAffineTransformation(D3DXMATRIX *out, FLOAT scaling, const D3DXVECTOR3 *rotation_center,
                                                  const D3DXQUATERNION *rotation, const D3DXVECTOR3 *translation)
{
    const D3DXVECTOR3 scale = {scaling, scaling, scaling};
    return D3DXMatrixTransformation(out, nullptr, nullptr, &scale, rotation_center, rotation, translation);
}

static const D3DXVECTOR3 *lift(D3DXVECTOR3 *out, const D3DXVECTOR2 *flat, float z)
{
    if (!flat)
        return nullptr;
    *out = (D3DXVECTOR3){flat->x, flat->y, z};
    return out;
}

D3DXMATRIX *WINAPI D3DXMatrixTransformation2D(D3DXMATRIX *out, const D3DXVECTOR2 *scaling_center,
                                              FLOAT scaling_rotation, const D3DXVECTOR2 *scaling,
                                              const D3DXVECTOR2 *rotation_center, FLOAT rotation,
                                              const D3DXVECTOR2 *translation)
{
    static const D3DXVECTOR3 z_axis = {0, 0, 1};
    D3DXVECTOR3 lifted[4];
    D3DXQUATERNION frame, turn;
    D3DXQuaternionRotationAxis(&frame, &z_axis, scaling_rotation);
    D3DXQuaternionRotationAxis(&turn, &z_axis, rotation);
    return D3DXMatrixTransformation(out, lift(&lifted[0], scaling_center, 0), &frame, lift(&lifted[1], scaling, 1),
                                    lift(&lifted[2], rotation_center, 0), &turn, lift(&lifted[3], translation, 0));
}

D3DXMATRIX *WINAPI D3DXMatrixAffineTransformation2D(D3DXMATRIX *out, FLOAT scaling, const D3DXVECTOR2 *rotation_center,
                                                    FLOAT rotation, const D3DXVECTOR2 *translation)
{
    const D3DXVECTOR2 scale = {scaling, scaling};
    return D3DXMatrixTransformation2D(out, nullptr, 0.0f, &scale, rotation_center, rotation, translation);
}

/* diagonal * identity - transpose(plane) * direction, which slides points along `direction` by their height. */
static D3DXMATRIX *slide(D3DXMATRIX *out, float diagonal, Float4 plane, Float4 direction)
{
    Rows rows = rows_identity();
    for (int i = 0; i < 4; i++)
        rows.row[i] = diagonal * rows.row[i] - plane[i] * direction;
    return rows_store(out, rows);
}

static Float4 unit_plane(const D3DXPLANE *plane)
{
    D3DXPLANE unit;
    return float4_load(D3DXPlaneNormalize(&unit, plane), 4);
}

D3DXMATRIX *WINAPI D3DXMatrixShadow(D3DXMATRIX *out, const D3DXVECTOR4 *light, const D3DXPLANE *plane)
{
    D3DX_FP_SCOPE;
    Float4 ground = unit_plane(plane), source = float4_load(light, 4);
    return slide(out, float4_dot(ground, source), ground, source);
}

D3DXMATRIX *WINAPI D3DXMatrixReflect(D3DXMATRIX *out, const D3DXPLANE *plane)
{
    D3DX_FP_SCOPE;
    Float4 mirror = unit_plane(plane);
    return slide(out, 1.0f, mirror, 2.0f * float4_load(&mirror, 3));
}
