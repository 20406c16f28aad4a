/* What textures, surfaces and buffers have in common: a pool, a usage, private data and a share of video memory. */
#pragma once

#include "d3d9/com/private_data.h"

/* Usages that guard video content from other processes, none of which can reach a soft9 resource anyway. */
#define RESOURCE_RESTRICTIONS \
    (D3DUSAGE_RESTRICTED_CONTENT | D3DUSAGE_RESTRICT_SHARED_RESOURCE | D3DUSAGE_RESTRICT_SHARED_RESOURCE_DRIVER)

typedef struct Resource {
    Child child;
    D3DRESOURCETYPE type;
    D3DPOOL pool;
    DWORD usage;
    DWORD priority;
    uint64_t video_bytes; /* what it takes of the device's budget */
    PrivateData private_data;
} Resource;

/* The child as a resource, or NULL if it is something else. */
Resource *resource_from_child(Child *child);

/* "D3DPOOL_MANAGED". */
const char *resource_pool_name(D3DPOOL pool);

/* Rejects a pool that is none, or that this kind of device lacks. */
HRESULT resource_check_pool(Device *device, D3DPOOL pool);

/* Rejects a new resource that does not fit in what is left of the budget. Only the default pool of a plain device has
 * one: an Ex device's memory is virtual. */
HRESULT resource_check_budget(Device *device, D3DPOOL pool, uint64_t bytes);
void resource_charge(Resource *resource, uint64_t bytes);

/* Frees the private data and gives back the video memory. */
void resource_finish(Resource *resource);

DWORD resource_set_priority(Resource *resource, DWORD priority);
DWORD resource_get_priority(Resource *resource);
void resource_preload(Resource *resource);

/* As DEFINE_CHILD_METHODS and CHILD_METHODS, for a volume and for the interfaces that extend IDirect3DResource9. */
#define DEFINE_PRIVATE_DATA_METHODS(Interface)                                                                       \
    DEFINE_CHILD_METHODS(Interface)                                                                                  \
    static HRESULT WINAPI Interface##_set_private_data(Interface *iface, REFGUID guid, const void *data, DWORD size, \
                                                       DWORD flags)                                                  \
    {                                                                                                                \
        Resource *resource = (Resource *)iface;                                                                      \
        return private_data_set(resource->child.device, &resource->private_data, guid, data, size, flags);           \
    }                                                                                                                \
    static HRESULT WINAPI Interface##_get_private_data(Interface *iface, REFGUID guid, void *data, DWORD *size)      \
    {                                                                                                                \
        Resource *resource = (Resource *)iface;                                                                      \
        return private_data_get(resource->child.device, &resource->private_data, guid, data, size);                  \
    }                                                                                                                \
    static HRESULT WINAPI Interface##_free_private_data(Interface *iface, REFGUID guid)                              \
    {                                                                                                                \
        Resource *resource = (Resource *)iface;                                                                      \
        return private_data_free(resource->child.device, &resource->private_data, guid);                             \
    }

#define DEFINE_RESOURCE_METHODS(Interface)                                         \
    DEFINE_PRIVATE_DATA_METHODS(Interface)                                         \
    static DWORD WINAPI Interface##_set_priority(Interface *iface, DWORD priority) \
    {                                                                              \
        return resource_set_priority((Resource *)iface, priority);                 \
    }                                                                              \
    static DWORD WINAPI Interface##_get_priority(Interface *iface)                 \
    {                                                                              \
        return resource_get_priority((Resource *)iface);                           \
    }                                                                              \
    static void WINAPI Interface##_preload(Interface *iface)                       \
    {                                                                              \
        resource_preload((Resource *)iface);                                       \
    }                                                                              \
    static D3DRESOURCETYPE WINAPI Interface##_get_type(Interface *iface)           \
    {                                                                              \
        return ((Resource *)iface)->type;                                          \
    }

#define PRIVATE_DATA_METHODS(Interface)                                       \
    CHILD_METHODS(Interface), .SetPrivateData = Interface##_set_private_data, \
        .GetPrivateData = Interface##_get_private_data, .FreePrivateData = Interface##_free_private_data

#define RESOURCE_METHODS(Interface)                                                                                    \
    PRIVATE_DATA_METHODS(Interface), .SetPriority = Interface##_set_priority, .GetPriority = Interface##_get_priority, \
        .PreLoad = Interface##_preload, .GetType = Interface##_get_type
