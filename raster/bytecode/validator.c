/* The validator's entry points, and the rules about the order of instructions: blocks, subroutines and the rows of
 * ps_1_x matrix instructions. */
#include "raster/bytecode/rules.h"

#include <stdarg.h>
#include <stdio.h>

enum { LABEL_CALLED = 1, LABEL_DEFINED = 2, SOFTWARE_FLOW_CONSTANTS = 2048 };

void bc_report(BcValidator *validator, BcSeverity severity, const char *format, ...)
{
    BcProblem *problem = &validator->problem;
    if (validator->found && problem->severity <= severity)
        return;
    validator->found = true;
    problem->severity = severity;
    problem->id = BC_ID_OTHER;

    int used = 0;
    if (validator->instruction)
        used = snprintf(problem->message, sizeof problem->message, "%s: ", validator->instruction->info->name);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(problem->message + used, sizeof problem->message - (size_t)used, format, arguments);
    va_end(arguments);
}

static bool is_loop(BcOpcode opcode)
{
    return opcode == BC_REP || opcode == BC_LOOP;
}

static void open_block(BcValidator *validator, BcOpcode opcode)
{
    if (validator->depth == BC_MAX_NESTING) {
        bc_report(validator, BC_INVALID, "blocks nest more than %d deep", BC_MAX_NESTING);
        return;
    }
    validator->blocks[validator->depth++] = opcode;
    if (is_loop(opcode) && ++validator->loop_depth > BC_MAX_LOOP_NESTING)
        bc_report(validator, BC_INVALID, "loops nest more than %d deep", BC_MAX_LOOP_NESTING);
}

static void close_block(BcValidator *validator, BcOpcode opener, BcOpcode other_opener, const char *name)
{
    BcOpcode open = validator->depth ? validator->blocks[validator->depth - 1] : BC_NOP;
    if (open != opener && open != other_opener) {
        bc_report(validator, BC_INVALID, "there is no %s for it to close", name);
        return;
    }
    validator->depth--;
    if (is_loop(open))
        validator->loop_depth--;
}

static void check_label(BcValidator *validator, const BcInstruction *instruction)
{
    const BcRegister *reg = &instruction->sources[0].reg;
    if (reg->index >= BC_MAX_LABELS)
        return;
    uint8_t *label = &validator->labels[reg->index];

    if (instruction->opcode != BC_LABEL) {
        if (*label & LABEL_DEFINED)
            bc_report(validator, BC_INVALID, "l%u lies above; calls only go forwards", (unsigned)reg->index);
        *label |= LABEL_CALLED;
        return;
    }
    if (*label & LABEL_DEFINED)
        bc_report(validator, BC_INVALID, "l%u is defined twice", (unsigned)reg->index);
    if (!validator->returned)
        bc_report(validator, BC_INVALID, "a label must follow a ret");
    *label |= LABEL_DEFINED;
    validator->in_subroutine = true;
    validator->returned = false;
}

static void check_flow(BcValidator *validator, const BcInstruction *instruction)
{
    if (validator->returned && instruction->opcode != BC_LABEL)
        bc_report(validator, BC_INVALID, "only a label may follow a ret");

    switch (instruction->opcode) {
    case BC_IF:
    case BC_IFC:
        open_block(validator, BC_IF);
        break;
    case BC_REP:
    case BC_LOOP:
        open_block(validator, instruction->opcode);
        break;
    case BC_ELSE:
        close_block(validator, BC_IF, BC_IF, "if");
        open_block(validator, BC_ELSE);
        break;
    case BC_ENDIF:
        close_block(validator, BC_IF, BC_ELSE, "if");
        break;
    case BC_ENDREP:
        close_block(validator, BC_REP, BC_REP, "rep");
        break;
    case BC_ENDLOOP:
        close_block(validator, BC_LOOP, BC_LOOP, "loop");
        break;
    case BC_BREAK:
    case BC_BREAKC:
    case BC_BREAKP:
        if (!validator->loop_depth)
            bc_report(validator, BC_INVALID, "it is not inside a loop or rep");
        break;
    case BC_CALL:
    case BC_CALLNZ:
    case BC_LABEL:
        check_label(validator, instruction);
        break;
    case BC_RET:
        if (validator->depth)
            bc_report(validator, BC_INVALID, "it is inside an if, loop or rep");
        validator->returned = true;
        break;
    case BC_PHASE:
        if (validator->second_phase)
            bc_report(validator, BC_INVALID, "a shader has at most two phases");
        validator->second_phase = true;
        break;
    default:
        break;
    }
}

/* The pad instruction whose rows an opcode gathers or finishes, or BC_NOP. */
static BcOpcode pad_of(BcOpcode opcode)
{
    switch (opcode) {
    case BC_TEXM3X2PAD:
    case BC_TEXM3X2TEX:
    case BC_TEXM3X2DEPTH:
        return BC_TEXM3X2PAD;
    case BC_TEXM3X3PAD:
    case BC_TEXM3X3:
    case BC_TEXM3X3TEX:
    case BC_TEXM3X3SPEC:
    case BC_TEXM3X3VSPEC:
        return BC_TEXM3X3PAD;
    default:
        return BC_NOP;
    }
}

static void check_matrix_rows(BcValidator *validator, const BcInstruction *instruction)
{
    BcOpcode pad = pad_of(instruction->opcode);
    uint32_t index = instruction->destination.reg.index;
    if (validator->pad_count && (pad != validator->pad || index != validator->pad_register + 1))
        bc_report(validator, BC_INVALID, "the matrix begun above needs its next row, in t%u",
                  (unsigned)validator->pad_register + 1);

    unsigned pads_needed = pad == BC_TEXM3X2PAD ? 1 : 2;
    bool is_pad = pad != BC_NOP && instruction->opcode == pad;
    if (pad != BC_NOP && is_pad == (validator->pad_count == pads_needed))
        bc_report(validator, BC_INVALID, "the last row of this matrix must follow exactly %u pad rows", pads_needed);

    validator->pad = pad;
    validator->pad_register = index;
    validator->pad_count = is_pad ? validator->pad_count + 1 : 0;
}

void bc_validator_begin(BcValidator *validator, const BcProfile *profile)
{
    *validator = (BcValidator){.profile = profile};
    for (size_t file = 0; file < BC_FILE_COUNT; file++)
        validator->registers[file] = profile->registers[file];
}

bool bc_validator_check(BcValidator *validator, const BcInstruction *instruction)
{
    if (!instruction->info)
        return true;
    validator->found = false;
    validator->instruction = instruction;
    bc_check_operands(validator, instruction);
    check_flow(validator, instruction);
    check_matrix_rows(validator, instruction);
    bc_check_portability(validator, instruction);
    validator->instruction = nullptr;
    return !validator->found;
}

bool bc_validator_end(BcValidator *validator)
{
    validator->found = false;
    if (validator->depth)
        bc_report(validator, BC_INVALID, "an if, loop or rep is never closed");
    if (validator->in_subroutine && !validator->returned)
        bc_report(validator, BC_INVALID, "the last subroutine has no ret");
    if (validator->pad_count)
        bc_report(validator, BC_INVALID, "a matrix of pad rows has no last row");
    for (unsigned i = 0; i < BC_MAX_LABELS; i++)
        if (validator->labels[i] == LABEL_CALLED)
            bc_report(validator, BC_INVALID, "l%u is called but never defined", i);
    bc_check_portability_at_end(validator);
    return !validator->found;
}

static void allow_software_constants(BcValidator *validator)
{
    validator->registers[BC_FILE_FLOAT] = BC_MAX_FLOAT_CONSTANTS;
    if (validator->registers[BC_FILE_INT]) {
        validator->registers[BC_FILE_INT] = SOFTWARE_FLOW_CONSTANTS;
        validator->registers[BC_FILE_BOOL] = SOFTWARE_FLOW_CONSTANTS;
    }
}

bool bc_validate(const uint32_t *tokens, size_t count, BcSeverity level, bool software, BcProblem *problem)
{
    BcReader reader;
    if (bc_reader_begin(&reader, tokens, count)) {
        BcValidator validator;
        bc_validator_begin(&validator, reader.profile);
        if (software && !reader.profile->pixel)
            allow_software_constants(&validator);

        BcInstruction instruction;
        bool passed = true;
        while (passed && bc_read(&reader, &instruction))
            passed = bc_validator_check(&validator, &instruction) || validator.problem.severity > level;
        if (!reader.error) {
            passed = passed && (bc_validator_end(&validator) || validator.problem.severity > level);
            *problem = validator.problem;
            return passed;
        }
    }
    *problem = (BcProblem){.severity = BC_MALFORMED, .id = BC_ID_OTHER};
    (void)snprintf(problem->message, sizeof problem->message, "token %u: %s",
                   reader.position ? (unsigned)reader.position - 1 : 0, reader.error);
    return false;
}
