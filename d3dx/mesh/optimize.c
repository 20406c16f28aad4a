/* Optimize and OptimizeInplace: choose an order for the faces, then one for the vertices. */
#include "d3dx/mesh/optimize.h"

#include "d3dx/mesh/adjacency.h"
#include "raster/base/log.h"

enum { SORTING_FLAGS = D3DXMESHOPT_ATTRSORT | D3DXMESHOPT_VERTEXCACHE | D3DXMESHOPT_STRIPREORDER };

/* With its vertices split by attribute, no subset touches another, so all of them can be ordered in one pass. */
static DWORD *order_faces(const Geometry *geometry, DWORD flags, const Split *subsets)
{
    Geometry apart = {.arena = geometry->arena,
                      .face_count = geometry->face_count,
                      .vertex_count = subsets->vertex_count,
                      .indices = subsets->indices};
    Strips strips;
    DWORD *order;
    if (flags & D3DXMESHOPT_VERTEXCACHE)
        order = order_for_cache(&apart);
    else if (flags & D3DXMESHOPT_STRIPREORDER)
        order = strips_build(&apart, &strips) ? strips.faces : nullptr;
    else
        order = indices_in_order(geometry->arena, geometry->face_count);
    bool sort = order && flags & SORTING_FLAGS;
    return sort ? indices_sort(geometry->arena, order, geometry->face_count, geometry->attributes) : order;
}

/* Moves the faces into `order`, which loses the unused ones. */
static bool reorder_faces(Geometry *geometry, DWORD *order, const DWORD *adjacency, Remap *remap)
{
    Arena *arena = geometry->arena;
    DWORD slots = geometry->face_count, count = 0;
    DWORD *indices = indices_new(arena, 3 * (size_t)slots), *attributes = indices_new(arena, slots);
    if (!indices || !attributes)
        return false;
    for (DWORD i = 0; i < slots; i++) {
        DWORD face = order[i];
        order[i] = UNUSED32;
        if (geometry_face_is_unused(geometry, face))
            continue;
        memcpy(&indices[3 * (size_t)count], &geometry->indices[3 * (size_t)face], 3 * sizeof(DWORD));
        attributes[count] = geometry->attributes[face];
        order[count++] = face;
    }
    if (adjacency) {
        const DWORD *gathered = adjacency_gather(geometry, adjacency, order, count);
        remap->adjacency = indices_unused(arena, 3 * (size_t)slots);
        if (!gathered || !remap->adjacency)
            return false;
        indices_give(remap->adjacency, gathered, 3 * (size_t)count);
    }
    remap->faces = order;
    geometry->indices = indices;
    geometry->attributes = attributes;
    geometry->face_count = count;
    geometry->unused_faces = nullptr;
    return true;
}

/* Keeps the vertices that are used, by first use or in their old order. The indices name entries of `origins`. */
static bool reorder_vertices(Geometry *geometry, const DWORD *origins, bool by_first_use, Remap *remap)
{
    DWORD *places = indices_unused(geometry->arena, remap->vertex_slots), count = 0;
    remap->vertices = indices_unused(geometry->arena, remap->vertex_slots);
    if (!places || !remap->vertices)
        return false;
    for (DWORD corner = 0; corner < 3 * geometry->face_count; corner++)
        if (places[geometry->indices[corner]] == UNUSED32)
            places[geometry->indices[corner]] = count++;
    for (DWORD vertex = 0, kept = 0; vertex < remap->vertex_slots; vertex++) {
        if (places[vertex] == UNUSED32)
            continue;
        places[vertex] = by_first_use ? places[vertex] : kept++;
        remap->vertices[places[vertex]] = origins[vertex];
    }
    for (DWORD corner = 0; corner < 3 * geometry->face_count; corner++)
        geometry->indices[corner] = places[geometry->indices[corner]];
    return geometry_gather_vertices(geometry, remap->vertices, count);
}

HRESULT geometry_optimize(const char *method, Geometry *geometry, DWORD flags, const DWORD *adjacency,
                          DWORD max_vertices, Remap *remap)
{
    bool sort = flags & SORTING_FLAGS;
    bool move_vertices = (sort || flags & D3DXMESHOPT_COMPACT) && !(flags & D3DXMESHOPT_IGNOREVERTS);
    Split subsets = {};
    if (sort && !split_by_face(geometry, geometry->attributes, &subsets))
        return E_OUTOFMEMORY;
    DWORD *order = order_faces(geometry, flags, &subsets);

    bool split = sort && move_vertices && !(flags & D3DXMESHOPT_DONOTSPLIT) && subsets.vertex_count <= max_vertices;
    *remap = (Remap){.face_slots = geometry->face_count,
                     .vertex_slots = split ? subsets.vertex_count : geometry->vertex_count};
    remap->vertices = split ? subsets.origins : indices_in_order(geometry->arena, geometry->vertex_count);
    if (split)
        geometry->indices = subsets.indices;
    if (!order || !remap->vertices || !reorder_faces(geometry, order, adjacency, remap))
        return E_OUTOFMEMORY;
    REJECT_IF_IN(method, !geometry->face_count, D3DXERR_INVALIDMESH, "every face is marked unused");
    return !move_vertices || reorder_vertices(geometry, remap->vertices, sort, remap) ? D3D_OK : E_OUTOFMEMORY;
}

HRESULT remap_give(const Remap *remap, DWORD *adjacency, DWORD *faces, ID3DXBuffer **vertices)
{
    TRY(indices_give_buffer(vertices, remap->vertices, remap->vertex_slots));
    if (remap->adjacency)
        indices_give(adjacency, remap->adjacency, 3 * (size_t)remap->face_slots);
    indices_give(faces, remap->faces, remap->face_slots);
    return D3D_OK;
}

static HRESULT read_optimized(const char *method, const Mesh *mesh, DWORD flags, const DWORD *adjacency,
                              bool wants_adjacency, Geometry *geometry, Remap *remap)
{
    REJECT_IF_IN(method, flags & D3DXMESHOPT_VERTEXCACHE && flags & D3DXMESHOPT_STRIPREORDER, D3DERR_INVALIDCALL,
                 "D3DXMESHOPT_VERTEXCACHE and D3DXMESHOPT_STRIPREORDER exclude each other");
    TRY(mesh_read(method, mesh, geometry->arena, geometry));
    if (wants_adjacency)
        TRY(adjacency_check(method, geometry, adjacency));
    DWORD max_vertices = (mesh->options | flags) & D3DXMESH_32BIT ? GEOMETRY_MAX_COUNT : MESH_MAX_16BIT_VERTICES;
    return geometry_optimize(method, geometry, flags, wants_adjacency ? adjacency : nullptr, max_vertices, remap);
}

HRESULT WINAPI mesh_OptimizeInplace(ID3DXMesh *self, DWORD flags, const DWORD *adjacency, DWORD *new_adjacency,
                                    DWORD *face_remap, ID3DXBuffer **vertex_remap)
{
    SCOPED_ARENA(arena);
    Mesh *mesh = (Mesh *)self;
    Geometry geometry = {.arena = &arena};
    Remap remap;
    flags &= ~(DWORD)MESH_OPTION_BITS;
    flags |= mesh->shares_vertices ? D3DXMESHOPT_IGNOREVERTS : 0;
    TRY(read_optimized(__func__, mesh, flags, adjacency, new_adjacency, &geometry, &remap));
    unsigned parts = STORE_FACES | (flags & D3DXMESHOPT_IGNOREVERTS ? 0 : STORE_VERTICES);
    parts |= flags & SORTING_FLAGS || mesh->range_count ? STORE_RANGES : 0;
    TRY(mesh_store(__func__, mesh, &geometry, parts));
    return remap_give(&remap, new_adjacency, face_remap, vertex_remap);
}

HRESULT WINAPI mesh_Optimize(ID3DXMesh *self, DWORD flags, const DWORD *adjacency, DWORD *new_adjacency,
                             DWORD *face_remap, ID3DXBuffer **vertex_remap, ID3DXMesh **optimized)
{
    SCOPED_ARENA(arena);
    Mesh *mesh = (Mesh *)self;
    Geometry geometry = {.arena = &arena};
    Remap remap;
    REJECT_IF(!optimized, D3DERR_INVALIDCALL, "the output is NULL");
    bool share = flags & D3DXMESH_VB_SHARE;
    flags |= share ? D3DXMESHOPT_IGNOREVERTS : 0;
    TRY(read_optimized(__func__, mesh, flags, adjacency, new_adjacency, &geometry, &remap));

    /* Any D3DXMESH flags replace the mesh's own, but the indices never get narrower. */
    DWORD options = flags & MESH_OPTION_BITS & ~(DWORD)D3DXMESH_VB_SHARE;
    options = options ? options | (mesh->options & D3DXMESH_32BIT) : mesh->options;
    MeshHome home = {__func__, mesh->device, options, share ? mesh->vertices : nullptr};
    SCOPED ID3DXMesh *made = nullptr;
    TRY(mesh_from_geometry(&home, &geometry, flags & SORTING_FLAGS || mesh->range_count, &made));
    TRY(remap_give(&remap, new_adjacency, face_remap, vertex_remap));
    mesh->shares_vertices |= share;
    *optimized = d3dx_retain(made);
    return D3D_OK;
}

/* A geometry of nothing but a caller's indices. */
static HRESULT take_indices(const char *method, const void *indices, BOOL wide, const DWORD *output, Geometry *geometry)
{
    DWORD faces = geometry->face_count, vertices = geometry->vertex_count;
    DWORD limit = wide ? GEOMETRY_MAX_COUNT : UNUSED16;
    REJECT_IF_IN(method, !indices || !output, D3DERR_INVALIDCALL, "the indices or the output is NULL");
    REJECT_IF_IN(method, !MIN(faces, vertices) || MAX(faces, vertices) > limit, D3DERR_INVALIDCALL,
                 "%u faces and %u vertices; indices of this size allow 1 to %u of each", (unsigned)faces,
                 (unsigned)vertices, (unsigned)limit);
    geometry->indices = indices_new(geometry->arena, 3 * (size_t)faces);
    if (!geometry->indices)
        return E_OUTOFMEMORY;
    for (DWORD corner = 0; corner < 3 * faces; corner++) {
        geometry->indices[corner] = mesh_index_at(indices, wide, corner);
        REJECT_IF_IN(method, geometry->indices[corner] >= vertices, D3DERR_INVALIDCALL,
                     "face %u uses vertex %u, but there are %u", (unsigned)corner / 3,
                     (unsigned)geometry->indices[corner], (unsigned)vertices);
    }
    return D3D_OK;
}

HRESULT WINAPI D3DXOptimizeFaces(const void *indices, UINT face_count, UINT vertex_count, BOOL is_32bit,
                                 DWORD *face_remap)
{
    SCOPED_ARENA(arena);
    Geometry geometry = {.arena = &arena, .face_count = face_count, .vertex_count = vertex_count};
    TRY(take_indices(__func__, indices, is_32bit, face_remap, &geometry));
    const DWORD *order = order_for_cache(&geometry);
    if (!order)
        return E_OUTOFMEMORY;
    indices_give(face_remap, order, face_count);
    return D3D_OK;
}

HRESULT WINAPI D3DXOptimizeVertices(const void *indices, UINT face_count, UINT vertex_count, BOOL is_32bit,
                                    DWORD *vertex_remap)
{
    SCOPED_ARENA(arena);
    Geometry geometry = {.arena = &arena, .face_count = face_count, .vertex_count = vertex_count};
    TRY(take_indices(__func__, indices, is_32bit, vertex_remap, &geometry));
    bool *seen = ARENA_NEW_ARRAY(&arena, bool, vertex_count);
    if (!seen)
        return E_OUTOFMEMORY;
    memset(vertex_remap, 0xff, vertex_count * sizeof *vertex_remap);
    for (DWORD corner = 0; corner < 3 * face_count; corner++) {
        DWORD vertex = geometry.indices[corner];
        if (!seen[vertex])
            *vertex_remap++ = vertex;
        seen[vertex] = true;
    }
    return D3D_OK;
}
