/* What window.c, the part that is the same everywhere, needs of a window system. */
#pragma once

#include "d3d9/present/window.h"

/* Both are false when there is no display; the second also past the last mode. */
bool backend_desktop_mode(WindowMode *mode);
bool backend_mode_at(int index, WindowMode *mode);
