/* Direct3D 9: result codes, interfaces and entry points, with the same binary interface as Windows.
 *
 * Each interface is described once. The description is a vtable in C and an abstract class in C++, and the
 * IDirect3DDevice9_Clear(device, ...) call macros are generated from it. An interface that others extend keeps its
 * methods in a SOFT9_..._METHODS list.
 *
 * Lifetime: a method that returns an interface adds a reference, which the caller releases. A resource holds its
 * device, and a texture's levels share the texture's count.
 * Threads: one thread at a time may use a device and its resources, unless it was made with D3DCREATE_MULTITHREADED.
 * Errors: with SOFT9_LOG=warn, every rejected call prints the method, the argument and the rule that it broke. */
#pragma once

#ifndef DIRECT3D_VERSION
#define DIRECT3D_VERSION 0x0900
#endif

#include "soft9_base.h"
#include <stdlib.h>

#include <d3d9caps.h>
#include <d3d9types.h>

#define D3D_SDK_VERSION 32
#define D3D9b_SDK_VERSION 31

#define D3DADAPTER_DEFAULT 0

/* IDirect3D9::CreateDevice. Exactly one of the three kinds of vertex processing is required. */
#define D3DCREATE_FPU_PRESERVE 0x00000002
#define D3DCREATE_MULTITHREADED 0x00000004
#define D3DCREATE_PUREDEVICE 0x00000010
#define D3DCREATE_SOFTWARE_VERTEXPROCESSING 0x00000020
#define D3DCREATE_HARDWARE_VERTEXPROCESSING 0x00000040
#define D3DCREATE_MIXED_VERTEXPROCESSING 0x00000080
#define D3DCREATE_DISABLE_DRIVER_MANAGEMENT 0x00000100
#define D3DCREATE_ADAPTERGROUP_DEVICE 0x00000200
#define D3DCREATE_DISABLE_DRIVER_MANAGEMENT_EX 0x00000400
#define D3DCREATE_NOWINDOWCHANGES 0x00000800
#define D3DCREATE_DISABLE_PSGP_THREADING 0x00002000
#define D3DCREATE_ENABLE_PRESENTSTATS 0x00004000
#define D3DCREATE_DISABLE_PRINTSCREEN 0x00008000
#define D3DCREATE_SCREENSAVER 0x10000000

/* Present and PresentEx. */
#define D3DPRESENT_DONOTWAIT 0x00000001
#define D3DPRESENT_LINEAR_CONTENT 0x00000002
#define D3DPRESENT_DONOTFLIP 0x00000004
#define D3DPRESENT_FLIPRESTART 0x00000008
#define D3DPRESENT_VIDEO_RESTRICT_TO_MONITOR 0x00000010
#define D3DPRESENT_UPDATEOVERLAYONLY 0x00000020
#define D3DPRESENT_HIDEOVERLAY 0x00000040
#define D3DPRESENT_UPDATECOLORKEY 0x00000080
#define D3DPRESENT_FORCEIMMEDIATE 0x00000100

#define D3DPRESENT_BACK_BUFFERS_MAX 3
#define D3DPRESENT_BACK_BUFFERS_MAX_EX 30

/* GetAdapterIdentifier. */
#define D3DENUM_WHQL_LEVEL 0x00000002
#define D3DENUM_NO_DRIVERVERSION 0x00000004

/* SetGammaRamp. */
#define D3DSGR_NO_CALIBRATION 0x00000000
#define D3DSGR_CALIBRATE 0x00000001

/* SetCursorPosition. */
#define D3DCURSOR_IMMEDIATE_UPDATE 0x00000001

/* SetPrivateData: the data is an IUnknown pointer, which the resource holds until the data is freed. */
#define D3DSPD_IUNKNOWN 0x00000001

#define _FACD3D 0x876
#define MAKE_D3DHRESULT(code) MAKE_HRESULT(1, _FACD3D, code)
#define MAKE_D3DSTATUS(code) MAKE_HRESULT(0, _FACD3D, code)

/* Successes. */
#define D3D_OK S_OK
#define D3DOK_NOAUTOGEN MAKE_D3DSTATUS(2159)
#define S_NOT_RESIDENT MAKE_D3DSTATUS(2165)
#define S_RESIDENT_IN_SHARED_MEMORY MAKE_D3DSTATUS(2166)
#define S_PRESENT_MODE_CHANGED MAKE_D3DSTATUS(2167)
#define S_PRESENT_OCCLUDED MAKE_D3DSTATUS(2168)

/* Failures of a call. */
#define D3DERR_OUTOFVIDEOMEMORY MAKE_D3DHRESULT(380)
#define D3DERR_WASSTILLDRAWING MAKE_D3DHRESULT(540)
#define D3DERR_NOTFOUND MAKE_D3DHRESULT(2150)
#define D3DERR_MOREDATA MAKE_D3DHRESULT(2151)
#define D3DERR_NOTAVAILABLE MAKE_D3DHRESULT(2154)
#define D3DERR_INVALIDCALL MAKE_D3DHRESULT(2156)
#define D3DERR_DRIVERINVALIDCALL MAKE_D3DHRESULT(2157)
#define D3DERR_UNSUPPORTEDOVERLAY MAKE_D3DHRESULT(2171)
#define D3DERR_UNSUPPORTEDOVERLAYFORMAT MAKE_D3DHRESULT(2172)
#define D3DERR_CANNOTPROTECTCONTENT MAKE_D3DHRESULT(2173)
#define D3DERR_UNSUPPORTEDCRYPTO MAKE_D3DHRESULT(2174)
#define D3DERR_PRESENT_STATISTICS_DISJOINT MAKE_D3DHRESULT(2180)

/* Failures of the device. */
#define D3DERR_DRIVERINTERNALERROR MAKE_D3DHRESULT(2087)
#define D3DERR_DEVICELOST MAKE_D3DHRESULT(2152)
#define D3DERR_DEVICENOTRESET MAKE_D3DHRESULT(2153)
#define D3DERR_INVALIDDEVICE MAKE_D3DHRESULT(2155)
#define D3DERR_DEVICEREMOVED MAKE_D3DHRESULT(2160)
#define D3DERR_DEVICEHUNG MAKE_D3DHRESULT(2164)

/* Answers of ValidateDevice. */
#define D3DERR_WRONGTEXTUREFORMAT MAKE_D3DHRESULT(2072)
#define D3DERR_UNSUPPORTEDCOLOROPERATION MAKE_D3DHRESULT(2073)
#define D3DERR_UNSUPPORTEDCOLORARG MAKE_D3DHRESULT(2074)
#define D3DERR_UNSUPPORTEDALPHAOPERATION MAKE_D3DHRESULT(2075)
#define D3DERR_UNSUPPORTEDALPHAARG MAKE_D3DHRESULT(2076)
#define D3DERR_TOOMANYOPERATIONS MAKE_D3DHRESULT(2077)
#define D3DERR_CONFLICTINGTEXTUREFILTER MAKE_D3DHRESULT(2078)
#define D3DERR_UNSUPPORTEDFACTORVALUE MAKE_D3DHRESULT(2079)
#define D3DERR_CONFLICTINGRENDERSTATE MAKE_D3DHRESULT(2081)
#define D3DERR_UNSUPPORTEDTEXTUREFILTER MAKE_D3DHRESULT(2082)
#define D3DERR_CONFLICTINGTEXTUREPALETTE MAKE_D3DHRESULT(2086)

typedef struct IDirect3D9 *LPDIRECT3D9, *PDIRECT3D9;
typedef struct IDirect3D9Ex *LPDIRECT3D9EX, *PDIRECT3D9EX;
typedef struct IDirect3DDevice9 *LPDIRECT3DDEVICE9, *PDIRECT3DDEVICE9;
typedef struct IDirect3DDevice9Ex *LPDIRECT3DDEVICE9EX, *PDIRECT3DDEVICE9EX;
typedef struct IDirect3DSwapChain9 *LPDIRECT3DSWAPCHAIN9, *PDIRECT3DSWAPCHAIN9;
typedef struct IDirect3DSwapChain9Ex *LPDIRECT3DSWAPCHAIN9EX, *PDIRECT3DSWAPCHAIN9EX;
typedef struct IDirect3DResource9 *LPDIRECT3DRESOURCE9, *PDIRECT3DRESOURCE9;
typedef struct IDirect3DSurface9 *LPDIRECT3DSURFACE9, *PDIRECT3DSURFACE9;
typedef struct IDirect3DVolume9 *LPDIRECT3DVOLUME9, *PDIRECT3DVOLUME9;
typedef struct IDirect3DBaseTexture9 *LPDIRECT3DBASETEXTURE9, *PDIRECT3DBASETEXTURE9;
typedef struct IDirect3DTexture9 *LPDIRECT3DTEXTURE9, *PDIRECT3DTEXTURE9;
typedef struct IDirect3DCubeTexture9 *LPDIRECT3DCUBETEXTURE9, *PDIRECT3DCUBETEXTURE9;
typedef struct IDirect3DVolumeTexture9 *LPDIRECT3DVOLUMETEXTURE9, *PDIRECT3DVOLUMETEXTURE9;
typedef struct IDirect3DVertexBuffer9 *LPDIRECT3DVERTEXBUFFER9, *PDIRECT3DVERTEXBUFFER9;
typedef struct IDirect3DIndexBuffer9 *LPDIRECT3DINDEXBUFFER9, *PDIRECT3DINDEXBUFFER9;
typedef struct IDirect3DVertexDeclaration9 *LPDIRECT3DVERTEXDECLARATION9, *PDIRECT3DVERTEXDECLARATION9;
typedef struct IDirect3DVertexShader9 *LPDIRECT3DVERTEXSHADER9, *PDIRECT3DVERTEXSHADER9;
typedef struct IDirect3DPixelShader9 *LPDIRECT3DPIXELSHADER9, *PDIRECT3DPIXELSHADER9;
typedef struct IDirect3DStateBlock9 *LPDIRECT3DSTATEBLOCK9, *PDIRECT3DSTATEBLOCK9;
typedef struct IDirect3DQuery9 *LPDIRECT3DQUERY9, *PDIRECT3DQUERY9;

SOFT9_DEFINE_IID(IDirect3D9, 0x81bdcbca, 0x64d4, 0x426d, 0xae, 0x8d, 0xad, 0x01, 0x47, 0xf4, 0x27, 0x5c);
SOFT9_DEFINE_IID(IDirect3D9Ex, 0x02177241, 0x69fc, 0x400c, 0x8f, 0xf1, 0x93, 0xa4, 0x4d, 0xf6, 0x86, 0x1d);
SOFT9_DEFINE_IID(IDirect3DDevice9, 0xd0223b96, 0xbf7a, 0x43fd, 0x92, 0xbd, 0xa4, 0x3b, 0x0d, 0x82, 0xb9, 0xeb);
SOFT9_DEFINE_IID(IDirect3DDevice9Ex, 0xb18b10ce, 0x2649, 0x405a, 0x87, 0x0f, 0x95, 0xf7, 0x77, 0xd4, 0x31, 0x3a);
SOFT9_DEFINE_IID(IDirect3DSwapChain9, 0x794950f2, 0xadfc, 0x458a, 0x90, 0x5e, 0x10, 0xa1, 0x0b, 0x0b, 0x50, 0x3b);
SOFT9_DEFINE_IID(IDirect3DSwapChain9Ex, 0x91886caf, 0x1c3d, 0x4d2e, 0xa0, 0xab, 0x3e, 0x4c, 0x7d, 0x8d, 0x33, 0x03);
SOFT9_DEFINE_IID(IDirect3DResource9, 0x05eec05d, 0x8f7d, 0x4362, 0xb9, 0x99, 0xd1, 0xba, 0xf3, 0x57, 0xc7, 0x04);
SOFT9_DEFINE_IID(IDirect3DSurface9, 0x0cfbaf3a, 0x9ff6, 0x429a, 0x99, 0xb3, 0xa2, 0x79, 0x6a, 0xf8, 0xb8, 0x9b);
SOFT9_DEFINE_IID(IDirect3DVolume9, 0x24f416e6, 0x1f67, 0x4aa7, 0xb8, 0x8e, 0xd3, 0x3f, 0x6f, 0x31, 0x28, 0xa1);
SOFT9_DEFINE_IID(IDirect3DBaseTexture9, 0x580ca87e, 0x1d3c, 0x4d54, 0x99, 0x1d, 0xb7, 0xd3, 0xe3, 0xc2, 0x98, 0xce);
SOFT9_DEFINE_IID(IDirect3DTexture9, 0x85c31227, 0x3de5, 0x4f00, 0x9b, 0x3a, 0xf1, 0x1a, 0xc3, 0x8c, 0x18, 0xb5);
SOFT9_DEFINE_IID(IDirect3DCubeTexture9, 0xfff32f81, 0xd953, 0x473a, 0x92, 0x23, 0x93, 0xd6, 0x52, 0xab, 0xa9, 0x3f);
SOFT9_DEFINE_IID(IDirect3DVolumeTexture9, 0x2518526c, 0xe789, 0x4111, 0xa7, 0xb9, 0x47, 0xef, 0x32, 0x8d, 0x13, 0xe6);
SOFT9_DEFINE_IID(IDirect3DVertexBuffer9, 0xb64bb1b5, 0xfd70, 0x4df6, 0xbf, 0x91, 0x19, 0xd0, 0xa1, 0x24, 0x55, 0xe3);
SOFT9_DEFINE_IID(IDirect3DIndexBuffer9, 0x7c9dd65e, 0xd3f7, 0x4529, 0xac, 0xee, 0x78, 0x58, 0x30, 0xac, 0xde, 0x35);
SOFT9_DEFINE_IID(IDirect3DVertexDeclaration9, 0xdd13c59c, 0x36fa, 0x4098, 0xa8, 0xfb, 0xc7, 0xed, 0x39, 0xdc, 0x85,
                 0x46);
SOFT9_DEFINE_IID(IDirect3DVertexShader9, 0xefc5557e, 0x6265, 0x4613, 0x8a, 0x94, 0x43, 0x85, 0x78, 0x89, 0xeb, 0x36);
SOFT9_DEFINE_IID(IDirect3DPixelShader9, 0x6d3bdbdc, 0x5b02, 0x4415, 0xb8, 0x52, 0xce, 0x5e, 0x8b, 0xcc, 0xb2, 0x89);
SOFT9_DEFINE_IID(IDirect3DStateBlock9, 0xb07c4fe5, 0x310d, 0x4ba8, 0xa2, 0x3c, 0x4f, 0x0f, 0x20, 0x6f, 0x21, 0x8b);
SOFT9_DEFINE_IID(IDirect3DQuery9, 0xd9771460, 0xa695, 0x4f26, 0xbb, 0xd3, 0x27, 0xb8, 0x40, 0xb5, 0x41, 0xcc);

/* clang-format off */

/* ---- The adapter ---- */

#define SOFT9_IDIRECT3D9_METHODS \
    STDMETHOD(RegisterSoftwareDevice)(THIS_ void *initialize) PURE; \
    STDMETHOD_(UINT, GetAdapterCount)(THIS) PURE; \
    STDMETHOD(GetAdapterIdentifier)(THIS_ UINT adapter, DWORD flags, D3DADAPTER_IDENTIFIER9 *identifier) PURE; \
    STDMETHOD_(UINT, GetAdapterModeCount)(THIS_ UINT adapter, D3DFORMAT format) PURE; \
    STDMETHOD(EnumAdapterModes)(THIS_ UINT adapter, D3DFORMAT format, UINT index, D3DDISPLAYMODE *mode) PURE; \
    STDMETHOD(GetAdapterDisplayMode)(THIS_ UINT adapter, D3DDISPLAYMODE *mode) PURE; \
    STDMETHOD(CheckDeviceType)(THIS_ UINT adapter, D3DDEVTYPE device_type, D3DFORMAT display_format, \
        D3DFORMAT back_buffer_format, BOOL windowed) PURE; \
    STDMETHOD(CheckDeviceFormat)(THIS_ UINT adapter, D3DDEVTYPE device_type, D3DFORMAT display_format, DWORD usage, \
        D3DRESOURCETYPE resource_type, D3DFORMAT format) PURE; \
    STDMETHOD(CheckDeviceMultiSampleType)(THIS_ UINT adapter, D3DDEVTYPE device_type, D3DFORMAT format, \
        BOOL windowed, D3DMULTISAMPLE_TYPE multisample, DWORD *quality_levels) PURE; \
    STDMETHOD(CheckDepthStencilMatch)(THIS_ UINT adapter, D3DDEVTYPE device_type, D3DFORMAT display_format, \
        D3DFORMAT target_format, D3DFORMAT depth_format) PURE; \
    STDMETHOD(CheckDeviceFormatConversion)(THIS_ UINT adapter, D3DDEVTYPE device_type, D3DFORMAT source_format, \
        D3DFORMAT target_format) PURE; \
    STDMETHOD(GetDeviceCaps)(THIS_ UINT adapter, D3DDEVTYPE device_type, D3DCAPS9 *caps) PURE; \
    STDMETHOD_(HMONITOR, GetAdapterMonitor)(THIS_ UINT adapter) PURE; \
    STDMETHOD(CreateDevice)(THIS_ UINT adapter, D3DDEVTYPE device_type, HWND focus_window, DWORD flags, \
        D3DPRESENT_PARAMETERS *parameters, struct IDirect3DDevice9 **device) PURE;

#undef INTERFACE
#define INTERFACE IDirect3D9
DECLARE_INTERFACE_(IDirect3D9, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    SOFT9_IDIRECT3D9_METHODS
};

/* ---- The device ---- */

#define SOFT9_IDIRECT3DDEVICE9_METHODS \
    STDMETHOD(TestCooperativeLevel)(THIS) PURE; \
    STDMETHOD_(UINT, GetAvailableTextureMem)(THIS) PURE; \
    STDMETHOD(EvictManagedResources)(THIS) PURE; \
    STDMETHOD(GetDirect3D)(THIS_ struct IDirect3D9 **direct3d) PURE; \
    STDMETHOD(GetDeviceCaps)(THIS_ D3DCAPS9 *caps) PURE; \
    STDMETHOD(GetDisplayMode)(THIS_ UINT swap_chain, D3DDISPLAYMODE *mode) PURE; \
    STDMETHOD(GetCreationParameters)(THIS_ D3DDEVICE_CREATION_PARAMETERS *parameters) PURE; \
    /* The cursor. */ \
    STDMETHOD(SetCursorProperties)(THIS_ UINT hot_x, UINT hot_y, struct IDirect3DSurface9 *image) PURE; \
    STDMETHOD_(void, SetCursorPosition)(THIS_ int x, int y, DWORD flags) PURE; \
    STDMETHOD_(BOOL, ShowCursor)(THIS_ BOOL show) PURE; \
    /* Swap chains. */ \
    STDMETHOD(CreateAdditionalSwapChain)(THIS_ D3DPRESENT_PARAMETERS *parameters, \
        struct IDirect3DSwapChain9 **swap_chain) PURE; \
    STDMETHOD(GetSwapChain)(THIS_ UINT index, struct IDirect3DSwapChain9 **swap_chain) PURE; \
    STDMETHOD_(UINT, GetNumberOfSwapChains)(THIS) PURE; \
    STDMETHOD(Reset)(THIS_ D3DPRESENT_PARAMETERS *parameters) PURE; \
    STDMETHOD(Present)(THIS_ const RECT *source_rect, const RECT *target_rect, HWND window, \
        const RGNDATA *dirty_region) PURE; \
    STDMETHOD(GetBackBuffer)(THIS_ UINT swap_chain, UINT index, D3DBACKBUFFER_TYPE type, \
        struct IDirect3DSurface9 **surface) PURE; \
    STDMETHOD(GetRasterStatus)(THIS_ UINT swap_chain, D3DRASTER_STATUS *status) PURE; \
    STDMETHOD(SetDialogBoxMode)(THIS_ BOOL enable) PURE; \
    STDMETHOD_(void, SetGammaRamp)(THIS_ UINT swap_chain, DWORD flags, const D3DGAMMARAMP *ramp) PURE; \
    STDMETHOD_(void, GetGammaRamp)(THIS_ UINT swap_chain, D3DGAMMARAMP *ramp) PURE; \
    /* Resources and copies. */ \
    STDMETHOD(CreateTexture)(THIS_ UINT width, UINT height, UINT levels, DWORD usage, D3DFORMAT format, \
        D3DPOOL pool, struct IDirect3DTexture9 **texture, HANDLE *shared_handle) PURE; \
    STDMETHOD(CreateVolumeTexture)(THIS_ UINT width, UINT height, UINT depth, UINT levels, DWORD usage, \
        D3DFORMAT format, D3DPOOL pool, struct IDirect3DVolumeTexture9 **texture, HANDLE *shared_handle) PURE; \
    STDMETHOD(CreateCubeTexture)(THIS_ UINT edge, UINT levels, DWORD usage, D3DFORMAT format, D3DPOOL pool, \
        struct IDirect3DCubeTexture9 **texture, HANDLE *shared_handle) PURE; \
    STDMETHOD(CreateVertexBuffer)(THIS_ UINT size, DWORD usage, DWORD fvf, D3DPOOL pool, \
        struct IDirect3DVertexBuffer9 **buffer, HANDLE *shared_handle) PURE; \
    STDMETHOD(CreateIndexBuffer)(THIS_ UINT size, DWORD usage, D3DFORMAT format, D3DPOOL pool, \
        struct IDirect3DIndexBuffer9 **buffer, HANDLE *shared_handle) PURE; \
    STDMETHOD(CreateRenderTarget)(THIS_ UINT width, UINT height, D3DFORMAT format, D3DMULTISAMPLE_TYPE multisample, \
        DWORD quality, BOOL lockable, struct IDirect3DSurface9 **surface, HANDLE *shared_handle) PURE; \
    STDMETHOD(CreateDepthStencilSurface)(THIS_ UINT width, UINT height, D3DFORMAT format, \
        D3DMULTISAMPLE_TYPE multisample, DWORD quality, BOOL discard, struct IDirect3DSurface9 **surface, \
        HANDLE *shared_handle) PURE; \
    STDMETHOD(UpdateSurface)(THIS_ struct IDirect3DSurface9 *source, const RECT *source_rect, \
        struct IDirect3DSurface9 *target, const POINT *target_point) PURE; \
    STDMETHOD(UpdateTexture)(THIS_ struct IDirect3DBaseTexture9 *source, struct IDirect3DBaseTexture9 *target) PURE; \
    STDMETHOD(GetRenderTargetData)(THIS_ struct IDirect3DSurface9 *source, struct IDirect3DSurface9 *target) PURE; \
    STDMETHOD(GetFrontBufferData)(THIS_ UINT swap_chain, struct IDirect3DSurface9 *target) PURE; \
    STDMETHOD(StretchRect)(THIS_ struct IDirect3DSurface9 *source, const RECT *source_rect, \
        struct IDirect3DSurface9 *target, const RECT *target_rect, D3DTEXTUREFILTERTYPE filter) PURE; \
    STDMETHOD(ColorFill)(THIS_ struct IDirect3DSurface9 *surface, const RECT *rect, D3DCOLOR colour) PURE; \
    STDMETHOD(CreateOffscreenPlainSurface)(THIS_ UINT width, UINT height, D3DFORMAT format, D3DPOOL pool, \
        struct IDirect3DSurface9 **surface, HANDLE *shared_handle) PURE; \
    /* Targets and scenes. */ \
    STDMETHOD(SetRenderTarget)(THIS_ DWORD index, struct IDirect3DSurface9 *surface) PURE; \
    STDMETHOD(GetRenderTarget)(THIS_ DWORD index, struct IDirect3DSurface9 **surface) PURE; \
    STDMETHOD(SetDepthStencilSurface)(THIS_ struct IDirect3DSurface9 *surface) PURE; \
    STDMETHOD(GetDepthStencilSurface)(THIS_ struct IDirect3DSurface9 **surface) PURE; \
    STDMETHOD(BeginScene)(THIS) PURE; \
    STDMETHOD(EndScene)(THIS) PURE; \
    STDMETHOD(Clear)(THIS_ DWORD rect_count, const D3DRECT *rects, DWORD flags, D3DCOLOR colour, float depth, \
        DWORD stencil) PURE; \
    /* State. */ \
    STDMETHOD(SetTransform)(THIS_ D3DTRANSFORMSTATETYPE state, const D3DMATRIX *matrix) PURE; \
    STDMETHOD(GetTransform)(THIS_ D3DTRANSFORMSTATETYPE state, D3DMATRIX *matrix) PURE; \
    STDMETHOD(MultiplyTransform)(THIS_ D3DTRANSFORMSTATETYPE state, const D3DMATRIX *matrix) PURE; \
    STDMETHOD(SetViewport)(THIS_ const D3DVIEWPORT9 *viewport) PURE; \
    STDMETHOD(GetViewport)(THIS_ D3DVIEWPORT9 *viewport) PURE; \
    STDMETHOD(SetMaterial)(THIS_ const D3DMATERIAL9 *material) PURE; \
    STDMETHOD(GetMaterial)(THIS_ D3DMATERIAL9 *material) PURE; \
    STDMETHOD(SetLight)(THIS_ DWORD index, const D3DLIGHT9 *light) PURE; \
    STDMETHOD(GetLight)(THIS_ DWORD index, D3DLIGHT9 *light) PURE; \
    STDMETHOD(LightEnable)(THIS_ DWORD index, BOOL enable) PURE; \
    STDMETHOD(GetLightEnable)(THIS_ DWORD index, BOOL *enable) PURE; \
    STDMETHOD(SetClipPlane)(THIS_ DWORD index, const float *plane) PURE; \
    STDMETHOD(GetClipPlane)(THIS_ DWORD index, float *plane) PURE; \
    STDMETHOD(SetRenderState)(THIS_ D3DRENDERSTATETYPE state, DWORD value) PURE; \
    STDMETHOD(GetRenderState)(THIS_ D3DRENDERSTATETYPE state, DWORD *value) PURE; \
    STDMETHOD(CreateStateBlock)(THIS_ D3DSTATEBLOCKTYPE type, struct IDirect3DStateBlock9 **block) PURE; \
    STDMETHOD(BeginStateBlock)(THIS) PURE; \
    STDMETHOD(EndStateBlock)(THIS_ struct IDirect3DStateBlock9 **block) PURE; \
    STDMETHOD(SetClipStatus)(THIS_ const D3DCLIPSTATUS9 *status) PURE; \
    STDMETHOD(GetClipStatus)(THIS_ D3DCLIPSTATUS9 *status) PURE; \
    STDMETHOD(GetTexture)(THIS_ DWORD sampler, struct IDirect3DBaseTexture9 **texture) PURE; \
    STDMETHOD(SetTexture)(THIS_ DWORD sampler, struct IDirect3DBaseTexture9 *texture) PURE; \
    STDMETHOD(GetTextureStageState)(THIS_ DWORD stage, D3DTEXTURESTAGESTATETYPE state, DWORD *value) PURE; \
    STDMETHOD(SetTextureStageState)(THIS_ DWORD stage, D3DTEXTURESTAGESTATETYPE state, DWORD value) PURE; \
    STDMETHOD(GetSamplerState)(THIS_ DWORD sampler, D3DSAMPLERSTATETYPE state, DWORD *value) PURE; \
    STDMETHOD(SetSamplerState)(THIS_ DWORD sampler, D3DSAMPLERSTATETYPE state, DWORD value) PURE; \
    STDMETHOD(ValidateDevice)(THIS_ DWORD *pass_count) PURE; \
    STDMETHOD(SetPaletteEntries)(THIS_ UINT palette, const PALETTEENTRY *entries) PURE; \
    STDMETHOD(GetPaletteEntries)(THIS_ UINT palette, PALETTEENTRY *entries) PURE; \
    STDMETHOD(SetCurrentTexturePalette)(THIS_ UINT palette) PURE; \
    STDMETHOD(GetCurrentTexturePalette)(THIS_ UINT *palette) PURE; \
    STDMETHOD(SetScissorRect)(THIS_ const RECT *rect) PURE; \
    STDMETHOD(GetScissorRect)(THIS_ RECT *rect) PURE; \
    STDMETHOD(SetSoftwareVertexProcessing)(THIS_ BOOL software) PURE; \
    STDMETHOD_(BOOL, GetSoftwareVertexProcessing)(THIS) PURE; \
    STDMETHOD(SetNPatchMode)(THIS_ float segments) PURE; \
    STDMETHOD_(float, GetNPatchMode)(THIS) PURE; \
    /* Draws. */ \
    STDMETHOD(DrawPrimitive)(THIS_ D3DPRIMITIVETYPE type, UINT start_vertex, UINT primitive_count) PURE; \
    STDMETHOD(DrawIndexedPrimitive)(THIS_ D3DPRIMITIVETYPE type, INT base_vertex, UINT min_vertex, \
        UINT vertex_count, UINT start_index, UINT primitive_count) PURE; \
    STDMETHOD(DrawPrimitiveUP)(THIS_ D3DPRIMITIVETYPE type, UINT primitive_count, const void *vertices, \
        UINT stride) PURE; \
    STDMETHOD(DrawIndexedPrimitiveUP)(THIS_ D3DPRIMITIVETYPE type, UINT min_vertex, UINT vertex_count, \
        UINT primitive_count, const void *indices, D3DFORMAT index_format, const void *vertices, UINT stride) PURE; \
    STDMETHOD(ProcessVertices)(THIS_ UINT source_index, UINT target_index, UINT vertex_count, \
        struct IDirect3DVertexBuffer9 *target, struct IDirect3DVertexDeclaration9 *declaration, DWORD flags) PURE; \
    /* Vertex input and vertex shaders. */ \
    STDMETHOD(CreateVertexDeclaration)(THIS_ const D3DVERTEXELEMENT9 *elements, \
        struct IDirect3DVertexDeclaration9 **declaration) PURE; \
    STDMETHOD(SetVertexDeclaration)(THIS_ struct IDirect3DVertexDeclaration9 *declaration) PURE; \
    STDMETHOD(GetVertexDeclaration)(THIS_ struct IDirect3DVertexDeclaration9 **declaration) PURE; \
    STDMETHOD(SetFVF)(THIS_ DWORD fvf) PURE; \
    STDMETHOD(GetFVF)(THIS_ DWORD *fvf) PURE; \
    STDMETHOD(CreateVertexShader)(THIS_ const DWORD *bytecode, struct IDirect3DVertexShader9 **shader) PURE; \
    STDMETHOD(SetVertexShader)(THIS_ struct IDirect3DVertexShader9 *shader) PURE; \
    STDMETHOD(GetVertexShader)(THIS_ struct IDirect3DVertexShader9 **shader) PURE; \
    STDMETHOD(SetVertexShaderConstantF)(THIS_ UINT first, const float *values, UINT count) PURE; \
    STDMETHOD(GetVertexShaderConstantF)(THIS_ UINT first, float *values, UINT count) PURE; \
    STDMETHOD(SetVertexShaderConstantI)(THIS_ UINT first, const int *values, UINT count) PURE; \
    STDMETHOD(GetVertexShaderConstantI)(THIS_ UINT first, int *values, UINT count) PURE; \
    STDMETHOD(SetVertexShaderConstantB)(THIS_ UINT first, const BOOL *values, UINT count) PURE; \
    STDMETHOD(GetVertexShaderConstantB)(THIS_ UINT first, BOOL *values, UINT count) PURE; \
    STDMETHOD(SetStreamSource)(THIS_ UINT stream, struct IDirect3DVertexBuffer9 *buffer, UINT offset, \
        UINT stride) PURE; \
    STDMETHOD(GetStreamSource)(THIS_ UINT stream, struct IDirect3DVertexBuffer9 **buffer, UINT *offset, \
        UINT *stride) PURE; \
    STDMETHOD(SetStreamSourceFreq)(THIS_ UINT stream, UINT setting) PURE; \
    STDMETHOD(GetStreamSourceFreq)(THIS_ UINT stream, UINT *setting) PURE; \
    STDMETHOD(SetIndices)(THIS_ struct IDirect3DIndexBuffer9 *buffer) PURE; \
    STDMETHOD(GetIndices)(THIS_ struct IDirect3DIndexBuffer9 **buffer) PURE; \
    /* Pixel shaders. */ \
    STDMETHOD(CreatePixelShader)(THIS_ const DWORD *bytecode, struct IDirect3DPixelShader9 **shader) PURE; \
    STDMETHOD(SetPixelShader)(THIS_ struct IDirect3DPixelShader9 *shader) PURE; \
    STDMETHOD(GetPixelShader)(THIS_ struct IDirect3DPixelShader9 **shader) PURE; \
    STDMETHOD(SetPixelShaderConstantF)(THIS_ UINT first, const float *values, UINT count) PURE; \
    STDMETHOD(GetPixelShaderConstantF)(THIS_ UINT first, float *values, UINT count) PURE; \
    STDMETHOD(SetPixelShaderConstantI)(THIS_ UINT first, const int *values, UINT count) PURE; \
    STDMETHOD(GetPixelShaderConstantI)(THIS_ UINT first, int *values, UINT count) PURE; \
    STDMETHOD(SetPixelShaderConstantB)(THIS_ UINT first, const BOOL *values, UINT count) PURE; \
    STDMETHOD(GetPixelShaderConstantB)(THIS_ UINT first, BOOL *values, UINT count) PURE; \
    /* Patches, which soft9 does not draw, and queries. */ \
    STDMETHOD(DrawRectPatch)(THIS_ UINT handle, const float *segments, const D3DRECTPATCH_INFO *info) PURE; \
    STDMETHOD(DrawTriPatch)(THIS_ UINT handle, const float *segments, const D3DTRIPATCH_INFO *info) PURE; \
    STDMETHOD(DeletePatch)(THIS_ UINT handle) PURE; \
    STDMETHOD(CreateQuery)(THIS_ D3DQUERYTYPE type, struct IDirect3DQuery9 **query) PURE;

#undef INTERFACE
#define INTERFACE IDirect3DDevice9
DECLARE_INTERFACE_(IDirect3DDevice9, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    SOFT9_IDIRECT3DDEVICE9_METHODS
};

#define SOFT9_IDIRECT3DSWAPCHAIN9_METHODS \
    STDMETHOD(Present)(THIS_ const RECT *source_rect, const RECT *target_rect, HWND window, \
        const RGNDATA *dirty_region, DWORD flags) PURE; \
    STDMETHOD(GetFrontBufferData)(THIS_ struct IDirect3DSurface9 *target) PURE; \
    STDMETHOD(GetBackBuffer)(THIS_ UINT index, D3DBACKBUFFER_TYPE type, struct IDirect3DSurface9 **surface) PURE; \
    STDMETHOD(GetRasterStatus)(THIS_ D3DRASTER_STATUS *status) PURE; \
    STDMETHOD(GetDisplayMode)(THIS_ D3DDISPLAYMODE *mode) PURE; \
    STDMETHOD(GetDevice)(THIS_ IDirect3DDevice9 **device) PURE; \
    STDMETHOD(GetPresentParameters)(THIS_ D3DPRESENT_PARAMETERS *parameters) PURE;

#undef INTERFACE
#define INTERFACE IDirect3DSwapChain9
DECLARE_INTERFACE_(IDirect3DSwapChain9, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    SOFT9_IDIRECT3DSWAPCHAIN9_METHODS
};

/* ---- Resources ---- */

#define SOFT9_IDIRECT3DRESOURCE9_METHODS \
    STDMETHOD(GetDevice)(THIS_ IDirect3DDevice9 **device) PURE; \
    STDMETHOD(SetPrivateData)(THIS_ REFGUID guid, const void *data, DWORD size, DWORD flags) PURE; \
    STDMETHOD(GetPrivateData)(THIS_ REFGUID guid, void *data, DWORD *size) PURE; \
    STDMETHOD(FreePrivateData)(THIS_ REFGUID guid) PURE; \
    STDMETHOD_(DWORD, SetPriority)(THIS_ DWORD priority) PURE; \
    STDMETHOD_(DWORD, GetPriority)(THIS) PURE; \
    STDMETHOD_(void, PreLoad)(THIS) PURE; \
    STDMETHOD_(D3DRESOURCETYPE, GetType)(THIS) PURE;

#undef INTERFACE
#define INTERFACE IDirect3DResource9
DECLARE_INTERFACE_(IDirect3DResource9, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    SOFT9_IDIRECT3DRESOURCE9_METHODS
};

#undef INTERFACE
#define INTERFACE IDirect3DSurface9
DECLARE_INTERFACE_(IDirect3DSurface9, IDirect3DResource9)
{
    SOFT9_IUNKNOWN_METHODS
    SOFT9_IDIRECT3DRESOURCE9_METHODS
    STDMETHOD(GetContainer)(THIS_ REFIID iid, void **container) PURE;
    STDMETHOD(GetDesc)(THIS_ D3DSURFACE_DESC *desc) PURE;
    STDMETHOD(LockRect)(THIS_ D3DLOCKED_RECT *locked, const RECT *rect, DWORD flags) PURE;
    STDMETHOD(UnlockRect)(THIS) PURE;
    STDMETHOD(GetDC)(THIS_ HDC *dc) PURE;
    STDMETHOD(ReleaseDC)(THIS_ HDC dc) PURE;
};

#undef INTERFACE
#define INTERFACE IDirect3DVolume9
DECLARE_INTERFACE_(IDirect3DVolume9, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    STDMETHOD(GetDevice)(THIS_ IDirect3DDevice9 **device) PURE;
    STDMETHOD(SetPrivateData)(THIS_ REFGUID guid, const void *data, DWORD size, DWORD flags) PURE;
    STDMETHOD(GetPrivateData)(THIS_ REFGUID guid, void *data, DWORD *size) PURE;
    STDMETHOD(FreePrivateData)(THIS_ REFGUID guid) PURE;
    STDMETHOD(GetContainer)(THIS_ REFIID iid, void **container) PURE;
    STDMETHOD(GetDesc)(THIS_ D3DVOLUME_DESC *desc) PURE;
    STDMETHOD(LockBox)(THIS_ D3DLOCKED_BOX *locked, const D3DBOX *box, DWORD flags) PURE;
    STDMETHOD(UnlockBox)(THIS) PURE;
};

#define SOFT9_IDIRECT3DBASETEXTURE9_METHODS \
    STDMETHOD_(DWORD, SetLOD)(THIS_ DWORD lod) PURE; \
    STDMETHOD_(DWORD, GetLOD)(THIS) PURE; \
    STDMETHOD_(DWORD, GetLevelCount)(THIS) PURE; \
    STDMETHOD(SetAutoGenFilterType)(THIS_ D3DTEXTUREFILTERTYPE filter) PURE; \
    STDMETHOD_(D3DTEXTUREFILTERTYPE, GetAutoGenFilterType)(THIS) PURE; \
    STDMETHOD_(void, GenerateMipSubLevels)(THIS) PURE;

#undef INTERFACE
#define INTERFACE IDirect3DBaseTexture9
DECLARE_INTERFACE_(IDirect3DBaseTexture9, IDirect3DResource9)
{
    SOFT9_IUNKNOWN_METHODS
    SOFT9_IDIRECT3DRESOURCE9_METHODS
    SOFT9_IDIRECT3DBASETEXTURE9_METHODS
};

#undef INTERFACE
#define INTERFACE IDirect3DTexture9
DECLARE_INTERFACE_(IDirect3DTexture9, IDirect3DBaseTexture9)
{
    SOFT9_IUNKNOWN_METHODS
    SOFT9_IDIRECT3DRESOURCE9_METHODS
    SOFT9_IDIRECT3DBASETEXTURE9_METHODS
    STDMETHOD(GetLevelDesc)(THIS_ UINT level, D3DSURFACE_DESC *desc) PURE;
    STDMETHOD(GetSurfaceLevel)(THIS_ UINT level, IDirect3DSurface9 **surface) PURE;
    STDMETHOD(LockRect)(THIS_ UINT level, D3DLOCKED_RECT *locked, const RECT *rect, DWORD flags) PURE;
    STDMETHOD(UnlockRect)(THIS_ UINT level) PURE;
    STDMETHOD(AddDirtyRect)(THIS_ const RECT *rect) PURE;
};

#undef INTERFACE
#define INTERFACE IDirect3DCubeTexture9
DECLARE_INTERFACE_(IDirect3DCubeTexture9, IDirect3DBaseTexture9)
{
    SOFT9_IUNKNOWN_METHODS
    SOFT9_IDIRECT3DRESOURCE9_METHODS
    SOFT9_IDIRECT3DBASETEXTURE9_METHODS
    STDMETHOD(GetLevelDesc)(THIS_ UINT level, D3DSURFACE_DESC *desc) PURE;
    STDMETHOD(GetCubeMapSurface)(THIS_ D3DCUBEMAP_FACES face, UINT level, IDirect3DSurface9 **surface) PURE;
    STDMETHOD(LockRect)(THIS_ D3DCUBEMAP_FACES face, UINT level, D3DLOCKED_RECT *locked, const RECT *rect,
        DWORD flags) PURE;
    STDMETHOD(UnlockRect)(THIS_ D3DCUBEMAP_FACES face, UINT level) PURE;
    STDMETHOD(AddDirtyRect)(THIS_ D3DCUBEMAP_FACES face, const RECT *rect) PURE;
};

#undef INTERFACE
#define INTERFACE IDirect3DVolumeTexture9
DECLARE_INTERFACE_(IDirect3DVolumeTexture9, IDirect3DBaseTexture9)
{
    SOFT9_IUNKNOWN_METHODS
    SOFT9_IDIRECT3DRESOURCE9_METHODS
    SOFT9_IDIRECT3DBASETEXTURE9_METHODS
    STDMETHOD(GetLevelDesc)(THIS_ UINT level, D3DVOLUME_DESC *desc) PURE;
    STDMETHOD(GetVolumeLevel)(THIS_ UINT level, IDirect3DVolume9 **volume) PURE;
    STDMETHOD(LockBox)(THIS_ UINT level, D3DLOCKED_BOX *locked, const D3DBOX *box, DWORD flags) PURE;
    STDMETHOD(UnlockBox)(THIS_ UINT level) PURE;
    STDMETHOD(AddDirtyBox)(THIS_ const D3DBOX *box) PURE;
};

#undef INTERFACE
#define INTERFACE IDirect3DVertexBuffer9
DECLARE_INTERFACE_(IDirect3DVertexBuffer9, IDirect3DResource9)
{
    SOFT9_IUNKNOWN_METHODS
    SOFT9_IDIRECT3DRESOURCE9_METHODS
    STDMETHOD(Lock)(THIS_ UINT offset, UINT size, void **data, DWORD flags) PURE;
    STDMETHOD(Unlock)(THIS) PURE;
    STDMETHOD(GetDesc)(THIS_ D3DVERTEXBUFFER_DESC *desc) PURE;
};

#undef INTERFACE
#define INTERFACE IDirect3DIndexBuffer9
DECLARE_INTERFACE_(IDirect3DIndexBuffer9, IDirect3DResource9)
{
    SOFT9_IUNKNOWN_METHODS
    SOFT9_IDIRECT3DRESOURCE9_METHODS
    STDMETHOD(Lock)(THIS_ UINT offset, UINT size, void **data, DWORD flags) PURE;
    STDMETHOD(Unlock)(THIS) PURE;
    STDMETHOD(GetDesc)(THIS_ D3DINDEXBUFFER_DESC *desc) PURE;
};

/* ---- Declarations, shaders, state blocks and queries ---- */

#undef INTERFACE
#define INTERFACE IDirect3DVertexDeclaration9
DECLARE_INTERFACE_(IDirect3DVertexDeclaration9, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    STDMETHOD(GetDevice)(THIS_ IDirect3DDevice9 **device) PURE;
    STDMETHOD(GetDeclaration)(THIS_ D3DVERTEXELEMENT9 *elements, UINT *count) PURE;
};

#undef INTERFACE
#define INTERFACE IDirect3DVertexShader9
DECLARE_INTERFACE_(IDirect3DVertexShader9, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    STDMETHOD(GetDevice)(THIS_ IDirect3DDevice9 **device) PURE;
    STDMETHOD(GetFunction)(THIS_ void *bytecode, UINT *size) PURE;
};

#undef INTERFACE
#define INTERFACE IDirect3DPixelShader9
DECLARE_INTERFACE_(IDirect3DPixelShader9, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    STDMETHOD(GetDevice)(THIS_ IDirect3DDevice9 **device) PURE;
    STDMETHOD(GetFunction)(THIS_ void *bytecode, UINT *size) PURE;
};

#undef INTERFACE
#define INTERFACE IDirect3DStateBlock9
DECLARE_INTERFACE_(IDirect3DStateBlock9, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    STDMETHOD(GetDevice)(THIS_ IDirect3DDevice9 **device) PURE;
    STDMETHOD(Capture)(THIS) PURE;
    STDMETHOD(Apply)(THIS) PURE;
};

#undef INTERFACE
#define INTERFACE IDirect3DQuery9
DECLARE_INTERFACE_(IDirect3DQuery9, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    STDMETHOD(GetDevice)(THIS_ IDirect3DDevice9 **device) PURE;
    STDMETHOD_(D3DQUERYTYPE, GetType)(THIS) PURE;
    STDMETHOD_(DWORD, GetDataSize)(THIS) PURE;
    STDMETHOD(Issue)(THIS_ DWORD flags) PURE;
    STDMETHOD(GetData)(THIS_ void *data, DWORD size, DWORD flags) PURE;
};

/* ---- Direct3D 9Ex ---- */

#undef INTERFACE
#define INTERFACE IDirect3D9Ex
DECLARE_INTERFACE_(IDirect3D9Ex, IDirect3D9)
{
    SOFT9_IUNKNOWN_METHODS
    SOFT9_IDIRECT3D9_METHODS
    STDMETHOD_(UINT, GetAdapterModeCountEx)(THIS_ UINT adapter, const D3DDISPLAYMODEFILTER *filter) PURE;
    STDMETHOD(EnumAdapterModesEx)(THIS_ UINT adapter, const D3DDISPLAYMODEFILTER *filter, UINT index,
        D3DDISPLAYMODEEX *mode) PURE;
    STDMETHOD(GetAdapterDisplayModeEx)(THIS_ UINT adapter, D3DDISPLAYMODEEX *mode, D3DDISPLAYROTATION *rotation) PURE;
    STDMETHOD(CreateDeviceEx)(THIS_ UINT adapter, D3DDEVTYPE device_type, HWND focus_window, DWORD flags,
        D3DPRESENT_PARAMETERS *parameters, D3DDISPLAYMODEEX *mode, struct IDirect3DDevice9Ex **device) PURE;
    STDMETHOD(GetAdapterLUID)(THIS_ UINT adapter, LUID *luid) PURE;
};

#undef INTERFACE
#define INTERFACE IDirect3DDevice9Ex
DECLARE_INTERFACE_(IDirect3DDevice9Ex, IDirect3DDevice9)
{
    SOFT9_IUNKNOWN_METHODS
    SOFT9_IDIRECT3DDEVICE9_METHODS
    STDMETHOD(SetConvolutionMonoKernel)(THIS_ UINT width, UINT height, float *rows, float *columns) PURE;
    STDMETHOD(ComposeRects)(THIS_ IDirect3DSurface9 *source, IDirect3DSurface9 *target,
        IDirect3DVertexBuffer9 *source_rects, UINT rect_count, IDirect3DVertexBuffer9 *target_rects,
        D3DCOMPOSERECTSOP operation, INT offset_x, INT offset_y) PURE;
    STDMETHOD(PresentEx)(THIS_ const RECT *source_rect, const RECT *target_rect, HWND window,
        const RGNDATA *dirty_region, DWORD flags) PURE;
    STDMETHOD(GetGPUThreadPriority)(THIS_ INT *priority) PURE;
    STDMETHOD(SetGPUThreadPriority)(THIS_ INT priority) PURE;
    STDMETHOD(WaitForVBlank)(THIS_ UINT swap_chain) PURE;
    STDMETHOD(CheckResourceResidency)(THIS_ IDirect3DResource9 **resources, UINT32 count) PURE;
    STDMETHOD(SetMaximumFrameLatency)(THIS_ UINT frames) PURE;
    STDMETHOD(GetMaximumFrameLatency)(THIS_ UINT *frames) PURE;
    STDMETHOD(CheckDeviceState)(THIS_ HWND window) PURE;
    STDMETHOD(CreateRenderTargetEx)(THIS_ UINT width, UINT height, D3DFORMAT format, D3DMULTISAMPLE_TYPE multisample,
        DWORD quality, BOOL lockable, IDirect3DSurface9 **surface, HANDLE *shared_handle, DWORD usage) PURE;
    STDMETHOD(CreateOffscreenPlainSurfaceEx)(THIS_ UINT width, UINT height, D3DFORMAT format, D3DPOOL pool,
        IDirect3DSurface9 **surface, HANDLE *shared_handle, DWORD usage) PURE;
    STDMETHOD(CreateDepthStencilSurfaceEx)(THIS_ UINT width, UINT height, D3DFORMAT format,
        D3DMULTISAMPLE_TYPE multisample, DWORD quality, BOOL discard, IDirect3DSurface9 **surface,
        HANDLE *shared_handle, DWORD usage) PURE;
    STDMETHOD(ResetEx)(THIS_ D3DPRESENT_PARAMETERS *parameters, D3DDISPLAYMODEEX *mode) PURE;
    STDMETHOD(GetDisplayModeEx)(THIS_ UINT swap_chain, D3DDISPLAYMODEEX *mode, D3DDISPLAYROTATION *rotation) PURE;
};

#undef INTERFACE
#define INTERFACE IDirect3DSwapChain9Ex
DECLARE_INTERFACE_(IDirect3DSwapChain9Ex, IDirect3DSwapChain9)
{
    SOFT9_IUNKNOWN_METHODS
    SOFT9_IDIRECT3DSWAPCHAIN9_METHODS
    STDMETHOD(GetLastPresentCount)(THIS_ UINT *count) PURE;
    STDMETHOD(GetPresentStats)(THIS_ D3DPRESENTSTATS *stats) PURE;
    STDMETHOD(GetDisplayModeEx)(THIS_ D3DDISPLAYMODEEX *mode, D3DDISPLAYROTATION *rotation) PURE;
};
#undef INTERFACE

/* clang-format on */

SOFT9_BEGIN_API

/* Both return a new object with one reference. Only Direct3DCreate9Ex leads to the Ex interfaces. */
IDirect3D9 *WINAPI Direct3DCreate9(UINT sdk_version);
HRESULT WINAPI Direct3DCreate9Ex(UINT sdk_version, IDirect3D9Ex **direct3d);

/* Named groups of calls, for tools. Begin and End return the group's depth, counted from 0. */
int WINAPI D3DPERF_BeginEvent(D3DCOLOR colour, const WCHAR *name);
int WINAPI D3DPERF_EndEvent(void);
void WINAPI D3DPERF_SetMarker(D3DCOLOR colour, const WCHAR *name);
void WINAPI D3DPERF_SetRegion(D3DCOLOR colour, const WCHAR *name);
BOOL WINAPI D3DPERF_QueryRepeatFrame(void);
void WINAPI D3DPERF_SetOptions(DWORD options);
DWORD WINAPI D3DPERF_GetStatus(void);

SOFT9_END_API
