/* The benchmark scenes. They are one translation unit with no include path of its own, so that one compiler command
 * builds them against any Direct3D 9. */
#include "scene.h"

#include <d3dx9.h>
#include <math.h>
#include <stdbool.h> /* a cross compiler may be older than C23 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int scene_load = 1;

#include "scenes/kit.inl"
#include "scenes/paint.inl"

#include "scenes/geometry.inl"
#include "scenes/sampling.inl"
#include "scenes/shading.inl"
#include "scenes/traffic.inl"

/* The name, the call that sets the scene up, what draws a frame, and the samples in a pixel. */
#define EVERY_SCENE(SCENE)                                                                \
    SCENE(point, setup_filter(D3DTEXF_POINT, D3DTEXF_POINT), draw_layers, 0)              \
    SCENE(bilinear, setup_filter(D3DTEXF_LINEAR, D3DTEXF_NONE), draw_layers, 0)           \
    SCENE(bilinear_mip, setup_filter(D3DTEXF_LINEAR, D3DTEXF_POINT), draw_layers, 0)      \
    SCENE(trilinear, setup_filter(D3DTEXF_LINEAR, D3DTEXF_LINEAR), draw_layers, 0)        \
    SCENE(anisotropic, setup_filter(D3DTEXF_ANISOTROPIC, D3DTEXF_LINEAR), draw_layers, 0) \
    SCENE(mirror, setup_address(D3DTADDRESS_MIRROR), draw_layers, 0)                      \
    SCENE(clamp, setup_address(D3DTADDRESS_CLAMP), draw_layers, 0)                        \
    SCENE(border, setup_address(D3DTADDRESS_BORDER), draw_layers, 0)                      \
    SCENE(mirror_once, setup_address(D3DTADDRESS_MIRRORONCE), draw_layers, 0)             \
    SCENE(r5g6b5, setup_format(D3DFMT_R5G6B5), draw_layers, 0)                            \
    SCENE(argb4, setup_format(D3DFMT_A4R4G4B4), draw_layers, 0)                           \
    SCENE(rgb10, setup_format(D3DFMT_A2B10G10R10), draw_layers, 0)                        \
    SCENE(luminance, setup_format(D3DFMT_A8L8), draw_layers, 0)                           \
    SCENE(v8u8, setup_format(D3DFMT_V8U8), draw_layers, 0)                                \
    SCENE(g16r16, setup_format(D3DFMT_G16R16), draw_layers, 0)                            \
    SCENE(rgba16, setup_format(D3DFMT_A16B16G16R16), draw_layers, 0)                      \
    SCENE(rgba16f, setup_format(D3DFMT_A16B16G16R16F), draw_layers, 0)                    \
    SCENE(r32f, setup_format(D3DFMT_R32F), draw_layers, 0)                                \
    SCENE(rgba32f, setup_format(D3DFMT_A32B32G32R32F), draw_layers, 0)                    \
    SCENE(dxt1, setup_format(D3DFMT_DXT1), draw_layers, 0)                                \
    SCENE(dxt5, setup_format(D3DFMT_DXT5), draw_layers, 0)                                \
    SCENE(ati2, setup_format(FORMAT_ATI2), draw_layers, 0)                                \
    SCENE(srgb, setup_srgb(), draw_layers, 0)                                             \
    SCENE(cube, setup_cube(), draw_field, 0)                                              \
    SCENE(volume, setup_volume(), draw_layers, 0)                                         \
    SCENE(gallery, setup_gallery(), draw_gallery, 0)                                      \
    SCENE(stages, setup_stages(), draw_field, 0)                                          \
    SCENE(ps_1_1, setup_ps_1_1(), draw_field, 0)                                          \
    SCENE(ps_1_4, setup_ps_1_4(), draw_field, 0)                                          \
    SCENE(ps_3_0, setup_ps_3_0(), draw_field, 0)                                          \
    SCENE(alpha_test, setup_foliage(), draw_foliage, 0)                                   \
    SCENE(deferred, setup_deferred(), draw_deferred, 0)                                   \
    SCENE(blend_565, setup_glows(D3DFMT_R5G6B5), draw_glows, 0)                           \
    SCENE(blend_16f, setup_glows(D3DFMT_A16B16G16R16F), draw_glows, 0)                    \
    SCENE(blend_32f, setup_glows(D3DFMT_A32B32G32R32F), draw_glows, 0)                    \
    SCENE(shadow_map, setup_shadows(), draw_shadows, 0)                                   \
    SCENE(triangles, setup_rings(24), draw_many_rings, 0)                                 \
    SCENE(lamps, setup_lamps(), draw_many_rings, 0)                                       \
    SCENE(skinning, setup_skinning(), draw_skinning, 0)                                   \
    SCENE(blending, setup_vertex_blending(), draw_vertex_blending, 0)                     \
    SCENE(instancing, setup_instancing(), draw_instancing, 0)                             \
    SCENE(height_map, setup_height_map(), draw_height_map, 0)                             \
    SCENE(wireframe, setup_wireframe(), draw_many_rings, 0)                               \
    SCENE(lines, setup_specks(D3DPT_LINELIST, 30000), draw_specks, 0)                     \
    SCENE(points, setup_specks(D3DPT_POINTLIST, 200000), draw_specks, 0)                  \
    SCENE(particles, setup_point_sprites(), draw_specks, 0)                               \
    SCENE(blits, setup_flat(), draw_blits, 0)                                             \
    SCENE(discard, setup_streaming(), draw_discarding, 0)                                 \
    SCENE(nooverwrite, setup_streaming(), draw_appending, 0)                              \
    SCENE(video, setup_video(D3DPOOL_DEFAULT), draw_video, 0)                             \
    SCENE(managed, setup_video(D3DPOOL_MANAGED), draw_video, 0)                           \
    SCENE(auto_mips, setup_automatic_mips(), draw_automatic_mips, 0)                      \
    SCENE(queries, setup_queries(), draw_queries, 0)                                      \
    SCENE(stretch, setup_stretching(), draw_stretching, 0)                                \
    SCENE(impostors, setup_impostors(), draw_impostors, 0)                                \
    SCENE(materials, setup_materials(), draw_materials, 0)                                \
    SCENE(game, setup_game(), draw_game, 0)                                               \
    SCENE(game_4x, setup_game(), draw_game, 4)

#define DEFINE_SETUP(name, call, draw, samples) \
    static void start_##name(void)              \
    {                                           \
        call;                                   \
    }
EVERY_SCENE(DEFINE_SETUP)

#define LIST_SCENE(name, call, draw, samples) {#name, start_##name, draw, samples},
const Scene scenes[] = {EVERY_SCENE(LIST_SCENE){NULL}};
