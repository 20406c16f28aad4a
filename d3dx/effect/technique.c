/* Choosing a technique, asking about it, and drawing with it. */
#include "d3dx/effect/methods.h"

#define FIND_TECHNIQUE(technique, self, handle)                             \
    Technique *technique = effect_find_technique((Effect *)(self), handle); \
    REJECT_IF(!technique, D3DERR_INVALIDCALL, "there is no technique '%s'", handle_label(handle))

HRESULT WINAPI effect_SetTechnique(ID3DXEffect *self, D3DXHANDLE handle)
{
    FIND_TECHNIQUE(technique, self, handle);
    ((Effect *)self)->current = technique;
    return D3D_OK;
}

D3DXHANDLE WINAPI effect_GetCurrentTechnique(ID3DXEffect *self)
{
    return (D3DXHANDLE)((Effect *)self)->current;
}

/* ---- Validation ---- */

/* What is wrong with a technique as the parameters now stand, or NULL. */
static const char *find_flaw(const Technique *technique)
{
    for (const Pass *pass = technique->passes; pass < technique->passes + technique->pass_count; pass++) {
        for (State *state = pass->states.items; state < pass->states.items + pass->states.count; state++) {
            const Parameter *source = state->source ? state_peek(state) : &state->literal;
            if (!source)
                return "an index into an array is out of range";
            if (source->shader && !source->shader->code->object)
                return "the device refused one of its shaders";
        }
    }
    return nullptr;
}

HRESULT WINAPI effect_ValidateTechnique(ID3DXEffect *self, D3DXHANDLE handle)
{
    FIND_TECHNIQUE(technique, self, handle);
    const char *flaw = find_flaw(technique);
    REJECT_IF(flaw, E_FAIL, "technique '%s' cannot run: %s", handle_label(technique->name), flaw);
    return D3D_OK;
}

HRESULT WINAPI effect_FindNextValidTechnique(ID3DXEffect *self, D3DXHANDLE handle, D3DXHANDLE *next)
{
    const Techniques all = ((Effect *)self)->techniques;
    REJECT_IF(!next, D3DERR_INVALIDCALL, "the output is NULL");
    const Technique *candidate = all.items;
    if (handle) {
        FIND_TECHNIQUE(previous, self, handle);
        candidate = previous + 1;
    }
    while (candidate < all.items + all.count && find_flaw(candidate))
        candidate++;
    *next = candidate < all.items + all.count ? (D3DXHANDLE)candidate : nullptr;
    return *next ? D3D_OK : S_FALSE;
}

/* ---- Use. Parameters are compared by their place in the effect, as on Windows, so a clone's handles serve too. ----
 */

static bool states_use(States states, uint32_t ordinal);

static bool bindings_use(Bindings bindings, uint32_t ordinal)
{
    for (uint32_t i = 0; i < bindings.count; i++)
        if (bindings.items[i].parameter && bindings.items[i].parameter->ordinal == ordinal)
            return true;
    return false;
}

static bool value_uses(const Parameter *value, uint32_t ordinal)
{
    if (value->root->ordinal == ordinal)
        return true;
    FOR_EACH_LEAF (leaf, value) {
        const Shader *shader = leaf->shader;
        if (states_use(leaf->sampler, ordinal))
            return true;
        if (shader && (bindings_use(shader->bindings, ordinal) ||
                       (shader->preshader && bindings_use(shader->preshader->inputs, ordinal))))
            return true;
        for (uint32_t i = 0; shader && i < shader->sampler_count; i++)
            if (value_uses(shader->samplers[i].sampler, ordinal))
                return true;
    }
    return false;
}

static bool states_use(States states, uint32_t ordinal)
{
    for (uint32_t i = 0; i < states.count; i++) {
        const State *state = &states.items[i];
        if ((state->source && value_uses(state->source, ordinal)) ||
            (state->expression && bindings_use(state->expression->inputs, ordinal)))
            return true;
    }
    return false;
}

BOOL WINAPI effect_IsParameterUsed(ID3DXEffect *self, D3DXHANDLE parameter_handle, D3DXHANDLE technique_handle)
{
    const Parameter *parameter = effect_find_parameter((Effect *)self, parameter_handle);
    const Technique *technique = effect_find_technique((Effect *)self, technique_handle);
    for (uint32_t i = 0; parameter && parameter->ordinal && technique && i < technique->pass_count; i++)
        if (states_use(technique->passes[i].states, parameter->ordinal))
            return TRUE;
    return FALSE;
}

/* ---- Drawing ---- */

/* The state block is recorded once, and from then on only captured. */
static HRESULT save_states(Effect *effect, Technique *technique, DWORD flags)
{
    IDirect3DDevice9 *device = effect->options.device;
    flags &= D3DXFX_DONOTSAVESHADERSTATE | D3DXFX_DONOTSAVESAMPLERSTATE;
    if (!technique->saved || technique->saved_flags != flags) {
        d3dx_release(technique->saved);
        technique->saved = nullptr;
        technique->saved_flags = flags;
        TRY(IDirect3DDevice9_BeginStateBlock(device));
        effect_touch_states(effect, technique, flags);
        TRY(IDirect3DDevice9_EndStateBlock(device, &technique->saved));
    }
    return IDirect3DStateBlock9_Capture(technique->saved);
}

HRESULT WINAPI effect_Begin(ID3DXEffect *self, UINT *passes, DWORD flags)
{
    Effect *effect = (Effect *)self;
    if (passes)
        *passes = 0;
    REJECT_IF(!effect->current, D3DERR_INVALIDCALL, "the effect has no technique");
    if (!(flags & D3DXFX_DONOTSAVESTATE))
        TRY(save_states(effect, effect->current, flags));
    effect->restores = !(flags & D3DXFX_DONOTSAVESTATE);
    effect->begun = effect->current;
    effect->pass = nullptr;
    if (passes)
        *passes = effect->begun->pass_count;
    return D3D_OK;
}

HRESULT WINAPI effect_BeginPass(ID3DXEffect *self, UINT index)
{
    Effect *effect = (Effect *)self;
    REJECT_IF(!effect->begun, D3DERR_INVALIDCALL, "Begin has not been called");
    REJECT_IF(effect->pass, D3DERR_INVALIDCALL, "EndPass has not been called for the pass before");
    REJECT_IF(index >= effect->current->pass_count, D3DERR_INVALIDCALL, "pass is %u, but the technique has %u", index,
              effect->current->pass_count);
    TRY(effect_apply_pass(effect, &effect->current->passes[index], false));
    effect->pass = &effect->current->passes[index];
    return D3D_OK;
}

HRESULT WINAPI effect_CommitChanges(ID3DXEffect *self)
{
    Effect *effect = (Effect *)self;
    return effect->pass ? effect_apply_pass(effect, effect->pass, true) : D3D_OK;
}

HRESULT WINAPI effect_EndPass(ID3DXEffect *self)
{
    Effect *effect = (Effect *)self;
    REJECT_IF(!effect->pass, D3DERR_INVALIDCALL, "BeginPass has not been called");
    effect->pass = nullptr;
    return D3D_OK;
}

HRESULT WINAPI effect_End(ID3DXEffect *self)
{
    Effect *effect = (Effect *)self;
    IDirect3DStateBlock9 *saved = effect->begun && effect->restores ? effect->begun->saved : nullptr;
    effect->begun = nullptr;
    effect->pass = nullptr;
    return saved ? IDirect3DStateBlock9_Apply(saved) : D3D_OK;
}
