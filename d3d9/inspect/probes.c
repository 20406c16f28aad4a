/* Probes: the draw's own program, written down by the device's own code, with other outputs. */
#include "d3d9/inspect/inspector.h"

#include "raster/base/hash.h"
#include "raster/include/explain.h"

typedef struct Scratch {
    unsigned device_number, role;
    RasterTexture *texture;
} Scratch;

/* A probe while it is written down. */
typedef struct Prober {
    LinkObserver observer;
    ProbeOptions options;
    bool has_sampled;
    IrVariable steps, label, value[4];
} Prober;

/* ---- Watching the pixel stage ---- */

/* Keeps the value if this is the step that the spare uniform names. */
static void keep_step(Link *link, unsigned label, Vector value)
{
    Prober *prober = (Prober *)link->observer;
    IrBuilder *ir = link->ir;
    const IrValue steps = ir_load(ir, prober->steps);
    const IrValue wanted = ir_binary(ir, IR_EQUAL, steps, ir_uniform(ir, SPARE_BLOCK, 0));
    ir_store(ir, prober->steps, ir_add(ir, steps, IR_ONE));
    ir_store(ir, prober->label, ir_select(ir, wanted, ir_constant(ir, (float)label), ir_load(ir, prober->label)));
    for (int i = 0; i < 4; i++)
        ir_store(ir, prober->value[i], ir_select(ir, wanted, value.v[i], ir_load(ir, prober->value[i])));
}

static Vector vector_of(const IrValue three[3], IrValue fourth)
{
    return (Vector){{three[0], three[1], three[2], fourth}};
}

static void keep_sample(Link *link, const IrSample *sample, Vector texel)
{
    IrBuilder *ir = link->ir;
    const Vector place = vector_of(sample->coordinates, sample->lod);
    const bool given = sample->mode == IR_LOD_GRADIENT;
    const Vector across = given ? vector_of(sample->ddx, IR_ZERO) : vector_unary(ir, IR_DDX, place);
    keep_step(link, LINK_LABEL(LINK_SAMPLE, sample->sampler | sample->mode << 8), place);
    keep_step(link, 0, across);
    keep_step(link, 0, given ? vector_of(sample->ddy, IR_ZERO) : vector_unary(ir, IR_DDY, place));
    keep_step(link, 0, vector_unary(ir, IR_DDY, across));
    keep_step(link, 0, texel);
}

static void sample_spare(Link *link, const IrSample *sample, Vector)
{
    Prober *prober = (Prober *)link->observer;
    if (sample->sampler != prober->options.sampler || prober->has_sampled)
        return;
    IrSample spare = *sample;
    spare.sampler = SPARE_SAMPLER;
    IrValue texel[4];
    ir_sample(link->ir, &spare, texel);
    ir_store(link->ir, prober->value[0], texel[0]);
    prober->has_sampled = true;
}

/* ---- Outputs ---- */

static Vector read_varyings(Link *link, unsigned slot)
{
    Vector value = {};
    for (unsigned i = 0; i < 4; i++)
        if (link->facts.varying_masks[slot] >> i & 1)
            value.v[i] = link_varying(link, slot, i, link->facts.varyings[slot][i]);
    return value;
}

static void output(IrBuilder *ir, unsigned slot, Vector value, unsigned components)
{
    for (unsigned i = 0; i < components; i++)
        ir_output(ir, slot, i, value.v[i]);
}

static void output_step(Link *link, const Prober *prober)
{
    IrBuilder *ir = link->ir;
    for (unsigned slot = 0; slot < IR_VARYINGS; slot++)
        if (link->facts.varying_masks[slot])
            keep_step(link, LINK_LABEL(LINK_INPUT, slot), read_varyings(link, slot));
    Vector value, progress = {{ir_load(ir, prober->label), ir_load(ir, prober->steps), ir_input(ir, IR_POSITION, 2)}};
    for (int i = 0; i < 4; i++)
        value.v[i] = ir_load(ir, prober->value[i]);
    progress.v[3] = ir_input(ir, IR_FACE, 0);
    output(ir, IR_COLOR + 1, value, 4);
    output(ir, IR_COLOR + 2, progress, 4);
}

/* A varying that is constant never leaves the vertex stage of a real draw. */
static void output_constant_varyings(Link *link)
{
    for (unsigned slot = 0; slot < IR_VARYINGS; slot++) {
        const Vector value = read_varyings(link, slot);
        for (unsigned i = 0; i < 4; i++)
            if (value.v[i] == IR_ONE)
                ir_output(link->vertex, slot, i, IR_ONE);
    }
}

static void output_mark(Link *link, const Prober *prober)
{
    IrBuilder *ir = link->ir;
    const IrValue level = prober->options.kind == PROBE_LEVEL ? ir_load(ir, prober->value[0]) : IR_ZERO;
    output(ir, IR_COLOR, (Vector){{ir_uniform(ir, SPARE_BLOCK, 0), ir_uniform(ir, SPARE_BLOCK, 1), level, IR_ONE}},
           prober->options.has_alpha ? 3 : 4);
    for (unsigned target = 1; target < IR_COLOR_TARGETS; target++)
        if (link->program->use.targets >> target & 1)
            output(ir, IR_COLOR + target, (Vector){}, 4);
}

static void output_attributes(IrBuilder *ir)
{
    for (unsigned slot = 0; slot < IR_VARYINGS; slot++)
        for (unsigned i = 0; i < 4; i++)
            ir_output(ir, slot, i, ir_input(ir, slot, i));
}

static bool link_probe(Probe *probe, const Inspection *inspection, ProbeOptions options, IrBuilder *vertex,
                       IrBuilder *pixel)
{
    if (options.kind == PROBE_ATTRIBUTES) {
        output_attributes(vertex);
        return (probe->program = raster_program_link(vertex, nullptr));
    }
    Prober prober = {{.spares_pixels = !options.kills, .ignores_planes = !options.clips}, options};
    prober.observer.step = options.kind == PROBE_STEP ? keep_step : nullptr;
    prober.observer.sample = options.kind == PROBE_STEP    ? keep_sample
                             : options.kind == PROBE_LEVEL ? sample_spare
                                                           : nullptr;
    prober.steps = ir_variable(pixel);
    prober.label = ir_variable(pixel);
    for (int i = 0; i < 4; i++)
        prober.value[i] = ir_variable(pixel);

    Link link = {inspection->key, &(Program){}, .vertex = vertex, .observer = &prober.observer};
    link_stages(&link, pixel, inspection->source->vertex_shader, inspection->source->pixel_shader);
    if (options.kind == PROBE_VERTICES)
        output_constant_varyings(&link);
    else if (options.kind == PROBE_STEP)
        output_step(&link, &prober);
    else
        output_mark(&link, &prober);
    probe->facts = link.facts;
    return (probe->program = raster_program_link(vertex, options.kind == PROBE_VERTICES ? nullptr : pixel));
}

const Probe *probe_find(Inspection *inspection, ProbeOptions options)
{
    Inspector *inspector = inspection->inspector;
    const size_t keyed = options.kind == PROBE_ATTRIBUTES ? 0 : key_size(inspection->key);
    const uint64_t hash =
        hash_bytes(inspection->key, keyed, hash_bytes(&options, sizeof options, inspection->device->object.number));
    for (size_t i = inspector->probes.count; i--;)
        if (inspector->probes.items[i]->hash == hash)
            return inspector->probes.items[i];

    IrBuilder *vertex = ir_create(), *pixel = ir_create();
    Probe *probe = calloc(1, sizeof *probe);
    if (report_check(inspection->report, vertex && pixel && probe && array_reserve(&inspector->probes, 1) &&
                                             link_probe(probe, inspection, options, vertex, pixel))) {
        probe->hash = hash;
        inspector->probes.items[inspector->probes.count++] = probe;
    } else {
        free(probe);
        probe = nullptr;
    }
    ir_destroy(vertex);
    ir_destroy(pixel);
    return probe;
}

/* ---- Running them ---- */

void probe_forget_state(const Device *device, RasterState *state)
{
    state->dirty = UINT32_MAX;
    state->dirty_samplers |= device->recorder->use.samplers;
}

void probe_draw(Inspection *inspection, RasterState *state)
{
    probe_forget_state(inspection->device, state);
    report_check(inspection->report, raster_draw_uncounted(inspection->device->raster, state, inspection->draw));
}

RasterTexture *probe_scratch(Inspector *inspector, Device *device, RasterTextureDesc desc, ScratchRole role,
                             bool *is_new)
{
    for (size_t i = 0; i < inspector->scratches.count; i++) {
        const Scratch *scratch = &inspector->scratches.items[i];
        if (scratch->device_number == device->object.number && scratch->role == role &&
            !memcmp(raster_texture_desc(scratch->texture), &desc, offsetof(RasterTextureDesc, samples) + sizeof(int)))
            return scratch->texture;
    }
    RasterTexture *texture = array_reserve(&inspector->scratches, 1) ? raster_texture_create(&desc) : nullptr;
    if (!report_check(&inspector->report, texture))
        return nullptr;
    inspector->scratches.items[inspector->scratches.count++] = (Scratch){device->object.number, role, texture};
    if (is_new)
        *is_new = true;
    return texture;
}

void probes_free(Inspector *inspector)
{
    for (size_t i = 0; i < inspector->probes.count; i++) {
        raster_program_release(inspector->probes.items[i]->program);
        free(inspector->probes.items[i]);
    }
    for (size_t i = 0; i < inspector->scratches.count; i++)
        raster_texture_release(inspector->scratches.items[i].texture);
    array_free(&inspector->probes);
    array_free(&inspector->scratches);
}
