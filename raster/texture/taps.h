/* What the sampler's three stages hand to each other. Positions and weights have 8 bits of fraction, as on a GPU. */
#pragma once

#include "raster/program/program.h"
#include "raster/texture/sampler.h"

enum {
    SAMPLE_VECTORS = BATCH / LANES,
    FRACTION_BITS = 8,
    WHOLE = 1 << FRACTION_BITS,
    MAX_PROBES = 16, /* of anisotropic filtering */
};

/* A batch, with its level of detail decided. */
typedef struct {
    const TexelView *view;
    const SampleRequest *request;
    const VecF *coordinates[3]; /* within the face, for a cube */
    const VecI *faces;          /* a cube's: the first texel of each lane's face */
    uint8_t address[3];
    bool srgb, compare;
    bool exhaustive; /* read even the texels that have no weight */

    int level;          /* when there is only one to choose from */
    const VecI *levels; /* otherwise: with the weight of the next level as the fraction */
    bool linear;        /* when minifying and magnifying are alike */
    const VecI *smooth; /* otherwise: WHOLE - 1 where linear, and 0 where not */

    const VecI *probes;    /* anisotropic filtering: how many, */
    const VecF *stride[2]; /* and how far apart */

    VecF *inside; /* with a border: gets the part of each sample that is not border */
} SamplePlan;

typedef struct {
    VecI upper, lower; /* the left texel of each row */
    VecI step;         /* from the left texel to the right one, with TAP_SPLIT; otherwise 1 will do */
    VecI across, down; /* the weights of the right column and the lower row */
    VecF share;        /* this tap's part in the mean of the taps so far */
} Tap;

enum { TAP_FIRST = 1, TAP_LAST = 2, TAP_WIDE = 4, TAP_TALL = 8, TAP_SPLIT = 16 };

/* Enough taps to hide the time that texels take to arrive, and few enough to stay in the cache. */
enum { TAPS_AT_A_TIME = 16, MAX_TAPS = TAPS_AT_A_TIME + 2 * MAX_PROBES };

/* The taps of consecutive vectors. */
typedef struct {
    Tap taps[MAX_TAPS];
    uint8_t flags[MAX_TAPS];
    int count, first_vector;
} Taps;

/* Both write the request's results, and return whether one may be NaN. */
#define footprint_run CPU_TABLE(footprint_run)
bool footprint_run(const SamplePlan *plan);
#define filter_taps CPU_TABLE(filter_taps)
bool filter_taps(const SamplePlan *plan, const Taps *taps);
