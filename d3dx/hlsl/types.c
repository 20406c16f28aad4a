/* Types are immutable and compared by structure. Scalars and vectors, which most expressions have, are static. */
#include "d3dx/hlsl/types.h"

const HlslType hlsl_void_type = {.kind = HLSL_VOID};

#define SHAPE(kind, base, size) {kind, base, 1, size, .components = size}
#define SHAPES(base)                                                                                 \
    [base] = {SHAPE(HLSL_SCALAR, base, 1), SHAPE(HLSL_VECTOR, base, 1), SHAPE(HLSL_VECTOR, base, 2), \
              SHAPE(HLSL_VECTOR, base, 3), SHAPE(HLSL_VECTOR, base, 4)}

static const HlslType small_types[HLSL_BASE_COUNT][5] = {
    SHAPES(HLSL_BOOL), SHAPES(HLSL_INT),   SHAPES(HLSL_UINT),   SHAPES(HLSL_LITERAL),
    SHAPES(HLSL_HALF), SHAPES(HLSL_FLOAT), SHAPES(HLSL_DOUBLE),
};

static HlslType *copy_type(Translation *translation, HlslType type)
{
    HlslType *copy = TRANSLATION_NEW(translation, HlslType, 1);
    *copy = type;
    return copy;
}

const HlslType *hlsl_numeric_type(Translation *translation, HlslClass kind, HlslBase base, unsigned rows,
                                  unsigned columns)
{
    if (kind != HLSL_MATRIX)
        return &small_types[base][kind == HLSL_SCALAR ? 0 : columns];
    return copy_type(translation, (HlslType){kind, base, rows, columns, .components = rows * columns});
}

const HlslType *hlsl_scalar_type(HlslBase base)
{
    return &small_types[base][0];
}

const HlslType *hlsl_vector_type(HlslBase base, unsigned columns)
{
    return &small_types[base][columns == 1 ? 0 : columns];
}

const HlslType *hlsl_object_type(Translation *translation, D3DXPARAMETER_TYPE object)
{
    return copy_type(translation, (HlslType){HLSL_OBJECT, .rows = 1, .columns = 1, .object = object, .components = 1});
}

void hlsl_type_measure(Translation *translation, SourceLocation where, HlslType *type)
{
    uint64_t components = 0, blanks = type->kind == HLSL_STRUCT && type->fields.count == 0;
    if (type->kind == HLSL_ARRAY) {
        components = (uint64_t)type->length * type->element->components;
        blanks = (uint64_t)type->length * type->element->blanks;
        type->depth = type->element->depth + 1;
    }
    for (uint32_t i = 0; i < type->fields.count; i++) {
        HlslVariable *field = type->fields.items[i];
        field->offset = (uint32_t)components;
        components += field->type->components;
        blanks += field->type->blanks;
        type->depth = MAX(type->depth, field->type->depth + 1);
    }
    if (components + blanks > HLSL_MAX_COMPONENTS)
        translation_fail(translation, where, 3059, "a type may have at most %d components", HLSL_MAX_COMPONENTS);
    if (type->depth > HLSL_MAX_TYPE_DEPTH)
        translation_fail(translation, where, 3079, "arrays and structs nest more than %d deep", HLSL_MAX_TYPE_DEPTH);
    type->components = (uint32_t)components;
    type->blanks = (uint32_t)blanks;
}

const HlslType *hlsl_array_type(Translation *translation, SourceLocation where, const HlslType *element,
                                uint32_t length)
{
    HlslType *type = copy_type(translation, (HlslType){HLSL_ARRAY, .element = element, .length = length});
    hlsl_type_measure(translation, where, type);
    return type;
}

const HlslType *hlsl_type_with_base(Translation *translation, const HlslType *type, HlslBase base)
{
    return type->base == base ? type : hlsl_numeric_type(translation, type->kind, base, type->rows, type->columns);
}

const HlslType *hlsl_type_with_packing(Translation *translation, const HlslType *type, HlslPacking packing)
{
    const HlslType *element = hlsl_type_element(type);
    if (element->kind != HLSL_MATRIX || element->packing != HLSL_PACKING_UNSTATED)
        return type;
    HlslType *packed = copy_type(translation, *type);
    if (type->kind == HLSL_ARRAY)
        packed->element = hlsl_type_with_packing(translation, type->element, packing);
    else
        packed->packing = packing;
    return packed;
}

bool hlsl_types_equal(const HlslType *a, const HlslType *b)
{
    if (a == b)
        return true;
    if (a->kind != b->kind || a->components != b->components)
        return false;
    if (a->kind == HLSL_ARRAY)
        return a->length == b->length && hlsl_types_equal(a->element, b->element);
    return a->kind != HLSL_STRUCT && a->base == b->base && a->rows == b->rows && a->object == b->object;
}

const char *hlsl_type_name(Translation *translation, const HlslType *type)
{
    static const char *const bases[] = {"bool", "int", "uint", "float", "half", "float", "double"};
    switch (type->kind) {
    case HLSL_VOID:
        return "void";
    case HLSL_SCALAR:
        return bases[type->base];
    case HLSL_VECTOR:
        return translation_format(translation, "%s%d", bases[type->base], type->columns);
    case HLSL_MATRIX:
        return translation_format(translation, "%s%dx%d", bases[type->base], type->rows, type->columns);
    case HLSL_ARRAY:
        return translation_format(translation, "%s[%u]", hlsl_type_name(translation, type->element),
                                  (unsigned)type->length);
    case HLSL_STRUCT:
        return translation_format(translation, "struct %s", type->name ? type->name : "<unnamed>");
    default:
        if (hlsl_is_sampler(type) || hlsl_is_texture(type))
            return hlsl_is_sampler(type) ? "sampler" : "texture";
        return type->object == D3DXPT_STRING ? "string" : type->object == D3DXPT_VOID ? "NULL" : "shader";
    }
}

const HlslType *hlsl_type_element(const HlslType *type)
{
    while (type->kind == HLSL_ARRAY)
        type = type->element;
    return type;
}

const HlslType *hlsl_type_leaf(const HlslType *type, uint32_t *component)
{
    for (;;) {
        if (type->kind == HLSL_ARRAY) {
            type = type->element;
            *component %= type->components;
        } else if (type->kind == HLSL_STRUCT) {
            uint32_t low = 0, high = type->fields.count;
            while (high - low > 1) {
                const uint32_t middle = (low + high) / 2;
                *(type->fields.items[middle]->offset <= *component ? &low : &high) = middle;
            }
            *component -= type->fields.items[low]->offset;
            type = type->fields.items[low]->type;
        } else {
            return type;
        }
    }
}

bool hlsl_type_holds_objects(const HlslType *type)
{
    type = hlsl_type_element(type);
    for (uint32_t i = 0; i < type->fields.count; i++)
        if (type->fields.items[i]->type->components > 0 && hlsl_type_holds_objects(type->fields.items[i]->type))
            return true;
    return type->kind == HLSL_OBJECT;
}

HlslTypeDescription hlsl_type_describe(const HlslType *type)
{
    const HlslType *element = hlsl_type_element(type);
    HlslTypeDescription description = {.rows = element->rows, .columns = element->columns, .element = element};
    for (; type->kind == HLSL_ARRAY; type = type->element)
        description.elements = MAX(description.elements, 1) * type->length;

    if (element->kind == HLSL_STRUCT) {
        description.kind = D3DXPC_STRUCT;
        description.rows = 1;
        description.columns = element->components;
    } else if (element->kind == HLSL_OBJECT) {
        description.kind = D3DXPC_OBJECT;
        description.type = element->object;
    } else {
        description.kind = element->kind == HLSL_SCALAR ? D3DXPC_SCALAR : D3DXPC_VECTOR;
        if (element->kind == HLSL_MATRIX)
            description.kind = element->packing == HLSL_ROW_MAJOR ? D3DXPC_MATRIX_ROWS : D3DXPC_MATRIX_COLUMNS;
        description.type = hlsl_is_whole(element->base) ? D3DXPT_INT : D3DXPT_FLOAT;
        if (element->base == HLSL_BOOL)
            description.type = D3DXPT_BOOL;
    }
    return description;
}
