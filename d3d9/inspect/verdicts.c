/* Which test rejected each pixel of a draw.
 *
 * For each test that is on, the draw runs with only the tests before it, and writes the test's number to the red of a
 * scratch target. Every run covers a part of the one before, so the number that is left is that of the test that
 * stopped the pixel. A last run with all the tests counts fragments in green, and puts mip levels in blue. */
#include "d3d9/inspect/inspector.h"

#include "d3d9/state/translate.h"
#include "raster/base/env.h"

/* Level n is 8 + 16 n, so that a filtered sample gives sixteenths of a level, and 0 stands for no texture. */
enum { LEVEL_BASE = 8, LEVEL_STEP = 16 };

/* Keeps one flat sample from being scanned again and again beside another that is not. */
enum { LONGEST_SAMPLED_SPAN = 64 };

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
}

/* Fragments of one draw hide each other, so a run with all the tests has to write depth as the real one will. */
static bool choose_depth(Inspection *inspection, RasterRect rect, RasterSurface *depth)
{
    const RasterMerge *merge = &inspection->state->merge;
    *depth = inspection->state->targets.depth;
    if (merge->depth_compare == RASTER_ALWAYS && !merge->stencil && !merge->depth_bounds)
        *depth = (RasterSurface){};
    if (!depth->texture || !(merge->depth_write || (merge->stencil && merge->stencil_write_mask)))
        return true;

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
    const unsigned corner[] = {box.left, box.top, 0};
    return depth->texture && raster_copy(inspection->device->raster, *depth, corner, original, box);
}

bool verdicts_prepare(Inspection *inspection, Verdict first_off, RasterRect rect, ProbeOptions options,
                      const RasterTargets *targets, RasterState *state)
{
    *state = *inspection->state;
    switch_tests_off(inspection, state, first_off);
    state->geometry.scissor = translate_intersect(state->geometry.scissor, rect);
    RasterMerge *merge = &state->merge;
    merge->blend = merge->srgb = false;
    memset(merge->write_masks, 0xf, sizeof merge->write_masks);
    state->targets = *targets;

    options.clips = first_off > VERDICT_CLIP_PLANE && inspection->key->clip_planes;
    options.kills = first_off > VERDICT_KILL;
    options.has_alpha = merge->alpha_compare != RASTER_ALWAYS || merge->alpha_to_coverage;
    const Probe *probe = probe_find(inspection, options);
    state->program = probe ? probe->program : nullptr;
    return probe;
}

bool verdicts_targets(Inspection *inspection, PixelFormat format, ScratchRole role, unsigned count, RasterRect rect,
                      RasterTargets *targets)
{
    const RasterRect extent = inspection->extent;
    const RasterTextureDesc desc = {RASTER_2D, format, (unsigned)extent.right, (unsigned)extent.bottom,
                                    1,         1,      inspection->samples};
    *targets = (RasterTargets){};
    bool made = choose_depth(inspection, rect, &targets->depth);
    for (unsigned i = 0; made && i < count; i++)
        made = (targets->color[i].texture =
                    probe_scratch(inspection->inspector, inspection->device, desc, role + i, nullptr));
    return report_check(inspection->report,
                        made && raster_clear(inspection->device->raster, targets, &(RasterClear){rect, .color = true}));
}

/* ---- The runs ---- */

static void mark(Inspection *inspection, const RasterTargets *targets, Verdict first_off)
{
    RasterState state;
    if (!verdicts_prepare(inspection, first_off, inspection->bounds, (ProbeOptions){PROBE_MARK}, targets, &state))
        return;
    state.uniforms[SPARE_BLOCK] = (const float[]){(float)first_off / UINT8_MAX, 0};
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

/* `sampler` is the one whose levels are to be noted, or -1. The blend keeps red, adds to green and replaces blue. */
static void count_fragments(Inspection *inspection, const RasterTargets *targets, int sampler)
{
    RasterState state;
    const ProbeOptions options = {sampler < 0 ? PROBE_MARK : PROBE_LEVEL, (uint8_t)MAX(sampler, 0)};
    if (!verdicts_prepare(inspection, VERDICT_PASSED, inspection->bounds, options, targets, &state))
        return;
    if (sampler >= 0) {
        RasterSampler *spare = &state.samplers[SPARE_SAMPLER];
        *spare = state.samplers[sampler];
        spare->texture = numbered_levels(inspection, spare->texture);
        spare->srgb = spare->compare = spare->fetch4 = false;
        memset(spare->address, RASTER_WRAP, sizeof spare->address);
        state.dirty_samplers |= 1u << SPARE_SAMPLER;
    }
    state.merge.blend = true;
    state.merge.blend_constant = 0xffffff00;
    state.merge.color_blend = state.merge.alpha_blend = (RasterBlend){RASTER_ONE, RASTER_CONSTANT, RASTER_ADD};
    state.uniforms[SPARE_BLOCK] = (const float[]){0, 1.0f / UINT8_MAX};
    probe_draw(inspection, &state);
}

/* ---- Reading the marks ---- */

/* What the page is given for a pixel. Each is the greatest among its samples. */
typedef struct Mark {
    uint8_t verdict, level;
} Mark;

static Mark read_mark(const uint8_t *bgra, uint8_t least_level)
{
    const unsigned passed = bgra[1];
    return passed ? (Mark){(uint8_t)MIN(VERDICT_PASSED + passed - 1, UINT8_MAX), MAX(bgra[0], least_level)}
                  : (Mark){bgra[2]};
}

/* The marks of the draw's bounds, on their way out of the target. */
typedef struct Reading {
    const Inspection *inspection;
    RasterLevel target;
    uint8_t least_level;
    uint16_t *marks;   /* the verdict, and above it the level */
    uint8_t *verdicts; /* those of the marks again, which serve as their mask */
} Reading;

/* Goes through a row in spans whose pixels are alike in every sample. */
static void read_row(void *context, int y)
{
    const Reading *reading = context;
    const RasterRect bounds = reading->inspection->bounds;
    const RasterLevel *target = &reading->target;
    const unsigned samples = reading->inspection->samples;
    const size_t width = rect_width(bounds), start = (size_t)(y - bounds.top) * width;
    const uint8_t *row = target->data + (size_t)y * target->pitch + (size_t)bounds.left * sizeof(uint32_t);
    uint16_t *marks = reading->marks + start;
    for (size_t x = 0, count; x < width; x += count) {
        Mark mark = {};
        count = MIN(width - x, samples > 1 ? LONGEST_SAMPLED_SPAN : width);
        for (unsigned sample = 0; sample < samples; sample++) {
            const uint8_t *first = row + sample * target->slice_pitch + x * sizeof(uint32_t);
            const Mark own = read_mark(first, reading->least_level);
            mark = (Mark){MAX(mark.verdict, own.verdict), MAX(mark.level, own.level)};
            count = count_alike(first, count, sizeof(uint32_t));
        }
        const uint16_t pair = (uint16_t)(mark.verdict | mark.level << 8);
        for (size_t i = 0; i < count; i++)
            marks[x + i] = pair;
        memset(reading->verdicts + start + x, mark.verdict, count);
    }
}

static void tally(Inspection *inspection, const uint8_t *verdicts, int y)
{
    const RasterRect bounds = inspection->bounds;
    const Env *env = env_get();
    for (int x = bounds.left, end; x < bounds.right; x = end) {
        const Verdict verdict = MIN(verdicts[x - bounds.left], VERDICT_PASSED);
        end = x + (int)count_alike(verdicts + (x - bounds.left), (size_t)(bounds.right - x), 1);
        inspection->pixels[verdict] += (size_t)(end - x);
        if (verdict >= VERDICT_STENCIL)
            inspection->writable = rect_join(inspection->writable, (RasterRect){x, y, end, y + 1});
        if (y == env->inspect_y && env->inspect_x >= x && env->inspect_x < end)
            inspection->at_chosen_pixel = verdict;
    }
}

static void read_marks(Inspection *inspection, RasterSurface target, uint8_t least_level, bool records)
{
    const RasterRect bounds = inspection->bounds;
    const size_t width = rect_width(bounds), area = rect_area(bounds);
    Bytes *room = &inspection->inspector->marks;
    if (!report_check(inspection->report, array_reserve(room, area * (sizeof(uint16_t) + 1))))
        return;
    Reading reading = {inspection, raster_texture_map(inspection->device->raster, target, RASTER_READ), least_level,
                       (uint16_t *)room->items, room->items + area * sizeof(uint16_t)};
    rows_in_parallel(bounds, read_row, &reading);
    for (int y = bounds.top; y < bounds.bottom; y++)
        tally(inspection, reading.verdicts + (size_t)(y - bounds.top) * width, y);
    if (records) {
        const Grid grid = {room->items, width * sizeof(uint16_t), sizeof(uint16_t), reading.verdicts, width};
        text_printf(&inspection->facts, ",\"verdicts\":");
        report_patches(inspection->report, &inspection->facts, grid, bounds);
    }
}

void describe_verdicts(Inspection *inspection)
{
    if (rect_is_empty(inspection->bounds)) {
        text_printf(&inspection->facts, ",\"verdicts\":[]");
        return;
    }
    const Probe *probe = probe_find(inspection, (ProbeOptions){PROBE_VERTICES});
    RasterTargets targets;
    if (!probe || !verdicts_targets(inspection, FORMAT_A8R8G8B8, ROLE_MARKS, 1, inspection->bounds, &targets))
        return;
    for (Verdict test = VERDICT_DEPTH_CLIP; test < VERDICT_PASSED; test++)
        if (test_is_on(inspection, test, &probe->facts))
            mark(inspection, &targets, test);

    bool has_levels = false;
    const bool records = report_affords(inspection->report, BUDGET_VERDICTS, 0);
    const int sampler = choose_sampler(inspection, &has_levels);
    count_fragments(inspection, &targets, has_levels && records ? sampler : -1);
    read_marks(inspection, targets.color[0], sampler >= 0 && !has_levels ? LEVEL_BASE : 0, records);
}
