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

static inline DWORD any_word(void)
{
    return roll(UINT32_MAX);
}

/* Like one_in, but only in the scenes that have senseless numbers. */
bool wildly(uint32_t rarity);

/* In those scenes, a few of these values are huge, tiny or not finite. */
float between(float low, float high);
void fill_floats(float *values, size_t count, float low, float high);

/* It starts inside a cell, and may be empty or reach past it. */
RECT any_rect(void);

enum { RANDOM_TEXTURES = 4 };

void change_states(void);
void change_values(void);
void change_shaders(void);
void draw_something(void);

/* A whole scene of another kind. */
void draw_thicket(void);
