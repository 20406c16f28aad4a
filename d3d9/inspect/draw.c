/* The order in which a draw is examined and carried out. */
#include "d3d9/inspect/inspector.h"

#include "d3d9/state/translate.h"

enum { SURFACES = DEVICE_MAX_TARGETS + 1 }; /* the depth buffer comes last */

static void follow_targets(Inspection *inspection, Image *images[SURFACES])
{
    const Device *device = inspection->device;
    const RasterTargets *targets = &inspection->state->targets;
    inspection->extent = (RasterRect){0, 0, RASTER_MAX_SIDE, RASTER_MAX_SIDE};
    text_printf(&inspection->facts, ",\"targets\":[");
    for (int i = 0; i < SURFACES; i++) {
        const bool attached = (i < DEVICE_MAX_TARGETS ? targets->color[i] : targets->depth).texture;
        Surface *surface = !attached ? nullptr : i < DEVICE_MAX_TARGETS ? device->targets[i] : device->depth_stencil;
        images[i] = images_follow(inspection->inspector, surface);
        text_printf(&inspection->facts, "%s%u", i ? "," : "", image_id(images[i]));
        if (!surface)
            continue;
        inspection->samples = surface_samples(surface);
        inspection->extent =
            translate_intersect(inspection->extent, (RasterRect){0, 0, (int)surface->width, (int)surface->height});
    }
    text_printf(&inspection->facts, "]");
}

bool inspect_and_draw(Inspector *inspector, Device *device, const RasterDraw *draw)
{
    Recorder *recorder = device->recorder;
    Report *report = &inspector->report;
    Inspection inspection = {inspector,
                             report,
                             device,
                             &recorder->raster,
                             draw,
                             programs_key(recorder->programs),
                             programs_source(recorder->programs)};
    report->header.draws++;
    report->thinned = false;
    text_printf(&inspection.facts, ",\"topology\":%d,\"primitives\":%u,\"instances\":%u", draw->topology,
                draw->primitives, draw->instances);

    Image *images[SURFACES];
    follow_targets(&inspection, images);
    describe_state(&inspection);
    describe_programs(&inspection);
    describe_vertices(&inspection);
    describe_verdicts(&inspection);
    describe_steps(&inspection);

    probe_forget_state(device, &recorder->raster);
    const bool queued = raster_draw(device->raster, &recorder->raster, draw);
    for (int i = 0; i < SURFACES; i++) {
        size_t *changed = i < DEVICE_MAX_TARGETS ? &inspection.changed_colours : &inspection.changed_depths;
        *changed += images[i] ? image_note_draw(inspector, images[i], inspection.writable) : 0;
    }
    describe_outcome(&inspection);

    report->header.idle_draws += !inspection.changed_colours && !inspection.changed_depths;
    report->header.thinned_draws += report->thinned;
    report_line(report, "draw", &inspection.facts);
    return queued;
}
