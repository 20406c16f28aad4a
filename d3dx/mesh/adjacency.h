/* Which faces meet at each edge, and which vertices are one point. All of it takes linear time. */
#pragma once

#include "d3dx/mesh/geometry.h"

/* Rejects adjacency that is NULL or names a face that the mesh does not have. */
HRESULT adjacency_check(const char *method, const Geometry *geometry, const DWORD *adjacency);

/* For each vertex, an earlier one at the same place or closer than `epsilon`, or else itself. */
DWORD *points_by_position(const Geometry *geometry, float epsilon);
/* For each vertex, the first one that the adjacency shows to be the same point. */
DWORD *points_by_adjacency(const Geometry *geometry, const DWORD *adjacency);

/* Joins edges that run opposite ways between two points. NULL `points` makes each vertex a point of its own. */
DWORD *adjacency_from_points(const Geometry *geometry, const DWORD *points);
/* With a negative `epsilon`, only shared indices join faces. */
DWORD *adjacency_generate(const Geometry *geometry, float epsilon);

/* The same edge as the neighbouring face has it, or UNUSED32 if no face points back. */
DWORD adjacency_opposite(const Geometry *geometry, const DWORD *adjacency, DWORD edge);

/* The adjacency among the chosen faces, in their new order. */
DWORD *adjacency_gather(const Geometry *geometry, const DWORD *adjacency, const DWORD *faces, DWORD count);
