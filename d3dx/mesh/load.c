/* The calls that load one mesh: a single Mesh object, or every mesh of a file moved by its frames and joined. */
#include "d3dx/mesh/model.h"

#include "d3d9/com/services.h"
#include "d3dx/mesh/tangents.h"
#include "raster/base/fp_mode.h"

/* References let a small file describe a huge tree, or an endless one. What they repeat is charged about the memory
 * that it will take. */
enum { MAX_REPEATED_BYTES = 256 << 20, BYTES_AN_OBJECT = 256, BYTES_A_MESH = 4096 };

static int64_t cost_of(const XObject *object)
{
    return (x_is(object, "Mesh") ? BYTES_A_MESH : BYTES_AN_OBJECT) +
           (int64_t)(object->size + strlen(object->name) + object->child_count);
}

static bool fits_budget(const XObject *object, unsigned depth, bool repeated, int64_t *budget)
{
    repeated = repeated || object->is_reference;
    *budget -= repeated ? cost_of(object) : 0;
    if (*budget < 0 || depth > X_MAX_DEPTH)
        return false;
    /* An animation takes only the name of the frame that it refers to. */
    bool is_animation = x_is(object, "Animation");
    X_FOR_CHILDREN (child, object)
        if (!(is_animation && x_is(child, "Frame")) && !fits_budget(child, depth + 1, repeated, budget))
            return false;
    return true;
}

HRESULT loader_open(Loader *loader, FileSource source)
{
    const char *method = loader->home.method;
    SCOPED XFile *file = nullptr;
    SCOPED XReader *reader = nullptr;
    services_adopt(loader->home.device);
    REJECT_IF_IN(method, !loader->home.device, D3DERR_INVALIDCALL, "the device is NULL");
    TRY(x_file_create_standard(&file));
    TRY(x_reader_open(method, file, source, true, &reader));
    int64_t budget = MAX_REPEATED_BYTES;
    X_FOR_CHILDREN (child, &reader->document.root)
        REJECT_IF_IN(method, !fits_budget(child, 1, false, &budget), D3DXFERR_BADDATAREFERENCE,
                     "%s: references run in a circle, or repeat over %d MiB of data", reader->label,
                     MAX_REPEATED_BYTES >> 20);
    loader->reader = d3dx_retain(reader);
    return D3D_OK;
}

HRESULT loader_read_matrix(const Loader *loader, const XObject *object, D3DXMATRIX *matrix)
{
    REJECT_OBJECT_IF(loader, object, object->size != sizeof *matrix, "its template is not the standard one");
    memcpy(matrix, object->data, sizeof *matrix);
    return D3D_OK;
}

typedef struct {
    ID3DXBuffer **adjacency, **materials, **effects;
    DWORD *material_count;
    ID3DXMesh **mesh;
} Outputs;

static HRESULT clear_outputs(const char *method, const Outputs *outputs)
{
    REJECT_IF_IN(method, !outputs->mesh, D3DERR_INVALIDCALL, "the mesh's output is NULL");
    HAND_OUT(outputs->adjacency, nullptr);
    HAND_OUT(outputs->materials, nullptr);
    HAND_OUT(outputs->effects, nullptr);
    *outputs->mesh = nullptr;
    return D3D_OK;
}

static HRESULT give_model(const Loader *loader, const Model *model, const Outputs *outputs)
{
    SCOPED ID3DXMesh *mesh = nullptr;
    SCOPED ID3DXBuffer *materials = nullptr;
    SCOPED ID3DXBuffer *effects = nullptr;
    TRY(model_make_mesh(loader, model, &mesh));
    TRY(materials_pack(&model->materials, &materials, &effects));
    TRY(indices_give_buffer(outputs->adjacency, model->adjacency, 3 * (size_t)model->geometry.face_count));
    HAND_OUT(outputs->materials, materials);
    HAND_OUT(outputs->effects, effects);
    indices_give(outputs->material_count, &model->materials.count, 1);
    *outputs->mesh = d3dx_retain(mesh);
    return D3D_OK;
}

typedef struct {
    const Loader *loader;
    Arena *arena;
    bool with_adjacency, saw_mesh;
    ARRAY(Model) models;
} Scene;

static HRESULT add_model(Scene *scene, const XObject *object, const D3DXMATRIX *transform)
{
    Model model;
    TRY(model_read(scene->loader, object, scene->with_adjacency, scene->arena, &model));
    scene->saw_mesh = true;
    if (!model.geometry.face_count)
        return D3D_OK;
    geometry_transform(&model.geometry, transform);
    return array_push(&scene->models, model) ? D3D_OK : E_OUTOFMEMORY;
}

/* As on Windows, each matrix in a frame moves what follows it. */
static HRESULT collect_models(Scene *scene, const XObject *frame, D3DXMATRIX transform)
{
    X_FOR_CHILDREN (child, frame) {
        D3DXMATRIX local;
        if (!frame->type && child->is_instanced)
            continue;
        if (x_is(child, "Frame")) {
            TRY(collect_models(scene, child, transform));
        } else if (x_is(child, "Mesh")) {
            TRY(add_model(scene, child, &transform));
        } else if (frame->type && x_is(child, "FrameTransformMatrix")) {
            TRY(loader_read_matrix(scene->loader, child, &local));
            D3DXMatrixMultiply(&transform, &local, &transform);
        }
    }
    return D3D_OK;
}

/* Meshes without materials share one grey one. */
static bool join_materials(const Scene *scene, Materials *joined)
{
    DWORD count = 0, grey = UNUSED32;
    for (size_t i = 0; i < scene->models.count; i++) {
        const Model *model = &scene->models.items[i];
        if (!model->materials.count && grey == UNUSED32)
            grey = count++;
        count += model->materials.count;
    }
    if (!materials_create(joined, scene->arena, count))
        return false;
    for (size_t i = 0, next = 0; i < scene->models.count; i++) {
        const Model *model = &scene->models.items[i];
        next += next == grey;
        for (DWORD face = 0; face < model->geometry.face_count; face++)
            model->geometry.attributes[face] += model->materials.count ? (DWORD)next : grey;
        for (DWORD k = 0; k < model->materials.count; k++, next++) {
            joined->materials[next] = model->materials.materials[k];
            joined->effects[next] = model->materials.effects[k];
        }
    }
    return true;
}

/* A mesh that lacks the normals or colours of the others gets calculated normals and white. */
static bool widen_format(Geometry *geometry, const VertexFormat *format)
{
    bool had_normals = vertex_format_find(&geometry->format, D3DDECLUSAGE_NORMAL, 0);
    bool had_colours = vertex_format_find(&geometry->format, D3DDECLUSAGE_COLOR, 0);
    const D3DVERTEXELEMENT9 *colour = vertex_format_find(format, D3DDECLUSAGE_COLOR, 0);
    if (!geometry_convert(geometry, format))
        return false;
    for (DWORD vertex = 0; colour && !had_colours && vertex < geometry->vertex_count; vertex++)
        element_write(colour, geometry_vertex(geometry, vertex), (D3DXVECTOR4){1, 1, 1, 1});
    return had_normals || !vertex_format_find(format, D3DDECLUSAGE_NORMAL, 0) ||
           geometry_compute_normals(geometry, nullptr);
}

static DWORD *join_adjacency(const Scene *scene, DWORD face_count)
{
    DWORD *joined = indices_new(scene->arena, 3 * (size_t)face_count), first = 0;
    for (size_t i = 0; joined && i < scene->models.count; i++) {
        const Model *model = &scene->models.items[i];
        for (DWORD edge = 0; edge < 3 * model->geometry.face_count; edge++)
            joined[3 * first + edge] = model->adjacency[edge] == UNUSED32 ? UNUSED32 : first + model->adjacency[edge];
        first += model->geometry.face_count;
    }
    return joined;
}

static HRESULT join_models(const Scene *scene, Model *joined)
{
    const char *method = scene->loader->home.method, *label = scene->loader->reader->label;
    size_t count = scene->models.count;
    REJECT_IF_IN(method, !count, scene->saw_mesh ? D3DXERR_LOADEDMESHASNODATA : E_FAIL, "%s has no mesh with faces",
                 label);
    Geometry *parts = ARENA_NEW_ARRAY(scene->arena, Geometry, count);
    if (!parts || !join_materials(scene, &joined->materials))
        return E_OUTOFMEMORY;
    for (size_t i = 0; i < count; i++)
        parts[i] = scene->models.items[i].geometry;
    VertexFormat format;
    REJECT_IF_IN(method, !geometry_common_format(parts, count, &format), E_FAIL,
                 "%s: together the meshes have over 64 vertex elements", label);
    for (size_t i = 0; i < count; i++)
        if (!widen_format(&parts[i], &format))
            return E_OUTOFMEMORY;
    TRY(geometry_join(method, parts, count, &joined->geometry));
    joined->adjacency = scene->with_adjacency ? join_adjacency(scene, joined->geometry.face_count) : nullptr;
    return joined->adjacency || !scene->with_adjacency ? D3D_OK : E_OUTOFMEMORY;
}

static HRESULT load_mesh(MeshHome home, FileSource source, const Outputs *outputs)
{
    FP_MODE_SCOPE();
    SCOPED_ARENA(arena);
    Loader loader = {home};
    TRY(clear_outputs(home.method, outputs));
    TRY(loader_open(&loader, source));
    Scene scene = {&loader, &arena, outputs->adjacency};
    Model joined;
    D3DXMATRIX identity;
    HRESULT result = collect_models(&scene, &loader.reader->document.root, *D3DXMatrixIdentity(&identity));
    if (SUCCEEDED(result))
        result = join_models(&scene, &joined);
    if (SUCCEEDED(result))
        result = give_model(&loader, &joined, outputs);
    array_free(&scene.models);
    d3dx_release(loader.reader);
    return result;
}

HRESULT WINAPI D3DXLoadMeshFromXA(const char *path, DWORD options, IDirect3DDevice9 *device, ID3DXBuffer **adjacency,
                                  ID3DXBuffer **materials, ID3DXBuffer **effects, DWORD *material_count,
                                  ID3DXMesh **mesh)
{
    return load_mesh((MeshHome){__func__, device, options}, PATH_A(path),
                     &(Outputs){adjacency, materials, effects, material_count, mesh});
}

HRESULT WINAPI D3DXLoadMeshFromXW(const WCHAR *path, DWORD options, IDirect3DDevice9 *device, ID3DXBuffer **adjacency,
                                  ID3DXBuffer **materials, ID3DXBuffer **effects, DWORD *material_count,
                                  ID3DXMesh **mesh)
{
    return load_mesh((MeshHome){__func__, device, options}, PATH_W(path),
                     &(Outputs){adjacency, materials, effects, material_count, mesh});
}

HRESULT WINAPI D3DXLoadMeshFromXInMemory(const void *data, DWORD size, DWORD options, IDirect3DDevice9 *device,
                                         ID3DXBuffer **adjacency, ID3DXBuffer **materials, ID3DXBuffer **effects,
                                         DWORD *material_count, ID3DXMesh **mesh)
{
    return load_mesh((MeshHome){__func__, device, options}, IN_MEMORY(data, size),
                     &(Outputs){adjacency, materials, effects, material_count, mesh});
}

HRESULT WINAPI D3DXLoadMeshFromXResource(HMODULE module, const char *name, const char *type, DWORD options,
                                         IDirect3DDevice9 *device, ID3DXBuffer **adjacency, ID3DXBuffer **materials,
                                         ID3DXBuffer **effects, DWORD *material_count, ID3DXMesh **mesh)
{
    return load_mesh((MeshHome){__func__, device, options}, TYPED_RESOURCE_A(module, name, type),
                     &(Outputs){adjacency, materials, effects, material_count, mesh});
}

static HRESULT load_object(MeshHome home, ID3DXFileData *handle, const Outputs *outputs, ID3DXSkinInfo **skin_output)
{
    FP_MODE_SCOPE();
    SCOPED_ARENA(arena);
    SCOPED ID3DXSkinInfo *skin = nullptr;
    Loader loader = {home};
    Model model;
    const XObject *object = x_object_of(handle, &loader.reader);
    TRY(clear_outputs(home.method, outputs));
    REJECT_IF_IN(home.method, !object || !x_is(object, "Mesh"), D3DERR_INVALIDCALL,
                 "the object is no Mesh that this library read");
    TRY(model_read(&loader, object, outputs->adjacency, &arena, &model));
    REJECT_IF_IN(home.method, !model.geometry.face_count, D3DXERR_LOADEDMESHASNODATA, "Mesh \"%s\" has no faces",
                 object->name);
    if (skin_output)
        TRY(model_make_skin(&loader, object, &model, &skin));
    TRY(give_model(&loader, &model, outputs));
    HAND_OUT(skin_output, skin);
    return D3D_OK;
}

HRESULT WINAPI D3DXLoadMeshFromXof(ID3DXFileData *object, DWORD options, IDirect3DDevice9 *device,
                                   ID3DXBuffer **adjacency, ID3DXBuffer **materials, ID3DXBuffer **effects,
                                   DWORD *material_count, ID3DXMesh **mesh)
{
    return load_object((MeshHome){__func__, device, options}, object,
                       &(Outputs){adjacency, materials, effects, material_count, mesh}, nullptr);
}

HRESULT WINAPI D3DXLoadSkinMeshFromXof(ID3DXFileData *object, DWORD options, IDirect3DDevice9 *device,
                                       ID3DXBuffer **adjacency, ID3DXBuffer **materials, ID3DXBuffer **effects,
                                       DWORD *material_count, ID3DXSkinInfo **skin, ID3DXMesh **mesh)
{
    return load_object((MeshHome){__func__, device, options}, object,
                       &(Outputs){adjacency, materials, effects, material_count, mesh}, skin);
}
