/* Render, stage and sampler states, and textures.
 *
 * Windows checks neither the numbers nor the values of these, and programs do set states of other Direct3D versions.
 * So a number out of range is logged and succeeds: setting it does nothing, and it reads as zero. */
#include "d3d9/device/methods.h"
#include "d3d9/device/state_methods.h"
#include "d3d9/device/store.h"
#include "d3d9/resource/texture.h"

enum { NO_SLOT = -1 };

static int render_slot(Device *device, DWORD type)
{
    if (type < STATE_RENDER_STATES)
        return (int)type;
    FAIL(device, D3D_OK, "State %u is no render state, and is ignored", (unsigned)type);
    return NO_SLOT;
}

static int stage_slot(Device *device, DWORD stage, DWORD type)
{
    if (stage < STATE_STAGES && type < STATE_STAGE_STATES)
        return (int)(stage * STATE_STAGE_STATES + type);
    FAIL(device, D3D_OK, "Type %u of Stage %u is ignored: stages end at 7, and types at 32", (unsigned)type,
         (unsigned)stage);
    return NO_SLOT;
}

static int texture_slot(Device *device, DWORD sampler)
{
    if (sampler < STATE_PIXEL_SAMPLERS)
        return (int)sampler;
    if (sampler >= D3DVERTEXTEXTURESAMPLER0 && sampler <= D3DVERTEXTEXTURESAMPLER3)
        return (int)(STATE_FIRST_VERTEX_SAMPLER + sampler - D3DVERTEXTEXTURESAMPLER0);
    if (sampler == D3DDMAPSAMPLER)
        return STATE_DISPLACEMENT_SAMPLER;
    FAIL(device, D3D_OK, "Sampler %u is ignored: the samplers are 0 to 15 and 256 to 260", (unsigned)sampler);
    return NO_SLOT;
}

static int sampler_slot(Device *device, DWORD sampler, DWORD type)
{
    if (type >= STATE_SAMPLER_STATES) {
        FAIL(device, D3D_OK, "Type %u is no sampler state, and is ignored", (unsigned)type);
        return NO_SLOT;
    }
    int slot = texture_slot(device, sampler);
    return slot == NO_SLOT ? NO_SLOT : slot * STATE_SAMPLER_STATES + (int)type;
}

/* Programs set the same values over and over, so that case returns before anything else is done. */
static inline HRESULT set_word(Device *device, SlotKind kind, const void *words, int slot, DWORD value)
{
    if (slot == NO_SLOT || (((const DWORD *)words)[slot] == value && !device->recording))
        return D3D_OK;
    return device_store(device, kind, (uint32_t)slot, &value);
}

static HRESULT get_value(Device *device, SlotKind kind, int slot, void *out)
{
    if (slot != NO_SLOT || !out)
        return device_fetch(device, kind, (uint32_t)slot, out);
    memset(out, 0, slot_size(kind));
    return D3D_OK;
}

HRESULT WINAPI device_set_render_state(IDirect3DDevice9Ex *iface, D3DRENDERSTATETYPE type, DWORD value)
{
    Device *device = device_from(iface);
    ENTER(device, "SetRenderState");
    if (type == D3DRS_POINTSIZE && value == VENDOR_RESOLVE_DEPTH && !device->recording)
        device_resolve_depth(device, device->state.textures[0]);
    return set_word(device, SLOT_RENDER, device->state.render, render_slot(device, type), value);
}

HRESULT WINAPI device_get_render_state(IDirect3DDevice9Ex *iface, D3DRENDERSTATETYPE type, DWORD *value)
{
    Device *device = device_from(iface);
    ENTER(device, "GetRenderState");
    return get_value(device, SLOT_RENDER, render_slot(device, type), value);
}

HRESULT WINAPI device_set_texture_stage_state(IDirect3DDevice9Ex *iface, DWORD stage, D3DTEXTURESTAGESTATETYPE type,
                                              DWORD value)
{
    Device *device = device_from(iface);
    ENTER(device, "SetTextureStageState");
    return set_word(device, SLOT_STAGE, device->state.stages, stage_slot(device, stage, type), value);
}

HRESULT WINAPI device_get_texture_stage_state(IDirect3DDevice9Ex *iface, DWORD stage, D3DTEXTURESTAGESTATETYPE type,
                                              DWORD *value)
{
    Device *device = device_from(iface);
    ENTER(device, "GetTextureStageState");
    return get_value(device, SLOT_STAGE, stage_slot(device, stage, type), value);
}

HRESULT WINAPI device_set_sampler_state(IDirect3DDevice9Ex *iface, DWORD sampler, D3DSAMPLERSTATETYPE type, DWORD value)
{
    Device *device = device_from(iface);
    ENTER(device, "SetSamplerState");
    return set_word(device, SLOT_SAMPLER, device->state.samplers, sampler_slot(device, sampler, type), value);
}

HRESULT WINAPI device_get_sampler_state(IDirect3DDevice9Ex *iface, DWORD sampler, D3DSAMPLERSTATETYPE type,
                                        DWORD *value)
{
    Device *device = device_from(iface);
    ENTER(device, "GetSamplerState");
    return get_value(device, SLOT_SAMPLER, sampler_slot(device, sampler, type), value);
}

HRESULT WINAPI device_set_texture(IDirect3DDevice9Ex *iface, DWORD sampler, IDirect3DBaseTexture9 *texture_iface)
{
    Device *device = device_from(iface);
    const Texture *texture = (Texture *)texture_iface;
    ENTER(device, "SetTexture");
    if (texture && texture->resource.pool == D3DPOOL_SCRATCH)
        FAIL(device, D3D_OK, "pTexture is in D3DPOOL_SCRATCH, so draws will find no texture there");
    int slot = texture_slot(device, sampler);
    return slot == NO_SLOT ? D3D_OK : device_bind(device, SLOT_TEXTURE, (uint32_t)slot, (const void *)&texture);
}

HRESULT WINAPI device_get_texture(IDirect3DDevice9Ex *iface, DWORD sampler, IDirect3DBaseTexture9 **out)
{
    Device *device = device_from(iface);
    ENTER(device, "GetTexture");
    return get_value(device, SLOT_TEXTURE, texture_slot(device, sampler), (void *)out);
}

HRESULT WINAPI device_set_current_texture_palette(IDirect3DDevice9Ex *iface, UINT number)
{
    Device *device = device_from(iface);
    ENTER(device, "SetCurrentTexturePalette");
    INVALID_IF(device, !device_palette(device, number), "PaletteNumber %u was never given to SetPaletteEntries",
               number);
    return device_store(device, SLOT_PALETTE, 0, &number);
}

HRESULT WINAPI device_get_current_texture_palette(IDirect3DDevice9Ex *iface, UINT *number)
{
    Device *device = device_from(iface);
    ENTER(device, "GetCurrentTexturePalette");
    return device_fetch(device, SLOT_PALETTE, 0, number);
}
