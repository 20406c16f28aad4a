/* D3DXPreprocessShader and its file and resource forms. */
#include "d3dx/common/buffer.h"
#include "d3dx/shader/preprocess.h"

typedef struct Spelling {
    Translation translation;
    Preprocessed source;
    Characters text;
} Spelling;

static void spell(void *context)
{
    Spelling *spelling = context;
    spelling->text = preprocess_spell(&spelling->translation, spelling->source.tokens, spelling->source.count);
}

static HRESULT preprocess_to_text(const char *method, FileSource file, const D3DXMACRO *defines, ID3DXInclude *include,
                                  ID3DXBuffer **text, ID3DXBuffer **messages)
{
    const Source source = {.file = file, .defines = defines, .include = include};
    Spelling spelling = {};
    if (text)
        *text = nullptr;
    HRESULT result = preprocess(&spelling.translation, &source, &spelling.source);
    if (SUCCEEDED(result))
        result = translation_run(&spelling.translation, spell, &spelling);
    if (SUCCEEDED(result) && text)
        result = d3dx_buffer_copy(spelling.text.items, (size_t)spelling.text.count + 1, text);
    return translation_finish(&spelling.translation, method, result, messages);
}

HRESULT WINAPI D3DXPreprocessShader(const char *source, UINT size, const D3DXMACRO *defines, ID3DXInclude *include,
                                    ID3DXBuffer **text, ID3DXBuffer **messages)
{
    return preprocess_to_text(__func__, IN_MEMORY(source, size), defines, include, text, messages);
}

HRESULT WINAPI D3DXPreprocessShaderFromFileA(const char *path, const D3DXMACRO *defines, ID3DXInclude *include,
                                             ID3DXBuffer **text, ID3DXBuffer **messages)
{
    return preprocess_to_text(__func__, PATH_A(path), defines, include, text, messages);
}

HRESULT WINAPI D3DXPreprocessShaderFromFileW(const WCHAR *path, const D3DXMACRO *defines, ID3DXInclude *include,
                                             ID3DXBuffer **text, ID3DXBuffer **messages)
{
    return preprocess_to_text(__func__, PATH_W(path), defines, include, text, messages);
}

HRESULT WINAPI D3DXPreprocessShaderFromResourceA(HMODULE module, const char *resource, const D3DXMACRO *defines,
                                                 ID3DXInclude *include, ID3DXBuffer **text, ID3DXBuffer **messages)
{
    return preprocess_to_text(__func__, RESOURCE_A(module, resource), defines, include, text, messages);
}

HRESULT WINAPI D3DXPreprocessShaderFromResourceW(HMODULE module, const WCHAR *resource, const D3DXMACRO *defines,
                                                 ID3DXInclude *include, ID3DXBuffer **text, ID3DXBuffer **messages)
{
    return preprocess_to_text(__func__, RESOURCE_W(module, resource), defines, include, text, messages);
}
