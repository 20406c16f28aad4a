/* Reordering faces and vertices: by attribute, for the vertex cache, and into strips. */
#pragma once

#include "d3dx/mesh/mesh.h"

/* How the new mesh maps to the old. The arrays are at least as long as the old mesh's, padded with UNUSED32. */
typedef struct {
    DWORD *faces, *vertices, *adjacency;
    DWORD face_slots, vertex_slots;
} Remap;

/* Applies D3DXMESHOPT flags. Without `adjacency`, the remap has none. Splitting stops short of `max_vertices`. */
HRESULT geometry_optimize(const char *method, Geometry *geometry, DWORD flags, const DWORD *adjacency,
                          DWORD max_vertices, Remap *remap);
/* Fills a call's optional outputs. */
HRESULT remap_give(const Remap *remap, DWORD *adjacency, DWORD *faces, ID3DXBuffer **vertices);

/* The faces in an order that reuses recent vertices. Only the geometry's indices are read. */
DWORD *order_for_cache(const Geometry *geometry);

typedef struct {
    DWORD *faces;       /* Every face, strip after strip. */
    DWORD *indices;     /* For each strip, two more than its faces. */
    DWORD *face_counts; /* For each strip. */
    DWORD count;
} Strips;

bool strips_build(const Geometry *geometry, Strips *strips);
