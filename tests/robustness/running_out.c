/* Fails each allocation and thread start of each workload in turn. The workload must either report that memory ran out
 * or give the right result; the device must then work as before; and nothing may be left when it is released. */
#include <soft9.h>
#include <stdlib.h>
#include <string.h>

#include "tests/robustness/heap.h"
#include "tests/robustness/workloads.h"
#include "tests/support/test.h"

/* Returns whether the workload needed more allocations than it was allowed. */
static bool survives(const Workload *workload, uint64_t expected, size_t allowed, bool for_good)
{
    const HeapUse before = heap_use();
    IDirect3DDevice9 *device = nullptr;
    Run run = {};

    /* Making the device is the same for all, so only the first workload has that fail too. */
    if (workload != workload_at(0))
        assert_ok(workload_open_device(0, &device));
    heap_fail_after(allowed, for_good);
    HRESULT result = device ? D3D_OK : workload_open_device(0, &device);
    if (SUCCEEDED(result))
        result = workload_run(workload, device, &run);
    const bool ran_out = heap_recover();
    if (FAILED(result) ? result != E_OUTOFMEMORY : run.digest != expected)
        fail_msg("%s, after %zu allocations: 0x%08x from %s", workload->name, allowed, (unsigned)result,
                 FAILED(result) ? run.failed_call : "every call, but a wrong result");

    if (device) {
        if (FAILED(workload_run(workload, device, &run)) || run.digest != expected)
            fail_msg("%s, after %zu allocations: the device no longer works", workload->name, allowed);
        IDirect3DDevice9_Release(device);
    }
    const HeapUse after = heap_use();
    if (after.blocks != before.blocks || after.threads != before.threads)
        fail_msg("%s, after %zu allocations: %td blocks of %td bytes and %td threads are left", workload->name, allowed,
                 after.blocks - before.blocks, after.bytes - before.bytes, after.threads - before.threads);
    return ran_out;
}

/* While any font lives, the list of installed fonts is not read again, which would take most of the time. */
static ID3DXFont *open_spare_font(void)
{
    IDirect3DDevice9 *device = nullptr;
    ID3DXFont *font = nullptr;
    assert_ok(workload_open_device(0, &device));
    assert_ok(D3DXCreateFontA(device, 9, 0, 700, 1, FALSE, 0, 0, 0, 0, "DejaVu Serif", &font));

    /* The device keeps the pool of workers too, so they are started before any are counted. */
    assert_ok(workload_run(workload_at(0), device, &(Run){}));
    IDirect3DDevice9_Release(device);
    return font;
}

static void each_allocation_may_fail(void **state)
{
    const Workload *workload = *state;
    const uint64_t expected = workload_digest(workload);
    assert_int_not_equal(expected, 0);
    ID3DXFont *spare = strstr(workload->name, "text to") ? open_spare_font() : nullptr;
    size_t allowed = 0;
    while (survives(workload, expected, allowed, false))
        survives(workload, expected, allowed++, true);
    if (spare)
        spare->lpVtbl->Release(spare);
    print_message("%zu allocations\n", allowed);
    assert_true(allowed > 10);
}

static void ignore_line(void *context, Soft9LogLevel level, const char *line)
{
}

int main(int count, char **arguments)
{
    int failures = 0;
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);

    /* The reasons are worded, since logging must work with no memory, but not printed. */
    setenv("SOFT9_LOG", "off", 1);
    soft9_set_log_callback(ignore_line, nullptr, SOFT9_LOG_WARN);
    for (size_t i = 0; workload_at(i); i++) {
        const Workload *workload = workload_at(i);
        const struct CMUnitTest tests[] = {
            {workload->name, each_allocation_may_fail, .initial_state = (void *)workload}};
        failures += cmocka_run_group_tests(tests, nullptr, nullptr);
    }
    return failures;
}
