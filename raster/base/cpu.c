/* A level needs every extension that its kernels are compiled with, and a system that saves their registers. */
#include "raster/base/cpu.h"

#include "raster/base/env.h"
#include "raster/base/macros.h"

#include <stdatomic.h>

#if defined(__x86_64__) || defined(__i386__)
#include <cpuid.h>

enum { SAVES_AVX = 0x06, SAVES_AVX512 = 0xe6 };

static bool has_all(unsigned bits, unsigned wanted)
{
    return (bits & wanted) == wanted;
}

static CpuLevel detect(void)
{
    unsigned a, b, c, d, saved;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !has_all(c, bit_OSXSAVE | bit_AVX | bit_F16C | bit_POPCNT))
        return CPU_BASELINE;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    if (!has_all(saved, SAVES_AVX) || !__get_cpuid_count(7, 0, &a, &b, &c, &d) ||
        !has_all(b, bit_AVX2 | bit_BMI | bit_BMI2))
        return CPU_BASELINE;
    if (!has_all(saved, SAVES_AVX512) || !has_all(b, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL))
        return CPU_AVX2;
#ifdef SOFT9_WITHOUT_AVX512
    return CPU_AVX2;
#else
    return CPU_AVX512;
#endif
}
#else
static CpuLevel detect(void)
{
    return CPU_BASELINE;
}
#endif

CpuLevel cpu_level(void)
{
    /* Threads that race here all store the same answer. */
    static _Atomic CpuLevel known = CPU_LEVEL_COUNT;
    CpuLevel level = atomic_load_explicit(&known, memory_order_relaxed);
    if (UNLIKELY(level == CPU_LEVEL_COUNT)) {
        CpuLevel best = detect(), ceiling = env_get()->cpu;
        level = MIN(best, ceiling);
        atomic_store_explicit(&known, level, memory_order_relaxed);
    }
    return level;
}
