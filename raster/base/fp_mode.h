/* The floating-point mode that every result is computed in: round to nearest, denormals flushed, no traps.
 *
 * The compiler keeps memory accesses on their side of these calls, but not arithmetic on values in registers.
 * So load the inputs after entering and store the results before leaving, or pass them through FP_MODE_PIN.
 */
#pragma once

#include <stdint.h>

#if defined(__x86_64__) || defined(__i386__)
typedef uint32_t FpMode;
enum { FP_MODE_SOFT9 = 0x9fc0 };

static inline FpMode fp_mode_get(void)
{
    FpMode mode;
    __asm__ volatile("stmxcsr %0" : "=m"(mode)::"memory");
    return mode;
}

static inline void fp_mode_set(FpMode mode)
{
    __asm__ volatile("ldmxcsr %0" ::"m"(mode) : "memory");
}

/* Whether an operation has made a NaN since this was last asked, or since the mode was entered. */
static inline bool fp_take_invalid_flag(void)
{
    if (!(fp_mode_get() & 1))
        return false;
    fp_mode_set(FP_MODE_SOFT9);
    return true;
}
#elif defined(__aarch64__)
typedef uint64_t FpMode;
enum { FP_MODE_SOFT9 = 1 << 24 };

static inline FpMode fp_mode_get(void)
{
    FpMode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode)::"memory");
    return mode;
}

static inline void fp_mode_set(FpMode mode)
{
    __asm__ volatile("msr fpcr, %0" ::"r"(mode) : "memory");
}

static inline bool fp_take_invalid_flag(void)
{
    uint64_t status;
    __asm__ volatile("mrs %0, fpsr" : "=r"(status)::"memory");
    if (!(status & 1))
        return false;
    __asm__ volatile("msr fpsr, %0" ::"r"(status - 1) : "memory");
    return true;
}
#else
#error "soft9 runs on x86 and on 64-bit Arm"
#endif

/* Returns the caller's mode, for fp_mode_leave. */
static inline FpMode fp_mode_enter(void)
{
    FpMode callers = fp_mode_get();
    fp_mode_set(FP_MODE_SOFT9);
    return callers;
}

static inline void fp_mode_leave(FpMode callers)
{
    fp_mode_set(callers);
}

static inline void fp_mode_leave_scope(const FpMode *callers)
{
    fp_mode_leave(*callers);
}

/* Enters the mode until the enclosing block ends, by whichever return. */
#define FP_MODE_SCOPE() \
    const FpMode fp_mode_callers __attribute__((cleanup(fp_mode_leave_scope), unused)) = fp_mode_enter()

/* Arithmetic that makes or uses `variable` stays on its side of this point. */
#define FP_MODE_PIN(variable) __asm__ volatile("" : "+m"(variable))
