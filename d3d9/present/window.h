/* The window system: SDL2, where an HWND is an SDL_Window *, or GDI in the Windows build.
 *
 * Every function takes a NULL or dead window, and then does nothing: that is a headless device.
 * Sizes are in pixels, also on a high-DPI display. */
#pragma once

#include "raster/format/format.h"

#include "soft9_base.h"

typedef struct WindowMode {
    int width, height, refresh_rate;
} WindowMode;

enum { WINDOW_MAX_MODES = 256 };

/* ---- The display. Without one, these describe a 1920 x 1080 monitor at 60 Hz. ---- */

WindowMode window_desktop_mode(void);
/* Fills `modes` in ascending order, without repeats, and returns how many there are. */
int window_list_modes(WindowMode modes[WINDOW_MAX_MODES]);
/* Never NULL. */
HMONITOR window_monitor(void);

/* ---- Windows ---- */

/* False if there is no such window. */
bool window_client_size(HWND window, int *width, int *height);
/* False only if there is such a window and it lacks the focus; with SDL, only if another of SDL's windows has it. */
bool window_is_foreground(HWND window);

/* Covers the display. If it cannot take the mode, it keeps its own and window_show scales the frames.
 * A refresh rate of 0 means any. */
void window_enter_fullscreen(HWND window, WindowMode mode);
void window_leave_fullscreen(HWND window);

/* Shows `from` of a frame of any colour format, stretched over `to`, or over the whole window if that is NULL.
 * Returns whether anything could be seen. */
bool window_show(HWND window, const PixelMap *frame, PixelRect from, const PixelRect *to);

/* Whether the window shows from memory of its own, of this size and with at least 8 bits a channel, so that a frame can
 * be read back from `pixels` until the next one or a change of size. */
bool window_keeps_frame(HWND window, int width, int height, PixelMap *pixels);

/* Holds presents to one in `interval` refreshes, by the clock. `last_present` is the swap chain's, and starts as 0.
 * Call it only when window_show returned true, so that a headless program never waits. */
void window_pace(uint64_t *last_present, unsigned interval);

/* ---- The cursor ---- */

/* `image` is A8R8G8B8. */
void window_set_cursor(HWND window, const PixelMap *image, int hot_x, int hot_y);
void window_show_cursor(HWND window, bool visible);
/* In desktop coordinates. */
void window_move_cursor(HWND window, int x, int y);

/* ---- GDI drawing on a surface ---- */

/* A device context that draws on the pixels; they hold the result after window_close_dc.
 * NULL outside Windows, and for a format that GDI lacks. */
HDC window_open_dc(const PixelMap *pixels);
void window_close_dc(HDC dc, const PixelMap *pixels);
