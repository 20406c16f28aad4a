/* The process's list of shared resources. An entry borrows its pixels from the textures that have it open. */
#include "d3d9/resource/share.h"

#include <stdlib.h>

#include "raster/base/fork.h"

struct Share {
    Share *next;
    uintptr_t number;
    unsigned users;
    RasterTexture *pixels;
};

static Mutex mutex = MUTEX_INIT, turn = MUTEX_INIT;
static Share *shares;
static uintptr_t last_number;

IN_CHILD_OF_FORK(forget_parent)
{
    mutex = (Mutex)MUTEX_INIT;
    turn = (Mutex)MUTEX_INIT;
    shares = nullptr;
}

void share_begin_turn(void)
{
    mutex_lock(&turn);
}

void share_end_turn(void)
{
    mutex_unlock(&turn);
}

Share *share_publish(Device *device, RasterTexture *pixels, HANDLE *handle)
{
    Share *share = malloc(sizeof *share);
    if (!share)
        return nullptr;

    mutex_lock(&mutex);
    *share = (Share){.next = shares, .number = ++last_number, .users = 1, .pixels = pixels};
    shares = share;
    mutex_unlock(&mutex);
    device->open_shares++;
    *handle = (HANDLE)share->number;
    return share;
}

/* Only the shape counts, so one device may draw into a surface that the other samples as a texture. */
static bool is_same_shape(const RasterTextureDesc *a, const RasterTextureDesc *b)
{
    return a->kind == b->kind && a->format == b->format && a->width == b->width && a->height == b->height &&
           a->depth == b->depth && a->levels == b->levels && a->samples == b->samples;
}

HRESULT share_open(Device *device, HANDLE handle, const RasterTextureDesc *wanted, Share **out, RasterTexture **pixels)
{
    mutex_lock(&mutex);
    Share *share = shares;
    while (share && share->number != (uintptr_t)handle)
        share = share->next;
    const bool matches = share && is_same_shape(raster_texture_desc(share->pixels), wanted);
    if (matches) {
        share->users++;
        raster_texture_retain(share->pixels);
    }
    mutex_unlock(&mutex);

    INVALID_IF(device, !share,
               "*pSharedHandle is no live shared resource of this process; to share a new one, set it to NULL");
    INVALID_IF(device, !matches, "*pSharedHandle names a resource of another size, format or number of levels");
    device->open_shares++;
    *out = share;
    *pixels = share->pixels;
    return D3D_OK;
}

void share_close(Device *device, Share *share)
{
    if (!share)
        return;
    device->open_shares--;

    mutex_lock(&mutex);
    if (--share->users == 0) {
        Share **link = &shares;
        while (*link != share)
            link = &(*link)->next;
        *link = share->next;
        free(share);
    }
    mutex_unlock(&mutex);
}
