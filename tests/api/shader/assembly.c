/* D3DXAssembleShader and D3DXDisassembleShader. */
#include <soft9.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tests/api/shader/probe.h"

static const char *text_of(ID3DXBuffer *buffer)
{
    return (const char *)tokens_of(buffer);
}

static void assert_tokens(ID3DXBuffer *code, const void *expected, size_t size)
{
    assert_int_equal(code->lpVtbl->GetBufferSize(code), size);
    assert_memory_equal(tokens_of(code), expected, size);
    code->lpVtbl->Release(code);
}
#define ASSERT_TOKENS(code, ...) assert_tokens(code, (const DWORD[]){__VA_ARGS__}, sizeof((const DWORD[]){__VA_ARGS__}))

static void assert_same_code(ID3DXBuffer *code, const char *source)
{
    ID3DXBuffer *expected = assemble(source);
    assert_tokens(code, tokens_of(expected), expected->lpVtbl->GetBufferSize(expected));
    expected->lpVtbl->Release(expected);
}

static void tokens_are_those_of_the_headers(void **state)
{
    const DWORD operand = 0x80000000, temporary = operand | D3DSP_WRITEMASK_ALL;
    const DWORD constant = operand | D3DSPR_CONST << D3DSP_REGTYPE_SHIFT;
    ASSERT_TOKENS(assemble("ps_1_1\n mul_x2_sat r0, -c3_bias, 1 - c1.a"), D3DPS_VERSION(1, 1), D3DSIO_MUL,
                  temporary | D3DSPDM_SATURATE | 1 << D3DSP_DSTSHIFT_SHIFT,
                  constant | 3 | D3DSP_NOSWIZZLE | D3DSPSM_BIASNEG, constant | 1 | D3DSP_REPLICATEALPHA | D3DSPSM_COMP,
                  D3DPS_END());
    ASSERT_TOKENS(assemble("vs_1_1\n mov r2, c[a0.x + 7]"), D3DVS_VERSION(1, 1), D3DSIO_MOV, temporary | 2,
                  constant | 7 | D3DSP_NOSWIZZLE | D3DSHADER_ADDRMODE_RELATIVE, D3DVS_END());
    ASSERT_TOKENS(assemble("vs_2_0\n mov r2, c7[a0.y]"), D3DVS_VERSION(2, 0), D3DSIO_MOV | 3 << D3DSI_INSTLENGTH_SHIFT,
                  temporary | 2, constant | 7 | D3DSP_NOSWIZZLE | D3DSHADER_ADDRMODE_RELATIVE,
                  operand | D3DSPR_ADDR << D3DSP_REGTYPE_SHIFT | D3DSP_REPLICATEGREEN, D3DVS_END());
}

static void spellings_do_not_matter(void **state)
{
    static const char *const sources[] = {
        "vs.1.1\r\nDEF C0,1.f,-.5,2e1,+3\r\ndcl_position0 v0\r\nMAD oPos.rgba, v0.xyzw, c[0].xyyy, c[1+a0.x+2]\r\n",
        ("\xef\xbb\xbf/* a */ vs_1_1 // b\ndef c0, 1, -0.5, 20, 3; it's a comment\n"
         "dcl_position v0 mad oPos, v0, c0.rg, c3[a0.x]"),
        "#define SCALE c0\nvs_1_1\rdef SCALE, 1, -0.5, 20, 3\rdcl_position v0\rmad oPos, v0, SCALE.xy, c[a0.x + 3]",
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        assert_same_code(assemble(sources[i]),
                         "vs_1_1\n def c0, 1, -0.5, 20, 3\n dcl_position v0\n mad oPos, v0, c0.xy, c[a0.x + 3]");
}

static void versions_may_be_written_with_dots(void **state)
{
    assert_same_code(assemble("ps.2.x\n mov oC0, c0"), "ps_2_x\n mov oC0, c0");
    assert_same_code(assemble("ps.1.4;old\n mov r0, c0"), "ps_1_4\n mov r0, c0");
    assert_same_code(assemble("vs.2.sw mov oPos, c0"), "vs_2_sw\n mov oPos, c0");
}

static void errors_name_their_place_and_cause(void **state)
{
    static const struct {
        const char *source, *message;
    } cases[] = {
        {"// nothing", "expected a shader version"},
        {"ps_4_0", "expected a shader version"},
        {"ps_2_0\n\n  blend r0, r1", "(3,3): error X2000: 'blend' is not an instruction"},
        {"ps_1_1\n rcp r0, c0", "is not an instruction of ps_1_1"},
        {"ps_2_0\n mov r12, c0", "has no register r12"},
        {"ps_2_0\n mov r0.yx, c0", "a write mask in the order xyzw"},
        {"ps_2_0\n mov r0, c0, c1", "too many operands"},
        {"ps_2_0\n mov r0, c0_bx2", "does not have this modifier"},
        {"ps_2_0\n mov oC0, t0", "t0 is not declared"},
        {"vs_3_0\n rep i0", "never closed"},
        {"vs_3_0\n rep i0 rep i0 rep i0 rep i0 rep i0", "loops nest more than 4 deep"},
        {"#define A if b0 if b0 if b0 if b0\n#define B A A A A\nvs_3_0\n B B B B if b0",
         "blocks nest more than 64 deep"},
        {"vs_3_0\n rep i0 endif", "no if for it to close"},
        {"vs_3_0\n break", "not inside a loop"},
        {"vs_3_0\n if b0 ret", "it is inside an if"},
        {"vs_3_0\n ret nop", "only a label may follow a ret"},
        {"vs_3_0\n label l0", "a label must follow a ret"},
        {"vs_3_0\n ret label l0 ret label l0", "l0 is defined twice"},
        {"vs_3_0\n ret label l0 call l0", "calls only go forwards"},
        {"vs_3_0\n ret label l0 nop", "has no ret"},
        {"vs_3_0\n call l1", "l1 is called but never defined"},
        {"ps_1_4\n phase phase", "at most two phases"},
        {"ps_1_1\n tex t0 texm3x2pad t1, t0", "no last row"},
        {"ps_1_1\n tex t0 texm3x2pad t1, t0 texm3x2tex t3, t0", "its next row, in t2"},
        {"ps_1_1\n tex t0 texm3x3pad t1, t0 texm3x3tex t2, t0", "exactly 2 pad rows"},
        {"vs_3_0\n#include \"nowhere.vsh\"", "nowhere.vsh"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ID3DXBuffer *code, *messages;
        assert_hr(
            D3DXAssembleShader(cases[i].source, (UINT)strlen(cases[i].source), nullptr, nullptr, 0, &code, &messages),
            D3DXERR_INVALIDDATA);
        assert_null(code);
        if (!strstr(text_of(messages), cases[i].message))
            fail_msg("%s", text_of(messages));
        messages->lpVtbl->Release(messages);
    }
}

static void limits_of_old_hardware_only_warn(void **state)
{
    static const char source[] = "vs_1_1\n add oPos, c0, c1";
    ID3DXBuffer *messages;
    assert_ok(D3DXAssembleShader(source, sizeof source - 1, nullptr, nullptr, 0, nullptr, &messages));
    assert_non_null(strstr(text_of(messages), "warning X5001"));
    messages->lpVtbl->Release(messages);
    assert_ok(
        D3DXAssembleShader(source, sizeof source - 1, nullptr, nullptr, D3DXSHADER_SKIPVALIDATION, nullptr, &messages));
    assert_null(messages);
}

static void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static void files_resources_macros_and_includes(void **state)
{
    static const char source[] = "ps_2_0\n#include \"assembly_body.psh\"\n", whole[] = "ps_2_0\n mov oC0, c5";
    static const D3DXMACRO defines[] = {{"COLOR", "c5"}, {0}};
    char folder[] = "assembly_XXXXXX";
    ID3DXBuffer *code;
    assert_non_null(mkdtemp(folder));
    assert_int_equal(chdir(folder), 0);
    write_file("assembly_main.psh", source);
    write_file("assembly_body.psh", "mov oC0, COLOR");
    assert_ok(D3DXAssembleShaderFromFileA("assembly_main.psh", defines, nullptr, 0, &code, nullptr));
    assert_same_code(code, whole);
    assert_ok(D3DXAssembleShaderFromFileW(L"assembly_main.psh", defines, nullptr, 0, &code, nullptr));
    assert_same_code(code, whole);
    assert_int_equal(remove("assembly_main.psh") | remove("assembly_body.psh") | chdir("..") | rmdir(folder), 0);
    assert_hr(D3DXAssembleShaderFromFileA("assembly_main.psh", nullptr, nullptr, 0, &code, nullptr),
              D3DXERR_INVALIDDATA);

    assert_ok(soft9_register_resource("whole", whole, sizeof whole - 1));
    assert_ok(D3DXAssembleShaderFromResourceA(nullptr, "whole", nullptr, nullptr, 0, &code, nullptr));
    assert_same_code(code, whole);
    assert_ok(D3DXAssembleShaderFromResourceW(nullptr, L"whole", nullptr, nullptr, 0, &code, nullptr));
    assert_same_code(code, whole);
    assert_hr(D3DXAssembleShaderFromResourceA(nullptr, "absent", nullptr, nullptr, 0, &code, nullptr),
              D3DXERR_INVALIDDATA);
}

static void listings_are_their_own_source(void **state)
{
    static const char *const listings[] = {
        ("    ps_1_4\n    def c0, 0.100000001, -1.00000002e+20, 1.#INF, -1.#QNAN\n    texld r0, t0_dw.xyw\n    phase\n"
         "    mad_d2_sat r0.xyz, -r0_bx2, 1-v0, c0_x2.z\n  + mov r0.w, c0\n\n"
         "// approximately 2 instruction slots used (1 texture, 1 arithmetic)\n"),
        ("    vs_3_0\n    defi i0, 3, 0, -1, 0\n    defb b1, true\n    dcl_blendweight2 v0\n    dcl_volume s0\n"
         "    dcl_psize o1.x\n    loop aL, i0\n      if_ge v0.x, -c4_abs[a0.z].y\n        (!p0.x) mov o1[aL].x, "
         "v0[aL]\n"
         "      else\n        breakp p0.w\n      endif\n    endloop\n\n// approximately 14 instruction slots used\n"),
        ("    ps_2_x\n    dcl_pp_centroid t1.xy\n    dcl_cube s3\n    texldb_pp r0, t1, s3\n    texkill r0\n"
         "    mov oC1, r0.wzyx\n\n// approximately 3 instruction slots used (2 texture, 1 arithmetic)\n"),
    };
    for (size_t i = 0; i < COUNT_OF(listings); i++) {
        ID3DXBuffer *code = assemble(listings[i]), *text;
        assert_ok(D3DXDisassembleShader(tokens_of(code), FALSE, nullptr, &text));
        assert_string_equal(text_of(text), listings[i]);
        text->lpVtbl->Release(text);
        code->lpVtbl->Release(code);
    }
}

static void a_listing_opens_with_the_constant_table(void **state)
{
    static const char source[] = "struct { float3 colour; float reach; } lamps[2] : register(c4);\n"
                                 "float4 main() : COLOR { return float4(lamps[0].colour, lamps[1].reach); }";
    ID3DXBuffer *code, *text;
    assert_ok(
        D3DXCompileShader(source, sizeof source - 1, nullptr, nullptr, "main", "ps_2_0", 0, &code, nullptr, nullptr));
    assert_ok(D3DXDisassembleShader(tokens_of(code), FALSE, nullptr, &text));
    if (!strstr(text_of(text), "// Parameters:\n//\n//   struct\n//   {\n//       float3 colour;\n"
                               "//       float reach;\n//\n//   } lamps[2];\n//\n//\n// Registers:\n//\n"
                               "//   Name         Reg   Size\n//   ------------ ----- ----\n"
                               "//   lamps        c4       4\n//\n\n    ps_2_0\n"))
        fail_msg("%s", text_of(text));
    text->lpVtbl->Release(text);
    code->lpVtbl->Release(code);
}

static void comments_stay_text(void **state)
{
    static const char source[] = "ps_1_1\n mov r0, v0";
    ID3DXBuffer *code = assemble(source), *text;
    assert_ok(D3DXDisassembleShader(tokens_of(code), FALSE, "one\r\nnop\rnop \\", &text));
    assert_same_code(assemble(text_of(text)), source);
    text->lpVtbl->Release(text);

    assert_ok(D3DXDisassembleShader(tokens_of(code), TRUE, "<b>&", &text));
    assert_non_null(strstr(text_of(text), "&#60;b&#62;&#38;"));
    assert_non_null(strstr(text_of(text), ">mov</font> r0, v0"));
    text->lpVtbl->Release(text);

    assert_hr(D3DXDisassembleShader(tokens_of(code), FALSE, nullptr, nullptr), D3DERR_INVALIDCALL);
    assert_hr(D3DXDisassembleShader(nullptr, FALSE, nullptr, &text), D3DERR_INVALIDCALL);
    assert_hr(D3DXDisassembleShader(tokens_of(code) + 1, FALSE, nullptr, &text), D3DXERR_INVALIDDATA);
    code->lpVtbl->Release(code);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tokens_are_those_of_the_headers),
        cmocka_unit_test(spellings_do_not_matter),
        cmocka_unit_test(versions_may_be_written_with_dots),
        cmocka_unit_test(errors_name_their_place_and_cause),
        cmocka_unit_test(limits_of_old_hardware_only_warn),
        cmocka_unit_test(files_resources_macros_and_includes),
        cmocka_unit_test(listings_are_their_own_source),
        cmocka_unit_test(a_listing_opens_with_the_constant_table),
        cmocka_unit_test(comments_stay_text),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
