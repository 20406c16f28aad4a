/* The less common setters and getters of effects and constant tables. */
#include "tests/api/effect/effects.h"

static ID3DXEffect *catalogue(void)
{
    return effect_from("bool on; bool flags[3]; int counts[3]; float3 tint; float2 ways[2];"
                       "float2x3 shears[2]; float2x2 turn; texture map;"
                       "float4 shade() : COLOR { return tint.xyzz; }"
                       "float4 place(float4 at : POSITION) : POSITION { return at; }"
                       "PixelShader shading = compile ps_2_0 shade(); VertexShader placing = compile vs_2_0 place();"
                       "technique First { pass One {} pass Two {} } technique Second { pass {} }");
}

/* The nth has 100 n + 10 row + column in each place. */
static void make_matrices(D3DXMATRIX matrices[2])
{
    for (int i = 0; i < 32; i++)
        matrices[i / 16].m[i / 4 % 4][i % 4] = (float)(i / 16 * 100 + i / 4 % 4 * 10 + i % 4);
}

static const float *value_of(ID3DXEffect *effect, const char *name)
{
    static float values[16];
    CALL(effect, GetValue, name, values, sizeof values);
    return values;
}

static void truths_and_whole_numbers_convert(void **state)
{
    ID3DXEffect *effect = catalogue();
    BOOL truths[3];
    INT wholes[3];
    CALL(effect, SetBool, "on", 5);
    CALL(effect, GetBool, "on", truths);
    assert_int_equal(truths[0], TRUE);
    CALL(effect, SetIntArray, "flags", (INT[]){0, -4, 9}, 3);
    CALL(effect, GetIntArray, "flags", wholes, 3);
    assert_memory_equal(wholes, ((INT[]){0, 1, 1}), sizeof wholes);
    CALL(effect, SetBoolArray, "tint", (BOOL[]){TRUE, FALSE, TRUE}, 3);
    assert_floats(value_of(effect, "tint"), 1, 0, 1);
    CALL(effect, SetIntArray, "counts", (INT[]){3, 0, -2}, 3);
    CALL(effect, GetBoolArray, "counts", truths, 3);
    assert_memory_equal(truths, ((BOOL[]){TRUE, FALSE, TRUE}), sizeof truths);
    assert_hr(TRY_CALL(effect, SetBool, "flags", TRUE), D3DERR_INVALIDCALL);
}

static void a_whole_number_for_a_vector_is_a_colour(void **state)
{
    ID3DXEffect *effect = catalogue();
    INT colour;
    CALL(effect, SetInt, "tint", 0x00ff00ff);
    assert_floats(value_of(effect, "tint"), 1, 0, 1);
    CALL(effect, GetInt, "tint", &colour);
    assert_int_equal(colour, 0x00ff00ff);
}

static void arrays_of_vectors_are_cut_and_padded(void **state)
{
    ID3DXEffect *effect = catalogue();
    D3DXVECTOR4 vectors[2] = {{1, 2, 3, 4}, {5, 6, 7, 8}};
    CALL(effect, SetVectorArray, "ways", vectors, 2);
    CALL(effect, GetVectorArray, "ways", vectors, 2);
    assert_floats(vectors, 1, 2, 0, 0, 5, 6, 0, 0);
    assert_hr(TRY_CALL(effect, GetVectorArray, "ways", vectors, 3), D3DERR_INVALIDCALL);
    CALL(effect, SetArrayRange, "ways", 0, 1);
    assert_hr(TRY_CALL(effect, SetArrayRange, "ways", 2, 3), D3DERR_INVALIDCALL);
}

static void arrays_of_matrices_are_set_straight_or_transposed(void **state)
{
    ID3DXEffect *effect = catalogue();
    D3DXMATRIX matrices[2];
    const D3DXMATRIX *backwards[] = {&matrices[1], &matrices[0]};
    make_matrices(matrices);
    CALL(effect, SetMatrixArray, "shears", matrices, 2);
    assert_floats(value_of(effect, "shears"), 0, 1, 2, 10, 11, 12, 100, 101, 102, 110, 111, 112);
    CALL(effect, SetMatrixTransposeArray, "shears", matrices, 2);
    assert_floats(value_of(effect, "shears"), 0, 10, 20, 1, 11, 21, 100, 110, 120, 101, 111, 121);
    CALL(effect, SetMatrixPointerArray, "shears", backwards, 2);
    assert_floats(value_of(effect, "shears"), 100, 101, 102, 110, 111, 112, 0, 1, 2, 10, 11, 12);
    CALL(effect, SetMatrixTransposePointerArray, "shears", backwards, 2);
    assert_floats(value_of(effect, "shears"), 100, 110, 120, 101, 111, 121, 0, 10, 20, 1, 11, 21);
}

static void arrays_of_matrices_are_read_straight_or_transposed(void **state)
{
    ID3DXEffect *effect = catalogue();
    D3DXMATRIX matrices[2], *backwards[] = {&matrices[1], &matrices[0]};
    make_matrices(matrices);
    CALL(effect, SetMatrixArray, "shears", matrices, 2);
    CALL(effect, GetMatrixTransposeArray, "shears", matrices, 2);
    assert_floats(&matrices[1], 100, 110, 0, 0, 101, 111, 0, 0, 102, 112, 0, 0, 0, 0, 0, 0);
    CALL(effect, GetMatrixPointerArray, "shears", backwards, 2);
    assert_floats(&matrices[1], 0, 1, 2, 0, 10, 11, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    CALL(effect, GetMatrixTransposePointerArray, "shears", backwards, 2);
    assert_floats(&matrices[1], 0, 10, 0, 0, 1, 11, 0, 0, 2, 12);
    CALL(effect, GetMatrixTranspose, "shears[1]", matrices);
    assert_floats(matrices, 100, 110, 0, 0, 101, 111);
}

static void a_raw_value_is_laid_out_in_registers(void **state)
{
    ID3DXEffect *effect = catalogue();
    const float registers[] = {1, 2, 3, 4, 5, 6, 7, 8};
    CALL(effect, SetRawValue, "ways", registers, 0, sizeof registers);
    assert_floats(value_of(effect, "ways"), 1, 2, 5, 6);
    CALL(effect, SetRawValue, "ways", registers, sizeof(float[5]), sizeof(float));
    assert_floats(value_of(effect, "ways"), 1, 2, 5, 1);
    CALL(effect, SetRawValue, "turn", registers, 0, sizeof registers);
    assert_floats(value_of(effect, "turn"), 1, 5, 2, 6);
    assert_hr(TRY_CALL(effect, SetRawValue, "map", registers, 0, 4), D3DERR_INVALIDCALL);
}

static void objects_come_back_with_a_reference(void **state)
{
    ID3DXEffect *effect = catalogue();
    IDirect3DBaseTexture9 *texture = canvas_texture(1, 1, &(D3DCOLOR){RED}), *found;
    IDirect3DPixelShader9 *pixel_shader;
    IDirect3DVertexShader9 *vertex_shader;
    IDirect3DDevice9 *device;
    CALL(effect, SetTexture, "map", texture);
    CALL(effect, GetTexture, "map", &found);
    assert_ptr_equal(canvas_keep(found), texture);
    assert_int_equal(references_of(texture), 3);
    CALL(effect, GetDevice, &device);
    assert_ptr_equal(canvas_keep(device), canvas);

    assert_hr(TRY_CALL(effect, GetPixelShader, "placing", &pixel_shader), D3DERR_INVALIDCALL);
    CALL(effect, GetPixelShader, "shading", &pixel_shader);
    CALL(effect, GetVertexShader, "placing", &vertex_shader);
    DWORD code[256];
    CALL(vertex_shader, GetFunction, code, &(UINT){sizeof code});
    assert_int_equal(code[0], D3DVS_VERSION(2, 0));
    CALL(pixel_shader, GetFunction, code, &(UINT){sizeof code});
    assert_int_equal(code[0], D3DPS_VERSION(2, 0));
    release(vertex_shader);
    release(pixel_shader);
}

static void techniques_and_passes_are_found_by_name_and_in_turn(void **state)
{
    ID3DXEffect *effect = catalogue();
    const D3DXHANDLE first = TRY_CALL(effect, GetTechnique, 0), second = TRY_CALL(effect, GetTechnique, 1);
    D3DXHANDLE next;
    assert_ptr_equal(TRY_CALL(effect, GetTechniqueByName, "Second"), second);
    assert_null(TRY_CALL(effect, GetTechniqueByName, "Third"));
    assert_ptr_equal(TRY_CALL(effect, GetPassByName, first, "Two"), TRY_CALL(effect, GetPass, first, 1));
    assert_null(TRY_CALL(effect, GetPassByName, second, "Two"));
    CALL(effect, FindNextValidTechnique, nullptr, &next);
    assert_ptr_equal(next, first);
    CALL(effect, FindNextValidTechnique, first, &next);
    assert_ptr_equal(next, second);
    assert_hr(TRY_CALL(effect, FindNextValidTechnique, second, &next), S_FALSE);
}

static const float *registers_from(UINT first)
{
    static float values[16];
    DEVICE(GetVertexShaderConstantF, first, values, 4);
    return values;
}

static void a_constant_table_has_the_same_setters(void **state)
{
    static const char source[] = "float2x2 turns[2] : register(c0); float3 tint : register(c4);"
                                 "float gains[2] : register(c5); float size : register(c7);"
                                 "float4 main(float2 at : POSITION) : POSITION { return float4("
                                 "mul(mul(at, turns[0]), turns[1]) * gains[0], tint.z * gains[1], size); }";
    ID3DXBuffer *code, *messages;
    ID3DXConstantTable *table;
    assert_compiled(
        D3DXCompileShader(source, sizeof source - 1, nullptr, nullptr, "main", "vs_2_0", 0, &code, &messages, &table),
        &messages);
    canvas_keep(code);
    canvas_keep(table);

    D3DXMATRIX matrices[2];
    make_matrices(matrices);
    CALL(table, SetMatrixArray, canvas, "turns", matrices, 2);
    assert_floats(registers_from(0), 0, 10, 0, 0, 1, 11, 0, 0, 100, 110, 0, 0, 101, 111);
    CALL(table, SetMatrixTransposePointerArray, canvas, "turns", (const D3DXMATRIX *[]){&matrices[1], matrices}, 2);
    assert_floats(registers_from(0), 100, 101, 0, 0, 110, 111, 0, 0, 0, 1, 0, 0, 10, 11);
    CALL(table, SetMatrixTranspose, canvas, "turns[1]", &matrices[1]);
    assert_floats(registers_from(2), 100, 101, 0, 0, 110, 111);
    CALL(table, SetVector, canvas, "tint", &(D3DXVECTOR4){1, 2, 3, 4});
    CALL(table, SetBoolArray, canvas, "gains", (BOOL[]){FALSE, 7}, 2);
    CALL(table, SetInt, canvas, "size", -6);
    assert_floats(registers_from(4), 1, 2, 3, 0, 0, 0, 0, 0, 1, 0, 0, 0, -6);
    CALL(table, SetBool, canvas, "size", 2);
    assert_floats(registers_from(7), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(truths_and_whole_numbers_convert),
        CANVAS_TEST(a_whole_number_for_a_vector_is_a_colour),
        CANVAS_TEST(arrays_of_vectors_are_cut_and_padded),
        CANVAS_TEST(arrays_of_matrices_are_set_straight_or_transposed),
        CANVAS_TEST(arrays_of_matrices_are_read_straight_or_transposed),
        CANVAS_TEST(a_raw_value_is_laid_out_in_registers),
        CANVAS_TEST(objects_come_back_with_a_reference),
        CANVAS_TEST(techniques_and_passes_are_found_by_name_and_in_turn),
        CANVAS_TEST(a_constant_table_has_the_same_setters),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
