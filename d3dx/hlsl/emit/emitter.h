/* From planned steps to bytecode.
 *
 *     ports.c         gives inputs and outputs their registers
 *     instructions.c  chooses the instructions of each step, over virtual registers
 *     operands.c      finds or makes operands that the profile allows, and literals.c packs the numbers
 *     coalesce.c      removes dead instructions and needless moves
 *     registers.c     gives out the temporary registers, and constants.c the constant ones
 *     shader.c        runs all that, and writes the tokens */
#pragma once

#include "d3dx/hlsl/emit/plan.h"
#include "d3dx/hlsl/hlsl.h"

typedef struct Operand {
    BcSource source;
    Uniform *uniform; /* whose first register is added to the index */
    Value address;    /* or VALUE_ANY */
} Operand;

typedef struct Instruction {
    BcInstruction code;
    Uniform *uniforms[BC_MAX_SOURCES];
    uint8_t clobbers;
    bool is_dead;
} Instruction;

typedef struct LiteralRegister {
    Uniform *uniform;
    unsigned taken;
} LiteralRegister;

enum { RECENT_COPIES = 6 };

typedef struct Emitter {
    Plan plan;
    Ir *ir;
    const BcProfile *profile;
    LIST(Instruction) code;

    LIST(LiteralRegister) literals;
    Uniform *sincos_constants;
    Uniform *counts[IR_MAX_REPEATS + 1]; /* the integer registers that are defined */
    Uniform *hoisted;                    /* the preshader's results */

    LIST(uint32_t) parents; /* for each block so far, the one around it; 0 once it is closed */
    uint32_t block;
    Temp *recent[RECENT_COPIES];
    uint32_t recent_count;
    Value addresses[4]; /* in a0 */
    uint32_t address_count;
    Value compared;    /* the last scalar test of a vertex shader, */
    Value outcomes[2]; /* and its sge and slt, if they were made */
} Emitter;

/* What an instruction accepts as a source. */
typedef enum Demand {
    DEMAND_NOTHING,
    DEMAND_PLAIN,  /* a temporary or an input, without a modifier */
    DEMAND_STRICT, /* and without a swizzle */
} Demand;

/* ---- operands.c ---- */

BcDestination emit_destination(const Temp *temp, unsigned mask);
Lanes lanes_repeat(Value value, unsigned mask);
/* Appends an instruction as it is, after setting the address register for it. */
Instruction *emit_raw(Emitter *emitter, BcInstruction code, const Operand *operands);
/* An operand for these values, which are moved together if they must be: into `meeting`, unless that is NULL. */
Operand emit_operand(Emitter *emitter, Lanes lanes, Demand demand, Temp *meeting);
/* Appends an instruction that reads these values. `meetings` may be NULL. */
void emit_reading(Emitter *emitter, BcInstruction code, const Lanes *sources, Temp *const *meetings);
/* The same for one whose lanes are independent, and which may therefore be split. */
void emit_lanewise(Emitter *emitter, BcOpcode opcode, BcDestination destination, const Lanes *sources,
                   Temp *const *meetings);
void emit_move(Emitter *emitter, BcDestination destination, Lanes lanes);

/* ---- literals.c ---- */

/* Puts the numbers of several sources into one register. False if they cannot share one. */
bool emit_literals(Emitter *emitter, const Lanes *const *sources, unsigned count, Operand *const *operands);
/* So many registers that the shader defines. */
Uniform *emit_definition(Emitter *emitter, uint32_t size);

/* ---- The stages ---- */

void emit_assign_outputs(Ir *ir);
/* After the uses are counted. */
void emit_assign_inputs(Ir *ir);
void emit_instructions(Emitter *emitter);
void emit_coalesce(Emitter *emitter);
void emit_assign_temps(Emitter *emitter);
/* The sources, as a mask, that must not be in the destination's register. */
unsigned emit_kept_apart(BcOpcode opcode);

static inline bool instruction_writes(const Instruction *instruction, BcFile file)
{
    return instruction->code.info->destination == 'd' && instruction->code.destination.reg.file == file;
}

/* The components that a source may read. A sampler's coordinates, and lit's power, depend on more than the opcode. */
static inline unsigned instruction_reads(const BcInstruction *code, unsigned index)
{
    unsigned lanes = bc_components_read(code, index);
    for (unsigned lane = 2; lane < 4 && (code->info->sources[index] == 'x' || code->opcode == BC_LIT); lane++)
        lanes |= 1U << bc_swizzle_component(code->sources[index].swizzle, lane);
    return lanes;
}

static inline unsigned instruction_source_count(const Instruction *instruction)
{
    return (unsigned)__builtin_strlen(instruction->code.info->sources);
}

/* ---- constants.c ---- */

typedef LIST(uint32_t) Words;

void words_append(Translation *translation, Words *words, const void *items, size_t count);
/* A comment of a four-character code and these tokens. */
void words_append_comment(Ir *ir, Words *words, uint32_t fourcc, const void *items, size_t count);

/* Notes that so many of a uniform's registers are read. */
void uniform_use(Uniform *uniform, D3DXREGISTER_SET set, uint32_t count);
void emit_assign_constants(Ir *ir, const HlslProgram *program);
/* Appends the CTAB comment for the uniforms in use. */
void emit_constant_table(Ir *ir, HlslProgram *program, uint32_t version, DWORD flags, Words *words);

/* ---- shader.c and preshader.c ---- */

/* Marks what does not vary as hoisted, and gives the registers that will hold it; NULL if there is nothing. */
Uniform *emit_hoist(Ir *ir);
/* Code that works out the hoisted nodes into `hoisted`'s registers, or with NULL, the IR's outputs. */
Words emit_preshader(Ir *ir, HlslProgram *program, uint32_t version, const Uniform *hoisted);

/* Sets `excess` to the slots used over the slots allowed, as soon as that is known. */
Words emit_shader(Ir *ir, HlslProgram *program, DWORD flags, double *excess);
