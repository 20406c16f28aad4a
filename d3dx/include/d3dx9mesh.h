/*
 * Triangle meshes: storage, topology, optimisation, skinning, and loading from .x files.
 *
 * Adjacency is three DWORDs a face: the face across each edge, or 0xffffffff. A face or vertex remap gives, for each
 * new index, the old one. Optional outputs may be NULL. A mesh is used by one thread at a time.
 */
#pragma once

#include <d3dx9core.h>
#include <d3dx9math.h>
#include <d3dx9xof.h>

SOFT9_BEGIN_API

#define UNUSED16 0xffff
#define UNUSED32 0xffffffff

enum _MAX_FVF_DECL_SIZE { MAX_FVF_DECL_SIZE = MAXD3DDECLLENGTH + 1 };

/* Where a mesh's buffers live and how they are used. */
enum _D3DXMESH {
    D3DXMESH_32BIT = 0x1,
    D3DXMESH_DONOTCLIP = 0x2,
    D3DXMESH_POINTS = 0x4,
    D3DXMESH_RTPATCHES = 0x8,
    D3DXMESH_VB_SYSTEMMEM = 0x10,
    D3DXMESH_VB_MANAGED = 0x20,
    D3DXMESH_VB_WRITEONLY = 0x40,
    D3DXMESH_VB_DYNAMIC = 0x80,
    D3DXMESH_IB_SYSTEMMEM = 0x100,
    D3DXMESH_IB_MANAGED = 0x200,
    D3DXMESH_IB_WRITEONLY = 0x400,
    D3DXMESH_IB_DYNAMIC = 0x800,
    D3DXMESH_VB_SHARE = 0x1000,
    D3DXMESH_USEHWONLY = 0x2000,
    D3DXMESH_NPATCHES = 0x4000,
    D3DXMESH_VB_SOFTWAREPROCESSING = 0x8000,
    D3DXMESH_IB_SOFTWAREPROCESSING = 0x10000,

    D3DXMESH_SYSTEMMEM = D3DXMESH_VB_SYSTEMMEM | D3DXMESH_IB_SYSTEMMEM,
    D3DXMESH_MANAGED = D3DXMESH_VB_MANAGED | D3DXMESH_IB_MANAGED,
    D3DXMESH_WRITEONLY = D3DXMESH_VB_WRITEONLY | D3DXMESH_IB_WRITEONLY,
    D3DXMESH_DYNAMIC = D3DXMESH_VB_DYNAMIC | D3DXMESH_IB_DYNAMIC,
    D3DXMESH_SOFTWAREPROCESSING = D3DXMESH_VB_SOFTWAREPROCESSING | D3DXMESH_IB_SOFTWAREPROCESSING
};

/* VERTEXCACHE and STRIPREORDER include ATTRSORT, which includes COMPACT. */
enum _D3DXMESHOPT {
    D3DXMESHOPT_DEVICEINDEPENDENT = 0x00400000,
    D3DXMESHOPT_COMPACT = 0x01000000,
    D3DXMESHOPT_ATTRSORT = 0x02000000,
    D3DXMESHOPT_VERTEXCACHE = 0x04000000,
    D3DXMESHOPT_STRIPREORDER = 0x08000000,
    D3DXMESHOPT_IGNOREVERTS = 0x10000000,
    D3DXMESHOPT_DONOTSPLIT = 0x20000000
};

enum _D3DXMESHSIMP { D3DXMESHSIMP_VERTEX = 1, D3DXMESHSIMP_FACE = 2 };

enum _D3DXWELDEPSILONSFLAGS {
    D3DXWELDEPSILONS_WELDALL = 1,
    D3DXWELDEPSILONS_WELDPARTIALMATCHES = 2,
    D3DXWELDEPSILONS_DONOTREMOVEVERTICES = 4,
    D3DXWELDEPSILONS_DONOTSPLIT = 8
};

typedef enum _D3DXCLEANTYPE {
    D3DXCLEAN_BACKFACING = 1,
    D3DXCLEAN_BOWTIES = 2,
    D3DXCLEAN_SKINNING = D3DXCLEAN_BACKFACING,
    D3DXCLEAN_OPTIMIZATION = D3DXCLEAN_BACKFACING,
    D3DXCLEAN_SIMPLIFICATION = D3DXCLEAN_BACKFACING | D3DXCLEAN_BOWTIES
} D3DXCLEANTYPE;

typedef enum _D3DXTANGENT {
    D3DXTANGENT_WRAP_U = 0x1,
    D3DXTANGENT_WRAP_V = 0x2,
    D3DXTANGENT_WRAP_UV = 0x3,
    D3DXTANGENT_DONT_NORMALIZE_PARTIALS = 0x4,
    D3DXTANGENT_DONT_ORTHOGONALIZE = 0x8,
    D3DXTANGENT_ORTHOGONALIZE_FROM_V = 0x10,
    D3DXTANGENT_ORTHOGONALIZE_FROM_U = 0x20,
    D3DXTANGENT_WEIGHT_BY_AREA = 0x40,
    D3DXTANGENT_WEIGHT_EQUAL = 0x80,
    D3DXTANGENT_WIND_CW = 0x100,
    D3DXTANGENT_CALCULATE_NORMALS = 0x200,
    D3DXTANGENT_GENERATE_IN_PLACE = 0x400
} D3DXTANGENT;

typedef enum _D3DXEFFECTDEFAULTTYPE {
    D3DXEDT_STRING = 1,
    D3DXEDT_FLOATS = 2,
    D3DXEDT_DWORD = 3,
    D3DXEDT_FORCEDWORD = 0x7fffffff
} D3DXEFFECTDEFAULTTYPE;

/* A run of faces with one attribute, and the vertices they use. */
typedef struct _D3DXATTRIBUTERANGE {
    DWORD AttribId;
    DWORD FaceStart, FaceCount;
    DWORD VertexStart, VertexCount;
} D3DXATTRIBUTERANGE, *LPD3DXATTRIBUTERANGE;

/* One subset of a blended mesh. AttribId is the face attribute before conversion; unused bones are 0xffffffff. */
typedef struct _D3DXBONECOMBINATION {
    DWORD AttribId;
    DWORD FaceStart, FaceCount;
    DWORD VertexStart, VertexCount;
    DWORD *BoneId;
} D3DXBONECOMBINATION, *LPD3DXBONECOMBINATION;

typedef struct _D3DXMATERIAL {
    D3DMATERIAL9 MatD3D;
    char *pTextureFilename;
} D3DXMATERIAL, *LPD3DXMATERIAL;

typedef struct _D3DXEFFECTDEFAULT {
    char *pParamName;
    D3DXEFFECTDEFAULTTYPE Type;
    DWORD NumBytes;
    void *pValue;
} D3DXEFFECTDEFAULT, *LPD3DXEFFECTDEFAULT;

typedef struct _D3DXEFFECTINSTANCE {
    char *pEffectFilename;
    DWORD NumDefaults;
    D3DXEFFECTDEFAULT *pDefaults;
} D3DXEFFECTINSTANCE, *LPD3DXEFFECTINSTANCE;

/* The largest difference in any component at which two vertices still count as one. */
typedef struct _D3DXWELDEPSILONS {
    FLOAT Position, BlendWeights, Normal, PSize, Specular, Diffuse;
    FLOAT Texcoord[8];
    FLOAT Tangent, Binormal, TessFactor;
} D3DXWELDEPSILONS, *LPD3DXWELDEPSILONS;

typedef struct _D3DXATTRIBUTEWEIGHTS {
    FLOAT Position, Boundary, Normal, Diffuse, Specular;
    FLOAT Texcoord[8];
    FLOAT Tangent, Binormal;
} D3DXATTRIBUTEWEIGHTS, *LPD3DXATTRIBUTEWEIGHTS;

/* A ray's hit: the point is v0 + U (v1 - v0) + V (v2 - v0), at Dist times the ray's direction. */
typedef struct _D3DXINTERSECTINFO {
    DWORD FaceIndex;
    FLOAT U, V, Dist;
} D3DXINTERSECTINFO, *LPD3DXINTERSECTINFO;

SOFT9_DEFINE_IID(ID3DXBaseMesh, 0x7ed943dd, 0x52e8, 0x40b5, 0xa8, 0xd8, 0x76, 0x68, 0x5c, 0x40, 0x63, 0x30);
SOFT9_DEFINE_IID(ID3DXMesh, 0x4020e5c2, 0x1403, 0x4929, 0x88, 0x3f, 0xe2, 0xe8, 0x49, 0xfa, 0xc1, 0x95);
SOFT9_DEFINE_IID(ID3DXSkinInfo, 0x11eaa540, 0xf9a6, 0x4d49, 0xae, 0x6a, 0xe1, 0x92, 0x21, 0xf7, 0x0c, 0xc4);

typedef struct ID3DXBaseMesh ID3DXBaseMesh, *LPD3DXBASEMESH;
typedef struct ID3DXMesh ID3DXMesh, *LPD3DXMESH;
typedef struct ID3DXSkinInfo ID3DXSkinInfo, *LPD3DXSKININFO;

/* No object of these kinds is ever made. */
typedef struct ID3DXPMesh ID3DXPMesh, *LPD3DXPMESH;
typedef struct ID3DXSPMesh ID3DXSPMesh, *LPD3DXSPMESH;
typedef struct ID3DXPatchMesh ID3DXPatchMesh, *LPD3DXPATCHMESH;

/* clang-format off */

#define SOFT9_ID3DXBASEMESH_METHODS \
    SOFT9_IUNKNOWN_METHODS \
    STDMETHOD(DrawSubset)(THIS_ DWORD attribute) PURE; \
    STDMETHOD_(DWORD, GetNumFaces)(THIS) PURE; \
    STDMETHOD_(DWORD, GetNumVertices)(THIS) PURE; \
    STDMETHOD_(DWORD, GetFVF)(THIS) PURE; \
    STDMETHOD(GetDeclaration)(THIS_ D3DVERTEXELEMENT9 *declaration) PURE; \
    STDMETHOD_(DWORD, GetNumBytesPerVertex)(THIS) PURE; \
    STDMETHOD_(DWORD, GetOptions)(THIS) PURE; \
    STDMETHOD(GetDevice)(THIS_ IDirect3DDevice9 **device) PURE; \
    STDMETHOD(CloneMeshFVF)(THIS_ DWORD options, DWORD fvf, IDirect3DDevice9 *device, struct ID3DXMesh **clone) PURE; \
    STDMETHOD(CloneMesh)(THIS_ DWORD options, const D3DVERTEXELEMENT9 *declaration, IDirect3DDevice9 *device, \
                         struct ID3DXMesh **clone) PURE; \
    STDMETHOD(GetVertexBuffer)(THIS_ IDirect3DVertexBuffer9 **buffer) PURE; \
    STDMETHOD(GetIndexBuffer)(THIS_ IDirect3DIndexBuffer9 **buffer) PURE; \
    STDMETHOD(LockVertexBuffer)(THIS_ DWORD flags, void **data) PURE; \
    STDMETHOD(UnlockVertexBuffer)(THIS) PURE; \
    STDMETHOD(LockIndexBuffer)(THIS_ DWORD flags, void **data) PURE; \
    STDMETHOD(UnlockIndexBuffer)(THIS) PURE; \
    STDMETHOD(GetAttributeTable)(THIS_ D3DXATTRIBUTERANGE *table, DWORD *count) PURE; \
    STDMETHOD(ConvertPointRepsToAdjacency)(THIS_ const DWORD *point_reps, DWORD *adjacency) PURE; \
    STDMETHOD(ConvertAdjacencyToPointReps)(THIS_ const DWORD *adjacency, DWORD *point_reps) PURE; \
    STDMETHOD(GenerateAdjacency)(THIS_ FLOAT epsilon, DWORD *adjacency) PURE; \
    STDMETHOD(UpdateSemantics)(THIS_ D3DVERTEXELEMENT9 *declaration) PURE;

#undef INTERFACE
#define INTERFACE ID3DXBaseMesh
DECLARE_INTERFACE_(ID3DXBaseMesh, IUnknown)
{
    SOFT9_ID3DXBASEMESH_METHODS
};

/* A vertex buffer, an index buffer and one attribute a face. Writing attributes drops the attribute table. */
#undef INTERFACE
#define INTERFACE ID3DXMesh
DECLARE_INTERFACE_(ID3DXMesh, ID3DXBaseMesh)
{
    SOFT9_ID3DXBASEMESH_METHODS
    STDMETHOD(LockAttributeBuffer)(THIS_ DWORD flags, DWORD **data) PURE;
    STDMETHOD(UnlockAttributeBuffer)(THIS) PURE;
    STDMETHOD(Optimize)(THIS_ DWORD flags, const DWORD *adjacency, DWORD *new_adjacency, DWORD *face_remap,
                        ID3DXBuffer **vertex_remap, ID3DXMesh **optimized) PURE;
    STDMETHOD(OptimizeInplace)(THIS_ DWORD flags, const DWORD *adjacency, DWORD *new_adjacency, DWORD *face_remap,
                               ID3DXBuffer **vertex_remap) PURE;
    STDMETHOD(SetAttributeTable)(THIS_ const D3DXATTRIBUTERANGE *table, DWORD count) PURE;
};

/* For each bone: a name, an offset matrix, and the vertices it moves with their weights. */
#undef INTERFACE
#define INTERFACE ID3DXSkinInfo
DECLARE_INTERFACE_(ID3DXSkinInfo, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    STDMETHOD(SetBoneInfluence)(THIS_ DWORD bone, DWORD count, const DWORD *vertices, const FLOAT *weights) PURE;
    STDMETHOD(SetBoneVertexInfluence)(THIS_ DWORD bone, DWORD influence, FLOAT weight) PURE;
    STDMETHOD_(DWORD, GetNumBoneInfluences)(THIS_ DWORD bone) PURE;
    STDMETHOD(GetBoneInfluence)(THIS_ DWORD bone, DWORD *vertices, FLOAT *weights) PURE;
    STDMETHOD(GetBoneVertexInfluence)(THIS_ DWORD bone, DWORD influence, FLOAT *weight, DWORD *vertex) PURE;
    STDMETHOD(GetMaxVertexInfluences)(THIS_ DWORD *most) PURE;
    STDMETHOD_(DWORD, GetNumBones)(THIS) PURE;
    STDMETHOD(FindBoneVertexInfluenceIndex)(THIS_ DWORD bone, DWORD vertex, DWORD *influence) PURE;
    STDMETHOD(GetMaxFaceInfluences)(THIS_ IDirect3DIndexBuffer9 *indices, DWORD face_count, DWORD *most) PURE;
    STDMETHOD(SetMinBoneInfluence)(THIS_ FLOAT weight) PURE;
    STDMETHOD_(FLOAT, GetMinBoneInfluence)(THIS) PURE;
    STDMETHOD(SetBoneName)(THIS_ DWORD bone, const char *name) PURE;
    STDMETHOD_(const char *, GetBoneName)(THIS_ DWORD bone) PURE;
    STDMETHOD(SetBoneOffsetMatrix)(THIS_ DWORD bone, const D3DXMATRIX *offset) PURE;
    STDMETHOD_(D3DXMATRIX *, GetBoneOffsetMatrix)(THIS_ DWORD bone) PURE;
    STDMETHOD(Clone)(THIS_ ID3DXSkinInfo **clone) PURE;
    STDMETHOD(Remap)(THIS_ DWORD vertex_count, DWORD *vertex_remap) PURE;
    STDMETHOD(SetFVF)(THIS_ DWORD fvf) PURE;
    STDMETHOD(SetDeclaration)(THIS_ const D3DVERTEXELEMENT9 *declaration) PURE;
    STDMETHOD_(DWORD, GetFVF)(THIS) PURE;
    STDMETHOD(GetDeclaration)(THIS_ D3DVERTEXELEMENT9 *declaration) PURE;
    STDMETHOD(UpdateSkinnedMesh)(THIS_ const D3DXMATRIX *transforms, const D3DXMATRIX *inverse_transposes,
                                 const void *source, void *destination) PURE;
    STDMETHOD(ConvertToBlendedMesh)(THIS_ ID3DXMesh *mesh, DWORD options, const DWORD *adjacency, DWORD *new_adjacency,
                                    DWORD *face_remap, ID3DXBuffer **vertex_remap, DWORD *max_face_influences,
                                    DWORD *combination_count, ID3DXBuffer **combinations, ID3DXMesh **blended) PURE;
    STDMETHOD(ConvertToIndexedBlendedMesh)(THIS_ ID3DXMesh *mesh, DWORD options, DWORD palette_size,
                                           const DWORD *adjacency, DWORD *new_adjacency, DWORD *face_remap,
                                           ID3DXBuffer **vertex_remap, DWORD *max_vertex_influences,
                                           DWORD *combination_count, ID3DXBuffer **combinations,
                                           ID3DXMesh **blended) PURE;
};
#undef INTERFACE

/* clang-format on */

/* Vertex formats. A declaration that is written needs room for MAX_FVF_DECL_SIZE elements. */
HRESULT WINAPI D3DXDeclaratorFromFVF(DWORD fvf, D3DVERTEXELEMENT9 *declaration);
HRESULT WINAPI D3DXFVFFromDeclarator(const D3DVERTEXELEMENT9 *declaration, DWORD *fvf);
UINT WINAPI D3DXGetFVFVertexSize(DWORD fvf);
UINT WINAPI D3DXGetDeclLength(const D3DVERTEXELEMENT9 *declaration);
UINT WINAPI D3DXGetDeclVertexSize(const D3DVERTEXELEMENT9 *declaration, DWORD stream);

/* Making meshes. */
HRESULT WINAPI D3DXCreateMesh(DWORD face_count, DWORD vertex_count, DWORD options, const D3DVERTEXELEMENT9 *declaration,
                              IDirect3DDevice9 *device, ID3DXMesh **mesh);
HRESULT WINAPI D3DXCreateMeshFVF(DWORD face_count, DWORD vertex_count, DWORD options, DWORD fvf,
                                 IDirect3DDevice9 *device, ID3DXMesh **mesh);
HRESULT WINAPI D3DXConcatenateMeshes(ID3DXMesh **meshes, UINT mesh_count, DWORD options, const D3DXMATRIX *transforms,
                                     const D3DXMATRIX *texture_transforms, const D3DVERTEXELEMENT9 *declaration,
                                     IDirect3DDevice9 *device, ID3DXMesh **joined);
/* Each buffer holds one pointer a part, to a mesh or to a DWORD array; the caller releases the meshes. */
HRESULT WINAPI D3DXSplitMesh(ID3DXMesh *mesh, const DWORD *adjacency, DWORD max_vertices, DWORD options,
                             DWORD *part_count, ID3DXBuffer **parts, ID3DXBuffer **adjacencies,
                             ID3DXBuffer **face_remaps, ID3DXBuffer **vertex_remaps);

/* Checking and tidying. */
HRESULT WINAPI D3DXValidMesh(ID3DXMesh *mesh, const DWORD *adjacency, ID3DXBuffer **messages);
HRESULT WINAPI D3DXCleanMesh(D3DXCLEANTYPE type, ID3DXMesh *mesh, const DWORD *adjacency, ID3DXMesh **cleaned,
                             DWORD *new_adjacency, ID3DXBuffer **messages);
HRESULT WINAPI D3DXWeldVertices(ID3DXMesh *mesh, DWORD flags, const D3DXWELDEPSILONS *epsilons, const DWORD *adjacency,
                                DWORD *new_adjacency, DWORD *face_remap, ID3DXBuffer **vertex_remap);

/* Drawing order. */
HRESULT WINAPI D3DXOptimizeFaces(const void *indices, UINT face_count, UINT vertex_count, BOOL is_32bit,
                                 DWORD *face_remap);
HRESULT WINAPI D3DXOptimizeVertices(const void *indices, UINT face_count, UINT vertex_count, BOOL is_32bit,
                                    DWORD *vertex_remap);
HRESULT WINAPI D3DXConvertMeshSubsetToSingleStrip(ID3DXBaseMesh *mesh, DWORD attribute, DWORD options,
                                                  IDirect3DIndexBuffer9 **indices, DWORD *index_count);
HRESULT WINAPI D3DXConvertMeshSubsetToStrips(ID3DXBaseMesh *mesh, DWORD attribute, DWORD options,
                                             IDirect3DIndexBuffer9 **indices, DWORD *index_count,
                                             ID3DXBuffer **strip_face_counts, DWORD *strip_count);

/* Normals and tangents. D3DX_DEFAULT as a usage or an index leaves that vector out. */
HRESULT WINAPI D3DXComputeNormals(ID3DXBaseMesh *mesh, const DWORD *adjacency);
HRESULT WINAPI D3DXComputeTangent(ID3DXMesh *mesh, DWORD texture_index, DWORD tangent_index, DWORD binormal_index,
                                  DWORD wrap, const DWORD *adjacency);
HRESULT WINAPI D3DXComputeTangentFrame(ID3DXMesh *mesh, DWORD options);
HRESULT WINAPI D3DXComputeTangentFrameEx(ID3DXMesh *mesh, DWORD texture_usage, DWORD texture_index, DWORD u_usage,
                                         DWORD u_index, DWORD v_usage, DWORD v_index, DWORD normal_usage,
                                         DWORD normal_index, DWORD options, const DWORD *adjacency,
                                         FLOAT partial_edge_threshold, FLOAT singular_point_threshold,
                                         FLOAT normal_edge_threshold, ID3DXMesh **new_mesh, ID3DXBuffer **vertex_remap);

/* Bounds and rays. */
HRESULT WINAPI D3DXComputeBoundingBox(const D3DXVECTOR3 *positions, DWORD count, DWORD stride, D3DXVECTOR3 *low,
                                      D3DXVECTOR3 *high);
HRESULT WINAPI D3DXComputeBoundingSphere(const D3DXVECTOR3 *positions, DWORD count, DWORD stride, D3DXVECTOR3 *center,
                                         FLOAT *radius);
BOOL WINAPI D3DXBoxBoundProbe(const D3DXVECTOR3 *low, const D3DXVECTOR3 *high, const D3DXVECTOR3 *origin,
                              const D3DXVECTOR3 *direction);
BOOL WINAPI D3DXSphereBoundProbe(const D3DXVECTOR3 *center, FLOAT radius, const D3DXVECTOR3 *origin,
                                 const D3DXVECTOR3 *direction);
BOOL WINAPI D3DXIntersectTri(const D3DXVECTOR3 *v0, const D3DXVECTOR3 *v1, const D3DXVECTOR3 *v2,
                             const D3DXVECTOR3 *origin, const D3DXVECTOR3 *direction, FLOAT *u, FLOAT *v,
                             FLOAT *distance);
HRESULT WINAPI D3DXIntersect(ID3DXBaseMesh *mesh, const D3DXVECTOR3 *origin, const D3DXVECTOR3 *direction, BOOL *hit,
                             DWORD *face, FLOAT *u, FLOAT *v, FLOAT *distance, ID3DXBuffer **all_hits,
                             DWORD *hit_count);
HRESULT WINAPI D3DXIntersectSubset(ID3DXBaseMesh *mesh, DWORD attribute, const D3DXVECTOR3 *origin,
                                   const D3DXVECTOR3 *direction, BOOL *hit, DWORD *face, FLOAT *u, FLOAT *v,
                                   FLOAT *distance, ID3DXBuffer **all_hits, DWORD *hit_count);

/* Skinning. */
HRESULT WINAPI D3DXCreateSkinInfo(DWORD vertex_count, const D3DVERTEXELEMENT9 *declaration, DWORD bone_count,
                                  ID3DXSkinInfo **skin);
HRESULT WINAPI D3DXCreateSkinInfoFVF(DWORD vertex_count, DWORD fvf, DWORD bone_count, ID3DXSkinInfo **skin);
HRESULT WINAPI D3DXCreateSkinInfoFromBlendedMesh(ID3DXBaseMesh *mesh, DWORD bone_count,
                                                 const D3DXBONECOMBINATION *combinations, ID3DXSkinInfo **skin);

/* .x files. The D3DXLoadMeshFromX forms join every mesh of the file, each moved by its frames. */
HRESULT WINAPI D3DXLoadMeshFromXA(const char *path, DWORD options, IDirect3DDevice9 *device, ID3DXBuffer **adjacency,
                                  ID3DXBuffer **materials, ID3DXBuffer **effects, DWORD *material_count,
                                  ID3DXMesh **mesh);
HRESULT WINAPI D3DXLoadMeshFromXW(const WCHAR *path, DWORD options, IDirect3DDevice9 *device, ID3DXBuffer **adjacency,
                                  ID3DXBuffer **materials, ID3DXBuffer **effects, DWORD *material_count,
                                  ID3DXMesh **mesh);
HRESULT WINAPI D3DXLoadMeshFromXInMemory(const void *data, DWORD size, DWORD options, IDirect3DDevice9 *device,
                                         ID3DXBuffer **adjacency, ID3DXBuffer **materials, ID3DXBuffer **effects,
                                         DWORD *material_count, ID3DXMesh **mesh);
HRESULT WINAPI D3DXLoadMeshFromXResource(HMODULE module, const char *name, const char *type, DWORD options,
                                         IDirect3DDevice9 *device, ID3DXBuffer **adjacency, ID3DXBuffer **materials,
                                         ID3DXBuffer **effects, DWORD *material_count, ID3DXMesh **mesh);
HRESULT WINAPI D3DXLoadMeshFromXof(ID3DXFileData *object, DWORD options, IDirect3DDevice9 *device,
                                   ID3DXBuffer **adjacency, ID3DXBuffer **materials, ID3DXBuffer **effects,
                                   DWORD *material_count, ID3DXMesh **mesh);
HRESULT WINAPI D3DXLoadSkinMeshFromXof(ID3DXFileData *object, DWORD options, IDirect3DDevice9 *device,
                                       ID3DXBuffer **adjacency, ID3DXBuffer **materials, ID3DXBuffer **effects,
                                       DWORD *material_count, ID3DXSkinInfo **skin, ID3DXMesh **mesh);
HRESULT WINAPI D3DXSaveMeshToXA(const char *path, ID3DXMesh *mesh, const DWORD *adjacency,
                                const D3DXMATERIAL *materials, const D3DXEFFECTINSTANCE *effects, DWORD material_count,
                                DWORD format);
HRESULT WINAPI D3DXSaveMeshToXW(const WCHAR *path, ID3DXMesh *mesh, const DWORD *adjacency,
                                const D3DXMATERIAL *materials, const D3DXEFFECTINSTANCE *effects, DWORD material_count,
                                DWORD format);

/* Progressive and patch meshes are not built: these log the fact and return E_NOTIMPL. */
HRESULT WINAPI D3DXSimplifyMesh(ID3DXMesh *mesh, const DWORD *adjacency, const D3DXATTRIBUTEWEIGHTS *attribute_weights,
                                const FLOAT *vertex_weights, DWORD min_value, DWORD options, ID3DXMesh **simplified);
HRESULT WINAPI D3DXGeneratePMesh(ID3DXMesh *mesh, const DWORD *adjacency, const D3DXATTRIBUTEWEIGHTS *attribute_weights,
                                 const FLOAT *vertex_weights, DWORD min_value, DWORD options, ID3DXPMesh **progressive);
HRESULT WINAPI D3DXCreateSPMesh(ID3DXMesh *mesh, const DWORD *adjacency, const D3DXATTRIBUTEWEIGHTS *attribute_weights,
                                const FLOAT *vertex_weights, ID3DXSPMesh **simplifier);
HRESULT WINAPI D3DXTessellateNPatches(ID3DXMesh *mesh, const DWORD *adjacency, FLOAT segments, BOOL quadratic_normals,
                                      ID3DXMesh **tessellated, ID3DXBuffer **new_adjacency);
HRESULT WINAPI D3DXLoadPatchMeshFromXof(ID3DXFileData *object, DWORD options, IDirect3DDevice9 *device,
                                        ID3DXBuffer **materials, ID3DXBuffer **effects, DWORD *material_count,
                                        ID3DXPatchMesh **mesh);

SOFT9_END_API

#ifdef UNICODE
#define D3DXLoadMeshFromX D3DXLoadMeshFromXW
#define D3DXSaveMeshToX D3DXSaveMeshToXW
#else
#define D3DXLoadMeshFromX D3DXLoadMeshFromXA
#define D3DXSaveMeshToX D3DXSaveMeshToXA
#endif

/* The templates that D3DX adds to those of <rmxftmpl.h>, and their identifiers. */
SOFT9_DEFINE_GUID(DXFILEOBJ_XSkinMeshHeader, 0x3cf169ce, 0xff7c, 0x44ab, 0x93, 0xc0, 0xf7, 0x8f, 0x62, 0xd1, 0x72,
                  0xe2);
SOFT9_DEFINE_GUID(DXFILEOBJ_SkinWeights, 0x6f0d123b, 0xbad2, 0x4167, 0xa0, 0xd0, 0x80, 0x22, 0x4f, 0x25, 0xfa, 0xbb);
SOFT9_DEFINE_GUID(DXFILEOBJ_VertexDuplicationIndices, 0xb8d65549, 0xd7c9, 0x4995, 0x89, 0xcf, 0x53, 0xa9, 0xa8, 0xb0,
                  0x31, 0xe3);
SOFT9_DEFINE_GUID(DXFILEOBJ_FaceAdjacency, 0xa64c844a, 0xe282, 0x4756, 0x8b, 0x80, 0x25, 0x0c, 0xde, 0x04, 0x39, 0x8c);
SOFT9_DEFINE_GUID(DXFILEOBJ_FVFData, 0xb6e70a0e, 0x8ef9, 0x4e83, 0x94, 0xad, 0xec, 0xc8, 0xb0, 0xc0, 0x48, 0x97);
SOFT9_DEFINE_GUID(DXFILEOBJ_VertexElement, 0xf752461c, 0x1e23, 0x48f6, 0xb9, 0xf8, 0x83, 0x50, 0x85, 0x0f, 0x33, 0x6f);
SOFT9_DEFINE_GUID(DXFILEOBJ_DeclData, 0xbf22e553, 0x292c, 0x4781, 0x9f, 0xea, 0x62, 0xbd, 0x55, 0x4b, 0xdd, 0x93);
SOFT9_DEFINE_GUID(DXFILEOBJ_EffectInstance, 0xe331f7e4, 0x0559, 0x4cc2, 0x8e, 0x99, 0x1c, 0xec, 0x16, 0x57, 0x92, 0x8f);
SOFT9_DEFINE_GUID(DXFILEOBJ_EffectParamFloats, 0x3014b9a0, 0x62f5, 0x478c, 0x9b, 0x86, 0xe4, 0xac, 0x9f, 0x4e, 0x41,
                  0x8b);
SOFT9_DEFINE_GUID(DXFILEOBJ_EffectParamString, 0x1dbc4c88, 0x94c1, 0x46ee, 0x90, 0x76, 0x2c, 0x28, 0x81, 0x8c, 0x94,
                  0x81);
SOFT9_DEFINE_GUID(DXFILEOBJ_EffectParamDWord, 0xe13963bc, 0xae51, 0x4c5d, 0xb0, 0x0f, 0xcf, 0xa3, 0xa9, 0xd9, 0x7c,
                  0xe5);
SOFT9_DEFINE_GUID(DXFILEOBJ_EffectFloats, 0xf1cfe2b3, 0x0de3, 0x4e28, 0xaf, 0xa1, 0x15, 0x5a, 0x75, 0x0a, 0x28, 0x2d);
SOFT9_DEFINE_GUID(DXFILEOBJ_EffectString, 0xd55b097e, 0xbdb6, 0x4c52, 0xb0, 0x3d, 0x60, 0x51, 0xc8, 0x9d, 0x0e, 0x42);
SOFT9_DEFINE_GUID(DXFILEOBJ_EffectDWord, 0x622c0ed0, 0x956e, 0x4da9, 0x90, 0x8a, 0x2a, 0xf9, 0x4f, 0x3c, 0xe7, 0x16);
SOFT9_DEFINE_GUID(DXFILEOBJ_AnimTicksPerSecond, 0x9e415a43, 0x7ba6, 0x4a73, 0x87, 0x43, 0xb7, 0x3d, 0x47, 0xe8, 0x84,
                  0x76);
SOFT9_DEFINE_GUID(DXFILEOBJ_CompressedAnimationSet, 0x7f9b00b3, 0xf125, 0x4890, 0x87, 0x6e, 0x1c, 0x42, 0xbf, 0x69,
                  0x7c, 0x4d);
SOFT9_DEFINE_GUID(DXFILEOBJ_Patch, 0xa3eb5d44, 0xfc22, 0x429d, 0x9a, 0xfb, 0x32, 0x21, 0xcb, 0x97, 0x19, 0xa6);
SOFT9_DEFINE_GUID(DXFILEOBJ_PatchMesh, 0xd02c95cc, 0xedba, 0x4305, 0x9b, 0x5d, 0x18, 0x20, 0xd7, 0x70, 0x4b, 0xbf);
SOFT9_DEFINE_GUID(DXFILEOBJ_PatchMesh9, 0xb9ec94e1, 0xb9a6, 0x4251, 0xba, 0x18, 0x94, 0x89, 0x3f, 0x02, 0xc0, 0xea);
SOFT9_DEFINE_GUID(DXFILEOBJ_PMAttributeRange, 0x917e0427, 0xc61e, 0x4a14, 0x9c, 0x64, 0xaf, 0xe6, 0x5f, 0x9e, 0x98,
                  0x44);
SOFT9_DEFINE_GUID(DXFILEOBJ_PMVSplitRecord, 0x574ccc14, 0xf0b3, 0x4333, 0x82, 0x2d, 0x93, 0xe8, 0xa8, 0xa0, 0x8e, 0x4c);
SOFT9_DEFINE_GUID(DXFILEOBJ_PMInfo, 0xb6c3e656, 0xec8b, 0x4b92, 0x9b, 0x62, 0x68, 0x16, 0x59, 0x52, 0x29, 0x47);

/* clang-format off */
#define XSKINEXP_TEMPLATES \
    "xof 0303txt 0032\n" \
    "template XSkinMeshHeader {<3cf169ce-ff7c-44ab-93c0-f78f62d172e2> WORD nMaxSkinWeightsPerVertex;" \
    " WORD nMaxSkinWeightsPerFace; WORD nBones;}" \
    "template SkinWeights {<6f0d123b-bad2-4167-a0d0-80224f25fabb> STRING transformNodeName; DWORD nWeights;" \
    " array DWORD vertexIndices[nWeights]; array FLOAT weights[nWeights]; Matrix4x4 matrixOffset;}" \
    "template VertexDuplicationIndices {<b8d65549-d7c9-4995-89cf-53a9a8b031e3> DWORD nIndices;" \
    " DWORD nOriginalVertices; array DWORD indices[nIndices];}" \
    "template FaceAdjacency {<a64c844a-e282-4756-8b80-250cde04398c> DWORD nIndices; array DWORD indices[nIndices];}" \
    "template EffectInstance {<e331f7e4-0559-4cc2-8e99-1cec1657928f> STRING EffectFilename; [...]}" \
    "template EffectParamFloats {<3014b9a0-62f5-478c-9b86-e4ac9f4e418b> STRING ParamName; DWORD nFloats;" \
    " array FLOAT Floats[nFloats];}" \
    "template EffectParamString {<1dbc4c88-94c1-46ee-9076-2c28818c9481> STRING ParamName; STRING Value;}" \
    "template EffectParamDWord {<e13963bc-ae51-4c5d-b00f-cfa3a9d97ce5> STRING ParamName; DWORD Value;}" \
    "template EffectFloats {<f1cfe2b3-0de3-4e28-afa1-155a750a282d> DWORD nFloats; array FLOAT Floats[nFloats];}" \
    "template EffectString {<d55b097e-bdb6-4c52-b03d-6051c89d0e42> STRING Value;}" \
    "template EffectDWord {<622c0ed0-956e-4da9-908a-2af94f3ce716> DWORD Value;}" \
    "template AnimTicksPerSecond {<9e415a43-7ba6-4a73-8743-b73d47e88476> DWORD AnimTicksPerSecond;}" \
    "template CompressedAnimationSet {<7f9b00b3-f125-4890-876e-1c42bf697c4d> DWORD CompressedBlockSize;" \
    " FLOAT TicksPerSec; DWORD PlaybackType; DWORD BufferLength; array DWORD CompressedData[BufferLength];}" \
    "template Patch {<a3eb5d44-fc22-429d-9afb-3221cb9719a6> DWORD nControlIndices;" \
    " array DWORD controlIndices[nControlIndices];}" \
    "template PatchMesh {<d02c95cc-edba-4305-9b5d-1820d7704bbf> DWORD nVertices; array Vector vertices[nVertices];" \
    " DWORD nPatches; array Patch patches[nPatches]; [...]}" \
    "template PatchMesh9 {<b9ec94e1-b9a6-4251-ba18-94893f02c0ea> DWORD Type; DWORD Degree; DWORD Basis;" \
    " DWORD nVertices; array Vector vertices[nVertices]; DWORD nPatches; array Patch patches[nPatches]; [...]}"

#define XEXTENSIONS_TEMPLATES \
    "xof 0303txt 0032\n" \
    "template FVFData {<b6e70a0e-8ef9-4e83-94ad-ecc8b0c04897> DWORD dwFVF; DWORD nDWords; array DWORD data[nDWords];}" \
    "template VertexElement {<f752461c-1e23-48f6-b9f8-8350850f336f> DWORD Type; DWORD Method; DWORD Usage;" \
    " DWORD UsageIndex;}" \
    "template DeclData {<bf22e553-292c-4781-9fea-62bd554bdd93> DWORD nElements;" \
    " array VertexElement Elements[nElements]; DWORD nDWords; array DWORD data[nDWords];}" \
    "template PMAttributeRange {<917e0427-c61e-4a14-9c64-afe65f9e9844> DWORD iFaceOffset; DWORD nFacesMin;" \
    " DWORD nFacesMax; DWORD iVertexOffset; DWORD nVerticesMin; DWORD nVerticesMax;}" \
    "template PMVSplitRecord {<574ccc14-f0b3-4333-822d-93e8a8a08e4c> DWORD iFaceCLW; DWORD iVlrOffset; DWORD iCode;}" \
    "template PMInfo {<b6c3e656-ec8b-4b92-9b62-681659522947> DWORD nAttributes;" \
    " array PMAttributeRange attributeRanges[nAttributes]; DWORD nMaxValence; DWORD nMinLogicalVertices;" \
    " DWORD nMaxLogicalVertices; DWORD nVSplits; array PMVSplitRecord splitRecords[nVSplits];" \
    " DWORD nAttributeMispredicts; array DWORD attributeMispredicts[nAttributeMispredicts];}"
/* clang-format on */
