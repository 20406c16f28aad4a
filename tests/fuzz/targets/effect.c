/* Effects, as source and compiled: each parameter is read and set, each pass is run, and the effect is cloned and
 * listed. */
#include "tests/fuzz/fuzz.h"

void fuzz_make_seeds(void)
{
    static const char *const sources[] = {
        "float4x4 view : WORLDVIEW <string note = \"a\"; int most = 3;>; float4 tint = {1, 0, 0, 1}; int pick = 1;\n"
        "struct Lamp { float3 at; bool on[2]; }; shared Lamp lamps[2]; texture map;\n"
        "sampler bricks = sampler_state { Texture = <map>; MinFilter = Linear; AddressU = (pick + 1); };\n"
        "float4 vs(float4 at : POSITION, uniform float k) : POSITION { return mul(at, view) * sin(k * tint.x); }\n"
        "float4 ps(float2 uv : TEXCOORD) : COLOR { return tex2D(bricks, uv) * tint + lamps[1].at.x; }\n"
        "VertexShader all[2] = { compile vs_2_0 vs(1), compile vs_1_1 vs(2) };\n"
        "technique A <bool fast = true;> { pass P { VertexShader = (all[pick]); PixelShader = compile ps_2_0 ps(); } }",
        "float4 fog = 0.5; float3 way; string title = \"fixed\"; texture map;\n"
        "technique B { pass { Lighting = true; LightType[1] = Directional; LightDirection[1] = (normalize(way + 1));\n"
        "  LightEnable[1] = true; MaterialDiffuse = <fog>; FogEnd = (fog.x * 9); Texture[0] = <map>;\n"
        "  ColorOp[0] = Modulate; ColorWriteEnable = Red | Green; }\n"
        "  pass { PixelShaderConstant[0] = <fog>; PixelShader = asm { ps_1_1\n mov r0, c0 }; } }",
    };
    fuzz_add_text_seeds(sources, COUNT_OF(sources));
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        SCOPED ID3DXEffectCompiler *compiler = nullptr;
        ID3DXBuffer *compiled;
        MUST(D3DXCreateEffectCompiler(sources[i], (UINT)strlen(sources[i]), nullptr, nullptr, 0, &compiler, nullptr));
        MUST(ID3DXEffectCompiler_CompileEffect(compiler, 0, &compiled, nullptr));
        fuzz_add_buffer_seed(compiled);
    }
}

/* Each call is given room for what it says it has. Most are refused, since the parameter has another shape. */
static void use_parameter(ID3DXEffect *effect, D3DXHANDLE handle)
{
    D3DXPARAMETER_DESC desc;
    D3DXMATRIX matrices[2] = {{._11 = 1, ._22 = -1e20F}};
    const char *string;
    INT integer = 0;
    MUST(ID3DXEffect_GetParameterDesc(effect, handle, &desc));
    ID3DXEffect_GetString(effect, handle, &string);
    ID3DXEffect_GetInt(effect, handle, &integer);
    ID3DXEffect_SetInt(effect, handle, integer ^ 1);
    ID3DXEffect_GetFloatArray(effect, handle, &matrices[1]._11, 16);
    ID3DXEffect_GetVector(effect, handle, (D3DXVECTOR4 *)&matrices[1]);
    ID3DXEffect_SetVectorArray(effect, handle, (D3DXVECTOR4 *)matrices, 2);
    ID3DXEffect_GetMatrixArray(effect, handle, matrices, 2);
    ID3DXEffect_SetMatrixTranspose(effect, handle, matrices);
    ID3DXEffect_SetTexture(effect, handle, nullptr);
    ID3DXEffect_IsParameterUsed(effect, handle, ID3DXEffect_GetCurrentTechnique(effect));
    const D3DXHANDLE parts[] = {ID3DXEffect_GetAnnotation(effect, handle, 0),
                                desc.Elements ? ID3DXEffect_GetParameterElement(effect, handle, desc.Elements - 1)
                                              : ID3DXEffect_GetParameter(effect, handle, 0)};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i])
            use_parameter(effect, parts[i]);
}

static void use_parameters(ID3DXEffect *effect)
{
    D3DXHANDLE parameter;
    for (UINT i = 0; (parameter = ID3DXEffect_GetParameter(effect, nullptr, i)); i++)
        use_parameter(effect, parameter);
}

static void run_passes(ID3DXEffect *effect, D3DXHANDLE technique)
{
    UINT passes;
    ID3DXEffect_ValidateTechnique(effect, technique);
    if (FAILED(ID3DXEffect_SetTechnique(effect, technique)) || FAILED(ID3DXEffect_Begin(effect, &passes, 0)))
        return;
    for (UINT pass = 0; pass < passes; pass++) {
        if (SUCCEEDED(ID3DXEffect_BeginPass(effect, pass))) {
            use_parameters(effect);
            ID3DXEffect_CommitChanges(effect);
            fuzz_draw();
            ID3DXEffect_EndPass(effect);
        }
    }
    ID3DXEffect_End(effect);
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    SCOPED ID3DXEffectPool *pool = nullptr;
    SCOPED ID3DXEffect *effect = nullptr;
    SCOPED ID3DXEffect *clone = nullptr;
    SCOPED ID3DXBuffer *messages = nullptr;
    SCOPED ID3DXBuffer *text = nullptr;
    MUST(D3DXCreateEffectPool(&pool));
    if (FAILED(
            D3DXCreateEffect(fuzz_device, data, (UINT)size, nullptr, &fuzz_no_includes, 0, pool, &effect, &messages)))
        return false;
    MUST(ID3DXEffect_BeginParameterBlock(effect));
    use_parameters(effect);
    ID3DXEffect_ApplyParameterBlock(effect, ID3DXEffect_EndParameterBlock(effect));
    D3DXHANDLE technique;
    for (UINT i = 0; (technique = ID3DXEffect_GetTechnique(effect, i)); i++)
        run_passes(effect, technique);
    ID3DXEffect_CloneEffect(effect, fuzz_device, &clone);
    D3DXDisassembleEffect(effect, FALSE, &text);
    return true;
}
