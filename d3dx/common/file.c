/* Opens the three kinds of FileSource, and keeps the blobs that stand in for resources outside Windows. */
#include "d3dx/common/file.h"

#include "raster/base/array.h"
#include "raster/base/disk.h"
#include "raster/base/fork.h"
#include "raster/base/log.h"
#include "raster/base/unicode.h"

#include <soft9.h>
#include <stdio.h>
#include <string.h>

typedef struct Blob {
    char *name;
    const void *data;
    size_t size;
} Blob;

MUTEX_HELD_OVER_FORK(blobs_mutex);
static ARRAY(Blob) blobs;

char *file_name_utf8(FileSource source)
{
    /* MAKEINTRESOURCE passes a number as a pointer. Windows spells the same thing "#number". */
    if (source.origin == FILE_FROM_RESOURCE && (uintptr_t)source.pointer <= UINT16_MAX) {
        char number[8];
        snprintf(number, sizeof number, "#%u", (unsigned)(uintptr_t)source.pointer);
        return strdup(number);
    }
    if (source.text == FILE_TEXT_WIDE)
        return unicode_from_wide(source.pointer);
    return source.text == FILE_TEXT_NARROW ? disk_name_from_narrow(source.pointer) : strdup(source.pointer);
}

/* ---- Resources ---- */

static Blob *find_blob(const char *name)
{
    for (size_t i = 0; i < blobs.count; i++) {
        if (unicode_equal_ignoring_case(blobs.items[i].name, name))
            return &blobs.items[i];
    }
    return nullptr;
}

HRESULT soft9_register_resource(const char *name, const void *data, size_t size)
{
    REJECT_IF(!name, D3DERR_INVALIDCALL, "name is NULL");
    Blob blob = {file_name_utf8(RESOURCE_A(nullptr, name)), data, size};
    REJECT_IF(!blob.name, E_OUTOFMEMORY, "no memory for the name");

    mutex_lock(&blobs_mutex);
    Blob *old = find_blob(blob.name);
    if (old) {
        free(old->name);
        *old = blobs.items[--blobs.count];
    }
    bool stored = data && array_push(&blobs, blob);
    if (!blobs.count)
        array_free(&blobs);
    mutex_unlock(&blobs_mutex);

    if (!stored)
        free(blob.name);
    REJECT_IF(data && !stored, E_OUTOFMEMORY, "no memory for another resource");
    return D3D_OK;
}

static const char *open_resource(File *file, FileSource source)
{
    file->path = file_name_utf8(source);
    if (!file->path)
        return disk_out_of_memory;

    mutex_lock(&blobs_mutex);
    const Blob *blob = find_blob(file->path);
    if (blob) {
        file->data = blob->data;
        file->size = blob->size;
    }
    mutex_unlock(&blobs_mutex);

    if (!file->data)
        file->data = disk_find_resource(source.module, file->path, source.resource_type, &file->size);
    return file->data ? nullptr : "no resource has this name (see soft9_register_resource)";
}

/* ---- Paths ---- */

static const char *read_path(File *file, char *path)
{
    free(file->path);
    file->path = path;
    return path ? disk_read(&file->storage, path) : disk_out_of_memory;
}

static const char *open_path(File *file, FileSource source)
{
    const char *fault = read_path(file, file_name_utf8(source));
    if (fault && fault != disk_out_of_memory)
        fault = read_path(file, disk_resolve(file->path, false));
    file->data = file->storage.data;
    file->size = file->storage.size;
    return fault;
}

HRESULT file_open(File *file, FileSource source, const char *call)
{
    *file = (File){};
    if (source.origin == FILE_FROM_MEMORY && source.pointer && source.size) {
        *file = (File){.data = source.pointer, .size = source.size};
        return D3D_OK;
    }
    if (source.origin == FILE_FROM_MEMORY || (source.origin == FILE_FROM_PATH && !source.pointer)) {
        const char *rule = source.origin == FILE_FROM_PATH ? "the path is NULL" : "the data is NULL or its size is 0";
        return call ? REJECT_IN(call, D3DERR_INVALIDCALL, "%s", rule) : D3DERR_INVALIDCALL;
    }

    const char *fault = source.origin == FILE_FROM_PATH ? open_path(file, source) : open_resource(file, source);
    if (!fault)
        return D3D_OK;
    HRESULT hr = fault == disk_out_of_memory ? E_OUTOFMEMORY : D3DXERR_INVALIDDATA;
    if (call)
        log_rejection(call, hr, "cannot open \"%s\": %s", file->path ? file->path : "", fault);
    file_close(file);
    return hr;
}

void file_close(File *file)
{
    disk_release(&file->storage);
    free(file->path);
    *file = (File){};
}

HRESULT file_save(FileSource path, const void *data, size_t size, const char *call)
{
    REJECT_IF_IN(call, !path.pointer, D3DERR_INVALIDCALL, "the path is NULL");
    char *typed = file_name_utf8(path), *resolved = typed ? disk_resolve(typed, true) : nullptr;
    free(typed);
    const char *fault = resolved ? disk_replace(resolved, data, size) : disk_out_of_memory;
    HRESULT hr = !fault ? D3D_OK : fault == disk_out_of_memory ? E_OUTOFMEMORY : D3DERR_INVALIDCALL;
    if (fault)
        log_rejection(call, hr, "cannot write \"%s\": %s", resolved ? resolved : "", fault);
    free(resolved);
    return hr;
}
