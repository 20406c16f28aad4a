/* Matrix arithmetic for the device's own use. The order of the sums is fixed, so results are the same everywhere. */
#pragma once

#include <d3d9types.h>
#include <stdint.h>

/* The transform that applies `first` and then `second`. */
static inline D3DMATRIX matrix_multiply(const D3DMATRIX *first, const D3DMATRIX *second)
{
    D3DMATRIX product;
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            product.m[row][column] = first->m[row][0] * second->m[0][column] + first->m[row][1] * second->m[1][column] +
                                     first->m[row][2] * second->m[2][column] + first->m[row][3] * second->m[3][column];
    return product;
}

static inline bool matrix_is_affine(const D3DMATRIX *matrix)
{
    return matrix->_14 == 0 && matrix->_24 == 0 && matrix->_34 == 0 && matrix->_44 == 1;
}

/* A singular matrix is returned as it is. */
static inline D3DMATRIX matrix_inverse(const D3DMATRIX *matrix)
{
    /* Each cofactor is three products of an element and a 2x2 minor from the other half of the rows. */
    static const uint8_t others[4][3] = {{1, 2, 3}, {0, 3, 2}, {3, 0, 1}, {2, 1, 0}};
    float minors[2][4][4];
    for (int half = 0; half < 2; half++)
        for (int a = 0; a < 4; a++)
            for (int b = 0; b < 4; b++)
                minors[half][a][b] = matrix->m[2 * half][a] * matrix->m[2 * half + 1][b] -
                                     matrix->m[2 * half][b] * matrix->m[2 * half + 1][a];

    D3DMATRIX inverse;
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++) {
        int row = i / 4, column = i % 4, a = others[column][0], b = others[column][1], c = others[column][2];
        const float *partner = matrix->m[row ^ 1];
        int half = row < 2;
        float sum = partner[a] * minors[half][b][c] + partner[b] * minors[half][c][a] + partner[c] * minors[half][a][b];
        inverse.m[column][row] = row % 2 ? -sum : sum;
    }

    float determinant =
        matrix->_11 * inverse._11 + matrix->_12 * inverse._21 + matrix->_13 * inverse._31 + matrix->_14 * inverse._41;
    if (determinant == 0)
        return *matrix;
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            inverse.m[row][column] /= determinant;
    return inverse;
}
