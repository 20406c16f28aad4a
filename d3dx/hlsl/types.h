/* Making types, comparing them and naming them. */
#pragma once

#include "d3dx/hlsl/syntax.h"

enum {
    HLSL_MAX_ARRAY_LENGTH = 65536,
    HLSL_MAX_COMPONENTS = 1 << 20,
    HLSL_MAX_TYPE_DEPTH = 32,
};

extern const HlslType hlsl_void_type;

const HlslType *hlsl_numeric_type(Translation *translation, HlslClass kind, HlslBase base, unsigned rows,
                                  unsigned columns);
const HlslType *hlsl_scalar_type(HlslBase base);
/* A scalar if there is one column. */
const HlslType *hlsl_vector_type(HlslBase base, unsigned columns);
const HlslType *hlsl_object_type(Translation *translation, D3DXPARAMETER_TYPE object);
const HlslType *hlsl_array_type(Translation *translation, SourceLocation where, const HlslType *element,
                                uint32_t length);
/* Sets the size and depth of an array or struct whose parts are known, and refuses one past the limits. */
void hlsl_type_measure(Translation *translation, SourceLocation where, HlslType *type);

/* The same shape over another base. */
const HlslType *hlsl_type_with_base(Translation *translation, const HlslType *type, HlslBase base);
/* Gives the packing to a matrix, or an array of them, that has none yet. */
const HlslType *hlsl_type_with_packing(Translation *translation, const HlslType *type, HlslPacking packing);

/* Packing does not count. */
bool hlsl_types_equal(const HlslType *a, const HlslType *b);
const char *hlsl_type_name(Translation *translation, const HlslType *type);

/* The type without its arrays. */
const HlslType *hlsl_type_element(const HlslType *type);
/* The number, vector, matrix or object that holds a component. `component` becomes the place within it. */
const HlslType *hlsl_type_leaf(const HlslType *type, uint32_t *component);
bool hlsl_type_holds_objects(const HlslType *type);

static inline bool hlsl_is_numeric(const HlslType *type)
{
    return type->kind >= HLSL_SCALAR && type->kind <= HLSL_MATRIX;
}

static inline bool hlsl_is_whole(HlslBase base)
{
    return base <= HLSL_UINT;
}

static inline bool hlsl_is_sampler(const HlslType *type)
{
    return type->kind == HLSL_OBJECT && type->object >= D3DXPT_SAMPLER && type->object <= D3DXPT_SAMPLERCUBE;
}

static inline bool hlsl_is_texture(const HlslType *type)
{
    return type->kind == HLSL_OBJECT && type->object >= D3DXPT_TEXTURE && type->object <= D3DXPT_TEXTURECUBE;
}
