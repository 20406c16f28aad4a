/* What the pixel stage computes at the pixel that the user named.
 *
 * A probe counts the steps as they run, loops and branches included, and outputs the one that a uniform names. The draw
 * runs once for each step, held to that pixel. Where several of its fragments reach the pixel, the last one is seen. */
#include "d3d9/inspect/inspector.h"

#include "raster/base/env.h"
#include "raster/include/explain.h"

enum { MAX_STEPS = 2048, PROBE_TARGETS = 3 };

/* The probe's three outputs. */
typedef struct Step {
    float colour[4];
    float value[4];
    float label, count, depth, face;
} Step;

/* The steps of a sample, as probes.c writes them. */
enum { SAMPLE_PLACE, SAMPLE_ACROSS, SAMPLE_DOWN, SAMPLE_TWIST, SAMPLE_RESULT, SAMPLE_STEPS };

static bool run_step(Inspection *inspection, unsigned number, Step *step)
{
    const int x = env_get()->inspect_x, y = env_get()->inspect_y;
    const RasterRect pixel = {x, y, x + 1, y + 1};
    const float wanted = (float)number;
    RasterState state;
    RasterTargets targets;
    if (!verdicts_targets(inspection, FORMAT_A32B32G32R32F, ROLE_STEPS, PROBE_TARGETS, pixel, &targets) ||
        !verdicts_prepare(inspection, inspection->at_chosen_pixel, pixel, (ProbeOptions){PROBE_STEP}, &targets, &state))
        return false;
    state.uniforms[SPARE_BLOCK] = &wanted;
    probe_draw(inspection, &state);

    *step = (Step){};
    for (unsigned sample = 0; sample < inspection->samples && !step->face; sample++) {
        for (unsigned i = 0; i < PROBE_TARGETS; i++) {
            const RasterLevel level =
                raster_texture_map(inspection->device->raster, state.targets.color[i], RASTER_READ);
            memcpy((char *)step + i * sizeof(float[4]),
                   level.data + sample * level.slice_pitch + (size_t)y * level.pitch + (size_t)x * sizeof(float[4]),
                   sizeof(float[4]));
        }
    }
    return step->face != 0;
}

/* As their bits, since JSON has no NaN. */
static void append_floats(Text *json, const char *name, const float *values, size_t count)
{
    text_printf(json, ",\"%s\":[", name);
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        text_printf(json, "%s%u", i ? "," : "", (unsigned)bits);
    }
    text_printf(json, "]");
}

/* The sampler takes its level from the pixel's quad, which the differences between neighbours give back. */
static RasterSampleQuery rebuild_query(const Step steps[SAMPLE_STEPS], IrLodMode mode)
{
    const unsigned own = (unsigned)(env_get()->inspect_x % 2 + 2 * (env_get()->inspect_y % 2));
    RasterSampleQuery query = {mode, own, .lod = steps[SAMPLE_PLACE].value[3]};
    for (int axis = 0; axis < 3; axis++) {
        const float across = query.ddx[axis] = steps[SAMPLE_ACROSS].value[axis];
        const float down = query.ddy[axis] = steps[SAMPLE_DOWN].value[axis];
        for (unsigned lane = 0; lane < 4; lane++) {
            const float right = (float)(lane % 2) - (float)(own % 2), below = (float)(lane / 2) - (float)(own / 2);
            const float shift = right * across + below * down + right * below * steps[SAMPLE_TWIST].value[axis];
            query.coordinates[axis][lane] = steps[SAMPLE_PLACE].value[axis] + (lane == own ? 0 : shift);
        }
    }
    return query;
}

static void append_sample(Inspection *inspection, const Step steps[SAMPLE_STEPS], unsigned detail)
{
    Text *json = &inspection->facts;
    const RasterSampleQuery query = rebuild_query(steps, (IrLodMode)(detail >> 8));
    RasterFootprint footprint;
    if (!report_check(inspection->report,
                      raster_explain_sample(inspection->device->raster, &inspection->state->samplers[detail & 0xff],
                                            &query, &footprint)))
        return;
    append_floats(json, "result", steps[SAMPLE_RESULT].value, 4);
    append_floats(json, "border", &footprint.border, 1);
    text_printf(json, ",\"texels\":[");
    for (const RasterTexel *texel = footprint.texels; texel < footprint.texels + footprint.count; texel++) {
        json_separate(json);
        text_printf(json, "{\"face\":%u,\"level\":%u,\"x\":%u,\"y\":%u,\"z\":%u", texel->face, texel->level, texel->x,
                    texel->y, texel->z);
        append_floats(json, "weight", &texel->weight, 1);
        append_floats(json, "value", texel->rgba, 4);
        text_printf(json, "}");
    }
    text_printf(json, "]");
}

/* Returns how many steps it took. */
static unsigned append_step(Inspection *inspection, unsigned number, const LinkFacts *facts)
{
    static const char *const kinds[] = {"input", "instruction", "stage", "sample"};
    Text *json = &inspection->facts;
    Step steps[SAMPLE_STEPS];
    if (!run_step(inspection, number, steps))
        return 1;
    const unsigned kind = (unsigned)steps->label >> LINK_LABEL_SHIFT;
    const unsigned detail = (unsigned)steps->label & ((1u << LINK_LABEL_SHIFT) - 1);
    const unsigned taken = kind == LINK_SAMPLE ? SAMPLE_STEPS : 1;
    for (unsigned i = 1; i < taken; i++)
        run_step(inspection, number + i, &steps[i]);

    json_separate(json);
    text_printf(json, "{\"kind\":\"%s\",\"index\":%u", kinds[kind], kind == LINK_SAMPLE ? detail & 0xff : detail);
    append_floats(json, "value", steps->value, 4);
    if (kind == LINK_SAMPLE)
        append_sample(inspection, steps, detail);
    if (kind == LINK_INPUT) {
        text_printf(json, ",\"name\":\"");
        append_semantic(json, facts->varyings[detail][__builtin_ctz(facts->varying_masks[detail])]);
        text_printf(json, "\"");
    }
    text_printf(json, "}");
    return taken;
}

void describe_steps(Inspection *inspection)
{
    Text *json = &inspection->facts;
    if (inspection->at_chosen_pixel)
        text_printf(json, ",\"chosenVerdict\":%d", inspection->at_chosen_pixel);
    const Probe *probe = probe_find(inspection, (ProbeOptions){PROBE_VERTICES});
    Step first;
    if (inspection->at_chosen_pixel < VERDICT_KILL || !probe || !run_step(inspection, 0, &first))
        return;
    const unsigned count = (unsigned)first.count;
    append_floats(json, "output", first.colour, 4);
    append_floats(json, "fragmentDepth", &first.depth, 1);
    text_printf(json, ",\"moreSteps\":%s,\"steps\":[", count > MAX_STEPS ? "true" : "false");
    for (unsigned number = 0; number < MIN(count, MAX_STEPS) && !inspection->report->failed;)
        number += append_step(inspection, number, &probe->facts);
    text_printf(json, "]");
}
