/* The small functions of D3DX math, inline. d3dx9math.h includes this file.
 *
 * Given a NULL argument they return NULL, or zero. The output may be one of the inputs. */
#pragma once

#include "d3dx9mathtypes.h"

/* Vectors of two */

static inline FLOAT D3DXVec2Dot(const D3DXVECTOR2 *a, const D3DXVECTOR2 *b)
{
    if (!a || !b)
        return 0.0f;
    return a->x * b->x + a->y * b->y;
}

static inline FLOAT D3DXVec2LengthSq(const D3DXVECTOR2 *v)
{
    return D3DXVec2Dot(v, v);
}

static inline FLOAT D3DXVec2Length(const D3DXVECTOR2 *v)
{
    return sqrtf(D3DXVec2Dot(v, v));
}

static inline D3DXVECTOR2 *D3DXVec2Add(D3DXVECTOR2 *out, const D3DXVECTOR2 *a, const D3DXVECTOR2 *b)
{
    if (!out || !a || !b)
        return NULL;
    out->x = a->x + b->x;
    out->y = a->y + b->y;
    return out;
}

static inline D3DXVECTOR2 *D3DXVec2Subtract(D3DXVECTOR2 *out, const D3DXVECTOR2 *a, const D3DXVECTOR2 *b)
{
    if (!out || !a || !b)
        return NULL;
    out->x = a->x - b->x;
    out->y = a->y - b->y;
    return out;
}

static inline D3DXVECTOR2 *D3DXVec2Minimize(D3DXVECTOR2 *out, const D3DXVECTOR2 *a, const D3DXVECTOR2 *b)
{
    if (!out || !a || !b)
        return NULL;
    out->x = a->x < b->x ? a->x : b->x;
    out->y = a->y < b->y ? a->y : b->y;
    return out;
}

static inline D3DXVECTOR2 *D3DXVec2Maximize(D3DXVECTOR2 *out, const D3DXVECTOR2 *a, const D3DXVECTOR2 *b)
{
    if (!out || !a || !b)
        return NULL;
    out->x = a->x > b->x ? a->x : b->x;
    out->y = a->y > b->y ? a->y : b->y;
    return out;
}

static inline D3DXVECTOR2 *D3DXVec2Scale(D3DXVECTOR2 *out, const D3DXVECTOR2 *v, FLOAT s)
{
    if (!out || !v)
        return NULL;
    out->x = v->x * s;
    out->y = v->y * s;
    return out;
}

static inline D3DXVECTOR2 *D3DXVec2Lerp(D3DXVECTOR2 *out, const D3DXVECTOR2 *a, const D3DXVECTOR2 *b, FLOAT s)
{
    if (!out || !a || !b)
        return NULL;
    out->x = a->x + s * (b->x - a->x);
    out->y = a->y + s * (b->y - a->y);
    return out;
}

static inline FLOAT D3DXVec2CCW(const D3DXVECTOR2 *a, const D3DXVECTOR2 *b)
{
    if (!a || !b)
        return 0.0f;
    return a->x * b->y - a->y * b->x;
}

/* Vectors of three */

static inline FLOAT D3DXVec3Dot(const D3DXVECTOR3 *a, const D3DXVECTOR3 *b)
{
    if (!a || !b)
        return 0.0f;
    return a->x * b->x + a->y * b->y + a->z * b->z;
}

static inline FLOAT D3DXVec3LengthSq(const D3DXVECTOR3 *v)
{
    return D3DXVec3Dot(v, v);
}

static inline FLOAT D3DXVec3Length(const D3DXVECTOR3 *v)
{
    return sqrtf(D3DXVec3Dot(v, v));
}

static inline D3DXVECTOR3 *D3DXVec3Add(D3DXVECTOR3 *out, const D3DXVECTOR3 *a, const D3DXVECTOR3 *b)
{
    if (!out || !a || !b)
        return NULL;
    out->x = a->x + b->x;
    out->y = a->y + b->y;
    out->z = a->z + b->z;
    return out;
}

static inline D3DXVECTOR3 *D3DXVec3Subtract(D3DXVECTOR3 *out, const D3DXVECTOR3 *a, const D3DXVECTOR3 *b)
{
    if (!out || !a || !b)
        return NULL;
    out->x = a->x - b->x;
    out->y = a->y - b->y;
    out->z = a->z - b->z;
    return out;
}

static inline D3DXVECTOR3 *D3DXVec3Minimize(D3DXVECTOR3 *out, const D3DXVECTOR3 *a, const D3DXVECTOR3 *b)
{
    if (!out || !a || !b)
        return NULL;
    out->x = a->x < b->x ? a->x : b->x;
    out->y = a->y < b->y ? a->y : b->y;
    out->z = a->z < b->z ? a->z : b->z;
    return out;
}

static inline D3DXVECTOR3 *D3DXVec3Maximize(D3DXVECTOR3 *out, const D3DXVECTOR3 *a, const D3DXVECTOR3 *b)
{
    if (!out || !a || !b)
        return NULL;
    out->x = a->x > b->x ? a->x : b->x;
    out->y = a->y > b->y ? a->y : b->y;
    out->z = a->z > b->z ? a->z : b->z;
    return out;
}

static inline D3DXVECTOR3 *D3DXVec3Scale(D3DXVECTOR3 *out, const D3DXVECTOR3 *v, FLOAT s)
{
    if (!out || !v)
        return NULL;
    out->x = v->x * s;
    out->y = v->y * s;
    out->z = v->z * s;
    return out;
}

static inline D3DXVECTOR3 *D3DXVec3Lerp(D3DXVECTOR3 *out, const D3DXVECTOR3 *a, const D3DXVECTOR3 *b, FLOAT s)
{
    if (!out || !a || !b)
        return NULL;
    out->x = a->x + s * (b->x - a->x);
    out->y = a->y + s * (b->y - a->y);
    out->z = a->z + s * (b->z - a->z);
    return out;
}

static inline D3DXVECTOR3 *D3DXVec3Cross(D3DXVECTOR3 *out, const D3DXVECTOR3 *a, const D3DXVECTOR3 *b)
{
    if (!out || !a || !b)
        return NULL;
    const FLOAT x = a->y * b->z - a->z * b->y;
    const FLOAT y = a->z * b->x - a->x * b->z;
    out->z = a->x * b->y - a->y * b->x;
    out->x = x;
    out->y = y;
    return out;
}

/* Vectors of four */

static inline FLOAT D3DXVec4Dot(const D3DXVECTOR4 *a, const D3DXVECTOR4 *b)
{
    if (!a || !b)
        return 0.0f;
    return a->x * b->x + a->y * b->y + a->z * b->z + a->w * b->w;
}

static inline FLOAT D3DXVec4LengthSq(const D3DXVECTOR4 *v)
{
    return D3DXVec4Dot(v, v);
}

static inline FLOAT D3DXVec4Length(const D3DXVECTOR4 *v)
{
    return sqrtf(D3DXVec4Dot(v, v));
}

static inline D3DXVECTOR4 *D3DXVec4Add(D3DXVECTOR4 *out, const D3DXVECTOR4 *a, const D3DXVECTOR4 *b)
{
    if (!out || !a || !b)
        return NULL;
    out->x = a->x + b->x;
    out->y = a->y + b->y;
    out->z = a->z + b->z;
    out->w = a->w + b->w;
    return out;
}

static inline D3DXVECTOR4 *D3DXVec4Subtract(D3DXVECTOR4 *out, const D3DXVECTOR4 *a, const D3DXVECTOR4 *b)
{
    if (!out || !a || !b)
        return NULL;
    out->x = a->x - b->x;
    out->y = a->y - b->y;
    out->z = a->z - b->z;
    out->w = a->w - b->w;
    return out;
}

static inline D3DXVECTOR4 *D3DXVec4Minimize(D3DXVECTOR4 *out, const D3DXVECTOR4 *a, const D3DXVECTOR4 *b)
{
    if (!out || !a || !b)
        return NULL;
    out->x = a->x < b->x ? a->x : b->x;
    out->y = a->y < b->y ? a->y : b->y;
    out->z = a->z < b->z ? a->z : b->z;
    out->w = a->w < b->w ? a->w : b->w;
    return out;
}

static inline D3DXVECTOR4 *D3DXVec4Maximize(D3DXVECTOR4 *out, const D3DXVECTOR4 *a, const D3DXVECTOR4 *b)
{
    if (!out || !a || !b)
        return NULL;
    out->x = a->x > b->x ? a->x : b->x;
    out->y = a->y > b->y ? a->y : b->y;
    out->z = a->z > b->z ? a->z : b->z;
    out->w = a->w > b->w ? a->w : b->w;
    return out;
}

static inline D3DXVECTOR4 *D3DXVec4Scale(D3DXVECTOR4 *out, const D3DXVECTOR4 *v, FLOAT s)
{
    if (!out || !v)
        return NULL;
    out->x = v->x * s;
    out->y = v->y * s;
    out->z = v->z * s;
    out->w = v->w * s;
    return out;
}

static inline D3DXVECTOR4 *D3DXVec4Lerp(D3DXVECTOR4 *out, const D3DXVECTOR4 *a, const D3DXVECTOR4 *b, FLOAT s)
{
    if (!out || !a || !b)
        return NULL;
    out->x = a->x + s * (b->x - a->x);
    out->y = a->y + s * (b->y - a->y);
    out->z = a->z + s * (b->z - a->z);
    out->w = a->w + s * (b->w - a->w);
    return out;
}

/* Matrices */

static inline D3DXMATRIX *D3DXMatrixIdentity(D3DXMATRIX *out)
{
    if (!out)
        return NULL;
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            out->m[row][column] = row == column ? 1.0f : 0.0f;
    return out;
}

static inline BOOL D3DXMatrixIsIdentity(const D3DXMATRIX *m)
{
    if (!m)
        return FALSE;
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            if (m->m[row][column] != (row == column ? 1.0f : 0.0f))
                return FALSE;
    return TRUE;
}

/* Quaternions */

static inline FLOAT D3DXQuaternionDot(const D3DXQUATERNION *a, const D3DXQUATERNION *b)
{
    if (!a || !b)
        return 0.0f;
    return a->x * b->x + a->y * b->y + a->z * b->z + a->w * b->w;
}

static inline FLOAT D3DXQuaternionLengthSq(const D3DXQUATERNION *v)
{
    return D3DXQuaternionDot(v, v);
}

static inline FLOAT D3DXQuaternionLength(const D3DXQUATERNION *v)
{
    return sqrtf(D3DXQuaternionDot(v, v));
}

static inline D3DXQUATERNION *D3DXQuaternionIdentity(D3DXQUATERNION *out)
{
    if (!out)
        return NULL;
    out->x = out->y = out->z = 0.0f;
    out->w = 1.0f;
    return out;
}

static inline BOOL D3DXQuaternionIsIdentity(const D3DXQUATERNION *q)
{
    return q && q->x == 0.0f && q->y == 0.0f && q->z == 0.0f && q->w == 1.0f;
}

static inline D3DXQUATERNION *D3DXQuaternionConjugate(D3DXQUATERNION *out, const D3DXQUATERNION *q)
{
    if (!out || !q)
        return NULL;
    out->x = -q->x;
    out->y = -q->y;
    out->z = -q->z;
    out->w = q->w;
    return out;
}

/* Planes */

static inline FLOAT D3DXPlaneDot(const D3DXPLANE *p, const D3DXVECTOR4 *v)
{
    if (!p || !v)
        return 0.0f;
    return p->a * v->x + p->b * v->y + p->c * v->z + p->d * v->w;
}

static inline FLOAT D3DXPlaneDotCoord(const D3DXPLANE *p, const D3DXVECTOR3 *v)
{
    if (!p || !v)
        return 0.0f;
    return p->a * v->x + p->b * v->y + p->c * v->z + p->d;
}

static inline FLOAT D3DXPlaneDotNormal(const D3DXPLANE *p, const D3DXVECTOR3 *v)
{
    if (!p || !v)
        return 0.0f;
    return p->a * v->x + p->b * v->y + p->c * v->z;
}

static inline D3DXPLANE *D3DXPlaneScale(D3DXPLANE *out, const D3DXPLANE *p, FLOAT s)
{
    if (!out || !p)
        return NULL;
    out->a = p->a * s;
    out->b = p->b * s;
    out->c = p->c * s;
    out->d = p->d * s;
    return out;
}

/* Colours */

static inline D3DXCOLOR *D3DXColorNegative(D3DXCOLOR *out, const D3DXCOLOR *c)
{
    if (!out || !c)
        return NULL;
    out->r = 1.0f - c->r;
    out->g = 1.0f - c->g;
    out->b = 1.0f - c->b;
    out->a = c->a;
    return out;
}

static inline D3DXCOLOR *D3DXColorAdd(D3DXCOLOR *out, const D3DXCOLOR *c1, const D3DXCOLOR *c2)
{
    if (!out || !c1 || !c2)
        return NULL;
    out->r = c1->r + c2->r;
    out->g = c1->g + c2->g;
    out->b = c1->b + c2->b;
    out->a = c1->a + c2->a;
    return out;
}

static inline D3DXCOLOR *D3DXColorSubtract(D3DXCOLOR *out, const D3DXCOLOR *c1, const D3DXCOLOR *c2)
{
    if (!out || !c1 || !c2)
        return NULL;
    out->r = c1->r - c2->r;
    out->g = c1->g - c2->g;
    out->b = c1->b - c2->b;
    out->a = c1->a - c2->a;
    return out;
}

static inline D3DXCOLOR *D3DXColorModulate(D3DXCOLOR *out, const D3DXCOLOR *c1, const D3DXCOLOR *c2)
{
    if (!out || !c1 || !c2)
        return NULL;
    out->r = c1->r * c2->r;
    out->g = c1->g * c2->g;
    out->b = c1->b * c2->b;
    out->a = c1->a * c2->a;
    return out;
}

static inline D3DXCOLOR *D3DXColorScale(D3DXCOLOR *out, const D3DXCOLOR *c, FLOAT s)
{
    if (!out || !c)
        return NULL;
    out->r = c->r * s;
    out->g = c->g * s;
    out->b = c->b * s;
    out->a = c->a * s;
    return out;
}

static inline D3DXCOLOR *D3DXColorLerp(D3DXCOLOR *out, const D3DXCOLOR *c1, const D3DXCOLOR *c2, FLOAT s)
{
    if (!out || !c1 || !c2)
        return NULL;
    out->r = (1.0f - s) * c1->r + s * c2->r;
    out->g = (1.0f - s) * c1->g + s * c2->g;
    out->b = (1.0f - s) * c1->b + s * c2->b;
    out->a = (1.0f - s) * c1->a + s * c2->a;
    return out;
}
