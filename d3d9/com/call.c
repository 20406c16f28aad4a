/* The slow halves of the gate: the recursive lock and the log line of a rejection. */
#include "d3d9/com/call.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "d3d9/inspect/inspect.h"
#include "raster/base/log.h"
#include "raster/base/platform.h"

enum { NAME_SIZE = 80, REASON_SIZE = 320 };

typedef struct GateLock {
    Mutex mutex;
    atomic_uintptr_t owner; /* a thread finds its own id here only if it wrote it, so no ordering is needed */
    unsigned depth;
} GateLock;

bool gate_init(Gate *gate, bool multithreaded)
{
    *gate = (Gate){.method = ""};
    if (!multithreaded)
        return true;

    gate->lock = calloc(1, sizeof *gate->lock);
    if (gate->lock)
        gate->lock->mutex = (Mutex)MUTEX_INIT;
    return gate->lock != nullptr;
}

void gate_finish(Gate *gate)
{
    free(gate->lock);
}

void gate_lock(Gate *gate)
{
    GateLock *lock = gate->lock;
    if (!lock)
        return;

    const uintptr_t self = thread_id();
    if (atomic_load_explicit(&lock->owner, memory_order_relaxed) != self) {
        mutex_lock(&lock->mutex);
        atomic_store_explicit(&lock->owner, self, memory_order_relaxed);
    }
    lock->depth++;
}

void gate_unlock(Gate *gate)
{
    GateLock *lock = gate->lock;
    if (lock && --lock->depth == 0) {
        atomic_store_explicit(&lock->owner, 0, memory_order_relaxed);
        mutex_unlock(&lock->mutex);
    }
}

HRESULT gate_reject(const Gate *gate, HRESULT result, const char *reason, ...)
{
    if (!log_enabled(LOG_WARN) && !inspect_is_recording())
        return result;

    char name[NAME_SIZE], text[REASON_SIZE];
    va_list arguments;
    va_start(arguments, reason);
    (void)vsnprintf(text, sizeof text, reason, arguments);
    va_end(arguments);
    (void)snprintf(name, sizeof name, "%s%s", strchr(gate->method, ':') ? "" : "IDirect3DDevice9::", gate->method);
    log_rejection(name, result, "%s", text);
    inspect_rejection(text);
    return result;
}
