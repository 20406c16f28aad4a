/* Vertex and index buffers. A buffer keeps the same RasterBuffer for life, so a binding never goes stale. */
#pragma once

#include "d3d9/resource/resource.h"
#include "raster/include/raster.h"

typedef struct Buffer {
    Resource resource;
    RasterBuffer *raster;
    UINT size;
    D3DFORMAT format; /* D3DFMT_VERTEXDATA, D3DFMT_INDEX16 or D3DFMT_INDEX32 */
    DWORD fvf;
    unsigned locks; /* they nest, and a locked buffer may be drawn from */
} Buffer;

typedef struct BufferDesc {
    D3DRESOURCETYPE type;
    UINT size;
    DWORD usage;
    D3DFORMAT format;
    DWORD fvf;
    D3DPOOL pool;
} BufferDesc;

/* Checks the request and makes the buffer, with one hold. `shared` is the method's pSharedHandle. */
HRESULT buffer_create(Device *device, const BufferDesc *desc, const HANDLE *shared, Buffer **out);
