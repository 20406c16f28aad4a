/* Trees of frames with skins and animation: loaded, played and saved. */
#include "tests/api/mesh/kit.h"

#include <rmxfguid.h>
#include <stdlib.h>

#define IDENTITY "1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;;"

static const char character[] =
    X_HEADER "AnimTicksPerSecond { 10; } Vector Extra { 1;2;3; }\n"
             "Frame Hip { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,4,1;; } Vector { 4;5;6; }\n"
             " Frame Knee { Frame Foot {} }\n"
             " Mesh Leg { 3; -1;0;0;, 0;0;0;, 1;0;0;; 1; 3;0,1,2;; Vector { 7;8;9; }\n"
             "  SkinWeights { \"Knee\"; 3; 0,1,2; 1,1,1; " IDENTITY " } } }\n"
             "Mesh Prop { 3; 0;0;4;, 0;0;4;, 0;0;4;; 1; 3;0,1,2;; }\n"
             "AnimationSet Kick { Animation { { Knee }\n"
             " AnimationKey { 4; 2; 0; 16; " IDENTITY ", 20; 16; 0,2,0,0, -2,0,0,0, 0,0,2,0, 6,0,0,1;;; } } }\n"
             "AnimationSet Walk { Animation { { Foot } AnimationKey { 2; 2; 0;3;0,0,0;;, 10;3;0,8,0;;; } }\n"
             " Animation { { Foot } AnimationKey { 0; 1; 0;4;0.70710678,0,0,-0.70710678;;; }\n"
             "  AnimationKey { 1; 1; 0;3;3,3,3;;; } } }\n";

static int living, calls_until_failure;

static HRESULT WINAPI create_frame(ID3DXAllocateHierarchy *self, const char *name, D3DXFRAME **frame)
{
    if (!--calls_until_failure)
        return E_ABORT;
    *frame = calloc(1, sizeof **frame);
    (*frame)->Name = name ? strdup(name) : nullptr;
    living++;
    return D3D_OK;
}

static HRESULT WINAPI create_container(ID3DXAllocateHierarchy *self, const char *name, const D3DXMESHDATA *data,
                                       const D3DXMATERIAL *materials, const D3DXEFFECTINSTANCE *effects,
                                       DWORD material_count, const DWORD *adjacency, ID3DXSkinInfo *skin,
                                       D3DXMESHCONTAINER **container)
{
    if (!--calls_until_failure)
        return E_ABORT;
    assert_non_null(adjacency);
    *container = malloc(sizeof **container);
    **container = (D3DXMESHCONTAINER){strdup(name), *data, .pSkinInfo = skin};
    ID3DXMesh_AddRef(data->pMesh);
    canvas_keep(data->pMesh);
    if (skin)
        ID3DXSkinInfo_AddRef(skin);
    living++;
    return D3D_OK;
}

static HRESULT WINAPI destroy_frame(ID3DXAllocateHierarchy *self, D3DXFRAME *frame)
{
    free(frame->Name);
    free(frame);
    living--;
    return D3D_OK;
}

static HRESULT WINAPI destroy_container(ID3DXAllocateHierarchy *self, D3DXMESHCONTAINER *container)
{
    if (container->pSkinInfo)
        release(container->pSkinInfo);
    free(container->Name);
    free(container);
    living--;
    return D3D_OK;
}

static ID3DXAllocateHierarchy allocator = {
    &(ID3DXAllocateHierarchyVtbl){create_frame, create_container, destroy_frame, destroy_container}};

/* The first number of the Vector that was last found at the top, in a frame and in a mesh. */
static float extras[3];

static HRESULT note_extra(ID3DXFileData *object, float *extra)
{
    const void *data;
    CALL(object, Lock, &(SIZE_T){}, &data);
    *extra = *(const float *)data;
    return TRY_CALL(object, Unlock);
}

static HRESULT WINAPI load_top(ID3DXLoadUserData *self, ID3DXFileData *object)
{
    return note_extra(object, &extras[0]);
}

static HRESULT WINAPI load_in_frame(ID3DXLoadUserData *self, D3DXFRAME *frame, ID3DXFileData *object)
{
    return note_extra(object, &extras[1]);
}

static HRESULT WINAPI load_in_mesh(ID3DXLoadUserData *self, D3DXMESHCONTAINER *container, ID3DXFileData *object)
{
    return note_extra(object, &extras[2]);
}

static ID3DXLoadUserData loader = {&(ID3DXLoadUserDataVtbl){load_top, load_in_frame, load_in_mesh}};

static HRESULT WINAPI save_in_frame(ID3DXSaveUserData *self, const D3DXFRAME *frame, ID3DXFileSaveObject *save,
                                    ID3DXFileSaveData *parent)
{
    return TRY_CALL(parent, AddDataObject, &TID_D3DRMVector, nullptr, nullptr, 12, AT(20), nullptr);
}

static HRESULT WINAPI save_in_mesh(ID3DXSaveUserData *self, const D3DXMESHCONTAINER *container,
                                   ID3DXFileSaveObject *save, ID3DXFileSaveData *parent)
{
    return TRY_CALL(parent, AddDataObject, &TID_D3DRMVector, nullptr, nullptr, 12, AT(30), nullptr);
}

static HRESULT WINAPI save_top(ID3DXSaveUserData *self, ID3DXFileSaveObject *save)
{
    return TRY_CALL(save, AddDataObject, &TID_D3DRMVector, nullptr, nullptr, 12, AT(10), nullptr);
}

static HRESULT WINAPI register_templates(ID3DXSaveUserData *self, ID3DXFile *file)
{
    return TRY_CALL(file, RegisterTemplates, X_HEADER, strlen(X_HEADER));
}

static ID3DXSaveUserData saver = {
    &(ID3DXSaveUserDataVtbl){save_in_frame, save_in_mesh, save_top, save_top, register_templates, save_top}};

static HRESULT load_character(D3DXFRAME **root, ID3DXAnimationController **controller)
{
    return D3DXLoadMeshHierarchyFromXInMemory(character, sizeof character - 1, D3DXMESH_MANAGED, canvas, &allocator,
                                              &loader, root, controller);
}

static void assert_moves(const D3DXFRAME *root, const char *name, float x, float y, float z)
{
    D3DXVECTOR3 moved;
    assert_vector(D3DXVec3TransformCoord(&moved, AT(1, 0, 0), &D3DXFrameFind(root, name)->TransformationMatrix), x, y,
                  z);
}

/* Ends the life of both. */
static void assert_is_the_character(D3DXFRAME *root, ID3DXAnimationController *controller)
{
    const D3DXFRAME *hip = root->pFrameFirstChild;
    ID3DXAnimationSet *kick;
    assert_string_equal(hip->Name, "Hip");
    assert_string_equal(hip->pFrameSibling->pMeshContainer->Name, "Prop");
    assert_string_equal(ID3DXSkinInfo_GetBoneName(hip->pMeshContainer->pSkinInfo, 0), "Knee");
    assert_int_equal(D3DXFrameNumNamedMatrices(root), 3);
    assert_null(D3DXFrameFind(root, "Tail"));

    CALL(controller, AdvanceTime, 0.25, nullptr);
    assert_moves(root, "Foot", 0, 2 + 3, 0);
    assert_moves(root, "Hip", 1, 0, 4);
    CALL(controller, GetAnimationSet, 1, &kick);
    canvas_keep(kick);
    assert_string_equal(ID3DXAnimationSet_GetName(kick), "Kick");
    CALL(controller, SetTrackAnimationSet, 0, kick);
    CALL(controller, AdvanceTime, 0.75, nullptr);
    assert_moves(root, "Knee", 3 + 1.5f * sqrtf(0.5f), 1.5f * sqrtf(0.5f), 0);
    release(controller);
    assert_ok(D3DXFrameDestroy(root, &allocator));
    assert_int_equal(living, 0);
}

static void a_character_loads_and_plays(void **state)
{
    D3DXFRAME *root, *toe;
    ID3DXAnimationController *controller;
    D3DXVECTOR3 centre;
    float radius;
    assert_ok(load_character(&root, &controller));
    assert_vector((D3DXVECTOR3 *)extras, 1, 4, 7);
    assert_ok(D3DXFrameCalculateBoundingSphere(root, &centre, &radius));
    assert_vector(&centre, 0, 0, 4);
    assert_true(radius == 1);
    assert_ok(create_frame(&allocator, nullptr, &toe));
    assert_ok(D3DXFrameAppendChild(D3DXFrameFind(root, "Knee"), toe));
    assert_ptr_equal(D3DXFrameFind(root, "Foot")->pFrameSibling, toe);
    assert_is_the_character(root, controller);
}

static void a_saved_character_is_the_same_character(void **state)
{
    for (DWORD format = 0; format < 2; format++) {
        D3DXFRAME *root;
        ID3DXAnimationController *controller;
        assert_ok(load_character(&root, &controller));
        assert_ok(D3DXSaveMeshHierarchyToFileA(scratch_path(), format, root, controller, &saver));
        assert_is_the_character(root, controller);
        assert_ok(D3DXLoadMeshHierarchyFromXA(scratch_path(), 0, canvas, &allocator, &loader, &root, &controller));
        take_file(scratch_path(), &(size_t){});
        assert_vector((D3DXVECTOR3 *)extras, 10, 20, 30);
        assert_is_the_character(root, controller);
    }
}

static void a_failure_of_the_allocator_leaves_nothing_behind(void **state)
{
    for (int calls = 1; calls <= 7; calls++) {
        D3DXFRAME *root;
        calls_until_failure = calls;
        assert_hr(load_character(&root, nullptr), E_ABORT);
        assert_true(!root && !living);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(a_character_loads_and_plays),
        CANVAS_TEST(a_saved_character_is_the_same_character),
        CANVAS_TEST(a_failure_of_the_allocator_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
