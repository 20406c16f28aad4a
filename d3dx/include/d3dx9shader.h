/* Shaders in D3DX: the HLSL compiler, the assembler, the preprocessor, constant tables and bytecode queries.
 *
 * Every call here may be made from any thread. A call that takes `messages` sets it to a buffer of NUL-terminated
 * text when there are errors or warnings, and to NULL otherwise; the caller releases it. */
#pragma once

#include "d3dx9core.h"
#include "d3dx9math.h"

SOFT9_BEGIN_API

/* Flags of the compiler and the assembler. */
#define D3DXSHADER_DEBUG (1 << 0)
#define D3DXSHADER_SKIPVALIDATION (1 << 1)
#define D3DXSHADER_SKIPOPTIMIZATION (1 << 2)
#define D3DXSHADER_PACKMATRIX_ROWMAJOR (1 << 3)
#define D3DXSHADER_PACKMATRIX_COLUMNMAJOR (1 << 4)
#define D3DXSHADER_PARTIALPRECISION (1 << 5)
#define D3DXSHADER_FORCE_VS_SOFTWARE_NOOPT (1 << 6)
#define D3DXSHADER_FORCE_PS_SOFTWARE_NOOPT (1 << 7)
#define D3DXSHADER_NO_PRESHADER (1 << 8)
#define D3DXSHADER_AVOID_FLOW_CONTROL (1 << 9)
#define D3DXSHADER_PREFER_FLOW_CONTROL (1 << 10)
#define D3DXSHADER_ENABLE_BACKWARDS_COMPATIBILITY (1 << 12)
#define D3DXSHADER_IEEE_STRICTNESS (1 << 13)
#define D3DXSHADER_OPTIMIZATION_LEVEL0 (1 << 14)
#define D3DXSHADER_OPTIMIZATION_LEVEL1 0
#define D3DXSHADER_OPTIMIZATION_LEVEL2 ((1 << 14) | (1 << 15))
#define D3DXSHADER_OPTIMIZATION_LEVEL3 (1 << 15)
#define D3DXSHADER_USE_LEGACY_D3DX9_31_DLL (1 << 16)

/* Promises that handles are never names, so that any address may be one. */
#define D3DXCONSTTABLE_LARGEADDRESSAWARE (1 << 17)

#define D3DXTX_VERSION(major, minor) (('T' << 24) | ('X' << 16) | ((major) << 8) | (minor))

/* A handle that a table or an effect gave out, or the name of the thing. */
typedef const char *D3DXHANDLE;
typedef D3DXHANDLE *LPD3DXHANDLE;

/* Lists of macros end with a NULL name. */
typedef struct _D3DXMACRO {
    const char *Name;
    const char *Definition;
} D3DXMACRO, *LPD3DXMACRO;

typedef struct _D3DXSEMANTIC {
    UINT Usage; /* a D3DDECLUSAGE */
    UINT UsageIndex;
} D3DXSEMANTIC, *LPD3DXSEMANTIC;

typedef enum _D3DXREGISTER_SET {
    D3DXRS_BOOL = 0,
    D3DXRS_INT4 = 1,
    D3DXRS_FLOAT4 = 2,
    D3DXRS_SAMPLER = 3,
    D3DXRS_FORCE_DWORD = 0x7fffffff
} D3DXREGISTER_SET,
    *LPD3DXREGISTER_SET;

typedef enum _D3DXPARAMETER_CLASS {
    D3DXPC_SCALAR = 0,
    D3DXPC_VECTOR = 1,
    D3DXPC_MATRIX_ROWS = 2,
    D3DXPC_MATRIX_COLUMNS = 3,
    D3DXPC_OBJECT = 4,
    D3DXPC_STRUCT = 5,
    D3DXPC_FORCE_DWORD = 0x7fffffff
} D3DXPARAMETER_CLASS,
    *LPD3DXPARAMETER_CLASS;

typedef enum _D3DXPARAMETER_TYPE {
    D3DXPT_VOID = 0,
    D3DXPT_BOOL = 1,
    D3DXPT_INT = 2,
    D3DXPT_FLOAT = 3,
    D3DXPT_STRING = 4,
    D3DXPT_TEXTURE = 5,
    D3DXPT_TEXTURE1D = 6,
    D3DXPT_TEXTURE2D = 7,
    D3DXPT_TEXTURE3D = 8,
    D3DXPT_TEXTURECUBE = 9,
    D3DXPT_SAMPLER = 10,
    D3DXPT_SAMPLER1D = 11,
    D3DXPT_SAMPLER2D = 12,
    D3DXPT_SAMPLER3D = 13,
    D3DXPT_SAMPLERCUBE = 14,
    D3DXPT_PIXELSHADER = 15,
    D3DXPT_VERTEXSHADER = 16,
    D3DXPT_PIXELFRAGMENT = 17,
    D3DXPT_VERTEXFRAGMENT = 18,
    D3DXPT_UNSUPPORTED = 19,
    D3DXPT_FORCE_DWORD = 0x7fffffff
} D3DXPARAMETER_TYPE,
    *LPD3DXPARAMETER_TYPE;

typedef enum _D3DXINCLUDE_TYPE {
    D3DXINC_LOCAL = 0,  /* #include "name" */
    D3DXINC_SYSTEM = 1, /* #include <name> */
    D3DXINC_FORCE_DWORD = 0x7fffffff
} D3DXINCLUDE_TYPE,
    *LPD3DXINCLUDE_TYPE;

typedef struct _D3DXCONSTANTTABLE_DESC {
    const char *Creator;
    DWORD Version;
    UINT Constants;
} D3DXCONSTANTTABLE_DESC, *LPD3DXCONSTANTTABLE_DESC;

typedef struct _D3DXCONSTANT_DESC {
    const char *Name;
    D3DXREGISTER_SET RegisterSet;
    UINT RegisterIndex;
    UINT RegisterCount;
    D3DXPARAMETER_CLASS Class;
    D3DXPARAMETER_TYPE Type;
    UINT Rows;
    UINT Columns;
    UINT Elements;
    UINT StructMembers;
    UINT Bytes;
    const void *DefaultValue; /* laid out as the registers are, or NULL */
} D3DXCONSTANT_DESC, *LPD3DXCONSTANT_DESC;

/* The CTAB comment of a shader. Offsets count bytes from the start of D3DXSHADER_CONSTANTTABLE. */
typedef struct _D3DXSHADER_CONSTANTTABLE {
    DWORD Size;
    DWORD Creator; /* offset of a string */
    DWORD Version;
    DWORD Constants;
    DWORD ConstantInfo; /* offset of D3DXSHADER_CONSTANTINFO[Constants] */
    DWORD Flags;
    DWORD Target; /* offset of a string */
} D3DXSHADER_CONSTANTTABLE, *LPD3DXSHADER_CONSTANTTABLE;

typedef struct _D3DXSHADER_CONSTANTINFO {
    DWORD Name; /* offset of a string */
    WORD RegisterSet;
    WORD RegisterIndex;
    WORD RegisterCount;
    WORD Reserved;
    DWORD TypeInfo;     /* offset of a D3DXSHADER_TYPEINFO */
    DWORD DefaultValue; /* offset, or 0 */
} D3DXSHADER_CONSTANTINFO, *LPD3DXSHADER_CONSTANTINFO;

typedef struct _D3DXSHADER_TYPEINFO {
    WORD Class;
    WORD Type;
    WORD Rows;
    WORD Columns;
    WORD Elements;
    WORD StructMembers;
    DWORD StructMemberInfo; /* offset of D3DXSHADER_STRUCTMEMBERINFO[StructMembers] */
} D3DXSHADER_TYPEINFO, *LPD3DXSHADER_TYPEINFO;

typedef struct _D3DXSHADER_STRUCTMEMBERINFO {
    DWORD Name;
    DWORD TypeInfo;
} D3DXSHADER_STRUCTMEMBERINFO, *LPD3DXSHADER_STRUCTMEMBERINFO;

typedef struct ID3DXConstantTable ID3DXConstantTable, *LPD3DXCONSTANTTABLE;
typedef struct ID3DXTextureShader ID3DXTextureShader, *LPD3DXTEXTURESHADER;
typedef struct ID3DXInclude ID3DXInclude, *LPD3DXINCLUDE;

SOFT9_DEFINE_IID(ID3DXConstantTable, 0xab3c758f, 0x093e, 0x4356, 0xb7, 0x62, 0x4d, 0xb1, 0x8f, 0x1b, 0x3a, 0x01);
SOFT9_DEFINE_IID(ID3DXTextureShader, 0x3e3d67f8, 0xaa7a, 0x405d, 0xa8, 0x57, 0xba, 0x01, 0xd4, 0x75, 0x84, 0x26);

/* clang-format off */

/* The uniforms of one shader. A setter converts its values and writes them to the device's registers at once. */
#undef INTERFACE
#define INTERFACE ID3DXConstantTable
DECLARE_INTERFACE_(ID3DXConstantTable, ID3DXBuffer)
{
    SOFT9_IUNKNOWN_METHODS
    STDMETHOD_(void *, GetBufferPointer)(THIS) PURE;
    STDMETHOD_(DWORD, GetBufferSize)(THIS) PURE;
    STDMETHOD(GetDesc)(THIS_ D3DXCONSTANTTABLE_DESC *desc) PURE;
    STDMETHOD(GetConstantDesc)(THIS_ D3DXHANDLE constant, D3DXCONSTANT_DESC *descs, UINT *count) PURE;
    STDMETHOD_(UINT, GetSamplerIndex)(THIS_ D3DXHANDLE constant) PURE;
    STDMETHOD_(D3DXHANDLE, GetConstant)(THIS_ D3DXHANDLE parent, UINT index) PURE;
    STDMETHOD_(D3DXHANDLE, GetConstantByName)(THIS_ D3DXHANDLE parent, const char *name) PURE;
    STDMETHOD_(D3DXHANDLE, GetConstantElement)(THIS_ D3DXHANDLE array, UINT index) PURE;
    STDMETHOD(SetDefaults)(THIS_ IDirect3DDevice9 *device) PURE;
    STDMETHOD(SetValue)(THIS_ IDirect3DDevice9 *device, D3DXHANDLE constant, const void *data, UINT size) PURE;
    STDMETHOD(SetBool)(THIS_ IDirect3DDevice9 *device, D3DXHANDLE constant, BOOL value) PURE;
    STDMETHOD(SetBoolArray)(THIS_ IDirect3DDevice9 *device, D3DXHANDLE constant, const BOOL *values, UINT count) PURE;
    STDMETHOD(SetInt)(THIS_ IDirect3DDevice9 *device, D3DXHANDLE constant, INT value) PURE;
    STDMETHOD(SetIntArray)(THIS_ IDirect3DDevice9 *device, D3DXHANDLE constant, const INT *values, UINT count) PURE;
    STDMETHOD(SetFloat)(THIS_ IDirect3DDevice9 *device, D3DXHANDLE constant, FLOAT value) PURE;
    STDMETHOD(SetFloatArray)(THIS_ IDirect3DDevice9 *device, D3DXHANDLE constant, const FLOAT *values, UINT count) PURE;
    STDMETHOD(SetVector)(THIS_ IDirect3DDevice9 *device, D3DXHANDLE constant, const D3DXVECTOR4 *vector) PURE;
    STDMETHOD(SetVectorArray)(THIS_ IDirect3DDevice9 *device, D3DXHANDLE constant,
        const D3DXVECTOR4 *vectors, UINT count) PURE;
    STDMETHOD(SetMatrix)(THIS_ IDirect3DDevice9 *device, D3DXHANDLE constant, const D3DXMATRIX *matrix) PURE;
    STDMETHOD(SetMatrixArray)(THIS_ IDirect3DDevice9 *device, D3DXHANDLE constant,
        const D3DXMATRIX *matrices, UINT count) PURE;
    STDMETHOD(SetMatrixPointerArray)(THIS_ IDirect3DDevice9 *device, D3DXHANDLE constant,
        const D3DXMATRIX **matrices, UINT count) PURE;
    STDMETHOD(SetMatrixTranspose)(THIS_ IDirect3DDevice9 *device, D3DXHANDLE constant, const D3DXMATRIX *matrix) PURE;
    STDMETHOD(SetMatrixTransposeArray)(THIS_ IDirect3DDevice9 *device, D3DXHANDLE constant,
        const D3DXMATRIX *matrices, UINT count) PURE;
    STDMETHOD(SetMatrixTransposePointerArray)(THIS_ IDirect3DDevice9 *device, D3DXHANDLE constant,
        const D3DXMATRIX **matrices, UINT count) PURE;
};
#undef INTERFACE

/* A tx_1_0 function with its own constants, for D3DXFillTextureTX and its kin. */
#define INTERFACE ID3DXTextureShader
DECLARE_INTERFACE_(ID3DXTextureShader, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    STDMETHOD(GetFunction)(THIS_ ID3DXBuffer **function) PURE;
    STDMETHOD(GetConstantBuffer)(THIS_ ID3DXBuffer **constants) PURE;
    STDMETHOD(GetDesc)(THIS_ D3DXCONSTANTTABLE_DESC *desc) PURE;
    STDMETHOD(GetConstantDesc)(THIS_ D3DXHANDLE constant, D3DXCONSTANT_DESC *descs, UINT *count) PURE;
    STDMETHOD_(D3DXHANDLE, GetConstant)(THIS_ D3DXHANDLE parent, UINT index) PURE;
    STDMETHOD_(D3DXHANDLE, GetConstantByName)(THIS_ D3DXHANDLE parent, const char *name) PURE;
    STDMETHOD_(D3DXHANDLE, GetConstantElement)(THIS_ D3DXHANDLE array, UINT index) PURE;
    STDMETHOD(SetDefaults)(THIS) PURE;
    STDMETHOD(SetValue)(THIS_ D3DXHANDLE constant, const void *data, UINT size) PURE;
    STDMETHOD(SetBool)(THIS_ D3DXHANDLE constant, BOOL value) PURE;
    STDMETHOD(SetBoolArray)(THIS_ D3DXHANDLE constant, const BOOL *values, UINT count) PURE;
    STDMETHOD(SetInt)(THIS_ D3DXHANDLE constant, INT value) PURE;
    STDMETHOD(SetIntArray)(THIS_ D3DXHANDLE constant, const INT *values, UINT count) PURE;
    STDMETHOD(SetFloat)(THIS_ D3DXHANDLE constant, FLOAT value) PURE;
    STDMETHOD(SetFloatArray)(THIS_ D3DXHANDLE constant, const FLOAT *values, UINT count) PURE;
    STDMETHOD(SetVector)(THIS_ D3DXHANDLE constant, const D3DXVECTOR4 *vector) PURE;
    STDMETHOD(SetVectorArray)(THIS_ D3DXHANDLE constant, const D3DXVECTOR4 *vectors, UINT count) PURE;
    STDMETHOD(SetMatrix)(THIS_ D3DXHANDLE constant, const D3DXMATRIX *matrix) PURE;
    STDMETHOD(SetMatrixArray)(THIS_ D3DXHANDLE constant, const D3DXMATRIX *matrices, UINT count) PURE;
    STDMETHOD(SetMatrixPointerArray)(THIS_ D3DXHANDLE constant, const D3DXMATRIX **matrices, UINT count) PURE;
    STDMETHOD(SetMatrixTranspose)(THIS_ D3DXHANDLE constant, const D3DXMATRIX *matrix) PURE;
    STDMETHOD(SetMatrixTransposeArray)(THIS_ D3DXHANDLE constant, const D3DXMATRIX *matrices, UINT count) PURE;
    STDMETHOD(SetMatrixTransposePointerArray)(THIS_ D3DXHANDLE constant, const D3DXMATRIX **matrices, UINT count) PURE;
};
#undef INTERFACE

/* The application's own source of included files. `parent_data` is what Open gave for the including file, or NULL
 * for a source in memory. Close is called once for each Open that succeeded. */
#define INTERFACE ID3DXInclude
DECLARE_INTERFACE(ID3DXInclude)
{
    STDMETHOD(Open)(THIS_ D3DXINCLUDE_TYPE type, const char *name, const void *parent_data, const void **data,
        UINT *size) PURE;
    STDMETHOD(Close)(THIS_ const void *data) PURE;
};
#undef INTERFACE

/* clang-format on */

/* Sources. Without an ID3DXInclude only the file forms can #include. */
HRESULT WINAPI D3DXPreprocessShader(const char *source, UINT size, const D3DXMACRO *defines, ID3DXInclude *include,
                                    ID3DXBuffer **text, ID3DXBuffer **messages);
HRESULT WINAPI D3DXPreprocessShaderFromFileA(const char *path, const D3DXMACRO *defines, ID3DXInclude *include,
                                             ID3DXBuffer **text, ID3DXBuffer **messages);
HRESULT WINAPI D3DXPreprocessShaderFromFileW(const WCHAR *path, const D3DXMACRO *defines, ID3DXInclude *include,
                                             ID3DXBuffer **text, ID3DXBuffer **messages);
HRESULT WINAPI D3DXPreprocessShaderFromResourceA(HMODULE module, const char *resource, const D3DXMACRO *defines,
                                                 ID3DXInclude *include, ID3DXBuffer **text, ID3DXBuffer **messages);
HRESULT WINAPI D3DXPreprocessShaderFromResourceW(HMODULE module, const WCHAR *resource, const D3DXMACRO *defines,
                                                 ID3DXInclude *include, ID3DXBuffer **text, ID3DXBuffer **messages);

HRESULT WINAPI D3DXAssembleShader(const char *source, UINT size, const D3DXMACRO *defines, ID3DXInclude *include,
                                  DWORD flags, ID3DXBuffer **shader, ID3DXBuffer **messages);
HRESULT WINAPI D3DXAssembleShaderFromFileA(const char *path, const D3DXMACRO *defines, ID3DXInclude *include,
                                           DWORD flags, ID3DXBuffer **shader, ID3DXBuffer **messages);
HRESULT WINAPI D3DXAssembleShaderFromFileW(const WCHAR *path, const D3DXMACRO *defines, ID3DXInclude *include,
                                           DWORD flags, ID3DXBuffer **shader, ID3DXBuffer **messages);
HRESULT WINAPI D3DXAssembleShaderFromResourceA(HMODULE module, const char *resource, const D3DXMACRO *defines,
                                               ID3DXInclude *include, DWORD flags, ID3DXBuffer **shader,
                                               ID3DXBuffer **messages);
HRESULT WINAPI D3DXAssembleShaderFromResourceW(HMODULE module, const WCHAR *resource, const D3DXMACRO *defines,
                                               ID3DXInclude *include, DWORD flags, ID3DXBuffer **shader,
                                               ID3DXBuffer **messages);

HRESULT WINAPI D3DXCompileShader(const char *source, UINT size, const D3DXMACRO *defines, ID3DXInclude *include,
                                 const char *entry_point, const char *profile, DWORD flags, ID3DXBuffer **shader,
                                 ID3DXBuffer **messages, ID3DXConstantTable **constants);
HRESULT WINAPI D3DXCompileShaderFromFileA(const char *path, const D3DXMACRO *defines, ID3DXInclude *include,
                                          const char *entry_point, const char *profile, DWORD flags,
                                          ID3DXBuffer **shader, ID3DXBuffer **messages, ID3DXConstantTable **constants);
HRESULT WINAPI D3DXCompileShaderFromFileW(const WCHAR *path, const D3DXMACRO *defines, ID3DXInclude *include,
                                          const char *entry_point, const char *profile, DWORD flags,
                                          ID3DXBuffer **shader, ID3DXBuffer **messages, ID3DXConstantTable **constants);
HRESULT WINAPI D3DXCompileShaderFromResourceA(HMODULE module, const char *resource, const D3DXMACRO *defines,
                                              ID3DXInclude *include, const char *entry_point, const char *profile,
                                              DWORD flags, ID3DXBuffer **shader, ID3DXBuffer **messages,
                                              ID3DXConstantTable **constants);
HRESULT WINAPI D3DXCompileShaderFromResourceW(HMODULE module, const WCHAR *resource, const D3DXMACRO *defines,
                                              ID3DXInclude *include, const char *entry_point, const char *profile,
                                              DWORD flags, ID3DXBuffer **shader, ID3DXBuffer **messages,
                                              ID3DXConstantTable **constants);

/* The highest profile that the device runs, or NULL. */
const char *WINAPI D3DXGetVertexShaderProfile(IDirect3DDevice9 *device);
const char *WINAPI D3DXGetPixelShaderProfile(IDirect3DDevice9 *device);

/* Questions about bytecode. */
UINT WINAPI D3DXGetShaderSize(const DWORD *shader);
DWORD WINAPI D3DXGetShaderVersion(const DWORD *shader);
HRESULT WINAPI D3DXFindShaderComment(const DWORD *shader, DWORD fourcc, const void **data, UINT *size);
HRESULT WINAPI D3DXGetShaderSamplers(const DWORD *shader, const char **names, UINT *count);
HRESULT WINAPI D3DXGetShaderInputSemantics(const DWORD *shader, D3DXSEMANTIC *semantics, UINT *count);
HRESULT WINAPI D3DXGetShaderOutputSemantics(const DWORD *shader, D3DXSEMANTIC *semantics, UINT *count);
HRESULT WINAPI D3DXGetShaderConstantTable(const DWORD *shader, ID3DXConstantTable **constants);
HRESULT WINAPI D3DXGetShaderConstantTableEx(const DWORD *shader, DWORD flags, ID3DXConstantTable **constants);
HRESULT WINAPI D3DXDisassembleShader(const DWORD *shader, BOOL html, const char *comments, ID3DXBuffer **text);

HRESULT WINAPI D3DXCreateTextureShader(const DWORD *function, ID3DXTextureShader **shader);

SOFT9_END_API

#ifdef UNICODE
#define D3DXPreprocessShaderFromFile D3DXPreprocessShaderFromFileW
#define D3DXPreprocessShaderFromResource D3DXPreprocessShaderFromResourceW
#define D3DXAssembleShaderFromFile D3DXAssembleShaderFromFileW
#define D3DXAssembleShaderFromResource D3DXAssembleShaderFromResourceW
#define D3DXCompileShaderFromFile D3DXCompileShaderFromFileW
#define D3DXCompileShaderFromResource D3DXCompileShaderFromResourceW
#else
#define D3DXPreprocessShaderFromFile D3DXPreprocessShaderFromFileA
#define D3DXPreprocessShaderFromResource D3DXPreprocessShaderFromResourceA
#define D3DXAssembleShaderFromFile D3DXAssembleShaderFromFileA
#define D3DXAssembleShaderFromResource D3DXAssembleShaderFromResourceA
#define D3DXCompileShaderFromFile D3DXCompileShaderFromFileA
#define D3DXCompileShaderFromResource D3DXCompileShaderFromResourceA
#endif
