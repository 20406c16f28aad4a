/*
 * Reading and writing .x files as trees of typed data objects.
 *
 * An object's bytes are its template's members back to back, with no padding: WORD takes 2 bytes, DWORD and FLOAT 4,
 * DOUBLE 8, and a STRING stands in place with its terminator. Objects stay valid as long as any of them is held.
 */
#pragma once

#include <d3d9.h>

SOFT9_BEGIN_API

typedef DWORD D3DXF_FILEFORMAT;
#define D3DXF_FILEFORMAT_BINARY 0
#define D3DXF_FILEFORMAT_TEXT 1
#define D3DXF_FILEFORMAT_COMPRESSED 2 /* Combines with either of the others. */

typedef DWORD D3DXF_FILESAVEOPTIONS;
#define D3DXF_FILESAVE_TOFILE 0
#define D3DXF_FILESAVE_TOWFILE 1

typedef DWORD D3DXF_FILELOADOPTIONS;
#define D3DXF_FILELOAD_FROMFILE 0
#define D3DXF_FILELOAD_FROMWFILE 1
#define D3DXF_FILELOAD_FROMRESOURCE 2
#define D3DXF_FILELOAD_FROMMEMORY 3

#define _FACD3DXF 0x876
#define D3DXFERR_BADOBJECT MAKE_HRESULT(1, _FACD3DXF, 900)
#define D3DXFERR_BADVALUE MAKE_HRESULT(1, _FACD3DXF, 901)
#define D3DXFERR_BADTYPE MAKE_HRESULT(1, _FACD3DXF, 902)
#define D3DXFERR_NOTFOUND MAKE_HRESULT(1, _FACD3DXF, 903)
#define D3DXFERR_NOTDONEYET MAKE_HRESULT(1, _FACD3DXF, 904)
#define D3DXFERR_FILENOTFOUND MAKE_HRESULT(1, _FACD3DXF, 905)
#define D3DXFERR_RESOURCENOTFOUND MAKE_HRESULT(1, _FACD3DXF, 906)
#define D3DXFERR_BADRESOURCE MAKE_HRESULT(1, _FACD3DXF, 907)
#define D3DXFERR_BADFILETYPE MAKE_HRESULT(1, _FACD3DXF, 908)
#define D3DXFERR_BADFILEVERSION MAKE_HRESULT(1, _FACD3DXF, 909)
#define D3DXFERR_BADFILEFLOATSIZE MAKE_HRESULT(1, _FACD3DXF, 910)
#define D3DXFERR_BADFILE MAKE_HRESULT(1, _FACD3DXF, 911)
#define D3DXFERR_PARSEERROR MAKE_HRESULT(1, _FACD3DXF, 912)
#define D3DXFERR_BADARRAYSIZE MAKE_HRESULT(1, _FACD3DXF, 913)
#define D3DXFERR_BADDATAREFERENCE MAKE_HRESULT(1, _FACD3DXF, 914)
#define D3DXFERR_NOMOREOBJECTS MAKE_HRESULT(1, _FACD3DXF, 915)
#define D3DXFERR_NOMOREDATA MAKE_HRESULT(1, _FACD3DXF, 916)
#define D3DXFERR_BADCACHEFILE MAKE_HRESULT(1, _FACD3DXF, 917)

typedef struct _D3DXF_FILELOADRESOURCE {
    HMODULE hModule;
    const char *lpName;
    const char *lpType;
} D3DXF_FILELOADRESOURCE;

typedef struct _D3DXF_FILELOADMEMORY {
    const void *lpMemory;
    SIZE_T dSize;
} D3DXF_FILELOADMEMORY;

SOFT9_DEFINE_IID(ID3DXFile, 0xcef08cf9, 0x7b4f, 0x4429, 0x96, 0x24, 0x2a, 0x69, 0x0a, 0x93, 0x32, 0x01);
SOFT9_DEFINE_IID(ID3DXFileEnumObject, 0xcef08cfc, 0x7b4f, 0x4429, 0x96, 0x24, 0x2a, 0x69, 0x0a, 0x93, 0x32, 0x01);
SOFT9_DEFINE_IID(ID3DXFileData, 0xcef08cfd, 0x7b4f, 0x4429, 0x96, 0x24, 0x2a, 0x69, 0x0a, 0x93, 0x32, 0x01);
SOFT9_DEFINE_IID(ID3DXFileSaveObject, 0xcef08cfa, 0x7b4f, 0x4429, 0x96, 0x24, 0x2a, 0x69, 0x0a, 0x93, 0x32, 0x01);
SOFT9_DEFINE_IID(ID3DXFileSaveData, 0xcef08cfb, 0x7b4f, 0x4429, 0x96, 0x24, 0x2a, 0x69, 0x0a, 0x93, 0x32, 0x01);

typedef struct ID3DXFile ID3DXFile, *LPD3DXFILE, **LPLPD3DXFILE;
typedef struct ID3DXFileEnumObject ID3DXFileEnumObject, *LPD3DXFILEENUMOBJECT, **LPLPD3DXFILEENUMOBJECT;
typedef struct ID3DXFileData ID3DXFileData, *LPD3DXFILEDATA, **LPLPD3DXFILEDATA;
typedef struct ID3DXFileSaveObject ID3DXFileSaveObject, *LPD3DXFILESAVEOBJECT, **LPLPD3DXFILESAVEOBJECT;
typedef struct ID3DXFileSaveData ID3DXFileSaveData, *LPD3DXFILESAVEDATA, **LPLPD3DXFILESAVEDATA;

/* clang-format off */

/* The templates known so far, and the way to open files with them. */
#undef INTERFACE
#define INTERFACE ID3DXFile
DECLARE_INTERFACE_(ID3DXFile, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    STDMETHOD(CreateEnumObject)(THIS_ const void *source, D3DXF_FILELOADOPTIONS kind,
                                struct ID3DXFileEnumObject **objects) PURE;
    STDMETHOD(CreateSaveObject)(THIS_ const void *path, D3DXF_FILESAVEOPTIONS kind, D3DXF_FILEFORMAT format,
                                struct ID3DXFileSaveObject **save) PURE;
    STDMETHOD(RegisterTemplates)(THIS_ const void *data, SIZE_T size) PURE;
    STDMETHOD(RegisterEnumTemplates)(THIS_ struct ID3DXFileEnumObject *objects) PURE;
};

/* A file that was read: its top-level objects, and look-up of any object. */
#undef INTERFACE
#define INTERFACE ID3DXFileEnumObject
DECLARE_INTERFACE_(ID3DXFileEnumObject, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    STDMETHOD(GetFile)(THIS_ ID3DXFile **file) PURE;
    STDMETHOD(GetChildren)(THIS_ SIZE_T *count) PURE;
    STDMETHOD(GetChild)(THIS_ SIZE_T index, struct ID3DXFileData **child) PURE;
    STDMETHOD(GetDataObjectById)(THIS_ REFGUID id, struct ID3DXFileData **object) PURE;
    STDMETHOD(GetDataObjectByName)(THIS_ const char *name, struct ID3DXFileData **object) PURE;
};

/* One object. A reference answers for the object it names. */
#undef INTERFACE
#define INTERFACE ID3DXFileData
DECLARE_INTERFACE_(ID3DXFileData, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    STDMETHOD(GetEnum)(THIS_ ID3DXFileEnumObject **objects) PURE;
    STDMETHOD(GetName)(THIS_ char *name, SIZE_T *size) PURE;
    STDMETHOD(GetId)(THIS_ GUID *id) PURE;
    STDMETHOD(Lock)(THIS_ SIZE_T *size, const void **data) PURE;
    STDMETHOD(Unlock)(THIS) PURE;
    STDMETHOD(GetType)(THIS_ GUID *type) PURE;
    STDMETHOD_(BOOL, IsReference)(THIS) PURE;
    STDMETHOD(GetChildren)(THIS_ SIZE_T *count) PURE;
    STDMETHOD(GetChild)(THIS_ SIZE_T index, ID3DXFileData **child) PURE;
};

/* A file being put together. Nothing is written until Save. */
#undef INTERFACE
#define INTERFACE ID3DXFileSaveObject
DECLARE_INTERFACE_(ID3DXFileSaveObject, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    STDMETHOD(GetFile)(THIS_ ID3DXFile **file) PURE;
    STDMETHOD(AddDataObject)(THIS_ REFGUID type, const char *name, const GUID *id, SIZE_T size, const void *data,
                             struct ID3DXFileSaveData **object) PURE;
    STDMETHOD(Save)(THIS) PURE;
};

#undef INTERFACE
#define INTERFACE ID3DXFileSaveData
DECLARE_INTERFACE_(ID3DXFileSaveData, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    STDMETHOD(GetSave)(THIS_ ID3DXFileSaveObject **save) PURE;
    STDMETHOD(GetName)(THIS_ char *name, SIZE_T *size) PURE;
    STDMETHOD(GetId)(THIS_ GUID *id) PURE;
    STDMETHOD(GetType)(THIS_ GUID *type) PURE;
    STDMETHOD(AddDataObject)(THIS_ REFGUID type, const char *name, const GUID *id, SIZE_T size, const void *data,
                             ID3DXFileSaveData **object) PURE;
    STDMETHOD(AddDataReference)(THIS_ const char *name, const GUID *id) PURE;
};
#undef INTERFACE

/* clang-format on */

HRESULT WINAPI D3DXFileCreate(ID3DXFile **file);

SOFT9_END_API
