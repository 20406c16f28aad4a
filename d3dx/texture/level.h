/* The pixels of a surface or a volume, reached through the COM methods of any device.
 *
 *     SCOPED_LEVEL(level, __func__);
 *     TRY(level_of_surface(&level, surface));
 *     TRY(level_open(&level, box, palette, LEVEL_WRITE));
 *     ... level.region ...
 *     return level_close(&level);
 *
 * A surface that cannot be locked is copied to or from a stand-in that can. A volume that cannot be locked is refused.
 */
#pragma once

#include "d3dx/common/scope.h"
#include "d3dx/image/image.h"
#include "raster/base/log.h"

/* A RECT or a D3DBOX as the caller gave it, not yet checked. */
typedef struct Box {
    int64_t low[AXIS_COUNT], high[AXIS_COUNT];
    bool given; /* if not, the box stands for everything */
} Box;

static constexpr Box WHOLE_BOX = {};

static inline Box box_of_rect(const RECT *rect)
{
    return rect ? (Box){{rect->left, rect->top, 0}, {rect->right, rect->bottom, 1}, true} : WHOLE_BOX;
}

static inline Box box_of_d3dbox(const D3DBOX *box)
{
    return box ? (Box){{box->Left, box->Top, box->Front}, {box->Right, box->Bottom, box->Back}, true} : WHOLE_BOX;
}

/* Shrinks a region that starts at the origin to a box, which may be empty. */
HRESULT region_select(Region *region, Box box, const char *call);

typedef enum LevelAccess { LEVEL_READ, LEVEL_WRITE } LevelAccess;

typedef struct Level {
    const char *call;
    bool in_place; /* set by the caller, for a new texture of a device that takes LOCK_ANY_POOL */
    IDirect3DDevice9 *device;
    IDirect3DSurface9 *surface; /* it holds one of these two */
    IDirect3DVolume9 *volume;
    int size[AXIS_COUNT];
    D3DFORMAT format;
    DWORD usage;
    D3DPOOL pool;
    bool multisampled;

    /* While it is open. What has been written to the region can be read back from it. */
    Region region;
    uint32_t palette[PALETTE_SIZE];
    LevelAccess access;
    bool locked;
    IDirect3DSurface9 *stand_in;
    POINT corner; /* of the stand-in, on the surface */
} Level;

#define SCOPED_LEVEL(name, caller) Level name [[gnu::cleanup(level_release)]] = {.call = (caller)}

/* Each refuses NULL. */
HRESULT level_of_surface(Level *level, IDirect3DSurface9 *surface);
HRESULT level_of_volume(Level *level, IDirect3DVolume9 *volume);
HRESULT level_of_texture(Level *level, IDirect3DBaseTexture9 *texture, unsigned face, unsigned index);

/* An empty box gives an empty region, and locks nothing. */
HRESULT level_open(Level *level, Box box, const PALETTEENTRY *palette, LevelAccess access);

/* Unlocks, and hands what was written to the device. */
HRESULT level_close(Level *level);

/* Lets go of everything, so that the Level can be used again. What was written to a stand-in is dropped. */
void level_release(Level *level);

/* The texture that the level belongs to, with a reference; or NULL. */
IDirect3DBaseTexture9 *level_texture(const Level *level);
