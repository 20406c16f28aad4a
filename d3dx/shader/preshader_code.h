/* The code that D3DX runs on the CPU: preshaders, the expressions of effect states, and tx_1_0 texture shaders.
 *
 * A program is a version token, three comments and an end token. Inside a shader it is the body of a PRES comment.
 *
 *     CTAB  a constant table, whose constants are all in float registers
 *     CLIT  a count, then that many doubles
 *     FXLC  a count, that many instructions, then PRESHADER_TRAILER
 *
 * An instruction is its token, the number of its inputs, the inputs and the output. An operand is 0, a table and an
 * offset; or 1, the table and offset of an index, then a table and an offset to which four times that index is added.
 * Offsets count components, and an operand covers as many as its instruction has. Arithmetic is in double precision. */
#pragma once

#include <stdint.h>

#define PRESHADER_VERSION 0x46580201u  /* in a PRES comment */
#define EXPRESSION_VERSION 0x46580200u /* for a state */
#define TEXTURE_SHADER_VERSION 0x54580100u
#define PRESHADER_TRAILER 0xf0f0f0f0u, 0x0f0f0f0fu

typedef enum PreshaderTable {
    PRESHADER_LITERALS = 1,
    PRESHADER_CONSTANTS,
    PRESHADER_INPUTS,    /* of tx_1_0: POSITION in the first register and PSIZE in the second */
    PRESHADER_OUT_FLOAT, /* a shader's c#, a state's value, or a texel */
    PRESHADER_OUT_BOOL,  /* b# is the first component of a register */
    PRESHADER_OUT_INT,
    PRESHADER_TEMPORARIES,
    PRESHADER_TABLE_COUNT,
} PreshaderTable;

/* The first hexadecimal digit is the number of inputs, up to 3. */
typedef enum PreshaderOpcode {
    PRESHADER_MOV = 0x100,
    PRESHADER_NEG,
    PRESHADER_RCP = 0x103,
    PRESHADER_FRC,
    PRESHADER_EXP, /* base 2 */
    PRESHADER_LOG, /* base 2, of the magnitude; 0 gives 0 */
    PRESHADER_RSQ, /* of the magnitude */
    PRESHADER_SIN,
    PRESHADER_COS,
    PRESHADER_ASIN,
    PRESHADER_ACOS,
    PRESHADER_ATAN,
    PRESHADER_MIN = 0x200,
    PRESHADER_MAX,
    PRESHADER_LT,
    PRESHADER_GE,
    PRESHADER_ADD,
    PRESHADER_MUL,
    PRESHADER_ATAN2,
    PRESHADER_DIV = 0x208, /* Direct3D 10's: here it gives 0, as on Windows */
    PRESHADER_CMP = 0x300, /* a >= 0 ? b : c */
    PRESHADER_MOVC,        /* a != 0 ? b : c */
    /* These give one component. */
    PRESHADER_DOT = 0x500,
    PRESHADER_NOISE = 0x502,       /* of one input with 1 to 4 components */
    PRESHADER_DOT_SCALARS = 0x70e, /* the first half of its scalar inputs with the second half */
} PreshaderOpcode;

#define PRESHADER_SCALAR_FIRST 0x80000000u /* the first input is one component, repeated */

static inline uint32_t preshader_token(PreshaderOpcode opcode, uint32_t components)
{
    return (uint32_t)opcode << 20 | components;
}
