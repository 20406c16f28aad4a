/* The one texture core: 2D, cube and volume textures, and the surfaces and volumes that are their levels.
 *
 * A surface that stands alone, such as a back buffer, is the only level of a texture of type D3DRTYPE_SURFACE, which
 * the application never sees. Levels share their texture's counts, so holding a level holds the texture.
 *
 * Whatever changes how a bound texture samples raises its samplers' dirty bits, so a draw need look at a texture only
 * when its sampler is dirty. */
#pragma once

#include "d3d9/resource/dirty.h"
#include "d3d9/resource/resource.h"

enum { TEXTURE_CUBE_FACES = 6 };

typedef struct Texture Texture;

/* An IDirect3DSurface9 or an IDirect3DVolume9. */
typedef struct Surface {
    Resource resource;
    Texture *texture;
    const FormatInfo *format;
    unsigned face, level;
    unsigned width, height, depth;

    bool locked;
    DWORD lock_flags;
    RasterBox lock_box;
    HDC dc;
} Surface;

/* What a Create method asks for. */
typedef struct TextureDesc {
    D3DRESOURCETYPE type;
    UINT width, height, depth;
    UINT levels; /* 0 for the whole chain */
    DWORD usage;
    D3DFORMAT format;
    D3DPOOL pool;
    D3DMULTISAMPLE_TYPE multisample;
    DWORD quality;
    bool lockable; /* a render target's choice; other kinds follow from pool, usage and format */
} TextureDesc;

struct Texture {
    Resource resource;
    const FormatInfo *format;
    RasterTexture *raster;  /* a flip exchanges those of back buffers */
    unsigned faces, levels; /* the levels that the application sees */
    D3DMULTISAMPLE_TYPE multisample;
    DWORD quality;
    bool lockable;

    unsigned lod;             /* the largest level that may be sampled */
    bool hidden_levels_stale; /* D3DUSAGE_AUTOGENMIPMAP: the top level has changed since they were made */
    D3DTEXTUREFILTERTYPE autogen_filter;

    Object *container;   /* what GetContainer gives: the texture, a swap chain or the device; not a hold */
    DirtyRegion *dirty;  /* one for each face of a texture in D3DPOOL_SYSTEMMEM, else NULL */
    uint8_t *disguise;   /* see lock.c */
    struct Share *share; /* or NULL */

    Surface surfaces[]; /* face by face, each from its top level down */
};

/* Checks the request and makes the texture, with one hold. `shared` is the method's pSharedHandle. */
HRESULT texture_create(Device *device, const TextureDesc *desc, HANDLE *shared, Texture **out);

/* The same for a surface that stands alone. */
HRESULT surface_create(Device *device, const TextureDesc *desc, HANDLE *shared, Surface **out);

/* Returns what to sample, after making the hidden levels if they are stale. Sampling starts at level `lod`. */
RasterTexture *texture_for_sampling(Texture *texture);

/* Tells the draws that the texture samples differently now. */
void texture_touch_samplers(Texture *texture);

/* Records a change to a box of the top level of a face, and to all that lies under it. */
void texture_mark_dirty(Texture *texture, unsigned face, RasterBox box);

/* Records a change to a box of one level. */
void surface_mark_dirty(Surface *surface, RasterBox box);

/* Waits until the caller may use the level's memory, up to the next command that names its texture. */
PixelMap surface_map(Surface *surface, RasterAccess access);

/* Queues a copy that converts, scales and resolves as need be, and marks the target dirty. */
HRESULT surface_stretch(Surface *target, RasterBox to, Surface *source, RasterBox from, bool linear);

/* A render target or a depth buffer that stands alone. */
static inline TextureDesc target_desc(UINT width, UINT height, D3DFORMAT format, DWORD usage,
                                      D3DMULTISAMPLE_TYPE multisample, DWORD quality, bool lockable)
{
    return (TextureDesc){
        .type = D3DRTYPE_SURFACE,
        .width = width,
        .height = height,
        .depth = 1,
        .levels = 1,
        .usage = usage,
        .format = format,
        .pool = D3DPOOL_DEFAULT,
        .multisample = multisample,
        .quality = quality,
        .lockable = lockable,
    };
}

/* Windows lets a scratch texture be bound, but the device cannot read it. Takes NULL. */
static inline Texture *texture_if_readable(Texture *texture)
{
    return texture && texture->resource.pool != D3DPOOL_SCRATCH ? texture : nullptr;
}

static inline Surface *texture_surface(Texture *texture, unsigned face, unsigned level)
{
    return &texture->surfaces[face * texture->levels + level];
}

static inline Surface *surface_from(IDirect3DSurface9 *iface)
{
    return (Surface *)iface;
}

/* False for NULL, and for a target of the format NULL. */
static inline bool surface_stores_pixels(const Surface *surface)
{
    return surface && surface->format->kind != FORMAT_KIND_NULL;
}

/* NULL gives no surface. */
static inline RasterSurface surface_raster(const Surface *surface)
{
    return surface ? (RasterSurface){surface->texture->raster, surface->face, surface->level} : (RasterSurface){};
}

static inline RasterBox surface_box(const Surface *surface)
{
    return (RasterBox){.right = surface->width, .bottom = surface->height, .back = surface->depth};
}

static inline unsigned surface_samples(const Surface *surface)
{
    return raster_texture_desc(surface->texture->raster)->samples;
}

/* Whether it came from CreateOffscreenPlainSurface. */
static inline bool surface_is_plain(const Surface *surface)
{
    return surface->texture->resource.type == D3DRTYPE_SURFACE &&
           !(surface->resource.usage & (D3DUSAGE_RENDERTARGET | D3DUSAGE_DEPTHSTENCIL));
}
