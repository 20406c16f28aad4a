/* What the sampler's three stages hand to each other. */
#pragma once

#include "raster/program/program.h"
#include "raster/texture/sampler.h"

enum {
    SAMPLE_VECTORS = BATCH / LANES,
    MAX_PROBES = 16, /* of anisotropic filtering */
};

/* A batch, with its level of detail decided. */
typedef struct {
    const TexelView *view;
    const SampleRequest *request;
    const VecF *coordinates[3]; /* within the face, for a cube */
    const VecI *faces;          /* a cube's: the first texel of each lane's face */
    uint8_t address[3];
    bool compare;
    bool exhaustive; /* take no short cut */
    const Witness *witness;

    const VecI *levels;     /* with the weight of the next level as the fraction; NULL if there is no choice */
    int level;              /* the largest in use */
    bool one_level;         /* every lane starts from that one */
    bool two_levels;        /* some lane needs its next level too */
    bool mostly_two_levels; /* if any does, so do nearly all */
    bool by_lane;           /* the lanes of some quad differ */

    bool linear;        /* when minifying and magnifying are alike */
    const VecI *smooth; /* otherwise: WHOLE - 1 where linear, and 0 where not */

    const VecI *probes;    /* anisotropic filtering: how many, */
    const VecF *stride[2]; /* and how far apart */

    VecF *inside; /* with a border: gets the part of each sample that is not border */
} SamplePlan;

/* One bilinear read, for each vector of the batch that needs it. The arrays go by the vector's number.
 *
 * In a regular tap the other three texels are always the next ones right and down. An irregular one says where. */
typedef struct {
    int count;
    uint8_t vectors[SAMPLE_VECTORS + 1];
    bool first;      /* of the batch; it has all vectors */
    bool wide, tall; /* the right column, or the lower row, has weight somewhere */
    bool regular;

    VecI upper[SAMPLE_VECTORS];  /* the upper left texel */
    VecI across[SAMPLE_VECTORS]; /* in the lowest byte: the weight of the right column, */
    VecI down[SAMPLE_VECTORS];   /* and of the lower row */
    VecF share[SAMPLE_VECTORS];  /* this tap's part in the mean of the taps so far */

    /* Regular: one pitch for all, or 0 and one for each quad. */
    uint32_t pitch, pitches[SAMPLE_VECTORS][VECTOR_QUADS];
    /* Irregular: the lower left texel, and the way to the right. */
    VecI lower[SAMPLE_VECTORS], step[SAMPLE_VECTORS];
} Tap;

/* The mean of the taps so far, in whatever form the filter keeps it. */
typedef struct {
    VecF channels[4][SAMPLE_VECTORS];
    bool nan;
} Sums;

#define witness_tap CPU_TABLE(witness_tap)
void witness_tap(const SamplePlan *plan, const Tap *tap);
#define filter_tap CPU_TABLE(filter_tap)
void filter_tap(const SamplePlan *plan, const Tap *tap, Sums *sums);
/* Writes the request's results. Like the next, returns whether one may be NaN. */
#define filter_finish CPU_TABLE(filter_finish)
bool filter_finish(const SamplePlan *plan, Sums *sums);
#define footprint_run CPU_TABLE(footprint_run)
bool footprint_run(const SamplePlan *plan);
