/* Linked programs, by key. Like a CPU's cache it has sets of a few ways and drops the least recently used of a set, so
 * its memory is bounded and the programs of released shaders leave in time. A zeroed one is empty. */
#pragma once

#include "d3d9/shader/link.h"

enum { CACHE_SETS = 1024, CACHE_WAYS = 8 };

typedef struct CachedProgram {
    Program program;
    uint64_t hash;
    size_t key_size;
    unsigned char key[];
} CachedProgram;

typedef struct ProgramCache {
    CachedProgram *sets[CACHE_SETS][CACHE_WAYS]; /* the most recently used first */
} ProgramCache;

static inline bool cache_has_key(const CachedProgram *cached, const ProgramKey *key)
{
    return cached && cached->key_size == key_size(key) && memcmp(cached->key, (const void *)key, cached->key_size) == 0;
}

/* Finds or links the program, which is valid until the next call that succeeds. NULL without memory. */
const CachedProgram *cache_find(ProgramCache *cache, const ProgramKey *key, const KeySource *source);

void cache_finish(ProgramCache *cache);
