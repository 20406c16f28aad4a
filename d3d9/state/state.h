/* Everything that the Set methods of a device store, as plain data.
 *
 * Values are kept as the application gave them, valid or not, since it can read them back; whoever translates one
 * decides what an unknown value means. Anyone may read the members. They are written only through slot.h, which raises
 * the dirty flags of what really changed. A draw translates the dirty groups and lowers the flags. */
#pragma once

#include <d3d9types.h>
#include <stdint.h>
#include <string.h>

#include "d3d9/state/layout.h"
#include "raster/base/array.h"

enum {
    STATE_RENDER_STATES = 256,
    STATE_STAGES = 8,
    STATE_STAGE_STATES = D3DTSS_CONSTANT + 1,
    STATE_SAMPLER_STATES = D3DSAMP_DMAPOFFSET + 1,
    STATE_STREAMS = 16,
    STATE_ACTIVE_LIGHTS = 8,
    STATE_CLIP_PLANES = 6,
    STATE_WORLD_MATRICES = 256,
};

/* Samplers in one range: those of pixels, those of vertices, then the displacement map's, which nothing samples. */
enum {
    STATE_PIXEL_SAMPLERS = 16,
    STATE_VERTEX_SAMPLERS = 4,
    STATE_FIRST_VERTEX_SAMPLER = STATE_PIXEL_SAMPLERS,
    STATE_DISPLACEMENT_SAMPLER = STATE_FIRST_VERTEX_SAMPLER + STATE_VERTEX_SAMPLERS,
    STATE_SAMPLERS,
    STATE_ALL_SAMPLERS = (1 << STATE_SAMPLERS) - 1,
};

/* Places in DeviceState.transforms. */
enum {
    TRANSFORM_VIEW,
    TRANSFORM_PROJECTION,
    TRANSFORM_TEXTURE,
    TRANSFORM_WORLD = TRANSFORM_TEXTURE + STATE_STAGES,
    TRANSFORM_COUNT = TRANSFORM_WORLD + STATE_WORLD_MATRICES,
};

/* The constant registers of hardware vertex processing, of software vertex processing and of pixel shaders. */
enum {
    STATE_VERTEX_FLOATS = 256,
    STATE_SOFTWARE_FLOATS = 8192,
    STATE_SOFTWARE_INTEGERS = 2048, /* and as many booleans */
    STATE_PIXEL_FLOATS = 224,
    STATE_INTEGERS = 16, /* and as many booleans */
};

/* What has changed since the last draw. "Mode" states decide the shape of a program; "value" states are its inputs. */
typedef enum Dirty {
    DIRTY_VERTEX_SHADER = 1 << 0,
    DIRTY_PIXEL_SHADER = 1 << 1,
    DIRTY_LAYOUT = 1 << 2,
    DIRTY_VERTEX_MODE = 1 << 3,   /* lighting, light types, blending, coordinate generation, fog and point modes */
    DIRTY_PIXEL_MODE = 1 << 4,    /* stage operations and arguments, projection flags, fog modes, specular */
    DIRTY_TEXTURE_KINDS = 1 << 5, /* texture_kinds or shadow_samplers */
    DIRTY_WORLD = 1 << 6,         /* any world matrix */
    DIRTY_VIEW = 1 << 7,          /* the view matrix */
    DIRTY_PROJECTION = 1 << 8,    /* the projection matrix */
    DIRTY_VERTEX_VALUES = 1 << 9, /* texture matrices, fog range and density, point size and scale, tween factor */
    DIRTY_LIGHTING = 1 << 10,     /* active lights, material, ambient colour */
    DIRTY_PIXEL_VALUES = 1 << 11, /* texture factor, stage constants, bump matrices, fog colour, range and density */
    DIRTY_VERTEX_CONSTANTS = 1 << 12,
    DIRTY_PIXEL_CONSTANTS = 1 << 13,
    DIRTY_STREAMS = 1 << 14,
    DIRTY_RASTERIZER = 1 << 15, /* culling, filling, shading, points, lines, wrapping, depth bias, multisampling */
    DIRTY_DEPTH_STENCIL = 1 << 16,
    DIRTY_BLEND = 1 << 17,    /* blending, write masks, sRGB writes, the alpha test, alpha to coverage */
    DIRTY_VIEWPORT = 1 << 18, /* and the scissor */
    DIRTY_CLIP_PLANES = 1 << 19,
    DIRTY_TARGETS = 1 << 20, /* the device's render targets or depth buffer */
    DIRTY_ALL = (1 << 21) - 1,
} Dirty;

/* Magic values of render and sampler states, by which drivers offer more than the API does. */
enum {
    VENDOR_ALPHA_TO_COVERAGE = MAKEFOURCC('A', 'T', 'O', 'C'),        /* D3DRS_ADAPTIVETESS_Y */
    VENDOR_DEPTH_BOUNDS = MAKEFOURCC('N', 'V', 'D', 'B'),             /* D3DRS_ADAPTIVETESS_X */
    VENDOR_AMD_ALPHA_TO_COVERAGE = MAKEFOURCC('A', '2', 'M', '1'),    /* D3DRS_POINTSIZE */
    VENDOR_AMD_NO_ALPHA_TO_COVERAGE = MAKEFOURCC('A', '2', 'M', '0'), /* D3DRS_POINTSIZE */
    VENDOR_INSTANCING = MAKEFOURCC('I', 'N', 'S', 'T'),               /* D3DRS_POINTSIZE; instancing is always on */
    VENDOR_RESOLVE_DEPTH = 0x7fa05000,                                /* D3DRS_POINTSIZE */
    VENDOR_FETCH4 = MAKEFOURCC('G', 'E', 'T', '4'),                   /* D3DSAMP_MIPMAPLODBIAS */
    VENDOR_NO_FETCH4 = MAKEFOURCC('G', 'E', 'T', '1'),                /* D3DSAMP_MIPMAPLODBIAS */
};

typedef enum BoundKind { BOUND_NOTHING, BOUND_2D, BOUND_CUBE, BOUND_VOLUME } BoundKind;

typedef struct Stream {
    struct Buffer *buffer;
    UINT offset, stride;
} Stream;

typedef struct Light {
    DWORD index;
    bool enabled;
    D3DLIGHT9 light;
} Light;

typedef struct ShaderConstants {
    float (*floats)[4];
    int (*integers)[4];
    BOOL *booleans;
    UINT float_count, integer_count; /* there are as many booleans as integers */
    UINT floats_set;                 /* every float register from this one on is zero */
} ShaderConstants;

typedef struct DeviceState {
    uint32_t dirty;          /* Dirty flags */
    uint32_t dirty_samplers; /* one bit for each sampler whose texture or states changed */

    DWORD render[STATE_RENDER_STATES];                    /* by D3DRENDERSTATETYPE */
    DWORD stages[STATE_STAGES][STATE_STAGE_STATES];       /* by D3DTEXTURESTAGESTATETYPE */
    DWORD samplers[STATE_SAMPLERS][STATE_SAMPLER_STATES]; /* by D3DSAMPLERSTATETYPE */

    /* Each object pointer holds its object alive, but does not count as a reference of the application's. */
    struct Texture *textures[STATE_SAMPLERS];
    struct Shader *vertex_shader, *pixel_shader;
    struct Declaration *declaration;
    struct Buffer *indices;
    Stream streams[STATE_STREAMS];
    UINT stream_frequencies[STATE_STREAMS];

    D3DVIEWPORT9 viewport;
    RECT scissor;
    D3DMATERIAL9 material;
    float clip_planes[STATE_CLIP_PLANES][4];
    UINT palette;
    ShaderConstants vertex_constants, pixel_constants;

    /* Every light that was ever named, in the order of their indices. */
    ARRAY(Light) lights;

    /* These follow from the members above. */
    const VertexLayout *layout;            /* the declaration's, or NULL */
    uint8_t texture_kinds[STATE_SAMPLERS]; /* BoundKind */
    uint32_t shadow_samplers;              /* one bit for each depth texture that compares when sampled */
    uint32_t worlds_set;                   /* every world matrix from this one on is the identity */
    uint32_t enabled_light_count, active_light_count;
    DWORD active_light_indices[STATE_ACTIVE_LIGHTS];
    D3DLIGHT9 active_lights[STATE_ACTIVE_LIGHTS]; /* the enabled lights that take effect */

    /* Vendor extras that a magic value of another state switches on and off. */
    bool amd_alpha_to_coverage;
    float point_size; /* the last D3DRS_POINTSIZE that was no magic value */
    uint32_t fetch4_samplers;

    /* No state block holds these. */
    bool software_vertex_processing;
    D3DCLIPSTATUS9 clip_status;

    D3DMATRIX transforms[TRANSFORM_COUNT];
} DeviceState;

/* Fills in the defaults. `behavior` holds the D3DCREATE_ flags. Returns false when memory runs out. */
bool state_init(DeviceState *state, DWORD behavior);

/* Lets go of every bound object and returns to the defaults, as Reset does. The viewport and scissor are left empty. */
void state_reset(DeviceState *state, bool has_depth_buffer);

/* Also takes a state that is all zero, or whose state_init failed. */
void state_finish(DeviceState *state);

/* Makes the viewport and the scissor cover a newly bound first render target. */
void state_cover_target(DeviceState *state, UINT width, UINT height);

/* Reads a state whose bits are those of a float. */
static inline float state_float(DWORD bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}
