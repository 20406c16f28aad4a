/* Writes down the program that a key describes, and links it.
 *
 * The vertex stage is written first and leaves its results here, by meaning. The pixel stage then asks for the
 * components that it wants. One that is known to be 0 or 1 is handed over as a constant, and is never interpolated. */
#pragma once

#include "d3d9/shader/programs.h"
#include "d3d9/shader/uniforms.h"
#include "d3d9/shader/vector.h"

typedef struct Semantic {
    uint8_t usage, index; /* D3DDECLUSAGE */
} Semantic;

typedef struct Program {
    RasterProgram *raster;
    ProgramUse use;
    uint32_t blocks; /* a bit for each UniformBlock that it reads */
    unsigned attribute_count;
    Semantic attributes[IR_ATTRIBUTES];
    uint16_t color_slots, coordinate_slots, centroid_slots;
    uint8_t coordinate_sets[IR_VARYINGS];   /* whose D3DRS_WRAPn applies */
    uint8_t output_slots[MAXD3DDECLLENGTH]; /* when processing */
} Program;

/* Fills in a zeroed Program. False without memory. */
bool link_program(Program *program, const ProgramKey *key, const Shader *vertex_shader, const Shader *pixel_shader);

/* ---- For those who write a stage ---- */

/* The varying slots of every pixel stage but ps_3_0. Those of the texture coordinates come first. */
enum { VARYING_COLORS = STATE_STAGES, VARYING_FOG = VARYING_COLORS + 2 };

typedef struct VertexResult {
    Vector value;
    uint8_t written; /* a mask of components */
} VertexResult;

/* What writing the stages down has shown. */
typedef struct LinkFacts {
    Semantic varyings[IR_VARYINGS][4];
    uint8_t varying_masks[IR_VARYINGS]; /* the components that the pixel stage asked for */
    bool kills;
} LinkFacts;

typedef struct Link Link;

/* A step of the pixel stage is labelled with its kind, and its varying, instruction, texture stage or sampler. */
typedef enum { LINK_INPUT, LINK_INSTRUCTION, LINK_STAGE, LINK_SAMPLE } LinkStep;
enum { LINK_LABEL_SHIFT = 20 };
#define LINK_LABEL(kind, number) ((unsigned)(kind) << LINK_LABEL_SHIFT | (unsigned)(number))

/* Through this the inspector makes variants of a program. Either function may be NULL. */
typedef struct LinkObserver {
    bool spares_pixels, ignores_planes;
    void (*step)(Link *link, unsigned label, Vector value);
    void (*sample)(Link *link, const IrSample *sample, Vector texel);
} LinkObserver;

struct Link {
    const ProgramKey *key;
    Program *program;
    IrBuilder *ir; /* the stage that is being written */
    IrBuilder *vertex;
    bool clamps_colors, vertex_model_3;
    VertexResult results[MAXD3DDECLUSAGE + 1][MAXD3DDECLUSAGEINDEX + 1];
    LinkFacts facts;
    LinkObserver *observer; /* or NULL */
};

/* Writes down both stages, given a link's key, zeroed program and vertex builder. */
void link_stages(Link *link, IrBuilder *pixel, const Shader *vertex_shader, const Shader *pixel_shader);

static inline const LinkObserver *link_pixel_observer(const Link *link)
{
    static const LinkObserver nobody;
    return link->observer && link->ir != link->vertex ? link->observer : &nobody;
}

static inline void link_step(Link *link, LinkStep kind, size_t number, Vector value)
{
    if (link_pixel_observer(link)->step)
        link->observer->step(link, LINK_LABEL(kind, number), value);
}

/* The float at a byte offset in a block, and the `count` floats from there, completed with zeros. */
IrValue link_uniform(Link *link, UniformBlock block, size_t offset);
Vector link_uniforms(Link *link, UniformBlock block, size_t offset, int count);

/* The four floats `row` vectors after a byte offset; zeros unless 0 <= row < rows. */
Vector link_uniform_row(Link *link, UniformBlock block, size_t offset, IrValue row, unsigned rows);

Vector link_attribute(Link *link, unsigned usage, unsigned index);
void link_result(Link *link, unsigned usage, unsigned index, Vector value, unsigned mask);

/* Clips against the enabled planes of those at `offset` in VertexValues. */
void link_clip(Link *link, Vector position, size_t offset);

IrValue link_varying(Link *link, unsigned slot, unsigned component, Semantic semantic);
Vector link_coordinates(Link *link, unsigned set);
Vector link_color(Link *link, unsigned index);

/* Takes the coordinates that the bound texture needs; the rest of `sample` is the caller's. */
Vector link_sample(Link *link, IrSample sample, Vector coordinates);

/* A stage's coordinates, projected if its flags say so. */
Vector link_stage_coordinates(Link *link, unsigned stage);

/* Shifts coordinates by the first two components of `bump`, through a stage's bump matrix. */
Vector link_bump(Link *link, unsigned stage, Vector coordinates, Vector bump);
Vector link_bump_luminance(Link *link, unsigned stage, Vector color, Vector bump);

/* Fog is applied to target 0. A channel that has no effect is written as 0, so that nothing computes it. */
void link_write_color(Link *link, unsigned target, Vector color);

/* fixed_vertex.c, fixed_lighting.c and fixed_pixel.c. Lighting takes camera space, and replaces the two colours. */
void fixed_vertex_stage(Link *link);
void fixed_lighting(Link *link, Vector position, Vector normal, Vector colors[2]);
Vector fixed_material(Link *link, MaterialColor which);
void fixed_pixel_stage(Link *link);

/* fog.c. A factor is 1 where there is no fog. `offset` is that of a FogValues. */
IrValue fog_factor(Link *link, D3DFOGMODE mode, IrValue distance, UniformBlock block, size_t offset);
Vector fog_apply(Link *link, Vector color);

/* lower.c. `flow` holds the values of the shader's flow constants. */
void lower_shader(Link *link, const Shader *shader, const uint32_t *flow);
