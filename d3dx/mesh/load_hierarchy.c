/* D3DXLoadMeshHierarchyFromX: a tree of the application's frames and mesh containers, and a controller for it.
 *
 * Each piece is linked into the tree as soon as it exists, so after any failure D3DXFrameDestroy frees them all.
 */
#include "d3dx/mesh/animation/files.h"
#include "raster/base/fp_mode.h"

typedef struct {
    Loader loader;
    ID3DXAllocateHierarchy *allocator;
    ID3DXLoadUserData *user;
} Builder;

static HRESULT create_frame(const Builder *builder, const char *name, D3DXFRAME **link)
{
    D3DXFRAME *frame = nullptr;
    TRY(ID3DXAllocateHierarchy_CreateFrame(builder->allocator, name, &frame));
    REJECT_IF_IN(builder->loader.home.method, !frame, E_FAIL, "CreateFrame succeeded but gave no frame");
    D3DXMatrixIdentity(&frame->TransformationMatrix);
    frame->pMeshContainer = nullptr;
    frame->pFrameSibling = frame->pFrameFirstChild = nullptr;
    *link = frame;
    return D3D_OK;
}

/* Shows the application an object that the loader has no use for, as the child of a container, a frame or neither. */
static HRESULT offer(const Builder *builder, const XObject *object, D3DXFRAME *frame, D3DXMESHCONTAINER *container)
{
    SCOPED ID3DXFileData *handle = nullptr;
    if (!builder->user || object->type == &x_unknown_template)
        return D3D_OK;
    TRY(x_reader_handle(builder->loader.reader, object, &handle));
    if (container)
        return ID3DXLoadUserData_LoadMeshChildData(builder->user, container, handle);
    if (frame)
        return ID3DXLoadUserData_LoadFrameChildData(builder->user, frame, handle);
    return ID3DXLoadUserData_LoadTopLevelData(builder->user, handle);
}

static HRESULT read_model(const Builder *builder, const XObject *object, Arena *arena, Model *model)
{
    FP_MODE_SCOPE();
    return model_read(&builder->loader, object, true, arena, model);
}

/* A mesh without faces leaves `*link` NULL. */
static HRESULT load_container(const Builder *builder, const XObject *object, D3DXMESHCONTAINER **link)
{
    SCOPED_ARENA(arena);
    SCOPED ID3DXMesh *mesh = nullptr;
    SCOPED ID3DXSkinInfo *skin = nullptr;
    Model model;
    TRY(read_model(builder, object, &arena, &model));
    if (!model.geometry.face_count)
        return D3D_OK;
    TRY(model_make_mesh(&builder->loader, &model, &mesh));
    if (x_find_child(object, "SkinWeights"))
        TRY(model_make_skin(&builder->loader, object, &model, &skin));
    Materials materials = model.materials.count ? model.materials : (Materials){};
    D3DXMESHDATA data = {.Type = D3DXMESHTYPE_MESH, .pMesh = mesh};
    D3DXMESHCONTAINER *container = nullptr;
    TRY(ID3DXAllocateHierarchy_CreateMeshContainer(builder->allocator, object->name, &data, materials.materials,
                                                   materials.effects, materials.count, model.adjacency, skin,
                                                   &container));
    if (!container)
        return D3D_OK;
    container->pNextMeshContainer = nullptr;
    *link = container;
    X_FOR_CHILDREN (child, object)
        if (!model_knows_child(child))
            TRY(offer(builder, child, nullptr, container));
    return D3D_OK;
}

static HRESULT load_frame(const Builder *builder, const XObject *object, D3DXFRAME **link)
{
    TRY(create_frame(builder, object->name, link));
    D3DXFRAME *frame = *link, **next_child = &frame->pFrameFirstChild;
    D3DXMESHCONTAINER **next_container = &frame->pMeshContainer;
    X_FOR_CHILDREN (child, object) {
        if (x_is(child, "Frame"))
            TRY(load_frame(builder, child, next_child));
        else if (x_is(child, "Mesh"))
            TRY(load_container(builder, child, next_container));
        else if (x_is(child, "FrameTransformMatrix"))
            TRY(loader_read_matrix(&builder->loader, child, &frame->TransformationMatrix));
        else
            TRY(offer(builder, child, frame, nullptr));
        while (*next_child)
            next_child = &(*next_child)->pFrameSibling;
        while (*next_container)
            next_container = &(*next_container)->pNextMeshContainer;
    }
    return D3D_OK;
}

/* A mesh outside any frame gets a frame without a name, and so do several top frames together. */
static HRESULT load_tree(const Builder *builder, D3DXFRAME **root)
{
    D3DXFRAME **next = root;
    X_FOR_CHILDREN (object, &builder->loader.reader->document.root) {
        bool is_frame = x_is(object, "Frame"), is_mesh = x_is(object, "Mesh");
        if (is_frame && !object->is_instanced) {
            TRY(load_frame(builder, object, next));
        } else if (is_mesh && !object->is_instanced) {
            TRY(create_frame(builder, nullptr, next));
            TRY(load_container(builder, object, &(*next)->pMeshContainer));
        } else if (!is_frame && !is_mesh && !animation_knows_object(object)) {
            TRY(offer(builder, object, nullptr, nullptr));
        }
        next = *next ? &(*next)->pFrameSibling : next;
    }
    REJECT_IF_IN(builder->loader.home.method, !*root, E_FAIL, "%s has no frame and no mesh",
                 builder->loader.reader->label);
    if ((*root)->pFrameSibling) {
        D3DXFRAME *first = *root;
        TRY(create_frame(builder, nullptr, root));
        (*root)->pFrameFirstChild = first;
    }
    return D3D_OK;
}

static HRESULT load_hierarchy(Builder builder, FileSource source, D3DXFRAME **root,
                              ID3DXAnimationController **controller)
{
    REJECT_IF_IN(builder.loader.home.method, !builder.allocator || !root, D3DERR_INVALIDCALL,
                 "the allocator or the root's output is NULL");
    *root = nullptr;
    HAND_OUT(controller, nullptr);
    TRY(loader_open(&builder.loader, source));
    D3DXFRAME *tree = nullptr;
    HRESULT result = load_tree(&builder, &tree);
    if (SUCCEEDED(result) && controller)
        result = animation_load(&builder.loader, tree, controller);
    if (SUCCEEDED(result))
        *root = tree;
    else if (tree)
        D3DXFrameDestroy(tree, builder.allocator);
    d3dx_release(builder.loader.reader);
    return result;
}

HRESULT WINAPI D3DXLoadMeshHierarchyFromXA(const char *path, DWORD options, IDirect3DDevice9 *device,
                                           ID3DXAllocateHierarchy *allocator, ID3DXLoadUserData *user_data,
                                           D3DXFRAME **root, ID3DXAnimationController **controller)
{
    return load_hierarchy((Builder){{{__func__, device, options}}, allocator, user_data}, PATH_A(path), root,
                          controller);
}

HRESULT WINAPI D3DXLoadMeshHierarchyFromXW(const WCHAR *path, DWORD options, IDirect3DDevice9 *device,
                                           ID3DXAllocateHierarchy *allocator, ID3DXLoadUserData *user_data,
                                           D3DXFRAME **root, ID3DXAnimationController **controller)
{
    return load_hierarchy((Builder){{{__func__, device, options}}, allocator, user_data}, PATH_W(path), root,
                          controller);
}

HRESULT WINAPI D3DXLoadMeshHierarchyFromXInMemory(const void *data, DWORD size, DWORD options, IDirect3DDevice9 *device,
                                                  ID3DXAllocateHierarchy *allocator, ID3DXLoadUserData *user_data,
                                                  D3DXFRAME **root, ID3DXAnimationController **controller)
{
    return load_hierarchy((Builder){{{__func__, device, options}}, allocator, user_data}, IN_MEMORY(data, size), root,
                          controller);
}
