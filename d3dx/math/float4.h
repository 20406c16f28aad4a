/* Four floats in one register: a row of a matrix, or one vector. The math files share these helpers. */
#pragma once

#include <string.h>

#include <d3dx9.h>

typedef float Float4 __attribute__((vector_size(16)));

typedef struct Rows {
    Float4 row[4];
} Rows;

/* Reads `count` floats from anywhere; the other lanes are zero. */
static inline Float4 float4_load(const void *source, size_t count)
{
    Float4 value = {};
    for (size_t i = 0; i < count; i++) {
        float lane;
        memcpy(&lane, (const char *)source + i * sizeof lane, sizeof lane);
        value[i] = lane;
    }
    return value;
}

/* Writes the first `count` lanes and returns `out`. */
static inline void *float4_store(void *out, Float4 value, size_t count)
{
    memcpy(out, &value, count * sizeof(float));
    return out;
}

static inline float float4_dot(Float4 a, Float4 b)
{
    Float4 product = a * b;
    return product[0] + product[1] + product[2] + product[3];
}

static inline Float4 float4_cross(Float4 a, Float4 b)
{
    return (Float4){a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0], 0.0f};
}

/* Zero stays zero. */
static inline Float4 float4_normalize(Float4 value)
{
    float length = sqrtf(float4_dot(value, value));
    return length != 0.0f ? value / length : (Float4){};
}

static inline Rows rows_load(const D3DXMATRIX *matrix)
{
    Rows rows;
    for (int i = 0; i < 4; i++)
        memcpy(&rows.row[i], matrix->m[i], sizeof rows.row[i]);
    return rows;
}

static inline D3DXMATRIX *rows_store(D3DXMATRIX *out, Rows rows)
{
    for (int i = 0; i < 4; i++)
        float4_store(out->m[i], rows.row[i], 4);
    return out;
}

static inline Rows rows_identity(void)
{
    return (Rows){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
}

static inline Rows rows_transpose(Rows m)
{
    Rows result;
    for (int i = 0; i < 4; i++)
        result.row[i] = (Float4){m.row[0][i], m.row[1][i], m.row[2][i], m.row[3][i]};
    return result;
}

/* The row vector `v` times the matrix. */
static inline Float4 rows_apply(Float4 v, const Rows *m)
{
    return v[0] * m->row[0] + v[1] * m->row[1] + v[2] * m->row[2] + v[3] * m->row[3];
}

static inline Rows rows_multiply(Rows a, Rows b)
{
    return (Rows){
        {rows_apply(a.row[0], &b), rows_apply(a.row[1], &b), rows_apply(a.row[2], &b), rows_apply(a.row[3], &b)}};
}
