/* Where draws read their vertices: element types, streams, indices, instances and user memory. */
#include <string.h>

#include "raster/base/macros.h"
#include "tests/support/canvas.h"

/* Point n lies on pixel (n, 0). */
static const ScreenVertex *row_of_points(void)
{
    static ScreenVertex points[CANVAS_SIDE];
    for (int i = 0; i < CANVAS_SIDE; i++)
        points[i] = (ScreenVertex){(float)i, 0, 0, 1, RED};
    DEVICE(SetFVF, SCREEN_FVF);
    return points;
}

static IDirect3DVertexBuffer9 *bind_row_of_points(UINT first)
{
    IDirect3DVertexBuffer9 *buffer = canvas_vertices(row_of_points(), CANVAS_SIDE * sizeof(ScreenVertex));
    DEVICE(SetStreamSource, 0, buffer, first * sizeof(ScreenVertex), sizeof(ScreenVertex));
    return buffer;
}

static const float corners[4][2] = {{-1, 1}, {1, 1}, {-1, -1}, {1, -1}};
static const WORD strip[] = {0, 1, 2, 3};

static void every_element_type_is_decoded(void **state)
{
    const struct {
        BYTE type;
        float scale;
        DWORD words[4];
        D3DCOLOR expected;
    } cases[] = {
        {D3DDECLTYPE_FLOAT1, 1, {float_bits(0.2f), ~0u}, 0xff330000},
        {D3DDECLTYPE_FLOAT2, 1, {float_bits(0.2f), float_bits(0.4f), ~0u}, 0xff336600},
        {D3DDECLTYPE_FLOAT3, 1, {0, 0, float_bits(0.4f), 0}, 0xff000066},
        {D3DDECLTYPE_FLOAT4, 1, {0, 0, 0, float_bits(0.4f)}, 0x66000000},
        {D3DDECLTYPE_D3DCOLOR, 1, {0x10203040}, 0x10203040},
        {D3DDECLTYPE_UBYTE4, 1 / 255.0f, {0x10203040}, 0x10403020},
        {D3DDECLTYPE_UBYTE4N, 1, {0x10203040}, 0x10403020},
        {D3DDECLTYPE_SHORT2, -1 / 255.0f, {0xffe0fff0, ~0u}, 0x00102000},
        {D3DDECLTYPE_SHORT4, 1 / 255.0f, {0x00200010, 0x00400030}, 0x40102030},
        {D3DDECLTYPE_SHORT2N, -1, {0xe0008000}, 0x00ff4000},
        {D3DDECLTYPE_SHORT4N, 1, {0x20007fff, 0x10000000}, 0x20ff4000},
        {D3DDECLTYPE_USHORT2N, 1, {0x4040ffff}, 0xffff4000},
        {D3DDECLTYPE_USHORT4N, 1, {0x20201010, 0x40403030}, 0x40102030},
        {D3DDECLTYPE_UDEC3, 1 / 1023.0f, {1023 | 256 << 10 | 128 << 20}, 0x00ff4020},
        {D3DDECLTYPE_DEC3N, -1, {513 | 896 << 10 | 960 << 20}, 0x00ff4020},
        {D3DDECLTYPE_FLOAT16_2, 1, {0x34003c00}, 0xffff4000},
        {D3DDECLTYPE_FLOAT16_4, 1, {0x34003c00, 0x2c003000}, 0x10ff4020},
    };
    canvas_vertex_shader("vs_1_1\n dcl_position v0\n dcl_color v1\n mov oPos, v0\n mul oD0, v1, c0.x");
    DEVICE(SetStreamSource, 0, canvas_vertices(corners, sizeof corners), 0, sizeof *corners);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const D3DVERTEXELEMENT9 elements[] = {
            ELEMENT(0, 0, FLOAT2, POSITION, 0), {15, 0, cases[i].type, 0, D3DDECLUSAGE_COLOR, 0}, D3DDECL_END()};
        DEVICE(SetVertexDeclaration, canvas_declaration(elements));
        DEVICE(SetStreamSource, 15, canvas_vertices(cases[i].words, sizeof cases[i].words), 0, 0);
        DEVICE(SetVertexShaderConstantF, 0, (float[4]){cases[i].scale}, 1);
        DEVICE(DrawPrimitive, D3DPT_TRIANGLESTRIP, 0, 2);
        assert_pixel_near(9, 9, cases[i].expected, 1);
    }
}

static void offsets_and_bases_add_up(void **state)
{
    const DWORD indices[] = {0, 70000, 70003};
    bind_row_of_points(10);
    DEVICE(DrawPrimitive, D3DPT_POINTLIST, 5, 1);
    assert_pixel(15, 0, RED);
    DEVICE(SetIndices, canvas_indices(indices, sizeof indices, D3DFMT_INDEX32));
    DEVICE(DrawIndexedPrimitive, D3DPT_POINTLIST, -69980, 70000, 4, 1, 2);
    assert_pixel(30, 0, RED);
    assert_pixel(33, 0, RED);
    assert_int_equal(canvas_count(RED), 3);
}

static void the_largest_short_index_is_a_vertex(void **state)
{
    bind_row_of_points(0);
    DEVICE(SetIndices, canvas_indices(&(WORD){0xffff}, sizeof(WORD), D3DFMT_INDEX16));
    DEVICE(DrawIndexedPrimitive, D3DPT_POINTLIST, 7 - 0xffff, 0xffff, 1, 0, 1);
    assert_pixel(7, 0, RED);
}

static void reads_out_of_range_find_zeros(void **state)
{
    const DWORD indices[] = {5, 0x7fffffff, 0xffffffff, 64};
    bind_row_of_points(0);
    DEVICE(SetIndices, canvas_indices(indices, sizeof indices, D3DFMT_INDEX32));
    DEVICE(DrawIndexedPrimitive, D3DPT_POINTLIST, 0, 0, 64, 0, 4);
    DEVICE(DrawIndexedPrimitive, D3DPT_TRIANGLELIST, 0, 0, 64, 0xfffffff0, 1000);
    DEVICE(DrawPrimitive, D3DPT_POINTLIST, 62, 5000);
    DEVICE(DrawPrimitive, D3DPT_TRIANGLELIST, 0xfffffff0, 3);
    assert_int_equal(canvas_count(RED), 3);
}

static void instances_step_through_their_streams(void **state)
{
    const D3DVERTEXELEMENT9 elements[] = {ELEMENT(0, 0, FLOAT2, POSITION, 0), ELEMENT(1, 0, FLOAT1, TEXCOORD, 0),
                                          ELEMENT(2, 0, D3DCOLOR, COLOR, 0), D3DDECL_END()};
    const float places[] = {-0.75f, -0.25f, 0.25f, 0.75f};
    const D3DCOLOR colours[] = {RED, GREEN};
    canvas_vertex_shader("vs_3_0\n dcl_position v0\n dcl_texcoord v1\n dcl_color v2\n dcl_position o0\n dcl_color o1\n"
                         "def c0, 0.25, 1, 1, 1\n mul r0, v0, c0\n add r0.x, r0.x, v1.x\n mov o0, r0\n mov o1, v2");
    canvas_pixel_shader("ps_3_0\n dcl_color v0\n mov oC0, v0");
    DEVICE(SetVertexDeclaration, canvas_declaration(elements));
    DEVICE(SetStreamSource, 0, canvas_vertices(corners, sizeof corners), 0, sizeof *corners);
    DEVICE(SetStreamSource, 1, canvas_vertices(places, sizeof places), 0, sizeof *places);
    DEVICE(SetStreamSource, 2, canvas_vertices(colours, sizeof colours), 0, sizeof *colours);
    DEVICE(SetIndices, canvas_indices(strip, sizeof strip, D3DFMT_INDEX16));
    DEVICE(SetStreamSourceFreq, 0, D3DSTREAMSOURCE_INDEXEDDATA | 3);
    DEVICE(SetStreamSourceFreq, 1, D3DSTREAMSOURCE_INSTANCEDATA | 1);
    DEVICE(SetStreamSourceFreq, 2, D3DSTREAMSOURCE_INSTANCEDATA | 2);

    DEVICE(DrawPrimitive, D3DPT_TRIANGLESTRIP, 0, 2); /* only indexed draws have instances */
    assert_int_equal(canvas_count(RED), 16 * CANVAS_SIDE);
    DEVICE(DrawIndexedPrimitive, D3DPT_TRIANGLESTRIP, 0, 0, 4, 0, 2);
    assert_int_equal(canvas_count(RED), 32 * CANVAS_SIDE);
    assert_int_equal(canvas_count(GREEN), 16 * CANVAS_SIDE);
}

static void user_memory_is_read_before_the_call_returns(void **state)
{
    ScreenVertex points[CANVAS_SIDE];
    WORD indices[] = {20, 23};
    memcpy(points, row_of_points(), sizeof points);
    DEVICE(DrawIndexedPrimitiveUP, D3DPT_POINTLIST, 20, 4, 2, indices, D3DFMT_INDEX16, points, sizeof *points);
    memset(points, 0, sizeof points);
    memset(indices, 0, sizeof indices);
    assert_pixel(20, 0, RED);
    assert_pixel(23, 0, RED);
}

static void user_draws_unbind_what_they_replace(void **state)
{
    IDirect3DVertexBuffer9 *vertices = bind_row_of_points(1);
    IDirect3DIndexBuffer9 *indices = canvas_indices(strip, sizeof strip, D3DFMT_INDEX16);
    UINT offset = 1, stride = 1;
    DEVICE(SetIndices, indices);
    DEVICE(DrawIndexedPrimitiveUP, D3DPT_POINTLIST, 0, 1, 1, strip, D3DFMT_INDEX16, row_of_points(),
           sizeof(ScreenVertex));
    DEVICE(GetStreamSource, 0, &vertices, &offset, &stride);
    DEVICE(GetIndices, &indices);
    assert_true(!vertices && !indices && !offset && !stride);
}

static void a_draw_sees_its_buffer_as_it_was(void **state)
{
    const DWORD flags[] = {0, D3DLOCK_DISCARD};
    IDirect3DVertexBuffer9 *buffer = nullptr;
    DEVICE(CreateVertexBuffer, sizeof(ScreenVertex), D3DUSAGE_DYNAMIC, 0, D3DPOOL_DEFAULT, &buffer, nullptr);
    DEVICE(SetStreamSource, 0, canvas_keep(buffer), 0, sizeof(ScreenVertex));
    for (int i = 0; i < CANVAS_SIDE; i++) {
        void *memory = nullptr;
        assert_ok(IDirect3DVertexBuffer9_Lock(buffer, 0, 0, &memory, flags[i / 8 % 2]));
        memcpy(memory, row_of_points() + i, sizeof(ScreenVertex));
        assert_ok(IDirect3DVertexBuffer9_Unlock(buffer));
        DEVICE(DrawPrimitive, D3DPT_POINTLIST, 0, 1);
    }
    assert_int_equal(canvas_count(RED), CANVAS_SIDE);
}

static void a_locked_buffer_is_read_before_the_draw_returns(void **state)
{
    IDirect3DVertexBuffer9 *vertices = bind_row_of_points(0);
    IDirect3DIndexBuffer9 *indices = canvas_indices(strip, sizeof strip, D3DFMT_INDEX16);
    ScreenVertex *points = nullptr;
    WORD *numbers = nullptr;
    DEVICE(SetIndices, indices);
    assert_ok(IDirect3DVertexBuffer9_Lock(vertices, 0, 0, (void **)&points, 0));
    DEVICE(DrawPrimitive, D3DPT_POINTLIST, 0, 1);
    points[0].colour = GREEN;
    assert_ok(IDirect3DVertexBuffer9_Unlock(vertices));
    assert_pixel(0, 0, RED);

    assert_ok(IDirect3DIndexBuffer9_Lock(indices, 0, 0, (void **)&numbers, 0));
    DEVICE(DrawIndexedPrimitive, D3DPT_POINTLIST, 0, 0, CANVAS_SIDE, 0, 1);
    numbers[0] = 9;
    assert_ok(IDirect3DIndexBuffer9_Unlock(indices));
    assert_pixel(0, 0, GREEN);
}

static void bound_buffers_outlast_eviction_and_their_last_reference(void **state)
{
    IDirect3DVertexBuffer9 *vertices = nullptr;
    void *memory = nullptr;
    DEVICE(CreateVertexBuffer, sizeof(ScreenVertex), 0, 0, D3DPOOL_MANAGED, &vertices, nullptr);
    assert_ok(IDirect3DVertexBuffer9_Lock(vertices, 0, 0, &memory, D3DLOCK_NO_DIRTY_UPDATE));
    memcpy(memory, row_of_points(), sizeof(ScreenVertex));
    assert_ok(IDirect3DVertexBuffer9_Unlock(vertices));
    DEVICE(SetStreamSource, 0, vertices, 0, sizeof(ScreenVertex));
    assert_int_equal(IDirect3DVertexBuffer9_Release(vertices), 0);
    DEVICE(EvictManagedResources);
    DEVICE(DrawPrimitive, D3DPT_POINTLIST, 0, 1);
    assert_pixel(0, 0, RED);
}

static void bad_draws_are_refused(void **state)
{
    assert_invalid(DrawPrimitive, D3DPT_POINTLIST, 0, 1);
    const ScreenVertex *points = row_of_points();
    assert_invalid(DrawPrimitive, 7, 0, 1);
    assert_invalid(DrawPrimitive, D3DPT_POINTLIST, 0, 0x1000000);
    assert_invalid(DrawPrimitiveUP, D3DPT_POINTLIST, 1, nullptr, sizeof *points);
    assert_invalid(DrawPrimitiveUP, D3DPT_POINTLIST, 1, points, 0);
    assert_invalid(DrawIndexedPrimitiveUP, D3DPT_POINTLIST, 0, 1, 1, strip, D3DFMT_L16, points, sizeof *points);
    DEVICE(DrawPrimitiveUP, D3DPT_TRIANGLEFAN, 0, points, sizeof *points);
    assert_int_equal(canvas_count(RED), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(every_element_type_is_decoded),
        CANVAS_TEST(offsets_and_bases_add_up),
        CANVAS_TEST(the_largest_short_index_is_a_vertex),
        CANVAS_TEST(reads_out_of_range_find_zeros),
        CANVAS_TEST(instances_step_through_their_streams),
        CANVAS_TEST(user_memory_is_read_before_the_call_returns),
        CANVAS_TEST(user_draws_unbind_what_they_replace),
        CANVAS_TEST(a_draw_sees_its_buffer_as_it_was),
        CANVAS_TEST(a_locked_buffer_is_read_before_the_draw_returns),
        CANVAS_TEST(bound_buffers_outlast_eviction_and_their_last_reference),
        CANVAS_TEST(bad_draws_are_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
