/* Only functions cross between the libraries, so each pool is only ever touched by the code that made it. */
#include "raster/base/services.h"

#include "raster/base/platform.h"

static void own_parallel_for(unsigned items, PoolTask *task, void *context)
{
    Pool *pool = items > 1 ? pool_acquire() : nullptr;
    pool_for(pool, items, task, context);
    if (pool)
        pool_release(pool);
}

static const Services own = {&log_own_output, own_parallel_for};
static const Services *_Atomic current = &own;

const Services *services_export(void)
{
    library_pin_self();
    return &own;
}

void services_use(const Services *services)
{
    current = services;
    log_use_output(services->log);
}

bool services_are_shared(void)
{
    return current != &own;
}

void services_parallel_for(unsigned items, PoolTask *task, void *context)
{
    atomic_load(&current)->parallel_for(items, task, context);
}
