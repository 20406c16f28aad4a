/* Saves presented frames and ends the program after a chosen one, as SOFT9_DUMP and SOFT9_FRAMES ask.
 * Frames count from 1, over all the swap chains of the process. */
#pragma once

#include "raster/base/env.h"
#include "raster/format/format.h"

#define CAPTURE_FILE_NAME "frame_%04u.png"

static inline bool capture_is_on(void)
{
    return env_get()->dump || env_get()->last_frame;
}

/* Ends the process with status 0 after the last frame, and with status 2 if a frame cannot be saved. */
void capture_frame(const PixelMap *frame);
