/* ID3DXSkinInfo: skinning on the CPU, and the same result through the device's vertex blending. */
#include "tests/api/mesh/kit.h"

enum { CELLS = 5, SIDE = CELLS + 1, VERTICES = SIDE * SIDE, BONES = SIDE + 1 };

static ID3DXMesh *mesh;
static ID3DXSkinInfo *skin;
static D3DXMATRIX bones[BONES];

/* Column c of a grid follows bone c by three quarters and bone c + 1 by one. Bone b lifts by b² / 64. */
static int setup(void **state)
{
    canvas_setup(state);
    mesh = grid_mesh(CELLS);
    assert_ok(D3DXCreateSkinInfoFVF(VERTICES, GRID_FVF, BONES, &skin));
    canvas_keep(skin);
    for (DWORD bone = 0; bone < BONES; bone++) {
        DWORD vertices[VERTICES], count = 0;
        float weights[VERTICES];
        for (DWORD vertex = 0; vertex < VERTICES; vertex++) {
            vertices[count] = vertex;
            weights[count] = vertex % SIDE == bone ? 0.75f : 0.25f;
            count += vertex % SIDE == bone || vertex % SIDE + 1 == bone;
        }
        CALL(skin, SetBoneInfluence, bone, count, vertices, weights);
        D3DXMatrixTranslation(&bones[bone], -0.5f, (float)(bone * bone) / 64 - 0.75f, 0.5f);
    }
    return 0;
}

static Contents skinned(ID3DXSkinInfo *with, ID3DXMesh *source)
{
    Contents rest = contents_of(source), moved = contents_of(source);
    CALL(with, UpdateSkinnedMesh, bones, nullptr, rest.vertices, moved.vertices);
    return moved;
}

static void vertices_follow_the_weighted_bones(void **state)
{
    Contents moved = skinned(skin, mesh), rest = contents_of(mesh);
    assert_vector(vector_at(moved, 2, 0), -0.1f, (0.75f * 4 + 0.25f * 9) / 64 - 0.75f, 0.5f);
    assert_vector(vector_at(moved, 2, 12), 0, 0, -1);
    assert_true(vector_at(moved, 2, 24)->x == 0.4f);
    D3DXMATRIX for_normals[BONES];
    for (int bone = 0; bone < BONES; bone++)
        D3DXMatrixRotationX(&for_normals[bone], D3DX_PI / 2);
    CALL(skin, UpdateSkinnedMesh, bones, for_normals, rest.vertices, moved.vertices);
    assert_vector(vector_at(moved, 2, 12), 0, 1, 0);
}

static void influences_can_be_read_and_changed(void **state)
{
    IDirect3DIndexBuffer9 *indices;
    DWORD index, vertex, most, vertices[SIDE];
    float weight, weights[SIDE];
    CALL(mesh, GetIndexBuffer, &indices);
    CALL(skin, GetMaxFaceInfluences, canvas_keep(indices), 2 * CELLS * CELLS, &most);
    assert_int_equal(most, 3);
    CALL(skin, FindBoneVertexInfluenceIndex, 0, SIDE, &index);
    CALL(skin, SetBoneVertexInfluence, 0, index, 0.5f);
    CALL(skin, GetBoneVertexInfluence, 0, index, &weight, &vertex);
    CALL(skin, GetBoneInfluence, 0, vertices, weights);
    assert_true(weight == 0.5f && vertex == SIDE && vertices[1] == SIDE && weights[1] == 0.5f);
    assert_hr(TRY_CALL(skin, FindBoneVertexInfluenceIndex, 0, 1, &index), S_FALSE);
    CALL(skin, GetMaxVertexInfluences, &most);
    assert_int_equal(most, 2);
    CALL(skin, SetMinBoneInfluence, 0.3f);
    CALL(skin, GetMaxVertexInfluences, &most);
    assert_true(most == 1 && TRY_CALL(skin, GetMinBoneInfluence) == 0.3f);
    assert_refused(TRY_CALL(skin, SetBoneName, BONES, "Tail"), "no bone 7");
}

static void a_clone_follows_a_remapped_mesh(void **state)
{
    ID3DXSkinInfo *clone;
    ID3DXMesh *optimized;
    ID3DXBuffer *remap;
    DWORD faces[2 * CELLS * CELLS];
    D3DVERTEXELEMENT9 elements[MAX_FVF_DECL_SIZE];
    CALL(skin, SetBoneName, 1, "Knee");
    CALL(skin, Clone, &clone);
    CALL(mesh, Optimize, D3DXMESHOPT_VERTEXCACHE, nullptr, nullptr, faces, &remap, &optimized);
    CALL(clone, Remap, VERTICES, bytes_of(canvas_keep(remap)));
    assert_same_faces(skinned(skin, mesh), skinned(canvas_keep(clone), canvas_keep(optimized)), faces);
    assert_string_equal(TRY_CALL(clone, GetBoneName, 1), "Knee");
    CALL(clone, SetFVF, D3DFVF_XYZ);
    CALL(clone, GetDeclaration, elements);
    assert_true(D3DXGetDeclLength(elements) == 1 && TRY_CALL(clone, GetFVF) == D3DFVF_XYZ);
    assert_int_equal(TRY_CALL(clone, GetNumBones), BONES);
}

static void assert_device_draws_the_same(ID3DXMesh *blended, const D3DXBONECOMBINATION *table, DWORD count,
                                         DWORD palette_size, DWORD weights)
{
    DEVICE(BeginScene);
    SET_RENDER(ZENABLE, FALSE);
    DEVICE(SetMaterial, &(D3DMATERIAL9){.Diffuse.a = 1, .Emissive.r = 1});
    ID3DXMesh *reference = mesh_of(GRID_FVF, skinned(skin, mesh));
    CALL(reference, DrawSubset, 0);
    int area = canvas_count(RED);
    DEVICE(SetMaterial, &(D3DMATERIAL9){.Diffuse.a = 1, .Emissive.g = 1});
    SET_RENDER(VERTEXBLEND, weights - 1);
    for (DWORD i = 0; i < count; i++) {
        for (DWORD place = 0; place < palette_size; place++)
            if (table[i].BoneId[place] != UNUSED32)
                DEVICE(SetTransform, D3DTS_WORLDMATRIX(place), &bones[table[i].BoneId[place]]);
        CALL(blended, DrawSubset, i);
    }
    assert_in_range(area, 1000, 1050);
    assert_in_range(canvas_count(GREEN), area - 2, area + 2);
    assert_in_range(canvas_count(RED), 0, 2);
}

static void a_blended_mesh_draws_like_the_skinned_one(void **state)
{
    ID3DXMesh *blended;
    ID3DXBuffer *table;
    DWORD influences, count;
    CALL(skin, ConvertToBlendedMesh, mesh, D3DXMESHOPT_VERTEXCACHE, nullptr, nullptr, nullptr, nullptr, &influences,
         &count, &table, &blended);
    assert_true(influences == 3 && count == CELLS);
    assert_device_draws_the_same(canvas_keep(blended), bytes_of(canvas_keep(table)), count, influences, influences);
}

static void an_indexed_mesh_draws_alike_and_gives_its_skin_back(void **state)
{
    ID3DXMesh *blended;
    ID3DXBuffer *table;
    ID3DXSkinInfo *recovered;
    DWORD influences, count, faces[2 * CELLS * CELLS], links[3 * COUNT_OF(faces)];
    assert_rejected(TRY_CALL(skin, ConvertToIndexedBlendedMesh, mesh, 0, 2, nullptr, nullptr, nullptr, nullptr,
                             &influences, &count, &table, &blended),
                    D3DXERR_TOOMANYINFLUENCES, "a face has 3 bones");
    CALL(skin, ConvertToIndexedBlendedMesh, mesh, 0, 5, adjacency_of(mesh), links, faces, nullptr, &influences, &count,
         &table, &blended);
    assert_true(influences == 2 && count == 2);
    SET_RENDER(INDEXEDVERTEXBLENDENABLE, TRUE);
    assert_device_draws_the_same(canvas_keep(blended), bytes_of(canvas_keep(table)), count, 5, influences);

    assert_ok(D3DXCreateSkinInfoFromBlendedMesh((ID3DXBaseMesh *)blended, BONES, bytes_of(table), &recovered));
    Contents expected = skinned(skin, mesh), actual = skinned(canvas_keep(recovered), blended);
    for (size_t face = 0; face < COUNT_OF(faces); face++) {
        const D3DXVECTOR3 *place = vector_at(expected, expected.indices[3 * (size_t)faces[face]], 0);
        assert_vector(vector_at(actual, actual.indices[3 * face], 0), place->x, place->y, place->z);
    }
}

static void without_indices_a_face_keeps_its_four_heaviest_bones(void **state)
{
    ID3DXMesh *blended;
    ID3DXBuffer *buffer;
    DWORD influences, count;
    for (DWORD bone = 0; bone < BONES; bone++)
        CALL(skin, SetBoneInfluence, bone, 1, &(DWORD){}, &(float){(float)(bone + 1) / 28});
    CALL(skin, ConvertToBlendedMesh, mesh, 0, nullptr, nullptr, nullptr, nullptr, &influences, &count, &buffer,
         &blended);
    canvas_keep(blended);
    assert_true(influences == 4 && count == 1);
    assert_memory_equal(((D3DXBONECOMBINATION *)bytes_of(canvas_keep(buffer)))->BoneId, ((DWORD[]){0, 4, 5, 6}), 16);
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, setup, canvas_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(vertices_follow_the_weighted_bones),
        TEST(influences_can_be_read_and_changed),
        TEST(a_clone_follows_a_remapped_mesh),
        TEST(a_blended_mesh_draws_like_the_skinned_one),
        TEST(an_indexed_mesh_draws_alike_and_gives_its_skin_back),
        TEST(without_indices_a_face_keeps_its_four_heaviest_bones),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
