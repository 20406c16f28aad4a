/* Whole files over Win32, which deals with separators and letter case itself. */
#include "raster/base/disk.h"

#include "raster/base/unicode.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum { SUFFIX_ROOM = 40 };

const char disk_out_of_memory[] = "out of memory";

static const char *last_error(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        return "no such file or folder";
    case ERROR_ACCESS_DENIED:
        return "access is denied";
    case ERROR_SHARING_VIOLATION:
        return "another program is using it";
    case ERROR_DISK_FULL:
        return "the disk is full";
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return disk_out_of_memory;
    default:
        return "Windows reported an error";
    }
}

/* The result has room for a suffix. */
static wchar_t *widen(const char *text, UINT code_page)
{
    size_t capacity = strlen(text) + SUFFIX_ROOM;
    wchar_t *wide = calloc(capacity, sizeof *wide);
    if (wide)
        MultiByteToWideChar(code_page, 0, text, -1, wide, (int)capacity);
    return wide;
}

static const char *map_contents(DiskFile *file, HANDLE handle)
{
    LARGE_INTEGER size;
    if (!GetFileSizeEx(handle, &size))
        return last_error();
    if (size.HighPart)
        return "it is 4 GiB or larger";
    if (!size.LowPart) {
        file->data = malloc(1);
        return file->data ? nullptr : disk_out_of_memory;
    }
    HANDLE mapping = CreateFileMappingW(handle, nullptr, PAGE_READONLY, 0, 0, nullptr);
    void *view = mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0) : nullptr;
    const char *fault = view ? nullptr : last_error();
    if (mapping)
        CloseHandle(mapping);
    if (view)
        *file = (DiskFile){view, size.LowPart, .mapped = true};
    return fault;
}

const char *disk_read(DiskFile *file, const char *path)
{
    *file = (DiskFile){};
    wchar_t *wide = widen(path, CP_UTF8);
    if (!wide)
        return disk_out_of_memory;
    HANDLE handle =
        CreateFileW(wide, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, OPEN_EXISTING, 0, nullptr);
    const char *fault = handle == INVALID_HANDLE_VALUE ? last_error() : map_contents(file, handle);
    if (handle != INVALID_HANDLE_VALUE)
        CloseHandle(handle);
    free(wide);
    return fault;
}

void disk_release(DiskFile *file)
{
    if (file->mapped)
        UnmapViewOfFile(file->data);
    else
        free(file->data);
    *file = (DiskFile){};
}

static const char *write_and_rename(const wchar_t *temporary, const wchar_t *path, const void *data, DWORD size)
{
    HANDLE handle = CreateFileW(temporary, GENERIC_WRITE, 0, nullptr, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle == INVALID_HANDLE_VALUE)
        return last_error();
    DWORD written;
    const char *fault = WriteFile(handle, data, size, &written, nullptr) && written == size ? nullptr : last_error();
    if (!CloseHandle(handle) && !fault)
        fault = last_error();
    if (!fault && !MoveFileExW(temporary, path, MOVEFILE_REPLACE_EXISTING))
        fault = last_error();
    if (fault)
        DeleteFileW(temporary);
    return fault;
}

const char *disk_replace(const char *path, const void *data, size_t size)
{
    static atomic_uint serial;
    if (size != (DWORD)size)
        return "it would be 4 GiB or larger";
    wchar_t *wide = widen(path, CP_UTF8), *temporary = widen(path, CP_UTF8);
    const char *fault = disk_out_of_memory;
    if (wide && temporary) {
        swprintf(temporary + wcslen(temporary), SUFFIX_ROOM, L".soft9-%lu-%u", GetCurrentProcessId(), serial++);
        fault = write_and_rename(temporary, wide, data, (DWORD)size);
    }
    free(temporary);
    free(wide);
    return fault;
}

/* Only the last folder's fate counts: a drive or a server cannot be created. */
const char *disk_create_folders_of(const char *path)
{
    wchar_t *wide = widen(path, CP_UTF8);
    const char *fault = wide ? nullptr : disk_out_of_memory;
    for (wchar_t *slash = wide; slash && *slash && (slash = wcspbrk(slash + 1, L"/\\"));) {
        *slash = L'\0';
        fault = GetFileAttributesW(wide) != INVALID_FILE_ATTRIBUTES || CreateDirectoryW(wide, nullptr) ? nullptr
                                                                                                       : last_error();
        *slash = L'\\';
    }
    free(wide);
    return fault;
}

char *disk_resolve(const char *typed, bool creating)
{
    return _strdup(typed);
}

char *disk_name_from_narrow(const char *name)
{
    wchar_t *wide = widen(name, CP_ACP);
    char *text = wide ? unicode_from_wide(wide) : nullptr;
    free(wide);
    return text;
}

const void *disk_find_resource(void *module, const char *name, const char *type, size_t *size)
{
    wchar_t *wide = widen(name, CP_UTF8);
    HRSRC resource = type ? FindResourceA(module, name, type) : nullptr;
    if (wide && !resource)
        resource = FindResourceW(module, wide, (LPCWSTR)RT_RCDATA);
    if (wide && !resource)
        resource = FindResourceW(module, wide, (LPCWSTR)RT_BITMAP);
    free(wide);
    HGLOBAL loaded = resource ? LoadResource(module, resource) : nullptr;
    *size = loaded ? SizeofResource(module, resource) : 0;
    return loaded ? LockResource(loaded) : nullptr;
}
