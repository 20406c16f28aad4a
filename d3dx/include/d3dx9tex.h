/* D3DX textures: creating, loading, converting, filtering, filling and saving them.
 *
 * The calls work on any IDirect3DDevice9. A call that takes a path or a resource name has an A and a W form, and its
 * bare name is the W form when UNICODE is defined.
 */
#pragma once

#include "d3dx9core.h"
#include "d3dx9math.h"

/* A filter is one of these five... */
#define D3DX_FILTER_NONE (1 << 0) /* no scaling: pixels beyond the source are transparent black */
#define D3DX_FILTER_POINT (2 << 0)
#define D3DX_FILTER_LINEAR (3 << 0)
#define D3DX_FILTER_TRIANGLE (4 << 0) /* every source pixel counts */
#define D3DX_FILTER_BOX (5 << 0)      /* the plain average when halving, otherwise TRIANGLE */

/* ...with any of these. Edges wrap unless they are mirrored. */
#define D3DX_FILTER_MIRROR_U (1 << 16)
#define D3DX_FILTER_MIRROR_V (2 << 16)
#define D3DX_FILTER_MIRROR_W (4 << 16)
#define D3DX_FILTER_MIRROR (7 << 16)
#define D3DX_FILTER_DITHER (1 << 19)
#define D3DX_FILTER_DITHER_DIFFUSION (2 << 19)
#define D3DX_FILTER_SRGB_IN (1 << 21)
#define D3DX_FILTER_SRGB_OUT (2 << 21)
#define D3DX_FILTER_SRGB (3 << 21)

/* A MipFilter that also drops the largest levels of a DDS file. */
#define D3DX_SKIP_DDS_MIP_LEVELS_MASK 0x1f
#define D3DX_SKIP_DDS_MIP_LEVELS_SHIFT 26
#define D3DX_SKIP_DDS_MIP_LEVELS(levels, filter)                                      \
    ((((levels) & D3DX_SKIP_DDS_MIP_LEVELS_MASK) << D3DX_SKIP_DDS_MIP_LEVELS_SHIFT) | \
     ((filter) == D3DX_DEFAULT ? D3DX_FILTER_BOX : (filter)))

#define D3DX_NORMALMAP_MIRROR_U (1 << 16)
#define D3DX_NORMALMAP_MIRROR_V (2 << 16)
#define D3DX_NORMALMAP_MIRROR (3 << 16)
#define D3DX_NORMALMAP_INVERTSIGN (8 << 16)
#define D3DX_NORMALMAP_COMPUTE_OCCLUSION (16 << 16)

#define D3DX_CHANNEL_RED (1 << 0)
#define D3DX_CHANNEL_BLUE (1 << 1)
#define D3DX_CHANNEL_GREEN (1 << 2)
#define D3DX_CHANNEL_ALPHA (1 << 3)
#define D3DX_CHANNEL_LUMINANCE (1 << 4)

typedef enum _D3DXIMAGE_FILEFORMAT {
    D3DXIFF_BMP = 0,
    D3DXIFF_JPG = 1,
    D3DXIFF_TGA = 2,
    D3DXIFF_PNG = 3,
    D3DXIFF_DDS = 4,
    D3DXIFF_PPM = 5,
    D3DXIFF_DIB = 6,
    D3DXIFF_HDR = 7,
    D3DXIFF_PFM = 8,
    D3DXIFF_FORCE_DWORD = 0x7fffffff
} D3DXIMAGE_FILEFORMAT;

typedef struct _D3DXIMAGE_INFO {
    UINT Width;
    UINT Height;
    UINT Depth;
    UINT MipLevels;
    D3DFORMAT Format;
    D3DRESOURCETYPE ResourceType;
    D3DXIMAGE_FILEFORMAT ImageFileFormat;
} D3DXIMAGE_INFO;

/* Called for the centre of every texel of every level, on the calling thread. */
typedef void(WINAPI *LPD3DXFILL2D)(D3DXVECTOR4 *colour, const D3DXVECTOR2 *position, const D3DXVECTOR2 *texel_size,
                                   void *user);
typedef void(WINAPI *LPD3DXFILL3D)(D3DXVECTOR4 *colour, const D3DXVECTOR3 *position, const D3DXVECTOR3 *texel_size,
                                   void *user);

struct ID3DXTextureShader;

SOFT9_BEGIN_API

/* What a file holds. Its contents decide its type, never its name. */
HRESULT WINAPI D3DXGetImageInfoFromFileA(const char *path, D3DXIMAGE_INFO *info);
HRESULT WINAPI D3DXGetImageInfoFromFileW(const WCHAR *path, D3DXIMAGE_INFO *info);
HRESULT WINAPI D3DXGetImageInfoFromResourceA(HMODULE module, const char *name, D3DXIMAGE_INFO *info);
HRESULT WINAPI D3DXGetImageInfoFromResourceW(HMODULE module, const WCHAR *name, D3DXIMAGE_INFO *info);
HRESULT WINAPI D3DXGetImageInfoFromFileInMemory(const void *data, UINT data_size, D3DXIMAGE_INFO *info);

/* Loading a surface. A NULL RECT is the whole image, and a colour key of 0 is none. */
HRESULT WINAPI D3DXLoadSurfaceFromFileA(IDirect3DSurface9 *target, const PALETTEENTRY *target_palette,
                                        const RECT *target_rect, const char *path, const RECT *source_rect,
                                        DWORD filter, D3DCOLOR colour_key, D3DXIMAGE_INFO *info);
HRESULT WINAPI D3DXLoadSurfaceFromFileW(IDirect3DSurface9 *target, const PALETTEENTRY *target_palette,
                                        const RECT *target_rect, const WCHAR *path, const RECT *source_rect,
                                        DWORD filter, D3DCOLOR colour_key, D3DXIMAGE_INFO *info);
HRESULT WINAPI D3DXLoadSurfaceFromResourceA(IDirect3DSurface9 *target, const PALETTEENTRY *target_palette,
                                            const RECT *target_rect, HMODULE module, const char *name,
                                            const RECT *source_rect, DWORD filter, D3DCOLOR colour_key,
                                            D3DXIMAGE_INFO *info);
HRESULT WINAPI D3DXLoadSurfaceFromResourceW(IDirect3DSurface9 *target, const PALETTEENTRY *target_palette,
                                            const RECT *target_rect, HMODULE module, const WCHAR *name,
                                            const RECT *source_rect, DWORD filter, D3DCOLOR colour_key,
                                            D3DXIMAGE_INFO *info);
HRESULT WINAPI D3DXLoadSurfaceFromFileInMemory(IDirect3DSurface9 *target, const PALETTEENTRY *target_palette,
                                               const RECT *target_rect, const void *data, UINT data_size,
                                               const RECT *source_rect, DWORD filter, D3DCOLOR colour_key,
                                               D3DXIMAGE_INFO *info);
HRESULT WINAPI D3DXLoadSurfaceFromSurface(IDirect3DSurface9 *target, const PALETTEENTRY *target_palette,
                                          const RECT *target_rect, IDirect3DSurface9 *source,
                                          const PALETTEENTRY *source_palette, const RECT *source_rect, DWORD filter,
                                          D3DCOLOR colour_key);
HRESULT WINAPI D3DXLoadSurfaceFromMemory(IDirect3DSurface9 *target, const PALETTEENTRY *target_palette,
                                         const RECT *target_rect, const void *pixels, D3DFORMAT format, UINT pitch,
                                         const PALETTEENTRY *source_palette, const RECT *source_rect, DWORD filter,
                                         D3DCOLOR colour_key);

/* Loading a volume. A NULL D3DBOX is the whole image, and a colour key of 0 is none. */
HRESULT WINAPI D3DXLoadVolumeFromFileA(IDirect3DVolume9 *target, const PALETTEENTRY *target_palette,
                                       const D3DBOX *target_box, const char *path, const D3DBOX *source_box,
                                       DWORD filter, D3DCOLOR colour_key, D3DXIMAGE_INFO *info);
HRESULT WINAPI D3DXLoadVolumeFromFileW(IDirect3DVolume9 *target, const PALETTEENTRY *target_palette,
                                       const D3DBOX *target_box, const WCHAR *path, const D3DBOX *source_box,
                                       DWORD filter, D3DCOLOR colour_key, D3DXIMAGE_INFO *info);
HRESULT WINAPI D3DXLoadVolumeFromResourceA(IDirect3DVolume9 *target, const PALETTEENTRY *target_palette,
                                           const D3DBOX *target_box, HMODULE module, const char *name,
                                           const D3DBOX *source_box, DWORD filter, D3DCOLOR colour_key,
                                           D3DXIMAGE_INFO *info);
HRESULT WINAPI D3DXLoadVolumeFromResourceW(IDirect3DVolume9 *target, const PALETTEENTRY *target_palette,
                                           const D3DBOX *target_box, HMODULE module, const WCHAR *name,
                                           const D3DBOX *source_box, DWORD filter, D3DCOLOR colour_key,
                                           D3DXIMAGE_INFO *info);
HRESULT WINAPI D3DXLoadVolumeFromFileInMemory(IDirect3DVolume9 *target, const PALETTEENTRY *target_palette,
                                              const D3DBOX *target_box, const void *data, UINT data_size,
                                              const D3DBOX *source_box, DWORD filter, D3DCOLOR colour_key,
                                              D3DXIMAGE_INFO *info);
HRESULT WINAPI D3DXLoadVolumeFromVolume(IDirect3DVolume9 *target, const PALETTEENTRY *target_palette,
                                        const D3DBOX *target_box, IDirect3DVolume9 *source,
                                        const PALETTEENTRY *source_palette, const D3DBOX *source_box, DWORD filter,
                                        D3DCOLOR colour_key);
HRESULT WINAPI D3DXLoadVolumeFromMemory(IDirect3DVolume9 *target, const PALETTEENTRY *target_palette,
                                        const D3DBOX *target_box, const void *pixels, D3DFORMAT format, UINT row_pitch,
                                        UINT slice_pitch, const PALETTEENTRY *source_palette, const D3DBOX *source_box,
                                        DWORD filter, D3DCOLOR colour_key);

/* 2D textures. Sizes, levels and format are corrected to what the device can do. */
HRESULT WINAPI D3DXCheckTextureRequirements(IDirect3DDevice9 *device, UINT *width, UINT *height, UINT *levels,
                                            DWORD usage, D3DFORMAT *format, D3DPOOL pool);
HRESULT WINAPI D3DXCreateTexture(IDirect3DDevice9 *device, UINT width, UINT height, UINT levels, DWORD usage,
                                 D3DFORMAT format, D3DPOOL pool, IDirect3DTexture9 **texture);
HRESULT WINAPI D3DXCreateTextureFromFileA(IDirect3DDevice9 *device, const char *path, IDirect3DTexture9 **texture);
HRESULT WINAPI D3DXCreateTextureFromFileW(IDirect3DDevice9 *device, const WCHAR *path, IDirect3DTexture9 **texture);
HRESULT WINAPI D3DXCreateTextureFromResourceA(IDirect3DDevice9 *device, HMODULE module, const char *name,
                                              IDirect3DTexture9 **texture);
HRESULT WINAPI D3DXCreateTextureFromResourceW(IDirect3DDevice9 *device, HMODULE module, const WCHAR *name,
                                              IDirect3DTexture9 **texture);
HRESULT WINAPI D3DXCreateTextureFromFileInMemory(IDirect3DDevice9 *device, const void *data, UINT data_size,
                                                 IDirect3DTexture9 **texture);
HRESULT WINAPI D3DXCreateTextureFromFileExA(IDirect3DDevice9 *device, const char *path, UINT width, UINT height,
                                            UINT levels, DWORD usage, D3DFORMAT format, D3DPOOL pool, DWORD filter,
                                            DWORD mip_filter, D3DCOLOR colour_key, D3DXIMAGE_INFO *info,
                                            PALETTEENTRY *palette, IDirect3DTexture9 **texture);
HRESULT WINAPI D3DXCreateTextureFromFileExW(IDirect3DDevice9 *device, const WCHAR *path, UINT width, UINT height,
                                            UINT levels, DWORD usage, D3DFORMAT format, D3DPOOL pool, DWORD filter,
                                            DWORD mip_filter, D3DCOLOR colour_key, D3DXIMAGE_INFO *info,
                                            PALETTEENTRY *palette, IDirect3DTexture9 **texture);
HRESULT WINAPI D3DXCreateTextureFromResourceExA(IDirect3DDevice9 *device, HMODULE module, const char *name, UINT width,
                                                UINT height, UINT levels, DWORD usage, D3DFORMAT format, D3DPOOL pool,
                                                DWORD filter, DWORD mip_filter, D3DCOLOR colour_key,
                                                D3DXIMAGE_INFO *info, PALETTEENTRY *palette,
                                                IDirect3DTexture9 **texture);
HRESULT WINAPI D3DXCreateTextureFromResourceExW(IDirect3DDevice9 *device, HMODULE module, const WCHAR *name, UINT width,
                                                UINT height, UINT levels, DWORD usage, D3DFORMAT format, D3DPOOL pool,
                                                DWORD filter, DWORD mip_filter, D3DCOLOR colour_key,
                                                D3DXIMAGE_INFO *info, PALETTEENTRY *palette,
                                                IDirect3DTexture9 **texture);
HRESULT WINAPI D3DXCreateTextureFromFileInMemoryEx(IDirect3DDevice9 *device, const void *data, UINT data_size,
                                                   UINT width, UINT height, UINT levels, DWORD usage, D3DFORMAT format,
                                                   D3DPOOL pool, DWORD filter, DWORD mip_filter, D3DCOLOR colour_key,
                                                   D3DXIMAGE_INFO *info, PALETTEENTRY *palette,
                                                   IDirect3DTexture9 **texture);

/* Cube textures. Sizes, levels and format are corrected to what the device can do. */
HRESULT WINAPI D3DXCheckCubeTextureRequirements(IDirect3DDevice9 *device, UINT *size, UINT *levels, DWORD usage,
                                                D3DFORMAT *format, D3DPOOL pool);
HRESULT WINAPI D3DXCreateCubeTexture(IDirect3DDevice9 *device, UINT size, UINT levels, DWORD usage, D3DFORMAT format,
                                     D3DPOOL pool, IDirect3DCubeTexture9 **texture);
HRESULT WINAPI D3DXCreateCubeTextureFromFileA(IDirect3DDevice9 *device, const char *path,
                                              IDirect3DCubeTexture9 **texture);
HRESULT WINAPI D3DXCreateCubeTextureFromFileW(IDirect3DDevice9 *device, const WCHAR *path,
                                              IDirect3DCubeTexture9 **texture);
HRESULT WINAPI D3DXCreateCubeTextureFromResourceA(IDirect3DDevice9 *device, HMODULE module, const char *name,
                                                  IDirect3DCubeTexture9 **texture);
HRESULT WINAPI D3DXCreateCubeTextureFromResourceW(IDirect3DDevice9 *device, HMODULE module, const WCHAR *name,
                                                  IDirect3DCubeTexture9 **texture);
HRESULT WINAPI D3DXCreateCubeTextureFromFileInMemory(IDirect3DDevice9 *device, const void *data, UINT data_size,
                                                     IDirect3DCubeTexture9 **texture);
HRESULT WINAPI D3DXCreateCubeTextureFromFileExA(IDirect3DDevice9 *device, const char *path, UINT size, UINT levels,
                                                DWORD usage, D3DFORMAT format, D3DPOOL pool, DWORD filter,
                                                DWORD mip_filter, D3DCOLOR colour_key, D3DXIMAGE_INFO *info,
                                                PALETTEENTRY *palette, IDirect3DCubeTexture9 **texture);
HRESULT WINAPI D3DXCreateCubeTextureFromFileExW(IDirect3DDevice9 *device, const WCHAR *path, UINT size, UINT levels,
                                                DWORD usage, D3DFORMAT format, D3DPOOL pool, DWORD filter,
                                                DWORD mip_filter, D3DCOLOR colour_key, D3DXIMAGE_INFO *info,
                                                PALETTEENTRY *palette, IDirect3DCubeTexture9 **texture);
HRESULT WINAPI D3DXCreateCubeTextureFromResourceExA(IDirect3DDevice9 *device, HMODULE module, const char *name,
                                                    UINT size, UINT levels, DWORD usage, D3DFORMAT format, D3DPOOL pool,
                                                    DWORD filter, DWORD mip_filter, D3DCOLOR colour_key,
                                                    D3DXIMAGE_INFO *info, PALETTEENTRY *palette,
                                                    IDirect3DCubeTexture9 **texture);
HRESULT WINAPI D3DXCreateCubeTextureFromResourceExW(IDirect3DDevice9 *device, HMODULE module, const WCHAR *name,
                                                    UINT size, UINT levels, DWORD usage, D3DFORMAT format, D3DPOOL pool,
                                                    DWORD filter, DWORD mip_filter, D3DCOLOR colour_key,
                                                    D3DXIMAGE_INFO *info, PALETTEENTRY *palette,
                                                    IDirect3DCubeTexture9 **texture);
HRESULT WINAPI D3DXCreateCubeTextureFromFileInMemoryEx(IDirect3DDevice9 *device, const void *data, UINT data_size,
                                                       UINT size, UINT levels, DWORD usage, D3DFORMAT format,
                                                       D3DPOOL pool, DWORD filter, DWORD mip_filter,
                                                       D3DCOLOR colour_key, D3DXIMAGE_INFO *info, PALETTEENTRY *palette,
                                                       IDirect3DCubeTexture9 **texture);

/* Volume textures. Sizes, levels and format are corrected to what the device can do. */
HRESULT WINAPI D3DXCheckVolumeTextureRequirements(IDirect3DDevice9 *device, UINT *width, UINT *height, UINT *depth,
                                                  UINT *levels, DWORD usage, D3DFORMAT *format, D3DPOOL pool);
HRESULT WINAPI D3DXCreateVolumeTexture(IDirect3DDevice9 *device, UINT width, UINT height, UINT depth, UINT levels,
                                       DWORD usage, D3DFORMAT format, D3DPOOL pool, IDirect3DVolumeTexture9 **texture);
HRESULT WINAPI D3DXCreateVolumeTextureFromFileA(IDirect3DDevice9 *device, const char *path,
                                                IDirect3DVolumeTexture9 **texture);
HRESULT WINAPI D3DXCreateVolumeTextureFromFileW(IDirect3DDevice9 *device, const WCHAR *path,
                                                IDirect3DVolumeTexture9 **texture);
HRESULT WINAPI D3DXCreateVolumeTextureFromResourceA(IDirect3DDevice9 *device, HMODULE module, const char *name,
                                                    IDirect3DVolumeTexture9 **texture);
HRESULT WINAPI D3DXCreateVolumeTextureFromResourceW(IDirect3DDevice9 *device, HMODULE module, const WCHAR *name,
                                                    IDirect3DVolumeTexture9 **texture);
HRESULT WINAPI D3DXCreateVolumeTextureFromFileInMemory(IDirect3DDevice9 *device, const void *data, UINT data_size,
                                                       IDirect3DVolumeTexture9 **texture);
HRESULT WINAPI D3DXCreateVolumeTextureFromFileExA(IDirect3DDevice9 *device, const char *path, UINT width, UINT height,
                                                  UINT depth, UINT levels, DWORD usage, D3DFORMAT format, D3DPOOL pool,
                                                  DWORD filter, DWORD mip_filter, D3DCOLOR colour_key,
                                                  D3DXIMAGE_INFO *info, PALETTEENTRY *palette,
                                                  IDirect3DVolumeTexture9 **texture);
HRESULT WINAPI D3DXCreateVolumeTextureFromFileExW(IDirect3DDevice9 *device, const WCHAR *path, UINT width, UINT height,
                                                  UINT depth, UINT levels, DWORD usage, D3DFORMAT format, D3DPOOL pool,
                                                  DWORD filter, DWORD mip_filter, D3DCOLOR colour_key,
                                                  D3DXIMAGE_INFO *info, PALETTEENTRY *palette,
                                                  IDirect3DVolumeTexture9 **texture);
HRESULT WINAPI D3DXCreateVolumeTextureFromResourceExA(IDirect3DDevice9 *device, HMODULE module, const char *name,
                                                      UINT width, UINT height, UINT depth, UINT levels, DWORD usage,
                                                      D3DFORMAT format, D3DPOOL pool, DWORD filter, DWORD mip_filter,
                                                      D3DCOLOR colour_key, D3DXIMAGE_INFO *info, PALETTEENTRY *palette,
                                                      IDirect3DVolumeTexture9 **texture);
HRESULT WINAPI D3DXCreateVolumeTextureFromResourceExW(IDirect3DDevice9 *device, HMODULE module, const WCHAR *name,
                                                      UINT width, UINT height, UINT depth, UINT levels, DWORD usage,
                                                      D3DFORMAT format, D3DPOOL pool, DWORD filter, DWORD mip_filter,
                                                      D3DCOLOR colour_key, D3DXIMAGE_INFO *info, PALETTEENTRY *palette,
                                                      IDirect3DVolumeTexture9 **texture);
HRESULT WINAPI D3DXCreateVolumeTextureFromFileInMemoryEx(IDirect3DDevice9 *device, const void *data, UINT data_size,
                                                         UINT width, UINT height, UINT depth, UINT levels, DWORD usage,
                                                         D3DFORMAT format, D3DPOOL pool, DWORD filter, DWORD mip_filter,
                                                         D3DCOLOR colour_key, D3DXIMAGE_INFO *info,
                                                         PALETTEENTRY *palette, IDirect3DVolumeTexture9 **texture);

/* Saving. A save that fails leaves the old file whole. */
HRESULT WINAPI D3DXSaveSurfaceToFileA(const char *path, D3DXIMAGE_FILEFORMAT file_format, IDirect3DSurface9 *surface,
                                      const PALETTEENTRY *palette, const RECT *rect);
HRESULT WINAPI D3DXSaveSurfaceToFileW(const WCHAR *path, D3DXIMAGE_FILEFORMAT file_format, IDirect3DSurface9 *surface,
                                      const PALETTEENTRY *palette, const RECT *rect);
HRESULT WINAPI D3DXSaveSurfaceToFileInMemory(ID3DXBuffer **buffer, D3DXIMAGE_FILEFORMAT file_format,
                                             IDirect3DSurface9 *surface, const PALETTEENTRY *palette, const RECT *rect);
HRESULT WINAPI D3DXSaveVolumeToFileA(const char *path, D3DXIMAGE_FILEFORMAT file_format, IDirect3DVolume9 *volume,
                                     const PALETTEENTRY *palette, const D3DBOX *box);
HRESULT WINAPI D3DXSaveVolumeToFileW(const WCHAR *path, D3DXIMAGE_FILEFORMAT file_format, IDirect3DVolume9 *volume,
                                     const PALETTEENTRY *palette, const D3DBOX *box);
HRESULT WINAPI D3DXSaveVolumeToFileInMemory(ID3DXBuffer **buffer, D3DXIMAGE_FILEFORMAT file_format,
                                            IDirect3DVolume9 *volume, const PALETTEENTRY *palette, const D3DBOX *box);
HRESULT WINAPI D3DXSaveTextureToFileA(const char *path, D3DXIMAGE_FILEFORMAT file_format,
                                      IDirect3DBaseTexture9 *texture, const PALETTEENTRY *palette);
HRESULT WINAPI D3DXSaveTextureToFileW(const WCHAR *path, D3DXIMAGE_FILEFORMAT file_format,
                                      IDirect3DBaseTexture9 *texture, const PALETTEENTRY *palette);
HRESULT WINAPI D3DXSaveTextureToFileInMemory(ID3DXBuffer **buffer, D3DXIMAGE_FILEFORMAT file_format,
                                             IDirect3DBaseTexture9 *texture, const PALETTEENTRY *palette);

/* Makes every level below source_level, each from the one above it. */
HRESULT WINAPI D3DXFilterTexture(IDirect3DBaseTexture9 *texture, const PALETTEENTRY *palette, UINT source_level,
                                 DWORD filter);
#define D3DXFilterCubeTexture D3DXFilterTexture
#define D3DXFilterVolumeTexture D3DXFilterTexture

/* Filling every level from a function or from a tx_1_0 shader. */
HRESULT WINAPI D3DXFillTexture(IDirect3DTexture9 *texture, LPD3DXFILL2D function, void *user);
HRESULT WINAPI D3DXFillCubeTexture(IDirect3DCubeTexture9 *texture, LPD3DXFILL3D function, void *user);
HRESULT WINAPI D3DXFillVolumeTexture(IDirect3DVolumeTexture9 *texture, LPD3DXFILL3D function, void *user);
HRESULT WINAPI D3DXFillTextureTX(IDirect3DTexture9 *texture, struct ID3DXTextureShader *shader);
HRESULT WINAPI D3DXFillCubeTextureTX(IDirect3DCubeTexture9 *texture, struct ID3DXTextureShader *shader);
HRESULT WINAPI D3DXFillVolumeTextureTX(IDirect3DVolumeTexture9 *texture, struct ID3DXTextureShader *shader);

/* Turns one channel of a height map into normals. */
HRESULT WINAPI D3DXComputeNormalMap(IDirect3DTexture9 *target, IDirect3DTexture9 *source,
                                    const PALETTEENTRY *source_palette, DWORD flags, DWORD channel, FLOAT amplitude);

SOFT9_END_API

#ifdef UNICODE
#define D3DXGetImageInfoFromFile D3DXGetImageInfoFromFileW
#define D3DXGetImageInfoFromResource D3DXGetImageInfoFromResourceW
#define D3DXLoadSurfaceFromFile D3DXLoadSurfaceFromFileW
#define D3DXLoadSurfaceFromResource D3DXLoadSurfaceFromResourceW
#define D3DXLoadVolumeFromFile D3DXLoadVolumeFromFileW
#define D3DXLoadVolumeFromResource D3DXLoadVolumeFromResourceW
#define D3DXCreateTextureFromFile D3DXCreateTextureFromFileW
#define D3DXCreateTextureFromResource D3DXCreateTextureFromResourceW
#define D3DXCreateTextureFromFileEx D3DXCreateTextureFromFileExW
#define D3DXCreateTextureFromResourceEx D3DXCreateTextureFromResourceExW
#define D3DXCreateCubeTextureFromFile D3DXCreateCubeTextureFromFileW
#define D3DXCreateCubeTextureFromResource D3DXCreateCubeTextureFromResourceW
#define D3DXCreateCubeTextureFromFileEx D3DXCreateCubeTextureFromFileExW
#define D3DXCreateCubeTextureFromResourceEx D3DXCreateCubeTextureFromResourceExW
#define D3DXCreateVolumeTextureFromFile D3DXCreateVolumeTextureFromFileW
#define D3DXCreateVolumeTextureFromResource D3DXCreateVolumeTextureFromResourceW
#define D3DXCreateVolumeTextureFromFileEx D3DXCreateVolumeTextureFromFileExW
#define D3DXCreateVolumeTextureFromResourceEx D3DXCreateVolumeTextureFromResourceExW
#define D3DXSaveSurfaceToFile D3DXSaveSurfaceToFileW
#define D3DXSaveVolumeToFile D3DXSaveVolumeToFileW
#define D3DXSaveTextureToFile D3DXSaveTextureToFileW
#else
#define D3DXGetImageInfoFromFile D3DXGetImageInfoFromFileA
#define D3DXGetImageInfoFromResource D3DXGetImageInfoFromResourceA
#define D3DXLoadSurfaceFromFile D3DXLoadSurfaceFromFileA
#define D3DXLoadSurfaceFromResource D3DXLoadSurfaceFromResourceA
#define D3DXLoadVolumeFromFile D3DXLoadVolumeFromFileA
#define D3DXLoadVolumeFromResource D3DXLoadVolumeFromResourceA
#define D3DXCreateTextureFromFile D3DXCreateTextureFromFileA
#define D3DXCreateTextureFromResource D3DXCreateTextureFromResourceA
#define D3DXCreateTextureFromFileEx D3DXCreateTextureFromFileExA
#define D3DXCreateTextureFromResourceEx D3DXCreateTextureFromResourceExA
#define D3DXCreateCubeTextureFromFile D3DXCreateCubeTextureFromFileA
#define D3DXCreateCubeTextureFromResource D3DXCreateCubeTextureFromResourceA
#define D3DXCreateCubeTextureFromFileEx D3DXCreateCubeTextureFromFileExA
#define D3DXCreateCubeTextureFromResourceEx D3DXCreateCubeTextureFromResourceExA
#define D3DXCreateVolumeTextureFromFile D3DXCreateVolumeTextureFromFileA
#define D3DXCreateVolumeTextureFromResource D3DXCreateVolumeTextureFromResourceA
#define D3DXCreateVolumeTextureFromFileEx D3DXCreateVolumeTextureFromFileExA
#define D3DXCreateVolumeTextureFromResourceEx D3DXCreateVolumeTextureFromResourceExA
#define D3DXSaveSurfaceToFile D3DXSaveSurfaceToFileA
#define D3DXSaveVolumeToFile D3DXSaveVolumeToFileA
#define D3DXSaveTextureToFile D3DXSaveTextureToFileA
#endif
