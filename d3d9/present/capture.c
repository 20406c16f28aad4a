/* The settings come from the environment, so that they reach a program that knows nothing of soft9. */
#include "d3d9/present/capture.h"

#include "raster/base/disk.h"
#include "raster/base/fork.h"
#include "raster/base/fp_mode.h"
#include "raster/base/text.h"
#include "raster/format/png_write.h"

#include <stdio.h>
#include <stdlib.h>

/* The program is in the middle of a call, so its exit handlers and destructors are not safe to run. */
[[noreturn]] static void end_process(int status)
{
    fflush(nullptr);
    _Exit(status);
}

/* As a display shows it: 8 bits a channel, and opaque whatever the back buffer's alpha. */
static bool encode(Bytes *file, const PixelMap *frame)
{
    FP_MODE_SCOPE();
    const ptrdiff_t pitch = (ptrdiff_t)frame->width * 4;
    const PixelMap opaque = {FORMAT_X8R8G8B8, malloc((size_t)pitch * (size_t)frame->height), pitch,
                             .width = frame->width, .height = frame->height};
    if (!opaque.pixels)
        return false;
    format_convert(&opaque, 0, 0, frame, (PixelRect){0, 0, frame->width, frame->height});
    png_write(file, &opaque);
    free(opaque.pixels);
    return !file->failed;
}

static void save(const PixelMap *frame, unsigned number)
{
    Text path = {};
    Bytes file = {};
    text_printf(&path, "%s/" CAPTURE_FILE_NAME, env_get()->dump, number);
    const char *fault = path.failed || !encode(&file, frame) ? disk_out_of_memory : nullptr;
    if (fault || (fault = disk_create_folders_of(text_string(&path))) ||
        (fault = disk_replace(text_string(&path), file.data.items, file.data.count))) {
        log_error("SOFT9_DUMP: %s cannot be written: %s", text_string(&path), fault);
        end_process(2);
    }
    text_free(&path);
    array_free(&file.data);
}

static Mutex lock = MUTEX_INIT;

IN_CHILD_OF_FORK(free_lock)
{
    lock = (Mutex)MUTEX_INIT;
}

void capture_frame(const PixelMap *frame)
{
    static unsigned presented;
    const Env *env = env_get();

    mutex_lock(&lock);
    presented++;
    if (env->dump && presented >= env->first_dumped)
        save(frame, presented);
    if (presented == env->last_frame)
        end_process(0);
    mutex_unlock(&lock);
}
