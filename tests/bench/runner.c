/* Creates the device, and times a scene's frames. BENCH_SECONDS sets how long each scene is timed. */
#include "tests/bench/runner.h"

#include <d3dx9.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "tests/bench/scene.h"

enum { WARM_FRAMES = 2, FEWEST_FRAMES = 5, MOST_FRAMES = 20000, ANIMATION_FRAMES = 4 };

IDirect3DDevice9 *dev;
int width, height;
static IDirect3DSurface9 *back, *resolved, *copy;

static void must(bool condition, const char *what)
{
    if (condition)
        return;
    fprintf(stderr, "bench: could not %s\n", what);
    exit(1);
}

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1000 + (double)now.tv_nsec / 1e6;
}

double milliseconds(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

double cpu_milliseconds(void)
{
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

static int by_value(const void *first, const void *second)
{
    double difference = *(const double *)first - *(const double *)second;
    return difference < 0 ? -1 : difference > 0;
}

double median(double *values, int count)
{
    qsort(values, (size_t)count, sizeof *values, by_value);
    return values[count / 2];
}

void open_device(int across, int down, int samples)
{
    const D3DFORMAT format = D3DFMT_X8R8G8B8;
    D3DPRESENT_PARAMETERS parameters = {across,  down, format, 1,           samples, 0, D3DSWAPEFFECT_DISCARD,
                                        nullptr, TRUE, TRUE,   D3DFMT_D24S8};
    IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    must(direct3d && SUCCEEDED(IDirect3D9_CreateDevice(direct3d, D3DADAPTER_DEFAULT, D3DDEVTYPE_HAL, nullptr,
                                                       D3DCREATE_HARDWARE_VERTEXPROCESSING, &parameters, &dev)),
         "create a device");
    width = across;
    height = down;
    IDirect3DDevice9_SetRenderState(dev, D3DRS_LIGHTING, FALSE);
    IDirect3DDevice9_GetRenderTarget(dev, 0, &back);
    IDirect3DDevice9_CreateOffscreenPlainSurface(dev, across, down, format, D3DPOOL_SYSTEMMEM, &copy, nullptr);
    if (samples)
        IDirect3DDevice9_CreateRenderTarget(dev, across, down, format, D3DMULTISAMPLE_NONE, 0, FALSE, &resolved,
                                            nullptr);
}

void read_frame(void)
{
    D3DLOCKED_RECT locked;
    must((!resolved || SUCCEEDED(IDirect3DDevice9_StretchRect(dev, back, nullptr, resolved, nullptr, D3DTEXF_NONE))) &&
             SUCCEEDED(IDirect3DDevice9_GetRenderTargetData(dev, resolved ? resolved : back, copy)) &&
             SUCCEEDED(IDirect3DSurface9_LockRect(copy, &locked, nullptr, D3DLOCK_READONLY)),
         "read the frame back");
    IDirect3DSurface9_UnlockRect(copy);
}

/* Returns the calling thread's CPU time in the scene's own calls. */
static double draw_frame(const Scene *scene, int frame)
{
    double start = read_clock(CLOCK_THREAD_CPUTIME_ID);
    IDirect3DDevice9_BeginScene(dev);
    scene->draw(frame % ANIMATION_FRAMES);
    IDirect3DDevice9_EndScene(dev);
    double recording = read_clock(CLOCK_THREAD_CPUTIME_ID) - start;
    read_frame();
    return recording;
}

static Timing time_scene(const Scene *scene, Run run)
{
    static double frames[MOST_FRAMES];
    const char *seconds = getenv("BENCH_SECONDS");
    char threads[16];
    snprintf(threads, sizeof threads, "%d", run.threads);
    if (run.threads)
        setenv("SOFT9_THREADS", threads, 1);
    scene_load = run.load ? run.load : 1;
    open_device(run.width ? run.width : 1280, run.height ? run.height : 720, scene->samples);
    scene->setup();
    for (int i = 0; i < WARM_FRAMES; i++)
        draw_frame(scene, i);
    must(!run.picture || SUCCEEDED(D3DXSaveSurfaceToFileA(run.picture, D3DXIFF_PNG, copy, nullptr, nullptr)),
         "save the picture");

    int count = 0;
    double recording = 0, cpu = cpu_milliseconds(), now = milliseconds();
    for (double end = now + 1000 * (seconds ? atof(seconds) : 0.3);
         count < FEWEST_FRAMES || (now < end && count < MOST_FRAMES); count++) {
        recording += draw_frame(scene, count);
        frames[count] = milliseconds() - now;
        now += frames[count];
    }
    cpu = cpu_milliseconds() - cpu;
    return (Timing){median(frames, count), recording / cpu, cpu / count};
}

Timing run_scene(Run run)
{
    const Scene *scene = scenes;
    while (scene->name && strcmp(scene->name, run.scene) != 0)
        scene++;
    must(scene->name, "find a scene of that name");

    Timing *shared = mmap(nullptr, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    must(shared != MAP_FAILED, "share memory with the scene");
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        *shared = time_scene(scene, run);
        _exit(0);
    }
    int status;
    must(child > 0 && waitpid(child, &status, 0) == child && status == 0, "run the scene");
    Timing timing = *shared;
    munmap(shared, sizeof *shared);
    return timing;
}
