/* Things that end with the enclosing block, so that a function can return at its first failure and leak nothing. */
#pragma once

#include "d3dx/common/object.h"
#include "raster/base/arena.h"

#include <string.h>

/* Returns from the enclosing function if the HRESULT is a failure. */
#define TRY(call)                     \
    do {                              \
        HRESULT try_result_ = (call); \
        if (FAILED(try_result_))      \
            return try_result_;       \
    } while (0)

#define SCOPED_ARENA(name) Arena name __attribute__((cleanup(arena_free))) = {}

static inline void scope_release(void *variable)
{
    void *object;
    memcpy(&object, variable, sizeof object);
    d3dx_release(object);
}

/* Marks an interface pointer to be released: `SCOPED ID3DXBuffer *buffer = NULL;`. */
#define SCOPED __attribute__((cleanup(scope_release)))

/* Gives the caller a reference of its own through an optional output. */
#define HAND_OUT(output, object) ((output) ? (void)(*(output) = d3dx_retain(object)) : (void)0)
