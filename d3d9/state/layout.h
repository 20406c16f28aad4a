/* The layout of a vertex: the elements of a declaration, or of the flexible vertex format that stands for one. */
#pragma once

#include <d3d9types.h>
#include <stdint.h>

typedef struct VertexLayout {
    D3DVERTEXELEMENT9 elements[MAXD3DDECLLENGTH + 1]; /* `count` of them, then D3DDECL_END() */
    uint32_t count;
    DWORD fvf;        /* the flexible vertex format that says the same, or 0 */
    uint32_t streams; /* one bit for each stream that an element reads */
    bool transformed; /* the position is D3DDECLUSAGE_POSITIONT */
    uint8_t places[MAXD3DDECLUSAGE + 1][MAXD3DDECLUSAGEINDEX + 1]; /* 1 + the element's place, or 0 */
} VertexLayout;

/* Returns the element with this meaning, or NULL. `usage` and `index` must be within their maxima. */
static inline const D3DVERTEXELEMENT9 *layout_find(const VertexLayout *layout, D3DDECLUSAGE usage, unsigned index)
{
    unsigned place = layout->places[usage][index];
    return place ? &layout->elements[place - 1] : nullptr;
}

/* The size in bytes, and the number of components, of an element type other than D3DDECLTYPE_UNUSED. */
unsigned layout_type_size(D3DDECLTYPE type);
unsigned layout_type_components(D3DDECLTYPE type);

/* Returns NULL, or the rule that the elements break. */
const char *layout_from_elements(VertexLayout *layout, const D3DVERTEXELEMENT9 *elements);

void layout_from_fvf(VertexLayout *layout, DWORD fvf);

/* The bytes from the start of a vertex in `stream` to the end of its last element. */
unsigned layout_vertex_size(const VertexLayout *layout, unsigned stream);
