/* Which source pixels make each target pixel along one axis, and how much each counts. */
#pragma once

#include <stdbool.h>

/* An index of -1, or of the source's size, stands for the pixel at the opposite edge. */
typedef struct Tap {
    int index;
    float weight;
} Tap;

/* `count` taps a target pixel, in the order in which they are summed. Those that it does not need have no weight. */
typedef struct Taps {
    Tap *list;
    int count, stride;
} Taps;

/* `kind` is D3DX_FILTER_POINT, LINEAR or TRIANGLE. An axis that keeps its size is copied. False without memory. */
bool taps_make(Taps *taps, int target_size, int source_size, unsigned kind, bool mirror);
void taps_free(Taps *taps);
