/* Queries: events, occlusion counts and timestamps.
 *
 * The work that a query waits for runs on the caller's own cores, so a caller that spins on GetData would only slow it
 * down. GetData therefore helps to finish that work, and an issued query is always answered at once. */
#include "d3d9/device/state_methods.h"
#include "raster/base/macros.h"
#include "raster/base/platform.h"
#include "raster/include/raster.h"

enum {
    TICKS_PER_SECOND = 1000000000,
    UNISSUED_BYTE = 0xdd, /* what Windows reports of a query that was never issued */
};

typedef enum QueryStatus { QUERY_UNISSUED, QUERY_BEGUN, QUERY_ISSUED } QueryStatus;

typedef struct Query {
    Child child;
    D3DQUERYTYPE type;
    QueryStatus status;
    RasterFence fence;      /* of an event */
    RasterCounter *counter; /* of an occlusion query, until it is read */
    uint64_t result;        /* GetData gives its low bytes */
} Query;

/* The size of a supported query's data, or 0. */
static DWORD data_size(D3DQUERYTYPE type)
{
    static const uint8_t sizes[] = {
        [D3DQUERYTYPE_EVENT] = sizeof(BOOL),           [D3DQUERYTYPE_OCCLUSION] = sizeof(DWORD),
        [D3DQUERYTYPE_TIMESTAMP] = sizeof(UINT64),     [D3DQUERYTYPE_TIMESTAMPDISJOINT] = sizeof(BOOL),
        [D3DQUERYTYPE_TIMESTAMPFREQ] = sizeof(UINT64),
    };
    return (unsigned)type < COUNT_OF(sizes) ? sizes[type] : 0;
}

static void release_counter(Query *query)
{
    if (query->counter)
        raster_counter_release(query->child.device->raster, query->counter);
    query->counter = nullptr;
}

static HRESULT begin(Query *query)
{
    Device *device = query->child.device;
    if (query->type == D3DQUERYTYPE_OCCLUSION) {
        RasterCounter *counter = raster_counter_begin(device->raster);
        FAIL_IF(device, !counter, E_OUTOFMEMORY, "there is no memory for the counter");
        release_counter(query);
        query->counter = counter;
    }
    if (query->type == D3DQUERYTYPE_OCCLUSION || query->type == D3DQUERYTYPE_TIMESTAMPDISJOINT)
        query->status = QUERY_BEGUN;
    return D3D_OK;
}

static void end(Query *query)
{
    Raster *raster = query->child.device->raster;
    query->result = 0;
    switch (query->type) {
    case D3DQUERYTYPE_EVENT:
        query->fence = raster_fence(raster);
        query->result = TRUE;
        break;
    case D3DQUERYTYPE_OCCLUSION:
        if (query->status == QUERY_BEGUN)
            raster_counter_end(raster, query->counter);
        else
            release_counter(query);
        break;
    case D3DQUERYTYPE_TIMESTAMP:
        raster_finish(raster);
        query->result = time_now_ns();
        break;
    case D3DQUERYTYPE_TIMESTAMPFREQ:
        query->result = TICKS_PER_SECOND;
        break;
    default: /* the clock is never disjoint */
        break;
    }
    query->status = QUERY_ISSUED;
}

static HRESULT WINAPI query_issue(IDirect3DQuery9 *iface, DWORD flags)
{
    Query *query = (Query *)iface;
    Device *device = query->child.device;
    ENTER(device, "IDirect3DQuery9::Issue");
    INVALID_IF(device, flags & ~(DWORD)(D3DISSUE_BEGIN | D3DISSUE_END),
               "dwIssueFlags 0x%x is neither D3DISSUE_BEGIN nor D3DISSUE_END", (unsigned)flags);
    if (flags & D3DISSUE_BEGIN)
        TRY(begin(query));
    if (flags & D3DISSUE_END)
        end(query);
    return D3D_OK;
}

static void wait_for_result(Query *query)
{
    Raster *raster = query->child.device->raster;
    if (query->type == D3DQUERYTYPE_EVENT)
        raster_wait(raster, query->fence);
    if (query->counter) {
        uint64_t samples = raster_counter_read(raster, query->counter);
        query->result = MIN(samples, UINT32_MAX);
        release_counter(query);
    }
}

static HRESULT WINAPI query_get_data(IDirect3DQuery9 *iface, void *data, DWORD size, DWORD flags)
{
    Query *query = (Query *)iface;
    Device *device = query->child.device;
    ENTER(device, "IDirect3DQuery9::GetData");
    INVALID_IF(device, !data && size, "pData is NULL, but dwSize is %u", (unsigned)size);
    if (flags & D3DGETDATA_FLUSH)
        TRY(device_check_not_lost(device));
    if (query->status == QUERY_BEGUN)
        return S_FALSE;

    if (query->status == QUERY_ISSUED)
        wait_for_result(query);
    if (size)
        memcpy(data, &query->result, MIN(size, sizeof query->result));
    return S_OK;
}

static D3DQUERYTYPE WINAPI query_get_type(IDirect3DQuery9 *iface)
{
    return ((Query *)iface)->type;
}

static DWORD WINAPI query_get_data_size(IDirect3DQuery9 *iface)
{
    return data_size(((Query *)iface)->type);
}

static void query_destroy(void *query)
{
    release_counter(query);
    free(query);
}

DEFINE_CHILD_METHODS(IDirect3DQuery9)

static const IDirect3DQuery9Vtbl vtable = {
    CHILD_METHODS(IDirect3DQuery9), .GetType = query_get_type, .GetDataSize = query_get_data_size,
    .Issue = query_issue,           .GetData = query_get_data,
};

static const ObjectClass class = {"IDirect3DQuery9", &vtable, {&IID_IDirect3DQuery9}, query_destroy};

HRESULT WINAPI device_create_query(IDirect3DDevice9Ex *iface, D3DQUERYTYPE type, IDirect3DQuery9 **out)
{
    Device *device = device_from(iface);
    ENTER(device, "CreateQuery");
    if (!out) /* the caller only asks what is supported */
        return data_size(type) ? D3D_OK : D3DERR_NOTAVAILABLE;
    FAIL_IF(device, !data_size(type), D3DERR_NOTAVAILABLE,
            "Type %d is not offered; events, occlusion and timestamps are", type);

    Query *query = calloc(1, sizeof *query);
    FAIL_IF(device, !query, E_OUTOFMEMORY, "there is no memory for the query");
    child_init(&query->child, &class, device);
    query->type = type;
    memset(&query->result, UNISSUED_BYTE, sizeof query->result);
    *out = object_hand_over(query);
    return D3D_OK;
}
