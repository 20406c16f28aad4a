/* Three-float vectors by value, which read better in geometry than D3DX's pointer forms. */
#pragma once

#include <d3dx9.h>

typedef D3DXVECTOR3 Vector;

static inline Vector vector_add(Vector a, Vector b)
{
    return (Vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vector vector_subtract(Vector a, Vector b)
{
    return (Vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vector vector_scale(Vector a, float factor)
{
    return (Vector){a.x * factor, a.y * factor, a.z * factor};
}

static inline Vector vector_mix(Vector a, Vector b, float share_of_b)
{
    return vector_add(a, vector_scale(vector_subtract(b, a), share_of_b));
}

static inline float vector_dot(Vector a, Vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vector vector_cross(Vector a, Vector b)
{
    return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Summed in doubles, since the squares of a tiny triangle's normal would vanish in floats. */
static inline float vector_length(Vector a)
{
    return (float)sqrt((double)a.x * a.x + (double)a.y * a.y + (double)a.z * a.z);
}

/* Zero stays zero. */
static inline Vector vector_unit(Vector a)
{
    float length = vector_length(a);
    return length > 0 ? (Vector){a.x / length, a.y / length, a.z / length} : (Vector){0, 0, 0};
}

/* Its length is twice the triangle's area. */
static inline Vector triangle_normal(Vector a, Vector b, Vector c)
{
    return vector_cross(vector_subtract(b, a), vector_subtract(c, a));
}
