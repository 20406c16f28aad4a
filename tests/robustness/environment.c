/* The caller's floating-point mode and locale change no result, and are left as they were. */
#include <fenv.h>
#include <locale.h>

#include "raster/base/fp_mode.h"
#include "raster/base/macros.h"
#include "tests/robustness/workloads.h"
#include "tests/support/test.h"

#if defined(__aarch64__)
enum { FLUSH_BITS = 1 << 24, TRAP_BITS = 0, STICKY_BITS = 0 };
#else
/* On x86 the invalid, divide-by-zero and overflow traps are on when these bits are clear. */
enum { FLUSH_BITS = 0x8040, TRAP_BITS = 0x680, STICKY_BITS = 0x3f };
#endif

static void assert_same_in_mode(FpMode mode)
{
    const FpMode usual = fp_mode_get();
    for (size_t i = 0; workload_at(i); i++) {
        const uint64_t expected = workload_digest(workload_at(i));
        fp_mode_set(mode);
        const uint64_t digest = workload_digest(workload_at(i));
        const FpMode left = fp_mode_get();
        fp_mode_set(usual);
        if (!expected || digest != expected)
            fail_msg("%s gives another result in mode 0x%x", workload_at(i)->name, (unsigned)mode);
        assert_int_equal(left | STICKY_BITS, mode | STICKY_BITS);
    }
}

static void rounding_changes_nothing(void **state)
{
    static const int roundings[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (size_t i = 0; i < COUNT_OF(roundings); i++) {
        assert_int_equal(fesetround(roundings[i]), 0);
        const FpMode mode = fp_mode_get();
        assert_int_equal(fesetround(FE_TONEAREST), 0);
        assert_same_in_mode(mode);
    }
}

static void flushing_and_traps_change_nothing(void **state)
{
    assert_same_in_mode((fp_mode_get() | FLUSH_BITS) & ~(FpMode)(TRAP_BITS | STICKY_BITS));
}

/* The build makes this locale where the system has its source. */
static void the_locale_changes_nothing(void **state)
{
    for (size_t i = 0; workload_at(i); i++) {
        const uint64_t expected = workload_digest(workload_at(i));
        if (!setlocale(LC_ALL, "turkish_test"))
            skip();
        const uint64_t digest = workload_digest(workload_at(i));
        assert_string_equal(localeconv()->decimal_point, ",");
        assert_non_null(setlocale(LC_ALL, "C"));
        if (!expected || digest != expected)
            fail_msg("%s gives another result in Turkish", workload_at(i)->name);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounding_changes_nothing),
        cmocka_unit_test(flushing_and_traps_change_nothing),
        cmocka_unit_test(the_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
