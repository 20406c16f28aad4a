/* The answers to explain.h that need the queue. */
#include "raster/include/explain.h"

#include "raster/base/fp_mode.h"
#include "raster/frame/frame.h"
#include "raster/texture/decoded.h"

uint64_t raster_texture_version(const RasterTexture *texture)
{
    return texture->version;
}

RasterTexture *raster_texture_as_sampled(Raster *raster, RasterTexture *texture)
{
    return texture_to_sample(raster, texture, &(RasterTargets){});
}

/* The tally is part of the merge state. */
bool raster_draw_uncounted(Raster *raster, RasterState *state, const RasterDraw *draw)
{
    const unsigned running = raster->running_counters;
    raster->running_counters = 0;
    raster->stale |= RASTER_DIRTY_MERGE;
    const bool queued = raster_draw(raster, state, draw);
    raster->running_counters = running;
    raster->stale |= RASTER_DIRTY_MERGE;
    return queued;
}

bool raster_explain_sample(Raster *raster, const RasterSampler *state, const RasterSampleQuery *query,
                           RasterFootprint *footprint)
{
    FP_MODE_SCOPE();
    *footprint = (RasterFootprint){};
    if (!texture_has_texels(state->texture))
        return true;
    RasterTexture *texture = raster_texture_as_sampled(raster, state->texture);
    if (!texture)
        return false;
    texture_wait(raster, texture, RASTER_READ);
    Sampler sampler = {&texture->view, .state = *state, .exhaustive = true, .witness = &(Witness){query, footprint}};
    if (needs_decoding(texture, state)) {
        if (!(sampler.decoded = decoded_acquire(texture, state)))
            return false;
        sampler.view = &sampler.decoded->view;
    }
    CPU_PICK(witness_kernels)->take_sample(&sampler);
    if (sampler.decoded)
        decoded_release(sampler.decoded);
    return true;
}
