/* Building a mesh of positions and normals one vertex and one face at a time. */
#pragma once

#include "d3dx/mesh/vector.h"
#include "raster/base/array.h"

#include <stdint.h>

typedef struct {
    Vector position, normal;
} ShapeVertex;

/* Starts zeroed. Running out of memory is remembered, and reported by shape_finish. */
typedef struct {
    ARRAY(ShapeVertex) vertices;
    ARRAY(DWORD) indices;
    bool failed;
} Shape;

/* Returns the index of the new vertex. */
DWORD shape_vertex(Shape *shape, Vector position, Vector normal);
void shape_face(Shape *shape, DWORD a, DWORD b, DWORD c);
void shape_free(Shape *shape);

/* Checks what every shape call is given, before any work is done. */
HRESULT shape_check(const char *method, IDirect3DDevice9 *device, ID3DXMesh **mesh, uint64_t vertex_count);
/* Makes the mesh, and frees the shape whatever happens. */
HRESULT shape_finish(const char *method, Shape *shape, IDirect3DDevice9 *device, ID3DXMesh **mesh,
                     ID3DXBuffer **adjacency);
