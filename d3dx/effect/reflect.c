/* Finding and describing an effect's parameters, techniques, passes, functions and annotations. */
#include "d3dx/effect/methods.h"
#include "raster/base/hash.h"
#include "raster/base/text.h"

/* The slot that holds the parameter of this name, or the empty one where it would go. */
static Parameter **name_slot(const Effect *effect, const char *name, size_t length)
{
    uint32_t slot = (uint32_t)hash_bytes(name, length, 0) & effect->name_mask;
    while (effect->by_name[slot] && !path_names(name, length, effect->by_name[slot]->desc.Name))
        slot = (slot + 1) & effect->name_mask;
    return &effect->by_name[slot];
}

HRESULT effect_index_names(Effect *effect)
{
    effect->name_mask = UINT32_MAX >> __builtin_clz(2 * effect->parameters.count + 1);
    TRY(EFFECT_NEW(effect, effect->by_name, effect->name_mask + 1));
    for (uint32_t i = effect->parameters.count; i-- > 0;) {
        Parameter *parameter = &effect->parameters.items[i];
        *name_slot(effect, parameter->desc.Name, strlen(parameter->desc.Name)) = parameter;
    }
    return D3D_OK;
}

Parameter *effect_find_path(const Effect *effect, const char *path)
{
    const size_t length = path_name_length(path);
    Parameter *root = *name_slot(effect, path, length);
    return root ? parameter_follow(root, path + length) : nullptr;
}

static bool is_named(const char *name, const char *wanted)
{
    return name && wanted && strcmp(name, wanted) == 0;
}

static Technique *find_among(Techniques techniques, D3DXHANDLE handle)
{
    for (uint32_t i = 0; i < techniques.count; i++)
        if ((D3DXHANDLE)&techniques.items[i] == handle)
            return &techniques.items[i];
    for (uint32_t i = 0; i < techniques.count; i++)
        if (is_named(techniques.items[i].name, handle))
            return &techniques.items[i];
    return nullptr;
}

Technique *effect_find_technique(const Effect *effect, D3DXHANDLE handle)
{
    return find_among(effect->techniques, handle);
}

Technique *effect_find_function(const Effect *effect, D3DXHANDLE handle)
{
    return find_among(effect->functions, handle);
}

static Pass *find_pass_by_name(const Technique *technique, const char *name)
{
    for (uint32_t i = 0; technique && i < technique->pass_count; i++)
        if (is_named(technique->passes[i].name, name))
            return &technique->passes[i];
    return nullptr;
}

/* A bare name means a pass of the current technique. */
static Pass *find_pass(const Effect *effect, D3DXHANDLE handle)
{
    Pass *pass = handle_target(handle, HANDLE_PASS);
    return pass ? pass : find_pass_by_name(effect->current, handle);
}

/* ---- Descriptions ---- */

HRESULT WINAPI effect_GetDesc(ID3DXBaseEffect *self, D3DXEFFECT_DESC *desc)
{
    const Effect *effect = (Effect *)self;
    REJECT_IF(!desc, D3DERR_INVALIDCALL, "desc is NULL");
    *desc = (D3DXEFFECT_DESC){effect->options.device ? "D3DX Effect Compiler" : nullptr, effect->parameters.count,
                              effect->techniques.count, effect->functions.count};
    return D3D_OK;
}

HRESULT WINAPI effect_GetParameterDesc(ID3DXBaseEffect *self, D3DXHANDLE handle, D3DXPARAMETER_DESC *desc)
{
    FIND_PARAMETER(parameter, self, handle);
    REJECT_IF(!desc, D3DERR_INVALIDCALL, "desc is NULL");
    *desc = parameter->desc;
    desc->Flags = parameter->root->desc.Flags;
    return D3D_OK;
}

HRESULT WINAPI effect_GetTechniqueDesc(ID3DXBaseEffect *self, D3DXHANDLE handle, D3DXTECHNIQUE_DESC *desc)
{
    const Technique *technique = effect_find_technique((Effect *)self, handle ? handle : effect_GetTechnique(self, 0));
    REJECT_IF(!technique, D3DERR_INVALIDCALL, "there is no technique '%s'", handle_label(handle));
    REJECT_IF(!desc, D3DERR_INVALIDCALL, "desc is NULL");
    *desc = (D3DXTECHNIQUE_DESC){technique->name, technique->pass_count, technique->annotations.count};
    return D3D_OK;
}

HRESULT WINAPI effect_GetPassDesc(ID3DXBaseEffect *self, D3DXHANDLE handle, D3DXPASS_DESC *desc)
{
    const Pass *pass = find_pass((Effect *)self, handle);
    REJECT_IF(!pass, D3DERR_INVALIDCALL, "there is no pass '%s'", handle_label(handle));
    REJECT_IF(!desc, D3DERR_INVALIDCALL, "desc is NULL");
    *desc = (D3DXPASS_DESC){pass->name, pass->annotations.count};
    for (State *state = pass->states.items; state < pass->states.items + pass->states.count; state++) {
        if (state->info->target != STATE_SHADER)
            continue;
        const Parameter *source = state_peek(state);
        REJECT_IF(!source, E_FAIL, "the index into '%s' is out of range", state->source->desc.Name);
        const DWORD *code = source->shader ? (const DWORD *)source->shader->code->tokens : nullptr;
        *(state->info->value == VALUE_VERTEX_SHADER ? &desc->pVertexShaderFunction : &desc->pPixelShaderFunction) =
            code;
    }
    return D3D_OK;
}

HRESULT WINAPI effect_GetFunctionDesc(ID3DXBaseEffect *self, D3DXHANDLE handle, D3DXFUNCTION_DESC *desc)
{
    const Technique *function = effect_find_function((Effect *)self, handle);
    REJECT_IF(!function, D3DERR_INVALIDCALL, "there is no function '%s'; only an effect compiler has any",
              handle_label(handle));
    REJECT_IF(!desc, D3DERR_INVALIDCALL, "desc is NULL");
    *desc = (D3DXFUNCTION_DESC){function->name, function->annotations.count};
    return D3D_OK;
}

/* ---- Handles. Finding nothing is how programs ask what an effect has, so it is not logged. ---- */

static D3DXHANDLE nth_parameter(Parameters parameters, UINT index)
{
    return index < parameters.count ? (D3DXHANDLE)&parameters.items[index] : nullptr;
}

static Parameters members_of(const Effect *effect, D3DXHANDLE handle)
{
    const Parameter *parent = effect_find_parameter(effect, handle);
    return !handle ? effect->parameters : parent ? parameter_members(parent) : (Parameters){};
}

D3DXHANDLE WINAPI effect_GetParameter(ID3DXBaseEffect *self, D3DXHANDLE parent, UINT index)
{
    return nth_parameter(members_of((Effect *)self, parent), index);
}

D3DXHANDLE WINAPI effect_GetParameterByName(ID3DXBaseEffect *self, D3DXHANDLE parent, const char *name)
{
    if (!parent || !name)
        return (D3DXHANDLE)effect_find_parameter((Effect *)self, parent ? parent : name);
    return (D3DXHANDLE)parameters_find(members_of((Effect *)self, parent), name);
}

D3DXHANDLE WINAPI effect_GetParameterBySemantic(ID3DXBaseEffect *self, D3DXHANDLE parent, const char *semantic)
{
    const Parameters members = members_of((Effect *)self, parent);
    for (uint32_t i = 0; i < members.count; i++) {
        const char *own = members.items[i].desc.Semantic;
        if (own && semantic ? text_equal_ignoring_case(own, semantic) : own == semantic)
            return (D3DXHANDLE)&members.items[i];
    }
    return nullptr;
}

D3DXHANDLE WINAPI effect_GetParameterElement(ID3DXBaseEffect *self, D3DXHANDLE handle, UINT index)
{
    if (!handle)
        return effect_GetParameter(self, nullptr, index);
    const Parameter *array = effect_find_parameter((Effect *)self, handle);
    return array && array->desc.Elements ? nth_parameter(array->children, index) : nullptr;
}

static D3DXHANDLE nth_technique(Techniques techniques, UINT index)
{
    return index < techniques.count ? (D3DXHANDLE)&techniques.items[index] : nullptr;
}

D3DXHANDLE WINAPI effect_GetTechnique(ID3DXBaseEffect *self, UINT index)
{
    return nth_technique(((Effect *)self)->techniques, index);
}

D3DXHANDLE WINAPI effect_GetTechniqueByName(ID3DXBaseEffect *self, const char *name)
{
    return (D3DXHANDLE)effect_find_technique((Effect *)self, name);
}

D3DXHANDLE WINAPI effect_GetFunction(ID3DXBaseEffect *self, UINT index)
{
    return nth_technique(((Effect *)self)->functions, index);
}

D3DXHANDLE WINAPI effect_GetFunctionByName(ID3DXBaseEffect *self, const char *name)
{
    return (D3DXHANDLE)effect_find_function((Effect *)self, name);
}

D3DXHANDLE WINAPI effect_GetPass(ID3DXBaseEffect *self, D3DXHANDLE handle, UINT index)
{
    const Technique *technique = effect_find_technique((Effect *)self, handle);
    return technique && index < technique->pass_count ? (D3DXHANDLE)&technique->passes[index] : nullptr;
}

D3DXHANDLE WINAPI effect_GetPassByName(ID3DXBaseEffect *self, D3DXHANDLE technique, const char *name)
{
    return (D3DXHANDLE)find_pass_by_name(effect_find_technique((Effect *)self, technique), name);
}

static Parameters annotations_of(const Effect *effect, D3DXHANDLE handle)
{
    const Parameter *parameter = effect_find_parameter(effect, handle);
    if (parameter)
        return parameter->annotations;
    const Technique *technique = effect_find_technique(effect, handle);
    if (technique || (technique = effect_find_function(effect, handle)))
        return technique->annotations;
    const Pass *pass = find_pass(effect, handle);
    return pass ? pass->annotations : (Parameters){};
}

D3DXHANDLE WINAPI effect_GetAnnotation(ID3DXBaseEffect *self, D3DXHANDLE object, UINT index)
{
    return nth_parameter(annotations_of((Effect *)self, object), index);
}

D3DXHANDLE WINAPI effect_GetAnnotationByName(ID3DXBaseEffect *self, D3DXHANDLE object, const char *name)
{
    return name ? (D3DXHANDLE)parameters_find(annotations_of((Effect *)self, object), name) : nullptr;
}
