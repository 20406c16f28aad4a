/* The product of two functions in spherical harmonics: out[k] = sum of C(i, j, k) a[i] b[j], where C is the integral of
 * three basis functions.
 *
 * C is symmetric and mostly zero. On first use each order gets a list of the triples that count, grouped by a pair
 * (i, j) that they share, which saves half of the multiplications. D3DX forbids the output to overlap an input; the
 * groups run in the order that gives Windows' values when it does. */
#include <stdint.h>

#include "d3dx/common/fp_scope.h"
#include "d3dx/math/harmonics.h"
#include "raster/base/maths.h"
#include "raster/base/platform.h"

/* This grid integrates exactly every polynomial on the sphere up to degree 15. */
enum { LATITUDES = 8, LONGITUDES = 16, POINT_COUNT = LATITUDES * LONGITUDES };
enum { MAX_TERMS = 800 };

typedef struct Grid {
    double basis[POINT_COUNT][SH_MAX_COEFFICIENTS];
    double weight[POINT_COUNT];
} Grid;

typedef struct Term {
    uint8_t i, j, k;
    float weight;
} Term;

typedef struct Product {
    Term terms[MAX_TERMS];
    int count;
} Product;

static Product products[D3DXSH_MAXORDER - D3DXSH_MINORDER + 1];

/* The pairs of distinct indices that Windows groups by at order 4, as one bit for each j. */
static const uint16_t order4_pairs[16] = {
    [1] = 1 << 4 | 1 << 5 | 1 << 6 | 1 << 8, [2] = 1 << 6,
    [3] = 1 << 6 | 1 << 7 | 1 << 8,          [4] = 1 << 5 | 1 << 9 | 1 << 10 | 1 << 11,
    [5] = 1 << 9 | 1 << 10 | 1 << 11,        [7] = 1 << 10 | 1 << 13 | 1 << 14,
    [8] = 1 << 9 | 1 << 13 | 1 << 14,
};

static void grid_fill(Grid *grid)
{
    /* Gauss-Legendre nodes and weights. */
    static const double nodes[LATITUDES / 2] = {0.1834346424956498, 0.5255324099163290, 0.7966664774136267,
                                                0.9602898564975363};
    static const double weights[LATITUDES / 2] = {0.3626837833783620, 0.3137066458778873, 0.2223810344533745,
                                                  0.1012285362903763};
    for (int point = 0; point < POINT_COUNT; point++) {
        int latitude = point / LONGITUDES;
        double z = latitude % 2 ? nodes[latitude / 2] : -nodes[latitude / 2];
        double radius = sqrt(1.0 - z * z), angle = 2 * MATHS_PI * (point % LONGITUDES) / LONGITUDES;
        sh_basis(grid->basis[point], D3DXSH_MAXORDER, radius * maths_cos(angle), radius * maths_sin(angle), z);
        grid->weight[point] = weights[latitude / 2] * 2 * MATHS_PI / LONGITUDES;
    }
}

static double grid_integrate(const Grid *grid, int i, int j, int k)
{
    double sum = 0.0;
    for (int point = 0; point < POINT_COUNT; point++)
        sum += grid->weight[point] * grid->basis[point][i] * grid->basis[point][j] * grid->basis[point][k];
    return sum;
}

static bool is_group(int order, int i, int j)
{
    return order != 4 || (i < j ? order4_pairs[i] >> j : order4_pairs[j] >> i) & 1;
}

/* Whether a triple belongs to the group (i, j), with i <= j. One with a repeated index belongs to that pair; any other
 * to the first of its pairs that is a group. */
static bool group_owns(int order, int i, int j, int k)
{
    if (i == j)
        return true;
    if (k == i || k == j || !is_group(order, i, j))
        return false;
    return !(k < j && is_group(order, i, k)) && !(k < i && is_group(order, j, k));
}

static void products_build(void)
{
    static Grid grid;
    grid_fill(&grid);
    for (int order = D3DXSH_MINORDER; order <= D3DXSH_MAXORDER; order++) {
        Product *product = &products[order - D3DXSH_MINORDER];
        for (int i = 0; i < order * order; i++)
            for (int j = i; j < order * order; j++)
                for (int k = 0; k < order * order; k++) {
                    double weight = group_owns(order, i, j, k) ? grid_integrate(&grid, i, j, k) : 0.0;
                    if (fabs(weight) > 1e-9)
                        product->terms[product->count++] = (Term){(uint8_t)i, (uint8_t)j, (uint8_t)k, (float)weight};
                }
    }
}

typedef struct Sums {
    float *values;
    uint64_t started; /* One bit for each value that holds a partial sum. */
} Sums;

static inline void sums_add(Sums *sums, int index, float part)
{
    sums->values[index] = sums->started >> index & 1 ? sums->values[index] + part : part;
    sums->started |= (uint64_t)1 << index;
}

/* Runs the group that starts at `first`, and returns the start of the next. */
static const Term *group_run(Sums *out, const float *a, const float *b, const Term *first, const Term *end)
{
    const int i = first->i, j = first->j;
    const Term *last = first;
    float a_mix = 0.0f, b_mix = 0.0f;
    for (; last < end && last->i == i && last->j == j; last++) {
        /* A triple of one index has a single arrangement, which the last loop adds. */
        float weight = last->k == i ? 0.0f : last->weight;
        a_mix += weight * a[last->k];
        b_mix += weight * b[last->k];
    }
    if (i != 0)
        sums_add(out, i, a_mix * b[j] + b_mix * a[j]);
    if (i != j)
        sums_add(out, j, a_mix * b[i] + b_mix * a[i]);
    float both = i == j ? a[i] * b[i] : a[i] * b[j] + a[j] * b[i];
    for (const Term *term = first; term < last; term++)
        sums_add(out, term->k, term->weight * both);
    return last;
}

static float *multiply(float *out, const float *a, const float *b, int order)
{
    D3DX_FP_SCOPE;
    static Once built = ONCE_INIT;
    once_run(&built, products_build);
    const Product *product = &products[order - D3DXSH_MINORDER];
    const Term *end = product->terms + product->count;
    Sums sums = {.started = 0};
    sums.values = out;
    for (const Term *term = product->terms; term < end;)
        term = group_run(&sums, a, b, term, end);
    return out;
}

FLOAT *WINAPI D3DXSHMultiply2(FLOAT *out, const FLOAT *a, const FLOAT *b)
{
    return multiply(out, a, b, 2);
}

FLOAT *WINAPI D3DXSHMultiply3(FLOAT *out, const FLOAT *a, const FLOAT *b)
{
    return multiply(out, a, b, 3);
}

FLOAT *WINAPI D3DXSHMultiply4(FLOAT *out, const FLOAT *a, const FLOAT *b)
{
    return multiply(out, a, b, 4);
}

FLOAT *WINAPI D3DXSHMultiply5(FLOAT *out, const FLOAT *a, const FLOAT *b)
{
    return multiply(out, a, b, 5);
}

FLOAT *WINAPI D3DXSHMultiply6(FLOAT *out, const FLOAT *a, const FLOAT *b)
{
    return multiply(out, a, b, 6);
}
