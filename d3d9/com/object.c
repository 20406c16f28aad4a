/* Reference counting and QueryInterface for every object, and the device's list of children. */
#include "d3d9/com/object.h"

#include "d3d9/device/device.h"
#include "d3d9/trace/trace.h"
#include "raster/base/log.h"

void object_init(Object *object, const ObjectClass *class, Object *parent, Gate *parent_gate)
{
    static atomic_uint last_number;
    object->number = atomic_fetch_add_explicit(&last_number, 1, memory_order_relaxed) + 1;
    object->vtable = trace_is_on() ? trace_vtable(class) : class->vtable;
    object->class = class;
    object->counter = object;
    object->parent = parent;
    object->gate = parent_gate;
    atomic_init(&object->references, 0);
    object->holds = 1;
}

bool object_implements(const Object *object, REFIID iid)
{
    const ObjectClass *class = object->class;
    for (int i = 0; i < OBJECT_MAX_INTERFACES && class->interfaces[i]; i++) {
        if (IsEqualGUID(iid, class->interfaces[i]))
            return true;
    }
    return IsEqualGUID(iid, &IID_IUnknown);
}

/* Asking for an interface that is not there is how COM programs probe, so it is not logged as a rejection. */
HRESULT object_query_interface(Object *object, REFIID iid, void **out)
{
    if (!out)
        return E_POINTER;
    *out = iid && object_implements(object, iid) ? object_export(object) : nullptr;
    return *out ? S_OK : E_NOINTERFACE;
}

ULONG object_add_ref(Object *object)
{
    object = object->counter;
    const ULONG references = atomic_fetch_add(&object->references, 1) + 1;
    if (references > 1)
        return references;

    if (!object->parent) {
        object->holds++;
        return 1;
    }
    object_add_ref(object->parent);
    gate_lock(object->gate);
    object->holds++;
    gate_unlock(object->gate);
    return 1;
}

static void destroy(Object *object)
{
    if (object->parent && object->parent->parent)
        child_destroy((Child *)object);
    else
        object->class->destroy(object);
}

ULONG object_release(Object *object)
{
    object = object->counter;

    /* Programs release a back buffer once too often, and Windows lets them: the count stays at 0. */
    unsigned references = atomic_load(&object->references);
    do {
        if (references == 0)
            return 0;
    } while (!atomic_compare_exchange_weak(&object->references, &references, references - 1));
    if (references > 1)
        return references - 1;

    Object *parent = object->parent;
    Gate *gate = object->gate;
    if (parent)
        gate_lock(gate);
    if (--object->holds == 0)
        destroy(object);
    if (parent) {
        /* The gate is the parent's, so it is left before the parent may go. */
        gate_unlock(gate);
        object_release(parent);
    }
    return 0;
}

void *object_export(void *object)
{
    if (object)
        object_add_ref(object);
    return object;
}

void *object_hand_over(void *object)
{
    object_add_ref(object);
    ((Object *)object)->counter->holds--;
    return object;
}

void child_init(Child *child, const ObjectClass *class, Device *device)
{
    object_init(&child->object, class, &device->object, &device->gate);
    child->device = device;
    child->link = &device->children;
    child->next = device->children;
    if (child->next)
        child->next->link = &child->next;
    device->children = child;
}

void child_init_part(Child *part, const ObjectClass *class, Child *whole)
{
    object_init(&part->object, class, whole->object.parent, whole->object.gate);
    part->object.counter = &whole->object;
    part->device = whole->device;
    part->next = nullptr;
    part->link = nullptr;
}

void child_destroy(Child *child)
{
    *child->link = child->next;
    if (child->next)
        child->next->link = child->link;
    child->object.class->destroy(child);
}

HRESULT child_get_device(Child *child, IDirect3DDevice9 **device)
{
    ENTER(child->device, "IDirect3DResource9::GetDevice");
    INVALID_IF(child->device, !device, "the output pointer is NULL");
    *device = object_export(child->device);
    return D3D_OK;
}
