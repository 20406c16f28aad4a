/* The process's worker threads. A job is a number of items that may run in any order on any thread. Whoever waits for
 * work takes part in it, so a pool of one thread has no worker at all. Workers start with the first job, run in soft9's
 * floating-point mode, and sleep when there is nothing to do. */
#pragma once

#include <stdatomic.h>

typedef struct Pool Pool;
typedef struct PoolJob PoolJob;

struct PoolJob {
    /* `thread` is below pool_threads, and 0 on the thread that waits. */
    void (*run)(PoolJob *job, unsigned item, unsigned thread);
    /* Called once, after the last item. The pool does not touch the job afterwards. */
    void (*finish)(PoolJob *job);
    const void *owner; /* a waiting thread runs only the jobs of the owner that it names */
    unsigned items;    /* at least 1 */

    PoolJob *next;
    atomic_uint started;
    unsigned helpers;
    bool listed;
};

/* The pool lives while it has references. NULL without memory. */
Pool *pool_acquire(void);
void pool_release(Pool *pool);
unsigned pool_threads(const Pool *pool);

/* An urgent job goes before those that wait. */
void pool_submit(Pool *pool, PoolJob *job, bool urgent);
/* Runs the owner's jobs until `done`, which only a job's finish may make true. */
void pool_work_until(Pool *pool, const void *owner, bool (*done)(const void *context), const void *context);

/* Runs all items and returns. With a NULL pool they run on the calling thread. */
typedef void PoolTask(void *context, unsigned item, unsigned thread);
void pool_for(Pool *pool, unsigned items, PoolTask *task, void *context);
