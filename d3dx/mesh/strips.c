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

/* The strips of one attribute's faces. */
typedef struct {
    Mesh *mesh;
    Strips strips;
    DWORD index_count;
} Subset;

static HRESULT strip_subset(const char *method, ID3DXBaseMesh *mesh, DWORD attribute, const void *output, Arena *arena,
                            Subset *subset)
{
    FP_MODE_SCOPE();
    Geometry geometry;
    TRY(mesh_from_interface(method, mesh, &subset->mesh));
    REJECT_IF_IN(method, !output, D3DERR_INVALIDCALL, "the output is NULL");
    TRY(mesh_read(method, subset->mesh, arena, &geometry));
    DWORD kept = 0;
    for (DWORD face = 0; face < geometry.face_count; face++)
        if (geometry.attributes[face] == attribute && !geometry_face_is_unused(&geometry, face))
            indices_give(&geometry.indices[3 * (size_t)kept++], &geometry.indices[3 * (size_t)face], 3);
    REJECT_IF_IN(method, !kept, D3DERR_INVALIDCALL, "no face has attribute %u", (unsigned)attribute);
    geometry.face_count = kept;
    if (!strips_build(&geometry, &subset->strips))
        return E_OUTOFMEMORY;
    subset->index_count = kept + 2 * subset->strips.count;
    return D3D_OK;
}

static HRESULT give_indices(const Subset *subset, DWORD options, IDirect3DIndexBuffer9 **indices, DWORD *index_count)
{
    SCOPED IDirect3DIndexBuffer9 *buffer = nullptr;
    options = (options & ~(DWORD)D3DXMESH_32BIT) | (subset->mesh->options & D3DXMESH_32BIT);
    TRY(mesh_create_index_buffer(subset->mesh->device, options, subset->index_count, &buffer));
    TRY(mesh_write_indices(buffer, options, subset->strips.indices, subset->index_count));
    indices_give(index_count, &subset->index_count, 1);
    *indices = d3dx_retain(buffer);
    return D3D_OK;
}

HRESULT WINAPI D3DXConvertMeshSubsetToStrips(ID3DXBaseMesh *mesh, DWORD attribute, DWORD options,
                                             IDirect3DIndexBuffer9 **indices, DWORD *index_count,
                                             ID3DXBuffer **strip_face_counts, DWORD *strip_count)
{
    SCOPED_ARENA(arena);
    SCOPED ID3DXBuffer *face_counts = nullptr;
    Subset subset;
    TRY(strip_subset(__func__, mesh, attribute, indices, &arena, &subset));
    TRY(indices_give_buffer(&face_counts, subset.strips.face_counts, subset.strips.count));
    TRY(give_indices(&subset, options, indices, index_count));
    HAND_OUT(strip_face_counts, face_counts);
    indices_give(strip_count, &subset.strips.count, 1);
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
    SCOPED_ARENA(arena);
    Subset subset;
    TRY(strip_subset(__func__, mesh, attribute, indices, &arena, &subset));
    DWORD *stitched = indices_new(&arena, subset.index_count + 3 * (size_t)subset.strips.count);
    if (!stitched)
        return E_OUTOFMEMORY;
    subset.index_count = stitch_strips(&subset.strips, stitched);
    subset.strips.indices = stitched;
    REJECT_IF(subset.index_count > UINT32_MAX / sizeof(DWORD), E_OUTOFMEMORY, "the strip takes over 4 GiB");
    return give_indices(&subset, options, indices, index_count);
}
