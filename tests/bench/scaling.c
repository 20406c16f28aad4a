/* How the renderer scales: start-up, threads, ten times the work, an idle device, and the memory of a million draws. */
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "raster/base/macros.h"
#include "tests/bench/runner.h"
#include "tests/bench/scene.h"

enum { STARTS = 21, MANY_DRAWS = 1000000, IDLE_MILLISECONDS = 300 };

extern char **environ;

static void draw_triangle(int number)
{
    static const float corners[3][3] = {{0, 0, 0.5F}, {0, 0.02F, 0.5F}, {0.02F, 0, 0.5F}};
    D3DMATRIX world = {._11 = 1, ._22 = 1, ._33 = 1, ._44 = 1};
    world._41 = (float)(number % 199) / 100 - 1;
    world._42 = (float)(number % 197) / 100 - 1;
    IDirect3DDevice9_SetTransform(dev, D3DTS_WORLD, &world);
    IDirect3DDevice9_DrawPrimitiveUP(dev, D3DPT_TRIANGLELIST, 1, corners, sizeof *corners);
}

static void draw_triangles(int count)
{
    IDirect3DDevice9_BeginScene(dev);
    IDirect3DDevice9_Clear(dev, 0, nullptr, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, 0, 1, 0);
    IDirect3DDevice9_SetFVF(dev, D3DFVF_XYZ);
    for (int i = 0; i < count; i++)
        draw_triangle(i);
    IDirect3DDevice9_EndScene(dev);
    read_frame();
}

static bool print_start_up(char *program)
{
    double times[STARTS];
    char *arguments[] = {program, "--one-triangle", nullptr};
    for (int i = 0; i < STARTS; i++) {
        pid_t child;
        int status;
        double start = milliseconds();
        if (posix_spawnp(&child, program, nullptr, nullptr, arguments, environ) || waitpid(child, &status, 0) < 0 ||
            status)
            return false;
        times[i] = milliseconds() - start;
    }
    printf("A process that draws one triangle at 640x480: %.1f ms\n\n", median(times, STARTS));
    return true;
}

static void print_threads(void)
{
    static const char *const heavy[] = {"trilinear", "stages", "ps_3_0", "shadow_map", "lamps", "skinning", "game_4x"};
    printf("%-14s%12s%12s%8s%11s\n", "scene", "1 thread ms", "2 threads", "gain", "recording");
    for (size_t i = 0; i < COUNT_OF(heavy); i++) {
        Timing one = run_scene((Run){heavy[i], .threads = 1}), two = run_scene((Run){heavy[i], .threads = 2});
        printf("%-14s%12.2f%12.2f%7.2fx%10.1f%%\n", heavy[i], one.frame, two.frame, one.frame / two.frame,
               100 * two.recording);
    }
}

static void print_growth(void)
{
    static const struct {
        const char *what;
        Run small, large;
    } pairs[] = {
        {"triangles", {"triangles"}, {"triangles", .load = 10}},
        {"draws", {"materials"}, {"materials", .load = 10}},
        {"pixels", {"trilinear", 640, 360}, {"trilinear", 2024, 1138}},
        {"more pixels", {"trilinear", 1214, 683}, {"trilinear", 3840, 2160}},
    };
    printf("\n%-14s%12s%12s%8s\n", "ten times the", "before ms", "after", "cost");
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        double small = run_scene(pairs[i].small).frame, large = run_scene(pairs[i].large).frame;
        printf("%-14s%12.2f%12.2f%7.1fx\n", pairs[i].what, small, large, large / small);
    }
}

static double peak_megabytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

static void print_many_draws(void)
{
    open_device(1280, 720, 0);
    draw_triangles(1);
    double start = milliseconds();
    draw_triangles(MANY_DRAWS);
    printf("\nA million draws in one frame: %.0f ms, and %.0f MB for the whole process at its peak\n",
           milliseconds() - start, peak_megabytes());

    start = cpu_milliseconds();
    usleep(1000 * IDLE_MILLISECONDS);
    printf("The device then idles for %d ms on %.2f ms of CPU\n", IDLE_MILLISECONDS, cpu_milliseconds() - start);
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--one-triangle") == 0) {
        open_device(640, 480, 0);
        draw_triangles(1);
        return 0;
    }
    if (!print_start_up(argv[0])) {
        fprintf(stderr, "bench: could not start %s again\n", argv[0]);
        return 1;
    }
    print_threads();
    print_growth();
    print_many_draws();
    return 0;
}
