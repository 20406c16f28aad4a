/* Where the bytes of every FromFile, FromResource and FromFileInMemory call come from, and where saved files go.
 *
 * An entry point describes its arguments as a FileSource, so its A, W, resource and memory forms share one body.
 * Paths are taken as games type them: backslashes separate, and a component that does not exist as written matches
 * one that differs only in letter case. An exact match wins and costs no directory scan.
 */
#pragma once

#include "raster/base/disk.h"

#include <stddef.h>
#include <stdint.h>

#include <d3dx9core.h>

typedef enum FileOrigin { FILE_FROM_PATH, FILE_FROM_RESOURCE, FILE_FROM_MEMORY } FileOrigin;

/* How the caller's text is encoded. Narrow text is UTF-8, except on Windows, where it is in the ANSI code page. */
typedef enum FileText { FILE_TEXT_NARROW, FILE_TEXT_WIDE, FILE_TEXT_UTF8 } FileText;

typedef struct FileSource {
    FileOrigin origin;
    FileText text;
    const void *pointer; /* the path, the resource's name or number, or the bytes */
    size_t size;         /* of bytes in memory */
    HMODULE module;
    const char *resource_type; /* NULL for raw data or a bitmap */
} FileSource;

#define PATH_A(path) ((FileSource){FILE_FROM_PATH, FILE_TEXT_NARROW, (path), 0, nullptr})
#define PATH_W(path) ((FileSource){FILE_FROM_PATH, FILE_TEXT_WIDE, (path), 0, nullptr})
#define PATH_UTF8(path) ((FileSource){FILE_FROM_PATH, FILE_TEXT_UTF8, (path), 0, nullptr})
#define RESOURCE_A(module, name) ((FileSource){FILE_FROM_RESOURCE, FILE_TEXT_NARROW, (name), 0, (module)})
#define RESOURCE_W(module, name) ((FileSource){FILE_FROM_RESOURCE, FILE_TEXT_WIDE, (name), 0, (module)})
#define TYPED_RESOURCE_A(module, name, type) \
    ((FileSource){FILE_FROM_RESOURCE, FILE_TEXT_NARROW, (name), 0, (module), (type)})
#define IN_MEMORY(data, size) ((FileSource){FILE_FROM_MEMORY, FILE_TEXT_UTF8, (data), (size), nullptr})

typedef struct File {
    const uint8_t *data; /* read-only, and not terminated */
    size_t size;
    char *path; /* UTF-8, as found on disk (or the resource's name); NULL for bytes in memory */
    DiskFile storage;
} File;

/* Gives the whole contents. On failure it logs one line under the name of `call`, leaves `file` empty and returns
 * D3DERR_INVALIDCALL (a NULL path; NULL or empty memory), D3DXERR_INVALIDDATA (no such file or resource, or one that
 * cannot be read) or E_OUTOFMEMORY. An empty file is no failure. A NULL `call` logs nothing, for searches. */
HRESULT file_open(File *file, FileSource source, const char *call);

/* Safe on an empty File. */
void file_close(File *file);

/* What to call the file in a message. */
static inline const char *file_label(const File *file)
{
    return file->path ? file->path : "the data in memory";
}

/* Replaces the file at `path` with these bytes. If that fails, the old file is left whole, one line is logged, and
 * the result is D3DERR_INVALIDCALL or E_OUTOFMEMORY. */
HRESULT file_save(FileSource path, const void *data, size_t size, const char *call);

/* A path or name as new UTF-8 text, which the caller frees. NULL when out of memory. */
char *file_name_utf8(FileSource source);
