/* Every ARRAY has one layout, so the untyped work is done once, on an array of bytes. */
#include "raster/base/array.h"

#include "raster/base/macros.h"

#include <stdint.h>
#include <string.h>

typedef ARRAY(unsigned char) AnyArray;

bool array_grow(void *array, size_t extra, size_t item_size)
{
    AnyArray *any = array;
    size_t most = PTRDIFF_MAX / item_size;
    if (extra > most - any->count)
        return false;
    size_t doubled = CLAMP(any->capacity * 2, 8, most);
    size_t capacity = MAX(any->count + extra, doubled);
    unsigned char *items = realloc(any->items, capacity * item_size);
    if (!items)
        return false;
    any->items = items;
    any->capacity = capacity;
    return true;
}

bool array_append_items(void *array, const void *source, size_t length, size_t item_size)
{
    AnyArray *any = array;
    if (!length)
        return true;
    if (length > any->capacity - any->count && !array_grow(array, length, item_size))
        return false;
    unsigned char *end = any->items + any->count * item_size;
    if (source)
        memcpy(end, source, length * item_size);
    else
        memset(end, 0, length * item_size);
    any->count += length;
    return true;
}
