/* A short list of names and the bytes of their files. The empty name serves for all others. */
#include "d3dx/draw/font/files.h"

#include "d3dx/common/buffer.h"
#include "d3dx/common/file.h"
#include "d3dx/common/scope.h"
#include "raster/base/array.h"
#include "raster/base/fork.h"
#include "raster/base/log.h"
#include "raster/base/unicode.h"

#include <soft9.h>

typedef struct {
    char *name;
    ID3DXBuffer *bytes;
} FontFile;

MUTEX_HELD_OVER_FORK(lock);
static ARRAY(FontFile) files;

static FontFile *find_file(const char *name)
{
    for (size_t i = 0; i < files.count; i++)
        if (unicode_equal_ignoring_case(files.items[i].name, name))
            return &files.items[i];
    return nullptr;
}

ID3DXBuffer *font_file_for(const char *face_name)
{
    mutex_lock(&lock);
    const FontFile *file = find_file(face_name);
    file = file ? file : find_file("");
    ID3DXBuffer *bytes = file ? d3dx_retain(file->bytes) : nullptr;
    mutex_unlock(&lock);
    return bytes;
}

static bool is_font(const File *file)
{
    static const char signatures[][5] = {"\0\1\0\0", "true", "OTTO", "ttcf"};
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (file->size >= 4 && !memcmp(file->data, signatures[i], 4))
            return true;
    return false;
}

static HRESULT read_font(const char *method, const char *path, ID3DXBuffer **bytes)
{
    [[gnu::cleanup(file_close)]] File file = {};
    TRY(file_open(&file, PATH_A(path), method));
    REJECT_IF_IN(method, !is_font(&file), D3DXERR_INVALIDDATA, "%s is no TrueType or OpenType font", file_label(&file));
    return d3dx_buffer_copy(file.data, file.size, bytes);
}

HRESULT soft9_register_font(const char *face_name, const char *path)
{
    SCOPED ID3DXBuffer *bytes = nullptr;
    if (path)
        TRY(read_font(__func__, path, &bytes));
    char *name = disk_name_from_narrow(face_name ? face_name : "");
    if (!name)
        return E_OUTOFMEMORY;

    mutex_lock(&lock);
    FontFile *old = find_file(name);
    if (old) {
        free(old->name);
        d3dx_release(old->bytes);
        *old = files.items[--files.count];
    }
    bool stored = bytes && array_push(&files, (FontFile){name, d3dx_retain(bytes)});
    if (!files.count)
        array_free(&files);
    mutex_unlock(&lock);

    if (!stored)
        free(name);
    return stored || !bytes ? D3D_OK : E_OUTOFMEMORY;
}
