/* Vertex declarations, flexible vertex formats, and the translation between the two. */
#include "raster/base/macros.h"
#include "tests/support/canvas.h"

static IDirect3DVertexDeclaration9 *declaration_of(DWORD fvf)
{
    IDirect3DVertexDeclaration9 *declaration = nullptr;
    DEVICE(SetFVF, fvf);
    DEVICE(GetVertexDeclaration, &declaration);
    return canvas_keep(declaration);
}

static DWORD fvf_of(const D3DVERTEXELEMENT9 *elements)
{
    DWORD fvf = 1;
    DEVICE(SetVertexDeclaration, canvas_declaration(elements));
    DEVICE(GetFVF, &fvf);
    return fvf;
}

static void a_format_becomes_packed_elements(void **state)
{
    const D3DVERTEXELEMENT9 expected[] = {
        ELEMENT(0, 0, FLOAT3, POSITION, 0),
        ELEMENT(0, 12, FLOAT2, BLENDWEIGHT, 0),
        ELEMENT(0, 20, UBYTE4, BLENDINDICES, 0),
        ELEMENT(0, 24, FLOAT3, NORMAL, 0),
        ELEMENT(0, 36, FLOAT1, PSIZE, 0),
        ELEMENT(0, 40, D3DCOLOR, COLOR, 1),
        ELEMENT(0, 44, FLOAT2, TEXCOORD, 0),
        ELEMENT(0, 52, FLOAT4, TEXCOORD, 1),
        D3DDECL_END(),
    };
    const DWORD fvf = D3DFVF_XYZB3 | D3DFVF_LASTBETA_UBYTE4 | D3DFVF_NORMAL | D3DFVF_PSIZE | D3DFVF_SPECULAR |
                      D3DFVF_TEX2 | D3DFVF_TEXCOORDSIZE4(1);
    D3DVERTEXELEMENT9 elements[MAXD3DDECLLENGTH + 1];
    UINT count = 0;
    assert_ok(IDirect3DVertexDeclaration9_GetDeclaration(declaration_of(fvf), elements, &count));
    assert_int_equal(count, COUNT_OF(expected));
    assert_memory_equal(elements, expected, sizeof expected);
}

static void one_format_always_gives_one_object(void **state)
{
    IDirect3DVertexDeclaration9 *first = declaration_of(D3DFVF_XYZ);
    assert_ptr_not_equal(declaration_of(D3DFVF_XYZRHW), first);
    assert_ptr_equal(declaration_of(D3DFVF_XYZ), first);
    assert_ptr_equal(declaration_of(0), first);
}

static void a_declaration_has_a_format_only_if_one_says_the_same(void **state)
{
    D3DVERTEXELEMENT9 elements[] = {ELEMENT(0, 0, FLOAT3, POSITION, 0), D3DDECL_END(), D3DDECL_END()};
    assert_int_equal(fvf_of(elements), D3DFVF_XYZ);
    elements[1] = (D3DVERTEXELEMENT9)ELEMENT(0, 16, FLOAT3, NORMAL, 0);
    assert_int_equal(fvf_of(elements), 0);
    elements[1] = (D3DVERTEXELEMENT9)ELEMENT(1, 12, FLOAT3, NORMAL, 0);
    assert_int_equal(fvf_of(elements), 0);
    elements[1] = (D3DVERTEXELEMENT9)ELEMENT(0, 12, FLOAT3, TANGENT, 0);
    assert_int_equal(fvf_of(elements), 0);
}

static void bad_elements_are_refused(void **state)
{
    const D3DVERTEXELEMENT9 bad[] = {
        ELEMENT(16, 0, FLOAT3, NORMAL, 0),  ELEMENT(0, 14, FLOAT3, NORMAL, 0), ELEMENT(0, 12, UNUSED, NORMAL, 0),
        ELEMENT(0, 12, FLOAT3, NORMAL, 16), {.Offset = 12, .Usage = 14},       {.Offset = 12, .Method = 7},
    };
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        const D3DVERTEXELEMENT9 elements[] = {ELEMENT(0, 0, FLOAT3, POSITION, 0), bad[i], D3DDECL_END()};
        IDirect3DVertexDeclaration9 *declaration = nullptr;
        assert_hr(TRY_DEVICE(CreateVertexDeclaration, elements, &declaration), E_FAIL);
        assert_null(declaration);
    }
}

static void a_declaration_ends_after_64_elements(void **state)
{
    D3DVERTEXELEMENT9 elements[MAXD3DDECLLENGTH + 1];
    IDirect3DVertexDeclaration9 *declaration = nullptr;
    for (int i = 0; i <= MAXD3DDECLLENGTH; i++)
        elements[i] = (D3DVERTEXELEMENT9){.Offset = 4 * i, .Usage = i / 16, .UsageIndex = i % 16};
    assert_hr(TRY_DEVICE(CreateVertexDeclaration, elements, &declaration), E_FAIL);
    elements[MAXD3DDECLLENGTH] = (D3DVERTEXELEMENT9)D3DDECL_END();
    UINT count = 0;
    assert_ok(IDirect3DVertexDeclaration9_GetDeclaration(canvas_declaration(elements), nullptr, &count));
    assert_int_equal(count, MAXD3DDECLLENGTH + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(a_format_becomes_packed_elements),
        CANVAS_TEST(one_format_always_gives_one_object),
        CANVAS_TEST(a_declaration_has_a_format_only_if_one_says_the_same),
        CANVAS_TEST(bad_elements_are_refused),
        CANVAS_TEST(a_declaration_ends_after_64_elements),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
