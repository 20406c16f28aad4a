/* D3DX_FP_SCOPE; computes the rest of a block in IEEE's default mode, whatever mode the caller has chosen.
 *
 * A math call takes a few nanoseconds and changing the mode takes more, so this is the mode that nearly every program
 * is in already, rather than the renderer's. Then the scope costs one read. */
#pragma once

#include "raster/base/fp_mode.h"
#include "raster/base/macros.h"

/* Without this, Clang moves arithmetic on arguments and return values out of the scope. */
#ifdef __clang__
#pragma STDC FENV_ACCESS ON
#endif

#if defined(__aarch64__)
enum { FP_MODE_IEEE = 0, FP_MODE_STATUS_BITS = 0 };
#else
enum { FP_MODE_IEEE = 0x1f80, FP_MODE_STATUS_BITS = 0x3f };
#endif

static inline FpMode fp_scope_enter(void)
{
    FpMode callers = fp_mode_get() & ~(FpMode)FP_MODE_STATUS_BITS;
    if (UNLIKELY(callers != FP_MODE_IEEE))
        fp_mode_set(FP_MODE_IEEE);
    return callers;
}

static inline void fp_scope_leave(const FpMode *callers)
{
    if (UNLIKELY(*callers != FP_MODE_IEEE))
        fp_mode_set(*callers);
}

#define D3DX_FP_SCOPE const FpMode fp_scope_callers __attribute__((cleanup(fp_scope_leave), unused)) = fp_scope_enter()
