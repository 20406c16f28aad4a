/* The COM objects of d3dx9xof.h, as the mesh loaders and savers see them.
 *
 * A reader or a saver owns its document and holds its XFile. The objects that stand for one node are small handles
 * that hold the reader or saver, so no count runs in a circle.
 */
#pragma once

#include "d3dx/mesh/xfile/document.h"

typedef struct {
    D3dxObject object;
    XDocument registered;
} XFile;

typedef struct {
    const XObject *child;
    size_t index;
} XCursor;

typedef struct {
    D3dxObject object;
    XFile *file;
    XDocument document;
    const char *label; /* What to call the file in a message. */
    XCursor cursor;
} XReader;

typedef struct {
    D3dxObject object;
    XFile *file;
    XDocument document;
    char *path;
    D3DXF_FILEFORMAT format;
} XSaver;

/* With the templates of rmxftmpl.h and d3dx9mesh.h. */
HRESULT x_file_create_standard(XFile **file);

HRESULT x_reader_open(const char *method, XFile *file, FileSource source, bool skips_unknown, XReader **reader);
HRESULT x_reader_handle(XReader *reader, const XObject *object, ID3DXFileData **handle);
/* NULL unless this library made the handle. */
const XObject *x_object_of(ID3DXFileData *handle, XReader **reader);

HRESULT x_saver_create(const char *method, XFile *file, FileSource path, D3DXF_FILEFORMAT format, XSaver **saver);
HRESULT x_saver_handle(XSaver *saver, XObject *object, ID3DXFileSaveData **handle);
HRESULT x_saver_add_reference(XSaver *saver, XObject *parent, const char *name, const GUID *id);
HRESULT x_saver_save(const char *method, const XSaver *saver);

/* The methods that both kinds of handle have. */
HRESULT x_give_name(const char *method, const XObject *object, char *name, SIZE_T *size);
HRESULT x_give_id(const char *method, const GUID *id, GUID *out);
HRESULT x_give_interface(const char *method, void *object, void *out);
