/* D3DX math. Vectors are rows and multiply matrices from the left; angles are in radians.
 *
 * A function returns its `out` argument, which may be one of its inputs. All are safe to call from any thread, and
 * give the same bits on every machine. A stride is the distance in bytes between two elements of an array. */
#pragma once

#include "d3dx9math.inl"
#include "d3dx9mathtypes.h"

#define D3DXSH_MINORDER 2
#define D3DXSH_MAXORDER 6

SOFT9_BEGIN_API

/* Half floats. The largest exponent holds ordinary numbers: there is no infinity and no NaN. */
D3DXFLOAT16 *WINAPI D3DXFloat32To16Array(D3DXFLOAT16 *out, const FLOAT *in, UINT count);
FLOAT *WINAPI D3DXFloat16To32Array(FLOAT *out, const D3DXFLOAT16 *in, UINT count);

/* Vectors of two */
D3DXVECTOR2 *WINAPI D3DXVec2Normalize(D3DXVECTOR2 *out, const D3DXVECTOR2 *v);
D3DXVECTOR2 *WINAPI D3DXVec2Hermite(D3DXVECTOR2 *out, const D3DXVECTOR2 *v1, const D3DXVECTOR2 *tangent1,
                                    const D3DXVECTOR2 *v2, const D3DXVECTOR2 *tangent2, FLOAT s);
D3DXVECTOR2 *WINAPI D3DXVec2CatmullRom(D3DXVECTOR2 *out, const D3DXVECTOR2 *v0, const D3DXVECTOR2 *v1,
                                       const D3DXVECTOR2 *v2, const D3DXVECTOR2 *v3, FLOAT s);
D3DXVECTOR2 *WINAPI D3DXVec2BaryCentric(D3DXVECTOR2 *out, const D3DXVECTOR2 *v1, const D3DXVECTOR2 *v2,
                                        const D3DXVECTOR2 *v3, FLOAT f, FLOAT g);
D3DXVECTOR4 *WINAPI D3DXVec2Transform(D3DXVECTOR4 *out, const D3DXVECTOR2 *v, const D3DXMATRIX *m);
D3DXVECTOR4 *WINAPI D3DXVec2TransformArray(D3DXVECTOR4 *out, UINT out_stride, const D3DXVECTOR2 *v, UINT stride,
                                           const D3DXMATRIX *m, UINT count);
D3DXVECTOR2 *WINAPI D3DXVec2TransformCoord(D3DXVECTOR2 *out, const D3DXVECTOR2 *v, const D3DXMATRIX *m);
D3DXVECTOR2 *WINAPI D3DXVec2TransformCoordArray(D3DXVECTOR2 *out, UINT out_stride, const D3DXVECTOR2 *v, UINT stride,
                                                const D3DXMATRIX *m, UINT count);
D3DXVECTOR2 *WINAPI D3DXVec2TransformNormal(D3DXVECTOR2 *out, const D3DXVECTOR2 *v, const D3DXMATRIX *m);
D3DXVECTOR2 *WINAPI D3DXVec2TransformNormalArray(D3DXVECTOR2 *out, UINT out_stride, const D3DXVECTOR2 *v, UINT stride,
                                                 const D3DXMATRIX *m, UINT count);

/* Vectors of three */
D3DXVECTOR3 *WINAPI D3DXVec3Normalize(D3DXVECTOR3 *out, const D3DXVECTOR3 *v);
D3DXVECTOR3 *WINAPI D3DXVec3Hermite(D3DXVECTOR3 *out, const D3DXVECTOR3 *v1, const D3DXVECTOR3 *tangent1,
                                    const D3DXVECTOR3 *v2, const D3DXVECTOR3 *tangent2, FLOAT s);
D3DXVECTOR3 *WINAPI D3DXVec3CatmullRom(D3DXVECTOR3 *out, const D3DXVECTOR3 *v0, const D3DXVECTOR3 *v1,
                                       const D3DXVECTOR3 *v2, const D3DXVECTOR3 *v3, FLOAT s);
D3DXVECTOR3 *WINAPI D3DXVec3BaryCentric(D3DXVECTOR3 *out, const D3DXVECTOR3 *v1, const D3DXVECTOR3 *v2,
                                        const D3DXVECTOR3 *v3, FLOAT f, FLOAT g);
D3DXVECTOR4 *WINAPI D3DXVec3Transform(D3DXVECTOR4 *out, const D3DXVECTOR3 *v, const D3DXMATRIX *m);
D3DXVECTOR4 *WINAPI D3DXVec3TransformArray(D3DXVECTOR4 *out, UINT out_stride, const D3DXVECTOR3 *v, UINT stride,
                                           const D3DXMATRIX *m, UINT count);
D3DXVECTOR3 *WINAPI D3DXVec3TransformCoord(D3DXVECTOR3 *out, const D3DXVECTOR3 *v, const D3DXMATRIX *m);
D3DXVECTOR3 *WINAPI D3DXVec3TransformCoordArray(D3DXVECTOR3 *out, UINT out_stride, const D3DXVECTOR3 *v, UINT stride,
                                                const D3DXMATRIX *m, UINT count);
D3DXVECTOR3 *WINAPI D3DXVec3TransformNormal(D3DXVECTOR3 *out, const D3DXVECTOR3 *v, const D3DXMATRIX *m);
D3DXVECTOR3 *WINAPI D3DXVec3TransformNormalArray(D3DXVECTOR3 *out, UINT out_stride, const D3DXVECTOR3 *v, UINT stride,
                                                 const D3DXMATRIX *m, UINT count);
/* The viewport and each matrix may be NULL, which leaves that step out. */
D3DXVECTOR3 *WINAPI D3DXVec3Project(D3DXVECTOR3 *out, const D3DXVECTOR3 *v, const D3DVIEWPORT9 *viewport,
                                    const D3DXMATRIX *projection, const D3DXMATRIX *view, const D3DXMATRIX *world);
D3DXVECTOR3 *WINAPI D3DXVec3ProjectArray(D3DXVECTOR3 *out, UINT out_stride, const D3DXVECTOR3 *v, UINT stride,
                                         const D3DVIEWPORT9 *viewport, const D3DXMATRIX *projection,
                                         const D3DXMATRIX *view, const D3DXMATRIX *world, UINT count);
D3DXVECTOR3 *WINAPI D3DXVec3Unproject(D3DXVECTOR3 *out, const D3DXVECTOR3 *v, const D3DVIEWPORT9 *viewport,
                                      const D3DXMATRIX *projection, const D3DXMATRIX *view, const D3DXMATRIX *world);
D3DXVECTOR3 *WINAPI D3DXVec3UnprojectArray(D3DXVECTOR3 *out, UINT out_stride, const D3DXVECTOR3 *v, UINT stride,
                                           const D3DVIEWPORT9 *viewport, const D3DXMATRIX *projection,
                                           const D3DXMATRIX *view, const D3DXMATRIX *world, UINT count);

/* Vectors of four */
D3DXVECTOR4 *WINAPI D3DXVec4Normalize(D3DXVECTOR4 *out, const D3DXVECTOR4 *v);
D3DXVECTOR4 *WINAPI D3DXVec4Hermite(D3DXVECTOR4 *out, const D3DXVECTOR4 *v1, const D3DXVECTOR4 *tangent1,
                                    const D3DXVECTOR4 *v2, const D3DXVECTOR4 *tangent2, FLOAT s);
D3DXVECTOR4 *WINAPI D3DXVec4CatmullRom(D3DXVECTOR4 *out, const D3DXVECTOR4 *v0, const D3DXVECTOR4 *v1,
                                       const D3DXVECTOR4 *v2, const D3DXVECTOR4 *v3, FLOAT s);
D3DXVECTOR4 *WINAPI D3DXVec4BaryCentric(D3DXVECTOR4 *out, const D3DXVECTOR4 *v1, const D3DXVECTOR4 *v2,
                                        const D3DXVECTOR4 *v3, FLOAT f, FLOAT g);
D3DXVECTOR4 *WINAPI D3DXVec4Transform(D3DXVECTOR4 *out, const D3DXVECTOR4 *v, const D3DXMATRIX *m);
D3DXVECTOR4 *WINAPI D3DXVec4TransformArray(D3DXVECTOR4 *out, UINT out_stride, const D3DXVECTOR4 *v, UINT stride,
                                           const D3DXMATRIX *m, UINT count);
D3DXVECTOR4 *WINAPI D3DXVec4Cross(D3DXVECTOR4 *out, const D3DXVECTOR4 *a, const D3DXVECTOR4 *b, const D3DXVECTOR4 *c);

/* Matrices */
FLOAT WINAPI D3DXMatrixDeterminant(const D3DXMATRIX *m);
/* Returns NULL, and writes nothing, when the matrix is singular. `determinant` may be NULL. */
D3DXMATRIX *WINAPI D3DXMatrixInverse(D3DXMATRIX *out, FLOAT *determinant, const D3DXMATRIX *m);
HRESULT WINAPI D3DXMatrixDecompose(D3DXVECTOR3 *scale, D3DXQUATERNION *rotation, D3DXVECTOR3 *translation,
                                   const D3DXMATRIX *m);
D3DXMATRIX *WINAPI D3DXMatrixTranspose(D3DXMATRIX *out, const D3DXMATRIX *m);
D3DXMATRIX *WINAPI D3DXMatrixMultiply(D3DXMATRIX *out, const D3DXMATRIX *a, const D3DXMATRIX *b);
D3DXMATRIX *WINAPI D3DXMatrixMultiplyTranspose(D3DXMATRIX *out, const D3DXMATRIX *a, const D3DXMATRIX *b);
D3DXMATRIX *WINAPI D3DXMatrixScaling(D3DXMATRIX *out, FLOAT x, FLOAT y, FLOAT z);
D3DXMATRIX *WINAPI D3DXMatrixTranslation(D3DXMATRIX *out, FLOAT x, FLOAT y, FLOAT z);
D3DXMATRIX *WINAPI D3DXMatrixRotationX(D3DXMATRIX *out, FLOAT angle);
D3DXMATRIX *WINAPI D3DXMatrixRotationY(D3DXMATRIX *out, FLOAT angle);
D3DXMATRIX *WINAPI D3DXMatrixRotationZ(D3DXMATRIX *out, FLOAT angle);
D3DXMATRIX *WINAPI D3DXMatrixRotationAxis(D3DXMATRIX *out, const D3DXVECTOR3 *axis, FLOAT angle);
D3DXMATRIX *WINAPI D3DXMatrixRotationQuaternion(D3DXMATRIX *out, const D3DXQUATERNION *q);
D3DXMATRIX *WINAPI D3DXMatrixRotationYawPitchRoll(D3DXMATRIX *out, FLOAT yaw, FLOAT pitch, FLOAT roll);
D3DXMATRIX *WINAPI D3DXMatrixShadow(D3DXMATRIX *out, const D3DXVECTOR4 *light, const D3DXPLANE *plane);
D3DXMATRIX *WINAPI D3DXMatrixReflect(D3DXMATRIX *out, const D3DXPLANE *plane);
/* In these four, a NULL input leaves that step out. */
D3DXMATRIX *WINAPI D3DXMatrixTransformation(D3DXMATRIX *out, const D3DXVECTOR3 *scaling_center,
                                            const D3DXQUATERNION *scaling_rotation, const D3DXVECTOR3 *scaling,
                                            const D3DXVECTOR3 *rotation_center, const D3DXQUATERNION *rotation,
                                            const D3DXVECTOR3 *translation);
D3DXMATRIX *WINAPI D3DXMatrixTransformation2D(D3DXMATRIX *out, const D3DXVECTOR2 *scaling_center,
                                              FLOAT scaling_rotation, const D3DXVECTOR2 *scaling,
                                              const D3DXVECTOR2 *rotation_center, FLOAT rotation,
                                              const D3DXVECTOR2 *translation);
D3DXMATRIX *WINAPI D3DXMatrixAffineTransformation(D3DXMATRIX *out, FLOAT scaling, const D3DXVECTOR3 *rotation_center,
                                                  const D3DXQUATERNION *rotation, const D3DXVECTOR3 *translation);
D3DXMATRIX *WINAPI D3DXMatrixAffineTransformation2D(D3DXMATRIX *out, FLOAT scaling, const D3DXVECTOR2 *rotation_center,
                                                    FLOAT rotation, const D3DXVECTOR2 *translation);

/* Cameras, left-handed and right-handed */
D3DXMATRIX *WINAPI D3DXMatrixLookAtLH(D3DXMATRIX *out, const D3DXVECTOR3 *eye, const D3DXVECTOR3 *at,
                                      const D3DXVECTOR3 *up);
D3DXMATRIX *WINAPI D3DXMatrixLookAtRH(D3DXMATRIX *out, const D3DXVECTOR3 *eye, const D3DXVECTOR3 *at,
                                      const D3DXVECTOR3 *up);
D3DXMATRIX *WINAPI D3DXMatrixPerspectiveLH(D3DXMATRIX *out, FLOAT width, FLOAT height, FLOAT z_near, FLOAT z_far);
D3DXMATRIX *WINAPI D3DXMatrixPerspectiveRH(D3DXMATRIX *out, FLOAT width, FLOAT height, FLOAT z_near, FLOAT z_far);
D3DXMATRIX *WINAPI D3DXMatrixPerspectiveFovLH(D3DXMATRIX *out, FLOAT fov_y, FLOAT aspect, FLOAT z_near, FLOAT z_far);
D3DXMATRIX *WINAPI D3DXMatrixPerspectiveFovRH(D3DXMATRIX *out, FLOAT fov_y, FLOAT aspect, FLOAT z_near, FLOAT z_far);
D3DXMATRIX *WINAPI D3DXMatrixPerspectiveOffCenterLH(D3DXMATRIX *out, FLOAT left, FLOAT right, FLOAT bottom, FLOAT top,
                                                    FLOAT z_near, FLOAT z_far);
D3DXMATRIX *WINAPI D3DXMatrixPerspectiveOffCenterRH(D3DXMATRIX *out, FLOAT left, FLOAT right, FLOAT bottom, FLOAT top,
                                                    FLOAT z_near, FLOAT z_far);
D3DXMATRIX *WINAPI D3DXMatrixOrthoLH(D3DXMATRIX *out, FLOAT width, FLOAT height, FLOAT z_near, FLOAT z_far);
D3DXMATRIX *WINAPI D3DXMatrixOrthoRH(D3DXMATRIX *out, FLOAT width, FLOAT height, FLOAT z_near, FLOAT z_far);
D3DXMATRIX *WINAPI D3DXMatrixOrthoOffCenterLH(D3DXMATRIX *out, FLOAT left, FLOAT right, FLOAT bottom, FLOAT top,
                                              FLOAT z_near, FLOAT z_far);
D3DXMATRIX *WINAPI D3DXMatrixOrthoOffCenterRH(D3DXMATRIX *out, FLOAT left, FLOAT right, FLOAT bottom, FLOAT top,
                                              FLOAT z_near, FLOAT z_far);

/* Quaternions. A product is the rotation `a` followed by `b`. */
D3DXQUATERNION *WINAPI D3DXQuaternionMultiply(D3DXQUATERNION *out, const D3DXQUATERNION *a, const D3DXQUATERNION *b);
D3DXQUATERNION *WINAPI D3DXQuaternionNormalize(D3DXQUATERNION *out, const D3DXQUATERNION *q);
D3DXQUATERNION *WINAPI D3DXQuaternionInverse(D3DXQUATERNION *out, const D3DXQUATERNION *q);
D3DXQUATERNION *WINAPI D3DXQuaternionLn(D3DXQUATERNION *out, const D3DXQUATERNION *q);
D3DXQUATERNION *WINAPI D3DXQuaternionExp(D3DXQUATERNION *out, const D3DXQUATERNION *q);
D3DXQUATERNION *WINAPI D3DXQuaternionRotationAxis(D3DXQUATERNION *out, const D3DXVECTOR3 *axis, FLOAT angle);
D3DXQUATERNION *WINAPI D3DXQuaternionRotationMatrix(D3DXQUATERNION *out, const D3DXMATRIX *m);
D3DXQUATERNION *WINAPI D3DXQuaternionRotationYawPitchRoll(D3DXQUATERNION *out, FLOAT yaw, FLOAT pitch, FLOAT roll);
void WINAPI D3DXQuaternionToAxisAngle(const D3DXQUATERNION *q, D3DXVECTOR3 *axis, FLOAT *angle);
D3DXQUATERNION *WINAPI D3DXQuaternionSlerp(D3DXQUATERNION *out, const D3DXQUATERNION *a, const D3DXQUATERNION *b,
                                           FLOAT t);
D3DXQUATERNION *WINAPI D3DXQuaternionBaryCentric(D3DXQUATERNION *out, const D3DXQUATERNION *q1,
                                                 const D3DXQUATERNION *q2, const D3DXQUATERNION *q3, FLOAT f, FLOAT g);
D3DXQUATERNION *WINAPI D3DXQuaternionSquad(D3DXQUATERNION *out, const D3DXQUATERNION *q1, const D3DXQUATERNION *a,
                                           const D3DXQUATERNION *b, const D3DXQUATERNION *c, FLOAT t);
void WINAPI D3DXQuaternionSquadSetup(D3DXQUATERNION *a, D3DXQUATERNION *b, D3DXQUATERNION *c, const D3DXQUATERNION *q0,
                                     const D3DXQUATERNION *q1, const D3DXQUATERNION *q2, const D3DXQUATERNION *q3);

/* Planes */
D3DXPLANE *WINAPI D3DXPlaneNormalize(D3DXPLANE *out, const D3DXPLANE *plane);
D3DXPLANE *WINAPI D3DXPlaneFromPointNormal(D3DXPLANE *out, const D3DXVECTOR3 *point, const D3DXVECTOR3 *normal);
D3DXPLANE *WINAPI D3DXPlaneFromPoints(D3DXPLANE *out, const D3DXVECTOR3 *v1, const D3DXVECTOR3 *v2,
                                      const D3DXVECTOR3 *v3);
/* Returns NULL when the line is parallel to the plane. */
D3DXVECTOR3 *WINAPI D3DXPlaneIntersectLine(D3DXVECTOR3 *out, const D3DXPLANE *plane, const D3DXVECTOR3 *v1,
                                           const D3DXVECTOR3 *v2);
/* `m` is the inverse transpose of the transformation. */
D3DXPLANE *WINAPI D3DXPlaneTransform(D3DXPLANE *out, const D3DXPLANE *plane, const D3DXMATRIX *m);
D3DXPLANE *WINAPI D3DXPlaneTransformArray(D3DXPLANE *out, UINT out_stride, const D3DXPLANE *planes, UINT stride,
                                          const D3DXMATRIX *m, UINT count);

/* Colour and light */
D3DXCOLOR *WINAPI D3DXColorAdjustSaturation(D3DXCOLOR *out, const D3DXCOLOR *color, FLOAT saturation);
D3DXCOLOR *WINAPI D3DXColorAdjustContrast(D3DXCOLOR *out, const D3DXCOLOR *color, FLOAT contrast);
FLOAT WINAPI D3DXFresnelTerm(FLOAT cos_theta, FLOAT refraction_index);

/* Spherical harmonics. A function of order n has n * n coefficients. `green` and `blue` may be NULL. */
FLOAT *WINAPI D3DXSHEvalDirection(FLOAT *out, UINT order, const D3DXVECTOR3 *direction);
FLOAT *WINAPI D3DXSHRotate(FLOAT *out, UINT order, const D3DXMATRIX *rotation, const FLOAT *in);
FLOAT *WINAPI D3DXSHRotateZ(FLOAT *out, UINT order, FLOAT angle, const FLOAT *in);
FLOAT *WINAPI D3DXSHAdd(FLOAT *out, UINT order, const FLOAT *a, const FLOAT *b);
FLOAT *WINAPI D3DXSHScale(FLOAT *out, UINT order, const FLOAT *in, FLOAT scale);
FLOAT WINAPI D3DXSHDot(UINT order, const FLOAT *a, const FLOAT *b);
FLOAT *WINAPI D3DXSHMultiply2(FLOAT *out, const FLOAT *a, const FLOAT *b);
FLOAT *WINAPI D3DXSHMultiply3(FLOAT *out, const FLOAT *a, const FLOAT *b);
FLOAT *WINAPI D3DXSHMultiply4(FLOAT *out, const FLOAT *a, const FLOAT *b);
FLOAT *WINAPI D3DXSHMultiply5(FLOAT *out, const FLOAT *a, const FLOAT *b);
FLOAT *WINAPI D3DXSHMultiply6(FLOAT *out, const FLOAT *a, const FLOAT *b);
HRESULT WINAPI D3DXSHEvalDirectionalLight(UINT order, const D3DXVECTOR3 *direction, FLOAT red_intensity,
                                          FLOAT green_intensity, FLOAT blue_intensity, FLOAT *red, FLOAT *green,
                                          FLOAT *blue);
HRESULT WINAPI D3DXSHEvalSphericalLight(UINT order, const D3DXVECTOR3 *position, FLOAT radius, FLOAT red_intensity,
                                        FLOAT green_intensity, FLOAT blue_intensity, FLOAT *red, FLOAT *green,
                                        FLOAT *blue);
HRESULT WINAPI D3DXSHEvalConeLight(UINT order, const D3DXVECTOR3 *direction, FLOAT radius, FLOAT red_intensity,
                                   FLOAT green_intensity, FLOAT blue_intensity, FLOAT *red, FLOAT *green, FLOAT *blue);
HRESULT WINAPI D3DXSHEvalHemisphereLight(UINT order, const D3DXVECTOR3 *direction, D3DXCOLOR top, D3DXCOLOR bottom,
                                         FLOAT *red, FLOAT *green, FLOAT *blue);
HRESULT WINAPI D3DXSHProjectCubeMap(UINT order, IDirect3DCubeTexture9 *texture, FLOAT *red, FLOAT *green, FLOAT *blue);

/* A stack of matrices, which starts with the identity. The Local methods apply their step before the top matrix, and
 * the others after it. */
typedef struct ID3DXMatrixStack ID3DXMatrixStack, *LPD3DXMATRIXSTACK;
SOFT9_DEFINE_IID(ID3DXMatrixStack, 0xc7885ba7, 0xf990, 0x4fe7, 0x92, 0x2d, 0x85, 0x15, 0xe4, 0x77, 0xdd, 0x85);

#define INTERFACE ID3DXMatrixStack
DECLARE_INTERFACE_(ID3DXMatrixStack, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    STDMETHOD(Pop)(THIS) PURE;
    STDMETHOD(Push)(THIS) PURE;
    STDMETHOD(LoadIdentity)(THIS) PURE;
    STDMETHOD(LoadMatrix)(THIS_ const D3DXMATRIX *m) PURE;
    STDMETHOD(MultMatrix)(THIS_ const D3DXMATRIX *m) PURE;
    STDMETHOD(MultMatrixLocal)(THIS_ const D3DXMATRIX *m) PURE;
    STDMETHOD(RotateAxis)(THIS_ const D3DXVECTOR3 *axis, FLOAT angle) PURE;
    STDMETHOD(RotateAxisLocal)(THIS_ const D3DXVECTOR3 *axis, FLOAT angle) PURE;
    STDMETHOD(RotateYawPitchRoll)(THIS_ FLOAT yaw, FLOAT pitch, FLOAT roll) PURE;
    STDMETHOD(RotateYawPitchRollLocal)(THIS_ FLOAT yaw, FLOAT pitch, FLOAT roll) PURE;
    STDMETHOD(Scale)(THIS_ FLOAT x, FLOAT y, FLOAT z) PURE;
    STDMETHOD(ScaleLocal)(THIS_ FLOAT x, FLOAT y, FLOAT z) PURE;
    STDMETHOD(Translate)(THIS_ FLOAT x, FLOAT y, FLOAT z) PURE;
    STDMETHOD(TranslateLocal)(THIS_ FLOAT x, FLOAT y, FLOAT z) PURE;
    STDMETHOD_(D3DXMATRIX *, GetTop)(THIS) PURE;
};
#undef INTERFACE

HRESULT WINAPI D3DXCreateMatrixStack(DWORD flags, ID3DXMatrixStack **stack);

SOFT9_END_API
