/* .x files in text, binary and compressed form: as one mesh, and as a hierarchy whose animation is played. */
#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>

static HRESULT WINAPI create_frame(ID3DXAllocateHierarchy *self, const char *name, D3DXFRAME **frame)
{
    *frame = calloc(1, sizeof **frame);
    (*frame)->Name = name ? strdup(name) : NULL;
    return D3D_OK;
}

static HRESULT WINAPI destroy_frame(ID3DXAllocateHierarchy *self, D3DXFRAME *frame)
{
    free(frame->Name);
    free(frame);
    return D3D_OK;
}

static HRESULT WINAPI create_container(ID3DXAllocateHierarchy *self, const char *name, const D3DXMESHDATA *data,
                                       const D3DXMATERIAL *materials, const D3DXEFFECTINSTANCE *effects,
                                       DWORD material_count, const DWORD *adjacency, ID3DXSkinInfo *skin,
                                       D3DXMESHCONTAINER **container)
{
    SCOPED ID3DXMesh *blended = NULL;
    SCOPED ID3DXBuffer *combinations = NULL;
    DWORD influences, count;
    if (skin)
        ID3DXSkinInfo_ConvertToBlendedMesh(skin, data->pMesh, 0, adjacency, NULL, NULL, NULL, &influences, &count,
                                           &combinations, &blended);
    *container = calloc(1, sizeof **container);
    return D3D_OK;
}

static HRESULT WINAPI destroy_container(ID3DXAllocateHierarchy *self, D3DXMESHCONTAINER *container)
{
    free(container);
    return D3D_OK;
}

void fuzz_make_seeds(void)
{
    static const char *const scene =
        "xof 0303txt 0032\n"
        "template Note { <01234567-89ab-cdef-0123-456789abcdef> DWORD n; array STRING lines[n]; [...] }\n"
        "Note { 2; \"a\", \"b\"; }\n"
        "Material Red { 1;0;0;1;; 8; 1;1;1;; 0;0;0;; TextureFilename { \"red.png\"; } }\n"
        "Frame Root { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,2,1;; } Frame Bone { }\n"
        " Mesh { 4; 0;0;0;, 1;0;0;, 1;1;0;, 0;1;0;; 1; 4;0,1,2,3;;\n"
        "  MeshNormals { 1; 0;0;-1;; 1; 4;0,0,0,0;; } MeshTextureCoords { 4; 0;0;, 1;0;, 1;1;, 0;1;; }\n"
        "  MeshVertexColors { 1; 2; 1;1;0;1;;; } MeshMaterialList { 1; 1; 0; { Red } }\n"
        "  XSkinMeshHeader { 1; 1; 1; }\n"
        "  SkinWeights { \"Bone\"; 4; 0,1,2,3; 1,1,1,1; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; } } }\n"
        "AnimationSet Wave { Animation { { Bone } AnimationKey { 2; 2; 0; 3; 0,0,0;;, 90; 3; 0,1,0;;; }\n"
        " AnimationKey { 0; 1; 0; 4; 1,0,0,0;;; } } }\n";
    fuzz_add_text_seeds(&scene, 1);

    SCOPED ID3DXMesh *mesh = NULL;
    SCOPED ID3DXBuffer *materials = NULL;
    DWORD count;
    MUST(D3DXLoadMeshFromXInMemory(scene, (DWORD)strlen(scene), D3DXMESH_SYSTEMMEM, fuzz_device, NULL, &materials, NULL,
                                   &count, &mesh));
    for (DWORD format = 0; format <= (D3DXF_FILEFORMAT_TEXT | D3DXF_FILEFORMAT_COMPRESSED); format++) {
        char path[] = "/tmp/soft9-seed-XXXXXX";
        static uint8_t saved[1 << 16];
        FILE *file = fdopen(mkstemp(path), "rb");
        MUST(D3DXSaveMeshToXA(path, mesh, NULL, ID3DXBuffer_GetBufferPointer(materials), NULL, count, format));
        file = freopen(path, "rb", file);
        fuzz_add_seed(saved, fread(saved, 1, sizeof saved, file));
        fclose(file);
        remove(path);
    }
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    static ID3DXAllocateHierarchyVtbl methods = {create_frame, create_container, destroy_frame, destroy_container};
    ID3DXAllocateHierarchy allocator = {&methods};
    SCOPED ID3DXAnimationController *controller = NULL;
    D3DXFRAME *root = NULL;
    if (SUCCEEDED(D3DXLoadMeshHierarchyFromXInMemory(data, (DWORD)size, D3DXMESH_SYSTEMMEM, fuzz_device, &allocator,
                                                     NULL, &root, &controller))) {
        if (controller)
            ID3DXAnimationController_AdvanceTime(controller, 0.01, NULL);
        D3DXFrameDestroy(root, &allocator);
    }

    SCOPED ID3DXMesh *mesh = NULL;
    SCOPED ID3DXBuffer *adjacency = NULL;
    SCOPED ID3DXBuffer *materials = NULL;
    SCOPED ID3DXBuffer *effects = NULL;
    DWORD count;
    if (FAILED(D3DXLoadMeshFromXInMemory(data, (DWORD)size, D3DXMESH_MANAGED, fuzz_device, &adjacency, &materials,
                                         &effects, &count, &mesh)))
        return false;
    ID3DXMesh_OptimizeInplace(mesh, D3DXMESHOPT_VERTEXCACHE, ID3DXBuffer_GetBufferPointer(adjacency), NULL, NULL, NULL);
    return true;
}
