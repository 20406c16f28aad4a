/* usage: bench_frames [--pictures FOLDER] [SCENE...]
 * Prints the time of a frame for every scene, or for those named. */
#include <stdio.h>
#include <string.h>

#include "tests/bench/runner.h"
#include "tests/bench/scene.h"

static const char *pictures;

static void print_row(Run run, const char *variant)
{
    char path[4096];
    if (pictures && !*variant) {
        snprintf(path, sizeof path, "%s/%s.png", pictures, run.scene);
        run.picture = path;
    }
    Timing timing = run_scene(run);
    printf("%-14s%-12s%10.2f%10.2f%10.0f%%\n", run.scene, variant, timing.frame, timing.cpu, 100 * timing.recording);
}

int main(int argc, char **argv)
{
    int first = 1;
    if (argc > 2 && strcmp(argv[1], "--pictures") == 0) {
        pictures = argv[2];
        first = 3;
    }
    printf("%-26s%10s%10s%11s\n", "scene, at 1280x720", "frame ms", "CPU ms", "recording");
    for (int i = first; i < argc; i++)
        print_row((Run){argv[i]}, "");
    if (first < argc)
        return 0;

    for (const Scene *scene = scenes; scene->name; scene++)
        print_row((Run){scene->name}, "");
    print_row((Run){"game", 64, 64}, "64x64");
    print_row((Run){"game", 3840, 2160}, "3840x2160");
    print_row((Run){"game", .threads = 1}, "one thread");
    return 0;
}
