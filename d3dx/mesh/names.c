/* Open addressing, at most half full. */
#include "d3dx/mesh/names.h"

#include "raster/base/hash.h"
#include "raster/base/text.h"

#include <string.h>

static NameEntry *entry_for(const Names *names, const char *name)
{
    uint64_t hash = 0;
    for (const char *at = name; *at; at++)
        hash = hash_u64(hash ^ (uint8_t)(names->ignores_case ? text_lower(*at) : *at));
    for (;; hash++) {
        NameEntry *entry = &names->entries[hash & (names->capacity - 1)];
        if (!entry->name ||
            (names->ignores_case ? text_equal_ignoring_case(entry->name, name) : !strcmp(entry->name, name)))
            return entry;
    }
}

void *names_look_up(const Names *names, const char *name)
{
    return names->count ? entry_for(names, name)->value : nullptr;
}

static bool grow(Names *names, Arena *arena)
{
    Names larger = *names;
    larger.capacity = MAX(4 * names->capacity, 32);
    larger.entries = ARENA_NEW_ARRAY(arena, NameEntry, larger.capacity);
    if (!larger.entries)
        return false;
    for (size_t i = 0; i < names->capacity; i++)
        if (names->entries[i].name)
            *entry_for(&larger, names->entries[i].name) = names->entries[i];
    *names = larger;
    return true;
}

bool names_set(Names *names, Arena *arena, const char *name, void *value)
{
    if (2 * names->count >= names->capacity && !grow(names, arena))
        return false;
    NameEntry *entry = entry_for(names, name);
    names->count += !entry->name;
    *entry = (NameEntry){name, value};
    return true;
}
