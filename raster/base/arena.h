/* An arena hands out memory that is all freed together. A zeroed Arena is empty and ready. */
#pragma once

#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *newest;
    size_t used;     /* of the newest block */
    size_t reserved; /* by all blocks */
} Arena;

/* Every allocation gives NULL when memory has run out or the size overflows. */

/* Uninitialised. `alignment` is a power of two up to 64. */
void *arena_alloc_raw(Arena *arena, size_t size, size_t alignment);

/* Zeroed, and aligned to 16 bytes. */
void *arena_alloc(Arena *arena, size_t size);
void *arena_alloc_array(Arena *arena, size_t count, size_t item_size);
#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define ARENA_NEW_ARRAY(arena, Type, count) ((Type *)arena_alloc_array(arena, count, sizeof(Type)))

void *arena_copy(Arena *arena, const void *bytes, size_t size);
/* A copy of `length` characters, with a NUL after them. */
char *arena_copy_text(Arena *arena, const char *text, size_t length);

/* Ends every allocation, and keeps a lone block for those to come. Several give way to one as large as they were. */
void arena_reset(Arena *arena);
void arena_free(Arena *arena);
