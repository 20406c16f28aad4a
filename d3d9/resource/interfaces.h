/* The COM faces of the texture core, and the method bodies that a texture shares with its levels. */
#pragma once

#include "d3d9/resource/texture.h"

extern const ObjectClass texture_2d_class, texture_cube_class, texture_volume_class;
extern const ObjectClass surface_class, volume_class;

void texture_destroy(void *object);

/* The caller has entered the gate. */
HRESULT surface_describe(Surface *surface, D3DSURFACE_DESC *desc);
HRESULT volume_describe(Surface *volume, D3DVOLUME_DESC *desc);
