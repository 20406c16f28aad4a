/* Occlusion counters. Each begin and end is a mark among the draws, and draws add to the tally of the latest mark. The
 * tallies are summed in order as their draws finish, so a count is the difference between two sums, however many
 * counters overlap. */
#include "raster/frame/frame.h"

struct Mark {
    atomic_ullong tally; /* of the draws up to the next mark */
    uint64_t sum;        /* of all before it, once it has been the oldest */
    RasterFence fence;   /* of the draws before it, */
    bool in_open_pass;   /* unless some of them have none yet */
    Mark *newer;
    RasterCounter *counter;
};

struct RasterCounter {
    Mark begin, end;
    bool running;
    unsigned references; /* the caller's, and one for each mark in the list */
};

static void release(RasterCounter *counter)
{
    if (!--counter->references)
        free(counter);
}

static void add_mark(Raster *raster, RasterCounter *counter, Mark *mark)
{
    *mark = (Mark){.sum = raster->settled_samples, .fence = raster->queue.issued, .counter = counter};
    mark->in_open_pass = raster->pass;
    counter->references++;
    *(raster->oldest_mark ? &raster->newest_mark->newer : &raster->oldest_mark) = mark;
    raster->newest_mark = mark;
    if (mark->in_open_pass && !raster->first_open_mark)
        raster->first_open_mark = mark;
    raster->stale |= RASTER_DIRTY_MERGE;
}

void counter_close_pass(Raster *raster, RasterFence fence)
{
    for (Mark *mark = raster->first_open_mark; mark; mark = mark->newer) {
        mark->fence = fence;
        mark->in_open_pass = false;
    }
    raster->first_open_mark = nullptr;
}

void counter_settle(Raster *raster, bool all)
{
    for (Mark *mark; (mark = raster->oldest_mark);) {
        Mark *next = mark->newer;
        if (!all && (!next || next->in_open_pass || !queue_has_passed(&raster->queue, next->fence)))
            return;
        raster->settled_samples += atomic_load(&mark->tally);
        if (next)
            next->sum = raster->settled_samples;
        raster->oldest_mark = next;
        release(mark->counter);
    }
}

atomic_ullong *counter_tally(Raster *raster)
{
    return raster->running_counters ? &raster->newest_mark->tally : nullptr;
}

RasterCounter *raster_counter_begin(Raster *raster)
{
    counter_settle(raster, false);
    RasterCounter *counter = malloc(sizeof *counter);
    if (!counter)
        return nullptr;
    *counter = (RasterCounter){.running = true, .references = 1};
    raster->running_counters++;
    add_mark(raster, counter, &counter->begin);
    return counter;
}

void raster_counter_end(Raster *raster, RasterCounter *counter)
{
    if (!counter->running)
        return;
    counter->running = false;
    raster->running_counters--;
    add_mark(raster, counter, &counter->end);
}

uint64_t raster_counter_read(Raster *raster, RasterCounter *counter)
{
    if (counter->end.in_open_pass)
        pass_close(raster);
    queue_wait(&raster->queue, counter->end.fence);
    counter_settle(raster, false);
    return counter->end.sum - counter->begin.sum;
}

void raster_counter_release(Raster *raster, RasterCounter *counter)
{
    raster_counter_end(raster, counter);
    release(counter);
}
