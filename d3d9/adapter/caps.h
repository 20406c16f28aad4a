/* The adapter's capabilities. */
#pragma once

#include <d3d9.h>
#include <stdbool.h>

enum { CAPS_MAX_VOLUME_SIDE = 2048 };

D3DCAPS9 caps_of_adapter(D3DDEVTYPE type, bool extended);

/* Raises the limits that software vertex processing raises. */
void caps_add_software_processing(D3DCAPS9 *caps);
