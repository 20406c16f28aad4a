/* Windows through SDL2. A frame is written once, straight into the window's surface. */
#include "d3d9/present/backend.h"
#include "d3d9/present/sdl.h"
#include "raster/base/log.h"

#include <stdatomic.h>

/* SDL, if `window` is one of its windows. */
static const Sdl *sdl_of(HWND window)
{
    const Sdl *sdl = window ? sdl_get() : nullptr;
    return sdl && sdl->GetWindowID(window) ? sdl : nullptr;
}

bool backend_desktop_mode(WindowMode *mode)
{
    const Sdl *sdl = sdl_get();
    SDL_DisplayMode found;
    if (!sdl || sdl->GetDesktopDisplayMode(0, &found))
        return false;
    *mode = (WindowMode){found.w, found.h, found.refresh_rate};
    return true;
}

bool backend_mode_at(int index, WindowMode *mode)
{
    const Sdl *sdl = sdl_get();
    SDL_DisplayMode found;
    if (!sdl || index >= sdl->GetNumDisplayModes(0) || sdl->GetDisplayMode(0, index, &found))
        return false;
    *mode = (WindowMode){found.w, found.h, found.refresh_rate};
    return true;
}

/* As in DXVK Native: the index of the SDL display, plus one. */
HMONITOR window_monitor(void)
{
    return (HMONITOR)1;
}

bool window_client_size(HWND window, int *width, int *height)
{
    const Sdl *sdl = sdl_of(window);
    if (sdl)
        sdl->GetWindowSizeInPixels(window, width, height);
    return sdl != nullptr;
}

bool window_is_foreground(HWND window)
{
    const Sdl *sdl = sdl_of(window);
    SDL_Window *focus = sdl ? sdl->GetKeyboardFocus() : nullptr;
    return !focus || focus == window;
}

void window_enter_fullscreen(HWND window, WindowMode mode)
{
    const Sdl *sdl = sdl_of(window);
    if (!sdl)
        return;
    SDL_DisplayMode wanted = {.w = mode.width, .h = mode.height, .refresh_rate = mode.refresh_rate}, closest;
    bool exact = sdl->GetClosestDisplayMode(sdl->GetWindowDisplayIndex(window), &wanted, &closest) &&
                 closest.w == mode.width && closest.h == mode.height && !sdl->SetWindowDisplayMode(window, &closest);
    if (sdl->SetWindowFullscreen(window, exact ? SDL_WINDOW_FULLSCREEN : SDL_WINDOW_FULLSCREEN_DESKTOP))
        log_warn("the window cannot fill the screen: %s", sdl->GetError());
}

void window_leave_fullscreen(HWND window)
{
    const Sdl *sdl = sdl_of(window);
    if (sdl)
        sdl->SetWindowFullscreen(window, 0);
}

static PixelFormat format_from_sdl(Uint32 format)
{
    switch (format) {
    case SDL_PIXELFORMAT_RGB888:
    case SDL_PIXELFORMAT_ARGB8888:
        return FORMAT_X8R8G8B8;
    case SDL_PIXELFORMAT_BGR888:
    case SDL_PIXELFORMAT_ABGR8888:
        return FORMAT_X8B8G8R8;
    case SDL_PIXELFORMAT_ARGB2101010:
        return FORMAT_A2R10G10B10;
    case SDL_PIXELFORMAT_BGR24:
        return FORMAT_R8G8B8;
    case SDL_PIXELFORMAT_RGB565:
        return FORMAT_R5G6B5;
    case SDL_PIXELFORMAT_RGB555:
        return FORMAT_X1R5G5B5;
    default:
        return FORMAT_UNKNOWN;
    }
}

/* False if nothing can be shown in the window. */
static bool map_window(const Sdl *sdl, SDL_Window *window, PixelMap *map)
{
    if (!sdl || sdl->GetWindowFlags(window) & SDL_WINDOW_HIDDEN)
        return false;

    /* X11 takes pixels from shared memory. Left to itself SDL would go through OpenGL, which costs more copies and
     * replaces a window that was made for Vulkan. */
    if (!strcmp(sdl->GetCurrentVideoDriver(), "x11"))
        sdl->SetHintWithPriority(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0", SDL_HINT_DEFAULT);

    SDL_Surface *surface = sdl->GetWindowSurface(window);
    PixelFormat format = surface ? format_from_sdl(surface->format->format) : FORMAT_UNKNOWN;
    if (format == FORMAT_UNKNOWN) {
        static atomic_flag reported = ATOMIC_FLAG_INIT;
        if (!atomic_flag_test_and_set(&reported))
            log_error("Present: nothing can be shown in this window: %s",
                      surface ? "its pixel format is unknown" : sdl->GetError());
        return false;
    }
    *map = (PixelMap){format, surface->pixels, surface->pitch, .width = surface->w, .height = surface->h};
    return true;
}

/* The size is asked first, because mapping a resized window gives it a new surface. */
bool window_keeps_frame(HWND window, int width, int height, PixelMap *pixels)
{
    int window_width, window_height;
    return window_client_size(window, &window_width, &window_height) && window_width == width &&
           window_height == height && map_window(sdl_of(window), window, pixels) && pixels->width == width &&
           pixels->height == height && format_info(pixels->format)->channel[0].bits >= 8;
}

/* Cuts the span `to` down to the range from 0 to `limit`, and `from` in proportion. False if nothing is left. */
static bool clip_span(int *from, int *from_length, int *to, int *to_length, int limit)
{
    int64_t start = MAX(*to, 0), end = MIN((int64_t)*to + *to_length, limit);
    if (start >= end || *from_length <= 0)
        return false;
    int64_t first = (start - *to) * *from_length / *to_length;
    int64_t last = DIVIDE_UP((end - *to) * *from_length, *to_length);
    *from += (int)first;
    *from_length = (int)(last - first);
    *to = (int)start;
    *to_length = (int)(end - start);
    return true;
}

bool window_show(HWND window, const PixelMap *frame, PixelRect from, const PixelRect *to)
{
    const Sdl *sdl = sdl_of(window);
    PixelMap screen;
    if (!map_window(sdl, window, &screen))
        return false;
    PixelRect area = to ? *to : (PixelRect){0, 0, screen.width, screen.height};
    if (!clip_span(&from.x, &from.width, &area.x, &area.width, screen.width) ||
        !clip_span(&from.y, &from.height, &area.y, &area.height, screen.height))
        return false;

    /* A window has no use for alpha, and without it the pixels need no converting. */
    PixelMap source = *frame;
    source.format = frame->format == FORMAT_A8R8G8B8 ? FORMAT_X8R8G8B8 : frame->format;
    if (from.width == area.width && from.height == area.height)
        format_convert(&screen, area.x, area.y, &source, from);
    else
        format_stretch(&screen, area, &source, from, FORMAT_FILTER_LINEAR, (RowRange){0, area.height});
    return !sdl->UpdateWindowSurfaceRects(window, &(SDL_Rect){area.x, area.y, area.width, area.height}, 1);
}

void window_set_cursor(HWND window, const PixelMap *image, int hot_x, int hot_y)
{
    static SDL_Cursor *_Atomic current;
    const Sdl *sdl = sdl_of(window);
    if (!sdl)
        return;
    SDL_Surface *surface = sdl->CreateRGBSurfaceWithFormatFrom(image->pixels, image->width, image->height, 32,
                                                               (int)image->pitch, SDL_PIXELFORMAT_ARGB8888);
    SDL_Cursor *cursor = sdl->CreateColorCursor(surface, hot_x, hot_y);
    sdl->FreeSurface(surface);
    if (!cursor) {
        log_warn("SetCursorProperties: %s", sdl->GetError());
        return;
    }
    sdl->SetCursor(cursor);
    sdl->FreeCursor(atomic_exchange(&current, cursor));
}

void window_show_cursor(HWND window, bool visible)
{
    const Sdl *sdl = sdl_of(window);
    if (sdl)
        sdl->ShowCursor(visible);
}

void window_move_cursor(HWND window, int x, int y)
{
    const Sdl *sdl = sdl_of(window);
    if (sdl)
        sdl->WarpMouseGlobal(x, y);
}

HDC window_open_dc(const PixelMap *pixels)
{
    return nullptr;
}

void window_close_dc(HDC dc, const PixelMap *pixels)
{
}
