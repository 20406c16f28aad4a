/* The targets of a pass, and what a draw or a clear does to them, worked out once from the state. */
#pragma once

#include "raster/geometry/draw.h"

/* The colour targets are numbered from 0, and depth comes after them. */
enum { DEPTH_TARGET = IR_COLOR_TARGETS, TARGET_COUNT, MAX_PIXEL_WORDS = 4 };

typedef struct {
    RasterLevel level;
    const FormatInfo *format; /* NULL: none */
    unsigned words;           /* of a pixel in a tile, which gives even the narrow ones a whole word */
    bool streamed;            /* stored past the caches, since it would only push out what is needed sooner */
} Target;

typedef struct {
    Target targets[TARGET_COUNT];
    int width, height; /* of the smallest */
    unsigned samples;
} Framebuffer;

/* Any comparison of two numbers of up to 31 bits, as one test of their difference. */
typedef struct {
    uint32_t offset;
    int32_t limit; /* it holds if (int32_t)(a - b + offset) < limit */
} Comparison;

/* A blend factor for four bytes at once: the chosen bytes of four words, with `flip` XORed in. */
typedef struct {
    uint32_t source, source_alpha, target, target_alpha, flip;
} ByteFactor;

typedef enum {
    BLEND_FLOATS,      /* any format, any blend */
    BLEND_BYTES_NONE,  /* the others are for targets of four 8-bit fields */
    BLEND_BYTES_ALPHA, /* by the source's alpha */
    BLEND_BYTES_SUM,   /* any two factors, added */
} BlendMethod;

/* The two that most draws use, with colour and alpha alike. */
typedef enum { EQUATION_OTHER, EQUATION_BY_ALPHA, EQUATION_ADDITIVE } BlendEquation;

typedef enum {
    TEST_NONE,
    TEST_DEPTH,          /* the next three are for 24 bits of depth above 8 others, like this one */
    TEST_DEPTH_CLAIMING, /* and writes it, for an opaque draw */
    TEST_DEPTH_COUNTING, /* and only adds to the stencil by the outcome, as shadow volumes do */
    TEST_DEPTH_MASKED,   /* and compares the stencil, which it leaves as it is */
    TEST_ANY,
} TestMethod;

/* Where a draw does nothing: behind the farthest stored depth, or in front of the nearest. */
typedef enum { HORIZON_FAR, HORIZON_NEAR, HORIZON_NONE } HorizonSide;

struct Merge {
    RasterMerge state;
    atomic_ullong *passed; /* counts the samples that pass, while a query runs */

    uint8_t written;    /* a bit for each target that may change */
    uint8_t test;       /* TestMethod */
    uint8_t horizon;    /* HorizonSide */
    bool shades;        /* the pixel stage has an effect */
    bool discards;      /* shading may drop pixels or samples */
    bool late;          /* the tests wait for the shading */
    bool rejects_early; /* even so, what fails the depth test before it would fail after it */
    bool opaque;        /* hides all that was drawn before it */
    Comparison depth, alpha, stencil[2];
    uint32_t stencil_steps[2][2]; /* for counting: by side, where depth fails and where it passes */

    uint8_t equation;
    uint8_t methods[IR_COLOR_TARGETS];
    ByteFactor source_factor, target_factor;
};

struct Clear {
    uint32_t words[TARGET_COUNT][MAX_PIXEL_WORDS];
    uint32_t bits[TARGET_COUNT]; /* of each word, that are cleared */
};

/* The size is 0 if there is no target. */
Framebuffer framebuffer_make(const RasterTargets *targets);
void merge_prepare(Merge *merge, const RasterMerge *state, const RasterProgram *program, const Framebuffer *framebuffer,
                   atomic_ullong *passed);
Clear clear_prepare(const RasterClear *request, const Framebuffer *framebuffer);

static inline bool lets_nothing_farther_pass(const RasterMerge *state)
{
    return state->depth_compare >= RASTER_NEVER && state->depth_compare <= RASTER_LESS_EQUAL;
}

static inline bool format_takes_srgb(const FormatInfo *format)
{
    return format->flags & FORMAT_FITS_ARGB8;
}
