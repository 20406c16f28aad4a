/* View and projection matrices. A right-handed one is the left-handed one with z turned round. */
#include "d3dx/common/fp_scope.h"
#include "d3dx/math/float4.h"
#include "raster/base/maths.h"

#define LEFT_HANDED 1.0f
#define RIGHT_HANDED (-1.0f)

static D3DXMATRIX *look_at(D3DXMATRIX *out, const D3DXVECTOR3 *eye, const D3DXVECTOR3 *at, const D3DXVECTOR3 *up,
                           float hand)
{
    D3DX_FP_SCOPE;
    Float4 position = float4_load(eye, 3);
    Float4 forward = float4_normalize(hand * (float4_load(at, 3) - position));
    Float4 right = float4_cross(float4_load(up, 3), forward);
    Rows axes = {{float4_normalize(right), float4_normalize(float4_cross(forward, right)), forward, {0, 0, 0, 1}}};
    for (int i = 0; i < 3; i++)
        axes.row[i][3] = -float4_dot(axes.row[i], position);
    return rows_store(out, rows_transpose(axes));
}

static D3DXMATRIX *frustum(D3DXMATRIX *out, float x_scale, float y_scale, float z_near, float z_far, float hand)
{
    float z_scale = z_far / (z_far - z_near), z_offset = z_near * z_far / (z_near - z_far);
    return rows_store(
        out, (Rows){{{x_scale, 0, 0, 0}, {0, y_scale, 0, 0}, {0, 0, hand * z_scale, hand}, {0, 0, z_offset, 0}}});
}

static D3DXMATRIX *perspective(D3DXMATRIX *out, float width, float height, float z_near, float z_far, float hand)
{
    D3DX_FP_SCOPE;
    return frustum(out, 2.0f * z_near / width, 2.0f * z_near / height, z_near, z_far, hand);
}

static D3DXMATRIX *perspective_fov(D3DXMATRIX *out, float fov_y, float aspect, float z_near, float z_far, float hand)
{
    D3DX_FP_SCOPE;
    double cotangent = maths_cos(fov_y / 2.0) / maths_sin(fov_y / 2.0);
    return frustum(out, (float)(cotangent / aspect), (float)cotangent, z_near, z_far, hand);
}

static D3DXMATRIX *perspective_off_center(D3DXMATRIX *out, float left, float right, float bottom, float top,
                                          float z_near, float z_far, float hand)
{
    D3DX_FP_SCOPE;
    perspective(out, right - left, top - bottom, z_near, z_far, hand);
    out->_31 = hand * (left + right) / (left - right);
    out->_32 = hand * (top + bottom) / (bottom - top);
    return out;
}

static D3DXMATRIX *ortho(D3DXMATRIX *out, float width, float height, float z_near, float z_far, float hand)
{
    D3DX_FP_SCOPE;
    float z_scale = hand / (z_far - z_near), z_offset = z_near / (z_near - z_far);
    return rows_store(
        out, (Rows){{{2.0f / width, 0, 0, 0}, {0, 2.0f / height, 0, 0}, {0, 0, z_scale, 0}, {0, 0, z_offset, 1}}});
}

static D3DXMATRIX *ortho_off_center(D3DXMATRIX *out, float left, float right, float bottom, float top, float z_near,
                                    float z_far, float hand)
{
    D3DX_FP_SCOPE;
    ortho(out, right - left, top - bottom, z_near, z_far, hand);
    out->_41 = (left + right) / (left - right);
    out->_42 = (top + bottom) / (bottom - top);
    return out;
}

D3DXMATRIX *WINAPI D3DXMatrixLookAtLH(D3DXMATRIX *out, const D3DXVECTOR3 *eye, const D3DXVECTOR3 *at,
                                      const D3DXVECTOR3 *up)
{
    return look_at(out, eye, at, up, LEFT_HANDED);
}

D3DXMATRIX *WINAPI D3DXMatrixLookAtRH(D3DXMATRIX *out, const D3DXVECTOR3 *eye, const D3DXVECTOR3 *at,
                                      const D3DXVECTOR3 *up)
{
    return look_at(out, eye, at, up, RIGHT_HANDED);
}

D3DXMATRIX *WINAPI D3DXMatrixPerspectiveLH(D3DXMATRIX *out, FLOAT width, FLOAT height, FLOAT z_near, FLOAT z_far)
{
    return perspective(out, width, height, z_near, z_far, LEFT_HANDED);
}

D3DXMATRIX *WINAPI D3DXMatrixPerspectiveRH(D3DXMATRIX *out, FLOAT width, FLOAT height, FLOAT z_near, FLOAT z_far)
{
    return perspective(out, width, height, z_near, z_far, RIGHT_HANDED);
}

D3DXMATRIX *WINAPI D3DXMatrixPerspectiveFovLH(D3DXMATRIX *out, FLOAT fov_y, FLOAT aspect, FLOAT z_near, FLOAT z_far)
{
    return perspective_fov(out, fov_y, aspect, z_near, z_far, LEFT_HANDED);
}

D3DXMATRIX *WINAPI D3DXMatrixPerspectiveFovRH(D3DXMATRIX *out, FLOAT fov_y, FLOAT aspect, FLOAT z_near, FLOAT z_far)
{
    return perspective_fov(out, fov_y, aspect, z_near, z_far, RIGHT_HANDED);
}

D3DXMATRIX *WINAPI D3DXMatrixPerspectiveOffCenterLH(D3DXMATRIX *out, FLOAT left, FLOAT right, FLOAT bottom, FLOAT top,
                                                    FLOAT z_near, FLOAT z_far)
{
    return perspective_off_center(out, left, right, bottom, top, z_near, z_far, LEFT_HANDED);
}

D3DXMATRIX *WINAPI D3DXMatrixPerspectiveOffCenterRH(D3DXMATRIX *out, FLOAT left, FLOAT right, FLOAT bottom, FLOAT top,
                                                    FLOAT z_near, FLOAT z_far)
{
    return perspective_off_center(out, left, right, bottom, top, z_near, z_far, RIGHT_HANDED);
}

D3DXMATRIX *WINAPI D3DXMatrixOrthoLH(D3DXMATRIX *out, FLOAT width, FLOAT height, FLOAT z_near, FLOAT z_far)
{
    return ortho(out, width, height, z_near, z_far, LEFT_HANDED);
}

D3DXMATRIX *WINAPI D3DXMatrixOrthoRH(D3DXMATRIX *out, FLOAT width, FLOAT height, FLOAT z_near, FLOAT z_far)
{
    return ortho(out, width, height, z_near, z_far, RIGHT_HANDED);
}

D3DXMATRIX *WINAPI D3DXMatrixOrthoOffCenterLH(D3DXMATRIX *out, FLOAT left, FLOAT right, FLOAT bottom, FLOAT top,
                                              FLOAT z_near, FLOAT z_far)
{
    return ortho_off_center(out, left, right, bottom, top, z_near, z_far, LEFT_HANDED);
}

D3DXMATRIX *WINAPI D3DXMatrixOrthoOffCenterRH(D3DXMATRIX *out, FLOAT left, FLOAT right, FLOAT bottom, FLOAT top,
                                              FLOAT z_near, FLOAT z_far)
{
    return ortho_off_center(out, left, right, bottom, top, z_near, z_far, RIGHT_HANDED);
}
