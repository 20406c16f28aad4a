/* Runs the code of preshader_code.h.
 *
 * Reading checks a program and turns it into scalar steps over one file of doubles that holds all the tables, so a
 * run checks nothing. An effect runs one lane; a texture shader runs many texels at once, each slot a row of lanes. */
#pragma once

#include "d3dx/shader/constants.h"
#include "d3dx/shader/preshader_code.h"

enum { PRESHADER_MAX_TABLE = 1 << 16, PRESHADER_WIDE = 32 };
/* For the message of a caller that is refused. */
#define PRESHADER_LIMITS "65536 numbers in a register file, " CONSTANTS_LIMITS

typedef struct Preshader {
    Constants constants;
    uint32_t start[PRESHADER_TABLE_COUNT], size[PRESHADER_TABLE_COUNT]; /* in slots */
    uint32_t slot_count;
    double *slots; /* for one lane, with the literals in place */
    bool *written; /* for each slot, whether the program sets it */
    const struct PreshaderStep *steps;
    uint32_t step_count;
} Preshader;

/* The result lives in the arena and points into the code. Gives D3DXERR_INVALIDDATA or E_OUTOFMEMORY, unlogged. */
HRESULT preshader_read(Preshader *preshader, Tokens code, Arena *arena);

static inline double *preshader_table(const Preshader *preshader, PreshaderTable table)
{
    return preshader->slots + preshader->start[table];
}

static inline PreshaderTable preshader_output_table(D3DXREGISTER_SET set)
{
    return set == D3DXRS_BOOL ? PRESHADER_OUT_BOOL : set == D3DXRS_INT4 ? PRESHADER_OUT_INT : PRESHADER_OUT_FLOAT;
}

/* Both expect D3DX's floating-point mode. The second takes PRESHADER_WIDE doubles for each slot. */
void preshader_run(const Preshader *preshader);
void preshader_run_wide(const Preshader *preshader, double *slots);
