/* The settings that come from SOFT9_* environment variables, read once. Nothing else reads the environment. */
#pragma once

#include "raster/base/cpu.h"
#include "raster/base/log.h"

#include <stdint.h>

enum { ENV_MAX_THREADS = 256 };

typedef struct {
    CpuLevel cpu;          /* SOFT9_CPU: the highest level to use */
    unsigned threads;      /* SOFT9_THREADS: all that render, the caller included; by default the usable cores */
    LogLevel log;          /* SOFT9_LOG */
    uint64_t video_memory; /* SOFT9_VIDEO_MEMORY, in MiB there and in bytes here: the default pool's budget */
    unsigned card;         /* SOFT9_CARD: a Soft9Card */
    unsigned lost_frame;   /* SOFT9_LOSE_DEVICE: the Present, counted from 1, after which a device is lost; or 0 */
    unsigned last_frame;   /* SOFT9_FRAMES: the process ends after presenting this many; 0 is never */
    const char *dump;      /* SOFT9_DUMP: the folder for presented frames, in UTF-8, or NULL */
    unsigned first_dumped; /* SOFT9_DUMP_FROM */
    bool fast_paths;       /* SOFT9_FAST_PATHS: off takes no short cut, and must give the same pixels */

    /* `soft9 inspect` sets these. The frame is the last one. */
    const char *inspect;      /* SOFT9_INSPECT: the file for the recording, in UTF-8, or NULL */
    int inspect_x, inspect_y; /* SOFT9_INSPECT_PIXEL; -1 for none */
    uint64_t inspect_limit;   /* SOFT9_INSPECT_LIMIT, in MB there and in bytes here: the size of the page */
} Env;

enum { ENV_INSPECT_LIMIT = 100, ENV_MAX_INSPECT_LIMIT = 500 };

/* Reads "X,Y". On failure it changes nothing. */
bool env_parse_pixel(const char *text, int *x, int *y);

const Env *env_get(void);
