/* Prepares a mesh for skinning on the device, and recovers a skin from such a mesh.
 *
 * Each vertex keeps its four heaviest bones. Faces are sorted by attribute and bones, and packed into combinations
 * that each fit the palette. Vertices are split between combinations, and get weights that name places in theirs.
 * Without indices the palette is the four world matrices, so a face that has more bones loses the lightest.
 */
#include "d3dx/mesh/skin.h"

#include "d3dx/common/buffer.h"
#include "d3dx/mesh/adjacency.h"
#include "d3dx/mesh/optimize.h"
#include "raster/base/fp_mode.h"
#include "raster/base/log.h"

enum { MAX_WEIGHTS = 4, MAX_FACE_BONES = 3 * MAX_WEIGHTS, MAX_PALETTE = 256, COMBINATIONS_TRIED = 64 };

/* Heaviest first; the unused ones weigh 0. */
typedef struct {
    Influence items[MAX_WEIGHTS];
} Weights;

typedef struct {
    DWORD attribute, bones[MAX_FACE_BONES]; /* Ascending, then UNUSED32. */
    DWORD face;
} FaceBones;

typedef struct {
    DWORD attribute, count;
    DWORD *bones;
} Combination;

typedef struct {
    const char *method;
    bool indexed;
    DWORD palette_size;
    Geometry geometry;
    Weights *weights; /* For each vertex of the given mesh. */
    DWORD weight_count;
    FaceBones *faces;
    Combination *combinations;
    DWORD combination_count;
} Job;

static void keep_if_heavy(Weights *weights, Influence influence)
{
    for (int i = 0; i < MAX_WEIGHTS; i++) {
        if (influence.weight > weights->items[i].weight) {
            Influence lighter = weights->items[i];
            weights->items[i] = influence;
            influence = lighter;
        }
    }
}

static DWORD weights_used(const Weights *weights)
{
    DWORD count = 0;
    while (count < MAX_WEIGHTS && weights->items[count].weight > 0)
        count++;
    return count;
}

/* A vertex without bones follows the first. */
static bool choose_weights(Job *job, Skin *skin)
{
    job->weights = ARENA_NEW_ARRAY(job->geometry.arena, Weights, skin->vertex_count);
    if (!job->weights || !skin_index(skin))
        return false;
    for (DWORD vertex = 0; vertex < skin->vertex_count; vertex++) {
        for (size_t i = skin->starts[vertex]; i < skin->starts[vertex + 1]; i++)
            keep_if_heavy(&job->weights[vertex], skin->influences[i]);
        if (!weights_used(&job->weights[vertex]))
            job->weights[vertex].items[0].weight = 1;
    }
    return true;
}

static DWORD place_of(const DWORD *bones, DWORD count, DWORD bone)
{
    DWORD place = 0;
    while (place < count && bones[place] != bone)
        place++;
    return place;
}

static DWORD bone_count_of(const FaceBones *face)
{
    return place_of(face->bones, MAX_FACE_BONES, UNUSED32);
}

static FaceBones bones_of_face(const Job *job, DWORD face)
{
    FaceBones result = {job->geometry.attributes[face], .face = face};
    memset(result.bones, 0xff, sizeof result.bones);
    for (DWORD corner = 3 * face; corner < 3 * face + 3; corner++) {
        const Weights *weights = &job->weights[job->geometry.indices[corner]];
        for (DWORD i = 0; i < weights_used(weights); i++) {
            DWORD bone = weights->items[i].bone, place = 0;
            while (result.bones[place] < bone)
                place++;
            if (result.bones[place] != bone)
                memmove(&result.bones[place + 1], &result.bones[place], (MAX_FACE_BONES - 1 - place) * sizeof bone);
            result.bones[place] = bone;
        }
    }
    return result;
}

/* Drops the lightest weight at any corner. Every face at that vertex sees the change, so no crack opens. */
static void drop_lightest(Job *job, DWORD face)
{
    Influence *lightest = nullptr;
    for (DWORD corner = 3 * face; corner < 3 * face + 3; corner++) {
        Weights *weights = &job->weights[job->geometry.indices[corner]];
        DWORD last = weights_used(weights) - 1;
        if (last && (!lightest || weights->items[last].weight < lightest->weight))
            lightest = &weights->items[last];
    }
    lightest->weight = 0;
}

static int compare_faces(const void *a, const void *b)
{
    const DWORD *first = a, *second = b;
    size_t i = 0;
    while (i < sizeof(FaceBones) / sizeof(DWORD) - 1 && first[i] == second[i])
        i++;
    return (first[i] > second[i]) - (first[i] < second[i]);
}

static HRESULT sort_faces(Job *job)
{
    const Geometry *geometry = &job->geometry;
    job->faces = ARENA_NEW_ARRAY(geometry->arena, FaceBones, geometry->face_count);
    if (!job->faces)
        return E_OUTOFMEMORY;
    for (DWORD face = 0; !job->indexed && face < geometry->face_count; face++)
        while (bones_of_face(job, face).bones[MAX_WEIGHTS] != UNUSED32)
            drop_lightest(job, face);
    DWORD most_bones = 0;
    for (DWORD face = 0; face < geometry->face_count; face++) {
        job->faces[face] = bones_of_face(job, face);
        most_bones = MAX(most_bones, bone_count_of(&job->faces[face]));
    }
    for (DWORD vertex = 0; vertex < geometry->vertex_count; vertex++)
        job->weight_count = MAX(job->weight_count, weights_used(&job->weights[vertex]));
    if (!job->indexed)
        job->palette_size = job->weight_count = most_bones;
    REJECT_IF_IN(job->method, most_bones > job->palette_size, D3DXERR_TOOMANYINFLUENCES,
                 "a face has %u bones, but the palette holds %u", (unsigned)most_bones, (unsigned)job->palette_size);
    qsort(job->faces, geometry->face_count, sizeof(FaceBones), compare_faces);
    return D3D_OK;
}

/* Of the latest combinations with room for the face, the one that gains the fewest bones; or NULL. */
static Combination *best_combination(const Job *job, const FaceBones *face)
{
    Combination *best = nullptr;
    DWORD fewest = UNUSED32, count = bone_count_of(face);
    for (DWORD back = 1; fewest && back <= MIN(job->combination_count, COMBINATIONS_TRIED); back++) {
        Combination *candidate = &job->combinations[job->combination_count - back];
        if (candidate->attribute != face->attribute)
            break;
        DWORD gained = 0;
        for (DWORD i = 0; i < count; i++)
            gained += place_of(candidate->bones, candidate->count, face->bones[i]) == candidate->count;
        if (gained < fewest && candidate->count + gained <= job->palette_size) {
            best = candidate;
            fewest = gained;
        }
    }
    return best;
}

/* Makes each face's attribute the number of its combination. */
static bool pack_faces(Job *job)
{
    Arena *arena = job->geometry.arena;
    job->combinations = ARENA_NEW_ARRAY(arena, Combination, job->geometry.face_count);
    if (!job->combinations)
        return false;
    Combination *combination = nullptr;
    for (const FaceBones *face = job->faces; face < job->faces + job->geometry.face_count; face++) {
        if (!combination || memcmp(face, face - 1, offsetof(FaceBones, face)))
            combination = best_combination(job, face);
        if (!combination) {
            combination = &job->combinations[job->combination_count++];
            *combination = (Combination){face->attribute, 0, indices_unused(arena, job->palette_size)};
            if (!combination->bones)
                return false;
        }
        for (DWORD i = 0, count = bone_count_of(face); i < count; i++)
            if (place_of(combination->bones, combination->count, face->bones[i]) == combination->count)
                combination->bones[combination->count++] = face->bones[i];
        job->geometry.attributes[face->face] = (DWORD)(combination - job->combinations);
    }
    return true;
}

static HRESULT add_blend_elements(Job *job)
{
    const VertexFormat *old = &job->geometry.format;
    VertexFormat format = vertex_format_empty();
    bool fits = true;
    if (job->weight_count > 1)
        vertex_format_add(&format, D3DDECLTYPE_FLOAT1 + job->weight_count - 2, D3DDECLUSAGE_BLENDWEIGHT, 0);
    if (job->indexed)
        vertex_format_add(&format, D3DDECLTYPE_UBYTE4, D3DDECLUSAGE_BLENDINDICES, 0);
    for (const D3DVERTEXELEMENT9 *element = old->elements; element < old->elements + old->count; element++)
        if (element->Usage != D3DDECLUSAGE_BLENDWEIGHT && element->Usage != D3DDECLUSAGE_BLENDINDICES)
            fits &= vertex_format_add(&format, element->Type, element->Usage, element->UsageIndex);
    REJECT_IF_IN(job->method, !fits, D3DERR_INVALIDCALL, "the mesh has no room for more vertex elements");
    vertex_format_arrange(&format);
    return geometry_convert(&job->geometry, &format) ? D3D_OK : E_OUTOFMEMORY;
}

/* The last weight is not stored: the device takes it to be what the others leave of 1. */
static void write_weights(const Job *job, const Weights *weights, const Combination *combination, uint8_t *vertex)
{
    const D3DVERTEXELEMENT9 *weight_element = vertex_format_find(&job->geometry.format, D3DDECLUSAGE_BLENDWEIGHT, 0);
    float shares[MAX_WEIGHTS] = {}, total = 0;
    uint8_t places[MAX_WEIGHTS] = {};
    for (DWORD i = 0; i < MAX_WEIGHTS; i++)
        total += weights->items[i].weight;
    for (DWORD i = 0; i < weights_used(weights); i++) {
        places[i] = (uint8_t)place_of(combination->bones, combination->count, weights->items[i].bone);
        shares[job->indexed ? i : places[i]] = weights->items[i].weight / total;
    }
    if (weight_element)
        memcpy(vertex + weight_element->Offset, shares, element_size(weight_element->Type));
    if (job->indexed)
        memcpy(vertex + vertex_format_find(&job->geometry.format, D3DDECLUSAGE_BLENDINDICES, 0)->Offset, places,
               sizeof places);
}

/* The table, followed by the palettes that it points to. */
static HRESULT make_table(const Job *job, const D3DXATTRIBUTERANGE *ranges, DWORD count, ID3DXBuffer **buffer)
{
    size_t entry_size = sizeof(D3DXBONECOMBINATION) + job->palette_size * sizeof(DWORD);
    D3DXBONECOMBINATION *table = calloc(count, entry_size);
    if (!table)
        return E_OUTOFMEMORY;
    DWORD *palette = (DWORD *)(table + count);
    for (DWORD i = 0; i < count; i++, palette += job->palette_size) {
        D3DXATTRIBUTERANGE range = ranges[i];
        const Combination *combination = &job->combinations[range.AttribId];
        table[i] = (D3DXBONECOMBINATION){combination->attribute, range.FaceStart,   range.FaceCount,
                                         range.VertexStart,      range.VertexCount, palette};
        indices_give(palette, combination->bones, job->palette_size);
    }
    return d3dx_buffer_adopt(table, count * entry_size, buffer);
}

typedef struct {
    DWORD *adjacency, *face_remap;
    ID3DXBuffer **vertex_remap;
    DWORD *weight_count, *combination_count;
    ID3DXBuffer **combinations;
    ID3DXMesh **mesh;
} Outputs;

static HRESULT finish(Job *job, const Mesh *source, DWORD options, const Remap *remap, const Outputs *outputs)
{
    Geometry *geometry = &job->geometry;
    DWORD count;
    const D3DXATTRIBUTERANGE *ranges = geometry_ranges(geometry, &count);
    if (!ranges)
        return E_OUTOFMEMORY;
    for (DWORD i = 0; i < count; i++) {
        for (DWORD vertex = ranges[i].VertexStart; vertex < ranges[i].VertexStart + ranges[i].VertexCount; vertex++)
            write_weights(job, &job->weights[remap->vertices[vertex]], &job->combinations[ranges[i].AttribId],
                          geometry_vertex(geometry, vertex));
        for (DWORD face = 0; face < ranges[i].FaceCount; face++)
            geometry->attributes[ranges[i].FaceStart + face] = i;
    }
    SCOPED ID3DXBuffer *table = nullptr;
    SCOPED ID3DXMesh *mesh = nullptr;
    options = options & MESH_OPTION_BITS ? options | (source->options & D3DXMESH_32BIT) : source->options;
    TRY(make_table(job, ranges, count, &table));
    TRY(mesh_from_geometry(&(MeshHome){job->method, source->device, mesh_options_for(geometry, options)}, geometry,
                           true, &mesh));
    TRY(remap_give(remap, outputs->adjacency, outputs->face_remap, outputs->vertex_remap));
    indices_give(outputs->weight_count, &job->weight_count, 1);
    indices_give(outputs->combination_count, &count, 1);
    HAND_OUT(outputs->combinations, table);
    *outputs->mesh = d3dx_retain(mesh);
    return D3D_OK;
}

static HRESULT convert(Job *job, Skin *skin, ID3DXMesh *mesh, DWORD options, const DWORD *adjacency,
                       const Outputs *outputs)
{
    FP_MODE_SCOPE();
    SCOPED_ARENA(arena);
    Mesh *source;
    Remap remap;
    TRY(mesh_from_interface(job->method, mesh, &source));
    REJECT_IF_IN(job->method, !outputs->mesh, D3DERR_INVALIDCALL, "the mesh's output is NULL");
    REJECT_IF_IN(job->method, source->vertex_count != skin->vertex_count || !skin->bone_count, D3DERR_INVALIDCALL,
                 "the mesh has %u vertices, but the skin has %u, and %u bones", (unsigned)source->vertex_count,
                 (unsigned)skin->vertex_count, (unsigned)skin->bone_count);
    TRY(mesh_read(job->method, source, &arena, &job->geometry));
    if (outputs->adjacency)
        TRY(adjacency_check(job->method, &job->geometry, adjacency));
    if (!choose_weights(job, skin))
        return E_OUTOFMEMORY;
    TRY(sort_faces(job));
    if (!pack_faces(job))
        return E_OUTOFMEMORY;
    TRY(add_blend_elements(job));
    DWORD order = D3DXMESHOPT_ATTRSORT | (options & (D3DXMESHOPT_VERTEXCACHE | D3DXMESHOPT_STRIPREORDER));
    TRY(geometry_optimize(job->method, &job->geometry, order, outputs->adjacency ? adjacency : nullptr, UNUSED32,
                          &remap));
    return finish(job, source, options, &remap, outputs);
}

HRESULT WINAPI skin_ConvertToBlendedMesh(ID3DXSkinInfo *self, ID3DXMesh *mesh, DWORD options, const DWORD *adjacency,
                                         DWORD *new_adjacency, DWORD *face_remap, ID3DXBuffer **vertex_remap,
                                         DWORD *max_face_influences, DWORD *combination_count,
                                         ID3DXBuffer **combinations, ID3DXMesh **blended)
{
    const Outputs outputs = {new_adjacency,     face_remap,   vertex_remap, max_face_influences,
                             combination_count, combinations, blended};
    return convert(&(Job){__func__, false}, (Skin *)self, mesh, options, adjacency, &outputs);
}

HRESULT WINAPI skin_ConvertToIndexedBlendedMesh(ID3DXSkinInfo *self, ID3DXMesh *mesh, DWORD options, DWORD palette_size,
                                                const DWORD *adjacency, DWORD *new_adjacency, DWORD *face_remap,
                                                ID3DXBuffer **vertex_remap, DWORD *max_vertex_influences,
                                                DWORD *combination_count, ID3DXBuffer **combinations,
                                                ID3DXMesh **blended)
{
    const Outputs outputs = {new_adjacency,     face_remap,   vertex_remap, max_vertex_influences,
                             combination_count, combinations, blended};
    REJECT_IF(palette_size > MAX_PALETTE, D3DERR_INVALIDCALL, "the palette has %u entries; one-byte indices reach %d",
              (unsigned)palette_size, MAX_PALETTE);
    return convert(&(Job){__func__, true, palette_size}, (Skin *)self, mesh, options, adjacency, &outputs);
}

static bool recover_vertex(Skin *skin, const Geometry *geometry, const D3DXBONECOMBINATION *combination, DWORD vertex)
{
    const D3DVERTEXELEMENT9 *weights = vertex_format_find(&geometry->format, D3DDECLUSAGE_BLENDWEIGHT, 0);
    const D3DVERTEXELEMENT9 *indices = vertex_format_find(&geometry->format, D3DDECLUSAGE_BLENDINDICES, 0);
    const uint8_t *bytes = geometry_vertex(geometry, vertex);
    DWORD stored = weights ? MIN(element_components(weights->Type), MAX_WEIGHTS - 1) : 0;
    D3DXVECTOR4 value = weights ? element_read(weights, bytes) : (D3DXVECTOR4){};
    float shares[MAX_WEIGHTS] = {value.x, value.y, value.z}, left = 1;
    for (DWORD i = 0; i <= stored; i++) {
        float share = i < stored ? shares[i] : left;
        left -= share;
        DWORD bone = share > 1e-6f ? combination->BoneId[indices ? bytes[indices->Offset + i] : i] : UNUSED32;
        if (bone < skin->bone_count &&
            (!array_push(&skin->bones[bone].vertices, vertex) || !array_push(&skin->bones[bone].weights, share)))
            return false;
    }
    return true;
}

HRESULT WINAPI D3DXCreateSkinInfoFromBlendedMesh(ID3DXBaseMesh *mesh, DWORD bone_count,
                                                 const D3DXBONECOMBINATION *combinations, ID3DXSkinInfo **out)
{
    FP_MODE_SCOPE();
    SCOPED_ARENA(arena);
    SCOPED ID3DXSkinInfo *skin = nullptr;
    Mesh *source;
    Geometry geometry;
    TRY(mesh_from_interface(__func__, mesh, &source));
    REJECT_IF(!combinations || !out, D3DERR_INVALIDCALL, "the combinations or the output is NULL");
    TRY(mesh_read(__func__, source, &arena, &geometry));
    TRY(D3DXCreateSkinInfo(geometry.vertex_count, geometry.format.elements, bone_count, &skin));
    bool *done = ARENA_NEW_ARRAY(&arena, bool, geometry.vertex_count);
    if (!done)
        return E_OUTOFMEMORY;
    for (DWORD corner = 0; corner < 3 * geometry.face_count; corner++) {
        DWORD vertex = geometry.indices[corner];
        if (!done[vertex] &&
            !recover_vertex((Skin *)skin, &geometry, &combinations[geometry.attributes[corner / 3]], vertex))
            return E_OUTOFMEMORY;
        done[vertex] = true;
    }
    *out = d3dx_retain(skin);
    return D3D_OK;
}
