/* What the preshader's reader hands to its runner. */
#pragma once

#include "d3dx/shader/preshader.h"

/* Steps have the componentwise opcodes, PRESHADER_NOISE over four slots from `in[0]`, and these. */
enum {
    STEP_MULTIPLY_ADD = 0x800,
    STEP_LOAD, /* the slot at in[1] + 4 * the value of in[0], within the table numbered in[2] */
};

typedef struct PreshaderStep {
    uint32_t opcode, out, in[3];
} PreshaderStep;
