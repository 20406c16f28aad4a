/* IDirect3D9 and IDirect3D9Ex: the questions that a program asks before it has a device.
 *
 * There is one adapter, and every device type is the same renderer. D3DERR_NOTAVAILABLE from a Check method is an
 * answer, not a rejection, so it is not logged. */
#include "d3d9/adapter/adapter.h"

#include <stdlib.h>

#include "d3d9/adapter/caps.h"
#include "d3d9/adapter/formats.h"
#include "d3d9/adapter/modes.h"
#include "d3d9/device/device.h"
#include "d3d9/present/parameters.h"
#include "d3d9/present/window.h"
#include "raster/base/env.h"
#include "raster/base/log.h"

static HRESULT check_adapter(Direct3D *direct3d, UINT adapter)
{
    INVALID_IF(direct3d, adapter != D3DADAPTER_DEFAULT, "Adapter is %u, but there is only adapter 0", adapter);
    return D3D_OK;
}

static HRESULT check_adapter_and_type(Direct3D *direct3d, UINT adapter, D3DDEVTYPE type)
{
    INVALID_IF(direct3d, type < D3DDEVTYPE_HAL || type > D3DDEVTYPE_NULLREF, "DeviceType %u is no D3DDEVTYPE",
               (unsigned)type);
    return check_adapter(direct3d, adapter);
}

static HRESULT availability(bool available)
{
    return available ? D3D_OK : D3DERR_NOTAVAILABLE;
}

/* ---- The adapter ---- */

/* D3DDEVTYPE_SW works with nothing registered, and the plug-in is not used. */
static HRESULT WINAPI register_software_device(IDirect3D9Ex *iface, void *initialize)
{
    Direct3D *direct3d = direct3d_from(iface);
    ENTER(direct3d, "IDirect3D9::RegisterSoftwareDevice");
    INVALID_IF(direct3d, !initialize, "pInitializeFunction is NULL");
    return D3D_OK;
}

static UINT WINAPI get_adapter_count(IDirect3D9Ex *iface)
{
    ENTER(direct3d_from(iface), "IDirect3D9::GetAdapterCount");
    return 1;
}

static HRESULT WINAPI get_adapter_identifier(IDirect3D9Ex *iface, UINT adapter, DWORD flags,
                                             D3DADAPTER_IDENTIFIER9 *identifier)
{
    Direct3D *direct3d = direct3d_from(iface);
    ENTER(direct3d, "IDirect3D9::GetAdapterIdentifier");
    TRY(check_adapter(direct3d, adapter));
    INVALID_IF(direct3d, !identifier, "pIdentifier is NULL");

    /* No vendor's id, so that programs apply no vendor's workarounds. */
    *identifier = (D3DADAPTER_IDENTIFIER9){
        .Driver = "soft9",
        .Description = "soft9 software renderer",
        .DeviceName = "\\\\.\\DISPLAY1",
        .DriverVersion.QuadPart = (LONGLONG)1 << 48,
        .DeviceIdentifier = {0x736f6674, 0x3939, 0x4d39, {0x9d, 0x3d, 0x61, 0x64, 0x61, 0x70, 0x74, 0x30}},
    };
    return D3D_OK;
}

static HRESULT WINAPI get_adapter_luid(IDirect3D9Ex *iface, UINT adapter, LUID *luid)
{
    Direct3D *direct3d = direct3d_from(iface);
    ENTER(direct3d, "IDirect3D9Ex::GetAdapterLUID");
    TRY(check_adapter(direct3d, adapter));
    INVALID_IF(direct3d, !luid, "pLUID is NULL");
    *luid = (LUID){.LowPart = MAKEFOURCC('s', 'f', 't', '9')};
    return D3D_OK;
}

static HMONITOR WINAPI get_adapter_monitor(IDirect3D9Ex *iface, UINT adapter)
{
    Direct3D *direct3d = direct3d_from(iface);
    ENTER(direct3d, "IDirect3D9::GetAdapterMonitor");
    return SUCCEEDED(check_adapter(direct3d, adapter)) ? window_monitor() : nullptr;
}

static HRESULT WINAPI get_device_caps(IDirect3D9Ex *iface, UINT adapter, D3DDEVTYPE type, D3DCAPS9 *caps)
{
    Direct3D *direct3d = direct3d_from(iface);
    ENTER(direct3d, "IDirect3D9::GetDeviceCaps");
    TRY(check_adapter_and_type(direct3d, adapter, type));
    INVALID_IF(direct3d, !caps, "pCaps is NULL");
    *caps = caps_of_adapter(direct3d, type);
    return D3D_OK;
}

/* ---- Display modes ---- */

static UINT WINAPI get_adapter_mode_count(IDirect3D9Ex *iface, UINT adapter, D3DFORMAT format)
{
    Direct3D *direct3d = direct3d_from(iface);
    ENTER(direct3d, "IDirect3D9::GetAdapterModeCount");
    return SUCCEEDED(check_adapter(direct3d, adapter)) ? modes_count(format) : 0;
}

static UINT count_filtered_modes(const D3DDISPLAYMODEFILTER *filter)
{
    return filter && filter->ScanLineOrdering != D3DSCANLINEORDERING_INTERLACED ? modes_count(filter->Format) : 0;
}

static UINT WINAPI get_adapter_mode_count_ex(IDirect3D9Ex *iface, UINT adapter, const D3DDISPLAYMODEFILTER *filter)
{
    Direct3D *direct3d = direct3d_from(iface);
    ENTER(direct3d, "IDirect3D9Ex::GetAdapterModeCountEx");
    return SUCCEEDED(check_adapter(direct3d, adapter)) ? count_filtered_modes(filter) : 0;
}

static HRESULT WINAPI enum_adapter_modes(IDirect3D9Ex *iface, UINT adapter, D3DFORMAT format, UINT index,
                                         D3DDISPLAYMODE *mode)
{
    Direct3D *direct3d = direct3d_from(iface);
    ENTER(direct3d, "IDirect3D9::EnumAdapterModes");
    TRY(check_adapter(direct3d, adapter));
    INVALID_IF(direct3d, !mode, "pMode is NULL");
    INVALID_IF(direct3d, index >= modes_count(format), "Mode is %u, but Format %s has %u modes", index,
               d3d_format_name(format), modes_count(format));
    *mode = modes_get(format, index);
    return D3D_OK;
}

static HRESULT WINAPI enum_adapter_modes_ex(IDirect3D9Ex *iface, UINT adapter, const D3DDISPLAYMODEFILTER *filter,
                                            UINT index, D3DDISPLAYMODEEX *mode)
{
    Direct3D *direct3d = direct3d_from(iface);
    ENTER(direct3d, "IDirect3D9Ex::EnumAdapterModesEx");
    TRY(check_adapter(direct3d, adapter));
    INVALID_IF(direct3d, !filter || !mode, "pFilter or pMode is NULL");
    INVALID_IF(direct3d, index >= count_filtered_modes(filter), "Mode is %u, but the filter leaves %u modes", index,
               count_filtered_modes(filter));
    modes_extend(modes_get(filter->Format, index), mode, nullptr);
    return D3D_OK;
}

static HRESULT WINAPI get_adapter_display_mode(IDirect3D9Ex *iface, UINT adapter, D3DDISPLAYMODE *mode)
{
    Direct3D *direct3d = direct3d_from(iface);
    ENTER(direct3d, "IDirect3D9::GetAdapterDisplayMode");
    TRY(check_adapter(direct3d, adapter));
    INVALID_IF(direct3d, !mode, "pMode is NULL");
    *mode = modes_desktop();
    return D3D_OK;
}

static HRESULT WINAPI get_adapter_display_mode_ex(IDirect3D9Ex *iface, UINT adapter, D3DDISPLAYMODEEX *mode,
                                                  D3DDISPLAYROTATION *rotation)
{
    Direct3D *direct3d = direct3d_from(iface);
    ENTER(direct3d, "IDirect3D9Ex::GetAdapterDisplayModeEx");
    TRY(check_adapter(direct3d, adapter));
    INVALID_IF(direct3d, mode && mode->Size != sizeof *mode, "pMode->Size must be sizeof(D3DDISPLAYMODEEX)");
    modes_extend(modes_desktop(), mode, rotation);
    return D3D_OK;
}

/* ---- Formats ---- */

static HRESULT WINAPI check_device_type(IDirect3D9Ex *iface, UINT adapter, D3DDEVTYPE type, D3DFORMAT display_format,
                                        D3DFORMAT back_buffer_format, BOOL windowed)
{
    Direct3D *direct3d = direct3d_from(iface);
    ENTER(direct3d, "IDirect3D9::CheckDeviceType");
    TRY(check_adapter_and_type(direct3d, adapter, type));
    if (windowed && back_buffer_format == D3DFMT_UNKNOWN)
        back_buffer_format = display_format;
    return availability(formats_can_be_back_buffer(back_buffer_format, display_format, windowed));
}

static HRESULT WINAPI check_device_format(IDirect3D9Ex *iface, UINT adapter, D3DDEVTYPE type, D3DFORMAT display_format,
                                          DWORD usage, D3DRESOURCETYPE resource_type, D3DFORMAT format)
{
    Direct3D *direct3d = direct3d_from(iface);
    ENTER(direct3d, "IDirect3D9::CheckDeviceFormat");
    TRY(check_adapter_and_type(direct3d, adapter, type));
    INVALID_IF(direct3d, display_format == D3DFMT_UNKNOWN, "AdapterFormat is D3DFMT_UNKNOWN");
    INVALID_IF(direct3d, resource_type < D3DRTYPE_SURFACE || resource_type > D3DRTYPE_CUBETEXTURE,
               "RType must be a surface, a volume or a texture");

    if (!formats_is_display(display_format))
        return D3DERR_NOTAVAILABLE;
    if (formats_is_feature(format))
        return availability(resource_type == D3DRTYPE_SURFACE);
    const D3DCAPS9 caps = caps_of_adapter(direct3d, type);
    if (!formats_offer(format, resource_type, usage) || !caps_allow_format(&caps, format, usage))
        return D3DERR_NOTAVAILABLE;
    if (!(usage & D3DUSAGE_AUTOGENMIPMAP))
        return D3D_OK;
    if (resource_type != D3DRTYPE_TEXTURE && resource_type != D3DRTYPE_CUBETEXTURE)
        return D3DERR_NOTAVAILABLE;
    return formats_can_generate_levels(format) ? D3D_OK : D3DOK_NOAUTOGEN;
}

static HRESULT WINAPI check_device_multi_sample_type(IDirect3D9Ex *iface, UINT adapter, D3DDEVTYPE type,
                                                     D3DFORMAT format, BOOL windowed, D3DMULTISAMPLE_TYPE multisample,
                                                     DWORD *quality_levels)
{
    Direct3D *direct3d = direct3d_from(iface);
    ENTER(direct3d, "IDirect3D9::CheckDeviceMultiSampleType");
    TRY(check_adapter_and_type(direct3d, adapter, type));
    INVALID_IF(direct3d, format == D3DFMT_UNKNOWN, "SurfaceFormat is D3DFMT_UNKNOWN");
    INVALID_IF(direct3d, (DWORD)multisample > D3DMULTISAMPLE_16_SAMPLES, "MultiSampleType %u is no D3DMULTISAMPLE_TYPE",
               (unsigned)multisample);

    /* Windows reports one level even for a type that it does not have. */
    const DWORD levels = formats_quality_levels(format, multisample);
    if (quality_levels)
        *quality_levels = MAX(levels, 1);
    return availability(levels > 0);
}

static HRESULT WINAPI check_depth_stencil_match(IDirect3D9Ex *iface, UINT adapter, D3DDEVTYPE type,
                                                D3DFORMAT display_format, D3DFORMAT target_format,
                                                D3DFORMAT depth_format)
{
    Direct3D *direct3d = direct3d_from(iface);
    ENTER(direct3d, "IDirect3D9::CheckDepthStencilMatch");
    TRY(check_adapter_and_type(direct3d, adapter, type));
    return availability(formats_offer(target_format, D3DRTYPE_SURFACE, D3DUSAGE_RENDERTARGET) &&
                        formats_offer(depth_format, D3DRTYPE_SURFACE, D3DUSAGE_DEPTHSTENCIL));
}

static HRESULT WINAPI check_device_format_conversion(IDirect3D9Ex *iface, UINT adapter, D3DDEVTYPE type,
                                                     D3DFORMAT source, D3DFORMAT target)
{
    Direct3D *direct3d = direct3d_from(iface);
    ENTER(direct3d, "IDirect3D9::CheckDeviceFormatConversion");
    TRY(check_adapter_and_type(direct3d, adapter, type));
    return availability(formats_advertise_conversion(source, target));
}

/* ---- Devices ---- */

static HRESULT make_device(Direct3D *direct3d, D3DDEVICE_CREATION_PARAMETERS creation,
                           D3DPRESENT_PARAMETERS *parameters, Device **out)
{
    const DWORD processing =
        creation.BehaviorFlags &
        (D3DCREATE_SOFTWARE_VERTEXPROCESSING | D3DCREATE_HARDWARE_VERTEXPROCESSING | D3DCREATE_MIXED_VERTEXPROCESSING);
    INVALID_IF(direct3d, !out, "ppReturnedDeviceInterface is NULL");
    *out = nullptr;
    TRY(check_adapter_and_type(direct3d, creation.AdapterOrdinal, creation.DeviceType));
    INVALID_IF(direct3d, __builtin_popcount(processing) != 1,
               "BehaviorFlags must name exactly one of software, hardware and mixed vertex processing");
    INVALID_IF(direct3d, !parameters, "pPresentationParameters is NULL");
    return device_create(direct3d, &creation, parameters, out);
}

static HRESULT WINAPI create_device(IDirect3D9Ex *iface, UINT adapter, D3DDEVTYPE type, HWND focus_window, DWORD flags,
                                    D3DPRESENT_PARAMETERS *parameters, IDirect3DDevice9 **out)
{
    Direct3D *direct3d = direct3d_from(iface);
    ENTER(direct3d, "IDirect3D9::CreateDevice");
    return make_device(direct3d, (D3DDEVICE_CREATION_PARAMETERS){adapter, type, focus_window, flags}, parameters,
                       (Device **)out);
}

static HRESULT WINAPI create_device_ex(IDirect3D9Ex *iface, UINT adapter, D3DDEVTYPE type, HWND focus_window,
                                       DWORD flags, D3DPRESENT_PARAMETERS *parameters, D3DDISPLAYMODEEX *mode,
                                       IDirect3DDevice9Ex **out)
{
    Direct3D *direct3d = direct3d_from(iface);
    ENTER(direct3d, "IDirect3D9Ex::CreateDeviceEx");
    if (out)
        *out = nullptr;
    TRY(parameters_check_mode(&direct3d->gate, parameters, mode));
    return make_device(direct3d, (D3DDEVICE_CREATION_PARAMETERS){adapter, type, focus_window, flags}, parameters,
                       (Device **)out);
}

/* ---- The object ---- */

DEFINE_UNKNOWN_METHODS(IDirect3D9Ex)

static const IDirect3D9ExVtbl vtable = {
    UNKNOWN_METHODS(IDirect3D9Ex),
    .RegisterSoftwareDevice = register_software_device,
    .GetAdapterCount = get_adapter_count,
    .GetAdapterIdentifier = get_adapter_identifier,
    .GetAdapterModeCount = get_adapter_mode_count,
    .EnumAdapterModes = enum_adapter_modes,
    .GetAdapterDisplayMode = get_adapter_display_mode,
    .CheckDeviceType = check_device_type,
    .CheckDeviceFormat = check_device_format,
    .CheckDeviceMultiSampleType = check_device_multi_sample_type,
    .CheckDepthStencilMatch = check_depth_stencil_match,
    .CheckDeviceFormatConversion = check_device_format_conversion,
    .GetDeviceCaps = get_device_caps,
    .GetAdapterMonitor = get_adapter_monitor,
    .CreateDevice = create_device,
    .GetAdapterModeCountEx = get_adapter_mode_count_ex,
    .EnumAdapterModesEx = enum_adapter_modes_ex,
    .GetAdapterDisplayModeEx = get_adapter_display_mode_ex,
    .CreateDeviceEx = create_device_ex,
    .GetAdapterLUID = get_adapter_luid,
};

static void destroy(void *object)
{
    Direct3D *direct3d = object;
    census_remove(&direct3d->census);
    gate_finish(&direct3d->gate);
    free(direct3d);
}

static const ObjectClass plain_class = {"IDirect3D9", &vtable, {&IID_IDirect3D9}, destroy};
static const ObjectClass extended_class = {"IDirect3D9Ex", &vtable, {&IID_IDirect3D9, &IID_IDirect3D9Ex}, destroy};

static void *direct3d_create(bool extended)
{
    Direct3D *direct3d = calloc(1, sizeof *direct3d);
    if (!direct3d || !gate_init(&direct3d->gate, true)) {
        log_error("Direct3DCreate9: out of memory");
        free(direct3d);
        return nullptr;
    }
    object_init(&direct3d->object, extended ? &extended_class : &plain_class, nullptr, nullptr);
    direct3d->extended = extended;
    direct3d->card = (Soft9Card)env_get()->card;
    census_add(&direct3d->census, &direct3d->object, nullptr);
    return object_hand_over(direct3d);
}

IDirect3D9 *WINAPI Direct3DCreate9(UINT sdk_version)
{
    return direct3d_create(false);
}

HRESULT WINAPI Direct3DCreate9Ex(UINT sdk_version, IDirect3D9Ex **direct3d)
{
    REJECT_IF(!direct3d, D3DERR_INVALIDCALL, "the output pointer is NULL");
    *direct3d = direct3d_create(true);
    return *direct3d ? D3D_OK : E_OUTOFMEMORY;
}
