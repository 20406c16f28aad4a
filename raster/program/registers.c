/* Packs the emitter's values into as few registers as will do, so that a batch stays in the first-level cache. A
 * register is free again after the last instruction that reads its value, or at the end of the loop that does. */
#include "raster/program/graph.h"

#include "raster/base/macros.h"

enum { NEVER_FREED = UINT32_MAX, MAX_OPERANDS = CALL_ARGUMENTS + 4 };

typedef struct {
    uint32_t first, last; /* instructions; `first` counts from 1, and is 0 for an input */
    uint32_t next_ending; /* another value, plus 1, with the same last instruction */
    Operand location;
} Value;

typedef struct {
    Operand *items[MAX_OPERANDS];
    unsigned count;
} Operands;

static void note(Operands *list, Operand *operand)
{
    if (!(*operand & OPERAND_SCALAR))
        list->items[list->count++] = operand;
}

static Operands register_operands(Stage *stage, Instruction *instruction)
{
    Operands list = {.count = 0};
    if (instruction->opcode == OP_SAMPLE || instruction->opcode == OP_ROW) {
        Call *call = &stage->calls.items[instruction->a];
        for (int i = 0; i < CALL_ARGUMENTS; i++)
            note(&list, &call->arguments[i]);
        for (int i = 0; i < 4; i++)
            note(&list, &call->results[i]);
    } else {
        note(&list, &instruction->a);
        if (instruction->opcode < OP_SKIP)
            note(&list, &instruction->b);
    }
    return list;
}

static void find_lifetimes(Stage *stage, Value *values, unsigned inputs)
{
    uint32_t loops[IR_MAX_NESTING], depth = 0;
    for (uint32_t at = 0; at < stage->code.count; at++) {
        Instruction *instruction = &stage->code.items[at];
        Operands operands = register_operands(stage, instruction);
        for (unsigned i = 0; i < operands.count; i++) {
            Value *value = &values[*operands.items[i]];
            if (!value->first && *operands.items[i] >= inputs)
                value->first = at + 1;
            uint32_t level = 0;
            while (level < depth && loops[level] < value->first)
                level++;
            uint32_t needed_until = level < depth ? stage->code.items[loops[level]].b - 1 : at;
            value->last = MAX(value->last, needed_until);
        }
        if (instruction->opcode == OP_LOOP)
            loops[depth++] = at;
        else if (instruction->opcode == OP_REPEAT && depth)
            depth--;
    }
}

/* A result never shares a register with an argument of the same instruction. */
static void assign(Stage *stage, Value *values, const uint32_t *ending, Operand *spare)
{
    unsigned spares = 0;
    for (uint32_t at = 0; at < stage->code.count; at++) {
        Instruction *instruction = &stage->code.items[at];
        Operands operands = register_operands(stage, instruction);
        for (unsigned i = 0; i < operands.count; i++) {
            Value *value = &values[*operands.items[i]];
            if (value->location == OPERAND_NONE)
                value->location = spares ? spare[--spares] : stage->registers++ * REGISTER_BYTES;
            *operands.items[i] = value->location;
            if (instruction->opcode < OP_FIRST_OUTSIDE_ACCUMULATOR && value->last == at)
                instruction->detail |= operands.items[i] == &instruction->a ? LAST_READ_OF_A : LAST_READ_OF_B;
        }
        for (uint32_t ended = ending[at]; ended; ended = values[ended - 1].next_ending)
            spare[spares++] = values[ended - 1].location;
    }
}

static void allocate(Stage *stage, Value *values, unsigned count, unsigned inputs, uint32_t *ending, Operand *spare)
{
    find_lifetimes(stage, values, inputs);
    for (unsigned i = 0; i < OUTPUT_VARIABLES; i++) {
        if (*stage_output(stage, i) != OPERAND_NONE)
            values[*stage_output(stage, i)].last = NEVER_FREED;
    }
    for (unsigned i = 0; i < count; i++) {
        values[i].location = i < inputs ? i * REGISTER_BYTES : OPERAND_NONE;
        if (i < inputs)
            values[i].last = NEVER_FREED;
        if (values[i].last != NEVER_FREED) {
            values[i].next_ending = ending[values[i].last];
            ending[values[i].last] = i + 1;
        }
    }
    stage->registers = inputs;
    assign(stage, values, ending, spare);

    for (unsigned i = 0; i < OUTPUT_VARIABLES; i++) {
        if (*stage_output(stage, i) != OPERAND_NONE)
            *stage_output(stage, i) = values[*stage_output(stage, i)].location;
    }
    for (unsigned i = 0; i < 4 * MAX_INPUT_SLOTS; i++) {
        if (stage->inputs[i / 4][i % 4] != OPERAND_NONE)
            stage->inputs[i / 4][i % 4] *= REGISTER_BYTES;
    }
}

bool stage_allocate_registers(Stage *stage, unsigned inputs, unsigned values)
{
    Value *table = calloc(values + 1, sizeof *table);
    uint32_t *ending = calloc(stage->code.count, sizeof *ending);
    Operand *spare = calloc(values + 1, sizeof *spare);
    bool ok = table && ending && spare;
    if (ok)
        allocate(stage, table, values, inputs, ending, spare);
    free(table);
    free(ending);
    free(spare);
    return ok;
}
