/* An effect's parameters: finding and describing them, their values, pools, blocks and clones. */
#include "tests/api/effect/effects.h"

#define EMPTY_TECHNIQUE "technique T { pass P {} }"

static ID3DXEffect *catalogue(void)
{
    return effect_from("float scale : SIZE <float least = 0.5; string label = \"a\\tb\";> = 2;"
                       "int count = 3; bool on = true; float3 way = {1, 2, 3}; float4 tint;"
                       "float2x3 shear = {1, 2, 3, 4, 5, 6}; float weights[3] = {7, 8, 9};"
                       "struct Lamp { float3 at; bool lit[2]; }; Lamp lamps[2];"
                       "string title = \"first\"; texture map; static float hidden = 1;"
                       "technique Fine <int cost = 4;> { pass One <bool sorted = true;> {} pass Two {} }"
                       "technique Plain { pass {} }");
}

static void descriptions_follow_the_source(void **state)
{
    ID3DXEffect *effect = catalogue();
    D3DXEFFECT_DESC whole;
    CALL(effect, GetDesc, &whole);
    assert_int_equal(whole.Parameters, 10);
    assert_int_equal(whole.Techniques, 2);

    D3DXPARAMETER_DESC desc;
    CALL(effect, GetParameterDesc, "shear", &desc);
    assert_true(desc.Class == D3DXPC_MATRIX_ROWS && desc.Rows == 2 && desc.Columns == 3 && desc.Bytes == 24);
    CALL(effect, GetParameterDesc, "lamps", &desc);
    assert_true(desc.Class == D3DXPC_STRUCT && desc.Elements == 2 && desc.StructMembers == 2 && desc.Bytes == 40);
    CALL(effect, GetParameterDesc, TRY_CALL(effect, GetParameterBySemantic, nullptr, "size"), &desc);
    assert_string_equal(desc.Name, "scale");
    assert_int_equal(desc.Annotations, 2);

    D3DXTECHNIQUE_DESC technique;
    D3DXPASS_DESC pass;
    CALL(effect, GetTechniqueDesc, "Fine", &technique);
    assert_true(technique.Passes == 2 && technique.Annotations == 1);
    CALL(effect, GetPassDesc, TRY_CALL(effect, GetPass, "Fine", 1), &pass);
    assert_string_equal(pass.Name, "Two");
}

static void paths_and_handles_name_the_same_things(void **state)
{
    ID3DXEffect *effect = catalogue();
    const D3DXHANDLE lamp = TRY_CALL(effect, GetParameterElement, "lamps", 1);
    const D3DXHANDLE lit = TRY_CALL(effect, GetParameterByName, lamp, "lit");
    assert_non_null(lit);
    assert_ptr_equal(TRY_CALL(effect, GetParameterByName, nullptr, "lamps[1].lit"), lit);
    assert_ptr_equal(TRY_CALL(effect, GetParameter, lamp, 1), lit);
    assert_true(float_of(effect, "scale@least") == 0.5f);

    const char *label;
    CALL(effect, GetString, TRY_CALL(effect, GetAnnotationByName, "scale", "label"), &label);
    assert_string_equal(label, "a\tb");
    static const char *const nowhere[] = {"hidden", "Scale", "lamps[2]", "lamps.at", "lamps[1].", "weights[", ""};
    for (size_t i = 0; i < COUNT_OF(nowhere); i++)
        assert_null(TRY_CALL(effect, GetParameterByName, nullptr, nowhere[i]));
}

static void numbers_convert_between_types(void **state)
{
    ID3DXEffect *effect = catalogue();
    INT whole;
    CALL(effect, SetFloat, "count", 7.9f);
    CALL(effect, GetInt, "count", &whole);
    assert_int_equal(whole, 7);
    CALL(effect, SetInt, "on", 5);
    assert_true(float_of(effect, "on") == 1);

    D3DXVECTOR4 vector;
    CALL(effect, SetInt, "tint", (INT)0xff00ff00);
    CALL(effect, GetVector, "tint", &vector);
    assert_floats(&vector, 0, 1, 0, 1);
    CALL(effect, GetVector, "way", &vector);
    assert_floats(&vector, 1, 2, 3, 0);

    float weights[3];
    CALL(effect, SetFloat, "weights[1]", 0.25f);
    CALL(effect, GetFloatArray, "weights", weights, 3);
    assert_floats(weights, 7, 0.25f, 9);
}

static void matrices_are_cut_and_padded(void **state)
{
    ID3DXEffect *effect = catalogue();
    D3DXMATRIX matrix;
    CALL(effect, GetMatrix, "shear", &matrix);
    assert_floats(&matrix, 1, 2, 3, 0, 4, 5, 6, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    float packed[6];
    CALL(effect, SetMatrixTranspose, "shear", &matrix);
    CALL(effect, GetValue, "shear", packed, sizeof packed);
    assert_floats(packed, 1, 4, 0, 2, 5, 0);
}

static void wrong_calls_change_nothing(void **state)
{
    ID3DXEffect *effect = catalogue();
    assert_hr(TRY_CALL(effect, SetFloat, "absent", 1), D3DERR_INVALIDCALL);
    assert_hr(TRY_CALL(effect, SetFloat, "way", 1), D3DERR_INVALIDCALL);
    assert_hr(TRY_CALL(effect, SetMatrix, "scale", &(D3DXMATRIX){}), D3DERR_INVALIDCALL);
    assert_hr(TRY_CALL(effect, SetTexture, "scale", nullptr), D3DERR_INVALIDCALL);
    assert_hr(TRY_CALL(effect, SetValue, "scale", &(float){9}, 2), D3DERR_INVALIDCALL);
    assert_hr(TRY_CALL(effect, SetFloat, TRY_CALL(effect, GetTechnique, 0), 1), D3DERR_INVALIDCALL);
    assert_hr(TRY_CALL(effect, SetTechnique, "scale"), D3DERR_INVALIDCALL);
    assert_true(float_of(effect, "scale") == 2);
}

static void strings_are_copied_and_textures_held(void **state)
{
    ID3DXEffect *effect = catalogue();
    char title[] = "second";
    const char *stored;
    CALL(effect, SetString, "title", title);
    title[0] = 'x';
    CALL(effect, GetString, "title", &stored);
    assert_string_equal(stored, "second");

    IDirect3DBaseTexture9 *texture = canvas_texture(1, 1, &(D3DCOLOR){RED});
    CALL(effect, SetTexture, "map", texture);
    assert_int_equal(references_of(texture), 2);
    CALL(effect, SetTexture, "map", nullptr);
    assert_int_equal(references_of(texture), 1);
}

static void a_pool_shares_only_what_is_marked_and_alike(void **state)
{
    ID3DXEffectPool *pool;
    assert_ok(D3DXCreateEffectPool(&pool));
    canvas_keep(pool);
    ID3DXEffect *first = effect_in_pool("shared float time = 1; float own; shared float odd;" EMPTY_TECHNIQUE, pool);
    ID3DXEffect *second = effect_in_pool("shared float time = 2; float own; shared int odd;" EMPTY_TECHNIQUE, pool);
    assert_true(float_of(second, "time") == 1);
    static const char *const names[] = {"time", "own", "odd"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        CALL(first, SetFloat, names[i], 5);
        assert_true(float_of(second, names[i]) == (i == 0 ? 5 : 0));
    }
}

static void a_block_keeps_its_values_until_applied(void **state)
{
    ID3DXEffect *effect = catalogue();
    CALL(effect, BeginParameterBlock);
    CALL(effect, SetFloat, "scale", 6);
    CALL(effect, SetTexture, "map", canvas_texture(1, 1, &(D3DCOLOR){RED}));
    const D3DXHANDLE block = TRY_CALL(effect, EndParameterBlock);
    assert_true(float_of(effect, "scale") == 2);
    CALL(effect, ApplyParameterBlock, block);
    assert_true(float_of(effect, "scale") == 6);
    CALL(effect, DeleteParameterBlock, block);
    assert_hr(TRY_CALL(effect, ApplyParameterBlock, nullptr), D3DERR_INVALIDCALL);
}

static void a_clone_starts_alike_and_goes_its_own_way(void **state)
{
    ID3DXEffect *effect = catalogue(), *clone;
    CALL(effect, SetFloat, "scale", 3);
    CALL(effect, CloneEffect, canvas, &clone);
    canvas_keep(clone);
    CALL(effect, SetFloat, "scale", 4);
    assert_true(float_of(clone, "scale") == 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(descriptions_follow_the_source),
        CANVAS_TEST(paths_and_handles_name_the_same_things),
        CANVAS_TEST(numbers_convert_between_types),
        CANVAS_TEST(matrices_are_cut_and_padded),
        CANVAS_TEST(wrong_calls_change_nothing),
        CANVAS_TEST(strings_are_copied_and_textures_held),
        CANVAS_TEST(a_pool_shares_only_what_is_marked_and_alike),
        CANVAS_TEST(a_block_keeps_its_values_until_applied),
        CANVAS_TEST(a_clone_starts_alike_and_goes_its_own_way),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
