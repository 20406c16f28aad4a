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

static HRESULT open_sharer(Run *run, HANDLE *handle, IDirect3DTexture9 **texture)
{
    D3DPRESENT_PARAMETERS parameters = {RUN_SIDE, RUN_SIDE, .SwapEffect = D3DSWAPEFFECT_DISCARD, .Windowed = TRUE};
    OUTPUT(IDirect3D9Ex, direct3d);
    OUTPUT(IDirect3DDevice9Ex, device);
    OUTPUT(IDirect3DTexture9, shared);
    STEP(Direct3DCreate9Ex(D3D_SDK_VERSION, direct3d));
    METHOD(*direct3d, CreateDeviceEx, 0, D3DDEVTYPE_HAL, nullptr, D3DCREATE_HARDWARE_VERTEXPROCESSING, &parameters,
           nullptr, device);
    run->device = (IDirect3DDevice9 *)*device;
    ON_DEVICE(CreateTexture, 16, 16, 1, D3DUSAGE_RENDERTARGET, D3DFMT_R5G6B5, D3DPOOL_DEFAULT, shared, handle);
    *texture = *shared;
    return D3D_OK;
}

/* Every caller paints the texture the same colour, so every draw must show that colour. */
static HRESULT paint_and_sample_shared_texture(const Caller *caller, Run *run)
{
    constexpr D3DCOLOR colour = 0xffff00ff;
    HANDLE handle = caller->context;
    IDirect3DTexture9 *texture = nullptr;
    STEP(open_sharer(run, &handle, &texture));
    OUTPUT(IDirect3DSurface9, level);
    OUTPUT(IDirect3DSurface9, own);
    METHOD(texture, GetSurfaceLevel, 0, level);
    ON_DEVICE(CreateRenderTarget, 16, 16, D3DFMT_A8R8G8B8, D3DMULTISAMPLE_NONE, 0, TRUE, own, nullptr);
    ON_DEVICE(SetTextureStageState, 0, D3DTSS_COLOROP, D3DTOP_SELECTARG1);
    ON_DEVICE(SetTexture, 0, (IDirect3DBaseTexture9 *)texture);
    for (unsigned round = 0; round < ROUNDS; round++) {
        D3DLOCKED_RECT locked;
        ON_DEVICE(SetRenderTarget, 0, *level);
        STEP(round % 2 ? IDirect3DDevice9_ColorFill(run->device, *level, nullptr, colour)
                       : IDirect3DDevice9_Clear(run->device, 0, nullptr, D3DCLEAR_TARGET, colour, 1, 0));
        ON_DEVICE(SetRenderTarget, 0, *own);
        ON_DEVICE(StretchRect, *level, nullptr, *own, &(RECT){0, 0, 1, 1}, D3DTEXF_POINT);
        ON_DEVICE(ColorFill, *own, nullptr, 0);
        STEP(run_draw_quad(run, 0));
        METHOD(*own, LockRect, &locked, &(RECT){8, 8, 9, 9}, D3DLOCK_READONLY);
        const D3DCOLOR drawn = *(D3DCOLOR *)locked.pBits;
        METHOD(*own, UnlockRect);
        STEP(drawn == colour ? D3D_OK : E_FAIL);
    }
    return D3D_OK;
}

static void devices_on_several_threads_share_a_texture(void **state)
{
    Run run = {};
    HANDLE handle = nullptr;
    assert_ok(open_sharer(&run, &handle, &(IDirect3DTexture9 *){}));
    run_callers(paint_and_sample_shared_texture, handle);
    run_release(&run);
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

/* What the callers of one device all use. */
typedef struct Commons {
    IDirect3DDevice9 *device;
    IDirect3DTexture9 *texture;
    IDirect3DVertexBuffer9 *vertices;
} Commons;

enum { TRIANGLES = 2000, VERTEX_BYTES = TRIANGLES * sizeof(float[9]) };

/* More triangles than a chunk holds, so that workers read the buffer while the next caller has its turn. */
static HRESULT draw_commons(Run *run, const Commons *commons)
{
    OUTPUT(IDirect3DQuery9, query);
    DWORD pixels = 0;
    ON_DEVICE(CreateQuery, D3DQUERYTYPE_OCCLUSION, query);
    ON_DEVICE(SetTexture, 1, (IDirect3DBaseTexture9 *)commons->texture);
    METHOD(*query, Issue, D3DISSUE_BEGIN);
    ON_DEVICE(DrawPrimitive, D3DPT_TRIANGLELIST, 0, TRIANGLES);
    METHOD(*query, Issue, D3DISSUE_END);
    ON_DEVICE(DrawPrimitive, D3DPT_TRIANGLELIST, 0, TRIANGLES);
    METHOD(*query, GetData, &pixels, sizeof pixels, 0);
    ON_DEVICE(Present, nullptr, nullptr, nullptr, nullptr);
    return D3D_OK;
}

/* As a game's loader does. Direct3D leaves it to the program not to write what another thread draws from. */
static HRESULT load_and_release(Run *run, const Commons *commons, unsigned round)
{
    static const char file[] = "P6 2 2 255 abcdefghijkl";
    OUTPUT(IDirect3DTexture9, loaded);
    OUTPUT(IDirect3DStateBlock9, block);
    void *memory = nullptr;
    STEP(D3DXCreateTextureFromFileInMemory(run->device, file, sizeof file - 1, loaded));
    ON_DEVICE(SetTexture, 0, (IDirect3DBaseTexture9 *)*loaded);
    ON_DEVICE(CreateStateBlock, D3DSBT_ALL, block);
    METHOD(*block, Apply);
    METHOD(commons->vertices, Lock, 0, 0, &memory, 0);
    METHOD(commons->vertices, Unlock);
    METHOD(commons->texture, AddDirtyRect, nullptr);
    IDirect3DTexture9_SetLOD(commons->texture, round % 2);
    return IDirect3DTexture9_GetLOD(commons->texture) < 2 ? D3D_OK : E_FAIL;
}

static HRESULT draw_or_load(const Caller *caller, Run *run)
{
    const Commons *commons = caller->context;
    for (unsigned round = 0; round < ROUNDS; round++) {
        *run = (Run){.device = commons->device};
        STEP(caller->number == 0 ? draw_commons(run, commons) : load_and_release(run, commons, round));
        run_release(run);
    }
    return D3D_OK;
}

static HRESULT make_commons(Run *run, Commons *commons)
{
    OUTPUT(IDirect3DTexture9, texture);
    OUTPUT(IDirect3DVertexBuffer9, vertices);
    float *values = nullptr;
    ON_DEVICE(CreateTexture, 16, 16, 0, 0, D3DFMT_DXT1, D3DPOOL_MANAGED, texture, nullptr);
    ON_DEVICE(CreateVertexBuffer, VERTEX_BYTES, 0, 0, D3DPOOL_MANAGED, vertices, nullptr);
    METHOD(*vertices, Lock, 0, 0, (void **)&values, 0);
    for (int i = 0; i < 9 * TRIANGLES; i++)
        values[i] = (float)(i / 9 % 50 + i * i % 7) / 64;
    METHOD(*vertices, Unlock);
    ON_DEVICE(SetFVF, D3DFVF_XYZ);
    ON_DEVICE(SetStreamSource, 0, *vertices, 0, sizeof(float[3]));
    ON_DEVICE(SetRenderState, D3DRS_LIGHTING, FALSE);
    ON_DEVICE(SetRenderState, D3DRS_ZENABLE, FALSE);
    ON_DEVICE(SetTextureStageState, 1, D3DTSS_COLOROP, D3DTOP_ADD);
    *commons = (Commons){run->device, *texture, *vertices};
    return D3D_OK;
}

static void threads_load_lock_and_release_while_another_draws(void **state)
{
    Run run = {};
    Commons commons = {};
    assert_ok(workload_open_device(D3DCREATE_MULTITHREADED, &run.device));
    assert_ok(make_commons(&run, &commons));
    run_callers(draw_or_load, &commons);
    run_release(&run);
    assert_int_equal(IDirect3DDevice9_Release(run.device), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(devices_on_several_threads_give_the_same_results),
        cmocka_unit_test(devices_on_several_threads_share_a_texture),
        cmocka_unit_test(a_multithreaded_device_takes_several_callers),
        cmocka_unit_test(threads_load_lock_and_release_while_another_draws),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
