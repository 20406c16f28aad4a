/* A short list of entries, each a copy of some bytes or a reference to an IUnknown.
 *
 * An entry leaves the list before its IUnknown is released, because that runs the application's code. */
#include "d3d9/com/private_data.h"

#include <stdlib.h>
#include <string.h>

#include "d3d9/device/device.h"

typedef struct PrivateEntry {
    struct PrivateEntry *next;
    GUID guid;
    IUnknown *unknown; /* or NULL; the bytes are then this pointer's */
    DWORD size;
    unsigned char bytes[];
} PrivateEntry;

/* The link that leads to the GUID's entry, or the NULL link at the end. */
static PrivateEntry **find(PrivateData *store, REFGUID guid)
{
    PrivateEntry **link = &store->first;
    while (*link && !IsEqualGUID(&(*link)->guid, guid))
        link = &(*link)->next;
    return link;
}

static void remove_entry(PrivateEntry **link)
{
    PrivateEntry *entry = *link;
    *link = entry->next;
    if (entry->unknown)
        entry->unknown->lpVtbl->Release(entry->unknown);
    free(entry);
}

HRESULT private_data_set(Device *device, PrivateData *store, REFGUID guid, const void *data, DWORD size, DWORD flags)
{
    ENTER(device, "IDirect3DResource9::SetPrivateData");
    const bool is_unknown = flags & D3DSPD_IUNKNOWN;
    INVALID_IF(device, !guid, "the GUID is NULL");
    INVALID_IF(device, !data && size, "the data is NULL");
    INVALID_IF(device, is_unknown && size != sizeof(IUnknown *), "with D3DSPD_IUNKNOWN the size must be a pointer's");

    PrivateEntry *entry = size <= INT32_MAX ? malloc(sizeof *entry + size) : nullptr;
    FAIL_IF(device, !entry, E_OUTOFMEMORY, "no memory for %u bytes", (unsigned)size);
    entry->guid = *guid;
    entry->size = size;
    entry->unknown = is_unknown ? (IUnknown *)data : nullptr;
    if (size)
        memcpy(entry->bytes, is_unknown ? (const void *)&entry->unknown : data, size);
    if (entry->unknown)
        entry->unknown->lpVtbl->AddRef(entry->unknown);

    PrivateEntry **link = find(store, guid);
    entry->next = *link;
    *link = entry;
    if (entry->next)
        remove_entry(&entry->next);
    return D3D_OK;
}

HRESULT private_data_get(Device *device, PrivateData *store, REFGUID guid, void *data, DWORD *size)
{
    ENTER(device, "IDirect3DResource9::GetPrivateData");
    INVALID_IF(device, !guid, "the GUID is NULL");
    const PrivateEntry *entry = *find(store, guid);
    FAIL_IF(device, !entry, D3DERR_NOTFOUND, "nothing is stored under the GUID");
    INVALID_IF(device, !size, "the size pointer is NULL");

    const DWORD room = *size;
    *size = entry->size;
    if (!data)
        return D3D_OK;
    FAIL_IF(device, room < entry->size, D3DERR_MOREDATA, "the size is %u, but the data has %u bytes", (unsigned)room,
            (unsigned)entry->size);
    memcpy(data, entry->bytes, entry->size);
    if (entry->unknown)
        entry->unknown->lpVtbl->AddRef(entry->unknown);
    return D3D_OK;
}

HRESULT private_data_free(Device *device, PrivateData *store, REFGUID guid)
{
    ENTER(device, "IDirect3DResource9::FreePrivateData");
    INVALID_IF(device, !guid, "the GUID is NULL");
    PrivateEntry **link = find(store, guid);
    FAIL_IF(device, !*link, D3DERR_NOTFOUND, "nothing is stored under the GUID");
    remove_entry(link);
    return D3D_OK;
}

void private_data_clear(PrivateData *store)
{
    while (store->first)
        remove_entry(&store->first);
}
