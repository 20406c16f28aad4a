/* Fixed-function lighting, in camera space. The light of each kind is summed first, and meets the material once. */
#include "d3d9/shader/link.h"

typedef struct Lighting {
    Link *link;
    Vector position, normal, to_viewer;
    IrValue facing_viewer;
    Vector ambient, diffuse, specular; /* the sums so far */
    size_t light;                      /* the offset of the LightValues in hand */
} Lighting;

#define LIGHT_VALUES(lighting, member, count) \
    link_uniforms((lighting)->link, BLOCK_LIGHTING, (lighting)->light + offsetof(LightValues, member), count)
#define LIGHT_VALUE(lighting, member) LIGHT_VALUES(lighting, member, 1).v[0]

Vector fixed_material(Link *link, MaterialColor which)
{
    return link_uniforms(link, BLOCK_LIGHTING, offsetof(LightingBlock, material) + which * sizeof(float[4]), 4);
}

/* The way to a light. It is never made a unit vector: scaling its few dot products is less work. */
typedef struct Ray {
    Vector offset;
    IrValue inverse_length;
} Ray;

static IrValue along_ray(IrBuilder *ir, Ray ray, Vector vector)
{
    return ir_mul(ir, vector_dot(ir, ray.offset, vector, 3), ray.inverse_length);
}

static IrValue spot_factor(const Lighting *lighting, Ray ray)
{
    IrBuilder *ir = lighting->link->ir;
    IrValue cosine = along_ray(ir, ray, LIGHT_VALUES(lighting, backwards, 3));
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
static IrValue attenuate(const Lighting *lighting, D3DLIGHTTYPE type, Ray *ray)
{
    IrBuilder *ir = lighting->link->ir;
    ray->offset = vector_sub(ir, LIGHT_VALUES(lighting, position, 3), lighting->position);
    IrValue distance = vector_length(ir, ray->offset);
    ray->inverse_length = ir_unary(ir, IR_RCP, distance);

    Vector terms = LIGHT_VALUES(lighting, attenuation, 3);
    IrValue divisor = ir_mad(ir, ir_mad(ir, distance, terms.v[2], terms.v[1]), distance, terms.v[0]);
    IrValue strength = ir_unary(ir, IR_RCP, divisor);
    if (type == D3DLIGHT_SPOT)
        strength = ir_mul(ir, strength, spot_factor(lighting, *ray));
    return ir_select(ir, ir_binary(ir, IR_LESS, LIGHT_VALUE(lighting, range), distance), IR_ZERO, strength);
}

/* Whether the light and the material have a specular colour in common. */
static IrValue can_shine(const Lighting *lighting)
{
    Link *link = lighting->link;
    Vector color = LIGHT_VALUES(lighting, specular, 3);
    if (!link->key->vertex.sources[MATERIAL_SPECULAR])
        color = vector_mul(link->ir, color, fixed_material(link, MATERIAL_SPECULAR));
    return vector_dot(link->ir, color, color, 3);
}

/* With unit vectors L to the light and V to the viewer, the halfway vector H = L + V is never formed:
 * N.H is N.L + N.V, H.H is 2 + 2 L.V, and the cosine is raised to its power as a square. */
static IrValue highlight(const Lighting *lighting, Ray ray, IrValue facing)
{
    /* The excess outweighs the rounding errors where the light stands right behind the vertex. */
    const float just_over_one = 1.000001F;
    IrBuilder *ir = lighting->link->ir;
    IrValue power = link_uniform(lighting->link, BLOCK_LIGHTING, offsetof(LightingBlock, power));
    IrVariable result = ir_variable(ir);
    ir_if(ir, can_shine(lighting));
    IrValue toward = ir_add(ir, facing, lighting->facing_viewer);
    IrValue half_square = ir_add(ir, along_ray(ir, ray, lighting->to_viewer), ir_constant(ir, just_over_one));
    IrValue squared = ir_binary(ir, IR_DIV, ir_mul(ir, toward, toward), ir_mul(ir, half_square, ir_constant(ir, 2)));
    IrValue shine = ir_pow(ir, squared, ir_mul(ir, power, ir_constant(ir, 0.5F)));
    ir_store(ir, result, ir_select(ir, value_is_positive(ir, ir_binary(ir, IR_MIN, facing, toward)), shine, IR_ZERO));
    ir_end_if(ir);
    return ir_load(ir, result);
}

static void add_light(Lighting *lighting, D3DLIGHTTYPE type)
{
    IrBuilder *ir = lighting->link->ir;
    const FixedVertexKey *key = &lighting->link->key->vertex;
    Ray ray = {LIGHT_VALUES(lighting, backwards, 3), IR_ONE};
    IrValue strength = type == D3DLIGHT_DIRECTIONAL ? IR_ONE : attenuate(lighting, type, &ray);
    lighting->ambient = vector_mad(ir, LIGHT_VALUES(lighting, ambient, 3), vector_splat(strength), lighting->ambient);
    if (!key->has_normal)
        return;

    IrValue facing = along_ray(ir, ray, lighting->normal);
    Vector lit = vector_splat(ir_mul(ir, ir_unary(ir, IR_SATURATE, facing), strength));
    lighting->diffuse = vector_mad(ir, LIGHT_VALUES(lighting, diffuse, 3), lit, lighting->diffuse);
    if (key->specular) {
        Vector shine = vector_splat(ir_mul(ir, highlight(lighting, ray, facing), strength));
        lighting->specular = vector_mad(ir, LIGHT_VALUES(lighting, specular, 3), shine, lighting->specular);
    }
}

void fixed_lighting(Link *link, Vector position, Vector normal, Vector colors[2])
{
    IrBuilder *ir = link->ir;
    const FixedVertexKey *key = &link->key->vertex;
    Lighting lighting = {link, position, normal};
    lighting.ambient = link_uniforms(link, BLOCK_LIGHTING, offsetof(LightingBlock, ambient), 3);
    Vector sight = key->local_viewer ? position : (Vector){{IR_ZERO, IR_ZERO, IR_ONE}};
    IrValue scale = ir_unary(ir, IR_NEG, ir_unary(ir, IR_RSQ, vector_dot(ir, sight, sight, 3)));
    lighting.to_viewer = vector_scale(ir, sight, scale);
    lighting.facing_viewer = vector_dot(ir, normal, lighting.to_viewer, 3);

    /* Directional lights go first, so that their ambient light is summed once a draw. */
    for (D3DLIGHTTYPE type = D3DLIGHT_DIRECTIONAL; type >= D3DLIGHT_POINT; type--) {
        for (size_t i = 0; i < STATE_ACTIVE_LIGHTS; i++) {
            lighting.light = offsetof(LightingBlock, lights) + i * sizeof(LightValues);
            if (key->lights[i] == type)
                add_light(&lighting, type);
        }
    }

    Vector material[MATERIAL_COLORS];
    for (MaterialColor i = 0; i < MATERIAL_COLORS; i++)
        material[i] = key->sources[i] ? colors[key->sources[i] - D3DMCS_COLOR1] : fixed_material(link, i);
    Vector glow = vector_mad(ir, lighting.ambient, material[MATERIAL_AMBIENT], material[MATERIAL_EMISSIVE]);
    colors[0] = vector_mad(ir, lighting.diffuse, material[MATERIAL_DIFFUSE], glow);
    colors[0].v[3] = material[MATERIAL_DIFFUSE].v[3];
    for (int i = 0; i < 3 && key->specular; i++) {
        IrValue sum = lighting.specular.v[i];
        colors[1].v[i] = sum == IR_ZERO ? sum : ir_mul(ir, sum, material[MATERIAL_SPECULAR].v[i]);
    }
}
