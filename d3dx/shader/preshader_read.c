/* Checks preshader code and lowers it to scalar steps. The instructions are read twice: first to size the tables and
 * count the steps, then to write the steps. */
#include "d3dx/common/scope.h"
#include "d3dx/shader/preshader_steps.h"
#include "raster/base/macros.h"
#include "raster/base/reader.h"

/* The slots before the tables. */
enum {
    MAX_INPUTS = 8,
    SLOT_ZERO = 0,
    SLOT_RESULTS = 1,
    SLOT_LOADS = SLOT_RESULTS + 4,
    SCRATCH_SLOTS = SLOT_LOADS + MAX_INPUTS
};

typedef struct Place {
    uint32_t table, offset;
} Place;

typedef struct Operand {
    Place place, index; /* the index's table is 0 when there is none */
    uint32_t width;
} Operand;

typedef struct Instruction {
    PreshaderOpcode opcode;
    uint32_t components, input_count;
    Operand inputs[MAX_INPUTS], output;
} Instruction;

typedef struct Lowering {
    Preshader *preshader;
    PreshaderStep *steps; /* NULL while measuring */
    Reader reader;
} Lowering;

static Place read_place(Lowering *lowering, uint32_t width)
{
    Place place;
    place.table = reader_u32(&lowering->reader);
    place.offset = reader_u32(&lowering->reader);
    if (place.table == 0 || place.table >= PRESHADER_TABLE_COUNT || place.offset > PRESHADER_MAX_TABLE - 4) {
        lowering->reader.failed = true;
        return (Place){};
    }
    uint32_t *size = &lowering->preshader->size[place.table];
    if (width)
        *size = MAX(*size, ALIGN_UP(place.offset + width, 4));
    return place;
}

static Operand read_operand(Lowering *lowering, uint32_t width)
{
    Operand operand = {.width = width};
    if (reader_u32(&lowering->reader))
        operand.index = read_place(lowering, 1);
    operand.place = read_place(lowering, operand.index.table ? 0 : width);
    return operand;
}

static bool gives_scalar(PreshaderOpcode opcode)
{
    return opcode >= PRESHADER_DOT;
}

static bool takes_inputs(PreshaderOpcode opcode, uint32_t count)
{
    if (opcode == PRESHADER_DOT_SCALARS)
        return count >= 2 && count <= MAX_INPUTS && count % 2 == 0;
    if (opcode == PRESHADER_DOT || opcode == PRESHADER_DIV || (opcode >= PRESHADER_MIN && opcode <= PRESHADER_ATAN2))
        return count == 2;
    if (opcode == PRESHADER_CMP || opcode == PRESHADER_MOVC)
        return count == 3;
    bool unary =
        opcode == PRESHADER_MOV || opcode == PRESHADER_NEG || (opcode >= PRESHADER_RCP && opcode <= PRESHADER_ATAN);
    return (unary || opcode == PRESHADER_NOISE) && count == 1;
}

static bool read_instruction(Lowering *lowering, Instruction *instruction)
{
    const uint32_t token = reader_u32(&lowering->reader);
    instruction->opcode = (PreshaderOpcode)(token >> 20 & 0x7ff);
    instruction->components = token & 0xffff;
    instruction->input_count = reader_u32(&lowering->reader);
    if (instruction->components - 1 > 3 || !takes_inputs(instruction->opcode, instruction->input_count))
        return false;
    for (uint32_t i = 0; i < instruction->input_count; i++)
        instruction->inputs[i] =
            read_operand(lowering, i == 0 && token & PRESHADER_SCALAR_FIRST ? 1 : instruction->components);
    instruction->output = read_operand(lowering, gives_scalar(instruction->opcode) ? 1 : instruction->components);
    return !lowering->reader.failed && !instruction->output.index.table &&
           instruction->output.place.table >= PRESHADER_OUT_FLOAT;
}

static void emit(Lowering *lowering, PreshaderStep step)
{
    if (lowering->steps) {
        lowering->steps[lowering->preshader->step_count] = step;
        lowering->preshader->written[step.out] = true;
    }
    lowering->preshader->step_count++;
}

static uint32_t slot_of(const Lowering *lowering, Place place)
{
    return lowering->preshader->start[place.table] + place.offset;
}

static uint32_t input_slot(Lowering *lowering, const Instruction *instruction, uint32_t input, uint32_t component)
{
    if (input >= instruction->input_count)
        return SLOT_ZERO;
    Operand operand = instruction->inputs[input];
    operand.place.offset += MIN(component, operand.width - 1);
    if (!operand.index.table)
        return slot_of(lowering, operand.place);
    emit(lowering, (PreshaderStep){STEP_LOAD,
                                   SLOT_LOADS + input,
                                   {slot_of(lowering, operand.index), operand.place.offset, operand.place.table}});
    return SLOT_LOADS + input;
}

static void lower_dot(Lowering *lowering, const Instruction *instruction)
{
    const bool scalars = instruction->opcode == PRESHADER_DOT_SCALARS;
    const uint32_t terms = scalars ? instruction->input_count / 2 : instruction->components;
    for (uint32_t i = 0; i < terms; i++) {
        uint32_t a = input_slot(lowering, instruction, scalars ? i : 0, scalars ? 0 : i);
        uint32_t b = input_slot(lowering, instruction, scalars ? terms + i : 1, scalars ? 0 : i);
        uint32_t out = i + 1 == terms ? slot_of(lowering, instruction->output.place) : SLOT_RESULTS;
        emit(lowering, (PreshaderStep){STEP_MULTIPLY_ADD, out, {a, b, i ? SLOT_RESULTS : SLOT_ZERO}});
    }
}

static void lower_noise(Lowering *lowering, const Instruction *instruction)
{
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t coordinate = i < instruction->components ? input_slot(lowering, instruction, 0, i) : SLOT_ZERO;
        emit(lowering, (PreshaderStep){PRESHADER_MOV, SLOT_RESULTS + i, {coordinate}});
    }
    emit(lowering, (PreshaderStep){PRESHADER_NOISE, slot_of(lowering, instruction->output.place), {SLOT_RESULTS}});
}

/* Whether writing one component could change what a later one reads. */
static bool overwrites_input(const Instruction *instruction)
{
    const Place out = instruction->output.place;
    for (uint32_t i = 0; i < instruction->input_count && instruction->components > 1; i++) {
        const Operand *in = &instruction->inputs[i];
        bool overlaps =
            in->place.offset < out.offset + instruction->components && out.offset < in->place.offset + in->width;
        if (in->index.table == out.table || (in->place.table == out.table && (overlaps || in->index.table)))
            return true;
    }
    return false;
}

static void lower_components(Lowering *lowering, const Instruction *instruction)
{
    const bool staged = overwrites_input(instruction);
    const uint32_t out = slot_of(lowering, instruction->output.place);
    for (uint32_t component = 0; component < instruction->components; component++) {
        PreshaderStep step = {instruction->opcode, (staged ? SLOT_RESULTS : out) + component};
        for (uint32_t i = 0; i < COUNT_OF(step.in); i++)
            step.in[i] = input_slot(lowering, instruction, i, component);
        emit(lowering, step);
    }
    for (uint32_t component = 0; staged && component < instruction->components; component++)
        emit(lowering, (PreshaderStep){PRESHADER_MOV, out + component, {SLOT_RESULTS + component}});
}

static HRESULT lower(Preshader *preshader, Tokens instructions, PreshaderStep *steps)
{
    Lowering lowering = {preshader, steps, reader_make(instructions.items, instructions.count * sizeof(DWORD))};
    preshader->step_count = 0;
    for (uint32_t left = reader_u32(&lowering.reader); left > 0; left--) {
        Instruction instruction;
        if (!read_instruction(&lowering, &instruction))
            return D3DXERR_INVALIDDATA;
        if (instruction.opcode == PRESHADER_NOISE)
            lower_noise(&lowering, &instruction);
        else if (gives_scalar(instruction.opcode))
            lower_dot(&lowering, &instruction);
        else
            lower_components(&lowering, &instruction);
    }
    return lowering.reader.failed ? D3DXERR_INVALIDDATA : D3D_OK;
}

HRESULT preshader_read(Preshader *preshader, Tokens code, Arena *arena)
{
    *preshader = (Preshader){.slot_count = SCRATCH_SLOTS};
    const Tokens table = tokens_find_comment(code, FOURCC_CTAB);
    const Tokens literals = tokens_find_comment(code, MAKEFOURCC('C', 'L', 'I', 'T'));
    const Tokens instructions = tokens_find_comment(code, MAKEFOURCC('F', 'X', 'L', 'C'));
    if (table.items)
        TRY(constants_read(&preshader->constants, table, arena));
    const uint32_t literal_count = literals.count ? literals.items[0] : 0;
    if (literal_count && literal_count > (literals.count - 1) / 2)
        return D3DXERR_INVALIDDATA;
    preshader->size[PRESHADER_LITERALS] = literal_count;
    preshader->size[PRESHADER_CONSTANTS] = 4 * constants_end(&preshader->constants, D3DXRS_FLOAT4);
    preshader->size[PRESHADER_INPUTS] = 8;
    preshader->size[PRESHADER_OUT_FLOAT] = 4;
    TRY(lower(preshader, instructions, nullptr));

    for (int i = PRESHADER_LITERALS; i < PRESHADER_TABLE_COUNT; i++) {
        if (preshader->size[i] > PRESHADER_MAX_TABLE)
            return D3DXERR_INVALIDDATA;
        preshader->start[i] = preshader->slot_count;
        preshader->slot_count += preshader->size[i];
    }
    PreshaderStep *steps = ARENA_NEW_ARRAY(arena, PreshaderStep, preshader->step_count + 1);
    preshader->slots = ARENA_NEW_ARRAY(arena, double, preshader->slot_count);
    preshader->written = ARENA_NEW_ARRAY(arena, bool, preshader->slot_count);
    if (!steps || !preshader->slots || !preshader->written)
        return E_OUTOFMEMORY;
    if (literal_count)
        memcpy(preshader_table(preshader, PRESHADER_LITERALS), literals.items + 1, literal_count * sizeof(double));
    preshader->steps = steps;
    return lower(preshader, instructions, steps);
}
