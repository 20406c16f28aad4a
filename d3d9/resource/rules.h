/* Which textures and surfaces may be created. */
#pragma once

#include "d3d9/resource/texture.h"

/* The number of levels from this size down to 1 x 1 x 1. */
unsigned rules_full_chain(const TextureDesc *desc);

/* Rejects the request with the first rule that it breaks. `shared` is the method's pSharedHandle. */
HRESULT rules_check_texture(Device *device, const TextureDesc *desc, const HANDLE *shared);

HRESULT rules_check_multisampling(Device *device, D3DFORMAT format, D3DMULTISAMPLE_TYPE type, DWORD quality);

/* Rejects any pSharedHandle on a plain device. */
HRESULT rules_check_can_share(Device *device, const HANDLE *shared);
