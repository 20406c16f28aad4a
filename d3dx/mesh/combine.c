/* Joining meshes into one, and cutting one into parts of bounded size. */
#include "d3dx/common/buffer.h"
#include "d3dx/mesh/adjacency.h"
#include "d3dx/mesh/optimize.h"
#include "raster/base/fp_mode.h"
#include "raster/base/log.h"

#include <stdlib.h>

/* As in the fixed pipeline, the coordinate after the last one is 1. */
static void transform_texture_coordinates(Geometry *geometry, const D3DXMATRIX *transform)
{
    for (DWORD i = 0; i < geometry->format.count; i++) {
        const D3DVERTEXELEMENT9 *element = &geometry->format.elements[i];
        DWORD components = element_components(element->Type);
        for (DWORD vertex = 0; element->Usage == D3DDECLUSAGE_TEXCOORD && vertex < geometry->vertex_count; vertex++) {
            D3DXVECTOR4 value = element_read(element, geometry_vertex(geometry, vertex));
            value.y = components == 1 ? 1 : value.y;
            value.z = components == 2 ? 1 : value.z;
            value.w = components < 3 ? 0 : value.w;
            element_write(element, geometry_vertex(geometry, vertex), *D3DXVec4Transform(&value, &value, transform));
        }
    }
}

/* Numbers the attributes from `first` on, and returns the next free one. */
static DWORD shift_attributes(Geometry *geometry, DWORD first)
{
    DWORD next = first;
    for (DWORD face = 0; face < geometry->face_count; face++) {
        geometry->attributes[face] += first;
        next = MAX(next, geometry->attributes[face] + 1);
    }
    return next;
}

HRESULT WINAPI D3DXConcatenateMeshes(ID3DXMesh **meshes, UINT mesh_count, DWORD options, const D3DXMATRIX *transforms,
                                     const D3DXMATRIX *texture_transforms, const D3DVERTEXELEMENT9 *declaration,
                                     IDirect3DDevice9 *device, ID3DXMesh **joined)
{
    FP_MODE_SCOPE();
    SCOPED_ARENA(arena);
    REJECT_IF(!meshes || !mesh_count || !joined, D3DERR_INVALIDCALL, "there are no meshes, or the output is NULL");
    Geometry *parts = ARENA_NEW_ARRAY(&arena, Geometry, mesh_count), whole;
    if (!parts)
        return E_OUTOFMEMORY;
    for (DWORD i = 0, attribute = 0; i < mesh_count; i++) {
        Mesh *mesh;
        TRY(mesh_from_interface(__func__, meshes[i], &mesh));
        TRY(mesh_read(__func__, mesh, &arena, &parts[i]));
        if (transforms)
            geometry_transform(&parts[i], &transforms[i]);
        if (texture_transforms)
            transform_texture_coordinates(&parts[i], &texture_transforms[i]);
        attribute = shift_attributes(&parts[i], attribute);
    }

    VertexFormat format;
    if (declaration)
        TRY(vertex_format_take(__func__, declaration, &format));
    else
        REJECT_IF(!geometry_common_format(parts, mesh_count, &format), D3DERR_INVALIDCALL,
                  "together the meshes have over 64 vertex elements");
    for (DWORD i = 0; i < mesh_count; i++)
        if (!geometry_convert(&parts[i], &format))
            return E_OUTOFMEMORY;
    TRY(geometry_join(__func__, parts, mesh_count, &whole));
    return mesh_from_geometry(&(MeshHome){__func__, device, mesh_options_for(&whole, options)}, &whole, false, joined);
}

/* The parts lie one after another in each of these arrays. */
typedef struct {
    DWORD *faces, *vertices;    /* Their numbers in the whole mesh. */
    DWORD *indices, *adjacency; /* Counted within each part. */
    DWORD *face_starts, *vertex_starts;
    DWORD count;
} Parts;

/* Takes faces in an order that keeps neighbours together, and starts a part whenever the next one does not fit. */
static bool cut_into_parts(const Geometry *whole, DWORD max_vertices, Parts *parts)
{
    Arena *arena = whole->arena;
    size_t faces = whole->face_count;
    *parts = (Parts){order_for_cache(whole),
                     indices_new(arena, 3 * faces),
                     indices_new(arena, 3 * faces),
                     nullptr,
                     ARENA_NEW_ARRAY(arena, DWORD, faces + 1),
                     ARENA_NEW_ARRAY(arena, DWORD, faces + 1)};
    DWORD *places = indices_unused(arena, whole->vertex_count), used = 0, start = 0;
    if (!parts->faces || !parts->vertices || !parts->indices || !parts->face_starts || !parts->vertex_starts || !places)
        return false;
    for (DWORD i = 0; i < faces; i++) {
        const DWORD *corners = &whole->indices[3 * (size_t)parts->faces[i]];
        DWORD needed = 0;
        for (int k = 0; k < 3; k++)
            needed += places[corners[k]] == UNUSED32 || places[corners[k]] < start;
        if (used - start + needed > max_vertices) {
            parts->face_starts[++parts->count] = i;
            parts->vertex_starts[parts->count] = start = used;
        }
        for (DWORD k = 0; k < 3; k++) {
            if (places[corners[k]] == UNUSED32 || places[corners[k]] < start) {
                places[corners[k]] = used;
                parts->vertices[used++] = corners[k];
            }
            parts->indices[3 * i + k] = places[corners[k]] - start;
        }
    }
    parts->face_starts[++parts->count] = whole->face_count;
    parts->vertex_starts[parts->count] = used;
    return true;
}

static bool cut_adjacency(const Geometry *whole, const DWORD *adjacency, Parts *parts)
{
    parts->adjacency = adjacency_gather(whole, adjacency, parts->faces, whole->face_count);
    for (DWORD part = 0; parts->adjacency && part < parts->count; part++) {
        DWORD first = parts->face_starts[part], end = parts->face_starts[part + 1];
        for (DWORD edge = 3 * first; edge < 3 * end; edge++) {
            DWORD neighbour = parts->adjacency[edge];
            parts->adjacency[edge] = neighbour >= first && neighbour < end ? neighbour - first : UNUSED32;
        }
    }
    return parts->adjacency;
}

/* A buffer of one pointer a part, followed by the arrays they point to. */
static HRESULT pack_arrays(const DWORD *values, const DWORD *starts, DWORD scale, DWORD count, ID3DXBuffer **buffer)
{
    size_t total = (size_t)starts[count] * scale;
    DWORD **pointers = malloc(count * sizeof(DWORD *) + total * sizeof(DWORD));
    if (!pointers)
        return E_OUTOFMEMORY;
    DWORD *arrays = (DWORD *)(pointers + count);
    indices_give(arrays, values, total);
    for (DWORD i = 0; i < count; i++)
        pointers[i] = arrays + (size_t)starts[i] * scale;
    return d3dx_buffer_adopt((void *)pointers, count * sizeof(DWORD *) + total * sizeof(DWORD), buffer);
}

static HRESULT make_part(const MeshHome *home, const Geometry *whole, const Parts *parts, DWORD number,
                         ID3DXMesh **mesh)
{
    DWORD first = parts->face_starts[number], first_vertex = parts->vertex_starts[number];
    Geometry part = *whole;
    part.face_count = parts->face_starts[number + 1] - first;
    part.indices = parts->indices + 3 * (size_t)first;
    part.attributes = indices_new(whole->arena, part.face_count);
    part.unused_faces = nullptr;
    if (!part.attributes || !geometry_gather_vertices(&part, parts->vertices + first_vertex,
                                                      parts->vertex_starts[number + 1] - first_vertex))
        return E_OUTOFMEMORY;
    for (DWORD face = 0; face < part.face_count; face++)
        part.attributes[face] = whole->attributes[parts->faces[first + face]];
    return mesh_from_geometry(home, &part, false, mesh);
}

static HRESULT make_parts(const MeshHome *home, const Geometry *whole, const Parts *parts, ID3DXBuffer **buffer)
{
    ID3DXMesh **meshes = ARENA_NEW_ARRAY(whole->arena, ID3DXMesh *, parts->count);
    if (!meshes)
        return E_OUTOFMEMORY;
    HRESULT result = D3D_OK;
    for (DWORD i = 0; i < parts->count && SUCCEEDED(result); i++)
        result = make_part(home, whole, parts, i, &meshes[i]);
    if (SUCCEEDED(result))
        result = d3dx_buffer_copy((const void *)meshes, parts->count * sizeof(ID3DXMesh *), buffer);
    for (DWORD i = 0; i < parts->count && FAILED(result); i++)
        d3dx_release(meshes[i]);
    return result;
}

HRESULT WINAPI D3DXSplitMesh(ID3DXMesh *mesh, const DWORD *adjacency, DWORD max_vertices, DWORD options,
                             DWORD *part_count, ID3DXBuffer **parts, ID3DXBuffer **adjacencies,
                             ID3DXBuffer **face_remaps, ID3DXBuffer **vertex_remaps)
{
    SCOPED_ARENA(arena);
    Mesh *source;
    Geometry whole;
    Parts cut;
    TRY(mesh_from_interface(__func__, mesh, &source));
    REJECT_IF(!part_count || !parts, D3DERR_INVALIDCALL, "the count or the meshes' output is NULL");
    REJECT_IF(max_vertices < 3, D3DERR_INVALIDCALL, "a part needs at least 3 vertices, not %u", (unsigned)max_vertices);
    TRY(mesh_read(__func__, source, &arena, &whole));
    if (adjacencies)
        TRY(adjacency_check(__func__, &whole, adjacency));
    if (!(options & D3DXMESH_32BIT))
        max_vertices = MIN(max_vertices, MESH_MAX_16BIT_VERTICES);
    if (!cut_into_parts(&whole, max_vertices, &cut) || (adjacencies && !cut_adjacency(&whole, adjacency, &cut)))
        return E_OUTOFMEMORY;

    SCOPED ID3DXBuffer *links = nullptr;
    SCOPED ID3DXBuffer *faces = nullptr;
    SCOPED ID3DXBuffer *vertices = nullptr;
    if (adjacencies)
        TRY(pack_arrays(cut.adjacency, cut.face_starts, 3, cut.count, &links));
    TRY(pack_arrays(cut.faces, cut.face_starts, 1, cut.count, &faces));
    TRY(pack_arrays(cut.vertices, cut.vertex_starts, 1, cut.count, &vertices));
    TRY(make_parts(&(MeshHome){__func__, source->device, options}, &whole, &cut, parts));
    HAND_OUT(adjacencies, links);
    HAND_OUT(face_remaps, faces);
    HAND_OUT(vertex_remaps, vertices);
    *part_count = cut.count;
    return D3D_OK;
}
