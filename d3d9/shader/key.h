/* Everything that decides the shape of a program, and nothing else.
 *
 * A state that cannot matter is left zero, so that equal programs have equal keys. Keys are compared as bytes. */
#pragma once

#include "d3d9/shader/shader.h"
#include "d3d9/state/state.h"

enum { KEY_MAX_WORDS = 2 * STATE_SOFTWARE_INTEGERS + 2 * STATE_INTEGERS + MAXD3DDECLLENGTH };

/* Where a stage's texture coordinates come from. */
typedef struct CoordinateKey {
    uint8_t generator;  /* a D3DTSS_TCI_ value, shifted down; 0 takes `set` */
    uint8_t set;        /* of the vertex */
    uint8_t components; /* of the source; 0 if there is none */
    uint8_t count;      /* the results of the texture matrix, or 0 without it */
    uint8_t divisor;    /* 1 + the component that is copied to w for projection, or 0 */
} CoordinateKey;

typedef enum {
    MATERIAL_DIFFUSE,
    MATERIAL_AMBIENT,
    MATERIAL_SPECULAR,
    MATERIAL_EMISSIVE,
    MATERIAL_COLORS
} MaterialColor;

typedef struct FixedVertexKey {
    uint16_t palette; /* with indexed blending, the matrices that an index can reach */
    uint8_t weights;  /* one less than the matrices that are blended */
    bool tweened;
    bool has_normal, has_color[2], has_fog, has_point_size;
    bool normalizes, local_viewer, scales_points;
    uint8_t fog_mode; /* D3DFOGMODE */
    bool range_fog;

    bool lit, specular;
    uint8_t sources[MATERIAL_COLORS];    /* D3DMATERIALCOLORSOURCE */
    uint8_t lights[STATE_ACTIVE_LIGHTS]; /* D3DLIGHTTYPE, or 0 */

    CoordinateKey coordinates[STATE_STAGES];
} FixedVertexKey;

typedef struct StageOperation {
    uint8_t operation;    /* D3DTEXTUREOP, or 0 for none */
    uint8_t arguments[3]; /* D3DTA_ */
} StageOperation;

typedef struct StageKey {
    StageOperation color, alpha;
    bool to_temporary;
} StageKey;

typedef struct ProgramKey {
    uint64_t vertex_shader, pixel_shader; /* serial numbers; 0 for fixed function */
    uint32_t bound_samplers;              /* of those that the program may read */
    uint32_t deep_samplers;               /* those that need a third coordinate */
    uint16_t float_rows;                  /* the vertex shader constants that relative addressing can reach */
    uint8_t clip_planes;
    bool transformed;
    bool processing; /* for ProcessVertices: there is no pixel stage */
    FixedVertexKey vertex;

    uint16_t visible; /* see KeySource */
    bool fogged, fog_by_w;
    uint8_t table_fog; /* D3DFOGMODE */
    uint8_t projected; /* one bit for each stage */
    bool sprites;
    bool adds_specular;
    StageKey stages[STATE_STAGES]; /* up to the first with no colour operation */

    /* The values of the vertex shader's flow constants. Those of the pixel shader follow, or, when processing, the
     * usage and index of each element of the target. */
    uint32_t word_count;
    uint32_t words[KEY_MAX_WORDS];
} ProgramKey;

/* What a key is made from. */
typedef struct KeySource {
    const DeviceState *state;
    const Shader *vertex_shader, *pixel_shader; /* those that take effect */
    const VertexLayout *output;                 /* when processing */
    uint16_t visible; /* bit 4 * target + channel: the pixel stage's colours that have an effect */
} KeySource;

/* Returns the Dirty flags after which the key has to be made again. */
uint32_t key_make(ProgramKey *key, const KeySource *source);

static inline size_t key_size(const ProgramKey *key)
{
    return offsetof(ProgramKey, words) + key->word_count * sizeof *key->words;
}

/* An integer constant as one word: the count, the start and the step of a loop, a byte each. */
uint32_t key_pack_loop(const int32_t values[4]);
