/* What the files of the inspector share. All of it runs under one lock, inside the gate of the device concerned, and in
 * the renderer's floating-point mode. */
#pragma once

#include "d3d9/device/recorder.h"
#include "d3d9/inspect/report.h"
#include "d3d9/resource/texture.h"
#include "d3d9/shader/link.h"

/* What became of a pixel of a draw: the first test that all its fragments failed, in the pipeline's order. */
typedef enum Verdict {
    VERDICT_UNTOUCHED,
    VERDICT_DEPTH_CLIP,
    VERDICT_CLIP_PLANE,
    VERDICT_CULL,
    VERDICT_SCISSOR,
    VERDICT_KILL,
    VERDICT_ALPHA,
    VERDICT_COVERAGE,
    VERDICT_DEPTH_BOUNDS,
    VERDICT_STENCIL,
    VERDICT_DEPTH,
    VERDICT_PASSED, /* in the page, plus one for each further fragment that passed */
    VERDICT_COUNT,
} Verdict;

typedef struct Inspector {
    Report report;
    ARRAY(struct Image *) images;
    ARRAY(struct Scratch) scratches;
    ARRAY(struct Probe *) probes;
    Bytes marks; /* room for verdicts.c */
    unsigned shader_count;
} Inspector;

/* Bits for the planes of the view volume. */
enum { SIDE_LEFT = 1, SIDE_RIGHT = 2, SIDE_TOP = 4, SIDE_BOTTOM = 8, SIDE_BEHIND = 16, SIDE_NEAR = 32, SIDE_FAR = 64 };

/* A draw that is being inspected, and what has been found out. */
typedef struct Inspection {
    Inspector *inspector;
    Report *report;
    Device *device;
    const RasterState *state;
    const RasterDraw *draw;
    const ProgramKey *key;
    const KeySource *source;
    RasterRect extent; /* of the smallest target */
    unsigned samples;
    Text facts; /* the members of its line */

    /* vertices.c */
    RasterRect bounds;                 /* it covers nothing outside */
    unsigned outside_all, outside_any; /* the sides that every vertex, and that some vertex, lies beyond */
    bool has_invalid_vertex, vertices_coincide, vertices_are_black;

    /* verdicts.c */
    size_t pixels[VERDICT_COUNT];
    RasterRect writable; /* it changes nothing outside */
    Verdict at_chosen_pixel;

    /* draw.c */
    size_t changed_colours, changed_depths;
} Inspection;

/* ---- draw.c ---- */

bool inspect_and_draw(Inspector *inspector, Device *device, const RasterDraw *draw);

/* ---- images.c: surfaces and textures ---- */

typedef struct Image Image;

/* Starts to follow a surface, or records what has happened to it since it was last seen. NULL for no surface, for one
 * that stores nothing, or without memory. */
Image *images_follow(Inspector *inspector, Surface *surface);
unsigned image_id(const Image *image);
/* Records what a draw did inside `rect`, and returns how many pixels it changed. */
size_t image_note_draw(Inspector *inspector, Image *image, RasterRect rect);
/* Records what calls other than draws did to the device's images. */
void images_catch_up(Inspector *inspector, Device *device);
/* Records what was put off for the budget's sake, and the whole of the presented surface. Returns its number. */
unsigned images_conclude(Inspector *inspector, Surface *presented);
/* Records the texture of a sampler as it is now, and returns its number. */
unsigned images_note_texture(Inspection *inspection, unsigned sampler);
void images_free(Inspector *inspector);

/* ---- probes.c: variants of the draw's program, and textures to run them on ---- */

typedef enum ProbeKind {
    PROBE_MARK,       /* outputs the two floats of SPARE_BLOCK as red and green */
    PROBE_LEVEL,      /* and as blue, what SPARE_SAMPLER gives where the first sample of `sampler` is taken */
    PROBE_STEP,       /* see steps.c */
    PROBE_VERTICES,   /* the vertex stage alone */
    PROBE_ATTRIBUTES, /* a vertex stage that outputs its first attributes */
} ProbeKind;

/* No program of the device reads these. */
enum { SPARE_SAMPLER = STATE_DISPLACEMENT_SAMPLER, SPARE_BLOCK = BLOCK_COUNT };

typedef struct ProbeOptions {
    uint8_t kind; /* ProbeKind */
    uint8_t sampler;
    bool has_alpha, kills, clips; /* whether it keeps these parts of the program */
} ProbeOptions;

typedef struct Probe {
    uint64_t hash;
    RasterProgram *program;
    LinkFacts facts;
} Probe;

typedef enum ScratchRole { ROLE_RESOLVED, ROLE_DEPTH, ROLE_MARKS, ROLE_LEVELS, ROLE_STEPS /* and on */ } ScratchRole;

/* NULL without memory. */
const Probe *probe_find(Inspection *inspection, ProbeOptions options);
/* Queues the draw in another state, without effect on queries. */
void probe_draw(Inspection *inspection, RasterState *state);
/* Makes the renderer read all of a state at its next draw. */
void probe_forget_state(const Device *device, RasterState *state);
/* The same texture for the same description and role. NULL without memory. */
RasterTexture *probe_scratch(Inspector *inspector, Device *device, RasterTextureDesc desc, ScratchRole role,
                             bool *is_new);
void probes_free(Inspector *inspector);

/* ---- verdicts.c ---- */

/* Scratch targets for runs of the draw inside `rect`: `count` cleared ones, whose roles start at `role`, and the depth
 * buffer, which is a fresh copy if the draw writes to it. Runs that share them make one pass. False without memory. */
bool verdicts_targets(Inspection *inspection, PixelFormat format, ScratchRole role, unsigned count, RasterRect rect,
                      RasterTargets *targets);
/* The draw's state on those targets, held to `rect`, with only the tests before `first_off`. False without memory. */
bool verdicts_prepare(Inspection *inspection, Verdict first_off, RasterRect rect, ProbeOptions options,
                      const RasterTargets *targets, RasterState *state);
/* The draw's viewport, within its targets. */
RasterRect verdicts_viewport(const Inspection *inspection);

/* ---- These add to a draw's facts, in this order. All but the last come before the real draw. ---- */

void describe_state(Inspection *inspection);
void describe_programs(Inspection *inspection);
void describe_vertices(Inspection *inspection);
void describe_verdicts(Inspection *inspection);
void describe_steps(Inspection *inspection);
void describe_outcome(Inspection *inspection);

/* programs.c: "texcoord1". */
void append_semantic(Text *text, Semantic semantic);
