/* Turns a Mesh object and its children into a Model.
 *
 * Polygons become fans of triangles. Each child that holds data for every vertex is a layer, and the vertex format is
 * the sum of the layers. Normals belong to corners, so vertices are split where they differ. Last, the faces are
 * sorted by material.
 */
#include "d3dx/mesh/model.h"

#include "d3dx/mesh/adjacency.h"
#include "d3dx/mesh/optimize.h"

typedef struct {
    const Loader *loader;
    const XObject *object;
    Model *model;
    Arena *arena;
    DWORD polygon_count;
    DWORD *polygon_sizes;
    Geometry *layers;
    DWORD layer_count;
    VertexFormat format;
} Job;

bool model_knows_child(const XObject *child)
{
    static const char *const types[] = {
        "MeshNormals", "MeshTextureCoords",        "MeshVertexColors", "MeshMaterialList", "DeclData",
        "FVFData",     "VertexDuplicationIndices", "FaceAdjacency",    "XSkinMeshHeader",  "SkinWeights"};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (x_is(child, types[i]))
            return true;
    return false;
}

static DWORD triangles_in(DWORD polygon_size)
{
    return MAX(polygon_size, 2) - 2;
}

static HRESULT measure_polygons(Job *job, Reader data, DWORD *face_count)
{
    job->polygon_count = reader_u32(&data);
    REJECT_OBJECT_IF(job->loader, job->object, data.failed || job->polygon_count > reader_left(&data),
                     "its template is not the standard one");
    job->polygon_sizes = indices_new(job->arena, job->polygon_count);
    if (!job->polygon_sizes)
        return E_OUTOFMEMORY;
    uint64_t faces = 0;
    for (DWORD i = 0; i < job->polygon_count; i++) {
        job->polygon_sizes[i] = reader_u32(&data);
        reader_skip(&data, (uint64_t)job->polygon_sizes[i] * sizeof(DWORD));
        faces += triangles_in(job->polygon_sizes[i]);
    }
    REJECT_OBJECT_IF(job->loader, job->object, data.failed, "its template is not the standard one");
    REJECT_OBJECT_IF(job->loader, job->object, MAX(faces, job->model->file_vertex_count) > GEOMETRY_MAX_COUNT,
                     "it has over %d faces or vertices", GEOMETRY_MAX_COUNT);
    *face_count = (DWORD)faces;
    return D3D_OK;
}

/* Reads a list of polygons with the shapes of the mesh's, whose indices are below `limit`. */
static HRESULT read_corners(const Job *job, const XObject *object, Reader *data, DWORD limit, DWORD *corners)
{
    DWORD count = reader_u32(data);
    REJECT_OBJECT_IF(job->loader, object, count != job->polygon_count, "it has %u faces, but the mesh has %u",
                     (unsigned)count, (unsigned)job->polygon_count);
    for (DWORD polygon = 0; polygon < count; polygon++) {
        DWORD size = reader_u32(data), first = 0, previous = 0;
        const uint8_t *indices = reader_take(data, (uint64_t)size * sizeof(DWORD));
        REJECT_OBJECT_IF(job->loader, object, !indices || size != job->polygon_sizes[polygon],
                         "face %u has %u corners, but %u in the mesh", (unsigned)polygon, (unsigned)size,
                         (unsigned)job->polygon_sizes[polygon]);
        for (size_t i = 0; i < size; i++) {
            DWORD index;
            memcpy(&index, indices + i * sizeof index, sizeof index);
            REJECT_OBJECT_IF(job->loader, object, index >= limit, "face %u uses index %u, but there are only %u",
                             (unsigned)polygon, (unsigned)index, (unsigned)limit);
            if (i >= 2) {
                *corners++ = first;
                *corners++ = previous;
                *corners++ = index;
            }
            first = i ? first : index;
            previous = index;
        }
    }
    return D3D_OK;
}

static VertexFormat format_of_one(DWORD type, DWORD usage)
{
    VertexFormat format = vertex_format_empty();
    vertex_format_add(&format, type, usage, 0);
    return format;
}

/* With `renumber`, an element that the mesh has already gets the next usage index; otherwise it replaces the old. */
static HRESULT add_layer(Job *job, const XObject *object, VertexFormat format, Reader data, bool renumber)
{
    DWORD count = job->model->file_vertex_count;
    const uint8_t *vertices = reader_take(&data, (uint64_t)count * format.stride);
    REJECT_OBJECT_IF(job->loader, object, !vertices, "it has data for fewer than the mesh's %u vertices",
                     (unsigned)count);
    for (D3DVERTEXELEMENT9 *element = format.elements; element < format.elements + format.count; element++) {
        while (renumber && vertex_format_find(&job->format, element->Usage, element->UsageIndex))
            element->UsageIndex++;
        REJECT_OBJECT_IF(job->loader, object,
                         !vertex_format_add(&job->format, element->Type, element->Usage, element->UsageIndex),
                         "the mesh has over 64 vertex elements");
    }
    job->layers[job->layer_count++] =
        (Geometry){.format = format, .vertex_count = count, .vertices = (uint8_t *)vertices};
    return D3D_OK;
}

/* Vertices that it does not list are white. */
static HRESULT add_colours(Job *job, const XObject *object, Reader data)
{
    VertexFormat format = format_of_one(D3DDECLTYPE_D3DCOLOR, D3DDECLUSAGE_COLOR);
    DWORD vertex_count = job->model->file_vertex_count, *colours = indices_unused(job->arena, vertex_count);
    if (!colours)
        return E_OUTOFMEMORY;
    for (DWORD left = reader_u32(&data); left; left--) {
        DWORD vertex = reader_u32(&data);
        D3DXVECTOR4 colour;
        REJECT_OBJECT_IF(job->loader, object, !reader_copy(&data, &colour, sizeof colour) || vertex >= vertex_count,
                         "it colours vertex %u, but the mesh has %u", (unsigned)vertex, (unsigned)vertex_count);
        element_write(format.elements, (uint8_t *)&colours[vertex], colour);
    }
    return add_layer(job, object, format, reader_make(colours, vertex_count * sizeof *colours), true);
}

static HRESULT read_declared_format(const Job *job, const XObject *object, Reader *data, VertexFormat *format)
{
    *format = vertex_format_empty();
    for (DWORD i = 0, count = reader_u32(data); i < count; i++) {
        struct {
            DWORD type, method, usage, index;
        } element;
        reader_copy(data, &element, sizeof element);
        bool valid = !data->failed && element.type < D3DDECLTYPE_UNUSED && element.usage <= D3DDECLUSAGE_SAMPLE &&
                     element.index <= MAXD3DDECLUSAGEINDEX;
        REJECT_OBJECT_IF(job->loader, object,
                         !valid || !vertex_format_add(format, element.type, element.usage, element.index) ||
                             format->count != i + 1,
                         "element %u is invalid or repeats an earlier one", (unsigned)i);
    }
    return D3D_OK;
}

/* D3DX writes the code of the whole mesh, but not the positions and normals, which have templates of their own. */
static HRESULT read_fvf_format(const Job *job, Reader *data, VertexFormat *format)
{
    D3DVERTEXELEMENT9 declaration[MAX_FVF_DECL_SIZE];
    DWORD fvf = reader_u32(data);
    if (reader_left(data) < (uint64_t)job->model->file_vertex_count * D3DXGetFVFVertexSize(fvf) + sizeof(DWORD))
        fvf &= ~(DWORD)(D3DFVF_POSITION_MASK | D3DFVF_NORMAL);
    TRY(D3DXDeclaratorFromFVF(fvf, declaration));
    return vertex_format_take(job->loader->home.method, declaration, format);
}

static HRESULT read_layer(Job *job, const XObject *object)
{
    Reader data = x_reader(object);
    VertexFormat format = format_of_one(D3DDECLTYPE_FLOAT2, D3DDECLUSAGE_TEXCOORD);
    bool is_declared = x_is(object, "DeclData");
    if (x_is(object, "MeshVertexColors"))
        return add_colours(job, object, data);
    if (is_declared) {
        TRY(read_declared_format(job, object, &data, &format));
    } else if (x_is(object, "FVFData")) {
        TRY(read_fvf_format(job, &data, &format));
    } else if (!x_is(object, "MeshTextureCoords")) {
        return D3D_OK;
    }
    return reader_u32(&data) && format.count ? add_layer(job, object, format, data, !is_declared) : D3D_OK;
}

/* The first member of MeshNormals, or 0. */
static DWORD normal_count(const XObject *normals)
{
    return normals && normals->size >= sizeof(DWORD) ? x_load_integer(X_DWORD, normals->data) : 0;
}

static HRESULT read_vertices(Job *job, Reader positions, DWORD face_count)
{
    job->layers = ARENA_NEW_ARRAY(job->arena, Geometry, job->object->child_count + 1);
    if (!job->layers)
        return E_OUTOFMEMORY;
    TRY(add_layer(job, job->object, format_of_one(D3DDECLTYPE_FLOAT3, D3DDECLUSAGE_POSITION), positions, false));
    if (normal_count(x_find_child(job->object, "MeshNormals")))
        vertex_format_add(&job->format, D3DDECLTYPE_FLOAT3, D3DDECLUSAGE_NORMAL, 0);
    X_FOR_CHILDREN (child, job->object)
        TRY(read_layer(job, child));
    vertex_format_arrange(&job->format);
    if (!geometry_create(&job->model->geometry, job->arena, &job->format, job->model->file_vertex_count, face_count))
        return E_OUTOFMEMORY;
    for (DWORD i = 0; i < job->layer_count; i++)
        geometry_copy_elements(&job->layers[i], &job->model->geometry);
    return D3D_OK;
}

static HRESULT read_normals(const Job *job, const XObject *object)
{
    Geometry *geometry = &job->model->geometry;
    Reader data = x_reader(object);
    DWORD count = reader_u32(&data), *keys = indices_new(job->arena, 3 * (size_t)geometry->face_count);
    const uint8_t *normals = reader_take(&data, (uint64_t)count * sizeof(Vector));
    REJECT_OBJECT_IF(job->loader, object, !normals, "its template is not the standard one");
    if (!keys)
        return E_OUTOFMEMORY;
    /* Some exporters list no faces, and mean one normal a vertex. */
    if (count == geometry->vertex_count && reader_left(&data) == sizeof(DWORD))
        keys = geometry->indices;
    else
        TRY(read_corners(job, object, &data, count, keys));
    Split split;
    if (!split_by_corner(geometry, keys, &split) || !geometry_apply_split(geometry, &split))
        return E_OUTOFMEMORY;
    job->model->origins = split.origins;
    const D3DVERTEXELEMENT9 *element = vertex_format_find(&geometry->format, D3DDECLUSAGE_NORMAL, 0);
    for (DWORD vertex = 0; vertex < geometry->vertex_count; vertex++) {
        Vector normal = {0, 0, 0};
        if (split.keys[vertex] != UNUSED32)
            memcpy(&normal, normals + split.keys[vertex] * sizeof normal, sizeof normal);
        element_write3(element, geometry_vertex(geometry, vertex),
                       fabsf(vector_dot(normal, normal) - 1) < 1e-4f ? normal : vector_unit(normal));
    }
    return D3D_OK;
}

/* The last index listed serves the remaining polygons. */
static HRESULT read_material_list(const Job *job, const XObject *list)
{
    Model *model = job->model;
    TRY(materials_read(job->loader, list, job->arena, &model->materials));
    Reader data = x_reader(list);
    reader_skip(&data, sizeof(DWORD));
    DWORD listed = reader_u32(&data), material = 0, *attribute = model->geometry.attributes;
    for (DWORD polygon = 0; model->materials.count && polygon < job->polygon_count; polygon++) {
        material = polygon < listed ? reader_u32(&data) : material;
        REJECT_OBJECT_IF(job->loader, list, material >= model->materials.count,
                         "face %u uses material %u, but there are %u", (unsigned)polygon, (unsigned)material,
                         (unsigned)model->materials.count);
        for (DWORD i = 0; i < triangles_in(job->polygon_sizes[polygon]); i++)
            *attribute++ = material;
    }
    return D3D_OK;
}

/* VertexDuplicationIndices says which vertices are one point. Without it, positions do. */
static DWORD *find_adjacency(const Job *job)
{
    const Model *model = job->model;
    const XObject *duplicates = x_find_child(job->object, "VertexDuplicationIndices");
    if (!duplicates || duplicates->size != (2 + (size_t)model->file_vertex_count) * sizeof(DWORD))
        return adjacency_generate(&model->geometry, 0);
    const DWORD *file_points = (const DWORD *)duplicates->data + 2;
    DWORD *points = indices_new(job->arena, model->geometry.vertex_count);
    for (DWORD vertex = 0; points && vertex < model->geometry.vertex_count; vertex++)
        points[vertex] = file_points[model->origins[vertex]];
    return points ? adjacency_from_points(&model->geometry, points) : nullptr;
}

HRESULT model_read(const Loader *loader, const XObject *object, bool with_adjacency, Arena *arena, Model *model)
{
    Job job = {loader, object, model, arena, .format = vertex_format_empty()};
    Reader data = x_reader(object);
    DWORD vertex_count = reader_u32(&data), face_count;
    *model = (Model){.file_vertex_count = vertex_count};
    Reader positions = data;
    reader_skip(&data, (uint64_t)vertex_count * sizeof(Vector));
    TRY(measure_polygons(&job, data, &face_count));
    if (!face_count)
        return D3D_OK;
    TRY(read_vertices(&job, positions, face_count));
    TRY(read_corners(&job, object, &data, vertex_count, model->geometry.indices));

    const XObject *normals = x_find_child(object, "MeshNormals"), *list = x_find_child(object, "MeshMaterialList");
    if (normal_count(normals))
        TRY(read_normals(&job, normals));
    else
        model->origins = indices_in_order(arena, vertex_count);
    if (list)
        TRY(read_material_list(&job, list));
    Remap remap;
    if (model->materials.count > 1)
        TRY(geometry_optimize(loader->home.method, &model->geometry, D3DXMESHOPT_ATTRSORT | D3DXMESHOPT_IGNOREVERTS,
                              nullptr, 0, &remap));
    model->adjacency = with_adjacency && model->origins ? find_adjacency(&job) : nullptr;
    return model->origins && (model->adjacency || !with_adjacency) ? D3D_OK : E_OUTOFMEMORY;
}

HRESULT model_make_mesh(const Loader *loader, const Model *model, ID3DXMesh **mesh)
{
    MeshHome home = loader->home;
    home.options = mesh_options_for(&model->geometry, home.options);
    return mesh_from_geometry(&home, &model->geometry, true, mesh);
}

static HRESULT read_bone(const Loader *loader, const XObject *object, const Model *model, ID3DXSkinInfo *skin,
                         DWORD bone)
{
    Reader data = x_reader(object);
    const char *name = x_read_string(&data);
    DWORD count = reader_u32(&data);
    const uint8_t *lists = reader_take(&data, 2 * sizeof(DWORD) * (uint64_t)count);
    D3DXMATRIX offset;
    REJECT_OBJECT_IF(loader, object, !reader_copy(&data, &offset, sizeof offset),
                     "its template is not the standard one");
    const DWORD *vertices = arena_copy(model->geometry.arena, lists, 2 * sizeof(DWORD) * count);
    if (!vertices)
        return E_OUTOFMEMORY;
    for (DWORD i = 0; i < count; i++)
        REJECT_OBJECT_IF(loader, object, vertices[i] >= model->file_vertex_count,
                         "bone \"%s\" moves vertex %u, but the mesh has %u", name, (unsigned)vertices[i],
                         (unsigned)model->file_vertex_count);
    TRY(ID3DXSkinInfo_SetBoneName(skin, bone, name));
    TRY(ID3DXSkinInfo_SetBoneOffsetMatrix(skin, bone, &offset));
    return ID3DXSkinInfo_SetBoneInfluence(skin, bone, count, vertices, (const float *)(vertices + count));
}

HRESULT model_make_skin(const Loader *loader, const XObject *object, const Model *model, ID3DXSkinInfo **out)
{
    DWORD bone_count = 0, bone = 0;
    X_FOR_CHILDREN (child, object)
        bone_count += x_is(child, "SkinWeights");
    SCOPED ID3DXSkinInfo *skin = nullptr;
    TRY(D3DXCreateSkinInfo(model->file_vertex_count, model->geometry.format.elements, bone_count, &skin));
    X_FOR_CHILDREN (child, object)
        if (x_is(child, "SkinWeights"))
            TRY(read_bone(loader, child, model, skin, bone++));
    if (model->geometry.vertex_count != model->file_vertex_count)
        TRY(ID3DXSkinInfo_Remap(skin, model->geometry.vertex_count, model->origins));
    *out = d3dx_retain(skin);
    return D3D_OK;
}
