#include "raster/frame/queue.h"

#include "raster/base/macros.h"

static void submit(Command *command)
{
    if (command->start)
        command->start(command);
    pool_submit(command->queue->pool, &command->job, false);
}

static void finish(PoolJob *job)
{
    Command *command = CONTAINER_OF(job, Command, job);
    Queue *queue = command->queue;
    mutex_lock(&queue->lock);
    Command *ready = command->next && !--command->next->blockers ? command->next : nullptr;
    atomic_store(&queue->finished, command->fence);
    mutex_unlock(&queue->lock);
    if (ready)
        submit(ready);
}

void queue_block(Command *command)
{
    mutex_lock(&command->queue->lock);
    command->blockers++;
    mutex_unlock(&command->queue->lock);
}

void queue_unblock(Command *command)
{
    Queue *queue = command->queue;
    mutex_lock(&queue->lock);
    bool ready = !--command->blockers && command->fence;
    mutex_unlock(&queue->lock);
    if (ready)
        submit(command);
}

RasterFence queue_append(Command *command)
{
    Queue *queue = command->queue;
    command->job.finish = finish;
    command->job.owner = queue;
    command->next = nullptr;

    mutex_lock(&queue->lock);
    command->blockers += !queue_has_passed(queue, queue->issued);
    command->fence = ++queue->issued;
    *(queue->oldest ? &queue->newest->next : &queue->oldest) = command;
    queue->newest = command;
    bool ready = !command->blockers;
    mutex_unlock(&queue->lock);
    if (ready)
        submit(command);
    return queue->issued;
}

typedef struct {
    Queue *queue;
    RasterFence fence;
} Wait;

static bool is_over(const void *context)
{
    const Wait *wait = context;
    return queue_has_passed(wait->queue, wait->fence);
}

void queue_wait(Queue *queue, RasterFence fence)
{
    pool_work_until(queue->pool, queue, is_over, &(Wait){queue, MIN(fence, queue->issued)});
    while (queue->oldest && queue_has_passed(queue, queue->oldest->fence)) {
        Command *command = queue->oldest;
        mutex_lock(&queue->lock);
        queue->oldest = command->next;
        mutex_unlock(&queue->lock);
        command->retire(command);
    }
}
