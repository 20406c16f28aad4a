/* The file and resource forms, narrow and wide, of what takes a source; and what every D3DX object can be asked. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/api/effect/effects.h"

static const char source[] = "float size = 3; float4 main() : COLOR { return size; } technique T { pass {} }";
static char path[] = "source-XXXXXX";
static WCHAR wide_path[sizeof path];

static int provide_source(void **state)
{
    const int file = mkstemp(path);
    for (size_t i = 0; i < sizeof path; i++)
        wide_path[i] = (WCHAR)path[i];
    return file < 0 || write(file, source, strlen(source)) < 0 || close(file) ||
           FAILED(soft9_register_resource("SOURCE", source, strlen(source)));
}

static int remove_source(void **state)
{
    return remove(path) || FAILED(soft9_register_resource("SOURCE", nullptr, 0));
}

static void assert_is_the_source(void *effect)
{
    assert_true(float_of(canvas_keep(effect), "size") == 3);
}

static void an_effect_comes_from_a_file_or_a_resource(void **state)
{
    ID3DXEffect *effects[6];
    assert_ok(D3DXCreateEffectFromFileW(canvas, wide_path, nullptr, nullptr, 0, nullptr, &effects[0], nullptr));
    assert_ok(D3DXCreateEffectFromFileExW(canvas, wide_path, nullptr, nullptr, "", 0, nullptr, &effects[1], nullptr));
    assert_ok(D3DXCreateEffectFromResourceA(canvas, 0, "source", nullptr, nullptr, 0, nullptr, &effects[2], nullptr));
    assert_ok(D3DXCreateEffectFromResourceW(canvas, 0, L"source", nullptr, nullptr, 0, nullptr, &effects[3], nullptr));
    assert_ok(D3DXCreateEffectFromResourceExA(canvas, 0, "source", 0, 0, "", 0, nullptr, &effects[4], nullptr));
    assert_ok(D3DXCreateEffectFromResourceExW(canvas, 0, L"source", 0, 0, "", 0, nullptr, &effects[5], nullptr));
    for (size_t i = 0; i < COUNT_OF(effects); i++)
        assert_is_the_source(effects[i]);

    ID3DXEffectCompiler *compilers[3];
    assert_ok(D3DXCreateEffectCompilerFromFileW(wide_path, nullptr, nullptr, 0, &compilers[0], nullptr));
    assert_ok(D3DXCreateEffectCompilerFromResourceA(nullptr, "source", nullptr, nullptr, 0, &compilers[1], nullptr));
    assert_ok(D3DXCreateEffectCompilerFromResourceW(nullptr, L"source", nullptr, nullptr, 0, &compilers[2], nullptr));
    for (size_t i = 0; i < COUNT_OF(compilers); i++)
        assert_is_the_source(compilers[i]);
}

static HRESULT WINAPI open_packed(ID3DXInclude *self, D3DXINCLUDE_TYPE type, const char *name, const void *parent,
                                  const void **data, UINT *size)
{
    *data = source;
    *size = (UINT)strlen(source);
    return strcmp(name, "packed.fx") ? E_FAIL : S_OK;
}

static HRESULT WINAPI close_packed(ID3DXInclude *self, const void *data)
{
    return S_OK;
}

static void an_includer_opens_the_first_file_too(void **state)
{
    ID3DXInclude include = {&(ID3DXIncludeVtbl){open_packed, close_packed}};
    ID3DXEffect *effect;
    assert_ok(D3DXCreateEffectFromFileA(canvas, "packed.fx", nullptr, &include, 0, nullptr, &effect, nullptr));
    assert_is_the_source(effect);
    assert_true(FAILED(D3DXCreateEffectFromFileA(canvas, "other.fx", nullptr, &include, 0, nullptr, &effect, nullptr)));
}

static void a_shader_comes_from_a_file_or_a_resource(void **state)
{
    ID3DXBuffer *codes[4], *texts[4];
    assert_ok(D3DXCompileShader(source, strlen(source), nullptr, nullptr, "main", "ps_2_0", 0, codes, 0, nullptr));
    assert_ok(D3DXCompileShaderFromFileW(wide_path, nullptr, nullptr, "main", "ps_2_0", 0, &codes[1], 0, nullptr));
    assert_ok(D3DXCompileShaderFromResourceA(0, "source", nullptr, nullptr, "main", "ps_2_0", 0, &codes[2], 0, 0));
    assert_ok(D3DXCompileShaderFromResourceW(0, L"source", nullptr, nullptr, "main", "ps_2_0", 0, &codes[3], 0, 0));
    assert_ok(D3DXPreprocessShaderFromFileA(path, nullptr, nullptr, &texts[0], nullptr));
    assert_ok(D3DXPreprocessShaderFromFileW(wide_path, nullptr, nullptr, &texts[1], nullptr));
    assert_ok(D3DXPreprocessShaderFromResourceA(nullptr, "source", nullptr, nullptr, &texts[2], nullptr));
    assert_ok(D3DXPreprocessShaderFromResourceW(nullptr, L"source", nullptr, nullptr, &texts[3], nullptr));
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        assert_memory_equal(kept_contents(codes[i]), ID3DXBuffer_GetBufferPointer(codes[0]),
                            ID3DXBuffer_GetBufferSize(codes[0]));
        assert_non_null(strstr(kept_contents(texts[i]), "technique"));
    }
}

static void an_object_admits_to_its_own_interfaces(void **state)
{
    ID3DXEffect *effect = effect_from(source);
    const IID *const own[] = {&IID_IUnknown, &IID_ID3DXEffect};
    void *found;
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        CALL(effect, QueryInterface, own[i], &found);
        assert_ptr_equal(found, effect);
        assert_int_equal(release(found), 1);
    }
    assert_hr(TRY_CALL(effect, QueryInterface, &IID_ID3DXBuffer, &found), E_NOINTERFACE);
    assert_null(found);
}

static void the_library_tells_its_version_and_the_devices_level(void **state)
{
    assert_true(D3DXCheckVersion(D3D_SDK_VERSION, D3DX_SDK_VERSION));
    assert_false(D3DXCheckVersion(D3D_SDK_VERSION, D3DX_SDK_VERSION + 1));
    assert_false(D3DXCheckVersion(D3D_SDK_VERSION + 1, D3DX_SDK_VERSION));
    assert_int_equal(D3DXGetDriverLevel(canvas), 900);
    assert_string_equal(D3DXGetVertexShaderProfile(canvas), "vs_3_0");
    assert_false(D3DXDebugMute(TRUE));
    assert_true(D3DXDebugMute(FALSE));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(an_effect_comes_from_a_file_or_a_resource),
        CANVAS_TEST(an_includer_opens_the_first_file_too),
        CANVAS_TEST(a_shader_comes_from_a_file_or_a_resource),
        CANVAS_TEST(an_object_admits_to_its_own_interfaces),
        CANVAS_TEST(the_library_tells_its_version_and_the_devices_level),
    };
    return cmocka_run_group_tests(tests, provide_source, remove_source);
}
