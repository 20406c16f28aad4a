/* Loading and saving one mesh as a .x file. */
#include "tests/api/mesh/kit.h"

#include <stdio.h>

#define SQUARE "4; 0;0;0;, 0;1;0;, 1;1;0;, 1;0;0;; 1; 4;0,1,2,3;;\n"
#define PAINT(name, red) "Material " name " { " red ";0;0;1;; 8; 1;1;1;; 0;0;0;; "

typedef struct {
    ID3DXMesh *mesh;
    DWORD *adjacency, material_count;
    D3DXMATERIAL *materials;
    D3DXEFFECTINSTANCE *effects;
} Loaded;

static Loaded load_bytes(const void *bytes, size_t size)
{
    Loaded loaded;
    ID3DXBuffer *adjacency, *materials, *effects;
    assert_ok(D3DXLoadMeshFromXInMemory(bytes, (DWORD)size, D3DXMESH_MANAGED, canvas, &adjacency, &materials, &effects,
                                        &loaded.material_count, &loaded.mesh));
    canvas_keep(loaded.mesh);
    loaded.adjacency = bytes_of(canvas_keep(adjacency));
    loaded.materials = bytes_of(canvas_keep(materials));
    loaded.effects = bytes_of(canvas_keep(effects));
    return loaded;
}

static Loaded load(const char *text)
{
    return load_bytes(text, strlen(text));
}

static HRESULT try_load(const void *bytes, size_t size)
{
    ID3DXMesh *mesh;
    HRESULT result =
        D3DXLoadMeshFromXInMemory(bytes, (DWORD)size, 0, canvas, nullptr, nullptr, nullptr, nullptr, &mesh);
    if (SUCCEEDED(result))
        release(mesh);
    return result;
}

static const char rich[] = X_HEADER PAINT(
    "Red", "1") "TextureFilename { \"art\\\\red.png\"; } }\n"
                "Mesh { 4; 0;0;0;, 0;1;0;, 1;1;0;, 1;0;0.125;; 2; 3;0,1,2;, 3;0,2,3;;\n"
                " MeshNormals { 2; 0;0;-1;, 0;2;0;; 2; 3;0,0,0;, 3;1,1,1;; }\n"
                " MeshTextureCoords { 4; 0;0;, 0;1;, 1;1;, 1;0;; }\n"
                " MeshVertexColors { 1; 1; 1;0;0;1;;; }\n"
                " DeclData { 1; 0;0;6;0;; 4; 0, 1065353216, 0, 0; }\n"
                " MeshMaterialList { 2; 2; 1, 0; { Red } " PAINT(
                    "",
                    "0.5") "  EffectInstance { \"shine.fx\"; EffectParamFloats { \"Tint\"; 2; 0.25, 4; }\n"
                           "   EffectParamString { \"Map\"; \"a.dds\"; } EffectParamDWord { \"Passes\"; 3; } } } } }";

static void layers_materials_and_effects_are_read(void **state)
{
    Loaded loaded = load(rich);
    Contents contents = contents_of(loaded.mesh);
    assert_int_equal(contents.stride, 12 + 12 + 4 + 8 + 4);
    assert_int_equal(contents.vertex_count, 6);
    assert_true(contents.attributes[0] == 0 && contents.attributes[1] == 1);
    assert_vector(vector_at(contents, contents.indices[0], 12), 0, 1, 0);
    assert_int_equal(*(D3DCOLOR *)vector_at(contents, 0, 24), WHITE);
    assert_int_equal(*(D3DCOLOR *)vector_at(contents, 1, 24), RED);
    assert_vector(vector_at(contents, 1, 28), 0, 1, 1);
    assert_int_equal(loaded.adjacency[0], 1);
    assert_string_equal(loaded.materials[0].pTextureFilename, "art\\red.png");
    assert_true(loaded.materials[1].MatD3D.Diffuse.r == 0.5f && loaded.materials[1].MatD3D.Power == 8);
    assert_string_equal(loaded.effects[0].pDefaults[5].pParamName, "Texture0@Name");
    assert_string_equal(loaded.effects[1].pEffectFilename, "shine.fx");
    const D3DXEFFECTDEFAULT *defaults = loaded.effects[1].pDefaults;
    assert_true(defaults[0].NumBytes == 8 && ((float *)defaults[0].pValue)[1] == 4);
    assert_string_equal(defaults[1].pValue, "a.dds");
    assert_int_equal(*(DWORD *)defaults[2].pValue, 3);
}

static char *saved(Loaded loaded, DWORD format, size_t *size)
{
    assert_ok(D3DXSaveMeshToXA(scratch_path(), loaded.mesh, loaded.adjacency, loaded.materials, loaded.effects,
                               loaded.material_count, format));
    return take_file(scratch_path(), size);
}

static void every_form_gives_back_what_was_saved(void **state)
{
    static const char *const forms[] = {"bin ", "txt ", "bzip", "tzip"};
    ID3DXMesh *grid = grid_mesh(40);
    Loaded originals[] = {load(rich), {grid}};
    for (size_t i = 0; i < 2 * COUNT_OF(forms); i++) {
        size_t size;
        const char *file = saved(originals[i % 2], (DWORD)i / 2, &size);
        Loaded again = load_bytes(file, size);
        assert_memory_equal(file + 8, forms[i / 2], 4);
        assert_same_faces(contents_of(originals[i % 2].mesh), contents_of(again.mesh), nullptr);
        if (i % 2 == 0) {
            assert_memory_equal(again.adjacency, originals->adjacency, 6 * sizeof(DWORD));
            assert_string_equal(again.materials[0].pTextureFilename, "art\\red.png");
            assert_int_equal(again.effects[1].NumDefaults, 3);
        }
    }
}

static void a_file_that_is_cut_short_never_loads_in_part(void **state)
{
    Loaded loaded = load(rich);
    for (DWORD format = 0; format < 4; format++) {
        size_t size;
        const char *file = saved(loaded, format, &size);
        for (size_t cut = 1; cut < size - 4; cut += 7)
            assert_true(FAILED(try_load(file, cut)));
    }
}

static void frames_move_their_meshes_and_all_become_one(void **state)
{
    Loaded loaded = load(X_HEADER "Mesh Tile { " SQUARE "}\n"
                                  "Frame { FrameTransformMatrix { 2,0,0,0, 0,2,0,0, 0,0,2,0, 0,0,0,1;; }\n"
                                  " Frame { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 5,0,0,1;; } { Tile } }\n"
                                  " Mesh { " SQUARE "MeshNormals { 1; 0;0;-1;; 1; 4;0,0,0,0;; }\n"
                                  "  FVFData { 66; 4; 1,2,3,4; }\n"
                                  "  MeshMaterialList { 1; 1; 0; " PAINT("", "1") "} } } }");
    Contents contents = contents_of(loaded.mesh);
    assert_int_equal(ID3DXMesh_GetFVF(loaded.mesh), D3DFVF_XYZ | D3DFVF_NORMAL | D3DFVF_DIFFUSE);
    assert_true(contents.face_count == 4 && loaded.material_count == 2 && contents.attributes[3] == 1);
    assert_vector(vector_at(contents, 2, 0), 12, 2, 0);
    assert_vector(vector_at(contents, 2, 12), 0, 0, -1);
    assert_int_equal(*(D3DCOLOR *)vector_at(contents, 2, 24), WHITE);
    assert_vector(vector_at(contents, 6, 0), 2, 2, 0);
    assert_int_equal(loaded.adjacency[8], 3);
}

static void files_as_editors_and_exporters_write_them_load_alike(void **state)
{
    static const char *const variants[] = {
        "\xef\xbb\xbf" X_HEADER "Mesh { " SQUARE "}",
        "xof 0302txt 0064\r\n// note\r\nMESH my mesh.001 { # note\r\n" SQUARE "\r\n}\r\n\x1a",
        "xof 0303txt 0032\r// note\rMesh 1st { " SQUARE "}",
        X_HEADER "Header { 1; 0; 1; } Plugin { 1; Deep { \"}\"; } } Mesh { " SQUARE "}",
        X_HEADER "Mesh {4 0 0 0 0 1.0e0 0,+1.;1;0;;;1 0 1.#QNAN0 1 4 0 1 2 3;,;};",
    };
    Contents clean = contents_of(load(X_HEADER "Mesh { " SQUARE "}").mesh);
    for (size_t i = 0; i < COUNT_OF(variants); i++)
        assert_same_faces(clean, contents_of(load(variants[i]).mesh), nullptr);
}

static void a_bad_file_is_refused_with_its_cause(void **state)
{
    static const struct {
        const char *text;
        HRESULT result;
        const char *words;
    } files[] = {
        {"\xff\xfex", D3DXFERR_BADFILETYPE, "UTF-16"},
        {"solid cube, of another format", D3DXFERR_BADFILETYPE, "header"},
        {"xof 0400txt 0032", D3DXFERR_BADFILEVERSION, "0400"},
        {"xof 0303txt 0016", D3DXFERR_BADFILEFLOATSIZE, "0016"},
        {X_HEADER "Frame {}", E_FAIL, "no mesh"},
        {X_HEADER "Mesh { 0; 0; }", D3DXERR_LOADEDMESHASNODATA, "no mesh with faces"},
        {X_HEADER "Mesh {\n1; 0;x;0;; }", D3DXFERR_PARSEERROR, "line 3: expected a number for Mesh.vertices"},
        {X_HEADER "Mesh { 4000000000; }", D3DXFERR_PARSEERROR, "the file ends"},
        {X_HEADER "Mesh { " SQUARE "7; }", D3DXFERR_PARSEERROR, "more values"},
        {X_HEADER "Mesh A { 1; 0;0;0;; 1; 3;0,0,1;; }", E_FAIL, "Mesh \"A\": face 0 uses index 1"},
        {X_HEADER "Mesh { " SQUARE "MeshTextureCoords { 1; 0;0;; } }", E_FAIL, "fewer than the mesh's 4"},
        {X_HEADER "Mesh { " SQUARE "MeshMaterialList { 1; 1; 1; " PAINT("", "1") "} } }", E_FAIL, "material 1"},
        {X_HEADER "Frame { { Missing } }", D3DXFERR_PARSEERROR, "no object \"Missing\""},
        {X_HEADER "Frame A { { A } }", D3DXFERR_BADDATAREFERENCE, "circle"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_rejected(try_load(files[i].text, strlen(files[i].text)), files[i].result, files[i].words);
}

/* Each frame holds the one before it twice. */
static HRESULT try_doubling(int times)
{
    char text[2000];
    int length = sprintf(text, X_HEADER "Frame F0 { Mesh { " SQUARE "} }");
    for (int i = 1; i <= times; i++)
        length += sprintf(text + length, "Frame F%d { { F%d } { F%d } }", i, i - 1, i - 1);
    return try_load(text, length);
}

static void references_cannot_multiply_a_small_file_without_bound(void **state)
{
    assert_ok(try_doubling(8));
    assert_rejected(try_doubling(16), D3DXFERR_BADDATAREFERENCE, "256 MiB");
    assert_rejected(try_doubling(50), D3DXFERR_BADDATAREFERENCE, "256 MiB");
}

static void files_come_from_paths_and_resources(void **state)
{
    ID3DXMesh *mesh;
    assert_ok(D3DXSaveMeshToXW(L"mesh-é.x", grid_mesh(1), nullptr, nullptr, nullptr, 0, D3DXF_FILEFORMAT_TEXT));
    assert_ok(D3DXLoadMeshFromXA(".\\MESH-É.X", 0, canvas, nullptr, nullptr, nullptr, nullptr, &mesh));
    canvas_keep(mesh);
    assert_int_equal(ID3DXMesh_GetNumFaces(mesh), 2);
    size_t size;
    const char *file = take_file("mesh-é.x", &size);
    assert_rejected(D3DXLoadMeshFromXW(L"mesh-é.x", 0, canvas, nullptr, nullptr, nullptr, nullptr, &mesh),
                    D3DXFERR_FILENOTFOUND, "mesh-é.x");
    assert_ok(soft9_register_resource("TILE", file, size));
    assert_ok(D3DXLoadMeshFromXResource(nullptr, "TILE", "MESH", 0, canvas, nullptr, nullptr, nullptr, nullptr, &mesh));
    canvas_keep(mesh);
    assert_int_equal(ID3DXMesh_GetNumFaces(mesh), 2);
    assert_ok(soft9_register_resource("TILE", nullptr, 0));
}

static void a_large_mesh_gets_wide_indices(void **state)
{
    size_t size;
    const char *file = saved((Loaded){grid_mesh(256)}, D3DXF_FILEFORMAT_BINARY, &size);
    ID3DXMesh *mesh = load_bytes(file, size).mesh;
    assert_int_equal(ID3DXMesh_GetNumVertices(mesh), 257 * 257);
    assert_true(ID3DXMesh_GetOptions(mesh) & D3DXMESH_32BIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(layers_materials_and_effects_are_read),
        CANVAS_TEST(every_form_gives_back_what_was_saved),
        CANVAS_TEST(a_file_that_is_cut_short_never_loads_in_part),
        CANVAS_TEST(frames_move_their_meshes_and_all_become_one),
        CANVAS_TEST(files_as_editors_and_exporters_write_them_load_alike),
        CANVAS_TEST(a_bad_file_is_refused_with_its_cause),
        CANVAS_TEST(references_cannot_multiply_a_small_file_without_bound),
        CANVAS_TEST(files_come_from_paths_and_resources),
        CANVAS_TEST(a_large_mesh_gets_wide_indices),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
