/* Scenes and the four draw calls. A draw checks its arguments, lets the recorder translate what has changed, and joins
 * the renderer's queue. The renderer bounds every read, so indices and vertex ranges need no check here. */
#include "d3d9/device/recorder.h"
#include "d3d9/device/state_methods.h"
#include "d3d9/inspect/inspect.h"
#include "d3d9/resource/buffer.h"
#include "d3d9/resource/share.h"
#include "d3d9/state/slot.h"
#include "raster/base/fp_mode.h"
#include "raster/base/macros.h"

HRESULT WINAPI device_begin_scene(IDirect3DDevice9Ex *iface)
{
    Device *device = device_from(iface);
    ENTER(device, "BeginScene");
    INVALID_IF(device, device->in_scene, "the last scene has not ended");
    device->in_scene = true;
    return D3D_OK;
}

HRESULT WINAPI device_end_scene(IDirect3DDevice9Ex *iface)
{
    Device *device = device_from(iface);
    ENTER(device, "EndScene");
    INVALID_IF(device, !device->in_scene, "no scene has begun");
    device->in_scene = false;
    return D3D_OK;
}

static HRESULT check_draw(Device *device, D3DPRIMITIVETYPE type, UINT primitives)
{
    INVALID_IF(device, type < D3DPT_POINTLIST || type > D3DPT_TRIANGLEFAN, "PrimitiveType %d is no D3DPRIMITIVETYPE",
               type);
    INVALID_IF(device, primitives > device->caps.MaxPrimitiveCount, "PrimitiveCount %u is above MaxPrimitiveCount, %u",
               primitives, (unsigned)device->caps.MaxPrimitiveCount);
    INVALID_IF(device, !device->state.layout, "neither a vertex declaration nor an FVF is set");
    return D3D_OK;
}

/* A program that draws from a buffer while it is locked may write to it again with no further call. Windows lets that
 * race with the draw only in a dynamic buffer of the default pool. */
static void finish_reading_if_locked(Device *device, const Buffer *buffer)
{
    if (LIKELY(!buffer || !buffer->locks))
        return;
    if (buffer->resource.pool != D3DPOOL_DEFAULT || !(buffer->resource.usage & D3DUSAGE_DYNAMIC))
        raster_buffer_map(device->raster, buffer->raster, RASTER_MAP_WAIT);
}

static HRESULT submit(Device *device, RasterDraw *draw)
{
    if (!draw->primitives)
        return D3D_OK;

    FP_MODE_SCOPE();
    SHARING_SCOPE(device);
    TRY(recorder_prepare(device));
    draw->instances = draw->index_size ? device->recorder->instances : 1;
    const bool queued = UNLIKELY(device->recorder->is_inspected)
                            ? inspect_draw(device, draw)
                            : raster_draw(device->raster, &device->recorder->raster, draw);
    for (uint32_t rest = device->state.layout->streams; rest; rest &= rest - 1)
        finish_reading_if_locked(device, device->state.streams[__builtin_ctz(rest)].buffer);
    finish_reading_if_locked(device, device->state.indices);
    FAIL_IF(device, !queued, E_OUTOFMEMORY, "there is no memory to queue the draw");
    return D3D_OK;
}

HRESULT WINAPI device_draw_primitive(IDirect3DDevice9Ex *iface, D3DPRIMITIVETYPE type, UINT first_vertex,
                                     UINT primitives)
{
    Device *device = device_from(iface);
    ENTER(device, "DrawPrimitive");
    TRY(check_draw(device, type, primitives));
    return submit(device,
                  &(RasterDraw){.topology = (RasterTopology)type, .primitives = primitives, .first = first_vertex});
}

/* The range of vertices is only a hint, and programs often get it wrong, so it is not used. */
HRESULT WINAPI device_draw_indexed_primitive(IDirect3DDevice9Ex *iface, D3DPRIMITIVETYPE type, INT base_vertex,
                                             UINT min_vertex, UINT vertex_count, UINT first_index, UINT primitives)
{
    Device *device = device_from(iface);
    ENTER(device, "DrawIndexedPrimitive");
    TRY(check_draw(device, type, primitives));

    const Buffer *indices = device->state.indices;
    FAIL_IF(device, !indices, D3D_OK, "no index buffer is set, so nothing is drawn");
    RasterDraw draw = {
        .topology = (RasterTopology)type,
        .primitives = primitives,
        .first = first_index,
        .base_vertex = base_vertex,
        .index_size = indices->format == D3DFMT_INDEX16 ? 2 : 4,
        .index_buffer = indices->raster,
    };
    return submit(device, &draw);
}

/* User memory takes the place of stream 0 and of the indices, even in a call that then fails. No state block sees it.
 */
static HRESULT start_user_draw(Device *device, const RasterDraw *draw, UINT stride)
{
    static const Buffer *const no_indices = nullptr;
    INVALID_IF(device, !draw->user_vertices, "pVertexStreamZeroData is NULL");
    INVALID_IF(device, !stride, "VertexStreamZeroStride is 0");
    slot_write(&device->state, SLOT_STREAM, 0, 1, &(Stream){.stride = stride});
    if (draw->index_size)
        slot_write(&device->state, SLOT_INDICES, 0, 1, (const void *)&no_indices);
    return check_draw(device, (D3DPRIMITIVETYPE)draw->topology, draw->primitives);
}

static HRESULT finish_user_draw(Device *device, RasterDraw *draw, uint64_t vertex_count, UINT stride)
{
    /* The caller's array may end with the last vertex's last element, before a whole stride. */
    uint64_t bytes =
        vertex_count ? (vertex_count - 1) * stride + MIN(stride, layout_vertex_size(device->state.layout, 0)) : 0;
    INVALID_IF(device, bytes > INT32_MAX, "the vertices take more than 2 GiB");
    draw->user_vertex_bytes = (size_t)bytes;

    HRESULT result = submit(device, draw);
    slot_write(&device->state, SLOT_STREAM, 0, 1, &(Stream){});
    return result;
}

HRESULT WINAPI device_draw_primitive_up(IDirect3DDevice9Ex *iface, D3DPRIMITIVETYPE type, UINT primitives,
                                        const void *vertices, UINT stride)
{
    Device *device = device_from(iface);
    ENTER(device, "DrawPrimitiveUP");
    RasterDraw draw = {.topology = (RasterTopology)type, .primitives = primitives, .user_vertices = vertices};
    TRY(start_user_draw(device, &draw, stride));
    return finish_user_draw(device, &draw, primitives ? topology_indices(draw.topology, primitives) : 0, stride);
}

HRESULT WINAPI device_draw_indexed_primitive_up(IDirect3DDevice9Ex *iface, D3DPRIMITIVETYPE type, UINT min_vertex,
                                                UINT vertex_count, UINT primitives, const void *indices,
                                                D3DFORMAT index_format, const void *vertices, UINT stride)
{
    Device *device = device_from(iface);
    ENTER(device, "DrawIndexedPrimitiveUP");
    INVALID_IF(device, !indices, "pIndexData is NULL");
    INVALID_IF(device, index_format != D3DFMT_INDEX16 && index_format != D3DFMT_INDEX32,
               "IndexDataFormat %d is neither D3DFMT_INDEX16 nor D3DFMT_INDEX32", index_format);
    RasterDraw draw = {
        .topology = (RasterTopology)type,
        .primitives = primitives,
        .index_size = index_format == D3DFMT_INDEX16 ? 2 : 4,
        .user_indices = indices,
        .user_vertices = vertices,
    };
    TRY(start_user_draw(device, &draw, stride));

    /* The vertices before the first used one are not copied, unless other streams need the indices as they are. */
    uint64_t count = (uint64_t)min_vertex + vertex_count;
    if (device->state.layout->streams == 1 && (uint64_t)min_vertex * stride <= INT32_MAX) {
        draw.user_vertices = (const char *)vertices + (size_t)min_vertex * stride;
        draw.base_vertex = -(int32_t)min_vertex;
        count = vertex_count;
    }
    return finish_user_draw(device, &draw, MIN(count, UINT32_MAX), stride);
}
