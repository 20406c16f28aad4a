/* Effects: parameters, and techniques whose passes set device state and shaders from them.
 *
 * One thread at a time may use an effect, or the effects that share a pool; any thread may create one. A handle is
 * good until its effect is released, and a name or a path such as "lights[2].colour" serves in its place. */
#pragma once

#include "d3dx9shader.h"

SOFT9_BEGIN_API

/* For Begin. */
#define D3DXFX_DONOTSAVESTATE (1 << 0)
#define D3DXFX_DONOTSAVESHADERSTATE (1 << 1)
#define D3DXFX_DONOTSAVESAMPLERSTATE (1 << 2)

/* For creation, along with the D3DXSHADER flags. */
#define D3DXFX_NOT_CLONEABLE (1 << 11)
#define D3DXFX_LARGEADDRESSAWARE (1 << 17)

#define D3DX_PARAMETER_SHARED (1 << 0)
#define D3DX_PARAMETER_LITERAL (1 << 1)
#define D3DX_PARAMETER_ANNOTATION (1 << 2)

typedef struct _D3DXEFFECT_DESC {
    const char *Creator;
    UINT Parameters;
    UINT Techniques;
    UINT Functions;
} D3DXEFFECT_DESC;

typedef struct _D3DXPARAMETER_DESC {
    const char *Name;
    const char *Semantic; /* or NULL */
    D3DXPARAMETER_CLASS Class;
    D3DXPARAMETER_TYPE Type;
    UINT Rows;
    UINT Columns;
    UINT Elements; /* 0 for what is no array */
    UINT Annotations;
    UINT StructMembers;
    DWORD Flags;
    UINT Bytes;
} D3DXPARAMETER_DESC;

typedef struct _D3DXTECHNIQUE_DESC {
    const char *Name;
    UINT Passes;
    UINT Annotations;
} D3DXTECHNIQUE_DESC;

typedef struct _D3DXPASS_DESC {
    const char *Name;
    UINT Annotations;
    const DWORD *pVertexShaderFunction;
    const DWORD *pPixelShaderFunction;
} D3DXPASS_DESC;

typedef struct _D3DXFUNCTION_DESC {
    const char *Name;
    UINT Annotations;
} D3DXFUNCTION_DESC;

typedef struct ID3DXEffectPool ID3DXEffectPool, *LPD3DXEFFECTPOOL;
typedef struct ID3DXEffectStateManager ID3DXEffectStateManager, *LPD3DXEFFECTSTATEMANAGER;
typedef struct ID3DXBaseEffect ID3DXBaseEffect, *LPD3DXBASEEFFECT;
typedef struct ID3DXEffect ID3DXEffect, *LPD3DXEFFECT;
typedef struct ID3DXEffectCompiler ID3DXEffectCompiler, *LPD3DXEFFECTCOMPILER;

SOFT9_DEFINE_IID(ID3DXEffectPool, 0x9537ab04, 0x3250, 0x412e, 0x82, 0x13, 0xfc, 0xd2, 0xf8, 0x67, 0x79, 0x33);
SOFT9_DEFINE_IID(ID3DXEffectStateManager, 0x79aab587, 0x6dbc, 0x4fa7, 0x82, 0xde, 0x37, 0xfa, 0x17, 0x81, 0xc5, 0xce);
SOFT9_DEFINE_IID(ID3DXBaseEffect, 0x017c18ac, 0x103f, 0x4417, 0x8c, 0x51, 0x6b, 0xf6, 0xef, 0x1e, 0x56, 0xbe);
SOFT9_DEFINE_IID(ID3DXEffect, 0xf6ceb4b3, 0x4e4c, 0x40dd, 0xb8, 0x83, 0x8d, 0x8d, 0xe5, 0xea, 0x0c, 0xd5);
SOFT9_DEFINE_IID(ID3DXEffectCompiler, 0x51b8a949, 0x1a31, 0x47e6, 0xbe, 0xa0, 0x4b, 0x30, 0xdb, 0x53, 0xf1, 0xe0);

/* clang-format off */

#define SOFT9_ID3DXBASEEFFECT_METHODS \
    STDMETHOD(GetDesc)(THIS_ D3DXEFFECT_DESC *desc) PURE; \
    STDMETHOD(GetParameterDesc)(THIS_ D3DXHANDLE parameter, D3DXPARAMETER_DESC *desc) PURE; \
    STDMETHOD(GetTechniqueDesc)(THIS_ D3DXHANDLE technique, D3DXTECHNIQUE_DESC *desc) PURE; \
    STDMETHOD(GetPassDesc)(THIS_ D3DXHANDLE pass, D3DXPASS_DESC *desc) PURE; \
    STDMETHOD(GetFunctionDesc)(THIS_ D3DXHANDLE function, D3DXFUNCTION_DESC *desc) PURE; \
    STDMETHOD_(D3DXHANDLE, GetParameter)(THIS_ D3DXHANDLE parent, UINT index) PURE; \
    STDMETHOD_(D3DXHANDLE, GetParameterByName)(THIS_ D3DXHANDLE parent, const char *name) PURE; \
    STDMETHOD_(D3DXHANDLE, GetParameterBySemantic)(THIS_ D3DXHANDLE parent, const char *semantic) PURE; \
    STDMETHOD_(D3DXHANDLE, GetParameterElement)(THIS_ D3DXHANDLE array, UINT index) PURE; \
    STDMETHOD_(D3DXHANDLE, GetTechnique)(THIS_ UINT index) PURE; \
    STDMETHOD_(D3DXHANDLE, GetTechniqueByName)(THIS_ const char *name) PURE; \
    STDMETHOD_(D3DXHANDLE, GetPass)(THIS_ D3DXHANDLE technique, UINT index) PURE; \
    STDMETHOD_(D3DXHANDLE, GetPassByName)(THIS_ D3DXHANDLE technique, const char *name) PURE; \
    STDMETHOD_(D3DXHANDLE, GetFunction)(THIS_ UINT index) PURE; \
    STDMETHOD_(D3DXHANDLE, GetFunctionByName)(THIS_ const char *name) PURE; \
    STDMETHOD_(D3DXHANDLE, GetAnnotation)(THIS_ D3DXHANDLE object, UINT index) PURE; \
    STDMETHOD_(D3DXHANDLE, GetAnnotationByName)(THIS_ D3DXHANDLE object, const char *name) PURE; \
    STDMETHOD(SetValue)(THIS_ D3DXHANDLE parameter, const void *data, UINT size) PURE; \
    STDMETHOD(GetValue)(THIS_ D3DXHANDLE parameter, void *data, UINT size) PURE; \
    STDMETHOD(SetBool)(THIS_ D3DXHANDLE parameter, BOOL value) PURE; \
    STDMETHOD(GetBool)(THIS_ D3DXHANDLE parameter, BOOL *value) PURE; \
    STDMETHOD(SetBoolArray)(THIS_ D3DXHANDLE parameter, const BOOL *values, UINT count) PURE; \
    STDMETHOD(GetBoolArray)(THIS_ D3DXHANDLE parameter, BOOL *values, UINT count) PURE; \
    STDMETHOD(SetInt)(THIS_ D3DXHANDLE parameter, INT value) PURE; \
    STDMETHOD(GetInt)(THIS_ D3DXHANDLE parameter, INT *value) PURE; \
    STDMETHOD(SetIntArray)(THIS_ D3DXHANDLE parameter, const INT *values, UINT count) PURE; \
    STDMETHOD(GetIntArray)(THIS_ D3DXHANDLE parameter, INT *values, UINT count) PURE; \
    STDMETHOD(SetFloat)(THIS_ D3DXHANDLE parameter, FLOAT value) PURE; \
    STDMETHOD(GetFloat)(THIS_ D3DXHANDLE parameter, FLOAT *value) PURE; \
    STDMETHOD(SetFloatArray)(THIS_ D3DXHANDLE parameter, const FLOAT *values, UINT count) PURE; \
    STDMETHOD(GetFloatArray)(THIS_ D3DXHANDLE parameter, FLOAT *values, UINT count) PURE; \
    STDMETHOD(SetVector)(THIS_ D3DXHANDLE parameter, const D3DXVECTOR4 *vector) PURE; \
    STDMETHOD(GetVector)(THIS_ D3DXHANDLE parameter, D3DXVECTOR4 *vector) PURE; \
    STDMETHOD(SetVectorArray)(THIS_ D3DXHANDLE parameter, const D3DXVECTOR4 *vectors, UINT count) PURE; \
    STDMETHOD(GetVectorArray)(THIS_ D3DXHANDLE parameter, D3DXVECTOR4 *vectors, UINT count) PURE; \
    STDMETHOD(SetMatrix)(THIS_ D3DXHANDLE parameter, const D3DXMATRIX *matrix) PURE; \
    STDMETHOD(GetMatrix)(THIS_ D3DXHANDLE parameter, D3DXMATRIX *matrix) PURE; \
    STDMETHOD(SetMatrixArray)(THIS_ D3DXHANDLE parameter, const D3DXMATRIX *matrices, UINT count) PURE; \
    STDMETHOD(GetMatrixArray)(THIS_ D3DXHANDLE parameter, D3DXMATRIX *matrices, UINT count) PURE; \
    STDMETHOD(SetMatrixPointerArray)(THIS_ D3DXHANDLE parameter, const D3DXMATRIX **matrices, UINT count) PURE; \
    STDMETHOD(GetMatrixPointerArray)(THIS_ D3DXHANDLE parameter, D3DXMATRIX **matrices, UINT count) PURE; \
    STDMETHOD(SetMatrixTranspose)(THIS_ D3DXHANDLE parameter, const D3DXMATRIX *matrix) PURE; \
    STDMETHOD(GetMatrixTranspose)(THIS_ D3DXHANDLE parameter, D3DXMATRIX *matrix) PURE; \
    STDMETHOD(SetMatrixTransposeArray)(THIS_ D3DXHANDLE parameter, const D3DXMATRIX *matrices, UINT count) PURE; \
    STDMETHOD(GetMatrixTransposeArray)(THIS_ D3DXHANDLE parameter, D3DXMATRIX *matrices, UINT count) PURE; \
    STDMETHOD(SetMatrixTransposePointerArray)(THIS_ D3DXHANDLE parameter, const D3DXMATRIX **matrices, \
        UINT count) PURE; \
    STDMETHOD(GetMatrixTransposePointerArray)(THIS_ D3DXHANDLE parameter, D3DXMATRIX **matrices, UINT count) PURE; \
    STDMETHOD(SetString)(THIS_ D3DXHANDLE parameter, const char *string) PURE; \
    STDMETHOD(GetString)(THIS_ D3DXHANDLE parameter, const char **string) PURE; \
    STDMETHOD(SetTexture)(THIS_ D3DXHANDLE parameter, IDirect3DBaseTexture9 *texture) PURE; \
    STDMETHOD(GetTexture)(THIS_ D3DXHANDLE parameter, IDirect3DBaseTexture9 **texture) PURE; \
    STDMETHOD(GetPixelShader)(THIS_ D3DXHANDLE parameter, IDirect3DPixelShader9 **shader) PURE; \
    STDMETHOD(GetVertexShader)(THIS_ D3DXHANDLE parameter, IDirect3DVertexShader9 **shader) PURE; \
    STDMETHOD(SetArrayRange)(THIS_ D3DXHANDLE parameter, UINT start, UINT end) PURE;

#define SOFT9_ID3DXEFFECT_METHODS \
    STDMETHOD(GetPool)(THIS_ ID3DXEffectPool **pool) PURE; \
    STDMETHOD(SetTechnique)(THIS_ D3DXHANDLE technique) PURE; \
    STDMETHOD_(D3DXHANDLE, GetCurrentTechnique)(THIS) PURE; \
    STDMETHOD(ValidateTechnique)(THIS_ D3DXHANDLE technique) PURE; \
    STDMETHOD(FindNextValidTechnique)(THIS_ D3DXHANDLE technique, D3DXHANDLE *next) PURE; \
    STDMETHOD_(BOOL, IsParameterUsed)(THIS_ D3DXHANDLE parameter, D3DXHANDLE technique) PURE; \
    STDMETHOD(Begin)(THIS_ UINT *passes, DWORD flags) PURE; \
    STDMETHOD(BeginPass)(THIS_ UINT pass) PURE; \
    STDMETHOD(CommitChanges)(THIS) PURE; \
    STDMETHOD(EndPass)(THIS) PURE; \
    STDMETHOD(End)(THIS) PURE; \
    STDMETHOD(GetDevice)(THIS_ IDirect3DDevice9 **device) PURE; \
    STDMETHOD(OnLostDevice)(THIS) PURE; \
    STDMETHOD(OnResetDevice)(THIS) PURE; \
    STDMETHOD(SetStateManager)(THIS_ ID3DXEffectStateManager *manager) PURE; \
    STDMETHOD(GetStateManager)(THIS_ ID3DXEffectStateManager **manager) PURE; \
    STDMETHOD(BeginParameterBlock)(THIS) PURE; \
    STDMETHOD_(D3DXHANDLE, EndParameterBlock)(THIS) PURE; \
    STDMETHOD(ApplyParameterBlock)(THIS_ D3DXHANDLE block) PURE; \
    STDMETHOD(DeleteParameterBlock)(THIS_ D3DXHANDLE block) PURE; \
    STDMETHOD(CloneEffect)(THIS_ IDirect3DDevice9 *device, ID3DXEffect **clone) PURE; \
    STDMETHOD(SetRawValue)(THIS_ D3DXHANDLE parameter, const void *data, UINT offset, UINT size) PURE;

#define SOFT9_ID3DXEFFECTCOMPILER_METHODS \
    STDMETHOD(SetLiteral)(THIS_ D3DXHANDLE parameter, BOOL literal) PURE; \
    STDMETHOD(GetLiteral)(THIS_ D3DXHANDLE parameter, BOOL *literal) PURE; \
    STDMETHOD(CompileEffect)(THIS_ DWORD flags, ID3DXBuffer **effect, ID3DXBuffer **messages) PURE; \
    STDMETHOD(CompileShader)(THIS_ D3DXHANDLE function, const char *profile, DWORD flags, ID3DXBuffer **shader, \
        ID3DXBuffer **messages, ID3DXConstantTable **constants) PURE;

#undef INTERFACE

/* Effects of one pool have one value for `shared` parameters of the same name and type. */
#define INTERFACE ID3DXEffectPool
DECLARE_INTERFACE_(ID3DXEffectPool, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
};
#undef INTERFACE

/* The application's stand-in for the device, which receives every state that a pass sets. */
#define INTERFACE ID3DXEffectStateManager
DECLARE_INTERFACE_(ID3DXEffectStateManager, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    STDMETHOD(SetTransform)(THIS_ D3DTRANSFORMSTATETYPE state, const D3DMATRIX *matrix) PURE;
    STDMETHOD(SetMaterial)(THIS_ const D3DMATERIAL9 *material) PURE;
    STDMETHOD(SetLight)(THIS_ DWORD index, const D3DLIGHT9 *light) PURE;
    STDMETHOD(LightEnable)(THIS_ DWORD index, BOOL enable) PURE;
    STDMETHOD(SetRenderState)(THIS_ D3DRENDERSTATETYPE state, DWORD value) PURE;
    STDMETHOD(SetTexture)(THIS_ DWORD stage, IDirect3DBaseTexture9 *texture) PURE;
    STDMETHOD(SetTextureStageState)(THIS_ DWORD stage, D3DTEXTURESTAGESTATETYPE state, DWORD value) PURE;
    STDMETHOD(SetSamplerState)(THIS_ DWORD sampler, D3DSAMPLERSTATETYPE state, DWORD value) PURE;
    STDMETHOD(SetNPatchMode)(THIS_ FLOAT segments) PURE;
    STDMETHOD(SetFVF)(THIS_ DWORD fvf) PURE;
    STDMETHOD(SetVertexShader)(THIS_ IDirect3DVertexShader9 *shader) PURE;
    STDMETHOD(SetVertexShaderConstantF)(THIS_ UINT first, const FLOAT *values, UINT count) PURE;
    STDMETHOD(SetVertexShaderConstantI)(THIS_ UINT first, const INT *values, UINT count) PURE;
    STDMETHOD(SetVertexShaderConstantB)(THIS_ UINT first, const BOOL *values, UINT count) PURE;
    STDMETHOD(SetPixelShader)(THIS_ IDirect3DPixelShader9 *shader) PURE;
    STDMETHOD(SetPixelShaderConstantF)(THIS_ UINT first, const FLOAT *values, UINT count) PURE;
    STDMETHOD(SetPixelShaderConstantI)(THIS_ UINT first, const INT *values, UINT count) PURE;
    STDMETHOD(SetPixelShaderConstantB)(THIS_ UINT first, const BOOL *values, UINT count) PURE;
};
#undef INTERFACE

/* Setters and getters convert between bool, int and float. Getters of objects add a reference. */
#define INTERFACE ID3DXBaseEffect
DECLARE_INTERFACE_(ID3DXBaseEffect, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    SOFT9_ID3DXBASEEFFECT_METHODS
};
#undef INTERFACE

/* Draw between BeginPass and EndPass, inside Begin and End. CommitChanges sends what was set during a pass. */
#define INTERFACE ID3DXEffect
DECLARE_INTERFACE_(ID3DXEffect, ID3DXBaseEffect)
{
    SOFT9_IUNKNOWN_METHODS
    SOFT9_ID3DXBASEEFFECT_METHODS
    SOFT9_ID3DXEFFECT_METHODS
};
#undef INTERFACE

/* A parsed source, which needs no device. Its parameters' values become the compiled effect's defaults. */
#define INTERFACE ID3DXEffectCompiler
DECLARE_INTERFACE_(ID3DXEffectCompiler, ID3DXBaseEffect)
{
    SOFT9_IUNKNOWN_METHODS
    SOFT9_ID3DXBASEEFFECT_METHODS
    SOFT9_ID3DXEFFECTCOMPILER_METHODS
};
#undef INTERFACE

/* clang-format on */

HRESULT WINAPI D3DXCreateEffectPool(ID3DXEffectPool **pool);

/* From source or from a compiled fx_2_0 file. The pool, the effect and the messages may be NULL. */
HRESULT WINAPI D3DXCreateEffect(IDirect3DDevice9 *device, const void *data, UINT size, const D3DXMACRO *defines,
                                ID3DXInclude *include, DWORD flags, ID3DXEffectPool *pool, ID3DXEffect **effect,
                                ID3DXBuffer **messages);
HRESULT WINAPI D3DXCreateEffectFromFileA(IDirect3DDevice9 *device, const char *path, const D3DXMACRO *defines,
                                         ID3DXInclude *include, DWORD flags, ID3DXEffectPool *pool,
                                         ID3DXEffect **effect, ID3DXBuffer **messages);
HRESULT WINAPI D3DXCreateEffectFromFileW(IDirect3DDevice9 *device, const WCHAR *path, const D3DXMACRO *defines,
                                         ID3DXInclude *include, DWORD flags, ID3DXEffectPool *pool,
                                         ID3DXEffect **effect, ID3DXBuffer **messages);
HRESULT WINAPI D3DXCreateEffectFromResourceA(IDirect3DDevice9 *device, HMODULE module, const char *resource,
                                             const D3DXMACRO *defines, ID3DXInclude *include, DWORD flags,
                                             ID3DXEffectPool *pool, ID3DXEffect **effect, ID3DXBuffer **messages);
HRESULT WINAPI D3DXCreateEffectFromResourceW(IDirect3DDevice9 *device, HMODULE module, const WCHAR *resource,
                                             const D3DXMACRO *defines, ID3DXInclude *include, DWORD flags,
                                             ID3DXEffectPool *pool, ID3DXEffect **effect, ID3DXBuffer **messages);

/* `skip_constants` names parameters, each with a register of its own, that the application sends to the device itself.
 */
HRESULT WINAPI D3DXCreateEffectEx(IDirect3DDevice9 *device, const void *data, UINT size, const D3DXMACRO *defines,
                                  ID3DXInclude *include, const char *skip_constants, DWORD flags, ID3DXEffectPool *pool,
                                  ID3DXEffect **effect, ID3DXBuffer **messages);
HRESULT WINAPI D3DXCreateEffectFromFileExA(IDirect3DDevice9 *device, const char *path, const D3DXMACRO *defines,
                                           ID3DXInclude *include, const char *skip_constants, DWORD flags,
                                           ID3DXEffectPool *pool, ID3DXEffect **effect, ID3DXBuffer **messages);
HRESULT WINAPI D3DXCreateEffectFromFileExW(IDirect3DDevice9 *device, const WCHAR *path, const D3DXMACRO *defines,
                                           ID3DXInclude *include, const char *skip_constants, DWORD flags,
                                           ID3DXEffectPool *pool, ID3DXEffect **effect, ID3DXBuffer **messages);
HRESULT WINAPI D3DXCreateEffectFromResourceExA(IDirect3DDevice9 *device, HMODULE module, const char *resource,
                                               const D3DXMACRO *defines, ID3DXInclude *include,
                                               const char *skip_constants, DWORD flags, ID3DXEffectPool *pool,
                                               ID3DXEffect **effect, ID3DXBuffer **messages);
HRESULT WINAPI D3DXCreateEffectFromResourceExW(IDirect3DDevice9 *device, HMODULE module, const WCHAR *resource,
                                               const D3DXMACRO *defines, ID3DXInclude *include,
                                               const char *skip_constants, DWORD flags, ID3DXEffectPool *pool,
                                               ID3DXEffect **effect, ID3DXBuffer **messages);

HRESULT WINAPI D3DXCreateEffectCompiler(const char *data, UINT size, const D3DXMACRO *defines, ID3DXInclude *include,
                                        DWORD flags, ID3DXEffectCompiler **compiler, ID3DXBuffer **messages);
HRESULT WINAPI D3DXCreateEffectCompilerFromFileA(const char *path, const D3DXMACRO *defines, ID3DXInclude *include,
                                                 DWORD flags, ID3DXEffectCompiler **compiler, ID3DXBuffer **messages);
HRESULT WINAPI D3DXCreateEffectCompilerFromFileW(const WCHAR *path, const D3DXMACRO *defines, ID3DXInclude *include,
                                                 DWORD flags, ID3DXEffectCompiler **compiler, ID3DXBuffer **messages);
HRESULT WINAPI D3DXCreateEffectCompilerFromResourceA(HMODULE module, const char *resource, const D3DXMACRO *defines,
                                                     ID3DXInclude *include, DWORD flags, ID3DXEffectCompiler **compiler,
                                                     ID3DXBuffer **messages);
HRESULT WINAPI D3DXCreateEffectCompilerFromResourceW(HMODULE module, const WCHAR *resource, const D3DXMACRO *defines,
                                                     ID3DXInclude *include, DWORD flags, ID3DXEffectCompiler **compiler,
                                                     ID3DXBuffer **messages);

HRESULT WINAPI D3DXDisassembleEffect(ID3DXEffect *effect, BOOL html, ID3DXBuffer **text);

SOFT9_END_API

#ifdef UNICODE
#define D3DXCreateEffectFromFile D3DXCreateEffectFromFileW
#define D3DXCreateEffectFromFileEx D3DXCreateEffectFromFileExW
#define D3DXCreateEffectFromResource D3DXCreateEffectFromResourceW
#define D3DXCreateEffectFromResourceEx D3DXCreateEffectFromResourceExW
#define D3DXCreateEffectCompilerFromFile D3DXCreateEffectCompilerFromFileW
#define D3DXCreateEffectCompilerFromResource D3DXCreateEffectCompilerFromResourceW
#else
#define D3DXCreateEffectFromFile D3DXCreateEffectFromFileA
#define D3DXCreateEffectFromFileEx D3DXCreateEffectFromFileExA
#define D3DXCreateEffectFromResource D3DXCreateEffectFromResourceA
#define D3DXCreateEffectFromResourceEx D3DXCreateEffectFromResourceExA
#define D3DXCreateEffectCompilerFromFile D3DXCreateEffectCompilerFromFileA
#define D3DXCreateEffectCompilerFromResource D3DXCreateEffectCompilerFromResourceA
#endif
