/* Textures and surfaces that Ex devices of one process share through a handle.
 *
 * A handle is a number, never a pointer, and is valid for as long as any device has the resource open. */
#pragma once

#include "d3d9/resource/texture.h"

typedef struct Share Share;

/* Gives the pixels a new handle. Returns NULL when memory runs out. */
Share *share_publish(RasterTexture *pixels, HANDLE *handle);

/* Finds the pixels of a handle, which must have the shape `wanted`, and gives a reference to them. */
HRESULT share_open(Device *device, HANDLE handle, const RasterTextureDesc *wanted, Share **out, RasterTexture **pixels);

/* Takes NULL. Call it before releasing the pixels. */
void share_close(Share *share);
