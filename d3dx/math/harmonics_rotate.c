/* Rotating spherical harmonics. A rotation mixes coefficients only within a band, so it is one small matrix a band.
 *
 * D3DX forbids the output to overlap the input. Programs do it anyway, so the values are written in the order that
 * Windows writes them. */
#include <stdlib.h>
#include <string.h>

#include "d3dx/common/fp_scope.h"
#include "d3dx/math/harmonics.h"
#include "raster/base/maths.h"

enum { TOP_BAND = D3DXSH_MAXORDER - 1, BAND_WIDTH = 2 * TOP_BAND + 1 };

typedef struct BandMatrix {
    double cells[BAND_WIDTH][BAND_WIDTH];
} BandMatrix;

static double *cell(BandMatrix *matrix, int row, int column)
{
    return &matrix->cells[row + TOP_BAND][column + TOP_BAND];
}

/* The recurrence of Ivanic and Ruedenberg builds each band's matrix from band 1's and the one below. It is stated for
 * a basis without the factor (-1)^m that D3DX's has. */
typedef struct Recurrence {
    BandMatrix first, below;
    int band;
} Recurrence;

static double term(Recurrence *r, int axis, int row, int column)
{
    int edge = r->band - 1;
    double positive = *cell(&r->first, axis, 1), negative = *cell(&r->first, axis, -1);
    if (column == r->band)
        return positive * *cell(&r->below, row, edge) - negative * *cell(&r->below, row, -edge);
    if (column == -r->band)
        return positive * *cell(&r->below, row, -edge) + negative * *cell(&r->below, row, edge);
    return *cell(&r->first, axis, 0) * *cell(&r->below, row, column);
}

static double inner_neighbours(Recurrence *r, int m, int n)
{
    if (m == 0)
        return -sqrt(2.0) * (term(r, 1, 1, n) + term(r, -1, -1, n));
    if (abs(m) == 1)
        return sqrt(2.0) * term(r, m, 0, n);
    if (m > 0)
        return term(r, 1, m - 1, n) - term(r, -1, 1 - m, n);
    return term(r, 1, m + 1, n) + term(r, -1, -m - 1, n);
}

static double outer_neighbours(Recurrence *r, int m, int n)
{
    if (m > 0)
        return term(r, 1, m + 1, n) + term(r, -1, -m - 1, n);
    return term(r, 1, m - 1, n) - term(r, -1, 1 - m, n);
}

static double next_cell(Recurrence *r, int m, int n)
{
    int l = r->band, size = abs(m);
    double sum = 0.5 * sqrt((l + size - 1) * (l + size)) * inner_neighbours(r, m, n);
    if (size < l)
        sum += sqrt((l + m) * (l - m)) * term(r, 0, m, n);
    if (m != 0 && size < l - 1)
        sum -= 0.5 * sqrt((l - size - 1) * (l - size)) * outer_neighbours(r, m, n);
    return sum / sqrt(abs(n) < l ? (l + n) * (l - n) : 2 * l * (2 * l - 1));
}

static void advance_band(Recurrence *r)
{
    BandMatrix next = {};
    r->band++;
    for (int m = -r->band; m <= r->band; m++)
        for (int n = -r->band; n <= r->band; n++)
            *cell(&next, m, n) = next_cell(r, m, n);
    r->below = next;
}

static void apply_band(float *out, const float *in, BandMatrix *matrix, int band)
{
    for (int m = -band; m <= band; m++) {
        double sum = 0.0;
        for (int n = -band; n <= band; n++)
            sum += ((m + n) % 2 ? -1 : 1) * *cell(matrix, m, n) * in[sh_index(band, n)];
        out[sh_index(band, m)] = (float)sum;
    }
}

FLOAT *WINAPI D3DXSHRotate(FLOAT *out, UINT order, const D3DXMATRIX *rotation, const FLOAT *in)
{
    D3DX_FP_SCOPE;
    out[0] = in[0];
    if (order < D3DXSH_MINORDER || order > D3DXSH_MAXORDER)
        return out;
    float copy[SH_MAX_COEFFICIENTS];
    if (order > 3)
        in = memcpy(copy, in, sizeof(float) * order * order);

    /* Band 1 is y, z and x. */
    Recurrence recurrence = {.band = 1};
    for (int m = -1; m <= 1; m++)
        for (int n = -1; n <= 1; n++)
            *cell(&recurrence.first, m, n) = rotation->m[(n + 2) % 3][(m + 2) % 3];
    recurrence.below = recurrence.first;
    for (int band = 1; band < (int)order; band++) {
        if (band > 1)
            advance_band(&recurrence);
        apply_band(out, in, &recurrence.below, band);
    }
    return out;
}

FLOAT *WINAPI D3DXSHRotateZ(FLOAT *out, UINT order, FLOAT angle, const FLOAT *in)
{
    D3DX_FP_SCOPE;
    float cosines[BAND_WIDTH] = {}, sines[BAND_WIDTH] = {};
    cosines[TOP_BAND] = 1.0f;
    out[0] = in[0];
    for (int band = 1; band == 1 || (band <= TOP_BAND && (UINT)band < order); band++) {
        cosines[TOP_BAND + band] = cosines[TOP_BAND - band] = (float)maths_cos((float)band * angle);
        sines[TOP_BAND - band] = (float)maths_sin((float)band * angle);
        sines[TOP_BAND + band] = -sines[TOP_BAND - band];

        for (int m = -band; m <= band; m++) {
            float *sum = &out[sh_index(band, m)];
            for (int n = -band; n <= band; n++) {
                float weight = n == m ? cosines[TOP_BAND + m] : n == -m ? sines[TOP_BAND + m] : 0.0f;
                float part = weight * in[sh_index(band, n)];
                *sum = n == -band ? part : *sum + part;
            }
        }
    }
    return out;
}
