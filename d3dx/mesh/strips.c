/* Triangle strips. Each starts at the first face not yet taken and runs the longest of its three ways. */
#include "d3dx/mesh/adjacency.h"
#include "d3dx/mesh/optimize.h"
#include "raster/base/fp_mode.h"
#include "raster/base/log.h"

typedef struct {
    const Geometry *geometry;
    const DWORD *adjacency;
    DWORD *marks; /* For each face, the last trial that crossed it, or TAKEN. */
} Stripper;

enum { TAKEN = 1, FIRST_TRIAL = 2 };

/* Follows the strip that leaves its first face through `edge`, writing its faces and indices. */
static DWORD follow_strip(const Stripper *stripper, DWORD edge, DWORD mark, DWORD *faces, DWORD *indices)
{
    const DWORD *vertices = stripper->geometry->indices;
    indices[0] = vertices[corner_previous(edge)];
    indices[1] = vertices[edge];
    indices[2] = vertices[corner_next(edge)];
    for (DWORD count = 1;; count++) {
        faces[count - 1] = edge / 3;
        stripper->marks[edge / 3] = mark;
        DWORD entry = adjacency_opposite(stripper->geometry, stripper->adjacency, edge);
        if (entry == UNUSED32 || stripper->marks[entry / 3] == TAKEN || stripper->marks[entry / 3] == mark)
            return count;
        indices[count + 2] = vertices[corner_previous(entry)];
        edge = count % 2 ? corner_previous(entry) : corner_next(entry);
    }
}

bool strips_build(const Geometry *geometry, Strips *strips)
{
    Arena *arena = geometry->arena;
    DWORD face_count = geometry->face_count;
    Stripper stripper = {geometry, adjacency_from_points(geometry, nullptr), ARENA_NEW_ARRAY(arena, DWORD, face_count)};
    *strips = (Strips){indices_new(arena, face_count), indices_new(arena, 3 * (size_t)face_count),
                       indices_new(arena, face_count)};
    if (!stripper.adjacency || !stripper.marks || !strips->faces || !strips->indices || !strips->face_counts)
        return false;

    DWORD *faces = strips->faces, *indices = strips->indices;
    for (DWORD face = 0; face < face_count; face++) {
        if (stripper.marks[face] == TAKEN)
            continue;
        DWORD best = 0, longest = 0;
        for (DWORD edge = 3 * face; edge < 3 * face + 3; edge++) {
            DWORD length = follow_strip(&stripper, edge, FIRST_TRIAL + edge, faces, indices);
            best = length > longest ? edge : best;
            longest = MAX(longest, length);
        }
        strips->face_counts[strips->count++] = follow_strip(&stripper, best, TAKEN, faces, indices);
        faces += longest;
        indices += longest + 2;
    }
    return true;
}

static HRESULT strip_subset(const char *method, const Mesh *mesh, DWORD attribute, Arena *arena, Strips *strips,
                            DWORD *index_count)
{
    Geometry geometry;
    TRY(mesh_read(method, mesh, arena, &geometry));
    DWORD kept = 0;
    for (DWORD face = 0; face < geometry.face_count; face++)
        if (geometry.attributes[face] == attribute && !(geometry.unused_faces && geometry.unused_faces[face]))
            indices_give(&geometry.indices[3 * (size_t)kept++], &geometry.indices[3 * (size_t)face], 3);
    REJECT_IF_IN(method, !kept, D3DERR_INVALIDCALL, "no face has attribute %u", (unsigned)attribute);
    geometry.face_count = kept;
    if (!strips_build(&geometry, strips))
        return E_OUTOFMEMORY;
    *index_count = kept + 2 * strips->count;
    return D3D_OK;
}

static HRESULT make_strip_buffer(const Mesh *mesh, DWORD options, const DWORD *indices, DWORD count,
                                 IDirect3DIndexBuffer9 **buffer)
{
    options = (options & ~(DWORD)D3DXMESH_32BIT) | (mesh->options & D3DXMESH_32BIT);
    TRY(mesh_create_index_buffer(mesh->device, options, count, buffer));
    return mesh_write_indices(*buffer, options, indices, count);
}

HRESULT WINAPI D3DXConvertMeshSubsetToStrips(ID3DXBaseMesh *mesh, DWORD attribute, DWORD options,
                                             IDirect3DIndexBuffer9 **indices, DWORD *index_count,
                                             ID3DXBuffer **strip_face_counts, DWORD *strip_count)
{
    FP_MODE_SCOPE();
    SCOPED_ARENA(arena);
    SCOPED IDirect3DIndexBuffer9 *buffer = nullptr;
    Mesh *source;
    Strips strips;
    DWORD count;
    TRY(mesh_from_interface(__func__, mesh, &source));
    REJECT_IF(!indices, D3DERR_INVALIDCALL, "the output is NULL");
    TRY(strip_subset(__func__, source, attribute, &arena, &strips, &count));
    TRY(make_strip_buffer(source, options, strips.indices, count, &buffer));
    TRY(indices_give_buffer(strip_face_counts, strips.face_counts, strips.count));
    indices_give(index_count, &count, 1);
    indices_give(strip_count, &strips.count, 1);
    *indices = d3dx_retain(buffer);
    return D3D_OK;
}

/* Repeated indices make empty faces between the strips, as many as keep each strip's winding. */
static DWORD stitch_strips(const Strips *strips, DWORD *stitched)
{
    const DWORD *next = strips->indices;
    DWORD count = 0;
    for (DWORD i = 0; i < strips->count; i++) {
        if (i > 0) {
            stitched[count++] = next[-1];
            do
                stitched[count++] = next[0];
            while (count % 2);
        }
        DWORD length = strips->face_counts[i] + 2;
        indices_give(stitched + count, next, length);
        count += length;
        next += length;
    }
    return count;
}

HRESULT WINAPI D3DXConvertMeshSubsetToSingleStrip(ID3DXBaseMesh *mesh, DWORD attribute, DWORD options,
                                                  IDirect3DIndexBuffer9 **indices, DWORD *index_count)
{
    FP_MODE_SCOPE();
    SCOPED_ARENA(arena);
    SCOPED IDirect3DIndexBuffer9 *buffer = nullptr;
    Mesh *source;
    Strips strips;
    DWORD count;
    TRY(mesh_from_interface(__func__, mesh, &source));
    REJECT_IF(!indices, D3DERR_INVALIDCALL, "the output is NULL");
    TRY(strip_subset(__func__, source, attribute, &arena, &strips, &count));
    DWORD *stitched = indices_new(&arena, count + 3 * (size_t)strips.count);
    if (!stitched)
        return E_OUTOFMEMORY;
    count = stitch_strips(&strips, stitched);
    REJECT_IF(count > UINT32_MAX / sizeof(DWORD), E_OUTOFMEMORY, "the strip takes over 4 GiB");
    TRY(make_strip_buffer(source, options, stitched, count, &buffer));
    indices_give(index_count, &count, 1);
    *indices = d3dx_retain(buffer);
    return D3D_OK;
}
