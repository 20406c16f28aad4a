/* Windows through GDI. A 32-bit frame is handed over where it lies, as a bitmap as wide as its pitch. */
#include "d3d9/present/backend.h"
#include "raster/base/log.h"
#include "raster/base/platform.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    BITMAPINFOHEADER header;
    DWORD masks[3];
} BitmapInfo;

static bool read_mode(DWORD index, WindowMode *mode)
{
    DEVMODEW found = {.dmSize = sizeof found};
    if (!EnumDisplaySettingsW(nullptr, index, &found) || !found.dmPelsWidth)
        return false;
    *mode = (WindowMode){(int)found.dmPelsWidth, (int)found.dmPelsHeight, (int)found.dmDisplayFrequency};
    return true;
}

bool backend_desktop_mode(WindowMode *mode)
{
    return read_mode(ENUM_CURRENT_SETTINGS, mode);
}

bool backend_mode_at(int index, WindowMode *mode)
{
    return read_mode((DWORD)index, mode);
}

HMONITOR window_monitor(void)
{
    HMONITOR monitor = MonitorFromPoint((POINT){0, 0}, MONITOR_DEFAULTTOPRIMARY);
    return monitor ? monitor : (HMONITOR)1;
}

bool window_client_size(HWND window, int *width, int *height)
{
    RECT client;
    if (!window || !GetClientRect(window, &client))
        return false;
    *width = client.right;
    *height = client.bottom;
    return true;
}

/* While the focus passes to another thread's window, there is no foreground window at all. */
bool window_is_foreground(HWND window)
{
    return !IsWindow(window) || GetForegroundWindow() == GetAncestor(window, GA_ROOT);
}

/* A window keeps the style that it had before it filled the screen under this name. */
static const char saved_style[] = "soft9 windowed style";

void window_enter_fullscreen(HWND window, WindowMode mode)
{
    if (!IsWindow(window))
        return;
    DEVMODEW wanted = {
        .dmSize = sizeof wanted,
        .dmFields = DM_PELSWIDTH | DM_PELSHEIGHT | (mode.refresh_rate ? DM_DISPLAYFREQUENCY : 0),
        .dmPelsWidth = (DWORD)mode.width,
        .dmPelsHeight = (DWORD)mode.height,
        .dmDisplayFrequency = (DWORD)mode.refresh_rate,
    };
    ChangeDisplaySettingsW(&wanted, CDS_FULLSCREEN);

    LONG_PTR style = GetWindowLongPtrW(window, GWL_STYLE);
    if (!GetPropA(window, saved_style))
        SetPropA(window, saved_style, (HANDLE)(style | WS_VISIBLE));
    SetWindowLongPtrW(window, GWL_STYLE, style & ~(WS_CAPTION | WS_THICKFRAME));
    WindowMode screen = window_desktop_mode();
    SetWindowPos(window, HWND_TOPMOST, 0, 0, screen.width, screen.height, SWP_FRAMECHANGED | SWP_SHOWWINDOW);
}

void window_leave_fullscreen(HWND window)
{
    if (!window)
        return;
    ChangeDisplaySettingsW(nullptr, 0);
    LONG_PTR style = (LONG_PTR)RemovePropA(window, saved_style);
    if (!style)
        return;
    SetWindowLongPtrW(window, GWL_STYLE, style);
    SetWindowPos(window, HWND_NOTOPMOST, 0, 0, 0, 0, SWP_FRAMECHANGED | SWP_NOMOVE | SWP_NOSIZE | SWP_NOACTIVATE);
}

/* Describes rows of pixels, top first. False for a format that GDI lacks. */
static bool describe_bitmap(PixelFormat format, int width, int height, BitmapInfo *bitmap)
{
    const FormatInfo *info = format_info(format);
    bool is_16_bit = format == FORMAT_R5G6B5 || format == FORMAT_X1R5G5B5 || format == FORMAT_A1R5G5B5;
    if (!is_16_bit && format != FORMAT_X8R8G8B8 && format != FORMAT_A8R8G8B8 && format != FORMAT_R8G8B8)
        return false;
    bitmap->header = (BITMAPINFOHEADER){
        .biSize = sizeof bitmap->header,
        .biWidth = width,
        .biHeight = -height,
        .biPlanes = 1,
        .biBitCount = info->block_bytes * 8,
        .biCompression = is_16_bit ? BI_BITFIELDS : BI_RGB,
    };
    for (int i = 0; i < 3; i++)
        bitmap->masks[i] = ((1u << info->channel[i].bits) - 1) << info->channel[i].shift;
    return true;
}

static PixelMap packed_map(PixelFormat format, void *pixels, int width, int height)
{
    size_t pitch = ALIGN_UP(format_row_bytes(format_info(format), (uint32_t)width), 4);
    return (PixelMap){format, pixels, (ptrdiff_t)pitch, .width = width, .height = height};
}

/* GDI counts a partial source's rows from the bottom, so the bitmap is made to hold exactly the rows shown. */
static bool draw_frame(HWND window, const PixelMap *frame, PixelRect from, PixelRect to)
{
    BitmapInfo bitmap;
    describe_bitmap(FORMAT_X8R8G8B8, (int)(frame->pitch / 4), from.height, &bitmap);
    HDC dc = GetDC(window);
    if (!dc)
        return false;
    SetStretchBltMode(dc, COLORONCOLOR);
    int rows = StretchDIBits(dc, to.x, to.y, to.width, to.height, from.x, 0, from.width, from.height,
                             format_address(frame, 0, from.y), (BITMAPINFO *)&bitmap, DIB_RGB_COLORS, SRCCOPY);
    ReleaseDC(window, dc);
    return rows != 0;
}

bool window_show(HWND window, const PixelMap *frame, PixelRect from, const PixelRect *to)
{
    PixelRect client = {};
    if (!window_client_size(window, &client.width, &client.height) || !IsWindowVisible(window))
        return false;
    PixelRect area = to ? *to : client;
    if (frame->format == FORMAT_X8R8G8B8 || frame->format == FORMAT_A8R8G8B8)
        return draw_frame(window, frame, from, area);

    void *pixels = malloc((size_t)from.width * (size_t)from.height * 4);
    if (!pixels) {
        log_error("Present: no memory to convert the frame");
        return false;
    }
    PixelMap converted = packed_map(FORMAT_X8R8G8B8, pixels, from.width, from.height);
    format_convert(&converted, 0, 0, frame, from);
    bool shown = draw_frame(window, &converted, (PixelRect){0, 0, from.width, from.height}, area);
    free(pixels);
    return shown;
}

bool window_keeps_frame(HWND window, int width, int height, PixelMap *pixels)
{
    return false;
}

static HBITMAP copy_to_bitmap(const PixelMap *source)
{
    BitmapInfo info;
    void *pixels;
    if (!describe_bitmap(source->format, source->width, source->height, &info))
        return nullptr;
    HBITMAP bitmap = CreateDIBSection(nullptr, (BITMAPINFO *)&info, DIB_RGB_COLORS, &pixels, nullptr, 0);
    if (bitmap) {
        PixelMap copy = packed_map(source->format, pixels, source->width, source->height);
        format_convert(&copy, 0, 0, source, (PixelRect){0, 0, source->width, source->height});
    }
    return bitmap;
}

static HCURSOR _Atomic current_cursor;
static atomic_bool cursor_visible;

void window_set_cursor(HWND window, const PixelMap *image, int hot_x, int hot_y)
{
    if (!IsWindow(window))
        return;
    /* The alpha channel decides what shows, but a mask of the same size must come with it. */
    ICONINFO icon = {
        .xHotspot = (DWORD)hot_x,
        .yHotspot = (DWORD)hot_y,
        .hbmMask = CreateBitmap(image->width, image->height, 1, 1, nullptr),
        .hbmColor = copy_to_bitmap(image),
    };
    HCURSOR previous = atomic_exchange(&current_cursor, CreateIconIndirect(&icon));
    DeleteObject(icon.hbmMask);
    DeleteObject(icon.hbmColor);
    if (cursor_visible)
        SetCursor(current_cursor);
    if (previous)
        DestroyCursor(previous);
}

void window_show_cursor(HWND window, bool visible)
{
    if (!IsWindow(window))
        return;
    cursor_visible = visible;
    SetCursor(visible ? current_cursor : nullptr);
}

void window_move_cursor(HWND window, int x, int y)
{
    POINT now;
    if (IsWindow(window) && !(GetCursorPos(&now) && now.x == x && now.y == y))
        SetCursorPos(x, y);
}

HDC window_open_dc(const PixelMap *pixels)
{
    HBITMAP bitmap = copy_to_bitmap(pixels);
    HDC dc = bitmap ? CreateCompatibleDC(nullptr) : nullptr;
    if (dc)
        SelectObject(dc, bitmap);
    else if (bitmap)
        DeleteObject(bitmap);
    return dc;
}

void window_close_dc(HDC dc, const PixelMap *pixels)
{
    HBITMAP bitmap = GetCurrentObject(dc, OBJ_BITMAP);
    BITMAP drawn;
    GdiFlush();
    if (GetObjectW(bitmap, sizeof drawn, &drawn) && drawn.bmBits && drawn.bmWidth == pixels->width &&
        drawn.bmHeight == pixels->height) {
        PixelMap copy = packed_map(pixels->format, drawn.bmBits, pixels->width, pixels->height);
        format_convert(pixels, 0, 0, &copy, (PixelRect){0, 0, pixels->width, pixels->height});
    }
    DeleteDC(dc);
    DeleteObject(bitmap);
}
