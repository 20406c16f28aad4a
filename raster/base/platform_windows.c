/* The platform layer over Win32. Mutex, Condition and Once are the system's pointer-sized objects. */
#include "raster/base/platform.h"

#include "raster/base/macros.h"

#include <malloc.h>
#include <windows.h>

enum { NS_PER_SECOND = 1000000000, THREAD_STACK_SIZE = 4 << 20, MAPPED_SIZE = 256 << 10 };

void mutex_lock(Mutex *mutex)
{
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void mutex_unlock(Mutex *mutex)
{
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void condition_wait(Condition *condition, Mutex *mutex)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0);
}

void condition_broadcast(Condition *condition)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

void once_run(Once *once, void (*function)(void))
{
    BOOL first;
    if (InitOnceBeginInitialize((INIT_ONCE *)once, 0, &first, nullptr) && first) {
        function();
        InitOnceComplete((INIT_ONCE *)once, 0, nullptr);
    }
}

static DWORD WINAPI thread_main(void *argument)
{
    Thread *thread = argument;
    thread->function(thread->argument);
    return 0;
}

bool thread_start(Thread *thread, void (*function)(void *argument), void *argument)
{
    /* The thread may outlive a FreeLibrary, so the code that it runs must too. */
    library_pin_self();

    thread->function = function;
    thread->argument = argument;
    thread->handle =
        CreateThread(nullptr, THREAD_STACK_SIZE, thread_main, thread, STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr);
    return thread->handle != nullptr;
}

void thread_join(Thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

/* Windows has no fork. */
void process_on_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void))
{
}

uintptr_t thread_id(void)
{
    return GetCurrentThreadId();
}

unsigned platform_core_count(void)
{
    DWORD_PTR allowed, present;
    if (!GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) || !allowed)
        return MAX(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS), 1);
    return (unsigned)__builtin_popcountll(allowed);
}

uint64_t time_now_ns(void)
{
    LARGE_INTEGER now, rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return now.QuadPart / rate.QuadPart * NS_PER_SECOND + now.QuadPart % rate.QuadPart * NS_PER_SECOND / rate.QuadPart;
}

void time_sleep_ns(uint64_t duration)
{
    Sleep((DWORD)(duration / 1000000));
}

void *memory_alloc_aligned(size_t size)
{
    return _aligned_malloc(MAX(size, 1), MEMORY_ALIGNMENT);
}

void memory_free_aligned(void *memory)
{
    _aligned_free(memory);
}

void *memory_alloc_zeroed(size_t size)
{
    if (size >= MAPPED_SIZE)
        return VirtualAlloc(nullptr, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    void *memory = memory_alloc_aligned(size);
    return memory ? memset(memory, 0, size) : nullptr;
}

void memory_free_zeroed(void *memory, size_t size)
{
    if (size < MAPPED_SIZE)
        memory_free_aligned(memory);
    else if (memory)
        VirtualFree(memory, 0, MEM_RELEASE);
}

void *machine_code_create(const void *bytes, size_t size)
{
    void *code = VirtualAlloc(nullptr, size, MEM_COMMIT | MEM_RESERVE, PAGE_READWRITE);
    DWORD before;
    if (code && VirtualProtect(memcpy(code, bytes, size), size, PAGE_EXECUTE_READ, &before))
        return code;
    machine_code_free(code, size);
    return nullptr;
}

void machine_code_free(void *code, size_t size)
{
    if (code)
        VirtualFree(code, 0, MEM_RELEASE);
}

Library *library_open(const char *name)
{
    return (Library *)LoadLibraryA(name);
}

void *library_symbol(Library *library, const char *name)
{
    return (void *)GetProcAddress((HMODULE)library, name);
}

Library *library_find_loaded(const char *name, const char *symbol)
{
    HMODULE library = GetModuleHandleA(name), program = GetModuleHandleA(nullptr);
    return (Library *)(library || !GetProcAddress(program, symbol) ? library : program);
}

void library_pin_self(void)
{
    HMODULE self;
    GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                       (const char *)library_pin_self, &self);
}
