/* A table from names to pointers, in an arena. A zeroed one is empty, and tells letter case apart. */
#pragma once

#include "raster/base/arena.h"

typedef struct {
    const char *name;
    void *value;
} NameEntry;

typedef struct {
    NameEntry *entries;
    size_t count, capacity;
    bool ignores_case;
} Names;

/* NULL when there is none. */
void *names_look_up(const Names *names, const char *name);
/* Replaces an earlier value. The name is not copied. False when memory is short. */
bool names_set(Names *names, Arena *arena, const char *name, void *value);
