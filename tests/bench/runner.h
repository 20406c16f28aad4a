/* Runs one scene in a process of its own, so that it starts with a fresh device, heap and thread pool. */
#pragma once

typedef struct Run {
    const char *scene;
    int width, height;   /* 0: 1280 by 720 */
    int threads;         /* 0: the default */
    int load;            /* see scene_load; 0: 1 */
    const char *picture; /* where to save a frame as a PNG, or NULL */
} Run;

typedef struct Timing {
    double frame;     /* the median, in milliseconds, with the read-back */
    double recording; /* the calling thread's CPU time while it draws, as a share of all threads' in the whole frame */
    double cpu;       /* of all threads, in milliseconds a frame */
} Timing;

/* Exits with a message when the scene is unknown or fails. */
Timing run_scene(Run run);

/* Sets `dev`, `width` and `height`. */
void open_device(int across, int down, int samples);

/* Waits for the frame, and reads it back. */
void read_frame(void);

double milliseconds(void);
double cpu_milliseconds(void);
double median(double *values, int count);
