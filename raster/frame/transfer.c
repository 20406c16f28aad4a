/* Copies, fills, scaling and mip levels. Each is cut into bands of rows for the pool. One that has nothing to wait for
 * runs before its call returns, and leaves the open pass open. */
#include "raster/frame/frame.h"

#include <string.h>

enum { BAND_BYTES = 128 << 10, MOST_QUEUED = 256 };

typedef enum { COPY, FILL, STRETCH, RESOLVE, HALVE } Operation;

typedef struct {
    Command command;
    Operation operation;
    RasterTexture *written, *read;
    PixelMap target, source;
    PixelRect to, from; /* a copy counts bytes and rows of blocks */
    int slices;
    bool one_source; /* for all the target's slices */
    FormatFilter filter;
    uint32_t color;
    int band_rows, bands;
} Transfer;

static void copy_rows(const Transfer *transfer, const PixelMap *target, const PixelMap *source, RowRange rows)
{
    uint8_t *to = (uint8_t *)target->pixels + (transfer->to.y + rows.first) * target->pitch + transfer->to.x;
    const uint8_t *from =
        (uint8_t *)source->pixels + (transfer->from.y + rows.first) * source->pitch + transfer->from.x;
    size_t width = (size_t)transfer->to.width;
    bool joined = target->pitch == transfer->to.width && source->pitch == transfer->to.width;
    for (int row = 0; row < (joined ? 1 : rows.count); row++)
        memcpy(to + row * target->pitch, from + row * source->pitch, joined ? width * (size_t)rows.count : width);
}

static void run_band(void *context, unsigned item, unsigned thread)
{
    const Transfer *transfer = context;
    PixelRect to = transfer->to, from = transfer->from;
    int z = (int)item / transfer->bands, first = (int)item % transfer->bands * transfer->band_rows;
    RowRange rows = {first, MIN(transfer->band_rows, to.height - first)};
    PixelMap target = format_slice(&transfer->target, z), source = transfer->source;
    if (transfer->read && !transfer->one_source)
        source = format_slice(&source, z);
    switch (transfer->operation) {
    case COPY:
        copy_rows(transfer, &target, &source, rows);
        break;
    case FILL:
        format_fill(&target, (PixelRect){to.x, to.y + first, to.width, rows.count}, transfer->color);
        break;
    case STRETCH:
        format_stretch(&target, to, &source, from, transfer->filter, rows);
        break;
    case RESOLVE:
        CPU_PICK(tile_kernels)
            ->resolve(&target, to.x, to.y + first, &source, (PixelRect){from.x, from.y + first, to.width, rows.count});
        break;
    case HALVE:
        format_halve(&transfer->target, &source, transfer->filter, false, z, rows);
        break;
    }
}

static void run_queued_band(PoolJob *job, unsigned item, unsigned thread)
{
    run_band(CONTAINER_OF(job, Transfer, command.job), item, thread);
}

static void retire(Command *command)
{
    Transfer *transfer = CONTAINER_OF(command, Transfer, command);
    raster_texture_release(transfer->written);
    raster_texture_release(transfer->read);
    free(transfer);
}

static bool needs_waiting_for(const RasterTexture *texture)
{
    return texture->desc.shared || texture->desc.user_memory;
}

/* Without memory to queue it, it waits and runs at once. */
static void submit(Raster *raster, Transfer transfer)
{
    if (transfer.to.width <= 0 || transfer.to.height <= 0 || transfer.slices <= 0)
        return;
    const FormatInfo *format = transfer.written->format;
    int row_bytes = transfer.to.width * (transfer.operation == COPY ? 1 : 4);
    bool whole = transfer.operation != COPY && (format->flags & FORMAT_PLANAR || transfer.to.y % format->block_height);
    transfer.band_rows = whole ? transfer.to.height : ALIGN_UP(DIVIDE_UP(BAND_BYTES, row_bytes), 4);
    transfer.bands = DIVIDE_UP(transfer.to.height, transfer.band_rows);
    unsigned items = (unsigned)(transfer.bands * transfer.slices);
    RasterTexture *written = transfer.written, *read = transfer.read ? transfer.read : written;
    written->version++;

    bool busy = texture_is_busy(raster, written, RASTER_WRITE) || texture_is_busy(raster, read, RASTER_READ);
    Transfer *queued =
        busy && !needs_waiting_for(written) && !needs_waiting_for(read) ? malloc(sizeof *queued) : nullptr;
    if (!queued) {
        texture_wait(raster, written, RASTER_WRITE);
        texture_wait(raster, read, RASTER_READ);
        pool_for(raster->queue.pool, items, run_band, &transfer);
        return;
    }
    texture_flush(raster, written, RASTER_WRITE);
    texture_flush(raster, read, RASTER_READ);
    queue_wait(&raster->queue, raster->queue.issued - MIN(raster->queue.issued, MOST_QUEUED));
    *queued = transfer;
    queued->command = (Command){{run_queued_band, .items = items}, .retire = retire, .queue = &raster->queue};
    raster_texture_retain(written);
    if (transfer.read)
        raster_texture_retain(read);
    RasterFence fence = queue_append(&queued->command);
    texture_note_use(read, RASTER_READ, fence);
    texture_note_use(written, RASTER_WRITE, fence);
}

static PixelRect pixel_rect(RasterRect rect)
{
    return (PixelRect){rect.left, rect.top, rect.right - rect.left, rect.bottom - rect.top};
}

static Transfer between(Operation operation, RasterSurface target, RasterRect to, RasterSurface source, RasterRect from)
{
    Transfer transfer = {.operation = operation,
                         .written = target.texture,
                         .read = source.texture,
                         .target = texture_pixels(target),
                         .to = pixel_rect(to),
                         .from = pixel_rect(from),
                         .one_source = true};
    if (source.texture)
        transfer.source = texture_pixels(source);
    transfer.slices = transfer.target.depth;
    return transfer;
}

bool raster_fill(Raster *raster, RasterSurface surface, RasterRect rect, uint32_t color)
{
    Transfer transfer = between(FILL, surface, rect, (RasterSurface){}, rect);
    transfer.color = color;
    submit(raster, transfer);
    return true;
}

static PixelRect in_bytes(const FormatInfo *format, PixelRect rect)
{
    return (PixelRect){rect.x / format->block_width * format->block_bytes, rect.y / format->block_height,
                       (int)format_row_bytes(format, (uint32_t)rect.width),
                       (int)format_row_count(format, (uint32_t)rect.height)};
}

/* A texture for the rectangle on its way. */
static RasterSurface create_stopover(PixelFormat format, RasterRect rect)
{
    RasterTextureDesc desc = {
        RASTER_2D, format, (unsigned)(rect.right - rect.left), (unsigned)(rect.bottom - rect.top), 1, 1, 1};
    return (RasterSurface){raster_texture_create(&desc)};
}

static bool stretch_in_two_steps(Raster *raster, RasterSurface target, RasterRect to, RasterSurface source,
                                 RasterRect from, bool linear)
{
    RasterSurface stopover = create_stopover(source.texture->desc.format, from);
    RasterRect whole = {0, 0, from.right - from.left, from.bottom - from.top};
    bool ok = stopover.texture && raster_stretch(raster, stopover, whole, source, from, false) &&
              raster_stretch(raster, target, to, stopover, whole, linear);
    raster_texture_release(stopover.texture);
    return ok;
}

bool raster_copy(Raster *raster, RasterSurface target, const unsigned to[3], RasterSurface source, RasterBox box)
{
    RasterRect from = {(int)box.left, (int)box.top, (int)box.right, (int)box.bottom};
    RasterRect place = {(int)to[0], (int)to[1], (int)(to[0] + box.right - box.left),
                        (int)(to[1] + box.bottom - box.top)};
    if (same_surface(target, source))
        return stretch_in_two_steps(raster, target, place, source, from, false);

    Transfer transfer = between(COPY, target, place, source, from);
    const FormatInfo *format = source.texture->format;
    if (format->flags & FORMAT_PLANAR) {
        bool whole = transfer.to.width == transfer.target.width && transfer.to.height == transfer.target.height &&
                     transfer.to.width == transfer.source.width && transfer.to.height == transfer.source.height;
        if (!whole || transfer.source.pitch != transfer.target.pitch)
            return raster_stretch(raster, target, place, source, from, false);
        transfer.to.width = transfer.from.width = (int)transfer.source.pitch;
    }
    transfer.to = in_bytes(format, transfer.to);
    transfer.from = in_bytes(format, transfer.from);
    transfer.target = format_slice(&transfer.target, (int)to[2]);
    transfer.source = format_slice(&transfer.source, (int)box.front);
    transfer.slices = (int)(box.back - box.front);
    transfer.one_source = false;
    submit(raster, transfer);
    return true;
}

bool raster_stretch(Raster *raster, RasterSurface target, RasterRect to, RasterSurface source, RasterRect from,
                    bool linear)
{
    const FormatInfo *format = source.texture->format;
    Transfer transfer = between(STRETCH, target, to, source, from);
    bool depth = format->kind == FORMAT_KIND_DEPTH, multisampled = source.texture->desc.samples > 1;
    bool alike = (depth || target.texture->format == format) && transfer.to.width == transfer.from.width &&
                 transfer.to.height == transfer.from.height;
    if (same_surface(target, source) || (multisampled && !alike))
        return stretch_in_two_steps(raster, target, to, source, from, linear);

    transfer.filter = linear ? FORMAT_FILTER_LINEAR : FORMAT_FILTER_POINT;
    transfer.one_source = !multisampled || source.texture->desc.samples != target.texture->desc.samples;
    if (multisampled && transfer.one_source && !depth) {
        transfer.operation = RESOLVE;
    } else if (alike && (depth || multisampled)) {
        transfer.operation = COPY;
        transfer.to = in_bytes(format, transfer.to);
        transfer.from = in_bytes(format, transfer.from);
    }
    submit(raster, transfer);
    return true;
}

bool raster_generate_mips(Raster *raster, RasterTexture *texture, bool linear)
{
    if (texture->desc.two_copies && texture->sampled_copy && !(texture = texture_to_sample(raster, texture, nullptr)))
        return false;
    for (unsigned face = 0; face < texture_faces(&texture->desc); face++) {
        for (unsigned level = 1; level < texture->desc.levels; level++) {
            RasterSurface target = {texture, face, level}, source = {texture, face, level - 1};
            RasterLevel shape = texture_level(target);
            Transfer transfer =
                between(HALVE, target, (RasterRect){0, 0, (int)shape.width, (int)shape.height}, source, (RasterRect){});
            transfer.filter = linear ? FORMAT_FILTER_LINEAR : FORMAT_FILTER_POINT;
            submit(raster, transfer);
        }
    }
    return true;
}
