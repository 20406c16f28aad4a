/* What the two halves of the code generator share. native.c joins loops into a stage, and native_loop.c writes each. */
#pragma once

#include "raster/program/program.h"
#include "raster/program/x86.h"

enum {
    /* The first three vector registers are for passing values, and the next holds 1. */
    BROADCAST,
    LOADED,
    MASK,
    UNITY,
    FIRST_SLOT,
};

/* The arguments of a NativeFunction. */
constexpr X86Pointer REGISTERS = X86_FIRST_ARGUMENT;
constexpr X86Pointer SCALARS = X86_SECOND_ARGUMENT;
constexpr X86Pointer VECTORS = X86_THIRD_ARGUMENT;
constexpr X86Pointer CONSTANTS = X86_FOURTH_ARGUMENT;

typedef enum { ZERO, ONE, SIGN, MAGNITUDE } Constant;

static inline X86Operand constant(Constant which)
{
    return (X86Operand){true, CONSTANTS, (int32_t)(which * sizeof *native_constants)};
}

/* Where a register's next vector is, or a scalar. */
static inline X86Operand home_of(Operand operand)
{
    if (operand & OPERAND_SCALAR)
        return (X86Operand){true, SCALARS, (int32_t)((operand - OPERAND_SCALAR) * sizeof(float))};
    return (X86Operand){true, REGISTERS, (int32_t)operand};
}

/* Writes a loop that runs these instructions on `width` vectors at a time, while so many are left. It advances
 * REGISTERS and counts VECTORS down. A `resumed` loop takes the accumulator from the store before its first
 * instruction. */
void native_loop(X86 *x86, const Instruction *first, const Instruction *end, bool resumed, int width);
