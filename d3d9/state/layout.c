/* Checks vertex declarations, and translates between them and flexible vertex formats. */
#include "d3d9/state/layout.h"

#include <string.h>

#include "d3d9/state/state.h"
#include "raster/base/macros.h"

enum { END_STREAM = 0xff };

static const struct {
    uint8_t size, components;
} types[D3DDECLTYPE_UNUSED] = {
    [D3DDECLTYPE_FLOAT1] = {4, 1},    [D3DDECLTYPE_FLOAT2] = {8, 2},    [D3DDECLTYPE_FLOAT3] = {12, 3},
    [D3DDECLTYPE_FLOAT4] = {16, 4},   [D3DDECLTYPE_D3DCOLOR] = {4, 4},  [D3DDECLTYPE_UBYTE4] = {4, 4},
    [D3DDECLTYPE_SHORT2] = {4, 2},    [D3DDECLTYPE_SHORT4] = {8, 4},    [D3DDECLTYPE_UBYTE4N] = {4, 4},
    [D3DDECLTYPE_SHORT2N] = {4, 2},   [D3DDECLTYPE_SHORT4N] = {8, 4},   [D3DDECLTYPE_USHORT2N] = {4, 2},
    [D3DDECLTYPE_USHORT4N] = {8, 4},  [D3DDECLTYPE_UDEC3] = {4, 3},     [D3DDECLTYPE_DEC3N] = {4, 3},
    [D3DDECLTYPE_FLOAT16_2] = {4, 2}, [D3DDECLTYPE_FLOAT16_4] = {8, 4},
};

/* The optional parts of a flexible vertex that lie between its position and its texture coordinates. */
static const struct {
    DWORD flag;
    uint8_t type, usage, index;
} fvf_parts[] = {
    {D3DFVF_NORMAL, D3DDECLTYPE_FLOAT3, D3DDECLUSAGE_NORMAL, 0},
    {D3DFVF_PSIZE, D3DDECLTYPE_FLOAT1, D3DDECLUSAGE_PSIZE, 0},
    {D3DFVF_DIFFUSE, D3DDECLTYPE_D3DCOLOR, D3DDECLUSAGE_COLOR, 0},
    {D3DFVF_SPECULAR, D3DDECLTYPE_D3DCOLOR, D3DDECLUSAGE_COLOR, 1},
};

unsigned layout_type_size(D3DDECLTYPE type)
{
    return types[type].size;
}

unsigned layout_type_components(D3DDECLTYPE type)
{
    return types[type].components;
}

unsigned layout_vertex_size(const VertexLayout *layout, unsigned stream)
{
    unsigned size = 0;
    for (uint32_t i = 0; i < layout->count; i++) {
        const D3DVERTEXELEMENT9 *element = &layout->elements[i];
        unsigned end = element->Offset + layout_type_size(element->Type);
        if (element->Stream == stream && end > size)
            size = end;
    }
    return size;
}

static void start_layout(VertexLayout *layout)
{
    *layout = (VertexLayout){.elements = {D3DDECL_END()}};
}

/* Of two elements with one meaning, the first is found. */
static void add_element(VertexLayout *layout, D3DVERTEXELEMENT9 element)
{
    layout->elements[layout->count++] = element;
    layout->elements[layout->count] = (D3DVERTEXELEMENT9)D3DDECL_END();
    layout->streams |= 1u << element.Stream;
    layout->transformed |= element.Usage == D3DDECLUSAGE_POSITIONT && element.UsageIndex == 0;
    if (!layout->places[element.Usage][element.UsageIndex])
        layout->places[element.Usage][element.UsageIndex] = (uint8_t)layout->count;
}

static void append(VertexLayout *layout, unsigned type, unsigned usage, unsigned index)
{
    WORD offset = (WORD)layout_vertex_size(layout, 0);
    add_element(layout, (D3DVERTEXELEMENT9){0, offset, (BYTE)type, D3DDECLMETHOD_DEFAULT, (BYTE)usage, (BYTE)index});
}

/* The last of the blending values holds matrix indices when a flag says so, and when there are five. */
static void append_blending(VertexLayout *layout, DWORD fvf, unsigned values)
{
    unsigned index_type = values == 5 ? D3DDECLTYPE_FLOAT1 : D3DDECLTYPE_UNUSED;
    if (fvf & D3DFVF_LASTBETA_UBYTE4)
        index_type = D3DDECLTYPE_UBYTE4;
    else if (fvf & D3DFVF_LASTBETA_D3DCOLOR)
        index_type = D3DDECLTYPE_D3DCOLOR;

    /* Windows reads this one format as a colour of weights, followed by the indices. */
    if (values == 2 && index_type == D3DDECLTYPE_D3DCOLOR) {
        append(layout, D3DDECLTYPE_D3DCOLOR, D3DDECLUSAGE_BLENDWEIGHT, 0);
        append(layout, D3DDECLTYPE_UBYTE4, D3DDECLUSAGE_BLENDINDICES, 0);
        return;
    }

    unsigned weights = index_type == D3DDECLTYPE_UNUSED ? values : values - 1;
    if (weights)
        append(layout, D3DDECLTYPE_FLOAT1 + weights - 1, D3DDECLUSAGE_BLENDWEIGHT, 0);
    if (index_type != D3DDECLTYPE_UNUSED)
        append(layout, index_type, D3DDECLUSAGE_BLENDINDICES, 0);
}

static void append_position(VertexLayout *layout, DWORD fvf)
{
    DWORD position = fvf & D3DFVF_POSITION_MASK;
    if (position == D3DFVF_XYZRHW)
        append(layout, D3DDECLTYPE_FLOAT4, D3DDECLUSAGE_POSITIONT, 0);
    else if (position)
        append(layout, position == D3DFVF_XYZW ? D3DDECLTYPE_FLOAT4 : D3DDECLTYPE_FLOAT3, D3DDECLUSAGE_POSITION, 0);

    if (position >= D3DFVF_XYZB1 && position <= D3DFVF_XYZB5)
        append_blending(layout, fvf, 1 + (position - D3DFVF_XYZB1) / 2);
}

void layout_from_fvf(VertexLayout *layout, DWORD fvf)
{
    static const uint8_t coordinate_types[] = {
        [D3DFVF_TEXTUREFORMAT1] = D3DDECLTYPE_FLOAT1,
        [D3DFVF_TEXTUREFORMAT2] = D3DDECLTYPE_FLOAT2,
        [D3DFVF_TEXTUREFORMAT3] = D3DDECLTYPE_FLOAT3,
        [D3DFVF_TEXTUREFORMAT4] = D3DDECLTYPE_FLOAT4,
    };

    start_layout(layout);
    layout->fvf = fvf;
    append_position(layout, fvf);
    for (size_t i = 0; i < COUNT_OF(fvf_parts); i++)
        if (fvf & fvf_parts[i].flag)
            append(layout, fvf_parts[i].type, fvf_parts[i].usage, fvf_parts[i].index);

    unsigned sets = (fvf & D3DFVF_TEXCOUNT_MASK) >> D3DFVF_TEXCOUNT_SHIFT;
    for (unsigned set = 0; set < sets && set < D3DDP_MAXTEXCOORD; set++)
        append(layout, coordinate_types[(fvf >> (16 + 2 * set)) & 3], D3DDECLUSAGE_TEXCOORD, set);
}

static DWORD guess_position(const VertexLayout *layout)
{
    const D3DVERTEXELEMENT9 *position = layout_find(layout, D3DDECLUSAGE_POSITION, 0);
    const D3DVERTEXELEMENT9 *weights = layout_find(layout, D3DDECLUSAGE_BLENDWEIGHT, 0);
    const D3DVERTEXELEMENT9 *indices = layout_find(layout, D3DDECLUSAGE_BLENDINDICES, 0);
    if (!position)
        return layout->transformed ? D3DFVF_XYZRHW : 0;
    if (!weights && !indices)
        return position->Type == D3DDECLTYPE_FLOAT4 ? D3DFVF_XYZW : D3DFVF_XYZ;

    unsigned values = (weights ? layout_type_size(weights->Type) / 4 : 0) + (indices ? 1 : 0);
    DWORD fvf = D3DFVF_XYZB1 + 2 * (values - 1);
    if (indices && indices->Type != D3DDECLTYPE_FLOAT1)
        fvf |= indices->Type == D3DDECLTYPE_UBYTE4 ? D3DFVF_LASTBETA_UBYTE4 : D3DFVF_LASTBETA_D3DCOLOR;
    return fvf;
}

/* Guesses a format from the meanings that are present, and keeps it if it gives the same elements back. */
static DWORD equivalent_fvf(const VertexLayout *layout)
{
    static const DWORD coordinate_formats[] = {0, D3DFVF_TEXTUREFORMAT1, D3DFVF_TEXTUREFORMAT2, D3DFVF_TEXTUREFORMAT3,
                                               D3DFVF_TEXTUREFORMAT4};
    DWORD fvf = guess_position(layout);
    if (!fvf)
        return 0;
    for (size_t i = 0; i < COUNT_OF(fvf_parts); i++)
        if (layout_find(layout, fvf_parts[i].usage, fvf_parts[i].index))
            fvf |= fvf_parts[i].flag;
    for (unsigned set = 0; set < D3DDP_MAXTEXCOORD; set++) {
        const D3DVERTEXELEMENT9 *element = layout_find(layout, D3DDECLUSAGE_TEXCOORD, set);
        if (element)
            fvf += D3DFVF_TEX1 + (coordinate_formats[layout_type_components(element->Type)] << (16 + 2 * set));
    }

    VertexLayout guess;
    layout_from_fvf(&guess, fvf);
    return memcmp(guess.elements, layout->elements, sizeof guess.elements) == 0 ? fvf : 0;
}

static const char *check_element(const D3DVERTEXELEMENT9 *element)
{
    if (element->Stream >= STATE_STREAMS)
        return "Stream must be below 16";
    if (element->Offset % 4)
        return "Offset must be a multiple of 4";
    if (element->Type >= D3DDECLTYPE_UNUSED)
        return "Type must be a D3DDECLTYPE other than D3DDECLTYPE_UNUSED";
    if (element->Method > MAXD3DDECLMETHOD)
        return "Method must be a D3DDECLMETHOD";
    if (element->Usage > MAXD3DDECLUSAGE)
        return "Usage must be a D3DDECLUSAGE";
    if (element->UsageIndex > MAXD3DDECLUSAGEINDEX)
        return "UsageIndex must be below 16";
    return nullptr;
}

const char *layout_from_elements(VertexLayout *layout, const D3DVERTEXELEMENT9 *elements)
{
    start_layout(layout);
    for (const D3DVERTEXELEMENT9 *element = elements; element->Stream != END_STREAM; element++) {
        if (layout->count == MAXD3DDECLLENGTH)
            return "D3DDECL_END() must come after at most 64 elements";
        const char *broken_rule = check_element(element);
        if (broken_rule)
            return broken_rule;
        add_element(layout, *element);
    }
    layout->fvf = equivalent_fvf(layout);
    return nullptr;
}
