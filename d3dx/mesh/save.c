/* Saving a mesh or a hierarchy as a .x file. Elements that have no template of their own go in a DeclData. */
#include "d3dx/mesh/adjacency.h"
#include "d3dx/mesh/animation/files.h"
#include "d3dx/mesh/skin.h"
#include "raster/base/fp_mode.h"

/* A count, then one element of every vertex. */
static void record_element(XRecorder *recorder, const Geometry *geometry, const D3DVERTEXELEMENT9 *element,
                           size_t floats, bool numbered)
{
    x_record_dword(recorder, geometry->vertex_count);
    for (DWORD vertex = 0; vertex < geometry->vertex_count; vertex++) {
        D3DXVECTOR4 value = element_read(element, geometry_vertex(geometry, vertex));
        if (numbered)
            x_record_dword(recorder, vertex);
        x_record_bytes(recorder, &value, floats * sizeof(float));
    }
}

static void record_faces(XRecorder *recorder, const Geometry *geometry)
{
    x_record_dword(recorder, geometry->face_count);
    for (size_t face = 0; face < geometry->face_count; face++) {
        x_record_dword(recorder, 3);
        x_record_bytes(recorder, &geometry->indices[3 * face], 3 * sizeof(DWORD));
    }
}

static HRESULT save_declared(XRecorder *recorder, XObject *parent, Geometry geometry, const VertexFormat *format)
{
    if (!geometry_convert(&geometry, format))
        return E_OUTOFMEMORY;
    x_record_dword(recorder, format->count);
    for (const D3DVERTEXELEMENT9 *element = format->elements; element < format->elements + format->count; element++) {
        const DWORD fields[] = {element->Type, element->Method, element->Usage, element->UsageIndex};
        x_record_bytes(recorder, fields, sizeof fields);
    }
    size_t size = (size_t)geometry.vertex_count * format->stride;
    x_record_dword(recorder, (DWORD)(size / sizeof(DWORD)));
    x_record_bytes(recorder, geometry.vertices, size);
    return x_record_add(recorder, parent, "DeclData", nullptr, nullptr);
}

static bool is_first(const D3DVERTEXELEMENT9 *element, DWORD usage, DWORD type)
{
    return element->Usage == usage && element->UsageIndex == 0 && element->Type == type;
}

static HRESULT save_layers(XRecorder *recorder, XObject *parent, const Geometry *geometry)
{
    const VertexFormat *format = &geometry->format;
    VertexFormat rest = vertex_format_empty();
    for (const D3DVERTEXELEMENT9 *element = format->elements; element < format->elements + format->count; element++) {
        if (is_first(element, D3DDECLUSAGE_NORMAL, D3DDECLTYPE_FLOAT3)) {
            record_element(recorder, geometry, element, 3, false);
            record_faces(recorder, geometry);
            TRY(x_record_add(recorder, parent, "MeshNormals", nullptr, nullptr));
        } else if (is_first(element, D3DDECLUSAGE_TEXCOORD, D3DDECLTYPE_FLOAT2)) {
            record_element(recorder, geometry, element, 2, false);
            TRY(x_record_add(recorder, parent, "MeshTextureCoords", nullptr, nullptr));
        } else if (is_first(element, D3DDECLUSAGE_COLOR, D3DDECLTYPE_D3DCOLOR)) {
            record_element(recorder, geometry, element, 4, true);
            TRY(x_record_add(recorder, parent, "MeshVertexColors", nullptr, nullptr));
        } else if (element != geometry_position_element(format) && element_size(element->Type)) {
            vertex_format_add(&rest, element->Type, element->Usage, element->UsageIndex);
        }
    }
    return rest.count ? save_declared(recorder, parent, *geometry, &rest) : D3D_OK;
}

static HRESULT save_points(XRecorder *recorder, XObject *parent, const Geometry *geometry, const DWORD *adjacency)
{
    TRY(adjacency_check(recorder->method, geometry, adjacency));
    const DWORD *points = points_by_adjacency(geometry, adjacency);
    if (!points)
        return E_OUTOFMEMORY;
    DWORD distinct = 0;
    for (DWORD vertex = 0; vertex < geometry->vertex_count; vertex++)
        distinct += points[vertex] == vertex;
    x_record_dword(recorder, geometry->vertex_count);
    x_record_dword(recorder, distinct);
    x_record_bytes(recorder, points, geometry->vertex_count * sizeof *points);
    return x_record_add(recorder, parent, "VertexDuplicationIndices", nullptr, nullptr);
}

static HRESULT save_effect(XRecorder *recorder, XObject *parent, const D3DXEFFECTINSTANCE *effect)
{
    static const char *const types[] = {[D3DXEDT_STRING] = "EffectParamString",
                                        [D3DXEDT_FLOATS] = "EffectParamFloats",
                                        [D3DXEDT_DWORD] = "EffectParamDWord"};
    XObject *instance;
    x_record_string(recorder, effect->pEffectFilename);
    TRY(x_record_add(recorder, parent, "EffectInstance", nullptr, &instance));
    for (DWORD i = 0; i < effect->NumDefaults; i++) {
        const D3DXEFFECTDEFAULT *value = &effect->pDefaults[i];
        REJECT_IF_IN(recorder->method, value->Type < D3DXEDT_STRING || value->Type > D3DXEDT_DWORD || !value->pValue,
                     D3DERR_INVALIDCALL, "default %u of \"%s\" has no value or no known type", (unsigned)i,
                     effect->pEffectFilename);
        x_record_string(recorder, value->pParamName);
        if (value->Type == D3DXEDT_FLOATS)
            x_record_dword(recorder, value->NumBytes / sizeof(float));
        if (value->Type == D3DXEDT_STRING)
            x_record_string(recorder, value->pValue);
        else
            x_record_bytes(recorder, value->pValue, value->NumBytes);
        TRY(x_record_add(recorder, instance, types[value->Type], nullptr, nullptr));
    }
    return D3D_OK;
}

static HRESULT save_materials(XRecorder *recorder, XObject *parent, const Geometry *geometry,
                              const D3DXMESHCONTAINER *container)
{
    XObject *list, *object;
    for (DWORD face = 0; face < geometry->face_count; face++)
        REJECT_IF_IN(recorder->method, geometry->attributes[face] >= container->NumMaterials, D3DERR_INVALIDCALL,
                     "face %u has attribute %u, but there are %u materials", (unsigned)face,
                     (unsigned)geometry->attributes[face], (unsigned)container->NumMaterials);
    x_record_dword(recorder, container->NumMaterials);
    x_record_dword(recorder, geometry->face_count);
    x_record_bytes(recorder, geometry->attributes, geometry->face_count * sizeof(DWORD));
    TRY(x_record_add(recorder, parent, "MeshMaterialList", nullptr, &list));
    for (DWORD i = 0; i < container->NumMaterials; i++) {
        const D3DXMATERIAL *material = &container->pMaterials[i];
        x_record_bytes(recorder, &material->MatD3D.Diffuse, sizeof(D3DCOLORVALUE));
        x_record_bytes(recorder, &material->MatD3D.Power, sizeof(float));
        x_record_bytes(recorder, &material->MatD3D.Specular, 3 * sizeof(float));
        x_record_bytes(recorder, &material->MatD3D.Emissive, 3 * sizeof(float));
        TRY(x_record_add(recorder, list, "Material", nullptr, &object));
        if (material->pTextureFilename) {
            x_record_string(recorder, material->pTextureFilename);
            TRY(x_record_add(recorder, object, "TextureFilename", nullptr, nullptr));
        }
        if (container->pEffects && container->pEffects[i].pEffectFilename)
            TRY(save_effect(recorder, object, &container->pEffects[i]));
    }
    return D3D_OK;
}

static HRESULT save_skin(XRecorder *recorder, XObject *parent, const Mesh *mesh, ID3DXSkinInfo *given)
{
    const Skin *skin = d3dx_object_cast(given, &skin_class);
    REJECT_IF_IN(recorder->method, !skin || skin->vertex_count != mesh->vertex_count, D3DERR_INVALIDCALL,
                 "a skin was not made by this library, or not for its mesh");
    DWORD a_vertex, a_face;
    TRY(ID3DXSkinInfo_GetMaxVertexInfluences(given, &a_vertex));
    TRY(ID3DXSkinInfo_GetMaxFaceInfluences(given, mesh->indices, mesh->face_count, &a_face));
    const WORD header[] = {(WORD)a_vertex, (WORD)a_face, (WORD)skin->bone_count};
    x_record_bytes(recorder, header, sizeof header);
    TRY(x_record_add(recorder, parent, "XSkinMeshHeader", nullptr, nullptr));
    for (DWORD i = 0; i < skin->bone_count; i++) {
        const Bone *bone = &skin->bones[i];
        x_record_string(recorder, bone->name);
        x_record_dword(recorder, (DWORD)bone->vertices.count);
        x_record_bytes(recorder, bone->vertices.items, bone->vertices.count * sizeof(DWORD));
        x_record_bytes(recorder, bone->weights.items, bone->weights.count * sizeof(float));
        x_record_bytes(recorder, &bone->offset, sizeof bone->offset);
        TRY(x_record_add(recorder, parent, "SkinWeights", nullptr, nullptr));
    }
    return D3D_OK;
}

static HRESULT save_container(XRecorder *recorder, XObject *parent, const D3DXMESHCONTAINER *container,
                              XObject **object)
{
    FP_MODE_SCOPE();
    SCOPED_ARENA(arena);
    Mesh *mesh;
    Geometry geometry;
    TRY(mesh_from_interface(recorder->method, container->MeshData.pMesh, &mesh));
    const D3DVERTEXELEMENT9 *position = geometry_position_element(&mesh->format);
    REJECT_IF_IN(recorder->method, !position, D3DERR_INVALIDCALL, "the mesh has no positions");
    TRY(mesh_read(recorder->method, mesh, &arena, &geometry));
    record_element(recorder, &geometry, position, 3, false);
    record_faces(recorder, &geometry);
    TRY(x_record_add(recorder, parent, "Mesh", container->Name, object));
    TRY(save_layers(recorder, *object, &geometry));
    if (container->pAdjacency)
        TRY(save_points(recorder, *object, &geometry, container->pAdjacency));
    if (container->pMaterials && container->NumMaterials)
        TRY(save_materials(recorder, *object, &geometry, container));
    return container->pSkinInfo ? save_skin(recorder, *object, mesh, container->pSkinInfo) : D3D_OK;
}

static HRESULT create_saver(const char *method, FileSource path, DWORD format, ID3DXSaveUserData *user, XSaver **saver)
{
    SCOPED XFile *file = nullptr;
    REJECT_IF_IN(method, !path.pointer, D3DERR_INVALIDCALL, "the path is NULL");
    TRY(x_file_create_standard(&file));
    if (user)
        TRY(ID3DXSaveUserData_RegisterTemplates(user, (ID3DXFile *)file));
    return x_saver_create(method, file, path, format, saver);
}

static HRESULT save_mesh(const char *method, FileSource path, ID3DXMesh *mesh, const DWORD *adjacency,
                         const D3DXMATERIAL *materials, const D3DXEFFECTINSTANCE *effects, DWORD material_count,
                         DWORD format)
{
    const D3DXMESHCONTAINER container = {
        .MeshData.pMesh = mesh,
        .pMaterials = (D3DXMATERIAL *)materials,
        .pEffects = (D3DXEFFECTINSTANCE *)effects,
        .NumMaterials = material_count,
        .pAdjacency = (DWORD *)adjacency,
    };
    SCOPED XSaver *saver = nullptr;
    XObject *object;
    TRY(create_saver(method, path, format, nullptr, &saver));
    TRY(save_container(&(XRecorder){method, saver}, &saver->document.root, &container, &object));
    return x_saver_save(method, saver);
}

HRESULT WINAPI D3DXSaveMeshToXA(const char *path, ID3DXMesh *mesh, const DWORD *adjacency,
                                const D3DXMATERIAL *materials, const D3DXEFFECTINSTANCE *effects, DWORD material_count,
                                DWORD format)
{
    return save_mesh(__func__, PATH_A(path), mesh, adjacency, materials, effects, material_count, format);
}

HRESULT WINAPI D3DXSaveMeshToXW(const WCHAR *path, ID3DXMesh *mesh, const DWORD *adjacency,
                                const D3DXMATERIAL *materials, const D3DXEFFECTINSTANCE *effects, DWORD material_count,
                                DWORD format)
{
    return save_mesh(__func__, PATH_W(path), mesh, adjacency, materials, effects, material_count, format);
}

/* Lets the application add children to the object of a container, or else of a frame. */
static HRESULT add_user_children(XSaver *saver, ID3DXSaveUserData *user, XObject *object, const D3DXFRAME *frame,
                                 const D3DXMESHCONTAINER *container)
{
    SCOPED ID3DXFileSaveData *handle = nullptr;
    if (!user)
        return D3D_OK;
    TRY(x_saver_handle(saver, object, &handle));
    if (container)
        return ID3DXSaveUserData_AddMeshChildData(user, container, (ID3DXFileSaveObject *)saver, handle);
    return ID3DXSaveUserData_AddFrameChildData(user, frame, (ID3DXFileSaveObject *)saver, handle);
}

static HRESULT save_frames(XRecorder *recorder, XObject *parent, const D3DXFRAME *frame, ID3DXSaveUserData *user)
{
    for (; frame; frame = frame->pFrameSibling) {
        XObject *object, *mesh;
        TRY(x_record_add(recorder, parent, "Frame", frame->Name, &object));
        x_record_bytes(recorder, &frame->TransformationMatrix, sizeof(D3DXMATRIX));
        TRY(x_record_add(recorder, object, "FrameTransformMatrix", nullptr, nullptr));
        for (const D3DXMESHCONTAINER *container = frame->pMeshContainer; container;
             container = container->pNextMeshContainer) {
            TRY(save_container(recorder, object, container, &mesh));
            TRY(add_user_children(recorder->saver, user, mesh, frame, container));
        }
        TRY(add_user_children(recorder->saver, user, object, frame, nullptr));
        TRY(save_frames(recorder, object, frame->pFrameFirstChild, user));
        if (!x_index_object(&recorder->saver->document, object))
            return E_OUTOFMEMORY;
    }
    return D3D_OK;
}

static HRESULT save_hierarchy(const char *method, FileSource path, DWORD format, const D3DXFRAME *root,
                              ID3DXAnimationController *controller, ID3DXSaveUserData *user)
{
    SCOPED XSaver *saver = nullptr;
    REJECT_IF_IN(method, !root, D3DERR_INVALIDCALL, "the root is NULL");
    TRY(create_saver(method, path, format, user, &saver));
    XRecorder recorder = {method, saver};
    if (user) {
        TRY(ID3DXSaveUserData_SaveTemplates(user, (ID3DXFileSaveObject *)saver));
        TRY(ID3DXSaveUserData_AddTopLevelDataObjectsPre(user, (ID3DXFileSaveObject *)saver));
    }
    TRY(save_frames(&recorder, &saver->document.root, root, user));
    if (controller)
        TRY(animation_save(&recorder, controller));
    if (user)
        TRY(ID3DXSaveUserData_AddTopLevelDataObjectsPost(user, (ID3DXFileSaveObject *)saver));
    return x_saver_save(method, saver);
}

HRESULT WINAPI D3DXSaveMeshHierarchyToFileA(const char *path, DWORD format, const D3DXFRAME *root,
                                            ID3DXAnimationController *controller, ID3DXSaveUserData *user_data)
{
    return save_hierarchy(__func__, PATH_A(path), format, root, controller, user_data);
}

HRESULT WINAPI D3DXSaveMeshHierarchyToFileW(const WCHAR *path, DWORD format, const D3DXFRAME *root,
                                            ID3DXAnimationController *controller, ID3DXSaveUserData *user_data)
{
    return save_hierarchy(__func__, PATH_W(path), format, root, controller, user_data);
}
