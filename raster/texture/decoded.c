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
    decoded->source->decoded = nullptr;
}

static void list_as_newest(Decoded *decoded)
{
    decoded->older = newest;
    decoded->newer = nullptr;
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

bool decoded_serves(const Decoded *decoded, const RasterSampler *state)
{
    uint32_t white[PALETTE_COLORS];
    return decoded->view.format->format == filtered_format(decoded->source->format, state->srgb) &&
           (!is_paletted(decoded->source) ||
            !memcmp(decoded->palette, palette_or_white(state->palette, white), sizeof white));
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
static uint64_t lay_out(TexelView *view, const RasterTexture *texture, PixelFormat format)
{
    *view = texture->view;
    view->format = format_info(format);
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

static Decoded *create(RasterTexture *texture, PixelFormat format)
{
    Decoded *decoded = malloc(sizeof *decoded + (is_paletted(texture) ? PALETTE_COLORS * sizeof(uint32_t) : 0));
    if (!decoded)
        return nullptr;
    *decoded = (Decoded){.references = 1, .source = texture, .lock = MUTEX_INIT, .level_done = CONDITION_INIT};
    uint64_t texels = lay_out(&decoded->view, texture, format);
    decoded->view.texels = nullptr;
    decoded->bytes = (size_t)texels * decoded->view.format->block_bytes;
    while (oldest && atomic_load(&charged_bytes) > budget)
        evict(oldest);
    while (texels <= MIN(UINT32_MAX, SIZE_MAX / 32) && !(decoded->view.texels = memory_alloc_zeroed(decoded->bytes)) &&
           oldest)
        evict(oldest);
    if (decoded->view.texels)
        return decoded;
    free(decoded);
    return nullptr;
}

Decoded *decoded_acquire(RasterTexture *texture, const RasterSampler *state)
{
    PixelFormat format = filtered_format(texture->format, state->srgb);
    mutex_lock(&list_lock);
    Decoded *decoded = texture->decoded;
    if (decoded)
        unlist(decoded);
    if (!decoded || decoded->version != texture->version || !decoded_serves(decoded, state)) {
        if (!decoded || atomic_load(&decoded->references) > 1 || decoded->view.format->format != format) {
            decoded_release(decoded);
            decoded = create(texture, format);
        }
        if (decoded)
            restart(decoded, state->palette);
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
    mutex_lock(&list_lock);
    if (texture->decoded)
        evict(texture->decoded);
    mutex_unlock(&list_lock);
}

/* ---- Decoding. Every thread that needs a level takes bands of it. ---- */

enum { BAND_ROWS = 32, RUN = 256, BLOCK_ROWS = 4 };

static void decode_light(const PixelMap *to, const PixelMap *from, PixelRect area)
{
    uint32_t colors[BLOCK_ROWS][RUN];
    uint16_t light[256];
    for (int code = 0; code < 256; code++)
        light[code] = (uint16_t)(format_srgb_to_linear[code] * UINT16_MAX + 0.5F);
    for (int y = area.y; y < area.y + area.height; y += BLOCK_ROWS) {
        for (int x = 0; x < area.width; x += RUN) {
            PixelRect part = {x, y, MIN(area.width - x, RUN), MIN(area.y + area.height - y, BLOCK_ROWS)};
            format_decode_argb8(from, part, colors[0], sizeof colors[0]);
            for (int row = 0; row < part.height; row++) {
                uint64_t *out = (uint64_t *)format_address(to, x, y + row);
                for (int i = 0; i < part.width; i++) {
                    uint32_t color = colors[row][i];
                    out[i] = light[color >> 16 & 0xff] | (uint64_t)light[color >> 8 & 0xff] << 16 |
                             (uint64_t)light[color & 0xff] << 32 | (uint64_t)(color >> 24) * 257 << 48;
                }
            }
        }
    }
}

static void frame_rows(const PixelMap *slice, PixelRect area, size_t texel)
{
    size_t width = (size_t)slice->width * texel;
    uint8_t *top = slice->pixels, *bottom = top + (slice->height - 1) * slice->pitch;
    for (int y = area.y; y < area.y + area.height; y++) {
        uint8_t *row = top + y * slice->pitch;
        memcpy(row - texel, row + width - texel, texel);
        memcpy(row + width, row, texel);
    }
    if (area.y == 0)
        memcpy(bottom + slice->pitch - texel, top - texel, (size_t)slice->pitch);
    if (area.y + area.height == slice->height)
        memcpy(top - slice->pitch - texel, bottom - texel, (size_t)slice->pitch);
}

static unsigned bands_a_slice(const TexelLevel *level)
{
    return DIVIDE_UP((unsigned)level->height / WHOLE, BAND_ROWS);
}

static void decode_band(const Decoded *decoded, unsigned number, unsigned band)
{
    const TexelView *view = &decoded->view;
    const TexelLevel *level = &view->levels[number];
    size_t texel = view->format->block_bytes;
    unsigned slice = band / bands_a_slice(level), face = view->kind == RASTER_CUBE ? slice : 0, z = slice - face;
    PixelMap from = texture_pixels((RasterSurface){decoded->source, face, number});
    from = format_slice(&from, (int)z);
    from.palette = is_paletted(decoded->source) ? decoded->palette : nullptr;
    size_t first =
        (size_t)face * view->face_texels + (uint32_t)level->offset + (size_t)z * (uint32_t)level->slice_pitch;
    PixelMap to = {view->format->format, (uint8_t *)view->texels + first * texel, level->pitch * (ptrdiff_t)texel,
                   .width = from.width, .height = from.height};

    int y = (int)(band % bands_a_slice(level)) * BAND_ROWS;
    PixelRect area = {0, y, from.width, MIN(from.height - y, BAND_ROWS)};
    if (decoded->source->format->flags & FORMAT_FITS_ARGB8 && !(view->format->flags & FORMAT_FITS_ARGB8))
        decode_light(&to, &from, area);
    else if (to.format == FORMAT_A8R8G8B8)
        format_decode_argb8(&from, area, (uint32_t *)format_address(&to, 0, y), to.pitch);
    else
        format_convert(&to, 0, y, &from, area);
    frame_rows(&to, area, texel);
}

/* Memory that was never touched costs nothing. */
static void charge(Decoded *decoded, int level)
{
    size_t untouched = (size_t)(uint32_t)decoded->view.levels[level].offset * decoded->view.format->block_bytes;
    size_t touched = decoded->bytes - untouched * texture_faces(&decoded->source->desc);
    if (touched > decoded->charged) {
        atomic_fetch_add(&charged_bytes, touched - decoded->charged);
        decoded->charged = touched;
    }
}

void decoded_require(Decoded *decoded, int level)
{
    if (atomic_load_explicit(&decoded->first_ready, memory_order_acquire) <= level)
        return;
    mutex_lock(&decoded->lock);
    for (int next; (next = atomic_load(&decoded->first_ready) - 1) >= level;) {
        const TexelLevel *shape = &decoded->view.levels[next];
        unsigned slices = decoded->view.kind == RASTER_VOLUME ? (unsigned)shape->depth / WHOLE
                                                              : texture_faces(&decoded->source->desc);
        unsigned bands = bands_a_slice(shape) * slices, band = decoded->bands_taken;
        if (band == bands) {
            condition_wait(&decoded->level_done, &decoded->lock);
            continue;
        }
        decoded->bands_taken++;
        mutex_unlock(&decoded->lock);
        decode_band(decoded, (unsigned)next, band);
        mutex_lock(&decoded->lock);
        if (++decoded->bands_done == bands) {
            decoded->bands_taken = decoded->bands_done = 0;
            charge(decoded, next);
            atomic_store(&decoded->first_ready, next);
            condition_broadcast(&decoded->level_done);
        }
    }
    mutex_unlock(&decoded->lock);
}
