/* Display modes.
 *
 * The adapter lists each of the window system's modes in X8R8G8B8 and in R5G6B5. */
#pragma once

#include <d3d9.h>

D3DDISPLAYMODE modes_desktop(void);

/* 0 for a format that has no modes. They are in rising order of width, then height. */
UINT modes_count(D3DFORMAT format);
D3DDISPLAYMODE modes_get(D3DFORMAT format, UINT index);

/* Whether a mode of this size is listed. A refresh rate of 0 means any. */
bool modes_accept(UINT width, UINT height, UINT refresh_rate);

/* Fills in what the Ex methods add to a mode. Either output may be NULL. */
void modes_extend(D3DDISPLAYMODE mode, D3DDISPLAYMODEEX *out, D3DDISPLAYROTATION *rotation);
