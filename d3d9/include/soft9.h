/* What soft9 offers beyond Direct3D 9 and D3DX. */
#pragma once

#include "soft9_base.h"

#include <stddef.h>

SOFT9_BEGIN_API

/* In libsoft9_d3dx9. Makes `data` the resource that the FromResource calls find under `name`, for any module.
 * The name is text, whose case does not matter, or a MAKEINTRESOURCEA number. The bytes are not copied, and must last
 * until the name is registered again; NULL data removes it. Any thread may call this. */
HRESULT soft9_register_resource(const char *name, const void *data, size_t size);

SOFT9_END_API
