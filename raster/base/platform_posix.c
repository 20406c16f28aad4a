/* The platform layer over POSIX, with what Linux adds: affinity, control groups and huge pages. */
#define _GNU_SOURCE
#include "raster/base/platform.h"

#include "raster/base/macros.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum { NS_PER_SECOND = 1000000000, THREAD_STACK_SIZE = 4 << 20, HUGE_PAGE_SIZE = 2 << 20 };

void mutex_lock(Mutex *mutex)
{
    pthread_mutex_lock(&mutex->state);
}

void mutex_unlock(Mutex *mutex)
{
    pthread_mutex_unlock(&mutex->state);
}

void condition_wait(Condition *condition, Mutex *mutex)
{
    pthread_cond_wait(&condition->state, &mutex->state);
}

void condition_broadcast(Condition *condition)
{
    pthread_cond_broadcast(&condition->state);
}

void once_run(Once *once, void (*function)(void))
{
    pthread_once(&once->state, function);
}

static void *thread_main(void *argument)
{
    Thread *thread = argument;
    thread->function(thread->argument);
    return nullptr;
}

bool thread_start(Thread *thread, void (*function)(void *argument), void *argument)
{
    thread->function = function;
    thread->argument = argument;

    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes))
        return false;
    pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);

    /* The new thread inherits this mask. Faults stay deliverable, so that crash handlers see them. */
    sigset_t blocked, previous;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGFPE);
    sigdelset(&blocked, SIGILL);
    pthread_sigmask(SIG_SETMASK, &blocked, &previous);
    int error = pthread_create(&thread->handle, &attributes, thread_main, thread);
    pthread_sigmask(SIG_SETMASK, &previous, nullptr);

    pthread_attr_destroy(&attributes);
    return !error;
}

void thread_join(Thread *thread)
{
    pthread_join(thread->handle, nullptr);
}

void process_on_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void))
{
    pthread_atfork(before, in_parent, in_child);
}

uintptr_t thread_id(void)
{
    return (uintptr_t)pthread_self();
}

#ifdef __linux__
/* The first two numbers of a control group's file; one that is absent, or is "max", reads as 0. */
static void read_numbers(const char *folder, const char *name, long numbers[2])
{
    char path[PATH_MAX + 32], line[64] = "", *rest;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (file) {
        if (!fgets(line, sizeof line, file))
            line[0] = '\0';
        fclose(file);
    }
    numbers[0] = strtol(line, &rest, 10);
    numbers[1] = strtol(rest, nullptr, 10);
}

static long cores_in_quota(long quota, long period)
{
    return quota > 0 && period > 0 ? DIVIDE_UP(quota, period) : LONG_MAX;
}

/* The tightest quota of the process's version 2 control group and its ancestors. */
static long cgroup2_cores(void)
{
    char folder[PATH_MAX] = "/sys/fs/cgroup", line[PATH_MAX / 2];
    FILE *groups = fopen("/proc/self/cgroup", "re");
    if (!groups)
        return LONG_MAX;
    while (fgets(line, sizeof line, groups))
        if (!strncmp(line, "0::", 3))
            snprintf(folder, sizeof folder, "/sys/fs/cgroup%.*s", (int)strcspn(line + 3, "\n"), line + 3);
    fclose(groups);

    long cores = LONG_MAX;
    for (; strcmp(folder, "/sys/fs") != 0; *strrchr(folder, '/') = '\0') {
        long limit[2];
        read_numbers(folder, "cpu.max", limit);
        cores = MIN(cores, cores_in_quota(limit[0], limit[1]));
    }
    return cores;
}

static long cgroup1_cores(void)
{
    long quota[2], period[2];
    read_numbers("/sys/fs/cgroup/cpu", "cpu.cfs_quota_us", quota);
    read_numbers("/sys/fs/cgroup/cpu", "cpu.cfs_period_us", period);
    return cores_in_quota(quota[0], period[0]);
}
#endif

unsigned platform_core_count(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    if (!sched_getaffinity(0, sizeof allowed, &allowed))
        cores = CPU_COUNT(&allowed);
    long quota1 = cgroup1_cores(), quota2 = cgroup2_cores();
    cores = MIN(cores, MIN(quota1, quota2));
#endif
    return (unsigned)MAX(cores, 1);
}

uint64_t time_now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * NS_PER_SECOND + (uint64_t)now.tv_nsec;
}

void time_sleep_ns(uint64_t duration)
{
    struct timespec left = {(time_t)(duration / NS_PER_SECOND), (long)(duration % NS_PER_SECOND)};
    while (nanosleep(&left, &left) && errno == EINTR)
        continue;
}

/* A tile's rows lie in as many small pages as it is high, and large scratch arrays would fault them in one by one. */
static void prefer_huge_pages(void *memory, size_t size)
{
#ifdef MADV_HUGEPAGE
    size_t lead = -(uintptr_t)memory % HUGE_PAGE_SIZE;
    if (size >= lead + HUGE_PAGE_SIZE)
        madvise((char *)memory + lead, size - lead, MADV_HUGEPAGE);
#endif
}

void *memory_alloc_aligned(size_t size)
{
    void *memory;
    if (posix_memalign(&memory, MEMORY_ALIGNMENT, MAX(size, 1)))
        return nullptr;
    prefer_huge_pages(memory, size);
    return memory;
}

void memory_free_aligned(void *memory)
{
    free(memory);
}

/* AddressSanitizer guards only the heap, so under it nothing is mapped. */
static bool is_mapped(size_t size)
{
#ifdef __SANITIZE_ADDRESS__
    return false;
#else
    return size >= 256 << 10;
#endif
}

void *memory_alloc_zeroed(size_t size)
{
    if (!is_mapped(size)) {
        void *memory = memory_alloc_aligned(size);
        return memory ? memset(memory, 0, size) : nullptr;
    }
    void *memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return nullptr;
    prefer_huge_pages(memory, size);
    return memory;
}

void memory_free_zeroed(void *memory, size_t size)
{
    if (!is_mapped(size))
        free(memory);
    else if (memory)
        munmap(memory, size);
}

void *machine_code_create(const void *bytes, size_t size)
{
    void *code = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (code == MAP_FAILED)
        return nullptr;
    memcpy(code, bytes, size);
    if (!mprotect(code, size, PROT_READ | PROT_EXEC))
        return code;
    munmap(code, size);
    return nullptr;
}

void machine_code_free(void *code, size_t size)
{
    if (code)
        munmap(code, size);
}

Library *library_open(const char *name)
{
    return dlopen(name, RTLD_NOW | RTLD_LOCAL);
}

void *library_symbol(Library *library, const char *name)
{
    return dlsym(library, name);
}

Library *library_find_loaded(const char *name, const char *symbol)
{
    Library *library = dlopen(name, RTLD_NOW | RTLD_NOLOAD);
    return library || !dlsym(RTLD_DEFAULT, symbol) ? library : dlopen(nullptr, RTLD_NOW);
}

/* Linking with -z nodelete has done it. */
void library_pin_self(void)
{
}
