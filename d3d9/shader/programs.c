/* Keeps the renderer's program, attributes and uniforms in step with the device's state. */
#include "d3d9/shader/programs.h"

#include "d3d9/resource/texture.h"
#include "d3d9/shader/cache.h"
#include "raster/base/env.h"

struct Programs {
    const CachedProgram *current;
    uint32_t key_inputs;     /* the Dirty flags that may change it */
    uint64_t refused_shader; /* the serial number of the last one that hardware vertex processing could not run */
    KeySource source;
    Uniforms uniforms;
    ProgramKey key;
    ProgramCache cache;
};

Programs *programs_create(void)
{
    Programs *programs = calloc(1, sizeof *programs);
    if (programs)
        programs->key_inputs = DIRTY_ALL;
    return programs;
}

void programs_destroy(Programs *programs)
{
    cache_finish(&programs->cache);
    uniforms_finish(&programs->uniforms);
    free(programs);
}

/* On Windows, a shader that needs software vertex processing fails one draw without it; fixed function then takes over.
 */
static HRESULT choose_vertex_shader(Programs *programs, Device *device)
{
    const DeviceState *state = &device->state;
    const Shader *shader = state->layout->transformed ? nullptr : state->vertex_shader;
    if (shader && shader->needs_software && !state->software_vertex_processing) {
        bool first_time = programs->refused_shader != shader->serial;
        programs->refused_shader = shader->serial;
        INVALID_IF(device, first_time, "the vertex shader needs software vertex processing, which is off");
        shader = nullptr;
    }
    programs->source.vertex_shader = shader;
    return D3D_OK;
}

static bool reads_source_alpha(DWORD factor)
{
    return factor == D3DBLEND_SRCALPHA || factor == D3DBLEND_INVSRCALPHA || factor == D3DBLEND_SRCALPHASAT ||
           factor == D3DBLEND_BOTHSRCALPHA || factor == D3DBLEND_BOTHINVSRCALPHA;
}

/* Most targets store no alpha, and a pass for depth or stencil stores no colour at all. */
static uint16_t visible_channels(const Device *device)
{
    const DWORD *render = device->state.render;
    const unsigned alpha = 1U << CHANNEL_ALPHA;
    bool blends_by_alpha = render[D3DRS_ALPHABLENDENABLE] &&
                           (reads_source_alpha(render[D3DRS_SRCBLEND]) || reads_source_alpha(render[D3DRS_DESTBLEND]));
    unsigned visible = render[D3DRS_ALPHATESTENABLE] || device->state.amd_alpha_to_coverage ? alpha : 0;
    for (unsigned i = 0; i < IR_COLOR_TARGETS; i++) {
        const Surface *target = device->targets[i];
        if (!target || target->format->kind == FORMAT_KIND_NULL)
            continue;
        unsigned stored = (format_has_alpha(target->format) ? 0xf : 0xf - alpha) &
                          render[i ? D3DRS_COLORWRITEENABLE1 + i - 1 : D3DRS_COLORWRITEENABLE];
        visible |= (stored && blends_by_alpha ? stored | alpha : stored) << 4 * i;
    }
    return (uint16_t)visible;
}

static HRESULT choose_program(Programs *programs, Device *device, const VertexLayout *output, uint16_t visible)
{
    programs->source =
        (KeySource){&device->state, nullptr, output ? nullptr : device->state.pixel_shader, output, visible};
    programs->key_inputs = DIRTY_ALL;
    TRY(choose_vertex_shader(programs, device));
    uint32_t inputs = key_make(&programs->key, &programs->source);
    if (!cache_has_key(programs->current, &programs->key)) {
        const CachedProgram *found = cache_find(&programs->cache, &programs->key, &programs->source);
        FAIL_IF(device, !found, E_OUTOFMEMORY, "there is no memory to compile the shaders or the fixed-function state");
        programs->current = found;
        uniforms_change_program(&programs->uniforms);
    }
    programs->key_inputs = inputs;
    return D3D_OK;
}

static void update_attributes(const Program *program, const VertexLayout *layout, bool fixed, RasterState *raster)
{
    for (unsigned i = 0; i < program->attribute_count; i++) {
        Semantic semantic = program->attributes[i];
        const D3DVERTEXELEMENT9 *element = layout_find(layout, semantic.usage, semantic.index);
        RasterAttribute attribute = {.type = RASTER_UNUSED};
        if (element)
            attribute = (RasterAttribute){(uint8_t)element->Stream, element->Type, element->Offset};

        /* Fixed function takes matrix indices as four bytes, whatever they are dressed as. */
        if (fixed && semantic.usage == D3DDECLUSAGE_BLENDINDICES &&
            (attribute.type == RASTER_BGRA8 || attribute.type == RASTER_FLOAT1))
            attribute.type = RASTER_UBYTE4;
        if (memcmp(&raster->attributes[i], &attribute, sizeof attribute) != 0) {
            raster->attributes[i] = attribute;
            raster->dirty |= RASTER_DIRTY_INPUT;
        }
    }
}

static void update_interpolation(const Program *program, const DWORD *render, RasterState *raster)
{
    RasterGeometry *geometry = &raster->geometry;
    uint16_t flat = render[D3DRS_SHADEMODE] == D3DSHADE_FLAT ? program->color_slots : 0;
    uint16_t sprite = render[D3DRS_POINTSPRITEENABLE] ? program->coordinate_slots : 0;
    uint64_t wrap = 0;
    for (uint32_t rest = program->coordinate_slots; rest; rest &= rest - 1) {
        unsigned slot = (unsigned)__builtin_ctz(rest), set = program->coordinate_sets[slot];
        wrap |= (uint64_t)(render[set < 8 ? D3DRS_WRAP0 + set : D3DRS_WRAP8 + set - 8] & 0xf) << 4 * slot;
    }
    if (geometry->flat_slots == flat && geometry->sprite_slots == sprite && geometry->wrap_components == wrap &&
        geometry->centroid_slots == program->centroid_slots)
        return;
    geometry->flat_slots = flat;
    geometry->sprite_slots = sprite;
    geometry->wrap_components = wrap;
    geometry->centroid_slots = program->centroid_slots;
    raster->dirty |= RASTER_DIRTY_GEOMETRY;
}

static HRESULT prepare(Programs *programs, Device *device, RasterState *raster, ProgramUse *use,
                       const VertexLayout *output)
{
    const DeviceState *state = &device->state;
    uint16_t visible = programs->source.visible;
    if (state->dirty & (DIRTY_BLEND | DIRTY_TARGETS))
        visible = env_get()->fast_paths ? visible_channels(device) : UINT16_MAX;
    if (state->dirty & programs->key_inputs || visible != programs->source.visible)
        TRY(choose_program(programs, device, output, visible));

    const Program *program = &programs->current->program;
    bool changed = raster->program != program->raster;
    if (changed) {
        raster->program = program->raster;
        raster->dirty |= RASTER_DIRTY_PROGRAM;
        *use = program->use;
    }
    if (changed || state->dirty & DIRTY_LAYOUT)
        update_attributes(program, state->layout, !programs->key.vertex_shader && !programs->key.transformed, raster);
    if (changed || state->dirty & DIRTY_RASTERIZER)
        update_interpolation(program, state->render, raster);

    uniforms_invalidate(&programs->uniforms, state->dirty);
    FAIL_IF(device, !uniforms_update(&programs->uniforms, program->blocks, &programs->source, &programs->key, raster),
            E_OUTOFMEMORY, "there is no memory for the shader's constants");
    return D3D_OK;
}

HRESULT programs_prepare(Programs *programs, Device *device, RasterState *raster, ProgramUse *use)
{
    return prepare(programs, device, raster, use, nullptr);
}

const ProgramKey *programs_key(const Programs *programs)
{
    return &programs->key;
}

const KeySource *programs_source(const Programs *programs)
{
    return &programs->source;
}

HRESULT programs_prepare_processing(Programs *programs, Device *device, RasterState *raster, ProgramUse *use,
                                    const VertexLayout *output, uint8_t slots[MAXD3DDECLLENGTH])
{
    TRY(prepare(programs, device, raster, use, output));
    memcpy(slots, programs->current->program.output_slots, output->count);
    return D3D_OK;
}
