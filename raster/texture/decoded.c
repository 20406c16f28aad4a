#include "raster/texture/decoded.h"

#include "raster/base/fork.h"
#include "raster/base/macros.h"

#include <stdlib.h>
#include <string.h>

static const size_t budget = (size_t)(sizeof(void *) == 4 ? 256 : 2048) << 20;

/* The lock guards the list, and every texture's `decoded`. */
static Mutex list_lock = MUTEX_INIT;
static Decoded *oldest, *newest;
static atomic_size_t charged_bytes;

IN_CHILD_OF_FORK(forget_parent)
{
    list_lock = (Mutex)MUTEX_INIT;
    oldest = newest = nullptr;
    charged_bytes = 0;
}

static bool is_paletted(const RasterTexture *texture)
{
    return texture->format->kind == FORMAT_KIND_PALETTE;
}

static void unlist(Decoded *decoded)
{
    *(decoded->older ? &decoded->older->newer : &oldest) = decoded->newer;
    *(decoded->newer ? &decoded->newer->older : &newest) = decoded->older;
    decoded->source->decoded = NULL;
}

static void list_as_newest(Decoded *decoded)
{
    decoded->older = newest;
    decoded->newer = NULL;
    *(newest ? &newest->newer : &oldest) = decoded;
    newest = decoded->source->decoded = decoded;
}

static void evict(Decoded *decoded)
{
    unlist(decoded);
    decoded_release(decoded);
}

static const uint32_t *palette_or_white(const uint32_t *palette, uint32_t white[PALETTE_COLORS])
{
    return palette ? palette : memset(white, 0xff, PALETTE_COLORS * sizeof *white);
}

bool decoded_has_palette(const Decoded *decoded, const uint32_t *palette)
{
    uint32_t white[PALETTE_COLORS];
    return !is_paletted(decoded->source) || !memcmp(decoded->palette, palette_or_white(palette, white), sizeof white);
}

static void restart(Decoded *decoded, const uint32_t *palette)
{
    uint32_t white[PALETTE_COLORS];
    decoded->version = decoded->source->version;
    atomic_store(&decoded->first_ready, (int)decoded->source->desc.levels);
    if (is_paletted(decoded->source))
        memcpy(decoded->palette, palette_or_white(palette, white), sizeof white);
}

/* Returns the number of texels. The spare ones at the end of a level are read, but have no weight. */
static uint64_t lay_out(TexelView *view, const RasterTexture *texture)
{
    *view = texture->view;
    view->format = format_info(FORMAT_A8R8G8B8);
    view->framed = true;
    uint64_t texels = 0;
    for (TexelLevel *level = view->levels; level < view->levels + view->level_count; level++) {
        level->pitch = (int32_t)level->width / WHOLE + 2;
        level->slice_pitch = level->pitch * ((int32_t)level->height / WHOLE + 2);
        level->offset = (int32_t)(texels + (uint64_t)level->pitch + 1);
        texels += (uint64_t)level->slice_pitch * (uint64_t)(level->depth / WHOLE) + (uint64_t)level->pitch + 4;
    }
    view->face_texels = (uint32_t)texels;
    return texels * texture_faces(&texture->desc);
}

static Decoded *create(RasterTexture *texture)
{
    Decoded *decoded = malloc(sizeof *decoded + (is_paletted(texture) ? PALETTE_COLORS * sizeof(uint32_t) : 0));
    if (!decoded)
        return nullptr;
    *decoded = (Decoded){.references = 1, .source = texture, .lock = MUTEX_INIT};
    uint64_t texels = lay_out(&decoded->view, texture);
    decoded->view.texels = nullptr;
    decoded->bytes = (size_t)texels * sizeof(uint32_t);
    while (oldest && atomic_load(&charged_bytes) > budget)
        evict(oldest);
    while (texels <= MIN(UINT32_MAX, SIZE_MAX / 8) && !(decoded->view.texels = memory_alloc_zeroed(decoded->bytes)) &&
           oldest)
        evict(oldest);
    if (decoded->view.texels)
        return decoded;
    free(decoded);
    return nullptr;
}

Decoded *decoded_acquire(RasterTexture *texture, const uint32_t *palette)
{
    mutex_lock(&list_lock);
    Decoded *decoded = texture->decoded;
    if (decoded)
        unlist(decoded);
    if (!decoded || decoded->version != texture->version || !decoded_has_palette(decoded, palette)) {
        if (!decoded || atomic_load(&decoded->references) > 1) {
            decoded_release(decoded);
            decoded = create(texture);
        }
        if (decoded)
            restart(decoded, palette);
    }
    if (decoded) {
        list_as_newest(decoded);
        atomic_fetch_add(&decoded->references, 1);
    }
    mutex_unlock(&list_lock);
    return decoded;
}

void decoded_release(Decoded *decoded)
{
    if (!decoded || atomic_fetch_sub(&decoded->references, 1) != 1)
        return;
    atomic_fetch_sub(&charged_bytes, decoded->charged);
    memory_free_zeroed((void *)decoded->view.texels, decoded->bytes);
    free(decoded);
}

void decoded_forget(RasterTexture *texture)
{
    if (!(texture->format->flags & FORMAT_FITS_ARGB8))
        return;
    mutex_lock(&list_lock);
    if (texture->decoded)
        evict(texture->decoded);
    mutex_unlock(&list_lock);
}

static void decode_slice(const PixelMap *slice, uint32_t *texels, ptrdiff_t pitch)
{
    format_decode_argb8(slice, (PixelRect){0, 0, slice->width, slice->height}, texels,
                        pitch * (ptrdiff_t)sizeof *texels);
    for (uint32_t *row = texels; row < texels + slice->height * pitch; row += pitch) {
        row[-1] = row[slice->width - 1];
        row[slice->width] = row[0];
    }
    memcpy(texels - 1 - pitch, texels - 1 + (slice->height - 1) * pitch, (size_t)pitch * sizeof *texels);
    memcpy(texels - 1 + slice->height * pitch, texels - 1, (size_t)pitch * sizeof *texels);
}

static void decode_level(Decoded *decoded, unsigned number)
{
    const TexelView *view = &decoded->view;
    const TexelLevel *level = &view->levels[number];
    for (unsigned face = 0; face < texture_faces(&decoded->source->desc); face++) {
        PixelMap from = texture_pixels((RasterSurface){decoded->source, face, number});
        uint32_t *texels = (uint32_t *)view->texels + (size_t)face * view->face_texels + (uint32_t)level->offset;
        from.palette = is_paletted(decoded->source) ? decoded->palette : nullptr;
        for (int z = 0; z < from.depth; z++) {
            PixelMap slice = format_slice(&from, z);
            decode_slice(&slice, texels + (ptrdiff_t)z * level->slice_pitch, level->pitch);
        }
    }
}

void decoded_require(Decoded *decoded, int level)
{
    if (atomic_load_explicit(&decoded->first_ready, memory_order_acquire) <= level)
        return;
    mutex_lock(&decoded->lock);
    for (int next; (next = atomic_load(&decoded->first_ready) - 1) >= level;) {
        decode_level(decoded, (unsigned)next);
        atomic_store(&decoded->first_ready, next);
    }

    /* Memory that was never touched costs nothing. */
    size_t untouched = (uint32_t)decoded->view.levels[level].offset * sizeof(uint32_t);
    size_t touched = decoded->bytes - untouched * texture_faces(&decoded->source->desc);
    if (touched > decoded->charged) {
        atomic_fetch_add(&charged_bytes, touched - decoded->charged);
        decoded->charged = touched;
    }
    mutex_unlock(&decoded->lock);
}
