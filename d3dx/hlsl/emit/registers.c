/* Gives virtual registers real ones, by a linear scan in which each lane has a life of its own. A scalar that is only
 * ever read through a repeating swizzle may move to any free lane. */
#include "d3dx/hlsl/emit/emitter.h"

#include "raster/bytecode/validator.h"

typedef struct Virtual {
    unsigned mask;
    uint32_t start[4], end[4]; /* instructions */
    bool is_pinned;            /* to its lanes */
    bool is_placed;
    uint32_t real;
    unsigned lane;        /* of one that has moved */
    LIST(uint32_t) apart; /* those that must not share its register */
} Virtual;

typedef struct Allocator {
    Emitter *emitter;
    Virtual *virtuals;
    uint32_t busy_until[BC_MAX_TEMPS][4];
} Allocator;

/* The loops around an instruction, outermost first. */
typedef struct OpenLoops {
    uint32_t start[BC_MAX_LOOP_NESTING], end[BC_MAX_LOOP_NESTING];
    unsigned depth;
} OpenLoops;

static void note_access(Virtual *virtual, unsigned lanes, uint32_t at, const OpenLoops *loops)
{
    FOR_LANES(lane, lanes)
    {
        if (!(virtual->mask >> lane & 1))
            virtual->start[lane] = at;
        virtual->mask |= 1U << lane;
        /* What enters a loop must survive all of it. */
        uint32_t end = at;
        for (unsigned i = loops->depth; i-- > 0 && virtual->start[lane] < loops->start[i];)
            end = loops->end[i];
        virtual->end[lane] = MAX(virtual->end[lane], end);
    }
}

static bool repeats(unsigned swizzle)
{
    return swizzle == BC_REPLICATE(swizzle & 3);
}

static void note_instruction(Allocator *allocator, const Instruction *instruction, uint32_t at, const OpenLoops *loops)
{
    Translation *translation = allocator->emitter->ir->translation;
    const BcInstruction *code = &instruction->code;
    const BcRegister *target = &code->destination.reg;
    bool lanes_matter = code->info->kind == BC_CLASS_TEXTURE || code->opcode == BC_SINCOS || code->opcode == BC_EXPP ||
                        code->opcode == BC_LIT;
    for (unsigned i = 0; code->info->sources[i]; i++) {
        const BcSource *source = &code->sources[i];
        lanes_matter |= code->info->sources[i] == 'c' && !repeats(source->swizzle);
        if (source->reg.file != BC_FILE_TEMP)
            continue;
        Virtual *virtual = &allocator->virtuals[source->reg.index];
        note_access(virtual, instruction_reads(code, i) & virtual->mask, at, loops);
        virtual->is_pinned |= !repeats(source->swizzle);
        if ((emit_kept_apart(code->opcode) >> i & 1) && target->file == BC_FILE_TEMP) {
            LIST_PUSH(translation, virtual->apart, target->index);
            LIST_PUSH(translation, allocator->virtuals[target->index].apart, source->reg.index);
        }
    }
    if (code->info->destination && target->file == BC_FILE_TEMP) {
        note_access(&allocator->virtuals[target->index], code->destination.mask | instruction->clobbers, at, loops);
        allocator->virtuals[target->index].is_pinned |= lanes_matter;
    }
}

static uint32_t find_loop_end(const Emitter *emitter, uint32_t at)
{
    for (unsigned depth = 1; depth > 0;) {
        const BcOpcode opcode = emitter->code.items[++at].code.opcode;
        depth += (opcode == BC_REP) - (opcode == BC_ENDREP);
    }
    return at;
}

static void find_lives(Allocator *allocator)
{
    const Emitter *emitter = allocator->emitter;
    OpenLoops loops = {};
    for (uint32_t at = 0; at < emitter->code.count; at++) {
        const Instruction *instruction = &emitter->code.items[at];
        if (instruction->code.opcode == BC_REP) {
            loops.start[loops.depth] = at;
            loops.end[loops.depth++] = find_loop_end(emitter, at);
        }
        loops.depth -= instruction->code.opcode == BC_ENDREP;
        note_instruction(allocator, instruction, at, &loops);
    }
}

static bool can_move(const Virtual *virtual)
{
    return !virtual->is_pinned && __builtin_popcount(virtual->mask) == 1;
}

/* `moved` is the lane that a scalar would take. */
static bool try_register(Allocator *allocator, Virtual *virtual, uint32_t real, unsigned moved)
{
    uint32_t *busy_until = allocator->busy_until[real];
    FOR_LANES(lane, virtual->mask)
    if (busy_until[can_move(virtual) ? moved : lane] > virtual->start[lane])
        return false;
    for (uint32_t i = 0; i < virtual->apart.count; i++) {
        const Virtual *other = &allocator->virtuals[virtual->apart.items[i]];
        if (other->is_placed && other->real == real)
            return false;
    }
    FOR_LANES(lane, virtual->mask)
    busy_until[can_move(virtual) ? moved : lane] = MAX(virtual->end[lane], virtual->start[lane] + 1);
    virtual->is_placed = true;
    virtual->real = real;
    virtual->lane = moved;
    return true;
}

static const Virtual *place(Allocator *allocator, uint32_t index)
{
    Virtual *virtual = &allocator->virtuals[index];
    Ir *ir = allocator->emitter->ir;
    const uint32_t count = allocator->emitter->profile->registers[BC_FILE_TEMP];
    for (uint32_t real = 0; real < count && !virtual->is_placed; real++)
        for (unsigned lane = 4; lane-- > (can_move(virtual) ? 0 : 3) && !try_register(allocator, virtual, real, lane);)
            continue;
    if (!virtual->is_placed)
        IR_MISFIT(ir, 4505, "the shader needs more than the %u temporary registers of %s", (unsigned)count,
                  ir->target->name);
    return virtual;
}

void emit_assign_temps(Emitter *emitter)
{
    Allocator allocator = {emitter, TRANSLATION_NEW(emitter->ir->translation, Virtual, emitter->plan.temp_count)};
    find_lives(&allocator);
    for (uint32_t at = 0; at < emitter->code.count; at++) {
        BcInstruction *code = &emitter->code.items[at].code;
        for (unsigned i = 0; code->info->sources[i]; i++) {
            if (code->sources[i].reg.file != BC_FILE_TEMP)
                continue;
            const Virtual *virtual = place(&allocator, code->sources[i].reg.index);
            code->sources[i].reg.index = virtual->real;
            if (can_move(virtual))
                code->sources[i].swizzle = (uint8_t)BC_REPLICATE(virtual->lane);
        }
        if (!code->info->destination || code->destination.reg.file != BC_FILE_TEMP)
            continue;
        const Virtual *virtual = place(&allocator, code->destination.reg.index);
        code->destination.reg.index = virtual->real;
        if (can_move(virtual))
            code->destination.mask = (uint8_t)(1U << virtual->lane);
    }
}
