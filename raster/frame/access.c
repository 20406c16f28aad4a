/* Orders the uses of a texture. A read waits for the last write, and a write for the last use of either kind. */
#include "raster/frame/frame.h"

static bool open_pass_conflicts(const Raster *raster, const RasterTexture *texture, RasterAccess access)
{
    const Pass *pass = raster->pass;
    return pass &&
           (targets_include(&pass->targets, texture) || (access == RASTER_WRITE && texture->last_pass == pass->serial));
}

static RasterFence last_conflict(const RasterTexture *texture, RasterAccess access)
{
    return access == RASTER_WRITE ? texture->last_use : texture->last_write;
}

bool texture_is_busy(Raster *raster, const RasterTexture *texture, RasterAccess access)
{
    return open_pass_conflicts(raster, texture, access) ||
           !queue_has_passed(&raster->queue, last_conflict(texture, access));
}

void texture_flush(Raster *raster, const RasterTexture *texture, RasterAccess access)
{
    if (open_pass_conflicts(raster, texture, access))
        pass_close(raster);
}

void texture_wait(Raster *raster, const RasterTexture *texture, RasterAccess access)
{
    texture_flush(raster, texture, access);
    queue_wait(&raster->queue, last_conflict(texture, access));
}

/* A fence means nothing to another Raster, and the commands of a shared texture have finished before anyone could ask.
 */
void texture_note_use(RasterTexture *texture, RasterAccess access, RasterFence fence)
{
    if (texture->desc.shared)
        return;
    texture->last_use = fence;
    if (access == RASTER_WRITE)
        texture->last_write = fence;
}

static bool copy_to_sampled(Raster *raster, RasterTexture *texture, unsigned face, RasterBox box)
{
    for (unsigned level = 0; level < texture->desc.levels; level++) {
        RasterBox part = raster_texture_box_at_level(texture, box, level);
        if (!raster_copy(raster, (RasterSurface){texture->sampled_copy, face, level},
                         (unsigned[]){part.left, part.top, part.front}, (RasterSurface){texture, face, level}, part))
            return false;
    }
    return true;
}

static bool copy_all_to_sampled(Raster *raster, RasterTexture *texture)
{
    const RasterTextureDesc *desc = &texture->desc;
    bool fresh = !texture->sampled_copy;
    bool ok = !fresh || (texture->sampled_copy = texture_create_like(texture));
    for (unsigned face = 0; ok && face < texture_faces(desc); face++)
        ok = copy_to_sampled(raster, texture, face, (RasterBox){0, 0, desc->width, desc->height, 0, desc->depth});
    if (!ok && fresh) {
        raster_texture_release(texture->sampled_copy);
        texture->sampled_copy = nullptr;
    }
    if (ok)
        texture->copied_version = texture->version;
    return ok;
}

/* Without memory for a second copy, draws see changes that were not declared, and nothing worse. */
RasterLevel raster_texture_map(Raster *raster, RasterSurface surface, RasterAccess access)
{
    RasterTexture *texture = surface.texture;
    if (access == RASTER_WRITE && texture->desc.two_copies && texture->was_sampled && !texture->sampled_copy)
        copy_all_to_sampled(raster, texture);
    texture_wait(raster, texture, access);
    texture->version += access == RASTER_WRITE;
    return texture_level(surface);
}

RasterTexture *texture_to_sample(Raster *raster, RasterTexture *texture, const RasterTargets *targets)
{
    if (texture->desc.two_copies) {
        for (unsigned faces = texture->sampled_copy ? texture->dirty_faces : 0; faces; faces &= faces - 1) {
            unsigned face = (unsigned)__builtin_ctz(faces);
            if (!copy_to_sampled(raster, texture, face, texture->dirty[face]))
                return nullptr;
        }
        texture->dirty_faces = 0;
        texture->was_sampled = true;
        return texture->sampled_copy ? texture->sampled_copy : texture;
    }
    if (!texture->desc.user_memory && !targets_include(targets, texture))
        return texture;
    bool current = texture->sampled_copy && texture->copied_version == texture->version && !texture->desc.user_memory;
    return current || copy_all_to_sampled(raster, texture) ? texture->sampled_copy : nullptr;
}
