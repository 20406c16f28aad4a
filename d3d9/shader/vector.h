/* Four IR values, and the vector arithmetic that fixed function and shaders have in common.
 * All four components are always written down; linking removes those that nothing reads. */
#pragma once

#include "raster/include/ir.h"

typedef struct Vector {
    IrValue v[4];
} Vector;

static inline Vector vector_splat(IrValue value)
{
    return (Vector){{value, value, value, value}};
}

static inline Vector vector_unary(IrBuilder *ir, IrOperation operation, Vector a)
{
    for (int i = 0; i < 4; i++)
        a.v[i] = ir_unary(ir, operation, a.v[i]);
    return a;
}

static inline Vector vector_binary(IrBuilder *ir, IrOperation operation, Vector a, Vector b)
{
    for (int i = 0; i < 4; i++)
        a.v[i] = ir_binary(ir, operation, a.v[i], b.v[i]);
    return a;
}

static inline Vector vector_select(IrBuilder *ir, Vector condition, Vector if_true, Vector if_false)
{
    for (int i = 0; i < 4; i++)
        condition.v[i] = ir_select(ir, condition.v[i], if_true.v[i], if_false.v[i]);
    return condition;
}

static inline Vector vector_constant(IrBuilder *ir, float value)
{
    return vector_splat(ir_constant(ir, value));
}

static inline Vector vector_add(IrBuilder *ir, Vector a, Vector b)
{
    return vector_binary(ir, IR_ADD, a, b);
}

static inline Vector vector_sub(IrBuilder *ir, Vector a, Vector b)
{
    return vector_binary(ir, IR_SUB, a, b);
}

static inline Vector vector_mul(IrBuilder *ir, Vector a, Vector b)
{
    return vector_binary(ir, IR_MUL, a, b);
}

static inline Vector vector_scale(IrBuilder *ir, Vector a, IrValue factor)
{
    return vector_mul(ir, a, vector_splat(factor));
}

static inline Vector vector_mad(IrBuilder *ir, Vector a, Vector b, Vector c)
{
    for (int i = 0; i < 4; i++)
        a.v[i] = ir_mad(ir, a.v[i], b.v[i], c.v[i]);
    return a;
}

static inline Vector vector_complement(IrBuilder *ir, Vector a)
{
    return vector_sub(ir, vector_splat(IR_ONE), a);
}

/* From 0..1 to -1..1. */
static inline Vector vector_expand(IrBuilder *ir, Vector a)
{
    Vector two = vector_constant(ir, 2);
    return vector_mad(ir, a, two, vector_constant(ir, -1));
}

/* `from` where `weight` is 0, and `to` where it is 1. */
static inline Vector vector_lerp(IrBuilder *ir, Vector from, Vector to, Vector weight)
{
    for (int i = 0; i < 4; i++)
        from.v[i] = ir_mad(ir, ir_sub(ir, to.v[i], from.v[i]), weight.v[i], from.v[i]);
    return from;
}

static inline IrValue vector_dot(IrBuilder *ir, Vector a, Vector b, int components)
{
    IrValue sum = ir_mul(ir, a.v[0], b.v[0]);
    for (int i = 1; i < components; i++)
        sum = ir_mad(ir, a.v[i], b.v[i], sum);
    return sum;
}

static inline IrValue vector_length(IrBuilder *ir, Vector a)
{
    return ir_unary(ir, IR_SQRT, vector_dot(ir, a, a, 3));
}

static inline Vector vector_normalize(IrBuilder *ir, Vector a)
{
    return vector_scale(ir, a, ir_unary(ir, IR_RSQ, vector_dot(ir, a, a, 3)));
}

/* Divides by one of its own components. */
static inline Vector vector_project(IrBuilder *ir, Vector a, int divisor)
{
    return vector_scale(ir, a, ir_unary(ir, IR_RCP, a.v[divisor]));
}

static inline IrValue value_is_positive(IrBuilder *ir, IrValue value)
{
    return ir_binary(ir, IR_LESS, IR_ZERO, value);
}
