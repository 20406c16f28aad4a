/* Reference counts and QueryInterface for every D3DX object. */
#include "d3dx/common/object.h"

#include <stdlib.h>

void *d3dx_object_create(const D3dxClass *kind)
{
    D3dxObject *object = calloc(1, kind->size);
    if (!object)
        return nullptr;
    object->vtable = kind->vtable;
    object->kind = kind;
    atomic_init(&object->references, 1);
    return object;
}

void *d3dx_object_cast(const void *interface_pointer, const D3dxClass *kind)
{
    const D3dxObject *object = interface_pointer;
    return object && object->vtable == kind->vtable ? (void *)object : nullptr;
}

static bool class_offers(const D3dxClass *kind, REFIID iid)
{
    for (size_t i = 0; i < sizeof kind->interfaces / sizeof kind->interfaces[0]; i++)
        if (kind->interfaces[i] && IsEqualGUID(iid, kind->interfaces[i]))
            return true;
    return IsEqualGUID(iid, &IID_IUnknown);
}

HRESULT d3dx_object_query(void *object, REFIID iid, void **out)
{
    const D3dxObject *self = object;
    if (!out)
        return E_POINTER;
    *out = nullptr;
    if (!iid || !class_offers(self->kind, iid))
        return E_NOINTERFACE;
    d3dx_object_add_ref(object);
    *out = object;
    return S_OK;
}

ULONG d3dx_object_add_ref(void *object)
{
    D3dxObject *self = object;
    return atomic_fetch_add(&self->references, 1) + 1;
}

ULONG d3dx_object_release(void *object)
{
    D3dxObject *self = object;
    ULONG remaining = atomic_fetch_sub(&self->references, 1) - 1;
    if (remaining == 0) {
        if (self->kind->destroy)
            self->kind->destroy(self);
        free(self);
    }
    return remaining;
}

void *d3dx_retain(void *unknown)
{
    IUnknown *object = unknown;
    if (object)
        object->lpVtbl->AddRef(object);
    return unknown;
}

void d3dx_release(void *unknown)
{
    IUnknown *object = unknown;
    if (object)
        object->lpVtbl->Release(object);
}
