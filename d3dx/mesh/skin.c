/* ID3DXSkinInfo: its bones, and the index that lists their weights by vertex. */
#include "d3dx/mesh/skin.h"

#include "raster/base/fp_mode.h"
#include "raster/base/log.h"

static Skin *skin_of(ID3DXSkinInfo *self)
{
    return (Skin *)self;
}

static void forget_index(Skin *skin)
{
    arena_free(&skin->index);
    skin->influences = nullptr;
}

static void free_bones(Bone *bones, DWORD count)
{
    for (DWORD i = 0; bones && i < count; i++) {
        free(bones[i].name);
        array_free(&bones[i].vertices);
        array_free(&bones[i].weights);
    }
    free(bones);
}

static void skin_destroy(void *object)
{
    Skin *skin = object;
    free_bones(skin->bones, skin->bone_count);
    forget_index(skin);
}

static bool counts(const Skin *skin, const Bone *bone, size_t i)
{
    float weight = bone->weights.items[i];
    return bone->vertices.items[i] < skin->vertex_count && weight >= skin->min_weight && weight != 0;
}

bool skin_index(Skin *skin)
{
    FP_MODE_SCOPE();
    if (skin->influences)
        return true;
    /* A bone may list a vertex twice: the two weights become one. */
    DWORD *last_bones = indices_unused(&skin->index, skin->vertex_count);
    size_t *starts = skin->starts = ARENA_NEW_ARRAY(&skin->index, size_t, (size_t)skin->vertex_count + 2);
    if (!last_bones || !starts)
        return false;
    for (DWORD b = 0; b < skin->bone_count; b++) {
        for (size_t i = 0; i < skin->bones[b].vertices.count; i++) {
            DWORD vertex = skin->bones[b].vertices.items[i];
            if (counts(skin, &skin->bones[b], i) && last_bones[vertex] != b) {
                last_bones[vertex] = b;
                starts[vertex + 2]++;
            }
        }
    }
    for (size_t vertex = 0; vertex < skin->vertex_count; vertex++)
        starts[vertex + 2] += starts[vertex + 1];
    skin->influences = ARENA_NEW_ARRAY(&skin->index, Influence, starts[skin->vertex_count + 1]);
    memset(last_bones, 0xff, skin->vertex_count * sizeof *last_bones);
    for (DWORD b = 0; skin->influences && b < skin->bone_count; b++) {
        for (size_t i = 0; i < skin->bones[b].vertices.count; i++) {
            DWORD vertex = skin->bones[b].vertices.items[i];
            if (!counts(skin, &skin->bones[b], i))
                continue;
            starts[vertex + 1] += last_bones[vertex] != b;
            last_bones[vertex] = b;
            Influence *influence = &skin->influences[starts[vertex + 1] - 1];
            *influence = (Influence){b, influence->weight + skin->bones[b].weights.items[i]};
        }
    }
    return skin->influences;
}

static Bone *bone_or_null(ID3DXSkinInfo *self, DWORD number)
{
    return number < skin_of(self)->bone_count ? &skin_of(self)->bones[number] : nullptr;
}

static HRESULT find_bone(const char *method, ID3DXSkinInfo *self, DWORD number, Bone **bone)
{
    *bone = bone_or_null(self, number);
    REJECT_IF_IN(method, !*bone, D3DERR_INVALIDCALL, "there is no bone %u among %u", (unsigned)number,
                 (unsigned)skin_of(self)->bone_count);
    return D3D_OK;
}

static HRESULT find_influence(const char *method, ID3DXSkinInfo *self, DWORD number, DWORD influence, Bone **bone)
{
    TRY(find_bone(method, self, number, bone));
    REJECT_IF_IN(method, influence >= (*bone)->vertices.count, D3DERR_INVALIDCALL, "bone %u has no influence %u",
                 (unsigned)number, (unsigned)influence);
    return D3D_OK;
}

static HRESULT set_influences(Bone *bone, size_t count, const DWORD *vertices, const float *weights)
{
    if (count > bone->vertices.count && (!array_reserve(&bone->vertices, count - bone->vertices.count) ||
                                         !array_reserve(&bone->weights, count - bone->weights.count)))
        return E_OUTOFMEMORY;
    bone->vertices.count = bone->weights.count = count;
    if (count) {
        memcpy(bone->vertices.items, vertices, count * sizeof *vertices);
        memcpy(bone->weights.items, weights, count * sizeof *weights);
    }
    return D3D_OK;
}

static HRESULT WINAPI skin_SetBoneInfluence(ID3DXSkinInfo *self, DWORD number, DWORD count, const DWORD *vertices,
                                            const FLOAT *weights)
{
    Bone *bone;
    TRY(find_bone(__func__, self, number, &bone));
    REJECT_IF(!vertices || !weights, D3DERR_INVALIDCALL, "the vertices or the weights are NULL");
    forget_index(skin_of(self));
    return set_influences(bone, count, vertices, weights);
}

static HRESULT WINAPI skin_SetBoneVertexInfluence(ID3DXSkinInfo *self, DWORD number, DWORD influence, FLOAT weight)
{
    Bone *bone;
    TRY(find_influence(__func__, self, number, influence, &bone));
    forget_index(skin_of(self));
    bone->weights.items[influence] = weight;
    return D3D_OK;
}

static DWORD WINAPI skin_GetNumBoneInfluences(ID3DXSkinInfo *self, DWORD number)
{
    const Bone *bone = bone_or_null(self, number);
    return bone ? (DWORD)bone->vertices.count : 0;
}

static HRESULT WINAPI skin_GetBoneInfluence(ID3DXSkinInfo *self, DWORD number, DWORD *vertices, FLOAT *weights)
{
    Bone *bone;
    TRY(find_bone(__func__, self, number, &bone));
    REJECT_IF(!vertices, D3DERR_INVALIDCALL, "the vertices' output is NULL");
    if (bone->vertices.count) {
        indices_give(vertices, bone->vertices.items, bone->vertices.count);
        if (weights)
            memcpy(weights, bone->weights.items, bone->weights.count * sizeof *weights);
    }
    return D3D_OK;
}

static HRESULT WINAPI skin_GetBoneVertexInfluence(ID3DXSkinInfo *self, DWORD number, DWORD influence, FLOAT *weight,
                                                  DWORD *vertex)
{
    Bone *bone;
    TRY(find_influence(__func__, self, number, influence, &bone));
    if (weight)
        *weight = bone->weights.items[influence];
    indices_give(vertex, &bone->vertices.items[influence], 1);
    return D3D_OK;
}

static HRESULT WINAPI skin_FindBoneVertexInfluenceIndex(ID3DXSkinInfo *self, DWORD number, DWORD vertex,
                                                        DWORD *influence)
{
    Bone *bone;
    TRY(find_bone(__func__, self, number, &bone));
    REJECT_IF(!influence, D3DERR_INVALIDCALL, "the output is NULL");
    for (DWORD i = 0; i < bone->vertices.count; i++) {
        if (bone->vertices.items[i] == vertex) {
            *influence = i;
            return D3D_OK;
        }
    }
    return S_FALSE;
}

static HRESULT WINAPI skin_GetMaxVertexInfluences(ID3DXSkinInfo *self, DWORD *most)
{
    Skin *skin = skin_of(self);
    REJECT_IF(!most, D3DERR_INVALIDCALL, "the output is NULL");
    if (!skin_index(skin))
        return E_OUTOFMEMORY;
    *most = 0;
    for (DWORD vertex = 0; vertex < skin->vertex_count; vertex++)
        *most = MAX(*most, (DWORD)(skin->starts[vertex + 1] - skin->starts[vertex]));
    return D3D_OK;
}

static DWORD most_bones_a_face(const Skin *skin, const void *indices, bool wide, DWORD face_count, DWORD *last_faces)
{
    DWORD most = 0;
    for (DWORD face = 0; face < face_count; face++) {
        DWORD bones = 0;
        for (size_t corner = 3 * (size_t)face; corner < 3 * (size_t)face + 3; corner++) {
            DWORD vertex = mesh_index_at(indices, wide, corner);
            if (vertex >= skin->vertex_count)
                continue;
            for (size_t i = skin->starts[vertex]; i < skin->starts[vertex + 1]; i++) {
                bones += last_faces[skin->influences[i].bone] != face;
                last_faces[skin->influences[i].bone] = face;
            }
        }
        most = MAX(most, bones);
    }
    return most;
}

static HRESULT WINAPI skin_GetMaxFaceInfluences(ID3DXSkinInfo *self, IDirect3DIndexBuffer9 *buffer, DWORD face_count,
                                                DWORD *most)
{
    SCOPED_ARENA(arena);
    Skin *skin = skin_of(self);
    D3DINDEXBUFFER_DESC desc;
    void *indices;
    REJECT_IF(!buffer || !most, D3DERR_INVALIDCALL, "the index buffer or the output is NULL");
    TRY(IDirect3DIndexBuffer9_GetDesc(buffer, &desc));
    bool wide = desc.Format == D3DFMT_INDEX32;
    REJECT_IF(face_count > desc.Size / (wide ? 12 : 6), D3DERR_INVALIDCALL, "the buffer holds fewer than %u faces",
              (unsigned)face_count);
    DWORD *last_faces = indices_unused(&arena, skin->bone_count);
    if (!last_faces || !skin_index(skin))
        return E_OUTOFMEMORY;
    TRY(IDirect3DIndexBuffer9_Lock(buffer, 0, 0, &indices, D3DLOCK_READONLY));
    *most = most_bones_a_face(skin, indices, wide, face_count, last_faces);
    return IDirect3DIndexBuffer9_Unlock(buffer);
}

static DWORD WINAPI skin_GetNumBones(ID3DXSkinInfo *self)
{
    return skin_of(self)->bone_count;
}

static HRESULT WINAPI skin_SetMinBoneInfluence(ID3DXSkinInfo *self, FLOAT weight)
{
    forget_index(skin_of(self));
    skin_of(self)->min_weight = weight;
    return D3D_OK;
}

static FLOAT WINAPI skin_GetMinBoneInfluence(ID3DXSkinInfo *self)
{
    return skin_of(self)->min_weight;
}

static HRESULT WINAPI skin_SetBoneName(ID3DXSkinInfo *self, DWORD number, const char *name)
{
    Bone *bone;
    TRY(find_bone(__func__, self, number, &bone));
    REJECT_IF(!name, D3DERR_INVALIDCALL, "the name is NULL");
    char *copy = strdup(name);
    if (!copy)
        return E_OUTOFMEMORY;
    free(bone->name);
    bone->name = copy;
    return D3D_OK;
}

static const char *WINAPI skin_GetBoneName(ID3DXSkinInfo *self, DWORD number)
{
    const Bone *bone = bone_or_null(self, number);
    return bone ? bone->name : nullptr;
}

static HRESULT WINAPI skin_SetBoneOffsetMatrix(ID3DXSkinInfo *self, DWORD number, const D3DXMATRIX *offset)
{
    Bone *bone;
    TRY(find_bone(__func__, self, number, &bone));
    REJECT_IF(!offset, D3DERR_INVALIDCALL, "the matrix is NULL");
    bone->offset = *offset;
    return D3D_OK;
}

static D3DXMATRIX *WINAPI skin_GetBoneOffsetMatrix(ID3DXSkinInfo *self, DWORD number)
{
    Bone *bone = bone_or_null(self, number);
    return bone ? &bone->offset : nullptr;
}

static HRESULT WINAPI skin_Clone(ID3DXSkinInfo *self, ID3DXSkinInfo **clone)
{
    const Skin *skin = skin_of(self);
    SCOPED ID3DXSkinInfo *copy = nullptr;
    REJECT_IF(!clone, D3DERR_INVALIDCALL, "the output is NULL");
    TRY(D3DXCreateSkinInfo(skin->vertex_count, skin->format.elements, skin->bone_count, &copy));
    skin_of(copy)->min_weight = skin->min_weight;
    for (DWORD i = 0; i < skin->bone_count; i++) {
        const Bone *from = &skin->bones[i];
        Bone *to = &skin_of(copy)->bones[i];
        to->offset = from->offset;
        TRY(set_influences(to, from->vertices.count, from->vertices.items, from->weights.items));
        if (from->name)
            TRY(skin_SetBoneName(copy, i, from->name));
    }
    *clone = d3dx_retain(copy);
    return D3D_OK;
}

/* `copies` lists the new vertices of each old one. */
static bool remap_bone(const Bone *from, DWORD old_count, const Chains *copies, Bone *to)
{
    for (size_t i = 0; i < from->vertices.count; i++) {
        DWORD old = from->vertices.items[i];
        for (DWORD vertex = old < old_count ? copies->heads[old] : UNUSED32; vertex != UNUSED32;
             vertex = copies->next[vertex])
            if (!array_push(&to->vertices, vertex) || !array_push(&to->weights, from->weights.items[i]))
                return false;
    }
    to->offset = from->offset;
    to->name = from->name ? strdup(from->name) : nullptr;
    return to->name || !from->name;
}

static HRESULT WINAPI skin_Remap(ID3DXSkinInfo *self, DWORD vertex_count, DWORD *vertex_remap)
{
    SCOPED_ARENA(arena);
    Skin *skin = skin_of(self);
    Chains copies;
    REJECT_IF(!vertex_remap || vertex_count > GEOMETRY_MAX_COUNT, D3DERR_INVALIDCALL,
              "the remap is NULL or has over %d vertices", GEOMETRY_MAX_COUNT);
    if (!chains_create(&copies, &arena, MAX(vertex_count, skin->vertex_count)))
        return E_OUTOFMEMORY;
    for (DWORD vertex = vertex_count; vertex-- > 0;)
        if (vertex_remap[vertex] < skin->vertex_count)
            chains_insert(&copies, vertex_remap[vertex], vertex);
    Bone *bones = calloc(MAX(skin->bone_count, 1), sizeof *bones);
    bool made = bones;
    for (DWORD i = 0; made && i < skin->bone_count; i++)
        made = remap_bone(&skin->bones[i], skin->vertex_count, &copies, &bones[i]);
    free_bones(made ? skin->bones : bones, skin->bone_count);
    if (!made)
        return E_OUTOFMEMORY;
    forget_index(skin);
    skin->bones = bones;
    skin->vertex_count = vertex_count;
    return D3D_OK;
}

static HRESULT WINAPI skin_SetDeclaration(ID3DXSkinInfo *self, const D3DVERTEXELEMENT9 *declaration)
{
    return vertex_format_take(__func__, declaration, &skin_of(self)->format);
}

static HRESULT WINAPI skin_SetFVF(ID3DXSkinInfo *self, DWORD fvf)
{
    D3DVERTEXELEMENT9 declaration[MAX_FVF_DECL_SIZE];
    TRY(D3DXDeclaratorFromFVF(fvf, declaration));
    return skin_SetDeclaration(self, declaration);
}

static DWORD WINAPI skin_GetFVF(ID3DXSkinInfo *self)
{
    return vertex_format_fvf(&skin_of(self)->format);
}

static HRESULT WINAPI skin_GetDeclaration(ID3DXSkinInfo *self, D3DVERTEXELEMENT9 *declaration)
{
    REJECT_IF(!declaration, D3DERR_INVALIDCALL, "the output is NULL");
    vertex_format_give(&skin_of(self)->format, declaration);
    return D3D_OK;
}

D3DX_DEFINE_IUNKNOWN(ID3DXSkinInfo)

static const ID3DXSkinInfoVtbl skin_vtable = {
    D3DX_IUNKNOWN_ENTRIES(ID3DXSkinInfo),
    .SetBoneInfluence = skin_SetBoneInfluence,
    .SetBoneVertexInfluence = skin_SetBoneVertexInfluence,
    .GetNumBoneInfluences = skin_GetNumBoneInfluences,
    .GetBoneInfluence = skin_GetBoneInfluence,
    .GetBoneVertexInfluence = skin_GetBoneVertexInfluence,
    .GetMaxVertexInfluences = skin_GetMaxVertexInfluences,
    .GetNumBones = skin_GetNumBones,
    .FindBoneVertexInfluenceIndex = skin_FindBoneVertexInfluenceIndex,
    .GetMaxFaceInfluences = skin_GetMaxFaceInfluences,
    .SetMinBoneInfluence = skin_SetMinBoneInfluence,
    .GetMinBoneInfluence = skin_GetMinBoneInfluence,
    .SetBoneName = skin_SetBoneName,
    .GetBoneName = skin_GetBoneName,
    .SetBoneOffsetMatrix = skin_SetBoneOffsetMatrix,
    .GetBoneOffsetMatrix = skin_GetBoneOffsetMatrix,
    .Clone = skin_Clone,
    .Remap = skin_Remap,
    .SetFVF = skin_SetFVF,
    .SetDeclaration = skin_SetDeclaration,
    .GetFVF = skin_GetFVF,
    .GetDeclaration = skin_GetDeclaration,
    .UpdateSkinnedMesh = skin_UpdateSkinnedMesh,
    .ConvertToBlendedMesh = skin_ConvertToBlendedMesh,
    .ConvertToIndexedBlendedMesh = skin_ConvertToIndexedBlendedMesh,
};

const D3dxClass skin_class = {&skin_vtable, sizeof(Skin), {&IID_ID3DXSkinInfo}, skin_destroy};

HRESULT WINAPI D3DXCreateSkinInfo(DWORD vertex_count, const D3DVERTEXELEMENT9 *declaration, DWORD bone_count,
                                  ID3DXSkinInfo **out)
{
    REJECT_IF(!out, D3DERR_INVALIDCALL, "the output is NULL");
    REJECT_IF(MAX(vertex_count, bone_count) > GEOMETRY_MAX_COUNT, D3DERR_INVALIDCALL,
              "there are over %d vertices or bones", GEOMETRY_MAX_COUNT);
    SCOPED Skin *skin = d3dx_object_create(&skin_class);
    if (!skin)
        return E_OUTOFMEMORY;
    TRY(vertex_format_take(__func__, declaration, &skin->format));
    skin->vertex_count = vertex_count;
    skin->bone_count = bone_count;
    skin->bones = calloc(MAX(bone_count, 1), sizeof(Bone));
    if (!skin->bones)
        return E_OUTOFMEMORY;
    for (DWORD i = 0; i < bone_count; i++)
        D3DXMatrixIdentity(&skin->bones[i].offset);
    *out = d3dx_retain(skin);
    return D3D_OK;
}

HRESULT WINAPI D3DXCreateSkinInfoFVF(DWORD vertex_count, DWORD fvf, DWORD bone_count, ID3DXSkinInfo **skin)
{
    D3DVERTEXELEMENT9 declaration[MAX_FVF_DECL_SIZE];
    TRY(D3DXDeclaratorFromFVF(fvf, declaration));
    return D3DXCreateSkinInfo(vertex_count, declaration, bone_count, skin);
}
