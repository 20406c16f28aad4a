/* Lowers a shader's bytecode to the IR, one instruction after another.
 *
 * Each component of a register that can be written is an IR variable. Subroutines are written out at every call, and
 * the integer and boolean constants are known, so static flow control costs nothing when the program runs. */
#pragma once

#include "d3d9/shader/link.h"
#include "raster/bytecode/validator.h"

enum { LOWER_REGISTERS = 64, LOWER_INPUTS = 16 };

typedef struct Loop {
    IrVariable counter; /* aL */
    IrValue step;
} Loop;

typedef struct Lowering {
    Link *link;
    IrBuilder *ir;
    const Shader *shader;
    const BcProfile *profile;
    const uint32_t *flow;

    IrVariable variables[LOWER_REGISTERS][4];
    uint8_t written[LOWER_REGISTERS]; /* masks of components */
    Vector inputs[LOWER_INPUTS];      /* v# */

    Loop loops[BC_MAX_LOOP_NESTING]; /* the open `loop` blocks */
    unsigned loop_count;
    IrValue matrix_rows[2]; /* the results of the pad instructions so far */
    unsigned matrix_row_count;
} Lowering;

static inline bool lowering_is_ps_1(const Lowering *lowering)
{
    return lowering->profile->pixel && lowering->profile->major == 1;
}

static inline void lower_step(Lowering *lowering, const BcInstruction *instruction, Vector value)
{
    link_step(lowering->link, LINK_INSTRUCTION, (size_t)(instruction - lowering->shader->code.items), value);
}

/* lower_registers.c */
void lower_inputs(Lowering *lowering);
void lower_outputs(Lowering *lowering);
Vector lower_register(Lowering *lowering, BcRegister reg);
Vector lower_swizzle(Vector vector, unsigned swizzle);
Vector lower_source(Lowering *lowering, const BcSource *source);
void lower_store(Lowering *lowering, const BcInstruction *instruction, Vector result);
/* An integer constant as key_pack_loop gives it, or a boolean. */
uint32_t lower_flow_constant(const Lowering *lowering, BcRegister reg);

/* lower_arithmetic.c */
Vector lower_arithmetic(Lowering *lowering, const BcInstruction *instruction);
IrValue lower_comparison(IrBuilder *ir, BcComparison comparison, IrValue a, IrValue b);

/* lower_texture.c: stores the result too, where there is one. */
void lower_texture(Lowering *lowering, const BcInstruction *instruction);
