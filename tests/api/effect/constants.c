/* Constant tables, questions about bytecode, and texture shaders. */
#include "tests/api/effect/effects.h"

static ID3DXConstantTable *table;

static const DWORD *compile(const char *source, const char *profile)
{
    ID3DXBuffer *code, *messages;
    assert_compiled(
        D3DXCompileShader(source, strlen(source), nullptr, nullptr, "main", profile, 0, &code, &messages, &table),
        &messages);
    if (table)
        canvas_keep(table);
    return kept_contents(code);
}

static const DWORD *compile_vertex_shader(void)
{
    return compile("float3x2 columns : register(c0); row_major float2x3 rows : register(c2);"
                   "float gains[2] : register(c4) = {3, 4}; struct Lamp { float2 at; float size; };"
                   "Lamp lamp : register(c6);"
                   "float4 main(float3 at : POSITION, float2 uv : TEXCOORD3, out float2 to : TEXCOORD1) : POSITION {"
                   " to = mul(at, columns) * gains[0] + lamp.at * gains[1]; return float4(mul(uv, rows), lamp.size); }",
                   "vs_2_0");
}

static const float *registers_from(UINT first)
{
    static float values[8];
    DEVICE(GetVertexShaderConstantF, first, values, 2);
    return values;
}

static void a_table_describes_its_constants(void **state)
{
    compile_vertex_shader();
    D3DXCONSTANT_DESC desc;
    CALL(table, GetConstantDesc, "columns", &desc, &(UINT){1});
    assert_true(desc.Class == D3DXPC_MATRIX_COLUMNS && desc.Rows == 3 && desc.RegisterCount == 2);
    CALL(table, GetConstantDesc, "lamp.size", &desc, &(UINT){1});
    assert_true(desc.Class == D3DXPC_SCALAR && desc.RegisterIndex == 7);
    assert_ptr_equal(TRY_CALL(table, GetConstantByName, nullptr, "gains[1]"),
                     TRY_CALL(table, GetConstantElement, "gains", 1));
    assert_null(TRY_CALL(table, GetConstantElement, "gains", 2));
    assert_hr(TRY_CALL(table, SetFloat, canvas, "absent", 1), D3DERR_INVALIDCALL);
}

static void setters_pack_as_the_shader_expects(void **state)
{
    compile_vertex_shader();
    D3DXMATRIX counting;
    for (int i = 0; i < 16; i++)
        counting.m[i / 4][i % 4] = (float)i + 1;
    CALL(table, SetMatrix, canvas, "columns", &counting);
    assert_floats(registers_from(0), 1, 5, 9, 0, 2, 6, 10, 0);
    CALL(table, SetMatrix, canvas, "rows", &counting);
    assert_floats(registers_from(2), 1, 2, 3, 0, 5, 6, 7, 0);
    CALL(table, SetValue, canvas, "lamp", (float[]){1, 2, 3}, 12);
    assert_floats(registers_from(6), 1, 2, 0, 0, 3, 0, 0, 0);
    CALL(table, SetIntArray, canvas, "gains", (INT[]){8, 9}, 2);
    assert_floats(registers_from(4), 8, 0, 0, 0, 9, 0, 0, 0);
    CALL(table, SetDefaults, canvas);
    assert_floats(registers_from(4), 3, 0, 0, 0, 4, 0, 0, 0);
}

static void each_matrix_of_an_array_asks_for_a_vector_a_column(void **state)
{
    compile("float3x2 pair[2] : register(c0);"
            "float4 main(float3 at : POSITION) : POSITION { return float4(mul(at, pair[0]), mul(at, pair[1])); }",
            "vs_2_0");
    const D3DXVECTOR4 rows[6] = {[3] = {1, 2}, {3, 4}, {5, 6}};
    CALL(table, SetVectorArray, canvas, "pair", rows, 3);
    assert_floats(registers_from(2), 0, 0, 0, 0, 0, 0, 0, 0);
    CALL(table, SetVectorArray, canvas, "pair", rows, 4);
    assert_floats(registers_from(2), 1, 3, 5, 0, 2, 4, 6, 0);
}

static void a_struct_takes_one_number_of_a_matrix_given_by_pointer(void **state)
{
    compile_vertex_shader();
    CALL(table, SetMatrixPointerArray, canvas, "lamp", (const D3DXMATRIX *[]){&(D3DXMATRIX){.m = {{1, 2, 3, 4}}}}, 1);
    assert_floats(registers_from(6), 1, 0, 0, 0, 0, 0, 0, 0);
}

static void bytecode_tells_its_semantics_and_samplers(void **state)
{
    const DWORD *code = compile_vertex_shader();
    D3DXSEMANTIC semantics[MAXD3DDECLLENGTH];
    UINT count;
    assert_int_equal(D3DXGetShaderVersion(code), D3DVS_VERSION(2, 0));
    assert_int_equal(code[D3DXGetShaderSize(code) / sizeof *code - 1], D3DVS_END());
    assert_ok(D3DXGetShaderInputSemantics(code, semantics, &count));
    assert_true(count == 2 && semantics[1].Usage == D3DDECLUSAGE_TEXCOORD && semantics[1].UsageIndex == 3);
    assert_ok(D3DXGetShaderOutputSemantics(code, semantics, &count));
    assert_int_equal(count, 2);
    assert_hr(D3DXFindShaderComment(code, MAKEFOURCC('N', 'O', 'N', 'E'), nullptr, nullptr), S_FALSE);

    const char *names[16];
    code = compile("sampler map : register(s5); float4 main(float2 uv : TEXCOORD) : COLOR { return tex2D(map, uv); }",
                   "ps_2_0");
    assert_ok(D3DXGetShaderSamplers(code, names, &count));
    assert_int_equal(count, 1);
    assert_string_equal(names[0], "map");
    assert_int_equal(TRY_CALL(table, GetSamplerIndex, "map"), 5);
    assert_string_equal(D3DXGetPixelShaderProfile(canvas), "ps_3_0");
}

static void a_texture_shader_fills_every_level(void **state)
{
    enum { WIDTH = 64, HEIGHT = 4 };
    ID3DXTextureShader *shader;
    IDirect3DTexture9 *texture;
    assert_ok(D3DXCreateTextureShader(compile("float gain = 1; float4 main(float2 at : POSITION, float2 size : PSIZE)"
                                              " : COLOR { return float4(at * gain, size); }",
                                              "tx_1_0"),
                                      &shader));
    CALL(shader, SetFloat, "gain", 2);
    DEVICE(CreateTexture, WIDTH, HEIGHT, 2, 0, D3DFMT_A32B32G32R32F, D3DPOOL_MANAGED, &texture, nullptr);
    assert_ok(D3DXFillTextureTX(canvas_keep(texture), canvas_keep(shader)));
    for (UINT level = 0; level < 2; level++) {
        const float width = (float)(WIDTH >> level), height = (float)(HEIGHT >> level);
        D3DLOCKED_RECT locked;
        CALL(texture, LockRect, level, &locked, nullptr, D3DLOCK_READONLY);
        const D3DXVECTOR4 *row = (const D3DXVECTOR4 *)((const char *)locked.pBits + locked.Pitch);
        for (int x = 0; x < WIDTH >> level; x++)
            assert_floats(&row[x], (2 * (float)x + 1) / width, 3 / height, 1 / width, 1 / height);
        CALL(texture, UnlockRect, level);
    }
    assert_hr(D3DXCreateTextureShader(compile_vertex_shader(), &shader), D3DXERR_INVALIDDATA);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(a_table_describes_its_constants),
        CANVAS_TEST(setters_pack_as_the_shader_expects),
        CANVAS_TEST(each_matrix_of_an_array_asks_for_a_vector_a_column),
        CANVAS_TEST(a_struct_takes_one_number_of_a_matrix_given_by_pointer),
        CANVAS_TEST(bytecode_tells_its_semantics_and_samplers),
        CANVAS_TEST(a_texture_shader_fills_every_level),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
