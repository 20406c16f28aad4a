/* ID3DXMesh: its accessors, drawing and cloning. */
#include "d3dx/mesh/mesh.h"

#include "d3dx/mesh/adjacency.h"
#include "raster/base/fp_mode.h"
#include "raster/base/log.h"

#include <stdlib.h>

static Mesh *mesh_of(ID3DXMesh *self)
{
    return (Mesh *)self;
}

static void mesh_destroy(void *object)
{
    Mesh *mesh = object;
    d3dx_release(mesh->declaration);
    d3dx_release(mesh->vertices);
    d3dx_release(mesh->indices);
    d3dx_release(mesh->device);
    free(mesh->attributes);
    free(mesh->ranges);
}

static HRESULT draw_range(const Mesh *mesh, D3DXATTRIBUTERANGE range)
{
    return IDirect3DDevice9_DrawIndexedPrimitive(mesh->device, D3DPT_TRIANGLELIST, 0, range.VertexStart,
                                                 range.VertexCount, 3 * range.FaceStart, range.FaceCount);
}

static HRESULT draw_unsorted(const Mesh *mesh, DWORD attribute)
{
    for (DWORD face = 0; face < mesh->face_count; face++) {
        DWORD first = face;
        while (face < mesh->face_count && mesh->attributes[face] == attribute)
            face++;
        if (face > first)
            TRY(draw_range(mesh, (D3DXATTRIBUTERANGE){attribute, first, face - first, 0, mesh->vertex_count}));
    }
    return D3D_OK;
}

static HRESULT WINAPI mesh_DrawSubset(ID3DXMesh *self, DWORD attribute)
{
    const Mesh *mesh = mesh_of(self);
    REJECT_IF(!mesh->declaration, E_FAIL, "the device refused the declaration given to UpdateSemantics");
    TRY(IDirect3DDevice9_SetVertexDeclaration(mesh->device, mesh->declaration));
    TRY(IDirect3DDevice9_SetStreamSource(mesh->device, 0, mesh->vertices, 0, mesh->format.stride));
    TRY(IDirect3DDevice9_SetIndices(mesh->device, mesh->indices));
    if (!mesh->range_count)
        return draw_unsorted(mesh, attribute);
    for (DWORD i = 0; i < mesh->range_count; i++)
        if (mesh->ranges[i].AttribId == attribute && mesh->ranges[i].FaceCount)
            TRY(draw_range(mesh, mesh->ranges[i]));
    return D3D_OK;
}

static DWORD WINAPI mesh_GetNumFaces(ID3DXMesh *self)
{
    return mesh_of(self)->face_count;
}

static DWORD WINAPI mesh_GetNumVertices(ID3DXMesh *self)
{
    return mesh_of(self)->vertex_count;
}

static DWORD WINAPI mesh_GetFVF(ID3DXMesh *self)
{
    return mesh_of(self)->fvf;
}

static DWORD WINAPI mesh_GetNumBytesPerVertex(ID3DXMesh *self)
{
    return mesh_of(self)->format.stride;
}

static DWORD WINAPI mesh_GetOptions(ID3DXMesh *self)
{
    return mesh_of(self)->options;
}

static HRESULT WINAPI mesh_GetDeclaration(ID3DXMesh *self, D3DVERTEXELEMENT9 *declaration)
{
    REJECT_IF(!declaration, D3DERR_INVALIDCALL, "the output is NULL");
    vertex_format_give(&mesh_of(self)->format, declaration);
    return D3D_OK;
}

static HRESULT WINAPI mesh_UpdateSemantics(ID3DXMesh *self, D3DVERTEXELEMENT9 *declaration)
{
    Mesh *mesh = mesh_of(self);
    VertexFormat format;
    TRY(vertex_format_take(__func__, declaration, &format));
    REJECT_IF(format.stride != mesh->format.stride, D3DERR_INVALIDCALL,
              "the declaration takes %u bytes a vertex; it must take the mesh's %u", (unsigned)format.stride,
              (unsigned)mesh->format.stride);
    /* Windows keeps a declaration that the device refuses, and fails only when the mesh is drawn. */
    IDirect3DVertexDeclaration9 *created = nullptr;
    HRESULT result = IDirect3DDevice9_CreateVertexDeclaration(mesh->device, format.elements, &created);
    if (result == E_OUTOFMEMORY)
        return result;
    d3dx_release(mesh->declaration);
    mesh->declaration = SUCCEEDED(result) ? created : nullptr;
    mesh->format = format;
    mesh->fvf = vertex_format_fvf(&format);
    return D3D_OK;
}

static HRESULT WINAPI mesh_GetDevice(ID3DXMesh *self, IDirect3DDevice9 **device)
{
    REJECT_IF(!device, D3DERR_INVALIDCALL, "the output is NULL");
    *device = d3dx_retain(mesh_of(self)->device);
    return D3D_OK;
}

static HRESULT WINAPI mesh_GetVertexBuffer(ID3DXMesh *self, IDirect3DVertexBuffer9 **buffer)
{
    REJECT_IF(!buffer, D3DERR_INVALIDCALL, "the output is NULL");
    *buffer = d3dx_retain(mesh_of(self)->vertices);
    return D3D_OK;
}

static HRESULT WINAPI mesh_GetIndexBuffer(ID3DXMesh *self, IDirect3DIndexBuffer9 **buffer)
{
    REJECT_IF(!buffer, D3DERR_INVALIDCALL, "the output is NULL");
    *buffer = d3dx_retain(mesh_of(self)->indices);
    return D3D_OK;
}

static HRESULT WINAPI mesh_LockVertexBuffer(ID3DXMesh *self, DWORD flags, void **data)
{
    return IDirect3DVertexBuffer9_Lock(mesh_of(self)->vertices, 0, 0, data, flags);
}

static HRESULT WINAPI mesh_UnlockVertexBuffer(ID3DXMesh *self)
{
    return IDirect3DVertexBuffer9_Unlock(mesh_of(self)->vertices);
}

static HRESULT WINAPI mesh_LockIndexBuffer(ID3DXMesh *self, DWORD flags, void **data)
{
    return IDirect3DIndexBuffer9_Lock(mesh_of(self)->indices, 0, 0, data, flags);
}

static HRESULT WINAPI mesh_UnlockIndexBuffer(ID3DXMesh *self)
{
    return IDirect3DIndexBuffer9_Unlock(mesh_of(self)->indices);
}

static HRESULT WINAPI mesh_LockAttributeBuffer(ID3DXMesh *self, DWORD flags, DWORD **data)
{
    REJECT_IF(!data, D3DERR_INVALIDCALL, "the output is NULL");
    *data = mesh_of(self)->attributes;
    return flags & D3DLOCK_READONLY ? D3D_OK : mesh_set_ranges(mesh_of(self), nullptr, 0);
}

/* Attributes live in plain memory, so there is nothing to write back. */
static HRESULT WINAPI mesh_UnlockAttributeBuffer(ID3DXMesh *self)
{
    return D3D_OK;
}

static HRESULT WINAPI mesh_GetAttributeTable(ID3DXMesh *self, D3DXATTRIBUTERANGE *table, DWORD *count)
{
    const Mesh *mesh = mesh_of(self);
    if (table && mesh->range_count)
        memcpy(table, mesh->ranges, mesh->range_count * sizeof *table);
    if (count)
        *count = mesh->range_count;
    return D3D_OK;
}

static HRESULT WINAPI mesh_SetAttributeTable(ID3DXMesh *self, const D3DXATTRIBUTERANGE *table, DWORD count)
{
    REJECT_IF(!table != !count, D3DERR_INVALIDCALL, "the table and its size must both be given, or neither");
    return mesh_set_ranges(mesh_of(self), table, count);
}

static HRESULT WINAPI mesh_CloneMesh(ID3DXMesh *self, DWORD options, const D3DVERTEXELEMENT9 *declaration,
                                     IDirect3DDevice9 *device, ID3DXMesh **clone)
{
    FP_MODE_SCOPE();
    SCOPED_ARENA(arena);
    Mesh *mesh = mesh_of(self);
    VertexFormat format = mesh->format;
    REJECT_IF(!clone, D3DERR_INVALIDCALL, "the output is NULL");
    if (declaration)
        TRY(vertex_format_take(__func__, declaration, &format));
    bool share = options & D3DXMESH_VB_SHARE;
    REJECT_IF(share && (device != mesh->device || !vertex_format_equal(&format, &mesh->format)), D3DERR_INVALIDCALL,
              "D3DXMESH_VB_SHARE needs the mesh's own device and declaration");
    REJECT_IF(mesh->vertex_count > MESH_MAX_16BIT_VERTICES && !(options & D3DXMESH_32BIT), D3DERR_INVALIDCALL,
              "%u vertices need D3DXMESH_32BIT", (unsigned)mesh->vertex_count);

    Geometry geometry;
    TRY(mesh_read_unchecked(mesh, &arena, &geometry));
    if (!geometry_convert(&geometry, &format))
        return E_OUTOFMEMORY;
    SCOPED ID3DXMesh *copy = nullptr;
    TRY(mesh_from_geometry(&(MeshHome){__func__, device, options, share ? mesh->vertices : nullptr}, &geometry, false,
                           &copy));
    TRY(mesh_set_ranges(mesh_of(copy), mesh->ranges, mesh->range_count));
    mesh->shares_vertices |= share;
    *clone = d3dx_retain(copy);
    return D3D_OK;
}

static HRESULT WINAPI mesh_CloneMeshFVF(ID3DXMesh *self, DWORD options, DWORD fvf, IDirect3DDevice9 *device,
                                        ID3DXMesh **clone)
{
    D3DVERTEXELEMENT9 declaration[MAX_FVF_DECL_SIZE];
    TRY(D3DXDeclaratorFromFVF(fvf, declaration));
    return mesh_CloneMesh(self, options, declaration, device, clone);
}

static HRESULT give_result(DWORD *output, const DWORD *result, size_t count)
{
    if (!result)
        return E_OUTOFMEMORY;
    indices_give(output, result, count);
    return D3D_OK;
}

static HRESULT WINAPI mesh_GenerateAdjacency(ID3DXMesh *self, FLOAT epsilon, DWORD *adjacency)
{
    FP_MODE_SCOPE();
    SCOPED_ARENA(arena);
    Geometry geometry;
    REJECT_IF(!adjacency, D3DERR_INVALIDCALL, "the output is NULL");
    TRY(mesh_read(__func__, mesh_of(self), &arena, &geometry));
    return give_result(adjacency, adjacency_generate(&geometry, epsilon), 3 * (size_t)geometry.face_count);
}

static HRESULT WINAPI mesh_ConvertPointRepsToAdjacency(ID3DXMesh *self, const DWORD *point_reps, DWORD *adjacency)
{
    FP_MODE_SCOPE();
    SCOPED_ARENA(arena);
    Geometry geometry;
    REJECT_IF(!adjacency, D3DERR_INVALIDCALL, "the output is NULL");
    TRY(mesh_read(__func__, mesh_of(self), &arena, &geometry));
    return give_result(adjacency, adjacency_from_points(&geometry, point_reps), 3 * (size_t)geometry.face_count);
}

static HRESULT WINAPI mesh_ConvertAdjacencyToPointReps(ID3DXMesh *self, const DWORD *adjacency, DWORD *point_reps)
{
    FP_MODE_SCOPE();
    SCOPED_ARENA(arena);
    Geometry geometry;
    REJECT_IF(!point_reps, D3DERR_INVALIDCALL, "the output is NULL");
    TRY(mesh_read(__func__, mesh_of(self), &arena, &geometry));
    TRY(adjacency_check(__func__, &geometry, adjacency));
    return give_result(point_reps, points_by_adjacency(&geometry, adjacency), geometry.vertex_count);
}

D3DX_DEFINE_IUNKNOWN(ID3DXMesh)

static const ID3DXMeshVtbl mesh_vtable = {
    D3DX_IUNKNOWN_ENTRIES(ID3DXMesh),
    .DrawSubset = mesh_DrawSubset,
    .GetNumFaces = mesh_GetNumFaces,
    .GetNumVertices = mesh_GetNumVertices,
    .GetFVF = mesh_GetFVF,
    .GetDeclaration = mesh_GetDeclaration,
    .GetNumBytesPerVertex = mesh_GetNumBytesPerVertex,
    .GetOptions = mesh_GetOptions,
    .GetDevice = mesh_GetDevice,
    .CloneMeshFVF = mesh_CloneMeshFVF,
    .CloneMesh = mesh_CloneMesh,
    .GetVertexBuffer = mesh_GetVertexBuffer,
    .GetIndexBuffer = mesh_GetIndexBuffer,
    .LockVertexBuffer = mesh_LockVertexBuffer,
    .UnlockVertexBuffer = mesh_UnlockVertexBuffer,
    .LockIndexBuffer = mesh_LockIndexBuffer,
    .UnlockIndexBuffer = mesh_UnlockIndexBuffer,
    .GetAttributeTable = mesh_GetAttributeTable,
    .ConvertPointRepsToAdjacency = mesh_ConvertPointRepsToAdjacency,
    .ConvertAdjacencyToPointReps = mesh_ConvertAdjacencyToPointReps,
    .GenerateAdjacency = mesh_GenerateAdjacency,
    .UpdateSemantics = mesh_UpdateSemantics,
    .LockAttributeBuffer = mesh_LockAttributeBuffer,
    .UnlockAttributeBuffer = mesh_UnlockAttributeBuffer,
    .Optimize = mesh_Optimize,
    .OptimizeInplace = mesh_OptimizeInplace,
    .SetAttributeTable = mesh_SetAttributeTable,
};

const D3dxClass mesh_class = {&mesh_vtable, sizeof(Mesh), {&IID_ID3DXMesh, &IID_ID3DXBaseMesh}, mesh_destroy};

HRESULT WINAPI D3DXCreateMesh(DWORD face_count, DWORD vertex_count, DWORD options, const D3DVERTEXELEMENT9 *declaration,
                              IDirect3DDevice9 *device, ID3DXMesh **mesh)
{
    VertexFormat format;
    TRY(vertex_format_take(__func__, declaration, &format));
    REJECT_IF(options & (~(DWORD)MESH_OPTION_BITS | D3DXMESH_VB_SHARE), D3DERR_INVALIDCALL,
              "options %#x hold D3DXMESH_VB_SHARE or bits that are no D3DXMESH flag", (unsigned)options);
    return mesh_create(&(MeshHome){__func__, device, options}, &format, vertex_count, face_count, mesh);
}

HRESULT WINAPI D3DXCreateMeshFVF(DWORD face_count, DWORD vertex_count, DWORD options, DWORD fvf,
                                 IDirect3DDevice9 *device, ID3DXMesh **mesh)
{
    D3DVERTEXELEMENT9 declaration[MAX_FVF_DECL_SIZE];
    TRY(D3DXDeclaratorFromFVF(fvf, declaration));
    return D3DXCreateMesh(face_count, vertex_count, options, declaration, device, mesh);
}
