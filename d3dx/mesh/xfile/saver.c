/* ID3DXFileSaveObject and ID3DXFileSaveData build a document, which Save writes in one piece. */
#include "d3dx/mesh/xfile/file.h"

#include "raster/base/log.h"

typedef struct {
    D3dxObject object;
    XSaver *saver;
    XObject *node;
} SaveData;

static HRESULT add_object(const char *method, XSaver *saver, XObject *parent, REFGUID type_id, const char *name,
                          const GUID *id, SIZE_T size, const void *data, ID3DXFileSaveData **handle)
{
    REJECT_IF_IN(method, !type_id || (size && !data), D3DXFERR_BADVALUE, "the type or the data is NULL");
    const XTemplate *type = x_template_with_id(&saver->document, type_id);
    REJECT_IF_IN(method, !type, D3DXFERR_BADVALUE, "no template <%s> is registered", x_guid_text(type_id).text);
    XObject *object = x_add_object(&saver->document, parent, type, name, data, size);
    if (!object)
        return E_OUTOFMEMORY;
    object->id = id ? *id : object->id;
    return handle ? x_saver_handle(saver, object, handle) : S_OK;
}

HRESULT x_saver_add_reference(XSaver *saver, XObject *parent, const char *name, const GUID *id)
{
    XObject *reference = x_add_object(&saver->document, parent, &x_unknown_template, name, nullptr, 0);
    if (!reference)
        return E_OUTOFMEMORY;
    reference->id = id ? *id : reference->id;
    reference->is_reference = true;
    return S_OK;
}

static SaveData *savedata_of(ID3DXFileSaveData *self)
{
    return (SaveData *)self;
}

static HRESULT WINAPI savedata_GetSave(ID3DXFileSaveData *self, ID3DXFileSaveObject **save)
{
    return x_give_interface(__func__, savedata_of(self)->saver, save);
}

static HRESULT WINAPI savedata_GetName(ID3DXFileSaveData *self, char *name, SIZE_T *size)
{
    return x_give_name(__func__, savedata_of(self)->node, name, size);
}

static HRESULT WINAPI savedata_GetId(ID3DXFileSaveData *self, GUID *id)
{
    return x_give_id(__func__, &savedata_of(self)->node->id, id);
}

static HRESULT WINAPI savedata_GetType(ID3DXFileSaveData *self, GUID *type)
{
    return x_give_id(__func__, &savedata_of(self)->node->type->id, type);
}

static HRESULT WINAPI savedata_AddDataObject(ID3DXFileSaveData *self, REFGUID type, const char *name, const GUID *id,
                                             SIZE_T size, const void *data, ID3DXFileSaveData **object)
{
    return add_object(__func__, savedata_of(self)->saver, savedata_of(self)->node, type, name, id, size, data, object);
}

static HRESULT WINAPI savedata_AddDataReference(ID3DXFileSaveData *self, const char *name, const GUID *id)
{
    REJECT_IF(!(name && *name) && !(id && x_has_id(id)), D3DXFERR_BADVALUE,
              "a reference needs a name or an identifier");
    return x_saver_add_reference(savedata_of(self)->saver, savedata_of(self)->node, name, id);
}

static void savedata_destroy(void *object)
{
    d3dx_release(savedata_of(object)->saver);
}

D3DX_DEFINE_IUNKNOWN(ID3DXFileSaveData)

static const ID3DXFileSaveDataVtbl savedata_vtable = {
    D3DX_IUNKNOWN_ENTRIES(ID3DXFileSaveData),
    .GetSave = savedata_GetSave,
    .GetName = savedata_GetName,
    .GetId = savedata_GetId,
    .GetType = savedata_GetType,
    .AddDataObject = savedata_AddDataObject,
    .AddDataReference = savedata_AddDataReference,
};

static const D3dxClass savedata_class = {
    &savedata_vtable, sizeof(SaveData), {&IID_ID3DXFileSaveData}, savedata_destroy};

HRESULT x_saver_handle(XSaver *saver, XObject *object, ID3DXFileSaveData **handle)
{
    SaveData *data = d3dx_object_create(&savedata_class);
    if (!data)
        return E_OUTOFMEMORY;
    data->saver = d3dx_retain(saver);
    data->node = object;
    *handle = (ID3DXFileSaveData *)data;
    return S_OK;
}

HRESULT x_saver_save(const char *method, const XSaver *saver)
{
    Text file = {};
    HRESULT result = x_write(method, &saver->document, saver->format, &file);
    if (SUCCEEDED(result))
        result = file_save(PATH_UTF8(saver->path), text_string(&file), text_length(&file), method);
    text_free(&file);
    return result;
}

static HRESULT WINAPI saver_GetFile(ID3DXFileSaveObject *self, ID3DXFile **file)
{
    return x_give_interface(__func__, ((XSaver *)self)->file, file);
}

static HRESULT WINAPI saver_AddDataObject(ID3DXFileSaveObject *self, REFGUID type, const char *name, const GUID *id,
                                          SIZE_T size, const void *data, ID3DXFileSaveData **object)
{
    XSaver *saver = (XSaver *)self;
    return add_object(__func__, saver, &saver->document.root, type, name, id, size, data, object);
}

static HRESULT WINAPI saver_Save(ID3DXFileSaveObject *self)
{
    return x_saver_save(__func__, (XSaver *)self);
}

static void saver_destroy(void *object)
{
    XSaver *saver = object;
    arena_free(&saver->document.arena);
    free(saver->path);
    d3dx_release(saver->file);
}

D3DX_DEFINE_IUNKNOWN(ID3DXFileSaveObject)

static const ID3DXFileSaveObjectVtbl saver_vtable = {
    D3DX_IUNKNOWN_ENTRIES(ID3DXFileSaveObject),
    .GetFile = saver_GetFile,
    .AddDataObject = saver_AddDataObject,
    .Save = saver_Save,
};

static const D3dxClass saver_class = {&saver_vtable, sizeof(XSaver), {&IID_ID3DXFileSaveObject}, saver_destroy};

HRESULT x_saver_create(const char *method, XFile *file, FileSource path, D3DXF_FILEFORMAT format, XSaver **out)
{
    REJECT_IF_IN(method, !path.pointer, D3DXFERR_BADVALUE, "the path is NULL");
    REJECT_IF_IN(method, format > (D3DXF_FILEFORMAT_TEXT | D3DXF_FILEFORMAT_COMPRESSED), D3DXFERR_BADVALUE,
                 "the format %u is no combination of D3DXF_FILEFORMAT values", (unsigned)format);
    SCOPED XSaver *saver = d3dx_object_create(&saver_class);
    if (!saver)
        return E_OUTOFMEMORY;
    saver->file = d3dx_retain(file);
    saver->document.known = &file->registered;
    saver->format = format;
    saver->path = file_name_utf8(path);
    if (!saver->path)
        return E_OUTOFMEMORY;
    *out = d3dx_retain(saver);
    return S_OK;
}
