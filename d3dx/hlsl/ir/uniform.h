/* Whatever lives in constant or sampler registers, and where each of its components lies within them. */
#pragma once

#include "d3dx/hlsl/types.h"

typedef struct Uniform {
    const char *name;             /* in the constant table; NULL for what the compiler supplies itself */
    const HlslVariable *variable; /* or NULL */
    const HlslType *type;
    uint32_t order;        /* of declaration */
    uint32_t size;         /* in float or sampler registers */
    const uint32_t *words; /* for each component, four times its register plus its lane */
    bool only_for_flow;    /* the source puts it in a b# register, which only `if` can read */

    /* Samplers. */
    uint8_t *texture_types;        /* for each element, the BcTextureType that it is sampled as */
    const struct Uniform *sampler; /* of a texture that is sampled as `texture.Sample(sampler, ...)` */

    float (*literals)[4]; /* for registers that the shader defines */

    /* By D3DXREGISTER_SET, once registers are given out. */
    uint32_t first[4], used[4];
} Uniform;

typedef LIST(Uniform *) Uniforms;

Uniform *uniform_new(Translation *translation, Uniforms *list, const char *name, const HlslVariable *variable,
                     const HlslType *type);

/* The float registers that a value of this type spans. */
uint32_t uniform_size(const HlslType *type);

/* The variable's `register` for a set ('b', 'i', 'c' or 's') in a profile, or NULL. */
const HlslBinding *uniform_binding(const HlslVariable *variable, char set, const char *profile);

/* Whether a uniform may be read from the 'b' or the 'i' registers, by its type and its bindings. */
bool uniform_suits_flow(const Uniform *uniform, char set, const char *profile);
