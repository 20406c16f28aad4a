/* ID3DXFile, and the objects through which a file is read. */
#include "d3dx/mesh/xfile/file.h"

#include "raster/base/log.h"

#include <rmxftmpl.h>

typedef struct {
    D3dxObject object;
    XReader *reader;
    const XObject *node;
    XCursor cursor;
} Data;

HRESULT x_give_name(const char *method, const XObject *object, char *name, SIZE_T *size)
{
    REJECT_IF_IN(method, !size, D3DXFERR_BADVALUE, "the size is NULL");
    size_t needed = strlen(object->name) + 1;
    if (name && (*size || needed > 1)) {
        REJECT_IF_IN(method, *size < needed, D3DXFERR_BADVALUE, "the name takes %zu bytes, not %zu", needed,
                     (size_t)*size);
        memcpy(name, object->name, needed);
    }
    *size = needed;
    return S_OK;
}

HRESULT x_give_id(const char *method, const GUID *id, GUID *out)
{
    REJECT_IF_IN(method, !out, E_POINTER, "the output is NULL");
    *out = *id;
    return S_OK;
}

HRESULT x_give_interface(const char *method, void *object, void *out)
{
    REJECT_IF_IN(method, !out, E_POINTER, "the output is NULL");
    *(void **)out = d3dx_retain(object);
    return S_OK;
}

static HRESULT give_count(const char *method, const XObject *parent, SIZE_T *count)
{
    REJECT_IF_IN(method, !count, E_POINTER, "the output is NULL");
    *count = parent->child_count;
    return S_OK;
}

/* The cursor makes a walk over all the children linear. */
static HRESULT give_child(const char *method, XReader *reader, const XObject *parent, XCursor *cursor, size_t index,
                          ID3DXFileData **child)
{
    REJECT_IF_IN(method, !child, E_POINTER, "the output is NULL");
    REJECT_IF_IN(method, index >= parent->child_count, E_INVALIDARG, "there is no child %zu among %zu", index,
                 parent->child_count);
    if (!cursor->child || cursor->index > index)
        *cursor = (XCursor){parent->first_child, 0};
    for (; cursor->index < index; cursor->index++)
        cursor->child = cursor->child->next;
    return x_reader_handle(reader, cursor->child, child);
}

static Data *data_of(ID3DXFileData *self)
{
    return (Data *)self;
}

static HRESULT WINAPI data_GetEnum(ID3DXFileData *self, ID3DXFileEnumObject **objects)
{
    return x_give_interface(__func__, data_of(self)->reader, objects);
}

static HRESULT WINAPI data_GetName(ID3DXFileData *self, char *name, SIZE_T *size)
{
    return x_give_name(__func__, data_of(self)->node, name, size);
}

static HRESULT WINAPI data_GetId(ID3DXFileData *self, GUID *id)
{
    return x_give_id(__func__, &data_of(self)->node->id, id);
}

static HRESULT WINAPI data_Lock(ID3DXFileData *self, SIZE_T *size, const void **data)
{
    REJECT_IF(!size || !data, E_POINTER, "an output is NULL");
    *size = data_of(self)->node->size;
    *data = data_of(self)->node->data;
    return S_OK;
}

/* The bytes stay in place for as long as the object does. */
static HRESULT WINAPI data_Unlock(ID3DXFileData *self)
{
    return S_OK;
}

static HRESULT WINAPI data_GetType(ID3DXFileData *self, GUID *type)
{
    return x_give_id(__func__, &data_of(self)->node->type->id, type);
}

static BOOL WINAPI data_IsReference(ID3DXFileData *self)
{
    return data_of(self)->node->is_reference;
}

static HRESULT WINAPI data_GetChildren(ID3DXFileData *self, SIZE_T *count)
{
    return give_count(__func__, data_of(self)->node, count);
}

static HRESULT WINAPI data_GetChild(ID3DXFileData *self, SIZE_T index, ID3DXFileData **child)
{
    Data *data = data_of(self);
    return give_child(__func__, data->reader, data->node, &data->cursor, index, child);
}

static void data_destroy(void *object)
{
    d3dx_release(data_of(object)->reader);
}

D3DX_DEFINE_IUNKNOWN(ID3DXFileData)

static const ID3DXFileDataVtbl data_vtable = {
    D3DX_IUNKNOWN_ENTRIES(ID3DXFileData),
    .GetEnum = data_GetEnum,
    .GetName = data_GetName,
    .GetId = data_GetId,
    .Lock = data_Lock,
    .Unlock = data_Unlock,
    .GetType = data_GetType,
    .IsReference = data_IsReference,
    .GetChildren = data_GetChildren,
    .GetChild = data_GetChild,
};

static const D3dxClass data_class = {&data_vtable, sizeof(Data), {&IID_ID3DXFileData}, data_destroy};

HRESULT x_reader_handle(XReader *reader, const XObject *object, ID3DXFileData **handle)
{
    Data *data = d3dx_object_create(&data_class);
    if (!data)
        return E_OUTOFMEMORY;
    data->reader = d3dx_retain(reader);
    data->node = object;
    *handle = (ID3DXFileData *)data;
    return S_OK;
}

const XObject *x_object_of(ID3DXFileData *handle, XReader **reader)
{
    const Data *data = d3dx_object_cast(handle, &data_class);
    *reader = data ? data->reader : nullptr;
    return data ? data->node : nullptr;
}

static XReader *reader_of(ID3DXFileEnumObject *self)
{
    return (XReader *)self;
}

static HRESULT WINAPI enum_GetFile(ID3DXFileEnumObject *self, ID3DXFile **file)
{
    return x_give_interface(__func__, reader_of(self)->file, file);
}

static HRESULT WINAPI enum_GetChildren(ID3DXFileEnumObject *self, SIZE_T *count)
{
    return give_count(__func__, &reader_of(self)->document.root, count);
}

static HRESULT WINAPI enum_GetChild(ID3DXFileEnumObject *self, SIZE_T index, ID3DXFileData **child)
{
    XReader *reader = reader_of(self);
    return give_child(__func__, reader, &reader->document.root, &reader->cursor, index, child);
}

static HRESULT WINAPI enum_GetDataObjectById(ID3DXFileEnumObject *self, REFGUID id, ID3DXFileData **object)
{
    REJECT_IF(!id || !object, D3DXFERR_BADVALUE, "the identifier or the output is NULL");
    const XObject *found = x_find_object(&reader_of(self)->document, "", id);
    REJECT_IF(!found, D3DXFERR_NOTFOUND, "there is no object <%s>", x_guid_text(id).text);
    return x_reader_handle(reader_of(self), found, object);
}

static HRESULT WINAPI enum_GetDataObjectByName(ID3DXFileEnumObject *self, const char *name, ID3DXFileData **object)
{
    REJECT_IF(!name || !object, D3DXFERR_BADVALUE, "the name or the output is NULL");
    const XObject *found = names_look_up(&reader_of(self)->document.objects, name);
    REJECT_IF(!found, D3DXFERR_NOTFOUND, "there is no object \"%s\"", name);
    return x_reader_handle(reader_of(self), found, object);
}

static void reader_destroy(void *object)
{
    XReader *reader = object;
    arena_free(&reader->document.arena);
    d3dx_release(reader->file);
}

D3DX_DEFINE_IUNKNOWN(ID3DXFileEnumObject)

static const ID3DXFileEnumObjectVtbl enum_vtable = {
    D3DX_IUNKNOWN_ENTRIES(ID3DXFileEnumObject),
    .GetFile = enum_GetFile,
    .GetChildren = enum_GetChildren,
    .GetChild = enum_GetChild,
    .GetDataObjectById = enum_GetDataObjectById,
    .GetDataObjectByName = enum_GetDataObjectByName,
};

static const D3dxClass reader_class = {&enum_vtable, sizeof(XReader), {&IID_ID3DXFileEnumObject}, reader_destroy};

HRESULT x_reader_open(const char *method, XFile *file, FileSource source, bool skips_unknown, XReader **out)
{
    File contents [[gnu::cleanup(file_close)]];
    HRESULT result = file_open(&contents, source, method);
    if (result == D3DXERR_INVALIDDATA)
        return source.origin == FILE_FROM_RESOURCE ? D3DXFERR_RESOURCENOTFOUND : D3DXFERR_FILENOTFOUND;
    TRY(result);
    SCOPED XReader *reader = d3dx_object_create(&reader_class);
    if (!reader)
        return E_OUTOFMEMORY;
    reader->file = d3dx_retain(file);
    reader->document.known = &file->registered;
    reader->label = arena_copy(&reader->document.arena, file_label(&contents), strlen(file_label(&contents)) + 1);
    if (!reader->label)
        return E_OUTOFMEMORY;
    TRY(x_parse(&reader->document, contents.data, contents.size,
                &(XParseOptions){method, reader->label, skips_unknown}));
    *out = d3dx_retain(reader);
    return S_OK;
}

static FileSource source_of_kind(const void *source, D3DXF_FILELOADOPTIONS kind)
{
    const D3DXF_FILELOADRESOURCE *resource = source;
    const D3DXF_FILELOADMEMORY *memory = source;
    if (kind == D3DXF_FILELOAD_FROMRESOURCE)
        return TYPED_RESOURCE_A(resource->hModule, resource->lpName, resource->lpType);
    if (kind == D3DXF_FILELOAD_FROMMEMORY)
        return IN_MEMORY(memory->lpMemory, memory->dSize);
    return kind == D3DXF_FILELOAD_FROMWFILE ? PATH_W(source) : PATH_A(source);
}

static HRESULT WINAPI file_CreateEnumObject(ID3DXFile *self, const void *source, D3DXF_FILELOADOPTIONS kind,
                                            ID3DXFileEnumObject **objects)
{
    REJECT_IF(!objects, E_POINTER, "the output is NULL");
    *objects = nullptr;
    REJECT_IF(!source || kind > D3DXF_FILELOAD_FROMMEMORY, D3DXFERR_BADVALUE,
              "the source is NULL, or its kind is no D3DXF_FILELOAD value");
    HRESULT result = x_reader_open(__func__, (XFile *)self, source_of_kind(source, kind), false, (XReader **)objects);
    return result == D3DERR_INVALIDCALL ? D3DXFERR_BADVALUE : result;
}

static HRESULT WINAPI file_CreateSaveObject(ID3DXFile *self, const void *path, D3DXF_FILESAVEOPTIONS kind,
                                            D3DXF_FILEFORMAT format, ID3DXFileSaveObject **save)
{
    REJECT_IF(!save, E_POINTER, "the output is NULL");
    REJECT_IF(kind > D3DXF_FILESAVE_TOWFILE, D3DXFERR_BADVALUE, "the kind %u is no D3DXF_FILESAVE value",
              (unsigned)kind);
    return x_saver_create(__func__, (XFile *)self, kind == D3DXF_FILESAVE_TOWFILE ? PATH_W(path) : PATH_A(path), format,
                          (XSaver **)save);
}

static HRESULT WINAPI file_RegisterTemplates(ID3DXFile *self, const void *data, SIZE_T size)
{
    REJECT_IF(!data, D3DXFERR_BADVALUE, "the data is NULL");
    return x_parse(&((XFile *)self)->registered, data, size, &(XParseOptions){__func__, "the templates' text"});
}

static HRESULT WINAPI file_RegisterEnumTemplates(ID3DXFile *self, ID3DXFileEnumObject *objects)
{
    const XReader *reader = d3dx_object_cast(objects, &reader_class);
    REJECT_IF(!reader, D3DXFERR_BADVALUE, "the object is NULL or was not made by this library");
    Text copy = {};
    HRESULT result = x_write_templates(&reader->document, &copy);
    if (SUCCEEDED(result))
        result = file_RegisterTemplates(self, text_string(&copy), text_length(&copy));
    text_free(&copy);
    return result;
}

static void file_destroy(void *object)
{
    arena_free(&((XFile *)object)->registered.arena);
}

D3DX_DEFINE_IUNKNOWN(ID3DXFile)

static const ID3DXFileVtbl file_vtable = {
    D3DX_IUNKNOWN_ENTRIES(ID3DXFile),
    .CreateEnumObject = file_CreateEnumObject,
    .CreateSaveObject = file_CreateSaveObject,
    .RegisterTemplates = file_RegisterTemplates,
    .RegisterEnumTemplates = file_RegisterEnumTemplates,
};

static const D3dxClass file_class = {&file_vtable, sizeof(XFile), {&IID_ID3DXFile}, file_destroy};

HRESULT WINAPI D3DXFileCreate(ID3DXFile **file)
{
    REJECT_IF(!file, E_POINTER, "the output is NULL");
    *file = d3dx_object_create(&file_class);
    return *file ? S_OK : E_OUTOFMEMORY;
}

HRESULT x_file_create_standard(XFile **out)
{
    static const char *const sets[] = {D3DRM_XTEMPLATES, XSKINEXP_TEMPLATES, XEXTENSIONS_TEMPLATES};
    SCOPED ID3DXFile *file = nullptr;
    TRY(D3DXFileCreate(&file));
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        TRY(file_RegisterTemplates(file, sets[i], strlen(sets[i])));
    *out = d3dx_retain(file);
    return S_OK;
}
