/* The setters and getters that convert nothing: whole values, raw registers, strings, textures and shaders. */
#include "d3dx/effect/methods.h"

static HRESULT set_value(ID3DXBaseEffect *self, const Parameter *parameter, const void *data)
{
    void *target = effect_edit((Effect *)self, parameter, 0, parameter->desc.Bytes);
    return target ? value_copy(parameter, target, data, HOLDS_STRING | HOLDS_TEXTURE) : E_OUTOFMEMORY;
}

static HRESULT get_value(const Parameter *parameter, void *data)
{
    memcpy(data, parameter_data(parameter), parameter->desc.Bytes);
    if (!(parameter->holds & (HOLDS_TEXTURE | HOLDS_SHADER)))
        return D3D_OK;
    FOR_EACH_LEAF (leaf, parameter) {
        void *place = (char *)data + (leaf->offset - parameter->offset);
        if (leaf->holds == HOLDS_TEXTURE)
            d3dx_retain(pointer_load(place));
        else if (leaf->holds == HOLDS_SHADER)
            pointer_store(place, leaf->shader ? d3dx_retain(leaf->shader->code->object) : nullptr);
    }
    return D3D_OK;
}

static HRESULT check_value(const char *method, const Parameter *parameter, const void *data, UINT size)
{
    const D3DXPARAMETER_DESC *desc = &parameter->desc;
    REJECT_IF_IN(method, type_is_sampler(desc->Type), E_FAIL, "'%s' is a sampler, which has no value", desc->Name);
    REJECT_IF_IN(method, !data, D3DERR_INVALIDCALL, "the value for '%s' is NULL", desc->Name);
    REJECT_IF_IN(method, size < desc->Bytes, D3DERR_INVALIDCALL, "'%s' has %u bytes, but the size is %u", desc->Name,
                 desc->Bytes, size);
    return D3D_OK;
}

HRESULT WINAPI effect_SetValue(ID3DXBaseEffect *self, D3DXHANDLE handle, const void *data, UINT size)
{
    FIND_PARAMETER(parameter, self, handle);
    TRY(check_value(__func__, parameter, data, size));
    REJECT_IF(parameter->holds & HOLDS_SHADER, D3DERR_INVALIDCALL, "'%s' holds a shader, which cannot be replaced",
              parameter->desc.Name);
    return set_value(self, parameter, data);
}

HRESULT WINAPI effect_GetValue(ID3DXBaseEffect *self, D3DXHANDLE handle, void *data, UINT size)
{
    FIND_PARAMETER(parameter, self, handle);
    TRY(check_value(__func__, parameter, data, size));
    return get_value(parameter, data);
}

/* ---- Objects ---- */

static HRESULT find_object(const char *method, ID3DXBaseEffect *self, D3DXHANDLE handle, D3DXPARAMETER_TYPE type,
                           const Parameter **object)
{
    FIND_PARAMETER_IN(method, parameter, self, handle);
    const bool matches = type == D3DXPT_TEXTURE ? type_is_texture(parameter->desc.Type) : parameter->desc.Type == type;
    REJECT_IF_IN(method, !matches || parameter->desc.Elements, D3DERR_INVALIDCALL,
                 "'%s' is an array, or has another type", parameter->desc.Name);
    *object = parameter;
    return D3D_OK;
}

static HRESULT get_object(const char *method, ID3DXBaseEffect *self, D3DXHANDLE handle, D3DXPARAMETER_TYPE type,
                          void *out)
{
    const Parameter *parameter;
    TRY(find_object(method, self, handle, type, &parameter));
    TRY(check_value(method, parameter, out, sizeof(void *)));
    return get_value(parameter, out);
}

HRESULT WINAPI effect_SetString(ID3DXBaseEffect *self, D3DXHANDLE handle, const char *string)
{
    const Parameter *parameter;
    TRY(find_object(__func__, self, handle, D3DXPT_STRING, &parameter));
    REJECT_IF(!string, D3DERR_INVALIDCALL, "the string for '%s' is NULL", parameter->desc.Name);
    return set_value(self, parameter, &string);
}

HRESULT WINAPI effect_GetString(ID3DXBaseEffect *self, D3DXHANDLE handle, const char **string)
{
    return get_object(__func__, self, handle, D3DXPT_STRING, string);
}

HRESULT WINAPI effect_SetTexture(ID3DXBaseEffect *self, D3DXHANDLE handle, IDirect3DBaseTexture9 *texture)
{
    const Parameter *parameter;
    TRY(find_object(__func__, self, handle, D3DXPT_TEXTURE, &parameter));
    return set_value(self, parameter, &texture);
}

HRESULT WINAPI effect_GetTexture(ID3DXBaseEffect *self, D3DXHANDLE handle, IDirect3DBaseTexture9 **texture)
{
    return get_object(__func__, self, handle, D3DXPT_TEXTURE, texture);
}

HRESULT WINAPI effect_GetPixelShader(ID3DXBaseEffect *self, D3DXHANDLE handle, IDirect3DPixelShader9 **shader)
{
    return get_object(__func__, self, handle, D3DXPT_PIXELSHADER, shader);
}

HRESULT WINAPI effect_GetVertexShader(ID3DXBaseEffect *self, D3DXHANDLE handle, IDirect3DVertexShader9 **shader)
{
    return get_object(__func__, self, handle, D3DXPT_VERTEXSHADER, shader);
}

/* The range only spares a graphics card some traffic. Here the whole array is sent. */
HRESULT WINAPI effect_SetArrayRange(ID3DXBaseEffect *self, D3DXHANDLE handle, UINT start, UINT end)
{
    FIND_PARAMETER(parameter, self, handle);
    REJECT_IF(start > end || start >= parameter->desc.Elements, D3DERR_INVALIDCALL,
              "'%s' is no array with elements %u to %u", parameter->desc.Name, start, end);
    return D3D_OK;
}

/* ---- Raw values: a register for each scalar or vector, and four for a matrix, by columns. The registers of one
 * parameter follow those of the one before, so a long value runs on into the next. ---- */

typedef struct RawValue {
    const Word *words;
    uint64_t start, end; /* in words from the first parameter's start */
    uint64_t position;   /* of the next leaf */
} RawValue;

static HRESULT set_raw_leaf(Effect *effect, const Parameter *leaf, RawValue *raw)
{
    const D3DXPARAMETER_DESC *desc = &leaf->desc;
    const bool is_matrix = desc->Class > D3DXPC_VECTOR;
    for (uint32_t i = 0; i < desc->Rows * desc->Columns; i++) {
        const uint64_t at = raw->position + (is_matrix ? i % desc->Columns * 4 + i / desc->Columns : i);
        if (at < raw->start || at >= raw->end)
            continue;
        Word *target = effect_edit(effect, leaf, i * sizeof(Word), sizeof(Word));
        if (!target)
            return E_OUTOFMEMORY;
        const Word word = raw->words[at - raw->start];
        target->bits = desc->Type == D3DXPT_BOOL ? word.bits != 0 : word.bits;
    }
    raw->position += is_matrix ? 16 : 4;
    return D3D_OK;
}

HRESULT WINAPI effect_SetRawValue(ID3DXEffect *self, D3DXHANDLE handle, const void *data, UINT offset, UINT size)
{
    Effect *effect = (Effect *)self;
    FIND_PARAMETER(parameter, self, handle);
    REJECT_IF(parameter->holds, D3DERR_INVALIDCALL, "'%s' holds more than numbers", parameter->desc.Name);
    REJECT_IF((!data && size) || offset % sizeof(Word), D3DERR_INVALIDCALL,
              "the data is NULL, or the offset is no multiple of 4");
    RawValue raw = {data, offset / sizeof(Word), ((uint64_t)offset + size) / sizeof(Word)};
    while (parameter && raw.position < raw.end) {
        FOR_EACH_LEAF (leaf, parameter)
            if (!leaf->holds && raw.position < raw.end)
                TRY(set_raw_leaf(effect, leaf, &raw));
        parameter = parameter->ordinal && parameter->ordinal < effect->parameters.count
                        ? &effect->parameters.items[parameter->ordinal]
                        : nullptr;
    }
    return D3D_OK;
}
