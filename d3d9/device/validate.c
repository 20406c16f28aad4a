/* ValidateDevice: names the first state that does not mean what it says. A draw goes ahead with such a state all the
 * same, reading it as docs/rendering.md describes. */
#include "d3d9/adapter/caps.h"
#include "d3d9/device/state_methods.h"
#include "d3d9/resource/texture.h"

static HRESULT check_sampler(Device *device, unsigned sampler)
{
    const DWORD *values = device->state.samplers[sampler];
    DWORD min = values[D3DSAMP_MINFILTER];
    DWORD mag = values[D3DSAMP_MAGFILTER];
    FAIL_IF(device, min == D3DTEXF_NONE || mag == D3DTEXF_NONE, D3DERR_UNSUPPORTEDTEXTUREFILTER,
            "sampler %u has D3DTEXF_NONE as its minification or magnification filter", sampler);
    FAIL_IF(device,
            min > D3DTEXF_ANISOTROPIC || mag > D3DTEXF_ANISOTROPIC || values[D3DSAMP_MIPFILTER] > D3DTEXF_LINEAR,
            D3DERR_UNSUPPORTEDTEXTUREFILTER, "sampler %u has a filter that the caps do not offer", sampler);

    const Texture *texture = device->state.textures[sampler];
    const bool filters = min > D3DTEXF_POINT || mag > D3DTEXF_POINT || values[D3DSAMP_MIPFILTER] > D3DTEXF_POINT;
    FAIL_IF(device,
            texture && filters &&
                !caps_allow_format(&device->caps, (D3DFORMAT)texture->format->format, D3DUSAGE_QUERY_FILTER),
            E_FAIL, "sampler %u filters %s, which this card cannot", sampler, texture->format->name);
    return D3D_OK;
}

static bool is_argument(DWORD value)
{
    return (value & ~(DWORD)(D3DTA_COMPLEMENT | D3DTA_ALPHAREPLICATE)) <= D3DTA_CONSTANT;
}

static HRESULT check_stage(Device *device, unsigned stage)
{
    const DWORD *values = device->state.stages[stage];
    FAIL_IF(device, values[D3DTSS_COLOROP] - D3DTOP_DISABLE >= D3DTOP_LERP, D3DERR_UNSUPPORTEDCOLOROPERATION,
            "D3DTSS_COLOROP of stage %u is no D3DTEXTUREOP", stage);
    FAIL_IF(device, values[D3DTSS_ALPHAOP] - D3DTOP_DISABLE >= D3DTOP_LERP, D3DERR_UNSUPPORTEDALPHAOPERATION,
            "D3DTSS_ALPHAOP of stage %u is no D3DTEXTUREOP", stage);
    FAIL_IF(device,
            !is_argument(values[D3DTSS_COLORARG0]) || !is_argument(values[D3DTSS_COLORARG1]) ||
                !is_argument(values[D3DTSS_COLORARG2]),
            D3DERR_UNSUPPORTEDCOLORARG, "a colour argument of stage %u is no D3DTA_ value", stage);
    FAIL_IF(device,
            !is_argument(values[D3DTSS_ALPHAARG0]) || !is_argument(values[D3DTSS_ALPHAARG1]) ||
                !is_argument(values[D3DTSS_ALPHAARG2]),
            D3DERR_UNSUPPORTEDALPHAARG, "an alpha argument of stage %u is no D3DTA_ value", stage);
    return D3D_OK;
}

static HRESULT check_depth_buffer(Device *device)
{
    const DWORD *render = device->state.render;
    const Surface *depth = device->depth_stencil;
    const Surface *colour = device->targets[0];
    if (!depth || !surface_stores_pixels(colour) || (!render[D3DRS_ZENABLE] && !render[D3DRS_STENCILENABLE]))
        return D3D_OK;
    FAIL_IF(device, depth->width < colour->width || depth->height < colour->height, D3DERR_CONFLICTINGRENDERSTATE,
            "the depth buffer is smaller than the render target");
    FAIL_IF(device, surface_samples(depth) != surface_samples(colour), D3DERR_CONFLICTINGRENDERSTATE,
            "the depth buffer and the render target have different sample counts");
    return D3D_OK;
}

HRESULT WINAPI device_validate_device(IDirect3DDevice9Ex *iface, DWORD *passes)
{
    Device *device = device_from(iface);
    const DeviceState *state = &device->state;
    ENTER(device, "ValidateDevice");
    INVALID_IF(device, !passes, "pNumPasses is NULL");
    TRY(device_check_not_lost(device));

    for (unsigned sampler = 0; sampler < STATE_DISPLACEMENT_SAMPLER; sampler++)
        if (sampler == 0 || state->textures[sampler])
            TRY(check_sampler(device, sampler));
    for (unsigned stage = 0, textures = 0; stage < STATE_STAGES && !state->pixel_shader; stage++) {
        if (state->stages[stage][D3DTSS_COLOROP] == D3DTOP_DISABLE)
            break;
        TRY(check_stage(device, stage));
        FAIL_IF(device, state->textures[stage] && ++textures > device->caps.MaxSimultaneousTextures,
                D3DERR_TOOMANYOPERATIONS, "the stages use more textures than MaxSimultaneousTextures, %u",
                (unsigned)device->caps.MaxSimultaneousTextures);
    }
    TRY(check_depth_buffer(device));
    *passes = 1;
    return D3D_OK;
}
