/* The ready-made shapes, bounds and rays, normals and tangents. */
#include "tests/api/mesh/kit.h"

static ID3DXMesh *box(void)
{
    ID3DXMesh *mesh;
    assert_ok(D3DXCreateBox(canvas, 2, 4, 6, &mesh, nullptr));
    return canvas_keep(mesh);
}

static void assert_solid(ID3DXMesh *mesh, ID3DXBuffer *adjacency, double volume)
{
    assert_closed(canvas_keep(mesh), bytes_of(canvas_keep(adjacency)));
    assert_ok(D3DXValidMesh(mesh, bytes_of(adjacency), nullptr));
    assert_normals_face_outwards(mesh);
    assert_float_equal(volume_of(mesh), volume, volume / 100);
}

static void solids_are_closed_and_have_their_volume(void **state)
{
    ID3DXMesh *mesh;
    ID3DXBuffer *adjacency;
    assert_ok(D3DXCreateBox(canvas, 2, 3, 4, &mesh, &adjacency));
    assert_solid(mesh, adjacency, 24);
    assert_ok(D3DXCreateSphere(canvas, 3, 64, 32, &mesh, &adjacency));
    assert_solid(mesh, adjacency, 36 * D3DX_PI);
    assert_ok(D3DXCreateCylinder(canvas, 2, 1, 3, 64, 3, &mesh, &adjacency));
    assert_solid(mesh, adjacency, 7 * D3DX_PI);
    assert_ok(D3DXCreateTorus(canvas, 1, 3, 64, 64, &mesh, &adjacency));
    assert_solid(mesh, adjacency, 6 * D3DX_PI * D3DX_PI);
    assert_refused(D3DXCreateSphere(canvas, 1, 400, 400, &mesh, nullptr), "over 65535 vertices");
    assert_refused(D3DXCreateBox(canvas, -1, 1, 1, &mesh, nullptr), "negative");
}

static void the_polygon_and_the_teapot_face_outwards(void **state)
{
    ID3DXMesh *mesh;
    assert_ok(D3DXCreatePolygon(canvas, 2, 6, &mesh, nullptr));
    assert_normals_face_outwards(canvas_keep(mesh));
    assert_vector(vector_at(contents_of(mesh), 1, 0), 2, 0, 0);
    assert_ok(D3DXCreateTeapot(canvas, &mesh, nullptr));
    canvas_keep(mesh);
    assert_int_equal(ID3DXMesh_GetNumFaces(mesh), 2256);
    assert_int_equal(ID3DXMesh_GetNumVertices(mesh), 1178);
    assert_normals_face_outwards(mesh);
    assert_in_range(volume_of(mesh), 2, 3);
}

static void bounds_hold_every_point(void **state)
{
    const float points[][4] = {{1, 2, 3, 99}, {-3, 2, 0, 99}, {2, -1, 0, 99}};
    D3DXVECTOR3 low, high;
    float radius;
    assert_ok(D3DXComputeBoundingBox((D3DXVECTOR3 *)points, 3, 16, &low, &high));
    assert_vector(&low, -3, -1, 0);
    assert_vector(&high, 2, 2, 3);
    assert_true(D3DXBoxBoundProbe(&low, &high, AT(0, 0, -9), AT(0.1f, 0, 1)));
    assert_false(D3DXBoxBoundProbe(&low, &high, AT(0, 0, -9), AT(0, 0, -1)));
    assert_false(D3DXBoxBoundProbe(&low, &high, AT(0, 5, -9), AT(0, 0, 1)));
    assert_ok(D3DXComputeBoundingSphere((D3DXVECTOR3 *)points, 3, 16, &low, &radius));
    assert_vector(&low, 0, 1, 1);
    assert_float_equal(radius, sqrt(11), 1e-6);
    assert_true(D3DXSphereBoundProbe(&low, radius, AT(9, 0, 0), AT(-1, 0, 0)));
    assert_false(D3DXSphereBoundProbe(&low, radius, AT(9, 0, 0), AT(1, 0, 0)));
    assert_false(D3DXSphereBoundProbe(AT(0, 0, 0), 1, AT(1, 0, 0), AT(1, 1, 0)));
    assert_true(D3DXSphereBoundProbe(AT(0, 0, 0), 1, AT(1, 0, 0), AT(0, 1, 0)));
}

static void a_ray_reports_its_nearest_hit_and_all_of_them(void **state)
{
    ID3DXBaseMesh *mesh = (ID3DXBaseMesh *)box();
    ID3DXBuffer *all;
    BOOL hit;
    DWORD face, count;
    float u, v, distance;
    assert_ok(D3DXIntersect(mesh, AT(0.5f, 0, -9), AT(0, 0, 2), &hit, &face, &u, &v, &distance, &all, &count));
    assert_true(hit && count == 2 && distance == 3 && face / 2 == 5);
    assert_true(((D3DXINTERSECTINFO *)bytes_of(canvas_keep(all)))->Dist == 6);
    assert_ok(D3DXIntersectSubset(mesh, 1, AT(0.5f, 0, -9), AT(0, 0, 2), &hit, &face, &u, &v, &distance, &all, &count));
    assert_true(!hit && !count && !all);
    assert_true(D3DXIntersectTri(AT(0, 0, 0), AT(4, 0, 0), AT(0, 2, 0), AT(1, 1, 5), AT(0, 0, -1), &u, &v, &distance));
    assert_true(u == 0.25f && v == 0.5f && distance == 5);
    assert_false(D3DXIntersectTri(AT(0, 0, 0), AT(4, 0, 0), AT(0, 2, 0), AT(1, 1, 5), AT(1, 0, 0), &u, &v, &distance));
}

static void adjacency_decides_where_normals_are_smooth(void **state)
{
    ID3DXMesh *flat = box(), *mesh = clone_as(clone_as(flat, D3DFVF_XYZ), D3DFVF_XYZ | D3DFVF_NORMAL);
    const float third = -sqrtf(1 / 3.0f);
    assert_ok(D3DXComputeNormals((ID3DXBaseMesh *)mesh, nullptr));
    assert_vector(vector_at(contents_of(mesh), 0, 12), -1, 0, 0);
    assert_ok(D3DXComputeNormals((ID3DXBaseMesh *)mesh, adjacency_of(mesh)));
    assert_vector(vector_at(contents_of(mesh), 0, 12), third, third, third);
    assert_refused(D3DXComputeNormals((ID3DXBaseMesh *)clone_as(flat, D3DFVF_XYZ), nullptr), "no element of usage 3");
}

static void sharp_edges_split_vertices(void **state)
{
    ID3DXMesh *mesh = box(), *split;
    ID3DXBuffer *remap;
    assert_ok(D3DXWeldVertices(mesh, D3DXWELDEPSILONS_WELDALL, nullptr, nullptr, nullptr, nullptr, nullptr));
    assert_int_equal(ID3DXMesh_GetNumVertices(mesh), 8);
    assert_ok(D3DXComputeTangentFrameEx(mesh, D3DX_DEFAULT, 0, D3DX_DEFAULT, 0, D3DX_DEFAULT, 0, D3DDECLUSAGE_NORMAL, 0,
                                        D3DXTANGENT_CALCULATE_NORMALS | D3DXTANGENT_WEIGHT_BY_AREA, nullptr, -1.01f,
                                        -0.01f, 0.5f, &split, &remap));
    canvas_keep(remap);
    assert_int_equal(ID3DXBuffer_GetBufferSize(remap), 24 * sizeof(DWORD));
    assert_same_faces(contents_of(box()), contents_of(canvas_keep(split)), nullptr);
}

static ID3DXMesh *with_tangent_frame(Contents grid)
{
    const D3DVERTEXELEMENT9 elements[] = {ELEMENT(0, 0, FLOAT3, POSITION, 0),  ELEMENT(0, 12, FLOAT3, NORMAL, 0),
                                          ELEMENT(0, 24, FLOAT2, TEXCOORD, 0), ELEMENT(0, 32, FLOAT3, TANGENT, 0),
                                          ELEMENT(0, 44, FLOAT3, BINORMAL, 0), D3DDECL_END()};
    ID3DXMesh *mesh = mesh_of(GRID_FVF, grid);
    CALL(mesh, CloneMesh, D3DXMESH_MANAGED, elements, canvas, &mesh);
    return canvas_keep(mesh);
}

static void tangents_follow_the_texture(void **state)
{
    Contents grid = contents_of(grid_mesh(2));
    for (DWORD i = 0; i < grid.vertex_count; i++)
        *(D3DXVECTOR2 *)vector_at(grid, i, 24) =
            (D3DXVECTOR2){vector_at(grid, i, 0)->y / 2, -vector_at(grid, i, 0)->x / 4};
    ID3DXMesh *mesh = with_tangent_frame(grid);
    assert_ok(D3DXComputeTangent(mesh, 0, 0, 0, TRUE, adjacency_of(mesh)));
    assert_vector(vector_at(contents_of(mesh), 4, 32), 0, 1, 0);
    assert_vector(vector_at(contents_of(mesh), 4, 44), -1, 0, 0);
    assert_ok(D3DXComputeTangentFrame(mesh, D3DXTANGENT_DONT_NORMALIZE_PARTIALS | D3DXTANGENT_ORTHOGONALIZE_FROM_V));
    assert_vector(vector_at(contents_of(mesh), 4, 32), 0, 2, 0);
    assert_vector(vector_at(contents_of(mesh), 4, 44), -4, 0, 0);
    assert_refused(D3DXComputeTangentFrame(mesh, D3DXTANGENT_WEIGHT_EQUAL | D3DXTANGENT_WEIGHT_BY_AREA), "two");
}

static void a_mirrored_texture_splits_its_seam(void **state)
{
    Contents grid = contents_of(grid_mesh(2));
    for (DWORD i = 0; i < grid.vertex_count; i++)
        vector_at(grid, i, 24)->x = fabsf(vector_at(grid, i, 0)->x - 0.5f);
    ID3DXMesh *split;
    assert_ok(D3DXComputeTangentFrameEx(with_tangent_frame(grid), D3DDECLUSAGE_TEXCOORD, 0, D3DDECLUSAGE_TANGENT, 0,
                                        D3DDECLUSAGE_BINORMAL, 0, D3DDECLUSAGE_NORMAL, 0, 0, nullptr, 0.01f, 0.25f,
                                        0.01f, &split, nullptr));
    Contents contents = contents_of(canvas_keep(split));
    assert_int_equal(contents.vertex_count, 9 + 3);
    for (DWORD corner = 0; corner < 3 * contents.face_count; corner++)
        assert_vector(vector_at(contents, contents.indices[corner], 32), corner / 6 % 2 ? 1 : -1, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(solids_are_closed_and_have_their_volume),
        CANVAS_TEST(the_polygon_and_the_teapot_face_outwards),
        CANVAS_TEST(bounds_hold_every_point),
        CANVAS_TEST(a_ray_reports_its_nearest_hit_and_all_of_them),
        CANVAS_TEST(adjacency_decides_where_normals_are_smooth),
        CANVAS_TEST(sharp_edges_split_vertices),
        CANVAS_TEST(tangents_follow_the_texture),
        CANVAS_TEST(a_mirrored_texture_splits_its_seam),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
