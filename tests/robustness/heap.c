/* The linker's --wrap sends the calls of soft9's code here, so this works under the sanitizers too. Blocks are kept in
 * a list, since some that reach free were allocated inside the C library, which is not wrapped. */
#include "tests/robustness/heap.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { MAX_BLOCKS = 1 << 16 };

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct {
    void *address;
    size_t size;
} blocks[MAX_BLOCKS];
static HeapUse use;
static struct {
    bool is_on, for_good, has_failed;
    size_t successes;
} plan;

HeapUse heap_use(void)
{
    pthread_mutex_lock(&mutex);
    const HeapUse now = use;
    pthread_mutex_unlock(&mutex);
    return now;
}

void heap_fail_after(size_t successes, bool for_good)
{
    pthread_mutex_lock(&mutex);
    plan.is_on = true;
    plan.for_good = for_good;
    plan.has_failed = false;
    plan.successes = successes;
    pthread_mutex_unlock(&mutex);
}

bool heap_recover(void)
{
    pthread_mutex_lock(&mutex);
    plan.is_on = false;
    const bool has_failed = plan.has_failed;
    pthread_mutex_unlock(&mutex);
    return has_failed;
}

static bool must_fail(void)
{
    pthread_mutex_lock(&mutex);
    const bool fails = plan.is_on && plan.successes == 0;
    if (fails) {
        plan.has_failed = true;
        plan.is_on = plan.for_good;
    } else if (plan.is_on) {
        plan.successes--;
    }
    pthread_mutex_unlock(&mutex);
    return fails;
}

static void *remember(void *address, size_t size)
{
    if (!address)
        return nullptr;
    pthread_mutex_lock(&mutex);
    if (use.blocks == MAX_BLOCKS)
        abort();
    blocks[use.blocks].address = address;
    blocks[use.blocks++].size = size;
    use.bytes += size;
    pthread_mutex_unlock(&mutex);
    return address;
}

static void forget(const void *address)
{
    pthread_mutex_lock(&mutex);
    for (size_t i = use.blocks; address && i-- > 0;) {
        if (blocks[i].address == address) {
            use.bytes -= blocks[i].size;
            blocks[i] = blocks[--use.blocks];
            break;
        }
    }
    pthread_mutex_unlock(&mutex);
}

static int count_threads(int error, int change)
{
    pthread_mutex_lock(&mutex);
    use.threads += error ? 0 : (size_t)change;
    pthread_mutex_unlock(&mutex);
    return error;
}

#define WRAP(Result, name, ...)        \
    Result __real_##name(__VA_ARGS__); \
    Result __wrap_##name(__VA_ARGS__); \
    Result __wrap_##name(__VA_ARGS__)

WRAP(void *, malloc, size_t size)
{
    return must_fail() ? nullptr : remember(__real_malloc(size), size);
}

WRAP(void *, calloc, size_t count, size_t size)
{
    return must_fail() ? nullptr : remember(__real_calloc(count, size), count * size);
}

WRAP(void *, realloc, void *old, size_t size)
{
    if (must_fail())
        return nullptr;
    forget(old);
    return remember(__real_realloc(old, size), size);
}

WRAP(int, posix_memalign, void **address, size_t alignment, size_t size)
{
    if (must_fail() || __real_posix_memalign(address, alignment, size))
        return ENOMEM;
    remember(*address, size);
    return 0;
}

WRAP(char *, strdup, const char *text)
{
    return must_fail() ? nullptr : remember(__real_strdup(text), strlen(text) + 1);
}

WRAP(void, free, void *address)
{
    forget(address);
    __real_free(address);
}

/* This is the name that mmap has where files have 64-bit offsets, as they do under meson. */
WRAP(void *, mmap64, void *hint, size_t size, int protection, int flags, int file, off_t offset)
{
    void *address = must_fail() ? MAP_FAILED : __real_mmap64(hint, size, protection, flags, file, offset);
    return address == MAP_FAILED ? address : remember(address, size);
}

WRAP(int, munmap, void *address, size_t size)
{
    forget(address);
    return __real_munmap(address, size);
}

WRAP(int, pthread_create, pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *argument)
{
    return count_threads(must_fail() ? EAGAIN : __real_pthread_create(thread, attributes, run, argument), 1);
}

WRAP(int, pthread_join, pthread_t thread, void **result)
{
    return count_threads(__real_pthread_join(thread, result), -1);
}
