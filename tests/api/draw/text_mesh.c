/* D3DXCreateText makes closed solids of the right volume. */
#include "tests/api/draw/block_font.h"
#include "tests/api/mesh/kit.h"

static HDC dc_of(const char *face_name)
{
    return ID3DXFont_GetDC(font_named(face_name, 10, FW_NORMAL, FALSE, DEFAULT_QUALITY));
}

static HDC block_dc(void)
{
    block_font_register("Blocks");
    HDC dc = dc_of("Blocks");
    assert_ok(soft9_register_font("Blocks", nullptr));
    return dc;
}

static ID3DXMesh *extrude(HDC dc, const char *text, float deviation)
{
    ID3DXMesh *mesh;
    assert_ok(D3DXCreateTextA(canvas, dc, text, deviation, 0.5f, &mesh, nullptr, nullptr));
    return canvas_keep(mesh);
}

static void glyphs_follow_the_pen_and_keep_their_holes(void **state)
{
    GLYPHMETRICSFLOAT metrics[3];
    ID3DXMesh *mesh;
    ID3DXBuffer *adjacency;
    assert_ok(D3DXCreateTextW(canvas, block_dc(), L"a o", 0, 0.5f, &mesh, &adjacency, metrics));
    Contents contents = contents_of(canvas_keep(mesh));
    assert_closed(mesh, bytes_of(canvas_keep(adjacency)));
    assert_normals_face_outwards(mesh);
    assert_float_equal(volume_of(mesh), (0.2 + 0.64 - 0.08) * 0.5, 1e-5);
    D3DXVECTOR3 low, high;
    assert_ok(D3DXComputeBoundingBox(vector_at(contents, 0, 0), contents.vertex_count, contents.stride, &low, &high));
    assert_vector(&low, 0, 0, -0.5f);
    assert_vector(&high, 1.6f, 0.8f, 0);
    assert_true(metrics[0].gmfBlackBoxX == 0.4f && metrics[0].gmfptGlyphOrigin.y == 0.5f);
    assert_true(metrics[1].gmfCellIncX == 0.3f && metrics[1].gmfBlackBoxY == 0);
}

/* A conic takes two thirds of the corner that it cuts. */
static void curves_stay_within_the_deviation(void **state)
{
    const float area = 0.64f - 4 * 0.08f / 3, perimeter = 2.6f, deviations[] = {0.02f, 0.001f, FLT_MIN};
    HDC dc = block_dc();
    DWORD faces = 0;
    for (size_t i = 0; i < COUNT_OF(deviations); i++) {
        ID3DXMesh *mesh = extrude(dc, "c", deviations[i]);
        assert_float_equal(volume_of(mesh) / 0.5, area, perimeter * deviations[i] + 1e-4);
        assert_true(ID3DXMesh_GetNumFaces(mesh) > faces);
        faces = ID3DXMesh_GetNumFaces(mesh);
    }
}

static void the_glyphs_of_a_real_font_are_closed(void **state)
{
    HDC dc = dc_of("DejaVu Serif");
    for (int character = '!'; character <= '~'; character++) {
        ID3DXMesh *mesh;
        assert_ok(D3DXCreateTextA(canvas, dc, (char[]){(char)character, 0}, 0.002f, 0.5f, &mesh, nullptr, nullptr));
        assert_closed(mesh, adjacency_of(mesh));
        assert_normals_face_outwards(mesh);
        release(mesh);
    }
}

static void what_makes_no_mesh_is_refused(void **state)
{
    HDC dc = block_dc();
    ID3DXMesh *mesh;
    char many[2000] = {};
    memset(many, 'c', sizeof many - 1);
    assert_refused(D3DXCreateTextA(canvas, dc, " ", 0, 1, &mesh, nullptr, nullptr), "nothing to show");
    assert_refused(D3DXCreateTextA(canvas, dc, "a", 0, -1, &mesh, nullptr, nullptr), "negative");
    assert_refused(D3DXCreateTextA(canvas, dc, many, 0, 1, &mesh, nullptr, nullptr), "over 65535 vertices");
    assert_refused(D3DXCreateTextA(canvas, (HDC)many, "a", 0, 1, &mesh, nullptr, nullptr), "ID3DXFont::GetDC");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(glyphs_follow_the_pen_and_keep_their_holes),
        CANVAS_TEST(curves_stay_within_the_deviation),
        CANVAS_TEST(the_glyphs_of_a_real_font_are_closed),
        CANVAS_TEST(what_makes_no_mesh_is_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
