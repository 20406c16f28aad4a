/* The functions and methods that sample a texture. */
#include "d3dx/hlsl/lower/intrinsics.h"

#include <string.h>

static const IrNode *object_node(Ir *ir, Value value)
{
    const IrNode *node = ir_node(ir, value);
    if (node->op != IR_UNIFORM)
        IR_FAIL(ir, 3512, "which sampler or texture this is must be known when the shader is compiled");
    if (!node->uniform->texture_types)
        IR_FAIL(ir, 3090, "'%s': a uniform struct cannot hold a sampler or a texture", node->uniform->name);
    return node;
}

/* A texture and a sampler share one register, under the name "sampler+texture". */
static Value pair_up(Ir *ir, const IrNode *texture, const IrNode *sampler)
{
    if (texture->uniform->size != 1 || sampler->uniform->size != 1)
        IR_FAIL(ir, 4532, "an element of an array cannot be sampled by a method; use tex2D and its kin");
    const char *name = translation_format(ir->translation, "%s+%s", sampler->uniform->name, texture->uniform->name);
    for (uint32_t i = 0; i < ir->uniforms.count; i++)
        if (ir->uniforms.items[i]->sampler && strcmp(ir->uniforms.items[i]->name, name) == 0)
            return ir_read_uniform(ir, ir->uniforms.items[i], 0, VALUE_ZERO);
    Uniform *pair = uniform_new(ir->translation, &ir->uniforms, name, nullptr, texture->uniform->type);
    pair->sampler = sampler->uniform;
    pair->order = sampler->uniform->order;
    return ir_read_uniform(ir, pair, 0, VALUE_ZERO);
}

static void note_texture_type(Ir *ir, const IrNode *sampler, unsigned dimensions)
{
    const BcTextureType type = dimensions == 4 ? BC_TEXTURE_CUBE : dimensions == 3 ? BC_TEXTURE_VOLUME : BC_TEXTURE_2D;
    uint8_t *known = &sampler->uniform->texture_types[sampler->component];
    if (*known && *known != type)
        IR_FAIL(ir, 4539, "the sampler '%s' is used for two kinds of texture", sampler->uniform->name);
    *known = (uint8_t)type;
}

static void check_form(Ir *ir, SampleForm form)
{
    const Target *target = ir->target;
    const bool possible = form == SAMPLE_LEVEL      ? target_has_model(target, 3)
                          : form == SAMPLE_GRADIENT ? target->gradients
                                                    : target->pixel;
    if (!possible)
        IR_FAIL(ir, 4532, "%s has no instruction for this way of sampling", target->name);
}

/* A texture of one dimension is sampled as one of two. */
static unsigned append_coordinates(Value *operands, const Value *values, unsigned dimensions)
{
    const unsigned count = dimensions <= 2 ? 2 : 3;
    for (unsigned i = 0; i < count; i++)
        operands[i] = values[dimensions == 1 ? 0 : i];
    return count;
}

const Value *lower_sample(Lowering *lowering, const HlslExpression *call, const Value *const *arguments)
{
    Ir *ir = &lowering->ir;
    const HlslIntrinsic *intrinsic = call->intrinsic;
    const SampleForm form = intrinsic->form;
    const bool is_method = intrinsic->signature[2] == 'T';
    check_form(ir, form);
    const IrNode *first = object_node(ir, arguments[0][0]);
    Value operands[IR_MAX_OPERANDS] = {is_method ? pair_up(ir, first, object_node(ir, arguments[1][0]))
                                                 : ir_value(first)};
    note_texture_type(ir, ir_node(ir, operands[0]), intrinsic->dimensions);

    arguments += is_method ? 2 : 1;
    unsigned count = 1;
    for (unsigned i = 0; i < (form == SAMPLE_GRADIENT ? 3 : 1); i++)
        count += append_coordinates(operands + count, arguments[i], intrinsic->dimensions);
    if (form != SAMPLE_PLAIN && form != SAMPLE_GRADIENT) {
        if (count == 3)
            operands[3] = is_method ? operands[2] : arguments[0][2];
        operands[4] = is_method ? arguments[1][0] : arguments[0][3];
        count = 5;
    }
    lowering->unroll_wishes += form <= SAMPLE_BIAS;

    Value *result = lower_values(lowering, 4, VALUE_ZERO);
    ir->group++;
    for (uint8_t i = 0; i < 4; i++)
        result[i] = ir_intern(ir, &(IrNode){IR_SAMPLE, (uint8_t)count, form, i, .lane = i}, operands);
    return result;
}
