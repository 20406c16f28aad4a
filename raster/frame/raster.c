/* A Raster's life, and fences. */
#include "raster/base/env.h"
#include "raster/frame/frame.h"

Raster *raster_create(void)
{
    Raster *raster = calloc(1, sizeof *raster);
    if (!raster)
        return nullptr;
    raster->fast_paths = env_get()->fast_paths;
    raster->queue.lock = (Mutex)MUTEX_INIT;
    raster->queue.pool = pool_acquire();
    raster->scratch = calloc(pool_threads(raster->queue.pool), sizeof *raster->scratch);
    if (raster->queue.pool && raster->scratch)
        return raster;
    pool_release(raster->queue.pool);
    free(raster->scratch);
    free(raster);
    return nullptr;
}

void raster_destroy(Raster *raster)
{
    if (!raster)
        return;
    raster_finish(raster);
    counter_settle(raster, true);
    pass_free_spares(raster);
    for (unsigned i = 0; i < pool_threads(raster->queue.pool); i++) {
        geometry_scratch_free(&raster->scratch[i].geometry);
        tile_scratch_free(&raster->scratch[i].tile);
    }
    pool_release(raster->queue.pool);
    free(raster->scratch);
    free(raster);
}

RasterFence raster_fence(Raster *raster)
{
    pass_close(raster);
    return raster->queue.issued;
}

void raster_wait(Raster *raster, RasterFence fence)
{
    queue_wait(&raster->queue, fence);
}

void raster_finish(Raster *raster)
{
    raster_wait(raster, raster_fence(raster));
}

bool raster_take_failure(Raster *raster)
{
    return atomic_exchange(&raster->failed, false);
}
