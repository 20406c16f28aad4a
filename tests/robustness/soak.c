/* Memory and threads stay flat over many frames and many devices. The test runs a few; for the long run, give the
 * numbers: robust_soak 100000 1000 */
#include <stdlib.h>

#include "raster/base/macros.h"
#include "tests/robustness/heap.h"
#include "tests/robustness/workloads.h"
#include "tests/support/test.h"

static unsigned long frames = 2000, lifetimes = 60;

/* Every object is made, filled, drawn with and released while the frame is still queued. */
static HRESULT draw_frame(Run *run, uint32_t number)
{
    OUTPUT(IDirect3DTexture9, texture);
    OUTPUT(IDirect3DVertexBuffer9, buffer);
    OUTPUT(IDirect3DQuery9, query);
    OUTPUT(IDirect3DStateBlock9, block);
    void *memory = nullptr;
    ON_DEVICE(CreateTexture, 4 + number % 29, 8, 0, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, texture, nullptr);
    ON_DEVICE(CreateVertexBuffer, 64 + number % 97, D3DUSAGE_DYNAMIC, 0, D3DPOOL_DEFAULT, buffer, nullptr);
    ON_DEVICE(CreateQuery, D3DQUERYTYPE_OCCLUSION, query);
    ON_DEVICE(CreateStateBlock, D3DSBT_PIXELSTATE, block);
    STEP(run_paint(run, *texture, 0, number));
    ON_DEVICE(Clear, 0, nullptr, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, number, 1, 0);
    ON_DEVICE(SetTexture, 0, (IDirect3DBaseTexture9 *)*texture);
    ON_DEVICE(SetTextureStageState, 0, D3DTSS_COLOROP, D3DTOP_SELECTARG1 + number % 7);
    METHOD(*query, Issue, D3DISSUE_BEGIN);
    STEP(run_draw_quad(run, (int)(number % 5)));
    ON_DEVICE(SetStreamSource, 0, *buffer, 0, 0);
    for (int i = 0; i < 2; i++) {
        METHOD(*buffer, Lock, 0, 0, &memory, D3DLOCK_DISCARD);
        METHOD(*buffer, Unlock);
        ON_DEVICE(DrawPrimitive, D3DPT_POINTLIST, 0, 1);
    }
    METHOD(*query, Issue, D3DISSUE_END);
    ON_DEVICE(Present, nullptr, nullptr, nullptr, nullptr);
    return D3D_OK;
}

static void frames_leave_memory_flat(void **state)
{
    IDirect3DDevice9 *device = nullptr;
    HeapUse peaks[2] = {{}};
    assert_ok(workload_open_device(0, &device));
    for (unsigned long frame = 0; frame < frames; frame++) {
        Run run = {.device = device};
        assert_ok(draw_frame(&run, (uint32_t)frame));
        run_release(&run);

        const HeapUse now = heap_use();
        HeapUse *peak = &peaks[frame >= frames / 4];
        *peak = (HeapUse){MAX(peak->blocks, now.blocks), MAX(peak->bytes, now.bytes), MAX(peak->threads, now.threads)};
    }
    assert_int_equal(IDirect3DDevice9_Release(device), 0);
    print_message("%lu frames: at most %zu bytes in %zu blocks in the first quarter, and %zu in %zu afterwards\n",
                  frames, peaks[0].bytes, peaks[0].blocks, peaks[1].bytes, peaks[1].blocks);

    /* How far the workers lag varies a little. A leak of one block in ten frames would exceed this many times over. */
    assert_true(peaks[1].blocks <= peaks[0].blocks + 32);
    assert_true(peaks[1].bytes <= 2 * peaks[0].bytes);
    assert_int_equal(peaks[1].threads, peaks[0].threads);
}

static void devices_leave_nothing_behind(void **state)
{
    for (size_t i = 0, index = 0; i < lifetimes; i++) {
        assert_int_not_equal(workload_digest(workload_at(index)), 0);
        index = workload_at(index + 1) ? index + 1 : 0;
        assert_int_equal(heap_use().bytes, 0);
        assert_int_equal(heap_use().threads, 0);
    }
}

int main(int count, char **arguments)
{
    if (count > 2) {
        frames = strtoul(arguments[1], nullptr, 10);
        lifetimes = strtoul(arguments[2], nullptr, 10);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_leave_memory_flat),
        cmocka_unit_test(devices_leave_nothing_behind),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
