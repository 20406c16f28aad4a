/* Shader objects, what creation refuses, software vertex processing, and the validator that compilers call. */
#include <stdio.h>
#include <string.h>

#include "tests/api/shader/probe.h"

#define VS "vs_3_0\n dcl_position v0\n dcl_position o0\n mov o0, v0\n"

/* Creates the shader for the stage that `pixel` names, whatever the assembler thinks of it. */
static HRESULT create(const char *source, bool pixel)
{
    ID3DXBuffer *code;
    IUnknown *shader = (IUnknown *)canvas;
    assert_ok(
        D3DXAssembleShader(source, (UINT)strlen(source), nullptr, nullptr, D3DXSHADER_SKIPVALIDATION, &code, nullptr));
    HRESULT result = pixel ? TRY_DEVICE(CreatePixelShader, tokens_of(code), (IDirect3DPixelShader9 **)&shader)
                           : TRY_DEVICE(CreateVertexShader, tokens_of(code), (IDirect3DVertexShader9 **)&shader);
    code->lpVtbl->Release(code);
    assert_int_equal(shader != nullptr, SUCCEEDED(result));
    if (shader)
        shader->lpVtbl->Release(shader);
    return result;
}

static void a_shader_gives_its_bytecode_back(void **state)
{
    static const DWORD tokens[] = {0xffff0101, 0x0001fffe, 0x12345678, 1, 0x800f0000, 0x90e40000, 0x0000ffff};
    IDirect3DPixelShader9 *shader;
    IDirect3DDevice9 *owner;
    DWORD copy[COUNT_OF(tokens) + 1];
    UINT size = 0;
    DEVICE(CreatePixelShader, tokens, &shader);
    assert_ok(IDirect3DPixelShader9_GetFunction(shader, nullptr, &size));
    assert_int_equal(size, sizeof tokens);
    size--;
    assert_hr(IDirect3DPixelShader9_GetFunction(shader, copy, &size), D3DERR_INVALIDCALL);
    assert_hr(IDirect3DPixelShader9_GetFunction(shader, copy, nullptr), D3DERR_INVALIDCALL);
    size = sizeof copy;
    assert_ok(IDirect3DPixelShader9_GetFunction(shader, copy, &size));
    assert_memory_equal(copy, tokens, sizeof tokens);

    assert_ok(IDirect3DPixelShader9_GetDevice(shader, &owner));
    assert_ptr_equal(canvas_keep(owner), canvas);
    assert_hr(IDirect3DPixelShader9_QueryInterface(shader, &IID_IDirect3DVertexShader9, (void **)&owner),
              E_NOINTERFACE);
    DEVICE(SetPixelShader, shader);
    assert_int_equal(IDirect3DPixelShader9_Release(shader), 0);
    vertex.colors[0] = (Float4){1, 0, 1, 0};
    assert_draws(1, 0, 1, 0);
}

static void malformed_tokens_are_refused(void **state)
{
    static const DWORD shaders[][8] = {
        {0xffff0400, 0x0000ffff},                                     /* a later model */
        {0xffff0200, 0x00000077, 0x0000ffff},                         /* no such opcode */
        {0xffff0200, 0x02000001, 0x800f0800, 0x0000ffff},             /* an operand is missing */
        {0xffff0200, 0x03000001, 0x800f0800, 0xa0e40000, 0x0000ffff}, /* the wrong length */
        {0xffff0200, 0x02000001, 0x800f0800, 0xa0e40020, 0x0000ffff}, /* c32 */
        {0xffff0101, 0x00000001, 0x800f0000, 0xa0e40008, 0x0000ffff}, /* c8 */
        {0xffff0200, 0x01000028, 0xe0e40800, 0x0000002b, 0x0000ffff}, /* if, before ps_2_x */
    };
    IDirect3DPixelShader9 *shader;
    for (size_t i = 0; i < COUNT_OF(shaders); i++)
        assert_invalid(CreatePixelShader, shaders[i], &shader);
    assert_invalid(CreatePixelShader, nullptr, &shader);
    assert_invalid(CreatePixelShader, shaders[0], nullptr);
}

static void meaningless_shaders_are_refused(void **state)
{
    static const char *const sources[] = {
        VS "mov r0, c256",
        VS "mov r0, v1",
        VS "if b0",
        VS "endrep",
        VS "break",
        VS "call l0",
        VS "ret\n label l0\n call l0\n ret",
        VS "rep i0\n rep i0\n rep i0\n call l0\n endrep\n endrep\n endrep\n ret\n"
           "label l0\n rep i0\n rep i0\n endrep\n endrep\n ret",
        "vs_3_sw\n dcl_position v0\n dcl_position o0\n mov o0, v0",
        "ps_3_0\n dcl_position v0\n mov oC0, v0",
        "ps_1_1\n tex t0\n texm3x2tex t1, t0\n mov r0, t1",
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        assert_hr(create(sources[i], sources[i][0] == 'p'), D3DERR_INVALIDCALL);
    assert_ok(create(VS, false));
    assert_hr(create(VS, true), D3DERR_INVALIDCALL);
    assert_hr(create("ps_1_1\n mov r0, v0", false), D3DERR_INVALIDCALL);
}

/* Each subroutine calls the next `fan` times. */
static HRESULT create_call_chain(int depth, int fan)
{
    char source[8192] = VS "call l0\n ret\n";
    size_t length = strlen(source);
    for (int label = 0; label <= depth; label++) {
        length += (size_t)snprintf(source + length, sizeof source - length, "label l%d\n", label);
        for (int i = 0; i < fan && label < depth; i++)
            length += (size_t)snprintf(source + length, sizeof source - length, "call l%d\n", label + 1);
        length += (size_t)snprintf(source + length, sizeof source - length, "ret\n");
    }
    return create(source, false);
}

static void calls_are_limited(void **state)
{
    assert_ok(create_call_chain(10, 2));
    assert_hr(create_call_chain(40, 2), D3DERR_INVALIDCALL);
    assert_ok(create_call_chain(90, 1));
    assert_hr(create_call_chain(100, 1), D3DERR_INVALIDCALL);
}

static void software_constants_need_software_processing(void **state)
{
    probe_open(D3DCREATE_MIXED_VERTEXPROCESSING);
    vertex.colors[0] = (Float4){1, 0, 0, 1};
    use_shaders(
        "vs_2_sw\n dcl_position v0\n mov oPos, v0\n mova a0.x, c5000.x\n if b2000\n mov oD0, c8000[a0.x]\n endif",
        nullptr);
    DEVICE(SetVertexShaderConstantF, 5000, (const float[]){191, 0, 0, 0}, 1);
    DEVICE(SetVertexShaderConstantF, 8191, (const float[]){0, 1, 0, 1}, 1);
    DEVICE(SetVertexShaderConstantB, 2000, (const BOOL[]){TRUE}, 1);
    assert_invalid(DrawPrimitiveUP, D3DPT_POINTLIST, 1, &vertex, sizeof vertex);
    assert_draws(1, 0, 0, 1);
    DEVICE(SetSoftwareVertexProcessing, TRUE);
    assert_draws(0, 1, 0, 1);
}

/* ---- The validator, which no header declares ---- */

typedef HRESULT WINAPI Report(const char *file, int line, DWORD_PTR severity, DWORD_PTR id, const char *text,
                              void *context);

typedef struct Validator {
    const struct {
        HRESULT(WINAPI *QueryInterface)(struct Validator *, REFIID, void **);
        ULONG(WINAPI *AddRef)(struct Validator *);
        ULONG(WINAPI *Release)(struct Validator *);
        HRESULT(WINAPI *Begin)(struct Validator *, Report *, void *, DWORD_PTR);
        HRESULT(WINAPI *Instruction)(struct Validator *, const char *, int, const DWORD *, UINT);
        HRESULT(WINAPI *End)(struct Validator *);
    } *methods;
} Validator;

Validator *WINAPI Direct3DShaderValidatorCreate9(void);

static HRESULT WINAPI note_line(const char *file, int line, DWORD_PTR severity, DWORD_PTR id, const char *text,
                                void *context)
{
    assert_true(strlen(text) > 0);
    *(int *)context = line;
    return S_OK;
}

static void the_validator_names_the_line(void **state)
{
    Validator *validator = Direct3DShaderValidatorCreate9();
    for (DWORD constant = 32; constant >= 31; constant--) {
        const DWORD tokens[] = {0xffff0200, 0x02000001, 0x800f0800, 0xa0e40000 + constant, 0x0000ffff};
        int line = 0;
        assert_ok(validator->methods->Begin(validator, note_line, &line, 0));
        assert_ok(validator->methods->Instruction(validator, "file", 1, tokens, 1));
        assert_ok(validator->methods->Instruction(validator, "file", 2, tokens + 1, 3));
        assert_ok(validator->methods->Instruction(validator, "file", 3, tokens + 4, 1));
        assert_hr(validator->methods->End(validator), constant == 32 ? E_FAIL : S_OK);
        assert_int_equal(line, constant == 32 ? 2 : 0);
    }

    assert_ok(validator->methods->Begin(validator, nullptr, nullptr, 0));
    assert_hr(validator->methods->Instruction(validator, nullptr, 0, (const DWORD[]){0}, 1), E_FAIL);
    assert_hr(validator->methods->End(validator), E_FAIL);
    assert_hr(validator->methods->Begin(validator, nullptr, nullptr, 0), E_FAIL);
    assert_int_equal(validator->methods->Release(validator), 0);
}

/* Whatever one changed token makes of a shader, it is refused or it draws. */
static void altered_shaders_are_refused_or_run(void **state)
{
    static const char *const sources[] = {
        "vs_3_0\n defi i0, 2, 0, 1, 0\n dcl_position v0\n dcl_2d s0\n dcl_position o0\n dcl_color o1\n mova a0, v0\n"
        "m4x4 r0, v0, c1[a0.x]\n loop aL, i0\n callnz l0, b0\n break_gt r0.x, c0.x\n mov o[aL], v0\n endloop\n ret\n"
        "label l0\n texldl r0, v0[aL], s0\n ret",
        "ps_1_3\n tex t0\n texm3x3pad t1, t0\n texm3x3pad t2, t0\n texm3x3vspec t3, t0\n mul r0.rgb, t3, v0\n"
        "+ mov r0.a, c0",
        "ps_1_4\n texld r0, t0\n bem r1.rg, r0, c0\n phase\n texld r5, r1\n texdepth r5\n texkill t1\n mov r0, v0",
        "ps_3_0\n dcl_texcoord v0\n dcl vFace\n dcl_cube s1\n setp_gt p0, v0, vFace\n if p0.x\n"
        "(p0) texldd r0, v0, s1, r1, r2\n else\n dsx r0, v0\n endif\n mov oC0, r0\n mov oDepth, r0.x",
    };
    int created = 0;
    bind_coordinate_texture(0);
    bind_face_texture(1);
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        ID3DXBuffer *code = canvas_keep(assemble(sources[i]));
        size_t count = code->lpVtbl->GetBufferSize(code) / sizeof(DWORD);
        for (size_t bit = 32; bit < 32 * (count - 1); bit++) {
            DWORD tokens[128];
            for (size_t j = 0; j < COUNT_OF(tokens); j++)
                tokens[j] = tokens_of(code)[MIN(j, count - 1)] ^ (j == bit / 32 ? 1U << bit % 32 : 0);
            IDirect3DVertexShader9 *vertex_shader = nullptr;
            IDirect3DPixelShader9 *pixel_shader = nullptr;
            if (FAILED(i ? TRY_DEVICE(CreatePixelShader, tokens, &pixel_shader)
                         : TRY_DEVICE(CreateVertexShader, tokens, &vertex_shader)))
                continue;
            DEVICE(SetVertexShader, vertex_shader);
            DEVICE(SetPixelShader, pixel_shader);
            draw_quad();
            assert_int_equal(
                i ? IDirect3DPixelShader9_Release(pixel_shader) : IDirect3DVertexShader9_Release(vertex_shader), 0);
            created++;
        }
    }
    assert_in_range(created, 500, 5000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROBE_TEST(a_shader_gives_its_bytecode_back),
        PROBE_TEST(malformed_tokens_are_refused),
        PROBE_TEST(meaningless_shaders_are_refused),
        PROBE_TEST(calls_are_limited),
        PROBE_TEST(software_constants_need_software_processing),
        cmocka_unit_test(the_validator_names_the_line),
        PROBE_TEST(altered_shaders_are_refused_or_run),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
