/* The list of display modes, which is made afresh for each question because the desktop can change. */
#include "d3d9/adapter/modes.h"

#include "d3d9/present/window.h"
#include "raster/base/macros.h"

typedef struct Size {
    UINT width, height;
} Size;

static const Size usual_sizes[] = {
    {320, 200},   {320, 240},   {400, 300},   {512, 384},   {640, 400},   {640, 480},   {720, 480},
    {720, 576},   {800, 600},   {1024, 768},  {1152, 864},  {1280, 720},  {1280, 768},  {1280, 800},
    {1280, 960},  {1280, 1024}, {1360, 768},  {1366, 768},  {1440, 900},  {1600, 900},  {1600, 1200},
    {1680, 1050}, {1920, 1080}, {1920, 1200}, {2560, 1440}, {2560, 1600}, {3840, 2160},
};

enum { MAX_MODES = COUNT_OF(usual_sizes) + 1 };

D3DDISPLAYMODE modes_desktop(void)
{
    const DesktopMode desktop = window_desktop_mode();
    return (D3DDISPLAYMODE){desktop.width, desktop.height, desktop.refresh_rate, D3DFMT_X8R8G8B8};
}

static UINT list_modes(D3DFORMAT format, D3DDISPLAYMODE modes[MAX_MODES])
{
    if (format != D3DFMT_X8R8G8B8 && format != D3DFMT_R5G6B5)
        return 0;

    D3DDISPLAYMODE desktop = modes_desktop();
    desktop.Format = format;
    UINT count = 0;
    for (const Size *size = usual_sizes; size < usual_sizes + COUNT_OF(usual_sizes); size++) {
        const bool fits = size->width <= desktop.Width && size->height <= desktop.Height;
        if (fits && (size->width != desktop.Width || size->height != desktop.Height))
            modes[count++] = (D3DDISPLAYMODE){size->width, size->height, desktop.RefreshRate, format};
    }
    modes[count++] = desktop;
    return count;
}

UINT modes_count(D3DFORMAT format)
{
    D3DDISPLAYMODE modes[MAX_MODES];
    return list_modes(format, modes);
}

D3DDISPLAYMODE modes_get(D3DFORMAT format, UINT index)
{
    D3DDISPLAYMODE modes[MAX_MODES];
    return index < list_modes(format, modes) ? modes[index] : modes_desktop();
}

bool modes_accept(UINT width, UINT height)
{
    for (size_t i = 0; i < COUNT_OF(usual_sizes); i++) {
        if (usual_sizes[i].width == width && usual_sizes[i].height == height)
            return true;
    }
    const D3DDISPLAYMODE desktop = modes_desktop();
    return width == desktop.Width && height == desktop.Height;
}

void modes_extend(D3DDISPLAYMODE mode, D3DDISPLAYMODEEX *out, D3DDISPLAYROTATION *rotation)
{
    if (out) {
        *out = (D3DDISPLAYMODEEX){sizeof *out,      mode.Width,  mode.Height,
                                  mode.RefreshRate, mode.Format, D3DSCANLINEORDERING_PROGRESSIVE};
    }
    if (rotation)
        *rotation = D3DDISPLAYROTATION_IDENTITY;
}
