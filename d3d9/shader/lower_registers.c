/* A shader's registers: where inputs come from, how operands are read and written, and where outputs go. */
#include "d3d9/shader/lower.h"

/* Where each file that can be written starts in Lowering.variables. */
static const uint8_t first_registers[BC_FILE_COUNT] = {
    [BC_FILE_TEMP] = 0,    [BC_FILE_ADDRESS] = 32,   [BC_FILE_RASTER_OUT] = 40, [BC_FILE_COLOR_VARYING] = 43,
    [BC_FILE_OUTPUT] = 45, [BC_FILE_COLOR_OUT] = 57, [BC_FILE_DEPTH_OUT] = 61,  [BC_FILE_PREDICATE] = 62,
};

static Vector load(Lowering *lowering, BcFile file, uint32_t index)
{
    Vector vector;
    for (int i = 0; i < 4; i++)
        vector.v[i] = ir_load(lowering->ir, lowering->variables[first_registers[file] + index][i]);
    return vector;
}

static unsigned written(const Lowering *lowering, BcFile file, uint32_t index)
{
    return lowering->written[first_registers[file] + index];
}

static Semantic semantic_of(const BcInstruction *declaration)
{
    return (Semantic){declaration->declaration.usage, (uint8_t)declaration->declaration.usage_index};
}

/* ---- Inputs ---- */

/* What the inputs of a vs_1_1 without declarations mean: the registers of Direct3D 8. */
static const Semantic numbered_inputs[LOWER_INPUTS] = {
    {BC_USAGE_POSITION},    {BC_USAGE_BLENDWEIGHT}, {BC_USAGE_BLENDINDICES}, {BC_USAGE_NORMAL},
    {BC_USAGE_PSIZE},       {BC_USAGE_COLOR, 0},    {BC_USAGE_COLOR, 1},     {BC_USAGE_TEXCOORD, 0},
    {BC_USAGE_TEXCOORD, 1}, {BC_USAGE_TEXCOORD, 2}, {BC_USAGE_TEXCOORD, 3},  {BC_USAGE_TEXCOORD, 4},
    {BC_USAGE_TEXCOORD, 5}, {BC_USAGE_TEXCOORD, 6}, {BC_USAGE_TEXCOORD, 7},  {BC_USAGE_POSITION, 1},
};

static void declare_pixel_input(Lowering *lowering, const BcInstruction *declaration, uint32_t *declared)
{
    const BcDestination *input = &declaration->destination;
    bool model_3 = lowering->profile->major == 3, numbered_color = !model_3 && input->reg.file == BC_FILE_INPUT;
    unsigned index = input->reg.index, slot = numbered_color ? VARYING_COLORS + index : index;
    if (input->modifiers & BC_CENTROID)
        lowering->link->program->centroid_slots |= 1U << slot;
    if (!model_3)
        return;

    /* Components that nothing declares follow the register's first declaration. */
    unsigned mask = *declared >> index & 1 ? input->mask : BC_MASK_ALL;
    *declared |= 1U << index;
    for (unsigned i = 0; i < 4; i++)
        if (mask >> i & 1)
            lowering->inputs[index].v[i] = link_varying(lowering->link, slot, i, semantic_of(declaration));
}

void lower_inputs(Lowering *lowering)
{
    Link *link = lowering->link;
    const Shader *shader = lowering->shader;
    for (int place = 0; place < LOWER_REGISTERS; place++)
        for (int i = 0; i < 4; i++)
            lowering->variables[place][i] = ir_variable(lowering->ir);

    for (unsigned i = 0; i < 2 && shader->profile->pixel && shader->profile->major < 3; i++)
        lowering->inputs[i] = link_color(link, i);
    for (unsigned i = 0; i < LOWER_INPUTS && shader->profile->bit == BC_VS_1_1 && !shader->declarations.count; i++)
        lowering->inputs[i] = link_attribute(link, numbered_inputs[i].usage, numbered_inputs[i].index);

    uint32_t declared = 0;
    for (size_t i = 0; i < shader->declarations.count; i++) {
        const BcInstruction *declaration = &shader->declarations.items[i];
        const BcRegister *reg = &declaration->destination.reg;
        Semantic semantic = semantic_of(declaration);
        if (shader->profile->pixel && (reg->file == BC_FILE_INPUT || reg->file == BC_FILE_TEXTURE))
            declare_pixel_input(lowering, declaration, &declared);
        else if (reg->file == BC_FILE_INPUT)
            lowering->inputs[reg->index] = link_attribute(link, semantic.usage, semantic.index);
    }
}

/* ---- Reading ---- */

static IrValue loop_counter(Lowering *lowering)
{
    return lowering->loop_count ? ir_load(lowering->ir, lowering->loops[lowering->loop_count - 1].counter) : IR_ZERO;
}

static IrValue relative_index(Lowering *lowering, BcRegister reg)
{
    IrValue address = reg.address_file == BC_FILE_LOOP
                          ? loop_counter(lowering)
                          : load(lowering, BC_FILE_ADDRESS, 0).v[bc_swizzle_component(reg.address_swizzle, 0)];
    return ir_add(lowering->ir, address, ir_constant(lowering->ir, (float)reg.index));
}

static Vector is_index(IrBuilder *ir, IrValue index, unsigned number)
{
    return vector_splat(ir_binary(ir, IR_EQUAL, index, ir_constant(ir, (float)number)));
}

static Vector read_input(Lowering *lowering, BcRegister reg)
{
    if (!reg.relative)
        return lowering->inputs[reg.index];
    IrValue index = relative_index(lowering, reg);
    Vector result = {};
    for (unsigned i = 0; i < lowering->profile->registers[BC_FILE_INPUT]; i++)
        result = vector_select(lowering->ir, is_index(lowering->ir, index, i), lowering->inputs[i], result);
    return result;
}

static Vector read_float(Lowering *lowering, BcRegister reg)
{
    Link *link = lowering->link;
    UniformBlock block = lowering->profile->pixel ? BLOCK_PIXEL_FLOATS : BLOCK_VERTEX_FLOATS;
    if (reg.relative)
        return link_uniform_row(link, block, 0, relative_index(lowering, reg), link->key->float_rows);

    Vector vector = {};
    const ShaderDefinition *definition = shader_definition(lowering->shader, BC_FILE_FLOAT, reg.index);
    if (definition)
        for (int i = 0; i < 4; i++)
            vector.v[i] = ir_constant(lowering->ir, state_float(definition->bits[i]));
    else if (lowering->profile->pixel || !lowering->shader->indexes_floats || reg.index < link->key->float_rows)
        vector = link_uniforms(link, block, reg.index * sizeof(float[4]), 4);
    if (!lowering_is_ps_1(lowering))
        return vector;
    vector = vector_binary(lowering->ir, IR_MIN, vector, vector_splat(IR_ONE));
    return vector_binary(lowering->ir, IR_MAX, vector, vector_constant(lowering->ir, -1));
}

uint32_t lower_flow_constant(const Lowering *lowering, BcRegister reg)
{
    const ShaderDefinition *definition = shader_definition(lowering->shader, reg.file, reg.index);
    if (!definition)
        return lowering->flow[shader_flow_place(lowering->shader, reg.file, reg.index)];
    return reg.file == BC_FILE_INT ? key_pack_loop((const int32_t *)definition->bits) : definition->bits[0] != 0;
}

static Vector read_position_or_face(IrBuilder *ir, uint32_t index)
{
    if (index == BC_MISC_FACE)
        return vector_splat(ir_input(ir, IR_FACE, 0));
    Vector position = {};
    for (unsigned i = 0; i < 2; i++)
        position.v[i] = ir_input(ir, IR_POSITION, i);
    return position;
}

Vector lower_register(Lowering *lowering, BcRegister reg)
{
    switch (reg.file) {
    case BC_FILE_INPUT:
        return read_input(lowering, reg);
    case BC_FILE_FLOAT:
        return read_float(lowering, reg);
    case BC_FILE_BOOL:
        return vector_splat(lower_flow_constant(lowering, reg) ? IR_ONE : IR_ZERO);
    case BC_FILE_MISC:
        return read_position_or_face(lowering->ir, reg.index);
    case BC_FILE_TEXTURE:
        /* Up to ps_1_3, t# holds what a texture instruction left there. */
        if (lowering->profile->bit >= BC_PS_1_4)
            return link_coordinates(lowering->link, reg.index);
        return load(lowering, reg.file, reg.index);
    default:
        return load(lowering, reg.file, reg.index);
    }
}

Vector lower_swizzle(Vector vector, unsigned swizzle)
{
    Vector result;
    for (unsigned i = 0; i < 4; i++)
        result.v[i] = vector.v[bc_swizzle_component(swizzle, i)];
    return result;
}

static Vector modify(IrBuilder *ir, Vector value, BcModifier modifier)
{
    switch (modifier) {
    case BC_MOD_NEGATE:
        return vector_unary(ir, IR_NEG, value);
    case BC_MOD_BIAS:
        return vector_sub(ir, value, vector_constant(ir, 0.5F));
    case BC_MOD_SIGN:
        return vector_expand(ir, value);
    case BC_MOD_X2:
        return vector_mul(ir, value, vector_constant(ir, 2));
    case BC_MOD_ABS:
        return vector_unary(ir, IR_ABS, value);
    case BC_MOD_BIAS_NEGATE:
    case BC_MOD_SIGN_NEGATE:
    case BC_MOD_X2_NEGATE:
    case BC_MOD_ABS_NEGATE:
        return vector_unary(ir, IR_NEG, modify(ir, value, modifier - 1));
    case BC_MOD_COMPLEMENT:
        return vector_complement(ir, value);
    case BC_MOD_DIVIDE_Z:
        return vector_project(ir, value, 2);
    case BC_MOD_DIVIDE_W:
        return vector_project(ir, value, 3);
    case BC_MOD_NOT:
        return vector_binary(ir, IR_EQUAL, value, vector_splat(IR_ZERO));
    default:
        return value;
    }
}

Vector lower_source(Lowering *lowering, const BcSource *source)
{
    return modify(lowering->ir, lower_swizzle(lower_register(lowering, source->reg), source->swizzle),
                  source->modifier);
}

/* ---- Writing ---- */

/* Writes the components of `mask` where `condition` is true. */
static void store(Lowering *lowering, BcFile file, uint32_t index, unsigned mask, Vector condition, Vector value)
{
    IrBuilder *ir = lowering->ir;
    const IrVariable *variables = lowering->variables[first_registers[file] + index];
    lowering->written[first_registers[file] + index] |= mask;
    for (int i = 0; i < 4; i++) {
        if (!(mask >> i & 1))
            continue;
        if (condition.v[i] != IR_ONE)
            value.v[i] = ir_select(ir, condition.v[i], value.v[i], ir_load(ir, variables[i]));
        ir_store(ir, variables[i], value.v[i]);
    }
}

void lower_store(Lowering *lowering, const BcInstruction *instruction, Vector result)
{
    IrBuilder *ir = lowering->ir;
    const BcDestination *destination = &instruction->destination;
    BcRegister reg = destination->reg;
    if (destination->shift) {
        float scale = (float)(1 << abs(destination->shift));
        result = vector_mul(ir, result, vector_constant(ir, destination->shift > 0 ? scale : 1 / scale));
    }
    if (destination->modifiers & BC_SATURATE)
        result = vector_unary(ir, IR_SATURATE, result);

    Vector condition = instruction->predicated ? lower_source(lowering, &instruction->predicate) : vector_splat(IR_ONE);
    if (!reg.relative) {
        store(lowering, reg.file, reg.index, destination->mask, condition, result);
        if (lowering->link->observer)
            lower_step(lowering, instruction, load(lowering, reg.file, reg.index));
        return;
    }
    IrValue index = relative_index(lowering, reg);
    for (unsigned i = 0; i < lowering->profile->registers[reg.file]; i++)
        store(lowering, reg.file, i, destination->mask,
              vector_select(ir, is_index(ir, index, i), condition, vector_splat(IR_ZERO)), result);
}

/* ---- Outputs ---- */

static void pass_on(Lowering *lowering, BcFile file, uint32_t index, Semantic semantic, unsigned mask)
{
    link_result(lowering->link, semantic.usage, semantic.index, load(lowering, file, index),
                mask & written(lowering, file, index));
}

static void write_vertex_outputs(Lowering *lowering)
{
    const Shader *shader = lowering->shader;
    for (size_t i = 0; i < shader->declarations.count; i++) {
        const BcInstruction *declaration = &shader->declarations.items[i];
        const BcDestination *output = &declaration->destination;
        if (output->reg.file == BC_FILE_OUTPUT)
            pass_on(lowering, BC_FILE_OUTPUT, output->reg.index, semantic_of(declaration), output->mask);
    }
    if (shader->profile->major == 3)
        return;

    pass_on(lowering, BC_FILE_RASTER_OUT, BC_OUT_POSITION, (Semantic){BC_USAGE_POSITION}, BC_MASK_ALL);
    pass_on(lowering, BC_FILE_RASTER_OUT, BC_OUT_FOG, (Semantic){BC_USAGE_FOG}, 1);
    pass_on(lowering, BC_FILE_RASTER_OUT, BC_OUT_POINT_SIZE, (Semantic){BC_USAGE_PSIZE}, 1);
    for (uint8_t i = 0; i < 2; i++)
        pass_on(lowering, BC_FILE_COLOR_VARYING, i, (Semantic){BC_USAGE_COLOR, i}, BC_MASK_ALL);
    for (unsigned i = 0; i < STATE_STAGES; i++)
        pass_on(lowering, BC_FILE_OUTPUT, i, (Semantic){BC_USAGE_TEXCOORD, (uint8_t)i}, BC_MASK_ALL);
}

static void write_pixel_outputs(Lowering *lowering)
{
    Link *link = lowering->link;
    if (lowering_is_ps_1(lowering)) {
        Vector color = load(lowering, BC_FILE_TEMP, 0);
        link_write_color(link, 0, link->key->fogged ? vector_unary(link->ir, IR_SATURATE, color) : color);
    }
    for (unsigned target = 0; target < IR_COLOR_TARGETS; target++)
        if (written(lowering, BC_FILE_COLOR_OUT, target))
            link_write_color(link, target, load(lowering, BC_FILE_COLOR_OUT, target));

    unsigned depth = written(lowering, BC_FILE_DEPTH_OUT, 0);
    if (depth)
        ir_output(link->ir, IR_DEPTH, 0, load(lowering, BC_FILE_DEPTH_OUT, 0).v[__builtin_ctz(depth)]);
}

void lower_outputs(Lowering *lowering)
{
    if (lowering->profile->pixel)
        write_pixel_outputs(lowering);
    else
        write_vertex_outputs(lowering);
}
