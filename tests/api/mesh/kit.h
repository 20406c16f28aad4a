/* Making meshes on the canvas and looking into them. All memory and objects are kept until the test ends. */
#pragma once

#include <d3dx9.h>

#include "tests/support/objects.h"

#define AT(...) (&(D3DXVECTOR3){__VA_ARGS__})
#define X_HEADER "xof 0303txt 0032\n"

/* Zeroed. */
void *scratch(size_t size);
void *bytes_of(ID3DXBuffer *buffer);

/* A copy of what a mesh holds. */
typedef struct {
    DWORD vertex_count, face_count, stride;
    uint8_t *vertices;
    DWORD *indices, *attributes;
} Contents;

Contents contents_of(ID3DXMesh *mesh);
D3DXVECTOR3 *vector_at(Contents contents, DWORD vertex, size_t offset);
/* With 32-bit indices. The attributes may be null. */
ID3DXMesh *mesh_of(DWORD fvf, Contents contents);
ID3DXMesh *clone_as(ID3DXMesh *mesh, DWORD fvf);
DWORD *adjacency_of(ID3DXMesh *mesh);

/* A unit square in the plane z = 0 that faces -z, with normals and texture coordinates, in `cells` by `cells` quads. */
#define GRID_FVF (D3DFVF_XYZ | D3DFVF_NORMAL | D3DFVF_TEX1)
ID3DXMesh *grid_mesh(DWORD cells);

double volume_of(ID3DXMesh *mesh);
void assert_closed(ID3DXMesh *mesh, const DWORD *adjacency);
void assert_normals_face_outwards(ID3DXMesh *mesh);
void assert_vector(const D3DXVECTOR3 *vector, float x, float y, float z);
/* The same faces with the same vertices and attributes; face i of `after` was face_remap[i], or i for null. */
void assert_same_faces(Contents before, Contents after, const DWORD *face_remap);

/* The path of a file in the working folder that no other process uses. */
const char *scratch_path(void);
/* The contents, with a terminator after them. Removes the file. */
char *take_file(const char *path, size_t *size);

/* A cmocka group setup. D3DX writes to the device's log only once it has met a device, which this makes it do. */
int share_the_log(void **state);
