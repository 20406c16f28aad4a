/* Reads the device's state into a key. Values that mean nothing become the ones that do least. */
#include "d3d9/shader/key.h"

#include "d3d9/state/matrix.h"

enum {
    ALWAYS_READ = DIRTY_VERTEX_SHADER | DIRTY_PIXEL_SHADER | DIRTY_LAYOUT | DIRTY_VERTEX_MODE | DIRTY_PIXEL_MODE |
                  DIRTY_TEXTURE_KINDS | DIRTY_CLIP_PLANES,
    ALL_STAGES = (1 << STATE_STAGES) - 1,
    GENERATOR_SHIFT = 16,
    SMALLEST_TABLE = 16,
};

/* Tables grow in steps, so that setting one more entry seldom needs another program. */
static uint16_t table_size(uint32_t used, uint32_t limit)
{
    uint32_t size = SMALLEST_TABLE;
    while (size < used)
        size *= 2;
    return (uint16_t)MIN(size, limit);
}

/* ---- Shaders ---- */

uint32_t key_pack_loop(const int32_t values[4])
{
    return (uint32_t)CLAMP(values[0], 0, UINT8_MAX) | (uint32_t)CLAMP(values[1], 0, UINT8_MAX) << 8 |
           (uint32_t)(uint8_t)CLAMP(values[2], INT8_MIN, INT8_MAX) << 16;
}

static void add_flow_constants(ProgramKey *key, const Shader *shader, const ShaderConstants *constants)
{
    for (size_t i = 0; i < shader->flow_constants.count; i++) {
        FlowConstant constant = shader->flow_constants.items[i];
        key->words[key->word_count++] = constant.file == BC_FILE_INT
                                            ? key_pack_loop(constants->integers[constant.index])
                                            : constants->booleans[constant.index] != FALSE;
    }
}

static void add_samplers(ProgramKey *key, const DeviceState *state, uint32_t samplers)
{
    for (; samplers; samplers &= samplers - 1) {
        unsigned index = (unsigned)__builtin_ctz(samplers);
        key->bound_samplers |= (uint32_t)(state->texture_kinds[index] != BOUND_NOTHING) << index;
        key->deep_samplers |= (uint32_t)(state->texture_kinds[index] > BOUND_2D) << index;
    }
    key->deep_samplers |= state->shadow_samplers & key->bound_samplers;
}

static uint32_t add_vertex_shader(ProgramKey *key, const DeviceState *state, const Shader *shader)
{
    key->vertex_shader = shader->serial;
    add_samplers(key, state, shader->samplers << STATE_FIRST_VERTEX_SAMPLER);
    add_flow_constants(key, shader, &state->vertex_constants);
    if (shader->indexes_floats)
        key->float_rows = table_size(MAX(state->vertex_constants.floats_set, shader->defined_floats),
                                     state->software_vertex_processing ? STATE_SOFTWARE_FLOATS : STATE_VERTEX_FLOATS);
    return shader->indexes_floats || shader->flow_constants.count ? DIRTY_VERTEX_CONSTANTS : 0;
}

/* ---- Texture stages ---- */

/* One bit for each of the arguments 0, 1 and 2. */
static unsigned arguments_read(DWORD operation)
{
    switch (operation) {
    case D3DTOP_BUMPENVMAP:
    case D3DTOP_BUMPENVMAPLUMINANCE:
        return 0;
    case D3DTOP_SELECTARG1:
    case D3DTOP_PREMODULATE:
        return 2;
    case D3DTOP_SELECTARG2:
        return 4;
    case D3DTOP_MULTIPLYADD:
    case D3DTOP_LERP:
        return 7;
    default:
        return 6;
    }
}

static bool reads_texture(StageOperation operation)
{
    for (int i = 0; i < 3; i++)
        if ((operation.arguments[i] & D3DTA_SELECTMASK) == D3DTA_TEXTURE)
            return true;
    return false;
}

/* An operation that reads a texture which is not there is none. */
static StageOperation stage_operation(DWORD operation, const DWORD arguments[3], bool has_texture)
{
    StageOperation result = {};
    if (operation <= D3DTOP_DISABLE || operation > D3DTOP_LERP)
        return result;
    result.operation = (uint8_t)operation;
    for (unsigned i = 0, read = arguments_read(operation); i < 3; i++)
        if (read >> i & 1)
            result.arguments[i] = arguments[i] & (D3DTA_SELECTMASK | D3DTA_COMPLEMENT | D3DTA_ALPHAREPLICATE);
    return has_texture || !reads_texture(result) ? result : (StageOperation){};
}

/* Returns a bit for each stage in use. */
static uint32_t add_stages(ProgramKey *key, const DeviceState *state)
{
    unsigned count = 0;
    for (; count < STATE_STAGES; count++) {
        const DWORD *values = state->stages[count];
        const DWORD color[] = {values[D3DTSS_COLORARG0], values[D3DTSS_COLORARG1], values[D3DTSS_COLORARG2]};
        const DWORD alpha[] = {values[D3DTSS_ALPHAARG0], values[D3DTSS_ALPHAARG1], values[D3DTSS_ALPHAARG2]};
        bool has_texture = state->texture_kinds[count] != BOUND_NOTHING;
        StageKey *stage = &key->stages[count];
        stage->color = stage_operation(values[D3DTSS_COLOROP], color, has_texture);
        if (!stage->color.operation)
            break;
        stage->alpha = stage_operation(values[D3DTSS_ALPHAOP], alpha, has_texture);
        stage->to_temporary = (values[D3DTSS_RESULTARG] & D3DTA_SELECTMASK) == D3DTA_TEMP;
    }
    key->adds_specular = state->render[D3DRS_SPECULARENABLE];
    return (1U << count) - 1;
}

static uint8_t fog_mode(DWORD value)
{
    return value <= D3DFOG_LINEAR ? (uint8_t)value : D3DFOG_NONE;
}

/* Returns a bit for each set of texture coordinates that the stage reads. */
static uint32_t add_pixel_stage(ProgramKey *key, const DeviceState *state, const Shader *shader)
{
    add_samplers(key, state, shader ? shader->samplers : add_stages(key, state));
    uint32_t textured = key->bound_samplers & ALL_STAGES;
    uint32_t coordinates = shader ? shader->coordinates : textured;
    if (shader) {
        key->pixel_shader = shader->serial;
        add_flow_constants(key, shader, &state->pixel_constants);
    }

    /* From ps_1_4 on, the shader itself says when to project. */
    for (uint32_t rest = !shader || shader->profile->bit < BC_PS_1_4 ? textured : 0; rest; rest &= rest - 1)
        if (state->stages[__builtin_ctz(rest)][D3DTSS_TEXTURETRANSFORMFLAGS] & D3DTTFF_PROJECTED)
            key->projected |= rest & -rest;

    key->sprites = coordinates && state->render[D3DRS_POINTSPRITEENABLE];
    key->fogged = state->render[D3DRS_FOGENABLE] && (!shader || shader->profile->major < 3);
    key->table_fog = key->fogged ? fog_mode(state->render[D3DRS_FOGTABLEMODE]) : D3DFOG_NONE;
    key->fog_by_w = key->table_fog && !matrix_is_affine(&state->transforms[TRANSFORM_PROJECTION]);
    return coordinates;
}

static uint32_t add_processing(ProgramKey *key, const DeviceState *state, const VertexLayout *output)
{
    key->processing = true;
    key->fogged = state->render[D3DRS_FOGENABLE] && !fog_mode(state->render[D3DRS_FOGTABLEMODE]);
    for (uint32_t i = 0; i < output->count; i++)
        key->words[key->word_count++] = (uint32_t)output->elements[i].Usage << 8 | output->elements[i].UsageIndex;
    return ALL_STAGES;
}

/* ---- Fixed-function vertices ---- */

static void add_coordinates(ProgramKey *key, const DeviceState *state, unsigned stage)
{
    CoordinateKey *coordinates = &key->vertex.coordinates[stage];
    DWORD source = state->stages[stage][D3DTSS_TEXCOORDINDEX];
    DWORD flags = state->stages[stage][D3DTSS_TEXTURETRANSFORMFLAGS];
    DWORD generator = source >> GENERATOR_SHIFT, set = source & 0xffff, count = flags & ~(DWORD)D3DTTFF_PROJECTED;

    if (generator && generator <= D3DTSS_TCI_SPHEREMAP >> GENERATOR_SHIFT && !key->transformed) {
        coordinates->generator = (uint8_t)generator;
        coordinates->components = 3;
    } else if (set <= MAXD3DDECLUSAGEINDEX) {
        const D3DVERTEXELEMENT9 *element = layout_find(state->layout, D3DDECLUSAGE_TEXCOORD, set);
        coordinates->set = (uint8_t)set;
        coordinates->components = element ? (uint8_t)layout_type_components(element->Type) : 0;
    }

    /* Windows ignores the matrix at D3DTTFF_COUNT1. */
    bool counted = count >= D3DTTFF_COUNT2 && count <= D3DTTFF_COUNT4;
    if (counted && !key->transformed)
        coordinates->count = (uint8_t)count;
    if (key->transformed ? key->projected >> stage & 1 : flags & D3DTTFF_PROJECTED)
        coordinates->divisor = counted ? (uint8_t)count : coordinates->components;
}

static void add_lighting(FixedVertexKey *key, const DeviceState *state)
{
    static const uint8_t source_states[MATERIAL_COLORS] = {D3DRS_DIFFUSEMATERIALSOURCE, D3DRS_AMBIENTMATERIALSOURCE,
                                                           D3DRS_SPECULARMATERIALSOURCE, D3DRS_EMISSIVEMATERIALSOURCE};
    key->lit = true;
    key->specular = state->render[D3DRS_SPECULARENABLE];
    for (int i = 0; i < MATERIAL_COLORS && state->render[D3DRS_COLORVERTEX]; i++) {
        DWORD source = state->render[source_states[i]];
        if ((source == D3DMCS_COLOR1 || source == D3DMCS_COLOR2) && key->has_color[source - D3DMCS_COLOR1])
            key->sources[i] = (uint8_t)source;
    }
    for (uint32_t i = 0; i < state->active_light_count; i++) {
        D3DLIGHTTYPE type = state->active_lights[i].Type;
        key->lights[i] = type >= D3DLIGHT_POINT && type <= D3DLIGHT_DIRECTIONAL ? (uint8_t)type : 0;
    }
}

static void add_blending(FixedVertexKey *key, const DeviceState *state)
{
    const VertexLayout *layout = state->layout;
    DWORD mode = state->render[D3DRS_VERTEXBLEND];
    bool weighted = mode >= D3DVBF_1WEIGHTS && mode <= D3DVBF_3WEIGHTS;
    key->tweened = mode == D3DVBF_TWEENING && layout_find(layout, D3DDECLUSAGE_POSITION, 1);
    if (weighted && layout_find(layout, D3DDECLUSAGE_BLENDWEIGHT, 0))
        key->weights = (uint8_t)mode;

    /* One matrix beyond those that were set stands for all the others, which are the identity. */
    if ((weighted || mode == D3DVBF_0WEIGHTS) && state->render[D3DRS_INDEXEDVERTEXBLENDENABLE] &&
        layout_find(layout, D3DDECLUSAGE_BLENDINDICES, 0))
        key->palette = table_size(state->worlds_set + 1, STATE_WORLD_MATRICES);
}

static void add_fixed_vertex_stage(ProgramKey *key, const DeviceState *state, uint32_t coordinates)
{
    FixedVertexKey *vertex = &key->vertex;
    const VertexLayout *layout = state->layout;
    const DWORD *render = state->render;
    bool vertex_fog = key->fogged && !key->table_fog, generates = false;
    vertex->has_color[0] = layout_find(layout, D3DDECLUSAGE_COLOR, 0);
    vertex->has_color[1] = layout_find(layout, D3DDECLUSAGE_COLOR, 1);
    vertex->has_point_size = layout_find(layout, D3DDECLUSAGE_PSIZE, 0);
    vertex->has_fog = vertex_fog && layout_find(layout, D3DDECLUSAGE_FOG, 0);
    for (uint32_t rest = coordinates & ALL_STAGES; rest; rest &= rest - 1) {
        unsigned stage = (unsigned)__builtin_ctz(rest);
        add_coordinates(key, state, stage);
        generates |= vertex->coordinates[stage].generator != 0;
    }
    if (key->transformed)
        return;

    add_blending(vertex, state);
    if (render[D3DRS_LIGHTING])
        add_lighting(vertex, state);
    vertex->has_normal = (vertex->lit || generates) && layout_find(layout, D3DDECLUSAGE_NORMAL, 0);
    vertex->normalizes = vertex->has_normal && render[D3DRS_NORMALIZENORMALS];
    vertex->local_viewer = (vertex->specular || generates) && render[D3DRS_LOCALVIEWER];
    vertex->scales_points = render[D3DRS_POINTSCALEENABLE];
    vertex->fog_mode = vertex_fog ? fog_mode(render[D3DRS_FOGVERTEXMODE]) : D3DFOG_NONE;
    vertex->range_fog = vertex->fog_mode && render[D3DRS_RANGEFOGENABLE];
}

uint32_t key_make(ProgramKey *key, const KeySource *source)
{
    const DeviceState *state = source->state;
    uint32_t inputs = ALWAYS_READ;
    memset(key, 0, offsetof(ProgramKey, words));
    key->transformed = state->layout->transformed;
    if (state->render[D3DRS_CLIPPING] && !key->transformed && !source->output)
        key->clip_planes = state->render[D3DRS_CLIPPLANEENABLE] & ((1U << STATE_CLIP_PLANES) - 1);

    if (source->vertex_shader)
        inputs |= add_vertex_shader(key, state, source->vertex_shader);
    uint32_t vertex_words = key->word_count;
    uint32_t coordinates =
        source->output ? add_processing(key, state, source->output) : add_pixel_stage(key, state, source->pixel_shader);
    key->visible = source->output ? 0 : source->visible;
    if (!source->vertex_shader)
        add_fixed_vertex_stage(key, state, coordinates);

    return inputs | (key->word_count > vertex_words ? DIRTY_PIXEL_CONSTANTS : 0) |
           (key->table_fog ? DIRTY_PROJECTION : 0) | (key->vertex.palette ? DIRTY_WORLD : 0);
}
