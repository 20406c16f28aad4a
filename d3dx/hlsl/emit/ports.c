/* The registers of inputs and outputs. An input that is never read may have any semantic or none: shaders often pass
 * the vertex shader's whole output struct to the pixel shader. */
#include "d3dx/hlsl/emit/emitter.h"

[[noreturn]] static void refuse(const Ir *ir, const IrPort *port, const char *role)
{
    const HlslVariable *variable = port->variable;
    if (!port->semantic)
        translation_fail(ir->translation, variable->where, role[0] == 'i' ? 3502 : 3503, "'%s': the %s has no semantic",
                         variable->name, role);
    translation_fail(ir->translation, variable->where, 4502, "'%s': %s has no %s register for the semantic '%s'",
                     variable->name, ir->target->name, role, port->semantic);
}

static bool exists(const Target *target, BcRegister reg)
{
    return reg.file != BC_FILE_TEMP && (!target->profile || reg.index < target->profile->registers[reg.file]);
}

/* A register of the temporaries stands for none. `next` numbers those that any semantic may have. */
static BcRegister input_register(const Target *target, const IrPort *port, uint32_t *next)
{
    const bool is_position = port->usage == BC_USAGE_POSITION && port->usage_index == 0;
    if (!target->profile)
        return is_position || (port->usage == BC_USAGE_PSIZE && port->usage_index == 0)
                   ? (BcRegister){BC_FILE_INPUT, !is_position}
                   : (BcRegister){};
    if (port->reg.file == BC_FILE_MISC)
        return port->reg;
    if (!target->pixel || (target->profile->major == 3 && !is_position))
        return (BcRegister){BC_FILE_INPUT, (*next)++};
    const BcFile file = port->usage == BC_USAGE_TEXCOORD ? BC_FILE_TEXTURE
                        : port->usage == BC_USAGE_COLOR  ? BC_FILE_INPUT
                                                         : BC_FILE_TEMP;
    return (BcRegister){file, port->usage_index};
}

void emit_assign_inputs(Ir *ir)
{
    for (uint32_t i = 0; i < ir->nodes.count; i++) {
        const IrNode *node = ir->nodes.items[i];
        if (node->op == IR_INPUT && node->uses > 0)
            node->input->mask |= (2U << node->component) - 1;
    }
    for (uint32_t i = 0, next = 0; i < ir->inputs.count; i++) {
        IrPort *port = ir->inputs.items[i];
        if (port->mask && (!port->is_valid || !exists(ir->target, port->reg = input_register(ir->target, port, &next))))
            refuse(ir, port, "input");
    }
}

static BcRegister output_register(const Target *target, const IrPort *port, uint32_t position)
{
    const uint32_t index = port->usage_index;
    if (!target->profile || target->pixel) {
        if (port->usage == BC_USAGE_COLOR && (target->pixel || index == 0))
            return (BcRegister){BC_FILE_COLOR_OUT, index};
        return (BcRegister){port->usage == BC_USAGE_DEPTH && target->pixel ? BC_FILE_DEPTH_OUT : BC_FILE_TEMP, index};
    }
    if (target->profile->major == 3)
        return (BcRegister){BC_FILE_OUTPUT, position};
    if (port->usage == BC_USAGE_COLOR || port->usage == BC_USAGE_TEXCOORD)
        return (BcRegister){port->usage == BC_USAGE_COLOR ? BC_FILE_COLOR_VARYING : BC_FILE_OUTPUT, index};
    if (index > 0 || (port->usage != BC_USAGE_POSITION && port->usage != BC_USAGE_FOG && port->usage != BC_USAGE_PSIZE))
        return (BcRegister){};
    return (BcRegister){BC_FILE_RASTER_OUT, port->usage == BC_USAGE_POSITION ? BC_OUT_POSITION
                                            : port->usage == BC_USAGE_FOG    ? BC_OUT_FOG
                                                                             : BC_OUT_POINT_SIZE};
}

/* Positions and colours are written whole, and a scalar register has its value in every lane. */
static void shape_output(const Target *target, IrPort *port, bool is_main)
{
    Vec *value = &port->value;
    const bool is_fog = port->usage == BC_USAGE_FOG && !target_has_model(target, 3);
    const bool is_scalar = is_fog || port->usage == BC_USAGE_PSIZE || (port->usage == BC_USAGE_DEPTH && target->pixel);
    for (unsigned lane = 0; lane < value->count; lane++)
        port->mask |= (unsigned)(value->lanes[lane] != VALUE_UNSET) << lane;
    if (!is_main && !(port->mask && (is_scalar || target->pixel)))
        return;
    for (unsigned lane = is_scalar ? 1 : value->count; lane < 4; lane++)
        value->lanes[lane] = is_scalar ? value->lanes[0] : lane == 3 ? VALUE_ONE : VALUE_ZERO;
    value->count = 4;
    port->mask = BC_MASK_ALL;
}

void emit_assign_outputs(Ir *ir)
{
    const Target *target = ir->target;
    const BcUsage needed = target->profile && !target->pixel ? BC_USAGE_POSITION : BC_USAGE_COLOR;
    bool has_main = false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < ir->outputs.count; i++) {
        IrPort *port = ir->outputs.items[i];
        const bool is_main = port->is_valid && port->usage == needed && port->usage_index == 0;
        shape_output(target, port, is_main);
        if (!port->mask)
            continue;
        if (!port->is_valid || !exists(target, port->reg = output_register(target, port, kept)))
            refuse(ir, port, "output");
        has_main |= is_main;
        ir->outputs.items[kept++] = port;
    }
    ir->outputs.count = kept;
    if (!has_main)
        IR_FAIL(ir, needed == BC_USAGE_COLOR ? 4530 : 4541, "the shader must write %s",
                needed == BC_USAGE_COLOR ? "COLOR0" : "POSITION");
}
