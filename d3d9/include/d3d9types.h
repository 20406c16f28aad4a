/* The enumerations, flags and structures of Direct3D 9, with the names, values and layouts that they have on Windows.
 * Colours, vectors and matrices are here; everything else is in d3d9types/, one topic a file. */
#pragma once

#include "soft9_base.h"
#include <float.h>

/* 32-bit x86 aligns the 64-bit members of these structures to four bytes. */
#ifdef __i386__
#pragma pack(push, 4)
#endif

/* A colour in one word: 0xAARRGGBB. */
#ifndef D3DCOLOR_DEFINED
#define D3DCOLOR_DEFINED
typedef DWORD D3DCOLOR;
#endif

#define D3DCOLOR_ARGB(a, r, g, b) \
    ((D3DCOLOR)((0xffu & (a)) << 24 | (0xffu & (r)) << 16 | (0xffu & (g)) << 8 | (0xffu & (b))))
#define D3DCOLOR_RGBA(r, g, b, a) D3DCOLOR_ARGB(a, r, g, b)
#define D3DCOLOR_XRGB(r, g, b) D3DCOLOR_ARGB(255, r, g, b)
#define D3DCOLOR_AYUV(a, y, u, v) D3DCOLOR_ARGB(a, y, u, v)
#define D3DCOLOR_XYUV(y, u, v) D3DCOLOR_ARGB(255, y, u, v)
#define D3DCOLOR_COLORVALUE(r, g, b, a) \
    D3DCOLOR_ARGB((DWORD)(255.0f * (a)), (DWORD)(255.0f * (r)), (DWORD)(255.0f * (g)), (DWORD)(255.0f * (b)))

#ifndef D3DCOLORVALUE_DEFINED
#define D3DCOLORVALUE_DEFINED
typedef struct _D3DCOLORVALUE {
    float r, g, b, a;
} D3DCOLORVALUE;
#endif

#ifndef D3DVECTOR_DEFINED
#define D3DVECTOR_DEFINED
typedef struct _D3DVECTOR {
    float x, y, z;
} D3DVECTOR;
#endif

#ifndef D3DRECT_DEFINED
#define D3DRECT_DEFINED
typedef struct _D3DRECT {
    LONG x1, y1, x2, y2;
} D3DRECT;
#endif

/* Row-major, for row vectors: the translation is in _41, _42 and _43. */
#ifndef D3DMATRIX_DEFINED
#define D3DMATRIX_DEFINED
#ifdef __GNUC__
__extension__ /* Unnamed members came with C11. */
#endif
    typedef struct _D3DMATRIX {
    union {
        struct {
            float _11, _12, _13, _14;
            float _21, _22, _23, _24;
            float _31, _32, _33, _34;
            float _41, _42, _43, _44;
        };
        float m[4][4];
    };
} D3DMATRIX;
#endif

#include "d3d9types/resource.h"

#include "d3d9types/display.h"
#include "d3d9types/query.h"
#include "d3d9types/shader.h"
#include "d3d9types/state.h"
#include "d3d9types/vertex.h"

#ifdef __i386__
#pragma pack(pop)
#endif
