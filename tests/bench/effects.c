/* What effects cost: creating the demo's, and the calls that a program makes for every object. */
#include "tests/api/effect/effects.h"
#include "tests/support/stopwatch.h"

enum { CALLS = 20000, BONES = 60 };

static const char demo[] = {
#embed "../../samples/demo/scene.fx" suffix(, 0)
};

static const char typical[] =
    "float4x4 world, to_clip; float4x3 bones[60]; float3 light; float4 tint; texture map;"
    "sampler surface = sampler_state { Texture = <map>; MinFilter = Linear; MagFilter = Linear; };"
    "float4 vs(float4 at : POSITION, float3 normal : NORMAL, int4 bone : BLENDINDICES, inout float2 uv : TEXCOORD,"
    "          out float4 shade : COLOR) : POSITION {"
    "    shade = dot(normal, normalize(mul((float3x3)world, light)));"
    "    return mul(float4(mul(at, bones[bone.x]), 1), to_clip); }"
    "float4 ps(float2 uv : TEXCOORD, float4 shade : COLOR) : COLOR { return tex2D(surface, uv) * shade * tint; }"
    "technique T { pass P { VertexShader = compile vs_2_0 vs(); PixelShader = compile ps_2_0 ps(); ZEnable = true; } }";

static void create_and_release(const void *data, size_t size)
{
    ID3DXEffect *effect;
    assert_ok(D3DXCreateEffect(canvas, data, size, nullptr, nullptr, 0, nullptr, &effect, nullptr));
    ID3DXEffect_Release(effect);
}

static void time_creation(void)
{
    ID3DXEffectCompiler *compiler;
    ID3DXBuffer *file;
    assert_ok(D3DXCreateEffectCompiler(demo, strlen(demo), nullptr, nullptr, 0, &compiler, nullptr));
    canvas_keep(compiler);
    CALL(compiler, CompileEffect, 0, &file, nullptr);
    canvas_keep(file);
    STOPWATCH_ROW("create a small effect from source", 2, 1, create_and_release(typical, strlen(typical)));
    STOPWATCH_ROW("create the demo's effect from source", 1, 1, create_and_release(demo, strlen(demo)));
    STOPWATCH_ROW("create the demo's effect from fx_2_0", 5, 1,
                  create_and_release(ID3DXBuffer_GetBufferPointer(file), ID3DXBuffer_GetBufferSize(file)));
}

static void commit_matrices(ID3DXEffect *effect, D3DXHANDLE parameter, UINT count)
{
    static D3DXMATRIX matrices[BONES];
    matrices->_11++;
    if (count == 1)
        ID3DXEffect_SetMatrix(effect, parameter, matrices);
    else
        ID3DXEffect_SetMatrixArray(effect, parameter, matrices, count);
    ID3DXEffect_CommitChanges(effect);
}

static void time_use(void)
{
    ID3DXEffect *effect = effect_from(typical);
    const D3DXHANDLE to_clip = ID3DXEffect_GetParameterByName(effect, nullptr, "to_clip");
    STOPWATCH_ROW("Begin, BeginPass, EndPass, End", 2000, 1, begin_first_pass(effect, 0), end_passes(effect));
    STOPWATCH_ROW("the same without saving state", 2000, 1, begin_first_pass(effect, D3DXFX_DONOTSAVESTATE),
                  end_passes(effect));
    begin_first_pass(effect, 0);
    STOPWATCH_ROW("SetMatrix and CommitChanges", CALLS, 1, commit_matrices(effect, to_clip, 1));
    STOPWATCH_ROW("the same by name", CALLS, 1, commit_matrices(effect, "to_clip", 1));
    STOPWATCH_ROW("the same with a preshader", CALLS, 1, commit_matrices(effect, "world", 1));
    STOPWATCH_ROW("the same with 60 bones", 2000, 1, commit_matrices(effect, "bones", BONES));
    end_passes(effect);
}

int main(void)
{
    canvas_setup(nullptr);
    time_creation();
    time_use();
    return canvas_teardown(nullptr);
}
