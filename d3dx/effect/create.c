/* The calls that create an effect or an effect compiler. The first bytes tell a compiled effect from a source. */
#include "d3d9/com/services.h"
#include "d3dx/effect/format.h"
#include "d3dx/effect/write.h"

HRESULT effect_parse(Translation *translation, Source source, DWORD flags, HlslProgram **program)
{
    if (source.file.origin == FILE_FROM_MEMORY && source.file.size == 0)
        source.file = IN_MEMORY("\n", 1);
    source.nul_ends_all = source.include && source.file.origin == FILE_FROM_PATH;
    return hlsl_parse(translation, &source, flags, state_find_word, program);
}

static HRESULT compile(const char *call, Source source, DWORD flags, ID3DXBuffer **file, ID3DXBuffer **messages)
{
    Translation translation = {};
    WriteRequest request = {.flags = flags};
    HRESULT result = effect_parse(&translation, source, flags, &request.program);
    if (SUCCEEDED(result))
        result = effect_write(&request, file);
    return translation_finish(&translation, call, result, messages);
}

static bool is_compiled(const void *bytes, size_t size)
{
    return bytes && size >= sizeof(uint32_t) && memcmp(bytes, &(uint32_t){FX_SIGNATURE}, sizeof(uint32_t)) == 0;
}

/* These two give S_FALSE for a source, or for what cannot be opened: the compiler opens it again, and reports. */
static HRESULT load_through_include(const char *call, Source source, EffectOptions options, ID3DXEffect **effect)
{
    char *wide_name = source.file.text == FILE_TEXT_WIDE ? file_name_utf8(source.file) : nullptr;
    const char *name = source.file.text == FILE_TEXT_WIDE ? wide_name : source.file.pointer;
    const void *bytes = nullptr;
    UINT size = 0;
    HRESULT result = name ? S_FALSE : E_OUTOFMEMORY;
    if (name && SUCCEEDED(ID3DXInclude_Open(source.include, D3DXINC_LOCAL, name, nullptr, &bytes, &size))) {
        if (is_compiled(bytes, size))
            result = effect_create(call, bytes, size, options, nullptr, effect);
        ID3DXInclude_Close(source.include, bytes);
    }
    free(wide_name);
    return result;
}

static HRESULT load_directly(const char *call, Source source, EffectOptions options, ID3DXEffect **effect)
{
    File file;
    HRESULT result = S_FALSE;
    if (SUCCEEDED(file_open(&file, source.file, nullptr)) && is_compiled(file.data, file.size))
        result = effect_create(call, file.data, file.size, options, nullptr, effect);
    file_close(&file);
    return result;
}

static HRESULT create(const char *call, Source source, EffectOptions options, ID3DXEffect **effect,
                      ID3DXBuffer **messages)
{
    HAND_OUT(effect, nullptr);
    HAND_OUT(messages, nullptr);
    REJECT_IF_IN(call, !options.device || !source.file.pointer, D3DERR_INVALIDCALL, "the device or the source is NULL");
    REJECT_IF_IN(call, options.pool && !pool_is_ours(options.pool), D3DERR_INVALIDCALL,
                 "the pool is not from D3DXCreateEffectPool");
    services_adopt(options.device);
    const HRESULT loaded = source.include && source.file.origin == FILE_FROM_PATH
                               ? load_through_include(call, source, options, effect)
                               : load_directly(call, source, options, effect);
    if (loaded != S_FALSE)
        return loaded;

    SCOPED ID3DXBuffer *file = nullptr;
    TRY(compile(call, source, options.flags, &file, messages));
    return effect_create(call, ID3DXBuffer_GetBufferPointer(file), ID3DXBuffer_GetBufferSize(file), options, nullptr,
                         effect);
}

HRESULT WINAPI D3DXCreateEffect(IDirect3DDevice9 *device, const void *data, UINT size, const D3DXMACRO *defines,
                                ID3DXInclude *include, DWORD flags, ID3DXEffectPool *pool, ID3DXEffect **effect,
                                ID3DXBuffer **messages)
{
    return D3DXCreateEffectEx(device, data, size, defines, include, nullptr, flags, pool, effect, messages);
}

HRESULT WINAPI D3DXCreateEffectFromFileA(IDirect3DDevice9 *device, const char *path, const D3DXMACRO *defines,
                                         ID3DXInclude *include, DWORD flags, ID3DXEffectPool *pool,
                                         ID3DXEffect **effect, ID3DXBuffer **messages)
{
    return D3DXCreateEffectFromFileExA(device, path, defines, include, nullptr, flags, pool, effect, messages);
}

HRESULT WINAPI D3DXCreateEffectFromFileW(IDirect3DDevice9 *device, const WCHAR *path, const D3DXMACRO *defines,
                                         ID3DXInclude *include, DWORD flags, ID3DXEffectPool *pool,
                                         ID3DXEffect **effect, ID3DXBuffer **messages)
{
    return D3DXCreateEffectFromFileExW(device, path, defines, include, nullptr, flags, pool, effect, messages);
}

HRESULT WINAPI D3DXCreateEffectFromResourceA(IDirect3DDevice9 *device, HMODULE module, const char *resource,
                                             const D3DXMACRO *defines, ID3DXInclude *include, DWORD flags,
                                             ID3DXEffectPool *pool, ID3DXEffect **effect, ID3DXBuffer **messages)
{
    return D3DXCreateEffectFromResourceExA(device, module, resource, defines, include, nullptr, flags, pool, effect,
                                           messages);
}

HRESULT WINAPI D3DXCreateEffectFromResourceW(IDirect3DDevice9 *device, HMODULE module, const WCHAR *resource,
                                             const D3DXMACRO *defines, ID3DXInclude *include, DWORD flags,
                                             ID3DXEffectPool *pool, ID3DXEffect **effect, ID3DXBuffer **messages)
{
    return D3DXCreateEffectFromResourceExW(device, module, resource, defines, include, nullptr, flags, pool, effect,
                                           messages);
}

HRESULT WINAPI D3DXCreateEffectEx(IDirect3DDevice9 *device, const void *data, UINT size, const D3DXMACRO *defines,
                                  ID3DXInclude *include, const char *skip_constants, DWORD flags, ID3DXEffectPool *pool,
                                  ID3DXEffect **effect, ID3DXBuffer **messages)
{
    const Source source = {IN_MEMORY(data, size), .defines = defines, .include = include};
    return create(__func__, source, (EffectOptions){device, pool, skip_constants, flags}, effect, messages);
}

HRESULT WINAPI D3DXCreateEffectFromFileExA(IDirect3DDevice9 *device, const char *path, const D3DXMACRO *defines,
                                           ID3DXInclude *include, const char *skip_constants, DWORD flags,
                                           ID3DXEffectPool *pool, ID3DXEffect **effect, ID3DXBuffer **messages)
{
    const Source source = {PATH_A(path), .defines = defines, .include = include};
    return create(__func__, source, (EffectOptions){device, pool, skip_constants, flags}, effect, messages);
}

HRESULT WINAPI D3DXCreateEffectFromFileExW(IDirect3DDevice9 *device, const WCHAR *path, const D3DXMACRO *defines,
                                           ID3DXInclude *include, const char *skip_constants, DWORD flags,
                                           ID3DXEffectPool *pool, ID3DXEffect **effect, ID3DXBuffer **messages)
{
    const Source source = {PATH_W(path), .defines = defines, .include = include};
    return create(__func__, source, (EffectOptions){device, pool, skip_constants, flags}, effect, messages);
}

HRESULT WINAPI D3DXCreateEffectFromResourceExA(IDirect3DDevice9 *device, HMODULE module, const char *resource,
                                               const D3DXMACRO *defines, ID3DXInclude *include,
                                               const char *skip_constants, DWORD flags, ID3DXEffectPool *pool,
                                               ID3DXEffect **effect, ID3DXBuffer **messages)
{
    const Source source = {RESOURCE_A(module, resource), .defines = defines, .include = include};
    return create(__func__, source, (EffectOptions){device, pool, skip_constants, flags}, effect, messages);
}

HRESULT WINAPI D3DXCreateEffectFromResourceExW(IDirect3DDevice9 *device, HMODULE module, const WCHAR *resource,
                                               const D3DXMACRO *defines, ID3DXInclude *include,
                                               const char *skip_constants, DWORD flags, ID3DXEffectPool *pool,
                                               ID3DXEffect **effect, ID3DXBuffer **messages)
{
    const Source source = {RESOURCE_W(module, resource), .defines = defines, .include = include};
    return create(__func__, source, (EffectOptions){device, pool, skip_constants, flags}, effect, messages);
}

HRESULT WINAPI D3DXCreateEffectCompiler(const char *data, UINT size, const D3DXMACRO *defines, ID3DXInclude *include,
                                        DWORD flags, ID3DXEffectCompiler **compiler, ID3DXBuffer **messages)
{
    const Source source = {IN_MEMORY(data, size), .defines = defines, .include = include};
    return effect_compiler_create(__func__, source, flags, compiler, messages);
}

HRESULT WINAPI D3DXCreateEffectCompilerFromFileA(const char *path, const D3DXMACRO *defines, ID3DXInclude *include,
                                                 DWORD flags, ID3DXEffectCompiler **compiler, ID3DXBuffer **messages)
{
    const Source source = {PATH_A(path), .defines = defines, .include = include};
    return effect_compiler_create(__func__, source, flags, compiler, messages);
}

HRESULT WINAPI D3DXCreateEffectCompilerFromFileW(const WCHAR *path, const D3DXMACRO *defines, ID3DXInclude *include,
                                                 DWORD flags, ID3DXEffectCompiler **compiler, ID3DXBuffer **messages)
{
    const Source source = {PATH_W(path), .defines = defines, .include = include};
    return effect_compiler_create(__func__, source, flags, compiler, messages);
}

HRESULT WINAPI D3DXCreateEffectCompilerFromResourceA(HMODULE module, const char *resource, const D3DXMACRO *defines,
                                                     ID3DXInclude *include, DWORD flags, ID3DXEffectCompiler **compiler,
                                                     ID3DXBuffer **messages)
{
    const Source source = {RESOURCE_A(module, resource), .defines = defines, .include = include};
    return effect_compiler_create(__func__, source, flags, compiler, messages);
}

HRESULT WINAPI D3DXCreateEffectCompilerFromResourceW(HMODULE module, const WCHAR *resource, const D3DXMACRO *defines,
                                                     ID3DXInclude *include, DWORD flags, ID3DXEffectCompiler **compiler,
                                                     ID3DXBuffer **messages)
{
    const Source source = {RESOURCE_W(module, resource), .defines = defines, .include = include};
    return effect_compiler_create(__func__, source, flags, compiler, messages);
}
