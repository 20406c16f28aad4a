/* Shader bytecode: the device, the disassembler, constant tables and the queries. */
#include "tests/fuzz/fuzz.h"

void fuzz_make_seeds(void)
{
    static const char with_table[] = "struct Lamp { float3 at; float2x2 turn; }; Lamp lamps[2]; bool on; int steps = 2;"
                                     "sampler map; float4 main(float2 uv : TEXCOORD) : COLOR"
                                     "{ return on ? tex2D(map, mul(uv, lamps[1].turn)) : lamps[0].at.xyzz * steps; }";
    ID3DXBuffer *code;
    for (size_t i = 0; i < COUNT_OF(fuzz_assembly_sources); i++) {
        const char *source = fuzz_assembly_sources[i];
        MUST(D3DXAssembleShader(source, (UINT)strlen(source), NULL, NULL, 0, &code, NULL));
        fuzz_add_buffer_seed(code);
    }
    MUST(D3DXCompileShader(with_table, sizeof with_table - 1, NULL, NULL, "main", "ps_3_0", 0, &code, NULL, NULL));
    fuzz_add_buffer_seed(code);
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    /* These calls take no size, so the caller answers for the end: it is there, however long the last comment is. */
    enum { PADDING = (D3DSI_COMMENTSIZE_MASK >> D3DSI_COMMENTSIZE_SHIFT) + 16, MOST_TOKENS = 4096 };
    static DWORD tokens[MOST_TOKENS + PADDING];
    for (size_t i = 0; i < COUNT_OF(tokens); i++)
        tokens[i] = D3DSIO_END;
    memcpy(tokens, data, MIN(size / 4, MOST_TOKENS) * 4);

    SCOPED ID3DXBuffer *text = NULL;
    SCOPED ID3DXConstantTable *table = NULL;
    UINT count;
    D3DXDisassembleShader(tokens, size & 1, NULL, &text);
    D3DXGetShaderSize(tokens);
    D3DXGetShaderSamplers(tokens, NULL, &count);
    D3DXGetShaderInputSemantics(tokens, NULL, &count);
    D3DXGetShaderOutputSemantics(tokens, NULL, &count);
    if (SUCCEEDED(D3DXGetShaderConstantTable(tokens, &table)) && table)
        ID3DXConstantTable_SetDefaults(table, fuzz_device);
    return fuzz_draw_with(tokens);
}
