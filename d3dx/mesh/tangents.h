/* Normals for the rest of the mesh code. */
#pragma once

#include "d3dx/mesh/geometry.h"

/* Fills NORMAL 0, which the format must have. Smooths across whatever `adjacency` joins; it may be NULL. */
bool geometry_compute_normals(Geometry *geometry, const DWORD *adjacency);
