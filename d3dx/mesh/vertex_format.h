/* The layout of a mesh's one vertex stream, and reading and writing its elements as floats. */
#pragma once

#include <stdint.h>
#include <string.h>

#include <d3dx9.h>

typedef struct {
    D3DVERTEXELEMENT9 elements[MAX_FVF_DECL_SIZE]; /* An end marker follows the `count` elements. */
    DWORD count, stride;
} VertexFormat;

VertexFormat vertex_format_empty(void);
/* Takes a caller's declaration; one that is missing, too long or uses another stream is rejected. */
HRESULT vertex_format_take(const char *method, const D3DVERTEXELEMENT9 *declaration, VertexFormat *format);
void vertex_format_give(const VertexFormat *format, D3DVERTEXELEMENT9 *declaration);
/* 0 when no FVF code describes it. */
DWORD vertex_format_fvf(const VertexFormat *format);
bool vertex_format_equal(const VertexFormat *a, const VertexFormat *b);

/* NULL when there is none. */
const D3DVERTEXELEMENT9 *vertex_format_find(const VertexFormat *format, DWORD usage, DWORD usage_index);
/* Appends an element, unless its usage is there already. False when the format is full. */
bool vertex_format_add(VertexFormat *format, DWORD type, DWORD usage, DWORD usage_index);
/* Packs the elements in the order of FVF codes, so that the format has a code if it can. */
void vertex_format_arrange(VertexFormat *format);

/* All of these treat an unknown type as having no components. */
DWORD element_size(DWORD type);
DWORD element_components(DWORD type);
/* Missing components read as (0, 0, 0, 1). */
D3DXVECTOR4 element_read(const D3DVERTEXELEMENT9 *element, const uint8_t *vertex);
void element_write(const D3DVERTEXELEMENT9 *element, uint8_t *vertex, D3DXVECTOR4 value);
/* The largest difference between the components of two vertices. */
float element_difference(const D3DVERTEXELEMENT9 *element, const uint8_t *a, const uint8_t *b);

void element_write3(const D3DVERTEXELEMENT9 *element, uint8_t *vertex, D3DXVECTOR3 value);

static inline D3DXVECTOR3 element_read3(const D3DVERTEXELEMENT9 *element, const uint8_t *vertex)
{
    D3DXVECTOR3 value;
    if (element->Type == D3DDECLTYPE_FLOAT3) {
        memcpy(&value, vertex + element->Offset, sizeof value);
        return value;
    }
    D3DXVECTOR4 wide = element_read(element, vertex);
    return (D3DXVECTOR3){wide.x, wide.y, wide.z};
}
