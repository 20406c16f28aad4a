/* Each input is drawn as one point into a float target, so neither interpolation nor a format rounds a result. */
#include "tests/api/hlsl/harness.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const all_profiles[] = {"vs_1_1", "vs_2_0", "vs_3_0", "ps_2_0", "ps_3_0", nullptr};

static ID3DXBuffer *shader, *messages;
static ID3DXConstantTable *constants;
static IDirect3DSurface9 *target, *copy;

#define RELEASE(object) ((object) ? (void)(object)->lpVtbl->Release(object) : (void)0, (object) = nullptr)

static void forget(void)
{
    RELEASE(shader);
    RELEASE(messages);
    RELEASE(constants);
}

int harness_teardown(void **state)
{
    forget();
    target = copy = nullptr;
    return canvas_teardown(state);
}

Compiled try_compile(const char *source, const char *profile, DWORD flags)
{
    forget();
    const HRESULT result = D3DXCompileShader(source, (UINT)strlen(source), nullptr, nullptr, "main", profile, flags,
                                             &shader, &messages, &constants);
    return (Compiled){result, shader ? shader->lpVtbl->GetBufferPointer(shader) : nullptr,
                      messages ? messages->lpVtbl->GetBufferPointer(messages) : "", constants};
}

Compiled must_compile(const char *source, const char *profile, DWORD flags)
{
    const Compiled compiled = try_compile(source, profile, flags);
    if (FAILED(compiled.result))
        fail_msg("%s: %s\n%s", profile, compiled.messages, source);
    return compiled;
}

int count_in_listing(const char *text)
{
    ID3DXBuffer *listing;
    assert_ok(D3DXDisassembleShader(shader->lpVtbl->GetBufferPointer(shader), FALSE, nullptr, &listing));
    int count = 0;
    for (const char *at = listing->lpVtbl->GetBufferPointer(listing); (at = strstr(at, text)); at++)
        count++;
    RELEASE(listing);
    return count;
}

Compiled try_compile_function(const char *source, const char *profile, DWORD flags)
{
    static const char vertex[] = "void main(inout float4 p : POSITION, inout float4 x : TEXCOORD0) { x = f(x); }";
    static const char pixel[] = "float4 main(float4 x : TEXCOORD0) : COLOR { return f(x); }";
    const size_t size = strlen(source) + sizeof vertex + 1;
    char *whole = malloc(size);
    assert_non_null(whole);
    (void)snprintf(whole, size, "%s\n%s", source, profile[0] == 'v' ? vertex : pixel);
    const Compiled compiled = try_compile(whole, profile, flags);
    free(whole);
    return compiled;
}

static void bind(const DWORD *code)
{
    if (code[0] >> 16 == 0xfffe) {
        IDirect3DVertexShader9 *made;
        DEVICE(CreateVertexShader, code, &made);
        DEVICE(SetVertexShader, made);
        RELEASE(made);
    } else {
        IDirect3DPixelShader9 *made;
        DEVICE(CreatePixelShader, code, &made);
        DEVICE(SetPixelShader, made);
        RELEASE(made);
    }
}

/* The compiled shader, and a partner of its model that passes the value on. */
static void bind_shaders(void)
{
    static const char *const partners[2][2] = {
        {"vs_2_0\n dcl_position v0\n dcl_texcoord v1\n mov oPos, v0\n mov oT0, v1",
         "vs_3_0\n dcl_position v0\n dcl_texcoord v1\n dcl_position o0\n dcl_texcoord o1\n mov o0, v0\n mov o1, v1"},
        {"ps_2_0\n dcl t0\n mov oC0, t0", "ps_3_0\n dcl_texcoord v0\n mov oC0, v0"},
    };
    const DWORD *code = shader->lpVtbl->GetBufferPointer(shader);
    const char *source = partners[code[0] >> 16 == 0xfffe][D3DSHADER_VERSION_MAJOR(code[0]) == 3];
    ID3DXBuffer *partner;
    assert_ok(D3DXAssembleShader(source, (UINT)strlen(source), nullptr, nullptr, 0, &partner, nullptr));
    bind(partner->lpVtbl->GetBufferPointer(partner));
    RELEASE(partner);
    bind(code);
    assert_ok(constants->lpVtbl->SetDefaults(constants, canvas));
}

static void prepare_target(void)
{
    target = canvas_target(HARNESS_MAX_POINTS, D3DFMT_A32B32G32R32F, D3DMULTISAMPLE_NONE);
    DEVICE(CreateOffscreenPlainSurface, HARNESS_MAX_POINTS, HARNESS_MAX_POINTS, D3DFMT_A32B32G32R32F, D3DPOOL_SYSTEMMEM,
           &copy, nullptr);
    canvas_keep(copy);
    DEVICE(SetRenderTarget, 0, target);
    DEVICE(SetFVF, D3DFVF_XYZ | D3DFVF_TEX1 | D3DFVF_TEXCOORDSIZE4(0));
    SET_RENDER(ZENABLE, FALSE);
}

void run_points(const Float4 *inputs, Float4 *results, int count)
{
    struct {
        float x, y, z;
        Float4 input;
    } points[HARNESS_MAX_POINTS];
    for (int i = 0; i < count; i++)
        points[i] = (typeof(points[i])){((float)i + 0.125f) * 2 / HARNESS_MAX_POINTS - 1,
                                        1 - 0.25f / HARNESS_MAX_POINTS, 0.5f, inputs[i]};
    if (!target)
        prepare_target();
    bind_shaders();
    DEVICE(Clear, 0, nullptr, D3DCLEAR_TARGET, 0, 0, 0);
    DEVICE(BeginScene);
    DEVICE(DrawPrimitiveUP, D3DPT_POINTLIST, (UINT)count, points, sizeof *points);
    DEVICE(EndScene);

    D3DLOCKED_RECT locked;
    DEVICE(GetRenderTargetData, target, copy);
    assert_ok(copy->lpVtbl->LockRect(copy, &locked, nullptr, D3DLOCK_READONLY));
    memcpy(results, locked.pBits, (size_t)count * sizeof *results);
    assert_ok(copy->lpVtbl->UnlockRect(copy));
}

static void assert_example(const Example *example, const char *profile, DWORD flags, Float4 input, float tolerance)
{
    const Compiled compiled = try_compile_function(example->source, profile, flags);
    if (FAILED(compiled.result))
        fail_msg("%s: %s\n%s", profile, compiled.messages, example->source);
    Float4 result;
    run_points(&input, &result, 1);
    for (int i = 0; i < 4; i++)
        if (!(fabsf(result.lanes[i] - example->expected.lanes[i]) <=
              tolerance * fmaxf(1, fabsf(example->expected.lanes[i]))))
            fail_msg("%s, flags %#x: lane %d is %.9g, not %.9g\n%s", profile, (unsigned)flags, i, result.lanes[i],
                     example->expected.lanes[i], example->source);
}

void assert_examples(const Example *examples, size_t count, const char *const *profiles, Float4 input, float tolerance)
{
    for (size_t i = 0; i < count; i++) {
        for (const char *const *profile = profiles; *profile; profile++) {
            assert_example(&examples[i], *profile, 0, input, tolerance);
            assert_example(&examples[i], *profile, D3DXSHADER_SKIPOPTIMIZATION, input, tolerance);
        }
    }
}
