/* Operands. Values that no swizzle can read together, or that would overload a read port, are first moved into a
 * temporary; or the instruction is split by lanes, if that is shorter. */
#include "d3dx/hlsl/emit/emitter.h"

BcDestination emit_destination(const Temp *temp, unsigned mask)
{
    return (BcDestination){{BC_FILE_TEMP, temp->index}, (uint8_t)mask};
}

Lanes lanes_repeat(Value value, unsigned mask)
{
    return (Lanes){mask, {value, value, value, value}};
}

static Lanes lanes_within(Lanes lanes, unsigned mask)
{
    lanes.mask &= mask;
    return lanes;
}

/* Where a value that is no number lies. The swizzle is its lane. */
static Operand locate(const Emitter *emitter, Value value)
{
    const Ir *ir = emitter->ir;
    const IrNode *node = ir_node(ir, value);
    BcModifier modifier = ir_is_negated(value) ? BC_MOD_NEGATE : BC_MOD_NONE;
    for (; plan_is_modifier(ir, node); node = ir_node(ir, node->operands[0]))
        modifier = ir_is_negated(value) ? BC_MOD_ABS_NEGATE : BC_MOD_ABS;
    if (node->op == IR_EXIT)
        node = ir_node(ir, node->operands[0]);

    if (node->hoisted)
        return (Operand){{{BC_FILE_FLOAT, node->word / 4}, node->word % 4, modifier}, emitter->hoisted};
    if (node->op == IR_INPUT)
        return (Operand){{node->input->reg, node->lane, modifier}};
    if (node->op != IR_UNIFORM && node->op != IR_FETCH)
        return (Operand){{{BC_FILE_TEMP, node->home->index}, node->lane, modifier}};
    return (Operand){{{BC_FILE_FLOAT, node->uniform->words[node->component] / 4}, node->lane, modifier},
                     node->uniform,
                     node->op == IR_FETCH ? node->operands[0] : VALUE_ANY};
}

static bool same_register(const Operand *a, const Operand *b)
{
    return a->source.reg.file == b->source.reg.file && a->source.reg.index == b->source.reg.index &&
           a->uniform == b->uniform && a->address == b->address;
}

static bool are_numbers(const Ir *ir, const Lanes *lanes)
{
    FOR_LANES(lane, lanes->mask)
    if (!ir_is_number(ir, lanes->values[lane]))
        return false;
    return true;
}

/* False unless one operand reads all these values where they are. */
static bool read_in_place(const Emitter *emitter, const Lanes *lanes, Demand demand, Operand *operand)
{
    uint8_t from[4] = {};
    bool in_order = true;
    FOR_LANES(lane, lanes->mask)
    {
        if (ir_is_number(emitter->ir, lanes->values[lane]))
            return false;
        const Operand found = locate(emitter, lanes->values[lane]);
        if (lane == (unsigned)__builtin_ctz(lanes->mask))
            *operand = found;
        if (!same_register(operand, &found) || operand->source.modifier != found.source.modifier)
            return false;
        from[lane] = found.source.swizzle;
        in_order &= from[lane] == lane;
    }
    const int swizzle = find_swizzle(emitter->ir->target, lanes->mask, from);
    const BcFile file = operand->source.reg.file;
    const bool is_plain = operand->source.modifier == BC_MOD_NONE &&
                          (file == BC_FILE_TEMP || file == (demand == DEMAND_STRICT ? BC_FILE_TEXTURE : BC_FILE_INPUT));
    operand->source.swizzle = (uint8_t)swizzle;
    return swizzle >= 0 && (demand == DEMAND_NOTHING || is_plain) && (demand != DEMAND_STRICT || in_order);
}

static bool is_readable(const Emitter *emitter, Lanes lanes)
{
    Operand operand;
    return are_numbers(emitter->ir, &lanes) || read_in_place(emitter, &lanes, DEMAND_NOTHING, &operand);
}

/* The most lanes of `mask`, the first among them, that one instruction can read from all these sources. */
static unsigned next_part(const Emitter *emitter, const Lanes *sources, unsigned count, unsigned mask)
{
    unsigned best = mask & -mask;
    for (unsigned part = mask; part; part = (part - 1) & mask) {
        bool readable = (part & mask & -mask) && __builtin_popcount(part) > __builtin_popcount(best);
        for (unsigned i = 0; i < count && readable; i++)
            readable = is_readable(emitter, lanes_within(sources[i], part));
        best = readable ? part : best;
    }
    return best;
}

static unsigned count_parts(const Emitter *emitter, const Lanes *sources, unsigned count, unsigned mask)
{
    unsigned parts = 0;
    for (; mask; parts++)
        mask &= ~next_part(emitter, sources, count, mask);
    return parts;
}

void emit_move(Emitter *emitter, BcDestination destination, Lanes lanes)
{
    while (lanes.mask) {
        const Lanes part = lanes_within(lanes, next_part(emitter, &lanes, 1, lanes.mask));
        const Operand operand = emit_operand(emitter, part, DEMAND_NOTHING, nullptr);
        destination.mask = (uint8_t)part.mask;
        emit_raw(emitter, (BcInstruction){BC_MOV, .destination = destination}, &operand);
        lanes.mask &= ~part.mask;
    }
}

/* The lanes for which the register does not have these values yet. */
static unsigned lanes_missing(const Emitter *emitter, const Temp *temp, const Lanes *lanes)
{
    unsigned missing = 0;
    FOR_LANES(lane, lanes->mask)
    {
        const Value value = lanes->values[lane];
        const Lanes one = lanes_repeat(value, 1U << lane);
        Operand home;
        const bool is_home = read_in_place(emitter, &one, DEMAND_STRICT, &home) &&
                             home.source.reg.file == BC_FILE_TEMP && home.source.reg.index == temp->index;
        if (!is_home && !(temp->held[lane] == value && emitter->parents.items[temp->filled_in[lane]]))
            missing |= 1U << lane;
    }
    return missing;
}

/* A recent copy of these values, else `meeting`. */
static Temp *find_copy(const Emitter *emitter, const Lanes *lanes, Temp *meeting)
{
    for (unsigned i = 0; i < RECENT_COPIES && emitter->recent[i]; i++)
        if (!lanes_missing(emitter, emitter->recent[i], lanes))
            return emitter->recent[i];
    return meeting;
}

static Operand copy_into(Emitter *emitter, Lanes lanes, Temp *temp)
{
    if (!temp)
        temp = emitter->recent[emitter->recent_count++ % RECENT_COPIES] = plan_new_temp(&emitter->plan);
    const unsigned missing = lanes_missing(emitter, temp, &lanes);
    emit_move(emitter, emit_destination(temp, 0), lanes_within(lanes, missing));
    FOR_LANES(lane, missing)
    {
        temp->held[lane] = lanes.values[lane];
        temp->filled_in[lane] = emitter->block;
    }
    const int swizzle = find_swizzle(emitter->ir->target, lanes.mask, (uint8_t[]){0, 1, 2, 3});
    return (Operand){{{BC_FILE_TEMP, temp->index}, (uint8_t)swizzle}};
}

Operand emit_operand(Emitter *emitter, Lanes lanes, Demand demand, Temp *meeting)
{
    Operand operand = {};
    if (demand == DEMAND_NOTHING && are_numbers(emitter->ir, &lanes))
        emit_literals(emitter, (const Lanes *[]){&lanes}, 1, (Operand *[]){&operand});
    else if (!read_in_place(emitter, &lanes, demand, &operand))
        operand = copy_into(emitter, lanes, find_copy(emitter, &lanes, meeting));
    return operand;
}

/* The component of a0 that holds an address. */
static unsigned load_address(Emitter *emitter, Value address)
{
    const bool has_mova = emitter->profile->major >= 2;
    for (unsigned lane = 0; lane < 4; lane++)
        if (emitter->addresses[lane] == address)
            return lane;
    const Operand operand = emit_operand(emitter, lanes_repeat(address, 1), DEMAND_NOTHING, nullptr);
    const unsigned lane = has_mova ? emitter->address_count++ % 4 : 0;
    emit_raw(emitter,
             (BcInstruction){has_mova ? BC_MOVA : BC_MOV, .destination = {{BC_FILE_ADDRESS}, (uint8_t)(1U << lane)}},
             &operand);
    emitter->addresses[lane] = address;
    return lane;
}

Instruction *emit_raw(Emitter *emitter, BcInstruction code, const Operand *operands)
{
    code.info = bc_opcode_info(emitter->profile, code.opcode, code.control);
    Instruction instruction = {code};
    for (unsigned i = 0; code.info->sources[i]; i++) {
        BcSource *source = &instruction.code.sources[i];
        *source = operands[i].source;
        instruction.uniforms[i] = operands[i].uniform;
        if (operands[i].address == VALUE_ANY)
            continue;
        source->reg.relative = true;
        source->reg.address_file = BC_FILE_ADDRESS;
        source->reg.address_swizzle = (uint8_t)BC_REPLICATE(load_address(emitter, operands[i].address));
    }
    LIST_PUSH(emitter->ir->translation, emitter->code, instruction);
    return &emitter->code.items[emitter->code.count - 1];
}

unsigned emit_kept_apart(BcOpcode opcode)
{
    return opcode == BC_LRP ? 0x5 : opcode == BC_POW ? 0x2 : opcode == BC_SINCOS ? 0x1 : 0;
}

/* An instruction reads one register at most of each file but the temporaries. The one that more sources use stays. */
static bool overloads_port(const Operand *operands, unsigned count, unsigned index)
{
    unsigned uses[3] = {};
    for (unsigned i = 0; i < count; i++)
        for (unsigned j = 0; j < count; j++)
            uses[i] += same_register(&operands[i], &operands[j]);
    const BcFile file = operands[index].source.reg.file;
    for (unsigned i = 0; i < count && file != BC_FILE_TEMP; i++)
        if (operands[i].source.reg.file == file && !same_register(&operands[i], &operands[index]) &&
            uses[i] >= uses[index])
            return true;
    return false;
}

void emit_reading(Emitter *emitter, BcInstruction code, const Lanes *sources, Temp *const *meetings)
{
    const unsigned count =
        (unsigned)__builtin_strlen(bc_opcode_info(emitter->profile, code.opcode, code.control)->sources);
    Operand operands[3] = {}, *literal_operands[3];
    const Lanes *literals[3];
    unsigned literal_count = 0;
    for (unsigned i = 0; i < count; i++) {
        if (are_numbers(emitter->ir, &sources[i])) {
            literals[literal_count] = &sources[i];
            literal_operands[literal_count++] = &operands[i];
        }
    }
    const bool packed = literal_count > 1 && emit_literals(emitter, literals, literal_count, literal_operands);
    for (unsigned i = 0; i < count; i++)
        if (!packed || !operands[i].uniform)
            operands[i] = emit_operand(emitter, sources[i], DEMAND_NOTHING, meetings ? meetings[i] : nullptr);

    /* Copies that exist are used first. */
    for (unsigned pass = 0; pass < 2 * count; pass++) {
        const unsigned i = count - 1 - pass % count;
        Temp *copy = overloads_port(operands, count, i) ? find_copy(emitter, &sources[i], nullptr) : nullptr;
        if (copy || (pass >= count && overloads_port(operands, count, i)))
            operands[i] = copy_into(emitter, sources[i], copy);
    }
    FOR_LANES(i, emit_kept_apart(code.opcode))
    if (same_register(&operands[i], &(Operand){{code.destination.reg}}))
        operands[i] = copy_into(emitter, sources[i], nullptr);
    emit_raw(emitter, code, operands);
}

void emit_lanewise(Emitter *emitter, BcOpcode opcode, BcDestination destination, const Lanes *sources,
                   Temp *const *meetings)
{
    const unsigned count = (unsigned)__builtin_strlen(bc_opcode_info(emitter->profile, opcode, 0)->sources);
    unsigned moves = 0, mask = destination.mask;
    for (unsigned i = 0; i < count; i++) {
        if (is_readable(emitter, sources[i]))
            continue;
        const Temp *copy = find_copy(emitter, &sources[i], meetings ? meetings[i] : nullptr);
        moves += count_parts(emitter, &sources[i], 1, copy ? lanes_missing(emitter, copy, &sources[i]) : mask);
    }
    const bool splits = moves > 0 && count_parts(emitter, sources, count, mask) < 1 + moves;
    while (mask) {
        destination.mask = (uint8_t)(splits ? next_part(emitter, sources, count, mask) : mask);
        Lanes part[3];
        for (unsigned i = 0; i < count; i++)
            part[i] = lanes_within(sources[i], destination.mask);
        emit_reading(emitter, (BcInstruction){opcode, .destination = destination}, part, meetings);
        mask &= ~destination.mask;
    }
}
