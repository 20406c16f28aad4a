/* The log and the thread pool, of which a process should have one each although both libraries hold the code.
 *
 * A soft9 device hands its library's services to D3DX through a private QueryInterface (d3d9/com/services.h).
 * Until D3DX has met such a device, it uses its own. */
#pragma once

#include "raster/base/log.h"
#include "raster/base/pool.h"

typedef struct Services {
    const LogOutput *log;
    void (*parallel_for)(unsigned items, PoolTask *task, void *context);
} Services;

/* This library's own. They stay valid until the process ends. */
const Services *services_export(void);
void services_use(const Services *services);
bool services_are_shared(void);

/* pool_for on the process's pool. The task's `thread` is below env_get()->threads. */
void services_parallel_for(unsigned items, PoolTask *task, void *context);
