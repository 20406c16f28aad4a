/* Random draws: every topology, from user memory and from buffers, in clip space and on the screen. Indices, strides
 * and offsets may lead outside the buffers. */
#include "tests/golden/random.h"

enum { MAX_VERTICES = 60 };

typedef struct Soup {
    Vertex vertices[MAX_VERTICES];
    DWORD indices[MAX_VERTICES];
    D3DPRIMITIVETYPE type;
    UINT primitives;
} Soup;

static void make_soup(Soup *soup)
{
    static const float sizes[] = {0.05f, 0.5f, 2, 2, 2, 300};
    static const uint8_t vertices_each[] = {1, 2, 1, 3, 1, 1};
    const float size = PICK(sizes);
    for (uint32_t i = 0; i < MAX_VERTICES; i++) {
        Vertex *vertex = &soup->vertices[i];
        fill_floats((float *)vertex, sizeof *vertex / sizeof(float), -2, 2);
        fill_floats((float *)&vertex->position, 3, -size, size);
        vertex->diffuse = any_word();
        vertex->specular = any_word();
        soup->indices[i] = wildly(100) ? any_word() : one_in(8) ? roll(MAX_VERTICES + 2) : i;
    }
    const uint32_t shape = one_in(2) ? 3 : roll(6);
    soup->type = D3DPT_POINTLIST + shape;
    soup->primitives = 1 + roll((MAX_VERTICES - 2) / vertices_each[shape]);
}

static void draw_from_memory(const Soup *soup)
{
    DEVICE(DrawIndexedPrimitiveUP, soup->type, 0, MAX_VERTICES, soup->primitives, soup->indices, D3DFMT_INDEX32,
           soup->vertices, sizeof(Vertex));
}

/* Many corners lie exactly on pixel centres or edges, where the rules for ties decide. */
static void draw_on_screen(Soup *soup)
{
    static const D3DVERTEXELEMENT9 elements[] = {
        ELEMENT(0, 0, FLOAT4, POSITIONT, 0), ELEMENT(0, 24, D3DCOLOR, COLOR, 0),  ELEMENT(0, 28, D3DCOLOR, COLOR, 1),
        ELEMENT(0, 32, FLOAT2, TEXCOORD, 0), ELEMENT(0, 40, FLOAT3, TEXCOORD, 1), D3DDECL_END(),
    };
    static const float reaches[] = {4, 20, 60, 60, 40000};
    const float reach = PICK(reaches);
    for (int i = 0; i < MAX_VERTICES; i++) {
        float *position = (float *)&soup->vertices[i];
        fill_floats(position, 2, 60 - reach, 60 + reach);
        fill_floats(position + 2, 2, -0.1f, 1.1f);
        for (int axis = 0; axis < 2; axis++)
            if (one_in(3))
                position[axis] = (float)roll(2 * CELL_WIDTH) / 2;
    }
    use_declaration(elements);
    draw_from_memory(soup);
}

/* All but the position is any type at any place of a second stream, which may advance by instance. */
static void draw_from_buffers(const Soup *soup)
{
    D3DVERTEXELEMENT9 elements[] = {
        ELEMENT(0, 0, FLOAT3, POSITION, 0),    ELEMENT(1, 0, FLOAT3, NORMAL, 0),
        ELEMENT(1, 0, FLOAT4, COLOR, 0),       ELEMENT(1, 0, FLOAT2, TEXCOORD, 0),
        ELEMENT(1, 0, FLOAT3, BLENDWEIGHT, 0), ELEMENT(1, 0, UBYTE4, BLENDINDICES, 0),
        ELEMENT(1, 0, FLOAT3, TEXCOORD, 1),    D3DDECL_END(),
    };
    for (size_t i = 1; i + 1 < COUNT_OF(elements); i++) {
        elements[i].Offset = (WORD)(4 * roll(sizeof(Vertex) / 4));
        elements[i].Type = (BYTE)roll(D3DDECLTYPE_UNUSED);
    }
    use_declaration(elements);

    IDirect3DVertexBuffer9 *vertices = make_vertices(soup->vertices, sizeof soup->vertices - 4 * roll(40));
    const UINT offset = 4 * roll(100);
    DEVICE(SetStreamSource, 0, vertices, 0, sizeof(Vertex));
    DEVICE(SetStreamSource, 1, one_in(10) ? nullptr : vertices, offset, sizeof(Vertex));
    if (one_in(4))
        DEVICE(SetStreamSource, 1, vertices, offset, 4 * roll(20));
    if (one_in(3)) {
        DEVICE(SetStreamSourceFreq, 0, D3DSTREAMSOURCE_INDEXEDDATA | roll(6));
        DEVICE(SetStreamSourceFreq, 1, D3DSTREAMSOURCE_INSTANCEDATA | roll(4));
    }
    DEVICE(SetIndices, make_indices(soup->indices, sizeof soup->indices, one_in(4) ? D3DFMT_INDEX16 : D3DFMT_INDEX32));

    const UINT first = wildly(10) ? any_word() : roll(10);
    if (one_in(4))
        DEVICE(DrawPrimitive, soup->type, first, soup->primitives);
    else
        DEVICE(DrawIndexedPrimitive, soup->type, (INT)roll(7) - 3, 0, MAX_VERTICES, first, soup->primitives);
    DEVICE(SetStreamSourceFreq, 0, 1);
    DEVICE(SetStreamSourceFreq, 1, 1);
}

static void draw_soup(void)
{
    Soup soup;
    make_soup(&soup);
    DEVICE(SetFVF, VERTEX_FVF);
    const uint32_t kind = roll(3);
    if (kind == 0)
        draw_from_memory(&soup);
    else if (kind == 1)
        draw_on_screen(&soup);
    else
        draw_from_buffers(&soup);
}

void draw_something(void)
{
    const uint32_t kind = roll(16);
    if (kind < 9)
        draw_soup();
    else if (kind < 13)
        draw_ring();
    else if (kind < 15)
        draw_floor();
    else
        draw_card(0, between(0, 3));
}
