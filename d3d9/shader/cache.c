/* Finds programs, and links those that are missing. */
#include "d3d9/shader/cache.h"

#include "raster/base/hash.h"

static void drop(CachedProgram *cached)
{
    if (cached)
        raster_program_release(cached->program.raster);
    free(cached);
}

static CachedProgram *make(const ProgramKey *key, uint64_t hash, const KeySource *source)
{
    CachedProgram *cached = calloc(1, sizeof *cached + key_size(key));
    if (!cached || !link_program(&cached->program, key, source->vertex_shader, source->pixel_shader)) {
        free(cached);
        return nullptr;
    }
    cached->hash = hash;
    cached->key_size = key_size(key);
    memcpy(cached->key, key, cached->key_size);
    return cached;
}

const CachedProgram *cache_find(ProgramCache *cache, const ProgramKey *key, const KeySource *source)
{
    uint64_t hash = hash_bytes(key, key_size(key), 0);
    CachedProgram **set = cache->sets[hash % CACHE_SETS];
    size_t way = 0;
    while (way < CACHE_WAYS && !(set[way] && set[way]->hash == hash && cache_has_key(set[way], key)))
        way++;

    CachedProgram *found = way < CACHE_WAYS ? set[way] : make(key, hash, source);
    if (!found)
        return nullptr;
    if (way == CACHE_WAYS)
        drop(set[--way]);
    for (; way; way--)
        set[way] = set[way - 1];
    set[0] = found;
    return found;
}

void cache_finish(ProgramCache *cache)
{
    for (size_t set = 0; set < CACHE_SETS; set++)
        for (size_t way = 0; way < CACHE_WAYS && cache->sets[set][way]; way++)
            drop(cache->sets[set][way]);
}
