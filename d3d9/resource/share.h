/* Textures and surfaces that Ex devices of one process share through a handle.
 *
 * A handle is a number, never a pointer, and is valid for as long as any device has the resource open. The renderer
 * keeps notes in a texture even when it only reads it, so devices that share anything take turns to use it. */
#pragma once

#include "d3d9/device/device.h"
#include "d3d9/resource/texture.h"

typedef struct Share Share;

/* Gives the pixels a new handle. Returns NULL when memory runs out. */
Share *share_publish(Device *device, RasterTexture *pixels, HANDLE *handle);

/* Finds the pixels of a handle, which must have the shape `wanted`, and gives a reference to them. */
HRESULT share_open(Device *device, HANDLE handle, const RasterTextureDesc *wanted, Share **out, RasterTexture **pixels);

/* Takes NULL. Call it before releasing the pixels. */
void share_close(Device *device, Share *share);

void share_begin_turn(void);
void share_end_turn(void);

static inline bool share_enter_scope(const Device *device)
{
    if (UNLIKELY(device->open_shares))
        share_begin_turn();
    return device->open_shares;
}

static inline void share_leave_scope(const bool *has_turn)
{
    if (UNLIKELY(*has_turn))
        share_end_turn();
}

/* Goes before a call of the renderer that may name a shared texture, and lasts to the end of the block. Not nested. */
#define SHARING_SCOPE(device) \
    [[gnu::cleanup(share_leave_scope), maybe_unused]] const bool sharing_has_turn = share_enter_scope(device)
