/* A growable array of any type. A zeroed one is empty and ready:
 *
 *     ARRAY(Token) tokens = {};
 *     if (!array_push(&tokens, token)) ...
 *     array_free(&tokens);
 *
 * Growing moves the items. When it fails, the macro is false and the array is as it was.
 * The macros evaluate their arguments more than once. `items` comes from malloc.
 */
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define ARRAY(Type)             \
    struct {                    \
        Type *items;            \
        size_t count, capacity; \
    }

/* Makes room for `extra` more items. */
#define array_reserve(array, extra) \
    ((size_t)(extra) <= (array)->capacity - (array)->count || array_grow(array, extra, array_item_size(array)))

#define array_push(array, ...) \
    (array_reserve(array, 1) && ((array)->items[(array)->count] = (__VA_ARGS__), ++(array)->count))

/* Appends `length` items, which must lie outside the array; zeroed ones if `source` is NULL. */
#define array_append(array, source, length) array_append_items(array, source, length, array_item_size(array))

#define array_free(array) \
    (free((array)->items), (array)->items = nullptr, (void)((array)->count = (array)->capacity = 0))

#define array_item_size(array) sizeof(typeof(*(array)->items))
bool array_grow(void *array, size_t extra, size_t item_size);
bool array_append_items(void *array, const void *source, size_t length, size_t item_size);
