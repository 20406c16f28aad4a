/* One row for each render, stage and sampler state: its default, the state blocks that hold it, and what it dirties. */
#pragma once

#include "d3d9/state/state.h"

/* Which state blocks of CreateStateBlock hold a piece of state. D3DSBT_ALL holds whatever has any bit set. */
typedef enum BlockMembership {
    IN_PIXEL_BLOCKS = 1,
    IN_VERTEX_BLOCKS = 2,
    IN_BOTH_BLOCKS = IN_PIXEL_BLOCKS | IN_VERTEX_BLOCKS,
    IN_FULL_BLOCKS_ONLY = 4,
} BlockMembership;

typedef struct StateInfo {
    DWORD initial;
    uint32_t blocks; /* BlockMembership */
    uint32_t dirty;  /* Dirty */
} StateInfo;

extern const StateInfo render_state_table[STATE_RENDER_STATES];
extern const StateInfo stage_state_table[STATE_STAGE_STATES];
extern const StateInfo sampler_state_table[STATE_SAMPLER_STATES];
