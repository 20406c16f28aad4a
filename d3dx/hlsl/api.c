/* D3DXCompileShader and its file and resource forms. */
#include "d3dx/common/buffer.h"
#include "d3dx/common/scope.h"
#include "d3dx/hlsl/hlsl.h"
#include "raster/base/log.h"

typedef struct Job {
    Source source;
    const char *entry, *profile;
    DWORD flags;
    ID3DXBuffer **shader, **messages;
    ID3DXConstantTable **constants;
} Job;

HRESULT hlsl_hand_out(HlslCode code, ID3DXBuffer **shader, ID3DXConstantTable **constants)
{
    SCOPED ID3DXBuffer *buffer = nullptr;
    TRY(d3dx_buffer_copy(code.tokens, code.count * sizeof(DWORD), &buffer));
    if (constants)
        TRY(D3DXGetShaderConstantTable(code.tokens, constants));
    HAND_OUT(shader, buffer);
    return D3D_OK;
}

static HRESULT translate(Translation *translation, const Job *job)
{
    HlslProgram *program;
    TRY(hlsl_parse(translation, &job->source, job->flags, nullptr, &program));
    const HlslFunction *function = hlsl_find_function(program, job->entry);
    if (!function) {
        translation_report(translation, program->start, 3501, "'%s': entrypoint not found", job->entry);
        return E_FAIL;
    }
    HlslCode code;
    TRY(hlsl_compile(program, &(HlslRequest){function, job->profile, job->flags, function->where}, &code));
    return hlsl_hand_out(code, job->shader, job->constants);
}

static HRESULT compile(const char *method, FileSource file, Job job)
{
    job.source.file = file;
    HAND_OUT(job.shader, nullptr);
    HAND_OUT(job.messages, nullptr);
    HAND_OUT(job.constants, nullptr);
    REJECT_IF_IN(method, !job.entry || !job.profile, D3DERR_INVALIDCALL, "the %s is NULL",
                 job.entry ? "profile" : "function's name");
    Translation translation = {};
    return translation_finish(&translation, method, translate(&translation, &job), job.messages);
}

#define COMPILE_PARAMETERS                                                                                \
    const D3DXMACRO *defines, ID3DXInclude *include, const char *entry, const char *profile, DWORD flags, \
        ID3DXBuffer **shader, ID3DXBuffer **messages, ID3DXConstantTable **constants
#define COMPILE(file)       \
    compile(__func__, file, \
            (Job){{.defines = defines, .include = include}, entry, profile, flags, shader, messages, constants})

HRESULT WINAPI D3DXCompileShader(const char *source, UINT size, COMPILE_PARAMETERS)
{
    return COMPILE(IN_MEMORY(source, size));
}

HRESULT WINAPI D3DXCompileShaderFromFileA(const char *path, COMPILE_PARAMETERS)
{
    return COMPILE(PATH_A(path));
}

HRESULT WINAPI D3DXCompileShaderFromFileW(const WCHAR *path, COMPILE_PARAMETERS)
{
    return COMPILE(PATH_W(path));
}

HRESULT WINAPI D3DXCompileShaderFromResourceA(HMODULE module, const char *resource, COMPILE_PARAMETERS)
{
    return COMPILE(RESOURCE_A(module, resource));
}

HRESULT WINAPI D3DXCompileShaderFromResourceW(HMODULE module, const WCHAR *resource, COMPILE_PARAMETERS)
{
    return COMPILE(RESOURCE_W(module, resource));
}
