/* The one IUnknown of every D3DX object.
 *
 * An object is a struct whose first member is a D3dxObject, so its interface pointer is its own address:
 *
 *     typedef struct Line { D3dxObject object; ... } Line;
 *     D3DX_DEFINE_IUNKNOWN(ID3DXLine)
 *     static const ID3DXLineVtbl line_vtable = {D3DX_IUNKNOWN_ENTRIES(ID3DXLine), .Begin = line_begin, ...};
 *     static const D3dxClass line_class = {&line_vtable, sizeof(Line), {&IID_ID3DXLine}, line_destroy};
 *     Line *line = d3dx_object_create(&line_class);
 */
#pragma once

#include <stdatomic.h>
#include <stddef.h>

#include <d3dx9.h>

typedef struct D3dxClass {
    const void *vtable;
    size_t size;
    const IID *interfaces[3]; /* What QueryInterface accepts besides IUnknown. */
    /* Frees what the object owns, but not the object. May be NULL. It also sees objects whose creation failed
     * halfway, with the remaining members still zero. */
    void (*destroy)(void *object);
} D3dxClass;

typedef struct D3dxObject {
    const void *vtable;
    const D3dxClass *kind;
    atomic_uint references;
} D3dxObject;

/* A zeroed object with one reference, or NULL when memory is short. */
void *d3dx_object_create(const D3dxClass *kind);
/* The object behind an interface pointer that the caller passed in, or NULL if it is not of this class. */
void *d3dx_object_cast(const void *interface_pointer, const D3dxClass *kind);

HRESULT d3dx_object_query(void *object, REFIID iid, void **out);
ULONG d3dx_object_add_ref(void *object);
ULONG d3dx_object_release(void *object);

/* AddRef and Release for a pointer to any COM interface, ours or not. Both accept NULL; the first returns its input. */
void *d3dx_retain(void *unknown);
void d3dx_release(void *unknown);

#define D3DX_DEFINE_IUNKNOWN(Interface)                                              \
    static HRESULT WINAPI Interface##_query(Interface *self, REFIID iid, void **out) \
    {                                                                                \
        return d3dx_object_query(self, iid, out);                                    \
    }                                                                                \
    static ULONG WINAPI Interface##_add_ref(Interface *self)                         \
    {                                                                                \
        return d3dx_object_add_ref(self);                                            \
    }                                                                                \
    static ULONG WINAPI Interface##_release(Interface *self)                         \
    {                                                                                \
        return d3dx_object_release(self);                                            \
    }

#define D3DX_IUNKNOWN_ENTRIES(Interface) \
    .QueryInterface = Interface##_query, .AddRef = Interface##_add_ref, .Release = Interface##_release
