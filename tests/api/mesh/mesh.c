/* ID3DXMesh itself: vertex formats, cloning, drawing, joining and splitting. */
#include "tests/api/mesh/kit.h"

static void fvf_codes_and_declarations_lead_to_each_other(void **state)
{
    const DWORD codes[][2] = {
        {D3DFVF_XYZRHW | D3DFVF_DIFFUSE | D3DFVF_SPECULAR, 24},
        {D3DFVF_XYZB2 | D3DFVF_NORMAL | D3DFVF_PSIZE, 36},
        {D3DFVF_XYZB5 | D3DFVF_LASTBETA_UBYTE4, 32},
        {D3DFVF_XYZB1 | D3DFVF_LASTBETA_D3DCOLOR, 16},
        {D3DFVF_XYZ | D3DFVF_TEX3 | D3DFVF_TEXCOORDSIZE1(0) | D3DFVF_TEXCOORDSIZE4(2), 40},
    };
    D3DVERTEXELEMENT9 elements[MAX_FVF_DECL_SIZE];
    DWORD fvf;
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        assert_ok(D3DXDeclaratorFromFVF(codes[i][0], elements));
        assert_ok(D3DXFVFFromDeclarator(elements, &fvf));
        assert_int_equal(fvf, codes[i][0]);
        assert_int_equal(D3DXGetFVFVertexSize(fvf), codes[i][1]);
        assert_int_equal(D3DXGetDeclVertexSize(elements, 0), codes[i][1]);
    }
    assert_int_equal(D3DXGetDeclLength(elements), 4);
    elements[1].Offset += 4;
    assert_refused(D3DXFVFFromDeclarator(elements, &fvf), "no FVF code");
    assert_refused(D3DXDeclaratorFromFVF(D3DFVF_XYZB5, elements), "five weights");
}

static void options_choose_the_buffers(void **state)
{
    ID3DXMesh *mesh;
    IDirect3DVertexBuffer9 *vertices;
    IDirect3DIndexBuffer9 *indices;
    IDirect3DDevice9 *device;
    D3DVERTEXBUFFER_DESC vertex_desc;
    D3DINDEXBUFFER_DESC index_desc;
    assert_ok(D3DXCreateMeshFVF(2, 4, D3DXMESH_VB_DYNAMIC | D3DXMESH_IB_SYSTEMMEM, GRID_FVF, canvas, &mesh));
    canvas_keep(mesh);
    CALL(mesh, GetVertexBuffer, &vertices);
    CALL(mesh, GetIndexBuffer, &indices);
    CALL(mesh, GetDevice, &device);
    assert_ptr_equal(canvas_keep(device), canvas);
    canvas_keep(vertices);
    assert_ok(IDirect3DVertexBuffer9_GetDesc(vertices, &vertex_desc));
    canvas_keep(indices);
    assert_ok(IDirect3DIndexBuffer9_GetDesc(indices, &index_desc));
    assert_true(vertex_desc.Pool == D3DPOOL_DEFAULT && vertex_desc.Usage == D3DUSAGE_DYNAMIC &&
                vertex_desc.Size == 128);
    assert_true(index_desc.Pool == D3DPOOL_SYSTEMMEM && index_desc.Format == D3DFMT_INDEX16 && index_desc.Size == 12);
    assert_refused(D3DXCreateMeshFVF(0, 4, 0, GRID_FVF, canvas, &mesh), "0 faces");
    assert_refused(D3DXCreateMeshFVF(1, 70000, 0, GRID_FVF, canvas, &mesh), "need D3DXMESH_32BIT");
}

static void a_clone_converts_to_every_type_and_back(void **state)
{
    float vertices[3][7] = {{0, 0, 0, 1, 0, 1, 1}};
    DWORD fvf = D3DFVF_XYZ | D3DFVF_TEX1 | D3DFVF_TEXCOORDSIZE4(0);
    ID3DXMesh *mesh = mesh_of(fvf, (Contents){3, 1, 0, (uint8_t *)vertices, (DWORD[]){0, 1, 2}}), *packed;
    for (int type = D3DDECLTYPE_FLOAT1; type < D3DDECLTYPE_UNUSED; type++) {
        D3DVERTEXELEMENT9 elements[] = {
            ELEMENT(0, 0, FLOAT3, POSITION, 0), {0, 12, (BYTE)type, 0, D3DDECLUSAGE_TEXCOORD}, D3DDECL_END()};
        CALL(mesh, CloneMesh, D3DXMESH_SYSTEMMEM, elements, canvas, &packed);
        const float *back = (float *)vector_at(contents_of(clone_as(canvas_keep(packed), fvf)), 0, 12);
        assert_true(back[0] == 1 && back[1] == 0 && back[3] == 1);
    }
    Contents widened = contents_of(clone_as(grid_mesh(1), D3DFVF_XYZ | D3DFVF_DIFFUSE | D3DFVF_TEX1));
    assert_vector(vector_at(widened, 3, 12), 0, 1, 1);
}

static void clones_may_share_vertices_until_one_reorders_them(void **state)
{
    ID3DXMesh *mesh = grid_mesh(2), *clone;
    IDirect3DVertexBuffer9 *own, *shared;
    Contents before = contents_of(mesh);
    CALL(mesh, CloneMeshFVF, D3DXMESH_MANAGED | D3DXMESH_VB_SHARE, GRID_FVF, canvas, &clone);
    CALL(mesh, GetVertexBuffer, &own);
    CALL(clone, GetVertexBuffer, &shared);
    assert_ptr_equal(canvas_keep(own), canvas_keep(shared));
    CALL(clone, OptimizeInplace, D3DXMESHOPT_VERTEXCACHE, nullptr, nullptr, nullptr, nullptr);
    assert_ok(D3DXWeldVertices(canvas_keep(clone), 0, nullptr, nullptr, nullptr, nullptr, nullptr));
    assert_same_faces(before, contents_of(mesh), nullptr);
    assert_refused(TRY_CALL(mesh, CloneMeshFVF, D3DXMESH_VB_SHARE, D3DFVF_XYZ, canvas, &clone), "own device");
}

static void new_semantics_keep_the_bytes(void **state)
{
    ID3DXMesh *mesh = grid_mesh(1);
    D3DVERTEXELEMENT9 elements[MAX_FVF_DECL_SIZE];
    CALL(mesh, GetDeclaration, elements);
    elements[1].Usage = D3DDECLUSAGE_TANGENT;
    CALL(mesh, UpdateSemantics, elements);
    assert_int_equal(ID3DXMesh_GetFVF(mesh), 0);
    assert_vector(vector_at(contents_of(mesh), 0, 12), 0, 0, -1);
    elements[2].Type = D3DDECLTYPE_FLOAT3;
    assert_refused(TRY_CALL(mesh, UpdateSemantics, elements), "must take the mesh's 32");
}

static void a_subset_draws_its_own_faces_sorted_or_not(void **state)
{
    Contents contents = contents_of(grid_mesh(2));
    memcpy(contents.attributes, (DWORD[]){7, 7, 1, 1, 1, 1, 7, 7}, 8 * sizeof(DWORD));
    ID3DXMesh *mesh = mesh_of(GRID_FVF, contents);
    D3DXATTRIBUTERANGE table[2];
    DWORD count;
    DEVICE(BeginScene);
    SET_RENDER(AMBIENT, WHITE);
    DEVICE(SetMaterial, &(D3DMATERIAL9){.Diffuse.a = 1, .Ambient.r = 1});
    for (int sorted = 0; sorted < 2; sorted++) {
        canvas_clear();
        CALL(mesh, DrawSubset, 7);
        CALL(mesh, DrawSubset, 3);
        assert_int_equal(canvas_count(RED), 2 * 16 * 16);
        assert_pixel(40, 24, RED);
        assert_pixel(56, 8, RED);
        CALL(mesh, OptimizeInplace, D3DXMESHOPT_ATTRSORT, nullptr, nullptr, nullptr, nullptr);
    }
    CALL(mesh, GetAttributeTable, table, &count);
    assert_true(count == 2 && table[1].AttribId == 7 && table[1].FaceStart == 4 && table[1].VertexCount == 7);
    CALL(mesh, SetAttributeTable, table, 1);
    CALL(mesh, GetAttributeTable, nullptr, &count);
    assert_int_equal(count, 1);
}

static void joined_meshes_are_moved_and_renumbered(void **state)
{
    ID3DXMesh *parts[] = {clone_as(grid_mesh(1), D3DFVF_XYZ), grid_mesh(1)}, *joined;
    D3DXMATRIX places[2], textures[2];
    D3DXMatrixIdentity(&places[0]);
    D3DXMatrixRotationY(&places[1], D3DX_PI / 2);
    D3DXMatrixIdentity(&textures[0]);
    D3DXMatrixIdentity(&textures[1])->_31 = 5;
    assert_ok(D3DXConcatenateMeshes(parts, 2, D3DXMESH_MANAGED, places, textures, nullptr, canvas, &joined));
    Contents contents = contents_of(canvas_keep(joined));
    assert_int_equal(ID3DXMesh_GetFVF(joined), GRID_FVF);
    assert_memory_equal(contents.attributes, ((DWORD[]){0, 0, 1, 1}), 16);
    assert_int_equal(contents.indices[6], 4);
    assert_vector(vector_at(contents, 7, 0), 0, 1, -1);
    assert_vector(vector_at(contents, 7, 12), -1, 0, 0);
    assert_vector(vector_at(contents, 7, 20), 0, 6, 1);
}

static void split_parts_hold_every_face_once(void **state)
{
    ID3DXMesh *mesh = grid_mesh(8);
    ID3DXBuffer *parts, *adjacencies, *faces, *vertices;
    DWORD count, uses[128] = {};
    Contents whole = contents_of(mesh);
    assert_ok(
        D3DXSplitMesh(mesh, adjacency_of(mesh), 30, D3DXMESH_MANAGED, &count, &parts, &adjacencies, &faces, &vertices));
    ID3DXMesh **meshes = bytes_of(canvas_keep(parts));
    DWORD **links = bytes_of(canvas_keep(adjacencies)), **face_remaps = bytes_of(canvas_keep(faces));
    DWORD **vertex_remaps = bytes_of(canvas_keep(vertices));
    assert_in_range(count, 3, 6);
    for (DWORD i = 0; i < count; i++) {
        Contents part = contents_of(canvas_keep(meshes[i]));
        assert_in_range(part.vertex_count, 3, 30);
        assert_memory_equal(links[i], adjacency_of(meshes[i]), 3 * sizeof(DWORD) * part.face_count);
        whole.face_count = part.face_count;
        assert_same_faces(whole, part, face_remaps[i]);
        assert_memory_equal(vector_at(part, 1, 0), vector_at(whole, vertex_remaps[i][1], 0), part.stride);
        for (DWORD face = 0; face < part.face_count; face++)
            uses[face_remaps[i][face]]++;
    }
    for (size_t face = 0; face < COUNT_OF(uses); face++)
        assert_int_equal(uses[face], 1);
}

static void what_is_not_built_says_so(void **state)
{
    ID3DXMesh *mesh = grid_mesh(1);
    assert_rejected(D3DXSimplifyMesh(mesh, nullptr, nullptr, nullptr, 1, 0, &mesh), E_NOTIMPL, "simplification");
    assert_rejected(D3DXGeneratePMesh(mesh, nullptr, nullptr, nullptr, 1, 0, nullptr), E_NOTIMPL, "progressive");
    assert_rejected(D3DXCreateSPMesh(mesh, nullptr, nullptr, nullptr, nullptr), E_NOTIMPL, "progressive");
    assert_rejected(D3DXTessellateNPatches(mesh, nullptr, 2, FALSE, &mesh, nullptr), E_NOTIMPL, "patch");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(fvf_codes_and_declarations_lead_to_each_other),
        CANVAS_TEST(options_choose_the_buffers),
        CANVAS_TEST(a_clone_converts_to_every_type_and_back),
        CANVAS_TEST(clones_may_share_vertices_until_one_reorders_them),
        CANVAS_TEST(new_semantics_keep_the_bytes),
        CANVAS_TEST(a_subset_draws_its_own_faces_sorted_or_not),
        CANVAS_TEST(joined_meshes_are_moved_and_renumbered),
        CANVAS_TEST(split_parts_hold_every_face_once),
        CANVAS_TEST(what_is_not_built_says_so),
    };
    return cmocka_run_group_tests(tests, share_the_log, nullptr);
}
