/* Walks a shader's instructions, and lowers its flow control. */
#include "d3d9/shader/lower.h"

static void lower_routine(Lowering *lowering, size_t place);

/* The condition of if, break and callnz, which starts at source `first`. */
static IrValue condition(Lowering *lowering, const BcInstruction *instruction, unsigned first)
{
    IrValue value = lower_source(lowering, &instruction->sources[first]).v[0];
    if (!instruction->info->compares)
        return value;
    IrValue other = lower_source(lowering, &instruction->sources[first + 1]).v[0];
    return lower_comparison(lowering->ir, instruction->control, value, other);
}

static void begin_loop(Lowering *lowering, const BcInstruction *instruction)
{
    IrBuilder *ir = lowering->ir;
    bool counts = instruction->opcode == BC_LOOP;
    uint32_t packed = lower_flow_constant(lowering, instruction->sources[counts].reg);
    if (counts) {
        Loop *loop = &lowering->loops[lowering->loop_count++];
        loop->counter = ir_variable(ir);
        loop->step = ir_constant(ir, (int8_t)(packed >> 16));
        ir_store(ir, loop->counter, ir_constant(ir, (uint8_t)(packed >> 8)));
    }
    ir_loop(ir, ir_constant(ir, (uint8_t)packed));
}

static void end_loop(Lowering *lowering, const BcInstruction *instruction)
{
    IrBuilder *ir = lowering->ir;
    if (instruction->opcode == BC_ENDLOOP) {
        const Loop *loop = &lowering->loops[--lowering->loop_count];
        ir_store(ir, loop->counter, ir_add(ir, ir_load(ir, loop->counter), loop->step));
    }
    ir_end_loop(ir);
}

static void lower_flow(Lowering *lowering, const BcInstruction *instruction)
{
    IrBuilder *ir = lowering->ir;
    switch (instruction->opcode) {
    case BC_IF:
    case BC_IFC:
        ir_if(ir, condition(lowering, instruction, 0));
        break;
    case BC_ELSE:
        ir_else(ir);
        break;
    case BC_ENDIF:
        ir_end_if(ir);
        break;
    case BC_LOOP:
    case BC_REP:
        begin_loop(lowering, instruction);
        break;
    case BC_ENDLOOP:
    case BC_ENDREP:
        end_loop(lowering, instruction);
        break;
    case BC_BREAK:
        ir_break_if(ir, IR_ONE);
        break;
    case BC_BREAKC:
    case BC_BREAKP:
        ir_break_if(ir, condition(lowering, instruction, 0));
        break;
    default:
        ir_if(ir, instruction->opcode == BC_CALLNZ ? condition(lowering, instruction, 1) : IR_ONE);
        lower_routine(lowering, instruction->sources[0].reg.index + 1);
        ir_end_if(ir);
        break;
    }
}

static bool has_result(const BcInstruction *instruction)
{
    return instruction->info->kind == BC_CLASS_ARITHMETIC && instruction->info->destination;
}

static void lower_routine(Lowering *lowering, size_t place)
{
    const BcInstruction *code = lowering->shader->code.items;
    size_t count = lowering->shader->code.count;
    for (; place < count && code[place].opcode != BC_RET; place++) {
        const BcInstruction *instruction = &code[place];
        if (instruction->info->kind == BC_CLASS_FLOW) {
            lower_flow(lowering, instruction);
        } else if (instruction->info->kind == BC_CLASS_TEXTURE) {
            lower_texture(lowering, instruction);
        } else if (has_result(instruction)) {
            /* Both of a pair read before either writes. */
            const BcInstruction *partner = instruction + 1;
            bool paired = place + 1 < count && partner->coissue && has_result(partner);
            Vector result = lower_arithmetic(lowering, instruction);
            Vector second = paired ? lower_arithmetic(lowering, partner) : result;
            lower_store(lowering, instruction, result);
            if (paired)
                lower_store(lowering, &code[++place], second);
        }
    }
}

void lower_shader(Link *link, const Shader *shader, const uint32_t *flow)
{
    Lowering lowering = {link, link->ir, shader, shader->profile, flow};
    lower_inputs(&lowering);
    lower_routine(&lowering, 0);
    lower_outputs(&lowering);
}
