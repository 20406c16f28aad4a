/* ID3DXBuffer: a block of bytes with a reference count. */
#include "d3dx/common/buffer.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "d3dx/common/object.h"
#include "raster/base/log.h"

typedef struct Buffer {
    D3dxObject object;
    void *data;
    DWORD size;
} Buffer;

D3DX_DEFINE_IUNKNOWN(ID3DXBuffer)

static void *WINAPI buffer_get_pointer(ID3DXBuffer *self)
{
    return ((Buffer *)self)->data;
}

static DWORD WINAPI buffer_get_size(ID3DXBuffer *self)
{
    return ((Buffer *)self)->size;
}

static void buffer_destroy(void *object)
{
    free(((Buffer *)object)->data);
}

static const ID3DXBufferVtbl buffer_vtable = {
    D3DX_IUNKNOWN_ENTRIES(ID3DXBuffer),
    .GetBufferPointer = buffer_get_pointer,
    .GetBufferSize = buffer_get_size,
};

static const D3dxClass buffer_class = {&buffer_vtable, sizeof(Buffer), {&IID_ID3DXBuffer}, buffer_destroy};

HRESULT d3dx_buffer_adopt(void *data, size_t size, ID3DXBuffer **out)
{
    Buffer *buffer = data && size <= UINT32_MAX ? d3dx_object_create(&buffer_class) : nullptr;
    *out = (ID3DXBuffer *)buffer;
    if (!buffer) {
        free(data);
        return E_OUTOFMEMORY;
    }
    buffer->data = data;
    buffer->size = (DWORD)size;
    return D3D_OK;
}

HRESULT d3dx_buffer_copy(const void *data, size_t size, ID3DXBuffer **out)
{
    void *copy = malloc(size ? size : 1);
    if (copy && size)
        memcpy(copy, data, size);
    return d3dx_buffer_adopt(copy, size, out);
}

HRESULT WINAPI D3DXCreateBuffer(DWORD size, ID3DXBuffer **buffer)
{
    REJECT_IF(!buffer, D3DERR_INVALIDCALL, "buffer is NULL");
    return d3dx_buffer_adopt(calloc(size ? size : 1, 1), size, buffer);
}
