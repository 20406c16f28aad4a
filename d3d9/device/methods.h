/* The device's methods that deal with objects and memory, by the file that defines them. */
#pragma once

#include "d3d9/device/device.h"

/* device.c */
HRESULT WINAPI device_query_interface(IDirect3DDevice9Ex *iface, REFIID iid, void **out);
ULONG WINAPI device_add_ref(IDirect3DDevice9Ex *iface);
ULONG WINAPI device_release(IDirect3DDevice9Ex *iface);
UINT WINAPI device_get_available_texture_mem(IDirect3DDevice9Ex *iface);
HRESULT WINAPI device_evict_managed_resources(IDirect3DDevice9Ex *iface);
HRESULT WINAPI device_get_direct3d(IDirect3DDevice9Ex *iface, IDirect3D9 **direct3d);
HRESULT WINAPI device_get_device_caps(IDirect3DDevice9Ex *iface, D3DCAPS9 *caps);
HRESULT WINAPI device_get_creation_parameters(IDirect3DDevice9Ex *iface, D3DDEVICE_CREATION_PARAMETERS *parameters);

/* reset.c */
HRESULT WINAPI device_test_cooperative_level(IDirect3DDevice9Ex *iface);
HRESULT WINAPI device_check_device_state(IDirect3DDevice9Ex *iface, HWND window);
HRESULT WINAPI device_reset(IDirect3DDevice9Ex *iface, D3DPRESENT_PARAMETERS *parameters);
HRESULT WINAPI device_reset_ex(IDirect3DDevice9Ex *iface, D3DPRESENT_PARAMETERS *parameters, D3DDISPLAYMODEEX *mode);

/* display.c */
HRESULT WINAPI device_get_display_mode(IDirect3DDevice9Ex *iface, UINT swap_chain, D3DDISPLAYMODE *mode);
HRESULT WINAPI device_get_display_mode_ex(IDirect3DDevice9Ex *iface, UINT swap_chain, D3DDISPLAYMODEEX *mode,
                                          D3DDISPLAYROTATION *rotation);
HRESULT WINAPI device_set_cursor_properties(IDirect3DDevice9Ex *iface, UINT hot_x, UINT hot_y,
                                            IDirect3DSurface9 *image);
void WINAPI device_set_cursor_position(IDirect3DDevice9Ex *iface, int x, int y, DWORD flags);
BOOL WINAPI device_show_cursor(IDirect3DDevice9Ex *iface, BOOL show);
HRESULT WINAPI device_create_additional_swap_chain(IDirect3DDevice9Ex *iface, D3DPRESENT_PARAMETERS *parameters,
                                                   IDirect3DSwapChain9 **out);
HRESULT WINAPI device_get_swap_chain(IDirect3DDevice9Ex *iface, UINT swap_chain, IDirect3DSwapChain9 **out);
UINT WINAPI device_get_number_of_swap_chains(IDirect3DDevice9Ex *iface);
HRESULT WINAPI device_present(IDirect3DDevice9Ex *iface, const RECT *source_rect, const RECT *target_rect, HWND window,
                              const RGNDATA *dirty_region);
HRESULT WINAPI device_present_ex(IDirect3DDevice9Ex *iface, const RECT *source_rect, const RECT *target_rect,
                                 HWND window, const RGNDATA *dirty_region, DWORD flags);
HRESULT WINAPI device_get_back_buffer(IDirect3DDevice9Ex *iface, UINT swap_chain, UINT index, D3DBACKBUFFER_TYPE type,
                                      IDirect3DSurface9 **out);
HRESULT WINAPI device_get_front_buffer_data(IDirect3DDevice9Ex *iface, UINT swap_chain, IDirect3DSurface9 *target);
HRESULT WINAPI device_get_raster_status(IDirect3DDevice9Ex *iface, UINT swap_chain, D3DRASTER_STATUS *status);
HRESULT WINAPI device_wait_for_vblank(IDirect3DDevice9Ex *iface, UINT swap_chain);
HRESULT WINAPI device_set_dialog_box_mode(IDirect3DDevice9Ex *iface, BOOL enable);
void WINAPI device_set_gamma_ramp(IDirect3DDevice9Ex *iface, UINT swap_chain, DWORD flags, const D3DGAMMARAMP *ramp);
void WINAPI device_get_gamma_ramp(IDirect3DDevice9Ex *iface, UINT swap_chain, D3DGAMMARAMP *ramp);

/* create.c */
HRESULT WINAPI device_create_texture(IDirect3DDevice9Ex *iface, UINT width, UINT height, UINT levels, DWORD usage,
                                     D3DFORMAT format, D3DPOOL pool, IDirect3DTexture9 **out, HANDLE *shared);
HRESULT WINAPI device_create_volume_texture(IDirect3DDevice9Ex *iface, UINT width, UINT height, UINT depth, UINT levels,
                                            DWORD usage, D3DFORMAT format, D3DPOOL pool, IDirect3DVolumeTexture9 **out,
                                            HANDLE *shared);
HRESULT WINAPI device_create_cube_texture(IDirect3DDevice9Ex *iface, UINT edge, UINT levels, DWORD usage,
                                          D3DFORMAT format, D3DPOOL pool, IDirect3DCubeTexture9 **out, HANDLE *shared);
HRESULT WINAPI device_create_vertex_buffer(IDirect3DDevice9Ex *iface, UINT size, DWORD usage, DWORD fvf, D3DPOOL pool,
                                           IDirect3DVertexBuffer9 **out, HANDLE *shared);
HRESULT WINAPI device_create_index_buffer(IDirect3DDevice9Ex *iface, UINT size, DWORD usage, D3DFORMAT format,
                                          D3DPOOL pool, IDirect3DIndexBuffer9 **out, HANDLE *shared);
HRESULT WINAPI device_create_render_target(IDirect3DDevice9Ex *iface, UINT width, UINT height, D3DFORMAT format,
                                           D3DMULTISAMPLE_TYPE multisample, DWORD quality, BOOL lockable,
                                           IDirect3DSurface9 **out, HANDLE *shared);
HRESULT WINAPI device_create_render_target_ex(IDirect3DDevice9Ex *iface, UINT width, UINT height, D3DFORMAT format,
                                              D3DMULTISAMPLE_TYPE multisample, DWORD quality, BOOL lockable,
                                              IDirect3DSurface9 **out, HANDLE *shared, DWORD usage);
HRESULT WINAPI device_create_depth_stencil_surface(IDirect3DDevice9Ex *iface, UINT width, UINT height, D3DFORMAT format,
                                                   D3DMULTISAMPLE_TYPE multisample, DWORD quality, BOOL discard,
                                                   IDirect3DSurface9 **out, HANDLE *shared);
HRESULT WINAPI device_create_depth_stencil_surface_ex(IDirect3DDevice9Ex *iface, UINT width, UINT height,
                                                      D3DFORMAT format, D3DMULTISAMPLE_TYPE multisample, DWORD quality,
                                                      BOOL discard, IDirect3DSurface9 **out, HANDLE *shared,
                                                      DWORD usage);
HRESULT WINAPI device_create_offscreen_plain_surface(IDirect3DDevice9Ex *iface, UINT width, UINT height,
                                                     D3DFORMAT format, D3DPOOL pool, IDirect3DSurface9 **out,
                                                     HANDLE *shared);
HRESULT WINAPI device_create_offscreen_plain_surface_ex(IDirect3DDevice9Ex *iface, UINT width, UINT height,
                                                        D3DFORMAT format, D3DPOOL pool, IDirect3DSurface9 **out,
                                                        HANDLE *shared, DWORD usage);

/* copy.c */
HRESULT WINAPI device_update_surface(IDirect3DDevice9Ex *iface, IDirect3DSurface9 *source_iface,
                                     const RECT *source_rect, IDirect3DSurface9 *target_iface,
                                     const POINT *target_point);
HRESULT WINAPI device_update_texture(IDirect3DDevice9Ex *iface, IDirect3DBaseTexture9 *source_iface,
                                     IDirect3DBaseTexture9 *target_iface);
HRESULT WINAPI device_get_render_target_data(IDirect3DDevice9Ex *iface, IDirect3DSurface9 *source_iface,
                                             IDirect3DSurface9 *target_iface);
HRESULT WINAPI device_stretch_rect(IDirect3DDevice9Ex *iface, IDirect3DSurface9 *source_iface, const RECT *source_rect,
                                   IDirect3DSurface9 *target_iface, const RECT *target_rect,
                                   D3DTEXTUREFILTERTYPE filter);
HRESULT WINAPI device_color_fill(IDirect3DDevice9Ex *iface, IDirect3DSurface9 *surface_iface, const RECT *rect,
                                 D3DCOLOR colour);

/* The RESZ extra: copies the bound depth buffer into the top level of a depth texture of its size, or logs why not. */
void device_resolve_depth(Device *device, struct Texture *texture);

/* targets.c */
HRESULT WINAPI device_set_render_target(IDirect3DDevice9Ex *iface, DWORD index, IDirect3DSurface9 *surface_iface);
HRESULT WINAPI device_get_render_target(IDirect3DDevice9Ex *iface, DWORD index, IDirect3DSurface9 **out);
HRESULT WINAPI device_set_depth_stencil_surface(IDirect3DDevice9Ex *iface, IDirect3DSurface9 *surface_iface);
HRESULT WINAPI device_get_depth_stencil_surface(IDirect3DDevice9Ex *iface, IDirect3DSurface9 **out);

/* palettes.c */
HRESULT WINAPI device_set_palette_entries(IDirect3DDevice9Ex *iface, UINT number, const PALETTEENTRY *entries);
HRESULT WINAPI device_get_palette_entries(IDirect3DDevice9Ex *iface, UINT number, PALETTEENTRY *entries);

/* extended.c */
HRESULT WINAPI device_set_convolution_mono_kernel(IDirect3DDevice9Ex *iface, UINT width, UINT height, float *rows,
                                                  float *columns);
HRESULT WINAPI device_compose_rects(IDirect3DDevice9Ex *iface, IDirect3DSurface9 *source, IDirect3DSurface9 *target,
                                    IDirect3DVertexBuffer9 *source_rects, UINT rect_count,
                                    IDirect3DVertexBuffer9 *target_rects, D3DCOMPOSERECTSOP operation, INT offset_x,
                                    INT offset_y);
HRESULT WINAPI device_get_gpu_thread_priority(IDirect3DDevice9Ex *iface, INT *priority);
HRESULT WINAPI device_set_gpu_thread_priority(IDirect3DDevice9Ex *iface, INT priority);
HRESULT WINAPI device_check_resource_residency(IDirect3DDevice9Ex *iface, IDirect3DResource9 **resources, UINT32 count);
HRESULT WINAPI device_set_maximum_frame_latency(IDirect3DDevice9Ex *iface, UINT frames);
HRESULT WINAPI device_get_maximum_frame_latency(IDirect3DDevice9Ex *iface, UINT *frames);
