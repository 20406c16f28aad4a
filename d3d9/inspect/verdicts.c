/* Which test rejected each pixel of a draw.
 *
 * For each test that is on, the draw runs with only the tests before it, and writes the test's number to the red of a
 * scratch target. Every run covers a part of the one before, so the number that is left is that of the test that
 * stopped the pixel. A last run with all the tests counts fragments in green, and another puts mip levels in blue. */
#include "d3d9/inspect/inspector.h"

#include "d3d9/state/translate.h"
#include "raster/base/env.h"

enum { WRITE_RED = 1, WRITE_GREEN = 2, WRITE_BLUE = 4 };

/* Level n is 8 + 16 n, so that a filtered sample gives sixteenths of a level, and 0 stands for no texture. */
enum { LEVEL_BASE = 8, LEVEL_STEP = 16 };

RasterRect verdicts_viewport(const Inspection *inspection)
{
    const D3DVIEWPORT9 *viewport = &inspection->device->state.viewport;
    const int left = (int)MIN(viewport->X, RASTER_MAX_SIDE), top = (int)MIN(viewport->Y, RASTER_MAX_SIDE);
    return translate_intersect(inspection->extent,
                               (RasterRect){left, top, left + (int)MIN(viewport->Width, RASTER_MAX_SIDE),
                                            top + (int)MIN(viewport->Height, RASTER_MAX_SIDE)});
}

static bool test_is_on(const Inspection *inspection, Verdict test, const LinkFacts *facts)
{
    const RasterGeometry *geometry = &inspection->state->geometry;
    const RasterMerge *merge = &inspection->state->merge;
    const bool has_depth = inspection->state->targets.depth.texture;
    const bool on[VERDICT_PASSED] = {
        [VERDICT_DEPTH_CLIP] = geometry->clip_depth && inspection->outside_any & (SIDE_NEAR | SIDE_FAR),
        [VERDICT_CLIP_PLANE] = inspection->key->clip_planes,
        [VERDICT_CULL] = geometry->cull != RASTER_CULL_NONE && inspection->draw->topology >= RASTER_TRIANGLES,
        [VERDICT_SCISSOR] = inspection->device->state.render[D3DRS_SCISSORTESTENABLE],
        [VERDICT_KILL] = facts->kills,
        [VERDICT_ALPHA] = merge->alpha_compare != RASTER_ALWAYS,
        [VERDICT_COVERAGE] = inspection->samples > 1 && (merge->alpha_to_coverage || merge->sample_mask != UINT8_MAX),
        [VERDICT_DEPTH_BOUNDS] = has_depth && merge->depth_bounds,
        [VERDICT_STENCIL] = has_depth && merge->stencil,
        [VERDICT_DEPTH] = has_depth && merge->depth_compare != RASTER_ALWAYS,
    };
    return on[test];
}

static void switch_tests_off(const Inspection *inspection, RasterState *state, Verdict first_off)
{
    RasterGeometry *geometry = &state->geometry;
    RasterMerge *merge = &state->merge;
    geometry->clip_depth &= first_off > VERDICT_DEPTH_CLIP;
    if (first_off <= VERDICT_CULL)
        geometry->cull = RASTER_CULL_NONE;
    if (first_off <= VERDICT_SCISSOR)
        geometry->scissor = verdicts_viewport(inspection);
    if (first_off <= VERDICT_ALPHA)
        merge->alpha_compare = RASTER_ALWAYS;
    if (first_off <= VERDICT_COVERAGE) {
        merge->alpha_to_coverage = false;
        merge->sample_mask = UINT8_MAX;
    }
    merge->depth_bounds &= first_off > VERDICT_DEPTH_BOUNDS;
    merge->stencil &= first_off > VERDICT_STENCIL;
    if (first_off <= VERDICT_DEPTH) {
        merge->depth_compare = RASTER_ALWAYS;
        merge->depth_write = false;
        merge->stencil_write_mask = 0;
    }
    if (merge->depth_compare == RASTER_ALWAYS && !merge->stencil && !merge->depth_bounds)
        state->targets.depth = (RasterSurface){};
}

/* Fragments of one draw hide each other, so a run with all the tests has to write depth as the real one will. */
static bool copy_depth(Inspection *inspection, RasterSurface *depth, RasterRect rect)
{
    const RasterRect extent = inspection->extent;
    const RasterTextureDesc desc = {RASTER_2D,
                                    raster_texture_desc(depth->texture)->format,
                                    (unsigned)extent.right,
                                    (unsigned)extent.bottom,
                                    1,
                                    1,
                                    inspection->samples};
    const RasterSurface original = *depth;
    const RasterBox box = {(unsigned)rect.left, (unsigned)rect.top, (unsigned)rect.right, (unsigned)rect.bottom, 0,
                           inspection->samples};
    *depth = (RasterSurface){probe_scratch(inspection->inspector, inspection->device, desc, ROLE_DEPTH, nullptr)};
    return depth->texture &&
           raster_copy(inspection->device->raster, *depth, (unsigned[]){box.left, box.top, 0}, original, box);
}

bool verdicts_prepare(Inspection *inspection, Verdict first_off, RasterRect rect, ProbeOptions options,
                      RasterState *state)
{
    *state = *inspection->state;
    switch_tests_off(inspection, state, first_off);
    state->geometry.scissor = translate_intersect(state->geometry.scissor, rect);
    RasterMerge *merge = &state->merge;
    merge->blend = merge->srgb = false;
    memset(merge->write_masks, 0, sizeof merge->write_masks);
    memset(state->targets.color, 0, sizeof state->targets.color);

    options.clips = first_off > VERDICT_CLIP_PLANE && inspection->key->clip_planes;
    options.kills = first_off > VERDICT_KILL;
    options.has_alpha = merge->alpha_compare != RASTER_ALWAYS || merge->alpha_to_coverage;
    const Probe *probe = probe_find(inspection, options);
    state->program = probe ? probe->program : nullptr;
    const bool writes =
        state->targets.depth.texture && (merge->depth_write || (merge->stencil && merge->stencil_write_mask));
    return probe && report_check(inspection->report, !writes || copy_depth(inspection, &state->targets.depth, rect));
}

RasterSurface verdicts_target(Inspection *inspection, PixelFormat format, ScratchRole role, RasterRect rect)
{
    const RasterRect extent = inspection->extent;
    const RasterTextureDesc desc = {RASTER_2D, format, (unsigned)extent.right, (unsigned)extent.bottom,
                                    1,         1,      inspection->samples};
    const RasterSurface target = {probe_scratch(inspection->inspector, inspection->device, desc, role, nullptr)};
    const bool cleared = target.texture && raster_clear(inspection->device->raster, &(RasterTargets){{target}},
                                                        &(RasterClear){rect, .color = true});
    return report_check(inspection->report, cleared) ? target : (RasterSurface){};
}

/* ---- The runs ---- */

static void mark(Inspection *inspection, RasterSurface target, Verdict first_off)
{
    RasterState state;
    if (!verdicts_prepare(inspection, first_off, inspection->bounds, (ProbeOptions){PROBE_MARK}, &state))
        return;
    const bool counts = first_off == VERDICT_PASSED;
    state.targets.color[0] = target;
    state.merge.write_masks[0] = counts ? WRITE_GREEN : WRITE_RED;
    state.merge.blend = true;
    state.merge.blend_constant = 0x01010101u * (counts ? 1 : first_off);
    state.merge.color_blend = (RasterBlend){RASTER_CONSTANT, counts ? RASTER_ONE : RASTER_ZERO, RASTER_ADD};
    state.merge.alpha_blend = state.merge.color_blend;
    probe_draw(inspection, &state);
}

/* A texture of the same shape, each of whose levels holds its own number. */
static RasterTexture *numbered_levels(Inspection *inspection, const RasterTexture *like)
{
    const RasterTextureDesc *shape = raster_texture_desc(like);
    const RasterTextureDesc desc = {shape->kind,   FORMAT_L8, shape->width, shape->height, shape->depth,
                                    shape->levels, 1};
    bool is_new = false;
    RasterTexture *texture = probe_scratch(inspection->inspector, inspection->device, desc, ROLE_LEVELS, &is_new);
    for (unsigned face = 0; is_new && face < (desc.kind == RASTER_CUBE ? TEXTURE_CUBE_FACES : 1); face++) {
        for (unsigned number = 0; number < desc.levels; number++) {
            const RasterLevel level =
                raster_texture_map(inspection->device->raster, (RasterSurface){texture, face, number}, RASTER_WRITE);
            memset(level.data, (int)(LEVEL_BASE + LEVEL_STEP * number), level.slice_pitch * level.depth);
        }
    }
    return texture;
}

/* The first sampler that chooses among levels, or else the first at all; -1 if the pixel stage samples nothing. */
static int choose_sampler(const Inspection *inspection, bool *has_levels)
{
    const uint32_t used = inspection->device->recorder->use.samplers & ((1u << STATE_PIXEL_SAMPLERS) - 1);
    for (uint32_t rest = used; rest; rest &= rest - 1) {
        const RasterSampler *sampler = &inspection->state->samplers[__builtin_ctz(rest)];
        *has_levels = sampler->texture && raster_texture_desc(sampler->texture)->levels > 1;
        if (*has_levels)
            return __builtin_ctz(rest);
    }
    return used ? __builtin_ctz(used) : -1;
}

static void mark_levels(Inspection *inspection, RasterSurface target, int index)
{
    RasterState state;
    RasterSampler spare = inspection->state->samplers[index];
    spare.texture = numbered_levels(inspection, spare.texture);
    spare.srgb = spare.compare = spare.fetch4 = false;
    memset(spare.address, RASTER_WRAP, sizeof spare.address);
    if (!spare.texture || !verdicts_prepare(inspection, VERDICT_PASSED, inspection->bounds,
                                            (ProbeOptions){PROBE_LEVEL, (uint8_t)index}, &state))
        return;
    state.targets.color[0] = target;
    state.merge.write_masks[0] = WRITE_BLUE;
    state.samplers[SPARE_SAMPLER] = spare;
    state.dirty_samplers |= 1u << SPARE_SAMPLER;
    probe_draw(inspection, &state);
}

/* ---- Reading the marks ---- */

/* Gives each pixel two bytes: the verdict of the sample that came furthest, and the level. */
static void merge_samples(const uint8_t *row, size_t slice_pitch, unsigned samples, size_t width, uint8_t *verdicts,
                          uint8_t *pairs, uint8_t least_level)
{
    for (unsigned sample = 0; sample < samples; sample++) {
        const uint32_t *marks = (const uint32_t *)(row + sample * slice_pitch);
        for (size_t x = 0; x < width; x++) {
            const unsigned passed = marks[x] >> 8 & 0xff, level = passed ? MAX(marks[x] & 0xff, least_level) : 0;
            const unsigned verdict = passed ? MIN(VERDICT_PASSED + passed - 1, UINT8_MAX) : marks[x] >> 16 & 0xff;
            pairs[2 * x] = verdicts[x] = (uint8_t)MAX(verdicts[x], verdict);
            pairs[2 * x + 1] = (uint8_t)MAX(pairs[2 * x + 1], level);
        }
    }
}

static void tally(Inspection *inspection, const uint8_t *verdicts, int y)
{
    const RasterRect bounds = inspection->bounds;
    for (int x = bounds.left, end; x < bounds.right; x = end) {
        const uint8_t verdict = verdicts[x - bounds.left];
        for (end = x + 1; end < bounds.right && verdicts[end - bounds.left] == verdict;)
            end++;
        inspection->pixels[MIN(verdict, VERDICT_PASSED)] += (size_t)(end - x);
        if (verdict >= VERDICT_STENCIL)
            inspection->writable = rect_join(inspection->writable, (RasterRect){x, y, end, y + 1});
        if (y == env_get()->inspect_y && env_get()->inspect_x >= x && env_get()->inspect_x < end)
            inspection->at_chosen_pixel = MIN(verdict, VERDICT_PASSED);
    }
}

static void read_marks(Inspection *inspection, RasterSurface target, uint8_t least_level, bool records)
{
    const RasterRect bounds = inspection->bounds;
    const size_t width = rect_width(bounds), area = rect_area(bounds);
    uint8_t *verdicts = calloc(area, 3);
    if (!report_check(inspection->report, verdicts))
        return;
    uint8_t *pairs = verdicts + area;
    const RasterLevel marks = raster_texture_map(inspection->device->raster, target, RASTER_READ);
    for (int y = bounds.top; y < bounds.bottom; y++) {
        const size_t first = (size_t)(y - bounds.top) * width;
        merge_samples(marks.data + (size_t)y * marks.pitch + (size_t)bounds.left * sizeof(uint32_t), marks.slice_pitch,
                      inspection->samples, width, verdicts + first, pairs + 2 * first, least_level);
        tally(inspection, verdicts + first, y);
    }
    if (records) {
        text_printf(&inspection->facts, ",\"verdicts\":");
        report_patches(inspection->report, &inspection->facts, (Grid){pairs, 2 * width, 2, verdicts, width}, bounds);
    }
    free(verdicts);
}

void describe_verdicts(Inspection *inspection)
{
    if (rect_is_empty(inspection->bounds)) {
        text_printf(&inspection->facts, ",\"verdicts\":[]");
        return;
    }
    const Probe *probe = probe_find(inspection, (ProbeOptions){PROBE_VERTICES});
    const RasterSurface target = verdicts_target(inspection, FORMAT_A8R8G8B8, ROLE_MARKS, inspection->bounds);
    if (!probe || !target.texture)
        return;
    for (Verdict test = VERDICT_DEPTH_CLIP; test <= VERDICT_PASSED; test++)
        if (test == VERDICT_PASSED || test_is_on(inspection, test, &probe->facts))
            mark(inspection, target, test);

    bool has_levels = false;
    const bool records = report_affords(inspection->report, BUDGET_VERDICTS, 0);
    const int sampler = choose_sampler(inspection, &has_levels);
    if (has_levels && records)
        mark_levels(inspection, target, sampler);
    read_marks(inspection, target, sampler >= 0 && !has_levels ? LEVEL_BASE : 0, records);
}
