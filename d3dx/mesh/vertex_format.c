/* Vertex declarations and FVF codes.
 *
 * The layout of an FVF code is written once, in format_from_fvf. The other direction guesses a code from the usages
 * and accepts it only if that code leads back to the same layout.
 */
#include "d3dx/mesh/vertex_format.h"

#include "raster/base/log.h"

#include <string.h>

enum { END_STREAM = 0xff, MAX_FVF_TEXTURES = 8 };

static const D3DVERTEXELEMENT9 end_marker = D3DDECL_END();

/* What an FVF code can hold between the position and the texture coordinates, in order. */
static const struct {
    DWORD flag;
    BYTE type, usage, usage_index;
} flagged_elements[] = {
    {D3DFVF_NORMAL, D3DDECLTYPE_FLOAT3, D3DDECLUSAGE_NORMAL, 0},
    {D3DFVF_PSIZE, D3DDECLTYPE_FLOAT1, D3DDECLUSAGE_PSIZE, 0},
    {D3DFVF_DIFFUSE, D3DDECLTYPE_D3DCOLOR, D3DDECLUSAGE_COLOR, 0},
    {D3DFVF_SPECULAR, D3DDECLTYPE_D3DCOLOR, D3DDECLUSAGE_COLOR, 1},
};

VertexFormat vertex_format_empty(void)
{
    return (VertexFormat){.elements = {D3DDECL_END()}};
}

const D3DVERTEXELEMENT9 *vertex_format_find(const VertexFormat *format, DWORD usage, DWORD usage_index)
{
    for (DWORD i = 0; i < format->count; i++)
        if (format->elements[i].Usage == usage && format->elements[i].UsageIndex == usage_index)
            return &format->elements[i];
    return nullptr;
}

bool vertex_format_add(VertexFormat *format, DWORD type, DWORD usage, DWORD usage_index)
{
    if (vertex_format_find(format, usage, usage_index))
        return true;
    if (format->count == MAXD3DDECLLENGTH)
        return false;
    format->elements[format->count++] = (D3DVERTEXELEMENT9){
        .Offset = (WORD)format->stride, .Type = (BYTE)type, .Usage = (BYTE)usage, .UsageIndex = (BYTE)usage_index};
    format->elements[format->count] = end_marker;
    format->stride += element_size(type);
    return true;
}

static unsigned fvf_rank(const D3DVERTEXELEMENT9 *element)
{
    static const BYTE order[] = {D3DDECLUSAGE_POSITION,     D3DDECLUSAGE_POSITIONT, D3DDECLUSAGE_BLENDWEIGHT,
                                 D3DDECLUSAGE_BLENDINDICES, D3DDECLUSAGE_NORMAL,    D3DDECLUSAGE_PSIZE,
                                 D3DDECLUSAGE_COLOR,        D3DDECLUSAGE_TEXCOORD};
    const BYTE *place = memchr(order, element->Usage, sizeof order);
    return (unsigned)(place ? (size_t)(place - order) : sizeof order + element->Usage) << 8 | element->UsageIndex;
}

void vertex_format_arrange(VertexFormat *format)
{
    D3DVERTEXELEMENT9 *elements = format->elements;
    for (DWORD i = 1; i < format->count; i++) {
        D3DVERTEXELEMENT9 moved = elements[i];
        DWORD place = i;
        for (; place > 0 && fvf_rank(&elements[place - 1]) > fvf_rank(&moved); place--)
            elements[place] = elements[place - 1];
        elements[place] = moved;
    }
    format->stride = 0;
    for (DWORD i = 0; i < format->count; i++) {
        elements[i].Offset = (WORD)format->stride;
        format->stride += element_size(elements[i].Type);
    }
}

HRESULT vertex_format_take(const char *method, const D3DVERTEXELEMENT9 *declaration, VertexFormat *format)
{
    REJECT_IF_IN(method, !declaration, D3DERR_INVALIDCALL, "the declaration is NULL");
    DWORD count = 0;
    for (; declaration[count].Stream != END_STREAM; count++) {
        REJECT_IF_IN(method, count == MAXD3DDECLLENGTH, D3DERR_INVALIDCALL, "the declaration has over 64 elements");
        REJECT_IF_IN(method, declaration[count].Stream, D3DERR_INVALIDCALL,
                     "element %u is in stream %u; a mesh has only stream 0", (unsigned)count,
                     declaration[count].Stream);
    }
    memcpy(format->elements, declaration, count * sizeof *declaration);
    format->elements[count] = end_marker;
    format->count = count;
    format->stride = D3DXGetDeclVertexSize(declaration, 0);
    return D3D_OK;
}

void vertex_format_give(const VertexFormat *format, D3DVERTEXELEMENT9 *declaration)
{
    memcpy(declaration, format->elements, (format->count + 1) * sizeof *declaration);
}

bool vertex_format_equal(const VertexFormat *a, const VertexFormat *b)
{
    return a->count == b->count && memcmp(a->elements, b->elements, a->count * sizeof *a->elements) == 0;
}

/* How many weights and packed indices follow the position. */
static DWORD fvf_betas(DWORD fvf)
{
    DWORD position = fvf & D3DFVF_POSITION_MASK;
    return position >= D3DFVF_XYZB1 && position <= D3DFVF_XYZB5 ? (position - D3DFVF_XYZB1) / 2 + 1 : 0;
}

static DWORD fvf_textures(DWORD fvf)
{
    return (fvf & D3DFVF_TEXCOUNT_MASK) >> D3DFVF_TEXCOUNT_SHIFT;
}

/* The two bits of a coordinate set count its floats in the order 2, 3, 4, 1. */
static DWORD fvf_texture_type(DWORD fvf, DWORD set)
{
    DWORD bits = set < MAX_FVF_TEXTURES ? fvf >> (16 + 2 * set) : 0;
    return D3DDECLTYPE_FLOAT1 + ((bits + 1) & 3);
}

static void add_after_position(VertexFormat *format, DWORD fvf)
{
    for (size_t i = 0; i < COUNT_OF(flagged_elements); i++)
        if (fvf & flagged_elements[i].flag)
            vertex_format_add(format, flagged_elements[i].type, flagged_elements[i].usage,
                              flagged_elements[i].usage_index);
    for (DWORD set = 0; set < fvf_textures(fvf); set++)
        vertex_format_add(format, fvf_texture_type(fvf, set), D3DDECLUSAGE_TEXCOORD, set);
}

static bool format_from_fvf(DWORD fvf, VertexFormat *format)
{
    DWORD position = fvf & D3DFVF_POSITION_MASK;
    bool indexed = fvf_betas(fvf) && fvf & (D3DFVF_LASTBETA_UBYTE4 | D3DFVF_LASTBETA_D3DCOLOR);
    DWORD weights = fvf_betas(fvf) - indexed;
    if (fvf & (D3DFVF_RESERVED0 | D3DFVF_RESERVED2) || weights > 4 || fvf_textures(fvf) > MAX_FVF_TEXTURES)
        return false;

    *format = vertex_format_empty();
    if (position == D3DFVF_XYZRHW)
        vertex_format_add(format, D3DDECLTYPE_FLOAT4, D3DDECLUSAGE_POSITIONT, 0);
    else if (position)
        vertex_format_add(format, D3DDECLTYPE_FLOAT3, D3DDECLUSAGE_POSITION, 0);
    if (weights)
        vertex_format_add(format, D3DDECLTYPE_FLOAT1 + weights - 1, D3DDECLUSAGE_BLENDWEIGHT, 0);
    if (indexed)
        vertex_format_add(format, fvf & D3DFVF_LASTBETA_UBYTE4 ? D3DDECLTYPE_UBYTE4 : D3DDECLTYPE_D3DCOLOR,
                          D3DDECLUSAGE_BLENDINDICES, 0);
    add_after_position(format, fvf);
    return true;
}

static DWORD guess_fvf(const VertexFormat *format)
{
    DWORD fvf = 0, betas = 0, textures = 0;
    for (const D3DVERTEXELEMENT9 *element = format->elements; element->Stream != END_STREAM; element++) {
        if (element->Usage == D3DDECLUSAGE_POSITION) {
            fvf |= D3DFVF_XYZ;
        } else if (element->Usage == D3DDECLUSAGE_POSITIONT) {
            fvf |= D3DFVF_XYZRHW;
        } else if (element->Usage == D3DDECLUSAGE_BLENDWEIGHT) {
            betas += element_components(element->Type);
        } else if (element->Usage == D3DDECLUSAGE_BLENDINDICES) {
            fvf |= element->Type == D3DDECLTYPE_UBYTE4 ? D3DFVF_LASTBETA_UBYTE4 : D3DFVF_LASTBETA_D3DCOLOR;
            betas++;
        } else if (element->Usage == D3DDECLUSAGE_TEXCOORD && textures < MAX_FVF_TEXTURES) {
            fvf |= ((element->Type + 3u) & 3) << (16 + 2 * textures++);
        }
        for (size_t i = 0; i < COUNT_OF(flagged_elements); i++)
            if (element->Usage == flagged_elements[i].usage && element->UsageIndex == flagged_elements[i].usage_index)
                fvf |= flagged_elements[i].flag;
    }
    if (betas && betas <= 5)
        fvf = (fvf & ~(DWORD)D3DFVF_POSITION_MASK) | (D3DFVF_XYZB1 + 2 * (betas - 1));
    return fvf | textures << D3DFVF_TEXCOUNT_SHIFT;
}

DWORD vertex_format_fvf(const VertexFormat *format)
{
    /* Windows ignores the usage index of everything but colours and texture coordinates. */
    VertexFormat plain = *format, rebuilt;
    for (DWORD i = 0; i < plain.count; i++)
        if (plain.elements[i].Usage != D3DDECLUSAGE_COLOR && plain.elements[i].Usage != D3DDECLUSAGE_TEXCOORD)
            plain.elements[i].UsageIndex = 0;
    DWORD fvf = guess_fvf(&plain);
    return format_from_fvf(fvf, &rebuilt) && vertex_format_equal(&plain, &rebuilt) ? fvf : 0;
}

HRESULT WINAPI D3DXDeclaratorFromFVF(DWORD fvf, D3DVERTEXELEMENT9 *declaration)
{
    VertexFormat format;
    REJECT_IF(!declaration, D3DERR_INVALIDCALL, "the declaration is NULL");
    REJECT_IF(!format_from_fvf(fvf, &format), D3DERR_INVALIDCALL,
              "FVF %#x has reserved bits, XYZW, five weights or over eight textures", (unsigned)fvf);
    vertex_format_give(&format, declaration);
    return D3D_OK;
}

HRESULT WINAPI D3DXFVFFromDeclarator(const D3DVERTEXELEMENT9 *declaration, DWORD *fvf)
{
    VertexFormat format;
    REJECT_IF(!fvf, D3DERR_INVALIDCALL, "the output is NULL");
    HRESULT result = vertex_format_take(__func__, declaration, &format);
    if (FAILED(result))
        return result;
    *fvf = vertex_format_fvf(&format);
    REJECT_IF(!*fvf && format.count, D3DERR_INVALIDCALL, "no FVF code has these elements, packed in this order");
    return D3D_OK;
}

UINT WINAPI D3DXGetFVFVertexSize(DWORD fvf)
{
    VertexFormat rest = vertex_format_empty();
    add_after_position(&rest, fvf);
    DWORD position = fvf & D3DFVF_POSITION_MASK;
    DWORD floats = position == D3DFVF_XYZRHW || position == D3DFVF_XYZW ? 4 : position ? 3 + fvf_betas(fvf) : 0;
    return floats * (UINT)sizeof(float) + rest.stride;
}

UINT WINAPI D3DXGetDeclLength(const D3DVERTEXELEMENT9 *declaration)
{
    UINT count = 0;
    while (declaration && declaration[count].Stream != END_STREAM)
        count++;
    return count;
}

UINT WINAPI D3DXGetDeclVertexSize(const D3DVERTEXELEMENT9 *declaration, DWORD stream)
{
    UINT size = 0;
    for (const D3DVERTEXELEMENT9 *element = declaration; element && element->Stream != END_STREAM; element++)
        if (element->Stream == stream)
            size = MAX(size, element->Offset + element_size(element->Type));
    return size;
}
