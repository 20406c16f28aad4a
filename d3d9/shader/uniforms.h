/* The inputs of a program that are the same for a whole draw, in blocks that change at different rates.
 *
 * Every block is made of floats alone. Lighting happens in camera space, so lights and clip planes are brought there.
 */
#pragma once

#include "d3d9/shader/key.h"
#include "raster/include/state.h"

typedef enum UniformBlock {
    BLOCK_VERTEX_FLOATS,
    BLOCK_PIXEL_FLOATS,
    BLOCK_PROJECTION,
    BLOCK_CAMERA,
    BLOCK_LIGHTING,
    BLOCK_VERTEX_VALUES,
    BLOCK_PIXEL_VALUES,
    BLOCK_COUNT,
} UniformBlock;

typedef struct ProjectionBlock {
    D3DMATRIX from_model, from_camera;
} ProjectionBlock;

/* From one world matrix's model space to camera space. A row gives one component of the result. */
typedef struct CameraMatrix {
    float position[3][4], normal[3][4];
} CameraMatrix;

typedef struct LightValues {
    float diffuse[3], ambient[3], specular[3];
    float backwards[3]; /* the unit vector against the light's direction */
    float position[3], range, attenuation[3];
    float cone_cosine, cone_scale, falloff;
} LightValues;

typedef struct LightingBlock {
    float material[MATERIAL_COLORS][4], power;
    float ambient[4];
    LightValues lights[STATE_ACTIVE_LIGHTS];
} LightingBlock;

/* Linear fog is (end - distance) * scale. The densities are scaled for powers of two. */
typedef struct FogValues {
    float end, scale, density, squared_density;
} FogValues;

typedef struct VertexValues {
    float point_size, point_scale[3], viewport_height;
    float tween;
    float camera_planes[STATE_CLIP_PLANES][4], clip_planes[STATE_CLIP_PLANES][4];
    FogValues fog;
    D3DMATRIX textures[STATE_STAGES];
} VertexValues;

typedef struct StageValues {
    float constant[4];
    float bump[2][2], luminance_scale, luminance_offset;
} StageValues;

typedef struct PixelValues {
    FogValues fog;
    float fog_color[4], factor[4];
    StageValues stages[STATE_STAGES];
} PixelValues;

typedef struct Uniforms {
    uint32_t stale; /* a bit for each block */
    ProjectionBlock projection;
    LightingBlock lighting;
    VertexValues vertex;
    PixelValues pixel;
    D3DMATRIX view_projection;
    bool view_projection_stale;
    float (*defined_floats)[4]; /* the vertex constants with a shader's definitions over them; made on first need */
    CameraMatrix cameras[STATE_WORLD_MATRICES];
} Uniforms;

/* Notes that the state changed in the ways of these Dirty flags. */
void uniforms_invalidate(Uniforms *uniforms, uint32_t dirty);

/* Notes that the program changed, since some blocks are filled only as far as it reads. */
void uniforms_change_program(Uniforms *uniforms);

/* Brings the blocks of the mask `blocks` up to date in `raster`. False without memory. */
bool uniforms_update(Uniforms *uniforms, uint32_t blocks, const KeySource *source, const ProgramKey *key,
                     RasterState *raster);

void uniforms_finish(Uniforms *uniforms);
