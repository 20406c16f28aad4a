/* The layout of uniforms: every scalar, vector, and row or column of a matrix starts a register. */
#include "d3dx/hlsl/ir/uniform.h"

#include <string.h>

uint32_t uniform_size(const HlslType *type)
{
    if (type->components == 0)
        return 0;
    if (type->kind == HLSL_ARRAY)
        return type->length * uniform_size(type->element);
    if (type->kind == HLSL_MATRIX)
        return type->packing == HLSL_ROW_MAJOR ? type->rows : type->columns;
    uint32_t size = type->kind != HLSL_STRUCT;
    for (uint32_t i = 0; i < type->fields.count; i++)
        size += uniform_size(type->fields.items[i]->type);
    return size;
}

Uniform *uniform_new(Translation *translation, Uniforms *list, const char *name, const HlslVariable *variable,
                     const HlslType *type)
{
    uint32_t *words = TRANSLATION_NEW(translation, uint32_t, type->components);
    uint32_t size = 0;
    for (uint32_t start = 0; start < type->components;) {
        uint32_t within = start;
        const HlslType *leaf = hlsl_type_leaf(type, &within);
        const bool by_columns = leaf->kind == HLSL_MATRIX && leaf->packing != HLSL_ROW_MAJOR;
        for (uint32_t row = 0; row < leaf->rows; row++)
            for (uint32_t column = 0; column < leaf->columns; column++)
                words[start++] = by_columns ? 4 * (size + column) + row : 4 * (size + row) + column;
        size += uniform_size(leaf);
    }
    Uniform *uniform = TRANSLATION_NEW(translation, Uniform, 1);
    *uniform = (Uniform){name, variable, type, variable ? variable->order : UINT32_MAX, size, words};
    if (hlsl_type_element(type)->kind == HLSL_OBJECT)
        uniform->texture_types = TRANSLATION_NEW(translation, uint8_t, size);
    LIST_PUSH(translation, *list, uniform);
    return uniform;
}

/* A binding for "vs_2_0" beats one for "vs", then one for another vertex profile, then one for all. */
static unsigned closeness(const HlslBinding *binding, const char *profile)
{
    if (!binding->profile)
        return 1;
    if (text_lower(binding->profile[0]) != profile[0])
        return 0;
    return text_equal_ignoring_case(binding->profile, profile) ? 4 : strlen(binding->profile) == 2 ? 3 : 2;
}

const HlslBinding *uniform_binding(const HlslVariable *variable, char set, const char *profile)
{
    const HlslBinding *best = nullptr;
    for (uint32_t i = 0; variable && i < variable->bindings.count; i++) {
        const HlslBinding *binding = &variable->bindings.items[i];
        if (binding->set == set && closeness(binding, profile) > (best ? closeness(best, profile) : 0))
            best = binding;
    }
    return best;
}

bool uniform_suits_flow(const Uniform *uniform, char set, const char *profile)
{
    const HlslType *element = hlsl_type_element(uniform->type);
    if (!uniform->name || (element->kind != HLSL_SCALAR && element->kind != HLSL_VECTOR))
        return false;
    if (set == 'b' ? element->base != HLSL_BOOL : element->base != HLSL_INT && element->base != HLSL_UINT)
        return false;
    return uniform_binding(uniform->variable, set, profile) || !uniform_binding(uniform->variable, 'c', profile);
}
