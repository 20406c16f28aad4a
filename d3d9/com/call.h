/* How every API method is entered, and how it says no.
 *
 *     Device *device = device_from(iface);
 *     ENTER(device, "SetClipPlane");
 *     FAIL_IF(device, !plane, D3DERR_INVALIDCALL, "the plane is NULL");
 *
 * ENTER notes the method's name in the device's gate, so that any helper below it can reject the call in that name.
 * The device's own methods give their bare name, others "IDirect3DTexture9::LockRect". If the device was made with
 * D3DCREATE_MULTITHREADED, ENTER also takes its lock until the enclosing block is left, by whichever return. With no
 * lock, it costs one store and two predicted branches.
 *
 * The macros take a pointer to anything with a `Gate gate` member: a Device, or the Direct3D object. */
#pragma once

#include <windows.h>

#include "raster/base/macros.h"

typedef struct Gate {
    const char *method;    /* the last method entered */
    struct GateLock *lock; /* recursive, since releasing private data runs the application's code; or NULL */
} Gate;

/* Returns false when memory runs out. gate_finish also takes a gate that is all zero. */
bool gate_init(Gate *gate, bool multithreaded);
void gate_finish(Gate *gate);

/* The lock alone, for work that is no method of its own. Both do nothing if the gate has no lock. */
void gate_lock(Gate *gate);
void gate_unlock(Gate *gate);

/* Logs "method: reason (RESULT)" as a warning, and returns `result`. */
HRESULT gate_reject(const Gate *gate, HRESULT result, const char *reason, ...) PRINTF_LIKE(3, 4) __attribute__((cold));

static inline Gate *gate_enter(Gate *gate, const char *method)
{
    Gate *locked = gate->lock ? gate : nullptr;
    if (UNLIKELY(locked != nullptr))
        gate_lock(gate);
    gate->method = method;
    return locked;
}

static inline void gate_leave(Gate *const *entered)
{
    if (UNLIKELY(*entered != nullptr))
        gate_unlock(*entered);
}

#define ENTER(owner, method) \
    Gate *const entered_gate __attribute__((cleanup(gate_leave), unused)) = gate_enter(&(owner)->gate, method)

/* Logs the reason, a printf format, and has the value `result`. */
#define FAIL(owner, result, ...) gate_reject(&(owner)->gate, result, __VA_ARGS__)

#define FAIL_IF(owner, condition, result, ...)       \
    do {                                             \
        if (condition)                               \
            return FAIL(owner, result, __VA_ARGS__); \
    } while (0)

/* The commonest rejection. */
#define INVALID_IF(owner, condition, ...) FAIL_IF(owner, condition, D3DERR_INVALIDCALL, __VA_ARGS__)

/* Passes on a failure that the callee has already logged. */
#define TRY(expression)                     \
    do {                                    \
        const HRESULT tried = (expression); \
        if (FAILED(tried))                  \
            return tried;                   \
    } while (0)
