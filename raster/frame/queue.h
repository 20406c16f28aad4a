/* The queue of commands. They run one after another, each spread over the pool's threads, and each starts the next. The
 * thread that records them frees them again, so that nothing else needs a lock. */
#pragma once

#include "raster/base/platform.h"
#include "raster/base/pool.h"
#include "raster/include/raster.h"

#include <stdatomic.h>

typedef struct Queue Queue;
typedef struct Command Command;

struct Command {
    PoolJob job;                      /* `run` is the command's own */
    void (*start)(Command *command);  /* optional: runs when nothing blocks the command, and sets the job's items */
    void (*retire)(Command *command); /* on the recording thread, some time after the command has finished */
    Queue *queue;
    Command *next;
    RasterFence fence;
    unsigned blockers;
};

struct Queue {
    Pool *pool;
    Mutex lock; /* guards `next` and `blockers` */
    Command *oldest, *newest;
    RasterFence issued;
    _Atomic RasterFence finished;
};

/* A command waits for one queue_unblock for each queue_block, and for its turn. Its `queue` must be set. */
void queue_block(Command *command);
void queue_unblock(Command *command);
RasterFence queue_append(Command *command);

static inline bool queue_has_passed(Queue *queue, RasterFence fence)
{
    return fence <= atomic_load(&queue->finished);
}

/* Works on the queue until the fence has passed, and retires what has finished. */
void queue_wait(Queue *queue, RasterFence fence);
