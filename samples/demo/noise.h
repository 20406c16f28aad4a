/* Smooth random numbers, from which all of the demo's art is made. */
#pragma once

#include <math.h>
#include <stdint.h>

static inline float mix(float from, float to, float share)
{
    return from + (to - from) * share;
}

static inline float smooth_step(float from, float to, float value)
{
    const float share = fminf(fmaxf((value - from) / (to - from), 0), 1);
    return share * share * (3 - 2 * share);
}

/* From 0 to 1. */
static inline float random_at(int x, int y)
{
    uint32_t bits = (uint32_t)x * 0x9e3779b1 ^ (uint32_t)y * 0x85ebca77;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6d;
    bits = (bits ^ bits >> 12) * 0x297a2d39;
    return (float)(bits >> 8) / (1 << 24);
}

static inline float slope_at(int x, int y, int period, float dx, float dy)
{
    x &= period - 1;
    y &= period - 1;
    return (random_at(x, y + period) - 0.5f) * dx + (random_at(x + 7919, y - period) - 0.5f) * dy;
}

/* Roughly -1 to 1, with `period` bumps, a power of two, in each repeat of the unit square. */
static inline float noise(float u, float v, int period)
{
    const float x = u * (float)period, y = v * (float)period, dx = x - floorf(x), dy = y - floorf(y);
    const int i = (int)floorf(x), j = (int)floorf(y);
    const float across = smooth_step(0, 1, dx);
    return 3 * mix(mix(slope_at(i, j, period, dx, dy), slope_at(i + 1, j, period, dx - 1, dy), across),
                   mix(slope_at(i, j + 1, period, dx, dy - 1), slope_at(i + 1, j + 1, period, dx - 1, dy - 1), across),
                   smooth_step(0, 1, dy));
}

/* Ever finer and fainter layers of noise. */
static inline float fractal(float u, float v, int period, int layers)
{
    float sum = 0;
    for (int layer = 0; layer < layers; layer++)
        sum += noise(u, v, period << layer) / (float)(1 << layer);
    return sum / 1.5f;
}
