/* What `soft9 diff` found for each image, and the reports made of it. */
#pragma once

#include "tools/cli.h"

typedef enum Outcome {
    OUTCOME_SAME,
    OUTCOME_UPDATED,
    OUTCOME_DIFFERENT,
    OUTCOME_NO_GOLDEN,
    OUTCOME_NO_ACTUAL,
    OUTCOME_TROUBLE,
    OUTCOME_COUNT
} Outcome;

enum { VIEW_GOLDEN, VIEW_ACTUAL, VIEW_DIFFERENCE, VIEW_COUNT };

typedef struct Comparison {
    const char *name;
    const char *golden, *actual; /* paths */
    Outcome outcome;
    const char *detail; /* may be NULL when the images are the same */
    /* For the page, as PNG files. Any may be NULL. */
    ID3DXBuffer *whole[VIEW_COUNT], *close_up[VIEW_COUNT];
} Comparison;

typedef ARRAY(Comparison) Comparisons;

static inline bool outcome_passes(Outcome outcome)
{
    return outcome <= OUTCOME_UPDATED;
}

const char *diff_outcome_name(Outcome outcome);
/* Such as "12 same, 1 different". */
const char *diff_summary(const Comparisons *comparisons);

void diff_write_html(const char *path, const Comparisons *comparisons);
void diff_write_junit(const char *path, const Comparisons *comparisons);
