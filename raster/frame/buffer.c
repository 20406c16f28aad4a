/* Vertex and index buffers. Only geometry reads them, so a lock waits for chunks and never for pixels. */
#include "raster/frame/frame.h"

/* A buffer that is discarded over and over goes round its old memory once it has this much, or three copies. */
enum { SPARE_BYTES = 16 << 20, LEAST_SPARES = 3, MOST_SPARES = 1024 };

/* Some games write a little past the end. */
enum { END_PADDING = 16 * VERTEX_PADDING };

static Storage *storage_create(size_t size)
{
    Storage *storage = malloc(sizeof *storage);
    if (!storage)
        return nullptr;
    *storage = (Storage){.references = 1, .size = size};
    storage->bytes = size < SIZE_MAX / 2 ? memory_alloc_zeroed(size + END_PADDING) : nullptr;
    if (storage->bytes)
        return storage;
    free(storage);
    return nullptr;
}

void storage_release(Storage *storage)
{
    if (atomic_fetch_sub(&storage->references, 1) != 1)
        return;
    memory_free_zeroed(storage->bytes, storage->size + END_PADDING);
    free(storage);
}

RasterBuffer *raster_buffer_create(size_t size)
{
    RasterBuffer *buffer = calloc(1, sizeof *buffer);
    if (buffer && (buffer->storage = storage_create(size)))
        return buffer;
    free(buffer);
    return nullptr;
}

static Storage *take_oldest_spare(RasterBuffer *buffer)
{
    Storage *spare = buffer->oldest_spare;
    buffer->oldest_spare = spare->newer;
    buffer->spares--;
    return spare;
}

void raster_buffer_release(RasterBuffer *buffer)
{
    if (!buffer)
        return;
    while (buffer->spares)
        storage_release(take_oldest_spare(buffer));
    storage_release(buffer->storage);
    free(buffer);
}

static bool is_idle(const void *storage)
{
    return atomic_load(&((Storage *)storage)->references) == 1;
}

static void discard(RasterBuffer *buffer)
{
    Storage *old = buffer->storage, *fresh = nullptr;
    bool may_grow =
        buffer->spares < LEAST_SPARES || (buffer->spares < MOST_SPARES && old->size < SPARE_BYTES / buffer->spares);
    if (may_grow && !(buffer->spares && is_idle(buffer->oldest_spare)))
        fresh = storage_create(old->size);
    old->newer = nullptr;
    *(buffer->spares++ ? &buffer->newest_spare->newer : &buffer->oldest_spare) = old;
    buffer->newest_spare = old;
    buffer->storage = fresh ? fresh : take_oldest_spare(buffer);
}

void *raster_buffer_map(Raster *raster, RasterBuffer *buffer, RasterMapMode mode)
{
    if (mode == RASTER_MAP_DISCARD && !is_idle(buffer->storage)) {
        discard(buffer);
        raster->stale |= RASTER_DIRTY_INPUT;
    }
    if (mode != RASTER_MAP_NO_WAIT && !is_idle(buffer->storage)) {
        pass_seal_chunk(raster->pass);
        pool_work_until(raster->queue.pool, &raster->queue, is_idle, buffer->storage);
    }
    return buffer->storage->bytes;
}
