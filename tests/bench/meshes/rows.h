/* Timing for the rows of the mesh and drawing benchmarks, in the CPU time of all threads together. */
#pragma once

#include <stdio.h>
#include <time.h>

#include "tests/api/mesh/kit.h"

static inline double cpu_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* The best of as many runs as fit in a third of a second, and of 3 at least. */
static inline double best_ms(void (*run)(void))
{
    double best = INFINITY, end = cpu_ms() + 333;
    for (int runs = 0; runs < 3 || cpu_ms() < end; runs++) {
        double start = cpu_ms();
        run();
        best = fmin(best, cpu_ms() - start);
    }
    return best;
}
