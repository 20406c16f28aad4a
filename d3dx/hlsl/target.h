/* What a profile lets the compiler use, and the choices that one attempt at compiling makes. */
#pragma once

#include "raster/bytecode/bytecode.h"

typedef struct Target {
    const char *name;
    const BcProfile *profile; /* NULL for code that runs on the CPU */
    bool pixel;
    bool any_swizzle;
    bool saturates;    /* has the _sat modifier */
    bool gradients;    /* has dsx, dsy and texldd */
    bool relative;     /* can index its constants */
    bool static_flow;  /* has `if b#` and `rep i#` */
    bool dynamic_flow; /* can branch and break on a comparison */
    uint32_t loop_depth;

    bool optimises;
    bool avoids_flow, prefers_flow;
    bool uses_preshader;
    bool bounds_by_arrays;     /* a loop of unknown length ends where its index leaves an array */
    bool folds_const_uniforms; /* a `const` global stands for its initialiser */
    bool saves_slots;          /* steps are joined */
    bool saves_registers;      /* values are worked out as late as they can be */
    bool joins_guards;         /* jumps are merged in the order in which they come, and not from the last one back */
} Target;

static inline bool target_has_model(const Target *target, unsigned major)
{
    return target->profile && target->profile->major >= major;
}
