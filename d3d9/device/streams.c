/* Where vertices come from: declarations, flexible formats, streams and indices. */
#include "d3d9/device/state_methods.h"
#include "d3d9/device/store.h"
#include "d3d9/state/declaration.h"

static HRESULT check_stream(Device *device, UINT stream)
{
    INVALID_IF(device, stream >= STATE_STREAMS, "StreamNumber is %u; the last stream is 15", stream);
    return D3D_OK;
}

HRESULT WINAPI device_create_vertex_declaration(IDirect3DDevice9Ex *iface, const D3DVERTEXELEMENT9 *elements,
                                                IDirect3DVertexDeclaration9 **out)
{
    Device *device = device_from(iface);
    ENTER(device, "CreateVertexDeclaration");
    INVALID_IF(device, !out, "ppDecl is NULL");
    *out = nullptr;
    INVALID_IF(device, !elements, "pVertexElements is NULL");

    VertexLayout layout;
    const char *broken_rule = layout_from_elements(&layout, elements);
    FAIL_IF(device, broken_rule, E_FAIL, "element %u: %s", layout.count, broken_rule);
    Declaration *declaration = declaration_create(device, &layout);
    FAIL_IF(device, !declaration, E_OUTOFMEMORY, "there is no memory for the declaration");
    *out = object_hand_over(declaration);
    return D3D_OK;
}

HRESULT WINAPI device_set_vertex_declaration(IDirect3DDevice9Ex *iface, IDirect3DVertexDeclaration9 *declaration)
{
    Device *device = device_from(iface);
    ENTER(device, "SetVertexDeclaration");
    return device_bind(device, SLOT_DECLARATION, 0, (const void *)&declaration);
}

HRESULT WINAPI device_get_vertex_declaration(IDirect3DDevice9Ex *iface, IDirect3DVertexDeclaration9 **out)
{
    Device *device = device_from(iface);
    ENTER(device, "GetVertexDeclaration");
    return device_fetch(device, SLOT_DECLARATION, 0, (void *)out);
}

/* As on Windows, a format of 0 leaves the declaration as it is. */
HRESULT WINAPI device_set_fvf(IDirect3DDevice9Ex *iface, DWORD fvf)
{
    Device *device = device_from(iface);
    ENTER(device, "SetFVF");
    if (!fvf)
        return D3D_OK;
    Declaration *declaration = declaration_for_fvf(device, fvf);
    FAIL_IF(device, !declaration, E_OUTOFMEMORY, "there is no memory for the format's declaration");
    return device_store(device, SLOT_DECLARATION, 0, (const void *)&declaration);
}

HRESULT WINAPI device_get_fvf(IDirect3DDevice9Ex *iface, DWORD *fvf)
{
    Device *device = device_from(iface);
    ENTER(device, "GetFVF");
    INVALID_IF(device, !fvf, "pFVF is NULL");
    *fvf = device->state.layout ? device->state.layout->fvf : 0;
    return D3D_OK;
}

HRESULT WINAPI device_set_stream_source(IDirect3DDevice9Ex *iface, UINT stream, IDirect3DVertexBuffer9 *buffer,
                                        UINT offset, UINT stride)
{
    Device *device = device_from(iface);
    ENTER(device, "SetStreamSource");
    TRY(check_stream(device, stream));

    /* As on Windows, unbinding keeps the offset and the stride. */
    Stream value = device->state.streams[stream];
    value.buffer = (struct Buffer *)buffer;
    if (buffer) {
        value.offset = offset;
        value.stride = stride;
    }
    return device_bind(device, SLOT_STREAM, stream, &value);
}

HRESULT WINAPI device_get_stream_source(IDirect3DDevice9Ex *iface, UINT stream, IDirect3DVertexBuffer9 **out,
                                        UINT *offset, UINT *stride)
{
    Device *device = device_from(iface);
    ENTER(device, "GetStreamSource");
    TRY(check_stream(device, stream));
    INVALID_IF(device, !out || !stride, "ppStreamData or pStride is NULL");

    const Stream *value = &device->state.streams[stream];
    *out = object_export(value->buffer);
    *stride = value->stride;
    if (offset)
        *offset = value->offset;
    return D3D_OK;
}

HRESULT WINAPI device_set_stream_source_freq(IDirect3DDevice9Ex *iface, UINT stream, UINT setting)
{
    Device *device = device_from(iface);
    ENTER(device, "SetStreamSourceFreq");
    TRY(check_stream(device, stream));
    bool per_instance = setting & D3DSTREAMSOURCE_INSTANCEDATA;
    INVALID_IF(device, setting == 0, "Setting is 0; the default is 1");
    INVALID_IF(device, per_instance && stream == 0, "stream 0 cannot be D3DSTREAMSOURCE_INSTANCEDATA");
    INVALID_IF(device, per_instance && (setting & D3DSTREAMSOURCE_INDEXEDDATA),
               "Setting has both D3DSTREAMSOURCE_INSTANCEDATA and D3DSTREAMSOURCE_INDEXEDDATA");
    return device_store(device, SLOT_STREAM_FREQUENCY, stream, &setting);
}

HRESULT WINAPI device_get_stream_source_freq(IDirect3DDevice9Ex *iface, UINT stream, UINT *setting)
{
    Device *device = device_from(iface);
    ENTER(device, "GetStreamSourceFreq");
    TRY(check_stream(device, stream));
    return device_fetch(device, SLOT_STREAM_FREQUENCY, stream, setting);
}

HRESULT WINAPI device_set_indices(IDirect3DDevice9Ex *iface, IDirect3DIndexBuffer9 *buffer)
{
    Device *device = device_from(iface);
    ENTER(device, "SetIndices");
    return device_bind(device, SLOT_INDICES, 0, (const void *)&buffer);
}

HRESULT WINAPI device_get_indices(IDirect3DDevice9Ex *iface, IDirect3DIndexBuffer9 **out)
{
    Device *device = device_from(iface);
    ENTER(device, "GetIndices");
    return device_fetch(device, SLOT_INDICES, 0, (void *)out);
}
