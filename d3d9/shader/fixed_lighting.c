/* Fixed-function lighting, in camera space. The light of each kind is summed first, and meets the material once. */
#include "d3d9/shader/link.h"

typedef struct Lighting {
    Link *link;
    Vector position, normal, to_viewer;
    Vector ambient, diffuse, specular; /* the sums so far */
    size_t light;                      /* the offset of the LightValues in hand */
} Lighting;

#define LIGHT_VALUES(lighting, member, count) \
    link_uniforms((lighting)->link, BLOCK_LIGHTING, (lighting)->light + offsetof(LightValues, member), count)
#define LIGHT_VALUE(lighting, member) LIGHT_VALUES(lighting, member, 1).v[0]

static IrValue spot_factor(const Lighting *lighting, Vector to_light)
{
    IrBuilder *ir = lighting->link->ir;
    IrValue cosine = vector_dot(ir, to_light, LIGHT_VALUES(lighting, backwards, 3), 3);
    IrValue inside = ir_sub(ir, cosine, LIGHT_VALUE(lighting, cone_cosine));
    IrValue ramp = ir_unary(ir, IR_SATURATE, ir_mul(ir, inside, LIGHT_VALUE(lighting, cone_scale)));

    /* The falloff is nearly always 1, and the power is then skipped. */
    IrValue falloff = LIGHT_VALUE(lighting, falloff);
    IrVariable factor = ir_variable(ir);
    ir_store(ir, factor, ramp);
    ir_if(ir, ir_binary(ir, IR_NOT_EQUAL, falloff, IR_ONE));
    ir_store(ir, factor, ir_select(ir, ramp, ir_pow(ir, ramp, falloff), IR_ZERO));
    ir_end_if(ir);
    return ir_load(ir, factor);
}

/* How much of a point or spot light arrives, and from where. */
static IrValue attenuate(const Lighting *lighting, D3DLIGHTTYPE type, Vector *to_light)
{
    IrBuilder *ir = lighting->link->ir;
    Vector offset = vector_sub(ir, LIGHT_VALUES(lighting, position, 3), lighting->position);
    IrValue distance = vector_length(ir, offset);
    *to_light = vector_scale(ir, offset, ir_unary(ir, IR_RCP, distance));

    Vector terms = LIGHT_VALUES(lighting, attenuation, 3);
    IrValue divisor = ir_mad(ir, ir_mad(ir, distance, terms.v[2], terms.v[1]), distance, terms.v[0]);
    IrValue strength = ir_unary(ir, IR_RCP, divisor);
    if (type == D3DLIGHT_SPOT)
        strength = ir_mul(ir, strength, spot_factor(lighting, *to_light));
    return ir_select(ir, ir_binary(ir, IR_LESS, LIGHT_VALUE(lighting, range), distance), IR_ZERO, strength);
}

static IrValue highlight(const Lighting *lighting, Vector to_light, IrValue facing)
{
    IrBuilder *ir = lighting->link->ir;
    Vector halfway = vector_normalize(ir, vector_add(ir, to_light, lighting->to_viewer));
    IrValue cosine = vector_dot(ir, lighting->normal, halfway, 3);
    IrValue shine = ir_pow(ir, cosine, link_uniform(lighting->link, BLOCK_LIGHTING, offsetof(LightingBlock, power)));
    return ir_select(ir, value_is_positive(ir, ir_binary(ir, IR_MIN, facing, cosine)), shine, IR_ZERO);
}

static void add_light(Lighting *lighting, D3DLIGHTTYPE type)
{
    IrBuilder *ir = lighting->link->ir;
    const FixedVertexKey *key = &lighting->link->key->vertex;
    Vector to_light = LIGHT_VALUES(lighting, backwards, 3);
    IrValue strength = type == D3DLIGHT_DIRECTIONAL ? IR_ONE : attenuate(lighting, type, &to_light);
    lighting->ambient = vector_mad(ir, LIGHT_VALUES(lighting, ambient, 3), vector_splat(strength), lighting->ambient);
    if (!key->has_normal)
        return;

    IrValue facing = ir_unary(ir, IR_SATURATE, vector_dot(ir, lighting->normal, to_light, 3));
    Vector lit = vector_splat(ir_mul(ir, facing, strength));
    lighting->diffuse = vector_mad(ir, LIGHT_VALUES(lighting, diffuse, 3), lit, lighting->diffuse);
    if (key->specular) {
        Vector shine = vector_splat(ir_mul(ir, highlight(lighting, to_light, facing), strength));
        lighting->specular = vector_mad(ir, LIGHT_VALUES(lighting, specular, 3), shine, lighting->specular);
    }
}

void fixed_lighting(Link *link, Vector position, Vector normal, Vector colors[2])
{
    IrBuilder *ir = link->ir;
    const FixedVertexKey *key = &link->key->vertex;
    Lighting lighting = {link, position, normal};
    lighting.ambient = link_uniforms(link, BLOCK_LIGHTING, offsetof(LightingBlock, ambient), 3);
    Vector sight = key->local_viewer ? vector_normalize(ir, position) : (Vector){{IR_ZERO, IR_ZERO, IR_ONE}};
    lighting.to_viewer = vector_unary(ir, IR_NEG, sight);

    /* Directional lights go first, so that their ambient light is summed once a draw. */
    for (D3DLIGHTTYPE type = D3DLIGHT_DIRECTIONAL; type >= D3DLIGHT_POINT; type--) {
        for (size_t i = 0; i < STATE_ACTIVE_LIGHTS; i++) {
            lighting.light = offsetof(LightingBlock, lights) + i * sizeof(LightValues);
            if (key->lights[i] == type)
                add_light(&lighting, type);
        }
    }

    Vector material[MATERIAL_COLORS];
    for (size_t i = 0; i < MATERIAL_COLORS; i++)
        material[i] = key->sources[i] ? colors[key->sources[i] - D3DMCS_COLOR1]
                                      : link_uniforms(link, BLOCK_LIGHTING, i * sizeof(float[4]), 4);
    Vector glow = vector_mad(ir, lighting.ambient, material[MATERIAL_AMBIENT], material[MATERIAL_EMISSIVE]);
    colors[0] = vector_mad(ir, lighting.diffuse, material[MATERIAL_DIFFUSE], glow);
    colors[0].v[3] = material[MATERIAL_DIFFUSE].v[3];
    for (int i = 0; i < 3 && key->specular; i++) {
        IrValue sum = lighting.specular.v[i];
        colors[1].v[i] = sum == IR_ZERO ? sum : ir_mul(ir, sum, material[MATERIAL_SPECULAR].v[i]);
    }
}
