/* Display modes and pacing, over either window system. */
#include "d3d9/present/backend.h"
#include "raster/base/macros.h"
#include "raster/base/platform.h"

#include <stdlib.h>

enum { USUAL_REFRESH_RATE = 60 };

/* Any of these can be scaled to the display, so they are offered whatever it lists. */
static const WindowMode usual_modes[] = {{640, 480},  {800, 600},   {1024, 768},  {1152, 864}, {1280, 720},
                                         {1280, 800}, {1280, 960},  {1280, 1024}, {1366, 768}, {1440, 900},
                                         {1600, 900}, {1680, 1050}, {1920, 1080}};

/* Virtual displays report no rate, and Windows says 1 for "the hardware's default". */
static WindowMode with_refresh_rate(WindowMode mode)
{
    if (mode.refresh_rate <= 1)
        mode.refresh_rate = USUAL_REFRESH_RATE;
    return mode;
}

WindowMode window_desktop_mode(void)
{
    WindowMode mode;
    return with_refresh_rate(backend_desktop_mode(&mode) ? mode : usual_modes[COUNT_OF(usual_modes) - 1]);
}

static int compare_modes(const void *first, const void *second)
{
    const WindowMode *a = first, *b = second;
    if (a->width != b->width)
        return a->width - b->width;
    return a->height != b->height ? a->height - b->height : a->refresh_rate - b->refresh_rate;
}

static int add_mode(WindowMode *modes, int count, WindowMode mode)
{
    for (int i = 0; i < count; i++)
        if (!compare_modes(&modes[i], &mode))
            return count;
    if (count < WINDOW_MAX_MODES)
        modes[count++] = mode;
    return count;
}

int window_list_modes(WindowMode modes[WINDOW_MAX_MODES])
{
    WindowMode desktop = window_desktop_mode(), mode;
    int count = add_mode(modes, 0, desktop);
    for (size_t i = 0; i < COUNT_OF(usual_modes); i++) {
        mode = (WindowMode){usual_modes[i].width, usual_modes[i].height, desktop.refresh_rate};
        if (mode.width <= desktop.width && mode.height <= desktop.height)
            count = add_mode(modes, count, mode);
    }
    for (int i = 0; backend_mode_at(i, &mode); i++)
        count = add_mode(modes, count, with_refresh_rate(mode));
    qsort(modes, (size_t)count, sizeof *modes, compare_modes);
    return count;
}

void window_pace(uint64_t *last_present, unsigned interval)
{
    if (!interval)
        return;
    uint64_t period = interval * (uint64_t)1000000000 / (unsigned)window_desktop_mode().refresh_rate;
    uint64_t now = time_now_ns(), due = *last_present + period;
    if (now < due)
        time_sleep_ns(due - now);
    *last_present = MAX(now, due);
}
