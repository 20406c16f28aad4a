/* IDirect3DVertexBuffer9 and IDirect3DIndexBuffer9, which differ only in how they describe themselves.
 *
 * A lock's flags choose between waiting for queued draws, not waiting, and taking fresh memory. */
#include "d3d9/resource/buffer.h"

#include <stdlib.h>

#include "d3d9/device/device.h"
#include "d3d9/resource/rules.h"

#define BUFFER_USAGES                                                                                             \
    (D3DUSAGE_DYNAMIC | D3DUSAGE_WRITEONLY | D3DUSAGE_SOFTWAREPROCESSING | D3DUSAGE_DONOTCLIP | D3DUSAGE_POINTS | \
     D3DUSAGE_RTPATCHES | D3DUSAGE_NPATCHES | D3DUSAGE_NONSECURE | D3DUSAGE_TEXTAPI | RESOURCE_RESTRICTIONS)

static Device *device_of(void *buffer)
{
    return ((Buffer *)buffer)->resource.child.device;
}

/* On Windows every other buffer keeps its address and contents through a discarding lock, and games rely on it. */
static bool may_move(Buffer *buffer)
{
    const bool is_software = (buffer->resource.usage & D3DUSAGE_SOFTWAREPROCESSING) ||
                             (device_of(buffer)->creation.BehaviorFlags & D3DCREATE_SOFTWARE_VERTEXPROCESSING);
    return buffer->resource.pool == D3DPOOL_DEFAULT && !is_software && buffer->locks == 0;
}

static RasterMapMode map_mode(Buffer *buffer, DWORD flags)
{
    const bool is_dynamic = buffer->resource.usage & D3DUSAGE_DYNAMIC;
    if ((flags & D3DLOCK_READONLY) || (is_dynamic && (flags & D3DLOCK_NOOVERWRITE)))
        return RASTER_MAP_NO_WAIT;
    return is_dynamic && (flags & D3DLOCK_DISCARD) && may_move(buffer) ? RASTER_MAP_DISCARD : RASTER_MAP_WAIT;
}

/* The size to lock is not checked: Windows does not, and games ask for more than they use. */
static HRESULT lock(Buffer *buffer, UINT offset, void **data, DWORD flags)
{
    Device *device = device_of(buffer);
    INVALID_IF(device, !data, "ppbData is NULL");
    *data = nullptr;
    INVALID_IF(device, offset > buffer->size, "OffsetToLock is %u, but the buffer has %u bytes", offset, buffer->size);

    uint8_t *memory = raster_buffer_map(device->raster, buffer->raster, map_mode(buffer, flags));
    FAIL_IF(device, !memory, E_OUTOFMEMORY, "no memory for a fresh buffer");
    buffer->locks++;
    *data = memory + offset;
    return D3D_OK;
}

static HRESULT unlock(Buffer *buffer)
{
    if (buffer->locks > 0)
        buffer->locks--;
    return D3D_OK;
}

static void destroy(void *object)
{
    Buffer *buffer = object;
    resource_finish(&buffer->resource);
    raster_buffer_release(buffer->raster);
    free(buffer);
}

/* ---- Vertex buffers ---- */

static HRESULT WINAPI vertex_lock(IDirect3DVertexBuffer9 *iface, UINT offset, UINT size, void **data, DWORD flags)
{
    ENTER(device_of(iface), "IDirect3DVertexBuffer9::Lock");
    return lock((Buffer *)iface, offset, data, flags);
}

static HRESULT WINAPI vertex_unlock(IDirect3DVertexBuffer9 *iface)
{
    ENTER(device_of(iface), "IDirect3DVertexBuffer9::Unlock");
    return unlock((Buffer *)iface);
}

static HRESULT WINAPI vertex_get_desc(IDirect3DVertexBuffer9 *iface, D3DVERTEXBUFFER_DESC *desc)
{
    const Buffer *buffer = (Buffer *)iface;
    const Resource *resource = &buffer->resource;
    ENTER(device_of(iface), "IDirect3DVertexBuffer9::GetDesc");
    INVALID_IF(device_of(iface), !desc, "pDesc is NULL");
    *desc = (D3DVERTEXBUFFER_DESC){buffer->format, resource->type, resource->usage,
                                   resource->pool, buffer->size,   buffer->fvf};
    return D3D_OK;
}

DEFINE_RESOURCE_METHODS(IDirect3DVertexBuffer9)

static const IDirect3DVertexBuffer9Vtbl vertex_vtable = {
    RESOURCE_METHODS(IDirect3DVertexBuffer9),
    .Lock = vertex_lock,
    .Unlock = vertex_unlock,
    .GetDesc = vertex_get_desc,
};

static const ObjectClass vertex_class = {
    "IDirect3DVertexBuffer9", &vertex_vtable, {&IID_IDirect3DVertexBuffer9, &IID_IDirect3DResource9}, destroy};

/* ---- Index buffers ---- */

static HRESULT WINAPI index_lock(IDirect3DIndexBuffer9 *iface, UINT offset, UINT size, void **data, DWORD flags)
{
    ENTER(device_of(iface), "IDirect3DIndexBuffer9::Lock");
    return lock((Buffer *)iface, offset, data, flags);
}

static HRESULT WINAPI index_unlock(IDirect3DIndexBuffer9 *iface)
{
    ENTER(device_of(iface), "IDirect3DIndexBuffer9::Unlock");
    return unlock((Buffer *)iface);
}

static HRESULT WINAPI index_get_desc(IDirect3DIndexBuffer9 *iface, D3DINDEXBUFFER_DESC *desc)
{
    const Buffer *buffer = (Buffer *)iface;
    const Resource *resource = &buffer->resource;
    ENTER(device_of(iface), "IDirect3DIndexBuffer9::GetDesc");
    INVALID_IF(device_of(iface), !desc, "pDesc is NULL");
    *desc = (D3DINDEXBUFFER_DESC){buffer->format, resource->type, resource->usage, resource->pool, buffer->size};
    return D3D_OK;
}

DEFINE_RESOURCE_METHODS(IDirect3DIndexBuffer9)

static const IDirect3DIndexBuffer9Vtbl index_vtable = {
    RESOURCE_METHODS(IDirect3DIndexBuffer9),
    .Lock = index_lock,
    .Unlock = index_unlock,
    .GetDesc = index_get_desc,
};

static const ObjectClass index_class = {
    "IDirect3DIndexBuffer9", &index_vtable, {&IID_IDirect3DIndexBuffer9, &IID_IDirect3DResource9}, destroy};

/* ---- Creation ---- */

static HRESULT check_request(Device *device, const BufferDesc *desc, const HANDLE *shared)
{
    const bool is_index_format = desc->format == D3DFMT_INDEX16 || desc->format == D3DFMT_INDEX32;
    TRY(rules_check_can_share(device, shared));
    FAIL_IF(device, shared, D3DERR_NOTAVAILABLE,
            "pSharedHandle must be NULL: buffers are neither shared nor wrap memory");
    TRY(resource_check_pool(device, desc->pool));
    INVALID_IF(device, desc->pool == D3DPOOL_SCRATCH, "Pool is D3DPOOL_SCRATCH, which is not for buffers");
    INVALID_IF(device, desc->size == 0, "Length is 0");
    INVALID_IF(device, desc->usage & ~BUFFER_USAGES, "Usage has the flags 0x%x, which are not for buffers",
               (unsigned)(desc->usage & ~BUFFER_USAGES));
    INVALID_IF(device, (desc->usage & D3DUSAGE_DYNAMIC) && desc->pool == D3DPOOL_MANAGED,
               "Usage has D3DUSAGE_DYNAMIC, which D3DPOOL_MANAGED does not allow");
    INVALID_IF(device, desc->type == D3DRTYPE_INDEXBUFFER && !is_index_format,
               "Format must be D3DFMT_INDEX16 or D3DFMT_INDEX32");
    INVALID_IF(device, desc->format == D3DFMT_INDEX32 && device->caps.MaxVertexIndex <= UINT16_MAX,
               "Format is D3DFMT_INDEX32, but this card has only 16-bit indices");
    return resource_check_budget(device, desc->pool, desc->size);
}

HRESULT buffer_create(Device *device, const BufferDesc *desc, const HANDLE *shared, Buffer **out)
{
    TRY(check_request(device, desc, shared));
    Buffer *buffer = calloc(1, sizeof *buffer);
    if (buffer)
        buffer->raster = raster_buffer_create(desc->size);
    if (!buffer || !buffer->raster) {
        free(buffer);
        return FAIL(device, E_OUTOFMEMORY, "no memory for %u bytes", desc->size);
    }

    child_init(&buffer->resource.child, desc->type == D3DRTYPE_INDEXBUFFER ? &index_class : &vertex_class, device);
    buffer->resource.type = desc->type;
    buffer->resource.pool = desc->pool;
    buffer->resource.usage = desc->usage;
    buffer->size = desc->size;
    buffer->format = desc->format;
    buffer->fvf = desc->fvf;
    resource_charge(&buffer->resource, desc->size);
    *out = buffer;
    return D3D_OK;
}
