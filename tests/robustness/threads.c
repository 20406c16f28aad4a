/* Several devices at once, and several callers of one device. `./dev races` runs this under ThreadSanitizer. */
#include <pthread.h>

#include "tests/robustness/workloads.h"
#include "tests/support/test.h"

enum { CALLERS = 3, ROUNDS = 40, MAX_WORKLOADS = 32 };

typedef struct Caller {
    pthread_t thread;
    unsigned number;
    void *context;
    HRESULT (*function)(const struct Caller *caller, Run *run);
    HRESULT result;
} Caller;

static void *call(void *argument)
{
    Caller *caller = argument;
    Run run = {};
    caller->result = caller->function(caller, &run);
    run_release(&run);
    return nullptr;
}

static void run_callers(HRESULT (*function)(const Caller *caller, Run *run), void *context)
{
    Caller callers[CALLERS];
    for (unsigned i = 0; i < CALLERS; i++) {
        callers[i] = (Caller){.number = i, .context = context, .function = function};
        assert_int_equal(pthread_create(&callers[i].thread, nullptr, call, &callers[i]), 0);
    }
    for (unsigned i = 0; i < CALLERS; i++)
        assert_int_equal(pthread_join(callers[i].thread, nullptr), 0);
    for (unsigned i = 0; i < CALLERS; i++)
        assert_ok(callers[i].result);
}

/* ---- Several devices ---- */

static HRESULT run_every_workload(const Caller *caller, Run *run)
{
    uint64_t (*digests)[MAX_WORKLOADS] = caller->context;
    for (size_t i = 0; workload_at(i); i++)
        digests[caller->number][i] = workload_digest(workload_at(i));
    return D3D_OK;
}

/* This comes first, so that the threads also race to whatever is set up on first use. */
static void devices_on_several_threads_give_the_same_results(void **state)
{
    uint64_t digests[CALLERS][MAX_WORKLOADS];
    run_callers(run_every_workload, digests);
    for (size_t i = 0; workload_at(i); i++) {
        const uint64_t expected = workload_digest(workload_at(i));
        assert_int_not_equal(expected, 0);
        for (unsigned caller = 0; caller < CALLERS; caller++)
            assert_int_equal(digests[caller][i], expected);
    }
}

/* ---- Several callers ---- */

/* The callers disturb each other's state, so each checks only what it does to a surface of its own. */
static HRESULT use_shared_device_once(Run *run, D3DCOLOR colour)
{
    OUTPUT(IDirect3DTexture9, texture);
    OUTPUT(IDirect3DBaseTexture9, bound);
    OUTPUT(IDirect3DSurface9, own);
    OUTPUT(IDirect3DSurface9, back);
    D3DLOCKED_RECT locked;
    ON_DEVICE(CreateTexture, 16, 16, 1, D3DUSAGE_DYNAMIC, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT, texture, nullptr);
    ON_DEVICE(CreateRenderTarget, 16, 16, D3DFMT_A8R8G8B8, D3DMULTISAMPLE_NONE, 0, TRUE, own, nullptr);
    STEP(run_paint(run, *texture, D3DLOCK_DISCARD, colour));
    ON_DEVICE(SetTexture, 0, (IDirect3DBaseTexture9 *)*texture);
    STEP(run_draw_quad(run, (int)(colour % 4)));
    ON_DEVICE(GetTexture, 0, bound);
    ON_DEVICE(GetBackBuffer, 0, 0, D3DBACKBUFFER_TYPE_MONO, back);
    ON_DEVICE(StretchRect, *back, nullptr, *own, nullptr, D3DTEXF_LINEAR);
    ON_DEVICE(ColorFill, *own, &(RECT){0, 0, 1, 1}, colour);
    ON_DEVICE(Present, nullptr, nullptr, nullptr, nullptr);
    METHOD(*own, LockRect, &locked, nullptr, D3DLOCK_READONLY);
    return *(D3DCOLOR *)locked.pBits == colour ? D3D_OK : E_FAIL;
}

static HRESULT use_shared_device(const Caller *caller, Run *run)
{
    for (unsigned round = 0; round < ROUNDS; round++) {
        *run = (Run){.device = caller->context};
        STEP(use_shared_device_once(run, caller->number << 16 | round));
        run_release(run);
    }
    return D3D_OK;
}

static void a_multithreaded_device_takes_several_callers(void **state)
{
    IDirect3DDevice9 *device = nullptr;
    assert_ok(workload_open_device(D3DCREATE_MULTITHREADED, &device));
    run_callers(use_shared_device, device);
    assert_int_equal(IDirect3DDevice9_Release(device), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(devices_on_several_threads_give_the_same_results),
        cmocka_unit_test(a_multithreaded_device_takes_several_callers),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
