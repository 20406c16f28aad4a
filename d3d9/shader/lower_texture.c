/* The texture instructions. In ps_1_x the number of the destination is the stage whose texture is sampled, and up to
 * ps_1_3 also the set of coordinates that is read. */
#include "d3d9/shader/lower.h"

static Vector sample_stage(Lowering *lowering, unsigned stage, Vector coordinates)
{
    return link_sample(lowering->link, (IrSample){.sampler = stage}, coordinates);
}

static void kill_pixel(Lowering *lowering, const BcInstruction *instruction)
{
    IrBuilder *ir = lowering->ir;
    BcRegister reg = instruction->destination.reg;
    Vector value =
        reg.file == BC_FILE_TEXTURE ? link_coordinates(lowering->link, reg.index) : lower_register(lowering, reg);
    Vector enabled = instruction->predicated ? lower_source(lowering, &instruction->predicate) : vector_splat(IR_ONE);
    unsigned mask = lowering_is_ps_1(lowering) ? 0x7 : instruction->destination.mask;
    lowering->link->facts.kills = true;
    lower_step(lowering, instruction, value);
    for (int i = 0; i < 4 && !link_pixel_observer(lowering->link)->spares_pixels; i++)
        if (mask >> i & 1)
            ir_kill_if(ir, ir_select(ir, enabled.v[i], ir_binary(ir, IR_LESS, value.v[i], IR_ZERO), IR_ZERO));
}

static void write_depth(IrBuilder *ir, IrValue z, IrValue w)
{
    IrValue depth = ir_unary(ir, IR_SATURATE, ir_binary(ir, IR_DIV, z, w));
    ir_output(ir, IR_DEPTH, 0, ir_select(ir, w, depth, IR_ONE));
}

/* ---- ps_1_1 to ps_1_3 ---- */

/* The eye vector mirrored about a normal of any length. */
static Vector reflect(IrBuilder *ir, Vector eye, Vector normal)
{
    IrValue along = vector_dot(ir, normal, eye, 3);
    along = ir_binary(ir, IR_DIV, along, vector_dot(ir, normal, normal, 3));
    return vector_sub(ir, vector_scale(ir, normal, ir_add(ir, along, along)), eye);
}

/* The instructions that take the dot product of their coordinates and their source. */
static Vector lower_matrix_row(Lowering *lowering, const BcInstruction *instruction, unsigned stage, Vector source)
{
    IrBuilder *ir = lowering->ir;
    unsigned rows = lowering->matrix_row_count;
    IrValue row = vector_dot(ir, link_coordinates(lowering->link, stage), source, 3);
    Vector product = {{IR_ZERO, IR_ZERO, IR_ZERO, IR_ONE}}, eye = {};
    memcpy(product.v, lowering->matrix_rows, rows * sizeof *product.v);
    product.v[rows] = row;
    lowering->matrix_row_count = 0;

    switch (instruction->opcode) {
    case BC_TEXM3X2PAD:
    case BC_TEXM3X3PAD:
        lowering->matrix_rows[rows] = row;
        lowering->matrix_row_count = rows + 1;
        return vector_splat(row);
    case BC_TEXDP3:
        return vector_splat(row);
    case BC_TEXM3X3:
        return product;
    case BC_TEXM3X2DEPTH:
        write_depth(ir, product.v[0], product.v[1]);
        return product;
    case BC_TEXM3X3SPEC:
        return sample_stage(lowering, stage, reflect(ir, lower_source(lowering, &instruction->sources[1]), product));
    case BC_TEXM3X3VSPEC:
        for (unsigned i = 0; i < 3; i++)
            eye.v[i] = link_coordinates(lowering->link, stage - 2 + i).v[3];
        return sample_stage(lowering, stage, reflect(ir, eye, product));
    default:
        return sample_stage(lowering, stage, product);
    }
}

static Vector lower_addressing(Lowering *lowering, const BcInstruction *instruction)
{
    Link *link = lowering->link;
    unsigned stage = instruction->destination.reg.index;
    Vector source = instruction->info->sources[0] ? lower_source(lowering, &instruction->sources[0]) : (Vector){};
    Vector result;
    switch (instruction->opcode) {
    case BC_TEX:
        return sample_stage(lowering, stage, link_stage_coordinates(link, stage));
    case BC_TEXCOORD:
        result = vector_unary(lowering->ir, IR_SATURATE, link_coordinates(link, stage));
        result.v[3] = IR_ONE;
        return result;
    case BC_TEXBEM:
    case BC_TEXBEML:
        result = sample_stage(lowering, stage, link_bump(link, stage, link_stage_coordinates(link, stage), source));
        return instruction->opcode == BC_TEXBEML ? link_bump_luminance(link, stage, result, source) : result;
    case BC_TEXREG2AR:
        return sample_stage(lowering, stage, (Vector){{source.v[3], source.v[0]}});
    case BC_TEXREG2GB:
        return sample_stage(lowering, stage, (Vector){{source.v[1], source.v[2]}});
    case BC_TEXREG2RGB:
        return sample_stage(lowering, stage, source);
    default:
        return lower_matrix_row(lowering, instruction, stage, source);
    }
}

/* ---- ps_1_4 and later ---- */

static Vector lower_load(Lowering *lowering, const BcInstruction *instruction)
{
    Vector coordinates = lower_source(lowering, &instruction->sources[0]);
    if (instruction->opcode == BC_TEXCOORD)
        return coordinates;
    if (lowering_is_ps_1(lowering))
        return sample_stage(lowering, instruction->destination.reg.index, coordinates);

    const BcSource *sampler = &instruction->sources[1];
    IrSample sample = {.sampler = sampler->reg.index + (lowering->profile->pixel ? 0 : STATE_FIRST_VERTEX_SAMPLER)};
    if (instruction->opcode == BC_TEXLDD) {
        sample.mode = IR_LOD_GRADIENT;
        memcpy(sample.ddx, lower_source(lowering, &instruction->sources[2]).v, sizeof sample.ddx);
        memcpy(sample.ddy, lower_source(lowering, &instruction->sources[3]).v, sizeof sample.ddy);
    } else if (instruction->opcode == BC_TEXLDL || instruction->control == BC_TEXLD_BIAS) {
        sample.mode = instruction->opcode == BC_TEXLDL ? IR_LOD_EXPLICIT : IR_LOD_BIAS;
        sample.lod = coordinates.v[3];
    } else if (instruction->control == BC_TEXLD_PROJECT) {
        coordinates = vector_project(lowering->ir, coordinates, 3);
    }
    return lower_swizzle(link_sample(lowering->link, sample, coordinates), sampler->swizzle);
}

void lower_texture(Lowering *lowering, const BcInstruction *instruction)
{
    if (instruction->opcode == BC_TEXKILL) {
        kill_pixel(lowering, instruction);
    } else if (instruction->opcode == BC_TEXDEPTH) {
        Vector value = lower_register(lowering, instruction->destination.reg);
        write_depth(lowering->ir, value.v[0], value.v[1]);
    } else if (lowering_is_ps_1(lowering) && lowering->profile->bit < BC_PS_1_4) {
        lower_store(lowering, instruction, lower_addressing(lowering, instruction));
    } else {
        lower_store(lowering, instruction, lower_load(lowering, instruction));
    }
}
