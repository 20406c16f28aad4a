/* Takes one sample for raster_explain_sample, and turns the taps that the filter is given back into texels. */
#include "raster/texture/taps.h"

/* The texel that has this number in a view. */
static RasterTexel locate_texel(const TexelView *view, uint32_t number)
{
    RasterTexel texel = {.face = view->kind == RASTER_CUBE ? number / view->face_texels : 0};
    const PixelMap alone = {view->format->format, (uint8_t *)view->texels + (size_t)number * view->format->block_bytes,
                            .width = 1, .height = 1};
    format_decode_float(&alone, (PixelRect){0, 0, 1, 1}, texel.rgba, 0);

    number -= texel.face * view->face_texels;
    while ((int)texel.level + 1 < view->level_count && number >= (uint32_t)view->levels[texel.level + 1].offset)
        texel.level++;
    const TexelLevel *level = &view->levels[texel.level];
    number -= (uint32_t)level->offset;
    texel.z = view->kind == RASTER_VOLUME ? number / (uint32_t)level->slice_pitch : 0;
    number -= texel.z * (uint32_t)level->slice_pitch;
    texel.y = number / (uint32_t)level->pitch;
    texel.x = number % (uint32_t)level->pitch;
    return texel;
}

static void add_texel(RasterFootprint *footprint, const TexelView *view, uint32_t number, float weight)
{
    if (!(weight > 0))
        return;
    const RasterTexel texel = locate_texel(view, number);
    unsigned place = 0;
    while (place < footprint->count && memcmp(&footprint->texels[place], &texel, offsetof(RasterTexel, weight)) != 0)
        place++;
    if (place == RASTER_MAX_FOOTPRINT)
        return;
    if (place == footprint->count)
        footprint->texels[footprint->count++] = texel;
    footprint->texels[place].weight += weight;
}

/* With no short cuts every tap is irregular. It takes its share from all those before it. */
void witness_tap(const SamplePlan *plan, const Tap *tap)
{
    if (!tap->count)
        return;
    const unsigned lane = plan->witness->query->lane;
    RasterFootprint *footprint = plan->witness->footprint;
    const float share = tap->first ? 1 : tap->share[0][lane];
    for (unsigned i = 0; !tap->first && i < footprint->count; i++)
        footprint->texels[i].weight *= 1 - share;
    const float across = (float)tap->across[0][lane] / WHOLE, down = (float)tap->down[0][lane] / WHOLE;
    for (int corner = 0; corner < 4; corner++) {
        const uint32_t left = (uint32_t)(corner / 2 ? tap->lower : tap->upper)[0][lane];
        add_texel(footprint, plan->view, left + (corner % 2 ? (uint32_t)tap->step[0][lane] : 0),
                  share * (corner % 2 ? across : 1 - across) * (corner / 2 ? down : 1 - down));
    }
}

static void take_sample(const Sampler *sampler)
{
    const RasterSampleQuery *query = sampler->witness->query;
    VecF coordinates[3], ddx[3], ddy[3], results[4], lod = vec_splat(query->lod);
    SampleRequest request = {query->mode, 1, .lod = &lod, .results = {results, results + 1, results + 2, results + 3}};
    for (int axis = 0; axis < 3; axis++) {
        for (int lane = 0; lane < LANES; lane++)
            coordinates[axis][lane] = query->coordinates[axis][lane % 4];
        ddx[axis] = vec_splat(query->ddx[axis]);
        ddy[axis] = vec_splat(query->ddy[axis]);
        request.coordinates[axis] = &coordinates[axis];
        request.ddx[axis] = &ddx[axis];
        request.ddy[axis] = &ddy[axis];
    }
    sampler_run(sampler, &request);

    RasterFootprint *footprint = sampler->witness->footprint;
    unsigned kept = 0;
    for (unsigned i = 0; i < footprint->count; i++) {
        footprint->texels[i].weight *= 1 - footprint->border;
        if (footprint->texels[i].weight > 0)
            footprint->texels[kept++] = footprint->texels[i];
    }
    footprint->count = kept;
}

const WitnessKernels CPU_TABLE(witness_kernels) = {take_sample};
