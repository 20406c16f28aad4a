/* Vertex elements of every type to and from floats.
 *
 * Floats become integers as they do on Windows: add a half and truncate towards zero, so -1 becomes 0 and -5 becomes
 * -4. Normalised types clamp; the others wrap around.
 */
#include "d3dx/mesh/vertex_format.h"

#include "raster/base/macros.h"

#include <string.h>

typedef enum { STORED_FLOAT, STORED_HALF, STORED_UNSIGNED, STORED_SIGNED } Storage;

typedef struct {
    uint8_t size, components, bits;
    Storage storage;
    float one; /* The stored value that stands for 1. */
} ElementType;

static const ElementType element_types[] = {
    [D3DDECLTYPE_FLOAT1] = {4, 1, 32, STORED_FLOAT, 1},
    [D3DDECLTYPE_FLOAT2] = {8, 2, 32, STORED_FLOAT, 1},
    [D3DDECLTYPE_FLOAT3] = {12, 3, 32, STORED_FLOAT, 1},
    [D3DDECLTYPE_FLOAT4] = {16, 4, 32, STORED_FLOAT, 1},
    [D3DDECLTYPE_D3DCOLOR] = {4, 4, 8, STORED_UNSIGNED, 255},
    [D3DDECLTYPE_UBYTE4] = {4, 4, 8, STORED_UNSIGNED, 1},
    [D3DDECLTYPE_SHORT2] = {4, 2, 16, STORED_SIGNED, 1},
    [D3DDECLTYPE_SHORT4] = {8, 4, 16, STORED_SIGNED, 1},
    [D3DDECLTYPE_UBYTE4N] = {4, 4, 8, STORED_UNSIGNED, 255},
    [D3DDECLTYPE_SHORT2N] = {4, 2, 16, STORED_SIGNED, 32767},
    [D3DDECLTYPE_SHORT4N] = {8, 4, 16, STORED_SIGNED, 32767},
    [D3DDECLTYPE_USHORT2N] = {4, 2, 16, STORED_UNSIGNED, 65535},
    [D3DDECLTYPE_USHORT4N] = {8, 4, 16, STORED_UNSIGNED, 65535},
    [D3DDECLTYPE_UDEC3] = {4, 3, 10, STORED_UNSIGNED, 1},
    [D3DDECLTYPE_DEC3N] = {4, 3, 10, STORED_SIGNED, 511},
    [D3DDECLTYPE_FLOAT16_2] = {4, 2, 16, STORED_HALF, 1},
    [D3DDECLTYPE_FLOAT16_4] = {8, 4, 16, STORED_HALF, 1},
    [D3DDECLTYPE_UNUSED] = {0, 0, 0, STORED_FLOAT, 1},
};

static const ElementType *type_of(DWORD type)
{
    return &element_types[MIN(type, (DWORD)D3DDECLTYPE_UNUSED)];
}

DWORD element_size(DWORD type)
{
    return type_of(type)->size;
}

DWORD element_components(DWORD type)
{
    return type_of(type)->components;
}

/* Colours keep blue in the low byte. */
static unsigned component_shift(const D3DVERTEXELEMENT9 *element, unsigned component)
{
    bool swapped = element->Type == D3DDECLTYPE_D3DCOLOR && component % 2 == 0;
    return (swapped ? 2 - component : component) * type_of(element->Type)->bits;
}

/* The components as they are stored, before any division by `one`. */
static void read_stored(const D3DVERTEXELEMENT9 *element, const uint8_t *vertex, float *values)
{
    const ElementType *type = type_of(element->Type);
    if (type->storage == STORED_FLOAT) {
        memcpy(values, vertex + element->Offset, type->size);
        return;
    }
    uint64_t packed = 0;
    memcpy(&packed, vertex + element->Offset, type->size);
    int32_t range = 1 << type->bits;
    for (unsigned i = 0; i < type->components; i++) {
        int32_t field = (int32_t)(packed >> component_shift(element, i) & (uint64_t)(range - 1));
        if (type->storage == STORED_HALF)
            D3DXFloat16To32Array(&values[i], &(D3DXFLOAT16){(WORD)field}, 1);
        else
            values[i] = (float)(type->storage == STORED_SIGNED && field >= range / 2 ? field - range : field);
    }
}

D3DXVECTOR4 element_read(const D3DVERTEXELEMENT9 *element, const uint8_t *vertex)
{
    if (element->Type == D3DDECLTYPE_FLOAT2) {
        D3DXVECTOR2 pair;
        memcpy(&pair, vertex + element->Offset, sizeof pair);
        return (D3DXVECTOR4){pair.x, pair.y, 0, 1};
    }
    float one = type_of(element->Type)->one;
    float values[4] = {0, 0, 0, one};
    read_stored(element, vertex, values);
    return (D3DXVECTOR4){values[0] / one, values[1] / one, values[2] / one, values[3] / one};
}

float element_difference(const D3DVERTEXELEMENT9 *element, const uint8_t *a, const uint8_t *b)
{
    float first[4] = {}, second[4] = {}, largest = 0;
    read_stored(element, a, first);
    read_stored(element, b, second);
    for (unsigned i = 0; i < 4; i++) {
        float difference = fabsf(first[i] - second[i]);
        largest = isnan(difference) ? INFINITY : MAX(largest, difference);
    }
    return largest / type_of(element->Type)->one;
}

static uint32_t encode_component(const ElementType *type, float value)
{
    if (type->storage == STORED_HALF) {
        D3DXFLOAT16 half;
        return D3DXFloat32To16Array(&half, &value, 1)->value;
    }
    if (isnan(value))
        return 0;
    float limit = type->one > 1 ? 1 : 0x1p30f;
    float lowest = type->storage == STORED_SIGNED ? -limit : 0;
    return (uint32_t)(int32_t)(CLAMP(value, lowest, limit) * type->one + 0.5f) & ((1u << type->bits) - 1);
}

void element_write(const D3DVERTEXELEMENT9 *element, uint8_t *vertex, D3DXVECTOR4 value)
{
    const ElementType *type = type_of(element->Type);
    const float values[4] = {value.x, value.y, value.z, value.w};
    if (type->storage == STORED_FLOAT) {
        memcpy(vertex + element->Offset, values, type->size);
        return;
    }
    uint64_t packed = 0;
    for (unsigned i = 0; i < type->components; i++)
        packed |= (uint64_t)encode_component(type, values[i]) << component_shift(element, i);
    memcpy(vertex + element->Offset, &packed, type->size);
}

void element_write3(const D3DVERTEXELEMENT9 *element, uint8_t *vertex, D3DXVECTOR3 value)
{
    if (element->Type == D3DDECLTYPE_FLOAT3)
        memcpy(vertex + element->Offset, &value, sizeof value);
    else
        element_write(element, vertex, (D3DXVECTOR4){value.x, value.y, value.z, 1});
}
