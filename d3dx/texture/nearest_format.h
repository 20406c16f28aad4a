/* The format that stands in for one which a device lacks. */
#pragma once

#include "d3dx/texture/shape.h"

/* The shape's own format if the device offers it for that type and usage, or else the nearest that it does;
 * D3DFMT_UNKNOWN if there is none. */
D3DFORMAT nearest_format(IDirect3DDevice9 *device, const TextureShape *shape, bool needs_alpha);
