/* Matrix arithmetic for the device's own use. The order of the sums is fixed, so results are the same everywhere. */
#pragma once

#include <d3d9types.h>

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
