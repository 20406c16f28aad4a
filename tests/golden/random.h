/* The dice of the random scenes. C leaves the order of a call's arguments open, so no statement may throw twice. */
#pragma once

#include "tests/golden/studio.h"

/* From 0 to count - 1. */
uint32_t roll(uint32_t count);

static inline bool one_in(uint32_t count)
{
    return roll(count) == 0;
}

#define PICK(array) ((array)[roll(COUNT_OF(array))])

/* Binds a random pair of shaders of model 3, or a random pixel shader of model 1.4. */
void use_random_shaders(void);
void use_random_old_shader(void);
