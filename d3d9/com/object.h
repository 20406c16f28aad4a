/* The one IUnknown, and the base of everything that a device makes.
 *
 * An object has two counts. `references` is the application's, the one that AddRef and Release return. `holds` is ours:
 * bindings, state blocks and owners hold an object without showing in its references. While there is any reference,
 * the object has one hold on itself and one reference to its parent, so a texture keeps its device alive but a bound
 * texture that the application has released does not. The object is destroyed with its last hold.
 *
 * References are atomic. Holds are changed only inside the parent's gate.
 *
 * An Object is the first member of its struct, so an interface pointer is cast straight to that struct. */
#pragma once

#include <d3d9.h>
#include <stdatomic.h>
#include <stdint.h>

#include "d3d9/com/call.h"

typedef struct Device Device;
typedef struct Object Object;

enum { OBJECT_MAX_INTERFACES = 3 };

typedef struct ObjectClass {
    const char *name;                             /* "IDirect3DTexture9" */
    const void *vtable;                           /* of that interface */
    const IID *interfaces[OBJECT_MAX_INTERFACES]; /* what QueryInterface gives besides IUnknown */
    void (*destroy)(void *object);                /* frees the object and all that it owns */
} ObjectClass;

struct Object {
    const void *vtable;
    const ObjectClass *class;
    Object *counter; /* whose counts these are: the object's own, or the texture's for one of its levels */
    Object *parent;  /* NULL for the Direct3D object */
    Gate *gate;      /* the parent's */
    atomic_uint references;
    uint32_t holds;
    unsigned number; /* its name in the log: objects count from 1, in the order of their making */
};

/* The new object has one hold, which is the caller's, and no reference. */
void object_init(Object *object, const ObjectClass *class, Object *parent, Gate *parent_gate);

bool object_implements(const Object *object, REFIID iid);
HRESULT object_query_interface(Object *object, REFIID iid, void **out);
ULONG object_add_ref(Object *object);
ULONG object_release(Object *object);

/* Makes a new reference for the application and returns it as any interface pointer. NULL gives NULL. */
void *object_export(void *object);

/* The same, and gives up the caller's hold: the last step of a Create method. */
void *object_hand_over(void *object);

/* The first member of everything that a device makes. The device keeps a list of them, for Reset and for reports. */
typedef struct Child {
    Object object;
    Device *device;
    struct Child *next, **link; /* `link` is the pointer that leads here */
} Child;

/* The new child has one hold, which is the caller's: child_drop destroys it, object_hand_over publishes it. */
void child_init(Child *child, const ObjectClass *class, Device *device);

/* A part of `whole` that shares its counts and is destroyed by it. */
void child_init_part(Child *part, const ObjectClass *class, Child *whole);

void child_destroy(Child *child);
HRESULT child_get_device(Child *child, IDirect3DDevice9 **device);

/* These two take any struct that starts with a Child, or NULL. */
static inline void child_hold(void *child)
{
    if (child)
        ((Object *)child)->counter->holds++;
}

static inline void child_drop(void *child)
{
    if (child && --((Object *)child)->counter->holds == 0)
        child_destroy((Child *)((Object *)child)->counter);
}

/* Points `slot` at another child, or at NULL, and moves the hold. */
#define CHILD_REBIND(slot, child) \
    do {                          \
        void *unbound = (slot);   \
        (slot) = (child);         \
        child_hold(slot);         \
        child_drop(unbound);      \
    } while (0)

/* Each vtable needs these methods under its own pointer type. DEFINE_UNKNOWN_METHODS(IFoo) writes them, and
 * UNKNOWN_METHODS(IFoo) lists them in the vtable's initialiser. The CHILD forms add GetDevice. */
#define DEFINE_UNKNOWN_METHODS(Interface)                                                       \
    static HRESULT WINAPI Interface##_query_interface(Interface *iface, REFIID iid, void **out) \
    {                                                                                           \
        return object_query_interface((Object *)iface, iid, out);                               \
    }                                                                                           \
    static ULONG WINAPI Interface##_add_ref(Interface *iface)                                   \
    {                                                                                           \
        return object_add_ref((Object *)iface);                                                 \
    }                                                                                           \
    static ULONG WINAPI Interface##_release(Interface *iface)                                   \
    {                                                                                           \
        return object_release((Object *)iface);                                                 \
    }

#define DEFINE_CHILD_METHODS(Interface)                                                       \
    DEFINE_UNKNOWN_METHODS(Interface)                                                         \
    static HRESULT WINAPI Interface##_get_device(Interface *iface, IDirect3DDevice9 **device) \
    {                                                                                         \
        return child_get_device((Child *)iface, device);                                      \
    }

#define UNKNOWN_METHODS(Interface) \
    .QueryInterface = Interface##_query_interface, .AddRef = Interface##_add_ref, .Release = Interface##_release

#define CHILD_METHODS(Interface) UNKNOWN_METHODS(Interface), .GetDevice = Interface##_get_device
