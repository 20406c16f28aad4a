/* The Direct3D object and its one adapter. Any thread may call it at any time, so its gate always locks. */
#pragma once

#include <soft9.h>

#include "d3d9/com/census.h"

typedef struct Direct3D {
    Object object;
    Gate gate;
    bool extended; /* made by Direct3DCreate9Ex */
    Soft9Card card;
    CensusEntry census;
} Direct3D;

static inline Direct3D *direct3d_from(IDirect3D9Ex *iface)
{
    return (Direct3D *)iface;
}
