/* Clears away instructions whose results are never read, and moves whose source could have been written straight
 * into their destination: that is how outputs, and the variables of ifs and loops, come to cost nothing. */
#include "d3dx/hlsl/emit/emitter.h"

enum { MAX_REACH = 2048 }; /* instructions that a move looks back over */

typedef struct Life {
    uint32_t first, last; /* instructions */
    uint32_t reads;
    unsigned written;
} Life;

static bool is_register(const BcRegister *a, const BcRegister *b)
{
    return a->file == b->file && a->index == b->index;
}

/* Operand `index` as a register: the sources, then the destination. NULL if there is none. */
static BcRegister *register_at(Instruction *instruction, unsigned index)
{
    const unsigned count = instruction_source_count(instruction);
    if (index < count)
        return &instruction->code.sources[index].reg;
    return index == count && instruction->code.info->destination ? &instruction->code.destination.reg : nullptr;
}

static bool is_write(const Instruction *instruction, const BcRegister *reg)
{
    return reg == &instruction->code.destination.reg && instruction->code.info->destination == 'd';
}

static Life *find_lives(Emitter *emitter)
{
    Life *lives = TRANSLATION_NEW(emitter->ir->translation, Life, emitter->plan.temp_count);
    for (uint32_t at = emitter->code.count; at-- > 0;) {
        Instruction *instruction = &emitter->code.items[at];
        const BcRegister *reg;
        for (unsigned i = 0; !instruction->is_dead && (reg = register_at(instruction, i)); i++) {
            if (reg->file != BC_FILE_TEMP)
                continue;
            Life *life = &lives[reg->index];
            life->first = at;
            life->last = MAX(life->last, at);
            if (is_write(instruction, reg))
                life->written |= instruction->code.destination.mask | instruction->clobbers;
            else
                life->reads++;
        }
    }
    return lives;
}

static void remove_unread(Emitter *emitter)
{
    Life *lives = find_lives(emitter);
    for (uint32_t at = emitter->code.count; at-- > 0;) {
        Instruction *instruction = &emitter->code.items[at];
        if (!instruction_writes(instruction, BC_FILE_TEMP) || lives[instruction->code.destination.reg.index].reads > 0)
            continue;
        instruction->is_dead = true;
        for (unsigned i = 0; i < instruction_source_count(instruction); i++)
            if (instruction->code.sources[i].reg.file == BC_FILE_TEMP)
                lives[instruction->code.sources[i].reg.index].reads--;
    }
}

/* A move from a temporary that changes no lane's place or value. */
static bool is_plain_move(const Instruction *instruction)
{
    const BcInstruction *code = &instruction->code;
    if (instruction->is_dead || code->opcode != BC_MOV || code->destination.modifiers || code->sources[0].modifier ||
        code->sources[0].reg.file != BC_FILE_TEMP)
        return false;
    FOR_LANES(lane, code->destination.mask)
    if (bc_swizzle_component(code->sources[0].swizzle, lane) != lane)
        return false;
    return true;
}

static unsigned lanes_read(const Instruction *instruction, const BcRegister *reg)
{
    const BcInstruction *code = &instruction->code;
    unsigned lanes = code->info->destination == 'k' && is_register(&code->destination.reg, reg) ? BC_MASK_ALL : 0;
    for (unsigned i = 0; i < instruction_source_count(instruction); i++)
        if (is_register(&code->sources[i].reg, reg))
            lanes |= instruction_reads(code, i);
    return lanes;
}

/* What renaming `from` to `to` meets on its way down to the move. */
typedef struct Scan {
    BcRegister from, to;
    unsigned mask;
    unsigned changed;  /* the lanes of `to` that would by now have lost their value */
    bool read_in_loop; /* `to` is read inside a loop that lies wholly on the way */
    unsigned ifs, loops;
} Scan;

static bool follow_flow(Scan *scan, BcOpcode opcode)
{
    scan->ifs += opcode == BC_IF || opcode == BC_IFC;
    scan->loops += opcode == BC_REP;
    if (opcode == BC_ENDIF && scan->ifs > 0)
        scan->ifs--;
    if (opcode == BC_ENDREP)
        return scan->loops-- > 0 && !(scan->read_in_loop && scan->changed);
    return opcode != BC_BREAKC || scan->loops > 0;
}

static bool may_write(const Instruction *instruction, const Scan *scan)
{
    const BcInstruction *code = &instruction->code;
    if (scan->to.file != BC_FILE_TEMP)
        return code->info->kind == BC_CLASS_ARITHMETIC && !emit_kept_apart(code->opcode);
    FOR_LANES(i, emit_kept_apart(code->opcode))
    if (is_register(&code->sources[i].reg, &scan->to))
        return false;
    return true;
}

static bool passes(Scan *scan, const Instruction *instruction)
{
    const BcInstruction *code = &instruction->code;
    const unsigned read = lanes_read(instruction, &scan->to) & scan->mask;
    scan->read_in_loop |= read && scan->loops > 0;
    if ((read & scan->changed) || !follow_flow(scan, code->opcode))
        return false;
    if (code->info->destination != 'd')
        return true;
    if (is_register(&code->destination.reg, &scan->from)) {
        if (!is_plain_move(instruction) || !is_register(&code->sources[0].reg, &scan->to))
            scan->changed |= code->destination.mask | instruction->clobbers;
        return may_write(instruction, scan);
    }
    if (!is_register(&code->destination.reg, &scan->to))
        return true;
    FOR_LANES(i, emit_kept_apart(code->opcode))
    if (is_register(&code->sources[i].reg, &scan->from))
        return false;
    return !((code->destination.mask | instruction->clobbers) & scan->mask);
}

static bool can_rename(const Emitter *emitter, const Life *life, uint32_t at)
{
    const BcInstruction *move = &emitter->code.items[at].code;
    Scan scan = {move->sources[0].reg, move->destination.reg, move->destination.mask};
    if (life->last != at || at - life->first > MAX_REACH || (life->written & ~scan.mask))
        return false;
    /* Outputs cannot be read, and ps_2_0 writes them only by mov. */
    const bool moves_only = emitter->profile->pixel ? emitter->profile->major == 2 : scan.to.file == BC_FILE_ADDRESS;
    if (scan.to.file != BC_FILE_TEMP && (life->reads > 1 || moves_only))
        return false;
    for (uint32_t i = life->first; i < at; i++)
        if (!emitter->code.items[i].is_dead && !passes(&scan, &emitter->code.items[i]))
            return false;
    return scan.ifs == 0 && scan.loops == 0;
}

static void rename_temp(Emitter *emitter, Life *lives, uint32_t at)
{
    const BcRegister from = emitter->code.items[at].code.sources[0].reg,
                     to = emitter->code.items[at].code.destination.reg;
    const Life *life = &lives[from.index];
    for (uint32_t i = life->first; i <= at; i++) {
        Instruction *instruction = &emitter->code.items[i];
        BcRegister *reg;
        for (unsigned k = 0; (reg = register_at(instruction, k)); k++)
            *reg = is_register(reg, &from) ? to : *reg;
        instruction->is_dead |= is_plain_move(instruction) &&
                                is_register(&instruction->code.sources[0].reg, &instruction->code.destination.reg);
    }
    emitter->code.items[at].is_dead = true;
    if (to.file == BC_FILE_TEMP) {
        lives[to.index].first = MIN(lives[to.index].first, life->first);
        lives[to.index].reads += life->reads - 1;
    }
}

void emit_coalesce(Emitter *emitter)
{
    remove_unread(emitter);
    Life *lives = find_lives(emitter);
    for (uint32_t at = 0; at < emitter->code.count && emitter->ir->target->optimises; at++) {
        const Instruction *instruction = &emitter->code.items[at];
        if (is_plain_move(instruction) && can_rename(emitter, &lives[instruction->code.sources[0].reg.index], at))
            rename_temp(emitter, lives, at);
    }
    uint32_t kept = 0;
    for (uint32_t at = 0; at < emitter->code.count; at++)
        if (!emitter->code.items[at].is_dead)
            emitter->code.items[kept++] = emitter->code.items[at];
    emitter->code.count = kept;
}
