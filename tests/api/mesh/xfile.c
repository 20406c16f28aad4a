/* ID3DXFile: the application's own templates, read and written. */
#include "tests/api/mesh/kit.h"

#include <rmxftmpl.h>

static const GUID note_id = {0x01234567, 0x89ab, 0xcdef, {0x01, 0x23, 0x45, 0x67, 0x89, 0xab, 0xcd, 0xef}};
static const GUID first_id = {1};

#define NOTE_TEMPLATE                                                                                   \
    X_HEADER "template Pair { <00000009-0000-0000-0000-000000000000> SWORD a; CHAR b; }\n"              \
             "template Note { <01234567-89AB-CDEF-0123-456789ABCDEF> WORD n; array Pair pairs[n][2];\n" \
             " DOUBLE weight; STRING text; [Note <01234567-89AB-CDEF-0123-456789ABCDEF>] }\n"

static const struct [[gnu::packed]] {
    WORD n;
    struct [[gnu::packed]] {
        int16_t a;
        int8_t b;
    } pairs[2];
    double weight;
    char text[7];
} note = {1, {{-300, -2}, {7, 8}}, 0.5, "say \"x"};

static ID3DXFile *file_with(const char *templates)
{
    ID3DXFile *file;
    assert_ok(D3DXFileCreate(&file));
    CALL(file, RegisterTemplates, templates, strlen(templates));
    return canvas_keep(file);
}

static HRESULT try_open(ID3DXFile *file, const char *text, ID3DXFileEnumObject **objects)
{
    D3DXF_FILELOADMEMORY memory = {text, strlen(text)};
    return TRY_CALL(file, CreateEnumObject, &memory, D3DXF_FILELOAD_FROMMEMORY, objects);
}

static void assert_is_note(ID3DXFileData *object, const char *name)
{
    char own[16];
    SIZE_T size = sizeof own;
    const void *data;
    GUID type;
    CALL(object, GetName, own, &size);
    assert_string_equal(own, name);
    CALL(object, GetType, &type);
    assert_true(IsEqualGUID(&type, &note_id));
    CALL(object, Lock, &size, &data);
    assert_int_equal(size, sizeof note);
    assert_memory_equal(data, &note, size);
    CALL(object, Unlock);
}

/* "First" holds a note named `inner`, and "Second" refers to "First". */
static void assert_notes(ID3DXFileEnumObject *objects, const char *inner)
{
    ID3DXFileData *object, *child;
    SIZE_T count;
    GUID id;
    CALL(objects, GetChildren, &count);
    assert_int_equal(count, 2);
    CALL(objects, GetDataObjectById, &first_id, &object);
    assert_is_note(canvas_keep(object), "First");
    CALL(object, GetChild, 0, &child);
    assert_is_note(canvas_keep(child), inner);
    assert_false(TRY_CALL(child, IsReference));
    CALL(objects, GetChild, 1, &object);
    assert_is_note(canvas_keep(object), "Second");
    CALL(object, GetChildren, &count);
    CALL(object, GetChild, count - 1, &child);
    assert_is_note(canvas_keep(child), "First");
    assert_true(TRY_CALL(child, IsReference));
    CALL(child, GetId, &id);
    assert_true(IsEqualGUID(&id, &first_id));
}

#define VALUES "1; -300;-2;, 7;8;; 0.5; \"say \\\"x\";"

static void objects_are_packed_as_their_templates_say(void **state)
{
    ID3DXFile *file = file_with(NOTE_TEMPLATE), *owner;
    ID3DXFileEnumObject *objects, *again;
    ID3DXFileData *object;
    assert_ok(try_open(file,
                       X_HEADER "Note First { <00000001-0000-0000-0000-000000000000> " VALUES " Note { " VALUES " } }"
                                "Note Second { " VALUES " { <00000001-0000-0000-0000-000000000000> } }",
                       &objects));
    assert_notes(canvas_keep(objects), "");
    CALL(objects, GetFile, &owner);
    assert_ptr_equal(canvas_keep(owner), file);
    CALL(objects, GetDataObjectByName, "Second", &object);
    CALL(object, GetEnum, &again);
    assert_ptr_equal(canvas_keep(again), objects);
    assert_rejected(TRY_CALL(object, GetName, (char[2]){}, &(SIZE_T){2}), D3DXFERR_BADVALUE, "takes 7 bytes");
    canvas_keep(object);
    assert_rejected(TRY_CALL(objects, GetDataObjectByName, "Third", &object), D3DXFERR_NOTFOUND, "Third");
    assert_rejected(TRY_CALL(objects, GetChild, 2, &object), E_INVALIDARG, "no child 2");
}

static void a_saved_file_carries_its_templates(void **state)
{
    for (D3DXF_FILEFORMAT format = 0; format < 4; format++) {
        ID3DXFileSaveObject *save, *owner;
        ID3DXFileSaveData *first, *second;
        ID3DXFileEnumObject *objects;
        ID3DXFile *file = file_with(NOTE_TEMPLATE);
        GUID id;
        SIZE_T size;
        CALL(file, CreateSaveObject, scratch_path(), D3DXF_FILESAVE_TOFILE, format, &save);
        CALL(save, AddDataObject, &note_id, "First", &first_id, sizeof note, &note, &first);
        CALL(first, AddDataObject, &note_id, "a/{b}", nullptr, sizeof note, &note, nullptr);
        CALL(save, AddDataObject, &note_id, "Second", nullptr, sizeof note, &note, &second);
        CALL(second, AddDataReference, "First", &first_id);
        CALL(save, Save);
        CALL(first, GetSave, &owner);
        assert_ptr_equal(canvas_keep(owner), canvas_keep(save));
        CALL(first, GetId, &id);
        assert_true(IsEqualGUID(&id, &first_id));
        CALL(first, GetType, &id);
        CALL(first, GetName, nullptr, &size);
        assert_true(IsEqualGUID(&id, &note_id) && size == sizeof "First");
        canvas_keep(first);
        canvas_keep(second);

        file = file_with(X_HEADER);
        CALL(file, CreateEnumObject, scratch_path(), D3DXF_FILELOAD_FROMFILE, &objects);
        take_file(scratch_path(), &(size_t){});
        assert_notes(canvas_keep(objects), "a/{b}");
        CALL(save, AddDataObject, &note_id, nullptr, nullptr, 3, &note, nullptr);
        assert_rejected(TRY_CALL(save, Save), D3DXFERR_BADVALUE, "too few");
    }
}

static void templates_pass_from_one_file_to_the_next_on_request(void **state)
{
    ID3DXFile *file = file_with(X_HEADER);
    ID3DXFileEnumObject *templates, *objects;
    assert_ok(try_open(file, NOTE_TEMPLATE, &templates));
    assert_rejected(try_open(file, X_HEADER "Note { " VALUES " }", &objects), D3DXFERR_PARSEERROR, "no template");
    CALL(file, RegisterEnumTemplates, canvas_keep(templates));
    assert_ok(try_open(file, X_HEADER "Note { " VALUES " }", &objects));
    canvas_keep(objects);
}

static void bad_templates_are_refused_with_their_cause(void **state)
{
    static const char *const cases[][2] = {
        {X_HEADER "template A { Missing m; }", "no type \"Missing\""},
        {X_HEADER "template A { FLOAT n; array WORD w[n]; }", "no earlier whole-number member"},
        {X_HEADER "template A { array WORD w[1][1][1][1][1]; }", "over 4 dimensions"},
        {X_HEADER "template A { array WORD w[-1]; }", "out of range"},
        {X_HEADER "template A { <12> }", "expected a member"},
        {X_HEADER "template A { STRING s; } A { 1; }", "expected a string for A.s"},
        {X_HEADER "template A { [...] } A { A {", "expected a child or the }"},
    };
    ID3DXFileEnumObject *objects;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_rejected(try_open(file_with(X_HEADER), cases[i][0], &objects), D3DXFERR_PARSEERROR, cases[i][1]);
}

static void one_object_loads_as_a_mesh_with_its_skin(void **state)
{
    ID3DXFile *file = file_with(D3DRM_XTEMPLATES);
    ID3DXFileEnumObject *objects;
    ID3DXFileData *object;
    ID3DXMesh *mesh;
    ID3DXSkinInfo *skin;
    CALL(file, RegisterTemplates, XSKINEXP_TEMPLATES, strlen(XSKINEXP_TEMPLATES));
    assert_ok(try_open(file,
                       X_HEADER "Mesh { 3; 0;0;0;, 0;1;0;, 1;1;0;; 2; 3;0,1,2;, 3;0,2,1;;\n"
                                " MeshNormals { 2; 0;0;-1;, 0;0;1;; 2; 3;0,0,0;, 3;1,1,1;; }\n"
                                " SkinWeights { \"Hip\"; 1; 2; 0.5; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,7,1;; } }",
                       &objects));
    CALL(objects, GetChild, 0, &object);
    canvas_keep(objects);
    assert_ok(D3DXLoadMeshFromXof(canvas_keep(object), 0, canvas, nullptr, nullptr, nullptr, nullptr, &mesh));
    canvas_keep(mesh);
    assert_int_equal(ID3DXMesh_GetNumVertices(mesh), 6);
    assert_ok(D3DXLoadSkinMeshFromXof(object, 0, canvas, nullptr, nullptr, nullptr, nullptr, &skin, &mesh));
    canvas_keep(mesh);
    canvas_keep(skin);
    assert_string_equal(ID3DXSkinInfo_GetBoneName(skin, 0), "Hip");
    assert_int_equal(ID3DXSkinInfo_GetNumBoneInfluences(skin, 0), 2);
    assert_true(ID3DXSkinInfo_GetBoneOffsetMatrix(skin, 0)->_43 == 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(objects_are_packed_as_their_templates_say),
        CANVAS_TEST(a_saved_file_carries_its_templates),
        CANVAS_TEST(templates_pass_from_one_file_to_the_next_on_request),
        CANVAS_TEST(bad_templates_are_refused_with_their_cause),
        CANVAS_TEST(one_object_loads_as_a_mesh_with_its_skin),
    };
    return cmocka_run_group_tests(tests, share_the_log, nullptr);
}
