/* Shader bytecode: the device, the disassembler, constant tables, texture shaders and the queries. */
#include "tests/fuzz/fuzz.h"

void fuzz_make_seeds(void)
{
    static const char with_table[] = "struct Lamp { float3 at; float2x2 turn; }; Lamp lamps[2]; bool on; int steps = 2;"
                                     "sampler map; float4 main(float2 uv : TEXCOORD) : COLOR"
                                     "{ return on ? tex2D(map, mul(uv, lamps[1].turn)) : lamps[0].at.xyzz * steps; }";
    static const char for_texels[] = "float4 tints[3] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2};"
                                     "float4 main(float2 at : POSITION) : COLOR"
                                     "{ return tints[at.x * 3] * noise(at) + dot(at, sin(at)); }";
    ID3DXBuffer *code;
    for (size_t i = 0; i < COUNT_OF(fuzz_assembly_sources); i++) {
        const char *source = fuzz_assembly_sources[i];
        MUST(D3DXAssembleShader(source, (UINT)strlen(source), nullptr, nullptr, 0, &code, nullptr));
        fuzz_add_buffer_seed(code);
    }
    MUST(D3DXCompileShader(with_table, sizeof with_table - 1, nullptr, nullptr, "main", "ps_3_0", 0, &code, nullptr,
                           nullptr));
    fuzz_add_buffer_seed(code);
    MUST(D3DXCompileShader(for_texels, sizeof for_texels - 1, nullptr, nullptr, "main", "tx_1_0", 0, &code, nullptr,
                           nullptr));
    fuzz_add_buffer_seed(code);
}

static void set_constants(const DWORD *tokens)
{
    static const D3DXMATRIX values[4] = {{._11 = 1, ._12 = -2, ._23 = 1e20F}};
    SCOPED ID3DXConstantTable *table = nullptr;
    if (FAILED(D3DXGetShaderConstantTable(tokens, &table)) || !table)
        return;
    ID3DXConstantTable_SetDefaults(table, fuzz_device);
    D3DXHANDLE constant;
    for (UINT i = 0; (constant = ID3DXConstantTable_GetConstant(table, nullptr, i)); i++) {
        ID3DXConstantTable_SetValue(table, fuzz_device, constant, values, sizeof values);
        ID3DXConstantTable_SetMatrixTransposeArray(table, fuzz_device, constant, values, COUNT_OF(values));
    }
}

static bool fill_texture(const DWORD *tokens)
{
    SCOPED ID3DXTextureShader *shader = nullptr;
    SCOPED IDirect3DTexture9 *texture = nullptr;
    if (FAILED(D3DXCreateTextureShader(tokens, &shader)))
        return false;
    MUST(D3DXCreateTexture(fuzz_device, 4, 2, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_SCRATCH, &texture));
    return SUCCEEDED(D3DXFillTextureTX(texture, shader));
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    /* These calls take no size, so the caller answers for the end: it is there, however long the last comment is. */
    enum { PADDING = (D3DSI_COMMENTSIZE_MASK >> D3DSI_COMMENTSIZE_SHIFT) + 16, MOST_TOKENS = 4096 };
    static DWORD tokens[MOST_TOKENS + PADDING];
    static size_t written = COUNT_OF(tokens);
    while (written)
        tokens[--written] = D3DSIO_END;
    written = MIN(size / sizeof(DWORD), MOST_TOKENS);
    memcpy(tokens, data, written * sizeof(DWORD));

    SCOPED ID3DXBuffer *text = nullptr;
    UINT count;
    D3DXDisassembleShader(tokens, size & 1, nullptr, &text);
    D3DXGetShaderSize(tokens);
    D3DXGetShaderSamplers(tokens, nullptr, &count);
    D3DXGetShaderInputSemantics(tokens, nullptr, &count);
    D3DXGetShaderOutputSemantics(tokens, nullptr, &count);
    set_constants(tokens);
    return fill_texture(tokens) || fuzz_draw_with(tokens);
}
