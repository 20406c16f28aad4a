/* Binds shaders, stores their constants, and switches a mixed device between hardware and software vertex processing.
 */
#include "d3d9/device/state_methods.h"
#include "d3d9/device/store.h"

static HRESULT check_registers(Device *device, SlotKind kind, UINT first, const void *values, UINT count)
{
    uint32_t registers = slot_count(&device->state, kind);
    INVALID_IF(device, first > registers || count > registers - first,
               "%u registers from StartRegister %u pass the last one, %u", count, first, registers - 1);
    INVALID_IF(device, !values && count, "pConstantData is NULL");
    return D3D_OK;
}

static HRESULT set_constants(IDirect3DDevice9Ex *iface, const char *method, SlotKind kind, UINT first,
                             const void *values, UINT count)
{
    Device *device = device_from(iface);
    ENTER(device, method);
    TRY(check_registers(device, kind, first, values, count));
    return count ? device_store_range(device, kind, first, count, values) : D3D_OK;
}

static HRESULT get_constants(IDirect3DDevice9Ex *iface, const char *method, SlotKind kind, UINT first, void *values,
                             UINT count)
{
    Device *device = device_from(iface);
    ENTER(device, method);
    TRY(check_registers(device, kind, first, values, count));
    if (count)
        slot_read(&device->state, kind, first, count, values);
    return D3D_OK;
}

HRESULT WINAPI device_set_vertex_shader(IDirect3DDevice9Ex *iface, IDirect3DVertexShader9 *shader)
{
    Device *device = device_from(iface);
    ENTER(device, "SetVertexShader");
    return device_bind(device, SLOT_VERTEX_SHADER, 0, (const void *)&shader);
}

HRESULT WINAPI device_get_vertex_shader(IDirect3DDevice9Ex *iface, IDirect3DVertexShader9 **out)
{
    Device *device = device_from(iface);
    ENTER(device, "GetVertexShader");
    return device_fetch(device, SLOT_VERTEX_SHADER, 0, (void *)out);
}

HRESULT WINAPI device_set_vertex_shader_constant_f(IDirect3DDevice9Ex *iface, UINT first, const float *values,
                                                   UINT count)
{
    return set_constants(iface, "SetVertexShaderConstantF", SLOT_VERTEX_FLOAT, first, values, count);
}

HRESULT WINAPI device_get_vertex_shader_constant_f(IDirect3DDevice9Ex *iface, UINT first, float *values, UINT count)
{
    return get_constants(iface, "GetVertexShaderConstantF", SLOT_VERTEX_FLOAT, first, values, count);
}

HRESULT WINAPI device_set_vertex_shader_constant_i(IDirect3DDevice9Ex *iface, UINT first, const int *values, UINT count)
{
    return set_constants(iface, "SetVertexShaderConstantI", SLOT_VERTEX_INTEGER, first, values, count);
}

HRESULT WINAPI device_get_vertex_shader_constant_i(IDirect3DDevice9Ex *iface, UINT first, int *values, UINT count)
{
    return get_constants(iface, "GetVertexShaderConstantI", SLOT_VERTEX_INTEGER, first, values, count);
}

HRESULT WINAPI device_set_vertex_shader_constant_b(IDirect3DDevice9Ex *iface, UINT first, const BOOL *values,
                                                   UINT count)
{
    return set_constants(iface, "SetVertexShaderConstantB", SLOT_VERTEX_BOOLEAN, first, values, count);
}

HRESULT WINAPI device_get_vertex_shader_constant_b(IDirect3DDevice9Ex *iface, UINT first, BOOL *values, UINT count)
{
    return get_constants(iface, "GetVertexShaderConstantB", SLOT_VERTEX_BOOLEAN, first, values, count);
}

HRESULT WINAPI device_set_pixel_shader(IDirect3DDevice9Ex *iface, IDirect3DPixelShader9 *shader)
{
    Device *device = device_from(iface);
    ENTER(device, "SetPixelShader");
    return device_bind(device, SLOT_PIXEL_SHADER, 0, (const void *)&shader);
}

HRESULT WINAPI device_get_pixel_shader(IDirect3DDevice9Ex *iface, IDirect3DPixelShader9 **out)
{
    Device *device = device_from(iface);
    ENTER(device, "GetPixelShader");
    return device_fetch(device, SLOT_PIXEL_SHADER, 0, (void *)out);
}

HRESULT WINAPI device_set_pixel_shader_constant_f(IDirect3DDevice9Ex *iface, UINT first, const float *values,
                                                  UINT count)
{
    return set_constants(iface, "SetPixelShaderConstantF", SLOT_PIXEL_FLOAT, first, values, count);
}

HRESULT WINAPI device_get_pixel_shader_constant_f(IDirect3DDevice9Ex *iface, UINT first, float *values, UINT count)
{
    return get_constants(iface, "GetPixelShaderConstantF", SLOT_PIXEL_FLOAT, first, values, count);
}

HRESULT WINAPI device_set_pixel_shader_constant_i(IDirect3DDevice9Ex *iface, UINT first, const int *values, UINT count)
{
    return set_constants(iface, "SetPixelShaderConstantI", SLOT_PIXEL_INTEGER, first, values, count);
}

HRESULT WINAPI device_get_pixel_shader_constant_i(IDirect3DDevice9Ex *iface, UINT first, int *values, UINT count)
{
    return get_constants(iface, "GetPixelShaderConstantI", SLOT_PIXEL_INTEGER, first, values, count);
}

HRESULT WINAPI device_set_pixel_shader_constant_b(IDirect3DDevice9Ex *iface, UINT first, const BOOL *values, UINT count)
{
    return set_constants(iface, "SetPixelShaderConstantB", SLOT_PIXEL_BOOLEAN, first, values, count);
}

HRESULT WINAPI device_get_pixel_shader_constant_b(IDirect3DDevice9Ex *iface, UINT first, BOOL *values, UINT count)
{
    return get_constants(iface, "GetPixelShaderConstantB", SLOT_PIXEL_BOOLEAN, first, values, count);
}

HRESULT WINAPI device_set_software_vertex_processing(IDirect3DDevice9Ex *iface, BOOL software)
{
    Device *device = device_from(iface);
    ENTER(device, "SetSoftwareVertexProcessing");
    if (device->state.software_vertex_processing == (software != FALSE))
        return D3D_OK;
    INVALID_IF(device, !(device->creation.BehaviorFlags & D3DCREATE_MIXED_VERTEXPROCESSING),
               "only a device with D3DCREATE_MIXED_VERTEXPROCESSING can switch");
    device->state.software_vertex_processing = software != FALSE;
    device->state.dirty |= DIRTY_VERTEX_SHADER | DIRTY_VERTEX_CONSTANTS;
    return D3D_OK;
}

BOOL WINAPI device_get_software_vertex_processing(IDirect3DDevice9Ex *iface)
{
    Device *device = device_from(iface);
    ENTER(device, "GetSoftwareVertexProcessing");
    return device->state.software_vertex_processing;
}
