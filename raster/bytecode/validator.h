/* The rules that a shader must keep, each with a reason that can be shown to the user.
 *
 * A shader with no problem up to BC_INVALID is safe to run: its operands are in range and of the right kind, its blocks
 * nest, and its calls only go forwards. */
#pragma once

#include "raster/bytecode/bytecode.h"

typedef enum BcSeverity {
    BC_MALFORMED,  /* the profile has no such register or modifier: refused even when validation is skipped */
    BC_INVALID,    /* the shader has no meaning */
    BC_UNPORTABLE, /* the meaning is clear, but it breaks a limit of the hardware that the profile describes */
} BcSeverity;

/* The numbers that Windows' validator gives to the few problems where they are known. */
enum { BC_ID_OTHER = 1, BC_ID_DECLARED_INDEX = 0x12c, BC_ID_SOURCE_INDEX = 0x167 };

typedef struct BcProblem {
    BcSeverity severity;
    unsigned id;
    char message[160];
} BcProblem;

typedef struct BcShaderSize {
    uint32_t slots;
    uint32_t texture_slots; /* among them */
} BcShaderSize;

/* Adds what an instruction costs. It needs `info`. */
void bc_count_slots(BcShaderSize *size, const BcInstruction *instruction);

/* Checks a whole shader, and gives the first problem that is `level` or worse. `software` allows a vertex shader the
 * constants of software vertex processing. `count` is as for bc_reader_begin. */
bool bc_validate(const uint32_t *tokens, size_t count, BcSeverity level, bool software, BcProblem *problem);

/* ---- One instruction at a time ---- */

enum { BC_MAX_NESTING = 64, BC_MAX_LOOP_NESTING = 4, BC_MAX_TEMPS = 32, BC_MAX_DECLARED = 16 };

typedef struct BcValidator {
    const BcProfile *profile;
    uint16_t registers[BC_FILE_COUNT]; /* the profile's; the caller may raise them */
    BcProblem problem;                 /* the worst in the last call that returned false */

    /* The rest is private. */
    bool found;
    const BcInstruction *instruction;
    uint8_t declared[BC_FILE_COUNT][BC_MAX_DECLARED]; /* component masks */
    BcOpcode blocks[BC_MAX_NESTING];
    unsigned depth;
    unsigned loop_depth;
    bool in_subroutine;
    bool returned;
    uint8_t labels[BC_MAX_LABELS];
    BcOpcode pad; /* the texm3x2pad or texm3x3pad rows that wait for their last one */
    unsigned pad_count;
    uint32_t pad_register;
    bool second_phase;

    uint8_t written[BC_MAX_TEMPS]; /* component masks */
    bool wrote_result;
    BcShaderSize size;
} BcValidator;

void bc_validator_begin(BcValidator *validator, const BcProfile *profile);

/* Both return false when they find a problem, of any severity; checking may go on. The instruction needs `info`. */
bool bc_validator_check(BcValidator *validator, const BcInstruction *instruction);
bool bc_validator_end(BcValidator *validator);
