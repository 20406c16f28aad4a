/* A file that grows in memory. A zeroed one is empty, and running out of memory is remembered in `failed`. */
#pragma once

#include "raster/base/array.h"

#include <stdint.h>
#include <string.h>

typedef struct Bytes {
    ARRAY(uint8_t) data;
    bool failed;
} Bytes;

/* Adds `size` bytes for the caller to fill, or returns NULL. */
static inline uint8_t *bytes_extend(Bytes *bytes, size_t size)
{
    bytes->failed = bytes->failed || size == SIZE_MAX || !array_reserve(&bytes->data, size + 1);
    if (bytes->failed)
        return nullptr;
    bytes->data.count += size;
    return bytes->data.items + bytes->data.count - size;
}

static inline void bytes_append(Bytes *bytes, const void *from, size_t size)
{
    uint8_t *to = bytes_extend(bytes, size);
    if (to && size)
        memcpy(to, from, size);
}
