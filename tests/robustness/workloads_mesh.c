/* Workloads for the meshes, .x files and animation of D3DX. */
#include "tests/robustness/workloads.h"

static HRESULT digest_mesh(Run *run, ID3DXMesh *mesh)
{
    void *vertices = nullptr;
    METHOD(mesh, LockVertexBuffer, D3DLOCK_READONLY, &vertices);
    run_digest(run, vertices, (size_t)mesh->lpVtbl->GetNumVertices(mesh) * mesh->lpVtbl->GetNumBytesPerVertex(mesh));
    METHOD(mesh, UnlockVertexBuffer);
    return D3D_OK;
}

static HRESULT meshes(Run *run)
{
    OUTPUT(ID3DXMesh, sphere);
    OUTPUT(ID3DXMesh, textured);
    OUTPUT(ID3DXMesh, clean);
    OUTPUT(ID3DXBuffer, adjacency);
    STEP(D3DXCreateSphere(run->device, 0.7F, 7, 5, sphere, adjacency));
    DWORD *neighbours = bytes_of(*adjacency);
    METHOD(*sphere, CloneMeshFVF, D3DXMESH_MANAGED, D3DFVF_XYZ | D3DFVF_NORMAL | D3DFVF_TEX1, run->device, textured);
    METHOD(*textured, GenerateAdjacency, 0.001F, neighbours);
    STEP(D3DXCleanMesh(D3DXCLEAN_SIMPLIFICATION, *textured, neighbours, clean, neighbours, nullptr));
    STEP(D3DXComputeNormals((ID3DXBaseMesh *)*clean, neighbours));
    STEP(D3DXWeldVertices(*clean, D3DXWELDEPSILONS_WELDALL, nullptr, neighbours, neighbours, nullptr, nullptr));
    METHOD(*clean, OptimizeInplace, D3DXMESHOPT_VERTEXCACHE, neighbours, nullptr, nullptr, nullptr);
    METHOD(*clean, DrawSubset, 0);
    return D3D_OK;
}

static HRESULT x_files(Run *run)
{
    static const char file[] = "xof 0303txt 0032\n"
                               "Frame Root { FrameTransformMatrix { 0.9,0.1,0,0, 0,1,0,0, 0,0,1,0, 0,0,0.3,1;; }\n"
                               "Mesh { 4; -0.7;0.6;0.1;, 0.5;0.7;0.2;, 0.6;-0.5;0.3;, -0.4;-0.7;0.4;; 1; 4;0,1,2,3;;\n"
                               "MeshMaterialList { 1; 1; 0;; Material { 0.2;0.4;0.6;1.0;; 9.5; 0;0;0;; 0;0;0;;\n"
                               "TextureFilename { \"TILE.png\"; } } } } }\n";
    OUTPUT(ID3DXMesh, mesh);
    OUTPUT(ID3DXBuffer, adjacency);
    OUTPUT(ID3DXBuffer, materials);
    OUTPUT(ID3DXBuffer, effects);
    DWORD count = 0;
    STEP(D3DXLoadMeshFromXInMemory(file, sizeof file - 1, D3DXMESH_MANAGED, run->device, adjacency, materials, effects,
                                   &count, mesh));
    run_digest(run, bytes_of(*materials), sizeof(D3DMATERIAL9));
    METHOD(*mesh, DrawSubset, 0);
    return D3D_OK;
}

static HRESULT mesh_tools(Run *run)
{
    static const D3DXMATRIX turns[2] = {{{{0.7F, 0.1F, 0, 0, -0.1F, 0.7F, 0, 0, 0, 0, 1, 0, 0, 0, 0.3F, 1}}},
                                        {{{0.3F, 0, 0, 0, 0, 0.9F, 0.2F, 0, 0, 0, 1, 0, 0.1F, 0, 0, 1}}}};
    OUTPUT(ID3DXMesh, torus);
    OUTPUT(ID3DXMesh, box);
    OUTPUT(ID3DXMesh, both);
    OUTPUT(ID3DXMesh, framed);
    OUTPUT(ID3DXBuffer, adjacency);
    OUTPUT(ID3DXBuffer, hits);
    OUTPUT(ID3DXBuffer, lengths);
    OUTPUT(IDirect3DIndexBuffer9, strips);
    DWORD count = 0, indices = 0;
    BOOL hit = FALSE;
    STEP(D3DXCreateTorus(run->device, 0.2F, 0.6F, 4, 5, torus, adjacency));
    STEP(D3DXCreateBox(run->device, 0.3F, 0.7F, 0.9F, box, nullptr));
    STEP(D3DXValidMesh(*torus, bytes_of(*adjacency), nullptr));
    STEP(D3DXConcatenateMeshes((ID3DXMesh *[]){*torus, *box}, 2, D3DXMESH_MANAGED, turns, nullptr, nullptr, run->device,
                               both));
    STEP(D3DXComputeTangentFrameEx(*both, D3DX_DEFAULT, 0, D3DX_DEFAULT, 0, D3DX_DEFAULT, 0, D3DDECLUSAGE_NORMAL, 0,
                                   D3DXTANGENT_CALCULATE_NORMALS, nullptr, -1.01F, -0.01F, 0.7F, framed, nullptr));
    STEP(digest_mesh(run, *framed));
    STEP(D3DXIntersect((ID3DXBaseMesh *)*both, &(D3DXVECTOR3){0.1F, 0.1F, -3}, &(D3DXVECTOR3){0, 0, 1}, &hit, nullptr,
                       nullptr, nullptr, nullptr, hits, &count));
    run_digest_buffer(run, *hits);
    STEP(
        D3DXConvertMeshSubsetToStrips((ID3DXBaseMesh *)*torus, 0, D3DXMESH_MANAGED, strips, &indices, lengths, &count));
    run_digest_buffer(run, *lengths);
    return D3D_OK;
}

static HRESULT skins_and_animation(Run *run)
{
    static const D3DXMATRIX bones[2] = {{{{0.7F, 0.1F, 0, 0, -0.1F, 0.7F, 0, 0, 0, 0, 1, 0, 0, 0, 0.3F, 1}}}};
    static const D3DXKEY_VECTOR3 moves[] = {{0, {0.1F, 0, 0}}, {7, {0.3F, 0.9F, 0}}};
    static const D3DXKEY_QUATERNION turns[] = {{0, {0, 0, 0, 1}}, {9, {0, 0.6F, 0, 0.8F}}};
    OUTPUT(ID3DXMesh, box);
    OUTPUT(ID3DXMesh, blended);
    OUTPUT(ID3DXBuffer, adjacency);
    OUTPUT(ID3DXBuffer, combinations);
    OUTPUT(ID3DXBuffer, packed);
    OUTPUT(ID3DXSkinInfo, skin);
    OUTPUT(ID3DXKeyframedAnimationSet, set);
    OUTPUT(ID3DXAnimationController, controller);
    OUTPUT(ID3DXAnimationController, clone);
    DWORD influences = 0, count = 0;
    D3DXMATRIX pose = {};
    STEP(D3DXCreateBox(run->device, 1, 1, 1, box, adjacency));
    STEP(D3DXCreateSkinInfoFVF(24, D3DFVF_XYZ | D3DFVF_NORMAL, 2, skin));
    for (DWORD bone = 0; bone < 2; bone++) {
        METHOD(*skin, SetBoneInfluence, bone, 3, (DWORD[]){0, 1, 2 + bone}, (float[]){0.5F, 0.3F, 1});
        METHOD(*skin, SetBoneName, bone, "HIP");
        METHOD(*skin, SetBoneOffsetMatrix, bone, &bones[bone]);
    }
    METHOD(*skin, ConvertToIndexedBlendedMesh, *box, D3DXMESH_MANAGED, 4, bytes_of(*adjacency), nullptr, nullptr,
           nullptr, &influences, &count, combinations, blended);
    STEP(digest_mesh(run, *blended));

    STEP(D3DXCreateKeyframedAnimationSet("Walk", 3.3, D3DXPLAY_LOOP, 1, 0, nullptr, set));
    METHOD(*set, RegisterAnimationSRTKeys, "HIP", 0, 2, 2, nullptr, turns, moves, nullptr);
    METHOD(*set, Compress, 0, 0.3F, nullptr, packed);
    run_digest_buffer(run, *packed);
    STEP(D3DXCreateAnimationController(1, 1, 2, 4, controller));
    METHOD(*controller, RegisterAnimationOutput, "HIP", &pose, nullptr, nullptr, nullptr);
    METHOD(*controller, RegisterAnimationSet, (ID3DXAnimationSet *)*set);
    METHOD(*controller, SetTrackAnimationSet, 0, (ID3DXAnimationSet *)*set);
    METHOD(*controller, SetTrackEnable, 0, TRUE);
    METHOD(*controller, CloneAnimationController, 1, 1, 2, 4, clone);
    METHOD(*clone, AdvanceTime, 0.7, nullptr);
    run_digest(run, &pose, sizeof pose);
    return D3D_OK;
}

const Workload mesh_workloads[] = {
    {"meshes", meshes},
    {".x files", x_files},
    {"mesh tools", mesh_tools},
    {"skins and animation", skins_and_animation},
    {},
};
