/* What a draw is made of. The caller keeps one RasterState, edits it in place and sets the dirty bit of each group that
 * it touched; a draw copies only those groups into the queue. The state holds no references: what it points to must be
 * alive at each draw. Enumerations have the numbers of their Direct3D counterparts, and a number outside one is
 * harmless. */
#pragma once

#include "raster/include/ir.h"

#include <stddef.h>

typedef struct RasterTexture RasterTexture;
typedef struct RasterBuffer RasterBuffer;

typedef struct {
    int left, top, right, bottom; /* right and bottom lie outside */
} RasterRect;

typedef struct {
    RasterTexture *texture; /* NULL: none */
    unsigned face, level;
} RasterSurface;

/* Drawing is held to the smallest of them. A depth surface whose sample count differs from the colour's is ignored. */
typedef struct {
    RasterSurface color[IR_COLOR_TARGETS], depth;
} RasterTargets;

/* ---- Vertex input ---- */

typedef enum {
    RASTER_FLOAT1,
    RASTER_FLOAT2,
    RASTER_FLOAT3,
    RASTER_FLOAT4,
    RASTER_BGRA8,
    RASTER_UBYTE4,
    RASTER_SHORT2,
    RASTER_SHORT4,
    RASTER_UBYTE4N,
    RASTER_SHORT2N,
    RASTER_SHORT4N,
    RASTER_USHORT2N,
    RASTER_USHORT4N,
    RASTER_UDEC3,
    RASTER_DEC3N,
    RASTER_HALF2,
    RASTER_HALF4,
    RASTER_UNUSED, /* reads (0, 0, 0, 0); the other types complete themselves from (0, 0, 0, 1) */
} RasterAttributeType;

enum { RASTER_STREAMS = 16 };

typedef struct {
    uint8_t stream, type;
    uint16_t offset;
} RasterAttribute;

typedef struct {
    RasterBuffer *buffer; /* NULL reads zeros */
    uint32_t offset, stride;
    uint32_t divisor; /* 0: one element a vertex; n: one element for every n instances */
} RasterStream;

/* ---- From vertices to covered pixels ---- */

typedef enum { RASTER_CULL_NONE = 1, RASTER_CULL_CW, RASTER_CULL_CCW } RasterCull;
typedef enum { RASTER_FILL_POINT = 1, RASTER_FILL_WIREFRAME, RASTER_FILL_SOLID } RasterFill;

typedef struct {
    float x, y, width, height, min_z, max_z; /* the viewport; a pretransformed draw does not use it */
    RasterRect scissor;                      /* always applied: pass the viewport, cut by the scissor rectangle */
    bool pretransformed;
    bool clip_depth;  /* otherwise depth is clamped */
    bool multisample; /* false: all samples of a pixel follow its centre */
    bool last_pixel;
    uint8_t cull, fill;
    uint16_t flat_slots;      /* a bit a varying: taken from the primitive's first vertex */
    uint16_t centroid_slots;  /* evaluated inside the covered part of a multisampled pixel */
    uint16_t sprite_slots;    /* in points, replaced by (s, t, 0, 1) */
    uint64_t wrap_components; /* bit 4 * slot + component: interpolated the short way round 0..1 */
    float point_size, point_size_min, point_size_max;
    float depth_bias, slope_bias;
} RasterGeometry;

/* ---- From shaded pixels to the targets ---- */

typedef enum {
    RASTER_NEVER = 1,
    RASTER_LESS,
    RASTER_EQUAL,
    RASTER_LESS_EQUAL,
    RASTER_GREATER,
    RASTER_NOT_EQUAL,
    RASTER_GREATER_EQUAL,
    RASTER_ALWAYS,
} RasterCompare;

typedef enum {
    RASTER_STENCIL_KEEP = 1,
    RASTER_STENCIL_ZERO,
    RASTER_STENCIL_REPLACE,
    RASTER_STENCIL_INCREMENT_CLAMP,
    RASTER_STENCIL_DECREMENT_CLAMP,
    RASTER_STENCIL_INVERT,
    RASTER_STENCIL_INCREMENT,
    RASTER_STENCIL_DECREMENT,
} RasterStencilOp;

typedef enum {
    RASTER_ZERO = 1,
    RASTER_ONE,
    RASTER_SOURCE_COLOR,
    RASTER_INVERSE_SOURCE_COLOR,
    RASTER_SOURCE_ALPHA,
    RASTER_INVERSE_SOURCE_ALPHA,
    RASTER_TARGET_ALPHA,
    RASTER_INVERSE_TARGET_ALPHA,
    RASTER_TARGET_COLOR,
    RASTER_INVERSE_TARGET_COLOR,
    RASTER_SOURCE_ALPHA_SATURATE,
    RASTER_CONSTANT = 14,
    RASTER_INVERSE_CONSTANT,
} RasterBlendFactor;

typedef enum { RASTER_ADD = 1, RASTER_SUBTRACT, RASTER_REVERSE_SUBTRACT, RASTER_MIN, RASTER_MAX } RasterBlendOp;

typedef struct {
    uint8_t compare, fail, depth_fail, pass;
} RasterStencilFace;

typedef struct {
    uint8_t source, target, op;
} RasterBlend;

typedef struct {
    uint8_t depth_compare; /* RASTER_ALWAYS with no write switches depth off */
    bool depth_write;
    bool depth_bounds; /* drop pixels whose stored depth lies outside depth_min..depth_max */
    float depth_min, depth_max;

    bool stencil;
    uint8_t stencil_reference, stencil_mask, stencil_write_mask;
    RasterStencilFace stencil_faces[2]; /* clockwise, counter-clockwise */

    uint8_t alpha_compare, alpha_reference; /* RASTER_ALWAYS switches the test off */
    bool alpha_to_coverage;
    uint8_t sample_mask; /* multisampled targets only */

    bool blend;
    RasterBlend color_blend, alpha_blend;
    uint32_t blend_constant;               /* 0xAARRGGBB */
    uint8_t write_masks[IR_COLOR_TARGETS]; /* 1 red, 2 green, 4 blue, 8 alpha */
    bool srgb;                             /* for targets of 8 bits a channel or fewer */
} RasterMerge;

/* ---- Sampling ---- */

typedef enum { RASTER_FILTER_NONE, RASTER_POINT, RASTER_LINEAR, RASTER_ANISOTROPIC } RasterFilter;
typedef enum { RASTER_WRAP = 1, RASTER_MIRROR, RASTER_CLAMP, RASTER_BORDER, RASTER_MIRROR_ONCE } RasterAddress;

typedef struct {
    RasterTexture *texture;  /* NULL reads (0, 0, 0, 1) */
    const uint32_t *palette; /* 256 times 0xAARRGGBB, for paletted formats; read during the draw call */
    uint8_t min_filter, mag_filter, mip_filter, max_anisotropy;
    uint8_t address[3];
    uint8_t first_level; /* the largest level that may be used */
    bool srgb;
    bool compare; /* a depth texture gives 1 where the third coordinate is no greater than the texel, else 0 */
    bool fetch4;  /* the four texels of a one-channel texture, unfiltered */
    float lod_bias;
    uint32_t border; /* 0xAARRGGBB */
} RasterSampler;

/* ---- The whole ---- */

enum {
    RASTER_DIRTY_TARGETS = 1 << 0,
    RASTER_DIRTY_PROGRAM = 1 << 1,
    RASTER_DIRTY_INPUT = 1 << 2, /* attributes and streams */
    RASTER_DIRTY_GEOMETRY = 1 << 3,
    RASTER_DIRTY_MERGE = 1 << 4,
    RASTER_DIRTY_UNIFORMS = 1 << 8, /* shifted left by the block's number */
};

typedef struct {
    uint32_t dirty;
    uint32_t dirty_samplers; /* a bit a sampler */
    RasterTargets targets;
    RasterProgram *program;
    RasterAttribute attributes[IR_ATTRIBUTES];
    RasterStream streams[RASTER_STREAMS];
    RasterGeometry geometry;
    RasterMerge merge;
    RasterSampler samplers[IR_SAMPLERS];
    const float *uniforms[IR_UNIFORM_BLOCKS]; /* a draw copies the span that its program reads */
} RasterState;

typedef enum {
    RASTER_POINTS = 1,
    RASTER_LINES,
    RASTER_LINE_STRIP,
    RASTER_TRIANGLES,
    RASTER_TRIANGLE_STRIP,
    RASTER_TRIANGLE_FAN,
} RasterTopology;

static inline uint32_t topology_corners(RasterTopology topology)
{
    return topology == RASTER_POINTS ? 1 : topology < RASTER_TRIANGLES ? 2 : 3;
}

/* How many indices later the next primitive starts. */
static inline uint32_t topology_step(RasterTopology topology)
{
    return topology == RASTER_LINES || topology == RASTER_TRIANGLES ? topology_corners(topology) : 1;
}

/* For at least one primitive. */
static inline uint64_t topology_indices(RasterTopology topology, uint32_t primitives)
{
    return (uint64_t)(primitives - 1) * topology_step(topology) + topology_corners(topology);
}

typedef struct {
    RasterTopology topology;
    uint32_t primitives;
    uint32_t instances;  /* at least 1 */
    uint32_t first;      /* the first index, or the first vertex of a draw without indices */
    int32_t base_vertex; /* added to every index */
    unsigned index_size; /* 0, 2 or 4 */
    RasterBuffer *index_buffer;
    /* User memory, copied before the call returns. The vertices stand in for stream 0's buffer. */
    const void *user_indices, *user_vertices;
    size_t user_vertex_bytes;
} RasterDraw;
