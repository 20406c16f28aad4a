/* Draws the golden scenes, or a range of random ones, and prints a line with the name and the hash of each. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/golden/studio.h"

static const char usage[] = "usage: golden [--pictures FOLDER] [--only SCENE | --random COUNT [--from SEED]]\n";

static const char *folder;

static void shoot(const char *name, void (*draw)(int cell), int first, int cells)
{
    char path[1024];
    if (folder)
        snprintf(path, sizeof path, "%s/%s.png", folder, name);
    printf("%s %016" PRIx64 "\n", name, studio_shoot(draw, first, cells, folder ? path : nullptr));
    fflush(stdout);
}

static int shoot_scenes(const char *only)
{
    static const Scene random_scenes[] = {{"random", 60, random_scene}, {}};
    const Scene *const lists[] = {fixed_function_scenes, geometry_scenes, texture_scenes,
                                  target_scenes,         shader_scenes,   random_scenes};
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const Scene *scene = lists[i]; scene->name; scene++) {
            if (!only || strcmp(only, scene->name) == 0) {
                shoot(scene->name, scene->draw, 0, scene->cells);
                count++;
            }
        }
    }
    return count;
}

int main(int argc, char **argv)
{
    const char *only = nullptr;
    int seeds = 0, first_seed = 0;
    for (int i = 1; i < argc; i += 2) {
        const char *option = i + 1 < argc ? argv[i] : "";
        if (strcmp(option, "--pictures") == 0) {
            folder = argv[i + 1];
        } else if (strcmp(option, "--only") == 0) {
            only = argv[i + 1];
        } else if (strcmp(option, "--random") == 0) {
            seeds = atoi(argv[i + 1]);
        } else if (strcmp(option, "--from") == 0) {
            first_seed = atoi(argv[i + 1]);
        } else {
            fputs(usage, stderr);
            return 2;
        }
    }

    studio_open();
    for (int seed = first_seed; seed < first_seed + seeds; seed++) {
        char name[32];
        snprintf(name, sizeof name, "seed-%d", seed);
        shoot(name, random_scene, seed, 1);
    }
    bool found = seeds || shoot_scenes(only);
    studio_close();
    if (!found)
        fprintf(stderr, "golden: there is no scene '%s'\n", only);
    return found ? 0 : 2;
}
