/* The adapter's capabilities. */
#pragma once

#include "d3d9/adapter/adapter.h"

enum { CAPS_MAX_VOLUME_SIDE = 2048 };

D3DCAPS9 caps_of_adapter(const Direct3D *direct3d, D3DDEVTYPE type);

/* Whether a card with these caps could have a format, for this usage, that the adapter itself offers. */
bool caps_allow_format(const D3DCAPS9 *caps, D3DFORMAT format, DWORD usage);

/* Raises the limits that software vertex processing raises. */
void caps_add_software_processing(D3DCAPS9 *caps);
