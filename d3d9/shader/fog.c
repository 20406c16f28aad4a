/* Fog: the three equations, which vertices and pixels share, and the blend that follows the pixel stage. */
#include "d3d9/shader/link.h"

IrValue fog_factor(Link *link, D3DFOGMODE mode, IrValue distance, UniformBlock block, size_t offset)
{
    IrBuilder *ir = link->ir;
    IrValue factor;
    if (mode == D3DFOG_LINEAR) {
        IrValue left = ir_sub(ir, link_uniform(link, block, offset + offsetof(FogValues, end)), distance);
        factor = ir_mul(ir, left, link_uniform(link, block, offset + offsetof(FogValues, scale)));
    } else {
        bool squared = mode == D3DFOG_EXP2;
        offset += squared ? offsetof(FogValues, squared_density) : offsetof(FogValues, density);
        IrValue density = link_uniform(link, block, offset);
        factor = ir_unary(ir, IR_EXP2, ir_mul(ir, squared ? ir_mul(ir, distance, distance) : distance, density));
    }
    return ir_unary(ir, IR_SATURATE, factor);
}

static IrValue table_factor(Link *link)
{
    IrBuilder *ir = link->ir;
    IrValue distance =
        link->key->fog_by_w ? ir_unary(ir, IR_RCP, ir_input(ir, IR_POSITION, 3)) : ir_input(ir, IR_POSITION, 2);
    return fog_factor(link, link->key->table_fog, distance, BLOCK_PIXEL_VALUES, offsetof(PixelValues, fog));
}

Vector fog_apply(Link *link, Vector color)
{
    IrValue factor =
        link->key->table_fog ? table_factor(link) : link_varying(link, VARYING_FOG, 0, (Semantic){D3DDECLUSAGE_FOG, 0});
    if (factor == IR_ONE)
        return color;
    Vector fog = link_uniforms(link, BLOCK_PIXEL_VALUES, offsetof(PixelValues, fog_color), 3);
    Vector fogged = vector_lerp(link->ir, fog, color, vector_splat(factor));
    fogged.v[3] = color.v[3];
    return fogged;
}
