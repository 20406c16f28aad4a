/* soft9 compile: HLSL, effects and assembly to bytecode, and bytecode to a listing, through D3DX. */
#include "raster/base/disk.h"
#include "tools/cli.h"

#include <stdio.h>

typedef struct Request {
    const char *path, *profile, *entry, *output, *listing;
    Words definitions, folders;
    bool unoptimised, row_major;
} Request;

/* ---- #include ---- */

typedef struct OpenFile {
    const char *path;
    DiskFile contents;
} OpenFile;

typedef struct Includer {
    ID3DXInclude interface;
    const Request *request;
    ARRAY(OpenFile) files;
} Includer;

static bool try_file(Includer *includer, const char *typed, const void **data, UINT *size)
{
    char *path = disk_resolve(typed, false);
    cli_check_memory(path);
    OpenFile file = {cli_format("%s", path)};
    free(path);
    if (disk_read(&file.contents, file.path))
        return false;
    cli_check_memory(array_push(&includer->files, file));
    *data = file.contents.data;
    *size = (UINT)file.contents.size;
    return true;
}

static const char *beside(const char *path, const char *name)
{
    const char *slash = strrchr(path, '/');
    return cli_format("%.*s%s", slash ? (int)(slash + 1 - path) : 0, path, name);
}

/* Looks beside the including file, then beside the source, then in the -I folders. */
static HRESULT WINAPI open_include(ID3DXInclude *self, D3DXINCLUDE_TYPE type, const char *name, const void *parent,
                                   const void **data, UINT *size)
{
    Includer *includer = CONTAINER_OF(self, Includer, interface);
    const Request *request = includer->request;
    if (*name == '/' || (!parent && !strcmp(name, request->path)))
        return try_file(includer, name, data, size) ? S_OK : E_FAIL;
    for (size_t i = 0; i < includer->files.count; i++)
        if (includer->files.items[i].contents.data == parent &&
            try_file(includer, beside(includer->files.items[i].path, name), data, size))
            return S_OK;
    if (try_file(includer, beside(request->path, name), data, size))
        return S_OK;
    for (size_t i = 0; i < request->folders.count; i++)
        if (try_file(includer, cli_format("%s/%s", request->folders.items[i], name), data, size))
            return S_OK;
    return E_FAIL;
}

static HRESULT WINAPI close_include(ID3DXInclude *self, const void *data)
{
    Includer *includer = CONTAINER_OF(self, Includer, interface);
    for (size_t i = 0; i < includer->files.count; i++)
        if (includer->files.items[i].contents.data == data)
            disk_release(&includer->files.items[i].contents);
    return S_OK;
}

/* ---- Translating ---- */

static D3DXMACRO *make_macros(const Words *definitions)
{
    D3DXMACRO *macros = calloc(definitions->count + 1, sizeof *macros);
    cli_check_memory(macros);
    for (size_t i = 0; i < definitions->count; i++) {
        const char *text = definitions->items[i];
        size_t length = strcspn(text, "=");
        macros[i] = (D3DXMACRO){cli_format("%.*s", (int)length, text), text[length] ? text + length + 1 : "1"};
    }
    return macros;
}

static bool print_messages(ID3DXBuffer *messages)
{
    if (messages) {
        fputs(ID3DXBuffer_GetBufferPointer(messages), stderr);
        ID3DXBuffer_Release(messages);
    }
    return messages != nullptr;
}

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && text_equal_ignoring_case(dot, extension);
}

static bool wants_effect(const Request *request)
{
    return request->profile ? !strcmp(request->profile, "fx_2_0") : has_extension(request->path, ".fx");
}

/* NULL if the source has errors, which have then been printed. */
static ID3DXBuffer *translate(const Request *request)
{
    static ID3DXIncludeVtbl include_methods = {open_include, close_include};
    Includer includer = {{&include_methods}, request};
    ID3DXInclude *include = request->folders.count ? &includer.interface : nullptr;
    D3DXMACRO *macros = make_macros(&request->definitions);
    DWORD flags = (request->unoptimised ? D3DXSHADER_SKIPOPTIMIZATION : 0) |
                  (request->row_major ? D3DXSHADER_PACKMATRIX_ROWMAJOR : 0);

    ID3DXBuffer *code = nullptr, *messages = nullptr;
    HRESULT result;
    if (wants_effect(request)) {
        ID3DXEffectCompiler *compiler;
        result = D3DXCreateEffectCompilerFromFileA(request->path, macros, include, flags, &compiler, &messages);
        if (SUCCEEDED(result)) {
            print_messages(messages);
            messages = nullptr;
            result = ID3DXEffectCompiler_CompileEffect(compiler, flags, &code, &messages);
            ID3DXEffectCompiler_Release(compiler);
        }
    } else if (request->profile) {
        result = D3DXCompileShaderFromFileA(request->path, macros, include, request->entry ? request->entry : "main",
                                            request->profile, flags, &code, &messages, nullptr);
    } else {
        result = D3DXAssembleShaderFromFileA(request->path, macros, include, 0, &code, &messages);
        if (FAILED(result))
            fprintf(stderr, "soft9 compile: %s was read as assembly; for HLSL, give a --profile\n", request->path);
    }
    if (!print_messages(messages))
        cli_check(result);
    free(macros);
    array_free(&includer.files);
    return code;
}

/* ---- Listing ---- */

enum { VERTEX_TAG = 0xfffe, PIXEL_TAG = 0xffff, TEXTURE_TAG = 'T' << 8 | 'X', EFFECT_TAG = 0xfeff };

static unsigned tag_of(const void *code, size_t size)
{
    /* Text in UTF-16 can begin with the same bytes, but holds no version number there. */
    const uint8_t *bytes = code;
    return size >= 8 && size % 4 == 0 && bytes[1] <= 9 ? (unsigned)(bytes[3] << 8 | bytes[2]) : 0;
}

/* The file's own bytes, if it is compiled already. */
static ID3DXBuffer *read_compiled(const char *path)
{
    DiskFile file;
    const char *fault = disk_read(&file, path);
    if (fault)
        cli_fail("%s cannot be read: %s", path, fault);
    ID3DXBuffer *code = nullptr;
    unsigned tag = tag_of(file.data, file.size);
    if (tag == VERTEX_TAG || tag == PIXEL_TAG || tag == TEXTURE_TAG || tag == EFFECT_TAG) {
        cli_check(D3DXCreateBuffer((DWORD)file.size, &code));
        memcpy(ID3DXBuffer_GetBufferPointer(code), file.data, file.size);
    }
    disk_release(&file);
    return code;
}

/* D3DX takes a shader with no size, so a file that was cut short would be read past its end. */
static bool ends_within(const DWORD *tokens, size_t count)
{
    size_t at = 1;
    while (at < count && tokens[at] != D3DSIO_END) {
        bool is_comment = (tokens[at] & D3DSI_OPCODE_MASK) == D3DSIO_COMMENT && !(tokens[at] >> 31);
        at += 1 + (is_comment ? (tokens[at] & D3DSI_COMMENTSIZE_MASK) >> D3DSI_COMMENTSIZE_SHIFT : 0);
    }
    return at < count;
}

static ID3DXBuffer *disassemble(ID3DXBuffer *code, const char *path)
{
    const void *bytes = ID3DXBuffer_GetBufferPointer(code);
    UINT size = ID3DXBuffer_GetBufferSize(code);
    ID3DXBuffer *text;
    if (tag_of(bytes, size) == EFFECT_TAG) {
        ID3DXEffect *effect;
        cli_check(D3DXCreateEffect(cli_device(), bytes, size, nullptr, nullptr, 0, nullptr, &effect, nullptr));
        cli_check(D3DXDisassembleEffect(effect, FALSE, &text));
        ID3DXEffect_Release(effect);
    } else if (ends_within(bytes, size / 4)) {
        cli_check(D3DXDisassembleShader(bytes, FALSE, nullptr, &text));
    } else {
        cli_fail("%s is cut short: its bytecode has no end", path);
    }
    return text;
}

static int compile(int count, char **arguments)
{
    static Request request;
    const Option options[] = {
        {"profile", 'T', .text = &request.profile},
        {"entry", 'E', .text = &request.entry},
        {"define", 'D', .repeated = &request.definitions},
        {"include", 'I', .repeated = &request.folders},
        {"out", 'o', .text = &request.output},
        {"listing", .text = &request.listing},
        {"no-optimise", .flag = &request.unoptimised},
        {"row-major", .flag = &request.row_major},
        {},
    };
    request.path = *cli_parse(&compile_command, &count, arguments, options, false);
    if (count != 1)
        cli_misuse("name one file to compile");
    if (request.entry && (!request.profile || wants_effect(&request)))
        cli_misuse("--entry needs a shader's --profile, such as ps_2_0");

    cli_device();
    ID3DXBuffer *code = read_compiled(request.path);
    if (!code && !(code = translate(&request)))
        return STATUS_FAILED;
    if (request.listing || !request.output) {
        ID3DXBuffer *listing = disassemble(code, request.path);
        const char *text = ID3DXBuffer_GetBufferPointer(listing);
        if (request.listing)
            cli_write_file(request.listing, text, strlen(text));
        else
            fputs(text, stdout);
        ID3DXBuffer_Release(listing);
    }
    if (request.output)
        cli_write_file(request.output, ID3DXBuffer_GetBufferPointer(code), ID3DXBuffer_GetBufferSize(code));
    ID3DXBuffer_Release(code);
    return STATUS_OK;
}

const Command compile_command = {
    "compile",
    "turn HLSL, an effect or assembly into bytecode and a listing",
    "[OPTION...] FILE\n"
    "\n"
    "FILE is HLSL if a profile is given, an effect if it ends in .fx, and otherwise assembly or bytecode.\n"
    "With neither --out nor --listing, the listing is printed.\n"
    "\n"
    "  -T, --profile NAME       vs_1_1 to vs_3_0, ps_1_1 to ps_3_0, tx_1_0 or fx_2_0\n"
    "  -E, --entry NAME         the function to compile; by default main\n"
    "  -D, --define NAME[=TEXT] define a macro\n"
    "  -I, --include DIR        also look here for included files\n"
    "  -o, --out FILE           save the bytecode\n"
    "  --listing FILE           save the listing\n"
    "  --no-optimise            skip the optimiser\n"
    "  --row-major              pack matrices by rows\n"
    "\n"
    "Exit status: 0 if it compiled, 1 if the source has errors, 2 for trouble.\n",
    compile,
};
