/* .x files in text, binary and compressed form: as a hierarchy whose skins are converted and whose animation is
 * played, and as one mesh, which then goes through the algorithms that a game runs on what it loads. */
#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>

static HRESULT WINAPI create_frame(ID3DXAllocateHierarchy *self, const char *name, D3DXFRAME **frame)
{
    *frame = calloc(1, sizeof **frame);
    (*frame)->Name = name ? strdup(name) : nullptr;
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
    SCOPED ID3DXMesh *blended = nullptr;
    SCOPED ID3DXBuffer *combinations = nullptr;
    SCOPED ID3DXMesh *indexed = nullptr;
    DWORD influences, count;
    if (skin) {
        ID3DXSkinInfo_ConvertToBlendedMesh(skin, data->pMesh, 0, adjacency, nullptr, nullptr, nullptr, &influences,
                                           &count, &combinations, &blended);
        ID3DXSkinInfo_ConvertToIndexedBlendedMesh(skin, data->pMesh, D3DXMESHOPT_STRIPREORDER, 3, adjacency, nullptr,
                                                  nullptr, nullptr, nullptr, nullptr, nullptr, &indexed);
    }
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
    static const char *const rarer =
        "xof 0302txt 0064\n"
        "Mesh Part { 4; 0;0;0;, 1;0;0;, 0;1;0;, 0;0;1;; 4; 3;0,1,2;, 3;0,3,1;, 3;1,3,2;, 3;2,3,0;;\n"
        " DeclData { 2; 2;0;6;0;, 15;0;5;0;; 16; 0,0,0,0, 1,0,0,0, 0,1,0,0, 0,0,1,0; }\n"
        " FVFData { 64; 4; 1,2,3,4; } VertexDuplicationIndices { 4; 4; 0,1,2,3; }\n"
        " MeshMaterialList { 2; 4; 0,1,1,0; Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; }\n"
        "  Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; EffectInstance { \"a.fx\"; EffectParamFloats { \"f\"; 2; 1,2; }\n"
        "   EffectParamString { \"s\"; \"t\"; } EffectDWord d { 7; } } } }\n"
        " SkinWeights { \"A\"; 2; 0,1; 0.5,1; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }\n"
        " SkinWeights { \"B\"; 3; 0,2,3; 0.5,1,1; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; } }\n"
        "Frame A { { Part } Frame B { { Part } Mesh { 3; 0;0;0;, 1;0;0;, 1;1;0;; 1; 3;0,1,2;; } } }\n"
        "AnimTicksPerSecond { 30; }\n"
        "AnimationSet { Animation { { B } AnimationKey { 4; 1; 5; 16; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;;; } } }\n";
    fuzz_add_text_seeds((const char *[]){scene, rarer}, 2);

    SCOPED ID3DXMesh *mesh = nullptr;
    SCOPED ID3DXBuffer *materials = nullptr;
    DWORD count;
    MUST(D3DXLoadMeshFromXInMemory(scene, (DWORD)strlen(scene), D3DXMESH_SYSTEMMEM, fuzz_device, nullptr, &materials,
                                   nullptr, &count, &mesh));
    for (DWORD format = 0; format <= (D3DXF_FILEFORMAT_TEXT | D3DXF_FILEFORMAT_COMPRESSED); format++) {
        char path[] = "/tmp/soft9-seed-XXXXXX";
        static uint8_t saved[1 << 16];
        FILE *file = fdopen(mkstemp(path), "rb");
        MUST(D3DXSaveMeshToXA(path, mesh, nullptr, ID3DXBuffer_GetBufferPointer(materials), nullptr, count, format));
        file = freopen(path, "rb", file);
        fuzz_add_seed(saved, fread(saved, 1, sizeof saved, file));
        fclose(file);
        remove(path);
    }
}

/* Any of these may refuse the mesh. */
static void process(ID3DXMesh *mesh, DWORD *adjacency)
{
    SCOPED ID3DXMesh *cleaned = nullptr;
    SCOPED ID3DXMesh *with_tangents = nullptr;
    SCOPED ID3DXBuffer *faults = nullptr;
    SCOPED IDirect3DIndexBuffer9 *strip = nullptr;
    D3DXValidMesh(mesh, adjacency, &faults);
    D3DXCleanMesh(D3DXCLEAN_SIMPLIFICATION, mesh, adjacency, &cleaned, nullptr, nullptr);
    D3DXComputeNormals((ID3DXBaseMesh *)mesh, adjacency);
    D3DXComputeTangentFrameEx(mesh, D3DDECLUSAGE_TEXCOORD, 0, D3DDECLUSAGE_TANGENT, 0, D3DX_DEFAULT, 0,
                              D3DDECLUSAGE_NORMAL, 0, 0, adjacency, 0.5F, 0.25F, 0.5F, &with_tangents, nullptr);
    D3DXConvertMeshSubsetToSingleStrip((ID3DXBaseMesh *)mesh, 0, D3DXMESH_SYSTEMMEM, &strip, nullptr);
    ID3DXMesh_OptimizeInplace(mesh, D3DXMESHOPT_VERTEXCACHE, adjacency, nullptr, nullptr, nullptr);
    D3DXWeldVertices(mesh, 0, nullptr, nullptr, nullptr, nullptr, nullptr);
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    static ID3DXAllocateHierarchyVtbl methods = {create_frame, create_container, destroy_frame, destroy_container};
    ID3DXAllocateHierarchy allocator = {&methods};
    SCOPED ID3DXAnimationController *controller = nullptr;
    D3DXFRAME *root = nullptr;
    if (SUCCEEDED(D3DXLoadMeshHierarchyFromXInMemory(data, (DWORD)size, D3DXMESH_SYSTEMMEM, fuzz_device, &allocator,
                                                     nullptr, &root, &controller))) {
        if (controller)
            ID3DXAnimationController_AdvanceTime(controller, 0.01, nullptr);
        D3DXFrameDestroy(root, &allocator);
    }

    SCOPED ID3DXMesh *mesh = nullptr;
    SCOPED ID3DXBuffer *adjacency = nullptr;
    SCOPED ID3DXBuffer *materials = nullptr;
    SCOPED ID3DXBuffer *effects = nullptr;
    DWORD count;
    if (FAILED(D3DXLoadMeshFromXInMemory(data, (DWORD)size, D3DXMESH_MANAGED, fuzz_device, &adjacency, &materials,
                                         &effects, &count, &mesh)))
        return false;
    process(mesh, ID3DXBuffer_GetBufferPointer(adjacency));
    return true;
}
