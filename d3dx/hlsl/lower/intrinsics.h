/* The intrinsic functions: one table gives their types to the checker and their meaning to the lowering. */
#pragma once

#include "d3dx/hlsl/lower/lower.h"

typedef const Value *IntrinsicLowering(Lowering *lowering, const HlslExpression *call, const Value *const *arguments);

/* A signature is the result, a colon, and a letter for each parameter. x, v and n stand for one type, in which all
 * the arguments that have those letters meet.
 *
 *     x  any shape of floats    v  a vector of floats     n  any shape and base     o  an output of that type
 *     1 to 4  so many floats    S  a sampler              T  a texture              *  a factor of mul
 *
 * A result may also be: b and i, that shape in bool and int; s, its scalar; t, its transpose; B, bool; I, int4; -,
 * void. */
typedef struct HlslIntrinsic {
    const char *name; /* a method's has the texture's dimension and a dot before it */
    const char *signature;
    Kernel kernel;              /* for each vector of an x or n, or else once for all */
    IntrinsicLowering *special; /* instead */
    SampleForm form;
    uint8_t dimensions; /* of a sampling function: 1, 2, 3, or 4 for a cube */
} HlslIntrinsic;

/* The first form of that name, or NULL. */
const HlslIntrinsic *hlsl_find_intrinsic(const char *name);
const HlslIntrinsic *hlsl_next_intrinsic_form(const HlslIntrinsic *form);
bool hlsl_intrinsic_has_effects(const HlslIntrinsic *intrinsic);

const Value *lower_intrinsic(Lowering *lowering, const HlslExpression *call);

/* matrix.c and sample.c */
IntrinsicLowering lower_product, lower_transpose, lower_determinant, lower_sample;
