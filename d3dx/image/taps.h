/* Which source pixels make each target pixel along one axis, and how much each counts. */
#pragma once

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

/* A pixel's taps are neighbours in rising order, unless they wrap and are sorted as Windows sums them. */
typedef enum TapEdges { TAPS_MIRROR, TAPS_WRAP, TAPS_WRAP_SORTED } TapEdges;

/* `kind` is D3DX_FILTER_POINT, LINEAR or TRIANGLE. An axis that keeps its size is copied. False without memory. */
bool taps_make(Taps *taps, int target_size, int source_size, unsigned kind, TapEdges edges);
void taps_free(Taps *taps);
