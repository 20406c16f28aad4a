/* Everything that soft9 asks of the operating system. There is one implementation for POSIX and one for Windows. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* None of these needs destroying. A zeroed one is not valid: assign its initialiser, as in `(Mutex)MUTEX_INIT`. */
#ifdef _WIN32
typedef struct {
    void *state;
} Mutex, Condition, Once;
typedef void *ThreadHandle;
#define MUTEX_INIT {0}
#define CONDITION_INIT {0}
#define ONCE_INIT {0}
#else
#include <pthread.h>
typedef struct {
    pthread_mutex_t state;
} Mutex;
typedef struct {
    pthread_cond_t state;
} Condition;
typedef struct {
    pthread_once_t state;
} Once;
typedef pthread_t ThreadHandle;
#define MUTEX_INIT {PTHREAD_MUTEX_INITIALIZER}
#define CONDITION_INIT {PTHREAD_COND_INITIALIZER}
#define ONCE_INIT {PTHREAD_ONCE_INIT}
#endif

void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);

/* May wake for no reason, so call it in a loop. */
void condition_wait(Condition *condition, Mutex *mutex);
void condition_broadcast(Condition *condition);

/* Runs `function` the first time; every caller returns after it has finished. */
void once_run(Once *once, void (*function)(void));

typedef struct {
    ThreadHandle handle;
    void (*function)(void *argument);
    void *argument;
} Thread;

/* `thread` must stay where it is while the thread runs. The thread receives none of the program's signals. */
bool thread_start(Thread *thread, void (*function)(void *argument), void *argument);
void thread_join(Thread *thread);
/* Never zero, and different for any two living threads. */
uintptr_t thread_id(void);

/* Tells the core that this is a turn of a spin loop. */
static inline void thread_pause(void)
{
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

/* From now on, runs these around every fork. Each may be NULL. */
void process_on_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void));

/* How many threads can really run at once, given the affinity mask and any container quota. At least 1. */
unsigned platform_core_count(void);

/* Monotonic. */
uint64_t time_now_ns(void);
void time_sleep_ns(uint64_t duration);

/* A cache line, and the widest vector. */
enum { MEMORY_ALIGNMENT = 64 };

/* Uninitialised memory aligned to MEMORY_ALIGNMENT, or NULL. */
void *memory_alloc_aligned(size_t size);
void memory_free_aligned(void *memory);

/* Zeroed memory aligned to MEMORY_ALIGNMENT, or NULL. A large block costs nothing until it is touched.
 * Free it with the size that it was allocated with. */
void *memory_alloc_zeroed(size_t size);
void memory_free_zeroed(void *memory, size_t size);

/* A copy that can be run but not written. NULL without memory, or where the system forbids it. */
void *machine_code_create(const void *bytes, size_t size);
void machine_code_free(void *code, size_t size);

/* The file name of a system library, from two string literals. */
#ifdef __APPLE__
#define LIBRARY_NAME(name, major_version) "lib" name "." major_version ".dylib"
#else
#define LIBRARY_NAME(name, major_version) "lib" name ".so." major_version
#endif

/* A library stays loaded until the process ends. Both give NULL for what is missing. */
typedef struct Library Library;
Library *library_open(const char *name);
void *library_symbol(Library *library, const char *name);

/* Loads nothing: gives the library `name` if the process has it, or else the program, if that exports `symbol`. */
Library *library_find_loaded(const char *name, const char *symbol);

/* Keeps the calling library in the process for good. */
void library_pin_self(void);
