/* Opening the source and what it includes, through the application's ID3DXInclude or from the disk.
 *
 * On the disk a name is looked for beside the first file, as D3DX does; then beside the including file, as its older
 * versions did; then in the working directory. */
#include "d3dx/shader/preprocess_private.h"

#include <string.h>

static IncludedFile *push_file(Preprocessor *preprocessor, const void *include_data)
{
    IncludedFile *file = &preprocessor->files[preprocessor->file_count++];
    *file = (IncludedFile){.include_data = include_data, .outer_conditions = preprocessor->conditions.count};
    return file;
}

static void start_reading(Preprocessor *preprocessor, IncludedFile *file, const char *path, const void *bytes,
                          size_t size)
{
    Translation *translation = preprocessor->translation;
    const bool assembly = preprocessor->source->assembly;
    file->path = translation_copy(translation, path, strlen(path));
    for (uint32_t i = 0; i < preprocessor->included_once.count; i++)
        if (text_equal_ignoring_case(preprocessor->included_once.items[i], path))
            size = 0;
    if (size == 0)
        bytes = "";

    const char *text = lexer_prepare_text(translation, file->path, bytes, size);
    file->lexer = (Lexer){translation, &preprocessor->result->names, text, text, file->path, 1, true, assembly};
    file->ends_source = (assembly || preprocessor->source->nul_ends_all) && memchr(bytes, '\0', size);
    if (file->ends_source && preprocessor->file_count > 1 && !assembly)
        translation_warn(translation, (SourceLocation){file->path, 1, 1}, 1520,
                         "the size of this included file counts a NUL, which ends the whole source, as on Windows");
}

static bool open_by_application(Preprocessor *preprocessor, D3DXINCLUDE_TYPE type, const char *name)
{
    const void *parent =
        preprocessor->file_count ? preprocessor->files[preprocessor->file_count - 1].include_data : nullptr;
    const void *data = nullptr;
    UINT size = 0;
    if (FAILED(ID3DXInclude_Open(preprocessor->source->include, type, name, parent, &data, &size)))
        return false;
    start_reading(preprocessor, push_file(preprocessor, data), name, data, data ? size : 0);
    return true;
}

static bool open_file(Preprocessor *preprocessor, FileSource source)
{
    File *held = &preprocessor->held;
    const HRESULT result = file_open(held, source, nullptr);
    if (result == E_OUTOFMEMORY)
        translation_abandon(preprocessor->translation, result);
    if (FAILED(result))
        return false;
    const char *name = preprocessor->source->name ? preprocessor->source->name : "memory";
    start_reading(preprocessor, push_file(preprocessor, nullptr), held->path ? held->path : name, held->data,
                  held->size);
    file_close(held);
    return true;
}

static bool open_beside(Preprocessor *preprocessor, const char *neighbour, const char *name)
{
    int folder = (int)strlen(neighbour);
    while (folder > 0 && neighbour[folder - 1] != '/' && neighbour[folder - 1] != '\\')
        folder--;
    return open_file(preprocessor,
                     PATH_UTF8(translation_format(preprocessor->translation, "%.*s%s", folder, neighbour, name)));
}

static bool search_disk(Preprocessor *preprocessor, const char *name)
{
    const bool absolute = name[0] == '/' || name[0] == '\\' || (name[0] && name[1] == ':');
    if (!absolute && (open_beside(preprocessor, preprocessor->files[0].path, name) ||
                      open_beside(preprocessor, preprocessor->files[preprocessor->file_count - 1].path, name)))
        return true;
    return open_file(preprocessor, PATH_UTF8(name));
}

void include_open(Preprocessor *preprocessor, SourceLocation where, D3DXINCLUDE_TYPE type, const char *name)
{
    enum { TOKENS_AN_INCLUDE = 32 }; /* so that files that include each other without end reach a limit soon */
    const Source *source = preprocessor->source;
    preprocess_count_tokens(preprocessor, where, TOKENS_AN_INCLUDE);
    if (preprocessor->file_count > PREPROCESS_MAX_INCLUDE_DEPTH)
        PREPROCESS_FAIL(preprocessor, where, 1508, "#include nests more than %d deep", PREPROCESS_MAX_INCLUDE_DEPTH);
    if (!source->include && source->file.origin != FILE_FROM_PATH)
        PREPROCESS_FAIL(preprocessor, where, 1505,
                        "a source in memory or in a resource needs an ID3DXInclude to include '%s'", name);
    if (!(source->include ? open_by_application(preprocessor, type, name) : search_disk(preprocessor, name)))
        PREPROCESS_FAIL(preprocessor, where, 1507, "failed to open source file: '%s'", name);
}

void include_open_source(Preprocessor *preprocessor)
{
    const Source *source = preprocessor->source;
    const char *name = source->file.origin == FILE_FROM_RESOURCE ? "the resource" : "NULL or empty";
    bool opened;
    if (source->file.origin == FILE_FROM_PATH && source->file.pointer) {
        name = preprocessor->held_name = file_name_utf8(source->file);
        if (!name)
            translation_abandon(preprocessor->translation, E_OUTOFMEMORY);
    }
    if (source->include && preprocessor->held_name) {
        const bool narrow = source->file.text == FILE_TEXT_NARROW;
        opened = open_by_application(preprocessor, D3DXINC_LOCAL, narrow ? source->file.pointer : name);
    } else {
        opened = open_file(preprocessor, source->file);
    }
    if (!opened) {
        translation_report(preprocessor->translation, (SourceLocation){}, 1507, "failed to open the source: %s", name);
        translation_abandon(preprocessor->translation, D3DXERR_INVALIDDATA);
    }
}

void include_close(Preprocessor *preprocessor)
{
    const IncludedFile *file = &preprocessor->files[--preprocessor->file_count];
    if (file->include_data)
        ID3DXInclude_Close(preprocessor->source->include, file->include_data);
}
