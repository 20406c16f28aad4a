/* Blocks double in size up to a limit, so a small arena stays small and a large one allocates seldom. */
#include "raster/base/arena.h"

#include "raster/base/macros.h"
#include "raster/base/platform.h"

#include <string.h>

/* AddressSanitizer sees only whole blocks, so it is told which bytes are in use, and a gap is left between them. */
#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
enum { GAP = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { GAP = 0 };
#endif

enum { SMALLEST_BLOCK = 4 << 10, LARGEST_BLOCK = 16 << 20, DEFAULT_ALIGNMENT = 16 };

struct ArenaBlock {
    ArenaBlock *older;
    size_t size;
    alignas(MEMORY_ALIGNMENT) unsigned char bytes[];
};

static bool add_block(Arena *arena, size_t needed)
{
    if (needed > PTRDIFF_MAX / 2)
        return false;
    size_t usual = CLAMP(arena->reserved, SMALLEST_BLOCK, LARGEST_BLOCK);
    size_t size = ALIGN_UP(MAX(needed, usual), MEMORY_ALIGNMENT);
    ArenaBlock *block = memory_alloc_aligned(sizeof *block + size);
    if (!block)
        return false;
    block->older = arena->newest;
    block->size = size;
    arena->reserved = size + (arena->newest ? arena->reserved : 0);
    arena->newest = block;
    ASAN_POISON_MEMORY_REGION(block->bytes, size);
    return true;
}

void *arena_alloc_raw(Arena *arena, size_t size, size_t alignment)
{
    size_t start = (arena->used + alignment - 1) & ~(alignment - 1);
    if (UNLIKELY(!arena->newest || size > arena->newest->size - start)) {
        if (!add_block(arena, size))
            return nullptr;
        start = 0;
    }
    arena->used = start + size;
    if (GAP)
        arena->used = MIN(arena->used + GAP, arena->newest->size);
    ASAN_UNPOISON_MEMORY_REGION(arena->newest->bytes + start, size);
    return arena->newest->bytes + start;
}

void *arena_alloc(Arena *arena, size_t size)
{
    void *memory = arena_alloc_raw(arena, size, DEFAULT_ALIGNMENT);
    return memory ? memset(memory, 0, size) : nullptr;
}

void *arena_alloc_array(Arena *arena, size_t count, size_t item_size)
{
    size_t size;
    return __builtin_mul_overflow(count, item_size, &size) ? nullptr : arena_alloc(arena, size);
}

void *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_alloc_raw(arena, size, DEFAULT_ALIGNMENT);
    return copy && size ? memcpy(copy, bytes, size) : copy;
}

char *arena_copy_text(Arena *arena, const char *text, size_t length)
{
    char *copy = length < SIZE_MAX ? arena_alloc_raw(arena, length + 1, 1) : nullptr;
    if (!copy)
        return nullptr;
    copy[length] = '\0';
    return length ? memcpy(copy, text, length) : copy;
}

static void free_blocks(ArenaBlock *block)
{
    while (block) {
        ArenaBlock *older = block->older;
        memory_free_aligned(block);
        block = older;
    }
}

void arena_reset(Arena *arena)
{
    arena->used = 0;
    if (arena->newest && arena->newest->older) {
        free_blocks(arena->newest);
        arena->newest = nullptr;
    }
    if (arena->newest)
        ASAN_POISON_MEMORY_REGION(arena->newest->bytes, arena->newest->size);
}

void arena_free(Arena *arena)
{
    free_blocks(arena->newest);
    *arena = (Arena){};
}
