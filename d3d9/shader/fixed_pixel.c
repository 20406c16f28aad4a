/* The fixed-function pixel stage: the cascade of texture stages, and the specular colour after it.
 *
 * An operation is worked out on whole vectors, once for the colour and once for the alpha. Only those that can leave
 * 0..1 are clamped. */
#include "d3d9/shader/link.h"

typedef struct Cascade {
    Link *link;
    unsigned stage;
    Vector current, temporary;
    Vector texel, previous_texel;
    bool sampled;
} Cascade;

static bool is_bump(unsigned operation)
{
    return operation == D3DTOP_BUMPENVMAP || operation == D3DTOP_BUMPENVMAPLUMINANCE;
}

static unsigned previous_operation(const Cascade *cascade, bool alpha)
{
    if (!cascade->stage)
        return 0;
    const StageKey *previous = &cascade->link->key->stages[cascade->stage - 1];
    return alpha ? previous->alpha.operation : previous->color.operation;
}

static Vector texel(Cascade *cascade)
{
    Link *link = cascade->link;
    unsigned stage = cascade->stage, before = previous_operation(cascade, false);
    if (cascade->sampled)
        return cascade->texel;

    Vector coordinates = link_stage_coordinates(link, stage);
    if (is_bump(before))
        coordinates = link_bump(link, stage - 1, coordinates, cascade->previous_texel);
    cascade->texel = link_sample(link, (IrSample){.sampler = stage}, coordinates);
    if (before == D3DTOP_BUMPENVMAPLUMINANCE)
        cascade->texel = link_bump_luminance(link, stage - 1, cascade->texel, cascade->previous_texel);
    cascade->sampled = true;
    return cascade->texel;
}

static Vector plain_argument(Cascade *cascade, unsigned source)
{
    Link *link = cascade->link;
    switch (source) {
    case D3DTA_DIFFUSE:
        return link_color(link, 0);
    case D3DTA_SPECULAR:
        return link_color(link, 1);
    case D3DTA_TEXTURE:
        return texel(cascade);
    case D3DTA_TFACTOR:
        return link_uniforms(link, BLOCK_PIXEL_VALUES, offsetof(PixelValues, factor), 4);
    case D3DTA_CONSTANT:
        return link_uniforms(link, BLOCK_PIXEL_VALUES,
                             offsetof(PixelValues, stages) + cascade->stage * sizeof(StageValues), 4);
    case D3DTA_TEMP:
        return cascade->temporary;
    default:
        return cascade->current;
    }
}

static Vector argument(Cascade *cascade, unsigned argument, bool alpha)
{
    IrBuilder *ir = cascade->link->ir;
    Vector value = plain_argument(cascade, argument & D3DTA_SELECTMASK);
    if ((argument & D3DTA_SELECTMASK) == D3DTA_CURRENT && previous_operation(cascade, alpha) == D3DTOP_PREMODULATE &&
        cascade->link->key->bound_samplers >> cascade->stage & 1)
        value = vector_mul(ir, value, texel(cascade));
    if (argument & D3DTA_ALPHAREPLICATE)
        value = vector_splat(value.v[3]);
    return argument & D3DTA_COMPLEMENT ? vector_complement(ir, value) : value;
}

static Vector alpha_of(Cascade *cascade, unsigned source)
{
    return vector_splat(plain_argument(cascade, source).v[3]);
}

static Vector unclamped_operation(Cascade *cascade, unsigned operation, Vector extra, Vector a, Vector b)
{
    IrBuilder *ir = cascade->link->ir;
    Vector a_alpha = vector_splat(a.v[3]);
    switch (operation) {
    case D3DTOP_MODULATE2X:
    case D3DTOP_MODULATE4X:
        a = vector_mul(ir, a, b);
        return vector_mul(ir, a, vector_constant(ir, operation == D3DTOP_MODULATE2X ? 2 : 4));
    case D3DTOP_ADD:
        return vector_add(ir, a, b);
    case D3DTOP_ADDSIGNED:
        a = vector_add(ir, a, b);
        return vector_sub(ir, a, vector_constant(ir, 0.5F));
    case D3DTOP_ADDSIGNED2X:
        return vector_expand(ir, vector_add(ir, a, b)); /* (a + b - 1/2) * 2 */
    case D3DTOP_SUBTRACT:
        return vector_sub(ir, a, b);
    case D3DTOP_ADDSMOOTH:
    case D3DTOP_MODULATEINVCOLOR_ADDALPHA:
        return vector_mad(ir, vector_complement(ir, a), b, operation == D3DTOP_ADDSMOOTH ? a : a_alpha);
    case D3DTOP_BLENDTEXTUREALPHAPM:
        return vector_mad(ir, vector_complement(ir, alpha_of(cascade, D3DTA_TEXTURE)), b, a);
    case D3DTOP_MODULATEALPHA_ADDCOLOR:
        return vector_mad(ir, a_alpha, b, a);
    case D3DTOP_MODULATECOLOR_ADDALPHA:
        return vector_mad(ir, a, b, a_alpha);
    case D3DTOP_MODULATEINVALPHA_ADDCOLOR:
        return vector_mad(ir, vector_complement(ir, a_alpha), b, a);
    case D3DTOP_DOTPRODUCT3:
        a = vector_expand(ir, a);
        return vector_splat(vector_dot(ir, a, vector_expand(ir, b), 3));
    default:
        return vector_mad(ir, a, b, extra);
    }
}

static Vector operate(Cascade *cascade, const StageOperation *key, bool alpha)
{
    IrBuilder *ir = cascade->link->ir;
    Vector extra = argument(cascade, key->arguments[0], alpha);
    Vector a = argument(cascade, key->arguments[1], alpha);
    Vector b = argument(cascade, key->arguments[2], alpha);
    switch (key->operation) {
    case D3DTOP_SELECTARG1:
    case D3DTOP_PREMODULATE:
        return a;
    case D3DTOP_SELECTARG2:
        return b;
    case D3DTOP_MODULATE:
        return vector_mul(ir, a, b);
    case D3DTOP_BLENDDIFFUSEALPHA:
        return vector_lerp(ir, b, a, alpha_of(cascade, D3DTA_DIFFUSE));
    case D3DTOP_BLENDTEXTUREALPHA:
        return vector_lerp(ir, b, a, alpha_of(cascade, D3DTA_TEXTURE));
    case D3DTOP_BLENDFACTORALPHA:
        return vector_lerp(ir, b, a, alpha_of(cascade, D3DTA_TFACTOR));
    case D3DTOP_BLENDCURRENTALPHA:
        return vector_lerp(ir, b, a, alpha_of(cascade, D3DTA_CURRENT));
    case D3DTOP_LERP:
        return vector_lerp(ir, b, a, extra);
    default:
        return vector_unary(ir, IR_SATURATE, unclamped_operation(cascade, key->operation, extra, a, b));
    }
}

static void run_stage(Cascade *cascade, const StageKey *key)
{
    cascade->previous_texel = cascade->texel;
    cascade->sampled = false;
    if (is_bump(key->color.operation)) {
        texel(cascade);
        return;
    }

    Vector *target = key->to_temporary ? &cascade->temporary : &cascade->current;
    Vector result = operate(cascade, &key->color, false);
    if (key->color.operation != D3DTOP_DOTPRODUCT3) {
        bool has_alpha = key->alpha.operation && !is_bump(key->alpha.operation);
        result.v[3] = has_alpha ? operate(cascade, &key->alpha, true).v[3] : target->v[3];
    }
    *target = result;
    link_step(cascade->link, LINK_STAGE, cascade->stage, result);
}

void fixed_pixel_stage(Link *link)
{
    const StageKey *stages = link->key->stages;
    Cascade cascade = {link, .current = link_color(link, 0)};
    for (; cascade.stage < STATE_STAGES && stages[cascade.stage].color.operation; cascade.stage++)
        run_stage(&cascade, &stages[cascade.stage]);

    Vector color = cascade.current, specular = link_color(link, 1);
    for (int i = 0; i < 3 && link->key->adds_specular; i++)
        if (specular.v[i] != IR_ZERO)
            color.v[i] = ir_unary(link->ir, IR_SATURATE, ir_add(link->ir, color.v[i], specular.v[i]));
    link_write_color(link, 0, color);
}
