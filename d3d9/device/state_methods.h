/* The device's methods that deal with state, drawing and queries, by the file that defines them. */
#pragma once

#include "d3d9/device/device.h"

/* draw.c */
HRESULT WINAPI device_begin_scene(IDirect3DDevice9Ex *iface);
HRESULT WINAPI device_end_scene(IDirect3DDevice9Ex *iface);
HRESULT WINAPI device_draw_primitive(IDirect3DDevice9Ex *iface, D3DPRIMITIVETYPE type, UINT first_vertex,
                                     UINT primitives);
HRESULT WINAPI device_draw_indexed_primitive(IDirect3DDevice9Ex *iface, D3DPRIMITIVETYPE type, INT base_vertex,
                                             UINT min_vertex, UINT vertex_count, UINT first_index, UINT primitives);
HRESULT WINAPI device_draw_primitive_up(IDirect3DDevice9Ex *iface, D3DPRIMITIVETYPE type, UINT primitives,
                                        const void *vertices, UINT stride);
HRESULT WINAPI device_draw_indexed_primitive_up(IDirect3DDevice9Ex *iface, D3DPRIMITIVETYPE type, UINT min_vertex,
                                                UINT vertex_count, UINT primitives, const void *indices,
                                                D3DFORMAT index_format, const void *vertices, UINT stride);

/* clear.c */
HRESULT WINAPI device_clear(IDirect3DDevice9Ex *iface, DWORD count, const D3DRECT *rects, DWORD flags, D3DCOLOR colour,
                            float z, DWORD stencil);

/* process.c */
HRESULT WINAPI device_process_vertices(IDirect3DDevice9Ex *iface, UINT first, UINT target_first, UINT count,
                                       IDirect3DVertexBuffer9 *buffer_iface,
                                       IDirect3DVertexDeclaration9 *declaration_iface, DWORD flags);

/* states.c */
HRESULT WINAPI device_set_render_state(IDirect3DDevice9Ex *iface, D3DRENDERSTATETYPE type, DWORD value);
HRESULT WINAPI device_get_render_state(IDirect3DDevice9Ex *iface, D3DRENDERSTATETYPE type, DWORD *value);
HRESULT WINAPI device_set_texture_stage_state(IDirect3DDevice9Ex *iface, DWORD stage, D3DTEXTURESTAGESTATETYPE type,
                                              DWORD value);
HRESULT WINAPI device_get_texture_stage_state(IDirect3DDevice9Ex *iface, DWORD stage, D3DTEXTURESTAGESTATETYPE type,
                                              DWORD *value);
HRESULT WINAPI device_set_sampler_state(IDirect3DDevice9Ex *iface, DWORD sampler, D3DSAMPLERSTATETYPE type,
                                        DWORD value);
HRESULT WINAPI device_get_sampler_state(IDirect3DDevice9Ex *iface, DWORD sampler, D3DSAMPLERSTATETYPE type,
                                        DWORD *value);
HRESULT WINAPI device_set_texture(IDirect3DDevice9Ex *iface, DWORD sampler, IDirect3DBaseTexture9 *texture_iface);
HRESULT WINAPI device_get_texture(IDirect3DDevice9Ex *iface, DWORD sampler, IDirect3DBaseTexture9 **out);
HRESULT WINAPI device_set_current_texture_palette(IDirect3DDevice9Ex *iface, UINT number);
HRESULT WINAPI device_get_current_texture_palette(IDirect3DDevice9Ex *iface, UINT *number);

/* transforms.c */
HRESULT WINAPI device_set_transform(IDirect3DDevice9Ex *iface, D3DTRANSFORMSTATETYPE type, const D3DMATRIX *matrix);
HRESULT WINAPI device_get_transform(IDirect3DDevice9Ex *iface, D3DTRANSFORMSTATETYPE type, D3DMATRIX *matrix);
HRESULT WINAPI device_multiply_transform(IDirect3DDevice9Ex *iface, D3DTRANSFORMSTATETYPE type,
                                         const D3DMATRIX *matrix);
HRESULT WINAPI device_set_viewport(IDirect3DDevice9Ex *iface, const D3DVIEWPORT9 *viewport);
HRESULT WINAPI device_get_viewport(IDirect3DDevice9Ex *iface, D3DVIEWPORT9 *viewport);
HRESULT WINAPI device_set_scissor_rect(IDirect3DDevice9Ex *iface, const RECT *rect);
HRESULT WINAPI device_get_scissor_rect(IDirect3DDevice9Ex *iface, RECT *rect);
HRESULT WINAPI device_set_clip_plane(IDirect3DDevice9Ex *iface, DWORD index, const float *plane);
HRESULT WINAPI device_get_clip_plane(IDirect3DDevice9Ex *iface, DWORD index, float *plane);
HRESULT WINAPI device_set_clip_status(IDirect3DDevice9Ex *iface, const D3DCLIPSTATUS9 *status);
HRESULT WINAPI device_get_clip_status(IDirect3DDevice9Ex *iface, D3DCLIPSTATUS9 *status);
HRESULT WINAPI device_set_material(IDirect3DDevice9Ex *iface, const D3DMATERIAL9 *material);
HRESULT WINAPI device_get_material(IDirect3DDevice9Ex *iface, D3DMATERIAL9 *material);
HRESULT WINAPI device_set_light(IDirect3DDevice9Ex *iface, DWORD index, const D3DLIGHT9 *light);
HRESULT WINAPI device_get_light(IDirect3DDevice9Ex *iface, DWORD index, D3DLIGHT9 *light);
HRESULT WINAPI device_light_enable(IDirect3DDevice9Ex *iface, DWORD index, BOOL enable);
HRESULT WINAPI device_get_light_enable(IDirect3DDevice9Ex *iface, DWORD index, BOOL *enabled);

/* streams.c */
HRESULT WINAPI device_create_vertex_declaration(IDirect3DDevice9Ex *iface, const D3DVERTEXELEMENT9 *elements,
                                                IDirect3DVertexDeclaration9 **out);
HRESULT WINAPI device_set_vertex_declaration(IDirect3DDevice9Ex *iface, IDirect3DVertexDeclaration9 *declaration);
HRESULT WINAPI device_get_vertex_declaration(IDirect3DDevice9Ex *iface, IDirect3DVertexDeclaration9 **out);
HRESULT WINAPI device_set_fvf(IDirect3DDevice9Ex *iface, DWORD fvf);
HRESULT WINAPI device_get_fvf(IDirect3DDevice9Ex *iface, DWORD *fvf);
HRESULT WINAPI device_set_stream_source(IDirect3DDevice9Ex *iface, UINT stream, IDirect3DVertexBuffer9 *buffer,
                                        UINT offset, UINT stride);
HRESULT WINAPI device_get_stream_source(IDirect3DDevice9Ex *iface, UINT stream, IDirect3DVertexBuffer9 **out,
                                        UINT *offset, UINT *stride);
HRESULT WINAPI device_set_stream_source_freq(IDirect3DDevice9Ex *iface, UINT stream, UINT setting);
HRESULT WINAPI device_get_stream_source_freq(IDirect3DDevice9Ex *iface, UINT stream, UINT *setting);
HRESULT WINAPI device_set_indices(IDirect3DDevice9Ex *iface, IDirect3DIndexBuffer9 *buffer);
HRESULT WINAPI device_get_indices(IDirect3DDevice9Ex *iface, IDirect3DIndexBuffer9 **out);

/* shaders.c */
HRESULT WINAPI device_set_vertex_shader(IDirect3DDevice9Ex *iface, IDirect3DVertexShader9 *shader);
HRESULT WINAPI device_get_vertex_shader(IDirect3DDevice9Ex *iface, IDirect3DVertexShader9 **out);
HRESULT WINAPI device_set_vertex_shader_constant_f(IDirect3DDevice9Ex *iface, UINT first, const float *values,
                                                   UINT count);
HRESULT WINAPI device_get_vertex_shader_constant_f(IDirect3DDevice9Ex *iface, UINT first, float *values, UINT count);
HRESULT WINAPI device_set_vertex_shader_constant_i(IDirect3DDevice9Ex *iface, UINT first, const int *values,
                                                   UINT count);
HRESULT WINAPI device_get_vertex_shader_constant_i(IDirect3DDevice9Ex *iface, UINT first, int *values, UINT count);
HRESULT WINAPI device_set_vertex_shader_constant_b(IDirect3DDevice9Ex *iface, UINT first, const BOOL *values,
                                                   UINT count);
HRESULT WINAPI device_get_vertex_shader_constant_b(IDirect3DDevice9Ex *iface, UINT first, BOOL *values, UINT count);
HRESULT WINAPI device_set_pixel_shader(IDirect3DDevice9Ex *iface, IDirect3DPixelShader9 *shader);
HRESULT WINAPI device_get_pixel_shader(IDirect3DDevice9Ex *iface, IDirect3DPixelShader9 **out);
HRESULT WINAPI device_set_pixel_shader_constant_f(IDirect3DDevice9Ex *iface, UINT first, const float *values,
                                                  UINT count);
HRESULT WINAPI device_get_pixel_shader_constant_f(IDirect3DDevice9Ex *iface, UINT first, float *values, UINT count);
HRESULT WINAPI device_set_pixel_shader_constant_i(IDirect3DDevice9Ex *iface, UINT first, const int *values, UINT count);
HRESULT WINAPI device_get_pixel_shader_constant_i(IDirect3DDevice9Ex *iface, UINT first, int *values, UINT count);
HRESULT WINAPI device_set_pixel_shader_constant_b(IDirect3DDevice9Ex *iface, UINT first, const BOOL *values,
                                                  UINT count);
HRESULT WINAPI device_get_pixel_shader_constant_b(IDirect3DDevice9Ex *iface, UINT first, BOOL *values, UINT count);
HRESULT WINAPI device_set_software_vertex_processing(IDirect3DDevice9Ex *iface, BOOL software);
BOOL WINAPI device_get_software_vertex_processing(IDirect3DDevice9Ex *iface);

/* blocks.c */
HRESULT WINAPI device_create_state_block(IDirect3DDevice9Ex *iface, D3DSTATEBLOCKTYPE type, IDirect3DStateBlock9 **out);
HRESULT WINAPI device_begin_state_block(IDirect3DDevice9Ex *iface);
HRESULT WINAPI device_end_state_block(IDirect3DDevice9Ex *iface, IDirect3DStateBlock9 **out);

/* query.c */
HRESULT WINAPI device_create_query(IDirect3DDevice9Ex *iface, D3DQUERYTYPE type, IDirect3DQuery9 **out);

/* validate.c */
HRESULT WINAPI device_validate_device(IDirect3DDevice9Ex *iface, DWORD *passes);

/* patches.c */
HRESULT WINAPI device_draw_rect_patch(IDirect3DDevice9Ex *iface, UINT handle, const float *segments,
                                      const D3DRECTPATCH_INFO *info);
HRESULT WINAPI device_draw_tri_patch(IDirect3DDevice9Ex *iface, UINT handle, const float *segments,
                                     const D3DTRIPATCH_INFO *info);
HRESULT WINAPI device_delete_patch(IDirect3DDevice9Ex *iface, UINT handle);
HRESULT WINAPI device_set_npatch_mode(IDirect3DDevice9Ex *iface, float segments);
float WINAPI device_get_npatch_mode(IDirect3DDevice9Ex *iface);
