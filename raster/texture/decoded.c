#include "raster/texture/decoded.h"

#include "raster/base/macros.h"

#include <stdlib.h>
#include <string.h>

static const size_t budget = (size_t)(sizeof(void *) == 4 ? 256 : 2048) << 20;

/* The lock guards the list, and every texture's `decoded`. */
static Mutex list_lock = MUTEX_INIT;
static Decoded *oldest, *newest;
static atomic_size_t charged_bytes;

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

static Decoded *create(RasterTexture *texture)
{
    Decoded *decoded = malloc(sizeof *decoded + (is_paletted(texture) ? PALETTE_COLORS * sizeof(uint32_t) : 0));
    if (!decoded)
        return NULL;
    *decoded = (Decoded){.references = 1, .source = texture, .lock = MUTEX_INIT};
    while (oldest && atomic_load(&charged_bytes) > budget)
        evict(oldest);
    while (!(decoded->copy = texture_create_like(texture, FORMAT_A8R8G8B8)) && oldest)
        evict(oldest);
    if (decoded->copy)
        return decoded;
    free(decoded);
    return NULL;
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
    raster_texture_release(decoded->copy);
    free(decoded);
}

void decoded_forget(RasterTexture *texture)
{
    if (!format_needs_decoding(texture->format))
        return;
    mutex_lock(&list_lock);
    if (texture->decoded)
        evict(texture->decoded);
    mutex_unlock(&list_lock);
}

static void decode_level(Decoded *decoded, unsigned level)
{
    for (unsigned face = 0; face < texture_faces(&decoded->source->desc); face++) {
        PixelMap from = texture_pixels((RasterSurface){decoded->source, face, level});
        PixelMap to = texture_pixels((RasterSurface){decoded->copy, face, level});
        from.palette = is_paletted(decoded->source) ? decoded->palette : NULL;
        for (int z = 0; z < from.depth; z++) {
            PixelMap slice = format_slice(&from, z);
            format_decode_argb8(&slice, (PixelRect){0, 0, from.width, from.height}, format_slice(&to, z).pixels,
                                to.pitch);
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
    const RasterTexture *copy = decoded->copy;
    size_t touched = copy->bytes - copy->level_offsets[level] * texture_faces(&copy->desc);
    if (touched > decoded->charged) {
        atomic_fetch_add(&charged_bytes, touched - decoded->charged);
        decoded->charged = touched;
    }
    mutex_unlock(&decoded->lock);
}
