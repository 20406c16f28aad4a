/* The pictures of a recording.
 *
 * An image is a surface that the frame writes to. It is recorded whole when it is first seen, and from then on only the
 * pixels that differ from a copy kept here. When the budget is spent, changes gather until there is room again.
 * A texture is recorded whole, once for each state in which a draw samples it. */
#include "d3d9/inspect/inspector.h"

#include "raster/base/env.h"
#include "raster/base/hash.h"
#include "raster/include/explain.h"

enum { SMALL_LEVEL = 32 * 32 }; /* texels; levels this small are kept whatever the budget */

struct Image {
    unsigned id;
    unsigned device_number; /* the device may be gone, and another have its address */
    Device *device;
    RasterSurface surface; /* holds a reference */
    const FormatInfo *format;
    RasterRect whole;
    uint64_t version;

    uint8_t *pixels, *unrecorded; /* the copy, and a byte for each pixel that the page has not been given */
    RasterRect pending;           /* around those */
};

/* What a change is part of. */
typedef enum Cause { CAUSE_CALL, CAUSE_DRAW, CAUSE_WHOLE } Cause;

/* ---- Images ---- */

/* A multisampled surface is shown as it would be resolved. */
static RasterLevel map_image(Inspector *inspector, const Image *image, RasterRect rect)
{
    Raster *raster = image->device->raster;
    RasterSurface surface = image->surface;
    RasterTextureDesc desc = *raster_texture_desc(surface.texture);
    if (desc.samples > 1) {
        desc = (RasterTextureDesc){RASTER_2D, desc.format, desc.width, desc.height, 1, 1, 1};
        surface = (RasterSurface){probe_scratch(inspector, image->device, desc, ROLE_RESOLVED, nullptr)};
        if (!report_check(&inspector->report,
                          surface.texture && raster_stretch(raster, surface, rect, image->surface, rect, false)))
            return (RasterLevel){};
    }
    return raster_texture_map(raster, surface, RASTER_READ);
}

/* These two mark and copy the pixels that differ, and count them. The first is in a form that compilers vectorise. */
static unsigned take_changed_words(uint8_t *restrict marks, void *restrict old, const void *restrict now, size_t count)
{
    typedef uint32_t Word [[gnu::aligned(1)]];
    unsigned changed = 0;
    for (size_t x = 0; x < count; x++) {
        const uint32_t word = ((const Word *)now)[x], differs = ((Word *)old)[x] != word;
        ((Word *)old)[x] = word;
        marks[x] |= (uint8_t)differs;
        changed += differs;
    }
    return changed;
}

static unsigned take_changes(uint8_t *marks, uint8_t *old, const uint8_t *now, size_t count, size_t size)
{
    unsigned changed = 0;
    for (size_t x = 0; x < count; x++) {
        const bool differs = memcmp(old + x * size, now + x * size, size) != 0;
        marks[x] |= differs;
        changed += differs;
    }
    memcpy(old, now, count * size);
    return changed;
}

typedef struct Comparison {
    const Image *image;
    RasterLevel level;
    RasterRect rect;
    unsigned *changes; /* for each row of the rectangle */
} Comparison;

static void compare_row(void *context, int y)
{
    const Comparison *comparison = context;
    const Image *image = comparison->image;
    const RasterRect rect = comparison->rect;
    const size_t size = image->format->block_bytes, width = rect_width(rect);
    const size_t first = (size_t)y * rect_width(image->whole) + (size_t)rect.left;
    const uint8_t *now = comparison->level.data + (size_t)y * comparison->level.pitch + (size_t)rect.left * size;
    uint8_t *old = image->pixels + first * size, *marks = image->unrecorded + first;
    if (!memcmp(old, now, width * size))
        return;
    comparison->changes[y - rect.top] = size == sizeof(uint32_t) ? take_changed_words(marks, old, now, width)
                                                                 : take_changes(marks, old, now, width, size);
}

/* Brings the copy up to date, and returns how many pixels differed. */
static size_t compare(Inspector *inspector, Image *image, RasterRect rect)
{
    image->version = raster_texture_version(image->surface.texture);
    if (rect_is_empty(rect))
        return 0;
    Comparison comparison = {image, map_image(inspector, image, rect), rect,
                             calloc((size_t)(rect.bottom - rect.top), sizeof(unsigned))};
    size_t changed = 0;
    if (report_check(&inspector->report, comparison.changes && comparison.level.data)) {
        rows_in_parallel(rect, compare_row, &comparison);
        for (int y = rect.top; y < rect.bottom; y++) {
            changed += comparison.changes[y - rect.top];
            if (comparison.changes[y - rect.top])
                image->pending = rect_join(image->pending, (RasterRect){rect.left, y, rect.right, y + 1});
        }
    }
    free(comparison.changes);
    return changed;
}

static void record(Report *report, Image *image, RasterRect rect, Cause cause, bool complete)
{
    static const char *const causes[] = {"call", "draw", "whole"};
    const size_t width = rect_width(image->whole), size = image->format->block_bytes;
    const size_t first = (size_t)rect.top * width + (size_t)rect.left;
    const Grid grid = {image->pixels + first * size, width * size, size,
                       cause == CAUSE_WHOLE ? nullptr : image->unrecorded + first, width};
    Text members = {};
    text_printf(&members, ",\"image\":%u,\"cause\":\"%s\",\"complete\":%s,\"patches\":", image->id, causes[cause],
                complete ? "true" : "false");
    report_patches(report, &members, grid, rect);
    report_line(report, "change", &members);
    for (int y = 0; y < rect.bottom - rect.top; y++)
        memset(image->unrecorded + first + (size_t)y * width, 0, rect_width(rect));
    if (complete)
        image->pending = (RasterRect){};
}

/* The pixel that the user asked about is never put off. */
static void record_pending(Report *report, Image *image, Cause cause)
{
    const int x = env_get()->inspect_x, y = env_get()->inspect_y;
    if (rect_is_empty(image->pending))
        return;
    if (report_affords(report, BUDGET_PIXELS, 0))
        record(report, image, image->pending, cause, true);
    else if (x >= 0 && x < image->whole.right && y < image->whole.bottom)
        record(report, image, (RasterRect){x, y, x + 1, y + 1}, cause, false);
    else
        record(report, image, (RasterRect){}, cause, false);
}

static void catch_up(Inspector *inspector, Image *image)
{
    if (image->version != raster_texture_version(image->surface.texture) && compare(inspector, image, image->whole))
        record_pending(&inspector->report, image, CAUSE_CALL);
}

static void append_name(Text *members, const Object *object)
{
    text_printf(members, ",\"name\":\"%s#%u\"", object->class->name, object->number);
}

static void introduce(Report *report, const Image *image, const Surface *surface)
{
    const Texture *texture = surface->texture;
    const Device *device = image->device;
    const bool of_swap_chain = texture->container != &device->object && texture->resource.type == D3DRTYPE_SURFACE;
    Text members = {};
    text_printf(&members, ",\"id\":%u,\"width\":%u,\"height\":%u,\"samples\":%u,\"backBuffer\":%s", image->id,
                surface->width, surface->height, surface_samples(surface), of_swap_chain ? "true" : "false");
    append_name(&members, &surface->resource.child.object);
    if (texture->resource.type != D3DRTYPE_SURFACE)
        text_printf(&members, ",\"texture\":\"%s#%u\"", texture->resource.child.object.class->name,
                    texture->resource.child.object.number);
    text_printf(&members, ",\"format\":");
    report_format(&members, image->format);
    report_line(report, "image", &members);
}

static void image_destroy(Image *image)
{
    if (!image)
        return;
    raster_texture_release(image->surface.texture);
    free(image->pixels);
    free(image);
}

static Image *image_create(Surface *surface, unsigned id)
{
    Device *device = surface->resource.child.device;
    Image *image = malloc(sizeof *image);
    if (!image)
        return nullptr;
    *image = (Image){id,
                     device->object.number,
                     device,
                     surface_raster(surface),
                     surface->format,
                     {0, 0, (int)surface->width, (int)surface->height}};
    raster_texture_retain(image->surface.texture);
    const size_t area = rect_area(image->whole), size = surface->format->block_bytes;
    if (!(image->pixels = calloc(area, size + 1))) {
        image_destroy(image);
        return nullptr;
    }
    image->unrecorded = image->pixels + area * size;
    return image;
}

/* Whether the page can read the format's bytes as they are. */
static bool is_plain(const FormatInfo *format)
{
    return format->block_width == 1 && format->kind != FORMAT_KIND_PALETTE && format->kind != FORMAT_KIND_NULL &&
           !(format->flags & FORMAT_PLANAR);
}

Image *images_follow(Inspector *inspector, Surface *surface)
{
    if (!surface || !is_plain(surface->format))
        return nullptr;
    const RasterSurface wanted = surface_raster(surface);
    for (size_t i = 0; i < inspector->images.count; i++) {
        Image *image = inspector->images.items[i];
        if (image->surface.texture == wanted.texture && image->surface.face == wanted.face &&
            image->surface.level == wanted.level && image->device == surface->resource.child.device) {
            catch_up(inspector, image);
            return image;
        }
    }
    Image *image = image_create(surface, (unsigned)inspector->images.count + 1);
    if (!report_check(&inspector->report, image && array_push(&inspector->images, image))) {
        image_destroy(image);
        return nullptr;
    }
    introduce(&inspector->report, image, surface);
    compare(inspector, image, image->whole);
    record(&inspector->report, image, image->whole, CAUSE_WHOLE, true);
    return image;
}

unsigned image_id(const Image *image)
{
    return image ? image->id : 0;
}

size_t image_note_draw(Inspector *inspector, Image *image, RasterRect rect)
{
    const size_t changed = compare(inspector, image, rect);
    record_pending(&inspector->report, image, CAUSE_DRAW);
    return changed;
}

void images_catch_up(Inspector *inspector, Device *device)
{
    for (size_t i = 0; i < inspector->images.count; i++)
        if (inspector->images.items[i]->device_number == device->object.number)
            catch_up(inspector, inspector->images.items[i]);
}

unsigned images_conclude(Inspector *inspector, Surface *presented)
{
    Image *shown = images_follow(inspector, presented);
    for (size_t i = 0; i < inspector->images.count; i++) {
        Image *image = inspector->images.items[i];
        if (image == shown) {
            compare(inspector, image, image->whole);
            record(&inspector->report, image, image->whole, CAUSE_WHOLE, true);
        } else if (!rect_is_empty(image->pending)) {
            record(&inspector->report, image, image->pending, CAUSE_CALL, true);
        }
    }
    return image_id(shown);
}

void images_free(Inspector *inspector)
{
    for (size_t i = 0; i < inspector->images.count; i++)
        image_destroy(inspector->images.items[i]);
    array_free(&inspector->images);
}

/* ---- Textures ---- */

/* A volume's slices stand one below the other. */
static void append_texels(Report *report, Text *json, const PixelMap *map, const FormatInfo *shown)
{
    const size_t pitch = (size_t)map->width * shown->block_bytes;
    uint8_t *texels = malloc(pitch * (size_t)map->height * (size_t)map->depth);
    if (!report_check(report, texels))
        return;
    const PixelMap copy = {shown->format, texels, (ptrdiff_t)pitch, .width = map->width,
                           .height = map->height * map->depth};
    for (int z = 0; z < map->depth; z++) {
        const PixelMap slice = format_slice(map, z);
        format_convert(&copy, 0, z * map->height, &slice, (PixelRect){0, 0, map->width, map->height});
    }
    text_printf(json, ",\"patches\":");
    report_patches(report, json, (Grid){texels, pitch, shown->block_bytes},
                   (RasterRect){0, 0, copy.width, copy.height});
    free(texels);
}

/* From the smallest level up, so that the budget costs the largest ones. */
static void append_levels(Inspection *inspection, Text *json, const RasterSampler *sampler, const FormatInfo *shown)
{
    const RasterTextureDesc *desc = raster_texture_desc(sampler->texture);
    text_printf(json, ",\"levels\":[");
    for (unsigned level = desc->levels; level--;) {
        for (unsigned face = 0; face < (desc->kind == RASTER_CUBE ? TEXTURE_CUBE_FACES : 1); face++) {
            const RasterLevel texels = raster_texture_map(inspection->device->raster,
                                                          (RasterSurface){sampler->texture, face, level}, RASTER_READ);
            const PixelMap map = {
                desc->format,      texels.data,        (ptrdiff_t)texels.pitch, (ptrdiff_t)texels.slice_pitch,
                (int)texels.width, (int)texels.height, (int)texels.depth,       sampler->palette};
            const uint64_t count = (uint64_t)texels.width * texels.height * texels.depth;
            json_separate(json);
            text_printf(json, "{\"level\":%u,\"face\":%u,\"width\":%d,\"height\":%d,\"depth\":%d", level, face,
                        map.width, map.height, map.depth);
            if (count <= SMALL_LEVEL || report_affords(inspection->report, BUDGET_TEXTURES, count))
                append_texels(inspection->report, json, &map, shown);
            text_printf(json, "}");
        }
    }
    text_printf(json, "]");
}

unsigned images_note_texture(Inspection *inspection, unsigned index)
{
    RasterSampler sampler = inspection->state->samplers[index];
    const Texture *texture = inspection->device->state.textures[index];
    sampler.texture = raster_texture_as_sampled(inspection->device->raster, sampler.texture);
    if (!report_check(inspection->report, sampler.texture))
        return 0;
    const Object *object = &texture->resource.child.object;
    const uint64_t identity[] = {object->number, sampler.texture == texture->raster,
                                 raster_texture_version(sampler.texture)};
    uint64_t hash = hash_bytes(identity, sizeof identity, 'T');
    if (texture->format->kind == FORMAT_KIND_PALETTE && sampler.palette)
        hash = hash_bytes(sampler.palette, DEVICE_PALETTE_SIZE * sizeof *sampler.palette, hash);
    unsigned id;
    if (!report_is_new(inspection->report, hash, &id))
        return id;

    const FormatInfo *shown = is_plain(texture->format) ? texture->format : format_info(FORMAT_A8R8G8B8);
    Text members = {};
    text_printf(&members, ",\"id\":%u,\"formatName\":\"%s\",\"pool\":\"%s\",\"format\":", id, texture->format->name,
                resource_pool_name(texture->resource.pool));
    report_format(&members, shown);
    append_name(&members, object);
    append_levels(inspection, &members, &sampler, shown);
    report_line(inspection->report, "texture", &members);
    return id;
}
