/* Adjacency, welding, cleaning, and the orders of faces. */
#include "tests/api/mesh/kit.h"

/* A grid whose faces are shuffled, in bands of so many attributes. */
static ID3DXMesh *shuffled_grid(DWORD cells, DWORD attributes)
{
    Contents ordered = contents_of(grid_mesh(cells)), mixed = ordered;
    mixed.indices = scratch(3 * sizeof(DWORD) * mixed.face_count);
    for (size_t face = 0; face < mixed.face_count; face++) {
        size_t source = face * 7919 % mixed.face_count;
        memcpy(&mixed.indices[3 * face], &ordered.indices[3 * source], 3 * sizeof(DWORD));
        mixed.attributes[face] = (DWORD)(source * attributes / mixed.face_count) * 0x10101;
    }
    return mesh_of(GRID_FVF, mixed);
}

/* Every corner has a vertex of its own, moved by up to `noise`. */
static ID3DXMesh *taken_apart(ID3DXMesh *mesh, float noise)
{
    Contents joined = contents_of(mesh), apart = contents_of(mesh);
    apart.vertex_count = 3 * joined.face_count;
    apart.vertices = scratch((size_t)apart.vertex_count * apart.stride);
    for (DWORD corner = 0; corner < apart.vertex_count; corner++) {
        memcpy(vector_at(apart, corner, 0), vector_at(joined, joined.indices[corner], 0), apart.stride);
        vector_at(apart, corner, 0)->z += noise * (float)(corner % 7) / 7;
        apart.indices[corner] = corner;
    }
    return mesh_of(GRID_FVF, apart);
}

static void adjacency_joins_by_position_within_the_epsilon(void **state)
{
    assert_memory_equal(adjacency_of(grid_mesh(1)), ((DWORD[]){UNUSED32, UNUSED32, 1, 0, UNUSED32, UNUSED32}), 24);
    ID3DXMesh *mesh = grid_mesh(5), *apart = taken_apart(mesh, 0.001f);
    DWORD *expected = adjacency_of(mesh), found[150], points[150];
    CALL(apart, GenerateAdjacency, 0.002f, found);
    assert_memory_equal(found, expected, sizeof found);
    CALL(apart, GenerateAdjacency, -1, found);
    assert_int_equal(found[2], UNUSED32);
    CALL(apart, ConvertAdjacencyToPointReps, expected, points);
    assert_true(points[3] == 0 && points[4] == 2 && points[5] == 5);
    CALL(apart, ConvertPointRepsToAdjacency, points, found);
    assert_memory_equal(found, expected, sizeof found);
    expected[0] = 50;
    assert_refused(TRY_CALL(apart, ConvertAdjacencyToPointReps, expected, points), "names face 50");
}

static void the_sides_of_a_two_sided_sheet_stay_apart(void **state)
{
    Contents sheet = contents_of(grid_mesh(1));
    sheet = (Contents){4, 4, 0, sheet.vertices, (DWORD[]){0, 2, 3, 0, 3, 2, 0, 3, 1, 0, 1, 3}};
    const DWORD *adjacency = adjacency_of(mesh_of(GRID_FVF, sheet));
    assert_int_equal(adjacency[2], 2);
    assert_int_equal(adjacency[3], 3);
}

static void welding_merges_what_agrees(void **state)
{
    const D3DXWELDEPSILONS loose = {.Position = 0.002f};
    ID3DXMesh *mesh = taken_apart(grid_mesh(4), 0.001f);
    ID3DXBuffer *remap;
    DWORD *adjacency = adjacency_of(grid_mesh(4)), after[96], faces[32];
    assert_ok(D3DXWeldVertices(mesh, D3DXWELDEPSILONS_DONOTREMOVEVERTICES, &loose, nullptr, nullptr, nullptr, nullptr));
    assert_int_equal(ID3DXMesh_GetNumVertices(mesh), 96);
    assert_memory_equal(adjacency_of(mesh), adjacency, sizeof after);
    assert_ok(D3DXWeldVertices(mesh, 0, nullptr, adjacency, after, faces, &remap));
    canvas_keep(remap);
    assert_int_equal(ID3DXMesh_GetNumVertices(mesh), 25);
    assert_memory_equal(after, adjacency, sizeof after);

    Contents seam = contents_of(taken_apart(grid_mesh(1), 0.001f));
    vector_at(seam, 3, 24)->x = 0.5f;
    mesh = mesh_of(GRID_FVF, seam);
    assert_ok(D3DXWeldVertices(mesh, D3DXWELDEPSILONS_WELDPARTIALMATCHES, &loose, nullptr, nullptr, nullptr, nullptr));
    assert_int_equal(ID3DXMesh_GetNumVertices(mesh), 5);
    assert_true(vector_at(contents_of(mesh), 3, 0)->z == 0);
}

static double misses_a_face(Contents contents)
{
    enum { CACHE = 16 };
    DWORD *entered = scratch(sizeof(DWORD) * contents.vertex_count), clock = CACHE;
    for (DWORD corner = 0; corner < 3 * contents.face_count; corner++)
        if (clock - entered[contents.indices[corner]] >= CACHE)
            entered[contents.indices[corner]] = ++clock;
    return (double)(clock - CACHE) / contents.face_count;
}

static void every_order_keeps_the_faces_and_tells_where_they_went(void **state)
{
    const DWORD orders[] = {D3DXMESHOPT_COMPACT, D3DXMESHOPT_ATTRSORT, D3DXMESHOPT_ATTRSORT | D3DXMESHOPT_IGNOREVERTS,
                            D3DXMESHOPT_STRIPREORDER | D3DXMESHOPT_DONOTSPLIT, D3DXMESHOPT_VERTEXCACHE};
    ID3DXMesh *mesh = shuffled_grid(24, 3), *optimized;
    Contents before = contents_of(mesh), after;
    DWORD *faces = scratch(sizeof(DWORD) * before.face_count), *links = adjacency_of(mesh);
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        ID3DXBuffer *vertices;
        CALL(mesh, Optimize, orders[i], adjacency_of(mesh), links, faces, &vertices, &optimized);
        after = contents_of(canvas_keep(optimized));
        assert_same_faces(before, after, faces);
        assert_memory_equal(links, adjacency_of(optimized), 3 * sizeof(DWORD) * after.face_count);
        const DWORD *origins = bytes_of(canvas_keep(vertices));
        for (DWORD vertex = 0; vertex < after.vertex_count; vertex++)
            assert_memory_equal(vector_at(after, vertex, 0), vector_at(before, origins[vertex], 0), after.stride);
        for (DWORD face = 1; i > 0 && face < after.face_count; face++)
            assert_true(after.attributes[face - 1] <= after.attributes[face]);
    }
    assert_true(misses_a_face(before) > 2.5 && misses_a_face(after) < 0.8);
}

static void compacting_drops_unused_faces_and_vertices(void **state)
{
    Contents contents = contents_of(grid_mesh(1));
    memset(contents.indices, 0xff, 3 * sizeof(DWORD));
    ID3DXMesh *mesh = mesh_of(GRID_FVF, contents);
    DWORD faces[2];
    assert_ok(D3DXComputeNormals((ID3DXBaseMesh *)mesh, nullptr));
    CALL(mesh, OptimizeInplace, D3DXMESHOPT_COMPACT, nullptr, nullptr, faces, nullptr);
    assert_true(ID3DXMesh_GetNumFaces(mesh) == 1 && ID3DXMesh_GetNumVertices(mesh) == 3);
    assert_true(faces[0] == 1 && faces[1] == UNUSED32);
}

static void bare_indices_can_be_ordered_too(void **state)
{
    const WORD indices[] = {4, 2, 0, 0, 2, 1};
    DWORD remap[5];
    assert_ok(D3DXOptimizeVertices(indices, 2, 5, FALSE, remap));
    assert_memory_equal(remap, ((DWORD[]){4, 2, 0, 1, UNUSED32}), sizeof remap);
    assert_ok(D3DXOptimizeFaces(indices, 2, 5, FALSE, remap));
    assert_true(remap[0] == 1 && remap[1] == 0);
    assert_refused(D3DXOptimizeFaces(indices, 2, 4, FALSE, remap), "uses vertex 4");
}

static void strips_cover_the_subset_and_keep_its_winding(void **state)
{
    ID3DXMesh *mesh = shuffled_grid(8, 2);
    IDirect3DIndexBuffer9 *indices;
    ID3DXBuffer *lengths;
    DWORD count, strips;
    DEVICE(BeginScene);
    DEVICE(SetMaterial, &(D3DMATERIAL9){.Diffuse.a = 1, .Emissive.g = 1});
    CALL(mesh, DrawSubset, 9);
    assert_ok(D3DXConvertMeshSubsetToSingleStrip((ID3DXBaseMesh *)mesh, 0, D3DXMESH_MANAGED, &indices, &count));
    DEVICE(SetIndices, canvas_keep(indices));
    DEVICE(DrawIndexedPrimitive, D3DPT_TRIANGLESTRIP, 0, 0, 81, 0, count - 2);
    assert_int_equal(canvas_count(GREEN), 32 * 16);

    canvas_clear();
    assert_ok(D3DXConvertMeshSubsetToStrips((ID3DXBaseMesh *)mesh, 0, 0, &indices, &count, &lengths, &strips));
    DEVICE(SetIndices, canvas_keep(indices));
    const DWORD *faces = bytes_of(canvas_keep(lengths));
    for (DWORD i = 0, first = 0; i < strips; first += faces[i++] + 2)
        DEVICE(DrawIndexedPrimitive, D3DPT_TRIANGLESTRIP, 0, 0, 81, first, faces[i]);
    assert_int_equal(canvas_count(GREEN), 32 * 16);
    assert_in_range(strips, 1, 24);
}

static void assert_cleaning_mends(ID3DXMesh *mesh, DWORD *adjacency, D3DXCLEANTYPE type, const char *fault,
                                  DWORD vertex_count)
{
    ID3DXBuffer *messages;
    ID3DXMesh *cleaned;
    assert_hr(D3DXValidMesh(mesh, adjacency, &messages), D3DXERR_INVALIDMESH);
    assert_non_null(strstr(bytes_of(canvas_keep(messages)), fault));
    assert_ok(D3DXCleanMesh(type, mesh, adjacency, &cleaned, adjacency, nullptr));
    assert_ok(D3DXValidMesh(canvas_keep(cleaned), adjacency, nullptr));
    assert_int_equal(ID3DXMesh_GetNumVertices(cleaned), vertex_count);
    assert_same_faces(contents_of(mesh), contents_of(cleaned), nullptr);
}

static void faults_are_named_and_mended(void **state)
{
    uint8_t *vertices = contents_of(grid_mesh(2)).vertices;
    ID3DXMesh *mesh = mesh_of(GRID_FVF, (Contents){9, 2, 0, vertices, (DWORD[]){0, 3, 4, 4, 8, 5}});
    assert_cleaning_mends(mesh, adjacency_of(mesh), D3DXCLEAN_BOWTIES, "a bow tie at vertex 4", 10);
    mesh = mesh_of(GRID_FVF, (Contents){9, 2, 0, vertices, (DWORD[]){0, 3, 4, 0, 4, 3}});
    assert_cleaning_mends(mesh, (DWORD[]){1, 1, 1, 0, 0, 0}, D3DXCLEAN_BACKFACING, "back to back", 12);
    mesh = mesh_of(GRID_FVF, (Contents){9, 1, 0, vertices, (DWORD[]){0, 3, 9}});
    assert_rejected(D3DXValidMesh(mesh, nullptr, nullptr), D3DXERR_INVALIDMESH, "there is no vertex 9");
    assert_rejected(TRY_CALL(mesh, GenerateAdjacency, 0, (DWORD[3]){}), D3DXERR_INVALIDMESH, "uses vertex 9");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(adjacency_joins_by_position_within_the_epsilon),
        CANVAS_TEST(the_sides_of_a_two_sided_sheet_stay_apart),
        CANVAS_TEST(welding_merges_what_agrees),
        CANVAS_TEST(every_order_keeps_the_faces_and_tells_where_they_went),
        CANVAS_TEST(compacting_drops_unused_faces_and_vertices),
        CANVAS_TEST(bare_indices_can_be_ordered_too),
        CANVAS_TEST(strips_cover_the_subset_and_keep_its_winding),
        CANVAS_TEST(faults_are_named_and_mended),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
