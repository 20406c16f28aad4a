/* The objects in a parameter's value, and paths through its tree. */
#include "d3dx/effect/parameter.h"

#include "d3dx/common/object.h"
#include "raster/bytecode/bytecode.h"

#include <stdlib.h>

_Atomic Time effect_clock;

ShaderCode *shader_code_create(const void *code, size_t size)
{
    const size_t count = size / sizeof(uint32_t);
    ShaderCode *created = malloc(sizeof *created + (count + 1) * sizeof(uint32_t));
    if (!created)
        return nullptr;
    *created = (ShaderCode){.users = 1, .count = count};
    memcpy(created->tokens, code, count * sizeof(uint32_t));
    created->tokens[count] = BC_END;
    return created;
}

static void object_release(unsigned kind, void *object)
{
    ShaderCode *code = object;
    if (kind == HOLDS_STRING) {
        free(object);
    } else if (kind == HOLDS_TEXTURE) {
        d3dx_release(object);
    } else if (code && --code->users == 0) {
        d3dx_release(code->object);
        free(code);
    }
}

static void *object_copy(unsigned kind, void *object)
{
    if (kind == HOLDS_STRING)
        return strdup(object);
    if (kind == HOLDS_TEXTURE)
        return d3dx_retain(object);
    ((ShaderCode *)object)->users++;
    return object;
}

HRESULT value_copy(const Parameter *type, void *to, const void *from, unsigned kinds)
{
    if (!type->holds) {
        memmove(to, from, type->desc.Bytes);
        return D3D_OK;
    }
    FOR_EACH_LEAF (leaf, type) {
        char *target = (char *)to + (leaf->offset - type->offset);
        const char *source = (const char *)from + (leaf->offset - type->offset);
        if (!leaf->holds) {
            memmove(target, source, leaf->desc.Bytes);
        } else if (leaf->holds & kinds & ~HOLDS_SAMPLER) {
            void *object = pointer_load(source);
            if (object && !(object = object_copy(leaf->holds, object)))
                return E_OUTOFMEMORY;
            object_release(leaf->holds, pointer_load(target));
            pointer_store(target, object);
        }
    }
    return D3D_OK;
}

void value_release(const Parameter *type, void *value)
{
    if (!type->holds)
        return;
    FOR_EACH_LEAF (leaf, type)
        if (leaf->holds & ~HOLDS_SAMPLER)
            object_release(leaf->holds, pointer_load((char *)value + (leaf->offset - type->offset)));
}

void parameter_release_store(Parameter *root)
{
    if (root->store && --root->store->users == 0) {
        value_release(root, root->store->data);
        free(root->store);
    }
    root->store = nullptr;
}

Parameter *parameter_follow(Parameter *parameter, const char *rest)
{
    uint32_t index;
    switch (*rest) {
    case 0:
        return parameter;
    case '.':
        return parameters_find(parameter_members(parameter), rest + 1);
    case '@':
        return parameters_find(parameter->annotations, rest + 1);
    case '[':
        rest = path_read_index(rest, &index);
        return rest && index < parameter->desc.Elements ? parameter_follow(&parameter->children.items[index], rest)
                                                        : nullptr;
    default:
        return nullptr;
    }
}

Parameter *parameters_find(Parameters parameters, const char *path)
{
    const size_t length = path_name_length(path);
    for (uint32_t i = 0; i < parameters.count; i++)
        if (path_names(path, length, parameters.items[i].desc.Name))
            return parameter_follow(&parameters.items[i], path + length);
    return nullptr;
}
