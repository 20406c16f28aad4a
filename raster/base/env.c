/* A value that makes no sense is reported on stderr, since the log's own level is not known yet, and ignored. */
#include "raster/base/env.h"

#include "raster/base/disk.h"
#include "raster/base/macros.h"
#include "raster/base/platform.h"
#include "raster/base/text.h"

#include <stdio.h>
#include <stdlib.h>

static Env env;

/* An empty variable counts as unset. */
static const char *read_text(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : nullptr;
}

static const char *read_path(const char *name)
{
    const char *value = read_text(name);
    return value ? disk_name_from_narrow(value) : nullptr;
}

/* The index of the variable's value in `words`, which ends with NULL. */
static unsigned read_word(const char *name, const char *const *words, unsigned fallback)
{
    const char *value = read_text(name);
    if (!value)
        return fallback;
    for (unsigned i = 0; words[i]; i++)
        if (text_equal_ignoring_case(value, words[i]))
            return i;

    fprintf(stderr, "soft9: error: ignoring %s=%s: it must be one of", name, value);
    for (unsigned i = 0; words[i]; i++)
        fprintf(stderr, " %s%c", words[i], words[i + 1] ? ',' : '\n');
    return fallback;
}

static unsigned read_count(const char *name, unsigned most, unsigned fallback)
{
    const char *value = read_text(name);
    if (!value)
        return fallback;
    char *end;
    long long count = strtoll(value, &end, 10);
    if (!*end && count >= 1 && count <= most)
        return (unsigned)count;

    fprintf(stderr, "soft9: error: ignoring %s=%s: it must be a whole number from 1 to %u\n", name, value, most);
    return fallback;
}

bool env_parse_pixel(const char *text, int *x, int *y)
{
    char column[6], row[6], rest;
    if (sscanf(text, " %5[0-9] , %5[0-9] %c", column, row, &rest) != 2)
        return false;
    *x = atoi(column);
    *y = atoi(row);
    return true;
}

static void read_inspection(void)
{
    const char *pixel = read_text("SOFT9_INSPECT_PIXEL");
    env.inspect = read_path("SOFT9_INSPECT");
    env.inspect_limit = (uint64_t)read_count("SOFT9_INSPECT_LIMIT", ENV_MAX_INSPECT_LIMIT, ENV_INSPECT_LIMIT) * 1000000;
    env.inspect_x = env.inspect_y = -1;
    if (pixel && !env_parse_pixel(pixel, &env.inspect_x, &env.inspect_y))
        fprintf(stderr, "soft9: error: ignoring SOFT9_INSPECT_PIXEL=%s: it must be X,Y\n", pixel);
}

static void read_all(void)
{
    static const char *const cpu_words[] = {"baseline", "avx2", "avx512", nullptr};
    static const char *const log_words[] = {"off", "error", "warn", "trace", nullptr};
    static const char *const card_words[] = {"full", "shader2", "fixed", nullptr};
    static const char *const switch_words[] = {"off", "on", nullptr};
    unsigned cores = platform_core_count();

    env.cpu = read_word("SOFT9_CPU", cpu_words, CPU_AVX512);
    env.threads = read_count("SOFT9_THREADS", ENV_MAX_THREADS, MIN(cores, ENV_MAX_THREADS));
    env.fast_paths = read_word("SOFT9_FAST_PATHS", switch_words, true);
    env.log = read_word("SOFT9_LOG", log_words, LOG_ERROR);
    env.last_frame = read_count("SOFT9_FRAMES", INT32_MAX, 0);
    env.dump = read_path("SOFT9_DUMP");
    env.first_dumped = read_count("SOFT9_DUMP_FROM", INT32_MAX, 1);
    read_inspection();
    env.video_memory = (uint64_t)read_count("SOFT9_VIDEO_MEMORY", 1 << 20, 2048) << 20;
    env.card = read_word("SOFT9_CARD", card_words, 0);
    env.lost_frame = read_count("SOFT9_LOSE_DEVICE", INT32_MAX, 0);
}

const Env *env_get(void)
{
    static Once once = ONCE_INIT;
    once_run(&once, read_all);
    return &env;
}
