/* The value types of D3DX math: vectors, matrices, quaternions, planes, colours and half floats.
 *
 * In C they are plain structs. In C++ they have the same layout, with constructors and operators. Default
 * constructors leave the value uninitialised. */
#pragma once

#include <math.h>
#include <stddef.h>

#include "d3d9.h"

#define D3DX_PI ((FLOAT)3.141592654f)
#define D3DX_1BYPI ((FLOAT)0.318309886f)
#define D3DXToRadian(degree) ((degree) * (D3DX_PI / 180.0f))
#define D3DXToDegree(radian) ((radian) * (180.0f / D3DX_PI))

#define D3DX_16F_DIG 3
#define D3DX_16F_EPSILON 4.8875809e-4f
#define D3DX_16F_MANT_DIG 11
#define D3DX_16F_MAX 6.550400e+004
#define D3DX_16F_MAX_10_EXP 4
#define D3DX_16F_MAX_EXP 15
#define D3DX_16F_MIN 6.1035156e-5f
#define D3DX_16F_MIN_10_EXP (-4)
#define D3DX_16F_MIN_EXP (-14)
#define D3DX_16F_RADIX 2
#define D3DX_16F_ROUNDS 1

#define D3DX_ALIGN16 __attribute__((aligned(16)))

/* clang-format off */
typedef struct D3DXFLOAT16 D3DXFLOAT16, *LPD3DXFLOAT16;
typedef struct D3DXVECTOR2 D3DXVECTOR2, *LPD3DXVECTOR2;
typedef struct D3DXVECTOR4 D3DXVECTOR4, *LPD3DXVECTOR4;
typedef struct D3DXVECTOR2_16F D3DXVECTOR2_16F, *LPD3DXVECTOR2_16F;
typedef struct D3DXVECTOR3_16F D3DXVECTOR3_16F, *LPD3DXVECTOR3_16F;
typedef struct D3DXVECTOR4_16F D3DXVECTOR4_16F, *LPD3DXVECTOR4_16F;
typedef struct D3DXQUATERNION D3DXQUATERNION, *LPD3DXQUATERNION;
typedef struct D3DXPLANE D3DXPLANE, *LPD3DXPLANE;
typedef struct D3DXCOLOR D3DXCOLOR, *LPD3DXCOLOR;

#ifndef __cplusplus

typedef D3DVECTOR D3DXVECTOR3, *LPD3DXVECTOR3;
typedef D3DMATRIX D3DXMATRIX, *LPD3DXMATRIX;
typedef D3DX_ALIGN16 D3DMATRIX D3DXMATRIXA16;
typedef D3DXMATRIXA16 *LPD3DXMATRIXA16;

struct D3DXFLOAT16 { WORD value; };
struct D3DXVECTOR2 { FLOAT x, y; };
struct D3DXVECTOR4 { FLOAT x, y, z, w; };
struct D3DXVECTOR2_16F { D3DXFLOAT16 x, y; };
struct D3DXVECTOR3_16F { D3DXFLOAT16 x, y, z; };
struct D3DXVECTOR4_16F { D3DXFLOAT16 x, y, z, w; };
struct D3DXQUATERNION { FLOAT x, y, z, w; };
struct D3DXPLANE { FLOAT a, b, c, d; };
struct D3DXCOLOR { FLOAT r, g, b, a; };

#else

typedef struct D3DXVECTOR3 D3DXVECTOR3, *LPD3DXVECTOR3;
typedef struct D3DXMATRIX D3DXMATRIX, *LPD3DXMATRIX;

/* The operators need these four; d3dx9math.h describes them. */
extern "C" {
D3DXFLOAT16 *WINAPI D3DXFloat32To16Array(D3DXFLOAT16 *out, const FLOAT *in, UINT count);
FLOAT *WINAPI D3DXFloat16To32Array(FLOAT *out, const D3DXFLOAT16 *in, UINT count);
D3DXMATRIX *WINAPI D3DXMatrixMultiply(D3DXMATRIX *out, const D3DXMATRIX *a, const D3DXMATRIX *b);
D3DXQUATERNION *WINAPI D3DXQuaternionMultiply(D3DXQUATERNION *out, const D3DXQUATERNION *a, const D3DXQUATERNION *b);
}

/* Programs often include C headers inside extern "C". */
extern "C++" {

#include <new>

/* What every type of `count` elements has: a view as an array, and comparison. */
#define SOFT9_D3DX_TUPLE(Type, Element, count)                                                          \
    Type() {}                                                                                           \
    operator Element *() { return reinterpret_cast<Element *>(this); }                                  \
    operator const Element *() const { return reinterpret_cast<const Element *>(this); }                \
    BOOL operator!=(const Type &other) const { return !(*this == other); }                              \
    BOOL operator==(const Type &other) const                                                            \
    {                                                                                                   \
        const Element *left = *this, *right = other;                                                    \
        for (int i = 0; i < count; i++)                                                                 \
            if (left[i] != right[i])                                                                    \
                return FALSE;                                                                           \
        return TRUE;                                                                                    \
    }

#define SOFT9_D3DX_EACH(count, statement)                                                               \
    FLOAT *self = *this;                                                                                \
    for (int i = 0; i < count; i++)                                                                     \
        statement

/* A tuple of floats that can be scaled. */
#define SOFT9_D3DX_SCALABLE(Type, count)                                                                \
    SOFT9_D3DX_TUPLE(Type, FLOAT, count)                                                                \
    Type(const FLOAT *values) { SOFT9_D3DX_EACH(count, self[i] = values[i]); }                          \
    Type(const D3DXFLOAT16 *values) { D3DXFloat16To32Array(*this, values, count); }                     \
    Type &operator*=(FLOAT factor) { SOFT9_D3DX_EACH(count, self[i] *= factor); return *this; }         \
    Type &operator/=(FLOAT divisor) { return *this *= 1.0f / divisor; }                                 \
    Type operator+() const { return *this; }                                                            \
    Type operator-() const { return *this * -1.0f; }                                                    \
    Type operator*(FLOAT factor) const { Type result(*this); return result *= factor; }                 \
    Type operator/(FLOAT divisor) const { Type result(*this); return result /= divisor; }               \
    friend Type operator*(FLOAT factor, const Type &value) { return value * factor; }

/* A tuple of floats that can also be added and subtracted. */
#define SOFT9_D3DX_LINEAR(Type, count)                                                                  \
    SOFT9_D3DX_SCALABLE(Type, count)                                                                    \
    Type &operator+=(const Type &other)                                                                 \
    {                                                                                                   \
        const FLOAT *term = other;                                                                      \
        SOFT9_D3DX_EACH(count, self[i] += term[i]);                                                     \
        return *this;                                                                                   \
    }                                                                                                   \
    Type &operator-=(const Type &other) { return *this += -other; }                                     \
    Type operator+(const Type &other) const { Type result(*this); return result += other; }             \
    Type operator-(const Type &other) const { Type result(*this); return result -= other; }

#define SOFT9_D3DX_HALVES(Type, count)                                                                  \
    SOFT9_D3DX_TUPLE(Type, D3DXFLOAT16, count)                                                          \
    Type(const FLOAT *values) { D3DXFloat32To16Array(*this, values, count); }                           \
    Type(const D3DXFLOAT16 *values)                                                                     \
    {                                                                                                   \
        D3DXFLOAT16 *self = *this;                                                                      \
        for (int i = 0; i < count; i++)                                                                 \
            self[i] = values[i];                                                                        \
    }

struct D3DXFLOAT16 {
    WORD value;

    D3DXFLOAT16() {}
    D3DXFLOAT16(FLOAT number) { D3DXFloat32To16Array(this, &number, 1); }
    operator FLOAT() const { FLOAT number; return *D3DXFloat16To32Array(&number, this, 1); }
    BOOL operator==(const D3DXFLOAT16 &other) const { return value == other.value; }
    BOOL operator!=(const D3DXFLOAT16 &other) const { return value != other.value; }
};

struct D3DXVECTOR2 {
    FLOAT x, y;

    SOFT9_D3DX_LINEAR(D3DXVECTOR2, 2)
    D3DXVECTOR2(FLOAT x_, FLOAT y_) : x(x_), y(y_) {}
};

struct D3DXVECTOR3 : public D3DVECTOR {
    SOFT9_D3DX_LINEAR(D3DXVECTOR3, 3)
    D3DXVECTOR3(const D3DVECTOR &other) : D3DVECTOR(other) {}
    D3DXVECTOR3(FLOAT x_, FLOAT y_, FLOAT z_) { x = x_; y = y_; z = z_; }
};

struct D3DXVECTOR4 {
    FLOAT x, y, z, w;

    SOFT9_D3DX_LINEAR(D3DXVECTOR4, 4)
    D3DXVECTOR4(const D3DVECTOR &xyz, FLOAT w_) : x(xyz.x), y(xyz.y), z(xyz.z), w(w_) {}
    D3DXVECTOR4(FLOAT x_, FLOAT y_, FLOAT z_, FLOAT w_) : x(x_), y(y_), z(z_), w(w_) {}
};

struct D3DXVECTOR2_16F {
    D3DXFLOAT16 x, y;

    SOFT9_D3DX_HALVES(D3DXVECTOR2_16F, 2)
    D3DXVECTOR2_16F(const D3DXFLOAT16 &x_, const D3DXFLOAT16 &y_) : x(x_), y(y_) {}
};

struct D3DXVECTOR3_16F {
    D3DXFLOAT16 x, y, z;

    SOFT9_D3DX_HALVES(D3DXVECTOR3_16F, 3)
    D3DXVECTOR3_16F(const D3DVECTOR &other) : x(other.x), y(other.y), z(other.z) {}
    D3DXVECTOR3_16F(const D3DXFLOAT16 &x_, const D3DXFLOAT16 &y_, const D3DXFLOAT16 &z_) : x(x_), y(y_), z(z_) {}
};

struct D3DXVECTOR4_16F {
    D3DXFLOAT16 x, y, z, w;

    SOFT9_D3DX_HALVES(D3DXVECTOR4_16F, 4)
    D3DXVECTOR4_16F(const D3DXVECTOR3_16F &xyz, const D3DXFLOAT16 &w_) : x(xyz.x), y(xyz.y), z(xyz.z), w(w_) {}
    D3DXVECTOR4_16F(const D3DXFLOAT16 &x_, const D3DXFLOAT16 &y_, const D3DXFLOAT16 &z_, const D3DXFLOAT16 &w_)
        : x(x_), y(y_), z(z_), w(w_) {}
};

struct D3DXMATRIX : public D3DMATRIX {
    SOFT9_D3DX_LINEAR(D3DXMATRIX, 16)
    D3DXMATRIX(const D3DMATRIX &other) : D3DMATRIX(other) {}
    D3DXMATRIX(FLOAT m11, FLOAT m12, FLOAT m13, FLOAT m14, FLOAT m21, FLOAT m22, FLOAT m23, FLOAT m24,
               FLOAT m31, FLOAT m32, FLOAT m33, FLOAT m34, FLOAT m41, FLOAT m42, FLOAT m43, FLOAT m44)
    {
        const FLOAT values[16] = {m11, m12, m13, m14, m21, m22, m23, m24, m31, m32, m33, m34, m41, m42, m43, m44};
        SOFT9_D3DX_EACH(16, self[i] = values[i]);
    }
    FLOAT &operator()(UINT row, UINT column) { return m[row][column]; }
    FLOAT operator()(UINT row, UINT column) const { return m[row][column]; }
    D3DXMATRIX &operator*=(const D3DXMATRIX &other) { return *D3DXMatrixMultiply(this, this, &other); }
    D3DXMATRIX operator*(const D3DXMATRIX &other) const { D3DXMATRIX result(*this); return result *= other; }
};

/* A matrix on a 16-byte boundary, on the heap as well. */
typedef struct D3DX_ALIGN16 _D3DXMATRIXA16 : public D3DXMATRIX {
    _D3DXMATRIXA16() {}
    _D3DXMATRIXA16(const FLOAT *values) : D3DXMATRIX(values) {}
    _D3DXMATRIXA16(const D3DXFLOAT16 *values) : D3DXMATRIX(values) {}
    _D3DXMATRIXA16(const D3DMATRIX &other) : D3DXMATRIX(other) {}
    _D3DXMATRIXA16(FLOAT m11, FLOAT m12, FLOAT m13, FLOAT m14, FLOAT m21, FLOAT m22, FLOAT m23, FLOAT m24,
                   FLOAT m31, FLOAT m32, FLOAT m33, FLOAT m34, FLOAT m41, FLOAT m42, FLOAT m43, FLOAT m44)
        : D3DXMATRIX(m11, m12, m13, m14, m21, m22, m23, m24, m31, m32, m33, m34, m41, m42, m43, m44) {}
    _D3DXMATRIXA16 &operator=(const D3DXMATRIX &other) { D3DXMATRIX::operator=(other); return *this; }

    /* The byte before the matrix holds its distance from the start of the allocation. */
    static void *operator new(size_t size)
    {
        BYTE *start = static_cast<BYTE *>(::operator new(size + 16));
        BYTE *aligned = start + (16 - reinterpret_cast<size_t>(start) % 16);
        aligned[-1] = static_cast<BYTE>(aligned - start);
        return aligned;
    }
    static __attribute__((noinline)) void operator delete(void *memory)
    {
        BYTE *aligned = static_cast<BYTE *>(memory);
        if (aligned)
            ::operator delete(aligned - aligned[-1]);
    }
    static void *operator new[](size_t size) { return operator new(size); }
    static void operator delete[](void *memory) { operator delete(memory); }
    static void *operator new(size_t, void *place) { return place; }
    static void operator delete(void *, void *) {}
} D3DXMATRIXA16, *LPD3DXMATRIXA16;

struct D3DXQUATERNION {
    FLOAT x, y, z, w;

    SOFT9_D3DX_LINEAR(D3DXQUATERNION, 4)
    D3DXQUATERNION(FLOAT x_, FLOAT y_, FLOAT z_, FLOAT w_) : x(x_), y(y_), z(z_), w(w_) {}
    D3DXQUATERNION &operator*=(const D3DXQUATERNION &other) { return *D3DXQuaternionMultiply(this, this, &other); }
    D3DXQUATERNION operator*(const D3DXQUATERNION &other) const
    {
        D3DXQUATERNION result(*this);
        return result *= other;
    }
};

struct D3DXPLANE {
    FLOAT a, b, c, d;

    SOFT9_D3DX_SCALABLE(D3DXPLANE, 4)
    D3DXPLANE(FLOAT a_, FLOAT b_, FLOAT c_, FLOAT d_) : a(a_), b(b_), c(c_), d(d_) {}
};

struct D3DXCOLOR {
    FLOAT r, g, b, a;

    SOFT9_D3DX_LINEAR(D3DXCOLOR, 4)
    D3DXCOLOR(FLOAT r_, FLOAT g_, FLOAT b_, FLOAT a_) : r(r_), g(g_), b(b_), a(a_) {}
    D3DXCOLOR(const D3DCOLORVALUE &other) : r(other.r), g(other.g), b(other.b), a(other.a) {}
    D3DXCOLOR(DWORD argb) : r(from_byte(argb >> 16)), g(from_byte(argb >> 8)), b(from_byte(argb)), a(from_byte(argb >> 24)) {}
    operator DWORD() const { return to_byte(a) << 24 | to_byte(r) << 16 | to_byte(g) << 8 | to_byte(b); }
    operator D3DCOLORVALUE *() { return reinterpret_cast<D3DCOLORVALUE *>(this); }
    operator const D3DCOLORVALUE *() const { return reinterpret_cast<const D3DCOLORVALUE *>(this); }
    operator D3DCOLORVALUE &() { return *operator D3DCOLORVALUE *(); }
    operator const D3DCOLORVALUE &() const { return *operator const D3DCOLORVALUE *(); }

private:
    static FLOAT from_byte(DWORD bits) { return static_cast<FLOAT>(bits & 0xff) * (1.0f / 255.0f); }
    static DWORD to_byte(FLOAT c) { return c >= 1.0f ? 0xff : c > 0.0f ? static_cast<DWORD>(c * 255.0f + 0.5f) : 0; }
};

#undef SOFT9_D3DX_TUPLE
#undef SOFT9_D3DX_EACH
#undef SOFT9_D3DX_SCALABLE
#undef SOFT9_D3DX_LINEAR
#undef SOFT9_D3DX_HALVES

} /* extern "C++" */

#endif
/* clang-format on */
