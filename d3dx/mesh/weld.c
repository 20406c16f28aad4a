/* D3DXWeldVertices: among the vertices of one point, those whose elements all agree become one. */
#include "d3dx/mesh/adjacency.h"
#include "d3dx/mesh/optimize.h"
#include "raster/base/fp_mode.h"
#include "raster/base/log.h"

/* A vertex is compared with this many of the latest survivors at its point, which keeps the work linear. */
enum { MAX_COMPARISONS = 64 };

static const float default_epsilon = 1e-6f;

typedef struct {
    Geometry *geometry;
    DWORD flags;
    float epsilons[MAXD3DDECLLENGTH]; /* For each element. */
    DWORD *attributes;                /* For each vertex, that of the first face to use it. */
    DWORD *latest, *earlier;          /* The survivors at each point, as a list. */
} Welder;

static float epsilon_for(const D3DVERTEXELEMENT9 *element, const D3DXWELDEPSILONS *given)
{
    if (!given)
        return default_epsilon;
    const float colours[] = {given->Diffuse, given->Specular, 0};
    const float by_usage[] = {
        [D3DDECLUSAGE_POSITION] = given->Position,
        [D3DDECLUSAGE_POSITIONT] = given->Position,
        [D3DDECLUSAGE_BLENDWEIGHT] = given->BlendWeights,
        [D3DDECLUSAGE_NORMAL] = given->Normal,
        [D3DDECLUSAGE_PSIZE] = given->PSize,
        [D3DDECLUSAGE_TEXCOORD] = given->Texcoord[MIN(element->UsageIndex, 7)],
        [D3DDECLUSAGE_TANGENT] = given->Tangent,
        [D3DDECLUSAGE_BINORMAL] = given->Binormal,
        [D3DDECLUSAGE_TESSFACTOR] = given->TessFactor,
        [D3DDECLUSAGE_COLOR] = colours[MIN(element->UsageIndex, 2)],
    };
    return element->Usage < COUNT_OF(by_usage) ? by_usage[element->Usage] : 0;
}

static bool element_agrees(const Welder *welder, DWORD element, DWORD a, DWORD b)
{
    const Geometry *geometry = welder->geometry;
    return welder->flags & D3DXWELDEPSILONS_WELDALL ||
           element_difference(&geometry->format.elements[element], geometry_vertex(geometry, a),
                              geometry_vertex(geometry, b)) <= welder->epsilons[element];
}

static bool can_merge(const Welder *welder, DWORD a, DWORD b)
{
    if (!(welder->flags & D3DXWELDEPSILONS_DONOTSPLIT) && welder->attributes[a] != welder->attributes[b])
        return false;
    for (DWORD element = 0; element < welder->geometry->format.count; element++)
        if (!element_agrees(welder, element, a, b))
            return false;
    return true;
}

static void copy_agreeing_elements(const Welder *welder, DWORD to, DWORD from)
{
    const Geometry *geometry = welder->geometry;
    for (DWORD i = 0; i < geometry->format.count; i++) {
        const D3DVERTEXELEMENT9 *element = &geometry->format.elements[i];
        if (element_agrees(welder, i, to, from))
            memcpy(geometry_vertex(geometry, to) + element->Offset, geometry_vertex(geometry, from) + element->Offset,
                   element_size(element->Type));
    }
}

/* The vertex that takes the place of this one, which may be itself. */
static DWORD weld_vertex(Welder *welder, DWORD vertex, DWORD point)
{
    DWORD other = welder->latest[point];
    for (unsigned i = 0; other != UNUSED32 && i < MAX_COMPARISONS; i++, other = welder->earlier[other]) {
        if (!can_merge(welder, vertex, other))
            continue;
        if (!(welder->flags & D3DXWELDEPSILONS_DONOTREMOVEVERTICES))
            return other;
        copy_agreeing_elements(welder, vertex, other);
        return vertex;
    }
    if (point != vertex && welder->flags & D3DXWELDEPSILONS_WELDPARTIALMATCHES)
        copy_agreeing_elements(welder, vertex, point);
    welder->earlier[vertex] = welder->latest[point];
    welder->latest[point] = vertex;
    return vertex;
}

static bool weld(Geometry *geometry, DWORD flags, const D3DXWELDEPSILONS *epsilons, const DWORD *adjacency)
{
    Arena *arena = geometry->arena;
    Welder welder = {
        .geometry = geometry,
        .flags = flags,
        .attributes = indices_unused(arena, geometry->vertex_count),
        .latest = indices_unused(arena, geometry->vertex_count),
        .earlier = indices_new(arena, geometry->vertex_count),
    };
    DWORD *targets = points_by_adjacency(geometry, adjacency);
    if (!targets || !welder.attributes || !welder.latest || !welder.earlier)
        return false;
    for (DWORD i = 0; i < geometry->format.count; i++)
        welder.epsilons[i] = epsilon_for(&geometry->format.elements[i], epsilons);
    for (DWORD corner = 3 * geometry->face_count; corner-- > 0;)
        welder.attributes[geometry->indices[corner]] = geometry->attributes[corner / 3];
    for (DWORD vertex = 0; vertex < geometry->vertex_count; vertex++)
        targets[vertex] = weld_vertex(&welder, vertex, targets[vertex]);
    for (DWORD corner = 0; corner < 3 * geometry->face_count; corner++)
        geometry->indices[corner] = targets[geometry->indices[corner]];
    return true;
}

HRESULT WINAPI D3DXWeldVertices(ID3DXMesh *mesh, DWORD flags, const D3DXWELDEPSILONS *epsilons, const DWORD *adjacency,
                                DWORD *new_adjacency, DWORD *face_remap, ID3DXBuffer **vertex_remap)
{
    FP_MODE_SCOPE();
    SCOPED_ARENA(arena);
    Mesh *target;
    Geometry geometry;
    TRY(mesh_from_interface(__func__, mesh, &target));
    TRY(mesh_read(__func__, target, &arena, &geometry));
    if (adjacency)
        TRY(adjacency_check(__func__, &geometry, adjacency));
    else
        adjacency = adjacency_generate(&geometry, epsilons ? epsilons->Position : default_epsilon);
    if (!adjacency || !weld(&geometry, flags, epsilons, adjacency))
        return E_OUTOFMEMORY;

    Remap remap;
    DWORD tidying = flags & D3DXWELDEPSILONS_DONOTREMOVEVERTICES ? 0 : D3DXMESHOPT_COMPACT;
    TRY(geometry_optimize(__func__, &geometry, tidying, adjacency, geometry.vertex_count, &remap));
    TRY(mesh_store(__func__, target, &geometry,
                   STORE_VERTICES | STORE_FACES | (target->range_count ? STORE_RANGES : 0)));
    return remap_give(&remap, new_adjacency, face_remap, vertex_remap);
}
