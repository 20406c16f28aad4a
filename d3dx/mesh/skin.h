/* The object behind ID3DXSkinInfo. The application gives weights by bone; every algorithm wants them by vertex. */
#pragma once

#include "d3dx/mesh/mesh.h"
#include "raster/base/array.h"

typedef struct {
    char *name;
    D3DXMATRIX offset;
    ARRAY(DWORD) vertices;
    ARRAY(float) weights;
} Bone;

typedef struct {
    DWORD bone;
    float weight;
} Influence;

typedef struct {
    D3dxObject object;
    VertexFormat format;
    DWORD vertex_count, bone_count;
    Bone *bones;
    float min_weight;
    /* Set by skin_index: vertex v has the influences from starts[v] up to starts[v + 1], by ascending bone. */
    Arena index;
    size_t *starts;
    Influence *influences;
} Skin;

extern const D3dxClass skin_class;

/* Leaves out weights that are zero or under the least, and vertices that do not exist. False when memory is short. */
bool skin_index(Skin *skin);

/* Methods that live with their algorithms. */
HRESULT WINAPI skin_UpdateSkinnedMesh(ID3DXSkinInfo *self, const D3DXMATRIX *transforms,
                                      const D3DXMATRIX *inverse_transposes, const void *source, void *destination);
HRESULT WINAPI skin_ConvertToBlendedMesh(ID3DXSkinInfo *self, ID3DXMesh *mesh, DWORD options, const DWORD *adjacency,
                                         DWORD *new_adjacency, DWORD *face_remap, ID3DXBuffer **vertex_remap,
                                         DWORD *max_face_influences, DWORD *combination_count,
                                         ID3DXBuffer **combinations, ID3DXMesh **blended);
HRESULT WINAPI skin_ConvertToIndexedBlendedMesh(ID3DXSkinInfo *self, ID3DXMesh *mesh, DWORD options, DWORD palette_size,
                                                const DWORD *adjacency, DWORD *new_adjacency, DWORD *face_remap,
                                                ID3DXBuffer **vertex_remap, DWORD *max_vertex_influences,
                                                DWORD *combination_count, ID3DXBuffer **combinations,
                                                ID3DXMesh **blended);
