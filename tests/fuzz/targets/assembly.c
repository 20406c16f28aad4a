/* The preprocessor and the assembler, and then the device on what comes out. */
#include "tests/fuzz/fuzz.h"

void fuzz_make_seeds(void)
{
    fuzz_add_text_seeds(fuzz_assembly_sources, COUNT_OF(fuzz_assembly_sources));
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    SCOPED ID3DXBuffer *code = nullptr;
    SCOPED ID3DXBuffer *messages = nullptr;
    return SUCCEEDED(
               D3DXAssembleShader((const char *)data, (UINT)size, nullptr, &fuzz_no_includes, 0, &code, &messages)) &&
           fuzz_draw_with(ID3DXBuffer_GetBufferPointer(code));
}
