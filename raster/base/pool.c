/* Jobs wait in one list under one lock, but their items are claimed without it. A job ends when it has left the list
 * and the last thread that helped with it has come back. An idle thread spins for a moment before it sleeps, because
 * within a frame the next job is microseconds away and waking takes longer. */
#include "raster/base/pool.h"

#include "raster/base/env.h"
#include "raster/base/fork.h"
#include "raster/base/fp_mode.h"

#include <stdlib.h>

enum { SPIN_NS = 200000 };

typedef struct {
    Thread thread;
    Pool *pool;
} Worker;

struct Pool {
    Mutex lock;
    Condition changed;
    atomic_uint changes; /* counts submitted and finished jobs */
    PoolJob *first, *last;
    unsigned references, threads, workers_started, sleepers;
    bool started, stopping;
    Worker workers[];
};

static Mutex process_lock = MUTEX_INIT;
static Pool *process_pool;

static void announce_change(Pool *pool)
{
    atomic_fetch_add_explicit(&pool->changes, 1, memory_order_relaxed);
    if (pool->sleepers)
        condition_broadcast(&pool->changed);
}

/* Called with the lock held, like the next two. */
static void wait_for_change(Pool *pool)
{
    unsigned seen = atomic_load_explicit(&pool->changes, memory_order_relaxed);
    mutex_unlock(&pool->lock);
    uint64_t deadline = time_now_ns() + SPIN_NS;
    while (atomic_load_explicit(&pool->changes, memory_order_relaxed) == seen && time_now_ns() < deadline) {
        for (int i = 0; i < 16; i++)
            thread_pause();
    }
    mutex_lock(&pool->lock);
    pool->sleepers++;
    while (atomic_load_explicit(&pool->changes, memory_order_relaxed) == seen)
        condition_wait(&pool->changed, &pool->lock);
    pool->sleepers--;
}

static void unlist(Pool *pool, PoolJob *job)
{
    PoolJob **link = &pool->first;
    PoolJob *previous = nullptr;
    for (; *link != job; link = &previous->next)
        previous = *link;
    *link = job->next;
    if (pool->last == job)
        pool->last = previous;
    job->listed = false;
}

static void help(Pool *pool, PoolJob *job, unsigned thread)
{
    job->helpers++;
    mutex_unlock(&pool->lock);
    for (unsigned item; (item = atomic_fetch_add_explicit(&job->started, 1, memory_order_relaxed)) < job->items;)
        job->run(job, item, thread);
    mutex_lock(&pool->lock);
    if (job->listed)
        unlist(pool, job);
    if (--job->helpers)
        return;
    mutex_unlock(&pool->lock);
    job->finish(job);
    mutex_lock(&pool->lock);
    announce_change(pool);
}

static void work(void *argument)
{
    Worker *worker = argument;
    Pool *pool = worker->pool;
    fp_mode_enter();
    mutex_lock(&pool->lock);
    while (!pool->stopping) {
        if (pool->first)
            help(pool, pool->first, (unsigned)(worker - pool->workers) + 1);
        else
            wait_for_change(pool);
    }
    mutex_unlock(&pool->lock);
}

/* A worker that cannot start only costs speed: the waiting thread does whatever is left. */
static void start_workers(Pool *pool)
{
    pool->started = true;
    for (; pool->workers_started + 1 < pool->threads; pool->workers_started++) {
        Worker *worker = &pool->workers[pool->workers_started];
        worker->pool = pool;
        if (!thread_start(&worker->thread, work, worker))
            break;
    }
}

/* The workers did not come along, so the child starts a pool of its own. */
IN_CHILD_OF_FORK(forget_pool)
{
    process_lock = (Mutex)MUTEX_INIT;
    process_pool = nullptr;
}

Pool *pool_acquire(void)
{
    mutex_lock(&process_lock);
    unsigned threads = env_get()->threads;
    if (!process_pool && (process_pool = malloc(sizeof(Pool) + threads * sizeof(Worker))))
        *process_pool = (Pool){.lock = MUTEX_INIT, .changed = CONDITION_INIT, .threads = threads};
    Pool *pool = process_pool;
    if (pool)
        pool->references++;
    mutex_unlock(&process_lock);
    return pool;
}

void pool_release(Pool *pool)
{
    if (!pool)
        return;
    mutex_lock(&process_lock);
    bool last = --pool->references == 0;
    if (last && pool == process_pool)
        process_pool = nullptr;
    mutex_unlock(&process_lock);
    if (!last)
        return;

    mutex_lock(&pool->lock);
    pool->stopping = true;
    announce_change(pool);
    mutex_unlock(&pool->lock);
    for (unsigned i = 0; i < pool->workers_started; i++)
        thread_join(&pool->workers[i].thread);
    free(pool);
}

unsigned pool_threads(const Pool *pool)
{
    return pool ? pool->threads : 1;
}

void pool_submit(Pool *pool, PoolJob *job, bool urgent)
{
    atomic_init(&job->started, 0);
    job->helpers = 0;
    job->listed = true;

    mutex_lock(&pool->lock);
    if (!pool->started)
        start_workers(pool);
    job->next = urgent ? pool->first : nullptr;
    if (urgent || !pool->first)
        pool->first = job;
    else
        pool->last->next = job;
    if (!job->next)
        pool->last = job;
    announce_change(pool);
    mutex_unlock(&pool->lock);
}

void pool_work_until(Pool *pool, const void *owner, bool (*done)(const void *context), const void *context)
{
    if (done(context))
        return;
    FP_MODE_SCOPE();
    mutex_lock(&pool->lock);
    while (!done(context)) {
        PoolJob *job = pool->first;
        while (job && job->owner != owner)
            job = job->next;
        if (job)
            help(pool, job, 0);
        else
            wait_for_change(pool);
    }
    mutex_unlock(&pool->lock);
}

typedef struct {
    PoolJob job;
    PoolTask *task;
    void *context;
    atomic_bool done;
} Loop;

static void loop_run(PoolJob *job, unsigned item, unsigned thread)
{
    Loop *loop = CONTAINER_OF(job, Loop, job);
    loop->task(loop->context, item, thread);
}

static void loop_finish(PoolJob *job)
{
    atomic_store(&CONTAINER_OF(job, Loop, job)->done, true);
}

static bool loop_is_done(const void *context)
{
    return atomic_load(&((Loop *)context)->done);
}

void pool_for(Pool *pool, unsigned items, PoolTask *task, void *context)
{
    if (items < 2 || pool_threads(pool) == 1) {
        FP_MODE_SCOPE();
        for (unsigned item = 0; item < items; item++)
            task(context, item, 0);
        return;
    }
    Loop loop = {{.run = loop_run, .finish = loop_finish, .owner = &loop, .items = items}, task, context};
    pool_submit(pool, &loop.job, true);
    pool_work_until(pool, &loop, loop_is_done, &loop);
}
