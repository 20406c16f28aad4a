/* Creating textures and finding their levels. Texels lie in rows, exactly as a program that locks them sees them. */
#include "raster/texture/texture.h"

#include "raster/base/macros.h"
#include "raster/base/platform.h"
#include "raster/texture/decoded.h"

#include <stdlib.h>

enum {
    ROW_ALIGNMENT = 4,
    FACE_ALIGNMENT = 16,
    END_PADDING = 256, /* beyond a spare row. The sampler reads a little past the end, and some games write there. */
};

static unsigned level_side(unsigned side, unsigned level)
{
    return MAX(side >> level, 1);
}

static RasterLevel level_shape(const RasterTextureDesc *desc, unsigned number)
{
    const FormatInfo *format = format_info(desc->format);
    RasterLevel level = {
        .width = level_side(desc->width, number),
        .height = level_side(desc->height, number),
        .depth = level_side(desc->depth, number) * desc->samples,
    };
    level.pitch = ALIGN_UP(format_row_bytes(format, level.width), desc->user_memory ? 1 : ROW_ALIGNMENT);
    level.slice_pitch = level.pitch * format_row_count(format, level.height);
    return level;
}

static uint64_t level_bytes(const RasterTextureDesc *desc, unsigned number)
{
    RasterLevel level = level_shape(desc, number);
    return (uint64_t)level.pitch * format_row_count(format_info(desc->format), level.height) * level.depth;
}

static uint64_t face_bytes(const RasterTextureDesc *desc)
{
    uint64_t bytes = 0;
    for (unsigned level = 0; level < desc->levels; level++)
        bytes += level_bytes(desc, level);
    return desc->kind == RASTER_CUBE ? ALIGN_UP(bytes, FACE_ALIGNMENT) : bytes;
}

uint64_t raster_texture_bytes(const RasterTextureDesc *desc)
{
    return face_bytes(desc) * texture_faces(desc);
}

/* Direct3D describes the ATI formats as one byte a pixel, and a program may fill that much. */
static size_t padding(const RasterTexture *texture)
{
    return END_PADDING +
           (texture->format->kind == FORMAT_KIND_ATI ? texture->bytes : level_shape(&texture->desc, 0).pitch);
}

static void lay_out(RasterTexture *texture)
{
    const RasterTextureDesc *desc = &texture->desc;
    size_t offset = 0, texel = texture->format->block_bytes;
    TexelView *view = &texture->view;
    texture->face_bytes = (size_t)face_bytes(desc);
    *view = (TexelView){texture->memory, texture->format, desc->kind, (int)desc->levels,
                        (uint32_t)(texture->face_bytes / texel)};
    for (unsigned number = 0; number < desc->levels; number++) {
        RasterLevel level = level_shape(desc, number);
        texture->level_offsets[number] = offset;
        view->levels[number] = (TexelLevel){(float)(level.width * WHOLE),   (float)(level.height * WHOLE),
                                            (int32_t)(level.pitch / texel), (int32_t)(offset / texel),
                                            (float)(level.depth * WHOLE),   (int32_t)(level.slice_pitch / texel)};
        offset += level.slice_pitch * level.depth;
    }
}

RasterTexture *raster_texture_create(const RasterTextureDesc *desc)
{
    /* The sampler numbers texels with 32 bits. */
    const FormatInfo *format = format_info(desc->format);
    uint64_t bytes = raster_texture_bytes(desc);
    if (bytes / format->block_bytes > UINT32_MAX || bytes > SIZE_MAX / 2 - END_PADDING)
        return nullptr;

    RasterTexture *texture = malloc(sizeof *texture);
    if (!texture)
        return nullptr;
    *texture = (RasterTexture){.references = 1, .desc = *desc, .format = format, .bytes = (size_t)bytes};
    texture->memory = desc->user_memory ? desc->user_memory : memory_alloc_zeroed(texture->bytes + padding(texture));
    if (!texture->memory) {
        free(texture);
        return nullptr;
    }
    lay_out(texture);
    for (unsigned face = 0; face < texture_faces(desc); face++)
        raster_texture_dirty(texture, face, nullptr);
    return texture;
}

RasterTexture *texture_create_like(const RasterTexture *texture)
{
    const RasterTextureDesc *desc = &texture->desc;
    return raster_texture_create(&(RasterTextureDesc){desc->kind, desc->format, desc->width, desc->height, desc->depth,
                                                      desc->levels, desc->samples});
}

void raster_texture_retain(RasterTexture *texture)
{
    atomic_fetch_add_explicit(&texture->references, 1, memory_order_relaxed);
}

void raster_texture_release(RasterTexture *texture)
{
    if (!texture || atomic_fetch_sub(&texture->references, 1) != 1)
        return;
    decoded_forget(texture);
    raster_texture_release(texture->sampled_copy);
    if (!texture->desc.user_memory)
        memory_free_zeroed(texture->memory, texture->bytes + padding(texture));
    free(texture);
}

const RasterTextureDesc *raster_texture_desc(const RasterTexture *texture)
{
    return &texture->desc;
}

RasterLevel texture_level(RasterSurface surface)
{
    const RasterTexture *texture = surface.texture;
    RasterLevel level = level_shape(&texture->desc, surface.level);
    level.data = texture->memory + surface.face * texture->face_bytes + texture->level_offsets[surface.level];
    return level;
}

PixelMap texture_pixels(RasterSurface surface)
{
    RasterLevel level = texture_level(surface);
    return (PixelMap){surface.texture->desc.format,
                      level.data,
                      (ptrdiff_t)level.pitch,
                      (ptrdiff_t)level.slice_pitch,
                      (int)level.width,
                      (int)level.height,
                      (int)level.depth};
}

RasterBox raster_texture_box_at_level(const RasterTexture *texture, RasterBox box, unsigned level)
{
    RasterLevel shape = level_shape(&texture->desc, level);
    unsigned scale = 1U << level, across = texture->format->block_width, down = texture->format->block_height;
    return (RasterBox){
        .left = MIN(box.left / scale, shape.width - 1) / across * across,
        .top = MIN(box.top / scale, shape.height - 1) / down * down,
        .front = MIN(box.front / scale, shape.depth - 1),
        .right = MIN(ALIGN_UP(DIVIDE_UP(box.right, scale), across), shape.width),
        .bottom = MIN(ALIGN_UP(DIVIDE_UP(box.bottom, scale), down), shape.height),
        .back = MIN(DIVIDE_UP(box.back, scale), shape.depth),
    };
}

void raster_texture_dirty(RasterTexture *texture, unsigned face, const RasterBox *box)
{
    const RasterTextureDesc *desc = &texture->desc;
    RasterBox add = box ? *box : (RasterBox){0, 0, desc->width, desc->height, 0, desc->depth};
    if (!desc->two_copies || add.left >= add.right || add.top >= add.bottom || add.front >= add.back)
        return;
    RasterBox old = texture->dirty_faces >> face & 1 ? texture->dirty[face] : add;
    texture->dirty[face] =
        (RasterBox){MIN(old.left, add.left),     MIN(old.top, add.top),     MAX(old.right, add.right),
                    MAX(old.bottom, add.bottom), MIN(old.front, add.front), MAX(old.back, add.back)};
    texture->dirty_faces |= 1 << face;
}
