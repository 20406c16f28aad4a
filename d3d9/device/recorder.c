/* Translates the dirty groups of the state before a draw. */
#include "d3d9/device/recorder.h"

#include "d3d9/inspect/inspect.h"
#include "d3d9/resource/buffer.h"
#include "d3d9/resource/texture.h"
#include "d3d9/state/translate.h"
#include "raster/base/macros.h"
#include "raster/include/explain.h"

enum { FREQUENCY_COUNT_MASK = D3DSTREAMSOURCE_INDEXEDDATA - 1 };

bool recorder_create(Device *device)
{
    device->recorder = calloc(1, sizeof *device->recorder);
    if (!device->recorder)
        return false;
    device->recorder->is_inspected = inspect_is_on();
    device->recorder->programs = programs_create();
    return device->recorder->programs && state_init(&device->state, device->creation.BehaviorFlags);
}

void recorder_reset(Device *device, bool has_depth_buffer)
{
    CHILD_REBIND(device->recording, nullptr);
    device->in_scene = false;
    state_reset(&device->state, has_depth_buffer);
}

void recorder_destroy(Device *device)
{
    CHILD_REBIND(device->recording, nullptr);
    state_finish(&device->state);
    for (size_t i = 0; i < device->fvf_declarations.count; i++)
        child_drop(device->fvf_declarations.items[i]);
    array_free(&device->fvf_declarations);

    if (device->recorder && device->recorder->programs)
        programs_destroy(device->recorder->programs);
    free(device->recorder);
}

/* A NULL target stores nothing, so neither its size nor its samples limit a draw that has another surface. */
static void update_targets(const Device *device, Recorder *recorder)
{
    RasterTargets *targets = &recorder->raster.targets;
    const Surface *depth = device->depth_stencil;
    const Surface *colour = nullptr;
    *targets = (RasterTargets){};
    for (int i = DEVICE_MAX_TARGETS - 1; i >= 0; i--) {
        if (surface_stores_pixels(device->targets[i])) {
            colour = device->targets[i];
            targets->color[i] = surface_raster(colour);
        }
    }
    if (!colour && !depth && device->targets[0]) {
        colour = device->targets[0];
        targets->color[0] = surface_raster(colour);
    }

    if (colour && depth && surface_samples(colour) != surface_samples(depth))
        depth = nullptr;
    recorder->depth_format = depth ? depth->format : nullptr;
    recorder->depth_is_small = colour && depth && (depth->width < colour->width || depth->height < colour->height);
    recorder->multisampled = (colour || depth) && surface_samples(colour ? colour : depth) > 1;
    recorder->raster.dirty |= RASTER_DIRTY_TARGETS;
}

static void update_depth_stencil(const Device *device, Recorder *recorder)
{
    RasterState *raster = &recorder->raster;
    const RasterMerge *merge = &raster->merge;
    translate_depth_stencil(&device->state, recorder->depth_format, &raster->merge);
    raster->dirty |= RASTER_DIRTY_MERGE;

    /* An idle depth buffer stays attached, since a change of targets costs a pass, unless it would cut the draw. */
    bool used = device->state.render[D3DRS_ZENABLE] || merge->stencil || merge->depth_bounds;
    bool attached = recorder->depth_format && (used || !recorder->depth_is_small);
    if (attached != (raster->targets.depth.texture != nullptr)) {
        raster->targets.depth = surface_raster(attached ? device->depth_stencil : nullptr);
        raster->dirty |= RASTER_DIRTY_TARGETS;
    }
}

static void update_blend(const DeviceState *state, Recorder *recorder)
{
    translate_blend(state, recorder->multisampled, &recorder->raster.merge);
    for (int i = 0; i < DEVICE_MAX_TARGETS; i++)
        if (!(recorder->use.targets >> i & 1))
            recorder->raster.merge.write_masks[i] = 0;
    recorder->raster.dirty |= RASTER_DIRTY_MERGE;
}

/* The number of instances is stream 0's, even when the program does not read that stream. */
static void update_streams(const DeviceState *state, Recorder *recorder)
{
    bool instanced = false;
    memset(recorder->raster.streams, 0, sizeof recorder->raster.streams);
    for (uint32_t rest = state->layout->streams; rest; rest &= rest - 1) {
        int index = __builtin_ctz(rest);
        const Stream *stream = &state->streams[index];
        UINT frequency = state->stream_frequencies[index];
        uint32_t divisor = 0;
        if (frequency & D3DSTREAMSOURCE_INSTANCEDATA) {
            divisor = frequency & FREQUENCY_COUNT_MASK ? frequency & FREQUENCY_COUNT_MASK : UINT32_MAX;
            instanced = true;
        }
        recorder->raster.streams[index] =
            (RasterStream){stream->buffer ? stream->buffer->raster : nullptr, stream->offset, stream->stride, divisor};
    }
    recorder->instances = instanced ? MAX(state->stream_frequencies[0] & FREQUENCY_COUNT_MASK, 1) : 1;
    recorder->raster.dirty |= RASTER_DIRTY_INPUT;
}

/* It needs one plain channel. */
static bool takes_fetch4(const FormatInfo *format)
{
    int channels = format->kind == FORMAT_KIND_DEPTH;
    for (int i = 0; i < CHANNEL_COUNT; i++)
        channels += format->channel[i].bits != 0;
    return channels == 1 && format->kind != FORMAT_KIND_PALETTE && format->kind != FORMAT_KIND_ATI;
}

/* A draw refreshes every bound managed texture, so that what a later lock changes cannot depend on which reads the
 * program has optimised away. Returns the dirty samplers that have such a texture, or none. */
static uint32_t refresh_managed_textures(Device *device)
{
    uint32_t refreshed = 0;
    for (uint32_t rest = device->state.dirty_samplers; rest; rest &= rest - 1) {
        int index = __builtin_ctz(rest);
        Texture *texture = texture_if_readable(device->state.textures[index]);
        if (!texture || (texture->resource.pool == D3DPOOL_MANAGED &&
                         raster_texture_as_sampled(device->raster, texture_for_sampling(texture))))
            refreshed |= 1u << index;
    }
    return refreshed;
}

/* Any other sampler keeps its dirty bit until a program reads it, and may point to a texture that is gone. */
static void update_samplers(Device *device, Recorder *recorder)
{
    DeviceState *state = &device->state;
    uint32_t stale = refresh_managed_textures(device) | (state->dirty_samplers & recorder->use.samplers);
    for (uint32_t rest = stale; rest; rest &= rest - 1) {
        unsigned index = (unsigned)__builtin_ctz(rest);
        RasterSampler *sampler = &recorder->raster.samplers[index];
        Texture *texture = texture_if_readable(state->textures[index]);
        translate_sampler(state, index, sampler);
        sampler->texture = texture ? texture_for_sampling(texture) : nullptr;
        sampler->palette = device_palette(device, state->palette);
        if (texture) {
            sampler->first_level = (uint8_t)MAX(sampler->first_level, texture->lod);
            sampler->fetch4 = sampler->fetch4 && !sampler->compare && takes_fetch4(texture->format);
        }
    }
    state->dirty_samplers &= ~stale;
    recorder->raster.dirty_samplers |= stale;
}

static HRESULT update_state(Device *device, Recorder *recorder)
{
    DeviceState *state = &device->state;
    uint32_t old_targets = recorder->use.targets;
    TRY(programs_prepare(recorder->programs, device, &recorder->raster, &recorder->use));

    uint32_t dirty = state->dirty;
    if (dirty & DIRTY_TARGETS)
        update_targets(device, recorder);
    if (dirty & (DIRTY_TARGETS | DIRTY_DEPTH_STENCIL))
        update_depth_stencil(device, recorder);
    if (dirty & (DIRTY_TARGETS | DIRTY_BLEND) || recorder->use.targets != old_targets)
        update_blend(state, recorder);
    if (dirty & (DIRTY_LAYOUT | DIRTY_STREAMS))
        update_streams(state, recorder);
    if (dirty & (DIRTY_TARGETS | DIRTY_LAYOUT | DIRTY_RASTERIZER | DIRTY_VIEWPORT)) {
        translate_geometry(state, recorder->depth_format && state->render[D3DRS_ZENABLE], &recorder->raster.geometry);
        recorder->raster.dirty |= RASTER_DIRTY_GEOMETRY;
    }
    state->dirty = 0;
    return D3D_OK;
}

HRESULT recorder_prepare(Device *device)
{
    if (device->state.dirty)
        TRY(update_state(device, device->recorder));
    update_samplers(device, device->recorder);
    return D3D_OK;
}

HRESULT recorder_prepare_processing(Device *device, const VertexLayout *output, uint8_t slots[MAXD3DDECLLENGTH])
{
    Recorder *recorder = device->recorder;

    /* The program is not a draw's, so everything is translated for it, and again for the next draw. */
    device->state.dirty = DIRTY_ALL;
    TRY(programs_prepare_processing(recorder->programs, device, &recorder->raster, &recorder->use, output, slots));
    /* Nothing is drawn, but the work belongs to a pass, and the last draw's targets may be gone. */
    update_targets(device, recorder);
    update_depth_stencil(device, recorder);
    update_streams(&device->state, recorder);
    translate_geometry(&device->state, true, &recorder->raster.geometry);
    update_samplers(device, recorder);
    return D3D_OK;
}
