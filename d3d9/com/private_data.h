/* The data that an application attaches to a resource or a volume, by GUID.
 *
 * These are the bodies of SetPrivateData, GetPrivateData and FreePrivateData; each enters the device's gate itself. */
#pragma once

#include "d3d9/com/object.h"

/* All zero is an empty store. */
typedef struct PrivateData {
    struct PrivateEntry *first;
} PrivateData;

HRESULT private_data_set(Device *device, PrivateData *store, REFGUID guid, const void *data, DWORD size, DWORD flags);
HRESULT private_data_get(Device *device, PrivateData *store, REFGUID guid, void *data, DWORD *size);
HRESULT private_data_free(Device *device, PrivateData *store, REFGUID guid);

/* Frees every entry. */
void private_data_clear(PrivateData *store);
