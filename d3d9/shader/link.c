/* The joint between the two stages, and what both kinds of each stage share. */
#include "d3d9/shader/link.h"

/* ---- Uniforms and attributes ---- */

IrValue link_uniform(Link *link, UniformBlock block, size_t offset)
{
    link->program->blocks |= 1U << block;
    return ir_uniform(link->ir, block, (unsigned)(offset / sizeof(float)));
}

Vector link_uniforms(Link *link, UniformBlock block, size_t offset, int count)
{
    Vector vector = {};
    for (int i = 0; i < count; i++)
        vector.v[i] = link_uniform(link, block, offset + i * sizeof(float));
    return vector;
}

Vector link_uniform_row(Link *link, UniformBlock block, size_t offset, IrValue row, unsigned rows)
{
    Vector vector;
    link->program->blocks |= 1U << block;
    for (unsigned i = 0; i < 4; i++)
        vector.v[i] = ir_uniform_row(link->ir, block, (unsigned)(offset / sizeof(float)) + i, row, rows);
    return vector;
}

Vector link_attribute(Link *link, unsigned usage, unsigned index)
{
    Program *program = link->program;
    unsigned slot = 0;
    while (slot < program->attribute_count &&
           (program->attributes[slot].usage != usage || program->attributes[slot].index != index))
        slot++;

    Vector vector = {};
    if (slot == IR_ATTRIBUTES)
        return vector;
    program->attributes[slot] = (Semantic){(uint8_t)usage, (uint8_t)index};
    program->attribute_count = MAX(program->attribute_count, slot + 1);
    for (unsigned i = 0; i < 4; i++)
        vector.v[i] = ir_input(link->vertex, slot, i);
    return vector;
}

/* ---- From vertices to pixels ---- */

void link_result(Link *link, unsigned usage, unsigned index, Vector value, unsigned mask)
{
    VertexResult *result = &link->results[usage][index];
    result->written |= mask;
    for (int i = 0; i < 4; i++)
        if (mask >> i & 1)
            result->value.v[i] = value.v[i];
}

void link_clip(Link *link, Vector position, size_t offset)
{
    if (link->observer && link->observer->ignores_planes)
        return;
    for (unsigned i = 0; i < STATE_CLIP_PLANES; i++) {
        if (link->key->clip_planes >> i & 1) {
            Vector plane = link_uniforms(link, BLOCK_VERTEX_VALUES, offset + i * sizeof(float[4]), 4);
            ir_output(link->ir, IR_CLIP_DISTANCES + i / 4, i % 4, vector_dot(link->ir, position, plane, 4));
        }
    }
}

static bool is_constant(IrValue value)
{
    return value == IR_ZERO || value == IR_ONE;
}

/* A value of the vertex stage, or what stands in for one that was never written. */
static IrValue vertex_result(Link *link, Semantic semantic, unsigned component)
{
    const VertexResult *result = &link->results[semantic.usage][semantic.index];
    bool color = semantic.usage == D3DDECLUSAGE_COLOR;
    if (result->written >> component & 1) {
        IrValue value = result->value.v[component];
        bool clamped = link->clamps_colors && (color || semantic.usage == D3DDECLUSAGE_FOG);
        return clamped && !is_constant(value) ? ir_unary(link->vertex, IR_SATURATE, value) : value;
    }
    if (link->key->transformed)
        return link_attribute(link, semantic.usage, semantic.index).v[component];
    if (semantic.usage == D3DDECLUSAGE_FOG && component == 0)
        return vertex_result(link, (Semantic){D3DDECLUSAGE_COLOR, 1}, 3);
    bool one = color ? semantic.index == 0 : semantic.usage == D3DDECLUSAGE_TEXCOORD && component == 3;
    return one && !link->vertex_model_3 ? IR_ONE : IR_ZERO;
}

IrValue link_varying(Link *link, unsigned slot, unsigned component, Semantic semantic)
{
    Program *program = link->program;
    bool coordinate = semantic.usage == D3DDECLUSAGE_TEXCOORD;
    IrValue value = vertex_result(link, semantic, component);
    link->facts.varyings[slot][component] = semantic;
    link->facts.varying_masks[slot] |= 1U << component;
    if (is_constant(value) && !(coordinate && link->key->sprites))
        return value;

    if (semantic.usage == D3DDECLUSAGE_COLOR)
        program->color_slots |= 1U << slot;
    if (coordinate) {
        bool routed = !link->key->vertex_shader && semantic.index < STATE_STAGES &&
                      !link->key->vertex.coordinates[semantic.index].generator;
        program->coordinate_slots |= 1U << slot;
        program->coordinate_sets[slot] = routed ? link->key->vertex.coordinates[semantic.index].set : semantic.index;
    }
    ir_output(link->vertex, slot, component, value);
    return ir_input(link->ir, slot, component);
}

static Vector whole_varying(Link *link, unsigned slot, Semantic semantic)
{
    Vector vector;
    for (unsigned i = 0; i < 4; i++)
        vector.v[i] = link_varying(link, slot, i, semantic);
    return vector;
}

Vector link_coordinates(Link *link, unsigned set)
{
    return whole_varying(link, set, (Semantic){D3DDECLUSAGE_TEXCOORD, (uint8_t)set});
}

Vector link_color(Link *link, unsigned index)
{
    const FixedVertexKey *vertex = &link->key->vertex;
    Vector color = whole_varying(link, VARYING_COLORS + index, (Semantic){D3DDECLUSAGE_COLOR, (uint8_t)index});

    /* The material's alpha is the same at every vertex, so it is not interpolated. */
    if (index == 0 && vertex->lit && !vertex->sources[MATERIAL_DIFFUSE])
        color.v[3] = ir_unary(link->ir, IR_SATURATE, fixed_material(link, MATERIAL_DIFFUSE).v[3]);
    return color;
}

/* ---- Textures ---- */

Vector link_sample(Link *link, IrSample sample, Vector coordinates)
{
    Vector texel = {{IR_ZERO, IR_ZERO, IR_ZERO, IR_ONE}};
    uint32_t bit = 1U << sample.sampler;
    if (!(link->key->bound_samplers & bit))
        return texel;

    memcpy(sample.coordinates, coordinates.v, sizeof sample.coordinates);
    if (!(link->key->deep_samplers & bit))
        sample.coordinates[2] = sample.ddx[2] = sample.ddy[2] = IR_ZERO;
    link->program->use.samplers |= bit;
    ir_sample(link->ir, &sample, texel.v);
    if (link_pixel_observer(link)->sample)
        link->observer->sample(link, &sample, texel);
    return texel;
}

/* The first stage that fixed function gives the same coordinates, so that they are interpolated only once. */
static unsigned first_alike(const ProgramKey *key, unsigned stage)
{
    const CoordinateKey *all = key->vertex.coordinates;
    if (key->vertex_shader || !all[stage].components || all[stage].count)
        return stage;
    unsigned first = 0;
    while (memcmp(&all[first], &all[stage], sizeof *all) != 0)
        first++;
    return first;
}

Vector link_stage_coordinates(Link *link, unsigned stage)
{
    Vector coordinates = link_coordinates(link, first_alike(link->key, stage));
    return link->key->projected >> stage & 1 ? vector_project(link->ir, coordinates, 3) : coordinates;
}

static Vector stage_values(Link *link, unsigned stage, size_t offset, int count)
{
    return link_uniforms(link, BLOCK_PIXEL_VALUES, offsetof(PixelValues, stages) + stage * sizeof(StageValues) + offset,
                         count);
}

Vector link_bump(Link *link, unsigned stage, Vector coordinates, Vector bump)
{
    Vector matrix = stage_values(link, stage, offsetof(StageValues, bump), 4);
    for (int axis = 0; axis < 2; axis++)
        for (int i = 0; i < 2; i++)
            coordinates.v[axis] = ir_mad(link->ir, bump.v[i], matrix.v[2 * i + axis], coordinates.v[axis]);
    return coordinates;
}

Vector link_bump_luminance(Link *link, unsigned stage, Vector color, Vector bump)
{
    Vector line = stage_values(link, stage, offsetof(StageValues, luminance_scale), 2);
    IrValue luminance = ir_unary(link->ir, IR_SATURATE, ir_mad(link->ir, bump.v[2], line.v[0], line.v[1]));
    return vector_scale(link->ir, color, luminance);
}

void link_write_color(Link *link, unsigned target, Vector color)
{
    if (target == 0 && link->key->fogged)
        color = fog_apply(link, color);
    link->program->use.targets |= 1U << target;
    for (unsigned i = 0; i < 4; i++)
        ir_output(link->ir, IR_COLOR + target, i, link->key->visible >> (4 * target + i) & 1 ? color.v[i] : IR_ZERO);
}

/* ---- The whole program ---- */

static void finish_vertex_stage(Link *link)
{
    Vector position = link->results[D3DDECLUSAGE_POSITION][0].value;
    for (unsigned i = 0; i < 4; i++)
        ir_output(link->ir, IR_POSITION, i, position.v[i]);

    const VertexResult *size = &link->results[D3DDECLUSAGE_PSIZE][0];
    if (size->written)
        ir_output(link->ir, IR_POINT_SIZE, 0, size->value.v[__builtin_ctz(size->written)]);

    if (link->key->vertex_shader)
        link_clip(link, position, offsetof(VertexValues, clip_planes));
}

/* The slot of one element of ProcessVertices' target. `used` counts the varyings taken so far. */
static uint8_t write_processed(Link *link, Semantic semantic, unsigned *used)
{
    bool color = semantic.usage == D3DDECLUSAGE_COLOR && semantic.index < 2;
    if (semantic.index == 0 && (semantic.usage == D3DDECLUSAGE_POSITION || semantic.usage == D3DDECLUSAGE_POSITIONT))
        return IR_POSITION;
    if (*used == IR_VARYINGS || !(color || link->results[semantic.usage][semantic.index].written))
        return PROGRAMS_NO_SLOT;

    for (unsigned i = 0; i < 4; i++) {
        bool fog = color && semantic.index == 1 && i == 3 && link->key->fogged;
        ir_output(link->ir, *used, i,
                  fog ? vertex_result(link, (Semantic){D3DDECLUSAGE_FOG, 0}, 0) : vertex_result(link, semantic, i));
    }
    return (uint8_t)(*used)++;
}

void link_stages(Link *link, IrBuilder *pixel, const Shader *vertex_shader, const Shader *pixel_shader)
{
    const ProgramKey *key = link->key;
    link->ir = link->vertex;
    link->vertex_model_3 = vertex_shader && vertex_shader->profile->major == 3;
    link->clamps_colors =
        !link->vertex_model_3 || (!key->processing && (!pixel_shader || pixel_shader->profile->major < 3));
    if (vertex_shader)
        lower_shader(link, vertex_shader, key->words);
    else
        fixed_vertex_stage(link);
    finish_vertex_stage(link);

    size_t vertex_words = vertex_shader ? vertex_shader->flow_constants.count : 0;
    const uint32_t *words = key->words + vertex_words;
    link->ir = key->processing ? link->vertex : pixel;
    if (key->processing)
        for (unsigned i = 0, used = 0; i < key->word_count - vertex_words; i++)
            link->program->output_slots[i] = write_processed(link, (Semantic){words[i] >> 8, words[i] & 0xff}, &used);
    else if (pixel_shader)
        lower_shader(link, pixel_shader, words);
    else
        fixed_pixel_stage(link);
}

bool link_program(Program *program, const ProgramKey *key, const Shader *vertex_shader, const Shader *pixel_shader)
{
    IrBuilder *vertex = ir_create(), *pixel = ir_create();
    if (vertex && pixel) {
        link_stages(&(Link){key, program, .vertex = vertex}, pixel, vertex_shader, pixel_shader);
        program->raster = raster_program_link(vertex, key->processing ? nullptr : pixel);
    }
    ir_destroy(vertex);
    ir_destroy(pixel);
    return program->raster;
}
