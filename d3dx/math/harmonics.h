/* The real spherical harmonics that D3DX uses. Coefficient l * (l + 1) + m belongs to band l, with m from -l to l. */
#pragma once

#include <d3dx9.h>

enum { SH_MAX_COEFFICIENTS = D3DXSH_MAXORDER * D3DXSH_MAXORDER };

static inline int sh_index(int band, int m)
{
    return band * (band + 1) + m;
}

/* The first order * order basis functions at a direction. They are polynomials, which assume unit length. */
void sh_basis(double *out, UINT order, double x, double y, double z);
