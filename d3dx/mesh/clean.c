/* D3DXValidMesh finds faults in a mesh's topology, and D3DXCleanMesh mends two of them by copying vertices.
 *
 * A fan is a set of corners that adjacency joins around one point. A vertex that lies in two fans is a bow tie.
 */
#include "d3dx/common/buffer.h"
#include "d3dx/mesh/adjacency.h"
#include "d3dx/mesh/mesh.h"
#include "raster/base/fp_mode.h"
#include "raster/base/log.h"
#include "raster/base/text.h"

enum { MAX_FAULTS_LISTED = 100 };

typedef struct {
    Text text;
    unsigned count;
} Faults;

static void note_fault(Faults *faults, DWORD face, const char *what, DWORD number)
{
    if (++faults->count <= MAX_FAULTS_LISTED)
        text_printf(&faults->text, "face %u: %s %u\n", (unsigned)face, what, (unsigned)number);
}

/* Ends the list: a failure if it has anything on it. */
static HRESULT report_faults(const char *method, Faults *faults, ID3DXBuffer **messages)
{
    HRESULT result = faults->text.failed ? E_OUTOFMEMORY : D3D_OK;
    const char *text = text_string(&faults->text);
    if (faults->count && messages && SUCCEEDED(result))
        result = d3dx_buffer_copy(text, strlen(text) + 1, messages);
    if (faults->count && SUCCEEDED(result))
        result = REJECT_IN(method, D3DXERR_INVALIDMESH, "%u faults; the first is %.*s", faults->count,
                           (int)strcspn(text, "\n"), text);
    text_free(&faults->text);
    return result;
}

/* The faults that cleaning cannot mend. */
static void find_bad_numbers(const Geometry *geometry, const DWORD *adjacency, Faults *faults)
{
    for (DWORD corner = 0; corner < 3 * geometry->face_count; corner++) {
        DWORD face = corner / 3, vertex = geometry->indices[corner];
        if (vertex >= geometry->vertex_count && vertex != UNUSED32)
            note_fault(faults, face, "there is no vertex", vertex);
        if (adjacency && adjacency[corner] >= geometry->face_count && adjacency[corner] != UNUSED32)
            note_fault(faults, face, "there is no neighbour", adjacency[corner]);
    }
}

static bool meets_twice(const DWORD *adjacency, DWORD edge)
{
    return adjacency[edge] != UNUSED32 && adjacency[edge] == adjacency[corner_next(edge)];
}

static DWORD *find_fans(const Geometry *geometry, const DWORD *adjacency)
{
    DWORD corners = 3 * geometry->face_count, *fans = indices_in_order(geometry->arena, corners);
    if (!fans)
        return nullptr;
    for (DWORD edge = 0; edge < corners; edge++) {
        DWORD opposite = adjacency_opposite(geometry, adjacency, edge);
        if (opposite != UNUSED32)
            set_join(fans, edge, corner_next(opposite));
    }
    set_flatten(fans, corners);
    return fans;
}

static bool find_bad_topology(const Geometry *geometry, const DWORD *adjacency, Faults *faults)
{
    const DWORD *fans = adjacency ? find_fans(geometry, adjacency) : nullptr;
    DWORD *vertex_fans = indices_unused(geometry->arena, geometry->vertex_count);
    if (!vertex_fans || (adjacency && !fans))
        return false;
    for (DWORD corner = 0; corner < 3 * geometry->face_count; corner++) {
        DWORD face = corner / 3, vertex = geometry->indices[corner];
        if (geometry_face_is_unused(geometry, face))
            continue;
        if (vertex == geometry->indices[corner_next(corner)])
            note_fault(faults, face, "two corners use vertex", vertex);
        if (!adjacency)
            continue;
        if (meets_twice(adjacency, corner))
            note_fault(faults, face, "it lies back to back with face", adjacency[corner]);
        if (adjacency[corner] != UNUSED32 && adjacency_opposite(geometry, adjacency, corner) == UNUSED32)
            note_fault(faults, face, "it is not in turn a neighbour of face", adjacency[corner]);
        if (vertex_fans[vertex] == UNUSED32)
            vertex_fans[vertex] = fans[corner];
        if (vertex_fans[vertex] != fans[corner])
            note_fault(faults, face, "a bow tie at vertex", vertex);
    }
    return true;
}

static HRESULT read_sound_mesh(const char *method, const Mesh *mesh, const DWORD *adjacency, Arena *arena,
                               Geometry *geometry, ID3DXBuffer **messages)
{
    Faults faults = {};
    if (messages)
        *messages = nullptr;
    TRY(mesh_read_unchecked(mesh, arena, geometry));
    find_bad_numbers(geometry, adjacency, &faults);
    TRY(report_faults(method, &faults, messages));
    return mesh_read(method, mesh, arena, geometry);
}

HRESULT WINAPI D3DXValidMesh(ID3DXMesh *mesh, const DWORD *adjacency, ID3DXBuffer **messages)
{
    FP_MODE_SCOPE();
    SCOPED_ARENA(arena);
    Mesh *source;
    Geometry geometry;
    Faults faults = {};
    TRY(mesh_from_interface(__func__, mesh, &source));
    TRY(read_sound_mesh(__func__, source, adjacency, &arena, &geometry, messages));
    return find_bad_topology(&geometry, adjacency, &faults) ? report_faults(__func__, &faults, messages)
                                                            : E_OUTOFMEMORY;
}

static void forget_neighbour(DWORD *adjacency, DWORD face, DWORD neighbour)
{
    for (DWORD edge = 3 * face; edge < 3 * face + 3; edge++)
        if (adjacency[edge] == neighbour)
            adjacency[edge] = UNUSED32;
}

/* Of two faces that lie back to back, the later gets vertices of its own. */
static bool part_back_to_back_faces(Geometry *geometry, DWORD *adjacency)
{
    DWORD *keys = ARENA_NEW_ARRAY(geometry->arena, DWORD, geometry->face_count);
    if (!keys)
        return false;
    for (DWORD edge = 0; edge < 3 * geometry->face_count; edge++) {
        if (!meets_twice(adjacency, edge))
            continue;
        DWORD face = edge / 3, neighbour = adjacency[edge];
        keys[MAX(face, neighbour)] = MAX(face, neighbour);
        forget_neighbour(adjacency, face, neighbour);
        forget_neighbour(adjacency, neighbour, face);
    }
    Split split;
    return split_by_face(geometry, keys, &split) && geometry_apply_split(geometry, &split);
}

static bool untie_bow_ties(Geometry *geometry, const DWORD *adjacency)
{
    const DWORD *fans = find_fans(geometry, adjacency);
    Split split;
    return fans && split_by_corner(geometry, fans, &split) && geometry_apply_split(geometry, &split);
}

HRESULT WINAPI D3DXCleanMesh(D3DXCLEANTYPE type, ID3DXMesh *mesh, const DWORD *adjacency, ID3DXMesh **cleaned,
                             DWORD *new_adjacency, ID3DXBuffer **messages)
{
    FP_MODE_SCOPE();
    SCOPED_ARENA(arena);
    Mesh *source;
    Geometry geometry;
    TRY(mesh_from_interface(__func__, mesh, &source));
    REJECT_IF(!adjacency || !cleaned, D3DERR_INVALIDCALL, "the adjacency or the output is NULL");
    TRY(read_sound_mesh(__func__, source, adjacency, &arena, &geometry, messages));

    size_t edges = 3 * (size_t)geometry.face_count;
    DWORD *links = arena_copy(&arena, adjacency, edges * sizeof *adjacency);
    if (!links || (type & D3DXCLEAN_BACKFACING && !part_back_to_back_faces(&geometry, links)) ||
        (type & D3DXCLEAN_BOWTIES && !untie_bow_ties(&geometry, links)))
        return E_OUTOFMEMORY;
    MeshHome home = {__func__, source->device, mesh_options_for(&geometry, source->options)};
    TRY(mesh_from_geometry(&home, &geometry, source->range_count, cleaned));
    indices_give(new_adjacency, links, edges);
    return D3D_OK;
}
