/* The list of display modes, which is asked for afresh each time because the desktop can change. */
#include "d3d9/adapter/modes.h"

#include "d3d9/present/window.h"

static D3DDISPLAYMODE with_format(WindowMode mode, D3DFORMAT format)
{
    return (D3DDISPLAYMODE){(UINT)mode.width, (UINT)mode.height, (UINT)mode.refresh_rate, format};
}

D3DDISPLAYMODE modes_desktop(void)
{
    return with_format(window_desktop_mode(), D3DFMT_X8R8G8B8);
}

UINT modes_count(D3DFORMAT format)
{
    WindowMode modes[WINDOW_MAX_MODES];
    return format == D3DFMT_X8R8G8B8 || format == D3DFMT_R5G6B5 ? (UINT)window_list_modes(modes) : 0;
}

D3DDISPLAYMODE modes_get(D3DFORMAT format, UINT index)
{
    WindowMode modes[WINDOW_MAX_MODES];
    return with_format(index < (UINT)window_list_modes(modes) ? modes[index] : window_desktop_mode(), format);
}

bool modes_accept(UINT width, UINT height, UINT refresh_rate)
{
    WindowMode modes[WINDOW_MAX_MODES];
    const int count = window_list_modes(modes);
    for (int i = 0; i < count; i++) {
        const D3DDISPLAYMODE mode = with_format(modes[i], D3DFMT_X8R8G8B8);
        if (mode.Width == width && mode.Height == height && (!refresh_rate || mode.RefreshRate == refresh_rate))
            return true;
    }
    return false;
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
