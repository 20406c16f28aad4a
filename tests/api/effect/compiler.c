/* ID3DXEffectCompiler, compiled files, and sources that are wrong or oddly saved. */
#include "tests/api/effect/effects.h"

#include <stdio.h>

static const char source[] = "float4 tint <string note = \"kept\";> = {0, 1, 0, 1}; int pick;\n"
                             "float4 ps() : COLOR { return tint; }\n"
                             "PixelShader all[] = { compile ps_2_0 ps() };\n"
                             "technique T { pass P { PixelShader = (all[pick]); FogEnd = (tint.x + 1); } }\n";

static ID3DXEffectCompiler *open_compiler(void)
{
    ID3DXEffectCompiler *compiler;
    ID3DXBuffer *messages;
    assert_compiled(D3DXCreateEffectCompiler(source, strlen(source), nullptr, nullptr, 0, &compiler, &messages),
                    &messages);
    return canvas_keep(compiler);
}

static ID3DXBuffer *compile(ID3DXEffectCompiler *compiler)
{
    ID3DXBuffer *file, *messages;
    assert_compiled(TRY_CALL(compiler, CompileEffect, 0, &file, &messages), &messages);
    return canvas_keep(file);
}

static HRESULT try_load(ID3DXBuffer *file, UINT size, ID3DXEffect **effect)
{
    return D3DXCreateEffect(canvas, ID3DXBuffer_GetBufferPointer(file), size, nullptr, nullptr, 0, nullptr, effect,
                            nullptr);
}

static ID3DXEffect *load(ID3DXBuffer *file)
{
    ID3DXEffect *effect;
    assert_ok(try_load(file, ID3DXBuffer_GetBufferSize(file), &effect));
    return canvas_keep(effect);
}

static void a_compiled_file_has_the_compilers_values(void **state)
{
    ID3DXEffectCompiler *compiler = open_compiler();
    assert_int_equal(colour_of(load(compile(compiler))), GREEN);
    CALL(compiler, SetVector, "tint", &(D3DXVECTOR4){0, 0, 1, 1});
    ID3DXEffect *effect = load(compile(compiler));
    assert_int_equal(colour_of(effect), BLUE);
    const char *note;
    CALL(effect, GetString, "tint@note", &note);
    assert_string_equal(note, "kept");
}

static void a_literal_parameter_leaves_the_shader(void **state)
{
    ID3DXEffectCompiler *compiler = open_compiler();
    for (BOOL literal = FALSE; literal <= TRUE; literal++) {
        ID3DXConstantTable *constants;
        ID3DXBuffer *shader;
        CALL(compiler, SetLiteral, "tint", literal);
        CALL(compiler, CompileShader, "ps", "ps_2_0", 0, &shader, nullptr, &constants);
        canvas_keep(shader);
        canvas_keep(constants);
        assert_int_equal(TRY_CALL(constants, GetConstantByName, nullptr, "tint") == nullptr, literal);
    }
    assert_int_equal(colour_of(load(compile(compiler))), GREEN);
}

static void a_file_cut_short_is_refused(void **state)
{
    ID3DXBuffer *file = compile(open_compiler());
    for (UINT size = 4; size < ID3DXBuffer_GetBufferSize(file); size += 7) {
        ID3DXEffect *effect;
        assert_hr(try_load(file, size, &effect), D3DXERR_INVALIDDATA);
        assert_null(effect);
    }
}

/* Loads a file whose one parameter is `depth` structs within each other around a float, each an array of `length`. */
static HRESULT try_nested(uint32_t depth, uint32_t length)
{
    enum { NAME = 4, HEAP_WORDS = 256, TYPE = 3, BODY = 2 + HEAP_WORDS };
    uint32_t file[BODY + 10] = {0xfeff0901, 4 * HEAP_WORDS, 0, 2, 'a', [BODY] = 1, 0, 0, 0, 4 * TYPE};
    uint32_t *at = file + 2 + TYPE;
    for (uint32_t i = 0; i < depth; i++, at += 6)
        memcpy(at, (uint32_t[]){D3DXPT_VOID, D3DXPC_STRUCT, NAME, 0, length, 1}, 6 * sizeof *at);
    memcpy(at, (uint32_t[]){D3DXPT_FLOAT, D3DXPC_SCALAR, NAME, 0, 0, 1, 1}, 7 * sizeof *at);
    ID3DXEffect *effect;
    const HRESULT result = D3DXCreateEffect(canvas, file, sizeof file, nullptr, nullptr, 0, nullptr, &effect, nullptr);
    if (SUCCEEDED(result))
        canvas_keep(effect);
    return result;
}

static void a_small_file_cannot_claim_a_huge_parameter(void **state)
{
    assert_ok(try_nested(2, 16));
    assert_ok(try_nested(32, 0));
    assert_rejected(try_nested(2, 17), D3DXERR_INVALIDDATA, "larger than the file");
    assert_rejected(try_nested(8, 200), D3DXERR_INVALIDDATA, "larger than the file");
    assert_rejected(try_nested(33, 0), D3DXERR_INVALIDDATA, "more than 32 deep");
}

static void an_endless_chain_of_initialisers_is_refused(void **state)
{
    static char text[100000];
    int length = sprintf(text, "technique T { pass {} } static texture t0;");
    for (int i = 1; i <= 2000; i++)
        length += sprintf(text + length, "%s texture t%d = t%d;", i < 2000 ? "static" : "", i, i - 1);
    ID3DXEffect *effect;
    assert_rejected(D3DXCreateEffect(canvas, text, length, nullptr, nullptr, 0, nullptr, &effect, nullptr), E_FAIL,
                    "more than 1200 deep");
}

static void a_mistake_is_reported_with_its_line(void **state)
{
    static const char *const mistakes[][2] = {
        {"technique T { pass P {\n ZEnabled = true; } }", "ZEnabled"},
        {"technique T { pass P {\n CullMode = Linear; } }", "Linear"},
        {"technique T { pass P {\n ColorOp[8] = Add; } }", "ColorOp"},
        {"float f; technique T { pass P {\n Texture[0] = <f>; } }", "Texture"},
        {"sampler s = sampler_state {\n ZEnable = true; }; technique T { pass P {} }", "sampler"},
        {"technique T { pass P { VertexShader =\n asm { ps_1_1\n mov r0, c0 }; } }", "vertex"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        ID3DXEffect *effect;
        ID3DXBuffer *messages;
        assert_true(FAILED(D3DXCreateEffect(canvas, mistakes[i][0], strlen(mistakes[i][0]), nullptr, nullptr, 0,
                                            nullptr, &effect, &messages)));
        const char *text = kept_contents(messages);
        if (!strstr(text, "(2,") || !strstr(text, "error X") || !strstr(text, mistakes[i][1]))
            fail_msg("%s", text);
    }
}

static void line_ends_and_a_byte_order_mark_change_nothing(void **state)
{
    ID3DXEffect *effect = effect_from("\xef\xbb\xbf// caf\xe9\r\ntechnique T { pass P { PixelShader = asm {\r\n"
                                      "ps.1.1 // one\r\ndef c0, 0, 0, 1, 1\r\nmov r0, c0\r\n}; } }\r\n");
    assert_int_equal(colour_of(effect), BLUE);
}

static void skipped_constants_are_left_to_the_program(void **state)
{
    static const char text[] = "float4 tint : register(c3) = 1; float4 ps() : COLOR { return tint; }"
                               "technique T { pass P { PixelShader = compile ps_2_0 ps(); } }";
    ID3DXEffect *effect;
    assert_ok(D3DXCreateEffectEx(canvas, text, strlen(text), nullptr, nullptr, "tint", 0, nullptr, &effect, nullptr));
    DEVICE(SetPixelShaderConstantF, 3, (float[]){1, 0, 0, 1}, 1);
    assert_int_equal(colour_of(canvas_keep(effect)), RED);
}

static void a_listing_names_each_state(void **state)
{
    ID3DXBuffer *listing;
    assert_ok(D3DXDisassembleEffect(effect_from(source), FALSE, &listing));
    const char *text = kept_contents(listing);
    assert_non_null(strstr(text, "PixelShader = all[expression(pick)];"));
    assert_non_null(strstr(text, "FogEnd = expression(tint);"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(a_compiled_file_has_the_compilers_values),
        CANVAS_TEST(a_literal_parameter_leaves_the_shader),
        CANVAS_TEST(a_file_cut_short_is_refused),
        CANVAS_TEST(a_small_file_cannot_claim_a_huge_parameter),
        CANVAS_TEST(an_endless_chain_of_initialisers_is_refused),
        CANVAS_TEST(a_mistake_is_reported_with_its_line),
        CANVAS_TEST(line_ends_and_a_byte_order_mark_change_nothing),
        CANVAS_TEST(skipped_constants_are_left_to_the_program),
        CANVAS_TEST(a_listing_names_each_state),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
