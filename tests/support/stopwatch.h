/* Timing for the benchmarks of single calls. */
#pragma once

#include <stdio.h>
#include <time.h>

static inline double stopwatch_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* Prints a row: the CPU time of the statement, divided among `items`, in the best of 15 rounds of `repeats` runs. */
#define STOPWATCH_ROW(name, repeats, items, ...)                       \
    do {                                                               \
        double best = 1e30;                                            \
        for (int round = 0; round < 15; round++) {                     \
            const double start = stopwatch_ns();                       \
            for (int repeat = 0; repeat < (repeats); repeat++) {       \
                __VA_ARGS__;                                           \
            }                                                          \
            const double taken = stopwatch_ns() - start;               \
            best = taken < best ? taken : best;                        \
        }                                                              \
        printf("%-48s %12.2f ns\n", name, best / (repeats) / (items)); \
    } while (0)
