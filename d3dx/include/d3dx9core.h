/* The core of D3DX: its error codes, buffers, sprites, fonts, lines, and the render-to-texture helpers. */
#pragma once

#include <float.h>
#include <limits.h>

#include "d3dx9math.h"

#define D3DX_VERSION 0x0902
#ifndef D3DX_SDK_VERSION
#define D3DX_SDK_VERSION 43
#endif

#define D3DX_DEFAULT ((UINT) - 1)
#define D3DX_DEFAULT_NONPOW2 ((UINT) - 2)
#define D3DX_DEFAULT_FLOAT FLT_MAX
#define D3DX_FROM_FILE ((UINT) - 3)
#define D3DFMT_FROM_FILE ((D3DFORMAT) - 3)

#ifndef D3DXINLINE
#define D3DXINLINE inline
#endif

#define _FACDD 0x876
#define MAKE_DDHRESULT(code) MAKE_HRESULT(1, _FACDD, code)

#define D3DXERR_CANNOTMODIFYINDEXBUFFER MAKE_DDHRESULT(2900)
#define D3DXERR_INVALIDMESH MAKE_DDHRESULT(2901)
#define D3DXERR_CANNOTATTRSORT MAKE_DDHRESULT(2902)
#define D3DXERR_SKINNINGNOTSUPPORTED MAKE_DDHRESULT(2903)
#define D3DXERR_TOOMANYINFLUENCES MAKE_DDHRESULT(2904)
#define D3DXERR_INVALIDDATA MAKE_DDHRESULT(2905)
#define D3DXERR_LOADEDMESHASNODATA MAKE_DDHRESULT(2906)
#define D3DXERR_DUPLICATENAMEDFRAGMENT MAKE_DDHRESULT(2907)
#define D3DXERR_CANNOTREMOVELASTITEM MAKE_DDHRESULT(2908)

SOFT9_BEGIN_API

typedef struct ID3DXBuffer ID3DXBuffer, *LPD3DXBUFFER;
typedef struct ID3DXSprite ID3DXSprite, *LPD3DXSPRITE;
typedef struct ID3DXFont ID3DXFont, *LPD3DXFONT;
typedef struct ID3DXLine ID3DXLine, *LPD3DXLINE;
typedef struct ID3DXRenderToSurface ID3DXRenderToSurface, *LPD3DXRENDERTOSURFACE;
typedef struct ID3DXRenderToEnvMap ID3DXRenderToEnvMap, *LPD3DXRenderToEnvMap;

/* Pass D3D_SDK_VERSION and D3DX_SDK_VERSION. Any D3DX version from 24 to 43 is served. */
BOOL WINAPI D3DXCheckVersion(UINT d3d_sdk_version, UINT d3dx_sdk_version);
/* Returns the previous setting. SOFT9_LOG alone decides what is logged. */
BOOL WINAPI D3DXDebugMute(BOOL mute);
/* 900 for a Direct3D 9 driver, 0 on failure. */
UINT WINAPI D3DXGetDriverLevel(IDirect3DDevice9 *device);

/* Buffers: a block of bytes with a reference count. A new one holds zeros. */
SOFT9_DEFINE_IID(ID3DXBuffer, 0x8ba5fb08, 0x5195, 0x40e2, 0xac, 0x58, 0xd, 0x98, 0x9c, 0x3a, 0x1, 0x2);

#define INTERFACE ID3DXBuffer
DECLARE_INTERFACE_(ID3DXBuffer, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    STDMETHOD_(void *, GetBufferPointer)(THIS) PURE;
    STDMETHOD_(DWORD, GetBufferSize)(THIS) PURE;
};
#undef INTERFACE

HRESULT WINAPI D3DXCreateBuffer(DWORD size, ID3DXBuffer **buffer);

/* Sprites */
#define D3DXSPRITE_DONOTSAVESTATE (1 << 0)
#define D3DXSPRITE_DONOTMODIFY_RENDERSTATE (1 << 1)
#define D3DXSPRITE_OBJECTSPACE (1 << 2)
#define D3DXSPRITE_BILLBOARD (1 << 3)
#define D3DXSPRITE_ALPHABLEND (1 << 4)
#define D3DXSPRITE_SORT_TEXTURE (1 << 5)
#define D3DXSPRITE_SORT_DEPTH_FRONTTOBACK (1 << 6)
#define D3DXSPRITE_SORT_DEPTH_BACKTOFRONT (1 << 7)
#define D3DXSPRITE_DO_NOT_ADDREF_TEXTURE (1 << 8)

SOFT9_DEFINE_IID(ID3DXSprite, 0xba0b762d, 0x7d28, 0x43ec, 0xb9, 0xdc, 0x2f, 0x84, 0x44, 0x3b, 0x6, 0x14);

#define INTERFACE ID3DXSprite
DECLARE_INTERFACE_(ID3DXSprite, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    STDMETHOD(GetDevice)(THIS_ IDirect3DDevice9 * *device) PURE;
    STDMETHOD(GetTransform)(THIS_ D3DXMATRIX * transform) PURE;
    STDMETHOD(SetTransform)(THIS_ const D3DXMATRIX *transform) PURE;
    STDMETHOD(SetWorldViewRH)(THIS_ const D3DXMATRIX *world, const D3DXMATRIX *view) PURE;
    STDMETHOD(SetWorldViewLH)(THIS_ const D3DXMATRIX *world, const D3DXMATRIX *view) PURE;
    STDMETHOD(Begin)(THIS_ DWORD flags) PURE;
    STDMETHOD(Draw)
    (THIS_ IDirect3DTexture9 * texture, const RECT *source, const D3DXVECTOR3 *center, const D3DXVECTOR3 *position,
     D3DCOLOR color) PURE;
    STDMETHOD(Flush)(THIS) PURE;
    STDMETHOD(End)(THIS) PURE;
    STDMETHOD(OnLostDevice)(THIS) PURE;
    STDMETHOD(OnResetDevice)(THIS) PURE;
};
#undef INTERFACE

HRESULT WINAPI D3DXCreateSprite(IDirect3DDevice9 *device, ID3DXSprite **sprite);

/* Fonts */
typedef struct _D3DXFONT_DESCA {
    INT Height;
    UINT Width;
    UINT Weight;
    UINT MipLevels;
    BOOL Italic;
    BYTE CharSet;
    BYTE OutputPrecision;
    BYTE Quality;
    BYTE PitchAndFamily;
    CHAR FaceName[LF_FACESIZE];
} D3DXFONT_DESCA, *LPD3DXFONT_DESCA;

typedef struct _D3DXFONT_DESCW {
    INT Height;
    UINT Width;
    UINT Weight;
    UINT MipLevels;
    BOOL Italic;
    BYTE CharSet;
    BYTE OutputPrecision;
    BYTE Quality;
    BYTE PitchAndFamily;
    WCHAR FaceName[LF_FACESIZE];
} D3DXFONT_DESCW, *LPD3DXFONT_DESCW;

#ifdef UNICODE
typedef D3DXFONT_DESCW D3DXFONT_DESC, *LPD3DXFONT_DESC;
#define D3DXCreateFont D3DXCreateFontW
#define D3DXCreateFontIndirect D3DXCreateFontIndirectW
#else
typedef D3DXFONT_DESCA D3DXFONT_DESC, *LPD3DXFONT_DESC;
#define D3DXCreateFont D3DXCreateFontA
#define D3DXCreateFontIndirect D3DXCreateFontIndirectA
#endif

SOFT9_DEFINE_IID(ID3DXFont, 0xd79dbb70, 0x5f21, 0x4d36, 0xbb, 0xc2, 0xff, 0x52, 0x5c, 0x21, 0x3c, 0xdc);

#define INTERFACE ID3DXFont
DECLARE_INTERFACE_(ID3DXFont, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    STDMETHOD(GetDevice)(THIS_ IDirect3DDevice9 * *device) PURE;
    STDMETHOD(GetDescA)(THIS_ D3DXFONT_DESCA * desc) PURE;
    STDMETHOD(GetDescW)(THIS_ D3DXFONT_DESCW * desc) PURE;
    STDMETHOD_(BOOL, GetTextMetricsA)(THIS_ TEXTMETRICA * metrics) PURE;
    STDMETHOD_(BOOL, GetTextMetricsW)(THIS_ TEXTMETRICW * metrics) PURE;
    STDMETHOD_(HDC, GetDC)(THIS) PURE;
    STDMETHOD(GetGlyphData)(THIS_ UINT glyph, IDirect3DTexture9 * *texture, RECT * black_box, POINT * cell_offset) PURE;
    STDMETHOD(PreloadCharacters)(THIS_ UINT first, UINT last) PURE;
    STDMETHOD(PreloadGlyphs)(THIS_ UINT first, UINT last) PURE;
    STDMETHOD(PreloadTextA)(THIS_ const char *text, INT count) PURE;
    STDMETHOD(PreloadTextW)(THIS_ const WCHAR *text, INT count) PURE;
    STDMETHOD_(INT, DrawTextA)
    (THIS_ ID3DXSprite * sprite, const char *text, INT count, RECT *rect, DWORD format, D3DCOLOR color) PURE;
    STDMETHOD_(INT, DrawTextW)
    (THIS_ ID3DXSprite * sprite, const WCHAR *text, INT count, RECT *rect, DWORD format, D3DCOLOR color) PURE;
    STDMETHOD(OnLostDevice)(THIS) PURE;
    STDMETHOD(OnResetDevice)(THIS) PURE;
#if defined(__cplusplus) && !defined(CINTERFACE)
    /* clang-format off */
#ifdef UNICODE
    HRESULT GetDesc(D3DXFONT_DESCW *desc) { return GetDescW(desc); }
    HRESULT PreloadText(const WCHAR *text, INT count) { return PreloadTextW(text, count); }
#else
    HRESULT GetDesc(D3DXFONT_DESCA *desc) { return GetDescA(desc); }
    HRESULT PreloadText(const char *text, INT count) { return PreloadTextA(text, count); }
#endif
    /* clang-format on */
#endif
};
#undef INTERFACE

#ifndef DrawText
#ifdef UNICODE
#define DrawText DrawTextW
#else
#define DrawText DrawTextA
#endif
#endif

#ifndef GetTextMetrics
#ifdef UNICODE
#define GetTextMetrics GetTextMetricsW
#else
#define GetTextMetrics GetTextMetricsA
#endif
#endif

HRESULT WINAPI D3DXCreateFontA(IDirect3DDevice9 *device, INT height, UINT width, UINT weight, UINT mip_levels,
                               BOOL italic, DWORD charset, DWORD output_precision, DWORD quality,
                               DWORD pitch_and_family, const char *face_name, ID3DXFont **font);
HRESULT WINAPI D3DXCreateFontW(IDirect3DDevice9 *device, INT height, UINT width, UINT weight, UINT mip_levels,
                               BOOL italic, DWORD charset, DWORD output_precision, DWORD quality,
                               DWORD pitch_and_family, const WCHAR *face_name, ID3DXFont **font);
HRESULT WINAPI D3DXCreateFontIndirectA(IDirect3DDevice9 *device, const D3DXFONT_DESCA *desc, ID3DXFont **font);
HRESULT WINAPI D3DXCreateFontIndirectW(IDirect3DDevice9 *device, const D3DXFONT_DESCW *desc, ID3DXFont **font);

/* Lines */
SOFT9_DEFINE_IID(ID3DXLine, 0xd379ba7f, 0x9042, 0x4ac4, 0x9f, 0x5e, 0x58, 0x19, 0x2a, 0x4c, 0x6b, 0xd8);

#define INTERFACE ID3DXLine
DECLARE_INTERFACE_(ID3DXLine, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    STDMETHOD(GetDevice)(THIS_ IDirect3DDevice9 * *device) PURE;
    STDMETHOD(Begin)(THIS) PURE;
    STDMETHOD(Draw)(THIS_ const D3DXVECTOR2 *points, DWORD count, D3DCOLOR color) PURE;
    STDMETHOD(DrawTransform)
    (THIS_ const D3DXVECTOR3 *points, DWORD count, const D3DXMATRIX *transform, D3DCOLOR color) PURE;
    STDMETHOD(SetPattern)(THIS_ DWORD pattern) PURE;
    STDMETHOD_(DWORD, GetPattern)(THIS) PURE;
    STDMETHOD(SetPatternScale)(THIS_ FLOAT scale) PURE;
    STDMETHOD_(FLOAT, GetPatternScale)(THIS) PURE;
    STDMETHOD(SetWidth)(THIS_ FLOAT width) PURE;
    STDMETHOD_(FLOAT, GetWidth)(THIS) PURE;
    STDMETHOD(SetAntialias)(THIS_ BOOL antialias) PURE;
    STDMETHOD_(BOOL, GetAntialias)(THIS) PURE;
    STDMETHOD(SetGLLines)(THIS_ BOOL gl_lines) PURE;
    STDMETHOD_(BOOL, GetGLLines)(THIS) PURE;
    STDMETHOD(End)(THIS) PURE;
    STDMETHOD(OnLostDevice)(THIS) PURE;
    STDMETHOD(OnResetDevice)(THIS) PURE;
};
#undef INTERFACE

HRESULT WINAPI D3DXCreateLine(IDirect3DDevice9 *device, ID3DXLine **line);

/* Rendering to any surface, a render target or not */
typedef struct _D3DXRTS_DESC {
    UINT Width;
    UINT Height;
    D3DFORMAT Format;
    BOOL DepthStencil;
    D3DFORMAT DepthStencilFormat;
} D3DXRTS_DESC, *LPD3DXRTS_DESC;

SOFT9_DEFINE_IID(ID3DXRenderToSurface, 0x6985f346, 0x2c3d, 0x43b3, 0xbe, 0x8b, 0xda, 0xae, 0x8a, 0x3, 0xd8, 0x94);

#define INTERFACE ID3DXRenderToSurface
DECLARE_INTERFACE_(ID3DXRenderToSurface, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    STDMETHOD(GetDevice)(THIS_ IDirect3DDevice9 * *device) PURE;
    STDMETHOD(GetDesc)(THIS_ D3DXRTS_DESC * desc) PURE;
    STDMETHOD(BeginScene)(THIS_ IDirect3DSurface9 * surface, const D3DVIEWPORT9 *viewport) PURE;
    STDMETHOD(EndScene)(THIS_ DWORD mip_filter) PURE;
    STDMETHOD(OnLostDevice)(THIS) PURE;
    STDMETHOD(OnResetDevice)(THIS) PURE;
};
#undef INTERFACE

HRESULT WINAPI D3DXCreateRenderToSurface(IDirect3DDevice9 *device, UINT width, UINT height, D3DFORMAT format,
                                         BOOL depth_stencil, D3DFORMAT depth_stencil_format,
                                         ID3DXRenderToSurface **helper);

/* Rendering an environment map, one cube face at a time */
typedef struct _D3DXRTE_DESC {
    UINT Size;
    UINT MipLevels;
    D3DFORMAT Format;
    BOOL DepthStencil;
    D3DFORMAT DepthStencilFormat;
} D3DXRTE_DESC, *LPD3DXRTE_DESC;

SOFT9_DEFINE_IID(ID3DXRenderToEnvMap, 0x313f1b4b, 0xc7b0, 0x4fa2, 0x9d, 0x9d, 0x8d, 0x38, 0xb, 0x64, 0x38, 0x5e);

#define INTERFACE ID3DXRenderToEnvMap
DECLARE_INTERFACE_(ID3DXRenderToEnvMap, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    STDMETHOD(GetDevice)(THIS_ IDirect3DDevice9 * *device) PURE;
    STDMETHOD(GetDesc)(THIS_ D3DXRTE_DESC * desc) PURE;
    STDMETHOD(BeginCube)(THIS_ IDirect3DCubeTexture9 * cube) PURE;
    STDMETHOD(BeginSphere)(THIS_ IDirect3DTexture9 * texture) PURE;
    STDMETHOD(BeginHemisphere)(THIS_ IDirect3DTexture9 * positive_z, IDirect3DTexture9 * negative_z) PURE;
    STDMETHOD(BeginParabolic)(THIS_ IDirect3DTexture9 * positive_z, IDirect3DTexture9 * negative_z) PURE;
    STDMETHOD(Face)(THIS_ D3DCUBEMAP_FACES face, DWORD mip_filter) PURE;
    STDMETHOD(End)(THIS_ DWORD mip_filter) PURE;
    STDMETHOD(OnLostDevice)(THIS) PURE;
    STDMETHOD(OnResetDevice)(THIS) PURE;
};
#undef INTERFACE

HRESULT WINAPI D3DXCreateRenderToEnvMap(IDirect3DDevice9 *device, UINT size, UINT mip_levels, D3DFORMAT format,
                                        BOOL depth_stencil, D3DFORMAT depth_stencil_format,
                                        ID3DXRenderToEnvMap **helper);

SOFT9_END_API
