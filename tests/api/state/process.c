/* ProcessVertices. */
#include <string.h>

#include "tests/support/canvas.h"

typedef struct Source {
    float x, y, z, normal[3], u, v;
} Source;

static const Source sources[] = {
    {0, 0, 0.5f, {0, 0, -1}, 0.25f, 0.5f},
    {1, 1, 0.5f, {0, 0, 1}, 1, 2},
    {-3, 0, 0.5f, {0, 0, -1}, 0, 0},
};

static IDirect3DVertexBuffer9 *prepare(DWORD fvf)
{
    IDirect3DVertexBuffer9 *target = nullptr;
    canvas_open(D3DCREATE_SOFTWARE_VERTEXPROCESSING);
    DEVICE(SetFVF, D3DFVF_XYZ | D3DFVF_NORMAL | D3DFVF_TEX1);
    DEVICE(SetStreamSource, 0, canvas_vertices(sources, sizeof sources), 0, sizeof *sources);
    DEVICE(CreateVertexBuffer, 3 * sizeof(ScreenVertex), 0, fvf, D3DPOOL_SYSTEMMEM, &target, nullptr);
    return canvas_keep(target);
}

static void read_vertices(IDirect3DVertexBuffer9 *buffer, void *out, size_t size)
{
    void *memory = nullptr;
    assert_ok(IDirect3DVertexBuffer9_Lock(buffer, 0, 0, &memory, D3DLOCK_READONLY));
    memcpy(out, memory, size);
    assert_ok(IDirect3DVertexBuffer9_Unlock(buffer));
}

static void vertices_are_lit_and_put_on_the_screen(void **state)
{
    IDirect3DVertexBuffer9 *target = prepare(SCREEN_FVF);
    DEVICE(SetMaterial, &(D3DMATERIAL9){.Diffuse = {0, 1, 0, 1}});
    DEVICE(LightEnable, 0, TRUE);
    DEVICE(SetViewport, &(D3DVIEWPORT9){10, 20, 40, 20, 0.5f, 1});
    DEVICE(ProcessVertices, 0, 1, 2, target, nullptr, 0);

    const ScreenVertex expected[] = {{0}, {30, 30, 0.75f, 1, GREEN, 0.25f, 0.5f}, {50, 20, 0.75f, 1, BLACK, 1, 2}};
    ScreenVertex vertices[3];
    read_vertices(target, vertices, sizeof vertices);
    assert_memory_equal(vertices, expected, sizeof expected);
}

static void unchanged_data_can_be_left_out(void **state)
{
    IDirect3DVertexBuffer9 *target = prepare(SCREEN_FVF);
    ScreenVertex vertex;
    DEVICE(ProcessVertices, 0, 0, 1, target, nullptr, D3DPV_DONOTCOPYDATA);
    read_vertices(target, &vertex, sizeof vertex);
    assert_true(vertex.x == 32 && vertex.u == 0);
}

static void a_shader_writes_any_type(void **state)
{
    const D3DVERTEXELEMENT9 elements[] = {ELEMENT(0, 0, SHORT2, TEXCOORD, 0), ELEMENT(0, 4, FLOAT16_2, TEXCOORD, 1),
                                          D3DDECL_END()};
    IDirect3DVertexBuffer9 *target = prepare(0);
    canvas_vertex_shader("vs_3_0\n dcl_texcoord v0\n dcl_position o0\n dcl_texcoord0 o1\n dcl_texcoord1 o2\n"
                         "mov o0, v0\n mov o1, -v0\n mov o2, v0");
    DEVICE(ProcessVertices, 1, 0, 1, target, canvas_declaration(elements), 0);

    const uint16_t expected[] = {0xffff, 0xfffe, 0x3c00, 0x4000};
    uint16_t words[4];
    read_vertices(target, words, sizeof words);
    assert_memory_equal(words, expected, sizeof expected);
}

static void the_clip_status_gathers_the_sides_crossed(void **state)
{
    D3DCLIPSTATUS9 status;
    IDirect3DVertexBuffer9 *target = prepare(D3DFVF_XYZRHW);
    DEVICE(ProcessVertices, 0, 0, 3, target, nullptr, 0);
    DEVICE(GetClipStatus, &status);
    assert_true(status.ClipUnion == D3DCS_LEFT && status.ClipIntersection == 0);
}

static void drawing_goes_on_afterwards(void **state)
{
    IDirect3DVertexBuffer9 *target = prepare(SCREEN_FVF);
    DEVICE(ProcessVertices, 0, 0, 3, target, nullptr, 0);
    canvas_fill(0, RED);
    assert_int_equal(canvas_count(RED), CANVAS_SIDE * CANVAS_SIDE);
}

static void the_last_draws_render_target_may_be_gone(void **state)
{
    IDirect3DVertexBuffer9 *target = prepare(SCREEN_FVF);
    IDirect3DSurface9 *back_buffer, *passing;
    D3DLOCKED_RECT lock;
    DEVICE(GetRenderTarget, 0, &back_buffer);
    DEVICE(CreateRenderTarget, 64, 64, D3DFMT_A8R8G8B8, D3DMULTISAMPLE_NONE, 0, TRUE, &passing, nullptr);
    DEVICE(SetRenderTarget, 0, passing);
    DEVICE(DrawPrimitive, D3DPT_TRIANGLELIST, 0, 1);
    assert_ok(IDirect3DSurface9_LockRect(passing, &lock, nullptr, 0));
    assert_ok(IDirect3DSurface9_UnlockRect(passing));
    DEVICE(SetRenderTarget, 0, canvas_keep(back_buffer));
    assert_int_equal(IDirect3DSurface9_Release(passing), 0);

    ScreenVertex vertex;
    DEVICE(ProcessVertices, 0, 0, 1, target, nullptr, 0);
    read_vertices(target, &vertex, sizeof vertex);
    assert_true(vertex.x == 32);
}

static void the_target_must_have_a_format_and_room(void **state)
{
    IDirect3DVertexBuffer9 *target = prepare(0);
    assert_invalid(ProcessVertices, 0, 0, 1, target, nullptr, 0);
    target = prepare(SCREEN_FVF);
    assert_invalid(ProcessVertices, 0, 2, 2, target, nullptr, 0);
    assert_invalid(ProcessVertices, 0, 0xffffffff, 2, target, nullptr, 0);
    assert_invalid(ProcessVertices, 0, 0, 1, nullptr, nullptr, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(vertices_are_lit_and_put_on_the_screen),
        CANVAS_TEST(unchanged_data_can_be_left_out),
        CANVAS_TEST(a_shader_writes_any_type),
        CANVAS_TEST(the_clip_status_gathers_the_sides_crossed),
        CANVAS_TEST(drawing_goes_on_afterwards),
        CANVAS_TEST(the_last_draws_render_target_may_be_gone),
        CANVAS_TEST(the_target_must_have_a_format_and_room),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
