/* The object behind ID3DXMesh, and the way between its device buffers and a Geometry. */
#pragma once

#include "d3dx/mesh/geometry.h"

enum { MESH_OPTION_BITS = 0x1ffff, MESH_MAX_16BIT_VERTICES = 0xffff };

typedef struct {
    D3dxObject object;
    IDirect3DDevice9 *device;
    DWORD options, fvf;
    VertexFormat format;
    IDirect3DVertexDeclaration9 *declaration; /* NULL after UpdateSemantics gave one that the device refuses. */
    IDirect3DVertexBuffer9 *vertices;
    IDirect3DIndexBuffer9 *indices;
    bool shares_vertices; /* With another mesh, so they are never reordered in place. */
    DWORD vertex_count, face_count;
    DWORD *attributes;
    D3DXATTRIBUTERANGE *ranges; /* The attribute table, if the mesh has one. */
    DWORD range_count;
} Mesh;

extern const D3dxClass mesh_class;

/* The mesh behind a caller's ID3DXMesh or ID3DXBaseMesh. */
HRESULT mesh_from_interface(const char *method, const void *given, Mesh **mesh);

/* Where a mesh goes, and who asks. */
typedef struct {
    const char *method;
    IDirect3DDevice9 *device;
    DWORD options;
    IDirect3DVertexBuffer9 *shared_vertices; /* Used in place of a new buffer, if not NULL. */
} MeshHome;

/* With buffers whose contents are not set. */
HRESULT mesh_create(const MeshHome *home, const VertexFormat *format, DWORD vertex_count, DWORD face_count,
                    ID3DXMesh **out);

typedef enum {
    STORE_VERTICES = 1,
    STORE_FACES = 2,
    STORE_RANGES = 4, /* Makes an attribute table; faces stored without one drop the old table. */
} StoreParts;

HRESULT mesh_from_geometry(const MeshHome *home, const Geometry *geometry, bool with_ranges, ID3DXMesh **out);
/* Replaces the mesh's contents with a geometry of the same format and no more faces. */
HRESULT mesh_store(const char *method, Mesh *mesh, const Geometry *geometry, unsigned parts);
/* Copies the mesh out, and rejects an index past its vertices. */
HRESULT mesh_read(const char *method, const Mesh *mesh, Arena *arena, Geometry *geometry);
/* The same without the check: the indices are good for nothing but storing again. */
HRESULT mesh_read_unchecked(const Mesh *mesh, Arena *arena, Geometry *geometry);

HRESULT mesh_set_ranges(Mesh *mesh, const D3DXATTRIBUTERANGE *ranges, DWORD count);

/* `options`, with D3DXMESH_32BIT if the geometry needs it. */
DWORD mesh_options_for(const Geometry *geometry, DWORD options);
HRESULT mesh_create_index_buffer(IDirect3DDevice9 *device, DWORD options, DWORD count, IDirect3DIndexBuffer9 **buffer);
HRESULT mesh_write_indices(IDirect3DIndexBuffer9 *buffer, DWORD options, const DWORD *indices, DWORD count);

static inline DWORD mesh_index_at(const void *indices, bool wide, size_t corner)
{
    return wide ? ((const DWORD *)indices)[corner] : ((const WORD *)indices)[corner];
}

/* Copy DWORDs to an optional output. */
void indices_give(DWORD *output, const DWORD *indices, size_t count);
HRESULT indices_give_buffer(ID3DXBuffer **output, const DWORD *indices, size_t count);

/* Methods that live with their algorithms. */
HRESULT WINAPI mesh_Optimize(ID3DXMesh *self, DWORD flags, const DWORD *adjacency, DWORD *new_adjacency,
                             DWORD *face_remap, ID3DXBuffer **vertex_remap, ID3DXMesh **optimized);
HRESULT WINAPI mesh_OptimizeInplace(ID3DXMesh *self, DWORD flags, const DWORD *adjacency, DWORD *new_adjacency,
                                    DWORD *face_remap, ID3DXBuffer **vertex_remap);
