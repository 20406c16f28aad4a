/* A mesh's device buffers: making them from D3DXMESH options, and copying a Geometry in and out. */
#include "d3dx/mesh/mesh.h"

#include "d3d9/com/services.h"
#include "d3dx/common/buffer.h"
#include "raster/base/log.h"

#include <stdlib.h>

/* The option bits that mean the same for each of the two buffers. */
typedef struct {
    DWORD system_memory, managed, write_only, dynamic, software;
} BufferOptions;

static const BufferOptions vertex_options = {D3DXMESH_VB_SYSTEMMEM, D3DXMESH_VB_MANAGED, D3DXMESH_VB_WRITEONLY,
                                             D3DXMESH_VB_DYNAMIC, D3DXMESH_VB_SOFTWAREPROCESSING};
static const BufferOptions index_options = {D3DXMESH_IB_SYSTEMMEM, D3DXMESH_IB_MANAGED, D3DXMESH_IB_WRITEONLY,
                                            D3DXMESH_IB_DYNAMIC, D3DXMESH_IB_SOFTWAREPROCESSING};

static D3DPOOL buffer_pool(const BufferOptions *bits, DWORD options)
{
    if (options & bits->system_memory)
        return D3DPOOL_SYSTEMMEM;
    return options & bits->managed ? D3DPOOL_MANAGED : D3DPOOL_DEFAULT;
}

static DWORD buffer_usage(const BufferOptions *bits, DWORD options)
{
    const DWORD pairs[][2] = {
        {D3DXMESH_DONOTCLIP, D3DUSAGE_DONOTCLIP},      {D3DXMESH_POINTS, D3DUSAGE_POINTS},
        {D3DXMESH_RTPATCHES, D3DUSAGE_RTPATCHES},      {D3DXMESH_NPATCHES, D3DUSAGE_NPATCHES},
        {bits->write_only, D3DUSAGE_WRITEONLY},        {bits->dynamic, D3DUSAGE_DYNAMIC},
        {bits->software, D3DUSAGE_SOFTWAREPROCESSING},
    };
    DWORD usage = 0;
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        usage |= options & pairs[i][0] ? pairs[i][1] : 0;
    return usage;
}

HRESULT mesh_create_index_buffer(IDirect3DDevice9 *device, DWORD options, DWORD count, IDirect3DIndexBuffer9 **buffer)
{
    bool wide = options & D3DXMESH_32BIT;
    return IDirect3DDevice9_CreateIndexBuffer(device, count * (wide ? 4 : 2), buffer_usage(&index_options, options),
                                              wide ? D3DFMT_INDEX32 : D3DFMT_INDEX16,
                                              buffer_pool(&index_options, options), buffer, nullptr);
}

static HRESULT create_vertex_buffer(const char *method, const Mesh *mesh, DWORD count, IDirect3DVertexBuffer9 **buffer)
{
    uint64_t size = (uint64_t)count * mesh->format.stride;
    REJECT_IF_IN(method, count > MESH_MAX_16BIT_VERTICES && !(mesh->options & D3DXMESH_32BIT), D3DERR_INVALIDCALL,
                 "%u vertices need D3DXMESH_32BIT", (unsigned)count);
    REJECT_IF_IN(method, size > UINT32_MAX, E_OUTOFMEMORY, "%u vertices take over 4 GiB", (unsigned)count);
    return IDirect3DDevice9_CreateVertexBuffer(mesh->device, (UINT)size, buffer_usage(&vertex_options, mesh->options),
                                               mesh->fvf, buffer_pool(&vertex_options, mesh->options), buffer, nullptr);
}

HRESULT mesh_create(const MeshHome *home, const VertexFormat *format, DWORD vertex_count, DWORD face_count,
                    ID3DXMesh **out)
{
    const char *method = home->method;
    services_adopt(home->device);
    REJECT_IF_IN(method, !home->device || !out, D3DERR_INVALIDCALL, "the device or the output is NULL");
    REJECT_IF_IN(method, !MIN(vertex_count, face_count) || MAX(vertex_count, face_count) > GEOMETRY_MAX_COUNT,
                 D3DERR_INVALIDCALL, "%u faces and %u vertices; a mesh has 1 to %d of each", (unsigned)face_count,
                 (unsigned)vertex_count, GEOMETRY_MAX_COUNT);
    REJECT_IF_IN(method, !format->stride, D3DERR_INVALIDCALL, "the vertex format is empty");

    SCOPED Mesh *mesh = d3dx_object_create(&mesh_class);
    if (!mesh)
        return E_OUTOFMEMORY;
    mesh->device = d3dx_retain(home->device);
    mesh->options = home->options & MESH_OPTION_BITS & ~(DWORD)D3DXMESH_VB_SHARE;
    mesh->format = *format;
    mesh->fvf = vertex_format_fvf(format);
    mesh->vertex_count = vertex_count;
    mesh->face_count = face_count;
    mesh->vertices = d3dx_retain(home->shared_vertices);
    mesh->shares_vertices = home->shared_vertices != nullptr;
    TRY(IDirect3DDevice9_CreateVertexDeclaration(mesh->device, format->elements, &mesh->declaration));
    if (!mesh->vertices)
        TRY(create_vertex_buffer(method, mesh, vertex_count, &mesh->vertices));
    TRY(mesh_create_index_buffer(mesh->device, mesh->options, 3 * face_count, &mesh->indices));
    mesh->attributes = calloc(face_count, sizeof(DWORD));
    if (!mesh->attributes)
        return E_OUTOFMEMORY;
    *out = d3dx_retain(mesh);
    return D3D_OK;
}

HRESULT mesh_from_interface(const char *method, const void *given, Mesh **mesh)
{
    *mesh = d3dx_object_cast(given, &mesh_class);
    REJECT_IF_IN(method, !*mesh, D3DERR_INVALIDCALL, "the mesh is NULL or was not made by this library");
    return D3D_OK;
}

DWORD mesh_options_for(const Geometry *geometry, DWORD options)
{
    return MAX(geometry->vertex_count, geometry->face_count) > MESH_MAX_16BIT_VERTICES ? options | D3DXMESH_32BIT
                                                                                       : options;
}

HRESULT mesh_set_ranges(Mesh *mesh, const D3DXATTRIBUTERANGE *ranges, DWORD count)
{
    D3DXATTRIBUTERANGE *copy = nullptr;
    if (count) {
        copy = calloc(count, sizeof *copy);
        if (!copy)
            return E_OUTOFMEMORY;
        memcpy(copy, ranges, count * sizeof *copy);
    }
    free(mesh->ranges);
    mesh->ranges = copy;
    mesh->range_count = count;
    return D3D_OK;
}

HRESULT mesh_write_indices(IDirect3DIndexBuffer9 *buffer, DWORD options, const DWORD *indices, DWORD count)
{
    void *data;
    TRY(IDirect3DIndexBuffer9_Lock(buffer, 0, 0, &data, 0));
    if (options & D3DXMESH_32BIT)
        memcpy(data, indices, count * sizeof *indices);
    else
        for (DWORD i = 0; i < count; i++)
            ((WORD *)data)[i] = (WORD)indices[i];
    return IDirect3DIndexBuffer9_Unlock(buffer);
}

static HRESULT store_vertices(const char *method, Mesh *mesh, const Geometry *geometry, bool reordered)
{
    if (geometry->vertex_count > mesh->vertex_count || (mesh->shares_vertices && reordered)) {
        IDirect3DVertexBuffer9 *own;
        TRY(create_vertex_buffer(method, mesh, geometry->vertex_count, &own));
        d3dx_release(mesh->vertices);
        mesh->vertices = own;
        mesh->shares_vertices = false;
    }
    void *data;
    TRY(IDirect3DVertexBuffer9_Lock(mesh->vertices, 0, 0, &data, 0));
    memcpy(data, geometry->vertices, (size_t)geometry->vertex_count * geometry->format.stride);
    mesh->vertex_count = geometry->vertex_count;
    return IDirect3DVertexBuffer9_Unlock(mesh->vertices);
}

static HRESULT store_faces(Mesh *mesh, const Geometry *geometry)
{
    DWORD *indices = geometry->indices, corners = 3 * geometry->face_count;
    if (geometry->unused_faces) {
        indices = indices_new(geometry->arena, corners);
        if (!indices)
            return E_OUTOFMEMORY;
        for (DWORD corner = 0; corner < corners; corner++)
            indices[corner] = geometry->unused_faces[corner / 3] ? UNUSED32 : geometry->indices[corner];
    }
    TRY(mesh_write_indices(mesh->indices, mesh->options, indices, corners));
    memcpy(mesh->attributes, geometry->attributes, geometry->face_count * sizeof(DWORD));
    mesh->face_count = geometry->face_count;
    return D3D_OK;
}

HRESULT mesh_store(const char *method, Mesh *mesh, const Geometry *geometry, unsigned parts)
{
    DWORD range_count = 0;
    const D3DXATTRIBUTERANGE *ranges = parts & STORE_RANGES ? geometry_ranges(geometry, &range_count) : nullptr;
    if (range_count && !ranges)
        return E_OUTOFMEMORY;
    if (parts & STORE_VERTICES)
        TRY(store_vertices(method, mesh, geometry, parts & STORE_FACES));
    if (!(parts & STORE_FACES))
        return D3D_OK;
    /* Without a table the mesh still draws correctly, so the old one goes first. */
    TRY(mesh_set_ranges(mesh, nullptr, 0));
    TRY(store_faces(mesh, geometry));
    return mesh_set_ranges(mesh, ranges, range_count);
}

HRESULT mesh_from_geometry(const MeshHome *home, const Geometry *geometry, bool with_ranges, ID3DXMesh **out)
{
    SCOPED ID3DXMesh *mesh = nullptr;
    unsigned parts = STORE_FACES | (home->shared_vertices ? 0 : STORE_VERTICES) | (with_ranges ? STORE_RANGES : 0);
    TRY(mesh_create(home, &geometry->format, geometry->vertex_count, geometry->face_count, &mesh));
    TRY(mesh_store(home->method, (Mesh *)mesh, geometry, parts));
    *out = d3dx_retain(mesh);
    return D3D_OK;
}

HRESULT mesh_read_unchecked(const Mesh *mesh, Arena *arena, Geometry *geometry)
{
    if (!geometry_create(geometry, arena, &mesh->format, mesh->vertex_count, mesh->face_count))
        return E_OUTOFMEMORY;
    memcpy(geometry->attributes, mesh->attributes, mesh->face_count * sizeof(DWORD));

    void *data;
    TRY(IDirect3DVertexBuffer9_Lock(mesh->vertices, 0, 0, &data, D3DLOCK_READONLY));
    memcpy(geometry->vertices, data, (size_t)mesh->vertex_count * mesh->format.stride);
    TRY(IDirect3DVertexBuffer9_Unlock(mesh->vertices));

    bool wide = mesh->options & D3DXMESH_32BIT;
    TRY(IDirect3DIndexBuffer9_Lock(mesh->indices, 0, 0, &data, D3DLOCK_READONLY));
    for (DWORD corner = 0; corner < 3 * mesh->face_count; corner++) {
        DWORD index = mesh_index_at(data, wide, corner);
        geometry->indices[corner] = !wide && index == UNUSED16 ? UNUSED32 : index;
    }
    return IDirect3DIndexBuffer9_Unlock(mesh->indices);
}

HRESULT mesh_read(const char *method, const Mesh *mesh, Arena *arena, Geometry *geometry)
{
    TRY(mesh_read_unchecked(mesh, arena, geometry));
    for (DWORD corner = 0; corner < 3 * geometry->face_count; corner++) {
        DWORD index = geometry->indices[corner], face = corner / 3;
        if (index < geometry->vertex_count)
            continue;
        REJECT_IF_IN(method, index != UNUSED32, D3DXERR_INVALIDMESH, "face %u uses vertex %u, but the mesh has %u",
                     (unsigned)face, (unsigned)index, (unsigned)geometry->vertex_count);
        if (!geometry->unused_faces)
            geometry->unused_faces = ARENA_NEW_ARRAY(arena, bool, geometry->face_count);
        if (!geometry->unused_faces)
            return E_OUTOFMEMORY;
        geometry->unused_faces[face] = true;
        memset(&geometry->indices[3 * (size_t)face], 0, 3 * sizeof(DWORD));
    }
    return D3D_OK;
}

void indices_give(DWORD *output, const DWORD *indices, size_t count)
{
    if (output)
        memmove(output, indices, count * sizeof *indices);
}

HRESULT indices_give_buffer(ID3DXBuffer **output, const DWORD *indices, size_t count)
{
    return output ? d3dx_buffer_copy(indices, count * sizeof *indices, output) : D3D_OK;
}
