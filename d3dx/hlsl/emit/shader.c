/* Runs the emitter's stages, and writes the shader: its tables, definitions, declarations and instructions. */
#include "d3dx/hlsl/emit/emitter.h"
#include "d3dx/shader/preshader_code.h"
#include "raster/bytecode/validator.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_DEPENDENT_READS = 4 };

static D3DXREGISTER_SET set_of(BcFile file)
{
    return file == BC_FILE_BOOL      ? D3DXRS_BOOL
           : file == BC_FILE_INT     ? D3DXRS_INT4
           : file == BC_FILE_SAMPLER ? D3DXRS_SAMPLER
                                     : D3DXRS_FLOAT4;
}

static void place_uniforms(Emitter *emitter, const HlslProgram *program)
{
    for (unsigned placed = 0; placed < 2; placed++) {
        if (placed)
            emit_assign_constants(emitter->ir, program);
        for (uint32_t at = 0; at < emitter->code.count; at++) {
            Instruction *instruction = &emitter->code.items[at];
            for (unsigned i = 0; i < BC_MAX_SOURCES; i++) {
                Uniform *uniform = instruction->uniforms[i];
                BcRegister *reg = &instruction->code.sources[i].reg;
                if (uniform && placed)
                    reg->index += uniform->first[set_of(reg->file)];
                else if (uniform)
                    uniform_use(uniform, set_of(reg->file), reg->relative ? uniform->size : reg->index + 1);
            }
        }
    }
}

/* ---- Limits ---- */

static void check_slots(const Emitter *emitter, double *excess)
{
    const BcProfile *profile = emitter->profile;
    BcShaderSize size = {};
    for (uint32_t at = 0; at < emitter->code.count; at++)
        bc_count_slots(&size, &emitter->code.items[at].code);
    const uint32_t slots = size.slots - (profile->texture_slots ? size.texture_slots : 0);
    *excess = (double)slots / profile->slots;
    if (profile->texture_slots && size.texture_slots > profile->texture_slots) {
        *excess = MAX(*excess, (double)size.texture_slots / profile->texture_slots);
        IR_MISFIT(emitter->ir, 5609, "the shader needs %u texture instruction slots, and %s has %u",
                  (unsigned)size.texture_slots, profile->name, (unsigned)profile->texture_slots);
    }
    if (slots > profile->slots)
        IR_MISFIT(emitter->ir, 5608, "the shader needs %u instruction slots, and %s has %u", (unsigned)slots,
                  profile->name, (unsigned)profile->slots);
}

/* The profiles that lack swizzles also limit how often one read may depend on another. */
static void check_dependent_reads(Ir *ir)
{
    uint8_t *reads = TRANSLATION_NEW(ir->translation, uint8_t, ir->nodes.count);
    for (uint32_t i = 0; i < ir->nodes.count; i++) {
        const IrNode *node = ir->nodes.items[i];
        for (unsigned k = 0; k < node->operand_count && node->uses > 0; k++)
            reads[i] = MAX(reads[i], reads[node->operands[k] / 2] + (node->op == IR_SAMPLE));
        if (reads[i] > MAX_DEPENDENT_READS)
            IR_MISFIT(ir, 5426, "%s allows a chain of only %d texture reads", ir->target->name, MAX_DEPENDENT_READS);
    }
}

/* ---- Tokens ---- */

static void write_definitions(BcWriter *writer, const Uniform *uniform)
{
    for (uint32_t i = 0; i < uniform->used[D3DXRS_FLOAT4]; i++) {
        BcInstruction code = {BC_DEF, .destination = {{BC_FILE_FLOAT, uniform->first[D3DXRS_FLOAT4] + i}, BC_MASK_ALL}};
        memcpy(code.floats, uniform->literals[i], sizeof code.floats);
        bc_write(writer, &code);
    }
    if (uniform->used[D3DXRS_INT4])
        bc_write(writer,
                 &(BcInstruction){BC_DEFI, .destination = {{BC_FILE_INT, uniform->first[D3DXRS_INT4]}, BC_MASK_ALL},
                                  .ints = {(int32_t)uniform->literals[0][0]}});
}

static void write_port(BcWriter *writer, const IrPort *port)
{
    const BcProfile *profile = writer->profile;
    BcInstruction code = {BC_DCL, .destination = {port->reg, (uint8_t)port->mask}};
    if (port->reg.file == BC_FILE_MISC) {
        code.destination.mask = port->reg.index == BC_MISC_FACE ? BC_MASK_ALL : 0x3;
    } else if (!profile->pixel || profile->major == 3) {
        code.declaration.usage = port->usage;
        code.declaration.usage_index = port->usage_index;
    }
    if (!profile->pixel && port->reg.file == BC_FILE_INPUT)
        code.destination.mask = BC_MASK_ALL;
    if (profile->pixel && port->centroid && port->reg.file != BC_FILE_MISC)
        code.destination.modifiers = BC_CENTROID;
    bc_write(writer, &code);
}

static void write_samplers(BcWriter *writer, const Uniform *uniform)
{
    for (uint32_t i = 0; i < uniform->used[D3DXRS_SAMPLER]; i++)
        if (uniform->texture_types[i])
            bc_write(writer,
                     &(BcInstruction){
                         BC_DCL, .destination = {{BC_FILE_SAMPLER, uniform->first[D3DXRS_SAMPLER] + i}, BC_MASK_ALL},
                         .declaration.texture_type = uniform->texture_types[i]});
}

static void write_code(BcWriter *writer, const Emitter *emitter)
{
    const Ir *ir = emitter->ir;
    for (uint32_t i = 0; i < ir->uniforms.count; i++)
        if (ir->uniforms.items[i]->literals)
            write_definitions(writer, ir->uniforms.items[i]);
    for (uint32_t i = 0; i < ir->inputs.count; i++)
        if (ir->inputs.items[i]->mask)
            write_port(writer, ir->inputs.items[i]);
    for (uint32_t i = 0; i < ir->uniforms.count; i++)
        write_samplers(writer, ir->uniforms.items[i]);
    for (uint32_t i = 0; i < ir->outputs.count && writer->profile->bit == BC_VS_3_0; i++)
        write_port(writer, ir->outputs.items[i]);
    for (uint32_t at = 0; at < emitter->code.count; at++)
        bc_write(writer, &emitter->code.items[at].code);
}

typedef struct Writing {
    const Emitter *emitter;
    BcWriter writer;
    Words body; /* all that follows the comments */
} Writing;

static void write_body(void *context)
{
    Writing *writing = context;
    Translation *translation = writing->emitter->ir->translation;
    bc_writer_begin(&writing->writer, writing->emitter->profile);
    write_code(&writing->writer, writing->emitter);
    if (!bc_writer_end(&writing->writer))
        translation_abandon(translation, E_OUTOFMEMORY);
    words_append(translation, &writing->body, writing->writer.tokens + 1, writing->writer.count - 1);
}

static Words write_shader(const Emitter *emitter, HlslProgram *program, DWORD flags)
{
    Ir *ir = emitter->ir;
    /* The writer's memory is not the translation's, so it gets a run of its own. */
    Writing writing = {emitter};
    const HRESULT result = translation_run(ir->translation, write_body, &writing);
    free(writing.writer.tokens);
    if (FAILED(result))
        translation_abandon(ir->translation, result);

    Words words = {};
    LIST_PUSH(ir->translation, words, emitter->profile->version);
    emit_constant_table(ir, program, emitter->profile->version, flags, &words);
    if (emitter->hoisted) {
        const Words preshader = emit_preshader(ir, program, PRESHADER_VERSION, emitter->hoisted);
        words_append_comment(ir, &words, MAKEFOURCC('P', 'R', 'E', 'S'), preshader.items, preshader.count);
    }
    words_append(ir->translation, &words, writing.body.items, writing.body.count);
    return words;
}

Words emit_shader(Ir *ir, HlslProgram *program, DWORD flags, double *excess)
{
    const bool validates = !(flags & D3DXSHADER_SKIPVALIDATION);
    Emitter *emitter = TRANSLATION_NEW(ir->translation, Emitter, 1);
    *emitter = (Emitter){{ir}, ir, ir->target->profile};
    emit_assign_outputs(ir);
    emitter->hoisted = ir->target->uses_preshader ? emit_hoist(ir) : nullptr;
    plan_count_uses(ir);
    emit_assign_inputs(ir);

    plan_bundle(&emitter->plan);
    plan_schedule(&emitter->plan);
    plan_compact(&emitter->plan);
    plan_lanes(&emitter->plan);
    emit_instructions(emitter);
    emit_coalesce(emitter);
    if (validates)
        check_slots(emitter, excess);
    if (validates && !ir->target->any_swizzle)
        check_dependent_reads(ir);
    emit_assign_temps(emitter);
    place_uniforms(emitter, program);

    const Words words = write_shader(emitter, program, flags);
    BcProblem problem;
    if (validates && !bc_validate(words.items, words.count, BC_UNPORTABLE, false, &problem))
        IR_FAIL(ir, 5000, "the compiled shader is not valid: %s", problem.message);
    return words;
}
